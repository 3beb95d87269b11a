//! NumPy arrays as an Arrow array, through the C data interface.

use std::panic::AssertUnwindSafe;
use std::ptr::NonNull;
use std::sync::Arc;

use arrow_buffer::Buffer;
use arrow_data::ArrayData;
use arrow_data::ffi::FFI_ArrowArray;
use arrow_schema::ffi::{FFI_ArrowSchema, Flags};
use arrow_schema::{ArrowError, DataType};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::buffer::HostBytes;

/// `aleator._arrow.Column`. It has no nulls.
#[derive(FromPyObject)]
pub struct Column {
    name: String,
    format: String,
    length: usize,
    data: Option<HostBytes>,
    children: Vec<Column>,
}

/// A consumer may release an array from any thread.
struct Owner(Option<Py<PyAny>>);

impl Drop for Owner {
    fn drop(&mut self) {
        // Otherwise the array would live until the next call of this module.
        Python::try_attach(|_| drop(self.0.take()));
    }
}

impl Column {
    fn export(self) -> Result<(FFI_ArrowSchema, ArrayData), ArrowError> {
        let children = self.children.into_iter().map(Self::export);
        let (schemas, children): (_, Vec<_>) = children.collect::<Result<_, _>>()?;
        // Arrow's lists are nullable unless they say otherwise, and types that differ in that do not mix.
        let schema = FFI_ArrowSchema::try_new(&self.format, schemas, None)?
            .with_name(&self.name)?
            .with_flags(Flags::NULLABLE)?;
        let buffer = self.data.and_then(
            |HostBytes {
                 start,
                 length,
                 array,
             }| {
                let owner = Arc::new(AssertUnwindSafe(Owner(Some(array))));
                // SAFETY: the owner keeps the memory.
                NonNull::new(start as *mut u8)
                    .map(|start| unsafe { Buffer::from_custom_allocation(start, length, owner) })
            },
        );
        // This checks the offsets, which the user could have written to.
        let data = ArrayData::try_new(
            DataType::try_from(&schema)?,
            self.length,
            None,
            0,
            Vec::from_iter(buffer),
            children,
        )?;
        Ok((schema, data))
    }
}

/// The capsules of a schema and an array.
#[pyfunction]
pub fn to_arrow(
    py: Python<'_>,
    column: Column,
) -> PyResult<(Bound<'_, PyCapsule>, Bound<'_, PyCapsule>)> {
    let exported = py.detach(|| column.export());
    let (schema, data) = exported.map_err(|error| {
        PyValueError::new_err(format!(
            "the offsets no longer suit the values; do not write to them ({error})"
        ))
    })?;
    Ok((
        PyCapsule::new_with_value(py, schema, c"arrow_schema")?,
        PyCapsule::new_with_value(py, FFI_ArrowArray::new(&data), c"arrow_array")?,
    ))
}

/// The format of the schema in a consumer's capsule.
#[pyfunction]
pub fn arrow_format(schema: &Bound<'_, PyCapsule>) -> PyResult<String> {
    let schema = schema
        .pointer_checked(Some(c"arrow_schema"))?
        .cast::<FFI_ArrowSchema>();
    // SAFETY: a capsule of that name holds a schema, which lives as long as the capsule.
    Ok(unsafe { schema.as_ref() }.format().into())
}
