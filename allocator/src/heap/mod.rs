//! The heap: `malloc` and its family.
//!
//! The heap is cut into pages. A *slab* is a page, or up to five for large sizes, of equal slots for one
//! size class. It has a bitmap of those that are live, and a count in its header. The lanes of a warp
//! that want one class read a *hint*, which names a slab. They reserve their slots with one add to its
//! count, and claim them with one OR to its bitmap. Neither needs a retry: a lane whose bit was taken
//! probes for another. When the slab is full, one lane searches a bitmap of pages at a random place
//! for the next. `free` clears the bit and subtracts from the count, and a slab whose count is 0 can go
//! to any class. A large request takes a *run* of whole pages. Before any request fails, it looks for
//! a gap in the slabs of every class.
//!
//! ```text
//!             malloc.rs                 refill.rs                    gap.rs
//!  small --> [ hint -> add -> OR ] <-> [  a page from a list  ] --> [ a gap in any page ] --> null
//!                     |                        | a slab of several      ^    |
//!                     v                        v                        |    v
//!                  pointer    large ------> [ adjacent pages ] ---------'  pointer
//!                                            run.rs    '--> pointer
//!
//!  free --> [ AND -> subtract ] --> [ list the page, if it now has room worth finding ]
//!            free.rs                 lists.rs
//! ```
//!
//! `layout`, `class`, `page`, `span` and `hint` define the words that these work on. `placement` chooses among
//! hints and pages, and `progress` is what a call remembers between its tries.

pub(crate) mod class;
mod free;
mod gap;
pub(crate) mod hint;
mod layout;
pub(crate) mod lists;
mod malloc;
pub(crate) mod page;
mod placement;
mod progress;
mod refill;
mod resize;
mod run;
pub(crate) mod span;

use core::sync::atomic::Ordering::Relaxed;

pub use layout::HeapLayout;

use crate::control::{self, DESCRIPTOR_WORDS};
use crate::machine::GOLDEN;
use crate::{Gpu, InvalidFree, Machine, dice};

const SIGNATURE: u64 = control::signature(*b"ALEH", 2);

/// A handle to a heap. Copies name the same heap.
///
/// A `Heap<Gpu>` is 32 bytes of plain data, which the host passes to kernels by value. Any set of
/// lanes may call its methods, with any mix of sizes and heaps. The same code runs on CPU threads:
///
/// ```
/// use aleator::{Cpu, Heap, HeapLayout};
/// use std::{cell::Cell, sync::atomic::AtomicU64};
///
/// let mut memory = vec![0u8; 17 << 12];
/// let data = (memory.as_mut_ptr() as u64).next_multiple_of(4096);
/// let layout = HeapLayout::new(data, 16, 4096, 0)?;
/// let words: Vec<_> = (0..layout.metadata_bytes() / 8).map(|_| AtomicU64::new(0)).collect();
/// let calls = Cell::new(0);
/// // SAFETY: the metadata is zeroed and of the right size, and the pages are ours to give.
/// let heap = unsafe { Heap::format(Cpu::new(&words, &calls), layout) };
///
/// let pointer = heap.malloc(100);
/// assert_eq!(heap.usable_size(pointer), 112);
/// // SAFETY: nothing uses the allocation afterwards, and nothing was allocated in between.
/// unsafe {
///     assert!(heap.free(pointer).is_ok());
///     assert!(heap.free(pointer).is_err());
/// }
/// # Ok::<(), aleator::LayoutError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Heap<M = Gpu> {
    pub(crate) machine: M,
    pub(crate) layout: HeapLayout,
}

