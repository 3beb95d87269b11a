"""Turning what a heap has recorded into exceptions, once each."""

from __future__ import annotations

import json
import warnings
import weakref

from . import _native
from ._errors import Error, HeapExhausted, InvalidFree, KernelFault
from ._reports import Failure
from ._turns import Turns


class Watch:
    """What a heap shares with its modules and rows."""

    def __init__(self, heap: _native.Heap, lock: Turns) -> None:
        self.heap = heap
        # The device's, since a launch may use several heaps. It is held from a launch to its check, so that each
        # thread hears of its own failures, and through `run_growing`, which would undo another thread's work.
        self.lock = lock
        # `run_growing` needs the record of a failure, so that is raised but not yet dismissed.
        self.is_growing = self.has_undismissed = False
        self.rows: weakref.WeakSet[Passed] = weakref.WeakSet()

    def take(self, wait: bool) -> Error | None:
        """The exception for the gravest thing that is new. Its text has the rest too."""
        found = self.heap.new_incidents(wait)
        if found is None:
            return None
        lines = [report for _, report in found["findings"]]
        if (count := found["invalid_frees"]) and not any(is_free for is_free, _ in found["findings"]):
            frees = "1 free was refused:" if count == 1 else f"{count} frees were refused, the first of each kind:"
            lines.append("\n  ".join([frees, *found["refused"]]))
        error: Error
        if failure := found["failure"]:
            lines.append(failure[0])
        if not all(is_free for is_free, _ in found["findings"]):
            error = KernelFault("\n".join(lines))
        elif found["findings"] or not failure or count:
            error = InvalidFree("\n".join(lines))
        else:
            error = HeapExhausted(failure[0])
            error.failure = Failure(**json.loads(failure[1]))
        self.has_undismissed = self.is_growing and isinstance(error, HeapExhausted)
        if not self.has_undismissed:
            self.heap.dismiss_incidents()
        return error

    def check(self, wait: bool) -> None:
        check_all([self], wait)

    def ran_out(self) -> bool:
        """Whether an allocation has failed. Anything graver is raised."""
        error = self.take(wait=True)
        if error and not isinstance(error, HeapExhausted):
            raise error
        return error is not None

    def explain(self, fault: KernelFault) -> None:
        """Adds what led to a fault, which is often a null that the kernel did not look for."""
        try:
            cause = self.take(wait=False)
        except KernelFault:
            # A GPU cannot be read after a fault.
            return
        if isinstance(cause, KernelFault):
            fault.args = cause.args if str(fault) in str(cause) else (f"{fault}\nbefore that: {cause}",)
        elif cause:
            advice = "\nthe kernel must test each allocation for null" * isinstance(cause, HeapExhausted)
            fault.args = (f"{fault}\nbefore that: {cause}{advice}",)
            self.heap.dismiss_incidents()

    def warn_of_the_rest(self) -> None:
        """For the end of a heap that another library has launched on."""
        try:
            error = self.take(wait=True)
        except Error:
            # A fault has ended the context, and that library has said so.
            return
        if error:
            warnings.warn(f"a heap ended with errors that nothing had checked for: {error}", RuntimeWarning, 1)


def check_all(watches: list[Watch], wait: bool) -> None:
    """Raises once for them all, so that nothing is left to be blamed on a later launch."""
    errors = list(filter(None, (watch.take(wait) for watch in watches)))
    if errors:
        errors.sort(key=lambda error: isinstance(error, HeapExhausted))
        errors[0].args = ("\nand in another heap: ".join(map(str, errors)),)
        try:
            raise errors[0]
        finally:
            # The traceback holds this frame, and a cycle would keep the caller's rows alive.
            errors.clear()


class Passed:
    """An object of ours that a launch can take."""

    _passed: tuple[object, Watch | None]
    """What the native launch gets in its place, and the heap to check afterwards."""
    _is_spoiled = False
    """Whether a failed `pack` has emptied these rows, and no launch has had them since."""
