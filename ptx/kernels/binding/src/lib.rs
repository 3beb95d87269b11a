//! What the plain and the checked runtime share: the heap that a module is bound to, and the kernels
//! that bind it.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch)]

mod kernels;

use aleator::Heap;

/// Each acquire empties an SM's cache, so most calls read the handle from L2. With one copy, every
/// warp would queue for the same line.
const COPIES: usize = 16;

/// The bound heap's handle, or zeros. Only binding writes it, between users' launches. By its
/// name a host tells which version of the heap's layout a module has.
static mut BOUND_V2: [Handle; COPIES] = [Handle([0; 4]); COPIES];

#[derive(Clone, Copy)]
#[repr(C, align(128))]
struct Handle([u64; 4]);

/// The bound heap. Zeros make a handle whose `malloc` returns null and whose `free` does nothing.
#[inline(always)]
pub fn handle() -> Heap {
    let sm: u32;
    // SAFETY: this reads a special register. Nothing writes the copies during a user's launch. They
    // are the words of `Heap::to_words`, and any bits are a valid `Heap<Gpu>`.
    unsafe {
        core::arch::asm!("mov.u32 {}, %smid;", out(reg32) sm, options(nomem, nostack));
        core::mem::transmute::<[u64; 4], Heap>(BOUND_V2[sm as usize % COPIES].0)
    }
}

#[inline(always)]
pub fn bound() -> Option<Heap> {
    Some(handle()).filter(|heap| heap.layout().data() != 0)
}