/// A heap whose handle is in memory, where this function reads it. Each step of a call reads it anew,
/// so it takes no registers in between. The methods are those of [`Heap`].
///
/// ```
/// # use aleator::{Cpu, Heap, HeapLayout, HeapRef};
/// # use std::{cell::Cell, sync::atomic::AtomicU64};
/// # let layout = HeapLayout::new(4096, 16, 4096, 0)?;
/// # let words: Vec<_> = (0..layout.metadata_bytes() / 8).map(|_| AtomicU64::new(0)).collect();
/// # let calls = Cell::new(0);
/// # // SAFETY: the metadata is zeroed and of the right size, and nothing here touches the pages.
/// # let heap = unsafe { Heap::format(Cpu::new(&words, &calls), layout) };
/// let stored = Cell::new(heap);
/// // SAFETY: nothing changes the stored handle.
/// assert!(!unsafe { HeapRef::new(|| stored.get()) }.malloc(100).is_null());
/// # Ok::<(), aleator::LayoutError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct HeapRef<F>(F);

impl<M, F: Fn() -> Heap<M>> HeapRef<F> {
    /// The heap whose handle `read` returns.
    ///
    /// # Safety
    ///
    /// Within one call, it must always return the same.
    #[inline(always)]
    pub unsafe fn new(read: F) -> Self {
        Self(read)
    }

    #[inline(always)]
    fn heap(&self) -> Heap<M> {
        self.0()
    }
}

impl Heap<Gpu> {
    /// The handle of a heap whose metadata is at the device address `metadata`, for code that sets
    /// heaps up. Nothing is read or checked: kernels may use the handle only once that memory holds
    /// its [`descriptor`](Self::descriptor), followed by zeros.
    pub fn at(metadata: u64, layout: HeapLayout) -> Self {
        Self {
            machine: Gpu { metadata },
            layout,
        }
    }

    /// The handle as a kernel receives it.
    pub fn to_words(self) -> [u64; 4] {
        let HeapLayout {
            data,
            version_1_pages,
            hints_and_seed,
            shift_and_pages,
            first_word,
        } = self.layout;
        let rest = [version_1_pages, hints_and_seed, shift_and_pages, first_word];
        control::pack(self.machine.metadata, data, rest)
    }

    /// What to write over the start of zeroed metadata to format it.
    pub fn descriptor(self) -> [u64; DESCRIPTOR_WORDS] {
        control::descriptor(SIGNATURE, self.layout.max_pages(), self.to_words())
    }

    /// The handle that a descriptor read from `metadata` holds, if it is one of this version.
    pub fn from_descriptor(metadata: u64, words: [u64; DESCRIPTOR_WORDS]) -> Option<Self> {
        let [signature, _, handle @ ..] = words;
        let [_, data, seed, shape] = handle;
        let (pages, page_size) = (shape as u32 >> 5, 1 << (shape % 32));
        let layout = HeapLayout::new(data, pages, page_size, (seed >> 41) as u32).ok()?;
        let heap = Self::at(metadata, layout);
        let [same_place, .., same_shape] = heap.to_words();
        (signature == SIGNATURE && same_place == handle[0] && same_shape == shape).then_some(heap)
    }
}

impl<M> Heap<M> {
    /// The heap's geometry.
    pub fn layout(&self) -> &HeapLayout {
        &self.layout
    }
}

impl<M: Machine> Heap<M> {
    /// Makes an empty heap.
    ///
    /// # Safety
    ///
    /// `machine` must reach [`HeapLayout::metadata_bytes`] of zeros, and the layout's pages must be
    /// writable. Both must outlive every use of the heap, and be used through it alone.
    pub unsafe fn format(machine: M, layout: HeapLayout) -> Self {
        control::write_descriptor(machine, Heap::at(machine.address(), layout).descriptor());
        Self { machine, layout }
    }

    /// Another handle to a heap, such as another CPU thread's.
    ///
    /// # Safety
    ///
    /// `machine` must reach metadata that was formatted with this `layout`.
    pub unsafe fn attach(machine: M, layout: HeapLayout) -> Self {
        Self { machine, layout }
    }

