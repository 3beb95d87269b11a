// The header alone, with no relocatable code and nothing linked. CI runs it over the mock runtime, and the
// GPU kit on a GPU. It ends by stopping a kernel on purpose.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "kernels.cuh"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) expect(!(call), #call, __LINE__)

static void expect(bool holds, const char* what, int line) {
    if (holds) return;
    std::fprintf(stderr, "main.cu:%d: expected %s\n", line, what);
    std::exit(1);
}

static bool says(aleator::Error error, const char* words) { return error && std::strstr(error.message, words); }

template <class T>
static T* zeros(size_t count) {
    T* array = nullptr;
    OK(cudaMalloc(&array, count * sizeof(T)));
    OK(cudaMemsetAsync(array, 0, count * sizeof(T)));
    OK(cudaDeviceSynchronize());
    return array;
}

template <class T>
static std::vector<T> read(const T* array, size_t count) {
    std::vector<T> items(count);
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpy(items.data(), array, count * sizeof(T), cudaMemcpyDeviceToHost));
    return items;
}

static aleator::Heap heap_of(size_t bytes) {
    aleator::Heap heap;
    OK(aleator::create(&heap, zeros<char>(bytes + 3) + 3, bytes));
    return heap;
}

static int* wrong;

static void kernels_found_nothing_wrong() {
    if (const int line = read(wrong, 1)[0]) std::fprintf(stderr, "kernels.cuh:%d: a check failed\n", line), std::exit(1);
}

static bool is_empty(aleator::Heap heap) {
    const aleator::Stats stats = aleator::stats(heap);
    return !stats.error && stats.live_allocations == 0 && stats.invalid_frees == 0 && stats.largest_allocation == stats.capacity_bytes;
}

using Lists = std::vector<std::vector<int>>;

static aleator::Error pack(aleator::Heap heap, aleator::Row<int>* rows, size_t n, Lists* lists) {
    int64_t* const offsets = zeros<int64_t>(n + 1);
    OK(aleator::offsets(rows, n, offsets));
    const std::vector<int64_t> ends = read(offsets, n + 1);
    // One place early, so that the values are not aligned to 16.
    int* const values = zeros<int>(ends[n] + 2);
    const aleator::Error error = aleator::pack(heap, rows, n, offsets, values + 1);
    const std::vector<int> flat = read(values, ends[n] + 2);
    EXPECT(flat.front() == 0 && flat.back() == 0);
    lists->clear();
    for (size_t row = 0; row < n; row++) lists->emplace_back(flat.begin() + 1 + ends[row], flat.begin() + 1 + ends[row + 1]);
    return error;
}

// `ptx/link/tests/header.rs` computes the same sum from Rust's `HeapLayout`.
static void handles_are_laid_out_as_in_rust() {
    unsigned long long sum = 0, random = 1;
    for (int turn = 0; turn < 20000; turn++) {
        random = random * 6364136223846793005 + 1442695040888963407;
        const unsigned long long least = aleator::min_heap_bytes << turn % 25;
        const unsigned long long bytes = turn % 25 == 24 || turn < 25 ? least : least + (random >> 24) % least;
        const aleator::Heap heap = aleator::detail::largest_heap(reinterpret_cast<void*>((random >> 20) + 1), bytes);
        unsigned long long words[4];
        std::memcpy(words, &heap, sizeof words);
        for (unsigned long long word : words) sum = sum * 1099511628211 + word;
    }
    EXPECT(sum == 0xe1132841d947d080);
}

static void the_malloc_family_and_vectors_work_in_two_heaps_at_once(aleator::Heap one, aleator::Heap other) {
    family<<<2, 48>>>(one, wrong);
    vectors<<<2, 48>>>(other, wrong);
    EXPECT(is_empty(one) && is_empty(other));
    EXPECT(aleator::stats(one).failed_allocations == 4 * 96 && aleator::stats(other).failed_allocations == 96);
    OK(aleator::reset(other));
    grow_in_place<<<1, 1>>>(other, aleator::stats(other).capacity_bytes, wrong);
    kernels_found_nothing_wrong();
}

static void lists_are_packed_though_something_else_has_failed(aleator::Heap heap) {
    constexpr int n = 800;
    auto* const rows = zeros<aleator::Row<int>>(n);
    Lists lists, expected(n);
    for (int d = 2; d < n; d++) for (int t = 2 * d; t < n; t += d) expected[t].push_back(d);
    divisors<<<4, 256>>>(heap, rows, n);
    OK(pack(heap, rows, n, &lists));
    EXPECT(lists == expected && is_empty(heap) && aleator::stats(heap).failed_allocations != 0);
    // The rows are empty now.
    OK(pack(heap, rows, n, &lists));
    EXPECT(lists == Lists(n));
    OK(pack(heap, nullptr, 0, &lists));
    OK(aleator::pack<int>(heap, rows, n, zeros<int64_t>(n + 1), nullptr));
}

