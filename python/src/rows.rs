//! Rows, whose type of item is known only at run time.

use std::num::NonZeroU64;

use aleator_host as host;
use pyo3::prelude::*;

use crate::buffer::Buffer;
use crate::detached::Detached;
use crate::heap::Heap;
use crate::item::Layout;

#[pyclass(frozen, module = "aleator._native")]
pub struct Rows {
    pub host: Detached<host::Rows<()>>,
    pub layout: Layout,
    /// It may live in an array, which it keeps. So it is dropped last.
    pub heap: Py<Heap>,
}

#[pymethods]
impl Rows {
    #[new]
    fn new(heap: Bound<'_, Heap>, count: u64, dtype: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (own, layout) = (heap.get(), Layout::of(dtype)?);
        let item_bytes = NonZeroU64::try_from(layout.bytes)?;
        Ok(Self {
            host: Detached::make(heap.py(), || own.host.untyped_rows(count, item_bytes))?,
            layout,
            heap: heap.unbind(),
        })
    }

    #[getter]
    fn address(&self) -> u64 {
        self.host.buffer().address().0
    }

    /// The offsets and the values.
    fn pack(&self, py: Python<'_>) -> PyResult<(Buffer, Buffer)> {
        let packed = self.host.run(py, host::Rows::pack)?;
        Ok((Buffer::of(packed.offsets), Buffer::of(packed.values)))
    }

    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.host.run(py, host::Rows::clear)
    }
}
