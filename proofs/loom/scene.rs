//! A tiny heap or pool with no call running: where a model starts, and where it ends.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering;

use aleator::inspect::{HeapCensus, PoolCensus};
use aleator::{Heap, HeapLayout, Pool, PoolLayout};

use crate::machine::{Lane, Probe, Update};
use crate::model::{fail, require};

/// The address of page 0. Nothing is ever dereferenced.
pub const DATA: u64 = 1 << 18;
/// The unit of the data, and the size of a pool's page.
pub const GRAIN: u64 = 16;

#[derive(Clone, Copy)]
enum Layout {
    Heap(HeapLayout),
    Pool(PoolLayout),
}

/// All of a scene that never changes.
#[derive(Clone, Copy)]
pub struct Arena {
    layout: Layout,
    /// How many threads the launch seems to have.
    pub launch_size: u32,
}

impl Arena {
    fn probe(self, lane: &dyn Lane) -> Probe<'_> {
        let launch_size = self.launch_size;
        Probe { lane, launch_size }
    }

    pub fn capacity(self) -> u64 {
        match self.layout {
            Layout::Heap(layout) => layout.capacity(),
            Layout::Pool(layout) => layout.capacity(),
        }
    }

    /// An address, or 0.
    pub fn take(self, lane: &dyn Lane, bytes: u64) -> u64 {
        let probe = self.probe(lane);
        // SAFETY: a scene is formatted when it is made.
        unsafe {
            match self.layout {
                Layout::Heap(layout) => Heap::attach(probe, layout).malloc(bytes as usize) as u64,
                Layout::Pool(layout) => {
                    Pool::attach(probe, layout).alloc_run((bytes / GRAIN) as u32) as u64
                }
            }
        }
    }

    /// Whether the free is accepted.
    pub fn give(self, lane: &dyn Lane, address: u64) -> bool {
        let (probe, pointer) = (self.probe(lane), address as *mut u8);
        // SAFETY: as in `take`, and there is no real memory behind the pointer.
        unsafe {
            match self.layout {
                Layout::Heap(layout) => Heap::attach(probe, layout).free(pointer).is_ok(),
                Layout::Pool(layout) => Pool::attach(probe, layout).free(pointer).is_ok(),
            }
        }
    }

    /// The live allocations, if the metadata is sound.
    fn census(self, lane: &dyn Lane) -> BTreeMap<u64, u64> {
        let (probe, mut live) = (self.probe(lane), BTreeMap::new());
        let note = |address, size| _ = live.insert(address, size);
        // SAFETY: as in `take`.
        let verdict = unsafe {
            match self.layout {
                Layout::Heap(layout) => HeapCensus(Heap::attach(probe, layout)).check(note),
                Layout::Pool(layout) => PoolCensus(Pool::attach(probe, layout)).check(note),
            }
        };
        verdict.map_or_else(|unsound| fail(unsound.problem), |()| live)
    }
}

/// Metadata that one lane has to itself.
struct Alone<'a> {
    words: &'a [Cell<u64>],
    /// How many more words it may update before it stops for ever.
    updates: Cell<u32>,
    loads: Cell<u32>,
}

impl<'a> Alone<'a> {
    fn new(words: &'a mut [u64], updates: u32) -> Self {
        Self {
            words: Cell::from_mut(words).as_slice_of_cells(),
            updates: Cell::new(updates),
            loads: Cell::new(0),
        }
    }
}

impl Lane for Alone<'_> {
    fn load(&self, index: u32, _: Ordering) -> u64 {
        require(
            self.loads.replace(self.loads.get() + 1) < 1 << 20,
            "a lone call hangs",
        );
        self.words[index as usize].get()
    }

    fn store(&self, index: u32, value: u64) {
        self.words[index as usize].set(value);
    }

    fn update(&self, index: u32, update: Update, order: Ordering) -> u64 {
        let old = self.load(index, order);
        self.store(index, update.apply(old).unwrap_or(old));
        if self.updates.replace(self.updates.get() - 1) == 1 {
            resume_unwind(Box::new(()));
        }
        old
    }

    fn fence(&self, _: Ordering) {}

    fn write(&self, _: usize) {}
}

