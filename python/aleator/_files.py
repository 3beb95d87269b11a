"""The files that come with the package."""

from pathlib import Path

_HERE = Path(__file__).absolute().parent


def include_dir() -> str:
    """The folder that holds `aleator.cuh`, for a compiler's `-I`."""
    return str(_HERE / "include")


def ptx_path() -> str:
    """The allocator's PTX. Linking it replaces a program's `malloc` and `free`."""
    return str(_HERE / "aleator.ptx")
