//! The allocator on the CPU back end.

#[cfg(feature = "allocator-api2")]
mod explicit;
mod pages;
mod stalls;
mod threads;

use std::cell::Cell;
use std::sync::atomic::AtomicU64;

use aleator::inspect::HeapCensus;
use aleator::{Cpu, Heap, HeapLayout};

const PAGE: usize = 4096;

/// Zeroed metadata for a heap.
fn metadata(layout: HeapLayout) -> Vec<AtomicU64> {
    Vec::from_iter((0..layout.metadata_bytes() / 8).map(|_| AtomicU64::new(0)))
}

/// Runs `test` on a heap of dirty memory and on its metadata, and checks that it leaks nothing and
/// frees nothing wrongly.
fn with_heap(pages: u32, test: impl FnOnce(Heap<Cpu<'_>>, &[AtomicU64])) {
    let mut memory = vec![0xA5u8; (pages as usize + 1) * PAGE];
    let data = (memory.as_mut_ptr() as u64).next_multiple_of(PAGE as u64);
    let layout = HeapLayout::new(data, pages, PAGE as u32, 0).unwrap();
    let (words, calls) = (metadata(layout), Cell::new(0));
    // SAFETY: the metadata is zeroed and of the right size, and both vectors outlive the heap.
    let heap = unsafe { Heap::format(Cpu::new(&words, &calls), layout) };
    test(heap, &words);
    let census = HeapCensus(heap);
    (census.check(|address, _| panic!("{address:#x} leaked"))).unwrap();
    assert_eq!(census.incidents().refusals(), 0);
    assert!(!heap.malloc(layout.capacity() as usize).is_null());
}

#[test]
fn an_empty_slab_does_not_put_runs_off_their_grid() {
    with_heap(256, |heap, _| {
        // SAFETY: each is freed once.
        let free = |pointer| unsafe { heap.free(pointer) }.unwrap();
        free(heap.malloc(16));
        let runs = [(); 16].map(|()| heap.malloc(16 * PAGE));
        assert!(!runs.contains(&std::ptr::null_mut()));
        runs.into_iter().for_each(free);
    });
}

#[test]
fn shrinking_does_not_borrow_a_larger_slot() {
    with_heap(2, |heap, _| {
        let large = heap.malloc(PAGE / 2);
        let small = Vec::from_iter((0..PAGE / 64).map(|_| heap.malloc(64)));
        // SAFETY: each is freed once, and the first is not moved.
        unsafe {
            assert_eq!(heap.realloc(small[0], 16), small[0]);
            assert_eq!(heap.usable_size(small[0]), 64);
            for pointer in small.into_iter().chain([large]) {
                heap.free(pointer).unwrap();
            }
        }
    });
}

/// Version 1 has the number of pages, their size and the seed in a handle's third word.
#[test]
fn a_handle_of_the_other_layout_has_no_pages() {
    let layout = HeapLayout::new(1 << 20, 100, 4096, u32::MAX).unwrap();
    let handle = Heap::at(128, layout);
    // Version 1 does nothing with a handle that has no pages, of one byte each.
    assert_eq!(handle.to_words()[2] % (1 << 37), 0);
    let mut descriptor = handle.descriptor();
    assert_eq!(Heap::from_descriptor(128, descriptor), Some(handle));
    descriptor[0] -= 1 << 32;
    assert_eq!(Heap::from_descriptor(128, descriptor), None);

    let calls = Cell::new(0);
    // SAFETY: these are the fields of a version 1 layout. A machine with no words panics at any access.
    unsafe {
        let old: HeapLayout = std::mem::transmute([1u32 << 20, 0, 100, 3 << 5 | 12, 2048, 27]);
        let (heap, pointer) = (
            Heap::attach(Cpu::new(&[], &calls), old),
            (1 << 20) as *mut u8,
        );
        for pointer in [
            heap.malloc(16),
            heap.calloc(1, 9000),
            heap.aligned_alloc(3, 16),
            heap.realloc(pointer, 16),
        ] {
            assert!(pointer.is_null());
        }
        assert_eq!((heap.free(pointer), heap.usable_size(pointer)), (Ok(()), 0));
    }
}
