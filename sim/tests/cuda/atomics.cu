// libcu++'s atomics and what is built on them, and CUDA's own atomic functions.
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/semaphore>

#define KERNEL(name) extern "C" __global__ void name(const unsigned* in, unsigned* out)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

template <class T> __device__ auto word(unsigned* at) {
    return cuda::atomic_ref<T, cuda::thread_scope_device>(*reinterpret_cast<T*>(at));
}

KERNEL(read_modify_write) {
    unsigned value = in[INDEX];
    word<unsigned long long>(out).fetch_add(value, cuda::memory_order_relaxed);
    word<unsigned>(out + 2).fetch_xor(value, cuda::memory_order_acq_rel);
    word<int>(out + 3).fetch_min(value);
    word<unsigned>(out + 4).fetch_max(value, cuda::memory_order_release);
    word<float>(out + 5).fetch_add(value % 16);
    word<unsigned char>(out + 6).fetch_add(value);
    atomicInc(out + 7, 99);
    atomicDec(out + 8, 99);
    auto sum = word<unsigned>(out + 9);
    for (unsigned seen = sum.load(); !sum.compare_exchange_weak(seen, seen + value / 3);) {}
}

// Lanes of one warp wait for each other here, which needs independent thread scheduling.
KERNEL(spin_lock) {
    auto lock = word<unsigned>(out);
    while (lock.exchange(1, cuda::memory_order_acquire)) {}
    out[1] += in[INDEX];
    lock.store(0, cuda::memory_order_release);
}

// Threads take their turns in descending order.
KERNEL(relay) {
    auto turn = word<unsigned>(out);
    unsigned mine = gridDim.x * blockDim.x - 1 - INDEX;
    while (turn.load(cuda::memory_order_acquire) != mine) {}
    out[1] = out[1] * 31 + in[INDEX];
    turn.store(mine + 1, cuda::memory_order_release);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> gate(1);

KERNEL(semaphore) {
    gate.acquire();
    out[0] += in[INDEX];
    gate.release();
}

KERNEL(latch) {
    __shared__ alignas(8) char room[sizeof(cuda::latch<cuda::thread_scope_block>)];
    __shared__ unsigned staged[64];
    auto* latch = reinterpret_cast<cuda::latch<cuda::thread_scope_block>*>(room);
    if (threadIdx.x == 0) new (latch) cuda::latch<cuda::thread_scope_block>(64);
    __syncthreads();
    staged[threadIdx.x] = in[INDEX];
    latch->arrive_and_wait();
    out[INDEX] = staged[63 - threadIdx.x];
}

// Rotates the block's values three times, through a barrier in shared memory.
KERNEL(barrier) {
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ unsigned staged[64];
    if (threadIdx.x == 0) init(&barrier, 64);
    __syncthreads();
    unsigned value = in[INDEX];
#pragma unroll 1
    for (int round = 0; round < 3; round++) {
        staged[threadIdx.x] = value;
        barrier.arrive_and_wait();
        value = staged[(threadIdx.x + 7) % 64];
        barrier.arrive_and_wait();
    }
    out[INDEX] = value;
}

struct alignas(16) Pair {
    unsigned long long sum, count;
};

KERNEL(wide_exchange) {
    Pair expected{0, 0};
    for (;;) {
        Pair next{expected.sum + in[INDEX], expected.count + 1};
        Pair found = atomicCAS(reinterpret_cast<Pair*>(out), expected, next);
        if (found.count == expected.count) break;
        expected = found;
    }
}
