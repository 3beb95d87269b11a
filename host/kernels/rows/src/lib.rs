//! The kernels behind `Rows::pack`. The crate `rows` says what each does.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch)]
#![expect(
    clippy::missing_safety_doc,
    reason = "the host crate alone launches these"
)]

use aleator::{Heap, HeapRef};

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn aleator_sum_rows(rows: u64, count: u64, offsets: *mut u64) {
    // SAFETY: the host's promise.
    unsafe { rows::sum(rows, count, offsets) }
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn aleator_carry_offsets(count: u64, offsets: *mut u64) {
    // SAFETY: the host's promise.
    unsafe { rows::carry(count, offsets) }
}

/// The simulator serves this itself. Anywhere else it does nothing.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn __aleator_sim_ignore_poison(on: u32) {
    // SAFETY: there is no instruction.
    unsafe { core::arch::asm!("/* {} */", in(reg32) on, options(nostack)) };
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn aleator_copy_rows(
    heap: Heap,
    rows: u64,
    count: u64,
    offsets: u64,
    values: u64,
    item_bytes: u64,
    report: u64,
) {
    // In a checked heap, a row's last grain may reach into its red zone.
    __aleator_sim_ignore_poison(1);
    let job = rows::Job {
        rows,
        count,
        offsets,
        values,
        item_bytes,
        report,
    };
    // SAFETY: the host's promise.
    unsafe { rows::copy(heap, job) }
}

#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn aleator_free_rows(
    heap: Heap,
    rows: u64,
    count: u64,
    item_bytes: u64,
    report: u64,
) {
    // SAFETY: the host's promise, and it gives the rows up.
    unsafe {
        rows::release(rows, count, item_bytes, report, |row| {
            rows::free_row(HeapRef::new(|| heap), row)
        })
    }
}