static void offsets_pass_32_bits() {
    const std::vector<aleator::Row<int>> rows(3000, {nullptr, 3000000001});
    auto* const copy = zeros<aleator::Row<int>>(rows.size());
    int64_t* const offsets = zeros<int64_t>(rows.size() + 1);
    OK(cudaMemcpy(copy, rows.data(), rows.size() * sizeof rows[0], cudaMemcpyHostToDevice));
    OK(aleator::offsets(copy, rows.size(), offsets));
    int64_t expected = 0;
    for (int64_t offset : read(offsets, rows.size() + 1)) EXPECT(offset == expected), expected += rows[0].length;
}

static void a_list_that_could_not_grow_is_an_error_and_no_leak() {
    const aleator::Heap heap = heap_of(aleator::min_heap_bytes);
    auto* const rows = zeros<aleator::Row<int>>(2);
    Lists lists;
    exhaust<<<1, 1>>>(heap, rows, wrong);
    const aleator::Error error = pack(heap, rows, 2, &lists);
    EXPECT(error.code == cudaErrorMemoryAllocation && says(error, "could not grow") && is_empty(heap));
    multiples<<<1, 32>>>(heap, zeros<aleator::PageList<int>>(1), rows, 64000, wrong);
    EXPECT(says(pack(heap, rows, 1, &lists), "could not grow") && is_empty(heap));
    kernels_found_nothing_wrong();
}

static void a_warp_shares_a_list(aleator::Heap heap) {
    auto* const rows = zeros<aleator::Row<int>>(4);
    Lists lists, expected(4);
    for (auto& list : expected) for (int number = 0; number < 1280; number += 3) list.push_back(number);
    multiples<<<2, 64>>>(heap, zeros<aleator::PageList<int>>(4), rows, 1280, wrong);
    OK(pack(heap, rows, 4, &lists));
    EXPECT(lists == expected && is_empty(heap));
    sevens<<<1, 32>>>(heap, rows);
    OK(pack(heap, rows, 1, &lists));
    EXPECT(lists[0] == std::vector<int>(12, 7));
    kernels_found_nothing_wrong();
}

static void bad_arguments_are_refused_with_their_cause(aleator::Heap heap, aleator::Heap other) {
    auto* const rows = zeros<aleator::Row<int>>(32);
    int64_t *const offsets = zeros<int64_t>(33), on_host[33];
    int* const values = zeros<int>(1000);
    aleator::Figures figures;
    aleator::Heap found = heap;
    EXPECT(says(aleator::create(&found, values, 4000), "out of range") && says(aleator::reset(found), "names no heap"));
    EXPECT(says(aleator::attach(&found, zeros<char>(1 << 16)), "holds no heap"));
    EXPECT(says(aleator::stats_async(heap, &figures), "cannot write"));
    EXPECT(says(aleator::offsets(rows, 32, on_host), "reach the offsets"));
    EXPECT(says(aleator::offsets(rows, static_cast<size_t>(-1), offsets), "negative"));
    divisors<<<1, 32>>>(heap, rows, 32);
    EXPECT(says(aleator::pack(heap, rows, 32, offsets, values), "not those of these rows"));
    OK(aleator::offsets(rows, 32, offsets));
    EXPECT(says(aleator::pack(other, rows, 32, offsets, values), "not in this heap"));
    EXPECT(says(aleator::pack<int>(heap, rows, 32, offsets, nullptr), "reach the values"));
    EXPECT(aleator::stats(heap).live_allocations == 19);
    OK(aleator::reset(heap));
    EXPECT(says(aleator::pack(heap, rows, 32, offsets, values), "not a live allocation"));
    OK(aleator::reset(heap));
    divisors<<<1, 32>>>(heap, rows, 32);
    OK(aleator::offsets(rows, 32, offsets));
    EXPECT(says(aleator::pack(heap, reinterpret_cast<aleator::Row<int4>*>(rows), 32, offsets, zeros<int4>(100)), "longer than its allocation"));
}

