//! Where everything lies in a heap. All of it is pure arithmetic, for device and host alike.
//!
//! ```text
//! metadata: | control | header and run word of each page | lists | crossing bits | hints | slot words |
//! data:     | page 0 | page 1 | ...
//! ```

use super::class::{CLASSES, GRAIN, SizeClass};
use crate::bits::{item, left, low32};
use crate::control::{self, metadata_address};
use crate::layout::{LayoutError, PageId, check_range};
use crate::summary;

const SMALLEST_HEAP: u64 = 64 << 10;
const LARGEST_HEAP: u64 = 1 << 40;
const LARGEST_PAGE_SHIFT: u32 = 18;
/// Keeps every metadata index within 32 bits.
const MOST_PAGES: u32 = 1 << 22;
/// Tables that have an entry for each class are this long.
pub(crate) const PER_CLASS: u32 = (CLASSES + 1).next_power_of_two();
/// How many lists there are. `lists.rs` says what they hold.
const LISTS: u32 = 4 * PER_CLASS;
/// The logarithm of the most hints that a class has: about one for each warp that a GPU can run.
const MOST_HINT_BITS: u32 = 13;
/// The logarithm of the bytes that one slot word covers, with the smallest slots.
const WORD_SHIFT: u32 = (32 * GRAIN).trailing_zeros();

/// The geometry of a heap: where its pages are, how large, and how many there can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct HeapLayout {
    /// The address of page 0, a multiple of the page size.
    pub(crate) data: u64,
    /// Always 0. Version 1 of the layout has its number of pages here, so code of either version
    /// takes a handle of the other for one with no pages.
    pub(crate) version_1_pages: u32,
    /// From the low end: 5 zeros, for the same reason; the logarithm of a class's hints (4 bits); the seed.
    pub(crate) hints_and_seed: u32,
    /// From the low end: the logarithm of a page's bytes (5 bits), and the most pages.
    pub(crate) shift_and_pages: u32,
    /// The metadata index of page 0's slot words. It follows from the rest, but every call needs it.
    pub(crate) first_word: u32,
}

impl HeapLayout {
    /// A heap of `pages` pages of `page_size` bytes at `data`, with its metadata elsewhere.
    pub fn new(data: u64, pages: u32, page_size: u32, seed: u32) -> Result<Self, LayoutError> {
        if !page_size.is_power_of_two() || !(64..=1 << LARGEST_PAGE_SHIFT).contains(&page_size) {
            return Err(LayoutError::PageSize);
        }
        if !(1..=MOST_PAGES).contains(&pages) {
            return Err(LayoutError::PageCount);
        }
        let page_shift = page_size.trailing_zeros();
        check_range(data, u64::from(pages) << page_shift, u64::from(page_size))?;
        Ok(Self::unchecked(data, pages, page_shift, seed))
    }

    fn unchecked(data: u64, max_pages: u32, page_shift: u32, seed: u32) -> Self {
        // At most a hint for each page and for each 64 KiB, which keeps the table under 1% of the heap.
        let hints = max_pages >> 16u32.saturating_sub(page_shift);
        let hint_bits = (hints | 1).ilog2().min(MOST_HINT_BITS);
        let layout = Self {
            data,
            version_1_pages: 0,
            hints_and_seed: (seed << 9) | (hint_bits << 5),
            shift_and_pages: (max_pages << 5) | page_shift,
            first_word: 0,
        };
        let hints_start = layout.crossing_bits(PageId(max_pages)).next_multiple_of(16);
        Self {
            first_word: hints_start + (PER_CLASS << hint_bits),
            ..layout
        }
    }

    /// The largest heap that fits in the `bytes` at `buffer`, whatever their alignment, with its
    /// metadata in front. Pages are 256 KiB, or in heaps under 64 MiB a 256th of the heap, rounded
    /// down to a power of two and at least 4 KiB.
    pub fn within(buffer: u64, bytes: u64, seed: u32) -> Result<Self, LayoutError> {
        if !(SMALLEST_HEAP..=LARGEST_HEAP).contains(&bytes) {
            return Err(LayoutError::HeapSize);
        }
        check_range(buffer, bytes, 1)?;
        let page_shift = Self::page_shift_for(bytes);
        let with = |pages| {
            let layout = Self::unchecked(0, pages, page_shift, seed);
            let end = metadata_address(buffer) + layout.metadata_bytes();
            Self {
                data: (((end - 1) >> page_shift) + 1) << page_shift,
                ..layout
            }
        };
        let (mut fits, mut too_many) = (1, (bytes >> page_shift) as u32 + 1);
        while too_many - fits > 1 {
            let pages = fits + (too_many - fits) / 2;
            if with(pages).address(PageId(pages)) <= buffer + bytes {
                fits = pages;
            } else {
                too_many = pages;
            }
        }
        Ok(with(fits))
    }

