"""A heap."""

import contextlib
import json
import os
import weakref
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, TypeVar

import numpy
from numpy.typing import NDArray

from . import _native, _signature
from ._array import CPU, CUDA
from ._device import Device
from ._errors import CompileError, Error, HeapExhausted
from ._incidents import Passed, Watch
from ._module import Module
from ._nvrtc import Source
from ._reports import Leaks, Statistics, statistics_of
from ._rows import Rows
from ._values import file_of, item_type, size, whole

Result = TypeVar("Result")

# A GPU's heap can grow to all of its memory.
_SIMULATED_MAXIMUM = 16 << 30


def _device_for(given: Any, memory: Any = None) -> Device:
    if isinstance(given, Device):
        return given
    if given is None and hasattr(memory, "__dlpack_device__"):
        kind, number = memory.__dlpack_device__()
        if kind == CUDA:
            given = f"gpu:{number}"
        elif kind == CPU and os.environ.get("ALEATOR_DEVICE", "") in ("", "auto"):
            given = "sim"
    elif given is None and hasattr(memory, "__cuda_array_interface__"):
        given = "gpu"
    return Device(given)


class _Handle:
    """NumPy keeps the object whose interface it uses, and so a handle keeps its heap."""

    def __init__(self, heap: "Heap") -> None:
        self._kept = heap, numpy.array([(heap._core.handle,)], [("handle", "u8", 4)])
        self.__array_interface__ = self._kept[1].__array_interface__


