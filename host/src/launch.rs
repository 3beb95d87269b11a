//! What goes into a launch, and what comes out.

use std::sync::Arc;
use std::time::Duration;

use crate::{Arena, Buffer, Counters, DevicePtr, Error, Heap, Pool};

/// CUDA's limits, which are the same on every supported GPU.
const LARGEST_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];
const LARGEST_BLOCK: [u32; 3] = [1024, 1024, 64];
const MOST_THREADS: u32 = 1024;

/// A launch's grid, block and dynamic shared memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Blocks along x, y and z.
    pub grid: [u32; 3],
    /// Each block's threads along x, y and z.
    pub block: [u32; 3],
    /// Each block's dynamic shared memory.
    pub shared_bytes: u32,
}

impl Shape {
    /// `blocks` blocks of `threads` threads.
    pub fn new(blocks: u32, threads: u32) -> Self {
        Self::new_3d([blocks, 1, 1], [threads, 1, 1])
    }

    /// A grid and a block of three dimensions.
    pub fn new_3d(grid: [u32; 3], block: [u32; 3]) -> Self {
        Self {
            grid,
            block,
            shared_bytes: 0,
        }
    }

    /// The same, with dynamic shared memory.
    pub fn with_shared_bytes(self, shared_bytes: u32) -> Self {
        Self {
            shared_bytes,
            ..self
        }
    }

    /// Checks the grid and block against CUDA's limits.
    ///
    /// # Errors
    ///
    /// An extent is zero or too large.
    pub fn check(&self) -> Result<(), Error> {
        for (what, extents, limits) in [
            ("grid", self.grid, LARGEST_GRID),
            ("block", self.block, LARGEST_BLOCK),
        ] {
            for ((axis, extent), limit) in ["x", "y", "z"].into_iter().zip(extents).zip(limits) {
                if !(1..=limit).contains(&extent) {
                    return Err(Error::Rejected(format!(
                        "the {what}'s {axis} is {extent}; use 1 to {limit}"
                    )));
                }
            }
        }
        match self.block.iter().product::<u32>() {
            ..=MOST_THREADS => Ok(()),
            threads => Err(Error::Rejected(format!(
                "the block has {threads} threads; use at most {MOST_THREADS}"
            ))),
        }
    }
}

/// The bytes of one kernel argument. Make one with `from`: of a number, a struct's bytes, a
/// buffer (its address), or a heap or pool (its handle). It keeps that buffer, heap or pool alive.
#[derive(Clone, Debug)]
pub struct Argument {
    pub(crate) bytes: Vec<u8>,
    pub(crate) referent: Option<Referent>,
}

#[derive(Clone, Debug)]
pub(crate) enum Referent {
    Buffer(#[expect(dead_code, reason = "it is only kept")] Buffer),
    Arena(Arc<Arena>),
}

impl PartialEq for Argument {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Argument {}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for Argument {
            fn from(value: $number) -> Self {
                value.to_le_bytes().as_slice().into()
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 i8 i16 i32 i64 f32 f64);

/// A device's `usize` has 64 bits.
impl From<usize> for Argument {
    fn from(value: usize) -> Self {
        (value as u64).into()
    }
}

impl From<&[u8]> for Argument {
    fn from(bytes: &[u8]) -> Self {
        Self {
            bytes: bytes.into(),
            referent: None,
        }
    }
}

impl From<DevicePtr> for Argument {
    fn from(pointer: DevicePtr) -> Self {
        pointer.0.into()
    }
}

impl From<&Buffer> for Argument {
    fn from(buffer: &Buffer) -> Self {
        Self {
            referent: Some(Referent::Buffer(buffer.clone())),
            ..buffer.address().into()
        }
    }
}

impl Argument {
    fn handle(arena: &Arena) -> Self {
        Self {
            bytes: arena.handle_bytes(),
            referent: Some(Referent::Arena(Arc::new(arena.share()))),
        }
    }
}

impl From<&Heap> for Argument {
    fn from(heap: &Heap) -> Self {
        Self::handle(heap)
    }
}

impl From<&Pool> for Argument {
    fn from(pool: &Pool) -> Self {
        Self::handle(pool)
    }
}

/// What a launch cost.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launched {
    /// On the simulator, what it counted.
    pub counters: Option<Counters>,
    /// On a GPU, the time between events before and after the kernel.
    pub elapsed: Option<Duration>,
    /// On the simulator, after [`Device::set_profiling`](crate::Device::set_profiling).
    #[cfg(feature = "sim")]
    pub profile: Option<crate::Profile>,
}
