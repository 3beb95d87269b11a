//! A GPU, through the CUDA driver, which is loaded at run time.
//!
//! All work goes on one stream, and only that stream is waited for, except by `quiesce`. The context
//! is current only during a call, so whatever else the thread does with CUDA is left alone.

mod api;
mod borrowed;
mod context;
#[cfg(target_os = "linux")]
pub(crate) mod direct;
mod launch;
pub(crate) mod library;
mod release;
mod reserved;
pub(crate) mod status;

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::fs::File;
use std::ops::Range;
use std::ptr::null_mut;

use super::{Backend, Call, Finder, Foreign, Keepsake, ModuleKey, Reading};
use crate::{DevicePtr, Error, Launched};
use api::CUmodule;
use context::Context;
use launch::c_string;
use library::Library;
use release::Resource;
use status::{INVALID_VALUE, OUT_OF_MEMORY, Refusal, driver};

const LIMIT_STACK_SIZE: u32 = 0;
const LIMIT_MALLOC_HEAP_SIZE: u32 = 2;

pub(crate) struct Cuda {
    library: &'static Library,
    context: Context,
    /// What keeps a borrowed stream alive.
    lender: Option<Keepsake>,
    /// By their addresses.
    mappings: BTreeMap<u64, reserved::Mapping>,
    /// The kernel that goes before each launch, if the host's delay is kept out of the times.
    delay: Option<CUmodule>,
}

// SAFETY: the driver lets any thread make a context current, and each call does so afresh.
unsafe impl Send for Cuda {}

fn until_nul(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}

impl Cuda {
    /// Opens a GPU in its primary context, and returns its name too.
    pub fn open(ordinal: u32) -> Result<(Self, String), Error> {
        let library = Library::open()?;
        let device = library.device(ordinal)?;
        let facts = library.facts(device)?;
        facts.check()?;
        let context = Context::primary(device)?;
        Ok((Self::new(library, context, None), facts.name))
    }

    /// Works on the caller's stream, and returns its GPU's name too.
    pub fn borrow(stream: *mut c_void, lender: Option<Keepsake>) -> Result<(Self, String), Error> {
        let library = Library::open()?;
        library.count()?;
        let context = Context::of(stream.cast())?;
        let facts = library.facts(context.device)?;
        facts.check()?;
        let cuda = Self::new(library, context, lender);
        cuda.check_domain().map(|()| (cuda, facts.name))
    }

    fn new(library: &'static Library, context: Context, lender: Option<Keepsake>) -> Self {
        Self {
            library,
            context,
            lender,
            mappings: BTreeMap::new(),
            delay: None,
        }
    }

    /// Puts work on the stream, and waits for it.
    fn complete(&self, work: impl FnOnce() -> Result<(), Refusal>) -> Result<(), Error> {
        let _current = self.context.enter_stream()?;
        work()?;
        Ok(self.context.wait()?)
    }

    /// For a context that is current.
    fn available(&self) -> Result<u64, Error> {
        let (mut available, mut total) = (0, 0);
        driver!(cuMemGetInfo_v2(&mut available, &mut total))?;
        Ok(available as u64)
    }

    fn out_of_memory(&self, requested: u64) -> Error {
        match self.available() {
            Ok(available) => Error::OutOfMemory {
                requested,
                available,
            },
            Err(error) => error,
        }
    }
}

impl Drop for Cuda {
    fn drop(&mut self) {
        if let Some(module) = self.delay.take() {
            drop(self.unload(ModuleKey(module as usize)));
        }
        self.catch_up();
        // Any other context may end with its lender, which would take it off the thread's stack
        // before we do.
        if self.context.primary.is_some()
            && let Some(lender) = self.lender.take()
        {
            self.let_go(lender);
        }
    }
}

impl Backend for Cuda {
    fn allocate(&mut self, bytes: u64) -> Result<DevicePtr, Error> {
        self.catch_up();
        let mut address = 0;
        let _current = self.context.enter()?;
        match driver!(cuMemAlloc_v2(&mut address, bytes as usize)) {
            Ok(()) => Ok(DevicePtr(address)),
            Err(refusal) if refusal.code == OUT_OF_MEMORY => Err(self.out_of_memory(bytes)),
            Err(refusal) => Err(refusal.into()),
        }
    }

    fn free(&mut self, buffer: DevicePtr) -> Result<(), Error> {
        self.release(Resource::Memory(buffer.0))
    }

    fn admit(&mut self, start: DevicePtr, bytes: u64) -> Result<(), Error> {
        self.catch_up();
        self.check_memory(start, bytes)
    }

    fn reach(&mut self, address: DevicePtr) -> Result<(), Error> {
        self.check_reach(address)
    }

    fn wait_for(&mut self, stream: *mut c_void) -> Result<(), Error> {
        self.wait_for_stream(stream)
    }

    fn let_go(&mut self, keepsake: Keepsake) {
        drop(self.release(Resource::Lent(keepsake)));
    }

    fn granularity(&mut self) -> Result<Option<u64>, Error> {
        self.granule()
    }

