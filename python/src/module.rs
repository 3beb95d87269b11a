//! Modules, and launching their kernels.

use std::path::PathBuf;
use std::time::Instant;

use aleator_frontend::size::counted;
use aleator_host::{self as host, Argument, Error, Shape, ValueKind};
use pyo3::exceptions::{PyBufferError, PyException, PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::argument::{Given, Parameter};
use crate::detached::Detached;
use crate::error::{CompileError, raise};
use crate::heap::Heap;
use crate::interrupt;
use crate::rows::Rows;

#[pyfunction]
pub fn read_ptx(py: Python<'_>, path: PathBuf) -> PyResult<String> {
    py.detach(|| aleator_cli::read_ptx(&path)).map_err(|error| {
        let message = format!("{error:#}");
        match error.downcast::<std::io::Error>() {
            Ok(cause) => std::io::Error::new(cause.kind(), message).into(),
            Err(_) => CompileError::new_err(message),
        }
    })
}

#[pyclass(frozen, module = "aleator._native")]
pub struct Module {
    host: Detached<host::Module>,
    /// It may live in an array, which it keeps. So it is dropped last.
    heap: Py<Heap>,
}

#[pymethods]
impl Module {
    #[new]
    fn new(heap: Bound<'_, Heap>, ptx: &str, max_block: Option<u32>) -> PyResult<Self> {
        let own = heap.get();
        let load = if own.checked {
            host::Heap::load_checked
        } else {
            host::Heap::load
        };
        let loaded = heap.py().detach(|| match max_block {
            Some(threads) => load(&own.host, &aleator_ptx::limit_block(ptx, threads)?),
            None => load(&own.host, ptx),
        });
        let host = Detached::new(loaded.map_err(|error| match error {
            Error::Rejected(why) => CompileError::new_err(why),
            other => raise(other),
        })?);
        Ok(Self {
            host,
            heap: heap.unbind(),
        })
    }

    /// Each kernel's names, in the PTX and in the source.
    fn names(&self) -> Vec<(&str, String)> {
        (self.host.kernels().iter())
            .map(|it| (&*it.name, host::source_name(&it.name)))
            .collect()
    }

    /// A kernel's PTX name, and each parameter's kind and size.
    fn signature(&self, name: &str) -> PyResult<(&str, Vec<(char, u64)>)> {
        let kernel = self.host.kernel(name).map_err(raise)?;
        let kind = |kind| match kind {
            ValueKind::Integer => 'n',
            ValueKind::Float => 'f',
            ValueKind::Bits => '?',
            _ => 'V',
        };
        Ok((
            &kernel.name,
            kernel
                .parameters
                .iter()
                .map(|it| (kind(it.kind), it.size))
                .collect(),
        ))
    }
}

/// A kernel, and all that is known of its parameters.
#[pyclass(frozen, module = "aleator._native")]
pub struct Kernel {
    module: Py<Module>,
    name: String,
    /// The name as it was typed.
    label: String,
    parameters: Vec<Parameter>,
}

fn extents(what: &str, given: &Bound<'_, PyAny>) -> PyResult<[u32; 3]> {
    let numbers = given
        .extract::<i64>()
        .map(|one| vec![one])
        .or_else(|_| given.extract::<Vec<i64>>());
    let Some(numbers) = numbers.ok().filter(|it| (1..=3).contains(&it.len())) else {
        return Err(PyTypeError::new_err(format!(
            "the {what} is {}; give an int, or a tuple of one to three",
            given.repr()?
        )));
    };
    let mut all = [1; 3];
    for (extent, number) in all.iter_mut().zip(numbers) {
        *extent = (number.try_into()).map_err(|_| {
            PyValueError::new_err(format!(
                "the {what} is {given}; give numbers from 1 to 2**31 - 1"
            ))
        })?;
    }
    Ok(all)
}

/// Rows free their lists in their own heap, so the kernel must have that one.
fn check_owner(value: &Bound<'_, PyAny>, all: &[Bound<'_, PyAny>], own: &Heap) -> PyResult<()> {
    match value.cast::<Rows>().map(|rows| &rows.get().heap) {
        Ok(heap) if !std::ptr::eq(heap.get(), own) && !all.iter().any(|it| it.is(heap)) => {
            Err(PyValueError::new_err(
                "the rows are of a heap that the kernel does not have; make them with `rows` of the heap that it allocates from",
            ))
        }
        _ => Ok(()),
    }
}

