//! Collecting each group's rows, by each strategy. Each leaves its table and its lists on the device.

use std::collections::HashSet;

use aleator_host::{Argument, Buffer, Heap, Shape};
use aleator_ops::launch::{Job, Keys};
use anyhow::{Result, ensure};

use super::rig::{Cost, Digest, Rig, Wrong};
use super::{Point, Row, zipf};

/// For a row's own group, its share of the nodes, and a list that has just doubled.
const WORST_BYTES_A_ROW: u64 = 64 + 64 + 8;

struct Workload<'a> {
    rig: &'a Rig,
    point: Point,
    keys: Vec<u64>,
    groups: u64,
}

impl Workload<'_> {
    fn job(&self, collects: bool) -> Result<Job> {
        let keys = Keys::new(&self.rig.device, &self.keys)?;
        Ok(Job::new(keys, Vec::new(), collects)?)
    }

    fn worst_bytes(&self) -> u64 {
        WORST_BYTES_A_ROW * self.keys.len() as u64
    }

    /// What a heap or the queues are given.
    fn room(&self) -> u64 {
        (4 * self.worst_bytes()).max(64 << 20)
    }

    fn launch(&self, cost: &mut Cost, kernel: &str, arguments: &[Argument]) -> Result<()> {
        self.rig.launch(cost, kernel, self.point.rows, arguments)
    }

    /// Checks that `rows` has every row once, with those of each key together.
    fn check(&self, strategy: &'static str, rows: &[u32]) -> Result<()> {
        let [mut all, mut listed] = [Digest::default(); 2];
        all.add(0..self.keys.len() as u64);
        listed.add(rows.iter().map(|&row| row.into()));
        let runs = || {
            rows.chunk_by(|&a, &b| self.keys[a as usize] == self.keys[b as usize])
                .count()
        };
        ensure!(
            all == listed && runs() as u64 == self.groups,
            Wrong(strategy)
        );
        Ok(())
    }

    /// Drains a job, checks it, and gives the size of the pages that it held.
    fn finish(&self, strategy: &'static str, job: &Job, heap: &Heap) -> Result<(u64, Vec<u32>)> {
        self.rig.stop();
        ensure!(job.groups()? == Some(self.groups), Wrong(strategy));
        let slabs = heap.statistics()?.classes.into_iter();
        let peak = slabs
            .map(|it| it.live_bytes + it.free_slots * it.size)
            .sum();
        Ok((peak, job.drain(&self.rig.operators, heap, self.groups)?.1))
    }

    fn one_pass(&self, heap: &Heap) -> Result<(Cost, u64)> {
        let (job, mut cost) = (self.job(true)?, self.rig.start());
        self.launch(&mut cost, "group", &[heap.into(), job.argument()])?;
        let (peak, rows) = self.finish("aleator", &job, heap)?;
        self.check("aleator", &rows).map(|()| (cost, peak))
    }

    fn two_pass(&self, heap: &Heap) -> Result<(Cost, u64)> {
        let (rig, job, count) = (self.rig, self.job(false)?, self.keys.len() as u64);
        let (makers, rows) = (rig.zeroed(8 * count)?, rig.zeroed(4 * count)?);
        let (cursor, mut cost) = (rig.zeroed(8)?, rig.start());
        let counting = [heap.into(), job.argument(), (&makers).into()];
        self.launch(&mut cost, "collect_count", &counting)?;
        let summing = [job.argument(), (&makers).into(), (&cursor).into()];
        self.launch(&mut cost, "collect_sum", &summing)?;
        let writing = [job.argument(), (&rows).into()];
        self.launch(&mut cost, "collect_write", &writing)?;
        let peak = self.finish("two-pass", &job, heap)?.0 + rows.size() + makers.size();
        self.check("two-pass", &rows.read()?)?;
        Ok((cost, peak))
    }

    /// Runs a rival whose memory is not a heap's. The drain copies as well from there, and its frees are refused.
    fn elsewhere(&self, strategy: &'static str, state: &Buffer) -> Result<(Cost, bool)> {
        let (job, mut cost) = (self.job(true)?, self.rig.start());
        let kernel = format!("collect_{strategy}");
        self.launch(&mut cost, &kernel, &[state.into(), job.argument()])?;
        let had_room = job.groups()?.is_some();
        if had_room {
            let heap = Heap::new(&self.rig.device, 1 << 20)?;
            self.check(strategy, &self.finish(strategy, &job, &heap)?.1)?;
        }
        Ok((cost, had_room))
    }

    fn cursor(&self) -> Result<(Cost, bool)> {
        let memory = self.rig.zeroed(self.worst_bytes() + (1 << 20))?;
        let start = memory.address().0;
        let cursor = Buffer::from_bytes(&self.rig.device, &start.to_le_bytes())?;
        let outcome = self.elsewhere("cursor", &cursor)?;
        let end: u64 = cursor.read()?[0];
        ensure!(end <= start + memory.size(), Wrong("cursor"));
        Ok(outcome)
    }

    fn queued(&self) -> Result<(Cost, bool)> {
        let (memory, queues) = (self.rig.zeroed(self.room())?, self.rig.zeroed(64)?);
        let arguments = [(&queues).into(), (&memory).into(), memory.size().into()];
        (self.rig.rivals).launch("collect_queue_init", Shape::new(1, 1), &arguments)?;
        self.elsewhere("queue", &queues)
    }
}

pub fn measure(rig: &Rig, point: Point, dice: &mut fastrand::Rng) -> Result<Vec<Row>> {
    let keys = zipf(dice, point.rows, point.size as u64, point.skew);
    let groups = HashSet::<&u64>::from_iter(&keys).len() as u64;
    let row = |strategy, cost, cold: Option<Cost>, peak_bytes| Row {
        point,
        strategy,
        cost,
        cold_microseconds: cold.map(|cost| cost.microseconds),
        peak_bytes,
        // Each row's number, and each group's key and count.
        result_bytes: 4 * u64::from(point.rows) + 12 * groups,
    };
    let workload = Workload {
        rig,
        point,
        keys,
        groups,
    };
    let on_heaps: [(_, fn(&_, &_) -> _); 2] = [
        ("aleator", Workload::one_pass),
        ("two-pass", Workload::two_pass),
    ];
    let mut rows = Vec::new();
    for (strategy, run) in on_heaps.into_iter().filter(|it| rig.runs(it.0)) {
        let heap = Heap::new(&rig.device, workload.room())?;
        let cold = run(&workload, &heap)?.0;
        let (warm, peak) = rig.median(|| run(&workload, &heap))?;
        rows.push(row(strategy, Some(warm), Some(cold), Some(peak)));
    }
    if rig.runs("cursor") {
        let (cost, _) = rig.median(|| workload.cursor())?;
        let peak = workload.worst_bytes();
        rows.push(row("cursor", Some(cost), None, Some(peak)));
    }
    if rig.runs("queue") {
        // Its queues are always new, and do not tell how much they hold.
        let (cost, had_room) = rig.median(|| workload.queued())?;
        let cost = had_room.then_some(cost);
        rows.push(row("queue", cost, cost, None));
    }
    Ok(rows)
}
