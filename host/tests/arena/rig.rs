//! Kernels, and short ways to run them and to check what they did.

use std::fmt::Debug;
use std::io::Cursor;

use aleator_host::{Arena, Argument, Buffer, Contents, Device, DevicePtr, Error};
use aleator_host::{Heap, Module, Shape, Snapshot};

pub use crate::device::*;

pub const MIB: u64 = 1 << 20;

/// In `take`, thread `n` of the launch allocates `sizes[n]` and stores the pointer there, unless that
/// is 0. In `give` it frees `pointers[n]`. `grab` allocates `bytes` and forgets them, `poke` writes 7,
/// and `pages_of` tells where a handle has its pages.
pub const KERNELS: &str = ".version 7.0\n.target sm_70\n.address_size 64
    .extern .func (.param .b64 result) malloc(.param .b64 size);
    .extern .func free(.param .b64 pointer);
    .visible .global .align 8 .b8 handle[32];
    .visible .global .u64 bytes = 100;
    .func (.reg .b64 %place) place(.reg .b64 %array) {
        .reg .b32 %n, %a, %b;
        mov.u32 %n, %ctaid.y; mov.u32 %a, %nctaid.x; mov.u32 %b, %ctaid.x; mad.lo.u32 %n, %n, %a, %b;
        mov.u32 %a, %ntid.z; mov.u32 %b, %tid.z; mad.lo.u32 %n, %n, %a, %b;
        mov.u32 %a, %ntid.x; mov.u32 %b, %tid.x; mad.lo.u32 %n, %n, %a, %b;
        mad.wide.u32 %place, %n, 8, %array;
        ret;
    }
    .visible .entry take(.param .u64 sizes) {
        .reg .b64 %at, %word; .reg .pred %idle;
        ld.param.u64 %word, [sizes];
        call (%at), place, (%word);
        ld.u64 %word, [%at];
        setp.eq.u64 %idle, %word, 0;
        @%idle ret;
        call (%word), malloc, (%word);
        st.u64 [%at], %word;
        ret;
    }
    .visible .entry give(.param .u64 pointers) {
        .reg .b64 %at, %word;
        ld.param.u64 %word, [pointers];
        call (%at), place, (%word);
        ld.u64 %word, [%at];
        call free, (%word);
        ret;
    }
    .visible .entry grab() {
        .reg .b64 %word;
        ld.global.u64 %word, [bytes];
        call (%word), malloc, (%word);
        ret;
    }
    .visible .entry poke(.param .u64 address) {
        .reg .b64 %address;
        ld.param.u64 %address, [address];
        st.u32 [%address], 7;
        ret;
    }
    .visible .entry pages_of(.param .align 8 .b8 held[32], .param .u64 out) {
        .reg .b64 %word, %out;
        ld.param.u64 %word, [held+8];
        ld.param.u64 %out, [out];
        st.u64 [%out], %word;
        ret;
    }";

/// A module that has nothing of the allocator.
pub const BARE: &str = ".version 7.0\n.target sm_70\n.address_size 64\n.entry k() { ret; }";

/// [`KERNELS`], loaded.
pub struct Kernels(pub Module, pub Device);

pub fn kernels(heap: &Heap) -> Kernels {
    Kernels(heap.load(KERNELS).unwrap(), heap.device().clone())
}

impl Kernels {
    /// Runs a kernel over `words`, and gives what it has made of them.
    pub fn apply(&self, kernel: &str, shape: Shape, words: &[u64]) -> Vec<u64> {
        let buffer = Buffer::from_bytes(&self.1, &bytes_of(words)).unwrap();
        self.0.launch(kernel, shape, &[(&buffer).into()]).unwrap();
        buffer.read().unwrap()
    }

    fn each(&self, kernel: &str, words: &[u64]) -> Vec<u64> {
        let mut padded = words.to_vec();
        padded.resize(words.len().max(1).next_multiple_of(64), 0);
        let shape = Shape::new(padded.len() as u32 / 64, 64);
        self.apply(kernel, shape, &padded)[..words.len()].into()
    }

    pub fn take(&self, sizes: &[u64]) -> Vec<u64> {
        self.each("take", sizes)
    }

    pub fn give(&self, pointers: &[u64]) {
        self.each("give", pointers);
    }

    pub fn grab(&self, threads: u32) -> Result<(), Error> {
        self.0.launch("grab", Shape::new(1, threads), &[]).map(drop)
    }

    pub fn poke(&self, address: u64) -> Result<(), Error> {
        once(&self.0, "poke", &[address.into()])
    }
}

/// Launches one thread.
pub fn once(module: &Module, kernel: &str, arguments: &[Argument]) -> Result<(), Error> {
    module.launch(kernel, Shape::new(1, 1), arguments).map(drop)
}

pub fn bytes_of(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn read<const N: usize>(arena: &Arena, pointer: DevicePtr) -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    arena.read(pointer, &mut bytes).map(|()| bytes)
}

/// Writes anywhere in a buffer, whatever is allocated there.
pub fn overwrite(buffer: &Buffer, address: u64, bytes: &[u8]) {
    let offset = address - buffer.address().0;
    let place = buffer.slice(offset..offset + bytes.len() as u64).unwrap();
    place.write(bytes).unwrap();
}

/// A new allocation that holds `bytes`.
pub fn stored(arena: &Arena, bytes: &[u8]) -> DevicePtr {
    let pointer = arena.allocate(bytes.len() as u64).unwrap();
    arena.write(pointer, bytes).unwrap();
    pointer
}

pub fn live(arena: &Arena) -> u64 {
    arena.statistics().unwrap().live_allocations
}

pub fn fill(arena: &Arena, size: u64) -> Vec<DevicePtr> {
    let mut all = Vec::from_iter(std::iter::from_fn(|| arena.allocate(size).ok()));
    all.sort();
    all
}

pub fn free_all(arena: &Arena, pointers: &[DevicePtr]) {
    pointers.iter().for_each(|&it| arena.free(it).unwrap());
}

pub fn saved(arena: &Arena, contents: Contents) -> Vec<u8> {
    let mut file = Vec::new();
    arena.save_to(&mut file, contents).unwrap();
    file
}

/// A GPU may not give the old addresses again.
pub fn open(file: impl Into<Vec<u8>>) -> Result<Snapshot, Error> {
    Snapshot::read(Cursor::new(file.into())).map(Snapshot::allow_move)
}

pub fn snapshot(arena: &Arena) -> Snapshot {
    open(saved(arena, Contents::Data)).unwrap()
}

#[track_caller]
pub fn expect_error(result: Result<impl Debug, Error>, words: &str) -> Error {
    let error = result.expect_err(words);
    assert!(error.to_string().contains(words), "{error}");
    error
}

#[track_caller]
pub fn expect_rejected(result: Result<impl Debug, Error>, words: &str) {
    let error = expect_error(result, words);
    assert!(matches!(error, Error::Rejected(_)), "{error}");
}

#[track_caller]
pub fn expect_fault(result: Result<impl Debug, Error>, words: &str) {
    let error = expect_error(result, words);
    assert!(matches!(error, Error::Fault(_)), "{error}");
}

#[track_caller]
pub fn expect_empty(arena: &Arena) {
    assert_eq!(arena.allocations().unwrap(), []);
    let now = arena.statistics().unwrap();
    assert_eq!((now.live_allocations, now.invalid_frees), (0, 0));
}
