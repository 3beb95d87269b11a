//! Arbitrary calls by many threads, against the host's own record of who holds what.

use aleator_host::{Heap, Shape};
use anyhow::{Result, ensure};

use super::lab::{GIB, KIB, Lab, MIB, download, expect_live};
use aleator_abi::selftest::{
    ALIGNED, CALLOC, Cell, FREE, FREE_INSIDE, IDLE, MALLOC, REALLOC, Step,
};

pub fn step(operation: u64, size: u64, argument: u64) -> Step {
    Step {
        operation,
        size,
        argument,
    }
}

/// One cell for each thread.
pub struct Shadow {
    cells: Vec<Cell>,
    /// Nulls that the host's own probes have had.
    probe_nulls: u64,
    launches: usize,
}

impl Shadow {
    pub fn new(threads: usize) -> Self {
        let cells = (0..threads as u64).map(|thread| Cell {
            stamp: thread << 32,
            ..Cell::default()
        });
        Self {
            cells: cells.collect(),
            probe_nulls: 0,
            launches: 0,
        }
    }

    pub fn nulls(&self) -> u64 {
        self.cells.iter().map(|cell| cell.nulls).sum()
    }

    /// How many allocations threads have been given: each moved its cell's stamp on.
    pub fn granted(&self) -> u64 {
        let moves = |cell: &Cell| u64::from(cell.stamp as u32);
        self.cells.iter().map(moves).sum()
    }

    /// For choosing which thread gets which cell.
    pub fn cells(&mut self) -> &mut [Cell] {
        &mut self.cells
    }

    pub fn held(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.pointer != 0)
    }

    /// Launches `steps`, a row for each round, and then checks the whole heap against the cells.
    /// Each launch takes the other module, and hands every cell to another thread.
    pub fn perform(
        &mut self,
        lab: &Lab,
        heap: &Heap,
        block: [u32; 3],
        steps: &[Step],
    ) -> Result<()> {
        let count = self.cells.len();
        self.cells.rotate_left(7 % count);
        self.perform_on(count, lab, heap, block, steps)
    }

    /// Like `perform`, for the first `count` cells as they lie. The rest keep what they hold.
    pub fn perform_on(
        &mut self,
        count: usize,
        lab: &Lab,
        heap: &Heap,
        block: [u32; 3],
        steps: &[Step],
    ) -> Result<()> {
        self.launches += 1;
        let flatten = |cell: &Cell| {
            [
                cell.pointer,
                cell.size,
                cell.usable,
                cell.stamp,
                cell.nulls,
                cell.bad_frees,
                cell.faults,
            ]
        };
        let cells: Vec<_> = self.cells[..count].iter().flat_map(flatten).collect();
        let cells = lab.upload(&cells)?;
        let script: Vec<_> = steps
            .iter()
            .flat_map(|step| [step.operation, step.size, step.argument])
            .collect();
        let script = lab.upload(&script)?;
        let blocks = (count as u32).div_ceil(block.iter().product());
        let shape = Shape::new_3d([blocks.div_ceil(2), blocks.min(2), 1], block);
        let arguments = [
            (&cells).into(),
            (&script).into(),
            ((steps.len() / count) as u64).into(),
            (count as u64).into(),
        ];
        [&lab.module, &lab.other][self.launches % 2].launch("perform", shape, &arguments)?;

        let restore = |&[pointer, size, usable, stamp, nulls, bad_frees, faults]: &[u64; 7]| Cell {
            pointer,
            size,
            usable,
            stamp,
            nulls,
            bad_frees,
            faults,
        };
        self.cells
            .splice(..count, download(&cells)?.as_chunks().0.iter().map(restore));
        let damaged = self.cells.iter().find(|cell| cell.faults != 0);
        ensure!(
            damaged.is_none(),
            "an allocation's contents, alignment or usable size were wrong: {damaged:?}"
        );
        expect_live(heap, self.held().map(|cell| (cell.pointer, cell.usable)))?;
        let statistics = heap.statistics()?;
        let recorded = (statistics.live_bytes, statistics.invalid_frees);
        let made = (
            self.held().map(|cell| cell.usable).sum(),
            self.cells.iter().map(|cell| cell.bad_frees).sum(),
        );
        ensure!(
            recorded == made,
            "live bytes and invalid frees are recorded as {recorded:?}, but are {made:?}"
        );
        let (recorded, nulls) = (
            statistics.failed_allocations,
            self.nulls() + self.probe_nulls,
        );
        ensure!(
            recorded == nulls,
            "{recorded} failed allocations are recorded, but there were {nulls}"
        );
        Ok(())
    }

    /// With nothing else in flight, checks that `malloc(size)` fails exactly if there is no room.
    pub fn probe(&mut self, lab: &Lab, heap: &Heap, size: u64) -> Result<()> {
        // The host finds the largest gap from what is live, and not from the lists that a kernel searches.
        let largest = heap.statistics()?.largest_allocation;
        let room = (heap.layout().rounded_size(size)).is_some_and(|rounded| rounded <= largest);
        let pointers = lab.take(size, 1)?.0;
        ensure!(
            room == (pointers[0] != 0),
            "malloc({size}) returned {:#x} at rest, and room is {room}",
            pointers[0]
        );
        self.probe_nulls += u64::from(!room);
        lab.give(&pointers).map(drop)
    }

    pub fn free_all(&mut self, lab: &Lab, heap: &Heap) -> Result<()> {
        let steps = vec![step(FREE, 0, 0); self.cells.len()];
        self.perform(lab, heap, [128, 1, 1], &steps)
    }

    /// Frees everything, and checks that the heap is as good as new.
    pub fn finish(mut self, lab: &Lab, heap: &Heap) -> Result<()> {
        self.free_all(lab, heap)?;
        lab.expect_whole(heap)
    }
}

