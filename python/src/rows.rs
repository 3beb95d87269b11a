//! Rows, whose type of item is known only at run time.

use std::num::NonZeroU64;

use aleator_host as host;
use pyo3::prelude::*;

use crate::array::Item;
use crate::buffer::Buffer;
use crate::detached::Detached;
use crate::heap::Heap;

#[pyclass(frozen, module = "aleator._native")]
pub struct Rows {
    pub host: Detached<host::Rows<()>>,
    /// An item is one or more of these.
    pub item: Item,
    pub item_bytes: u64,
    /// It may live in an array, which it keeps. So it is dropped last.
    pub heap: Py<Heap>,
}

#[pymethods]
impl Rows {
    #[new]
    fn new(
        heap: Bound<'_, Heap>,
        count: u64,
        kind: char,
        lane: u64,
        item_bytes: NonZeroU64,
    ) -> PyResult<Self> {
        let own = heap.get();
        Ok(Self {
            host: Detached::make(heap.py(), || own.host.untyped_rows(count, item_bytes))?,
            item: Item { kind, bytes: lane },
            item_bytes: item_bytes.get(),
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
