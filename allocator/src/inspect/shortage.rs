//! Why an allocation failed.

use crate::control::BAD_ALIGNMENT;

/// Less free memory than this share of the capacity counts as none, however it lies.
const SCRAPS: u64 = 8;

/// Why an allocation failed, judged by the state after the launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
// The numbers are those of `Cause` in `aleator.cuh`.
#[repr(u64)]
pub enum Shortage {
    /// Less is free than was asked for, or than an eighth of the capacity.
    Full = 1,
    /// Enough is free, but in smaller pieces.
    Fragmented,
    /// It is more than the maximum capacity.
    TooLarge,
    /// There is room now, so memory was freed after the failure, or no free place had a large alignment.
    Passed,
    /// This alignment is no power of two, or is more than the maximum capacity.
    Alignment(u64),
}

/// The bytes of a heap or pool.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// Those of the pages that it has now.
    pub capacity: u64,
    /// Those that it can grow to.
    pub maximum: u64,
    /// Those that could still be handed out.
    pub free: u64,
    /// The largest allocation that would succeed.
    pub largest: u64,
}

impl Shortage {
    /// An alignment is recorded in these bits, and a larger one as all of them.
    pub const ALIGNMENT_BITS: u64 = (1 << 48) - 1;

    /// The cause for the `size` that a failure has recorded, which is `rounded` if it can be.
    #[inline(always)]
    pub fn of(size: u64, rounded: Option<u64>, now: Room) -> Self {
        if size & !Self::ALIGNMENT_BITS == BAD_ALIGNMENT {
            Self::Alignment(size & Self::ALIGNMENT_BITS)
        } else if size > now.maximum {
            Self::TooLarge
        } else if rounded.is_some_and(|rounded| rounded <= now.largest) {
            Self::Passed
        } else if now.free >= size.max(now.capacity / SCRAPS) {
            Self::Fragmented
        } else {
            Self::Full
        }
    }
}
