//! The heap: `malloc` and its family.
//!
//! The heap is cut into pages, each with one header that says who owns it. A request up to half a
//! page takes a slot in a *slab*, a page that serves one size class; a larger one takes a *run* of
//! pages. One summary lists the vacant pages, and one for each class lists where it has room.
//!
//! To follow a `malloc`, read `allocate` below, then `seat` and `claim`. Most calls end there. The
//! rest go on in `search`, which turns to `listing` for a page that is full or not yet its class's,
//! to `grow` when the class has no room, and to `reclaim` for another class's empty slab.

mod apart;
mod batch;
mod claim;
pub(crate) mod class;
mod free;
mod grow;
mod harvest;
pub(crate) mod header;
mod layout;
mod listing;
mod reclaim;
mod run;
mod search;
pub(crate) mod seat;
mod slab;
mod withdraw;

use core::mem::MaybeUninit;
use core::ptr;
use core::sync::atomic::Ordering::{self, Relaxed};

use apart::Failure;
use class::{GRAIN, SizeClass};
use header::{Header, SlotWord};
pub use layout::HeapLayout;

use crate::control::{self, DESCRIPTOR_WORDS};
use crate::layout::PageId;
use crate::stack::rarely;
use crate::summary::Summary;
use crate::{Gpu, InvalidFree, Machine};

