"""Reading the sizes, counts and types that users give."""

import operator
import os
from pathlib import Path
from typing import Any

import numpy

from . import _native


def whole(value: Any, name: str, bits: int = 64) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"`{name}` is {value!r}; give an int")
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise ValueError(f"`{name}` is {number}; give a number from 0 to 2**{bits} - 1")
    return number


def size(value: Any, name: str) -> int:
    """Bytes, as an int or as text such as "64MiB"."""
    return _native.parse_size(value) if isinstance(value, str) else whole(value, name)


def item_type(given: Any) -> numpy.dtype[Any]:
    """A NumPy type of plain data, from anything that NumPy takes for one or from PyTorch's."""
    advice = "give a NumPy type of little-endian numbers, or a struct or fixed-size array of them"
    try:
        dtype: numpy.dtype[Any] = numpy.dtype(str(given).removeprefix("torch.") if _is_torch(given) else given)
    except TypeError as error:
        raise TypeError(f"{given!r} is no type of item; {advice}") from error
    # NumPy takes None for float64.
    if given is None or not _is_plain(dtype):
        raise TypeError(f"a kernel cannot store items of type {given!r}; {advice}")
    return dtype


def _is_torch(given: Any) -> bool:
    return type(given).__module__ == "torch"


def _is_plain(dtype: numpy.dtype[Any]) -> bool:
    base = dtype.base
    if base.names:
        return dtype.itemsize > 0 and all(_is_plain(base[name]) for name in base.names)
    return dtype.itemsize > 0 and base.kind in "biufc" and base.isnative and base.char not in "gG"


def members(dtype: numpy.dtype[Any], offset: int = 0) -> list[tuple[int, str, int]]:
    """The offset, kind and size of each number in a type. Of a long array it gives only the first."""
    if dtype.shape:
        steps = range(0, dtype.itemsize, dtype.base.itemsize or 1)[:32]
        return [each for step in steps for each in members(dtype.base, offset + step)]
    if dtype.fields:
        return [each for field in dtype.fields.values() for each in members(field[0], offset + field[1])]
    return [(offset, dtype.kind if dtype.isnative else ">", dtype.itemsize)]


def file_of(given: Any, name: str, *suffixes: str) -> Path | None:
    """The file that `given` names, unless it is code itself. One line that ends as a file's name does is no code."""
    if isinstance(given, os.PathLike):
        return Path(given)
    if not isinstance(given, str):
        raise TypeError(f"`{name}` is a `{type(given).__name__}`; give its text as a str, or a file's path")
    return Path(given) if "\n" not in given and given.lower().endswith(suffixes) else None
