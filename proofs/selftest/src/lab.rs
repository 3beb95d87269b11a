//! What scenarios work with: a device, the test kernels, and checks against the bitmaps.

use aleator_abi::selftest::SKIP;
use aleator_chart::Target;
use aleator_host::{Allocation, Argument, Buffer, Device, Error, Heap, Launched, Module, Shape};
use anyhow::{Result, ensure};
use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Scenario;

pub const KIB: u64 = 1 << 10;
pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;

const PTX: &str = include_str!("scenarios.ptx");
const BLOCK: u32 = 256;

/// A device with the test kernels loaded, and a source of random numbers.
pub struct Lab {
    pub(crate) device: Device,
    pub(crate) seed: u64,
    /// The kernels that allocate.
    pub(crate) module: Module,
    /// A second copy, through which `give` frees, so that every free crosses modules.
    pub(crate) other: Module,
    /// The figures that the scenario has found so far.
    pub(crate) targets: Vec<Target>,
    random: Xoshiro256StarStar,
}

/// What a scenario found.
#[derive(Debug)]
pub struct Finding {
    /// Whether every check held, and every target was met.
    pub passed: bool,
    /// What it saw, or what went wrong.
    pub detail: String,
    /// Its figures, with their limits where they have any.
    pub targets: Vec<Target>,
}

impl Lab {
    /// Loads the kernels on `device`. All that a scenario chooses follows from `seed`.
    pub fn new(device: Device, seed: u64) -> Result<Self> {
        let linked = aleator_ptx::link(PTX)?;
        let (module, other) = (
            Module::load(&device, &linked)?,
            Module::load(&device, &linked)?,
        );
        Ok(Self {
            device,
            seed,
            module,
            other,
            targets: Vec::new(),
            random: Xoshiro256StarStar::seed_from_u64(seed),
        })
    }

    /// Runs one scenario. It uses the lab up, so that no scenario depends on those before it.
    pub fn run(mut self, scenario: Scenario) -> Finding {
        let result = scenario(&mut self).and_then(|seen| {
            let missed = self.targets.iter().filter(|it| it.met == Some(false));
            let missed = Vec::from_iter(missed.map(|it| format!("{} ({})", it.name, it.detail)));
            ensure!(missed.is_empty(), "not met: {}", missed.join("; "));
            Ok(seen)
        });
        Finding {
            passed: result.is_ok(),
            detail: result.unwrap_or_else(|error| format!("{error:#}")),
            targets: self.targets,
        }
    }

