//! What a run found: the contents of `results.json`.
//!
//! A time from a GPU is always under a key that says `measured`, and one from the simulator's model
//! under a key that says `modelled`.

pub use aleator_chart::{Basis, Spread, Target};
pub use aleator_host::Counters;
use serde::{Deserialize, Serialize};

use crate::model::{Bound, Calibration};

/// The format that this release writes. Keys may be added without changing it.
pub const VERSION: u32 = 1;

/// One run of `aleator bench`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Results {
    /// The format's [`VERSION`].
    pub version: u32,
    /// The release of Aleator that was measured.
    pub aleator: String,
    /// The GPU's name, or `simulator`.
    pub device: String,
    /// Whether the figures are the simulator's.
    pub simulated: bool,
    /// The seed of every random choice.
    pub seed: u64,
    /// What was asked for. Each row says what it really used.
    pub parameters: Parameters,
    /// On the simulator: the constants behind the modelled times.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<Calibration>,
    /// A launch that does nothing, for reference. It is not taken off any time.
    pub empty_launch: Cost,
    /// Every measurement, in the order of the suites.
    pub rows: Vec<Row>,
    /// The verdicts of the `lists` and `targets` suites.
    pub targets: Vec<Target>,
    /// What the rows of the `score` suite come to, if it ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<crate::score::Score>,
}

/// Why a `results.json` cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It is in a format that this release does not know.
    #[error("the results have version {0}, and this release reads version {VERSION}; update it")]
    Version(u64),
    /// It is not JSON, or lacks a key.
    #[error("these are not the results of `aleator bench`: {0}")]
    Malformed(String),
}

impl Results {
    /// Reads the text of a `results.json`. Keys that this release does not know are passed over.
    ///
    /// # Errors
    ///
    /// The text is not such a file, or is of a later version.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        #[derive(Deserialize)]
        struct Head {
            version: u64,
        }
        let malformed = |error: serde_json::Error| ReadError::Malformed(error.to_string());
        match serde_json::from_str(text).map_err(malformed)? {
            Head { version } if version != u64::from(VERSION) => Err(ReadError::Version(version)),
            _ => serde_json::from_str(text).map_err(malformed),
        }
    }
}

/// The choices behind a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parameters {
    /// Whether it was the short run.
    pub quick: bool,
    /// The suites, in the order run.
    pub suites: Vec<String>,
    /// The allocators, in the order run.
    pub allocators: Vec<String>,
    /// The sizes of `--sizes`, or none if each suite chose its own.
    pub sizes: Vec<u64>,
    /// The counts of `--threads`, likewise.
    pub threads: Vec<u64>,
    /// The most memory that an allocator was given, metadata included.
    pub heap_bytes: u64,
    /// The most warm rounds of any case.
    pub rounds: u32,
    /// Threads a block.
    pub block: u32,
    /// The simulator's schedule: `converged` or `random`.
    pub schedule: Option<String>,
    /// The allocators whose modelled times rest on an assumed register count, for want of `ptxas`.
    #[serde(default)]
    pub assumed_registers: Vec<String>,
}

/// One operation of one allocator in one case.
///
/// Rows that agree in `suite`, `case`, `operation` and `round` belong on one chart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The suite's name on the command line.
    pub suite: String,
    /// Which variant of the suite, such as `full-warps` or `one-lane`.
    pub case: String,
    /// A built-in allocator, a contender, a page search, or the reference `array` or `prefix-sum`.
    pub allocator: String,
    /// What the launch did, such as `malloc`, `free`, `write` or `fill`.
    pub operation: String,
    /// Whether the heap was new.
    pub round: Round,
    /// Where the case lies.
    #[serde(flatten)]
    pub point: Point,
    /// Whether there are figures.
    pub status: Status,
    /// Why there are none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What the operation cost.
    #[serde(flatten)]
    pub cost: Cost,
    /// What else the suite found.
    #[serde(flatten)]
    pub figures: Figures,
}

