//! Checking a Python value against a kernel's parameter, and encoding it.

use aleator_host::{Argument, DevicePtr};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyType};

use crate::array::Array;
use crate::heap::Heap;
use crate::item::{Item, Layout, Member};
use crate::rows::Rows;

/// `aleator._signature.Parameter`, which says what the fields mean.
#[derive(FromPyObject)]
pub struct Parameter {
    pub label: String,
    form: char,
    kind: char,
    size: u64,
    lane: u64,
    alignment: u64,
    writes: bool,
    members: Vec<Member>,
}

pub enum Given {
    Ready(Argument),
    Array(Array),
}

fn wrong_type<T>(message: String) -> PyResult<T> {
    Err(PyTypeError::new_err(message))
}

/// The type and the bytes of a NumPy scalar.
fn scalar(value: &Bound<'_, PyAny>) -> PyResult<Option<(Layout, Vec<u8>)>> {
    static GENERIC: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = value.py();
    if !value
        .get_type()
        .is_subclass(GENERIC.import(py, "numpy", "generic")?)?
    {
        return Ok(None);
    }
    let data = value.call_method0(intern!(py, "tobytes"))?.extract()?;
    Ok(Some((
        Layout::of(&value.getattr(intern!(py, "dtype"))?)?,
        data,
    )))
}

impl Parameter {
    fn item(&self) -> Item {
        let (kind, bytes) = (self.kind, self.lane);
        Item { kind, bytes }
    }

    /// Whether it takes numbers of this type. Their signs may differ, as PyTorch has few unsigned types.
    fn takes(&self, given: Item) -> bool {
        // In NumPy a bfloat16 is a struct.
        let any_kind = matches!(self.kind, '?' | 'V') || (given.kind, self.kind) == ('V', 'B');
        given.is_like(self.item()) || any_kind && given.bytes == self.lane
    }

    /// A struct's numbers must have the types of those in the same places of the value that stands for it.
    fn check_members(&self, given: &Layout) -> PyResult<()> {
        match given.suits(&self.members) {
            true => Ok(()),
            false => wrong_type(format!(
                "the kernel's struct holds {}, but this holds {given}; give a NumPy type with the same fields and `align=True`, or plain bytes",
                crate::item::list(&self.members)
            )),
        }
    }

    fn wanted(&self) -> String {
        match (self.form, self.kind) {
            ('h', _) => "the heap".into(),
            ('r', _) => "rows from `heap.rows`".into(),
            ('p', '?') => "an array, with DLPack or `__cuda_array_interface__`".into(),
            ('p', _) => format!(
                "an array of {}, with DLPack or `__cuda_array_interface__`",
                self.item()
            ),
            ('w', _) => "a 64-bit number, an array or rows".into(),
            (_, 'V') => format!(
                "a struct of {} bytes, as `bytes` or a NumPy scalar",
                self.size
            ),
            _ if self.lane != self.size => format!(
                "{} bytes of {}, as `bytes` or a NumPy structured scalar",
                self.size,
                self.item()
            ),
            (_, 'f' | 'B') if self.size == 2 => format!("a NumPy scalar of {}", self.item()),
            (_, '?') => format!("a number of {} bits", 8 * self.size),
            _ => format!("a number of type {}", self.item()),
        }
    }

    /// `own` is the heap that loaded the kernel. An error does not name the parameter.
    pub fn encode(&self, value: &Bound<'_, PyAny>, own: &Heap) -> PyResult<Given> {
        let is_address = matches!(self.form, 'p' | 'r' | 'w');
        // Python has no floats of 16 bits.
        let is_half = matches!(self.kind, 'f' | 'B') && self.lane == 2;
        let is_number = matches!(self.form, 'v' | 'w')
            && self.kind != 'V'
            && self.lane == self.size
            && !is_half;
        let is_struct = self.form == 'v' && !is_number;
        let argument = if let Ok(heap) = value.cast::<Heap>() {
            let fits = self.form == 'h' || is_struct && self.size == 32 && self.alignment == 0;
            fits.then(|| heap.get().argument_for(own)).transpose()?
        } else if let Ok(rows) = value.cast::<Rows>() {
            is_address.then(|| self.rows(rows.get(), own)).transpose()?
        } else if value.is_none() {
            is_address.then(|| DevicePtr(0).into())
        } else if value.is_instance_of::<PyInt>() || value.is_exact_instance_of::<PyFloat>() {
            is_number.then(|| self.number(value)).transpose()?
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            let bytes = bytes.as_bytes();
            (is_struct && bytes.len() as u64 == self.size).then(|| bytes.into())
        } else if let Some((layout, bytes)) = scalar(value)? {
            let item = layout.item;
            let fits = match self.form {
                'p' | 'r' => {
                    item == Item {
                        kind: 'u',
                        bytes: 8,
                    }
                }
                _ if is_number || is_half && self.size == 2 => self.takes(item),
                _ => is_struct && item.bytes == self.size,
            };
            if !fits {
                let remedy = if is_number {
                    "; pass its `item()`, or convert it"
                } else {
                    ""
                };
                return wrong_type(format!(
                    "it takes {}, not a NumPy scalar of {item}{remedy}",
                    self.wanted()
                ));
            }
            self.check_members(&layout)?;
            match is_number && matches!(item.kind, 'i' | 'u') {
                true => Some(self.number(&value.call_method0(intern!(value.py(), "item"))?)?),
                false => Some(bytes[..].into()),
            }
        } else if matches!(self.form, 'p' | 'w')
            && let Some(array) = Array::of(value, own.device.get())?
        {
            return self.check(&array).map(|()| Given::Array(array));
        } else {
            None
        };
        match argument {
            Some(argument) => Ok(Given::Ready(argument)),
            None => wrong_type(format!(
                "it takes {}, not `{}`",
                self.wanted(),
                value.get_type().name()?
            )),
        }
    }

