//! `calloc` and `realloc`. All the lanes that are in the call zero or copy a large allocation together.

use core::mem::MaybeUninit;

use super::class::GRAIN;
use super::{Heap, HeapRef};
use crate::bits::rarely;
use crate::group::Group;
use crate::{Machine, control};

/// Lanes share the work on an allocation of at least this many bytes.
const LARGE: u64 = 1024;

/// The unit of zeroing and copying. Volatile writes of it stay wide stores, where the compiler
/// would otherwise make a loop over bytes. What is copied may be uninitialised.
type Grain = MaybeUninit<u128>;

impl<M: Machine, F: Fn() -> Heap<M> + Copy> HeapRef<F> {
    /// As [`Heap::calloc`].
    #[inline(always)]
    pub fn calloc(self, count: usize, size: usize) -> *mut u8 {
        let (lanes, size) = (
            self.heap().machine.active(),
            count.saturating_mul(size) as u64,
        );
        let address = self.allocate_or_report(size, GRAIN.into());
        // SAFETY: the allocation is new, and holds `size` bytes.
        unsafe {
            fill(
                Group::of(self.heap().machine, lanes.0),
                address,
                None,
                if address == 0 { 0 } else { size },
            )
        };
        address as *mut u8
    }

    /// As [`Heap::realloc`].
    ///
    /// # Safety
    ///
    /// As for that.
    #[inline(always)]
    pub unsafe fn realloc(self, pointer: *mut u8, size: usize) -> *mut u8 {
        let (heap, mut old, size) = (self.heap(), pointer as u64, size as u64);
        if !heap.layout.exists() {
            return core::ptr::null_mut();
        }
        // No lane leaves before the copy, since it may be needed for that.
        let (lanes, mut address, mut kept, mut is_settled) = (heap.machine.active(), 0, 0, false);
        if old != 0 {
            let block = heap.block_at(old);
            let (mut usable, pages) = (
                block.size(heap.layout.page_size()),
                heap.layout.pages_for(size),
            );
            (address, kept) = (old, usable.min(size));
            is_settled = if let Some(why) = block.fault() {
                address = 0;
                self.refuse(why, old).is_err()
            } else if size <= usable {
                let surplus = pages..block.extent().end;
                if block.is_run()
                    && !surplus.is_empty()
                    && heap.cut_run(block.page(), surplus.clone())
                {
                    usable = u64::from(pages) << heap.layout.page_shift();
                    self.release_pages(block.page(), surplus);
                }
                // Moving is worth its cost only if it gives half of the room back.
                size.max(GRAIN.into()) > usable / 2
            } else {
                block.is_run() && self.grow_run(block.page(), block.extent().end..pages)
            };
        }
        if !is_settled {
            address = self.allocate(size, GRAIN.into());
            let size_at = |address| self.heap().usable_size(address as *const u8);
            if old != 0 && kept == size && (address == 0 || size_at(address) >= size_at(old)) {
                // Shrinking cannot fail, or borrow more than it had. The old one stays, and any new one goes.
                (address, old, kept) = (old, address, 0);
            } else if address == 0 {
                control::record_failure(self.heap().machine, size);
            }
        }
        let moves = address != old && address != 0 && old != 0;
        // SAFETY: both allocations are the caller's, and hold that much. It gives the old one up. A
        // refusal is recorded, and harms nothing.
        unsafe {
            fill(
                Group::of(self.heap().machine, lanes.0),
                address,
                Some(old),
                if moves { kept } else { 0 },
            );
            if moves {
                let _ = self.free(old as *mut u8);
            }
        }
        address as *mut u8
    }

    /// A `realloc` for an array that has outgrown its allocation. It trusts the pointer and cannot shrink, so it
    /// takes fewer steps and registers. Returns the allocation and its usable size, or `pointer` and 0 if there is no room.
    ///
    /// # Safety
    ///
    /// `pointer` is null, or a live allocation with fewer than `size` usable bytes, which the caller gives up.
    #[inline(always)]
    pub unsafe fn grow(self, pointer: *mut u8, size: usize) -> (*mut u8, usize) {
        let (heap, old, size) = (self.heap(), pointer as u64, size as u64);
        if let Some((_, 0)) = heap.layout.locate(old) {
            rarely();
            let (block, pages) = (heap.block_at(old), heap.layout.pages_for(size));
            if block.fault().is_none()
                && block.is_run()
                && self.grow_run(block.page(), block.extent().end..pages)
            {
                return (pointer, (pages as usize) << self.heap().layout.page_shift());
            }
        }
        let address = self.allocate_or_report(size, GRAIN.into());
        if address == 0 {
            return (pointer, 0);
        }
        let heap = self.heap();
        let (usable, kept) = (heap.size_of_live(address), heap.size_of_live(old));
        // SAFETY: both allocations are the caller's, and the new one is the larger.
        unsafe {
            if old != 0 {
                fill(Group::present(heap.machine), address, Some(old), kept);
                let _ = self.free(pointer);
            }
        }
        (address as *mut u8, usable as usize)
    }
}

impl<M: Machine> Heap<M> {
    /// The usable size of a live allocation, or 0 for null. For most, that is in their page's header.
    #[inline(always)]
    fn size_of_live(self, address: u64) -> u64 {
        let Some((page, _)) = self.layout.locate(address) else {
            return 0;
        };
        match self.header(page).served_class() {
            Some(class) => class.size().into(),
            None => self.block_at(address).size(self.layout.page_size()),
        }
    }
}

/// Fills each lane's `size` bytes at `to`, with zeros or `from` there. All of `lanes` call this.
///
/// # Safety
///
/// Unless `size` is 0, the addresses must be of allocations that the lane owns, and that hold it.
#[inline(always)]
unsafe fn fill<M: Machine>(lanes: Group<M>, to: u64, from: Option<u64>, size: u64) {
    // Puts each owner's claim and writes before its helpers' accesses.
    lanes.sync();
    for turn in lanes.turns(size >= LARGE) {
        let (to, from) = (turn.read64(to), from.map(|from| turn.read64(from)));
        let (mut offset, end) = (u64::from(turn.offset * GRAIN), turn.read64(size));
        while offset < end && turn.has_work() {
            // SAFETY: an allocation is aligned to a grain, and is a whole number of them.
            unsafe {
                let grain = from.map_or(Grain::zeroed(), |from| {
                    ((from + offset) as *const Grain).read()
                });
                ((to + offset) as *mut Grain).write_volatile(grain);
            }
            offset += u64::from(turn.stride * GRAIN);
        }
    }
    // And those before whatever the owner does next.
    lanes.sync();
}
