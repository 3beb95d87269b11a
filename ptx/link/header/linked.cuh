// ---- Replacing the global `malloc`, `free`, `new` and `delete`. This part needs relocatable code, linked with aleator.ptx ----

extern "C" {

// As the methods of `aleator::Heap`, on the heap that the program is bound to.
__device__ void* aleator_calloc(size_t count, size_t size);
__device__ void* aleator_realloc(void* pointer, size_t size);
__device__ void* aleator_aligned_alloc(size_t alignment, size_t size);
__device__ size_t aleator_usable_size(const void* pointer);

// What the kernels `aleator_init`, `aleator_bind` and `aleator_statistics` do, and the bound heap's handle.
// The runtime can neither launch those nor reach the allocator's variables.
__device__ void aleator_device_init(void* buffer, size_t bytes);
__device__ unsigned aleator_device_bind(const void* buffer);
__device__ void aleator_device_statistics(unsigned long long* out);
__device__ void aleator_device_heap(aleator::Heap* out);
}

namespace aleator {

// These are templates so that, after `using namespace aleator`, host code still gets the C library's.
template <class Unused = void>
__device__ void* calloc(size_t count, size_t size) { return aleator_calloc(count, size); }
template <class Unused = void>
__device__ void* realloc(void* pointer, size_t size) { return aleator_realloc(pointer, size); }
template <class Unused = void>
__device__ void* aligned_alloc(size_t alignment, size_t size) { return aleator_aligned_alloc(alignment, size); }
__device__ inline size_t usable_size(const void* pointer) { return aleator_usable_size(pointer); }

#ifndef __CUDACC_RTC__

namespace detail {

#if defined(__CUDACC_RDC__) || defined(__CLANG_RDC__)

template <class Unused>
static __global__ void aleator_bind_to(u64 buffer) {
    aleator_device_bind(reinterpret_cast<const void*>(buffer));
}

template <class Unused>
static __global__ void aleator_bound_heap(Heap* out) {
    aleator_device_heap(out);
}

#else

// These keep ptxas from failing before the host pass can say what is wrong. `nvcc -ptx` has no host
// pass, so a whole program still compiles for `aleator run`, which makes the heap itself.
template <class Unused>
static void refuse() {
#ifndef __CUDA_ARCH__
    static_assert(sizeof(Unused*) == 0,
                  "this file is not relocatable device code, so Aleator cannot replace its malloc: compile it "
                  "with -dc or -rdc=true, link its CMake target to aleator::device, or use an aleator::Heap");
#endif
}
template <class Unused>
static void aleator_bind_to(u64) { refuse<Unused>(); }
template <class Unused>
static void aleator_bound_heap(Heap*) { refuse<Unused>(); }

#endif

}  // namespace detail

// Each executable and shared library has its own copy of the allocator on each GPU. These act on the
// caller's, on the current GPU. None may overlap a kernel that uses the heap.

// Leaves the heap as it is. From then on in `stream`, allocations return null and `free` does nothing.
template <class Unused = void>
static Error unbind(cudaStream_t stream = nullptr) {
    return detail::launch(detail::aleator_bind_to<Unused>, 1, 1, stream, detail::u64{0});
}

// Makes the global `malloc` use `heap`, from here on in `stream`. Its handles go on working.
template <class Unused = void>
static Error bind(Heap heap, cudaStream_t stream = nullptr) {
    if (auto error = detail::check_heap(heap, stream)) return error;
    return detail::launch(detail::aleator_bind_to<Unused>, 1, 1, stream, heap.metadata);
}

// Binds to the heap that is in `buffer`, such as another library's, and waits for `stream`.
// If the buffer turns out to hold no heap, the caller is left unbound.
template <class Unused = void>
static Error bind(const void* buffer, cudaStream_t stream = nullptr) {
    Heap heap{};
    if (auto error = detail::check_can_wait(stream)) return error;
    if (auto error = detail::check_buffer(buffer, 1, stream, nullptr)) return error;
    if (auto error = detail::check_stream(stream)) return error;
    const Error absent = attach<Unused>(&heap, buffer, stream);
    if (auto error = detail::launch(detail::aleator_bind_to<Unused>, 1, 1, stream, heap.metadata)) return error;
    if (auto code = cudaStreamSynchronize(stream)) return detail::from_cuda(code);
    return absent;
}

// Creates a heap, and binds to it. It is queued on `stream`.
template <class Unused = void>
static Error init(void* buffer, size_t bytes, cudaStream_t stream = nullptr) {
    Heap heap{};
    if (auto error = create<Unused>(&heap, buffer, bytes, stream)) return error;
    return bind<Unused>(heap, stream);
}

// The bound heap's figures, after the work in `stream`, which it waits for.
template <class Unused = void>
static Stats stats(cudaStream_t stream) {
    Heap heap{};
    Stats none{};
    none.error = detail::query(&heap, stream, [&](Heap* out) {
        return detail::launch(detail::aleator_bound_heap<Unused>, 1, 1, stream, out);
    });
    if (!none.error && heap.metadata == 0) {
        none.error = {cudaErrorIllegalState, "aleator: this program or shared library has no heap on the current GPU; call aleator::init or aleator::bind from it first"};
    }
    return none.error ? none : stats<Unused>(heap, stream);
}

// The bound heap's figures, after all work on the GPU, which it waits for.
template <class Unused = void>
static Stats stats() {
    Stats found{};
    found.error = detail::wait_for_all();
    return found.error ? found : stats<Unused>(cudaStream_t{});
}

#endif  // __CUDACC_RTC__

}  // namespace aleator
