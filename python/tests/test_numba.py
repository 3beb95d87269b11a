"""Numba's kernels, with `aleator.numba`."""

import runpy
import subprocess
import sys

import numpy as np
import pytest

import aleator
from conftest import DEVICE, IS_STAND_IN, ROOT, collatz, on_real_gpu

if DEVICE.is_simulator:
    pytest.skip("Numba needs a GPU or the stand-in driver", allow_module_level=True)
pytest.importorskip("numba_cuda")

from numba import cuda

import aleator.numba
from aleator.numba import address, array, free, malloc, resize, store, view


@pytest.fixture(autouse=True)
def through_ptx(monkeypatch, tmp_path):
    """The stand-in executes PTX, and not cubins. So the real link is examined, and the same kernel's PTX is run."""
    if not IS_STAND_IN:
        return
    from cuda.core import ObjectCode
    from numba.cuda.codegen import CUDACodeLibrary

    def command(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "aleator", *arguments], cwd=tmp_path, capture_output=True, check=True
        )

    def link(library, cc=None, real=CUDACodeLibrary.get_cubin):
        cubin = bytes(real(library, cc).code)
        (tmp_path / "real.cubin").write_bytes(cubin)
        assert b'"verdict":"aleator"' in command("doctor", "--json", "real.cubin").stdout
        assert b".text.aleator_bind" in cubin
        (tmp_path / "kernel.ptx").write_text(library.get_asm_str(cc))
        command("link", "kernel.ptx", "-o", "linked.ptx")
        return ObjectCode.from_ptx((tmp_path / "linked.ptx").read_bytes())

    monkeypatch.setattr(CUDACodeLibrary, "get_cubin", link)


@pytest.fixture
def heap():
    aleator.numba.use(made := aleator.Heap("4MiB"))
    return made


@cuda.jit(max_registers=64)
def renew(heads, sums):
    """Adds up the thread's array and frees it, and makes a new one."""
    thread = cuda.grid(1)
    if thread < heads.size:
        for value in view(heads[thread], thread % 50, np.float32):
            sums[thread] += value
        free(heads[thread])
        new = array(thread % 50, np.float32)
        new[:] = 2
        heads[thread] = address(new)


def test_the_example_needs_no_heap_of_its_own():
    aleator.numba._heap = None
    example = runpy.run_path(ROOT / "examples/python/collatz_numba.py")
    assert example["paths"](100).tolist() == [collatz(number) for number in range(1, 101)]
    assert not aleator.numba.heap().leaks()


def test_loaded_kernels_follow_the_heap_in_use(heap):
    for count in (70, 1024):
        heads, sums = DEVICE.array([0] * count, "u8"), DEVICE.array([0] * count, "f4")
        for _ in range(2):
            renew[1, count](heads, sums)
        heap.check()
        assert sums.tolist() == [2 * (thread % 50) for thread in range(count)]
        assert heap.leaks().allocations == count
        aleator.numba.use(heap := aleator.Heap("4MiB"))


def test_two_streams_share_the_heap(heap):
    batches = [(cuda.stream(), DEVICE.array([0] * 64, "u8"), DEVICE.array([0] * 64, "f4")) for _ in range(2)]
    for stream, heads, sums in batches * 3:
        renew[1, 64, stream](heads, sums)
    assert heap.statistics().live_allocations == 128
    assert [sums.tolist()[7] for *_, sums in batches] == [28, 28]


@on_real_gpu
def test_a_graph_replays_a_kernel(heap):
    from cuda.core import Device

    heads, sums = cuda.to_device(np.zeros(64, "u8")), cuda.to_device(np.zeros(64, "f4"))
    renew[1, 64](heads, sums)
    cuda.synchronize()
    (device := Device(cuda.get_current_device().id)).set_current()
    builder = device.create_graph_builder().begin_building(mode="relaxed")
    renew[1, 64, cuda.external_stream(int(builder.stream.handle))](heads, sums)
    graph, stream = builder.end_building().complete(), device.create_stream()
    for _ in range(3):
        graph.launch(stream)
    assert heap.statistics().live_allocations == 64 and sums.copy_to_host()[7] == 42


def test_exhaustion_fails_the_row_and_leaks_nothing(heap):
    @cuda.jit
    def grow(rows, length):
        items = array(1, np.int64)
        if items.size == 1:
            items[0] = cuda.threadIdx.x
        store(rows, cuda.threadIdx.x, resize(resize(items, length), 1 << 17), 1)

    rows = heap.rows(16, np.int64)
    for length in (-1, 1 << 61):
        grow[1, 16](rows, length)
        with pytest.raises(aleator.HeapExhausted, match=r"16 allocations.*negative number or an overflow"):
            rows.pack()
        with pytest.raises(aleator.HeapExhausted, match="row 0 could not grow"):
            rows.pack()
        assert not heap.leaks()
    heap.run_growing(lambda: grow[1, 16](rows, 2))
    assert rows.pack().values.tolist() == list(range(16)) and not heap.leaks()


def test_an_invalid_free_is_raised_by_check_or_else_warned_of(heap):
    @cuda.jit
    def twice():
        pointer = malloc(100)
        free(pointer)
        free(pointer)

    twice[1, 1]()
    with pytest.raises(aleator.InvalidFree, match="double free"):
        heap.check()

    def runs_out_too():
        twice[1, 1]()
        raise aleator.HeapExhausted("in another heap")

    for work in twice[1, 1], runs_out_too:
        with pytest.raises(aleator.InvalidFree, match="double free"):
            heap.run_growing(work)
    aleator.numba.use(aleator.Heap("1MiB"))
    twice[1, 1]()
    with pytest.warns(RuntimeWarning, match=r"(?s)nothing had checked.*double free"):
        aleator.numba.use(heap)


def test_wrong_types_and_heaps_are_refused(heap):
    with pytest.raises(Exception, match=r"array\(float64, class\(int32\)\)"):
        cuda.jit(lambda: free(array(1.5, np.int32)))[1, 1]()
    for wrong in (aleator.Heap("1MiB", device="sim"), aleator.Heap("1MiB", checked=True)):
        with pytest.raises(ValueError, match=r"Module\.launch"):
            aleator.numba.use(wrong)
