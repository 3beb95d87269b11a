//! The host's view: what it does with the metadata of a heap or pool while no call is in flight.

use core::ops::Range;

use super::Unsound;

/// `count` live allocations of one usable size, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// Where the first starts, in bytes from the first page.
    pub offset: u64,
    /// The usable size of each.
    pub size: u64,
    /// How many there are.
    pub count: u64,
    /// The size of the slots of the slab that they are in, or 0 for whole pages. It divides `size`, and
    /// is less only if the slab has lent several slots to each.
    pub slot: u64,
}

impl Row {
    /// The offset just past the last.
    pub fn end(&self) -> u64 {
        self.offset + self.size * self.count
    }
}

/// Reading and editing at rest. A *withheld* page has no memory, and no call hands it out or frees it.
pub trait AtRest {
    /// Checks every rule, given that exactly `holes` are withheld, and shows `live` each
    /// allocation's address and usable size.
    fn check(&self, holes: &[Range<u32>], live: &mut dyn FnMut(u64, u64)) -> Result<(), Unsound>;

    /// Shows `each` all that is live, in address order. A heap's row lies in one slab, or is one
    /// run. Whatever the metadata holds, rows are disjoint and could be [placed](Self::place).
    fn rows(&self, each: &mut dyn FnMut(Row));

    /// The live allocation that holds the byte at `offset`. This is also right beside calls in
    /// flight, if none frees that allocation.
    fn holder(&self, offset: u64) -> Option<Row>;

    /// Makes a row live. Rows come in address order, to metadata that kernels have not yet used.
    fn place(&self, row: Row);

    /// Withholds pages in which nothing is live. A heap's slot words for them must be zeros.
    fn withhold(&self, pages: Range<u32>);

    /// Frees pages that are withheld, or beyond the end.
    fn admit(&self, pages: Range<u32>);

    /// Moves the end. Pages that this adds must be admitted or withheld, and those that it removes
    /// must have been withheld.
    fn set_pages(&self, pages: u32);
}

/// Each stretch of adjacent set bits, from the lowest up.
pub(super) fn stretches(mut bits: u64) -> impl Iterator<Item = Range<u32>> {
    core::iter::from_fn(move || {
        let start = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = start + (bits >> start).trailing_ones();
        bits &= !crate::bits::low64(end);
        Some(start..end)
    })
}

/// Passes rows on, joining each to the one before if it goes on from there.
pub(super) struct Joiner<'a> {
    each: &'a mut dyn FnMut(Row),
    last: Option<Row>,
}

impl<'a> Joiner<'a> {
    pub fn new(each: &'a mut dyn FnMut(Row)) -> Self {
        Self { each, last: None }
    }

    pub fn add(&mut self, row: Row) {
        match &mut self.last {
            Some(last)
                if last.end() == row.offset && (last.size, last.slot) == (row.size, row.slot) =>
            {
                last.count += row.count;
            }
            _ => {
                self.flush();
                self.last = Some(row);
            }
        }
    }

    pub fn flush(&mut self) {
        self.last.take().into_iter().for_each(&mut *self.each);
    }
}
