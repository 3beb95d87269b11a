//! Comparing what is live at two points in time.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Peekable;

use aleator::inspect::Row;

use crate::checked::Tagged;
use crate::{Allocation, Error, Leak};

pub(crate) const EXAMPLES: usize = 100;

/// What was live at one moment. It takes 32 bytes for each stretch of adjacent allocations of one size,
/// or in a checked heap 32 for each allocation.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub(crate) data: u64,
    pub(crate) rows: Vec<Row>,
    pub(crate) tagged: Vec<Tagged>,
}

/// What is live at a later moment, and was not at an earlier one.
///
/// An allocation is known by its place and its usable size, so one that took the place of a freed one
/// of its size counts as neither leaked nor freed. In a [checked](crate::Heap::load_checked) heap it is
/// known by its line and thread too, and every size here is as it was asked for.
///
/// ```
/// use aleator_host::{Device, Heap};
///
/// let heap = Heap::new(&Device::simulator(Default::default())?, 1 << 20)?;
/// let _table = heap.allocate(5000)?;
/// let before = heap.checkpoint()?;
/// let lost = heap.allocate(100)?;
///
/// let leaks = heap.leaks_since(&before)?;
/// assert_eq!((leaks.allocations, leaks.bytes), (1, 112));
/// assert_eq!(leaks.examples[0].address, lost);
/// # Ok::<(), aleator_host::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leaks {
    /// How many are new.
    pub allocations: u64,
    /// Their usable bytes.
    pub bytes: u64,
    /// How many are new of each usable size.
    pub by_size: BTreeMap<u64, u64>,
    /// The hundred of them with the lowest addresses.
    pub examples: Vec<Allocation>,
    /// In a checked heap, the new ones by the line that allocated them, with the most bytes first.
    pub by_line: Vec<Leak>,
    /// How many of the earlier ones have gone.
    pub freed_allocations: u64,
    /// Their usable bytes.
    pub freed_bytes: u64,
}

impl fmt::Display for Leaks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "leaked: {} ({} bytes); freed: {} ({} bytes)",
            self.allocations, self.bytes, self.freed_allocations, self.freed_bytes
        )?;
        if !self.by_line.is_empty() {
            return (self.by_line.iter()).try_for_each(|leak| write!(formatter, "\n{leak}"));
        }
        (self.by_size.iter())
            .try_for_each(|(size, count)| write!(formatter, "\n  {count} of {size} bytes"))
    }
}

/// Merges later rows, as they are added, with the earlier ones. Both come in address order.
pub(crate) struct Comparison<I: Iterator> {
    /// The address of the later pages.
    data: u64,
    earlier: Peekable<I>,
    /// How many of the next earlier row are still live.
    survivors: u64,
    leaks: Leaks,
}

impl<I: Iterator<Item = Result<Row, Error>>> Comparison<I> {
    pub fn new(data: u64, earlier: I) -> Self {
        Self {
            data,
            earlier: earlier.peekable(),
            survivors: 0,
            leaks: Leaks::default(),
        }
    }

    /// Counts the allocations of `size` between two offsets as new.
    fn leak(&mut self, start: u64, end: u64, size: u64) {
        let (leaks, count) = (&mut self.leaks, (end - start) / size);
        if count != 0 {
            leaks.allocations += count;
            leaks.bytes += end - start;
            *leaks.by_size.entry(size).or_default() += count;
            let all =
                (0..count).map(|number| Allocation::new(self.data + start + number * size, size));
            leaks
                .examples
                .extend(all.take(EXAMPLES - leaks.examples.len()));
        }
    }

    /// Leaves the next earlier row behind. False if there is none.
    fn pass(&mut self) -> Result<bool, Error> {
        let Some(row) = self.earlier.next().transpose()? else {
            return Ok(false);
        };
        let freed = row.count - std::mem::take(&mut self.survivors);
        self.leaks.freed_allocations += freed;
        self.leaks.freed_bytes += freed * row.size;
        Ok(true)
    }

    pub fn add(&mut self, row: Row) -> Result<(), Error> {
        let mut judged = row.offset;
        while let Some(next) = self.earlier.peek() {
            if let &Ok(old) = next {
                let (start, end) = (old.offset.max(row.offset), old.end().min(row.end()));
                if start < end
                    && old.size == row.size
                    && old.offset.abs_diff(row.offset).is_multiple_of(row.size)
                {
                    self.leak(judged, start, row.size);
                    self.survivors += (end - start) / row.size;
                    judged = end;
                }
                if old.end() > row.end() {
                    break;
                }
            }
            self.pass()?;
        }
        self.leak(judged, row.end(), row.size);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Leaks, Error> {
        while self.pass()? {}
        Ok(self.leaks)
    }
}
