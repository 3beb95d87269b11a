//! The module that the linker joins to users' PTX: C entry points over one bound heap.
//!
//! `docs/linking.md` documents all that is exported here, but for the functions of `handle`.

#![no_std]
#![expect(
    clippy::missing_safety_doc,
    reason = "these are C's functions, with C's rules"
)]

mod handle;

use aleator::{Heap, HeapRef};
use binding::handle;

#[inline(always)]
fn heap() -> HeapRef<impl Fn() -> Heap + Copy> {
    // SAFETY: binding changes the handle only between launches.
    unsafe { HeapRef::new(handle) }
}

#[unsafe(no_mangle)]
pub extern "C" fn malloc(size: usize) -> *mut u8 {
    heap().malloc(size)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn free(pointer: *mut u8) {
    // SAFETY: the caller gives the allocation up. A refusal is recorded in the heap.
    let _ = unsafe { heap().free(pointer) };
}

/// What nvcc calls for `new` of an over-aligned type.
#[unsafe(no_mangle)]
pub extern "C" fn __cuda_syscall_aligned_malloc(size: usize, alignment: usize) -> *mut u8 {
    aleator_aligned_alloc(alignment, size)
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn aleator_aligned_alloc(alignment: usize, size: usize) -> *mut u8 {
    heap().aligned_alloc(alignment, size)
}

#[unsafe(no_mangle)]
pub extern "C" fn aleator_calloc(count: usize, size: usize) -> *mut u8 {
    heap().calloc(count, size)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aleator_realloc(pointer: *mut u8, size: usize) -> *mut u8 {
    // SAFETY: the caller gives the old allocation up.
    unsafe { heap().realloc(pointer, size) }
}

#[unsafe(no_mangle)]
pub extern "C" fn aleator_usable_size(pointer: *const u8) -> usize {
    handle().usable_size(pointer)
}
