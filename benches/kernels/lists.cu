// The kernels of the `lists` suite, with the header alone. `.ci/compile-cuda` makes ../src/ptx/lists.ptx.
//
// Each way to find a thread's items is written once. Two kernels put them in a vector, one of them with
// at most 64 registers. Two others count them and fill them in.
#include <aleator.cuh>

typedef unsigned u32;
#define KERNEL extern "C" __global__ void

__device__ __forceinline__ u32 thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

// The points within a radius of each point. Its candidates are some ranges of the points, which its cell gives.
template <int Dimensions>
struct Neighbours {
    using Item = u32;
    struct __align__(16) Point { float place[Dimensions]; u32 cell; };
    const Point* points;
    const uint2* ranges;
    u32 ranges_a_cell;
    float radius_squared;

    template <class Emit> __device__ __forceinline__ void find(Emit emit) const {
        const Point own = points[thread()];
        const uint2* range = ranges + own.cell * ranges_a_cell;
        for (u32 left = ranges_a_cell; left != 0; left--, range++) {
            for (u32 other = range->x, end = range->y; other < end; other++) {
                const Point point = points[other];
                float squared = 0;
#pragma unroll
                for (int axis = 0; axis < Dimensions; axis++) {
                    const float step = point.place[axis] - own.place[axis];
                    squared += step * step;
                }
                if (squared <= radius_squared) emit(other);
            }
        }
    }
};

// A row of a sparse matrix's square, by merging the rows that it names. Those are sorted, and at most 32.
struct Product {
    // A column and its value.
    using Item = uint2;
    const u32* starts;
    const uint2* matrix;

    template <class Emit> __device__ __forceinline__ void find(Emit emit) const {
        const uint2* own = matrix + starts[thread()];
        const u32 ways = starts[thread() + 1] - starts[thread()];
        u32 cursors[32], heads[32], column = ~0u;
        for (u32 way = 0; way < ways; way++) {
            cursors[way] = starts[own[way].x];
            column = min(column, heads[way] = matrix[cursors[way]].x);
        }
        while (column != ~0u) {
            u32 sum = 0, next = ~0u;
            for (u32 way = 0; way < ways; way++) {
                if (heads[way] == column) {
                    sum += own[way].y * matrix[cursors[way]].y;
                    heads[way] = ++cursors[way] < starts[own[way].x + 1] ? matrix[cursors[way]].x : ~0u;
                }
                next = min(next, heads[way]);
            }
            emit(make_uint2(column, sum));
            column = next;
        }
    }
};

template <class Finder>
__device__ __forceinline__ void collect(u32 n, aleator::Row<typename Finder::Item>* rows, Finder finder, aleator::Heap heap, u32 usual) {
    if (thread() >= n) return;
    aleator::Vector<typename Finder::Item> found(heap);
    found.reserve(usual);
    finder.find([&](typename Finder::Item item) { found.push_back(item); });
    rows[thread()] = found.release();
}

#define KERNELS(name, Finder)                                                                                    \
    KERNEL name##_vector(u32 n, aleator::Row<Finder::Item>* rows, Finder finder, aleator::Heap heap, u32 usual) { \
        collect(n, rows, finder, heap, usual);                                                                   \
    }                                                                                                            \
    KERNEL __launch_bounds__(256, 4)                                                                             \
    name##_capped(u32 n, aleator::Row<Finder::Item>* rows, Finder finder, aleator::Heap heap, u32 usual) {       \
        collect(n, rows, finder, heap, usual);                                                                   \
    }                                                                                                            \
    KERNEL name##_count(u32 n, aleator::Row<Finder::Item>* rows, Finder finder) {                                \
        if (thread() >= n) return;                                                                               \
        u32 count = 0;                                                                                           \
        finder.find([&](Finder::Item) { count++; });                                                             \
        rows[thread()] = {nullptr, count};                                                                       \
    }                                                                                                            \
    KERNEL name##_fill(u32 n, const int64_t* offsets, Finder finder, Finder::Item* values) {                     \
        if (thread() >= n) return;                                                                               \
        Finder::Item* place = values + offsets[thread()];                                                        \
        finder.find([&](Finder::Item item) { *place++ = item; });                                                \
    }

KERNELS(neighbours_3, Neighbours<3>)
KERNELS(neighbours_16, Neighbours<16>)
KERNELS(product, Product)

// ---- Rows of given lengths, for timing `pack` alone ----

KERNEL make_rows(u32 n, aleator::Row<u32>* rows, aleator::Heap heap, const u32* lengths) {
    if (thread() >= n) return;
    u32* data = static_cast<u32*>(heap.malloc(sizeof(u32) * lengths[thread()]));
    rows[thread()] = {data, data == nullptr ? -1 : static_cast<long long>(lengths[thread()])};
}

// A warp a row. Each item gets the low half of its own address.
KERNEL stamp_rows(u32 n, const aleator::Row<u32>* rows) {
    if (thread() / 32 >= n) return;
    const aleator::Row<u32> row = rows[thread() / 32];
#pragma unroll 1
    for (size_t index = thread() % 32; index < row.size(); index += 32) row[index] = reinterpret_cast<size_t>(&row[index]);
}

KERNEL plain_copy(u32 grains, const uint4* from, uint4* to) {
    if (thread() < grains) to[thread()] = from[thread()];
}

KERNEL bench_empty() {}

// This is never called. It makes the header's own kernels, which the benchmark launches one by one.
void instantiate(aleator::Heap heap, aleator::Row<u32>* rows, int64_t* offsets, u32* values) {
    aleator::offsets(rows, 0, offsets);
    aleator::pack(heap, rows, 0, offsets, values);
}
