//! Checked mode, with the kernels of `cuda/bugs.cu`: what holds on any device.

mod on_a_driver;
mod on_the_simulator;

use std::sync::LazyLock;

use aleator_host::{Argument, Buffer, Device, DevicePtr, Error, Finding, FindingKind, Heap};
use aleator_host::{InvalidFree, Module, Schedule, Shape, SimulatorConfig, Site};

use crate::rig::*;

/// It uses nothing of its PTX version, which would need a driver for CUDA 13.
static BUGS: LazyLock<String> =
    LazyLock::new(|| include_str!("../../cuda/bugs.ptx").replace(".version 9.0", ".version 7.2"));
/// The threads of each launch, and the pointers that they hold.
const THREADS: u64 = 96;
/// The thread that makes the mistakes.
const WHO: u32 = 77;

struct Rig {
    heap: Heap,
    module: Module,
    slots: Buffer,
}

impl Rig {
    /// Its quarantine holds every thread's allocation of up to 448 bytes, whichever is freed first.
    fn new(device: &Device) -> Self {
        Self::on(Heap::new(device, 16 << 20).unwrap())
    }

    fn on(heap: Heap) -> Self {
        Self {
            module: heap.load_checked(&BUGS).unwrap(),
            slots: Buffer::zeroed(heap.device(), 8 * THREADS).unwrap(),
            heap,
        }
    }

    /// Launches a kernel whose first parameter is the pointers.
    fn launch(&self, kernel: &str, rest: &[Argument]) -> Result<(), Error> {
        let arguments = [&[(&self.slots).into()], rest].concat();
        let shape = Shape::new_3d([1, 3, 1], [8, 4, 1]);
        self.module.launch(kernel, shape, &arguments).map(drop)
    }

    /// Each thread allocates. Returns the pointer of thread `WHO`.
    fn take(&self, size: u64) -> DevicePtr {
        self.launch("take", &[size.into()]).unwrap();
        DevicePtr(self.slots.read::<u64>().unwrap()[WHO as usize])
    }

    fn give(&self) {
        self.launch("give", &[0i64.into()]).unwrap();
    }

    fn poke(&self, offset: i64) -> Result<(), Error> {
        self.launch("poke", &[WHO.into(), offset.into()])
    }

    /// Reads through the pointer of thread `WHO`, into the first of the pointers.
    fn peek(&self) -> Result<(), Error> {
        self.launch("peek", &[WHO.into(), (&self.slots).into()])
    }

    #[track_caller]
    fn only_finding(&self, kind: FindingKind) -> Finding {
        let mut findings = self.heap.take_findings();
        let kinds = Vec::from_iter(findings.iter().map(|finding| finding.kind));
        assert_eq!(kinds, [kind], "{findings:#?}");
        findings.remove(0)
    }

    #[track_caller]
    fn expect_clean(&self, live: u64) {
        let statistics = self.heap.statistics().unwrap();
        assert_eq!(self.heap.take_findings(), []);
        assert_eq!(statistics.live_allocations, live);
        self.heap.check(drop).unwrap();
    }
}

/// Checks that thread `WHO` of `kernel` was at `instruction`, on the line of the source that has `code`.
#[track_caller]
fn expect_site(site: &Option<Site>, kernel: &str, instruction: &str, code: &str) {
    let site = site.as_ref().expect("the site is unknown");
    assert_eq!(site.kernel.as_deref(), Some(kernel));
    assert_eq!((site.block, site.thread), ([0, 2, 0], [5, 1, 0]));
    let has = |text: &str, line, part| text.lines().nth(line as usize - 1).unwrap().contains(part);
    assert!(has(&BUGS, site.line.unwrap(), instruction), "{site:?}");
    let ((file, line), source) = (
        site.source.clone().unwrap(),
        include_str!("../../cuda/bugs.cu"),
    );
    assert!(file == "bugs.cu" && has(source, line, code), "{site:?}");
}

/// Runs `scenario` on the GPU, or else under both of the simulator's schedules, with no data race.
fn under_each_schedule(scenario: fn(&Device)) {
    let device = device();
    if !device.is_simulator() {
        return scenario(&device);
    }
    for (seed, schedule) in (0..).zip([Schedule::Converged, Schedule::Random, Schedule::Random]) {
        println!("schedule {schedule:?}, seed {seed}");
        let mut config = SimulatorConfig::default();
        (config.schedule, config.seed, config.check_races) = (schedule, seed, true);
        let device = Device::simulator(config).unwrap();
        scenario(&device);
        assert_eq!(device.take_races(), []);
    }
}

