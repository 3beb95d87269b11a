//! Asking an arena what it holds. The answers are exact while no kernel is using it.

use aleator::inspect::Row;

use super::{Arena, holes};
use crate::report::{Checkpoint, Comparison, Failure, Outline, Record, Tally};
use crate::{Allocation, Error, Leaks, Statistics, Thread};

impl Arena {
    /// Shows `each` the rows of live allocations, until it fails.
    pub(crate) fn rows(&self, mut each: impl FnMut(Row) -> Result<(), Error>) -> Result<(), Error> {
        let _turn = self.device().turn();
        self.drain_quarantine()?;
        let (mirror, mut result) = (self.mirror()?, Ok(()));
        self.0.geometry.over(&mirror).rows(&mut |row| {
            if result.is_ok() {
                result = each(row);
            }
        });
        mirror.vouch(result)
    }

    pub(super) fn live_rows(&self) -> Result<Vec<Row>, Error> {
        let mut live = Vec::new();
        self.rows(|row| {
            live.push(row);
            Ok(())
        })?;
        Ok(live)
    }

    pub(crate) fn outline(&self) -> Result<Outline, Error> {
        self.drain_quarantine()?;
        let (mirror, extents) = (self.mirror()?, self.0.extents.lock().clone());
        let record = Record::read(&mirror).after(&self.0.dismissed.lock());
        mirror.vouch(Ok(Outline {
            geometry: self.0.geometry,
            present: extents.present(self.0.geometry),
            metadata_bytes: extents.metadata_bytes,
            record,
        }))
    }

    /// Counts what is live and what is free, from the bitmaps, and reads what has gone wrong.
    /// [`Statistics`] has an example.
    ///
    /// # Errors
    ///
    /// The device has failed.
    pub fn statistics(&self) -> Result<Statistics, Error> {
        let _turn = self.device().turn();
        let outline = self.outline()?;
        let mut tally = Tally::new(&outline);
        self.rows(|row| {
            tally.add(row);
            Ok(())
        })?;
        Ok(tally.finish())
    }

    /// The error for `count` failures, the first of `size` bytes.
    pub(super) fn exhausted(&self, count: u64, size: u64, thread: Option<Thread>) -> Error {
        match self.statistics() {
            Ok(now) => Error::Exhausted(Failure::judge(count, size, thread, self.0.geometry, &now)),
            Err(error) => error,
        }
    }

    /// Checks all of the metadata, and shows `live` each allocation, in address order.
    ///
    /// # Errors
    ///
    /// [`Error::Damaged`] if the metadata breaks one of its rules.
    pub fn check(&self, mut live: impl FnMut(Allocation)) -> Result<(), Error> {
        let _turn = self.device().turn();
        self.drain_quarantine()?;
        let (mirror, holes) = (self.mirror()?, holes(&self.present()));
        let mut show = |address, size| live(Allocation::new(address, size));
        let verdict = self.0.geometry.over(&mirror).check(&holes, &mut show);
        mirror.vouch(verdict.map_err(Error::from))
    }

    /// Every live allocation, in address order. [`check`](Self::check) needs no memory for them.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
    pub fn allocations(&self) -> Result<Vec<Allocation>, Error> {
        let mut all = Vec::new();
        self.check(|allocation| all.push(allocation)).map(|()| all)
    }

    /// Notes what is live now, for [`leaks_since`](Self::leaks_since).
    ///
    /// # Errors
    ///
    /// The device has failed.
    pub fn checkpoint(&self) -> Result<Checkpoint, Error> {
        let data = self.0.geometry.data();
        let (rows, tagged) = match self.checker() {
            Some(_) => (Vec::new(), self.tagged()?),
            None => (self.live_rows()?, Vec::new()),
        };
        Ok(Checkpoint { data, rows, tagged })
    }

    /// All that is live, as [`leaks_since`](Self::leaks_since) gives it.
    ///
    /// # Errors
    ///
    /// The device has failed.
    pub fn leaks(&self) -> Result<Leaks, Error> {
        let (data, rows, tagged) = (self.0.geometry.data(), Vec::new(), Vec::new());
        self.leaks_since(&Checkpoint { data, rows, tagged })
    }

    /// What is live now, and was not at `earlier`. [`Leaks`] has an example.
    ///
    /// # Errors
    ///
    /// The checkpoint is of another heap or pool, or the device has failed.
    pub fn leaks_since(&self, earlier: &Checkpoint) -> Result<Leaks, Error> {
        let (data, noun) = (self.0.geometry.data(), self.0.geometry.noun());
        if earlier.data != data {
            return Err(Error::Rejected(format!(
                "the checkpoint is not of this {noun}; take one from it"
            )));
        }
        if let Some(checker) = self.checker() {
            return Ok(checker.leaks(&earlier.tagged, &self.tagged()?));
        }
        let mut comparison = Comparison::new(data, earlier.rows.iter().copied().map(Ok));
        self.rows(|row| comparison.add(row))?;
        comparison.finish()
    }
}
