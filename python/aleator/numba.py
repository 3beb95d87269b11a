"""`malloc`, `free` and typed arrays for Numba's CUDA kernels.

    from aleator.numba import array, free

    @cuda.jit
    def kernel(n):
        scratch = array(n, numpy.float32)
        if scratch.size == n:
            ...
        free(scratch)

All such kernels share one heap, on one GPU: `heap()`, unless you `use` another. A launch raises nothing of ours, so
call `heap().check()` or `Rows.pack` after it.
"""

from pathlib import Path
from typing import Any

import numpy
from cuda.core import LaunchConfig, ObjectCode, Stream, launch
from llvmlite import ir
from numba import cuda
from numba.cuda import cgutils, types
from numba.cuda.extending import intrinsic
from numba.cuda.np.arrayobj import populate_array

from ._files import ptx_path
from ._heap import Heap

__all__ = ["address", "array", "free", "heap", "malloc", "resize", "store", "use", "view"]

_heap: Heap | None = None
# Numba makes a module for each kernel and signature.
_modules: dict[int, ObjectCode] = {}


def heap() -> Heap:
    """The heap that kernels allocate from. The first use makes one of 256 MiB, which can grow."""
    if _heap is not None:
        return _heap
    use(made := Heap("256MiB", device=cuda.get_current_device().id))
    return made


def use(heap: Heap) -> None:
    """Makes all kernels allocate from `heap` from now on, and keeps it alive. It waits for the GPU."""
    global _heap
    if not isinstance(heap, Heap):
        raise TypeError(f"`use` takes an aleator.Heap, not `{type(heap).__name__}`")
    heap._lend()
    _check_gpu(heap)
    cuda.synchronize()
    for module in list(_modules.values()):
        _bind(module, heap)
    _heap = heap


def _check_gpu(heap: Heap) -> None:
    if str(heap.device) != (current := f"cuda:{cuda.get_current_device().id}"):
        raise ValueError(f"the heap is on {heap.device}, and Numba is using {current}; use one GPU in a process")


def _bind(module: ObjectCode, heap: Heap) -> None:
    kernel, buffer = module.get_kernel("aleator_bind"), numpy.uint64(heap._core.address)
    launch(Stream.from_handle(0), LaunchConfig(grid=1, block=1), kernel, buffer)
    cuda.synchronize()


def _loaded(module: ObjectCode) -> None:
    # Numba calls this once for each call of ours in the kernel.
    if id(module) not in _modules:
        _check_gpu(heap())
        _bind(module, heap())
        _modules[id(module)] = module


_ALLOCATOR = cuda.PTXSource(
    Path(ptx_path()).read_bytes(),
    "aleator.ptx",
    setup_callback=_loaded,
    teardown_callback=lambda module: _modules.pop(id(module), None),
)
_WORD = ir.IntType(64)


def _call(context: Any, builder: Any, name: str, *words: Any) -> Any:
    """Calls one of the allocator's functions, all of whose arguments and results have 64 bits."""
    context.active_code_library.add_linking_file(_ALLOCATOR)
    signature = ir.FunctionType(ir.VoidType() if name == "free" else _WORD, [_WORD] * len(words))
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), words)


def _item_bytes(context: Any, kind: Any) -> Any:
    return _WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))


def _bytes(context: Any, builder: Any, kind: Any, length: Any) -> Any:
    """A length that is negative, or beyond any heap, must not wrap around to a size that fits."""
    fits = builder.icmp_unsigned("<=", length, _WORD(1 << 40))
    return builder.select(fits, builder.mul(length, _item_bytes(context, kind)), _WORD(-1))


def _is_null(builder: Any, start: Any) -> Any:
    return builder.icmp_unsigned("==", start, _WORD(0))


