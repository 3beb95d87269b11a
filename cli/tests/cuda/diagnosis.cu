// Kernels for the tests of reports. They are relocatable, as `cudaMalloc` needs.
#include <aleator.cuh>
#include <cooperative_groups.h>

#define KERNEL extern "C" __global__ void
__device__ void* volatile held[32];

KERNEL leak(unsigned who) {
    held[threadIdx.x] = aleator::calloc(2, 3);
    if (threadIdx.x != who) free(held[threadIdx.x]);
}

KERNEL through_the_runtime(size_t size, bool frees, int* status) {
    int* pointer;
    status[0] = cudaMalloc(&pointer, size);
    status[1] = pointer != nullptr;
    if (frees) status[2] = cudaFree(pointer);
}

KERNEL align(size_t alignment) { held[0] = aleator::aligned_alloc(alignment, 256); }

__device__ __noinline__ unsigned descend(unsigned depth) {
    return depth == 0 ? 0 : descend(depth - 1) * depth + 1;
}

KERNEL recurse(unsigned depth, unsigned* out) { *out = descend(depth); }

__device__ __noinline__ unsigned pick(unsigned index) {
    volatile unsigned table[1000];
    table[index] = index;
    return table[index / 2 * 2];
}

KERNEL large_frame(unsigned* out) { *out = pick(*out); }

KERNEL whole_grid(bool waits, unsigned* out) {
    const auto grid = cooperative_groups::this_grid();
    if (waits) grid.sync();
    out[grid.thread_rank()] = 1;
}
