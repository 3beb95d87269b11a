//! Ctrl-C during a launch on the simulator.

use std::cell::Cell;
use std::ffi::c_ulong;
use std::sync::OnceLock;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::{ffi, prelude::*};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Our own kernels, such as those that pack rows, always run to their end.
    Deaf,
    Listening,
    Heard,
}

thread_local! {
    static STATE: Cell<State> = const { Cell::new(State::Deaf) };
}

/// Python gives signals to this thread alone.
static MAIN_THREAD: OnceLock<c_ulong> = OnceLock::new();

pub fn note_main_thread(py: Python<'_>) -> PyResult<()> {
    let main = py.import("threading")?.call_method0("main_thread")?;
    let ident = main.getattr("ident")?.extract()?;
    MAIN_THREAD.get_or_init(|| ident);
    Ok(())
}

/// For `Device::set_interrupt`. The device is locked, so this must run no Python code, which could drop a heap.
pub fn wanted() -> bool {
    // SAFETY: this only reads the thread's identity.
    let thread = unsafe { ffi::PyThread_get_thread_ident() };
    if STATE.get() != State::Listening || MAIN_THREAD.get() != Some(&thread) {
        return false;
    }
    // SAFETY: the main thread is inside a call from Python, so the interpreter is running.
    let heard = unsafe {
        let state = ffi::PyGILState_Ensure();
        let heard = ffi::PyOS_InterruptOccurred() != 0;
        ffi::PyGILState_Release(state);
        heard
    };
    if heard {
        STATE.set(State::Heard);
    }
    heard
}

/// Runs `launch`, and if Ctrl-C has cut it short, Python's handler.
pub fn during<T>(py: Python<'_>, launch: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    STATE.set(State::Listening);
    let result = launch();
    if STATE.replace(State::Deaf) != State::Heard {
        return result;
    }
    // SAFETY: any thread may call this. It puts back the signal that `wanted` took.
    unsafe { ffi::PyErr_SetInterrupt() };
    py.check_signals()?;
    Err(PyKeyboardInterrupt::new_err("the launch was interrupted"))
}
