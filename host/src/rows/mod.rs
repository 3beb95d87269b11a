//! Lists of different lengths: the rows that kernels give up, and the two flat arrays that they become.

mod packer;

use std::marker::PhantomData;
use std::num::NonZeroU64;
use std::sync::Arc;

use bytemuck::Pod;

pub(crate) use packer::Packing;

use crate::{Arena, Argument, Buffer, Error, Heap};

/// The bytes of an `aleator::Row`.
pub(crate) const ROW_BYTES: u64 = 16;

/// An array of `aleator::Row<T>` on the device, which a kernel in Rust or C++ takes as a pointer and fills.
///
/// It owns the lists that are stored in it, and frees them when it is packed or dropped. A reset of the heap
/// empties it. So a kernel that frees a row itself must store an empty one, and one that overwrites a row leaks it.
///
/// ```
/// use aleator_host::{Device, Heap};
///
/// let heap = Heap::new(&Device::simulator(Default::default())?, 1 << 20)?;
/// let rows = heap.rows::<u8>(2)?;
/// // A kernel would take `(&rows).into()`, and do this.
/// let text = heap.allocate(5)?;
/// heap.write(text, b"hello")?;
/// rows.buffer().write_slice(&[0, 0, text.0, 5])?;
///
/// let packed = rows.pack()?;
/// assert_eq!(packed.offsets.read::<i64>()?, [0, 0, 5]);
/// assert_eq!(packed.to_vecs()?, [&b""[..], b"hello"]);
/// assert_eq!(heap.statistics()?.live_allocations, 0);
/// # Ok::<(), aleator_host::Error>(())
/// ```
#[derive(Debug)]
pub struct Rows<T> {
    heap: Arena,
    /// The heap watches this, to zero it in a reset.
    buffer: Arc<Buffer>,
    item_bytes: u64,
    /// Whether a row may have been stored, and so must be freed.
    may_own: bool,
    items: PhantomData<T>,
}

/// Lists in Arrow's large-list layout, on the device. They no longer depend on the heap. [`Rows`] has an example.
#[derive(Clone, Debug)]
pub struct Packed<T> {
    /// One `i64` more than there are lists. List `i` has the values from `offsets[i]` up to `offsets[i + 1]`.
    pub offsets: Buffer,
    /// The items of all the lists.
    pub values: Buffer,
    items: PhantomData<T>,
}

impl Heap {
    /// So many empty rows, for lists in this heap. [`Rows`] has an example.
    ///
    /// # Errors
    ///
    /// The device has too little memory.
    pub fn rows<T: Pod>(&self, count: u64) -> Result<Rows<T>, Error> {
        const { assert!(size_of::<T>() != 0, "a row's items must have a size") };
        self.rows_for(count, size_of::<T>() as u64)
    }

    /// As [`rows`](Self::rows), for items whose type is known only at run time. Read the packed values as any type.
    ///
    /// # Errors
    ///
    /// The device has too little memory.
    pub fn untyped_rows(&self, count: u64, item_bytes: NonZeroU64) -> Result<Rows<()>, Error> {
        self.rows_for(count, item_bytes.get())
    }

    fn rows_for<T>(&self, count: u64, item_bytes: u64) -> Result<Rows<T>, Error> {
        let buffer = Arc::new(Buffer::zeroed(
            self.device(),
            count.saturating_mul(ROW_BYTES),
        )?);
        self.packing().watch(&buffer);
        Ok(Rows {
            heap: self.share(),
            buffer,
            item_bytes,
            may_own: true,
            items: PhantomData,
        })
    }

