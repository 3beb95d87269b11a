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
