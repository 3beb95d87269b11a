//! The snapshot format, as `docs/snapshots.md` gives it. The files here were written by version 1, and
//! must never be written again: every release has to open them.

use aleator_host::{Contents, DevicePtr, Error, Heap, InvalidFree, Pool, Shortage};
use proptest::prelude::*;

use crate::rig::*;

const HEAP: &[u8] = include_bytes!("version-1/heap.snapshot");
const POOL: &[u8] = include_bytes!("version-1/pool.snapshot");

/// A heap of 16 pages of 4 KiB, with no data and no incidents.
fn header() -> Vec<u64> {
    let (geometry, present) = ([0, 0, 1 << 44, 16, 4096], [1, 0, 16]);
    [&geometry[..], &[0; 20], &present].concat()
}

/// Four slots in a slab, and a run of two pages.
const SOUND: [[u64; 3]; 3] = [[3, 48, 96], [1, 48, 48], [1, 8192, 4096 - 336]];

/// In version 2: a slot and two spans in a slab, the second slot of a slab of three pages, and a run.
const LENDING: [[u64; 4]; 4] = [
    [1, 16, 0, 16],
    [2, 1600, 32, 16],
    [1, 6144, 4096 + 6144 - 3248, 6144],
    [1, 4096, 0, 0],
];

/// A file with right checksums, written with none of the crate's code.
fn forge(numbers: impl IntoIterator<Item = u64>) -> Vec<u8> {
    forge_version(1, numbers)
}

fn forge_version(version: u8, numbers: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut file = [&b"\x89ALEATOR\r\n\x1a\n"[..], &[version, 0, 0, 0]].concat();
    let mut stream = Vec::new();
    for number in numbers {
        leb128::write::unsigned(&mut stream, number).unwrap();
    }
    let mut summed = file.clone();
    for frame in stream.chunks(7).chain([&[][..]]) {
        let frame = [&(frame.len() as u32).to_le_bytes(), frame].concat();
        summed.extend(&frame);
        file.extend(frame);
        file.extend(crc32fast::hash(&summed).to_le_bytes());
    }
    file
}

fn with_rows<const N: usize>(rows: &[[u64; N]]) -> Vec<u64> {
    [&header(), rows.as_flattened(), &[0]].concat()
}

#[test]
fn the_heap_of_version_1_opens_whole() {
    let (device, snapshot) = (device(), open(HEAP).unwrap());
    let (heap, relocation) = Heap::restore(&device, &snapshot).unwrap();
    assert!(heap.can_grow() && snapshot.contents() == Contents::Data);
    // A GPU maps whole granules. These pages do not start at one, and one holds all that there can be.
    assert_eq!(relocation.has_moved(), !device.is_simulator());
    let mapped = if device.is_simulator() { MIB / 2 } else { MIB };
    let restored = heap.statistics().unwrap();
    for (now, capacity) in [(snapshot.statistics(), MIB / 2), (&restored, mapped)] {
        let classes = now
            .classes
            .iter()
            .map(|class| (class.size, class.live_allocations));
        assert_eq!(
            Vec::from_iter(classes),
            [(16, 20), (112, 20), (1024, 1), (8192, 1)]
        );
        assert_eq!((now.capacity_bytes, now.maximum_bytes), (capacity, MIB));
        let failure = now.failure.unwrap();
        assert_eq!(
            (failure.count, failure.size, failure.shortage),
            (2, 5 * MIB, Shortage::TooLarge)
        );
        let refused = now.refused_frees[0];
        assert_eq!(
            (refused.why, refused.pointer, refused.thread.thread),
            (InvalidFree::Foreign, DevicePtr(8), [3, 0, 0])
        );
    }
    // Each word of each allocation holds the address that it was saved at.
    let shift = heap.layout().data().wrapping_sub(snapshot.data().0);
    for live in heap.allocations().unwrap() {
        let mut bytes = vec![0; live.size as usize];
        heap.read(live.address, &mut bytes).unwrap();
        let old = live.address.0.wrapping_sub(shift);
        assert!(bytes == bytes_of(&Vec::from_iter((old..old + live.size).step_by(8))));
    }
}

#[test]
fn the_pool_of_version_1_opens_whole() {
    let device = device();
    let (pool, relocation) = Pool::restore(&device, &open(POOL).unwrap()).unwrap();
    let mut sizes = Vec::from_iter(pool.allocations().unwrap().iter().map(|live| live.size));
    sizes.sort();
    assert_eq!(sizes, [48, 48, 48, 144, 4800]);
    assert_eq!((pool.capacity(), pool.can_grow()), (48_000, false));
    assert!(!relocation.has_moved() || device.is_hardware());
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    for length in 1..POOL.len() {
        let error = expect_error(open(&POOL[..length]), "truncated");
        assert!(matches!(error, Error::Snapshot(_)));
    }
    for (at, bit) in (0..POOL.len()).flat_map(|at| [(at, 1), (at, 0x80)]) {
        let mut file = POOL.to_vec();
        file[at] ^= bit;
        assert!(matches!(open(file), Err(Error::Snapshot(_))), "byte {at}");
    }
    expect_error(open([POOL, b"\n"].concat()), "follows its end");
    expect_error(open(""), "it is empty");
    expect_error(open(".version 7.0"), "not a snapshot");
    expect_error(open([&POOL[..12], &[3], &POOL[13..]].concat()), "version 3");
}

