"""What goes wrong in kernels is an exception, once, and the interpreter lives on."""

import signal
import threading

import numpy as np
import pytest

import aleator
from conftest import DEVICE, HERE, on_driver, on_simulator, run_apart, zeros


def test_each_launch_reports_its_own_failures(heap, module):
    for threads, size in ((3, 8 << 20), (2, 9 << 20)):
        with pytest.raises(
            MemoryError, match=f"{threads} allocations returned null, the first of {size} bytes"
        ) as caught:
            module.launch("take", 1, threads, zeros(threads, "u8"), size)
        assert (caught.value.failure.size, caught.value.failure.cause) == (size, "full")
        module.launch("take", 1, 1, zeros(1, "u8"), 16)
    statistics = heap.statistics()
    assert (statistics.failed_allocations, statistics.failure.size) == (5, 8 << 20)
    heap.reset()
    assert heap.statistics().failure is None


def test_a_heap_that_is_only_an_argument_is_checked_too(module):
    other = aleator.Heap("1MiB")
    with pytest.raises(aleator.HeapExhausted):
        module.launch("roomy", 1, 1, other, other.rows(1, "i4"), 0, 1 << 22)


def test_an_invalid_free_is_explained_and_harmless(heap, module):
    pointers = zeros(2, "u8")
    module.launch("take", 1, 2, pointers, 64)
    with pytest.raises(aleator.InvalidFree, match=r"(?s)2 frees were refused.*not the start.*outside the heap"):
        module.launch("give", 1, 2, DEVICE.array([pointers.tolist()[0] + 16, 4096]))
    module.launch("give", 1, 2, pointers)
    with pytest.raises(aleator.InvalidFree, match=rf"(?s)1 free.*{pointers.tolist()[0]:#x}.*double free"):
        module.launch("give", 1, 1, pointers)
    assert [each.kind for each in heap.statistics().refused_frees] == ["not_allocated", "interior", "foreign"]


@on_simulator
def test_a_fault_has_its_line_and_the_null_that_caused_it(heap, module):
    with pytest.raises(aleator.KernelFault, match=r"(?s)null pointer.*kernels.cu:\d+.*before that: 1 allocation"):
        module.launch("trusting", 1, 1, 1 << 30)
    module.launch("trusting", 1, 1, 4)


@on_driver
def test_after_a_fault_on_a_gpu_every_call_is_an_exception():
    said = run_apart("""
rows, array = heap.rows(1, "i4"), heap.device.array([1])
for call in (lambda: module.launch("trusting", 1, 1, 1 << 30), heap.statistics, rows.pack, array.tolist, heap.reset):
    try:
        call()
    except aleator.KernelFault as error:
        print("caught", error)
""")
    assert said.count("caught") == 5 and "caught kernel `trusting` stopped on the GPU" in said


@on_simulator
def test_printf_goes_to_pythons_output_even_before_a_fault(heap, capsys):
    module = heap.compile('#include <cassert>\n__global__ void say(int n) { printf("n is %d\\n", n); assert(n < 5); }')
    with pytest.raises(aleator.KernelFault, match="n < 5"):
        module.launch("say", 1, 1, 7)
    assert capsys.readouterr().out == "n is 7\n"


@on_simulator
def test_the_simulators_options_find_races_and_endless_loops():
    source = """__global__ void race(int* out) { *out = blockIdx.x; }
    __global__ void spin(volatile int* x) { while (!*x) {} }"""
    device = aleator.Device(check_races=True, step_limit=10_000, schedule="random", seed=5)
    module, out = aleator.Heap("1MiB", device=device).compile(source), np.zeros(1, "i4")
    with pytest.raises(aleator.KernelFault, match="larger `step_limit`"):
        module.launch("spin", 1, 1, out)
    with pytest.raises(aleator.DataRace, match=r"kernel.cu:1"):
        module.launch("race", 2, 1, out)
    module.launch("race", 1, 1, out)


