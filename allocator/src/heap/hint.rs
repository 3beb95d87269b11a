//! The word from which callers learn which slab to try.
//!
//! ```text
//!  63    32 31   0
//! [ demand | hint ]
//! ```
//! While it names no slab, callers add to its *demand* the grains that they have come for.

use core::sync::atomic::Ordering::Relaxed;

use super::Heap;
use super::class::{GRAIN, SizeClass};
use crate::Machine;
use crate::bits::left;
use crate::layout::PageId;

/// A page's number plus one, or a state below. The page may have any owner by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hint(pub u32);

impl Hint {
    /// It is waiting for its first refill, or for another try.
    pub const UNUSED: Self = Self(0);
    /// The last refill found nothing.
    pub const NOTHING: Self = Self(1 << 30);
    /// A lane is refilling it. The other bits change whenever another takes over.
    pub const BUSY: u32 = 1 << 31;

    #[inline(always)]
    pub fn of(page: PageId) -> Self {
        Self(page.0 + 1)
    }

    #[inline(always)]
    pub fn page(self) -> Option<PageId> {
        (self.page_or_any().0 < Self::NOTHING.0 - 1).then_some(self.page_or_any())
    }

    #[inline(always)]
    pub fn page_or_any(self) -> PageId {
        PageId(self.0.wrapping_sub(1))
    }

    /// Whether it names a page, or is about to.
    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.0 & !Self::NOTHING.0 != 0
    }

    #[inline(always)]
    pub fn is_busy(self) -> bool {
        self.0 >= Self::BUSY
    }
}

impl<M: Machine> Heap<M> {
    #[inline(always)]
    pub(super) fn hint(self, place: u32, class: SizeClass) -> Hint {
        Hint(self.machine.load(self.layout.hint(place, class), Relaxed) as u32)
    }

    #[inline(always)]
    pub(super) fn demand(self, place: u32, class: SizeClass) -> u32 {
        (self.machine.load(self.layout.hint(place, class), Relaxed) >> 32) as u32
    }

    /// Returns the demand before.
    #[inline(always)]
    pub(super) fn add_demand(self, place: u32, class: SizeClass, grains: u32) -> u32 {
        (self
            .machine
            .fetch_add(self.layout.hint(place, class), u64::from(grains) << 32)
            >> 32) as u32
    }

    #[inline(always)]
    pub(super) fn slab_grains(self, class: SizeClass) -> u32 {
        left(class.pages(), self.layout.page_shift()) / GRAIN
    }

    /// Counts `wanted` callers at a hint that has found nothing. Once it has sent on enough for two slabs, it
    /// tries again. Returns what it now is.
    #[inline(always)]
    pub(super) fn ask_again(self, place: u32, class: SizeClass, wanted: u32) -> Hint {
        if self.add_demand(place, class, wanted * (class.size() / GRAIN))
            < 2 * self.slab_grains(class)
        {
            return Hint::NOTHING;
        }
        self.machine.fetch_and(
            self.layout.hint(place, class),
            !u64::from(Hint::NOTHING.0),
            Relaxed,
        );
        Hint::UNUSED
    }

    /// Makes a hint busy if it is still as `seen`, and says whether it was.
    #[inline(always)]
    pub(super) fn make_busy(self, place: u32, class: SizeClass, seen: Hint) -> bool {
        let (index, mut word) = (self.layout.hint(place, class), u64::from(seen.0));
        while word as u32 == seen.0 {
            // Demand that came after a slab had been found has been served.
            let demand = if seen.page().is_some() { 0 } else { word >> 32 };
            let busy = (demand << 32) | u64::from(seen.0.wrapping_add(1) | Hint::BUSY);
            match self.machine.compare_and_swap(index, word, busy, Relaxed) {
                old if old == word => return true,
                old => word = old,
            }
        }
        false
    }
}
