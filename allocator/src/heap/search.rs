//! The search for slots: pick a slab that the class's summary lists, and claim what it has.

use core::sync::atomic::Ordering::Relaxed;

use super::Heap;
use super::class::SizeClass;
use super::header::State;
use crate::Machine;
use crate::bits::scale;
use crate::dice::Dice;
use crate::group::{Group, Hunt};
use crate::layout::PageId;

/// How many large slabs a search reads in vain just once, before one is scanned from end to end.
const GLANCES: u32 = 3;

/// What a search does next. All its lanes agree.
#[derive(Clone, Copy)]
enum Next {
    /// Try a listed slab.
    Anywhere,
    /// Try this page, from this word or a random one.
    At(PageId, Option<u32>),
    /// This node of the summary lists nothing.
    Prune(u32),
    /// The class has no room.
    Grow,
    /// This page is listed, but is not a slab of the class.
    Adopt(PageId),
    /// The words that were read from this slab have no spare slot.
    Scan(PageId),
    /// Every lane has a slot, or the heap has no room.
    Stop,
}

/// One group's search for a slot a lane.
#[derive(Clone, Copy)]
struct Search<M> {
    heap: Heap<M>,
    hunt: Hunt<M>,
    class: SizeClass,
    next: Next,
    tries: u32,
    misses: u32,
    growths: u32,
    /// This lane's slot, or 0.
    address: u64,
}

impl<M: Machine> Heap<M> {
    /// A slot's address for each lane of `group`, or 0 for those that the heap has no room for.
    #[inline(always)]
    pub(super) fn claim_slots(self, group: Group<M>, class: SizeClass) -> u64 {
        let (hunt, next) = (Hunt::new(group), Next::Anywhere);
        let mut first = Search {
            heap: self,
            hunt,
            class,
            next,
            tries: 0,
            misses: 0,
            growths: 0,
            address: 0,
        };
        first.attempt();
        if matches!(first.next, Next::Stop) {
            return first.address;
        }
        // From here on the search lives in local memory, which leaves the registers to its rare steps.
        let mut search = first;
        loop {
            match search.next {
                Next::Anywhere | Next::At(..) => search.attempt_again(),
                Next::Prune(node) => search.prune(node),
                Next::Grow => search.grow(),
                Next::Adopt(page) => search.adopt(page),
                Next::Scan(page) => search.scan(page),
                Next::Stop => return search.address,
            }
        }
    }
}

impl<M: Machine> Search<M> {
    /// Reads some words of one slab, and claims from them.
    #[inline(always)]
    fn attempt(&mut self) {
        let (heap, group, class) = (self.heap, self.hunt.group, self.class);
        let mut dice = Dice::new(heap.machine, heap.layout.seed);
        let (page, word) = if let Next::At(page, word) = self.next {
            (page, word)
        } else {
            // Low pages first, so that a few objects do not pin slabs all over a heap that was once full.
            let reach =
                ((heap.demand(class).min(heap.layout.max_pages / 4) + 1) << self.tries.min(10)) - 1;
            let node = group.lead(|| heap.rooms(class).descend(&mut dice, reach));
            self.tries += 1;
            let Some(page) = node.checked_sub(heap.layout.first_item) else {
                self.next = if node == 0 {
                    Next::Grow
                } else {
                    Next::Prune(node)
                };
                return;
            };
            (PageId(page), None)
        };
        let (slab, random) = (heap.slab(page, class), group.agree(dice.roll()));
        let header = heap.header(page, Relaxed);
        let (word, seen, spare) = slab.glance(group, word.unwrap_or(scale(random, slab.words())));
        if group.any(!header.serves(class)) {
            self.next = Next::Adopt(page);
            return;
        }
        if !group.any(spare != 0) {
            self.next = Next::Scan(page);
            return;
        }
        // The high bits of `random` chose the word, so its low ones choose the lane.
        let slots = self.hunt.share(u64::from(spare), random.rotate_left(16)) as u32;
        let won = slots != 0 && slab.claim(word, seen, slots);
        if won && word == 0 && seen.live() == 0 && header.is(State::Drained) {
            // One claimer a slab says that it is in use again, which spares others a vain attempt
            // to reclaim it. Any holder of a slot may: its free will look at the slab afresh.
            heap.replace_header(page, header, header.with(State::Slab), Relaxed);
        }
        if let Some(slot) = self
            .hunt
            .deal::<false>(if won { u64::from(slots) } else { 0 }, 32 * word)
        {
            self.address = heap.layout.address(page) + u64::from(slot * class.size());
        }
        self.next = if self.hunt.wanted() == 0 {
            Next::Stop
        } else {
            Next::Anywhere
        };
    }

    #[inline(never)]
    fn attempt_again(&mut self) {
        self.attempt();
    }

    #[inline(never)]
    fn prune(&mut self, node: u32) {
        self.next = Next::Anywhere;
        if self.hunt.group.is_leader() {
            self.heap.rooms(self.class).prune(node);
        }
    }

    #[inline(never)]
    fn grow(&mut self) {
        let grew = self.heap.grow(self.hunt.group, self.class, self.growths);
        self.growths += 1;
        self.next = if grew { Next::Anywhere } else { Next::Stop };
    }

    /// Whoever adopts a page must try it, or it could stay empty with no free to say so.
    #[inline(never)]
    fn adopt(&mut self, page: PageId) {
        let ours = self.heap.slab(page, self.class).adopt(self.hunt.group);
        self.next = if ours {
            Next::At(page, None)
        } else {
            Next::Anywhere
        };
    }

    #[inline(never)]
    fn scan(&mut self, page: PageId) {
        let (slab, group) = (self.heap.slab(page, self.class), self.hunt.group);
        self.next = Next::Anywhere;
        self.misses += 1;
        if self.misses > GLANCES || slab.words() <= 16 * group.size() {
            self.next = slab
                .room_or_unlist(group)
                .map_or(Next::Anywhere, |word| Next::At(page, Some(word)));
        }
    }
}
