//! Packing rows.

use aleator_host::bytemuck::{self, Pod};
use aleator_host::{Device, DevicePtr, Error, Heap, Rows, Schedule, Shape, SimulatorConfig};

use crate::rig::*;

const FAILED: [u64; 2] = [0, u64::MAX];

fn seed() -> u64 {
    std::env::var("ALEATOR_SEED").map_or(0, |seed| seed.parse().unwrap())
}

/// Allocates a list of each length, as `kernels` do, and stores them in `rows`.
fn store<T>(kernels: &Kernels, rows: &Rows<T>, lengths: &[u64]) -> Vec<u64> {
    let sizes = Vec::from_iter(lengths.iter().map(|it| it * size_of::<T>() as u64));
    let pointers = kernels.take(&sizes);
    let row = |(&pointer, &length)| {
        if pointer == 0 && length != 0 {
            FAILED
        } else {
            [pointer, length]
        }
    };
    let all = Vec::from_iter(pointers.iter().zip(lengths).map(row));
    rows.buffer().write_slice(&all).unwrap();
    pointers
}

/// Packs random items in lists of these lengths, and compares them.
#[track_caller]
fn round_trip<T: Pod>(heap: &Heap, kernels: &Kernels, lengths: &[u64]) {
    let (rows, mut random) = (
        heap.rows::<T>(lengths.len() as u64).unwrap(),
        fastrand::Rng::with_seed(seed()),
    );
    let (mut offsets, mut values) = (vec![0], Vec::new());
    for (pointer, length) in store(kernels, &rows, lengths).into_iter().zip(lengths) {
        let mut items = vec![0; *length as usize * size_of::<T>()];
        random.fill(&mut items);
        if pointer != 0 {
            overwrite(heap.buffer(), pointer, &items);
        }
        values.extend(items);
        offsets.push((values.len() / size_of::<T>()) as i64);
    }
    let (packed, case) = (
        rows.pack().unwrap(),
        format!("{}-byte items, seed {}", size_of::<T>(), seed()),
    );
    assert!(packed.offsets.read::<i64>().unwrap() == offsets, "{case}");
    assert!(packed.values.to_vec().unwrap() == values, "{case}");
    assert!(
        rows.buffer()
            .to_vec()
            .unwrap()
            .iter()
            .all(|&byte| byte == 0),
        "{case}"
    );
    expect_empty(heap);
}

/// Mostly short, some empty, and a few long.
fn mixed_lengths(count: usize) -> Vec<u64> {
    let mut random = fastrand::Rng::with_seed(seed());
    let length = |_| match random.u32(..100) {
        0 => random.u64(..3000),
        1..30 => 0,
        _ => random.u64(..40),
    };
    (0..count).map(length).collect()
}

#[test]
fn lists_of_any_item_and_length_are_packed_and_freed() {
    let device = device();
    let heap = Heap::new(&device, 64 * MIB).unwrap();
    let (kernels, lengths) = (kernels(&heap), mixed_lengths(700));
    round_trip::<u8>(&heap, &kernels, &lengths);
    round_trip::<u16>(&heap, &kernels, &lengths);
    round_trip::<[u8; 3]>(&heap, &kernels, &lengths);
    round_trip::<u32>(&heap, &kernels, &lengths);
    round_trip::<[f32; 3]>(&heap, &kernels, &lengths);
    round_trip::<u128>(&heap, &kernels, &lengths);
    round_trip::<[u64; 512]>(&heap, &kernels, &[1, 0, 3, 2]);
    // Around a window, a warp's share, a batch of rows and a chunk of them.
    for lengths in [
        &[][..],
        &[0],
        &[1],
        &[512; 9],
        &[511, 1, 513],
        &[2032, 2048],
        &[1; 32],
        &[1; 33],
        &[3; 128],
        &[3; 129],
        &[0; 1025],
    ] {
        round_trip::<u32>(&heap, &kernels, lengths);
    }
    round_trip::<u8>(
        &heap,
        &kernels,
        &[&[0; 5000][..], &[3 * MIB + 1], &[1; 300], &[0; 5000]].concat(),
    );
}

