//! Runs launches.
//!
//! The `scheduler` gives resident warps turns. In a `turn`, `paths` picks which of a warp's lanes
//! run, and each instruction that needs more than their registers has a module here.

mod access;
mod barrier;
mod call;
mod chance;
mod checking;
mod collective;
mod freeze;
mod occupancy;
mod paths;
mod prefetch;
mod printf;
mod profiling;
mod request;
mod scheduler;
mod spaces;
mod special;
mod turn;
mod warp;

use self::chance::Chance;
pub use self::freeze::FrozenWarp;
pub(crate) use self::freeze::Watch;
use self::printf::Output;
pub(crate) use self::scheduler::run;
use self::warp::Exchange;
use crate::memory::Memory;
use crate::profile::Profiler;
use crate::program::op::Pc;
use crate::{Config, FaultKind};

/// What outlasts a launch.
pub(crate) struct Device {
    pub config: Config,
    pub memory: Memory,
    pub output: Output,
    pub profiler: Option<Profiler>,
    pub watch: Option<Watch>,
    pub interrupt: fn() -> bool,
    chance: Chance,
    /// For collective instructions at which no lane has to wait.
    exchange: Exchange,
    /// Steps so far, as [`Config::step_limit`] counts them.
    steps: u64,
    /// What the clocks read beyond `steps`.
    time: u64,
    #[cfg(target_arch = "x86_64")]
    has_wide_vectors: bool,
}

impl Device {
    pub fn new(config: Config) -> Self {
        let mut chance = Chance::new(config.seed, config.schedule);
        let time = chance.word().into();
        Self {
            memory: Memory::new(config.memory_bytes),
            output: Output::default(),
            profiler: None,
            watch: None,
            interrupt: || false,
            chance,
            exchange: Exchange::default(),
            steps: 0,
            time,
            config,
            #[cfg(target_arch = "x86_64")]
            has_wide_vectors: crate::registers::has_wide_vectors(),
        }
    }

    /// Makes the schedule and the clocks those of a new device with this seed.
    pub fn reseed(&mut self, seed: u64) {
        self.chance = Chance::new(seed, self.config.schedule);
        (self.config.seed, self.steps, self.time) = (seed, 0, self.chance.word().into());
    }
}

/// A fault, before it is known which warp's it is.
struct Stop {
    pc: Pc,
    lane: usize,
    kind: Box<FaultKind>,
}

impl Stop {
    fn new(pc: Pc, lane: usize, kind: impl Into<Box<FaultKind>>) -> Self {
        let kind = kind.into();
        Self { pc, lane, kind }
    }

    fn invalid(pc: Pc, lane: usize, reason: String) -> Self {
        Self::new(pc, lane, FaultKind::InvalidOperand { reason })
    }
}
