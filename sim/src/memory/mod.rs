//! Global and constant memory: regions at device addresses, with unmapped gaps between them.

mod backing;
mod lent;
#[cfg(target_os = "linux")]
mod mapping;
mod poison;
pub(crate) mod reserved;
pub(crate) mod window;

use std::ops::Range;

use self::backing::Backing;
use self::lent::Loan;
pub(crate) use self::poison::Label;
use self::poison::Poison;
use self::reserved::Pieces;
use self::window::Space;
use crate::fault::Faulting;
use crate::{Error, FaultKind};

/// The least distance between two regions.
const GAP: u64 = 1 << 20;
const ALIGNMENT: u64 = 256;

/// A region starts `skew` bytes past a multiple of `alignment`.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub alignment: u64,
    pub skew: u64,
}

impl Placement {
    fn multiple_of(alignment: u64) -> Self {
        Self { alignment, skew: 0 }
    }
}

/// An allocation, a reservation, a module's variable, or lent memory.
pub(crate) struct Region {
    start: u64,
    size: u64,
    backing: Backing,
    poison: Poison,
    variable: Option<Box<str>>,
    /// Present in a reservation.
    pieces: Option<Pieces>,
    /// Whether some of it is lent only to be read.
    guarded: bool,
}

impl Region {
    #[inline(always)]
    fn holds(&self, address: u64, bytes: u64) -> bool {
        let offset = address.wrapping_sub(self.start);
        offset <= self.size && bytes <= self.size - offset
    }

    /// Whether a kernel may access `bytes` at `address` with no further check.
    #[inline(always)]
    fn admits(&self, address: u64, bytes: u64, writes: bool) -> bool {
        self.holds(address, bytes)
            && self.poison.is_empty()
            && self.pieces.is_none()
            && !(writes && self.guarded)
    }

    /// Whether a range that it holds has memory behind it.
    fn is_backed(&self, address: u64, bytes: u64) -> bool {
        (self.pieces.as_ref())
            .is_none_or(|pieces| pieces.gaps(&(address..address + bytes)).next().is_none())
    }
}

pub(crate) struct Memory {
    /// Sorted by address.
    regions: Vec<Region>,
    loans: Vec<Loan>,
    /// The index of the region that a kernel used last.
    recent: usize,
    capacity: u64,
    /// Bytes in allocations. Modules' variables are not charged.
    allocated: u64,
    /// Where the search for room starts, in the global and in the constant window. It only moves
    /// on, so a stale pointer faults until the whole window has been gone through.
    cursors: [u64; 2],
}

impl Memory {
    pub fn new(capacity: u64) -> Self {
        let cursors = [window::GLOBAL.start, window::CONSTANT.start];
        Self {
            regions: Vec::new(),
            loans: Vec::new(),
            recent: 0,
            capacity,
            allocated: 0,
            cursors,
        }
    }

    pub fn allocate(&mut self, bytes: u64) -> Result<u64, Error> {
        self.allocate_at(bytes, Placement::multiple_of(ALIGNMENT))
    }

    fn afford(&self, bytes: u64) -> Result<(), Error> {
        let available = self.capacity - self.allocated;
        if bytes > available {
            return Err(Error::no_room(bytes, available));
        }
        Ok(())
    }

    pub fn allocate_at(&mut self, bytes: u64, placement: Placement) -> Result<u64, Error> {
        self.afford(bytes)?;
        let address = self.map(Space::Global, bytes, placement, None)?;
        self.allocated += bytes;
        Ok(address)
    }

    pub fn free(&mut self, address: u64) -> Result<(), Error> {
        let index = self.allocation(address)?;
        let Region { size, pieces, .. } = self.regions.remove(index);
        let attached = |pieces: Pieces| pieces.iter().map(|(it, _)| it.end - it.start).sum();
        self.allocated -= pieces.map_or(size, attached);
        Ok(())
    }

    pub fn soil(&mut self, address: u64, value: u8) -> Result<(), Error> {
        let index = self.allocation(address)?;
        let Region { backing, size, .. } = &mut self.regions[index];
        backing.soil(value).map_err(Error::host(*size))
    }

    #[cfg(target_os = "linux")]
    pub fn share(&mut self, address: u64) -> Result<std::fs::File, Error> {
        let index = self.allocation(address)?;
        let region = &mut self.regions[index];
        region.backing.share().map_err(Error::host(region.size))
    }

