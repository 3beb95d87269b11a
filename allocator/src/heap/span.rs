//! Slot words, and the *spans* of adjacent slots that a slab lends to a larger class.

use core::ops::Range;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::Heap;
use crate::Machine;
use crate::bits::{left, low32, right};
use crate::layout::PageId;

/// Thirty-two slots of a slab.
///
/// ```text
///  63               32 31          0
/// [ continues the last | live slots ]
/// ```
/// All of a span's slots are live, and all but its first continue. A span grows from its first
/// word and shrinks towards it, so at every moment it reads as one allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SlotWord(pub u64);

impl SlotWord {
    #[inline(always)]
    pub fn live(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn continuing(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The slots at which allocations start.
    #[inline(always)]
    pub fn starts(self) -> u32 {
        self.live() & !self.continuing()
    }
}

/// Slots `first..end` of the slab at `page`, which may be just one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub page: PageId,
    pub first: u32,
    pub end: u32,
}

impl Span {
    /// Its bits in word number `word`, which it must reach.
    #[inline(always)]
    pub fn bits(self, word: u32) -> u64 {
        let (to_end, first) = (
            low32(self.end - 32 * word),
            self.first.wrapping_sub(32 * word),
        );
        let live = to_end & !low32(self.first.saturating_sub(32 * word));
        u64::from(live) | (u64::from(live & !left(1, first)) << 32)
    }

    #[inline(always)]
    pub fn last_word(self) -> u32 {
        (self.end - 1) / 32
    }

    #[inline(always)]
    pub fn crosses_words(self) -> bool {
        self.last_word() != self.first / 32
    }
}

impl<M: Machine> Heap<M> {
    #[inline(always)]
    pub(crate) fn slot_word(self, page: PageId, word: u32) -> SlotWord {
        SlotWord((self.machine).load(self.layout.slot_words(page) + word, Relaxed))
    }

    /// The index and the bit that say that a live span leaves the word in which `span` starts. No
    /// one atomic can free such a span, so of several frees, the one that clears this bit does.
    #[inline(always)]
    pub(crate) fn crossing_bit(self, span: Span) -> (u32, u64) {
        let word = span.first / 32;
        (
            self.layout.crossing_bits(span.page) + word / 64,
            1 << (word % 64),
        )
    }

    /// The allocation that starts at slot `first` of a slab of `slots`.
    #[inline(always)]
    pub(crate) fn span_from(self, page: PageId, first: u32, slots: u32) -> Span {
        let mut end = first + 1;
        while end < slots {
            let more = right(self.slot_word(page, end / 32).continuing(), end % 32).trailing_ones();
            end += more;
            if more == 0 || !end.is_multiple_of(32) {
                break;
            }
        }
        Span { page, first, end }
    }

    /// Claims all of a span or none, in a slab that the caller has counted itself in. Words are claimed
    /// in rising order, so of two spans that overlap, one gets through.
    #[inline(always)]
    pub(super) fn claim_span(self, page: PageId, slots: Range<u32>) -> bool {
        let span = Span {
            page,
            first: slots.start,
            end: slots.end,
        };
        let (mut word, mut seen) = (span.first / 32, 0);
        while word <= span.last_word() {
            let (index, bits) = (self.layout.slot_words(span.page) + word, span.bits(word));
            if seen & bits != 0 {
                self.clear_words(span, span.first / 32, word);
                return false;
            }
            // Pairs with the release of each slot's last free.
            let old = (self.machine).compare_and_swap(index, seen, seen | bits, Acquire);
            (word, seen) = if old == seen {
                (word + 1, 0)
            } else {
                (word, old)
            };
        }
        if span.crosses_words() {
            let (index, bit) = self.crossing_bit(span);
            self.machine.fetch_or(index, bit, Relaxed);
        }
        true
    }

    /// Frees a span, unless another call does. The caller must then subtract 1 from the slab's count.
    #[inline(always)]
    pub(super) fn free_span(self, page: PageId, slots: Range<u32>) -> bool {
        let span = Span {
            page,
            first: slots.start,
            end: slots.end,
        };
        let (word, start) = (span.first / 32, 1 << (span.first % 32));
        if span.crosses_words() {
            let (index, bit) = self.crossing_bit(span);
            if self.machine.fetch_and(index, !bit, Relaxed) & bit == 0 {
                return false;
            }
        }
        self.clear_words(span, word + 1, span.last_word() + 1);
        let (index, mut seen) = (
            self.layout.slot_words(span.page) + word,
            self.slot_word(span.page, word),
        );
        while seen.starts() & start != 0 {
            // Pairs with the acquire of each slot's next claim.
            let old =
                (self.machine).compare_and_swap(index, seen.0, seen.0 & !span.bits(word), Release);
            if old == seen.0 {
                // Pairs with the acquire of the page's next owner, through the count.
                self.machine.fence(Release);
                return true;
            }
            seen = SlotWord(old);
        }
        false
    }

    /// Clears a span's bits in the words below `word`, down to `first`.
    #[inline(always)]
    fn clear_words(self, span: Span, first: u32, mut word: u32) {
        while word > first {
            word -= 1;
            let index = self.layout.slot_words(span.page) + word;
            // Pairs with the acquire of each slot's next claim.
            self.machine.fetch_and(index, !span.bits(word), Release);
        }
    }
}
