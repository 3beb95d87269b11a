//! Sharing pages with another process.

use std::io::Write;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;

use aleator_host::{Device, DevicePtr, Export, Heap};

use crate::rig::*;

fn word(device: &Device, at: u64) -> u64 {
    let mut word = [0; 8];
    device.read(DevicePtr(at), &mut word).unwrap();
    u64::from_le_bytes(word)
}

/// What the other process does. The export comes on its standard input.
fn double_each_value(device: &TestDevice, mut node: u64) {
    let socket = UnixStream::from(std::io::stdin().as_fd().try_clone_to_owned().unwrap());
    let (pages, relocation) = Export::receive(&socket).unwrap().map(device).unwrap();
    assert!(!relocation.has_moved() || device.is_hardware());
    while node != 0 {
        let here = relocation.translate(DevicePtr(node)).unwrap().0;
        overwrite(&pages, here + 8, &bytes_of(&[2 * word(device, here + 8)]));
        node = word(device, here);
    }
}

#[test]
fn another_process_follows_a_list_and_writes_to_it() {
    let device = device();
    if let Ok(head) = std::env::var("LIST_HEAD") {
        return double_each_value(&device, head.parse().unwrap());
    }
    let heap = Heap::growable(&device, 2 * MIB, 64 * MIB).unwrap();
    heap.grow(14 * MIB).unwrap();
    let mut nodes = vec![0];
    for (value, size) in (1..).zip([16, 5 * MIB, 100]) {
        let node = heap.allocate(size).unwrap();
        heap.write(node, &bytes_of(&[nodes[0], value])).unwrap();
        nodes.insert(0, node.0);
    }
    heap.trim().unwrap();
    let (ours, theirs) = UnixStream::pair().unwrap();
    heap.export().unwrap().send(&ours).unwrap();
    let (head, socket) = (nodes[0].to_string(), OwnedFd::from(theirs));
    rerun(|test| test.env("LIST_HEAD", head).stdin(socket));
    let values = [0, 1, 2].map(|node| word(&device, nodes[node] + 8));
    assert_eq!(values, [6, 4, 2]);
}

#[test]
fn a_mapping_outlives_the_heap_and_is_translated_where_its_place_is_taken() {
    let device = device();
    let heap = Heap::growable(&device, MIB, 8 * MIB).unwrap();
    let (pointer, export) = (heap.allocate(8).unwrap(), heap.export().unwrap());
    let (pages, relocation) = export.map(&device).unwrap();
    assert!(relocation.has_moved() && relocation.to_string().contains("instead"));
    assert_eq!(relocation.translate(heap.buffer().address()), None);
    heap.write(pointer, &bytes_of(&[42])).unwrap();
    drop((heap, export));
    assert_eq!(word(&device, relocation.translate(pointer).unwrap().0), 42);
    expect_error(Heap::new(&device, MIB).unwrap().export(), "`growable`");
    device.expect_bad_address(pages.to_vec().map(drop), "no memory behind them");
}

#[test]
fn what_is_no_export_is_refused() {
    let mark = u64::from_le_bytes(*b"ALEATORX");
    for (words, why) in [
        (&[][..], "cannot receive"),
        (&[7; 6], "something else"),
        (&[mark, 2, 1, MIB, MIB, 0], "another version"),
        (&[mark, 1, 1, MIB, MIB, u64::MAX], "something else"),
        (&[mark, 1, 1, MIB, MIB, 1, 0, MIB], "did not arrive"),
    ] {
        let (mut ours, theirs) = UnixStream::pair().unwrap();
        ours.write_all(&bytes_of(words)).unwrap();
        ours.shutdown(std::net::Shutdown::Write).unwrap();
        expect_error(Export::receive(&theirs), why);
    }
    let device = device();
    let heap = Heap::growable(&device, MIB, MIB).unwrap();
    let (ours, theirs) = UnixStream::pair().unwrap();
    theirs.shutdown(std::net::Shutdown::Both).unwrap();
    expect_error(heap.export().unwrap().send(&ours), "cannot send");
}
