//! Ctrl-C during a launch on the simulator.

use std::cell::Cell;
use std::ffi::c_ulong;
use std::sync::OnceLock;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::sync::PyOnceLock;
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

/// Whether Ctrl-C would raise `KeyboardInterrupt`. Another handler may want the launch to end first, and runs then.
fn has_default_handler(py: Python<'_>) -> PyResult<bool> {
    static GET: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static DEFAULT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    const SIGINT: i32 = 2;
    // The public `signal.getsignal` wraps this, and takes microseconds.
    let handler = GET.import(py, "_signal", "getsignal")?.call1((SIGINT,))?;
    Ok(handler.is(DEFAULT.import(py, "signal", "default_int_handler")?))
}

/// Runs `launch`, which Ctrl-C may cut short.
pub fn during<T>(py: Python<'_>, launch: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    if has_default_handler(py)? {
        STATE.set(State::Listening);
    }
    let result = launch();
    match STATE.replace(State::Deaf) {
        // The fault says where the kernel was.
        State::Heard => Err(PyKeyboardInterrupt::new_err(
            result
                .err()
                .map_or(String::new(), |it| it.value(py).to_string()),
        )),
        _ => result,
    }
}
