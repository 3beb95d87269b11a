//! Reading any bytes as a snapshot: they are refused, or restore to exactly what they list.

#![no_main]

use std::io::Cursor;

use aleator_host::{
    Arena, Contents, Device, Error, Heap, Pool, Relocation, SimulatorConfig, Snapshot,
};

/// Larger ones are only read, since restoring them is slow.
const RESTORED: u64 = 4 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes.into());
    // No mutation keeps a checksum right, so the bytes are also tried as the stream inside the frames.
    let mut file = b"\x89ALEATOR\r\n\x1a\n\x01\0\0\0".to_vec();
    let mut sum = crc32fast::Hasher::new();
    sum.update(&file);
    for frame in [bytes, &[]] {
        let frame = [&(frame.len() as u32).to_le_bytes(), frame].concat();
        sum.update(&frame);
        file.extend(
            frame
                .into_iter()
                .chain(sum.clone().finalize().to_le_bytes()),
        );
    }
    read(file);
});

fn read(file: Vec<u8>) {
    let snapshot = match Snapshot::read(Cursor::new(file)) {
        Err(Error::Snapshot(_)) => return,
        other => other.unwrap().allow_move(),
    };
    let statistics = snapshot.statistics();
    assert!(statistics.live_bytes + statistics.free_bytes <= statistics.capacity_bytes);
    assert!(statistics.largest_allocation <= statistics.free_bytes);
    let leaks = snapshot.leaks_since(&snapshot).unwrap();
    assert_eq!((leaks.allocations, leaks.freed_allocations), (0, 0));
    if statistics.maximum_bytes <= RESTORED && snapshot.damage().is_none() {
        let device = Device::simulator(SimulatorConfig::default()).unwrap();
        if snapshot.is_pool() {
            let (pool, relocation) = Pool::restore(&device, &snapshot).unwrap();
            compare(&snapshot, &pool, relocation);
        } else {
            let (heap, relocation) = Heap::restore(&device, &snapshot).unwrap();
            compare(&snapshot, &heap, relocation);
        }
    }
}

fn compare(snapshot: &Snapshot, arena: &Arena, relocation: Relocation) {
    let mut restored = arena.allocations().unwrap().into_iter();
    let same = |saved: aleator_host::Allocation| {
        let live = restored.next().unwrap();
        assert_eq!(
            (relocation.translate(saved.address), saved.size),
            (Some(live.address), live.size)
        );
    };
    snapshot.for_each_allocation(same).unwrap();
    assert_eq!(restored.next(), None);
    let mut file = Vec::new();
    arena.save_to(&mut file, Contents::Metadata).unwrap();
    assert_eq!(
        Snapshot::read(Cursor::new(file))
            .unwrap()
            .statistics()
            .classes,
        snapshot.statistics().classes
    );
}
