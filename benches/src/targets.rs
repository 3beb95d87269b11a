//! Judges Aleator's targets by the rows of the `targets` suite. Each gets its worst case.

use std::collections::HashMap;

use aleator_chart::Limit::{self, AtLeast, AtMost};
use aleator_host::{Buffer, Device, Heap, Shape, SimulatorConfig};

use crate::contender::WORKLOADS;
use crate::entrant::{ALEATOR, ARRAY, BUMP, CUDA, Entrant, OUROBOROS, SHARDED};
use crate::footprint::Source;
use crate::plan::{Suite, distinct};
use crate::results::{Basis, Counters, Round, Row, Status, Target};
use crate::workloads::Sizes;

/// The threads at which the targets are set.
pub(crate) const TARGET_THREADS: u32 = 1 << 20;
/// The targets on counters hold up to this size.
const SMALL: u64 = 256;

/// The names of the suite's cases.
pub(crate) const ONE_SIZE: &str = "one-size";
pub(crate) const MIXED: &str = "mixed";
pub(crate) const NEIGHBOURS: &str = "neighbours";
pub(crate) const WRITE: &str = "write";
pub(crate) const CHURN: &str = "churn";

/// The next size up that an allocator must tell from `size`.
pub(crate) fn neighbour(size: u64) -> u64 {
    size.next_multiple_of(16) + 16
}

struct Judge<'a> {
    rows: Vec<&'a Row>,
    simulated: bool,
    verdicts: Vec<Target>,
}

pub(crate) fn judge(rows: &[Row], entrants: &[Entrant], seed: u64, simulated: bool) -> Vec<Target> {
    let usable = |row: &&Row| row.suite == Suite::Targets.name() && row.status == Status::Ok;
    let mut judge = Judge {
        rows: rows.iter().filter(usable).collect(),
        simulated,
        verdicts: Vec::new(),
    };
    judge.counters(seed);
    judge.registers(entrants);
    judge.rivals();
    judge.cliffs();
    judge.verdicts
}

fn place(row: &Row) -> String {
    let least = row
        .point
        .min_size
        .map_or(String::new(), |it| format!("{it} to "));
    format!("{least}{} B, {} threads", row.point.size, row.point.threads)
}

fn per_warp(row: &Row, counter: impl Fn(Counters) -> u64) -> Option<f64> {
    Some(counter(row.cost.counters?) as f64 / row.point.warps() as f64)
}

fn time(row: &Row) -> Option<f64> {
    Some(row.cost.time_us()?.median)
}

