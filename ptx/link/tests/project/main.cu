// The header's host calls, on two devices.

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "units.cuh"

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(bool holds, const char* what, int line) {
    if (holds) return;
    std::fprintf(stderr, "main.cu:%d: expected %s\n", line, what);
    std::exit(1);
}

static bool says(aleator::Error error, const char* words) { return error && std::strstr(error.message, words); }

constexpr size_t bytes = 4 << 20;

static void* device_memory(size_t size) {
    void* pointer = nullptr;
    EXPECT(!cudaMalloc(&pointer, size));
    return pointer;
}

static bool all_went_well(void** out) {
    void* verdict = nullptr;
    EXPECT(!cudaMemcpy(&verdict, out + 5, sizeof verdict, cudaMemcpyDeviceToHost));
    return verdict == out;
}

static void bad_buffers_are_refused_with_their_cause(void* heap) {
    static char host[bytes];
    void* managed = nullptr;
    EXPECT(!cudaMallocManaged(&managed, bytes));
    EXPECT(says(aleator::init(heap, aleator::min_heap_bytes - 1), "out of range"));
    EXPECT(says(aleator::init(heap, aleator::max_heap_bytes + 1), "out of range"));
    EXPECT(says(aleator::init(nullptr, bytes), "null"));
    EXPECT(says(aleator::init(host, bytes), "host memory"));
    EXPECT(says(aleator::init(managed, bytes), "managed memory"));
    EXPECT(says(aleator::init(heap, aleator::max_heap_bytes), "shorter"));
    EXPECT(says(aleator::bind(nullptr), "null"));
    EXPECT(says(aleator::bind(host), "host memory"));
    EXPECT(says(aleator::bind(heap), "no heap"));
    EXPECT(says(aleator::stats().error, "call aleator::init"));
}

static void a_stream_in_another_domain_is_refused(void* heap) {
    cudaStream_t stream = nullptr;
    cudaStreamAttrValue value{};
    value.memSyncDomain = cudaLaunchMemSyncDomainRemote;
    EXPECT(!cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    EXPECT(!cudaStreamSetAttribute(stream, cudaLaunchAttributeMemSyncDomain, &value));
    EXPECT(says(aleator::init(heap, bytes, stream), "default domain"));
    EXPECT(says(aleator::bind(heap, stream), "default domain"));
}

static void the_smallest_heap_works_at_any_address(void* heap) {
    EXPECT(!aleator::init(static_cast<char*>(heap) + 3, aleator::min_heap_bytes));
    EXPECT(aleator::stats().capacity_bytes > 0);
}

static void every_file_of_a_program_shares_the_heap(void* heap, void** out) {
    cudaStream_t stream = nullptr;
    EXPECT(!cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    const cudaError_t code = aleator::init(heap, bytes, stream);
    EXPECT(code == cudaSuccess);
    allocate_in_every_way(out, stream);
    // This one must wait for a stream that it was not told of.
    EXPECT(stats_from_the_static_library().live_allocations == 5);
    const aleator::Stats stats = aleator::stats(stream);
    EXPECT(!stats.error && stats.live_allocations == 5 && stats.live_bytes >= 1000 + 100 + 4 + 256 + 8);
    EXPECT(stats.failed_allocations == 0 && stats.invalid_frees == 0);
    EXPECT(stats.capacity_bytes > bytes * 9 / 10 && stats.capacity_bytes < bytes);
    EXPECT(all_went_well(out));
}

static void each_device_has_its_own_heap(void* first_heap) {
    EXPECT(!cudaSetDevice(1));
    EXPECT(says(aleator::stats().error, "current GPU"));
    EXPECT(says(aleator::init(first_heap, bytes), "another GPU"));
    EXPECT(says(aleator::bind(first_heap), "another GPU"));
    EXPECT(!aleator::init(device_memory(bytes), bytes));
    EXPECT(!aleator::stats().error && aleator::stats().live_allocations == 0);
    EXPECT(!cudaSetDevice(0));
    EXPECT(aleator::stats().live_allocations == 5);
}

static void a_shared_library_binds_and_unbinds_by_itself(void* heap, void** out) {
    EXPECT(says(plugin::stats().error, "aleator::bind"));
    plugin::free_all(out, 5);
    EXPECT(aleator::stats().live_allocations == 5);
    EXPECT(!plugin::bind(heap));
    plugin::free_all(out, 5);
    plugin::free_all(out, 2);
    EXPECT(!plugin::unbind());
    EXPECT(says(plugin::stats().error, "aleator::bind"));
    const aleator::Stats stats = aleator::stats();
    EXPECT(!stats.error && stats.live_allocations == 0 && stats.invalid_frees == 2 && stats.failed_allocations == 0);
}

static __global__ void free_by_handle(aleator::Heap heap, void** pointers) { heap.free(pointers[threadIdx.x]); }

static void handles_share_a_heap_with_the_global_malloc(void* buffer, void** out) {
    aleator::Heap made, attached;
    EXPECT(!aleator::create(&made, buffer, bytes) && !aleator::bind(made) && !aleator::attach(&attached, buffer));
    allocate_in_every_way(out, nullptr);
    free_by_handle<<<1, 3>>>(attached, out);
    EXPECT(aleator::stats(made).live_allocations == 2 && aleator::stats().invalid_frees == 0);
}

static void an_earlier_error_is_neither_reported_nor_cleared(void* heap) {
    void* nothing = nullptr;
    EXPECT(cudaMalloc(&nothing, aleator::max_heap_bytes) == cudaErrorMemoryAllocation);
    EXPECT(!aleator::init(heap, bytes));
    EXPECT(cudaGetLastError() == cudaErrorMemoryAllocation);
}

int main() {
    void* heap = device_memory(bytes);
    void** out = static_cast<void**>(device_memory(6 * sizeof(void*)));
    bad_buffers_are_refused_with_their_cause(heap);
    a_stream_in_another_domain_is_refused(heap);
    the_smallest_heap_works_at_any_address(heap);
    every_file_of_a_program_shares_the_heap(heap, out);
    each_device_has_its_own_heap(heap);
    a_shared_library_binds_and_unbinds_by_itself(heap, out);
    handles_share_a_heap_with_the_global_malloc(heap, out);
    an_earlier_error_is_neither_reported_nor_cleared(heap);
    EXPECT(!aleator::unbind());
    allocate_in_every_way(out, nullptr);
    EXPECT(!all_went_well(out));
    std::puts("ok");
}
