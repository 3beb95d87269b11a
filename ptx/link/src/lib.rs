//! The Aleator allocator as PTX, and the linker that joins it to a module.
//!
//! ```
//! let module = ".version 8.0\n.target sm_90\n.address_size 64\n\
//!               .extern .func (.param .b64 result) malloc(.param .b64 size);\n";
//! let linked = aleator_ptx::link(module)?;
//! assert!(!linked.contains(".extern") && linked.contains(".entry aleator_bind"));
//! # Ok::<(), aleator_ptx::Error>(())
//! ```

mod block;
pub mod checked;
mod device_runtime;
mod linker;

pub use block::limit_block;
pub use linker::{link, link_with_externals};

/// The allocator, as a module of its own: PTX 7.0 for sm_70 and later.
pub const PTX: &str = include_str!("aleator.ptx");

/// `aleator.cuh`, which is all that CUDA C++ needs for `aleator::Heap`, `aleator::Vector` and `aleator::pack`.
pub const HEADER: &str = include_str!("../include/aleator.cuh");

/// Why a module could not be linked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not PTX.
    #[error(transparent)]
    Syntax(#[from] aleator_ptx_syntax::Error),
    /// The module holds the allocator already.
    #[error(
        "the module is already linked with Aleator; use it as it is, or link the compiler's original PTX"
    )]
    AlreadyLinked,
    /// The module defines a name that the allocator does.
    #[error(
        "line {line}: the module defines its own `{name}`, and so does Aleator; remove or rename the module's"
    )]
    Defines {
        /// The name.
        name: String,
        /// Where the module defines it.
        line: u32,
    },
    /// The module declares one of the allocator's functions with other parameters.
    #[error(
        "line {line}: `{name}` is declared with the wrong parameters; declare it as `{expected}`"
    )]
    Signature {
        /// The function.
        name: String,
        /// Where the module declares it.
        line: u32,
        /// The right declaration.
        expected: String,
    },
    /// The module is for a GPU older than sm_70, and relies on its warps running in lockstep.
    #[error(
        "line {line}: `shfl` and `vote` without `.sync` do not exist on sm_70 and later, which Aleator needs; use the `_sync` intrinsics"
    )]
    Lockstep {
        /// The first such instruction.
        line: u32,
    },
    /// The module is for a GPU older than sm_70, and may rely on lockstep to share memory within a warp.
    #[error(
        "line {line}: the module is for a GPU before sm_70 and has a volatile access that may be to shared memory, and so may rely on a warp's lockstep; sm_70, which Aleator needs, has none, so put `__syncwarp()` between such accesses and compile with `-arch=sm_70` or later"
    )]
    VolatileShared {
        /// The first such access.
        line: u32,
    },
    /// The module uses functions that neither it, the driver nor Aleator defines.
    #[error("line {line}: the module would not load, as nothing defines `{}`; {}", names.join("`, `"), remedy(names))]
    Unresolved {
        /// Up to twenty of them.
        names: Vec<String>,
        /// Where the first is declared.
        line: u32,
    },
    /// The compiler has replaced `cudaMalloc` with a failure.
    #[error(
        "the module seems to have lost its `cudaMalloc`, which nvcc makes fail unless the code is relocatable; compile with `-rdc=true`, or if it only frees, call `free` in place of `cudaFree`"
    )]
    NotRelocatable,
    /// No block can have this many threads.
    #[error("a block has from 1 to 1024 threads, not {threads}; give a size in that range")]
    BlockSize {
        /// The size asked for.
        threads: u32,
    },
    /// A kernel has a bound of its own that rules out a block of the size asked for.
    #[error(
        "line {line}: `{kernel}` has `{bound}`, so it may not launch with {threads} threads; change its `__launch_bounds__` or `__maxnreg__`, or give a size that it allows"
    )]
    Bounded {
        /// The kernel.
        kernel: String,
        /// Its directive.
        bound: String,
        /// The size asked for.
        threads: u32,
        /// Where the directive is.
        line: u32,
    },
    /// The module's pointers have 32 bits.
    #[error(
        "the module does not use 64-bit addresses; compile it for a 64-bit target (`.address_size 64`)"
    )]
    AddressSize,
    /// The module is within the limit on PTX text, but not once it holds the allocator.
    #[error(
        "with the allocator the module is {bytes} bytes long, over the limit of {} MiB; split it into smaller modules",
        aleator_ptx_syntax::MAX_BYTES >> 20
    )]
    TooLong {
        /// The length that the linked module would have.
        bytes: usize,
    },
}

fn remedy(unresolved: &[String]) -> &'static str {
    let is_runtime = |name: &String| name.starts_with("__cudaCDP") || name.starts_with("cuda");
    match unresolved.iter().any(is_runtime) {
        true => {
            "of CUDA's device runtime only `cudaMalloc` and `cudaFree` are supplied, so remove the other calls, or for dynamic parallelism link the whole program with nvcc and aleator.ptx"
        }
        false => {
            "compile each definition into the module, or if a later link supplies it, pass its name to `aleator link --external` or `link_with_externals`"
        }
    }
}
