//! A slab's slot words: scanning them, and claiming from them.

use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::Heap;
use super::class::SizeClass;
use super::header::SlotWord;
use crate::Machine;

use crate::group::Group;
use crate::layout::PageId;

/// A page, seen as a slab of one class. It may have stopped being one.
#[derive(Clone, Copy)]
pub(super) struct Slab<M> {
    pub heap: Heap<M>,
    pub page: PageId,
    pub class: SizeClass,
    pub slots: u32,
}

impl<M: Machine> Heap<M> {
    #[inline(always)]
    pub(super) fn slab(self, page: PageId, class: SizeClass) -> Slab<M> {
        let slots = class.slots_in(self.layout.page_size());
        Slab {
            heap: self,
            page,
            class,
            slots,
        }
    }
}

impl<M: Machine> Slab<M> {
    #[inline(always)]
    pub fn words(self) -> u32 {
        self.slots.div_ceil(32)
    }

    /// The metadata index of word number `word`.
    #[inline(always)]
    pub fn index(self, word: u32) -> u32 {
        self.heap.layout.slot_words(self.page) + word
    }

    #[inline(always)]
    pub fn read(self, word: u32) -> SlotWord {
        SlotWord(self.heap.machine.load(self.index(word), Relaxed))
    }

    /// The word that this lane reads when its group reads adjacent ones from `start`, wrapping.
    #[inline(always)]
    pub fn word_for(self, group: Group<M>, start: u32) -> Option<u32> {
        let (word, words) = (start + group.rank(), self.words());
        (group.rank() < words).then_some(if word < words { word } else { word - words })
    }

    /// The number of some word that passes `test`, looking first near word `start`.
    #[inline(always)]
    pub fn find_word(
        self,
        group: Group<M>,
        start: u32,
        test: impl Fn(SlotWord, u32) -> bool,
    ) -> Option<u32> {
        let (words, pairs) = (self.words(), self.words().div_ceil(2));
        let mut done = 0;
        while done < pairs {
            let mut found = None;
            if done + group.rank() < pairs {
                let pair = start / 2 + done + group.rank();
                let word = 2 * if pair < pairs { pair } else { pair - pairs };
                let [even, odd] = self.heap.machine.load_pair(self.index(word));
                if test(SlotWord(even), word) {
                    found = Some(word);
                } else if word + 1 < words && test(SlotWord(odd), word + 1) {
                    found = Some(word + 1);
                }
            }
            if let Some(word) = group.first(found) {
                return Some(word);
            }
            done += group.size();
        }
        None
    }

    /// The number of a word with a spare slot, looking first near word `start`.
    #[inline(always)]
    pub fn find_room(self, group: Group<M>, start: u32) -> Option<u32> {
        let has_room = |value: SlotWord, word| value.spare(word, self.slots) != 0;
        self.find_word(group, start, has_room)
    }

    /// Reads a word a lane from word `start` on: its number, its value, and its spare slots.
    #[inline(always)]
    pub fn glance(self, group: Group<M>, start: u32) -> (u32, SlotWord, u32) {
        let Some(word) = self.word_for(group, start) else {
            return (0, SlotWord(0), 0);
        };
        let seen = self.read(word);
        (word, seen, seen.spare(word, self.slots))
    }

    /// Makes `slots` live in a word that was read as `seen`, unless it has changed.
    #[inline(always)]
    pub fn claim(self, word: u32, seen: SlotWord, slots: u32) -> bool {
        let (machine, index) = (self.heap.machine, self.index(word));
        let new = seen.claiming(self.class, slots).0;
        if seen.is_open_for(self.class) {
            // Pairs with the release in `release_slots`, and with the one below.
            return machine.compare_and_swap(index, seen.0, new, Acquire) == seen.0;
        }
        // To open a word, the header must be read after it. Any closing that began later then has
        // yet to stamp the word, so it fails this swap or finds the slots live. The fence pairs
        // with the stamp's release in `close_words`.
        machine.fence(Acquire);
        // The acquire pairs with the release in `take_over`. The release below hands on what it got.
        seen.is_closed()
            && self.heap.header(self.page, Acquire).serves(self.class)
            && machine.compare_and_swap(index, seen.0, new, AcqRel) == seen.0
    }
}
