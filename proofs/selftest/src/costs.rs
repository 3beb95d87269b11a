//! What calls cost, by the simulator's counters.

use aleator_chart::number::bytes;
use aleator_chart::{Basis, Limit, Target};
use aleator_host::{Counters, Launched};
use anyhow::{Context, Result, ensure};

use crate::lab::{GIB, KIB, Lab, MIB, expect_live};
use crate::pools;

const THREADS: u64 = 1 << 20;

/// A figure's name, its value, and the most that it may be if it has a target.
type Figure<'a> = (&'a str, f64, Option<f64>);

fn record(lab: &mut Lab, case: &str, figures: &[Figure<'_>]) {
    for &(name, value, most) in figures {
        let figure = Target::new(name, case, Basis::Counted, value);
        lab.targets.push(match most {
            Some(most) => figure.within(Limit::AtMost(most)),
            None => figure,
        });
    }
}

fn counters(launched: Launched) -> Result<Counters> {
    launched.counters.context("this device has no counters")
}

fn per_warp(total: u64, threads: u64) -> f64 {
    total as f64 / threads.div_ceil(32) as f64
}

/// Each pool is filled by allocating, and then the pages that are to be free are freed.
pub fn pool(lab: &mut Lab) -> Result<String> {
    const PAGES: u64 = 1 << 20;
    const CALLERS: u64 = 5120;
    for (case, free, scattered, most_loads, most_atomics) in [
        ("empty pool", PAGES, false, 2.5, 1.2),
        ("pool 10% free, scattered", PAGES / 10, true, 3.0, 8.0),
        ("pool 1% free, scattered", PAGES / 100, true, 6.0, 40.0),
        ("pool 1% free, in one block", PAGES / 100, false, 12.0, 8.0),
    ] {
        let (pool, mut kept) = (pools::pool(lab, PAGES, 16)?, Vec::new());
        if free != PAGES {
            kept = pools::take(lab, &pool, 0, PAGES)?.0;
            kept.sort_unstable();
            if scattered {
                lab.shuffle(&mut kept);
            }
            let start = lab.below(PAGES - free) as usize;
            let freed: Vec<_> = kept.drain(start..start + free as usize).collect();
            pools::give(lab, &pool, &freed)?;
        }
        let (pointers, _, launched) = pools::take(lab, &pool, 0, CALLERS)?;
        ensure!(!pointers.contains(&0), "{case}: a call returned null");
        pools::expect_live(&pool, &[kept, pointers].concat(), pools::singles())?;
        let counted = counters(launched)?;
        let [loads, atomics] = [counted.global_loads, counted.atomics];
        let figures = [
            ("loads a warp", per_warp(loads, CALLERS), Some(most_loads)),
            (
                "atomics a warp",
                per_warp(atomics, CALLERS),
                Some(most_atomics),
            ),
        ];
        record(lab, case, &figures);
    }
    Ok(format!("{CALLERS} threads in a pool of {PAGES} pages"))
}

/// Records a launch of `THREADS` threads, which may take `most` atomics a warp.
fn call(lab: &mut Lab, case: &str, launched: Launched, most: Option<f64>) -> Result<()> {
    let counted = counters(launched)?;
    let instructions = per_warp(counted.warp_instructions, THREADS);
    let hottest = counted.hottest_word as f64;
    let figures = [
        ("atomics a warp", per_warp(counted.atomics, THREADS), most),
        ("instructions a warp", instructions, None),
        ("atomics on the hottest word", hottest, Some(1024.0)),
    ];
    record(lab, case, &figures);
    Ok(())
}

pub fn heap(lab: &mut Lab) -> Result<String> {
    for (room, size) in [
        (64 * MIB, 16),
        (256 * MIB, 48),
        (512 * MIB, 256),
        (8 * GIB, 16),
        (8 * GIB, 256),
    ] {
        let case = |round, call| format!("{size} B in {}, {round} {call}", bytes(room as f64));
        let heap = lab.heap(room)?;
        for (round, most) in [("cold", None), ("warm", Some(3.0))] {
            let (pointers, launched) = lab.take(size, THREADS)?;
            expect_live(&heap, pointers.iter().map(|&pointer| (pointer, size)))?;
            call(lab, &case(round, "malloc"), launched, most)?;
            call(lab, &case(round, "free"), lab.give(&pointers)?, Some(3.0))?;
        }
        lab.heap(room)?;
        for (round, most) in [("cold", None), ("warm", Some(6.0))] {
            let launched = lab.launch("borrow", THREADS, &[size.into()])?;
            call(lab, &case(round, "both in one kernel"), launched, most)?;
        }
    }
    // A class that starts late, when a fifth of the heap is idle in slabs that survivors pin.
    lab.heap(256 * MIB)?;
    let mut pointers = lab.take(KIB, 50 * KIB)?.0;
    for survivor in pointers.iter_mut().step_by(50) {
        *survivor = 0;
    }
    lab.give(&pointers)?;
    let case = "16 B in a fragmented 256 MiB, cold malloc";
    call(lab, case, lab.take(16, THREADS)?.1, None)?;
    high_pages(lab)?;
    Ok(format!("{THREADS} threads, each with one request"))
}

/// Launches that need pages beyond the lowest, which hints may not open on trust.
fn high_pages(lab: &mut Lab) -> Result<()> {
    lab.heap(64 * MIB)?;
    let mut pointers = lab.take(64, 1 << 18)?.0;
    pointers.iter_mut().step_by(100).for_each(|it| *it = 0);
    lab.give(&pointers)?;
    for (case, size, threads) in [
        ("128 B after survivors in 64 MiB", 128, 1 << 17),
        ("256 B, for a further third of it", 256, 80 << 10),
    ] {
        let instructions = counters(lab.take(size, threads)?.1)?.warp_instructions;
        let found = per_warp(instructions, threads);
        record(lab, case, &[("instructions a warp", found, Some(2000.0))]);
    }
    lab.heap(8 * GIB)?;
    lab.take(7 * GIB, 1)?;
    let instructions = counters(lab.take(64, 32)?.1)?.warp_instructions as f64;
    record(
        lab,
        "64 B after 7 GiB of 8",
        &[("instructions a warp", instructions, Some(3000.0))],
    );
    Ok(())
}

/// One warp's failing call, in a full heap and in one ten times as large.
pub fn failure(lab: &mut Lab) -> Result<String> {
    for small in [64 * MIB, GIB] {
        let mut limits = [None; 3];
        for room in [small, 10 * small] {
            let heap = lab.heap(room)?;
            lab.fill(&heap, 32 * KIB, 1024)?;
            for (size, limit) in [16, 32 * KIB, MIB].into_iter().zip(&mut limits) {
                let (pointers, launched) = lab.take(size, 32)?;
                ensure!(pointers == [0; 32], "the heap was not full");
                let loads = counters(launched)?.global_loads as f64;
                let case = format!("{} in a full {}", bytes(size as f64), bytes(room as f64));
                let most = limit.replace(2.0 * loads);
                record(lab, &case, &[("loads to fail", loads, most)]);
            }
        }
    }
    Ok("one warp; ten times the heap may take twice the loads".into())
}

/// In a heap of 8 GiB, allocates `filled` bytes in objects of `size`, frees them all in launches of
/// `threads`, and has one thread allocate 90% of the heap.
fn reclaim_after(lab: &mut Lab, size: u64, filled: u64, threads: usize) -> Result<()> {
    // The filling is not measured, and the simulator is fastest when few threads are resident.
    const FILLERS: u64 = 64;
    let heap = lab.heap(8 * GIB)?;
    let slots = filled.min(heap.layout().capacity()) / size;
    let mut pointers = Vec::new();
    for first in (0..slots).step_by(FILLERS as usize) {
        pointers.extend(lab.take(size, FILLERS.min(slots - first))?.0);
    }
    let live = heap.statistics()?.live_allocations;
    ensure!(live == slots, "the heap was not filled");
    let (mut atomics, mut case) = (0, "new heap".into());
    for wave in pointers.chunks(threads) {
        atomics += counters(lab.give(wave)?)?.atomics;
    }
    if slots != 0 {
        case = format!("after {} of {}", bytes(filled as f64), bytes(size as f64));
        let figure = ("atomics a warp to free", per_warp(atomics, slots), None);
        record(lab, &case, &[figure]);
    }
    let most = 8 * GIB / 10 * 9;
    let (pointers, launched) = lab.take(most, 1)?;
    expect_live(&heap, [(pointers[0], most)])?;
    let counted = counters(launched)?;
    let figures = [
        ("atomics to allocate 90%", counted.atomics),
        ("loads to allocate 90%", counted.global_loads),
        ("instructions to allocate 90%", counted.warp_instructions),
    ];
    record(
        lab,
        &case,
        &figures.map(|(name, it)| (name, it as f64, None)),
    );
    Ok(())
}

pub fn reclaim(lab: &mut Lab) -> Result<String> {
    for (size, filled, threads) in [
        (16, 0, 1),
        (64 * KIB, 8 * GIB, 8192),
        (512, 8 * GIB, 8192),
        (16, 256 * MIB, 65536),
    ] {
        reclaim_after(lab, size, filled, threads)?;
    }
    Ok("one thread took 90% of 8 GiB, whatever it had held".into())
}
