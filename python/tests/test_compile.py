"""Compiling source, and loading PTX."""

import pytest

import aleator
from conftest import HERE, ROOT, on_stand_in, run_apart, zeros

STORE = 'extern "C" __global__ void store(int* out) { *out = VALUE; }\n'


def test_malloc_new_and_the_handle_share_the_heap(heap):
    module = heap.compile("""#include <aleator.cuh>
    struct alignas(64) Wide { char bytes[64]; };
    __global__ void take(aleator::Heap heap, void** out) {
        out[0] = malloc(16), out[1] = new int[8], out[2] = heap.malloc(48), out[3] = new Wide;
    }
    __global__ void give(aleator::Heap heap, void** in) {
        heap.free(in[0]), free(in[1]), delete static_cast<int*>(in[2]), heap.free(in[3]);
    }""")
    pointers = zeros(4, "u8")
    module.launch("take", 1, 1, heap, pointers)
    assert sorted(pointers.tolist()) == heap.leaks().addresses
    heap.load(module.ptx).launch("give", 1, 1, heap, pointers)
    assert not heap.leaks() and sorted(module.kernels) == ["give", "take"]


def test_an_error_has_the_users_line(heap):
    with pytest.raises(aleator.CompileError, match=r"kernel.cu\(3\): error.*VALUE.*\n.*\*out = VALUE"):
        heap.compile(f"#include <aleator.cuh>\n\n{STORE}")
    source = "#include <aleator.cuh>\nstruct Owner { __device__ ~Owner() {} };\n"
    with pytest.raises(aleator.CompileError, match=r"(?s)no destructor.*line 3 of kernel.cu"):
        heap.compile(source + "__global__ void k(aleator::Heap heap) { aleator::Vector<Owner> list(heap); }")
    with pytest.warns(aleator.CompileWarning, match=r"kernel.cu\(1\).*return statement") as caught:
        heap.compile("__device__ int f() {}")
    assert caught[0].filename == __file__


def test_a_file_is_named_in_errors_and_finds_its_neighbours(heap, tmp_path):
    path, out = tmp_path / "größe 1.cu", zeros(1, "i4")
    path.write_bytes(b'\xef\xbb\xbf#include "value.h" // Gr\xf6\xdfe\r\n' + STORE.encode())
    with pytest.raises(aleator.CompileError, match=r"größe 1.cu\(1\).*value.h"):
        heap.compile(path)
    (tmp_path / "value.h").write_text("#define VALUE 7")
    heap.compile(str(path)).launch("store", 1, 1, out)
    assert out.tolist() == [7]
    path.write_text(STORE, "utf-16")
    with pytest.raises(aleator.CompileError, match="save it as UTF-8"):
        heap.compile(path)
    for read, name in ((heap.compile, "absent.cu"), (heap.load, "absent.ptx")):
        with pytest.raises(FileNotFoundError, match=name):
            read(name)


def test_options_reach_the_compiler_and_do_not_blind_the_checks(heap):
    out = zeros(1, "i4")
    module = heap.compile(STORE, options=["-DVALUE=4", "-DN=2", "-DCode=3", "-std=c++14", "-G"])
    module.launch("store", 1, 1, out)
    assert out.tolist() == [4]
    with pytest.raises(TypeError, match="int32, not of int64"):
        module.launch("store", 1, 1, zeros(1, "i8"))
    with pytest.raises(aleator.CompileError, match="--nonsense"):
        heap.compile(STORE, options=["--nonsense"])
    with pytest.raises(TypeError, match="list of strings"):
        heap.compile(STORE, options="-DVALUE=4")


