//! The back end for CPU threads: `core`'s atomics, and a warp of one lane.

use core::cell::Cell;
use core::sync::atomic::{self, AtomicU64, Ordering};

use super::Machine;

/// One CPU thread's view of metadata that threads share. See [`Heap`](crate::Heap) for an example.
#[derive(Clone, Copy, Debug)]
pub struct Cpu<'a> {
    words: &'a [AtomicU64],
    calls: &'a Cell<u64>,
}

impl<'a> Cpu<'a> {
    /// A view of `words`. `calls` is the thread's own source of randomness: start it at a value
    /// far from other threads', such as the thread's number times 2^32.
    pub fn new(words: &'a [AtomicU64], calls: &'a Cell<u64>) -> Self {
        Self { words, calls }
    }

    fn word(self, index: u32) -> &'a AtomicU64 {
        &self.words[index as usize]
    }
}

// SAFETY: each operation is `core`'s, with the ordering asked for.
unsafe impl Machine for Cpu<'_> {
    fn address(self) -> u64 {
        // A lone lane is never grouped with another, so heaps need not be told apart.
        0
    }

    fn load(self, index: u32, order: Ordering) -> u64 {
        self.word(index).load(order)
    }

    fn store(self, index: u32, value: u64) {
        self.word(index).store(value, Ordering::Relaxed);
    }

    fn compare_and_swap(self, index: u32, expected: u64, new: u64, order: Ordering) -> u64 {
        let on_failure = match order {
            Ordering::Relaxed | Ordering::Release => Ordering::Relaxed,
            _ => Ordering::Acquire,
        };
        let word = self.word(index);
        let (Ok(old) | Err(old)) = word.compare_exchange(expected, new, order, on_failure);
        old
    }

    fn fetch_or(self, index: u32, bits: u64, order: Ordering) -> u64 {
        self.word(index).fetch_or(bits, order)
    }

    fn fetch_and(self, index: u32, bits: u64, order: Ordering) -> u64 {
        self.word(index).fetch_and(bits, order)
    }

    fn fetch_add(self, index: u32, amount: u64) -> u64 {
        self.word(index).fetch_add(amount, Ordering::Relaxed)
    }

    fn fence(self, order: Ordering) {
        atomic::fence(order);
    }

    fn warp(self) -> u32 {
        // Sixteen warps share a hint, and threads are faster with one each.
        ((self.calls.get() >> 32) as u32).wrapping_mul(16)
    }

    fn entropy(self) -> u64 {
        self.calls.replace(self.calls.get().wrapping_add(1))
    }
}
