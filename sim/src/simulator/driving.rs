//! What a driver built on the simulator needs, which queues launches and runs them later.

use std::ops::Range;

use super::Simulator;
use crate::launch::threads_of;
use crate::memory::Placement;
use crate::program::symbols::RESERVED_SHARED;
use crate::{Error, Launch, ModuleId};

/// What a kernel asks of its launches.
#[derive(Clone, Debug)]
pub struct KernelFacts {
    /// Where each parameter lies in parameter space.
    pub parameters: Vec<Range<usize>>,
    /// Static shared memory, with that of the functions that it may call.
    pub shared_bytes: u64,
    /// The local memory of its own frame.
    pub local_bytes: u32,
    /// The threads that `.maxntid` or `.reqntid` allows a block.
    pub most_threads: Option<u64>,
}

impl Simulator {
    /// As [`allocate`](Self::allocate), at `skew` past a multiple of `alignment`. Both are
    /// multiples of 256, and small. A driver uses it to give no more alignment than CUDA promises.
    pub fn allocate_at(&mut self, bytes: u64, alignment: u64, skew: u64) -> Result<u64, Error> {
        let placement = Placement { alignment, skew };
        self.device.memory.allocate_at(bytes, placement)
    }

    /// Fills the new allocation at `address` with `value`. On Linux that commits little, however
    /// large it is.
    pub fn soil(&mut self, address: u64, value: u8) -> Result<(), Error> {
        self.device.memory.soil(address, value)
    }

    /// Changes [`Config::stack_bytes`](crate::Config::stack_bytes) for later launches.
    pub fn set_stack_size(&mut self, bytes: u32) {
        self.device.config.stack_bytes = bytes;
    }

    /// Describes a kernel, if the module has one of that name.
    pub fn kernel(&self, module: ModuleId, name: &str) -> Option<KernelFacts> {
        let program = self.modules.get(&module)?;
        let index = *program.kernels.get(name)?;
        let kernel = &program.functions[index];
        let shared = program.shared_reached_from(index).into_iter();
        let shared = shared.filter(|&variable| variable != RESERVED_SHARED);
        let extents = kernel.required_threads.or(kernel.max_threads);
        Some(KernelFacts {
            parameters: kernel.kernel_parameters.clone(),
            shared_bytes: shared
                .map(|variable| u64::from(program.shared[variable as usize].size))
                .sum(),
            local_bytes: kernel.local_bytes,
            most_threads: extents.map(threads_of),
        })
    }

    /// Refuses what [`launch`](Self::launch) would refuse, and runs nothing.
    pub fn check_launch(&self, launch: &Launch<'_>) -> Result<(), Error> {
        launch
            .prepare(&self.modules, &self.device.config, 0)
            .map(drop)
    }
}
