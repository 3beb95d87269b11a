//! Runs of adjacent pages.
//!
//! A caller finds a place in a list, takes the run word of its first page, and claims each page's
//! header. Until one swap of the run word makes them all its own, a smaller request that has no other
//! room may take any of them. So a run that fails has kept nothing from anybody.

use core::ops::Range;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::lists::List;
use super::page::{Header, Owner, RunState, RunWord};
use super::{Heap, HeapRef};
use crate::Machine;
use crate::bits::{last, low32, row_bits, scale};
use crate::control::NO_RUN;
use crate::fit::{first_fit, round_up};
use crate::group::Group;
use crate::layout::PageId;
use crate::summary::Landing;

/// How many tries a search has. Lost races may use half, after which it no longer trusts the offer of
/// empty pages. The rest are for scanning again while room keeps appearing behind it.
const MOST_TRIES: u32 = 48;
/// Lanes share the work on a run of at least this many pages.
const LONG: usize = 8;

/// The scans of a search, in order. All but the last keep runs of one length to a grid. Otherwise a run
/// placed beside a half-claimed or half-freed one would leave slivers, and churn would eat the heap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
enum Scan {
    /// The offer of empty pages, from a random low one.
    Offered,
    /// All of that.
    AllOffered,
    /// The list of room from a random page, so that many callers share the work of unlisting.
    Listed,
    /// All of that.
    AllListed,
    OffGrid,
}

/// In place of a page: there is none, or none is known to be in the way.
const NO_PAGE: u32 = u32::MAX;
/// In place of a list's version, which is odd while it is watched.
const IN_DOUBT: u32 = 0;
/// Likewise, for a scan that has taken its place from the offer already.
const TAKEN: u32 = 2;
/// Likewise, for one that has drawn a part of the offer that others have emptied.
const MISSED: u32 = 4;

/// How far a search has got: from the low end its `Scan`, its tries, its alignment's bits and whether
/// it is for a slab, a byte each.
#[derive(Clone, Copy)]
struct Search(u32);

impl Search {
    #[inline(always)]
    fn new(align_bits: u32, for_slab: bool) -> Self {
        Self((align_bits << 16) | (u32::from(for_slab) << 24))
    }

    /// What the pages that it claims become.
    #[inline(always)]
    fn state(self) -> RunState {
        if self.0 >> 24 != 0 {
            RunState::Slab
        } else {
            RunState::Settled
        }
    }

    #[inline(always)]
    fn has_reached(self, scan: Scan) -> bool {
        self.0 % 256 >= scan as u32
    }

    #[inline(always)]
    fn tries(self) -> u32 {
        (self.0 >> 8) % 256
    }

    #[inline(always)]
    fn after_a_try(self) -> Self {
        Self(self.0 + 256)
    }

    #[inline(always)]
    fn at(self, scan: Scan) -> Self {
        Self((self.0 & !255) | scan as u32)
    }

    #[inline(always)]
    fn list(self) -> List {
        if self.has_reached(Scan::Listed) {
            List::ROOM_FOR_RUNS
        } else {
            List::EMPTY
        }
    }

    #[inline(always)]
    fn align_mask(self, page_shift: u32) -> u32 {
        low32(((self.0 >> 16) % 256).saturating_sub(page_shift))
    }
}