    /// A number in `0..bound`.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        self.random.next_u64() % bound
    }

    /// A size up to `2^bits`, each doubling as likely as the next.
    pub(crate) fn any_size(&mut self, bits: u64) -> u64 {
        let top = 1 << self.below(bits + 1);
        1 + top / 2 + self.below(top - top / 2)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.below(index as u64 + 1) as usize);
        }
    }

    /// Dirty memory that starts `offset` bytes past an aligned address. Only its start is dirtied
    /// if it is large, which covers a heap's metadata and lowest pages.
    pub(crate) fn dirty(&self, bytes: u64, offset: u64) -> Result<Buffer> {
        let buffer = Buffer::zeroed(&self.device, offset + bytes)?.slice(offset..offset + bytes)?;
        buffer.slice(0..bytes.min(16 * MIB))?.fill(0xA5)?;
        Ok(buffer)
    }

    /// A new heap in dirty memory, with both modules bound to it.
    pub(crate) fn heap_at(&mut self, bytes: u64, offset: u64) -> Result<Heap> {
        self.heap_in(self.dirty(bytes, offset)?)
    }

    /// A new heap in `memory`, with both modules bound to it.
    pub(crate) fn heap_in(&mut self, memory: Buffer) -> Result<Heap> {
        let heap = Heap::within(memory, self.seed)?;
        self.module.bind(&heap)?;
        self.other.bind(&heap)?;
        Ok(heap)
    }

    pub(crate) fn heap(&mut self, bytes: u64) -> Result<Heap> {
        self.heap_at(bytes, 0)
    }

    pub(crate) fn zeros(&self, words: u64) -> Result<Buffer, Error> {
        Buffer::zeroed(&self.device, 8 * words)
    }

    pub(crate) fn upload(&self, words: &[u64]) -> Result<Buffer, Error> {
        Buffer::from_bytes(&self.device, bytemuck::cast_slice(words))
    }

    /// Runs a kernel with `count` threads, which is also its last argument.
    pub(crate) fn launch(
        &self,
        kernel: &str,
        count: u64,
        arguments: &[Argument],
    ) -> Result<Launched, Error> {
        launch(&self.module, kernel, count, arguments)
    }

    /// Allocates `size` bytes in each of `count` threads.
    pub(crate) fn take(&self, size: u64, count: u64) -> Result<(Vec<u64>, Launched)> {
        let pointers = self.zeros(count)?;
        let launched = self.launch(
            "take",
            count,
            &[size.into(), 0u64.into(), (&pointers).into()],
        )?;
        Ok((download(&pointers)?, launched))
    }

    /// Allocates each of `sizes` in a thread of its own.
    pub(crate) fn take_each(&self, sizes: &[u64]) -> Result<Vec<u64>> {
        let (count, sizes) = (sizes.len() as u64, self.upload(sizes)?);
        let pointers = self.zeros(count)?;
        self.launch(
            "take",
            count,
            &[0u64.into(), (&sizes).into(), (&pointers).into()],
        )?;
        Ok(download(&pointers)?)
    }

    /// Like `take_each`, where none may fail. Checks that they are then all that is live, with `kept`.
    pub(crate) fn take_all(
        &self,
        heap: &Heap,
        sizes: &[u64],
        kept: &[(u64, u64)],
    ) -> Result<Vec<u64>> {
        let pointers = self.take_each(sizes)?;
        let made = pointers
            .iter()
            .zip(sizes)
            .filter(|&(_, &size)| size != SKIP);
        let nulls = made.clone().filter(|&(&pointer, _)| pointer == 0).count();
        ensure!(
            nulls == 0,
            "{nulls} of {} allocations returned null",
            sizes.len()
        );
        expect_live(
            heap,
            made.map(|(&pointer, &size)| (pointer, size))
                .chain(kept.iter().copied()),
        )?;
        Ok(pointers)
    }

    /// Frees each of `pointers` in a thread of its own.
    pub(crate) fn give(&self, pointers: &[u64]) -> Result<Launched> {
        let list = self.upload(pointers)?;
        Ok(launch(
            &self.other,
            "give",
            pointers.len() as u64,
            &[(&list).into()],
        )?)
    }

    /// Allocates `size` bytes in `threads` threads until each gets null. Returns how many did not,
    /// after checking that the bitmaps gained as many: a slot handed out twice would count once there.
    pub(crate) fn fill(&self, heap: &Heap, size: u64, threads: u64) -> Result<u64> {
        let (counts, before) = (self.zeros(threads)?, heap.statistics()?);
        self.launch("fill", threads, &[size.into(), (&counts).into()])?;
        let (got, after) = (download(&counts)?.iter().sum(), heap.statistics()?);
        let marked = after.live_allocations - before.live_allocations;
        ensure!(
            marked == got,
            "{got} allocations of {size} B succeeded, but the bitmaps gained {marked}"
        );
        let failed = after.failed_allocations - before.failed_allocations;
        ensure!(
            failed == threads,
            "{threads} allocations failed, but {failed} were recorded"
        );
        heap.check(|_| {})?;
        Ok(got)
    }

    /// Checks that nothing is live, and that all of the heap can be had in one piece.
    pub(crate) fn expect_whole(&self, heap: &Heap) -> Result<()> {
        expect_live(heap, [])?;
        self.give(&self.take_all(heap, &[heap.layout().capacity()], &[])?)?;
        expect_live(heap, [])
    }
}

pub fn download(buffer: &Buffer) -> Result<Vec<u64>, Error> {
    let mut words = vec![0; buffer.size() as usize / 8];
    (buffer.device()).read(buffer.address(), bytemuck::cast_slice_mut(&mut words))?;
    Ok(words)
}

fn launch(
    module: &Module,
    kernel: &str,
    count: u64,
    arguments: &[Argument],
) -> Result<Launched, Error> {
    let shape = Shape::new(
        count.div_ceil(BLOCK.into()).max(1) as u32,
        count.clamp(1, BLOCK.into()) as u32,
    );
    module.launch(kernel, shape, &[arguments, &[count.into()]].concat())
}

/// Checks the whole heap, and that what is live is exactly these pointers with room for these sizes.
pub fn expect_live(heap: &Heap, expected: impl IntoIterator<Item = (u64, u64)>) -> Result<()> {
    let mut live = Vec::new();
    heap.check(|allocation| live.push(allocation))?;
    let statistics = heap.statistics()?;
    let counted = (
        live.len() as u64,
        live.iter().map(|allocation| allocation.size).sum(),
    );
    ensure!(
        (statistics.live_allocations, statistics.live_bytes) == counted,
        "the statistics disagree with the bitmaps"
    );
    compare(heap.buffer(), &live, expected)
}

