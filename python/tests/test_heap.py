"""Making, growing, inspecting and saving heaps."""

import gc
import re
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import aleator
from conftest import DEVICE, HERE, on_simulator, on_stand_in, run_apart, zeros


def in_array(**options):
    return aleator.Heap(zeros(1 << 20, "f4"), **options)


both_kinds = pytest.mark.parametrize("make", [in_array, lambda **options: aleator.Heap("4MiB", **options)])


@both_kinds
def test_statistics_leaks_reset_and_the_picture(make):
    heap, pointers = make(), zeros(40, "u8")
    module = heap.compile(HERE / "kernels.cu")
    module.launch("take", 1, 8, pointers, 100)
    before = heap.checkpoint()
    module.launch("take", 1, 40, pointers, 32)
    statistics, leaks = heap.statistics(), heap.leaks(before)
    assert [(each.size, each.live_allocations) for each in statistics.classes] == [(32, 32), (112, 8)]
    assert (leaks.by_size, leaks.addresses) == ({32: 32}, sorted(pointers.tolist()[8:]))
    assert "leaked: 40 (1920 bytes)" in repr(heap.leaks())

    html = heap._repr_html_()
    assert "1.88 KiB in 40 allocations" in html and "Occupancy map" in html
    # A notebook's own elements must keep their styles.
    rules = re.findall(r"(?m)^([^/<\n].*?) \{", html)
    assert len(rules) > 20 and all(part.startswith(".aleator") for rule in rules for part in rule.split(", "))

    heap.reset()
    assert not heap.leaks() and heap.statistics().live_allocations == 0


@both_kinds
def test_a_snapshot_restores_the_data(make, tmp_path):
    heap, pointers, path = make(), zeros(1, "u8"), tmp_path / "heap.snapshot"
    module = heap.compile(HERE / "kernels.cu")
    module.launch("take", 1, 1, pointers, 16)
    module.launch("poke", 1, 1, pointers, 3)
    with pytest.raises(aleator.HeapExhausted):
        module.launch("take", 1, 1, zeros(1, "u8"), 1 << 30)
    heap.save(path)
    with pytest.raises(ValueError, match="allow_move=True"):
        aleator.Heap.restore(path)
    copy = aleator.Heap.restore(path, allow_move=True)
    assert copy.read(pointers.tolist()[0] + copy.moved_by, 4, "u1")[3] == 7
    assert copy.statistics().failure.size == 1 << 30
    assert copy.leaks().allocations == 1
    copy.check()
    command = [sys.executable, "-m", "aleator", "inspect", path]
    assert "16 B in 1 allocation" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_snapshot_returns_to_its_addresses_and_bad_files_are_named(tmp_path):
    path = tmp_path / "heap.snapshot"
    aleator.Heap("1MiB").save(path, data=False)
    assert aleator.Heap.restore(path).moved_by == 0
    path.write_text("no snapshot")
    with pytest.raises(ValueError, match=r"heap\.snapshot"):
        aleator.Heap.restore(path)
    with pytest.raises(FileNotFoundError, match="absent"):
        aleator.Heap("1MiB").save(tmp_path / "absent" / "file")


@both_kinds
def test_checked_mode_names_the_lines(make):
    heap, pointers = make(checked=True), zeros(1, "u8")
    module = heap.compile(HERE / "kernels.cu")
    lines = (HERE / "kernels.cu").read_text().splitlines()
    taken = next(number for number, line in enumerate(lines, 1) if "take's line" in line)
    module.launch("take", 1, 1, pointers, 100)
    assert f"kernels.cu:{taken}" in heap.leaks().report
    with pytest.raises(aleator.KernelFault, match=rf"(?s)^overrun.*100-byte.*allocated.*kernels.cu:{taken}") as caught:
        module.launch("poke", 1, 1, pointers, 100)
    assert str(caught.value).count("overrun") == 1
    heap.reset()

    pointers, rows = zeros(1, "u8"), heap.rows(20, "i4")
    module.launch("take", 1, 1, pointers, 100)
    module.launch("give", 1, 1, pointers)
    with pytest.raises(aleator.InvalidFree, match=r"^double free"):
        module.launch("give", 1, 1, pointers)
    module.launch("divisors", 1, 20, heap, rows, 20)
    assert rows.pack().tolist()[12] == [2, 3, 4, 6]
    with pytest.raises(ValueError, match="a checked heap serves only its own"):
        module.launch("divisors", 1, 20, aleator.Heap("1MiB"), rows, 20)


def test_modules_and_rows_keep_the_array_that_their_heap_is_in():
    array = np.zeros(1 << 20, "u1") if DEVICE.is_simulator else zeros(1 << 20, "u1")
    heap, alive = aleator.Heap(array), weakref.ref(array)
    module, rows, pointers = heap.compile(HERE / "kernels.cu"), heap.rows(8, "i4"), zeros(1, "u8")
    module.launch("roomy", 1, 8, heap, rows, 0, 1)
    del heap, array
    module.launch("take", 1, 1, pointers, 16)
    del module
    gc.collect()
    assert rows.pack().values.tolist() == list(range(8))
    assert (alive() is not None) == DEVICE.is_simulator
    del rows
    assert alive() is None