impl<M: Machine, F: Fn() -> Heap<M> + Copy> HeapRef<F> {
    /// Claims `length` adjacent pages, the first at a multiple of `1 << align_bits`, for a run or `for_slab`.
    #[inline(always)]
    pub(super) fn find_run(self, length: u32, align_bits: u32, for_slab: bool) -> Option<PageId> {
        let (mut search, mut from, mut version) =
            (Search::new(align_bits, for_slab), NO_PAGE, IN_DOUBT);
        loop {
            let (mut heap, mut is_taken) = (self.heap(), false);
            if from == NO_PAGE {
                (from, version) = heap.out_of_line(length, search, Heap::begin_scan);
                (heap, is_taken) = (self.heap(), version == TAKEN);
            }
            if from != NO_PAGE && !is_taken {
                (from, version) =
                    heap.out_of_line((length, search), (from, version), Heap::next_place);
                heap = self.heap();
            }
            if from == NO_PAGE {
                let most_tries = match version {
                    MISSED => MOST_TRIES / 2,
                    IN_DOUBT if search.has_reached(Scan::AllListed) => MOST_TRIES,
                    _ => 0,
                };
                if search.tries() < most_tries.min(heap.layout.max_pages() + 2) {
                    search = search.after_a_try();
                } else if search.has_reached(Scan::OffGrid) {
                    return None;
                } else {
                    search.0 += 1;
                }
                continue;
            }
            let obstacle = self.claim_pages(heap, PageId(from), 0..length, search);
            if obstacle == NO_PAGE {
                return Some(PageId(from));
            }
            if search.has_reached(Scan::Listed) {
                from = obstacle + 1;
                // If it is empty after all, the scan has passed over a place that may yet be had.
                if !self.unlist_for_runs(PageId(obstacle)) {
                    version = IN_DOUBT;
                } else if !search.has_reached(Scan::AllListed) {
                    // Callers that went on in order would catch each other up, and then all do the same work.
                    let heap = self.heap();
                    from = scale(heap.random(obstacle), heap.layout.max_pages());
                }
            } else {
                (from, search) =
                    self.heap()
                        .out_of_line((obstacle, length), search, Heap::after_loss);
            }
        }
    }

    /// Grows the caller's live run from `pages.start` pages to `pages.end`, if those after it are free.
    #[inline(always)]
    pub(super) fn grow_run(self, first: PageId, pages: Range<u32>) -> bool {
        let heap = self.heap();
        first.0 + pages.end <= heap.pages()
            && self.claim_pages(heap, first, pages, Search::new(0, false).at(Scan::Listed))
                == NO_PAGE
    }

    /// Makes the run at `first`, which has `pages.start` pages, live with `pages.end`. Or it leaves it
    /// as it was, and returns a page that was in the way.
    #[inline(always)]
    fn claim_pages(self, heap: Heap<M>, first: PageId, pages: Range<u32>, search: Search) -> u32 {
        let [before, claiming] = [
            RunWord::settled(pages.start),
            RunWord::new(RunState::Claiming, pages.start),
        ];
        let last = first.0 + pages.end - 1;
        // The list of room still has most pages that are in use, so there it looks before it claims.
        if search.has_reached(Scan::Listed) && !heap.header(PageId(last)).can_join_run() {
            return last;
        }
        if !heap.swap_run_word(first, [before, claiming], Relaxed) {
            return first.0;
        }
        // Two shared claims can each make the other fail, so later tries go alone.
        let is_shared = search.tries() < 2 && pages.len() >= LONG;
        let mut obstacle = heap.out_of_line((first, is_shared), pages.clone(), Heap::join_pages);
        if obstacle == NO_PAGE {
            if self
                .heap()
                .out_of_line((first, search), pages.clone(), Heap::keep_pages)
            {
                return NO_PAGE;
            }
            obstacle = first.0;
        }
        self.release_pages(first, pages);
        obstacle
    }

    /// Frees those of its `pages` that the run at `first` still has, and leaves it the ones before them.
    #[inline(always)]
    pub(super) fn release_pages(self, first: PageId, pages: Range<u32>) {
        self.release_part(first, pages.clone());
        self.settle(first, pages.start);
    }

    /// Frees some of the pages that were cut off a run. Several lanes may each take a part.
    #[inline(always)]
    pub(super) fn release_part(self, first: PageId, pages: Range<u32>) {
        let (mut page, end) = (first.0 + pages.start, first.0 + pages.end);
        while page < end {
            let heap = self.heap();
            let freed = heap.out_of_line(first, page..end, Heap::release_row);
            heap.out_of_line(page / 32, freed, |heap, row, (freed, unlisted)| {
                if freed != 0 {
                    heap.list(row, freed, Some(List::EMPTY), unlisted);
                }
            });
            page = (page | 31) + 1;
        }
    }

    /// Ends a release, after which the run has `kept` pages. No other header names it any more, so if that is
    /// 0 another may start here.
    #[inline(always)]
    pub(super) fn settle(self, first: PageId, kept: u32) {
        let heap = self.heap();
        heap.machine
            .store(heap.layout.run_word(first), RunWord::settled(kept).0.into());
    }
}

