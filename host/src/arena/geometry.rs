//! The layout of a heap or of a pool, for code that serves both.

use std::ops::Range;

use aleator::inspect::{AtRest, DESCRIPTOR_WORDS, Row};
use aleator::{HeapLayout, LayoutError, PoolLayout};

use super::Pages;
use crate::metadata::Mirror;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Geometry {
    Heap(HeapLayout),
    Pool(PoolLayout),
}

macro_rules! either {
    ($geometry:expr, $layout:ident => $value:expr) => {
        match $geometry {
            Geometry::Heap($layout) => $value,
            Geometry::Pool($layout) => $value,
        }
    };
}

impl Geometry {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Heap(_) => "heap",
            Self::Pool(_) => "pool",
        }
    }

    /// The address of the first page.
    pub fn data(self) -> u64 {
        either!(self, layout => layout.data())
    }

    pub fn page_size(self) -> u64 {
        either!(self, layout => layout.page_size().into())
    }

    pub fn seed(self) -> u32 {
        either!(self, layout => layout.given_seed())
    }

    /// The bytes of all the pages that there can be.
    pub fn maximum(self) -> u64 {
        either!(self, layout => layout.capacity())
    }

    pub fn most_pages(self) -> u32 {
        (self.maximum() / self.page_size()) as u32
    }

    pub fn bytes(self, pages: u32) -> u64 {
        u64::from(pages) * self.page_size()
    }

    /// The addresses of some pages.
    pub fn addresses(self, pages: &Range<u32>) -> Range<u64> {
        self.data() + self.bytes(pages.start)..self.data() + self.bytes(pages.end)
    }

    /// The bytes of a set of pages.
    pub fn capacity(self, pages: &Pages) -> u64 {
        self.bytes(pages.iter().map(|it| it.end - it.start).sum())
    }

    /// How much metadata is touched while there have never been more than `pages`. What more pages
    /// add to it may be zeroed while nothing in them is live.
    pub fn metadata_bytes(self, pages: u32) -> u64 {
        match self {
            Self::Heap(layout) => layout.metadata_bytes_for(pages),
            Self::Pool(layout) => layout.metadata_bytes(),
        }
    }

    /// The usable size that a request gets, if it can ever be served.
    pub fn rounded(self, size: u64) -> Option<u64> {
        match self {
            Self::Heap(layout) => layout.rounded_size(size),
            Self::Pool(_) => {
                (size <= self.maximum()).then(|| size.max(1).next_multiple_of(self.page_size()))
            }
        }
    }

    /// The offsets of the slab that a row is in, if any.
    pub fn slab(self, row: Row) -> Option<Range<u64>> {
        match self {
            Self::Heap(layout) => row.slab(&layout),
            Self::Pool(_) => None,
        }
    }

    /// The pages of a row, or of all its slab.
    pub fn pages(self, row: Row) -> Range<u32> {
        let bytes = self.slab(row).unwrap_or(row.offset..row.end());
        (bytes.start / self.page_size()) as u32..bytes.end.div_ceil(self.page_size()) as u32
    }

    /// The same, with `pages` pages at `data`.
    pub fn moved(self, data: u64, pages: u32) -> Result<Self, LayoutError> {
        let (page_size, seed) = (self.page_size() as u32, self.seed());
        match self {
            Self::Heap(_) => HeapLayout::new(data, pages, page_size, seed).map(Self::Heap),
            Self::Pool(_) => PoolLayout::new(data, pages, page_size, seed).map(Self::Pool),
        }
    }

    /// The words that open the metadata, which is at `metadata`, when there are `pages`.
    pub fn descriptor(self, metadata: u64, pages: u32) -> [u64; DESCRIPTOR_WORDS] {
        let [signature, _, a, b, c, d] = match self {
            Self::Heap(layout) => aleator::Heap::at(metadata, layout).descriptor(),
            Self::Pool(layout) => aleator::Pool::at(metadata, layout).descriptor(),
        };
        [signature, pages.into(), a, b, c, d]
    }

    /// The handle as a kernel receives it.
    pub fn handle(self, metadata: u64) -> [u64; 4] {
        let [_, _, handle @ ..] = self.descriptor(metadata, 0);
        handle
    }

    /// The allocator's own code, over metadata that was formatted with this geometry.
    pub fn over(self, mirror: &Mirror) -> Box<dyn AtRest + '_> {
        // SAFETY: a mirror checks every index, and nothing at rest touches the pages.
        unsafe {
            match self {
                Self::Heap(layout) => Box::new(aleator::Heap::attach(mirror, layout)),
                Self::Pool(layout) => Box::new(aleator::Pool::attach(mirror, layout)),
            }
        }
    }
}
