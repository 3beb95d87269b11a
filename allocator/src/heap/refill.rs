//! Finding a hint its next slab.
//!
//! One of the lanes that the hint has failed marks it busy, and takes a random page from the lists.
//! The others poll the hint. If it stays busy for long, one of them takes over.

use core::sync::atomic::Ordering::{Relaxed, Release};

use super::class::{GRAIN, SizeClass};
use super::hint::Hint;
use super::lists::{List, TIGHT};
use super::page::{Header, Owner};
use super::placement::{FAN_IN, Verdict};
use super::progress::{Flag, Progress, Stage};
use super::{Heap, HeapRef};
use crate::Machine;
use crate::layout::PageId;
use crate::summary::Landing;

/// How often a lane finds a hint busy before it tries to take over, for each page of a slab.
const PATIENCE: u32 = 256;
/// How many slabs may fail a call before it gives up on hints.
const MOST_SLABS: u32 = 31;
/// How many pages a refill tries.
const MOST_TRIES: u32 = 24;

/// In place of a page that is drawn: there is none, or none this time.
const NOTHING: u32 = u32::MAX;
const AGAIN: u32 = u32::MAX - 1;

impl<M: Machine, F: Fn() -> Heap<M> + Copy> HeapRef<F> {
    /// Finds a slab for the hint that the caller has made busy.
    #[inline(always)]
    pub(super) fn refill(self, class: SizeClass, mut progress: Progress) -> Progress {
        while progress.is_at(Stage::Refill) {
            let heap = self.heap();
            let drawn;
            (drawn, progress) = heap.out_of_line(class, progress, Heap::draw_page);
            if drawn != AGAIN {
                progress = heap.out_of_line(class, (drawn, progress), Heap::install);
            }
        }
        progress
    }

    /// Makes the caller's new run a slab of `class`, whose first slot is the caller's. If it is for a
    /// hint, that ends the refill, even if there is no run.
    #[inline(always)]
    pub(super) fn open_slab(self, first: Option<PageId>, class: SizeClass, progress: Progress) {
        let (heap, is_for_hint) = (self.heap(), progress.is_at(Stage::NewSlab));
        if let Some(first) = first {
            heap.machine
                .fetch_or(heap.layout.slot_words(first), 1, Relaxed);
            // One count too many, since giving that back lists the other slots.
            let change = Header(0).given_to(Owner::Slab(class)).0
                - Header(0).given_to(Owner::Run(first)).0
                + Header::STEP
                + 2;
            // Passes on what the claim has acquired from the other pages.
            heap.machine.fence(Release);
            heap.machine.fetch_add(heap.layout.header(first), change);
        }
        if is_for_hint {
            let hint = first.map_or(Hint::NOTHING, Hint::of);
            heap.machine
                .store(heap.layout.hint(progress.place(), class), hint.0.into());
        }
        if let Some(first) = first {
            self.subtract_count(heap, first, 1, true);
        }
    }
}

impl<M: Machine> Heap<M> {
    /// What a lane does next, when `hint` has given it no slot. The lane that acts for its group has
    /// the number of them that are `unserved`, and the others have 0.
    #[inline(always)]
    pub(super) fn after_miss(
        self,
        (class, hint): (SizeClass, Hint),
        (unserved, earlier): (u32, Progress),
    ) -> Progress {
        let mut progress = earlier.without(Flag::Impatient).with(Flag::Waited);
        let is_used_up = || self.summary(List::EMPTY, self.pages()).is_empty();
        if hint.page().is_some() {
            progress = progress.after_a_slab();
        } else if hint == Hint::NOTHING {
            if earlier.place() > self.few_places() && !is_used_up() {
                let progress = progress.at_place(earlier.place() / FAN_IN, false);
                return progress.without(Flag::Waited).with(Flag::SentOn);
            } else if earlier.has(Flag::Waited) {
                return last_resort(class);
            }
        }
        if progress.slabs() >= MOST_SLABS {
            return last_resort(class);
        }
        if unserved != 0 {
            let (place, is_impatient) = (earlier.place(), earlier.has(Flag::Impatient));
            let refills = (!hint.is_busy() || is_impatient) && self.make_busy(place, class, hint);
            let mut grains = if is_impatient {
                0
            } else {
                unserved * (class.size() / GRAIN)
            };
            // Subtracting the group's count will offer the old slab, if it has room.
            if let (true, Some(page)) = (refills, hint.page())
                && self.unhint(page).serves(class) & !earlier.has(Flag::Waited)
            {
                // Calls that keep coming have filled one slab, and will likely fill another.
                grains = self.slab_grains(class);
            }
            self.add_demand(place, class, grains);
            if refills {
                return progress.on_to(Stage::Refill);
            }
        }
        // With no empty page left, more hints can waste none.
        if !progress.is_spread() && is_used_up() {
            return progress.spread();
        }
        progress.on_to(Stage::Wait)
    }

    /// If the lane is to wait for a refill, it does that for a bounded time. The class is handed back so
    /// that nothing worked out from it is kept in registers from one try to the next.
    #[inline(always)]
    pub(super) fn await_refill(
        self,
        class: SizeClass,
        mut progress: Progress,
    ) -> (SizeClass, Progress) {
        if progress.is_at(Stage::Wait) {
            let hint = || self.hint(progress.place(), class);
            let (seen, mut polls) = (
                hint(),
                (PATIENCE * class.pages()).min(self.machine.launch_size()),
            );
            // Any change will do: if it is still busy, some lane has taken over.
            while seen.is_busy() && polls != 0 && hint() == seen {
                polls -= 1;
            }
            progress = progress.on_to(Stage::Hint);
            progress = if polls == 0 {
                progress.with(Flag::Impatient)
            } else {
                progress
            };
        }
        (class, progress)
    }