@pytest.mark.parametrize(
    ("given", "options", "error", "message"),
    [
        ("64 parsecs", {}, ValueError, "is not a size"),
        (64, {}, ValueError, "too small"),
        (-1, {}, ValueError, "`size` is -1"),
        (1e6, {}, TypeError, "give an int"),
        ([0] * 10, {}, TypeError, "a size.*or an array"),
        ("2TiB", {}, ValueError, "1 TiB"),
        ("900GiB", {}, aleator.OutOfMemory, f"{900 << 30} bytes.*ask for less"),
        ("2MiB", {"maximum": "1MiB"}, ValueError, "over the maximum"),
        ("1MiB", {"device": "tpu"}, ValueError, '"auto", "sim", "gpu"'),
        ("1MiB", {"device": "gpu:99"}, aleator.DeviceError, "no GPU can be used"),
        (np.zeros(10), {}, ValueError, "64 KiB"),
        (np.zeros(1 << 20), {"maximum": "1GiB"}, ValueError, "cannot grow"),
        (np.frombuffer(bytes(1 << 20)), {}, ValueError, "read-only"),
    ],
)
def test_a_heap_that_cannot_be_says_why(given, options, error, message, monkeypatch):
    monkeypatch.delenv("ALEATOR_DEVICE", raising=False)
    with pytest.raises(error, match=message):
        aleator.Heap(given, **options)


def test_a_heap_grows_and_trims(heap):
    assert heap.grow("12MiB") == heap.statistics().capacity_bytes == 16 << 20
    assert heap.trim() == 12 << 20
    with pytest.raises(ValueError, match="fixed size"):
        in_array().grow(1)


def test_launch_runs_once_and_run_growing_until_it_fits(heap, module):
    rows, kept, attempts = heap.rows(64, "i4"), zeros(4, "u8"), []
    module.launch("take", 1, 4, kept, 16)
    module.launch("roomy", 1, 32, heap, rows, 0, 1)
    with pytest.raises(aleator.HeapExhausted, match="run_growing"):
        module.launch("take", 1, 1, zeros(1, "u8"), 8 << 20)
    assert heap.statistics().capacity_bytes == 4 << 20

    def work():
        attempts.append(zeros(8, "u8"))
        module.launch("take", 1, 8, attempts[-1], 1000)
        module.launch("roomy", 1, 32, heap, rows, 32, 1 << 18)
        return len(attempts)

    assert heap.run_growing(work, undo=True) == len(attempts) > 1
    assert rows.pack().values.tolist() == list(range(64))
    assert heap.leaks().addresses == sorted(kept.tolist() + attempts[-1].tolist())
    assert heap.statistics().failed_allocations == 1


@pytest.mark.parametrize("checked", [False, True])
def test_work_may_make_and_pack_its_own_rows(checked):
    heap = aleator.Heap("2MiB", checked=checked)
    module = heap.compile(HERE / "kernels.cu")

    def work():
        rows = heap.rows(16, "i4")
        module.launch("roomy", 1, 16, heap, rows, 0, 1 << 17)
        return rows.pack()

    assert heap.run_growing(work).values.tolist() == list(range(16))
    assert not heap.leaks() and heap.statistics().invalid_frees == 0


def test_without_undoing_a_kernel_goes_on_from_where_it_stopped(heap, module):
    pointers = zeros(32, "u8")
    heap.run_growing(lambda: module.launch("take", 1, 32, pointers, 1 << 20), undo=False)
    assert heap.leaks().addresses == sorted(pointers.tolist())


@pytest.mark.parametrize("make", [in_array, lambda: aleator.Heap("2MiB", maximum="8MiB")])
def test_growing_ends_at_the_maximum_with_no_result(make):
    heap = make()
    module, rows = heap.compile(HERE / "kernels.cu"), heap.rows(32, "i4")
    with pytest.raises(aleator.HeapExhausted, match="can grow further"):
        heap.run_growing(lambda: module.launch("roomy", 1, 32, heap, rows, 0, 1 << 18))
    heap.check()
    with pytest.raises(aleator.HeapExhausted, match="could not grow"):
        rows.pack()
    assert not heap.leaks()


def test_an_attempt_that_cannot_be_undone_is_not_repeated(heap, module):
    rows, attempts = heap.rows(32, "i4"), []
    module.launch("roomy", 1, 32, heap, rows, 0, 1)

    def work():
        attempts.append(rows.pack())
        module.launch("take", 1, 1, zeros(1, "u8"), 8 << 20)

    with pytest.raises(ValueError, match="cannot be undone"):
        heap.run_growing(work)
    assert len(attempts) == 1


