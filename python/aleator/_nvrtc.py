"""Compiling CUDA C++ to PTX, with whichever NVRTC the environment has."""

import codecs
import ctypes
import functools
import os
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ._errors import CompileError, CompileWarning
from ._files import include_dir
from ._standard import HEADERS
from ._values import file_of

Version = tuple[int, int]

# The simulator is shaped like an H100.
_SIMULATED = 90
# The newest PTX that a driver takes. From CUDA 12 on it is four major versions behind, but for these.
_PTX_VERSIONS = {(12, 6): (8, 5), (12, 7): (8, 6), (12, 8): (8, 7), (12, 9): (8, 8)}


class Nvrtc:
    def __init__(self) -> None:
        try:
            from cuda import pathfinder

            self.library = ctypes.CDLL(pathfinder.load_nvidia_dynamic_lib("nvrtc").abs_path)
        except (ImportError, RuntimeError) as error:
            raise CompileError(
                "NVRTC, NVIDIA's compiler for Linux and Windows, was not found; install this package with the extra "
                "`cu13` or `cu12`, as in `pip install 'aleator[cu13]'`, or pass PTX to `heap.load`"
            ) from error
        self.library.nvrtcGetErrorString.restype = ctypes.c_char_p
        major, minor, count = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
        self.call("Version", ctypes.byref(major), ctypes.byref(minor))
        self.call("GetNumSupportedArchs", ctypes.byref(count))
        architectures = (ctypes.c_int * count.value)()
        self.call("GetSupportedArchs", architectures)
        self.version, self.architectures = (major.value, minor.value), list(architectures)
        self.folders = [
            found for name in ("cudart", "cccl") if (found := pathfinder.find_nvidia_header_directory(name))
        ]

    def call(self, name: str, *arguments: Any) -> None:
        if status := getattr(self.library, f"nvrtc{name}")(*arguments):
            raise CompileError(f"NVRTC refused {name}: {self.library.nvrtcGetErrorString(status).decode()}")

    def text(self, name: str, program: ctypes.c_void_p) -> str:
        length = ctypes.c_size_t()
        self.call(f"Get{name}Size", program, ctypes.byref(length))
        buffer = ctypes.create_string_buffer(length.value + 1)
        self.call(f"Get{name}", program, buffer)
        return buffer.value.decode(errors="replace")


nvrtc = functools.cache(Nvrtc)


def _strings(texts: Sequence[str]) -> "ctypes.Array[ctypes.c_char_p]":
    return (ctypes.c_char_p * len(texts))(*map(os.fsencode, texts))


def _listed(given: Sequence[str], name: str) -> list[str]:
    if isinstance(given, str) or not all(isinstance(each, str) for each in given):
        raise TypeError(f"`{name}` is {given!r}; give a list of strings")
    return list(given)


class Source:
    """A user's code and options. `gpu` has a GPU's compute capability and its driver's version."""

    def __init__(self, source: Any, options: Sequence[str], gpu: tuple[Version, Version, int] | None) -> None:
        path = file_of(source, "source", ".cu", ".cuh", ".ptx")
        if path and path.suffix.lower() == ".ptx":
            raise CompileError(f"{path} is PTX; pass it to `heap.load`")
        code: bytes = _read(path) if path else source.encode(errors="replace")
        self.name, self.code = str(path or "kernel.cu"), b"\n".join(code.removeprefix(codecs.BOM_UTF8).splitlines())
        if b"\0" in self.code:
            raise CompileError(f"{self.name} has a NUL byte, as UTF-16 text does; save it as UTF-8")
        self.options, self.driver = _listed(options, "options"), gpu[1] if gpu else None
        named = {option.split("=")[0] for option in self.options}
        if not named & {"-arch", "--gpu-architecture"}:
            self.options.append(f"-arch=compute_{self._architecture(gpu[0] if gpu else None)}")
        if not named & {"-G", "--device-debug", "-lineinfo", "--generate-line-info"}:
            self.options.append("-lineinfo")
        if nvrtc().version >= (12, 9):
            # Its cache would start the GPU's driver, even for the simulator.
            self.options.append("--no-cache")
        self.options += [f"-I{folder}" for folder in (include_dir(), *nvrtc().folders)]

    @staticmethod
    def _architecture(capability: Version | None) -> int:
        """The newest that both NVRTC and the device know. The driver compiles its PTX for any later GPU."""
        wanted = 10 * capability[0] + capability[1] if capability else _SIMULATED
        known: list[int] = [each for each in nvrtc().architectures if 70 <= each <= wanted]
        if not known:
            raise CompileError(
                f"this NVRTC no longer compiles for sm_{wanted}; `pip uninstall nvidia-cuda-nvrtc nvidia-cuda-runtime "
                "nvidia-cuda-cccl`, and install this package with the extra `cu12`"
            )
        return max(known)

    def run(self, names: Sequence[str], prelude: str | None = None) -> tuple[str, dict[str, str], str]:
        """The PTX, the PTX name of each of `names`, and the log. With a `prelude`, only the names are wanted."""
        library, program, options, headers = nvrtc(), ctypes.c_void_p(), list(self.options), dict(HEADERS)
        if prelude:
            headers["aleator_prelude.cuh"] = prelude
            options += ["--pre-include=aleator_prelude.cuh", *["-fdevice-syntax-only"] * (library.version >= (12, 9))]
        files = len(headers), _strings(list(headers.values())), _strings(list(headers))
        library.call("CreateProgram", ctypes.byref(program), self.code, os.fsencode(self.name), *files)
        try:
            for name in names:
                library.call("AddNameExpression", program, name.encode())
            try:
                library.call("CompileProgram", program, len(options), _strings(options))
            except CompileError as error:
                log = library.text("ProgramLog", program).strip() or str(error)
                if "\ufeff" in log:
                    log += "\nNVRTC refuses a header with a byte order mark; save it as UTF-8 without one"
                raise CompileError(log) from None
            lowered, symbol = {}, ctypes.c_char_p()
            for name in names:
                library.call("GetLoweredName", program, name.encode(), ctypes.byref(symbol))
                lowered[name] = (symbol.value or b"").decode()
            return "" if prelude else library.text("PTX", program), lowered, library.text("ProgramLog", program).strip()
        finally:
            library.call("DestroyProgram", ctypes.byref(program))

    def compile(self, instantiate: Sequence[str]) -> tuple[str, dict[str, str]]:
        ptx, lowered, log = self.run(_listed(instantiate, "instantiate"))
        if not ptx:
            raise CompileError("these options give no PTX; leave out `-dlto` and the like")
        if log:
            warnings.warn(log, CompileWarning, stacklevel=3)
        if self.driver and self.driver < nvrtc().version:
            # pip brings the newest NVRTC, whose version alone an older driver would refuse. If the code does use
            # something newer, the driver names it.
            major, minor = _PTX_VERSIONS.get(self.driver, (self.driver[0] - 4, self.driver[1]))
            ptx = re.sub(r"(?m)^\.version \S+", f".version {major}.{minor}", ptx, count=1)
        return ptx, lowered


def _read(path: Path) -> bytes:
    most = 128 << 20
    with path.open("rb") as file:
        code = file.read(most + 1)
    if len(code) > most:
        raise CompileError(f"{path} is over 128 MiB; give a file of source code")
    return code
