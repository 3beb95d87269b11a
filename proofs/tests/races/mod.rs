//! Promise 6 on the shipped PTX: each owner's accesses to an allocation happen before the next
//! owner's, by PTX's memory model. Taking away what orders them must show as a race.

mod workloads;

use aleator_proofs::seed;
use aleator_proofs::tenants::*;
use aleator_sim::{Race, Schedule};
use workloads::Workload;

const SCHEDULES: [Schedule; 2] = [Schedule::Converged, Schedule::Random];

/// The first race that the workloads show in `ptx`, under both schedules and so many seeds.
fn first_race(ptx: &str, workloads: &[Workload], seeds: u64) -> Option<(String, Race)> {
    let mut estates = SCHEDULES.map(|schedule| (schedule, workloads::estate(ptx, schedule)));
    let (first, mut reuses) = (seed().wrapping_mul(seeds), vec![0; workloads.len()]);
    for seed in (0..seeds).map(|round| first.wrapping_add(round)) {
        for (workload, reuses) in workloads.iter().zip(&mut reuses) {
            for (schedule, estate) in &mut estates {
                let outcome = workload.run(estate, seed);
                if let Some(race) = outcome.races.into_iter().next() {
                    return Some((format!("{workload:?}, {schedule:?}, seed {seed}"), race));
                }
                *reuses += u32::from(outcome.reused);
            }
        }
    }
    for (workload, reuses) in workloads.iter().zip(reuses) {
        assert_ne!(reuses, 0, "no memory changed hands in {workload:?}");
    }
    None
}

fn assert_clean(workloads: &[Workload], seeds: u64) {
    if let Some((run, race)) = first_race(&linked(KERNELS), workloads, seeds) {
        panic!("{run}: {race}");
    }
}

#[test]
fn each_way_in_which_a_heaps_memory_changes_hands_is_free_of_races() {
    assert_clean(&workloads::aimed(), 16);
}

#[test]
fn a_heap_is_free_of_races_between_any_two_sizes_and_in_churn() {
    assert_clean(&workloads::heap(), 2);
}

#[test]
fn a_pool_is_free_of_races_with_every_search_and_with_runs() {
    assert_clean(&workloads::pool(), 2);
}

#[test]
fn a_launch_of_65536_tenants_is_checked_in_half_a_gibibyte() {
    for schedule in SCHEDULES {
        let mut config = workloads::config(schedule, seed());
        // As users run it.
        (config.race_trusts_fence_order, config.step_limit) = (true, 500_000_000);
        config.race_memory_bytes = 512 << 20;
        let mut estate = Estate::new(config, &linked(KERNELS), Geometry::Heap(1024, 256 << 10));
        let crew = estate.crew(65536, 256);
        let steps = [Step(TAKE, 64), Step(TAKE, 48), Step(FREE, 1)];
        let orders = estate.orders(crew, 3, |_, round| steps[round as usize]);
        estate.run(&[&orders]).unwrap();
        assert_eq!(estate.simulator.take_races(), []);
        estate.audit(0).unwrap();
    }
}

/// The linked module, with every `from` replaced by `to`.
fn weakened(from: &str, to: &str) -> String {
    linked(KERNELS).replace(from, to)
}

#[test]
fn taking_away_any_kind_of_ordering_gives_a_race() {
    let heap = [
        ("bar.warp.sync", "// "),
        ("atom.acquire", "atom.relaxed"),
        ("atom.release", "atom.relaxed"),
        ("fence.acq_rel", "// "),
        ("atom.acquire.gpu", "atom.acquire.cta"),
        ("fence.acq_rel.gpu", "fence.acq_rel.cta"),
    ];
    let pool = &heap[..3];
    for (edits, workloads) in [(&heap[..], workloads::aimed()), (pool, workloads::pool())] {
        for (from, to) in edits {
            let ptx = weakened(from, to);
            assert!(
                first_race(&ptx, &workloads, 16).is_some(),
                "`{from}` to `{to}`"
            );
        }
    }
}