/// The first round on a new heap, or the later ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Round {
    /// The first.
    #[default]
    Cold,
    /// The later ones.
    Warm,
}

impl Round {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Cold => "cold",
            Self::Warm => "warm",
        }
    }
}

/// Whether a row has figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The allocator served the workload, and its memory passed every check.
    #[default]
    Ok,
    /// The allocator cannot serve this workload, or the run's budget does not allow it.
    Unsupported,
    /// The allocator broke a rule, or a kernel faulted.
    Failed,
}

/// The parameters of one case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Point {
    /// The threads that call the allocator.
    pub threads: u64,
    /// How many lanes of each warp are among them.
    pub lanes: u32,
    /// The bytes of each request, or of the largest if they differ.
    pub size: u64,
    /// The bytes of the smallest request, if they differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_size: Option<u64>,
    /// The allocator's memory, metadata included.
    pub heap_bytes: u64,
    /// How much of what the allocator can hand out was live.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub full_percent: Option<f64>,
    /// In `pages`: the pool's pages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pages: Option<u64>,
    /// In `pages`: how many of them were free.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub free_pages: Option<u64>,
}

impl Point {
    /// The warps that call the allocator.
    pub fn warps(&self) -> u64 {
        self.threads.div_ceil(self.lanes.max(1).into())
    }
}

/// What an operation cost, over its samples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cost {
    /// On a GPU: microseconds between events around the launch.
    pub measured_us: Option<Spread>,
    /// On the simulator: microseconds by the time model. It is not a measurement.
    pub modelled_us: Option<Spread>,
    /// What limits the sample with the median modelled time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modelled_bound: Option<Bound>,
    /// On the simulator: the counters of the sample with the median instruction count.
    pub counters: Option<Counters>,
    /// The samples themselves, which go to the CSV file and not to `results.json`.
    #[serde(skip)]
    pub samples: Vec<Sample>,
}

impl Cost {
    /// The measured time if there is one, else the modelled one.
    pub fn time_us(&self) -> Option<Spread> {
        self.measured_us.or(self.modelled_us)
    }
}

/// What one launch cost, or a few that make one operation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// On a GPU: microseconds.
    pub measured_us: Option<f64>,
    /// On the simulator: microseconds by the time model.
    pub modelled_us: Option<f64>,
    /// What limits that time.
    pub modelled_bound: Option<Bound>,
    /// On the simulator: its counters.
    pub counters: Option<Counters>,
}

/// What a suite finds besides cost. Each suite sets only its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Figures {
    /// Requests that returned null, where a workload allows that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nulls: Option<u64>,
    /// `pages`: the mean of the threads' steps, as the kernels counted them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tas: Option<f64>,
    /// `pages`: the mean over warps of the slowest lane's steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<f64>,
    /// `pages`: what the formula gives for `tas`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tas_formula: Option<f64>,
    /// `pages`: what the formula gives for `was`. For `rw` and `rw-bm` it is an upper bound, but for
    /// the races that lanes lose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was_formula: Option<f64>,
    /// `out-of-memory`, `survivors` and `obtainable`: the bytes handed out until null came.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obtained_bytes: Option<u64>,
    /// The same, as a percentage of the heap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obtained_percent: Option<f64>,
    /// `fragmentation` and `survivors`: the bytes that the live allocations asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live_bytes: Option<u64>,
    /// The same suites: from the lowest live address to the end of the highest allocation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span_bytes: Option<u64>,
    /// `slowest`: the clock ticks that the median warp spent in the call. They are cycles on a
    /// GPU, and ticks of the simulator's own clock there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub median_warp_ticks: Option<u64>,
    /// `slowest`: likewise for the warp at the 99th percentile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p99_warp_ticks: Option<u64>,
    /// `slowest`: likewise for the slowest warp.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowest_warp_ticks: Option<u64>,
}
