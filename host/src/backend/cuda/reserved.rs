//! CUDA's virtual memory management.

use std::ffi::c_void;
use std::fs::File;
use std::ops::Range;
use std::ptr::null_mut;

use super::Cuda;
use super::api::CUdevice;
use super::status::{OUT_OF_MEMORY, Refusal, driver, twice};
use crate::{DevicePtr, Error};

const VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED: u32 = 102;
const HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED: u32 = 103;
const GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED: u32 = 110;
const ALLOCATION_TYPE_PINNED: u32 = 1;
const LOCATION_TYPE_DEVICE: u32 = 1;
const ACCESS_READ_WRITE: u32 = 3;
const HANDLE_TYPE_POSIX_FILE_DESCRIPTOR: u32 = 1;
const GRANULARITY_MINIMUM: u32 = 0;
/// A granule holds whole pages of any heap.
const LEAST_GRANULE: u64 = 256 << 10;

#[repr(C)]
struct Location(u32, CUdevice);

#[repr(C)]
struct Properties {
    kind: u32,
    handle_types: u32,
    location: Location,
    windows: *mut c_void,
    compression: u8,
    /// It cannot be had later, and takes no BAR1 until the memory is registered.
    gpu_direct: u8,
    unused: [u8; 6],
}

#[repr(C)]
struct Access(Location, u32);

/// A physical allocation, and whether it has been mapped.
pub(super) struct Mapping {
    handle: u64,
    pub bytes: u64,
    mapped: bool,
}

impl Mapping {
    /// Unmaps it from `start`, and releases it. After a failure this may be called again.
    pub fn undo(&mut self, start: u64) -> Result<(), Refusal> {
        if self.mapped {
            twice(|| driver!(cuMemUnmap(start, self.bytes as usize)))?;
            self.mapped = false;
        }
        twice(|| driver!(cuMemRelease(self.handle)))
    }
}

fn not_exportable() -> Error {
    Error::Rejected("this GPU or its driver cannot share memory by file descriptor; copy the data through the host".into())
}

impl Cuda {
    fn supports(&self, attribute: u32) -> Result<bool, Refusal> {
        Ok(self.library.attribute(self.context.device, attribute)? != 0)
    }

    fn can_export(&self) -> Result<bool, Refusal> {
        Ok(cfg!(target_os = "linux")
            && self.supports(HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED)?)
    }

    fn properties(&self) -> Result<Properties, Refusal> {
        Ok(Properties {
            kind: ALLOCATION_TYPE_PINNED,
            handle_types: HANDLE_TYPE_POSIX_FILE_DESCRIPTOR * u32::from(self.can_export()?),
            location: Location(LOCATION_TYPE_DEVICE, self.context.device),
            windows: null_mut(),
            compression: 0,
            gpu_direct: u8::from(self.supports(GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED)?),
            unused: [0; 6],
        })
    }

    pub(super) fn granule(&self) -> Result<Option<u64>, Error> {
        if !self.supports(VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED)? {
            return Ok(None);
        }
        let (_current, properties, mut bytes) = (self.context.enter()?, self.properties()?, 0);
        let given = (&raw const properties).cast();
        driver!(cuMemGetAllocationGranularity(
            &mut bytes,
            given,
            GRANULARITY_MINIMUM
        ))?;
        Ok(Some(LEAST_GRANULE.max(bytes as u64)))
    }

    pub(super) fn reserve_addresses(
        &self,
        bytes: u64,
        alignment: u64,
        wish: u64,
    ) -> Result<DevicePtr, Error> {
        let (_current, mut start) = (self.context.enter()?, 0);
        let (size, alignment) = (bytes as usize, alignment as usize);
        let mut reserve = |wish| driver!(cuMemAddressReserve(&mut start, size, alignment, wish, 0));
        // The manual calls the address a hint, but a driver may refuse one outside its own range.
        let result = match reserve(wish) {
            Err(_) if wish != 0 => reserve(0),
            result => result,
        };
        match result {
            Err(refusal) if refusal.code == OUT_OF_MEMORY => Err(Error::Driver {
                call: refusal.call,
                code: refusal.code,
                message: format!(
                    "there is no room for {bytes} bytes of addresses; use a smaller maximum, or lift `ulimit -v`"
                ),
            }),
            result => Ok(result.map(|()| DevicePtr(start))?),
        }
    }