impl<'a> Judge<'a> {
    /// Aleator's rows in a case.
    fn own(&self, case: &str, operation: &str, round: Round) -> Vec<&'a Row> {
        let wanted = |row: &&Row| {
            (row.allocator == ALEATOR && row.case == case)
                && row.operation == operation
                && row.round == round
        };
        self.rows.iter().copied().filter(wanted).collect()
    }

    /// The row that differs from `row` only in these.
    fn beside(&self, row: &Row, allocator: &str, operation: &str, round: Round) -> Option<&'a Row> {
        self.rows.iter().copied().find(|other| {
            (other.case == row.case && other.point == row.point && other.allocator == allocator)
                && (other.operation == operation && other.round == round)
        })
    }

    /// The warm time of `operations` together, in the case of `row`.
    fn total(&self, row: &Row, allocator: &str, operations: &[&str]) -> Option<f64> {
        let each = |operation: &&str| time(self.beside(row, allocator, operation, Round::Warm)?);
        operations.iter().map(each).sum()
    }

    fn counted(
        &mut self,
        name: &str,
        most: f64,
        rows: &[&Row],
        value: impl Fn(&Self, &Row) -> Option<f64>,
    ) {
        let small = rows.iter().filter(|row| row.point.size <= SMALL);
        let findings = small.filter_map(|row| Some((value(self, row)?, place(row))));
        let lacking = if self.simulated {
            "`aleator` at the target's sizes and threads"
        } else {
            "the simulator"
        };
        let verdict = Target::worst(name, Basis::Counted, AtMost(most), findings, lacking);
        self.verdicts.push(verdict);
    }

    fn timed(&mut self, name: &str, limit: Limit, findings: Vec<(f64, String)>, lacking: &str) {
        let basis = Basis::of_times(self.simulated);
        let verdict = Target::worst(name, basis, limit, findings, lacking);
        self.verdicts.push(verdict);
    }

    fn counters(&mut self, seed: u64) {
        for operation in ["malloc", "free"] {
            let rows = self.own(ONE_SIZE, operation, Round::Warm);
            let name = format!("atomics a warp, warm {operation}");
            self.counted(&name, 2.2, &rows, |_, row| per_warp(row, |it| it.atomics));
        }
        for operation in ["malloc", "free"] {
            let rows = self.own(MIXED, operation, Round::Warm);
            let name = format!("atomics a class present, warm mixed {operation}");
            self.counted(&name, 2.2, &rows, |_, row| {
                Some(per_warp(row, |it| it.atomics)? / classes_a_warp(row, seed)?)
            });
        }
        for (operation, most) in [("malloc", 200.0), ("free", 120.0)] {
            let rows = self.own(ONE_SIZE, operation, Round::Warm);
            let name = format!("instructions a warp, warm {operation}");
            self.counted(&name, most, &rows, |_, row| {
                per_warp(row, |it| it.warp_instructions)
            });
        }
        let both = |round| {
            ["malloc", "free"]
                .map(|it| self.own(ONE_SIZE, it, round))
                .concat()
        };
        let (cold, warm) = (both(Round::Cold), both(Round::Warm));
        self.counted(
            "atomics on the hottest word",
            1024.0,
            &[&cold[..], &warm].concat(),
            |_, row| {
                let crowded = row.point.threads >= TARGET_THREADS.into();
                crowded.then_some(row.cost.counters?.hottest_word as f64)
            },
        );
        self.counted(
            "instructions, cold round over warm",
            3.0,
            &cold,
            |judge, row| {
                let warm = judge.beside(row, ALEATOR, &row.operation, Round::Warm)?;
                Some(
                    per_warp(row, |it| it.warp_instructions)?
                        / per_warp(warm, |it| it.warp_instructions)?,
                )
            },
        );
        let rows = self.own(WRITE, "write", Round::Cold);
        self.counted(
            "sectors written, over an array's",
            1.25,
            &rows,
            |judge, row| {
                // Both kernels also load their pointers, four to a sector.
                let stored = |row: &Row| {
                    Some((row.cost.counters?.sectors - row.point.threads.div_ceil(4)) as f64)
                };
                Some(stored(row)? / stored(judge.beside(row, ARRAY, "write", Round::Cold)?)?)
            },
        );
    }

    fn registers(&mut self, entrants: &[Entrant]) {
        let aleator = entrants
            .iter()
            .find(|it| it.name == ALEATOR && it.interface().is_some());
        let footprint = aleator
            .map(Entrant::footprint)
            .filter(|it| it.source != Source::Assumed);
        for (call, most) in [("malloc", 32.0), ("free", 24.0)] {
            let registers = footprint.map(|it| it.registers(&format!("bench_{call}")));
            let found = registers.map(|it| (it.into(), "sm_90, merged".into()));
            let name = format!("registers, bare {call} kernel");
            let lacking = "`aleator`, and ptxas on PATH";
            let verdict = Target::worst(&name, Basis::Counted, AtMost(most), found, lacking);
            self.verdicts.push(verdict);
        }
    }

    /// The warm time of `operations` by one allocator over that by another, in each of a case's rows.
    fn ratio(
        &mut self,
        name: &str,
        limit: Limit,
        case: &str,
        operations: &[&str],
        [over, under]: [&str; 2],
    ) {
        let compare = |row: &Row| {
            let ratio = self.total(row, over, operations)? / self.total(row, under, operations)?;
            Some((ratio, place(row)))
        };
        let rows = self.own(case, "malloc", Round::Warm);
        let findings = rows.into_iter().filter_map(compare).collect();
        let lacking = match over {
            CUDA if self.simulated => "a GPU".into(),
            _ => format!("figures for `{under}` and `{over}`"),
        };
        self.timed(name, limit, findings, &lacking);
    }

    fn rivals(&mut self) {
        for (rival, case, least) in [
            (OUROBOROS, ONE_SIZE, 10.0),
            (SHARDED, ONE_SIZE, 1.5),
            (SHARDED, MIXED, 1.5),
            (CUDA, ONE_SIZE, 1000.0),
        ] {
            let mixed = if case == MIXED { ", mixed" } else { "" };
            let (name, both) = (
                format!("times as fast as {rival}{mixed}"),
                ["malloc", "free"],
            );
            self.ratio(&name, AtLeast(least), case, &both, [rival, ALEATOR]);
        }
        let name = "malloc time over bump's";
        self.ratio(name, AtMost(2.0), ONE_SIZE, &["malloc"], [ALEATOR, BUMP]);
    }

    fn cliffs(&mut self) {
        let lacking = "figures for `aleator`";
        let mut findings = Vec::new();
        for operation in ["malloc-then-free", "free-then-malloc"] {
            if let [full, half] = self.own(CHURN, operation, Round::Warm)[..] {
                let ratio = time(full).zip(time(half)).map(|(full, half)| full / half);
                findings.extend(ratio.map(|it| (it, format!("{operation}, {}", place(full)))));
            }
        }
        self.timed(
            "time at 99% full over half full",
            AtMost(5.0),
            findings,
            lacking,
        );

        let rows = self.own(NEIGHBOURS, "malloc", Round::Warm);
        let compare = |lower: &&Row| {
            let wanted = (neighbour(lower.point.size), lower.point.threads);
            let upper = rows
                .iter()
                .find(|it| (it.point.size, it.point.threads) == wanted)?;
            let total = |row| self.total(row, ALEATOR, &["malloc", "free"]);
            let ratio = total(upper)? / total(lower)?;
            let pair = format!("{} and {}", lower.point.size, place(upper));
            Some((ratio.max(ratio.recip()), pair))
        };
        let findings = rows.iter().filter_map(compare).collect();
        self.timed(
            "time over a neighbouring size's",
            AtMost(2.0),
            findings,
            lacking,
        );
    }
}

