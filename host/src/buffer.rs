//! Device memory that the host owns or has borrowed.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{NoUninit, Pod};

use crate::backend::Keepsake;
use crate::{Device, Error};

/// An address on a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DevicePtr(pub u64);

impl fmt::Display for DevicePtr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:#x}", self.0)
    }
}

struct Memory {
    device: Device,
    start: DevicePtr,
    tenure: Tenure,
}

enum Tenure {
    Allocated,
    /// This many bytes of addresses, and whatever is mapped in them.
    Reserved(u64),
    /// The caller's, and so not ours to free.
    Borrowed(Keepsake),
    /// This many bytes of the host's, and whether they may be written.
    OnHost(u64, bool),
}

impl Drop for Memory {
    fn drop(&mut self) {
        let mut backend = self.device.backend();
        // These fail only once a fault has ended the context, which frees the memory anyway.
        match std::mem::replace(&mut self.tenure, Tenure::Allocated) {
            Tenure::Allocated => drop(backend.free(self.start)),
            Tenure::Reserved(bytes) => drop(backend.unreserve(self.start, bytes)),
            Tenure::Borrowed(lender) => backend.let_go(lender),
            Tenure::OnHost(bytes, writable) => backend.end_loan(self.start, bytes, writable),
        }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenure = match self.tenure {
            Tenure::Allocated => "Allocated",
            Tenure::Reserved(_) => "Reserved",
            Tenure::Borrowed(_) | Tenure::OnHost(..) => "Borrowed",
        };
        formatter.debug_tuple(tenure).field(&self.device).finish()
    }
}

/// A range of device memory. Clones and slices share it, and the last one frees it unless it
/// is [borrowed](Self::borrowed).
///
/// ```
/// use aleator_host::{Buffer, Device, SimulatorConfig};
///
/// let device = Device::simulator(SimulatorConfig::default())?;
/// let buffer = Buffer::from_bytes(&device, b"aleator")?;
/// buffer.slice(0..3)?.fill(b'-')?;
/// assert_eq!(buffer.to_vec()?, b"---ator");
///
/// let numbers = Buffer::from_slice(&device, &[1u32, 2, 3])?;
/// numbers.write_slice(&[7u32])?;
/// assert_eq!(numbers.read::<u32>()?, [7, 2, 3]);
/// assert!(numbers.read::<u64>().is_err());
/// # Ok::<(), aleator_host::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Buffer {
    memory: Arc<Memory>,
    address: DevicePtr,
    size: u64,
}

impl Buffer {
    pub(crate) fn uninitialised(device: &Device, size: u64) -> Result<Self, Error> {
        let address = device.backend().allocate(size.max(1))?;
        Ok(Self::over(device, address, size, Tenure::Allocated))
    }

    /// Addresses with no memory behind them yet.
    pub(crate) fn reserved(
        device: &Device,
        size: u64,
        alignment: u64,
        wish: u64,
    ) -> Result<Self, Error> {
        let address = device.backend().reserve(size, alignment, wish)?;
        Ok(Self::over(device, address, size, Tenure::Reserved(size)))
    }

    /// The caller's memory, which lasts at least as long as `lender`.
    pub(crate) fn lent(
        device: &Device,
        address: DevicePtr,
        size: u64,
        lender: Keepsake,
    ) -> Result<Self, Error> {
        let buffer = Self::over(device, address, size, Tenure::Borrowed(lender));
        if size != 0 {
            device.backend().admit(address, size)?;
        }
        Ok(buffer)
    }

    /// The host's `size` bytes at `start`, which the simulator's kernels then use in place. Unless they are
    /// `writable`, a write is a fault.
    ///
    /// ```
    /// use aleator_host::{Buffer, Device};
    ///
    /// let (device, mut bytes) = (Device::simulator(Default::default())?, [0u8; 3]);
    /// // SAFETY: the buffer is dropped before `bytes` is used again.
    /// unsafe { Buffer::borrowed_from_host(&device, bytes.as_mut_ptr(), 3, true) }?.fill(7)?;
    /// assert_eq!(bytes, [7; 3]);
    /// # Ok::<(), aleator_host::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The device is a GPU, or there are no bytes.
    ///
    /// # Safety
    ///
    /// The memory must outlive the result and all that is made from it, and nothing else may write to it
    /// during a call that uses it.
    pub unsafe fn borrowed_from_host(
        device: &Device,
        start: *mut u8,
        size: u64,
        writable: bool,
    ) -> Result<Self, Error> {
        // SAFETY: the caller's promise.
        let address = unsafe { device.backend().lend(start, size, writable) }?;
        Ok(Self::over(
            device,
            address,
            size,
            Tenure::OnHost(size, writable),
        ))
    }

