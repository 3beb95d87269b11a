#include <aleator.cuh>
#include <cstdint>

#define KERNEL extern "C" __global__ void
__device__ int thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

extern "C" __global__ void divisors(aleator::Heap heap, aleator::Row<int>* rows, int n) {
    int t = thread();
    if (t >= n) return;
    aleator::Vector<int> found(heap);
    for (int d = 2; d < t; d++) if (t % d == 0) found.push_back(d);
    rows[t] = found.release();
}

// Each row takes `room` items of memory, and holds its own number.
KERNEL roomy(aleator::Heap heap, aleator::Row<int>* rows, int first, size_t room) {
    aleator::Vector<int> list(heap);
    if (list.reserve(room)) list.push_back(first + thread());
    rows[first + thread()] = list.release();
}

KERNEL take(void** pointers, size_t bytes) {
    if (pointers[thread()] == nullptr) pointers[thread()] = malloc(bytes);  // take's line
}
KERNEL give(void** pointers) { free(pointers[thread()]); }
KERNEL poke(char** pointers, int offset) { pointers[thread()][offset] = 7; }  // poke's line
KERNEL trusting(size_t bytes) { *(volatile int*)malloc(bytes) = 1; }

extern "C" __global__ void scale(float* out, const float* in, float factor, unsigned count) {
    if (thread() < count) out[thread()] = factor * in[thread()];
}
KERNEL copy_bytes(void* out, const char* in) { static_cast<char*>(out)[thread()] = in[thread()]; }
