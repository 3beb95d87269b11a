"""What a launch takes, and what it refuses."""

import re

import numpy as np
import pytest

import aleator
from conftest import DEVICE, HERE, on_driver, on_simulator, zeros

NUMBERS = """
struct Pair { int a; float b; };
enum class Mode : short { on = 3 };
extern "C" __global__ void numbers(double* out, bool a, signed char b, unsigned short c, int d, long long e,
                                   unsigned long long f, float g, double h, Pair i, Mode j, const int* none) {
    double all[] = {double(a), double(b), double(c), double(d), double(e), double(f), g, h, i.a + i.b, double(j),
                    double(none == nullptr)};
    for (int k = 0; k < 11; k++) out[k] = all[k];
}"""
PAIR = np.array((2, 0.5), "i4,f4")[()]


@pytest.mark.parametrize("compiled", [True, False])
def test_numbers_arrive_as_they_were_given(heap, compiled):
    module = heap.compile(NUMBERS)
    module = module if compiled else heap.load(module.ptx)
    plain = (True, -128, 65535, -5, -(2**40), 2**63, 1.5, 0.1)
    typed = [np.dtype(name).type(value) for name, value in zip("?bHiqQfd", plain, strict=True)]
    for values, pair in ((plain, PAIR), (typed, PAIR.tobytes())):
        out = zeros(11, "f8")
        module.launch("numbers", 1, 1, out, *values, pair, 3, None)
        assert out.tolist() == [*plain, 2.5, 3, 1]


def wrong_arguments():
    floats = zeros(8, "f4")
    return [
        (0, zeros(8, "f8"), TypeError, "float* out", "float32, not of float64"),
        (0, zeros(8, "i4"), TypeError, "float* out", "float32, not of int32"),
        (0, [1.0], TypeError, "float* out", "not `list`"),
        (0, 4096, TypeError, "float* out", "not `int`"),
        (1, "text", TypeError, "const float* in", "not `str`"),
        (2, floats, TypeError, "float factor", "float32"),
        (2, np.float64(2), TypeError, "float factor", "not a NumPy scalar of float64"),
        (2, 1e39, ValueError, "float factor", "out of range"),
        (2, None, TypeError, "float factor", "not `NoneType`"),
        (3, 8.0, TypeError, "unsigned count", "not the float 8.0"),
        (3, -1, ValueError, "unsigned count", "0 to 4294967295"),
        (3, np.int32(-1), ValueError, "unsigned count", "0 to 4294967295"),
        (3, 2**200, ValueError, "unsigned count", "out of range"),
        (3, np.int64(8), TypeError, "unsigned count", "uint32, not a NumPy scalar of int64"),
    ]


def test_a_wrong_argument_is_named_and_nothing_is_launched(module):
    out = zeros(8, "f4")
    for index, value, error, declaration, cause in wrong_arguments():
        arguments = [out, DEVICE.array(np.ones(8, "f4")), 2, 8]
        arguments[index] = value
        message = re.escape(f"parameter {index + 1} (`{declaration}`) of `scale`: ") + ".*" + re.escape(cause)
        with pytest.raises(error, match=message):
            module.launch("scale", 1, 8, *arguments)
    assert not np.any(out)


def test_a_wrong_count_names_what_is_missing(heap, module):
    with pytest.raises(TypeError, match=r"takes 3 arguments.*given 2; it lacks parameter 3 \(`int n`\)"):
        module.launch("divisors", 1, 1, heap, None)
    with pytest.raises(TypeError, match="given 4"):
        module.launch("divisors", 1, 1, heap, None, 0, 0)
    with pytest.raises(TypeError, match=r"aleator::Heap heap.*takes the heap, not rows|not `Rows`"):
        module.launch("divisors", 1, 1, heap.rows(1, "i4"), heap, 0)


def test_plain_ptx_still_has_sizes_and_kinds(heap, module):
    loaded, out = heap.load(module.ptx), zeros(8, "f4")
    with pytest.raises(TypeError, match=r"parameter 4 of `scale`.*int32"):
        loaded.launch("scale", 1, 8, out, out, 2, out)
    with pytest.raises(ValueError, match=r"parameter 4 of `scale`.*out of range"):
        loaded.launch("scale", 1, 8, out, out, 2, 2**32)


