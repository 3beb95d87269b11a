//! What to run and where, and the checks on that which come before any launch.

use aleator_host::{Device, SimulatorConfig};

use crate::Error;
use crate::entrant::{Entrant, Role};
use crate::model::Calibration;

pub(crate) const MIB: u64 = 1 << 20;
pub(crate) const GIB: u64 = 1 << 30;

/// The least heap that a contender is given. The sharded queue needs that much for its shards.
pub(crate) const LEAST_HEAP: u64 = 16 * MIB;
/// The most: the queues' handles have 32 bits.
const MOST_HEAP: u64 = 16 * GIB;
/// The most threads of a case.
pub const MOST_THREADS: u64 = 1 << 22;
const MOST_SIZE: u64 = 256 * MIB;
/// The most warm rounds of a case.
pub const MOST_ROUNDS: u32 = 10_000;
/// The simulator's step limit for benchmarks. A measured launch stops there, and in a full grid
/// of loops no warp finishes until all are nearly done.
pub const STEP_LIMIT: u64 = 4_000_000_000;
const LONGEST_LIST: usize = 100;

macro_rules! suites {
    ($($variant:ident $name:literal $about:literal)+) => {
        /// A family of cases.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Suite {$(#[doc = $about] $variant),+}

        impl Suite {
            /// All, in the order in which they run.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name on the command line and in results.
            pub fn name(self) -> &'static str {
                match self {$(Self::$variant => $name),+}
            }

            /// What it measures, in a line.
            pub fn about(self) -> &'static str {
                match self {$(Self::$variant => $about),+}
            }
        }
    };
}

suites! {
    Score "score" "Loops, two applications and single calls, against the best other allocator"
    Lists "lists" "Vector and pack, against count, scan and fill, and against a plain copy"
    Pages "pages" "One page a thread from a pool that is 50% to 0.5% free: the paper's experiment"
    Single "single" "One size: in full warps, in one lane a warp, and large"
    Mixed "mixed" "Sizes uniform from 4 B to a limit"
    Scaling "scaling" "One size, from one thread up"
    OutOfMemory "out-of-memory" "The share of a new heap that is handed out"
    Fragmentation "fragmentation" "Highest minus lowest address"
    Work "work" "Allocate and write, against count, prefix sum and one allocation"
    Write "write" "Writing the memory that was returned, against an array"
    Graph "graph" "Adjacency lists under batches of inserts and deletes"
    Churn "churn" "Allocation and free in one kernel, at 99%, 90% and 50% full"
    Survivors "survivors" "Allocation among long-lived survivors"
    Obtainable "obtainable" "The share of the heap that can be had after churn"
    Slowest "slowest" "The slowest warp against the median"
    Targets "targets" "Aleator's targets, each met or missed"
}

/// Where a run takes place.
#[derive(Clone, Debug)]
pub enum Venue {
    /// On one device, with the entrants taking turns round by round. This is for a GPU.
    Shared(Device),
    /// Each entrant has a new simulator for each case, so neither their order nor the number of
    /// `jobs` at once changes a figure.
    Simulators {
        /// How each simulator is made.
        config: SimulatorConfig,
        /// How many run at once.
        jobs: usize,
    },
}

impl Venue {
    pub(crate) fn is_simulated(&self) -> bool {
        !matches!(self, Self::Shared(device) if !device.is_simulator())
    }
}

/// What to run. Whatever is empty or `None` takes its default.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The suites.
    pub suites: Vec<Suite>,
    /// Names of the suites' cases.
    pub cases: Vec<String>,
    /// Names of built-in entrants and of contenders.
    pub allocators: Vec<String>,
    /// Users' allocators.
    pub contenders: Vec<Entrant>,
    /// Whether to use fewer sizes, threads and rounds.
    pub quick: bool,
    /// Request sizes, or the upper limits of mixed ones.
    pub sizes: Vec<u64>,
    /// Thread counts.
    pub threads: Vec<u64>,
    /// Each allocator's memory.
    pub heap_bytes: Option<u64>,
    /// Warm rounds. A GPU then makes exactly so many, however long they take.
    pub rounds: Option<u32>,
    /// Decides sizes, shuffles and graphs.
    pub seed: u64,
    /// The constants for the simulator's times.
    pub model: Calibration,
}