def _array_at(context: Any, builder: Any, kind: Any, start: Any, length: Any) -> Any:
    """At null it has no items."""
    made, item_bytes = context.make_array(kind)(context, builder), _item_bytes(context, kind)
    shape = [builder.select(_is_null(builder, start), _WORD(0), length)]
    populate_array(made, builder.inttoptr(start, made.data.type), shape, [item_bytes], item_bytes, meminfo=None)
    return made._getvalue()


def _start(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    return builder.ptrtoint(context.make_array(kind)(context, builder, value).data, _WORD)


def _is_list(kind: Any) -> bool:
    return isinstance(kind, types.Array) and kind.ndim == 1 and kind.layout == "C"


def _list_of(dtype: Any) -> Any:
    return types.Array(dtype.dtype, 1, "C") if isinstance(dtype, types.DTypeSpec) else None


def _are_integers(*kinds: Any) -> bool:
    return all(isinstance(kind, types.Integer) for kind in kinds)


# Each function below is given the types of a call's arguments. For those that it does not take, it returns None, and
# Numba reports the line.


@intrinsic
def malloc(_: Any, bytes: Any) -> Any:
    """`malloc(bytes)`: an address as a `uint64`, aligned to 16, or 0 if the heap has no room."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _call(context, builder, "malloc", *values)

    return (types.uint64(types.int64), emit) if _are_integers(bytes) else None


@intrinsic
def free(_: Any, memory: Any) -> Any:
    """`free(address)` or `free(array)`, from any thread or launch. It ignores null."""
    is_array = isinstance(memory, types.Array)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        _call(context, builder, "free", _start(context, builder, memory, values[0]) if is_array else values[0])
        return context.get_dummy_value()

    return (types.none(memory if is_array else types.uint64), emit) if is_array or _are_integers(memory) else None


@intrinsic
def array(_: Any, length: Any, dtype: Any) -> Any:
    """`array(length, dtype)`: a new array with any contents. If the heap has no room, its `size` is 0."""
    kind = _list_of(dtype)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        start = _call(context, builder, "malloc", _bytes(context, builder, kind, values[0]))
        return _array_at(context, builder, kind, start, values[0])

    return (kind(types.int64, dtype), emit) if kind and _are_integers(length) else None


@intrinsic
def resize(_: Any, items: Any, length: Any) -> Any:
    """`resize(array, length)`: an array that takes its place, with the same first items.

    If the heap has no room, the old one is freed and the result's `size` is 0. Such an array stays so when resized.
    """

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        old, result = _start(context, builder, items, values[0]), cgutils.alloca_once_value(builder, _WORD(0))
        with builder.if_then(builder.not_(_is_null(builder, old)), likely=True):
            new = _call(context, builder, "aleator_realloc", old, _bytes(context, builder, items, values[1]))
            builder.store(new, result)
            with builder.if_then(_is_null(builder, new), likely=False):
                _call(context, builder, "free", old)
        return _array_at(context, builder, items, builder.load(result), values[1])

    return (items(items, types.int64), emit) if _is_list(items) and _are_integers(length) else None


@intrinsic
def address(_: Any, items: Any) -> Any:
    """`address(array)`: where it starts, as a `uint64`, to keep for another thread or launch."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _start(context, builder, items, values[0])

    return (types.uint64(items), emit) if isinstance(items, types.Array) else None


@intrinsic
def view(_: Any, start: Any, length: Any, dtype: Any) -> Any:
    """`view(address, length, dtype)`: the array at an address. At 0 its `size` is 0."""
    kind = _list_of(dtype)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _array_at(context, builder, kind, values[0], values[1])

    return (kind(types.uint64, types.int64, dtype), emit) if kind and _are_integers(start, length) else None


@cuda.jit(device=True)
def store(rows: Any, index: Any, items: Any, length: Any) -> None:
    """`store(rows, index, array, length)`: gives up an array's first items as a row of `Heap.rows`, of the same type.

    An array for which the heap had no room makes a row that has failed.
    """
    start = address(items)
    rows[index, 0] = start
    rows[index, 1] = -1 if start == 0 else length
