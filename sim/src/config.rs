//! The shape of the simulated device, and how it schedules.

use crate::Error;

/// How the lanes of a warp, and the warps of a device, take turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Schedule {
    /// Lanes that diverge join again where their paths meet, as they usually do on hardware.
    #[default]
    Converged,
    /// Warps split and join at any instruction, and lanes and warps stall for long stretches.
    Random,
}

/// What [`Simulator::new`](crate::Simulator::new) builds. The default is shaped like an H100.
///
/// ```
/// use aleator_sim::{Config, Schedule, Simulator};
///
/// let mut config = Config::default();
/// config.schedule = Schedule::Random;
/// config.seed = 7;
/// Simulator::new(config)?;
/// # Ok::<(), aleator_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// Streaming multiprocessors, from 1 to 1,024. The default is 132.
    pub sms: u32,
    /// Resident warps on each, from 1 to 64. The default is 64.
    pub warps_per_sm: u32,
    /// The most that may be allocated at once, up to 16 TiB. The default is 256 GiB. Only pages
    /// that are written take host memory.
    pub memory_bytes: u64,
    /// Each thread's stack, up to 512 KiB. The default is a GPU's, 1 KiB. As on a GPU, a kernel gets more if
    /// it needs that without recursion or `alloca`.
    pub stack_bytes: u32,
    /// The scheduling policy.
    pub schedule: Schedule,
    /// Decides every choice that the scheduler makes. Equal seeds give equal runs.
    pub seed: u64,
    /// How many steps may pass, over the whole device, without any warp finishing. The default
    /// is 500 million. An issue is one step, and one that is slow to simulate, such as a memory
    /// access or a division, adds about one for each lane. The limit has no effect on a launch
    /// that stays within it.
    ///
    /// At the limit a profiled launch stops, so no profile depends on it. In any other, the oldest
    /// block gets most of the turns, and the launch stops if that still finishes no warp. So it
    /// may have any length if each block alone needs less than half the limit, and an endless
    /// loop is reported as soon in a large grid as in one warp.
    pub step_limit: u64,
    /// Whether launches are checked for data races, which
    /// [`take_races`](crate::Simulator::take_races) then gives. That changes no result, counter or
    /// schedule. The default is not to.
    pub check_races: bool,
    /// The most host memory that checking one launch may take. The default is 4 GiB.
    pub race_memory_bytes: u64,
    /// Whether the order in which `fence.sc` operations happened to run synchronises, as the model
    /// says. Without that, code is shown not to depend on such luck. The default is to trust it.
    pub race_trusts_fence_order: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            sms: 132,
            warps_per_sm: 64,
            memory_bytes: 256 << 30,
            stack_bytes: 1 << 10,
            schedule: Schedule::Converged,
            seed: 0,
            step_limit: 500_000_000,
            check_races: false,
            race_memory_bytes: 4 << 30,
            race_trusts_fence_order: true,
        }
    }
}

impl Config {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let fields = [
            ("sms", self.sms.into(), 1024),
            ("warps_per_sm", self.warps_per_sm.into(), 64),
            ("memory_bytes", self.memory_bytes, 1 << 44),
            ("stack_bytes", self.stack_bytes.into(), 512 << 10),
            ("step_limit", self.step_limit, u64::MAX),
        ];
        match fields
            .into_iter()
            .find(|&(_, value, most)| value == 0 || value > most)
        {
            Some((field, value, most)) => Err(Error::Config { field, value, most }),
            None => Ok(()),
        }
    }
}
