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
