//! The device code of `aleator.cuh`. `cargo xtask ptx` turns each function of this crate's PTX into a
//! C++ function whose body is inline assembly: `aleator_x` becomes `aleator::detail::ptx::x`.
//!
//! So parameters are integers, a handle comes as five of its fields, and a result has at most two.

#![no_std]
#![feature(asm_experimental_arch)]
#![expect(
    clippy::missing_safety_doc,
    reason = "only the header calls these, with the rules of the methods that they call"
)]

mod figures;

use core::cell::Cell;

use aleator::inspect::HeapCensus;
use aleator::{Heap, HeapRef, room_to_grow};

/// The fields of a [`Heap`].
#[derive(Clone, Copy)]
#[repr(C)]
struct Handle(u64, u64, [u32; 4]);

impl Handle {
    #[inline(always)]
    fn heap(self) -> Heap {
        // SAFETY: the two have one layout, and any bits are a valid `Heap<Gpu>`.
        unsafe { core::mem::transmute(self) }
    }

    /// A copy that the compiler does not know to be one. Otherwise all that it derives from the handle
    /// would stay in registers through a whole call, which takes up to eleven more.
    #[inline(always)]
    fn afresh(self) -> Heap {
        let Self(mut metadata, mut data, [version, mut a, mut b, mut c]) = self;
        // SAFETY: there is no instruction.
        unsafe {
            core::arch::asm!(
                "/* {} {} {} {} {} */",
                inout(reg64) metadata, inout(reg64) data, inout(reg32) a, inout(reg32) b, inout(reg32) c,
                options(nomem, nostack),
            );
        }
        Self(metadata, data, [version, a, b, c]).heap()
    }

    /// The bytes for a full vector that `needs` so many. Its steps shrink as it nears the heap's size, so it can use most of that.
    #[inline(always)]
    fn room_for(self, needs: u64) -> u64 {
        (room_to_grow(needs as usize) as u64)
            .min(needs.saturating_add(self.heap().layout().capacity() / 16))
    }

    /// Stops the launch if an allocation `has_failed`, and the heap stops at that.
    #[inline(always)]
    fn stop_if(self, has_failed: bool) {
        unsafe extern "C" {
            /// The header defines it.
            safe fn aleator_stop();
        }
        if has_failed && HeapCensus(self.afresh()).stops_at_null() {
            aleator_stop();
            // SAFETY: this only stops the launch. It tells `ptxas` that no register lives across the call.
            unsafe { core::arch::asm!("trap;", options(noreturn, nostack)) };
        }
    }

    /// Passes on the result of an allocation.
    #[inline(always)]
    fn given(self, pointer: *mut u8) -> *mut u8 {
        self.stop_if(pointer.is_null());
        pointer
    }

    /// The heap, for one call. `is_first` starts as true.
    #[inline(always)]
    fn by_steps(self, is_first: &Cell<bool>) -> HeapRef<impl Fn() -> Heap + Copy> {
        // SAFETY: both give the same.
        unsafe {
            HeapRef::new(move || {
                if is_first.replace(false) {
                    self.heap()
                } else {
                    self.afresh()
                }
            })
        }
    }
}

/// Defines functions that take a handle before their other parameters.
macro_rules! on_a_heap {
    ($handle:ident, $heap:ident: $($name:ident($($parameter:ident),*) $(-> $result:ty)? = $body:expr;)+) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, unused_variables, reason = "the bodies differ")]
        pub unsafe extern "C" fn $name(
            metadata: u64, data: u64, a: u32, b: u32, c: u32, $($parameter: u64),*
        ) $(-> $result)? {
            // Those five bits are 0, as the field before them is, only in a handle of this version.
            let ($handle, is_first) = (Handle(metadata, data, [a % 32, a, b, c]), Cell::new(true));
            let $heap = $handle.by_steps(&is_first);
            // SAFETY: the caller's promise.
            unsafe { $body }
        }
    )+};
}

/// A vector's memory, and its usable bytes. If it could not grow, they are the old memory and 0.
#[repr(C)]
pub struct Grown(u64, u64);

on_a_heap! { handle, heap:
    aleator_malloc(size) -> *mut u8 = handle.given(heap.malloc(size as usize));
    aleator_calloc(count, size) -> *mut u8 = handle.given(heap.calloc(count as usize, size as usize));
    aleator_aligned_alloc(alignment, size) -> *mut u8 = handle.given(heap.aligned_alloc(alignment as usize, size as usize));
    aleator_realloc(pointer, size) -> *mut u8 = handle.given(heap.realloc(pointer as *mut u8, size as usize));
    aleator_free(pointer) = heap.free(pointer as *mut u8).unwrap_or(());
    aleator_usable_size(pointer) -> usize = handle.heap().usable_size(pointer as *const u8);
    aleator_grow(pointer, size, ahead) -> Grown = {
        let size = if ahead == 0 { size } else { handle.room_for(size) };
        let (grown, usable) = heap.grow(pointer as *mut u8, size as usize);
        handle.stop_if(usable == 0);
        Grown(grown as u64, usable as u64)
    };

    aleator_clear(is_new) = {
        let (thread, threads) = device::line_position();
        HeapCensus(handle.heap()).clear(is_new != 0, thread, threads)
    };
    aleator_survey(out) = figures::survey(handle.heap(), out);
    aleator_conclude(out) = figures::conclude(handle.heap(), &mut *(out as *mut figures::Figures));

    aleator_copy_rows(rows, count, offsets, values, item_bytes, report) =
        rows::copy(handle.heap(), rows::Job { rows, count, offsets, values, item_bytes, report });
    aleator_free_rows(rows, count, item_bytes, report) =
        rows::release(rows, count, item_bytes, report, |row| rows::free_row(heap, row));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aleator_sum_rows(rows: u64, count: u64, offsets: *mut u64) {
    // SAFETY: the caller's promise.
    unsafe { rows::sum(rows, count, offsets) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aleator_carry_offsets(count: u64, offsets: *mut u64) {
    // SAFETY: the caller's promise.
    unsafe { rows::carry(count, offsets) }
}
