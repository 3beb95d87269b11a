//! One `free`, and telling a live pointer from any other.

use core::ops::Range;
use core::sync::atomic::Ordering::{Relaxed, Release};

use super::class::SizeClass;
use super::page::{Owner, RunState};
use super::{Heap, HeapRef};
use crate::bits::{divide, last, rarely};
use crate::control::record_refusal;
use crate::group::Group;
use crate::layout::PageId;
use crate::{InvalidFree, LaneMask, Machine};

/// Lanes share the freeing of a run of at least this many pages.
const LONG_RUN: u32 = 16;

/// What a pointer is to. It is two words, so that a function can return it in registers.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// The first page in the low half. The high half has a slab's class, or is 0 for a run.
    place: u64,
    /// The first of its slots or pages in the low half, and their end in the high half. If it is no
    /// live allocation, the end is 0 and the low half has the [`InvalidFree`].
    extent: u64,
}

impl Block {
    #[inline(always)]
    fn new(page: PageId, class: SizeClass, extent: Range<u32>) -> Self {
        let join = |low, high| u64::from(low) | (u64::from(high) << 32);
        Self {
            place: join(page.0, class.0),
            extent: join(extent.start, extent.end),
        }
    }

    #[inline(always)]
    fn invalid(why: InvalidFree) -> Self {
        Self {
            place: 0,
            extent: why as u64,
        }
    }

    #[inline(always)]
    pub fn page(self) -> PageId {
        PageId(self.place as u32)
    }

    #[inline(always)]
    pub fn is_run(self) -> bool {
        self.place >> 32 == 0
    }

    #[inline(always)]
    pub fn extent(self) -> Range<u32> {
        self.extent as u32..(self.extent >> 32) as u32
    }

    #[inline(always)]
    pub fn fault(self) -> Option<InvalidFree> {
        match self.extent {
            0 => Some(InvalidFree::NotAllocated),
            1 => Some(InvalidFree::Interior),
            2 => Some(InvalidFree::Foreign),
            _ => None,
        }
    }

    /// Its usable size, or 0.
    #[inline(always)]
    pub fn size(self, page_size: u32) -> u64 {
        let each = if self.is_run() {
            page_size
        } else {
            SizeClass((self.place >> 32) as u32).size()
        };
        u64::from(self.extent().end.saturating_sub(self.extent().start)) * u64::from(each)
    }
}

impl<M: Machine, F: Fn() -> Heap<M> + Copy> HeapRef<F> {
    /// As [`Heap::free`].
    ///
    /// # Safety
    ///
    /// As for that.
    #[inline(always)]
    pub unsafe fn free(self, pointer: *mut u8) -> Result<(), InvalidFree> {
        let (heap, address) = (self.heap(), pointer as u64);
        if (address == 0) | !heap.layout.exists() {
            return Ok(());
        }
        let Some((page, slot)) = heap.plain_slot(address) else {
            rarely();
            return self.release_other(heap, address);
        };
        let lanes = Group::present(heap.machine);
        let peers = lanes.split_by_word(heap.layout.header(page), 0);
        // Puts every lane's writes to its allocation before the fence of whoever frees it.
        lanes.sync();
        // Pairs with the acquire of the slot's next claim, and of the page's next owner.
        heap.machine.fence(Release);
        let index = heap.layout.slot_words(page) + slot / 32;
        let was_live = lanes.clear_bits(peers, slot, |bits| {
            heap.machine.fetch_and(index, !u64::from(bits), Relaxed) as u32
        });
        let freed = lanes.ballot(was_live) & peers.lanes();
        if heap.machine.lane() == last(freed) {
            self.subtract_count(heap, page, freed.count_ones(), false);
        }
        // No lane may return before its slot is counted out, or its next `malloc` could miss it.
        lanes.sync();
        if was_live {
            Ok(())
        } else {
            self.refuse(InvalidFree::NotAllocated, address)
        }
    }

