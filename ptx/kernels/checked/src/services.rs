//! The kernels that the host launches on a checked heap, while no other kernel is using it.

use aleator::inspect::HeapCensus;

use crate::calls::Checker;
use crate::ledger::{ring_place, ring_used};
use aleator_abi::checked::RINGS;

/// Verifies every allocation, live or in quarantine. Each block takes a page at a time.
#[unsafe(no_mangle)]
pub extern "ptx-kernel" fn __aleator_audit(threads_a_block: u32) {
    Checker::run(0, |checker| {
        let (census, layout) = (HeapCensus(checker.heap()), *checker.heap().layout());
        let ((thread, threads), width) = (device::position(), u64::from(threads_a_block.max(1)));
        let (mut page, page_size) = (thread / width, u64::from(layout.page_size()));
        while page < u64::from(census.pages()) {
            let (slots, room) = census.slots(page as u32);
            let (mut offset, (live, _)) = (thread % width * room, census.live(page as u32));
            while live != 0 && offset < u64::from(slots) * room {
                checker.verify(layout.data() + page * page_size + offset);
                offset += width * room;
            }
            page += (threads / width).max(1);
        }
    });
}

/// Empties the quarantine into the heap. The host then clears the cursors.
#[unsafe(no_mangle)]
pub extern "ptx-kernel" fn __aleator_drain() {
    Checker::run(0, |checker| {
        let (thread, threads) = device::position();
        for ring in 0..RINGS {
            let (mut place, used) = (thread, ring_used(ring));
            while place < used {
                checker.discharge(ring_place(ring, place).swap_acquire_release(0));
                place += threads;
            }
        }
    });
}

/// For one thread. Answers with the address, or 0.
#[unsafe(no_mangle)]
pub extern "ptx-kernel" fn __aleator_allocate(size: u64, alignment: u64, answer: &mut u64) {
    *answer = Checker::run(0, |checker| checker.allocate(size, alignment));
}

/// For one thread. Answers with 0, or one more than the reason for refusing.
#[unsafe(no_mangle)]
pub extern "ptx-kernel" fn __aleator_free(address: u64, _: u64, answer: &mut u64) {
    *answer = Checker::run(0, |checker| {
        (checker.free(address)).map_or_else(|why| why as u64 + 1, |()| 0)
    });
}

/// Frees rows, as the host's `aleator_free_rows` does in a heap that is not checked.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn __aleator_free_rows(
    rows: u64,
    count: u64,
    item_bytes: u64,
    report: u64,
) {
    // SAFETY: the host's promise, and it gives the rows up.
    Checker::run(0, |checker| unsafe {
        rows::release(rows, count, item_bytes, report, |row| {
            let bytes = checker.size_of(row);
            checker.free(row).ok().map(|()| bytes)
        })
    });
}

/// For one thread. Answers with the size that was asked for, or 0 if it is not live.
#[unsafe(no_mangle)]
pub extern "ptx-kernel" fn __aleator_measure(address: u64, _: u64, answer: &mut u64) {
    *answer = Checker::run(0, |checker| checker.size_of(address));
}
