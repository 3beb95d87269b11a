// Generated from ptx/link/header and ptx/kernels/header by `cargo xtask ptx`.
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

ALEATOR_PTX u64 aligned_alloc(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6);
ALEATOR_PTX u64 calloc(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6);
static ALEATOR_INLINE void carry_offsets(u64 a0, u64 a1);
static ALEATOR_INLINE void clear(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5);
static ALEATOR_INLINE void conclude(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5);
static ALEATOR_INLINE void copy_rows(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6, u64 a7, u64 a8, u64 a9, u64 a10);
ALEATOR_PTX void free(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5);
ALEATOR_PTX void free_rows(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6, u64 a7, u64 a8);
ALEATOR_PTX Pair<u64, u64> grow(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6, u64 a7);
ALEATOR_PTX u64 malloc(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5);
ALEATOR_PTX u64 realloc(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6);
static ALEATOR_INLINE void sum_rows(u64 a0, u64 a1, u64 a2);
static ALEATOR_INLINE void survey(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5);
ALEATOR_PTX u64 usable_size(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5);

}  // namespace ptx
#endif

}  // namespace detail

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

// ---- A list for each thread ----

// A list that a thread has given up, for `pack`. All zeros is an empty row. It is the same as Rust's.
template <class T>
struct alignas(16) Row {
    // Null, or the start of an allocation.
    T* data;
    // Negative if the list could not grow.
    long long length;

    ALEATOR_ANYWHERE bool failed() const { return length < 0; }
    // A row that has failed has no items.
    ALEATOR_ANYWHERE size_t size() const { return length < 0 ? 0 : static_cast<size_t>(length); }
    ALEATOR_ANYWHERE T& operator[](size_t index) const { return data[index]; }
    ALEATOR_ANYWHERE T* begin() const { return data; }
    ALEATOR_ANYWHERE T* end() const { return data + size(); }
};

#ifdef __CUDACC__

namespace detail {

// Writes to a heap. A type with a const member could not be assigned.
template <class T>
ALEATOR_INLINE void put(T* place, const T& item) {
    ::new (__cvta_global_to_generic(reinterpret_cast<size_t>(place))) T(item);
}

template <class T>
struct CheckItem {
    static_assert(__has_trivial_destructor(T), "aleator moves items as bytes and never destroys them, so they can have no destructor; store a plain struct, or a pointer");
    static_assert(alignof(T) <= 16, "aleator aligns items to at most 16 bytes; lower the item's alignment, or store pointers from aligned_alloc");
    using Type = T;
};

}  // namespace detail

// One thread's growing array. It frees itself unless it is released.
template <class T>
class Vector {
public:
    // It allocates nothing until it needs room.
    ALEATOR_INLINE explicit Vector(Heap heap) : heap_(heap) {}
    Vector(const Vector&) = delete;
    ALEATOR_INLINE Vector(Vector&& other) : heap_(other.heap_) { swap(other); }
    ALEATOR_INLINE Vector& operator=(Vector other) {
        swap(other);
        return *this;
    }
    ALEATOR_INLINE ~Vector() {
        if (begin_ != nullptr) heap_.free(begin_);
    }

    // These two return false if the heap has no room. The items stay as they were, and the vector has `failed`.
    ALEATOR_INLINE bool push_back(T item) {
        if (__builtin_expect(end_ == limit_, 0) && !grow(bytes() + sizeof(T), true)) return false;
        detail::put(end_++, item);
        return true;
    }
    // Lanes that allocate together share one call. So reserving a usual length before a loop is far
    // cheaper than growing inside it, where each lane does so at its own time.
    ALEATOR_INLINE bool reserve(size_t count) {
        return count <= capacity() || grow(count > ~size_t{0} / sizeof(T) ? ~size_t{0} : count * sizeof(T), false);
    }

    // The vector must not be empty.
    ALEATOR_INLINE void pop_back() { end_--; }
    // Keeps the memory, and forgets the items and any failure.
    ALEATOR_INLINE void clear() {
        end_ = begin_;
        failed_ = false;
    }

    // Gives the items up, and leaves the vector empty. If it has failed, so has the row.
    ALEATOR_INLINE Row<T> release() {
        const Row<T> row{begin_, failed_ ? -1 : static_cast<long long>(size())};
        begin_ = limit_ = nullptr;
        clear();
        return row;
    }

    // Whether it has ever been unable to grow.
    ALEATOR_INLINE bool failed() const { return failed_; }
    ALEATOR_INLINE bool empty() const { return end_ == begin_; }
    ALEATOR_INLINE size_t size() const { return static_cast<size_t>(end_ - begin_); }
    ALEATOR_INLINE size_t capacity() const { return static_cast<size_t>(limit_ - begin_); }
    ALEATOR_INLINE T* data() { return begin_; }
    ALEATOR_INLINE T* begin() { return begin_; }
    ALEATOR_INLINE T* end() { return end_; }
    ALEATOR_INLINE T& back() { return end_[-1]; }
    ALEATOR_INLINE T& operator[](size_t index) { return begin_[index]; }
    ALEATOR_INLINE const T* data() const { return begin_; }
    ALEATOR_INLINE const T* begin() const { return begin_; }
    ALEATOR_INLINE const T* end() const { return end_; }
    ALEATOR_INLINE const T& back() const { return end_[-1]; }
    ALEATOR_INLINE const T& operator[](size_t index) const { return begin_[index]; }

private:
    ALEATOR_INLINE size_t bytes() const { return reinterpret_cast<size_t>(end_) - reinterpret_cast<size_t>(begin_); }

    // Makes room for `needed` bytes, and if `ahead` for more to come. This is inlined in users' loops, so it is kept short.
    ALEATOR_INLINE bool grow(size_t needed, bool ahead) {
        size_t used = bytes();
        // Otherwise the compiler would keep both ends across the call, to subtract them again.
        asm("" : "+l"(used));
        const auto grown = detail::ptx::grow(ALEATOR_HANDLE(heap_), reinterpret_cast<detail::u64>(begin_), needed, ahead);
        begin_ = reinterpret_cast<T*>(grown.first);
        end_ = reinterpret_cast<T*>(grown.first + used);
        if (grown.second == 0) {
            // This changes nothing, but spares the old limit its registers.
            if (ahead) limit_ = end_;
            failed_ = true;
            return false;
        }
        limit_ = begin_ + grown.second / sizeof(T);
        return true;
    }

    template <class Field>
    static ALEATOR_INLINE void exchange(Field& one, Field& other) {
        const Field kept = one;
        one = other;
        other = kept;
    }

    ALEATOR_INLINE void swap(Vector& other) {
        exchange(heap_, other.heap_);
        exchange(begin_, other.begin_);
        exchange(end_, other.end_);
        exchange(limit_, other.limit_);
        exchange(failed_, other.failed_);
    }

    Heap heap_;
    typename detail::CheckItem<T>::Type* begin_ = nullptr;
    T* end_ = nullptr;
    // The end of the capacity.
    T* limit_ = nullptr;
    bool failed_ = false;
};

#endif  // __CUDACC__

// ---- A list for each warp ----

// A list of pages of `T`, from the newest. It is 8 bytes, zeros are an empty one, and it is the same as Rust's.
template <class T>
struct PageList {
    struct alignas(16) Page {
        Page* older;
        unsigned count;
        unsigned item_bytes;

        ALEATOR_ANYWHERE T* begin() { return reinterpret_cast<T*>(this + 1); }
        ALEATOR_ANYWHERE T* end() { return begin() + count; }
    };

    Page* newest;

#ifdef __CUDACC__
    // How many items it has.
    ALEATOR_INLINE size_t size() const {
        size_t items = 0;
        for (const Page* page = newest; page != nullptr; page = page->older) items += page->count;
        return items;
    }

    // Frees every page, and leaves the list empty. One thread calls it.
    ALEATOR_INLINE void free(Heap heap) {
        while (Page* const page = newest) {
            newest = page->older;
            heap.free(page);
        }
    }
#endif
};

#ifdef __CUDACC__

// Appends to one list for the lanes of a warp together, with a vote and no atomic. The same lanes make it,
// call each of its methods and destroy it, in step. `lanes` has a bit for each, and those that have left the
// kernel do not count. Every writer of a list must have the same `PageBytes`.
template <class T, unsigned PageBytes = (sizeof(T) < 128 ? 4096 : 16 + 32 * sizeof(T))>
class PageWriter {
    using Page = typename PageList<typename detail::CheckItem<T>::Type>::Page;
    static_assert(PageBytes >= 16 + 32 * sizeof(T), "a page must hold its 16-byte header and an item from each lane; raise PageBytes");
    static constexpr unsigned capacity = (PageBytes - 16) / sizeof(T);

public:
    // Starts a list of its own, which it frees unless that is released.
    ALEATOR_INLINE explicit PageWriter(Heap heap, unsigned lanes = ~0u) : heap_(heap), lanes_(__ballot_sync(lanes, true)) {}

    // Appends to `list`, after what that has. The items are in it once the writer is destroyed.
    ALEATOR_INLINE PageWriter(Heap heap, PageList<T>& list, unsigned lanes = ~0u) : heap_(heap), list_(&list), lanes_(__ballot_sync(lanes, true)) {
        // One of the lanes may only just have emptied the list.
        __syncwarp(lanes_);
        page_ = list.newest;
        if (page_ != nullptr) count_ = page_->count;
        __syncwarp(lanes_);
    }

    PageWriter(const PageWriter&) = delete;
    PageWriter& operator=(const PageWriter&) = delete;

    ALEATOR_INLINE ~PageWriter() {
        close();
        if (leads()) {
            PageList<T> pages{page_};
            if (list_ != nullptr) *list_ = pages; else pages.free(heap_);
        }
        __syncwarp(lanes_);
    }

    // Appends the `item` of each lane that `has_item`, in the order of the lanes. If they need a page and
    // there is none, it returns false in every lane, and writes nothing.
    ALEATOR_INLINE bool push(bool has_item, T item) {
        const unsigned givers = __ballot_sync(lanes_, has_item);
        unsigned place = count_ + __popc(givers & earlier_lanes()), count = count_ + __popc(givers);
        Page* page = page_;
        if (__builtin_expect(count > capacity, 0)) {
            Page* const fresh = static_cast<Page*>(allocate(PageBytes));
            if (fresh == nullptr) return false;
            if (leads()) {
                *fresh = Page{page_, 0, sizeof(T)};
                if (page_ != nullptr) page_->count = capacity;
            }
            page_ = fresh;
            count -= capacity;
            if (place >= capacity) page = fresh, place -= capacity;
        }
        count_ = count;
        if (has_item) detail::put(page->begin() + place, item);
        return true;
    }

    // Moves all of the list into one row, in the order of the pushes, and leaves it empty. Every lane passes the
    // same place for the row. It has failed if a push of this writer has, or if it finds no room itself.
    ALEATOR_INLINE void release_to(Row<T>& row) {
        close();
        PageList<T> pages{page_};
        const size_t length = pages.size();
        T* const items = length == 0 || failed_ ? nullptr : static_cast<T*>(allocate(length * sizeof(T)));
        T* end = items == nullptr ? nullptr : items + length;
        for (Page* page = page_; end != nullptr && page != nullptr; page = page->older) {
            const unsigned count = page->count;
            end -= count;
            for (unsigned index = __popc(lanes_ & earlier_lanes()); index < count; index += __popc(lanes_)) {
                detail::put(end + index, page->begin()[index]);
            }
        }
        __syncwarp(lanes_);
        if (leads()) {
            row = Row<T>{items, failed_ ? -1 : static_cast<long long>(length)};
            pages.free(heap_);
        }
        __syncwarp(lanes_);
        page_ = nullptr;
        count_ = capacity;
        failed_ = false;
    }

private:
    static ALEATOR_INLINE unsigned earlier_lanes() {
        unsigned lanes;
        asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lanes));
        return lanes;
    }

    ALEATOR_INLINE bool leads() const { return (lanes_ & earlier_lanes()) == 0; }

    // One allocation, for all of the lanes.
    ALEATOR_INLINE void* allocate(size_t bytes) {
        const detail::u64 own = leads() ? reinterpret_cast<detail::u64>(heap_.malloc(bytes)) : 0;
        // Passes the leader's claim on to the lanes that will write there.
        __syncwarp(lanes_);
        const detail::u64 address = __shfl_sync(lanes_, own, __ffs(lanes_) - 1);
        failed_ |= address == 0;
        return reinterpret_cast<void*>(address);
    }

    // Lets any of the lanes read or free the pages.
    ALEATOR_INLINE void close() {
        if (leads() && page_ != nullptr) page_->count = count_;
        __syncwarp(lanes_);
    }

    Heap heap_;
    PageList<T>* list_ = nullptr;
    unsigned lanes_;
    // The newest page and its items so far. With no page, it is as if one were full.
    Page* page_ = nullptr;
    unsigned count_ = capacity;
    bool failed_ = false;
};

#endif  // __CUDACC__

// ---- What a heap holds, and what has gone wrong in it ----

// A `blockIdx` or a `threadIdx`.
struct Index {
    unsigned x;
    unsigned short y, z;
};

// Why an allocation failed, judged by the heap as it is now.
enum class Cause : unsigned long long { none, full, fragmented, too_large, passed, bad_alignment };

// The first allocation that returned null. Of those at about the same moment, any may count as first.
struct Failure {
    Cause cause;
    // The bytes that it asked for, or for `bad_alignment` the alignment.
    unsigned long long size;
    Index block, thread;

    // The cause and the remedy.
    ALEATOR_ANYWHERE const char* message() const {
        switch (cause) {
        case Cause::full: return "the heap is full; free more, or make a larger one";
        case Cause::fragmented: return "the heap is fragmented; ask for smaller pieces, keep what is long-lived in a heap of its own, or make a larger one";
        case Cause::too_large: return "the request is more than the whole heap; check how its size is computed, or make a larger one";
        case Cause::passed: return "the heap was full or fragmented at that moment, or had no place with a large alignment, though it has room now; free sooner, or make a larger one";
        case Cause::bad_alignment: return "the alignment is no power of two, or is more than the whole heap; check that aligned_alloc has it before the size";
        default: return "no allocation has failed";
        }
    }
};

// The first free that was refused for one reason. Its `pointer` is null if there was none.
struct RefusedFree {
    const void* pointer;
    Index block, thread;
};

// Plain data, which the device writes. What has gone wrong counts from the heap's creation or last reset.
struct Figures {
    unsigned long long live_allocations;
    // In usable bytes: each size as it was rounded up.
    unsigned long long live_bytes;
    unsigned long long failed_allocations;
    unsigned long long invalid_frees;
    unsigned long long capacity_bytes;
    // In empty pages, and in the free slots of slabs.
    unsigned long long free_bytes;
    // The largest request that would succeed.
    unsigned long long largest_allocation;
    Failure failure;
    // A pointer that is not live, as in a double free; one that is not an allocation's start; one outside the heap.
    RefusedFree not_allocated, interior, foreign;
};

#ifndef __CUDACC__

template <class... Arguments>
void create(Arguments...) {
    static_assert(sizeof...(Arguments) == ~size_t{0}, "aleator's calls launch kernels: make them from a .cu file");
}

}  // namespace aleator

#else

// ---- Laying a heap out ----

// The sizes that a heap can have, metadata included.
constexpr size_t min_heap_bytes = size_t{1} << 16;
constexpr size_t max_heap_bytes = size_t{1} << 40;

namespace detail {

__host__ __device__ inline u32 log2(u64 value) {
    u32 bits = 0;
    while (value >>= 1) bits++;
    return bits;
}

// The handle of a heap of `pages`, each of 2^`shift` bytes, behind its metadata. The host needs it before any kernel
// has run, so this and `largest_heap` repeat the arithmetic of Rust's `HeapLayout`. CI compares the two.
__host__ __device__ inline Heap laid_out(u64 metadata, u64 pages, u32 shift) {
    const u32 hints = log2(pages >> (shift < 16 ? 16 - shift : 0)), hint_bits = hints < 13 ? hints : 13;
    u64 first_item = 1;
    for (u64 level = 32; level < pages; level *= 32) first_item += level;
    const u64 crossing_bits = 144 + 2 * pages + 256 * ((first_item + pages + 30) / 32);
    const u64 first_word = (crossing_bits + (pages << (shift > 15 ? shift - 15 : 0)) + 15) / 16 * 16 + (64 << hint_bits);
    const u64 end = metadata + 8 * (first_word + (pages << (shift - 9)));
    return {metadata, (((end - 1) >> shift) + 1) << shift, 0, hint_bits << 5, static_cast<u32>(pages << 5 | shift), static_cast<u32>(first_word)};
}

__host__ __device__ inline u64 metadata_in(const void* buffer) { return (reinterpret_cast<u64>(buffer) + 127) / 128 * 128; }

__host__ __device__ inline Heap largest_heap(const void* buffer, u64 bytes) {
    const u32 wanted = log2(bytes) - 8, shift = wanted < 12 ? 12 : wanted > 18 ? 18 : wanted;
    u64 fits = 1;
    for (u64 too_many = (bytes >> shift) + 1; too_many - fits > 1;) {
        const u64 pages = fits + (too_many - fits) / 2;
        const u64 end = laid_out(metadata_in(buffer), pages, shift).pages + (pages << shift);
        (end <= reinterpret_cast<u64>(buffer) + bytes ? fits : too_many) = pages;
    }
    return laid_out(metadata_in(buffer), fits, shift);
}

}  // namespace detail

// What `create` does, for a host that cannot compile it, such as CuPy. Every thread of a one-dimensional launch
// calls it, and gets the handle for later launches. That is all zeros if the buffer is null or its size out of range.
ALEATOR_INLINE Heap format(void* buffer, size_t bytes) {
    if (buffer == nullptr || bytes < min_heap_bytes || bytes > max_heap_bytes) return Heap{};
    const Heap heap = detail::largest_heap(buffer, bytes);
    detail::ptx::clear(ALEATOR_HANDLE(heap), true);
    return heap;
}

#ifndef __CUDACC_RTC__

// ---- What the host's calls share ----

// How a call ended. It converts to `cudaError_t`, so it is true on failure and suits the macro
// that checks a program's other CUDA calls.
struct Error {
    cudaError_t code;
    // The cause and the remedy, or CUDA's own words if CUDA refused. Valid for ever.
    const char* message;

    operator cudaError_t() const { return code; }
};

// A call must launch the kernels of the file that makes it. So all that follows is static: the dynamic
// linker would merge inline functions. It is all templates, so that a file gets only the kernels that it uses.
namespace detail {

constexpr unsigned threads = 256;

inline Error from_cuda(cudaError_t code) { return {code, cudaGetErrorString(code)}; }

// Unlike `<<<>>>` and `cudaGetLastError`, this neither reports nor clears an error of the caller's.
template <class... Parameters>
static Error launch(void (*kernel)(Parameters...), unsigned grid, unsigned block, cudaStream_t stream,
                    Parameters... values) {
    void* arguments[] = {&values...};
    return from_cuda(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, 0, stream));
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

// Memory that a capture allocates, with `cudaMallocAsync`, is not there until its graph runs. So during
// a capture nothing can be learnt of an address that CUDA does not know.
inline bool is_capturing(cudaStream_t stream) {
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    return cudaStreamIsCapturing(stream, &capture) == cudaSuccess && capture != cudaStreamCaptureStatusNone;
}

// Checks that the `bytes` at `buffer` are memory of the current GPU.
inline Error check_buffer(const void* buffer, size_t bytes, cudaStream_t stream, const char* too_short) {
    if (buffer == nullptr) {
        return {cudaErrorInvalidValue, "aleator: the buffer is null; pass memory from cudaMalloc, and check that it succeeded"};
    }
    int device = 0;
    cudaPointerAttributes first{}, later{};
    if (auto code = cudaGetDevice(&device)) return from_cuda(code);
    if (auto code = cudaPointerGetAttributes(&first, buffer)) return from_cuda(code);
    if (first.type == cudaMemoryTypeUnregistered && is_capturing(stream)) return from_cuda(cudaSuccess);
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
    constexpr size_t granule = size_t{1} << 21;
    for (size_t offset = 0; offset < bytes - 1;) {
        offset = bytes - 1 - offset > granule ? offset + granule : bytes - 1;
        if (auto code = cudaPointerGetAttributes(&later, static_cast<const char*>(buffer) + offset)) return from_cuda(code);
        if (later.type != cudaMemoryTypeDevice || later.device != device) return {cudaErrorInvalidValue, too_short};
    }
    return from_cuda(cudaSuccess);
}

// Checks a handle, and the stream on which it is about to be used.
inline Error check_heap(Heap heap, cudaStream_t stream) {
    if (heap.version != 0 || heap.first_word == 0) {
        return {cudaErrorInvalidValue, "aleator: the handle names no heap of this version; pass one that aleator::create has filled in"};
    }
    if (auto error = check_buffer(reinterpret_cast<const void*>(heap.metadata), 1, stream, nullptr)) return error;
    return check_stream(stream);
}

// Checks that kernels can reach `array`, and that it is aligned.
inline Error check_array(const void* array, size_t alignment, cudaStream_t stream, const char* unfit) {
    if (array == nullptr || reinterpret_cast<uintptr_t>(array) % alignment != 0) return {cudaErrorInvalidValue, unfit};
    cudaPointerAttributes found{};
    if (auto code = cudaPointerGetAttributes(&found, array)) return from_cuda(code);
    if (found.devicePointer != array && !is_capturing(stream)) return {cudaErrorInvalidDevicePointer, unfit};
    return from_cuda(cudaSuccess);
}

inline Error check_can_wait(cudaStream_t stream) {
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    // This refuses the legacy stream while one that it would wait for is being captured.
    if (auto code = cudaStreamIsCapturing(stream, &capture)) return from_cuda(code);
    if (capture == cudaStreamCaptureStatusNone) return from_cuda(cudaSuccess);
    return {cudaErrorStreamCaptureUnsupported, "aleator: this call waits for its answer, so a graph cannot capture it; make it after the graph has run, or for figures use aleator::stats_async"};
}

inline Error wait_for_all() {
    if (auto error = check_can_wait(nullptr)) return error;
    return from_cuda(cudaDeviceSynchronize());
}

// Kernels answer here, since a program whose heap took all memory can allocate no more. A call takes any
// place that is not busy, so only with more threads than this in one call does one wait for another.
constexpr unsigned places = 64;
template <class Answer>
static __device__ Answer answers[places];
template <class Answer>
static std::atomic<bool> is_busy[places];

// Zeroes an answer, has `ask` launch kernels that write it, and waits for it.
template <class Answer, class Ask>
static Error query(Answer* out, cudaStream_t stream, Ask ask) {
    if (auto error = check_can_wait(stream)) return error;
    void* all = nullptr;
    if (auto code = cudaGetSymbolAddress(&all, answers<Answer>)) return from_cuda(code);
    unsigned place = 0;
    while (is_busy<Answer>[place].exchange(true)) place = (place + 1) % places;
    Answer* const answer = static_cast<Answer*>(all) + place;
    Error error = from_cuda(cudaMemsetAsync(answer, 0, sizeof *out, stream));
    if (!error) error = ask(answer);
    if (!error) error = from_cuda(cudaMemcpyAsync(out, answer, sizeof *out, cudaMemcpyDeviceToHost, stream));
    const cudaError_t waited = cudaStreamSynchronize(stream);
    is_busy<Answer>[place] = false;
    return error ? error : from_cuda(waited);
}

}  // namespace detail

// ---- Making, emptying and measuring heaps. These act on the current GPU, and none may overlap a kernel that uses the heap ----

// A heap's figures. All are 0 if there is an `error`.
struct Stats : Figures {
    Error error;
};

namespace detail {

// The word of a heap's metadata that `stop_at_null` sets.
constexpr size_t stops_word = 6;

template <class Unused>
static __global__ void aleator_clear(Heap heap, bool is_new) {
    ptx::clear(ALEATOR_HANDLE(heap), is_new);
}

template <class Unused>
static __global__ void aleator_survey(Heap heap, Figures* out) {
    ptx::survey(ALEATOR_HANDLE(heap), reinterpret_cast<u64>(out));
}

template <class Unused>
static __global__ void aleator_conclude(Heap heap, Figures* out) {
    ptx::conclude(ALEATOR_HANDLE(heap), reinterpret_cast<u64>(out));
}

// Enough for a thread a page, or for each 64 words of metadata.
inline unsigned blocks_for(Heap heap, u32 threads_a_page) {
    const u64 blocks = u64{heap.shape >> 5} * threads_a_page / threads + 1;
    return blocks < 1024 ? static_cast<unsigned>(blocks) : 1024;
}

template <class Unused>
static Error measure(Heap heap, Figures* zeroed, cudaStream_t stream) {
    if (auto error = launch(aleator_survey<Unused>, blocks_for(heap, 1), threads, stream, heap, zeroed)) return error;
    return launch(aleator_conclude<Unused>, 1, 1, stream, heap, zeroed);
}

}  // namespace detail

// Makes the `bytes` at `buffer` an empty heap, and gives its handle at once. The work is queued on `stream`.
// The buffer stays the caller's, and must outlive every kernel that uses the heap.
template <class Unused = void>
static Error create(Heap* out, void* buffer, size_t bytes, cudaStream_t stream = nullptr) {
    if (out == nullptr) return {cudaErrorInvalidValue, "aleator: the handle's address is null; pass that of an aleator::Heap on the host"};
    *out = Heap{};
    if (bytes < min_heap_bytes || bytes > max_heap_bytes) {
        return {cudaErrorInvalidValue, "aleator: the heap's size is out of range; pass a size in bytes from 64 KiB to 1 TiB"};
    }
    const char* const too_short = "aleator: the buffer is shorter than the heap's size, or is not all mapped; pass the size that was allocated";
    if (auto error = detail::check_buffer(buffer, bytes, stream, too_short)) return error;
    if (auto error = detail::check_stream(stream)) return error;
    const Heap heap = detail::largest_heap(buffer, bytes);
    const Error error = detail::launch(detail::aleator_clear<Unused>, detail::blocks_for(heap, 8), detail::threads, stream, heap, true);
    if (!error) *out = heap;
    return error;
}

// Gives the handle of the heap that is already in `buffer`, such as one that `init` made. It waits for `stream`.
template <class Unused = void>
static Error attach(Heap* out, const void* buffer, cudaStream_t stream = nullptr) {
    const char* const no_heap = "aleator: the buffer holds no heap of this version; pass the pointer that aleator::create or aleator::init was given, after that call";
    if (out == nullptr) return {cudaErrorInvalidValue, "aleator: the handle's address is null; pass that of an aleator::Heap on the host"};
    *out = Heap{};
    if (auto error = detail::check_can_wait(stream)) return error;
    if (auto error = detail::check_buffer(buffer, min_heap_bytes - 128, stream, no_heap)) return error;
    struct {
        char kind[4];
        unsigned version;
        detail::u64 pages;
        Heap heap;
    } found{};
    const detail::u64 metadata = detail::metadata_in(buffer);
    if (auto code = cudaMemcpyAsync(&found, reinterpret_cast<const void*>(metadata), sizeof found, cudaMemcpyDeviceToHost, stream)) {
        return detail::from_cuda(code);
    }
    if (auto code = cudaStreamSynchronize(stream)) return detail::from_cuda(code);
    if (memcmp(found.kind, "ALEH", 4) != 0 || found.version != 2 || found.heap.metadata != metadata) return {cudaErrorInvalidValue, no_heap};
    *out = found.heap;
    return detail::from_cuda(cudaSuccess);
}

// Frees everything, and forgets what has gone wrong. Handles stay valid. It is queued on `stream`.
template <class Unused = void>
static Error reset(Heap heap, cudaStream_t stream = nullptr) {
    if (auto error = detail::check_heap(heap, stream)) return error;
    return detail::launch(detail::aleator_clear<Unused>, detail::blocks_for(heap, 8), detail::threads, stream, heap, false);
}

// From here on in `stream`, a method of the heap that would return null stops its kernel, as a failed `assert`
// does: the driver prints a message with the thread, and the context can do no more. A reset keeps this.
inline Error stop_at_null(Heap heap, bool stops = true, cudaStream_t stream = nullptr) {
    if (auto error = detail::check_heap(heap, stream)) return error;
    return detail::from_cuda(cudaMemsetAsync(reinterpret_cast<detail::u64*>(heap.metadata) + detail::stops_word, stops, 8, stream));
}
// A stream would otherwise be taken for `stops`.
Error stop_at_null(Heap, cudaStream_t) = delete;

// Writes the heap's figures to `out`, in device, managed or pinned memory. It is queued on `stream`.
template <class Unused = void>
static Error stats_async(Heap heap, Figures* out, cudaStream_t stream = nullptr) {
    if (auto error = detail::check_heap(heap, stream)) return error;
    const char* const unfit = "aleator: kernels cannot write the figures there; pass memory from cudaMalloc or cudaMallocHost, or call aleator::stats";
    if (auto error = detail::check_array(out, alignof(Figures), stream, unfit)) return error;
    if (auto code = cudaMemsetAsync(out, 0, sizeof *out, stream)) return detail::from_cuda(code);
    return detail::measure<Unused>(heap, out, stream);
}

// The heap's figures, after the work in `stream`, which it waits for.
template <class Unused = void>
static Stats stats(Heap heap, cudaStream_t stream) {
    Stats found{};
    Error error = detail::check_heap(heap, stream);
    if (!error) error = detail::query<Figures>(&found, stream, [&](Figures* out) { return detail::measure<Unused>(heap, out, stream); });
    if (error) found = Stats{};
    found.error = error;
    return found;
}

// The heap's figures, after all work on the GPU, which it waits for.
template <class Unused = void>
static Stats stats(Heap heap) {
    Stats found{};
    found.error = detail::wait_for_all();
    return found.error ? found : stats<Unused>(heap, nullptr);
}

// ---- From rows to offsets and values, in Arrow's large-list layout ----

namespace detail {

// These are those of the crate aleator-abi.
constexpr u64 rows_a_block = 1024, most_summing_blocks = 128;
constexpr unsigned copying_blocks = 1024;
template <class Unused>
struct Report {
    u64 foreign, mismatched, failed, refused, overlong;
};

template <class Unused>
static __global__ void aleator_sum_rows(const void* rows, size_t count, int64_t* offsets) {
    ptx::sum_rows(reinterpret_cast<u64>(rows), count, reinterpret_cast<u64>(offsets));
}

template <class Unused>
static __global__ void aleator_carry_offsets(size_t count, int64_t* offsets) {
    ptx::carry_offsets(count, reinterpret_cast<u64>(offsets));
}

template <class Unused>
static __global__ void aleator_copy_rows(Heap heap, void* rows, size_t count, const int64_t* offsets, void* values, size_t item_bytes, Report<Unused>* report) {
    ptx::copy_rows(ALEATOR_HANDLE(heap), reinterpret_cast<u64>(rows), count, reinterpret_cast<u64>(offsets),
                   reinterpret_cast<u64>(values), item_bytes, reinterpret_cast<u64>(report));
}

template <class Unused>
static __global__ void __launch_bounds__(threads, 4) aleator_free_rows(Heap heap, void* rows, size_t count, size_t item_bytes, Report<Unused>* report) {
    ptx::free_rows(ALEATOR_HANDLE(heap), reinterpret_cast<u64>(rows), count, item_bytes, reinterpret_cast<u64>(report));
}

inline Error check_rows(const void* rows, size_t count, const int64_t* offsets, cudaStream_t stream) {
    if (count >> 40 != 0) return {cudaErrorInvalidValue, "aleator: the number of rows is 2^40 or more; check that it is not negative"};
    if (count != 0) {
        if (auto error = check_array(rows, 16, stream, "aleator: kernels cannot reach the rows; pass an array of aleator::Row from cudaMalloc")) return error;
    }
    return check_array(offsets, 8, stream, "aleator: kernels cannot reach the offsets; pass n + 1 of int64_t from cudaMalloc");
}

}  // namespace detail

// Writes `n + 1` offsets: row `i` gets the values from `offsets[i]` up to `offsets[i + 1]`, so the last is the total.
// A row that has failed counts as empty, until `pack` reports it. It is queued on `stream`.
template <class T, class Unused = void>
static Error offsets(const Row<T>* rows, size_t n, int64_t* offsets, cudaStream_t stream = nullptr) {
    if (auto error = detail::check_rows(rows, n, offsets, stream)) return error;
    const size_t wanted = n / detail::rows_a_block + 1;
    const auto blocks = static_cast<unsigned>(wanted < detail::most_summing_blocks ? wanted : detail::most_summing_blocks);
    if (auto error = detail::launch(detail::aleator_sum_rows<Unused>, blocks, detail::threads, stream, static_cast<const void*>(rows), n, offsets)) {
        return error;
    }
    return detail::launch(detail::aleator_carry_offsets<Unused>, blocks, detail::threads, stream, n, offsets);
}

// Copies the rows' items to `values`, which has room for `offsets[n]`. Then frees the rows and leaves them
// empty. It waits for `stream`, to say how that went. If a row has failed, the error is
// `cudaErrorMemoryAllocation`: the values are then of no use, but the rows are freed all the same.
template <class T, class Unused = void>
static Error pack(Heap heap, Row<T>* rows, size_t n, const int64_t* offsets, T* values, cudaStream_t stream = nullptr) {
    if (auto error = detail::check_heap(heap, stream)) return error;
    if (auto error = detail::check_rows(rows, n, offsets, stream)) return error;
    const char* const unfit = "aleator: kernels cannot reach the values; pass room for offsets[n] items from cudaMalloc";
    // `cudaMalloc` gives null for no bytes.
    if (values != nullptr) {
        if (auto error = detail::check_array(values, alignof(T), stream, unfit)) return error;
    }
    detail::Report<Unused> report{};
    const Error error = detail::query(&report, stream, [&](detail::Report<Unused>* out) {
        void *const all = rows, *const flat = values;
        if (auto failed = detail::launch(detail::aleator_copy_rows<Unused>, detail::copying_blocks, detail::threads, stream, heap, all, n, offsets, flat, sizeof(T), out)) {
            return failed;
        }
        const auto blocks = static_cast<unsigned>(n >> 24 == 0 ? n / detail::threads + 1 : 1 << 16);
        return detail::launch(detail::aleator_free_rows<Unused>, blocks, detail::threads, stream, heap, all, n, sizeof(T), out);
    });
    if (error) return error;
    if (report.foreign != 0) {
        return {cudaErrorInvalidValue, "aleator: a row is not in this heap, so none was freed; zero the rows that no thread writes, and pass the heap that the kernel used"};
    }
    if (report.mismatched != 0) {
        return {cudaErrorInvalidValue, values == nullptr ? unfit : "aleator: the offsets are not those of these rows, so none was freed; call aleator::offsets after the kernel that writes the rows"};
    }
    if (report.refused != 0) {
        return {cudaErrorInvalidValue, "aleator: a row was not a live allocation, so its values may be wrong; store each row once, and neither free it nor reset the heap before aleator::pack"};
    }
    if (report.overlong != 0) {
        return {cudaErrorInvalidValue, "aleator: a row is longer than its allocation, so its values are wrong; pack the type of item that the kernel stored, and count a row's length in items"};
    }
    if (report.failed != 0) {
        return {cudaErrorMemoryAllocation, "aleator: a list could not grow, so the result is incomplete; run the kernel again with a larger heap, or see the cause in aleator::stats"};
    }
    return error;
}

#endif  // __CUDACC_RTC__

}  // namespace aleator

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

namespace aleator {
namespace detail {
namespace ptx {

ALEATOR_PTX void control_record(u64 a0, u32 a1, u64 a2);
ALEATOR_PTX Pair<u32, u32> out_of_line_step(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5);
ALEATOR_PTX void out_of_line_step_10(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4);
ALEATOR_PTX Pair<u32, u32> out_of_line_step_11(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u32 a5, u32 a6);
ALEATOR_PTX u32 out_of_line_step_12(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4);
ALEATOR_PTX u32 out_of_line_step_13(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5);
ALEATOR_PTX Pair<u32, u32> out_of_line_step_14(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4);
ALEATOR_PTX Pair<u32, u32> out_of_line_step_15(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5);
ALEATOR_PTX Pair<u32, u32> out_of_line_step_16(u64 a0, u32 a1, u32 a2, u32 a3);
ALEATOR_PTX u32 out_of_line_step_17(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5, u32 a6);
ALEATOR_PTX Pair<u64, u64> out_of_line_step_18(u64 a0, u64 a1, u32 a2, u32 a3, u64 a4);
ALEATOR_PTX u32 out_of_line_step_19(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5);
ALEATOR_PTX u32 out_of_line_step_2(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5);
ALEATOR_PTX Pair<u32, u32> out_of_line_step_3(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5);
ALEATOR_PTX void out_of_line_step_4(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5);
ALEATOR_PTX u64 out_of_line_step_5(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5);
ALEATOR_PTX u32 out_of_line_step_6(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4);
ALEATOR_PTX u32 out_of_line_step_7(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5);
ALEATOR_PTX u32 out_of_line_step_8(u64 a0, u32 a1, u32 a2, u64 a3, u32 a4);
ALEATOR_PTX Pair<u32, u32> out_of_line_step_9(u64 a0, u32 a1, u32 a2, u32 a3);
ALEATOR_PTX void control_record(u64 a0, u32 a1, u64 a2) {
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %0;
.reg .b32 a1; mov.b32 a1, %1;
.reg .b64 a2; mov.b64 a2, %2;
.reg .pred p<5>;
.reg .b32 r<31>;
.reg .b64 rd<20>;
mov.b32 r1, a1;
mov.b64 rd9, a0;
or.b32 r3, r1, 8;
activemask.b32 r2;
mad.wide.u32 rd2, r3, 8, rd9;
match.any.sync.b64 r4, rd2, r2;
mov.u32 r5, %%lanemask_lt;
and.b32 r6, r5, r4;
setp.ne.b32 p1, r6, 0;
@p1 bra aleator_4;
setp.eq.b32 p2, r1, 0;
selp.b32 r14, 16, 80, p2;
mov.u32 r7, %%smid;
mov.u32 r8, %%clock;
mad.lo.s32 r15, r7, 2105893575, r8;
mov.u32 r9, %%warpid;
mad.lo.s32 r16, r9, -1640531527, r15;
mul.lo.s32 r11, r16, -1640531527;
selp.b32 r12, 64, 32, p2;
mul.hi.u32 r10, r11, r12;
add.s32 r13, r10, r14;
popc.b32 r17, r4;
cvt.u64.u32 rd5, r17;
mad.wide.u32 rd3, r13, 8, rd9;
atom.relaxed.gpu.global.add.u64 rd4, [rd3], rd5;
ld.relaxed.gpu.global.b64 rd6, [rd2];
setp.ne.b64 p3, rd6, 0;
@p3 bra aleator_4;
mov.b64 rd1, a2;
mov.b64 rd8, 0;
atom.relaxed.gpu.global.cas.b64 rd7, [rd2], rd8, rd1;
setp.ne.b64 p4, rd7, 0;
@p4 bra aleator_4;
mov.u32 r18, %%ctaid.x;
mov.u32 r19, %%ctaid.y;
mov.u32 r20, %%ctaid.z;
cvt.u64.u32 rd14, r18;
shl.b32 r26, r20, 16;
or.b32 r27, r26, r19;
cvt.u64.u32 rd15, r27;
shl.b64 rd16, rd15, 32;
or.b64 rd11, rd16, rd14;
mov.u32 r21, %%tid.x;
mov.u32 r22, %%tid.y;
mov.u32 r23, %%tid.z;
cvt.u64.u32 rd17, r21;
shl.b32 r28, r23, 16;
or.b32 r29, r28, r22;
cvt.u64.u32 rd18, r29;
shl.b64 rd19, rd18, 32;
or.b64 rd13, rd19, rd17;
shl.b32 r30, r1, 1;
or.b32 r24, r30, 112;
mad.wide.u32 rd10, r24, 8, rd9;
st.relaxed.gpu.global.b64 [rd10], rd11;
or.b32 r25, r30, 113;
mad.wide.u32 rd12, r25, 8, rd9;
st.relaxed.gpu.global.b64 [rd12], rd13;
aleator_4:
bra aleator_done;
aleator_done:
})" : : "l"(a0), "r"(a1), "l"(a2) : "memory");
}
ALEATOR_PTX Pair<u32, u32> out_of_line_step(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5) {
    Pair<u32, u32> result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %2;
.reg .b32 a1; mov.b32 a1, %3;
.reg .b32 a2; mov.b32 a2, %4;
.reg .b32 a3; mov.b32 a3, %5;
.reg .b32 a4; mov.b32 a4, %6;
.reg .b32 a5; mov.b32 a5, %7;
.reg .b32 result0;
.reg .b32 result4;
.reg .pred p<57>;
.reg .b16 rs<2>;
.reg .b32 r<234>;
.reg .b64 rd<58>;
mov.b32 r26, a5;
mov.b32 r25, a4;
mov.b32 r23, a2;
mov.b64 rd2, a0;
mov.b32 r27, 1;
mad.wide.u32 rd3, r27, 8, rd2;
ld.relaxed.gpu.global.b64 rd4, [rd3];
cvt.u32.u64 r1, rd4;
bfe.u32 r2, r26, 14, 5;
and.b32 r38, r26, 64;
setp.eq.b32 p1, r38, 0;
shr.u32 r3, r25, 16;
add.s32 r4, r3, 128;
add.s32 r5, r3, 192;
shr.u32 r39, r23, 5;
shl.b32 r40, r39, 1;
add.s32 r6, r40, 144;
add.s32 r41, r39, -1;
or.b32 r42, r41, 1;
clz.b32 r43, r42;
mov.b32 r34, -1;
shr.u32 r44, r34, r43;
and.b32 r30, r44, 34636833;
add.s32 r45, r39, r30;
add.s32 r46, r45, 30;
shr.u32 r7, r46, 5;
mad.lo.s32 r28, r7, r4, r6;
setp.eq.b32 p2, r3, 0;
selp.b32 r47, -1, 0, p2;
mad.wide.u32 rd5, r28, 8, rd2;
ld.relaxed.gpu.global.b64 rd6, [rd5];
cvt.u32.u64 r48, rd6;
xor.b32 r49, r48, r47;
add.s32 r32, r1, -1;
bfind.u32 r29, r30;
shr.u32 r31, r32, r29;
add.s32 r35, r31, 1;
shl.b32 r33, r34, r35;
not.b32 r8, r33;
and.b32 r9, r49, r8;
shl.b32 r50, r7, 7;
add.s32 r36, r50, r6;
mad.wide.u32 rd7, r36, 8, rd2;
ld.relaxed.gpu.global.b64 rd8, [rd7];
shl.b32 r51, r7, 6;
add.s32 r37, r28, r51;
mad.wide.u32 rd9, r37, 8, rd2;
ld.relaxed.gpu.global.b64 rd10, [rd9];
cvt.u32.u64 r52, rd10;
and.b32 r10, r52, r8;
@p1 bra aleator_2;
bra.uni aleator_1;
aleator_2:
cvt.u32.u64 r57, rd8;
not.b32 r58, r57;
and.b32 r59, r58, r8;
or.b32 r60, r9, r59;
setp.ne.b32 p6, r9, 0;
setp.lt.u32 p7, r2, 2;
setp.eq.b32 p8, r59, 0;
or.pred p9, p7, p8;
and.pred p10, p6, p9;
setp.ne.b32 p11, r60, 0;
selp.b32 r224, r9, r59, p10;
selp.b32 r225, r4, 128, p10;
@p11 bra aleator_6;
setp.ne.b32 p12, r10, 0;
and.b32 r61, r26, 16384;
setp.eq.b32 p13, r61, 0;
and.pred p14, p13, p12;
mov.b32 r224, r10;
mov.b32 r225, r5;
@p14 bra aleator_6;
add.s32 r62, r7, r6;
mad.wide.u32 rd11, r62, 8, rd2;
ld.relaxed.gpu.global.b64 rd12, [rd11];
cvt.u32.u64 r63, rd12;
or.b32 r64, r33, r63;
setp.eq.b32 p15, r64, -1;
mov.b32 r224, 0;
mov.b32 r225, r3;
@p15 bra aleator_6;
and.b32 r66, r3, 127;
mad.lo.s32 r65, r7, r66, r6;
mad.wide.u32 rd14, r65, 8, rd2;
ld.relaxed.gpu.global.b64 rd13, [rd14];
cvt.u32.u64 r67, rd13;
not.b32 r68, r67;
and.b32 r224, r68, r8;
mov.b32 r225, r3;
bra.uni aleator_6;
aleator_1:
setp.eq.b32 p3, r9, 0;
setp.ne.b32 p4, r10, 0;
and.b32 r53, r26, 16384;
setp.eq.b32 p5, r53, 0;
selp.b32 r54, r10, 0, p5;
selp.b32 r55, r5, r3, p4;
selp.b32 r56, r55, r3, p5;
selp.b32 r224, r54, r9, p3;
selp.b32 r225, r56, r4, p3;
aleator_6:
min.u32 r69, r1, 24;
setp.gt.u32 p16, r2, r69;
or.b32 r70, r224, r10;
setp.eq.b32 p17, r70, 0;
or.pred p18, p16, p17;
mov.b32 r233, -1;
mov.b32 r232, r26;
@p18 bra aleator_41;
setp.ne.b32 p19, r225, 128;
mov.b32 r227, r1;
@p19 bra aleator_12;
and.b32 r71, r26, 128;
setp.ne.b32 p20, r71, 0;
@p20 bra aleator_10;
and.b32 r72, r26, 256;
setp.eq.b32 p21, r72, 0;
mul.hi.u32 r73, r1, -1431655765;
shr.u32 r74, r73, 1;
max.u32 r75, r74, 96;
add.s32 r76, r75, -96;
selp.b32 r77, r74, r76, p21;
mul.lo.s32 r78, r77, 3;
shr.u32 r226, r78, 2;
bra.uni aleator_11;
aleator_10:
shr.u32 r226, r26, 22;
aleator_11:
and.b32 r85, r23, 31;
add.s32 r86, r85, 60;
mov.u32 r79, %%nctaid.x;
mov.u32 r80, %%nctaid.y;
mov.u32 r81, %%nctaid.z;
mov.u32 r82, %%ntid.x;
mov.u32 r83, %%ntid.y;
mov.u32 r84, %%ntid.z;
mul.lo.s32 r87, r80, r79;
mul.lo.s32 r88, r87, r81;
mul.lo.s32 r89, r88, r82;
mul.lo.s32 r90, r89, r83;
mad.lo.s32 r91, r90, r84, -1;
min.u32 r92, r91, 262144;
shl.b32 r93, r25, 1;
and.b32 r94, r93, 131070;
mul.wide.u32 rd15, r92, r94;
and.b32 r95, r86, 63;
shr.u64 rd16, rd15, r95;
min.u64 rd17, rd16, 4194304;
cvt.u32.u64 r96, rd17;
shr.u32 r97, r92, 5;
add.s32 r98, r97, r96;
min.u32 r99, r226, r98;
add.s32 r227, r99, r2;
aleator_12:
mov.b32 r22, a1;
mad.lo.s32 r11, r225, r7, r6;
mov.u32 r100, %%laneid;
mov.u32 r101, %%smid;
mov.u32 r102, %%clock;
mov.u32 r103, %%warpid;
setp.eq.b32 p22, r224, 0;
mov.b32 r230, 0;
@p22 bra aleator_16;
setp.lt.u32 p23, r225, 129;
shl.b32 r104, r2, 5;
or.b32 r105, r100, r104;
mul.lo.s32 r106, r105, -1640531527;
mad.lo.s32 r107, r101, 2105893575, r102;
mad.lo.s32 r108, r103, -1640531527, r107;
xor.b32 r109, r106, r108;
xor.b32 r110, r109, r22;
mul.wide.u32 rd18, r110, -1640531527;
shr.u64 rd19, rd18, 32;
and.b64 rd20, rd18, 4294967295;
xor.b64 rd21, rd19, rd20;
mul.lo.s64 rd22, rd21, 2221713035;
shr.u64 rd23, rd22, 32;
xor.b64 rd24, rd23, rd22;
cvt.u32.u64 r228, rd24;
selp.b32 r12, -1, 0, p23;
mov.b32 r231, 0;
mov.b32 r229, r29;
mov.b32 r14, r231;
mov.b32 r230, r231;
aleator_14:
shr.u32 r111, r227, r229;
add.s32 r121, r111, 1;
neg.s32 r122, r224;
and.b32 r113, r224, r122;
bfind.u32 r112, r113;
bfind.u32 r114, r224;
sub.s32 r123, r114, r112;
add.s32 r124, r123, 1;
min.u32 r116, r121, r124;
mul.hi.u32 r115, r228, r116;
add.s32 r118, r115, r112;
shr.u32 r117, r224, r118;
neg.s32 r125, r117;
and.b32 r120, r117, r125;
bfind.u32 r119, r120;
add.s32 r13, r119, r118;
shl.b32 r126, r14, 5;
add.s32 r14, r13, r126;
setp.eq.b32 p24, r229, 0;
@p24 bra aleator_17;
shl.b32 r132, r230, 5;
add.s32 r133, r13, r132;
add.s32 r230, r133, 1;
add.s32 r229, r229, -5;
mul.lo.s32 r228, r228, -1640531527;
shr.u32 r127, r32, r229;
shl.b32 r134, r14, 5;
sub.s32 r135, r127, r134;
add.s32 r130, r135, 1;
mov.b32 r129, -1;
shl.b32 r128, r129, r130;
not.b32 r136, r128;
add.s32 r131, r230, r11;
mad.wide.u32 rd25, r131, 8, rd2;
ld.relaxed.gpu.global.b64 rd26, [rd25];
cvt.u32.u64 r137, rd26;
xor.b32 r138, r137, r12;
and.b32 r224, r138, r136;
setp.eq.b32 p25, r224, 0;
@p25 bra aleator_16;
bra.uni aleator_14;
aleator_16:
setp.eq.b32 p26, r230, 0;
selp.b32 r231, 2, 1, p26;
mov.b32 r14, r230;
aleator_17:
add.s32 r232, r26, 16384;
mov.b32 r233, -2;
setp.eq.b32 p27, r231, 0;
@p27 bra aleator_29;
setp.eq.b32 p28, r231, 1;
@p28 bra aleator_19;
bra.uni aleator_41;
aleator_19:
setp.gt.u32 p29, r225, 127;
@p29 bra aleator_20;
bra.uni aleator_41;
aleator_20:
setp.lt.u32 p30, r225, 129;
add.s32 r139, r14, -1;
shr.u32 r140, r139, 5;
and.b32 r141, r139, 31;
mov.b32 r142, 1;
shl.b32 r143, r142, r141;
add.s32 r20, r140, r11;
cvt.u64.u32 rd1, r143;
@p30 bra aleator_35;
bra.uni aleator_21;
aleator_35:
mad.wide.u32 rd29, r20, 8, rd2;
atom.relaxed.gpu.global.or.b64 rd57, [rd29], rd1;
bra.uni aleator_36;
aleator_29:
setp.eq.b32 p34, r225, 128;
@p34 bra aleator_22;
bra.uni aleator_30;
aleator_22:
shr.u32 r15, r232, 19;
bfe.s32 r171, r26, 8, 1;
and.b32 r16, r171, 96;
mul.hi.u32 r172, r1, -1431655765;
shr.u32 r17, r172, 1;
max.u32 r173, r17, r16;
sub.s32 r182, r173, r16;
max.u32 r174, r3, 49;
mad.lo.s32 r170, r174, 3, -147;
mov.b32 r169, 712029265;
shr.u32 r168, r169, r170;
and.b32 r18, r168, 7;
mul.lo.s32 r175, r18, r15;
max.u32 r176, r175, r14;
setp.lt.u32 p35, r176, r182;
mov.b64 rd56, 0;
@p35 bra aleator_26;
mov.b32 r24, a3;
shr.u32 r187, r232, 9;
and.b32 r188, r187, 992;
or.b32 r189, r100, r188;
mul.lo.s32 r190, r189, -1640531527;
mov.u32 r177, %%smid;
mov.u32 r178, %%clock;
mad.lo.s32 r191, r177, 2105893575, r178;
mov.u32 r179, %%warpid;
mad.lo.s32 r192, r179, -1640531527, r191;
xor.b32 r193, r190, r192;
xor.b32 r194, r193, r22;
mul.wide.u32 rd41, r194, -1640531527;
shr.u64 rd42, rd41, 32;
and.b64 rd43, rd41, 4294967295;
xor.b64 rd44, rd42, rd43;
mul.lo.s64 rd45, rd44, 2221713035;
shr.u64 rd46, rd45, 32;
xor.b64 rd47, rd46, rd45;
cvt.u32.u64 r181, rd47;
mul.hi.u32 r180, r181, r182;
shl.b32 r195, r180, 1;
add.s32 r183, r195, 144;
mad.wide.u32 rd37, r183, 8, rd2;
ld.relaxed.gpu.global.b64 rd38, [rd37];
add.s32 r196, r24, r3;
shl.b32 r197, r15, 6;
sub.s32 r198, r196, r197;
add.s32 r184, r198, -64;
mad.wide.u32 rd39, r184, 8, rd2;
ld.relaxed.gpu.global.b64 rd40, [rd39];
shr.u64 rd48, rd38, 21;
cvt.u32.u64 r199, rd48;
and.b32 r200, r199, 33554431;
bfe.u32 r201, r199, 22, 2;
setp.eq.b32 p36, r201, 0;
setp.eq.b32 p37, r201, 2;
and.b64 rd49, rd38, 2097151;
setp.eq.b64 p38, rd49, 0;
and.pred p39, p38, p37;
bfe.u32 r202, r199, 16, 6;
max.u32 r203, r202, 49;
mad.lo.s32 r186, r203, 3, -147;
shr.u32 r185, r169, r186;
and.b32 r204, r185, 7;
setp.eq.b32 p40, r204, 1;
and.pred p41, p40, p39;
or.pred p42, p36, p41;
shr.u64 rd50, rd38, 46;
and.b64 rd51, rd50, 1;
setp.ne.b64 p43, rd51, 0;
and.pred p44, p43, p42;
or.b32 r205, r25, 8388608;
setp.ne.b32 p45, r200, r205;
and.pred p46, p45, p44;
setp.eq.b32 p47, r18, 1;
and.pred p48, p47, p46;
setp.gt.u32 p49, r17, r16;
and.pred p50, p49, p48;
@p50 bra aleator_42;
bra.uni aleator_24;
aleator_42:
cvt.u64.u32 rd53, r180;
shl.b64 rd54, rd53, 32;
or.b64 rd56, rd54, 1;
bra.uni aleator_26;
aleator_30:
shl.b32 r167, r14, 8;
or.b32 r233, r167, r225;
bra.uni aleator_41;
aleator_21:
not.b64 rd28, rd1;
mad.wide.u32 rd27, r20, 8, rd2;
atom.relaxed.gpu.global.and.b64 rd57, [rd27], rd28;
aleator_36:
cvt.u32.u64 r144, rd1;
cvt.u32.u64 r145, rd57;
selp.b32 r21, -1, 0, p30;
xor.b32 r146, r145, r21;
and.b32 r147, r146, r144;
setp.eq.b32 p31, r147, 0;
mov.b32 r232, r26;
@p31 bra aleator_41;
add.s32 r148, r14, r11;
mad.wide.u32 rd30, r148, 8, rd2;
ld.relaxed.gpu.global.b64 rd31, [rd30];
mad.lo.s32 r150, r14, 31, 1;
bfind.u32 r149, r150;
add.s32 r153, r149, 1;
mov.b32 r152, -1;
shl.b32 r151, r152, r153;
not.b32 r160, r151;
and.b32 r155, r160, 34636833;
bfind.u32 r154, r155;
sub.s32 r157, r29, r154;
shr.u32 r156, r32, r157;
cvt.u32.u64 r161, rd31;
xor.b32 r162, r161, r21;
shl.b32 r163, r14, 5;
sub.s32 r164, r156, r163;
add.s32 r159, r164, r155;
shl.b32 r158, r152, r159;
not.b32 r165, r158;
and.b32 r166, r162, r165;
setp.eq.b32 p32, r166, 0;
mov.b32 r232, r26;
@p32 bra aleator_41;
setp.gt.u32 p33, r225, 128;
@p33 bra aleator_40;
not.b64 rd36, rd1;
mad.wide.u32 rd35, r20, 8, rd2;
atom.relaxed.gpu.global.and.b64 rd34, [rd35], rd36;
mov.b32 r232, r26;
bra.uni aleator_41;
aleator_24:
and.b32 r206, r26, 128;
setp.eq.b32 p51, r206, 0;
mov.b64 rd56, 8388610;
@p51 bra aleator_26;
{ .reg .b32 tmp; mov.b64 {tmp, r19}, rd40; }
and.b32 r208, r23, 31;
shl.b32 r207, r18, r208;
shr.u32 r213, r207, 7;
mul.lo.s32 r214, r213, 7;
setp.le.u32 p52, r214, r19;
shr.u32 r215, r23, 14;
or.b32 r209, r215, 1;
bfind.u32 r212, r209;
mov.b32 r211, -1;
shl.b32 r210, r211, r212;
not.b32 r216, r210;
setp.le.u32 p53, r15, r216;
selp.b64 rd52, 0, 4194306, p53;
selp.b64 rd56, 0, rd52, p52;
aleator_26:
cvt.u16.u64 rs1, rd56;
setp.eq.b16 p54, rs1, 0;
@p54 bra aleator_33;
setp.eq.b16 p55, rs1, 1;
@p55 bra aleator_28;
bra.uni aleator_31;
aleator_28:
shr.u64 rd55, rd56, 24;
cvt.u32.u64 r219, rd55;
and.b32 r220, r219, -256;
or.b32 r233, r220, 1;
bra.uni aleator_41;
aleator_33:
and.b32 r221, r168, 6;
setp.eq.b32 p56, r221, 0;
@p56 bra aleator_32;
and.b32 r222, r232, -8;
or.b32 r232, r222, 3;
bra.uni aleator_41;
aleator_31:
cvt.u32.u64 r217, rd56;
shr.u32 r218, r217, 16;
or.b32 r232, r218, r232;
bra.uni aleator_41;
aleator_40:
mad.wide.u32 rd33, r20, 8, rd2;
atom.relaxed.gpu.global.or.b64 rd32, [rd33], rd1;
mov.b32 r232, r26;
bra.uni aleator_41;
aleator_32:
shl.b32 r223, r14, 8;
or.b32 r233, r223, 128;
aleator_41:
mov.b32 result0, r233;
mov.b32 result4, r232;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
mov.b32 %1, result4;
})" : "=r"(result.first), "=r"(result.second) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
    return result;
}
ALEATOR_PTX void out_of_line_step_10(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4) {
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %0;
.reg .b32 a1; mov.b32 a1, %1;
.reg .b32 a2; mov.b32 a2, %2;
.reg .b32 a3; mov.b32 a3, %3;
.reg .b32 a4; mov.b32 a4, %4;
.reg .pred p<26>;
.reg .b16 rs<3>;
.reg .b32 r<52>;
.reg .b64 rd<33>;
mov.b32 r7, a3;
setp.eq.b32 p2, r7, 0;
@p2 bra aleator_9;
cvt.u16.u8 rs1, a4;
and.b16 rs2, rs1, 1;
setp.ne.b16 p1, rs2, 0;
mov.b32 r6, a2;
mov.b32 r5, a1;
mov.b64 rd12, a0;
shr.u32 r8, r5, 5;
shl.b32 r9, r8, 1;
add.s32 r1, r9, 144;
add.s32 r10, r8, -1;
or.b32 r11, r10, 1;
clz.b32 r12, r11;
mov.b32 r13, -1;
shr.u32 r14, r13, r12;
and.b32 r15, r14, 34636833;
add.s32 r16, r8, r15;
add.s32 r17, r16, 30;
shr.u32 r2, r17, 5;
shl.b32 r18, r2, 7;
add.s32 r3, r18, r1;
add.s32 r19, r15, -1;
shr.u32 r20, r19, 5;
add.s32 r4, r20, r6;
mov.b32 r46, r4;
mov.b32 r47, r7;
aleator_2:
add.s32 r21, r46, r3;
cvt.u64.u32 rd8, r47;
not.b64 rd7, rd8;
mad.wide.u32 rd5, r21, 8, rd12;
atom.relaxed.gpu.global.and.b64 rd6, [rd5], rd7;
cvt.u32.u64 r22, rd6;
and.b32 r23, r47, r22;
setp.eq.b32 p3, r23, 0;
setp.eq.b32 p4, r46, 0;
or.pred p5, p4, p3;
@p5 bra aleator_4;
add.s32 r25, r46, -1;
shr.u32 r46, r25, 5;
and.b32 r26, r25, 31;
mov.b32 r27, 1;
shl.b32 r47, r27, r26;
add.s32 r24, r46, r3;
mad.wide.u32 rd9, r24, 8, rd12;
ld.relaxed.gpu.global.b64 rd10, [rd9];
cvt.u32.u64 r28, rd10;
and.b32 r29, r47, r28;
setp.ne.b32 p6, r29, 0;
@p6 bra aleator_2;
aleator_4:
not.pred p7, p1;
@p7 bra aleator_9;
fence.acq_rel.gpu;
mov.b32 r48, 0;
bra.uni aleator_6;
aleator_7:
or.b32 r51, r48, 31;
aleator_8:
add.s32 r48, r51, 1;
setp.lt.u32 p25, r48, 128;
@p25 bra aleator_6;
bra.uni aleator_9;
aleator_6:
shr.u32 r34, r48, 5;
or.b32 r30, r34, 12;
mad.wide.u32 rd11, r30, 8, rd12;
ld.relaxed.gpu.global.b64 rd13, [rd11];
cvt.u32.u64 r32, rd13;
and.b32 r33, r48, 31;
shr.u32 r31, r32, r33;
setp.ne.b32 p8, r31, 0;
@p8 bra aleator_10;
bra.uni aleator_7;
aleator_10:
neg.s32 r37, r31;
and.b32 r36, r31, r37;
bfind.u32 r35, r36;
add.s32 r51, r35, r48;
and.b32 r38, r51, 127;
mad.lo.s32 r42, r38, r2, r1;
fence.sc.gpu;
mov.b32 r49, r7;
mov.b32 r50, r4;
aleator_11:
add.s32 r39, r50, r42;
mad.wide.u32 rd14, r39, 8, rd12;
ld.relaxed.gpu.global.b64 rd15, [rd14];
and.b64 rd1, rd15, 4294967296;
setp.eq.b64 p9, rd1, 0;
cvt.u32.u64 r40, rd15;
and.b32 r41, r49, r40;
setp.eq.b32 p10, r41, 0;
and.pred p11, p9, p10;
@p11 bra aleator_18;
mov.b64 rd31, rd15;
@p9 bra aleator_14;
aleator_13:
add.s64 rd16, rd31, 4294967296;
atom.relaxed.gpu.global.cas.b64 rd2, [rd14], rd31, rd16;
setp.eq.b64 p12, rd2, rd31;
selp.b64 rd17, 0, rd2, p12;
shr.u64 rd18, rd17, 32;
and.b64 rd19, rd18, 1;
setp.ne.b64 p13, rd19, 0;
xor.b64 rd20, rd17, rd15;
setp.lt.u64 p14, rd20, 4294967296;
and.pred p15, p13, p14;
mov.b64 rd31, rd2;
@p15 bra aleator_13;
aleator_14:
cvt.u64.u32 rd22, r49;
not.b64 rd21, rd22;
atom.relaxed.gpu.global.and.b64 rd3, [rd14], rd21;
setp.ne.b32 p16, r50, 0;
shr.u64 rd23, rd3, 32;
and.b64 rd24, rd23, 1;
setp.ne.b64 p17, rd24, 0;
not.pred p18, p17;
or.pred p19, p16, p18;
@p19 bra aleator_17;
mad.wide.u32 rd25, r42, 8, rd12;
mov.b64 rd32, rd3;
aleator_16:
add.s64 rd26, rd32, 4294967296;
atom.relaxed.gpu.global.cas.b64 rd4, [rd25], rd32, rd26;
setp.eq.b64 p20, rd4, rd32;
selp.b64 rd27, 0, rd4, p20;
shr.u64 rd28, rd27, 32;
and.b64 rd29, rd28, 1;
setp.ne.b64 p21, rd29, 0;
xor.b64 rd30, rd27, rd3;
setp.lt.u64 p22, rd30, 4294967296;
and.pred p23, p21, p22;
mov.b64 rd32, rd4;
@p23 bra aleator_16;
aleator_17:
fence.sc.gpu;
aleator_18:
setp.eq.b32 p24, r50, 0;
@p24 bra aleator_8;
add.s32 r43, r50, -1;
shr.u32 r50, r43, 5;
and.b32 r44, r43, 31;
mov.b32 r45, 1;
shl.b32 r49, r45, r44;
bra.uni aleator_11;
aleator_9:
bra aleator_done;
aleator_done:
})" : : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4) : "memory");
}
ALEATOR_PTX Pair<u32, u32> out_of_line_step_11(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u32 a5, u32 a6) {
    Pair<u32, u32> result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %2;
.reg .b64 a1; mov.b64 a1, %3;
.reg .b32 a2; mov.b32 a2, %4;
.reg .b32 a3; mov.b32 a3, %5;
.reg .b32 a4; mov.b32 a4, %6;
.reg .b32 a5; mov.b32 a5, %7;
.reg .b32 a6; mov.b32 a6, %8;
.reg .b32 result0;
.reg .b32 result4;
.reg .pred p<44>;
.reg .b32 r<111>;
.reg .b64 rd<23>;
mov.b32 r108, a5;
mov.b32 r18, a4;
mov.b32 r17, a3;
mov.b64 rd20, a0;
mov.b32 r20, 1;
mad.wide.u32 rd1, r20, 8, rd20;
ld.relaxed.gpu.global.b64 rd2, [rd1];
mov.b32 r23, a2;
cvt.u32.u64 r1, rd2;
and.b32 r24, r23, 31;
and.b32 r2, r18, 255;
setp.gt.u32 p1, r2, 1;
selp.b32 r25, 0, 128, p1;
shr.u32 r26, r23, 5;
shl.b32 r27, r26, 1;
add.s32 r28, r26, -1;
or.b32 r29, r28, 1;
clz.b32 r30, r29;
mov.b32 r101, -1;
shr.u32 r31, r101, r30;
and.b32 r3, r31, 34636833;
add.s32 r32, r26, r3;
add.s32 r33, r32, 30;
shr.u32 r34, r33, 5;
mad.lo.s32 r35, r34, r25, r27;
add.s32 r98, r35, 144;
bfe.u32 r36, r18, 16, 8;
max.u32 r37, r36, r24;
sub.s32 r22, r37, r24;
shl.b32 r21, r101, r22;
setp.ge.u32 p2, r108, r1;
mov.pred p43, 0;
@p2 bra aleator_29;
mov.b64 rd3, a1;
not.b32 r4, r21;
shr.u64 rd4, rd3, r24;
cvt.u32.u64 r5, rd4;
add.s32 r38, r3, -1;
shr.u32 r6, r38, 5;
add.s32 r7, r98, r6;
min.u32 r8, r17, 32;
max.u32 r9, r17, 1;
and.b32 r10, r18, 252;
shr.u32 r11, r1, 3;
mov.b32 r102, 0;
mov.pred p42, 0;
aleator_2:
not.pred p4, p42;
mov.b32 r12, r108;
bra.uni aleator_3;
aleator_18:
or.b32 r84, r78, -2147483648;
add.s32 r85, r84, -1;
not.b32 r86, r84;
and.b32 r87, r86, r85;
popc.b32 r88, r87;
add.s32 r107, r88, r107;
aleator_19:
shl.b32 r12, r107, 5;
setp.lt.u32 p32, r12, r1;
mov.pred p43, 0;
@p32 bra aleator_3;
bra.uni aleator_29;
aleator_3:
shr.u32 r13, r12, 5;
setp.eq.b32 p3, r13, r101;
@p3 bra aleator_5;
add.s32 r39, r7, r13;
mad.wide.u32 rd6, r39, 8, rd20;
ld.relaxed.gpu.global.b64 rd5, [rd6];
cvt.u32.u64 r40, rd5;
not.b32 r102, r40;
mov.b32 r101, r13;
aleator_5:
@p4 bra aleator_10;
bra.uni aleator_6;
aleator_10:
setp.lt.u32 p5, r17, 2;
mov.b32 r104, r102;
@p5 bra aleator_14;
not.b32 r105, r102;
mov.b32 r106, 1;
aleator_12:
sub.s32 r43, r17, r106;
min.u32 r42, r43, r106;
shr.u32 r41, r105, r42;
or.b32 r105, r41, r105;
shl.b32 r106, r106, 1;
setp.lt.u32 p6, r106, r8;
@p6 bra aleator_12;
not.b32 r104, r105;
aleator_14:
and.b32 r45, r12, 31;
shr.u32 r44, r104, r45;
setp.eq.b32 p7, r44, 0;
@p7 bra aleator_15;
bra.uni aleator_20;
aleator_15:
setp.eq.b32 p28, r3, 1;
add.s32 r107, r101, 1;
and.b32 r80, r107, 31;
setp.eq.b32 p29, r80, 0;
or.pred p30, p28, p29;
@p30 bra aleator_19;
add.s32 r81, r101, r6;
shr.u32 r82, r81, 5;
add.s32 r77, r82, r98;
mad.wide.u32 rd13, r77, 8, rd20;
ld.relaxed.gpu.global.b64 rd14, [rd13];
cvt.u32.u64 r83, rd14;
not.b32 r79, r83;
shr.u32 r78, r79, r80;
setp.ne.b32 p31, r78, 0;
@p31 bra aleator_18;
or.b32 r89, r107, 31;
add.s32 r107, r89, 1;
bra.uni aleator_19;
aleator_6:
and.b32 r91, r108, 31;
shr.u32 r90, r102, r91;
not.b32 r14, r90;
setp.eq.b32 p33, r14, 0;
mov.b32 r103, 32;
@p33 bra aleator_8;
add.s32 r92, r14, -1;
not.b32 r93, r14;
and.b32 r94, r93, r92;
popc.b32 r103, r94;
aleator_8:
add.s32 r108, r103, r108;
min.u32 r95, r108, r1;
sub.s32 r96, r95, r109;
setp.lt.u32 p34, r96, r17;
mov.pred p43, -1;
@p34 bra aleator_9;
bra.uni aleator_29;
aleator_9:
shr.u32 r97, r108, 5;
setp.ne.b32 p42, r97, r101;
bra.uni aleator_28;
aleator_20:
or.b32 r46, r44, -2147483648;
add.s32 r47, r46, -1;
not.b32 r48, r46;
and.b32 r49, r48, r47;
popc.b32 r50, r49;
add.s32 r15, r50, r12;
setp.ge.u32 p8, r15, r1;
mov.pred p42, -1;
mov.b32 r108, r15;
mov.b32 r109, r15;
@p8 bra aleator_28;
setp.ne.b32 p9, r21, -1;
@p9 bra aleator_35;
bra.uni aleator_22;
aleator_35:
add.s32 r51, r15, r5;
neg.s32 r52, r51;
and.b32 r53, r52, r4;
not.b32 r54, r53;
min.u32 r55, r15, r54;
add.s32 r108, r55, r53;
mov.b32 r109, r108;
bra.uni aleator_28;
aleator_22:
setp.eq.b32 p10, r10, 0;
div.u32 r56, r15, r9;
mul.lo.s32 r57, r56, r9;
setp.ne.b32 p11, r15, r57;
selp.b32 r58, 1, 0, p11;
add.s32 r59, r56, r58;
mul.lo.s32 r108, r59, r17;
setp.ne.b32 p12, r15, r108;
and.pred p13, p10, p12;
@p13 bra aleator_23;
bra.uni aleator_27;
aleator_23:
shl.b32 r61, r15, 1;
add.s32 r60, r61, 142;
mad.wide.u32 rd7, r60, 8, rd20;
ld.relaxed.gpu.global.b64 rd8, [rd7];
shr.u64 rd9, rd8, 21;
cvt.u32.u64 r16, rd9;
and.b32 r62, r16, 12582912;
setp.ne.b32 p14, r62, 4194304;
@p14 bra aleator_25;
shl.b32 r73, r16, 1;
and.b32 r74, r73, 8388606;
add.s32 r72, r74, 145;
mad.wide.u32 rd12, r72, 8, rd20;
ld.relaxed.gpu.global.b64 rd11, [rd12];
cvt.u32.u64 r75, rd11;
shr.u32 r76, r75, 2;
setp.ne.b32 p25, r76, 0;
setp.ne.b32 p26, r17, r76;
and.pred p41, p25, p26;
bra.uni aleator_26;
aleator_25:
setp.gt.u32 p15, r17, r11;
shr.u32 r66, r16, 23;
and.b32 r67, r66, 1;
setp.ne.b32 p16, r67, 0;
bfe.u32 r68, r16, 22, 2;
setp.ne.b32 p17, r68, 0;
setp.ne.b32 p18, r68, 2;
and.b64 rd10, rd8, 2097151;
setp.ne.b64 p19, rd10, 0;
or.pred p20, p19, p18;
bfe.u32 r69, r16, 16, 6;
max.u32 r70, r69, 49;
mad.lo.s32 r65, r70, 3, -147;
mov.b32 r64, 712029265;
shr.u32 r63, r64, r65;
and.b32 r71, r63, 7;
setp.ne.b32 p21, r71, 1;
or.pred p22, p20, p21;
and.pred p23, p17, p22;
or.pred p24, p15, p23;
and.pred p41, p16, p24;
aleator_26:
not.pred p27, p41;
mov.b32 r109, r108;
@p27 bra aleator_28;
aleator_27:
mov.b32 r108, r15;
mov.b32 r109, r15;
aleator_28:
setp.lt.u32 p35, r108, r1;
mov.pred p43, 0;
@p35 bra aleator_2;
aleator_29:
mov.b32 r19, a6;
mov.b32 r110, r19;
@p43 bra aleator_34;
setp.eq.b32 p36, r19, 0;
mov.b32 r109, -1;
mov.b32 r110, 0;
@p36 bra aleator_34;
mad.wide.u32 rd15, r98, 8, rd20;
ld.relaxed.gpu.global.b64 rd16, [rd15];
{ .reg .b32 tmp; mov.b64 {tmp, r99}, rd16; }
setp.ne.b32 p37, r19, r99;
@p37 bra aleator_34;
setp.lt.u32 p38, r2, 4;
setp.ne.b32 p39, r21, -1;
or.pred p40, p38, p39;
mov.b32 r110, r19;
@p40 bra aleator_34;
cvt.u64.u32 rd17, r19;
shl.b64 rd18, rd17, 32;
cvt.u64.u32 rd19, r17;
or.b64 rd22, rd18, rd19;
mov.b32 r100, 128;
mad.wide.u32 rd21, r100, 8, rd20;
st.relaxed.gpu.global.b64 [rd21], rd22;
mov.b32 r110, r19;
aleator_34:
mov.b32 result0, r109;
mov.b32 result4, r110;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
mov.b32 %1, result4;
})" : "=r"(result.first), "=r"(result.second) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5), "r"(a6) : "memory");
    return result;
}
ALEATOR_PTX u32 out_of_line_step_12(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4) {
    u32 result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %1;
.reg .b32 a1; mov.b32 a1, %2;
.reg .b32 a2; mov.b32 a2, %3;
.reg .b32 a3; mov.b32 a3, %4;
.reg .b32 a4; mov.b32 a4, %5;
.reg .b32 result0;
.reg .pred p<19>;
.reg .b16 rs<3>;
.reg .b32 r<50>;
.reg .b64 rd<11>;
cvt.u16.u8 rs1, a2;
and.b16 rs2, rs1, 1;
setp.ne.b16 p1, rs2, 0;
mov.b32 r20, a4;
mov.b32 r18, a3;
mov.b32 r16, a1;
mov.b64 rd3, a0;
activemask.b32 r6;
match.any.sync.b64 r1, rd3, r6;
cvt.u32.u16 r8, rs1;
and.b32 r7, r8, 1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r7, 0; vote.sync.ballot.b32 r44, %%vote, r1; }
mov.u32 r2, %%laneid;
not.pred p2, p1;
selp.b32 r3, 1, 0, p2;
popc.b32 r4, r1;
mov.b32 r43, -1;
mov.pred p18, -1;
bra.uni aleator_1;
aleator_10:
bar.warp.sync r1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r49, 0; vote.sync.ballot.b32 r34, %%vote, r1; }
setp.gt.u32 p15, r47, 1;
and.b32 r38, r45, 31;
mov.b32 r39, 1;
shl.b32 r40, r39, r38;
selp.b32 r41, r1, r40, p15;
and.b32 r35, r34, r41;
bfind.u32 r37, r35;
shfl.sync.idx.b32 r36, r48, r37, 31, r1;
setp.ne.b32 p16, r45, r2;
setp.eq.b32 p17, r35, 0;
selp.b32 r42, r43, r36, p17;
selp.b32 r43, r43, r42, p16;
mov.pred p18, 0;
aleator_1:
mov.b32 r9, 0;
mov.b32 r45, r2;
mov.b32 r46, r9;
mov.b32 r47, r3;
@p18 bra aleator_4;
setp.eq.b32 p3, r44, 0;
@p3 bra aleator_11;
bfind.u32 r45, r44;
and.b32 r11, r45, 31;
mov.b32 r12, 1;
shl.b32 r13, r12, r11;
xor.b32 r44, r13, r44;
mov.u32 r10, %%lanemask_lt;
and.b32 r14, r10, r1;
popc.b32 r46, r14;
mov.b32 r47, r4;
aleator_4:
shfl.sync.idx.b32 r15, r16, r45, 31, r1;
shfl.sync.idx.b32 r17, r18, r45, 31, r1;
add.s32 r21, r15, r46;
add.s32 r48, r21, r17;
shfl.sync.idx.b32 r19, r20, r45, 31, r1;
setp.eq.b32 p4, r47, 0;
selp.b32 r22, 0, r19, p4;
add.s32 r5, r22, r15;
setp.ge.u32 p5, r48, r5;
mov.b32 r49, r9;
@p5 bra aleator_10;
or.b32 r23, r15, 4194304;
mul.wide.u32 rd1, r23, 2097152;
aleator_6:
shl.b32 r24, r48, 1;
add.s32 r33, r24, 144;
mov.b64 rd10, 0;
aleator_7:
shr.u64 rd4, rd10, 21;
cvt.u32.u64 r28, rd4;
bfe.u32 r29, r28, 22, 2;
setp.ne.b32 p6, r29, 0;
setp.ne.b32 p7, r29, 2;
and.b64 rd5, rd10, 2097151;
setp.ne.b64 p8, rd5, 0;
bfe.u32 r30, r28, 16, 6;
max.u32 r31, r30, 49;
mad.lo.s32 r27, r31, 3, -147;
mov.b32 r26, 712029265;
shr.u32 r25, r26, r27;
and.b32 r32, r25, 7;
setp.ne.b32 p9, r32, 1;
or.pred p10, p9, p7;
and.pred p11, p6, p10;
mov.b32 r49, 1;
or.pred p12, p8, p11;
@p12 bra aleator_10;
add.s64 rd8, rd10, 8725724278030336;
and.b64 rd9, rd8, -8866461766385664;
or.b64 rd7, rd9, rd1;
mad.wide.u32 rd6, r33, 8, rd3;
atom.acquire.gpu.global.cas.b64 rd2, [rd6], rd10, rd7;
setp.eq.b64 p13, rd2, rd10;
mov.b64 rd10, rd2;
@p13 bra aleator_9;
bra.uni aleator_7;
aleator_9:
add.s32 r48, r48, r47;
setp.lt.u32 p14, r48, r5;
mov.b32 r49, r9;
@p14 bra aleator_6;
bra.uni aleator_10;
aleator_11:
mov.b32 result0, r43;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
})" : "=r"(result) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4) : "memory");
    return result;
}
ALEATOR_PTX u32 out_of_line_step_13(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5) {
    u32 result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %1;
.reg .b32 a1; mov.b32 a1, %2;
.reg .b32 a2; mov.b32 a2, %3;
.reg .b32 a3; mov.b32 a3, %4;
.reg .b32 a4; mov.b32 a4, %5;
.reg .b32 a5; mov.b32 a5, %6;
.reg .b32 result0;
.reg .pred p<13>;
.reg .b32 r<72>;
.reg .b64 rd<17>;
mov.b32 r8, a5;
mov.b32 r7, a4;
mov.b32 r6, a2;
mov.b64 rd6, a0;
shl.b32 r10, r7, 2;
or.b32 r11, r10, 1;
mov.b32 r12, a3;
setp.lt.u32 p1, r12, 16777216;
selp.b32 r13, 0, 3, p1;
shl.b32 r14, r8, 2;
or.b32 r15, r14, r13;
shl.b32 r16, r6, 1;
add.s32 r9, r16, 145;
cvt.u64.u32 rd3, r11;
cvt.u64.u32 rd4, r15;
mad.wide.u32 rd1, r9, 8, rd6;
atom.relaxed.gpu.global.cas.b64 rd2, [rd1], rd3, rd4;
setp.ne.b64 p2, rd2, rd3;
@p2 bra aleator_10;
add.s32 r70, r7, r6;
add.s32 r1, r8, r6;
setp.ge.u32 p3, r70, r1;
@p3 bra aleator_10;
mov.b32 r5, a1;
shr.u32 r17, r5, 5;
shl.b32 r18, r17, 1;
add.s32 r59, r17, -1;
or.b32 r19, r59, 1;
clz.b32 r20, r19;
mov.b32 r21, -1;
shr.u32 r22, r21, r20;
and.b32 r55, r22, 34636833;
add.s32 r23, r55, r17;
shl.b32 r24, r23, 2;
add.s32 r25, r24, 120;
and.b32 r26, r25, 2147483520;
add.s32 r27, r18, r26;
add.s32 r2, r27, 144;
add.s32 r28, r55, -1;
shr.u32 r3, r28, 5;
bra.uni aleator_3;
aleator_9:
or.b32 r68, r70, 31;
add.s32 r70, r68, 1;
setp.lt.u32 p11, r70, r1;
@p11 bra aleator_3;
bra.uni aleator_10;
aleator_3:
shr.u32 r35, r70, 5;
and.b32 r36, r70, -32;
sub.s32 r31, r1, r36;
mov.b32 r30, -1;
shl.b32 r29, r30, r31;
not.b32 r37, r29;
max.u32 r38, r70, r36;
sub.s32 r33, r38, r36;
shl.b32 r32, r30, r33;
and.b32 r39, r32, r37;
add.s32 r71, r35, r3;
add.s32 r34, r71, r2;
cvt.u64.u32 rd8, r39;
mad.wide.u32 rd5, r34, 8, rd6;
atom.relaxed.gpu.global.or.b64 rd7, [rd5], rd8;
setp.ne.b32 p4, r39, -1;
setp.eq.b32 p5, r71, 0;
or.pred p6, p4, p5;
@p6 bra aleator_9;
bra.uni aleator_4;
aleator_8:
setp.ne.b32 p10, r71, 0;
@p10 bra aleator_4;
bra.uni aleator_9;
aleator_4:
mov.b32 r4, r71;
add.s32 r40, r4, r2;
mad.wide.u32 rd13, r40, 8, rd6;
ld.relaxed.gpu.global.b64 rd9, [rd13];
cvt.u32.u64 r41, rd9;
setp.ne.b32 p7, r41, -1;
@p7 bra aleator_9;
add.s32 r43, r4, -1;
shr.u32 r71, r43, 5;
and.b32 r44, r43, 31;
mov.b32 r45, 1;
shl.b32 r46, r45, r44;
add.s32 r42, r71, r2;
cvt.u64.u32 rd11, r46;
mad.wide.u32 rd15, r42, 8, rd6;
atom.relaxed.gpu.global.or.b64 rd10, [rd15], rd11;
cvt.u32.u64 r47, rd10;
and.b32 r48, r46, r47;
setp.ne.b32 p8, r48, 0;
@p8 bra aleator_8;
ld.relaxed.gpu.global.b64 rd12, [rd13];
mad.lo.s32 r50, r4, 31, 1;
bfind.u32 r49, r50;
add.s32 r53, r49, 1;
mov.b32 r52, -1;
shl.b32 r51, r52, r53;
not.b32 r63, r51;
and.b32 r57, r63, 34636833;
bfind.u32 r54, r55;
bfind.u32 r56, r57;
sub.s32 r60, r54, r56;
shr.u32 r58, r59, r60;
cvt.u32.u64 r64, rd12;
shl.b32 r65, r4, 5;
sub.s32 r66, r57, r65;
add.s32 r62, r66, r58;
shl.b32 r61, r52, r62;
or.b32 r67, r61, r64;
setp.eq.b32 p9, r67, -1;
@p9 bra aleator_8;
not.b64 rd16, rd11;
atom.relaxed.gpu.global.and.b64 rd14, [rd15], rd16;
bra.uni aleator_8;
aleator_10:
setp.eq.b64 p12, rd2, rd3;
selp.b32 r69, 1, 0, p12;
mov.b32 result0, r69;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
})" : "=r"(result) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
    return result;
}
ALEATOR_PTX Pair<u32, u32> out_of_line_step_14(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4) {
    Pair<u32, u32> result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %2;
.reg .b32 a1; mov.b32 a1, %3;
.reg .b32 a2; mov.b32 a2, %4;
.reg .b32 a3; mov.b32 a3, %5;
.reg .b32 a4; mov.b32 a4, %6;
.reg .b32 result0;
.reg .b32 result4;
.reg .pred p<26>;
.reg .b32 r<174>;
.reg .b64 rd<38>;
mov.b32 r13, a4;
mov.b32 r12, a3;
mov.b32 r11, a2;
mov.b64 rd1, a0;
mov.b32 r14, 1;
mad.wide.u32 rd2, r14, 8, rd1;
ld.relaxed.gpu.global.b64 rd3, [rd2];
cvt.u32.u64 r1, rd3;
and.b32 r2, r13, 255;
setp.gt.u32 p1, r2, 1;
selp.b32 r23, 0, 128, p1;
shr.u32 r24, r11, 5;
shl.b32 r25, r24, 1;
add.s32 r34, r25, 144;
add.s32 r26, r24, -1;
or.b32 r27, r26, 1;
clz.b32 r28, r27;
mov.b32 r22, -1;
shr.u32 r29, r22, r28;
and.b32 r17, r29, 34636833;
add.s32 r30, r24, r17;
add.s32 r31, r30, 30;
shr.u32 r3, r31, 5;
mad.lo.s32 r15, r3, r23, r34;
mad.wide.u32 rd4, r15, 8, rd1;
ld.relaxed.gpu.global.b64 rd5, [rd4];
cvt.u32.u64 r32, rd5;
add.s32 r19, r1, -1;
bfind.u32 r16, r17;
shr.u32 r18, r19, r16;
add.s32 r21, r18, 1;
shl.b32 r20, r22, r21;
or.b32 r165, r20, r32;
setp.gt.u32 p2, r12, r1;
setp.eq.b32 p3, r165, -1;
or.pred p4, p2, p3;
mov.b32 r172, r22;
mov.b32 r173, r22;
@p4 bra aleator_18;
mov.b32 r33, 128;
mad.wide.u32 rd6, r33, 8, rd1;
ld.relaxed.gpu.global.b64 rd7, [rd6];
mad.wide.u32 rd8, r34, 8, rd1;
ld.relaxed.gpu.global.b64 rd9, [rd8];
add.s32 r35, r3, r34;
mad.wide.u32 rd10, r35, 8, rd1;
ld.relaxed.gpu.global.b64 rd11, [rd10];
cvt.u32.u64 r36, rd11;
or.b32 r37, r20, r36;
setp.eq.b32 p5, r37, -1;
xor.b64 rd12, rd9, rd7;
setp.lt.u64 p6, rd12, 4294967296;
cvt.u32.u64 r38, rd7;
add.s32 r39, r38, -1;
setp.lt.u32 p7, r39, r12;
and.pred p8, p7, p6;
or.pred p9, p8, p5;
mov.b32 r172, r22;
mov.b32 r173, r22;
@p9 bra aleator_18;
setp.gt.u32 p10, r2, 2;
@p10 bra aleator_7;
bra.uni aleator_3;
aleator_7:
ld.relaxed.gpu.global.b64 rd37, [rd4];
and.b64 rd34, rd37, 4294967296;
setp.ne.b64 p25, rd34, 0;
@p25 bra aleator_9;
mov.b64 rd36, 4294967296;
atom.relaxed.gpu.global.or.b64 rd35, [rd4], rd36;
or.b64 rd37, rd35, 4294967296;
aleator_9:
fence.sc.gpu;
{ .reg .b32 tmp; mov.b64 {tmp, r172}, rd37; }
mov.b32 r173, 0;
bra.uni aleator_18;
aleator_3:
setp.eq.b32 p11, r2, 1;
mov.b32 r172, 0;
mov.b32 r173, r172;
@p11 bra aleator_18;
shr.u32 r4, r1, 4;
setp.gt.u32 p12, r12, r4;
mov.b32 r173, r172;
@p12 bra aleator_18;
mov.b32 r10, a1;
setp.ne.b32 p13, r12, 1;
shr.u32 r50, r1, 2;
selp.b32 r51, r4, r50, p13;
mov.u32 r40, %%nctaid.x;
mov.u32 r41, %%nctaid.y;
mov.u32 r42, %%nctaid.z;
mov.u32 r43, %%ntid.x;
mov.u32 r44, %%ntid.y;
mov.u32 r45, %%ntid.z;
mul.lo.s32 r52, r41, r40;
mul.lo.s32 r53, r52, r42;
mul.lo.s32 r54, r53, r43;
mul.lo.s32 r55, r54, r44;
mad.lo.s32 r56, r55, r45, -1;
min.u32 r57, r56, 262144;
shl.b32 r58, r12, 1;
mul.wide.u32 rd13, r58, r57;
min.u64 rd14, rd13, 4194304;
cvt.u32.u64 r59, rd14;
shr.u32 r60, r57, 5;
bfe.u32 r61, r13, 8, 8;
add.s32 r62, r60, r61;
add.s32 r63, r62, r59;
min.u32 r72, r51, r63;
shl.b32 r64, r61, 5;
mov.u32 r46, %%laneid;
or.b32 r65, r46, r64;
mul.lo.s32 r66, r65, -1640531527;
xor.b32 r67, r66, r10;
mov.u32 r47, %%smid;
mov.u32 r48, %%clock;
mad.lo.s32 r68, r47, 2105893575, r48;
mov.u32 r49, %%warpid;
mad.lo.s32 r69, r49, -1640531527, r68;
xor.b32 r70, r67, r69;
mul.wide.u32 rd15, r70, -1640531527;
shr.u64 rd16, rd15, 32;
and.b64 rd17, rd15, 4294967295;
xor.b64 rd18, rd16, rd17;
mul.lo.s64 rd19, rd18, 2221713035;
shr.u64 rd20, rd19, 32;
xor.b64 rd21, rd20, rd19;
cvt.u32.u64 r171, rd21;
mov.b32 r170, 0;
mov.b32 r166, r171;
mov.b32 r167, r16;
mov.b32 r168, r170;
mov.b32 r169, r170;
aleator_6:
not.b32 r76, r165;
add.s32 r83, r165, 1;
shr.u32 r71, r72, r167;
add.s32 r84, r71, 1;
and.b32 r74, r83, r76;
bfind.u32 r73, r74;
bfind.u32 r75, r76;
sub.s32 r85, r75, r73;
add.s32 r86, r85, 1;
min.u32 r78, r84, r86;
mul.hi.u32 r77, r166, r78;
add.s32 r80, r77, r73;
shr.u32 r79, r76, r80;
neg.s32 r87, r79;
and.b32 r82, r79, r87;
bfind.u32 r81, r82;
add.s32 r5, r81, r80;
shl.b32 r88, r168, 5;
add.s32 r168, r5, r88;
setp.eq.b32 p14, r167, 0;
@p14 bra aleator_12;
shl.b32 r94, r169, 5;
add.s32 r95, r5, r94;
add.s32 r169, r95, 1;
add.s32 r167, r167, -5;
mul.lo.s32 r166, r166, -1640531527;
shr.u32 r89, r19, r167;
shl.b32 r96, r168, 5;
sub.s32 r97, r89, r96;
add.s32 r92, r97, 1;
mov.b32 r91, -1;
shl.b32 r90, r91, r92;
add.s32 r93, r169, r15;
mad.wide.u32 rd22, r93, 8, rd1;
ld.relaxed.gpu.global.b64 rd23, [rd22];
cvt.u32.u64 r98, rd23;
or.b32 r165, r90, r98;
setp.eq.b32 p15, r165, -1;
@p15 bra aleator_11;
bra.uni aleator_6;
aleator_11:
setp.eq.b32 p16, r169, 0;
selp.b32 r170, 2, 1, p16;
mov.b32 r168, r169;
aleator_12:
mov.b32 r172, 0;
setp.eq.b32 p17, r170, 0;
@p17 bra aleator_19;
setp.eq.b32 p18, r170, 1;
mov.b32 r173, r172;
@p18 bra aleator_14;
bra.uni aleator_18;
aleator_14:
mov.b32 r173, r172;
@p1 bra aleator_18;
add.s32 r100, r168, -1;
shr.u32 r101, r100, 5;
and.b32 r102, r100, 31;
mov.b32 r103, 1;
shl.b32 r104, r103, r102;
add.s32 r99, r101, r15;
cvt.u64.u32 rd25, r104;
mad.wide.u32 rd29, r99, 8, rd1;
atom.relaxed.gpu.global.or.b64 rd24, [rd29], rd25;
cvt.u32.u64 r105, rd24;
and.b32 r106, r104, r105;
setp.ne.b32 p19, r106, 0;
mov.b32 r172, 4;
mov.b32 r173, r22;
@p19 bra aleator_18;
add.s32 r107, r168, r15;
mad.wide.u32 rd26, r107, 8, rd1;
ld.relaxed.gpu.global.b64 rd27, [rd26];
mad.lo.s32 r109, r168, 31, 1;
bfind.u32 r108, r109;
add.s32 r111, r108, 1;
mov.b32 r173, -1;
shl.b32 r110, r173, r111;
not.b32 r118, r110;
and.b32 r113, r118, 34636833;
bfind.u32 r112, r113;
sub.s32 r115, r16, r112;
shr.u32 r114, r19, r115;
cvt.u32.u64 r119, rd27;
shl.b32 r120, r168, 5;
sub.s32 r121, r114, r120;
add.s32 r117, r121, r113;
shl.b32 r116, r173, r117;
or.b32 r122, r116, r119;
setp.eq.b32 p20, r122, -1;
@p20 bra aleator_18;
not.b64 rd30, rd25;
atom.relaxed.gpu.global.and.b64 rd28, [rd29], rd30;
bra.uni aleator_18;
aleator_19:
or.pred p21, p13, p1;
mov.b32 r173, r168;
@p21 bra aleator_18;
and.b32 r126, r11, 31;
bfe.u32 r127, r13, 16, 8;
max.u32 r128, r127, r126;
sub.s32 r125, r128, r126;
mov.b32 r124, -1;
shl.b32 r123, r124, r125;
setp.ne.b32 p22, r123, -1;
mov.b32 r173, r168;
@p22 bra aleator_18;
bra.uni aleator_21;
aleator_18:
mov.b32 result0, r173;
mov.b32 result4, r172;
bra aleator_done;
aleator_21:
shr.u32 r130, r168, 5;
add.s32 r131, r17, -1;
shr.u32 r132, r131, 5;
add.s32 r133, r130, r132;
add.s32 r129, r133, r15;
mad.wide.u32 rd32, r129, 8, rd1;
mad.lo.s32 r135, r133, 31, 1;
shl.b32 r6, r133, 5;
aleator_22:
and.b32 r144, r168, 31;
mov.b32 r145, 1;
shl.b32 r7, r145, r144;
cvt.u64.u32 rd33, r7;
atom.relaxed.gpu.global.or.b64 rd31, [rd32], rd33;
bfind.u32 r134, r135;
add.s32 r137, r134, 1;
mov.b32 r173, -1;
shl.b32 r136, r173, r137;
not.b32 r146, r136;
and.b32 r139, r146, 34636833;
bfind.u32 r138, r139;
sub.s32 r141, r16, r138;
shr.u32 r140, r19, r141;
cvt.u32.u64 r147, rd31;
sub.s32 r148, r140, r6;
add.s32 r143, r148, r139;
shl.b32 r142, r173, r143;
or.b32 r8, r142, r147;
add.s32 r9, r8, 1;
setp.eq.b32 p23, r9, 0;
mov.b32 r172, 4;
@p23 bra aleator_18;
and.b32 r149, r8, r7;
setp.eq.b32 p24, r149, 0;
mov.b32 r172, 2;
mov.b32 r173, r168;
@p24 bra aleator_18;
not.b32 r153, r8;
mul.lo.s32 r171, r171, -1640531527;
and.b32 r160, r168, -32;
and.b32 r151, r9, r153;
bfind.u32 r150, r151;
bfind.u32 r152, r153;
sub.s32 r161, r152, r150;
add.s32 r162, r161, 1;
min.u32 r155, r162, 32;
mul.hi.u32 r154, r171, r155;
add.s32 r157, r154, r150;
shr.u32 r156, r153, r157;
neg.s32 r163, r156;
and.b32 r159, r156, r163;
bfind.u32 r158, r159;
add.s32 r164, r157, r160;
add.s32 r168, r164, r158;
bra.uni aleator_22;
aleator_done:
mov.b32 %0, result0;
mov.b32 %1, result4;
})" : "=r"(result.first), "=r"(result.second) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4) : "memory");
    return result;
}
ALEATOR_PTX Pair<u32, u32> out_of_line_step_15(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5) {
    Pair<u32, u32> result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %2;
.reg .b32 a1; mov.b32 a1, %3;
.reg .b32 a2; mov.b32 a2, %4;
.reg .b32 a3; mov.b32 a3, %5;
.reg .b32 a4; mov.b32 a4, %6;
.reg .b32 a5; mov.b32 a5, %7;
.reg .b32 result0;
.reg .b32 result4;
.reg .pred p<3>;
.reg .b32 r<48>;
.reg .b64 rd<16>;
mov.b32 r5, a3;
mov.b32 r4, a2;
mov.b64 rd2, a0;
shr.u32 r8, r4, 5;
mov.b32 r9, a5;
bfe.u32 r1, r9, 8, 8;
shl.b32 r10, r8, 1;
add.s32 r11, r8, -1;
or.b32 r12, r11, 1;
clz.b32 r13, r12;
mov.b32 r47, -1;
shr.u32 r14, r47, r13;
and.b32 r15, r14, 34636833;
add.s32 r16, r15, r8;
shl.b32 r17, r16, 2;
add.s32 r18, r17, 120;
and.b32 r19, r18, 2147483520;
shr.u32 r20, r5, 5;
and.b32 r21, r5, 31;
mov.b32 r22, 1;
shl.b32 r23, r22, r21;
add.s32 r24, r15, -1;
shr.u32 r25, r24, 5;
add.s32 r26, r10, r20;
add.s32 r27, r26, r25;
add.s32 r28, r27, r19;
add.s32 r7, r28, 144;
cvt.u64.u32 rd4, r23;
mad.wide.u32 rd1, r7, 8, rd2;
atom.relaxed.gpu.global.or.b64 rd3, [rd1], rd4;
add.s32 r2, r9, 256;
setp.gt.u32 p1, r1, 23;
@p1 bra aleator_5;
bra.uni aleator_1;
aleator_5:
and.b32 r45, r2, -256;
or.b32 r46, r45, 2;
bra.uni aleator_4;
aleator_1:
mov.b32 r6, a4;
setp.eq.b32 p2, r6, 1;
@p2 bra aleator_2;
bra.uni aleator_3;
aleator_2:
and.b32 r46, r2, -256;
mov.b32 r47, -1;
bra.uni aleator_4;
aleator_3:
mov.b32 r3, a1;
cvt.u64.u32 rd5, r6;
shl.b64 rd6, rd5, r1;
shr.u32 r36, r4, 9;
cvt.u64.u32 rd7, r36;
min.u64 rd8, rd6, rd7;
cvt.u32.u64 r35, rd8;
shl.b32 r37, r1, 5;
mov.u32 r29, %%laneid;
or.b32 r38, r29, r37;
mul.lo.s32 r39, r38, -1640531527;
xor.b32 r40, r39, r3;
mov.u32 r30, %%smid;
mov.u32 r31, %%clock;
mad.lo.s32 r41, r30, 2105893575, r31;
mov.u32 r32, %%warpid;
mad.lo.s32 r42, r32, -1640531527, r41;
xor.b32 r43, r40, r42;
mul.wide.u32 rd9, r43, -1640531527;
shr.u64 rd10, rd9, 32;
and.b64 rd11, rd9, 4294967295;
xor.b64 rd12, rd10, rd11;
mul.lo.s64 rd13, rd12, 2221713035;
shr.u64 rd14, rd13, 32;
xor.b64 rd15, rd14, rd13;
cvt.u32.u64 r34, rd15;
mul.hi.u32 r33, r34, r35;
add.s32 r44, r5, r33;
add.s32 r47, r44, 1;
and.b32 r46, r2, -256;
aleator_4:
mov.b32 result0, r47;
mov.b32 result4, r46;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
mov.b32 %1, result4;
})" : "=r"(result.first), "=r"(result.second) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
    return result;
}
ALEATOR_PTX Pair<u32, u32> out_of_line_step_16(u64 a0, u32 a1, u32 a2, u32 a3) {
    Pair<u32, u32> result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %2;
.reg .b32 a1; mov.b32 a1, %3;
.reg .b32 a2; mov.b32 a2, %4;
.reg .b32 a3; mov.b32 a3, %5;
.reg .b32 result0;
.reg .b32 result4;
.reg .pred p<7>;
.reg .b32 r<35>;
.reg .b64 rd<5>;
mov.b32 r34, a3;
mov.b32 r5, a2;
and.b32 r6, r34, 7;
setp.ne.b32 p1, r6, 1;
@p1 bra aleator_5;
mov.b32 r4, a1;
mov.b64 rd1, a0;
shr.u32 r17, r34, 13;
and.b32 r18, r17, 524224;
shr.u32 r19, r5, 16;
add.s32 r20, r4, r19;
sub.s32 r21, r20, r18;
add.s32 r7, r21, -64;
mad.wide.u32 rd4, r7, 8, rd1;
ld.relaxed.gpu.global.b64 rd2, [rd4];
cvt.u32.u64 r1, rd2;
max.u32 r22, r19, 49;
mad.lo.s32 r10, r22, 3, -147;
mov.b32 r9, 712029265;
shr.u32 r8, r9, r10;
shl.b32 r23, r8, 8;
and.b32 r24, r23, 1792;
mov.u32 r11, %%nctaid.x;
mov.u32 r12, %%nctaid.y;
mov.u32 r13, %%nctaid.z;
mov.u32 r14, %%ntid.x;
mov.u32 r15, %%ntid.y;
mov.u32 r16, %%ntid.z;
mul.lo.s32 r25, r12, r11;
mul.lo.s32 r26, r25, r13;
mul.lo.s32 r27, r26, r14;
mul.lo.s32 r28, r27, r15;
mul.lo.s32 r29, r28, r16;
min.u32 r2, r29, r24;
setp.gt.s32 p2, r1, -1;
setp.eq.b32 p6, r2, 0;
or.pred p3, p2, p6;
@p3 bra aleator_4;
add.s32 r33, r2, -1;
aleator_3:
ld.relaxed.gpu.global.b64 rd3, [rd4];
cvt.u32.u64 r30, rd3;
setp.eq.b32 p6, r30, r1;
add.s32 r3, r33, -1;
setp.ne.b32 p4, r33, 0;
and.pred p5, p6, p4;
mov.b32 r33, r3;
@p5 bra aleator_3;
aleator_4:
and.b32 r31, r34, -8;
or.b32 r32, r31, 16;
selp.b32 r34, r32, r31, p6;
aleator_5:
mov.b32 result0, r5;
mov.b32 result4, r34;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
mov.b32 %1, result4;
})" : "=r"(result.first), "=r"(result.second) : "l"(a0), "r"(a1), "r"(a2), "r"(a3) : "memory");
    return result;
}
ALEATOR_PTX u32 out_of_line_step_17(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5, u32 a6) {
    u32 result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %1;
.reg .b32 a1; mov.b32 a1, %2;
.reg .b32 a2; mov.b32 a2, %3;
.reg .b32 a3; mov.b32 a3, %4;
.reg .b32 a4; mov.b32 a4, %5;
.reg .b32 a5; mov.b32 a5, %6;
.reg .b32 a6; mov.b32 a6, %7;
.reg .b32 result0;
.reg .pred p<25>;
.reg .b32 r<120>;
.reg .b64 rd<32>;
mov.b32 r11, a6;
mov.b32 r9, a4;
mov.b32 r8, a3;
mov.b32 r6, a1;
mov.b64 rd5, a0;
and.b32 r1, r11, -25;
add.s32 r2, r9, -1;
setp.lt.u32 p1, r2, 1073741823;
@p1 bra aleator_6;
bra.uni aleator_1;
aleator_6:
add.s32 r116, r1, 520;
bra.uni aleator_7;
aleator_1:
or.b32 r116, r1, 8;
setp.eq.b32 p2, r9, 1073741824;
@p2 bra aleator_2;
bra.uni aleator_7;
aleator_2:
shr.u32 r16, r11, 19;
shr.u32 r17, r6, 14;
or.b32 r13, r17, 1;
bfind.u32 r12, r13;
mov.b32 r15, -1;
shl.b32 r14, r15, r12;
not.b32 r18, r14;
setp.le.u32 p3, r16, r18;
@p3 bra aleator_4;
mov.b32 r19, 1;
mad.wide.u32 rd6, r19, 8, rd5;
ld.relaxed.gpu.global.b64 rd7, [rd6];
cvt.u32.u64 r27, rd7;
shr.u32 r28, r6, 5;
shl.b32 r29, r28, 1;
add.s32 r30, r28, -1;
or.b32 r31, r30, 1;
clz.b32 r32, r31;
shr.u32 r33, r15, r32;
and.b32 r22, r33, 34636833;
add.s32 r34, r22, r28;
shl.b32 r35, r34, 2;
add.s32 r36, r35, 120;
and.b32 r37, r36, 2147483520;
add.s32 r38, r29, r37;
add.s32 r20, r38, 144;
mad.wide.u32 rd8, r20, 8, rd5;
ld.relaxed.gpu.global.b64 rd9, [rd8];
cvt.u32.u64 r39, rd9;
add.s32 r24, r27, -1;
bfind.u32 r21, r22;
shr.u32 r23, r24, r21;
add.s32 r26, r23, 1;
shl.b32 r25, r15, r26;
or.b32 r40, r25, r39;
setp.ne.b32 p4, r40, -1;
@p4 bra aleator_29;
bra.uni aleator_4;
aleator_29:
and.b32 r41, r11, 16135;
shr.u32 r42, r11, 2;
and.b32 r43, r42, 1073217536;
or.b32 r44, r41, r43;
or.b32 r119, r44, 32;
bra.uni aleator_28;
aleator_4:
and.b32 r45, r11, 8;
setp.eq.b32 p5, r45, 0;
@p5 bra aleator_7;
bra.uni aleator_5;
aleator_7:
bfe.u32 r3, r116, 9, 5;
setp.eq.b32 p7, r3, 31;
@p7 bra aleator_30;
bra.uni aleator_8;
aleator_30:
shr.u32 r112, r8, 16;
max.u32 r113, r112, 49;
mad.lo.s32 r111, r113, 3, -147;
mov.b32 r110, 712029265;
shr.u32 r109, r110, r111;
and.b32 r114, r109, 7;
setp.eq.b32 p23, r114, 1;
selp.b32 r119, 5, 4, p23;
bra.uni aleator_28;
aleator_8:
mov.b32 r10, a5;
setp.eq.b32 p8, r10, 0;
@p8 bra aleator_9;
mov.b32 r7, a2;
shr.u32 r4, r11, 19;
and.b32 r5, r11, 16;
setp.lt.s32 p9, r9, 0;
shl.b32 r115, r4, 6;
@p9 bra aleator_17;
shr.u32 r52, r8, 16;
add.s32 r53, r7, r52;
sub.s32 r54, r53, r115;
add.s32 r58, r54, -64;
cvt.u64.u32 rd30, r9;
add.s32 r55, r9, 1;
or.b32 r56, r55, -2147483648;
cvt.u64.u32 rd1, r56;
aleator_14:
cvt.u32.u64 r57, rd30;
setp.ne.b32 p10, r9, r57;
mov.pred p24, 0;
@p10 bra aleator_16;
and.b64 rd12, rd30, -4294967296;
selp.b64 rd13, 0, rd12, p1;
or.b64 rd11, rd13, rd1;
mad.wide.u32 rd10, r58, 8, rd5;
atom.relaxed.gpu.global.cas.b64 rd2, [rd10], rd30, rd11;
setp.ne.b64 p11, rd2, rd30;
mov.pred p24, -1;
mov.b64 rd30, rd2;
@p11 bra aleator_14;
aleator_16:
setp.eq.b32 p12, r5, 0;
mov.b32 r117, 0;
@p12 bra aleator_18;
bra.uni aleator_22;
aleator_17:
setp.ne.b32 p13, r5, 0;
mov.pred p24, 0;
@p13 bra aleator_19;
aleator_18:
and.b32 r66, r8, 65535;
mul.lo.s32 r117, r10, r66;
aleator_22:
and.pred p16, p1, p24;
@p16 bra aleator_24;
bra.uni aleator_23;
aleator_24:
shl.b32 r68, r2, 1;
add.s32 r67, r68, 144;
mad.wide.u32 rd18, r67, 8, rd5;
mov.b64 rd20, -70368744177665;
atom.relaxed.gpu.global.and.b64 rd19, [rd18], rd20;
shr.u64 rd21, rd19, 21;
cvt.u32.u64 r69, rd21;
and.b32 r70, r69, 33554431;
or.b32 r71, r8, 8388608;
setp.ne.b32 p17, r70, r71;
shr.u32 r72, r11, 3;
and.b32 r73, r72, 1;
setp.ne.b32 p18, r73, 0;
shr.u32 r118, r8, 16;
or.pred p19, p18, p17;
@p19 bra aleator_26;
max.u32 r74, r118, 49;
mad.lo.s32 r77, r74, 3, -147;
and.b32 r80, r6, 31;
mov.b32 r76, 712029265;
shr.u32 r75, r76, r77;
and.b32 r79, r75, 7;
shl.b32 r78, r79, r80;
shr.u32 r117, r78, 4;
bra.uni aleator_26;
aleator_23:
shr.u32 r118, r8, 16;
aleator_26:
add.s32 r82, r7, r118;
sub.s32 r83, r82, r115;
add.s32 r81, r83, -64;
cvt.u64.u32 rd25, r117;
shl.b64 rd24, rd25, 32;
mad.wide.u32 rd22, r81, 8, rd5;
atom.relaxed.gpu.global.add.u64 rd23, [rd22], rd24;
not.pred p20, p24;
@p20 bra aleator_9;
and.b32 r84, r116, -8;
or.b32 r119, r84, 2;
bra.uni aleator_28;
aleator_9:
setp.gt.u32 p21, r3, 4;
@p21 bra aleator_11;
mov.b32 r85, 1;
mad.wide.u32 rd26, r85, 8, rd5;
ld.relaxed.gpu.global.b64 rd27, [rd26];
cvt.u32.u64 r94, rd27;
shr.u32 r95, r6, 5;
shl.b32 r96, r95, 1;
add.s32 r97, r95, -1;
or.b32 r98, r97, 1;
clz.b32 r99, r98;
mov.b32 r92, -1;
shr.u32 r100, r92, r99;
and.b32 r88, r100, 34636833;
add.s32 r101, r88, r95;
shl.b32 r102, r101, 2;
add.s32 r103, r102, 120;
and.b32 r104, r103, 2147483520;
add.s32 r105, r96, r104;
add.s32 r86, r105, 144;
mad.wide.u32 rd28, r86, 8, rd5;
ld.relaxed.gpu.global.b64 rd29, [rd28];
cvt.u32.u64 r106, rd29;
add.s32 r90, r94, -1;
bfind.u32 r87, r88;
shr.u32 r89, r90, r87;
add.s32 r93, r89, 1;
shl.b32 r91, r92, r93;
or.b32 r107, r91, r106;
setp.eq.b32 p22, r107, -1;
mov.b32 r119, 2560;
@p22 bra aleator_28;
aleator_11:
and.b32 r108, r116, -8;
or.b32 r119, r108, 1;
bra.uni aleator_28;
aleator_5:
shr.u32 r49, r8, 16;
max.u32 r50, r49, 49;
mad.lo.s32 r48, r50, 3, -147;
mov.b32 r47, 712029265;
shr.u32 r46, r47, r48;
and.b32 r51, r46, 7;
setp.eq.b32 p6, r51, 1;
selp.b32 r119, 5, 4, p6;
aleator_28:
mov.b32 result0, r119;
bra aleator_done;
aleator_19:
shr.u32 r59, r8, 16;
add.s32 r60, r7, r59;
sub.s32 r61, r60, r115;
add.s32 r65, r61, -64;
cvt.u64.u32 rd31, r9;
add.s32 r62, r9, 1;
or.b32 r63, r62, -2147483648;
cvt.u64.u32 rd3, r63;
aleator_20:
cvt.u32.u64 r64, rd31;
setp.ne.b32 p14, r9, r64;
mov.pred p24, 0;
mov.b32 r117, 0;
@p14 bra aleator_22;
and.b64 rd16, rd31, -4294967296;
selp.b64 rd17, 0, rd16, p1;
or.b64 rd15, rd17, rd3;
mad.wide.u32 rd14, r65, 8, rd5;
atom.relaxed.gpu.global.cas.b64 rd4, [rd14], rd31, rd15;
setp.ne.b64 p15, rd4, rd31;
mov.pred p24, -1;
mov.b64 rd31, rd4;
@p15 bra aleator_20;
bra.uni aleator_22;
aleator_done:
mov.b32 %0, result0;
})" : "=r"(result) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5), "r"(a6) : "memory");
    return result;
}
ALEATOR_PTX Pair<u64, u64> out_of_line_step_18(u64 a0, u64 a1, u32 a2, u32 a3, u64 a4) {
    Pair<u64, u64> result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %2;
.reg .b64 a1; mov.b64 a1, %3;
.reg .b32 a2; mov.b32 a2, %4;
.reg .b32 a3; mov.b32 a3, %5;
.reg .b64 a4; mov.b64 a4, %6;
.reg .b64 result0;
.reg .b64 result8;
.reg .pred p<26>;
.reg .b32 r<70>;
.reg .b64 rd<31>;
mov.b64 rd3, a1;
mov.b64 rd4, a4;
sub.s64 rd5, rd4, rd3;
mov.b32 r16, a2;
and.b32 r1, r16, 31;
shr.u64 rd6, rd5, r1;
shr.u32 r17, r16, 5;
cvt.u64.u32 rd7, r17;
setp.ge.u64 p1, rd6, rd7;
mov.pred p25, -1;
mov.b64 rd30, 2;
@p1 bra aleator_19;
mov.b64 rd2, a0;
cvt.u32.u64 r10, rd6;
cvt.u32.u64 r18, rd5;
mov.b32 r19, -1;
shl.b32 r20, r19, r1;
not.b32 r21, r20;
and.b32 r67, r18, r21;
shl.b32 r23, r10, 1;
add.s32 r22, r23, 144;
mad.wide.u32 rd8, r22, 8, rd2;
ld.relaxed.gpu.global.b64 rd9, [rd8];
shr.u64 rd1, rd9, 21;
cvt.u32.u64 r24, rd1;
and.b32 r2, r24, 4194303;
and.b32 r25, r24, 8388608;
and.b32 r3, r24, 4194304;
setp.ne.b32 p2, r25, 0;
@p2 bra aleator_11;
setp.eq.b32 p4, r3, 0;
mov.b64 rd30, 0;
@p4 bra aleator_19;
shl.b32 r27, r2, 1;
add.s32 r26, r27, 145;
mad.wide.u32 rd10, r26, 8, rd2;
ld.relaxed.gpu.global.b64 rd11, [rd10];
cvt.u32.u64 r28, rd11;
sub.s32 r5, r10, r2;
shr.u32 r6, r28, 2;
setp.ge.u32 p5, r5, r6;
setp.eq.b32 p6, r10, r2;
and.b32 r29, r28, 3;
setp.eq.b32 p7, r29, 3;
and.pred p8, p6, p7;
or.pred p9, p5, p8;
@p9 bra aleator_19;
setp.eq.b32 p10, r67, 0;
and.pred p11, p10, p6;
@p11 bra aleator_20;
bra.uni aleator_5;
aleator_20:
and.b64 rd28, rd1, 4194303;
cvt.u64.u32 rd25, r6;
shl.b64 rd29, rd25, 32;
mov.pred p25, 0;
bra.uni aleator_19;
aleator_11:
setp.eq.b32 p3, r3, 0;
mov.b32 r9, r2;
@p3 bra aleator_8;
bra.uni aleator_12;
aleator_8:
shl.b32 r41, r9, 4;
and.b32 r34, r41, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r67; cvt.rn.f32.u32 %%under, r34; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r33, %%over; }
shr.u32 r42, r9, 16;
max.u32 r43, r42, 49;
mad.lo.s32 r37, r43, 3, -147;
mov.b32 r36, 712029265;
shr.u32 r35, r36, r37;
and.b32 r39, r35, 7;
shl.b32 r38, r39, r1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r38; cvt.rn.f32.u32 %%under, r34; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r40, %%over; }
mul.lo.s32 r44, r33, r34;
setp.eq.b32 p14, r44, r67;
setp.lt.u32 p15, r33, r40;
and.pred p16, p14, p15;
mov.b64 rd30, 1;
@p16 bra aleator_9;
bra.uni aleator_19;
aleator_9:
mov.b32 r15, a3;
shr.u32 r48, r33, 5;
max.u32 r49, r1, 10;
add.s32 r46, r49, -9;
shl.b32 r45, r10, r46;
add.s32 r11, r45, r15;
add.s32 r47, r11, r48;
mad.wide.u32 rd15, r47, 8, rd2;
ld.relaxed.gpu.global.b64 rd16, [rd15];
and.b32 r12, r33, 31;
mov.b32 r50, 1;
shl.b32 r51, r50, r12;
cvt.u32.u64 r13, rd16;
{ .reg .b32 tmp; mov.b64 {tmp, r52}, rd16; }
not.b32 r53, r52;
and.b32 r54, r51, r53;
and.b32 r55, r54, r13;
setp.ne.b32 p17, r55, 0;
@p17 bra aleator_13;
bra.uni aleator_10;
aleator_13:
add.s32 r68, r33, 1;
setp.ge.u32 p18, r68, r40;
@p18 bra aleator_18;
aleator_14:
shr.u32 r60, r68, 5;
add.s32 r56, r60, r11;
mad.wide.u32 rd17, r56, 8, rd2;
ld.relaxed.gpu.global.b64 rd18, [rd17];
{ .reg .b32 tmp; mov.b64 {tmp, r58}, rd18; }
and.b32 r59, r68, 31;
shr.u32 r57, r58, r59;
not.b32 r14, r57;
setp.eq.b32 p19, r14, 0;
mov.b32 r69, 32;
@p19 bra aleator_16;
add.s32 r61, r14, -1;
not.b32 r62, r14;
and.b32 r63, r62, r61;
popc.b32 r69, r63;
aleator_16:
add.s32 r68, r69, r68;
setp.eq.b32 p20, r69, 0;
@p20 bra aleator_18;
and.b32 r64, r68, 31;
setp.eq.b32 p21, r64, 0;
setp.lt.u32 p22, r68, r40;
and.pred p23, p22, p21;
@p23 bra aleator_14;
aleator_18:
cvt.u64.u32 rd19, r10;
cvt.u64.u32 rd20, r9;
shl.b64 rd21, rd20, 32;
or.b64 rd28, rd21, rd19;
cvt.u64.u32 rd22, r33;
cvt.u64.u32 rd23, r68;
shl.b64 rd24, rd23, 32;
or.b64 rd29, rd24, rd22;
mov.pred p25, 0;
mov.b64 rd30, 0;
bra.uni aleator_19;
aleator_5:
add.s32 r4, r27, 144;
mad.wide.u32 rd12, r4, 8, rd2;
ld.relaxed.gpu.global.b64 rd13, [rd12];
shr.u64 rd14, rd13, 21;
cvt.u32.u64 r7, rd14;
and.b32 r30, r7, 8388608;
and.b32 r8, r7, 4194304;
setp.eq.b32 p12, r30, 0;
@p12 bra aleator_6;
bra.uni aleator_7;
aleator_6:
setp.eq.b32 p24, r8, 0;
@p24 bra aleator_19;
bra.uni aleator_12;
aleator_10:
shr.u32 r65, r13, r12;
and.b32 r66, r65, 1;
cvt.u64.u32 rd30, r66;
bra.uni aleator_19;
aleator_7:
setp.ne.b32 p13, r8, 0;
and.b32 r9, r7, 4194303;
min.u32 r31, r5, 7;
shl.b32 r32, r31, r1;
add.s32 r67, r32, r67;
mov.b32 r10, r2;
@p13 bra aleator_12;
bra.uni aleator_8;
aleator_12:
mov.b64 rd30, 1;
aleator_19:
selp.b64 rd26, rd30, rd29, p25;
selp.b64 rd27, 0, rd28, p25;
mov.b64 result0, rd27;
mov.b64 result8, rd26;
bra aleator_done;
aleator_done:
mov.b64 %0, result0;
mov.b64 %1, result8;
})" : "=l"(result.first), "=l"(result.second) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "l"(a4) : "memory");
    return result;
}
ALEATOR_PTX u32 out_of_line_step_19(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5) {
    u32 result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %1;
.reg .b32 a1; mov.b32 a1, %2;
.reg .b32 a2; mov.b32 a2, %3;
.reg .b32 a3; mov.b32 a3, %4;
.reg .b32 a4; mov.b32 a4, %5;
.reg .b32 a5; mov.b32 a5, %6;
.reg .b32 result0;
.reg .pred p<11>;
.reg .b32 r<119>;
.reg .b64 rd<40>;
mov.b32 r13, a5;
mov.b32 r12, a4;
mov.b32 r11, a3;
mov.b32 r9, a1;
mov.b64 rd2, a0;
shr.u32 r1, r12, 5;
add.s32 r4, r13, -1;
shr.u32 r5, r4, 5;
setp.ne.b32 p1, r5, r1;
@p1 bra aleator_13;
bra.uni aleator_1;
aleator_13:
shr.u32 r18, r9, 5;
shl.b32 r19, r18, 1;
add.s32 r20, r18, -1;
or.b32 r21, r20, 1;
clz.b32 r22, r21;
mov.b32 r23, -1;
shr.u32 r24, r23, r22;
and.b32 r25, r24, 34636833;
add.s32 r26, r25, r18;
shl.b32 r27, r26, 3;
add.s32 r28, r27, 240;
and.b32 r29, r28, 2147483392;
and.b32 r30, r9, 31;
max.u32 r31, r30, 15;
add.s32 r16, r31, -15;
shl.b32 r15, r11, r16;
shr.u32 r32, r12, 11;
add.s32 r33, r19, r32;
add.s32 r34, r33, r29;
add.s32 r35, r34, r15;
add.s32 r17, r35, 144;
and.b32 r36, r1, 63;
mov.b64 rd6, -2;
shl.b64 rd7, rd6, r36;
neg.s32 r37, r1;
and.b32 r38, r37, 63;
shr.u64 rd8, rd6, r38;
or.b64 rd5, rd7, rd8;
mad.wide.u32 rd3, r17, 8, rd2;
atom.relaxed.gpu.global.and.b64 rd4, [rd3], rd5;
shr.u64 rd9, rd4, r36;
and.b64 rd10, rd9, 1;
setp.eq.b64 p2, rd10, 0;
mov.pred p10, 0;
@p2 bra aleator_12;
aleator_1:
mov.b32 r10, a2;
and.b32 r2, r12, 31;
mov.b32 r14, 1;
setp.gt.u32 p3, r5, r1;
@p3 bra aleator_3;
bra.uni aleator_2;
aleator_3:
add.s32 r6, r1, 1;
add.s32 r117, r5, 1;
and.b32 r42, r9, 31;
max.u32 r43, r42, 10;
add.s32 r118, r43, -9;
shl.b32 r41, r11, r118;
add.s32 r7, r41, r10;
sub.s32 r44, r5, r1;
and.b32 r45, r44, 1;
setp.ne.b32 p4, r45, 0;
not.pred p5, p4;
@p5 bra aleator_5;
add.s32 r54, r7, r5;
and.b32 r55, r4, -32;
sub.s32 r48, r13, r55;
mov.b32 r47, -1;
shl.b32 r46, r47, r48;
not.b32 r56, r46;
sub.s32 r53, r12, r55;
max.u32 r57, r12, r55;
sub.s32 r50, r57, r55;
shl.b32 r49, r47, r50;
and.b32 r58, r49, r56;
cvt.u64.u32 rd14, r58;
mov.b32 r52, 1;
shl.b32 r51, r52, r53;
not.b32 r59, r51;
and.b32 r60, r58, r59;
cvt.u64.u32 rd15, r60;
shl.b64 rd16, rd15, 32;
or.b64 rd17, rd16, rd14;
not.b64 rd13, rd17;
mad.wide.u32 rd12, r54, 8, rd2;
atom.release.gpu.global.and.b64 rd11, [rd12], rd13;
mov.b32 r117, r5;
aleator_5:
setp.eq.b32 p6, r5, r6;
@p6 bra aleator_8;
shl.b32 r61, r117, 5;
add.s32 r116, r61, -64;
neg.s32 r8, r61;
mov.b32 r114, r13;
mov.b32 r115, r12;
aleator_7:
add.s32 r78, r7, r117;
add.s32 r70, r78, -1;
add.s32 r79, r116, 32;
add.s32 r80, r8, r114;
add.s32 r64, r80, 32;
mov.b32 r63, -1;
shl.b32 r62, r63, r64;
not.b32 r81, r62;
add.s32 r82, r8, r115;
add.s32 r69, r82, 32;
max.u32 r83, r12, r79;
sub.s32 r66, r83, r79;
shl.b32 r65, r63, r66;
and.b32 r84, r65, r81;
cvt.u64.u32 rd24, r84;
mov.b32 r68, 1;
shl.b32 r67, r68, r69;
not.b32 r85, r67;
and.b32 r86, r84, r85;
cvt.u64.u32 rd25, r86;
shl.b64 rd26, rd25, 32;
or.b64 rd27, rd26, rd24;
not.b64 rd20, rd27;
mad.wide.u32 rd18, r70, 8, rd2;
atom.release.gpu.global.and.b64 rd19, [rd18], rd20;
add.s32 r117, r117, -2;
add.s32 r77, r78, -2;
add.s32 r72, r80, 64;
shl.b32 r71, r63, r72;
not.b32 r87, r71;
add.s32 r76, r82, 64;
max.u32 r88, r12, r116;
sub.s32 r74, r88, r116;
shl.b32 r73, r63, r74;
and.b32 r89, r73, r87;
cvt.u64.u32 rd28, r89;
shl.b32 r75, r68, r76;
not.b32 r90, r75;
and.b32 r91, r89, r90;
cvt.u64.u32 rd29, r91;
shl.b64 rd30, rd29, 32;
or.b64 rd31, rd30, rd28;
not.b64 rd23, rd31;
mad.wide.u32 rd21, r77, 8, rd2;
atom.release.gpu.global.and.b64 rd22, [rd21], rd23;
add.s32 r116, r116, -64;
add.s32 r115, r115, 64;
add.s32 r114, r114, 64;
setp.gt.u32 p7, r117, r6;
@p7 bra aleator_7;
bra.uni aleator_8;
aleator_2:
and.b32 r39, r9, 31;
max.u32 r40, r39, 10;
add.s32 r118, r40, -9;
aleator_8:
shl.b32 r3, r14, r2;
shl.b32 r92, r11, r118;
add.s32 r94, r1, r10;
add.s32 r93, r94, r92;
mad.wide.u32 rd32, r93, 8, rd2;
ld.relaxed.gpu.global.b64 rd39, [rd32];
and.b32 r95, r12, -32;
sub.s32 r104, r13, r95;
max.u32 r96, r12, r95;
sub.s32 r106, r96, r95;
aleator_9:
cvt.u32.u64 r97, rd39;
{ .reg .b32 tmp; mov.b64 {tmp, r98}, rd39; }
not.b32 r99, r98;
and.b32 r100, r3, r97;
and.b32 r101, r100, r99;
setp.eq.b32 p8, r101, 0;
mov.pred p10, 0;
@p8 bra aleator_12;
mov.b32 r103, -1;
shl.b32 r102, r103, r104;
not.b32 r109, r102;
shl.b32 r105, r103, r106;
and.b32 r110, r105, r109;
cvt.u64.u32 rd34, r110;
mov.b32 r108, 1;
shl.b32 r107, r108, r2;
not.b32 r111, r107;
and.b32 r112, r110, r111;
cvt.u64.u32 rd35, r112;
shl.b64 rd36, rd35, 32;
or.b64 rd37, rd36, rd34;
not.b64 rd38, rd37;
and.b64 rd33, rd39, rd38;
atom.release.gpu.global.cas.b64 rd1, [rd32], rd39, rd33;
setp.ne.b64 p9, rd1, rd39;
mov.b64 rd39, rd1;
@p9 bra aleator_9;
fence.acq_rel.gpu;
mov.pred p10, -1;
aleator_12:
selp.b32 r113, 1, 0, p10;
mov.b32 result0, r113;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
})" : "=r"(result) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
    return result;
}
ALEATOR_PTX u32 out_of_line_step_2(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5) {
    u32 result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %1;
.reg .b32 a1; mov.b32 a1, %2;
.reg .b32 a2; mov.b32 a2, %3;
.reg .b32 a3; mov.b32 a3, %4;
.reg .b32 a4; mov.b32 a4, %5;
.reg .b32 a5; mov.b32 a5, %6;
.reg .b32 result0;
.reg .pred p<52>;
.reg .b32 r<214>;
.reg .b64 rd<48>;
mov.b32 r213, a5;
mov.b32 r23, a4;
mov.b32 r22, a3;
mov.b32 r20, a1;
mov.b64 rd26, a0;
setp.ne.b32 p1, r23, -1;
@p1 bra aleator_7;
bra.uni aleator_1;
aleator_7:
shr.u32 r2, r23, 8;
and.b32 r3, r23, 255;
setp.gt.u32 p2, r3, 127;
setp.eq.b32 p48, r3, 128;
mov.b32 r208, r2;
@p2 bra aleator_16;
aleator_8:
setp.eq.b32 p5, r208, r2;
@p5 bra aleator_10;
mov.b32 r86, 1;
mad.wide.u32 rd8, r86, 8, rd26;
ld.relaxed.gpu.global.b64 rd9, [rd8];
cvt.u32.u64 r87, rd9;
setp.ge.u32 p6, r208, r87;
@p6 bra aleator_42;
aleator_10:
shr.u32 r207, r22, 16;
max.u32 r91, r207, 49;
mad.lo.s32 r90, r91, 3, -147;
mov.b32 r89, 712029265;
shr.u32 r88, r89, r90;
and.b32 r6, r88, 7;
setp.ne.b32 p7, r6, 1;
shl.b32 r92, r208, 1;
add.s32 r93, r92, 144;
mov.b64 rd45, 0;
@p48 bra aleator_12;
mad.wide.u32 rd10, r93, 8, rd26;
ld.relaxed.gpu.global.b64 rd45, [rd10];
aleator_12:
selp.b64 rd1, 0, 70368744177664, p7;
or.b32 r7, r22, 8388608;
mul.wide.u32 rd2, r7, 2097152;
and.b32 r94, r20, 31;
mov.b32 r95, 1;
shl.b32 r96, r95, r94;
shr.u32 r97, r96, 4;
add.s32 r8, r97, -1;
add.s32 r111, r94, -4;
mul.lo.s32 r9, r6, 15;
aleator_13:
mov.b64 rd20, rd45;
shr.u64 rd11, rd20, 46;
and.b64 rd12, rd11, 1;
setp.ne.b64 p8, rd12, 0;
mov.pred p50, 0;
and.pred p9, p2, p8;
mov.pred p49, p50;
@p9 bra aleator_25;
setp.eq.b32 p10, r6, 1;
shr.u64 rd13, rd20, 21;
cvt.u32.u64 r10, rd13;
bfe.u32 r101, r10, 22, 2;
setp.eq.b32 p11, r101, 0;
setp.eq.b32 p12, r101, 2;
cvt.u32.u64 r102, rd20;
and.b32 r11, r102, 2097151;
setp.eq.b32 p13, r11, 0;
and.pred p14, p13, p12;
bfe.u32 r103, r10, 16, 6;
max.u32 r104, r103, 49;
mad.lo.s32 r100, r104, 3, -147;
mov.b32 r99, 712029265;
shr.u32 r98, r99, r100;
and.b32 r105, r98, 7;
setp.eq.b32 p15, r105, 1;
and.pred p16, p14, p15;
or.pred p17, p11, p16;
and.pred p18, p17, p10;
@p18 bra aleator_15;
and.b32 r106, r10, 33554431;
setp.eq.b32 p19, r106, r7;
mov.pred p49, p50;
@p19 bra aleator_24;
bra.uni aleator_25;
aleator_24:
or.b64 rd46, rd20, rd1;
shl.b32 r107, r10, 4;
and.b32 r108, r107, 1048560;
mad.lo.s32 r110, r108, r11, r8;
shr.u32 r109, r110, r111;
setp.le.u32 p49, r109, r9;
bra.uni aleator_25;
aleator_15:
add.s64 rd14, rd20, 8725724278030336;
and.b64 rd15, rd14, -8866461766385664;
and.b64 rd16, rd20, 2097151;
or.b64 rd17, rd16, rd2;
or.b64 rd18, rd15, rd17;
or.b64 rd46, rd18, 70368744177664;
mov.pred p49, -1;
aleator_25:
not.pred p20, p49;
@p20 bra aleator_27;
mad.wide.u32 rd19, r93, 8, rd26;
atom.relaxed.gpu.global.cas.b64 rd45, [rd19], rd20, rd46;
setp.ne.b64 p21, rd45, rd20;
mov.pred p50, -1;
@p21 bra aleator_13;
aleator_27:
not.pred p22, p50;
or.pred p23, p48, p22;
@p23 bra aleator_31;
shr.u64 rd21, rd20, 21;
cvt.u32.u64 r115, rd21;
bfe.u32 r116, r115, 22, 2;
setp.eq.b32 p24, r116, 0;
setp.eq.b32 p25, r116, 2;
and.b64 rd22, rd20, 2097151;
setp.eq.b64 p26, rd22, 0;
and.pred p27, p26, p25;
bfe.u32 r117, r115, 16, 6;
max.u32 r118, r117, 49;
mad.lo.s32 r114, r118, 3, -147;
mov.b32 r113, 712029265;
shr.u32 r112, r113, r114;
and.b32 r119, r112, 7;
setp.eq.b32 p28, r119, 1;
and.pred p29, p27, p28;
or.pred p30, p24, p29;
add.s32 r120, r207, 192;
selp.b32 r121, 128, r120, p30;
shr.u32 r122, r20, 5;
shl.b32 r123, r122, 1;
add.s32 r124, r122, -1;
or.b32 r125, r124, 1;
clz.b32 r126, r125;
mov.b32 r127, -1;
shr.u32 r128, r127, r126;
and.b32 r129, r128, 34636833;
add.s32 r130, r129, -1;
shr.u32 r131, r130, 5;
add.s32 r132, r123, r131;
add.s32 r133, r122, r129;
add.s32 r134, r133, 30;
shr.u32 r135, r134, 5;
shr.u32 r136, r208, 5;
and.b32 r137, r208, 31;
mov.b32 r138, 1;
shl.b32 r139, r138, r137;
add.s32 r140, r132, r136;
mad.lo.s32 r141, r121, r135, r140;
add.s32 r12, r141, 144;
cvt.u64.u32 rd3, r139;
@p30 bra aleator_30;
bra.uni aleator_29;
aleator_30:
mad.wide.u32 rd28, r12, 8, rd26;
atom.relaxed.gpu.global.or.b64 rd27, [rd28], rd3;
bra.uni aleator_31;
aleator_1:
shr.u32 r207, r22, 16;
mov.b64 rd43, 1073741824;
bra.uni aleator_2;
aleator_16:
mov.u32 r24, %%smid;
mov.u32 r25, %%clock;
mad.lo.s32 r28, r24, 2105893575, r25;
mov.u32 r26, %%warpid;
mad.lo.s32 r29, r26, -1640531527, r28;
mov.u32 r27, %%laneid;
add.s32 r209, r29, r27;
shr.u32 r30, r20, 5;
shl.b32 r31, r30, 1;
add.s32 r59, r30, -1;
or.b32 r32, r59, 1;
clz.b32 r33, r32;
mov.b32 r34, -1;
shr.u32 r35, r34, r33;
and.b32 r55, r35, 34636833;
add.s32 r36, r30, r55;
add.s32 r37, r36, 30;
shr.u32 r38, r37, 5;
mad.lo.s32 r39, r38, r3, r31;
shr.u32 r40, r23, 13;
add.s32 r41, r55, -1;
shr.u32 r42, r41, 5;
add.s32 r43, r42, r40;
add.s32 r44, r39, r43;
add.s32 r48, r44, 144;
mad.lo.s32 r50, r43, 31, 1;
selp.b32 r4, -1, 0, p48;
shl.b32 r5, r43, 5;
mov.b32 r208, r2;
aleator_17:
and.b32 r45, r208, 31;
mov.b32 r46, 1;
shl.b32 r47, r46, r45;
cvt.u64.u32 rd7, r47;
@p48 bra aleator_19;
bra.uni aleator_18;
aleator_19:
mad.wide.u32 rd6, r48, 8, rd26;
atom.relaxed.gpu.global.or.b64 rd44, [rd6], rd7;
bra.uni aleator_20;
aleator_18:
not.b64 rd5, rd7;
mad.wide.u32 rd4, r48, 8, rd26;
atom.relaxed.gpu.global.and.b64 rd44, [rd4], rd5;
aleator_20:
bfind.u32 r49, r50;
add.s32 r53, r49, 1;
mov.b32 r52, -1;
shl.b32 r51, r52, r53;
not.b32 r63, r51;
and.b32 r57, r63, 34636833;
bfind.u32 r54, r55;
bfind.u32 r56, r57;
sub.s32 r60, r54, r56;
shr.u32 r58, r59, r60;
cvt.u32.u64 r64, rd44;
xor.b32 r65, r64, r4;
sub.s32 r66, r57, r5;
add.s32 r62, r66, r58;
shl.b32 r61, r52, r62;
not.b32 r67, r61;
and.b32 r73, r65, r67;
setp.eq.b32 p3, r73, 0;
@p3 bra aleator_42;
cvt.u32.u64 r68, rd7;
and.b32 r69, r73, r68;
setp.ne.b32 p4, r69, 0;
@p4 bra aleator_8;
mul.lo.s32 r209, r209, -1640531527;
and.b32 r80, r208, -32;
neg.s32 r81, r73;
and.b32 r71, r73, r81;
bfind.u32 r70, r71;
bfind.u32 r72, r73;
sub.s32 r82, r72, r70;
add.s32 r83, r82, 1;
min.u32 r75, r83, 32;
mul.hi.u32 r74, r209, r75;
add.s32 r77, r74, r70;
shr.u32 r76, r73, r77;
neg.s32 r84, r76;
and.b32 r79, r76, r84;
bfind.u32 r78, r79;
add.s32 r85, r77, r80;
add.s32 r208, r85, r78;
bra.uni aleator_17;
aleator_29:
not.b64 rd25, rd3;
mad.wide.u32 rd24, r12, 8, rd26;
atom.relaxed.gpu.global.and.b64 rd23, [rd24], rd25;
aleator_31:
@p22 bra aleator_42;
add.s32 r142, r208, 1;
cvt.u64.u32 rd43, r142;
aleator_2:
mov.b32 r21, a2;
shr.u32 r144, r213, 13;
and.b32 r145, r144, 524224;
sub.s32 r146, r21, r145;
add.s32 r147, r146, r207;
add.s32 r143, r147, -64;
mad.wide.u32 rd29, r143, 8, rd26;
atom.relaxed.gpu.global.exch.b64 rd30, [rd29], rd43;
cvt.u32.u64 r148, rd30;
add.s32 r1, r148, -1;
setp.lt.u32 p31, r1, 1073741823;
@p31 bra aleator_3;
bra.uni aleator_41;
aleator_3:
shl.b32 r153, r1, 1;
add.s32 r149, r153, 144;
mad.wide.u32 rd31, r149, 8, rd26;
mov.b64 rd33, -70368744177665;
atom.relaxed.gpu.global.and.b64 rd32, [rd31], rd33;
shr.u64 rd34, rd32, 21;
cvt.u32.u64 r13, rd34;
bfe.u32 r154, r13, 22, 2;
setp.eq.b32 p32, r154, 0;
setp.eq.b32 p33, r154, 2;
and.b64 rd35, rd32, 2097151;
setp.eq.b64 p34, rd35, 0;
and.pred p35, p34, p33;
bfe.u32 r155, r13, 16, 6;
max.u32 r156, r155, 49;
mad.lo.s32 r152, r156, 3, -147;
mov.b32 r151, 712029265;
shr.u32 r150, r151, r152;
and.b32 r157, r150, 7;
setp.eq.b32 p36, r157, 1;
and.pred p37, p36, p35;
or.pred p38, p32, p37;
mov.pred p51, -1;
mov.b32 r210, 128;
@p38 bra aleator_34;
bra.uni aleator_4;
aleator_34:
not.pred p41, p51;
@p41 bra aleator_41;
shr.u32 r179, r20, 5;
and.b32 r180, r1, 31;
mov.b32 r181, 1;
shl.b32 r212, r181, r180;
shr.u32 r182, r1, 5;
shl.b32 r183, r179, 1;
add.s32 r184, r179, -1;
or.b32 r185, r184, 1;
clz.b32 r186, r185;
mov.b32 r187, -1;
shr.u32 r188, r187, r186;
and.b32 r189, r188, 34636833;
add.s32 r190, r179, r189;
add.s32 r191, r190, 30;
shr.u32 r192, r191, 5;
mad.lo.s32 r193, r210, r192, r183;
add.s32 r17, r193, 144;
setp.eq.b32 p42, r210, 128;
add.s32 r194, r189, -1;
shr.u32 r195, r194, 5;
add.s32 r211, r182, r195;
selp.b32 r18, -1, 0, p42;
setp.ne.b32 p43, r210, 128;
aleator_36:
add.s32 r19, r211, r17;
cvt.u64.u32 rd38, r212;
@p43 bra aleator_38;
not.b64 rd40, rd38;
mad.wide.u32 rd39, r19, 8, rd26;
atom.relaxed.gpu.global.and.b64 rd47, [rd39], rd40;
bra.uni aleator_39;
aleator_38:
mad.wide.u32 rd37, r19, 8, rd26;
atom.relaxed.gpu.global.or.b64 rd47, [rd37], rd38;
aleator_39:
cvt.u32.u64 r196, rd38;
cvt.u32.u64 r197, rd47;
xor.b32 r198, r197, r18;
and.b32 r199, r198, r196;
setp.ne.b32 p44, r199, 0;
setp.eq.b32 p45, r211, 0;
or.pred p46, p45, p44;
@p46 bra aleator_41;
add.s32 r201, r211, -1;
shr.u32 r211, r201, 5;
and.b32 r202, r201, 31;
mov.b32 r203, 1;
shl.b32 r212, r203, r202;
add.s32 r200, r211, r17;
mad.wide.u32 rd41, r200, 8, rd26;
ld.relaxed.gpu.global.b64 rd42, [rd41];
cvt.u32.u64 r204, rd42;
xor.b32 r205, r204, r18;
and.b32 r206, r205, r212;
setp.eq.b32 p47, r206, 0;
@p47 bra aleator_36;
bra.uni aleator_41;
aleator_4:
and.b32 r14, r13, 33554431;
xor.b32 r15, r14, 8388608;
setp.gt.u32 p39, r15, 4194303;
@p39 bra aleator_41;
cvt.u32.u64 r164, rd32;
and.b32 r165, r164, 2097151;
shr.u64 rd36, rd32, 17;
cvt.u32.u64 r166, rd36;
and.b32 r167, r166, 1048560;
and.b32 r168, r20, 31;
mov.b32 r169, 1;
shl.b32 r170, r169, r168;
shr.u32 r171, r170, 4;
mad.lo.s32 r172, r167, r165, r171;
add.s32 r159, r172, -1;
add.s32 r160, r168, -4;
shr.u32 r158, r159, r160;
shr.u32 r173, r15, 16;
max.u32 r174, r173, 49;
mad.lo.s32 r163, r174, 3, -147;
mov.b32 r162, 712029265;
shr.u32 r161, r162, r163;
and.b32 r16, r161, 7;
mul.lo.s32 r175, r16, 12;
setp.le.u32 p40, r158, r175;
@p40 bra aleator_33;
mul.lo.s32 r177, r16, 15;
setp.le.u32 p51, r158, r177;
shr.u32 r178, r14, 16;
or.b32 r210, r178, 192;
bra.uni aleator_34;
aleator_41:
and.b32 r213, r213, -8;
aleator_42:
mov.b32 result0, r213;
bra aleator_done;
aleator_33:
shr.u32 r176, r14, 16;
or.b32 r210, r176, 128;
bra.uni aleator_34;
aleator_done:
mov.b32 %0, result0;
})" : "=r"(result) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
    return result;
}
ALEATOR_PTX Pair<u32, u32> out_of_line_step_3(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5) {
    Pair<u32, u32> result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %2;
.reg .b32 a1; mov.b32 a1, %3;
.reg .b32 a2; mov.b32 a2, %4;
.reg .b32 a3; mov.b32 a3, %5;
.reg .b32 a4; mov.b32 a4, %6;
.reg .b32 a5; mov.b32 a5, %7;
.reg .b32 result0;
.reg .b32 result4;
.reg .pred p<10>;
.reg .b32 r<84>;
.reg .b64 rd<19>;
mov.b64 rd1, a0;
mov.b32 r9, 1;
mad.wide.u32 rd2, r9, 8, rd1;
ld.relaxed.gpu.global.b64 rd3, [rd2];
mov.b32 r16, a2;
cvt.u32.u64 r77, rd3;
shr.u32 r17, r16, 5;
shl.b32 r18, r17, 1;
add.s32 r1, r18, 144;
add.s32 r19, r17, -1;
or.b32 r20, r19, 1;
clz.b32 r21, r20;
mov.b32 r14, -1;
shr.u32 r22, r14, r21;
and.b32 r11, r22, 34636833;
add.s32 r2, r11, r17;
add.s32 r23, r2, 30;
shr.u32 r3, r23, 5;
add.s32 r10, r3, r1;
mad.wide.u32 rd4, r10, 8, rd1;
ld.relaxed.gpu.global.b64 rd5, [rd4];
cvt.u32.u64 r24, rd5;
add.s32 r67, r77, -1;
bfind.u32 r80, r11;
shr.u32 r12, r67, r80;
add.s32 r15, r12, 1;
shl.b32 r13, r14, r15;
or.b32 r25, r13, r24;
setp.eq.b32 p1, r25, -1;
mov.b32 r83, 2;
@p1 bra aleator_8;
mov.b32 r8, a5;
mov.b32 r7, a4;
mov.b32 r6, a3;
setp.eq.b32 p2, r6, 0;
setp.eq.b32 p3, r7, 0;
selp.b32 r31, 0, 64, p3;
shr.u32 r32, r6, 16;
add.s32 r33, r31, r32;
selp.b32 r34, r7, r33, p2;
and.b32 r35, r34, 127;
mad.lo.s32 r26, r3, r35, r1;
mad.wide.u32 rd6, r26, 8, rd1;
ld.relaxed.gpu.global.b64 rd7, [rd6];
cvt.u32.u64 r36, rd7;
or.b32 r78, r13, r36;
mov.u32 r27, %%laneid;
mov.u32 r28, %%smid;
mov.u32 r29, %%clock;
mov.u32 r30, %%warpid;
setp.gt.u32 p4, r8, 256;
@p4 bra aleator_3;
shl.b32 r43, r2, 2;
add.s32 r44, r43, 120;
and.b32 r45, r44, 2147483520;
add.s32 r42, r45, r1;
mad.wide.u32 rd16, r42, 8, rd1;
ld.relaxed.gpu.global.b64 rd15, [rd16];
cvt.u32.u64 r46, rd15;
or.b32 r47, r13, r46;
setp.eq.b32 p5, r47, -1;
shr.u32 r48, r77, 5;
selp.b32 r77, r77, r48, p5;
aleator_3:
setp.eq.b32 p6, r78, -1;
mov.b32 r81, 0;
@p6 bra aleator_7;
mov.b32 r5, a1;
mul.lo.s32 r37, r27, -1640531527;
mad.lo.s32 r39, r28, 2105893575, r29;
xor.b32 r38, r37, r5;
mad.lo.s32 r40, r30, -1640531527, r39;
xor.b32 r41, r38, r40;
mul.wide.u32 rd8, r41, -1640531527;
shr.u64 rd9, rd8, 32;
and.b64 rd10, rd8, 4294967295;
xor.b64 rd11, rd9, rd10;
mul.lo.s64 rd12, rd11, 2221713035;
shr.u64 rd13, rd12, 32;
xor.b64 rd14, rd13, rd12;
cvt.u32.u64 r79, rd14;
mov.b32 r83, 0;
mov.b32 r82, r83;
mov.b32 r81, r83;
aleator_5:
not.b32 r53, r78;
add.s32 r60, r78, 1;
shr.u32 r49, r77, r80;
add.s32 r61, r49, 1;
and.b32 r51, r60, r53;
bfind.u32 r50, r51;
bfind.u32 r52, r53;
sub.s32 r62, r52, r50;
add.s32 r63, r62, 1;
min.u32 r55, r61, r63;
mul.hi.u32 r54, r79, r55;
add.s32 r57, r54, r50;
shr.u32 r56, r53, r57;
neg.s32 r64, r56;
and.b32 r59, r56, r64;
bfind.u32 r58, r59;
add.s32 r4, r58, r57;
shl.b32 r65, r82, 5;
add.s32 r82, r4, r65;
setp.eq.b32 p7, r80, 0;
@p7 bra aleator_8;
shl.b32 r72, r81, 5;
add.s32 r73, r4, r72;
add.s32 r81, r73, 1;
add.s32 r80, r80, -5;
mul.lo.s32 r79, r79, -1640531527;
shr.u32 r66, r67, r80;
shl.b32 r74, r82, 5;
sub.s32 r75, r66, r74;
add.s32 r70, r75, 1;
mov.b32 r69, -1;
shl.b32 r68, r69, r70;
add.s32 r71, r81, r26;
mad.wide.u32 rd17, r71, 8, rd1;
ld.relaxed.gpu.global.b64 rd18, [rd17];
cvt.u32.u64 r76, rd18;
or.b32 r78, r68, r76;
setp.eq.b32 p8, r78, -1;
@p8 bra aleator_7;
bra.uni aleator_5;
aleator_7:
setp.eq.b32 p9, r81, 0;
selp.b32 r83, 2, 1, p9;
mov.b32 r82, r81;
aleator_8:
mov.b32 result0, r83;
mov.b32 result4, r82;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
mov.b32 %1, result4;
})" : "=r"(result.first), "=r"(result.second) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
    return result;
}
ALEATOR_PTX void out_of_line_step_4(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5) {
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %0;
.reg .b32 a1; mov.b32 a1, %1;
.reg .b32 a2; mov.b32 a2, %2;
.reg .b32 a3; mov.b32 a3, %3;
.reg .b32 a4; mov.b32 a4, %4;
.reg .b32 a5; mov.b32 a5, %5;
.reg .pred p<22>;
.reg .b32 r<96>;
.reg .b64 rd<23>;
mov.b32 r92, a5;
mov.b64 rd2, a0;
mov.b32 r7, a2;
setp.eq.b32 p1, r7, 0;
mov.b32 r8, a1;
mov.b32 r9, a3;
setp.eq.b32 p2, r9, 0;
selp.b32 r10, 0, 64, p2;
shr.u32 r11, r7, 16;
mov.b32 r12, a4;
add.s32 r13, r10, r11;
selp.b32 r14, r9, r13, p1;
mov.b32 r6, 1;
mad.wide.u32 rd4, r6, 8, rd2;
ld.relaxed.gpu.global.b64 rd3, [rd4];
cvt.u32.u64 r15, rd3;
and.b32 r16, r14, 127;
shr.u32 r17, r8, 5;
shl.b32 r18, r17, 1;
add.s32 r19, r17, -1;
or.b32 r20, r19, 1;
clz.b32 r21, r20;
mov.b32 r22, -1;
shr.u32 r23, r22, r21;
and.b32 r74, r23, 34636833;
add.s32 r24, r17, r74;
add.s32 r25, r24, 30;
shr.u32 r26, r25, 5;
mad.lo.s32 r27, r26, r16, r18;
add.s32 r1, r27, 144;
and.b32 r28, r12, 1;
neg.s32 r29, r28;
setp.ne.b32 p3, r28, 0;
shr.u32 r30, r12, 1;
shr.u32 r31, r12, 6;
add.s32 r32, r74, -1;
shr.u32 r33, r32, 5;
add.s32 r34, r33, r31;
bfe.u32 r35, r12, 1, 5;
shl.b32 r36, r6, r35;
and.b32 r93, r29, r36;
selp.b32 r94, r34, r30, p3;
add.s32 r78, r15, -1;
aleator_1:
add.s32 r46, r94, r1;
setp.ne.b32 p11, r93, 0;
setp.eq.b32 p14, r93, 0;
aleator_2:
mov.u32 r37, %%nctaid.x;
mov.u32 r38, %%nctaid.y;
mov.u32 r39, %%nctaid.z;
mov.u32 r40, %%ntid.x;
mov.u32 r41, %%ntid.y;
mov.u32 r42, %%ntid.z;
mul.lo.s32 r47, r38, r37;
mul.lo.s32 r48, r47, r39;
mul.lo.s32 r49, r48, r40;
mul.lo.s32 r50, r49, r41;
mul.lo.s32 r51, r50, r42;
min.u32 r52, r51, 262144;
max.u32 r53, r52, 1;
add.s32 r54, r53, -1;
shr.u32 r55, r54, 5;
clz.b32 r56, r55;
sub.s32 r57, 32, r56;
mov.u32 r43, %%smid;
mov.u32 r44, %%clock;
mad.lo.s32 r58, r43, 2105893575, r44;
mov.u32 r45, %%warpid;
mad.lo.s32 r59, r45, -1640531527, r58;
mul.wide.u32 rd5, r59, -1640531527;
shr.u64 rd6, rd5, 32;
and.b64 rd7, rd5, 4294967295;
xor.b64 rd8, rd6, rd7;
mul.lo.s64 rd9, rd8, 2221713035;
shr.u64 rd10, rd9, 32;
xor.b64 rd11, rd10, rd9;
cvt.u32.u64 r60, rd11;
clz.b32 r61, r60;
add.s32 r62, r61, 2;
max.u32 r63, r57, r62;
sub.s32 r64, r63, r62;
shr.u32 r2, r64, 1;
mad.wide.u32 rd20, r46, 8, rd2;
mov.b32 r95, 0;
mov.b64 rd21, 0;
aleator_3:
mov.b64 rd1, rd21;
ld.relaxed.gpu.global.b64 rd21, [rd20];
setp.eq.b64 p4, rd21, rd1;
add.s32 r65, r95, 1;
selp.b32 r95, r65, 0, p4;
{ .reg .b32 tmp; mov.b64 {tmp, r3}, rd21; }
setp.eq.b32 p5, r92, r3;
cvt.u32.u64 r66, rd21;
not.b32 r67, r66;
and.b32 r4, r93, r67;
setp.ne.b32 p6, r4, 0;
and.pred p7, p5, p6;
setp.lt.u32 p8, r95, r2;
and.pred p9, p7, p8;
@p9 bra aleator_3;
setp.ne.b32 p10, r92, r3;
cvt.u64.u32 rd12, r4;
xor.b64 rd14, rd21, rd12;
@p10 bra aleator_14;
setp.eq.b32 p12, r4, 0;
and.pred p13, p11, p12;
@p13 bra aleator_15;
@p14 bra aleator_8;
atom.relaxed.gpu.global.cas.b64 rd13, [rd20], rd21, rd14;
setp.ne.b64 p15, rd13, rd21;
@p15 bra aleator_2;
aleator_8:
setp.eq.b32 p16, r94, 0;
@p16 bra aleator_15;
bra.uni aleator_9;
aleator_14:
setp.eq.b32 p17, r94, 0;
or.pred p18, p11, p17;
@p18 bra aleator_15;
aleator_9:
mad.lo.s32 r69, r94, 31, 1;
bfind.u32 r68, r69;
add.s32 r72, r68, 1;
mov.b32 r71, -1;
shl.b32 r70, r71, r72;
not.b32 r82, r70;
and.b32 r76, r82, 34636833;
bfind.u32 r73, r74;
bfind.u32 r75, r76;
sub.s32 r79, r73, r75;
shr.u32 r77, r78, r79;
cvt.u32.u64 r83, rd14;
shl.b32 r84, r94, 5;
sub.s32 r85, r76, r84;
add.s32 r81, r85, r77;
shl.b32 r80, r71, r81;
or.b32 r86, r80, r83;
setp.ne.b32 p19, r86, -1;
@p19 bra aleator_15;
add.s32 r5, r94, -1;
shr.u32 r94, r5, 5;
add.s32 r87, r94, r1;
mad.wide.u32 rd17, r87, 8, rd2;
ld.relaxed.gpu.global.b64 rd22, [rd17];
and.b64 rd15, rd22, 4294967296;
setp.ne.b64 p20, rd15, 0;
@p20 bra aleator_12;
mov.b64 rd18, 4294967296;
atom.relaxed.gpu.global.or.b64 rd16, [rd17], rd18;
or.b64 rd22, rd16, 4294967296;
aleator_12:
fence.sc.gpu;
ld.relaxed.gpu.global.b64 rd19, [rd20];
cvt.u32.u64 r88, rd19;
or.b32 r89, r80, r88;
setp.ne.b32 p21, r89, -1;
@p21 bra aleator_15;
{ .reg .b32 tmp; mov.b64 {tmp, r92}, rd22; }
and.b32 r90, r5, 31;
mov.b32 r91, 1;
shl.b32 r93, r91, r90;
bra.uni aleator_1;
aleator_15:
bra aleator_done;
aleator_done:
})" : : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
}
ALEATOR_PTX u64 out_of_line_step_5(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5) {
    u64 result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %1;
.reg .b32 a1; mov.b32 a1, %2;
.reg .b32 a2; mov.b32 a2, %3;
.reg .b32 a3; mov.b32 a3, %4;
.reg .b32 a4; mov.b32 a4, %5;
.reg .b32 a5; mov.b32 a5, %6;
.reg .b64 result0;
.reg .pred p<47>;
.reg .b32 r<197>;
.reg .b64 rd<39>;
mov.b32 r27, a5;
mov.b32 r26, a4;
mov.b32 r25, a3;
mov.b32 r23, a1;
mov.b64 rd3, a0;
setp.eq.b32 p1, r25, 0;
setp.eq.b32 p2, r26, 0;
selp.b32 r29, 0, 64, p2;
shr.u32 r1, r25, 16;
add.s32 r30, r29, r1;
selp.b32 r2, r26, r30, p1;
shr.u32 r31, r2, 5;
add.s32 r28, r31, 12;
and.b32 r32, r2, 31;
mov.b32 r33, 1;
shl.b32 r34, r33, r32;
mad.wide.u32 rd6, r28, 8, rd3;
ld.relaxed.gpu.global.b64 rd4, [rd6];
cvt.u32.u64 r35, rd4;
and.b32 r36, r34, r35;
setp.ne.b32 p3, r36, 0;
@p3 bra aleator_2;
cvt.u64.u32 rd7, r34;
atom.relaxed.gpu.global.or.b64 rd5, [rd6], rd7;
aleator_2:
shr.u32 r38, r23, 5;
and.b32 r39, r2, 127;
shl.b32 r40, r38, 1;
add.s32 r41, r38, -1;
or.b32 r42, r41, 1;
clz.b32 r43, r42;
mov.b32 r44, -1;
shr.u32 r45, r44, r43;
and.b32 r46, r45, 34636833;
add.s32 r47, r38, r46;
add.s32 r48, r47, 30;
shr.u32 r49, r48, 5;
shr.u32 r50, r27, 5;
add.s32 r51, r46, -1;
shr.u32 r52, r51, 5;
add.s32 r53, r40, r50;
add.s32 r54, r53, r52;
mad.lo.s32 r55, r49, r39, r54;
add.s32 r37, r55, 144;
mad.wide.u32 rd10, r37, 8, rd3;
ld.relaxed.gpu.global.b64 rd36, [rd10];
and.b64 rd8, rd36, 4294967296;
setp.ne.b64 p4, rd8, 0;
@p4 bra aleator_4;
mov.b64 rd11, 4294967296;
atom.relaxed.gpu.global.or.b64 rd9, [rd10], rd11;
or.b64 rd36, rd9, 4294967296;
aleator_4:
shr.u64 rd1, rd36, 32;
fence.acq_rel.gpu;
shl.b32 r57, r27, 1;
add.s32 r56, r57, 144;
mad.wide.u32 rd13, r56, 8, rd3;
mov.b64 rd14, 281474976710656;
atom.relaxed.gpu.global.add.u64 rd12, [rd13], rd14;
mov.b64 rd16, 140737488355328;
atom.relaxed.gpu.global.or.b64 rd15, [rd13], rd16;
shr.u64 rd2, rd15, 21;
cvt.u32.u64 r3, rd2;
and.b32 r4, r3, 4194303;
and.b32 r58, r3, 8388608;
and.b32 r5, r3, 4194304;
setp.ne.b32 p5, r58, 0;
setp.eq.b32 p40, r5, 0;
@p5 bra aleator_23;
@p40 bra aleator_9;
sub.s32 r73, r27, r4;
shl.b32 r74, r4, 1;
add.s32 r72, r74, 145;
mad.wide.u32 rd18, r72, 8, rd3;
ld.relaxed.gpu.global.b64 rd17, [rd18];
cvt.u32.u64 r75, rd17;
shr.u32 r76, r75, 2;
setp.lt.u32 p41, r73, r76;
bra.uni aleator_8;
aleator_23:
@p40 bra aleator_7;
bra.uni aleator_24;
aleator_7:
cvt.u32.u64 r67, rd15;
and.b32 r68, r67, 2097151;
and.b32 r63, r23, 31;
shr.u32 r69, r4, 16;
max.u32 r70, r69, 49;
mad.lo.s32 r61, r70, 3, -147;
mov.b32 r60, 712029265;
shr.u32 r59, r60, r61;
and.b32 r62, r59, 7;
shl.b32 r65, r62, r63;
shl.b32 r71, r3, 4;
and.b32 r66, r71, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r65; cvt.rn.f32.u32 %%under, r66; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r64, %%over; }
setp.ge.u32 p41, r68, r64;
aleator_8:
@p41 bra aleator_24;
bra.uni aleator_9;
aleator_24:
or.b64 rd38, rd1, -9223372032559808512;
bra.uni aleator_64;
aleator_9:
@p1 bra aleator_62;
shl.b32 r77, r25, 4;
and.b32 r6, r77, 1048560;
and.b32 r7, r23, 31;
and.b32 r78, r3, 12582912;
setp.ne.b32 p6, r78, 8388608;
@p6 bra aleator_57;
cvt.u32.u64 r82, rd15;
and.b32 r8, r82, 2097151;
setp.eq.b32 p7, r8, 0;
bfe.u32 r83, r3, 16, 6;
max.u32 r84, r83, 49;
mad.lo.s32 r81, r84, 3, -147;
mov.b32 r80, 712029265;
shr.u32 r79, r80, r81;
and.b32 r86, r79, 7;
setp.eq.b32 p8, r86, 1;
and.pred p9, p7, p8;
@p9 bra aleator_57;
bra.uni aleator_12;
aleator_57:
mov.b32 r166, 1;
shl.b32 r22, r166, r7;
setp.gt.u32 p32, r6, r22;
mov.pred p46, 0;
@p32 bra aleator_61;
max.u32 r170, r1, 49;
mad.lo.s32 r169, r170, 3, -147;
mov.b32 r168, 712029265;
shr.u32 r167, r168, r169;
and.b32 r171, r167, 7;
setp.ne.b32 p33, r171, 1;
@p33 bra aleator_60;
cvt.u64.u32 rd29, r25;
shl.b64 rd37, rd29, 32;
mov.pred p46, -1;
bra.uni aleator_61;
aleator_62:
setp.eq.b32 p34, r26, 1;
mov.b64 rd38, 0;
@p34 bra aleator_64;
bfe.u32 r177, r3, 22, 2;
setp.eq.b32 p35, r177, 0;
setp.eq.b32 p36, r177, 2;
and.b64 rd31, rd15, 2097151;
setp.eq.b64 p37, rd31, 0;
bfe.u32 r178, r3, 16, 6;
max.u32 r179, r178, 49;
mad.lo.s32 r176, r179, 3, -147;
mov.b32 r175, 712029265;
shr.u32 r174, r175, r176;
and.b32 r180, r174, 7;
setp.eq.b32 p38, r180, 1;
or.b64 rd32, rd1, -9223372036854775808;
selp.b64 rd33, 0, rd32, p38;
selp.b64 rd34, rd33, rd32, p36;
selp.b64 rd35, 0, rd34, p35;
selp.b64 rd38, rd35, rd32, p37;
bra.uni aleator_64;
aleator_12:
shl.b32 r85, r86, r7;
shl.b32 r91, r3, 4;
and.b32 r88, r91, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r85; cvt.rn.f32.u32 %%under, r88; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r87, %%over; }
add.s32 r90, r6, -1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r90; cvt.rn.f32.u32 %%under, r88; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r89, %%over; }
add.s32 r9, r89, 1;
add.s32 r92, r9, r8;
setp.gt.u32 p10, r92, r87;
mov.pred p46, 0;
@p10 bra aleator_61;
mov.b32 r24, a2;
mov.b32 r181, 0;
@p2 bra aleator_15;
not.b32 r98, r6;
and.b32 r99, r98, r90;
and.b32 r100, r99, 2147483647;
popc.b32 r95, r100;
mov.b32 r94, -1;
shl.b32 r93, r94, r95;
not.b32 r96, r93;
not.b32 r101, r88;
add.s32 r102, r88, -1;
and.b32 r103, r101, r102;
and.b32 r104, r103, 2147483647;
popc.b32 r97, r104;
shr.u32 r181, r96, r97;
aleator_15:
max.u32 r114, r7, 10;
add.s32 r106, r114, -9;
shl.b32 r105, r27, r106;
add.s32 r10, r105, r24;
mov.u32 r107, %%laneid;
mov.u32 r108, %%smid;
mov.u32 r109, %%clock;
mov.u32 r110, %%warpid;
add.s32 r115, r109, r107;
mad.lo.s32 r116, r108, 2105893575, r115;
mad.lo.s32 r117, r110, -1640531527, r116;
mul.lo.s32 r113, r117, -1640531527;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r87; cvt.rn.f32.u32 %%under, r9; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r111, %%over; }
mul.hi.u32 r112, r113, r111;
mul.lo.s32 r11, r112, r9;
setp.ge.u32 p11, r11, r87;
mov.pred p43, 0;
setp.lt.u32 p39, r9, 2;
@p11 bra aleator_35;
min.u32 r12, r9, 32;
not.b32 r13, r181;
mov.b32 r183, 0;
mov.b32 r184, -1;
mov.pred p42, 0;
mov.b32 r182, r11;
aleator_17:
not.pred p13, p42;
mov.b32 r14, r182;
aleator_18:
shr.u32 r15, r14, 5;
setp.eq.b32 p12, r15, r184;
@p12 bra aleator_20;
add.s32 r118, r15, r10;
mad.wide.u32 rd20, r118, 8, rd3;
mov.b64 rd21, 0;
atom.relaxed.gpu.global.or.b64 rd19, [rd20], rd21;
cvt.u32.u64 r119, rd19;
not.b32 r183, r119;
mov.b32 r184, r15;
aleator_20:
@p13 bra aleator_27;
bra.uni aleator_21;
aleator_27:
mov.b32 r186, r183;
@p39 bra aleator_31;
not.b32 r187, r183;
mov.b32 r188, 1;
aleator_29:
sub.s32 r122, r9, r188;
min.u32 r121, r122, r188;
shr.u32 r120, r187, r121;
or.b32 r187, r120, r187;
shl.b32 r188, r188, 1;
setp.lt.u32 p14, r188, r12;
@p14 bra aleator_29;
not.b32 r186, r187;
aleator_31:
and.b32 r124, r14, 31;
shr.u32 r123, r186, r124;
setp.eq.b32 p15, r123, 0;
@p15 bra aleator_32;
bra.uni aleator_33;
aleator_32:
shl.b32 r133, r184, 5;
add.s32 r14, r133, 32;
setp.lt.u32 p17, r14, r87;
mov.pred p43, 0;
@p17 bra aleator_18;
bra.uni aleator_35;
aleator_21:
and.b32 r135, r182, 31;
shr.u32 r134, r183, r135;
not.b32 r16, r134;
setp.eq.b32 p18, r16, 0;
mov.b32 r185, 32;
@p18 bra aleator_25;
add.s32 r136, r16, -1;
not.b32 r137, r16;
and.b32 r138, r137, r136;
popc.b32 r185, r138;
aleator_25:
add.s32 r182, r185, r182;
min.u32 r139, r87, r182;
sub.s32 r140, r139, r189;
setp.lt.u32 p19, r140, r9;
mov.pred p43, -1;
@p19 bra aleator_26;
bra.uni aleator_35;
aleator_26:
shr.u32 r141, r182, 5;
setp.ne.b32 p42, r141, r184;
bra.uni aleator_34;
aleator_33:
or.b32 r125, r123, -2147483648;
add.s32 r126, r125, -1;
not.b32 r127, r125;
and.b32 r128, r127, r126;
popc.b32 r129, r128;
add.s32 r130, r129, r14;
setp.lt.u32 p16, r130, r87;
add.s32 r131, r130, r181;
and.b32 r132, r131, r13;
selp.b32 r182, r132, r130, p16;
mov.pred p42, -1;
mov.b32 r189, r182;
aleator_34:
setp.lt.u32 p20, r182, r87;
mov.pred p43, 0;
@p20 bra aleator_17;
aleator_35:
@p43 bra aleator_56;
setp.eq.b32 p21, r11, 0;
mov.pred p46, 0;
@p21 bra aleator_61;
setp.eq.b32 p22, r87, 0;
mov.pred p46, 0;
mov.pred p45, p46;
@p22 bra aleator_55;
min.u32 r17, r9, 32;
not.b32 r18, r181;
mov.b32 r191, 0;
mov.b32 r192, -1;
mov.pred p44, 0;
mov.b32 r190, r191;
aleator_39:
not.pred p24, p44;
mov.b32 r19, r190;
aleator_40:
shr.u32 r20, r19, 5;
setp.eq.b32 p23, r20, r192;
@p23 bra aleator_42;
add.s32 r142, r20, r10;
mad.wide.u32 rd23, r142, 8, rd3;
mov.b64 rd24, 0;
atom.relaxed.gpu.global.or.b64 rd22, [rd23], rd24;
cvt.u32.u64 r143, rd22;
not.b32 r191, r143;
mov.b32 r192, r20;
aleator_42:
@p24 bra aleator_47;
bra.uni aleator_43;
aleator_47:
mov.b32 r194, r191;
@p39 bra aleator_51;
not.b32 r195, r191;
mov.b32 r196, 1;
aleator_49:
sub.s32 r146, r9, r196;
min.u32 r145, r146, r196;
shr.u32 r144, r195, r145;
or.b32 r195, r144, r195;
shl.b32 r196, r196, 1;
setp.lt.u32 p25, r196, r17;
@p25 bra aleator_49;
not.b32 r194, r195;
aleator_51:
and.b32 r148, r19, 31;
shr.u32 r147, r194, r148;
setp.eq.b32 p26, r147, 0;
@p26 bra aleator_52;
bra.uni aleator_53;
aleator_52:
shl.b32 r157, r192, 5;
add.s32 r19, r157, 32;
setp.lt.u32 p28, r19, r87;
mov.pred p45, 0;
@p28 bra aleator_40;
bra.uni aleator_55;
aleator_43:
and.b32 r159, r190, 31;
shr.u32 r158, r191, r159;
not.b32 r21, r158;
setp.eq.b32 p29, r21, 0;
mov.b32 r193, 32;
@p29 bra aleator_45;
add.s32 r160, r21, -1;
not.b32 r161, r21;
and.b32 r162, r161, r160;
popc.b32 r193, r162;
aleator_45:
add.s32 r190, r193, r190;
min.u32 r163, r87, r190;
sub.s32 r164, r163, r189;
setp.lt.u32 p30, r164, r9;
mov.pred p45, -1;
@p30 bra aleator_46;
bra.uni aleator_55;
aleator_46:
shr.u32 r165, r190, 5;
setp.ne.b32 p44, r165, r192;
bra.uni aleator_54;
aleator_53:
or.b32 r149, r147, -2147483648;
add.s32 r150, r149, -1;
not.b32 r151, r149;
and.b32 r152, r151, r150;
popc.b32 r153, r152;
add.s32 r154, r153, r19;
setp.lt.u32 p27, r154, r87;
add.s32 r155, r154, r181;
and.b32 r156, r155, r18;
selp.b32 r190, r156, r154, p27;
mov.pred p44, -1;
mov.b32 r189, r190;
aleator_54:
setp.lt.u32 p31, r190, r87;
mov.pred p45, 0;
@p31 bra aleator_39;
aleator_55:
@p45 bra aleator_56;
bra.uni aleator_61;
aleator_56:
shl.b64 rd25, rd2, 32;
and.b64 rd26, rd25, 18014394214514688;
cvt.u64.u32 rd27, r189;
or.b64 rd37, rd26, rd27;
mov.pred p46, -1;
bra.uni aleator_61;
aleator_60:
shr.u32 r172, r22, 4;
add.s32 r173, r172, 3538944;
cvt.u64.u32 rd28, r173;
shl.b64 rd37, rd28, 32;
mov.pred p46, -1;
aleator_61:
or.b64 rd30, rd1, -9223372036854775808;
selp.b64 rd38, rd37, rd30, p46;
aleator_64:
mov.b64 result0, rd38;
bra aleator_done;
aleator_done:
mov.b64 %0, result0;
})" : "=l"(result) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
    return result;
}
ALEATOR_PTX u32 out_of_line_step_6(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4) {
    u32 result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %1;
.reg .b32 a1; mov.b32 a1, %2;
.reg .b32 a2; mov.b32 a2, %3;
.reg .b32 a3; mov.b32 a3, %4;
.reg .b32 a4; mov.b32 a4, %5;
.reg .b32 result0;
.reg .pred p<25>;
.reg .b16 rs<4>;
.reg .b32 r<52>;
.reg .b64 rd<43>;
cvt.u16.u8 rs1, a4;
and.b16 rs2, rs1, 1;
setp.ne.b16 p1, rs2, 0;
mov.b32 r4, a2;
mov.b32 r3, a1;
mov.b64 rd8, a0;
shl.b32 r9, r4, 1;
add.s32 r5, r9, 144;
selp.b64 rd1, 35184372088832, 0, p1;
mov.b32 r10, a3;
mad.wide.u32 rd9, r5, 8, rd8;
ld.relaxed.gpu.global.b64 rd41, [rd9];
shr.u32 r11, r10, 16;
max.u32 r12, r11, 49;
mad.lo.s32 r8, r12, 3, -147;
mov.b32 r7, 712029265;
shr.u32 r6, r7, r8;
and.b32 r1, r6, 7;
or.b32 r13, r10, 8388608;
mul.wide.u32 rd2, r13, 2097152;
or.b64 rd3, rd2, rd1;
setp.ne.b32 p2, r1, 1;
aleator_1:
shr.u64 rd10, rd41, 21;
cvt.u32.u64 r16, rd10;
bfe.u32 r17, r16, 22, 2;
setp.ne.b32 p3, r17, 0;
setp.ne.b32 p4, r17, 2;
and.b64 rd4, rd41, 2097151;
setp.ne.b64 p5, rd4, 0;
or.pred p6, p5, p4;
bfe.u32 r18, r16, 16, 6;
max.u32 r19, r18, 49;
mad.lo.s32 r15, r19, 3, -147;
shr.u32 r14, r7, r15;
and.b32 r20, r14, 7;
setp.ne.b32 p7, r20, 1;
or.pred p8, p7, p6;
and.pred p9, p3, p8;
or.pred p10, p2, p9;
@p10 bra aleator_4;
add.s64 rd12, rd41, 8725724278030336;
and.b64 rd13, rd12, -8866461766385664;
or.b64 rd14, rd13, rd3;
add.s64 rd15, rd4, rd14;
add.s64 rd11, rd15, 1;
atom.acquire.gpu.global.cas.b64 rd5, [rd9], rd41, rd11;
setp.eq.b64 p11, rd5, rd41;
mov.b64 rd41, rd5;
@p11 bra aleator_3;
bra.uni aleator_1;
aleator_3:
shr.u32 r22, r3, 5;
shl.b32 r23, r22, 1;
add.s32 r24, r22, -1;
or.b32 r25, r24, 1;
clz.b32 r26, r25;
mov.b32 r27, -1;
shr.u32 r28, r27, r26;
and.b32 r29, r28, 34636833;
add.s32 r30, r29, r22;
shl.b32 r31, r30, 2;
add.s32 r32, r31, 120;
and.b32 r33, r32, 2147483520;
shr.u32 r34, r4, 5;
and.b32 r35, r4, 31;
mov.b32 r36, 1;
shl.b32 r37, r36, r35;
add.s32 r38, r29, -1;
shr.u32 r39, r38, 5;
add.s32 r40, r23, r34;
add.s32 r41, r40, r39;
add.s32 r42, r41, r33;
add.s32 r21, r42, 144;
cvt.u64.u32 rd18, r37;
mad.wide.u32 rd17, r21, 8, rd8;
atom.relaxed.gpu.global.or.b64 rd16, [rd17], rd18;
mov.b16 rs3, 0;
bra.uni aleator_12;
aleator_4:
xor.b64 rd19, rd41, rd2;
and.b64 rd20, rd19, 35184369991680;
setp.eq.b64 p12, rd20, 0;
and.b64 rd21, rd41, 26388279066624;
setp.eq.b64 p13, rd21, 8796093022208;
or.pred p14, p13, p12;
mov.b16 rs3, 2;
@p14 bra aleator_5;
bra.uni aleator_12;
aleator_5:
mov.b64 rd23, 1;
atom.acquire.gpu.global.add.u64 rd22, [rd9], rd23;
add.s64 rd6, rd22, 1;
xor.b64 rd24, rd6, rd2;
and.b64 rd25, rd24, 35184369991680;
setp.ne.b64 p15, rd25, 0;
@p15 bra aleator_7;
bra.uni aleator_6;
aleator_7:
shr.u64 rd26, rd6, 21;
cvt.u32.u64 r2, rd26;
and.b32 r43, r2, 12582912;
setp.ne.b32 p16, r43, 4194304;
mov.b16 rs3, 1;
@p16 bra aleator_12;
and.b32 r45, r2, 4194303;
shl.b32 r46, r45, 1;
add.s32 r44, r46, 145;
mad.wide.u32 rd28, r44, 8, rd8;
ld.relaxed.gpu.global.b64 rd27, [rd28];
cvt.u32.u64 r47, rd27;
and.b32 r48, r47, 3;
setp.ne.b32 p17, r48, 0;
sub.s32 r49, r4, r45;
shr.u32 r50, r47, 2;
setp.ge.u32 p18, r49, r50;
and.pred p19, p17, p18;
not.pred p20, p19;
and.b64 rd32, rd27, 4294967292;
or.b64 rd33, rd32, 2;
and.b64 rd30, rd27, 4294967295;
selp.b64 rd31, rd33, rd30, p19;
atom.acquire.gpu.global.cas.b64 rd29, [rd28], rd30, rd31;
setp.ne.b64 p21, rd29, rd30;
or.pred p22, p21, p20;
@p22 bra aleator_12;
mov.b64 rd42, rd6;
aleator_10:
xor.b64 rd34, rd42, rd6;
and.b64 rd35, rd34, 35184369991680;
setp.ne.b64 p23, rd35, 0;
@p23 bra aleator_12;
add.s64 rd37, rd42, 8725724278030336;
and.b64 rd38, rd37, -8866461766385664;
and.b64 rd39, rd42, 2097151;
or.b64 rd36, rd38, rd39;
atom.release.gpu.global.cas.b64 rd7, [rd9], rd42, rd36;
setp.ne.b64 p24, rd7, rd42;
mov.b64 rd42, rd7;
@p24 bra aleator_10;
bra.uni aleator_12;
aleator_6:
atom.relaxed.gpu.global.or.b64 rd40, [rd9], rd1;
mov.b16 rs3, 0;
aleator_12:
cvt.u32.u16 r51, rs3;
mov.b32 result0, r51;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
})" : "=r"(result) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4) : "memory");
    return result;
}
ALEATOR_PTX u32 out_of_line_step_7(u64 a0, u32 a1, u32 a2, u32 a3, u32 a4, u32 a5) {
    u32 result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %1;
.reg .b32 a1; mov.b32 a1, %2;
.reg .b32 a2; mov.b32 a2, %3;
.reg .b32 a3; mov.b32 a3, %4;
.reg .b32 a4; mov.b32 a4, %5;
.reg .b32 a5; mov.b32 a5, %6;
.reg .b32 result0;
.reg .pred p<12>;
.reg .b32 r<107>;
.reg .b64 rd<36>;
mov.b32 r104, a5;
mov.b32 r10, a4;
mov.b32 r9, a3;
mov.b32 r7, a1;
mov.b64 rd2, a0;
shr.u32 r1, r10, 5;
add.s32 r11, r104, -1;
shr.u32 r2, r11, 5;
setp.gt.u32 p1, r1, r2;
@p1 bra aleator_10;
mov.b32 r8, a2;
and.b32 r12, r7, 31;
max.u32 r13, r12, 10;
add.s32 r3, r13, -9;
mov.b64 rd35, 0;
mov.b32 r103, r1;
aleator_2:
shl.b32 r22, r103, 5;
sub.s32 r16, r104, r22;
mov.b32 r15, -1;
shl.b32 r14, r15, r16;
not.b32 r23, r14;
sub.s32 r21, r10, r22;
max.u32 r24, r10, r22;
sub.s32 r18, r24, r22;
shl.b32 r17, r15, r18;
and.b32 r25, r17, r23;
cvt.u64.u32 rd3, r25;
mov.b32 r20, 1;
shl.b32 r19, r20, r21;
not.b32 r26, r19;
and.b32 r27, r25, r26;
cvt.u64.u32 rd4, r27;
shl.b64 rd5, rd4, 32;
or.b64 rd1, rd5, rd3;
and.b64 rd6, rd1, rd35;
setp.eq.b64 p2, rd6, 0;
@p2 bra aleator_9;
bra.uni aleator_3;
aleator_9:
shl.b32 r76, r9, r3;
add.s32 r78, r103, r8;
add.s32 r77, r78, r76;
or.b64 rd30, rd1, rd35;
mad.wide.u32 rd28, r77, 8, rd2;
atom.acquire.gpu.global.cas.b64 rd29, [rd28], rd35, rd30;
setp.eq.b64 p8, rd29, rd35;
selp.b32 r79, 1, 0, p8;
add.s32 r103, r103, r79;
selp.b64 rd35, 0, rd29, p8;
setp.gt.u32 p9, r103, r2;
@p9 bra aleator_10;
bra.uni aleator_2;
aleator_10:
setp.eq.b32 p10, r2, r1;
mov.pred p11, -1;
@p10 bra aleator_12;
shr.u32 r83, r7, 5;
shl.b32 r84, r83, 1;
add.s32 r85, r83, -1;
or.b32 r86, r85, 1;
clz.b32 r87, r86;
mov.b32 r88, -1;
shr.u32 r89, r88, r87;
and.b32 r90, r89, 34636833;
add.s32 r91, r90, r83;
shl.b32 r92, r91, 3;
add.s32 r93, r92, 240;
and.b32 r94, r93, 2147483392;
and.b32 r95, r7, 31;
max.u32 r96, r95, 15;
add.s32 r81, r96, -15;
shl.b32 r80, r9, r81;
shr.u32 r97, r10, 11;
add.s32 r98, r84, r97;
add.s32 r99, r98, r94;
add.s32 r100, r99, r80;
add.s32 r82, r100, 144;
and.b32 r101, r1, 63;
mov.b64 rd34, 1;
shl.b64 rd33, rd34, r101;
mad.wide.u32 rd32, r82, 8, rd2;
atom.relaxed.gpu.global.or.b64 rd31, [rd32], rd33;
bra.uni aleator_12;
aleator_3:
setp.le.u32 p3, r103, r1;
mov.pred p11, 0;
@p3 bra aleator_12;
shl.b32 r28, r9, r3;
add.s32 r4, r28, r8;
sub.s32 r5, r103, r1;
and.b32 r29, r5, 1;
setp.ne.b32 p4, r29, 0;
not.pred p5, p4;
@p5 bra aleator_6;
add.s32 r103, r103, -1;
add.s32 r38, r4, r103;
shl.b32 r39, r103, 5;
sub.s32 r32, r104, r39;
mov.b32 r31, -1;
shl.b32 r30, r31, r32;
not.b32 r40, r30;
sub.s32 r37, r10, r39;
max.u32 r41, r10, r39;
sub.s32 r34, r41, r39;
shl.b32 r33, r31, r34;
and.b32 r42, r33, r40;
cvt.u64.u32 rd10, r42;
mov.b32 r36, 1;
shl.b32 r35, r36, r37;
not.b32 r43, r35;
and.b32 r44, r42, r43;
cvt.u64.u32 rd11, r44;
shl.b64 rd12, rd11, 32;
or.b64 rd13, rd12, rd10;
not.b64 rd9, rd13;
mad.wide.u32 rd8, r38, 8, rd2;
atom.release.gpu.global.and.b64 rd7, [rd8], rd9;
aleator_6:
setp.eq.b32 p6, r5, 1;
@p6 bra aleator_12;
shl.b32 r45, r103, 5;
add.s32 r106, r45, -64;
neg.s32 r6, r45;
mov.b32 r105, r10;
aleator_8:
add.s32 r62, r4, r103;
add.s32 r54, r62, -1;
add.s32 r63, r106, 32;
add.s32 r64, r6, r104;
add.s32 r48, r64, 32;
mov.b32 r47, -1;
shl.b32 r46, r47, r48;
not.b32 r65, r46;
add.s32 r66, r6, r105;
add.s32 r53, r66, 32;
max.u32 r67, r10, r63;
sub.s32 r50, r67, r63;
shl.b32 r49, r47, r50;
and.b32 r68, r49, r65;
cvt.u64.u32 rd20, r68;
mov.b32 r52, 1;
shl.b32 r51, r52, r53;
not.b32 r69, r51;
and.b32 r70, r68, r69;
cvt.u64.u32 rd21, r70;
shl.b64 rd22, rd21, 32;
or.b64 rd23, rd22, rd20;
not.b64 rd16, rd23;
mad.wide.u32 rd14, r54, 8, rd2;
atom.release.gpu.global.and.b64 rd15, [rd14], rd16;
add.s32 r103, r103, -2;
add.s32 r61, r62, -2;
add.s32 r56, r64, 64;
shl.b32 r55, r47, r56;
not.b32 r71, r55;
add.s32 r60, r66, 64;
max.u32 r72, r10, r106;
sub.s32 r58, r72, r106;
shl.b32 r57, r47, r58;
and.b32 r73, r57, r71;
cvt.u64.u32 rd24, r73;
shl.b32 r59, r52, r60;
not.b32 r74, r59;
and.b32 r75, r73, r74;
cvt.u64.u32 rd25, r75;
shl.b64 rd26, rd25, 32;
or.b64 rd27, rd26, rd24;
not.b64 rd19, rd27;
mad.wide.u32 rd17, r61, 8, rd2;
atom.release.gpu.global.and.b64 rd18, [rd17], rd19;
add.s32 r106, r106, -64;
add.s32 r105, r105, 64;
add.s32 r104, r104, 64;
setp.gt.u32 p7, r103, r1;
@p7 bra aleator_8;
aleator_12:
selp.b32 r102, 1, 0, p11;
mov.b32 result0, r102;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
})" : "=r"(result) : "l"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
    return result;
}
ALEATOR_PTX u32 out_of_line_step_8(u64 a0, u32 a1, u32 a2, u64 a3, u32 a4) {
    u32 result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %1;
.reg .b32 a1; mov.b32 a1, %2;
.reg .b32 a2; mov.b32 a2, %3;
.reg .b64 a3; mov.b64 a3, %4;
.reg .b32 a4; mov.b32 a4, %5;
.reg .b32 result0;
.reg .pred p<51>;
.reg .b32 r<115>;
.reg .b64 rd<53>;
mov.b64 rd43, a3;
mov.b32 r15, a2;
mov.b64 rd40, a0;
shr.u64 rd9, rd43, 21;
cvt.u32.u64 r1, rd9;
and.b32 r17, r1, 12582912;
setp.ne.b32 p1, r17, 8388608;
and.b64 rd1, rd43, 2097151;
setp.ne.b64 p2, rd1, 0;
or.pred p3, p2, p1;
@p3 bra aleator_6;
bfe.u32 r21, r1, 16, 6;
max.u32 r22, r21, 49;
mad.lo.s32 r20, r22, 3, -147;
mov.b32 r19, 712029265;
shr.u32 r18, r19, r20;
and.b32 r114, r18, 7;
setp.lt.u32 p4, r114, 2;
@p4 bra aleator_6;
shl.b32 r23, r15, 1;
add.s32 r104, r23, 144;
or.b32 r24, r15, 4194304;
mul.wide.u32 rd2, r24, 2097152;
mov.b64 rd49, rd43;
aleator_3:
and.b64 rd10, rd49, 2097151;
setp.ne.b64 p5, rd10, 0;
@p5 bra aleator_6;
xor.b64 rd11, rd49, rd43;
and.b64 rd12, rd11, 35184369991680;
setp.ne.b64 p6, rd12, 0;
@p6 bra aleator_6;
add.s64 rd47, rd49, 8725724278030336;
and.b64 rd48, rd47, -8866461766385664;
or.b64 rd46, rd48, rd2;
mad.wide.u32 rd45, r104, 8, rd40;
atom.acquire.gpu.global.cas.b64 rd3, [rd45], rd49, rd46;
setp.eq.b64 p49, rd3, rd49;
mov.b64 rd49, rd3;
@p49 bra aleator_25;
bra.uni aleator_3;
aleator_6:
mov.b32 r14, a1;
and.b32 r25, r15, 31;
mov.b32 r26, 1;
and.b64 rd13, rd43, 70368744177664;
setp.ne.b64 p8, rd13, 0;
mov.pred p7, 0;
mov.pred p50, p7;
@p8 bra aleator_12;
setp.eq.b64 p10, rd1, 0;
bfe.u32 r30, r1, 22, 2;
setp.eq.b32 p11, r30, 0;
setp.eq.b32 p12, r30, 2;
bfe.u32 r31, r1, 16, 6;
max.u32 r32, r31, 49;
mad.lo.s32 r29, r32, 3, -147;
mov.b32 r28, 712029265;
shr.u32 r27, r28, r29;
and.b32 r33, r27, 7;
setp.eq.b32 p13, r33, 1;
and.pred p14, p12, p13;
and.pred p15, p10, p14;
or.pred p16, p11, p15;
mov.pred p9, -1;
mov.b32 r107, 128;
mov.pred p50, p9;
@p16 bra aleator_12;
and.b32 r4, r1, 33554431;
xor.b32 r5, r4, 8388608;
setp.gt.u32 p17, r5, 4194303;
mov.pred p50, p7;
@p17 bra aleator_12;
mov.b32 r16, a4;
cvt.u32.u64 r40, rd43;
and.b32 r41, r40, 2097151;
shr.u64 rd14, rd43, 17;
cvt.u32.u64 r42, rd14;
and.b32 r43, r42, 1048560;
and.b32 r44, r14, 31;
mov.b32 r45, 1;
shl.b32 r46, r45, r44;
shr.u32 r47, r46, 4;
mad.lo.s32 r48, r43, r41, r47;
add.s32 r35, r48, -1;
add.s32 r36, r44, -4;
shr.u32 r34, r35, r36;
shr.u32 r49, r5, 16;
max.u32 r50, r49, 49;
mad.lo.s32 r39, r50, 3, -147;
mov.b32 r38, 712029265;
shr.u32 r37, r38, r39;
and.b32 r6, r37, 7;
mul.lo.s32 r51, r6, 12;
setp.le.u32 p18, r34, r51;
setp.lt.u32 p19, r51, r16;
and.pred p20, p18, p19;
@p20 bra aleator_11;
bra.uni aleator_10;
aleator_11:
shr.u32 r54, r4, 16;
or.b32 r107, r54, 128;
mov.pred p50, p9;
bra.uni aleator_12;
aleator_10:
mul.lo.s32 r52, r6, 15;
setp.le.u32 p21, r34, r52;
setp.lt.u32 p22, r52, r16;
and.pred p50, p21, p22;
shr.u32 r53, r4, 16;
or.b32 r107, r53, 192;
aleator_12:
shr.u32 r2, r15, 5;
shl.b32 r3, r26, r25;
and.b64 rd4, rd43, 140737488355328;
shr.u32 r7, r14, 5;
not.pred p23, p50;
shl.b32 r105, r7, 1;
add.s32 r106, r7, -1;
@p23 bra aleator_19;
or.b32 r55, r106, 1;
clz.b32 r56, r55;
mov.b32 r57, -1;
shr.u32 r58, r57, r56;
and.b32 r59, r58, 34636833;
add.s32 r60, r7, r59;
add.s32 r61, r60, 30;
shr.u32 r62, r61, 5;
mad.lo.s32 r63, r107, r62, r105;
add.s32 r8, r63, 144;
setp.lt.u32 p24, r107, 129;
add.s32 r64, r59, -1;
shr.u32 r65, r64, 5;
add.s32 r108, r65, r2;
selp.b32 r9, -1, 0, p24;
setp.gt.u32 p25, r107, 128;
mov.b32 r109, r3;
aleator_14:
add.s32 r10, r108, r8;
cvt.u64.u32 rd16, r109;
@p25 bra aleator_16;
not.b64 rd18, rd16;
mad.wide.u32 rd17, r10, 8, rd40;
atom.relaxed.gpu.global.and.b64 rd50, [rd17], rd18;
bra.uni aleator_17;
aleator_16:
mad.wide.u32 rd15, r10, 8, rd40;
atom.relaxed.gpu.global.or.b64 rd50, [rd15], rd16;
aleator_17:
cvt.u32.u64 r66, rd16;
cvt.u32.u64 r67, rd50;
xor.b32 r68, r67, r9;
and.b32 r69, r68, r66;
setp.ne.b32 p26, r69, 0;
setp.eq.b32 p27, r108, 0;
or.pred p28, p27, p26;
@p28 bra aleator_19;
add.s32 r71, r108, -1;
shr.u32 r108, r71, 5;
and.b32 r72, r71, 31;
mov.b32 r73, 1;
shl.b32 r109, r73, r72;
add.s32 r70, r108, r8;
mad.wide.u32 rd19, r70, 8, rd40;
ld.relaxed.gpu.global.b64 rd20, [rd19];
cvt.u32.u64 r74, rd20;
xor.b32 r75, r74, r9;
and.b32 r76, r75, r109;
setp.eq.b32 p29, r76, 0;
@p29 bra aleator_14;
aleator_19:
setp.eq.b64 p30, rd4, 0;
mov.b32 r114, 0;
@p30 bra aleator_25;
fence.acq_rel.gpu;
add.s32 r11, r105, 144;
or.b32 r77, r106, 1;
clz.b32 r78, r77;
mov.b32 r79, -1;
shr.u32 r80, r79, r78;
and.b32 r81, r80, 34636833;
add.s32 r82, r7, r81;
add.s32 r83, r82, 30;
shr.u32 r12, r83, 5;
add.s32 r84, r81, -1;
shr.u32 r85, r84, 5;
add.s32 r13, r85, r2;
mov.b32 r110, 0;
bra.uni aleator_21;
aleator_22:
or.b32 r113, r110, 31;
aleator_23:
add.s32 r110, r113, 1;
setp.lt.u32 p48, r110, 128;
@p48 bra aleator_21;
bra.uni aleator_24;
aleator_21:
shr.u32 r90, r110, 5;
or.b32 r86, r90, 12;
mad.wide.u32 rd21, r86, 8, rd40;
ld.relaxed.gpu.global.b64 rd22, [rd21];
cvt.u32.u64 r88, rd22;
and.b32 r89, r110, 31;
shr.u32 r87, r88, r89;
setp.ne.b32 p31, r87, 0;
@p31 bra aleator_26;
bra.uni aleator_22;
aleator_26:
neg.s32 r93, r87;
and.b32 r92, r87, r93;
bfind.u32 r91, r92;
add.s32 r113, r91, r110;
and.b32 r94, r113, 127;
mad.lo.s32 r98, r94, r12, r11;
fence.sc.gpu;
mov.b32 r111, r3;
mov.b32 r112, r13;
aleator_27:
add.s32 r95, r112, r98;
mad.wide.u32 rd23, r95, 8, rd40;
ld.relaxed.gpu.global.b64 rd24, [rd23];
and.b64 rd5, rd24, 4294967296;
setp.eq.b64 p32, rd5, 0;
cvt.u32.u64 r96, rd24;
and.b32 r97, r111, r96;
setp.eq.b32 p33, r97, 0;
and.pred p34, p32, p33;
@p34 bra aleator_34;
mov.b64 rd51, rd24;
@p32 bra aleator_30;
aleator_29:
add.s64 rd25, rd51, 4294967296;
atom.relaxed.gpu.global.cas.b64 rd6, [rd23], rd51, rd25;
setp.eq.b64 p35, rd6, rd51;
selp.b64 rd26, 0, rd6, p35;
shr.u64 rd27, rd26, 32;
and.b64 rd28, rd27, 1;
setp.ne.b64 p36, rd28, 0;
xor.b64 rd29, rd26, rd24;
setp.lt.u64 p37, rd29, 4294967296;
and.pred p38, p36, p37;
mov.b64 rd51, rd6;
@p38 bra aleator_29;
aleator_30:
cvt.u64.u32 rd31, r111;
not.b64 rd30, rd31;
atom.relaxed.gpu.global.and.b64 rd7, [rd23], rd30;
setp.ne.b32 p39, r112, 0;
shr.u64 rd32, rd7, 32;
and.b64 rd33, rd32, 1;
setp.ne.b64 p40, rd33, 0;
not.pred p41, p40;
or.pred p42, p39, p41;
@p42 bra aleator_33;
mad.wide.u32 rd34, r98, 8, rd40;
mov.b64 rd52, rd7;
aleator_32:
add.s64 rd35, rd52, 4294967296;
atom.relaxed.gpu.global.cas.b64 rd8, [rd34], rd52, rd35;
setp.eq.b64 p43, rd8, rd52;
selp.b64 rd36, 0, rd8, p43;
shr.u64 rd37, rd36, 32;
and.b64 rd38, rd37, 1;
setp.ne.b64 p44, rd38, 0;
xor.b64 rd39, rd36, rd7;
setp.lt.u64 p45, rd39, 4294967296;
and.pred p46, p44, p45;
mov.b64 rd52, rd8;
@p46 bra aleator_32;
aleator_33:
fence.sc.gpu;
aleator_34:
setp.eq.b32 p47, r112, 0;
@p47 bra aleator_23;
add.s32 r99, r112, -1;
shr.u32 r112, r99, 5;
and.b32 r100, r99, 31;
mov.b32 r101, 1;
shl.b32 r111, r101, r100;
bra.uni aleator_27;
aleator_24:
add.s64 rd44, rd43, -140737488355328;
shl.b32 r103, r15, 1;
add.s32 r102, r103, 144;
mad.wide.u32 rd42, r102, 8, rd40;
atom.relaxed.gpu.global.cas.b64 rd41, [rd42], rd43, rd44;
mov.b32 r114, 0;
aleator_25:
mov.b32 result0, r114;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
})" : "=r"(result) : "l"(a0), "r"(a1), "r"(a2), "l"(a3), "r"(a4) : "memory");
    return result;
}
ALEATOR_PTX Pair<u32, u32> out_of_line_step_9(u64 a0, u32 a1, u32 a2, u32 a3) {
    Pair<u32, u32> result;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %2;
.reg .b32 a1; mov.b32 a1, %3;
.reg .b32 a2; mov.b32 a2, %4;
.reg .b32 a3; mov.b32 a3, %5;
.reg .b32 result0;
.reg .b32 result4;
.reg .pred p<22>;
.reg .b16 rs<2>;
.reg .b32 r<33>;
.reg .b64 rd<36>;
mov.b32 r31, a2;
fence.acq_rel.gpu;
mov.b32 r9, a3;
or.b32 r10, r31, 31;
add.s32 r11, r10, 1;
min.u32 r1, r11, r9;
setp.le.u32 p2, r1, r31;
mov.pred p20, 0;
mov.b32 r32, 0;
@p2 bra aleator_15;
mov.b64 rd25, a0;
mov.b32 r7, a1;
or.b32 r8, r7, 4194304;
mul.wide.u32 rd1, r8, 2097152;
add.s32 r12, r31, 1;
setp.eq.b32 p3, r1, r12;
mov.b32 r32, 0;
mov.pred p20, 0;
@p3 bra aleator_11;
sub.s32 r2, r1, r31;
and.b32 r3, r2, 1;
and.b32 r4, r2, -2;
mov.b32 r32, 0;
mov.pred p20, 0;
mov.b32 r30, r32;
bra.uni aleator_3;
aleator_9:
and.b32 r20, r6, 31;
mov.b32 r21, 1;
shl.b32 r22, r21, r20;
shr.u64 rd20, rd15, 47;
and.b64 rd21, rd20, 1;
setp.ne.b64 p10, rd21, 0;
selp.b32 r23, r22, 0, p19;
or.b32 r32, r23, r5;
and.pred p11, p10, p19;
or.pred p20, p1, p11;
add.s32 r31, r31, 2;
add.s32 r30, r30, 2;
setp.ne.b32 p12, r30, r4;
@p12 bra aleator_3;
bra.uni aleator_10;
aleator_3:
shl.b32 r13, r31, 1;
add.s32 r14, r13, 144;
mov.b64 rd33, rd1;
aleator_4:
mov.b64 rd5, rd33;
xor.b64 rd2, rd5, rd1;
and.b64 rd3, rd2, 35184369991680;
setp.ne.b64 p4, rd3, 0;
mov.pred p18, 0;
@p4 bra aleator_6;
add.s64 rd7, rd5, 8725724278030336;
and.b64 rd8, rd7, -8866461766385664;
and.b64 rd9, rd5, 2097151;
or.b64 rd6, rd8, rd9;
mad.wide.u32 rd4, r14, 8, rd25;
atom.relaxed.gpu.global.cas.b64 rd33, [rd4], rd5, rd6;
setp.ne.b64 p5, rd33, rd5;
mov.pred p18, -1;
@p5 bra aleator_4;
aleator_6:
and.b32 r15, r31, 31;
mov.b32 r16, 1;
shl.b32 r17, r16, r15;
shr.u64 rd10, rd5, 47;
and.b64 rd11, rd10, 1;
setp.ne.b64 p6, rd11, 0;
selp.b32 r18, r17, 0, p18;
or.b32 r5, r18, r32;
and.pred p7, p6, p18;
or.pred p1, p20, p7;
add.s32 r6, r31, 1;
add.s32 r19, r14, 2;
mov.b64 rd34, rd1;
aleator_7:
mov.b64 rd15, rd34;
xor.b64 rd12, rd15, rd1;
and.b64 rd13, rd12, 35184369991680;
setp.ne.b64 p8, rd13, 0;
mov.pred p19, 0;
@p8 bra aleator_9;
add.s64 rd17, rd15, 8725724278030336;
and.b64 rd18, rd17, -8866461766385664;
and.b64 rd19, rd15, 2097151;
or.b64 rd16, rd18, rd19;
mad.wide.u32 rd14, r19, 8, rd25;
atom.relaxed.gpu.global.cas.b64 rd34, [rd14], rd15, rd16;
setp.ne.b64 p9, rd34, rd15;
mov.pred p19, -1;
@p9 bra aleator_7;
bra.uni aleator_9;
aleator_10:
setp.eq.b32 p13, r3, 0;
@p13 bra aleator_15;
aleator_11:
shl.b32 r24, r31, 1;
add.s32 r25, r24, 144;
mov.b64 rd35, rd1;
aleator_12:
mov.b64 rd26, rd35;
xor.b64 rd22, rd26, rd1;
and.b64 rd23, rd22, 35184369991680;
setp.ne.b64 p14, rd23, 0;
mov.pred p21, 0;
@p14 bra aleator_14;
add.s64 rd28, rd26, 8725724278030336;
and.b64 rd29, rd28, -8866461766385664;
and.b64 rd30, rd26, 2097151;
or.b64 rd27, rd29, rd30;
mad.wide.u32 rd24, r25, 8, rd25;
atom.relaxed.gpu.global.cas.b64 rd35, [rd24], rd26, rd27;
setp.ne.b64 p15, rd35, rd26;
mov.pred p21, -1;
@p15 bra aleator_12;
aleator_14:
and.b32 r26, r31, 31;
mov.b32 r27, 1;
shl.b32 r28, r27, r26;
shr.u64 rd31, rd26, 47;
and.b64 rd32, rd31, 1;
setp.ne.b64 p16, rd32, 0;
selp.b32 r29, r28, 0, p21;
or.b32 r32, r29, r32;
and.pred p17, p16, p21;
or.pred p20, p20, p17;
aleator_15:
mov.b32 result0, r32;
selp.b16 rs1, -1, 0, p20;
cvt.u32.u8 result4, rs1;
bra aleator_done;
aleator_done:
mov.b32 %0, result0;
mov.b32 %1, result4;
})" : "=r"(result.first), "=r"(result.second) : "l"(a0), "r"(a1), "r"(a2), "r"(a3) : "memory");
    return result;
}
ALEATOR_PTX u64 aligned_alloc(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6) {
    u64 c1_0; u32 c1_1; u64 c1_2;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %3;
.reg .b64 a1; mov.b64 a1, %4;
.reg .b32 a2; mov.b32 a2, %5;
.reg .b32 a3; mov.b32 a3, %6;
.reg .b32 a4; mov.b32 a4, %7;
.reg .b64 a5; mov.b64 a5, %8;
.reg .b64 a6; mov.b64 a6, %9;
.reg .b64 result0;
aleator_aligned_alloc_entry:
.reg .pred p<168>;
.reg .b16 rs<8>;
.reg .b32 r<637>;
.reg .b64 rd<215>;
mov.b64 rd11, a6;
mov.b64 rd10, a5;
mov.b32 r591, a3;
mov.b32 r590, a2;
and.b32 r1, r590, 31;
add.s64 rd12, rd10, -1;
xor.b64 rd13, rd10, rd12;
setp.le.u64 p4, rd13, rd12;
@p4 bra aleator_2;
shr.u32 r49, r591, 5;
cvt.u64.u32 rd14, r49;
and.b32 r50, r591, 31;
shl.b64 rd15, rd14, r50;
max.u64 rd16, rd15, 16;
setp.le.u64 p5, rd10, rd16;
mov.b64 rd206, rd11;
@p5 bra aleator_3;
aleator_2:
min.u64 rd17, rd10, 281474976710655;
or.b64 rd206, rd17, -6837590134255255552;
aleator_3:
mov.b32 r592, a4;
mov.b64 rd203, a1;
mov.b64 rd202, a0;
setp.eq.b64 p6, rd206, rd11;
setp.ne.b32 p164, r1, 0;
@p6 bra aleator_5;
setp.eq.b32 p7, r1, 0;
setp.ne.b32 p8, r592, 0;
and.pred p9, p7, p8;
@p9 bra aleator_162;
bra.uni aleator_5;
aleator_162:
min.u64 rd18, rd206, -2;
add.s64 rd19, rd18, 1;
mov.b64 %0, rd202;
mov.b64 %2, rd19;
mov.b32 %1, 0;)" : "=l"(c1_0), "=r"(c1_1), "=l"(c1_2) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5), "l"(a6) : "memory");
    control_record(c1_0, c1_1, c1_2);
    u64 c2_0; u32 c2_1; u32 c2_2; u32 c2_3; u32 c2_4; u32 c2_5;
    asm volatile(R"(
mov.b64 rd214, 0;
bra.uni aleator_163;
aleator_5:
setp.lt.u64 p10, rd10, 17;
mov.b32 r596, 0;
@p10 bra aleator_7;
not.b64 rd20, rd10;
and.b64 rd21, rd20, rd12;
popc.b64 r596, rd21;
aleator_7:
mov.b32 r10, r590;
mov.b32 r601, r592;
mov.b64 rd209, rd203;
mov.b32 r602, r591;
mov.b64 rd208, rd202;
setp.eq.b32 p11, r601, 0;
mov.b64 rd22, 0;
or.pred p12, p164, p11;
mov.b64 rd214, rd22;
@p12 bra aleator_159;
setp.gt.u64 p13, rd10, 16;
and.b32 r2, r602, 31;
mov.b64 rd207, rd11;
@p13 bra aleator_15;
bra.uni aleator_9;
aleator_15:
max.u64 rd23, rd11, 1;
add.s64 rd24, rd23, -1;
or.b64 rd2, rd24, rd12;
mov.b64 rd25, 1;
shl.b64 rd4, rd25, r2;
shr.u64 rd26, rd4, 1;
setp.ge.u64 p14, rd2, rd26;
@p14 bra aleator_168;
shr.u64 rd28, rd4, 4;
setp.lt.u64 p16, rd2, rd28;
@p16 bra aleator_17;
bra.uni aleator_18;
aleator_17:
add.s64 rd207, rd2, 1;
bra.uni aleator_9;
aleator_168:
cvt.u64.u32 rd3, r2;
cvt.u32.u64 r51, rd3;
shr.u64 rd27, rd2, r51;
setp.eq.b64 p15, rd27, 0;
mov.b32 r52, 1;
shl.b32 r53, r52, r2;
shr.u32 r54, r53, 4;
add.s32 r55, r54, 3538944;
selp.b32 r624, r55, 0, p15;
bra.uni aleator_20;
aleator_18:
cvt.u32.u64 r56, rd2;
bfind.u32 r59, r56;
mov.b32 r58, 2;
shl.b32 r57, r58, r59;
cvt.u64.u32 rd207, r57;
aleator_9:
mov.b32 r60, 1;
shl.b32 r3, r60, r2;
max.u64 rd29, rd207, 1;
add.s64 rd1, rd29, -1;
or.b64 rd30, rd1, 15;
shr.u32 r4, r3, 4;
cvt.u64.u32 rd31, r4;
setp.lt.u64 p17, rd30, rd31;
@p17 bra aleator_19;
bra.uni aleator_10;
aleator_19:
cvt.u32.u64 r78, rd1;
or.b32 r76, r78, 64;
bfind.u32 r75, r76;
add.s32 r79, r75, -2;
shr.u32 r77, r78, r79;
add.s32 r81, r77, 1;
add.s32 r82, r75, -6;
shl.b32 r80, r81, r82;
shl.b32 r83, r82, 18;
shl.b32 r84, r81, 16;
add.s32 r85, r80, r83;
add.s32 r624, r85, r84;
aleator_20:
shr.u32 r6, r624, 16;
add.s32 r86, r6, -1;
setp.lt.u32 p21, r86, 49;
mov.b32 r625, 1;
mov.b32 r621, 0;
@p21 bra aleator_25;
bra.uni aleator_21;
aleator_25:
shl.b32 r7, r596, 16;
setp.eq.b32 p24, r596, 0;
selp.b32 r8, 0, 64, p24;
aleator_26:
and.b32 r94, r621, 7;
setp.ne.b32 p25, r94, 0;
@p25 bra aleator_77;
activemask.b32 r95;
and.b32 r97, r602, 31;
shl.b32 r96, r625, r97;
shl.b32 r108, r624, 4;
and.b32 r99, r108, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r96; cvt.rn.f32.u32 %%under, r99; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r98, %%over; }
mov.b32 r616, r98;
shr.u32 r11, r624, 16;
cvt.u64.u32 rd38, r11;
add.s64 rd37, rd208, rd38;
match.any.sync.b64 r607, rd37, r95;
mov.u32 r100, %%ctaid.y;
mov.u32 r101, %%ctaid.z;
add.s32 r109, r101, r100;
mov.u32 r102, %%nctaid.x;
mov.u32 r103, %%ctaid.x;
mad.lo.s32 r110, r109, r102, r103;
mov.u32 r104, %%ntid.y;
mov.u32 r105, %%tid.y;
mad.lo.s32 r111, r110, r104, r105;
mov.u32 r106, %%ntid.x;
mov.u32 r107, %%tid.x;
mad.lo.s32 r112, r111, r106, r107;
bfe.u32 r12, r112, 5, 16;
popc.b32 r606, r607;
setp.lt.u32 p26, r606, 16;
mov.b32 r604, 32;
mov.b32 r603, 5;
bfe.u32 r595, r10, 5, 4;
@p26 bra aleator_30;
bra.uni aleator_28;
aleator_30:
shl.b32 r114, r606, 1;
min.u32 r113, r114, 8;
bfind.u32 r603, r113;
setp.lt.u32 p27, r606, 8;
mov.b32 r604, 32;
@p27 bra aleator_169;
bra.uni aleator_31;
aleator_169:
add.s32 r116, r603, 2;
shr.u32 r115, r98, r116;
max.u32 r117, r115, 32;
min.u32 r604, r117, 128;
aleator_31:
setp.eq.b32 p28, r607, r95;
add.s32 r118, r98, -32;
setp.lt.u32 p29, r118, 992;
and.pred p30, p28, p29;
@p30 bra aleator_32;
aleator_28:
shr.u32 r128, r98, r603;
setp.eq.b32 p32, r128, 0;
@p32 bra aleator_29;
setp.lt.u32 p33, r602, 65536;
setp.gt.u32 p34, r128, 63;
and.pred p35, p33, p34;
@p35 bra aleator_35;
min.u32 r129, r604, r128;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r12; cvt.rn.f32.u32 %%under, r129; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r605, %%over; }
aleator_36:
setp.le.u32 p36, r606, r98;
@p36 bra aleator_38;
bra.uni aleator_37;
aleator_38:
mov.u32 r155, %%lanemask_lt;
and.b32 r14, r155, r607;
bfind.u32 r213, r607;
setp.eq.b32 p37, r621, 0;
@p37 bra aleator_42;
bra.uni aleator_39;
aleator_42:
popc.b32 r15, r14;
mov.b32 r180, -1;
shl.b32 r179, r180, r595;
not.b32 r182, r179;
and.b32 r16, r605, r182;
mov.u32 r181, %%laneid;
setp.ne.b32 p40, r181, r213;
mov.b32 r610, 0;
mov.b32 r608, r610;
mov.b32 r609, r610;
@p40 bra aleator_47;
add.s32 r184, r601, r11;
shl.b32 r185, r16, 6;
sub.s32 r186, r184, r185;
add.s32 r183, r186, -64;
mad.wide.u32 rd43, r183, 8, rd208;
ld.relaxed.gpu.global.b64 rd44, [rd43];
cvt.u32.u64 r609, rd44;
add.s32 r17, r609, -1;
setp.lt.u32 p41, r17, 1073741823;
@p41 bra aleator_170;
bra.uni aleator_44;
aleator_170:
cvt.u64.u32 rd53, r606;
mul.lo.s64 rd52, rd53, 281474976710657;
shl.b32 r200, r17, 1;
add.s32 r199, r200, 144;
mad.wide.u32 rd51, r199, 8, rd208;
atom.acquire.gpu.global.add.u64 rd50, [rd51], rd52;
shr.u64 rd54, rd50, 21;
cvt.u32.u64 r201, rd54;
and.b32 r202, r201, 33554431;
or.b32 r203, r624, 8388608;
setp.eq.b32 p46, r202, r203;
cvt.u32.u64 r204, rd50;
and.b32 r205, r204, 2097151;
max.u32 r206, r98, r205;
sub.s32 r207, r206, r205;
selp.b32 r208, r207, 0, p46;
{ .reg .b32 tmp; mov.b64 {tmp, r209}, rd50; }
and.b32 r210, r209, -65536;
or.b32 r608, r208, r210;
bra.uni aleator_47;
aleator_44:
setp.eq.b32 p42, r609, 1073741824;
and.b32 r187, r621, 8;
setp.eq.b32 p43, r187, 0;
and.pred p44, p43, p42;
mov.b32 r608, r610;
@p44 bra aleator_45;
bra.uni aleator_47;
aleator_45:
and.b32 r193, r624, 65535;
mul.lo.s32 r194, r606, r193;
cvt.u64.u32 rd47, r194;
shl.b64 rd46, rd47, 32;
atom.relaxed.gpu.global.add.u64 rd45, [rd43], rd46;
{ .reg .b32 tmp; mov.b64 {tmp, r195}, rd45; }
max.u32 r196, r11, 49;
mad.lo.s32 r190, r196, 3, -147;
mov.b32 r189, 712029265;
shr.u32 r188, r189, r190;
and.b32 r192, r188, 7;
shl.b32 r191, r192, r97;
shr.u32 r197, r191, 3;
and.b32 r198, r197, 536870910;
setp.gt.u32 p45, r198, r195;
mov.b32 r609, 1073741824;
mov.b32 r608, r610;
@p45 bra aleator_47;
mov.b64 rd49, -1073741825;
atom.relaxed.gpu.global.and.b64 rd48, [rd43], rd49;
mov.b32 r608, r610;
mov.b32 r609, r610;
aleator_47:
shfl.sync.idx.b32 r211, r609, r213, 31, r95;
shfl.sync.idx.b32 r212, r608, r213, 31, r95;
add.s32 r18, r211, -1;
and.b32 r19, r212, 65535;
shr.u32 r216, r212, 16;
add.s32 r215, r216, r15;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r215; cvt.rn.f32.u32 %%under, r98; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r214, %%over; }
mul.lo.s32 r217, r214, r98;
sub.s32 r611, r215, r217;
setp.lt.u32 p47, r15, r19;
setp.eq.b32 p48, r14, 0;
and.b32 r20, r611, 31;
setp.eq.b32 p49, r20, 0;
or.pred p50, p48, p49;
and.pred p1, p47, p50;
@p1 bra aleator_171;
bra.uni aleator_48;
aleator_171:
min.u32 r226, r19, r606;
sub.s32 r227, r226, r15;
sub.s32 r228, r98, r611;
min.u32 r220, r228, r227;
shr.u32 r229, r611, 5;
mov.b32 r219, -1;
shl.b32 r218, r219, r220;
not.b32 r222, r218;
shl.b32 r221, r222, r20;
max.u32 r230, r97, 10;
add.s32 r224, r230, -9;
shl.b32 r223, r18, r224;
add.s32 r231, r229, r601;
add.s32 r225, r231, r223;
cvt.u64.u32 rd57, r221;
mad.wide.u32 rd56, r225, 8, rd208;
atom.acquire.gpu.global.or.b64 rd55, [rd56], rd57;
cvt.u32.u64 r610, rd55;
aleator_48:
bar.warp.sync r95;
selp.b32 r233, 1, 0, p1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r233, 0; vote.sync.ballot.b32 r232, %%vote, r95; }
shl.b32 r239, r155, 1;
or.b32 r240, r239, 1;
and.b32 r241, r240, r232;
and.b32 r235, r241, r607;
bfind.u32 r234, r235;
shfl.sync.idx.b32 r236, r610, r234, 31, r95;
shr.u32 r242, r236, r20;
and.b32 r243, r242, 1;
setp.ne.b32 p51, r243, 0;
not.pred p52, p51;
and.pred p2, p47, p52;
not.pred p53, p2;
selp.b32 r238, 1, 0, p53;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r238, 0; vote.sync.ballot.b32 r237, %%vote, r95; }
setp.eq.b32 p54, r237, 0;
@p54 bra aleator_52;
bra.uni aleator_49;
aleator_52:
mov.b32 r339, 1;
shl.b32 r338, r339, r97;
mad.wide.u32 rd83, r18, r338, rd209;
mad.wide.u32 rd214, r611, r99, rd83;
aleator_70:
setp.ne.b64 p76, rd214, 0;
@p76 bra aleator_159;
and.b32 r340, r621, 7;
setp.ne.b32 p77, r340, 2;
@p77 bra aleator_77;
mov.b64 rd84, rd202;
mov.b32 r341, r590;
mov.b32 r343, r592;
mov.b64 rd85, rd203;
mov.b32 r342, r591;
mov.b32 %5, r621;
mov.b32 %4, r624;
mov.b32 %3, r343;
mov.b32 %2, r342;
mov.b32 %1, r341;
mov.b64 %0, rd84;)" : "=l"(c2_0), "=r"(c2_1), "=r"(c2_2), "=r"(c2_3), "=r"(c2_4), "=r"(c2_5) : : "memory");
    const auto c2 = out_of_line_step(c2_0, c2_1, c2_2, c2_3, c2_4, c2_5);
    u64 c3_0; u32 c3_1; u32 c3_2; u32 c3_3; u32 c3_4; u32 c3_5;
    asm volatile(R"(
mov.b32 r344, %6;
mov.b32 r621, %7;
setp.eq.b32 p78, r344, -2;
@p78 bra aleator_74;
mov.b32 %5, r621;
mov.b32 %4, r344;
mov.b32 %3, r624;
mov.b32 %2, r343;
mov.b32 %1, r342;
mov.b64 %0, rd84;)" : "=l"(c3_0), "=r"(c3_1), "=r"(c3_2), "=r"(c3_3), "=r"(c3_4), "=r"(c3_5) : "r"(c2.first), "r"(c2.second) : "memory");
    const auto c3 = out_of_line_step_2(c3_0, c3_1, c3_2, c3_3, c3_4, c3_5);
    u64 c4_0; u32 c4_1; u32 c4_2; u32 c4_3; u32 c4_4; u32 c4_5;
    asm volatile(R"(
mov.b32 r621, %6;
aleator_74:
and.b32 r345, r621, 7;
setp.ne.b32 p79, r345, 2;
@p79 bra aleator_77;
bra.uni aleator_75;
aleator_77:
and.b32 r29, r621, 7;
setp.lt.u32 p82, r29, 2;
@p82 bra aleator_105;
setp.ne.b32 p83, r29, 5;
setp.eq.b32 p165, r624, 0;
shr.u32 r594, r624, 16;
@p83 bra aleator_106;
shl.b32 r351, r624, 4;
and.b32 r30, r351, 1048560;
add.s32 r375, r30, -1;
add.s32 r352, r8, r594;
selp.b32 r31, r596, r352, p165;
mov.b32 r622, 0;
aleator_80:
add.s32 r622, r622, 1;
mov.b64 rd88, rd202;
mov.b32 r353, r590;
mov.b32 r355, r592;
mov.b64 rd89, rd203;
mov.b32 r354, r591;
mov.b32 %5, r622;
mov.b32 %4, r596;
mov.b32 %3, r624;
mov.b32 %2, r354;
mov.b32 %1, r353;
mov.b64 %0, rd88;)" : "=l"(c4_0), "=r"(c4_1), "=r"(c4_2), "=r"(c4_3), "=r"(c4_4), "=r"(c4_5) : "r"(c3) : "memory");
    const auto c4 = out_of_line_step_3(c4_0, c4_1, c4_2, c4_3, c4_4, c4_5);
    u64 c5_0; u32 c5_1; u32 c5_2; u32 c5_3; u32 c5_4; u32 c5_5;
    asm volatile(R"(
mov.b32 r356, %6;
mov.b32 r357, %7;
setp.eq.b32 p84, r356, 0;
@p84 bra aleator_83;
setp.eq.b32 p85, r356, 1;
@p85 bra aleator_82;
bra.uni aleator_100;
aleator_82:
mov.b32 r360, r592;
mov.b64 rd91, rd203;
mov.b32 r359, r591;
mov.b64 rd90, rd202;
mov.b32 r358, r590;
shl.b32 r361, r357, 1;
mov.b32 %4, r361;
mov.b32 %3, r596;
mov.b32 %2, r624;
mov.b32 %1, r359;
mov.b64 %0, rd90;
mov.b32 %5, 0;)" : "=l"(c5_0), "=r"(c5_1), "=r"(c5_2), "=r"(c5_3), "=r"(c5_4), "=r"(c5_5) : "r"(c4.first), "r"(c4.second) : "memory");
    out_of_line_step_4(c5_0, c5_1, c5_2, c5_3, c5_4, c5_5);
    u64 c6_0; u32 c6_1; u32 c6_2; u32 c6_3; u32 c6_4; u32 c6_5;
    asm volatile(R"(
bra.uni aleator_80;
aleator_83:
shl.b32 r32, r357, 1;
or.b32 r33, r32, 1;
mov.b64 rd93, rd203;
mov.b32 r363, r591;
mov.b64 rd92, rd202;
mov.b32 r362, r590;
mov.b32 r364, r592;
mov.b32 %5, r357;
mov.b32 %4, r596;
mov.b32 %3, r624;
mov.b32 %2, r364;
mov.b32 %1, r363;
mov.b64 %0, rd92;)" : "=l"(c6_0), "=r"(c6_1), "=r"(c6_2), "=r"(c6_3), "=r"(c6_4), "=r"(c6_5) : : "memory");
    const auto c6 = out_of_line_step_5(c6_0, c6_1, c6_2, c6_3, c6_4, c6_5);
    u64 c7_0; u32 c7_1; u32 c7_2; u32 c7_3; u32 c7_4; u32 c7_5;
    asm volatile(R"(
mov.b64 rd210, %6;
setp.gt.s64 p86, rd210, -1;
@p86 bra aleator_85;
cvt.u32.u64 r34, rd210;
mov.b64 rd95, rd203;
mov.b32 r366, r591;
mov.b64 rd94, rd202;
mov.b32 r365, r590;
mov.b32 r367, r592;
mov.b32 %5, r34;
mov.b32 %4, r33;
mov.b32 %3, r596;
mov.b32 %2, r624;
mov.b32 %1, r366;
mov.b64 %0, rd94;)" : "=l"(c7_0), "=r"(c7_1), "=r"(c7_2), "=r"(c7_3), "=r"(c7_4), "=r"(c7_5) : "l"(c6) : "memory");
    out_of_line_step_4(c7_0, c7_1, c7_2, c7_3, c7_4, c7_5);
    u64 c8_0; u32 c8_1; u32 c8_2; u32 c8_3; u32 c8_4; u32 c8_5;
    asm volatile(R"(
aleator_85:
setp.eq.b32 p87, r31, 1;
and.b64 rd96, rd210, -4294967296;
setp.ne.b64 p88, rd96, -9223372032559808512;
or.pred p89, p88, p87;
@p89 bra aleator_88;
mov.b64 rd97, rd202;
mov.b32 r368, r590;
mov.b32 r370, r592;
mov.b64 rd98, rd203;
mov.b32 r369, r591;
mov.b32 %5, r357;
mov.b32 %2, r370;
mov.b32 %1, r369;
mov.b64 %0, rd97;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c8_0), "=r"(c8_1), "=r"(c8_2), "=r"(c8_3), "=r"(c8_4), "=r"(c8_5) : : "memory");
    const auto c8 = out_of_line_step_5(c8_0, c8_1, c8_2, c8_3, c8_4, c8_5);
    u64 c9_0; u32 c9_1; u32 c9_2; u32 c9_3; u32 c9_4; u32 c9_5;
    asm volatile(R"(
mov.b64 rd210, %6;
setp.gt.s64 p90, rd210, -1;
@p90 bra aleator_88;
cvt.u32.u64 r35, rd210;
mov.b64 rd99, rd202;
mov.b32 r371, r590;
mov.b32 r373, r592;
mov.b64 rd100, rd203;
mov.b32 r372, r591;
mov.b32 %5, r35;
mov.b32 %4, r33;
mov.b32 %1, r372;
mov.b64 %0, rd99;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c9_0), "=r"(c9_1), "=r"(c9_2), "=r"(c9_3), "=r"(c9_4), "=r"(c9_5) : "l"(c8) : "memory");
    out_of_line_step_4(c9_0, c9_1, c9_2, c9_3, c9_4, c9_5);
    u64 c10_0; u32 c10_1; u32 c10_2; u32 c10_3; u32 c10_4;
    asm volatile(R"(
aleator_88:
setp.lt.s64 p91, rd210, 1;
@p91 bra aleator_80;
{ .reg .b32 tmp; mov.b64 {tmp, r379}, rd210; }
cvt.u32.u64 r393, rd210;
shl.b32 r380, r379, 4;
and.b32 r394, r380, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r375; cvt.rn.f32.u32 %%under, r394; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r374, %%over; }
add.s32 r381, r374, 1;
add.s32 r36, r381, r393;
mov.b32 r377, r591;
mov.b64 rd101, rd202;
mov.b32 r376, r590;
mov.b32 r378, r592;
mov.b64 rd102, rd203;
setp.gt.u32 p92, r36, r393;
setp.gt.u32 p93, r381, 1;
and.pred p94, p93, p92;
mov.b32 %3, r379;
mov.b32 %2, r357;
mov.b32 %1, r377;
mov.b64 %0, rd101;
selp.b32 r382, 1, 0, p94;
mov.b32 %4, r382;)" : "=l"(c10_0), "=r"(c10_1), "=r"(c10_2), "=r"(c10_3), "=r"(c10_4) : : "memory");
    const auto c10 = out_of_line_step_6(c10_0, c10_1, c10_2, c10_3, c10_4);
    u64 c11_0; u32 c11_1; u32 c11_2; u32 c11_3; u32 c11_4; u32 c11_5;
    asm volatile(R"(
mov.b32 r383, %6;
cvt.u16.u32 rs4, r383;
and.b16 rs3, rs4, 255;
setp.eq.b16 p95, rs3, 2;
@p95 bra aleator_80;
setp.ne.b16 p96, rs3, 0;
@p96 bra aleator_93;
mov.b64 rd104, rd203;
mov.b32 r385, r591;
mov.b64 rd103, rd202;
mov.b32 r384, r590;
mov.b32 r386, r592;
mov.b32 %5, r36;
mov.b32 %4, r393;
mov.b32 %3, r357;
mov.b32 %2, r386;
mov.b32 %1, r385;
mov.b64 %0, rd103;)" : "=l"(c11_0), "=r"(c11_1), "=r"(c11_2), "=r"(c11_3), "=r"(c11_4), "=r"(c11_5) : "r"(c10) : "memory");
    const auto c11 = out_of_line_step_7(c11_0, c11_1, c11_2, c11_3, c11_4, c11_5);
    u64 c12_0; u32 c12_1; u32 c12_2; u64 c12_3; u32 c12_4;
    asm volatile(R"(
mov.b32 r387, %5;
and.b32 r388, r387, 1;
setp.ne.b32 p97, r388, 0;
not.pred p98, p97;
@p98 bra aleator_93;
bra.uni aleator_92;
aleator_93:
mov.b32 r409, r591;
mov.b64 rd113, rd202;
mov.b32 r408, r590;
mov.b32 r410, r592;
mov.b64 rd114, rd203;
add.s32 r411, r32, 144;
mad.wide.u32 rd115, r411, 8, rd113;
mov.b64 rd117, -1;
atom.relaxed.gpu.global.add.u64 rd116, [rd115], rd117;
and.b64 rd118, rd116, 211106232532992;
setp.eq.b64 p103, rd118, 70368744177664;
@p103 bra aleator_80;
add.s64 rd7, rd116, -1;
cvt.u32.u64 r416, rd116;
and.b32 r417, r416, 2097151;
shr.u64 rd119, rd116, 17;
cvt.u32.u64 r418, rd119;
and.b32 r419, r418, 1048560;
and.b32 r420, r409, 31;
mov.b32 r421, 1;
shl.b32 r422, r421, r420;
shr.u32 r423, r422, 4;
add.s32 r424, r423, -1;
mad.lo.s32 r412, r419, r417, r424;
add.s32 r413, r420, -4;
shr.u32 r37, r412, r413;
cvt.u32.u64 r425, rd7;
and.b32 r426, r425, 2097151;
shr.u64 rd120, rd7, 17;
cvt.u32.u64 r427, rd120;
and.b32 r428, r427, 1048560;
mad.lo.s32 r415, r428, r426, r424;
shr.u32 r414, r415, r413;
setp.eq.b32 p104, r414, r37;
setp.ne.b32 p105, r426, 0;
and.b64 rd121, rd7, 140737488355328;
setp.eq.b64 p106, rd121, 0;
and.pred p107, p104, p106;
and.pred p108, p107, p105;
@p108 bra aleator_80;
mov.b32 %4, r37;
mov.b64 %3, rd7;
mov.b32 %2, r357;
mov.b32 %1, r409;
mov.b64 %0, rd113;)" : "=l"(c12_0), "=r"(c12_1), "=r"(c12_2), "=l"(c12_3), "=r"(c12_4) : "r"(c11) : "memory");
    const auto c12 = out_of_line_step_8(c12_0, c12_1, c12_2, c12_3, c12_4);
    u64 c13_0; u32 c13_1; u32 c13_2; u32 c13_3;
    asm volatile(R"(
mov.b32 r429, %4;
setp.eq.b32 p109, r429, 0;
@p109 bra aleator_80;
add.s32 r38, r429, r357;
setp.ge.u32 p110, r357, r38;
@p110 bra aleator_99;
mov.b32 r623, r357;
aleator_98:
mov.b64 rd122, rd202;
mov.b32 r430, r590;
mov.b32 r432, r592;
mov.b64 rd123, rd203;
mov.b32 r431, r591;
mov.b32 %3, r38;
mov.b32 %2, r623;
mov.b32 %1, r357;
mov.b64 %0, rd122;)" : "=l"(c13_0), "=r"(c13_1), "=r"(c13_2), "=r"(c13_3) : "r"(c12) : "memory");
    const auto c13 = out_of_line_step_9(c13_0, c13_1, c13_2, c13_3);
    u64 c14_0; u32 c14_1; u32 c14_2; u32 c14_3; u32 c14_4;
    asm volatile(R"(
mov.b32 r433, %5;
cvt.u16.u8 rs5, %6;
shr.u32 r434, r623, 5;
mov.b32 %3, r433;
mov.b32 %2, r434;
mov.b32 %1, r431;
mov.b64 %0, rd122;
cvt.u32.u16 r435, rs5;
and.b32 r436, r435, 1;
mov.b32 %4, r436;)" : "=l"(c14_0), "=r"(c14_1), "=r"(c14_2), "=r"(c14_3), "=r"(c14_4) : "r"(c13.first), "r"(c13.second) : "memory");
    out_of_line_step_10(c14_0, c14_1, c14_2, c14_3, c14_4);
    u64 c15_0; u32 c15_1; u32 c15_2; u32 c15_3; u32 c15_4; u32 c15_5;
    asm volatile(R"(
or.b32 r437, r623, 31;
add.s32 r623, r437, 1;
setp.lt.u32 p111, r623, r38;
@p111 bra aleator_98;
aleator_99:
mov.b64 rd124, rd202;
mov.b32 r438, r590;
mov.b32 r440, r592;
mov.b64 rd125, rd203;
mov.b32 r439, r591;
add.s32 r441, r411, 1;
mad.wide.u32 rd126, r441, 8, rd124;
mov.b64 rd127, 0;
st.relaxed.gpu.global.b64 [rd126], rd127;
bra.uni aleator_80;
aleator_76:
and.b32 r350, r621, 7;
setp.eq.b32 p81, r350, 2;
@p81 bra aleator_75;
bra.uni aleator_77;
aleator_75:
mov.b32 r347, r591;
mov.b64 rd86, rd202;
mov.b32 r346, r590;
mov.b32 r348, r592;
mov.b64 rd87, rd203;
mov.b32 %5, r621;
mov.b32 %4, r624;
mov.b32 %3, r348;
mov.b32 %2, r347;
mov.b32 %1, r346;
mov.b64 %0, rd86;)" : "=l"(c15_0), "=r"(c15_1), "=r"(c15_2), "=r"(c15_3), "=r"(c15_4), "=r"(c15_5) : : "memory");
    const auto c15 = out_of_line_step(c15_0, c15_1, c15_2, c15_3, c15_4, c15_5);
    u64 c16_0; u32 c16_1; u32 c16_2; u32 c16_3; u32 c16_4; u32 c16_5;
    asm volatile(R"(
mov.b32 r349, %6;
mov.b32 r621, %7;
setp.ne.b32 p80, r349, -2;
@p80 bra aleator_172;
bra.uni aleator_76;
aleator_172:
mov.b32 %5, r621;
mov.b32 %4, r349;
mov.b32 %3, r624;
mov.b32 %2, r348;
mov.b32 %1, r347;
mov.b64 %0, rd86;)" : "=l"(c16_0), "=r"(c16_1), "=r"(c16_2), "=r"(c16_3), "=r"(c16_4), "=r"(c16_5) : "r"(c15.first), "r"(c15.second) : "memory");
    const auto c16 = out_of_line_step_2(c16_0, c16_1, c16_2, c16_3, c16_4, c16_5);
    u64 c17_0; u64 c17_1; u32 c17_2; u32 c17_3; u32 c17_4; u32 c17_5; u32 c17_6;
    asm volatile(R"(
mov.b32 r621, %7;
bra.uni aleator_76;
aleator_37:
mov.u32 r151, %%lanemask_lt;
and.b32 r154, r151, r607;
popc.b32 r153, r154;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r153; cvt.rn.f32.u32 %%under, r98; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r152, %%over; }
cvt.u64.u32 rd42, r152;
match.any.sync.b64 r13, rd42, r607;
popc.b32 r606, r13;
mov.b32 r607, r13;
bra.uni aleator_38;
aleator_39:
and.b32 r156, r621, 32;
setp.ne.b32 p38, r156, 0;
@p38 bra aleator_41;
bfe.u32 r168, r621, 9, 5;
setp.eq.b32 p39, r168, 0;
min.u32 r169, r168, 5;
mad.lo.s32 r170, r169, 3, -3;
selp.b32 r167, 0, r170, p39;
shl.b32 r171, r605, r167;
mov.u32 r157, %%ctaid.y;
mov.u32 r158, %%ctaid.z;
add.s32 r172, r158, r157;
mov.u32 r159, %%nctaid.x;
mov.u32 r160, %%ctaid.x;
mad.lo.s32 r173, r172, r159, r160;
mov.u32 r161, %%ntid.y;
mov.u32 r162, %%tid.y;
mad.lo.s32 r174, r173, r161, r162;
mov.u32 r163, %%ntid.x;
mov.u32 r164, %%tid.x;
mad.lo.s32 r175, r174, r163, r164;
shr.u32 r176, r175, 5;
mov.b32 r166, -1;
shl.b32 r165, r166, r167;
not.b32 r177, r165;
and.b32 r178, r176, r177;
add.s32 r605, r178, r171;
bra.uni aleator_42;
aleator_49:
mov.pred p166, -1;
@p2 bra aleator_51;
shr.u32 r244, r98, 6;
add.s32 r245, r15, r244;
setp.lt.u32 p55, r245, r19;
mov.pred p166, 0;
@p55 bra aleator_53;
bra.uni aleator_51;
aleator_53:
shr.u32 r252, r98, 5;
and.b32 r253, r98, 31;
setp.ne.b32 p56, r253, 0;
selp.b32 r254, 1, 0, p56;
add.s32 r260, r252, r254;
mov.u32 r246, %%smid;
mov.u32 r247, %%clock;
mad.lo.s32 r255, r246, 2105893575, r247;
mov.u32 r248, %%warpid;
mad.lo.s32 r256, r248, -1640531527, r255;
xor.b32 r257, r256, r10;
mul.wide.u32 rd58, r257, -1640531527;
shr.u64 rd59, rd58, 32;
and.b64 rd60, rd58, 4294967295;
xor.b64 rd61, rd59, rd60;
mul.lo.s64 rd62, rd61, 2221713035;
shr.u64 rd63, rd62, 32;
xor.b64 rd64, rd63, rd62;
cvt.u32.u64 r615, rd64;
mul.hi.u32 r249, r615, r260;
add.s32 r613, r249, r15;
max.u32 r258, r97, 10;
add.s32 r251, r258, -9;
shl.b32 r250, r18, r251;
add.s32 r21, r250, r601;
shl.b32 r22, r15, 27;
mov.b32 r612, 0;
aleator_54:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r613; cvt.rn.f32.u32 %%under, r260; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r259, %%over; }
mul.lo.s32 r265, r259, r260;
sub.s32 r23, r613, r265;
shl.b32 r24, r23, 5;
sub.s32 r263, r98, r24;
mov.b32 r262, -1;
shl.b32 r261, r262, r263;
not.b32 r25, r261;
add.s32 r264, r21, r23;
mad.wide.u32 rd67, r264, 8, rd208;
ld.relaxed.gpu.global.b64 rd65, [rd67];
cvt.u32.u64 r266, rd65;
not.b32 r267, r266;
and.b32 r614, r267, r25;
aleator_55:
setp.ne.b32 p57, r614, 0;
@p57 bra aleator_57;
bra.uni aleator_56;
aleator_57:
mad.lo.s32 r615, r615, -1640531527, r22;
neg.s32 r277, r614;
and.b32 r269, r614, r277;
bfind.u32 r268, r269;
bfind.u32 r270, r614;
sub.s32 r278, r270, r268;
add.s32 r279, r278, 1;
min.u32 r272, r279, 32;
mul.hi.u32 r271, r615, r272;
add.s32 r274, r271, r268;
shr.u32 r273, r614, r274;
neg.s32 r280, r273;
and.b32 r276, r273, r280;
bfind.u32 r275, r276;
add.s32 r26, r275, r274;
and.b32 r281, r26, 31;
mov.b32 r282, 1;
shl.b32 r283, r282, r281;
cvt.u64.u32 rd68, r283;
atom.acquire.gpu.global.or.b64 rd66, [rd67], rd68;
cvt.u32.u64 r284, rd66;
not.b32 r285, r284;
and.b32 r614, r285, r25;
and.b32 r286, r614, r283;
setp.eq.b32 p58, r286, 0;
@p58 bra aleator_55;
bra.uni aleator_58;
aleator_56:
add.s32 r613, r23, 37;
add.s32 r612, r612, 1;
setp.eq.b32 p59, r612, 8;
@p59 bra aleator_59;
bra.uni aleator_54;
aleator_29:
mov.b32 r143, 1;
shl.b32 r142, r143, r603;
add.s32 r149, r98, r142;
add.s32 r145, r149, -1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r145; cvt.rn.f32.u32 %%under, r98; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r144, %%over; }
mov.u32 r146, %%lanemask_lt;
and.b32 r150, r146, r607;
popc.b32 r148, r150;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r148; cvt.rn.f32.u32 %%under, r98; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r147, %%over; }
mad.lo.s32 r605, r144, r12, r147;
bra.uni aleator_36;
aleator_35:
shr.u32 r137, r602, 5;
mul.lo.s32 r138, r137, 5;
shr.u32 r139, r138, 4;
add.s32 r140, r139, 1;
shr.u32 r132, r98, 5;
mov.b32 r131, 65536;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r131; cvt.rn.f32.u32 %%under, r132; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r130, %%over; }
min.u32 r136, r130, r140;
max.u32 r133, r604, 64;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r12; cvt.rn.f32.u32 %%under, r133; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r135, %%over; }
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r135; cvt.rn.f32.u32 %%under, r136; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r134, %%over; }
mul.lo.s32 r141, r134, r136;
sub.s32 r605, r135, r141;
bra.uni aleator_36;
aleator_106:
max.u32 r442, r594, 49;
mad.lo.s32 r445, r442, 3, -147;
mov.b32 r629, 0;
mov.b32 r626, r629;
@p165 bra aleator_108;
mov.b32 r444, 290244264;
shr.u32 r443, r444, r445;
and.b32 r446, r443, 7;
setp.eq.b32 p112, r446, 1;
selp.b32 r626, 0, 16777216, p112;
aleator_108:
add.s32 r627, r626, r7;
add.s32 r40, r625, -1;
mov.b32 r447, -1;
mov.b32 r628, r447;
aleator_109:
setp.gt.u32 p113, r625, 7;
and.b32 r41, r627, 254;
and.b32 r448, r627, 65024;
setp.eq.b32 p114, r448, 0;
and.pred p3, p114, p113;
and.b32 r42, r627, 255;
aleator_110:
mov.b64 rd212, rd202;
mov.b32 r449, r590;
mov.b32 r450, r592;
mov.b64 rd211, rd203;
mov.b32 r630, r591;
setp.ne.b32 p115, r628, -1;
@p115 bra aleator_113;
bra.uni aleator_111;
aleator_113:
mov.b32 %6, r629;
mov.b32 %5, r628;
mov.b32 %4, r627;
mov.b32 %3, r625;
mov.b32 %2, r630;
mov.b64 %0, rd212;
mov.b64 %1, rd211;)" : "=l"(c17_0), "=l"(c17_1), "=r"(c17_2), "=r"(c17_3), "=r"(c17_4), "=r"(c17_5), "=r"(c17_6) : "r"(c16) : "memory");
    const auto c17 = out_of_line_step_11(c17_0, c17_1, c17_2, c17_3, c17_4, c17_5, c17_6);
    u64 c18_0; u32 c18_1; u32 c18_2; u32 c18_3; u32 c18_4;
    asm volatile(R"(
mov.b32 r635, %5;
mov.b32 r43, %6;
mov.b32 r455, r592;
mov.b64 rd128, rd203;
mov.b32 r630, r591;
mov.b64 rd212, rd202;
mov.b32 r454, r590;
aleator_114:
setp.ne.b32 p118, r635, -1;
@p118 bra aleator_118;
bra.uni aleator_115;
aleator_118:
setp.ne.b32 p119, r41, 0;
@p119 bra aleator_173;
bra.uni aleator_119;
aleator_173:
add.s32 r633, r40, r635;
shl.b32 r460, r633, 1;
add.s32 r456, r460, 144;
mad.wide.u32 rd129, r456, 8, rd212;
ld.relaxed.gpu.global.b64 rd130, [rd129];
shr.u64 rd131, rd130, 21;
cvt.u32.u64 r461, rd131;
bfe.u32 r462, r461, 22, 2;
setp.eq.b32 p120, r462, 0;
setp.eq.b32 p121, r462, 2;
and.b64 rd132, rd130, 2097151;
setp.eq.b64 p122, rd132, 0;
bfe.u32 r463, r461, 16, 6;
max.u32 r464, r463, 49;
mad.lo.s32 r459, r464, 3, -147;
mov.b32 r458, 712029265;
shr.u32 r457, r458, r459;
and.b32 r465, r457, 7;
setp.eq.b32 p123, r465, 1;
and.pred p124, p123, p121;
or.pred p125, p120, p124;
and.pred p126, p122, p125;
@p126 bra aleator_119;
bra.uni aleator_126;
aleator_119:
shl.b32 r467, r635, 1;
add.s32 r466, r467, 145;
mad.wide.u32 rd133, r466, 8, rd212;
mov.b64 rd135, 0;
mov.b64 rd136, 1;
atom.relaxed.gpu.global.cas.b64 rd134, [rd133], rd135, rd136;
setp.eq.b64 p127, rd134, 0;
mov.b32 r633, r635;
@p127 bra aleator_120;
bra.uni aleator_126;
aleator_120:
mov.b32 %4, r625;
mov.b32 %1, r635;
mov.b64 %0, rd212;
selp.b32 r468, 1, 0, p3;
mov.b32 %2, r468;
mov.b32 %3, 0;)" : "=l"(c18_0), "=r"(c18_1), "=r"(c18_2), "=r"(c18_3), "=r"(c18_4) : "r"(c17.first), "r"(c17.second) : "memory");
    const auto c18 = out_of_line_step_12(c18_0, c18_1, c18_2, c18_3, c18_4);
    u64 c19_0; u32 c19_1; u32 c19_2; u32 c19_3; u32 c19_4; u32 c19_5;
    asm volatile(R"(
mov.b32 r631, %6;
setp.ne.b32 p128, r631, -1;
@p128 bra aleator_122;
mov.b64 rd137, rd202;
mov.b32 r469, r590;
mov.b32 r471, r592;
mov.b64 rd138, rd203;
mov.b32 r470, r591;
mov.b32 %5, r625;
mov.b32 %3, r627;
mov.b32 %2, r635;
mov.b32 %1, r470;
mov.b64 %0, rd137;
mov.b32 %4, 0;)" : "=l"(c19_0), "=r"(c19_1), "=r"(c19_2), "=r"(c19_3), "=r"(c19_4), "=r"(c19_5) : "r"(c18) : "memory");
    const auto c19 = out_of_line_step_13(c19_0, c19_1, c19_2, c19_3, c19_4, c19_5);
    u64 c20_0; u32 c20_1; u32 c20_2; u32 c20_3;
    asm volatile(R"(
mov.b32 r472, %4;
and.b32 r473, r472, 1;
setp.ne.b32 p129, r473, 0;
mov.b32 r633, -1;
mov.b32 r631, r635;
@p129 bra aleator_126;
aleator_122:
add.s32 r44, r635, r625;
setp.ge.u32 p130, r635, r44;
@p130 bra aleator_125;
mov.b32 r632, r635;
aleator_124:
mov.b32 r475, r591;
mov.b64 rd139, rd202;
mov.b32 r474, r590;
mov.b32 r476, r592;
mov.b64 rd140, rd203;
mov.b32 %3, r44;
mov.b32 %2, r632;
mov.b32 %1, r635;
mov.b64 %0, rd139;)" : "=l"(c20_0), "=r"(c20_1), "=r"(c20_2), "=r"(c20_3) : "r"(c19) : "memory");
    const auto c20 = out_of_line_step_9(c20_0, c20_1, c20_2, c20_3);
    u64 c21_0; u32 c21_1; u32 c21_2; u32 c21_3; u32 c21_4;
    asm volatile(R"(
mov.b32 r477, %5;
cvt.u16.u8 rs6, %6;
shr.u32 r478, r632, 5;
mov.b32 %3, r477;
mov.b32 %2, r478;
mov.b32 %1, r475;
mov.b64 %0, rd139;
cvt.u32.u16 r479, rs6;
and.b32 r480, r479, 1;
mov.b32 %4, r480;)" : "=l"(c21_0), "=r"(c21_1), "=r"(c21_2), "=r"(c21_3), "=r"(c21_4) : "r"(c20.first), "r"(c20.second) : "memory");
    out_of_line_step_10(c21_0, c21_1, c21_2, c21_3, c21_4);
    u64 c22_0; u32 c22_1; u32 c22_2; u32 c22_3; u32 c22_4; u32 c22_5;
    asm volatile(R"(
or.b32 r481, r632, 31;
add.s32 r632, r481, 1;
setp.lt.u32 p131, r632, r44;
@p131 bra aleator_124;
aleator_125:
mov.b32 r483, r591;
mov.b64 rd141, rd202;
mov.b32 r482, r590;
mov.b32 r484, r592;
mov.b64 rd142, rd203;
mad.wide.u32 rd143, r466, 8, rd141;
mov.b64 rd144, 0;
st.relaxed.gpu.global.b64 [rd143], rd144;
mov.b32 r633, r631;
aleator_126:
setp.eq.b32 p132, r633, -1;
mov.pred p167, 0;
@p132 bra aleator_140;
setp.gt.u32 p133, r42, 1;
@p133 bra aleator_133;
bra.uni aleator_128;
aleator_133:
shl.b32 r491, r633, 1;
or.b32 r45, r491, 1;
mov.b32 r490, r592;
mov.b64 rd148, rd203;
mov.b32 r489, r591;
mov.b64 rd147, rd202;
mov.b32 r488, r590;
mov.b32 %5, r633;
mov.b32 %2, r490;
mov.b32 %1, r489;
mov.b64 %0, rd147;
mov.b32 %4, 0;
mov.b32 %3, 0;)" : "=l"(c22_0), "=r"(c22_1), "=r"(c22_2), "=r"(c22_3), "=r"(c22_4), "=r"(c22_5) : : "memory");
    const auto c22 = out_of_line_step_5(c22_0, c22_1, c22_2, c22_3, c22_4, c22_5);
    u64 c23_0; u32 c23_1; u32 c23_2; u32 c23_3; u32 c23_4; u32 c23_5;
    asm volatile(R"(
mov.b64 rd213, %6;
setp.gt.s64 p134, rd213, -1;
@p134 bra aleator_135;
cvt.u32.u64 r46, rd213;
mov.b64 rd149, rd202;
mov.b32 r492, r590;
mov.b32 r494, r592;
mov.b64 rd150, rd203;
mov.b32 r493, r591;
mov.b32 %5, r46;
mov.b32 %4, r45;
mov.b32 %1, r493;
mov.b64 %0, rd149;
mov.b32 %3, 0;
mov.b32 %2, 0;)" : "=l"(c23_0), "=r"(c23_1), "=r"(c23_2), "=r"(c23_3), "=r"(c23_4), "=r"(c23_5) : "l"(c22) : "memory");
    out_of_line_step_4(c23_0, c23_1, c23_2, c23_3, c23_4, c23_5);
    u64 c24_0; u32 c24_1; u32 c24_2; u32 c24_3; u32 c24_4; u32 c24_5;
    asm volatile(R"(
aleator_135:
and.b64 rd151, rd213, -4294967296;
setp.ne.b64 p135, rd151, -9223372032559808512;
@p135 bra aleator_138;
mov.b64 rd152, rd202;
mov.b32 r495, r590;
mov.b32 r497, r592;
mov.b64 rd153, rd203;
mov.b32 r496, r591;
mov.b32 %5, r633;
mov.b32 %2, r497;
mov.b32 %1, r496;
mov.b64 %0, rd152;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c24_0), "=r"(c24_1), "=r"(c24_2), "=r"(c24_3), "=r"(c24_4), "=r"(c24_5) : : "memory");
    const auto c24 = out_of_line_step_5(c24_0, c24_1, c24_2, c24_3, c24_4, c24_5);
    u64 c25_0; u32 c25_1; u32 c25_2; u32 c25_3; u32 c25_4; u32 c25_5;
    asm volatile(R"(
mov.b64 rd213, %6;
setp.gt.s64 p136, rd213, -1;
@p136 bra aleator_138;
cvt.u32.u64 r47, rd213;
mov.b64 rd154, rd202;
mov.b32 r498, r590;
mov.b32 r500, r592;
mov.b64 rd155, rd203;
mov.b32 r499, r591;
mov.b32 %5, r47;
mov.b32 %4, r45;
mov.b32 %1, r499;
mov.b64 %0, rd154;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c25_0), "=r"(c25_1), "=r"(c25_2), "=r"(c25_3), "=r"(c25_4), "=r"(c25_5) : "l"(c24) : "memory");
    out_of_line_step_4(c25_0, c25_1, c25_2, c25_3, c25_4, c25_5);
    u64 c26_0; u32 c26_1; u32 c26_2; u32 c26_3; u32 c26_4;
    asm volatile(R"(
mov.b64 rd213, 1;
aleator_138:
setp.ne.b32 p137, r42, 2;
add.s32 r628, r633, 1;
setp.eq.b64 p138, rd213, 0;
or.pred p139, p138, p137;
selp.b32 r629, 0, r43, p138;
@p139 bra aleator_110;
mov.b32 r503, r592;
mov.b64 rd157, rd203;
mov.b32 r502, r591;
mov.b64 rd156, rd202;
mov.b32 r501, r590;
shl.b32 r510, r633, 5;
mov.u32 r504, %%laneid;
or.b32 r511, r504, r510;
mul.lo.s32 r512, r511, -1640531527;
xor.b32 r513, r512, r501;
mov.u32 r505, %%smid;
mov.u32 r506, %%clock;
mad.lo.s32 r514, r505, 2105893575, r506;
mov.u32 r507, %%warpid;
mad.lo.s32 r515, r507, -1640531527, r514;
xor.b32 r516, r513, r515;
mul.wide.u32 rd158, r516, -1640531527;
shr.u64 rd159, rd158, 32;
and.b64 rd160, rd158, 4294967295;
xor.b64 rd161, rd159, rd160;
mul.lo.s64 rd162, rd161, 2221713035;
shr.u64 rd163, rd162, 32;
xor.b64 rd164, rd163, rd162;
cvt.u32.u64 r508, rd164;
shr.u32 r509, r502, 5;
mul.hi.u32 r628, r508, r509;
mov.b32 r629, r43;
bra.uni aleator_110;
aleator_111:
mov.b32 %4, r627;
mov.b32 %3, r625;
mov.b32 %2, r630;
mov.b64 %0, rd212;
mov.b32 %1, r449;)" : "=l"(c26_0), "=r"(c26_1), "=r"(c26_2), "=r"(c26_3), "=r"(c26_4) : : "memory");
    const auto c26 = out_of_line_step_14(c26_0, c26_1, c26_2, c26_3, c26_4);
    u64 c27_0; u32 c27_1; u32 c27_2; u32 c27_3; u32 c27_4; u32 c27_5;
    asm volatile(R"(
mov.b32 r628, %6;
mov.b32 r43, %7;
mov.b64 rd211, rd203;
mov.b32 r630, r591;
mov.b64 rd212, rd202;
mov.b32 r451, r590;
mov.b32 r452, r592;
setp.eq.b32 p116, r628, -1;
mov.b32 r635, -1;
@p116 bra aleator_114;
setp.eq.b32 p117, r43, 2;
mov.b32 r453, 2;
mov.b32 r629, r43;
mov.b32 r635, r628;
mov.b32 r43, r453;
@p117 bra aleator_114;
bra.uni aleator_113;
aleator_115:
setp.eq.b32 p140, r43, 0;
@p140 bra aleator_129;
mov.b32 r634, 0;
setp.eq.b32 p141, r43, 4;
@p141 bra aleator_117;
bra.uni aleator_130;
aleator_117:
mov.b32 r634, 24;
bra.uni aleator_130;
aleator_128:
mov.b32 r487, r592;
mov.b64 rd146, rd203;
mov.b32 r486, r591;
mov.b64 rd145, rd202;
mov.b32 r485, r590;
mov.b32 %5, r627;
mov.b32 %4, r625;
mov.b32 %3, r633;
mov.b32 %2, r486;
mov.b32 %1, r485;
mov.b64 %0, rd145;)" : "=l"(c27_0), "=r"(c27_1), "=r"(c27_2), "=r"(c27_3), "=r"(c27_4), "=r"(c27_5) : "r"(c26.first), "r"(c26.second) : "memory");
    const auto c27 = out_of_line_step_15(c27_0, c27_1, c27_2, c27_3, c27_4, c27_5);
    u64 c28_0; u32 c28_1; u32 c28_2; u32 c28_3;
    asm volatile(R"(
mov.b32 r628, %4;
mov.b32 r627, %5;
mov.b32 r629, r43;
bra.uni aleator_109;
aleator_129:
setp.gt.u32 p142, r42, 2;
selp.b32 r634, 48, 0, p142;
aleator_130:
bfe.u32 r517, r627, 8, 8;
shr.u32 r518, r630, 5;
add.s32 r519, r518, 2;
min.u32 r520, r519, r634;
setp.lt.u32 p143, r517, r520;
@p143 bra aleator_174;
bra.uni aleator_131;
aleator_174:
add.s32 r627, r627, 256;
mov.b32 r628, r447;
mov.b32 r629, r43;
bra.uni aleator_109;
aleator_131:
and.b32 r521, r627, 252;
setp.eq.b32 p144, r521, 0;
mov.b32 r635, -1;
mov.pred p167, -1;
@p144 bra aleator_132;
bra.uni aleator_140;
aleator_132:
add.s32 r627, r627, 1;
mov.b32 r628, -1;
mov.b32 r629, r43;
bra.uni aleator_109;
aleator_140:
@p165 bra aleator_142;
mov.b32 r523, 290244264;
shr.u32 r522, r523, r445;
and.b32 r524, r522, 7;
setp.ne.b32 p145, r524, 1;
@p145 bra aleator_144;
aleator_142:
@p167 bra aleator_158;
bra.uni aleator_143;
aleator_158:
setp.ne.b32 p156, r624, 0;
mov.b32 r621, 5;
mov.b64 rd214, rd22;
@p156 bra aleator_105;
bra.uni aleator_159;
aleator_32:
shr.u32 r120, r98, 5;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r12; cvt.rn.f32.u32 %%under, r120; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r119, %%over; }
mov.b32 r122, -1;
shl.b32 r121, r122, r595;
not.b32 r124, r121;
and.b32 r605, r119, r124;
add.s32 r125, r601, r11;
shl.b32 r126, r605, 6;
sub.s32 r127, r125, r126;
add.s32 r123, r127, -64;
mad.wide.u32 rd39, r123, 8, rd208;
ld.relaxed.gpu.global.b64 rd40, [rd39];
and.b64 rd41, rd40, 3221225471;
setp.eq.b64 p31, rd41, 0;
@p31 bra aleator_28;
bra.uni aleator_36;
aleator_41:
shr.u32 r605, r621, 19;
bra.uni aleator_42;
aleator_100:
mov.b64 rd214, 0;
aleator_101:
setp.ne.b64 p99, rd214, 0;
@p99 bra aleator_159;
mov.b32 r398, r591;
mov.b64 rd108, rd202;
mov.b32 r397, r590;
mov.b32 r399, r592;
mov.b64 rd109, rd203;
mov.b64 rd214, rd22;
@p165 bra aleator_159;
and.b32 r39, r398, 31;
max.u32 r403, r594, 49;
mad.lo.s32 r402, r403, 3, -147;
mov.b32 r401, 290244264;
shr.u32 r400, r401, r402;
and.b32 r404, r400, 7;
setp.eq.b32 p100, r404, 1;
mov.b32 r405, 1;
shl.b32 r406, r405, r39;
setp.le.u32 p101, r30, r406;
or.pred p102, p100, p101;
mov.b64 rd214, rd22;
@p102 bra aleator_159;
cvt.u64.u32 rd110, r30;
add.s64 rd111, rd110, -1;
shr.u64 rd112, rd111, r39;
cvt.u32.u64 r407, rd112;
add.s32 r625, r407, 1;
mov.b32 r624, 0;
mov.b32 r621, 4;
aleator_105:
mov.b64 rd195, rd202;
mov.b32 r581, r590;
mov.b32 r583, r592;
mov.b64 rd196, rd203;
mov.b32 r582, r591;
mov.b32 %3, r621;
mov.b32 %2, r624;
mov.b32 %1, r583;
mov.b64 %0, rd195;)" : "=l"(c28_0), "=r"(c28_1), "=r"(c28_2), "=r"(c28_3) : "r"(c27.first), "r"(c27.second) : "memory");
    const auto c28 = out_of_line_step_16(c28_0, c28_1, c28_2, c28_3);
    u64 c29_0; u32 c29_1; u32 c29_2; u32 c29_3; u32 c29_4; u32 c29_5; u32 c29_6;
    asm volatile(R"(
mov.b32 r624, %7;
mov.b32 r621, %8;
mov.b64 rd208, rd202;
mov.b32 r10, r590;
mov.b32 r601, r592;
mov.b64 rd209, rd203;
mov.b32 r602, r591;
bra.uni aleator_26;
aleator_58:
add.s32 r616, r26, r24;
aleator_59:
setp.lt.u32 p166, r616, r98;
mov.b32 r611, r616;
aleator_51:
not.pred p60, p166;
selp.b32 r288, 1, 0, p60;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r288, 0; vote.sync.ballot.b32 r287, %%vote, r95; }
@p166 bra aleator_52;
and.b32 r290, r287, r607;
bfind.u32 r289, r290;
setp.eq.b32 p61, r181, r289;
popc.b32 r291, r290;
selp.b32 r27, r291, 0, p61;
setp.lt.u32 p62, r606, 16;
and.b32 r292, r621, 16184;
shl.b32 r293, r16, 19;
or.b32 r294, r293, r292;
or.b32 r295, r294, 256;
selp.b32 r296, r295, r294, p62;
mov.b32 %4, r211;
mov.b32 %3, r624;
mov.b32 %2, r601;
mov.b32 %1, r602;
mov.b64 %0, rd208;
mov.b32 %6, r296;
mov.b32 %5, r27;)" : "=l"(c29_0), "=r"(c29_1), "=r"(c29_2), "=r"(c29_3), "=r"(c29_4), "=r"(c29_5), "=r"(c29_6) : "r"(c28.first), "r"(c28.second) : "memory");
    const auto c29 = out_of_line_step_17(c29_0, c29_1, c29_2, c29_3, c29_4, c29_5, c29_6);
    u64 c30_0; u32 c30_1; u32 c30_2; u64 c30_3; u32 c30_4;
    asm volatile(R"(
mov.b32 r621, %5;
setp.gt.u32 p63, r18, 1073741822;
setp.eq.b32 p64, r27, 0;
or.pred p65, p63, p64;
mov.b64 rd214, 0;
@p65 bra aleator_70;
cvt.u64.u32 rd5, r27;
neg.s64 rd71, rd5;
shl.b32 r298, r18, 1;
add.s32 r297, r298, 144;
mad.wide.u32 rd69, r297, 8, rd208;
atom.relaxed.gpu.global.add.u64 rd70, [rd69], rd71;
and.b64 rd72, rd70, 211106232532992;
setp.eq.b64 p66, rd72, 70368744177664;
@p66 bra aleator_70;
and.b32 r299, r621, 7;
setp.ne.b32 p67, r299, 2;
@p67 bra aleator_64;
mov.b32 r308, 1;
shl.b32 r309, r308, r97;
shr.u32 r310, r309, 4;
add.s32 r618, r310, -1;
add.s32 r617, r97, -4;
mov.b32 r619, -1;
bra.uni aleator_65;
aleator_144:
mov.b32 r526, r591;
mov.b64 rd165, rd202;
mov.b32 r525, r590;
mov.b32 r527, r592;
mov.b64 rd166, rd203;
@p167 bra aleator_146;
and.b32 r532, r526, 31;
max.u32 r533, r532, 10;
add.s32 r529, r533, -9;
shl.b32 r528, r635, r529;
add.s32 r530, r528, r527;
mad.wide.u32 rd168, r530, 8, rd165;
mov.b64 rd169, 1;
atom.relaxed.gpu.global.or.b64 rd167, [rd168], rd169;
or.b32 r534, r624, 8388608;
cvt.u64.u32 rd173, r534;
or.b32 r535, r635, 4194304;
cvt.u64.u32 rd174, r535;
sub.s64 rd175, rd173, rd174;
shl.b64 rd176, rd175, 21;
add.s64 rd172, rd176, 281474976710658;
fence.acq_rel.gpu;
shl.b32 r536, r635, 1;
add.s32 r531, r536, 144;
mad.wide.u32 rd171, r531, 8, rd165;
atom.relaxed.gpu.global.add.u64 rd170, [rd171], rd172;
aleator_146:
setp.eq.b32 p146, r29, 3;
@p146 bra aleator_155;
bra.uni aleator_147;
aleator_155:
@p167 bra aleator_157;
bra.uni aleator_156;
aleator_157:
shr.u32 r571, r621, 13;
and.b32 r572, r571, 524224;
sub.s32 r573, r594, r572;
add.s32 r574, r573, r527;
add.s32 r570, r574, -64;
mad.wide.u32 rd191, r570, 8, rd165;
mov.b64 rd192, 1073741824;
st.relaxed.gpu.global.b64 [rd191], rd192;
bra.uni aleator_142;
aleator_92:
mov.b64 rd105, rd202;
mov.b32 r389, r590;
mov.b32 r391, r592;
mov.b64 rd106, rd203;
mov.b32 r390, r591;
and.b32 r395, r390, 31;
mov.b32 r396, 1;
shl.b32 r392, r396, r395;
mad.wide.u32 rd107, r357, r392, rd106;
mad.wide.u32 rd214, r393, r394, rd107;
bra.uni aleator_101;
aleator_147:
@p167 bra aleator_158;
bra.uni aleator_148;
aleator_64:
cvt.u32.u64 r301, rd70;
and.b32 r302, r301, 2097151;
shr.u64 rd73, rd70, 17;
cvt.u32.u64 r303, rd73;
and.b32 r304, r303, 1048560;
mov.b32 r305, 1;
shl.b32 r306, r305, r97;
shr.u32 r307, r306, 4;
add.s32 r618, r307, -1;
mad.lo.s32 r300, r304, r302, r618;
add.s32 r617, r97, -4;
shr.u32 r619, r300, r617;
aleator_65:
sub.s64 rd6, rd70, rd5;
cvt.u32.u64 r313, rd6;
and.b32 r314, r313, 2097151;
shr.u64 rd74, rd6, 17;
cvt.u32.u64 r315, rd74;
and.b32 r316, r315, 1048560;
mad.lo.s32 r312, r316, r314, r618;
shr.u32 r311, r312, r617;
setp.eq.b32 p68, r311, r619;
setp.ne.b32 p69, r314, 0;
and.b64 rd75, rd6, 140737488355328;
setp.eq.b64 p70, rd75, 0;
and.pred p71, p68, p70;
and.pred p72, p71, p69;
@p72 bra aleator_70;
mov.b32 %4, r619;
mov.b64 %3, rd6;
mov.b32 %2, r18;
mov.b32 %1, r602;
mov.b64 %0, rd208;)" : "=l"(c30_0), "=r"(c30_1), "=r"(c30_2), "=l"(c30_3), "=r"(c30_4) : "r"(c29) : "memory");
    const auto c30 = out_of_line_step_8(c30_0, c30_1, c30_2, c30_3, c30_4);
    u64 c31_0; u32 c31_1; u32 c31_2; u32 c31_3;
    asm volatile(R"(
mov.b32 r317, %4;
setp.eq.b32 p73, r317, 0;
@p73 bra aleator_70;
add.s32 r28, r317, r18;
mov.b32 r318, r590;
mov.b32 r320, r592;
mov.b64 rd77, rd203;
mov.b32 r319, r591;
mov.b64 rd76, rd202;
mov.b32 %3, r28;
mov.b32 %2, r18;
mov.b32 %1, r18;
mov.b64 %0, rd76;)" : "=l"(c31_0), "=r"(c31_1), "=r"(c31_2), "=r"(c31_3) : "r"(c30) : "memory");
    const auto c31 = out_of_line_step_9(c31_0, c31_1, c31_2, c31_3);
    u64 c32_0; u32 c32_1; u32 c32_2; u32 c32_3; u32 c32_4;
    asm volatile(R"(
mov.b32 r321, %5;
cvt.u16.u8 rs1, %6;
shr.u32 r322, r18, 5;
mov.b32 %3, r321;
mov.b32 %2, r322;
mov.b32 %1, r319;
mov.b64 %0, rd76;
cvt.u32.u16 r323, rs1;
and.b32 r324, r323, 1;
mov.b32 %4, r324;)" : "=l"(c32_0), "=r"(c32_1), "=r"(c32_2), "=r"(c32_3), "=r"(c32_4) : "r"(c31.first), "r"(c31.second) : "memory");
    out_of_line_step_10(c32_0, c32_1, c32_2, c32_3, c32_4);
    u64 c33_0; u32 c33_1; u32 c33_2; u32 c33_3;
    asm volatile(R"(
or.b32 r325, r18, 31;
add.s32 r620, r325, 1;
setp.ge.u32 p74, r620, r28;
@p74 bra aleator_69;
aleator_68:
mov.b32 r326, r590;
mov.b32 r328, r592;
mov.b64 rd79, rd203;
mov.b32 r327, r591;
mov.b64 rd78, rd202;
mov.b32 %3, r28;
mov.b32 %2, r620;
mov.b32 %1, r18;
mov.b64 %0, rd78;)" : "=l"(c33_0), "=r"(c33_1), "=r"(c33_2), "=r"(c33_3) : : "memory");
    const auto c33 = out_of_line_step_9(c33_0, c33_1, c33_2, c33_3);
    u64 c34_0; u32 c34_1; u32 c34_2; u32 c34_3; u32 c34_4;
    asm volatile(R"(
mov.b32 r329, %5;
cvt.u16.u8 rs2, %6;
shr.u32 r330, r620, 5;
mov.b32 %3, r329;
mov.b32 %2, r330;
mov.b32 %1, r327;
mov.b64 %0, rd78;
cvt.u32.u16 r331, rs2;
and.b32 r332, r331, 1;
mov.b32 %4, r332;)" : "=l"(c34_0), "=r"(c34_1), "=r"(c34_2), "=r"(c34_3), "=r"(c34_4) : "r"(c33.first), "r"(c33.second) : "memory");
    out_of_line_step_10(c34_0, c34_1, c34_2, c34_3, c34_4);
    u64 c35_0; u32 c35_1; u32 c35_2; u64 c35_3; u32 c35_4;
    asm volatile(R"(
or.b32 r333, r620, 31;
add.s32 r620, r333, 1;
setp.lt.u32 p75, r620, r28;
@p75 bra aleator_68;
aleator_69:
mov.b32 r334, r590;
mov.b32 r336, r592;
mov.b64 rd81, rd203;
mov.b32 r335, r591;
mov.b64 rd80, rd202;
add.s32 r337, r297, 1;
mad.wide.u32 rd82, r337, 8, rd80;
mov.b64 rd214, 0;
st.relaxed.gpu.global.b64 [rd82], rd214;
bra.uni aleator_70;
aleator_156:
add.s32 r538, r635, 1;
shr.u32 r539, r621, 13;
and.b32 r540, r539, 524224;
sub.s32 r541, r594, r540;
add.s32 r542, r541, r527;
add.s32 r537, r542, -64;
cvt.u64.u32 rd178, r538;
mad.wide.u32 rd177, r537, 8, rd165;
st.relaxed.gpu.global.b64 [rd177], rd178;
aleator_148:
shl.b32 r544, r635, 1;
add.s32 r543, r544, 144;
mad.wide.u32 rd179, r543, 8, rd165;
mov.b64 rd181, -1;
atom.relaxed.gpu.global.add.u64 rd180, [rd179], rd181;
and.b64 rd182, rd180, 211106232532992;
setp.eq.b64 p147, rd182, 70368744177664;
@p147 bra aleator_142;
add.s64 rd8, rd180, -1;
cvt.u32.u64 r548, rd8;
and.b32 r549, r548, 2097151;
shr.u64 rd183, rd8, 17;
cvt.u32.u64 r550, rd183;
and.b32 r551, r550, 1048560;
and.b32 r552, r526, 31;
mov.b32 r553, 1;
shl.b32 r554, r553, r552;
shr.u32 r555, r554, 4;
mad.lo.s32 r556, r551, r549, r555;
add.s32 r546, r556, -1;
add.s32 r547, r552, -4;
shr.u32 r545, r546, r547;
setp.eq.b32 p148, r545, -1;
setp.ne.b32 p149, r549, 0;
and.b64 rd184, rd8, 140737488355328;
setp.eq.b64 p150, rd184, 0;
and.pred p151, p148, p150;
and.pred p152, p151, p149;
@p152 bra aleator_142;
mov.b64 %3, rd8;
mov.b32 %2, r635;
mov.b32 %1, r526;
mov.b64 %0, rd165;
mov.b32 %4, -1;)" : "=l"(c35_0), "=r"(c35_1), "=r"(c35_2), "=l"(c35_3), "=r"(c35_4) : : "memory");
    const auto c35 = out_of_line_step_8(c35_0, c35_1, c35_2, c35_3, c35_4);
    u64 c36_0; u32 c36_1; u32 c36_2; u32 c36_3;
    asm volatile(R"(
mov.b32 r557, %4;
setp.eq.b32 p153, r557, 0;
@p153 bra aleator_142;
add.s32 r48, r557, r635;
setp.ge.u32 p154, r635, r48;
@p154 bra aleator_154;
mov.b32 r636, r635;
aleator_153:
mov.b64 rd185, rd202;
mov.b32 r558, r590;
mov.b32 r560, r592;
mov.b64 rd186, rd203;
mov.b32 r559, r591;
mov.b32 %3, r48;
mov.b32 %2, r636;
mov.b32 %1, r635;
mov.b64 %0, rd185;)" : "=l"(c36_0), "=r"(c36_1), "=r"(c36_2), "=r"(c36_3) : "r"(c35) : "memory");
    const auto c36 = out_of_line_step_9(c36_0, c36_1, c36_2, c36_3);
    u64 c37_0; u32 c37_1; u32 c37_2; u32 c37_3; u32 c37_4;
    asm volatile(R"(
mov.b32 r561, %5;
cvt.u16.u8 rs7, %6;
shr.u32 r562, r636, 5;
mov.b32 %3, r561;
mov.b32 %2, r562;
mov.b32 %1, r559;
mov.b64 %0, rd185;
cvt.u32.u16 r563, rs7;
and.b32 r564, r563, 1;
mov.b32 %4, r564;)" : "=l"(c37_0), "=r"(c37_1), "=r"(c37_2), "=r"(c37_3), "=r"(c37_4) : "r"(c36.first), "r"(c36.second) : "memory");
    out_of_line_step_10(c37_0, c37_1, c37_2, c37_3, c37_4);
    u64 c38_0; u32 c38_1; u64 c38_2;
    asm volatile(R"(
or.b32 r565, r636, 31;
add.s32 r636, r565, 1;
setp.lt.u32 p155, r636, r48;
@p155 bra aleator_153;
aleator_154:
mov.b64 rd187, rd202;
mov.b32 r566, r590;
mov.b32 r568, r592;
mov.b64 rd188, rd203;
mov.b32 r567, r591;
add.s32 r569, r543, 1;
mad.wide.u32 rd189, r569, 8, rd187;
mov.b64 rd190, 0;
st.relaxed.gpu.global.b64 [rd189], rd190;
bra.uni aleator_142;
aleator_21:
setp.eq.b32 p22, r624, 0;
@p22 bra aleator_23;
max.u32 r89, r6, 49;
mad.lo.s32 r9, r89, 3, -147;
mov.b32 r88, 290244264;
shr.u32 r87, r88, r9;
and.b32 r90, r87, 7;
setp.ne.b32 p23, r90, 1;
@p23 bra aleator_24;
aleator_23:
max.u64 rd33, rd11, 1;
add.s64 rd34, rd33, -1;
shr.u64 rd35, rd34, r2;
min.u64 rd36, rd35, 4194304;
cvt.u32.u64 r93, rd36;
add.s32 r625, r93, 1;
mov.b32 r621, 4;
bra.uni aleator_25;
aleator_10:
shr.u32 r61, r3, 1;
mul.lo.s32 r62, r61, 5;
cvt.u64.u32 rd32, r62;
setp.lt.u64 p18, rd1, rd32;
mov.b32 r624, 0;
@p18 bra aleator_11;
bra.uni aleator_20;
aleator_11:
cvt.u32.u64 r64, rd1;
shr.u32 r65, r64, 4;
add.s32 r63, r65, 1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r4; cvt.rn.f32.u32 %%under, r63; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r598, %%over; }
max.u32 r5, r598, 3;
sub.s32 r600, 52, r5;
setp.gt.u32 p19, r598, 2;
mov.b32 r597, r4;
@p19 bra aleator_14;
mul.lo.s32 r66, r5, 3;
sub.s32 r599, 12, r66;
aleator_13:
add.s32 r600, r600, 1;
mov.b32 r68, 712029265;
shr.u32 r67, r68, r599;
and.b32 r71, r67, 7;
mov.b32 r70, 290244264;
shr.u32 r69, r70, r599;
and.b32 r598, r69, 7;
mul.lo.s32 r72, r598, r63;
mul.lo.s32 r597, r71, r4;
setp.gt.u32 p20, r72, r597;
add.s32 r599, r599, 3;
@p20 bra aleator_13;
aleator_14:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r597; cvt.rn.f32.u32 %%under, r598; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r73, %%over; }
shl.b32 r74, r600, 16;
add.s32 r624, r73, r74;
bra.uni aleator_20;
aleator_24:
mov.b32 r92, 712029265;
shr.u32 r91, r92, r9;
and.b32 r625, r91, 7;
bra.uni aleator_25;
aleator_143:
mov.b64 rd193, rd202;
mov.b32 r575, r590;
mov.b32 r577, r592;
mov.b64 rd194, rd203;
mov.b32 r576, r591;
and.b32 r579, r576, 31;
mov.b32 r580, 1;
shl.b32 r578, r580, r579;
mad.wide.u32 rd214, r635, r578, rd194;
aleator_159:
setp.ne.b64 p157, rd214, 0;
@p157 bra aleator_163;
mov.b32 r585, r591;
mov.b64 rd197, rd202;
mov.b32 r584, r590;
mov.b32 r586, r592;
mov.b64 rd198, rd203;
setp.eq.b32 p158, r586, 0;
or.pred p159, p164, p158;
@p159 bra aleator_163;
min.u64 rd199, rd11, -2;
add.s64 rd9, rd199, 1;
mov.b64 rd201, rd203;
mov.b32 r588, r591;
mov.b64 rd200, rd202;
mov.b32 r587, r590;
mov.b32 r589, r592;
mov.b64 %2, rd9;
mov.b64 %0, rd200;
mov.b32 %1, 0;)" : "=l"(c38_0), "=r"(c38_1), "=l"(c38_2) : : "memory");
    control_record(c38_0, c38_1, c38_2);
    asm volatile(R"(
aleator_163:
setp.ne.b64 p160, rd214, 0;
@p160 bra aleator_167;
setp.eq.b32 p161, r592, 0;
or.pred p162, p164, p161;
@p162 bra aleator_167;
mov.b32 r593, 6;
mad.wide.u32 rd204, r593, 8, rd202;
ld.relaxed.gpu.global.b64 rd205, [rd204];
setp.eq.b64 p163, rd205, 0;
@p163 bra aleator_167;
bra.uni aleator_166;
aleator_167:
mov.b64 result0, rd214;
bra aleator_done;
aleator_166:)" : : "n"(0) : "memory");
    stop();
    u64 result;
    asm volatile(R"(
trap;
trap; exit;
aleator_done:
mov.b64 %0, result0;
})" : "=l"(result) : : "memory");
    return result;
}
ALEATOR_PTX u64 calloc(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6) {
    u64 c1_0; u32 c1_1; u32 c1_2; u32 c1_3; u32 c1_4; u32 c1_5;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %6;
.reg .b64 a1; mov.b64 a1, %7;
.reg .b32 a2; mov.b32 a2, %8;
.reg .b32 a3; mov.b32 a3, %9;
.reg .b32 a4; mov.b32 a4, %10;
.reg .b64 a5; mov.b64 a5, %11;
.reg .b64 a6; mov.b64 a6, %12;
.reg .b64 result0;
aleator_calloc_entry:
.reg .pred p<177>;
.reg .b16 rs<8>;
.reg .b32 r<665>;
.reg .b64 rd<218>;
mov.b32 r609, a4;
mov.b32 r608, a3;
mov.b32 r607, a2;
mov.b64 rd200, a1;
mov.b64 rd199, a0;
and.b32 r1, r607, 31;
activemask.b32 r53;
mov.b64 rd17, a5;
mov.b64 rd18, a6;
mul.lo.s64 rd208, rd17, rd18;
mul.hi.u64 rd19, rd17, rd18;
setp.eq.b64 p4, rd19, 0;
@p4 bra aleator_2;
bra.uni aleator_1;
aleator_2:
mov.b32 r623, r608;
mov.b64 rd209, rd199;
mov.b32 r8, r607;
mov.b32 r622, r609;
mov.b64 rd210, rd200;
setp.ne.b32 p5, r1, 0;
setp.eq.b32 p6, r622, 0;
mov.b64 rd20, 0;
or.pred p7, p5, p6;
mov.b64 rd215, rd20;
@p7 bra aleator_148;
and.b32 r2, r623, 31;
mov.b32 r54, 1;
shl.b32 r3, r54, r2;
max.u64 rd21, rd208, 1;
add.s64 rd1, rd21, -1;
or.b64 rd22, rd1, 15;
shr.u32 r4, r3, 4;
cvt.u64.u32 rd23, r4;
setp.lt.u64 p8, rd22, rd23;
@p8 bra aleator_9;
bra.uni aleator_4;
aleator_9:
cvt.u32.u64 r72, rd1;
or.b32 r70, r72, 64;
bfind.u32 r69, r70;
add.s32 r73, r69, -2;
shr.u32 r71, r72, r73;
add.s32 r75, r71, 1;
add.s32 r76, r69, -6;
shl.b32 r74, r75, r76;
shl.b32 r77, r76, 18;
shl.b32 r78, r75, 16;
add.s32 r79, r74, r77;
add.s32 r645, r79, r78;
aleator_10:
shr.u32 r6, r645, 16;
add.s32 r80, r6, -1;
setp.lt.u32 p12, r80, 49;
mov.b32 r646, 1;
mov.b32 r642, 0;
@p12 bra aleator_15;
bra.uni aleator_11;
aleator_15:
and.b32 r88, r642, 7;
setp.ne.b32 p15, r88, 0;
@p15 bra aleator_66;
activemask.b32 r89;
and.b32 r91, r623, 31;
shl.b32 r90, r646, r91;
shl.b32 r102, r645, 4;
and.b32 r93, r102, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r90; cvt.rn.f32.u32 %%under, r93; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r92, %%over; }
mov.b32 r637, r92;
shr.u32 r9, r645, 16;
cvt.u64.u32 rd28, r9;
add.s64 rd27, rd209, rd28;
match.any.sync.b64 r628, rd27, r89;
mov.u32 r94, %%ctaid.y;
mov.u32 r95, %%ctaid.z;
add.s32 r103, r95, r94;
mov.u32 r96, %%nctaid.x;
mov.u32 r97, %%ctaid.x;
mad.lo.s32 r104, r103, r96, r97;
mov.u32 r98, %%ntid.y;
mov.u32 r99, %%tid.y;
mad.lo.s32 r105, r104, r98, r99;
mov.u32 r100, %%ntid.x;
mov.u32 r101, %%tid.x;
mad.lo.s32 r106, r105, r100, r101;
bfe.u32 r10, r106, 5, 16;
popc.b32 r627, r628;
setp.lt.u32 p16, r627, 16;
mov.b32 r625, 32;
mov.b32 r624, 5;
bfe.u32 r617, r8, 5, 4;
@p16 bra aleator_19;
bra.uni aleator_17;
aleator_19:
shl.b32 r108, r627, 1;
min.u32 r107, r108, 8;
bfind.u32 r624, r107;
setp.lt.u32 p17, r627, 8;
mov.b32 r625, 32;
@p17 bra aleator_176;
bra.uni aleator_20;
aleator_176:
add.s32 r110, r624, 2;
shr.u32 r109, r92, r110;
max.u32 r111, r109, 32;
min.u32 r625, r111, 128;
aleator_20:
setp.eq.b32 p18, r628, r89;
add.s32 r112, r92, -32;
setp.lt.u32 p19, r112, 992;
and.pred p20, p18, p19;
@p20 bra aleator_21;
aleator_17:
shr.u32 r122, r92, r624;
setp.eq.b32 p22, r122, 0;
@p22 bra aleator_18;
setp.lt.u32 p23, r623, 65536;
setp.gt.u32 p24, r122, 63;
and.pred p25, p23, p24;
@p25 bra aleator_24;
min.u32 r123, r625, r122;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r10; cvt.rn.f32.u32 %%under, r123; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r626, %%over; }
aleator_25:
setp.le.u32 p26, r627, r92;
@p26 bra aleator_27;
bra.uni aleator_26;
aleator_27:
mov.u32 r149, %%lanemask_lt;
and.b32 r12, r149, r628;
bfind.u32 r207, r628;
setp.eq.b32 p27, r642, 0;
@p27 bra aleator_31;
bra.uni aleator_28;
aleator_31:
popc.b32 r13, r12;
mov.b32 r174, -1;
shl.b32 r173, r174, r617;
not.b32 r176, r173;
and.b32 r14, r626, r176;
mov.u32 r175, %%laneid;
setp.ne.b32 p30, r175, r207;
mov.b32 r631, 0;
mov.b32 r629, r631;
mov.b32 r630, r631;
@p30 bra aleator_36;
add.s32 r178, r622, r9;
shl.b32 r179, r14, 6;
sub.s32 r180, r178, r179;
add.s32 r177, r180, -64;
mad.wide.u32 rd33, r177, 8, rd209;
ld.relaxed.gpu.global.b64 rd34, [rd33];
cvt.u32.u64 r630, rd34;
add.s32 r15, r630, -1;
setp.lt.u32 p31, r15, 1073741823;
@p31 bra aleator_177;
bra.uni aleator_33;
aleator_177:
cvt.u64.u32 rd43, r627;
mul.lo.s64 rd42, rd43, 281474976710657;
shl.b32 r194, r15, 1;
add.s32 r193, r194, 144;
mad.wide.u32 rd41, r193, 8, rd209;
atom.acquire.gpu.global.add.u64 rd40, [rd41], rd42;
shr.u64 rd44, rd40, 21;
cvt.u32.u64 r195, rd44;
and.b32 r196, r195, 33554431;
or.b32 r197, r645, 8388608;
setp.eq.b32 p36, r196, r197;
cvt.u32.u64 r198, rd40;
and.b32 r199, r198, 2097151;
max.u32 r200, r92, r199;
sub.s32 r201, r200, r199;
selp.b32 r202, r201, 0, p36;
{ .reg .b32 tmp; mov.b64 {tmp, r203}, rd40; }
and.b32 r204, r203, -65536;
or.b32 r629, r202, r204;
bra.uni aleator_36;
aleator_33:
setp.eq.b32 p32, r630, 1073741824;
and.b32 r181, r642, 8;
setp.eq.b32 p33, r181, 0;
and.pred p34, p33, p32;
mov.b32 r629, r631;
@p34 bra aleator_34;
bra.uni aleator_36;
aleator_34:
and.b32 r187, r645, 65535;
mul.lo.s32 r188, r627, r187;
cvt.u64.u32 rd37, r188;
shl.b64 rd36, rd37, 32;
atom.relaxed.gpu.global.add.u64 rd35, [rd33], rd36;
{ .reg .b32 tmp; mov.b64 {tmp, r189}, rd35; }
max.u32 r190, r9, 49;
mad.lo.s32 r184, r190, 3, -147;
mov.b32 r183, 712029265;
shr.u32 r182, r183, r184;
and.b32 r186, r182, 7;
shl.b32 r185, r186, r91;
shr.u32 r191, r185, 3;
and.b32 r192, r191, 536870910;
setp.gt.u32 p35, r192, r189;
mov.b32 r630, 1073741824;
mov.b32 r629, r631;
@p35 bra aleator_36;
mov.b64 rd39, -1073741825;
atom.relaxed.gpu.global.and.b64 rd38, [rd33], rd39;
mov.b32 r629, r631;
mov.b32 r630, r631;
aleator_36:
shfl.sync.idx.b32 r205, r630, r207, 31, r89;
shfl.sync.idx.b32 r206, r629, r207, 31, r89;
add.s32 r16, r205, -1;
and.b32 r17, r206, 65535;
shr.u32 r210, r206, 16;
add.s32 r209, r210, r13;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r209; cvt.rn.f32.u32 %%under, r92; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r208, %%over; }
mul.lo.s32 r211, r208, r92;
sub.s32 r632, r209, r211;
setp.lt.u32 p37, r13, r17;
setp.eq.b32 p38, r12, 0;
and.b32 r18, r632, 31;
setp.eq.b32 p39, r18, 0;
or.pred p40, p38, p39;
and.pred p1, p37, p40;
@p1 bra aleator_178;
bra.uni aleator_37;
aleator_178:
min.u32 r220, r17, r627;
sub.s32 r221, r220, r13;
sub.s32 r222, r92, r632;
min.u32 r214, r222, r221;
shr.u32 r223, r632, 5;
mov.b32 r213, -1;
shl.b32 r212, r213, r214;
not.b32 r216, r212;
shl.b32 r215, r216, r18;
max.u32 r224, r91, 10;
add.s32 r218, r224, -9;
shl.b32 r217, r16, r218;
add.s32 r225, r223, r622;
add.s32 r219, r225, r217;
cvt.u64.u32 rd47, r215;
mad.wide.u32 rd46, r219, 8, rd209;
atom.acquire.gpu.global.or.b64 rd45, [rd46], rd47;
cvt.u32.u64 r631, rd45;
aleator_37:
bar.warp.sync r89;
selp.b32 r227, 1, 0, p1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r227, 0; vote.sync.ballot.b32 r226, %%vote, r89; }
shl.b32 r233, r149, 1;
or.b32 r234, r233, 1;
and.b32 r235, r234, r226;
and.b32 r229, r235, r628;
bfind.u32 r228, r229;
shfl.sync.idx.b32 r230, r631, r228, 31, r89;
shr.u32 r236, r230, r18;
and.b32 r237, r236, 1;
setp.ne.b32 p41, r237, 0;
not.pred p42, p41;
and.pred p2, p37, p42;
not.pred p43, p2;
selp.b32 r232, 1, 0, p43;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r232, 0; vote.sync.ballot.b32 r231, %%vote, r89; }
setp.eq.b32 p44, r231, 0;
@p44 bra aleator_41;
bra.uni aleator_38;
aleator_41:
mov.b32 r333, 1;
shl.b32 r332, r333, r91;
mad.wide.u32 rd73, r16, r332, rd210;
mad.wide.u32 rd215, r632, r93, rd73;
aleator_59:
setp.ne.b64 p66, rd215, 0;
@p66 bra aleator_148;
and.b32 r334, r642, 7;
setp.ne.b32 p67, r334, 2;
@p67 bra aleator_66;
mov.b64 rd75, rd200;
mov.b32 r336, r608;
mov.b64 rd74, rd199;
mov.b32 r335, r607;
mov.b32 r337, r609;
mov.b32 %5, r642;
mov.b32 %4, r645;
mov.b32 %3, r337;
mov.b32 %2, r336;
mov.b32 %1, r335;
mov.b64 %0, rd74;)" : "=l"(c1_0), "=r"(c1_1), "=r"(c1_2), "=r"(c1_3), "=r"(c1_4), "=r"(c1_5) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5), "l"(a6) : "memory");
    const auto c1 = out_of_line_step(c1_0, c1_1, c1_2, c1_3, c1_4, c1_5);
    u64 c2_0; u32 c2_1; u32 c2_2; u32 c2_3; u32 c2_4; u32 c2_5;
    asm volatile(R"(
mov.b32 r338, %6;
mov.b32 r642, %7;
setp.eq.b32 p68, r338, -2;
@p68 bra aleator_63;
mov.b32 %5, r642;
mov.b32 %4, r338;
mov.b32 %3, r645;
mov.b32 %2, r337;
mov.b32 %1, r336;
mov.b64 %0, rd74;)" : "=l"(c2_0), "=r"(c2_1), "=r"(c2_2), "=r"(c2_3), "=r"(c2_4), "=r"(c2_5) : "r"(c1.first), "r"(c1.second) : "memory");
    const auto c2 = out_of_line_step_2(c2_0, c2_1, c2_2, c2_3, c2_4, c2_5);
    u64 c3_0; u32 c3_1; u32 c3_2; u32 c3_3; u32 c3_4; u32 c3_5;
    asm volatile(R"(
mov.b32 r642, %6;
aleator_63:
and.b32 r339, r642, 7;
setp.ne.b32 p69, r339, 2;
@p69 bra aleator_66;
bra.uni aleator_64;
aleator_66:
and.b32 r27, r642, 7;
setp.lt.u32 p72, r27, 2;
@p72 bra aleator_94;
setp.ne.b32 p73, r27, 5;
@p73 bra aleator_95;
shl.b32 r345, r645, 4;
and.b32 r28, r345, 1048560;
add.s32 r368, r28, -1;
and.b32 r29, r645, -65536;
mov.b32 r643, 0;
aleator_69:
add.s32 r643, r643, 1;
mov.b32 r347, r608;
mov.b64 rd78, rd199;
mov.b32 r346, r607;
mov.b32 r348, r609;
mov.b64 rd79, rd200;
mov.b32 %5, r643;
mov.b32 %3, r645;
mov.b32 %2, r347;
mov.b32 %1, r346;
mov.b64 %0, rd78;
mov.b32 %4, 0;)" : "=l"(c3_0), "=r"(c3_1), "=r"(c3_2), "=r"(c3_3), "=r"(c3_4), "=r"(c3_5) : "r"(c2) : "memory");
    const auto c3 = out_of_line_step_3(c3_0, c3_1, c3_2, c3_3, c3_4, c3_5);
    u64 c4_0; u32 c4_1; u32 c4_2; u32 c4_3; u32 c4_4; u32 c4_5;
    asm volatile(R"(
mov.b32 r349, %6;
mov.b32 r350, %7;
setp.eq.b32 p74, r349, 0;
@p74 bra aleator_72;
setp.eq.b32 p75, r349, 1;
@p75 bra aleator_71;
bra.uni aleator_89;
aleator_71:
mov.b64 rd80, rd199;
mov.b32 r351, r607;
mov.b32 r353, r609;
mov.b64 rd81, rd200;
mov.b32 r352, r608;
shl.b32 r354, r350, 1;
mov.b32 %4, r354;
mov.b32 %2, r645;
mov.b32 %1, r352;
mov.b64 %0, rd80;
mov.b32 %5, 0;
mov.b32 %3, 0;)" : "=l"(c4_0), "=r"(c4_1), "=r"(c4_2), "=r"(c4_3), "=r"(c4_4), "=r"(c4_5) : "r"(c3.first), "r"(c3.second) : "memory");
    out_of_line_step_4(c4_0, c4_1, c4_2, c4_3, c4_4, c4_5);
    u64 c5_0; u32 c5_1; u32 c5_2; u32 c5_3; u32 c5_4; u32 c5_5;
    asm volatile(R"(
bra.uni aleator_69;
aleator_72:
shl.b32 r30, r350, 1;
or.b32 r31, r30, 1;
mov.b64 rd82, rd199;
mov.b32 r355, r607;
mov.b32 r357, r609;
mov.b64 rd83, rd200;
mov.b32 r356, r608;
mov.b32 %5, r350;
mov.b32 %3, r645;
mov.b32 %2, r357;
mov.b32 %1, r356;
mov.b64 %0, rd82;
mov.b32 %4, 0;)" : "=l"(c5_0), "=r"(c5_1), "=r"(c5_2), "=r"(c5_3), "=r"(c5_4), "=r"(c5_5) : : "memory");
    const auto c5 = out_of_line_step_5(c5_0, c5_1, c5_2, c5_3, c5_4, c5_5);
    u64 c6_0; u32 c6_1; u32 c6_2; u32 c6_3; u32 c6_4; u32 c6_5;
    asm volatile(R"(
mov.b64 rd211, %6;
setp.gt.s64 p76, rd211, -1;
@p76 bra aleator_74;
cvt.u32.u64 r32, rd211;
mov.b32 r358, r607;
mov.b32 r360, r609;
mov.b64 rd85, rd200;
mov.b32 r359, r608;
mov.b64 rd84, rd199;
mov.b32 %5, r32;
mov.b32 %4, r31;
mov.b32 %2, r645;
mov.b32 %1, r359;
mov.b64 %0, rd84;
mov.b32 %3, 0;)" : "=l"(c6_0), "=r"(c6_1), "=r"(c6_2), "=r"(c6_3), "=r"(c6_4), "=r"(c6_5) : "l"(c5) : "memory");
    out_of_line_step_4(c6_0, c6_1, c6_2, c6_3, c6_4, c6_5);
    u64 c7_0; u32 c7_1; u32 c7_2; u32 c7_3; u32 c7_4; u32 c7_5;
    asm volatile(R"(
aleator_74:
setp.eq.b32 p77, r29, 65536;
and.b64 rd86, rd211, -4294967296;
setp.ne.b64 p78, rd86, -9223372032559808512;
or.pred p79, p78, p77;
@p79 bra aleator_77;
mov.b64 rd87, rd199;
mov.b32 r361, r607;
mov.b32 r363, r609;
mov.b64 rd88, rd200;
mov.b32 r362, r608;
mov.b32 %5, r350;
mov.b32 %2, r363;
mov.b32 %1, r362;
mov.b64 %0, rd87;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c7_0), "=r"(c7_1), "=r"(c7_2), "=r"(c7_3), "=r"(c7_4), "=r"(c7_5) : : "memory");
    const auto c7 = out_of_line_step_5(c7_0, c7_1, c7_2, c7_3, c7_4, c7_5);
    u64 c8_0; u32 c8_1; u32 c8_2; u32 c8_3; u32 c8_4; u32 c8_5;
    asm volatile(R"(
mov.b64 rd211, %6;
setp.gt.s64 p80, rd211, -1;
@p80 bra aleator_77;
cvt.u32.u64 r33, rd211;
mov.b32 r364, r607;
mov.b32 r366, r609;
mov.b64 rd90, rd200;
mov.b32 r365, r608;
mov.b64 rd89, rd199;
mov.b32 %5, r33;
mov.b32 %4, r31;
mov.b32 %1, r365;
mov.b64 %0, rd89;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c8_0), "=r"(c8_1), "=r"(c8_2), "=r"(c8_3), "=r"(c8_4), "=r"(c8_5) : "l"(c7) : "memory");
    out_of_line_step_4(c8_0, c8_1, c8_2, c8_3, c8_4, c8_5);
    u64 c9_0; u32 c9_1; u32 c9_2; u32 c9_3; u32 c9_4;
    asm volatile(R"(
aleator_77:
setp.lt.s64 p81, rd211, 1;
@p81 bra aleator_69;
{ .reg .b32 tmp; mov.b64 {tmp, r372}, rd211; }
cvt.u32.u64 r386, rd211;
shl.b32 r373, r372, 4;
and.b32 r387, r373, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r368; cvt.rn.f32.u32 %%under, r387; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r367, %%over; }
add.s32 r374, r367, 1;
add.s32 r34, r374, r386;
mov.b64 rd91, rd199;
mov.b32 r369, r607;
mov.b32 r371, r609;
mov.b64 rd92, rd200;
mov.b32 r370, r608;
setp.gt.u32 p82, r34, r386;
setp.gt.u32 p83, r374, 1;
and.pred p84, p83, p82;
mov.b32 %3, r372;
mov.b32 %2, r350;
mov.b32 %1, r370;
mov.b64 %0, rd91;
selp.b32 r375, 1, 0, p84;
mov.b32 %4, r375;)" : "=l"(c9_0), "=r"(c9_1), "=r"(c9_2), "=r"(c9_3), "=r"(c9_4) : : "memory");
    const auto c9 = out_of_line_step_6(c9_0, c9_1, c9_2, c9_3, c9_4);
    u64 c10_0; u32 c10_1; u32 c10_2; u32 c10_3; u32 c10_4; u32 c10_5;
    asm volatile(R"(
mov.b32 r376, %6;
cvt.u16.u32 rs4, r376;
and.b16 rs3, rs4, 255;
setp.eq.b16 p85, rs3, 2;
@p85 bra aleator_69;
setp.ne.b16 p86, rs3, 0;
@p86 bra aleator_82;
mov.b32 r378, r608;
mov.b64 rd93, rd199;
mov.b32 r377, r607;
mov.b32 r379, r609;
mov.b64 rd94, rd200;
mov.b32 %5, r34;
mov.b32 %4, r386;
mov.b32 %3, r350;
mov.b32 %2, r379;
mov.b32 %1, r378;
mov.b64 %0, rd93;)" : "=l"(c10_0), "=r"(c10_1), "=r"(c10_2), "=r"(c10_3), "=r"(c10_4), "=r"(c10_5) : "r"(c9) : "memory");
    const auto c10 = out_of_line_step_7(c10_0, c10_1, c10_2, c10_3, c10_4, c10_5);
    u64 c11_0; u32 c11_1; u32 c11_2; u64 c11_3; u32 c11_4;
    asm volatile(R"(
mov.b32 r380, %5;
and.b32 r381, r380, 1;
setp.ne.b32 p87, r381, 0;
not.pred p88, p87;
@p88 bra aleator_82;
bra.uni aleator_81;
aleator_82:
mov.b64 rd104, rd200;
mov.b32 r403, r608;
mov.b64 rd103, rd199;
mov.b32 r402, r607;
mov.b32 r404, r609;
add.s32 r405, r30, 144;
mad.wide.u32 rd105, r405, 8, rd103;
mov.b64 rd107, -1;
atom.relaxed.gpu.global.add.u64 rd106, [rd105], rd107;
and.b64 rd108, rd106, 211106232532992;
setp.eq.b64 p94, rd108, 70368744177664;
@p94 bra aleator_69;
add.s64 rd4, rd106, -1;
cvt.u32.u64 r410, rd106;
and.b32 r411, r410, 2097151;
shr.u64 rd109, rd106, 17;
cvt.u32.u64 r412, rd109;
and.b32 r413, r412, 1048560;
and.b32 r414, r403, 31;
mov.b32 r415, 1;
shl.b32 r416, r415, r414;
shr.u32 r417, r416, 4;
add.s32 r418, r417, -1;
mad.lo.s32 r406, r413, r411, r418;
add.s32 r407, r414, -4;
shr.u32 r35, r406, r407;
cvt.u32.u64 r419, rd4;
and.b32 r420, r419, 2097151;
shr.u64 rd110, rd4, 17;
cvt.u32.u64 r421, rd110;
and.b32 r422, r421, 1048560;
mad.lo.s32 r409, r422, r420, r418;
shr.u32 r408, r409, r407;
setp.eq.b32 p95, r408, r35;
setp.ne.b32 p96, r420, 0;
and.b64 rd111, rd4, 140737488355328;
setp.eq.b64 p97, rd111, 0;
and.pred p98, p95, p97;
and.pred p99, p98, p96;
@p99 bra aleator_69;
mov.b32 %4, r35;
mov.b64 %3, rd4;
mov.b32 %2, r350;
mov.b32 %1, r403;
mov.b64 %0, rd103;)" : "=l"(c11_0), "=r"(c11_1), "=r"(c11_2), "=l"(c11_3), "=r"(c11_4) : "r"(c10) : "memory");
    const auto c11 = out_of_line_step_8(c11_0, c11_1, c11_2, c11_3, c11_4);
    u64 c12_0; u32 c12_1; u32 c12_2; u32 c12_3;
    asm volatile(R"(
mov.b32 r423, %4;
setp.eq.b32 p100, r423, 0;
@p100 bra aleator_69;
add.s32 r36, r423, r350;
setp.ge.u32 p101, r350, r36;
@p101 bra aleator_88;
mov.b32 r644, r350;
aleator_87:
mov.b64 rd113, rd200;
mov.b32 r425, r608;
mov.b64 rd112, rd199;
mov.b32 r424, r607;
mov.b32 r426, r609;
mov.b32 %3, r36;
mov.b32 %2, r644;
mov.b32 %1, r350;
mov.b64 %0, rd112;)" : "=l"(c12_0), "=r"(c12_1), "=r"(c12_2), "=r"(c12_3) : "r"(c11) : "memory");
    const auto c12 = out_of_line_step_9(c12_0, c12_1, c12_2, c12_3);
    u64 c13_0; u32 c13_1; u32 c13_2; u32 c13_3; u32 c13_4;
    asm volatile(R"(
mov.b32 r427, %5;
cvt.u16.u8 rs5, %6;
shr.u32 r428, r644, 5;
mov.b32 %3, r427;
mov.b32 %2, r428;
mov.b32 %1, r425;
mov.b64 %0, rd112;
cvt.u32.u16 r429, rs5;
and.b32 r430, r429, 1;
mov.b32 %4, r430;)" : "=l"(c13_0), "=r"(c13_1), "=r"(c13_2), "=r"(c13_3), "=r"(c13_4) : "r"(c12.first), "r"(c12.second) : "memory");
    out_of_line_step_10(c13_0, c13_1, c13_2, c13_3, c13_4);
    u64 c14_0; u32 c14_1; u32 c14_2; u32 c14_3; u32 c14_4; u32 c14_5;
    asm volatile(R"(
or.b32 r431, r644, 31;
add.s32 r644, r431, 1;
setp.lt.u32 p102, r644, r36;
@p102 bra aleator_87;
aleator_88:
mov.b32 r433, r608;
mov.b64 rd114, rd199;
mov.b32 r432, r607;
mov.b32 r434, r609;
mov.b64 rd115, rd200;
add.s32 r435, r405, 1;
mad.wide.u32 rd116, r435, 8, rd114;
mov.b64 rd117, 0;
st.relaxed.gpu.global.b64 [rd116], rd117;
bra.uni aleator_69;
aleator_65:
and.b32 r344, r642, 7;
setp.eq.b32 p71, r344, 2;
@p71 bra aleator_64;
bra.uni aleator_66;
aleator_64:
mov.b32 r342, r609;
mov.b64 rd77, rd200;
mov.b32 r341, r608;
mov.b64 rd76, rd199;
mov.b32 r340, r607;
mov.b32 %5, r642;
mov.b32 %4, r645;
mov.b32 %3, r342;
mov.b32 %2, r341;
mov.b32 %1, r340;
mov.b64 %0, rd76;)" : "=l"(c14_0), "=r"(c14_1), "=r"(c14_2), "=r"(c14_3), "=r"(c14_4), "=r"(c14_5) : : "memory");
    const auto c14 = out_of_line_step(c14_0, c14_1, c14_2, c14_3, c14_4, c14_5);
    u64 c15_0; u32 c15_1; u32 c15_2; u32 c15_3; u32 c15_4; u32 c15_5;
    asm volatile(R"(
mov.b32 r343, %6;
mov.b32 r642, %7;
setp.ne.b32 p70, r343, -2;
@p70 bra aleator_179;
bra.uni aleator_65;
aleator_179:
mov.b32 %5, r642;
mov.b32 %4, r343;
mov.b32 %3, r645;
mov.b32 %2, r342;
mov.b32 %1, r341;
mov.b64 %0, rd76;)" : "=l"(c15_0), "=r"(c15_1), "=r"(c15_2), "=r"(c15_3), "=r"(c15_4), "=r"(c15_5) : "r"(c14.first), "r"(c14.second) : "memory");
    const auto c15 = out_of_line_step_2(c15_0, c15_1, c15_2, c15_3, c15_4, c15_5);
    u64 c16_0; u64 c16_1; u32 c16_2; u32 c16_3; u32 c16_4; u32 c16_5; u32 c16_6;
    asm volatile(R"(
mov.b32 r642, %7;
bra.uni aleator_65;
aleator_26:
mov.u32 r145, %%lanemask_lt;
and.b32 r148, r145, r628;
popc.b32 r147, r148;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r147; cvt.rn.f32.u32 %%under, r92; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r146, %%over; }
cvt.u64.u32 rd32, r146;
match.any.sync.b64 r11, rd32, r628;
popc.b32 r627, r11;
mov.b32 r628, r11;
bra.uni aleator_27;
aleator_28:
and.b32 r150, r642, 32;
setp.ne.b32 p28, r150, 0;
@p28 bra aleator_30;
bfe.u32 r162, r642, 9, 5;
setp.eq.b32 p29, r162, 0;
min.u32 r163, r162, 5;
mad.lo.s32 r164, r163, 3, -3;
selp.b32 r161, 0, r164, p29;
shl.b32 r165, r626, r161;
mov.u32 r151, %%ctaid.y;
mov.u32 r152, %%ctaid.z;
add.s32 r166, r152, r151;
mov.u32 r153, %%nctaid.x;
mov.u32 r154, %%ctaid.x;
mad.lo.s32 r167, r166, r153, r154;
mov.u32 r155, %%ntid.y;
mov.u32 r156, %%tid.y;
mad.lo.s32 r168, r167, r155, r156;
mov.u32 r157, %%ntid.x;
mov.u32 r158, %%tid.x;
mad.lo.s32 r169, r168, r157, r158;
shr.u32 r170, r169, 5;
mov.b32 r160, -1;
shl.b32 r159, r160, r161;
not.b32 r171, r159;
and.b32 r172, r170, r171;
add.s32 r626, r172, r165;
bra.uni aleator_31;
aleator_38:
mov.pred p171, -1;
@p2 bra aleator_40;
shr.u32 r238, r92, 6;
add.s32 r239, r13, r238;
setp.lt.u32 p45, r239, r17;
mov.pred p171, 0;
@p45 bra aleator_42;
bra.uni aleator_40;
aleator_42:
shr.u32 r246, r92, 5;
and.b32 r247, r92, 31;
setp.ne.b32 p46, r247, 0;
selp.b32 r248, 1, 0, p46;
add.s32 r254, r246, r248;
mov.u32 r240, %%smid;
mov.u32 r241, %%clock;
mad.lo.s32 r249, r240, 2105893575, r241;
mov.u32 r242, %%warpid;
mad.lo.s32 r250, r242, -1640531527, r249;
xor.b32 r251, r250, r8;
mul.wide.u32 rd48, r251, -1640531527;
shr.u64 rd49, rd48, 32;
and.b64 rd50, rd48, 4294967295;
xor.b64 rd51, rd49, rd50;
mul.lo.s64 rd52, rd51, 2221713035;
shr.u64 rd53, rd52, 32;
xor.b64 rd54, rd53, rd52;
cvt.u32.u64 r636, rd54;
mul.hi.u32 r243, r636, r254;
add.s32 r634, r243, r13;
max.u32 r252, r91, 10;
add.s32 r245, r252, -9;
shl.b32 r244, r16, r245;
add.s32 r19, r244, r622;
shl.b32 r20, r13, 27;
mov.b32 r633, 0;
aleator_43:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r634; cvt.rn.f32.u32 %%under, r254; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r253, %%over; }
mul.lo.s32 r259, r253, r254;
sub.s32 r21, r634, r259;
shl.b32 r22, r21, 5;
sub.s32 r257, r92, r22;
mov.b32 r256, -1;
shl.b32 r255, r256, r257;
not.b32 r23, r255;
add.s32 r258, r19, r21;
mad.wide.u32 rd57, r258, 8, rd209;
ld.relaxed.gpu.global.b64 rd55, [rd57];
cvt.u32.u64 r260, rd55;
not.b32 r261, r260;
and.b32 r635, r261, r23;
aleator_44:
setp.ne.b32 p47, r635, 0;
@p47 bra aleator_46;
bra.uni aleator_45;
aleator_46:
mad.lo.s32 r636, r636, -1640531527, r20;
neg.s32 r271, r635;
and.b32 r263, r635, r271;
bfind.u32 r262, r263;
bfind.u32 r264, r635;
sub.s32 r272, r264, r262;
add.s32 r273, r272, 1;
min.u32 r266, r273, 32;
mul.hi.u32 r265, r636, r266;
add.s32 r268, r265, r262;
shr.u32 r267, r635, r268;
neg.s32 r274, r267;
and.b32 r270, r267, r274;
bfind.u32 r269, r270;
add.s32 r24, r269, r268;
and.b32 r275, r24, 31;
mov.b32 r276, 1;
shl.b32 r277, r276, r275;
cvt.u64.u32 rd58, r277;
atom.acquire.gpu.global.or.b64 rd56, [rd57], rd58;
cvt.u32.u64 r278, rd56;
not.b32 r279, r278;
and.b32 r635, r279, r23;
and.b32 r280, r635, r277;
setp.eq.b32 p48, r280, 0;
@p48 bra aleator_44;
bra.uni aleator_47;
aleator_45:
add.s32 r634, r21, 37;
add.s32 r633, r633, 1;
setp.eq.b32 p49, r633, 8;
@p49 bra aleator_48;
bra.uni aleator_43;
aleator_18:
mov.b32 r137, 1;
shl.b32 r136, r137, r624;
add.s32 r143, r92, r136;
add.s32 r139, r143, -1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r139; cvt.rn.f32.u32 %%under, r92; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r138, %%over; }
mov.u32 r140, %%lanemask_lt;
and.b32 r144, r140, r628;
popc.b32 r142, r144;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r142; cvt.rn.f32.u32 %%under, r92; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r141, %%over; }
mad.lo.s32 r626, r138, r10, r141;
bra.uni aleator_25;
aleator_24:
shr.u32 r131, r623, 5;
mul.lo.s32 r132, r131, 5;
shr.u32 r133, r132, 4;
add.s32 r134, r133, 1;
shr.u32 r126, r92, 5;
mov.b32 r125, 65536;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r125; cvt.rn.f32.u32 %%under, r126; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r124, %%over; }
min.u32 r130, r124, r134;
max.u32 r127, r625, 64;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r10; cvt.rn.f32.u32 %%under, r127; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r129, %%over; }
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r129; cvt.rn.f32.u32 %%under, r130; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r128, %%over; }
mul.lo.s32 r135, r128, r130;
sub.s32 r626, r129, r135;
bra.uni aleator_25;
aleator_95:
setp.eq.b32 p103, r645, 0;
shr.u32 r38, r645, 16;
max.u32 r436, r38, 49;
mad.lo.s32 r439, r436, 3, -147;
mov.b32 r649, 0;
mov.b32 r647, r649;
@p103 bra aleator_97;
mov.b32 r438, 290244264;
shr.u32 r437, r438, r439;
and.b32 r440, r437, 7;
setp.eq.b32 p104, r440, 1;
selp.b32 r647, 0, 16777216, p104;
aleator_97:
add.s32 r39, r646, -1;
mov.b32 r441, -1;
mov.b32 r648, r441;
aleator_98:
setp.gt.u32 p105, r646, 7;
and.b32 r40, r647, 254;
and.b32 r442, r647, 65024;
setp.eq.b32 p106, r442, 0;
and.pred p3, p106, p105;
and.b32 r41, r647, 255;
aleator_99:
mov.b64 rd212, rd200;
mov.b32 r650, r608;
mov.b64 rd213, rd199;
mov.b32 r443, r607;
mov.b32 r444, r609;
setp.ne.b32 p107, r648, -1;
@p107 bra aleator_102;
bra.uni aleator_100;
aleator_102:
mov.b32 %6, r649;
mov.b32 %5, r648;
mov.b32 %4, r647;
mov.b32 %3, r646;
mov.b32 %2, r650;
mov.b64 %0, rd213;
mov.b64 %1, rd212;)" : "=l"(c16_0), "=l"(c16_1), "=r"(c16_2), "=r"(c16_3), "=r"(c16_4), "=r"(c16_5), "=r"(c16_6) : "r"(c15) : "memory");
    const auto c16 = out_of_line_step_11(c16_0, c16_1, c16_2, c16_3, c16_4, c16_5, c16_6);
    u64 c17_0; u32 c17_1; u32 c17_2; u32 c17_3; u32 c17_4;
    asm volatile(R"(
mov.b32 r655, %5;
mov.b32 r42, %6;
mov.b64 rd213, rd199;
mov.b32 r448, r607;
mov.b32 r449, r609;
mov.b64 rd118, rd200;
mov.b32 r650, r608;
aleator_103:
setp.ne.b32 p110, r655, -1;
@p110 bra aleator_107;
bra.uni aleator_104;
aleator_107:
setp.ne.b32 p111, r40, 0;
@p111 bra aleator_180;
bra.uni aleator_108;
aleator_180:
add.s32 r653, r39, r655;
shl.b32 r454, r653, 1;
add.s32 r450, r454, 144;
mad.wide.u32 rd119, r450, 8, rd213;
ld.relaxed.gpu.global.b64 rd120, [rd119];
shr.u64 rd121, rd120, 21;
cvt.u32.u64 r455, rd121;
bfe.u32 r456, r455, 22, 2;
setp.eq.b32 p112, r456, 0;
setp.eq.b32 p113, r456, 2;
and.b64 rd122, rd120, 2097151;
setp.eq.b64 p114, rd122, 0;
bfe.u32 r457, r455, 16, 6;
max.u32 r458, r457, 49;
mad.lo.s32 r453, r458, 3, -147;
mov.b32 r452, 712029265;
shr.u32 r451, r452, r453;
and.b32 r459, r451, 7;
setp.eq.b32 p115, r459, 1;
and.pred p116, p115, p113;
or.pred p117, p112, p116;
and.pred p118, p114, p117;
@p118 bra aleator_108;
bra.uni aleator_115;
aleator_108:
shl.b32 r461, r655, 1;
add.s32 r460, r461, 145;
mad.wide.u32 rd123, r460, 8, rd213;
mov.b64 rd125, 0;
mov.b64 rd126, 1;
atom.relaxed.gpu.global.cas.b64 rd124, [rd123], rd125, rd126;
setp.eq.b64 p119, rd124, 0;
mov.b32 r653, r655;
@p119 bra aleator_109;
bra.uni aleator_115;
aleator_109:
mov.b32 %4, r646;
mov.b32 %1, r655;
mov.b64 %0, rd213;
selp.b32 r462, 1, 0, p3;
mov.b32 %2, r462;
mov.b32 %3, 0;)" : "=l"(c17_0), "=r"(c17_1), "=r"(c17_2), "=r"(c17_3), "=r"(c17_4) : "r"(c16.first), "r"(c16.second) : "memory");
    const auto c17 = out_of_line_step_12(c17_0, c17_1, c17_2, c17_3, c17_4);
    u64 c18_0; u32 c18_1; u32 c18_2; u32 c18_3; u32 c18_4; u32 c18_5;
    asm volatile(R"(
mov.b32 r651, %6;
setp.ne.b32 p120, r651, -1;
@p120 bra aleator_111;
mov.b64 rd128, rd200;
mov.b32 r464, r608;
mov.b64 rd127, rd199;
mov.b32 r463, r607;
mov.b32 r465, r609;
mov.b32 %5, r646;
mov.b32 %3, r647;
mov.b32 %2, r655;
mov.b32 %1, r464;
mov.b64 %0, rd127;
mov.b32 %4, 0;)" : "=l"(c18_0), "=r"(c18_1), "=r"(c18_2), "=r"(c18_3), "=r"(c18_4), "=r"(c18_5) : "r"(c17) : "memory");
    const auto c18 = out_of_line_step_13(c18_0, c18_1, c18_2, c18_3, c18_4, c18_5);
    u64 c19_0; u32 c19_1; u32 c19_2; u32 c19_3;
    asm volatile(R"(
mov.b32 r466, %4;
and.b32 r467, r466, 1;
setp.ne.b32 p121, r467, 0;
mov.b32 r653, -1;
mov.b32 r651, r655;
@p121 bra aleator_115;
aleator_111:
add.s32 r43, r655, r646;
setp.ge.u32 p122, r655, r43;
@p122 bra aleator_114;
mov.b32 r652, r655;
aleator_113:
mov.b32 r470, r609;
mov.b64 rd130, rd200;
mov.b32 r469, r608;
mov.b64 rd129, rd199;
mov.b32 r468, r607;
mov.b32 %3, r43;
mov.b32 %2, r652;
mov.b32 %1, r655;
mov.b64 %0, rd129;)" : "=l"(c19_0), "=r"(c19_1), "=r"(c19_2), "=r"(c19_3) : "r"(c18) : "memory");
    const auto c19 = out_of_line_step_9(c19_0, c19_1, c19_2, c19_3);
    u64 c20_0; u32 c20_1; u32 c20_2; u32 c20_3; u32 c20_4;
    asm volatile(R"(
mov.b32 r471, %5;
cvt.u16.u8 rs6, %6;
shr.u32 r472, r652, 5;
mov.b32 %3, r471;
mov.b32 %2, r472;
mov.b32 %1, r469;
mov.b64 %0, rd129;
cvt.u32.u16 r473, rs6;
and.b32 r474, r473, 1;
mov.b32 %4, r474;)" : "=l"(c20_0), "=r"(c20_1), "=r"(c20_2), "=r"(c20_3), "=r"(c20_4) : "r"(c19.first), "r"(c19.second) : "memory");
    out_of_line_step_10(c20_0, c20_1, c20_2, c20_3, c20_4);
    u64 c21_0; u32 c21_1; u32 c21_2; u32 c21_3; u32 c21_4; u32 c21_5;
    asm volatile(R"(
or.b32 r475, r652, 31;
add.s32 r652, r475, 1;
setp.lt.u32 p123, r652, r43;
@p123 bra aleator_113;
aleator_114:
mov.b32 r478, r609;
mov.b64 rd132, rd200;
mov.b32 r477, r608;
mov.b64 rd131, rd199;
mov.b32 r476, r607;
mad.wide.u32 rd133, r460, 8, rd131;
mov.b64 rd134, 0;
st.relaxed.gpu.global.b64 [rd133], rd134;
mov.b32 r653, r651;
aleator_115:
setp.eq.b32 p124, r653, -1;
mov.pred p172, 0;
@p124 bra aleator_129;
setp.gt.u32 p125, r41, 1;
@p125 bra aleator_122;
bra.uni aleator_117;
aleator_122:
shl.b32 r485, r653, 1;
or.b32 r44, r485, 1;
mov.b64 rd137, rd199;
mov.b32 r482, r607;
mov.b32 r484, r609;
mov.b64 rd138, rd200;
mov.b32 r483, r608;
mov.b32 %5, r653;
mov.b32 %2, r484;
mov.b32 %1, r483;
mov.b64 %0, rd137;
mov.b32 %4, 0;
mov.b32 %3, 0;)" : "=l"(c21_0), "=r"(c21_1), "=r"(c21_2), "=r"(c21_3), "=r"(c21_4), "=r"(c21_5) : : "memory");
    const auto c21 = out_of_line_step_5(c21_0, c21_1, c21_2, c21_3, c21_4, c21_5);
    u64 c22_0; u32 c22_1; u32 c22_2; u32 c22_3; u32 c22_4; u32 c22_5;
    asm volatile(R"(
mov.b64 rd214, %6;
setp.gt.s64 p126, rd214, -1;
@p126 bra aleator_124;
cvt.u32.u64 r45, rd214;
mov.b64 rd140, rd200;
mov.b32 r487, r608;
mov.b64 rd139, rd199;
mov.b32 r486, r607;
mov.b32 r488, r609;
mov.b32 %5, r45;
mov.b32 %4, r44;
mov.b32 %1, r487;
mov.b64 %0, rd139;
mov.b32 %3, 0;
mov.b32 %2, 0;)" : "=l"(c22_0), "=r"(c22_1), "=r"(c22_2), "=r"(c22_3), "=r"(c22_4), "=r"(c22_5) : "l"(c21) : "memory");
    out_of_line_step_4(c22_0, c22_1, c22_2, c22_3, c22_4, c22_5);
    u64 c23_0; u32 c23_1; u32 c23_2; u32 c23_3; u32 c23_4; u32 c23_5;
    asm volatile(R"(
aleator_124:
and.b64 rd141, rd214, -4294967296;
setp.ne.b64 p127, rd141, -9223372032559808512;
@p127 bra aleator_127;
mov.b64 rd143, rd200;
mov.b32 r490, r608;
mov.b64 rd142, rd199;
mov.b32 r489, r607;
mov.b32 r491, r609;
mov.b32 %5, r653;
mov.b32 %2, r491;
mov.b32 %1, r490;
mov.b64 %0, rd142;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c23_0), "=r"(c23_1), "=r"(c23_2), "=r"(c23_3), "=r"(c23_4), "=r"(c23_5) : : "memory");
    const auto c23 = out_of_line_step_5(c23_0, c23_1, c23_2, c23_3, c23_4, c23_5);
    u64 c24_0; u32 c24_1; u32 c24_2; u32 c24_3; u32 c24_4; u32 c24_5;
    asm volatile(R"(
mov.b64 rd214, %6;
setp.gt.s64 p128, rd214, -1;
@p128 bra aleator_127;
cvt.u32.u64 r46, rd214;
mov.b64 rd145, rd200;
mov.b32 r493, r608;
mov.b64 rd144, rd199;
mov.b32 r492, r607;
mov.b32 r494, r609;
mov.b32 %5, r46;
mov.b32 %4, r44;
mov.b32 %1, r493;
mov.b64 %0, rd144;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c24_0), "=r"(c24_1), "=r"(c24_2), "=r"(c24_3), "=r"(c24_4), "=r"(c24_5) : "l"(c23) : "memory");
    out_of_line_step_4(c24_0, c24_1, c24_2, c24_3, c24_4, c24_5);
    u64 c25_0; u32 c25_1; u32 c25_2; u32 c25_3; u32 c25_4;
    asm volatile(R"(
mov.b64 rd214, 1;
aleator_127:
setp.ne.b32 p129, r41, 2;
add.s32 r648, r653, 1;
setp.eq.b64 p130, rd214, 0;
or.pred p131, p130, p129;
selp.b32 r649, 0, r42, p130;
@p131 bra aleator_99;
mov.b64 rd146, rd199;
mov.b32 r495, r607;
mov.b32 r497, r609;
mov.b64 rd147, rd200;
mov.b32 r496, r608;
shl.b32 r504, r653, 5;
mov.u32 r498, %%laneid;
or.b32 r505, r498, r504;
mul.lo.s32 r506, r505, -1640531527;
xor.b32 r507, r506, r495;
mov.u32 r499, %%smid;
mov.u32 r500, %%clock;
mad.lo.s32 r508, r499, 2105893575, r500;
mov.u32 r501, %%warpid;
mad.lo.s32 r509, r501, -1640531527, r508;
xor.b32 r510, r507, r509;
mul.wide.u32 rd148, r510, -1640531527;
shr.u64 rd149, rd148, 32;
and.b64 rd150, rd148, 4294967295;
xor.b64 rd151, rd149, rd150;
mul.lo.s64 rd152, rd151, 2221713035;
shr.u64 rd153, rd152, 32;
xor.b64 rd154, rd153, rd152;
cvt.u32.u64 r502, rd154;
shr.u32 r503, r496, 5;
mul.hi.u32 r648, r502, r503;
mov.b32 r649, r42;
bra.uni aleator_99;
aleator_100:
mov.b32 %4, r647;
mov.b32 %3, r646;
mov.b32 %2, r650;
mov.b64 %0, rd213;
mov.b32 %1, r443;)" : "=l"(c25_0), "=r"(c25_1), "=r"(c25_2), "=r"(c25_3), "=r"(c25_4) : : "memory");
    const auto c25 = out_of_line_step_14(c25_0, c25_1, c25_2, c25_3, c25_4);
    u64 c26_0; u32 c26_1; u32 c26_2; u32 c26_3; u32 c26_4; u32 c26_5;
    asm volatile(R"(
mov.b32 r648, %6;
mov.b32 r42, %7;
mov.b32 r445, r607;
mov.b32 r446, r609;
mov.b64 rd212, rd200;
mov.b32 r650, r608;
mov.b64 rd213, rd199;
setp.eq.b32 p108, r648, -1;
mov.b32 r655, -1;
@p108 bra aleator_103;
setp.eq.b32 p109, r42, 2;
mov.b32 r447, 2;
mov.b32 r649, r42;
mov.b32 r655, r648;
mov.b32 r42, r447;
@p109 bra aleator_103;
bra.uni aleator_102;
aleator_104:
setp.eq.b32 p132, r42, 0;
@p132 bra aleator_118;
mov.b32 r654, 0;
setp.eq.b32 p133, r42, 4;
@p133 bra aleator_106;
bra.uni aleator_119;
aleator_106:
mov.b32 r654, 24;
bra.uni aleator_119;
aleator_117:
mov.b64 rd135, rd199;
mov.b32 r479, r607;
mov.b32 r481, r609;
mov.b64 rd136, rd200;
mov.b32 r480, r608;
mov.b32 %5, r647;
mov.b32 %4, r646;
mov.b32 %3, r653;
mov.b32 %2, r480;
mov.b32 %1, r479;
mov.b64 %0, rd135;)" : "=l"(c26_0), "=r"(c26_1), "=r"(c26_2), "=r"(c26_3), "=r"(c26_4), "=r"(c26_5) : "r"(c25.first), "r"(c25.second) : "memory");
    const auto c26 = out_of_line_step_15(c26_0, c26_1, c26_2, c26_3, c26_4, c26_5);
    u64 c27_0; u32 c27_1; u32 c27_2; u32 c27_3;
    asm volatile(R"(
mov.b32 r648, %4;
mov.b32 r647, %5;
mov.b32 r649, r42;
bra.uni aleator_98;
aleator_118:
setp.gt.u32 p134, r41, 2;
selp.b32 r654, 48, 0, p134;
aleator_119:
bfe.u32 r511, r647, 8, 8;
shr.u32 r512, r650, 5;
add.s32 r513, r512, 2;
min.u32 r514, r513, r654;
setp.lt.u32 p135, r511, r514;
@p135 bra aleator_181;
bra.uni aleator_120;
aleator_181:
add.s32 r647, r647, 256;
mov.b32 r648, r441;
mov.b32 r649, r42;
bra.uni aleator_98;
aleator_120:
and.b32 r515, r647, 252;
setp.eq.b32 p136, r515, 0;
mov.b32 r655, -1;
mov.pred p172, -1;
@p136 bra aleator_121;
bra.uni aleator_129;
aleator_121:
add.s32 r647, r647, 1;
mov.b32 r648, -1;
mov.b32 r649, r42;
bra.uni aleator_98;
aleator_129:
@p103 bra aleator_131;
mov.b32 r517, 290244264;
shr.u32 r516, r517, r439;
and.b32 r518, r516, 7;
setp.ne.b32 p137, r518, 1;
@p137 bra aleator_133;
aleator_131:
@p172 bra aleator_147;
bra.uni aleator_132;
aleator_147:
setp.ne.b32 p148, r645, 0;
mov.b32 r642, 5;
mov.b64 rd215, rd20;
@p148 bra aleator_94;
bra.uni aleator_148;
aleator_21:
shr.u32 r114, r92, 5;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r10; cvt.rn.f32.u32 %%under, r114; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r113, %%over; }
mov.b32 r116, -1;
shl.b32 r115, r116, r617;
not.b32 r118, r115;
and.b32 r626, r113, r118;
add.s32 r119, r622, r9;
shl.b32 r120, r626, 6;
sub.s32 r121, r119, r120;
add.s32 r117, r121, -64;
mad.wide.u32 rd29, r117, 8, rd209;
ld.relaxed.gpu.global.b64 rd30, [rd29];
and.b64 rd31, rd30, 3221225471;
setp.eq.b64 p21, rd31, 0;
@p21 bra aleator_17;
bra.uni aleator_25;
aleator_30:
shr.u32 r626, r642, 19;
bra.uni aleator_31;
aleator_89:
mov.b64 rd215, 0;
aleator_90:
setp.ne.b64 p89, rd215, 0;
@p89 bra aleator_148;
mov.b64 rd98, rd199;
mov.b32 r390, r607;
mov.b32 r392, r609;
mov.b64 rd99, rd200;
mov.b32 r391, r608;
setp.eq.b32 p90, r645, 0;
mov.b64 rd215, rd20;
@p90 bra aleator_148;
and.b32 r37, r391, 31;
shr.u32 r396, r645, 16;
max.u32 r397, r396, 49;
mad.lo.s32 r395, r397, 3, -147;
mov.b32 r394, 290244264;
shr.u32 r393, r394, r395;
and.b32 r398, r393, 7;
setp.eq.b32 p91, r398, 1;
mov.b32 r399, 1;
shl.b32 r400, r399, r37;
setp.le.u32 p92, r28, r400;
or.pred p93, p91, p92;
mov.b64 rd215, rd20;
@p93 bra aleator_148;
cvt.u64.u32 rd100, r28;
add.s64 rd101, rd100, -1;
shr.u64 rd102, rd101, r37;
cvt.u32.u64 r401, rd102;
add.s32 r646, r401, 1;
mov.b32 r645, 0;
mov.b32 r642, 4;
aleator_94:
mov.b64 rd186, rd200;
mov.b32 r574, r608;
mov.b64 rd185, rd199;
mov.b32 r573, r607;
mov.b32 r575, r609;
mov.b32 %3, r642;
mov.b32 %2, r645;
mov.b32 %1, r575;
mov.b64 %0, rd185;)" : "=l"(c27_0), "=r"(c27_1), "=r"(c27_2), "=r"(c27_3) : "r"(c26.first), "r"(c26.second) : "memory");
    const auto c27 = out_of_line_step_16(c27_0, c27_1, c27_2, c27_3);
    u64 c28_0; u32 c28_1; u32 c28_2; u32 c28_3; u32 c28_4; u32 c28_5; u32 c28_6;
    asm volatile(R"(
mov.b32 r645, %7;
mov.b32 r642, %8;
mov.b64 rd210, rd200;
mov.b32 r623, r608;
mov.b64 rd209, rd199;
mov.b32 r8, r607;
mov.b32 r622, r609;
bra.uni aleator_15;
aleator_47:
add.s32 r637, r24, r22;
aleator_48:
setp.lt.u32 p171, r637, r92;
mov.b32 r632, r637;
aleator_40:
not.pred p50, p171;
selp.b32 r282, 1, 0, p50;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r282, 0; vote.sync.ballot.b32 r281, %%vote, r89; }
@p171 bra aleator_41;
and.b32 r284, r281, r628;
bfind.u32 r283, r284;
setp.eq.b32 p51, r175, r283;
popc.b32 r285, r284;
selp.b32 r25, r285, 0, p51;
setp.lt.u32 p52, r627, 16;
and.b32 r286, r642, 16184;
shl.b32 r287, r14, 19;
or.b32 r288, r287, r286;
or.b32 r289, r288, 256;
selp.b32 r290, r289, r288, p52;
mov.b32 %4, r205;
mov.b32 %3, r645;
mov.b32 %2, r622;
mov.b32 %1, r623;
mov.b64 %0, rd209;
mov.b32 %6, r290;
mov.b32 %5, r25;)" : "=l"(c28_0), "=r"(c28_1), "=r"(c28_2), "=r"(c28_3), "=r"(c28_4), "=r"(c28_5), "=r"(c28_6) : "r"(c27.first), "r"(c27.second) : "memory");
    const auto c28 = out_of_line_step_17(c28_0, c28_1, c28_2, c28_3, c28_4, c28_5, c28_6);
    u64 c29_0; u32 c29_1; u32 c29_2; u64 c29_3; u32 c29_4;
    asm volatile(R"(
mov.b32 r642, %5;
setp.gt.u32 p53, r16, 1073741822;
setp.eq.b32 p54, r25, 0;
or.pred p55, p53, p54;
mov.b64 rd215, 0;
@p55 bra aleator_59;
cvt.u64.u32 rd2, r25;
neg.s64 rd61, rd2;
shl.b32 r292, r16, 1;
add.s32 r291, r292, 144;
mad.wide.u32 rd59, r291, 8, rd209;
atom.relaxed.gpu.global.add.u64 rd60, [rd59], rd61;
and.b64 rd62, rd60, 211106232532992;
setp.eq.b64 p56, rd62, 70368744177664;
@p56 bra aleator_59;
and.b32 r293, r642, 7;
setp.ne.b32 p57, r293, 2;
@p57 bra aleator_53;
mov.b32 r302, 1;
shl.b32 r303, r302, r91;
shr.u32 r304, r303, 4;
add.s32 r639, r304, -1;
add.s32 r638, r91, -4;
mov.b32 r640, -1;
bra.uni aleator_54;
aleator_133:
mov.b64 rd156, rd200;
mov.b32 r520, r608;
mov.b64 rd155, rd199;
mov.b32 r519, r607;
mov.b32 r521, r609;
shl.b32 r616, r655, 1;
@p172 bra aleator_135;
and.b32 r526, r520, 31;
max.u32 r527, r526, 10;
add.s32 r523, r527, -9;
shl.b32 r522, r655, r523;
add.s32 r524, r522, r521;
mad.wide.u32 rd158, r524, 8, rd155;
mov.b64 rd159, 1;
atom.relaxed.gpu.global.or.b64 rd157, [rd158], rd159;
or.b32 r528, r645, 8388608;
cvt.u64.u32 rd163, r528;
or.b32 r529, r655, 4194304;
cvt.u64.u32 rd164, r529;
sub.s64 rd165, rd163, rd164;
shl.b64 rd166, rd165, 21;
add.s64 rd162, rd166, 281474976710658;
fence.acq_rel.gpu;
add.s32 r525, r616, 144;
mad.wide.u32 rd161, r525, 8, rd155;
atom.relaxed.gpu.global.add.u64 rd160, [rd161], rd162;
aleator_135:
setp.eq.b32 p138, r27, 3;
@p138 bra aleator_144;
bra.uni aleator_136;
aleator_144:
@p172 bra aleator_146;
bra.uni aleator_145;
aleator_146:
shr.u32 r563, r642, 13;
and.b32 r564, r563, 524224;
sub.s32 r565, r38, r564;
add.s32 r566, r565, r521;
add.s32 r562, r566, -64;
mad.wide.u32 rd181, r562, 8, rd155;
mov.b64 rd182, 1073741824;
st.relaxed.gpu.global.b64 [rd181], rd182;
bra.uni aleator_131;
aleator_81:
mov.b64 rd95, rd199;
mov.b32 r382, r607;
mov.b32 r384, r609;
mov.b64 rd96, rd200;
mov.b32 r383, r608;
and.b32 r388, r383, 31;
mov.b32 r389, 1;
shl.b32 r385, r389, r388;
mad.wide.u32 rd97, r350, r385, rd96;
mad.wide.u32 rd215, r386, r387, rd97;
bra.uni aleator_90;
aleator_136:
@p172 bra aleator_147;
bra.uni aleator_137;
aleator_53:
cvt.u32.u64 r295, rd60;
and.b32 r296, r295, 2097151;
shr.u64 rd63, rd60, 17;
cvt.u32.u64 r297, rd63;
and.b32 r298, r297, 1048560;
mov.b32 r299, 1;
shl.b32 r300, r299, r91;
shr.u32 r301, r300, 4;
add.s32 r639, r301, -1;
mad.lo.s32 r294, r298, r296, r639;
add.s32 r638, r91, -4;
shr.u32 r640, r294, r638;
aleator_54:
sub.s64 rd3, rd60, rd2;
cvt.u32.u64 r307, rd3;
and.b32 r308, r307, 2097151;
shr.u64 rd64, rd3, 17;
cvt.u32.u64 r309, rd64;
and.b32 r310, r309, 1048560;
mad.lo.s32 r306, r310, r308, r639;
shr.u32 r305, r306, r638;
setp.eq.b32 p58, r305, r640;
setp.ne.b32 p59, r308, 0;
and.b64 rd65, rd3, 140737488355328;
setp.eq.b64 p60, rd65, 0;
and.pred p61, p58, p60;
and.pred p62, p61, p59;
@p62 bra aleator_59;
mov.b32 %4, r640;
mov.b64 %3, rd3;
mov.b32 %2, r16;
mov.b32 %1, r623;
mov.b64 %0, rd209;)" : "=l"(c29_0), "=r"(c29_1), "=r"(c29_2), "=l"(c29_3), "=r"(c29_4) : "r"(c28) : "memory");
    const auto c29 = out_of_line_step_8(c29_0, c29_1, c29_2, c29_3, c29_4);
    u64 c30_0; u32 c30_1; u32 c30_2; u32 c30_3;
    asm volatile(R"(
mov.b32 r311, %4;
setp.eq.b32 p63, r311, 0;
@p63 bra aleator_59;
add.s32 r26, r311, r16;
mov.b64 rd67, rd200;
mov.b32 r313, r608;
mov.b64 rd66, rd199;
mov.b32 r312, r607;
mov.b32 r314, r609;
mov.b32 %3, r26;
mov.b32 %2, r16;
mov.b32 %1, r16;
mov.b64 %0, rd66;)" : "=l"(c30_0), "=r"(c30_1), "=r"(c30_2), "=r"(c30_3) : "r"(c29) : "memory");
    const auto c30 = out_of_line_step_9(c30_0, c30_1, c30_2, c30_3);
    u64 c31_0; u32 c31_1; u32 c31_2; u32 c31_3; u32 c31_4;
    asm volatile(R"(
mov.b32 r315, %5;
cvt.u16.u8 rs1, %6;
shr.u32 r316, r16, 5;
mov.b32 %3, r315;
mov.b32 %2, r316;
mov.b32 %1, r313;
mov.b64 %0, rd66;
cvt.u32.u16 r317, rs1;
and.b32 r318, r317, 1;
mov.b32 %4, r318;)" : "=l"(c31_0), "=r"(c31_1), "=r"(c31_2), "=r"(c31_3), "=r"(c31_4) : "r"(c30.first), "r"(c30.second) : "memory");
    out_of_line_step_10(c31_0, c31_1, c31_2, c31_3, c31_4);
    u64 c32_0; u32 c32_1; u32 c32_2; u32 c32_3;
    asm volatile(R"(
or.b32 r319, r16, 31;
add.s32 r641, r319, 1;
setp.ge.u32 p64, r641, r26;
@p64 bra aleator_58;
aleator_57:
mov.b32 r321, r608;
mov.b64 rd68, rd199;
mov.b32 r320, r607;
mov.b32 r322, r609;
mov.b64 rd69, rd200;
mov.b32 %3, r26;
mov.b32 %2, r641;
mov.b32 %1, r16;
mov.b64 %0, rd68;)" : "=l"(c32_0), "=r"(c32_1), "=r"(c32_2), "=r"(c32_3) : : "memory");
    const auto c32 = out_of_line_step_9(c32_0, c32_1, c32_2, c32_3);
    u64 c33_0; u32 c33_1; u32 c33_2; u32 c33_3; u32 c33_4;
    asm volatile(R"(
mov.b32 r323, %5;
cvt.u16.u8 rs2, %6;
shr.u32 r324, r641, 5;
mov.b32 %3, r323;
mov.b32 %2, r324;
mov.b32 %1, r321;
mov.b64 %0, rd68;
cvt.u32.u16 r325, rs2;
and.b32 r326, r325, 1;
mov.b32 %4, r326;)" : "=l"(c33_0), "=r"(c33_1), "=r"(c33_2), "=r"(c33_3), "=r"(c33_4) : "r"(c32.first), "r"(c32.second) : "memory");
    out_of_line_step_10(c33_0, c33_1, c33_2, c33_3, c33_4);
    u64 c34_0; u32 c34_1; u32 c34_2; u64 c34_3; u32 c34_4;
    asm volatile(R"(
or.b32 r327, r641, 31;
add.s32 r641, r327, 1;
setp.lt.u32 p65, r641, r26;
@p65 bra aleator_57;
aleator_58:
mov.b32 r329, r608;
mov.b64 rd70, rd199;
mov.b32 r328, r607;
mov.b32 r330, r609;
mov.b64 rd71, rd200;
add.s32 r331, r291, 1;
mad.wide.u32 rd72, r331, 8, rd70;
mov.b64 rd215, 0;
st.relaxed.gpu.global.b64 [rd72], rd215;
bra.uni aleator_59;
aleator_145:
add.s32 r531, r655, 1;
shr.u32 r532, r642, 13;
and.b32 r533, r532, 524224;
sub.s32 r534, r38, r533;
add.s32 r535, r534, r521;
add.s32 r530, r535, -64;
cvt.u64.u32 rd168, r531;
mad.wide.u32 rd167, r530, 8, rd155;
st.relaxed.gpu.global.b64 [rd167], rd168;
aleator_137:
add.s32 r536, r616, 144;
mad.wide.u32 rd169, r536, 8, rd155;
mov.b64 rd171, -1;
atom.relaxed.gpu.global.add.u64 rd170, [rd169], rd171;
and.b64 rd172, rd170, 211106232532992;
setp.eq.b64 p139, rd172, 70368744177664;
@p139 bra aleator_131;
add.s64 rd5, rd170, -1;
cvt.u32.u64 r540, rd5;
and.b32 r541, r540, 2097151;
shr.u64 rd173, rd5, 17;
cvt.u32.u64 r542, rd173;
and.b32 r543, r542, 1048560;
and.b32 r544, r520, 31;
mov.b32 r545, 1;
shl.b32 r546, r545, r544;
shr.u32 r547, r546, 4;
mad.lo.s32 r548, r543, r541, r547;
add.s32 r538, r548, -1;
add.s32 r539, r544, -4;
shr.u32 r537, r538, r539;
setp.eq.b32 p140, r537, -1;
setp.ne.b32 p141, r541, 0;
and.b64 rd174, rd5, 140737488355328;
setp.eq.b64 p142, rd174, 0;
and.pred p143, p140, p142;
and.pred p144, p143, p141;
@p144 bra aleator_131;
mov.b64 %3, rd5;
mov.b32 %2, r655;
mov.b32 %1, r520;
mov.b64 %0, rd155;
mov.b32 %4, -1;)" : "=l"(c34_0), "=r"(c34_1), "=r"(c34_2), "=l"(c34_3), "=r"(c34_4) : : "memory");
    const auto c34 = out_of_line_step_8(c34_0, c34_1, c34_2, c34_3, c34_4);
    u64 c35_0; u32 c35_1; u32 c35_2; u32 c35_3;
    asm volatile(R"(
mov.b32 r549, %4;
setp.eq.b32 p145, r549, 0;
@p145 bra aleator_131;
add.s32 r47, r549, r655;
setp.ge.u32 p146, r655, r47;
@p146 bra aleator_143;
mov.b32 r656, r655;
aleator_142:
mov.b64 rd176, rd200;
mov.b32 r551, r608;
mov.b64 rd175, rd199;
mov.b32 r550, r607;
mov.b32 r552, r609;
mov.b32 %3, r47;
mov.b32 %2, r656;
mov.b32 %1, r655;
mov.b64 %0, rd175;)" : "=l"(c35_0), "=r"(c35_1), "=r"(c35_2), "=r"(c35_3) : "r"(c34) : "memory");
    const auto c35 = out_of_line_step_9(c35_0, c35_1, c35_2, c35_3);
    u64 c36_0; u32 c36_1; u32 c36_2; u32 c36_3; u32 c36_4;
    asm volatile(R"(
mov.b32 r553, %5;
cvt.u16.u8 rs7, %6;
shr.u32 r554, r656, 5;
mov.b32 %3, r553;
mov.b32 %2, r554;
mov.b32 %1, r551;
mov.b64 %0, rd175;
cvt.u32.u16 r555, rs7;
and.b32 r556, r555, 1;
mov.b32 %4, r556;)" : "=l"(c36_0), "=r"(c36_1), "=r"(c36_2), "=r"(c36_3), "=r"(c36_4) : "r"(c35.first), "r"(c35.second) : "memory");
    out_of_line_step_10(c36_0, c36_1, c36_2, c36_3, c36_4);
    u64 c37_0; u32 c37_1; u64 c37_2;
    asm volatile(R"(
or.b32 r557, r656, 31;
add.s32 r656, r557, 1;
setp.lt.u32 p147, r656, r47;
@p147 bra aleator_142;
aleator_143:
mov.b64 rd178, rd200;
mov.b32 r559, r608;
mov.b64 rd177, rd199;
mov.b32 r558, r607;
mov.b32 r560, r609;
add.s32 r561, r536, 1;
mad.wide.u32 rd179, r561, 8, rd177;
mov.b64 rd180, 0;
st.relaxed.gpu.global.b64 [rd179], rd180;
bra.uni aleator_131;
aleator_1:
mov.b64 rd208, -1;
bra.uni aleator_2;
aleator_4:
shr.u32 r55, r3, 1;
mul.lo.s32 r56, r55, 5;
cvt.u64.u32 rd24, r56;
setp.lt.u64 p9, rd1, rd24;
mov.b32 r645, 0;
@p9 bra aleator_5;
bra.uni aleator_10;
aleator_5:
cvt.u32.u64 r58, rd1;
shr.u32 r59, r58, 4;
add.s32 r57, r59, 1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r4; cvt.rn.f32.u32 %%under, r57; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r619, %%over; }
max.u32 r5, r619, 3;
sub.s32 r621, 52, r5;
setp.gt.u32 p10, r619, 2;
mov.b32 r618, r4;
@p10 bra aleator_8;
mul.lo.s32 r60, r5, 3;
sub.s32 r620, 12, r60;
aleator_7:
add.s32 r621, r621, 1;
mov.b32 r62, 712029265;
shr.u32 r61, r62, r620;
and.b32 r65, r61, 7;
mov.b32 r64, 290244264;
shr.u32 r63, r64, r620;
and.b32 r619, r63, 7;
mul.lo.s32 r66, r619, r57;
mul.lo.s32 r618, r65, r4;
setp.gt.u32 p11, r66, r618;
add.s32 r620, r620, 3;
@p11 bra aleator_7;
aleator_8:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r618; cvt.rn.f32.u32 %%under, r619; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r67, %%over; }
shl.b32 r68, r621, 16;
add.s32 r645, r67, r68;
bra.uni aleator_10;
aleator_11:
setp.eq.b32 p13, r645, 0;
@p13 bra aleator_13;
max.u32 r83, r6, 49;
mad.lo.s32 r7, r83, 3, -147;
mov.b32 r82, 290244264;
shr.u32 r81, r82, r7;
and.b32 r84, r81, 7;
setp.ne.b32 p14, r84, 1;
@p14 bra aleator_14;
aleator_13:
shr.u64 rd25, rd1, r2;
min.u64 rd26, rd25, 4194304;
cvt.u32.u64 r87, rd26;
add.s32 r646, r87, 1;
mov.b32 r642, 4;
bra.uni aleator_15;
aleator_14:
mov.b32 r86, 712029265;
shr.u32 r85, r86, r7;
and.b32 r646, r85, 7;
bra.uni aleator_15;
aleator_132:
mov.b64 rd184, rd200;
mov.b32 r568, r608;
mov.b64 rd183, rd199;
mov.b32 r567, r607;
mov.b32 r569, r609;
and.b32 r571, r568, 31;
mov.b32 r572, 1;
shl.b32 r570, r572, r571;
mad.wide.u32 rd215, r655, r570, rd184;
aleator_148:
setp.ne.b64 p149, rd215, 0;
mov.b64 rd187, rd199;
mov.b32 r576, r607;
mov.b32 r578, r609;
mov.b64 rd188, rd200;
mov.b32 r577, r608;
@p149 bra aleator_155;
bra.uni aleator_149;
aleator_155:
bar.warp.sync r53;
setp.lt.u64 p151, rd208, 1024;
setp.gt.u64 p152, rd208, 1023;
selp.b32 r579, 1, 0, p152;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r579, 0; vote.sync.ballot.b32 r657, %%vote, r53; }
mov.u32 r50, %%laneid;
selp.b32 r51, 1, 0, p151;
popc.b32 r52, r53;
cvt.u32.u64 r587, rd215;
{ .reg .b32 tmp; mov.b64 {tmp, r589}, rd215; }
cvt.u32.u64 r591, rd208;
{ .reg .b32 tmp; mov.b64 {tmp, r593}, rd208; }
mov.pred p150, -1;
mov.pred p173, p150;
aleator_156:
mov.b64 rd216, 0;
not.pred p153, p173;
mov.b32 r658, r51;
mov.b32 r659, r50;
mov.pred p174, p150;
mov.b32 r660, r657;
@p153 bra aleator_163;
bra.uni aleator_157;
aleator_163:
setp.eq.b32 p154, r657, 0;
mov.b32 r660, 0;
mov.pred p174, 0;
mov.b32 r658, r51;
mov.b32 r659, r50;
@p154 bra aleator_157;
bfind.u32 r659, r657;
and.b32 r581, r659, 31;
mov.b32 r582, 1;
shl.b32 r583, r582, r581;
xor.b32 r660, r583, r657;
mov.u32 r580, %%lanemask_lt;
and.b32 r584, r580, r53;
popc.b32 r585, r584;
mul.wide.u32 rd216, r585, 16;
mov.b32 r658, r52;
mov.pred p174, p150;
aleator_157:
@p174 bra aleator_165;
bra.uni aleator_158;
aleator_165:
shfl.sync.idx.b32 r586, r587, r659, 31, r53;
shfl.sync.idx.b32 r588, r589, r659, 31, r53;
shfl.sync.idx.b32 r590, r591, r659, 31, r53;
cvt.u64.u32 rd190, r590;
shfl.sync.idx.b32 r592, r593, r659, 31, r53;
cvt.u64.u32 rd191, r592;
shl.b64 rd192, rd191, 32;
or.b64 rd9, rd192, rd190;
setp.eq.b32 p155, r658, 0;
setp.ge.u64 p156, rd216, rd9;
or.pred p157, p156, p155;
mov.pred p173, 0;
mov.b32 r657, r660;
@p157 bra aleator_156;
cvt.u64.u32 rd7, r586;
cvt.u64.u32 rd189, r588;
shl.b64 rd8, rd189, 32;
mul.wide.u32 rd10, r658, 16;
add.s64 rd11, rd8, rd7;
aleator_167:
add.s64 rd193, rd11, rd216;
st.volatile.v2.b64 [rd193], {0, 0};
add.s64 rd216, rd216, rd10;
setp.lt.u64 p158, rd216, rd9;
@p158 bra aleator_167;
mov.b32 r657, r660;
bra.uni aleator_156;
aleator_158:
bar.warp.sync r53;
bra.uni aleator_159;
aleator_149:
setp.eq.b32 p159, r578, 0;
or.pred p160, p5, p159;
@p160 bra aleator_151;
min.u64 rd194, rd208, -2;
add.s64 rd6, rd194, 1;
mov.b64 rd196, rd200;
mov.b32 r595, r608;
mov.b64 rd195, rd199;
mov.b32 r594, r607;
mov.b32 r596, r609;
mov.b64 %2, rd6;
mov.b64 %0, rd195;
mov.b32 %1, 0;)" : "=l"(c37_0), "=r"(c37_1), "=l"(c37_2) : : "memory");
    control_record(c37_0, c37_1, c37_2);
    asm volatile(R"(
aleator_151:
mov.b64 rd197, rd199;
mov.b32 r597, r607;
mov.b32 r599, r609;
mov.b64 rd198, rd200;
mov.b32 r598, r608;
bar.warp.sync r53;
mov.b32 r600, 0;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r600, 0; vote.sync.ballot.b32 r661, %%vote, r53; }
mov.u32 r48, %%laneid;
popc.b32 r49, r53;
mov.pred p161, -1;
mov.pred p175, p161;
aleator_152:
mov.b64 rd217, 0;
mov.b32 r662, 1;
not.pred p162, p175;
mov.b32 r663, r48;
mov.pred p176, p161;
mov.b32 r664, r661;
@p162 bra aleator_169;
bra.uni aleator_153;
aleator_169:
setp.eq.b32 p163, r661, 0;
mov.b32 r664, 0;
mov.pred p176, 0;
mov.b32 r663, r48;
@p163 bra aleator_153;
bfind.u32 r663, r661;
and.b32 r602, r663, 31;
mov.b32 r603, 1;
shl.b32 r604, r603, r602;
xor.b32 r664, r604, r661;
mov.u32 r601, %%lanemask_lt;
and.b32 r605, r601, r53;
popc.b32 r606, r605;
mul.wide.u32 rd217, r606, 16;
mov.b32 r662, r49;
mov.pred p176, p161;
aleator_153:
@p176 bra aleator_171;
bra.uni aleator_154;
aleator_171:
mov.b32 r612, 0;
shfl.sync.idx.b32 r611, r612, r663, 31, r53;
shfl.sync.idx.b32 r613, r612, r663, 31, r53;
shfl.sync.idx.b32 r614, r612, r663, 31, r53;
cvt.u64.u32 rd204, r614;
shfl.sync.idx.b32 r615, r612, r663, 31, r53;
cvt.u64.u32 rd205, r615;
shl.b64 rd206, rd205, 32;
or.b64 rd14, rd206, rd204;
setp.eq.b32 p167, r662, 0;
setp.ge.u64 p168, rd217, rd14;
or.pred p169, p168, p167;
mov.pred p175, 0;
mov.b32 r661, r664;
@p169 bra aleator_152;
cvt.u64.u32 rd12, r611;
cvt.u64.u32 rd203, r613;
shl.b64 rd13, rd203, 32;
mul.wide.u32 rd15, r662, 16;
add.s64 rd16, rd13, rd12;
aleator_173:
add.s64 rd207, rd16, rd217;
st.volatile.v2.b64 [rd207], {0, 0};
add.s64 rd217, rd217, rd15;
setp.lt.u64 p170, rd217, rd14;
@p170 bra aleator_173;
mov.b32 r661, r664;
bra.uni aleator_152;
aleator_154:
bar.warp.sync r53;
aleator_159:
@p149 bra aleator_175;
setp.eq.b32 p164, r609, 0;
or.pred p165, p5, p164;
@p165 bra aleator_175;
mov.b32 r610, 6;
mad.wide.u32 rd201, r610, 8, rd199;
ld.relaxed.gpu.global.b64 rd202, [rd201];
setp.eq.b64 p166, rd202, 0;
@p166 bra aleator_175;
bra.uni aleator_162;
aleator_175:
mov.b64 result0, rd215;
bra aleator_done;
aleator_162:)" : : "n"(0) : "memory");
    stop();
    u64 result;
    asm volatile(R"(
trap;
trap; exit;
aleator_done:
mov.b64 %0, result0;
})" : "=l"(result) : : "memory");
    return result;
}
static ALEATOR_INLINE void carry_offsets(u64 a0, u64 a1) {
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %0;
.reg .b64 a1; mov.b64 a1, %1;
aleator_carry_offsets_entry:
.reg .pred p<38>;
.reg .b32 r<74>;
.reg .b64 rd<114>;
mov.b64 rd27, a0;
mov.u32 r4, %%ctaid.x;
mov.u32 r5, %%ntid.x;
mov.u32 r6, %%tid.x;
mad.lo.s32 r1, r4, r5, r6;
mov.u32 r7, %%nctaid.x;
mul.lo.s32 r8, r7, r5;
shr.u32 r9, r8, 5;
setp.eq.b32 p1, r9, 0;
mov.b64 rd100, 0;
@p1 bra aleator_5;
shr.u64 rd1, rd27, 7;
cvt.u64.u32 rd2, r9;
and.b64 rd29, rd1, 144115183780888576;
setp.ne.b64 p2, rd29, 0;
@p2 bra aleator_3;
bra.uni aleator_2;
aleator_3:
div.u64 rd99, rd1, rd2;
bra.uni aleator_4;
aleator_2:
cvt.u32.u64 r10, rd2;
cvt.u32.u64 r11, rd1;
div.u32 r12, r11, r10;
cvt.u64.u32 rd99, r12;
aleator_4:
shl.b64 rd30, rd99, 7;
add.s64 rd100, rd30, 128;
aleator_5:
shr.u32 r13, r1, 5;
cvt.u64.u32 rd103, r13;
mul.lo.s64 rd109, rd100, rd103;
add.s64 rd31, rd109, rd100;
min.u64 rd3, rd31, rd27;
setp.eq.b64 p3, rd109, 0;
setp.ge.u64 p4, rd109, rd3;
or.pred p5, p3, p4;
@p5 bra aleator_44;
mov.b64 rd28, a1;
mov.u32 r14, %%laneid;
cvt.u64.u32 rd4, r14;
add.s64 rd5, rd4, 32;
add.s64 rd6, rd4, 64;
add.s64 rd7, rd4, 96;
sub.s64 rd33, rd103, rd4;
add.s64 rd34, rd33, -96;
mul.lo.s64 rd35, rd100, rd34;
shl.b64 rd8, rd35, 3;
shl.b64 rd9, rd100, 10;
add.s64 rd36, rd33, -64;
mul.lo.s64 rd37, rd100, rd36;
shl.b64 rd10, rd37, 3;
add.s64 rd38, rd33, -32;
mul.lo.s64 rd39, rd100, rd38;
shl.b64 rd11, rd39, 3;
mul.lo.s64 rd40, rd100, rd33;
shl.b64 rd12, rd40, 3;
mov.b64 rd32, 0;
cvt.u32.u64 r23, rd4;
mov.b64 rd101, rd28;
mov.b64 rd102, rd32;
bra.uni aleator_7;
aleator_23:
setp.ne.b32 p23, r3, 0;
setp.gt.u32 p24, r23, r73;
and.b64 rd53, rd107, 9223372036854775807;
selp.b64 rd54, 0, rd53, p24;
selp.b64 rd55, 0, rd54, p23;
add.s64 rd102, rd16, rd55;
or.b32 r38, r3, r33;
setp.eq.b32 p25, r38, 0;
add.s64 rd103, rd103, -128;
sub.s64 rd101, rd101, rd9;
@p25 bra aleator_7;
bra.uni aleator_24;
aleator_7:
setp.gt.u64 p6, rd103, rd4;
mov.b64 rd104, rd32;
@p6 bra aleator_8;
bra.uni aleator_9;
aleator_8:
add.s64 rd41, rd12, rd101;
ld.relaxed.gpu.global.b64 rd104, [rd41];
aleator_9:
setp.ge.u64 p7, rd5, rd103;
mov.b64 rd106, 0;
mov.b64 rd105, rd106;
@p7 bra aleator_11;
add.s64 rd42, rd11, rd101;
ld.relaxed.gpu.global.b64 rd105, [rd42];
aleator_11:
setp.ge.u64 p8, rd6, rd103;
@p8 bra aleator_13;
add.s64 rd43, rd10, rd101;
ld.relaxed.gpu.global.b64 rd106, [rd43];
aleator_13:
setp.ge.u64 p9, rd7, rd103;
mov.b64 rd107, 0;
@p9 bra aleator_15;
add.s64 rd44, rd8, rd101;
ld.relaxed.gpu.global.b64 rd107, [rd44];
aleator_15:
setp.gt.s64 p10, rd104, -1;
selp.b32 r16, 1, 0, p10;
mov.b32 r17, -1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r16, 0; vote.sync.ballot.b32 r15, %%vote, r17; }
setp.eq.b32 p11, r15, 0;
mov.b32 r71, 32;
mov.b32 r70, r71;
@p11 bra aleator_17;
add.s32 r18, r15, -1;
not.b32 r19, r15;
and.b32 r20, r19, r18;
popc.b32 r70, r20;
aleator_17:
setp.gt.s64 p13, rd105, -1;
selp.b32 r22, 1, 0, p13;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r22, 0; vote.sync.ballot.b32 r21, %%vote, r17; }
setp.eq.b32 p14, r21, 0;
@p14 bra aleator_19;
add.s32 r24, r21, -1;
not.b32 r25, r21;
and.b32 r26, r25, r24;
popc.b32 r71, r26;
aleator_19:
setp.gt.u32 p12, r23, r70;
setp.ne.b32 p15, r15, 0;
setp.gt.u32 p16, r23, r71;
or.b32 r2, r21, r15;
setp.gt.s64 p17, rd106, -1;
selp.b32 r28, 1, 0, p17;
mov.b32 r29, -1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r28, 0; vote.sync.ballot.b32 r27, %%vote, r29; }
setp.eq.b32 p18, r27, 0;
mov.b32 r73, 32;
mov.b32 r72, r73;
@p18 bra aleator_21;
add.s32 r30, r27, -1;
not.b32 r31, r27;
and.b32 r32, r31, r30;
popc.b32 r72, r32;
aleator_21:
and.b64 rd45, rd104, 9223372036854775807;
selp.b64 rd46, 0, rd45, p12;
add.s64 rd14, rd46, rd102;
and.b64 rd47, rd105, 9223372036854775807;
selp.b64 rd48, 0, rd47, p16;
selp.b64 rd49, 0, rd48, p15;
add.s64 rd15, rd14, rd49;
setp.ne.b32 p19, r2, 0;
setp.gt.u32 p20, r23, r72;
and.b64 rd50, rd106, 9223372036854775807;
selp.b64 rd51, 0, rd50, p20;
selp.b64 rd52, 0, rd51, p19;
add.s64 rd16, rd15, rd52;
or.b32 r3, r2, r27;
setp.gt.s64 p21, rd107, -1;
selp.b32 r34, 1, 0, p21;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r34, 0; vote.sync.ballot.b32 r33, %%vote, r29; }
setp.eq.b32 p22, r33, 0;
@p22 bra aleator_23;
add.s32 r35, r33, -1;
not.b32 r36, r33;
and.b32 r37, r36, r35;
popc.b32 r73, r37;
bra.uni aleator_23;
aleator_24:
add.s32 r41, r23, -1;
{ .reg .b32 tmp; mov.b64 {tmp, r40}, rd102; }
mov.b32 r42, -1;
shfl.sync.idx.b32 r39, r40, r41, 31, r42;
cvt.u32.u64 r44, rd102;
shfl.sync.idx.b32 r43, r44, r41, 31, r42;
setp.eq.b32 p26, r23, 0;
cvt.u64.u32 rd56, r39;
shl.b64 rd57, rd56, 32;
cvt.u64.u32 rd58, r43;
or.b64 rd59, rd57, rd58;
selp.b64 rd60, 0, rd59, p26;
add.s64 rd61, rd60, rd102;
add.s32 r47, r23, -2;
{ .reg .b32 tmp; mov.b64 {tmp, r46}, rd61; }
shfl.sync.idx.b32 r45, r46, r47, 31, r42;
cvt.u32.u64 r49, rd61;
shfl.sync.idx.b32 r48, r49, r47, 31, r42;
setp.lt.u32 p27, r23, 2;
cvt.u64.u32 rd62, r45;
shl.b64 rd63, rd62, 32;
cvt.u64.u32 rd64, r48;
or.b64 rd65, rd63, rd64;
selp.b64 rd66, 0, rd65, p27;
add.s64 rd67, rd66, rd61;
add.s32 r52, r23, -4;
{ .reg .b32 tmp; mov.b64 {tmp, r51}, rd67; }
shfl.sync.idx.b32 r50, r51, r52, 31, r42;
cvt.u32.u64 r54, rd67;
shfl.sync.idx.b32 r53, r54, r52, 31, r42;
setp.lt.u32 p28, r23, 4;
cvt.u64.u32 rd68, r50;
shl.b64 rd69, rd68, 32;
cvt.u64.u32 rd70, r53;
or.b64 rd71, rd69, rd70;
selp.b64 rd72, 0, rd71, p28;
add.s64 rd73, rd72, rd67;
add.s32 r57, r23, -8;
{ .reg .b32 tmp; mov.b64 {tmp, r56}, rd73; }
shfl.sync.idx.b32 r55, r56, r57, 31, r42;
cvt.u32.u64 r59, rd73;
shfl.sync.idx.b32 r58, r59, r57, 31, r42;
setp.lt.u32 p29, r23, 8;
cvt.u64.u32 rd74, r55;
shl.b64 rd75, rd74, 32;
cvt.u64.u32 rd76, r58;
or.b64 rd77, rd75, rd76;
selp.b64 rd78, 0, rd77, p29;
add.s64 rd79, rd78, rd73;
add.s32 r62, r23, -16;
{ .reg .b32 tmp; mov.b64 {tmp, r61}, rd79; }
shfl.sync.idx.b32 r60, r61, r62, 31, r42;
cvt.u32.u64 r64, rd79;
shfl.sync.idx.b32 r63, r64, r62, 31, r42;
setp.lt.u32 p30, r23, 16;
cvt.u64.u32 rd80, r60;
shl.b64 rd81, rd80, 32;
cvt.u64.u32 rd82, r63;
or.b64 rd83, rd81, rd82;
selp.b64 rd84, 0, rd83, p30;
add.s64 rd85, rd84, rd79;
{ .reg .b32 tmp; mov.b64 {tmp, r66}, rd85; }
bfind.u32 r67, r42;
shfl.sync.idx.b32 r65, r66, r67, 31, r42;
cvt.u64.u32 rd86, r65;
shl.b64 rd87, rd86, 32;
cvt.u32.u64 r69, rd85;
shfl.sync.idx.b32 r68, r69, r67, 31, r42;
cvt.u64.u32 rd88, r68;
or.b64 rd13, rd87, rd88;
setp.eq.b32 p31, r23, r67;
@p31 bra aleator_45;
bra.uni aleator_25;
aleator_45:
shl.b64 rd89, rd3, 3;
add.s64 rd91, rd89, rd28;
ld.relaxed.gpu.global.b64 rd90, [rd91];
add.s64 rd93, rd90, rd13;
and.b64 rd92, rd93, 9223372036854775807;
st.relaxed.gpu.global.b64 [rd91], rd92;
aleator_25:
add.s64 rd94, rd109, 1;
setp.ge.u64 p32, rd94, rd3;
@p32 bra aleator_44;
add.s64 rd95, rd109, rd4;
shl.b64 rd96, rd95, 3;
add.s64 rd97, rd96, rd28;
add.s64 rd108, rd97, 520;
bra.uni aleator_27;
aleator_43:
add.s64 rd26, rd109, 128;
add.s64 rd98, rd109, 129;
add.s64 rd108, rd108, 1024;
setp.lt.u64 p37, rd98, rd3;
mov.b64 rd109, rd26;
@p37 bra aleator_27;
bra.uni aleator_44;
aleator_27:
add.s64 rd17, rd4, rd109;
add.s64 rd18, rd17, 1;
setp.ge.u64 p33, rd18, rd3;
mov.b64 rd111, 0;
mov.b64 rd110, rd111;
@p33 bra aleator_29;
ld.b64 rd110, [rd108+-512];
aleator_29:
add.s64 rd19, rd17, 33;
setp.ge.u64 p34, rd19, rd3;
@p34 bra aleator_31;
ld.b64 rd111, [rd108+-256];
aleator_31:
add.s64 rd20, rd17, 65;
setp.ge.u64 p35, rd20, rd3;
mov.b64 rd113, 0;
mov.b64 rd112, rd113;
@p35 bra aleator_33;
ld.b64 rd112, [rd108];
aleator_33:
add.s64 rd21, rd17, 97;
setp.ge.u64 p36, rd21, rd3;
@p36 bra aleator_35;
ld.b64 rd113, [rd108+256];
aleator_35:
@p33 bra aleator_37;
add.s64 rd22, rd110, rd13;
st.b64 [rd108+-512], rd22;
aleator_37:
@p34 bra aleator_39;
add.s64 rd23, rd111, rd13;
st.b64 [rd108+-256], rd23;
aleator_39:
@p35 bra aleator_41;
add.s64 rd24, rd112, rd13;
st.b64 [rd108], rd24;
aleator_41:
@p36 bra aleator_43;
add.s64 rd25, rd113, rd13;
st.b64 [rd108+256], rd25;
bra.uni aleator_43;
aleator_44:
bra aleator_done;
aleator_done:
})" : : "l"(a0), "l"(a1) : "memory");
}
static ALEATOR_INLINE void clear(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5) {
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %0;
.reg .b64 a1; mov.b64 a1, %1;
.reg .b32 a2; mov.b32 a2, %2;
.reg .b32 a3; mov.b32 a3, %3;
.reg .b32 a4; mov.b32 a4, %4;
.reg .b64 a5; mov.b64 a5, %5;
aleator_clear_entry:
.reg .pred p<18>;
.reg .b32 r<35>;
.reg .b64 rd<25>;
mov.b32 r11, a4;
mov.b32 r9, a2;
and.b32 r12, r9, 31;
setp.ne.b32 p1, r12, 0;
setp.eq.b32 p2, r11, 0;
or.pred p3, p1, p2;
@p3 bra aleator_12;
mov.b64 rd1, a5;
mov.b32 r10, a3;
mov.b64 rd4, a0;
mov.u32 r13, %%ctaid.x;
mov.u32 r14, %%ntid.x;
mul.lo.s32 r1, r13, r14;
mov.u32 r2, %%tid.x;
add.s32 r3, r1, r2;
add.s32 r5, r3, 6;
setp.ne.b64 p4, rd1, 0;
@p4 bra aleator_3;
bra.uni aleator_2;
aleator_3:
setp.eq.b32 p5, r3, 0;
shr.u32 r33, r10, 5;
@p5 bra aleator_13;
bra.uni aleator_4;
aleator_13:
mov.b64 rd11, a1;
cvt.u64.u32 rd16, r9;
shl.b64 rd13, rd16, 32;
cvt.u64.u32 rd17, r10;
cvt.u64.u32 rd18, r11;
shl.b64 rd19, rd18, 32;
or.b64 rd15, rd19, rd17;
cvt.u64.u32 rd8, r33;
mov.b32 r19, 0;
mad.wide.u32 rd5, r19, 8, rd4;
mov.b64 rd6, 9802435649;
st.relaxed.gpu.global.b64 [rd5], rd6;
mov.b32 r20, 1;
mad.wide.u32 rd7, r20, 8, rd4;
st.relaxed.gpu.global.b64 [rd7], rd8;
mov.b32 r21, 2;
mad.wide.u32 rd9, r21, 8, rd4;
st.relaxed.gpu.global.b64 [rd9], rd4;
mov.b32 r22, 3;
mad.wide.u32 rd10, r22, 8, rd4;
st.relaxed.gpu.global.b64 [rd10], rd11;
mov.b32 r23, 4;
mad.wide.u32 rd12, r23, 8, rd4;
st.relaxed.gpu.global.b64 [rd12], rd13;
mov.b32 r24, 5;
mad.wide.u32 rd14, r24, 8, rd4;
st.relaxed.gpu.global.b64 [rd14], rd15;
bra.uni aleator_4;
aleator_2:
mov.b32 r16, 1;
mad.wide.u32 rd3, r16, 8, rd4;
ld.relaxed.gpu.global.b64 rd2, [rd3];
cvt.u32.u64 r17, rd2;
shr.u32 r18, r10, 5;
min.u32 r33, r18, r17;
aleator_4:
and.b32 r29, r10, 31;
max.u32 r30, r29, 10;
add.s32 r26, r30, -9;
shl.b32 r25, r33, r26;
add.s32 r7, r25, r11;
setp.ge.u32 p6, r5, r7;
@p6 bra aleator_12;
mov.u32 r15, %%nctaid.x;
mul.lo.s32 r4, r15, r14;
shr.u32 r27, r10, 4;
and.b32 r28, r27, 268435454;
add.s32 r6, r28, 144;
add.s32 r34, r2, 6;
setp.eq.b64 p12, rd1, 0;
bra.uni aleator_6;
aleator_9:
mad.wide.u32 rd23, r8, 8, rd4;
mov.b64 rd24, 0;
st.relaxed.gpu.global.b64 [rd23], rd24;
aleator_11:
add.s32 r34, r34, r4;
add.s32 r32, r1, r34;
setp.lt.u32 p17, r32, r7;
@p17 bra aleator_6;
bra.uni aleator_12;
aleator_6:
add.s32 r8, r1, r34;
setp.gt.u32 p7, r8, 143;
setp.lt.u32 p8, r8, r6;
and.pred p9, p7, p8;
@p9 bra aleator_8;
bra.uni aleator_7;
aleator_8:
and.b32 r31, r8, 1;
setp.ne.b32 p13, r31, 0;
not.pred p14, p13;
and.pred p15, p12, p14;
@p15 bra aleator_10;
bra.uni aleator_9;
aleator_10:
mad.wide.u32 rd20, r8, 8, rd4;
ld.relaxed.gpu.global.b64 rd21, [rd20];
and.b64 rd22, rd21, 26388279066624;
setp.ne.b64 p16, rd22, 26388279066624;
@p16 bra aleator_9;
bra.uni aleator_11;
aleator_7:
setp.ne.b32 p10, r8, 6;
or.pred p11, p4, p10;
@p11 bra aleator_9;
bra.uni aleator_11;
aleator_12:
bra aleator_done;
aleator_done:
})" : : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5) : "memory");
}
static ALEATOR_INLINE void conclude(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5) {
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %0;
.reg .b64 a1; mov.b64 a1, %1;
.reg .b32 a2; mov.b32 a2, %2;
.reg .b32 a3; mov.b32 a3, %3;
.reg .b32 a4; mov.b32 a4, %4;
.reg .b64 a5; mov.b64 a5, %5;
aleator_conclude_entry:
.reg .pred p<28>;
.reg .b32 r<128>;
.reg .b64 rd<180>;
mov.b64 rd13, a5;
ld.b64 rd1, [rd13+56];
st.b64 [rd13+56], 0;
ld.b64 rd14, [rd13+32];
setp.eq.b64 p3, rd14, 0;
@p3 bra aleator_33;
mov.b32 r6, a4;
mov.b32 r5, a3;
mov.b32 r4, a2;
mov.b64 rd22, a0;
and.b32 r7, r4, 31;
ld.b64 rd175, [rd13+48];
setp.ne.b32 p4, r7, 0;
setp.eq.b32 p5, r6, 0;
or.pred p1, p4, p5;
shr.u32 r8, r5, 5;
cvt.u64.u32 rd15, r8;
and.b32 r9, r5, 31;
cvt.u64.u32 rd2, r9;
shl.b64 rd3, rd15, r9;
mov.b32 r10, 1;
shl.b32 r11, r10, r9;
shr.u32 r1, r11, 4;
cvt.u64.u32 rd4, r1;
shr.u32 r12, r11, 1;
mul.lo.s32 r13, r12, 5;
cvt.u64.u32 rd5, r13;
aleator_2:
add.s64 rd6, rd175, 1;
setp.gt.u64 p6, rd6, rd3;
or.pred p2, p1, p6;
@p2 bra aleator_13;
max.u64 rd16, rd6, 1;
add.s64 rd7, rd16, -1;
or.b64 rd17, rd7, 15;
setp.lt.u64 p7, rd17, rd4;
@p7 bra aleator_9;
bra.uni aleator_4;
aleator_9:
cvt.u32.u64 r29, rd7;
or.b32 r27, r29, 64;
bfind.u32 r26, r27;
add.s32 r30, r26, -2;
shr.u32 r28, r29, r30;
add.s32 r32, r28, 1;
add.s32 r33, r26, -6;
shl.b32 r31, r32, r33;
shl.b32 r34, r33, 18;
shl.b32 r35, r32, 16;
add.s32 r36, r31, r34;
add.s32 r121, r36, r35;
aleator_10:
setp.ne.b32 p11, r121, 0;
@p11 bra aleator_12;
bra.uni aleator_11;
aleator_12:
shl.b32 r37, r121, 4;
and.b32 r38, r37, 1048560;
cvt.u64.u32 rd175, r38;
bra.uni aleator_13;
aleator_11:
cvt.u32.u64 r39, rd2;
shr.u64 rd18, rd7, r39;
min.u64 rd19, rd18, 4194304;
add.s64 rd20, rd19, 1;
shl.b64 rd175, rd20, r39;
aleator_13:
setp.le.u64 p12, rd175, rd1;
not.pred p13, p2;
and.pred p14, p13, p12;
@p14 bra aleator_34;
bra.uni aleator_14;
aleator_34:
st.b64 [rd13+48], rd175;
bra.uni aleator_2;
aleator_4:
setp.lt.u64 p8, rd7, rd5;
mov.b32 r121, 0;
@p8 bra aleator_5;
bra.uni aleator_10;
aleator_5:
cvt.u32.u64 r15, rd7;
shr.u32 r16, r15, 4;
add.s32 r14, r16, 1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r1; cvt.rn.f32.u32 %%under, r14; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r118, %%over; }
max.u32 r2, r118, 3;
sub.s32 r120, 52, r2;
setp.gt.u32 p9, r118, 2;
mov.b32 r117, r1;
@p9 bra aleator_8;
mul.lo.s32 r17, r2, 3;
sub.s32 r119, 12, r17;
aleator_7:
add.s32 r120, r120, 1;
mov.b32 r19, 712029265;
shr.u32 r18, r19, r119;
and.b32 r22, r18, 7;
mov.b32 r21, 290244264;
shr.u32 r20, r21, r119;
and.b32 r118, r20, 7;
mul.lo.s32 r23, r118, r14;
mul.lo.s32 r117, r22, r1;
setp.gt.u32 p10, r23, r117;
add.s32 r119, r119, 3;
@p10 bra aleator_7;
aleator_8:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r117; cvt.rn.f32.u32 %%under, r118; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r24, %%over; }
shl.b32 r25, r120, 16;
add.s32 r121, r24, r25;
bra.uni aleator_10;
aleator_14:
mov.b64 rd176, 0;
mov.b32 r122, 16;
aleator_15:
mad.wide.u32 rd21, r122, 8, rd22;
ld.relaxed.gpu.global.b64 rd23, [rd21];
add.s64 rd38, rd23, rd176;
add.s32 r40, r122, 1;
mad.wide.u32 rd24, r40, 8, rd22;
ld.relaxed.gpu.global.b64 rd25, [rd24];
add.s64 rd39, rd25, rd38;
add.s32 r41, r122, 2;
mad.wide.u32 rd26, r41, 8, rd22;
ld.relaxed.gpu.global.b64 rd27, [rd26];
add.s64 rd40, rd27, rd39;
add.s32 r42, r122, 3;
mad.wide.u32 rd28, r42, 8, rd22;
ld.relaxed.gpu.global.b64 rd29, [rd28];
add.s64 rd41, rd29, rd40;
add.s32 r43, r122, 4;
mad.wide.u32 rd30, r43, 8, rd22;
ld.relaxed.gpu.global.b64 rd31, [rd30];
add.s64 rd42, rd31, rd41;
add.s32 r44, r122, 5;
mad.wide.u32 rd32, r44, 8, rd22;
ld.relaxed.gpu.global.b64 rd33, [rd32];
add.s64 rd43, rd33, rd42;
add.s32 r45, r122, 6;
mad.wide.u32 rd34, r45, 8, rd22;
ld.relaxed.gpu.global.b64 rd35, [rd34];
add.s64 rd44, rd35, rd43;
add.s32 r46, r122, 7;
mad.wide.u32 rd36, r46, 8, rd22;
ld.relaxed.gpu.global.b64 rd37, [rd36];
add.s64 rd176, rd37, rd44;
add.s32 r122, r122, 8;
setp.ne.b32 p15, r122, 80;
@p15 bra aleator_15;
mov.b32 r47, 80;
mad.wide.u32 rd45, r47, 8, rd22;
ld.relaxed.gpu.global.b64 rd46, [rd45];
mov.b32 r48, 81;
mad.wide.u32 rd47, r48, 8, rd22;
ld.relaxed.gpu.global.b64 rd48, [rd47];
add.s64 rd133, rd48, rd46;
mov.b32 r49, 82;
mad.wide.u32 rd49, r49, 8, rd22;
ld.relaxed.gpu.global.b64 rd50, [rd49];
add.s64 rd134, rd50, rd133;
mov.b32 r50, 83;
mad.wide.u32 rd51, r50, 8, rd22;
ld.relaxed.gpu.global.b64 rd52, [rd51];
add.s64 rd135, rd52, rd134;
mov.b32 r51, 84;
mad.wide.u32 rd53, r51, 8, rd22;
ld.relaxed.gpu.global.b64 rd54, [rd53];
add.s64 rd136, rd54, rd135;
mov.b32 r52, 85;
mad.wide.u32 rd55, r52, 8, rd22;
ld.relaxed.gpu.global.b64 rd56, [rd55];
add.s64 rd137, rd56, rd136;
mov.b32 r53, 86;
mad.wide.u32 rd57, r53, 8, rd22;
ld.relaxed.gpu.global.b64 rd58, [rd57];
add.s64 rd138, rd58, rd137;
mov.b32 r54, 87;
mad.wide.u32 rd59, r54, 8, rd22;
ld.relaxed.gpu.global.b64 rd60, [rd59];
add.s64 rd139, rd60, rd138;
mov.b32 r55, 88;
mad.wide.u32 rd61, r55, 8, rd22;
ld.relaxed.gpu.global.b64 rd62, [rd61];
add.s64 rd140, rd62, rd139;
mov.b32 r56, 89;
mad.wide.u32 rd63, r56, 8, rd22;
ld.relaxed.gpu.global.b64 rd64, [rd63];
add.s64 rd141, rd64, rd140;
mov.b32 r57, 90;
mad.wide.u32 rd65, r57, 8, rd22;
ld.relaxed.gpu.global.b64 rd66, [rd65];
add.s64 rd142, rd66, rd141;
mov.b32 r58, 91;
mad.wide.u32 rd67, r58, 8, rd22;
ld.relaxed.gpu.global.b64 rd68, [rd67];
add.s64 rd143, rd68, rd142;
mov.b32 r59, 92;
mad.wide.u32 rd69, r59, 8, rd22;
ld.relaxed.gpu.global.b64 rd70, [rd69];
add.s64 rd144, rd70, rd143;
mov.b32 r60, 93;
mad.wide.u32 rd71, r60, 8, rd22;
ld.relaxed.gpu.global.b64 rd72, [rd71];
add.s64 rd145, rd72, rd144;
mov.b32 r61, 94;
mad.wide.u32 rd73, r61, 8, rd22;
ld.relaxed.gpu.global.b64 rd74, [rd73];
add.s64 rd146, rd74, rd145;
mov.b32 r62, 95;
mad.wide.u32 rd75, r62, 8, rd22;
ld.relaxed.gpu.global.b64 rd76, [rd75];
add.s64 rd147, rd76, rd146;
mov.b32 r63, 96;
mad.wide.u32 rd77, r63, 8, rd22;
ld.relaxed.gpu.global.b64 rd78, [rd77];
add.s64 rd148, rd78, rd147;
mov.b32 r64, 97;
mad.wide.u32 rd79, r64, 8, rd22;
ld.relaxed.gpu.global.b64 rd80, [rd79];
add.s64 rd149, rd80, rd148;
mov.b32 r65, 98;
mad.wide.u32 rd81, r65, 8, rd22;
ld.relaxed.gpu.global.b64 rd82, [rd81];
add.s64 rd150, rd82, rd149;
mov.b32 r66, 99;
mad.wide.u32 rd83, r66, 8, rd22;
ld.relaxed.gpu.global.b64 rd84, [rd83];
add.s64 rd151, rd84, rd150;
mov.b32 r67, 100;
mad.wide.u32 rd85, r67, 8, rd22;
ld.relaxed.gpu.global.b64 rd86, [rd85];
add.s64 rd152, rd86, rd151;
mov.b32 r68, 101;
mad.wide.u32 rd87, r68, 8, rd22;
ld.relaxed.gpu.global.b64 rd88, [rd87];
add.s64 rd153, rd88, rd152;
mov.b32 r69, 102;
mad.wide.u32 rd89, r69, 8, rd22;
ld.relaxed.gpu.global.b64 rd90, [rd89];
add.s64 rd154, rd90, rd153;
mov.b32 r70, 103;
mad.wide.u32 rd91, r70, 8, rd22;
ld.relaxed.gpu.global.b64 rd92, [rd91];
add.s64 rd155, rd92, rd154;
mov.b32 r71, 104;
mad.wide.u32 rd93, r71, 8, rd22;
ld.relaxed.gpu.global.b64 rd94, [rd93];
add.s64 rd156, rd94, rd155;
mov.b32 r72, 105;
mad.wide.u32 rd95, r72, 8, rd22;
ld.relaxed.gpu.global.b64 rd96, [rd95];
add.s64 rd157, rd96, rd156;
mov.b32 r73, 106;
mad.wide.u32 rd97, r73, 8, rd22;
ld.relaxed.gpu.global.b64 rd98, [rd97];
add.s64 rd158, rd98, rd157;
mov.b32 r74, 107;
mad.wide.u32 rd99, r74, 8, rd22;
ld.relaxed.gpu.global.b64 rd100, [rd99];
add.s64 rd159, rd100, rd158;
mov.b32 r75, 108;
mad.wide.u32 rd101, r75, 8, rd22;
ld.relaxed.gpu.global.b64 rd102, [rd101];
add.s64 rd160, rd102, rd159;
mov.b32 r76, 109;
mad.wide.u32 rd103, r76, 8, rd22;
ld.relaxed.gpu.global.b64 rd104, [rd103];
add.s64 rd161, rd104, rd160;
mov.b32 r77, 110;
mad.wide.u32 rd105, r77, 8, rd22;
ld.relaxed.gpu.global.b64 rd106, [rd105];
add.s64 rd162, rd106, rd161;
mov.b32 r78, 111;
mad.wide.u32 rd107, r78, 8, rd22;
ld.relaxed.gpu.global.b64 rd108, [rd107];
add.s64 rd163, rd108, rd162;
st.b64 [rd13+16], rd176;
st.b64 [rd13+24], rd163;
mov.b32 r79, 8;
mad.wide.u32 rd109, r79, 8, rd22;
ld.relaxed.gpu.global.b64 rd110, [rd109];
mov.b32 r80, 112;
mad.wide.u32 rd111, r80, 8, rd22;
ld.relaxed.gpu.global.b64 rd112, [rd111];
mov.b32 r81, 113;
mad.wide.u32 rd113, r81, 8, rd22;
ld.relaxed.gpu.global.b64 rd114, [rd113];
mov.b32 r82, 9;
mad.wide.u32 rd115, r82, 8, rd22;
ld.relaxed.gpu.global.b64 rd116, [rd115];
mov.b32 r83, 114;
mad.wide.u32 rd117, r83, 8, rd22;
ld.relaxed.gpu.global.b64 rd118, [rd117];
mov.b32 r84, 115;
mad.wide.u32 rd119, r84, 8, rd22;
ld.relaxed.gpu.global.b64 rd120, [rd119];
mov.b32 r85, 10;
mad.wide.u32 rd121, r85, 8, rd22;
ld.relaxed.gpu.global.b64 rd122, [rd121];
mov.b32 r86, 116;
mad.wide.u32 rd123, r86, 8, rd22;
ld.relaxed.gpu.global.b64 rd124, [rd123];
mov.b32 r87, 117;
mad.wide.u32 rd125, r87, 8, rd22;
ld.relaxed.gpu.global.b64 rd126, [rd125];
mov.b32 r88, 11;
mad.wide.u32 rd127, r88, 8, rd22;
ld.relaxed.gpu.global.b64 rd128, [rd127];
mov.b32 r89, 118;
mad.wide.u32 rd129, r89, 8, rd22;
ld.relaxed.gpu.global.b64 rd130, [rd129];
mov.b32 r90, 119;
mad.wide.u32 rd131, r90, 8, rd22;
ld.relaxed.gpu.global.b64 rd132, [rd131];
st.b64 [rd13+64], rd110;
st.b64 [rd13+72], rd112;
st.b64 [rd13+80], rd114;
st.b64 [rd13+88], rd116;
st.b64 [rd13+96], rd118;
st.b64 [rd13+104], rd120;
st.b64 [rd13+112], rd122;
st.b64 [rd13+120], rd124;
st.b64 [rd13+128], rd126;
st.b64 [rd13+136], rd128;
st.b64 [rd13+144], rd130;
st.b64 [rd13+152], rd132;
setp.eq.b64 p16, rd110, 0;
@p16 bra aleator_33;
add.s64 rd8, rd110, -1;
setp.gt.u64 p17, rd8, rd3;
or.pred p18, p1, p17;
@p18 bra aleator_28;
max.u64 rd164, rd8, 1;
add.s64 rd12, rd164, -1;
or.b64 rd165, rd12, 15;
setp.lt.u64 p19, rd165, rd4;
@p19 bra aleator_24;
bra.uni aleator_19;
aleator_24:
cvt.u32.u64 r106, rd12;
or.b32 r104, r106, 64;
bfind.u32 r103, r104;
add.s32 r107, r103, -2;
shr.u32 r105, r106, r107;
add.s32 r109, r105, 1;
add.s32 r110, r103, -6;
shl.b32 r108, r109, r110;
shl.b32 r111, r110, 18;
shl.b32 r112, r109, 16;
add.s32 r113, r108, r111;
add.s32 r127, r113, r112;
aleator_25:
setp.ne.b32 p23, r127, 0;
@p23 bra aleator_27;
bra.uni aleator_26;
aleator_27:
shl.b32 r114, r127, 4;
and.b32 r115, r114, 1048560;
cvt.u64.u32 rd177, r115;
bra.uni aleator_28;
aleator_26:
cvt.u32.u64 r116, rd2;
shr.u64 rd166, rd12, r116;
min.u64 rd167, rd166, 4194304;
add.s64 rd168, rd167, 1;
shl.b64 rd177, rd168, r116;
aleator_28:
and.b64 rd169, rd8, -281474976710656;
setp.ne.b64 p24, rd169, -6837590134255255552;
@p24 bra aleator_30;
and.b64 rd179, rd8, 281474976710655;
mov.b64 rd178, 5;
bra.uni aleator_32;
aleator_30:
mov.b64 rd178, 3;
@p17 bra aleator_32;
ld.b64 rd9, [rd13+32];
ld.b64 rd10, [rd13+40];
ld.b64 rd11, [rd13+48];
setp.gt.u64 p25, rd177, rd11;
shr.u64 rd170, rd9, 3;
max.u64 rd171, rd170, rd8;
setp.lt.u64 p26, rd10, rd171;
selp.b64 rd172, 1, 2, p26;
selp.b64 rd173, rd172, 4, p25;
selp.b64 rd178, rd172, rd173, p1;
aleator_32:
st.b64 [rd13+56], rd178;
setp.eq.b64 p27, rd178, 5;
selp.b64 rd174, rd179, rd8, p27;
st.b64 [rd13+64], rd174;
aleator_33:
bra aleator_done;
aleator_19:
setp.lt.u64 p20, rd12, rd5;
mov.b32 r127, 0;
@p20 bra aleator_20;
bra.uni aleator_25;
aleator_20:
cvt.u32.u64 r92, rd12;
shr.u32 r93, r92, 4;
add.s32 r91, r93, 1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r1; cvt.rn.f32.u32 %%under, r91; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r124, %%over; }
max.u32 r3, r124, 3;
sub.s32 r126, 52, r3;
setp.gt.u32 p21, r124, 2;
mov.b32 r123, r1;
@p21 bra aleator_23;
mul.lo.s32 r94, r3, 3;
sub.s32 r125, 12, r94;
aleator_22:
add.s32 r126, r126, 1;
mov.b32 r96, 712029265;
shr.u32 r95, r96, r125;
and.b32 r99, r95, 7;
mov.b32 r98, 290244264;
shr.u32 r97, r98, r125;
and.b32 r124, r97, 7;
mul.lo.s32 r100, r124, r91;
mul.lo.s32 r123, r99, r1;
setp.gt.u32 p22, r100, r123;
add.s32 r125, r125, 3;
@p22 bra aleator_22;
aleator_23:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r123; cvt.rn.f32.u32 %%under, r124; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r101, %%over; }
shl.b32 r102, r126, 16;)" R"(
add.s32 r127, r101, r102;
bra.uni aleator_25;
aleator_done:
})" : : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5) : "memory");
}
static ALEATOR_INLINE void copy_rows(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6, u64 a7, u64 a8, u64 a9, u64 a10) {
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %0;
.reg .b64 a1; mov.b64 a1, %1;
.reg .b32 a2; mov.b32 a2, %2;
.reg .b32 a3; mov.b32 a3, %3;
.reg .b32 a4; mov.b32 a4, %4;
.reg .b64 a5; mov.b64 a5, %5;
.reg .b64 a6; mov.b64 a6, %6;
.reg .b64 a7; mov.b64 a7, %7;
.reg .b64 a8; mov.b64 a8, %8;
.reg .b64 a9; mov.b64 a9, %9;
.reg .b64 a10; mov.b64 a10, %10;
aleator_copy_rows_entry:
.reg .pred p<112>;
.reg .b32 r<527>;
.reg .b64 rd<164>;
mov.b64 rd31, a9;
mov.b64 rd30, a8;
mov.b64 rd29, a7;
mov.b64 rd28, a6;
mov.b64 rd34, a0;
mov.b32 r88, a3;
and.b32 r89, r88, 31;
mov.b32 r87, 1;
mad.wide.u32 rd33, r87, 8, rd34;
ld.relaxed.gpu.global.b64 rd35, [rd33];
cvt.u32.u64 r90, rd35;
shr.u32 r91, r88, 5;
min.u32 r92, r91, r90;
cvt.u64.u32 rd36, r92;
shl.b64 rd1, rd36, r89;
mov.u32 r93, %%ctaid.x;
mov.u32 r94, %%ntid.x;
mov.u32 r95, %%tid.x;
mad.lo.s32 r1, r93, r94, r95;
mov.u32 r96, %%nctaid.x;
mul.lo.s32 r97, r96, r94;
shr.u32 r98, r1, 5;
shr.u32 r99, r97, 5;
cvt.u64.u32 rd3, r99;
shl.b64 rd37, rd28, 3;
add.s64 rd38, rd29, rd37;
ld.b64 rd39, [rd38];
mul.lo.s64 rd151, rd39, rd31;
mul.hi.u64 rd40, rd39, rd31;
setp.eq.b64 p1, rd40, 0;
@p1 bra aleator_2;
bra.uni aleator_1;
aleator_2:
cvt.u64.u32 rd2, r98;
cvt.u32.u64 r100, rd3;
setp.eq.b64 p2, rd30, 0;
min.u64 rd41, rd1, rd151;
selp.b64 rd4, 0, rd41, p2;
shl.b64 rd42, rd28, 6;
add.s64 rd5, rd4, rd42;
setp.eq.b32 p3, r100, 0;
mov.b64 rd153, 8192;
@p3 bra aleator_7;
and.b64 rd43, rd5, -4294967296;
setp.ne.b64 p4, rd43, 0;
@p4 bra aleator_5;
bra.uni aleator_4;
aleator_5:
div.u64 rd152, rd5, rd3;
bra.uni aleator_6;
aleator_4:
cvt.u32.u64 r101, rd5;
div.u32 r102, r101, r100;
cvt.u64.u32 rd152, r102;
aleator_6:
and.b64 rd44, rd152, -512;
add.s64 rd45, rd44, 512;
max.u64 rd153, rd45, 8192;
aleator_7:
mul.lo.s64 rd6, rd153, rd2;
add.s64 rd7, rd6, rd153;
min.u64 rd8, rd7, rd5;
setp.ge.u64 p5, rd6, rd8;
@p5 bra aleator_28;
mov.b64 rd32, a10;
cvt.u32.u64 r103, rd2;
setp.eq.b32 p6, r103, 0;
setp.lt.u64 p7, rd28, 3;
mov.b64 rd162, 0;
or.pred p8, p6, p7;
mov.b64 rd155, rd162;
@p8 bra aleator_11;
mov.b64 rd155, 0;
mov.b64 rd154, rd28;
mov.b64 rd156, rd28;
aleator_10:
shr.u64 rd46, rd154, 1;
add.s64 rd47, rd46, rd155;
shl.b64 rd48, rd47, 3;
add.s64 rd49, rd29, rd48;
ld.b64 rd50, [rd49];
shl.b64 rd51, rd47, 6;
mad.lo.s64 rd52, rd50, rd31, rd51;
setp.gt.u64 p9, rd52, rd6;
selp.b64 rd156, rd47, rd156, p9;
selp.b64 rd155, rd155, rd47, p9;
sub.s64 rd154, rd156, rd155;
setp.gt.u64 p10, rd154, 2;
@p10 bra aleator_10;
aleator_11:
mov.b64 rd27, a5;
mov.b64 rd26, a1;
or.b64 rd53, rd31, rd30;
and.b64 rd9, rd53, 3;
.shared .align 16 .b8 packing_windows[16384]; mov.u32 r104, packing_windows;
shl.b32 r107, r1, 6;
and.b32 r108, r107, 14336;
add.s32 r2, r104, r108;
mov.u32 r105, %%laneid;
cvt.u64.u32 rd10, r105;
add.s32 r3, r105, 1;
add.s64 rd11, rd32, 8;
shl.b32 r4, r105, 4;
add.s32 r5, r105, -16;
cvt.u64.u32 rd12, r4;
add.s32 r6, r4, r2;
add.s32 r109, r4, 512;
cvt.u64.u32 rd13, r109;
add.s32 r7, r6, 512;
add.s32 r110, r4, 1024;
cvt.u64.u32 rd14, r110;
add.s32 r8, r6, 1024;
add.s32 r111, r4, 1536;
cvt.u64.u32 rd15, r111;
add.s32 r9, r6, 1536;
mov.b32 r106, 0;
setp.le.u64 p12, rd5, rd7;
setp.eq.b64 p79, rd9, 0;
mov.b32 r13, r106;
mov.b32 r526, r106;
bra.uni aleator_12;
aleator_98:
setp.lt.u32 p97, r512, 32;
add.s64 rd155, rd155, 32;
@p97 bra aleator_99;
aleator_12:
add.s64 rd16, rd155, rd10;
min.u64 rd54, rd28, rd16;
shl.b64 rd55, rd54, 3;
add.s64 rd56, rd29, rd55;
ld.b64 rd17, [rd56];
setp.le.u64 p11, rd28, rd16;
shl.b64 rd150, rd16, 6;
mov.b32 r511, r106;
@p11 bra aleator_14;
mad.lo.s64 rd57, rd17, rd31, rd150;
setp.lt.u64 p13, rd57, rd8;
or.pred p14, p12, p13;
selp.b32 r511, 1, 0, p14;
aleator_14:
mov.b32 r113, -1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r511, 0; vote.sync.ballot.b32 r112, %%vote, r113; }
not.b32 r10, r112;
setp.eq.b32 p15, r10, 0;
mov.b32 r512, 32;
@p15 bra aleator_16;
add.s32 r114, r10, -1;
not.b32 r115, r10;
and.b32 r116, r115, r114;
popc.b32 r512, r116;
aleator_16:
setp.eq.b32 p16, r512, 0;
cvt.u32.u64 r510, rd10;
@p16 bra aleator_99;
setp.eq.b32 p17, r510, 31;
{ .reg .b32 tmp; mov.b64 {tmp, r118}, rd17; }
mov.b32 r119, -1;
shfl.sync.idx.b32 r117, r118, r3, 31, r119;
cvt.u32.u64 r121, rd17;
shfl.sync.idx.b32 r120, r121, r3, 31, r119;
@p17 bra aleator_29;
bra.uni aleator_18;
aleator_29:
add.s64 rd61, rd16, 1;
min.u64 rd62, rd28, rd61;
shl.b64 rd63, rd62, 3;
add.s64 rd64, rd29, rd63;
ld.b64 rd157, [rd64];
bra.uni aleator_30;
aleator_18:
cvt.u64.u32 rd58, r117;
shl.b64 rd59, rd58, 32;
cvt.u64.u32 rd60, r120;
or.b64 rd157, rd59, rd60;
aleator_30:
setp.ge.u32 p18, r510, r512;
mov.b64 rd158, 0;
mov.b32 r513, 0;
mov.b64 rd159, rd158;
@p18 bra aleator_45;
shl.b64 rd66, rd16, 4;
add.s64 rd65, rd66, rd27;
ld.global.v2.b64 {rd158, rd159}, [rd65];
max.s64 rd69, rd159, 0;
min.s64 rd19, rd69, 2199023255552;
setp.lt.s64 p19, rd159, 1;
@p19 bra aleator_36;
and.b64 rd70, rd158, 15;
setp.eq.b64 p20, rd70, 0;
@p20 bra aleator_33;
bra.uni aleator_43;
aleator_33:
mul.lo.s64 rd160, rd19, rd31;
mul.hi.u64 rd71, rd19, rd31;
setp.eq.b64 p21, rd71, 0;
@p21 bra aleator_35;
bra.uni aleator_34;
aleator_35:
sub.s64 rd67, rd158, rd26;
max.u64 rd68, rd1, rd67;
sub.s64 rd18, rd68, rd67;
setp.gt.u64 p22, rd160, rd18;
@p22 bra aleator_43;
bra.uni aleator_36;
aleator_43:
ld.relaxed.gpu.global.b64 rd72, [rd32];
sub.s64 rd73, rd28, rd16;
setp.ge.u64 p23, rd72, rd73;
mov.b32 r513, 1;
@p23 bra aleator_45;
red.relaxed.gpu.global.max.u64 [rd32], rd73;
bra.uni aleator_45;
aleator_36:
sub.s64 rd74, rd157, rd17;
setp.eq.b64 p24, rd74, rd19;
@p24 bra aleator_37;
bra.uni aleator_41;
aleator_37:
setp.eq.b64 p25, rd16, 0;
setp.ne.b64 p26, rd17, 0;
and.pred p27, p26, p25;
@p27 bra aleator_41;
max.u64 rd75, rd157, rd17;
mul.lo.s64 rd161, rd75, rd31;
mul.hi.u64 rd76, rd75, rd31;
setp.ne.b64 p28, rd76, 0;
@p28 bra aleator_39;
aleator_40:
setp.gt.u64 p29, rd161, rd4;
@p29 bra aleator_41;
bra.uni aleator_45;
aleator_41:
ld.relaxed.gpu.global.b64 rd77, [rd11];
sub.s64 rd20, rd28, rd16;
setp.lt.u64 p30, rd77, rd20;
mov.b32 r513, 1;
@p30 bra aleator_42;
bra.uni aleator_45;
aleator_42:
red.relaxed.gpu.global.max.u64 [rd11], rd20;
aleator_45:
mov.b32 r123, -1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r513, 0; vote.sync.ballot.b32 r122, %%vote, r123; }
setp.eq.b32 p31, r122, 0;
@p31 bra aleator_46;
bra.uni aleator_28;
aleator_46:
setp.lt.u32 p32, r510, r512;
mul.lo.s64 rd78, rd17, rd31;
max.s64 rd79, rd159, 0;
min.s64 rd80, rd79, 2199023255552;
add.s64 rd81, rd80, rd17;
mul.lo.s64 rd82, rd81, rd31;
add.s64 rd83, rd150, 64;
max.u64 rd84, rd6, rd83;
sub.s64 rd85, rd84, rd83;
max.u64 rd86, rd78, rd85;
min.u64 rd87, rd82, rd86;
add.s64 rd21, rd87, rd30;
max.u64 rd88, rd8, rd83;
sub.s64 rd89, rd88, rd83;
max.u64 rd90, rd78, rd89;
min.u64 rd91, rd82, rd90;
add.s64 rd22, rd91, rd30;
setp.lt.u64 p33, rd21, rd22;
and.pred p34, p32, p33;
selp.b32 r125, 1, 0, p34;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r125, 0; vote.sync.ballot.b32 r124, %%vote, r123; }
setp.eq.b32 p35, r124, 0;
@p35 bra aleator_98;
add.s64 rd92, rd78, rd30;
setp.ne.b64 p36, rd162, 0;
@p36 bra aleator_49;
add.s32 r132, r124, -1;
not.b32 r133, r124;
and.b32 r134, r133, r132;
popc.b32 r131, r134;
{ .reg .b32 tmp; mov.b64 {tmp, r127}, rd21; }
mov.b32 r128, -1;
shfl.sync.idx.b32 r126, r127, r131, 31, r128;
cvt.u64.u32 rd93, r126;
shl.b64 rd94, rd93, 32;
cvt.u32.u64 r130, rd21;
shfl.sync.idx.b32 r129, r130, r131, 31, r128;
and.b32 r135, r129, -128;
cvt.u64.u32 rd95, r135;
or.b64 rd162, rd94, rd95;
and.b32 r13, r129, 127;
aleator_49:
sub.s64 rd23, rd158, rd92;
clz.b32 r142, r124;
xor.b32 r138, r142, 31;
{ .reg .b32 tmp; mov.b64 {tmp, r137}, rd22; }
mov.b32 r139, -1;
shfl.sync.idx.b32 r136, r137, r138, 31, r139;
cvt.u64.u32 rd96, r136;
shl.b64 rd97, rd96, 32;
cvt.u32.u64 r141, rd22;
shfl.sync.idx.b32 r140, r141, r138, 31, r139;
cvt.u64.u32 rd98, r140;
or.b64 rd24, rd97, rd98;
bra.uni aleator_50;
aleator_96:
mov.b32 r496, -1;
bar.warp.sync r496;
add.s64 rd163, rd162, 2048;
mov.b32 r13, 0;
mov.b64 rd162, rd163;
mov.b32 r526, r13;
aleator_97:
setp.gt.u64 p96, rd24, rd163;
@p96 bra aleator_50;
bra.uni aleator_98;
aleator_50:
mov.b32 r514, 0;
mov.b32 r515, r514;
@p18 bra aleator_52;
max.u64 rd99, rd21, rd162;
sub.s64 rd100, rd99, rd162;
min.u64 rd101, rd100, 2048;
cvt.u32.u64 r514, rd101;
max.u64 rd102, rd22, rd162;
sub.s64 rd103, rd102, rd162;
min.u64 rd104, rd103, 2048;
cvt.u32.u64 r515, rd104;
aleator_52:
add.s64 rd25, rd23, rd162;
cvt.u32.u64 r282, rd25;
add.s32 r153, r514, r282;
and.b32 r154, r153, 15;
setp.gt.u32 p37, r515, r514;
sub.s32 r155, r515, r514;
add.s32 r156, r154, r155;
shr.u32 r157, r156, 4;
and.b32 r158, r156, 15;
setp.ne.b32 p38, r158, 0;
selp.b32 r159, 1, 0, p38;
add.s32 r160, r157, r159;
selp.b32 r143, r160, 0, p37;
mov.b32 r144, 1;
mov.b32 r145, r143;
{ .reg .pred %%has; .reg .b32 %%lower; shfl.sync.up.b32 %%lower|%%has, r145, r144, 0, -1; @%%has add.u32 r145, r145, %%lower; }
mov.b32 r146, 2;
{ .reg .pred %%has; .reg .b32 %%lower; shfl.sync.up.b32 %%lower|%%has, r145, r146, 0, -1; @%%has add.u32 r145, r145, %%lower; }
mov.b32 r147, 4;
{ .reg .pred %%has; .reg .b32 %%lower; shfl.sync.up.b32 %%lower|%%has, r145, r147, 0, -1; @%%has add.u32 r145, r145, %%lower; }
mov.b32 r148, 8;
{ .reg .pred %%has; .reg .b32 %%lower; shfl.sync.up.b32 %%lower|%%has, r145, r148, 0, -1; @%%has add.u32 r145, r145, %%lower; }
mov.b32 r149, 16;
{ .reg .pred %%has; .reg .b32 %%lower; shfl.sync.up.b32 %%lower|%%has, r145, r149, 0, -1; @%%has add.u32 r145, r145, %%lower; }
mov.b32 r151, -1;
bfind.u32 r150, r151;
shfl.sync.idx.b32 r152, r145, r150, 31, r151;
setp.eq.b32 p39, r152, 0;
@p39 bra aleator_69;
sub.s32 r161, r143, r145;
shl.b32 r162, r161, 4;
sub.s32 r163, r514, r154;
add.s32 r277, r163, r162;
{ .reg .b32 tmp; mov.b64 {tmp, r280}, rd25; }
shl.b32 r165, r514, 16;
or.b32 r284, r165, r515;
mov.b32 r164, 0;
mov.b32 r516, r4;
mov.b32 r517, r164;
bra.uni aleator_54;
aleator_84:
{ .reg .pred %%in; setp.lt.u32 %%in, r77, r78; @%%in st.shared.b8 [r79], r40; }
{ .reg .pred %%in; setp.lt.u32 %%in, r80, r78; @%%in st.shared.b8 [r81], r39; }
{ .reg .pred %%in; setp.lt.u32 %%in, r82, r78; @%%in st.shared.b8 [r83], r38; }
{ .reg .pred %%in; setp.lt.u32 %%in, r84, r78; @%%in st.shared.b8 [r85], r37; }
add.s32 r447, r77, 1;
add.s32 r448, r79, 1;
shr.u32 r449, r40, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r447, r78; @%%in st.shared.b8 [r448], r449; }
add.s32 r450, r77, 5;
add.s32 r451, r79, 5;
shr.u32 r452, r39, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r450, r78; @%%in st.shared.b8 [r451], r452; }
add.s32 r453, r77, 9;
add.s32 r454, r79, 9;
shr.u32 r455, r38, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r453, r78; @%%in st.shared.b8 [r454], r455; }
add.s32 r456, r77, 13;
add.s32 r457, r79, 13;
shr.u32 r458, r37, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r456, r78; @%%in st.shared.b8 [r457], r458; }
add.s32 r459, r77, 2;
add.s32 r460, r79, 2;
shr.u32 r461, r40, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r459, r78; @%%in st.shared.b8 [r460], r461; }
add.s32 r462, r77, 6;
add.s32 r463, r79, 6;
shr.u32 r464, r39, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r462, r78; @%%in st.shared.b8 [r463], r464; }
add.s32 r465, r77, 10;
add.s32 r466, r79, 10;
shr.u32 r467, r38, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r465, r78; @%%in st.shared.b8 [r466], r467; }
add.s32 r468, r77, 14;
add.s32 r469, r79, 14;
shr.u32 r470, r37, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r468, r78; @%%in st.shared.b8 [r469], r470; }
add.s32 r471, r77, 3;
add.s32 r472, r79, 3;
shr.u32 r473, r40, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r471, r78; @%%in st.shared.b8 [r472], r473; }
add.s32 r474, r77, 7;
add.s32 r475, r79, 7;
shr.u32 r476, r39, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r474, r78; @%%in st.shared.b8 [r475], r476; }
add.s32 r477, r77, 11;
add.s32 r478, r79, 11;
shr.u32 r479, r38, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r477, r78; @%%in st.shared.b8 [r478], r479; }
add.s32 r480, r77, 15;
add.s32 r481, r79, 15;
shr.u32 r482, r37, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r480, r78; @%%in st.shared.b8 [r481], r482; }
aleator_68:
add.s32 r517, r517, 160;)" R"(
add.s32 r516, r516, 2560;
setp.lt.u32 p80, r517, r152;
@p80 bra aleator_54;
bra.uni aleator_69;
aleator_54:
add.s32 r14, r510, r517;
mov.b32 r167, 15;
mov.b32 r168, -1;
shfl.sync.idx.b32 r166, r145, r167, 31, r168;
setp.gt.u32 p40, r166, r14;
selp.b32 r182, 0, 16, p40;
or.b32 r183, r182, 8;
or.b32 r170, r182, 7;
shfl.sync.idx.b32 r169, r145, r170, 31, r168;
setp.gt.u32 p41, r169, r14;
selp.b32 r184, r182, r183, p41;
or.b32 r185, r184, 4;
or.b32 r172, r184, 3;
shfl.sync.idx.b32 r171, r145, r172, 31, r168;
setp.gt.u32 p42, r171, r14;
selp.b32 r186, r184, r185, p42;
or.b32 r187, r186, 2;
or.b32 r174, r186, 1;
shfl.sync.idx.b32 r173, r145, r174, 31, r168;
setp.gt.u32 p43, r173, r14;
selp.b32 r176, r186, r187, p43;
shfl.sync.idx.b32 r175, r145, r176, 31, r168;
setp.le.u32 p44, r175, r14;
selp.b32 r188, 1, 0, p44;
add.s32 r178, r176, r188;
shfl.sync.idx.b32 r177, r277, r178, 31, r168;
shfl.sync.idx.b32 r179, r280, r178, 31, r168;
shfl.sync.idx.b32 r180, r282, r178, 31, r168;
shfl.sync.idx.b32 r181, r284, r178, 31, r168;
setp.lt.u32 p45, r14, r152;
mov.b32 r15, r164;
mov.b32 r16, r164;
mov.b32 r17, r164;
mov.b32 r18, r164;
mov.b32 r19, r164;
mov.b32 r20, r164;
@p45 bra aleator_101;
bra.uni aleator_55;
aleator_101:
cvt.u64.u32 rd106, r179;
shl.b64 rd107, rd106, 32;
cvt.u64.u32 rd108, r180;
add.s32 r16, r177, r516;
cvt.s64.s32 rd109, r16;
add.s64 rd110, rd108, rd109;
add.s64 rd105, rd110, rd107;
ld.global.v4.b32 {r20, r19, r18, r17}, [rd105];
mov.b32 r15, r181;
aleator_55:
add.s32 r189, r517, 32;
setp.lt.u32 p46, r189, r152;
mov.b32 r520, 0;
mov.b32 r518, r520;
mov.b32 r519, r520;
mov.b32 r22, r520;
mov.b32 r23, r520;
mov.b32 r24, r520;
mov.b32 r25, r520;
@p46 bra aleator_56;
bra.uni aleator_57;
aleator_56:
add.s32 r21, r14, 32;
mov.b32 r191, 15;
mov.b32 r192, -1;
shfl.sync.idx.b32 r190, r145, r191, 31, r192;
setp.gt.u32 p47, r190, r21;
selp.b32 r206, 0, 16, p47;
or.b32 r207, r206, 8;
or.b32 r194, r206, 7;
shfl.sync.idx.b32 r193, r145, r194, 31, r192;
setp.gt.u32 p48, r193, r21;
selp.b32 r208, r206, r207, p48;
or.b32 r209, r208, 4;
or.b32 r196, r208, 3;
shfl.sync.idx.b32 r195, r145, r196, 31, r192;
setp.gt.u32 p49, r195, r21;
selp.b32 r210, r208, r209, p49;
or.b32 r211, r210, 2;
or.b32 r198, r210, 1;
shfl.sync.idx.b32 r197, r145, r198, 31, r192;
setp.gt.u32 p50, r197, r21;
selp.b32 r200, r210, r211, p50;
shfl.sync.idx.b32 r199, r145, r200, 31, r192;
setp.le.u32 p51, r199, r21;
selp.b32 r212, 1, 0, p51;
add.s32 r202, r200, r212;
shfl.sync.idx.b32 r201, r277, r202, 31, r192;
shfl.sync.idx.b32 r203, r280, r202, 31, r192;
shfl.sync.idx.b32 r204, r282, r202, 31, r192;
shfl.sync.idx.b32 r205, r284, r202, 31, r192;
setp.lt.u32 p52, r21, r152;
mov.b32 r518, r520;
mov.b32 r519, r520;
mov.b32 r22, r520;
mov.b32 r23, r520;
mov.b32 r24, r520;
mov.b32 r25, r520;
@p52 bra aleator_102;
bra.uni aleator_57;
aleator_102:
cvt.u64.u32 rd112, r203;
shl.b64 rd113, rd112, 32;
cvt.u64.u32 rd114, r204;
add.s32 r213, r201, r516;
add.s32 r519, r213, 512;
cvt.s64.s32 rd115, r519;
add.s64 rd116, rd114, rd115;
add.s64 rd111, rd116, rd113;
ld.global.v4.b32 {r25, r24, r23, r22}, [rd111];
mov.b32 r518, r205;
aleator_57:
add.s32 r214, r517, 64;
setp.lt.u32 p53, r214, r152;
mov.b32 r521, r520;
mov.b32 r27, r520;
mov.b32 r28, r520;
mov.b32 r29, r520;
mov.b32 r30, r520;
@p53 bra aleator_58;
bra.uni aleator_59;
aleator_58:
add.s32 r26, r14, 64;
mov.b32 r216, 15;
mov.b32 r217, -1;
shfl.sync.idx.b32 r215, r145, r216, 31, r217;
setp.gt.u32 p54, r215, r26;
selp.b32 r231, 0, 16, p54;
or.b32 r232, r231, 8;
or.b32 r219, r231, 7;
shfl.sync.idx.b32 r218, r145, r219, 31, r217;
setp.gt.u32 p55, r218, r26;
selp.b32 r233, r231, r232, p55;
or.b32 r234, r233, 4;
or.b32 r221, r233, 3;
shfl.sync.idx.b32 r220, r145, r221, 31, r217;
setp.gt.u32 p56, r220, r26;
selp.b32 r235, r233, r234, p56;
or.b32 r236, r235, 2;
or.b32 r223, r235, 1;
shfl.sync.idx.b32 r222, r145, r223, 31, r217;
setp.gt.u32 p57, r222, r26;
selp.b32 r225, r235, r236, p57;
shfl.sync.idx.b32 r224, r145, r225, 31, r217;
setp.le.u32 p58, r224, r26;
selp.b32 r237, 1, 0, p58;
add.s32 r227, r225, r237;
shfl.sync.idx.b32 r226, r277, r227, 31, r217;
shfl.sync.idx.b32 r228, r280, r227, 31, r217;
shfl.sync.idx.b32 r229, r282, r227, 31, r217;
shfl.sync.idx.b32 r230, r284, r227, 31, r217;
setp.lt.u32 p59, r26, r152;
mov.b32 r521, r520;
mov.b32 r27, r520;
mov.b32 r28, r520;
mov.b32 r29, r520;
mov.b32 r30, r520;
@p59 bra aleator_103;
bra.uni aleator_59;
aleator_103:
cvt.u64.u32 rd118, r228;
shl.b64 rd119, rd118, 32;
cvt.u64.u32 rd120, r229;
add.s32 r238, r226, r516;
add.s32 r521, r238, 1024;
cvt.s64.s32 rd121, r521;
add.s64 rd122, rd120, rd121;
add.s64 rd117, rd122, rd119;
ld.global.v4.b32 {r30, r29, r28, r27}, [rd117];
mov.b32 r520, r230;
aleator_59:
add.s32 r239, r517, 96;
setp.lt.u32 p60, r239, r152;
mov.b32 r524, 0;
mov.b32 r522, r524;
mov.b32 r523, r524;
mov.b32 r32, r524;
mov.b32 r33, r524;
mov.b32 r34, r524;
mov.b32 r35, r524;
@p60 bra aleator_60;
bra.uni aleator_61;
aleator_60:
add.s32 r31, r14, 96;
mov.b32 r241, 15;
mov.b32 r242, -1;
shfl.sync.idx.b32 r240, r145, r241, 31, r242;
setp.gt.u32 p61, r240, r31;
selp.b32 r256, 0, 16, p61;
or.b32 r257, r256, 8;
or.b32 r244, r256, 7;
shfl.sync.idx.b32 r243, r145, r244, 31, r242;
setp.gt.u32 p62, r243, r31;
selp.b32 r258, r256, r257, p62;
or.b32 r259, r258, 4;
or.b32 r246, r258, 3;
shfl.sync.idx.b32 r245, r145, r246, 31, r242;
setp.gt.u32 p63, r245, r31;
selp.b32 r260, r258, r259, p63;
or.b32 r261, r260, 2;
or.b32 r248, r260, 1;
shfl.sync.idx.b32 r247, r145, r248, 31, r242;
setp.gt.u32 p64, r247, r31;
selp.b32 r250, r260, r261, p64;
shfl.sync.idx.b32 r249, r145, r250, 31, r242;
setp.le.u32 p65, r249, r31;
selp.b32 r262, 1, 0, p65;
add.s32 r252, r250, r262;
shfl.sync.idx.b32 r251, r277, r252, 31, r242;
shfl.sync.idx.b32 r253, r280, r252, 31, r242;
shfl.sync.idx.b32 r254, r282, r252, 31, r242;
shfl.sync.idx.b32 r255, r284, r252, 31, r242;
setp.lt.u32 p66, r31, r152;
mov.b32 r522, r524;
mov.b32 r523, r524;
mov.b32 r32, r524;
mov.b32 r33, r524;
mov.b32 r34, r524;
mov.b32 r35, r524;
@p66 bra aleator_104;
bra.uni aleator_61;
aleator_104:
cvt.u64.u32 rd124, r253;
shl.b64 rd125, rd124, 32;
cvt.u64.u32 rd126, r254;
add.s32 r263, r251, r516;
add.s32 r523, r263, 1536;
cvt.s64.s32 rd127, r523;
add.s64 rd128, rd126, rd127;
add.s64 rd123, rd128, rd125;
ld.global.v4.b32 {r35, r34, r33, r32}, [rd123];
mov.b32 r522, r255;
aleator_61:
add.s32 r264, r517, 128;
setp.lt.u32 p67, r264, r152;
mov.b32 r525, r524;
mov.b32 r37, r524;
mov.b32 r38, r524;
mov.b32 r39, r524;
mov.b32 r40, r524;
@p67 bra aleator_62;
bra.uni aleator_63;
aleator_62:
add.s32 r36, r14, 128;
mov.b32 r266, 15;
mov.b32 r267, -1;
shfl.sync.idx.b32 r265, r145, r266, 31, r267;
setp.gt.u32 p68, r265, r36;
selp.b32 r285, 0, 16, p68;
or.b32 r286, r285, 8;
or.b32 r269, r285, 7;
shfl.sync.idx.b32 r268, r145, r269, 31, r267;
setp.gt.u32 p69, r268, r36;
selp.b32 r287, r285, r286, p69;
or.b32 r288, r287, 4;
or.b32 r271, r287, 3;
shfl.sync.idx.b32 r270, r145, r271, 31, r267;
setp.gt.u32 p70, r270, r36;
selp.b32 r289, r287, r288, p70;
or.b32 r290, r289, 2;
or.b32 r273, r289, 1;
shfl.sync.idx.b32 r272, r145, r273, 31, r267;
setp.gt.u32 p71, r272, r36;
selp.b32 r275, r289, r290, p71;
shfl.sync.idx.b32 r274, r145, r275, 31, r267;
setp.le.u32 p72, r274, r36;
selp.b32 r291, 1, 0, p72;
add.s32 r278, r275, r291;
shfl.sync.idx.b32 r276, r277, r278, 31, r267;
shfl.sync.idx.b32 r279, r280, r278, 31, r267;
shfl.sync.idx.b32 r281, r282, r278, 31, r267;
shfl.sync.idx.b32 r283, r284, r278, 31, r267;
setp.lt.u32 p73, r36, r152;
mov.b32 r525, r524;
mov.b32 r37, r524;
mov.b32 r38, r524;
mov.b32 r39, r524;
mov.b32 r40, r524;
@p73 bra aleator_105;
bra.uni aleator_63;
aleator_105:
cvt.u64.u32 rd130, r279;
shl.b64 rd131, rd130, 32;
cvt.u64.u32 rd132, r281;
add.s32 r292, r276, r516;
add.s32 r525, r292, 2048;
cvt.s64.s32 rd133, r525;
add.s64 rd134, rd132, rd133;
add.s64 rd129, rd134, rd131;
ld.global.v4.b32 {r40, r39, r38, r37}, [rd129];
mov.b32 r524, r283;
aleator_63:
setp.eq.b32 p74, r15, 0;
@p74 bra aleator_64;
shr.u32 r293, r15, 16;
and.b32 r294, r15, 65535;
sub.s32 r41, r16, r293;
sub.s32 r42, r294, r293;
add.s32 r43, r16, r2;
add.s32 r44, r41, 4;
add.s32 r45, r43, 4;
add.s32 r46, r41, 8;
add.s32 r47, r43, 8;
add.s32 r48, r41, 12;
add.s32 r49, r43, 12;
@p79 bra aleator_73;
{ .reg .pred %%in; setp.lt.u32 %%in, r41, r42; @%%in st.shared.b8 [r43], r20; }
{ .reg .pred %%in; setp.lt.u32 %%in, r44, r42; @%%in st.shared.b8 [r45], r19; }
{ .reg .pred %%in; setp.lt.u32 %%in, r46, r42; @%%in st.shared.b8 [r47], r18; }
{ .reg .pred %%in; setp.lt.u32 %%in, r48, r42; @%%in st.shared.b8 [r49], r17; }
add.s32 r295, r41, 1;
add.s32 r296, r43, 1;
shr.u32 r297, r20, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r295, r42; @%%in st.shared.b8 [r296], r297; }
add.s32 r298, r41, 5;
add.s32 r299, r43, 5;
shr.u32 r300, r19, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r298, r42; @%%in st.shared.b8 [r299], r300; }
add.s32 r301, r41, 9;
add.s32 r302, r43, 9;
shr.u32 r303, r18, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r301, r42; @%%in st.shared.b8 [r302], r303; }
add.s32 r304, r41, 13;
add.s32 r305, r43, 13;
shr.u32 r306, r17, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r304, r42; @%%in st.shared.b8 [r305], r306; }
add.s32 r307, r41, 2;
add.s32 r308, r43, 2;
shr.u32 r309, r20, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r307, r42; @%%in st.shared.b8 [r308], r309; }
add.s32 r310, r41, 6;
add.s32 r311, r43, 6;
shr.u32 r312, r19, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r310, r42; @%%in st.shared.b8 [r311], r312; }
add.s32 r313, r41, 10;
add.s32 r314, r43, 10;
shr.u32 r315, r18, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r313, r42; @%%in st.shared.b8 [r314], r315; }
add.s32 r316, r41, 14;
add.s32 r317, r43, 14;
shr.u32 r318, r17, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r316, r42; @%%in st.shared.b8 [r317], r318; }
add.s32 r319, r41, 3;
add.s32 r320, r43, 3;
shr.u32 r321, r20, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r319, r42; @%%in st.shared.b8 [r320], r321; }
add.s32 r322, r41, 7;
add.s32 r323, r43, 7;
shr.u32 r324, r19, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r322, r42; @%%in st.shared.b8 [r323], r324; }
add.s32 r325, r41, 11;
add.s32 r326, r43, 11;
shr.u32 r327, r18, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r325, r42; @%%in st.shared.b8 [r326], r327; }
add.s32 r328, r41, 15;
add.s32 r329, r43, 15;
shr.u32 r330, r17, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r328, r42; @%%in st.shared.b8 [r329], r330; }
bra.uni aleator_64;
aleator_73:
{ .reg .pred %%in; setp.lt.u32 %%in, r41, r42; @%%in st.shared.b32 [r43], r20; }
{ .reg .pred %%in; setp.lt.u32 %%in, r44, r42; @%%in st.shared.b32 [r45], r19; }
{ .reg .pred %%in; setp.lt.u32 %%in, r46, r42; @%%in st.shared.b32 [r47], r18; }
{ .reg .pred %%in; setp.lt.u32 %%in, r48, r42; @%%in st.shared.b32 [r49], r17; }
aleator_64:
setp.eq.b32 p75, r518, 0;
@p75 bra aleator_65;
shr.u32 r331, r518, 16;
and.b32 r332, r518, 65535;
sub.s32 r50, r519, r331;
sub.s32 r51, r332, r331;
add.s32 r52, r519, r2;
add.s32 r53, r50, 4;
add.s32 r54, r52, 4;
add.s32 r55, r50, 8;
add.s32 r56, r52, 8;
add.s32 r57, r50, 12;
add.s32 r58, r52, 12;
@p79 bra aleator_76;
{ .reg .pred %%in; setp.lt.u32 %%in, r50, r51; @%%in st.shared.b8 [r52], r25; }
{ .reg .pred %%in; setp.lt.u32 %%in, r53, r51; @%%in st.shared.b8 [r54], r24; }
{ .reg .pred %%in; setp.lt.u32 %%in, r55, r51; @%%in st.shared.b8 [r56], r23; }
{ .reg .pred %%in; setp.lt.u32 %%in, r57, r51; @%%in st.shared.b8 [r58], r22; }
add.s32 r333, r50, 1;
add.s32 r334, r52, 1;
shr.u32 r335, r25, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r333, r51; @%%in st.shared.b8 [r334], r335; }
add.s32 r336, r50, 5;
add.s32 r337, r52, 5;
shr.u32 r338, r24, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r336, r51; @%%in st.shared.b8 [r337], r338; }
add.s32 r339, r50, 9;
add.s32 r340, r52, 9;
shr.u32 r341, r23, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r339, r51; @%%in st.shared.b8 [r340], r341; }
add.s32 r342, r50, 13;
add.s32 r343, r52, 13;
shr.u32 r344, r22, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r342, r51; @%%in st.shared.b8 [r343], r344; })" R"(
add.s32 r345, r50, 2;
add.s32 r346, r52, 2;
shr.u32 r347, r25, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r345, r51; @%%in st.shared.b8 [r346], r347; }
add.s32 r348, r50, 6;
add.s32 r349, r52, 6;
shr.u32 r350, r24, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r348, r51; @%%in st.shared.b8 [r349], r350; }
add.s32 r351, r50, 10;
add.s32 r352, r52, 10;
shr.u32 r353, r23, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r351, r51; @%%in st.shared.b8 [r352], r353; }
add.s32 r354, r50, 14;
add.s32 r355, r52, 14;
shr.u32 r356, r22, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r354, r51; @%%in st.shared.b8 [r355], r356; }
add.s32 r357, r50, 3;
add.s32 r358, r52, 3;
shr.u32 r359, r25, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r357, r51; @%%in st.shared.b8 [r358], r359; }
add.s32 r360, r50, 7;
add.s32 r361, r52, 7;
shr.u32 r362, r24, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r360, r51; @%%in st.shared.b8 [r361], r362; }
add.s32 r363, r50, 11;
add.s32 r364, r52, 11;
shr.u32 r365, r23, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r363, r51; @%%in st.shared.b8 [r364], r365; }
add.s32 r366, r50, 15;
add.s32 r367, r52, 15;
shr.u32 r368, r22, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r366, r51; @%%in st.shared.b8 [r367], r368; }
bra.uni aleator_65;
aleator_76:
{ .reg .pred %%in; setp.lt.u32 %%in, r50, r51; @%%in st.shared.b32 [r52], r25; }
{ .reg .pred %%in; setp.lt.u32 %%in, r53, r51; @%%in st.shared.b32 [r54], r24; }
{ .reg .pred %%in; setp.lt.u32 %%in, r55, r51; @%%in st.shared.b32 [r56], r23; }
{ .reg .pred %%in; setp.lt.u32 %%in, r57, r51; @%%in st.shared.b32 [r58], r22; }
aleator_65:
setp.eq.b32 p76, r520, 0;
@p76 bra aleator_66;
shr.u32 r369, r520, 16;
and.b32 r370, r520, 65535;
sub.s32 r59, r521, r369;
sub.s32 r60, r370, r369;
add.s32 r61, r521, r2;
add.s32 r62, r59, 4;
add.s32 r63, r61, 4;
add.s32 r64, r59, 8;
add.s32 r65, r61, 8;
add.s32 r66, r59, 12;
add.s32 r67, r61, 12;
@p79 bra aleator_79;
{ .reg .pred %%in; setp.lt.u32 %%in, r59, r60; @%%in st.shared.b8 [r61], r30; }
{ .reg .pred %%in; setp.lt.u32 %%in, r62, r60; @%%in st.shared.b8 [r63], r29; }
{ .reg .pred %%in; setp.lt.u32 %%in, r64, r60; @%%in st.shared.b8 [r65], r28; }
{ .reg .pred %%in; setp.lt.u32 %%in, r66, r60; @%%in st.shared.b8 [r67], r27; }
add.s32 r371, r59, 1;
add.s32 r372, r61, 1;
shr.u32 r373, r30, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r371, r60; @%%in st.shared.b8 [r372], r373; }
add.s32 r374, r59, 5;
add.s32 r375, r61, 5;
shr.u32 r376, r29, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r374, r60; @%%in st.shared.b8 [r375], r376; }
add.s32 r377, r59, 9;
add.s32 r378, r61, 9;
shr.u32 r379, r28, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r377, r60; @%%in st.shared.b8 [r378], r379; }
add.s32 r380, r59, 13;
add.s32 r381, r61, 13;
shr.u32 r382, r27, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r380, r60; @%%in st.shared.b8 [r381], r382; }
add.s32 r383, r59, 2;
add.s32 r384, r61, 2;
shr.u32 r385, r30, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r383, r60; @%%in st.shared.b8 [r384], r385; }
add.s32 r386, r59, 6;
add.s32 r387, r61, 6;
shr.u32 r388, r29, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r386, r60; @%%in st.shared.b8 [r387], r388; }
add.s32 r389, r59, 10;
add.s32 r390, r61, 10;
shr.u32 r391, r28, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r389, r60; @%%in st.shared.b8 [r390], r391; }
add.s32 r392, r59, 14;
add.s32 r393, r61, 14;
shr.u32 r394, r27, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r392, r60; @%%in st.shared.b8 [r393], r394; }
add.s32 r395, r59, 3;
add.s32 r396, r61, 3;
shr.u32 r397, r30, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r395, r60; @%%in st.shared.b8 [r396], r397; }
add.s32 r398, r59, 7;
add.s32 r399, r61, 7;
shr.u32 r400, r29, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r398, r60; @%%in st.shared.b8 [r399], r400; }
add.s32 r401, r59, 11;
add.s32 r402, r61, 11;
shr.u32 r403, r28, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r401, r60; @%%in st.shared.b8 [r402], r403; }
add.s32 r404, r59, 15;
add.s32 r405, r61, 15;
shr.u32 r406, r27, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r404, r60; @%%in st.shared.b8 [r405], r406; }
bra.uni aleator_66;
aleator_79:
{ .reg .pred %%in; setp.lt.u32 %%in, r59, r60; @%%in st.shared.b32 [r61], r30; }
{ .reg .pred %%in; setp.lt.u32 %%in, r62, r60; @%%in st.shared.b32 [r63], r29; }
{ .reg .pred %%in; setp.lt.u32 %%in, r64, r60; @%%in st.shared.b32 [r65], r28; }
{ .reg .pred %%in; setp.lt.u32 %%in, r66, r60; @%%in st.shared.b32 [r67], r27; }
aleator_66:
setp.eq.b32 p77, r522, 0;
@p77 bra aleator_67;
shr.u32 r407, r522, 16;
and.b32 r408, r522, 65535;
sub.s32 r68, r523, r407;
sub.s32 r69, r408, r407;
add.s32 r70, r523, r2;
add.s32 r71, r68, 4;
add.s32 r72, r70, 4;
add.s32 r73, r68, 8;
add.s32 r74, r70, 8;
add.s32 r75, r68, 12;
add.s32 r76, r70, 12;
@p79 bra aleator_82;
{ .reg .pred %%in; setp.lt.u32 %%in, r68, r69; @%%in st.shared.b8 [r70], r35; }
{ .reg .pred %%in; setp.lt.u32 %%in, r71, r69; @%%in st.shared.b8 [r72], r34; }
{ .reg .pred %%in; setp.lt.u32 %%in, r73, r69; @%%in st.shared.b8 [r74], r33; }
{ .reg .pred %%in; setp.lt.u32 %%in, r75, r69; @%%in st.shared.b8 [r76], r32; }
add.s32 r409, r68, 1;
add.s32 r410, r70, 1;
shr.u32 r411, r35, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r409, r69; @%%in st.shared.b8 [r410], r411; }
add.s32 r412, r68, 5;
add.s32 r413, r70, 5;
shr.u32 r414, r34, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r412, r69; @%%in st.shared.b8 [r413], r414; }
add.s32 r415, r68, 9;
add.s32 r416, r70, 9;
shr.u32 r417, r33, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r415, r69; @%%in st.shared.b8 [r416], r417; }
add.s32 r418, r68, 13;
add.s32 r419, r70, 13;
shr.u32 r420, r32, 8;
{ .reg .pred %%in; setp.lt.u32 %%in, r418, r69; @%%in st.shared.b8 [r419], r420; }
add.s32 r421, r68, 2;
add.s32 r422, r70, 2;
shr.u32 r423, r35, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r421, r69; @%%in st.shared.b8 [r422], r423; }
add.s32 r424, r68, 6;
add.s32 r425, r70, 6;
shr.u32 r426, r34, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r424, r69; @%%in st.shared.b8 [r425], r426; }
add.s32 r427, r68, 10;
add.s32 r428, r70, 10;
shr.u32 r429, r33, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r427, r69; @%%in st.shared.b8 [r428], r429; }
add.s32 r430, r68, 14;
add.s32 r431, r70, 14;
shr.u32 r432, r32, 16;
{ .reg .pred %%in; setp.lt.u32 %%in, r430, r69; @%%in st.shared.b8 [r431], r432; }
add.s32 r433, r68, 3;
add.s32 r434, r70, 3;
shr.u32 r435, r35, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r433, r69; @%%in st.shared.b8 [r434], r435; }
add.s32 r436, r68, 7;
add.s32 r437, r70, 7;
shr.u32 r438, r34, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r436, r69; @%%in st.shared.b8 [r437], r438; }
add.s32 r439, r68, 11;
add.s32 r440, r70, 11;
shr.u32 r441, r33, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r439, r69; @%%in st.shared.b8 [r440], r441; }
add.s32 r442, r68, 15;
add.s32 r443, r70, 15;
shr.u32 r444, r32, 24;
{ .reg .pred %%in; setp.lt.u32 %%in, r442, r69; @%%in st.shared.b8 [r443], r444; }
bra.uni aleator_67;
aleator_82:
{ .reg .pred %%in; setp.lt.u32 %%in, r68, r69; @%%in st.shared.b32 [r70], r35; }
{ .reg .pred %%in; setp.lt.u32 %%in, r71, r69; @%%in st.shared.b32 [r72], r34; }
{ .reg .pred %%in; setp.lt.u32 %%in, r73, r69; @%%in st.shared.b32 [r74], r33; }
{ .reg .pred %%in; setp.lt.u32 %%in, r75, r69; @%%in st.shared.b32 [r76], r32; }
aleator_67:
setp.eq.b32 p78, r524, 0;
@p78 bra aleator_68;
shr.u32 r445, r524, 16;
and.b32 r446, r524, 65535;
sub.s32 r77, r525, r445;
sub.s32 r78, r446, r445;
add.s32 r79, r525, r2;
add.s32 r80, r77, 4;
add.s32 r81, r79, 4;
add.s32 r82, r77, 8;
add.s32 r83, r79, 8;
add.s32 r84, r77, 12;
add.s32 r85, r79, 12;
@p79 bra aleator_85;
bra.uni aleator_84;
aleator_85:
{ .reg .pred %%in; setp.lt.u32 %%in, r77, r78; @%%in st.shared.b32 [r79], r40; }
{ .reg .pred %%in; setp.lt.u32 %%in, r80, r78; @%%in st.shared.b32 [r81], r39; }
{ .reg .pred %%in; setp.lt.u32 %%in, r82, r78; @%%in st.shared.b32 [r83], r38; }
{ .reg .pred %%in; setp.lt.u32 %%in, r84, r78; @%%in st.shared.b32 [r85], r37; }
bra.uni aleator_68;
aleator_69:
max.u64 rd135, rd24, rd162;
sub.s64 rd136, rd135, rd162;
min.u64 rd137, rd136, 2048;
cvt.u32.u64 r526, rd137;
setp.gt.u64 p81, rd136, 2047;
@p81 bra aleator_87;
bra.uni aleator_70;
aleator_87:
add.s32 r484, r13, 15;
and.b32 r485, r484, -16;
min.u32 r86, r526, r485;
and.b32 r486, r526, 4080;
max.u32 r487, r86, r486;
mov.b32 r483, -1;
bar.warp.sync r483;
setp.le.u32 p82, r86, r4;
setp.lt.u32 p83, r4, r487;
and.pred p84, p82, p83;
@p84 bra aleator_88;
bra.uni aleator_89;
aleator_88:
add.s64 rd138, rd162, rd12;
{ .reg .b64 %%low, %%high; ld.shared.v2.b64 {%%low, %%high}, [r6]; st.global.v2.b64 [rd138], {%%low, %%high}; }
aleator_89:
cvt.u32.u64 r488, rd13;
setp.gt.u32 p85, r86, r488;
setp.ge.u32 p86, r488, r487;
or.pred p87, p85, p86;
@p87 bra aleator_91;
add.s64 rd139, rd162, rd13;
{ .reg .b64 %%low, %%high; ld.shared.v2.b64 {%%low, %%high}, [r7]; st.global.v2.b64 [rd139], {%%low, %%high}; }
aleator_91:
cvt.u32.u64 r489, rd14;
setp.gt.u32 p88, r86, r489;
setp.ge.u32 p89, r489, r487;
or.pred p90, p88, p89;
@p90 bra aleator_93;
add.s64 rd140, rd162, rd14;
{ .reg .b64 %%low, %%high; ld.shared.v2.b64 {%%low, %%high}, [r8]; st.global.v2.b64 [rd140], {%%low, %%high}; }
aleator_93:
cvt.u32.u64 r490, rd15;
setp.gt.u32 p91, r86, r490;
setp.ge.u32 p92, r490, r487;
or.pred p93, p91, p92;
@p93 bra aleator_95;
add.s64 rd141, rd162, rd15;
{ .reg .b64 %%low, %%high; ld.shared.v2.b64 {%%low, %%high}, [r9]; st.global.v2.b64 [rd141], {%%low, %%high}; }
aleator_95:
setp.lt.u32 p94, r510, 16;
add.s32 r491, r13, r510;
add.s32 r492, r5, r487;
selp.b32 r493, r491, r492, p94;
selp.b32 r494, r86, r526, p94;
setp.lt.u32 p95, r493, r494;
@p95 bra aleator_86;
bra.uni aleator_96;
aleator_86:
cvt.u64.u32 rd142, r493;
add.s64 rd143, rd162, rd142;
add.s32 r495, r493, r2;
{ .reg .b32 %%byte; ld.shared.u8 %%byte, [r495]; st.global.u8 [rd143], %%byte; }
bra.uni aleator_96;
aleator_70:
add.s64 rd163, rd162, 2048;
bra.uni aleator_97;
aleator_34:
mov.b64 rd160, -1;
bra.uni aleator_35;
aleator_39:
mov.b64 rd161, -1;
bra.uni aleator_40;
aleator_99:
add.s32 r498, r13, 15;
and.b32 r499, r498, -16;
min.u32 r11, r526, r499;
and.b32 r500, r526, -16;
max.u32 r12, r11, r500;
mov.b32 r497, -1;
bar.warp.sync r497;
setp.le.u32 p98, r11, r4;
setp.lt.u32 p99, r4, r12;
and.pred p100, p98, p99;
@p100 bra aleator_100;
bra.uni aleator_20;
aleator_100:
add.s64 rd144, rd162, rd12;
{ .reg .b64 %%low, %%high; ld.shared.v2.b64 {%%low, %%high}, [r6]; st.global.v2.b64 [rd144], {%%low, %%high}; }
aleator_20:
cvt.u32.u64 r501, rd13;
setp.gt.u32 p101, r11, r501;
setp.ge.u32 p102, r501, r12;
or.pred p103, p101, p102;
@p103 bra aleator_22;
add.s64 rd145, rd162, rd13;
{ .reg .b64 %%low, %%high; ld.shared.v2.b64 {%%low, %%high}, [r7]; st.global.v2.b64 [rd145], {%%low, %%high}; }
aleator_22:
cvt.u32.u64 r502, rd14;
setp.gt.u32 p104, r11, r502;
setp.ge.u32 p105, r502, r12;
or.pred p106, p104, p105;
@p106 bra aleator_24;
add.s64 rd146, rd162, rd14;
{ .reg .b64 %%low, %%high; ld.shared.v2.b64 {%%low, %%high}, [r8]; st.global.v2.b64 [rd146], {%%low, %%high}; }
aleator_24:
cvt.u32.u64 r503, rd15;
setp.gt.u32 p107, r11, r503;
setp.ge.u32 p108, r503, r12;
or.pred p109, p107, p108;
@p109 bra aleator_26;
add.s64 rd147, rd162, rd15;
{ .reg .b64 %%low, %%high; ld.shared.v2.b64 {%%low, %%high}, [r9]; st.global.v2.b64 [rd147], {%%low, %%high}; }
aleator_26:
setp.lt.u32 p110, r510, 16;
add.s32 r504, r13, r510;
add.s32 r505, r5, r12;
selp.b32 r506, r504, r505, p110;
selp.b32 r507, r11, r526, p110;
setp.lt.u32 p111, r506, r507;
@p111 bra aleator_19;
bra.uni aleator_27;
aleator_19:
cvt.u64.u32 rd148, r506;
add.s64 rd149, rd162, rd148;
add.s32 r508, r506, r2;
{ .reg .b32 %%byte; ld.shared.u8 %%byte, [r508]; st.global.u8 [rd149], %%byte; }
aleator_27:
mov.b32 r509, -1;
bar.warp.sync r509;
aleator_28:
bra aleator_done;
aleator_1:
mov.b64 rd151, -1;
bra.uni aleator_2;
aleator_done:
})" : : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5), "l"(a6), "l"(a7), "l"(a8), "l"(a9), "l"(a10) : "memory");
}
ALEATOR_PTX void free(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5) {
    u64 c1_0; u32 c1_1; u32 c1_2; u64 c1_3; u32 c1_4;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %5;
.reg .b64 a1; mov.b64 a1, %6;
.reg .b32 a2; mov.b32 a2, %7;
.reg .b32 a3; mov.b32 a3, %8;
.reg .b32 a4; mov.b32 a4, %9;
.reg .b64 a5; mov.b64 a5, %10;
aleator_free_entry:
.reg .pred p<44>;
.reg .b16 rs<7>;
.reg .b32 r<179>;
.reg .b64 rd<63>;
mov.b64 rd8, a5;
mov.b32 r17, a4;
mov.b32 r15, a2;
and.b32 r18, r15, 31;
setp.eq.b64 p1, rd8, 0;
setp.ne.b32 p2, r18, 0;
setp.eq.b32 p3, r17, 0;
or.pred p4, p3, p1;
or.pred p5, p4, p2;
@p5 bra aleator_32;
mov.b32 r16, a3;
mov.b64 rd7, a1;
mov.b64 rd6, a0;
sub.s64 rd9, rd8, rd7;
and.b32 r1, r16, 31;
shr.u64 rd10, rd9, r1;
shr.u32 r19, r16, 5;
cvt.u64.u32 rd11, r19;
setp.ge.u64 p6, rd10, rd11;
@p6 bra aleator_16;
cvt.u32.u64 r2, rd10;
shl.b32 r25, r2, 1;
add.s32 r24, r25, 144;
mad.wide.u32 rd12, r24, 8, rd6;
ld.relaxed.gpu.global.b64 rd13, [rd12];
shr.u64 rd14, rd13, 21;
cvt.u32.u64 r3, rd14;
and.b32 r26, r3, 29360128;
setp.ne.b32 p7, r26, 8388608;
@p7 bra aleator_16;
cvt.u32.u64 r20, rd9;
mov.b32 r21, -1;
shl.b32 r22, r21, r1;
not.b32 r23, r22;
and.b32 r28, r20, r23;
shl.b32 r30, r3, 4;
and.b32 r29, r30, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r28; cvt.rn.f32.u32 %%under, r29; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r27, %%over; }
mul.lo.s32 r31, r27, r29;
setp.ne.b32 p8, r31, r28;
@p8 bra aleator_16;
activemask.b32 r96;
match.any.sync.b64 r97, rd12, r96;
bar.warp.sync r96;
fence.acq_rel.gpu;
mov.u32 r98, %%lanemask_lt;
and.b32 r100, r98, r97;
add.s32 r102, r27, 1;
bfind.u32 r99, r100;
shfl.sync.idx.b32 r101, r102, r99, 31, r96;
setp.ne.b32 p26, r101, r27;
setp.eq.b32 p27, r100, 0;
and.b32 r112, r27, 31;
setp.eq.b32 p28, r112, 0;
or.pred p29, p27, p28;
or.pred p30, p29, p26;
selp.b32 r104, 1, 0, p30;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r104, 0; vote.sync.ballot.b32 r103, %%vote, r96; }
and.b32 r4, r103, r97;
mov.b32 r175, 0;
not.pred p31, p30;
@p31 bra aleator_6;
max.u32 r114, r1, 10;
add.s32 r106, r114, -9;
shl.b32 r105, r2, r106;
shr.u32 r115, r27, 5;
add.s32 r116, r115, r17;
add.s32 r113, r116, r105;
not.b32 r117, r98;
shl.b32 r118, r117, 1;
and.b32 r119, r4, r118;
xor.b32 r120, r100, r97;
add.s32 r121, r119, -1;
not.b32 r122, r119;
and.b32 r123, r120, r122;
and.b32 r124, r123, r121;
popc.b32 r109, r124;
mov.b32 r108, -1;
shl.b32 r107, r108, r109;
not.b32 r111, r107;
shl.b32 r110, r111, r112;
cvt.u64.u32 rd48, r110;
not.b64 rd47, rd48;
mad.wide.u32 rd46, r113, 8, rd6;
atom.relaxed.gpu.global.and.b64 rd45, [rd46], rd47;
cvt.u32.u64 r175, rd45;
aleator_6:
shl.b32 r133, r98, 1;
or.b32 r134, r133, 1;
and.b32 r126, r4, r134;
bfind.u32 r125, r126;
shfl.sync.idx.b32 r127, r175, r125, 31, r96;
mov.b32 r135, 1;
shl.b32 r136, r135, r112;
and.b32 r5, r127, r136;
setp.ne.b32 p32, r5, 0;
selp.b32 r129, 1, 0, p32;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r129, 0; vote.sync.ballot.b32 r128, %%vote, r96; }
and.b32 r132, r128, r97;
mov.u32 r130, %%laneid;
bfind.u32 r131, r132;
setp.eq.b32 p33, r130, r131;
@p33 bra aleator_7;
bra.uni aleator_14;
aleator_7:
popc.b32 r137, r132;
cvt.u64.u32 rd4, r137;
neg.s64 rd50, rd4;
atom.relaxed.gpu.global.add.u64 rd49, [rd12], rd50;
and.b64 rd51, rd49, 211106232532992;
setp.eq.b64 p34, rd51, 70368744177664;
@p34 bra aleator_14;
sub.s64 rd5, rd49, rd4;
cvt.u32.u64 r142, rd49;
and.b32 r143, r142, 2097151;
shr.u64 rd52, rd49, 17;
cvt.u32.u64 r144, rd52;
and.b32 r145, r144, 1048560;
mov.b32 r146, 1;
shl.b32 r147, r146, r1;
shr.u32 r148, r147, 4;
add.s32 r149, r148, -1;
mad.lo.s32 r138, r145, r143, r149;
add.s32 r139, r1, -4;
shr.u32 r13, r138, r139;
cvt.u32.u64 r150, rd5;
and.b32 r151, r150, 2097151;
shr.u64 rd53, rd5, 17;
cvt.u32.u64 r152, rd53;
and.b32 r153, r152, 1048560;
mad.lo.s32 r141, r153, r151, r149;
shr.u32 r140, r141, r139;
setp.eq.b32 p35, r140, r13;
setp.ne.b32 p36, r151, 0;
and.b64 rd54, rd5, 140737488355328;
setp.eq.b64 p37, rd54, 0;
and.pred p38, p35, p37;
and.pred p39, p38, p36;
@p39 bra aleator_14;
mov.b32 %4, r13;
mov.b64 %3, rd5;
mov.b32 %2, r2;
mov.b32 %1, r16;
mov.b64 %0, rd6;)" : "=l"(c1_0), "=r"(c1_1), "=r"(c1_2), "=l"(c1_3), "=r"(c1_4) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5) : "memory");
    const auto c1 = out_of_line_step_8(c1_0, c1_1, c1_2, c1_3, c1_4);
    u64 c2_0; u32 c2_1; u64 c2_2;
    asm volatile(R"(
mov.b32 r154, %3;
setp.eq.b32 p40, r154, 0;
@p40 bra aleator_14;
bra.uni aleator_10;
aleator_14:
bar.warp.sync r96;
@p32 bra aleator_32;
mov.b64 %2, rd8;
mov.b64 %0, rd6;
mov.b32 %1, 1;)" : "=l"(c2_0), "=r"(c2_1), "=l"(c2_2) : "r"(c1) : "memory");
    control_record(c2_0, c2_1, c2_2);
    u64 c3_0; u64 c3_1; u32 c3_2; u32 c3_3; u64 c3_4;
    asm volatile(R"(
bra.uni aleator_32;
aleator_16:
mov.b64 %4, rd8;
mov.b32 %3, r17;
mov.b32 %2, r16;
mov.b64 %1, rd7;
mov.b64 %0, rd6;)" : "=l"(c3_0), "=l"(c3_1), "=r"(c3_2), "=r"(c3_3), "=l"(c3_4) : : "memory");
    const auto c3 = out_of_line_step_18(c3_0, c3_1, c3_2, c3_3, c3_4);
    u64 c4_0; u32 c4_1; u64 c4_2;
    asm volatile(R"(
mov.b64 rd15, %3;
mov.b64 rd16, %4;
cvt.u32.u64 r7, rd16;
setp.lt.u64 p9, rd16, 3;
@p9 bra aleator_33;
bra.uni aleator_17;
aleator_33:
add.s32 r95, r7, 1;
mov.b64 %2, rd8;
mov.b32 %1, r95;
mov.b64 %0, rd6;)" : "=l"(c4_0), "=r"(c4_1), "=l"(c4_2) : "l"(c3.first), "l"(c3.second) : "memory");
    control_record(c4_0, c4_1, c4_2);
    u64 c5_0; u32 c5_1; u32 c5_2; u32 c5_3;
    asm volatile(R"(
bra.uni aleator_32;
aleator_17:
cvt.u32.u64 r6, rd15;
{ .reg .b32 tmp; mov.b64 {tmp, r8}, rd16; }
setp.lt.u64 p10, rd15, 4294967296;
@p10 bra aleator_18;
bra.uni aleator_23;
aleator_18:
shr.u64 rd1, rd16, 32;
shl.b64 rd38, rd1, 2;
shl.b64 rd39, rd16, 2;
shl.b32 r78, r6, 1;
add.s32 r77, r78, 145;
and.b64 rd36, rd38, 4294967292;
and.b64 rd2, rd39, 4294967292;
or.b64 rd37, rd2, 2;
mad.wide.u32 rd34, r77, 8, rd6;
atom.release.gpu.global.cas.b64 rd35, [rd34], rd36, rd37;
setp.eq.b64 p22, rd35, rd36;
@p22 bra aleator_19;
bra.uni aleator_24;
aleator_19:
add.s32 r9, r6, r7;
add.s32 r10, r8, r6;
setp.ge.u32 p23, r9, r10;
@p23 bra aleator_22;
mov.b32 r81, r17;
mov.b64 rd41, rd7;
mov.b32 r80, r16;
mov.b64 rd40, rd6;
mov.b32 r79, r15;
mov.b32 %3, r10;
mov.b32 %2, r9;
mov.b32 %1, r6;
mov.b64 %0, rd40;)" : "=l"(c5_0), "=r"(c5_1), "=r"(c5_2), "=r"(c5_3) : : "memory");
    const auto c5 = out_of_line_step_9(c5_0, c5_1, c5_2, c5_3);
    u64 c6_0; u32 c6_1; u32 c6_2; u32 c6_3; u32 c6_4;
    asm volatile(R"(
mov.b32 r82, %5;
cvt.u16.u8 rs3, %6;
shr.u32 r83, r9, 5;
mov.b32 %3, r82;
mov.b32 %2, r83;
mov.b32 %1, r80;
mov.b64 %0, rd40;
cvt.u32.u16 r84, rs3;
and.b32 r85, r84, 1;
mov.b32 %4, r85;)" : "=l"(c6_0), "=r"(c6_1), "=r"(c6_2), "=r"(c6_3), "=r"(c6_4) : "r"(c5.first), "r"(c5.second) : "memory");
    out_of_line_step_10(c6_0, c6_1, c6_2, c6_3, c6_4);
    u64 c7_0; u32 c7_1; u32 c7_2; u32 c7_3;
    asm volatile(R"(
or.b32 r86, r9, 31;
add.s32 r176, r86, 1;
setp.ge.u32 p24, r176, r10;
@p24 bra aleator_22;
aleator_21:
mov.b32 r89, r17;
mov.b64 rd43, rd7;
mov.b32 r88, r16;
mov.b64 rd42, rd6;
mov.b32 r87, r15;
mov.b32 %3, r10;
mov.b32 %2, r176;
mov.b32 %1, r6;
mov.b64 %0, rd42;)" : "=l"(c7_0), "=r"(c7_1), "=r"(c7_2), "=r"(c7_3) : : "memory");
    const auto c7 = out_of_line_step_9(c7_0, c7_1, c7_2, c7_3);
    u64 c8_0; u32 c8_1; u32 c8_2; u32 c8_3; u32 c8_4;
    asm volatile(R"(
mov.b32 r90, %5;
cvt.u16.u8 rs4, %6;
shr.u32 r91, r176, 5;
mov.b32 %3, r90;
mov.b32 %2, r91;
mov.b32 %1, r88;
mov.b64 %0, rd42;
cvt.u32.u16 r92, rs4;
and.b32 r93, r92, 1;
mov.b32 %4, r93;)" : "=l"(c8_0), "=r"(c8_1), "=r"(c8_2), "=r"(c8_3), "=r"(c8_4) : "r"(c7.first), "r"(c7.second) : "memory");
    out_of_line_step_10(c8_0, c8_1, c8_2, c8_3, c8_4);
    u64 c9_0; u32 c9_1; u32 c9_2; u32 c9_3; u32 c9_4; u32 c9_5;
    asm volatile(R"(
or.b32 r94, r176, 31;
add.s32 r176, r94, 1;
setp.lt.u32 p25, r176, r10;
@p25 bra aleator_21;
aleator_22:
mad.wide.u32 rd44, r77, 8, rd6;
st.relaxed.gpu.global.b64 [rd44], rd2;
bra.uni aleator_32;
aleator_23:
mov.b32 r32, r15;
mov.b32 r34, r17;
mov.b64 rd18, rd7;
mov.b32 r33, r16;
mov.b64 rd17, rd6;
mov.b32 %5, r8;
mov.b32 %4, r7;
mov.b32 %3, r6;
mov.b32 %2, r34;
mov.b32 %1, r33;
mov.b64 %0, rd17;)" : "=l"(c9_0), "=r"(c9_1), "=r"(c9_2), "=r"(c9_3), "=r"(c9_4), "=r"(c9_5) : : "memory");
    const auto c9 = out_of_line_step_19(c9_0, c9_1, c9_2, c9_3, c9_4, c9_5);
    u64 c10_0; u32 c10_1; u32 c10_2; u64 c10_3; u32 c10_4;
    asm volatile(R"(
mov.b32 r35, %5;
and.b32 r36, r35, 1;
setp.ne.b32 p11, r36, 0;
@p11 bra aleator_25;
bra.uni aleator_24;
aleator_25:
mov.b64 rd19, rd6;
mov.b32 r37, r15;
mov.b32 r39, r17;
mov.b64 rd20, rd7;
mov.b32 r38, r16;
shl.b32 r41, r6, 1;
add.s32 r40, r41, 144;
mad.wide.u32 rd21, r40, 8, rd19;
mov.b64 rd23, -1;
atom.relaxed.gpu.global.add.u64 rd22, [rd21], rd23;
and.b64 rd24, rd22, 211106232532992;
setp.eq.b64 p12, rd24, 70368744177664;
@p12 bra aleator_32;
add.s64 rd3, rd22, -1;
cvt.u32.u64 r46, rd22;
and.b32 r47, r46, 2097151;
shr.u64 rd25, rd22, 17;
cvt.u32.u64 r48, rd25;
and.b32 r49, r48, 1048560;
and.b32 r50, r38, 31;
mov.b32 r51, 1;
shl.b32 r52, r51, r50;
shr.u32 r53, r52, 4;
add.s32 r54, r53, -1;
mad.lo.s32 r42, r49, r47, r54;
add.s32 r43, r50, -4;
shr.u32 r11, r42, r43;
cvt.u32.u64 r55, rd3;
and.b32 r56, r55, 2097151;
shr.u64 rd26, rd3, 17;
cvt.u32.u64 r57, rd26;
and.b32 r58, r57, 1048560;
mad.lo.s32 r45, r58, r56, r54;
shr.u32 r44, r45, r43;
setp.eq.b32 p13, r44, r11;
setp.ne.b32 p14, r56, 0;
and.b64 rd27, rd3, 140737488355328;
setp.eq.b64 p15, rd27, 0;
and.pred p16, p13, p15;
and.pred p17, p16, p14;
@p17 bra aleator_32;
mov.b32 %4, r11;
mov.b64 %3, rd3;
mov.b32 %2, r6;
mov.b32 %1, r38;
mov.b64 %0, rd19;)" : "=l"(c10_0), "=r"(c10_1), "=r"(c10_2), "=l"(c10_3), "=r"(c10_4) : "r"(c9) : "memory");
    const auto c10 = out_of_line_step_8(c10_0, c10_1, c10_2, c10_3, c10_4);
    u64 c11_0; u32 c11_1; u32 c11_2; u32 c11_3;
    asm volatile(R"(
mov.b32 r59, %4;
setp.eq.b32 p18, r59, 0;
@p18 bra aleator_32;
add.s32 r12, r59, r6;
setp.le.u32 p19, r12, r6;
@p19 bra aleator_31;
mov.b32 r61, r16;
mov.b64 rd28, rd6;
mov.b32 r60, r15;
mov.b32 r62, r17;
mov.b64 rd29, rd7;
mov.b32 %3, r12;
mov.b32 %2, r6;
mov.b32 %1, r6;
mov.b64 %0, rd28;)" : "=l"(c11_0), "=r"(c11_1), "=r"(c11_2), "=r"(c11_3) : "r"(c10) : "memory");
    const auto c11 = out_of_line_step_9(c11_0, c11_1, c11_2, c11_3);
    u64 c12_0; u32 c12_1; u32 c12_2; u32 c12_3; u32 c12_4;
    asm volatile(R"(
mov.b32 r63, %5;
cvt.u16.u8 rs1, %6;
shr.u32 r64, r6, 5;
mov.b32 %3, r63;
mov.b32 %2, r64;
mov.b32 %1, r61;
mov.b64 %0, rd28;
cvt.u32.u16 r65, rs1;
and.b32 r66, r65, 1;
mov.b32 %4, r66;)" : "=l"(c12_0), "=r"(c12_1), "=r"(c12_2), "=r"(c12_3), "=r"(c12_4) : "r"(c11.first), "r"(c11.second) : "memory");
    out_of_line_step_10(c12_0, c12_1, c12_2, c12_3, c12_4);
    u64 c13_0; u32 c13_1; u32 c13_2; u32 c13_3;
    asm volatile(R"(
or.b32 r67, r6, 31;
add.s32 r177, r67, 1;
setp.ge.u32 p20, r177, r12;
@p20 bra aleator_31;
aleator_30:
mov.b32 r69, r16;
mov.b64 rd30, rd6;
mov.b32 r68, r15;
mov.b32 r70, r17;
mov.b64 rd31, rd7;
mov.b32 %3, r12;
mov.b32 %2, r177;
mov.b32 %1, r6;
mov.b64 %0, rd30;)" : "=l"(c13_0), "=r"(c13_1), "=r"(c13_2), "=r"(c13_3) : : "memory");
    const auto c13 = out_of_line_step_9(c13_0, c13_1, c13_2, c13_3);
    u64 c14_0; u32 c14_1; u32 c14_2; u32 c14_3; u32 c14_4;
    asm volatile(R"(
mov.b32 r71, %5;
cvt.u16.u8 rs2, %6;
shr.u32 r72, r177, 5;
mov.b32 %3, r71;
mov.b32 %2, r72;
mov.b32 %1, r69;
mov.b64 %0, rd30;
cvt.u32.u16 r73, rs2;
and.b32 r74, r73, 1;
mov.b32 %4, r74;)" : "=l"(c14_0), "=r"(c14_1), "=r"(c14_2), "=r"(c14_3), "=r"(c14_4) : "r"(c13.first), "r"(c13.second) : "memory");
    out_of_line_step_10(c14_0, c14_1, c14_2, c14_3, c14_4);
    u64 c15_0; u32 c15_1; u64 c15_2;
    asm volatile(R"(
or.b32 r75, r177, 31;
add.s32 r177, r75, 1;
setp.lt.u32 p21, r177, r12;
@p21 bra aleator_30;
aleator_31:
add.s32 r76, r40, 1;
mad.wide.u32 rd32, r76, 8, rd6;
mov.b64 rd33, 0;
st.relaxed.gpu.global.b64 [rd32], rd33;
bra.uni aleator_32;
aleator_24:
mov.b64 %2, rd8;
mov.b64 %0, rd6;
mov.b32 %1, 1;)" : "=l"(c15_0), "=r"(c15_1), "=l"(c15_2) : : "memory");
    control_record(c15_0, c15_1, c15_2);
    u64 c16_0; u32 c16_1; u32 c16_2; u32 c16_3;
    asm volatile(R"(
aleator_32:
bra aleator_done;
aleator_10:
add.s32 r14, r154, r2;
setp.le.u32 p41, r14, r2;
@p41 bra aleator_13;
mov.b64 rd56, rd7;
mov.b32 r156, r16;
mov.b64 rd55, rd6;
mov.b32 r155, r15;
mov.b32 r157, r17;
mov.b32 %3, r14;
mov.b32 %2, r2;
mov.b32 %1, r2;
mov.b64 %0, rd55;)" : "=l"(c16_0), "=r"(c16_1), "=r"(c16_2), "=r"(c16_3) : : "memory");
    const auto c16 = out_of_line_step_9(c16_0, c16_1, c16_2, c16_3);
    u64 c17_0; u32 c17_1; u32 c17_2; u32 c17_3; u32 c17_4;
    asm volatile(R"(
mov.b32 r158, %5;
cvt.u16.u8 rs5, %6;
shr.u32 r159, r2, 5;
mov.b32 %3, r158;
mov.b32 %2, r159;
mov.b32 %1, r156;
mov.b64 %0, rd55;
cvt.u32.u16 r160, rs5;
and.b32 r161, r160, 1;
mov.b32 %4, r161;)" : "=l"(c17_0), "=r"(c17_1), "=r"(c17_2), "=r"(c17_3), "=r"(c17_4) : "r"(c16.first), "r"(c16.second) : "memory");
    out_of_line_step_10(c17_0, c17_1, c17_2, c17_3, c17_4);
    u64 c18_0; u32 c18_1; u32 c18_2; u32 c18_3;
    asm volatile(R"(
or.b32 r162, r2, 31;
add.s32 r178, r162, 1;
setp.ge.u32 p42, r178, r14;
@p42 bra aleator_13;
aleator_12:
mov.b64 rd58, rd7;
mov.b32 r164, r16;
mov.b64 rd57, rd6;
mov.b32 r163, r15;
mov.b32 r165, r17;
mov.b32 %3, r14;
mov.b32 %2, r178;
mov.b32 %1, r2;
mov.b64 %0, rd57;)" : "=l"(c18_0), "=r"(c18_1), "=r"(c18_2), "=r"(c18_3) : : "memory");
    const auto c18 = out_of_line_step_9(c18_0, c18_1, c18_2, c18_3);
    u64 c19_0; u32 c19_1; u32 c19_2; u32 c19_3; u32 c19_4;
    asm volatile(R"(
mov.b32 r166, %5;
cvt.u16.u8 rs6, %6;
shr.u32 r167, r178, 5;
mov.b32 %3, r166;
mov.b32 %2, r167;
mov.b32 %1, r164;
mov.b64 %0, rd57;
cvt.u32.u16 r168, rs6;
and.b32 r169, r168, 1;
mov.b32 %4, r169;)" : "=l"(c19_0), "=r"(c19_1), "=r"(c19_2), "=r"(c19_3), "=r"(c19_4) : "r"(c18.first), "r"(c18.second) : "memory");
    out_of_line_step_10(c19_0, c19_1, c19_2, c19_3, c19_4);
    asm volatile(R"(
or.b32 r170, r178, 31;
add.s32 r178, r170, 1;
setp.lt.u32 p43, r178, r14;
@p43 bra aleator_12;
aleator_13:
mov.b64 rd60, rd7;
mov.b32 r172, r16;
mov.b64 rd59, rd6;
mov.b32 r171, r15;
mov.b32 r173, r17;
add.s32 r174, r24, 1;
mad.wide.u32 rd61, r174, 8, rd59;
mov.b64 rd62, 0;
st.relaxed.gpu.global.b64 [rd61], rd62;
bra.uni aleator_14;
aleator_done:
})" : : "n"(0) : "memory");
}
ALEATOR_PTX void free_rows(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6, u64 a7, u64 a8) {
    u64 c1_0; u64 c1_1; u32 c1_2; u32 c1_3; u64 c1_4;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %5;
.reg .b64 a1; mov.b64 a1, %6;
.reg .b32 a2; mov.b32 a2, %7;
.reg .b32 a3; mov.b32 a3, %8;
.reg .b32 a4; mov.b32 a4, %9;
.reg .b64 a5; mov.b64 a5, %10;
.reg .b64 a6; mov.b64 a6, %11;
.reg .b64 a7; mov.b64 a7, %12;
.reg .b64 a8; mov.b64 a8, %13;
aleator_free_rows_entry:
.reg .pred p<77>;
.reg .b16 rs<5>;
.reg .b32 r<237>;
.reg .b64 rd<124>;
mov.b64 rd17, a8;
mov.b64 rd15, a6;
mov.u32 r21, %%ctaid.x;
mov.u32 r1, %%ntid.x;
mov.u32 r22, %%tid.x;
mad.lo.s32 r23, r21, r1, r22;
cvt.u64.u32 rd119, r23;
ld.b64 rd18, [rd17];
ld.b64 rd19, [rd17+8];
or.b64 rd20, rd19, rd18;
setp.ne.b64 p2, rd20, 0;
mov.u32 r2, %%laneid;
cvt.u64.u32 rd1, r2;
sub.s64 rd21, rd119, rd1;
setp.ge.u64 p3, rd21, rd15;
or.pred p4, p2, p3;
@p4 bra aleator_54;
bra.uni aleator_1;
aleator_54:
bra aleator_done;
aleator_1:
mov.b64 rd16, a7;
mov.b64 rd14, a5;
mov.b32 r223, a4;
mov.b32 r222, a3;
mov.b32 r221, a2;
mov.b64 rd108, a1;
mov.b64 rd107, a0;
mov.u32 r24, %%nctaid.x;
mul.lo.s32 r25, r24, r1;
and.b32 r3, r221, 31;
add.s64 rd27, rd17, 16;
add.s64 rd113, rd17, 32;
add.s64 rd116, rd17, 24;
cvt.u64.u32 rd2, r25;
mov.pred p73, -1;
setp.eq.b32 p9, r3, 0;
setp.ne.b32 p29, r3, 0;
bra.uni aleator_2;
aleator_53:
add.s64 rd119, rd119, rd2;
sub.s64 rd118, rd119, rd1;
setp.lt.u64 p72, rd118, rd15;
mov.pred p73, 0;
@p72 bra aleator_2;
bra.uni aleator_54;
aleator_2:
setp.le.u64 p5, rd15, rd119;
mov.b64 rd4, 0;
mov.b64 rd120, rd4;
@p5 bra aleator_4;
shl.b64 rd24, rd119, 4;
add.s64 rd3, rd24, rd14;
ld.global.v2.b64 {rd22, rd23}, [rd3];
or.b64 rd25, rd22, rd23;
setp.ne.b64 p6, rd25, 0;
mov.b64 rd120, rd4;
@p6 bra aleator_66;
bra.uni aleator_4;
aleator_66:
st.v2.b64 [rd3], {0, 0};
mov.b64 rd4, rd22;
mov.b64 rd120, rd23;
aleator_4:
setp.lt.s64 p7, rd120, 0;
@p7 bra aleator_5;
bra.uni aleator_6;
aleator_5:
ld.relaxed.gpu.global.b64 rd26, [rd27];
sub.s64 rd5, rd15, rd119;
setp.lt.u64 p8, rd26, rd5;
@p8 bra aleator_59;
bra.uni aleator_6;
aleator_59:
red.relaxed.gpu.global.max.u64 [rd27], rd5;
aleator_6:
mov.b32 r225, r223;
mov.b32 r4, r222;
mov.b64 rd121, rd108;
mov.b64 rd6, rd107;
@p73 bra aleator_8;
mov.b64 rd6, rd107;
mov.b32 r26, r221;
mov.b32 r225, r223;
mov.b64 rd121, rd108;
mov.b32 r4, r222;
aleator_8:
setp.ne.b64 p10, rd4, 0;
setp.ne.b32 p11, r225, 0;
and.pred p12, p11, p10;
mov.b64 rd122, 0;
and.pred p13, p12, p9;
@p13 bra aleator_10;
bra.uni aleator_9;
aleator_10:
mov.b64 %4, rd4;
mov.b32 %3, r225;
mov.b32 %2, r4;
mov.b64 %1, rd121;
mov.b64 %0, rd6;)" : "=l"(c1_0), "=l"(c1_1), "=r"(c1_2), "=r"(c1_3), "=l"(c1_4) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5), "l"(a6), "l"(a7), "l"(a8) : "memory");
    const auto c1 = out_of_line_step_18(c1_0, c1_1, c1_2, c1_3, c1_4);
    u64 c2_0; u32 c2_1; u32 c2_2; u64 c2_3; u32 c2_4;
    asm volatile(R"(
mov.b64 rd28, %5;
mov.b64 rd29, %6;
shr.u64 rd7, rd28, 32;
setp.ne.b64 p14, rd7, 0;
{ .reg .b32 tmp; mov.b64 {tmp, r226}, rd29; }
cvt.u32.u64 r224, rd29;
@p14 bra aleator_67;
bra.uni aleator_11;
aleator_67:
shl.b64 rd30, rd7, 4;
and.b64 rd31, rd30, 1048560;
max.u32 r27, r226, r224;
sub.s32 r28, r27, r224;
cvt.u64.u32 rd32, r28;
mul.lo.s64 rd122, rd31, rd32;
bra.uni aleator_9;
aleator_11:
setp.gt.u32 p15, r226, r224;
@p15 bra aleator_12;
bra.uni aleator_9;
aleator_12:
and.b32 r29, r4, 31;
shr.u64 rd8, rd29, 32;
max.u32 r30, r226, r224;
sub.s32 r31, r30, r224;
cvt.u64.u32 rd33, r31;
shl.b64 rd122, rd33, r29;
cvt.u32.u64 r227, rd28;
shl.b64 rd38, rd8, 2;
shl.b64 rd39, rd29, 2;
shl.b32 r33, r227, 1;
add.s32 r32, r33, 145;
and.b64 rd36, rd38, 4294967292;
and.b64 rd40, rd39, 4294967292;
or.b64 rd37, rd40, 2;
mad.wide.u32 rd34, r32, 8, rd6;
atom.release.gpu.global.cas.b64 rd35, [rd34], rd36, rd37;
setp.ne.b64 p16, rd35, rd36;
@p16 bra aleator_9;
mov.b32 r35, 1;
mov.b32 r36, -1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r35, 0; vote.sync.ballot.b32 r34, %%vote, r36; }
setp.eq.b32 p17, r34, 0;
mov.pred p74, 0;
@p17 bra aleator_18;
bra.uni aleator_14;
aleator_18:
not.pred p22, p74;
@p22 bra aleator_60;
bra.uni aleator_19;
aleator_60:
mov.b64 rd41, rd107;
mov.b32 r46, r221;
mov.b32 r48, r223;
mov.b64 rd42, rd108;
mov.b32 r47, r222;
shl.b32 r50, r227, 1;
add.s32 r49, r50, 145;
mad.wide.u32 rd43, r49, 8, rd41;
mov.b64 rd44, 0;
st.relaxed.gpu.global.b64 [rd43], rd44;
mov.pred p23, 0;
@p23 bra aleator_51;
aleator_61:
max.s64 rd109, rd120, 0;
min.s64 rd110, rd109, 2199023255552;
mul.lo.s64 rd123, rd110, rd16;
mul.hi.u64 rd111, rd110, rd16;
setp.ne.b64 p68, rd111, 0;
@p68 bra aleator_62;
aleator_63:
setp.ge.u64 p69, rd122, rd123;
@p69 bra aleator_53;
ld.relaxed.gpu.global.b64 rd112, [rd113];
sub.s64 rd114, rd15, rd119;
setp.ge.u64 p70, rd112, rd114;
@p70 bra aleator_53;
red.relaxed.gpu.global.max.u64 [rd113], rd114;
bra.uni aleator_53;
aleator_9:
mov.b32 r227, 0;
mov.b32 r38, -1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r227, 0; vote.sync.ballot.b32 r37, %%vote, r38; }
setp.eq.b32 p18, r37, 0;
mov.b32 r226, r227;
@p18 bra aleator_19;
bra.uni aleator_14;
aleator_19:
setp.eq.b64 p28, rd4, 0;
mov.b32 r6, r222;
mov.b64 rd47, rd107;
mov.b32 r73, r221;
mov.b32 r74, r223;
mov.b64 rd48, rd108;
setp.eq.b32 p30, r74, 0;
or.pred p31, p30, p28;
or.pred p32, p31, p29;
mov.pred p75, -1;
@p32 bra aleator_50;
sub.s64 rd49, rd4, rd48;
and.b32 r7, r6, 31;
shr.u64 rd50, rd49, r7;
shr.u32 r75, r6, 5;
cvt.u64.u32 rd51, r75;
setp.ge.u64 p33, rd50, rd51;
@p33 bra aleator_35;
cvt.u32.u64 r8, rd50;
shl.b32 r81, r8, 1;
add.s32 r80, r81, 144;
mad.wide.u32 rd52, r80, 8, rd47;
ld.relaxed.gpu.global.b64 rd53, [rd52];
shr.u64 rd54, rd53, 21;
cvt.u32.u64 r9, rd54;
and.b32 r82, r9, 29360128;
setp.ne.b32 p34, r82, 8388608;
@p34 bra aleator_35;
cvt.u32.u64 r76, rd49;
mov.b32 r77, -1;
shl.b32 r78, r77, r7;
not.b32 r79, r78;
and.b32 r84, r76, r79;
shl.b32 r86, r9, 4;
and.b32 r85, r86, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r84; cvt.rn.f32.u32 %%under, r85; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r83, %%over; }
mul.lo.s32 r87, r83, r85;
setp.ne.b32 p35, r87, r84;
@p35 bra aleator_35;
activemask.b32 r148;
match.any.sync.b64 r149, rd52, r148;
bar.warp.sync r148;
fence.acq_rel.gpu;
mov.u32 r150, %%lanemask_lt;
and.b32 r152, r150, r149;
add.s32 r154, r83, 1;
bfind.u32 r151, r152;
shfl.sync.idx.b32 r153, r154, r151, 31, r148;
setp.ne.b32 p51, r153, r83;
setp.eq.b32 p52, r152, 0;
and.b32 r164, r83, 31;
setp.eq.b32 p53, r164, 0;
or.pred p54, p52, p53;
or.pred p55, p54, p51;
selp.b32 r156, 1, 0, p55;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r156, 0; vote.sync.ballot.b32 r155, %%vote, r148; }
and.b32 r10, r155, r149;
mov.b32 r228, 0;
not.pred p56, p55;
@p56 bra aleator_25;
max.u32 r166, r7, 10;
add.s32 r158, r166, -9;
shl.b32 r157, r8, r158;
shr.u32 r167, r83, 5;
add.s32 r168, r167, r74;
add.s32 r165, r168, r157;
not.b32 r169, r150;
shl.b32 r170, r169, 1;
and.b32 r171, r10, r170;
xor.b32 r172, r152, r149;
add.s32 r173, r171, -1;
not.b32 r174, r171;
and.b32 r175, r172, r174;
and.b32 r176, r175, r173;
popc.b32 r161, r176;
mov.b32 r160, -1;
shl.b32 r159, r160, r161;
not.b32 r163, r159;
shl.b32 r162, r163, r164;
cvt.u64.u32 rd92, r162;
not.b64 rd91, rd92;
mad.wide.u32 rd90, r165, 8, rd47;
atom.relaxed.gpu.global.and.b64 rd89, [rd90], rd91;
cvt.u32.u64 r228, rd89;
aleator_25:
shl.b32 r184, r150, 1;
or.b32 r185, r184, 1;
and.b32 r178, r10, r185;
bfind.u32 r177, r178;
shfl.sync.idx.b32 r179, r228, r177, 31, r148;
mov.b32 r186, 1;
shl.b32 r187, r186, r164;
and.b32 r11, r179, r187;
setp.ne.b32 p57, r11, 0;
selp.b32 r181, 1, 0, p57;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r181, 0; vote.sync.ballot.b32 r180, %%vote, r148; }
and.b32 r183, r180, r149;
bfind.u32 r182, r183;
setp.eq.b32 p58, r2, r182;
@p58 bra aleator_26;
bra.uni aleator_33;
aleator_26:
popc.b32 r188, r183;
cvt.u64.u32 rd12, r188;
neg.s64 rd94, rd12;
atom.relaxed.gpu.global.add.u64 rd93, [rd52], rd94;
and.b64 rd95, rd93, 211106232532992;
setp.eq.b64 p59, rd95, 70368744177664;
@p59 bra aleator_33;
sub.s64 rd13, rd93, rd12;
cvt.u32.u64 r193, rd93;
and.b32 r194, r193, 2097151;
shr.u64 rd96, rd93, 17;
cvt.u32.u64 r195, rd96;
and.b32 r196, r195, 1048560;
mov.b32 r197, 1;
shl.b32 r198, r197, r7;
shr.u32 r199, r198, 4;
add.s32 r200, r199, -1;
mad.lo.s32 r189, r196, r194, r200;
add.s32 r190, r7, -4;
shr.u32 r18, r189, r190;
cvt.u32.u64 r201, rd13;
and.b32 r202, r201, 2097151;
shr.u64 rd97, rd13, 17;
cvt.u32.u64 r203, rd97;
and.b32 r204, r203, 1048560;
mad.lo.s32 r192, r204, r202, r200;
shr.u32 r191, r192, r190;
setp.eq.b32 p60, r191, r18;
setp.ne.b32 p61, r202, 0;
and.b64 rd98, rd13, 140737488355328;
setp.eq.b64 p62, rd98, 0;
and.pred p63, p60, p62;
and.pred p64, p63, p61;
@p64 bra aleator_33;
mov.b32 %4, r18;
mov.b64 %3, rd13;
mov.b32 %2, r8;
mov.b32 %1, r6;
mov.b64 %0, rd47;)" : "=l"(c2_0), "=r"(c2_1), "=r"(c2_2), "=l"(c2_3), "=r"(c2_4) : "l"(c1.first), "l"(c1.second) : "memory");
    const auto c2 = out_of_line_step_8(c2_0, c2_1, c2_2, c2_3, c2_4);
    u64 c3_0; u32 c3_1; u64 c3_2;
    asm volatile(R"(
mov.b32 r205, %3;
setp.eq.b32 p65, r205, 0;
@p65 bra aleator_33;
bra.uni aleator_29;
aleator_33:
bar.warp.sync r148;
@p57 bra aleator_50;
mov.b32 r219, r222;
mov.b64 rd105, rd107;
mov.b32 r218, r221;
mov.b32 r220, r223;
mov.b64 rd106, rd108;
mov.b64 %2, rd4;
mov.b64 %0, rd105;
mov.b32 %1, 1;)" : "=l"(c3_0), "=r"(c3_1), "=l"(c3_2) : "r"(c2) : "memory");
    control_record(c3_0, c3_1, c3_2);
    u64 c4_0; u64 c4_1; u32 c4_2; u32 c4_3; u64 c4_4;
    asm volatile(R"(
mov.pred p75, 0;
bra.uni aleator_50;
aleator_35:
mov.b64 %4, rd4;
mov.b32 %3, r74;
mov.b32 %2, r6;
mov.b64 %1, rd48;
mov.b64 %0, rd47;)" : "=l"(c4_0), "=l"(c4_1), "=r"(c4_2), "=r"(c4_3), "=l"(c4_4) : : "memory");
    const auto c4 = out_of_line_step_18(c4_0, c4_1, c4_2, c4_3, c4_4);
    u64 c5_0; u32 c5_1; u64 c5_2;
    asm volatile(R"(
mov.b64 rd55, %3;
mov.b64 rd56, %4;
cvt.u32.u64 r13, rd56;
setp.lt.u64 p36, rd56, 3;
@p36 bra aleator_68;
bra.uni aleator_36;
aleator_68:
add.s32 r147, r13, 1;
mov.b64 rd88, rd108;
mov.b32 r145, r222;
mov.b64 rd87, rd107;
mov.b32 r144, r221;
mov.b32 r146, r223;
mov.b64 %2, rd4;
mov.b32 %1, r147;
mov.b64 %0, rd87;)" : "=l"(c5_0), "=r"(c5_1), "=l"(c5_2) : "l"(c4.first), "l"(c4.second) : "memory");
    control_record(c5_0, c5_1, c5_2);
    u64 c6_0; u32 c6_1; u32 c6_2; u32 c6_3;
    asm volatile(R"(
mov.pred p75, 0;
bra.uni aleator_50;
aleator_36:
cvt.u32.u64 r12, rd55;
{ .reg .b32 tmp; mov.b64 {tmp, r14}, rd56; }
setp.lt.u64 p37, rd55, 4294967296;
@p37 bra aleator_37;
bra.uni aleator_41;
aleator_37:
shr.u64 rd9, rd56, 32;
shl.b64 rd78, rd9, 2;
shl.b64 rd79, rd56, 2;
shl.b32 r129, r12, 1;
add.s32 r128, r129, 145;
and.b64 rd76, rd78, 4294967292;
and.b64 rd10, rd79, 4294967292;
or.b64 rd77, rd10, 2;
mad.wide.u32 rd74, r128, 8, rd47;
atom.release.gpu.global.cas.b64 rd75, [rd74], rd76, rd77;
setp.eq.b64 p48, rd75, rd76;
@p48 bra aleator_38;
bra.uni aleator_42;
aleator_38:
add.s32 r229, r12, r13;
add.s32 r15, r14, r12;
setp.ge.u32 p49, r229, r15;
@p49 bra aleator_40;
aleator_39:
mov.b32 r134, r222;
mov.b64 rd82, rd107;
mov.b32 r133, r221;
mov.b32 r135, r223;
mov.b64 rd83, rd108;
mov.b32 %3, r15;
mov.b32 %2, r229;
mov.b32 %1, r12;
mov.b64 %0, rd82;)" : "=l"(c6_0), "=r"(c6_1), "=r"(c6_2), "=r"(c6_3) : : "memory");
    const auto c6 = out_of_line_step_9(c6_0, c6_1, c6_2, c6_3);
    u64 c7_0; u32 c7_1; u32 c7_2; u32 c7_3; u32 c7_4;
    asm volatile(R"(
mov.b32 r136, %5;
cvt.u16.u8 rs3, %6;
shr.u32 r137, r229, 5;
mov.b32 %3, r136;
mov.b32 %2, r137;
mov.b32 %1, r134;
mov.b64 %0, rd82;
cvt.u32.u16 r138, rs3;
and.b32 r139, r138, 1;
mov.b32 %4, r139;)" : "=l"(c7_0), "=r"(c7_1), "=r"(c7_2), "=r"(c7_3), "=r"(c7_4) : "r"(c6.first), "r"(c6.second) : "memory");
    out_of_line_step_10(c7_0, c7_1, c7_2, c7_3, c7_4);
    u64 c8_0; u32 c8_1; u32 c8_2; u32 c8_3; u32 c8_4; u32 c8_5;
    asm volatile(R"(
or.b32 r140, r229, 31;
add.s32 r229, r140, 1;
setp.lt.u32 p50, r229, r15;
@p50 bra aleator_39;
aleator_40:
mov.b32 r142, r222;
mov.b64 rd84, rd107;
mov.b32 r141, r221;
mov.b32 r143, r223;
mov.b64 rd85, rd108;
mad.wide.u32 rd86, r128, 8, rd84;
st.relaxed.gpu.global.b64 [rd86], rd10;
bra.uni aleator_50;
aleator_41:
mov.b32 r90, r223;
mov.b64 rd58, rd108;
mov.b32 r89, r222;
mov.b64 rd57, rd107;
mov.b32 r88, r221;
mov.b32 %5, r14;
mov.b32 %4, r13;
mov.b32 %3, r12;
mov.b32 %2, r90;
mov.b32 %1, r89;
mov.b64 %0, rd57;)" : "=l"(c8_0), "=r"(c8_1), "=r"(c8_2), "=r"(c8_3), "=r"(c8_4), "=r"(c8_5) : : "memory");
    const auto c8 = out_of_line_step_19(c8_0, c8_1, c8_2, c8_3, c8_4, c8_5);
    u64 c9_0; u32 c9_1; u32 c9_2; u64 c9_3; u32 c9_4;
    asm volatile(R"(
mov.b32 r91, %5;
and.b32 r92, r91, 1;
setp.ne.b32 p38, r92, 0;
@p38 bra aleator_43;
bra.uni aleator_42;
aleator_43:
mov.b32 r95, r223;
mov.b64 rd60, rd108;
mov.b32 r94, r222;
mov.b64 rd59, rd107;
mov.b32 r93, r221;
shl.b32 r97, r12, 1;
add.s32 r96, r97, 144;
mad.wide.u32 rd61, r96, 8, rd59;
mov.b64 rd63, -1;
atom.relaxed.gpu.global.add.u64 rd62, [rd61], rd63;
and.b64 rd64, rd62, 211106232532992;
setp.eq.b64 p39, rd64, 70368744177664;
@p39 bra aleator_50;
add.s64 rd11, rd62, -1;
cvt.u32.u64 r102, rd62;
and.b32 r103, r102, 2097151;
shr.u64 rd65, rd62, 17;
cvt.u32.u64 r104, rd65;
and.b32 r105, r104, 1048560;
and.b32 r106, r94, 31;
mov.b32 r107, 1;
shl.b32 r108, r107, r106;
shr.u32 r109, r108, 4;
add.s32 r110, r109, -1;
mad.lo.s32 r98, r105, r103, r110;
add.s32 r99, r106, -4;
shr.u32 r16, r98, r99;
cvt.u32.u64 r111, rd11;
and.b32 r112, r111, 2097151;
shr.u64 rd66, rd11, 17;
cvt.u32.u64 r113, rd66;
and.b32 r114, r113, 1048560;
mad.lo.s32 r101, r114, r112, r110;
shr.u32 r100, r101, r99;
setp.eq.b32 p40, r100, r16;
setp.ne.b32 p41, r112, 0;
and.b64 rd67, rd11, 140737488355328;
setp.eq.b64 p42, rd67, 0;
and.pred p43, p40, p42;
and.pred p44, p43, p41;
@p44 bra aleator_50;
mov.b32 %4, r16;
mov.b64 %3, rd11;
mov.b32 %2, r12;
mov.b32 %1, r94;
mov.b64 %0, rd59;)" : "=l"(c9_0), "=r"(c9_1), "=r"(c9_2), "=l"(c9_3), "=r"(c9_4) : "r"(c8) : "memory");
    const auto c9 = out_of_line_step_8(c9_0, c9_1, c9_2, c9_3, c9_4);
    u64 c10_0; u32 c10_1; u32 c10_2; u32 c10_3;
    asm volatile(R"(
mov.b32 r115, %4;
setp.eq.b32 p45, r115, 0;
@p45 bra aleator_50;
add.s32 r17, r115, r12;
setp.le.u32 p46, r17, r12;
@p46 bra aleator_49;
mov.b32 r230, r12;
aleator_48:
mov.b32 r116, r221;
mov.b32 r118, r223;
mov.b64 rd69, rd108;
mov.b32 r117, r222;
mov.b64 rd68, rd107;
mov.b32 %3, r17;
mov.b32 %2, r230;
mov.b32 %1, r12;
mov.b64 %0, rd68;)" : "=l"(c10_0), "=r"(c10_1), "=r"(c10_2), "=r"(c10_3) : "r"(c9) : "memory");
    const auto c10 = out_of_line_step_9(c10_0, c10_1, c10_2, c10_3);
    u64 c11_0; u32 c11_1; u32 c11_2; u32 c11_3; u32 c11_4;
    asm volatile(R"(
mov.b32 r119, %5;
cvt.u16.u8 rs2, %6;
shr.u32 r120, r230, 5;
mov.b32 %3, r119;
mov.b32 %2, r120;
mov.b32 %1, r117;
mov.b64 %0, rd68;
cvt.u32.u16 r121, rs2;
and.b32 r122, r121, 1;
mov.b32 %4, r122;)" : "=l"(c11_0), "=r"(c11_1), "=r"(c11_2), "=r"(c11_3), "=r"(c11_4) : "r"(c10.first), "r"(c10.second) : "memory");
    out_of_line_step_10(c11_0, c11_1, c11_2, c11_3, c11_4);
    u64 c12_0; u32 c12_1; u64 c12_2;
    asm volatile(R"(
or.b32 r123, r230, 31;
add.s32 r230, r123, 1;
setp.lt.u32 p47, r230, r17;
@p47 bra aleator_48;
aleator_49:
mov.b32 r124, r221;
mov.b32 r126, r223;
mov.b64 rd71, rd108;
mov.b32 r125, r222;
mov.b64 rd70, rd107;
add.s32 r127, r96, 1;
mad.wide.u32 rd72, r127, 8, rd70;
mov.b64 rd73, 0;
st.relaxed.gpu.global.b64 [rd72], rd73;
bra.uni aleator_50;
aleator_42:
mov.b64 rd81, rd108;
mov.b32 r131, r222;
mov.b64 rd80, rd107;
mov.b32 r130, r221;
mov.b32 r132, r223;
mov.b64 %2, rd4;
mov.b64 %0, rd80;
mov.b32 %1, 1;)" : "=l"(c12_0), "=r"(c12_1), "=l"(c12_2) : : "memory");
    control_record(c12_0, c12_1, c12_2);
    u64 c13_0; u32 c13_1; u32 c13_2; u32 c13_3;
    asm volatile(R"(
mov.pred p75, 0;
aleator_50:
not.pred p1, p75;
@p1 bra aleator_51;
bra.uni aleator_61;
aleator_51:
ld.relaxed.gpu.global.b64 rd115, [rd116];
sub.s64 rd117, rd15, rd119;
setp.ge.u64 p71, rd115, rd117;
@p71 bra aleator_53;
red.relaxed.gpu.global.max.u64 [rd116], rd117;
bra.uni aleator_53;
aleator_14:
mov.b32 r39, -1;
bar.warp.sync r39;
setp.lt.u32 p19, r226, 16;
setp.gt.u32 p20, r226, 15;
selp.b32 r40, 1, 0, p20;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r40, 0; vote.sync.ballot.b32 r232, %%vote, r39; }
selp.b32 r5, 1, 0, p19;
mov.pred p76, -1;
aleator_15:
mov.b32 r234, 0;
mov.b32 r233, r5;
mov.b32 r235, r2;
@p76 bra aleator_56;
setp.eq.b32 p21, r232, 0;
@p21 bra aleator_17;
bfind.u32 r235, r232;
and.b32 r42, r235, 31;
mov.b32 r43, 1;
shl.b32 r44, r43, r42;
xor.b32 r232, r44, r232;
mov.u32 r41, %%lanemask_lt;
popc.b32 r234, r41;
mov.b32 r233, 32;
aleator_56:
mov.b32 r52, -1;
shfl.sync.idx.b32 r51, r226, r235, 31, r52;
shfl.sync.idx.b32 r53, r227, r235, 31, r52;
setp.eq.b32 p24, r233, 0;
mov.pred p76, 0;
@p24 bra aleator_15;
add.s32 r54, r233, -1;
and.b32 r55, r51, r54;
setp.ne.b32 p25, r55, 0;
not.b32 r56, r233;
and.b32 r57, r56, r54;
popc.b32 r58, r57;
shr.u32 r59, r51, r58;
selp.b32 r60, 1, 0, p25;
add.s32 r61, r59, r60;
mul.lo.s32 r62, r61, r234;
add.s32 r63, r62, r61;
min.u32 r64, r63, r51;
add.s32 r236, r62, r53;
add.s32 r20, r64, r53;
setp.ge.u32 p26, r236, r20;
@p26 bra aleator_15;
aleator_58:
mov.b32 r67, r223;
mov.b64 rd46, rd108;
mov.b32 r66, r222;
mov.b64 rd45, rd107;
mov.b32 r65, r221;
mov.b32 %3, r20;
mov.b32 %2, r236;
mov.b32 %1, r53;
mov.b64 %0, rd45;)" : "=l"(c13_0), "=r"(c13_1), "=r"(c13_2), "=r"(c13_3) : : "memory");
    const auto c13 = out_of_line_step_9(c13_0, c13_1, c13_2, c13_3);
    u64 c14_0; u32 c14_1; u32 c14_2; u32 c14_3; u32 c14_4;
    asm volatile(R"(
mov.b32 r68, %5;
cvt.u16.u8 rs1, %6;
shr.u32 r69, r236, 5;
mov.b32 %3, r68;
mov.b32 %2, r69;
mov.b32 %1, r66;
mov.b64 %0, rd45;
cvt.u32.u16 r70, rs1;
and.b32 r71, r70, 1;
mov.b32 %4, r71;)" : "=l"(c14_0), "=r"(c14_1), "=r"(c14_2), "=r"(c14_3), "=r"(c14_4) : "r"(c13.first), "r"(c13.second) : "memory");
    out_of_line_step_10(c14_0, c14_1, c14_2, c14_3, c14_4);
    u64 c15_0; u32 c15_1; u32 c15_2; u32 c15_3;
    asm volatile(R"(
or.b32 r72, r236, 31;
add.s32 r236, r72, 1;
setp.lt.u32 p27, r236, r20;
@p27 bra aleator_58;
bra.uni aleator_15;
aleator_17:
mov.b32 r45, -1;
bar.warp.sync r45;
setp.eq.b32 p74, r226, 0;
bra.uni aleator_18;
aleator_62:
mov.b64 rd123, -1;
bra.uni aleator_63;
aleator_29:
add.s32 r19, r205, r8;
setp.le.u32 p66, r19, r8;
@p66 bra aleator_32;
mov.b32 r231, r8;
aleator_31:
mov.b32 r206, r221;
mov.b32 r208, r223;
mov.b64 rd100, rd108;
mov.b32 r207, r222;
mov.b64 rd99, rd107;
mov.b32 %3, r19;
mov.b32 %2, r231;
mov.b32 %1, r8;
mov.b64 %0, rd99;)" : "=l"(c15_0), "=r"(c15_1), "=r"(c15_2), "=r"(c15_3) : : "memory");
    const auto c15 = out_of_line_step_9(c15_0, c15_1, c15_2, c15_3);
    u64 c16_0; u32 c16_1; u32 c16_2; u32 c16_3; u32 c16_4;
    asm volatile(R"(
mov.b32 r209, %5;
cvt.u16.u8 rs4, %6;
shr.u32 r210, r231, 5;
mov.b32 %3, r209;
mov.b32 %2, r210;
mov.b32 %1, r207;
mov.b64 %0, rd99;
cvt.u32.u16 r211, rs4;
and.b32 r212, r211, 1;
mov.b32 %4, r212;)" : "=l"(c16_0), "=r"(c16_1), "=r"(c16_2), "=r"(c16_3), "=r"(c16_4) : "r"(c15.first), "r"(c15.second) : "memory");
    out_of_line_step_10(c16_0, c16_1, c16_2, c16_3, c16_4);
    asm volatile(R"(
or.b32 r213, r231, 31;
add.s32 r231, r213, 1;
setp.lt.u32 p67, r231, r19;
@p67 bra aleator_31;
aleator_32:
mov.b32 r214, r221;
mov.b32 r216, r223;
mov.b64 rd102, rd108;
mov.b32 r215, r222;
mov.b64 rd101, rd107;
add.s32 r217, r80, 1;
mad.wide.u32 rd103, r217, 8, rd101;
mov.b64 rd104, 0;
st.relaxed.gpu.global.b64 [rd103], rd104;
bra.uni aleator_33;
aleator_done:
})" : : "n"(0) : "memory");
}
ALEATOR_PTX Pair<u64, u64> grow(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6, u64 a7) {
    u64 c1_0; u32 c1_1; u32 c1_2; u32 c1_3; u32 c1_4; u32 c1_5;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %6;
.reg .b64 a1; mov.b64 a1, %7;
.reg .b32 a2; mov.b32 a2, %8;
.reg .b32 a3; mov.b32 a3, %9;
.reg .b32 a4; mov.b32 a4, %10;
.reg .b64 a5; mov.b64 a5, %11;
.reg .b64 a6; mov.b64 a6, %12;
.reg .b64 a7; mov.b64 a7, %13;
.reg .b64 result0;
.reg .b64 result8;
aleator_grow_entry:
.reg .pred p<243>;
.reg .b16 rs<16>;
.reg .b32 r<939>;
.reg .b64 rd<354>;
mov.b64 rd343, a6;
mov.b64 rd28, a5;
mov.b32 r882, a3;
mov.b32 r881, a2;
mov.b64 rd337, a1;
and.b32 r1, r881, 31;
mov.b64 rd29, a7;
setp.ne.b64 p4, rd29, 0;
@p4 bra aleator_2;
bra.uni aleator_1;
aleator_2:
shr.u64 rd30, rd343, 1;
not.b64 rd31, rd30;
min.u64 rd32, rd343, rd31;
add.s64 rd1, rd32, rd30;
max.u64 rd2, rd1, 64;
add.s64 rd33, rd2, -1;
clz.b64 r2, rd33;
sub.s32 r3, 64, r2;
setp.lt.u64 p5, rd1, 1025;
@p5 bra aleator_4;
bra.uni aleator_3;
aleator_4:
and.b32 r75, r3, 1;
setp.ne.b32 p7, r75, 0;
sub.s32 r76, 1, r2;
selp.b32 r77, r76, r3, p7;
and.b32 r78, r77, 63;
mov.b64 rd36, 1;
shl.b64 rd340, rd36, r78;
bra.uni aleator_5;
aleator_1:
and.b32 r888, r882, 31;
cvt.u64.u32 rd342, r888;
shr.u32 r80, r882, 5;
cvt.u64.u32 rd341, r80;
bra.uni aleator_6;
aleator_3:
setp.lt.u64 p6, rd1, 1048576;
and.b32 r74, r3, 63;
mov.b64 rd34, 1;
shl.b64 rd35, rd34, r74;
selp.b64 rd340, rd35, rd2, p6;
aleator_5:
shr.u32 r79, r882, 5;
cvt.u64.u32 rd341, r79;
and.b32 r888, r882, 31;
cvt.u64.u32 rd342, r888;
shl.b64 rd37, rd341, r888;
shr.u64 rd38, rd37, 4;
not.b64 rd39, rd38;
min.u64 rd40, rd343, rd39;
add.s64 rd41, rd40, rd38;
min.u64 rd343, rd41, rd340;
aleator_6:
mov.b32 r883, a4;
mov.b64 rd336, a0;
sub.s64 rd42, rd28, rd337;
cvt.u32.u64 r81, rd342;
shr.u64 rd43, rd42, r81;
setp.ge.u64 p8, rd43, rd341;
cvt.u32.u64 r82, rd42;
mov.b32 r83, -1;
shl.b32 r84, r83, r888;
not.b32 r85, r84;
and.b32 r86, r82, r85;
setp.ne.b32 p9, r86, 0;
or.pred p10, p8, p9;
setp.ne.b32 p238, r1, 0;
@p10 bra aleator_19;
bra.uni aleator_7;
aleator_19:
mov.b64 rd344, rd336;
mov.b32 r14, r881;
mov.b32 r896, r883;
mov.b64 rd345, rd337;
mov.b32 r897, r882;
setp.eq.b32 p32, r896, 0;
mov.b64 rd73, 0;
or.pred p33, p238, p32;
mov.b64 rd350, rd73;
@p33 bra aleator_165;
and.b32 r8, r897, 31;
mov.b32 r138, 1;
shl.b32 r9, r138, r8;
max.u64 rd74, rd343, 1;
add.s64 rd5, rd74, -1;
or.b64 rd75, rd5, 15;
shr.u32 r10, r9, 4;
cvt.u64.u32 rd76, r10;
setp.lt.u64 p34, rd75, rd76;
@p34 bra aleator_26;
bra.uni aleator_21;
aleator_26:
cvt.u32.u64 r156, rd5;
or.b32 r154, r156, 64;
bfind.u32 r153, r154;
add.s32 r157, r153, -2;
shr.u32 r155, r156, r157;
add.s32 r159, r155, 1;
add.s32 r160, r153, -6;
shl.b32 r158, r159, r160;
shl.b32 r161, r160, 18;
shl.b32 r162, r159, 16;
add.s32 r163, r158, r161;
add.s32 r919, r163, r162;
aleator_27:
shr.u32 r12, r919, 16;
add.s32 r164, r12, -1;
setp.lt.u32 p38, r164, 49;
mov.b32 r920, 1;
mov.b32 r916, 0;
@p38 bra aleator_32;
bra.uni aleator_28;
aleator_32:
and.b32 r172, r916, 7;
setp.ne.b32 p41, r172, 0;
@p41 bra aleator_83;
activemask.b32 r173;
and.b32 r175, r897, 31;
shl.b32 r174, r920, r175;
shl.b32 r186, r919, 4;
and.b32 r177, r186, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r174; cvt.rn.f32.u32 %%under, r177; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r176, %%over; }
mov.b32 r911, r176;
shr.u32 r15, r919, 16;
cvt.u64.u32 rd81, r15;
add.s64 rd80, rd344, rd81;
match.any.sync.b64 r902, rd80, r173;
mov.u32 r178, %%ctaid.y;
mov.u32 r179, %%ctaid.z;
add.s32 r187, r179, r178;
mov.u32 r180, %%nctaid.x;
mov.u32 r181, %%ctaid.x;
mad.lo.s32 r188, r187, r180, r181;
mov.u32 r182, %%ntid.y;
mov.u32 r183, %%tid.y;
mad.lo.s32 r189, r188, r182, r183;
mov.u32 r184, %%ntid.x;
mov.u32 r185, %%tid.x;
mad.lo.s32 r190, r189, r184, r185;
bfe.u32 r16, r190, 5, 16;
popc.b32 r901, r902;
setp.lt.u32 p42, r901, 16;
mov.b32 r899, 32;
mov.b32 r898, 5;
bfe.u32 r887, r14, 5, 4;
@p42 bra aleator_36;
bra.uni aleator_34;
aleator_36:
shl.b32 r192, r901, 1;
min.u32 r191, r192, 8;
bfind.u32 r898, r191;
setp.lt.u32 p43, r901, 8;
mov.b32 r899, 32;
@p43 bra aleator_223;
bra.uni aleator_37;
aleator_223:
add.s32 r194, r898, 2;
shr.u32 r193, r176, r194;
max.u32 r195, r193, 32;
min.u32 r899, r195, 128;
aleator_37:
setp.eq.b32 p44, r902, r173;
add.s32 r196, r176, -32;
setp.lt.u32 p45, r196, 992;
and.pred p46, p44, p45;
@p46 bra aleator_38;
aleator_34:
shr.u32 r206, r176, r898;
setp.eq.b32 p48, r206, 0;
@p48 bra aleator_35;
setp.lt.u32 p49, r897, 65536;
setp.gt.u32 p50, r206, 63;
and.pred p51, p49, p50;
@p51 bra aleator_41;
min.u32 r207, r899, r206;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r16; cvt.rn.f32.u32 %%under, r207; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r900, %%over; }
aleator_42:
setp.le.u32 p52, r901, r176;
@p52 bra aleator_44;
bra.uni aleator_43;
aleator_44:
mov.u32 r233, %%lanemask_lt;
and.b32 r18, r233, r902;
bfind.u32 r291, r902;
setp.eq.b32 p53, r916, 0;
@p53 bra aleator_48;
bra.uni aleator_45;
aleator_48:
popc.b32 r19, r18;
mov.b32 r258, -1;
shl.b32 r257, r258, r887;
not.b32 r260, r257;
and.b32 r20, r900, r260;
mov.u32 r259, %%laneid;
setp.ne.b32 p56, r259, r291;
mov.b32 r905, 0;
mov.b32 r903, r905;
mov.b32 r904, r905;
@p56 bra aleator_53;
add.s32 r262, r896, r15;
shl.b32 r263, r20, 6;
sub.s32 r264, r262, r263;
add.s32 r261, r264, -64;
mad.wide.u32 rd86, r261, 8, rd344;
ld.relaxed.gpu.global.b64 rd87, [rd86];
cvt.u32.u64 r904, rd87;
add.s32 r21, r904, -1;
setp.lt.u32 p57, r21, 1073741823;
@p57 bra aleator_224;
bra.uni aleator_50;
aleator_224:
cvt.u64.u32 rd96, r901;
mul.lo.s64 rd95, rd96, 281474976710657;
shl.b32 r278, r21, 1;
add.s32 r277, r278, 144;
mad.wide.u32 rd94, r277, 8, rd344;
atom.acquire.gpu.global.add.u64 rd93, [rd94], rd95;
shr.u64 rd97, rd93, 21;
cvt.u32.u64 r279, rd97;
and.b32 r280, r279, 33554431;
or.b32 r281, r919, 8388608;
setp.eq.b32 p62, r280, r281;
cvt.u32.u64 r282, rd93;
and.b32 r283, r282, 2097151;
max.u32 r284, r176, r283;
sub.s32 r285, r284, r283;
selp.b32 r286, r285, 0, p62;
{ .reg .b32 tmp; mov.b64 {tmp, r287}, rd93; }
and.b32 r288, r287, -65536;
or.b32 r903, r286, r288;
bra.uni aleator_53;
aleator_50:
setp.eq.b32 p58, r904, 1073741824;
and.b32 r265, r916, 8;
setp.eq.b32 p59, r265, 0;
and.pred p60, p59, p58;
mov.b32 r903, r905;
@p60 bra aleator_51;
bra.uni aleator_53;
aleator_51:
and.b32 r271, r919, 65535;
mul.lo.s32 r272, r901, r271;
cvt.u64.u32 rd90, r272;
shl.b64 rd89, rd90, 32;
atom.relaxed.gpu.global.add.u64 rd88, [rd86], rd89;
{ .reg .b32 tmp; mov.b64 {tmp, r273}, rd88; }
max.u32 r274, r15, 49;
mad.lo.s32 r268, r274, 3, -147;
mov.b32 r267, 712029265;
shr.u32 r266, r267, r268;
and.b32 r270, r266, 7;
shl.b32 r269, r270, r175;
shr.u32 r275, r269, 3;
and.b32 r276, r275, 536870910;
setp.gt.u32 p61, r276, r273;
mov.b32 r904, 1073741824;
mov.b32 r903, r905;
@p61 bra aleator_53;
mov.b64 rd92, -1073741825;
atom.relaxed.gpu.global.and.b64 rd91, [rd86], rd92;
mov.b32 r903, r905;
mov.b32 r904, r905;
aleator_53:
shfl.sync.idx.b32 r289, r904, r291, 31, r173;
shfl.sync.idx.b32 r290, r903, r291, 31, r173;
add.s32 r22, r289, -1;
and.b32 r23, r290, 65535;
shr.u32 r294, r290, 16;
add.s32 r293, r294, r19;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r293; cvt.rn.f32.u32 %%under, r176; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r292, %%over; }
mul.lo.s32 r295, r292, r176;
sub.s32 r906, r293, r295;
setp.lt.u32 p63, r19, r23;
setp.eq.b32 p64, r18, 0;
and.b32 r24, r906, 31;
setp.eq.b32 p65, r24, 0;
or.pred p66, p64, p65;
and.pred p1, p63, p66;
@p1 bra aleator_225;
bra.uni aleator_54;
aleator_225:
min.u32 r304, r23, r901;
sub.s32 r305, r304, r19;
sub.s32 r306, r176, r906;
min.u32 r298, r306, r305;
shr.u32 r307, r906, 5;
mov.b32 r297, -1;
shl.b32 r296, r297, r298;
not.b32 r300, r296;
shl.b32 r299, r300, r24;
max.u32 r308, r175, 10;
add.s32 r302, r308, -9;
shl.b32 r301, r22, r302;
add.s32 r309, r307, r896;
add.s32 r303, r309, r301;
cvt.u64.u32 rd100, r299;
mad.wide.u32 rd99, r303, 8, rd344;
atom.acquire.gpu.global.or.b64 rd98, [rd99], rd100;
cvt.u32.u64 r905, rd98;
aleator_54:
bar.warp.sync r173;
selp.b32 r311, 1, 0, p1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r311, 0; vote.sync.ballot.b32 r310, %%vote, r173; }
shl.b32 r317, r233, 1;
or.b32 r318, r317, 1;
and.b32 r319, r318, r310;
and.b32 r313, r319, r902;
bfind.u32 r312, r313;
shfl.sync.idx.b32 r314, r905, r312, 31, r173;
shr.u32 r320, r314, r24;
and.b32 r321, r320, 1;
setp.ne.b32 p67, r321, 0;
not.pred p68, p67;
and.pred p2, p63, p68;
not.pred p69, p2;
selp.b32 r316, 1, 0, p69;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r316, 0; vote.sync.ballot.b32 r315, %%vote, r173; }
setp.eq.b32 p70, r315, 0;
@p70 bra aleator_58;
bra.uni aleator_55;
aleator_58:
mov.b32 r417, 1;
shl.b32 r416, r417, r175;
mad.wide.u32 rd126, r22, r416, rd345;
mad.wide.u32 rd350, r906, r177, rd126;
aleator_76:
setp.ne.b64 p92, rd350, 0;
@p92 bra aleator_165;
and.b32 r418, r916, 7;
setp.ne.b32 p93, r418, 2;
@p93 bra aleator_83;
mov.b32 r420, r882;
mov.b64 rd127, rd336;
mov.b32 r419, r881;
mov.b32 r421, r883;
mov.b64 rd128, rd337;
mov.b32 %5, r916;
mov.b32 %4, r919;
mov.b32 %3, r421;
mov.b32 %2, r420;
mov.b32 %1, r419;
mov.b64 %0, rd127;)" : "=l"(c1_0), "=r"(c1_1), "=r"(c1_2), "=r"(c1_3), "=r"(c1_4), "=r"(c1_5) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5), "l"(a6), "l"(a7) : "memory");
    const auto c1 = out_of_line_step(c1_0, c1_1, c1_2, c1_3, c1_4, c1_5);
    u64 c2_0; u32 c2_1; u32 c2_2; u32 c2_3; u32 c2_4; u32 c2_5;
    asm volatile(R"(
mov.b32 r422, %6;
mov.b32 r916, %7;
setp.eq.b32 p94, r422, -2;
@p94 bra aleator_80;
mov.b32 %5, r916;
mov.b32 %4, r422;
mov.b32 %3, r919;
mov.b32 %2, r421;
mov.b32 %1, r420;
mov.b64 %0, rd127;)" : "=l"(c2_0), "=r"(c2_1), "=r"(c2_2), "=r"(c2_3), "=r"(c2_4), "=r"(c2_5) : "r"(c1.first), "r"(c1.second) : "memory");
    const auto c2 = out_of_line_step_2(c2_0, c2_1, c2_2, c2_3, c2_4, c2_5);
    u64 c3_0; u32 c3_1; u32 c3_2; u32 c3_3; u32 c3_4; u32 c3_5;
    asm volatile(R"(
mov.b32 r916, %6;
aleator_80:
and.b32 r423, r916, 7;
setp.ne.b32 p95, r423, 2;
@p95 bra aleator_83;
bra.uni aleator_81;
aleator_83:
and.b32 r33, r916, 7;
setp.lt.u32 p98, r33, 2;
@p98 bra aleator_111;
setp.ne.b32 p99, r33, 5;
@p99 bra aleator_112;
shl.b32 r429, r919, 4;
and.b32 r34, r429, 1048560;
add.s32 r452, r34, -1;
and.b32 r35, r919, -65536;
mov.b32 r917, 0;
aleator_86:
add.s32 r917, r917, 1;
mov.b64 rd131, rd336;
mov.b32 r430, r881;
mov.b32 r432, r883;
mov.b64 rd132, rd337;
mov.b32 r431, r882;
mov.b32 %5, r917;
mov.b32 %3, r919;
mov.b32 %2, r431;
mov.b32 %1, r430;
mov.b64 %0, rd131;
mov.b32 %4, 0;)" : "=l"(c3_0), "=r"(c3_1), "=r"(c3_2), "=r"(c3_3), "=r"(c3_4), "=r"(c3_5) : "r"(c2) : "memory");
    const auto c3 = out_of_line_step_3(c3_0, c3_1, c3_2, c3_3, c3_4, c3_5);
    u64 c4_0; u32 c4_1; u32 c4_2; u32 c4_3; u32 c4_4; u32 c4_5;
    asm volatile(R"(
mov.b32 r433, %6;
mov.b32 r434, %7;
setp.eq.b32 p100, r433, 0;
@p100 bra aleator_89;
setp.eq.b32 p101, r433, 1;
@p101 bra aleator_88;
bra.uni aleator_106;
aleator_88:
mov.b32 r437, r883;
mov.b64 rd134, rd337;
mov.b32 r436, r882;
mov.b64 rd133, rd336;
mov.b32 r435, r881;
shl.b32 r438, r434, 1;
mov.b32 %4, r438;
mov.b32 %2, r919;
mov.b32 %1, r436;
mov.b64 %0, rd133;
mov.b32 %5, 0;
mov.b32 %3, 0;)" : "=l"(c4_0), "=r"(c4_1), "=r"(c4_2), "=r"(c4_3), "=r"(c4_4), "=r"(c4_5) : "r"(c3.first), "r"(c3.second) : "memory");
    out_of_line_step_4(c4_0, c4_1, c4_2, c4_3, c4_4, c4_5);
    u64 c5_0; u32 c5_1; u32 c5_2; u32 c5_3; u32 c5_4; u32 c5_5;
    asm volatile(R"(
bra.uni aleator_86;
aleator_89:
shl.b32 r36, r434, 1;
or.b32 r37, r36, 1;
mov.b32 r441, r883;
mov.b64 rd136, rd337;
mov.b32 r440, r882;
mov.b64 rd135, rd336;
mov.b32 r439, r881;
mov.b32 %5, r434;
mov.b32 %3, r919;
mov.b32 %2, r441;
mov.b32 %1, r440;
mov.b64 %0, rd135;
mov.b32 %4, 0;)" : "=l"(c5_0), "=r"(c5_1), "=r"(c5_2), "=r"(c5_3), "=r"(c5_4), "=r"(c5_5) : : "memory");
    const auto c5 = out_of_line_step_5(c5_0, c5_1, c5_2, c5_3, c5_4, c5_5);
    u64 c6_0; u32 c6_1; u32 c6_2; u32 c6_3; u32 c6_4; u32 c6_5;
    asm volatile(R"(
mov.b64 rd346, %6;
setp.gt.s64 p102, rd346, -1;
@p102 bra aleator_91;
cvt.u32.u64 r38, rd346;
mov.b64 rd138, rd337;
mov.b32 r443, r882;
mov.b64 rd137, rd336;
mov.b32 r442, r881;
mov.b32 r444, r883;
mov.b32 %5, r38;
mov.b32 %4, r37;
mov.b32 %2, r919;
mov.b32 %1, r443;
mov.b64 %0, rd137;
mov.b32 %3, 0;)" : "=l"(c6_0), "=r"(c6_1), "=r"(c6_2), "=r"(c6_3), "=r"(c6_4), "=r"(c6_5) : "l"(c5) : "memory");
    out_of_line_step_4(c6_0, c6_1, c6_2, c6_3, c6_4, c6_5);
    u64 c7_0; u32 c7_1; u32 c7_2; u32 c7_3; u32 c7_4; u32 c7_5;
    asm volatile(R"(
aleator_91:
setp.eq.b32 p103, r35, 65536;
and.b64 rd139, rd346, -4294967296;
setp.ne.b64 p104, rd139, -9223372032559808512;
or.pred p105, p104, p103;
@p105 bra aleator_94;
mov.b32 r447, r883;
mov.b64 rd141, rd337;
mov.b32 r446, r882;
mov.b64 rd140, rd336;
mov.b32 r445, r881;
mov.b32 %5, r434;
mov.b32 %2, r447;
mov.b32 %1, r446;
mov.b64 %0, rd140;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c7_0), "=r"(c7_1), "=r"(c7_2), "=r"(c7_3), "=r"(c7_4), "=r"(c7_5) : : "memory");
    const auto c7 = out_of_line_step_5(c7_0, c7_1, c7_2, c7_3, c7_4, c7_5);
    u64 c8_0; u32 c8_1; u32 c8_2; u32 c8_3; u32 c8_4; u32 c8_5;
    asm volatile(R"(
mov.b64 rd346, %6;
setp.gt.s64 p106, rd346, -1;
@p106 bra aleator_94;
cvt.u32.u64 r39, rd346;
mov.b32 r450, r883;
mov.b64 rd143, rd337;
mov.b32 r449, r882;
mov.b64 rd142, rd336;
mov.b32 r448, r881;
mov.b32 %5, r39;
mov.b32 %4, r37;
mov.b32 %1, r449;
mov.b64 %0, rd142;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c8_0), "=r"(c8_1), "=r"(c8_2), "=r"(c8_3), "=r"(c8_4), "=r"(c8_5) : "l"(c7) : "memory");
    out_of_line_step_4(c8_0, c8_1, c8_2, c8_3, c8_4, c8_5);
    u64 c9_0; u32 c9_1; u32 c9_2; u32 c9_3; u32 c9_4;
    asm volatile(R"(
aleator_94:
setp.lt.s64 p107, rd346, 1;
@p107 bra aleator_86;
{ .reg .b32 tmp; mov.b64 {tmp, r456}, rd346; }
cvt.u32.u64 r470, rd346;
shl.b32 r457, r456, 4;
and.b32 r471, r457, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r452; cvt.rn.f32.u32 %%under, r471; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r451, %%over; }
add.s32 r458, r451, 1;
add.s32 r40, r458, r470;
mov.b32 r455, r883;
mov.b64 rd145, rd337;
mov.b32 r454, r882;
mov.b64 rd144, rd336;
mov.b32 r453, r881;
setp.gt.u32 p108, r40, r470;
setp.gt.u32 p109, r458, 1;
and.pred p110, p109, p108;
mov.b32 %3, r456;
mov.b32 %2, r434;
mov.b32 %1, r454;
mov.b64 %0, rd144;
selp.b32 r459, 1, 0, p110;
mov.b32 %4, r459;)" : "=l"(c9_0), "=r"(c9_1), "=r"(c9_2), "=r"(c9_3), "=r"(c9_4) : : "memory");
    const auto c9 = out_of_line_step_6(c9_0, c9_1, c9_2, c9_3, c9_4);
    u64 c10_0; u32 c10_1; u32 c10_2; u32 c10_3; u32 c10_4; u32 c10_5;
    asm volatile(R"(
mov.b32 r460, %6;
cvt.u16.u32 rs6, r460;
and.b16 rs5, rs6, 255;
setp.eq.b16 p111, rs5, 2;
@p111 bra aleator_86;
setp.ne.b16 p112, rs5, 0;
@p112 bra aleator_99;
mov.b64 rd146, rd336;
mov.b32 r461, r881;
mov.b32 r463, r883;
mov.b64 rd147, rd337;
mov.b32 r462, r882;
mov.b32 %5, r40;
mov.b32 %4, r470;
mov.b32 %3, r434;
mov.b32 %2, r463;
mov.b32 %1, r462;
mov.b64 %0, rd146;)" : "=l"(c10_0), "=r"(c10_1), "=r"(c10_2), "=r"(c10_3), "=r"(c10_4), "=r"(c10_5) : "r"(c9) : "memory");
    const auto c10 = out_of_line_step_7(c10_0, c10_1, c10_2, c10_3, c10_4, c10_5);
    u64 c11_0; u32 c11_1; u32 c11_2; u64 c11_3; u32 c11_4;
    asm volatile(R"(
mov.b32 r464, %5;
and.b32 r465, r464, 1;
setp.ne.b32 p113, r465, 0;
not.pred p114, p113;
@p114 bra aleator_99;
bra.uni aleator_98;
aleator_99:
mov.b32 r487, r882;
mov.b64 rd156, rd336;
mov.b32 r486, r881;
mov.b32 r488, r883;
mov.b64 rd157, rd337;
add.s32 r489, r36, 144;
mad.wide.u32 rd158, r489, 8, rd156;
mov.b64 rd160, -1;
atom.relaxed.gpu.global.add.u64 rd159, [rd158], rd160;
and.b64 rd161, rd159, 211106232532992;
setp.eq.b64 p120, rd161, 70368744177664;
@p120 bra aleator_86;
add.s64 rd8, rd159, -1;
cvt.u32.u64 r494, rd159;
and.b32 r495, r494, 2097151;
shr.u64 rd162, rd159, 17;
cvt.u32.u64 r496, rd162;
and.b32 r497, r496, 1048560;
and.b32 r498, r487, 31;
mov.b32 r499, 1;
shl.b32 r500, r499, r498;
shr.u32 r501, r500, 4;
add.s32 r502, r501, -1;
mad.lo.s32 r490, r497, r495, r502;
add.s32 r491, r498, -4;
shr.u32 r41, r490, r491;
cvt.u32.u64 r503, rd8;
and.b32 r504, r503, 2097151;
shr.u64 rd163, rd8, 17;
cvt.u32.u64 r505, rd163;
and.b32 r506, r505, 1048560;
mad.lo.s32 r493, r506, r504, r502;
shr.u32 r492, r493, r491;
setp.eq.b32 p121, r492, r41;
setp.ne.b32 p122, r504, 0;
and.b64 rd164, rd8, 140737488355328;
setp.eq.b64 p123, rd164, 0;
and.pred p124, p121, p123;
and.pred p125, p124, p122;
@p125 bra aleator_86;
mov.b32 %4, r41;
mov.b64 %3, rd8;
mov.b32 %2, r434;
mov.b32 %1, r487;
mov.b64 %0, rd156;)" : "=l"(c11_0), "=r"(c11_1), "=r"(c11_2), "=l"(c11_3), "=r"(c11_4) : "r"(c10) : "memory");
    const auto c11 = out_of_line_step_8(c11_0, c11_1, c11_2, c11_3, c11_4);
    u64 c12_0; u32 c12_1; u32 c12_2; u32 c12_3;
    asm volatile(R"(
mov.b32 r507, %4;
setp.eq.b32 p126, r507, 0;
@p126 bra aleator_86;
add.s32 r42, r507, r434;
setp.ge.u32 p127, r434, r42;
@p127 bra aleator_105;
mov.b32 r918, r434;
aleator_104:
mov.b64 rd165, rd336;
mov.b32 r508, r881;
mov.b32 r510, r883;
mov.b64 rd166, rd337;
mov.b32 r509, r882;
mov.b32 %3, r42;
mov.b32 %2, r918;
mov.b32 %1, r434;
mov.b64 %0, rd165;)" : "=l"(c12_0), "=r"(c12_1), "=r"(c12_2), "=r"(c12_3) : "r"(c11) : "memory");
    const auto c12 = out_of_line_step_9(c12_0, c12_1, c12_2, c12_3);
    u64 c13_0; u32 c13_1; u32 c13_2; u32 c13_3; u32 c13_4;
    asm volatile(R"(
mov.b32 r511, %5;
cvt.u16.u8 rs7, %6;
shr.u32 r512, r918, 5;
mov.b32 %3, r511;
mov.b32 %2, r512;
mov.b32 %1, r509;
mov.b64 %0, rd165;
cvt.u32.u16 r513, rs7;
and.b32 r514, r513, 1;
mov.b32 %4, r514;)" : "=l"(c13_0), "=r"(c13_1), "=r"(c13_2), "=r"(c13_3), "=r"(c13_4) : "r"(c12.first), "r"(c12.second) : "memory");
    out_of_line_step_10(c13_0, c13_1, c13_2, c13_3, c13_4);
    u64 c14_0; u32 c14_1; u32 c14_2; u32 c14_3; u32 c14_4; u32 c14_5;
    asm volatile(R"(
or.b32 r515, r918, 31;
add.s32 r918, r515, 1;
setp.lt.u32 p128, r918, r42;
@p128 bra aleator_104;
aleator_105:
mov.b64 rd167, rd336;
mov.b32 r516, r881;
mov.b32 r518, r883;
mov.b64 rd168, rd337;
mov.b32 r517, r882;
add.s32 r519, r489, 1;
mad.wide.u32 rd169, r519, 8, rd167;
mov.b64 rd170, 0;
st.relaxed.gpu.global.b64 [rd169], rd170;
bra.uni aleator_86;
aleator_82:
and.b32 r428, r916, 7;
setp.eq.b32 p97, r428, 2;
@p97 bra aleator_81;
bra.uni aleator_83;
aleator_81:
mov.b64 rd130, rd337;
mov.b32 r425, r882;
mov.b64 rd129, rd336;
mov.b32 r424, r881;
mov.b32 r426, r883;
mov.b32 %5, r916;
mov.b32 %4, r919;
mov.b32 %3, r426;
mov.b32 %2, r425;
mov.b32 %1, r424;
mov.b64 %0, rd129;)" : "=l"(c14_0), "=r"(c14_1), "=r"(c14_2), "=r"(c14_3), "=r"(c14_4), "=r"(c14_5) : : "memory");
    const auto c14 = out_of_line_step(c14_0, c14_1, c14_2, c14_3, c14_4, c14_5);
    u64 c15_0; u32 c15_1; u32 c15_2; u32 c15_3; u32 c15_4; u32 c15_5;
    asm volatile(R"(
mov.b32 r427, %6;
mov.b32 r916, %7;
setp.ne.b32 p96, r427, -2;
@p96 bra aleator_226;
bra.uni aleator_82;
aleator_226:
mov.b32 %5, r916;
mov.b32 %4, r427;
mov.b32 %3, r919;
mov.b32 %2, r426;
mov.b32 %1, r425;
mov.b64 %0, rd129;)" : "=l"(c15_0), "=r"(c15_1), "=r"(c15_2), "=r"(c15_3), "=r"(c15_4), "=r"(c15_5) : "r"(c14.first), "r"(c14.second) : "memory");
    const auto c15 = out_of_line_step_2(c15_0, c15_1, c15_2, c15_3, c15_4, c15_5);
    u64 c16_0; u64 c16_1; u32 c16_2; u32 c16_3; u32 c16_4; u32 c16_5; u32 c16_6;
    asm volatile(R"(
mov.b32 r916, %7;
bra.uni aleator_82;
aleator_43:
mov.u32 r229, %%lanemask_lt;
and.b32 r232, r229, r902;
popc.b32 r231, r232;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r231; cvt.rn.f32.u32 %%under, r176; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r230, %%over; }
cvt.u64.u32 rd85, r230;
match.any.sync.b64 r17, rd85, r902;
popc.b32 r901, r17;
mov.b32 r902, r17;
bra.uni aleator_44;
aleator_45:
and.b32 r234, r916, 32;
setp.ne.b32 p54, r234, 0;
@p54 bra aleator_47;
bfe.u32 r246, r916, 9, 5;
setp.eq.b32 p55, r246, 0;
min.u32 r247, r246, 5;
mad.lo.s32 r248, r247, 3, -3;
selp.b32 r245, 0, r248, p55;
shl.b32 r249, r900, r245;
mov.u32 r235, %%ctaid.y;
mov.u32 r236, %%ctaid.z;
add.s32 r250, r236, r235;
mov.u32 r237, %%nctaid.x;
mov.u32 r238, %%ctaid.x;
mad.lo.s32 r251, r250, r237, r238;
mov.u32 r239, %%ntid.y;
mov.u32 r240, %%tid.y;
mad.lo.s32 r252, r251, r239, r240;
mov.u32 r241, %%ntid.x;
mov.u32 r242, %%tid.x;
mad.lo.s32 r253, r252, r241, r242;
shr.u32 r254, r253, 5;
mov.b32 r244, -1;
shl.b32 r243, r244, r245;
not.b32 r255, r243;
and.b32 r256, r254, r255;
add.s32 r900, r256, r249;
bra.uni aleator_48;
aleator_55:
mov.pred p239, -1;
@p2 bra aleator_57;
shr.u32 r322, r176, 6;
add.s32 r323, r19, r322;
setp.lt.u32 p71, r323, r23;
mov.pred p239, 0;
@p71 bra aleator_59;
bra.uni aleator_57;
aleator_59:
shr.u32 r330, r176, 5;
and.b32 r331, r176, 31;
setp.ne.b32 p72, r331, 0;
selp.b32 r332, 1, 0, p72;
add.s32 r338, r330, r332;
mov.u32 r324, %%smid;
mov.u32 r325, %%clock;
mad.lo.s32 r333, r324, 2105893575, r325;
mov.u32 r326, %%warpid;
mad.lo.s32 r334, r326, -1640531527, r333;
xor.b32 r335, r334, r14;
mul.wide.u32 rd101, r335, -1640531527;
shr.u64 rd102, rd101, 32;
and.b64 rd103, rd101, 4294967295;
xor.b64 rd104, rd102, rd103;
mul.lo.s64 rd105, rd104, 2221713035;
shr.u64 rd106, rd105, 32;
xor.b64 rd107, rd106, rd105;
cvt.u32.u64 r910, rd107;
mul.hi.u32 r327, r910, r338;
add.s32 r908, r327, r19;
max.u32 r336, r175, 10;
add.s32 r329, r336, -9;
shl.b32 r328, r22, r329;
add.s32 r25, r328, r896;
shl.b32 r26, r19, 27;
mov.b32 r907, 0;
aleator_60:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r908; cvt.rn.f32.u32 %%under, r338; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r337, %%over; }
mul.lo.s32 r343, r337, r338;
sub.s32 r27, r908, r343;
shl.b32 r28, r27, 5;
sub.s32 r341, r176, r28;
mov.b32 r340, -1;
shl.b32 r339, r340, r341;
not.b32 r29, r339;
add.s32 r342, r25, r27;
mad.wide.u32 rd110, r342, 8, rd344;
ld.relaxed.gpu.global.b64 rd108, [rd110];
cvt.u32.u64 r344, rd108;
not.b32 r345, r344;
and.b32 r909, r345, r29;
aleator_61:
setp.ne.b32 p73, r909, 0;
@p73 bra aleator_63;
bra.uni aleator_62;
aleator_63:
mad.lo.s32 r910, r910, -1640531527, r26;
neg.s32 r355, r909;
and.b32 r347, r909, r355;
bfind.u32 r346, r347;
bfind.u32 r348, r909;
sub.s32 r356, r348, r346;
add.s32 r357, r356, 1;
min.u32 r350, r357, 32;
mul.hi.u32 r349, r910, r350;
add.s32 r352, r349, r346;
shr.u32 r351, r909, r352;
neg.s32 r358, r351;
and.b32 r354, r351, r358;
bfind.u32 r353, r354;
add.s32 r30, r353, r352;
and.b32 r359, r30, 31;
mov.b32 r360, 1;
shl.b32 r361, r360, r359;
cvt.u64.u32 rd111, r361;
atom.acquire.gpu.global.or.b64 rd109, [rd110], rd111;
cvt.u32.u64 r362, rd109;
not.b32 r363, r362;
and.b32 r909, r363, r29;
and.b32 r364, r909, r361;
setp.eq.b32 p74, r364, 0;
@p74 bra aleator_61;
bra.uni aleator_64;
aleator_62:
add.s32 r908, r27, 37;
add.s32 r907, r907, 1;
setp.eq.b32 p75, r907, 8;
@p75 bra aleator_65;
bra.uni aleator_60;
aleator_35:
mov.b32 r221, 1;
shl.b32 r220, r221, r898;
add.s32 r227, r176, r220;
add.s32 r223, r227, -1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r223; cvt.rn.f32.u32 %%under, r176; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r222, %%over; }
mov.u32 r224, %%lanemask_lt;
and.b32 r228, r224, r902;
popc.b32 r226, r228;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r226; cvt.rn.f32.u32 %%under, r176; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r225, %%over; }
mad.lo.s32 r900, r222, r16, r225;
bra.uni aleator_42;
aleator_41:
shr.u32 r215, r897, 5;
mul.lo.s32 r216, r215, 5;
shr.u32 r217, r216, 4;
add.s32 r218, r217, 1;
shr.u32 r210, r176, 5;
mov.b32 r209, 65536;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r209; cvt.rn.f32.u32 %%under, r210; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r208, %%over; }
min.u32 r214, r208, r218;
max.u32 r211, r899, 64;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r16; cvt.rn.f32.u32 %%under, r211; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r213, %%over; }
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r213; cvt.rn.f32.u32 %%under, r214; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r212, %%over; }
mul.lo.s32 r219, r212, r214;
sub.s32 r900, r213, r219;
bra.uni aleator_42;
aleator_112:
setp.eq.b32 p129, r919, 0;
shr.u32 r44, r919, 16;
max.u32 r520, r44, 49;
mad.lo.s32 r523, r520, 3, -147;
mov.b32 r923, 0;
mov.b32 r921, r923;
@p129 bra aleator_114;
mov.b32 r522, 290244264;
shr.u32 r521, r522, r523;
and.b32 r524, r521, 7;
setp.eq.b32 p130, r524, 1;
selp.b32 r921, 0, 16777216, p130;
aleator_114:
add.s32 r45, r920, -1;
mov.b32 r525, -1;
mov.b32 r922, r525;
aleator_115:
setp.gt.u32 p131, r920, 7;
and.b32 r46, r921, 254;
and.b32 r526, r921, 65024;
setp.eq.b32 p132, r526, 0;
and.pred p3, p132, p131;
and.b32 r47, r921, 255;
aleator_116:
mov.b32 r924, r882;
mov.b64 rd348, rd336;
mov.b32 r527, r881;
mov.b32 r528, r883;
mov.b64 rd347, rd337;
setp.ne.b32 p133, r922, -1;
@p133 bra aleator_119;
bra.uni aleator_117;
aleator_119:
mov.b32 %6, r923;
mov.b32 %5, r922;
mov.b32 %4, r921;
mov.b32 %3, r920;
mov.b32 %2, r924;
mov.b64 %0, rd348;
mov.b64 %1, rd347;)" : "=l"(c16_0), "=l"(c16_1), "=r"(c16_2), "=r"(c16_3), "=r"(c16_4), "=r"(c16_5), "=r"(c16_6) : "r"(c15) : "memory");
    const auto c16 = out_of_line_step_11(c16_0, c16_1, c16_2, c16_3, c16_4, c16_5, c16_6);
    u64 c17_0; u32 c17_1; u32 c17_2; u32 c17_3; u32 c17_4;
    asm volatile(R"(
mov.b32 r929, %5;
mov.b32 r48, %6;
mov.b32 r532, r881;
mov.b32 r533, r883;
mov.b64 rd171, rd337;
mov.b32 r924, r882;
mov.b64 rd348, rd336;
aleator_120:
setp.ne.b32 p136, r929, -1;
@p136 bra aleator_124;
bra.uni aleator_121;
aleator_124:
setp.ne.b32 p137, r46, 0;
@p137 bra aleator_227;
bra.uni aleator_125;
aleator_227:
add.s32 r927, r45, r929;
shl.b32 r538, r927, 1;
add.s32 r534, r538, 144;
mad.wide.u32 rd172, r534, 8, rd348;
ld.relaxed.gpu.global.b64 rd173, [rd172];
shr.u64 rd174, rd173, 21;
cvt.u32.u64 r539, rd174;
bfe.u32 r540, r539, 22, 2;
setp.eq.b32 p138, r540, 0;
setp.eq.b32 p139, r540, 2;
and.b64 rd175, rd173, 2097151;
setp.eq.b64 p140, rd175, 0;
bfe.u32 r541, r539, 16, 6;
max.u32 r542, r541, 49;
mad.lo.s32 r537, r542, 3, -147;
mov.b32 r536, 712029265;
shr.u32 r535, r536, r537;
and.b32 r543, r535, 7;
setp.eq.b32 p141, r543, 1;
and.pred p142, p141, p139;
or.pred p143, p138, p142;
and.pred p144, p140, p143;
@p144 bra aleator_125;
bra.uni aleator_132;
aleator_125:
shl.b32 r545, r929, 1;
add.s32 r544, r545, 145;
mad.wide.u32 rd176, r544, 8, rd348;
mov.b64 rd178, 0;
mov.b64 rd179, 1;
atom.relaxed.gpu.global.cas.b64 rd177, [rd176], rd178, rd179;
setp.eq.b64 p145, rd177, 0;
mov.b32 r927, r929;
@p145 bra aleator_126;
bra.uni aleator_132;
aleator_126:
mov.b32 %4, r920;
mov.b32 %1, r929;
mov.b64 %0, rd348;
selp.b32 r546, 1, 0, p3;
mov.b32 %2, r546;
mov.b32 %3, 0;)" : "=l"(c17_0), "=r"(c17_1), "=r"(c17_2), "=r"(c17_3), "=r"(c17_4) : "r"(c16.first), "r"(c16.second) : "memory");
    const auto c17 = out_of_line_step_12(c17_0, c17_1, c17_2, c17_3, c17_4);
    u64 c18_0; u32 c18_1; u32 c18_2; u32 c18_3; u32 c18_4; u32 c18_5;
    asm volatile(R"(
mov.b32 r925, %6;
setp.ne.b32 p146, r925, -1;
@p146 bra aleator_128;
mov.b64 rd180, rd336;
mov.b32 r547, r881;
mov.b32 r549, r883;
mov.b64 rd181, rd337;
mov.b32 r548, r882;
mov.b32 %5, r920;
mov.b32 %3, r921;
mov.b32 %2, r929;
mov.b32 %1, r548;
mov.b64 %0, rd180;
mov.b32 %4, 0;)" : "=l"(c18_0), "=r"(c18_1), "=r"(c18_2), "=r"(c18_3), "=r"(c18_4), "=r"(c18_5) : "r"(c17) : "memory");
    const auto c18 = out_of_line_step_13(c18_0, c18_1, c18_2, c18_3, c18_4, c18_5);
    u64 c19_0; u32 c19_1; u32 c19_2; u32 c19_3;
    asm volatile(R"(
mov.b32 r550, %4;
and.b32 r551, r550, 1;
setp.ne.b32 p147, r551, 0;
mov.b32 r927, -1;
mov.b32 r925, r929;
@p147 bra aleator_132;
aleator_128:
add.s32 r49, r929, r920;
setp.ge.u32 p148, r929, r49;
@p148 bra aleator_131;
mov.b32 r926, r929;
aleator_130:
mov.b64 rd183, rd337;
mov.b32 r553, r882;
mov.b64 rd182, rd336;
mov.b32 r552, r881;
mov.b32 r554, r883;
mov.b32 %3, r49;
mov.b32 %2, r926;
mov.b32 %1, r929;
mov.b64 %0, rd182;)" : "=l"(c19_0), "=r"(c19_1), "=r"(c19_2), "=r"(c19_3) : "r"(c18) : "memory");
    const auto c19 = out_of_line_step_9(c19_0, c19_1, c19_2, c19_3);
    u64 c20_0; u32 c20_1; u32 c20_2; u32 c20_3; u32 c20_4;
    asm volatile(R"(
mov.b32 r555, %5;
cvt.u16.u8 rs8, %6;
shr.u32 r556, r926, 5;
mov.b32 %3, r555;
mov.b32 %2, r556;
mov.b32 %1, r553;
mov.b64 %0, rd182;
cvt.u32.u16 r557, rs8;
and.b32 r558, r557, 1;
mov.b32 %4, r558;)" : "=l"(c20_0), "=r"(c20_1), "=r"(c20_2), "=r"(c20_3), "=r"(c20_4) : "r"(c19.first), "r"(c19.second) : "memory");
    out_of_line_step_10(c20_0, c20_1, c20_2, c20_3, c20_4);
    u64 c21_0; u32 c21_1; u32 c21_2; u32 c21_3; u32 c21_4; u32 c21_5;
    asm volatile(R"(
or.b32 r559, r926, 31;
add.s32 r926, r559, 1;
setp.lt.u32 p149, r926, r49;
@p149 bra aleator_130;
aleator_131:
mov.b64 rd185, rd337;
mov.b32 r561, r882;
mov.b64 rd184, rd336;
mov.b32 r560, r881;
mov.b32 r562, r883;
mad.wide.u32 rd186, r544, 8, rd184;
mov.b64 rd187, 0;
st.relaxed.gpu.global.b64 [rd186], rd187;
mov.b32 r927, r925;
aleator_132:
setp.eq.b32 p150, r927, -1;
mov.pred p240, 0;
@p150 bra aleator_146;
setp.gt.u32 p151, r47, 1;
@p151 bra aleator_139;
bra.uni aleator_134;
aleator_139:
shl.b32 r569, r927, 1;
or.b32 r50, r569, 1;
mov.b32 r568, r883;
mov.b64 rd191, rd337;
mov.b32 r567, r882;
mov.b64 rd190, rd336;
mov.b32 r566, r881;
mov.b32 %5, r927;
mov.b32 %2, r568;
mov.b32 %1, r567;
mov.b64 %0, rd190;
mov.b32 %4, 0;
mov.b32 %3, 0;)" : "=l"(c21_0), "=r"(c21_1), "=r"(c21_2), "=r"(c21_3), "=r"(c21_4), "=r"(c21_5) : : "memory");
    const auto c21 = out_of_line_step_5(c21_0, c21_1, c21_2, c21_3, c21_4, c21_5);
    u64 c22_0; u32 c22_1; u32 c22_2; u32 c22_3; u32 c22_4; u32 c22_5;
    asm volatile(R"(
mov.b64 rd349, %6;
setp.gt.s64 p152, rd349, -1;
@p152 bra aleator_141;
cvt.u32.u64 r51, rd349;
mov.b32 r571, r882;
mov.b64 rd192, rd336;
mov.b32 r570, r881;
mov.b32 r572, r883;
mov.b64 rd193, rd337;
mov.b32 %5, r51;
mov.b32 %4, r50;
mov.b32 %1, r571;
mov.b64 %0, rd192;
mov.b32 %3, 0;
mov.b32 %2, 0;)" : "=l"(c22_0), "=r"(c22_1), "=r"(c22_2), "=r"(c22_3), "=r"(c22_4), "=r"(c22_5) : "l"(c21) : "memory");
    out_of_line_step_4(c22_0, c22_1, c22_2, c22_3, c22_4, c22_5);
    u64 c23_0; u32 c23_1; u32 c23_2; u32 c23_3; u32 c23_4; u32 c23_5;
    asm volatile(R"(
aleator_141:
and.b64 rd194, rd349, -4294967296;
setp.ne.b64 p153, rd194, -9223372032559808512;
@p153 bra aleator_144;
mov.b32 r574, r882;
mov.b64 rd195, rd336;
mov.b32 r573, r881;
mov.b32 r575, r883;
mov.b64 rd196, rd337;
mov.b32 %5, r927;
mov.b32 %2, r575;
mov.b32 %1, r574;
mov.b64 %0, rd195;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c23_0), "=r"(c23_1), "=r"(c23_2), "=r"(c23_3), "=r"(c23_4), "=r"(c23_5) : : "memory");
    const auto c23 = out_of_line_step_5(c23_0, c23_1, c23_2, c23_3, c23_4, c23_5);
    u64 c24_0; u32 c24_1; u32 c24_2; u32 c24_3; u32 c24_4; u32 c24_5;
    asm volatile(R"(
mov.b64 rd349, %6;
setp.gt.s64 p154, rd349, -1;
@p154 bra aleator_144;
cvt.u32.u64 r52, rd349;
mov.b64 rd197, rd336;
mov.b32 r576, r881;
mov.b32 r578, r883;
mov.b64 rd198, rd337;
mov.b32 r577, r882;
mov.b32 %5, r52;
mov.b32 %4, r50;
mov.b32 %1, r577;
mov.b64 %0, rd197;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c24_0), "=r"(c24_1), "=r"(c24_2), "=r"(c24_3), "=r"(c24_4), "=r"(c24_5) : "l"(c23) : "memory");
    out_of_line_step_4(c24_0, c24_1, c24_2, c24_3, c24_4, c24_5);
    u64 c25_0; u32 c25_1; u32 c25_2; u32 c25_3; u32 c25_4;
    asm volatile(R"(
mov.b64 rd349, 1;
aleator_144:
setp.ne.b32 p155, r47, 2;
add.s32 r922, r927, 1;
setp.eq.b64 p156, rd349, 0;
or.pred p157, p156, p155;
selp.b32 r923, 0, r48, p156;
@p157 bra aleator_116;
mov.b32 r579, r881;
mov.b32 r581, r883;
mov.b64 rd200, rd337;
mov.b32 r580, r882;
mov.b64 rd199, rd336;
shl.b32 r588, r927, 5;
mov.u32 r582, %%laneid;
or.b32 r589, r582, r588;
mul.lo.s32 r590, r589, -1640531527;
xor.b32 r591, r590, r579;
mov.u32 r583, %%smid;
mov.u32 r584, %%clock;
mad.lo.s32 r592, r583, 2105893575, r584;
mov.u32 r585, %%warpid;
mad.lo.s32 r593, r585, -1640531527, r592;
xor.b32 r594, r591, r593;
mul.wide.u32 rd201, r594, -1640531527;
shr.u64 rd202, rd201, 32;
and.b64 rd203, rd201, 4294967295;
xor.b64 rd204, rd202, rd203;
mul.lo.s64 rd205, rd204, 2221713035;
shr.u64 rd206, rd205, 32;
xor.b64 rd207, rd206, rd205;
cvt.u32.u64 r586, rd207;
shr.u32 r587, r580, 5;
mul.hi.u32 r922, r586, r587;
mov.b32 r923, r48;
bra.uni aleator_116;
aleator_117:
mov.b32 %4, r921;
mov.b32 %3, r920;
mov.b32 %2, r924;
mov.b64 %0, rd348;
mov.b32 %1, r527;)" : "=l"(c25_0), "=r"(c25_1), "=r"(c25_2), "=r"(c25_3), "=r"(c25_4) : : "memory");
    const auto c25 = out_of_line_step_14(c25_0, c25_1, c25_2, c25_3, c25_4);
    u64 c26_0; u32 c26_1; u32 c26_2; u32 c26_3; u32 c26_4; u32 c26_5;
    asm volatile(R"(
mov.b32 r922, %6;
mov.b32 r48, %7;
mov.b64 rd347, rd337;
mov.b32 r924, r882;
mov.b64 rd348, rd336;
mov.b32 r529, r881;
mov.b32 r530, r883;
setp.eq.b32 p134, r922, -1;
mov.b32 r929, -1;
@p134 bra aleator_120;
setp.eq.b32 p135, r48, 2;
mov.b32 r531, 2;
mov.b32 r923, r48;
mov.b32 r929, r922;
mov.b32 r48, r531;
@p135 bra aleator_120;
bra.uni aleator_119;
aleator_121:
setp.eq.b32 p158, r48, 0;
@p158 bra aleator_135;
mov.b32 r928, 0;
setp.eq.b32 p159, r48, 4;
@p159 bra aleator_123;
bra.uni aleator_136;
aleator_123:
mov.b32 r928, 24;
bra.uni aleator_136;
aleator_134:
mov.b32 r563, r881;
mov.b32 r565, r883;
mov.b64 rd189, rd337;
mov.b32 r564, r882;
mov.b64 rd188, rd336;
mov.b32 %5, r921;
mov.b32 %4, r920;
mov.b32 %3, r927;
mov.b32 %2, r564;
mov.b32 %1, r563;
mov.b64 %0, rd188;)" : "=l"(c26_0), "=r"(c26_1), "=r"(c26_2), "=r"(c26_3), "=r"(c26_4), "=r"(c26_5) : "r"(c25.first), "r"(c25.second) : "memory");
    const auto c26 = out_of_line_step_15(c26_0, c26_1, c26_2, c26_3, c26_4, c26_5);
    u64 c27_0; u32 c27_1; u32 c27_2; u32 c27_3;
    asm volatile(R"(
mov.b32 r922, %4;
mov.b32 r921, %5;
mov.b32 r923, r48;
bra.uni aleator_115;
aleator_135:
setp.gt.u32 p160, r47, 2;
selp.b32 r928, 48, 0, p160;
aleator_136:
bfe.u32 r595, r921, 8, 8;
shr.u32 r596, r924, 5;
add.s32 r597, r596, 2;
min.u32 r598, r597, r928;
setp.lt.u32 p161, r595, r598;
@p161 bra aleator_228;
bra.uni aleator_137;
aleator_228:
add.s32 r921, r921, 256;
mov.b32 r922, r525;
mov.b32 r923, r48;
bra.uni aleator_115;
aleator_137:
and.b32 r599, r921, 252;
setp.eq.b32 p162, r599, 0;
mov.b32 r929, -1;
mov.pred p240, -1;
@p162 bra aleator_138;
bra.uni aleator_146;
aleator_138:
add.s32 r921, r921, 1;
mov.b32 r922, -1;
mov.b32 r923, r48;
bra.uni aleator_115;
aleator_146:
@p129 bra aleator_148;
mov.b32 r601, 290244264;
shr.u32 r600, r601, r523;
and.b32 r602, r600, 7;
setp.ne.b32 p163, r602, 1;
@p163 bra aleator_150;
aleator_148:
@p240 bra aleator_164;
bra.uni aleator_149;
aleator_164:
setp.ne.b32 p174, r919, 0;
mov.b32 r916, 5;
mov.b64 rd350, rd73;
@p174 bra aleator_111;
bra.uni aleator_165;
aleator_38:
shr.u32 r198, r176, 5;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r16; cvt.rn.f32.u32 %%under, r198; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r197, %%over; }
mov.b32 r200, -1;
shl.b32 r199, r200, r887;
not.b32 r202, r199;
and.b32 r900, r197, r202;
add.s32 r203, r896, r15;
shl.b32 r204, r900, 6;
sub.s32 r205, r203, r204;
add.s32 r201, r205, -64;
mad.wide.u32 rd82, r201, 8, rd344;
ld.relaxed.gpu.global.b64 rd83, [rd82];
and.b64 rd84, rd83, 3221225471;
setp.eq.b64 p47, rd84, 0;
@p47 bra aleator_34;
bra.uni aleator_42;
aleator_47:
shr.u32 r900, r916, 19;
bra.uni aleator_48;
aleator_106:
mov.b64 rd350, 0;
aleator_107:
setp.ne.b64 p115, rd350, 0;
@p115 bra aleator_165;
mov.b32 r474, r881;
mov.b32 r476, r883;
mov.b64 rd152, rd337;
mov.b32 r475, r882;
mov.b64 rd151, rd336;
setp.eq.b32 p116, r919, 0;
mov.b64 rd350, rd73;
@p116 bra aleator_165;
and.b32 r43, r475, 31;
shr.u32 r480, r919, 16;
max.u32 r481, r480, 49;
mad.lo.s32 r479, r481, 3, -147;
mov.b32 r478, 290244264;
shr.u32 r477, r478, r479;
and.b32 r482, r477, 7;
setp.eq.b32 p117, r482, 1;
mov.b32 r483, 1;
shl.b32 r484, r483, r43;
setp.le.u32 p118, r34, r484;
or.pred p119, p117, p118;
mov.b64 rd350, rd73;
@p119 bra aleator_165;
cvt.u64.u32 rd153, r34;
add.s64 rd154, rd153, -1;
shr.u64 rd155, rd154, r43;
cvt.u32.u64 r485, rd155;
add.s32 r920, r485, 1;
mov.b32 r919, 0;
mov.b32 r916, 4;
aleator_111:
mov.b64 rd238, rd336;
mov.b32 r655, r881;
mov.b32 r657, r883;
mov.b64 rd239, rd337;
mov.b32 r656, r882;
mov.b32 %3, r916;
mov.b32 %2, r919;
mov.b32 %1, r657;
mov.b64 %0, rd238;)" : "=l"(c27_0), "=r"(c27_1), "=r"(c27_2), "=r"(c27_3) : "r"(c26.first), "r"(c26.second) : "memory");
    const auto c27 = out_of_line_step_16(c27_0, c27_1, c27_2, c27_3);
    u64 c28_0; u32 c28_1; u32 c28_2; u32 c28_3; u32 c28_4; u32 c28_5; u32 c28_6;
    asm volatile(R"(
mov.b32 r919, %7;
mov.b32 r916, %8;
mov.b64 rd344, rd336;
mov.b32 r14, r881;
mov.b32 r896, r883;
mov.b64 rd345, rd337;
mov.b32 r897, r882;
bra.uni aleator_32;
aleator_64:
add.s32 r911, r30, r28;
aleator_65:
setp.lt.u32 p239, r911, r176;
mov.b32 r906, r911;
aleator_57:
not.pred p76, p239;
selp.b32 r366, 1, 0, p76;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r366, 0; vote.sync.ballot.b32 r365, %%vote, r173; }
@p239 bra aleator_58;
and.b32 r368, r365, r902;
bfind.u32 r367, r368;
setp.eq.b32 p77, r259, r367;
popc.b32 r369, r368;
selp.b32 r31, r369, 0, p77;
setp.lt.u32 p78, r901, 16;
and.b32 r370, r916, 16184;
shl.b32 r371, r20, 19;
or.b32 r372, r371, r370;
or.b32 r373, r372, 256;
selp.b32 r374, r373, r372, p78;
mov.b32 %4, r289;
mov.b32 %3, r919;
mov.b32 %2, r896;
mov.b32 %1, r897;
mov.b64 %0, rd344;
mov.b32 %6, r374;
mov.b32 %5, r31;)" : "=l"(c28_0), "=r"(c28_1), "=r"(c28_2), "=r"(c28_3), "=r"(c28_4), "=r"(c28_5), "=r"(c28_6) : "r"(c27.first), "r"(c27.second) : "memory");
    const auto c28 = out_of_line_step_17(c28_0, c28_1, c28_2, c28_3, c28_4, c28_5, c28_6);
    u64 c29_0; u32 c29_1; u32 c29_2; u64 c29_3; u32 c29_4;
    asm volatile(R"(
mov.b32 r916, %5;
setp.gt.u32 p79, r22, 1073741822;
setp.eq.b32 p80, r31, 0;
or.pred p81, p79, p80;
mov.b64 rd350, 0;
@p81 bra aleator_76;
cvt.u64.u32 rd6, r31;
neg.s64 rd114, rd6;
shl.b32 r376, r22, 1;
add.s32 r375, r376, 144;
mad.wide.u32 rd112, r375, 8, rd344;
atom.relaxed.gpu.global.add.u64 rd113, [rd112], rd114;
and.b64 rd115, rd113, 211106232532992;
setp.eq.b64 p82, rd115, 70368744177664;
@p82 bra aleator_76;
and.b32 r377, r916, 7;
setp.ne.b32 p83, r377, 2;
@p83 bra aleator_70;
mov.b32 r386, 1;
shl.b32 r387, r386, r175;
shr.u32 r388, r387, 4;
add.s32 r913, r388, -1;
add.s32 r912, r175, -4;
mov.b32 r914, -1;
bra.uni aleator_71;
aleator_150:
mov.b32 r604, r882;
mov.b64 rd208, rd336;
mov.b32 r603, r881;
mov.b32 r605, r883;
mov.b64 rd209, rd337;
shl.b32 r885, r929, 1;
@p240 bra aleator_152;
and.b32 r610, r604, 31;
max.u32 r611, r610, 10;
add.s32 r607, r611, -9;
shl.b32 r606, r929, r607;
add.s32 r608, r606, r605;
mad.wide.u32 rd211, r608, 8, rd208;
mov.b64 rd212, 1;
atom.relaxed.gpu.global.or.b64 rd210, [rd211], rd212;
or.b32 r612, r919, 8388608;
cvt.u64.u32 rd216, r612;
or.b32 r613, r929, 4194304;
cvt.u64.u32 rd217, r613;
sub.s64 rd218, rd216, rd217;
shl.b64 rd219, rd218, 21;
add.s64 rd215, rd219, 281474976710658;
fence.acq_rel.gpu;
add.s32 r609, r885, 144;
mad.wide.u32 rd214, r609, 8, rd208;
atom.relaxed.gpu.global.add.u64 rd213, [rd214], rd215;
aleator_152:
setp.eq.b32 p164, r33, 3;
@p164 bra aleator_161;
bra.uni aleator_153;
aleator_161:
shr.u32 r886, r916, 13;
@p240 bra aleator_163;
bra.uni aleator_162;
aleator_163:
and.b32 r646, r886, 524224;
sub.s32 r647, r44, r646;
add.s32 r648, r647, r605;
add.s32 r645, r648, -64;
mad.wide.u32 rd234, r645, 8, rd208;
mov.b64 rd235, 1073741824;
st.relaxed.gpu.global.b64 [rd234], rd235;
bra.uni aleator_148;
aleator_98:
mov.b32 r468, r883;
mov.b64 rd149, rd337;
mov.b32 r467, r882;
mov.b64 rd148, rd336;
mov.b32 r466, r881;
and.b32 r472, r467, 31;
mov.b32 r473, 1;
shl.b32 r469, r473, r472;
mad.wide.u32 rd150, r434, r469, rd149;
mad.wide.u32 rd350, r470, r471, rd150;
bra.uni aleator_107;
aleator_153:
@p240 bra aleator_164;
bra.uni aleator_154;
aleator_70:
cvt.u32.u64 r379, rd113;
and.b32 r380, r379, 2097151;
shr.u64 rd116, rd113, 17;
cvt.u32.u64 r381, rd116;
and.b32 r382, r381, 1048560;
mov.b32 r383, 1;
shl.b32 r384, r383, r175;
shr.u32 r385, r384, 4;
add.s32 r913, r385, -1;
mad.lo.s32 r378, r382, r380, r913;
add.s32 r912, r175, -4;
shr.u32 r914, r378, r912;
aleator_71:
sub.s64 rd7, rd113, rd6;
cvt.u32.u64 r391, rd7;
and.b32 r392, r391, 2097151;
shr.u64 rd117, rd7, 17;
cvt.u32.u64 r393, rd117;
and.b32 r394, r393, 1048560;
mad.lo.s32 r390, r394, r392, r913;
shr.u32 r389, r390, r912;
setp.eq.b32 p84, r389, r914;
setp.ne.b32 p85, r392, 0;
and.b64 rd118, rd7, 140737488355328;
setp.eq.b64 p86, rd118, 0;
and.pred p87, p84, p86;
and.pred p88, p87, p85;
@p88 bra aleator_76;
mov.b32 %4, r914;
mov.b64 %3, rd7;
mov.b32 %2, r22;
mov.b32 %1, r897;
mov.b64 %0, rd344;)" : "=l"(c29_0), "=r"(c29_1), "=r"(c29_2), "=l"(c29_3), "=r"(c29_4) : "r"(c28) : "memory");
    const auto c29 = out_of_line_step_8(c29_0, c29_1, c29_2, c29_3, c29_4);
    u64 c30_0; u32 c30_1; u32 c30_2; u32 c30_3;
    asm volatile(R"(
mov.b32 r395, %4;
setp.eq.b32 p89, r395, 0;
@p89 bra aleator_76;
add.s32 r32, r395, r22;
mov.b64 rd119, rd336;
mov.b32 r396, r881;
mov.b32 r398, r883;
mov.b64 rd120, rd337;
mov.b32 r397, r882;
mov.b32 %3, r32;
mov.b32 %2, r22;
mov.b32 %1, r22;
mov.b64 %0, rd119;)" : "=l"(c30_0), "=r"(c30_1), "=r"(c30_2), "=r"(c30_3) : "r"(c29) : "memory");
    const auto c30 = out_of_line_step_9(c30_0, c30_1, c30_2, c30_3);
    u64 c31_0; u32 c31_1; u32 c31_2; u32 c31_3; u32 c31_4;
    asm volatile(R"(
mov.b32 r399, %5;
cvt.u16.u8 rs3, %6;
shr.u32 r400, r22, 5;
mov.b32 %3, r399;
mov.b32 %2, r400;
mov.b32 %1, r397;
mov.b64 %0, rd119;
cvt.u32.u16 r401, rs3;
and.b32 r402, r401, 1;
mov.b32 %4, r402;)" : "=l"(c31_0), "=r"(c31_1), "=r"(c31_2), "=r"(c31_3), "=r"(c31_4) : "r"(c30.first), "r"(c30.second) : "memory");
    out_of_line_step_10(c31_0, c31_1, c31_2, c31_3, c31_4);
    u64 c32_0; u32 c32_1; u32 c32_2; u32 c32_3;
    asm volatile(R"(
or.b32 r403, r22, 31;
add.s32 r915, r403, 1;
setp.ge.u32 p90, r915, r32;
@p90 bra aleator_75;
aleator_74:
mov.b64 rd121, rd336;
mov.b32 r404, r881;
mov.b32 r406, r883;
mov.b64 rd122, rd337;
mov.b32 r405, r882;
mov.b32 %3, r32;
mov.b32 %2, r915;
mov.b32 %1, r22;
mov.b64 %0, rd121;)" : "=l"(c32_0), "=r"(c32_1), "=r"(c32_2), "=r"(c32_3) : : "memory");
    const auto c32 = out_of_line_step_9(c32_0, c32_1, c32_2, c32_3);
    u64 c33_0; u32 c33_1; u32 c33_2; u32 c33_3; u32 c33_4;
    asm volatile(R"(
mov.b32 r407, %5;
cvt.u16.u8 rs4, %6;
shr.u32 r408, r915, 5;
mov.b32 %3, r407;
mov.b32 %2, r408;
mov.b32 %1, r405;
mov.b64 %0, rd121;
cvt.u32.u16 r409, rs4;
and.b32 r410, r409, 1;
mov.b32 %4, r410;)" : "=l"(c33_0), "=r"(c33_1), "=r"(c33_2), "=r"(c33_3), "=r"(c33_4) : "r"(c32.first), "r"(c32.second) : "memory");
    out_of_line_step_10(c33_0, c33_1, c33_2, c33_3, c33_4);
    u64 c34_0; u32 c34_1; u32 c34_2; u64 c34_3; u32 c34_4;
    asm volatile(R"(
or.b32 r411, r915, 31;
add.s32 r915, r411, 1;
setp.lt.u32 p91, r915, r32;
@p91 bra aleator_74;
aleator_75:
mov.b64 rd123, rd336;
mov.b32 r412, r881;
mov.b32 r414, r883;
mov.b64 rd124, rd337;
mov.b32 r413, r882;
add.s32 r415, r375, 1;
mad.wide.u32 rd125, r415, 8, rd123;
mov.b64 rd350, 0;
st.relaxed.gpu.global.b64 [rd125], rd350;
bra.uni aleator_76;
aleator_162:
add.s32 r615, r929, 1;
and.b32 r616, r886, 524224;
sub.s32 r617, r44, r616;
add.s32 r618, r617, r605;
add.s32 r614, r618, -64;
cvt.u64.u32 rd221, r615;
mad.wide.u32 rd220, r614, 8, rd208;
st.relaxed.gpu.global.b64 [rd220], rd221;
aleator_154:
add.s32 r619, r885, 144;
mad.wide.u32 rd222, r619, 8, rd208;
mov.b64 rd224, -1;
atom.relaxed.gpu.global.add.u64 rd223, [rd222], rd224;
and.b64 rd225, rd223, 211106232532992;
setp.eq.b64 p165, rd225, 70368744177664;
@p165 bra aleator_148;
add.s64 rd9, rd223, -1;
cvt.u32.u64 r623, rd9;
and.b32 r624, r623, 2097151;
shr.u64 rd226, rd9, 17;
cvt.u32.u64 r625, rd226;
and.b32 r626, r625, 1048560;
and.b32 r627, r604, 31;
mov.b32 r628, 1;
shl.b32 r629, r628, r627;
shr.u32 r630, r629, 4;
mad.lo.s32 r631, r626, r624, r630;
add.s32 r621, r631, -1;
add.s32 r622, r627, -4;
shr.u32 r620, r621, r622;
setp.eq.b32 p166, r620, -1;
setp.ne.b32 p167, r624, 0;
and.b64 rd227, rd9, 140737488355328;
setp.eq.b64 p168, rd227, 0;
and.pred p169, p166, p168;
and.pred p170, p169, p167;
@p170 bra aleator_148;
mov.b64 %3, rd9;
mov.b32 %2, r929;
mov.b32 %1, r604;
mov.b64 %0, rd208;
mov.b32 %4, -1;)" : "=l"(c34_0), "=r"(c34_1), "=r"(c34_2), "=l"(c34_3), "=r"(c34_4) : : "memory");
    const auto c34 = out_of_line_step_8(c34_0, c34_1, c34_2, c34_3, c34_4);
    u64 c35_0; u32 c35_1; u32 c35_2; u32 c35_3;
    asm volatile(R"(
mov.b32 r632, %4;
setp.eq.b32 p171, r632, 0;
@p171 bra aleator_148;
add.s32 r53, r632, r929;
setp.ge.u32 p172, r929, r53;
@p172 bra aleator_160;
mov.b32 r930, r929;
aleator_159:
mov.b32 r634, r882;
mov.b64 rd228, rd336;
mov.b32 r633, r881;
mov.b32 r635, r883;
mov.b64 rd229, rd337;
mov.b32 %3, r53;
mov.b32 %2, r930;
mov.b32 %1, r929;
mov.b64 %0, rd228;)" : "=l"(c35_0), "=r"(c35_1), "=r"(c35_2), "=r"(c35_3) : "r"(c34) : "memory");
    const auto c35 = out_of_line_step_9(c35_0, c35_1, c35_2, c35_3);
    u64 c36_0; u32 c36_1; u32 c36_2; u32 c36_3; u32 c36_4;
    asm volatile(R"(
mov.b32 r636, %5;
cvt.u16.u8 rs9, %6;
shr.u32 r637, r930, 5;
mov.b32 %3, r636;
mov.b32 %2, r637;
mov.b32 %1, r634;
mov.b64 %0, rd228;
cvt.u32.u16 r638, rs9;
and.b32 r639, r638, 1;
mov.b32 %4, r639;)" : "=l"(c36_0), "=r"(c36_1), "=r"(c36_2), "=r"(c36_3), "=r"(c36_4) : "r"(c35.first), "r"(c35.second) : "memory");
    out_of_line_step_10(c36_0, c36_1, c36_2, c36_3, c36_4);
    u64 c37_0; u64 c37_1; u32 c37_2; u32 c37_3; u64 c37_4;
    asm volatile(R"(
or.b32 r640, r930, 31;
add.s32 r930, r640, 1;
setp.lt.u32 p173, r930, r53;
@p173 bra aleator_159;
aleator_160:
mov.b32 r642, r882;
mov.b64 rd230, rd336;
mov.b32 r641, r881;
mov.b32 r643, r883;
mov.b64 rd231, rd337;
add.s32 r644, r619, 1;
mad.wide.u32 rd232, r644, 8, rd230;
mov.b64 rd233, 0;
st.relaxed.gpu.global.b64 [rd232], rd233;
bra.uni aleator_148;
aleator_7:
mov.b64 %4, rd28;
mov.b32 %3, r883;
mov.b32 %2, r882;
mov.b64 %1, rd337;
mov.b64 %0, rd336;)" : "=l"(c37_0), "=l"(c37_1), "=r"(c37_2), "=r"(c37_3), "=l"(c37_4) : : "memory");
    const auto c37 = out_of_line_step_18(c37_0, c37_1, c37_2, c37_3, c37_4);
    u64 c38_0; u32 c38_1; u32 c38_2; u32 c38_3; u32 c38_4;
    asm volatile(R"(
mov.b64 rd44, %5;
mov.b64 rd45, %6;
setp.lt.u64 p11, rd45, 3;
setp.gt.u64 p12, rd44, 4294967295;
or.pred p13, p11, p12;
@p13 bra aleator_19;
max.u64 rd46, rd343, 1;
add.s64 rd47, rd46, -1;
shr.u64 rd48, rd47, r81;
min.u64 rd3, rd48, 4194304;
cvt.u32.u64 r87, rd3;
add.s32 r106, r87, 1;
cvt.u32.u64 r4, rd44;
mov.b64 rd50, rd337;
mov.b32 r89, r882;
mov.b64 rd49, rd336;
mov.b32 r88, r881;
mov.b32 r90, r883;
add.s32 r6, r106, r4;
mov.b32 r91, 1;
mad.wide.u32 rd51, r91, 8, rd49;
ld.relaxed.gpu.global.b64 rd52, [rd51];
cvt.u32.u64 r92, rd52;
setp.gt.u32 p14, r6, r92;
@p14 bra aleator_19;
add.s32 r891, r6, -1;
shl.b32 r97, r891, 1;
add.s32 r93, r97, 144;
mad.wide.u32 rd53, r93, 8, rd49;
ld.relaxed.gpu.global.b64 rd54, [rd53];
shr.u64 rd55, rd54, 21;
cvt.u32.u64 r98, rd55;
bfe.u32 r99, r98, 22, 2;
setp.ne.b32 p15, r99, 0;
setp.ne.b32 p16, r99, 2;
and.b64 rd56, rd54, 2097151;
setp.ne.b64 p17, rd56, 0;
bfe.u32 r100, r98, 16, 6;
max.u32 r101, r100, 49;
mad.lo.s32 r96, r101, 3, -147;
mov.b32 r95, 712029265;
shr.u32 r94, r95, r96;
and.b32 r102, r94, 7;
setp.ne.b32 p18, r102, 1;
or.pred p19, p18, p16;
and.pred p20, p15, p19;
or.pred p21, p17, p20;
@p21 bra aleator_17;
{ .reg .b32 tmp; mov.b64 {tmp, r5}, rd45; }
shl.b32 r103, r5, 2;
or.b32 r104, r103, 1;
shl.b32 r105, r4, 1;
add.s32 r133, r105, 145;
cvt.u64.u32 rd69, r103;
cvt.u64.u32 rd59, r104;
mad.wide.u32 rd57, r133, 8, rd49;
atom.relaxed.gpu.global.cas.b64 rd58, [rd57], rd69, rd59;
setp.ne.b64 p22, rd58, rd69;
mov.b32 r891, r4;
@p22 bra aleator_17;
shr.u64 rd4, rd45, 32;
setp.ge.u64 p23, rd3, rd4;
sub.s32 r107, r106, r5;
setp.gt.u32 p24, r107, 7;
and.pred p25, p23, p24;
mov.b32 %3, r5;
mov.b32 %1, r4;
mov.b64 %0, rd49;
mov.b32 %4, r106;
selp.b32 r108, 1, 0, p25;
mov.b32 %2, r108;)" : "=l"(c38_0), "=r"(c38_1), "=r"(c38_2), "=r"(c38_3), "=r"(c38_4) : "l"(c37.first), "l"(c37.second) : "memory");
    const auto c38 = out_of_line_step_12(c38_0, c38_1, c38_2, c38_3, c38_4);
    u64 c39_0; u32 c39_1; u32 c39_2; u32 c39_3; u32 c39_4; u32 c39_5;
    asm volatile(R"(
mov.b32 r889, %6;
setp.ne.b32 p26, r889, -1;
@p26 bra aleator_13;
mov.b64 rd61, rd337;
mov.b32 r110, r882;
mov.b64 rd60, rd336;
mov.b32 r109, r881;
mov.b32 r111, r883;
mov.b32 %5, r106;
mov.b32 %4, r5;
mov.b32 %2, r4;
mov.b32 %1, r110;
mov.b64 %0, rd60;
mov.b32 %3, 2;)" : "=l"(c39_0), "=r"(c39_1), "=r"(c39_2), "=r"(c39_3), "=r"(c39_4), "=r"(c39_5) : "r"(c38) : "memory");
    const auto c39 = out_of_line_step_13(c39_0, c39_1, c39_2, c39_3, c39_4, c39_5);
    u64 c40_0; u32 c40_1; u32 c40_2; u32 c40_3;
    asm volatile(R"(
mov.b32 r112, %4;
and.b32 r113, r112, 1;
setp.ne.b32 p27, r113, 0;
mov.b32 r891, -1;
mov.b32 r889, r4;
@p27 bra aleator_17;
aleator_13:
add.s32 r7, r5, r4;
setp.ge.u32 p28, r7, r6;
@p28 bra aleator_16;
mov.b32 r114, r881;
mov.b32 r116, r883;
mov.b64 rd63, rd337;
mov.b32 r115, r882;
mov.b64 rd62, rd336;
mov.b32 %3, r6;
mov.b32 %2, r7;
mov.b32 %1, r4;
mov.b64 %0, rd62;)" : "=l"(c40_0), "=r"(c40_1), "=r"(c40_2), "=r"(c40_3) : "r"(c39) : "memory");
    const auto c40 = out_of_line_step_9(c40_0, c40_1, c40_2, c40_3);
    u64 c41_0; u32 c41_1; u32 c41_2; u32 c41_3; u32 c41_4;
    asm volatile(R"(
mov.b32 r117, %5;
cvt.u16.u8 rs1, %6;
shr.u32 r118, r7, 5;
mov.b32 %3, r117;
mov.b32 %2, r118;
mov.b32 %1, r115;
mov.b64 %0, rd62;
cvt.u32.u16 r119, rs1;
and.b32 r120, r119, 1;
mov.b32 %4, r120;)" : "=l"(c41_0), "=r"(c41_1), "=r"(c41_2), "=r"(c41_3), "=r"(c41_4) : "r"(c40.first), "r"(c40.second) : "memory");
    out_of_line_step_10(c41_0, c41_1, c41_2, c41_3, c41_4);
    u64 c42_0; u32 c42_1; u32 c42_2; u32 c42_3;
    asm volatile(R"(
or.b32 r121, r7, 31;
add.s32 r890, r121, 1;
setp.ge.u32 p29, r890, r6;
@p29 bra aleator_16;
aleator_15:
mov.b32 r124, r883;
mov.b64 rd65, rd337;
mov.b32 r123, r882;
mov.b64 rd64, rd336;
mov.b32 r122, r881;
mov.b32 %3, r6;
mov.b32 %2, r890;
mov.b32 %1, r4;
mov.b64 %0, rd64;)" : "=l"(c42_0), "=r"(c42_1), "=r"(c42_2), "=r"(c42_3) : : "memory");
    const auto c42 = out_of_line_step_9(c42_0, c42_1, c42_2, c42_3);
    u64 c43_0; u32 c43_1; u32 c43_2; u32 c43_3; u32 c43_4;
    asm volatile(R"(
mov.b32 r125, %5;
cvt.u16.u8 rs2, %6;
shr.u32 r126, r890, 5;
mov.b32 %3, r125;
mov.b32 %2, r126;
mov.b32 %1, r123;
mov.b64 %0, rd64;
cvt.u32.u16 r127, rs2;
and.b32 r128, r127, 1;
mov.b32 %4, r128;)" : "=l"(c43_0), "=r"(c43_1), "=r"(c43_2), "=r"(c43_3), "=r"(c43_4) : "r"(c42.first), "r"(c42.second) : "memory");
    out_of_line_step_10(c43_0, c43_1, c43_2, c43_3, c43_4);
    u64 c44_0; u32 c44_1; u64 c44_2;
    asm volatile(R"(
or.b32 r129, r890, 31;
add.s32 r890, r129, 1;
setp.lt.u32 p30, r890, r6;
@p30 bra aleator_15;
aleator_16:
mov.b32 r132, r883;
mov.b64 rd67, rd337;
mov.b32 r131, r882;
mov.b64 rd66, rd336;
mov.b32 r130, r881;
mad.wide.u32 rd68, r133, 8, rd66;
st.relaxed.gpu.global.b64 [rd68], rd69;
mov.b32 r891, r889;
aleator_17:
setp.ne.b32 p31, r891, -1;
@p31 bra aleator_19;
cvt.u64.u32 rd72, r106;
mov.b64 rd70, rd336;
mov.b32 r134, r881;
mov.b32 r136, r883;
mov.b64 rd71, rd337;
mov.b32 r135, r882;
and.b32 r137, r135, 31;
shl.b64 rd353, rd72, r137;
mov.b64 rd350, rd28;
bra.uni aleator_218;
aleator_21:
shr.u32 r139, r9, 1;
mul.lo.s32 r140, r139, 5;
cvt.u64.u32 rd77, r140;
setp.lt.u64 p35, rd5, rd77;
mov.b32 r919, 0;
@p35 bra aleator_22;
bra.uni aleator_27;
aleator_22:
cvt.u32.u64 r142, rd5;
shr.u32 r143, r142, 4;
add.s32 r141, r143, 1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r10; cvt.rn.f32.u32 %%under, r141; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r893, %%over; }
max.u32 r11, r893, 3;
sub.s32 r895, 52, r11;
setp.gt.u32 p36, r893, 2;
mov.b32 r892, r10;
@p36 bra aleator_25;
mul.lo.s32 r144, r11, 3;
sub.s32 r894, 12, r144;
aleator_24:
add.s32 r895, r895, 1;
mov.b32 r146, 712029265;
shr.u32 r145, r146, r894;
and.b32 r149, r145, 7;
mov.b32 r148, 290244264;
shr.u32 r147, r148, r894;
and.b32 r893, r147, 7;
mul.lo.s32 r150, r893, r141;
mul.lo.s32 r892, r149, r10;
setp.gt.u32 p37, r150, r892;
add.s32 r894, r894, 3;
@p37 bra aleator_24;
aleator_25:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r892; cvt.rn.f32.u32 %%under, r893; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r151, %%over; }
shl.b32 r152, r895, 16;
add.s32 r919, r151, r152;
bra.uni aleator_27;
aleator_28:
setp.eq.b32 p39, r919, 0;
@p39 bra aleator_30;
max.u32 r167, r12, 49;
mad.lo.s32 r13, r167, 3, -147;
mov.b32 r166, 290244264;
shr.u32 r165, r166, r13;
and.b32 r168, r165, 7;
setp.ne.b32 p40, r168, 1;
@p40 bra aleator_31;
aleator_30:
shr.u64 rd78, rd5, r8;
min.u64 rd79, rd78, 4194304;
cvt.u32.u64 r171, rd79;
add.s32 r920, r171, 1;
mov.b32 r916, 4;
bra.uni aleator_32;
aleator_31:
mov.b32 r170, 712029265;
shr.u32 r169, r170, r13;
and.b32 r920, r169, 7;
bra.uni aleator_32;
aleator_149:
mov.b64 rd236, rd336;
mov.b32 r649, r881;
mov.b32 r651, r883;
mov.b64 rd237, rd337;
mov.b32 r650, r882;
and.b32 r653, r650, 31;
mov.b32 r654, 1;
shl.b32 r652, r654, r653;
mad.wide.u32 rd350, r929, r652, rd237;
aleator_165:
setp.ne.b64 p175, rd350, 0;
mov.b32 r658, r881;
mov.b32 r660, r883;
mov.b64 rd241, rd337;
mov.b32 r659, r882;
mov.b64 rd240, rd336;
@p175 bra aleator_168;
bra.uni aleator_166;
aleator_168:
sub.s64 rd242, rd350, rd241;
and.b32 r661, r659, 31;
cvt.u64.u32 rd11, r661;
shr.u64 rd12, rd242, r661;
shr.u32 r662, r659, 5;
cvt.u64.u32 rd13, r662;
setp.ge.u64 p176, rd12, rd13;
mov.b32 r663, 1;
shl.b32 r54, r663, r661;
mov.b64 rd351, 0;
mov.b64 rd353, rd351;
@p176 bra aleator_172;
cvt.u32.u64 r665, rd12;
shl.b32 r666, r665, 1;
add.s32 r664, r666, 144;
mad.wide.u32 rd243, r664, 8, rd240;
ld.relaxed.gpu.global.b64 rd244, [rd243];
and.b64 rd245, rd244, 61572651155456;
setp.ne.b64 p177, rd245, 17592186044416;
@p177 bra aleator_171;
shr.u64 rd249, rd244, 17;
and.b64 rd353, rd249, 1048560;
bra.uni aleator_172;
aleator_166:
setp.eq.b32 p232, r660, 0;
mov.b64 rd353, 0;
or.pred p233, p238, p232;
mov.b64 rd350, rd28;
@p233 bra aleator_218;
min.u64 rd333, rd343, -2;
add.s64 rd10, rd333, 1;
mov.b32 r878, r881;
mov.b32 r880, r883;
mov.b64 rd335, rd337;
mov.b32 r879, r882;
mov.b64 rd334, rd336;
mov.b64 %2, rd10;
mov.b64 %0, rd334;
mov.b32 %1, 0;)" : "=l"(c44_0), "=r"(c44_1), "=l"(c44_2) : : "memory");
    control_record(c44_0, c44_1, c44_2);
    u64 c45_0; u64 c45_1; u32 c45_2; u32 c45_3; u64 c45_4;
    asm volatile(R"(
mov.b64 rd350, rd28;
bra.uni aleator_218;
aleator_171:
mov.b64 %4, rd350;
mov.b32 %3, r660;
mov.b32 %2, r659;
mov.b64 %1, rd241;
mov.b64 %0, rd240;)" : "=l"(c45_0), "=l"(c45_1), "=r"(c45_2), "=r"(c45_3), "=l"(c45_4) : : "memory");
    const auto c45 = out_of_line_step_18(c45_0, c45_1, c45_2, c45_3, c45_4);
    u64 c46_0; u64 c46_1; u32 c46_2; u32 c46_3; u64 c46_4;
    asm volatile(R"(
mov.b64 rd246, %5;
mov.b64 rd247, %6;
shr.u64 rd248, rd246, 32;
setp.eq.b64 p178, rd248, 0;
{ .reg .b32 tmp; mov.b64 {tmp, r667}, rd246; }
shl.b32 r668, r667, 4;
and.b32 r669, r668, 1048560;
selp.b32 r670, r54, r669, p178;
{ .reg .b32 tmp; mov.b64 {tmp, r671}, rd247; }
cvt.u32.u64 r672, rd247;
max.u32 r673, r671, r672;
sub.s32 r674, r673, r672;
mul.wide.u32 rd353, r670, r674;
aleator_172:
sub.s64 rd250, rd28, rd241;
cvt.u32.u64 r675, rd11;
shr.u64 rd14, rd250, r675;
setp.ge.u64 p179, rd14, rd13;
@p179 bra aleator_176;
cvt.u32.u64 r677, rd14;
shl.b32 r678, r677, 1;
add.s32 r676, r678, 144;
mad.wide.u32 rd251, r676, 8, rd240;
ld.relaxed.gpu.global.b64 rd252, [rd251];
and.b64 rd253, rd252, 61572651155456;
setp.ne.b64 p180, rd253, 17592186044416;
@p180 bra aleator_175;
shr.u64 rd257, rd252, 17;
and.b64 rd351, rd257, 1048560;
bra.uni aleator_176;
aleator_175:
mov.b64 %4, rd28;
mov.b32 %3, r660;
mov.b32 %2, r659;
mov.b64 %1, rd241;
mov.b64 %0, rd240;)" : "=l"(c46_0), "=l"(c46_1), "=r"(c46_2), "=r"(c46_3), "=l"(c46_4) : "l"(c45.first), "l"(c45.second) : "memory");
    const auto c46 = out_of_line_step_18(c46_0, c46_1, c46_2, c46_3, c46_4);
    u64 c47_0; u32 c47_1; u32 c47_2; u64 c47_3; u32 c47_4;
    asm volatile(R"(
mov.b64 rd254, %5;
mov.b64 rd255, %6;
shr.u64 rd256, rd254, 32;
setp.eq.b64 p181, rd256, 0;
{ .reg .b32 tmp; mov.b64 {tmp, r679}, rd254; }
shl.b32 r680, r679, 4;
and.b32 r681, r680, 1048560;
selp.b32 r682, r54, r681, p181;
{ .reg .b32 tmp; mov.b64 {tmp, r683}, rd255; }
cvt.u32.u64 r684, rd255;
max.u32 r685, r683, r684;
sub.s32 r686, r685, r684;
mul.wide.u32 rd351, r682, r686;
aleator_176:
setp.eq.b64 p182, rd28, 0;
@p182 bra aleator_218;
activemask.b32 r55;
bar.warp.sync r55;
setp.lt.u64 p184, rd351, 1024;
setp.gt.u64 p185, rd351, 1023;
selp.b32 r687, 1, 0, p185;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r687, 0; vote.sync.ballot.b32 r931, %%vote, r55; }
mov.u32 r56, %%laneid;
selp.b32 r57, 1, 0, p184;
popc.b32 r58, r55;
cvt.u32.u64 r867, rd350;
{ .reg .b32 tmp; mov.b64 {tmp, r869}, rd350; }
cvt.u32.u64 r871, rd28;
{ .reg .b32 tmp; mov.b64 {tmp, r873}, rd28; }
cvt.u32.u64 r875, rd351;
{ .reg .b32 tmp; mov.b64 {tmp, r877}, rd351; }
mov.pred p183, -1;
mov.pred p241, p183;
aleator_178:
mov.b64 rd352, 0;
not.pred p186, p241;
mov.b32 r932, r57;
mov.b32 r933, r56;
mov.pred p242, p183;
mov.b32 r934, r931;
@p186 bra aleator_184;
bra.uni aleator_179;
aleator_184:
setp.eq.b32 p187, r931, 0;
mov.b32 r934, 0;
mov.pred p242, 0;
mov.b32 r932, r57;
mov.b32 r933, r56;
@p187 bra aleator_179;
bfind.u32 r933, r931;
and.b32 r689, r933, 31;
mov.b32 r690, 1;
shl.b32 r691, r690, r689;
xor.b32 r934, r691, r931;
mov.u32 r688, %%lanemask_lt;
and.b32 r692, r688, r55;
popc.b32 r693, r692;
mul.wide.u32 rd352, r693, 16;
mov.b32 r932, r58;
mov.pred p242, p183;
aleator_179:
@p242 bra aleator_180;
bra.uni aleator_186;
aleator_180:
shfl.sync.idx.b32 r866, r867, r933, 31, r55;
shfl.sync.idx.b32 r868, r869, r933, 31, r55;
shfl.sync.idx.b32 r870, r871, r933, 31, r55;
shfl.sync.idx.b32 r872, r873, r933, 31, r55;
shfl.sync.idx.b32 r874, r875, r933, 31, r55;
cvt.u64.u32 rd326, r874;
shfl.sync.idx.b32 r876, r877, r933, 31, r55;
cvt.u64.u32 rd327, r876;
shl.b64 rd328, rd327, 32;
or.b64 rd19, rd328, rd326;
setp.eq.b32 p228, r932, 0;
setp.ge.u64 p229, rd352, rd19;
or.pred p230, p229, p228;
mov.pred p241, 0;
mov.b32 r931, r934;
@p230 bra aleator_178;
cvt.u64.u32 rd15, r866;
cvt.u64.u32 rd324, r868;
shl.b64 rd16, rd324, 32;
cvt.u64.u32 rd17, r870;
cvt.u64.u32 rd325, r872;
shl.b64 rd18, rd325, 32;
mul.wide.u32 rd20, r932, 16;
add.s64 rd21, rd18, rd17;
add.s64 rd22, rd16, rd15;
aleator_182:
add.s64 rd329, rd21, rd352;
ld.v2.b64 {rd330, rd331}, [rd329];
add.s64 rd332, rd22, rd352;
st.volatile.v2.b64 [rd332], {rd330, rd331};
add.s64 rd352, rd352, rd20;
setp.lt.u64 p231, rd352, rd19;
@p231 bra aleator_182;
mov.b32 r931, r934;
bra.uni aleator_178;
aleator_186:
bar.warp.sync r55;
mov.b32 r59, r882;
mov.b64 rd258, rd336;
mov.b32 r694, r881;
mov.b32 r695, r883;
mov.b64 rd259, rd337;
setp.eq.b32 p188, r695, 0;
or.pred p189, p238, p188;
@p189 bra aleator_218;
sub.s64 rd260, rd28, rd259;
and.b32 r60, r59, 31;
shr.u64 rd261, rd260, r60;
shr.u32 r696, r59, 5;
cvt.u64.u32 rd262, r696;
setp.ge.u64 p190, rd261, rd262;
@p190 bra aleator_202;
cvt.u32.u64 r61, rd261;
shl.b32 r702, r61, 1;
add.s32 r701, r702, 144;
mad.wide.u32 rd263, r701, 8, rd258;
ld.relaxed.gpu.global.b64 rd264, [rd263];
shr.u64 rd265, rd264, 21;
cvt.u32.u64 r62, rd265;
and.b32 r703, r62, 29360128;
setp.ne.b32 p191, r703, 8388608;
@p191 bra aleator_202;
cvt.u32.u64 r697, rd260;
mov.b32 r698, -1;
shl.b32 r699, r698, r60;
not.b32 r700, r699;
and.b32 r705, r700, r697;
shl.b32 r707, r62, 4;
and.b32 r706, r707, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r705; cvt.rn.f32.u32 %%under, r706; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r704, %%over; }
mul.lo.s32 r708, r704, r706;
setp.ne.b32 p192, r708, r705;
@p192 bra aleator_202;
activemask.b32 r785;
match.any.sync.b64 r786, rd263, r785;
bar.warp.sync r785;
fence.acq_rel.gpu;
mov.u32 r787, %%lanemask_lt;
and.b32 r789, r787, r786;
add.s32 r791, r704, 1;
bfind.u32 r788, r789;
shfl.sync.idx.b32 r790, r791, r788, 31, r785;
setp.ne.b32 p210, r790, r704;
setp.eq.b32 p211, r789, 0;
and.b32 r801, r704, 31;
setp.eq.b32 p212, r801, 0;
or.pred p213, p211, p212;
or.pred p214, p213, p210;
selp.b32 r793, 1, 0, p214;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r793, 0; vote.sync.ballot.b32 r792, %%vote, r785; }
and.b32 r63, r792, r786;
mov.b32 r935, 0;
not.pred p215, p214;
@p215 bra aleator_192;
max.u32 r803, r60, 10;
add.s32 r795, r803, -9;
shl.b32 r794, r61, r795;
shr.u32 r804, r704, 5;
add.s32 r805, r804, r695;
add.s32 r802, r805, r794;
not.b32 r806, r787;
shl.b32 r807, r806, 1;
and.b32 r808, r63, r807;
xor.b32 r809, r789, r786;
add.s32 r810, r808, -1;
not.b32 r811, r808;
and.b32 r812, r809, r811;
and.b32 r813, r812, r810;
popc.b32 r798, r813;
mov.b32 r797, -1;
shl.b32 r796, r797, r798;
not.b32 r800, r796;
shl.b32 r799, r800, r801;
cvt.u64.u32 rd307, r799;
not.b64 rd306, rd307;
mad.wide.u32 rd305, r802, 8, rd258;
atom.relaxed.gpu.global.and.b64 rd304, [rd305], rd306;
cvt.u32.u64 r935, rd304;
aleator_192:
shl.b32 r821, r787, 1;
or.b32 r822, r821, 1;
and.b32 r815, r63, r822;
bfind.u32 r814, r815;
shfl.sync.idx.b32 r816, r935, r814, 31, r785;
mov.b32 r823, 1;
shl.b32 r824, r823, r801;
and.b32 r64, r816, r824;
setp.ne.b32 p216, r64, 0;
selp.b32 r818, 1, 0, p216;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r818, 0; vote.sync.ballot.b32 r817, %%vote, r785; }
and.b32 r820, r817, r786;
bfind.u32 r819, r820;
setp.eq.b32 p217, r56, r819;
@p217 bra aleator_193;
bra.uni aleator_200;
aleator_193:
popc.b32 r825, r820;
cvt.u64.u32 rd26, r825;
neg.s64 rd309, rd26;
atom.relaxed.gpu.global.add.u64 rd308, [rd263], rd309;
and.b64 rd310, rd308, 211106232532992;
setp.eq.b64 p218, rd310, 70368744177664;
@p218 bra aleator_200;
sub.s64 rd27, rd308, rd26;
cvt.u32.u64 r830, rd308;
and.b32 r831, r830, 2097151;
shr.u64 rd311, rd308, 17;
cvt.u32.u64 r832, rd311;
and.b32 r833, r832, 1048560;
mov.b32 r834, 1;
shl.b32 r835, r834, r60;
shr.u32 r836, r835, 4;
add.s32 r837, r836, -1;
mad.lo.s32 r826, r833, r831, r837;
add.s32 r827, r60, -4;
shr.u32 r72, r826, r827;
cvt.u32.u64 r838, rd27;
and.b32 r839, r838, 2097151;
shr.u64 rd312, rd27, 17;
cvt.u32.u64 r840, rd312;
and.b32 r841, r840, 1048560;
mad.lo.s32 r829, r841, r839, r837;
shr.u32 r828, r829, r827;
setp.eq.b32 p219, r828, r72;
setp.ne.b32 p220, r839, 0;
and.b64 rd313, rd27, 140737488355328;
setp.eq.b64 p221, rd313, 0;
and.pred p222, p219, p221;
and.pred p223, p222, p220;
@p223 bra aleator_200;
mov.b32 %4, r72;
mov.b64 %3, rd27;
mov.b32 %2, r61;
mov.b32 %1, r59;
mov.b64 %0, rd258;)" : "=l"(c47_0), "=r"(c47_1), "=r"(c47_2), "=l"(c47_3), "=r"(c47_4) : "l"(c46.first), "l"(c46.second) : "memory");
    const auto c47 = out_of_line_step_8(c47_0, c47_1, c47_2, c47_3, c47_4);
    u64 c48_0; u32 c48_1; u64 c48_2;
    asm volatile(R"(
mov.b32 r842, %3;
setp.eq.b32 p224, r842, 0;
@p224 bra aleator_200;
bra.uni aleator_196;
aleator_200:
bar.warp.sync r785;
@p216 bra aleator_218;
mov.b64 rd322, rd336;
mov.b32 r863, r881;
mov.b32 r865, r883;
mov.b64 rd323, rd337;
mov.b32 r864, r882;
mov.b64 %2, rd28;
mov.b64 %0, rd322;
mov.b32 %1, 1;)" : "=l"(c48_0), "=r"(c48_1), "=l"(c48_2) : "r"(c47) : "memory");
    control_record(c48_0, c48_1, c48_2);
    u64 c49_0; u64 c49_1; u32 c49_2; u32 c49_3; u64 c49_4;
    asm volatile(R"(
bra.uni aleator_218;
aleator_202:
mov.b64 %4, rd28;
mov.b32 %3, r695;
mov.b32 %2, r59;
mov.b64 %1, rd259;
mov.b64 %0, rd258;)" : "=l"(c49_0), "=l"(c49_1), "=r"(c49_2), "=r"(c49_3), "=l"(c49_4) : : "memory");
    const auto c49 = out_of_line_step_18(c49_0, c49_1, c49_2, c49_3, c49_4);
    u64 c50_0; u32 c50_1; u64 c50_2;
    asm volatile(R"(
mov.b64 rd266, %3;
mov.b64 rd267, %4;
cvt.u32.u64 r66, rd267;
setp.lt.u64 p193, rd267, 3;
@p193 bra aleator_229;
bra.uni aleator_203;
aleator_229:
add.s32 r784, r66, 1;
mov.b64 rd303, rd337;
mov.b32 r782, r882;
mov.b64 rd302, rd336;
mov.b32 r781, r881;
mov.b32 r783, r883;
mov.b64 %2, rd28;
mov.b32 %1, r784;
mov.b64 %0, rd302;)" : "=l"(c50_0), "=r"(c50_1), "=l"(c50_2) : "l"(c49.first), "l"(c49.second) : "memory");
    control_record(c50_0, c50_1, c50_2);
    u64 c51_0; u32 c51_1; u32 c51_2; u32 c51_3;
    asm volatile(R"(
bra.uni aleator_218;
aleator_203:
cvt.u32.u64 r65, rd266;
{ .reg .b32 tmp; mov.b64 {tmp, r67}, rd267; }
setp.lt.u64 p194, rd266, 4294967296;
@p194 bra aleator_204;
bra.uni aleator_209;
aleator_204:
shr.u64 rd23, rd267, 32;
shl.b64 rd291, rd23, 2;
shl.b64 rd292, rd267, 2;
shl.b32 r758, r65, 1;
add.s32 r757, r758, 145;
and.b64 rd289, rd291, 4294967292;
and.b64 rd24, rd292, 4294967292;
or.b64 rd290, rd24, 2;
mad.wide.u32 rd287, r757, 8, rd258;
atom.release.gpu.global.cas.b64 rd288, [rd287], rd289, rd290;
setp.eq.b64 p206, rd288, rd289;
@p206 bra aleator_205;
bra.uni aleator_210;
aleator_205:
add.s32 r68, r65, r66;
add.s32 r69, r67, r65;
setp.ge.u32 p207, r68, r69;
@p207 bra aleator_208;
mov.b32 r762, r881;
mov.b32 r764, r883;
mov.b64 rd296, rd337;
mov.b32 r763, r882;
mov.b64 rd295, rd336;
mov.b32 %3, r69;
mov.b32 %2, r68;
mov.b32 %1, r65;
mov.b64 %0, rd295;)" : "=l"(c51_0), "=r"(c51_1), "=r"(c51_2), "=r"(c51_3) : : "memory");
    const auto c51 = out_of_line_step_9(c51_0, c51_1, c51_2, c51_3);
    u64 c52_0; u32 c52_1; u32 c52_2; u32 c52_3; u32 c52_4;
    asm volatile(R"(
mov.b32 r765, %5;
cvt.u16.u8 rs12, %6;
shr.u32 r766, r68, 5;
mov.b32 %3, r765;
mov.b32 %2, r766;
mov.b32 %1, r763;
mov.b64 %0, rd295;
cvt.u32.u16 r767, rs12;
and.b32 r768, r767, 1;
mov.b32 %4, r768;)" : "=l"(c52_0), "=r"(c52_1), "=r"(c52_2), "=r"(c52_3), "=r"(c52_4) : "r"(c51.first), "r"(c51.second) : "memory");
    out_of_line_step_10(c52_0, c52_1, c52_2, c52_3, c52_4);
    u64 c53_0; u32 c53_1; u32 c53_2; u32 c53_3;
    asm volatile(R"(
or.b32 r769, r68, 31;
add.s32 r936, r769, 1;
setp.ge.u32 p208, r936, r69;
@p208 bra aleator_208;
aleator_207:
mov.b32 r770, r881;
mov.b32 r772, r883;
mov.b64 rd298, rd337;
mov.b32 r771, r882;
mov.b64 rd297, rd336;
mov.b32 %3, r69;
mov.b32 %2, r936;
mov.b32 %1, r65;
mov.b64 %0, rd297;)" : "=l"(c53_0), "=r"(c53_1), "=r"(c53_2), "=r"(c53_3) : : "memory");
    const auto c53 = out_of_line_step_9(c53_0, c53_1, c53_2, c53_3);
    u64 c54_0; u32 c54_1; u32 c54_2; u32 c54_3; u32 c54_4;
    asm volatile(R"(
mov.b32 r773, %5;
cvt.u16.u8 rs13, %6;
shr.u32 r774, r936, 5;
mov.b32 %3, r773;
mov.b32 %2, r774;
mov.b32 %1, r771;
mov.b64 %0, rd297;
cvt.u32.u16 r775, rs13;
and.b32 r776, r775, 1;
mov.b32 %4, r776;)" : "=l"(c54_0), "=r"(c54_1), "=r"(c54_2), "=r"(c54_3), "=r"(c54_4) : "r"(c53.first), "r"(c53.second) : "memory");
    out_of_line_step_10(c54_0, c54_1, c54_2, c54_3, c54_4);
    u64 c55_0; u32 c55_1; u32 c55_2; u32 c55_3; u32 c55_4; u32 c55_5;
    asm volatile(R"(
or.b32 r777, r936, 31;
add.s32 r936, r777, 1;
setp.lt.u32 p209, r936, r69;
@p209 bra aleator_207;
aleator_208:
mov.b32 r780, r883;
mov.b64 rd300, rd337;
mov.b32 r779, r882;
mov.b64 rd299, rd336;
mov.b32 r778, r881;
mad.wide.u32 rd301, r757, 8, rd299;
st.relaxed.gpu.global.b64 [rd301], rd24;
bra.uni aleator_218;
aleator_209:
mov.b64 rd268, rd336;
mov.b32 r709, r881;
mov.b32 r711, r883;
mov.b64 rd269, rd337;
mov.b32 r710, r882;
mov.b32 %5, r67;
mov.b32 %4, r66;
mov.b32 %3, r65;
mov.b32 %2, r711;
mov.b32 %1, r710;
mov.b64 %0, rd268;)" : "=l"(c55_0), "=r"(c55_1), "=r"(c55_2), "=r"(c55_3), "=r"(c55_4), "=r"(c55_5) : : "memory");
    const auto c55 = out_of_line_step_19(c55_0, c55_1, c55_2, c55_3, c55_4, c55_5);
    u64 c56_0; u32 c56_1; u32 c56_2; u64 c56_3; u32 c56_4;
    asm volatile(R"(
mov.b32 r712, %5;
and.b32 r713, r712, 1;
setp.ne.b32 p195, r713, 0;
@p195 bra aleator_211;
bra.uni aleator_210;
aleator_211:
mov.b64 rd270, rd336;
mov.b32 r714, r881;
mov.b32 r716, r883;
mov.b64 rd271, rd337;
mov.b32 r715, r882;
shl.b32 r718, r65, 1;
add.s32 r717, r718, 144;
mad.wide.u32 rd272, r717, 8, rd270;
mov.b64 rd274, -1;
atom.relaxed.gpu.global.add.u64 rd273, [rd272], rd274;
and.b64 rd275, rd273, 211106232532992;
setp.eq.b64 p196, rd275, 70368744177664;
@p196 bra aleator_218;
add.s64 rd25, rd273, -1;
cvt.u32.u64 r723, rd273;
and.b32 r724, r723, 2097151;
shr.u64 rd276, rd273, 17;
cvt.u32.u64 r725, rd276;
and.b32 r726, r725, 1048560;
and.b32 r727, r715, 31;
mov.b32 r728, 1;
shl.b32 r729, r728, r727;
shr.u32 r730, r729, 4;
add.s32 r731, r730, -1;
mad.lo.s32 r719, r726, r724, r731;
add.s32 r720, r727, -4;
shr.u32 r70, r719, r720;
cvt.u32.u64 r732, rd25;
and.b32 r733, r732, 2097151;
shr.u64 rd277, rd25, 17;
cvt.u32.u64 r734, rd277;
and.b32 r735, r734, 1048560;
mad.lo.s32 r722, r735, r733, r731;
shr.u32 r721, r722, r720;
setp.eq.b32 p197, r721, r70;
setp.ne.b32 p198, r733, 0;
and.b64 rd278, rd25, 140737488355328;
setp.eq.b64 p199, rd278, 0;
and.pred p200, p197, p199;
and.pred p201, p200, p198;
@p201 bra aleator_218;
mov.b32 %4, r70;
mov.b64 %3, rd25;
mov.b32 %2, r65;
mov.b32 %1, r715;
mov.b64 %0, rd270;)" : "=l"(c56_0), "=r"(c56_1), "=r"(c56_2), "=l"(c56_3), "=r"(c56_4) : "r"(c55) : "memory");
    const auto c56 = out_of_line_step_8(c56_0, c56_1, c56_2, c56_3, c56_4);
    u64 c57_0; u32 c57_1; u32 c57_2; u32 c57_3;
    asm volatile(R"(
mov.b32 r736, %4;
setp.eq.b32 p202, r736, 0;
@p202 bra aleator_218;
add.s32 r71, r736, r65;
setp.le.u32 p203, r71, r65;
@p203 bra aleator_217;
mov.b64 rd280, rd337;
mov.b32 r738, r882;
mov.b64 rd279, rd336;
mov.b32 r737, r881;
mov.b32 r739, r883;
mov.b32 %3, r71;
mov.b32 %2, r65;
mov.b32 %1, r65;
mov.b64 %0, rd279;)" : "=l"(c57_0), "=r"(c57_1), "=r"(c57_2), "=r"(c57_3) : "r"(c56) : "memory");
    const auto c57 = out_of_line_step_9(c57_0, c57_1, c57_2, c57_3);
    u64 c58_0; u32 c58_1; u32 c58_2; u32 c58_3; u32 c58_4;
    asm volatile(R"(
mov.b32 r740, %5;
cvt.u16.u8 rs10, %6;
shr.u32 r741, r65, 5;
mov.b32 %3, r740;
mov.b32 %2, r741;
mov.b32 %1, r738;
mov.b64 %0, rd279;
cvt.u32.u16 r742, rs10;
and.b32 r743, r742, 1;
mov.b32 %4, r743;)" : "=l"(c58_0), "=r"(c58_1), "=r"(c58_2), "=r"(c58_3), "=r"(c58_4) : "r"(c57.first), "r"(c57.second) : "memory");
    out_of_line_step_10(c58_0, c58_1, c58_2, c58_3, c58_4);
    u64 c59_0; u32 c59_1; u32 c59_2; u32 c59_3;
    asm volatile(R"(
or.b32 r744, r65, 31;
add.s32 r937, r744, 1;
setp.ge.u32 p204, r937, r71;
@p204 bra aleator_217;
aleator_216:
mov.b64 rd282, rd337;
mov.b32 r746, r882;
mov.b64 rd281, rd336;
mov.b32 r745, r881;
mov.b32 r747, r883;
mov.b32 %3, r71;
mov.b32 %2, r937;
mov.b32 %1, r65;
mov.b64 %0, rd281;)" : "=l"(c59_0), "=r"(c59_1), "=r"(c59_2), "=r"(c59_3) : : "memory");
    const auto c59 = out_of_line_step_9(c59_0, c59_1, c59_2, c59_3);
    u64 c60_0; u32 c60_1; u32 c60_2; u32 c60_3; u32 c60_4;
    asm volatile(R"(
mov.b32 r748, %5;
cvt.u16.u8 rs11, %6;
shr.u32 r749, r937, 5;
mov.b32 %3, r748;
mov.b32 %2, r749;
mov.b32 %1, r746;
mov.b64 %0, rd281;
cvt.u32.u16 r750, rs11;
and.b32 r751, r750, 1;
mov.b32 %4, r751;)" : "=l"(c60_0), "=r"(c60_1), "=r"(c60_2), "=r"(c60_3), "=r"(c60_4) : "r"(c59.first), "r"(c59.second) : "memory");
    out_of_line_step_10(c60_0, c60_1, c60_2, c60_3, c60_4);
    u64 c61_0; u32 c61_1; u64 c61_2;
    asm volatile(R"(
or.b32 r752, r937, 31;
add.s32 r937, r752, 1;
setp.lt.u32 p205, r937, r71;
@p205 bra aleator_216;
aleator_217:
mov.b64 rd284, rd337;
mov.b32 r754, r882;
mov.b64 rd283, rd336;
mov.b32 r753, r881;
mov.b32 r755, r883;
add.s32 r756, r717, 1;
mad.wide.u32 rd285, r756, 8, rd283;
mov.b64 rd286, 0;
st.relaxed.gpu.global.b64 [rd285], rd286;
bra.uni aleator_218;
aleator_210:
mov.b64 rd294, rd337;
mov.b32 r760, r882;
mov.b64 rd293, rd336;
mov.b32 r759, r881;
mov.b32 r761, r883;
mov.b64 %2, rd28;
mov.b64 %0, rd293;
mov.b32 %1, 1;)" : "=l"(c61_0), "=r"(c61_1), "=l"(c61_2) : : "memory");
    control_record(c61_0, c61_1, c61_2);
    u64 c62_0; u32 c62_1; u32 c62_2; u32 c62_3;
    asm volatile(R"(
aleator_218:
setp.ne.b64 p234, rd353, 0;
@p234 bra aleator_222;
setp.eq.b32 p235, r883, 0;
or.pred p236, p238, p235;
@p236 bra aleator_222;
mov.b32 r884, 6;
mad.wide.u32 rd338, r884, 8, rd336;
ld.relaxed.gpu.global.b64 rd339, [rd338];
setp.eq.b64 p237, rd339, 0;
@p237 bra aleator_222;
bra.uni aleator_221;
aleator_222:
mov.b64 result8, rd353;
mov.b64 result0, rd350;
bra aleator_done;
aleator_196:
add.s32 r73, r842, r61;
setp.le.u32 p225, r73, r61;
@p225 bra aleator_199;
mov.b64 rd314, rd336;
mov.b32 r843, r881;
mov.b32 r845, r883;
mov.b64 rd315, rd337;
mov.b32 r844, r882;
mov.b32 %3, r73;
mov.b32 %2, r61;
mov.b32 %1, r61;
mov.b64 %0, rd314;)" : "=l"(c62_0), "=r"(c62_1), "=r"(c62_2), "=r"(c62_3) : : "memory");
    const auto c62 = out_of_line_step_9(c62_0, c62_1, c62_2, c62_3);
    u64 c63_0; u32 c63_1; u32 c63_2; u32 c63_3; u32 c63_4;
    asm volatile(R"(
mov.b32 r846, %5;
cvt.u16.u8 rs14, %6;
shr.u32 r847, r61, 5;
mov.b32 %3, r846;
mov.b32 %2, r847;
mov.b32 %1, r844;
mov.b64 %0, rd314;
cvt.u32.u16 r848, rs14;
and.b32 r849, r848, 1;
mov.b32 %4, r849;)" : "=l"(c63_0), "=r"(c63_1), "=r"(c63_2), "=r"(c63_3), "=r"(c63_4) : "r"(c62.first), "r"(c62.second) : "memory");
    out_of_line_step_10(c63_0, c63_1, c63_2, c63_3, c63_4);
    u64 c64_0; u32 c64_1; u32 c64_2; u32 c64_3;
    asm volatile(R"(
or.b32 r850, r61, 31;
add.s32 r938, r850, 1;
setp.ge.u32 p226, r938, r73;
@p226 bra aleator_199;
aleator_198:
mov.b64 rd316, rd336;
mov.b32 r851, r881;
mov.b32 r853, r883;
mov.b64 rd317, rd337;
mov.b32 r852, r882;
mov.b32 %3, r73;
mov.b32 %2, r938;
mov.b32 %1, r61;
mov.b64 %0, rd316;)" : "=l"(c64_0), "=r"(c64_1), "=r"(c64_2), "=r"(c64_3) : : "memory");
    const auto c64 = out_of_line_step_9(c64_0, c64_1, c64_2, c64_3);
    u64 c65_0; u32 c65_1; u32 c65_2; u32 c65_3; u32 c65_4;
    asm volatile(R"(
mov.b32 r854, %5;
cvt.u16.u8 rs15, %6;
shr.u32 r855, r938, 5;
mov.b32 %3, r854;
mov.b32 %2, r855;
mov.b32 %1, r852;
mov.b64 %0, rd316;
cvt.u32.u16 r856, rs15;
and.b32 r857, r856, 1;
mov.b32 %4, r857;)" : "=l"(c65_0), "=r"(c65_1), "=r"(c65_2), "=r"(c65_3), "=r"(c65_4) : "r"(c64.first), "r"(c64.second) : "memory");
    out_of_line_step_10(c65_0, c65_1, c65_2, c65_3, c65_4);
    asm volatile(R"(
or.b32 r858, r938, 31;
add.s32 r938, r858, 1;
setp.lt.u32 p227, r938, r73;
@p227 bra aleator_198;
aleator_199:
mov.b64 rd318, rd336;
mov.b32 r859, r881;
mov.b32 r861, r883;
mov.b64 rd319, rd337;
mov.b32 r860, r882;
add.s32 r862, r701, 1;
mad.wide.u32 rd320, r862, 8, rd318;
mov.b64 rd321, 0;
st.relaxed.gpu.global.b64 [rd320], rd321;
bra.uni aleator_200;
aleator_221:)" : : "n"(0) : "memory");
    stop();
    Pair<u64, u64> result;
    asm volatile(R"(
trap;
trap; exit;
aleator_done:
mov.b64 %0, result0;
mov.b64 %1, result8;
})" : "=l"(result.first), "=l"(result.second) : : "memory");
    return result;
}
ALEATOR_PTX u64 malloc(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5) {
    u64 c1_0; u32 c1_1; u32 c1_2; u32 c1_3; u32 c1_4; u32 c1_5;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %6;
.reg .b64 a1; mov.b64 a1, %7;
.reg .b32 a2; mov.b32 a2, %8;
.reg .b32 a3; mov.b32 a3, %9;
.reg .b32 a4; mov.b32 a4, %10;
.reg .b64 a5; mov.b64 a5, %11;
.reg .b64 result0;
aleator_malloc_entry:
.reg .pred p<156>;
.reg .b16 rs<8>;
.reg .b32 r<620>;
.reg .b64 rd<191>;
mov.b64 rd7, a5;
mov.b32 r576, a4;
mov.b32 r575, a3;
mov.b32 r574, a2;
mov.b64 rd181, a1;
mov.b64 rd180, a0;
and.b32 r1, r574, 31;
setp.ne.b32 p4, r1, 0;
setp.eq.b32 p5, r576, 0;
mov.b64 rd8, 0;
or.pred p6, p4, p5;
mov.b64 rd190, rd8;
@p6 bra aleator_147;
and.b32 r2, r575, 31;
mov.b32 r48, 1;
shl.b32 r3, r48, r2;
max.u64 rd9, rd7, 1;
add.s64 rd1, rd9, -1;
or.b64 rd10, rd1, 15;
shr.u32 r4, r3, 4;
cvt.u64.u32 rd11, r4;
setp.lt.u64 p7, rd10, rd11;
@p7 bra aleator_7;
bra.uni aleator_2;
aleator_7:
cvt.u32.u64 r66, rd1;
or.b32 r64, r66, 64;
bfind.u32 r63, r64;
add.s32 r67, r63, -2;
shr.u32 r65, r66, r67;
add.s32 r69, r65, 1;
add.s32 r70, r63, -6;
shl.b32 r68, r69, r70;
shl.b32 r71, r70, 18;
shl.b32 r72, r69, 16;
add.s32 r73, r68, r71;
add.s32 r608, r73, r72;
aleator_8:
shr.u32 r6, r608, 16;
add.s32 r74, r6, -1;
setp.lt.u32 p11, r74, 49;
mov.b32 r609, 1;
mov.b32 r605, 0;
@p11 bra aleator_13;
bra.uni aleator_9;
aleator_13:
mov.b32 r585, r576;
mov.b32 r586, r575;
mov.b32 r8, r574;
mov.b64 rd184, rd181;
mov.b64 rd185, rd180;
aleator_14:
and.b32 r82, r605, 7;
setp.ne.b32 p14, r82, 0;
@p14 bra aleator_65;
activemask.b32 r83;
and.b32 r85, r586, 31;
shl.b32 r84, r609, r85;
shl.b32 r96, r608, 4;
and.b32 r87, r96, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r84; cvt.rn.f32.u32 %%under, r87; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r86, %%over; }
mov.b32 r600, r86;
shr.u32 r9, r608, 16;
cvt.u64.u32 rd16, r9;
add.s64 rd15, rd185, rd16;
match.any.sync.b64 r591, rd15, r83;
mov.u32 r88, %%ctaid.y;
mov.u32 r89, %%ctaid.z;
add.s32 r97, r89, r88;
mov.u32 r90, %%nctaid.x;
mov.u32 r91, %%ctaid.x;
mad.lo.s32 r98, r97, r90, r91;
mov.u32 r92, %%ntid.y;
mov.u32 r93, %%tid.y;
mad.lo.s32 r99, r98, r92, r93;
mov.u32 r94, %%ntid.x;
mov.u32 r95, %%tid.x;
mad.lo.s32 r100, r99, r94, r95;
bfe.u32 r10, r100, 5, 16;
popc.b32 r590, r591;
setp.lt.u32 p15, r590, 16;
mov.b32 r588, 32;
mov.b32 r587, 5;
bfe.u32 r580, r8, 5, 4;
@p15 bra aleator_18;
bra.uni aleator_16;
aleator_18:
shl.b32 r102, r590, 1;
min.u32 r101, r102, 8;
bfind.u32 r587, r101;
setp.lt.u32 p16, r590, 8;
mov.b32 r588, 32;
@p16 bra aleator_154;
bra.uni aleator_19;
aleator_154:
add.s32 r104, r587, 2;
shr.u32 r103, r86, r104;
max.u32 r105, r103, 32;
min.u32 r588, r105, 128;
aleator_19:
setp.eq.b32 p17, r591, r83;
add.s32 r106, r86, -32;
setp.lt.u32 p18, r106, 992;
and.pred p19, p17, p18;
@p19 bra aleator_20;
aleator_16:
shr.u32 r116, r86, r587;
setp.eq.b32 p21, r116, 0;
@p21 bra aleator_17;
setp.lt.u32 p22, r586, 65536;
setp.gt.u32 p23, r116, 63;
and.pred p24, p22, p23;
@p24 bra aleator_23;
min.u32 r117, r588, r116;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r10; cvt.rn.f32.u32 %%under, r117; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r589, %%over; }
aleator_24:
setp.le.u32 p25, r590, r86;
@p25 bra aleator_26;
bra.uni aleator_25;
aleator_26:
mov.u32 r143, %%lanemask_lt;
and.b32 r12, r143, r591;
bfind.u32 r201, r591;
setp.eq.b32 p26, r605, 0;
@p26 bra aleator_30;
bra.uni aleator_27;
aleator_30:
popc.b32 r13, r12;
mov.b32 r168, -1;
shl.b32 r167, r168, r580;
not.b32 r170, r167;
and.b32 r14, r589, r170;
mov.u32 r169, %%laneid;
setp.ne.b32 p29, r169, r201;
mov.b32 r594, 0;
mov.b32 r592, r594;
mov.b32 r593, r594;
@p29 bra aleator_35;
add.s32 r172, r585, r9;
shl.b32 r173, r14, 6;
sub.s32 r174, r172, r173;
add.s32 r171, r174, -64;
mad.wide.u32 rd21, r171, 8, rd185;
ld.relaxed.gpu.global.b64 rd22, [rd21];
cvt.u32.u64 r593, rd22;
add.s32 r15, r593, -1;
setp.lt.u32 p30, r15, 1073741823;
@p30 bra aleator_155;
bra.uni aleator_32;
aleator_155:
cvt.u64.u32 rd31, r590;
mul.lo.s64 rd30, rd31, 281474976710657;
shl.b32 r188, r15, 1;
add.s32 r187, r188, 144;
mad.wide.u32 rd29, r187, 8, rd185;
atom.acquire.gpu.global.add.u64 rd28, [rd29], rd30;
shr.u64 rd32, rd28, 21;
cvt.u32.u64 r189, rd32;
and.b32 r190, r189, 33554431;
or.b32 r191, r608, 8388608;
setp.eq.b32 p35, r190, r191;
cvt.u32.u64 r192, rd28;
and.b32 r193, r192, 2097151;
max.u32 r194, r86, r193;
sub.s32 r195, r194, r193;
selp.b32 r196, r195, 0, p35;
{ .reg .b32 tmp; mov.b64 {tmp, r197}, rd28; }
and.b32 r198, r197, -65536;
or.b32 r592, r196, r198;
bra.uni aleator_35;
aleator_32:
setp.eq.b32 p31, r593, 1073741824;
and.b32 r175, r605, 8;
setp.eq.b32 p32, r175, 0;
and.pred p33, p32, p31;
mov.b32 r592, r594;
@p33 bra aleator_33;
bra.uni aleator_35;
aleator_33:
and.b32 r181, r608, 65535;
mul.lo.s32 r182, r590, r181;
cvt.u64.u32 rd25, r182;
shl.b64 rd24, rd25, 32;
atom.relaxed.gpu.global.add.u64 rd23, [rd21], rd24;
{ .reg .b32 tmp; mov.b64 {tmp, r183}, rd23; }
max.u32 r184, r9, 49;
mad.lo.s32 r178, r184, 3, -147;
mov.b32 r177, 712029265;
shr.u32 r176, r177, r178;
and.b32 r180, r176, 7;
shl.b32 r179, r180, r85;
shr.u32 r185, r179, 3;
and.b32 r186, r185, 536870910;
setp.gt.u32 p34, r186, r183;
mov.b32 r593, 1073741824;
mov.b32 r592, r594;
@p34 bra aleator_35;
mov.b64 rd27, -1073741825;
atom.relaxed.gpu.global.and.b64 rd26, [rd21], rd27;
mov.b32 r592, r594;
mov.b32 r593, r594;
aleator_35:
shfl.sync.idx.b32 r199, r593, r201, 31, r83;
shfl.sync.idx.b32 r200, r592, r201, 31, r83;
add.s32 r16, r199, -1;
and.b32 r17, r200, 65535;
shr.u32 r204, r200, 16;
add.s32 r203, r204, r13;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r203; cvt.rn.f32.u32 %%under, r86; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r202, %%over; }
mul.lo.s32 r205, r202, r86;
sub.s32 r595, r203, r205;
setp.lt.u32 p36, r13, r17;
setp.eq.b32 p37, r12, 0;
and.b32 r18, r595, 31;
setp.eq.b32 p38, r18, 0;
or.pred p39, p37, p38;
and.pred p1, p36, p39;
@p1 bra aleator_156;
bra.uni aleator_36;
aleator_156:
min.u32 r214, r17, r590;
sub.s32 r215, r214, r13;
sub.s32 r216, r86, r595;
min.u32 r208, r216, r215;
shr.u32 r217, r595, 5;
mov.b32 r207, -1;
shl.b32 r206, r207, r208;
not.b32 r210, r206;
shl.b32 r209, r210, r18;
max.u32 r218, r85, 10;
add.s32 r212, r218, -9;
shl.b32 r211, r16, r212;
add.s32 r219, r217, r585;
add.s32 r213, r219, r211;
cvt.u64.u32 rd35, r209;
mad.wide.u32 rd34, r213, 8, rd185;
atom.acquire.gpu.global.or.b64 rd33, [rd34], rd35;
cvt.u32.u64 r594, rd33;
aleator_36:
bar.warp.sync r83;
selp.b32 r221, 1, 0, p1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r221, 0; vote.sync.ballot.b32 r220, %%vote, r83; }
shl.b32 r227, r143, 1;
or.b32 r228, r227, 1;
and.b32 r229, r228, r220;
and.b32 r223, r229, r591;
bfind.u32 r222, r223;
shfl.sync.idx.b32 r224, r594, r222, 31, r83;
shr.u32 r230, r224, r18;
and.b32 r231, r230, 1;
setp.ne.b32 p40, r231, 0;
not.pred p41, p40;
and.pred p2, p36, p41;
not.pred p42, p2;
selp.b32 r226, 1, 0, p42;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r226, 0; vote.sync.ballot.b32 r225, %%vote, r83; }
setp.eq.b32 p43, r225, 0;
@p43 bra aleator_40;
bra.uni aleator_37;
aleator_40:
mov.b32 r327, 1;
shl.b32 r326, r327, r85;
mad.wide.u32 rd61, r16, r326, rd184;
mad.wide.u32 rd190, r595, r87, rd61;
aleator_58:
setp.ne.b64 p65, rd190, 0;
@p65 bra aleator_147;
and.b32 r328, r605, 7;
setp.ne.b32 p66, r328, 2;
@p66 bra aleator_65;
mov.b64 rd62, rd180;
mov.b32 r329, r574;
mov.b32 r331, r576;
mov.b64 rd63, rd181;
mov.b32 r330, r575;
mov.b32 %5, r605;
mov.b32 %4, r608;
mov.b32 %3, r331;
mov.b32 %2, r330;
mov.b32 %1, r329;
mov.b64 %0, rd62;)" : "=l"(c1_0), "=r"(c1_1), "=r"(c1_2), "=r"(c1_3), "=r"(c1_4), "=r"(c1_5) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5) : "memory");
    const auto c1 = out_of_line_step(c1_0, c1_1, c1_2, c1_3, c1_4, c1_5);
    u64 c2_0; u32 c2_1; u32 c2_2; u32 c2_3; u32 c2_4; u32 c2_5;
    asm volatile(R"(
mov.b32 r332, %6;
mov.b32 r605, %7;
setp.eq.b32 p67, r332, -2;
@p67 bra aleator_62;
mov.b32 %5, r605;
mov.b32 %4, r332;
mov.b32 %3, r608;
mov.b32 %2, r331;
mov.b32 %1, r330;
mov.b64 %0, rd62;)" : "=l"(c2_0), "=r"(c2_1), "=r"(c2_2), "=r"(c2_3), "=r"(c2_4), "=r"(c2_5) : "r"(c1.first), "r"(c1.second) : "memory");
    const auto c2 = out_of_line_step_2(c2_0, c2_1, c2_2, c2_3, c2_4, c2_5);
    u64 c3_0; u32 c3_1; u32 c3_2; u32 c3_3; u32 c3_4; u32 c3_5;
    asm volatile(R"(
mov.b32 r605, %6;
aleator_62:
and.b32 r333, r605, 7;
setp.ne.b32 p68, r333, 2;
@p68 bra aleator_65;
bra.uni aleator_63;
aleator_65:
and.b32 r27, r605, 7;
setp.lt.u32 p71, r27, 2;
@p71 bra aleator_93;
setp.ne.b32 p72, r27, 5;
@p72 bra aleator_94;
shl.b32 r339, r608, 4;
and.b32 r28, r339, 1048560;
add.s32 r362, r28, -1;
and.b32 r29, r608, -65536;
mov.b32 r606, 0;
aleator_68:
add.s32 r606, r606, 1;
mov.b32 r340, r574;
mov.b32 r342, r576;
mov.b64 rd67, rd181;
mov.b32 r341, r575;
mov.b64 rd66, rd180;
mov.b32 %5, r606;
mov.b32 %3, r608;
mov.b32 %2, r341;
mov.b32 %1, r340;
mov.b64 %0, rd66;
mov.b32 %4, 0;)" : "=l"(c3_0), "=r"(c3_1), "=r"(c3_2), "=r"(c3_3), "=r"(c3_4), "=r"(c3_5) : "r"(c2) : "memory");
    const auto c3 = out_of_line_step_3(c3_0, c3_1, c3_2, c3_3, c3_4, c3_5);
    u64 c4_0; u32 c4_1; u32 c4_2; u32 c4_3; u32 c4_4; u32 c4_5;
    asm volatile(R"(
mov.b32 r343, %6;
mov.b32 r344, %7;
setp.eq.b32 p73, r343, 0;
@p73 bra aleator_71;
setp.eq.b32 p74, r343, 1;
@p74 bra aleator_70;
bra.uni aleator_88;
aleator_70:
mov.b64 rd69, rd181;
mov.b32 r346, r575;
mov.b64 rd68, rd180;
mov.b32 r345, r574;
mov.b32 r347, r576;
shl.b32 r348, r344, 1;
mov.b32 %4, r348;
mov.b32 %2, r608;
mov.b32 %1, r346;
mov.b64 %0, rd68;
mov.b32 %5, 0;
mov.b32 %3, 0;)" : "=l"(c4_0), "=r"(c4_1), "=r"(c4_2), "=r"(c4_3), "=r"(c4_4), "=r"(c4_5) : "r"(c3.first), "r"(c3.second) : "memory");
    out_of_line_step_4(c4_0, c4_1, c4_2, c4_3, c4_4, c4_5);
    u64 c5_0; u32 c5_1; u32 c5_2; u32 c5_3; u32 c5_4; u32 c5_5;
    asm volatile(R"(
bra.uni aleator_68;
aleator_71:
shl.b32 r30, r344, 1;
or.b32 r31, r30, 1;
mov.b64 rd71, rd181;
mov.b32 r350, r575;
mov.b64 rd70, rd180;
mov.b32 r349, r574;
mov.b32 r351, r576;
mov.b32 %5, r344;
mov.b32 %3, r608;
mov.b32 %2, r351;
mov.b32 %1, r350;
mov.b64 %0, rd70;
mov.b32 %4, 0;)" : "=l"(c5_0), "=r"(c5_1), "=r"(c5_2), "=r"(c5_3), "=r"(c5_4), "=r"(c5_5) : : "memory");
    const auto c5 = out_of_line_step_5(c5_0, c5_1, c5_2, c5_3, c5_4, c5_5);
    u64 c6_0; u32 c6_1; u32 c6_2; u32 c6_3; u32 c6_4; u32 c6_5;
    asm volatile(R"(
mov.b64 rd186, %6;
setp.gt.s64 p75, rd186, -1;
@p75 bra aleator_73;
cvt.u32.u64 r32, rd186;
mov.b64 rd73, rd181;
mov.b32 r353, r575;
mov.b64 rd72, rd180;
mov.b32 r352, r574;
mov.b32 r354, r576;
mov.b32 %5, r32;
mov.b32 %4, r31;
mov.b32 %2, r608;
mov.b32 %1, r353;
mov.b64 %0, rd72;
mov.b32 %3, 0;)" : "=l"(c6_0), "=r"(c6_1), "=r"(c6_2), "=r"(c6_3), "=r"(c6_4), "=r"(c6_5) : "l"(c5) : "memory");
    out_of_line_step_4(c6_0, c6_1, c6_2, c6_3, c6_4, c6_5);
    u64 c7_0; u32 c7_1; u32 c7_2; u32 c7_3; u32 c7_4; u32 c7_5;
    asm volatile(R"(
aleator_73:
setp.eq.b32 p76, r29, 65536;
and.b64 rd74, rd186, -4294967296;
setp.ne.b64 p77, rd74, -9223372032559808512;
or.pred p78, p77, p76;
@p78 bra aleator_76;
mov.b64 rd76, rd181;
mov.b32 r356, r575;
mov.b64 rd75, rd180;
mov.b32 r355, r574;
mov.b32 r357, r576;
mov.b32 %5, r344;
mov.b32 %2, r357;
mov.b32 %1, r356;
mov.b64 %0, rd75;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c7_0), "=r"(c7_1), "=r"(c7_2), "=r"(c7_3), "=r"(c7_4), "=r"(c7_5) : : "memory");
    const auto c7 = out_of_line_step_5(c7_0, c7_1, c7_2, c7_3, c7_4, c7_5);
    u64 c8_0; u32 c8_1; u32 c8_2; u32 c8_3; u32 c8_4; u32 c8_5;
    asm volatile(R"(
mov.b64 rd186, %6;
setp.gt.s64 p79, rd186, -1;
@p79 bra aleator_76;
cvt.u32.u64 r33, rd186;
mov.b64 rd78, rd181;
mov.b32 r359, r575;
mov.b64 rd77, rd180;
mov.b32 r358, r574;
mov.b32 r360, r576;
mov.b32 %5, r33;
mov.b32 %4, r31;
mov.b32 %1, r359;
mov.b64 %0, rd77;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c8_0), "=r"(c8_1), "=r"(c8_2), "=r"(c8_3), "=r"(c8_4), "=r"(c8_5) : "l"(c7) : "memory");
    out_of_line_step_4(c8_0, c8_1, c8_2, c8_3, c8_4, c8_5);
    u64 c9_0; u32 c9_1; u32 c9_2; u32 c9_3; u32 c9_4;
    asm volatile(R"(
aleator_76:
setp.lt.s64 p80, rd186, 1;
@p80 bra aleator_68;
{ .reg .b32 tmp; mov.b64 {tmp, r366}, rd186; }
cvt.u32.u64 r380, rd186;
shl.b32 r367, r366, 4;
and.b32 r381, r367, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r362; cvt.rn.f32.u32 %%under, r381; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r361, %%over; }
add.s32 r368, r361, 1;
add.s32 r34, r368, r380;
mov.b64 rd80, rd181;
mov.b32 r364, r575;
mov.b64 rd79, rd180;
mov.b32 r363, r574;
mov.b32 r365, r576;
setp.gt.u32 p81, r34, r380;
setp.gt.u32 p82, r368, 1;
and.pred p83, p82, p81;
mov.b32 %3, r366;
mov.b32 %2, r344;
mov.b32 %1, r364;
mov.b64 %0, rd79;
selp.b32 r369, 1, 0, p83;
mov.b32 %4, r369;)" : "=l"(c9_0), "=r"(c9_1), "=r"(c9_2), "=r"(c9_3), "=r"(c9_4) : : "memory");
    const auto c9 = out_of_line_step_6(c9_0, c9_1, c9_2, c9_3, c9_4);
    u64 c10_0; u32 c10_1; u32 c10_2; u32 c10_3; u32 c10_4; u32 c10_5;
    asm volatile(R"(
mov.b32 r370, %6;
cvt.u16.u32 rs4, r370;
and.b16 rs3, rs4, 255;
setp.eq.b16 p84, rs3, 2;
@p84 bra aleator_68;
setp.ne.b16 p85, rs3, 0;
@p85 bra aleator_81;
mov.b32 r371, r574;
mov.b32 r373, r576;
mov.b64 rd82, rd181;
mov.b32 r372, r575;
mov.b64 rd81, rd180;
mov.b32 %5, r34;
mov.b32 %4, r380;
mov.b32 %3, r344;
mov.b32 %2, r373;
mov.b32 %1, r372;
mov.b64 %0, rd81;)" : "=l"(c10_0), "=r"(c10_1), "=r"(c10_2), "=r"(c10_3), "=r"(c10_4), "=r"(c10_5) : "r"(c9) : "memory");
    const auto c10 = out_of_line_step_7(c10_0, c10_1, c10_2, c10_3, c10_4, c10_5);
    u64 c11_0; u32 c11_1; u32 c11_2; u64 c11_3; u32 c11_4;
    asm volatile(R"(
mov.b32 r374, %5;
and.b32 r375, r374, 1;
setp.ne.b32 p86, r375, 0;
not.pred p87, p86;
@p87 bra aleator_81;
bra.uni aleator_80;
aleator_81:
mov.b32 r397, r575;
mov.b64 rd91, rd180;
mov.b32 r396, r574;
mov.b32 r398, r576;
mov.b64 rd92, rd181;
add.s32 r399, r30, 144;
mad.wide.u32 rd93, r399, 8, rd91;
mov.b64 rd95, -1;
atom.relaxed.gpu.global.add.u64 rd94, [rd93], rd95;
and.b64 rd96, rd94, 211106232532992;
setp.eq.b64 p93, rd96, 70368744177664;
@p93 bra aleator_68;
add.s64 rd4, rd94, -1;
cvt.u32.u64 r404, rd94;
and.b32 r405, r404, 2097151;
shr.u64 rd97, rd94, 17;
cvt.u32.u64 r406, rd97;
and.b32 r407, r406, 1048560;
and.b32 r408, r397, 31;
mov.b32 r409, 1;
shl.b32 r410, r409, r408;
shr.u32 r411, r410, 4;
add.s32 r412, r411, -1;
mad.lo.s32 r400, r407, r405, r412;
add.s32 r401, r408, -4;
shr.u32 r35, r400, r401;
cvt.u32.u64 r413, rd4;
and.b32 r414, r413, 2097151;
shr.u64 rd98, rd4, 17;
cvt.u32.u64 r415, rd98;
and.b32 r416, r415, 1048560;
mad.lo.s32 r403, r416, r414, r412;
shr.u32 r402, r403, r401;
setp.eq.b32 p94, r402, r35;
setp.ne.b32 p95, r414, 0;
and.b64 rd99, rd4, 140737488355328;
setp.eq.b64 p96, rd99, 0;
and.pred p97, p94, p96;
and.pred p98, p97, p95;
@p98 bra aleator_68;
mov.b32 %4, r35;
mov.b64 %3, rd4;
mov.b32 %2, r344;
mov.b32 %1, r397;
mov.b64 %0, rd91;)" : "=l"(c11_0), "=r"(c11_1), "=r"(c11_2), "=l"(c11_3), "=r"(c11_4) : "r"(c10) : "memory");
    const auto c11 = out_of_line_step_8(c11_0, c11_1, c11_2, c11_3, c11_4);
    u64 c12_0; u32 c12_1; u32 c12_2; u32 c12_3;
    asm volatile(R"(
mov.b32 r417, %4;
setp.eq.b32 p99, r417, 0;
@p99 bra aleator_68;
add.s32 r36, r417, r344;
setp.ge.u32 p100, r344, r36;
@p100 bra aleator_87;
mov.b32 r607, r344;
aleator_86:
mov.b64 rd100, rd180;
mov.b32 r418, r574;
mov.b32 r420, r576;
mov.b64 rd101, rd181;
mov.b32 r419, r575;
mov.b32 %3, r36;
mov.b32 %2, r607;
mov.b32 %1, r344;
mov.b64 %0, rd100;)" : "=l"(c12_0), "=r"(c12_1), "=r"(c12_2), "=r"(c12_3) : "r"(c11) : "memory");
    const auto c12 = out_of_line_step_9(c12_0, c12_1, c12_2, c12_3);
    u64 c13_0; u32 c13_1; u32 c13_2; u32 c13_3; u32 c13_4;
    asm volatile(R"(
mov.b32 r421, %5;
cvt.u16.u8 rs5, %6;
shr.u32 r422, r607, 5;
mov.b32 %3, r421;
mov.b32 %2, r422;
mov.b32 %1, r419;
mov.b64 %0, rd100;
cvt.u32.u16 r423, rs5;
and.b32 r424, r423, 1;
mov.b32 %4, r424;)" : "=l"(c13_0), "=r"(c13_1), "=r"(c13_2), "=r"(c13_3), "=r"(c13_4) : "r"(c12.first), "r"(c12.second) : "memory");
    out_of_line_step_10(c13_0, c13_1, c13_2, c13_3, c13_4);
    u64 c14_0; u32 c14_1; u32 c14_2; u32 c14_3; u32 c14_4; u32 c14_5;
    asm volatile(R"(
or.b32 r425, r607, 31;
add.s32 r607, r425, 1;
setp.lt.u32 p101, r607, r36;
@p101 bra aleator_86;
aleator_87:
mov.b64 rd102, rd180;
mov.b32 r426, r574;
mov.b32 r428, r576;
mov.b64 rd103, rd181;
mov.b32 r427, r575;
add.s32 r429, r399, 1;
mad.wide.u32 rd104, r429, 8, rd102;
mov.b64 rd105, 0;
st.relaxed.gpu.global.b64 [rd104], rd105;
bra.uni aleator_68;
aleator_64:
and.b32 r338, r605, 7;
setp.eq.b32 p70, r338, 2;
@p70 bra aleator_63;
bra.uni aleator_65;
aleator_63:
mov.b64 rd65, rd181;
mov.b32 r335, r575;
mov.b64 rd64, rd180;
mov.b32 r334, r574;
mov.b32 r336, r576;
mov.b32 %5, r605;
mov.b32 %4, r608;
mov.b32 %3, r336;
mov.b32 %2, r335;
mov.b32 %1, r334;
mov.b64 %0, rd64;)" : "=l"(c14_0), "=r"(c14_1), "=r"(c14_2), "=r"(c14_3), "=r"(c14_4), "=r"(c14_5) : : "memory");
    const auto c14 = out_of_line_step(c14_0, c14_1, c14_2, c14_3, c14_4, c14_5);
    u64 c15_0; u32 c15_1; u32 c15_2; u32 c15_3; u32 c15_4; u32 c15_5;
    asm volatile(R"(
mov.b32 r337, %6;
mov.b32 r605, %7;
setp.ne.b32 p69, r337, -2;
@p69 bra aleator_157;
bra.uni aleator_64;
aleator_157:
mov.b32 %5, r605;
mov.b32 %4, r337;
mov.b32 %3, r608;
mov.b32 %2, r336;
mov.b32 %1, r335;
mov.b64 %0, rd64;)" : "=l"(c15_0), "=r"(c15_1), "=r"(c15_2), "=r"(c15_3), "=r"(c15_4), "=r"(c15_5) : "r"(c14.first), "r"(c14.second) : "memory");
    const auto c15 = out_of_line_step_2(c15_0, c15_1, c15_2, c15_3, c15_4, c15_5);
    u64 c16_0; u64 c16_1; u32 c16_2; u32 c16_3; u32 c16_4; u32 c16_5; u32 c16_6;
    asm volatile(R"(
mov.b32 r605, %7;
bra.uni aleator_64;
aleator_25:
mov.u32 r139, %%lanemask_lt;
and.b32 r142, r139, r591;
popc.b32 r141, r142;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r141; cvt.rn.f32.u32 %%under, r86; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r140, %%over; }
cvt.u64.u32 rd20, r140;
match.any.sync.b64 r11, rd20, r591;
popc.b32 r590, r11;
mov.b32 r591, r11;
bra.uni aleator_26;
aleator_27:
and.b32 r144, r605, 32;
setp.ne.b32 p27, r144, 0;
@p27 bra aleator_29;
bfe.u32 r156, r605, 9, 5;
setp.eq.b32 p28, r156, 0;
min.u32 r157, r156, 5;
mad.lo.s32 r158, r157, 3, -3;
selp.b32 r155, 0, r158, p28;
shl.b32 r159, r589, r155;
mov.u32 r145, %%ctaid.y;
mov.u32 r146, %%ctaid.z;
add.s32 r160, r146, r145;
mov.u32 r147, %%nctaid.x;
mov.u32 r148, %%ctaid.x;
mad.lo.s32 r161, r160, r147, r148;
mov.u32 r149, %%ntid.y;
mov.u32 r150, %%tid.y;
mad.lo.s32 r162, r161, r149, r150;
mov.u32 r151, %%ntid.x;
mov.u32 r152, %%tid.x;
mad.lo.s32 r163, r162, r151, r152;
shr.u32 r164, r163, 5;
mov.b32 r154, -1;
shl.b32 r153, r154, r155;
not.b32 r165, r153;
and.b32 r166, r164, r165;
add.s32 r589, r166, r159;
bra.uni aleator_30;
aleator_37:
mov.pred p154, -1;
@p2 bra aleator_39;
shr.u32 r232, r86, 6;
add.s32 r233, r13, r232;
setp.lt.u32 p44, r233, r17;
mov.pred p154, 0;
@p44 bra aleator_41;
bra.uni aleator_39;
aleator_41:
shr.u32 r240, r86, 5;
and.b32 r241, r86, 31;
setp.ne.b32 p45, r241, 0;
selp.b32 r242, 1, 0, p45;
add.s32 r248, r240, r242;
mov.u32 r234, %%smid;
mov.u32 r235, %%clock;
mad.lo.s32 r243, r234, 2105893575, r235;
mov.u32 r236, %%warpid;
mad.lo.s32 r244, r236, -1640531527, r243;
xor.b32 r245, r244, r8;
mul.wide.u32 rd36, r245, -1640531527;
shr.u64 rd37, rd36, 32;
and.b64 rd38, rd36, 4294967295;
xor.b64 rd39, rd37, rd38;
mul.lo.s64 rd40, rd39, 2221713035;
shr.u64 rd41, rd40, 32;
xor.b64 rd42, rd41, rd40;
cvt.u32.u64 r599, rd42;
mul.hi.u32 r237, r599, r248;
add.s32 r597, r237, r13;
max.u32 r246, r85, 10;
add.s32 r239, r246, -9;
shl.b32 r238, r16, r239;
add.s32 r19, r238, r585;
shl.b32 r20, r13, 27;
mov.b32 r596, 0;
aleator_42:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r597; cvt.rn.f32.u32 %%under, r248; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r247, %%over; }
mul.lo.s32 r253, r247, r248;
sub.s32 r21, r597, r253;
shl.b32 r22, r21, 5;
sub.s32 r251, r86, r22;
mov.b32 r250, -1;
shl.b32 r249, r250, r251;
not.b32 r23, r249;
add.s32 r252, r19, r21;
mad.wide.u32 rd45, r252, 8, rd185;
ld.relaxed.gpu.global.b64 rd43, [rd45];
cvt.u32.u64 r254, rd43;
not.b32 r255, r254;
and.b32 r598, r255, r23;
aleator_43:
setp.ne.b32 p46, r598, 0;
@p46 bra aleator_45;
bra.uni aleator_44;
aleator_45:
mad.lo.s32 r599, r599, -1640531527, r20;
neg.s32 r265, r598;
and.b32 r257, r598, r265;
bfind.u32 r256, r257;
bfind.u32 r258, r598;
sub.s32 r266, r258, r256;
add.s32 r267, r266, 1;
min.u32 r260, r267, 32;
mul.hi.u32 r259, r599, r260;
add.s32 r262, r259, r256;
shr.u32 r261, r598, r262;
neg.s32 r268, r261;
and.b32 r264, r261, r268;
bfind.u32 r263, r264;
add.s32 r24, r263, r262;
and.b32 r269, r24, 31;
mov.b32 r270, 1;
shl.b32 r271, r270, r269;
cvt.u64.u32 rd46, r271;
atom.acquire.gpu.global.or.b64 rd44, [rd45], rd46;
cvt.u32.u64 r272, rd44;
not.b32 r273, r272;
and.b32 r598, r273, r23;
and.b32 r274, r598, r271;
setp.eq.b32 p47, r274, 0;
@p47 bra aleator_43;
bra.uni aleator_46;
aleator_44:
add.s32 r597, r21, 37;
add.s32 r596, r596, 1;
setp.eq.b32 p48, r596, 8;
@p48 bra aleator_47;
bra.uni aleator_42;
aleator_17:
mov.b32 r131, 1;
shl.b32 r130, r131, r587;
add.s32 r137, r86, r130;
add.s32 r133, r137, -1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r133; cvt.rn.f32.u32 %%under, r86; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r132, %%over; }
mov.u32 r134, %%lanemask_lt;
and.b32 r138, r134, r591;
popc.b32 r136, r138;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r136; cvt.rn.f32.u32 %%under, r86; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r135, %%over; }
mad.lo.s32 r589, r132, r10, r135;
bra.uni aleator_24;
aleator_23:
shr.u32 r125, r586, 5;
mul.lo.s32 r126, r125, 5;
shr.u32 r127, r126, 4;
add.s32 r128, r127, 1;
shr.u32 r120, r86, 5;
mov.b32 r119, 65536;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r119; cvt.rn.f32.u32 %%under, r120; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r118, %%over; }
min.u32 r124, r118, r128;
max.u32 r121, r588, 64;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r10; cvt.rn.f32.u32 %%under, r121; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r123, %%over; }
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r123; cvt.rn.f32.u32 %%under, r124; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r122, %%over; }
mul.lo.s32 r129, r122, r124;
sub.s32 r589, r123, r129;
bra.uni aleator_24;
aleator_94:
setp.eq.b32 p102, r608, 0;
shr.u32 r38, r608, 16;
max.u32 r430, r38, 49;
mad.lo.s32 r433, r430, 3, -147;
mov.b32 r612, 0;
mov.b32 r610, r612;
@p102 bra aleator_96;
mov.b32 r432, 290244264;
shr.u32 r431, r432, r433;
and.b32 r434, r431, 7;
setp.eq.b32 p103, r434, 1;
selp.b32 r610, 0, 16777216, p103;
aleator_96:
add.s32 r39, r609, -1;
mov.b32 r435, -1;
mov.b32 r611, r435;
aleator_97:
setp.gt.u32 p104, r609, 7;
and.b32 r40, r610, 254;
and.b32 r436, r610, 65024;
setp.eq.b32 p105, r436, 0;
and.pred p3, p105, p104;
and.b32 r41, r610, 255;
aleator_98:
mov.b64 rd188, rd180;
mov.b32 r437, r574;
mov.b32 r438, r576;
mov.b64 rd187, rd181;
mov.b32 r613, r575;
setp.ne.b32 p106, r611, -1;
@p106 bra aleator_101;
bra.uni aleator_99;
aleator_101:
mov.b32 %6, r612;
mov.b32 %5, r611;
mov.b32 %4, r610;
mov.b32 %3, r609;
mov.b32 %2, r613;
mov.b64 %0, rd188;
mov.b64 %1, rd187;)" : "=l"(c16_0), "=l"(c16_1), "=r"(c16_2), "=r"(c16_3), "=r"(c16_4), "=r"(c16_5), "=r"(c16_6) : "r"(c15) : "memory");
    const auto c16 = out_of_line_step_11(c16_0, c16_1, c16_2, c16_3, c16_4, c16_5, c16_6);
    u64 c17_0; u32 c17_1; u32 c17_2; u32 c17_3; u32 c17_4;
    asm volatile(R"(
mov.b32 r618, %5;
mov.b32 r42, %6;
mov.b32 r443, r576;
mov.b64 rd106, rd181;
mov.b32 r613, r575;
mov.b64 rd188, rd180;
mov.b32 r442, r574;
aleator_102:
setp.ne.b32 p109, r618, -1;
@p109 bra aleator_106;
bra.uni aleator_103;
aleator_106:
setp.ne.b32 p110, r40, 0;
@p110 bra aleator_158;
bra.uni aleator_107;
aleator_158:
add.s32 r616, r39, r618;
shl.b32 r448, r616, 1;
add.s32 r444, r448, 144;
mad.wide.u32 rd107, r444, 8, rd188;
ld.relaxed.gpu.global.b64 rd108, [rd107];
shr.u64 rd109, rd108, 21;
cvt.u32.u64 r449, rd109;
bfe.u32 r450, r449, 22, 2;
setp.eq.b32 p111, r450, 0;
setp.eq.b32 p112, r450, 2;
and.b64 rd110, rd108, 2097151;
setp.eq.b64 p113, rd110, 0;
bfe.u32 r451, r449, 16, 6;
max.u32 r452, r451, 49;
mad.lo.s32 r447, r452, 3, -147;
mov.b32 r446, 712029265;
shr.u32 r445, r446, r447;
and.b32 r453, r445, 7;
setp.eq.b32 p114, r453, 1;
and.pred p115, p114, p112;
or.pred p116, p111, p115;
and.pred p117, p113, p116;
@p117 bra aleator_107;
bra.uni aleator_114;
aleator_107:
shl.b32 r455, r618, 1;
add.s32 r454, r455, 145;
mad.wide.u32 rd111, r454, 8, rd188;
mov.b64 rd113, 0;
mov.b64 rd114, 1;
atom.relaxed.gpu.global.cas.b64 rd112, [rd111], rd113, rd114;
setp.eq.b64 p118, rd112, 0;
mov.b32 r616, r618;
@p118 bra aleator_108;
bra.uni aleator_114;
aleator_108:
mov.b32 %4, r609;
mov.b32 %1, r618;
mov.b64 %0, rd188;
selp.b32 r456, 1, 0, p3;
mov.b32 %2, r456;
mov.b32 %3, 0;)" : "=l"(c17_0), "=r"(c17_1), "=r"(c17_2), "=r"(c17_3), "=r"(c17_4) : "r"(c16.first), "r"(c16.second) : "memory");
    const auto c17 = out_of_line_step_12(c17_0, c17_1, c17_2, c17_3, c17_4);
    u64 c18_0; u32 c18_1; u32 c18_2; u32 c18_3; u32 c18_4; u32 c18_5;
    asm volatile(R"(
mov.b32 r614, %6;
setp.ne.b32 p119, r614, -1;
@p119 bra aleator_110;
mov.b64 rd115, rd180;
mov.b32 r457, r574;
mov.b32 r459, r576;
mov.b64 rd116, rd181;
mov.b32 r458, r575;
mov.b32 %5, r609;
mov.b32 %3, r610;
mov.b32 %2, r618;
mov.b32 %1, r458;
mov.b64 %0, rd115;
mov.b32 %4, 0;)" : "=l"(c18_0), "=r"(c18_1), "=r"(c18_2), "=r"(c18_3), "=r"(c18_4), "=r"(c18_5) : "r"(c17) : "memory");
    const auto c18 = out_of_line_step_13(c18_0, c18_1, c18_2, c18_3, c18_4, c18_5);
    u64 c19_0; u32 c19_1; u32 c19_2; u32 c19_3;
    asm volatile(R"(
mov.b32 r460, %4;
and.b32 r461, r460, 1;
setp.ne.b32 p120, r461, 0;
mov.b32 r616, -1;
mov.b32 r614, r618;
@p120 bra aleator_114;
aleator_110:
add.s32 r43, r618, r609;
setp.ge.u32 p121, r618, r43;
@p121 bra aleator_113;
mov.b32 r615, r618;
aleator_112:
mov.b32 r463, r575;
mov.b64 rd117, rd180;
mov.b32 r462, r574;
mov.b32 r464, r576;
mov.b64 rd118, rd181;
mov.b32 %3, r43;
mov.b32 %2, r615;
mov.b32 %1, r618;
mov.b64 %0, rd117;)" : "=l"(c19_0), "=r"(c19_1), "=r"(c19_2), "=r"(c19_3) : "r"(c18) : "memory");
    const auto c19 = out_of_line_step_9(c19_0, c19_1, c19_2, c19_3);
    u64 c20_0; u32 c20_1; u32 c20_2; u32 c20_3; u32 c20_4;
    asm volatile(R"(
mov.b32 r465, %5;
cvt.u16.u8 rs6, %6;
shr.u32 r466, r615, 5;
mov.b32 %3, r465;
mov.b32 %2, r466;
mov.b32 %1, r463;
mov.b64 %0, rd117;
cvt.u32.u16 r467, rs6;
and.b32 r468, r467, 1;
mov.b32 %4, r468;)" : "=l"(c20_0), "=r"(c20_1), "=r"(c20_2), "=r"(c20_3), "=r"(c20_4) : "r"(c19.first), "r"(c19.second) : "memory");
    out_of_line_step_10(c20_0, c20_1, c20_2, c20_3, c20_4);
    u64 c21_0; u32 c21_1; u32 c21_2; u32 c21_3; u32 c21_4; u32 c21_5;
    asm volatile(R"(
or.b32 r469, r615, 31;
add.s32 r615, r469, 1;
setp.lt.u32 p122, r615, r43;
@p122 bra aleator_112;
aleator_113:
mov.b32 r471, r575;
mov.b64 rd119, rd180;
mov.b32 r470, r574;
mov.b32 r472, r576;
mov.b64 rd120, rd181;
mad.wide.u32 rd121, r454, 8, rd119;
mov.b64 rd122, 0;
st.relaxed.gpu.global.b64 [rd121], rd122;
mov.b32 r616, r614;
aleator_114:
setp.eq.b32 p123, r616, -1;
mov.pred p155, 0;
@p123 bra aleator_128;
setp.gt.u32 p124, r41, 1;
@p124 bra aleator_121;
bra.uni aleator_116;
aleator_121:
shl.b32 r479, r616, 1;
or.b32 r44, r479, 1;
mov.b32 r478, r576;
mov.b64 rd126, rd181;
mov.b32 r477, r575;
mov.b64 rd125, rd180;
mov.b32 r476, r574;
mov.b32 %5, r616;
mov.b32 %2, r478;
mov.b32 %1, r477;
mov.b64 %0, rd125;
mov.b32 %4, 0;
mov.b32 %3, 0;)" : "=l"(c21_0), "=r"(c21_1), "=r"(c21_2), "=r"(c21_3), "=r"(c21_4), "=r"(c21_5) : : "memory");
    const auto c21 = out_of_line_step_5(c21_0, c21_1, c21_2, c21_3, c21_4, c21_5);
    u64 c22_0; u32 c22_1; u32 c22_2; u32 c22_3; u32 c22_4; u32 c22_5;
    asm volatile(R"(
mov.b64 rd189, %6;
setp.gt.s64 p125, rd189, -1;
@p125 bra aleator_123;
cvt.u32.u64 r45, rd189;
mov.b64 rd127, rd180;
mov.b32 r480, r574;
mov.b32 r482, r576;
mov.b64 rd128, rd181;
mov.b32 r481, r575;
mov.b32 %5, r45;
mov.b32 %4, r44;
mov.b32 %1, r481;
mov.b64 %0, rd127;
mov.b32 %3, 0;
mov.b32 %2, 0;)" : "=l"(c22_0), "=r"(c22_1), "=r"(c22_2), "=r"(c22_3), "=r"(c22_4), "=r"(c22_5) : "l"(c21) : "memory");
    out_of_line_step_4(c22_0, c22_1, c22_2, c22_3, c22_4, c22_5);
    u64 c23_0; u32 c23_1; u32 c23_2; u32 c23_3; u32 c23_4; u32 c23_5;
    asm volatile(R"(
aleator_123:
and.b64 rd129, rd189, -4294967296;
setp.ne.b64 p126, rd129, -9223372032559808512;
@p126 bra aleator_126;
mov.b64 rd130, rd180;
mov.b32 r483, r574;
mov.b32 r485, r576;
mov.b64 rd131, rd181;
mov.b32 r484, r575;
mov.b32 %5, r616;
mov.b32 %2, r485;
mov.b32 %1, r484;
mov.b64 %0, rd130;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c23_0), "=r"(c23_1), "=r"(c23_2), "=r"(c23_3), "=r"(c23_4), "=r"(c23_5) : : "memory");
    const auto c23 = out_of_line_step_5(c23_0, c23_1, c23_2, c23_3, c23_4, c23_5);
    u64 c24_0; u32 c24_1; u32 c24_2; u32 c24_3; u32 c24_4; u32 c24_5;
    asm volatile(R"(
mov.b64 rd189, %6;
setp.gt.s64 p127, rd189, -1;
@p127 bra aleator_126;
cvt.u32.u64 r46, rd189;
mov.b64 rd132, rd180;
mov.b32 r486, r574;
mov.b32 r488, r576;
mov.b64 rd133, rd181;
mov.b32 r487, r575;
mov.b32 %5, r46;
mov.b32 %4, r44;
mov.b32 %1, r487;
mov.b64 %0, rd132;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c24_0), "=r"(c24_1), "=r"(c24_2), "=r"(c24_3), "=r"(c24_4), "=r"(c24_5) : "l"(c23) : "memory");
    out_of_line_step_4(c24_0, c24_1, c24_2, c24_3, c24_4, c24_5);
    u64 c25_0; u32 c25_1; u32 c25_2; u32 c25_3; u32 c25_4;
    asm volatile(R"(
mov.b64 rd189, 1;
aleator_126:
setp.ne.b32 p128, r41, 2;
add.s32 r611, r616, 1;
setp.eq.b64 p129, rd189, 0;
or.pred p130, p129, p128;
selp.b32 r612, 0, r42, p129;
@p130 bra aleator_98;
mov.b32 r491, r576;
mov.b64 rd135, rd181;
mov.b32 r490, r575;
mov.b64 rd134, rd180;
mov.b32 r489, r574;
shl.b32 r498, r616, 5;
mov.u32 r492, %%laneid;
or.b32 r499, r492, r498;
mul.lo.s32 r500, r499, -1640531527;
xor.b32 r501, r500, r489;
mov.u32 r493, %%smid;
mov.u32 r494, %%clock;
mad.lo.s32 r502, r493, 2105893575, r494;
mov.u32 r495, %%warpid;
mad.lo.s32 r503, r495, -1640531527, r502;
xor.b32 r504, r501, r503;
mul.wide.u32 rd136, r504, -1640531527;
shr.u64 rd137, rd136, 32;
and.b64 rd138, rd136, 4294967295;
xor.b64 rd139, rd137, rd138;
mul.lo.s64 rd140, rd139, 2221713035;
shr.u64 rd141, rd140, 32;
xor.b64 rd142, rd141, rd140;
cvt.u32.u64 r496, rd142;
shr.u32 r497, r490, 5;
mul.hi.u32 r611, r496, r497;
mov.b32 r612, r42;
bra.uni aleator_98;
aleator_99:
mov.b32 %4, r610;
mov.b32 %3, r609;
mov.b32 %2, r613;
mov.b64 %0, rd188;
mov.b32 %1, r437;)" : "=l"(c25_0), "=r"(c25_1), "=r"(c25_2), "=r"(c25_3), "=r"(c25_4) : : "memory");
    const auto c25 = out_of_line_step_14(c25_0, c25_1, c25_2, c25_3, c25_4);
    u64 c26_0; u32 c26_1; u32 c26_2; u32 c26_3; u32 c26_4; u32 c26_5;
    asm volatile(R"(
mov.b32 r611, %6;
mov.b32 r42, %7;
mov.b64 rd187, rd181;
mov.b32 r613, r575;
mov.b64 rd188, rd180;
mov.b32 r439, r574;
mov.b32 r440, r576;
setp.eq.b32 p107, r611, -1;
mov.b32 r618, -1;
@p107 bra aleator_102;
setp.eq.b32 p108, r42, 2;
mov.b32 r441, 2;
mov.b32 r612, r42;
mov.b32 r618, r611;
mov.b32 r42, r441;
@p108 bra aleator_102;
bra.uni aleator_101;
aleator_103:
setp.eq.b32 p131, r42, 0;
@p131 bra aleator_117;
mov.b32 r617, 0;
setp.eq.b32 p132, r42, 4;
@p132 bra aleator_105;
bra.uni aleator_118;
aleator_105:
mov.b32 r617, 24;
bra.uni aleator_118;
aleator_116:
mov.b32 r475, r576;
mov.b64 rd124, rd181;
mov.b32 r474, r575;
mov.b64 rd123, rd180;
mov.b32 r473, r574;
mov.b32 %5, r610;
mov.b32 %4, r609;
mov.b32 %3, r616;
mov.b32 %2, r474;
mov.b32 %1, r473;
mov.b64 %0, rd123;)" : "=l"(c26_0), "=r"(c26_1), "=r"(c26_2), "=r"(c26_3), "=r"(c26_4), "=r"(c26_5) : "r"(c25.first), "r"(c25.second) : "memory");
    const auto c26 = out_of_line_step_15(c26_0, c26_1, c26_2, c26_3, c26_4, c26_5);
    u64 c27_0; u32 c27_1; u32 c27_2; u32 c27_3;
    asm volatile(R"(
mov.b32 r611, %4;
mov.b32 r610, %5;
mov.b32 r612, r42;
bra.uni aleator_97;
aleator_117:
setp.gt.u32 p133, r41, 2;
selp.b32 r617, 48, 0, p133;
aleator_118:
bfe.u32 r505, r610, 8, 8;
shr.u32 r506, r613, 5;
add.s32 r507, r506, 2;
min.u32 r508, r507, r617;
setp.lt.u32 p134, r505, r508;
@p134 bra aleator_159;
bra.uni aleator_119;
aleator_159:
add.s32 r610, r610, 256;
mov.b32 r611, r435;
mov.b32 r612, r42;
bra.uni aleator_97;
aleator_119:
and.b32 r509, r610, 252;
setp.eq.b32 p135, r509, 0;
mov.b32 r618, -1;
mov.pred p155, -1;
@p135 bra aleator_120;
bra.uni aleator_128;
aleator_120:
add.s32 r610, r610, 1;
mov.b32 r611, -1;
mov.b32 r612, r42;
bra.uni aleator_97;
aleator_128:
@p102 bra aleator_130;
mov.b32 r511, 290244264;
shr.u32 r510, r511, r433;
and.b32 r512, r510, 7;
setp.ne.b32 p136, r512, 1;
@p136 bra aleator_132;
aleator_130:
@p155 bra aleator_146;
bra.uni aleator_131;
aleator_146:
setp.ne.b32 p147, r608, 0;
mov.b32 r605, 5;
mov.b64 rd190, rd8;
@p147 bra aleator_93;
bra.uni aleator_147;
aleator_20:
shr.u32 r108, r86, 5;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r10; cvt.rn.f32.u32 %%under, r108; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r107, %%over; }
mov.b32 r110, -1;
shl.b32 r109, r110, r580;
not.b32 r112, r109;
and.b32 r589, r107, r112;
add.s32 r113, r585, r9;
shl.b32 r114, r589, 6;
sub.s32 r115, r113, r114;
add.s32 r111, r115, -64;
mad.wide.u32 rd17, r111, 8, rd185;
ld.relaxed.gpu.global.b64 rd18, [rd17];
and.b64 rd19, rd18, 3221225471;
setp.eq.b64 p20, rd19, 0;
@p20 bra aleator_16;
bra.uni aleator_24;
aleator_29:
shr.u32 r589, r605, 19;
bra.uni aleator_30;
aleator_88:
mov.b64 rd190, 0;
aleator_89:
setp.ne.b64 p88, rd190, 0;
@p88 bra aleator_147;
mov.b32 r386, r576;
mov.b64 rd87, rd181;
mov.b32 r385, r575;
mov.b64 rd86, rd180;
mov.b32 r384, r574;
setp.eq.b32 p89, r608, 0;
mov.b64 rd190, rd8;
@p89 bra aleator_147;
and.b32 r37, r385, 31;
shr.u32 r390, r608, 16;
max.u32 r391, r390, 49;
mad.lo.s32 r389, r391, 3, -147;
mov.b32 r388, 290244264;
shr.u32 r387, r388, r389;
and.b32 r392, r387, 7;
setp.eq.b32 p90, r392, 1;
mov.b32 r393, 1;
shl.b32 r394, r393, r37;
setp.le.u32 p91, r28, r394;
or.pred p92, p90, p91;
mov.b64 rd190, rd8;
@p92 bra aleator_147;
cvt.u64.u32 rd88, r28;
add.s64 rd89, rd88, -1;
shr.u64 rd90, rd89, r37;
cvt.u32.u64 r395, rd90;
add.s32 r609, r395, 1;
mov.b32 r608, 0;
mov.b32 r605, 4;
aleator_93:
mov.b64 rd173, rd180;
mov.b32 r565, r574;
mov.b32 r567, r576;
mov.b64 rd174, rd181;
mov.b32 r566, r575;
mov.b32 %3, r605;
mov.b32 %2, r608;
mov.b32 %1, r567;
mov.b64 %0, rd173;)" : "=l"(c27_0), "=r"(c27_1), "=r"(c27_2), "=r"(c27_3) : "r"(c26.first), "r"(c26.second) : "memory");
    const auto c27 = out_of_line_step_16(c27_0, c27_1, c27_2, c27_3);
    u64 c28_0; u32 c28_1; u32 c28_2; u32 c28_3; u32 c28_4; u32 c28_5; u32 c28_6;
    asm volatile(R"(
mov.b32 r608, %7;
mov.b32 r605, %8;
mov.b64 rd185, rd180;
mov.b32 r8, r574;
mov.b32 r585, r576;
mov.b64 rd184, rd181;
mov.b32 r586, r575;
bra.uni aleator_14;
aleator_46:
add.s32 r600, r24, r22;
aleator_47:
setp.lt.u32 p154, r600, r86;
mov.b32 r595, r600;
aleator_39:
not.pred p49, p154;
selp.b32 r276, 1, 0, p49;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r276, 0; vote.sync.ballot.b32 r275, %%vote, r83; }
@p154 bra aleator_40;
and.b32 r278, r275, r591;
bfind.u32 r277, r278;
setp.eq.b32 p50, r169, r277;
popc.b32 r279, r278;
selp.b32 r25, r279, 0, p50;
setp.lt.u32 p51, r590, 16;
and.b32 r280, r605, 16184;
shl.b32 r281, r14, 19;
or.b32 r282, r281, r280;
or.b32 r283, r282, 256;
selp.b32 r284, r283, r282, p51;
mov.b32 %4, r199;
mov.b32 %3, r608;
mov.b32 %2, r585;
mov.b32 %1, r586;
mov.b64 %0, rd185;
mov.b32 %6, r284;
mov.b32 %5, r25;)" : "=l"(c28_0), "=r"(c28_1), "=r"(c28_2), "=r"(c28_3), "=r"(c28_4), "=r"(c28_5), "=r"(c28_6) : "r"(c27.first), "r"(c27.second) : "memory");
    const auto c28 = out_of_line_step_17(c28_0, c28_1, c28_2, c28_3, c28_4, c28_5, c28_6);
    u64 c29_0; u32 c29_1; u32 c29_2; u64 c29_3; u32 c29_4;
    asm volatile(R"(
mov.b32 r605, %5;
setp.gt.u32 p52, r16, 1073741822;
setp.eq.b32 p53, r25, 0;
or.pred p54, p52, p53;
mov.b64 rd190, 0;
@p54 bra aleator_58;
cvt.u64.u32 rd2, r25;
neg.s64 rd49, rd2;
shl.b32 r286, r16, 1;
add.s32 r285, r286, 144;
mad.wide.u32 rd47, r285, 8, rd185;
atom.relaxed.gpu.global.add.u64 rd48, [rd47], rd49;
and.b64 rd50, rd48, 211106232532992;
setp.eq.b64 p55, rd50, 70368744177664;
@p55 bra aleator_58;
and.b32 r287, r605, 7;
setp.ne.b32 p56, r287, 2;
add.s32 r601, r85, -4;
@p56 bra aleator_52;
mov.b32 r296, 1;
shl.b32 r297, r296, r85;
shr.u32 r298, r297, 4;
add.s32 r602, r298, -1;
mov.b32 r603, -1;
bra.uni aleator_53;
aleator_132:
mov.b64 rd143, rd180;
mov.b32 r513, r574;
mov.b32 r515, r576;
mov.b64 rd144, rd181;
mov.b32 r514, r575;
shl.b32 r578, r618, 1;
@p155 bra aleator_134;
and.b32 r520, r514, 31;
max.u32 r521, r520, 10;
add.s32 r517, r521, -9;
shl.b32 r516, r618, r517;
add.s32 r518, r516, r515;
mad.wide.u32 rd146, r518, 8, rd143;
mov.b64 rd147, 1;
atom.relaxed.gpu.global.or.b64 rd145, [rd146], rd147;
or.b32 r522, r608, 8388608;
cvt.u64.u32 rd151, r522;
or.b32 r523, r618, 4194304;
cvt.u64.u32 rd152, r523;
sub.s64 rd153, rd151, rd152;
shl.b64 rd154, rd153, 21;
add.s64 rd150, rd154, 281474976710658;
fence.acq_rel.gpu;
add.s32 r519, r578, 144;
mad.wide.u32 rd149, r519, 8, rd143;
atom.relaxed.gpu.global.add.u64 rd148, [rd149], rd150;
aleator_134:
setp.eq.b32 p137, r27, 3;
@p137 bra aleator_143;
bra.uni aleator_135;
aleator_143:
shr.u32 r579, r605, 13;
@p155 bra aleator_145;
bra.uni aleator_144;
aleator_145:
and.b32 r556, r579, 524224;
sub.s32 r557, r38, r556;
add.s32 r558, r557, r515;
add.s32 r555, r558, -64;
mad.wide.u32 rd169, r555, 8, rd143;
mov.b64 rd170, 1073741824;
st.relaxed.gpu.global.b64 [rd169], rd170;
bra.uni aleator_130;
aleator_80:
mov.b64 rd84, rd181;
mov.b32 r377, r575;
mov.b64 rd83, rd180;
mov.b32 r376, r574;
mov.b32 r378, r576;
and.b32 r382, r377, 31;
mov.b32 r383, 1;
shl.b32 r379, r383, r382;
mad.wide.u32 rd85, r344, r379, rd84;
mad.wide.u32 rd190, r380, r381, rd85;
bra.uni aleator_89;
aleator_135:
@p155 bra aleator_146;
bra.uni aleator_136;
aleator_52:
cvt.u32.u64 r289, rd48;
and.b32 r290, r289, 2097151;
shr.u64 rd51, rd48, 17;
cvt.u32.u64 r291, rd51;
and.b32 r292, r291, 1048560;
mov.b32 r293, 1;
shl.b32 r294, r293, r85;
shr.u32 r295, r294, 4;
add.s32 r602, r295, -1;
mad.lo.s32 r288, r292, r290, r602;
shr.u32 r603, r288, r601;
aleator_53:
sub.s64 rd3, rd48, rd2;
cvt.u32.u64 r301, rd3;
and.b32 r302, r301, 2097151;
shr.u64 rd52, rd3, 17;
cvt.u32.u64 r303, rd52;
and.b32 r304, r303, 1048560;
mad.lo.s32 r300, r304, r302, r602;
shr.u32 r299, r300, r601;
setp.eq.b32 p57, r299, r603;
setp.ne.b32 p58, r302, 0;
and.b64 rd53, rd3, 140737488355328;
setp.eq.b64 p59, rd53, 0;
and.pred p60, p57, p59;
and.pred p61, p60, p58;
@p61 bra aleator_58;
mov.b32 %4, r603;
mov.b64 %3, rd3;
mov.b32 %2, r16;
mov.b32 %1, r586;
mov.b64 %0, rd185;)" : "=l"(c29_0), "=r"(c29_1), "=r"(c29_2), "=l"(c29_3), "=r"(c29_4) : "r"(c28) : "memory");
    const auto c29 = out_of_line_step_8(c29_0, c29_1, c29_2, c29_3, c29_4);
    u64 c30_0; u32 c30_1; u32 c30_2; u32 c30_3;
    asm volatile(R"(
mov.b32 r305, %4;
setp.eq.b32 p62, r305, 0;
@p62 bra aleator_58;
add.s32 r26, r305, r16;
mov.b64 rd54, rd180;
mov.b32 r306, r574;
mov.b32 r308, r576;
mov.b64 rd55, rd181;
mov.b32 r307, r575;
mov.b32 %3, r26;
mov.b32 %2, r16;
mov.b32 %1, r16;
mov.b64 %0, rd54;)" : "=l"(c30_0), "=r"(c30_1), "=r"(c30_2), "=r"(c30_3) : "r"(c29) : "memory");
    const auto c30 = out_of_line_step_9(c30_0, c30_1, c30_2, c30_3);
    u64 c31_0; u32 c31_1; u32 c31_2; u32 c31_3; u32 c31_4;
    asm volatile(R"(
mov.b32 r309, %5;
cvt.u16.u8 rs1, %6;
shr.u32 r310, r16, 5;
mov.b32 %3, r309;
mov.b32 %2, r310;
mov.b32 %1, r307;
mov.b64 %0, rd54;
cvt.u32.u16 r311, rs1;
and.b32 r312, r311, 1;
mov.b32 %4, r312;)" : "=l"(c31_0), "=r"(c31_1), "=r"(c31_2), "=r"(c31_3), "=r"(c31_4) : "r"(c30.first), "r"(c30.second) : "memory");
    out_of_line_step_10(c31_0, c31_1, c31_2, c31_3, c31_4);
    u64 c32_0; u32 c32_1; u32 c32_2; u32 c32_3;
    asm volatile(R"(
or.b32 r313, r16, 31;
add.s32 r604, r313, 1;
setp.ge.u32 p63, r604, r26;
@p63 bra aleator_57;
aleator_56:
mov.b64 rd56, rd180;
mov.b32 r314, r574;
mov.b32 r316, r576;
mov.b64 rd57, rd181;
mov.b32 r315, r575;
mov.b32 %3, r26;
mov.b32 %2, r604;
mov.b32 %1, r16;
mov.b64 %0, rd56;)" : "=l"(c32_0), "=r"(c32_1), "=r"(c32_2), "=r"(c32_3) : : "memory");
    const auto c32 = out_of_line_step_9(c32_0, c32_1, c32_2, c32_3);
    u64 c33_0; u32 c33_1; u32 c33_2; u32 c33_3; u32 c33_4;
    asm volatile(R"(
mov.b32 r317, %5;
cvt.u16.u8 rs2, %6;
shr.u32 r318, r604, 5;
mov.b32 %3, r317;
mov.b32 %2, r318;
mov.b32 %1, r315;
mov.b64 %0, rd56;
cvt.u32.u16 r319, rs2;
and.b32 r320, r319, 1;
mov.b32 %4, r320;)" : "=l"(c33_0), "=r"(c33_1), "=r"(c33_2), "=r"(c33_3), "=r"(c33_4) : "r"(c32.first), "r"(c32.second) : "memory");
    out_of_line_step_10(c33_0, c33_1, c33_2, c33_3, c33_4);
    u64 c34_0; u32 c34_1; u32 c34_2; u64 c34_3; u32 c34_4;
    asm volatile(R"(
or.b32 r321, r604, 31;
add.s32 r604, r321, 1;
setp.lt.u32 p64, r604, r26;
@p64 bra aleator_56;
aleator_57:
mov.b32 r322, r574;
mov.b32 r324, r576;
mov.b64 rd59, rd181;
mov.b32 r323, r575;
mov.b64 rd58, rd180;
add.s32 r325, r285, 1;
mad.wide.u32 rd60, r325, 8, rd58;
mov.b64 rd190, 0;
st.relaxed.gpu.global.b64 [rd60], rd190;
bra.uni aleator_58;
aleator_144:
add.s32 r525, r618, 1;
and.b32 r526, r579, 524224;
sub.s32 r527, r38, r526;
add.s32 r528, r527, r515;
add.s32 r524, r528, -64;
cvt.u64.u32 rd156, r525;
mad.wide.u32 rd155, r524, 8, rd143;
st.relaxed.gpu.global.b64 [rd155], rd156;
aleator_136:
add.s32 r529, r578, 144;
mad.wide.u32 rd157, r529, 8, rd143;
mov.b64 rd159, -1;
atom.relaxed.gpu.global.add.u64 rd158, [rd157], rd159;
and.b64 rd160, rd158, 211106232532992;
setp.eq.b64 p138, rd160, 70368744177664;
@p138 bra aleator_130;
add.s64 rd5, rd158, -1;
cvt.u32.u64 r533, rd5;
and.b32 r534, r533, 2097151;
shr.u64 rd161, rd5, 17;
cvt.u32.u64 r535, rd161;
and.b32 r536, r535, 1048560;
and.b32 r537, r514, 31;
mov.b32 r538, 1;
shl.b32 r539, r538, r537;
shr.u32 r540, r539, 4;
mad.lo.s32 r541, r536, r534, r540;
add.s32 r531, r541, -1;
add.s32 r532, r537, -4;
shr.u32 r530, r531, r532;
setp.eq.b32 p139, r530, -1;
setp.ne.b32 p140, r534, 0;
and.b64 rd162, rd5, 140737488355328;
setp.eq.b64 p141, rd162, 0;
and.pred p142, p139, p141;
and.pred p143, p142, p140;
@p143 bra aleator_130;
mov.b64 %3, rd5;
mov.b32 %2, r618;
mov.b32 %1, r514;
mov.b64 %0, rd143;
mov.b32 %4, -1;)" : "=l"(c34_0), "=r"(c34_1), "=r"(c34_2), "=l"(c34_3), "=r"(c34_4) : : "memory");
    const auto c34 = out_of_line_step_8(c34_0, c34_1, c34_2, c34_3, c34_4);
    u64 c35_0; u32 c35_1; u32 c35_2; u32 c35_3;
    asm volatile(R"(
mov.b32 r542, %4;
setp.eq.b32 p144, r542, 0;
@p144 bra aleator_130;
add.s32 r47, r542, r618;
setp.ge.u32 p145, r618, r47;
@p145 bra aleator_142;
mov.b32 r619, r618;
aleator_141:
mov.b64 rd163, rd180;
mov.b32 r543, r574;
mov.b32 r545, r576;
mov.b64 rd164, rd181;
mov.b32 r544, r575;
mov.b32 %3, r47;
mov.b32 %2, r619;
mov.b32 %1, r618;
mov.b64 %0, rd163;)" : "=l"(c35_0), "=r"(c35_1), "=r"(c35_2), "=r"(c35_3) : "r"(c34) : "memory");
    const auto c35 = out_of_line_step_9(c35_0, c35_1, c35_2, c35_3);
    u64 c36_0; u32 c36_1; u32 c36_2; u32 c36_3; u32 c36_4;
    asm volatile(R"(
mov.b32 r546, %5;
cvt.u16.u8 rs7, %6;
shr.u32 r547, r619, 5;
mov.b32 %3, r546;
mov.b32 %2, r547;
mov.b32 %1, r544;
mov.b64 %0, rd163;
cvt.u32.u16 r548, rs7;
and.b32 r549, r548, 1;
mov.b32 %4, r549;)" : "=l"(c36_0), "=r"(c36_1), "=r"(c36_2), "=r"(c36_3), "=r"(c36_4) : "r"(c35.first), "r"(c35.second) : "memory");
    out_of_line_step_10(c36_0, c36_1, c36_2, c36_3, c36_4);
    u64 c37_0; u32 c37_1; u64 c37_2;
    asm volatile(R"(
or.b32 r550, r619, 31;
add.s32 r619, r550, 1;
setp.lt.u32 p146, r619, r47;
@p146 bra aleator_141;
aleator_142:
mov.b64 rd165, rd180;
mov.b32 r551, r574;
mov.b32 r553, r576;
mov.b64 rd166, rd181;
mov.b32 r552, r575;
add.s32 r554, r529, 1;
mad.wide.u32 rd167, r554, 8, rd165;
mov.b64 rd168, 0;
st.relaxed.gpu.global.b64 [rd167], rd168;
bra.uni aleator_130;
aleator_2:
shr.u32 r49, r3, 1;
mul.lo.s32 r50, r49, 5;
cvt.u64.u32 rd12, r50;
setp.lt.u64 p8, rd1, rd12;
mov.b32 r608, 0;
@p8 bra aleator_3;
bra.uni aleator_8;
aleator_3:
cvt.u32.u64 r52, rd1;
shr.u32 r53, r52, 4;
add.s32 r51, r53, 1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r4; cvt.rn.f32.u32 %%under, r51; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r582, %%over; }
max.u32 r5, r582, 3;
sub.s32 r584, 52, r5;
setp.gt.u32 p9, r582, 2;
mov.b32 r581, r4;
@p9 bra aleator_6;
mul.lo.s32 r54, r5, 3;
sub.s32 r583, 12, r54;
aleator_5:
add.s32 r584, r584, 1;
mov.b32 r56, 712029265;
shr.u32 r55, r56, r583;
and.b32 r59, r55, 7;
mov.b32 r58, 290244264;
shr.u32 r57, r58, r583;
and.b32 r582, r57, 7;
mul.lo.s32 r60, r582, r51;
mul.lo.s32 r581, r59, r4;
setp.gt.u32 p10, r60, r581;
add.s32 r583, r583, 3;
@p10 bra aleator_5;
aleator_6:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r581; cvt.rn.f32.u32 %%under, r582; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r61, %%over; }
shl.b32 r62, r584, 16;
add.s32 r608, r61, r62;
bra.uni aleator_8;
aleator_9:
setp.eq.b32 p12, r608, 0;
@p12 bra aleator_11;
max.u32 r77, r6, 49;
mad.lo.s32 r7, r77, 3, -147;
mov.b32 r76, 290244264;
shr.u32 r75, r76, r7;
and.b32 r78, r75, 7;
setp.ne.b32 p13, r78, 1;
@p13 bra aleator_12;
aleator_11:
shr.u64 rd13, rd1, r2;
min.u64 rd14, rd13, 4194304;
cvt.u32.u64 r81, rd14;
add.s32 r609, r81, 1;
mov.b32 r605, 4;
bra.uni aleator_13;
aleator_12:
mov.b32 r80, 712029265;
shr.u32 r79, r80, r7;
and.b32 r609, r79, 7;
bra.uni aleator_13;
aleator_131:
mov.b64 rd171, rd180;
mov.b32 r559, r574;
mov.b32 r561, r576;
mov.b64 rd172, rd181;
mov.b32 r560, r575;
and.b32 r563, r560, 31;
mov.b32 r564, 1;
shl.b32 r562, r564, r563;
mad.wide.u32 rd190, r618, r562, rd172;
aleator_147:
setp.ne.b64 p148, rd190, 0;
@p148 bra aleator_153;
mov.b32 r569, r575;
mov.b64 rd175, rd180;
mov.b32 r568, r574;
mov.b32 r570, r576;
mov.b64 rd176, rd181;
setp.eq.b32 p149, r570, 0;
or.pred p150, p4, p149;
@p150 bra aleator_150;
min.u64 rd177, rd7, -2;
add.s64 rd6, rd177, 1;
mov.b64 rd179, rd181;
mov.b32 r572, r575;
mov.b64 rd178, rd180;
mov.b32 r571, r574;
mov.b32 r573, r576;
mov.b64 %2, rd6;
mov.b64 %0, rd178;
mov.b32 %1, 0;)" : "=l"(c37_0), "=r"(c37_1), "=l"(c37_2) : : "memory");
    control_record(c37_0, c37_1, c37_2);
    asm volatile(R"(
aleator_150:
setp.eq.b32 p151, r576, 0;
or.pred p152, p4, p151;
@p152 bra aleator_153;
mov.b32 r577, 6;
mad.wide.u32 rd182, r577, 8, rd180;
ld.relaxed.gpu.global.b64 rd183, [rd182];
setp.eq.b64 p153, rd183, 0;
@p153 bra aleator_153;
bra.uni aleator_152;
aleator_153:
mov.b64 result0, rd190;
bra aleator_done;
aleator_152:)" : : "n"(0) : "memory");
    stop();
    u64 result;
    asm volatile(R"(
trap;
trap; exit;
aleator_done:
mov.b64 %0, result0;
})" : "=l"(result) : : "memory");
    return result;
}
ALEATOR_PTX u64 realloc(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5, u64 a6) {
    u64 c1_0; u64 c1_1; u32 c1_2; u32 c1_3; u64 c1_4;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %5;
.reg .b64 a1; mov.b64 a1, %6;
.reg .b32 a2; mov.b32 a2, %7;
.reg .b32 a3; mov.b32 a3, %8;
.reg .b32 a4; mov.b32 a4, %9;
.reg .b64 a5; mov.b64 a5, %10;
.reg .b64 a6; mov.b64 a6, %11;
.reg .b64 result0;
aleator_realloc_entry:
.reg .pred p<251>;
.reg .b16 rs<18>;
.reg .b32 r<963>;
.reg .b64 rd<347>;
mov.b32 r896, a4;
mov.b32 r895, a3;
mov.b32 r894, a2;
mov.b64 rd321, a1;
mov.b64 rd320, a0;
and.b32 r1, r894, 31;
setp.ne.b32 p6, r1, 0;
setp.eq.b32 p7, r896, 0;
mov.b64 rd343, 0;
or.pred p8, p6, p7;
@p8 bra aleator_220;
mov.b64 rd24, a6;
mov.b64 rd23, a5;
activemask.b32 r721;
setp.eq.b64 p9, rd23, 0;
mov.b64 rd25, 0;
mov.b64 rd333, rd25;
@p9 bra aleator_4;
mov.b64 %4, rd23;
mov.b32 %3, r896;
mov.b32 %2, r895;
mov.b64 %1, rd321;
mov.b64 %0, rd320;)" : "=l"(c1_0), "=l"(c1_1), "=r"(c1_2), "=r"(c1_3), "=l"(c1_4) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5), "l"(a6) : "memory");
    const auto c1 = out_of_line_step_18(c1_0, c1_1, c1_2, c1_3, c1_4);
    u64 c2_0; u32 c2_1; u64 c2_2;
    asm volatile(R"(
mov.b64 rd26, %3;
mov.b64 rd27, %4;
and.b32 r75, r895, 31;
mov.b32 r76, 1;
shl.b32 r77, r76, r75;
shr.u64 rd28, rd26, 32;
setp.eq.b64 p10, rd28, 0;
{ .reg .b32 tmp; mov.b64 {tmp, r78}, rd26; }
shl.b32 r79, r78, 4;
and.b32 r80, r79, 1048560;
selp.b32 r81, r77, r80, p10;
{ .reg .b32 tmp; mov.b64 {tmp, r2}, rd27; }
cvt.u32.u64 r3, rd27;
max.u32 r82, r2, r3;
sub.s32 r83, r82, r3;
mul.wide.u32 rd341, r81, r83;
min.u64 rd333, rd24, rd341;
setp.lt.u64 p11, rd27, 3;
@p11 bra aleator_3;
bra.uni aleator_153;
aleator_3:
add.s32 r156, r3, 1;
mov.b64 rd70, rd321;
mov.b32 r154, r895;
mov.b64 rd69, rd320;
mov.b32 r153, r894;
mov.b32 r155, r896;
mov.b64 %2, rd23;
mov.b32 %1, r156;
mov.b64 %0, rd69;)" : "=l"(c2_0), "=r"(c2_1), "=l"(c2_2) : "l"(c1.first), "l"(c1.second) : "memory");
    control_record(c2_0, c2_1, c2_2);
    u64 c3_0; u32 c3_1; u32 c3_2; u32 c3_3; u32 c3_4;
    asm volatile(R"(
mov.b64 rd343, 0;
mov.pred p248, 0;
mov.b64 rd342, rd333;
mov.b64 rd344, rd23;
bra.uni aleator_178;
aleator_153:
shr.u64 rd1, rd27, 32;
max.u64 rd29, rd24, 1;
add.s64 rd30, rd29, -1;
shr.u64 rd31, rd30, r75;
min.u64 rd3, rd31, 4194304;
cvt.u32.u64 r84, rd3;
add.s32 r4, r84, 1;
setp.le.u64 p12, rd24, rd341;
setp.lt.u64 p244, rd26, 4294967296;
@p12 bra aleator_165;
@p244 bra aleator_155;
bra.uni aleator_4;
aleator_155:
cvt.u32.u64 r51, rd26;
mov.b64 rd49, rd321;
mov.b32 r109, r895;
mov.b64 rd48, rd320;
mov.b32 r108, r894;
mov.b32 r110, r896;
add.s32 r52, r4, r51;
mov.b32 r111, 1;
mad.wide.u32 rd50, r111, 8, rd48;
ld.relaxed.gpu.global.b64 rd51, [rd50];
cvt.u32.u64 r112, rd51;
setp.gt.u32 p19, r52, r112;
@p19 bra aleator_4;
add.s32 r953, r52, -1;
shl.b32 r117, r953, 1;
add.s32 r113, r117, 144;
mad.wide.u32 rd52, r113, 8, rd48;
ld.relaxed.gpu.global.b64 rd53, [rd52];
shr.u64 rd54, rd53, 21;
cvt.u32.u64 r118, rd54;
bfe.u32 r119, r118, 22, 2;
setp.ne.b32 p20, r119, 0;
setp.ne.b32 p21, r119, 2;
and.b64 rd55, rd53, 2097151;
setp.ne.b64 p22, rd55, 0;
bfe.u32 r120, r118, 16, 6;
max.u32 r121, r120, 49;
mad.lo.s32 r116, r121, 3, -147;
mov.b32 r115, 712029265;
shr.u32 r114, r115, r116;
and.b32 r122, r114, 7;
setp.ne.b32 p23, r122, 1;
or.pred p24, p23, p21;
and.pred p25, p20, p24;
or.pred p26, p22, p25;
@p26 bra aleator_164;
shl.b32 r123, r2, 2;
or.b32 r124, r123, 1;
shl.b32 r125, r51, 1;
add.s32 r152, r125, 145;
cvt.u64.u32 rd68, r123;
cvt.u64.u32 rd58, r124;
mad.wide.u32 rd56, r152, 8, rd48;
atom.relaxed.gpu.global.cas.b64 rd57, [rd56], rd68, rd58;
setp.ne.b64 p27, rd57, rd68;
mov.b32 r953, r51;
@p27 bra aleator_164;
setp.ge.u64 p28, rd3, rd1;
sub.s32 r126, r4, r2;
setp.gt.u32 p29, r126, 7;
and.pred p30, p28, p29;
mov.b32 %3, r2;
mov.b32 %1, r51;
mov.b64 %0, rd48;
mov.b32 %4, r4;
selp.b32 r127, 1, 0, p30;
mov.b32 %2, r127;)" : "=l"(c3_0), "=r"(c3_1), "=r"(c3_2), "=r"(c3_3), "=r"(c3_4) : : "memory");
    const auto c3 = out_of_line_step_12(c3_0, c3_1, c3_2, c3_3, c3_4);
    u64 c4_0; u32 c4_1; u32 c4_2; u32 c4_3; u32 c4_4; u32 c4_5;
    asm volatile(R"(
mov.b32 r951, %6;
setp.ne.b32 p31, r951, -1;
@p31 bra aleator_160;
mov.b64 rd60, rd321;
mov.b32 r129, r895;
mov.b64 rd59, rd320;
mov.b32 r128, r894;
mov.b32 r130, r896;
mov.b32 %5, r4;
mov.b32 %4, r2;
mov.b32 %2, r51;
mov.b32 %1, r129;
mov.b64 %0, rd59;
mov.b32 %3, 2;)" : "=l"(c4_0), "=r"(c4_1), "=r"(c4_2), "=r"(c4_3), "=r"(c4_4), "=r"(c4_5) : "r"(c3) : "memory");
    const auto c4 = out_of_line_step_13(c4_0, c4_1, c4_2, c4_3, c4_4, c4_5);
    u64 c5_0; u32 c5_1; u32 c5_2; u32 c5_3;
    asm volatile(R"(
mov.b32 r131, %4;
and.b32 r132, r131, 1;
setp.ne.b32 p32, r132, 0;
mov.b32 r953, -1;
mov.b32 r951, r51;
@p32 bra aleator_164;
aleator_160:
add.s32 r53, r2, r51;
setp.ge.u32 p33, r53, r52;
@p33 bra aleator_163;
mov.b32 r133, r894;
mov.b32 r135, r896;
mov.b64 rd62, rd321;
mov.b32 r134, r895;
mov.b64 rd61, rd320;
mov.b32 %3, r52;
mov.b32 %2, r53;
mov.b32 %1, r51;
mov.b64 %0, rd61;)" : "=l"(c5_0), "=r"(c5_1), "=r"(c5_2), "=r"(c5_3) : "r"(c4) : "memory");
    const auto c5 = out_of_line_step_9(c5_0, c5_1, c5_2, c5_3);
    u64 c6_0; u32 c6_1; u32 c6_2; u32 c6_3; u32 c6_4;
    asm volatile(R"(
mov.b32 r136, %5;
cvt.u16.u8 rs3, %6;
shr.u32 r137, r53, 5;
mov.b32 %3, r136;
mov.b32 %2, r137;
mov.b32 %1, r134;
mov.b64 %0, rd61;
cvt.u32.u16 r138, rs3;
and.b32 r139, r138, 1;
mov.b32 %4, r139;)" : "=l"(c6_0), "=r"(c6_1), "=r"(c6_2), "=r"(c6_3), "=r"(c6_4) : "r"(c5.first), "r"(c5.second) : "memory");
    out_of_line_step_10(c6_0, c6_1, c6_2, c6_3, c6_4);
    u64 c7_0; u32 c7_1; u32 c7_2; u32 c7_3;
    asm volatile(R"(
or.b32 r140, r53, 31;
add.s32 r952, r140, 1;
setp.ge.u32 p34, r952, r52;
@p34 bra aleator_163;
aleator_162:
mov.b32 r141, r894;
mov.b32 r143, r896;
mov.b64 rd64, rd321;
mov.b32 r142, r895;
mov.b64 rd63, rd320;
mov.b32 %3, r52;
mov.b32 %2, r952;
mov.b32 %1, r51;
mov.b64 %0, rd63;)" : "=l"(c7_0), "=r"(c7_1), "=r"(c7_2), "=r"(c7_3) : : "memory");
    const auto c7 = out_of_line_step_9(c7_0, c7_1, c7_2, c7_3);
    u64 c8_0; u32 c8_1; u32 c8_2; u32 c8_3; u32 c8_4;
    asm volatile(R"(
mov.b32 r144, %5;
cvt.u16.u8 rs4, %6;
shr.u32 r145, r952, 5;
mov.b32 %3, r144;
mov.b32 %2, r145;
mov.b32 %1, r142;
mov.b64 %0, rd63;
cvt.u32.u16 r146, rs4;
and.b32 r147, r146, 1;
mov.b32 %4, r147;)" : "=l"(c8_0), "=r"(c8_1), "=r"(c8_2), "=r"(c8_3), "=r"(c8_4) : "r"(c7.first), "r"(c7.second) : "memory");
    out_of_line_step_10(c8_0, c8_1, c8_2, c8_3, c8_4);
    u64 c9_0; u32 c9_1; u32 c9_2; u32 c9_3;
    asm volatile(R"(
or.b32 r148, r952, 31;
add.s32 r952, r148, 1;
setp.lt.u32 p35, r952, r52;
@p35 bra aleator_162;
aleator_163:
mov.b32 r149, r894;
mov.b32 r151, r896;
mov.b64 rd66, rd321;
mov.b32 r150, r895;
mov.b64 rd65, rd320;
mad.wide.u32 rd67, r152, 8, rd65;
st.relaxed.gpu.global.b64 [rd67], rd68;
mov.b32 r953, r951;
aleator_164:
setp.eq.b32 p4, r953, -1;
mov.b64 rd342, rd333;
mov.b64 rd343, rd23;
mov.b64 rd344, rd23;
@p4 bra aleator_177;
bra.uni aleator_4;
aleator_165:
setp.lt.u32 p13, r4, r2;
and.pred p14, p244, p13;
@p14 bra aleator_167;
bra.uni aleator_166;
aleator_167:
cvt.u32.u64 r54, rd26;
shl.b64 rd36, rd1, 2;
shl.b32 r55, r4, 2;
or.b32 r85, r55, 2;
shl.b32 r86, r54, 1;
add.s32 r107, r86, 145;
and.b64 rd34, rd36, 4294967292;
cvt.u64.u32 rd35, r85;
mad.wide.u32 rd32, r107, 8, rd320;
atom.release.gpu.global.cas.b64 rd33, [rd32], rd34, rd35;
setp.ne.b64 p15, rd33, rd34;
@p15 bra aleator_166;
cvt.u64.u32 rd2, r75;
cvt.u64.u32 rd37, r4;
cvt.u32.u64 r87, rd2;
add.s32 r56, r4, r54;
add.s32 r57, r2, r54;
setp.ge.u32 p16, r56, r57;
@p16 bra aleator_171;
mov.b64 rd38, rd320;
mov.b32 r88, r894;
mov.b32 r90, r896;
mov.b64 rd39, rd321;
mov.b32 r89, r895;
mov.b32 %3, r57;
mov.b32 %2, r56;
mov.b32 %1, r54;
mov.b64 %0, rd38;)" : "=l"(c9_0), "=r"(c9_1), "=r"(c9_2), "=r"(c9_3) : : "memory");
    const auto c9 = out_of_line_step_9(c9_0, c9_1, c9_2, c9_3);
    u64 c10_0; u32 c10_1; u32 c10_2; u32 c10_3; u32 c10_4;
    asm volatile(R"(
mov.b32 r91, %5;
cvt.u16.u8 rs1, %6;
shr.u32 r92, r56, 5;
mov.b32 %3, r91;
mov.b32 %2, r92;
mov.b32 %1, r89;
mov.b64 %0, rd38;
cvt.u32.u16 r93, rs1;
and.b32 r94, r93, 1;
mov.b32 %4, r94;)" : "=l"(c10_0), "=r"(c10_1), "=r"(c10_2), "=r"(c10_3), "=r"(c10_4) : "r"(c9.first), "r"(c9.second) : "memory");
    out_of_line_step_10(c10_0, c10_1, c10_2, c10_3, c10_4);
    u64 c11_0; u32 c11_1; u32 c11_2; u32 c11_3;
    asm volatile(R"(
or.b32 r95, r56, 31;
add.s32 r954, r95, 1;
setp.ge.u32 p17, r954, r57;
@p17 bra aleator_171;
aleator_170:
mov.b64 rd40, rd320;
mov.b32 r96, r894;
mov.b32 r98, r896;
mov.b64 rd41, rd321;
mov.b32 r97, r895;
mov.b32 %3, r57;
mov.b32 %2, r954;
mov.b32 %1, r54;
mov.b64 %0, rd40;)" : "=l"(c11_0), "=r"(c11_1), "=r"(c11_2), "=r"(c11_3) : : "memory");
    const auto c11 = out_of_line_step_9(c11_0, c11_1, c11_2, c11_3);
    u64 c12_0; u32 c12_1; u32 c12_2; u32 c12_3; u32 c12_4;
    asm volatile(R"(
mov.b32 r99, %5;
cvt.u16.u8 rs2, %6;
shr.u32 r100, r954, 5;
mov.b32 %3, r99;
mov.b32 %2, r100;
mov.b32 %1, r97;
mov.b64 %0, rd40;
cvt.u32.u16 r101, rs2;
and.b32 r102, r101, 1;
mov.b32 %4, r102;)" : "=l"(c12_0), "=r"(c12_1), "=r"(c12_2), "=r"(c12_3), "=r"(c12_4) : "r"(c11.first), "r"(c11.second) : "memory");
    out_of_line_step_10(c12_0, c12_1, c12_2, c12_3, c12_4);
    u64 c13_0; u32 c13_1; u32 c13_2; u32 c13_3; u32 c13_4; u32 c13_5;
    asm volatile(R"(
or.b32 r103, r954, 31;
add.s32 r954, r103, 1;
setp.lt.u32 p18, r954, r57;
@p18 bra aleator_170;
aleator_171:
shl.b64 rd341, rd37, r87;
mov.b64 rd42, rd320;
mov.b32 r104, r894;
mov.b32 r106, r896;
mov.b64 rd43, rd321;
mov.b32 r105, r895;
cvt.u64.u32 rd45, r55;
mad.wide.u32 rd44, r107, 8, rd42;
st.relaxed.gpu.global.b64 [rd44], rd45;
aleator_166:
max.u64 rd46, rd24, 16;
shr.u64 rd47, rd341, 1;
setp.gt.u64 p5, rd46, rd47;
mov.b64 rd342, rd333;
mov.b64 rd343, rd23;
mov.b64 rd344, rd23;
@p5 bra aleator_177;
aleator_4:
mov.b64 rd334, rd320;
mov.b32 r11, r894;
mov.b32 r916, r896;
mov.b64 rd335, rd321;
mov.b32 r917, r895;
setp.eq.b32 p36, r916, 0;
mov.b64 rd340, rd25;
@p36 bra aleator_150;
and.b32 r5, r917, 31;
mov.b32 r157, 1;
shl.b32 r6, r157, r5;
max.u64 rd71, rd24, 1;
add.s64 rd4, rd71, -1;
or.b64 rd72, rd4, 15;
shr.u32 r7, r6, 4;
cvt.u64.u32 rd73, r7;
setp.lt.u64 p37, rd72, rd73;
@p37 bra aleator_11;
bra.uni aleator_6;
aleator_11:
cvt.u32.u64 r175, rd4;
or.b32 r173, r175, 64;
bfind.u32 r172, r173;
add.s32 r176, r172, -2;
shr.u32 r174, r175, r176;
add.s32 r178, r174, 1;
add.s32 r179, r172, -6;
shl.b32 r177, r178, r179;
shl.b32 r180, r179, 18;
shl.b32 r181, r178, 16;
add.s32 r182, r177, r180;
add.s32 r939, r182, r181;
aleator_12:
shr.u32 r9, r939, 16;
add.s32 r183, r9, -1;
setp.lt.u32 p41, r183, 49;
mov.b32 r940, 1;
mov.b32 r936, 0;
@p41 bra aleator_17;
bra.uni aleator_13;
aleator_17:
and.b32 r191, r936, 7;
setp.ne.b32 p44, r191, 0;
@p44 bra aleator_68;
activemask.b32 r192;
and.b32 r194, r917, 31;
shl.b32 r193, r940, r194;
shl.b32 r205, r939, 4;
and.b32 r196, r205, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r193; cvt.rn.f32.u32 %%under, r196; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r195, %%over; }
mov.b32 r931, r195;
shr.u32 r12, r939, 16;
cvt.u64.u32 rd78, r12;
add.s64 rd77, rd334, rd78;
match.any.sync.b64 r922, rd77, r192;
mov.u32 r197, %%ctaid.y;
mov.u32 r198, %%ctaid.z;
add.s32 r206, r198, r197;
mov.u32 r199, %%nctaid.x;
mov.u32 r200, %%ctaid.x;
mad.lo.s32 r207, r206, r199, r200;
mov.u32 r201, %%ntid.y;
mov.u32 r202, %%tid.y;
mad.lo.s32 r208, r207, r201, r202;
mov.u32 r203, %%ntid.x;
mov.u32 r204, %%tid.x;
mad.lo.s32 r209, r208, r203, r204;
bfe.u32 r13, r209, 5, 16;
popc.b32 r921, r922;
setp.lt.u32 p45, r921, 16;
mov.b32 r919, 32;
mov.b32 r918, 5;
bfe.u32 r911, r11, 5, 4;
@p45 bra aleator_21;
bra.uni aleator_19;
aleator_21:
shl.b32 r211, r921, 1;
min.u32 r210, r211, 8;
bfind.u32 r918, r210;
setp.lt.u32 p46, r921, 8;
mov.b32 r919, 32;
@p46 bra aleator_225;
bra.uni aleator_22;
aleator_225:
add.s32 r213, r918, 2;
shr.u32 r212, r195, r213;
max.u32 r214, r212, 32;
min.u32 r919, r214, 128;
aleator_22:
setp.eq.b32 p47, r922, r192;
add.s32 r215, r195, -32;
setp.lt.u32 p48, r215, 992;
and.pred p49, p47, p48;
@p49 bra aleator_23;
aleator_19:
shr.u32 r225, r195, r918;
setp.eq.b32 p51, r225, 0;
@p51 bra aleator_20;
setp.lt.u32 p52, r917, 65536;
setp.gt.u32 p53, r225, 63;
and.pred p54, p52, p53;
@p54 bra aleator_26;
min.u32 r226, r919, r225;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r13; cvt.rn.f32.u32 %%under, r226; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r920, %%over; }
aleator_27:
setp.le.u32 p55, r921, r195;
@p55 bra aleator_29;
bra.uni aleator_28;
aleator_29:
mov.u32 r252, %%lanemask_lt;
and.b32 r15, r252, r922;
bfind.u32 r310, r922;
setp.eq.b32 p56, r936, 0;
@p56 bra aleator_33;
bra.uni aleator_30;
aleator_33:
popc.b32 r16, r15;
mov.b32 r277, -1;
shl.b32 r276, r277, r911;
not.b32 r279, r276;
and.b32 r17, r920, r279;
mov.u32 r278, %%laneid;
setp.ne.b32 p59, r278, r310;
mov.b32 r925, 0;
mov.b32 r923, r925;
mov.b32 r924, r925;
@p59 bra aleator_38;
add.s32 r281, r916, r12;
shl.b32 r282, r17, 6;
sub.s32 r283, r281, r282;
add.s32 r280, r283, -64;
mad.wide.u32 rd83, r280, 8, rd334;
ld.relaxed.gpu.global.b64 rd84, [rd83];
cvt.u32.u64 r924, rd84;
add.s32 r18, r924, -1;
setp.lt.u32 p60, r18, 1073741823;
@p60 bra aleator_226;
bra.uni aleator_35;
aleator_226:
cvt.u64.u32 rd93, r921;
mul.lo.s64 rd92, rd93, 281474976710657;
shl.b32 r297, r18, 1;
add.s32 r296, r297, 144;
mad.wide.u32 rd91, r296, 8, rd334;
atom.acquire.gpu.global.add.u64 rd90, [rd91], rd92;
shr.u64 rd94, rd90, 21;
cvt.u32.u64 r298, rd94;
and.b32 r299, r298, 33554431;
or.b32 r300, r939, 8388608;
setp.eq.b32 p65, r299, r300;
cvt.u32.u64 r301, rd90;
and.b32 r302, r301, 2097151;
max.u32 r303, r195, r302;
sub.s32 r304, r303, r302;
selp.b32 r305, r304, 0, p65;
{ .reg .b32 tmp; mov.b64 {tmp, r306}, rd90; }
and.b32 r307, r306, -65536;
or.b32 r923, r305, r307;
bra.uni aleator_38;
aleator_35:
setp.eq.b32 p61, r924, 1073741824;
and.b32 r284, r936, 8;
setp.eq.b32 p62, r284, 0;
and.pred p63, p62, p61;
mov.b32 r923, r925;
@p63 bra aleator_36;
bra.uni aleator_38;
aleator_36:
and.b32 r290, r939, 65535;
mul.lo.s32 r291, r921, r290;
cvt.u64.u32 rd87, r291;
shl.b64 rd86, rd87, 32;
atom.relaxed.gpu.global.add.u64 rd85, [rd83], rd86;
{ .reg .b32 tmp; mov.b64 {tmp, r292}, rd85; }
max.u32 r293, r12, 49;
mad.lo.s32 r287, r293, 3, -147;
mov.b32 r286, 712029265;
shr.u32 r285, r286, r287;
and.b32 r289, r285, 7;
shl.b32 r288, r289, r194;
shr.u32 r294, r288, 3;
and.b32 r295, r294, 536870910;
setp.gt.u32 p64, r295, r292;
mov.b32 r924, 1073741824;
mov.b32 r923, r925;
@p64 bra aleator_38;
mov.b64 rd89, -1073741825;
atom.relaxed.gpu.global.and.b64 rd88, [rd83], rd89;
mov.b32 r923, r925;
mov.b32 r924, r925;
aleator_38:
shfl.sync.idx.b32 r308, r924, r310, 31, r192;
shfl.sync.idx.b32 r309, r923, r310, 31, r192;
add.s32 r19, r308, -1;
and.b32 r20, r309, 65535;
shr.u32 r313, r309, 16;
add.s32 r312, r313, r16;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r312; cvt.rn.f32.u32 %%under, r195; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r311, %%over; }
mul.lo.s32 r314, r311, r195;
sub.s32 r926, r312, r314;
setp.lt.u32 p66, r16, r20;
setp.eq.b32 p67, r15, 0;
and.b32 r21, r926, 31;
setp.eq.b32 p68, r21, 0;
or.pred p69, p67, p68;
and.pred p1, p66, p69;
@p1 bra aleator_227;
bra.uni aleator_39;
aleator_227:
min.u32 r323, r20, r921;
sub.s32 r324, r323, r16;
sub.s32 r325, r195, r926;
min.u32 r317, r325, r324;
shr.u32 r326, r926, 5;
mov.b32 r316, -1;
shl.b32 r315, r316, r317;
not.b32 r319, r315;
shl.b32 r318, r319, r21;
max.u32 r327, r194, 10;
add.s32 r321, r327, -9;
shl.b32 r320, r19, r321;
add.s32 r328, r326, r916;
add.s32 r322, r328, r320;
cvt.u64.u32 rd97, r318;
mad.wide.u32 rd96, r322, 8, rd334;
atom.acquire.gpu.global.or.b64 rd95, [rd96], rd97;
cvt.u32.u64 r925, rd95;
aleator_39:
bar.warp.sync r192;
selp.b32 r330, 1, 0, p1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r330, 0; vote.sync.ballot.b32 r329, %%vote, r192; }
shl.b32 r336, r252, 1;
or.b32 r337, r336, 1;
and.b32 r338, r337, r329;
and.b32 r332, r338, r922;
bfind.u32 r331, r332;
shfl.sync.idx.b32 r333, r925, r331, 31, r192;
shr.u32 r339, r333, r21;
and.b32 r340, r339, 1;
setp.ne.b32 p70, r340, 0;
not.pred p71, p70;
and.pred p2, p66, p71;
not.pred p72, p2;
selp.b32 r335, 1, 0, p72;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r335, 0; vote.sync.ballot.b32 r334, %%vote, r192; }
setp.eq.b32 p73, r334, 0;
@p73 bra aleator_43;
bra.uni aleator_40;
aleator_43:
mov.b32 r436, 1;
shl.b32 r435, r436, r194;
mad.wide.u32 rd123, r19, r435, rd335;
mad.wide.u32 rd340, r926, r196, rd123;
aleator_61:
setp.ne.b64 p95, rd340, 0;
@p95 bra aleator_150;
and.b32 r437, r936, 7;
setp.ne.b32 p96, r437, 2;
@p96 bra aleator_68;
mov.b64 rd124, rd320;
mov.b32 r438, r894;
mov.b32 r440, r896;
mov.b64 rd125, rd321;
mov.b32 r439, r895;
mov.b32 %5, r936;
mov.b32 %4, r939;
mov.b32 %3, r440;
mov.b32 %2, r439;
mov.b32 %1, r438;
mov.b64 %0, rd124;)" : "=l"(c13_0), "=r"(c13_1), "=r"(c13_2), "=r"(c13_3), "=r"(c13_4), "=r"(c13_5) : : "memory");
    const auto c13 = out_of_line_step(c13_0, c13_1, c13_2, c13_3, c13_4, c13_5);
    u64 c14_0; u32 c14_1; u32 c14_2; u32 c14_3; u32 c14_4; u32 c14_5;
    asm volatile(R"(
mov.b32 r441, %6;
mov.b32 r936, %7;
setp.eq.b32 p97, r441, -2;
@p97 bra aleator_65;
mov.b32 %5, r936;
mov.b32 %4, r441;
mov.b32 %3, r939;
mov.b32 %2, r440;
mov.b32 %1, r439;
mov.b64 %0, rd124;)" : "=l"(c14_0), "=r"(c14_1), "=r"(c14_2), "=r"(c14_3), "=r"(c14_4), "=r"(c14_5) : "r"(c13.first), "r"(c13.second) : "memory");
    const auto c14 = out_of_line_step_2(c14_0, c14_1, c14_2, c14_3, c14_4, c14_5);
    u64 c15_0; u32 c15_1; u32 c15_2; u32 c15_3; u32 c15_4; u32 c15_5;
    asm volatile(R"(
mov.b32 r936, %6;
aleator_65:
and.b32 r442, r936, 7;
setp.ne.b32 p98, r442, 2;
@p98 bra aleator_68;
bra.uni aleator_66;
aleator_68:
and.b32 r30, r936, 7;
setp.lt.u32 p101, r30, 2;
@p101 bra aleator_96;
setp.ne.b32 p102, r30, 5;
@p102 bra aleator_97;
shl.b32 r448, r939, 4;
and.b32 r31, r448, 1048560;
add.s32 r471, r31, -1;
and.b32 r32, r939, -65536;
mov.b32 r937, 0;
aleator_71:
add.s32 r937, r937, 1;
mov.b64 rd128, rd320;
mov.b32 r449, r894;
mov.b32 r451, r896;
mov.b64 rd129, rd321;
mov.b32 r450, r895;
mov.b32 %5, r937;
mov.b32 %3, r939;
mov.b32 %2, r450;
mov.b32 %1, r449;
mov.b64 %0, rd128;
mov.b32 %4, 0;)" : "=l"(c15_0), "=r"(c15_1), "=r"(c15_2), "=r"(c15_3), "=r"(c15_4), "=r"(c15_5) : "r"(c14) : "memory");
    const auto c15 = out_of_line_step_3(c15_0, c15_1, c15_2, c15_3, c15_4, c15_5);
    u64 c16_0; u32 c16_1; u32 c16_2; u32 c16_3; u32 c16_4; u32 c16_5;
    asm volatile(R"(
mov.b32 r452, %6;
mov.b32 r453, %7;
setp.eq.b32 p103, r452, 0;
@p103 bra aleator_74;
setp.eq.b32 p104, r452, 1;
@p104 bra aleator_73;
bra.uni aleator_91;
aleator_73:
mov.b32 r456, r896;
mov.b64 rd131, rd321;
mov.b32 r455, r895;
mov.b64 rd130, rd320;
mov.b32 r454, r894;
shl.b32 r457, r453, 1;
mov.b32 %4, r457;
mov.b32 %2, r939;
mov.b32 %1, r455;
mov.b64 %0, rd130;
mov.b32 %5, 0;
mov.b32 %3, 0;)" : "=l"(c16_0), "=r"(c16_1), "=r"(c16_2), "=r"(c16_3), "=r"(c16_4), "=r"(c16_5) : "r"(c15.first), "r"(c15.second) : "memory");
    out_of_line_step_4(c16_0, c16_1, c16_2, c16_3, c16_4, c16_5);
    u64 c17_0; u32 c17_1; u32 c17_2; u32 c17_3; u32 c17_4; u32 c17_5;
    asm volatile(R"(
bra.uni aleator_71;
aleator_74:
shl.b32 r33, r453, 1;
or.b32 r34, r33, 1;
mov.b64 rd133, rd321;
mov.b32 r459, r895;
mov.b64 rd132, rd320;
mov.b32 r458, r894;
mov.b32 r460, r896;
mov.b32 %5, r453;
mov.b32 %3, r939;
mov.b32 %2, r460;
mov.b32 %1, r459;
mov.b64 %0, rd132;
mov.b32 %4, 0;)" : "=l"(c17_0), "=r"(c17_1), "=r"(c17_2), "=r"(c17_3), "=r"(c17_4), "=r"(c17_5) : : "memory");
    const auto c17 = out_of_line_step_5(c17_0, c17_1, c17_2, c17_3, c17_4, c17_5);
    u64 c18_0; u32 c18_1; u32 c18_2; u32 c18_3; u32 c18_4; u32 c18_5;
    asm volatile(R"(
mov.b64 rd336, %6;
setp.gt.s64 p105, rd336, -1;
@p105 bra aleator_76;
cvt.u32.u64 r35, rd336;
mov.b64 rd135, rd321;
mov.b32 r462, r895;
mov.b64 rd134, rd320;
mov.b32 r461, r894;
mov.b32 r463, r896;
mov.b32 %5, r35;
mov.b32 %4, r34;
mov.b32 %2, r939;
mov.b32 %1, r462;
mov.b64 %0, rd134;
mov.b32 %3, 0;)" : "=l"(c18_0), "=r"(c18_1), "=r"(c18_2), "=r"(c18_3), "=r"(c18_4), "=r"(c18_5) : "l"(c17) : "memory");
    out_of_line_step_4(c18_0, c18_1, c18_2, c18_3, c18_4, c18_5);
    u64 c19_0; u32 c19_1; u32 c19_2; u32 c19_3; u32 c19_4; u32 c19_5;
    asm volatile(R"(
aleator_76:
setp.eq.b32 p106, r32, 65536;
and.b64 rd136, rd336, -4294967296;
setp.ne.b64 p107, rd136, -9223372032559808512;
or.pred p108, p107, p106;
@p108 bra aleator_79;
mov.b64 rd138, rd321;
mov.b32 r465, r895;
mov.b64 rd137, rd320;
mov.b32 r464, r894;
mov.b32 r466, r896;
mov.b32 %5, r453;
mov.b32 %2, r466;
mov.b32 %1, r465;
mov.b64 %0, rd137;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c19_0), "=r"(c19_1), "=r"(c19_2), "=r"(c19_3), "=r"(c19_4), "=r"(c19_5) : : "memory");
    const auto c19 = out_of_line_step_5(c19_0, c19_1, c19_2, c19_3, c19_4, c19_5);
    u64 c20_0; u32 c20_1; u32 c20_2; u32 c20_3; u32 c20_4; u32 c20_5;
    asm volatile(R"(
mov.b64 rd336, %6;
setp.gt.s64 p109, rd336, -1;
@p109 bra aleator_79;
cvt.u32.u64 r36, rd336;
mov.b64 rd140, rd321;
mov.b32 r468, r895;
mov.b64 rd139, rd320;
mov.b32 r467, r894;
mov.b32 r469, r896;
mov.b32 %5, r36;
mov.b32 %4, r34;
mov.b32 %1, r468;
mov.b64 %0, rd139;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c20_0), "=r"(c20_1), "=r"(c20_2), "=r"(c20_3), "=r"(c20_4), "=r"(c20_5) : "l"(c19) : "memory");
    out_of_line_step_4(c20_0, c20_1, c20_2, c20_3, c20_4, c20_5);
    u64 c21_0; u32 c21_1; u32 c21_2; u32 c21_3; u32 c21_4;
    asm volatile(R"(
aleator_79:
setp.lt.s64 p110, rd336, 1;
@p110 bra aleator_71;
{ .reg .b32 tmp; mov.b64 {tmp, r475}, rd336; }
cvt.u32.u64 r489, rd336;
shl.b32 r476, r475, 4;
and.b32 r490, r476, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r471; cvt.rn.f32.u32 %%under, r490; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r470, %%over; }
add.s32 r477, r470, 1;
add.s32 r37, r477, r489;
mov.b32 r474, r896;
mov.b64 rd142, rd321;
mov.b32 r473, r895;
mov.b64 rd141, rd320;
mov.b32 r472, r894;
setp.gt.u32 p111, r37, r489;
setp.gt.u32 p112, r477, 1;
and.pred p113, p112, p111;
mov.b32 %3, r475;
mov.b32 %2, r453;
mov.b32 %1, r473;
mov.b64 %0, rd141;
selp.b32 r478, 1, 0, p113;
mov.b32 %4, r478;)" : "=l"(c21_0), "=r"(c21_1), "=r"(c21_2), "=r"(c21_3), "=r"(c21_4) : : "memory");
    const auto c21 = out_of_line_step_6(c21_0, c21_1, c21_2, c21_3, c21_4);
    u64 c22_0; u32 c22_1; u32 c22_2; u32 c22_3; u32 c22_4; u32 c22_5;
    asm volatile(R"(
mov.b32 r479, %6;
cvt.u16.u32 rs8, r479;
and.b16 rs7, rs8, 255;
setp.eq.b16 p114, rs7, 2;
@p114 bra aleator_71;
setp.ne.b16 p115, rs7, 0;
@p115 bra aleator_84;
mov.b32 r480, r894;
mov.b32 r482, r896;
mov.b64 rd144, rd321;
mov.b32 r481, r895;
mov.b64 rd143, rd320;
mov.b32 %5, r37;
mov.b32 %4, r489;
mov.b32 %3, r453;
mov.b32 %2, r482;
mov.b32 %1, r481;
mov.b64 %0, rd143;)" : "=l"(c22_0), "=r"(c22_1), "=r"(c22_2), "=r"(c22_3), "=r"(c22_4), "=r"(c22_5) : "r"(c21) : "memory");
    const auto c22 = out_of_line_step_7(c22_0, c22_1, c22_2, c22_3, c22_4, c22_5);
    u64 c23_0; u32 c23_1; u32 c23_2; u64 c23_3; u32 c23_4;
    asm volatile(R"(
mov.b32 r483, %5;
and.b32 r484, r483, 1;
setp.ne.b32 p116, r484, 0;
not.pred p117, p116;
@p117 bra aleator_84;
bra.uni aleator_83;
aleator_84:
mov.b32 r506, r895;
mov.b64 rd153, rd320;
mov.b32 r505, r894;
mov.b32 r507, r896;
mov.b64 rd154, rd321;
add.s32 r508, r33, 144;
mad.wide.u32 rd155, r508, 8, rd153;
mov.b64 rd157, -1;
atom.relaxed.gpu.global.add.u64 rd156, [rd155], rd157;
and.b64 rd158, rd156, 211106232532992;
setp.eq.b64 p123, rd158, 70368744177664;
@p123 bra aleator_71;
add.s64 rd7, rd156, -1;
cvt.u32.u64 r513, rd156;
and.b32 r514, r513, 2097151;
shr.u64 rd159, rd156, 17;
cvt.u32.u64 r515, rd159;
and.b32 r516, r515, 1048560;
and.b32 r517, r506, 31;
mov.b32 r518, 1;
shl.b32 r519, r518, r517;
shr.u32 r520, r519, 4;
add.s32 r521, r520, -1;
mad.lo.s32 r509, r516, r514, r521;
add.s32 r510, r517, -4;
shr.u32 r38, r509, r510;
cvt.u32.u64 r522, rd7;
and.b32 r523, r522, 2097151;
shr.u64 rd160, rd7, 17;
cvt.u32.u64 r524, rd160;
and.b32 r525, r524, 1048560;
mad.lo.s32 r512, r525, r523, r521;
shr.u32 r511, r512, r510;
setp.eq.b32 p124, r511, r38;
setp.ne.b32 p125, r523, 0;
and.b64 rd161, rd7, 140737488355328;
setp.eq.b64 p126, rd161, 0;
and.pred p127, p124, p126;
and.pred p128, p127, p125;
@p128 bra aleator_71;
mov.b32 %4, r38;
mov.b64 %3, rd7;
mov.b32 %2, r453;
mov.b32 %1, r506;
mov.b64 %0, rd153;)" : "=l"(c23_0), "=r"(c23_1), "=r"(c23_2), "=l"(c23_3), "=r"(c23_4) : "r"(c22) : "memory");
    const auto c23 = out_of_line_step_8(c23_0, c23_1, c23_2, c23_3, c23_4);
    u64 c24_0; u32 c24_1; u32 c24_2; u32 c24_3;
    asm volatile(R"(
mov.b32 r526, %4;
setp.eq.b32 p129, r526, 0;
@p129 bra aleator_71;
add.s32 r39, r526, r453;
setp.ge.u32 p130, r453, r39;
@p130 bra aleator_90;
mov.b32 r938, r453;
aleator_89:
mov.b64 rd162, rd320;
mov.b32 r527, r894;
mov.b32 r529, r896;
mov.b64 rd163, rd321;
mov.b32 r528, r895;
mov.b32 %3, r39;
mov.b32 %2, r938;
mov.b32 %1, r453;
mov.b64 %0, rd162;)" : "=l"(c24_0), "=r"(c24_1), "=r"(c24_2), "=r"(c24_3) : "r"(c23) : "memory");
    const auto c24 = out_of_line_step_9(c24_0, c24_1, c24_2, c24_3);
    u64 c25_0; u32 c25_1; u32 c25_2; u32 c25_3; u32 c25_4;
    asm volatile(R"(
mov.b32 r530, %5;
cvt.u16.u8 rs9, %6;
shr.u32 r531, r938, 5;
mov.b32 %3, r530;
mov.b32 %2, r531;
mov.b32 %1, r528;
mov.b64 %0, rd162;
cvt.u32.u16 r532, rs9;
and.b32 r533, r532, 1;
mov.b32 %4, r533;)" : "=l"(c25_0), "=r"(c25_1), "=r"(c25_2), "=r"(c25_3), "=r"(c25_4) : "r"(c24.first), "r"(c24.second) : "memory");
    out_of_line_step_10(c25_0, c25_1, c25_2, c25_3, c25_4);
    u64 c26_0; u32 c26_1; u32 c26_2; u32 c26_3; u32 c26_4; u32 c26_5;
    asm volatile(R"(
or.b32 r534, r938, 31;
add.s32 r938, r534, 1;
setp.lt.u32 p131, r938, r39;
@p131 bra aleator_89;
aleator_90:
mov.b64 rd164, rd320;
mov.b32 r535, r894;
mov.b32 r537, r896;
mov.b64 rd165, rd321;
mov.b32 r536, r895;
add.s32 r538, r508, 1;
mad.wide.u32 rd166, r538, 8, rd164;
mov.b64 rd167, 0;
st.relaxed.gpu.global.b64 [rd166], rd167;
bra.uni aleator_71;
aleator_67:
and.b32 r447, r936, 7;
setp.eq.b32 p100, r447, 2;
@p100 bra aleator_66;
bra.uni aleator_68;
aleator_66:
mov.b64 rd127, rd321;
mov.b32 r444, r895;
mov.b64 rd126, rd320;
mov.b32 r443, r894;
mov.b32 r445, r896;
mov.b32 %5, r936;
mov.b32 %4, r939;
mov.b32 %3, r445;
mov.b32 %2, r444;
mov.b32 %1, r443;
mov.b64 %0, rd126;)" : "=l"(c26_0), "=r"(c26_1), "=r"(c26_2), "=r"(c26_3), "=r"(c26_4), "=r"(c26_5) : : "memory");
    const auto c26 = out_of_line_step(c26_0, c26_1, c26_2, c26_3, c26_4, c26_5);
    u64 c27_0; u32 c27_1; u32 c27_2; u32 c27_3; u32 c27_4; u32 c27_5;
    asm volatile(R"(
mov.b32 r446, %6;
mov.b32 r936, %7;
setp.ne.b32 p99, r446, -2;
@p99 bra aleator_228;
bra.uni aleator_67;
aleator_228:
mov.b32 %5, r936;
mov.b32 %4, r446;
mov.b32 %3, r939;
mov.b32 %2, r445;
mov.b32 %1, r444;
mov.b64 %0, rd126;)" : "=l"(c27_0), "=r"(c27_1), "=r"(c27_2), "=r"(c27_3), "=r"(c27_4), "=r"(c27_5) : "r"(c26.first), "r"(c26.second) : "memory");
    const auto c27 = out_of_line_step_2(c27_0, c27_1, c27_2, c27_3, c27_4, c27_5);
    u64 c28_0; u64 c28_1; u32 c28_2; u32 c28_3; u32 c28_4; u32 c28_5; u32 c28_6;
    asm volatile(R"(
mov.b32 r936, %7;
bra.uni aleator_67;
aleator_28:
mov.u32 r248, %%lanemask_lt;
and.b32 r251, r248, r922;
popc.b32 r250, r251;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r250; cvt.rn.f32.u32 %%under, r195; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r249, %%over; }
cvt.u64.u32 rd82, r249;
match.any.sync.b64 r14, rd82, r922;
popc.b32 r921, r14;
mov.b32 r922, r14;
bra.uni aleator_29;
aleator_30:
and.b32 r253, r936, 32;
setp.ne.b32 p57, r253, 0;
@p57 bra aleator_32;
bfe.u32 r265, r936, 9, 5;
setp.eq.b32 p58, r265, 0;
min.u32 r266, r265, 5;
mad.lo.s32 r267, r266, 3, -3;
selp.b32 r264, 0, r267, p58;
shl.b32 r268, r920, r264;
mov.u32 r254, %%ctaid.y;
mov.u32 r255, %%ctaid.z;
add.s32 r269, r255, r254;
mov.u32 r256, %%nctaid.x;
mov.u32 r257, %%ctaid.x;
mad.lo.s32 r270, r269, r256, r257;
mov.u32 r258, %%ntid.y;
mov.u32 r259, %%tid.y;
mad.lo.s32 r271, r270, r258, r259;
mov.u32 r260, %%ntid.x;
mov.u32 r261, %%tid.x;
mad.lo.s32 r272, r271, r260, r261;
shr.u32 r273, r272, 5;
mov.b32 r263, -1;
shl.b32 r262, r263, r264;
not.b32 r274, r262;
and.b32 r275, r273, r274;
add.s32 r920, r275, r268;
bra.uni aleator_33;
aleator_40:
mov.pred p246, -1;
@p2 bra aleator_42;
shr.u32 r341, r195, 6;
add.s32 r342, r16, r341;
setp.lt.u32 p74, r342, r20;
mov.pred p246, 0;
@p74 bra aleator_44;
bra.uni aleator_42;
aleator_44:
shr.u32 r349, r195, 5;
and.b32 r350, r195, 31;
setp.ne.b32 p75, r350, 0;
selp.b32 r351, 1, 0, p75;
add.s32 r357, r349, r351;
mov.u32 r343, %%smid;
mov.u32 r344, %%clock;
mad.lo.s32 r352, r343, 2105893575, r344;
mov.u32 r345, %%warpid;
mad.lo.s32 r353, r345, -1640531527, r352;
xor.b32 r354, r353, r11;
mul.wide.u32 rd98, r354, -1640531527;
shr.u64 rd99, rd98, 32;
and.b64 rd100, rd98, 4294967295;
xor.b64 rd101, rd99, rd100;
mul.lo.s64 rd102, rd101, 2221713035;
shr.u64 rd103, rd102, 32;
xor.b64 rd104, rd103, rd102;
cvt.u32.u64 r930, rd104;
mul.hi.u32 r346, r930, r357;
add.s32 r928, r346, r16;
max.u32 r355, r194, 10;
add.s32 r348, r355, -9;
shl.b32 r347, r19, r348;
add.s32 r22, r347, r916;
shl.b32 r23, r16, 27;
mov.b32 r927, 0;
aleator_45:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r928; cvt.rn.f32.u32 %%under, r357; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r356, %%over; }
mul.lo.s32 r362, r356, r357;
sub.s32 r24, r928, r362;
shl.b32 r25, r24, 5;
sub.s32 r360, r195, r25;
mov.b32 r359, -1;
shl.b32 r358, r359, r360;
not.b32 r26, r358;
add.s32 r361, r22, r24;
mad.wide.u32 rd107, r361, 8, rd334;
ld.relaxed.gpu.global.b64 rd105, [rd107];
cvt.u32.u64 r363, rd105;
not.b32 r364, r363;
and.b32 r929, r364, r26;
aleator_46:
setp.ne.b32 p76, r929, 0;
@p76 bra aleator_48;
bra.uni aleator_47;
aleator_48:
mad.lo.s32 r930, r930, -1640531527, r23;
neg.s32 r374, r929;
and.b32 r366, r929, r374;
bfind.u32 r365, r366;
bfind.u32 r367, r929;
sub.s32 r375, r367, r365;
add.s32 r376, r375, 1;
min.u32 r369, r376, 32;
mul.hi.u32 r368, r930, r369;
add.s32 r371, r368, r365;
shr.u32 r370, r929, r371;
neg.s32 r377, r370;
and.b32 r373, r370, r377;
bfind.u32 r372, r373;
add.s32 r27, r372, r371;
and.b32 r378, r27, 31;
mov.b32 r379, 1;
shl.b32 r380, r379, r378;
cvt.u64.u32 rd108, r380;
atom.acquire.gpu.global.or.b64 rd106, [rd107], rd108;
cvt.u32.u64 r381, rd106;
not.b32 r382, r381;
and.b32 r929, r382, r26;
and.b32 r383, r929, r380;
setp.eq.b32 p77, r383, 0;
@p77 bra aleator_46;
bra.uni aleator_49;
aleator_47:
add.s32 r928, r24, 37;
add.s32 r927, r927, 1;
setp.eq.b32 p78, r927, 8;
@p78 bra aleator_50;
bra.uni aleator_45;
aleator_20:
mov.b32 r240, 1;
shl.b32 r239, r240, r918;
add.s32 r246, r195, r239;
add.s32 r242, r246, -1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r242; cvt.rn.f32.u32 %%under, r195; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r241, %%over; }
mov.u32 r243, %%lanemask_lt;
and.b32 r247, r243, r922;
popc.b32 r245, r247;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r245; cvt.rn.f32.u32 %%under, r195; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r244, %%over; }
mad.lo.s32 r920, r241, r13, r244;
bra.uni aleator_27;
aleator_26:
shr.u32 r234, r917, 5;
mul.lo.s32 r235, r234, 5;
shr.u32 r236, r235, 4;
add.s32 r237, r236, 1;
shr.u32 r229, r195, 5;
mov.b32 r228, 65536;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r228; cvt.rn.f32.u32 %%under, r229; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r227, %%over; }
min.u32 r233, r227, r237;
max.u32 r230, r919, 64;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r13; cvt.rn.f32.u32 %%under, r230; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r232, %%over; }
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r232; cvt.rn.f32.u32 %%under, r233; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r231, %%over; }
mul.lo.s32 r238, r231, r233;
sub.s32 r920, r232, r238;
bra.uni aleator_27;
aleator_97:
setp.eq.b32 p132, r939, 0;
shr.u32 r41, r939, 16;
max.u32 r539, r41, 49;
mad.lo.s32 r542, r539, 3, -147;
mov.b32 r943, 0;
mov.b32 r941, r943;
@p132 bra aleator_99;
mov.b32 r541, 290244264;
shr.u32 r540, r541, r542;
and.b32 r543, r540, 7;
setp.eq.b32 p133, r543, 1;
selp.b32 r941, 0, 16777216, p133;
aleator_99:
add.s32 r42, r940, -1;
mov.b32 r544, -1;
mov.b32 r942, r544;
aleator_100:
setp.gt.u32 p134, r940, 7;
and.b32 r43, r941, 254;
and.b32 r545, r941, 65024;
setp.eq.b32 p135, r545, 0;
and.pred p3, p135, p134;
and.b32 r44, r941, 255;
aleator_101:
mov.b64 rd338, rd320;
mov.b32 r546, r894;
mov.b32 r547, r896;
mov.b64 rd337, rd321;
mov.b32 r944, r895;
setp.ne.b32 p136, r942, -1;
@p136 bra aleator_104;
bra.uni aleator_102;
aleator_104:
mov.b32 %6, r943;
mov.b32 %5, r942;
mov.b32 %4, r941;
mov.b32 %3, r940;
mov.b32 %2, r944;
mov.b64 %0, rd338;
mov.b64 %1, rd337;)" : "=l"(c28_0), "=l"(c28_1), "=r"(c28_2), "=r"(c28_3), "=r"(c28_4), "=r"(c28_5), "=r"(c28_6) : "r"(c27) : "memory");
    const auto c28 = out_of_line_step_11(c28_0, c28_1, c28_2, c28_3, c28_4, c28_5, c28_6);
    u64 c29_0; u32 c29_1; u32 c29_2; u32 c29_3; u32 c29_4;
    asm volatile(R"(
mov.b32 r949, %5;
mov.b32 r45, %6;
mov.b32 r552, r896;
mov.b64 rd168, rd321;
mov.b32 r944, r895;
mov.b64 rd338, rd320;
mov.b32 r551, r894;
aleator_105:
setp.ne.b32 p139, r949, -1;
@p139 bra aleator_109;
bra.uni aleator_106;
aleator_109:
setp.ne.b32 p140, r43, 0;
@p140 bra aleator_229;
bra.uni aleator_110;
aleator_229:
add.s32 r947, r42, r949;
shl.b32 r557, r947, 1;
add.s32 r553, r557, 144;
mad.wide.u32 rd169, r553, 8, rd338;
ld.relaxed.gpu.global.b64 rd170, [rd169];
shr.u64 rd171, rd170, 21;
cvt.u32.u64 r558, rd171;
bfe.u32 r559, r558, 22, 2;
setp.eq.b32 p141, r559, 0;
setp.eq.b32 p142, r559, 2;
and.b64 rd172, rd170, 2097151;
setp.eq.b64 p143, rd172, 0;
bfe.u32 r560, r558, 16, 6;
max.u32 r561, r560, 49;
mad.lo.s32 r556, r561, 3, -147;
mov.b32 r555, 712029265;
shr.u32 r554, r555, r556;
and.b32 r562, r554, 7;
setp.eq.b32 p144, r562, 1;
and.pred p145, p144, p142;
or.pred p146, p141, p145;
and.pred p147, p143, p146;
@p147 bra aleator_110;
bra.uni aleator_117;
aleator_110:
shl.b32 r564, r949, 1;
add.s32 r563, r564, 145;
mad.wide.u32 rd173, r563, 8, rd338;
mov.b64 rd175, 0;
mov.b64 rd176, 1;
atom.relaxed.gpu.global.cas.b64 rd174, [rd173], rd175, rd176;
setp.eq.b64 p148, rd174, 0;
mov.b32 r947, r949;
@p148 bra aleator_111;
bra.uni aleator_117;
aleator_111:
mov.b32 %4, r940;
mov.b32 %1, r949;
mov.b64 %0, rd338;
selp.b32 r565, 1, 0, p3;
mov.b32 %2, r565;
mov.b32 %3, 0;)" : "=l"(c29_0), "=r"(c29_1), "=r"(c29_2), "=r"(c29_3), "=r"(c29_4) : "r"(c28.first), "r"(c28.second) : "memory");
    const auto c29 = out_of_line_step_12(c29_0, c29_1, c29_2, c29_3, c29_4);
    u64 c30_0; u32 c30_1; u32 c30_2; u32 c30_3; u32 c30_4; u32 c30_5;
    asm volatile(R"(
mov.b32 r945, %6;
setp.ne.b32 p149, r945, -1;
@p149 bra aleator_113;
mov.b64 rd177, rd320;
mov.b32 r566, r894;
mov.b32 r568, r896;
mov.b64 rd178, rd321;
mov.b32 r567, r895;
mov.b32 %5, r940;
mov.b32 %3, r941;
mov.b32 %2, r949;
mov.b32 %1, r567;
mov.b64 %0, rd177;
mov.b32 %4, 0;)" : "=l"(c30_0), "=r"(c30_1), "=r"(c30_2), "=r"(c30_3), "=r"(c30_4), "=r"(c30_5) : "r"(c29) : "memory");
    const auto c30 = out_of_line_step_13(c30_0, c30_1, c30_2, c30_3, c30_4, c30_5);
    u64 c31_0; u32 c31_1; u32 c31_2; u32 c31_3;
    asm volatile(R"(
mov.b32 r569, %4;
and.b32 r570, r569, 1;
setp.ne.b32 p150, r570, 0;
mov.b32 r947, -1;
mov.b32 r945, r949;
@p150 bra aleator_117;
aleator_113:
add.s32 r46, r949, r940;
setp.ge.u32 p151, r949, r46;
@p151 bra aleator_116;
mov.b32 r946, r949;
aleator_115:
mov.b32 r572, r895;
mov.b64 rd179, rd320;
mov.b32 r571, r894;
mov.b32 r573, r896;
mov.b64 rd180, rd321;
mov.b32 %3, r46;
mov.b32 %2, r946;
mov.b32 %1, r949;
mov.b64 %0, rd179;)" : "=l"(c31_0), "=r"(c31_1), "=r"(c31_2), "=r"(c31_3) : "r"(c30) : "memory");
    const auto c31 = out_of_line_step_9(c31_0, c31_1, c31_2, c31_3);
    u64 c32_0; u32 c32_1; u32 c32_2; u32 c32_3; u32 c32_4;
    asm volatile(R"(
mov.b32 r574, %5;
cvt.u16.u8 rs10, %6;
shr.u32 r575, r946, 5;
mov.b32 %3, r574;
mov.b32 %2, r575;
mov.b32 %1, r572;
mov.b64 %0, rd179;
cvt.u32.u16 r576, rs10;
and.b32 r577, r576, 1;
mov.b32 %4, r577;)" : "=l"(c32_0), "=r"(c32_1), "=r"(c32_2), "=r"(c32_3), "=r"(c32_4) : "r"(c31.first), "r"(c31.second) : "memory");
    out_of_line_step_10(c32_0, c32_1, c32_2, c32_3, c32_4);
    u64 c33_0; u32 c33_1; u32 c33_2; u32 c33_3; u32 c33_4; u32 c33_5;
    asm volatile(R"(
or.b32 r578, r946, 31;
add.s32 r946, r578, 1;
setp.lt.u32 p152, r946, r46;
@p152 bra aleator_115;
aleator_116:
mov.b32 r580, r895;
mov.b64 rd181, rd320;
mov.b32 r579, r894;
mov.b32 r581, r896;
mov.b64 rd182, rd321;
mad.wide.u32 rd183, r563, 8, rd181;
mov.b64 rd184, 0;
st.relaxed.gpu.global.b64 [rd183], rd184;
mov.b32 r947, r945;
aleator_117:
setp.eq.b32 p153, r947, -1;
mov.pred p247, 0;
@p153 bra aleator_131;
setp.gt.u32 p154, r44, 1;
@p154 bra aleator_124;
bra.uni aleator_119;
aleator_124:
shl.b32 r588, r947, 1;
or.b32 r47, r588, 1;
mov.b32 r587, r896;
mov.b64 rd188, rd321;
mov.b32 r586, r895;
mov.b64 rd187, rd320;
mov.b32 r585, r894;
mov.b32 %5, r947;
mov.b32 %2, r587;
mov.b32 %1, r586;
mov.b64 %0, rd187;
mov.b32 %4, 0;
mov.b32 %3, 0;)" : "=l"(c33_0), "=r"(c33_1), "=r"(c33_2), "=r"(c33_3), "=r"(c33_4), "=r"(c33_5) : : "memory");
    const auto c33 = out_of_line_step_5(c33_0, c33_1, c33_2, c33_3, c33_4, c33_5);
    u64 c34_0; u32 c34_1; u32 c34_2; u32 c34_3; u32 c34_4; u32 c34_5;
    asm volatile(R"(
mov.b64 rd339, %6;
setp.gt.s64 p155, rd339, -1;
@p155 bra aleator_126;
cvt.u32.u64 r48, rd339;
mov.b64 rd189, rd320;
mov.b32 r589, r894;
mov.b32 r591, r896;
mov.b64 rd190, rd321;
mov.b32 r590, r895;
mov.b32 %5, r48;
mov.b32 %4, r47;
mov.b32 %1, r590;
mov.b64 %0, rd189;
mov.b32 %3, 0;
mov.b32 %2, 0;)" : "=l"(c34_0), "=r"(c34_1), "=r"(c34_2), "=r"(c34_3), "=r"(c34_4), "=r"(c34_5) : "l"(c33) : "memory");
    out_of_line_step_4(c34_0, c34_1, c34_2, c34_3, c34_4, c34_5);
    u64 c35_0; u32 c35_1; u32 c35_2; u32 c35_3; u32 c35_4; u32 c35_5;
    asm volatile(R"(
aleator_126:
and.b64 rd191, rd339, -4294967296;
setp.ne.b64 p156, rd191, -9223372032559808512;
@p156 bra aleator_129;
mov.b64 rd192, rd320;
mov.b32 r592, r894;
mov.b32 r594, r896;
mov.b64 rd193, rd321;
mov.b32 r593, r895;
mov.b32 %5, r947;
mov.b32 %2, r594;
mov.b32 %1, r593;
mov.b64 %0, rd192;
mov.b32 %4, 1;
mov.b32 %3, 0;)" : "=l"(c35_0), "=r"(c35_1), "=r"(c35_2), "=r"(c35_3), "=r"(c35_4), "=r"(c35_5) : : "memory");
    const auto c35 = out_of_line_step_5(c35_0, c35_1, c35_2, c35_3, c35_4, c35_5);
    u64 c36_0; u32 c36_1; u32 c36_2; u32 c36_3; u32 c36_4; u32 c36_5;
    asm volatile(R"(
mov.b64 rd339, %6;
setp.gt.s64 p157, rd339, -1;
@p157 bra aleator_129;
cvt.u32.u64 r49, rd339;
mov.b64 rd194, rd320;
mov.b32 r595, r894;
mov.b32 r597, r896;
mov.b64 rd195, rd321;
mov.b32 r596, r895;
mov.b32 %5, r49;
mov.b32 %4, r47;
mov.b32 %1, r596;
mov.b64 %0, rd194;
mov.b32 %3, 1;
mov.b32 %2, 0;)" : "=l"(c36_0), "=r"(c36_1), "=r"(c36_2), "=r"(c36_3), "=r"(c36_4), "=r"(c36_5) : "l"(c35) : "memory");
    out_of_line_step_4(c36_0, c36_1, c36_2, c36_3, c36_4, c36_5);
    u64 c37_0; u32 c37_1; u32 c37_2; u32 c37_3; u32 c37_4;
    asm volatile(R"(
mov.b64 rd339, 1;
aleator_129:
setp.ne.b32 p158, r44, 2;
add.s32 r942, r947, 1;
setp.eq.b64 p159, rd339, 0;
or.pred p160, p159, p158;
selp.b32 r943, 0, r45, p159;
@p160 bra aleator_101;
mov.b32 r600, r896;
mov.b64 rd197, rd321;
mov.b32 r599, r895;
mov.b64 rd196, rd320;
mov.b32 r598, r894;
shl.b32 r607, r947, 5;
mov.u32 r601, %%laneid;
or.b32 r608, r601, r607;
mul.lo.s32 r609, r608, -1640531527;
xor.b32 r610, r609, r598;
mov.u32 r602, %%smid;
mov.u32 r603, %%clock;
mad.lo.s32 r611, r602, 2105893575, r603;
mov.u32 r604, %%warpid;
mad.lo.s32 r612, r604, -1640531527, r611;
xor.b32 r613, r610, r612;
mul.wide.u32 rd198, r613, -1640531527;
shr.u64 rd199, rd198, 32;
and.b64 rd200, rd198, 4294967295;
xor.b64 rd201, rd199, rd200;
mul.lo.s64 rd202, rd201, 2221713035;
shr.u64 rd203, rd202, 32;
xor.b64 rd204, rd203, rd202;
cvt.u32.u64 r605, rd204;
shr.u32 r606, r599, 5;
mul.hi.u32 r942, r605, r606;
mov.b32 r943, r45;
bra.uni aleator_101;
aleator_102:
mov.b32 %4, r941;
mov.b32 %3, r940;
mov.b32 %2, r944;
mov.b64 %0, rd338;
mov.b32 %1, r546;)" : "=l"(c37_0), "=r"(c37_1), "=r"(c37_2), "=r"(c37_3), "=r"(c37_4) : : "memory");
    const auto c37 = out_of_line_step_14(c37_0, c37_1, c37_2, c37_3, c37_4);
    u64 c38_0; u32 c38_1; u32 c38_2; u32 c38_3; u32 c38_4; u32 c38_5;
    asm volatile(R"(
mov.b32 r942, %6;
mov.b32 r45, %7;
mov.b64 rd337, rd321;
mov.b32 r944, r895;
mov.b64 rd338, rd320;
mov.b32 r548, r894;
mov.b32 r549, r896;
setp.eq.b32 p137, r942, -1;
mov.b32 r949, -1;
@p137 bra aleator_105;
setp.eq.b32 p138, r45, 2;
mov.b32 r550, 2;
mov.b32 r943, r45;
mov.b32 r949, r942;
mov.b32 r45, r550;
@p138 bra aleator_105;
bra.uni aleator_104;
aleator_106:
setp.eq.b32 p161, r45, 0;
@p161 bra aleator_120;
mov.b32 r948, 0;
setp.eq.b32 p162, r45, 4;
@p162 bra aleator_108;
bra.uni aleator_121;
aleator_108:
mov.b32 r948, 24;
bra.uni aleator_121;
aleator_119:
mov.b32 r584, r896;
mov.b64 rd186, rd321;
mov.b32 r583, r895;
mov.b64 rd185, rd320;
mov.b32 r582, r894;
mov.b32 %5, r941;
mov.b32 %4, r940;
mov.b32 %3, r947;
mov.b32 %2, r583;
mov.b32 %1, r582;
mov.b64 %0, rd185;)" : "=l"(c38_0), "=r"(c38_1), "=r"(c38_2), "=r"(c38_3), "=r"(c38_4), "=r"(c38_5) : "r"(c37.first), "r"(c37.second) : "memory");
    const auto c38 = out_of_line_step_15(c38_0, c38_1, c38_2, c38_3, c38_4, c38_5);
    u64 c39_0; u32 c39_1; u32 c39_2; u32 c39_3;
    asm volatile(R"(
mov.b32 r942, %4;
mov.b32 r941, %5;
mov.b32 r943, r45;
bra.uni aleator_100;
aleator_120:
setp.gt.u32 p163, r44, 2;
selp.b32 r948, 48, 0, p163;
aleator_121:
bfe.u32 r614, r941, 8, 8;
shr.u32 r615, r944, 5;
add.s32 r616, r615, 2;
min.u32 r617, r616, r948;
setp.lt.u32 p164, r614, r617;
@p164 bra aleator_230;
bra.uni aleator_122;
aleator_230:
add.s32 r941, r941, 256;
mov.b32 r942, r544;
mov.b32 r943, r45;
bra.uni aleator_100;
aleator_122:
and.b32 r618, r941, 252;
setp.eq.b32 p165, r618, 0;
mov.b32 r949, -1;
mov.pred p247, -1;
@p165 bra aleator_123;
bra.uni aleator_131;
aleator_123:
add.s32 r941, r941, 1;
mov.b32 r942, -1;
mov.b32 r943, r45;
bra.uni aleator_100;
aleator_131:
@p132 bra aleator_133;
mov.b32 r620, 290244264;
shr.u32 r619, r620, r542;
and.b32 r621, r619, 7;
setp.ne.b32 p166, r621, 1;
@p166 bra aleator_135;
aleator_133:
@p247 bra aleator_149;
bra.uni aleator_134;
aleator_149:
setp.ne.b32 p177, r939, 0;
mov.b32 r936, 5;
mov.b64 rd340, rd25;
@p177 bra aleator_96;
bra.uni aleator_150;
aleator_23:
shr.u32 r217, r195, 5;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r13; cvt.rn.f32.u32 %%under, r217; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r216, %%over; }
mov.b32 r219, -1;
shl.b32 r218, r219, r911;
not.b32 r221, r218;
and.b32 r920, r216, r221;
add.s32 r222, r916, r12;
shl.b32 r223, r920, 6;
sub.s32 r224, r222, r223;
add.s32 r220, r224, -64;
mad.wide.u32 rd79, r220, 8, rd334;
ld.relaxed.gpu.global.b64 rd80, [rd79];
and.b64 rd81, rd80, 3221225471;
setp.eq.b64 p50, rd81, 0;
@p50 bra aleator_19;
bra.uni aleator_27;
aleator_32:
shr.u32 r920, r936, 19;
bra.uni aleator_33;
aleator_91:
mov.b64 rd340, 0;
aleator_92:
setp.ne.b64 p118, rd340, 0;
@p118 bra aleator_150;
mov.b32 r495, r896;
mov.b64 rd149, rd321;
mov.b32 r494, r895;
mov.b64 rd148, rd320;
mov.b32 r493, r894;
setp.eq.b32 p119, r939, 0;
mov.b64 rd340, rd25;
@p119 bra aleator_150;
and.b32 r40, r494, 31;
shr.u32 r499, r939, 16;
max.u32 r500, r499, 49;
mad.lo.s32 r498, r500, 3, -147;
mov.b32 r497, 290244264;
shr.u32 r496, r497, r498;
and.b32 r501, r496, 7;
setp.eq.b32 p120, r501, 1;
mov.b32 r502, 1;
shl.b32 r503, r502, r40;
setp.le.u32 p121, r31, r503;
or.pred p122, p120, p121;
mov.b64 rd340, rd25;
@p122 bra aleator_150;
cvt.u64.u32 rd150, r31;
add.s64 rd151, rd150, -1;
shr.u64 rd152, rd151, r40;
cvt.u32.u64 r504, rd152;
add.s32 r940, r504, 1;
mov.b32 r939, 0;
mov.b32 r936, 4;
aleator_96:
mov.b64 rd235, rd320;
mov.b32 r676, r894;
mov.b32 r678, r896;
mov.b64 rd236, rd321;
mov.b32 r677, r895;
mov.b32 %3, r936;
mov.b32 %2, r939;
mov.b32 %1, r678;
mov.b64 %0, rd235;)" : "=l"(c39_0), "=r"(c39_1), "=r"(c39_2), "=r"(c39_3) : "r"(c38.first), "r"(c38.second) : "memory");
    const auto c39 = out_of_line_step_16(c39_0, c39_1, c39_2, c39_3);
    u64 c40_0; u32 c40_1; u32 c40_2; u32 c40_3; u32 c40_4; u32 c40_5; u32 c40_6;
    asm volatile(R"(
mov.b32 r939, %7;
mov.b32 r936, %8;
mov.b64 rd334, rd320;
mov.b32 r11, r894;
mov.b32 r916, r896;
mov.b64 rd335, rd321;
mov.b32 r917, r895;
bra.uni aleator_17;
aleator_49:
add.s32 r931, r27, r25;
aleator_50:
setp.lt.u32 p246, r931, r195;
mov.b32 r926, r931;
aleator_42:
not.pred p79, p246;
selp.b32 r385, 1, 0, p79;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r385, 0; vote.sync.ballot.b32 r384, %%vote, r192; }
@p246 bra aleator_43;
and.b32 r387, r384, r922;
bfind.u32 r386, r387;
setp.eq.b32 p80, r278, r386;
popc.b32 r388, r387;
selp.b32 r28, r388, 0, p80;
setp.lt.u32 p81, r921, 16;
and.b32 r389, r936, 16184;
shl.b32 r390, r17, 19;
or.b32 r391, r390, r389;
or.b32 r392, r391, 256;
selp.b32 r393, r392, r391, p81;
mov.b32 %4, r308;
mov.b32 %3, r939;
mov.b32 %2, r916;
mov.b32 %1, r917;
mov.b64 %0, rd334;
mov.b32 %6, r393;
mov.b32 %5, r28;)" : "=l"(c40_0), "=r"(c40_1), "=r"(c40_2), "=r"(c40_3), "=r"(c40_4), "=r"(c40_5), "=r"(c40_6) : "r"(c39.first), "r"(c39.second) : "memory");
    const auto c40 = out_of_line_step_17(c40_0, c40_1, c40_2, c40_3, c40_4, c40_5, c40_6);
    u64 c41_0; u32 c41_1; u32 c41_2; u64 c41_3; u32 c41_4;
    asm volatile(R"(
mov.b32 r936, %5;
setp.gt.u32 p82, r19, 1073741822;
setp.eq.b32 p83, r28, 0;
or.pred p84, p82, p83;
mov.b64 rd340, 0;
@p84 bra aleator_61;
cvt.u64.u32 rd5, r28;
neg.s64 rd111, rd5;
shl.b32 r395, r19, 1;
add.s32 r394, r395, 144;
mad.wide.u32 rd109, r394, 8, rd334;
atom.relaxed.gpu.global.add.u64 rd110, [rd109], rd111;
and.b64 rd112, rd110, 211106232532992;
setp.eq.b64 p85, rd112, 70368744177664;
@p85 bra aleator_61;
and.b32 r396, r936, 7;
setp.ne.b32 p86, r396, 2;
@p86 bra aleator_55;
mov.b32 r405, 1;
shl.b32 r406, r405, r194;
shr.u32 r407, r406, 4;
add.s32 r933, r407, -1;
add.s32 r932, r194, -4;
mov.b32 r934, -1;
bra.uni aleator_56;
aleator_135:
mov.b32 r623, r895;
mov.b64 rd205, rd320;
mov.b32 r622, r894;
mov.b32 r624, r896;
mov.b64 rd206, rd321;
shl.b32 r910, r949, 1;
@p247 bra aleator_137;
and.b32 r629, r623, 31;
max.u32 r630, r629, 10;
add.s32 r626, r630, -9;
shl.b32 r625, r949, r626;
add.s32 r627, r625, r624;
mad.wide.u32 rd208, r627, 8, rd205;
mov.b64 rd209, 1;
atom.relaxed.gpu.global.or.b64 rd207, [rd208], rd209;
or.b32 r631, r939, 8388608;
cvt.u64.u32 rd213, r631;
or.b32 r632, r949, 4194304;
cvt.u64.u32 rd214, r632;
sub.s64 rd215, rd213, rd214;
shl.b64 rd216, rd215, 21;
add.s64 rd212, rd216, 281474976710658;
fence.acq_rel.gpu;
add.s32 r628, r910, 144;
mad.wide.u32 rd211, r628, 8, rd205;
atom.relaxed.gpu.global.add.u64 rd210, [rd211], rd212;
aleator_137:
setp.eq.b32 p167, r30, 3;
@p167 bra aleator_146;
bra.uni aleator_138;
aleator_146:
@p247 bra aleator_148;
bra.uni aleator_147;
aleator_148:
shr.u32 r666, r936, 13;
and.b32 r667, r666, 524224;
sub.s32 r668, r41, r667;
add.s32 r669, r668, r624;
add.s32 r665, r669, -64;
mad.wide.u32 rd231, r665, 8, rd205;
mov.b64 rd232, 1073741824;
st.relaxed.gpu.global.b64 [rd231], rd232;
bra.uni aleator_133;
aleator_83:
mov.b64 rd146, rd321;
mov.b32 r486, r895;
mov.b64 rd145, rd320;
mov.b32 r485, r894;
mov.b32 r487, r896;
and.b32 r491, r486, 31;
mov.b32 r492, 1;
shl.b32 r488, r492, r491;
mad.wide.u32 rd147, r453, r488, rd146;
mad.wide.u32 rd340, r489, r490, rd147;
bra.uni aleator_92;
aleator_138:
@p247 bra aleator_149;
bra.uni aleator_139;
aleator_55:
cvt.u32.u64 r398, rd110;
and.b32 r399, r398, 2097151;
shr.u64 rd113, rd110, 17;
cvt.u32.u64 r400, rd113;
and.b32 r401, r400, 1048560;
mov.b32 r402, 1;
shl.b32 r403, r402, r194;
shr.u32 r404, r403, 4;
add.s32 r933, r404, -1;
mad.lo.s32 r397, r401, r399, r933;
add.s32 r932, r194, -4;
shr.u32 r934, r397, r932;
aleator_56:
sub.s64 rd6, rd110, rd5;
cvt.u32.u64 r410, rd6;
and.b32 r411, r410, 2097151;
shr.u64 rd114, rd6, 17;
cvt.u32.u64 r412, rd114;
and.b32 r413, r412, 1048560;
mad.lo.s32 r409, r413, r411, r933;
shr.u32 r408, r409, r932;
setp.eq.b32 p87, r408, r934;
setp.ne.b32 p88, r411, 0;
and.b64 rd115, rd6, 140737488355328;
setp.eq.b64 p89, rd115, 0;
and.pred p90, p87, p89;
and.pred p91, p90, p88;
@p91 bra aleator_61;
mov.b32 %4, r934;
mov.b64 %3, rd6;
mov.b32 %2, r19;
mov.b32 %1, r917;
mov.b64 %0, rd334;)" : "=l"(c41_0), "=r"(c41_1), "=r"(c41_2), "=l"(c41_3), "=r"(c41_4) : "r"(c40) : "memory");
    const auto c41 = out_of_line_step_8(c41_0, c41_1, c41_2, c41_3, c41_4);
    u64 c42_0; u32 c42_1; u32 c42_2; u32 c42_3;
    asm volatile(R"(
mov.b32 r414, %4;
setp.eq.b32 p92, r414, 0;
@p92 bra aleator_61;
add.s32 r29, r414, r19;
mov.b64 rd116, rd320;
mov.b32 r415, r894;
mov.b32 r417, r896;
mov.b64 rd117, rd321;
mov.b32 r416, r895;
mov.b32 %3, r29;
mov.b32 %2, r19;
mov.b32 %1, r19;
mov.b64 %0, rd116;)" : "=l"(c42_0), "=r"(c42_1), "=r"(c42_2), "=r"(c42_3) : "r"(c41) : "memory");
    const auto c42 = out_of_line_step_9(c42_0, c42_1, c42_2, c42_3);
    u64 c43_0; u32 c43_1; u32 c43_2; u32 c43_3; u32 c43_4;
    asm volatile(R"(
mov.b32 r418, %5;
cvt.u16.u8 rs5, %6;
shr.u32 r419, r19, 5;
mov.b32 %3, r418;
mov.b32 %2, r419;
mov.b32 %1, r416;
mov.b64 %0, rd116;
cvt.u32.u16 r420, rs5;
and.b32 r421, r420, 1;
mov.b32 %4, r421;)" : "=l"(c43_0), "=r"(c43_1), "=r"(c43_2), "=r"(c43_3), "=r"(c43_4) : "r"(c42.first), "r"(c42.second) : "memory");
    out_of_line_step_10(c43_0, c43_1, c43_2, c43_3, c43_4);
    u64 c44_0; u32 c44_1; u32 c44_2; u32 c44_3;
    asm volatile(R"(
or.b32 r422, r19, 31;
add.s32 r935, r422, 1;
setp.ge.u32 p93, r935, r29;
@p93 bra aleator_60;
aleator_59:
mov.b64 rd118, rd320;
mov.b32 r423, r894;
mov.b32 r425, r896;
mov.b64 rd119, rd321;
mov.b32 r424, r895;
mov.b32 %3, r29;
mov.b32 %2, r935;
mov.b32 %1, r19;
mov.b64 %0, rd118;)" : "=l"(c44_0), "=r"(c44_1), "=r"(c44_2), "=r"(c44_3) : : "memory");
    const auto c44 = out_of_line_step_9(c44_0, c44_1, c44_2, c44_3);
    u64 c45_0; u32 c45_1; u32 c45_2; u32 c45_3; u32 c45_4;
    asm volatile(R"(
mov.b32 r426, %5;
cvt.u16.u8 rs6, %6;
shr.u32 r427, r935, 5;
mov.b32 %3, r426;
mov.b32 %2, r427;
mov.b32 %1, r424;
mov.b64 %0, rd118;
cvt.u32.u16 r428, rs6;
and.b32 r429, r428, 1;
mov.b32 %4, r429;)" : "=l"(c45_0), "=r"(c45_1), "=r"(c45_2), "=r"(c45_3), "=r"(c45_4) : "r"(c44.first), "r"(c44.second) : "memory");
    out_of_line_step_10(c45_0, c45_1, c45_2, c45_3, c45_4);
    u64 c46_0; u32 c46_1; u32 c46_2; u64 c46_3; u32 c46_4;
    asm volatile(R"(
or.b32 r430, r935, 31;
add.s32 r935, r430, 1;
setp.lt.u32 p94, r935, r29;
@p94 bra aleator_59;
aleator_60:
mov.b64 rd120, rd320;
mov.b32 r431, r894;
mov.b32 r433, r896;
mov.b64 rd121, rd321;
mov.b32 r432, r895;
add.s32 r434, r394, 1;
mad.wide.u32 rd122, r434, 8, rd120;
mov.b64 rd340, 0;
st.relaxed.gpu.global.b64 [rd122], rd340;
bra.uni aleator_61;
aleator_147:
add.s32 r634, r949, 1;
shr.u32 r635, r936, 13;
and.b32 r636, r635, 524224;
sub.s32 r637, r41, r636;
add.s32 r638, r637, r624;
add.s32 r633, r638, -64;
cvt.u64.u32 rd218, r634;
mad.wide.u32 rd217, r633, 8, rd205;
st.relaxed.gpu.global.b64 [rd217], rd218;
aleator_139:
add.s32 r639, r910, 144;
mad.wide.u32 rd219, r639, 8, rd205;
mov.b64 rd221, -1;
atom.relaxed.gpu.global.add.u64 rd220, [rd219], rd221;
and.b64 rd222, rd220, 211106232532992;
setp.eq.b64 p168, rd222, 70368744177664;
@p168 bra aleator_133;
add.s64 rd8, rd220, -1;
cvt.u32.u64 r643, rd8;
and.b32 r644, r643, 2097151;
shr.u64 rd223, rd8, 17;
cvt.u32.u64 r645, rd223;
and.b32 r646, r645, 1048560;
and.b32 r647, r623, 31;
mov.b32 r648, 1;
shl.b32 r649, r648, r647;
shr.u32 r650, r649, 4;
mad.lo.s32 r651, r646, r644, r650;
add.s32 r641, r651, -1;
add.s32 r642, r647, -4;
shr.u32 r640, r641, r642;
setp.eq.b32 p169, r640, -1;
setp.ne.b32 p170, r644, 0;
and.b64 rd224, rd8, 140737488355328;
setp.eq.b64 p171, rd224, 0;
and.pred p172, p169, p171;
and.pred p173, p172, p170;
@p173 bra aleator_133;
mov.b64 %3, rd8;
mov.b32 %2, r949;
mov.b32 %1, r623;
mov.b64 %0, rd205;
mov.b32 %4, -1;)" : "=l"(c46_0), "=r"(c46_1), "=r"(c46_2), "=l"(c46_3), "=r"(c46_4) : : "memory");
    const auto c46 = out_of_line_step_8(c46_0, c46_1, c46_2, c46_3, c46_4);
    u64 c47_0; u32 c47_1; u32 c47_2; u32 c47_3;
    asm volatile(R"(
mov.b32 r652, %4;
setp.eq.b32 p174, r652, 0;
@p174 bra aleator_133;
add.s32 r50, r652, r949;
setp.ge.u32 p175, r949, r50;
@p175 bra aleator_145;
mov.b32 r950, r949;
aleator_144:
mov.b64 rd225, rd320;
mov.b32 r653, r894;
mov.b32 r655, r896;
mov.b64 rd226, rd321;
mov.b32 r654, r895;
mov.b32 %3, r50;
mov.b32 %2, r950;
mov.b32 %1, r949;
mov.b64 %0, rd225;)" : "=l"(c47_0), "=r"(c47_1), "=r"(c47_2), "=r"(c47_3) : "r"(c46) : "memory");
    const auto c47 = out_of_line_step_9(c47_0, c47_1, c47_2, c47_3);
    u64 c48_0; u32 c48_1; u32 c48_2; u32 c48_3; u32 c48_4;
    asm volatile(R"(
mov.b32 r656, %5;
cvt.u16.u8 rs11, %6;
shr.u32 r657, r950, 5;
mov.b32 %3, r656;
mov.b32 %2, r657;
mov.b32 %1, r654;
mov.b64 %0, rd225;
cvt.u32.u16 r658, rs11;
and.b32 r659, r658, 1;
mov.b32 %4, r659;)" : "=l"(c48_0), "=r"(c48_1), "=r"(c48_2), "=r"(c48_3), "=r"(c48_4) : "r"(c47.first), "r"(c47.second) : "memory");
    out_of_line_step_10(c48_0, c48_1, c48_2, c48_3, c48_4);
    u64 c49_0; u64 c49_1; u32 c49_2; u32 c49_3; u64 c49_4;
    asm volatile(R"(
or.b32 r660, r950, 31;
add.s32 r950, r660, 1;
setp.lt.u32 p176, r950, r50;
@p176 bra aleator_144;
aleator_145:
mov.b64 rd227, rd320;
mov.b32 r661, r894;
mov.b32 r663, r896;
mov.b64 rd228, rd321;
mov.b32 r662, r895;
add.s32 r664, r639, 1;
mad.wide.u32 rd229, r664, 8, rd227;
mov.b64 rd230, 0;
st.relaxed.gpu.global.b64 [rd229], rd230;
bra.uni aleator_133;
aleator_6:
shr.u32 r158, r6, 1;
mul.lo.s32 r159, r158, 5;
cvt.u64.u32 rd74, r159;
setp.lt.u64 p38, rd4, rd74;
mov.b32 r939, 0;
@p38 bra aleator_7;
bra.uni aleator_12;
aleator_7:
cvt.u32.u64 r161, rd4;
shr.u32 r162, r161, 4;
add.s32 r160, r162, 1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r7; cvt.rn.f32.u32 %%under, r160; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r913, %%over; }
max.u32 r8, r913, 3;
sub.s32 r915, 52, r8;
setp.gt.u32 p39, r913, 2;
mov.b32 r912, r7;
@p39 bra aleator_10;
mul.lo.s32 r163, r8, 3;
sub.s32 r914, 12, r163;
aleator_9:
add.s32 r915, r915, 1;
mov.b32 r165, 712029265;
shr.u32 r164, r165, r914;
and.b32 r168, r164, 7;
mov.b32 r167, 290244264;
shr.u32 r166, r167, r914;
and.b32 r913, r166, 7;
mul.lo.s32 r169, r913, r160;
mul.lo.s32 r912, r168, r7;
setp.gt.u32 p40, r169, r912;
add.s32 r914, r914, 3;
@p40 bra aleator_9;
aleator_10:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r912; cvt.rn.f32.u32 %%under, r913; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r170, %%over; }
shl.b32 r171, r915, 16;
add.s32 r939, r170, r171;
bra.uni aleator_12;
aleator_13:
setp.eq.b32 p42, r939, 0;
@p42 bra aleator_15;
max.u32 r186, r9, 49;
mad.lo.s32 r10, r186, 3, -147;
mov.b32 r185, 290244264;
shr.u32 r184, r185, r10;
and.b32 r187, r184, 7;
setp.ne.b32 p43, r187, 1;
@p43 bra aleator_16;
aleator_15:
shr.u64 rd75, rd4, r5;
min.u64 rd76, rd75, 4194304;
cvt.u32.u64 r190, rd76;
add.s32 r940, r190, 1;
mov.b32 r936, 4;
bra.uni aleator_17;
aleator_16:
mov.b32 r189, 712029265;
shr.u32 r188, r189, r10;
and.b32 r940, r188, 7;
bra.uni aleator_17;
aleator_134:
mov.b64 rd233, rd320;
mov.b32 r670, r894;
mov.b32 r672, r896;
mov.b64 rd234, rd321;
mov.b32 r671, r895;
and.b32 r674, r671, 31;
mov.b32 r675, 1;
shl.b32 r673, r675, r674;
mad.wide.u32 rd340, r949, r673, rd234;
aleator_150:
setp.ne.b64 p178, rd23, 0;
setp.eq.b64 p179, rd333, rd24;
and.pred p180, p178, p179;
setp.eq.b64 p245, rd340, 0;
@p180 bra aleator_172;
bra.uni aleator_151;
aleator_172:
mov.b64 rd342, 0;
mov.b64 rd343, rd23;
mov.b64 rd344, rd342;
@p245 bra aleator_177;
mov.b32 r681, r896;
mov.b64 rd238, rd321;
mov.b32 r680, r895;
mov.b64 rd237, rd320;
mov.b32 r679, r894;
setp.eq.b32 p181, r681, 0;
mov.b64 rd342, 0;
mov.b64 rd345, rd342;
@p181 bra aleator_175;
mov.b64 %4, rd340;
mov.b32 %3, r681;
mov.b64 %0, rd237;
mov.b64 %1, rd238;
mov.b32 %2, r680;)" : "=l"(c49_0), "=l"(c49_1), "=r"(c49_2), "=r"(c49_3), "=l"(c49_4) : : "memory");
    const auto c49 = out_of_line_step_18(c49_0, c49_1, c49_2, c49_3, c49_4);
    u64 c50_0; u64 c50_1; u32 c50_2; u32 c50_3; u64 c50_4;
    asm volatile(R"(
mov.b64 rd239, %5;
mov.b64 rd240, %6;
and.b32 r682, r680, 31;
mov.b32 r683, 1;
shl.b32 r684, r683, r682;
shr.u64 rd241, rd239, 32;
setp.eq.b64 p182, rd241, 0;
{ .reg .b32 tmp; mov.b64 {tmp, r685}, rd239; }
shl.b32 r686, r685, 4;
and.b32 r687, r686, 1048560;
selp.b32 r688, r684, r687, p182;
{ .reg .b32 tmp; mov.b64 {tmp, r689}, rd240; }
cvt.u32.u64 r690, rd240;
max.u32 r691, r689, r690;
sub.s32 r692, r691, r690;
mul.wide.u32 rd345, r688, r692;
aleator_175:
mov.b64 rd243, rd321;
mov.b32 r694, r895;
mov.b64 rd242, rd320;
mov.b32 r693, r894;
mov.b32 r695, r896;
setp.eq.b32 p183, r695, 0;
mov.b64 rd343, rd23;
mov.b64 rd344, rd340;
@p183 bra aleator_177;
mov.b64 %4, rd23;
mov.b32 %3, r695;
mov.b64 %0, rd242;
mov.b64 %1, rd243;
mov.b32 %2, r694;)" : "=l"(c50_0), "=l"(c50_1), "=r"(c50_2), "=r"(c50_3), "=l"(c50_4) : "l"(c49.first), "l"(c49.second) : "memory");
    const auto c50 = out_of_line_step_18(c50_0, c50_1, c50_2, c50_3, c50_4);
    u64 c51_0; u32 c51_1; u64 c51_2;
    asm volatile(R"(
mov.b64 rd244, %3;
mov.b64 rd245, %4;
and.b32 r696, r694, 31;
mov.b32 r697, 1;
shl.b32 r698, r697, r696;
shr.u64 rd246, rd244, 32;
setp.eq.b64 p184, rd246, 0;
{ .reg .b32 tmp; mov.b64 {tmp, r699}, rd244; }
shl.b32 r700, r699, 4;
and.b32 r701, r700, 1048560;
selp.b32 r702, r698, r701, p184;
{ .reg .b32 tmp; mov.b64 {tmp, r703}, rd245; }
cvt.u32.u64 r704, rd245;
max.u32 r705, r703, r704;
sub.s32 r706, r705, r704;
mul.wide.u32 rd247, r702, r706;
setp.lt.u64 p185, rd345, rd247;
mov.b64 rd343, rd23;
mov.b64 rd344, rd340;
@p185 bra aleator_151;
bra.uni aleator_177;
aleator_151:
mov.b64 rd342, rd333;
mov.b64 rd343, rd340;
mov.b64 rd344, rd23;
@p245 bra aleator_152;
bra.uni aleator_177;
aleator_152:
min.u64 rd248, rd24, -2;
add.s64 rd9, rd248, 1;
mov.b64 rd249, rd320;
mov.b32 r707, r894;
mov.b32 r709, r896;
mov.b64 rd250, rd321;
mov.b32 r708, r895;
mov.b64 %2, rd9;
mov.b64 %0, rd249;
mov.b32 %1, 0;)" : "=l"(c51_0), "=r"(c51_1), "=l"(c51_2) : "l"(c50.first), "l"(c50.second) : "memory");
    control_record(c51_0, c51_1, c51_2);
    u64 c52_0; u32 c52_1; u32 c52_2; u64 c52_3; u32 c52_4;
    asm volatile(R"(
mov.b64 rd343, 0;
mov.b64 rd342, rd333;
mov.b64 rd344, rd23;
aleator_177:
setp.ne.b64 p186, rd343, rd344;
setp.ne.b64 p187, rd343, 0;
setp.ne.b64 p188, rd344, 0;
and.pred p189, p187, p188;
and.pred p248, p186, p189;
aleator_178:
mov.b32 r710, r894;
mov.b32 r712, r896;
mov.b64 rd252, rd321;
mov.b32 r711, r895;
mov.b64 rd251, rd320;
selp.b64 rd253, rd342, 0, p248;
bar.warp.sync r721;
setp.lt.u64 p191, rd253, 1024;
setp.gt.u64 p192, rd253, 1023;
selp.b32 r713, 1, 0, p192;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r713, 0; vote.sync.ballot.b32 r955, %%vote, r721; }
mov.u32 r714, %%laneid;
selp.b32 r58, 1, 0, p191;
popc.b32 r59, r721;
cvt.u32.u64 r899, rd343;
{ .reg .b32 tmp; mov.b64 {tmp, r901}, rd343; }
cvt.u32.u64 r903, rd344;
{ .reg .b32 tmp; mov.b64 {tmp, r905}, rd344; }
cvt.u32.u64 r907, rd253;
{ .reg .b32 tmp; mov.b64 {tmp, r909}, rd253; }
mov.pred p190, -1;
mov.pred p249, p190;
aleator_179:
mov.b64 rd346, 0;
not.pred p193, p249;
mov.b32 r956, r58;
mov.b32 r957, r714;
mov.pred p250, p190;
mov.b32 r958, r955;
@p193 bra aleator_185;
bra.uni aleator_180;
aleator_185:
setp.eq.b32 p194, r955, 0;
mov.b32 r958, 0;
mov.pred p250, 0;
mov.b32 r956, r58;
mov.b32 r957, r714;
@p194 bra aleator_180;
bfind.u32 r957, r955;
and.b32 r716, r957, 31;
mov.b32 r717, 1;
shl.b32 r718, r717, r716;
xor.b32 r958, r718, r955;
mov.u32 r715, %%lanemask_lt;
and.b32 r719, r715, r721;
popc.b32 r720, r719;
mul.wide.u32 rd346, r720, 16;
mov.b32 r956, r59;
mov.pred p250, p190;
aleator_180:
@p250 bra aleator_181;
bra.uni aleator_187;
aleator_181:
shfl.sync.idx.b32 r898, r899, r957, 31, r721;
shfl.sync.idx.b32 r900, r901, r957, 31, r721;
shfl.sync.idx.b32 r902, r903, r957, 31, r721;
shfl.sync.idx.b32 r904, r905, r957, 31, r721;
shfl.sync.idx.b32 r906, r907, r957, 31, r721;
cvt.u64.u32 rd326, r906;
shfl.sync.idx.b32 r908, r909, r957, 31, r721;
cvt.u64.u32 rd327, r908;
shl.b64 rd328, rd327, 32;
or.b64 rd14, rd328, rd326;
setp.eq.b32 p240, r956, 0;
setp.ge.u64 p241, rd346, rd14;
or.pred p242, p241, p240;
mov.pred p249, 0;
mov.b32 r955, r958;
@p242 bra aleator_179;
cvt.u64.u32 rd10, r898;
cvt.u64.u32 rd324, r900;
shl.b64 rd11, rd324, 32;
cvt.u64.u32 rd12, r902;
cvt.u64.u32 rd325, r904;
shl.b64 rd13, rd325, 32;
mul.wide.u32 rd15, r956, 16;
add.s64 rd16, rd13, rd12;
add.s64 rd17, rd11, rd10;
aleator_183:
add.s64 rd329, rd16, rd346;
ld.v2.b64 {rd330, rd331}, [rd329];
add.s64 rd332, rd17, rd346;
st.volatile.v2.b64 [rd332], {rd330, rd331};
add.s64 rd346, rd346, rd15;
setp.lt.u64 p243, rd346, rd14;
@p243 bra aleator_183;
mov.b32 r955, r958;
bra.uni aleator_179;
aleator_187:
bar.warp.sync r721;
@p248 bra aleator_188;
bra.uni aleator_220;
aleator_188:
mov.b32 r723, r896;
mov.b64 rd255, rd321;
mov.b32 r60, r895;
mov.b64 rd254, rd320;
mov.b32 r722, r894;
setp.eq.b64 p195, rd344, 0;
setp.eq.b32 p196, r723, 0;
or.pred p197, p195, p196;
@p197 bra aleator_220;
sub.s64 rd256, rd344, rd255;
and.b32 r61, r60, 31;
shr.u64 rd257, rd256, r61;
shr.u32 r724, r60, 5;
cvt.u64.u32 rd258, r724;
setp.ge.u64 p198, rd257, rd258;
@p198 bra aleator_204;
cvt.u32.u64 r62, rd257;
shl.b32 r730, r62, 1;
add.s32 r729, r730, 144;
mad.wide.u32 rd259, r729, 8, rd254;
ld.relaxed.gpu.global.b64 rd260, [rd259];
shr.u64 rd261, rd260, 21;
cvt.u32.u64 r63, rd261;
and.b32 r731, r63, 29360128;
setp.ne.b32 p199, r731, 8388608;
@p199 bra aleator_204;
cvt.u32.u64 r725, rd256;
mov.b32 r726, -1;
shl.b32 r727, r726, r61;
not.b32 r728, r727;
and.b32 r733, r728, r725;
shl.b32 r735, r63, 4;
and.b32 r734, r735, 1048560;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r733; cvt.rn.f32.u32 %%under, r734; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r732, %%over; }
mul.lo.s32 r736, r732, r734;
setp.ne.b32 p200, r736, r733;
@p200 bra aleator_204;
activemask.b32 r813;
match.any.sync.b64 r814, rd259, r813;
bar.warp.sync r813;
fence.acq_rel.gpu;
mov.u32 r815, %%lanemask_lt;
and.b32 r817, r815, r814;
add.s32 r819, r732, 1;
bfind.u32 r816, r817;
shfl.sync.idx.b32 r818, r819, r816, 31, r813;
setp.ne.b32 p218, r818, r732;
setp.eq.b32 p219, r817, 0;
and.b32 r829, r732, 31;
setp.eq.b32 p220, r829, 0;
or.pred p221, p219, p220;
or.pred p222, p221, p218;
selp.b32 r821, 1, 0, p222;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r821, 0; vote.sync.ballot.b32 r820, %%vote, r813; }
and.b32 r64, r820, r814;
mov.b32 r959, 0;
not.pred p223, p222;
@p223 bra aleator_194;
max.u32 r831, r61, 10;
add.s32 r823, r831, -9;
shl.b32 r822, r62, r823;
shr.u32 r832, r732, 5;
add.s32 r833, r832, r723;
add.s32 r830, r833, r822;
not.b32 r834, r815;
shl.b32 r835, r834, 1;
and.b32 r836, r64, r835;
xor.b32 r837, r817, r814;
add.s32 r838, r836, -1;
not.b32 r839, r836;
and.b32 r840, r837, r839;
and.b32 r841, r840, r838;
popc.b32 r826, r841;
mov.b32 r825, -1;
shl.b32 r824, r825, r826;
not.b32 r828, r824;
shl.b32 r827, r828, r829;
cvt.u64.u32 rd303, r827;
not.b64 rd302, rd303;
mad.wide.u32 rd301, r830, 8, rd254;
atom.relaxed.gpu.global.and.b64 rd300, [rd301], rd302;
cvt.u32.u64 r959, rd300;
aleator_194:
shl.b32 r849, r815, 1;
or.b32 r850, r849, 1;
and.b32 r843, r64, r850;
bfind.u32 r842, r843;
shfl.sync.idx.b32 r844, r959, r842, 31, r813;
mov.b32 r851, 1;
shl.b32 r852, r851, r829;
and.b32 r65, r844, r852;
setp.ne.b32 p224, r65, 0;
selp.b32 r846, 1, 0, p224;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r846, 0; vote.sync.ballot.b32 r845, %%vote, r813; }
and.b32 r848, r845, r814;
bfind.u32 r847, r848;
setp.eq.b32 p225, r714, r847;
@p225 bra aleator_195;
bra.uni aleator_202;
aleator_195:
popc.b32 r853, r848;
cvt.u64.u32 rd21, r853;
neg.s64 rd305, rd21;
atom.relaxed.gpu.global.add.u64 rd304, [rd259], rd305;
and.b64 rd306, rd304, 211106232532992;
setp.eq.b64 p226, rd306, 70368744177664;
@p226 bra aleator_202;
sub.s64 rd22, rd304, rd21;
cvt.u32.u64 r858, rd304;
and.b32 r859, r858, 2097151;
shr.u64 rd307, rd304, 17;
cvt.u32.u64 r860, rd307;
and.b32 r861, r860, 1048560;
mov.b32 r862, 1;
shl.b32 r863, r862, r61;
shr.u32 r864, r863, 4;
add.s32 r865, r864, -1;
mad.lo.s32 r854, r861, r859, r865;
add.s32 r855, r61, -4;
shr.u32 r73, r854, r855;
cvt.u32.u64 r866, rd22;
and.b32 r867, r866, 2097151;
shr.u64 rd308, rd22, 17;
cvt.u32.u64 r868, rd308;
and.b32 r869, r868, 1048560;
mad.lo.s32 r857, r869, r867, r865;
shr.u32 r856, r857, r855;
setp.eq.b32 p227, r856, r73;
setp.ne.b32 p228, r867, 0;
and.b64 rd309, rd22, 140737488355328;
setp.eq.b64 p229, rd309, 0;
and.pred p230, p227, p229;
and.pred p231, p230, p228;
@p231 bra aleator_202;
mov.b32 %4, r73;
mov.b64 %3, rd22;
mov.b32 %2, r62;
mov.b32 %1, r60;
mov.b64 %0, rd254;)" : "=l"(c52_0), "=r"(c52_1), "=r"(c52_2), "=l"(c52_3), "=r"(c52_4) : : "memory");
    const auto c52 = out_of_line_step_8(c52_0, c52_1, c52_2, c52_3, c52_4);
    u64 c53_0; u32 c53_1; u64 c53_2;
    asm volatile(R"(
mov.b32 r870, %3;
setp.eq.b32 p232, r870, 0;
@p232 bra aleator_202;
bra.uni aleator_198;
aleator_202:
bar.warp.sync r813;
@p224 bra aleator_220;
mov.b32 r892, r895;
mov.b64 rd318, rd320;
mov.b32 r891, r894;
mov.b32 r893, r896;
mov.b64 rd319, rd321;
mov.b64 %2, rd344;
mov.b64 %0, rd318;
mov.b32 %1, 1;)" : "=l"(c53_0), "=r"(c53_1), "=l"(c53_2) : "r"(c52) : "memory");
    control_record(c53_0, c53_1, c53_2);
    u64 c54_0; u64 c54_1; u32 c54_2; u32 c54_3; u64 c54_4;
    asm volatile(R"(
bra.uni aleator_220;
aleator_204:
mov.b64 %4, rd344;
mov.b32 %3, r723;
mov.b32 %2, r60;
mov.b64 %1, rd255;
mov.b64 %0, rd254;)" : "=l"(c54_0), "=l"(c54_1), "=r"(c54_2), "=r"(c54_3), "=l"(c54_4) : : "memory");
    const auto c54 = out_of_line_step_18(c54_0, c54_1, c54_2, c54_3, c54_4);
    u64 c55_0; u32 c55_1; u64 c55_2;
    asm volatile(R"(
mov.b64 rd262, %3;
mov.b64 rd263, %4;
cvt.u32.u64 r67, rd263;
setp.lt.u64 p201, rd263, 3;
@p201 bra aleator_231;
bra.uni aleator_205;
aleator_231:
add.s32 r812, r67, 1;
mov.b32 r809, r894;
mov.b32 r811, r896;
mov.b64 rd299, rd321;
mov.b32 r810, r895;
mov.b64 rd298, rd320;
mov.b64 %2, rd344;
mov.b32 %1, r812;
mov.b64 %0, rd298;)" : "=l"(c55_0), "=r"(c55_1), "=l"(c55_2) : "l"(c54.first), "l"(c54.second) : "memory");
    control_record(c55_0, c55_1, c55_2);
    u64 c56_0; u32 c56_1; u32 c56_2; u32 c56_3;
    asm volatile(R"(
bra.uni aleator_220;
aleator_205:
cvt.u32.u64 r66, rd262;
{ .reg .b32 tmp; mov.b64 {tmp, r68}, rd263; }
setp.lt.u64 p202, rd262, 4294967296;
@p202 bra aleator_206;
bra.uni aleator_211;
aleator_206:
shr.u64 rd18, rd263, 32;
shl.b64 rd287, rd18, 2;
shl.b64 rd288, rd263, 2;
shl.b32 r786, r66, 1;
add.s32 r785, r786, 145;
and.b64 rd285, rd287, 4294967292;
and.b64 rd19, rd288, 4294967292;
or.b64 rd286, rd19, 2;
mad.wide.u32 rd283, r785, 8, rd254;
atom.release.gpu.global.cas.b64 rd284, [rd283], rd285, rd286;
setp.eq.b64 p214, rd284, rd285;
@p214 bra aleator_207;
bra.uni aleator_212;
aleator_207:
add.s32 r69, r66, r67;
add.s32 r70, r68, r66;
setp.ge.u32 p215, r69, r70;
@p215 bra aleator_210;
mov.b64 rd291, rd320;
mov.b32 r790, r894;
mov.b32 r792, r896;
mov.b64 rd292, rd321;
mov.b32 r791, r895;
mov.b32 %3, r70;
mov.b32 %2, r69;
mov.b32 %1, r66;
mov.b64 %0, rd291;)" : "=l"(c56_0), "=r"(c56_1), "=r"(c56_2), "=r"(c56_3) : : "memory");
    const auto c56 = out_of_line_step_9(c56_0, c56_1, c56_2, c56_3);
    u64 c57_0; u32 c57_1; u32 c57_2; u32 c57_3; u32 c57_4;
    asm volatile(R"(
mov.b32 r793, %5;
cvt.u16.u8 rs14, %6;
shr.u32 r794, r69, 5;
mov.b32 %3, r793;
mov.b32 %2, r794;
mov.b32 %1, r791;
mov.b64 %0, rd291;
cvt.u32.u16 r795, rs14;
and.b32 r796, r795, 1;
mov.b32 %4, r796;)" : "=l"(c57_0), "=r"(c57_1), "=r"(c57_2), "=r"(c57_3), "=r"(c57_4) : "r"(c56.first), "r"(c56.second) : "memory");
    out_of_line_step_10(c57_0, c57_1, c57_2, c57_3, c57_4);
    u64 c58_0; u32 c58_1; u32 c58_2; u32 c58_3;
    asm volatile(R"(
or.b32 r797, r69, 31;
add.s32 r960, r797, 1;
setp.ge.u32 p216, r960, r70;
@p216 bra aleator_210;
aleator_209:
mov.b64 rd293, rd320;
mov.b32 r798, r894;
mov.b32 r800, r896;
mov.b64 rd294, rd321;
mov.b32 r799, r895;
mov.b32 %3, r70;
mov.b32 %2, r960;
mov.b32 %1, r66;
mov.b64 %0, rd293;)" : "=l"(c58_0), "=r"(c58_1), "=r"(c58_2), "=r"(c58_3) : : "memory");
    const auto c58 = out_of_line_step_9(c58_0, c58_1, c58_2, c58_3);
    u64 c59_0; u32 c59_1; u32 c59_2; u32 c59_3; u32 c59_4;
    asm volatile(R"(
mov.b32 r801, %5;
cvt.u16.u8 rs15, %6;
shr.u32 r802, r960, 5;
mov.b32 %3, r801;
mov.b32 %2, r802;
mov.b32 %1, r799;
mov.b64 %0, rd293;
cvt.u32.u16 r803, rs15;
and.b32 r804, r803, 1;
mov.b32 %4, r804;)" : "=l"(c59_0), "=r"(c59_1), "=r"(c59_2), "=r"(c59_3), "=r"(c59_4) : "r"(c58.first), "r"(c58.second) : "memory");
    out_of_line_step_10(c59_0, c59_1, c59_2, c59_3, c59_4);
    u64 c60_0; u32 c60_1; u32 c60_2; u32 c60_3; u32 c60_4; u32 c60_5;
    asm volatile(R"(
or.b32 r805, r960, 31;
add.s32 r960, r805, 1;
setp.lt.u32 p217, r960, r70;
@p217 bra aleator_209;
aleator_210:
mov.b64 rd295, rd320;
mov.b32 r806, r894;
mov.b32 r808, r896;
mov.b64 rd296, rd321;
mov.b32 r807, r895;
mad.wide.u32 rd297, r785, 8, rd295;
st.relaxed.gpu.global.b64 [rd297], rd19;
bra.uni aleator_220;
aleator_211:
mov.b64 rd265, rd321;
mov.b32 r738, r895;
mov.b64 rd264, rd320;
mov.b32 r737, r894;
mov.b32 r739, r896;
mov.b32 %5, r68;
mov.b32 %4, r67;
mov.b32 %3, r66;
mov.b32 %2, r739;
mov.b32 %1, r738;
mov.b64 %0, rd264;)" : "=l"(c60_0), "=r"(c60_1), "=r"(c60_2), "=r"(c60_3), "=r"(c60_4), "=r"(c60_5) : : "memory");
    const auto c60 = out_of_line_step_19(c60_0, c60_1, c60_2, c60_3, c60_4, c60_5);
    u64 c61_0; u32 c61_1; u32 c61_2; u64 c61_3; u32 c61_4;
    asm volatile(R"(
mov.b32 r740, %5;
and.b32 r741, r740, 1;
setp.ne.b32 p203, r741, 0;
@p203 bra aleator_213;
bra.uni aleator_212;
aleator_213:
mov.b64 rd267, rd321;
mov.b32 r743, r895;
mov.b64 rd266, rd320;
mov.b32 r742, r894;
mov.b32 r744, r896;
shl.b32 r746, r66, 1;
add.s32 r745, r746, 144;
mad.wide.u32 rd268, r745, 8, rd266;
mov.b64 rd270, -1;
atom.relaxed.gpu.global.add.u64 rd269, [rd268], rd270;
and.b64 rd271, rd269, 211106232532992;
setp.eq.b64 p204, rd271, 70368744177664;
@p204 bra aleator_220;
add.s64 rd20, rd269, -1;
cvt.u32.u64 r751, rd269;
and.b32 r752, r751, 2097151;
shr.u64 rd272, rd269, 17;
cvt.u32.u64 r753, rd272;
and.b32 r754, r753, 1048560;
and.b32 r755, r743, 31;
mov.b32 r756, 1;
shl.b32 r757, r756, r755;
shr.u32 r758, r757, 4;
add.s32 r759, r758, -1;
mad.lo.s32 r747, r754, r752, r759;
add.s32 r748, r755, -4;
shr.u32 r71, r747, r748;
cvt.u32.u64 r760, rd20;
and.b32 r761, r760, 2097151;
shr.u64 rd273, rd20, 17;
cvt.u32.u64 r762, rd273;
and.b32 r763, r762, 1048560;
mad.lo.s32 r750, r763, r761, r759;
shr.u32 r749, r750, r748;
setp.eq.b32 p205, r749, r71;
setp.ne.b32 p206, r761, 0;
and.b64 rd274, rd20, 140737488355328;
setp.eq.b64 p207, rd274, 0;
and.pred p208, p205, p207;
and.pred p209, p208, p206;
@p209 bra aleator_220;
mov.b32 %4, r71;
mov.b64 %3, rd20;
mov.b32 %2, r66;
mov.b32 %1, r743;
mov.b64 %0, rd266;)" : "=l"(c61_0), "=r"(c61_1), "=r"(c61_2), "=l"(c61_3), "=r"(c61_4) : "r"(c60) : "memory");
    const auto c61 = out_of_line_step_8(c61_0, c61_1, c61_2, c61_3, c61_4);
    u64 c62_0; u32 c62_1; u32 c62_2; u32 c62_3;
    asm volatile(R"(
mov.b32 r764, %4;
setp.eq.b32 p210, r764, 0;
@p210 bra aleator_220;
add.s32 r72, r764, r66;
setp.le.u32 p211, r72, r66;
@p211 bra aleator_219;
mov.b32 r765, r894;
mov.b32 r767, r896;
mov.b64 rd276, rd321;
mov.b32 r766, r895;
mov.b64 rd275, rd320;
mov.b32 %3, r72;
mov.b32 %2, r66;
mov.b32 %1, r66;
mov.b64 %0, rd275;)" : "=l"(c62_0), "=r"(c62_1), "=r"(c62_2), "=r"(c62_3) : "r"(c61) : "memory");
    const auto c62 = out_of_line_step_9(c62_0, c62_1, c62_2, c62_3);
    u64 c63_0; u32 c63_1; u32 c63_2; u32 c63_3; u32 c63_4;
    asm volatile(R"(
mov.b32 r768, %5;
cvt.u16.u8 rs12, %6;
shr.u32 r769, r66, 5;
mov.b32 %3, r768;
mov.b32 %2, r769;
mov.b32 %1, r766;
mov.b64 %0, rd275;
cvt.u32.u16 r770, rs12;
and.b32 r771, r770, 1;
mov.b32 %4, r771;)" : "=l"(c63_0), "=r"(c63_1), "=r"(c63_2), "=r"(c63_3), "=r"(c63_4) : "r"(c62.first), "r"(c62.second) : "memory");
    out_of_line_step_10(c63_0, c63_1, c63_2, c63_3, c63_4);
    u64 c64_0; u32 c64_1; u32 c64_2; u32 c64_3;
    asm volatile(R"(
or.b32 r772, r66, 31;
add.s32 r961, r772, 1;
setp.ge.u32 p212, r961, r72;
@p212 bra aleator_219;
aleator_218:
mov.b32 r773, r894;
mov.b32 r775, r896;
mov.b64 rd278, rd321;
mov.b32 r774, r895;
mov.b64 rd277, rd320;
mov.b32 %3, r72;
mov.b32 %2, r961;
mov.b32 %1, r66;
mov.b64 %0, rd277;)" : "=l"(c64_0), "=r"(c64_1), "=r"(c64_2), "=r"(c64_3) : : "memory");
    const auto c64 = out_of_line_step_9(c64_0, c64_1, c64_2, c64_3);
    u64 c65_0; u32 c65_1; u32 c65_2; u32 c65_3; u32 c65_4;
    asm volatile(R"(
mov.b32 r776, %5;
cvt.u16.u8 rs13, %6;
shr.u32 r777, r961, 5;
mov.b32 %3, r776;
mov.b32 %2, r777;
mov.b32 %1, r774;
mov.b64 %0, rd277;
cvt.u32.u16 r778, rs13;
and.b32 r779, r778, 1;
mov.b32 %4, r779;)" : "=l"(c65_0), "=r"(c65_1), "=r"(c65_2), "=r"(c65_3), "=r"(c65_4) : "r"(c64.first), "r"(c64.second) : "memory");
    out_of_line_step_10(c65_0, c65_1, c65_2, c65_3, c65_4);
    u64 c66_0; u32 c66_1; u64 c66_2;
    asm volatile(R"(
or.b32 r780, r961, 31;
add.s32 r961, r780, 1;
setp.lt.u32 p213, r961, r72;
@p213 bra aleator_218;
aleator_219:
mov.b32 r783, r896;
mov.b64 rd280, rd321;
mov.b32 r782, r895;
mov.b64 rd279, rd320;
mov.b32 r781, r894;
add.s32 r784, r745, 1;
mad.wide.u32 rd281, r784, 8, rd279;
mov.b64 rd282, 0;
st.relaxed.gpu.global.b64 [rd281], rd282;
bra.uni aleator_220;
aleator_212:
mov.b32 r787, r894;
mov.b32 r789, r896;
mov.b64 rd290, rd321;
mov.b32 r788, r895;
mov.b64 rd289, rd320;
mov.b64 %2, rd344;
mov.b64 %0, rd289;
mov.b32 %1, 1;)" : "=l"(c66_0), "=r"(c66_1), "=l"(c66_2) : : "memory");
    control_record(c66_0, c66_1, c66_2);
    u64 c67_0; u32 c67_1; u32 c67_2; u32 c67_3;
    asm volatile(R"(
aleator_220:
setp.ne.b64 p236, rd343, 0;
@p236 bra aleator_224;
setp.eq.b32 p237, r896, 0;
or.pred p238, p6, p237;
@p238 bra aleator_224;
mov.b32 r897, 6;
mad.wide.u32 rd322, r897, 8, rd320;
ld.relaxed.gpu.global.b64 rd323, [rd322];
setp.eq.b64 p239, rd323, 0;
@p239 bra aleator_224;
bra.uni aleator_223;
aleator_224:
mov.b64 result0, rd343;
bra aleator_done;
aleator_198:
add.s32 r74, r870, r62;
setp.le.u32 p233, r74, r62;
@p233 bra aleator_201;
mov.b64 rd311, rd321;
mov.b32 r872, r895;
mov.b64 rd310, rd320;
mov.b32 r871, r894;
mov.b32 r873, r896;
mov.b32 %3, r74;
mov.b32 %2, r62;
mov.b32 %1, r62;
mov.b64 %0, rd310;)" : "=l"(c67_0), "=r"(c67_1), "=r"(c67_2), "=r"(c67_3) : : "memory");
    const auto c67 = out_of_line_step_9(c67_0, c67_1, c67_2, c67_3);
    u64 c68_0; u32 c68_1; u32 c68_2; u32 c68_3; u32 c68_4;
    asm volatile(R"(
mov.b32 r874, %5;
cvt.u16.u8 rs16, %6;
shr.u32 r875, r62, 5;
mov.b32 %3, r874;
mov.b32 %2, r875;
mov.b32 %1, r872;
mov.b64 %0, rd310;
cvt.u32.u16 r876, rs16;
and.b32 r877, r876, 1;
mov.b32 %4, r877;)" : "=l"(c68_0), "=r"(c68_1), "=r"(c68_2), "=r"(c68_3), "=r"(c68_4) : "r"(c67.first), "r"(c67.second) : "memory");
    out_of_line_step_10(c68_0, c68_1, c68_2, c68_3, c68_4);
    u64 c69_0; u32 c69_1; u32 c69_2; u32 c69_3;
    asm volatile(R"(
or.b32 r878, r62, 31;
add.s32 r962, r878, 1;
setp.ge.u32 p234, r962, r74;
@p234 bra aleator_201;
aleator_200:
mov.b64 rd313, rd321;
mov.b32 r880, r895;
mov.b64 rd312, rd320;
mov.b32 r879, r894;
mov.b32 r881, r896;
mov.b32 %3, r74;
mov.b32 %2, r962;
mov.b32 %1, r62;
mov.b64 %0, rd312;)" : "=l"(c69_0), "=r"(c69_1), "=r"(c69_2), "=r"(c69_3) : : "memory");
    const auto c69 = out_of_line_step_9(c69_0, c69_1, c69_2, c69_3);
    u64 c70_0; u32 c70_1; u32 c70_2; u32 c70_3; u32 c70_4;
    asm volatile(R"(
mov.b32 r882, %5;
cvt.u16.u8 rs17, %6;
shr.u32 r883, r962, 5;
mov.b32 %3, r882;
mov.b32 %2, r883;
mov.b32 %1, r880;
mov.b64 %0, rd312;
cvt.u32.u16 r884, rs17;
and.b32 r885, r884, 1;
mov.b32 %4, r885;)" : "=l"(c70_0), "=r"(c70_1), "=r"(c70_2), "=r"(c70_3), "=r"(c70_4) : "r"(c69.first), "r"(c69.second) : "memory");
    out_of_line_step_10(c70_0, c70_1, c70_2, c70_3, c70_4);
    asm volatile(R"(
or.b32 r886, r962, 31;
add.s32 r962, r886, 1;
setp.lt.u32 p235, r962, r74;
@p235 bra aleator_200;
aleator_201:
mov.b64 rd315, rd321;
mov.b32 r888, r895;
mov.b64 rd314, rd320;
mov.b32 r887, r894;
mov.b32 r889, r896;
add.s32 r890, r729, 1;
mad.wide.u32 rd316, r890, 8, rd314;
mov.b64 rd317, 0;
st.relaxed.gpu.global.b64 [rd316], rd317;
bra.uni aleator_202;
aleator_223:)" : : "n"(0) : "memory");
    stop();
    u64 result;
    asm volatile(R"(
trap;
trap; exit;
aleator_done:
mov.b64 %0, result0;
})" : "=l"(result) : : "memory");
    return result;
}
static ALEATOR_INLINE void sum_rows(u64 a0, u64 a1, u64 a2) {
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %0;
.reg .b64 a1; mov.b64 a1, %1;
.reg .b64 a2; mov.b64 a2, %2;
aleator_sum_rows_entry:
.reg .pred p<24>;
.reg .b32 r<119>;
.reg .b64 rd<208>;
mov.b64 rd16, a1;
mov.u32 r2, %%ctaid.x;
mov.u32 r3, %%ntid.x;
mov.u32 r4, %%tid.x;
mad.lo.s32 r1, r2, r3, r4;
mov.u32 r5, %%nctaid.x;
mul.lo.s32 r6, r5, r3;
shr.u32 r7, r6, 5;
setp.eq.b32 p1, r7, 0;
mov.b64 rd199, 0;
@p1 bra aleator_5;
shr.u64 rd1, rd16, 7;
cvt.u64.u32 rd2, r7;
and.b64 rd18, rd1, 144115183780888576;
setp.ne.b64 p2, rd18, 0;
@p2 bra aleator_3;
bra.uni aleator_2;
aleator_3:
div.u64 rd198, rd1, rd2;
bra.uni aleator_4;
aleator_2:
cvt.u32.u64 r8, rd2;
cvt.u32.u64 r9, rd1;
div.u32 r10, r9, r8;
cvt.u64.u32 rd198, r10;
aleator_4:
shl.b64 rd19, rd198, 7;
add.s64 rd199, rd19, 128;
aleator_5:
mov.b64 rd17, a2;
shr.u32 r11, r1, 5;
cvt.u64.u32 rd20, r11;
mul.lo.s64 rd202, rd199, rd20;
add.s64 rd21, rd202, rd199;
min.u64 rd3, rd21, rd16;
setp.ne.b32 p4, r1, 0;
@p4 bra aleator_7;
st.b64 [rd17], 0;
aleator_7:
setp.ge.u64 p5, rd202, rd3;
@p5 bra aleator_22;
setp.eq.b64 p3, rd202, 0;
mov.b64 rd15, a0;
selp.b64 rd4, 0, -9223372036854775808, p3;
mov.u32 r12, %%laneid;
cvt.u64.u32 rd5, r12;
add.s32 r91, r12, -1;
add.s32 r96, r12, -2;
add.s32 r101, r12, -4;
add.s32 r106, r12, -8;
add.s32 r111, r12, -16;
sub.s64 rd23, rd3, rd5;
add.s64 rd6, rd23, -1;
add.s64 rd7, rd23, -33;
add.s64 rd8, rd23, -65;
add.s64 rd9, rd23, -97;
add.s64 rd24, rd202, rd5;
shl.b64 rd25, rd24, 3;
add.s64 rd26, rd25, rd17;
add.s64 rd201, rd26, 520;
shl.b64 rd27, rd24, 4;
add.s64 rd28, rd15, rd27;
add.s64 rd200, rd28, 1024;
mov.b64 rd22, 0;
mov.b64 rd203, rd22;
bra.uni aleator_9;
aleator_21:
{ .reg .b32 tmp; mov.b64 {tmp, r115}, rd14; }
mov.b32 r116, -1;
shfl.sync.idx.b32 r114, r115, r35, 31, r116;
cvt.u64.u32 rd195, r114;
shl.b64 rd196, rd195, 32;
cvt.u32.u64 r118, rd14;
shfl.sync.idx.b32 r117, r118, r35, 31, r116;
cvt.u64.u32 rd197, r117;
or.b64 rd203, rd196, rd197;
add.s64 rd202, rd202, 128;
add.s64 rd201, rd201, 1024;
add.s64 rd200, rd200, 2048;
setp.lt.u64 p23, rd202, rd3;
@p23 bra aleator_9;
bra.uni aleator_22;
aleator_9:
add.s64 rd10, rd5, rd202;
setp.ge.u64 p6, rd10, rd3;
mov.b64 rd204, rd22;
@p6 bra aleator_11;
add.s64 rd31, rd200, -1024;
ld.global.v2.b64 {rd29, rd30}, [rd31];
max.s64 rd32, rd30, 0;
min.s64 rd204, rd32, 2199023255552;
aleator_11:
add.s64 rd33, rd10, 32;
setp.ge.u64 p7, rd33, rd3;
mov.b64 rd206, 0;
mov.b64 rd205, rd206;
@p7 bra aleator_13;
add.s64 rd36, rd200, -512;
ld.global.v2.b64 {rd34, rd35}, [rd36];
max.s64 rd37, rd35, 0;
min.s64 rd205, rd37, 2199023255552;
aleator_13:
add.s64 rd38, rd10, 64;
setp.ge.u64 p8, rd38, rd3;
@p8 bra aleator_15;
ld.global.v2.b64 {rd39, rd40}, [rd200];
max.s64 rd41, rd40, 0;
min.s64 rd206, rd41, 2199023255552;
aleator_15:
add.s64 rd42, rd10, 96;
setp.ge.u64 p9, rd42, rd3;
mov.b64 rd207, 0;
@p9 bra aleator_17;
add.s64 rd45, rd200, 512;
ld.global.v2.b64 {rd43, rd44}, [rd45];
max.s64 rd46, rd44, 0;
min.s64 rd207, rd46, 2199023255552;
aleator_17:
cvt.u32.u64 r34, rd5;
setp.lt.u32 p10, r34, 16;
setp.lt.u32 p11, r34, 8;
setp.lt.u32 p12, r34, 4;
setp.lt.u32 p13, r34, 2;
setp.eq.b32 p14, r34, 0;
{ .reg .b32 tmp; mov.b64 {tmp, r14}, rd204; }
mov.b32 r33, -1;
shfl.sync.idx.b32 r13, r14, r91, 31, r33;
cvt.u32.u64 r16, rd204;
shfl.sync.idx.b32 r15, r16, r91, 31, r33;
cvt.u64.u32 rd47, r13;
shl.b64 rd48, rd47, 32;
cvt.u64.u32 rd49, r15;
or.b64 rd50, rd48, rd49;
selp.b64 rd51, 0, rd50, p14;
add.s64 rd52, rd51, rd204;
{ .reg .b32 tmp; mov.b64 {tmp, r18}, rd52; }
shfl.sync.idx.b32 r17, r18, r96, 31, r33;
cvt.u32.u64 r20, rd52;
shfl.sync.idx.b32 r19, r20, r96, 31, r33;
cvt.u64.u32 rd53, r17;
shl.b64 rd54, rd53, 32;
cvt.u64.u32 rd55, r19;
or.b64 rd56, rd54, rd55;
selp.b64 rd57, 0, rd56, p13;
add.s64 rd58, rd57, rd52;
{ .reg .b32 tmp; mov.b64 {tmp, r22}, rd58; }
shfl.sync.idx.b32 r21, r22, r101, 31, r33;
cvt.u32.u64 r24, rd58;
shfl.sync.idx.b32 r23, r24, r101, 31, r33;
cvt.u64.u32 rd59, r21;
shl.b64 rd60, rd59, 32;
cvt.u64.u32 rd61, r23;
or.b64 rd62, rd60, rd61;
selp.b64 rd63, 0, rd62, p12;
add.s64 rd64, rd63, rd58;
{ .reg .b32 tmp; mov.b64 {tmp, r26}, rd64; }
shfl.sync.idx.b32 r25, r26, r106, 31, r33;
cvt.u32.u64 r28, rd64;
shfl.sync.idx.b32 r27, r28, r106, 31, r33;
cvt.u64.u32 rd65, r25;
shl.b64 rd66, rd65, 32;
cvt.u64.u32 rd67, r27;
or.b64 rd68, rd66, rd67;
selp.b64 rd69, 0, rd68, p11;
add.s64 rd70, rd69, rd64;
{ .reg .b32 tmp; mov.b64 {tmp, r30}, rd70; }
shfl.sync.idx.b32 r29, r30, r111, 31, r33;
cvt.u32.u64 r32, rd70;
shfl.sync.idx.b32 r31, r32, r111, 31, r33;
cvt.u64.u32 rd71, r29;
shl.b64 rd72, rd71, 32;
cvt.u64.u32 rd73, r31;
or.b64 rd74, rd72, rd73;
selp.b64 rd75, 0, rd74, p10;
add.s64 rd76, rd75, rd70;
add.s64 rd77, rd10, 1;
add.s64 rd11, rd76, rd203;
setp.le.u64 p15, rd77, rd3;
@p15 bra aleator_23;
bra.uni aleator_18;
aleator_23:
and.b64 rd78, rd11, 9223372036854775807;
setp.eq.b64 p16, rd6, rd202;
selp.b64 rd79, rd4, 0, p16;
or.b64 rd80, rd78, rd79;
st.b64 [rd201+-512], rd80;
aleator_18:
{ .reg .b32 tmp; mov.b64 {tmp, r37}, rd11; }
bfind.u32 r35, r33;
shfl.sync.idx.b32 r36, r37, r35, 31, r33;
cvt.u32.u64 r39, rd11;
shfl.sync.idx.b32 r38, r39, r35, 31, r33;
{ .reg .b32 tmp; mov.b64 {tmp, r41}, rd205; }
shfl.sync.idx.b32 r40, r41, r91, 31, r33;
cvt.u32.u64 r43, rd205;
shfl.sync.idx.b32 r42, r43, r91, 31, r33;
cvt.u64.u32 rd81, r40;
shl.b64 rd82, rd81, 32;
cvt.u64.u32 rd83, r42;
or.b64 rd84, rd82, rd83;
selp.b64 rd85, 0, rd84, p14;
add.s64 rd86, rd85, rd205;
{ .reg .b32 tmp; mov.b64 {tmp, r45}, rd86; }
shfl.sync.idx.b32 r44, r45, r96, 31, r33;
cvt.u32.u64 r47, rd86;
shfl.sync.idx.b32 r46, r47, r96, 31, r33;
cvt.u64.u32 rd87, r44;
shl.b64 rd88, rd87, 32;
cvt.u64.u32 rd89, r46;
or.b64 rd90, rd88, rd89;
selp.b64 rd91, 0, rd90, p13;
add.s64 rd92, rd91, rd86;
{ .reg .b32 tmp; mov.b64 {tmp, r49}, rd92; }
shfl.sync.idx.b32 r48, r49, r101, 31, r33;
cvt.u32.u64 r51, rd92;
shfl.sync.idx.b32 r50, r51, r101, 31, r33;
cvt.u64.u32 rd93, r48;
shl.b64 rd94, rd93, 32;
cvt.u64.u32 rd95, r50;
or.b64 rd96, rd94, rd95;
selp.b64 rd97, 0, rd96, p12;
add.s64 rd98, rd97, rd92;
{ .reg .b32 tmp; mov.b64 {tmp, r53}, rd98; }
shfl.sync.idx.b32 r52, r53, r106, 31, r33;
cvt.u32.u64 r55, rd98;
shfl.sync.idx.b32 r54, r55, r106, 31, r33;
cvt.u64.u32 rd99, r52;
shl.b64 rd100, rd99, 32;
cvt.u64.u32 rd101, r54;
or.b64 rd102, rd100, rd101;
selp.b64 rd103, 0, rd102, p11;
add.s64 rd104, rd103, rd98;
{ .reg .b32 tmp; mov.b64 {tmp, r57}, rd104; }
shfl.sync.idx.b32 r56, r57, r111, 31, r33;
cvt.u32.u64 r59, rd104;
shfl.sync.idx.b32 r58, r59, r111, 31, r33;
cvt.u64.u32 rd105, r56;
shl.b64 rd106, rd105, 32;
cvt.u64.u32 rd107, r58;
or.b64 rd108, rd106, rd107;
selp.b64 rd109, 0, rd108, p10;
add.s64 rd110, rd109, rd104;
cvt.u64.u32 rd111, r36;
shl.b64 rd112, rd111, 32;
cvt.u64.u32 rd113, r38;
or.b64 rd114, rd112, rd113;
add.s64 rd115, rd10, 33;
add.s64 rd12, rd114, rd110;
setp.gt.u64 p17, rd115, rd3;
@p17 bra aleator_19;
and.b64 rd116, rd12, 9223372036854775807;
setp.eq.b64 p18, rd7, rd202;
selp.b64 rd117, rd4, 0, p18;
or.b64 rd118, rd116, rd117;
st.b64 [rd201+-256], rd118;
aleator_19:
{ .reg .b32 tmp; mov.b64 {tmp, r61}, rd12; }
mov.b32 r84, -1;
shfl.sync.idx.b32 r60, r61, r35, 31, r84;
cvt.u32.u64 r63, rd12;
shfl.sync.idx.b32 r62, r63, r35, 31, r84;
{ .reg .b32 tmp; mov.b64 {tmp, r65}, rd206; }
shfl.sync.idx.b32 r64, r65, r91, 31, r84;
cvt.u32.u64 r67, rd206;
shfl.sync.idx.b32 r66, r67, r91, 31, r84;
cvt.u64.u32 rd119, r64;
shl.b64 rd120, rd119, 32;
cvt.u64.u32 rd121, r66;
or.b64 rd122, rd120, rd121;
selp.b64 rd123, 0, rd122, p14;
add.s64 rd124, rd123, rd206;
{ .reg .b32 tmp; mov.b64 {tmp, r69}, rd124; }
shfl.sync.idx.b32 r68, r69, r96, 31, r84;
cvt.u32.u64 r71, rd124;
shfl.sync.idx.b32 r70, r71, r96, 31, r84;
cvt.u64.u32 rd125, r68;
shl.b64 rd126, rd125, 32;
cvt.u64.u32 rd127, r70;
or.b64 rd128, rd126, rd127;
selp.b64 rd129, 0, rd128, p13;
add.s64 rd130, rd129, rd124;
{ .reg .b32 tmp; mov.b64 {tmp, r73}, rd130; }
shfl.sync.idx.b32 r72, r73, r101, 31, r84;
cvt.u32.u64 r75, rd130;
shfl.sync.idx.b32 r74, r75, r101, 31, r84;
cvt.u64.u32 rd131, r72;
shl.b64 rd132, rd131, 32;
cvt.u64.u32 rd133, r74;
or.b64 rd134, rd132, rd133;
selp.b64 rd135, 0, rd134, p12;
add.s64 rd136, rd135, rd130;
{ .reg .b32 tmp; mov.b64 {tmp, r77}, rd136; }
shfl.sync.idx.b32 r76, r77, r106, 31, r84;
cvt.u32.u64 r79, rd136;
shfl.sync.idx.b32 r78, r79, r106, 31, r84;
cvt.u64.u32 rd137, r76;
shl.b64 rd138, rd137, 32;
cvt.u64.u32 rd139, r78;
or.b64 rd140, rd138, rd139;
selp.b64 rd141, 0, rd140, p11;
add.s64 rd142, rd141, rd136;
{ .reg .b32 tmp; mov.b64 {tmp, r81}, rd142; }
shfl.sync.idx.b32 r80, r81, r111, 31, r84;
cvt.u32.u64 r83, rd142;
shfl.sync.idx.b32 r82, r83, r111, 31, r84;
cvt.u64.u32 rd143, r80;
shl.b64 rd144, rd143, 32;
cvt.u64.u32 rd145, r82;
or.b64 rd146, rd144, rd145;
selp.b64 rd147, 0, rd146, p10;
add.s64 rd148, rd147, rd142;
cvt.u64.u32 rd149, r60;
shl.b64 rd150, rd149, 32;
cvt.u64.u32 rd151, r62;
or.b64 rd152, rd150, rd151;
add.s64 rd153, rd10, 65;
add.s64 rd13, rd152, rd148;
setp.gt.u64 p19, rd153, rd3;
@p19 bra aleator_20;
and.b64 rd154, rd13, 9223372036854775807;
setp.eq.b64 p20, rd8, rd202;
selp.b64 rd155, rd4, 0, p20;
or.b64 rd156, rd154, rd155;
st.b64 [rd201], rd156;
aleator_20:
{ .reg .b32 tmp; mov.b64 {tmp, r86}, rd13; }
shfl.sync.idx.b32 r85, r86, r35, 31, r84;
cvt.u32.u64 r88, rd13;
shfl.sync.idx.b32 r87, r88, r35, 31, r84;
{ .reg .b32 tmp; mov.b64 {tmp, r90}, rd207; }
shfl.sync.idx.b32 r89, r90, r91, 31, r84;
cvt.u32.u64 r93, rd207;
shfl.sync.idx.b32 r92, r93, r91, 31, r84;
cvt.u64.u32 rd157, r89;
shl.b64 rd158, rd157, 32;
cvt.u64.u32 rd159, r92;
or.b64 rd160, rd158, rd159;
selp.b64 rd161, 0, rd160, p14;
add.s64 rd162, rd161, rd207;
{ .reg .b32 tmp; mov.b64 {tmp, r95}, rd162; }
shfl.sync.idx.b32 r94, r95, r96, 31, r84;
cvt.u32.u64 r98, rd162;
shfl.sync.idx.b32 r97, r98, r96, 31, r84;
cvt.u64.u32 rd163, r94;
shl.b64 rd164, rd163, 32;
cvt.u64.u32 rd165, r97;
or.b64 rd166, rd164, rd165;
selp.b64 rd167, 0, rd166, p13;
add.s64 rd168, rd167, rd162;
{ .reg .b32 tmp; mov.b64 {tmp, r100}, rd168; }
shfl.sync.idx.b32 r99, r100, r101, 31, r84;
cvt.u32.u64 r103, rd168;
shfl.sync.idx.b32 r102, r103, r101, 31, r84;
cvt.u64.u32 rd169, r99;
shl.b64 rd170, rd169, 32;
cvt.u64.u32 rd171, r102;
or.b64 rd172, rd170, rd171;
selp.b64 rd173, 0, rd172, p12;
add.s64 rd174, rd173, rd168;
{ .reg .b32 tmp; mov.b64 {tmp, r105}, rd174; }
shfl.sync.idx.b32 r104, r105, r106, 31, r84;
cvt.u32.u64 r108, rd174;
shfl.sync.idx.b32 r107, r108, r106, 31, r84;
cvt.u64.u32 rd175, r104;
shl.b64 rd176, rd175, 32;
cvt.u64.u32 rd177, r107;
or.b64 rd178, rd176, rd177;
selp.b64 rd179, 0, rd178, p11;
add.s64 rd180, rd179, rd174;
{ .reg .b32 tmp; mov.b64 {tmp, r110}, rd180; }
shfl.sync.idx.b32 r109, r110, r111, 31, r84;
cvt.u32.u64 r113, rd180;
shfl.sync.idx.b32 r112, r113, r111, 31, r84;
cvt.u64.u32 rd181, r109;
shl.b64 rd182, rd181, 32;
cvt.u64.u32 rd183, r112;
or.b64 rd184, rd182, rd183;
selp.b64 rd185, 0, rd184, p10;
add.s64 rd186, rd185, rd180;
cvt.u64.u32 rd187, r85;
shl.b64 rd188, rd187, 32;
cvt.u64.u32 rd189, r87;
or.b64 rd190, rd188, rd189;
add.s64 rd191, rd10, 97;
add.s64 rd14, rd190, rd186;
setp.gt.u64 p21, rd191, rd3;
@p21 bra aleator_21;
and.b64 rd192, rd14, 9223372036854775807;
setp.eq.b64 p22, rd9, rd202;
selp.b64 rd193, rd4, 0, p22;
or.b64 rd194, rd192, rd193;
st.b64 [rd201+256], rd194;
bra.uni aleator_21;
aleator_22:
bra aleator_done;
aleator_done:
})" : : "l"(a0), "l"(a1), "l"(a2) : "memory");
}
static ALEATOR_INLINE void survey(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5) {
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %0;
.reg .b64 a1; mov.b64 a1, %1;
.reg .b32 a2; mov.b32 a2, %2;
.reg .b32 a3; mov.b32 a3, %3;
.reg .b32 a4; mov.b32 a4, %4;
.reg .b64 a5; mov.b64 a5, %5;
aleator_survey_entry:
.reg .pred p<113>;
.reg .b32 r<391>;
.reg .b64 rd<217>;
mov.b64 rd11, a0;
mov.u32 r39, %%ctaid.x;
mov.u32 r40, %%ntid.x;
mov.b32 r41, a3;
mov.u32 r42, %%tid.x;
mad.lo.s32 r1, r39, r40, r42;
mov.b32 r37, 1;
mad.wide.u32 rd13, r37, 8, rd11;
ld.relaxed.gpu.global.b64 rd14, [rd13];
cvt.u32.u64 r44, rd14;
shr.u32 r45, r41, 5;
min.u32 r3, r45, r44;
and.b32 r4, r41, 31;
mov.u32 r38, %%laneid;
sub.s32 r11, r1, r38;
setp.ge.u32 p1, r11, r3;
mov.b64 rd215, 0;
mov.b32 r388, 0;
mov.b64 rd206, rd215;
mov.b64 rd207, rd215;
mov.b64 rd208, rd215;
mov.b64 rd209, rd215;
@p1 bra aleator_99;
mov.b32 r36, a4;
mov.u32 r43, %%nctaid.x;
mul.lo.s32 r2, r43, r40;
shl.b32 r46, r37, r4;
cvt.u64.u32 rd1, r46;
cvt.u32.u64 r48, rd1;
shr.u32 r5, r48, 4;
cvt.u64.u32 rd2, r5;
shr.u32 r49, r48, 1;
mul.lo.s32 r50, r49, 5;
cvt.u64.u32 rd3, r50;
add.s32 r6, r5, 3538944;
cvt.u64.u32 rd4, r4;
max.u32 r51, r4, 10;
add.s32 r7, r51, -9;
shl.b32 r52, r1, 1;
add.s32 r10, r52, 208;
shl.b32 r8, r2, 1;
add.s32 r9, r1, 32;
mov.b32 r47, 0;
mov.b64 rd209, 0;
mov.b64 rd208, rd209;
mov.b64 rd207, rd209;
mov.b64 rd206, rd209;
mov.b64 rd215, rd209;
mov.b32 r388, r47;
bra.uni aleator_2;
aleator_98:
add.s32 r11, r11, r2;
add.s32 r10, r10, r8;
add.s32 r9, r9, r2;
setp.lt.u32 p93, r11, r3;
@p93 bra aleator_2;
bra.uni aleator_99;
aleator_2:
add.s32 r12, r11, r38;
setp.lt.u32 p2, r12, r3;
mov.b32 r347, r47;
@p2 bra aleator_3;
bra.uni aleator_4;
aleator_3:
shl.b32 r57, r12, 1;
add.s32 r53, r57, 144;
mad.wide.u32 rd16, r53, 8, rd11;
ld.relaxed.gpu.global.b64 rd15, [rd16];
shr.u64 rd17, rd15, 21;
cvt.u32.u64 r58, rd17;
bfe.u32 r59, r58, 22, 2;
setp.eq.b32 p3, r59, 0;
setp.eq.b32 p4, r59, 2;
and.b64 rd18, rd15, 2097151;
setp.eq.b64 p5, rd18, 0;
and.pred p6, p5, p4;
bfe.u32 r60, r58, 16, 6;
max.u32 r61, r60, 49;
mad.lo.s32 r56, r61, 3, -147;
mov.b32 r55, 712029265;
shr.u32 r54, r55, r56;
and.b32 r62, r54, 7;
setp.eq.b32 p7, r62, 1;
and.pred p8, p7, p6;
or.pred p9, p3, p8;
selp.b32 r347, 1, 0, p9;
aleator_4:
mov.b32 r63, -1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r347, 0; vote.sync.ballot.b32 r390, %%vote, r63; }
@p2 bra aleator_24;
bra.uni aleator_5;
aleator_24:
shl.b32 r65, r12, 1;
add.s32 r64, r65, 144;
mad.wide.u32 rd55, r64, 8, rd11;
ld.relaxed.gpu.global.b64 rd19, [rd55];
and.b64 rd20, rd19, 26388279066624;
setp.eq.b64 p10, rd20, 26388279066624;
@p10 bra aleator_5;
ld.relaxed.gpu.global.b64 rd21, [rd55];
shr.u64 rd22, rd21, 21;
cvt.u32.u64 r14, rd22;
and.b32 r15, r14, 4194303;
and.b32 r66, r14, 8388608;
and.b32 r16, r14, 4194304;
setp.ne.b32 p11, r66, 0;
setp.ne.b32 p112, r16, 0;
@p11 bra aleator_29;
setp.eq.b32 p22, r15, r12;
and.pred p23, p112, p22;
mov.b32 r353, 0;
mov.b64 rd210, 0;
@p23 bra aleator_27;
bra.uni aleator_40;
aleator_27:
add.s32 r104, r64, 1;
mad.wide.u32 rd29, r104, 8, rd11;
ld.relaxed.gpu.global.b64 rd26, [rd29];
and.b64 rd27, rd26, 4294967292;
setp.eq.b64 p24, rd27, 0;
@p24 bra aleator_40;
ld.relaxed.gpu.global.b64 rd28, [rd29];
bfe.u64 rd30, rd28, 2, 30;
cvt.u32.u64 r105, rd4;
shl.b64 rd210, rd30, r105;
mov.b32 r353, 1;
bra.uni aleator_40;
aleator_29:
mov.b32 r353, 0;
mov.b64 rd210, 0;
@p112 bra aleator_40;
shl.b32 r67, r15, 4;
and.b32 r68, r67, 1048560;
cvt.u64.u32 rd23, r68;
max.u64 rd24, rd23, 1;
add.s64 rd9, rd24, -1;
or.b64 rd25, rd9, 15;
setp.lt.u64 p12, rd25, rd2;
@p12 bra aleator_36;
bra.uni aleator_31;
aleator_36:
cvt.u32.u64 r84, rd9;
or.b32 r82, r84, 64;
bfind.u32 r81, r82;
add.s32 r85, r81, -2;
shr.u32 r83, r84, r85;
add.s32 r87, r83, 1;
add.s32 r88, r81, -6;
shl.b32 r86, r87, r88;
shl.b32 r89, r88, 18;
shl.b32 r90, r87, 16;
add.s32 r91, r86, r89;
add.s32 r352, r91, r90;
aleator_37:
setp.ne.b32 p16, r15, r352;
setp.eq.b32 p17, r15, 0;
or.pred p18, p17, p16;
@p18 bra aleator_40;
shr.u32 r94, r15, 16;
max.u32 r95, r94, 49;
mad.lo.s32 r18, r95, 3, -147;
mov.b32 r93, 290244264;
shr.u32 r92, r93, r18;
and.b32 r96, r92, 7;
setp.ne.b32 p19, r96, 1;
setp.eq.b32 p20, r15, r6;
or.pred p21, p19, p20;
@p21 bra aleator_39;
bra.uni aleator_40;
aleator_39:
shl.b32 r97, r14, 4;
and.b32 r98, r97, 1048560;
cvt.u64.u32 rd210, r98;
cvt.u32.u64 r103, rd210;
mov.b32 r100, 712029265;
shr.u32 r99, r100, r18;
and.b32 r101, r99, 7;
shl.b32 r102, r101, r4;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r102; cvt.rn.f32.u32 %%under, r103; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r353, %%over; }
aleator_40:
ld.relaxed.gpu.global.b64 rd31, [rd55];
and.b64 rd32, rd31, 26388279066624;
setp.ne.b64 p25, rd32, 17592186044416;
mov.b32 r360, r353;
mov.b64 rd211, rd210;
@p25 bra aleator_49;
setp.eq.b32 p26, r353, 0;
mov.b64 rd211, 0;
mov.b32 r360, 0;
@p26 bra aleator_49;
shr.u32 r107, r353, 5;
and.b32 r108, r353, 31;
setp.ne.b32 p27, r108, 0;
selp.b32 r109, 1, 0, p27;
add.s32 r19, r107, r109;
shl.b32 r106, r12, r7;
add.s32 r110, r19, -1;
and.b32 r358, r19, 3;
setp.gt.u32 p28, r110, 2;
add.s32 r356, r36, r106;
@p28 bra aleator_44;
mov.b64 rd211, 0;
mov.b32 r360, 0;
mov.b32 r357, r360;
bra.uni aleator_47;
aleator_44:
and.b32 r357, r19, 268435452;
mov.b64 rd211, 0;
mov.b32 r360, 0;
mov.b32 r354, r356;
mov.b32 r355, r357;
aleator_45:
mad.wide.u32 rd33, r354, 8, rd11;
ld.relaxed.gpu.global.b64 rd34, [rd33];
cvt.u32.u64 r114, rd34;
{ .reg .b32 tmp; mov.b64 {tmp, r115}, rd34; }
not.b32 r116, r115;
and.b32 r117, r116, r114;
popc.b32 r118, r117;
add.s32 r119, r118, r360;
popc.b32 r120, r114;
cvt.u64.u32 rd41, r120;
mad.lo.s64 rd42, rd210, rd41, rd211;
add.s32 r111, r354, 1;
mad.wide.u32 rd35, r111, 8, rd11;
ld.relaxed.gpu.global.b64 rd36, [rd35];
cvt.u32.u64 r121, rd36;
{ .reg .b32 tmp; mov.b64 {tmp, r122}, rd36; }
not.b32 r123, r122;
and.b32 r124, r123, r121;
popc.b32 r125, r124;
add.s32 r126, r125, r119;
popc.b32 r127, r121;
cvt.u64.u32 rd43, r127;
mad.lo.s64 rd44, rd210, rd43, rd42;
add.s32 r112, r354, 2;
mad.wide.u32 rd37, r112, 8, rd11;
ld.relaxed.gpu.global.b64 rd38, [rd37];
cvt.u32.u64 r128, rd38;
{ .reg .b32 tmp; mov.b64 {tmp, r129}, rd38; }
not.b32 r130, r129;
and.b32 r131, r130, r128;
popc.b32 r132, r131;
add.s32 r133, r132, r126;
popc.b32 r134, r128;
cvt.u64.u32 rd45, r134;
mad.lo.s64 rd46, rd210, rd45, rd44;
add.s32 r113, r354, 3;
mad.wide.u32 rd39, r113, 8, rd11;
ld.relaxed.gpu.global.b64 rd40, [rd39];
cvt.u32.u64 r135, rd40;
{ .reg .b32 tmp; mov.b64 {tmp, r136}, rd40; }
not.b32 r137, r136;
and.b32 r138, r137, r135;
popc.b32 r139, r138;
add.s32 r360, r139, r133;
popc.b32 r140, r135;
cvt.u64.u32 rd47, r140;
mad.lo.s64 rd211, rd210, rd47, rd46;
add.s32 r355, r355, -4;
add.s32 r354, r354, 4;
setp.ne.b32 p29, r355, 0;
@p29 bra aleator_45;
setp.eq.b32 p30, r358, 0;
@p30 bra aleator_49;
aleator_47:
add.s32 r359, r356, r357;
aleator_48:
.pragma "nounroll";
mad.wide.u32 rd48, r359, 8, rd11;
ld.relaxed.gpu.global.b64 rd49, [rd48];
cvt.u32.u64 r141, rd49;
{ .reg .b32 tmp; mov.b64 {tmp, r142}, rd49; }
not.b32 r143, r142;
and.b32 r144, r143, r141;
popc.b32 r145, r144;
add.s32 r360, r145, r360;
popc.b32 r146, r141;
cvt.u64.u32 rd50, r146;
mad.lo.s64 rd211, rd210, rd50, rd211;
add.s32 r359, r359, 1;
add.s32 r358, r358, -1;
setp.ne.b32 p31, r358, 0;
@p31 bra aleator_48;
aleator_49:
ld.relaxed.gpu.global.b64 rd51, [rd55];
shr.u64 rd52, rd51, 21;
cvt.u32.u64 r20, rd52;
bfe.u32 r150, r20, 22, 2;
setp.eq.b32 p32, r150, 0;
setp.eq.b32 p33, r150, 2;
and.b64 rd53, rd51, 2097151;
setp.eq.b64 p34, rd53, 0;
and.pred p35, p34, p33;
bfe.u32 r151, r20, 16, 6;
max.u32 r152, r151, 49;
mad.lo.s32 r149, r152, 3, -147;
mov.b32 r148, 712029265;
shr.u32 r147, r148, r149;
and.b32 r153, r147, 7;
setp.eq.b32 p36, r153, 1;
and.pred p37, p36, p35;
or.pred p38, p32, p37;
mov.b64 rd216, rd1;
@p38 bra aleator_95;
and.b32 r154, r20, 12582912;
setp.ne.b32 p39, r154, 8388608;
mov.b64 rd216, 0;
@p39 bra aleator_95;
ld.relaxed.gpu.global.b64 rd54, [rd55];
shr.u64 rd56, rd54, 21;
cvt.u32.u64 r21, rd56;
and.b32 r22, r21, 4194303;
and.b32 r155, r21, 8388608;
and.b32 r23, r21, 4194304;
setp.ne.b32 p40, r155, 0;
@p40 bra aleator_55;
setp.ne.b32 p52, r23, 0;
setp.eq.b32 p53, r22, r12;
and.pred p54, p52, p53;
mov.b32 r366, 0;
mov.b64 rd212, 0;
@p54 bra aleator_53;
bra.uni aleator_66;
aleator_53:
add.s32 r193, r64, 1;
mad.wide.u32 rd63, r193, 8, rd11;
ld.relaxed.gpu.global.b64 rd60, [rd63];
and.b64 rd61, rd60, 4294967292;
setp.eq.b64 p55, rd61, 0;
@p55 bra aleator_66;
ld.relaxed.gpu.global.b64 rd62, [rd63];
bfe.u64 rd64, rd62, 2, 30;
cvt.u32.u64 r194, rd4;
shl.b64 rd212, rd64, r194;
mov.b32 r366, 1;
bra.uni aleator_66;
aleator_55:
setp.ne.b32 p41, r23, 0;
mov.b32 r366, 0;
mov.b64 rd212, 0;
@p41 bra aleator_66;
shl.b32 r156, r22, 4;
and.b32 r157, r156, 1048560;
cvt.u64.u32 rd57, r157;
max.u64 rd58, rd57, 1;
add.s64 rd10, rd58, -1;
or.b64 rd59, rd10, 15;
setp.lt.u64 p42, rd59, rd2;
@p42 bra aleator_62;
bra.uni aleator_57;
aleator_62:
cvt.u32.u64 r173, rd10;
or.b32 r171, r173, 64;
bfind.u32 r170, r171;
add.s32 r174, r170, -2;
shr.u32 r172, r173, r174;
add.s32 r176, r172, 1;
add.s32 r177, r170, -6;
shl.b32 r175, r176, r177;
shl.b32 r178, r177, 18;
shl.b32 r179, r176, 16;
add.s32 r180, r175, r178;
add.s32 r365, r180, r179;
aleator_63:
setp.ne.b32 p46, r22, r365;
setp.eq.b32 p47, r22, 0;
or.pred p48, p47, p46;
@p48 bra aleator_66;
shr.u32 r183, r22, 16;
max.u32 r184, r183, 49;
mad.lo.s32 r25, r184, 3, -147;
mov.b32 r182, 290244264;
shr.u32 r181, r182, r25;
and.b32 r185, r181, 7;
setp.ne.b32 p49, r185, 1;
setp.eq.b32 p50, r22, r6;
or.pred p51, p49, p50;
@p51 bra aleator_65;
bra.uni aleator_66;
aleator_65:
shl.b32 r186, r21, 4;
and.b32 r187, r186, 1048560;
cvt.u64.u32 rd212, r187;
cvt.u32.u64 r192, rd212;
mov.b32 r189, 712029265;
shr.u32 r188, r189, r25;
and.b32 r190, r188, 7;
shl.b32 r191, r190, r4;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r191; cvt.rn.f32.u32 %%under, r192; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r366, %%over; }
aleator_66:
setp.eq.b32 p56, r366, 0;
mov.b64 rd213, 0;
mov.b64 rd214, rd213;
@p56 bra aleator_94;
shr.u32 r196, r366, 5;
and.b32 r197, r366, 31;
setp.ne.b32 p57, r197, 0;
selp.b32 r198, 1, 0, p57;
add.s32 r27, r196, r198;
shl.b32 r195, r12, r7;
add.s32 r26, r36, r195;
setp.eq.b32 p58, r27, 1;
mov.b32 r371, 0;
mov.b32 r367, r371;
mov.b32 r379, r371;
mov.b32 r378, r371;
@p58 bra aleator_87;
and.b32 r28, r27, 1;
and.b32 r367, r27, 268435454;
mov.b32 r371, 0;
mov.b32 r372, r371;
mov.b32 r379, r371;
mov.b32 r378, r371;
bra.uni aleator_69;
aleator_84:
clz.b32 r379, r34;
aleator_85:
add.s32 r372, r372, 2;
add.s32 r371, r216, r32;
setp.eq.b32 p65, r372, r367;
@p65 bra aleator_86;
aleator_69:
add.s32 r199, r372, r26;
mad.wide.u32 rd65, r199, 8, rd11;
ld.relaxed.gpu.global.b64 rd66, [rd65];
cvt.u32.u64 r203, rd66;
shl.b32 r204, r372, 5;
sub.s32 r202, r366, r204;
mov.b32 r201, -1;
shl.b32 r200, r201, r202;
or.b32 r33, r200, r203;
setp.eq.b32 p59, r33, 0;
mov.b32 r373, 32;
@p59 bra aleator_71;
add.s32 r206, r33, -1;
not.b32 r207, r33;
and.b32 r208, r207, r206;
popc.b32 r373, r208;
aleator_71:
not.b32 r31, r33;
add.s32 r374, r373, r379;
max.u32 r380, r374, r378;
setp.eq.b32 p60, r33, -1;
@p60 bra aleator_76;
@p59 bra aleator_77;
mov.b32 r382, 0;
mov.b32 r381, r31;
aleator_74:
shl.b32 r209, r381, 1;
and.b32 r381, r209, r381;
add.s32 r382, r382, 1;
setp.eq.b32 p61, r381, 0;
@p61 bra aleator_75;
bra.uni aleator_74;
aleator_75:
max.u32 r380, r382, r380;
aleator_76:
clz.b32 r374, r33;
aleator_77:
popc.b32 r205, r31;
or.b32 r30, r372, 1;
add.s32 r210, r199, 1;
mad.wide.u32 rd67, r210, 8, rd11;
ld.relaxed.gpu.global.b64 rd68, [rd67];
cvt.u32.u64 r214, rd68;
shl.b32 r215, r30, 5;
sub.s32 r213, r366, r215;
mov.b32 r212, -1;
shl.b32 r211, r212, r213;
or.b32 r34, r211, r214;
not.b32 r376, r34;
setp.eq.b32 p62, r34, 0;
mov.b32 r375, 32;
@p62 bra aleator_79;
add.s32 r217, r34, -1;
not.b32 r218, r34;
and.b32 r219, r218, r217;)" R"(
popc.b32 r375, r219;
aleator_79:
add.s32 r32, r205, r371;
popc.b32 r216, r376;
add.s32 r379, r375, r374;
max.u32 r378, r379, r380;
setp.eq.b32 p63, r34, -1;
@p63 bra aleator_84;
@p62 bra aleator_85;
mov.b32 r377, 0;
aleator_82:
shl.b32 r220, r376, 1;
and.b32 r376, r220, r376;
add.s32 r377, r377, 1;
setp.ne.b32 p64, r376, 0;
@p64 bra aleator_82;
max.u32 r378, r377, r378;
bra.uni aleator_84;
aleator_86:
setp.eq.b32 p66, r28, 0;
@p66 bra aleator_93;
aleator_87:
add.s32 r221, r367, r26;
mad.wide.u32 rd69, r221, 8, rd11;
ld.relaxed.gpu.global.b64 rd70, [rd69];
cvt.u32.u64 r225, rd70;
shl.b32 r226, r367, 5;
sub.s32 r224, r366, r226;
mov.b32 r223, -1;
shl.b32 r222, r223, r224;
or.b32 r29, r222, r225;
not.b32 r369, r29;
popc.b32 r227, r369;
setp.eq.b32 p67, r29, 0;
mov.b32 r368, 32;
@p67 bra aleator_89;
add.s32 r228, r29, -1;
not.b32 r229, r29;
and.b32 r230, r229, r228;
popc.b32 r368, r230;
aleator_89:
add.s32 r371, r227, r371;
add.s32 r231, r368, r379;
max.u32 r378, r231, r378;
add.s32 r232, r29, -1;
setp.gt.u32 p68, r232, -3;
@p68 bra aleator_93;
mov.b32 r370, 0;
aleator_91:
shl.b32 r233, r369, 1;
and.b32 r369, r233, r369;
add.s32 r370, r370, 1;
setp.ne.b32 p69, r369, 0;
@p69 bra aleator_91;
max.u32 r378, r370, r378;
aleator_93:
cvt.u64.u32 rd214, r371;
cvt.u64.u32 rd213, r378;
aleator_94:
mul.lo.s64 rd216, rd212, rd214;
mul.lo.s64 rd71, rd212, rd213;
max.u64 rd215, rd71, rd215;
aleator_95:
cvt.u64.u32 rd72, r360;
add.s64 rd209, rd209, rd72;
add.s64 rd208, rd211, rd208;
add.s64 rd207, rd207, rd1;
add.s64 rd206, rd216, rd206;
aleator_5:
not.b32 r234, r390;
clz.b32 r13, r234;
setp.eq.b32 p70, r13, 0;
mov.b32 r383, 0;
@p70 bra aleator_14;
setp.ne.b32 p71, r390, -1;
setp.eq.b32 p72, r11, 0;
or.pred p73, p72, p71;
@p73 bra aleator_8;
shl.b32 r239, r11, 1;
add.s32 r235, r239, 142;
mad.wide.u32 rd73, r235, 8, rd11;
ld.relaxed.gpu.global.b64 rd74, [rd73];
shr.u64 rd75, rd74, 21;
cvt.u32.u64 r240, rd75;
bfe.u32 r241, r240, 22, 2;
setp.eq.b32 p74, r241, 0;
setp.eq.b32 p75, r241, 2;
and.b64 rd76, rd74, 2097151;
setp.eq.b64 p76, rd76, 0;
and.pred p77, p76, p75;
bfe.u32 r242, r240, 16, 6;
max.u32 r243, r242, 49;
mad.lo.s32 r238, r243, 3, -147;
mov.b32 r237, 712029265;
shr.u32 r236, r237, r238;
and.b32 r244, r236, 7;
setp.eq.b32 p78, r244, 1;
and.pred p79, p78, p77;
or.pred p80, p74, p79;
mov.b32 r383, 32;
@p80 bra aleator_14;
bra.uni aleator_8;
aleator_14:
max.u32 r388, r383, r388;
setp.eq.b32 p91, r390, 0;
@p91 bra aleator_98;
mov.b32 r389, 0;
aleator_96:
shl.b32 r258, r390, 1;
and.b32 r390, r258, r390;
add.s32 r389, r389, 1;
setp.eq.b32 p92, r390, 0;
@p92 bra aleator_97;
bra.uni aleator_96;
aleator_97:
max.u32 r388, r389, r388;
bra.uni aleator_98;
aleator_8:
mov.b32 r384, r9;
mov.b32 r385, r10;
mov.b32 r383, r13;
bra.uni aleator_9;
aleator_13:
add.s32 r383, r387, r383;
setp.eq.b32 p90, r253, -1;
add.s32 r385, r385, 64;
add.s32 r384, r384, 32;
@p90 bra aleator_9;
bra.uni aleator_14;
aleator_9:
setp.ge.u32 p81, r384, r3;
mov.b32 r386, 0;
@p81 bra aleator_11;
mad.wide.u32 rd78, r385, 8, rd11;
ld.relaxed.gpu.global.b64 rd77, [rd78];
shr.u64 rd79, rd77, 21;
cvt.u32.u64 r248, rd79;
bfe.u32 r249, r248, 22, 2;
setp.eq.b32 p82, r249, 0;
setp.eq.b32 p83, r249, 2;
and.b64 rd80, rd77, 2097151;
setp.eq.b64 p84, rd80, 0;
and.pred p85, p84, p83;
bfe.u32 r250, r248, 16, 6;
max.u32 r251, r250, 49;
mad.lo.s32 r247, r251, 3, -147;
mov.b32 r246, 712029265;
shr.u32 r245, r246, r247;
and.b32 r252, r245, 7;
setp.eq.b32 p86, r252, 1;
and.pred p87, p86, p85;
or.pred p88, p82, p87;
selp.b32 r386, 1, 0, p88;
aleator_11:
mov.b32 r254, -1;
{ .reg .pred %%vote; setp.ne.u32 %%vote, r386, 0; vote.sync.ballot.b32 r253, %%vote, r254; }
not.b32 r35, r253;
setp.eq.b32 p89, r35, 0;
mov.b32 r387, 32;
@p89 bra aleator_13;
add.s32 r255, r35, -1;
not.b32 r256, r35;
and.b32 r257, r256, r255;
popc.b32 r387, r257;
bra.uni aleator_13;
aleator_31:
setp.lt.u64 p13, rd9, rd3;
mov.b32 r352, 0;
@p13 bra aleator_32;
bra.uni aleator_37;
aleator_32:
cvt.u32.u64 r70, rd9;
shr.u32 r71, r70, 4;
add.s32 r69, r71, 1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r5; cvt.rn.f32.u32 %%under, r69; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r349, %%over; }
max.u32 r17, r349, 3;
sub.s32 r351, 52, r17;
setp.gt.u32 p14, r349, 2;
mov.b32 r348, r5;
@p14 bra aleator_35;
mul.lo.s32 r72, r17, 3;
sub.s32 r350, 12, r72;
aleator_34:
add.s32 r351, r351, 1;
mov.b32 r74, 712029265;
shr.u32 r73, r74, r350;
and.b32 r77, r73, 7;
mov.b32 r76, 290244264;
shr.u32 r75, r76, r350;
and.b32 r349, r75, 7;
mul.lo.s32 r78, r349, r69;
mul.lo.s32 r348, r77, r5;
setp.gt.u32 p15, r78, r348;
add.s32 r350, r350, 3;
@p15 bra aleator_34;
aleator_35:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r348; cvt.rn.f32.u32 %%under, r349; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r79, %%over; }
shl.b32 r80, r351, 16;
add.s32 r352, r79, r80;
bra.uni aleator_37;
aleator_57:
setp.lt.u64 p43, rd10, rd3;
mov.b32 r365, 0;
@p43 bra aleator_58;
bra.uni aleator_63;
aleator_58:
cvt.u32.u64 r159, rd10;
shr.u32 r160, r159, 4;
add.s32 r158, r160, 1;
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r5; cvt.rn.f32.u32 %%under, r158; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r362, %%over; }
max.u32 r24, r362, 3;
sub.s32 r364, 52, r24;
setp.gt.u32 p44, r362, 2;
mov.b32 r361, r5;
@p44 bra aleator_61;
mul.lo.s32 r161, r24, 3;
sub.s32 r363, 12, r161;
aleator_60:
add.s32 r364, r364, 1;
mov.b32 r163, 712029265;
shr.u32 r162, r163, r363;
and.b32 r166, r162, 7;
mov.b32 r165, 290244264;
shr.u32 r164, r165, r363;
and.b32 r362, r164, 7;
mul.lo.s32 r167, r362, r158;
mul.lo.s32 r361, r166, r5;
setp.gt.u32 p45, r167, r361;
add.s32 r363, r363, 3;
@p45 bra aleator_60;
aleator_61:
{ .reg .f32 %%over, %%under; cvt.rn.f32.u32 %%over, r361; cvt.rn.f32.u32 %%under, r362; add.f32 %%over, %%over, 0f3F000000; rcp.approx.ftz.f32 %%under, %%under; mul.f32 %%over, %%over, %%under; cvt.rzi.u32.f32 r168, %%over; }
shl.b32 r169, r364, 16;
add.s32 r365, r168, r169;
bra.uni aleator_63;
aleator_99:
mov.b64 rd12, a5;
add.s32 r263, r38, -1;
{ .reg .b32 tmp; mov.b64 {tmp, r260}, rd209; }
mov.b32 r285, -1;
shfl.sync.idx.b32 r259, r260, r263, 31, r285;
cvt.u32.u64 r262, rd209;
shfl.sync.idx.b32 r261, r262, r263, 31, r285;
setp.eq.b32 p94, r38, 0;
cvt.u64.u32 rd81, r259;
shl.b64 rd82, rd81, 32;
cvt.u64.u32 rd83, r261;
or.b64 rd84, rd82, rd83;
selp.b64 rd85, 0, rd84, p94;
add.s64 rd86, rd85, rd209;
add.s32 r268, r38, -2;
{ .reg .b32 tmp; mov.b64 {tmp, r265}, rd86; }
shfl.sync.idx.b32 r264, r265, r268, 31, r285;
cvt.u32.u64 r267, rd86;
shfl.sync.idx.b32 r266, r267, r268, 31, r285;
setp.lt.u32 p95, r38, 2;
cvt.u64.u32 rd87, r264;
shl.b64 rd88, rd87, 32;
cvt.u64.u32 rd89, r266;
or.b64 rd90, rd88, rd89;
selp.b64 rd91, 0, rd90, p95;
add.s64 rd92, rd91, rd86;
add.s32 r273, r38, -4;
{ .reg .b32 tmp; mov.b64 {tmp, r270}, rd92; }
shfl.sync.idx.b32 r269, r270, r273, 31, r285;
cvt.u32.u64 r272, rd92;
shfl.sync.idx.b32 r271, r272, r273, 31, r285;
setp.lt.u32 p96, r38, 4;
cvt.u64.u32 rd93, r269;
shl.b64 rd94, rd93, 32;
cvt.u64.u32 rd95, r271;
or.b64 rd96, rd94, rd95;
selp.b64 rd97, 0, rd96, p96;
add.s64 rd98, rd97, rd92;
add.s32 r278, r38, -8;
{ .reg .b32 tmp; mov.b64 {tmp, r275}, rd98; }
shfl.sync.idx.b32 r274, r275, r278, 31, r285;
cvt.u32.u64 r277, rd98;
shfl.sync.idx.b32 r276, r277, r278, 31, r285;
setp.lt.u32 p97, r38, 8;
cvt.u64.u32 rd99, r274;
shl.b64 rd100, rd99, 32;
cvt.u64.u32 rd101, r276;
or.b64 rd102, rd100, rd101;
selp.b64 rd103, 0, rd102, p97;
add.s64 rd104, rd103, rd98;
add.s32 r283, r38, -16;
{ .reg .b32 tmp; mov.b64 {tmp, r280}, rd104; }
shfl.sync.idx.b32 r279, r280, r283, 31, r285;
cvt.u32.u64 r282, rd104;
shfl.sync.idx.b32 r281, r282, r283, 31, r285;
setp.lt.u32 p98, r38, 16;
cvt.u64.u32 rd105, r279;
shl.b64 rd106, rd105, 32;
cvt.u64.u32 rd107, r281;
or.b64 rd108, rd106, rd107;
selp.b64 rd109, 0, rd108, p98;
add.s64 rd5, rd109, rd104;
bfind.u32 r284, r285;
setp.ne.b32 p99, r38, r284;
setp.eq.b64 p100, rd5, 0;
or.pred p101, p100, p99;
@p101 bra aleator_100;
red.relaxed.gpu.global.add.u64 [rd12], rd5;
aleator_100:
{ .reg .b32 tmp; mov.b64 {tmp, r287}, rd208; }
shfl.sync.idx.b32 r286, r287, r263, 31, r285;
cvt.u32.u64 r289, rd208;
shfl.sync.idx.b32 r288, r289, r263, 31, r285;
cvt.u64.u32 rd110, r286;
shl.b64 rd111, rd110, 32;
cvt.u64.u32 rd112, r288;
or.b64 rd113, rd111, rd112;
selp.b64 rd114, 0, rd113, p94;
add.s64 rd115, rd114, rd208;
{ .reg .b32 tmp; mov.b64 {tmp, r291}, rd115; }
shfl.sync.idx.b32 r290, r291, r268, 31, r285;
cvt.u32.u64 r293, rd115;
shfl.sync.idx.b32 r292, r293, r268, 31, r285;
cvt.u64.u32 rd116, r290;
shl.b64 rd117, rd116, 32;
cvt.u64.u32 rd118, r292;
or.b64 rd119, rd117, rd118;
selp.b64 rd120, 0, rd119, p95;
add.s64 rd121, rd120, rd115;
{ .reg .b32 tmp; mov.b64 {tmp, r295}, rd121; }
shfl.sync.idx.b32 r294, r295, r273, 31, r285;
cvt.u32.u64 r297, rd121;
shfl.sync.idx.b32 r296, r297, r273, 31, r285;
cvt.u64.u32 rd122, r294;
shl.b64 rd123, rd122, 32;
cvt.u64.u32 rd124, r296;
or.b64 rd125, rd123, rd124;
selp.b64 rd126, 0, rd125, p96;
add.s64 rd127, rd126, rd121;
{ .reg .b32 tmp; mov.b64 {tmp, r299}, rd127; }
shfl.sync.idx.b32 r298, r299, r278, 31, r285;
cvt.u32.u64 r301, rd127;
shfl.sync.idx.b32 r300, r301, r278, 31, r285;
cvt.u64.u32 rd128, r298;
shl.b64 rd129, rd128, 32;
cvt.u64.u32 rd130, r300;
or.b64 rd131, rd129, rd130;
selp.b64 rd132, 0, rd131, p97;
add.s64 rd133, rd132, rd127;
{ .reg .b32 tmp; mov.b64 {tmp, r303}, rd133; }
shfl.sync.idx.b32 r302, r303, r283, 31, r285;
cvt.u32.u64 r305, rd133;
shfl.sync.idx.b32 r304, r305, r283, 31, r285;
cvt.u64.u32 rd134, r302;
shl.b64 rd135, rd134, 32;
cvt.u64.u32 rd136, r304;
or.b64 rd137, rd135, rd136;
selp.b64 rd138, 0, rd137, p98;
add.s64 rd6, rd138, rd133;
setp.eq.b64 p102, rd6, 0;
or.pred p103, p99, p102;
@p103 bra aleator_101;
add.s64 rd139, rd12, 8;
red.relaxed.gpu.global.add.u64 [rd139], rd6;
aleator_101:
{ .reg .b32 tmp; mov.b64 {tmp, r307}, rd207; }
mov.b32 r326, -1;
shfl.sync.idx.b32 r306, r307, r263, 31, r326;
cvt.u32.u64 r309, rd207;
shfl.sync.idx.b32 r308, r309, r263, 31, r326;
cvt.u64.u32 rd140, r306;
shl.b64 rd141, rd140, 32;
cvt.u64.u32 rd142, r308;
or.b64 rd143, rd141, rd142;
selp.b64 rd144, 0, rd143, p94;
add.s64 rd145, rd144, rd207;
{ .reg .b32 tmp; mov.b64 {tmp, r311}, rd145; }
shfl.sync.idx.b32 r310, r311, r268, 31, r326;
cvt.u32.u64 r313, rd145;
shfl.sync.idx.b32 r312, r313, r268, 31, r326;
cvt.u64.u32 rd146, r310;
shl.b64 rd147, rd146, 32;
cvt.u64.u32 rd148, r312;
or.b64 rd149, rd147, rd148;
selp.b64 rd150, 0, rd149, p95;
add.s64 rd151, rd150, rd145;
{ .reg .b32 tmp; mov.b64 {tmp, r315}, rd151; }
shfl.sync.idx.b32 r314, r315, r273, 31, r326;
cvt.u32.u64 r317, rd151;
shfl.sync.idx.b32 r316, r317, r273, 31, r326;
cvt.u64.u32 rd152, r314;
shl.b64 rd153, rd152, 32;
cvt.u64.u32 rd154, r316;
or.b64 rd155, rd153, rd154;
selp.b64 rd156, 0, rd155, p96;
add.s64 rd157, rd156, rd151;
{ .reg .b32 tmp; mov.b64 {tmp, r319}, rd157; }
shfl.sync.idx.b32 r318, r319, r278, 31, r326;
cvt.u32.u64 r321, rd157;
shfl.sync.idx.b32 r320, r321, r278, 31, r326;
cvt.u64.u32 rd158, r318;
shl.b64 rd159, rd158, 32;
cvt.u64.u32 rd160, r320;
or.b64 rd161, rd159, rd160;
selp.b64 rd162, 0, rd161, p97;
add.s64 rd163, rd162, rd157;
{ .reg .b32 tmp; mov.b64 {tmp, r323}, rd163; }
shfl.sync.idx.b32 r322, r323, r283, 31, r326;
cvt.u32.u64 r325, rd163;
shfl.sync.idx.b32 r324, r325, r283, 31, r326;
cvt.u64.u32 rd164, r322;
shl.b64 rd165, rd164, 32;
cvt.u64.u32 rd166, r324;
or.b64 rd167, rd165, rd166;
selp.b64 rd168, 0, rd167, p98;
add.s64 rd7, rd168, rd163;
setp.eq.b64 p104, rd7, 0;
or.pred p105, p99, p104;
@p105 bra aleator_102;
add.s64 rd169, rd12, 32;
red.relaxed.gpu.global.add.u64 [rd169], rd7;
aleator_102:
{ .reg .b32 tmp; mov.b64 {tmp, r328}, rd206; }
shfl.sync.idx.b32 r327, r328, r263, 31, r326;
cvt.u32.u64 r330, rd206;
shfl.sync.idx.b32 r329, r330, r263, 31, r326;)" R"(
cvt.u64.u32 rd170, r327;
shl.b64 rd171, rd170, 32;
cvt.u64.u32 rd172, r329;
or.b64 rd173, rd171, rd172;
selp.b64 rd174, 0, rd173, p94;
add.s64 rd175, rd174, rd206;
{ .reg .b32 tmp; mov.b64 {tmp, r332}, rd175; }
shfl.sync.idx.b32 r331, r332, r268, 31, r326;
cvt.u32.u64 r334, rd175;
shfl.sync.idx.b32 r333, r334, r268, 31, r326;
cvt.u64.u32 rd176, r331;
shl.b64 rd177, rd176, 32;
cvt.u64.u32 rd178, r333;
or.b64 rd179, rd177, rd178;
selp.b64 rd180, 0, rd179, p95;
add.s64 rd181, rd180, rd175;
{ .reg .b32 tmp; mov.b64 {tmp, r336}, rd181; }
shfl.sync.idx.b32 r335, r336, r273, 31, r326;
cvt.u32.u64 r338, rd181;
shfl.sync.idx.b32 r337, r338, r273, 31, r326;
cvt.u64.u32 rd182, r335;
shl.b64 rd183, rd182, 32;
cvt.u64.u32 rd184, r337;
or.b64 rd185, rd183, rd184;
selp.b64 rd186, 0, rd185, p96;
add.s64 rd187, rd186, rd181;
{ .reg .b32 tmp; mov.b64 {tmp, r340}, rd187; }
shfl.sync.idx.b32 r339, r340, r278, 31, r326;
cvt.u32.u64 r342, rd187;
shfl.sync.idx.b32 r341, r342, r278, 31, r326;
cvt.u64.u32 rd188, r339;
shl.b64 rd189, rd188, 32;
cvt.u64.u32 rd190, r341;
or.b64 rd191, rd189, rd190;
selp.b64 rd192, 0, rd191, p97;
add.s64 rd193, rd192, rd187;
{ .reg .b32 tmp; mov.b64 {tmp, r344}, rd193; }
shfl.sync.idx.b32 r343, r344, r283, 31, r326;
cvt.u32.u64 r346, rd193;
shfl.sync.idx.b32 r345, r346, r283, 31, r326;
cvt.u64.u32 rd194, r343;
shl.b64 rd195, rd194, 32;
cvt.u64.u32 rd196, r345;
or.b64 rd197, rd195, rd196;
selp.b64 rd198, 0, rd197, p98;
add.s64 rd8, rd198, rd193;
setp.eq.b64 p106, rd8, 0;
or.pred p107, p99, p106;
@p107 bra aleator_103;
add.s64 rd199, rd12, 40;
red.relaxed.gpu.global.add.u64 [rd199], rd8;
aleator_103:
setp.eq.b32 p108, r388, 0;
@p108 bra aleator_104;
cvt.u64.u32 rd200, r388;
shl.b64 rd203, rd200, r4;
add.s64 rd202, rd12, 48;
ld.relaxed.gpu.global.b64 rd201, [rd202];
setp.le.u64 p109, rd203, rd201;
@p109 bra aleator_104;
red.relaxed.gpu.global.max.u64 [rd202], rd203;
aleator_104:
setp.eq.b64 p110, rd215, 0;
@p110 bra aleator_105;
add.s64 rd205, rd12, 56;
ld.relaxed.gpu.global.b64 rd204, [rd205];
setp.le.u64 p111, rd215, rd204;
@p111 bra aleator_105;
red.relaxed.gpu.global.max.u64 [rd205], rd215;
aleator_105:
bra aleator_done;
aleator_done:
})" : : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5) : "memory");
}
ALEATOR_PTX u64 usable_size(u64 a0, u64 a1, u32 a2, u32 a3, u32 a4, u64 a5) {
    u64 c1_0; u64 c1_1; u32 c1_2; u32 c1_3; u64 c1_4;
    asm volatile(R"(
{
.reg .b64 a0; mov.b64 a0, %5;
.reg .b64 a1; mov.b64 a1, %6;
.reg .b32 a2; mov.b32 a2, %7;
.reg .b32 a3; mov.b32 a3, %8;
.reg .b32 a4; mov.b32 a4, %9;
.reg .b64 a5; mov.b64 a5, %10;
.reg .b64 result0;
aleator_usable_size_entry:
.reg .pred p<5>;
.reg .b16 rs<3>;
.reg .b32 r<14>;
.reg .b64 rd<8>;
mov.b32 r2, a4;
cvt.u16.u8 rs1, a2;
and.b16 rs2, rs1, 31;
setp.ne.b16 p1, rs2, 0;
setp.eq.b32 p2, r2, 0;
mov.b64 rd7, 0;
or.pred p3, p1, p2;
@p3 bra aleator_2;
mov.b64 rd3, a5;
mov.b32 r1, a3;
mov.b64 rd2, a1;
mov.b64 rd1, a0;
mov.b64 %4, rd3;
mov.b32 %3, r2;
mov.b32 %2, r1;
mov.b64 %1, rd2;
mov.b64 %0, rd1;)" : "=l"(c1_0), "=l"(c1_1), "=r"(c1_2), "=r"(c1_3), "=l"(c1_4) : "l"(a0), "l"(a1), "r"(a2), "r"(a3), "r"(a4), "l"(a5) : "memory");
    const auto c1 = out_of_line_step_18(c1_0, c1_1, c1_2, c1_3, c1_4);
    u64 result;
    asm volatile(R"(
mov.b64 rd4, %1;
mov.b64 rd5, %2;
and.b32 r3, r1, 31;
mov.b32 r4, 1;
shl.b32 r5, r4, r3;
shr.u64 rd6, rd4, 32;
setp.eq.b64 p4, rd6, 0;
{ .reg .b32 tmp; mov.b64 {tmp, r6}, rd4; }
shl.b32 r7, r6, 4;
and.b32 r8, r7, 1048560;
selp.b32 r9, r5, r8, p4;
{ .reg .b32 tmp; mov.b64 {tmp, r10}, rd5; }
cvt.u32.u64 r11, rd5;
max.u32 r12, r10, r11;
sub.s32 r13, r12, r11;
mul.wide.u32 rd7, r9, r13;
aleator_2:
mov.b64 result0, rd7;
bra aleator_done;
aleator_done:
mov.b64 %0, result0;
})" : "=l"(result) : "l"(c1.first), "l"(c1.second) : "memory");
    return result;
}

}  // namespace ptx
}  // namespace detail
}  // namespace aleator

#endif  // __CUDACC__

#undef ALEATOR_ANYWHERE
#undef ALEATOR_HANDLE
#undef ALEATOR_INLINE
#undef ALEATOR_PTX

#endif  // ALEATOR_CUH
