"""PyTorch, JAX and CuPy, as producers and consumers, on the CPU or on a real GPU."""

import gc
import weakref

import numpy as np
import pytest

import aleator
from conftest import DEVICE, IS_STAND_IN, divisors_below, on_driver, on_real_gpu, on_simulator

with_arrays = pytest.mark.skipif(IS_STAND_IN, reason="these libraries cannot use the stand-in driver")


@pytest.fixture
def torch():
    torch = pytest.importorskip("torch")
    if not DEVICE.is_simulator and not torch.cuda.is_available():
        pytest.skip("this PyTorch has no CUDA")
    return torch


@pytest.fixture
def packed(heap, module):
    rows = heap.rows(100, "i4")
    module.launch("divisors", 1, 100, heap, rows, 100)
    return rows.pack()


def address(array):
    return (getattr(array, "__cuda_array_interface__", None) or array.__array_interface__)["data"][0]


@with_arrays
def test_pytorch_gets_a_jagged_tensor_with_no_copy(torch, packed):
    values, offsets = torch.from_dlpack(packed.values), torch.from_dlpack(packed.offsets)
    assert (values.data_ptr(), str(values.device)) == (address(packed.values), str(DEVICE))
    lists = torch.nested.nested_tensor_from_jagged(values, offsets)
    assert [each.tolist() for each in lists.unbind()] == divisors_below(100)


@with_arrays
def test_tensors_are_used_in_place(torch, module):
    source = torch.arange(12.0, device=str(DEVICE)).reshape(3, 4).requires_grad_()
    out = torch.zeros(10, device=str(DEVICE))
    module.launch("scale", 1, 32, out[1:], source.detach()[1:], 2, 8)
    assert out.tolist() == [0, *range(8, 24, 2), 0]
    for wrong, error in ((source.detach().T, ValueError), (source.detach().double(), TypeError)):
        with pytest.raises(error, match=r"const float\* in"):
            module.launch("scale", 1, 32, out, wrong, 2, 8)


@with_arrays
def test_a_heap_keeps_its_tensor(torch):
    tensor = torch.empty(1 << 18, device=str(DEVICE))
    storage, start = weakref.ref(tensor.untyped_storage()), tensor.data_ptr()
    heap = aleator.Heap(tensor)
    del tensor
    gc.collect()
    assert storage().data_ptr() == start and heap.device == aleator.Device(torch.device(str(DEVICE)))
    assert 900_000 < heap.statistics().capacity_bytes < 1 << 20
    assert heap.rows(1, torch.float16).dtype == np.float16
    del heap
    gc.collect()
    assert storage() is None


@with_arrays
def test_jax_gives_and_takes_arrays(module, packed):
    jax = pytest.importorskip("jax")
    if not DEVICE.is_simulator and jax.default_backend() != "gpu":
        pytest.skip("this JAX has no CUDA")
    with jax.default_device(jax.devices("cpu" if DEVICE.is_simulator else "gpu")[0]):
        assert jax.numpy.from_dlpack(packed.values).tolist() == packed.values.tolist()
        out = DEVICE.array([0, 0, 0], "f4")
        module.launch("scale", 1, 3, out, jax.numpy.arange(3.0), 3, 3)
        with pytest.raises(ValueError, match=r"float\* out.*read-only"):
            module.launch("scale", 1, 3, jax.numpy.zeros(3), out, 3, 3)
    assert out.tolist() == [0, 3, 6]


@with_arrays
def test_what_dlpack_leaves_out_of_a_tensor_is_not_lost(torch, module):
    leaf, out = torch.ones(1, device=str(DEVICE), requires_grad=True), torch.zeros(1, device=str(DEVICE))
    conjugate = torch.tensor([1 + 2j], device=str(DEVICE)).conj()
    for arguments in ((leaf, out), (out, conjugate), (out, conjugate.imag)):
        with pytest.raises(ValueError, match=r"gradient|conjugate"):
            module.launch("copy_bytes", 1, 4, *arguments)
    assert leaf.item() == 1 and out.item() == 0


@with_arrays
def test_the_two_floats_of_16_bits_are_told_apart(torch, heap):
    module = heap.compile("""#include <cuda_bf16.h>
    #include <cuda_fp16.h>
    __global__ void add(float* out, const __half* a, const __nv_bfloat16* b, __half c) {
        *out = float(*a) + float(*b) + float(c);
    }""")
    out, half, brain = (torch.ones(1, dtype=it, device=str(DEVICE)) for it in (torch.float, torch.half, torch.bfloat16))
    module.launch("add", 1, 1, out, half, brain, np.float16(0.5))
    assert out.item() == 2.5
    for arguments in ((brain, brain, np.float16(1)), (half, half, np.float16(1)), (half, brain, np.int16(1))):
        with pytest.raises(TypeError, match="float16"):
            module.launch("add", 1, 1, out, *arguments)


@on_simulator
def test_arrows_arrays_are_arguments_to_read(module):
    source, out = pytest.importorskip("pyarrow").array(np.arange(3, dtype="f4")), np.zeros(3, "f4")
    module.launch("scale", 1, 3, out, source, 3, 3)
    assert out.tolist() == [0, 3, 6]


@on_driver
def test_a_tensor_on_the_cpu_is_refused(module):
    tensor = pytest.importorskip("torch").zeros(3)
    with pytest.raises(ValueError, match=r"float\* out.*on the CPU, and the heap on GPU"):
        module.launch("scale", 1, 3, tensor, tensor, 3, 3)


@on_real_gpu
def test_a_launch_follows_the_work_on_pytorchs_stream(torch, module):
    with torch.cuda.stream(torch.cuda.Stream()):
        source, out = torch.zeros(32, device="cuda"), torch.zeros(32, device="cuda")
        torch.cuda._sleep(200_000_000)
        module.launch("scale", 1, 32, out, source.add_(2), 3, 32)
        assert out.tolist() == [6] * 32


@on_real_gpu
def test_cupy_gives_and_takes_arrays_on_its_stream(module, packed):
    cupy = pytest.importorskip("cupy")
    for taken in (cupy.from_dlpack(packed.values), cupy.asarray(packed.values)):
        assert (taken.data.ptr, taken.tolist()) == (address(packed.values), packed.values.tolist())
    with cupy.cuda.Stream(non_blocking=True):
        source, out = cupy.zeros(1 << 26, "f4"), cupy.zeros(32, "f4")
        for _ in range(100):
            source += 1
        module.launch("scale", 1, 32, out, source, 3, 32)
        assert out.tolist() == [300] * 32
    assert aleator.Heap(cupy.empty(1 << 20, "u1")).statistics().live_allocations == 0