impl Kernel {
    /// The same complaint, with the parameter's name.
    fn blame(&self, py: Python<'_>, index: usize, error: PyErr) -> PyErr {
        if !error.is_instance_of::<PyException>(py) || error.is_instance_of::<PyMemoryError>(py) {
            return error;
        }
        let message = format!(
            "{} of `{}`: {}",
            self.parameters[index].label,
            self.label,
            error.value(py)
        );
        let named = match error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyBufferError>(py)
        {
            true => PyValueError::new_err(message),
            false => PyTypeError::new_err(message),
        };
        // Only another library's exception has more to tell.
        named.set_cause(py, error.traceback(py).map(|_| error));
        named
    }

    /// Checks the arguments, and gives them to `work` with the GIL released.
    fn with_arguments<T: Send>(
        &self,
        py: Python<'_>,
        values: &[Bound<'_, PyAny>],
        work: impl FnOnce(&host::Module, &[Argument]) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (module, wanted) = (self.module.get(), self.parameters.len());
        if values.len() != wanted {
            let rest = self
                .parameters
                .iter()
                .skip(values.len())
                .map(|it| &it.label[..]);
            let missing = match Vec::from_iter(rest).join(", ") {
                rest if rest.is_empty() => rest,
                rest => format!("; it lacks {rest}"),
            };
            let (label, takes, count) = (
                &self.label,
                counted(wanted as u64, "argument"),
                values.len(),
            );
            return Err(PyTypeError::new_err(format!(
                "`{label}` takes {takes} after the grid and the block, but was given {count}{missing}"
            )));
        }
        let (heap, mut given) = (module.heap.get(), Vec::with_capacity(wanted));
        for (index, (parameter, value)) in self.parameters.iter().zip(values).enumerate() {
            let encoded = (parameter.encode(value, heap))
                .and_then(|given| check_owner(value, values, heap).map(|()| given));
            given.push(encoded.map_err(|error| self.blame(py, index, error))?);
        }
        let outcome = py.detach(|| {
            let prepare = |(index, given): (usize, &Given)| match given {
                Given::Ready(argument) => Ok(argument.clone()),
                // SAFETY: the arguments are dropped in this closure, and the arrays after it.
                Given::Array(array) => unsafe { array.argument(heap.device.get()) }
                    .map_err(|error| (Some(index), error)),
            };
            let arguments: Vec<_> = given
                .iter()
                .enumerate()
                .map(prepare)
                .collect::<Result<_, _>>()?;
            work(&module.host, &arguments).map_err(|error| (None, error))
        });
        outcome.map_err(|failure| match failure {
            (Some(index), error @ Error::Rejected(_)) => self.blame(py, index, raise(error)),
            (_, error) => raise(error),
        })
    }
}

#[pymethods]
impl Kernel {
    #[new]
    fn new(module: Py<Module>, name: String, label: String, parameters: Vec<Parameter>) -> Self {
        Self {
            module,
            name,
            label,
            parameters,
        }
    }

    /// Says whether the heap may have something to report.
    fn launch(
        &self,
        py: Python<'_>,
        grid: &Bound<'_, PyAny>,
        block: &Bound<'_, PyAny>,
        shared_bytes: u32,
        arguments: Vec<Bound<'_, PyAny>>,
    ) -> PyResult<bool> {
        let shape = Shape::new_3d(extents("grid", grid)?, extents("block", block)?)
            .with_shared_bytes(shared_bytes);
        let launch = || {
            self.with_arguments(py, &arguments, |module, arguments| {
                match shape.grid.contains(&0) {
                    // An empty input needs no case of its own.
                    true => Ok(false),
                    false => Ok(module.launch_watched(&self.name, shape, arguments)?.1),
                }
            })
        };
        match self.module.get().heap.get().host.device().is_simulator() {
            true => interrupt::during(py, launch),
            false => launch(),
        }
    }

    /// The seconds that the host crate alone takes for so many launches of one thread, for the benchmark.
    fn time_in_rust(
        &self,
        py: Python<'_>,
        launches: u32,
        arguments: Vec<Bound<'_, PyAny>>,
    ) -> PyResult<f64> {
        self.with_arguments(py, &arguments, |module, arguments| {
            let start = Instant::now();
            (0..launches).try_for_each(|_| {
                module
                    .launch(&self.name, Shape::new(1, 1), arguments)
                    .map(drop)
            })?;
            Ok(start.elapsed().as_secs_f64())
        })
    }
}