/// The heap is small enough for the quarantine to turn over many times.
#[test]
fn a_correct_program_has_no_finding_and_no_race() {
    under_each_schedule(|device| {
        let rig = Rig::on(Heap::new(device, 1 << 20).unwrap());
        let wrong = Buffer::zeroed(device, 4).unwrap();
        for _ in 0..2 {
            let (shape, arguments) = (Shape::new(2, 64), [2u32.into(), (&wrong).into()]);
            rig.module.launch("churn", shape, &arguments).unwrap();
        }
        assert_eq!(wrong.to_vec().unwrap(), [0; 4]);
        rig.expect_clean(0);
        let now = rig.heap.statistics().unwrap();
        assert_eq!((now.invalid_frees, now.failed_allocations), (0, 0));
    });
}

#[test]
fn bad_frees_are_found_and_counted() {
    under_each_schedule(|device| {
        let rig = Rig::new(device);
        rig.take(40);
        for offset in [8i64, 1 << 40] {
            rig.launch("give", &[offset.into()]).unwrap();
            assert_eq!(rig.only_finding(FindingKind::InvalidFree).count, THREADS);
        }
        // One of the threads that free one pointer at once succeeds.
        rig.launch("give_first", &[]).unwrap();
        assert_eq!(rig.only_finding(FindingKind::DoubleFree).count, THREADS - 1);
        // Reuse does not hide it.
        (0..4).for_each(|_| assert!(rig.heap.allocate(40).is_ok()));
        rig.give();
        let finding = rig.only_finding(FindingKind::DoubleFree);
        let kernel = |site: Option<Site>| site.unwrap().kernel.unwrap();
        assert_eq!((finding.size, finding.count), (Some(40), 1));
        let sites = [finding.allocated, finding.freed, finding.culprit];
        assert_eq!(sites.map(kernel), ["take", "give_first", "give"]);
        rig.expect_clean(4);
        let statistics = rig.heap.statistics().unwrap();
        assert_eq!(statistics.invalid_frees, 3 * THREADS);
        let refused = statistics.refused_frees;
        assert_eq!(refused.len(), 3);
        assert_eq!(refused[0].why, InvalidFree::NotAllocated);
        assert_eq!(refused[0].pointer, finding.address);
    });
}

#[test]
fn the_host_keeps_to_the_size_that_was_asked_for() {
    let device = device();
    let rig = Rig::new(&device);
    let (heap, theirs) = (&rig.heap, rig.take(10));
    for pointer in [heap.allocate(10).unwrap(), theirs] {
        heap.write(pointer, b"0123456789").unwrap();
        assert_eq!(&read(heap, pointer).unwrap(), b"0123456789");
        expect_rejected(heap.write(pointer, &[0; 11]), "the 10-byte allocation");
        assert_eq!(heap.allocation_at(DevicePtr(pointer.0 + 10)).unwrap(), None);
        heap.free(pointer).unwrap();
        expect_rejected(read::<10>(heap, pointer), "no live allocation");
        assert!(matches!(heap.free(pointer), Err(Error::InvalidFree { .. })));
        let finding = rig.only_finding(FindingKind::DoubleFree).to_string();
        assert!(finding.contains("freed by the host"), "{finding}");
    }
    expect_rejected(heap.fetch([theirs]), "no live allocation");
    rig.expect_clean(THREADS - 1);
    assert_eq!(heap.statistics().unwrap().invalid_frees, 2);
}

#[test]
fn it_grows_trims_and_resets_and_poisons_the_pages_that_those_give() {
    let device = device();
    let rig = Rig::on(Heap::growable(&device, 2 * MIB, 64 * MIB).unwrap());
    let heap = &rig.heap;
    let floor = heap.capacity();
    let take = || rig.launch("take", &[100_000u64.into()]);
    heap.run_growing(take, || heap.reset()).unwrap();
    assert!(heap.capacity() > floor);
    rig.poke(99_999).unwrap();
    rig.expect_clean(THREADS);
    // What is in quarantine does not keep its extent.
    rig.give();
    heap.trim().unwrap();
    assert_eq!(heap.capacity(), floor);
    heap.grow(8 << 20).unwrap();
    // Nor does it outlast a reset, to be freed under its next owner.
    rig.take(100);
    rig.give();
    heap.reset().unwrap();
    rig.take(100);
    rig.expect_clean(THREADS);
    assert_eq!(heap.statistics().unwrap().invalid_frees, 0);
    assert_eq!(rig.poke(100).is_err(), device.is_simulator());
    rig.only_finding(FindingKind::Overrun);

    // Only the simulator sees an access that is in no allocation.
    if device.is_simulator() {
        let last = heap.layout().data() + heap.capacity() + MIB - 1;
        heap.grow(2 * MIB).unwrap();
        rig.poke((last - rig.take(100).0) as i64).unwrap_err();
        rig.only_finding(FindingKind::WildAccess);
        heap.reset().unwrap();
        rig.poke(0).unwrap_err();
        assert_eq!(rig.only_finding(FindingKind::WildAccess).allocation, None);
    }
}

