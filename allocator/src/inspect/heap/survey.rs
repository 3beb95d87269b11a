//! What a kernel needs to measure a heap's room, or to empty it, with a thread for each page or word.

use core::sync::atomic::Ordering::Relaxed;

use super::HeapCensus;
use crate::bits::low32;
use crate::control::{self, DESCRIPTOR_WORDS};
use crate::heap::page::{Header, Owner};
use crate::layout::PageId;
use crate::{Heap, Machine};

/// The most set bits side by side.
#[inline(always)]
pub fn longest_ones(mut bits: u32) -> u32 {
    let mut length = 0;
    while bits != 0 {
        (bits, length) = (bits & (bits << 1), length + 1);
    }
    length
}

impl<M: Machine> HeapCensus<M> {
    /// Whether a page could serve any size.
    #[inline(always)]
    pub fn is_empty(self, page: u32) -> bool {
        self.0.header(PageId(page)).is_empty()
    }

    /// Whether `aleator::stop_at_null` has been called, in C++.
    #[inline(always)]
    pub fn stops_at_null(self) -> bool {
        self.0.layout.exists() && self.0.machine.load(control::STOPS, Relaxed) != 0
    }

    /// The free bytes of an empty page, or of the slab that starts at a page, and that slab's widest gap.
    #[inline(always)]
    pub fn spare(self, page: u32) -> (u64, u64) {
        let (heap, header) = (self.0, self.0.header(PageId(page)));
        if header.is_empty() {
            return (heap.layout.page_size().into(), 0);
        } else if !matches!(header.owner(), Owner::Slab(_)) {
            return (0, 0);
        }
        let (slots, size) = self.slots(page);
        // `open` is the gap that reaches the end of the words so far.
        let (mut count, mut widest, mut open) = (0, 0, 0);
        for word in 0..slots.div_ceil(32) {
            let free = !heap.slot_word(PageId(page), word).live() & low32(slots - 32 * word);
            count += free.count_ones();
            open += free.trailing_ones();
            widest = widest.max(open);
            if free != u32::MAX {
                (widest, open) = (widest.max(longest_ones(free)), free.leading_ones());
            }
        }
        (u64::from(count) * size, u64::from(widest) * size)
    }

    /// Does thread number `thread`'s share, among so many `threads`, of making the heap empty. If it is
    /// not new, it keeps its size and its settings. No call may be in flight.
    #[inline(always)]
    pub fn clear(self, is_new: bool, thread: u32, threads: u32) {
        let (Heap { machine, layout }, mut index) = (self.0, DESCRIPTOR_WORDS as u32 + thread);
        if !layout.exists() {
            return;
        }
        if is_new && thread == 0 {
            control::write_descriptor(machine, Heap::at(machine.address(), layout).descriptor());
        }
        // A heap that can grow has memory only for the metadata of the pages that it has had.
        let pages = if is_new {
            layout.max_pages()
        } else {
            self.pages()
        };
        let headers = layout.header(PageId(0))..layout.header(PageId(layout.max_pages()));
        while index < layout.slot_words(PageId(pages)) {
            let is_withheld = || {
                let word = machine.load(index, Relaxed);
                Header(word).owner() == Owner::Withheld
            };
            let is_header = headers.contains(&index) && (index - headers.start) % 2 == 0;
            if is_new || !(index == control::STOPS || is_header && is_withheld()) {
                machine.store(index, 0);
            }
            index += threads;
        }
    }
}
