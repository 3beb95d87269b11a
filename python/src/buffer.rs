//! Device memory of our own, and giving it to other libraries by DLPack.

use std::ffi::c_void;

use aleator_host as host;
use dlpark::ffi::{
    DLDataType, DLDataTypeCode, DLDevice, DLManagedTensor, DLManagedTensorVersioned,
};
use dlpark::metadata::Dynamic;
use dlpark::{DlpackFlags, Managed, ManagedTensorBase};
use pyo3::exceptions::{PyBufferError, PyValueError};
use pyo3::prelude::*;

use crate::detached::Detached;
use crate::device::Device;
use crate::item::Layout;

#[pyclass(frozen, module = "aleator._native")]
pub struct Buffer(Detached<host::Buffer>);

impl Buffer {
    pub fn of(buffer: host::Buffer) -> Self {
        Self(Detached::new(buffer))
    }
}

/// All of a GPU's buffer as an array, which a launch takes without the cost of a protocol.
#[pyclass(frozen, module = "aleator._native")]
pub struct Whole {
    pub buffer: Py<Buffer>,
    pub place: DLDevice,
    pub layout: Layout,
}

#[pymethods]
impl Whole {
    #[new]
    fn new(device: &Device, buffer: Py<Buffer>, dtype: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self {
            buffer,
            place: DLDevice::cuda(device.ordinal.unwrap_or(0) as i32),
            layout: Layout::of(dtype)?,
        })
    }
}

/// The memory of a contiguous NumPy array.
pub struct HostBytes {
    pub start: usize,
    pub length: usize,
    pub array: Py<PyAny>,
}

impl<'py> FromPyObject<'_, 'py> for HostBytes {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if !array
            .getattr("flags")?
            .getattr("c_contiguous")?
            .is_truthy()?
        {
            return Err(PyValueError::new_err("the array is not contiguous"));
        }
        Ok(Self {
            start: array.getattr("ctypes")?.getattr("data")?.extract()?,
            length: array.getattr("nbytes")?.extract()?,
            array: array.to_owned().unbind(),
        })
    }
}

impl HostBytes {
    /// # Safety
    ///
    /// The array must be writable, and nothing else may use it meanwhile.
    pub unsafe fn as_mut(&mut self) -> &mut [u8] {
        // SAFETY: NumPy's address is never null, and `array` keeps the memory.
        unsafe { std::slice::from_raw_parts_mut(self.start as *mut u8, self.length) }
    }
}

/// A view of a buffer. Its strides count items.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct View {
    ordinal: i32,
    offset: u64,
    code: u8,
    bits: u8,
    shape: Vec<i64>,
    strides: Vec<i64>,
    /// Whether nothing else has the buffer.
    copied: bool,
}

impl Buffer {
    fn tensor<M: ManagedTensorBase>(&self, view: &View) -> PyResult<Managed<M>> {
        let owner = Box::new(Detached::new(host::Buffer::clone(&self.0)));
        let layout = Dynamic::new(&view.shape[..], &view.strides[..]);
        let mut tensor = layout
            .initialize_as::<M>(owner)
            .map_err(|error| PyBufferError::new_err(error.to_string()))?;
        // Consumers differ on `byte_offset`, so the address has it.
        let address = if view.shape.contains(&0) {
            0
        } else {
            self.address() + view.offset
        };
        let (code, bits) = (DLDataTypeCode(view.code), view.bits);
        tensor
            .set_data(address as *mut c_void)
            .set_device(DLDevice::cuda(view.ordinal))
            .set_dtype(DLDataType {
                code,
                bits,
                lanes: 1,
            });
        // SAFETY: the view is inside the buffer, which the tensor keeps, and `copied` is true.
        unsafe {
            if view.copied {
                tensor.set_flags_unchecked(DlpackFlags::IS_COPIED);
            }
            Ok(tensor.finish())
        }
    }
}

#[pymethods]
impl Buffer {
    /// A copy of a NumPy array.
    #[new]
    fn new(py: Python<'_>, device: &Device, source: HostBytes) -> PyResult<Self> {
        // SAFETY: NumPy's address is never null, and `source` keeps the memory.
        let bytes = unsafe { std::slice::from_raw_parts(source.start as *const u8, source.length) };
        Detached::make(py, || host::Buffer::from_bytes(&device.host, bytes)).map(Self)
    }

    #[getter]
    pub fn address(&self) -> u64 {
        self.0.address().0
    }

    #[getter]
    pub fn size(&self) -> u64 {
        self.0.size()
    }

    /// Fills a new NumPy array, once all the GPU's work is done.
    fn read_into(&self, py: Python<'_>, offset: u64, mut target: HostBytes) -> PyResult<()> {
        // SAFETY: the array is new.
        let bytes = unsafe { target.as_mut() };
        self.0.run(py, |buffer| {
            let part = buffer.slice(offset..offset + bytes.len() as u64)?;
            buffer.device().wait()?;
            buffer.device().read(part.address(), bytes)
        })
    }

    fn dlpack<'py>(
        &self,
        py: Python<'py>,
        view: View,
        versioned: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        match versioned {
            true => self
                .tensor::<DLManagedTensorVersioned>(&view)?
                .into_pyobject(py),
            false => self.tensor::<DLManagedTensor>(&view)?.into_pyobject(py),
        }
    }
}