#[derive(Clone)]
pub struct Scene {
    pub arena: Arena,
    pub words: Vec<u64>,
    /// The size of the allocation at each address.
    pub live: BTreeMap<u64, u64>,
}

impl Scene {
    fn zeroed(layout: Layout, bytes: u64) -> Self {
        Self {
            arena: Arena {
                layout,
                launch_size: 1,
            },
            words: vec![0; bytes as usize / 8],
            live: BTreeMap::new(),
        }
    }

    pub fn heap(pages: u32, page_size: u64) -> Self {
        let layout = HeapLayout::new(DATA, pages, page_size as u32, 0).unwrap();
        let mut scene = Self::zeroed(Layout::Heap(layout), layout.metadata_bytes());
        // SAFETY: the metadata is zeroed and of the right size.
        scene.alone(|arena, lane| _ = unsafe { Heap::format(arena.probe(lane), layout) });
        scene
    }

    pub fn pool(pages: u32) -> Self {
        let layout = PoolLayout::new(DATA, pages, GRAIN as u32, 0).unwrap();
        let mut scene = Self::zeroed(Layout::Pool(layout), layout.metadata_bytes());
        // SAFETY: as in `heap`.
        scene.alone(|arena, lane| _ = unsafe { Pool::format(arena.probe(lane), layout) });
        scene
    }

    fn alone<R>(&mut self, work: impl FnOnce(Arena, &dyn Lane) -> R) -> R {
        work(self.arena, &Alone::new(&mut self.words, u32::MAX))
    }

    pub fn try_take(&mut self, bytes: u64) -> Option<u64> {
        let address = self.alone(|arena, lane| arena.take(lane, bytes));
        (address != 0).then(|| {
            enter(&mut self.live, self.arena, address, bytes);
            address
        })
    }

    pub fn take(&mut self, bytes: u64) -> u64 {
        self.try_take(bytes)
            .unwrap_or_else(|| fail("null at rest, though there is room"))
    }

    /// Takes `bytes` at a time until null.
    pub fn fill(&mut self, bytes: u64) {
        while self.try_take(bytes).is_some() {}
    }

    pub fn give(&mut self, address: u64) {
        self.live.remove(&address);
        let accepted = self.alone(|arena, lane| arena.give(lane, address));
        require(accepted, "a live pointer is refused");
    }

    /// Takes `bytes` and gives them back.
    pub fn borrow(&mut self, bytes: u64) {
        let address = self.take(bytes);
        self.give(address);
    }

    /// Gives back all but what is `kept`.
    pub fn keep(&mut self, kept: &[u64]) {
        for address in self.live.clone().into_keys() {
            if !kept.contains(&address) {
                self.give(address);
            }
        }
    }

    /// Starts to take `bytes`, and stops for ever after so many atomic `updates`.
    pub fn stall(&mut self, bytes: u64, updates: u32) {
        let lane = Alone::new(&mut self.words, updates);
        let ending = catch_unwind(AssertUnwindSafe(|| self.arena.take(&lane, bytes)));
        assert!(ending.is_err(), "the call ended before it was to stall");
    }

    /// The metadata is sound and shows just what is live, and with that freed nothing is lost.
    pub fn audit(mut self) {
        let found = self.alone(Arena::census);
        // A slab that lends may have given more than was asked for.
        let holds =
            |(found, live): ((&u64, &u64), (&u64, &u64))| found.0 == live.0 && found.1 >= live.1;
        let agrees = found.len() == self.live.len() && found.iter().zip(&self.live).all(holds);
        require(agrees, "the metadata disagrees on what is live");
        self.keep(&[]);
        self.take(self.arena.capacity());
    }
}

/// Records an allocation, which must lie in the data and overlap no other.
pub fn enter(live: &mut BTreeMap<u64, u64>, arena: Arena, address: u64, bytes: u64) {
    let end = address + bytes;
    require(
        address >= DATA && end <= DATA + arena.capacity(),
        "an allocation lies outside the data",
    );
    let below = live.range(..end).next_back();
    require(
        below.is_none_or(|(start, size)| start + size <= address),
        "two live allocations overlap",
    );
    live.insert(address, bytes);
}