impl<M: Machine> Heap<M> {
    /// The page at which a scan begins, unless it is hopeless, and the list's version.
    #[inline(always)]
    fn begin_scan(self, length: u32, search: Search) -> (u32, u32) {
        let (pages, is_offer) = (self.pages(), !search.has_reached(Scan::Listed));
        let summary = self.summary(search.list(), pages);
        let root = summary.root();
        if (length > pages) | (root == 0) || self.is_known_to_fail(length, pages) {
            return (NO_PAGE, !IN_DOUBT);
        }
        if search.has_reached(Scan::AllListed) {
            return (0, summary.watch_root());
        }
        if (is_offer && search.has_reached(Scan::AllOffered)) || length > pages / 16 {
            return (0, IN_DOUBT);
        }
        // A gap between single pages is soon filled, but one between runs may never be.
        let widest = if length == 1 { pages / 4 } else { pages / 16 };
        let reach = (self.reach(length, 0) + search.tries()).min(widest);
        let random = self.random(search.tries());
        match summary.descend(root, random, reach) {
            // Of those who want the same single page, the offer can tell all but one at once.
            Landing::Item(page)
                if is_offer && length == 1 && search.align_mask(self.layout.page_shift()) == 0 =>
            {
                summary
                    .take_near(page, random)
                    .map_or((NO_PAGE, MISSED), |page| (page, TAKEN))
            }
            Landing::Item(page) => (page, IN_DOUBT),
            Landing::DeadEnd(node) if is_offer => {
                summary.remove_dead_end(node);
                (NO_PAGE, MISSED)
            }
            _ => (0, IN_DOUBT),
        }
    }

    /// Where a scan of the offer goes on, once it has found `obstacle` taken. Those who lose one race
    /// would all meet at the next place, so each skips ahead, and further with every loss.
    #[inline(always)]
    fn after_loss(self, (obstacle, length): (u32, u32), search: Search) -> (u32, Search) {
        let (most, tries) = (self.layout.max_pages(), search.tries());
        self.summary(List::EMPTY, most)
            .remove(obstacle / 32, 1 << (obstacle % 32));
        let search = search.after_a_try();
        if tries >= MOST_TRIES / 2 {
            return (NO_PAGE, search.at(Scan::Listed));
        }
        if length == 1 {
            return (NO_PAGE, search.at(Scan::Offered));
        }
        let spread = (u64::from(length) << tries).min((most / 16).into()) as u32;
        (
            obstacle + 1 + scale(self.random(tries), spread),
            search.at(Scan::Offered),
        )
    }

    /// The next place of a scan. It also passes on the `version` that the list had when that began, but
    /// at the scan's end only if nothing has been listed since.
    #[inline(always)]
    fn next_place(
        self,
        (length, search): (u32, Search),
        (from, version): (u32, u32),
    ) -> (u32, u32) {
        let (pages, shift) = (self.pages(), self.layout.page_shift());
        let (summary, align_mask) = (self.summary(search.list(), pages), search.align_mask(shift));
        let phase = (self.layout.data >> shift) as u32;
        let place = |page: u32| {
            if align_mask != 0 {
                return page.saturating_add(page.wrapping_add(phase).wrapping_neg() & align_mask);
            }
            let on_grid = round_up(page, length);
            let is_snug = page == on_grid
                || search.has_reached(Scan::OffGrid)
                || self.ends_grid(page, length, pages);
            if is_snug { page } else { on_grid }
        };
        let (row, skip) = (|row| summary.row(row), |row| summary.next_row(row));
        if let Some(first) = first_fit(from..pages, length, row, skip, place) {
            return (first, version);
        }
        // A scan is no snapshot: room can open behind it while room ahead closes.
        if version == IN_DOUBT || summary.root_version() != version {
            return (NO_PAGE, IN_DOUBT);
        }
        if search.has_reached(Scan::OffGrid) && align_mask == 0 {
            self.machine
                .store(NO_RUN, (u64::from(version) << 32) | u64::from(length));
        }
        (NO_PAGE, version)
    }

    /// Whether no page has room, or no run as short as this was found and nothing has been freed since.
    #[inline(always)]
    fn is_known_to_fail(self, length: u32, pages: u32) -> bool {
        let known = self.machine.load(NO_RUN, Relaxed);
        let version = self.room(List::ROOM_FOR_RUNS, pages).root_version();
        self.room(List::ANY_ROOM, pages).is_empty()
            | (((known >> 32) as u32 == version) & ((known as u32).wrapping_sub(1) < length))
    }

