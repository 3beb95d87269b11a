//! The views of a heap.

mod census;
#[cfg(not(target_arch = "nvptx64"))]
mod host_view;
mod survey;

pub use census::HeapCensus;
pub use survey::longest_ones;
