//! Heaps from cudarc's slices, bound to its modules.

use std::sync::Arc;

use cudarc::driver::{CudaModule, CudaSlice, DevicePtr as _, DevicePtrMut as _, DriverError};

use crate::backend::Foreign;
use crate::backend::cuda::status::describe;
use crate::module::BIND;
use crate::{Buffer, Device, DevicePtr, Error, Heap};

fn convert<T>(call: &'static str, result: Result<T, DriverError>) -> Result<T, Error> {
    result.map_err(|DriverError(status)| describe(call, status as u32).into())
}

impl Buffer {
    /// A cudarc slice as a buffer, on a device that works on the slice's stream. Pass an `Arc` to
    /// keep the memory afterwards. As cudarc's own calls do, it makes the slice's context current.
    ///
    /// # Errors
    ///
    /// The GPU is older than Volta, or the driver fails.
    pub fn from_cudarc(memory: impl Into<Arc<CudaSlice<u8>>>) -> Result<Self, Error> {
        let mut memory: Arc<CudaSlice<u8>> = memory.into();
        let stream = memory.stream().clone();
        // cudarc's default stream is null, which names the current context's.
        let context = stream.context();
        convert("CudaContext::bind_to_thread", context.bind_to_thread())?;
        // The heap writes to the slice, so the stream must come after other streams' reads of it too.
        // cudarc orders that only for a slice that is not shared.
        let address = DevicePtr(match Arc::get_mut(&mut memory) {
            Some(ours) => ours.device_ptr_mut(&stream).0,
            None => {
                convert("CudaContext::synchronize", context.synchronize())?;
                memory.device_ptr(&stream).0
            }
        });
        convert("CudaSlice::device_ptr", context.check_err())?;
        let device = Device::on_stream(stream.cu_stream().cast(), Some(Box::new(stream)))?;
        Self::lent(&device, address, memory.len() as u64, Box::new(memory))
    }
}

impl Heap {
    /// An empty heap in a cudarc slice, which works on the slice's stream. Pass an `Arc` to keep
    /// the memory afterwards.
    ///
    /// ```no_run
    /// # use {aleator_host::Heap, cudarc::driver::CudaContext};
    /// # const PTX: &str = "";
    /// let context = CudaContext::new(0)?;
    /// let stream = context.default_stream();
    /// let module = context.load_module(aleator_host::link(PTX)?.into())?;
    /// let heap = Heap::from_cudarc(stream.alloc_zeros::<u8>(64 << 20)?)?;
    /// heap.bind_cudarc(&module)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The slice is under 64 KiB, the GPU is older than Volta, or the driver fails.
    pub fn from_cudarc(memory: impl Into<Arc<CudaSlice<u8>>>) -> Result<Self, Error> {
        Self::within(Buffer::from_cudarc(memory)?, 0)
    }

    /// Makes `malloc` and `free` use this heap in a module that cudarc loaded from the output of
    /// [`link`](crate::link). The module does not keep the heap alive: a launch of its kernels is
    /// sound only while the heap is.
    ///
    /// # Errors
    ///
    /// The module is not linked or is of another context, or the heap is on the simulator.
    pub fn bind_cudarc(&self, module: &Arc<CudaModule>) -> Result<(), Error> {
        self.bind_foreign(|| {
            let function = convert("CudaModule::load_function", module.load_function(BIND))?;
            Ok(Foreign::Function(function.cu_function().cast()))
        })
    }
}
