// Aleator for CUDA C++: `aleator::init` gives a program's `malloc`, `free`, `new` and `delete` a
// heap. Those four need no header. The definitions come from linking with aleator.ptx.
// SPDX-License-Identifier: MIT OR Apache-2.0
#ifndef ALEATOR_CUH
#define ALEATOR_CUH

#ifndef __CUDACC__
#error "aleator.cuh is CUDA C++: include it from a .cu file"
#else

// NVRTC has `size_t` built in, and no standard headers.
#ifndef __CUDACC_RTC__
#include <stddef.h>
#endif

extern "C" {

// `count * size` zeroed bytes. Null if that overflows or the heap has no room.
__device__ void* aleator_calloc(size_t count, size_t size);

// Resizes an allocation, moving its contents if need be. A null `pointer` makes it `malloc`, and a
// `size` of 0 leaves a minimal allocation. On failure returns null and keeps the old allocation.
__device__ void* aleator_realloc(void* pointer, size_t size);

// `size` bytes at a multiple of `alignment`. Null if that is no power of two or the heap has no room.
__device__ void* aleator_aligned_alloc(size_t alignment, size_t size);

// How many bytes the allocation can hold, or 0 if `pointer` is not a live allocation.
__device__ size_t aleator_usable_size(const void* pointer);

// What the kernels `aleator_init`, `aleator_bind` and `aleator_statistics` do. The runtime can
// neither launch those nor reach the allocator's variables, so this header has kernels of its own.
__device__ void aleator_device_init(void* buffer, size_t bytes);
__device__ unsigned aleator_device_bind(const void* buffer);
__device__ void aleator_device_statistics(unsigned long long* out);
}

namespace aleator {

__device__ inline void* calloc(size_t count, size_t size) { return aleator_calloc(count, size); }
__device__ inline void* realloc(void* pointer, size_t size) { return aleator_realloc(pointer, size); }
__device__ inline void* aligned_alloc(size_t alignment, size_t size) {
    return aleator_aligned_alloc(alignment, size);
}
__device__ inline size_t usable_size(const void* pointer) { return aleator_usable_size(pointer); }

}  // namespace aleator

#ifndef __CUDACC_RTC__

#include <cuda_runtime.h>

#include <mutex>

namespace aleator {

// The sizes that `init` accepts, metadata included.
constexpr size_t min_heap_bytes = size_t{1} << 16;
constexpr size_t max_heap_bytes = size_t{1} << 40;

// How a call ended. It converts to `cudaError_t`, so it is true on failure and suits the macro
// that checks a program's other CUDA calls.
struct Error {
    cudaError_t code;
    // The cause and the remedy, or CUDA's own words if CUDA refused. Valid for ever.
    const char* message;

