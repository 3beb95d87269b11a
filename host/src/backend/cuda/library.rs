//! Finding the driver, and asking it what GPUs there are.

use std::sync::OnceLock;

use super::api::{CUdevice, Functions};
use super::status::{INVALID_VALUE, Refusal, driver};
use super::until_nul;
use crate::Error;

const NAMES: &[&str] = if cfg!(windows) {
    &["nvcuda.dll"]
} else {
    &["libcuda.so.1", "libcuda.so"]
};

const COMPUTE_CAPABILITY_MAJOR: u32 = 75;
const COMPUTE_CAPABILITY_MINOR: u32 = 76;

/// The allocator needs independent thread scheduling.
const OLDEST_MAJOR: i32 = 7;

/// The CUDA driver's library, for asking what GPUs there are without opening one.
#[derive(Debug)]
pub struct Library {
    pub(super) functions: Functions,
    _loaded: libloading::Library,
}

/// What the driver says of a GPU.
#[derive(Clone, Debug)]
pub struct GpuFacts {
    /// Its name.
    pub name: String,
    /// Its compute capability.
    pub capability: (i32, i32),
    /// The size of its memory.
    pub memory_bytes: u64,
}

impl GpuFacts {
    /// Checks that the allocator can run on it.
    pub fn check(&self) -> Result<(), Error> {
        let (name, (major, minor)) = (&self.name, self.capability);
        if major >= OLDEST_MAJOR {
            return Ok(());
        }
        Err(Error::NoGpu(format!(
            "{name} has compute capability {major}.{minor}; use a Volta or later GPU, or the simulator"
        )))
    }
}

impl Library {
    /// Loads the library, once. It is never unloaded.
    pub fn open() -> Result<&'static Self, Error> {
        static LIBRARY: OnceLock<Result<Library, &str>> = OnceLock::new();
        let library = LIBRARY.get_or_init(Self::load).as_ref();
        library.map_err(|why| Error::NoGpu(format!("{why}, or use the simulator")))
    }

    fn load() -> Result<Self, &'static str> {
        // SAFETY: loading the driver runs only its own initialisers.
        let open = |name: &&str| unsafe { libloading::Library::new(*name) }.ok();
        let loaded = (NAMES.iter().find_map(open))
            .ok_or("the CUDA driver (libcuda) was not found; install NVIDIA's driver")?;
        // SAFETY: it is the driver, and is kept beside its functions.
        let functions = unsafe { Functions::find(&loaded) };
        // This came with CUDA 11.0, as PTX 7.0 did.
        (functions.cuDevicePrimaryCtxRelease_v2)
            .ok_or("the driver is older than CUDA 11; install release 450 or later")?;
        Ok(Self {
            functions,
            _loaded: loaded,
        })
    }

    /// The newest CUDA version that the driver supports.
    pub fn version(&self) -> Result<(i32, i32), Error> {
        let mut version = 0;
        driver!(cuDriverGetVersion(&mut version))?;
        Ok((version / 1000, version % 1000 / 10))
    }

    /// Starts the driver, and counts the GPUs that it sees.
    pub fn count(&self) -> Result<u32, Error> {
        let mut count = 0;
        driver!(cuInit(0))
            .and_then(|()| driver!(cuDeviceGetCount(&mut count)))
            .map_err(|refusal| {
                Error::NoGpu(format!(
                    "the CUDA driver did not start: {refusal}; {}, or use the simulator",
                    refusal.remedy()
                ))
            })?;
        Ok(count.try_into().unwrap_or(0))
    }

    /// The number of the GPU whose context is current in this thread, if one is.
    pub fn current(&self) -> Result<Option<u32>, Error> {
        let (count, mut context, mut device) = (self.count()?, std::ptr::null_mut(), 0);
        driver!(cuCtxGetCurrent(&mut context))?;
        if context.is_null() {
            return Ok(None);
        }
        driver!(cuCtxGetDevice(&mut device))?;
        Ok((0..count).find(|&ordinal| self.device(ordinal).is_ok_and(|it| it == device)))
    }

    /// The GPU with this number.
    pub fn gpu(&self, ordinal: u32) -> Result<GpuFacts, Error> {
        Ok(self.facts(self.device(ordinal)?)?)
    }

    pub(super) fn device(&self, ordinal: u32) -> Result<CUdevice, Error> {
        let (count, mut device) = (self.count()?, 0);
        if ordinal >= count {
            let remedy = "check CUDA_VISIBLE_DEVICES, or use the simulator";
            return Err(Error::NoGpu(format!(
                "there is no GPU {ordinal}, as the driver sees {count}; {remedy}"
            )));
        }
        driver!(cuDeviceGet(&mut device, ordinal as i32))?;
        Ok(device)
    }

    pub(super) fn facts(&self, device: CUdevice) -> Result<GpuFacts, Refusal> {
        let (mut name, mut bytes) = ([0u8; 256], 0);
        driver!(cuDeviceGetName(name.as_mut_ptr().cast(), 255, device))?;
        driver!(cuDeviceTotalMem_v2(&mut bytes, device))?;
        Ok(GpuFacts {
            name: until_nul(&name),
            capability: (
                self.attribute(device, COMPUTE_CAPABILITY_MAJOR)?,
                self.attribute(device, COMPUTE_CAPABILITY_MINOR)?,
            ),
            memory_bytes: bytes as u64,
        })
    }

    /// One that is newer than the driver is 0.
    pub(super) fn attribute(&self, device: CUdevice, which: u32) -> Result<i32, Refusal> {
        let mut value = 0;
        match driver!(cuDeviceGetAttribute(&mut value, which, device)) {
            Err(refusal) if refusal.code != INVALID_VALUE => Err(refusal),
            _ => Ok(value),
        }
    }
}
