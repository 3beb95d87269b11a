//! Output of unknown size: lists of pages, taken as they are needed.
//!
//! ```text
//! list -> | older | count | item size | items ... |    the newest page, which may have room
//!             '-> | older | count | item size | items ... |
//! ```
//!
//! A list has one group of lanes as its writer, so appending takes a vote and no atomic.

use core::marker::PhantomData;
use core::{fmt, ptr, slice};

use crate::{Heap, LaneMask, Machine, Pool};

/// Where pages of one size come from: a [`Pool`], or [`Heap::pages_of`]. [`PageWriter`] has an example.
///
/// # Safety
///
/// A page that is not null has `page_size` bytes, is aligned to 16, and is the caller's until it is given back.
pub unsafe trait PageSource: Copy {
    /// The size of each page.
    fn page_size(self) -> u32;

    /// A page, or null if there is none.
    fn take(self) -> *mut u8;

    /// Takes a page back.
    ///
    /// # Safety
    ///
    /// It is from `take`, and nothing uses it afterwards.
    unsafe fn give(self, page: *mut u8);
}

// SAFETY: the pool's promises.
unsafe impl<M: Machine> PageSource for Pool<M> {
    #[inline(always)]
    fn page_size(self) -> u32 {
        self.layout().page_size()
    }

    #[inline(always)]
    fn take(self) -> *mut u8 {
        self.alloc()
    }

    #[inline(always)]
    unsafe fn give(self, page: *mut u8) {
        // SAFETY: the caller's promise. A refusal is recorded.
        let _ = unsafe { self.free(page) };
    }
}

#[derive(Clone, Copy)]
struct HeapPages<M>(Heap<M>, u32);

impl<M: Machine> Heap<M> {
    /// Its allocations of `size` bytes, as pages for a [`PageWriter`].
    #[inline(always)]
    pub fn pages_of(self, size: u32) -> impl PageSource {
        HeapPages(self, size)
    }
}

// SAFETY: the heap's promises.
unsafe impl<M: Machine> PageSource for HeapPages<M> {
    #[inline(always)]
    fn page_size(self) -> u32 {
        self.1
    }

    #[inline(always)]
    fn take(self) -> *mut u8 {
        self.0.malloc(self.1 as usize)
    }

    #[inline(always)]
    unsafe fn give(self, page: *mut u8) {
        // SAFETY: the caller's promise. A refusal is recorded.
        let _ = unsafe { self.0.free(page) };
    }
}

/// What opens each page. The host reads it too.
#[repr(C, align(16))]
struct Header {
    older: *mut Header,
    count: u32,
    item_bytes: u32,
}

/// A list of pages of `T`. It is 8 bytes, and zeros are an empty one, so a host passes a zeroed buffer
/// with one for each warp. `aleator_host::Arena::read_pages` reads them. [`PageWriter`] has an example.
#[repr(transparent)]
pub struct PageList<T> {
    newest: *mut Header,
    _items: PhantomData<T>,
}

impl<T> Default for PageList<T> {
    fn default() -> Self {
        Self {
            newest: ptr::null_mut(),
            _items: PhantomData,
        }
    }
}

impl<T> PageList<T> {
    /// Each page's items, from the newest page to the oldest.
    #[inline(always)]
    pub fn pages(&self) -> impl Iterator<Item = &[T]> {
        let mut next = self.newest;
        core::iter::from_fn(move || {
            let page = Some(next).filter(|page| !page.is_null())?;
            // SAFETY: a writer left the page with that many items, and it is the list's until it is freed.
            unsafe {
                next = (*page).older;
                Some(slice::from_raw_parts(
                    page.add(1).cast(),
                    (*page).count as usize,
                ))
            }
        })
    }

    /// Gives back every page, and leaves the list empty.
    ///
    /// # Safety
    ///
    /// They came from `source`.
    #[inline(always)]
    pub unsafe fn free(&mut self, source: impl PageSource) {
        while !self.newest.is_null() {
            let page = self.newest;
            // SAFETY: the page is the list's, which forgets it first.
            unsafe {
                self.newest = (*page).older;
                source.give(page.cast());
            }
        }
    }
}

/// A [`PageWriter`] needed a page, and its source had none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfPages;

impl fmt::Display for OutOfPages {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("there is no page left; read and free the lists, or grow their pool")
    }
}

impl core::error::Error for OutOfPages {}

/// Appends to a [`PageList`], for the lanes of one warp together. Every page but the newest is full.
///
/// A kernel gives each warp its own list, and all 32 lanes call [`push`](Self::push) in step, each with an
/// item or with none. On a CPU a warp is one lane:
///
/// ```
/// use aleator::{Cpu, LaneMask, PageList, PageWriter, Pool, PoolLayout};
/// # use std::sync::atomic::AtomicU64;
/// # let mut memory = vec![0u128; 4 * 64];
/// # let layout = PoolLayout::new(memory.as_mut_ptr() as u64, 4, 1024, 0).unwrap();
/// # let metadata = Vec::from_iter((0..layout.metadata_bytes() / 8).map(|_| AtomicU64::new(0)));
/// # let calls = std::cell::Cell::new(0);
/// # let pool = unsafe { Pool::format(Cpu::new(&metadata, &calls), layout) };
///
/// let mut list = PageList::<u32>::default();
/// // SAFETY: the list is this lane's alone, and its pages come from this pool.
/// let mut out = unsafe { PageWriter::new(pool, &raw mut list, LaneMask(1)) }.ok_or("tiny pages")?;
/// for number in 0..1000 {
///     out.push((number % 3 == 0).then_some(number))?;
/// }
/// drop(out);
/// assert_eq!(Vec::from_iter(list.pages().map(<[u32]>::len)), [82, 252]);
/// // SAFETY: as above.
/// unsafe { list.free(pool) };
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PageWriter<T: Copy, S: PageSource> {
    source: S,
    list: *mut PageList<T>,
    lanes: LaneMask,
    /// The newest page and its items so far. These are the same in every lane.
    page: *mut Header,
    count: u32,
}

