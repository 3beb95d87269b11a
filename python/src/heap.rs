//! A heap, and what it can tell.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;

use aleator_host::{self as host, Argument, Contents, DevicePtr, Error, FindingKind, Snapshot};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::array::Array;
use crate::buffer::HostBytes;
use crate::detached::Detached;
use crate::device::Device;
use crate::error::{HeapExhausted, explain, raise};

#[pyclass(frozen, module = "aleator._native")]
pub struct Heap {
    pub host: Detached<host::Heap>,
    pub device: Py<Device>,
    #[pyo3(get)]
    pub checked: bool,
    /// The user's memory that it lives in, which is dropped after it.
    _array: Option<Array>,
}

#[pyclass(frozen, module = "aleator._native")]
pub struct Checkpoint(host::Checkpoint);

/// What has gone wrong, as `aleator._incidents` takes it.
#[derive(Default, IntoPyObject)]
struct Incidents {
    /// The explanation, and the failure as JSON.
    failure: Option<(String, String)>,
    invalid_frees: u64,
    refused: Vec<String>,
    /// Checked mode's reports, each with whether it is of a free.
    findings: Vec<(bool, String)>,
}

#[derive(IntoPyObject)]
struct Leaks {
    allocations: u64,
    bytes: u64,
    by_size: BTreeMap<u64, u64>,
    addresses: Vec<u64>,
    report: String,
}

/// An attempt's exception, or the host crate's error.
struct Failed(PyErr);

impl From<Error> for Failed {
    fn from(error: Error) -> Self {
        Self(raise(error))
    }
}

impl Heap {
    fn of(
        host: Detached<host::Heap>,
        device: Bound<'_, Device>,
        checked: bool,
        array: Option<Array>,
    ) -> Self {
        Self {
            host,
            device: device.unbind(),
            checked,
            _array: array,
        }
    }

    /// Waits for all the GPU's work, whoever has launched it, and then asks.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&host::Heap) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.host.run(py, |heap| {
            heap.device().wait().and_then(|()| question(heap))
        })
    }

    pub fn check_device(&self, other: &Self) -> PyResult<()> {
        match self.device.is(&other.device) {
            true => Ok(()),
            false => Err(PyValueError::new_err(
                "it is on another device than the module; make both heaps with the same `device`",
            )),
        }
    }

    /// Its handle, for a kernel that `own` has loaded.
    pub fn argument_for(&self, own: &Self) -> PyResult<Argument> {
        self.check_device(own)?;
        if (self.checked || own.checked) && !std::ptr::eq(self, own) {
            return Err(PyValueError::new_err(
                "a checked heap serves only its own modules, and they no other heap; pass the heap that loaded the module",
            ));
        }
        Ok((&*self.host).into())
    }
}

#[pymethods]
impl Heap {
    #[staticmethod]
    fn growable(
        device: Bound<'_, Device>,
        size: u64,
        maximum: u64,
        checked: bool,
    ) -> PyResult<Self> {
        let on = device.get();
        let host = Detached::make(device.py(), || {
            host::Heap::growable(&on.host, size, maximum)
        })?;
        Ok(Self::of(host, device, checked, None))
    }

