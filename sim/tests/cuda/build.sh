#!/bin/sh
# Regenerates the PTX beside each CUDA source, with the nvcc on PATH (release 13.0).
set -eu
cd "$(dirname "$0")"

# compile SOURCE OUTPUT [FLAG...]
compile() {
    source=$1
    output=$2
    shift 2
    nvcc -std=c++17 -arch=sm_90 -ptx "$@" "$source.cu" -o "$output.tmp"
    # The output must not depend on where it was built. So paths lose their directories, the
    # hashes of the path in internal names are zeroed, and the two DWARF sections that spell
    # those out byte by byte are emptied.
    sed -E \
        -e 's|^([[:space:]]*\.file[[:space:]]+[0-9]+ ")[^"]*/|\1|' \
        -e 's/(_INTERNAL_|_GLOBAL__N__)[0-9a-f]{8}_/\100000000_/g' \
        -e '/^[[:space:]]*\.section[[:space:]]+\.debug_(info|str)/,/^[[:space:]]*}/{/^\.b/d;}' \
        -e '/^[[:space:]]*$/d' \
        "$output.tmp" >"$output.ptx"
    rm "$output.tmp"
}

compile atomics atomics -DNDEBUG
compile cub cub -DNDEBUG
compile groups groups -DNDEBUG
compile language language
compile language language_debug -G
compile language language_lines -lineinfo
compile maths maths
