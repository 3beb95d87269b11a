//! Reading the lists that kernels wrote with `aleator::PageWriter`.

use std::collections::hash_map::{Entry, HashMap};

use super::Arena;
use crate::blocks::BLOCK;
use crate::{Buffer, DevicePtr, Error};

const HEADER_BYTES: usize = 16;

/// The blocks of an arena's pages that have been needed so far. A list jumps about, and a copy from the
/// device for each page would be slow.
struct Copies<'a>(&'a Buffer, HashMap<u64, Vec<u8>>);

impl Copies<'_> {
    /// Replaces `out` with a range that lies in the pages.
    fn read(&mut self, mut offset: u64, bytes: u64, out: &mut Vec<u8>) -> Result<(), Error> {
        let end = offset + bytes;
        out.clear();
        while offset < end {
            let start = offset / BLOCK * BLOCK;
            let block = match self.1.entry(start) {
                Entry::Occupied(block) => block.into_mut(),
                Entry::Vacant(place) => {
                    let end = self.0.size().min(start + BLOCK);
                    place.insert(self.0.slice(start..end)?.to_vec()?)
                }
            };
            out.extend(&block[(offset - start) as usize..(end - start).min(BLOCK) as usize]);
            offset = start + BLOCK;
        }
        Ok(())
    }
}

impl Arena {
    /// Shows `each` the bytes of the items in every page of `lists`, a buffer of `aleator::PageList`s
    /// whose pages are of this heap or pool. It goes list by list, and in each from the newest page. The
    /// pages stay allocated. Meanwhile the host holds a copy of the parts of the arena that they are in.
    ///
    /// ```
    /// # use aleator_host::{Buffer, Device, Pool};
    /// # let device = Device::simulator(Default::default())?;
    /// # let pool = Pool::new(&device, 10, 4096)?;
    /// let lists = Buffer::zeroed(&device, 8 * 100)?;
    /// // A kernel with 100 warps appends `u32`s to them here.
    /// # let page = pool.allocate(1)?;
    /// # pool.write(page, [0u32, 0, 2, 4, 7, 8].map(u32::to_le_bytes).as_flattened())?;
    /// # lists.write(&page.0.to_le_bytes())?;
    /// let mut numbers = Vec::new();
    /// pool.read_pages(&lists, |items| {
    ///     numbers.extend(items.as_chunks().0.iter().map(|&item| u32::from_le_bytes(item)));
    ///     Ok::<(), aleator_host::Error>(())
    /// })?;
    /// assert_eq!(numbers, [7, 8]);
    /// # Ok::<(), aleator_host::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first from `each`; a list leads outside the pages or in a circle; or the device has failed.
    pub fn read_pages<E: From<Error>>(
        &self,
        lists: &Buffer,
        mut each: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (data, mut unseen) = (&self.0.data, self.capacity());
        let (mut copies, mut bytes) = (Copies(data, HashMap::new()), Vec::new());
        for (number, mut page) in lists.read::<u64>()?.into_iter().enumerate() {
            while page != 0 {
                let offset = page.wrapping_sub(data.address().0);
                let mut claim = |start: u64, size: u64| {
                    let inside = start.saturating_add(size) <= data.size();
                    unseen = unseen.checked_sub(size).filter(|_| inside).ok_or_else(|| {
                        Error::Rejected(format!(
                            "list {number} leads to {}, which is no page of it in this {}; zero the lists before a kernel first writes to them",
                            DevicePtr(page),
                            self.0.geometry.noun()
                        ))
                    })?;
                    Ok::<(), Error>(())
                };
                claim(offset, HEADER_BYTES as u64)?;
                copies.read(offset, HEADER_BYTES as u64, &mut bytes)?;
                let [older, shape] =
                    [0, 1].map(|word| u64::from_le_bytes(bytes.as_chunks().0[word]));
                let start = offset + HEADER_BYTES as u64;
                let size = (shape & 0xFFFF_FFFF) * (shape >> 32);
                claim(start, size)?;
                copies.read(start, size, &mut bytes)?;
                each(&bytes)?;
                page = older;
            }
        }
        Ok(())
    }
}
