//! A page pool on a device.

use std::ops::Deref;

use aleator::PoolLayout;

use crate::arena::{ANYWHERE, Geometry, Plan};

use crate::{Arena, Buffer, Device, Error, Relocation, Snapshot, metadata};

/// A pool of pages of one size, and the memory that it lives in. Pass it to a Rust kernel that
/// takes an [`aleator::Pool`]. [`Arena`] has most of its methods.
///
/// ```
/// use aleator_host::{Device, Pool, SimulatorConfig};
///
/// let device = Device::simulator(SimulatorConfig::default())?;
/// let pool = Pool::new(&device, 1000, 4096)?;
/// assert_eq!(pool.statistics()?.capacity_bytes, 4_096_000);
/// # Ok::<(), aleator_host::Error>(())
/// ```
#[derive(Debug)]
pub struct Pool {
    arena: Arena,
    layout: PoolLayout,
}

impl Deref for Pool {
    type Target = Arena;

    fn deref(&self) -> &Arena {
        &self.arena
    }
}

impl Pool {
    /// An empty pool of `pages` pages. Its metadata, 3 bits a page, is a further allocation.
    ///
    /// # Errors
    ///
    /// `page_size` is no multiple of 16, `pages` is 0 or over 2^30, or the device has too little memory.
    pub fn new(device: &Device, pages: u32, page_size: u32) -> Result<Self, Error> {
        let bytes = u64::from(pages) * u64::from(page_size);
        Self::within(Buffer::uninitialised(device, bytes)?, page_size, 0)
    }

    /// An empty pool of as many pages as fit in `buffer` from its first multiple of 16 on. The seed
    /// is mixed into every search.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn within(buffer: Buffer, page_size: u32, seed: u64) -> Result<Self, Error> {
        let data = buffer.address().0.next_multiple_of(16);
        let pages =
            (buffer.address().0 + buffer.size()).saturating_sub(data) / u64::from(page_size.max(1));
        let pages = pages.try_into().unwrap_or(u32::MAX);
        let layout = PoolLayout::new(data, pages, page_size, metadata::fold(seed))?;
        let metadata = Buffer::uninitialised(buffer.device(), layout.metadata_bytes())?;
        Arena::fixed(Geometry::Pool(layout), [buffer, metadata]).map(Self::of)
    }

    /// An empty pool of at least `initial` pages, with addresses for it to [`grow`](Arena::grow) to
    /// `maximum` pages. On a GPU without virtual memory management it stays at `initial`: see
    /// [`can_grow`](Arena::can_grow).
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or `maximum` is under `initial`.
    pub fn growable(
        device: &Device,
        initial: u32,
        maximum: u32,
        page_size: u32,
    ) -> Result<Self, Error> {
        let geometry = Geometry::Pool(PoolLayout::new(ANYWHERE, maximum, page_size, 0)?);
        let (initial, maximum) = (geometry.bytes(initial), geometry.maximum());
        Plan::growable(device, geometry, initial, maximum).map(Self::of)
    }

    /// The pool that a snapshot holds, as [`Heap::restore`](crate::Heap::restore) does for a heap.
    ///
    /// # Errors
    ///
    /// [`Error::Moved`]; the snapshot is of a heap or of damaged metadata, or the device has too little memory.
    pub fn restore(device: &Device, snapshot: &Snapshot) -> Result<(Self, Relocation), Error> {
        let (arena, relocation) = snapshot.restore(device, "pool")?;
        Ok((Self::of(arena), relocation))
    }

    fn of(arena: Arena) -> Self {
        let Geometry::Pool(layout) = arena.geometry() else {
            unreachable!("an arena keeps the kind that it was made with");
        };
        Self { arena, layout }
    }

    /// What a Rust kernel takes to use this pool. It is valid while the pool is.
    pub fn handle(&self) -> aleator::Pool {
        aleator::Pool::at(self.metadata().address().0, self.layout)
    }

    /// The pool's geometry.
    pub fn layout(&self) -> &PoolLayout {
        &self.layout
    }

    /// Makes the pool anew, with single pages taken as the bitmap `taken` says. The benchmarks need
    /// free pages that are scattered exactly uniformly.
    ///
    /// # Errors
    ///
    /// The bitmap is longer than the pool's, or the device has failed.
    pub fn occupy(&self, taken: &[u64]) -> Result<(), Error> {
        self.format()?;
        let start = 8 * u64::from(self.layout.taken(0));
        let end = start + 8 * u64::from(self.geometry().most_pages().div_ceil(64));
        let bitmap = self.metadata().slice(start..end)?;
        bitmap.write_slice(taken)
    }
}
