//! What the host learns of failures, invalid frees and leaks.

use aleator_host::{DevicePtr, Heap, InvalidFree, RefusedFree, Shape, Shortage};

use crate::rig::*;

/// 2 by 3 blocks of 40 by 1 by 2 threads. Thread number 445 is (5,0,1) of block (1,2,0).
fn shape() -> Shape {
    Shape::new_3d([2, 3, 1], [40, 1, 2])
}

#[test]
fn statistics_add_up_by_class() {
    let device = device();
    let heap = Heap::growable(&device, 64 * MIB, 1 << 30).unwrap();
    for size in [100, 112, 5000, MIB] {
        heap.allocate(size).unwrap();
    }
    let now = heap.statistics().unwrap();
    let classes = now
        .classes
        .iter()
        .map(|class| (class.size, class.live_allocations, class.live_bytes));
    assert_eq!(
        Vec::from_iter(classes),
        [(112, 2, 224), (5120, 1, 5120), (MIB, 1, MIB)]
    );
    assert_eq!([1, 2].map(|class| now.classes[class].free_slots), [50, 0]);
    // All that is neither live nor free is the ends of slabs, where no slot fits.
    let waste = now.capacity_bytes - now.live_bytes - now.free_bytes;
    assert!(waste == 64 + 1024 || waste == 2 * 64 + 1024, "{waste}");
    assert_eq!((now.capacity_bytes, now.maximum_bytes), (64 * MIB, 1 << 30));
    assert!((MIB..=6 * MIB).contains(&now.metadata_bytes), "{now:?}");
    assert!(now.fragmentation() < 0.1, "{now:?}");
}

#[test]
fn a_failure_has_its_size_and_its_own_thread() {
    let device = device();
    let heap = Heap::new(&device, MIB).unwrap();
    let kernels = kernels(&heap);
    let mut sizes = [16; 480];
    sizes[445] = 5 * MIB;
    kernels.apply("take", shape(), &sizes);
    kernels.apply("take", shape(), &[6 * MIB; 480]);
    let failure = heap.statistics().unwrap().failure.unwrap();
    let text = "481 allocations returned null, the first of 5242880 bytes in block (1,2,0), thread (5,0,1): that is more than";
    assert!(failure.to_string().starts_with(text), "{failure}");

    heap.reset().unwrap();
    kernels.apply("take", shape(), &Vec::from_iter(MIB..MIB + 480));
    let failure = heap.statistics().unwrap().failure.unwrap();
    let (block, thread) = failure.thread.map(|who| (who.block, who.thread)).unwrap();
    let number = ((block[1] * 2 + block[0]) * 2 + thread[2]) * 40 + thread[0];
    assert_eq!(failure.size, MIB + u64::from(number));
}

#[test]
fn a_full_heap_is_told_from_a_fragmented_one_and_from_one_that_has_emptied() {
    let device = device();
    let heap = Heap::growable(&device, 2 * MIB, 64 * MIB).unwrap();
    let judged = || {
        let failure = heap.statistics().unwrap().failure.unwrap();
        (failure.shortage, failure.to_string())
    };
    let slots = fill(&heap, 64 << 10);
    assert!(matches!(judged(), (Shortage::Full, text) if text.ends_with("free more, or grow it")));
    heap.reset().unwrap();
    assert_eq!(heap.statistics().unwrap().failure, None);

    slots
        .iter()
        .for_each(|_| _ = heap.allocate(64 << 10).unwrap());
    let (survivors, others): (Vec<DevicePtr>, _) =
        slots.iter().partition(|slot| slot.0 % (256 << 10) == 0);
    free_all(&heap, &others);
    expect_error(
        heap.allocate(200_000),
        "fragmented, with 1572864 bytes free but no piece over 196608",
    );
    assert_eq!(judged().0, Shortage::Fragmented);
    // Other sizes get the slots between the survivors.
    [16, 100_000]
        .iter()
        .for_each(|&size| heap.free(heap.allocate(size).unwrap()).unwrap());
    heap.free(survivors[0]).unwrap();
    assert_eq!(judged().0, Shortage::Passed);
}

#[test]
fn each_kind_of_invalid_free_has_its_pointer_and_thread() {
    let device = device();
    let heap = Heap::new(&device, MIB).unwrap();
    let kernels = kernels(&heap);
    let (live, freed) = (heap.allocate(64).unwrap(), heap.allocate(64).unwrap());
    heap.free(freed).unwrap();
    let mut pointers = [0; 480];
    (pointers[445], pointers[7], pointers[80]) = (freed.0, live.0 + 16, 8);
    kernels.apply("give", shape(), &pointers);
    let refused = heap.statistics().unwrap().refused_frees;
    let facts = |it: &RefusedFree| (it.why, it.pointer.0, it.thread.block, it.thread.thread);
    assert_eq!(
        Vec::from_iter(refused.iter().map(facts)),
        [
            (InvalidFree::NotAllocated, freed.0, [1, 2, 0], [5, 0, 1]),
            (InvalidFree::Interior, live.0 + 16, [0, 0, 0], [7, 0, 0]),
            (InvalidFree::Foreign, 8, [1, 0, 0], [0, 0, 0]),
        ]
    );
}

#[test]
fn leaks_are_listed_by_size_and_need_the_heaps_own_checkpoint() {
    let device = device();
    let heap = Heap::new(&device, 4 * MIB).unwrap();
    let kernels = kernels(&heap);
    let early = kernels.take(&[48; 500]);
    let before = heap.checkpoint().unwrap();
    kernels.take(&[[48; 150], [1000; 150]].concat());
    kernels.give(&early[..10]);
    let leaks = heap.leaks_since(&before).unwrap();
    let text =
        "leaked: 300 (160800 bytes); freed: 10 (480 bytes)\n  150 of 48 bytes\n  150 of 1024 bytes";
    assert_eq!(leaks.to_string(), text);
    assert_eq!(leaks.examples.len(), 100);
    let another = Heap::new(&device, 4 * MIB).unwrap();
    expect_error(another.leaks_since(&before), "not of this heap");
}

#[test]
fn a_watched_launch_says_when_there_are_new_incidents() {
    let device = device();
    let heap = Heap::new(&device, MIB).unwrap();
    let module = heap.load(KERNELS).unwrap();
    let take = |size: u64| {
        let sizes = aleator_host::Buffer::from_slice(heap.device(), &[size]).unwrap();
        let launched = module.launch_watched("take", Shape::new(1, 1), &[(&sizes).into()]);
        launched.unwrap().1
    };
    assert_eq!([take(16), take(5 * MIB), take(16)], [false, true, true]);
    heap.dismiss_incidents().unwrap();
    assert_eq!([take(16), take(6 * MIB)], [false, true]);
    let new = heap.new_incidents().unwrap().unwrap().failure.unwrap();
    let all = snapshot(&heap).statistics().failure.unwrap();
    assert_eq!(
        [new, all].map(|it| (it.count, it.size)),
        [(1, 6 * MIB), (2, 5 * MIB)]
    );
}
