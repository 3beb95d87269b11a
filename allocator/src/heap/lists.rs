//! The lists of pages, each a [`Summary`], and how a call that makes room keeps them up to date.
//!
//! *Offers* are for speed. Whoever takes a page from one removes it, and a race can lose an entry.
//!
//! *Lists of room* are for certainty. They start with every page, and only a request that is about
//! to fail unlists any. It flags the page's header first, so whoever next makes room there learns of
//! it from their own change to that header. Until then, nobody pays for these lists.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::class::SizeClass;
use super::layout::PER_CLASS;
use super::page::{Header, Owner};
use super::{Heap, HeapRef};
use crate::bits::{last, rarely, right};
use crate::layout::PageId;
use crate::summary::{self, Summary};
use crate::{Machine, control};

/// The most sixteenths of a slab that may be in use, for it to be offered as roomy or as tight.
const ROOMY: u32 = 12;
pub(super) const TIGHT: u32 = 15;

/// One of the heap's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct List(pub u32);

impl List {
    /// Offers the empty pages that no hint names.
    pub const EMPTY: Self = Self(2 * PER_CLASS);
    /// Lists every page that a run could take.
    pub const ROOM_FOR_RUNS: Self = Self(0);
    /// Lists every page that has any room, since that would hold the smallest class.
    pub const ANY_ROOM: Self = Self(1);
    /// How many lists of room there are. They come first.
    pub const OF_ROOM: u32 = 2 * PER_CLASS;

    #[inline(always)]
    pub fn is_offer(self) -> bool {
        self.0 >= Self::OF_ROOM
    }

    /// Offers slabs of `class` that are a quarter free.
    #[inline(always)]
    pub fn roomy(class: SizeClass) -> Self {
        Self(2 * PER_CLASS + class.number())
    }

    /// Offers slabs of `class` that are a sixteenth free, for when there is nothing better.
    #[inline(always)]
    pub fn tight(class: SizeClass) -> Self {
        Self(3 * PER_CLASS + class.number())
    }

    /// Lists every page with a gap that holds `class`, if `aligned` then at its natural alignment.
    #[inline(always)]
    pub fn room(class: SizeClass, aligned: bool) -> Self {
        Self(u32::from(aligned) * PER_CLASS + class.number())
    }
}

impl<M: Machine, F: Fn() -> Heap<M> + Copy> HeapRef<F> {
    /// Subtracts `count` from a page's count, and lists the page where it now belongs. If it has just
    /// `lost_hint`, it has not been offered for any of the room that it has.
    #[inline(always)]
    pub(super) fn subtract_count(self, heap: Heap<M>, page: PageId, count: u32, lost_hint: bool) {
        let amount = u64::from(count).wrapping_neg();
        let old = Header(heap.machine.fetch_add(heap.layout.header(page), amount));
        debug_assert!(old.count() >= count, "a count went below 0");
        if old.0 & (Header::HINTED | Header::UNLISTED) == Header::HINTED {
            return;
        }
        let now = Header(old.0.wrapping_add(amount));
        let before = if lost_hint {
            u32::MAX
        } else {
            heap.sixteenths(old)
        };
        if (heap.sixteenths(now) == before) & (now.count() != 0) & !now.has(Header::UNLISTED) {
            return;
        }
        let emptied = heap.out_of_line(page, (now, before), Heap::relist);
        if emptied != 0 {
            rarely();
            self.release_pages(page, 0..emptied);
        }
    }
}

impl<M: Machine> Heap<M> {
    /// A list, for a heap that has `pages` now.
    #[inline(always)]
    pub(crate) fn summary(self, list: List, pages: u32) -> Summary<M> {
        let (root, first_item) = (
            self.layout.list(list.0),
            summary::first_item(self.layout.max_pages()),
        );
        Summary::new(
            self.machine,
            root,
            first_item,
            pages,
            list.0 <= List::EMPTY.0,
        )
    }

    /// The same, for what is known to be a list of room. The remainder tells the compiler so.
    #[inline(always)]
    pub(super) fn room(self, list: List, pages: u32) -> Summary<M> {
        self.summary(List(list.0 % List::OF_ROOM), pages)
    }