/// A step chosen by `kind`, below 16, from a size and some random bits.
fn some_step(kind: u64, size: u64, bits: u64) -> Step {
    match kind {
        0 | 1 => step(IDLE, 0, 0),
        2..=4 => step(FREE, 0, 0),
        5 => step(FREE_INSIDE, 0, 1 + bits % (1 << (4 + bits % 17))),
        // These two touch every byte, which takes the simulator long.
        6 => step(CALLOC, size % 3000, bits % 4),
        7 | 8 => step(REALLOC, size % 20_000, 0),
        9 => step(ALIGNED, size, 1 << (bits % 22)),
        _ => step(MALLOC, size, 0),
    }
}

pub fn random_calls(lab: &mut Lab) -> Result<String> {
    const THREADS: usize = 1500;
    const ROUNDS: usize = 4;
    let (mut calls, mut nulls) = (0, 0);
    for (bytes, offset, size_bits) in [
        (64 * KIB, 8, 9),
        (MIB, 8, 12),
        (17 * MIB, 0, 18),
        (64 * MIB, 100, 20),
        (GIB, 0, 21),
    ] {
        let heap = lab.heap_at(bytes, offset)?;
        let mut shadow = Shadow::new(THREADS);
        for block in [[256, 1, 1], [7, 9, 1], [5, 4, 6]] {
            let steps: Vec<_> = (0..THREADS * ROUNDS)
                .map(|_| some_step(lab.below(16), lab.any_size(size_bits), lab.below(1 << 40)))
                .collect();
            shadow.perform(lab, &heap, block, &steps)?;
            for _ in 0..8 {
                let size = lab.any_size(size_bits + 2);
                shadow.probe(lab, &heap, size)?;
            }
            calls += steps.len();
        }
        nulls += shadow.nulls();
        shadow.finish(lab, &heap)?;
    }
    ensure!(
        nulls != 0,
        "no heap was ever exhausted, so the scenario tested too little"
    );
    Ok(format!(
        "{calls} steps in 5 heaps, {nulls} of them on a heap without room"
    ))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{RngSeed, TestRunner};

    use super::*;
    use crate::lab::{simulated, test_seed};
    use aleator_frontend::device::ScheduleName;

    /// Any size, or one within a byte of a class's edge or a whole number of pages.
    fn size() -> impl Strategy<Value = u64> {
        prop_oneof![
            (0..21u32, any::<u64>()).prop_map(|(bits, random)| random % (1 << bits)),
            (0..18u32, 4..8u64, 0..3u64)
                .prop_map(|(shift, steps, beside)| (steps << shift) + beside - 1),
        ]
    }

    fn any_step() -> impl Strategy<Value = Step> {
        (0..16u64, size(), any::<u64>()).prop_map(|(kind, size, bits)| some_step(kind, size, bits))
    }

    /// A few steps that threads repeat in turn, so that some warps are uniform and some mixed.
    fn round() -> impl Strategy<Value = Vec<Step>> {
        prop_oneof![vec(any_step(), 1..3), vec(any_step(), 3..50)]
    }

    fn keeps_to_the_shadow(schedule: ScheduleName) {
        let seed = test_seed();
        let config = ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            max_shrink_iters: 200,
            ..Default::default()
        };
        let bytes = prop_oneof![3 => MIB..3 * MIB, 2 => 3 * MIB..80 * MIB, 1 => 4 * GIB..6 * GIB];
        let launch = ((1..40u32, 1..5u32, 1..4u32), vec(round(), 1..4), size());
        let cases = (
            any::<u64>(),
            bytes,
            0..5000u64,
            1..300usize,
            vec(launch, 1..5),
        );
        let outcome =
            TestRunner::new(config).run(&cases, |(seed, bytes, offset, threads, launches)| {
                let run = || {
                    let mut lab = simulated(schedule, seed);
                    let (heap, mut shadow) = (lab.heap_at(bytes, offset)?, Shadow::new(threads));
                    for ((x, y, z), rounds, probe) in launches {
                        let steps: Vec<_> = rounds
                            .iter()
                            .flat_map(|round| round.iter().cycle().take(threads))
                            .copied()
                            .collect();
                        shadow.perform(&lab, &heap, [x, y, z], &steps)?;
                        shadow.probe(&lab, &heap, probe)?;
                    }
                    shadow.finish(&lab, &heap)
                };
                run().map_err(|error| TestCaseError::fail(format!("{error:#}")))
            });
        outcome.unwrap_or_else(|error| panic!("with seed {seed}: {error}"));
    }

    #[test]
    fn any_calls_keep_to_the_shadow_when_warps_converge() {
        keeps_to_the_shadow(ScheduleName::Converged);
    }

    #[test]
    fn any_calls_keep_to_the_shadow_when_warps_split_and_stall() {
        keeps_to_the_shadow(ScheduleName::Random);
    }
}
