//! What `aleator-rdma` needs of a device, to let a NIC reach its memory.

use std::fs::File;

use crate::backend::cuda::direct::DmaFacts;
use crate::backend::cuda::status::NEEDS_NEWER_DRIVER;
use crate::{Buffer, Device, Error};

/// Host memory that a GPU has pinned, until this is dropped.
#[derive(Debug)]
pub struct PinnedHost(Device, usize);

impl Drop for PinnedHost {
    fn drop(&mut self) {
        let _ = self.0.backend().gpu().map(|gpu| gpu.unpin_host(self.1));
    }
}

/// For letting a NIC reach its memory. On the simulator these do nothing.
impl Device {
    /// What its GPU allows a NIC.
    pub fn dma_facts(&self) -> Result<Option<DmaFacts>, Error> {
        self.backend().gpu().map(|gpu| gpu.dma_facts()).transpose()
    }

    /// Makes the context's synchronous copies complete before they return, if the driver can.
    pub fn synchronise_copies(&self) -> Result<(), Error> {
        match self.backend().gpu().map(|gpu| gpu.synchronise_context()) {
            // Only reserved memory needs it, and registering that reports it.
            None
            | Some(Err(Error::Driver {
                code: NEEDS_NEWER_DRIVER,
                ..
            })) => Ok(()),
            Some(result) => result,
        }
    }

    /// Makes a NIC's finished writes visible to running kernels. It waits for no launch.
    pub fn flush_remote_writes(&self) -> Result<(), Error> {
        self.flusher().map_or(Ok(()), |flusher| flusher.flush())
    }

    /// Pins the host's own memory, so that copies to and from it need no staging.
    ///
    /// # Safety
    ///
    /// The memory outlives the result.
    pub unsafe fn pin_host(
        &self,
        start: *mut u8,
        bytes: usize,
    ) -> Result<Option<PinnedHost>, Error> {
        let start = start as usize;
        let pinned = self.backend().gpu().map(|gpu| gpu.pin_host(start, bytes));
        Ok((pinned.transpose()?).map(|()| PinnedHost(self.clone(), start)))
    }
}

/// For a buffer that lies in one allocation, or in one extent of an arena.
impl Buffer {
    /// A dma-buf on a GPU, or a file to map on the simulator; and where in that the buffer starts.
    pub fn dma_file(&self) -> Result<(File, u64), Error> {
        (self.device().backend()).dma_file(self.address(), self.size())
    }

    /// Makes synchronous copies to it complete before they return.
    pub fn synchronise_copies(&self) -> Result<(), Error> {
        let (backend, address) = (self.device().backend(), self.address().0);
        (backend.gpu()).map_or(Ok(()), |gpu| gpu.synchronise_allocation(address))
    }
}