    fn over(device: &Device, address: DevicePtr, size: u64, tenure: Tenure) -> Self {
        Self {
            memory: Arc::new(Memory {
                device: device.clone(),
                start: address,
                tenure,
            }),
            address,
            size,
        }
    }

    /// `size` bytes of zeros, aligned to 256.
    ///
    /// # Errors
    ///
    /// The device has too little memory.
    pub fn zeroed(device: &Device, size: u64) -> Result<Self, Error> {
        let buffer = Self::uninitialised(device, size)?;
        buffer.fill(0)?;
        Ok(buffer)
    }

    /// A copy of `data`, aligned to 256.
    ///
    /// # Errors
    ///
    /// The device has too little memory.
    pub fn from_bytes(device: &Device, data: &[u8]) -> Result<Self, Error> {
        let buffer = Self::uninitialised(device, data.len() as u64)?;
        buffer.write(data)?;
        Ok(buffer)
    }

    /// A copy of `items`, aligned to 256.
    ///
    /// # Errors
    ///
    /// The device has too little memory.
    pub fn from_slice<T: NoUninit>(device: &Device, items: &[T]) -> Result<Self, Error> {
        Self::from_bytes(device, bytemuck::cast_slice(items))
    }

    /// The device that it is on.
    pub fn device(&self) -> &Device {
        &self.memory.device
    }

    /// Where it starts.
    pub fn address(&self) -> DevicePtr {
        self.address
    }

    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// A part of it.
    ///
    /// # Errors
    ///
    /// The range is not inside the buffer.
    pub fn slice(&self, range: Range<u64>) -> Result<Self, Error> {
        if range.start > range.end || range.end > self.size {
            let size = self.size;
            return Err(Error::Rejected(format!(
                "bytes {range:?} are not inside a buffer of {size}; use a larger one"
            )));
        }
        Ok(Self {
            memory: self.memory.clone(),
            address: DevicePtr(self.address.0 + range.start),
            size: range.end - range.start,
        })
    }

    /// Sets every byte.
    ///
    /// # Errors
    ///
    /// The device has failed.
    pub fn fill(&self, value: u8) -> Result<(), Error> {
        match self.size {
            0 => Ok(()),
            size => self.device().backend().fill(self.address, size, value),
        }
    }

    /// Copies `data` over its start.
    ///
    /// # Errors
    ///
    /// `data` is longer than the buffer.
    pub fn write(&self, data: &[u8]) -> Result<(), Error> {
        let to = self.slice(0..data.len() as u64)?.address;
        match data {
            [] => Ok(()),
            _ => self.device().backend().write(to, data),
        }
    }

    /// Copies `items` over its start.
    ///
    /// # Errors
    ///
    /// They are longer than the buffer.
    pub fn write_slice<T: NoUninit>(&self, items: &[T]) -> Result<(), Error> {
        self.write(bytemuck::cast_slice(items))
    }

    /// Its contents, as items of any type that is plain data.
    ///
    /// # Errors
    ///
    /// It does not hold a whole number of them, the host has too little memory, or the device has failed.
    pub fn read<T: Pod>(&self) -> Result<Vec<T>, Error> {
        let (size, each) = (self.size, size_of::<T>() as u64);
        if size.checked_rem(each) != Some(0) {
            return Err(Error::Rejected(format!(
                "a buffer of {size} bytes holds no whole number of {each}-byte items; read a slice of it, or another type"
            )));
        }
        let (mut items, count) = (
            Vec::new(),
            usize::try_from(size / each).unwrap_or(usize::MAX),
        );
        items.try_reserve_exact(count).map_err(|_| {
            Error::Rejected(format!(
                "the host cannot hold {size} bytes; read the buffer in slices"
            ))
        })?;
        items.resize(count, T::zeroed());
        self.device()
            .read(self.address, bytemuck::cast_slice_mut(&mut items))?;
        Ok(items)
    }

    /// Its bytes.
    ///
    /// # Errors
    ///
    /// The host has too little memory, or the device has failed.
    pub fn to_vec(&self) -> Result<Vec<u8>, Error> {
        self.read()
    }
}
