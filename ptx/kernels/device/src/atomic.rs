//! Words of global memory. Every operation is one PTX instruction at GPU scope.

use core::arch::asm;
use core::marker::PhantomData;

/// A word of type `T` in global memory. Operations are relaxed unless their name says otherwise.
#[derive(Clone, Copy)]
pub struct Word<T>(u64, PhantomData<T>);

impl<T> Word<T> {
    /// The word at `address`.
    ///
    /// # Safety
    ///
    /// It must be aligned, in global memory, and accessed only atomically during the launch.
    #[inline(always)]
    pub unsafe fn at(address: u64) -> Self {
        Self(address, PhantomData)
    }
}

/// Defines methods that return what the word held.
macro_rules! reads {
    ($type:ty, $class:ident: $($(#[$doc:meta])* $name:ident($($operand:ident),*) = $text:literal)+) => {
        impl Word<$type> {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name(self, $($operand: $type),*) -> $type {
                let old: $type;
                // SAFETY: by `Word::at`.
                unsafe { asm!($text, out($class) old, in(reg64) self.0, $(in($class) $operand,)* options(nostack)) };
                old
            }
        )+}
    };
}

/// Defines methods that return nothing, and so wait for nothing.
macro_rules! writes {
    ($type:ty, $class:ident: $($(#[$doc:meta])* $name:ident = $text:literal)+) => {
        impl Word<$type> {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name(self, value: $type) {
                // SAFETY: by `Word::at`.
                unsafe { asm!($text, in(reg64) self.0, in($class) value, options(nostack)) };
            }
        )+}
    };
}

reads! { u64, reg64:
    /// Reads it.
    load() = "ld.relaxed.gpu.global.b64 {}, [{}];"
    /// Reads it.
    load_acquire() = "ld.acquire.gpu.global.b64 {}, [{}];"
    /// Adds to it, wrapping.
    fetch_add(amount) = "atom.relaxed.gpu.global.add.u64 {}, [{}], {};"
    /// Replaces it.
    swap(new) = "atom.relaxed.gpu.global.exch.b64 {}, [{}], {};"
    /// Replaces it.
    swap_acquire_release(new) = "atom.acq_rel.gpu.global.exch.b64 {}, [{}], {};"
    /// Replaces it if it is `expected`.
    compare_and_swap(expected, new) = "atom.relaxed.gpu.global.cas.b64 {}, [{}], {}, {};"
    /// Replaces it if it is `expected`.
    compare_and_swap_acquire_release(expected, new) = "atom.acq_rel.gpu.global.cas.b64 {}, [{}], {}, {};"
}

writes! { u64, reg64:
    /// Adds to it, wrapping.
    add = "red.relaxed.gpu.global.add.u64 [{}], {};"
    /// Replaces it.
    store = "st.relaxed.gpu.global.b64 [{}], {};"
    /// Replaces it.
    store_release = "st.release.gpu.global.b64 [{}], {};"
    /// Raises it to a value, if it is less.
    max = "red.relaxed.gpu.global.max.u64 [{}], {};"
}

reads! { u32, reg32:
    /// Reads it.
    load() = "ld.relaxed.gpu.global.b32 {}, [{}];"
    /// Reads it.
    load_acquire() = "ld.acquire.gpu.global.b32 {}, [{}];"
    /// Adds to it, wrapping.
    fetch_add(amount) = "atom.relaxed.gpu.global.add.u32 {}, [{}], {};"
    /// Replaces it.
    swap(new) = "atom.relaxed.gpu.global.exch.b32 {}, [{}], {};"
    /// Replaces it.
    swap_acquire(new) = "atom.acquire.gpu.global.exch.b32 {}, [{}], {};"
    /// Replaces it if it is `expected`.
    compare_and_swap(expected, new) = "atom.relaxed.gpu.global.cas.b32 {}, [{}], {}, {};"
    /// Replaces it if it is `expected`.
    compare_and_swap_release(expected, new) = "atom.release.gpu.global.cas.b32 {}, [{}], {}, {};"
}

writes! { u32, reg32:
    /// Adds to it, wrapping.
    add_release = "red.release.gpu.global.add.u32 [{}], {};"
}

/// Makes the caller's later relaxed writes release its earlier accesses.
#[inline(always)]
pub fn fence() {
    // SAFETY: has no operands.
    unsafe { asm!("fence.acq_rel.gpu;", options(nostack)) };
}
