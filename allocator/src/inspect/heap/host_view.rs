//! A heap's part of [`AtRest`].

use core::ops::Range;

use crate::bits::row_bits;
use crate::control::PAGES;
use crate::heap::class::SizeClass;
use crate::heap::lists::List;
use crate::heap::page::{Header, Owner, RunState, RunWord};
use crate::heap::span::Span;
use crate::inspect::host_view::{AtRest, Joiner, Row, stretches};
use crate::inspect::{HeapCensus, Unsound};
use crate::layout::PageId;
use crate::{Heap, HeapLayout, Machine};

impl Row {
    /// The offsets of the slab that the row is in, if a heap of this `layout` can have a slab with a slot there.
    pub fn slab(&self, layout: &HeapLayout) -> Option<Range<u64>> {
        let (class, shift) = (
            SizeClass::of(self.slot, layout.page_shift()),
            layout.page_shift(),
        );
        if !class.has_slabs() || self.slot != class.size().into() {
            return None;
        }
        // No two slots of a slab have the same offset within their pages.
        let pages =
            (0..class.pages()).filter_map(|back| (self.offset >> shift).checked_sub(back.into()));
        let start = (pages.map(|page| page << shift))
            .find(|start| (self.offset - start).is_multiple_of(self.slot))?;
        Some(start..start.checked_add(u64::from(class.slots(shift)) * self.slot)?)
    }
}

impl<M: Machine> Heap<M> {
    fn offset(self, page: u32) -> u64 {
        u64::from(page) << self.layout.page_shift()
    }

    /// The slots of the slab or run that starts at `page`, and how many pages it has, if they all exist.
    fn extent(self, page: u32) -> Option<(u32, u64, u32)> {
        let (slots, size) = HeapCensus(self).slots(page);
        let pages = (u64::from(slots) * size).div_ceil(self.offset(1)) as u32;
        (1..=HeapCensus(self).pages().saturating_sub(page))
            .contains(&pages)
            .then_some((slots, size, pages))
    }

    /// `count` allocations from slot `first` on, of `each` slots of `size` bytes.
    fn row(self, page: u32, size: u64, [first, each, count]: [u32; 3]) -> Row {
        Row {
            offset: self.offset(page) + u64::from(first) * size,
            size: u64::from(each) * size,
            count: count.into(),
            slot: if size.is_multiple_of(self.offset(1)) {
                0
            } else {
                size
            },
        }
    }

    /// Gives free pages an owner, and takes them off the offer of empty ones.
    fn assign(self, pages: Range<u32>, owner: Owner) {
        for page in pages.clone().map(PageId) {
            (self.machine).store(
                self.layout.header(page),
                self.header(page).given_to(owner).0,
            );
        }
        self.remove_from_empty(pages.start, pages.end);
    }

    fn place_run(self, first: u32, length: u32, state: RunState) {
        self.assign(first..first + length, Owner::Run(PageId(first)));
        let word = RunWord::new(state, length);
        (self.machine).store(self.layout.run_word(PageId(first)), word.0.into());
    }

    fn set_bits(self, index: u32, bits: u64) {
        self.machine
            .fetch_or(index, bits, core::sync::atomic::Ordering::Relaxed);
    }

    fn place_slots(self, page: PageId, row: Row) {
        let class = SizeClass::of(row.slot, self.layout.page_shift());
        if self.header(page).owner() == Owner::Free {
            if class.pages() > 1 {
                self.place_run(page.0, class.pages(), RunState::Slab);
            }
            self.assign(page.0..page.0 + 1, Owner::Slab(class));
            // Its count is not known yet. A refill passes over a slab that is too full.
            self.list(page.row(), page.bit(), Some(List::roomy(class)), false);
        }
        let (first, each) = (
            ((row.offset - self.offset(page.0)) / row.slot) as u32,
            (row.size / row.slot) as u32,
        );
        let (words, end) = (
            self.layout.slot_words(page),
            first + each * row.count as u32,
        );
        self.machine.fetch_add(self.layout.header(page), row.count);
        for word in first / 32..end.div_ceil(32) {
            self.set_bits(words + word, row_bits(word, first, end).into());
        }
        for first in (first..end).step_by(each as usize).filter(|_| each > 1) {
            let span = Span {
                page,
                first,
                end: first + each,
            };
            self.set_bits(self.layout.header(page), Header::LENDS);
            (first / 32..=span.last_word())
                .for_each(|word| self.set_bits(words + word, span.bits(word)));
            if span.crosses_words() {
                let (index, bit) = self.crossing_bit(span);
                self.set_bits(index, bit);
            }
        }
    }
}