def test_other_exceptions_end_the_growing(heap):
    other = aleator.Heap("1MiB").compile(HERE / "kernels.cu")
    with pytest.raises(ZeroDivisionError):
        heap.run_growing(lambda: 1 / 0)
    with pytest.raises(aleator.HeapExhausted):
        heap.run_growing(lambda: other.launch("take", 1, 1, zeros(1, "u8"), 8 << 20))
    with pytest.raises(TypeError, match="lambda"):
        heap.run_growing(None)
    assert heap.statistics().capacity_bytes == 4 << 20


@on_stand_in
def test_without_virtual_memory_a_heap_works_and_says_why_it_cannot_grow():
    code = "heap.run_growing(lambda: module.launch('take', 1, 8, heap.device.array([0] * 8), 1 << 20))"
    assert re.search("HeapExhausted.*virtual memory management", run_apart(code, 1, ALEATOR_STAND_IN_VIRTUAL="off"))


def test_threads_hear_only_of_their_own_failures(heap, module):
    def launch(number):
        try:
            module.launch("take", 1, 1, zeros(1, "u8"), 16 if number % 2 else (1 << 40) + number)
        except aleator.HeapExhausted as error:
            return error.failure.size - (1 << 40)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(launch, range(60))) == [None if number % 2 else number for number in range(60)]


@on_simulator
def test_other_threads_run_during_a_launch(heap):
    module = heap.compile('extern "C" __global__ void wait(volatile int* flags) { flags[0] = 1; while (!flags[1]) {} }')
    flags = np.zeros(2, "i4")
    launcher = threading.Thread(target=module.launch, args=("wait", 1, 1, flags))
    launcher.start()
    while not flags[0]:
        pass
    # Had the launch kept the GIL, it would have ended at the step limit before this line.
    assert launcher.is_alive()
    flags[1] = 1
    launcher.join()


def test_the_package_has_the_header_the_ptx_and_the_command():
    assert "struct Heap" in (Path(aleator.include_dir()) / "aleator.cuh").read_text()
    assert ".entry aleator_bind" in Path(aleator.ptx_path()).read_text()
    for arguments, status, said in ((["--version"], 0, aleator.__version__), (["run", "absent.ptx"], 2, "absent.ptx")):
        ran = subprocess.run([sys.executable, "-m", "aleator", *arguments], capture_output=True, text=True)
        assert ran.returncode == status and said in ran.stdout + ran.stderr


def test_undoing_leaves_other_rows_failed(heap, module):
    failed, rows = heap.rows(4, "i4"), heap.rows(8, "i4")
    with pytest.raises(aleator.HeapExhausted):
        module.launch("roomy", 1, 4, heap, failed, 0, 1 << 30)
    heap.run_growing(lambda: module.launch("roomy", 1, 8, heap, rows, 0, 1 << 18))
    with pytest.raises(aleator.HeapExhausted, match="row 0"):
        failed.pack()


def test_undoing_spares_other_threads_work_and_survives_the_collector(heap, module):
    other = aleator.Heap("1MiB").compile(HERE / "kernels.cu")
    rows, theirs, garbage = heap.rows(8, "i4"), heap.rows(4, "i4"), [heap.rows(4, "i4")]
    module.launch("roomy", 1, 4, heap, garbage[0], 0, 1)
    thread = threading.Thread(target=other.launch, args=("roomy", 1, 4, heap, theirs, 0, 1))

    def work():
        if garbage:
            garbage.clear()
            thread.start()
            thread.join(0.2)
        module.launch("roomy", 1, 8, heap, rows, 0, 1 << 18)

    heap.run_growing(work)
    thread.join()
    assert theirs.pack().tolist() == [[0], [1], [2], [3]] and heap.leaks().allocations == 8


def test_a_failure_that_work_has_heard_of_is_not_raised_again(heap, module):
    def work():
        try:
            module.launch("take", 1, 1, zeros(1, "u8"), 8 << 20)
        except aleator.HeapExhausted as error:
            raise RuntimeError from error

    with pytest.raises(RuntimeError):
        heap.run_growing(work)
    heap.check()


def test_by_default_nothing_is_freed_that_a_pointer_may_be_kept_to(heap, module):
    pointers = zeros(32, "u8")
    with pytest.raises(aleator.HeapExhausted, match=r"left \d allocations that no rows hold.*undo=True.*undo=False"):
        heap.run_growing(lambda: module.launch("take", 1, 32, pointers, 1 << 20))
    assert heap.leaks().addresses == sorted(filter(None, pointers.tolist()))
    heap.check()


@on_simulator
def test_work_that_waits_for_another_threads_launch_is_an_error_and_no_hang(heap, module):
    with ThreadPoolExecutor(1) as pool, pytest.raises(RuntimeError, match="waiting for this thread"):
        heap.run_growing(lambda: pool.submit(module.launch, "take", 1, 1, zeros(1, "u8"), 16).result())
