"""Rows, and what other libraries make of them."""

import gc
import weakref

import numpy as np
import pytest

import aleator
from conftest import DEVICE, HERE, divisors_below, on_simulator


def packed_divisors(heap, module, count=100):
    rows = heap.rows(count, np.int32)
    module.launch("divisors", (count + 63) // 64, 64, heap, rows, count)
    return rows.pack()


def test_the_lists_are_right_and_freed(heap, module):
    packed = packed_divisors(heap, module, 500)
    assert packed.tolist() == divisors_below(500)
    assert (len(packed), packed.offsets.dtype, packed.values.dtype) == (500, np.int64, np.int32)
    assert heap.statistics().live_allocations == 0
    assert isinstance(packed.values, np.ndarray if DEVICE.is_simulator else aleator.Array)


@pytest.mark.parametrize("count", [0, 4, 100])
def test_arrow_has_the_lists_after_all_else_has_gone(count):
    pa = pytest.importorskip("pyarrow")
    heap = aleator.Heap("1MiB")
    lists = pa.array(packed_divisors(heap, heap.compile(HERE / "kernels.cu"), count))
    del heap
    gc.collect()
    lists.validate(full=True)
    assert lists.type == pa.large_list(pa.int32())
    assert lists.to_pylist() == divisors_below(count)


@on_simulator
def test_arrow_shares_the_values_until_it_releases_them(heap, module):
    pa = pytest.importorskip("pyarrow")
    packed = packed_divisors(heap, module)
    lists, unused, values = pa.array(packed), packed.__arrow_c_array__(), weakref.ref(packed.values)
    assert lists.values.buffers()[1].address == packed.values.ctypes.data
    del packed, lists
    assert values() is not None
    del unused
    assert values() is None


@on_simulator
def test_arrow_is_not_given_offsets_that_were_overwritten(heap, module):
    packed = packed_divisors(heap, module)
    packed.offsets[-1] = 1 << 40
    with pytest.raises(ValueError, match="do not write to them"):
        packed.__arrow_c_array__()


TYPED = """#include <aleator.cuh>
struct Edge { int to; float weight; bool seen; };
extern "C" __global__ void fill(aleator::Heap heap, aleator::Row<ITEM>* rows) {
    aleator::Vector<ITEM> list(heap);
    for (int i = 0; i < threadIdx.x; i++) list.push_back(VALUE);
    rows[threadIdx.x] = list.release();
}"""
EDGE = np.dtype([("to", "i4"), ("weight", "f4"), ("seen", "?")], align=True)


@pytest.mark.parametrize(
    ("name", "value", "dtype", "second"),
    [
        ("bool", "i == 1", bool, True),
        ("unsigned char", "i + 200", "u1", 201),
        ("double", "i / 4.0", float, 0.25),
        ("float3", "make_float3(i, 2, 3)", ("f4", 3), [1, 2, 3]),
        ("Edge", "(Edge{i, 0.5f, true})", EDGE, {"to": 1, "weight": 0.5, "seen": True}),
    ],
)
def test_items_may_be_numbers_arrays_or_structs(heap, name, value, dtype, second):
    pa = pytest.importorskip("pyarrow")
    rows = heap.rows(12, dtype)
    heap.compile(f"#define ITEM {name}\n#define VALUE {value}\n{TYPED}").launch("fill", 1, 12, heap, rows)
    packed = rows.pack()
    lists = pa.array(packed).to_pylist()
    assert [len(each) for each in lists] == list(range(12))
    assert lists[11][1] == second
    if dtype is EDGE:
        assert np.from_dlpack(packed.values["to"], device="cpu")[:6].tolist() == [0, 0, 1, 0, 1, 2]


@pytest.mark.parametrize("dtype", [np.int16, np.int64, np.float32, ("i2", 2)])
def test_rows_of_another_type_than_the_kernels_are_refused(heap, module, dtype):
    with pytest.raises(TypeError, match=r"Row<int>\* rows.*of int32"):
        module.launch("divisors", 1, 8, heap, heap.rows(8, dtype), 8)


@pytest.mark.parametrize("dtype", [None, object, str, ">i4", "nonsense", [("a", object)], ("i4", 0)])
def test_items_must_be_plain_data(heap, dtype):
    with pytest.raises(TypeError, match="little-endian numbers"):
        heap.rows(1, dtype)


def test_rows_free_their_lists_when_cleared_or_dropped(heap, module):
    rows = heap.rows(32, np.int32)
    for _ in range(2):
        rows.clear()
        assert not heap.leaks()
        module.launch("roomy", 1, 32, heap, rows, 0, 10)
        assert heap.leaks().allocations == 32
    del rows
    assert not heap.leaks()


def test_a_list_that_could_not_grow_is_never_a_short_result(heap, module):
    rows = heap.rows(32, np.int32)
    with pytest.raises(aleator.HeapExhausted):
        module.launch("roomy", 1, 32, heap, rows, 0, 1 << 18)
    with pytest.raises(aleator.HeapExhausted, match=r"row \d+ could not grow.*run_growing"):
        rows.pack()
    with pytest.raises(aleator.HeapExhausted, match="launch again"):
        rows.pack()
    for block, count in (2, "two"), (4096, 2):
        with pytest.raises((TypeError, ValueError)):
            module.launch("divisors", 1, block, heap, rows, count)
        with pytest.raises(aleator.HeapExhausted, match="launch again"):
            rows.pack()
    assert not heap.leaks()
    module.launch("divisors", 1, 2, heap, rows, 2)
    assert rows.pack().tolist() == [[]] * 32


def test_rows_of_another_heap_are_refused(heap, module):
    other = aleator.Heap("1MiB")
    with pytest.raises(ValueError, match=r"parameter 2.*a heap that the kernel does not have"):
        module.launch("roomy", 1, 32, heap, other.rows(32, np.int32), 0, 1)
    module.launch("roomy", 1, 32, other, rows := heap.rows(32, np.int32), 0, 1)
    with pytest.raises(ValueError, match="row 0 is not in this heap"):
        rows.pack()


def test_results_are_indexed_alike_on_every_device(heap, module):
    packed, expected = packed_divisors(heap, module), divisors_below(100)
    assert [each.tolist() for each in packed] == expected and packed[-1].tolist() == expected[-1]
    assert packed.values[packed.offsets[12] : packed.offsets[13]].tolist() == [2, 3, 4, 6]
    assert list(packed.offsets[::7]) == np.asarray(packed.offsets)[::7].tolist()
    out = DEVICE.array([[0, 0], [0, 0]], "i4")
    module.launch("copy_bytes", 1, 8, out[1], packed.values[1:])
    assert out.tolist() == [[0, 0], [2, 3]]


def test_arrow_may_ask_for_small_offsets(heap, module):
    pa = pytest.importorskip("pyarrow")
    lists = pa.array(packed_divisors(heap, module), type=pa.list_(pa.int32()))
    assert lists.to_pylist() == divisors_below(100)
