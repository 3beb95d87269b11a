//! Scenarios about how much of a heap can be had. They use the smallest heap that each promise covers.

use aleator_chart::{Basis, Limit, Target};
use aleator_host::Heap;
use anyhow::{Context, Result, ensure};

use super::lab::{KIB, Lab, MIB, expect_live};
use super::shadow::{Shadow, step};
use super::sizes::class_sizes;
use aleator_abi::selftest::{ALIGNED, MALLOC, REALLOC};

/// Sizes from `next`, for as long as their rounded total stays within `budget`.
fn sizes_within(heap: &Heap, mut budget: u64, mut next: impl FnMut(u64) -> u64) -> Vec<u64> {
    let fits = |size: &u64| {
        let left = heap
            .layout()
            .rounded_size(*size)
            .and_then(|rounded| budget.checked_sub(rounded));
        left.map(|left| budget = left).is_some()
    };
    (0..).map(&mut next).take_while(fits).collect()
}

/// One cold launch whose requests come to half the heap.
pub fn half_full(lab: &mut Lab) -> Result<String> {
    type Mix = fn(&mut Lab, u64) -> u64;
    let mixes: [(&str, Mix); 7] = [
        ("every scale", |lab, _| lab.any_size(20)),
        ("uniform to 1 MiB", |lab, _| 1 + lab.below(MIB)),
        ("uniform to 128 KiB", |lab, _| 1 + lab.below(128 * KIB)),
        ("uniform to 4 KiB", |lab, _| 1 + lab.below(4 * KIB)),
        ("one size a warp", |_, thread| 16 << (thread / 32 % 10)),
        ("small, with a rare large one", |lab, thread| {
            lab.any_size(if thread % 101 == 0 { 20 } else { 10 })
        }),
        ("small, and then 1 MiB", |lab, thread| {
            if thread < 6000 { lab.any_size(14) } else { MIB }
        }),
    ];
    let mut total = 0;
    for (name, mix) in mixes {
        let heap = lab.heap(64 * MIB)?;
        let sizes = sizes_within(&heap, 32 * MIB, |thread| mix(lab, thread));
        lab.take_all(&heap, &sizes, &[]).context(name)?;
        total += sizes.len();
    }
    Ok(format!(
        "no null in {total} requests of {} mixes",
        mixes.len()
    ))
}

/// Fills a heap of 64 MiB with each of `sizes`, and judges the least share that is handed out.
fn least_share(lab: &mut Lab, kind: &str, sizes: &[u64], percent: f64) -> Result<String> {
    let mut shares = Vec::new();
    for &size in sizes {
        let heap = lab.heap_at(64 * MIB, 256)?;
        let share = (lab.fill(&heap, size, 1024)? * size) as f64 / (64 * MIB) as f64;
        shares.push((100.0 * share, format!("{size} B in 64 MiB")));
    }
    let (name, limit) = (
        format!("percent handed out, {kind}"),
        Limit::AtLeast(percent),
    );
    let least = Target::worst(&name, Basis::Counted, limit, shares, "sizes");
    lab.targets.push(least);
    Ok(format!("filled with each of {} sizes", sizes.len()))
}

pub fn fill_powers_of_two(lab: &mut Lab) -> Result<String> {
    let sizes: Vec<_> = (4..=20).map(|shift| 1 << shift).collect();
    least_share(lab, "powers of two", &sizes, 95.0)
}

/// The worst multiple of 16 for a class is the one just above the class before.
pub fn fill_awkward_sizes(lab: &mut Lab) -> Result<String> {
    let mut edges = class_sizes(&lab.heap(64 * MIB)?, 64 * KIB - 16);
    edges.retain(|&edge| edge >= 256);
    let sizes: Vec<_> = edges.iter().map(|edge| edge + 16).collect();
    least_share(lab, "awkward sizes", &sizes, 75.0)
}