/// The mean number of size classes among a warp's requests in a mixed case. Its sizes are the first
/// that the seed gives, and a class is a usable size, which a simulated heap is asked for.
fn classes_a_warp(row: &Row, seed: u64) -> Option<f64> {
    let range = Sizes::between(
        row.point.min_size.unwrap_or(row.point.size) as u32,
        row.point.size as u32,
    );
    let sizes = range.draw(
        row.point.threads as u32,
        &mut fastrand::Rng::with_seed(seed),
    );
    let usable = usable_sizes(range, row.point.heap_bytes).ok()?;
    let classes = |warp: &[u32]| distinct(warp.iter().map(|size| usable.get(size))).len();
    Some(sizes.chunks(32).map(classes).sum::<usize>() as f64 / row.point.warps() as f64)
}

fn usable_sizes(range: Sizes, heap_bytes: u64) -> Result<HashMap<u32, u64>, aleator_host::Error> {
    let device = Device::simulator(SimulatorConfig::default())?;
    let heap = Heap::new(&device, heap_bytes)?;
    let sizes = Vec::from_iter(range.least..=range.most);
    let wanted = Buffer::from_slice(&device, &sizes)?;
    let (pointers, count) = (
        Buffer::zeroed(&device, 2 * wanted.size())?,
        sizes.len() as u32,
    );
    let arguments = [(&pointers).into(), (&wanted).into(), count.into()];
    (heap.load(WORKLOADS)?).launch(
        "bench_malloc_each",
        Shape::new(count.div_ceil(32), 32),
        &arguments,
    )?;
    let mut live = HashMap::new();
    heap.check(|it| live.extend([(it.address.0, it.size)]))?;
    let usable = |(size, address)| Some((size, *live.get(&address)?));
    Ok(sizes
        .into_iter()
        .zip(pointers.read::<u64>()?)
        .filter_map(usable)
        .collect())
}
