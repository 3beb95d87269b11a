"""The lists that kernels give up, and the two flat arrays that they become."""

import itertools
import operator
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy
from numpy.typing import NDArray

from . import _arrow, _native
from ._array import Array
from ._device import Device
from ._errors import HeapExhausted
from ._incidents import Passed, Watch


@dataclass(frozen=True, eq=False)
class Packed:
    """Lists as two flat arrays, which no longer depend on the heap. List `i` is `values[offsets[i]:offsets[i + 1]]`.

    Both have `__dlpack__`. They stay on a GPU, and on the simulator they are NumPy's. `pyarrow.array(packed)` gives a
    large list, on the host.
    """

    offsets: NDArray[numpy.int64] | Array
    """One more than there are lists."""
    values: NDArray[Any] | Array

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: SupportsIndex) -> NDArray[Any]:
        """One list, on the host."""
        number = range(len(self))[operator.index(index)]
        start, end = self.offsets[number : number + 2].tolist()
        return numpy.asarray(self.values[start:end])

    def tolist(self) -> list[list[Any]]:
        values = self.values.tolist()
        return [values[start:end] for start, end in itertools.pairwise(self.offsets.tolist())]

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        wanted = None if requested_schema is None else _native.arrow_format(requested_schema)
        return _native.to_arrow(_arrow.lists(numpy.asarray(self.offsets), numpy.asarray(self.values), wanted))


class Rows(Passed):
    """An array of `aleator::Row<T>`, from `Heap.rows`, which a kernel takes as a pointer and fills.

    It owns the lists in it, and frees them when it is packed, cleared or dropped. A kernel that stores over a list
    leaks that list.
    """

    def __init__(self, device: Device, watch: Watch, count: int, dtype: numpy.dtype[Any]) -> None:
        self._core = _native.Rows(watch.heap, count, dtype)
        self._device, self._watch, self._count, self._dtype = device, watch, count, dtype
        self._passed = self._core, watch
        watch.rows.add(self)

    def __len__(self) -> int:
        return self._count

    @property
    def dtype(self) -> numpy.dtype[Any]:
        """The type of a list's items."""
        return self._dtype

    @property
    def address(self) -> numpy.uint64:
        """What another library's launch takes for the pointer. It is valid while these rows are alive."""
        return numpy.uint64(self._core.address)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        """Each row as its address and its length, for Numba's kernels."""
        if self._device.is_simulator:
            raise AttributeError("the rows are on the simulator")
        data = (self._core.address if self._count else 0, False)
        return {"version": 3, "shape": (self._count, 2), "typestr": "<i8", "data": data, "stream": None}

    def pack(self) -> Packed:
        """Copies the lists into two flat arrays on the device, frees them, and leaves the rows empty.

        It first does `Heap.check`. A list that could not grow is a `HeapExhausted`, and never a short result.
        """
        with self._watch.lock:
            self._watch.check(wait=True)
            try:
                offsets, values = self._core.pack()
            except ValueError:
                # It has said what the heap has recorded.
                self._watch.take(wait=False)
                raise
            except HeapExhausted:
                self._is_spoiled = True
                raise
            # Another library's launch may have filled them.
            if self._is_spoiled and values.size == 0:
                raise HeapExhausted("the last `pack` failed, and freed the lists; launch again, or `clear` the rows")
            self._is_spoiled = False
            self._watch.check(wait=False)
        return Packed(self._array(offsets, numpy.dtype(numpy.int64)), self._array(values, self._dtype))

    def _array(self, buffer: _native.Buffer, dtype: numpy.dtype[Any]) -> NDArray[Any] | Array:
        count = buffer.size // dtype.itemsize
        if not self._device.is_simulator:
            return Array(self._device._core, buffer, (count,), dtype)
        array = numpy.empty(count, dtype)
        buffer.read_into(0, array)
        return array

    def clear(self) -> None:
        """Frees the lists, and leaves the rows empty for another launch."""
        with self._watch.lock:
            self._core.clear()
            self._is_spoiled = False
            self._watch.check(wait=False)

    def __repr__(self) -> str:
        return f"<aleator.Rows: {self._count} lists of {self._dtype}>"
