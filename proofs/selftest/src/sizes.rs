//! Scenarios about what can be asked for, and from where.

use aleator_host::{Buffer, Error, Heap, Shape};
use anyhow::{Result, ensure};

use super::lab::{GIB, KIB, Lab, MIB, download, expect_live};
use super::shadow::{Shadow, step};
use aleator_abi::selftest::{ALIGNED, SKIP};
use aleator_frontend::size::show;

/// Every class's size, up to `most`.
pub fn class_sizes(heap: &Heap, most: u64) -> Vec<u64> {
    let next = |size: &u64| heap.layout().rounded_size(size + 1);
    std::iter::successors(Some(16), next)
        .take_while(|&size| size <= most)
        .collect()
}

/// Sizes at and beside every class's edge, mixed in warps with idle lanes, in heaps of odd size and address.
pub fn class_boundaries(lab: &mut Lab) -> Result<String> {
    let mut total = 0;
    for (bytes, offset) in [
        (MIB, 0),
        (MIB + 12_345, 1),
        (9 * MIB - 1, 248),
        (64 * MIB + 8, 4104),
    ] {
        let heap = lab.heap_at(bytes, offset)?;
        let edges = class_sizes(&heap, 3 * u64::from(heap.layout().page_size()));
        let mut sizes: Vec<_> = edges
            .iter()
            .flat_map(|&edge| [edge - 1, edge, edge + 1, SKIP])
            .chain([0; 5])
            .collect();
        for _ in 0..2 {
            lab.shuffle(&mut sizes);
            let mut pointers = lab.take_all(&heap, &sizes, &[])?;
            lab.shuffle(&mut pointers);
            lab.give(&pointers)?;
            lab.expect_whole(&heap)?;
            total += sizes.len() - edges.len();
        }
    }
    Ok(format!("{total} allocations in heaps of 1 to 64 MiB"))
}

pub fn alignments(lab: &mut Lab) -> Result<String> {
    let mut total = 0;
    for (bytes, offset) in [(31 * MIB, 16), (256 * MIB, 300 * KIB)] {
        let heap = lab.heap_at(bytes, offset)?;
        let sizes = |alignment: u64| [0, alignment / 2 + 1, alignment + 1, 20_000];
        let aligned = |alignment| sizes(alignment).map(|size| step(ALIGNED, size, alignment));
        let steps: Vec<_> = (0..=21).flat_map(|shift| aligned(1 << shift)).collect();
        // A quarter at a time, so that all fit in the smaller heap wherever they land.
        let mut shadow = Shadow::new(steps.len() / 4);
        for quarter in 0..4 {
            let steps: Vec<_> = steps.iter().skip(quarter).step_by(4).copied().collect();
            shadow.perform(lab, &heap, [32, 1, 1], &steps)?;
            ensure!(shadow.nulls() == 0, "an aligned allocation returned null");
            total += steps.len();
        }
        shadow.finish(lab, &heap)?;
    }
    Ok(format!(
        "{total} allocations, aligned to each power of two up to 2 MiB"
    ))
}

/// Offsets beyond 32 bits, in as large a heap as the device has room for.
pub fn huge_heap(lab: &mut Lab) -> Result<String> {
    for bytes in [128 * GIB, 40 * GIB, 10 * GIB, 5 * GIB] {
        let heap = match lab.heap(bytes) {
            Err(error) if matches!(error.downcast_ref(), Some(Error::OutOfMemory { .. })) => {
                continue;
            }
            heap => heap?,
        };
        let capacity = heap.layout().capacity();
        // With all but the highest pages taken, small objects must go beyond 4 GiB too.
        let rest = capacity - 64 * MIB;
        let rest = (lab.take_all(&heap, &[rest], &[])?[0], rest);
        let sizes: Vec<_> = (0..500).map(|_| lab.any_size(17)).collect();
        let pointers = lab.take_all(&heap, &sizes, &[rest])?;
        let is_high = |pointer: &u64| pointer - heap.layout().data() > 4 * GIB;
        ensure!(
            pointers.iter().all(is_high),
            "the small objects are not above 4 GiB"
        );
        lab.give(&pointers)?;
        lab.give(&[rest.0])?;
        lab.expect_whole(&heap)?;
        return Ok(format!(
            "{} in one piece, and small objects above 4 GiB",
            show(capacity)
        ));
    }
    Ok("skipped: the device has no room for a heap over 4 GiB".into())
}

/// Neighbouring lanes use different heaps, through handles.
pub fn two_heaps(lab: &mut Lab) -> Result<String> {
    const THREADS: u64 = 333;
    let heaps = [lab.heap(64 * MIB)?, lab.heap(96 * MIB)?];
    let pointers = lab.zeros(THREADS)?;
    for size in [48, 48, 5000, 200 * KIB, 16] {
        lab.launch(
            "renew_in_two",
            THREADS,
            &[
                (&heaps[0]).into(),
                (&heaps[1]).into(),
                size.into(),
                (&pointers).into(),
            ],
        )?;
        for (parity, heap) in heaps.iter().enumerate() {
            expect_live(
                heap,
                download(&pointers)?
                    .into_iter()
                    .skip(parity)
                    .step_by(2)
                    .map(|pointer| (pointer, size)),
            )?;
            ensure!(
                heap.statistics()?.invalid_frees == 0,
                "a free went to the wrong heap"
            );
        }
    }
    Ok(format!("{THREADS} threads, alternating between two heaps"))
}

/// A host that has only a buffer and the module's own kernels.
pub fn standalone_module(lab: &mut Lab) -> Result<String> {
    let bytes = 3 * MIB + 5;
    let buffer = lab.dirty(bytes, 24)?;
    let bind = |to: &Buffer| {
        lab.module
            .launch("aleator_bind", Shape::new(2, 40), &[to.into()])
    };
    let init = |bytes: u64| {
        lab.module.launch(
            "aleator_init",
            Shape::new(3, 70),
            &[(&buffer).into(), bytes.into()],
        )
    };
    let statistics = || {
        let out = lab.zeros(5)?;
        lab.module.launch(
            "aleator_statistics",
            Shape::new_3d([2, 2, 1], [5, 3, 2]),
            &[(&out).into()],
        )?;
        download(&out)
    };
    let unbound = || {
        bind(&buffer)?;
        ensure!(
            lab.take(16, 40)?.0 == [0; 40] && statistics()? == [0; 5],
            "a module bound to no heap allocates"
        );
        Ok(())
    };

    unbound()?;
    init(bytes)?;
    bind(&buffer)?;
    let pointers = lab.take_each(&[100, 100, 20_000, 4 * MIB])?;
    lab.launch("give", 1, &[(&lab.upload(&[pointers[0] + 16])?).into()])?;
    let seen = statistics()?;
    ensure!(
        seen[..4] == [3, 2 * 112 + 20 * KIB, 1, 1] && seen[4] > bytes / 100 * 95,
        "the statistics are {seen:?}"
    );
    init(bytes)?;
    ensure!(
        statistics()?[..4] == [0; 4],
        "formatting again left something behind"
    );
    init(1000)?;
    unbound()?;
    Ok("formatted, bound and read by its own kernels".into())
}
