// ---- Heaps ----

#define ALEATOR_HANDLE(heap) (heap).metadata, (heap).pages, (heap).hints, (heap).shape, (heap).first_word

#ifdef __CUDACC__
namespace detail {
namespace ptx {

// The allocator calls this for a heap that stops at a null. `assert` would vanish under NDEBUG, so this calls what it would.
ALEATOR_PTX void stop() {
    // If the compiler knew that this never returns, it would drop the rest of the caller's assembly.
    unsigned returns;
    asm volatile("mov.u32 %0, 0;" : "=r"(returns));
    if (returns) return;
#define ALEATOR_NULL "aleator: an allocation returned null, and this heap stops at the first; make it larger, or run without aleator::stop_at_null to see the cause in aleator::stats"
#if defined(__CUDACC_RTC__)
    __assertfail(ALEATOR_NULL, "aleator.cuh", 0, "aleator::Heap", 1);
#elif defined(__CUDA_ARCH__) && defined(_WIN32)
    _wassert(L"" ALEATOR_NULL, L"aleator.cuh", 0);
#elif defined(__CUDA_ARCH__)
    __assert_fail(ALEATOR_NULL, "aleator.cuh", 0, "aleator::Heap");
#endif
#undef ALEATOR_NULL
}

}  // namespace ptx
}  // namespace detail
#endif

// A handle to a heap, which kernels take by value. It is 32 bytes of plain data, and the same as Rust's.
// Any threads may call its methods, with any mix of sizes and heaps. All zeros is a heap with no room.
struct Heap {
    // These are the allocator's own, and may change.
    detail::u64 metadata, pages;
    detail::u32 version, hints, shape, first_word;

#ifdef __CUDACC__
    // `size` bytes, aligned to 16, or null if the heap has no room. A `size` of 0 gets a unique pointer.
    ALEATOR_INLINE void* malloc(size_t size) const {
        return reinterpret_cast<void*>(detail::ptx::malloc(ALEATOR_HANDLE(*this), size));
    }

    // Frees an allocation, from any thread. Null is ignored. Any other pointer that is not live is
    // refused, and `stats` reports it.
    ALEATOR_INLINE void free(const void* pointer) const {
        detail::ptx::free(ALEATOR_HANDLE(*this), reinterpret_cast<detail::u64>(pointer));
    }

    // `count * size` zeroed bytes. Null if that overflows or the heap has no room.
    ALEATOR_INLINE void* calloc(size_t count, size_t size) const {
        return reinterpret_cast<void*>(detail::ptx::calloc(ALEATOR_HANDLE(*this), count, size));
    }

    // Resizes an allocation, moving its contents if need be. A null `pointer` makes it `malloc`, and a
    // `size` of 0 leaves a minimal allocation. On failure returns null and keeps the old allocation.
    ALEATOR_INLINE void* realloc(void* pointer, size_t size) const {
        return reinterpret_cast<void*>(detail::ptx::realloc(ALEATOR_HANDLE(*this), reinterpret_cast<detail::u64>(pointer), size));
    }

    // `size` bytes at a multiple of `alignment`. Null if that is no power of two or the heap has no room.
    ALEATOR_INLINE void* aligned_alloc(size_t alignment, size_t size) const {
        return reinterpret_cast<void*>(detail::ptx::aligned_alloc(ALEATOR_HANDLE(*this), alignment, size));
    }

    // How many bytes the allocation can hold, or 0 if `pointer` is not a live allocation.
    ALEATOR_INLINE size_t usable_size(const void* pointer) const {
        return detail::ptx::usable_size(ALEATOR_HANDLE(*this), reinterpret_cast<detail::u64>(pointer));
    }
#endif
};