    operator cudaError_t() const { return code; }
};

// A heap's figures. All are 0 if there is an `error`.
struct Stats {
    Error error;
    unsigned long long live_allocations;
    // In usable bytes: each size as it was rounded up.
    unsigned long long live_bytes;
    // Since `init`, as are `invalid_frees`.
    unsigned long long failed_allocations;
    unsigned long long invalid_frees;
    unsigned long long capacity_bytes;
};

// Each executable and shared library has its own copy of the allocator on each GPU, and a call must
// reach the copy of the file that makes it. So all that follows is static: the dynamic linker would
// merge inline functions. It is all templates, so that a file that calls none gets no kernels.
namespace detail {

constexpr size_t granule = size_t{1} << 21;
constexpr unsigned figures = 5;
constexpr unsigned blocks = 256, threads = 256;

// Kernels answer here, since a program whose heap took all memory can allocate no more.
template <class Unused>
static __device__ unsigned long long answer[figures];
template <class Unused>
static std::mutex answer_lock;

#if defined(__CUDACC_RDC__) || defined(__CLANG_RDC__)

template <class Unused>
static __global__ void init_kernel(void* buffer, size_t bytes) {
    aleator_device_init(buffer, bytes);
}

template <class Unused>
static __global__ void bind_kernel(const void* buffer, unsigned long long* bound) {
    const unsigned found = aleator_device_bind(buffer);
    if (bound != nullptr) *bound = found;
}

template <class Unused>
static __global__ void stats_kernel(unsigned long long* out) {
    aleator_device_statistics(out);
}

#else

// These keep ptxas from failing before the host pass can say what is wrong. `nvcc -ptx` has no host
// pass, so a whole program still compiles for `aleator run`, which makes the heap itself.
template <class Unused>
static void refuse() {
#ifndef __CUDA_ARCH__
    static_assert(sizeof(Unused*) == 0,
                  "this file is not relocatable device code, so it cannot reach Aleator: compile it "
                  "with -dc or -rdc=true, or link its CMake target to aleator::device");
#endif
}
template <class Unused>
static void init_kernel(void*, size_t) { refuse<Unused>(); }
template <class Unused>
static void bind_kernel(const void*, unsigned long long*) { refuse<Unused>(); }
template <class Unused>
static void stats_kernel(unsigned long long*) { refuse<Unused>(); }

#endif

inline Error from_cuda(cudaError_t code) { return {code, cudaGetErrorString(code)}; }

// Unlike `<<<>>>` and `cudaGetLastError`, this neither reports nor clears an error of the caller's.
template <class... Parameters>
static Error launch(void (*kernel)(Parameters...), unsigned grid, unsigned block, cudaStream_t stream,
                    Parameters... values) {
    void* arguments[] = {&values...};
    return from_cuda(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, 0, stream));
}

// Zeroes the answer, has `ask` launch a kernel that writes it, and waits for it.
template <class Unused, class Ask>
static Error query(unsigned long long (&words)[figures], cudaStream_t stream, Ask ask) {
    const std::lock_guard<std::mutex> lock(answer_lock<Unused>);
    void* out = nullptr;
    if (auto code = cudaGetSymbolAddress(&out, answer<Unused>)) return from_cuda(code);
    if (auto code = cudaMemsetAsync(out, 0, sizeof words, stream)) return from_cuda(code);
    if (auto error = ask(static_cast<unsigned long long*>(out))) return error;
    if (auto code = cudaMemcpyAsync(words, out, sizeof words, cudaMemcpyDeviceToHost, stream)) {
        return from_cuda(code);
    }
    return from_cuda(cudaStreamSynchronize(stream));
}

// The allocator orders memory at GPU scope, which holds only among kernels of one domain.
inline Error check_stream(cudaStream_t stream) {
#if CUDART_VERSION >= 12000
    int device = 0, domains = 0;
    if (auto code = cudaGetDevice(&device)) return from_cuda(code);
    if (auto code = cudaDeviceGetAttribute(&domains, cudaDevAttrMemSyncDomainCount, device)) return from_cuda(code);
    if (domains < 2 || stream == nullptr) return from_cuda(cudaSuccess);
    // Asking for more could spoil a capture.
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    if (auto code = cudaStreamIsCapturing(stream, &capture)) return from_cuda(code);
    if (capture == cudaStreamCaptureStatusNone) {
        cudaStreamAttrValue chosen{}, map{};
        if (auto code = cudaStreamGetAttribute(stream, cudaLaunchAttributeMemSyncDomain, &chosen)) return from_cuda(code);
        if (auto code = cudaStreamGetAttribute(stream, cudaLaunchAttributeMemSyncDomainMap, &map)) return from_cuda(code);
        const bool is_remote = chosen.memSyncDomain == cudaLaunchMemSyncDomainRemote;
        if ((is_remote ? map.memSyncDomainMap.remote : map.memSyncDomainMap.default_) != 0) {
            return {cudaErrorInvalidValue, "aleator: the stream is not in memory synchronisation domain 0, so its kernels are not ordered with others that use the heap; use a stream in the default domain"};
        }
    }
#else
    static_cast<void>(stream);
#endif
    return from_cuda(cudaSuccess);
}

// Checks that the `bytes` at `buffer` are memory of the current GPU.
inline Error check_buffer(const void* buffer, size_t bytes, const char* too_short) {
    if (buffer == nullptr) {
        return {cudaErrorInvalidValue, "aleator: the buffer is null; pass memory from cudaMalloc, and check that it succeeded"};
    }
    int device = 0;
    cudaPointerAttributes first{}, later{};
    if (auto code = cudaGetDevice(&device)) return from_cuda(code);
    if (auto code = cudaPointerGetAttributes(&first, buffer)) return from_cuda(code);
    if (first.type == cudaMemoryTypeManaged) {
        return {cudaErrorInvalidDevicePointer, "aleator: the buffer is managed memory; pass memory from cudaMalloc"};
    }
    if (first.type != cudaMemoryTypeDevice) {
        return {cudaErrorInvalidDevicePointer, "aleator: the buffer is host memory, or was freed; pass memory from cudaMalloc"};
    }
    if (first.device != device) {
        return {cudaErrorInvalidDevice, "aleator: the buffer is on another GPU than the current one; call cudaSetDevice first"};
    }
    // A reservation may have holes, none smaller than CUDA's granule of 2 MiB.
    for (size_t offset = 0; offset < bytes - 1;) {
        offset = bytes - 1 - offset > granule ? offset + granule : bytes - 1;
        if (auto code = cudaPointerGetAttributes(&later, static_cast<const char*>(buffer) + offset)) return from_cuda(code);
        if (later.type != cudaMemoryTypeDevice || later.device != device) return {cudaErrorInvalidValue, too_short};
    }
    return from_cuda(cudaSuccess);
}

}  // namespace detail

