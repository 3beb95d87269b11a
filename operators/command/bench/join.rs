//! The join, by each strategy. Each builds the table and probes it, and leaves its matches on the device.

use aleator_host::{Argument, Buffer, Pool, Shape};
use aleator_ops::launch::{Keys, Output, PAGE_BYTES, Table};
use anyhow::{Result, ensure};

use super::rig::{Cost, Digest, Rig, Wrong, words};
use super::{LARGE, MEMORY_TARGET, Point, Row, zipf};

const PAGE: u64 = PAGE_BYTES as u64;

struct Workload<'a> {
    rig: &'a Rig,
    build: Keys,
    probe: Keys,
    result_bytes: u64,
    /// As if every probe had the commonest key. Knowing less, one would need more.
    worst_bytes: u64,
}

/// What a strategy wrote, and the most memory that it held for that.
type Made = (Digest, u64);

impl Workload<'_> {
    fn built(&self) -> Result<(Table, Cost)> {
        let mut cost = self.rig.start();
        let (table, launched) = Table::build(&self.rig.operators, &self.build)?;
        self.rig.charge(&mut cost, "join_build", &launched);
        Ok((table, cost))
    }

    fn output(&self, kernel: &str) -> Result<Output> {
        let shape = self.rig.shape(kernel, self.probe.rows());
        Ok(Output::new(&self.probe, shape)?)
    }

    /// Builds the table, and probes it with a kernel that writes pages from `source`.
    fn probe_into(&self, kernel: &str, source: Argument, output: &Output) -> Result<Cost> {
        let (table, mut cost) = self.built()?;
        let (probe, rows) = (self.probe.argument(), self.probe.rows());
        let arguments = [source, table.argument(), probe, output.argument(false)];
        self.rig.launch(&mut cost, kernel, rows, &arguments)?;
        Ok(cost)
    }

    /// Probes `table` with a kernel that takes two buffers.
    fn pass(&self, cost: &mut Cost, kernel: &str, table: &Table, to: [&Buffer; 2]) -> Result<()> {
        let (probe, rows) = (self.probe.argument(), self.probe.rows());
        let arguments = [table.argument(), probe, to[0].into(), to[1].into()];
        self.rig.launch(cost, kernel, rows, &arguments)
    }

    /// What the memory target allows, and for a small result two pages more for each warp.
    fn room(&self, output: &Output) -> u64 {
        let slack = if self.result_bytes > LARGE {
            0
        } else {
            output.lists.size() / 8 * 2 * PAGE
        };
        (self.result_bytes as f64 * MEMORY_TARGET) as u64 + slack
    }

    fn paged(&self) -> Result<(Cost, Made)> {
        let (rig, output, mut digest) = (self.rig, self.output("join_probe")?, Digest::default());
        let pool = Pool::new(&rig.device, (self.room(&output) / PAGE) as u32, PAGE_BYTES)?;
        let cost = self.probe_into("join_probe", (&pool).into(), &output)?;
        ensure!(
            output.is_complete()?,
            "the matches did not fit in the memory that the target allows"
        );
        pool.read_pages(&output.lists, |page| {
            digest.add(words(page));
            anyhow::Ok(())
        })?;
        let used = pool.statistics()?;
        let peak = used.live_bytes + used.metadata_bytes + output.bytes();
        Ok((cost, (digest, peak)))
    }

    fn queued(&self) -> Result<(Cost, Made)> {
        let (rig, output, mut digest) = (self.rig, self.output("join_queue")?, Digest::default());
        let memory = rig.zeroed(self.room(&output) + (1 << 20))?;
        let arguments = [(&memory).into(), memory.size().into(), PAGE.into()];
        (rig.rivals).launch("contender_init", Shape::new(1, 1), &arguments)?;
        let cost = self.probe_into("join_queue", PAGE_BYTES.into(), &output)?;
        let (bytes, mut peak) = (memory.to_vec()?, output.bytes() + 4 * memory.size() / PAGE);
        for mut page in output.lists.read::<u64>()? {
            while page != 0 {
                let start = page.wrapping_sub(memory.address().0) as usize;
                let contents = bytes.get(start..start.saturating_add(PAGE as usize));
                let contents = contents.filter(|_| peak < 2 * memory.size());
                let mut contents = words(contents.ok_or(Wrong("queue"))?);
                let [older, count] = [(); 2].map(|()| contents.next().unwrap_or(0));
                digest.add(contents.take(count as u32 as usize));
                (page, peak) = (older, peak + PAGE);
            }
        }
        Ok((cost, (digest, peak)))
    }

    fn digest(pairs: &Buffer) -> Result<Digest> {
        let mut digest = Digest::default();
        digest.add(words(&pairs.to_vec()?));
        Ok(digest)
    }

    fn two_pass(&self) -> Result<(Cost, Made)> {
        let blocks = self.rig.shape("join_count", self.probe.rows()).grid[0];
        let starts = self.rig.zeroed(8 * 4 * u64::from(blocks))?;
        let cursor = self.rig.zeroed(8)?;
        let (table, mut cost) = self.built()?;
        self.pass(&mut cost, "join_count", &table, [&starts, &cursor])?;
        let pairs = self.rig.zeroed(8 * cursor.read::<u64>()?[0])?;
        self.pass(&mut cost, "join_write", &table, [&starts, &pairs])?;
        Ok((cost, (Self::digest(&pairs)?, pairs.size() + starts.size())))
    }

    /// The worst case is reported but not allocated, since under skew no GPU has that much.
    fn cursor(&self) -> Result<(Cost, Made)> {
        let (pairs, cursor) = (self.rig.zeroed(self.result_bytes)?, self.rig.zeroed(8)?);
        let (table, mut cost) = self.built()?;
        self.pass(&mut cost, "join_cursor", &table, [&cursor, &pairs])?;
        Ok((cost, (Self::digest(&pairs)?, self.worst_bytes)))
    }
}

