"""NumPy arrays in Arrow's layouts."""

import math
from dataclasses import dataclass
from typing import Any

import numpy
from numpy.typing import NDArray

# The C data interface's formats, by NumPy's kinds and sizes.
_FORMATS = dict(zip(("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"), "cCsSiIlLefg", strict=True))


@dataclass(frozen=True)
class Column:
    name: str
    format: str
    length: int
    data: NDArray[Any] | None
    children: list["Column"]


def lists(offsets: NDArray[Any], values: NDArray[Any], wanted: str | None) -> Column:
    """A large list, or a list with 32-bit offsets if that format is wanted and holds them."""
    is_small = wanted == "+l" and len(values) < 1 << 31
    kind, offsets = ("+l", offsets.astype(numpy.int32)) if is_small else ("+L", offsets)
    return Column("", kind, len(offsets) - 1, offsets, [_column("item", values)])


def _column(name: str, values: NDArray[Any]) -> Column:
    """It shares the memory of plain numbers. Arrow keeps a struct's fields apart, and a bool in a bit."""
    length, dtype = len(values), values.dtype
    if values.ndim > 1:
        inner = values.reshape(math.prod(values.shape[:2]), *values.shape[2:])
        return Column(name, f"+w:{values.shape[1]}", length, None, [_column("item", inner)])
    if dtype.names:
        return Column(name, "+s", length, None, [_column(field, values[field]) for field in dtype.names])
    if dtype.kind == "b":
        return Column(name, "b", length, numpy.packbits(values, bitorder="little"), [])
    if dtype.kind == "c":
        raise TypeError('Arrow has no complex numbers; give the rows a type such as [("real", "f4"), ("imag", "f4")]')
    return Column(name, _FORMATS[dtype.str[1:]], length, numpy.require(values, requirements=["C", "A"]), [])
