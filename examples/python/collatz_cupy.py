"""A CuPy `RawKernel` in which each thread lists the Collatz path of its number."""

import sys

import cupy
import numpy as np

import aleator

SOURCE = """
#include <aleator.cuh>

extern "C" __global__ void walk(aleator::Heap heap, aleator::Row<long long>* rows, int count) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread >= count) return;
    aleator::Vector<long long> path(heap);
    for (long long value = thread + 1; path.push_back(value) && value != 1;) {
        value = value % 2 == 0 ? value / 2 : 3 * value + 1;
    }
    rows[thread] = path.release();
}
"""


def paths(count: int) -> aleator.Packed:
    walk = cupy.RawKernel(SOURCE, "walk", options=(f"-I{aleator.include_dir()}",))
    heap = aleator.Heap("64MiB", device="gpu")
    rows = heap.rows(count, np.int64)
    walk(((count + 255) // 256,), (256,), (heap.handle, rows.address, np.int32(count)))
    return rows.pack()


if __name__ == "__main__":
    lengths = cupy.diff(cupy.from_dlpack(paths(1000).offsets)).get()
    print(f"1000 paths have {lengths.sum()} numbers")
    sys.exit(0 if lengths.sum() == 60542 and lengths.argmax() + 1 == 871 else "error: the paths are wrong")
