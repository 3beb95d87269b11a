//! A call that stops for ever, at each of its steps in turn, holds no other call up.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering;

use aleator::{Cpu, Heap, HeapLayout, Machine};

const PAGE: usize = 64;
/// Far more steps than any call on these heaps needs.
const PLENTY: u64 = 100_000;

/// A thread that stops after so many more accesses.
#[derive(Clone, Copy)]
struct Mortal<'a>(Cpu<'a>, &'a Cell<u64>);

impl<'a> Mortal<'a> {
    fn step(self) -> Cpu<'a> {
        match self.1.get() {
            0 => resume_unwind(Box::new(())),
            left => self.1.set(left - 1),
        }
        self.0
    }
}

// SAFETY: each operation is `Cpu`'s.
unsafe impl Machine for Mortal<'_> {
    fn address(self) -> u64 {
        0
    }
    fn load(self, index: u32, order: Ordering) -> u64 {
        self.step().load(index, order)
    }
    fn store(self, index: u32, value: u64) {
        self.step().store(index, value);
    }
    fn compare_and_swap(self, index: u32, expected: u64, new: u64, order: Ordering) -> u64 {
        self.step().compare_and_swap(index, expected, new, order)
    }
    fn fetch_or(self, index: u32, bits: u64, order: Ordering) -> u64 {
        self.step().fetch_or(index, bits, order)
    }
    fn fetch_and(self, index: u32, bits: u64, order: Ordering) -> u64 {
        self.step().fetch_and(index, bits, order)
    }
    fn fetch_add(self, index: u32, amount: u64) -> u64 {
        self.step().fetch_add(index, amount)
    }
    fn fence(self, order: Ordering) {
        self.0.fence(order);
    }
    fn entropy(self) -> u64 {
        self.0.entropy()
    }
}

/// Runs `test` on a new heap, with the count of the steps that are left.
fn with_heap<R>(pages: u32, test: impl FnOnce(Heap<Mortal<'_>>, &Cell<u64>) -> R) -> R {
    let layout = HeapLayout::new(4096, pages, PAGE as u32, 0).unwrap();
    let words = crate::metadata(layout);
    let (calls, steps) = (Cell::new(0), Cell::new(u64::MAX));
    // SAFETY: the metadata is zeroed and of the right size. The pages are never dereferenced.
    test(
        unsafe { Heap::format(Mortal(Cpu::new(&words, &calls), &steps), layout) },
        &steps,
    )
}

fn free(heap: Heap<Mortal<'_>>, pointer: *mut u8) {
    // SAFETY: each pointer is freed once.
    unsafe { heap.free(pointer) }.unwrap();
}

/// On a heap of 64 pages, allocates `held`, and frees the last but one of those. Then a call stops
/// at each step in turn: it frees the last, and allocates `wanted`. Other calls must still get the
/// pages that it has not touched, and then null.
fn stop_at_each_step(held: &[usize], wanted: usize, next: usize) {
    for stop in 0.. {
        let finished = with_heap(64, |heap, steps| {
            let pointers: Vec<_> = held.iter().map(|&size| heap.malloc(size)).collect();
            assert!(!pointers.contains(&std::ptr::null_mut()));
            free(heap, pointers[held.len() - 2]);
            steps.set(stop);
            let finished = catch_unwind(AssertUnwindSafe(|| {
                free(heap, pointers[held.len() - 1]);
                heap.malloc(wanted);
            }));
            let mut got = 0;
            loop {
                steps.set(PLENTY);
                let pointer = catch_unwind(AssertUnwindSafe(|| heap.malloc(next)));
                let context = format!("{held:?}, {wanted} B stopped at step {stop}, then {next} B");
                if pointer
                    .unwrap_or_else(|_| panic!("a call hangs: {context}"))
                    .is_null()
                {
                    assert!(got > 0, "the free pages were withheld: {context}");
                    return finished.is_ok();
                }
                got += 1;
            }
        });
        if finished {
            return;
        }
    }
}

#[test]
fn a_stopped_call_neither_hangs_others_nor_hides_the_heap() {
    for next in [16, 32, PAGE] {
        for wanted in [16, 32, PAGE] {
            stop_at_each_step(&[32, 16], wanted, next);
            stop_at_each_step(&[PAGE, 2 * PAGE, 16], wanted, next);
        }
    }
}

/// A run that has stopped before it has all its pages keeps none of them from a smaller request.
#[test]
fn a_run_that_is_not_yet_live_leaves_small_requests_every_page() {
    // A request that is aligned to its page takes one of them.
    for (alignment, fit) in [(32, 16), (PAGE, 8)] {
        for stop in 0.. {
            let finished = with_heap(8, |heap, steps| {
                steps.set(stop);
                let finished = catch_unwind(AssertUnwindSafe(|| heap.malloc(8 * PAGE)));
                steps.set(PLENTY);
                let is_live = heap.usable_size(heap.layout().data() as *const u8) != 0;
                let got = (0..)
                    .take_while(|_| !heap.aligned_alloc(alignment, 32).is_null())
                    .count();
                assert_eq!(got, if is_live { 0 } else { fit }, "stopped at step {stop}");
                finished.is_ok()
            });
            if finished {
                break;
            }
        }
    }
}

/// Otherwise a stale pointer could free the pages from under the slab.
#[test]
fn a_slab_of_several_pages_never_looks_like_a_run() {
    for stop in 0.. {
        let finished = with_heap(3, |heap, steps| {
            steps.set(stop);
            let finished = catch_unwind(AssertUnwindSafe(|| free(heap, heap.malloc(96))));
            steps.set(PLENTY);
            let size = heap.usable_size(heap.layout().data() as *const u8);
            assert!([0, 96].contains(&size), "{size} B, stopped at step {stop}");
            finished.is_ok()
        });
        if finished {
            return;
        }
    }
}

#[test]
fn failing_again_takes_no_more_steps_in_a_larger_heap() {
    let steps_to_fail = |pages, size| {
        with_heap(pages, |heap, steps| {
            // Every other page is left empty, or if that would serve then every other slot.
            let piece = if size > PAGE { PAGE } else { 16 };
            let all = Vec::from_iter(
                (0..)
                    .map(|_| heap.malloc(piece))
                    .take_while(|it| !it.is_null()),
            );
            let is_even = |pointer: &&*mut u8| (pointer.addr() / piece).is_multiple_of(2);
            all.iter()
                .filter(is_even)
                .for_each(|&pointer| free(heap, pointer));
            assert!(heap.malloc(size).is_null());
            steps.set(PLENTY);
            assert!(heap.malloc(size).is_null());
            PLENTY - steps.get()
        })
    };
    for size in [32, PAGE, 2 * PAGE, 3 * PAGE] {
        let (small, large) = (steps_to_fail(2048, size), steps_to_fail(32_768, size));
        assert!(
            large <= small + small / 4,
            "{size} B: {small} steps, and then {large}"
        );
    }
}
