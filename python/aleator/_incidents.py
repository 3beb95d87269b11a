"""Turning what a heap has recorded into exceptions, once each."""

import json
import threading
import warnings

from . import _native
from ._errors import Error, HeapExhausted, InvalidFree, KernelFault
from ._reports import Failure


class Watch:
    """What a heap shares with its modules and rows."""

    def __init__(self, heap: _native.Heap) -> None:
        self.heap = heap
        # Held from a launch to its check, so that each thread hears of its own failures.
        self.lock = threading.RLock()
        # `run_growing` needs the record of a failure, and dismisses that itself.
        self.is_growing = False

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
        if not (self.is_growing and isinstance(error, HeapExhausted)):
            self.heap.dismiss_incidents()
        return error

    def check(self, wait: bool) -> None:
        if error := self.take(wait):
            try:
                raise error
            finally:
                # The traceback holds this frame, and a cycle would keep the caller's rows alive.
                del error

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
            fault.args = (f"{fault}\nbefore that: {cause}",)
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


class Passed:
    """An object of ours that a launch can take."""

    _passed: tuple[object, Watch | None]
    """What the native launch gets in its place, and the heap to check afterwards."""
