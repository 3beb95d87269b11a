//! Other libraries' arrays, used in place: by DLPack, or by the interface dictionaries of CUDA and NumPy.

use std::cell::Cell;
use std::ffi::c_void;

use aleator_host::{Argument, Buffer, DevicePtr, Error};
use dlpark::DlpackFlags;
use dlpark::ffi::{DLDataTypeCode, DLDevice, DLDeviceType};
use dlpark::python::consumer::stream;
use dlpark::python::{DlpackStream, ImportRequest, ImportedDlpack, StreamArg, from_dlpack};
use pyo3::exceptions::{PyBufferError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::buffer::Whole;
use crate::device::Device;
use crate::item::{Item, Layout};

enum Owner {
    Dlpack(#[expect(dead_code, reason = "it is only kept")] ImportedDlpack),
    /// An interface dictionary names no owner, so its consumer keeps the object itself.
    Object(#[expect(dead_code, reason = "it is only kept")] Py<PyAny>),
}

/// Dense memory in C's order, on the right device. Drop it with the GIL held.
pub struct Array {
    pub address: u64,
    pub bytes: u64,
    pub layout: Layout,
    pub writable: bool,
    /// A stream that may still have work on it, and which ours does not follow.
    stream: Option<usize>,
    /// Whether the producer has said which device it is on.
    placed: bool,
    _owner: Owner,
}

/// We work on the legacy default stream, which both protocols call 1.
const OUR_STREAM: usize = 1;

/// Notes the stream of a producer that leaves the waiting to us.
#[derive(Default)]
struct Ours(Cell<Option<usize>>);

// SAFETY: the legacy default stream is always alive. `Array::wait` waits for the producer's.
unsafe impl DlpackStream for Ours {
    fn as_python_arg(&self, _: Python<'_>, _: DLDevice) -> PyResult<StreamArg> {
        Ok(stream::cuda(std::ptr::null_mut()))
    }

    unsafe fn wait_for_producer(&self, _: DLDevice, producer: *mut c_void) -> PyResult<bool> {
        self.0
            .set(Some(producer as usize).filter(|&it| it > OUR_STREAM));
        Ok(true)
    }
}

fn check_place(place: DLDevice, device: &Device) -> PyResult<()> {
    let place = match (place.device_type, device.ordinal) {
        (DLDeviceType::CPU | DLDeviceType::CUDAHOST, None)
        | (DLDeviceType::CUDAMANAGED, Some(_)) => return Ok(()),
        (DLDeviceType::CUDA, Some(ordinal)) if place.device_id == ordinal as i32 => return Ok(()),
        (DLDeviceType::CPU | DLDeviceType::CUDAHOST, _) => "the CPU".into(),
        (DLDeviceType::CUDA | DLDeviceType::CUDAMANAGED, None) => "a GPU".into(),
        (DLDeviceType::CUDA, _) => format!("GPU {}", place.device_id),
        (other, _) => format!("a device of DLPack's type {}", other.0),
    };
    Err(PyValueError::new_err(match device.ordinal {
        Some(ordinal) => format!(
            "the array is on {place}, and the heap on GPU {ordinal}; move it there, as `heap.device.array` does for NumPy's"
        ),
        None => format!(
            "the array is on {place}, and the heap on the simulator; pass one on the CPU, or make the heap with device=\"gpu\""
        ),
    }))
}

/// The number of items, if `strides` are those of C's order. In those, neighbours are `unit` apart.
fn dense_count(shape: &[i64], strides: Option<&[i64]>, unit: i64) -> PyResult<u64> {
    let count = (shape.iter()).try_fold(1u64, |count, &extent| {
        count.checked_mul(extent.try_into().ok()?)
    });
    let count = count.filter(|count| {
        count
            .checked_mul(unit as u64)
            .is_some_and(|bytes| bytes < 1 << 56)
    });
    let count =
        count.ok_or_else(|| PyValueError::new_err(format!("no array has the shape {shape:?}")))?;
    let mut expected = unit;
    let is_next = |(&extent, &stride): (&i64, &i64)| {
        // The stride of an axis with one item means nothing, and libraries differ on it.
        let fits = extent == 1 || stride == expected;
        expected *= extent;
        fits
    };
    match strides {
        Some(strides)
            if count != 0
                && (strides.len() != shape.len()
                    || !shape.iter().zip(strides).rev().all(is_next)) =>
        {
            Err(PyValueError::new_err(format!(
                "the array, of shape {shape:?}, is not contiguous in C's order, and a kernel gets only its address; pass `ascontiguousarray(array)` or `tensor.contiguous()`"
            )))
        }
        _ => Ok(count),
    }
}

/// Asks what some libraries leave out of DLPack.
fn may_write(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, kind) = (object.py(), object.get_type());
    if kind.is(NDARRAY.import(py, "numpy", "ndarray")?) {
        return Ok(true);
    }
    let Some(has_gradient) = object.getattr_opt(intern!(py, "requires_grad"))? else {
        // Their arrays are immutable, but their capsules have no flag for that.
        let module = kind.module()?;
        return Ok(!matches!(
            module.to_str()?.split('.').next(),
            Some("jax" | "jaxlib" | "tensorflow")
        ));
    };
    for name in [intern!(py, "is_conj"), intern!(py, "is_neg")] {
        if let Some(is_lazy) = object.getattr_opt(name)?
            && is_lazy.call0()?.is_truthy()?
        {
            return Err(PyValueError::new_err(
                "the tensor is a conjugate or negative view, whose memory holds other values; pass `tensor.resolve_conj().resolve_neg()`",
            ));
        }
    }
    // Autograd would not see the write.
    Ok(!has_gradient.is_truthy()?)
}

impl Array {
    /// `None` if the object is no array.
    pub fn of(object: &Bound<'_, PyAny>, device: &Device) -> PyResult<Option<Self>> {
        if let Ok(whole) = object.cast::<Whole>() {
            let Whole {
                buffer,
                place,
                layout,
            } = whole.get();
            return check_place(*place, device).map(|()| {
                Some(Self {
                    address: buffer.get().address(),
                    bytes: buffer.get().size(),
                    layout: layout.clone(),
                    writable: true,
                    stream: None,
                    placed: true,
                    _owner: Owner::Object(object.clone().unbind()),
                })
            });
        }
        let py = object.py();
        let by_interface = || {
            for (name, place) in [
                (
                    intern!(py, "__cuda_array_interface__"),
                    DLDeviceType::CUDAMANAGED,
                ),
                (intern!(py, "__array_interface__"), DLDeviceType::CPU),
            ] {
                if let Some(interface) = object.getattr_opt(name)? {
                    // CUDA's does not say which GPU, so `argument` asks the driver.
                    check_place(
                        DLDevice {
                            device_type: place,
                            device_id: 0,
                        },
                        device,
                    )?;
                    return Self::from_interface(object, interface.cast()?, device).map(Some);
                }
            }
            Ok(None)
        };
        if !object.hasattr(intern!(py, "__dlpack__"))? {
            return by_interface();
        }
        match Self::from_dlpack(object, device) {
            // DLPack has no structs, and before 1.0 had no arrays that are only to be read.
            Err(error) if error.is_instance_of::<PyBufferError>(py) => {
                by_interface()?.ok_or(error).map(Some)
            }
            array => array.map(Some),
        }
    }

    fn from_dlpack(object: &Bound<'_, PyAny>, device: &Device) -> PyResult<Self> {
        let (py, request, ours) = (
            object.py(),
            ImportRequest::new(object.as_borrowed())?,
            Ours::default(),
        );
        if let Ok(place) = request.device() {
            check_place(place, device)?;
        }
        let on_gpu = device.ordinal.is_some();
        let imported = match request.import(on_gpu.then_some(&ours as &dyn DlpackStream), None) {
            // A producer from before DLPack 1.0 takes no `max_version`.
            Err(error) if error.is_instance_of::<PyTypeError>(py) => {
                let stream = [("stream", on_gpu.then_some(OUR_STREAM))].into_py_dict(py)?;
                let capsule = object.call_method("__dlpack__", (), Some(&stream))?;
                from_dlpack(capsule.as_borrowed(), None, None)?
            }
            imported => imported?,
        };
        let tensor =
            (imported.validate()).map_err(|error| PyValueError::new_err(error.to_string()))?;
        check_place(tensor.device(), device)?;
        let (dtype, flags) = (tensor.dtype(), imported.flags());
        let kind = match dtype.code {
            _ if dtype.lanes != 1 => 'V',
            DLDataTypeCode::INT => 'i',
            DLDataTypeCode::UINT => 'u',
            DLDataTypeCode::FLOAT => 'f',
            DLDataTypeCode::COMPLEX => 'c',
            DLDataTypeCode::BOOL => 'b',
            DLDataTypeCode::BFLOAT => 'B',
            _ => 'V',
        };
        dense_count(tensor.shape(), tensor.strides(), 1)?;
        Ok(Self {
            address: (tensor.data_ptr() as u64).wrapping_add(tensor.byte_offset()),
            bytes: tensor.num_bytes() as u64,
            layout: Item {
                kind,
                bytes: (u64::from(dtype.bits) * u64::from(dtype.lanes)).div_ceil(8),
            }
            .into(),
            // What a kernel wrote to a copy would be lost.
            writable: may_write(object)?
                && !flags.intersects(DlpackFlags::READ_ONLY | DlpackFlags::IS_COPIED),
            stream: ours.0.get(),
            placed: true,
            _owner: Owner::Dlpack(imported),
        })
    }

    fn from_interface(
        object: &Bound<'_, PyAny>,
        interface: &Bound<'_, PyDict>,
        device: &Device,
    ) -> PyResult<Self> {
        let optional = |key| Ok::<_, PyErr>(interface.get_item(key)?.filter(|it| !it.is_none()));
        let entry = |key| {
            optional(key)?.ok_or_else(|| {
                PyTypeError::new_err(format!("the array's interface has no `{key}`"))
            })
        };
        if optional("mask")?.is_some() {
            return Err(PyValueError::new_err(
                "the array has a mask, which a kernel would not see; pass the values and the mask apart",
            ));
        }
        let typestr: String = entry("typestr")?.extract()?;
        let fields = optional("descr")?.map_or(String::new(), |it| it.to_string());
        let mut letters = typestr.chars();
        let item = match (letters.next(), letters.next(), letters.as_str().parse()) {
            _ if fields.contains("'|O'") || fields.contains("'>") => None,
            (
                Some('<' | '|' | '='),
                Some(kind @ ('b' | 'i' | 'u' | 'f' | 'c' | 'V')),
                Ok(bytes @ 1..),
            ) => Some(Item { kind, bytes }),
            _ => None,
        };
        let item = item.ok_or_else(|| PyTypeError::new_err(format!(
            "the array's items, of type `{typestr}`, are not little-endian numbers or structs of them; convert it with `astype`"
        )))?;
        let shape: Vec<i64> = entry("shape")?.extract()?;
        let strides: Option<Vec<i64>> = optional("strides")?.map(|it| it.extract()).transpose()?;
        let (address, read_only): (Option<u64>, Bound<'_, PyAny>) = entry("data")?.extract()?;
        let stream = optional("stream")?.map(|it| it.extract()).transpose()?;
        if stream == Some(0) {
            return Err(PyValueError::new_err(
                "the array's stream is 0, which the CUDA Array Interface forbids; give 1 for the legacy default stream",
            ));
        }
        Ok(Self {
            address: address.unwrap_or(0),
            bytes: dense_count(&shape, strides.as_deref(), item.bytes as i64)? * item.bytes,
            layout: match optional("descr")?.filter(|_| item.kind == 'V') {
                Some(fields) => Layout::of(
                    &object
                        .py()
                        .import("numpy")?
                        .call_method1("dtype", (fields,))?,
                )?,
                None => item.into(),
            },
            writable: !read_only.is_truthy()?,
            stream: stream.filter(|&it| it != OUR_STREAM),
            placed: device.ordinal.is_none(),
            _owner: Owner::Object(object.clone().unbind()),
        })
    }

    fn wait(&self, device: &Device) -> Result<(), Error> {
        // SAFETY: both protocols keep the producer's stream alive for as long as its array.
        (self.stream).map_or(Ok(()), |stream| unsafe {
            device.host.wait_for(stream as *mut c_void)
        })
    }

    /// Waits for its producer, and gives it as a buffer. Call this with the GIL released.
    ///
    /// # Safety
    ///
    /// The array must outlive the result, and all that is made from it.
    pub unsafe fn buffer(&self, device: &Device) -> Result<Buffer, Error> {
        self.wait(device)?;
        // SAFETY: the producer keeps the memory for as long as we keep its owner. To write to it from another
        // thread meanwhile is a race in the user's program, as it is for any library that releases the GIL.
        unsafe {
            match device.ordinal {
                Some(_) => Buffer::borrowed(&device.host, DevicePtr(self.address), self.bytes),
                None => Buffer::borrowed_from_host(
                    &device.host,
                    self.address as *mut u8,
                    self.bytes,
                    self.writable,
                ),
            }
        }
    }

    /// As `buffer`, for a launch. A GPU needs only the address, which spares most of the driver's calls.
    ///
    /// # Safety
    ///
    /// As for `buffer`.
    pub unsafe fn argument(&self, device: &Device) -> Result<Argument, Error> {
        if self.bytes == 0 {
            return Ok(DevicePtr(0).into());
        }
        if device.ordinal.is_none() {
            // SAFETY: the caller's promise.
            return Ok((&unsafe { self.buffer(device) }?).into());
        }
        if !self.placed {
            device.host.check_address(DevicePtr(self.address))?;
        }
        self.wait(device).map(|()| DevicePtr(self.address).into())
    }
}