    /// Whether what lies just below `page` is there to stay, and no run of this `length`. A run may
    /// then start at `page`, off the grid. An empty slab stays only for a run too long to have a grid.
    #[inline(always)]
    fn ends_grid(self, page: u32, length: u32, pages: u32) -> bool {
        let below = self.header(PageId(page - 1));
        match below.owner() {
            Owner::Run(first) => ![0, length].contains(&self.run_word(first).kept()),
            owner => (owner != Owner::Free) & (!below.is_empty() | (length > pages / 8)),
        }
    }

    /// Has the headers of `pages` name the run at `first`, or returns one that cannot. The lanes that are
    /// here claim a run that `is_shared` side by side. Otherwise a claim goes in rising order, so of two
    /// that overlap, one gets through.
    #[inline(always)]
    fn join_pages(self, (first, is_shared): (PageId, bool), pages: Range<u32>) -> u32 {
        let (group, mut obstacle) = (Group::present(self.machine).split_by_tag(0), NO_PAGE);
        for turn in group.turns(is_shared) {
            let run = turn.read(first.0);
            let (mut page, end) = (
                run + turn.read(pages.start) + turn.offset,
                run + turn.read_or_0(pages.end),
            );
            let join = |header: Header| {
                header
                    .can_join_run()
                    .then_some(header.given_to(Owner::Run(PageId(run))))
            };
            // Pairs with the frees of the page's earlier owners.
            while page < end
                && self
                    .update_header(PageId(page), Header(0), Acquire, join)
                    .is_ok()
            {
                page += turn.stride;
            }
            // Passes the helpers' acquires on.
            group.sync();
            let losers = group.ballot(page < end) & turn.workers();
            let lost = group.read(page, last(losers));
            if turn.is_mine() && losers != 0 {
                obstacle = lost;
            }
        }
        obstacle
    }

    /// Makes the run live with all of `pages`, unless it has been evicted from one.
    #[inline(always)]
    fn keep_pages(self, (first, search): (PageId, Search), pages: Range<u32>) -> bool {
        let change = [
            RunWord::new(RunState::Claiming, pages.start),
            RunWord::new(search.state(), pages.end),
        ];
        let is_kept = self.swap_run_word(first, change, Relaxed);
        if is_kept {
            self.remove_from_empty(first.0 + pages.start, first.0 + pages.end);
        }
        is_kept
    }

    #[inline(always)]
    pub(crate) fn remove_from_empty(self, first: u32, end: u32) {
        let (empty, mut page) = (self.summary(List::EMPTY, self.layout.max_pages()), first);
        while page < end {
            let pages = row_bits(page / 32, page, end);
            empty.remove(page / 32, pages);
            // Otherwise a long run would leave the next refill thousands of dead ends.
            if pages == !0 {
                empty.remove_path(page / 32);
            }
            page = (page | 31) + 1;
        }
    }

    /// Starts to free the last `pages` of the live run at `first`, which may be all, unless another call has.
    /// The caller then releases them.
    #[inline(always)]
    pub(super) fn cut_run(self, first: PageId, pages: Range<u32>) -> bool {
        let change = [
            RunWord::settled(pages.end),
            RunWord::new(RunState::Releasing, pages.start),
        ];
        // Pairs with the acquire in `evict`.
        self.swap_run_word(first, change, Release)
    }

    /// Frees those of the run's `pages` that lie in the first's row. Returns their bits, and whether any
    /// was flagged as unlisted.
    #[inline(always)]
    fn release_row(self, first: PageId, pages: Range<u32>) -> (u32, bool) {
        // Pairs with the acquire of each page's next owner.
        self.machine.fence(Release);
        let (mut page, owned) = (PageId(pages.start), Header(0).given_to(Owner::Run(first)));
        let end = pages.end.min((page.0 | 31) + 1);
        let (mut freed, mut unlisted) = (0, false);
        while page.0 < end {
            let free = |header: Header| {
                header
                    .has_owner_of(owned)
                    .then_some(header.given_to(Owner::Free))
            };
            if let Ok(old) = self.update_header(page, owned, Relaxed, free) {
                (freed, unlisted) = (freed | page.bit(), unlisted | old.has(Header::UNLISTED));
            }
            page.0 += 1;
        }
        (freed, unlisted)
    }
}
