"""`malloc` and `free` for GPU kernels. With no GPU, the same kernels run on a CPU simulator.

heap = aleator.Heap("64MiB")
module = heap.compile(source)
rows = heap.rows(500, numpy.int32)
module.launch("divisors", 2, 256, heap, rows, 500)
packed = rows.pack()
"""

from ._array import Array
from ._device import Device
from ._errors import (
    CompileError,
    CompileWarning,
    DataRace,
    DeviceError,
    Error,
    HeapExhausted,
    InvalidFree,
    KernelFault,
    OutOfMemory,
)
from ._files import include_dir, ptx_path
from ._heap import Heap
from ._module import Module
from ._native import VERSION, Checkpoint
from ._reports import Failure, Leaks, RefusedFree, SizeClass, Statistics
from ._rows import Packed, Rows

__version__ = VERSION
__all__ = [
    "Array",
    "Checkpoint",
    "CompileError",
    "CompileWarning",
    "DataRace",
    "Device",
    "DeviceError",
    "Error",
    "Failure",
    "Heap",
    "HeapExhausted",
    "InvalidFree",
    "KernelFault",
    "Leaks",
    "Module",
    "OutOfMemory",
    "Packed",
    "RefusedFree",
    "Rows",
    "SizeClass",
    "Statistics",
    "include_dir",
    "ptx_path",
]
