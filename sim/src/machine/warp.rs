//! The state of a resident warp, and of its block.

use super::barrier::Barriers;
use super::paths::{Group, Paths};
use crate::profile::Timeline;
use crate::registers::{Frame, JUNK, Mask, Row};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Status {
    /// It has not had a turn, and has no registers yet.
    New,
    Running,
    AtBarrier,
    /// Its barrier has completed, with these counts of true votes and of voters.
    Released(u32, u32),
    #[default]
    Finished,
}

/// The registers of every call in progress.
#[derive(Default)]
pub(super) struct Registers {
    pub rows: Vec<Row>,
    pub flags: Vec<Mask>,
}

impl Registers {
    #[inline(always)]
    pub fn frame<'a>(&'a mut self, base: u32, common: &'a mut [Row]) -> Frame<'a> {
        Frame {
            rows: &mut self.rows[base as usize..],
            flags: &mut self.flags[base as usize..],
            common,
            extra_steps: 0,
        }
    }

    pub fn grow(&mut self, rows: u32) {
        let rows = rows as usize;
        if self.rows.len() < rows {
            // Thousands of warps are resident, so doubling would waste too much.
            if self.rows.capacity() < rows {
                self.rows
                    .reserve_exact(rows + self.rows.len() / 8 - self.rows.len());
            }
            self.rows.resize(rows, Row::splat(JUNK));
            self.flags.resize(rows, JUNK);
        }
    }
}

/// What lanes that wait at a collective instruction have shown to the others.
#[derive(Default)]
pub(super) struct Exchange {
    /// The mask that each named.
    pub members: Row,
    /// The low and high halves of each one's value.
    pub values: [Row; 2],
    pub votes: Mask,
}

/// What every turn needs comes first, in the order written, for `prefetch`.
#[derive(Default)]
#[repr(C)]
pub(super) struct Warp {
    pub status: Status,
    /// Whether the scheduler has it in a queue.
    pub queued: bool,
    /// Which of the launches it belongs to.
    pub grid: usize,
    /// Its block's index among the resident blocks.
    pub block: usize,
    /// Its index within that block.
    pub index: u32,
    /// Its index within the SM.
    pub slot: u32,
    /// Lanes that exist and have not exited.
    pub live: Mask,
    /// Lanes that have asked to ignore poison.
    pub immune: Mask,
    pub paths: Paths,
    /// Groups that wait at a collective instruction.
    pub waiting: Vec<Group>,
    pub registers: Registers,

    /// Local memory, as far as any lane has used it.
    pub local: Vec<u8>,
    /// The end of each lane's local memory.
    pub top: Row,
    /// What else each lane would have on a GPU's stack, in bytes.
    pub saved: Row,
    /// Whether it has looked for the grid's barrier, which only a cooperative launch has.
    pub sought_grid_barrier: bool,
    pub timeline: Timeline,
    pub exchange: Exchange,
}

impl Warp {
    pub fn can_run(&self) -> bool {
        !matches!(self.status, Status::AtBarrier | Status::Finished)
    }

    /// The host memory that its registers and local memory take.
    pub fn footprint(&self) -> usize {
        self.registers.rows.capacity() * size_of::<Row>() + self.local.capacity()
    }
}

#[derive(Default)]
pub(super) struct Block {
    /// Which of the launches it belongs to.
    pub grid: usize,
    /// Its linear index in the grid, and its `blockIdx`.
    pub number: u64,
    pub position: [u32; 3],
    /// How many warps had started before it, so older blocks have lower numbers.
    pub serial: u64,
    pub sm: usize,
    /// The SM's warp slots that it holds until it retires.
    pub slots: u64,
    /// Its unfinished warps, as indices among the resident warps.
    pub warps: Vec<usize>,
    pub shared: Vec<u8>,
    pub barriers: Barriers,
    /// In a profile, the latest that any of its warps has finished or reached a barrier.
    pub cycles: u64,
}

/// Lengthens memory with bytes that are not zero, so that relying on zeros shows.
pub(super) fn extend_with_junk(memory: &mut Vec<u8>, length: usize) {
    let start = memory.len();
    memory.resize(length, 0);
    for (index, word) in (start as u32 / 4..).zip(memory[start..].chunks_mut(4)) {
        let junk = (JUNK ^ index.wrapping_mul(0x9e37_79b9)) | 0x8181_8181;
        word.iter_mut()
            .zip(junk.to_le_bytes())
            .for_each(|(byte, junk)| *byte = junk);
    }
}
