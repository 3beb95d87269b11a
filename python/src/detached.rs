//! The host crate's values, which wait for their device when they are used or dropped.

use std::mem::ManuallyDrop;
use std::ops::Deref;

use aleator_host::Error;
use pyo3::prelude::*;

use crate::error::raise;

/// Is dropped with the GIL released.
pub struct Detached<T: Send>(ManuallyDrop<T>);

impl<T: Send + Sync> Detached<T> {
    pub fn new(value: T) -> Self {
        Self(ManuallyDrop::new(value))
    }

    pub fn make(py: Python<'_>, make: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<Self> {
        py.detach(make).map(Self::new).map_err(raise)
    }

    /// Calls `work` with the GIL released.
    pub fn run<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&T) -> Result<R, Error> + Send,
    ) -> PyResult<R> {
        py.detach(|| work(&self.0)).map_err(raise)
    }
}

impl<T: Send> Deref for Detached<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Send> Drop for Detached<T> {
    fn drop(&mut self) {
        // SAFETY: this may be called at any time.
        if unsafe { pyo3::ffi::Py_IsInitialized() } == 0 {
            // The process is ending, and must not wait for a daemon thread's launch.
            return;
        }
        // SAFETY: this is its last use.
        let value = unsafe { ManuallyDrop::take(&mut self.0) };
        Python::try_attach(|py| py.detach(|| drop(value)));
    }
}
