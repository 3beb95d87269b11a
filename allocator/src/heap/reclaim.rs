//! Turning an empty slab back into a free page.
//!
//! There is no count of a slab's live slots, which would cost every call a second atomic. A free
//! that may have been the last only marks the slab `Drained`, and it goes on serving its class.
//! Whoever wants the page for something else settles the question: it marks the slab `Closing`,
//! stamps every word closed, and frees the page, or finds a live slot and marks it `Slab` again.
//! Each attempt uses up a mark that a finished free left, and anyone can finish another's attempt,
//! so the protocol is lock-free.

use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, SeqCst};

use super::Heap;
use super::header::{Header, SlotWord, State};
use super::slab::Slab;
use crate::Machine;
use crate::dice::{await_quiet, await_turn};
use crate::group::Group;
use crate::layout::PageId;

/// Empty slabs stay warm while their page number times their words is below this. Higher ones are
/// closed by the frees that empty them, so that one large request is never left to close millions
/// of words alone.
const WARM_WORDS: u32 = 1 << 17;
/// A closing's fixed cost, in words' worth.
const OVERHEAD_WORDS: u32 = 16;
/// A turn to help with a closing lasts this many polls.
const PATIENCE: u32 = 16;

impl<M: Machine> Slab<M> {
    /// Follows a free that emptied word number `word`, and its sequentially consistent fence:
    /// of frees that race to be the last, that fence lets at least one see all the others.
    #[inline(always)]
    pub fn note_empty_word(self, group: Group<M>, word: u32) {
        let neighbour = self.word_for(group, word + 1);
        if group.any(neighbour.is_some_and(|word| self.read(word).live() != 0)) {
            return;
        }
        self.apart(group, word, Self::note_empty_slab);
    }

    #[inline(always)]
    fn note_empty_slab(self, group: Group<M>, word: u32) {
        if group.is_leader() {
            self.mark_drained();
        }
        if self.page.0 * self.words().max(OVERHEAD_WORDS) < WARM_WORDS {
            return;
        }
        // Only if every word has been used: then earlier allocations have paid for the closing.
        let busy_or_unused = |value: SlotWord, _| value.live() != 0 || value.is_closed();
        if self.find_word(group, word, busy_or_unused).is_none() {
            let header = self.heap.agreed_header(group, self.page);
            if header.is_unsettled() {
                self.heap.settle(group, self.page, header);
            }
        }
    }

    /// Marks the slab as perhaps empty. That cancels a closing, which may have seen our slots live.
    #[inline(always)]
    fn mark_drained(self) {
        let heap = self.heap;
        let done = |word| {
            let header = Header(word);
            header.is(State::Drained) || !header.is_slab() || header.class() != self.class
        };
        let seen = heap.header(self.page, Relaxed);
        if done(seen.0) {
            return;
        }
        let index = heap.layout.header(self.page);
        let mut header = Header(await_turn(heap.machine, index, seen.0, done));
        while !done(header.0) {
            let old = heap.replace_header(self.page, header, header.with(State::Drained), Relaxed);
            if old == header {
                heap.announce_vacant(self.page.row(), self.page.bit());
                return;
            }
            header = old;
        }
    }

    /// Stamps every word closed, for the closing that `header` shows. False if a slot is live or
    /// that closing is over.
    #[inline(always)]
    fn close_words(self, group: Group<M>, header: Header) -> bool {
        let (machine, closed) = (self.heap.machine, SlotWord::closed_by(header));
        let (mut word, mut intact) = (group.rank(), true);
        while intact && word < self.words() {
            // Pairs with another helper's stamp, and keeps the header's read after the word's.
            let seen = SlotWord(machine.load(self.index(word), Acquire));
            // A helper that lags must not put an old stamp over a newer one.
            intact = seen.live() == 0 && self.heap.header(self.page, Relaxed) == header;
            // Acquires from the word's frees, and releases the header to whoever reads the stamp.
            if intact
                && (seen == closed
                    || machine.compare_and_swap(self.index(word), seen.0, closed.0, AcqRel)
                        == seen.0)
            {
                word += group.size();
            }
        }
        group.sync();
        !group.any(!intact)
    }
}

impl<M: Machine> Heap<M> {
    /// Frees a `Drained` or `Closing` slab if it is empty, and else makes it a plain slab.
    /// Returns the header that results, which others may have had their say in.
    #[inline(always)]
    pub(super) fn settle(self, group: Group<M>, page: PageId, seen: Header) -> Header {
        self.apart(group, page, seen, Self::close)
    }

    #[inline(always)]
    fn close(self, group: Group<M>, page: PageId, seen: Header) -> Header {
        let header = Header(group.lead64(|| self.start_closing(page, seen).0));
        if !header.is(State::Closing) {
            return header;
        }
        group.sync();
        // Pairs with the fence after a free: the scan sees the slot freed, or the free sees `Closing`.
        self.machine.fence(SeqCst);
        let slab = self.slab(page, header.class());
        let empty = slab
            .find_word(group, 0, |value, _| value.live() != 0)
            .is_none()
            && slab.close_words(group, header);
        let verdict = if empty {
            header.given(State::Free, 0)
        } else {
            header.with(State::Slab)
        };
        Header(group.lead64(|| {
            let mut now = self.header(page, Relaxed);
            if now == header {
                // Hands the old owners' writes to the acquire in `take_over`, or in a run's claim.
                now = self.replace_header(page, header, verdict, AcqRel);
            }
            if now == header { verdict.0 } else { now.0 }
        }))
    }

    /// Returns the page's header, which is `Closing` if it falls to the caller to do the work.
    #[inline(always)]
    fn start_closing(self, page: PageId, seen: Header) -> Header {
        let index = self.layout.header(page);
        let mut now = seen;
        if seen.is(State::Drained) {
            now = Header(await_turn(self.machine, index, seen.0, |now| now != seen.0));
            if now == seen {
                now = self.replace_header(page, seen, seen.closing(), Relaxed);
                if now == seen {
                    return seen.closing();
                }
            }
        }
        // Every helper would stamp every word, so help only with a closing that seems stalled.
        Header(await_quiet(self.machine, index, now.0, PATIENCE, |now| {
            !Header(now).is(State::Closing)
        }))
    }
}
