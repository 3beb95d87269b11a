//! How many blocks a streaming multiprocessor holds at once.

use crate::launch::Grid;

/// An H100's limits. Registers are not one here, as PTX does not say how many a kernel takes.
const BLOCKS: u32 = 32;
const SHARED_BYTES: u32 = 228 << 10;

/// What is still free on one SM.
#[derive(Clone)]
pub(super) struct Sm {
    /// A bit for each free warp slot.
    slots: u64,
    blocks: u32,
    shared_bytes: u32,
}

impl Sm {
    pub fn new(warps: u32) -> Self {
        Self {
            slots: u64::MAX >> (64 - warps),
            blocks: BLOCKS,
            shared_bytes: SHARED_BYTES,
        }
    }

    /// Makes room for one of the grid's blocks if it can, and returns the warp slots taken.
    pub fn admit(&mut self, grid: &Grid<'_>) -> Option<u64> {
        let warps = grid.threads_per_block.div_ceil(32);
        if self.blocks == 0 || self.slots.count_ones() < warps {
            return None;
        }
        self.shared_bytes = self.shared_bytes.checked_sub(grid.shared.charged)?;
        self.blocks -= 1;
        let before = self.slots;
        (0..warps).for_each(|_| self.slots &= self.slots - 1);
        Some(before ^ self.slots)
    }

    pub fn release(&mut self, grid: &Grid<'_>, slots: u64) {
        self.slots |= slots;
        self.blocks += 1;
        self.shared_bytes += grid.shared.charged;
    }
}
