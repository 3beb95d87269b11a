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
