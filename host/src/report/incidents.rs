//! Failed allocations and refused frees: what the device records, and what it means.

use std::fmt;

use aleator::InvalidFree;
use aleator::inspect::{Example, Incidents, Room, Shortage};

use crate::arena::Geometry;
use crate::heap::LARGEST_HEAP;
use crate::metadata::Mirror;
use crate::{DevicePtr, Statistics};

/// In the order in which the device numbers them.
pub(crate) const REASONS: [InvalidFree; 3] = [
    InvalidFree::NotAllocated,
    InvalidFree::Interior,
    InvalidFree::Foreign,
];

/// The device's record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub failures: u64,
    pub refusals: u64,
    /// A failure, and then a refusal for each of [`REASONS`].
    pub examples: [Example; 4],
}

impl Record {
    pub fn read(mirror: &Mirror) -> Self {
        let incidents = Incidents(mirror);
        Self {
            failures: incidents.failures(),
            refusals: incidents.refusals(),
            examples: incidents.examples(),
        }
    }

    pub fn write(&self, mirror: &Mirror) {
        Incidents(mirror).set(self.failures, self.refusals, self.examples);
    }

    /// Counts frees that checked mode has refused. `first` is a pointer, with its block and thread.
    pub fn add_double_frees(&mut self, count: u64, first: Option<(DevicePtr, [[u32; 3]; 2])>) {
        self.refusals = self.refusals.wrapping_add(count);
        if let (Some((pointer, [block, thread])), [0, ..]) = (first, self.examples[1]) {
            let pack = |[x, y, z]: [u32; 3]| u64::from(x) | u64::from(y) << 32 | u64::from(z) << 48;
            self.examples[1] = [pointer.0, pack(block), pack(thread)];
        }
    }

    /// With the examples of `earlier`, which came first, where it has them.
    pub fn after(mut self, earlier: &Self) -> Self {
        for (example, first) in self.examples.iter_mut().zip(earlier.examples) {
            if first[0] != 0 {
                *example = first;
            }
        }
        self
    }

    pub fn clear_failure_example(&mut self) {
        self.examples[0] = Example::default();
    }

    /// Puts back the example of `earlier`, if its failures are still counted.
    pub fn keep_failure_example_of(&mut self, earlier: &Self) {
        if earlier.failures != 0 && self.failures >= earlier.failures {
            self.examples[0] = earlier.examples[0];
        }
    }

    pub fn take_failures_of(&mut self, earlier: &Self) {
        (self.failures, self.examples[0]) = (earlier.failures, earlier.examples[0]);
    }

    /// How many failures there have been since `earlier`, and the size of the example, if it has one.
    pub fn failures_since(&self, earlier: &Self) -> Option<(u64, u64)> {
        let size = self.examples[0][0].checked_sub(1)?;
        // A reset in between has cleared the earlier count.
        Some((self.failures.saturating_sub(earlier.failures).max(1), size))
    }

    pub fn failed_thread(&self) -> Option<Thread> {
        Some(self.examples[0])
            .filter(|example| example[0] != 0)
            .map(Thread::of)
    }

    pub fn refused(&self) -> Vec<RefusedFree> {
        let examples = REASONS.into_iter().zip(&self.examples[1..]);
        let refused = |(why, &example): (_, &Example)| RefusedFree {
            why,
            pointer: DevicePtr(example[0]),
            thread: Thread::of(example),
        };
        examples
            .filter(|(_, example)| example[0] != 0)
            .map(refused)
            .collect()
    }
}

/// A thread of a launch. [`Statistics`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thread {
    /// Its `blockIdx`.
    pub block: [u32; 3],
    /// Its `threadIdx`.
    pub thread: [u32; 3],
}

impl Thread {
    fn of([_, block, thread]: Example) -> Self {
        let unpack = |word: u64| [word, word >> 32 & 0xFFFF, word >> 48].map(|part| part as u32);
        Self {
            block: unpack(block),
            thread: unpack(thread),
        }
    }
}

impl fmt::Display for Thread {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([a, b, c], [x, y, z]) = (self.block, self.thread);
        write!(formatter, "block ({a},{b},{c}), thread ({x},{y},{z})")
    }
}