impl<T: Copy, S: PageSource> PageWriter<T, S> {
    /// Starts to append to `list`, after what it has. The items are in it once the writer is dropped. Gives
    /// `None` if a page, less its 16-byte header, cannot hold an item from each lane.
    ///
    /// # Safety
    ///
    /// Exactly the lanes of `lanes`, such as `LaneMask(!0)`, make this call, each `push` and the drop
    /// together, and with the same `source` and `list`. Nothing else uses the list meanwhile, and any pages that it has came from `source`.
    #[inline(always)]
    pub unsafe fn new(source: S, list: *mut PageList<T>, lanes: LaneMask) -> Option<Self> {
        const { assert!(size_of::<T>() != 0 && align_of::<T>() <= size_of::<Header>()) };
        let warp = group(lanes);
        if Self::capacity(source) < lanes.0.count_ones() {
            return None;
        }
        // One of the lanes may only just have emptied the list.
        warp.sync();
        // SAFETY: the caller's promise.
        let page = unsafe { (*list).newest };
        // SAFETY: as above. With no page, it is as if one were full.
        let count = unsafe { page.as_ref() }.map_or(Self::capacity(source), |page| page.count);
        warp.sync();
        Some(Self {
            source,
            list,
            lanes,
            page,
            count,
        })
    }

    #[inline(always)]
    fn capacity(source: S) -> u32 {
        // The cap keeps a count from wrapping.
        let room = source
            .page_size()
            .min(1 << 31)
            .saturating_sub(size_of::<Header>() as u32);
        (room as usize / size_of::<T>()) as u32
    }

    /// Appends the lanes' items, side by side in the order of the lanes.
    ///
    /// # Errors
    ///
    /// In every lane, if they need a page and there is none. Nothing is then written,
    /// so the same items can be pushed again, in this launch or a later one.
    #[inline(always)]
    pub fn push(&mut self, item: Option<T>) -> Result<(), OutOfPages> {
        let (givers, capacity) = (
            group(self.lanes).ballot(item.is_some()),
            Self::capacity(self.source),
        );
        let (mut page, mut place) = (self.page, self.count + group(self.lanes).rank_in(givers));
        let mut count = self.count + givers.count_ones();
        if count > capacity {
            crate::bits::rarely();
            count -= capacity;
            self.page = self.turn_page(capacity)?;
            if place >= capacity {
                (page, place) = (self.page, place - capacity);
            }
        }
        self.count = count;
        if let Some(item) = item {
            // SAFETY: the place is in the page, and is this lane's alone.
            unsafe { page.add(1).cast::<T>().add(place as usize).write(item) };
        }
        Ok(())
    }

    /// Puts a new page at the head of the list, and marks the last one as full.
    #[inline(always)]
    fn turn_page(&self, capacity: u32) -> Result<*mut Header, OutOfPages> {
        let mut fresh = ptr::null_mut::<Header>();
        if group(self.lanes).is_leader() {
            fresh = self.source.take().cast();
            if !fresh.is_null() {
                let (older, item_bytes) = (self.page, size_of::<T>() as u32);
                // SAFETY: the pages and the list are this warp's, and only its leader writes their headers.
                unsafe {
                    fresh.write(Header {
                        older,
                        count: 0,
                        item_bytes,
                    });
                    (*self.list).newest = fresh;
                    self.close(capacity);
                }
            }
        }
        // Passes the leader's claim of the page on to the lanes that will write to it.
        group(self.lanes).sync();
        Some(group(self.lanes).agree64(fresh as u64) as *mut Header)
            .filter(|page| !page.is_null())
            .ok_or(OutOfPages)
    }

    #[inline(always)]
    fn close(&self, count: u32) {
        if !self.page.is_null() {
            // SAFETY: as in `turn_page`.
            unsafe { (*self.page).count = count };
        }
    }
}

impl<T: Copy, S: PageSource> Drop for PageWriter<T, S> {
    #[inline(always)]
    fn drop(&mut self) {
        if group(self.lanes).is_leader() {
            self.close(self.count);
        }
        // Any of the lanes may now read the list, or free it.
        group(self.lanes).sync();
    }
}

/// The lanes of a writer. They touch no metadata.
#[cfg(target_arch = "nvptx64")]
#[inline(always)]
fn group(lanes: LaneMask) -> crate::group::Group<crate::Gpu> {
    crate::group::Group::of(crate::Gpu { metadata: 0 }, lanes.0)
}

/// On a CPU, a warp is one lane.
#[cfg(not(target_arch = "nvptx64"))]
fn group(_: LaneMask) -> Alone {
    Alone
}

#[cfg(not(target_arch = "nvptx64"))]
struct Alone;

#[cfg(not(target_arch = "nvptx64"))]
impl Alone {
    fn ballot(&self, vote: bool) -> u32 {
        vote.into()
    }

    fn rank_in(&self, _lanes: u32) -> u32 {
        0
    }

    fn is_leader(&self) -> bool {
        true
    }

    fn agree64(&self, value: u64) -> u64 {
        value
    }

    fn sync(&self) {}
}
