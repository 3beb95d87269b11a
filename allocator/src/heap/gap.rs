//! The last resort: any gap that holds the request, in a page of any kind.
//!
//! Each lane draws random pages from its class's list of room, and unlists those that have no gap
//! for it. So callers share the work of a search, and none repeats it until something is freed.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::class::SizeClass;
use super::lists::List;
use super::malloc::Request;
use super::page::{Header, Owner, RunState, RunWord};
use super::{Heap, HeapRef};
use crate::Machine;
use crate::bits::{divide, first, item, low32, right, scale};
use crate::fit::first_fit;
use crate::layout::PageId;
use crate::machine::GOLDEN;
use crate::summary::Landing;

/// What a page has for a request. It is one word, so that a function can return it in registers.
#[derive(Clone, Copy)]
struct Finding(u64);

impl Finding {
    /// The page is to stay listed, though it has no gap to take.
    const STAYS: Self = Self(0);

    /// A slot of a page that is, or can become, a slab of this class.
    #[inline(always)]
    fn gap(class: SizeClass, slot: u32) -> Self {
        Self((u64::from(class.0) << 32) | u64::from(slot))
    }

    /// No gap, as of this `version` of the page's row. If it `is_full`, there is none for any request.
    #[inline(always)]
    fn nothing(version: u32, is_full: bool) -> Self {
        Self((1 << 63) | (u64::from(is_full) << 32) | u64::from(version))
    }

    #[inline(always)]
    fn is_nothing(self) -> bool {
        self.0 >> 63 != 0
    }

    #[inline(always)]
    fn is_full(self) -> bool {
        self.0 >> 32 == (1 << 31) | 1
    }
}

/// How a try at entering a slab has left the caller.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    InSlab,
    /// In the count of a page that is no such slab.
    Counted,
    NotCounted,
}

impl Request {
    /// Stands for the runs' list of room, and for the list of any room, which headers alone decide.
    const RUN: Self = Self {
        class: SizeClass::NONE,
        align_bits: 0,
    };
    const ANY: Self = Self {
        class: SizeClass::NONE,
        align_bits: 1,
    };

    #[inline(always)]
    fn list(self) -> List {
        match self.class {
            SizeClass::NONE => List(self.align_bits),
            class => List::room(class, self.align_bits != 0),
        }
    }
}

impl<M: Machine, F: Fn() -> Heap<M> + Copy> HeapRef<F> {
    /// An address, or 0 if no page has a gap for `request`.
    #[inline(always)]
    pub(super) fn find_gap(self, request: Request) -> u64 {
        let mut draws = 0u32;
        loop {
            draws = draws.wrapping_add(1);
            let page = match self.heap().out_of_line(request, draws, Heap::draw_listed) {
                Landing::Item(page) => PageId(page),
                Landing::Nothing => return 0,
                dead_end => {
                    self.heap()
                        .out_of_line(request, (dead_end.packed(), 0), Heap::unlist);
                    continue;
                }
            };
            let gap = self.examine(request, page);
            if !gap.is_nothing() && gap.0 != Finding::STAYS.0 {
                let (class, first) = (SizeClass((gap.0 >> 32) as u32), gap.0 as u32);
                let slots = first..first + class.slots_for(request.class);
                let entry =
                    self.heap()
                        .out_of_line((page, class), slots.len() > 1, Heap::enter_slab);
                if entry == Entry::InSlab && self.heap().out_of_line(page, slots, Heap::claim_span)
                {
                    return item(self.heap().layout.address(page), first, class.size());
                }
                if entry != Entry::NotCounted {
                    self.subtract_count(self.heap(), page, 1, false);
                }
            }
        }
    }

    /// Takes a page off the list of room for runs, or says that it cannot, as that is empty.
    #[inline(always)]
    pub(super) fn unlist_for_runs(self, page: PageId) -> bool {
        self.examine(Request::RUN, page).0 != Finding::STAYS.0
    }

    /// Finds a gap in `page`, or else takes it off the request's list of room.
    #[inline(always)]
    fn examine(self, mut request: Request, page: PageId) -> Finding {
        loop {
            let finding = self.heap().out_of_line(request, page, Heap::judge);
            if finding.is_nothing() {
                let item = Landing::Item(page.0).packed();
                self.heap()
                    .out_of_line(request, (item, finding.0 as u32), Heap::unlist);
            }
            if !finding.is_full() || request.list() == List::ANY_ROOM {
                return finding;
            }
            // Then a full heap fails every size at once.
            request = Request::ANY;
        }
    }
}

impl<M: Machine> Heap<M> {
    #[inline(always)]
    fn draw_listed(self, request: Request, draws: u32) -> Landing {
        let pages = self.pages();
        if self.room(List::ANY_ROOM, pages).is_empty() {
            return Landing::Nothing;
        }
        let list = self.room(request.list(), pages);
        list.descend(
            list.root(),
            self.random(0),
            self.reach_for_room(draws, pages),
        )
    }