#[test]
fn offsets_are_right_when_warps_look_far_back_in_any_order() {
    let mut config = SimulatorConfig::default();
    (config.schedule, config.seed) = (Schedule::Random, seed());
    let heap = Heap::new(&Device::simulator(config).unwrap(), 16 * MIB).unwrap();
    let lengths = (0..40_000).map(|row| u64::from(row % 97 == 0) * (row % 5));
    round_trip::<u32>(&heap, &kernels(&heap), &Vec::from_iter(lengths));
}

#[test]
fn packing_has_no_race_and_leaves_long_runs_free() {
    let mut config = SimulatorConfig::default();
    (config.schedule, config.seed, config.check_races) = (Schedule::Random, seed(), true);
    let device = Device::simulator(config).unwrap();
    // Its pages have 8 KiB, so these are runs of 3, 16, 37 and 70.
    let heap = Heap::new(&device, 2 * MIB).unwrap();
    let lengths = [&[6000, 32_768, 75_000][..], &[3; 1200], &[143_000]].concat();
    round_trip::<u32>(&heap, &kernels(&heap), &lengths);
    assert_eq!(device.take_races(), [], "seed {}", seed());
    heap.allocate(heap.capacity()).unwrap();
}

#[test]
fn a_checked_heap_packs_lists_that_end_inside_a_grain() {
    let device = device();
    let heap = Heap::new(&device, 16 * MIB).unwrap();
    let kernels = Kernels(heap.load_checked(KERNELS).unwrap(), device.clone());
    round_trip::<u8>(&heap, &kernels, &[5, 0, 17, 100, 1]);
    assert_eq!(heap.take_findings(), []);
}

#[test]
fn a_failed_row_is_an_error_and_a_failure_elsewhere_is_not() {
    let device = device();
    let heap = Heap::new(&device, MIB).unwrap();
    let (kernels, rows) = (kernels(&heap), heap.rows::<u32>(4).unwrap());
    store(&kernels, &rows, &[3, MIB, 5, MIB]);
    let error = expect_error(rows.pack(), "row 1 could not grow");
    assert!(matches!(error, Error::FailedRow { failure: Some(it), .. } if it.size == 4 * MIB));
    expect_empty(&heap);
    round_trip::<u32>(&heap, &kernels, &[3, 5]);
}

#[test]
fn a_row_that_is_no_live_allocation_is_named() {
    let device = device();
    let (heap, other) = (
        Heap::new(&device, MIB).unwrap(),
        Heap::new(&device, MIB).unwrap(),
    );
    let (rows, own) = (heap.rows::<u32>(2).unwrap(), heap.allocate(64).unwrap().0);
    let pack = |second: [u64; 2]| {
        rows.buffer().write_slice(&[[own, 16], second]).unwrap();
        rows.pack()
    };
    for rubbish in [
        [other.allocate(4).unwrap().0, 1],
        [0, 1],
        [own + 4, 1],
        [own, MIB],
        [own, 1 << 62],
        [u64::MAX / 3; 2],
    ] {
        expect_rejected(pack(rubbish), "row 1 is not in this heap");
        assert_eq!(live(&heap), 1);
    }
    expect_rejected(pack([own, 16]), "is no live allocation");
    assert_eq!(live(&heap), 0);
    rows.buffer()
        .write_slice(&[[0, 0], [heap.allocate(64).unwrap().0, 17]])
        .unwrap();
    expect_rejected(rows.pack(), "row 1 is longer than its allocation");

    let growable = Heap::growable(&device, 2 * MIB, 64 * MIB).unwrap();
    let rows = growable.rows::<u8>(1).unwrap();
    rows.buffer()
        .write_slice(&[growable.layout().data() + 32 * MIB, 1])
        .unwrap();
    expect_rejected(rows.pack(), "row 0 is not in this heap");
}

