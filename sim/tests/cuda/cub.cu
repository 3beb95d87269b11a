// CUB's warp and block collectives. Every kernel runs blocks of 96 threads.
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#define KERNEL(name) extern "C" __global__ void name(const unsigned* in, unsigned* out)
#define INDEX (blockIdx.x * THREADS + threadIdx.x)
constexpr int THREADS = 96;

struct Less {
    __device__ bool operator()(unsigned a, unsigned b) const { return a < b; }
};
struct Differ {
    __device__ bool operator()(unsigned a, unsigned b) const { return a != b; }
};
struct Greatest {
    __device__ unsigned operator()(unsigned a, unsigned b) const { return a < b ? b : a; }
};

KERNEL(warp_sum) {
    using Reduce = cub::WarpReduce<unsigned>;
    __shared__ Reduce::TempStorage storage[THREADS / 32];
    unsigned sum = Reduce(storage[threadIdx.x / 32]).Sum(in[INDEX]);
    if (threadIdx.x % 32 == 0) out[INDEX / 32] = sum;
}

// Logical warps of 8 lanes name four different masks in one instruction.
KERNEL(small_warp_wide_sum) {
    using Reduce = cub::WarpReduce<unsigned long long, 8>;
    __shared__ Reduce::TempStorage storage[THREADS / 8];
    unsigned long long sum = Reduce(storage[threadIdx.x / 8]).Sum(in[INDEX]);
    if (threadIdx.x % 8 == 0) out[INDEX / 8] = sum >> 8;
}

// A logical warp whose size is no power of two goes through shared memory.
KERNEL(odd_warp_scan) {
    using Scan = cub::WarpScan<unsigned, 21>;
    __shared__ Scan::TempStorage storage[THREADS / 32];
    if (threadIdx.x % 32 < 21) Scan(storage[threadIdx.x / 32]).InclusiveSum(in[INDEX], out[INDEX]);
}

KERNEL(warp_segments) {
    using Reduce = cub::WarpReduce<unsigned>;
    __shared__ Reduce::TempStorage storage[THREADS / 32];
    bool head = threadIdx.x % 32 == 0 || in[INDEX] % 5 == 0;
    unsigned sum = Reduce(storage[threadIdx.x / 32]).HeadSegmentedSum(in[INDEX], head);
    if (head) out[INDEX] = sum;
}

KERNEL(warp_float_scan) {
    using Scan = cub::WarpScan<float>;
    __shared__ Scan::TempStorage storage[THREADS / 32];
    float sum;
    Scan(storage[threadIdx.x / 32]).ExclusiveSum(float(in[INDEX] % 1000), sum);
    out[INDEX] = sum;
}

KERNEL(warp_sort) {
    using Sort = cub::WarpMergeSort<unsigned, 1, 16>;
    __shared__ Sort::TempStorage storage[THREADS / 16];
    unsigned keys[1] = {in[INDEX]};
    Sort(storage[threadIdx.x / 16]).Sort(keys, Less());
    out[INDEX] = keys[0];
}

KERNEL(block_max) {
    using Reduce = cub::BlockReduce<unsigned, THREADS, cub::BLOCK_REDUCE_RAKING>;
    __shared__ Reduce::TempStorage storage;
    unsigned greatest = Reduce(storage).Reduce(in[INDEX], Greatest());
    if (threadIdx.x == 0) out[blockIdx.x] = greatest;
}

KERNEL(block_scan) {
    using Scan = cub::BlockScan<unsigned, THREADS>;
    __shared__ Scan::TempStorage storage;
    Scan(storage).ExclusiveSum(in[INDEX], out[INDEX]);
}

KERNEL(block_sort) {
    using Sort = cub::BlockRadixSort<unsigned, THREADS, 1>;
    __shared__ Sort::TempStorage storage;
    unsigned keys[1] = {in[INDEX]};
    Sort(storage).Sort(keys);
    out[INDEX] = keys[0];
}

KERNEL(block_histogram) {
    using Histogram = cub::BlockHistogram<unsigned char, THREADS, 1, 16, cub::BLOCK_HISTO_ATOMIC>;
    __shared__ Histogram::TempStorage storage;
    __shared__ unsigned bins[16];
    unsigned char items[1] = {static_cast<unsigned char>(in[INDEX] % 16)};
    Histogram(storage).Histogram(items, bins);
    __syncthreads();
    if (threadIdx.x < 16) out[blockIdx.x * 16 + threadIdx.x] = bins[threadIdx.x];
}

KERNEL(block_heads) {
    using Discontinuity = cub::BlockDiscontinuity<unsigned, THREADS>;
    __shared__ Discontinuity::TempStorage storage;
    unsigned items[1] = {in[INDEX] % 3}, heads[1];
    Discontinuity(storage).FlagHeads(heads, items, Differ());
    out[INDEX] = heads[0];
}
