//! One `malloc`: the loop over its stages, and the stage in which nearly every call ends.

use core::sync::atomic::Ordering::Acquire;

use super::class::{GRAIN, SizeClass};
use super::hint::Hint;
use super::page::Header;
use super::placement::HALF_WARP;
use super::progress::{Flag, Progress, Stage};
use super::{Heap, HeapRef};
use crate::bits::{divide, item, last, left, low32, pick, rarely, scale};
use crate::dice::random;
use crate::group::Group;
use crate::layout::PageId;
use crate::machine::GOLDEN;
use crate::{Machine, control};

/// How many full words a lane reads in a slab before it leaves for another.
const MOST_MISSES: u32 = 8;

/// What a lane wants.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub class: SizeClass,
    /// The logarithm of its alignment, or 0 if every allocation has that.
    pub align_bits: u32,
}

/// What a group has reserved: the slab, the first slot to try, and how many were free before the add.
#[derive(Clone, Copy)]
struct Reservation {
    hint: Hint,
    /// `position << 16 | spare`.
    slots: u32,
}

impl<M: Machine, F: Fn() -> Heap<M> + Copy> HeapRef<F> {
    /// As [`Heap::malloc`].
    #[inline(always)]
    pub fn malloc(self, size: usize) -> *mut u8 {
        self.allocate_or_report(size as u64, GRAIN.into()) as *mut u8
    }

    /// As [`Heap::aligned_alloc`].
    #[inline(always)]
    pub fn aligned_alloc(self, alignment: usize, size: usize) -> *mut u8 {
        let (heap, size, alignment) = (self.heap(), size as u64, alignment as u64);
        let request =
            control::failed_request(size, alignment, heap.layout.capacity().max(GRAIN.into()));
        if request != size && heap.layout.exists() {
            control::record_failure(heap.machine, request);
            return core::ptr::null_mut();
        }
        self.allocate_or_report(size, alignment) as *mut u8
    }

    #[inline(always)]
    pub(super) fn allocate_or_report(self, size: u64, alignment: u64) -> u64 {
        let address = self.allocate(size, alignment);
        if address == 0 && self.heap().layout.exists() {
            control::record_failure(self.heap().machine, size);
        }
        address
    }

    /// An address, or 0.
    ///
    /// The lanes of a warp go round this loop together, and waiting comes last in it. So no lane holds
    /// up one of its own warp that is refilling its hint.
    #[inline(always)]
    pub(super) fn allocate(self, size: u64, alignment: u64) -> u64 {
        let align_bits = if alignment > GRAIN.into() {
            alignment.trailing_zeros()
        } else {
            0
        };
        let mut heap = self.heap();
        if !heap.layout.exists() {
            return 0;
        }
        let mut class = SizeClass::aligned(size, alignment, heap.layout.page_shift());
        // How many pages a slab of the class has, or else the run.
        let (mut length, mut progress) = (1, Progress::at(Stage::Hint));
        if !class.is_small() {
            rarely();
            (length, progress) = match class.has_slabs() {
                true => (class.pages(), progress),
                false => (heap.layout.pages_for(size), Progress::at(Stage::Run)),
            };
        }
        loop {
            if progress.is_at(Stage::Hint) {
                let address = self.try_hint(heap, class, length, &mut progress);
                if address != 0 {
                    return address;
                }
                progress = self.refill(class, progress);
            }
            rarely();
            if progress.is_at(Stage::Gap) {
                let address = self.find_gap(Request { class, align_bits });
                if address != 0 {
                    return address;
                }
                // Whole pages may still hold what is too large for one page, and has found no slab.
                let layout = self.heap().layout;
                if !class.has_slabs() || class.size() <= layout.page_size() {
                    return 0;
                }
                (class, length) = (SizeClass::NONE, layout.pages_for(class.size().into()));
                progress = Progress::at(Stage::Run);
            } else if !progress.is_at(Stage::Hint) && !progress.is_at(Stage::Wait) {
                let first = self.find_run(length, align_bits, class.has_slabs());
                if class.has_slabs() {
                    self.open_slab(first, class, progress);
                }
                match first {
                    Some(first) => return self.heap().layout.address(first),
                    None if class == SizeClass::NONE => return 0,
                    None => progress = Progress::at(Stage::Gap),
                }
            }
            (class, progress) = self.heap().out_of_line(class, progress, Heap::await_refill);
            heap = self.heap();
        }
    }

