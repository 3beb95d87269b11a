//! The kernels through which a host in any language formats, binds and reads a heap.
//!
//! Each works with any launch shape. The CUDA runtime can launch only kernels that nvcc compiled,
//! so each is a device function too, for the kernels in `aleator.cuh` to call.

use core::arch::asm;

use aleator::inspect::{DESCRIPTOR_WORDS, HeapCensus, metadata_address};
use aleator::{Heap, HeapLayout};

use crate::{BOUND_V2, COPIES, Handle, bound};

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn aleator_init(buffer: u64, bytes: u64) {
    // SAFETY: the launcher gives the buffer.
    unsafe { aleator_device_init(buffer, bytes) }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn aleator_bind(buffer: u64) {
    if device::thread(1).is_some() {
        // SAFETY: the launcher gives the buffer, and this is one thread.
        unsafe { aleator_device_bind(buffer) };
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn aleator_statistics(out: *mut u64) {
    // SAFETY: the launcher gives the words.
    unsafe { aleator_device_statistics(out) }
}

/// Formats the `bytes` at `buffer` as an empty heap. If that cannot be done, binding to it fails.
/// Every thread of a launch calls it.
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn aleator_device_init(buffer: u64, bytes: u64) {
    let (thread, threads) = device::position();
    let metadata = metadata_address(buffer);
    let words = metadata as *mut u64;
    let Ok(layout) = HeapLayout::within(buffer, bytes, 0) else {
        if thread == 0 && buffer != 0 && metadata.wrapping_sub(buffer) + 8 <= bytes {
            // SAFETY: the word is inside the buffer. It may be an earlier heap's signature.
            unsafe { words.write(0) };
        }
        return;
    };
    if thread == 0 {
        // SAFETY: the descriptor opens the metadata, which is inside the buffer.
        unsafe {
            words
                .cast::<[u64; DESCRIPTOR_WORDS]>()
                .write(Heap::at(metadata, layout).descriptor())
        };
    }
    let mut word = DESCRIPTOR_WORDS as u64 + thread;
    while word < layout.metadata_bytes() / 8 {
        // SAFETY: the metadata is inside the buffer, and each word is one thread's.
        unsafe { words.add(word as usize).write(0) };
        word += threads;
    }
}

/// Binds this module to the heap in `buffer`, or unbinds it if that is null or holds no heap.
/// One thread calls it. Returns 1 if the module is now bound, and 0 if not.
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn aleator_device_bind(buffer: u64) -> u32 {
    let metadata = metadata_address(buffer);
    // SAFETY: a buffer that may hold a heap is far longer than a descriptor.
    let descriptor =
        (buffer != 0).then(|| unsafe { (metadata as *const [u64; DESCRIPTOR_WORDS]).read() });
    let heap = descriptor.and_then(|words| Heap::from_descriptor(metadata, words));
    let handle = heap.map_or([0; 4], Heap::to_words);
    for copy in 0..COPIES {
        // SAFETY: one thread writes them, and none of the module's other kernels is running.
        unsafe {
            (&raw mut BOUND_V2)
                .cast::<Handle>()
                .add(copy)
                .write(Handle(handle))
        };
    }
    heap.is_some().into()
}

/// Writes the bound heap's handle, or zeros.
#[unsafe(no_mangle)]
extern "C" fn aleator_device_heap(out: &mut [u64; 4]) {
    *out = crate::handle().to_words();
}

/// Adds the bound heap's figures to five zeroed words: live allocations, live bytes, failed
/// allocations, invalid frees, and capacity in bytes. An unbound module adds nothing.
/// Every thread of a launch calls it.
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn aleator_device_statistics(out: *mut u64) {
    let Some(heap) = bound() else { return };
    let add = |index: usize, amount: u64| {
        if amount != 0 {
            // SAFETY: the caller gives five words.
            unsafe { asm!("red.add.u64 [{}], {};", in(reg64) out.add(index), in(reg64) amount) };
        }
    };
    let (thread, threads) = device::position();
    let census = HeapCensus(heap);
    let (mut page, mut allocations, mut bytes, mut pages) = (thread, 0, 0, 0);
    while page < u64::from(census.pages()) {
        let (count, size) = census.live(page as u32);
        allocations += u64::from(count);
        bytes += size;
        pages += u64::from(census.is_present(page as u32));
        page += threads;
    }
    add(0, allocations);
    add(1, bytes);
    add(4, pages * u64::from(heap.layout().page_size()));
    if thread == 0 {
        let incidents = census.incidents();
        add(2, incidents.failures());
        add(3, incidents.refusals());
    }
}