    /// Has `launch` fill `count` rows, and packs them. If a row has failed for want of memory, this frees
    /// those rows, grows the heap as [`run_growing`](Arena::run_growing) does, and runs `launch` again. So whatever
    /// else it writes must bear repeating. The heap's other allocations stay, and their failures do not count.
    ///
    /// ```
    /// # use aleator_host::{Device, Heap, Shape};
    /// # let ptx = ".version 7.0\n.target sm_70\n.address_size 64
    /// #     .extern .func (.param .b64 result) malloc(.param .b64 size);
    /// #     .entry lists(.param .u64 rows) { .reg .b64 %row, %data, %length; .reg .b32 %thread; .reg .pred %null;
    /// #         call (%data), malloc, (400000); setp.eq.u64 %null, %data, 0; selp.b64 %length, -1, 100, %null;
    /// #         ld.param.u64 %row, [rows]; mov.u32 %thread, %tid.x; mad.wide.u32 %row, %thread, 16, %row;
    /// #         st.v2.b64 [%row], {%data, %length}; ret; }";
    /// # let device = Device::simulator(Default::default())?;
    /// let heap = Heap::growable(&device, 1 << 20, 1 << 36)?;
    /// let module = heap.load(ptx)?;
    /// let packed = heap.pack_growing::<u32, _, _>(64, |rows| module.launch("lists", Shape::new(1, 64), &[rows.into()]))?;
    /// assert_eq!(packed.values.read::<u32>()?.len(), 6400);
    /// # Ok::<(), aleator_host::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`run_growing`](Arena::run_growing) and [`Rows::pack`]. The rows are freed in every case.
    pub fn pack_growing<T: Pod, R, E: From<Error>>(
        &self,
        count: u64,
        mut launch: impl FnMut(&Rows<T>) -> Result<R, E>,
    ) -> Result<Packed<T>, E> {
        let mut rows = self.rows(count)?;
        let attempt = || launch(&rows).map(|_| rows.pack());
        let is_final = |packed: &Result<_, Error>| !matches!(packed, Err(Error::FailedRow { .. }));
        let packed = self.grow_until(attempt, is_final, || Ok(()))??;
        rows.may_own = false;
        Ok(packed)
    }
}

impl<T> Rows<T> {
    /// How many rows there are.
    pub fn count(&self) -> u64 {
        self.buffer.size() / ROW_BYTES
    }

    /// Their memory.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    /// Frees the lists, and leaves the rows empty for another launch. It waits for every stream of the context.
    ///
    /// # Errors
    ///
    /// The device has failed. A row that is not live is only counted, as an invalid free.
    pub fn clear(&self) -> Result<(), Error> {
        self.heap.discard(&self.buffer, self.count())
    }

    /// Copies the rows into offsets and values, on the device. Then frees them, and leaves them empty for
    /// another launch. Kernels on other streams must have finished with them.
    ///
    /// # Errors
    ///
    /// [`Error::FailedRow`] if a list could not grow, and the rows are then freed too. [`Error::Rejected`] if a row
    /// is no live allocation of the heap. If the device has too little memory, the rows stay as they are.
    pub fn pack(&self) -> Result<Packed<T>, Error> {
        let [offsets, values] = self
            .heap
            .pack(&self.buffer, self.count(), self.item_bytes)?;
        Ok(Packed {
            offsets,
            values,
            items: PhantomData,
        })
    }
}

impl<T> Drop for Rows<T> {
    fn drop(&mut self) {
        if self.may_own {
            // The heap records a refusal. Anything else means that the device has failed.
            drop(self.clear());
        }
    }
}

impl<T> From<&Rows<T>> for Argument {
    fn from(rows: &Rows<T>) -> Self {
        rows.buffer().into()
    }
}

impl<T: Pod> Packed<T> {
    /// Each list, on the host.
    ///
    /// # Errors
    ///
    /// The host has too little memory, the device has failed, or the offsets have been overwritten.
    pub fn to_vecs(&self) -> Result<Vec<Vec<T>>, Error> {
        let (offsets, values) = (self.offsets.read::<u64>()?, self.values.read::<T>()?);
        let list = |ends: &[u64]| Some(values.get(ends[0] as usize..ends[1] as usize)?.to_vec());
        let lists: Option<_> = offsets.windows(2).map(list).collect();
        lists.ok_or_else(|| {
            Error::Rejected("the offsets no longer suit the values; do not write to them".into())
        })
    }
}
