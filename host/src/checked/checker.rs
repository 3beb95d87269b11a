//! What a checked heap does around each launch, and for the host's own calls.

use aleator_abi::checked::Call;
use aleator_ptx::checked;
use parking_lot::Mutex;

use super::finding::{Finding, FindingKind, Site};
use super::history::{History, Launch, Sources};
use super::ledger::Ledger;
use crate::arena::Pages;
use crate::module::BIND;
use crate::{Arena, Argument, Buffer, Error, Launched, Module, Shape};

/// The variable that tells a checked module of its ledger and its launch.
const SETTINGS: &str = "__aleator_settings";
/// The width of the blocks that audit and drain.
const THREADS: u32 = 64;
/// Findings with other lines than these are dropped, until the host takes them.
const MOST_KEPT: usize = 1000;

/// The state of a checked heap. Each method takes the arena that owns it.
pub(crate) struct Checker {
    /// The checked runtime alone, for its kernels. It does not keep the arena alive.
    services: Module,
    answer: Buffer,
    ledger: Ledger,
    /// All the pages that there can be, and the padding between them and the metadata.
    data: Buffer,
    history: Mutex<History>,
    findings: Mutex<Vec<Finding>>,
}

impl Checker {
    /// For an arena in which nothing is live.
    pub(super) fn new(arena: &Arena) -> Result<Self, Error> {
        let (device, all, metadata) = (arena.device(), arena.buffer(), arena.metadata());
        let padding = metadata.address().0 + metadata.size()..arena.geometry().data();
        let [start, end] = [padding.start, padding.end].map(|at| at - all.address().0);
        let checker = Self {
            services: Module::load(device, checked::PTX)?,
            answer: Buffer::uninitialised(device, 8)?,
            ledger: Ledger::new(device, arena.geometry().maximum())?,
            data: all.slice(start..end + arena.data().size())?,
            history: Mutex::default(),
            findings: Mutex::default(),
        };
        (checker.services).start(BIND, Shape::new(1, 1), &[arena.buffer().into()])?;
        // This stops an underrun of the first allocation. Where the padding has no memory, that faults anyway.
        let _ = device.backend().set_poison(padding, true);
        checker.poison(arena, &arena.present())?;
        Ok(checker)
    }

    /// On the simulator, makes pages that hold nothing fault until they are allocated.
    pub fn poison(&self, arena: &Arena, pages: &Pages) -> Result<(), Error> {
        let mut ranges = pages.iter().map(|it| arena.geometry().addresses(it));
        ranges.try_for_each(|range| arena.device().backend().set_poison(range, true))
    }

    /// Follows a reset of the metadata.
    pub fn reset(&self, arena: &Arena) -> Result<(), Error> {
        self.ledger.clear()?;
        self.poison(arena, &arena.present())
    }

    pub(super) fn site(&self, call: Call) -> Option<Site> {
        self.history.lock().site(call)
    }

    pub(super) fn take_findings(&self) -> Vec<Finding> {
        std::mem::take(&mut self.findings.lock())
    }

    /// Runs a kernel of a checked module. `sources` is `None` for the host's own.
    fn run(
        &self,
        (module, sources): (&Module, Option<&Sources>),
        kernel: &str,
        shape: Shape,
        arguments: &[Argument],
    ) -> Result<Launched, Error> {
        let number = self.history.lock().number(Launch {
            kernel: sources.map(|sources| (sources.clone(), kernel.into())),
            grid: shape.grid,
            block: shape.block,
        });
        module.set(SETTINGS, &*self.ledger.settings(number))?;
        module.start(kernel, shape, arguments)
    }

    /// Runs one of the checked runtime's own kernels.
    fn run_own(&self, verb: &str, shape: Shape, arguments: &[Argument]) -> Result<Launched, Error> {
        let kernel = format!("__aleator_{verb}");
        self.run((&self.services, None), &kernel, shape, arguments)
    }

