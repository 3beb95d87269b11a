// Aleator's device functions beyond `malloc`, `free`, `new` and `delete`, which need no header.
// `aleator link` and `aleator run` supply the definitions.
// SPDX-License-Identifier: MIT OR Apache-2.0
#pragma once

#include <stddef.h>

extern "C" {

// `count * size` zeroed bytes. Null if that overflows or the heap has no room.
__device__ void* aleator_calloc(size_t count, size_t size);

// Resizes an allocation, moving its contents if need be. A null `pointer` makes it `malloc`, and a
// `size` of 0 leaves a minimal allocation. On failure returns null and keeps the old allocation.
__device__ void* aleator_realloc(void* pointer, size_t size);

// `size` bytes at a multiple of `alignment`. Null if that is no power of two or the heap has no room.
__device__ void* aleator_aligned_alloc(size_t alignment, size_t size);

// How many bytes the allocation can hold, or 0 if `pointer` is not a live allocation.
__device__ size_t aleator_usable_size(const void* pointer);
}