    fn number(&self, value: &Bound<'_, PyAny>) -> PyResult<Argument> {
        let out_of_range = |range: String| {
            PyValueError::new_err(format!("{value} is out of range; it takes {range}"))
        };
        let is_float = !value.is_instance_of::<PyInt>();
        if self.kind == 'f' || self.kind == '?' && is_float {
            let wide = value.extract::<f64>().ok();
            let wide = wide
                .filter(|wide| self.size == 8 || (*wide as f32).is_finite() == wide.is_finite());
            let wide = wide.ok_or_else(|| out_of_range(self.wanted()))?;
            return Ok(if self.size == 8 {
                wide.into()
            } else {
                (wide as f32).into()
            });
        }
        if is_float {
            return wrong_type(format!(
                "it takes {}, not the float {value}; pass an `int`",
                self.wanted()
            ));
        }
        let half = 1i128 << (8 * self.size.min(15) - 1);
        let (least, most) = match self.kind {
            'b' => (0, 1),
            'i' => (-half, half - 1),
            'u' => (0, 2 * half - 1),
            _ => (-half, 2 * half - 1),
        };
        let number = value
            .extract::<i128>()
            .ok()
            .filter(|it| (least..=most).contains(it));
        let number = number.ok_or_else(|| out_of_range(format!("{least} to {most}")))?;
        Ok(number.to_le_bytes()[..self.size as usize].into())
    }

    fn rows(&self, rows: &Rows, own: &Heap) -> PyResult<Argument> {
        rows.heap.get().check_device(own)?;
        let fits = match self.form {
            'r' => {
                rows.layout.bytes == self.size
                    && (matches!(self.kind, 'V' | 'B')
                        || rows.layout.item.kind == 'V'
                        || self.takes(rows.layout.item))
            }
            _ => self.form == 'w' || self.kind == '?' || self.kind == 'V' && self.size == 16,
        };
        match self.form {
            'r' if fits => self
                .check_members(&rows.layout)
                .map(|()| (&*rows.host).into()),
            _ if fits => Ok((&*rows.host).into()),
            'r' => wrong_type(format!(
                "the kernel stores items of {} bytes, made of {}, but the rows are for items of {} bytes, made of {}; give `heap.rows` the kernel's type",
                self.size,
                self.item(),
                rows.layout.bytes,
                rows.layout.item
            )),
            _ => wrong_type(format!("it takes {}, not rows", self.wanted())),
        }
    }

    fn check(&self, array: &Array) -> PyResult<()> {
        let fits = match self.kind {
            _ if self.form == 'w' => return Ok(()),
            '?' => true,
            // An array of structs, or of the numbers that they are made of.
            'V' => {
                array.layout.item.bytes == self.size
                    || array.layout.item.kind != 'V' && array.layout.item.bytes <= self.alignment
            }
            _ => {
                self.takes(array.layout.item)
                    || self.size != self.lane
                        && array.layout.item.bytes == self.size
                        && matches!(array.layout.item.kind, 'V' | 'c')
            }
        };
        let problem = if !fits {
            return wrong_type(format!(
                "it takes an array of {}, not of {}; convert the array, or change the kernel",
                self.item(),
                array.layout.item
            ));
        } else if !array.bytes.is_multiple_of(self.size) {
            format!(
                "the array's {} bytes are no whole number of its {}-byte items; check the array's shape",
                array.bytes, self.size
            )
        } else if array.bytes != 0 && !array.address.is_multiple_of(self.alignment) {
            format!(
                "the array is not aligned to {} bytes, as its items must be; pass a copy",
                self.alignment
            )
        } else if self.writes && !array.writable {
            "the array is read-only or requires a gradient, and the kernel may write to it; make the parameter a pointer to const, or pass a copy".into()
        } else if array.layout.item.kind != 'V'
            && self
                .members
                .iter()
                .any(|it| it.item().is_like(array.layout.item))
        {
            // The array holds the structs' numbers, one after another.
            return Ok(());
        } else {
            return self.check_members(&array.layout);
        };
        Err(PyValueError::new_err(problem))
    }
}
