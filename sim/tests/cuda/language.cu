// Ordinary C++, built optimised, with -G and with -lineinfo.
#include <alloca.h>
#include <cassert>
#include <cstdio>

#define KERNEL(name) extern "C" __global__ void name(const unsigned* in, unsigned* out)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

struct Shape {
    unsigned side;
    __device__ Shape(unsigned side) : side(side) {}
    __device__ virtual unsigned area() const { return side * side; }
};
struct Triangle : Shape {
    __device__ Triangle(unsigned side) : Shape(side) {}
    __device__ unsigned area() const override { return side * side / 2; }
};

__device__ __noinline__ unsigned measure(const Shape* shape) { return shape->area(); }
__device__ unsigned twice(unsigned x) { return 2 * x; }
__device__ unsigned negated(unsigned x) { return -x; }
__device__ unsigned (*steps[2])(unsigned) = {twice, negated};

KERNEL(indirect) {
    Shape square(in[INDEX] % 100);
    Triangle triangle(in[INDEX] % 100);
    out[INDEX] = steps[in[INDEX] >> 1 & 1](measure(in[INDEX] & 1 ? &triangle : &square));
}

__device__ unsigned fibonacci(unsigned n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

// Each call keeps a local, which the deeper ones reach through a pointer.
__device__ __noinline__ void descend(unsigned depth, unsigned* total) {
    unsigned below = depth;
    if (depth) descend(depth - 1, &below);
    *total += 2 * below;
}

KERNEL(recursion) {
    unsigned total = fibonacci(in[INDEX] % 10);
    descend(in[INDEX] % 7, &total);
    out[INDEX] = total;
}

__device__ short table[2][3] = {{1, -2, 3}, {-4}};
__device__ short* row = table[1];
__device__ const char* words[] = {"warp", "lane"};
__constant__ unsigned scale[2] = {10, 1000};

KERNEL(globals) {
    unsigned x = in[INDEX];
    out[INDEX] = (table[0][x % 3] + row[x % 2]) * scale[x % 2] + words[x % 2][x % 4];
}

template <class T> __device__ __noinline__ T mirrored(T* staged, T value) {
    staged[threadIdx.x] = value;
    __syncthreads();
    return staged[blockDim.x - 1 - threadIdx.x];
}

KERNEL(shared) {
    extern __shared__ unsigned dynamic[];
    __shared__ unsigned char fixed[64];
    out[INDEX] = mirrored(dynamic, in[INDEX]) + mirrored<unsigned char>(fixed, threadIdx.x);
}

struct Record {
    signed char small;
    short medium;
    unsigned items[5];
    double large;
};

__device__ __noinline__ Record bumped(Record record, unsigned which) {
    record.items[which] += record.small * record.medium;
    record.small = -record.small;
    return record;
}

__device__ __noinline__ unsigned item(const Record& record, unsigned which) { return record.items[which]; }

__global__ void records(Record first, const __grid_constant__ Record second, unsigned* out) {
    Record record = bumped(first, threadIdx.x % 5);
    out[threadIdx.x] = record.items[threadIdx.x % 3] + record.small + unsigned(record.large) +
                       item(second, threadIdx.x % 4);
}

KERNEL(arithmetic) {
    unsigned x = in[INDEX];
    long long wide = (long long)int(x) * 1000003;
    unsigned __int128 square = (unsigned __int128)(unsigned long long)wide * (unsigned long long)wide + x;
    switch (x % 8) {
    case 0: out[INDEX] = int(x) / 37 + int(x) % 11; break;
    case 1: out[INDEX] = wide / (int(x % 91) - 100); break;
    case 2: out[INDEX] = square >> 70; break;
    case 3: out[INDEX] = square % (x | 1); break;
    case 4: out[INDEX] = short(x) >> 3; break;
    case 5: out[INDEX] = x << 7 | x >> 25; break;
    case 6: out[INDEX] = (signed char)x * (unsigned short)(x >> 8); break;
    default: out[INDEX] = wide >> x % 64;
    }
}

KERNEL(stack) {
    unsigned count = in[INDEX] % 9 + 1;
    unsigned* digits = static_cast<unsigned*>(alloca(count * sizeof(unsigned)));
    for (unsigned i = 0; i < count; i++) digits[i] = in[INDEX] >> i;
    out[INDEX] = digits[in[INDEX] / 9 % count];
}

// Writes the lanes that are together after a branch, a loop with two exits, and a call.
KERNEL(rejoin) {
    unsigned x = in[INDEX], together = ~0u;
    if (x & 1) x = twice(x) + in[x % 64];
    else x = fibonacci(x % 5);
    together &= __activemask();
#pragma unroll 1
    for (unsigned i = 0; i < in[INDEX] % 40; i++) {
        if (in[i] % 32 == threadIdx.x) break;
        if (in[i] & 1 << threadIdx.x % 32) continue;
        x += in[x % 64];
    }
    together &= __activemask();
    descend(x % 4, &x);
    out[INDEX] = x == 0x12345678 ? 0 : together & __activemask();
}

KERNEL(print) {
    printf("%d|%5u|%-4x|%#06X|%lld|%hhd|%c|%6.2s|%%|%+.3d\n", -7, 42u, 255u, 171u, -(1ll << 40), 511, 'k', words[0], 5);
    printf("%f|%8.2f|%e|%g|%g|%g|%G|%a|%*d\n", 1.5, -2.345f, 12345.678, 0.0001, 1e6, 100.25, 1e-10, 0.75, 3, 9);
}

KERNEL(check) {
    printf("before\n");
    assert(threadIdx.x != 37);
}

KERNEL(overrun) { out[INDEX + 1] = 1; }
