//! What the host makes of a heap's or pool's state. All of it is derived from an [`Outline`] and the
//! rows of live allocations, so a device and a snapshot give the same answers.

mod incidents;
mod leaks;
mod statistics;

pub use incidents::{Failure, RefusedFree, Thread};
pub(crate) use incidents::{REASONS, Record};
pub use leaks::{Checkpoint, Leaks};
pub(crate) use leaks::{Comparison, EXAMPLES};
pub(crate) use statistics::Tally;
pub use statistics::{Allocation, SizeClass, Statistics};

use crate::arena::{Geometry, Pages};

/// All of an arena's state but what is live.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outline {
    pub geometry: Geometry,
    /// The pages that have memory.
    pub present: Pages,
    pub metadata_bytes: u64,
    pub record: Record,
}