class Heap(Passed):
    """Memory for kernels to allocate from.

    `Heap("64MiB")` starts at that size, and can grow to `maximum`, which by default is all of the GPU's memory.
    `Heap(tensor)` lives in an array of yours, of any type, and keeps it alive. That overwrites the array, and cannot
    grow. `device` is a `Device` or its name. A `checked` heap finds overruns and uses after free, and is slower.
    """

    def __init__(
        self, memory: Any, /, *, maximum: int | str | None = None, device: Any = None, checked: bool = False
    ) -> None:
        is_size = isinstance(memory, str | int | float | numpy.number)
        if not is_size and maximum is not None:
            raise ValueError("a heap in an array cannot grow; leave out `maximum`, or give a size in the array's place")
        on = _device_for(device, None if is_size else memory)
        if is_size:
            first = size(memory, "size")
            if first < 64 << 10:
                raise ValueError(f'a heap of {first} bytes is too small; give 64 KiB or more, as in "64MiB"')
            facts = on._core.facts()
            most = (
                max(first, facts[2] if facts else _SIMULATED_MAXIMUM) if maximum is None else size(maximum, "maximum")
            )
            with on._lock:
                core = _native.Heap.growable(on._core, first, most, bool(checked))
        else:
            with on._lock:
                core = _native.Heap.within(on._core, memory, bool(checked))
        self._adopt(core, on)

    def _adopt(self, core: _native.Heap, device: Device, moved_by: int = 0) -> None:
        self._core, self._device, self._moved_by = core, device, moved_by
        self._watch, self._is_lent = Watch(core, device._lock), False
        self._passed = core, self._watch

    @classmethod
    def restore(cls, path: str | os.PathLike[str], *, device: Any = None, allow_move: bool = False) -> "Heap":
        """The heap that `save` wrote, unchecked, at its old addresses. Drop the old heap first, to free those.

        Elsewhere every pointer in its data would be wrong, so that takes `allow_move`. Then add `moved_by` to each.
        """
        heap, on = cls.__new__(cls), _device_for(device)
        core, moved_by = _native.Heap.restore(on._core, path, allow_move)
        heap._adopt(core, on, moved_by)
        return heap

    @property
    def device(self) -> Device:
        return self._device

    @property
    def moved_by(self) -> int:
        """How many bytes further on `restore` has put it than it was."""
        return self._moved_by

    @property
    def handle(self) -> NDArray[Any]:
        """The `aleator::Heap` for another library's launch, as an array of one 32-byte struct. It keeps the heap alive.

        Such a launch raises nothing of ours, so call `check` or `Rows.pack` after it.
        """
        self._lend()
        return numpy.asarray(_Handle(self))

    def _lend(self) -> None:
        if self._device.is_simulator:
            raise ValueError(f"only `Module.launch` can reach this heap, which is on {self._device!r}; use that")
        if self._core.checked:
            raise ValueError("another library's launch would bypass a checked heap's checks; use `Module.launch`")
        if not self._is_lent:
            self._is_lent = True
            weakref.finalize(self, self._watch.warn_of_the_rest)

    def compile(
        self,
        source: str | os.PathLike[str],
        *,
        options: Sequence[str] = (),
        instantiate: Sequence[str] = (),
        max_block: int | None = None,
    ) -> Module:
        """Compiles CUDA C++, or a `.cu` file, with NVRTC. The source may include `<aleator.cuh>`.

        `options` are NVRTC's, such as "-DK=3". `instantiate` names templates' kernels, such as "sum<float>". Give
        `max_block` for blocks of over 512 threads, so that the kernels' registers fit them.
        """
        program = Source(source, options, self._device._core.facts())
        ptx, aliases = program.compile(instantiate)
        module = Module(self, ptx, max_block)
        module._aliases, module._parameters = aliases, _signature.from_source(program, module._own_names())
        return module

    def load(self, ptx: str | os.PathLike[str], *, max_block: int | None = None) -> Module:
        """Loads PTX, or a `.ptx` file. PTX does not say what a pointer points at, so arrays' types go unchecked."""
        path = file_of(ptx, "ptx", ".ptx", ".cu")
        is_source = path.suffix.lower() == ".cu" if path else ".version" not in str(ptx) and "__global__" in str(ptx)
        if is_source:
            raise CompileError("this is CUDA C++, and not PTX; pass it to `heap.compile`")
        return Module(self, _native.read_ptx(path) if path else str(ptx), max_block)

    def rows(self, count: SupportsIndex, dtype: Any) -> Rows:
        """So many empty rows, for lists of `dtype`: a NumPy or PyTorch type, `("f4", 3)`, or a structured type."""
        with self._watch.lock:
            return Rows(self._device, self._watch, whole(count, "count", 48), item_type(dtype))

    def run_growing(self, work: Callable[[], Result], *, undo: bool | None = None) -> Result:
        """Calls `work`, which launches kernels, and gives its result. If an allocation fails, grows and calls it again.

        `work` must bear repeating, and must not free or pack what is older than itself. Before each new attempt the
        heap's rows are put back as they were. If the failed one has allocated anything else, pointers to that may be
        anywhere, so say what to do. `undo=True` frees it, for work that starts afresh. `undo=False` takes nothing
        back, for work that goes on from where it stopped. Other threads' calls on this device wait meanwhile.
        """
        if not callable(work):
            raise TypeError("`work` is not a function; write `heap.run_growing(lambda: module.launch(...))`")
        results: list[Result] = []

        def attempt() -> None:
            results.clear()
            try:
                results.append(work())
            except HeapExhausted:
                # Only a failure on this heap's record makes it grow.
                if not self._watch.ran_out():
                    raise
            else:
                if self._watch.ran_out():
                    # Rows among them must go before the undoing.
                    results.clear()

        with self._watch.lock:
            if self._watch.is_growing:
                return work()
            self._watch.check(wait=True)
            # Were the collector to drop older rows during an attempt, that could not be undone.
            older, self._watch.is_growing = list(self._watch.rows), True
            try:
                with self._watch.lock.held_for_work():
                    self._core.run_growing(attempt, undo)
            except BaseException:
                if self._watch.has_undismissed:
                    with contextlib.suppress(Error):
                        self._core.dismiss_incidents()
                raise
            finally:
                self._watch.is_growing = self._watch.has_undismissed = False
                older.clear()
        return results[0]

    def check(self) -> None:
        """Waits for the GPU, and raises what `Module.launch` would for the kernels that other libraries have run."""
        with self._watch.lock:
            self._watch.check(wait=True)

    def grow(self, bytes: int | str) -> int:
        """Adds at least so much, and gives the new capacity. Pointers, handles and modules stay valid."""
        with self._watch.lock:
            try:
                return self._core.grow(size(bytes, "bytes"))
            except HeapExhausted as error:
                raise ValueError(*error.args) from None

    def trim(self) -> int:
        """Gives the device back the empty part of what it has grown by, and says how many bytes that was."""
        with self._watch.lock:
            return self._core.trim()

    def reset(self) -> None:
        """Frees everything, empties all rows, and forgets what has gone wrong. The capacity stays."""
        with self._watch.lock:
            self._core.reset()
            self._watch.take(wait=False)

    def statistics(self) -> Statistics:
        """What is live and what is free, once the GPU is idle."""
        with self._watch.lock:
            return statistics_of(json.loads(self._core.statistics()))

    def checkpoint(self) -> _native.Checkpoint:
        """Notes what is live now, for `leaks`."""
        with self._watch.lock:
            return self._core.checkpoint()

    def leaks(self, since: _native.Checkpoint | None = None) -> Leaks:
        """What is live now, or with a checkpoint what is new since then."""
        with self._watch.lock:
            return Leaks(**self._core.leaks(since))

    def read(self, address: SupportsIndex, count: SupportsIndex, dtype: Any) -> NDArray[Any]:
        """Copies so many items to the host, from anywhere in a live allocation."""
        items = numpy.empty(whole(count, "count", 40), item_type(dtype))
        with self._watch.lock:
            self._core.read_into(whole(address, "address"), items)
        return items

    def save(self, path: str | os.PathLike[str], *, data: bool = True) -> None:
        """Writes a snapshot, for `restore` and `aleator inspect`. Without `data` it only lists the allocations."""
        with self._watch.lock:
            self._core.save(path, data)

    def _repr_html_(self) -> str:
        with self._watch.lock:
            return self._core.html()

    def __repr__(self) -> str:
        place = "the simulator" if self._device.is_simulator else self._device
        capacity, mode = _native.show_size(self._core.capacity()), ", checked," if self._core.checked else ""
        return f"<aleator.Heap of {capacity}{mode} on {place}>"
