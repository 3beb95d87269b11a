//! Finding an arena its addresses: anywhere, or where a snapshot had them.
//!
//! ```text
//! reservation: | metadata, mapped as far as it is needed | extent | extent |  hole  | extent |   ...   |
//! ```

use std::fmt;

use rangemap::RangeSet;

use super::extents::{Extents, Provisional};
use super::growth::about_all;
use super::{Arena, Fixed, Geometry, Growth, Pages, end};
use crate::{Buffer, Device, DevicePtr, Error};

/// Stands for the address of the pages, in a plan that has no wish. No device has it.
pub(crate) const ANYWHERE: u64 = 1 << 56;

/// An arena that is still to be made.
pub(crate) struct Plan<'a> {
    /// With the pages where they are wanted, or at [`ANYWHERE`].
    pub geometry: Geometry,
    /// Where the metadata is wanted.
    pub metadata: u64,
    /// The pages that must have memory. There is at least one.
    pub present: &'a Pages,
    /// If it is to grow, the capacity that trimming must leave.
    pub floor: Option<u64>,
}

impl Plan<'_> {
    /// Makes an empty arena of `initial` bytes, anywhere. `maximum` is as it was asked for.
    pub fn growable(
        device: &Device,
        geometry: Geometry,
        initial: u64,
        maximum: u64,
    ) -> Result<Arena, Error> {
        if initial > maximum {
            return Err(Error::Rejected(format!(
                "the initial size, {initial} bytes, is over the maximum of {maximum}; give the smaller one first"
            )));
        }
        let pages = 0..initial.div_ceil(geometry.page_size()).max(1) as u32;
        let plan = Plan {
            geometry,
            metadata: 0,
            present: &Pages::from([pages.clone()]),
            floor: Some(geometry.bytes(pages.end)),
        };
        plan.build(device)
    }

    /// Makes the arena, empty.
    pub fn build(&self, device: &Device) -> Result<Arena, Error> {
        let granule = device.backend().granularity()?;
        match granule {
            Some(granule) => (self.reserve(device, granule))
                .map_err(|error| about_all(device, error, self.geometry.capacity(self.present))),
            None => self.allocate(device),
        }
    }

    /// In plain memory, as large as the pages that must have some.
    fn allocate(&self, device: &Device) -> Result<Arena, Error> {
        let shape = self.geometry.moved(ANYWHERE, end(self.present))?;
        let metadata_bytes = shape.metadata_bytes(shape.most_pages());
        let (buffer, metadata, data) = if let Geometry::Heap(_) = shape {
            let bytes = metadata_bytes + shape.page_size() + shape.maximum();
            let buffer = Buffer::uninitialised(device, bytes)?;
            let data = (buffer.address().0 + metadata_bytes).next_multiple_of(shape.page_size());
            (buffer.clone(), buffer.slice(0..metadata_bytes)?, data)
        } else {
            let buffer = Buffer::uninitialised(device, shape.maximum())?;
            let metadata = Buffer::uninitialised(device, metadata_bytes)?;
            (buffer.clone(), metadata, buffer.address().0)
        };
        let geometry = shape.moved(data, shape.most_pages())?;
        let why = (self.floor).map_or(Fixed::ByChoice, |_| Fixed::NoVirtualMemory);
        Arena::assemble(geometry, [buffer, metadata], Err(why))
    }

    fn reserve(&self, device: &Device, granule: u64) -> Result<Arena, Error> {
        let (shape, is_heap) = (self.geometry, matches!(self.geometry, Geometry::Heap(_)));
        let metadata_bytes = shape.metadata_bytes(shape.most_pages());
        // How far before the pages the metadata starts. A fixed pool has it apart.
        let lead = match self.floor {
            Some(_) => metadata_bytes.next_multiple_of(granule),
            None if is_heap => Some(shape.data().wrapping_sub(self.metadata))
                .filter(|lead| lead.is_multiple_of(128))
                .filter(|lead| (metadata_bytes..=metadata_bytes + granule).contains(lead))
                .unwrap_or(metadata_bytes.next_multiple_of(128)),
            None => 0,
        };
        let possible = shape.data() >= lead + granule
            && (self.floor.is_none() || shape.data().is_multiple_of(granule));
        let wanted = if possible { shape.data() } else { ANYWHERE };
        let wish = (wanted - lead) / granule * granule;
        let bytes = (wanted + shape.maximum()).next_multiple_of(granule) - wish;
        let place = if wanted == ANYWHERE { 0 } else { wish };
        let all = Buffer::reserved(device, bytes, granule, place)?;

        let (start, offset) = (all.address().0, wanted - wish);
        let geometry = shape.moved(start + offset, shape.most_pages())?;
        let buffer =
            all.slice(if is_heap { offset - lead } else { offset }..offset + shape.maximum())?;
        let metadata = match lead {
            0 => Buffer::uninitialised(device, metadata_bytes)?,
            _ => all.slice(offset - lead..offset - lead + metadata_bytes)?,
        };
        let mut memory = Provisional::new(device);
        let Some(floor) = self.floor else {
            memory.map(start..start + bytes)?;
            memory.keep();
            return Arena::fixed(geometry, [buffer, metadata]);
        };
        let mut extents = Extents {
            data: Vec::new(),
            metadata_bytes: 0,
        };
        let addresses = self.present.iter().map(|pages| geometry.addresses(pages));
        let granules =
            addresses.map(|it| it.start / granule * granule..it.end.next_multiple_of(granule));
        for range in RangeSet::from_iter(granules) {
            extents.add(range, geometry.capacity(self.present), granule);
        }
        extents.metadata_bytes =
            (geometry.metadata_bytes(end(&extents.present(geometry)))).next_multiple_of(granule);
        memory.map(start..start + extents.metadata_bytes)?;
        (extents.data.iter()).try_for_each(|extent| memory.map(extent.clone()))?;
        memory.keep();
        let growth = (Growth { granule, floor }, extents);
        Arena::assemble(geometry, [buffer, metadata], Ok(growth))
    }
}

/// Where the pages of a heap or pool are now, against where they were when it was saved or exported.
/// [`Heap::restore`](crate::Heap::restore) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "if the pages have moved, every pointer to them must be translated"]
pub struct Relocation {
    pub(crate) from: u64,
    pub(crate) to: u64,
    pub(crate) bytes: u64,
}

impl Relocation {
    /// Whether the driver gave other addresses. If so, pointers stored in the allocations are stale too.
    pub fn has_moved(&self) -> bool {
        self.from != self.to
    }

    /// Where the byte that was at `old` is now, if that was in the pages.
    pub fn translate(&self, old: DevicePtr) -> Option<DevicePtr> {
        let offset = old.0.checked_sub(self.from)?;
        (offset < self.bytes).then(|| DevicePtr(self.to + offset))
    }
}

impl fmt::Display for Relocation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to, .. } = self;
        if self.has_moved() {
            write!(
                formatter,
                "the pages were at {from:#x}, but the device gave {to:#x} instead"
            )
        } else {
            write!(formatter, "the pages are at {to:#x}, as they were")
        }
    }
}
