//! Heaps in the caller's memory, context and stream.

use std::ptr::null_mut;

use aleator_host::{Device, Error, Heap, Pool};
use cudarc::driver::sys::CUstreamCaptureMode;
use serde_json::Value;

use super::HEAP_BYTES;
use super::owner::{Owner, current, must};
use crate::rig::*;
use crate::stand_in::on_the_stand_in;

#[test]
#[ignore = "needs a CUDA driver"]
fn a_heap_serves_the_owners_module_and_destroys_nothing_of_theirs() {
    let driver = driver();
    let streams = || {
        driver
            .stand_in
            .as_ref()
            .map(|it| it.report()["streams_used"].take())
    };
    for primary in [true, false] {
        let (owner, known) = (Owner::linked(primary), streams());
        driver.keeping(&["live", "context_stack_depth", "misuses"], || {
            driver.keeping(&["context_synchronisations"], || {
                let heap = owner.heap().unwrap();
                owner.bind(&heap).unwrap();
                owner.start(c"grab", 40, 0);
                // Nobody has waited for that launch, so this shows that reads go on the same stream.
                assert_eq!(live(&heap), 40);
                kernels(&heap).grab(2).unwrap();
                assert_eq!(live(&heap), 42);
                // Dropping it does synchronise.
                heap
            });
        });
        assert_eq!(current(), owner.context);
        if let (Some(Value::Array(known)), Some(Value::Array(mut used))) = (known, streams()) {
            used.retain(|stream| !known.contains(stream));
            assert_eq!(used, [owner.stream as u64]);
        }
    }
}

#[test]
#[ignore = "needs a CUDA driver"]
fn formatting_comes_after_the_work_that_is_on_the_stream() {
    let _driver = driver();
    let owner = Owner::linked(true);
    let (memory, stream) = (owner.memory, owner.stream);
    must!(cuMemsetD8Async(memory, 0xFF, HEAP_BYTES, stream));
    let heap = owner.heap().unwrap();
    must!(cuStreamSynchronize(owner.stream));
    heap.check(|live| panic!("{live:?} is live")).unwrap();
}

#[test]
#[ignore = "needs a CUDA driver"]
fn another_thread_or_context_may_use_and_drop_a_borrowed_heap() {
    let _driver = driver();
    let owner = Owner::linked(false);
    let heap = owner.heap().unwrap();
    let other = Owner::linked(true);
    owner.bind(&heap).unwrap();
    assert_eq!(current(), other.context);
    std::thread::spawn(move || {
        assert_eq!(live(&heap), 0);
        drop(heap);
        assert!(current().is_null());
    })
    .join()
    .unwrap();
}

#[test]
#[ignore = "needs a CUDA driver"]
fn a_null_stream_means_the_current_context_and_needs_one() {
    let _driver = driver();
    // SAFETY: null is the default stream, and the device is dropped before any context.
    let borrow = || unsafe { Device::borrowed(null_mut()) };
    expect_error(borrow(), "make the context current");
    let owner = Owner::linked(false);
    let heap = Heap::new(&borrow().unwrap(), MIB).unwrap();
    owner.bind(&heap).unwrap();
}

#[test]
#[ignore = "needs a CUDA driver"]
fn memory_that_cannot_hold_a_heap_is_refused_before_it_is_written() {
    let _driver = driver();
    let owner = Owner::linked(true);
    let on_host = vec![0u8; HEAP_BYTES];
    let whole = |address| owner.buffer(address, HEAP_BYTES);
    expect_rejected(whole(on_host.as_ptr() as u64), "use device memory");
    expect_rejected(whole(0), "use device memory");
    expect_rejected(whole(owner.memory + 1), "ends after 1048575 bytes");
    expect_rejected(owner.buffer(owner.memory, usize::MAX), "give its true size");
    for size in [0, 4096] {
        let small = Heap::within(owner.buffer(owner.memory, size).unwrap(), 0);
        assert!(matches!(small, Err(Error::Layout(_))), "{small:?}");
    }
    let mut managed = 0;
    must!(cuMemAllocManaged(&mut managed, HEAP_BYTES, 1));
    expect_rejected(whole(managed), "managed");
    must!(cuMemFree_v2(managed));
}

