"""A Numba kernel in which each thread keeps the Collatz path of its number, in an array that grows."""

import sys
from typing import Any

import numpy as np
from numba import cuda

import aleator
from aleator.numba import array, heap, resize, store


@cuda.jit
def walk(rows: Any) -> None:
    thread = cuda.grid(1)
    if thread >= len(rows):
        return
    path, length, value = array(16, np.int64), 0, thread + 1
    while True:
        if length == path.size:
            path = resize(path, 2 * length)
        if path.size == 0:  # The heap had no room.
            break
        path[length] = value
        length += 1
        if value == 1:
            break
        value = value // 2 if value % 2 == 0 else 3 * value + 1
    store(rows, thread, path, length)


def paths(count: int) -> aleator.Packed:
    rows = heap().rows(count, np.int64)
    heap().run_growing(lambda: walk[(count + 255) // 256, 256](rows))
    return rows.pack()


if __name__ == "__main__":
    lengths = np.diff(np.asarray(paths(1000).offsets))
    print(f"1000 paths have {lengths.sum()} numbers")
    sys.exit(0 if lengths.sum() == 60542 and lengths.argmax() + 1 == 871 else "error: the paths are wrong")