    /// As [`free`](Self::free), for all of `lanes` in one call. They share the pages of a long run, which one
    /// lane would free one after another. Each gets the usable size that its allocation had.
    ///
    /// # Safety
    ///
    /// As for that. Exactly the lanes of `lanes` make the call, on one heap.
    #[inline(always)]
    pub unsafe fn free_together(
        self,
        lanes: LaneMask,
        pointer: *mut u8,
    ) -> Result<usize, InvalidFree> {
        let (heap, address) = (self.heap(), pointer as u64);
        let (lanes, mut first, mut length) = (Group::of(heap.machine, lanes.0), PageId(0), 0);
        let mut size = 0;
        if address != 0 && heap.layout.exists() {
            let block = heap.block_at(address);
            size = block.size(heap.layout.page_size()) as usize;
            if size != 0 && block.is_run() && heap.cut_run(block.page(), block.extent()) {
                (first, length) = (block.page(), block.extent().end);
            }
        }
        if lanes.any(length != 0) {
            rarely();
            // Puts each owner's writes and its cut before its helpers' fences.
            lanes.sync();
            for turn in lanes.turns(length >= LONG_RUN) {
                let run = turn.read64(u64::from(first.0) << 32 | u64::from(length));
                let (length, each) = (run as u32, (run as u32).div_ceil(turn.stride.max(1)));
                if turn.has_work() {
                    let part = turn.offset * each..length.min((turn.offset + 1) * each);
                    self.release_part(PageId((run >> 32) as u32), part);
                }
            }
            lanes.sync();
        }
        if length == 0 {
            // SAFETY: the caller's promise.
            return unsafe { self.free(pointer) }.map(|()| size);
        }
        self.settle(first, 0);
        Ok(size)
    }

    /// Frees a run, a span, or a slot beyond its slab's first page. Each lane works alone.
    #[inline(always)]
    fn release_other(self, heap: Heap<M>, address: u64) -> Result<(), InvalidFree> {
        let block = heap.block_at(address);
        let (page, extent) = (block.page(), block.extent());
        if let Some(why) = block.fault() {
            return self.refuse(why, address);
        } else if block.is_run() && heap.cut_run(page, extent.clone()) {
            self.release_pages(page, extent);
        } else if !block.is_run() && self.heap().out_of_line(page, extent, Heap::free_span) {
            self.subtract_count(self.heap(), page, 1, false);
        } else {
            return self.refuse(InvalidFree::NotAllocated, address);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn refuse(self, why: InvalidFree, address: u64) -> Result<(), InvalidFree> {
        rarely();
        record_refusal(self.heap().machine, why, address);
        Err(why)
    }
}

impl<M: Machine> Heap<M> {
    /// The slot that starts at `address`, if that is in the first page of a slab that does not lend.
    /// A live allocation's page keeps its owner, so this is stable for every valid pointer.
    #[inline(always)]
    fn plain_slot(self, address: u64) -> Option<(PageId, u32)> {
        let (page, offset) = self.layout.locate(address)?;
        let size = self.header(page).served_class()?.size();
        let slot = divide(offset, size);
        (slot * size == offset).then_some((page, slot))
    }

    /// The live allocation that starts at `address`, of any kind.
    #[inline(always)]
    pub(super) fn block_at(self, address: u64) -> Block {
        self.out_of_line(address, (), |heap, address, ()| {
            heap.look_up(address).unwrap_or_else(Block::invalid)
        })
    }

    #[inline(always)]
    fn look_up(self, address: u64) -> Result<Block, InvalidFree> {
        let (mut page, mut offset) = self.layout.locate(address).ok_or(InvalidFree::Foreign)?;
        let mut owner = self.header(page).owner();
        if let Owner::Run(first) = owner {
            let word = self.run_word(first);
            // A slab's first page is marked as a run only while the slab opens or ends.
            if (page.0 - first.0 >= word.kept()) | ((page == first) & word.is(RunState::Slab)) {
                return Err(InvalidFree::NotAllocated);
            }
            if (first, offset) == (page, 0) {
                return Ok(Block::new(first, SizeClass::NONE, 0..word.kept()));
            }
            // It may be a later page of a slab.
            offset += (page.0 - first.0).min(7) << self.layout.page_shift();
            (page, owner) = (first, self.header(first).owner());
        }
        let class = match owner {
            Owner::Slab(class) => class,
            Owner::Free => return Err(InvalidFree::NotAllocated),
            _ => return Err(InvalidFree::Interior),
        };
        let (slot, slots) = (
            divide(offset, class.size()),
            class.slots(self.layout.page_shift()),
        );
        if slot * class.size() != offset || slot >= slots {
            return Err(InvalidFree::Interior);
        }
        let (word, bit) = (self.slot_word(page, slot / 32), 1 << (slot % 32));
        if word.starts() & bit != 0 {
            Ok(Block::new(
                page,
                class,
                slot..self.span_from(page, slot, slots).end,
            ))
        } else if word.live() & bit != 0 {
            Err(InvalidFree::Interior)
        } else {
            Err(InvalidFree::NotAllocated)
        }
    }
}
