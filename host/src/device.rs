//! A GPU or the simulator.

use std::ffi::c_void;
use std::fmt;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard, ReentrantMutex};

use crate::backend::cuda::Cuda;
#[cfg(target_os = "linux")]
use crate::backend::cuda::direct::Flusher;
use crate::backend::{Backend, Keepsake};
use crate::{DevicePtr, Error};

/// Where kernels run. Clones share the device, and their calls take turns.
#[derive(Clone)]
pub struct Device {
    shared: Arc<Shared>,
    pub(crate) largest_block: Option<u32>,
}

struct Shared {
    name: String,
    simulated: bool,
    /// Taken before `backend`, never after.
    turn: ReentrantMutex<()>,
    backend: Mutex<Box<dyn Backend>>,
    #[cfg(target_os = "linux")]
    flusher: Option<Flusher>,
}

impl Device {
    fn new(name: String, simulated: bool, backend: impl Backend + 'static) -> Self {
        Self {
            shared: Arc::new(Shared {
                name,
                simulated,
                turn: ReentrantMutex::new(()),
                #[cfg(target_os = "linux")]
                flusher: backend.gpu().map(Cuda::flusher),
                backend: Mutex::new(Box::new(backend)),
            }),
            largest_block: None,
        }
    }

    /// The GPU with this number, in its primary context.
    ///
    /// # Errors
    ///
    /// [`Error::NoGpu`] if there is no driver, no such GPU, or only one older than Volta.
    pub fn cuda(ordinal: u32) -> Result<Self, Error> {
        let (cuda, name) = Cuda::open(ordinal)?;
        Ok(Self::new(name, false, cuda))
    }

    pub(crate) fn on_stream(stream: *mut c_void, lender: Option<Keepsake>) -> Result<Self, Error> {
        let (cuda, name) = Cuda::borrow(stream, lender)?;
        Ok(Self::new(name, false, cuda))
    }

    /// A new simulated GPU.
    ///
    /// # Errors
    ///
    /// The configuration is out of range.
    #[cfg(feature = "sim")]
    pub fn simulator(config: crate::SimulatorConfig) -> Result<Self, Error> {
        let backend = crate::backend::simulator::Simulated::new(config)?;
        Ok(Self::new("simulator".into(), true, backend))
    }

    /// The same device, compiling modules so that blocks of up to `threads` threads can start.
    ///
    /// The allocator adds to a kernel's registers, and a GPU refuses a block that needs more than
    /// an SM has. Above 512 threads a block, use this or give the kernel `__launch_bounds__`.
    /// It applies to modules loaded through the result, or through heaps made from it.
    pub fn with_largest_block(self, threads: u32) -> Self {
        Self {
            largest_block: Some(threads.min(1024)),
            ..self
        }
    }

    /// Gives each thread of later launches a stack of `bytes`, in all of the GPU's context. The default,
    /// 1 KiB, is too small for kernels that recurse or call through pointers, as `format!` and `sort`
    /// do. The simulator has the same default, and faults about where a GPU would.
    ///
    /// ```
    /// aleator_host::Device::simulator(Default::default())?.set_stack_size(8 << 10)?;
    /// # Ok::<(), aleator_host::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It is over 512 KiB, or the GPU lacks the memory for all the threads that it can run at once.
    pub fn set_stack_size(&self, bytes: u64) -> Result<(), Error> {
        if bytes > 512 << 10 {
            return Err(Error::Rejected(format!(
                "a thread cannot have a stack of {bytes} bytes; ask for at most 512 KiB"
            )));
        }
        self.backend().set_stack(bytes)
    }

    /// Keeps the host's delay in submitting a launch out of [`Launched::elapsed`](crate::Launched),
    /// for benchmarks. Each later launch waits behind an idle kernel of about 75 microseconds, so
    /// that it and both its events are queued by the time that the first event is reached.
    /// It does nothing on the simulator.
    ///
    /// # Errors
    ///
    /// The device has failed.
    pub fn exclude_submission_time(&self) -> Result<(), Error> {
        self.backend().exclude_submission()
    }

    /// Has the simulator ask `wanted` many times a second, and stop its launch with [`Error::Fault`] if that
    /// says yes. It must not use the device. A GPU's launches cannot be stopped.
    pub fn set_interrupt(&self, wanted: fn() -> bool) {
        self.backend().set_interrupt(wanted);
    }

    /// Waits for all the work in the GPU's context, whoever has launched it.
    ///
    /// # Errors
    ///
    /// A kernel has faulted, or the device's stream is being captured.
    pub fn wait(&self) -> Result<(), Error> {
        self.backend().quiesce()
    }

    /// The GPU's name, or `simulator`.
    pub fn name(&self) -> &str {
        &self.shared.name
    }

    /// Whether this is the simulator.
    pub fn is_simulator(&self) -> bool {
        self.shared.simulated
    }

    /// Copies device memory to the host, such as an allocation that a kernel made.
    ///
    /// # Errors
    ///
    /// The range is not inside one buffer, heap or pool.
    pub fn read(&self, from: DevicePtr, out: &mut [u8]) -> Result<(), Error> {
        match out {
            [] => Ok(()),
            _ => self.backend().read(from, out),
        }
    }

    /// What kernels have printed on the simulator since the last call. A GPU's driver writes to
    /// the process's standard output itself.
    pub fn take_output(&self) -> Vec<u8> {
        self.backend().take_output()
    }

    /// The data races that the simulator has found since the last call, if its configuration has
    /// `check_races`: one for each pair of lines. A GPU gives none.
    ///
    /// ```
    /// use aleator_host::{Device, Module, Shape, SimulatorConfig};
    ///
    /// let mut config = SimulatorConfig::default();
    /// config.check_races = true;
    /// let device = Device::simulator(config)?;
    /// let ptx = ".version 7.0\n.target sm_70\n.address_size 64
    ///     .global .u32 last;
    ///     .entry sign() { st.global.u32 [last], 1; ret; }";
    /// Module::load(&device, ptx)?.launch("sign", Shape::new(2, 1), &[])?;
    /// assert_eq!(device.take_races().len(), 1);
    /// # Ok::<(), aleator_host::Error>(())
    /// ```
    #[cfg(feature = "sim")]
    pub fn take_races(&self) -> Vec<crate::Race> {
        self.backend().take_races()
    }

    /// Makes the simulator's later launches give a profile, from empty caches, or with `None`
    /// stops. It does nothing on a GPU.
    #[cfg(feature = "sim")]
    pub fn set_profiling(&self, timing: Option<crate::Timing>) {
        self.backend().set_profiling(timing);
    }

    /// The bytes that a GPU has free. The simulator gives `None`.
    ///
    /// # Errors
    ///
    /// The device has failed.
    pub fn free_bytes(&self) -> Result<Option<u64>, Error> {
        self.backend().free_bytes()
    }

    /// Sizes the heap of CUDA's own device `malloc`, for modules that are loaded without linking.
    ///
    /// # Errors
    ///
    /// This is the simulator, or a kernel that uses that heap has been launched already.
    pub fn set_cuda_heap(&self, bytes: u64) -> Result<(), Error> {
        self.backend().set_cuda_heap(bytes)
    }

    pub(crate) fn backend(&self) -> MutexGuard<'_, Box<dyn Backend>> {
        self.shared.backend.lock()
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn flusher(&self) -> Option<&Flusher> {
        self.shared.flusher.as_ref()
    }

    /// Keeps other threads from launching, for work that takes several calls of the back end.
    pub(crate) fn turn(&self) -> impl Drop {
        self.shared.turn.lock()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Device").field(&self.name()).finish()
    }
}
