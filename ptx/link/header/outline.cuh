// Aleator for CUDA C++: `malloc` and `free` for kernels, a growing array for each thread, and `pack`,
// which makes two flat arrays of the threads' lists. It needs C++14 and compute capability 7.0, under nvcc
// or NVRTC, and nothing to link. Only the last part of the interface, which replaces the global `malloc`
// and `new`, needs aleator.ptx. The allocator itself is at the end, as inline assembly.
// SPDX-License-Identifier: MIT OR Apache-2.0
#ifndef ALEATOR_CUH
#define ALEATOR_CUH

// NVRTC has `size_t` built in, and no standard headers. It gets only what kernels use.
#ifndef __CUDACC_RTC__
#include <stddef.h>
#endif

// A file that is not CUDA C++ gets only the plain data: `Heap`, `Row`, `PageList` and `Figures`.
#ifdef __CUDACC__
#define ALEATOR_ANYWHERE __host__ __device__
#else
#define ALEATOR_ANYWHERE
#endif
#define ALEATOR_INLINE __device__ __forceinline__
#define ALEATOR_PTX static __device__ __noinline__

#if defined(__CUDACC__) && !defined(__CUDACC_RTC__)
#include <cuda_runtime.h>
#include <stdint.h>
#include <string.h>

#include <atomic>
#include <new>
#endif

namespace aleator {
namespace detail {

using u32 = unsigned;
using u64 = unsigned long long;

#ifdef __CUDACC__
namespace ptx {

template <class First, class Second>
struct Pair {
    First first;
    Second second;
};

#include "(declarations)"

}  // namespace ptx
#endif

}  // namespace detail

#include "heap.cuh"

#include "vector.cuh"

#include "pages.cuh"

#include "figures.cuh"

#ifndef __CUDACC__

template <class... Arguments>
void create(Arguments...) {
    static_assert(sizeof...(Arguments) == ~size_t{0}, "aleator's calls launch kernels: make them from a .cu file");
}

}  // namespace aleator

#else

#include "layout.cuh"

#ifndef __CUDACC_RTC__

#include "calls.cuh"

#include "manage.cuh"

#include "pack.cuh"

#endif  // __CUDACC_RTC__

}  // namespace aleator

#include "linked.cuh"

namespace aleator {
namespace detail {
namespace ptx {

#include "(definitions)"

}  // namespace ptx
}  // namespace detail
}  // namespace aleator

#endif  // __CUDACC__

#undef ALEATOR_ANYWHERE
#undef ALEATOR_HANDLE
#undef ALEATOR_INLINE
#undef ALEATOR_PTX

#endif  // ALEATOR_CUH
