//! Sizes, addresses and layouts, against `Classes.v`, `Addresses.v` and `Layout.v`.

use std::ops::Range;

use aleator::inspect::metadata_address;
use aleator::{Cpu, Heap, HeapLayout, InvalidFree, PoolLayout};
use fastrand::Rng;

use super::coq::Cases;
use super::cpu::{with_heap, with_pool};
use super::draw::{self, near, up_to};

const REACH: u64 = 1 << 57;

/// Frees an address, and says whether that was accepted.
fn free(heap: Heap<Cpu<'_>>, address: u64) -> bool {
    // SAFETY: no memory lies behind the address.
    unsafe { heap.free(address as *mut u8) }.is_ok()
}

/// Rust is run on every size, or with an alignment on both ends of every 16 bytes. Classes rise with
/// the size, so Coq need only see where they change.
#[test]
fn every_size_at_every_alignment_has_the_class_that_is_defined() {
    let mut cases = Cases::default();
    for shift in 6..=18 {
        let layout = HeapLayout::new(1 << 18, 8, 1 << shift, 0).unwrap();
        for alignment in [0].into_iter().chain(4..shift).map(|power| 1u64 << power) {
            let half_pages = if alignment <= 16 { 5 } else { 1 };
            let sizes =
                (1..=half_pages << (shift - 1)).filter(|size| alignment == 1 || size % 16 <= 1);
            let rounded: Vec<_> = with_heap(layout, |heap| {
                let round = |size: u64| {
                    let pointer = heap.aligned_alloc(alignment as usize, size as usize);
                    let usable = heap.usable_size(pointer) as u64;
                    assert!(free(heap, pointer as u64));
                    assert!(alignment > 16 || layout.rounded_size(size) == Some(usable));
                    (size, usable)
                };
                sizes.map(round).collect()
            });
            for class in rounded.chunk_by(|a, b| a.1 == b.1) {
                for (size, usable) in [class[0], class[class.len() - 1]] {
                    cases.push([shift, size, alignment], [usable]);
                }
            }
        }
    }
    cases.assert_agree("classes");
}

/// A legal heap of at most `most` pages, and its address, pages and page shift.
fn geometry(random: &mut Rng, most: u32) -> (HeapLayout, [u64; 3]) {
    let (pages, shift) = (draw::count(random, most), random.u32(6..=20).min(18));
    let data = up_to(random, (REACH >> shift) - u64::from(pages)).max(1) << shift;
    let layout = HeapLayout::new(data, pages, 1 << shift, random.u32(..)).unwrap();
    (layout, [data, pages.into(), shift.into()])
}

/// A size of any magnitude, or near some half pages or the capacity, or one of those plus 2^32.
fn size(random: &mut Rng, layout: &HeapLayout) -> u64 {
    let half_page = u64::from(layout.page_size() / 2);
    let size = match random.u32(..5) {
        0 => up_to(random, u64::MAX),
        1 => up_to(random, 5 * half_page),
        2 => layout.capacity(),
        _ => half_page * up_to(random, layout.capacity() / half_page),
    };
    near(random, size).wrapping_add(u64::from(random.u32(..10) == 0) << 32)
}

#[test]
fn any_size_and_alignment_is_served_or_refused_as_defined() {
    let mut random = draw::seeded();
    let (mut requests, mut roundings) = (Cases::default(), Cases::default());
    for _ in 0..800 {
        let (layout, shape) = geometry(&mut random, 70);
        let (bytes, power) = (size(&mut random, &layout), up_to(&mut random, 63));
        let alignment = match random.u32(..8) {
            0 => near(&mut random, 1 << power),
            1 => u64::from(layout.page_size()) >> (power % 3),
            _ => 1 << power,
        };
        let output = with_heap(layout, |heap| {
            let pointer = heap.aligned_alloc(alignment as usize, bytes as usize);
            [
                heap.usable_size(pointer) as u64,
                pointer as u64 % alignment.max(16),
            ]
        });
        requests.push(shape.into_iter().chain([bytes, alignment]), output);

        let (layout, [_, pages, shift]) = geometry(&mut random, 1 << 22);
        let bytes = size(&mut random, &layout);
        roundings.push(
            [pages, shift, bytes],
            [layout.rounded_size(bytes).unwrap_or(0)],
        );
    }
    requests.assert_agree("requests");
    roundings.assert_agree("roundings");
}