    #[inline(always)]
    fn unlist(self, request: Request, (landing, version): (u32, u32)) {
        self.room(request.list(), self.pages())
            .unlist(Landing::unpacked(landing), version);
    }

    #[inline(always)]
    fn judge(self, request: Request, page: PageId) -> Finding {
        let (version, header) = self.flag_unlisted(request.list(), page);
        if self.is_full(page, header) {
            Finding::nothing(version, true)
        } else if request.class != SizeClass::NONE {
            self.gap_in(request, page, header)
                .unwrap_or(Finding::nothing(version, false))
        } else if request.list() == List::ANY_ROOM || header.can_join_run() {
            Finding::STAYS
        } else {
            Finding::nothing(version, false)
        }
    }

    /// Whether a page has no room for any request.
    #[inline(always)]
    fn is_full(self, page: PageId, header: Header) -> bool {
        match header.owner() {
            Owner::Free => false,
            Owner::Run(first) => page.0 - first.0 < self.run_word(first).kept(),
            Owner::Slab(class) => header.count() >= class.slots(self.layout.page_shift()),
            Owner::Withheld => true,
        }
    }

    /// A gap for `request` in a page that is not full.
    #[inline(always)]
    fn gap_in(self, request: Request, page: PageId, header: Header) -> Option<Finding> {
        let (size, shift) = (request.class.size(), self.layout.page_shift());
        let lender = match header.owner() {
            Owner::Slab(class) if !header.is_empty() => class,
            _ if size > self.layout.page_size() => return None,
            _ if request.class.pages() == 1 => return Some(Finding::gap(request.class, 0)),
            _ => return Some(Finding::gap(SizeClass::page(shift), 0)),
        };
        let (slots, count) = (lender.slots(shift), lender.slots_for(request.class));
        if header.count() + count > slots {
            return None;
        }
        // Every slot whose number is a multiple of this plus one has the class's own alignment.
        let aligned = if request.align_bits != 0 {
            right(low32(first(size)), first(lender.size()))
        } else {
            0
        };
        // An atomic, since a load could miss a free that the header has shown.
        let index = self.layout.slot_words(page);
        let free = |word| !self.machine.fetch_or(index + word, 0, Relaxed) as u32;
        let mut from = scale(
            self.machine
                .lane()
                .wrapping_add(self.machine.noise())
                .wrapping_mul(GOLDEN),
            divide(slots, count),
        ) * count;
        loop {
            let place = |slot: u32| (slot + aligned) & !aligned;
            match first_fit(from..slots, count, free, |word| word, place) {
                Some(slot) => return Some(Finding::gap(lender, slot)),
                None if from == 0 => return None,
                None => from = 0,
            }
        }
    }

    /// Counts the caller into a slab of `class`, which it makes if the page is empty. A page that a run
    /// does not keep is only freed, for the next try.
    #[inline(always)]
    fn enter_slab(self, (page, class): (PageId, SizeClass), lends: bool) -> Entry {
        let (index, lends) = (
            self.layout.header(page),
            if lends { Header::LENDS } else { 0 },
        );
        // A swap, since callers that each added first would keep the page from being empty.
        let adopt = |now: Header| {
            (now.is_empty() & (class.pages() == 1))
                .then_some(Header((now.given_to(Owner::Slab(class)).0 | lends) + 1))
        };
        // Both acquires pair with the frees of the page's earlier owners.
        let Err(seen) = self.update_header(page, self.header(page), Acquire, adopt) else {
            self.summary(List::EMPTY, self.layout.max_pages())
                .remove(page.row(), page.bit());
            return Entry::InSlab;
        };
        if !seen.is(Owner::Slab(class)) && !matches!(seen.owner(), Owner::Run(_)) {
            return Entry::NotCounted;
        }
        let header = Header(self.machine.fetch_add_acquire(index, 1) + 1);
        if header.is(Owner::Slab(class)) {
            self.machine.fetch_or(index, lends, Relaxed);
            return Entry::InSlab;
        }
        // While the caller is counted in, no other run can claim the page.
        if matches!(header.owner(), Owner::Run(run) if self.evict(run, page)) {
            let free = |now: Header| {
                now.has_owner_of(header)
                    .then_some(now.given_to(Owner::Free))
            };
            // Passes on what `evict` has acquired.
            let _ = self.update_header(page, header, Release, free);
        }
        Entry::Counted
    }

    /// Makes sure that the run at `first` never keeps `page`, unless it does already.
    #[inline(always)]
    fn evict(self, first: PageId, page: PageId) -> bool {
        let seen = self.run_word(first);
        let may_lose = !seen.is(RunState::Settled) & (page.0 - first.0 >= seen.kept());
        let new = if may_lose {
            RunWord::new(RunState::Releasing, seen.kept())
        } else {
            seen
        };
        // A swap even if nothing changes, since the load may be of an earlier run.
        // The acquire pairs with the release in `cut_run`.
        self.swap_run_word(first, [seen, new], Acquire) & may_lose
    }
}
