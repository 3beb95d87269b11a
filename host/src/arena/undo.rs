//! Taking back the allocations of an attempt that is to be run again.

use std::sync::{Arc, Weak};

use aleator::inspect::Row;

use super::Arena;
use crate::report::Record;
use crate::rows::ROW_BYTES;
use crate::{Buffer, DevicePtr, Error};

/// Allocations are freed so many at a time.
const BATCH: usize = 1 << 20;

/// What was live at one moment, and what the arena's [`Rows`](crate::Rows) held.
///
/// ```
/// let heap = aleator_host::Heap::new(&aleator_host::Device::simulator(Default::default())?, 1 << 20)?;
/// let kept = heap.allocate(100)?;
/// let mark = heap.mark()?;
/// heap.allocate(100)?;
/// heap.undo(&mark)?;
/// assert_eq!(Vec::from_iter(heap.allocations()?.iter().map(|it| it.address)), [kept]);
///
/// heap.free(kept)?;
/// assert!(heap.undo(&mark).is_err());
/// # Ok::<(), aleator_host::Error>(())
/// ```
#[derive(Debug)]
pub struct Mark {
    data: u64,
    live: Vec<Row>,
    /// Those that were not empty, as `Packing::rows` gave them, and their bytes.
    rows: Vec<(Weak<Buffer>, u64, Vec<u8>)>,
}

impl Mark {
    fn outside_rows(&self) -> u64 {
        let rows = self
            .rows
            .iter()
            .flat_map(|(.., bytes)| bytes.chunks(ROW_BYTES as usize));
        count(&self.live).saturating_sub(rows.filter(|row| row[..8] != [0; 8]).count() as u64)
    }
}

fn count(rows: &[Row]) -> u64 {
    rows.iter().map(|row| row.count).sum()
}

fn each_of(rows: &[Row]) -> impl Iterator<Item = (u64, u64)> {
    (rows.iter()).flat_map(|row| (0..row.count).map(|at| (row.offset + at * row.size, row.size)))
}

impl Arena {
    /// Notes what is live, for [`undo`](Self::undo). It waits for every stream of the context.
    ///
    /// # Errors
    ///
    /// The device has failed, or the host cannot hold a copy of the rows.
    pub fn mark(&self) -> Result<Mark, Error> {
        let _rest = self.rest()?;
        let (data, live) = (self.0.geometry.data(), self.live_rows()?);
        let mut rows = Vec::new();
        // With nothing live no row holds a list, and with no failure none is marked as failed.
        let are_empty = live.is_empty() && self.outline()?.record.failures == 0;
        for (buffer, releases) in self.packing().rows().into_iter().filter(|_| !are_empty) {
            let bytes = buffer.to_vec()?;
            if bytes.iter().any(|&byte| byte != 0) {
                rows.push((Arc::downgrade(&buffer), releases, bytes));
            }
        }
        Ok(Mark { data, live, rows })
    }

    /// How many more allocations there are than at `mark` that no row holds. Something else may point at them, and
    /// would dangle after an [`undo`](Self::undo).
    ///
    /// # Errors
    ///
    /// The device has failed, or the host cannot hold a copy of the rows.
    pub fn added_outside_rows(&self, mark: &Mark) -> Result<u64, Error> {
        Ok(self
            .mark()?
            .outside_rows()
            .saturating_sub(mark.outside_rows()))
    }

    /// Frees what has been allocated since `mark`, and gives the rows their lists of then. The contents of older
    /// allocations stay as they are now. It waits for every stream of the context. [`Mark`] has an example.
    ///
    /// # Errors
    ///
    /// Something that was live then has been freed, or the mark is another arena's. Nothing is then changed.
    pub fn undo(&self, mark: &Mark) -> Result<(), Error> {
        let _rest = self.rest()?;
        if mark.data != self.0.geometry.data() {
            let noun = self.0.geometry.noun();
            return Err(Error::Rejected(format!(
                "the mark is not of this {noun}; take one from it"
            )));
        }
        if mark.live.is_empty()
            && mark.rows.is_empty()
            && self.outline()?.record == Record::default()
        {
            return self.reset();
        }
        let (live, rows) = (self.live_rows()?, self.packing().rows());
        let marked = |buffer| (mark.rows.iter()).find(|it| it.0.as_ptr() == Arc::as_ptr(buffer));
        let intact = (rows.iter())
            .filter(|(buffer, releases)| marked(buffer).is_some_and(|it| it.1 == *releases));
        let added = || {
            let mut old = each_of(&mark.live).peekable();
            each_of(&live).filter(move |now| old.next_if_eq(now).is_none())
        };
        if added().count() as u64 + count(&mark.live) != count(&live)
            || intact.count() != mark.rows.len()
        {
            return Err(Error::Rejected(
                "the attempt has freed, packed or moved memory that was allocated before it, so it cannot be undone; do that outside the attempt".into(),
            ));
        }
        let mut added = added().map(|(offset, _)| DevicePtr(mark.data + offset));
        while let batch @ [_, ..] = &Vec::from_iter(added.by_ref().take(BATCH))[..] {
            self.free_each(batch)?;
        }
        rows.iter()
            .try_for_each(|(buffer, _)| match marked(buffer) {
                Some((.., bytes)) => buffer.write(bytes),
                None => buffer.fill(0),
            })
    }
}