// These act on the current GPU, for the executable or shared library that calls them. None may
// overlap a kernel that uses the heap.

// Makes the `bytes` at `buffer` an empty heap, and binds to it. It is queued on `stream`, and does
// not wait. The buffer stays the caller's, and must outlive every kernel that uses the heap.
template <class Unused = void>
static Error init(void* buffer, size_t bytes, cudaStream_t stream = nullptr) {
    if (bytes < min_heap_bytes || bytes > max_heap_bytes) {
        return {cudaErrorInvalidValue, "aleator: the heap's size is out of range; pass a size in bytes from 64 KiB to 1 TiB"};
    }
    const char* const too_short = "aleator: the buffer is shorter than the heap's size, or is not all mapped; pass the size that was allocated";
    if (auto error = detail::check_buffer(buffer, bytes, too_short)) return error;
    if (auto error = detail::check_stream(stream)) return error;
    if (auto error = detail::launch(detail::init_kernel<Unused>, detail::blocks, detail::threads, stream, buffer, bytes)) {
        return error;
    }
    return detail::launch<const void*, unsigned long long*>(detail::bind_kernel<Unused>, 1, 1, stream, buffer, nullptr);
}

// Binds to the heap that `init` made in `buffer`, such as another library's, and waits for `stream`.
// If the buffer turns out to hold no heap, the caller is left unbound.
template <class Unused = void>
static Error bind(const void* buffer, cudaStream_t stream = nullptr) {
    const char* const no_heap = "aleator: the buffer holds no heap of this version; pass the pointer that aleator::init was given, after that call";
    if (auto error = detail::check_buffer(buffer, min_heap_bytes, no_heap)) return error;
    if (auto error = detail::check_stream(stream)) return error;
    unsigned long long words[detail::figures] = {};
    const Error error = detail::query<Unused>(words, stream, [&](unsigned long long* out) {
        return detail::launch(detail::bind_kernel<Unused>, 1, 1, stream, buffer, out);
    });
    return error || words[0] != 0 ? error : Error{cudaErrorInvalidValue, no_heap};
}

// Leaves the heap as it is. From then on in `stream`, allocations return null and `free` does nothing.
template <class Unused = void>
static Error unbind(cudaStream_t stream = nullptr) {
    return detail::launch<const void*, unsigned long long*>(detail::bind_kernel<Unused>, 1, 1, stream, nullptr, nullptr);
}

// The bound heap's figures, after the work in `stream`, which it waits for.
template <class Unused = void>
static Stats stats(cudaStream_t stream) {
    unsigned long long words[detail::figures] = {};
    Error error = detail::query<Unused>(words, stream, [&](unsigned long long* out) {
        return detail::launch(detail::stats_kernel<Unused>, detail::blocks, detail::threads, stream, out);
    });
    const Stats found{error, words[0], words[1], words[2], words[3], words[4]};
    if (!error && found.capacity_bytes == 0) {
        error = {cudaErrorIllegalState, "aleator: this program or shared library has no heap on the current GPU; call aleator::init or aleator::bind from it first"};
    }
    return error ? Stats{error, 0, 0, 0, 0, 0} : found;
}

// The bound heap's figures, after all work on the GPU, which it waits for.
template <class Unused = void>
static Stats stats() {
    if (auto code = cudaDeviceSynchronize()) return {detail::from_cuda(code), 0, 0, 0, 0, 0};
    return stats<Unused>(nullptr);
}

}  // namespace aleator

#endif  // __CUDACC_RTC__
#endif  // __CUDACC__
#endif  // ALEATOR_CUH
