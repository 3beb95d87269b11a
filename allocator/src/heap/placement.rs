//! Where things go: which hint a group uses, and which empty page a hint gets. None of this decides
//! who owns a byte. It decides how fast calls are, and how much room stays for runs.
//!
//! A class has many hints, each at a *place*. Many spread a launch, but each may leave a slab almost
//! empty. So all may open new slabs only in the lowest third of the heap. Above that, a hint must have
//! the *demand* for one, and otherwise sends its callers on to a lower place, where those of several
//! hints meet. The few lowest may always open a slab.

use super::Heap;
use super::class::{GRAIN, SizeClass};
use super::lists::List;
use super::page::Header;
use super::progress::{Flag, Progress};
use crate::Machine;
use crate::bits::{divide, last, left, low32, rarely, right, scale};
use crate::group::Group;
use crate::layout::PageId;

/// A group of at least this many lanes is placed as a whole warp is.
pub(super) const HALF_WARP: u32 = 16;
/// About how many pages it takes to give every class a slab.
const PAGES_FOR_ALL_CLASSES: u32 = 96;
/// Warps that are this far apart in a launch count as one.
const WARPS: u32 = 1 << 16;
/// With fewer pages than this, a launch could have more hints than there are low pages.
const SMALL_HEAP: u32 = 2048;
/// How many low pages the last resort tries first.
const LOW_DRAWS: u32 = 256;
/// How many hints send their callers on to one.
pub(super) const FAN_IN: u32 = 4;

pub(super) enum Verdict {
    /// It may open the page as a slab.
    Open,
    /// It should take this one from the hint that has it.
    Instead(PageId),
    DrawAgain(Flag),
}

impl<M: Machine> Heap<M> {
    /// The place of the hint that `peers` use, for a class whose slabs have `slots`. If all the warps of the
    /// launch asked as this one does, each hint's slab would just hold its groups. `lanes` are all in the call.
    #[inline(always)]
    pub(super) fn place(
        self,
        lanes: Group<M>,
        peers: Group<M>,
        class: SizeClass,
        slots: u32,
    ) -> u32 {
        let (warp, wanted) = (self.machine.warp() % WARPS, peers.size());
        // Small requests share with fewer than fit, so that a slab outlasts a loop.
        let (mut size_bits, mut most) = (5, 32);
        if wanted < HALF_WARP {
            // A part of a warp counts as 2, 4 or 8 lanes: mostly more than it has, as the next may be larger.
            size_bits = last((2 * wanted).min(8));
            if wanted < 8 {
                most = right(slots, size_bits + 2).clamp(32, 128);
            }
            if (peers.lanes() == lanes.lanes()) & (32..1024).contains(&slots) {
                rarely();
                // The rest of the warp may be elsewhere in the code, and have opened a slab for all of it.
                let of_whole_warp = divide(warp, slots / 32) & self.layout.last_place();
                if self.hint(of_whole_warp, class).is_open() {
                    return of_whole_warp;
                }
            }
        }
        let groups = right(slots, size_bits);
        if groups == 0 {
            rarely();
            return warp * divide(left(1, size_bits) + slots - 1, slots)
                + divide(peers.rank(), slots);
        }
        if (self.layout.max_pages() < SMALL_HEAP) & (groups >= 64) {
            rarely();
            // Those slabs stay part empty, so there are no more than low pages, or than the largest launches fill.
            let places = (5 * self.layout.max_pages() / 16 + 1).min(divide(WARPS, slots / 32));
            let place = divide(warp, most.max(64));
            return place - divide(place, places) * places;
        }
        divide(warp, groups.min(most))
    }

    /// The last of the places whose hints may always open a slab. There is one for each 512 pages.
    #[inline(always)]
    pub(super) fn few_places(self) -> u32 {
        low32(last((self.layout.max_pages() / 512) | 1))
    }

    /// Among how many of the lowest pages of a list to choose. Low pages keep the heap compact, but the
    /// more that a launch may want, at `size >> shift` pages a thread, the more callers there are to avoid.
    #[inline(always)]
    pub(super) fn reach(self, size: u32, shift: u32) -> u32 {
        let others = self.machine.launch_size().wrapping_sub(1).min(1 << 18);
        ((2 * u64::from(size) * u64::from(others)) >> shift).min(1 << 22) as u32 + others / 32
    }

    /// The same for a refill that draws an empty page.
    #[inline(always)]
    pub(super) fn reach_for_slab(self, class: SizeClass, progress: Progress, pages: u32) -> u32 {
        let most = if progress.has(Flag::DrewHigh) {
            // A high place shows that there are many hints to avoid.
            progress.place() / 8
        } else {
            3 * first_high_page(progress, pages) / 4
        };
        self.reach(class.size() / GRAIN, self.layout.page_shift() - 4)
            .min(most)
            + progress.tries()
    }

    /// The same for a list of room. That has the empty pages too, so while there are any, its lowest are
    /// better. But those may all be full, so that lasts only for some `draws`.
    #[inline(always)]
    pub(super) fn reach_for_room(self, draws: u32, pages: u32) -> u32 {
        if draws > LOW_DRAWS || self.summary(List::EMPTY, pages).is_empty() {
            pages
        } else {
            pages / 32
        }
    }

    /// What a refill does with the empty `page` that it has drawn.
    #[inline(always)]
    pub(super) fn judge_empty(
        self,
        class: SizeClass,
        progress: Progress,
        page: u32,
        pages: u32,
    ) -> Verdict {
        // Hints draw at the same moment, so a low page does not show that there is one for each.
        let (place, high) = (progress.place(), first_high_page(progress, pages));
        if page.max(place * class.pages()) < high {
            return Verdict::Open;
        }
        // An empty slab that a hint of another class names is not offered, so it can only be found by looking.
        let low = PageId(scale(self.random(progress.tries()), high));
        let (header, demand) = (self.header(low), self.demand(place, class));
        let is_idle = header.is_empty() & header.has(Header::HINTED) & !header.serves(class);
        if is_idle & (class.pages() == 1) & (high != 0) {
            Verdict::Instead(low)
        } else if !progress.has(Flag::DrewHigh) {
            Verdict::DrawAgain(Flag::DrewHigh)
        } else if (demand >= self.slab_grains(class) / 8 * 7) | (place <= self.few_places()) {
            Verdict::Open
        } else {
            Verdict::DrawAgain(Flag::MayNotOpen)
        }
    }
}

/// Below this page, any hint may open a slab. A small group leaves room for the other classes of its warp.
#[inline(always)]
fn first_high_page(progress: Progress, pages: u32) -> u32 {
    let spared = if progress.has(Flag::SmallGroup) {
        PAGES_FOR_ALL_CLASSES
    } else {
        0
    };
    (pages / 3).saturating_sub(spared)
}