/// `items` without repeats, in their order.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn within(flag: &str, values: &[u64], least: u64, most: u64) -> Result<(), Error> {
    let problem = match values.iter().find(|it| !(least..=most).contains(it)) {
        Some(value) => format!("{flag} {value} is out of range; use {least} to {most}"),
        None if values.len() <= LONGEST_LIST => return Ok(()),
        None => format!("{flag} has too many values; give at most {LONGEST_LIST}"),
    };
    Err(Error::Plan(problem))
}

impl Plan {
    pub(crate) fn check(&self) -> Result<(), Error> {
        within("--sizes", &self.sizes, 1, MOST_SIZE)?;
        within("--threads", &self.threads, 1, MOST_THREADS)?;
        within("--heap", self.heap_bytes.as_slice(), LEAST_HEAP, MOST_HEAP)?;
        let rounds = self.rounds.map(u64::from);
        within("--rounds", rounds.as_slice(), 1, MOST_ROUNDS.into())
    }

    pub(crate) fn chosen_suites(&self) -> Vec<Suite> {
        match &self.suites[..] {
            [] => Suite::ALL.into(),
            chosen => distinct(chosen.iter().copied()),
        }
    }

    /// Who takes part. A contender always does, and so do the references if any allocator does.
    pub(crate) fn entrants(&self, venue: &Venue) -> Result<Vec<Entrant>, Error> {
        let mut all = Entrant::built_in()?;
        for contender in &self.contenders {
            let name = &contender.name;
            if all.iter().any(|other| other.name == *name) {
                return Err(Error::Plan(format!(
                    "two allocators are named `{name}`; give the contender another name"
                )));
            }
            all.push(contender.clone());
        }
        for name in &self.allocators {
            match all.iter().find(|entrant| entrant.name == *name) {
                None => {
                    let known = distinct(all.iter().map(|entrant| &entrant.name[..])).join(", ");
                    return Err(Error::Plan(format!(
                        "there is no allocator {name:?}; choose from {known}"
                    )));
                }
                Some(found) if found.is_cuda() && venue.is_simulated() => {
                    return Err(Error::Plan(format!(
                        "`{name}` is CUDA's own malloc, which only a GPU has; leave it out, or use --device gpu"
                    )));
                }
                Some(_) => {}
            }
        }
        all.retain(|entrant| match &self.allocators[..] {
            [] => !(entrant.is_cuda() && venue.is_simulated()),
            chosen => {
                entrant.guest || entrant.role == Role::Reference || chosen.contains(&entrant.name)
            }
        });
        if all.iter().all(|entrant| entrant.interface().is_none()) {
            all.retain(|entrant| self.allocators.contains(&entrant.name));
        }
        Ok(all)
    }

    /// The largest heap of any case. On a GPU every allocator has one at the same time.
    pub(crate) fn heap(&self, venue: &Venue, entrants: &[Entrant]) -> Result<u64, Error> {
        let small = self.quick && venue.is_simulated();
        let mut heap = self.heap_bytes.unwrap_or(if small { GIB } else { 8 * GIB });
        if let Venue::Shared(device) = venue
            && let Some(free) = device.free_bytes()?
        {
            // One more for a reference, and a quarter of the memory for arrays and modules.
            let heaps = 1 + entrants.iter().filter_map(Entrant::interface).count() as u64;
            let share = free / 4 * 3 / heaps;
            if share < self.heap_bytes.unwrap_or(LEAST_HEAP) {
                return Err(Error::Plan(format!(
                    "the GPU's {free} free bytes allow heaps of {share} bytes; \
                     use a smaller --heap or fewer --allocators"
                )));
            }
            heap = self.heap_bytes.unwrap_or(heap.min(1 << share.ilog2()));
        }
        match self.sizes.iter().find(|&&size| size > heap / 8) {
            Some(size) => Err(Error::Plan(format!(
                "--sizes {size} is over an eighth of the heap's {heap} bytes; use a larger --heap"
            ))),
            None => Ok(heap),
        }
    }
}
