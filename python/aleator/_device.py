"""Choosing a GPU or the simulator."""

from __future__ import annotations

import os
import re
from typing import Any, Literal

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._array import Array, copy_to
from ._errors import DeviceError
from ._turns import Turns
from ._values import item_type, size, whole

_CHOICES = '"auto", "sim", "gpu", or "gpu:1" for a GPU by its number'


# Heaps can be used together only if they have the same one of these. The simulator has no number.
_shared: dict[int | None, tuple[_native.Device, Turns]] = {}


def _open(ordinal: int | None) -> tuple[_native.Device, Turns]:
    if ordinal in _shared:
        return _shared[ordinal]
    core = _native.Device.simulator(0, False, False, None) if ordinal is None else _native.Device.gpu(ordinal)
    return _shared.setdefault(ordinal, (core, Turns()))


def _choose(name: Any) -> tuple[int | None, str]:
    """A GPU's number or None, and why a GPU that was wanted cannot be had."""
    origin = "the device"
    if name is None:
        name, origin = os.environ.get("ALEATOR_DEVICE") or "auto", "ALEATOR_DEVICE"
    # PyTorch's devices read as "cpu" and "cuda:1".
    text = f"gpu:{name}" if type(name) is int else str(name).strip().lower()
    if text in ("sim", "simulator", "cpu"):
        return None, ""
    if numbered := re.fullmatch(r"(?:gpu|cuda):([0-9]{1,9})", text):
        return int(numbered[1]), ""
    if text not in ("auto", "gpu", "cuda"):
        raise ValueError(f"{origin} is {name!r}; give {_CHOICES}")
    ordinal, why_not = _native.current_gpu()
    if ordinal is None and text != "auto":
        raise DeviceError(f"no GPU can be used: {why_not}")
    return ordinal, why_not.split(";")[0]


class Device:
    """Where kernels run. `str(device)` is PyTorch's name for where their arrays must be: "cuda:0", or "cpu".

    `name` is "sim", "gpu", "gpu:1", a GPU's number, or a PyTorch device. By default it is the environment's
    `ALEATOR_DEVICE`, or else "auto": the thread's current GPU or the first, and with none the simulator.

    The other options make a new simulator. `schedule="random"` splits and stalls warps wherever PTX allows, as `seed`
    decides. `check_races` makes a data race an exception. A launch faults after `step_limit` steps in which no warp
    has finished.
    """

    def __init__(
        self,
        name: Any = None,
        *,
        seed: int | None = None,
        schedule: Literal["converged", "random"] | None = None,
        check_races: bool = False,
        step_limit: int | None = None,
    ) -> None:
        if schedule not in (None, "converged", "random"):
            raise ValueError(f'`schedule` is {schedule!r}; give "converged" or "random"')
        has_options = check_races or (seed, schedule, step_limit) != (None, None, None)
        ordinal, self._why = _choose("sim" if has_options and name is None else name)
        if not has_options:
            self._core, self._lock = _open(ordinal)
        elif ordinal is None:
            limit = None if step_limit is None else whole(step_limit, "step_limit")
            self._core = _native.Device.simulator(whole(seed or 0, "seed"), schedule == "random", check_races, limit)
            self._lock = Turns()
        else:
            raise ValueError('only the simulator has a seed, a schedule, a step limit or a check for races; name "sim"')

    @property
    def name(self) -> str:
        """The GPU's name, or "simulator"."""
        return self._core.name

    @property
    def is_simulator(self) -> bool:
        return self._core.ordinal is None

    def array(self, values: ArrayLike, dtype: Any = None) -> NDArray[Any] | Array:
        """A copy of `values` that kernels here can take. On the simulator it is NumPy's."""
        copy = numpy.array(values, None if dtype is None else item_type(dtype), order="C")
        item_type(copy.dtype)
        if self._core.ordinal is None:
            return copy
        return copy_to(self._core, copy)

    def set_stack_size(self, bytes: int | str) -> None:
        """Gives each thread a larger stack than 1 KiB, for kernels that recurse. On a GPU all libraries get it."""
        self._core.set_stack_size(size(bytes, "bytes"))

    def _relay(self) -> list[str]:
        """Prints what simulated kernels have printed, and gives their races."""
        printed, races = self._core.take_reports()
        if printed:
            print(printed, end="")
        return races

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Device) and self._core is other._core

    def __hash__(self) -> int:
        return id(self._core)

    def __str__(self) -> str:
        return "cpu" if self.is_simulator else f"cuda:{self._core.ordinal}"

    def __repr__(self) -> str:
        if self.is_simulator:
            return f"<aleator.Device: the simulator{self._why and ', since '}{self._why}>"
        return f"<aleator.Device {self}: {self.name}>"