#[test]
fn calloc_multiplies_as_defined() {
    let (mut random, mut cases) = (draw::seeded(), Cases::default());
    let mut memory = vec![0u8; 9 << 12];
    let data = (memory.as_mut_ptr() as u64).next_multiple_of(4096);
    let layout = HeapLayout::new(data, 8, 4096, 0).unwrap();
    for case in 0..300 {
        let count = up_to(&mut random, [300, u64::MAX][case % 2]);
        // Some products wrap round to a size that would fit.
        let wraps = (u64::MAX / count.max(1)).wrapping_add(1);
        let each = [up_to(&mut random, 300), wraps][usize::from(case % 3 == 0)];
        let usable = with_heap(layout, |heap| {
            heap.usable_size(heap.calloc(count as usize, each as usize))
        });
        cases.push([8, 12, count, each], [usable as u64]);
    }
    cases.assert_agree("callocs");
}

/// The fewest pages that give slots of the size that `bytes` get. That is what their slab has.
fn slab_pages(page_size: u32, bytes: u32) -> u64 {
    let layout = HeapLayout::new(1 << 18, 8, page_size, 0).unwrap();
    let slot = layout.rounded_size(bytes.into()).unwrap();
    let gives_slot = |slab: u64| slab >= slot && slab / (slab / slot) < slot + 16;
    let page_size = u64::from(page_size);
    (1..=5)
        .find(|pages| 3 * slot <= page_size || gives_slot(pages * page_size))
        .unwrap()
}

/// Fills a heap: some `pages` with requests of `bytes`, and the others with one run, which lies
/// below or above them. Returns the small allocations in order, and the run's addresses.
fn fill(heap: Heap<Cpu<'_>>, pages: u64, bytes: u32, random: &mut Rng) -> (Vec<u64>, Range<u64>) {
    let (capacity, page_size) = (heap.layout().capacity(), heap.layout().page_size());
    let spared = capacity.min(pages * u64::from(page_size));
    let take = |size: u64| {
        if size == 0 {
            0
        } else {
            heap.malloc(size as usize) as u64
        }
    };
    let placeholder = take(spared * random.u64(..2));
    let run = take(capacity - spared);
    assert!(free(heap, placeholder));
    let mut slots: Vec<_> = std::iter::repeat_with(|| take(bytes.into()))
        .take_while(|&slot| slot != 0)
        .collect();
    slots.sort_unstable();
    (slots, run..run + (capacity - spared) * u64::from(run != 0))
}

#[test]
fn free_accepts_the_addresses_that_are_defined() {
    let (mut random, mut cases) = (draw::seeded(), Cases::default());
    for heap_case in 0..100 {
        let (layout, shape @ [data, pages, shift]) = geometry(&mut random, 1 << 16);
        let page_size = layout.page_size();
        let bytes = match heap_case % 3 {
            0 if pages >= 5 => random.u32(page_size / 3..=5 * page_size / 2),
            _ => draw::count(&mut random, page_size / 3),
        };
        let spared = match slab_pages(page_size, bytes) {
            1 => random.u64(1..=3),
            several => several,
        };
        with_heap(layout, |heap| {
            let (slots, run) = fill(heap, spared, bytes, &mut random);
            let lowest = (slots[0] - data) >> shift;
            for case in 0..20 {
                let slot = slots[up_to(&mut random, slots.len() as u64 - 1) as usize];
                let address = match case % 10 {
                    0 => up_to(&mut random, u64::MAX).max(1),
                    1 => slot ^ 1 << random.u32(32..64),
                    // After a slab's last slot, this is one too many.
                    2 | 3 => slot + heap.usable_size(slot as *const u8) as u64,
                    4 => slot.next_multiple_of(page_size.into()),
                    _ => near(&mut random, slot),
                };
                if address != 0 && !run.contains(&address) {
                    // The heap is full, so the next allocation shows which slot was freed.
                    let freed = free(heap, address).then(|| heap.malloc(bytes as usize) as u64);
                    let input = shape.into_iter().chain([bytes.into(), lowest, address]);
                    cases.push(input, freed);
                }
            }
        });
    }
    cases.assert_agree("frees");
}

