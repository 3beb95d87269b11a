"""Loaded kernels, and launching them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import DataRace, KernelFault
from ._incidents import Passed, check_all
from ._signature import Parameter, from_ptx
from ._values import whole

if TYPE_CHECKING:
    from ._heap import Heap


class Module:
    """Kernels whose `malloc`, `free`, `new` and `delete` use one heap, from `Heap.compile` or `Heap.load`."""

    def __init__(self, heap: "Heap", ptx: str, max_block: int | None) -> None:
        self._heap, self._ptx = heap, ptx
        threads = None if max_block is None else whole(max_block, "max_block", 32)
        with heap._watch.lock:
            self._core = _native.Module(heap._core, ptx, threads)
        self._relay = heap.device._relay if heap.device.is_simulator else None
        # What `compile` learns: the PTX names of the templates that it was asked for, and kernels' parameters.
        self._aliases: dict[str, str] = {}
        self._parameters: dict[str, list[Parameter]] = {}
        self._kernels: dict[str, _native.Kernel] = {}

    @property
    def ptx(self) -> str:
        """Its PTX, without the allocator. `Heap.load` and `aleator run` take that, and need no compiler."""
        return self._ptx

    @property
    def kernels(self) -> list[str]:
        """Its kernels' names."""
        return [name for _, name in self._own_names()]

    def _own_names(self) -> list[tuple[str, str]]:
        return [
            names for names in self._core.names() if not names[1].startswith(("aleator_", "__aleator", "aleator::"))
        ]

    def _kernel(self, name: str) -> _native.Kernel:
        if not isinstance(name, str):
            raise TypeError(f"the kernel is {name!r}; give its name first, and then the grid and the block")
        if name not in self._kernels:
            symbol, plain = self._core.signature(self._aliases.get(name, name))
            known = self._parameters.get(symbol) or from_ptx(plain)
            self._kernels[name] = _native.Kernel(self._core, symbol, name, known)
        return self._kernels[name]

    def launch(
        self, kernel: str, grid: int | Sequence[int], block: int | Sequence[int], *arguments: Any, shared_bytes: int = 0
    ) -> None:
        """Runs a kernel once, to its end. `grid` counts blocks and `block` threads, each in up to three dimensions.

        An argument is a number, a heap, rows, None for a null pointer, or an array with DLPack or
        `__cuda_array_interface__`, which is not copied. One that does not suit its parameter is a `TypeError` or a
        `ValueError`, and nothing is launched.

        It raises `KernelFault` if the kernel stops with an error, and once it has ended `InvalidFree` if a free was
        refused and `HeapExhausted` if an allocation returned null. To grow the heap and retry, see `Heap.run_growing`.
        """
        # `benches/launch.py` counts each microsecond here.
        entry, own, values = self._kernel(kernel), self._heap._watch, list(arguments)
        watches, spoiled = [own], []
        for index, value in enumerate(arguments):
            if isinstance(value, Passed):
                values[index], watch = value._passed
                if value._is_spoiled:
                    spoiled.append(value)
                if watch and watch not in watches:
                    watches.append(watch)
        with own.lock:
            try:
                is_troubled = entry.launch(
                    grid, block, shared_bytes and whole(shared_bytes, "shared_bytes", 31), values
                )
            except KernelFault as fault:
                for watch in watches:
                    watch.explain(fault)
                raise
            finally:
                races = self._relay and self._relay()
            for rows in spoiled:
                rows._is_spoiled = False
            if races:
                # They may be the cause of the rest.
                rest = [str(error) for watch in watches if (error := watch.take(wait=False))]
                raise DataRace("\n".join(races + rest))
            if is_troubled or len(watches) > 1:
                check_all(watches, wait=False)

    def __repr__(self) -> str:
        return f"<aleator.Module with {', '.join(self.kernels) or 'no kernels'}>"