    /// Allocates `size` bytes, aligned to 16. Returns null if the heap has no room. A `size` of 0
    /// gets a unique pointer.
    #[inline(always)]
    pub fn malloc(self, size: usize) -> *mut u8 {
        HeapRef(move || self).malloc(size)
    }

    /// Allocates `size` bytes at a multiple of `alignment`. Returns null if that is not a power of
    /// two or is more than the capacity, or if the heap has no room.
    #[inline(always)]
    pub fn aligned_alloc(self, alignment: usize, size: usize) -> *mut u8 {
        HeapRef(move || self).aligned_alloc(alignment, size)
    }

    /// Allocates `count * size` zeroed bytes. Returns null if that overflows, or the heap has no room.
    #[inline(always)]
    pub fn calloc(self, count: usize, size: usize) -> *mut u8 {
        HeapRef(move || self).calloc(count, size)
    }

    /// Resizes an allocation. A run shrinks in place, and grows in place if it can. Anything else moves if
    /// need be. A null `pointer` makes it `malloc`, and a `size` of 0 leaves a minimal allocation. Returns
    /// null, and leaves the allocation as it was, if the heap has no room or if `pointer` is not live,
    /// which is recorded as an invalid free.
    ///
    /// # Safety
    ///
    /// As for [`free`](Self::free), unless the result is null.
    #[inline(always)]
    pub unsafe fn realloc(self, pointer: *mut u8, size: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        unsafe { HeapRef(move || self).realloc(pointer, size) }
    }

    /// Frees an allocation, from any thread. Null is ignored. Any other pointer that is not live is
    /// refused and recorded.
    ///
    /// # Safety
    ///
    /// Nothing may use the allocation afterwards. A pointer that was freed, and whose place has
    /// been handed out again, frees the new allocation.
    #[inline(always)]
    pub unsafe fn free(self, pointer: *mut u8) -> Result<(), InvalidFree> {
        // SAFETY: the caller's promise.
        unsafe { HeapRef(move || self).free(pointer) }
    }

    /// How many bytes the allocation at `pointer` can hold, or 0 if it is not a live allocation.
    #[inline(always)]
    pub fn usable_size(self, pointer: *const u8) -> usize {
        if !self.layout.exists() {
            return 0;
        }
        self.block_at(pointer as u64).size(self.layout.page_size()) as usize
    }

    /// Runs `work`, which must capture nothing, as a leaf function of its own. Each rare step is one, so a
    /// module has one copy of it, and its values take registers only while it runs.
    ///
    /// The handle goes in pieces, and no argument or result may have more than two fields: anything
    /// larger would be passed through local memory.
    #[inline(always)]
    fn out_of_line<A, B, R>(self, a: A, b: B, work: impl FnOnce(Self, A, B) -> R) -> R {
        #[inline(never)]
        fn step<M, A, B, R>(
            (machine, data): (M, u64),
            (hints_and_seed, shift_and_pages): (u32, u32),
            first_word: u32,
            a: A,
            b: B,
            work: impl FnOnce(Heap<M>, A, B) -> R,
        ) -> R {
            let layout = HeapLayout {
                data,
                version_1_pages: 0,
                hints_and_seed,
                shift_and_pages,
                first_word,
            };
            work(Heap { machine, layout }, a, b)
        }
        let Self { machine, layout } = self;
        let shape = (layout.hints_and_seed, layout.shift_and_pages);
        step((machine, layout.data), shape, layout.first_word, a, b, work)
    }

    /// How many pages there are now.
    #[inline(always)]
    pub(crate) fn pages(self) -> u32 {
        self.machine.load(control::PAGES, Relaxed) as u32
    }

    /// A random number of this lane's own. Even if the clock stands still, it changes with `salt`.
    #[inline(always)]
    fn random(self, salt: u32) -> u32 {
        let salt = ((salt << 5) + self.machine.lane()).wrapping_mul(GOLDEN);
        dice::random(self.machine, self.layout.hints_and_seed ^ salt)
    }
}