    /// Runs a user's kernel, and collects what it did wrong.
    pub fn launch(
        &self,
        arena: &Arena,
        (module, sources): (&Module, &Sources),
        kernel: &str,
        shape: Shape,
        arguments: &[Argument],
    ) -> Result<Launched, Error> {
        let (device, _turn) = (arena.device(), arena.device().turn());
        let result = self.run((module, Some(sources)), kernel, shape, arguments);
        if let Err(Error::Fault(_)) = result {
            let trespass = device.backend().take_trespass();
            // A GPU can no longer be read, and the fault says so.
            let _ = self.collect(arena);
            let Some(trespass) = trespass else {
                return result;
            };
            let finding = self.history.lock().read_trespass(kernel, trespass);
            let error = Error::Fault(finding.to_string());
            self.keep(finding);
            return Err(error);
        }
        let launched = result?;
        // The simulator has checked every access already.
        if !device.is_simulator() {
            let shape = Shape::new(arena.geometry().most_pages().min(4096), THREADS);
            self.run_own("audit", shape, &[THREADS.into()])?;
        }
        self.collect(arena).map(|()| launched)
    }

    /// Does the host's `allocate`, `free` or `measure`, and gives the kernel's answer.
    pub fn serve(&self, arena: &Arena, verb: &str, [a, b]: [u64; 2]) -> Result<u64, Error> {
        let _turn = arena.device().turn();
        let arguments = [a.into(), b.into(), (&self.answer).into()];
        self.run_own(verb, Shape::new(1, 1), &arguments)?;
        let answer = self.answer.read::<u64>()?[0];
        self.collect(arena).map(|()| answer)
    }

    /// Runs the kernel that frees rows.
    pub fn free_rows(
        &self,
        arena: &Arena,
        shape: Shape,
        arguments: &[Argument],
    ) -> Result<(), Error> {
        self.run_own("free_rows", shape, arguments)?;
        self.collect(arena)
    }

    /// Empties the quarantine, so that the metadata shows exactly what the program holds.
    pub fn drain(&self, arena: &Arena) -> Result<(), Error> {
        let _turn = arena.device().turn();
        if !self.ledger.holds_any()? {
            return Ok(());
        }
        self.run_own("drain", Shape::new(16, THREADS), &[])?;
        self.ledger.rewind()?;
        self.collect(arena)
    }

    /// Moves the device's findings here, and has the heap count the double frees that it did not see.
    fn collect(&self, arena: &Arena) -> Result<(), Error> {
        let found = self.ledger.take()?;
        let read = |&entry| self.history.lock().read_entry(entry);
        let mut findings: Vec<_> = found.entries.iter().filter_map(read).collect();
        findings.sort_by_key(|finding| {
            [&finding.culprit, &finding.allocated].map(|site| site.as_ref().map(|site| site.line))
        });
        let twice = (findings.iter()).find(|it| it.kind == FindingKind::DoubleFree);
        let example = twice.map(|it| {
            let thread = it.culprit.as_ref().map(|site| [site.block, site.thread]);
            (it.address, thread.unwrap_or_default())
        });
        findings.into_iter().for_each(|finding| self.keep(finding));
        if found.double_frees != 0 {
            arena.edit_record(|record| record.add_double_frees(found.double_frees, example))?;
        }
        Ok(())
    }

    fn keep(&self, finding: Finding) {
        let mut kept = self.findings.lock();
        if let Some(first) = kept.iter_mut().find(|first| first.repeats(&finding)) {
            first.count = first.count.saturating_add(finding.count);
        } else if kept.len() < MOST_KEPT {
            kept.push(finding);
        }
    }
}

impl Drop for Checker {
    fn drop(&mut self) {
        // The memory may be a buffer that outlives the heap. If it is not all there, it is not.
        let (start, mut backend) = (self.data.address().0, self.data.device().backend());
        let _ = backend.set_poison(start..start + self.data.size(), false);
    }
}
