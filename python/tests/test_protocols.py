"""The rules of DLPack and of the CUDA Array Interface, for streams and lifetimes."""

import ctypes
import gc
import json
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from conftest import DEVICE, driver, on_driver, on_stand_in, run_apart, zeros


def described(array, **changes):
    return SimpleNamespace(__cuda_array_interface__=array.__cuda_array_interface__ | changes, kept=array)


class Producer:
    def __init__(self, array):
        self.array, self.calls = array, []

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()

    def __dlpack__(self, **options):
        self.calls.append(options)
        return self.array.__dlpack__(**options)


class OldProducer(Producer):
    def __dlpack__(self, stream=None):
        return super().__dlpack__(stream=stream)


@pytest.mark.parametrize("kind", [Producer, OldProducer])
def test_a_producer_is_told_our_stream_and_released(module, kind):
    out, source = zeros(3, "f4"), kind(DEVICE.array([1, 2, 3], "f4"))
    references = sys.getrefcount(source.array)
    module.launch("scale", 1, 3, out, source, 2, 3)
    with pytest.raises(TypeError):
        module.launch("scale", 1, 3, out, source, None, 3)
    assert out.tolist() == [2, 4, 6]
    assert [call.get("stream") for call in source.calls] == [None if DEVICE.is_simulator else 1] * 2
    remaining = sys.getrefcount(source.array)
    assert remaining == references


def test_a_producers_refusal_names_the_parameter(module):
    class Refuser(Producer):
        def __dlpack__(self, **options):
            raise BufferError("it has a gradient")

    with pytest.raises(ValueError, match=r"float\* out.*it has a gradient"):
        module.launch("scale", 1, 1, Refuser(zeros(1, "f4")), None, 0, 0)


@on_driver
def test_a_launch_waits_for_the_stream_of_an_interface(module, stream):
    out, source = zeros(4, "u1"), zeros(4, "u1")
    driver("cuMemsetD8Async", source.__cuda_array_interface__["data"][0], 9, 4, stream)
    module.launch("copy_bytes", 1, 4, described(out), described(source, stream=stream))
    assert out.tolist() == [9] * 4


@on_driver
def test_a_copy_to_the_host_waits_for_a_consumers_stream(stream):
    array = zeros(4, "u1")
    driver("cuMemsetD8Async", array.__cuda_array_interface__["data"][0], 9, 4, stream)
    assert array.tolist() == [9] * 4


@on_driver
@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"stream": 0}, ValueError, "forbids"),
        ({"mask": object()}, ValueError, "mask"),
        ({"shape": (2,), "strides": (8,)}, ValueError, "not contiguous"),
        ({"shape": (-1,)}, ValueError, "no array has the shape"),
        ({"data": (4096, False)}, ValueError, "not CUDA's"),
        ({"data": (4096, True)}, ValueError, "read-only"),
        ({"typestr": ">f4"}, TypeError, "little-endian"),
        ({"typestr": None}, TypeError, "no `typestr`"),
    ],
)
def test_a_wrong_interface_is_refused(module, changes, error, message):
    with pytest.raises(error, match=rf"float\* out.*{message}"):
        module.launch("scale", 1, 1, described(zeros(4, "f4"), **changes), None, 0, 0)


@on_stand_in
def test_an_array_of_another_gpu_is_refused():
    code = """
import types
array = aleator.Device("gpu:1").array([1], "f4")
for given in (array, types.SimpleNamespace(__cuda_array_interface__=array.__cuda_array_interface__)):
    try:
        module.launch("scale", 1, 1, given, None, 0, 0)
    except ValueError as error:
        print(error)
print(aleator.Heap(aleator.Device(1).array(np.zeros(1 << 16, "f4"))).device)
"""
    *errors, device = run_apart(code, ALEATOR_STAND_IN_DEVICES="2").splitlines()
    assert [("float* out" in each, "on GPU 1" in each) for each in errors] == [(True, True)] * 2
    assert device == "cuda:1"


class Tensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_uint64),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("dtype", ctypes.c_uint8 * 4),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


class Versioned(ctypes.Structure):
    _fields_ = (
        ("version", ctypes.c_uint32 * 2),
        ("context", ctypes.c_void_p),
        ("deleter", ctypes.c_void_p),
        ("flags", ctypes.c_uint64),
        ("tensor", Tensor),
    )


def inside(capsule, name, kind):
    get = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    return kind.from_address(get(capsule, name))


@on_driver
def test_our_capsules_have_dlpacks_layout():
    array = DEVICE.array(np.zeros(5, [("id", "i4"), ("place", "f4", 3)]))
    start, places = array.__cuda_array_interface__["data"][0], array["place"]
    old, new = places.__dlpack__(stream=7), places.__dlpack__(max_version=(1, 0), copy=False)
    versioned = inside(new, b"dltensor_versioned", Versioned)
    assert (versioned.version[0], versioned.flags) == (1, 0)
    for tensor in (inside(old, b"dltensor", Tensor), versioned.tensor):
        assert (tensor.data, tensor.byte_offset, tensor.device[:], tensor.ndim) == (start + 4, 0, [2, 0], 2)
        assert (tensor.dtype[:], tensor.shape[:2], tensor.strides[:2]) == ([2, 32, 1, 0], [5, 3], [4, 1])

    copied = places.__dlpack__(max_version=(1, 0), copy=True)
    versioned = inside(copied, b"dltensor_versioned", Versioned)
    assert versioned.flags == 2 and abs(versioned.tensor.data - start) >= 80
    empty = zeros(0, "f4").__dlpack__()
    assert inside(empty, b"dltensor", Tensor).data == 0
    for array_, options in (
        (array, {}),
        (places, {"dl_device": (1, 0), "copy": False}),
        (places, {"dl_device": (2, 1)}),
    ):
        with pytest.raises(BufferError):
            array_.__dlpack__(**options)


@on_stand_in
def test_a_capsule_keeps_the_memory_and_then_frees_it():
    def allocations():
        gc.collect()
        text = ctypes.create_string_buffer(1 << 20)
        ctypes.CDLL("libcuda.so.1").aleator_stand_in_report(text, ctypes.c_size_t(len(text)))
        return json.loads(text.value)["live"]["allocations"]

    before = allocations()
    capsules = [zeros(4, "f4").__dlpack__(), zeros(4, "f4").__dlpack__(max_version=(1, 0))]
    assert allocations() == before + 2
    del capsules
    assert allocations() == before
