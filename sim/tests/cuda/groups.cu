// Cooperative groups. Every kernel runs blocks of 128 threads.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/barrier>

namespace cg = cooperative_groups;

#define KERNEL(name) extern "C" __global__ void name(const unsigned* in, unsigned* out)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(tile_scan) {
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    out[INDEX] = cg::inclusive_scan(tile, in[INDEX]);
}

KERNEL(tile_votes) {
    auto tile = cg::tiled_partition<4>(cg::this_thread_block());
    bool odd = in[INDEX] & 1;
    out[INDEX] = tile.ballot(odd) | tile.all(odd) << 4 | tile.any(odd) << 5 |
                 tile.match_any(in[INDEX] % 3) << 6 | tile.shfl_xor(in[INDEX], 3) << 10;
}

// A tile of two warps meets through the shared memory that CUDA reserves.
KERNEL(large_tile_min) {
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    out[INDEX] = cg::reduce(tile, in[INDEX], cg::less<unsigned>());
}

KERNEL(labeled_sum) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    auto peers = cg::labeled_partition(warp, in[INDEX] % 5);
    out[INDEX] = cg::reduce(peers, in[INDEX], cg::plus<unsigned>());
}

KERNEL(binary_scan) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    auto peers = cg::binary_partition(warp, in[INDEX] & 1);
    out[INDEX] = cg::inclusive_scan(peers, in[INDEX]);
}

// Appends the odd inputs to a list, with one atomic for whichever lanes happen to be together.
KERNEL(coalesced_append) {
    if (in[INDEX] & 1) {
        auto together = cg::coalesced_threads();
        unsigned first = 0;
        if (together.thread_rank() == 0) first = atomicAdd(out, together.size());
        out[1 + together.shfl(first, 0) + together.thread_rank()] = in[INDEX];
    }
}

KERNEL(copy_and_reverse) {
    __shared__ alignas(16) unsigned staged[128];
    auto block = cg::this_thread_block();
    cg::memcpy_async(block, staged, in + blockIdx.x * 128, cuda::aligned_size_t<16>(sizeof staged));
    cg::wait(block);
    out[INDEX] = staged[127 - threadIdx.x];
}

KERNEL(block_votes) {
    unsigned value = in[INDEX];
    out[INDEX] = __syncthreads_count(value & 1) | !!__syncthreads_or(value % 200 == 0) << 8 |
                 !!__syncthreads_and(value % 200 != 1) << 9;
}