    fn allocation(&self, address: u64) -> Result<usize, Error> {
        match self.regions.binary_search_by_key(&address, |it| it.start) {
            Ok(index) if self.regions[index].variable.is_none() && address < window::LENT.start => {
                Ok(index)
            }
            _ => Err(Error::NotAllocated { address }),
        }
    }

    pub fn add_variable(
        &mut self,
        space: Space,
        name: &str,
        bytes: u64,
        alignment: u64,
    ) -> Result<u64, Error> {
        if bytes.max(alignment) > self.capacity.max(GAP) {
            return Err(Error::no_room(bytes.max(alignment), self.capacity));
        }
        let placement = Placement::multiple_of(alignment.max(ALIGNMENT));
        self.map(space, bytes, placement, Some(name.into()))
    }

    pub fn remove_variables(&mut self, mut addresses: Vec<u64>) {
        addresses.sort_unstable();
        self.regions
            .retain(|region| addresses.binary_search(&region.start).is_err());
    }

    fn map(
        &mut self,
        space: Space,
        size: u64,
        placement: Placement,
        variable: Option<Box<str>>,
    ) -> Result<u64, Error> {
        let (which, window) = match space {
            Space::Constant => (1, window::CONSTANT),
            _ => (0, window::GLOBAL),
        };
        let (index, start) = self
            .find_room(self.cursors[which]..window.end, size, placement)
            .or_else(|| self.find_room(window, size, placement))
            .ok_or(Error::no_room(size, 0))?;
        self.cursors[which] = start + size;
        self.insert(index, start, size, variable)
    }

    fn insert(
        &mut self,
        index: usize,
        start: u64,
        size: u64,
        variable: Option<Box<str>>,
    ) -> Result<u64, Error> {
        let region = Region {
            start,
            size,
            backing: Backing::new(size).map_err(Error::host(size))?,
            poison: Poison::new(),
            variable,
            pieces: None,
            guarded: false,
        };
        self.regions.insert(index, region);
        Ok(start)
    }

    /// The first place in `within` that has a gap on each side, and its index among the regions.
    fn find_room(&self, within: Range<u64>, size: u64, at: Placement) -> Option<(usize, u64)> {
        let mut from = within.start;
        let mut index = self
            .regions
            .partition_point(|region| region.start + region.size <= from);
        loop {
            let start = (from + GAP).next_multiple_of(at.alignment) + at.skew;
            let end = start + size + GAP;
            match self.regions.get(index) {
                _ if end > within.end => return None,
                Some(next) if next.start < end => from = next.start + next.size,
                _ => return Some((index, start)),
            }
            index += 1;
        }
    }

    fn find(&self, address: u64, bytes: u64) -> Option<usize> {
        let index = (self.regions.partition_point(|it| it.start <= address)).checked_sub(1)?;
        self.regions[index].holds(address, bytes).then_some(index)
    }

    /// Says where an address lies, relative to the nearest region.
    pub fn whereabouts(&self, address: u64) -> String {
        let distance = |region: &Region| {
            region.start.saturating_sub(address)
                + address.saturating_sub(region.start + region.size)
        };
        let nearest = self.regions.iter().min_by_key(|region| distance(region));
        let Some(region) = nearest.filter(|region| distance(region) <= GAP / 2) else {
            return match address {
                0..GAP => "that is a null pointer, or an offset from one",
                _ if window::LENT.contains(&address) => "that is in an array of the host's which this launch was not given, or far past the end of one; pass the array to each launch that reaches it",
                _ => "nothing is allocated there; it may be freed, or far past the end",
            }
            .into();
        };
        let (start, size) = (region.start, region.size);
        let what = match &region.variable {
            None if region.holds(address, 1) && !region.is_backed(address, 1) => {
                format!("the reserved range at {start:#x}, and has no memory behind it")
            }
            Some(name) => format!("the {size}-byte variable `{name}`"),
            None if start >= window::LENT.start => format!("the {size}-byte array at {start:#x}"),
            None => format!("the {size}-byte allocation at {start:#x}"),
        };
        match address.checked_sub(start) {
            Some(offset) => format!("that is offset {offset} of {what}"),
            None => format!("that is {} bytes before {what}", start - address),
        }
    }

