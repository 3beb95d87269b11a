//! Compiles a Rust kernel crate to PTX, with a stable compiler and no CUDA toolkit.
//!
//! In the `build.rs` of a host program that has a `no_std` library crate in `kernels/`:
//!
//! ```no_run
//! fn main() -> Result<(), aleator_build::Error> {
//!     aleator_build::compile("kernels")
//! }
//! ```
//!
//! The program then has the PTX as `include_str!(concat!(env!("OUT_DIR"), "/kernels.ptx"))`. It is
//! rebuilt when one of the kernel crate's sources, path dependencies or manifests changes, and the
//! crate's warnings become the build script's. [`KernelCrate`] has the options.
//!
//! The first build also compiles `core` and `alloc` for the device, which needs
//! `rustup component add rust-src`. All that goes in `aleator-kernels/` in the host's target folder,
//! or in the folder that the environment variable `ALEATOR_KERNEL_TARGET_DIR` names, which any
//! number of projects may share.
//!
//! For one compiler version the PTX is the same wherever it is built: it holds no comment or crate
//! hash, and no path unless the panic handler reads a panic's location.

mod builtins;
mod cargo;
mod error;
mod inputs;
mod kernel_crate;
mod lines;
mod script;
mod tidy;
mod toolchain;

pub use error::Error;
pub use kernel_crate::KernelCrate;
pub use toolchain::{ToolchainPart, toolchain};

/// Compiles the kernel crate in `folder` to `$OUT_DIR/NAME.ptx`, where `NAME` is the folder's own
/// name. Call it in a build script; a relative `folder` starts at the script's package.
///
/// ```no_run
/// aleator_build::compile("gpu/kernels")?;
/// # Ok::<(), aleator_build::Error>(())
/// ```
///
/// # Errors
///
/// As for [`KernelCrate::compile`].
pub fn compile(folder: impl Into<std::path::PathBuf>) -> Result<(), Error> {
    KernelCrate::new(folder).compile()
}
