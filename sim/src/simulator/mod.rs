//! The simulated device, as its host sees it.

mod driving;
mod freezing;
mod reserving;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use crate::machine::{self, Device};
use crate::memory::Label;
use crate::profile::{Profile, Profiler, Timing};
use crate::program::Program;
use crate::race::{Checker, Races};
use crate::registers::Row;
use crate::{Config, Counters, Error, Launch, ModuleId, Race};

pub use self::driving::KernelFacts;

/// A simulated GPU: its memory, and the modules loaded on it.
///
/// The same calls on simulators with the same [`Config`] give the same addresses, results and
/// counters. The [crate's documentation](crate) has a whole example.
pub struct Simulator {
    device: Device,
    modules: FxHashMap<ModuleId, Program>,
    /// Each module's scratch rows and constants.
    tables: FxHashMap<ModuleId, Vec<Row>>,
    loads: u64,
    launches: u64,
    profiles: Vec<Profile>,
    races: Races,
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator")
            .field("config", &self.device.config)
            .finish_non_exhaustive()
    }
}

impl Simulator {
    /// Builds a device with nothing allocated or loaded.
    ///
    /// # Errors
    ///
    /// A field of `config` is out of its range.
    pub fn new(config: Config) -> Result<Self, Error> {
        config.check()?;
        Ok(Self {
            device: Device::new(config),
            modules: FxHashMap::default(),
            tables: FxHashMap::default(),
            loads: 0,
            launches: 0,
            profiles: Vec::new(),
            races: Races::default(),
        })
    }

    /// Allocates zeroed global memory, aligned to 256 bytes, and returns its device address.
    ///
    /// The host commits a page only when it is written. Unmapped addresses surround each
    /// allocation, so a kernel that strays by one byte faults.
    ///
    /// # Errors
    ///
    /// The device or the host has no room.
    ///
    /// ```
    /// let mut simulator = aleator_sim::Simulator::new(Default::default())?;
    /// let heap = simulator.allocate(80 << 30)?;
    /// simulator.write(heap + (79 << 30), b"far")?;
    /// let mut bytes = [1; 4];
    /// simulator.read(heap + (79 << 30), &mut bytes)?;
    /// assert_eq!(&bytes, b"far\0");
    /// simulator.free(heap)?;
    /// # Ok::<(), aleator_sim::Error>(())
    /// ```
    pub fn allocate(&mut self, bytes: u64) -> Result<u64, Error> {
        self.device.memory.allocate(bytes)
    }

    /// Frees an allocation, and gives its pages back to the operating system.
    ///
    /// # Errors
    ///
    /// `address` is not the start of a live allocation.
    pub fn free(&mut self, address: u64) -> Result<(), Error> {
        self.device.memory.free(address)
    }

    /// Lets kernels use `bytes` of the host's memory in place, as global memory, and gives their device address.
    /// Loans may overlap. A write to what no `writable` loan covers is a fault.
    ///
    /// ```
    /// let mut simulator = aleator_sim::Simulator::new(Default::default())?;
    /// let mut text = *b"host";
    /// // SAFETY: `text` is not touched until the loan has ended.
    /// let address = unsafe { simulator.lend(text.as_mut_ptr(), 4, true) }?;
    /// simulator.write(address, b"g")?;
    /// simulator.end_loan(address, 4, true)?;
    /// assert_eq!(&text, b"gost");
    /// # Ok::<(), aleator_sim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There are no bytes, or `host` is null.
    ///
    /// # Safety
    ///
    /// Until the loan [ends](Self::end_loan) the memory must stay valid, and nothing else may write to it during a call on the simulator.
    pub unsafe fn lend(&mut self, host: *mut u8, bytes: u64, writable: bool) -> Result<u64, Error> {
        // SAFETY: the caller's promise.
        unsafe { self.device.memory.lend(host, bytes, writable) }
    }

    /// Undoes one [`lend`](Self::lend).
    ///
    /// # Errors
    ///
    /// There is no such loan.
    pub fn end_loan(&mut self, address: u64, bytes: u64, writable: bool) -> Result<(), Error> {
        self.device.memory.end_loan(address, bytes, writable)
    }

    /// Has launches ask `wanted` every million steps or so, and stop with a fault if it says yes.
    pub fn set_interrupt(&mut self, wanted: fn() -> bool) {
        self.device.interrupt = wanted;
    }

    /// Copies device memory into `out`. Reading pages that were never written commits none.
    ///
    /// # Errors
    ///
    /// The range is not inside one allocation or variable.
    pub fn read(&self, address: u64, out: &mut [u8]) -> Result<(), Error> {
        self.device.memory.read(address, out)
    }

    /// Copies `data` into device memory.
    ///
    /// # Errors
    ///
    /// The range is not inside one allocation or variable.
    pub fn write(&mut self, address: u64, data: &[u8]) -> Result<(), Error> {
        self.device.memory.write(address, data)
    }

    /// Sets a range to one value. Filling with 0 commits nothing, and on Linux gives whole pages
    /// back.
    ///
    /// # Errors
    ///
    /// The range is not inside one allocation or variable.
    pub fn fill(&mut self, address: u64, bytes: u64, value: u8) -> Result<(), Error> {
        self.device.memory.fill(address, bytes, value)
    }

    /// Makes any kernel's access to a range a fault that names `label`. The host can still read
    /// and write it.
    ///
    /// # Errors
    ///
    /// The range is not inside one allocation or variable.
    pub fn poison(&mut self, address: u64, bytes: u64, label: &str) -> Result<(), Error> {
        let label = Label::Text(label.into());
        self.device.memory.set_poison(address, bytes, Some(label))
    }

