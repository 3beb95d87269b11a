// Kernels for the tests of `aleator run`.
#include <aleator.cuh>
#include <cstdio>

typedef unsigned long long u64;

__device__ unsigned thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

extern "C" __global__ void take(void** out, u64 size) { out[thread()] = malloc(size); }
extern "C" __global__ void give(void** in) { free(in[thread()]); }
extern "C" __global__ void overrun(int* out) { out[thread()] = 1; }
extern "C" __global__ void greet(int number) { printf("thread %u says %d\n", thread(), number); }
extern "C" __global__ void __launch_bounds__(64) bounded() {}
extern "C" __global__ void spin(volatile int* flag) { while (*flag == 0) {} }

struct Shape {
    __device__ virtual int area() const = 0;
    __device__ virtual ~Shape() {}
};
struct Square : Shape {
    int side;
    __device__ Square(int side) : side(side) {}
    __device__ int area() const override { return side * side; }
};
struct alignas(512) Strip : Shape {
    int* cells;
    int length;
    __device__ Strip(int length) : cells(new int[length]), length(length) {
        for (int index = 0; index < length; index++) cells[index] = 2;
    }
    __device__ ~Strip() override { delete[] cells; }
    __device__ int area() const override {
        int total = (u64)this % 512;
        for (int index = 0; index < length; index++) total += cells[index];
        return total;
    }
};

namespace shapes {
__global__ void make(Shape** out) {
    if (thread() % 3) out[thread()] = new Square(thread());
    else out[thread()] = new Strip(thread());
}
__global__ void measure(Shape** in, int* areas) {
    areas[thread()] = in[thread()]->area();
    delete in[thread()];
}
}

// Writes 1 if the functions of the header do as they say.
extern "C" __global__ void extras(int* ok) {
    int* zeros = (int*)aleator_calloc(thread() + 1, sizeof(int));
    bool good = zeros[thread()] == 0 && aleator_usable_size(zeros) >= 4 * (thread() + 1);
    zeros[thread()] = 7;
    int* longer = (int*)aleator_realloc(zeros, 5000);
    void* aligned = aleator_aligned_alloc(8192, 10);
    ok[thread()] = good && longer[thread()] == 7 && aligned && (u64)aligned % 8192 == 0;
    free(longer);
    free(aligned);
}

struct Pair {
    short first;
    double second;
};
__device__ int offset;
__device__ double* target;
__constant__ float table[2];

extern "C" __global__ void echo(signed char a, unsigned b, long long c, float d, double e, Pair pair, bool flag) {
    extern __shared__ double staged[];
    double values[] = {(double)a, (double)b, (double)c, d, e, (double)pair.first, pair.second, (double)flag, (double)offset, table[1]};
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    target[9 - threadIdx.x] = staged[9 - threadIdx.x];
}
