//! The driver's side of GPUDirect RDMA.

use std::ffi::c_void;
use std::fs::File;
use std::os::fd::FromRawFd;

use super::Cuda;
use super::api::CUdevice;
use super::library::Library;
use super::status::{INVALID_VALUE, NOT_SUPPORTED, driver, insist};
use crate::Error;

const PCI_BUS_ID: u32 = 33;
const PCI_DEVICE_ID: u32 = 34;
const PCI_DOMAIN_ID: u32 = 50;
const GPU_DIRECT_RDMA_SUPPORTED: u32 = 116;
const GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS: u32 = 117;
const GPU_DIRECT_RDMA_WRITES_ORDERING: u32 = 118;
const DMA_BUF_SUPPORTED: u32 = 124;
const FLUSH_FROM_HOST: i32 = 1;
const OWNER: u32 = 100;
const CURRENT_CONTEXT: u32 = 0;
const CTX_SYNC_MEMOPS: u32 = 0x80;
/// Every context reports it, and it is not among the flags that may be set.
const CTX_MAP_HOST: u32 = 0x08;
const HANDLE_TYPE_DMA_BUF_FD: u32 = 1;
const HOST_REGISTER_PORTABLE: u32 = 1;
const POINTER_SYNC_MEMOPS: u32 = 6;

/// What a GPU allows a NIC.
#[derive(Clone, Debug)]
pub struct DmaFacts {
    /// Its place on PCIe, as sysfs names it.
    pub address: String,
    /// It can export a dma-buf.
    pub dma_buf: bool,
    /// It can serve nvidia-peermem.
    pub peer_memory: bool,
    /// A running kernel may miss a NIC's finished writes, and the host can flush them.
    pub needs_flush: bool,
}

impl Library {
    /// What the GPU with this number allows a NIC.
    pub fn dma_facts(&self, ordinal: u32) -> Result<DmaFacts, Error> {
        self.dma_facts_of(self.device(ordinal)?)
    }

    fn dma_facts_of(&self, device: CUdevice) -> Result<DmaFacts, Error> {
        let get = |which| self.attribute(device, which);
        let (domain, bus, slot) = (get(PCI_DOMAIN_ID)?, get(PCI_BUS_ID)?, get(PCI_DEVICE_ID)?);
        Ok(DmaFacts {
            address: format!("{domain:04x}:{bus:02x}:{slot:02x}.0"),
            dma_buf: get(DMA_BUF_SUPPORTED)? != 0,
            // The attribute came with CUDA 11.3. Before that, one can only try.
            peer_memory: get(GPU_DIRECT_RDMA_SUPPORTED)? != 0 || self.version()? < (11, 3),
            needs_flush: get(GPU_DIRECT_RDMA_WRITES_ORDERING)? < OWNER as i32
                && get(GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS)? & FLUSH_FROM_HOST != 0,
        })
    }
}

/// Flushes a context without its back end, which a launch holds until its kernel ends. It is kept beside
/// that back end, and so does not outlast the context.
pub(crate) struct Flusher(usize);

impl Flusher {
    pub fn flush(&self) -> Result<(), Error> {
        let _current = super::context::push(self.0 as _)?;
        Ok(driver!(cuFlushGPUDirectRDMAWrites(CURRENT_CONTEXT, OWNER))?)
    }
}

impl Cuda {
    pub fn dma_facts(&self) -> Result<DmaFacts, Error> {
        self.library.dma_facts_of(self.context.device)
    }

    /// The whole host pages around a range as a dma-buf, and the range's offset in that.
    pub(super) fn dma_buf(&self, address: u64, bytes: u64) -> Result<(File, u64), Error> {
        let (_current, page) = (self.context.enter()?, rustix::param::page_size() as u64);
        let (offset, mut descriptor) = (address % page, -1);
        let start = address - offset;
        let size = (offset + bytes).next_multiple_of(page) as usize;
        let (place, kind) = ((&raw mut descriptor).cast(), HANDLE_TYPE_DMA_BUF_FD);
        driver!(cuMemGetHandleForAddressRange(place, start, size, kind, 0))?;
        // SAFETY: the driver has just opened it for us.
        Ok((unsafe { File::from_raw_fd(descriptor) }, offset))
    }

    /// Sets SYNC_MEMOPS on the context, unless it is set.
    pub fn synchronise_context(&self) -> Result<(), Error> {
        let (_current, mut flags) = (self.context.enter()?, 0);
        driver!(cuCtxGetFlags(&mut flags))?;
        if flags & CTX_SYNC_MEMOPS != 0 {
            return Ok(());
        }
        Ok(driver!(cuCtxSetFlags(
            flags & !CTX_MAP_HOST | CTX_SYNC_MEMOPS
        ))?)
    }

    /// Sets SYNC_MEMOPS on the allocation at `address`. Reserved memory can only have it from its context.
    pub fn synchronise_allocation(&self, address: u64) -> Result<(), Error> {
        let ours = self.mappings.range(..=address).next_back();
        if ours.is_some_and(|(start, mapping)| address - start < mapping.bytes) {
            return self.synchronise_context();
        }
        let (_current, on) = (self.context.enter()?, 1u32);
        let value = (&raw const on).cast();
        match driver!(cuPointerSetAttribute(value, POINTER_SYNC_MEMOPS, address)) {
            Err(refusal) if matches!(refusal.code, NOT_SUPPORTED | INVALID_VALUE) => {
                self.synchronise_context()
            }
            result => Ok(result?),
        }
    }

    pub fn flusher(&self) -> Flusher {
        Flusher(self.context.handle() as usize)
    }

    pub fn pin_host(&self, start: usize, bytes: usize) -> Result<(), Error> {
        let (_current, start) = (self.context.enter()?, start as *mut c_void);
        driver!(cuMemHostRegister_v2(start, bytes, HOST_REGISTER_PORTABLE)).map_err(Error::from)
    }

    pub fn unpin_host(&self, start: usize) -> Result<(), Error> {
        let _current = self.context.enter_to_release()?;
        Ok(insist(|| {
            driver!(cuMemHostUnregister(start as *mut c_void))
        })?)
    }
}
