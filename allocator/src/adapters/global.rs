//! Rust's global allocator, over the C functions of the linked module.

/// The global allocator of a kernel crate: `Vec`, `Box`, `String` and `BTreeMap` then live in the
/// heap that the module is bound to, with any alignment.
///
/// ```
/// # #[cfg(target_arch = "nvptx64")]
/// #[global_allocator]
/// static ALLOCATOR: aleator::Global = aleator::Global;
/// ```
///
/// It calls the same `malloc` and `free` as CUDA C++ does, so the module must be linked with the
/// allocator and bound to a heap, as `aleator_host::Heap::load` does. A driver refuses to load one
/// that is not linked, and names `aleator_usable_size` or another of the `aleator_` functions.
///
/// When the heap is full or the module is not bound, `try_reserve` returns an error, and the
/// methods that cannot fail panic. It is an allocator only when compiled for the device.
#[derive(Clone, Copy, Debug, Default)]
pub struct Global;

#[cfg(target_arch = "nvptx64")]
mod device {
    use core::alloc::{GlobalAlloc, Layout};
    use core::arch::asm;
    use core::ffi::c_void;

    use crate::adapters::contents::{self, NATURAL};
    use crate::bits::rarely;

    // LLVM knows `malloc` and `free` by name, and assumes only what Rust's contract gives it too:
    // fresh memory of the size asked for, which is dead once it is freed.
    unsafe extern "C" {
        safe fn malloc(size: usize) -> *mut c_void;
        fn free(pointer: *mut c_void);
        safe fn aleator_aligned_alloc(alignment: usize, size: usize) -> *mut u8;
        safe fn aleator_calloc(count: usize, size: usize) -> *mut u8;
        fn aleator_realloc(pointer: *mut u8, size: usize) -> *mut u8;
        safe fn aleator_usable_size(pointer: *const u8) -> usize;
    }

    /// A driver would bind a bare `malloc` or `free` to CUDA's own heap, in silence. So beside each
    /// stands a call that only linking resolves. It is never made, since no allocation is at
    /// address 1, but neither LLVM nor `ptxas` can know that and drop it.
    #[inline(always)]
    fn insist_on_linking(pointer: *mut u8) {
        let address: usize;
        // SAFETY: a move between registers.
        unsafe {
            asm!("mov.b64 {}, {};", out(reg64) address, in(reg64) pointer.addr(), options(pure, nomem, nostack));
        }
        if address == 1 {
            rarely();
            aleator_usable_size(core::ptr::null());
        }
    }

    // SAFETY: live allocations never overlap, each has the size and alignment asked for, and
    // nothing here unwinds.
    unsafe impl GlobalAlloc for super::Global {
        #[inline]
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            if layout.align() > NATURAL {
                return aleator_aligned_alloc(layout.align(), layout.size());
            }
            let pointer = malloc(layout.size()).cast();
            insist_on_linking(pointer);
            pointer
        }

        #[inline]
        unsafe fn dealloc(&self, pointer: *mut u8, _: Layout) {
            insist_on_linking(pointer);
            // SAFETY: the caller gives the allocation up.
            unsafe { free(pointer.cast()) }
        }

        #[inline]
        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            if layout.align() <= NATURAL {
                return aleator_calloc(1, layout.size());
            }
            let pointer = aleator_aligned_alloc(layout.align(), layout.size());
            if !pointer.is_null() {
                // SAFETY: the allocation is new, and of that size.
                unsafe { contents::zero(pointer, 0, layout.size()) };
            }
            pointer
        }

        #[inline]
        unsafe fn realloc(&self, pointer: *mut u8, old: Layout, size: usize) -> *mut u8 {
            // SAFETY: the caller gives the allocation up, and promises that the new layout is valid.
            unsafe {
                if old.align() <= NATURAL {
                    return aleator_realloc(pointer, size);
                }
                let new = Layout::from_size_align_unchecked(size, old.align());
                let (allocate, free) = (|| self.alloc(new), || self.dealloc(pointer, old));
                contents::relocate(pointer, old.size(), new, allocate, free)
            }
        }
    }
}
