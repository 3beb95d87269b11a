//! Freeing, and telling a live pointer from any other.

use core::sync::atomic::Ordering::{Relaxed, Release};

use super::Heap;
use super::header::{Header, SlotWord, State};
use super::slab::Slab;
use crate::group::Group;
use crate::layout::PageId;
use crate::{InvalidFree, Machine};

/// What an address is the start of, if it is allocated.
enum Target<M> {
    Slot(Slab<M>, u32),
    Run(PageId, Header),
}

impl<M: Machine> Heap<M> {
    /// A live allocation's page keeps its owner, so this is stable for every valid pointer.
    #[inline(always)]
    fn target(self, address: u64) -> Result<Target<M>, InvalidFree> {
        let (page, offset) = self.layout.locate(address).ok_or(InvalidFree::Foreign)?;
        let header = self.header(page, Relaxed);
        if header.is_slab() {
            let slab = self.slab(page, header.class());
            let slot = slab.class.slots_in(offset);
            if slot * slab.class.size() == offset && slot < slab.slots {
                return Ok(Target::Slot(slab, slot));
            }
        } else if header.is(State::Free) {
            return Err(InvalidFree::NotAllocated);
        } else if header.is(State::Head) && offset == 0 {
            return Ok(Target::Run(page, header));
        }
        Err(InvalidFree::Interior)
    }

    /// The usable size of the live allocation at `address`.
    #[inline(always)]
    pub(super) fn measure(self, address: u64) -> Result<u64, InvalidFree> {
        match self.target(address)? {
            Target::Run(_, head) => Ok(u64::from(head.length()) << self.layout.page_shift),
            Target::Slot(slab, slot) => {
                let word = slab.read(slot / 32);
                let live = word.is_open_for(slab.class) && word.live() >> (slot % 32) & 1 != 0;
                if live {
                    Ok(u64::from(slab.class.size()))
                } else {
                    Err(InvalidFree::NotAllocated)
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn release(self, address: u64) -> Result<(), InvalidFree> {
        match self.target(address)? {
            Target::Run(page, head) => self.release_run(page, head),
            Target::Slot(slab, slot) => slab.release_slot(slot),
        }
    }
}

impl<M: Machine> Slab<M> {
    /// Lanes whose slots share a word free them with one atomic.
    #[inline(always)]
    fn release_slot(self, slot: u32) -> Result<(), InvalidFree> {
        let (word, bit) = (slot / 32, slot % 32);
        let group =
            Group::present(self.heap.machine).split_by_word(self.index(word), self.class.number());
        // Of lanes that pass the same pointer, all but the first are freeing it twice.
        let (slots, first) = group.gather(bit);
        // Puts every lane's writes to its allocation before the leader's release.
        group.sync();
        let was_live = group.lead(|| self.release_slots(word, slots));
        if was_live != 0 && was_live & !slots == 0 {
            // Puts every lane's reads after the leader's fence.
            group.sync();
            self.note_empty_word(group, word);
        }
        if first && was_live >> bit & 1 != 0 {
            Ok(())
        } else {
            Err(InvalidFree::NotAllocated)
        }
    }

    /// Frees those of `slots` that are live. Returns all that were, or 0 if none of these was.
    #[inline(always)]
    fn release_slots(self, word: u32, slots: u32) -> u32 {
        let mut seen = self.read(word);
        // A swap and not an AND: after a double free the word may belong to another class by now.
        while seen.is_open_for(self.class) && seen.live() & slots != 0 {
            let new = seen.0 & !u64::from(slots);
            // Pairs with the acquire in `claim`, or in `close_words`.
            let old = self
                .heap
                .machine
                .compare_and_swap(self.index(word), seen.0, new, Release);
            if old == seen.0 {
                // Even if the word had room before: whoever made that room may be stalled.
                self.heap
                    .rooms(self.class)
                    .announce(self.page.row(), self.page.bit());
                return seen.live();
            }
            seen = SlotWord(old);
        }
        0
    }
}