@pytest.mark.parametrize(
    ("grid", "block", "error", "message"),
    [
        (1.5, 1, TypeError, "the grid is 1.5"),
        (1, (1, 1, 1, 1), TypeError, "the block is"),
        (-1, 1, ValueError, "the grid is -1"),
        (1, 0, ValueError, "the block's x is 0"),
        (1, (64, 64), ValueError, "4096 threads"),
    ],
)
def test_a_wrong_shape_is_refused(module, grid, block, error, message):
    with pytest.raises(error, match=message):
        module.launch("scale", grid, block, None, None, 0, 0)


def test_shapes_have_three_dimensions_and_shared_memory(heap):
    module = heap.compile("""extern "C" __global__ void shape(unsigned* out) {
        extern __shared__ unsigned last[];
        last[99] = gridDim.y * 1000 + gridDim.z * 100 + blockDim.y * 10 + blockDim.z;
        *out = last[99];
    }""")
    out = zeros(1, "u4")
    module.launch("shape", 0, 1, out)
    assert out.tolist() == [0]
    module.launch("shape", (1, 2, 3), [np.int64(1), 4, 5], out, shared_bytes=400)
    assert out.tolist() == [2345]


def test_arrays_of_structs_and_vectors_must_fit(heap):
    module = heap.compile("""struct Body { float x, y; int id; };
    extern "C" __global__ void sum(float* out, const Body* body, const float4* v) { *out = body[1].y + v[1].w; }""")
    out, vectors = zeros(1, "f4"), DEVICE.array(np.arange(8).reshape(2, 4), "f4")
    for bodies in (np.array([(0, 0, 0), (0, 3, 1)], "f4,f4,i4"), np.full((2, 3), 3, "f4")):
        module.launch("sum", 1, 1, out, DEVICE.array(bodies), vectors)
        assert out.tolist() == [10]
    for bodies, others, error in (
        (zeros(6, "f8"), vectors, TypeError),
        (zeros(3, "f4,f4"), vectors, TypeError),
        (zeros(7, "f4"), vectors, ValueError),
        (zeros(6, "f4"), zeros(8, "f8"), TypeError),
    ):
        with pytest.raises(error, match=r"Body\* body|float4\* v"):
            module.launch("sum", 1, 1, out, bodies, others)


def test_a_heap_or_rows_of_another_device_are_refused(heap, module):
    other = aleator.Heap("1MiB", device=aleator.Device(seed=3))
    for arguments in ((other, heap.rows(1, "i4")), (heap, other.rows(1, "i4"))):
        with pytest.raises(ValueError, match="another device"):
            module.launch("divisors", 1, 1, *arguments, 1)


@on_driver
def test_numpys_arrays_are_refused_on_a_gpu_and_the_reverse(module):
    with pytest.raises(ValueError, match=r"float\* out.*on the CPU.*heap.device.array"):
        module.launch("scale", 1, 1, np.zeros(1, "f4"), None, 0, 0)
    with pytest.raises(ValueError, match=r"float\* out.*on a GPU, and the heap on the simulator"):
        aleator.Heap("1MiB", device="sim").compile(HERE / "kernels.cu").launch(
            "scale", 1, 1, zeros(1, "f4"), None, 0, 0
        )