#[test]
fn rows_are_freed_when_dropped_but_not_after_a_reset() {
    let device = device();
    let heap = Heap::new(&device, MIB).unwrap();
    let kernels = kernels(&heap);
    store(&kernels, &heap.rows::<u8>(3).unwrap(), &[1, 2, 3]);
    expect_empty(&heap);

    let rows = heap.rows::<u8>(1).unwrap();
    let whole = heap.capacity();
    store(&kernels, &rows, &[whole]);
    heap.reset().unwrap();
    heap.allocate(whole).unwrap();
    drop(rows);
    assert_eq!(live(&heap), 1);
}

#[test]
fn growing_repeats_only_for_failed_rows_and_keeps_other_allocations() {
    let device = device();
    let heap = Heap::growable(&device, 2 * MIB, 64 * MIB).unwrap();
    let (kernels, kept, mut attempts) = (kernels(&heap), stored(&heap, b"kept"), 0);
    let mut pack = |length| {
        attempts = 0;
        let packed = heap.pack_growing(64, |rows: &Rows<u8>| {
            attempts += 1;
            assert_eq!(live(&heap), 1);
            store(&kernels, rows, &[length; 64]);
            // A failure that the kernel copes with.
            Ok::<_, Error>(kernels.take(&[63 * MIB]))
        });
        (packed.map(|it| it.values.size()), attempts)
    };
    assert!(matches!(pack(100), (Ok(6400), 1)));
    assert_eq!(heap.capacity(), 2 * MIB);
    assert!(matches!(pack(100_000), (Ok(6_400_000), 2..)));
    assert!(matches!(pack(2 * MIB), (Err(Error::Exhausted(_)), _)));
    assert_eq!((live(&heap), &read(&heap, kept).unwrap()), (1, b"kept"));

    let marked = heap.pack_growing(1, |rows: &Rows<u8>| rows.buffer().write_slice(&FAILED));
    assert!(matches!(marked, Err(Error::FailedRow { row: 0, .. })));
    let broken = heap.pack_growing(1, |rows: &Rows<u8>| {
        store(&kernels, rows, &[1]);
        kernels.0.launch("absent", Shape::new(1, 1), &[])
    });
    assert!(matches!(broken, Err(Error::Name(_))) && live(&heap) == 1);
}

#[test]
fn over_four_billion_values_are_packed() {
    let device = device();
    if !device.is_hardware() && std::env::var_os("ALEATOR_TEST_LONG").is_none() {
        return skip("simulating it takes minutes and 5 GiB; set ALEATOR_TEST_LONG");
    } else if device
        .free_bytes()
        .unwrap()
        .is_some_and(|free| free < 10 << 30)
    {
        return skip("it needs 10 GiB of the GPU's memory");
    }
    let heap = Heap::new(&device, 5 << 30).unwrap();
    let (rows, lengths) = (heap.rows::<u8>(3).unwrap(), [5, (1 << 32) + 9, 7]);
    let pointers = store(&kernels(&heap), &rows, &lengths);
    let marks = [
        (0, 0),
        (1, 0),
        (1, (1 << 32) - 7),
        (1, (1 << 32) + 5),
        (2, 3),
    ];
    for (mark, (row, place)) in (1u32..).zip(marks) {
        heap.write(DevicePtr(pointers[row] + place), bytemuck::bytes_of(&mark))
            .unwrap();
    }
    let packed = rows.pack().unwrap();
    let offsets = packed.offsets.read::<u64>().unwrap();
    assert_eq!(offsets, [0, 5, (1 << 32) + 14, (1 << 32) + 21]);
    for (mark, (row, place)) in (1u32..).zip(marks) {
        let start = offsets[row] + place;
        assert_eq!(
            packed
                .values
                .slice(start..start + 4)
                .unwrap()
                .read::<u32>()
                .unwrap(),
            [mark]
        );
    }
}
