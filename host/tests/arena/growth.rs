//! Growing, trimming, resetting, and running a launch until it fits. A GPU maps memory in granules of
//! 2 MiB, so exact sizes are multiples of that.

use aleator_host::{Buffer, DevicePtr, Error, Heap, Pool, Shortage};

use crate::rig::*;

#[test]
fn growth_reaches_every_module_that_is_bound_and_keeps_what_is_live() {
    let device = device();
    let heap = Heap::growable(&device, 2 * MIB, 1 << 30).unwrap();
    let (modules, handle) = ([kernels(&heap), kernels(&heap)], heap.handle());
    let kept = stored(&heap, b"kept");
    let take = || modules.each_ref().map(|it| it.take(&[2 * MIB])[0] != 0);
    assert_eq!(take(), [false; 2]);
    assert_eq!(heap.grow(4 * MIB).unwrap(), 6 * MIB);
    assert_eq!((take(), heap.handle()), ([true; 2], handle));
    assert_eq!(&read(&heap, kept).unwrap(), b"kept");
}

#[test]
fn a_growth_that_fails_changes_nothing() {
    let device = device_of(40 * MIB);
    let memory = device.free_bytes().unwrap().unwrap_or(40 * MIB);
    let (too_much, maximum) = (memory * 3 / 2, (2 * memory).next_power_of_two());
    let heap = Heap::growable(&device, 8 * MIB, maximum).unwrap();
    heap.allocate(100).unwrap();
    let before = heap.statistics().unwrap();
    let error = expect_error(heap.grow(too_much), &format!("allocate {too_much} bytes"));
    assert!(matches!(error, Error::OutOfMemory { .. }));
    for bytes in [maximum - 8 * MIB + 1, u64::MAX] {
        expect_error(heap.grow(bytes), "would pass its maximum");
    }
    assert_eq!(heap.statistics().unwrap(), before);
    // There is room for this only if the extents that did fit have been given back.
    let most = (memory * 7 / 10).next_multiple_of(2 * MIB);
    assert_eq!(heap.grow(most).unwrap(), 8 * MIB + most);
}

#[test]
fn impossible_sizes_are_refused_and_a_fixed_heap_says_that_it_is() {
    let device = device();
    let growable = |initial, maximum| Heap::growable(&device, initial, maximum);
    expect_error(growable(2 * MIB, MIB), "give the smaller one first");
    for maximum in [0, (1 << 40) + 1, u64::MAX] {
        expect_error(growable(0, maximum), "between 64 KiB and 1 TiB");
    }
    expect_error(Pool::growable(&device, 1, 10, 0), "multiple of 16");
    expect_error(Pool::growable(&device, 1, 1 << 30, 1 << 31), "2^57");
    growable(0, 64 << 10).unwrap().allocate(1).unwrap();

    let fixed = Heap::new(&device, MIB).unwrap();
    let error = expect_error(fixed.grow(1), "make it with `growable`");
    assert!(matches!(error, Error::FixedSize(_)));
    assert_eq!((fixed.can_grow(), fixed.trim().unwrap()), (false, 0));
}

/// A heap of 64 allocations of 1 MiB, of which only the first and the last are left.
fn hollow_heap(device: &TestDevice) -> (Heap, Vec<DevicePtr>) {
    let heap = Heap::growable(device, 2 * MIB, 64 * MIB).unwrap();
    heap.grow(62 * MIB).unwrap();
    let all = fill(&heap, MIB);
    assert_eq!(all.len(), 64);
    free_all(&heap, &all[1..63]);
    (heap, all)
}

#[test]
fn trimming_gives_back_the_middle_and_growth_fills_it_again() {
    let device = device_of(80 * MIB);
    let (heap, all) = hollow_heap(&device);
    let free = device.free_bytes().unwrap();
    let trimmed = heap.trim().unwrap();
    assert!(trimmed >= 56 * MIB, "{trimmed}");
    assert_eq!(heap.capacity(), 64 * MIB - trimmed);
    assert!(device.free_bytes().unwrap() >= free.map(|free| free + 56 * MIB));
    drop(Heap::new(&device, 60 * MIB).unwrap());

    expect_error(heap.free(all[30]), "cannot free");
    for _ in 0..2 {
        for page in fill(&heap, 256 << 10) {
            heap.write(page, &[1]).unwrap();
        }
        assert_eq!(heap.statistics().unwrap().live_bytes, heap.capacity());
        heap.reset().unwrap();
    }
    heap.grow(trimmed).unwrap();
    assert_eq!(heap.allocate(64 * MIB).unwrap(), all[0]);
}

#[test]
fn trimming_keeps_all_the_pages_of_a_slab() {
    let device = device();
    let heap = Heap::growable(&device, 2 * MIB, 1 << 30).unwrap();
    heap.grow(2 * MIB).unwrap();
    // The slab has pages 5 to 9, and its first slot ends within the first extent.
    heap.allocate(5 * (256 << 10)).unwrap();
    let first = heap.allocate(640 << 10).unwrap();
    assert_eq!(first.0 - heap.layout().data(), 5 * (256 << 10));
    heap.trim().unwrap();
    assert!(heap.capacity() >= 10 * (256 << 10));
    let second = heap.allocate(640 << 10).unwrap();
    heap.write(second, &[1; 640 << 10]).unwrap();
}

