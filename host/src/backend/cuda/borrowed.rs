//! Checking the stream and the memory that a caller lends.

use super::Cuda;
use super::api::CUstream;
use super::status::{INVALID_HANDLE, INVALID_VALUE, NOT_FOUND, NOT_SUPPORTED, Refusal, driver};
use crate::{DevicePtr, Error};

const DEVICE_MEM_SYNC_DOMAIN_COUNT: u32 = 126;
const STREAM_MEM_SYNC_DOMAIN_MAP: u32 = 9;
const STREAM_MEM_SYNC_DOMAIN: u32 = 10;
const POINTER_MEMORY_TYPE: u32 = 2;
const POINTER_IS_MANAGED: u32 = 8;
const POINTER_DEVICE_ORDINAL: u32 = 9;
const POINTER_RANGE_START_ADDR: u32 = 11;
const POINTER_RANGE_SIZE: u32 = 12;
const POINTER_MAPPED: u32 = 13;
const MEMORY_TYPE_DEVICE: u64 = 2;
const GRANULE: u64 = 2 << 20;

fn attribute(which: u32, address: u64) -> Result<u64, Refusal> {
    // Wide enough for each of them.
    let mut value = 0u64;
    let place = (&raw mut value).cast();
    driver!(cuPointerGetAttribute(place, which, address)).map(|()| value)
}

/// Where the mapping that holds `address` ends, if there is one.
fn end_of_mapping(address: u64) -> Result<Option<u64>, Refusal> {
    if attribute(POINTER_MAPPED, address)? == 0 {
        return Ok(None);
    }
    let (mut start, mut bytes) = (0, 0);
    match driver!(cuMemGetAddressRange_v2(&mut start, &mut bytes, address)) {
        Ok(()) if start + bytes as u64 > address => Ok(Some(start + bytes as u64)),
        Err(refusal) if !is_unanswered(&refusal) => Err(refusal),
        // Some drivers answer only for `cuMemAlloc`. No hole is smaller than a granule.
        _ => Ok(Some((address + 1).next_multiple_of(GRANULE))),
    }
}

/// Whether the driver does not know of what it was asked about, and has not failed.
fn is_unanswered(refusal: &Refusal) -> bool {
    matches!(
        refusal.code,
        INVALID_VALUE | INVALID_HANDLE | NOT_FOUND | NOT_SUPPORTED
    )
}

impl Cuda {
    /// The allocator orders memory at GPU scope, which holds only among kernels of one domain.
    pub(super) fn check_domain(&self) -> Result<(), Error> {
        if (self.library).attribute(self.context.device, DEVICE_MEM_SYNC_DOMAIN_COUNT)? < 2 {
            return Ok(());
        }
        let _current = self.context.enter_stream()?;
        let first_bytes = |which| {
            // A `CUlaunchAttributeValue`.
            let mut value = [0u64; 8];
            let place = value.as_mut_ptr().cast();
            match driver!(cuStreamGetAttribute(self.context.stream, which, place)) {
                Err(refusal) if !is_unanswered(&refusal) => Err(refusal),
                _ => Ok(value[0].to_le_bytes()),
            }
        };
        let [is_remote, ..] = first_bytes(STREAM_MEM_SYNC_DOMAIN)?;
        match first_bytes(STREAM_MEM_SYNC_DOMAIN_MAP)?[usize::from(is_remote != 0)] {
            0 => Ok(()),
            domain => Err(Error::Rejected(format!(
                "the stream is in memory synchronisation domain {domain}, so its kernels are not ordered with others that use a heap; use a stream in the default domain"
            ))),
        }
    }

    /// Kernels can reach this GPU's memory, managed memory, and the host's if it is pinned.
    pub(super) fn check_reach(&self, address: DevicePtr) -> Result<(), Error> {
        let _current = self.context.enter()?;
        let place = match attribute(POINTER_MEMORY_TYPE, address.0) {
            Err(refusal) if refusal.code == INVALID_VALUE => "not CUDA's, or has been freed".into(),
            kind => match (kind?, attribute(POINTER_DEVICE_ORDINAL, address.0)? as u32) {
                (MEMORY_TYPE_DEVICE, ordinal)
                    if self.library.device(ordinal)? != self.context.device
                        && attribute(POINTER_IS_MANAGED, address.0)? == 0 =>
                {
                    format!("on GPU {ordinal}")
                }
                _ => return Ok(()),
            },
        };
        Err(Error::Rejected(format!(
            "the memory at {address} is {place}; use memory of the kernel's GPU"
        )))
    }

    pub(super) fn wait_for_stream(&self, stream: CUstream) -> Result<(), Error> {
        let _current = self.context.enter()?;
        self.context.refuse_capture_of(stream)?;
        Ok(driver!(cuStreamSynchronize(stream))?)
    }

    pub(super) fn check_memory(&self, start: DevicePtr, bytes: u64) -> Result<(), Error> {
        let _current = self.context.enter_stream()?;
        // The memory may be a stream-ordered allocation that is still to come.
        self.context.wait()?;
        let refuse = |what: &str| Err(Error::Rejected(format!("the memory at {start} {what}")));
        // One reservation may hold many mappings, with holes between them.
        let mut at = start.0;
        while at - start.0 < bytes {
            let on_device = match attribute(POINTER_MEMORY_TYPE, at) {
                Err(refusal) if refusal.code == INVALID_VALUE => false,
                kind => kind? == MEMORY_TYPE_DEVICE && attribute(POINTER_IS_MANAGED, at)? == 0,
            };
            let end = if on_device { end_of_mapping(at)? } else { None };
            let Some(end) = end else {
                return refuse(&match at - start.0 {
                    0 => "is not allocated, or is host or managed memory; use device memory, as from cuMemAlloc".into(),
                    mapped => format!("is mapped for only {mapped} bytes, not {bytes}; map the rest, or give that size"),
                });
            };
            let ordinal = attribute(POINTER_DEVICE_ORDINAL, at)? as u32;
            if self.library.device(ordinal)? != self.context.device {
                return refuse(&format!(
                    "is on GPU {ordinal}, and the stream is not; use a stream of that GPU"
                ));
            }
            let room = attribute(POINTER_RANGE_START_ADDR, at)?
                .saturating_add(attribute(POINTER_RANGE_SIZE, at)?)
                .saturating_sub(start.0);
            if room < bytes {
                return refuse(&format!(
                    "ends after {room} bytes, not {bytes}; give its true size"
                ));
            }
            at = end;
        }
        Ok(())
    }
}
