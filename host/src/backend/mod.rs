//! The one interface to a device, and its two implementations.

pub(crate) mod cuda;
#[cfg(feature = "sim")]
pub(crate) mod simulator;

use std::ffi::c_void;
use std::fs::File;
use std::ops::Range;

use crate::{DevicePtr, Error, Launched, Shape};

/// A kernel's name in the PTX, its shape, and arguments that match its parameters in number and size.
pub(crate) type Call<'a> = (&'a str, Shape, &'a [&'a [u8]]);

/// Where to copy from, and to.
pub(crate) type Reading<'a> = (DevicePtr, &'a mut [u8]);

/// A loaded module, as its back end numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ModuleKey(pub usize);

/// Code that the caller has loaded, by the driver's handle.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Foreign {
    Module(*mut c_void),
    #[cfg_attr(not(any(feature = "cudarc", feature = "cust")), expect(dead_code))]
    Function(*mut c_void),
}

/// Gives the caller's code. It runs with the back end's context current.
pub(crate) type Finder<'a> = &'a dyn Fn() -> Result<Foreign, Error>;

/// A kernel's access to poisoned memory, which only the simulator stops.
pub(crate) struct Trespass {
    pub address: u64,
    /// Its size, and whether it writes. The host's poison does not tell.
    pub shape: Option<(u32, bool)>,
    /// The words of a kernel's poison. The host's has none.
    pub tag: Vec<u64>,
    pub block: [u32; 3],
    pub thread: [u32; 3],
    pub line: u32,
    pub instruction: String,
    pub source: Option<(String, u32)>,
}

/// A value that is held only to keep alive something that the caller has lent.
pub(crate) type Keepsake = Box<dyn Send + Sync>;

