//! A heap on a device.

use std::ops::Deref;

use aleator::inspect::metadata_address;
use aleator::{HeapLayout, LayoutError};

use crate::arena::{ANYWHERE, Geometry, Plan};
use crate::{Arena, Buffer, Device, DevicePtr, Error, Module, Relocation, Snapshot, metadata};

pub(crate) const LARGEST_HEAP: u64 = 1 << 40;

/// A heap, and the memory that it lives in. The crate's own page has an example, and [`Arena`] has
/// most of its methods.
#[derive(Debug)]
pub struct Heap {
    arena: Arena,
    layout: HeapLayout,
}

impl Deref for Heap {
    type Target = Arena;

    fn deref(&self) -> &Arena {
        &self.arena
    }
}

impl Heap {
    /// An empty heap that takes `bytes` of the device's memory, metadata included. Only the
    /// metadata is touched.
    ///
    /// # Errors
    ///
    /// `bytes` is under 64 KiB, over 1 TiB, or more than the device has.
    pub fn new(device: &Device, bytes: u64) -> Result<Self, Error> {
        Self::with_seed(device, bytes, 0)
    }

    /// As [`new`](Self::new), with a seed that is mixed into every search.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_seed(device: &Device, bytes: u64, seed: u64) -> Result<Self, Error> {
        Self::within(Buffer::uninitialised(device, bytes)?, seed)
    }

    /// An empty heap in `buffer`, whatever its alignment and contents.
    ///
    /// # Errors
    ///
    /// The buffer is under 64 KiB or over 1 TiB.
    pub fn within(buffer: Buffer, seed: u64) -> Result<Self, Error> {
        let start = buffer.address().0;
        let layout = HeapLayout::within(start, buffer.size(), metadata::fold(seed))?;
        let offset = metadata_address(start) - start;
        let metadata = buffer.slice(offset..offset + layout.metadata_bytes())?;
        Arena::fixed(Geometry::Heap(layout), [buffer, metadata]).map(Self::of)
    }

    /// An empty heap with at least `initial` bytes of pages, and addresses for it to [`grow`](Arena::grow) to
    /// `maximum`. Neither counts the metadata. On a GPU without virtual memory management it stays
    /// at `initial`: see [`can_grow`](Arena::can_grow).
    ///
    /// # Errors
    ///
    /// `maximum` is under 64 KiB, over 1 TiB or under `initial`, or the device has too little memory.
    pub fn growable(device: &Device, initial: u64, maximum: u64) -> Result<Self, Error> {
        if !(64 << 10..=LARGEST_HEAP).contains(&maximum) {
            return Err(LayoutError::HeapSize.into());
        }
        let page_size = 1 << HeapLayout::page_shift_for(maximum);
        let pages = maximum.div_ceil(u64::from(page_size)) as u32;
        let geometry = Geometry::Heap(HeapLayout::new(ANYWHERE, pages, page_size, 0)?);
        Plan::growable(device, geometry, initial, maximum).map(Self::of)
    }

    /// The heap that a snapshot holds, with the same allocations, size and maximum. It is at the same
    /// addresses if the driver can give them, which it cannot while the old heap is still there. A snapshot
    /// with data moves only if you [allow that](Snapshot::allow_move).
    ///
    /// ```
    /// use aleator_host::{Contents, Device, Heap, Snapshot};
    ///
    /// let device = Device::simulator(Default::default())?;
    /// let (heap, mut file) = (Heap::new(&device, 1 << 20)?, Vec::new());
    /// let pointer = heap.allocate(5)?;
    /// heap.write(pointer, b"hello")?;
    /// heap.save_to(&mut file, Contents::Data)?;
    /// let snapshot = Snapshot::read(std::io::Cursor::new(file))?;
    ///
    /// assert!(Heap::restore(&device, &snapshot).is_err());
    /// let snapshot = snapshot.allow_move();
    /// let (copy, relocation) = Heap::restore(&device, &snapshot)?;
    /// assert!(relocation.has_moved());
    /// let mut text = [0; 5];
    /// copy.read(relocation.translate(pointer).ok_or("not in the heap")?, &mut text)?;
    /// assert_eq!(&text, b"hello");
    ///
    /// drop(heap);
    /// assert!(!Heap::restore(&device, &snapshot)?.1.has_moved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Moved`]; the snapshot is of a pool or of damaged metadata, or the device has too little memory.
    pub fn restore(device: &Device, snapshot: &Snapshot) -> Result<(Self, Relocation), Error> {
        let (arena, relocation) = snapshot.restore(device, "heap")?;
        Ok((Self::of(arena), relocation))
    }

    fn of(arena: Arena) -> Self {
        let Geometry::Heap(layout) = arena.geometry() else {
            unreachable!("an arena keeps the kind that it was made with");
        };
        Self { arena, layout }
    }

    /// As [`allocate`](Arena::allocate), at a multiple of `alignment`.
    ///
    /// # Errors
    ///
    /// As for [`allocate`](Arena::allocate), or `alignment` is no power of two.
    pub fn allocate_aligned(&self, bytes: u64, alignment: u64) -> Result<DevicePtr, Error> {
        if !alignment.is_power_of_two() {
            return Err(Error::Rejected(format!(
                "the alignment is {alignment}; use a power of two"
            )));
        }
        self.allocate_at(bytes, alignment)
    }

    /// What a Rust kernel takes to use this heap, which must not be [checked](Self::load_checked).
    /// It is valid while the heap's memory is.
    pub fn handle(&self) -> aleator::Heap {
        aleator::Heap::at(self.metadata().address().0, self.layout)
    }

    /// The heap's geometry.
    pub fn layout(&self) -> &HeapLayout {
        &self.layout
    }

    /// Links `ptx` with the allocator unless it is linked already, loads it, and binds it to this heap.
    ///
    /// # Errors
    ///
    /// The text is not PTX, cannot be linked, or is refused by the device.
    pub fn load(&self, ptx: &str) -> Result<Module, Error> {
        let mut module = Module::load(self.device(), &crate::link(ptx)?)?;
        module.bind(self)?;
        Ok(module)
    }
}
