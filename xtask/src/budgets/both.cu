// The same kernels on the header alone, or with -DLINKED on the global `malloc`.
#include <aleator.cuh>

#ifdef LINKED
#define ON(call) call
#else
#define ON(call) heap.call
#endif
#define KERNEL extern "C" __global__ void

__device__ __forceinline__ unsigned thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

KERNEL take(aleator::Heap heap, void** out, size_t size) { out[thread()] = ON(malloc(size)); }

KERNEL give(aleator::Heap heap, void** in) { ON(free(in[thread()])); }

KERNEL churn(aleator::Heap heap, unsigned** table, unsigned own, unsigned rounds) {
    for (unsigned round = 0; round < rounds; round++) {
        unsigned*& slot = table[thread() * own + round % own];
        ON(free(slot));
        slot = static_cast<unsigned*>(ON(malloc(16 + (thread() + round) % 1000)));
        if (slot != nullptr) *slot = round;
    }
}