/// Sizes just above each class and each whole number of pages, which waste the most. Each fills a heap
/// that has been used for all of them, and emptied.
pub fn fill_any_size(lab: &mut Lab) -> Result<String> {
    let mut shares = Vec::new();
    for (bytes, least) in [
        (8 * MIB, 2 * KIB),
        (15 * MIB, 8 * KIB),
        (256 * MIB, 64 * KIB),
    ] {
        let edges = class_sizes(&lab.heap(bytes)?, bytes / 64 - 1).into_iter();
        let sizes = Vec::from_iter(edges.filter(|&edge| edge >= least).map(|edge| edge + 1));
        for &size in sizes.iter().chain((bytes == 8 * MIB).then_some(&49)) {
            let heap = lab.heap_at(bytes, 256)?;
            let used = lab.take_each(&class_sizes(&heap, bytes / 64))?;
            lab.give(&used)?;
            let share = (lab.fill(&heap, size, 256)? * size) as f64 / bytes as f64;
            shares.push((100.0 * share, format!("{size} B in {} MiB", bytes / MIB)));
        }
    }
    let (count, limit) = (shares.len(), Limit::AtLeast(70.0));
    let least = Target::worst(
        "percent handed out, any size",
        Basis::Counted,
        limit,
        shares,
        "sizes",
    );
    lab.targets.push(least);
    Ok(format!("filled with each of {count} sizes"))
}

/// Survivors pin every page for one class. Smaller, larger and aligned requests must still get the gaps.
pub fn gaps_among_survivors(lab: &mut Lab) -> Result<String> {
    let mut served = 0;
    for (first, keep, later) in [
        (256, 100, [16, 2 * KIB]),
        (16, 1000, [48, 9000]),
        (3000, 5, [100, 8 * KIB]),
    ] {
        let heap = lab.heap(4 * MIB)?;
        lab.fill(&heap, first, 512)?;
        let mut all = Vec::from_iter(heap.allocations()?.iter().map(|it| it.address.0));
        let kept = all
            .iter_mut()
            .step_by(keep)
            .map(|it| (std::mem::take(it), first));
        let kept = Vec::from_iter(kept);
        lab.give(&all)?;
        for size in later {
            let count = lab.fill(&heap, size, 512)?;
            let largest = heap.statistics()?.largest_allocation;
            ensure!(
                count != 0 && largest < size,
                "{size} B got null after {count}, with a gap of {largest}"
            );
            let is_new = |address: &u64| kept.binary_search(&(*address, first)).is_err();
            let addresses = heap.allocations()?.into_iter().map(|it| it.address.0);
            lab.give(&Vec::from_iter(addresses.filter(is_new)))?;
            expect_live(&heap, kept.iter().copied())?;
            served += count;
        }
        lab.give(&Vec::from_iter(kept.iter().map(|it| it.0)))?;
        lab.expect_whole(&heap)?;
    }
    // The smallest heap has fewer pages than this has classes.
    let (heap, mut shadow) = (lab.heap(64 * KIB)?, Shadow::new(32));
    let ramp = |operation| (1..=32).map(move |thread| step(operation, 16 * thread, 64));
    shadow.perform(
        lab,
        &heap,
        [32, 1, 1],
        &Vec::from_iter(ramp(MALLOC).chain(ramp(ALIGNED))),
    )?;
    ensure!(shadow.nulls() == 0, "{} nulls in 64 KiB", shadow.nulls());
    shadow.finish(lab, &heap)?;
    Ok(format!(
        "{served} allocations among survivors, and null only with no gap left"
    ))
}

/// One allocation doubles to half of the heap, which leaves no room for a copy. Then it grows and shrinks.
pub fn growth_in_place(lab: &mut Lab) -> Result<String> {
    let (heap, mut shadow) = (lab.heap(4 * MIB)?, Shadow::new(1));
    let steps = Vec::from_iter((4..=21).map(|shift| step(REALLOC, 1 << shift, 0)));
    shadow.perform(lab, &heap, [1, 1, 1], &steps)?;
    let pointer = shadow.cells()[0].pointer;
    shadow.perform(lab, &heap, [1, 1, 1], &[step(REALLOC, 3 * MIB, 0)])?;
    ensure!(
        shadow.nulls() == 0 && shadow.cells()[0].pointer == pointer,
        "the run did not grow in place"
    );
    shadow.perform(lab, &heap, [1, 1, 1], &[step(REALLOC, 2 * MIB, 0)])?;
    ensure!(
        shadow.cells()[0].pointer == pointer && heap.statistics()?.live_bytes == 2 * MIB,
        "the run did not shrink in place"
    );
    shadow.finish(lab, &heap)?;
    Ok("`realloc` reached 3 MiB in a heap of 4".into())
}