/// Checks that `expected` allocations lie apart, inside `memory`, and are the `live` ones.
pub fn compare(
    memory: &Buffer,
    live: &[Allocation],
    expected: impl IntoIterator<Item = (u64, u64)>,
) -> Result<()> {
    let mut expected: Vec<_> = expected.into_iter().collect();
    expected.sort_unstable();
    let mut end = memory.address().0;
    for &(pointer, size) in &expected {
        ensure!(
            pointer >= end,
            "the allocation at {pointer:#x} overlaps another, or lies before the memory"
        );
        ensure!(
            pointer.is_multiple_of(16),
            "the allocation at {pointer:#x} is misaligned"
        );
        end = pointer + size.max(1);
    }
    ensure!(
        end <= memory.address().0 + memory.size(),
        "an allocation reaches beyond the memory"
    );
    ensure!(
        live.len() == expected.len(),
        "{} allocations are live, but should be {}",
        live.len(),
        expected.len()
    );
    for (found, (pointer, size)) in live.iter().zip(expected) {
        ensure!(
            found.address.0 == pointer && found.size >= size,
            "expected {size} B at {pointer:#x}, found {found:?}"
        );
    }
    Ok(())
}

#[cfg(test)]
pub fn simulated(schedule: aleator_frontend::device::ScheduleName, seed: u64) -> Lab {
    let mut config = aleator_frontend::device::simulator_config(schedule, seed);
    config.step_limit = super::STEP_LIMIT;
    Lab::new(Device::simulator(config).unwrap(), seed).unwrap()
}

/// `ALEATOR_SEED`, or the seed that the command has by default.
#[cfg(test)]
pub fn test_seed() -> u64 {
    std::env::var("ALEATOR_SEED").map_or(0, |seed| seed.parse().expect("ALEATOR_SEED is a number"))
}

#[cfg(test)]
pub fn expect_pass(schedule: aleator_frontend::device::ScheduleName, scenario: super::Scenario) {
    let seed = test_seed();
    let finding = simulated(schedule, seed).run(scenario);
    assert!(finding.passed, "with seed {seed}: {finding:?}");
}

#[cfg(test)]
mod tests {
    use aleator_chart::{Basis, Limit};
    use aleator_frontend::device::ScheduleName::Converged;

    use super::*;

    #[test]
    fn a_missed_target_fails_its_scenario_and_keeps_its_figure() {
        let finding = simulated(Converged, 1).run(|lab| {
            let loads = Target::new("loads", "a case", Basis::Counted, 3.0);
            lab.targets.push(loads.within(Limit::AtMost(2.0)));
            Ok(String::new())
        });
        assert!(!finding.passed && finding.detail == "not met: loads (a case)");
        assert_eq!(finding.targets[0].value, Some(3.0));
    }

    #[test]
    fn the_checks_notice_overlaps_leaks_and_damaged_metadata() {
        let mut lab = simulated(Converged, 1);
        let heap = lab.heap(MIB).unwrap();
        let pointers = lab.take_all(&heap, &[32, 32, 9000], &[]).unwrap();
        let [a, b, c] = pointers[..] else {
            unreachable!()
        };
        let complaint = |expected: &[(u64, u64)]| {
            expect_live(&heap, expected.to_vec())
                .unwrap_err()
                .to_string()
        };
        assert!(complaint(&[(a, 32), (a, 32), (c, 9000)]).contains("overlaps"));
        assert!(complaint(&[(a, 32), (b, 32)]).contains("are live"));

        // Any one word of the metadata that these allocations changed matters to the checker, unless it
        // only steers searches.
        let metadata = heap
            .buffer()
            .slice(0..heap.layout().metadata_bytes())
            .unwrap();
        let words = download(&metadata).unwrap();
        let mut noticed = 0;
        for index in (6..words.len() as u64).filter(|&index| words[index as usize] as u32 != 0) {
            let word = metadata.slice(8 * index..8 * index + 8).unwrap();
            word.write(&(!words[index as usize]).to_le_bytes()).unwrap();
            if expect_live(&heap, [(a, 32), (b, 32), (c, 9000)]).is_err() {
                noticed += 1;
            } else {
                lab.give(&pointers).unwrap();
                lab.expect_whole(&heap)
                    .unwrap_or_else(|why| panic!("word {index}: {why}"));
            }
            metadata
                .write(&Vec::from_iter(
                    words.iter().flat_map(|word| word.to_le_bytes()),
                ))
                .unwrap();
        }
        assert!(noticed >= 6, "only {noticed} words were tried");
    }
}
