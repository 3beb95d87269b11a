//! The record of failed allocations and refused frees.

use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;

use crate::Machine;
use crate::control::{EXAMPLES, FAILURES, KINDS, REFUSALS, THREADS};

/// What has gone wrong since the metadata was formatted.
#[derive(Clone, Copy, Debug)]
pub struct Incidents<M>(pub M);

/// The words that are all zero for as long as there is no example.
pub const EXAMPLE_WORDS: Range<u32> = EXAMPLES..EXAMPLES + KINDS;

/// An incident's size plus one, or its pointer, and then its [`Machine::thread`]. Zeros are none.
pub type Example = [u64; 3];

impl<M: Machine> Incidents<M> {
    fn total(self, counts: Range<u32>) -> u64 {
        let stripes = counts.map(|stripe| self.0.load(stripe, Relaxed));
        stripes.fold(0, u64::wrapping_add)
    }

    /// How many allocations returned null.
    pub fn failures(self) -> u64 {
        self.total(FAILURES)
    }

    /// How many frees were refused.
    pub fn refusals(self) -> u64 {
        self.total(REFUSALS)
    }

    fn places(kind: u32) -> [u32; 3] {
        [EXAMPLES + kind, THREADS + 2 * kind, THREADS + 2 * kind + 1]
    }

    /// One of the first failures, and then of each kind of [`InvalidFree`](crate::InvalidFree),
    /// in the enum's order.
    pub fn examples(self) -> [Example; KINDS as usize] {
        core::array::from_fn(|kind| Self::places(kind as u32).map(|at| self.0.load(at, Relaxed)))
    }

    /// Replaces the whole record, while no call is in flight.
    pub fn set(self, failures: u64, refusals: u64, examples: [Example; KINDS as usize]) {
        for (counts, total) in [(FAILURES, failures), (REFUSALS, refusals)] {
            counts.clone().for_each(|stripe| self.0.store(stripe, 0));
            self.0.store(counts.start, total);
        }
        for (kind, example) in (0..).zip(examples) {
            for (index, word) in Self::places(kind).into_iter().zip(example) {
                self.0.store(index, word);
            }
        }
    }
}
