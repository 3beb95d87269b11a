//! All the driver's state, and what each handle stands for.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Debug, Display};
use std::io::Write;

use aleator_sim::{Config, KernelFacts, ModuleId, Simulator};

use crate::abi::*;
use crate::context::{Context, Thread};
use crate::ledger::Ledger;
use crate::memory::Ranges;
use crate::queue::{Queue, Ticket};
use crate::reserved::Physicals;
use crate::settings::{MOST_DEVICES, Settings};

/// The simulator's limits, which are an H100's whatever capability the device claims.
pub(crate) mod limit {
    pub const SMS: u32 = 132;
    pub const THREADS_PER_BLOCK: u32 = 1024;
    pub const THREADS_PER_SM: u32 = 2048;
    pub const BLOCKS_PER_SM: u32 = 32;
    pub const REGISTERS_PER_SM: u32 = 65536;
    pub const SHARED_PER_BLOCK: u32 = 48 << 10;
    pub const SHARED_OPTED_IN: u32 = 227 << 10;
    pub const SHARED_RESERVED: u32 = 1 << 10;
    pub const SHARED_PER_SM: u32 = 228 << 10;
    pub const CONSTANT_BYTES: u32 = 64 << 10;
}

pub(crate) struct Stream {
    pub flags: u32,
    pub capture: CUstreamCaptureStatus,
    /// Its map of memory synchronisation domains, and which entry it uses. They change no result.
    pub domains: [u32; 2],
}

pub(crate) struct Event {
    pub flags: u32,
    pub recorded: Option<Ticket>,
}

pub(crate) struct Module {
    pub id: ModuleId,
    /// Ten times the major capability of its `.target`, plus the minor.
    pub target: u32,
    pub constant_bytes: u64,
}

pub(crate) struct Function {
    pub module: CUmodule,
    pub name: String,
    pub facts: KernelFacts,
    pub most_dynamic_shared: u32,
    pub carveout: i32,
}

pub(crate) fn stale(code: CUresult, handle: impl Debug) -> Refusal {
    code.misuse(format!("{handle:?} is destroyed, or never was one"))
}

/// The live objects of one kind, each with its context.
pub(crate) struct Table<H, T>(pub BTreeMap<H, (CUcontext, T)>);

impl<H: Ord + Debug, T> Table<H, T> {
    pub fn get(&mut self, handle: H) -> Outcome<(CUcontext, &mut T)> {
        match self.0.get_mut(&handle) {
            Some((context, value)) => Ok((*context, value)),
            None => Err(stale(CUDA_ERROR_INVALID_HANDLE, handle)),
        }
    }

    pub fn get_in(&mut self, context: CUcontext, handle: H) -> Outcome<&mut T> {
        match self.get(handle)? {
            (owner, value) if owner == context => Ok(value),
            _ => Err(CUDA_ERROR_INVALID_HANDLE.misuse("the handle belongs to another context")),
        }
    }

    /// Takes out all that a context owns.
    pub fn evict(&mut self, context: CUcontext) -> Vec<T> {
        let all = std::mem::take(&mut self.0).into_iter();
        let (gone, kept): (BTreeMap<_, _>, _) = all.partition(|entry| entry.1.0 == context);
        self.0 = kept;
        gone.into_values().map(|entry| entry.1).collect()
    }
}

pub(crate) struct Driver {
    pub settings: Settings,
    pub ledger: Ledger,
    pub initialised: bool,
    /// Serves every device, which keeps their addresses apart as unified addressing does.
    pub simulator: Simulator,
    /// Each device's primary context, and then the other live ones.
    pub contexts: BTreeMap<CUcontext, Context>,
    pub primaries: Vec<CUcontext>,
    pub stacks: BTreeMap<Thread, Vec<CUcontext>>,
    pub streams: Table<CUstream, Stream>,
    pub events: Table<CUevent, Event>,
    pub modules: Table<CUmodule, Module>,
    pub functions: Table<CUfunction, Function>,
    /// All are empty, as no work is captured.
    pub graphs: BTreeSet<CUgraph>,
    pub ranges: Ranges,
    pub physicals: Physicals,
    pub queue: Queue,
    /// Whether the call in progress takes the null stream for the thread's own.
    pub per_thread: bool,
    last_handle: u64,
}

// SAFETY: its only pointers are handles, which are numbers and point to nothing.
unsafe impl Send for Driver {}

/// Says on standard error what a code cannot.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "Aleator stand-in: {message}");
}

impl Driver {
    pub fn new(settings: Settings) -> Result<Self, aleator_sim::Error> {
        let mut config = Config::default();
        config.sms = limit::SMS;
        config.memory_bytes = settings.memory_bytes * MOST_DEVICES as u64;
        config.seed = settings.seed;
        config.schedule = settings.schedule;
        config.step_limit = settings.step_limit;
        let mut driver = Self {
            ledger: Ledger::default(),
            initialised: false,
            simulator: Simulator::new(config)?,
            contexts: BTreeMap::new(),
            primaries: Vec::new(),
            stacks: BTreeMap::new(),
            streams: Table(BTreeMap::new()),
            events: Table(BTreeMap::new()),
            modules: Table(BTreeMap::new()),
            functions: Table(BTreeMap::new()),
            graphs: BTreeSet::new(),
            ranges: Ranges::default(),
            physicals: Physicals::default(),
            queue: Queue::default(),
            per_thread: false,
            last_handle: 0x1000,
            settings,
        };
        for device in 0..driver.settings.devices {
            let handle = driver.new_handle();
            driver.contexts.insert(handle, Context::new(device, 0));
            driver.primaries.push(handle);
        }
        if let Some((call, code)) = driver.settings.fail {
            driver.ledger.arm(call, code);
        }
        Ok(driver)
    }

    /// A number that no handle of any kind has had.
    pub fn new_number(&mut self) -> u64 {
        self.last_handle += 16;
        self.last_handle
    }

    pub fn new_handle<T>(&mut self) -> *mut T {
        std::ptr::without_provenance_mut(self.new_number() as usize)
    }

    pub fn device(&self, device: CUdevice) -> Outcome<usize> {
        let ordinal = usize::try_from(device).ok();
        ordinal
            .filter(|&ordinal| ordinal < self.settings.devices)
            .ok_or_else(|| CUDA_ERROR_INVALID_DEVICE.misuse(format!("there is no device {device}")))
    }
}

/// Refuses an argument with `CUDA_ERROR_INVALID_VALUE`, unless `valid`.
pub(crate) fn demand(valid: bool, otherwise: &str) -> Outcome {
    (valid.then_some(())).ok_or_else(|| CUDA_ERROR_INVALID_VALUE.misuse(otherwise))
}
