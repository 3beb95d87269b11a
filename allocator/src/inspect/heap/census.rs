//! Reading a heap at rest: what is live, and whether the metadata is sound.

use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;

use crate::control::SHORTAGES;
use crate::heap::class::SizeClass;
use crate::heap::hint::Hint;
use crate::heap::lists::List;
use crate::heap::page::{Header, Owner, RunState, RunWord};
use crate::heap::span::Span;
use crate::inspect::{Incidents, Unsound};
use crate::layout::PageId;
use crate::{Heap, Machine};

/// Read-only questions about a heap. The answers are exact only while no call is in flight.
#[derive(Clone, Copy, Debug)]
pub struct HeapCensus<M>(pub Heap<M>);

impl<M: Machine> HeapCensus<M> {
    /// How many pages there are.
    pub fn pages(self) -> u32 {
        self.0.pages().min(self.0.layout.max_pages())
    }

    /// What has gone wrong.
    pub fn incidents(self) -> Incidents<M> {
        Incidents(self.0.machine)
    }

    /// Whether a page has memory.
    pub fn is_present(self, page: u32) -> bool {
        self.0.header(PageId(page)).owner() != Owner::Withheld
    }

    /// How many slots the slab or run that starts at a page has, and their size. A run is one slot.
    pub fn slots(self, page: u32) -> (u32, u64) {
        let (heap, page) = (self.0, PageId(page));
        match heap.header(page).owner() {
            Owner::Slab(class) if self.is_real(class) => {
                (class.slots(heap.layout.page_shift()), class.size().into())
            }
            Owner::Run(first) if first == page && heap.run_word(page).kept() != 0 => (
                1,
                u64::from(heap.run_word(page).kept()) << heap.layout.page_shift(),
            ),
            _ => (0, 0),
        }
    }

    /// How many live allocations the slab or run that starts at a page has, and their usable bytes.
    pub fn live(self, page: u32) -> (u32, u64) {
        let (slots, size) = self.slots(page);
        if !matches!(self.0.header(PageId(page)).owner(), Owner::Slab(_)) {
            return (slots, size);
        }
        let words = (0..slots.div_ceil(32)).map(|word| self.0.slot_word(PageId(page), word));
        words.fold((0, 0), |(count, bytes), word| {
            (
                count + word.starts().count_ones(),
                bytes + u64::from(word.live().count_ones()) * size,
            )
        })
    }

    /// Checks every rule that holds at rest, and shows `live` each allocation's address and usable
    /// size, in address order.
    pub fn check(self, live: impl FnMut(u64, u64)) -> Result<(), Unsound> {
        self.check_around(&[], live)
    }

    /// As `check`, for a heap with `holes`: pages that are withheld.
    pub(super) fn check_around(
        self,
        holes: &[Range<u32>],
        mut live: impl FnMut(u64, u64),
    ) -> Result<(), Unsound> {
        let (heap, pages) = (self.0, self.pages());
        // The pages of the last run seen, or of the last slab of several.
        let mut run = 0..0;
        for page in (0..pages).map(PageId) {
            let require = |holds, problem| Unsound::unless(holds, page.0, problem);
            let (header, word) = (heap.header(page), heap.run_word(page));
            let (owner, mut length, mut gap) = (header.owner(), 0, 0);
            if holes.iter().any(|hole| hole.contains(&page.0)) {
                let is_withheld = owner == Owner::Withheld && page.0 >= run.end;
                require(is_withheld, "a page that has no memory is not withheld")?;
            } else if page.0 < run.end {
                require(owner == Owner::Run(PageId(run.start)), "a run has a hole")?;
            } else if let Owner::Slab(class) = owner {
                gap = self.check_slab(page, header, class, &mut live)?;
                length = if class.pages() > 1 { class.pages() } else { 0 };
            } else if owner == Owner::Run(page) && word.kept() != 0 {
                length = word.kept();
                require(
                    (1..=pages - page.0).contains(&length),
                    "a run has an impossible length",
                )?;
                live(
                    heap.layout.address(page),
                    u64::from(length) << heap.layout.page_shift(),
                );
            } else {
                require(owner == Owner::Free, UNFINISHED)?;
            }
            let is_slab = matches!(owner, Owner::Slab(_));
            let mut expected = RunWord::settled(0);
            if length != 0 {
                let state = if is_slab {
                    RunState::Slab
                } else {
                    RunState::Settled
                };
                (run, expected) = (page.0..page.0 + length, RunWord::new(state, length));
            }
            require(word == expected && run.end <= pages, UNFINISHED)?;
            require(is_slab || header.count() == 0, UNFINISHED)?;
            if header.is_empty() {
                gap = heap.layout.page_size();
            }
            require(
                self.is_listed(page, header, gap),
                "a page's room is hidden from searches",
            )?;
            // A page that was never a slab has the position 0, and is not worth reading through.
            if (header.position() != 0 || is_slab) && owner != Owner::Withheld {
                let used = if is_slab { self.slots(page.0).0 } else { 0 };
                let all = heap.layout.slot_words(PageId(1)) - heap.layout.slot_words(PageId(0));
                let is_clear =
                    (used.div_ceil(32)..all).all(|word| heap.slot_word(page, word).0 == 0);
                require(is_clear, "a slot word that is not in use has bits set")?;
            }
        }
        self.check_hints()
    }