    #[inline(always)]
    fn unhint(self, page: PageId) -> Header {
        let index = self.layout.header(page);
        Header(self.machine.fetch_and(index, !Header::HINTED, Relaxed) & !Header::HINTED)
    }

    /// Draws a random page: a roomy slab, else an empty page, else a tight slab, else any that may have
    /// room. Returns it as `page << 8 | list`, or as `NOTHING` or `AGAIN`.
    #[inline(always)]
    fn draw_page(self, class: SizeClass, progress: Progress) -> (u32, Progress) {
        let (pages, tries, may_open) = (
            self.pages(),
            progress.tries(),
            !progress.has(Flag::MayNotOpen),
        );
        let [roomy, empty, tight] = [List::roomy(class), List::EMPTY, List::tight(class)]
            .map(|list| self.summary(list, pages).root());
        let empty = if may_open { empty } else { 0 };
        // Many refills may be racing for a few roomy slabs.
        let (list, root) = if (roomy != 0) & ((tries < 2) | (empty == 0)) {
            (List::roomy(class), roomy)
        } else if empty != 0 {
            (List::EMPTY, empty)
        } else if (tight != 0) & (tries % 2 == 0) {
            // Many of these are stale, so they get only every other try.
            (List::tight(class), tight)
        } else {
            let list = List::room(class, false);
            let has_room = may_open && !self.room(List::ANY_ROOM, pages).is_empty();
            (
                list,
                if has_room {
                    self.room(list, pages).root()
                } else {
                    0
                },
            )
        };
        if (tries > pages.min(MOST_TRIES)) | ((root | tight) == 0) {
            return (NOTHING, progress);
        }
        let reach = if list == List::EMPTY {
            self.reach_for_slab(class, progress, pages)
        } else {
            pages
        };
        let (summary, earlier, progress) =
            (self.summary(list, pages), progress, progress.after_a_try());
        match summary.descend(root, self.random(tries), reach) {
            Landing::Item(page) if list != List::EMPTY => ((page << 8) | list.0, progress),
            Landing::Item(page) => match self.judge_empty(class, progress, page, pages) {
                Verdict::Open if class.pages() > 1 => (AGAIN, progress.on_to(Stage::NewSlab)),
                Verdict::Open => ((page << 8) | list.0, progress),
                Verdict::Instead(page) => ((page.0 << 8) | List::ANY_ROOM.0, progress),
                Verdict::DrawAgain(flag) => (AGAIN, progress.with(flag)),
            },
            Landing::DeadEnd(node) if list.is_offer() => {
                // Each is met only once, so it is no try.
                summary.remove_dead_end(node);
                (AGAIN, earlier)
            }
            _ => (AGAIN, progress),
        }
    }

    /// Has the hint name what was `drawn`, if the class can have that. This also ends the refill of any
    /// lane that has taken over.
    #[inline(always)]
    fn install(self, class: SizeClass, (drawn, progress): (u32, Progress)) -> Progress {
        let mut new = Hint::NOTHING;
        if drawn != NOTHING {
            let (mut page, list) = (drawn >> 8, List(drawn % 256));
            if list.is_offer() {
                let random = self.machine.noise().wrapping_add(self.machine.lane());
                let Some(taken) = self
                    .summary(list, self.layout.max_pages())
                    .take_near(page, random)
                else {
                    return progress;
                };
                page = taken;
            }
            // A page beside the one drawn may lie beyond the end.
            if (page != drawn >> 8 && page >= self.pages())
                || !self.adopt(class, PageId(page), list)
            {
                return progress;
            }
            new = Hint::of(PageId(page));
        }
        let old = self
            .machine
            .swap(self.layout.hint(progress.place(), class), new.0.into());
        if let Some(page) = Hint(old as u32).page() {
            let offer = self.offer_due(self.unhint(page), u32::MAX);
            self.list(page.row(), page.bit(), offer, false);
        }
        progress.on_to(Stage::Hint)
    }

    /// Flags a page of `list` as hinted, if it is or can become a slab of `class` with room.
    #[inline(always)]
    fn adopt(self, class: SizeClass, page: PageId, list: List) -> bool {
        // A slab of several pages is never flagged, so that the free that empties it notices.
        let flag = if class.pages() == 1 {
            Header::HINTED
        } else {
            0
        };
        let guess = if list == List::EMPTY {
            Header(0)
        } else {
            self.header(page)
        };
        let adopted = self.update_header(page, guess, Relaxed, |header| {
            // An offer leaves other hints their slabs.
            if header.has(Header::HINTED) && list.is_offer() {
                None
            } else if header.is_empty() && class.pages() == 1 {
                Some(Header(header.given_to(Owner::Slab(class)).0 | flag))
            } else {
                let has_room =
                    header.serves(class) && self.sixteenths(header) <= TIGHT * class.pages();
                has_room.then_some(Header(header.0 | flag))
            }
        });
        // It may be on another offer too.
        if let (true, Ok(old)) = (list != List::EMPTY, adopted) {
            let other = if old.is_empty() {
                List::EMPTY
            } else {
                List::tight(class)
            };
            self.summary(other, self.layout.max_pages())
                .remove(page.row(), page.bit());
        }
        adopted.is_ok()
    }
}

/// Where a lane goes when hints have nothing for it.
#[inline(always)]
fn last_resort(class: SizeClass) -> Progress {
    Progress::at(if class.pages() == 1 {
        Stage::Gap
    } else {
        Stage::Run
    })
}