    /// The starts of the mappings that touch a range, in ascending order.
    pub(super) fn mapped_in(&self, range: Range<u64>) -> Vec<u64> {
        let earlier = self.mappings.range(..range.end).rev();
        let touching = earlier.take_while(|(at, mapping)| *at + mapping.bytes > range.start);
        let mut starts = Vec::from_iter(touching.map(|(&at, _)| at));
        starts.reverse();
        starts
    }

    fn import(&self, file: &File) -> Result<u64, Error> {
        #[cfg(target_os = "linux")]
        if self.can_export()? {
            let (mut handle, descriptor) = (0, std::os::fd::AsRawFd::as_raw_fd(file) as usize);
            let (given, kind) = (descriptor as *mut c_void, HANDLE_TYPE_POSIX_FILE_DESCRIPTOR);
            driver!(cuMemImportFromShareableHandle(&mut handle, given, kind))?;
            return Ok(handle);
        }
        let _ = file;
        Err(not_exportable())
    }

    fn create(&self, bytes: u64, properties: &Properties) -> Result<u64, Error> {
        let (mut handle, given) = (0, std::ptr::from_ref(properties).cast());
        match driver!(cuMemCreate(&mut handle, bytes as usize, given, 0)) {
            Err(refusal) if refusal.code == OUT_OF_MEMORY => Err(self.out_of_memory(bytes)),
            result => Ok(result.map(|()| handle)?),
        }
    }

    pub(super) fn map_memory(&mut self, to: Range<u64>, from: Option<&File>) -> Result<(), Error> {
        let (_current, start, bytes) = (self.context.enter()?, to.start, to.end - to.start);
        // An unmapping here may have failed.
        for at in self.mapped_in(to) {
            self.undo(at)?;
        }
        if let Some(file) = from {
            return self.attach(start, bytes, self.import(file)?);
        }
        let mut properties = self.properties()?;
        loop {
            let handle = self.create(bytes, &properties);
            match handle.and_then(|handle| self.attach(start, bytes, handle)) {
                // WSL2 offers memory that a NIC can reach, and then fails to give access to it.
                Err(Error::Driver { .. }) if properties.gpu_direct != 0 => {
                    properties.gpu_direct = 0
                }
                result => return result,
            }
            self.undo(start)?;
        }
    }

    /// Maps memory and gives access to it, or else releases it.
    fn attach(&mut self, start: u64, bytes: u64, handle: u64) -> Result<(), Error> {
        let mapped = driver!(cuMemMap(start, bytes as usize, 0, handle, 0));
        let mapping = Mapping {
            handle,
            bytes,
            mapped: mapped.is_ok(),
        };
        self.mappings.insert(start, mapping);
        let location = Location(LOCATION_TYPE_DEVICE, self.context.device);
        let access = Access(location, ACCESS_READ_WRITE);
        let given = (&raw const access).cast();
        let result = mapped.and_then(|()| driver!(cuMemSetAccess(start, bytes as usize, given, 1)));
        Ok(result.inspect_err(|_| drop(self.undo(start)))?)
    }

    /// Unmaps and releases what is at `start`, if anything is.
    pub(super) fn undo(&mut self, start: u64) -> Result<(), Refusal> {
        if let Some(mapping) = self.mappings.get_mut(&start) {
            mapping.undo(start)?;
            self.mappings.remove(&start);
        }
        Ok(())
    }

    pub(super) fn export_memory(&self, start: u64) -> Result<File, Error> {
        #[cfg(target_os = "linux")]
        if let (Some(mapping), true) = (self.mappings.get(&start), self.can_export()?) {
            let (_current, mut descriptor) = (self.context.enter()?, -1);
            let (place, kind) = (
                (&raw mut descriptor).cast(),
                HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
            );
            driver!(cuMemExportToShareableHandle(place, mapping.handle, kind, 0))?;
            // SAFETY: the driver has just opened it for us.
            return Ok(unsafe { std::os::fd::FromRawFd::from_raw_fd(descriptor) });
        }
        let _ = start;
        Err(not_exportable())
    }
}
