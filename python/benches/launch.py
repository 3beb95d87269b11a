"""Measures how much more host time a launch takes from Python than from Rust, and prints the figures as JSON.

Both launch the same kernel of one thread, in turns, in this process. Rust's is `Module::launch` with its arguments
ready. Python's also checks its arguments, imports its arrays, and asks the heap what went wrong.
The exit status is 1 if the target is missed.
"""

import importlib
import importlib.util
import json
import statistics
import sys
import time
from typing import Any

import numpy

import aleator

MOST_MICROSECONDS, ROUNDS, LAUNCHES = 20, 41, 200
SOURCE = """#include <aleator.cuh>
extern "C" __global__ void nothing() {}
extern "C" __global__ void lists(aleator::Heap, aleator::Row<int>*, int) {}
extern "C" __global__ void arrays(aleator::Heap, const float*, const float*, float*, aleator::Row<int>*, int, float) {}
"""


def microseconds(module: aleator.Module, kernel: str, arguments: list[Any]) -> tuple[float, float]:
    """The medians of Rust's time, and of what Python adds."""
    native = [each._passed[0] if hasattr(each, "_passed") else each for each in arguments]
    rust, added = [], []
    for _ in range(ROUNDS):
        rust.append(module._kernel(kernel).time_in_rust(LAUNCHES, native))
        start = time.perf_counter()
        for _ in range(LAUNCHES):
            module.launch(kernel, 1, 1, *arguments)
        added.append(time.perf_counter() - start - rust[-1])
    return statistics.median(rust) / LAUNCHES * 1e6, statistics.median(added) / LAUNCHES * 1e6


def arrays_by_library(device: aleator.Device) -> dict[str, list[Any]]:
    own = "NumPy" if device.is_simulator else "Aleator"
    found: dict[str, list[Any]] = {own: [device.array(numpy.zeros(8), "f4") for _ in range(3)]}
    if importlib.util.find_spec("torch"):
        torch = importlib.import_module("torch")
        if device.is_simulator or torch.cuda.is_available():
            found["PyTorch"] = [torch.zeros(8, device=str(device)) for _ in range(3)]
    if importlib.util.find_spec("cupy") and not device.is_simulator and "stand-in" not in device.name:
        found["CuPy"] = [importlib.import_module("cupy").zeros(8, "f4") for _ in range(3)]
    return found


def main() -> int:
    heap = aleator.Heap("64MiB")
    module, rows = heap.compile(SOURCE), heap.rows(8, "i4")
    cases: dict[str, tuple[str, list[Any]]] = {
        "no arguments": ("nothing", []),
        "the heap, rows and a number": ("lists", [heap, rows, 8]),
    }
    for library, arrays in arrays_by_library(heap.device).items():
        cases[f"those, a float and three of {library}'s arrays"] = "arrays", [heap, *arrays, rows, 8, 0.5]
    targets: list[dict[str, Any]] = []
    for case, (kernel, arguments) in cases.items():
        rust, added = microseconds(module, kernel, arguments)
        row = {"detail": f"{heap.device.name}: {case}", "basis": "measured"}
        limit = {"at_most": MOST_MICROSECONDS, "met": added <= MOST_MICROSECONDS}
        targets += [
            row | {"name": "From Rust, µs", "value": rust},
            row | {"name": "Added by Python, µs", "value": added} | limit,
        ]
    print(json.dumps({"device": heap.device.name, "targets": targets}, indent=1))
    return 0 if all(target.get("met", True) for target in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