    /// The region that holds a range that the host names, and the range within it.
    fn locate(&self, address: u64, bytes: u64) -> Result<(usize, Range<usize>), Error> {
        let index = self.find(address, bytes).ok_or_else(|| Error::OutOfRange {
            address,
            bytes,
            whereabouts: self.whereabouts(address),
        })?;
        let offset = (address - self.regions[index].start) as usize;
        Ok((index, offset..offset + bytes as usize))
    }

    /// As `locate`, for a range whose contents are wanted.
    fn locate_backed(&self, address: u64, bytes: u64) -> Result<(usize, Range<usize>), Error> {
        let (index, range) = self.locate(address, bytes)?;
        if self.regions[index].is_backed(address, bytes) {
            return Ok((index, range));
        }
        Err(Error::OutOfRange {
            address,
            bytes,
            whereabouts: "they are reserved, and some have no memory behind them".into(),
        })
    }

    /// As `locate_backed`, for a range that is to be written.
    fn locate_writable(&self, address: u64, bytes: u64) -> Result<(usize, Range<usize>), Error> {
        let (index, range) = self.locate_backed(address, bytes)?;
        if !self.regions[index].guarded || self.is_writable(address, bytes) {
            return Ok((index, range));
        }
        Err(Error::OutOfRange {
            address,
            bytes,
            whereabouts: "they are lent only to be read".into(),
        })
    }

    pub fn read(&self, address: u64, out: &mut [u8]) -> Result<(), Error> {
        let (index, range) = self.locate_backed(address, out.len() as u64)?;
        self.regions[index].backing.read(range.start, out);
        Ok(())
    }

    pub fn write(&mut self, address: u64, data: &[u8]) -> Result<(), Error> {
        let (index, range) = self.locate_writable(address, data.len() as u64)?;
        let backing = &mut self.regions[index].backing;
        backing.range_mut(range).copy_from_slice(data);
        Ok(())
    }

    pub fn fill(&mut self, address: u64, bytes: u64, value: u8) -> Result<(), Error> {
        let (index, range) = self.locate_writable(address, bytes)?;
        let backing = &mut self.regions[index].backing;
        match value {
            0 => backing.zero(range),
            _ => backing.range_mut(range).fill(value),
        }
        Ok(())
    }

    pub fn set_poison(
        &mut self,
        address: u64,
        bytes: u64,
        label: Option<Label>,
    ) -> Result<(), Error> {
        let (index, _) = self.locate(address, bytes)?;
        let poison = &mut self.regions[index].poison;
        match label {
            _ if bytes == 0 => {}
            Some(label) => poison.insert(address..address + bytes, label),
            None => poison.remove(address..address + bytes),
        }
        Ok(())
    }

    /// The bytes of a kernel's access, which is aligned to its size. An `immune` one ignores poison.
    #[inline(always)]
    pub fn access(
        &mut self,
        address: u64,
        bytes: u32,
        writes: bool,
        immune: bool,
    ) -> Faulting<&mut [u8]> {
        let recent = self.regions.get(self.recent);
        if !recent.is_some_and(|region| region.admits(address, bytes.into(), writes)) {
            self.recent = self.check(address, bytes, writes, immune)?;
        }
        let region = &mut self.regions[self.recent];
        let offset = (address - region.start) as usize;
        if writes {
            region.backing.mark(offset);
        }
        Ok(&mut region.backing.bytes_mut()[offset..offset + bytes as usize])
    }

    #[inline(never)]
    fn check(&self, address: u64, bytes: u32, writes: bool, immune: bool) -> Faulting<usize> {
        let index = self
            .find(address, bytes.into())
            .filter(|&index| self.regions[index].is_backed(address, bytes.into()))
            .ok_or_else(|| FaultKind::OutOfBounds {
                address,
                bytes,
                whereabouts: self.whereabouts(address),
            })?;
        if writes && self.regions[index].guarded && !self.is_writable(address, bytes.into()) {
            let (access, space) = ("a write", "read-only");
            return Err(FaultKind::WrongSpace {
                address,
                access,
                space,
            }
            .into());
        }
        let poison = &self.regions[index].poison;
        if immune || poison.is_empty() {
            return Ok(index);
        }
        let touched = poison.overlapping(address..address + u64::from(bytes));
        match touched.max_by_key(|(range, _)| range.start) {
            Some((_, label)) => Err(label.fault(address, bytes, writes).into()),
            None => Ok(index),
        }
    }
}
