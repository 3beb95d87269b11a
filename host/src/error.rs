//! What can go wrong on the host.

use aleator::{InvalidFree, LayoutError};

use crate::{DevicePtr, Failure, Relocation};

/// Why a call failed. Each message names the cause and a remedy. `Debug` gives it too, since that is
/// what `main` and `unwrap` print.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no CUDA driver, or no GPU that can be used.
    #[error("no GPU can be used: {0}")]
    NoGpu(String),
    /// A call to the CUDA driver failed.
    #[error("the CUDA driver refused {call}: {message}")]
    #[non_exhaustive]
    Driver {
        /// The driver's function, or cudarc's that called it.
        call: &'static str,
        /// The `CUresult` that it returned.
        code: u32,
        /// What that means, and a remedy.
        message: String,
    },
    /// The device has too little memory.
    #[error("cannot allocate {requested} bytes: the device has {available} free; ask for less")]
    #[non_exhaustive]
    OutOfMemory {
        /// The bytes asked for.
        requested: u64,
        /// The bytes that are free.
        available: u64,
    },
    /// A heap or pool cannot have the size or place asked for.
    #[error(transparent)]
    Layout(#[from] LayoutError),
    /// The text is not PTX, or cannot be linked.
    #[error(transparent)]
    Ptx(#[from] aleator_ptx::Error),
    /// No kernel or variable has the name, or several have.
    #[error("{0}")]
    Name(String),
    /// The device refused a module, a launch, an address or a setting.
    #[error("{0}")]
    Rejected(String),
    /// A kernel stopped with an error. A GPU cannot be used by this process afterwards.
    #[error("{0}")]
    Fault(String),
    /// A heap's or pool's metadata breaks one of its rules.
    #[error(
        "the metadata is damaged at page {page}: {problem}; look for a kernel that writes out of bounds"
    )]
    #[non_exhaustive]
    Damaged {
        /// Where.
        page: u32,
        /// Which rule.
        problem: &'static str,
    },
    /// A heap or pool has no room.
    #[error("{0}")]
    Exhausted(Failure),
    /// A list could not grow, so packing its row would lose items.
    #[error("the list of row {row} could not grow, so there is no result; {}", match failure {
        Some(failure) => format!("run the kernel with `Heap::pack_growing`, or see the heap's record: {failure}"),
        None => "this heap has recorded no failure, so see why the kernel marked the row".into(),
    })]
    #[non_exhaustive]
    FailedRow {
        /// The first such row.
        row: u64,
        /// The first failure in the heap, which may be from an earlier launch.
        failure: Option<Failure>,
    },
    /// The host's free was refused.
    #[error("cannot free {pointer}: {why}")]
    #[non_exhaustive]
    InvalidFree {
        /// What was wrong with it.
        why: InvalidFree,
        /// What was passed.
        pointer: DevicePtr,
    },
    /// A heap or pool was not made growable, or its device cannot reserve addresses.
    #[error("{0}")]
    FixedSize(String),
    /// A file is truncated, damaged, of a newer version, or not a snapshot.
    #[error("{0}")]
    Snapshot(String),
    /// A snapshot's data cannot be restored at its old addresses.
    #[error(
        "{0}, so every pointer in its data would be wrong; drop what has those addresses, or use `Snapshot::allow_move` and translate the pointers"
    )]
    Moved(Relocation),
    /// A file or socket has failed.
    #[error("{what}: {cause}")]
    #[non_exhaustive]
    Io {
        /// What could not be done.
        what: String,
        /// What the operating system said.
        cause: std::io::Error,
    },
}

impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, formatter)
    }
}

impl Error {
    pub(crate) fn io(what: &str, cause: std::io::Error) -> Self {
        let what = what.into();
        Self::Io { what, cause }
    }
}

impl From<aleator_ptx_syntax::Error> for Error {
    fn from(error: aleator_ptx_syntax::Error) -> Self {
        Self::Ptx(error.into())
    }
}

impl From<aleator::inspect::Unsound> for Error {
    fn from(aleator::inspect::Unsound { page, problem }: aleator::inspect::Unsound) -> Self {
        Self::Damaged { page, problem }
    }
}
