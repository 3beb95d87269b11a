//! The page pool: pages of one size, singly or in runs, from one bitmap.

pub(crate) mod layout;
mod paper;
mod run;
mod search;

use core::ptr;
use core::sync::atomic::Ordering::{Relaxed, Release};

use layout::PAGES_PER_WINDOW;
pub use layout::PoolLayout;

use crate::control::{self, DESCRIPTOR_WORDS};
use crate::dice::Dice;
use crate::group::Group;
use crate::layout::PageId;
use crate::summary::Summary;
use crate::{Gpu, InvalidFree, Machine};

const SIGNATURE: u64 = control::signature(*b"ALEP", 1);

/// How to search a pool for a single page. All may be used on one pool at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum Search {
    /// Warp-cooperative, with summaries. Its cost hardly depends on how full the pool is.
    #[default]
    Aleator,
    /// Each lane sets random pages' flags until one was clear.
    Rw,
    /// Each lane reads random 32-bit words until it can set a clear bit of one.
    RwBm,
    /// The lanes read adjacent 32-bit words at a random place, and share what they find.
    CoRw,
}

/// A handle to a page pool. Copies name the same pool.
///
/// A `Pool<Gpu>` is 32 bytes of plain data, which the host passes to kernels by value.
///
/// ```
/// use aleator::{Cpu, Pool, PoolLayout};
/// use std::{cell::Cell, sync::atomic::AtomicU64};
///
/// let mut memory = vec![0u8; 101 * 48];
/// let data = (memory.as_mut_ptr() as u64).next_multiple_of(16);
/// let layout = PoolLayout::new(data, 100, 48, 0)?;
/// let words: Vec<_> = (0..layout.metadata_bytes() / 8).map(|_| AtomicU64::new(0)).collect();
/// let calls = Cell::new(0);
/// // SAFETY: the metadata is zeroed and of the right size, and the pages are ours to give.
/// let pool = unsafe { Pool::format(Cpu::new(&words, &calls), layout) };
///
/// let run = pool.alloc_run(99);
/// assert!(!run.is_null() && !pool.alloc().is_null());
/// assert!(pool.alloc().is_null());
/// // SAFETY: nothing uses the run afterwards.
/// assert!(unsafe { pool.free(run) }.is_ok());
/// # Ok::<(), aleator::LayoutError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Pool<M = Gpu> {
    pub(crate) machine: M,
    pub(crate) layout: PoolLayout,
}

impl Pool<Gpu> {
    /// The handle of a pool whose metadata is at the device address `metadata`, for code that sets
    /// pools up. Nothing is read or checked: kernels may use the handle only once that memory holds
    /// its [`descriptor`](Self::descriptor), followed by zeros.
    pub fn at(metadata: u64, layout: PoolLayout) -> Self {
        Self {
            machine: Gpu { metadata },
            layout,
        }
    }

    /// The handle as a kernel receives it.
    pub fn to_words(self) -> [u64; 4] {
        let PoolLayout {
            data,
            max_pages,
            page_size,
            first_item,
            seed,
        } = self.layout;
        control::pack(
            self.machine.metadata,
            data,
            [max_pages, page_size, first_item, seed],
        )
    }

    /// What to write over the start of zeroed metadata to format it.
    pub fn descriptor(self) -> [u64; DESCRIPTOR_WORDS] {
        control::descriptor(SIGNATURE, self.layout.max_pages, self.to_words())
    }
}

impl<M> Pool<M> {
    /// The pool's geometry.
    pub fn layout(&self) -> &PoolLayout {
        &self.layout
    }
}

impl<M: Machine> Pool<M> {
    /// Makes an empty pool.
    ///
    /// # Safety
    ///
    /// `machine` must reach [`PoolLayout::metadata_bytes`] of zeros. They and the layout's pages
    /// must outlive every use of the pool, and be used through it alone.
    pub unsafe fn format(machine: M, layout: PoolLayout) -> Self {
        control::write_descriptor(machine, Pool::at(machine.address(), layout).descriptor());
        Self { machine, layout }
    }

    /// Another handle to a pool, such as another CPU thread's.
    ///
    /// # Safety
    ///
    /// `machine` must reach metadata that was formatted with this `layout`.
    pub unsafe fn attach(machine: M, layout: PoolLayout) -> Self {
        Self { machine, layout }
    }

    /// Allocates one page. Returns null if none is free.
    #[inline(always)]
    pub fn alloc(self) -> *mut u8 {
        self.alloc_with(Search::Aleator).0
    }