#[test]
fn a_kernel_that_touches_a_trimmed_page_faults() {
    alone(&[], || {
        let device = device();
        let (heap, all) = hollow_heap(&device);
        let kernels = kernels(&heap);
        kernels.poke(all[30].0).unwrap();
        heap.trim().unwrap();
        device.expect_bad_address(kernels.poke(all[30].0), "no memory behind it");
    });
}

#[test]
fn freeing_a_run_that_ends_at_a_hole_leaves_the_hole() {
    let device = device();
    let pool = Pool::growable(&device, 64, 256, 32 << 10).unwrap();
    pool.grow(6 * MIB).unwrap();
    let runs = fill(&pool, 2 * MIB);
    free_all(&pool, &runs[1..3]);
    assert_eq!(pool.trim().unwrap(), 4 * MIB);
    pool.free(runs[0]).unwrap();
    expect_error(pool.free(runs[1]), "cannot free");
    assert_eq!(pool.allocations().unwrap().len(), 1);
    assert_eq!(fill(&pool, 1).len(), 64);
}

#[test]
fn a_small_heap_with_a_large_maximum_can_be_half_filled_with_many_sizes() {
    let device = device();
    let heap = Heap::growable(&device, 64 * MIB, 1 << 40).unwrap();
    let sizes = Vec::from_iter((0..8192).map(|thread| 16 + thread / 32 % 64 * 120));
    assert!(!kernels(&heap).take(&sizes).contains(&0));
}

#[test]
fn creating_and_resetting_a_large_heap_leaves_its_pages_alone() {
    let device = device();
    let memory = Buffer::zeroed(&device, device.large_size()).unwrap();
    let part = memory.size() / 32;
    let marks = (1..32).map(|number| memory.slice(number * part..number * part + 1).unwrap());
    marks.clone().for_each(|mark| mark.fill(7).unwrap());
    let heap = Heap::within(memory.clone(), 0).unwrap();
    heap.allocate(28 * part).unwrap();
    heap.reset().unwrap();
    let largest = heap.statistics().unwrap().largest_allocation;
    assert_eq!(largest, heap.capacity());
    assert!(marks.into_iter().all(|mark| mark.to_vec().unwrap() == [7]));
}

#[test]
fn a_launch_is_restarted_until_it_fits_and_earlier_failures_are_kept() {
    let device = device();
    let heap = Heap::growable(&device, MIB, 1 << 30).unwrap();
    let kernels = kernels(&heap);
    heap.allocate(1 << 31).unwrap_err();
    let (pointers, mut restarts) = (std::cell::Cell::new(Vec::new()), 0);
    let launch = || Ok::<_, Error>(pointers.replace(kernels.take(&[MIB; 100])));
    let restart = || {
        restarts += 1;
        kernels.give(&pointers.take());
        Ok(())
    };
    heap.run_growing(launch, restart).unwrap();
    // A GPU starts with a whole granule, and its schedule decides how many requests fail.
    let expected = if device.is_simulator() { 3..=3 } else { 2..=4 };
    assert!(expected.contains(&restarts), "{restarts}");
    let failure = heap.statistics().unwrap().failure.unwrap();
    assert_eq!(
        (live(&heap), failure.count, failure.size),
        (100, 1, 1 << 31)
    );
}

#[test]
fn on_the_simulator_restarting_ends_at_the_maximum_at_the_memory_and_at_once_for_the_impossible() {
    let run = |memory, maximum, sizes: &[u64], trims: bool| {
        let heap = Heap::growable(&simulator_of(memory), MIB, maximum).unwrap();
        let (kernels, mut restarts) = (kernels(&heap), 0);
        let restart = || {
            restarts += 1;
            heap.reset()?;
            trims.then(|| heap.trim()).transpose().map(drop)
        };
        let shortage = match heap.run_growing(|| Ok(kernels.take(sizes)), restart) {
            Err(Error::Exhausted(failure)) => Some(failure.shortage),
            Err(Error::OutOfMemory { .. }) => None,
            other => panic!("{other:?}"),
        };
        (shortage, restarts, heap.capacity())
    };
    let (full, too_large) = (Some(Shortage::Full), Some(Shortage::TooLarge));
    assert_eq!(
        run(1 << 30, 16 * MIB, &[MIB; 20], false),
        (full, 2, 16 * MIB)
    );
    // Trimming undoes each growth, which must not make it endless.
    assert_eq!(run(1 << 30, 9 * MIB, &[MIB; 20], true).0, full);
    assert_eq!(
        run(1 << 30, 16 * MIB, &[17 * MIB], false),
        (too_large, 0, MIB)
    );
    let (shortage, _, capacity) = run(20 * MIB, 128 * MIB, &[MIB; 50], false);
    assert!(shortage.is_none() && capacity >= 17 * MIB, "{capacity}");
}