#[test]
#[ignore = "needs a CUDA driver"]
fn a_module_that_is_not_linked_or_not_of_the_context_is_refused() {
    let _driver = driver();
    let bare = Owner::new(true, BARE);
    let heap = bare.heap().unwrap();
    expect_rejected(bare.bind(&heap), "aleator_host::link");
    expect_error(Owner::linked(false).bind(&heap), "of the heap's context");
    let simulated = Heap::new(&simulator(), MIB).unwrap();
    expect_rejected(bare.bind(&simulated), "on the simulator");
}

#[test]
#[ignore = "needs the stand-in driver"]
fn each_failed_call_on_borrowed_things_gives_a_typed_error_and_leaks_nothing() {
    on_the_stand_in(|stand_in| {
        for primary in [true, false] {
            let owner = Owner::linked(primary);
            stand_in.fail_each_call(|| {
                let heap = owner.heap()?;
                owner.bind(&heap)?;
                assert_eq!(heap.statistics()?.live_allocations, 0);
                let pool = Pool::within(heap.buffer().clone(), 4096, 0)?;
                pool.statistics().map(drop)
            });
        }
    });
}

#[test]
#[ignore = "needs a CUDA driver"]
fn a_stream_that_is_being_captured_is_refused_and_its_graph_is_not_spoilt() {
    let _driver = driver();
    let owner = Owner::linked(true);
    let (heap, mut graph) = (owner.heap().unwrap(), null_mut());
    let mode = CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED;
    must!(cuStreamBeginCapture_v2(owner.stream, mode));
    expect_rejected(heap.statistics(), "being captured");
    expect_rejected(owner.bind(&heap), "being captured");
    expect_rejected(owner.heap(), "being captured");
    must!(cuStreamEndCapture(owner.stream, &mut graph));
    must!(cuGraphDestroy(graph));
    owner.bind(&heap).unwrap();
}

#[test]
#[ignore = "needs a CUDA driver"]
fn what_is_dropped_during_a_capture_is_released_after_it() {
    let driver = driver();
    let owner = Owner::linked(true);
    driver.keeping(&["live", "misuses"], || {
        let device = owner.device().unwrap();
        let growable = Heap::growable(&device, 2 * MIB, 64 * MIB).unwrap();
        let all = (
            kernels(&growable),
            growable,
            Heap::new(&device, MIB).unwrap(),
            device,
        );
        let (mode, mut graph) = (
            CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_GLOBAL,
            null_mut(),
        );
        must!(cuStreamBeginCapture_v2(owner.stream, mode));
        driver.keeping(&["live"], || drop(all));
        // This cannot see the capture, and must not wait for it.
        Device::cuda(0).unwrap().free_bytes().unwrap();
        must!(cuStreamEndCapture(owner.stream, &mut graph));
        must!(cuGraphDestroy(graph));
        owner.heap().unwrap();
    });
}

#[test]
#[ignore = "needs the stand-in driver"]
fn a_stream_is_refused_unless_its_synchronisation_domain_is_0() {
    use cudarc::driver::sys::CUlaunchAttributeID::*;

    on_the_stand_in(|_| {
        let owner = Owner::linked(true);
        // The map's first byte is the default domain, and its second the remote one.
        for (is_remote, map, is_taken) in
            [(1, 0x0100, false), (0, 0x0102, false), (1, 0x0003, true)]
        {
            for (which, word) in [
                (CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN, is_remote),
                (CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP, map),
            ] {
                must!(cuStreamSetAttribute(
                    owner.stream,
                    which,
                    [word as u64; 8].as_ptr().cast()
                ));
            }
            match is_taken {
                true => drop(owner.heap().unwrap()),
                false => expect_rejected(owner.device(), "in the default domain"),
            }
        }
    });
}
