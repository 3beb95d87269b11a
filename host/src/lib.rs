//! Creates Aleator heaps and pools, and launches kernels, on a CUDA GPU or on the simulator.
//!
//! ```
//! use aleator_host::{Argument, Device, Heap, Shape, SimulatorConfig};
//!
//! // What `nvcc -ptx` makes of `__global__ void grab() { malloc(100); }`, in short.
//! let ptx = ".version 8.0\n.target sm_90\n.address_size 64
//!     .extern .func (.param .b64 result) malloc(.param .b64 size);
//!     .visible .entry grab(.param .u64 size) {
//!         .reg .b64 %size; .param .b64 argument; .param .b64 pointer;
//!         ld.param.u64 %size, [size];
//!         st.param.b64 [argument], %size;
//!         call (pointer), malloc, (argument);
//!         ret;
//!     }";
//!
//! let device = Device::simulator(SimulatorConfig::default())?;
//! let heap = Heap::new(&device, 64 << 20)?;
//! let module = heap.load(ptx)?;
//! module.launch("grab", Shape::new(4, 256), &[Argument::from(100u64)])?;
//! assert_eq!(heap.statistics()?.live_allocations, 1024);
//! # Ok::<(), aleator_host::Error>(())
//! ```
//!
//! Every buffer, module, heap and pool keeps its device alive, and a module or an argument keeps the
//! heap that it names, so they may be dropped in any order. Every call finishes before it returns.
//!
//! [`Arena`] has what heaps and pools share: growth, the host's access, statistics, leaks and snapshots.
//!
//! [`Rows`] and [`Heap::pack_growing`] turn the threads' lists into two flat arrays.
//!
//! A heap can also live in memory that you own, on your stream: see [`Device::borrowed`]. The
//! features `cudarc` and `cust` do that safely for those crates' types, with `Heap::from_cudarc` and
//! `Heap::from_cust`.

mod adapters;
mod arena;
mod backend;
mod blocks;
mod buffer;
mod checked;
mod device;
#[cfg(target_os = "linux")]
mod dma;
mod error;
mod heap;
mod kernel;
mod launch;
mod metadata;
mod module;
mod output;
mod pool;
mod report;
mod rows;
mod snapshot;

pub use adapters::link;
pub use aleator::inspect::Shortage;
pub use aleator::{HeapLayout, InvalidFree, PoolLayout};
pub use aleator_counters::Counters;
#[cfg(feature = "sim")]
pub use aleator_sim::{
    Config as SimulatorConfig, Issues, Profile, Race, RaceAccess, RaceCause, Schedule, Timing,
    Traffic,
};
pub use arena::{Arena, Fetched, Incidents, Lease, Mark, Relocation, Tenant};
pub use backend::cuda::library::{GpuFacts, Library};
pub use buffer::{Buffer, DevicePtr};
/// The crate whose `Pod` the typed reads and writes take.
pub use bytemuck;
pub use checked::{Finding, FindingKind, Leak, Site};
pub use device::Device;
pub use error::Error;
pub use heap::Heap;
pub use kernel::{Kernel, Value, ValueKind, source_name};
pub use launch::{Argument, Launched, Shape};
pub use module::Module;
pub use output::Output;
pub use pool::Pool;
pub use report::{
    Allocation, Checkpoint, Failure, Leaks, RefusedFree, SizeClass, Statistics, Thread,
};
pub use rows::{Packed, Rows};
pub use snapshot::{Contents, Snapshot};
#[cfg(target_os = "linux")]
pub use {arena::Export, backend::cuda::direct::DmaFacts, dma::PinnedHost};
