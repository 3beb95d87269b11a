//! Saving and restoring.

use aleator_host::{Allocation, Contents, Error, Heap, Pool, Snapshot};

use crate::rig::*;

fn pattern(live: &Allocation) -> Vec<u8> {
    Vec::from_iter((0..live.size).map(|at| ((live.address.0 + at) % 251) as u8))
}

#[test]
fn a_restored_heap_has_the_same_addresses_and_works() {
    for growable in [false, true] {
        let (device, another) = (device(), device());
        let heap = match growable {
            true => Heap::growable(&device, 8 * MIB, 1 << 30).unwrap(),
            false => Heap::new(&device, 8 * MIB).unwrap(),
        };
        let sizes = Vec::from_iter((1..300).map(|number| number % 7 * 90 + 1).chain([3 * MIB]));
        assert!(!kernels(&heap).take(&sizes).contains(&0));
        let all = heap.allocations().unwrap();
        for live in &all {
            heap.write(live.address, &pattern(live)).unwrap();
        }
        let (file, handle) = (saved(&heap, Contents::Data), heap.handle());
        let before = heap.statistics().unwrap();
        drop(heap);

        let (copy, relocation) = Heap::restore(&another, &open(file.clone()).unwrap()).unwrap();
        assert_eq!(copy.can_grow(), growable);
        assert_eq!(copy.statistics().unwrap(), before);
        println!("{relocation}");
        if relocation.has_moved() {
            assert!(device.is_hardware());
        } else {
            assert!(copy.handle() == handle && saved(&copy, Contents::Data) == file);
        }
        let moved = |live: &Allocation| relocation.translate(live.address).unwrap();
        let fetched = copy.fetch(all.iter().map(moved)).unwrap();
        for live in &all {
            assert!(fetched.get(moved(live)).unwrap() == pattern(live));
        }
        kernels(&copy).give(&Vec::from_iter(all.iter().map(|live| moved(live).0)));
        copy.allocate(copy.capacity()).unwrap();
    }
}

#[test]
fn the_size_follows_what_is_live_and_not_the_heap() {
    let device = device();
    let heap = Heap::new(&device, device.large_size()).unwrap();
    assert!(saved(&heap, Contents::Data).len() < 200);
    kernels(&heap).take(&[1024; 640]);
    // The schedule decides how many of them are neighbours, and so share a row of the file.
    let most = if device.is_hardware() { 4000 } else { 400 };
    assert!(saved(&heap, Contents::Metadata).len() < most);
    assert!(saved(&heap, Contents::Data).len() < 640 * 1024 + most);
}

#[test]
fn the_wrong_kind_or_too_small_a_device_is_refused() {
    let device = device();
    let heap = snapshot(&Heap::new(&device, 8 * MIB).unwrap());
    let pool = snapshot(&Pool::new(&device, 10, 16).unwrap());
    expect_error(Pool::restore(&device, &heap), "use `Heap::restore`");
    expect_error(Heap::restore(&device, &pool), "use `Pool::restore`");
    expect_error(heap.leaks_since(&pool), "two of one kind");
    expect_error(Heap::restore(&simulator_of(MIB), &heap), "cannot allocate");
    assert_eq!(heap.leaks_since(&heap).unwrap().allocations, 0);
}

#[test]
fn damaged_metadata_is_reported_and_saved_with_a_note_but_not_restored() {
    let device = device();
    for (size, byte) in (1..=255).flat_map(|byte| [(256 << 10, byte), (MIB, byte)]) {
        let heap = Heap::new(&device, size).unwrap();
        let metadata = heap.buffer().slice(64..heap.layout().metadata_bytes());
        metadata.unwrap().fill(byte).unwrap();
        heap.statistics().unwrap();
        assert!(
            matches!(heap.check(drop), Err(Error::Damaged { .. })),
            "{byte:#x}"
        );
        let snapshot = snapshot(&heap);
        assert!(snapshot.damage().is_some(), "{byte:#x}");
        expect_error(Heap::restore(&device, &snapshot), "damaged at page");
    }
}

#[test]
fn a_stream_that_fails_at_any_point_is_an_error() {
    let device = device();
    let heap = Heap::new(&device, 8 * MIB).unwrap();
    heap.allocate(3 * MIB).unwrap();
    let mut file = saved(&heap, Contents::Data);
    let whole = file.len();
    for room in [0, 20, whole / 2, whole - 9, whole - 1] {
        let result = heap.save_to(&mut file[..room], Contents::Data);
        expect_error(result, "cannot write the snapshot");
    }
}

#[test]
fn an_open_snapshot_outlives_its_files_replacement_but_notices_an_edit() {
    let (device, folder) = (device(), tempfile::tempdir().unwrap());
    let (heap, path) = (Heap::new(&device, MIB).unwrap(), folder.path().join("heap"));
    heap.save(&path, Contents::Metadata).unwrap();
    let before = Snapshot::open(&path).unwrap();
    let empty = std::fs::read(&path).unwrap();
    heap.allocate(1).unwrap();
    heap.save(&path, Contents::Data).unwrap();
    let after = Snapshot::open(&path).unwrap();
    assert_eq!(after.leaks_since(&before).unwrap().bytes, 16);
    std::fs::write(&path, empty).unwrap();
    expect_error(after.for_each_allocation(drop), "has changed");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let below = heap.save(path.join("below"), Contents::Data);
    expect_error(below, "folder does not exist");
    expect_error(Snapshot::open(folder.path()), "give a file");
}

#[test]
fn data_moves_only_if_that_is_allowed() {
    let device = device();
    let (heap, pool) = (
        Heap::new(&device, MIB).unwrap(),
        Pool::new(&device, 8, 4096).unwrap(),
    );
    let strict =
        |arena, contents| Snapshot::read(std::io::Cursor::new(saved(arena, contents))).unwrap();
    // With nothing live there is no pointer to be wrong.
    assert!(Heap::restore(&device, &strict(&heap, Contents::Data)).is_ok());
    let pointer = stored(&heap, b"kept");
    stored(&pool, b"kept");
    assert!(Heap::restore(&device, &strict(&heap, Contents::Metadata)).is_ok());
    expect_error(
        Pool::restore(&device, &strict(&pool, Contents::Data)),
        "allow_move",
    );
    let snapshot = strict(&heap, Contents::Data);
    let refused = expect_error(Heap::restore(&device, &snapshot), "allow_move");
    assert!(matches!(refused, aleator_host::Error::Moved(_)));
    let (copy, relocation) = Heap::restore(&device, &snapshot.allow_move()).unwrap();
    assert_eq!(
        &read(&copy, relocation.translate(pointer).unwrap()).unwrap(),
        b"kept"
    );
}