@on_simulator
def test_ctrl_c_stops_a_launch():
    heap = aleator.Heap("1MiB", device=aleator.Device(step_limit=1 << 33))
    module = heap.compile("__global__ void spin(volatile int* flags) { flags[0] = 1; while (!flags[1]) {} }")
    flags = np.zeros(2, "i4")

    def press():
        while not flags[0]:
            pass
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=press).start()
    with pytest.raises(KeyboardInterrupt, match=r"kernel\.cu:1"):
        module.launch("spin", 1, 1, flags)
    flags[1] = 1
    module.launch("spin", 1, 1, flags)


def test_the_interpreter_ends_cleanly_with_everything_alive():
    code = f"""
inner = aleator.Heap(heap.device.array(np.zeros(1 << 20, "u1")))
rows, other = inner.rows(8, "i4"), inner.compile({str(HERE / "kernels.cu")!r})
other.launch("roomy", 1, 8, inner, rows, 0, 1)
packed = rows.pack()
cycle = [packed.values.__dlpack__(), packed.__arrow_c_array__(), inner, rows, other]
cycle.append(cycle)
"""
    assert run_apart(code) == ""


@on_simulator
def test_without_a_gpu_or_nvrtc_the_remedy_is_named():
    code = """
import sys
from aleator import _nvrtc
_nvrtc.nvrtc.cache_clear()
del sys.modules["cuda"].pathfinder
sys.modules["cuda.pathfinder"] = None
for call in (lambda: heap.compile(""), lambda: heap.handle, lambda: aleator.Device("gpu")):
    try:
        call()
    except (aleator.Error, ValueError) as error:
        print(error)
"""
    compiler, handle, gpu = run_apart(code, CUDA_VISIBLE_DEVICES="", ALEATOR_DEVICE="").splitlines()
    assert "aleator[cu13]" in compiler and "simulator, since" in handle and "no GPU can be used" in gpu


def test_two_heaps_that_fail_together_are_reported_together(heap):
    module = heap.compile("""#include <aleator.cuh>
    __global__ void both(aleator::Heap other, void** out) {
        out[0] = malloc(1 << 30), out[1] = other.malloc(1 << 29);
    }""")
    other = aleator.Heap("1MiB")
    with pytest.raises(aleator.HeapExhausted, match=rf"(?s){1 << 30}.*in another heap.*{1 << 29}"):
        module.launch("both", 1, 1, other, zeros(2, "u8"))
    heap.check()
    other.check()


@on_simulator
def test_a_programs_own_handler_lets_the_launch_end_and_a_daemons_launch_lets_python_end():
    code = """
import signal, threading, time
module = heap.compile("__global__ void spin(volatile int* flags) { flags[0] = 1; while (!flags[1]) {} }")
flags = np.zeros(2, "i4")
def press():
    while not flags[0]: pass
    signal.raise_signal(signal.SIGINT)
    time.sleep(0.3)
    flags[1] = 1
signal.signal(signal.SIGINT, lambda *_: print("handled"))
threading.Thread(target=press).start()
module.launch("spin", 1, 1, flags)

device, flags[:] = aleator.Device(step_limit=1 << 60), 0
idle, module = aleator.Heap("1MiB", device=device), aleator.Heap("1MiB", device=device).load(module.ptx)
threading.Thread(target=module.launch, args=("spin", 1, 1, flags), daemon=True).start()
while not flags[0]: pass
"""
    assert run_apart(code) == "handled\n"


@on_simulator
def test_a_stack_overflow_names_pythons_remedy():
    heap, out = aleator.Heap("1MiB", device=aleator.Device(seed=1)), np.zeros(1, "i4")
    module = heap.compile("""__device__ __noinline__ int deep(int n) {
        volatile int pad[32];
        pad[n % 32] = 1;
        return n ? deep(n - 1) + pad[n % 32] : 0;
    }
    __global__ void k(int* out, int n) { *out = deep(n); }""")
    with pytest.raises(aleator.KernelFault, match=r"heap\.device\.set_stack_size") as caught:
        module.launch("k", 1, 1, out, 50)
    assert "--stack" not in str(caught.value)
    heap.device.set_stack_size("32KiB")
    module.launch("k", 1, 1, out, 50)
    assert out[0] == 50
