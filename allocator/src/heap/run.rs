//! Allocations above half a page: runs of whole pages. Each lane works alone.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::Heap;
use super::header::{Header, State};
use crate::bits::span;
use crate::dice::Dice;
use crate::fit::{Request, RunSpace, claim_run};
use crate::group::Group;
use crate::layout::PageId;
use crate::{InvalidFree, Machine};

/// The heap's pages, as its summary of vacancies offers them.
#[derive(Clone, Copy)]
struct Vacancies<M> {
    heap: Heap<M>,
    pages: u32,
}

impl<M: Machine> RunSpace for Vacancies<M> {
    #[inline(always)]
    fn row(self, row: u32) -> (u32, u32) {
        self.heap.vacancies(self.pages).row(row)
    }

    #[inline(always)]
    fn is_landmark(self, page: u32, count: u32) -> bool {
        let header = self.heap.header(PageId(page), Relaxed);
        header.is(State::Slab) || (header.is_run() && header.length() != count)
    }

    #[inline(always)]
    fn claim(self, first: u32, count: u32) -> bool {
        let (heap, end) = (self.heap, first + count);
        let alone = Group::alone(heap.machine);
        // Look before claiming, or a doomed attempt would keep much of the heap from others.
        for page in (first..end).rev().map(PageId) {
            let mut header = heap.header(page, Relaxed);
            if header.is_unsettled() {
                header = heap.settle(alone, page, header);
            }
            if !header.is(State::Free) {
                heap.sweep_vacancies(alone, page.row());
                return false;
            }
        }
        for page in (first..end).map(PageId) {
            let free = heap.header(page, Relaxed).given(State::Free, 0);
            // Pairs with the release in `release_pages` or in `close`.
            if heap.replace_header(page, free, free.given(State::Body, count), Acquire) != free {
                heap.release_pages(first, page.0);
                return false;
            }
        }
        for row in first / 32..end.div_ceil(32) {
            heap.vacancies(self.pages)
                .withdraw_owned(row, span(32 * row, first, end) as u32);
        }
        // Only now can it be freed.
        let head = heap.header(PageId(first), Relaxed).with(State::Head);
        heap.machine
            .store(heap.layout.header(PageId(first)), head.0);
        true
    }
}

impl<M: Machine> Heap<M> {
    /// The address of a run that holds `size` bytes, or 0.
    #[inline(always)]
    pub(super) fn claim_pages(self, size: u64, alignment: u64) -> u64 {
        let shift = self.layout.page_shift;
        let align_mask = u32::try_from((alignment - 1) >> shift);
        let (Some(count), Ok(align_mask)) = (self.layout.run_length(size), align_mask) else {
            return 0;
        };
        let (phase, seed) = ((self.layout.data >> shift) as u32, self.layout.seed);
        let first = self.apart(
            Group::present(self.machine),
            (count, seed),
            (align_mask, phase),
            Self::place_run,
        );
        first.map_or(0, |first| self.layout.address(PageId(first)))
    }

    #[inline(always)]
    fn place_run(
        self,
        group: Group<M>,
        (count, seed): (u32, u32),
        (align_mask, phase): (u32, u32),
    ) -> Option<u32> {
        let pages = self.pages();
        let key = self.machine.address() ^ (u64::from(count) << 41);
        let rank = group.split(key).rank();
        let mut dice = Dice::new(self.machine, seed);
        self.vacancies(pages).find(&mut dice, 0)?;
        let request = Request {
            pages,
            count,
            align_mask,
            phase,
        };
        claim_run(Vacancies { heap: self, pages }, request, rank, &mut dice)
    }

    /// Frees the run whose first page showed `head`.
    #[inline(always)]
    pub(super) fn release_run(self, page: PageId, head: Header) -> Result<(), InvalidFree> {
        // Of several frees of one run, this lets exactly one through.
        if self.replace_header(page, head, head.with(State::Body), Relaxed) != head {
            return Err(InvalidFree::NotAllocated);
        }
        self.release_pages(page.0, page.0 + head.length());
        Ok(())
    }

    /// Frees pages that the caller holds.
    #[inline(always)]
    fn release_pages(self, first: u32, end: u32) {
        if first == end {
            return;
        }
        // Pairs with the acquire of the next claim of each page.
        self.machine.fence(Release);
        for page in (first..end).map(PageId) {
            let free = self.header(page, Relaxed).given(State::Free, 0);
            self.machine.store(self.layout.header(page), free.0);
        }
        for row in first / 32..end.div_ceil(32) {
            self.announce_vacant(row, span(32 * row, first, end) as u32);
        }
    }
}
