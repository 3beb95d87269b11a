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