/// The table has a quarter as many rows as probe it, as TPC-H's orders have for its line items.
pub fn measure(rig: &Rig, point: Point, dice: &mut fastrand::Rng) -> Result<Vec<Row>> {
    let rows = point.rows / 4;
    let keys = (f64::from(rows) / point.size.max(1.0)) as u64;
    let mut build = Vec::from_iter((0..u64::from(rows)).map(|row| row % keys));
    match point.skew {
        0.0 => dice.shuffle(&mut build),
        skew => build = zipf(dice, rows, keys, skew),
    }
    let probe =
        Vec::from_iter((0..point.rows).map(|_| dice.u64(..(f64::from(rows) / point.size) as u64)));
    let (mut holders, mut expected) = (vec![Vec::new(); keys as usize], Digest::default());
    for (row, &key) in (0u64..).zip(&build) {
        holders[key as usize].push(row);
    }
    for (row, &key) in (0u64..).zip(&probe) {
        let matches = holders.get(key as usize).into_iter().flatten();
        expected.add(matches.map(|built| built << 32 | row));
    }
    let most_matches = holders.iter().map(Vec::len).max().unwrap_or(0) as u64;
    let workload = Workload {
        rig,
        build: Keys::new(&rig.device, &build)?,
        probe: Keys::new(&rig.device, &probe)?,
        result_bytes: 8 * expected.0,
        worst_bytes: 8 * u64::from(point.rows) * most_matches,
    };
    let row = |(strategy, run): (&'static str, fn(&_) -> _)| {
        let (cost, (digest, peak_bytes)) = rig.median(|| run(&workload))?;
        ensure!(digest == expected, Wrong(strategy));
        Ok(Row {
            point,
            strategy,
            cost: Some(cost),
            cold_microseconds: None,
            peak_bytes: Some(peak_bytes),
            result_bytes: workload.result_bytes,
        })
    };
    let strategies: [(_, fn(&_) -> _); 4] = [
        ("aleator", Workload::paged),
        ("two-pass", Workload::two_pass),
        ("cursor", Workload::cursor),
        ("queue", Workload::queued),
    ];
    strategies
        .into_iter()
        .filter(|it| rig.runs(it.0))
        .map(row)
        .collect()
}
