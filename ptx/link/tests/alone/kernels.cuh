// Kernels that use the header alone. Those that check themselves write the line of their first mistake to `wrong`.

#include <aleator.cuh>

#define KERNEL extern "C" __global__ void
#define CHECK(condition) ((condition) ? 0 : atomicCAS(wrong, 0, __LINE__))

__device__ inline unsigned thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

// The names of a user's globals must not clash with any in the assembly.
__device__ int done, L2, r1, a0, result0;

KERNEL divisors(aleator::Heap heap, aleator::Row<int>* rows, int n) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= n) return;
    aleator::Vector<int> found(heap);
    for (int d = 2; d < t; d++) if (t % d == 0) found.push_back(d);
    rows[t] = found.release();
}

// It leaves nothing live. Each thread has four allocations fail.
KERNEL family(aleator::Heap heap, int* wrong) {
    const size_t size = 1 + thread() * 97 % 5000;
    char* bytes = static_cast<char*>(heap.calloc(size, 1));
    CHECK(bytes[0] == 0 && bytes[size - 1] == 0 && heap.usable_size(bytes) >= size);
    bytes[size - 1] = 7;
    bytes = static_cast<char*>(heap.realloc(bytes, 3 * size));
    CHECK(bytes[size - 1] == 7);
    void *const aligned = heap.aligned_alloc(1024, size), *const nothing = heap.malloc(0);
    CHECK(aligned != nullptr && reinterpret_cast<size_t>(aligned) % 1024 == 0 && nothing != nullptr);
    CHECK(!heap.malloc(~size_t{0}) && !heap.calloc(size_t{1} << 40, size_t{1} << 40) && !heap.aligned_alloc(3, 1));
    CHECK(!heap.realloc(bytes, size_t{1} << 50) && bytes[size - 1] == 7);
    CHECK(done + L2 + r1 + a0 + result0 == 0);
    heap.free(bytes), heap.free(aligned), heap.free(nothing), heap.free(nullptr);
}

struct Odd {
    const char letters[3];
};

// It too leaves nothing live.
KERNEL vectors(aleator::Heap heap, int* wrong) {
    aleator::Vector<Odd> odd(heap);
    CHECK(odd.empty() && odd.capacity() == 0 && odd.begin() == odd.end());
    const unsigned length = 1 + thread() * 13 % 300;
    CHECK(odd.push_back({{1, 2, 3}}));
    // The item to add is in the memory that moves.
    while (odd.size() < length) CHECK(odd.push_back(odd.back()));
    CHECK(odd.capacity() == heap.usable_size(odd.data()) / sizeof(Odd) && odd[length - 1].letters[2] == 3);

    aleator::Vector<Odd> moved(static_cast<aleator::Vector<Odd>&&>(odd));
    CHECK(odd.release().data == nullptr && moved.size() == length && !moved.failed());
    CHECK(!moved.reserve(~size_t{0} / 2) && moved.failed() && moved.size() == length && moved[0].letters[0] == 1);
    moved.pop_back();
    CHECK(moved.push_back({{4, 5, 6}}) && moved.failed());
    moved.clear();
    CHECK(!moved.failed() && moved.capacity() >= length);
    moved = aleator::Vector<Odd>(heap);
}

// One thread fills a vector until the heap has no room.
KERNEL exhaust(aleator::Heap heap, aleator::Row<int>* rows, int* wrong) {
    aleator::Vector<int> list(heap);
    while (list.push_back(static_cast<int>(list.size()))) {}
    CHECK(list.size() == list.capacity() && list.size() * sizeof(int) > 30000);
    for (size_t index = 0; index < list.size(); index++) CHECK(list[index] == static_cast<int>(index));
    rows[1] = list.release();
    CHECK(rows[1].failed() && rows[1].size() == 0 && !list.failed());
    CHECK(list.push_back(1));
    rows[0] = list.release();
}

// In a new heap, the pages after a long run are empty.
KERNEL grow_in_place(aleator::Heap heap, size_t bytes, int* wrong) {
    aleator::Vector<char> list(heap);
    CHECK(list.reserve(bytes / 10 * 6));
    const char* const before = list.data();
    CHECK(list.reserve(bytes / 10 * 7) && list.data() == before);
}

// Each warp lists the multiples of 3 below `limit`, in two goes, with all of its lanes or with the odd ones.
KERNEL multiples(aleator::Heap heap, aleator::PageList<int>* lists, aleator::Row<int>* rows, int limit, int* wrong) {
    const unsigned warp = thread() / 32, lanes = warp % 2 ? 0xAAAAAAAA : ~0u, width = __popc(lanes);
    if (!(lanes >> thread() % 32 & 1)) return;
    const int rank = thread() % 32 * width / 32;
    for (int half = 0; half < 2; half++) {
        aleator::PageWriter<int, 256> out(heap, lists[warp], lanes);
        for (int first = half * limit / 2; first < (half + 1) * limit / 2; first += width) out.push((first + rank) % 3 == 0, first + rank);
    }
    aleator::PageWriter<int> abandoned(heap, lanes);
    abandoned.push(true, 0);
    const size_t size = lists[warp].size();
    aleator::PageWriter<int, 256>(heap, lists[warp], lanes).release_to(rows[warp]);
    CHECK((rows[warp].failed() || rows[warp].size() == size) && lists[warp].newest == nullptr);
}

// Most of the warp has left.
KERNEL sevens(aleator::Heap heap, aleator::Row<int>* rows) {
    if (threadIdx.x == 0 || threadIdx.x > 4) return;
    aleator::PageWriter<int> out(heap);
    for (int turn = 0; turn < 3; turn++) out.push(true, 7);
    out.release_to(rows[0]);
}

KERNEL format(aleator::Heap* out, void* buffer, size_t bytes) {
    const aleator::Heap heap = aleator::format(buffer, bytes);
    if (thread() == 0) *out = heap;
}

KERNEL take(aleator::Heap heap, void** pointers, size_t size) { pointers[thread()] = heap.malloc(size); }

KERNEL give(aleator::Heap heap, void** pointers, unsigned step, size_t offset) {
    heap.free(static_cast<char*>(pointers[thread() * step]) + offset);
}

KERNEL overrun(aleator::Heap heap) {
    aleator::Vector<int> list(heap);
    list.reserve(3);
    list[3] = 1;
}