    fn reserve(&mut self, bytes: u64, alignment: u64, wish: u64) -> Result<DevicePtr, Error> {
        self.catch_up();
        self.reserve_addresses(bytes, alignment, wish)
    }

    fn unreserve(&mut self, start: DevicePtr, bytes: u64) -> Result<(), Error> {
        let starts = self.mapped_in(start.0..start.0 + bytes).into_iter();
        let mappings = starts.filter_map(|at| self.mappings.remove_entry(&at));
        let addresses = Resource::Addresses(start.0, bytes, mappings.collect());
        self.release(addresses)
    }

    fn map(&mut self, range: Range<u64>, from: Option<&File>) -> Result<(), Error> {
        self.map_memory(range, from)
    }

    fn unmap(&mut self, range: Range<u64>) -> Result<(), Error> {
        let _current = self.context.enter_to_release()?;
        Ok(self.undo(range.start)?)
    }

    fn export(&mut self, range: Range<u64>) -> Result<File, Error> {
        self.export_memory(range.start)
    }

    #[cfg(target_os = "linux")]
    fn dma_file(&mut self, start: DevicePtr, bytes: u64) -> Result<(File, u64), Error> {
        self.dma_buf(start.0, bytes)
    }

    #[cfg(target_os = "linux")]
    fn gpu(&self) -> Option<&Cuda> {
        Some(self)
    }

    fn quiesce(&mut self) -> Result<(), Error> {
        self.synchronise()
    }

    fn read(&mut self, from: DevicePtr, out: &mut [u8]) -> Result<(), Error> {
        let (to, stream) = (out.as_mut_ptr().cast(), self.context.stream);
        self.complete(|| driver!(cuMemcpyDtoHAsync_v2(to, from.0, out.len(), stream)))
    }

    fn write(&mut self, to: DevicePtr, data: &[u8]) -> Result<(), Error> {
        let (from, stream) = (data.as_ptr().cast(), self.context.stream);
        self.complete(|| driver!(cuMemcpyHtoDAsync_v2(to.0, from, data.len(), stream)))
    }

    fn fill(&mut self, start: DevicePtr, bytes: u64, value: u8) -> Result<(), Error> {
        let stream = self.context.stream;
        self.complete(|| driver!(cuMemsetD8Async(start.0, value, bytes as usize, stream)))
    }

    fn load(&mut self, ptx: &str, block: Option<u32>) -> Result<ModuleKey, Error> {
        Ok(ModuleKey(self.compile(ptx, block)? as usize))
    }

    fn unload(&mut self, module: ModuleKey) -> Result<(), Error> {
        self.release(Resource::Module(module.0))
    }

    fn preload(&mut self, module: ModuleKey, kernel: &str) -> Result<(), Error> {
        self.function(module.0 as CUmodule, kernel).map(drop)
    }

    fn variable(&mut self, module: ModuleKey, name: &str) -> Result<DevicePtr, Error> {
        let _current = self.context.enter()?;
        let (name, mut address) = (c_string(name)?, 0);
        let (module, name) = (module.0 as CUmodule, name.as_ptr());
        driver!(cuModuleGetGlobal_v2(&mut address, null_mut(), module, name))?;
        Ok(DevicePtr(address))
    }

    fn launch(
        &mut self,
        module: ModuleKey,
        call: Call<'_>,
        then: Option<Reading<'_>>,
    ) -> Result<Launched, Error> {
        self.run(self.function(module.0 as CUmodule, call.0)?, call, then)
    }

    fn launch_foreign(&mut self, find: Finder<'_>, call: Call<'_>) -> Result<(), Error> {
        // The caller's library looks in whatever context is current.
        let code = self.context.enter().map(|_current| find())??;
        let function = match code {
            Foreign::Module(module) => self.function(module.cast(), call.0)?,
            Foreign::Function(function) => function.cast(),
        };
        self.run(function, call, None).map(drop)
    }

    fn free_bytes(&mut self) -> Result<Option<u64>, Error> {
        self.catch_up();
        let _current = self.context.enter()?;
        self.available().map(Some)
    }

    fn set_cuda_heap(&mut self, bytes: u64) -> Result<(), Error> {
        let _current = self.context.enter()?;
        Ok(driver!(cuCtxSetLimit(
            LIMIT_MALLOC_HEAP_SIZE,
            bytes as usize
        ))?)
    }

    fn exclude_submission(&mut self) -> Result<(), Error> {
        self.load_delay()
    }

    fn set_stack(&mut self, bytes: u64) -> Result<(), Error> {
        let _current = self.context.enter()?;
        match driver!(cuCtxSetLimit(LIMIT_STACK_SIZE, bytes as usize)) {
            Err(refusal) if matches!(refusal.code, INVALID_VALUE | OUT_OF_MEMORY) => {
                Err(Error::Rejected(format!(
                    "the GPU cannot give every thread a stack of {bytes} bytes: {refusal}; ask for less"
                )))
            }
            result => Ok(result?),
        }
    }
}
