//! A heap's statistics, made on the device in two launches.

use core::mem::offset_of;

use aleator::Heap;
use aleator::inspect::{Example, HeapCensus, Room, Shortage, longest_ones};
use device::atomic::Word;
use device::warp::{Lanes, lane, running_sum_wide};

/// The header's `Figures`.
#[repr(C)]
pub struct Figures {
    live_allocations: u64,
    live_bytes: u64,
    failed_allocations: u64,
    invalid_frees: u64,
    capacity_bytes: u64,
    free_bytes: u64,
    largest_allocation: u64,
    /// The header's `Cause`. Between the launches, it holds the widest gap in a slab.
    cause: u64,
    /// A failure, and then a refused free of each kind.
    examples: [Example; 4],
}

/// Every thread of a launch of whole warps calls it, with the address of zeroed figures.
#[inline(always)]
pub unsafe fn survey(heap: Heap, out: u64) {
    let (census, (thread, threads)) = (HeapCensus(heap), device::line_position());
    let (pages, page_size) = (census.pages(), u64::from(heap.layout().page_size()));
    let empties =
        |first: u32| Lanes::ALL.ballot(first + lane() < pages && census.is_empty(first + lane()));
    let (mut allocations, mut live, mut capacity, mut free) = (0, 0, 0, 0);
    let (mut first, mut longest, mut widest) = (thread - lane(), 0, 0);
    while first < pages {
        let (page, empty) = (first + lane(), empties(first));
        if page < pages && census.is_present(page) {
            let ((count, bytes), (spare, gap)) = (census.live(page), census.spare(page));
            (allocations, live) = (allocations + u64::from(count), live + bytes);
            (capacity, free, widest) = (capacity + page_size, free + spare, widest.max(gap));
        }
        // Empty pages that go on past these 32 are followed by the warp in whose pages they start.
        let mut length = empty.leading_ones();
        if length != 0 && (length < 32 || first == 0 || !census.is_empty(first - 1)) {
            let (mut next, mut more) = (first, 32);
            while more == 32 {
                next += 32;
                more = empties(next).trailing_ones();
                length += more;
            }
        }
        longest = longest.max(length).max(longest_ones(empty));
        first += threads;
    }
    // SAFETY: the caller gives the figures.
    let word = |offset: usize| unsafe { Word::<u64>::at(out + offset as u64) };
    let add = |offset, amount| {
        let total = running_sum_wide(amount);
        if Lanes::ALL.leads() && total != 0 {
            word(offset).add(total);
        }
    };
    add(offset_of!(Figures, live_allocations), allocations);
    add(offset_of!(Figures, live_bytes), live);
    add(offset_of!(Figures, capacity_bytes), capacity);
    add(offset_of!(Figures, free_bytes), free);
    let raise = |offset, value| {
        if value != 0 && value > word(offset).load() {
            word(offset).max(value);
        }
    };
    raise(
        offset_of!(Figures, largest_allocation),
        u64::from(longest) * page_size,
    );
    raise(offset_of!(Figures, cause), widest);
}

/// One thread calls it, in the next launch.
#[inline(always)]
pub fn conclude(heap: Heap, out: &mut Figures) {
    let (layout, widest) = (heap.layout(), core::mem::take(&mut out.cause));
    if out.capacity_bytes == 0 {
        return;
    }
    // A gap serves the largest class that fits in it.
    while let Some(size) = layout
        .rounded_size(out.largest_allocation + 1)
        .filter(|&it| it <= widest)
    {
        out.largest_allocation = size;
    }
    let incidents = HeapCensus(heap).incidents();
    (out.failed_allocations, out.invalid_frees) = (incidents.failures(), incidents.refusals());
    out.examples = incidents.examples();
    let Some(size) = out.examples[0][0].checked_sub(1) else {
        return;
    };
    let room = Room {
        capacity: out.capacity_bytes,
        maximum: layout.capacity(),
        free: out.free_bytes,
        largest: out.largest_allocation,
    };
    let shortage = Shortage::of(size, layout.rounded_size(size), room);
    // SAFETY: an enum with a primitive representation starts with its discriminant.
    out.cause = unsafe { *(&raw const shortage).cast::<u64>() };
    out.examples[0][0] = if let Shortage::Alignment(alignment) = shortage {
        alignment
    } else {
        size
    };
}