    /// Lists a page that had `before` sixteenths in use. But if that has emptied a slab of several
    /// pages, it makes that a run, and returns its length for the caller to release.
    #[inline(always)]
    fn relist(self, page: PageId, (now, before): (Header, u32)) -> u32 {
        if let Owner::Slab(class) = now.owner()
            && now.count() == 0
            && class.pages() > 1
        {
            // The acquire pairs with the slab's frees, and `release_pages` passes it on.
            let ended = self.update_header(page, now, Acquire, |header| {
                let is_empty = header.count() == 0 && header.has_owner_of(now);
                is_empty.then_some(header.given_to(Owner::Run(page)))
            });
            if ended.is_ok() {
                return class.pages();
            }
        }
        self.list(
            page.row(),
            page.bit(),
            self.offer_due(now, before),
            now.has(Header::UNLISTED),
        );
        if now.has(Header::UNLISTED) {
            // This fails if anyone has flagged the page since, as they move its position first.
            let (index, listed) = (self.layout.header(page), now.0 - Header::UNLISTED);
            self.machine.compare_and_swap(index, now.0, listed, Relaxed);
        }
        0
    }

    /// The offer that a page has just become fit for, given its `sixteenths` before.
    #[inline(always)]
    pub(super) fn offer_due(self, header: Header, before: u32) -> Option<List> {
        if header.has(Header::HINTED) {
            return None;
        }
        if header.is_empty() {
            return Some(List::EMPTY);
        }
        let class = header.served_class()?;
        let has_passed = |mark| {
            (self.sixteenths(header) <= mark * class.pages()) & (mark * class.pages() < before)
        };
        if has_passed(ROOMY) {
            Some(List::roomy(class))
        } else {
            has_passed(TIGHT).then_some(List::tight(class))
        }
    }

    /// How many sixteenths of a page a slab's count takes, rounded up. It only guides offers.
    #[inline(always)]
    pub(super) fn sixteenths(self, header: Header) -> u32 {
        let bytes = header.count().wrapping_mul(header.class().size());
        right(
            bytes.wrapping_add(self.layout.page_size() / 16 - 1),
            self.layout.page_shift() - 4,
        )
    }

    /// Adds `pages` of a row to an `offer`, and to every list of room if one was flagged `unlisted`.
    #[inline(always)]
    pub(crate) fn list(self, row: u32, pages: u32, offer: Option<List>, unlisted: bool) {
        // Adding to a list does not depend on how many pages there are now.
        let most = self.layout.max_pages();
        if let Some(list) = offer {
            self.summary(list, most).offer(row, pages);
        }
        if !unlisted {
            return;
        }
        // Pairs with the fence in `flag_unlisted`.
        self.machine.fence(Acquire);
        let mut next = 0;
        while next < List::OF_ROOM {
            let shortages = self.machine.load(control::SHORTAGES + next / 32, Relaxed) as u32;
            match right(shortages, next % 32) {
                0 => next |= 31,
                later => {
                    next += last(later & later.wrapping_neg());
                    self.room(List(next), most).list(row, pages);
                }
            }
            next += 1;
        }
    }

    /// Starts to take a page off a list of room. Returns the version of its row, and the header by
    /// which the caller must judge it.
    #[inline(always)]
    pub(super) fn flag_unlisted(self, list: List, page: PageId) -> (u32, Header) {
        let (word, bit) = (control::SHORTAGES + list.0 / 32, 1u32 << (list.0 % 32));
        if self.machine.load(word, Relaxed) as u32 & bit == 0 {
            self.machine.fetch_or(word, bit.into(), Relaxed);
        }
        let summary = self.room(list, self.layout.max_pages());
        let version = summary.watch(page.row());
        // Whoever changes the header after this sees the shortage and the watch.
        self.machine.fence(Release);
        let index = self.layout.header(page);
        self.machine.fetch_add(index, Header::STEP);
        let header = self.machine.fetch_or(index, Header::UNLISTED, Relaxed);
        (version, Header(header))
    }
}