/// Every call has taken effect when it returns. Callers pass only their own live keys and buffers.
pub(crate) trait Backend: Send {
    /// At least one byte, aligned to 256, with any contents.
    fn allocate(&mut self, bytes: u64) -> Result<DevicePtr, Error>;
    fn free(&mut self, buffer: DevicePtr) -> Result<(), Error>;
    /// Checks that at least one byte of the caller's memory can serve as a buffer.
    fn admit(&mut self, start: DevicePtr, bytes: u64) -> Result<(), Error>;
    /// Lets kernels use at least one byte of the host's memory in place. Only the simulator can.
    ///
    /// # Safety
    ///
    /// As for [`Buffer::borrowed_from_host`](crate::Buffer::borrowed_from_host), until `end_loan`.
    unsafe fn lend(
        &mut self,
        _: *mut u8,
        _bytes: u64,
        _writable: bool,
    ) -> Result<DevicePtr, Error> {
        Err(Error::Rejected(
            "a GPU cannot use the host's memory in place; copy it to a buffer".into(),
        ))
    }
    fn end_loan(&mut self, _start: DevicePtr, _bytes: u64, _writable: bool) {}
    /// Checks that kernels can reach an address of the caller's.
    fn reach(&mut self, address: DevicePtr) -> Result<(), Error> {
        self.admit(address, 1)
    }
    /// Waits for one of the caller's streams.
    fn wait_for(&mut self, _stream: *mut c_void) -> Result<(), Error> {
        Ok(())
    }
    /// Only the simulator can stop a launch.
    fn set_interrupt(&mut self, _wanted: fn() -> bool) {}
    /// Drops what kept lent memory alive.
    fn let_go(&mut self, keepsake: Keepsake) {
        drop(keepsake);
    }
    /// What reservations and mappings are multiples of, if the device has them. It is a power of two
    /// that holds any page of a heap.
    fn granularity(&mut self) -> Result<Option<u64>, Error>;
    /// Addresses with no memory behind them, at `wish` if that is not 0 and can be had.
    fn reserve(&mut self, bytes: u64, alignment: u64, wish: u64) -> Result<DevicePtr, Error>;
    /// Ends a whole reservation, and what is still mapped in it.
    fn unreserve(&mut self, start: DevicePtr, bytes: u64) -> Result<(), Error>;
    /// Puts memory behind reserved addresses: new, with any contents, or what `export` gave.
    fn map(&mut self, range: Range<u64>, from: Option<&File>) -> Result<(), Error>;
    /// Undoes exactly one `map`. No kernel may be using the memory.
    fn unmap(&mut self, range: Range<u64>) -> Result<(), Error>;
    /// The memory of exactly one `map`, for another process.
    fn export(&mut self, range: Range<u64>) -> Result<File, Error>;
    /// A file through which a NIC can reach a range of one allocation or one `map`, and the range's
    /// offset in it: a dma-buf on a GPU, and a file to map on the simulator.
    #[cfg(target_os = "linux")]
    fn dma_file(&mut self, start: DevicePtr, bytes: u64) -> Result<(File, u64), Error>;
    /// For what only a GPU has.
    #[cfg(target_os = "linux")]
    fn gpu(&self) -> Option<&cuda::Cuda> {
        None
    }
    /// Waits for the kernels that the caller has launched itself, on any stream.
    fn quiesce(&mut self) -> Result<(), Error> {
        Ok(())
    }
    fn read(&mut self, from: DevicePtr, out: &mut [u8]) -> Result<(), Error>;
    fn write(&mut self, to: DevicePtr, data: &[u8]) -> Result<(), Error>;
    fn fill(&mut self, start: DevicePtr, bytes: u64, value: u8) -> Result<(), Error>;
    /// `block` is the most threads that a block of its kernels must be able to have.
    fn load(&mut self, ptx: &str, block: Option<u32>) -> Result<ModuleKey, Error>;
    fn unload(&mut self, module: ModuleKey) -> Result<(), Error>;
    /// Loads a kernel now, where the driver would put that off until its first launch.
    fn preload(&mut self, _module: ModuleKey, _kernel: &str) -> Result<(), Error> {
        Ok(())
    }
    /// The address of a `.global` or `.const` variable.
    fn variable(&mut self, module: ModuleKey, name: &str) -> Result<DevicePtr, Error>;
    /// Runs a kernel, and `then` reads. A GPU waits only once for both.
    fn launch(
        &mut self,
        module: ModuleKey,
        call: Call<'_>,
        then: Option<Reading<'_>>,
    ) -> Result<Launched, Error>;
    /// Runs a kernel that the caller has loaded.
    fn launch_foreign(&mut self, _: Finder<'_>, _: Call<'_>) -> Result<(), Error> {
        Err(Error::Rejected(
            "the module is on a GPU, and the heap is on the simulator; load the PTX with `Heap::load`".into(),
        ))
    }
    /// Makes kernels' accesses to a range fault, or stops that. Only the simulator can.
    fn set_poison(&mut self, _range: Range<u64>, _on: bool) -> Result<(), Error> {
        Ok(())
    }
    /// The access that stopped the last launch, if poison did.
    fn take_trespass(&mut self) -> Option<Trespass> {
        None
    }
    /// Only the simulator can profile.
    #[cfg(feature = "sim")]
    fn set_profiling(&mut self, _timing: Option<crate::Timing>) {}
    /// Only the simulator can find races.
    #[cfg(feature = "sim")]
    fn take_races(&mut self) -> Vec<crate::Race> {
        Vec::new()
    }
    /// The bytes that can still be allocated, if the device has real memory.
    fn free_bytes(&mut self) -> Result<Option<u64>, Error> {
        Ok(None)
    }
    /// Sizes the heap of CUDA's own device `malloc`.
    fn set_cuda_heap(&mut self, _bytes: u64) -> Result<(), Error> {
        Err(Error::Rejected(
            "only a GPU has CUDA's own malloc; link an allocator in".into(),
        ))
    }
    /// The simulator measures no time.
    fn exclude_submission(&mut self) -> Result<(), Error> {
        Ok(())
    }
    /// At most 512 KiB.
    fn set_stack(&mut self, bytes: u64) -> Result<(), Error>;
    /// What kernels have printed, if the device does not write it to standard output itself.
    fn take_output(&mut self) -> Vec<u8> {
        Vec::new()
    }
}
