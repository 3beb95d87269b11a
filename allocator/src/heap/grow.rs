//! More pages for a class that has run out.
//!
//! Growing claims nothing. It only lists the lowest vacant pages in the class's summary, and
//! whoever lands on one adopts it. So any number of warps can grow a class at once and together
//! take no more than one of them would, and a page that nobody lands on stays free for others.
//!
//! Listing many pages spreads a crowd, but lets a few objects pin them all. The launch's size is
//! the only early sign of a crowd, and can mislead, so it is trusted only while less than an eighth
//! of the heap lies idle in slabs. Otherwise a class grows by no more than it has already filled.

use core::sync::atomic::Ordering::{Acquire, Relaxed};

use super::Heap;
use super::class::SizeClass;
use crate::Machine;
use crate::bits::{low32, nth, scale, span};
use crate::dice::Dice;
use crate::group::Group;
use crate::layout::PageId;

/// Growing takes about this many trips to memory, so a turn to do it lasts as many polls.
const PATIENCE: u32 = 8;

/// What the leader finds when it looks for a vacant page, if not a page.
const SOMEBODY_GREW: u32 = u32::MAX;
const HEAP_FULL: u32 = u32::MAX - 1;

impl<M: Machine> Heap<M> {
    /// How many slabs would give every thread of the launch two slots.
    #[inline(always)]
    pub(super) fn demand(self, class: SizeClass) -> u32 {
        let bytes = u64::from(self.machine.crowd()) * u64::from(2 * class.size());
        (bytes >> self.layout.page_shift) as u32
    }

    /// Lists vacant pages for `class`. False means that at one moment neither the class had room
    /// nor the heap a vacant page. `attempt` counts the caller's earlier tries.
    #[inline(always)]
    pub(super) fn grow(self, group: Group<M>, class: SizeClass, attempt: u32) -> bool {
        let pages = group.agree(self.pages());
        let lowest = group.lead(|| self.lowest_vacancy(class, pages));
        if lowest >= HEAP_FULL {
            return lowest != HEAP_FULL;
        }
        let row = PageId(lowest).row();
        let vacant = self.sweep_vacancies(group, row);
        if vacant == 0 {
            return true;
        }
        // Classes that keep losing the lowest page to each other start apart.
        let choices = vacant.count_ones().min(1 << (2 * attempt).min(5));
        let choice = scale(class.number().wrapping_mul(0x9E37_79B9), choices);
        let first = 32 * row + nth(u64::from(vacant), choice);
        let end = self.batch_end(group, class, first, pages);
        if group.lead(|| self.rooms(class).exhausted().is_some() as u32) != 0 {
            let offer = |row| self.vacancies(pages).row(row).0 & span(32 * row, first, end) as u32;
            self.rooms(class)
                .announce_rows(group, row..end.div_ceil(32), offer);
        }
        true
    }

    /// The lowest page listed as vacant, once it is this lane's turn to grow the class.
    #[inline(always)]
    fn lowest_vacancy(self, class: SizeClass, pages: u32) -> u32 {
        let rooms = self.rooms(class);
        let Some(before) = rooms.exhausted() else {
            return SOMEBODY_GREW;
        };
        // This fence and the next keep the three reads of the roots in order.
        self.machine.fence(Acquire);
        match self
            .vacancies(pages)
            .find(&mut Dice::new(self.machine, 0), 0)
        {
            Some(_) if rooms.await_listing(before, PATIENCE) => SOMEBODY_GREW,
            Some(page) => page,
            None => {
                // The last vacant page may just have gone to this very class.
                self.machine.fence(Acquire);
                if rooms.exhausted() == Some(before) {
                    HEAP_FULL
                } else {
                    SOMEBODY_GREW
                }
            }
        }
    }

    /// Where a batch of pages that starts at `first` ends.
    #[inline(always)]
    fn batch_end(self, group: Group<M>, class: SizeClass, first: u32, pages: u32) -> u32 {
        let (demand, vacant) = (self.demand(class).max(1), pages - first);
        let least = (pages / 512).max(1);
        if demand <= least {
            return first + demand.min(vacant);
        }
        // Samples of the pages below tell what is idle and what the class holds, with no counter to keep.
        let spread = |sample: u32| PageId((2 * sample + 1) * first / 64);
        let estimate = |samples: u32| samples.count_ones() * first / 32;
        let is_ours = |page| self.header(page, Relaxed).serves(class);
        let idle = estimate(group.filter(!0, |sample| self.looks_idle(spread(sample), sample)));
        let nearby = group.filter(low32(first), |below| is_ours(PageId(first - 1 - below)));
        let held =
            estimate(group.filter(!0, |sample| is_ours(spread(sample)))).max(nearby.count_ones());

        // Running out is dear for a crowd. So while the heap is roomy a class may double, up to
        // what the launch would need if every warp asked as this one does.
        let lacking = (demand / 2).min(pages) * group.size() / 32;
        let doubled = if first < pages / 2 {
            held.min(lacking.saturating_sub(held)).min(vacant / 6)
        } else {
            0
        };
        let earned = (held / 4).max(doubled).max(least);
        first
            + demand
                .min(earned.max((pages / 8).saturating_sub(idle)))
                .min(vacant)
    }

    /// Whether a page is a slab with a spare slot in one word, which `sample` chooses.
    #[inline(always)]
    fn looks_idle(self, page: PageId, sample: u32) -> bool {
        let header = self.header(page, Relaxed);
        if !header.is_slab() {
            return false;
        }
        let slab = self.slab(page, header.class());
        let word = sample * slab.words() / 32;
        slab.read(word).spare(word, slab.slots) != 0
    }

    /// Unlists the pages of a row that are no longer vacant, and returns those that are.
    #[inline(always)]
    pub(super) fn sweep_vacancies(self, group: Group<M>, row: u32) -> u32 {
        self.apart(group, row, (), |heap, group, row, ()| {
            heap.vacancies(heap.pages())
                .withdraw(group, row, !0, |listed| {
                    group.filter(listed, |bit| {
                        heap.header(PageId(32 * row + bit), Relaxed).is_vacant()
                    })
                })
        })
    }
}
