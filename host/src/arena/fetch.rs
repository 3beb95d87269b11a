//! Copying a linked structure to the host.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Arena;
use crate::blocks::Blocks;
use crate::{Allocation, DevicePtr, Error};

/// The host's copy of some allocations, by their device addresses.
///
/// ```
/// use aleator_host::{Device, DevicePtr, Heap};
///
/// let heap = Heap::new(&Device::simulator(Default::default())?, 1 << 20)?;
/// // A list of three nodes, each a link and a value.
/// let mut head = DevicePtr(0);
/// for value in [30u64, 20, 10] {
///     let node = heap.allocate(16)?;
///     heap.write(node, [head.0, value].map(u64::to_le_bytes).as_flattened())?;
///     head = node;
/// }
///
/// let (list, mut values) = (heap.fetch([head])?, Vec::new());
/// while let Some(node) = list.get(head) {
///     let words = node.as_chunks().0;
///     values.push(u64::from_le_bytes(words[1]));
///     head = DevicePtr(u64::from_le_bytes(words[0]));
/// }
/// assert_eq!(values, [10, 20, 30]);
/// # Ok::<(), aleator_host::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Fetched {
    /// Where each allocation is in `bytes`.
    places: BTreeMap<u64, Range<usize>>,
    bytes: Vec<u8>,
}

/// Whether it is the pointer of an empty `Vec`, `String` or `Box<[T]>`. Rust makes that the items' alignment,
/// which is far below any address of a device's.
fn is_dangling(pointer: DevicePtr) -> bool {
    pointer.0.is_power_of_two() && pointer.0 <= 1 << 29
}

impl Fetched {
    /// The bytes from `pointer` to the end of its allocation. Null, and a pointer to anything that
    /// was not live or not reached, give `None`. The pointer of an empty `Vec` gives no bytes.
    pub fn get(&self, pointer: DevicePtr) -> Option<&[u8]> {
        if is_dangling(pointer) {
            return Some(&[]);
        }
        let (start, place) = self.places.range(..=pointer.0).next_back()?;
        let rest = self.bytes[place.clone()].get(usize::try_from(pointer.0 - start).ok()?..);
        rest.filter(|rest| !rest.is_empty())
    }

    /// All that was reached, in address order.
    pub fn allocations(&self) -> impl ExactSizeIterator<Item = Allocation> {
        (self.places.iter()).map(|(&start, place)| Allocation::new(start, place.len() as u64))
    }
}

impl Arena {
    /// Copies the allocations that `roots` point into, and all that can be reached from them. Every
    /// aligned 8-byte word that points into a live allocation is followed, so it needs no description
    /// of the nodes, and cycles and any depth are fine. A word that only looks like a pointer brings
    /// more than was needed. Null and the pointer of an empty `Vec` are ignored. [`Fetched`] has an example.
    ///
    /// # Errors
    ///
    /// A root is in no live allocation, the host has too little memory, or the device has failed.
    pub fn fetch(&self, roots: impl IntoIterator<Item = DevicePtr>) -> Result<Fetched, Error> {
        let _turn = self.device().turn();
        self.drain_quarantine()?;
        let (geometry, mirror) = (self.0.geometry, self.mirror()?);
        let (census, mut data) = (geometry.over(&mirror), Blocks::new(self.0.data.clone()));
        // Says whether the pointer is into a live allocation, which is then in the copy.
        let mut follow = |fetched: &mut Fetched, pointer: DevicePtr| {
            let offset = pointer.0.wrapping_sub(geometry.data());
            if offset >= geometry.maximum() || fetched.get(pointer).is_some() {
                return Ok(offset < geometry.maximum());
            }
            let Some(row) = mirror.vouch(Ok(census.holder(offset)))? else {
                return Ok(false);
            };
            let (start, size) = (fetched.bytes.len(), row.size as usize);
            fetched.bytes.try_reserve(size).map_err(|_| {
                Error::Rejected(format!("the host cannot hold over {start} bytes of the structure; fetch from fewer roots"))
            })?;
            fetched.bytes.resize(start + size, 0);
            fetched
                .places
                .insert(geometry.data() + row.offset, start..start + size);
            data.read(row.offset, &mut fetched.bytes[start..])
                .map(|()| true)
        };
        let mut fetched = Fetched::default();
        for root in roots {
            if root.0 != 0 && !is_dangling(root) && !follow(&mut fetched, root)? {
                return Err(self.not_live(root));
            }
        }
        // What has been copied is also the queue of what is still to be read.
        let mut read = 0;
        while let Some(&word) = fetched.bytes[read..].first_chunk() {
            follow(&mut fetched, DevicePtr(u64::from_le_bytes(word)))?;
            read += 8;
        }
        Ok(fetched)
    }
}
