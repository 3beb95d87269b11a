//! Growing and trimming. Memory is mapped before the metadata offers it, and unmapped after the
//! metadata withholds it, so a failure at any step leaves a sound arena.

use super::extents::{Extents, Provisional};
use super::{Arena, Fixed, Growth, Pages, end};
use crate::metadata::Mirror;
use crate::{Device, Error};

fn without(mut pages: Pages, others: &Pages) -> Pages {
    others.iter().for_each(|range| pages.remove(range.clone()));
    pages
}

/// A lack of memory for one extent, as one for all `requested` bytes.
pub(super) fn about_all(device: &Device, error: Error, requested: u64) -> Error {
    match error {
        Error::OutOfMemory { available, .. } => Error::OutOfMemory {
            requested,
            available: (device.free_bytes().ok().flatten()).unwrap_or(available),
        },
        other => other,
    }
}

impl Arena {
    /// Whether it was made growable, on a device that can reserve addresses.
    pub fn can_grow(&self) -> bool {
        self.0.growth.is_ok()
    }

    pub(crate) fn floor(&self) -> Option<u64> {
        self.0.growth.ok().map(|growth| growth.floor)
    }

    pub(super) fn growth(&self) -> Result<Growth, Error> {
        let noun = self.0.geometry.noun();
        self.0.growth.map_err(|why| {
            Error::FixedSize(match why {
                Fixed::ByChoice => format!("the {noun} is of fixed size; make it with `growable`"),
                Fixed::NoVirtualMemory => format!(
                    "the {noun} is of fixed size, as this GPU or its driver lacks CUDA's virtual memory management; make it as large as it must become"
                ),
            })
        })
    }

    /// Adds at least `bytes` of pages, and returns the new capacity. Pointers, handles and bindings
    /// stay valid. It waits for every stream of the context.
    ///
    /// ```
    /// # let device = aleator_host::Device::simulator(Default::default())?;
    /// let heap = aleator_host::Heap::growable(&device, 1 << 20, 1 << 30)?;
    /// assert!(heap.allocate(50 << 20).is_err());
    /// assert_eq!(heap.grow(63 << 20)?, 64 << 20);
    /// heap.free(heap.allocate(50 << 20)?)?;
    /// assert_eq!(heap.trim()?, 63 << 20);
    /// # Ok::<(), aleator_host::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::FixedSize`]; [`Error::Rejected`] if that would pass the maximum; or the device has
    /// too little memory, or has failed. The arena is then as it was.
    pub fn grow(&self, bytes: u64) -> Result<u64, Error> {
        let (geometry, Growth { granule, .. }) = (self.0.geometry, self.growth()?);
        let _rest = self.rest()?;
        let old = self.0.extents.lock().clone();
        let (capacity, maximum) = (old.capacity(geometry), geometry.maximum());
        if bytes > maximum - capacity {
            return Err(Error::Rejected(format!(
                "the {} has {capacity} bytes, and {bytes} more would pass its maximum of {maximum}; ask for less, or make it with a larger maximum",
                geometry.noun()
            )));
        }
        let target = (capacity + bytes).next_multiple_of(geometry.page_size());
        let addresses = geometry.data()..(geometry.data() + maximum).next_multiple_of(granule);
        let mut new = old.clone();
        // Holes are filled first, from the lowest.
        while let lacking @ 1.. = target.saturating_sub(new.capacity(geometry))
            && let Some(gap) = new.addresses().gaps(&addresses).next()
        {
            let end = gap.end.min(gap.start + lacking.next_multiple_of(granule));
            new.add(gap.start..end, target, granule);
        }
        let needed = geometry.metadata_bytes(end(&new.present(geometry)));
        new.metadata_bytes = old.metadata_bytes.max(needed.next_multiple_of(granule));

        let (mut memory, metadata) = (Provisional::new(self.device()), self.mapped_metadata(&new)?);
        let start = metadata.address().0;
        let added = Vec::from_iter(new.data.iter().filter(|it| !old.data.contains(it)).cloned());
        let mapped = (added
            .iter()
            .try_for_each(|extent| memory.map(extent.clone())))
        .and_then(|()| memory.map(start + old.metadata_bytes..start + new.metadata_bytes));
        if let Err(error) = mapped {
            drop(memory);
            return Err(about_all(self.device(), error, bytes));
        }
        let fresh = old.metadata_bytes.min(metadata.size())..metadata.size();
        metadata.slice(fresh)?.fill(0)?;
        if let Some(checker) = self.checker() {
            let (old, new) = (old.present(geometry), new.present(geometry));
            checker.poison(self, &without(new, &old))?;
        }
        let tenancies = self.0.tenancies.lock().clone();
        // On any way out these end before `memory`, so nothing is unmapped while it is registered.
        let admitted = (tenancies
            .iter()
            .map(|it| it.tenant.admit(&it.share_of(&added))))
        .collect::<Result<Vec<_>, _>>()?;
        let result = self.change(&old, &new);
        // Metadata that is half changed may offer the new pages.
        if matches!(result, Ok(()) | Err(Error::Damaged { .. })) {
            memory.keep();
            admitted.into_iter().for_each(|commit| commit());
            *self.0.extents.lock() = new;
        }
        result.map(|()| self.capacity())
    }