    /// Lets kernels access a range again, whichever parts of it were poisoned.
    ///
    /// # Errors
    ///
    /// The range is not inside one allocation or variable.
    pub fn unpoison(&mut self, address: u64, bytes: u64) -> Result<(), Error> {
        self.device.memory.set_poison(address, bytes, None)
    }

    /// A file whose bytes are those of the allocation that starts at `address`, for another
    /// process or a network card to map. Writes on either side show on the other. The address
    /// stays the same, and from now on a kernel's read commits a page, as its write does.
    ///
    /// # Errors
    ///
    /// `address` is not the start of a live allocation, or the host cannot create the file.
    #[cfg(target_os = "linux")]
    pub fn share(&mut self, address: u64) -> Result<std::fs::File, Error> {
        self.device.memory.share(address)
    }

    /// Loads a module, with variables of its own.
    ///
    /// An instruction that is not simulated, or a call to an undefined function, is no error here:
    /// it faults if a thread reaches it.
    ///
    /// # Errors
    ///
    /// The text is not PTX, is not for 64-bit addresses, defines a name twice, or is past a limit.
    pub fn load(&mut self, ptx: &str) -> Result<ModuleId, Error> {
        // Unique in the process, so that another simulator's module is refused. Kernels never see it.
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (program, table) = Program::load(ptx, self.loads, &mut self.device.memory)?;
        let module = ModuleId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        self.loads += 1;
        self.modules.insert(module, program);
        self.tables.insert(module, table);
        Ok(module)
    }

    /// Unloads a module, and frees its variables.
    ///
    /// # Errors
    ///
    /// The module is not loaded here.
    pub fn unload(&mut self, module: ModuleId) -> Result<(), Error> {
        let program = self.modules.remove(&module).ok_or(Error::UnknownModule)?;
        self.tables.remove(&module);
        self.device.memory.remove_variables(program.regions);
        Ok(())
    }

    /// The address and size of a module's `.global` or `.const` variable, for
    /// [`read`](Self::read) and [`write`](Self::write).
    pub fn global(&self, module: ModuleId, name: &str) -> Option<(u64, u64)> {
        self.modules.get(&module)?.globals.get(name).copied()
    }

    /// Runs a kernel to its end.
    ///
    /// # Errors
    ///
    /// The kernel is unknown, the launch does not fit it, or it [faults](crate::Fault).
    pub fn launch(&mut self, launch: &Launch<'_>) -> Result<Counters, Error> {
        Ok(self.launch_together(std::slice::from_ref(launch))?[0])
    }

    /// Runs kernels at the same time, as separate streams would, and returns the counters of each.
    /// They take turns to start blocks, and their warps are interleaved.
    ///
    /// # Errors
    ///
    /// As for [`launch`](Self::launch). If one launch is refused none runs, and a fault stops all.
    pub fn launch_together(&mut self, launches: &[Launch<'_>]) -> Result<Vec<Counters>, Error> {
        let mut grids = Vec::with_capacity(launches.len());
        for (id, launch) in (self.launches + 1..).zip(launches) {
            grids.push(launch.prepare(&self.modules, &self.device.config, id)?);
        }
        let config = &self.device.config;
        let checker = config.check_races.then(|| Checker::new(&grids, config));
        let mut checker = checker.transpose()?;
        self.launches += grids.len() as u64;
        self.profiles.clear();
        let outcome = machine::run(
            &mut self.device,
            &mut self.tables,
            &mut grids,
            checker.as_mut(),
        );
        if let Some(checker) = checker {
            checker.report(&grids, &self.device.memory, &mut self.races);
        }
        outcome.map_err(Error::Fault)?;
        if self.device.profiler.is_some() {
            self.profiles.extend(grids.iter().map(|grid| grid.profile));
        }
        Ok(grids.into_iter().map(|grid| grid.tally.finish()).collect())
    }

    /// Takes the data races found since the last call, up to any fault: the first for each pair of
    /// PTX lines, and at most [`Race::MOST_KEPT`]. There are none without [`Config::check_races`].
    ///
    /// ```
    /// use aleator_sim::{Config, Launch, RaceCause, Simulator};
    ///
    /// let mut config = Config::default();
    /// config.check_races = true;
    /// let mut simulator = Simulator::new(config)?;
    /// let module = simulator.load(
    ///     ".version 7.0
    ///      .target sm_70
    ///      .address_size 64
    ///      .global .u32 last;
    ///      .entry sign() { st.global.u32 [last], 1; ret; }",
    /// )?;
    /// simulator.launch(&Launch {
    ///     module,
    ///     kernel: "sign",
    ///     grid: [2, 1, 1],
    ///     block: [1, 1, 1],
    ///     shared_bytes: 0,
    ///     arguments: &[],
    /// })?;
    /// assert_eq!(simulator.take_races()[0].cause, RaceCause::BetweenBlocks);
    /// # Ok::<(), aleator_sim::Error>(())
    /// ```
    pub fn take_races(&mut self) -> Vec<Race> {
        std::mem::take(&mut self.races).list
    }

    /// Makes later launches give [`profiles`](Self::profiles), starting with empty caches, or with
    /// `None` stops. That changes no result, counter or schedule.
    pub fn set_profiling(&mut self, timing: Option<Timing>) {
        self.device.profiler = timing.map(|timing| Profiler::new(timing, self.device.config.sms));
    }

    /// The profiles of the launches that ran last, or none if they were not profiled.
    pub fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    /// Takes what `printf` has written since the last call, up to any fault. At most 16 MiB is
    /// kept, and a last line says if more was dropped.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.device.output.take()
    }
}