/// Fills a heap, frees all but a scattered few, and fills it again.
pub fn survivors(lab: &mut Lab) -> Result<String> {
    for (bytes, size, one_in) in [
        (2 * MIB, 16, 7),
        (8 * MIB, 200, 100),
        (64 * MIB, 4 * KIB, 3),
        (64 * MIB, 700 * KIB, 4),
    ] {
        let heap = lab.heap(bytes)?;
        lab.fill(&heap, size, 512)?;
        let mut doomed = Vec::new();
        heap.check(|allocation| {
            doomed.extend((lab.below(one_in) != 0).then_some(allocation.address.0))
        })?;
        lab.give(&doomed)?;
        let again = lab.fill(&heap, size, 512)?;
        ensure!(
            again == doomed.len() as u64,
            "of {} freed slots of {size} B, {again} could be had again",
            doomed.len()
        );
    }
    Ok("100% of the slots freed around survivors were allocated again".into())
}

/// Four waves each take the heap to 10%, and one in a hundred of their objects stays until the end.
/// Half of the heap must be there to be had at the height of each.
fn waves(lab: &mut Lab, heap: &Heap, size: fn(&mut Lab, u64) -> u64) -> Result<()> {
    let bytes = heap.buffer().size();
    let mut kept: Vec<(u64, u64)> = Vec::new();
    for wave in 0..4 {
        let held: u64 = kept
            .iter()
            .filter_map(|&(_, size)| heap.layout().rounded_size(size))
            .sum();
        let sizes = sizes_within(heap, bytes / 10 - held, |_| size(lab, wave));
        let mut pointers = lab.take_all(heap, &sizes, &kept)?;
        let half = lab.take(bytes / 2, 1)?.0;
        ensure!(
            half[0] != 0,
            "half of a heap that was never over 10% full could not be had, in wave {wave}"
        );
        for index in (0..sizes.len()).step_by(100) {
            kept.push((std::mem::take(&mut pointers[index]), sizes[index]));
        }
        lab.give(&[pointers, half].concat())?;
    }
    lab.give(&kept.iter().map(|&(pointer, _)| pointer).collect::<Vec<_>>())?;
    Ok(())
}

pub fn no_shredding(lab: &mut Lab) -> Result<String> {
    let heap = lab.heap(256 * MIB)?;
    waves(lab, &heap, |_, wave| 1024 + 256 * wave).context("a new class in each wave")?;
    let heap = lab.heap(256 * MIB)?;
    let mixed =
        |lab: &mut Lab, wave| [lab.any_size(17), 256, 1 + lab.below(8 * KIB), 3000][wave as usize];
    waves(lab, &heap, mixed).context("mixed sizes")?;
    // Now empty slabs of several classes cover every page.
    let sizes: Vec<_> = (0..20_000)
        .map(|thread| 8 * KIB + thread / 32 % 7 * 4 * KIB)
        .collect();
    let pointers = lab.take_each(&sizes)?;
    ensure!(pointers.contains(&0), "the heap was not filled");
    lab.give(&pointers)?;
    lab.expect_whole(&heap)?;
    Ok("half of 256 MiB after four waves to 10%; all of it once it was filled and emptied".into())
}

/// Every thread frees and allocates over and over, with 90% of all that fits live.
pub fn churn(lab: &mut Lab) -> Result<String> {
    let mut calls = 0;
    let cases = [
        (MIB, 64, 3),
        (4 * MIB, 1000, 6),
        (64 * MIB, 64 * KIB, 12),
        (64 * MIB, 128 * KIB, 12),
    ];
    let runs = [
        (64 * MIB, 256 * KIB, 20),
        (64 * MIB, 700 * KIB, 30),
        (64 * MIB, MIB, 30),
        (64 * MIB, 6 * MIB, 40),
    ];
    for (bytes, size, rounds) in cases.into_iter().chain(runs) {
        let heap = lab.heap(bytes)?;
        let threads = (lab.fill(&heap, size, 256)? * 9 / 10) as usize;
        let (heap, mut shadow) = (lab.heap(bytes)?, Shadow::new(threads));
        let steps = vec![step(MALLOC, size, 0); threads * rounds];
        // Few threads are spread over many warps, or they would hardly race.
        shadow.perform(
            lab,
            &heap,
            [if threads < 500 { 3 } else { 128 }, 1, 1],
            &steps,
        )?;
        ensure!(
            shadow.nulls() == 0,
            "{} of {} allocations of {size} B returned null",
            shadow.nulls(),
            steps.len()
        );
        shadow.finish(lab, &heap)?;
        calls += steps.len();
    }
    Ok(format!(
        "no null in {calls} allocations, of sizes from 64 B to 6 MiB"
    ))
}
