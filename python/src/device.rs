//! A GPU or the simulator.

use aleator_host::{self as host, Error, Library, Schedule, SimulatorConfig};
use pyo3::prelude::*;

use crate::detached::Detached;
use crate::error::raise;
use crate::interrupt;

#[pyclass(frozen, module = "aleator._native")]
pub struct Device {
    pub host: Detached<host::Device>,
    /// The GPU's number. The simulator has none.
    #[pyo3(get)]
    pub ordinal: Option<u32>,
}

/// The GPU whose context is current, or else the first; or why none can be used.
#[pyfunction]
pub fn current_gpu(py: Python<'_>) -> PyResult<(Option<u32>, String)> {
    let find = || {
        let library = Library::open()?;
        let ordinal = library.current()?.unwrap_or(0);
        library.gpu(ordinal)?.check().map(|()| ordinal)
    };
    match py.detach(find) {
        Ok(ordinal) => Ok((Some(ordinal), String::new())),
        Err(Error::NoGpu(why)) => Ok((None, why)),
        Err(error) => Err(raise(error)),
    }
}

#[pymethods]
impl Device {
    #[staticmethod]
    fn gpu(py: Python<'_>, ordinal: u32) -> PyResult<Self> {
        let host = Detached::make(py, || host::Device::cuda(ordinal))?;
        let ordinal = Some(ordinal);
        Ok(Self { host, ordinal })
    }

    #[staticmethod]
    fn simulator(
        py: Python<'_>,
        seed: u64,
        random: bool,
        races: bool,
        step_limit: Option<u64>,
    ) -> PyResult<Self> {
        let mut config = SimulatorConfig::default();
        (config.seed, config.check_races) = (seed, races);
        config.step_limit = step_limit.unwrap_or(config.step_limit);
        if random {
            config.schedule = Schedule::Random;
        }
        let open =
            || host::Device::simulator(config).inspect(|it| it.set_interrupt(interrupt::wanted));
        let host = Detached::make(py, open)?;
        Ok(Self {
            host,
            ordinal: None,
        })
    }

    #[getter]
    fn name(&self) -> &str {
        self.host.name()
    }

    /// A GPU's compute capability, its driver's CUDA version, and the size of its memory.
    #[expect(clippy::type_complexity)]
    fn facts(&self, py: Python<'_>) -> PyResult<Option<((i32, i32), (i32, i32), u64)>> {
        let ask = |ordinal| {
            let library = Library::open()?;
            let gpu = library.gpu(ordinal)?;
            Ok((gpu.capability, library.version()?, gpu.memory_bytes))
        };
        self.host.run(py, |_| self.ordinal.map(ask).transpose())
    }

    fn set_stack_size(&self, py: Python<'_>, bytes: u64) -> PyResult<()> {
        self.host.run(py, |device| device.set_stack_size(bytes))
    }

    /// What the simulator's kernels have printed, and the races that it has found.
    fn take_reports(&self, py: Python<'_>) -> (String, Vec<String>) {
        py.detach(|| {
            let printed = String::from_utf8_lossy(&self.host.take_output()).into_owned();
            (
                printed,
                self.host
                    .take_races()
                    .iter()
                    .map(ToString::to_string)
                    .collect(),
            )
        })
    }
}
