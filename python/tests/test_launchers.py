"""The examples for CuPy and PyTorch, which need only the header's folder and the handle.

Both libraries need CUDA's runtime. So on the stand-in driver their launchers are replaced, by ones that
compile the same source with the same compiler, and pass the arguments as they would.
"""

import ctypes
import os
import runpy
import subprocess
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

import aleator
from conftest import IS_STAND_IN, ROOT, collatz, driver, on_driver, on_real_gpu

pytestmark = on_driver
EXPECTED = [collatz(number) for number in range(1, 101)]


def example(name):
    return runpy.run_path(ROOT / f"examples/python/collatz_{name}.py")


def raw_kernel(source, name, options):
    from cupy.cuda import compiler

    ptx = compiler._NVRTCProgram(source, "kernel.cu", method="ptx").compile((*options, "-arch=compute_90"))[0]

    def launch(grid, block, arguments):
        # CuPy passes these two kinds by value.
        assert all(isinstance(each, np.generic | np.ndarray) and each.size == 1 for each in arguments)
        values = [ctypes.create_string_buffer(each.tobytes()) for each in arguments]
        module, function = ctypes.c_void_p(), ctypes.c_void_p()
        driver("cuModuleLoadData", ctypes.byref(module), ptx)
        driver("cuModuleGetFunction", ctypes.byref(function), module, name.encode())
        pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
        driver("cuLaunchKernel", function, *grid, 1, 1, *block, 1, 1, 0, 0, pointers, None)

    return launch


def test_cupys_raw_kernel(monkeypatch, stream):
    cupy = pytest.importorskip("cupy")
    if IS_STAND_IN:
        monkeypatch.setattr(cupy, "RawKernel", raw_kernel)
    assert example("cupy")["paths"](100).tolist() == EXPECTED


def test_pytorchs_load_inline(monkeypatch, tmp_path, stream):
    torch = pytest.importorskip("torch")
    from torch.utils import cpp_extension

    def load_inline(name, cpp_sources, cuda_sources, functions, extra_include_paths):
        glue = 'extern "C" void call(char* h, size_t r, int n, size_t s) { launch(std::string(h, 32), r, n, s); }'
        (tmp_path / "cuda.cu").write_text(cuda_sources + glue)
        flags = [*cpp_extension.COMMON_NVCC_FLAGS, *(f"-I{path}" for path in extra_include_paths), "-Xcompiler=-fPIC"]
        mock = [
            "-arch=compute_75",
            "--compress-mode=none",
            "-cudart=none",
            "-cudadevrt=none",
            f"-L{runtime}",
            "-lcudart",
        ]
        subprocess.run(["nvcc", "-shared", *flags, "cuda.cu", *mock, "-o", "cuda.so"], cwd=tmp_path, check=True)
        call = ctypes.CDLL(tmp_path / "cuda.so", os.RTLD_DEEPBIND).call
        call.argtypes = ctypes.c_char_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_size_t
        return SimpleNamespace(launch=call)

    if IS_STAND_IN:
        if not (runtime := os.environ.get("ALEATOR_MOCK_RUNTIME")):
            pytest.skip("it needs the mock of CUDA's runtime, which .ci/python builds")
        monkeypatch.setattr(cpp_extension, "load_inline", load_inline)
    elif not (torch.cuda.is_available() and cpp_extension.CUDA_HOME and cpp_extension.is_ninja_available()):
        pytest.skip("it needs PyTorch for CUDA, nvcc and ninja")
    assert example("torch")["paths"](100, stream).tolist() == EXPECTED


def test_a_handle_keeps_its_heap():
    heap = aleator.Heap("1MiB")
    handle, alive = heap.handle, weakref.ref(heap)
    del heap
    assert (type(handle), handle.size, handle.nbytes) == (np.ndarray, 1, 32) and alive()
    del handle
    assert not alive()


@on_real_gpu
def test_cupy_in_a_graph_on_two_streams_in_large_blocks(heap):
    cupy = pytest.importorskip("cupy")
    source = """#include <aleator.cuh>
    extern "C" __global__ void __launch_bounds__(1024, 1) renew(aleator::Heap heap, int** heads, int* sums) {
        int*& head = heads[threadIdx.x];
        if (head) sums[threadIdx.x] += *head;
        heap.free(head);
        if ((head = (int*)heap.malloc(4 + threadIdx.x))) *head = threadIdx.x;
    }"""
    renew, handle = cupy.RawKernel(source, "renew", options=(f"-I{aleator.include_dir()}",)), heap.handle
    batches = [(cupy.cuda.Stream(non_blocking=True), cupy.zeros(1024, "u8"), cupy.zeros(1024, "i4")) for _ in range(2)]
    graphs = []
    for stream, heads, sums in batches:
        renew((1,), (1024,), (handle, heads, sums))
        heap.check()
        with stream:
            stream.begin_capture()
            renew((1,), (1024,), (handle, heads, sums))
            graphs.append((stream.end_capture(), stream))
    for graph, stream in graphs * 3:
        graph.launch(stream=stream)
    heap.check()
    assert heap.statistics().live_allocations == 2048
    assert [sums.tolist() for *_, sums in batches] == [list(range(0, 3072, 3))] * 2