#[test]
fn rows_that_the_allocator_could_not_hold_are_refused() {
    let sound = open(forge(with_rows(&SOUND))).unwrap();
    assert_eq!(sound.statistics().live_bytes, 4 * 48 + 8192);
    for (rows, why) in [
        (&[[1, 0, 0]][..], "impossible size"),
        (&[[1, 100, 0]], "impossible size"),
        (&[[1, 6144, 0]], "impossible size"),
        (&[[u64::MAX, 16, 0]], "outside the pages"),
        (&[[1, 16, u64::MAX]], "outside the pages"),
        (&[[1, 8192, 15 * 4096]], "outside the pages"),
        (&[[1, 48, 16]], "out of place"),
        (&[[86, 48, 0]], "out of place"),
        (&[[1, 4096, 16]], "out of place"),
        (&[[2, 4096, 0]], "out of place"),
        (&[[1, 16, 0], [1, 32, 16]], "out of place"),
    ] {
        expect_error(open(forge(with_rows(rows))), why);
    }
}

#[test]
fn spans_and_slabs_of_several_pages_restore_and_can_be_freed() {
    let (device, snapshot) = (
        device(),
        open(forge_version(2, with_rows(&LENDING))).unwrap(),
    );
    let (heap, _) = Heap::restore(&device, &snapshot).unwrap();
    let live = heap.allocations().unwrap();
    let places = live
        .iter()
        .map(|it| (it.address.0 - heap.layout().data(), it.size));
    assert_eq!(
        Vec::from_iter(places),
        [
            (0, 16),
            (48, 1600),
            (1648, 1600),
            (10_240, 6144),
            (16_384, 4096)
        ]
    );
    assert_eq!(heap.statistics().unwrap().free_bytes, 65_536 - 13_456);
    live.iter().for_each(|it| heap.free(it.address).unwrap());
    heap.allocate(65_536).unwrap();
    for (rows, why) in [
        (&[[1, 40, 0, 16]][..], "impossible size"),
        (&[[1, 4096, 0, 4096]], "out of place"),
        (&[[1, 4112, 0, 16]], "out of place"),
        (&[[1, 6144, 2048, 6144]], "out of place"),
        (&[[1, 6144, 14 * 4096, 6144]], "out of place"),
        (&[[1, 6144, 0, 6144], [1, 4096, 2048, 0]], "out of place"),
        (&[[1, 16, 0, 16], [1, 6144, 6128, 6144]], "out of place"),
    ] {
        expect_error(open(forge_version(2, with_rows(rows))), why);
    }
}

/// Release 0.1.0 saved these heaps, each with survivors of every class and runs of one to three pages.
/// The list beside each has the offset and usable size that its kernel saw for each.
#[test]
fn every_class_of_version_1_restores_in_three_page_sizes() {
    macro_rules! saved {
        ($($name:literal),+) => {[$((
            &include_bytes!(concat!("version-1/classes-", $name, ".snapshot"))[..],
            include_str!(concat!("version-1/classes-", $name, ".txt")),
        )),+]};
    }
    for ((file, list), classes) in saved!("4k", "32k", "256k").into_iter().zip([26, 38, 50]) {
        let device = device();
        let (heap, _) = Heap::restore(&device, &open(file).unwrap()).unwrap();
        let (live, layout) = (heap.allocations().unwrap(), *heap.layout());
        let lines = live
            .iter()
            .map(|it| format!("{} {}", it.address.0 - layout.data(), it.size));
        assert_eq!(Vec::from_iter(lines), Vec::from_iter(list.lines()));
        let sizes = heap.statistics().unwrap().classes;
        let in_slabs = sizes
            .iter()
            .filter(|it| it.size < layout.page_size().into());
        assert_eq!((in_slabs.count(), sizes.len()), (classes, classes + 3));
        live.iter().for_each(|it| heap.free(it.address).unwrap());
        heap.allocate(layout.capacity()).unwrap();
    }
}

#[test]
fn a_header_that_claims_a_terabyte_of_data_is_refused_with_no_memory_for_it() {
    let mut header = header();
    (header[1], header[3], header[4], header[27]) = (1, 1 << 22, 1 << 18, 1 << 22);
    expect_error(
        open(forge([&header[..], &[1, 1 << 40, 0]].concat())),
        "ends before its contents",
    );
    header[25] = u64::MAX;
    expect_error(open(forge(header)), "list of pages is impossible");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(std::env::var("ALEATOR_SEED").map_or(0, |seed| seed.parse().unwrap())),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn on_the_simulator_a_forged_file_is_refused_or_restores_soundly(
        edits in proptest::collection::vec((0..45usize, 0..64u32, 0..3u64), 1..3),
        version in 1..=2u8,
    ) {
        let mut numbers = if version == 1 { with_rows(&SOUND) } else { with_rows(&LENDING) };
        for (at, shift, less) in edits {
            let at = at % numbers.len();
            numbers[at] = (1u64 << shift).saturating_sub(less);
        }
        if let Ok(snapshot) = open(forge_version(version, numbers)) {
            let device = simulator_of(16 * MIB);
            let live = match snapshot.is_pool() {
                true => Pool::restore(&device, &snapshot).map(|(pool, _)| pool.allocations()),
                false => Heap::restore(&device, &snapshot).map(|(heap, _)| heap.allocations()),
            };
            if let Ok(live) = live {
                prop_assert_eq!(live.unwrap().len() as u64, snapshot.statistics().live_allocations);
            }
        }
    }
}