def test_templates_namespaces_and_overloads_are_found_by_name(heap):
    module = heap.compile(
        """#include <cuda/std/cstdint>
        #include <cuda_fp16.h>
        #include <stdint.h>
        struct Opaque;
        template <class T> __global__ void one(T* out) { *out = 1; }
        namespace deep { __global__ void two(int64_t* out, const __half*, Opaque*, const float (*)[3]) { *out = 2; } }
        __global__ void three(int* out) { *out = 3; }
        __global__ void three(float* out) { *out = 3; }""",
        instantiate=["one<unsigned>"],
    )
    for name, dtype, more, value in (
        ("one<unsigned>", "u4", (), 1),
        ("deep::two", "i8", (zeros(1, "f2"), zeros(1, "u1"), zeros((2, 3), "f4")), 2),
        ("three(float*)", "f4", (), 3),
    ):
        out = zeros(1, dtype)
        module.launch(name, 1, 1, out, *more)
        assert out.tolist() == [value]
    for name, more in (("one", ()), ("two", (None, None, None))):
        with pytest.raises(TypeError, match=r"\* out.*not of int16"):
            module.launch(name, 1, 1, zeros(1, "i2"), *more)
    with pytest.raises(ValueError, match="ambiguous"):
        module.launch("three", 1, 1, None)
    with pytest.raises(ValueError, match=r"no kernel `four`.*deep::two"):
        module.launch("four", 1, 1)


def test_an_unchanged_cuda_file_compiles(heap):
    heads = zeros(64, "u8")
    heap.compile(ROOT / "examples/lists/lists.cu").launch("build", 1, 64, heads, 64)
    assert heap.leaks().allocations == sum(64 // divisor for divisor in range(1, 65))


def test_bad_ptx_is_a_compile_error(heap):
    with pytest.raises(aleator.CompileError, match="line 4"):
        heap.load(".version 7.0\n.target sm_70\n.address_size 64\n.entry k( {\n")
    if not heap.device.is_simulator:
        with pytest.raises(aleator.CompileError, match="the driver refused"):
            heap.load(".version 99.0\n.target sm_70\n.address_size 64\n")
    with pytest.raises(TypeError, match="give its text"):
        heap.load(b".version 7.0")


def test_max_block_lets_a_large_block_start(heap):
    module, rows = heap.compile(HERE / "kernels.cu", max_block=1024), heap.rows(1024, "i4")
    module.launch("roomy", 1, 1024, heap, rows, 0, 1)
    assert rows.pack().values.tolist() == list(range(1024))
    with pytest.raises(ValueError, match="allow 64"):
        heap.load(module.ptx, max_block=64).launch("roomy", 1, 128, heap, rows, 0, 1)


@on_stand_in
def test_the_ptx_suits_an_older_gpu_and_driver():
    said = run_apart("print(module.ptx)", ALEATOR_STAND_IN_VERSION="12.2", ALEATOR_STAND_IN_CAPABILITY="8.6")
    assert "\n.version 8.2\n.target sm_86\n" in said


def test_the_standard_headers_give_their_macros(heap):
    includes = "".join(f"#include <{name}>\n" for name in ("cmath", "cstdint", "climits", "cfloat", "cuda/std/cmath"))
    body = "out[0] = INFINITY, out[1] = NAN != NAN, out[2] = INT32_MAX - INT_MAX, out[3] = FLT_MAX > M_PI;"
    out = zeros(4, "f4")
    heap.compile(f"{includes}__global__ void k(float* out) {{ {body} }}").launch("k", 1, 1, out)
    assert out.tolist() == [float("inf"), 1, 0, 1]


def test_mistakes_have_pythons_remedies(heap, tmp_path):
    (tmp_path / "marked.h").write_text("int x;", "utf-8-sig")
    for call, given, remedy in (
        (heap.compile, "__device__ int f(int);\n__global__ void k(int* x) { *x = f(1); }", "defines `f`; put"),
        (heap.compile, "kernels.ptx", "heap.load"),
        (heap.load, STORE, "heap.compile"),
        (heap.compile, f'#include "{tmp_path}/marked.h"\n', "byte order mark"),
    ):
        with pytest.raises(aleator.CompileError, match=remedy):
            call(given)
