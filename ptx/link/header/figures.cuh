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
