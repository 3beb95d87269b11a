"""Arrays in a GPU's memory, for other libraries to take."""

import copy as copying
import math
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, SupportsIndex

import numpy
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._incidents import Passed

# DLPack's numbers for devices, and for NumPy's kinds of number.
CPU, CUDA = 1, 2
_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}


def _dense_strides(shape: tuple[int, ...], item_bytes: int) -> tuple[int, ...]:
    return tuple(item_bytes * math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


class Array(Passed):
    """An array on a GPU, from `Rows.pack` or `Device.array`. It has no arithmetic of its own.

    `from_dlpack` of PyTorch, CuPy or JAX takes it with no copy, as Numba's kernels do, and keeps its memory alive.
    They take no structs, so `array["name"]` is a view of one field. `numpy.asarray` copies it to the host.
    """

    def __init__(
        self, device: _native.Device, buffer: _native.Buffer, shape: tuple[int, ...], dtype: numpy.dtype[Any]
    ) -> None:
        self._device, self._buffer, self._offset = device, buffer, 0
        self._shape, self._dtype = shape + dtype.shape, dtype.base
        self._strides = _dense_strides(self._shape, self._dtype.itemsize)
        self._passed = _native.Whole(device, buffer, self._dtype), None

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def dtype(self) -> numpy.dtype[Any]:
        return self._dtype

    @property
    def size(self) -> int:
        return math.prod(self._shape)

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("an array with no axes has no length")
        return self._shape[0]

    def __getitem__(self, key: str | slice | SupportsIndex) -> Any:
        """A view of a field, or of the first axis's range or index. A single item comes as a NumPy scalar."""
        view = copying.copy(self)
        if isinstance(key, str):
            fields: Any = self._dtype.fields or {}
            if key not in fields:
                raise ValueError(f"there is no field {key!r}; the items have {list(fields) or 'none'}")
            dtype, offset, *_ = fields[key]
            view._offset += offset
            view._shape += dtype.shape
            view._strides += _dense_strides(dtype.shape, dtype.base.itemsize)
            view._dtype = dtype.base
        elif isinstance(key, slice) and (chosen := range(len(self))[key]).step > 0:
            view._offset += chosen.start * self._strides[0]
            view._shape = (len(chosen), *self._shape[1:])
            view._strides = (chosen.step * self._strides[0], *self._strides[1:])
        elif isinstance(key, SupportsIndex):
            view._offset += range(len(self))[key] * self._strides[0]
            view._shape, view._strides = self._shape[1:], self._strides[1:]
            if not view._shape:
                return numpy.asarray(view)[()]
        else:
            raise TypeError(f"cannot index a GPU's array with {key!r}; index `numpy.asarray(array)`, or a tensor")
        view._passed = SimpleNamespace(__cuda_array_interface__=view.__cuda_array_interface__), None
        return view

    def __iter__(self) -> Iterator[Any]:
        return iter(numpy.asarray(self))

    def tolist(self) -> Any:
        return numpy.asarray(self).tolist()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("the array is on a GPU, so NumPy can only have a copy")
        if self.size == 0:
            return numpy.empty(self._shape, self._dtype if dtype is None else dtype)
        last = sum((extent - 1) * stride for extent, stride in zip(self._shape, self._strides, strict=True))
        span = numpy.empty(last + self._dtype.itemsize, numpy.uint8)
        self._buffer.read_into(self._offset, span)
        view: NDArray[Any] = numpy.ndarray(self._shape, self._dtype, span, 0, self._strides)
        return numpy.asarray(view, dtype, order="C")

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        is_dense = self._strides == _dense_strides(self._shape, self._dtype.itemsize)
        return {
            "version": 3,
            "shape": self._shape,
            "typestr": self._dtype.str,
            "descr": self._dtype.descr,
            "strides": None if is_dense else self._strides,
            "data": (self._buffer.address + self._offset if self.size else 0, False),
            # Each of our calls has finished when it returns.
            "stream": None,
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        return CUDA, self._device.ordinal or 0

    def __dlpack__(
        self,
        *,
        stream: Any = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        # Each of our calls has finished when it returns, so no stream has anything to wait for.
        if self._dtype.names:
            raise BufferError(f'DLPack has no structs; take one field at a time, as in ["{self._dtype.names[0]}"]')
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            if dl_device[0] != CPU or copy is False:
                raise BufferError("the array is on a GPU, and can go elsewhere only as a copy on the CPU")
            modern = {} if max_version is None else {"max_version": max_version, "copy": True}
            return numpy.asarray(self).__dlpack__(stream=stream, **modern)  # type: ignore[arg-type]
        if copy:
            return copy_to(self._device, numpy.asarray(self))._capsule(max_version, copied=True)
        return self._capsule(max_version, copied=False)

    def _capsule(self, max_version: tuple[int, int] | None, copied: bool) -> Any:
        item_bytes = self._dtype.itemsize
        if any(step % item_bytes for step in (*self._strides, self._offset)):
            raise BufferError("the field is not aligned to its size; pass copy=True, or give the type align=True")
        return self._buffer.dlpack(
            {
                "ordinal": self.__dlpack_device__()[1],
                "offset": self._offset,
                "code": _CODES[self._dtype.kind],
                "bits": 8 * item_bytes,
                "shape": self._shape,
                "strides": [step // item_bytes for step in self._strides],
                "copied": copied,
            },
            max_version is not None and max_version[0] >= 1,
        )

    def __repr__(self) -> str:
        return f"<aleator.Array of {self._dtype}, with the shape {self._shape}, on cuda:{self._device.ordinal}>"


def copy_to(gpu: _native.Device, dense: NDArray[Any]) -> Array:
    return Array(gpu, _native.Buffer(gpu, dense), dense.shape, dense.dtype)
