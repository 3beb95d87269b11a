"""The tests run wherever `aleator.Device()` is: on the simulator, the stand-in driver or a GPU."""

import ctypes
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import aleator

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
DEVICE = aleator.Device()
IS_STAND_IN = "stand-in" in DEVICE.name
IS_REAL_GPU = not DEVICE.is_simulator and not IS_STAND_IN

on_simulator = pytest.mark.skipif(not DEVICE.is_simulator, reason="it tests what only the simulator does")
on_driver = pytest.mark.skipif(DEVICE.is_simulator, reason="it needs a GPU or the stand-in driver")
on_stand_in = pytest.mark.skipif(not IS_STAND_IN, reason="it needs the stand-in driver's settings or reports")
on_real_gpu = pytest.mark.skipif(not IS_REAL_GPU, reason="it needs CUDA's runtime, and so a real GPU")


def pytest_report_header():
    return f"aleator: {DEVICE!r}, from {Path(aleator.__file__).parent}"


def divisors_below(count):
    return [[d for d in range(2, t) if t % d == 0] for t in range(count)]


def collatz(value):
    path = [value]
    while value != 1:
        value = value // 2 if value % 2 == 0 else 3 * value + 1
        path.append(value)
    return path


def zeros(count, dtype):
    return DEVICE.array(np.zeros(count, dtype))


def run_apart(code, status=0, **environment):
    """Runs code in a new interpreter, which has `heap` and `module`. Gives all that it printed."""
    start = "import aleator, numpy as np\nheap = aleator.Heap('4MiB')\n"
    start += f"module = heap.compile({str(HERE / 'kernels.cu')!r})\n"
    ran = subprocess.run(
        [sys.executable, "-c", start + code], env=os.environ | environment, capture_output=True, text=True, timeout=120
    )
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran.stdout + ran.stderr


def driver(name, *arguments):
    words = [ctypes.c_uint64(each) if isinstance(each, int) else each for each in arguments]
    assert getattr(ctypes.CDLL("libcuda.so.1"), name)(*words) == 0


@pytest.fixture
def stream():
    """One that the legacy default stream does not wait for."""
    context, made = ctypes.c_void_p(), ctypes.c_void_p()
    driver("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
    driver("cuCtxPushCurrent_v2", context)
    driver("cuStreamCreate", ctypes.byref(made), 1)
    yield made.value
    driver("cuStreamDestroy_v2", made)
    driver("cuCtxPopCurrent_v2", ctypes.byref(context))
    driver("cuDevicePrimaryCtxRelease_v2", 0)


@pytest.fixture
def heap():
    return aleator.Heap("4MiB")


@pytest.fixture
def module(heap):
    return heap.compile(HERE / "kernels.cu")
