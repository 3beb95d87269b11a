//! Heaps in memory, contexts and streams that belong to the caller, and modules that it has loaded.
//!
//! The boundary is raw: an address and a size, a stream's handle, a module's handle. `cudarc` and
//! `cust` put safe forms of it on those crates' types, by holding a share in what they borrow.

#[cfg(feature = "cudarc")]
mod cudarc;
#[cfg(feature = "cust")]
mod cust;

use std::ffi::c_void;

use crate::backend::Foreign;
use crate::backend::cuda::status::NOT_FOUND;
use crate::module::BIND;
use crate::{Buffer, Device, DevicePtr, Error, Heap, Shape};

/// `ptx` with the allocator in it, for cudarc, cust or the driver to load. A module that has the
/// allocator already comes back as it is.
///
/// ```
/// let linked = aleator_host::link(".version 7.0\n.target sm_70\n.address_size 64\n")?;
/// assert_eq!(aleator_host::link(&linked)?, linked);
/// # Ok::<(), aleator_host::Error>(())
/// ```
///
/// # Errors
///
/// The text is not PTX, or cannot be linked.
pub fn link(ptx: &str) -> Result<String, Error> {
    match aleator_ptx::link(ptx) {
        Err(aleator_ptx::Error::AlreadyLinked) => Ok(ptx.into()),
        linked => Ok(linked?),
    }
}

impl Device {
    /// The GPU of the caller's `CUstream` or `cudaStream_t`, working in that stream's context. Null
    /// is the default stream of the context that is current now.
    ///
    /// Each call goes on the stream, after what is there, and waits for that stream alone. The
    /// stream and the context are never destroyed, and the thread's current context is left as it was.
    ///
    /// ```no_run
    /// # use aleator_host::{Buffer, Device, DevicePtr, Heap};
    /// # let (stream, module, address) = (std::ptr::null_mut(), std::ptr::null_mut(), 0);
    /// // SAFETY: the stream and the memory outlive the heap, and the module is loaded.
    /// let heap = unsafe {
    ///     let device = Device::borrowed(stream)?;
    ///     let heap = Heap::within(Buffer::borrowed(&device, DevicePtr(address), 64 << 20)?, 0)?;
    ///     heap.bind_raw(module)?;
    ///     heap
    /// };
    /// # Ok::<(), aleator_host::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is no driver or no current context, the GPU is older than Volta, or the stream is not in
    /// the default memory synchronisation domain.
    ///
    /// # Safety
    ///
    /// `stream` must be null or a stream's handle. It and its context must outlive the result and
    /// all that is made from it.
    pub unsafe fn borrowed(stream: *mut c_void) -> Result<Self, Error> {
        Self::on_stream(stream, None)
    }

    /// Waits for the work on one of the caller's streams.
    ///
    /// # Errors
    ///
    /// The stream is being captured, or a kernel has faulted.
    ///
    /// # Safety
    ///
    /// `stream` must be null or a live stream's handle.
    pub unsafe fn wait_for(&self, stream: *mut c_void) -> Result<(), Error> {
        self.backend().wait_for(stream)
    }

    /// Checks that kernels can reach an address that the caller has from elsewhere.
    ///
    /// # Errors
    ///
    /// It is in another GPU's memory, or in none that the driver knows.
    pub fn check_address(&self, address: DevicePtr) -> Result<(), Error> {
        self.backend().reach(address)
    }
}

impl Buffer {
    /// The caller's `size` bytes at `address`. They are never freed.
    ///
    /// # Errors
    ///
    /// They are not inside one allocation or reservation in this device's memory, are not all mapped, or
    /// are managed memory.
    ///
    /// # Safety
    ///
    /// The memory must outlive the result and all that is made from it, and nothing else may write
    /// to it while it holds a heap or pool.
    pub unsafe fn borrowed(device: &Device, address: DevicePtr, size: u64) -> Result<Self, Error> {
        Self::lent(device, address, size, Box::new(()))
    }
}

impl Heap {
    /// Makes `malloc` and `free` use this heap in a `CUmodule` that the caller loaded from the
    /// output of [`link`]. [`Device::borrowed`] has an example.
    ///
    /// # Errors
    ///
    /// The module is not linked or is of another context, or the heap is on the simulator.
    ///
    /// # Safety
    ///
    /// `module` must be a loaded module's handle. Its kernels must not be running on another stream
    /// now, nor allocate or free once the heap is dropped.
    pub unsafe fn bind_raw(&self, module: *mut c_void) -> Result<(), Error> {
        self.bind_foreign(|| Ok(Foreign::Module(module)))
    }

    /// `find` gives the module or its `aleator_bind`, and runs with the heap's context current.
    fn bind_foreign(&self, find: impl Fn() -> Result<Foreign, Error>) -> Result<(), Error> {
        self.admit_unchecked()?;
        let address = self.buffer().address().0.to_le_bytes();
        let call = (BIND, Shape::new(1, 1), &[&address[..]][..]);
        match self.device().backend().launch_foreign(&find, call) {
            Err(Error::Driver {
                code: NOT_FOUND, ..
            }) => Err(Error::Rejected(
                "the module is not linked with Aleator; load what `aleator_host::link` makes of its PTX".into(),
            )),
            bound => bound,
        }
    }
}