    /// Gets a slot for each lane of a class from the slab that their hint names, which has `pages`.
    /// Returns an address, or 0 and what to do next.
    #[inline(always)]
    fn try_hint(self, heap: Heap<M>, class: SizeClass, pages: u32, progress: &mut Progress) -> u64 {
        let lanes = Group::present(heap.machine);
        let slots = divide(left(pages, heap.layout.page_shift()), class.size());
        let mut peers = lanes.split_by_tag(class.number());
        let mut place = heap.place(lanes, peers, class, slots);
        if peers.size() > slots {
            rarely();
            // The group splits into parts that a slab can serve.
            peers = peers.split(divide(peers.rank(), slots).into());
        }
        let (wanted, rank, leader) = (peers.size(), peers.rank(), last(peers.lanes()));
        place = progress.moved(place, heap) & heap.layout.last_place();
        let mut reserved = Reservation {
            hint: Hint::UNUSED,
            slots: 0,
        };
        if heap.machine.lane() == leader {
            reserved = heap.reserve(class, place, wanted, slots, *progress);
        }
        let (hint, reserved) = (
            Hint(lanes.read(reserved.hint.0, leader)),
            lanes.read(reserved.slots, leader),
        );
        let (page, spare) = (hint.page_or_any(), reserved & 0xFFFF);
        let mut slot = (reserved >> 16) + rank;
        slot -= divide(slot, slots) * slots;

        // The first lane in each word sets the bits of all of them.
        let (is_granted, mut taken) = (rank < spare, 0);
        let sets = is_granted & ((rank == 0) | (slot % 32 == 0));
        if sets {
            let count = (wanted.min(spare) - rank).min(slots - slot);
            taken = heap.set_live(page, slot / 32, left(low32(count), slot % 32));
        }
        // Passes the acquires on to the lanes that they serve.
        lanes.sync();
        let setter = last(lanes.ballot(sets) & peers.lanes() & lanes.up_to_me());
        let mut is_served = is_granted & ((lanes.read(taken, setter) >> (slot % 32)) & 1 == 0);
        if lanes.any(!is_served) {
            rarely();
            // The last sixty-fourth of a slab costs more to find than another slab does.
            if !is_served && rank + slots / 64 < spare {
                slot = heap.probe(page, slots, rank);
                is_served = slot < slots;
            }
            let unserved = lanes.ballot(!is_served) & peers.lanes();
            if !is_served {
                // One lane acts for all of them.
                let count = if heap.machine.lane() == last(unserved) {
                    unserved.count_ones()
                } else {
                    0
                };

                *progress = heap.out_of_line(
                    (class, hint),
                    (count, progress.at_place(place, wanted < HALF_WARP)),
                    Heap::after_miss,
                );
                if let (Some(page), 1..) = (hint.page(), count) {
                    self.subtract_count(heap, page, count, progress.is_at(Stage::Refill));
                }
                return 0;
            }
        }
        let address = item(heap.layout.address(page), slot, class.size());
        // SAFETY: a layout's pages are above address 0.
        unsafe { core::hint::assert_unchecked(address != 0) };
        address
    }
}

impl<M: Machine> Heap<M> {
    /// One add checks the slab's class, keeps it from changing, and reserves slots. The caller must subtract
    /// the lanes that get no slot.
    #[inline(always)]
    fn reserve(
        self,
        class: SizeClass,
        place: u32,
        wanted: u32,
        slots: u32,
        progress: Progress,
    ) -> Reservation {
        let hint = self.hint(place, class);
        let Some(page) = hint.page() else {
            let is_closed = (hint == Hint::NOTHING) & !progress.has(Flag::Waited);
            let hint = if is_closed {
                self.ask_again(place, class, wanted)
            } else {
                hint
            };
            return Reservation { hint, slots: 0 };
        };
        let amount = u64::from(wanted) * (Header::STEP + 1);
        // Pairs with the frees of the page's earlier owners.
        let old = Header(
            self.machine
                .fetch_add_acquire(self.layout.header(page), amount),
        );
        let spare = if old.serves(class) {
            slots.saturating_sub(old.count())
        } else {
            0
        };
        Reservation {
            hint,
            slots: (old.position() << 16) | spare,
        }
    }

    /// Claims any free slot of a slab whose count has promised one. The lanes read adjacent words at
    /// a random place. Returns the slot, or `slots` if it has found none.
    #[inline(always)]
    fn probe(self, page: PageId, slots: u32, rank: u32) -> u32 {
        let words = slots.div_ceil(32);
        let mut random = random(self.machine, self.layout.hints_and_seed);
        let (mut word, mut misses) = (scale(random, words) + rank, 0);
        while misses < MOST_MISSES {
            word -= divide(word, words) * words;
            let exist = low32(slots - 32 * word);
            let mut free = !self.slot_word(page, word).live() & exist;
            while free != 0 {
                random = random.wrapping_mul(GOLDEN).wrapping_add(rank << 27);
                let bit = pick(free, 32, random);
                free = !self.set_live(page, word, 1 << bit) & exist;
                if (free >> bit) & 1 != 0 {
                    return 32 * word + bit;
                }
            }
            // A prime, so that the steps cover a short slab.
            (word, misses) = (word + 37, misses + 1);
        }
        slots
    }

    /// Sets live bits, and returns those that the word had. Unlike a swap, that cannot fail and need a retry.
    #[inline(always)]
    fn set_live(self, page: PageId, word: u32, bits: u32) -> u32 {
        let index = self.layout.slot_words(page) + word;
        // Pairs with the release of each slot's last free.
        self.machine.fetch_or(index, bits.into(), Acquire) as u32
    }
}
