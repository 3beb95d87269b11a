//! Learning of failed allocations and refused frees as they happen.
//!
//! The device keeps an example of the first incident of each kind. Dismissing moves those to the
//! host, so an example on the device is always of something new.

use aleator::inspect::EXAMPLE_WORDS;

use super::Arena;
use crate::report::Record;
use crate::{DevicePtr, Error, Failure, RefusedFree};

pub(crate) const NO_EXAMPLES: [u8; 8 * (EXAMPLE_WORDS.end - EXAMPLE_WORDS.start) as usize] =
    [0; 32];

/// What has gone wrong since it was last [dismissed](Arena::dismiss_incidents).
///
/// ```
/// let heap = aleator_host::Heap::new(&aleator_host::Device::simulator(Default::default())?, 1 << 20)?;
/// for size in [1 << 30, 1 << 31] {
///     assert!(heap.new_incidents()?.is_none());
///     assert!(heap.allocate(size).is_err());
///     let failure = heap.new_incidents()?.and_then(|new| new.failure).ok_or("none failed")?;
///     assert_eq!((failure.count, failure.size), (1, size));
///     heap.dismiss_incidents()?;
/// }
/// let failure = heap.statistics()?.failure.ok_or("none failed")?;
/// assert_eq!((failure.count, failure.size), (2, 1 << 30));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Incidents {
    /// The allocations that have returned null.
    pub failure: Option<Failure>,
    /// How many frees have been refused.
    pub invalid_frees: u64,
    /// The first of those, for each reason that has occurred.
    pub refused_frees: Vec<RefusedFree>,
}

impl Arena {
    pub(crate) fn examples_address(&self) -> DevicePtr {
        DevicePtr(self.0.metadata.address().0 + 8 * u64::from(EXAMPLE_WORDS.start))
    }

    /// What has gone wrong since it was made, reset or last dismissed. If nothing has, this costs one copy of
    /// 32 bytes, which [`launch_watched`](crate::Module::launch_watched) spares. [`Incidents`] has an example.
    ///
    /// # Errors
    ///
    /// The device has failed.
    pub fn new_incidents(&self) -> Result<Option<Incidents>, Error> {
        let mut examples = NO_EXAMPLES;
        self.device().read(self.examples_address(), &mut examples)?;
        if examples == NO_EXAMPLES {
            return Ok(None);
        }
        let (record, now) = (self.edit_record(|_| ())?, self.statistics()?);
        let (dismissed, refused_frees) = (*self.0.dismissed.lock(), record.refused());
        let judge = |(count, size)| {
            Failure::judge(count, size, record.failed_thread(), self.0.geometry, &now)
        };
        Ok(Some(Incidents {
            failure: record.failures_since(&dismissed).map(judge),
            invalid_frees: (record.refusals.saturating_sub(dismissed.refusals))
                .max(refused_frees.len() as u64),
            refused_frees,
        }))
    }

    /// Keeps what has gone wrong so far out of [`new_incidents`](Self::new_incidents). The statistics still
    /// have it. It waits for every stream of the context.
    ///
    /// # Errors
    ///
    /// The device has failed.
    pub fn dismiss_incidents(&self) -> Result<(), Error> {
        let _turn = self.device().turn();
        let record = self.edit_record(|record| record.examples = Default::default())?;
        let mut dismissed = self.0.dismissed.lock();
        *dismissed = record.after(&dismissed);
        Ok(())
    }

    /// Forgets all failures and invalid frees, and leaves the allocations. It waits for every stream
    /// of the context.
    pub fn forget_incidents(&self) -> Result<(), Error> {
        self.edit_record(|record| *record = Record::default())?;
        *self.0.dismissed.lock() = Record::default();
        Ok(())
    }

    /// Changes the record of incidents, and returns it as it was.
    pub(crate) fn edit_record(&self, edit: impl FnOnce(&mut Record)) -> Result<Record, Error> {
        let _rest = self.rest()?;
        let mirror = self.mirror()?;
        let old = Record::read(&mirror);
        let mut new = old;
        edit(&mut new);
        if new != old {
            new.write(&mirror);
        }
        mirror.commit().map(|()| old)
    }
}
