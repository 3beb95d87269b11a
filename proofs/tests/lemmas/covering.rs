//! What `Summary.v`, `Runs.v` and `Slots.v` conclude, asked of the real calls: at rest, a search
//! misses nothing, and a run or span takes just its own pages or slots.

use aleator::{Cpu, Heap, HeapLayout, Pool, PoolLayout};
use fastrand::Rng;

use super::cpu::{with_heap, with_pool};
use super::draw;

const PAGE: u64 = 64;
/// The address of page 0. It is an odd page, so aligned runs do not start at round page numbers.
const DATA: u64 = 5 * PAGE;

/// A heap or a pool, as a source of pages or slots.
#[derive(Clone, Copy)]
enum Pages<'a> {
    Heap(Heap<Cpu<'a>>),
    Pool(Pool<Cpu<'a>>),
}

impl Pages<'_> {
    fn of_heap(pages: u32, test: impl FnOnce(Pages<'_>)) {
        let layout = HeapLayout::new(DATA, pages, PAGE as u32, 0).unwrap();
        with_heap(layout, |heap| test(Pages::Heap(heap)));
    }

    fn of_pool(pages: u32, test: impl FnOnce(Pages<'_>)) {
        let layout = PoolLayout::new(DATA, pages, PAGE as u32, 0).unwrap();
        with_pool(layout, |pool| test(Pages::Pool(pool)));
    }

    fn capacity(self) -> u64 {
        match self {
            Self::Heap(heap) => heap.layout().capacity(),
            Self::Pool(pool) => pool.layout().capacity(),
        }
    }

    /// The address of so many `bytes`, if they can be had. Only a heap can align them.
    fn take(self, bytes: u64, alignment: u64) -> Option<u64> {
        let pointer = match self {
            Self::Heap(heap) => heap.aligned_alloc(alignment as usize, bytes as usize),
            Self::Pool(pool) => pool.alloc_run(bytes.div_ceil(PAGE) as u32),
        };
        (!pointer.is_null()).then_some(pointer as u64)
    }

    fn free(self, address: u64) {
        let pointer = address as *mut u8;
        // SAFETY: no memory lies behind the pointer.
        let verdict = unsafe {
            match self {
                Self::Heap(heap) => heap.free(pointer),
                Self::Pool(pool) => pool.free(pointer),
            }
        };
        verdict.unwrap();
    }
}

/// Fills the `source` with runs of falling length. Then each in turn is freed, and is the only room.
fn finds_the_only_room(source: Pages<'_>, pages: u32) {
    let (mut runs, mut length) = (Vec::new(), u64::from(pages).div_ceil(2));
    while length != 0 {
        match source.take(length * PAGE, 16) {
            Some(start) => runs.push((start, length * PAGE)),
            None => length /= 2,
        }
    }
    let taken: u64 = runs.iter().map(|(_, bytes)| bytes).sum();
    assert_eq!(taken, u64::from(pages) * PAGE);
    for (start, bytes) in runs {
        let case = format!("{bytes} bytes at {start:#x}, in {pages} pages");
        assert_eq!(source.take(16, 16), None, "{case}");
        source.free(start);
        let small = source.take(16, 16).expect(&case);
        assert!((start..start + bytes).contains(&small), "{case}");
        source.free(small);
        assert_eq!(source.take(bytes, 16), Some(start), "{case}");
    }
}

#[test]
fn the_only_room_is_found_under_a_summary_of_any_depth() {
    // Each power of 32 fills a summary, and one more item gives it another level.
    for items in (0..=3).flat_map(|power| [0, 1].map(|more| 32u32.pow(power) + more)) {
        Pages::of_heap(items, |heap| finds_the_only_room(heap, items));
        // A pool's summary has an item for each 4,096 pages.
        if items <= 1025 {
            let pages = 4096 * (items - 1) + 77;
            Pages::of_pool(pages, |pool| finds_the_only_room(pool, pages));
        }
    }
}

/// Fills the `source` with places of one `unit`, frees some stretches of about so many `bytes`, and asks
/// for those. Then every other place that was freed must still be there.
fn finds_any_gap(source: Pages<'_>, unit: u64, bytes: u64, alignment: u64, random: &mut Rng) {
    let take_all = || {
        let mut places: Vec<_> = std::iter::from_fn(|| source.take(unit, 16)).collect();
        places.sort_unstable();
        places
    };
    let (places, length) = (take_all(), bytes.div_ceil(unit) as usize);
    assert_eq!(places.len() as u64, source.capacity() / unit);
    let mut free = vec![false; places.len()];
    for _ in 0..random.u32(..6) {
        let start = draw::count(random, places.len() as u32) as usize - 1;
        let end = start + length - 1 + draw::up_to(random, length as u64 + 1) as usize;
        free[start..end.min(places.len())].fill(true);
    }
    let mut freed: Vec<_> = (places.iter().zip(&free))
        .filter_map(|(&address, free)| free.then_some(address))
        .collect();
    freed.iter().for_each(|&address| source.free(address));
    let gaps: Vec<_> = (places.iter().zip(free.windows(length)))
        .filter(|(address, run)| *address % alignment == 0 && !run.contains(&false))
        .map(|(&address, _)| address)
        // A heap refuses an alignment above its capacity, wherever its pages lie.
        .filter(|_| alignment <= source.capacity())
        .collect();
    let found = source.take(bytes, alignment);
    let case = format!(
        "{length} of {} places, aligned to {alignment}",
        places.len()
    );
    assert!(
        found.map_or(gaps.is_empty(), |address| gaps.contains(&address)),
        "{case}: {found:x?}, and not one of {gaps:x?}"
    );
    if let Some(start) = found {
        let own: Vec<_> = (start..start + bytes).step_by(unit as usize).collect();
        freed.retain(|address| !own.contains(address));
        assert_eq!(take_all(), freed, "{case}");
        source.free(start);
        assert_eq!(take_all(), own, "{case}");
    }
}

#[test]
fn a_run_is_served_if_there_is_a_gap_for_it_and_only_from_one() {
    let random = &mut draw::seeded();
    for case in 0..400 {
        let pages = draw::count(random, if case % 10 == 0 { 2200 } else { 200 });
        let alignment = PAGE << random.u32(..8).saturating_sub(3);
        let bytes = PAGE * u64::from(draw::count(random, 40));
        Pages::of_heap(pages, |heap| {
            finds_any_gap(heap, PAGE, bytes, alignment, random)
        });
        Pages::of_pool(pages, |pool| finds_any_gap(pool, PAGE, bytes, PAGE, random));
    }
}

#[test]
fn a_slab_lends_adjacent_slots_if_it_has_a_gap_and_only_from_one() {
    let random = &mut draw::seeded();
    // Too many slots for the frees to empty the slab, which could then change its class.
    let layout = HeapLayout::new(1 << 16, 1, 1 << 16, 0).unwrap();
    for slot in [16, 48, 64].repeat(25) {
        let bytes = layout.rounded_size(random.u64(1..=70 * slot)).unwrap();
        with_heap(layout, |heap| {
            finds_any_gap(Pages::Heap(heap), slot, bytes, 16, random)
        });
    }
}
