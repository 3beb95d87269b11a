//! Calling the driver, and turning its status codes into errors that name a remedy.

use std::ffi::{CStr, c_char};
use std::fmt;

use super::api::Functions;
use super::library::Library;
use crate::Error;

/// Calls the driver, and gives a `Result<(), Refusal>`.
macro_rules! driver {
    ($function:ident($($argument:expr),*)) => {
        match $crate::backend::cuda::status::functions().and_then(|all| all.$function) {
            // SAFETY: pointers are to live values of the right type and length. Handles are this back
            // end's own and not yet destroyed, or were lent under that promise.
            Some(function) => $crate::backend::cuda::status::check(stringify!($function), unsafe {
                function($($argument),*)
            }),
            None => Err($crate::backend::cuda::status::lacking(stringify!($function))),
        }
    };
}
pub(super) use driver;

pub(super) const INVALID_VALUE: u32 = 1;
pub(super) const OUT_OF_MEMORY: u32 = 2;
pub(crate) const NEEDS_NEWER_DRIVER: u32 = 36;
const INVALID_CONTEXT: u32 = 201;
pub(super) const INVALID_HANDLE: u32 = 400;
pub(crate) const NOT_FOUND: u32 = 500;
pub(super) const LAUNCH_OUT_OF_RESOURCES: u32 = 701;
const CONTEXT_IS_DESTROYED: u32 = 709;
pub(super) const NOT_SUPPORTED: u32 = 801;

/// A driver call that failed.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub call: &'static str,
    pub code: u32,
    pub description: String,
}

pub(super) fn functions() -> Option<&'static Functions> {
    Some(&Library::open().ok()?.functions)
}

pub(super) fn check(call: &'static str, code: u32) -> Result<(), Refusal> {
    match code {
        0 => Ok(()),
        _ => Err(describe(call, code)),
    }
}

pub(super) fn lacking(call: &'static str) -> Refusal {
    Refusal {
        call,
        code: NEEDS_NEWER_DRIVER,
        description: "this driver does not have it".into(),
    }
}

pub(crate) fn describe(call: &'static str, code: u32) -> Refusal {
    let mut text: *const c_char = std::ptr::null();
    // SAFETY: the driver writes a pointer to a static string, or leaves it null.
    let description = unsafe {
        if let Some(get) = functions().and_then(|all| all.cuGetErrorString) {
            get(code, &mut text);
        }
        match text.is_null() {
            true => c"unknown error",
            false => CStr::from_ptr(text),
        }
    };
    Refusal {
        call,
        code,
        description: description.to_string_lossy().into_owned(),
    }
}

/// Makes a call that waits or gives something back, and makes it again if it fails, since nothing
/// else can undo what it was to undo. After a fault the context is lost, with all that it holds.
pub(super) fn insist(mut call: impl FnMut() -> Result<(), Refusal>) -> Result<(), Refusal> {
    call().inspect_err(|refusal| {
        if !refusal.is_fault() {
            let _ = call();
        }
    })
}

/// As [`insist`], but a second try that works is a success.
pub(super) fn twice(mut call: impl FnMut() -> Result<(), Refusal>) -> Result<(), Refusal> {
    call().or_else(|_| call())
}

impl Refusal {
    /// Whether a kernel has stopped with an error, which every later call in its context reports.
    pub fn is_fault(&self) -> bool {
        matches!(self.code, 226 | 700 | 702 | 710 | 714..=719 | 721)
    }

    /// Whether the driver's compiler has refused a module.
    pub fn is_about_ptx(&self) -> bool {
        matches!(self.code, 200 | 209 | 218 | 222 | 300 | 302 | 303)
    }

    pub fn remedy(&self) -> &'static str {
        match self.code {
            OUT_OF_MEMORY => "free some of the GPU's memory, or ask for less",
            34 => "that library is the toolkit's stub; take its `stubs` folder off LD_LIBRARY_PATH",
            NEEDS_NEWER_DRIVER => "install a newer one",
            46 => "another process has the GPU to itself; wait for it, or choose another GPU",
            100 => "check CUDA_VISIBLE_DEVICES, and in a container that the GPU is passed in",
            INVALID_CONTEXT | CONTEXT_IS_DESTROYED => {
                "make the context current first, and keep it until all that uses it is dropped"
            }
            221 => "install the driver's PTX compiler (libnvidia-ptxjitcompiler)",
            INVALID_HANDLE => "use streams and modules that are alive, and of the heap's context",
            803 | 804 => {
                "the driver's library does not match its kernel module; reboot, or reinstall the driver"
            }
            _ => "see what `aleator doctor` and `nvidia-smi` say",
        }
    }

    /// What a fault means to the caller, where `kernel` says which one stopped.
    pub fn blame(self, kernel: &str) -> Error {
        if !self.is_fault() {
            return self.into();
        }
        let remedy = "run it on the simulator to learn the thread and the line";
        Error::Fault(format!("{kernel} stopped on the GPU: {self}; {remedy}"))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} (error {})", self.description, self.code)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        if refusal.is_fault() {
            return refusal.blame("an earlier kernel");
        }
        Self::Driver {
            call: refusal.call,
            code: refusal.code,
            message: format!("{refusal}; {}", refusal.remedy()),
        }
    }
}
