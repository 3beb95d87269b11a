//! Tests kernels with no GPU: results, leaks, invalid frees, exhaustion, schedules and races.

use aleator_host::{Buffer, Device, Error, Heap, Module, Schedule, Shape, SimulatorConfig};
use testing_example::PTX;

const THREADS: u32 = 256;
/// The sum of all the lists.
const TOTAL: u64 = 256 * 255 * 254 / 6;

/// A simulated GPU on which `build` has run.
struct Lists {
    device: Device,
    heap: Heap,
    module: Module,
    lists: Buffer,
}

impl Lists {
    fn build(config: SimulatorConfig, heap_bytes: u64) -> Result<Self, Error> {
        let device = Device::simulator(config)?;
        let heap = Heap::new(&device, heap_bytes)?;
        let module = heap.load(PTX)?;
        let lists = Buffer::zeroed(&device, size_of::<Vec<u64>>() as u64 * u64::from(THREADS))?;
        module.launch(
            "build",
            Shape::new(2, 128),
            &[(&lists).into(), THREADS.into()],
        )?;
        Ok(Self {
            device,
            heap,
            module,
            lists,
        })
    }

    /// Runs `drain` or `racy_drain`, and returns the total.
    fn drain(&self, kernel: &str) -> Result<u64, Error> {
        let total = Buffer::zeroed(&self.device, 8)?;
        let arguments = [(&self.lists).into(), THREADS.into(), (&total).into()];
        self.module.launch(kernel, Shape::new(2, 128), &arguments)?;
        Ok(total.read()?[0])
    }
}

#[test]
fn the_total_is_right_and_nothing_leaks() -> Result<(), Error> {
    let lists = Lists::build(SimulatorConfig::default(), 4 << 20)?;
    // Until they are drained, all but the empty list would be leaks.
    assert_eq!(lists.heap.statistics()?.live_allocations, 255);
    assert_eq!(lists.drain("drain")?, TOTAL);
    let statistics = lists.heap.statistics()?;
    assert_eq!(statistics.live_allocations, 0);
    assert_eq!(statistics.invalid_frees, 0);
    Ok(())
}

#[test]
fn a_full_heap_loses_some_lists_and_nothing_else() -> Result<(), Error> {
    let lists = Lists::build(SimulatorConfig::default(), 64 << 10)?;
    let statistics = lists.heap.statistics()?;
    assert!(statistics.failed_allocations > 0);
    assert_eq!(
        statistics.failed_allocations + statistics.live_allocations,
        255
    );
    assert!(lists.drain("drain")? < TOTAL);
    assert_eq!(lists.heap.statistics()?.live_allocations, 0);
    Ok(())
}

#[test]
fn any_schedule_gives_the_same_total_with_no_race() -> Result<(), Error> {
    for seed in 0..4 {
        let mut config = SimulatorConfig::default();
        (config.schedule, config.seed, config.check_races) = (Schedule::Random, seed, true);
        let lists = Lists::build(config, 4 << 20)?;
        assert_eq!(lists.drain("drain")?, TOTAL, "seed {seed}");
        assert_eq!(lists.device.take_races(), [], "seed {seed}");
    }
    Ok(())
}

#[test]
fn a_double_free_is_refused_and_counted() -> Result<(), Error> {
    let lists = Lists::build(SimulatorConfig::default(), 4 << 20)?;
    let arguments = [(&lists.lists).into(), THREADS.into()];
    lists
        .module
        .launch("dangle", Shape::new(2, 128), &arguments)?;
    lists.drain("drain")?;
    assert_eq!(lists.heap.statistics()?.invalid_frees, 255);
    Ok(())
}

#[test]
fn a_missing_atomic_is_reported_as_a_race() -> Result<(), Error> {
    let mut config = SimulatorConfig::default();
    config.check_races = true;
    let lists = Lists::build(config, 4 << 20)?;
    lists.drain("racy_drain")?;
    let races = lists.device.take_races();
    assert!(races.iter().any(|race| race.later.kernel == "racy_drain"));
    Ok(())
}
