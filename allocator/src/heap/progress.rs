//! How far one `malloc` has got. It is one word, since it must stay in a register throughout.

use super::Heap;
use crate::Machine;
use crate::bits::{low32, rarely};

/// After this many slabs have failed it, a warp shares its hint with as few others as can be.
const SPREAD: u32 = 5;

/// Where a lane looks next.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// In the slab that a hint names.
    Hint,
    /// The same, once the hint is no longer busy.
    Wait,
    /// For its hint's next slab.
    Refill,
    /// For the pages of that slab, which has several.
    NewSlab,
    /// For the pages of its own run, or of its own slab of several.
    Run,
    /// For a gap in any page.
    Gap,
}

/// ```text
///  31   19 18   14 13    9 8    3 2     0
/// [ place | tries | slabs | flags | stage ]
/// ```
/// The *place* is that of the hint that failed last, *tries* counts the pages that its refill has
/// tried, and *slabs* counts those that have failed the lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Progress(u32);

#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// It has made or waited for a refill, so what the hint now holds is fresh.
    Waited = 8,
    /// It has waited in vain.
    Impatient = 16,
    /// A hint has sent it on to its present place, where it stays.
    SentOn = 32,
    /// Its refill may not open a slab.
    MayNotOpen = 64,
    /// Its refill has drawn a high page, so it chooses among fewer.
    DrewHigh = 128,
    /// Its group was under half a warp, so the launch may have many classes.
    SmallGroup = 256,
}

impl Progress {
    #[inline(always)]
    pub fn at(stage: Stage) -> Self {
        Self(stage as u32)
    }

    #[inline(always)]
    pub fn is_at(self, stage: Stage) -> bool {
        self.0 % 8 == stage as u32
    }

    #[inline(always)]
    pub fn on_to(self, stage: Stage) -> Self {
        Self((self.0 & !7) | stage as u32)
    }

    #[inline(always)]
    pub fn has(self, flag: Flag) -> bool {
        self.0 & flag as u32 != 0
    }

    #[inline(always)]
    pub fn with(self, flag: Flag) -> Self {
        Self(self.0 | flag as u32)
    }

    #[inline(always)]
    pub fn without(self, flag: Flag) -> Self {
        Self(self.0 & !(flag as u32))
    }

    #[inline(always)]
    pub fn slabs(self) -> u32 {
        (self.0 >> 9) % 32
    }

    #[inline(always)]
    pub fn after_a_slab(self) -> Self {
        Self(self.0 + (1 << 9))
    }

    /// Whether its warp uses a hint of its own.
    #[inline(always)]
    pub fn is_spread(self) -> bool {
        self.slabs() >= SPREAD
    }

    /// The start of a call that does.
    #[inline(always)]
    pub fn spread(self) -> Self {
        Self(SPREAD << 9)
    }

    #[inline(always)]
    pub fn tries(self) -> u32 {
        (self.0 >> 14) % 32
    }

    #[inline(always)]
    pub fn after_a_try(self) -> Self {
        Self(self.0 + (1 << 14))
    }

    #[inline(always)]
    pub fn place(self) -> u32 {
        self.0 >> 19
    }

    /// The same at a hint's `place`, with no refill begun.
    #[inline(always)]
    pub fn at_place(self, place: u32, is_small_group: bool) -> Self {
        let progress = Self((self.0 % (1 << 14)) | (place << 19))
            .without(Flag::MayNotOpen)
            .without(Flag::DrewHigh);
        if is_small_group {
            progress.with(Flag::SmallGroup)
        } else {
            progress
        }
    }

    /// Where a lane goes that would have used `place`. If slab after slab fills before its turn comes, a
    /// hint has too many callers, so they spread over eight times as many.
    #[inline(always)]
    pub fn moved<M: Machine>(self, place: u32, heap: Heap<M>) -> u32 {
        if self.0 == 0 {
            return place;
        }
        rarely();
        if self.has(Flag::SentOn) {
            return self.place();
        }
        let bits = 3 * self.slabs().clamp(1, SPREAD) - 3;
        (place << bits) + (heap.machine.warp() & low32(bits))
    }
}