@on_simulator
def test_views_are_used_in_place_if_they_are_dense(module):
    grid = np.arange(12, dtype="f4").reshape(3, 4)
    module.launch("scale", 1, 4, grid[0], grid[::2][1:], 2, 4)
    module.launch("scale", 1, 1, grid.ravel()[5:], grid.ravel()[4:], 10, 1)
    assert grid[:2].tolist() == [[16, 18, 20, 22], [4, 40, 6, 7]]
    module.launch("scale", 1, 1, grid[:0], grid[:, :0], 0, 0)
    unaligned = np.zeros(9, "u1")[1:].view("f4")
    for wrong, cause in ((grid.T, "contiguous"), (grid[0, ::-1], "contiguous"), (unaligned, "aligned")):
        with pytest.raises(ValueError, match=rf"const float\* in.*not {cause}"):
            module.launch("scale", 1, 1, grid, wrong, 0, 0)
    for wrong in (grid.astype(">f4"), np.array([None]), np.zeros(1, "O,i8")):
        with pytest.raises(TypeError, match=r"const char\* in.*little-endian"):
            module.launch("copy_bytes", 1, 1, grid, wrong)


@on_simulator
def test_memory_that_is_mapped_read_only_is_never_written(heap, module, tmp_path):
    np.arange(4, dtype="f4").tofile(tmp_path / "data")
    mapped, out = np.memmap(tmp_path / "data", "f4", "r"), np.zeros(4, "f4")
    module.launch("scale", 1, 4, out, mapped, 2, 4)
    assert out.tolist() == [0, 2, 4, 6]
    with pytest.raises(ValueError, match=r"float\* out.*read-only"):
        module.launch("scale", 1, 4, mapped, out, 2, 4)
    with pytest.raises(aleator.KernelFault, match="read-only"):
        heap.load(module.ptx).launch("scale", 1, 4, mapped, out, 2, 4)


@on_simulator
def test_a_kernel_reaches_only_the_arrays_that_it_was_given(heap, module):
    whole = np.zeros(9, "f4")
    with pytest.raises(aleator.KernelFault, match="offset 32 of the 32-byte array"):
        module.launch("scale", 1, 9, whole[:8], np.ones(9, "f4"), 1, 9)
    assert whole[8] == 0

    module = heap.compile("""__device__ int* kept;
    extern "C" __global__ void keep(int* array) { kept = array; }
    extern "C" __global__ void use(const int*) { *kept = 5; }""")
    array = np.zeros(1, "i4")
    module.launch("keep", 1, 1, array)
    with pytest.raises(aleator.KernelFault, match="this launch was not given"):
        module.launch("use", 1, 1, None)
    module.launch("use", 1, 1, array)
    assert array[0] == 5


def test_a_structs_members_are_compared(heap):
    module = heap.compile("""#include <aleator.cuh>
    struct Edge { int from, to; };
    struct Hit { char tag; Edge edge; float place[2]; const Hit* next; };
    struct Built { float x; int y; __device__ Built(int a, float b) : x(b), y(a) {} };
    struct Flags { unsigned a : 1, b : 1; };
    struct Long { double all[100]; };
    __global__ void k(const Edge* edges, aleator::Row<Hit>* hits, Edge edge, const Built*, const Flags*, Long*) {}""")
    fields = [("tag", "i1"), ("edge", "i4,i4"), ("place", "f4", 2), ("next", "u8")]
    good = [zeros((2, 2), "i4"), heap.rows(1, np.dtype(fields, align=True)), np.zeros((), "i4,u4")[()]]
    rest = zeros(1, "f4,i4"), zeros(1, "u4"), zeros(100, "f8")
    for edges in (good[0], zeros(8, "u1"), zeros(1, "i4,i4")):
        module.launch("k", 1, 1, edges, *good[1:], *rest)
    module.launch("k", 1, 1, None, heap.rows(1, ("u1", 32)), bytes(8), *rest)
    swapped = np.dtype([fields[0], fields[2], fields[1], fields[3]], align=True)
    for index, wrong in (
        *((0, zeros(4, dtype)) for dtype in ("i8", "f4", "i2", "i4,f4")),
        *((1, heap.rows(1, dtype)) for dtype in (swapped, ("f4", 8), ("i8", 4))),
        *((2, np.zeros((), dtype)[()]) for dtype in ("i8", "f4,i4", ">i4,>i4")),
    ):
        with pytest.raises(TypeError, match=rf"parameter {index + 1} .*struct holds.*int32 at byte 4"):
            module.launch("k", 1, 1, *good[:index], wrong, *good[index + 1 :], *rest)