/// A free that was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RefusedFree {
    /// What was wrong with it.
    pub why: InvalidFree,
    /// What was passed.
    pub pointer: DevicePtr,
    /// Who passed it.
    pub thread: Thread,
}

impl fmt::Display for RefusedFree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pointer, thread) = (self.pointer, self.thread);
        write!(formatter, "{pointer}, from {thread}: {}", self.why)
    }
}

/// Allocations that returned null. Its text gives the cause and a remedy. [`Statistics`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// How many failed.
    pub count: u64,
    /// The bytes that the first asked for. Of failures at about the same moment, any may count as first.
    /// It is 0 if the [alignment](Shortage::Alignment) was at fault.
    pub size: u64,
    /// Who asked. The error for the host's own call has none.
    pub thread: Option<Thread>,
    /// Why it failed.
    pub shortage: Shortage,
    free_bytes: u64,
    largest_allocation: u64,
    can_grow: bool,
    /// Whether a larger one could be made, and could hold the request.
    could_fit: bool,
}

impl Failure {
    pub(crate) fn judge(
        count: u64,
        size: u64,
        thread: Option<Thread>,
        geometry: Geometry,
        now: &Statistics,
    ) -> Self {
        let room = Room {
            capacity: now.capacity_bytes,
            maximum: now.maximum_bytes,
            free: now.free_bytes,
            largest: now.largest_allocation,
        };
        let shortage = Shortage::of(size, geometry.rounded(size), room);
        let is_alignment = matches!(shortage, Shortage::Alignment(_));
        Self {
            count,
            size: if is_alignment { 0 } else { size },
            thread,
            shortage,
            free_bytes: now.free_bytes,
            largest_allocation: now.largest_allocation,
            can_grow: now.capacity_bytes < now.maximum_bytes,
            could_fit: size < LARGEST_HEAP && now.capacity_bytes < LARGEST_HEAP - LARGEST_HEAP / 32,
        }
    }

    /// Whether it can still grow, and would then hold the request.
    pub fn growth_may_help(&self) -> bool {
        self.can_grow && self.shortage != Shortage::TooLarge
    }

    /// The text, with `enlarge` as the way to get more memory, such as `raise --heap`.
    pub fn explain(&self, enlarge: &str) -> String {
        let (count, size) = (self.count, self.size);
        let (free, largest) = (self.free_bytes, self.largest_allocation);
        let request = match self.shortage {
            Shortage::Alignment(Shortage::ALIGNMENT_BITS) => {
                "with an alignment of 2^48 or more".into()
            }
            Shortage::Alignment(alignment) => format!("with the alignment {alignment}"),
            _ => format!("of {size} bytes"),
        };
        let what = match count {
            1 => format!("1 allocation returned null, {request}"),
            _ => format!("{count} allocations returned null, the first {request}"),
        };
        let or_enlarge = match self.could_fit {
            true => format!(", or {enlarge}"),
            false => String::new(),
        };
        let who = self.thread.map_or(String::new(), |it| format!(" in {it}"));
        let why = match self.shortage {
            Shortage::Full => {
                format!("the heap is full, with {free} bytes free; free more{or_enlarge}")
            }
            Shortage::Fragmented => format!(
                "the heap is fragmented, with {free} bytes free but no piece over {largest}; ask for smaller pieces, keep what is long-lived in a heap of its own{or_enlarge}"
            ),
            Shortage::Alignment(alignment) if alignment.is_power_of_two() || alignment == Shortage::ALIGNMENT_BITS => {
                "that is more than the whole heap; ask for a smaller alignment".into()
            }
            Shortage::Alignment(_) => {
                "that is not a power of two; give one, and check that `aligned_alloc` has the alignment before the size".into()
            }
            Shortage::TooLarge if size >= LARGEST_HEAP => {
                "no heap is so large, and it looks like a negative number or an overflow; check how the size is computed"
                    .into()
            }
            Shortage::TooLarge => {
                format!("that is more than the whole heap; ask for less{or_enlarge}")
            }
            _ => format!(
                "the heap was full or fragmented at that moment, or had no place with a large alignment, though it has room now; free sooner{or_enlarge}"
            ),
        };
        format!("{what}{who}: {why}")
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let enlarge = if self.growth_may_help() {
            "grow it"
        } else {
            "make a larger one"
        };
        formatter.write_str(&self.explain(enlarge))
    }
}