impl<M: Machine> AtRest for Heap<M> {
    fn check(&self, holes: &[Range<u32>], live: &mut dyn FnMut(u64, u64)) -> Result<(), Unsound> {
        HeapCensus(*self).check_around(holes, live)
    }

    fn rows(&self, each: &mut dyn FnMut(Row)) {
        let (census, mut rows, mut page) = (HeapCensus(*self), Joiner::new(each), 0);
        while page < census.pages() {
            let ((slots, size, pages), header) = (
                self.extent(page).unwrap_or((0, 0, 1)),
                self.header(PageId(page)),
            );
            if slots == 1 && header.owner() == Owner::Run(PageId(page)) {
                rows.add(self.row(page, size, [0, 1, 1]));
            } else if header.has(Header::LENDS) {
                for span in census.spans(PageId(page), slots) {
                    rows.add(self.row(
                        page,
                        size,
                        [span.first, span.end.min(slots) - span.first, 1],
                    ));
                }
            } else {
                for word in 0..slots.div_ceil(32) {
                    let live = self.slot_word(PageId(page), word).live() & row_bits(word, 0, slots);
                    for bits in stretches(live.into()) {
                        rows.add(self.row(
                            page,
                            size,
                            [32 * word + bits.start, 1, bits.len() as u32],
                        ));
                    }
                }
            }
            rows.flush();
            page += pages;
        }
    }

    fn holder(&self, offset: u64) -> Option<Row> {
        let (mut page, _) = self.layout.locate(self.layout.data.checked_add(offset)?)?;
        if let Owner::Run(first) = self.header(page).owner() {
            page = first.min(page);
        }
        let (slots, size, _) = self.extent(page.0)?;
        let slot = u32::try_from((offset - self.offset(page.0)) / size)
            .ok()
            .filter(|&slot| slot < slots)?;
        if self.header(page).owner() == Owner::Run(page) {
            return Some(self.row(page.0, size, [0, 1, 1]));
        }
        let word = |slot: u32| self.slot_word(page, slot / 32);
        let first = (0..=slot).rfind(|&slot| (word(slot).continuing() >> (slot % 32)) & 1 == 0)?;
        let end = self.span_from(page, first, slots).end.min(slots);
        ((word(first).live() >> (first % 32)) & 1 != 0)
            .then(|| self.row(page.0, size, [first, end - first, 1]))
    }

    fn place(&self, row: Row) {
        let shift = self.layout.page_shift();
        match row.slab(&self.layout) {
            Some(slab) => self.place_slots(PageId((slab.start >> shift) as u32), row),
            None => self.place_run(
                (row.offset >> shift) as u32,
                (row.size >> shift) as u32,
                RunState::Settled,
            ),
        }
    }

    fn withhold(&self, pages: Range<u32>) {
        self.assign(pages, Owner::Withheld);
    }

    fn admit(&self, pages: Range<u32>) {
        for page in pages.clone() {
            self.machine.store(self.layout.header(PageId(page)), 0);
        }
        for row in pages.start / 32..pages.end.div_ceil(32) {
            self.list(
                row,
                row_bits(row, pages.start, pages.end),
                Some(List::EMPTY),
                true,
            );
        }
    }

    // Hints and offers may still name pages beyond the end, so those stay withheld.
    fn set_pages(&self, pages: u32) {
        self.machine.store(PAGES, pages.into());
    }
}
