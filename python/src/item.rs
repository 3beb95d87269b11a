//! The types of arrays' items, and comparing them with a kernel's structs.

use std::fmt;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// A number's type, or a struct's size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Item {
    /// As in `aleator._signature.Parameter`, or `c` for a complex number.
    pub kind: char,
    pub bytes: u64,
}

fn is_integer(kind: char) -> bool {
    matches!(kind, 'i' | 'u' | 'n' | 'b')
}

impl Item {
    /// Whether they are the same but for their signs.
    pub fn is_like(self, other: Self) -> bool {
        self.bytes == other.bytes
            && (self.kind == other.kind || is_integer(self.kind) && is_integer(other.kind))
    }
}

impl fmt::Display for Item {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.kind {
            'b' => return write!(formatter, "bool"),
            'i' | 'n' => "int",
            'u' => "uint",
            'f' => "float",
            'c' => "complex",
            'B' => "bfloat",
            '>' => "big-endian number of ",
            _ => return write!(formatter, "{}-byte structs", self.bytes),
        };
        write!(formatter, "{name}{}", 8 * self.bytes)
    }
}

/// A number in a struct: its offset, kind and size.
#[derive(Clone, Copy, FromPyObject)]
pub struct Member(u64, char, u64);

impl Member {
    pub fn item(self) -> Item {
        let Self(_, kind, bytes) = self;
        Item { kind, bytes }
    }
}

pub fn list(members: &[Member]) -> String {
    Vec::from_iter(
        members
            .iter()
            .map(|it| format!("{} at byte {}", it.item(), it.0)),
    )
    .join(", ")
}

/// What an array holds at each index.
#[derive(Clone)]
pub struct Layout {
    /// It is one or more of these.
    pub item: Item,
    pub bytes: u64,
    /// Its first numbers, unless it is one number.
    members: Option<Vec<Member>>,
}

impl From<Item> for Layout {
    fn from(item: Item) -> Self {
        Self {
            item,
            bytes: item.bytes,
            members: None,
        }
    }
}

impl Layout {
    /// That of a NumPy type.
    pub fn of(dtype: &Bound<'_, PyAny>) -> PyResult<Self> {
        static MEMBERS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = dtype.py();
        let item_of = |dtype: &Bound<'_, PyAny>| {
            let kind = dtype.getattr(intern!(py, "kind"))?.extract()?;
            let bytes = dtype.getattr(intern!(py, "itemsize"))?.extract()?;
            Ok::<_, PyErr>(Item { kind, bytes })
        };
        let whole = item_of(dtype)?;
        if whole.kind != 'V' {
            return Ok(whole.into());
        }
        Ok(Self {
            item: item_of(&dtype.getattr("base")?)?,
            bytes: whole.bytes,
            members: Some(
                MEMBERS
                    .import(py, "aleator._values", "members")?
                    .call1((dtype,))?
                    .extract()?,
            ),
        })
    }

    /// Whether none of its numbers lies over one of a struct's, unless they are alike. Plain bytes suit any struct.
    pub fn suits(&self, theirs: &[Member]) -> bool {
        let alone = [Member(0, self.item.kind, self.item.bytes)];
        let clash = |own: &Member, other: &Member| {
            let overlap = own.0 < other.0 + other.2 && other.0 < own.0 + own.2;
            // A complex number is two floats.
            let item = if own.1 == 'c' {
                Item {
                    kind: 'f',
                    bytes: own.2 / 2,
                }
            } else {
                own.item()
            };
            overlap
                && !(item.is_like(other.item()) && own.0.abs_diff(other.0).is_multiple_of(other.2))
        };
        let mut numbers =
            (self.members.as_deref().unwrap_or(&alone).iter()).filter(|it| it.1 != 'V');
        self.item
            == Item {
                kind: 'u',
                bytes: 1,
            }
            || !numbers.any(|own| theirs.iter().any(|other| clash(own, other)))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.members {
            Some(members) => formatter.write_str(&list(members)),
            None => self.item.fmt(formatter),
        }
    }
}