#[test]
fn a_snapshot_restores_as_an_unchecked_heap_without_what_was_in_quarantine() {
    let device = device();
    let rig = Rig::new(&device);
    let (kept, gone) = (rig.take(5), rig.heap.allocate(5).unwrap());
    rig.heap.write(kept, b"hello").unwrap();
    rig.heap.free(gone).unwrap();
    rig.heap.free(gone).unwrap_err();

    let snapshot = snapshot(&rig.heap);
    assert_eq!(snapshot.statistics().invalid_frees, 1);
    let (heap, relocation) = Heap::restore(&device, &snapshot).unwrap();
    assert_eq!(live(&heap), THREADS);
    expect_rejected(heap.load_checked(&BUGS), "live allocations");
    let pointer = relocation.translate(kept).unwrap();
    assert_eq!(&read(&heap, pointer).unwrap(), b"hello");
    let slots = Buffer::from_bytes(&device, &pointer.0.to_le_bytes()).unwrap();
    let module = heap.load(&BUGS).unwrap();
    once(
        &module,
        "poke",
        &[(&slots).into(), 0u32.into(), 5i64.into()],
    )
    .unwrap();
    once(&module, "give_first", &[(&slots).into()]).unwrap();
    assert_eq!(heap.allocations().unwrap().len() as u64, THREADS - 1);
}

#[test]
fn checked_and_unchecked_do_not_mix() {
    let device = device();
    let mut rig = Rig::new(&device);
    let plain = Heap::new(&device, 1 << 20).unwrap();
    expect_rejected(rig.heap.load(&BUGS), "load_checked");
    let linked = aleator_host::link(&BUGS).unwrap();
    expect_rejected(rig.heap.load_checked(&linked), "original PTX");

    plain.allocate(1).unwrap();
    expect_rejected(plain.load_checked(&BUGS), "live allocations");
    let mut unchecked = plain.load(&BUGS).unwrap();
    plain.reset().unwrap();
    expect_rejected(plain.load_checked(&BUGS), "unchecked module");
    expect_rejected(unchecked.bind(&rig.heap), "load_checked");
    expect_rejected(rig.module.bind(&plain), "unchecked module");

    let ptx = ".version 7.0\n.target sm_70\n.address_size 64
        .visible .global .align 8 .b8 kept[32]; .entry k(.param .align 8 .b8 heap[32]) { ret; }";
    let explicit = Module::load(&device, ptx).unwrap();
    expect_rejected(once(&explicit, "k", &[(&rig.heap).into()]), "handle");
    expect_rejected(explicit.set("kept", &rig.heap), "handle");

    // The refusals have changed nothing, and two checked modules share a heap.
    rig.take(8);
    rig.module = rig.heap.load_checked(&BUGS).unwrap();
    rig.give();
    rig.expect_clean(0);
}

#[test]
fn leaks_have_their_line_their_thread_and_the_size_asked_for() {
    let device = device();
    let rig = Rig::new(&device);
    let kept = rig.heap.allocate(1000).unwrap();
    let before = rig.heap.checkpoint().unwrap();
    rig.heap.free(kept).unwrap();
    rig.heap.allocate(3).unwrap();
    let lost = rig.take(6);
    let mut others = rig.slots.read::<u64>().unwrap();
    others[WHO as usize] = 0;
    rig.slots.write(&bytes_of(&others)).unwrap();
    rig.give();

    let leaks = rig.heap.leaks_since(&before).unwrap();
    assert_eq!(
        (leaks.allocations, leaks.bytes, leaks.freed_bytes),
        (2, 9, 1000)
    );
    let [kernel, host] = &leaks.by_line[..] else {
        panic!("{leaks}")
    };
    assert_eq!(
        (kernel.bytes, kernel.example.address, host.bytes),
        (6, lost, 3)
    );
    let site = kernel.allocated.clone().unwrap();
    assert_eq!((site.block, site.thread), ([0, 2, 0], [5, 1, 0]));
    assert_eq!(site.source, Some(("bugs.cu".into(), 11)));
    assert!(
        host.to_string().ends_with("allocated by the host"),
        "{host}"
    );
}
