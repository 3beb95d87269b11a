//! Packing rows into offsets and values, for the host crate's kernels and for those of `aleator.cuh`.
//!
//! It takes four launches: [`sum`] and [`carry`] make the offsets, [`copy`] the values, and [`release`]
//! frees the rows. Every thread of a launch makes the call. A launch has one dimension, and blocks of
//! `aleator_abi::rows::THREADS`. No warp waits for another, and none needs memory besides the results.

#![no_std]
#![feature(asm_experimental_arch)]

/// Runs `body` for each of some numbers, with no loop. So arrays that they index stay in registers.
macro_rules! unrolled {
    ($name:ident in [$($number:literal),+] $body:block) => {$({
        let $name: usize = $number;
        $body
    })+};
}

mod copy;
mod offsets;
mod stage;

use aleator::{Heap, HeapRef, LaneMask};
use aleator_abi::rows::report;
use device::atomic::Word;
use device::warp::lane;

pub use copy::{Job, copy};
pub use offsets::{carry, sum};

/// An `aleator::Row` of any item: an address, and a length that is negative if the row has failed.
#[derive(Clone, Copy, Default)]
struct Row {
    data: u64,
    length: i64,
}

impl Row {
    /// # Safety
    ///
    /// The array at `rows` has that element.
    #[inline(always)]
    unsafe fn read(rows: u64, index: u64) -> Self {
        let (data, length);
        // SAFETY: the caller's promise. A row is aligned to 16.
        unsafe {
            core::arch::asm!(
                "ld.global.v2.b64 {{{}, {}}}, [{}];",
                out(reg64) data, out(reg64) length, in(reg64) rows + 16 * index, options(nostack, readonly),
            );
        }
        Self { data, length }
    }

    /// How many items it gives to the result. The cap is above any heap's size, and keeps rubbish
    /// from making a total that looks small.
    #[inline(always)]
    fn items(self) -> u64 {
        self.length.clamp(0, 1 << 41) as u64
    }
}

/// The calling warp's number, and how many warps the launch has.
#[inline(always)]
fn warps() -> (u64, u64) {
    let (thread, threads) = device::line_position();
    ((thread / 32).into(), (threads / 32).into())
}

/// Notes row `index` of `count` in one word of the report, unless an earlier row is there.
///
/// # Safety
///
/// `report` is the address of a report.
#[inline(always)]
unsafe fn note(report: u64, word: usize, index: u64, count: u64) {
    // SAFETY: the caller's promise.
    let word = unsafe { Word::<u64>::at(report + 8 * word as u64) };
    if word.load() < count - index {
        word.max(count - index);
    }
}

/// Frees each of `count` rows with `free`, which a whole warp calls. That gives the bytes that the allocation
/// had, unless it refuses. Leaves the rows empty, and notes those that have failed or that are longer than
/// that. If `copy` has found the arguments wrong, it changes nothing.
///
/// # Safety
///
/// `rows` has that many, which the caller gives up. `report` is that of `copy`, or zeros.
#[inline(always)]
pub unsafe fn release(
    rows: u64,
    count: u64,
    item_bytes: u64,
    report: u64,
    free: impl Fn(u64) -> Option<u64>,
) {
    let (thread, threads) = device::line_position();
    let mut index = u64::from(thread);
    // SAFETY: the caller's promise. Only `copy` writes those two words, and each row is one thread's.
    unsafe {
        let found = |word| *(report as *const u64).add(word);
        let is_wrong = found(report::FOREIGN) | found(report::MISMATCHED) != 0;
        while index - u64::from(lane()) < count && !is_wrong {
            let row = if index < count {
                Row::read(rows, index)
            } else {
                Row::default()
            };
            if row.data != 0 || row.length != 0 {
                (rows as *mut u128).add(index as usize).write(0);
            }
            if row.length < 0 {
                note(report, report::FAILED, index, count);
            }
            match free(row.data) {
                None => note(report, report::REFUSED, index, count),
                Some(bytes) if row.items().saturating_mul(item_bytes) > bytes => {
                    note(report, report::OVERLONG, index, count)
                }
                Some(_) => {}
            }
            index += u64::from(threads);
        }
    }
}

/// The `free` of [`release`], in a heap that is not checked.
///
/// # Safety
///
/// A whole warp calls it, and gives the allocations up.
#[inline(always)]
pub unsafe fn free_row(heap: HeapRef<impl Fn() -> Heap + Copy>, row: u64) -> Option<u64> {
    // SAFETY: the caller's promise.
    unsafe { heap.free_together(LaneMask(!0), row as *mut u8) }
        .ok()
        .map(|bytes| bytes as u64)
}