    /// The logarithm of the page size that suits a heap of `bytes`.
    #[inline(always)]
    pub fn page_shift_for(bytes: u64) -> u32 {
        (55u32.saturating_sub(bytes.leading_zeros())).clamp(12, LARGEST_PAGE_SHIFT)
    }

    /// False for the zeros of a module that is not bound, and for a handle of another version.
    #[inline(always)]
    pub(crate) fn exists(&self) -> bool {
        (self.version_1_pages == 0) & (self.first_word != 0)
    }

    #[inline(always)]
    pub(crate) fn page_shift(&self) -> u32 {
        self.shift_and_pages % 32
    }

    #[inline(always)]
    pub(crate) fn max_pages(&self) -> u32 {
        self.shift_and_pages >> 5
    }

    /// The low 23 bits of the seed that it was made with, which are all that it keeps.
    pub fn given_seed(&self) -> u32 {
        self.hints_and_seed >> 9
    }

    /// The address of the first page.
    pub fn data(&self) -> u64 {
        self.data
    }

    /// The size of a page in bytes.
    #[inline(always)]
    pub fn page_size(&self) -> u32 {
        1 << self.page_shift()
    }

    /// The bytes of all the pages that there can be.
    #[inline(always)]
    pub fn capacity(&self) -> u64 {
        u64::from(self.max_pages()) << self.page_shift()
    }

    /// The size of the metadata in bytes, a multiple of 16.
    pub fn metadata_bytes(&self) -> u64 {
        self.metadata_bytes_for(self.max_pages())
    }

    /// How much of the metadata is touched while there have never been more than `pages`.
    #[inline(always)]
    pub fn metadata_bytes_for(&self, pages: u32) -> u64 {
        u64::from(self.slot_words(PageId(pages))) * 8
    }

    /// The least usable size of what `malloc(size)` returns, or `None` if the heap is too small for
    /// it. It is exact while the heap has room for another slab.
    pub fn rounded_size(&self, size: u64) -> Option<u64> {
        if !self.exists() || size > self.capacity() {
            return None;
        }
        Some(match SizeClass::of(size, self.page_shift()) {
            SizeClass::NONE => u64::from(self.pages_for(size)) << self.page_shift(),
            class => class.size().into(),
        })
    }

    /// How many pages hold `size` bytes, or more than any heap has.
    #[inline(always)]
    pub(crate) fn pages_for(&self, size: u64) -> u32 {
        (size.saturating_sub(1) >> self.page_shift()).min(MOST_PAGES.into()) as u32 + 1
    }

    #[inline(always)]
    pub(crate) fn address(&self, page: PageId) -> u64 {
        item(self.data, page.0, self.page_size())
    }

    /// The page that holds `address`, and the offset within it.
    #[inline(always)]
    pub(crate) fn locate(&self, address: u64) -> Option<(PageId, u32)> {
        let offset = address.wrapping_sub(self.data);
        let page = offset >> self.page_shift();
        (page < self.max_pages().into())
            .then_some((PageId(page as u32), offset as u32 & (self.page_size() - 1)))
    }

    #[inline(always)]
    pub(crate) fn header(&self, page: PageId) -> u32 {
        control::WORDS + 2 * page.0
    }

    #[inline(always)]
    pub(crate) fn run_word(&self, page: PageId) -> u32 {
        self.header(page) + 1
    }

    /// The root of list number `list`.
    #[inline(always)]
    pub(crate) fn list(&self, list: u32) -> u32 {
        let pages = self.max_pages();
        self.header(PageId(pages)) + list * summary::words(summary::first_item(pages), pages)
    }

    /// The first word of a page's crossing bits, of which it has one for each slot word.
    #[inline(always)]
    pub(crate) fn crossing_bits(&self, page: PageId) -> u32 {
        self.list(LISTS) + left(page.0, self.page_shift().saturating_sub(WORD_SHIFT + 6))
    }

    /// One less than the number of hints that each class has, which is a power of two.
    #[inline(always)]
    pub(crate) fn last_place(&self) -> u32 {
        low32((self.hints_and_seed >> 5) % 16)
    }

    /// A class's hint at `place`. Those of one class lie far apart, so that no line is read by every warp.
    #[inline(always)]
    pub(crate) fn hint(&self, place: u32, class: SizeClass) -> u32 {
        self.first_word - PER_CLASS * (place + 1) + class.number()
    }

    /// The first slot word of a page. It has enough for the smallest class, and at least two.
    #[inline(always)]
    pub(crate) fn slot_words(&self, page: PageId) -> u32 {
        self.first_word + left(page.0, self.page_shift().max(WORD_SHIFT + 1) - WORD_SHIFT)
    }
}
