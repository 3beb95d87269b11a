//! What the host learns from a heap's or pool's bitmaps.

use aleator::internal::Incidents;
use aleator::{InvalidFree, Machine};

use crate::DevicePtr;

/// The state of a heap or pool between launches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The bytes of all its pages, which leaves out the metadata.
    pub capacity_bytes: u64,
    /// Allocations not yet freed.
    pub live_allocations: u64,
    /// Their usable bytes.
    pub live_bytes: u64,
    /// Allocations that have returned null.
    pub failed_allocations: u64,
    /// The size of one of the first of those.
    pub failed_size: Option<u64>,
    /// Frees that have been refused.
    pub invalid_frees: u64,
    /// One of the first pointers refused, for each reason that has occurred.
    pub refused_pointers: Vec<(InvalidFree, DevicePtr)>,
}

impl Statistics {
    /// The figures before anything live is counted.
    pub(crate) fn start(capacity_bytes: u64, metadata: impl Machine) -> Self {
        let incidents = Incidents(metadata);
        Self {
            capacity_bytes,
            failed_allocations: incidents.failures(),
            failed_size: incidents.failed_size(),
            invalid_frees: incidents.refusals(),
            refused_pointers: incidents
                .refused()
                .map(|(why, pointer)| (why, DevicePtr(pointer)))
                .collect(),
            ..Self::default()
        }
    }

    pub(crate) fn count(&mut self, allocations: u64, size: u64) {
        self.live_allocations += allocations;
        // Metadata that a kernel has overwritten may claim any size.
        self.live_bytes = self
            .live_bytes
            .saturating_add(allocations.saturating_mul(size));
    }
}

/// A live allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Allocation {
    /// Where it starts.
    pub address: DevicePtr,
    /// Its usable size in bytes.
    pub size: u64,
}

impl Allocation {
    pub(crate) fn new(address: u64, size: u64) -> Self {
        Self {
            address: DevicePtr(address),
            size,
        }
    }
}