static void the_figures_say_what_went_wrong() {
    const aleator::Heap heap = heap_of(1 << 20);
    void **const pointers = zeros<void*>(2048), **const one = zeros<void*>(1);
    const auto cause = [&] { return aleator::stats(heap).failure.cause; };
    EXPECT(cause() == aleator::Cause::none);
    take<<<8, 256>>>(heap, pointers, 1000);
    const aleator::Stats full = aleator::stats(heap);
    EXPECT(full.failure.cause == aleator::Cause::full && full.failure.size == 1000 && std::strstr(full.failure.message(), "is full"));
    EXPECT(full.live_allocations + full.failed_allocations == 2048 && full.live_bytes == full.capacity_bytes && full.largest_allocation == 0);
    EXPECT(read(pointers, 2048)[256 * full.failure.block.x + full.failure.thread.x] == nullptr);
    give<<<8, 256>>>(heap, pointers, 1, 0);
    EXPECT(cause() == aleator::Cause::passed);

    OK(aleator::reset(heap));
    take<<<30, 32>>>(heap, pointers, 1000);
    give<<<15, 32>>>(heap, pointers, 2, 0);
    const aleator::Stats holed = aleator::stats(heap);
    EXPECT(holed.free_bytes + holed.live_bytes == holed.capacity_bytes);
    take<<<1, 1>>>(heap, one, holed.largest_allocation + 1);
    EXPECT(read(one, 1)[0] == nullptr && cause() == aleator::Cause::fragmented);
    give<<<1, 1>>>(heap, pointers, 1, 0);
    give<<<1, 1>>>(heap, pointers + 1, 1, 16);
    give<<<1, 1>>>(heap, one, 1, 48);
    const aleator::Stats refused = aleator::stats(heap);
    const std::vector<void*> given = read(pointers, 2);
    EXPECT(refused.invalid_frees == 3 && refused.not_allocated.pointer == given[0]);
    EXPECT(refused.interior.pointer == static_cast<char*>(given[1]) + 16 && refused.foreign.pointer == reinterpret_cast<void*>(48));
    take<<<1, 1>>>(heap, one, holed.largest_allocation);
    EXPECT(read(one, 1)[0] != nullptr);

    OK(aleator::reset(heap));
    take<<<1, 1>>>(heap, one, 2 << 20);
    EXPECT(cause() == aleator::Cause::too_large);
}

static void a_kernel_can_make_a_heap() {
    auto* const handles = zeros<aleator::Heap>(2);
    char* const buffer = zeros<char>(1 << 20);
    OK(cudaMemsetAsync(buffer, 0xA5, 1 << 20));
    format<<<3, 50>>>(handles, buffer, 1 << 20);
    format<<<1, 1>>>(handles + 1, buffer, 1000);
    EXPECT(is_empty(read(handles, 2)[0]) && says(aleator::reset(read(handles, 2)[1]), "names no heap"));
    using namespace aleator;
    free(realloc(calloc(1, 1), 2));
}

static void a_graph_creates_measures_and_resets_a_heap() {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    void *buffer = nullptr, **const pointers = zeros<void*>(64);
    auto* const figures = zeros<aleator::Figures>(2);
    aleator::Heap heap, again;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    OK(cudaMallocAsync(&buffer, 1 << 20, stream));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(aleator::create(&heap, buffer, 1 << 20, stream));
    take<<<1, 64, 0, stream>>>(heap, pointers, 100);
    OK(aleator::stats_async(heap, figures, stream));
    OK(aleator::reset(heap, stream));
    take<<<1, 5, 0, stream>>>(heap, pointers, 100);
    OK(aleator::stats_async(heap, figures + 1, stream));
    EXPECT(says(aleator::stats(heap, stream).error, "cannot capture") && says(aleator::attach(&again, buffer, stream), "cannot capture"));
    OK(cudaStreamEndCapture(stream, &graph));
    EXPECT(read(figures, 1)[0].capacity_bytes == 0);
    OK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
    for (int replay = 0; replay < 2; replay++) {
        OK(cudaGraphLaunch(runnable, stream));
        EXPECT(read(figures, 2)[0].live_allocations == 64 && read(figures, 2)[1].live_bytes == 5 * 112);
    }
    OK(aleator::attach(&again, buffer, stream));
    EXPECT(std::memcmp(&again, &heap, sizeof heap) == 0);
}

static void a_heap_can_stop_at_the_first_null(aleator::Heap heap, aleator::Heap other) {
    void** const one = zeros<void*>(1);
    OK(aleator::stop_at_null(heap));
    OK(aleator::stop_at_null(other));
    OK(aleator::stop_at_null(other, false));
    OK(aleator::reset(heap));
    take<<<1, 1>>>(heap, one, 1);
    take<<<1, 1>>>(other, one, size_t{1} << 40);
    OK(cudaDeviceSynchronize());
    take<<<1, 1>>>(heap, one, size_t{1} << 40);
    EXPECT(cudaDeviceSynchronize() == cudaErrorAssert);
}

int main() {
    handles_are_laid_out_as_in_rust();
    wrong = zeros<int>(1);
    const aleator::Heap one = heap_of(16 << 20), other = heap_of(64 << 20);
    the_malloc_family_and_vectors_work_in_two_heaps_at_once(one, other);
    lists_are_packed_though_something_else_has_failed(one);
    offsets_pass_32_bits();
    a_list_that_could_not_grow_is_an_error_and_no_leak();
    a_warp_shares_a_list(one);
    bad_arguments_are_refused_with_their_cause(one, other);
    the_figures_say_what_went_wrong();
    a_kernel_can_make_a_heap();
    a_graph_creates_measures_and_resets_a_heap();
    a_heap_can_stop_at_the_first_null(one, other);
    std::fputs("ok\n", stderr);
}