/// An address for `bytes`, which is now and then misaligned, null, or out of reach.
fn place(random: &mut Rng, bytes: u64, alignment: u64) -> u64 {
    match random.u32(..8) {
        0 => up_to(random, u64::MAX),
        1 => REACH.wrapping_sub(bytes).wrapping_add(alignment),
        _ => up_to(random, REACH.saturating_sub(bytes) / alignment) * alignment,
    }
}

#[test]
fn heaps_are_laid_out_or_refused_as_defined() {
    let mut random = draw::seeded();
    let (mut layouts, mut buffers) = (Cases::default(), Cases::default());
    for _ in 0..500 {
        let (pages, shift) = (up_to(&mut random, (1 << 22) + 1), random.u64(5..=19));
        let data = place(&mut random, pages << shift, 1 << shift);
        let layout = HeapLayout::new(data, pages as u32, 1 << shift, random.u32(..));
        layouts.push([data, pages, shift], layout.map(|it| it.metadata_bytes()));
    }
    let edges = [
        (1 << 16) - 1,
        1 << 16,
        (1 << 26) - 1,
        1 << 26,
        1 << 40,
        (1 << 40) + 1,
        u64::MAX,
    ];
    let sizes: Vec<_> = (0..150)
        .map(|_| up_to(&mut random, 1 << 40))
        .chain(edges)
        .collect();
    for bytes in sizes {
        let buffer = place(&mut random, bytes, 1);
        let output = HeapLayout::within(buffer, bytes, 0).map(|layout| {
            let page_size = layout.page_size().into();
            [
                metadata_address(buffer),
                layout.data(),
                layout.capacity(),
                page_size,
            ]
        });
        buffers.push([buffer, bytes], output.into_iter().flatten());
    }
    layouts.assert_agree("heap_layouts");
    buffers.assert_agree("buffers");
}

#[test]
fn pools_are_laid_out_and_freed_as_defined() {
    let mut random = draw::seeded();
    let (mut layouts, mut frees) = (Cases::default(), Cases::default());
    for case in 0..800 {
        let pages = up_to(&mut random, (1 << 30) + 1);
        let size = 16 * up_to(&mut random, (1 << 28) - 1) + 8 * u64::from(case % 20 == 0);
        let data = place(&mut random, pages * size, 16);
        let layout = PoolLayout::new(data, pages as u32, size as u32, 0);
        layouts.push([data, pages, size], layout.map(|it| it.metadata_bytes()));
        let Ok(layout) = layout else { continue };

        let start = data + size * up_to(&mut random, pages);
        let address = [near(&mut random, start), start ^ 1 << random.u32(32..64)]
            [usize::from(case % 8 == 0)]
        .max(1);
        // SAFETY: no memory lies behind the address.
        let verdict = with_pool(layout, |pool| unsafe { pool.free(address as *mut u8) });
        // The pool is empty, so the start of a page is refused too, but for another reason.
        let reasons = [
            InvalidFree::NotAllocated,
            InvalidFree::Interior,
            InvalidFree::Foreign,
        ];
        let reason = reasons.iter().position(|&reason| verdict == Err(reason));
        frees.push([data, pages, size, address], reason.map(|it| it as u64));
    }
    layouts.assert_agree("pool_layouts");
    frees.assert_agree("pool_frees");
}
