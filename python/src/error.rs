//! The host crate's errors as exceptions, with Python's names in their remedies.

use aleator_host::{Error, Failure};
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, import_exception};

import_exception!(aleator._errors, CompileError);
import_exception!(aleator._errors, DeviceError);
import_exception!(aleator._errors, HeapExhausted);
import_exception!(aleator._errors, InvalidFree);
import_exception!(aleator._errors, KernelFault);
import_exception!(aleator._errors, OutOfMemory);

pub fn explain(failure: &Failure) -> String {
    failure.explain(match failure.growth_may_help() {
        true => "launch inside `heap.run_growing`",
        false => "make a heap that is larger, or can grow further",
    })
}

/// The simulator's remedies name the command's flags and Rust's calls.
fn in_python(fault: String) -> String {
    (fault.replace("raise the limit", "give the Device a larger `step_limit`")).replace(
        "`--stack`, `Device::set_stack_size` or CUDA's stack limit",
        "`heap.device.set_stack_size`",
    )
}

pub fn raise(error: Error) -> PyErr {
    match error {
        Error::Exhausted(failure) => HeapExhausted::new_err(explain(&failure)),
        Error::FailedRow { row, failure, .. } => {
            let cause = failure.map_or(
                "this heap has recorded no failure, so see why the kernel marked the row".into(),
                |it| explain(&it),
            );
            HeapExhausted::new_err(format!(
                "the list of row {row} could not grow, so there is no result: {cause}"
            ))
        }
        Error::FixedSize(why) => {
            HeapExhausted::new_err(why.replace("`growable`", "a larger `maximum`"))
        }
        Error::OutOfMemory { .. } => OutOfMemory::new_err(error.to_string()),
        Error::InvalidFree { .. } => InvalidFree::new_err(error.to_string()),
        Error::Fault(why) => KernelFault::new_err(in_python(why)),
        Error::Damaged { .. } => KernelFault::new_err(error.to_string()),
        Error::Ptx(aleator_ptx::Error::Unresolved { names, .. }) => CompileError::new_err(format!(
            "nothing defines `{}`; put the definition of each in the source, and make no calls of CUDA's runtime but `cudaMalloc` and `cudaFree`",
            Vec::from_iter(names.iter().map(|name| aleator_host::source_name(name))).join("`, `")
        )),
        Error::Ptx(_) => CompileError::new_err(error.to_string()),
        Error::NoGpu(_) | Error::Driver { .. } => DeviceError::new_err(error.to_string()),
        Error::Moved(relocation) => PyValueError::new_err(format!(
            "{relocation}, so every pointer in its data would be wrong; drop the old heap if it is alive. One that was in an array or on another device must move, so pass `allow_move=True`"
        )),
        Error::Io { ref cause, .. } => std::io::Error::new(cause.kind(), error.to_string()).into(),
        _ => PyValueError::new_err(error.to_string()),
    }
}
