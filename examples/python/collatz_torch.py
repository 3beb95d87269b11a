"""A PyTorch extension in which each thread lists the Collatz path of its number. It needs nvcc and ninja."""

import sys

import torch
from torch.utils import cpp_extension

import aleator

DECLARATION = "void launch(std::string handle, size_t rows, int count, size_t stream)"
SOURCE = """
#include <aleator.cuh>
#include <stdexcept>
#include <string>

__global__ void walk(aleator::Heap heap, aleator::Row<int64_t>* rows, int count) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread >= count) return;
    aleator::Vector<int64_t> path(heap);
    for (int64_t value = thread + 1; path.push_back(value) && value != 1;) {
        value = value % 2 == 0 ? value / 2 : 3 * value + 1;
    }
    rows[thread] = path.release();
}

void launch(std::string handle, size_t rows, int count, size_t stream) {
    aleator::Heap heap{};
    handle.copy((char*)&heap, sizeof heap);
    walk<<<(count + 255) / 256, 256, 0, (cudaStream_t)stream>>>(heap, (aleator::Row<int64_t>*)rows, count);
    if (cudaError_t error = cudaGetLastError()) throw std::runtime_error(cudaGetErrorString(error));
}
"""


def paths(count: int, stream: int) -> aleator.Packed:
    heap = aleator.Heap("64MiB", device="gpu")
    extension = cpp_extension.load_inline(
        "collatz", f"{DECLARATION};", SOURCE, functions=["launch"], extra_include_paths=[aleator.include_dir()]
    )
    rows = heap.rows(count, torch.int64)
    extension.launch(heap.handle.tobytes(), rows.address, count, stream)
    return rows.pack()


if __name__ == "__main__":
    lengths = torch.from_dlpack(paths(1000, torch.cuda.current_stream().cuda_stream).offsets).diff().cpu()
    print(f"1000 paths have {lengths.sum()} numbers")
    sys.exit(0 if lengths.sum() == 60542 and lengths.argmax() + 1 == 871 else "error: the paths are wrong")