    #[staticmethod]
    fn within(
        device: Bound<'_, Device>,
        memory: &Bound<'_, PyAny>,
        checked: bool,
    ) -> PyResult<Self> {
        let on = device.get();
        let Some(array) = Array::of(memory, on)? else {
            let given = memory.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "a heap takes a size, such as \"64MiB\", or an array to live in, not `{given}`"
            )));
        };
        if !array.writable || array.bytes == 0 {
            return Err(PyValueError::new_err(
                "the array is read-only or empty; give a heap a writable one of 64 KiB or more",
            ));
        }

        let host = Detached::make(device.py(), || {
            // SAFETY: this heap keeps the array, and its modules and rows keep this heap.
            host::Heap::within(unsafe { array.buffer(on) }?, 0)
        })?;
        Ok(Self::of(host, device, checked, Some(array)))
    }

    /// The heap, and how far its pages have moved.
    #[staticmethod]
    fn restore(
        device: Bound<'_, Device>,
        path: PathBuf,
        allow_move: bool,
    ) -> PyResult<(Self, i128)> {
        let (heap, moved) = device.get().host.run(device.py(), |on| {
            let snapshot = Snapshot::open(path)?;
            let snapshot = if allow_move {
                snapshot.allow_move()
            } else {
                snapshot
            };
            let ((heap, relocation), old) = (host::Heap::restore(on, &snapshot)?, snapshot.data());
            let new = relocation.translate(old).unwrap_or(old);
            // They are not the next launch's.
            heap.dismiss_incidents()?;
            Ok((heap, i128::from(new.0) - i128::from(old.0)))
        })?;
        Ok((Self::of(Detached::new(heap), device, false, None), moved))
    }

    /// What `aleator_bind` takes.
    #[getter]
    fn address(&self) -> u64 {
        self.host.buffer().address().0
    }

    #[getter]
    fn handle(&self) -> [u64; 4] {
        self.host.handle().to_words()
    }

    fn capacity(&self, py: Python<'_>) -> u64 {
        py.detach(|| self.host.capacity())
    }

    fn grow(&self, py: Python<'_>, bytes: u64) -> PyResult<u64> {
        self.host.run(py, |heap| heap.grow(bytes))
    }

    fn trim(&self, py: Python<'_>) -> PyResult<u64> {
        self.host.run(py, |heap| heap.trim())
    }

    fn reset(&self, py: Python<'_>) -> PyResult<()> {
        self.host.run(py, |heap| heap.reset())
    }

    /// Calls `attempt` until no allocation fails in it. `Heap.run_growing` says what `undo` means.
    fn run_growing(&self, py: Python<'_>, attempt: Py<PyAny>, undo: Option<bool>) -> PyResult<()> {
        let run = || {
            let mark = (undo != Some(false))
                .then(|| self.host.mark())
                .transpose()?;
            let restart = || {
                let Some(mark) = &mark else { return Ok(()) };
                if undo.is_none()
                    && let count @ 1.. = self.host.added_outside_rows(mark)?
                {
                    return Err(Failed(HeapExhausted::new_err(format!(
                        "the heap ran out, and the attempt has left {count} allocations that no rows hold, so it was not repeated. Pass `undo=True` to free those, if `work` starts afresh and reads no pointer that it stored before; or `undo=False` to keep them, if it goes on from where it stopped"
                    ))));
                }
                Ok(self.host.undo(mark)?)
            };
            let launch = || Python::attach(|py| attempt.call0(py).map(drop)).map_err(Failed);
            self.host.run_growing(launch, restart)
        };
        py.detach(run).map_err(|Failed(error)| error)
    }

    /// With `wait`, it waits for all the GPU's work first.
    fn new_incidents(&self, py: Python<'_>, wait: bool) -> PyResult<Option<Incidents>> {
        self.host.run(py, |heap| {
            if wait {
                heap.device().wait()?;
            }
            let mut found = heap.new_incidents()?.map(|new| Incidents {
                failure: new
                    .failure
                    .map(|it| (explain(&it), aleator_cli::failure_json(&it).to_string())),
                invalid_frees: new.invalid_frees,
                refused: new.refused_frees.iter().map(ToString::to_string).collect(),
                findings: Vec::new(),
            });
            for finding in heap.take_findings() {
                let is_free = matches!(
                    finding.kind,
                    FindingKind::DoubleFree | FindingKind::InvalidFree
                );
                found
                    .get_or_insert_default()
                    .findings
                    .push((is_free, finding.to_string()));
            }
            Ok(found)
        })
    }

    fn dismiss_incidents(&self, py: Python<'_>) -> PyResult<()> {
        self.host.run(py, |heap| heap.dismiss_incidents())
    }

    /// As JSON.
    fn statistics(&self, py: Python<'_>) -> PyResult<String> {
        let statistics = self.ask(py, |heap| heap.statistics())?;
        Ok(aleator_cli::heap_json(Some(&statistics)).to_string())
    }

    fn checkpoint(&self, py: Python<'_>) -> PyResult<Checkpoint> {
        self.ask(py, |heap| heap.checkpoint()).map(Checkpoint)
    }

    fn leaks(&self, py: Python<'_>, since: Option<&Checkpoint>) -> PyResult<Leaks> {
        let leaks = self.ask(py, |heap| {
            since.map_or_else(|| heap.leaks(), |it| heap.leaks_since(&it.0))
        })?;
        Ok(Leaks {
            report: leaks.to_string(),
            allocations: leaks.allocations,
            bytes: leaks.bytes,
            addresses: leaks.examples.iter().map(|it| it.address.0).collect(),
            by_size: leaks.by_size,
        })
    }

    /// Fills a new NumPy array.
    fn read_into(&self, py: Python<'_>, address: u64, mut target: HostBytes) -> PyResult<()> {
        // SAFETY: the array is new.
        let bytes = unsafe { target.as_mut() };
        self.ask(py, |heap| heap.read(DevicePtr(address), bytes))
    }

    fn save(&self, py: Python<'_>, path: PathBuf, data: bool) -> PyResult<()> {
        let contents = if data {
            Contents::Data
        } else {
            Contents::Metadata
        };
        self.host.run(py, |heap| heap.save(path, contents))
    }

    fn html(&self, py: Python<'_>) -> PyResult<String> {
        self.host.run(py, |heap| {
            let mut file = Vec::new();
            heap.save_to(&mut file, Contents::Metadata)?;
            aleator_cli::picture(&Snapshot::read(Cursor::new(file))?)
        })
    }
}