    /// Gives the device back the extents in which nothing is live or registered with a NIC, from the
    /// highest down, but keeps the capacity that it was made with. Returns the bytes given back, which are 0 if it is of
    /// fixed size. It waits for every stream of the context. [`grow`](Self::grow) has an example.
    ///
    /// # Errors
    ///
    /// The metadata is damaged, or the device has failed. Nothing live is lost.
    pub fn trim(&self) -> Result<u64, Error> {
        let (geometry, Some(floor)) = (self.0.geometry, self.floor()) else {
            return Ok(0);
        };
        let _rest = self.rest()?;
        let old = self.0.extents.lock().clone();
        let (mut in_use, mut first) = (vec![false; old.data.len()], 0);
        self.check(|_| ())?;
        self.rows(|row| {
            // A slab of several pages needs them all, even those that hold nothing.
            let pages = geometry.pages(row);
            let [start, end] =
                [pages.start, pages.end].map(|page| geometry.data() + geometry.bytes(page));
            first += old.data[first..].partition_point(|extent| extent.end <= start);
            let touched = old.data[first..].partition_point(|extent| extent.start < end);
            in_use[first..first + touched].fill(true);
            Ok(())
        })?;
        for tenancy in &*self.0.tenancies.lock() {
            for (used, extent) in in_use.iter_mut().zip(old.data.chunks(1)) {
                *used |= !tenancy.share_of(extent).is_empty();
            }
        }
        let (mut new, mut dropped) = (old.clone(), Vec::new());
        for index in (0..in_use.len()).rev().filter(|&index| !in_use[index]) {
            let extent = new.data.remove(index);
            if new.capacity(geometry) >= floor {
                dropped.push(extent);
            } else {
                new.data.insert(index, extent);
            }
        }
        self.change(&old, &new)?;
        *self.0.extents.lock() = new;
        let unmap = |extent: std::ops::Range<u64>| {
            let size = extent.end - extent.start;
            self.device().backend().unmap(extent).map(|()| size)
        };
        // One that fails must not strand the rest.
        let results = Vec::from_iter(dropped.into_iter().map(unmap));
        results.into_iter().sum()
    }

    /// Has the metadata offer the pages of `new` in place of those of `old`.
    fn change(&self, old: &Extents, new: &Extents) -> Result<(), Error> {
        let (geometry, metadata) = (self.0.geometry, self.mapped_metadata(new)?);
        let (old, new) = (old.present(geometry), new.present(geometry));
        let lost = without(old.clone(), &new);
        for pages in lost.iter() {
            let words = geometry.metadata_bytes(pages.start)..geometry.metadata_bytes(pages.end);
            metadata.slice(words)?.fill(0)?;
        }
        let mirror = Mirror::new(metadata);
        let editor = geometry.over(&mirror);
        lost.into_iter().for_each(|pages| editor.withhold(pages));
        for pages in without(new.clone(), &old) {
            editor.admit(pages);
        }
        editor.set_pages(end(&new));
        mirror.commit()
    }
}