const SIGNATURE: u64 = control::signature(*b"ALEH");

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
            max_pages,
            shift_and_seed,
            first_word,
            seats_per_class,
        } = self.layout;
        control::pack(
            self.machine.metadata,
            data,
            [max_pages, shift_and_seed, first_word, seats_per_class],
        )
    }

    /// What to write over the start of zeroed metadata to format it.
    pub fn descriptor(self) -> [u64; DESCRIPTOR_WORDS] {
        control::descriptor(SIGNATURE, self.layout.max_pages, self.to_words())
    }

    /// The handle that a descriptor read from `metadata` holds, if it is one of this version.
    pub fn from_descriptor(metadata: u64, words: [u64; DESCRIPTOR_WORDS]) -> Option<Self> {
        let [signature, _, handle @ ..] = words;
        let [_, data, shape, rest] = handle;
        let (page_size, seed) = (1 << ((shape >> 32) % 32), (shape >> 41) as u32);
        let heap = Self::at(
            metadata,
            HeapLayout::new(data, shape as u32, page_size, seed).ok()?,
        );
        let [same_place, .., same_rest] = heap.to_words();
        (signature == SIGNATURE && same_place == handle[0] && same_rest == rest).then_some(heap)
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
        self.allocate(size as u64, GRAIN.into(), true) as *mut u8
    }

    /// Allocates `size` bytes at a multiple of `alignment`. Returns null if that is not a power of
    /// two, or the heap has no room.
    #[inline(always)]
    pub fn aligned_alloc(self, alignment: usize, size: usize) -> *mut u8 {
        self.allocate_apart(size, alignment, true)
    }

    /// An address, or 0. A failure is recorded if it is to be `reported`.
    #[inline(always)]
    fn allocate(self, size: u64, alignment: u64, reported: bool) -> u64 {
        let half_page = u64::from(self.layout.page_size() / 2);
        if !alignment.is_power_of_two()
            || size.saturating_sub(1) >= half_page
            || (alignment > GRAIN.into() && alignment > half_page)
        {
            rarely();
            if !self.exists() {
                return 0;
            }
            return self.apart(
                size,
                (alignment, reported),
                |heap, size, (alignment, reported)| {
                    let request = control::failed_request(size, alignment, heap.layout.capacity());
                    Failure::watch(heap.machine, request, reported, || {
                        if alignment.is_power_of_two() {
                            heap.claim_pages(size, alignment)
                        } else {
                            0
                        }
                    })
                },
            );
        }
        let class = SizeClass::aligned(
            size.saturating_sub(1) as u32,
            alignment as u32,
            self.layout.page_shift(),
        );
        self.claim_from_seats(class, |failure| {
            let request = (class.size, (2 * size as u32) | u32::from(reported));
            self.apart(
                (class.tag, failure),
                request,
                |heap, (tag, failure), (size, asked)| {
                    Failure::watch(heap.machine, (asked / 2).into(), asked % 2 != 0, || {
                        heap.search(SizeClass { tag, size }, failure)
                    })
                },
            )
        })
    }

    /// One copy of `allocate` for all callers but `malloc`.
    #[inline(always)]
    fn allocate_apart(self, size: usize, alignment: usize, reported: bool) -> *mut u8 {
        if !self.exists() {
            return ptr::null_mut();
        }
        self.apart(
            size as u64,
            (alignment as u64, reported),
            |heap, size, (alignment, reported)| heap.allocate(size, alignment, reported),
        ) as *mut u8
    }

    /// Allocates `count * size` zeroed bytes. Returns null if that overflows, or the heap has no room.
    #[inline(always)]
    pub fn calloc(self, count: usize, size: usize) -> *mut u8 {
        let bytes = count.saturating_mul(size);
        let pointer = self.aligned_alloc(GRAIN as usize, bytes);
        if !pointer.is_null() {
            for grain in 0..bytes.div_ceil(GRAIN as usize) {
                // SAFETY: the allocation is ours, aligned to a grain, and a whole number of them.
                unsafe {
                    pointer
                        .cast::<Grain>()
                        .add(grain)
                        .write_volatile(Grain::zeroed())
                };
            }
        }
        pointer
    }

    /// Resizes an allocation, moving its contents if need be. A null `pointer` makes it `malloc`,
    /// and a `size` of 0 leaves a minimal allocation. Returns null, and leaves the allocation as it
    /// was, if the heap has no room or if `pointer` is not live, which is recorded as an invalid free.
    ///
    /// # Safety
    ///
    /// As for [`free`](Self::free), unless the result is null.
    #[inline(always)]
    pub unsafe fn realloc(self, pointer: *mut u8, size: usize) -> *mut u8 {
        if !self.exists() {
            return ptr::null_mut();
        }
        let mut kept = 0;
        if !pointer.is_null() {
            let old = match self.measure(pointer as u64) {
                Ok(old) => old as usize,
                Err(why) => {
                    control::record_refusal(self.machine, why, pointer as u64);
                    return ptr::null_mut();
                }
            };
            if size <= old && self.layout.rounded_size(size as u64) > Some(old as u64 / 2) {
                return pointer;
            }
            kept = old.min(size);
        }
        let moved = self.allocate_apart(size, GRAIN as usize, false);
        if moved.is_null() {
            // Shrinking cannot fail: the allocation just stays as large as it is.
            if kept == size && !pointer.is_null() {
                return pointer;
            }
            control::record_failure(self.machine, size as u64);
            return moved;
        }
        for grain in 0..kept.div_ceil(GRAIN as usize) {
            // SAFETY: both allocations are the caller's, and hold `kept` bytes in whole grains.
            unsafe {
                moved
                    .cast::<Grain>()
                    .add(grain)
                    .write_volatile(pointer.cast::<Grain>().add(grain).read())
            };
        }
        // SAFETY: the caller gives the old allocation up. A refusal is recorded, and harms nothing.
        let _ = unsafe { self.free(pointer) };
        moved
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
        self.release(pointer as u64)
    }

    /// How many bytes the allocation at `pointer` can hold, or 0 if it is not a live allocation.
    #[inline(always)]
    pub fn usable_size(self, pointer: *const u8) -> usize {
        self.measure(pointer as u64).unwrap_or(0) as usize
    }

    /// A handle of zeros is that of a module that is not bound. It has no pages and no metadata, so
    /// that every call leaves the common path, which then needs no test for it.
    #[inline(always)]
    fn exists(self) -> bool {
        self.layout.max_pages != 0
    }

    #[inline(always)]
    pub(crate) fn pages(self) -> u32 {
        self.machine.load(control::PAGES, Relaxed) as u32
    }

    #[inline(always)]
    #[cfg_attr(not(target_arch = "nvptx64"), track_caller)]
    pub(crate) fn header(self, page: PageId, order: Ordering) -> Header {
        Header(self.machine.load(self.layout.header(page), order))
    }

    /// Word number `word` of a page.
    #[inline(always)]
    pub(crate) fn read(self, page: PageId, word: u32) -> SlotWord {
        SlotWord(
            self.machine
                .load(self.layout.slot_words(page) + word, Relaxed),
        )
    }

    /// Swaps a header if it is `expected`, and returns what it was.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "nvptx64"), track_caller)]
    fn replace_header(
        self,
        page: PageId,
        expected: Header,
        new: Header,
        order: Ordering,
    ) -> Header {
        Header(
            self.machine
                .compare_and_swap(self.layout.header(page), expected.0, new.0, order),
        )
    }

    #[inline(always)]
    fn summary(self, tree: u32, initially: Option<u32>) -> Summary<M> {
        Summary::new(
            self.machine,
            self.layout.summary(tree),
            self.layout.first_item(),
            initially,
        )
    }

    /// Lists every page, of the first `pages`, that is free or may be reclaimed.
    #[inline(always)]
    pub(crate) fn vacancies(self, pages: u32) -> Summary<M> {
        self.summary(0, Some(pages))
    }

    /// Lists pages of a row that the caller has made vacant.
    #[inline(always)]
    pub(crate) fn announce_vacant(self, row: u32, pages: u32) {
        // Announcing does not depend on how many pages there are now.
        self.vacancies(self.layout.max_pages).announce(row, pages);
    }

    /// Lists every slab of `class` with a spare slot, and the vacant pages that it may adopt.
    #[inline(always)]
    pub(crate) fn rooms(self, class: SizeClass) -> Summary<M> {
        self.summary(class.tag, None)
    }
}

/// The unit of zeroing and copying. Volatile writes of it stay wide stores, where the compiler
/// would otherwise make a loop over bytes. What is copied may be uninitialised.
type Grain = MaybeUninit<u128>;