    pub(super) fn is_real(self, class: SizeClass) -> bool {
        let shift = self.0.layout.page_shift();
        class == SizeClass::of(class.size().into(), shift)
            && (class.has_slabs() || class == SizeClass::page(shift))
    }

    /// The live allocations of a slab of `slots`, in order.
    pub(super) fn spans(self, page: PageId, slots: u32) -> impl Iterator<Item = Span> {
        let (heap, lends) = (self.0, self.0.header(page).has(Header::LENDS));
        (0..slots.div_ceil(32)).flat_map(move |word| {
            let mut starts = heap.slot_word(page, word).starts();
            core::iter::from_fn(move || {
                let first = 32 * word + starts.trailing_zeros();
                let is_start = starts != 0 && first < slots;
                starts &= starts.wrapping_sub(1);
                // A slab that does not lend is read as if it ended with this slot.
                is_start.then(|| heap.span_from(page, first, if lends { slots } else { first + 1 }))
            })
        })
    }

    /// Returns the bytes of its largest gap.
    fn check_slab(
        self,
        page: PageId,
        header: Header,
        class: SizeClass,
        live: &mut impl FnMut(u64, u64),
    ) -> Result<u32, Unsound> {
        let require = |holds, problem| Unsound::unless(holds, page.0, problem);
        require(self.is_real(class), "a slab has no valid class")?;
        let (heap, size, slots) = (self.0, class.size(), self.slots(page.0).0);
        let (mut count, mut bits, mut end, mut gap) = (0, 0, 0, 0);
        for span in self.spans(page, slots) {
            let length = span.end - span.first;
            if span.crosses_words() {
                let (index, bit) = heap.crossing_bit(span);
                require(heap.machine.load(index, Relaxed) & bit != 0, UNFINISHED)?;
            }
            live(
                heap.layout.address(page) + u64::from(span.first * size),
                u64::from(length * size),
            );
            (count, bits) = (count + 1, bits + 2 * length - 1);
            (gap, end) = (gap.max(span.first - end), span.end);
        }
        let set = (0..slots.div_ceil(32)).map(|word| heap.slot_word(page, word).0.count_ones());
        require(
            set.sum::<u32>() == bits && end <= slots,
            "a slab has bits that are no allocation's",
        )?;
        require(
            header.count() == count,
            "a slab's count is not that of its allocations",
        )?;
        require(count != 0 || class.pages() == 1, UNFINISHED)?;
        Ok(gap.max(slots - end) * size)
    }

    /// Whether a page is on each list of room for which it has room, or would be once it had.
    fn is_listed(self, page: PageId, header: Header, gap: u32) -> bool {
        let heap = self.0;
        let too_large = SizeClass::of(u64::from(gap) + 1, heap.layout.page_shift());
        let has_room = |list: List| match list {
            List::ROOM_FOR_RUNS => header.is_empty(),
            List::ANY_ROOM => gap != 0,
            // Whether a gap is aligned is not worked out, so those lists need only the flag.
            List(number) => gap != 0 && number < too_large.number(),
        };
        (0..List::OF_ROOM / 32).all(|word| {
            let lists = heap.machine.load(SHORTAGES + word, Relaxed) as u32;
            let mut shortened = (0..32).filter(|bit| (lists >> bit) & 1 != 0);
            shortened.all(|bit| {
                let list = List(32 * word + bit);
                heap.summary(list, self.pages()).reaches(page.0)
                    || (header.has(Header::UNLISTED) && !has_room(list))
            })
        })
    }

    /// Hints may be stale, but must name pages that exist.
    fn check_hints(self) -> Result<(), Unsound> {
        let (heap, layout) = (self.0, self.0.layout);
        let first = layout.hint(layout.last_place(), SizeClass::NONE);
        let possible = (first..layout.slot_words(PageId(0))).all(|index| {
            let hint = Hint(heap.machine.load(index, Relaxed) as u32);
            hint.page().is_none_or(|page| page.0 < layout.max_pages())
        });
        Unsound::unless(possible, 0, "a hint is impossible")
    }
}

const UNFINISHED: &str = "a call was left unfinished";
