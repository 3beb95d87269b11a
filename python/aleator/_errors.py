"""The package's exceptions. A bad argument is a plain `TypeError` or `ValueError`."""

from ._reports import Failure


class Error(Exception):
    """The base of Aleator's exceptions."""

    __module__ = "aleator"


class HeapExhausted(Error, MemoryError):
    """An allocation returned null, or a list could not grow."""

    __module__ = "aleator"
    failure: Failure | None = None
    """The first allocation that failed, if a launch or `Heap.check` has raised this."""


class OutOfMemory(Error, MemoryError):
    """The device has too little memory for a heap, rows or a result."""

    __module__ = "aleator"


class KernelFault(Error):
    """A kernel stopped with an error, or checked mode found a bad access."""

    __module__ = "aleator"


class InvalidFree(Error):
    """A kernel freed a pointer that was not live. The free was refused, and the heap is sound."""

    __module__ = "aleator"


class DataRace(Error):
    """The simulator, with `check_races`, found a data race."""

    __module__ = "aleator"


class CompileError(Error):
    """The source or the PTX has an error, or there is no compiler."""

    __module__ = "aleator"


class DeviceError(Error):
    """There is no such GPU, or its driver has failed."""

    __module__ = "aleator"


class CompileWarning(UserWarning):
    """What the compiler said of source that it accepted."""

    __module__ = "aleator"
