//! Reading and editing metadata from outside `malloc` and `free`, for hosts, tools and tests.
//!
//! - [`HeapCensus`] and [`PoolCensus`] list what is live, and check that the metadata is sound.
//! - [`Incidents`] reads the record of failed allocations and refused frees, and [`Shortage`] says why one failed.
//! - `AtRest` is the host's view, with which `aleator-host` grows, trims, saves and restores. It is
//!   not compiled for a device.
//!
//! They work through any [`Machine`](crate::Machine), such as a [`Cpu`](crate::Cpu) over a copy of a
//! device's metadata. The allocator itself uses nothing here.
//!
//! ```
//! use aleator::inspect::HeapCensus;
//! use aleator::{Cpu, Heap, HeapLayout};
//! use std::{cell::Cell, sync::atomic::AtomicU64};
//!
//! let layout = HeapLayout::new(4096, 16, 4096, 0)?;
//! let words: Vec<_> = (0..layout.metadata_bytes() / 8).map(|_| AtomicU64::new(0)).collect();
//! let calls = Cell::new(0);
//! // SAFETY: the metadata is zeroed and of the right size, and nothing here touches the pages.
//! let heap = unsafe { Heap::format(Cpu::new(&words, &calls), layout) };
//! let pointer = heap.malloc(100);
//!
//! let mut live = Vec::new();
//! assert!(HeapCensus(heap).check(|address, size| live.push((address, size))).is_ok());
//! assert_eq!(live, [(pointer as u64, 112)]);
//! # Ok::<(), aleator::LayoutError>(())
//! ```

mod heap;
#[cfg(not(target_arch = "nvptx64"))]
mod host_view;
mod incidents;
mod pool;
mod shortage;

pub use heap::{HeapCensus, longest_ones};
#[cfg(not(target_arch = "nvptx64"))]
pub use host_view::{AtRest, Row};
pub use incidents::{EXAMPLE_WORDS, Example, Incidents};
pub use pool::PoolCensus;
pub use shortage::{Room, Shortage};

pub use crate::control::{BAD_ALIGNMENT, DESCRIPTOR_WORDS, failed_request, metadata_address};

/// A rule of the metadata that a page breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsound {
    /// The page's number.
    pub page: u32,
    /// What is wrong with it.
    pub problem: &'static str,
}

impl Unsound {
    fn unless(holds: bool, page: u32, problem: &'static str) -> Result<(), Self> {
        if holds {
            Ok(())
        } else {
            Err(Self { page, problem })
        }
    }
}
