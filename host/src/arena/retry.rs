//! Running a launch again, in a larger arena, until it fits.

use super::{Arena, Fixed};
use crate::Error;
use crate::report::Record;

/// One step multiplies the capacity by at most this, since a kernel that retries inflates the count of failures.
const LARGEST_STEP: u64 = 8;

impl Arena {
    /// Runs `launch`. If any allocation in it fails, this grows the arena, calls `restart`, and runs it
    /// again. `restart` must undo the attempt: free what it allocated or [`reset`](Self::reset), and
    /// clear its outputs. The kernel must survive a null pointer.
    ///
    /// Each step at least doubles the capacity, as far as the maximum and the device's memory allow.
    /// The failures of an attempt that was restarted are not counted in the statistics.
    ///
    /// ```
    /// # use aleator_host::{Device, Heap, Shape};
    /// # let ptx = ".version 7.0\n.target sm_70\n.address_size 64
    /// #     .extern .func (.param .b64 result) malloc(.param .b64 size);
    /// #     .entry grab() { .param .b64 size; .param .b64 pointer; st.param.b64 [size], 65536; call (pointer), malloc, (size); ret; }";
    /// # let device = Device::simulator(Default::default())?;
    /// let heap = Heap::growable(&device, 1 << 20, 1 << 30)?;
    /// let module = heap.load(ptx)?;
    /// heap.run_growing(|| module.launch("grab", Shape::new(4, 64), &[]), || heap.reset())?;
    /// assert_eq!(heap.statistics()?.live_allocations, 256);
    /// # Ok::<(), aleator_host::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Exhausted`] if allocations fail when it can grow no more, [`Error::FixedSize`] if that
    /// is for want of virtual memory management, and [`Error::OutOfMemory`] if the device has no more to give.
    /// The last attempt is then not undone. An error from either
    /// closure ends it at once.
    pub fn run_growing<T, E: From<Error>>(
        &self,
        launch: impl FnMut() -> Result<T, E>,
        restart: impl FnMut() -> Result<(), E>,
    ) -> Result<T, E> {
        self.grow_until(launch, |_| false, restart)
    }

    /// As `run_growing`, but it also ends with an attempt that `is_final`, whatever has failed in it.
    pub(crate) fn grow_until<T, E: From<Error>>(
        &self,
        mut launch: impl FnMut() -> Result<T, E>,
        is_final: impl Fn(&T) -> bool,
        mut restart: impl FnMut() -> Result<(), E>,
    ) -> Result<T, E> {
        // The largest capacity so far. `restart` may trim, which must not make this go on for ever.
        let mut reached = 0;
        loop {
            let before = self.edit_record(Record::clear_failure_example)?;
            let result = launch();
            let after = self.edit_record(|record| record.keep_failure_example_of(&before));
            let (value, after) = (result?, after?);
            let Some((count, size)) = after.failures_since(&before).filter(|_| !is_final(&value))
            else {
                return Ok(value);
            };
            let (maximum, capacity) = (self.0.geometry.maximum(), self.capacity().max(reached));
            let Some(size) = self.0.geometry.rounded(size).filter(|_| capacity < maximum) else {
                let exhausted = self.exhausted(count, size, after.failed_thread());
                return Err(match (self.0.growth, self.growth()) {
                    (Err(Fixed::NoVirtualMemory), Err(why)) => {
                        Error::FixedSize(format!("{why} ({exhausted})")).into()
                    }
                    _ => exhausted.into(),
                });
            };
            let wanted = (size
                .saturating_mul(count)
                .clamp(capacity, (LARGEST_STEP - 1) * capacity))
            .max(size);
            reached = self.grow_beyond(capacity, wanted.min(maximum - capacity), size)?;
            self.edit_record(|record| record.take_failures_of(&before))?;
            restart()?;
        }
    }

    /// Grows to `capacity` and `bytes` more, or fewer if the device lacks them, but not under `least`.
    fn grow_beyond(&self, capacity: u64, mut bytes: u64, least: u64) -> Result<u64, Error> {
        let least = least.max(self.growth()?.granule);
        loop {
            match self.grow((capacity + bytes).saturating_sub(self.capacity())) {
                Err(Error::OutOfMemory { .. }) if bytes > least => bytes = least.max(bytes / 2),
                result => return result,
            }
        }
    }
}
