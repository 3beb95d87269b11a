//! The square of a sparse matrix, in rows that grow as they fill, against count, scan and fill.

use std::collections::BTreeMap;

use super::program::Program;
use super::writing::Scan;
use super::{Demand, Load, Trial, Workload, each_round};
use crate::arena::Arena;
use crate::array::Array;
use crate::entrant::{Entrant, PREFIX_SUM};
use crate::error::Stop;
use crate::log::Line;

/// A row's columns lie within this many of the diagonal.
const BAND: u32 = 256;

/// A column and its value.
type Entry = [u32; 2];

pub(crate) struct Product {
    pub case: String,
    /// A thread a row.
    pub load: Load,
}

impl Product {
    /// The bytes of a row of the result that has every column that it can reach.
    pub const LARGEST: u32 = 2 * BAND * size_of::<Entry>() as u32;

    /// Most rows have 1 to 10 entries, and one in 128 has 32.
    fn matrix(&self, random: &mut fastrand::Rng) -> Vec<Vec<Entry>> {
        let rows = self.load.threads;
        let row = |number| {
            let length = match random.u32(..128) {
                0 => 32,
                _ => random.u32(1..=10),
            };
            let entry = |_| [(number + random.u32(..BAND)) % rows, random.u32(1..8)];
            (0..length).map(entry).collect()
        };
        (0..rows).map(row).collect()
    }
}

/// The row of the square that `row` gives.
pub(super) fn multiply(matrix: &[Vec<Entry>], row: &[Entry]) -> Vec<Entry> {
    let mut sums = BTreeMap::new();
    for &[middle, left] in row {
        for &[column, right] in &matrix[middle as usize] {
            *sums.entry(column).or_insert(0) += left * right;
        }
    }
    sums.into_iter().map(Entry::from).collect()
}

/// Where each row starts among all the entries, and where the last ends.
pub(super) fn starts(matrix: &[Vec<Entry>]) -> Vec<u32> {
    let mut starts = vec![0];
    for row in matrix {
        starts.push(starts[starts.len() - 1] + row.len() as u32);
    }
    starts
}

/// What the kernel that reads the result should find for `row`.
fn digest(matrix: &[Vec<Entry>], row: &[Entry]) -> u64 {
    let step = |sum: u64, [column, value]: Entry| {
        sum.wrapping_mul(31)
            .wrapping_add(u64::from(column) << 32 | u64::from(value))
    };
    multiply(matrix, row).into_iter().fold(0, step)
}

impl Workload for Product {
    fn demand(&self) -> Demand {
        self.load.demand()
    }

    fn lines(&self) -> Vec<Line> {
        let line = |operation| Line::new(&self.case, operation, self.load.point());
        vec![line("build"), line("consume")]
    }

    fn enters(&self, entrant: &Entrant) -> bool {
        entrant.interface().is_some() || entrant.name == PREFIX_SUM
    }

    fn waits_for_cuda(&self) -> bool {
        true
    }

    fn start(&self, arena: &mut Arena<'_>) -> Result<Box<dyn Trial + '_>, Stop> {
        let (matrix, threads) = (self.matrix(&mut arena.random), self.load.threads);
        let expected = Vec::from_iter(matrix.iter().map(|row| digest(&matrix, row)));
        let device = &arena.rig.device;
        let inputs = [
            Array::<[u64; 2]>::zeroed(device, matrix.len())?.argument(),
            Array::holding(device, &starts(&matrix))?.argument(),
            Array::holding(device, &matrix.concat())?.argument(),
        ];
        let digests = Array::<u64>::zeroed(device, matrix.len())?;
        let reading = [inputs[0].clone(), digests.argument()];
        let (program, scan) = (Program::new(arena, threads)?, Scan::new(device, threads)?);
        each_round(move |arena, log| {
            let consume = if arena.rig.entrant.interface().is_some() {
                log.sample(0, program.launch(arena, "bench_product", &inputs)?);
                program.census(arena, "bench_product_census", inputs[0].clone(), 1)?;
                "bench_product_free"
            } else {
                let counting = [&inputs[..], &[scan.totals()]].concat();
                let filling = [&inputs[..], &scan.offsets(), &[arena.memory()?.into()]].concat();
                let sample = program.launch(arena, "bench_product_count", &counting)?
                    + scan.run(arena.rig)?
                    + program.launch(arena, "bench_product_fill", &filling)?;
                log.sample(0, sample);
                "bench_product_read"
            };
            log.sample(1, program.launch(arena, consume, &reading)?);
            let found = digests.download(expected.len())?;
            match (0..found.len()).find(|&row| found[row] != expected[row]) {
                None => Ok(()),
                Some(row) => Err(Stop::Broke(format!(
                    "row {row} of the product was corrupted, or overlaps another"
                ))),
            }
        })
    }
}