    /// Allocates one page by the given search. Also returns how many probes that took.
    #[inline(always)]
    pub fn alloc_with(self, search: Search) -> (*mut u8, u32) {
        let (mut dice, mut steps) = (Dice::new(self.machine, self.layout.seed), 0);
        let group = |search: Search| Group::present(self.machine).split_by_tag(search as u32);
        let found = match search {
            Search::Aleator => None,
            Search::Rw => self.random_walk(&mut dice, &mut steps),
            Search::RwBm => self.random_walk_bitmap(&mut dice, &mut steps),
            Search::CoRw => self.cooperative_walk(group(search), &mut dice, &mut steps),
        };
        let page = match found {
            None => self.search(group(Search::Aleator), &mut dice, &mut steps),
            found => found,
        };
        (self.pointer(page, 1), steps)
    }

    /// Allocates `count` adjacent pages, or one if `count` is 0. Returns null if no such run is free.
    #[inline(always)]
    pub fn alloc_run(self, count: u32) -> *mut u8 {
        if count <= 1 {
            return self.alloc();
        }
        self.pointer(self.claim_pages(count), count)
    }

    /// Frees a page or a whole run, from any thread. Null is ignored. Any other pointer that is
    /// not live is refused and recorded.
    ///
    /// # Safety
    ///
    /// Nothing may use the pages afterwards. A pointer that was freed, and whose page has been
    /// claimed again, frees the new allocation.
    #[inline(always)]
    pub unsafe fn free(self, pointer: *mut u8) -> Result<(), InvalidFree> {
        if pointer.is_null() {
            return Ok(());
        }
        let address = pointer as u64;
        self.release(address)
            .inspect_err(|&why| control::record_refusal(self.machine, why, address))
    }

    #[inline(always)]
    fn pointer(self, page: Option<PageId>, count: u32) -> *mut u8 {
        let Some(page) = page else {
            control::record_failure(
                self.machine,
                u64::from(count) * u64::from(self.layout.page_size),
            );
            return ptr::null_mut();
        };
        self.layout.address(page) as *mut u8
    }

    #[inline(always)]
    fn release(self, address: u64) -> Result<(), InvalidFree> {
        let (offset, size) = (
            address.wrapping_sub(self.layout.data),
            u64::from(self.layout.page_size),
        );
        if offset >= self.layout.capacity() {
            return Err(InvalidFree::Foreign);
        }
        // A 64-bit division is some seventy instructions.
        let page = if size.is_power_of_two() {
            offset >> size.trailing_zeros()
        } else {
            offset / size.max(1)
        };
        let (word, bit) = (page as u32 / 64, page as u32 % 64);
        let [starts, follows] = self.machine.load_pair(self.layout.marks(word));
        if page * size != offset || follows >> bit & 1 != 0 {
            return Err(InvalidFree::Interior);
        }
        if starts >> bit & 1 != 0 {
            return self.release_run(PageId(page as u32));
        }
        let lanes = Group::present(self.machine);
        // Puts every lane's writes to its page before the release of whoever frees it.
        lanes.sync();
        let was_taken = lanes.clear_bits(lanes.split_by_tag(0), page as u32, |pages| {
            (self.give_back(word, u64::from(pages) << (bit & 32)) >> (bit & 32)) as u32
        });
        // Or a lane's next search could miss what another has freed and listed for it.
        lanes.sync();
        if was_taken {
            Ok(())
        } else {
            Err(InvalidFree::NotAllocated)
        }
    }

    /// Clears bits of a bitmap word, and returns those that were set.
    #[inline(always)]
    fn give_back(self, word: u32, pages: u64) -> u64 {
        if pages == 0 {
            return 0;
        }
        // Pairs with the acquire in `take`.
        let old = self
            .machine
            .fetch_and(self.layout.taken(word), !pages, Release);
        let window = 64 * word / PAGES_PER_WINDOW;
        self.windows(self.layout.max_pages)
            .list(window / 32, 1 << (window % 32));
        old & pages
    }

    #[inline(always)]
    pub(crate) fn pages(self) -> u32 {
        self.machine.load(control::PAGES, Relaxed) as u32
    }

    /// Lists every window, of the first `pages` pages, that has a free page.
    #[inline(always)]
    pub(crate) fn windows(self, pages: u32) -> Summary<M> {
        let windows = pages.div_ceil(PAGES_PER_WINDOW);
        Summary::new(
            self.machine,
            control::WORDS,
            self.layout.first_item,
            windows,
            true,
        )
    }
}
