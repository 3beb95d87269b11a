//! `aleator._native`, over which `python/aleator` builds the package's classes.
//!
//! Nothing here waits for a device with the GIL held, so other threads run meanwhile, and a launch
//! can take the GIL to look for Ctrl-C.

mod argument;
mod array;
mod arrow;
mod buffer;
mod detached;
mod device;
mod error;
mod heap;
mod interrupt;
mod item;
mod module;
mod rows;

use std::ffi::OsString;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

// The package's header and PTX are symbolic links, which git on Windows may write as short files of text.
const _: () = assert!(
    include_bytes!("../aleator/aleator.ptx").len() == aleator_ptx::PTX.len(),
    "this clone has no symbolic links; run `git config --global core.symlinks true`, and clone again"
);

#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| aleator_cli::main(arguments))
}

#[pyfunction]
fn parse_size(text: &str) -> PyResult<u64> {
    aleator_frontend::size::parse(text).map_err(PyValueError::new_err)
}

#[pyfunction]
fn show_size(bytes: u64) -> String {
    aleator_frontend::size::show(bytes)
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        arrow::{arrow_format, to_arrow},
        buffer::{Buffer, Whole},
        command,
        device::{Device, current_gpu},
        heap::{Checkpoint, Heap},
        module::{Kernel, Module, read_ptx},
        parse_size,
        rows::Rows,
        show_size,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        super::interrupt::note_main_thread(module.py())
    }
}
