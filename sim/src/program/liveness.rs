//! Packs a function's virtual registers into few rows.
//!
//! Two registers share a row when no thread needs both at once. That holds lane by lane, because
//! an instruction writes only the lanes that run it, and lanes exchange values through the warp
//! rather than by reading each other's registers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::flow::Flow;
use crate::registers::Slot;

/// Steps of analysis allowed for each instruction. Registers still unexamined after that keep a
/// row for the whole function, so loading takes linear time.
const EFFORT: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Read,
    /// A write of the whole register, which ends the life of its old value.
    Replace,
    /// A write that is guarded, or is to part of the register.
    Amend,
}

impl Use {
    /// The same use, where a write may leave some of the register as it was.
    pub fn in_part_if(self, partial: bool) -> Self {
        match self {
            Self::Replace if partial => Self::Amend,
            _ => self,
        }
    }
}

/// A register, or a `.param` variable, which is kept in registers.
#[derive(Default)]
pub(super) struct Virtual {
    /// Its length in rows, or 0 for a predicate.
    pub rows: u32,
    /// Whether it carries a call's argument or result. One that stays within a block is dead
    /// outside it, although it is written piecemeal.
    pub transient: bool,
    /// Its first row or its flag. Parameters have theirs from the start.
    pub home: Option<u32>,
    /// Whether `home` is a scratch row, not a row of the frame.
    pub is_scratch: bool,
    /// Instruction indices, ascending.
    pub uses: Vec<(usize, Use)>,
}

impl Virtual {
    /// Whether its whole life lies within one stretch of arithmetic.
    fn is_fleeting(&self, flow: &Flow) -> bool {
        let (first, last) = (self.uses[0].0, self.uses[self.uses.len() - 1].0);
        let mut first_uses = self.uses.iter().take_while(|found| found.0 == first);
        self.rows > 0
            && flow.stretch_of[first] == flow.stretch_of[last]
            && (self.uses.iter()).all(|&(op, kind)| kind == Use::Read || flow.computes[op])
            && first_uses
                .all(|found| found.1 == Use::Replace || (self.transient && found.1 == Use::Amend))
    }
}

/// Rows or flags, handed out for ranges of ranks that start in ascending order.
#[derive(Default)]
struct Pool {
    end: u64,
    /// By length.
    vacant: FxHashMap<u32, Vec<u32>>,
    /// The last rank, the length and the start of each.
    occupied: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

impl Pool {
    fn take(&mut self, length: u32, (first, last): (u32, u32)) -> u32 {
        while let Some(&Reverse((end, length, home))) = self.occupied.peek()
            && end < first
        {
            self.vacant.entry(length).or_default().push(home);
            self.occupied.pop();
        }
        let vacant = self.vacant.get_mut(&length).and_then(Vec::pop);
        let home = vacant.unwrap_or(self.end as u32);
        self.end += vacant.map_or(length.into(), |_| 0);
        self.occupied.push(Reverse((last, length, home)));
        home
    }
}

struct Analysis<'a> {
    flow: &'a Flow,
    /// For each block, the last register found to be replaced in it, and to be live on entry.
    replaced: Vec<usize>,
    live_in: Vec<usize>,
    effort: usize,
}

impl Analysis<'_> {
    /// The lowest and highest rank at which register `id` holds a value.
    fn lifetime(&mut self, id: usize, register: &Virtual) -> (u32, u32) {
        let flow = self.flow;
        let ranks = register.uses.iter().map(|&(op, _)| flow.rank_of(op));
        let (mut first, mut last) = ranks.fold((u32::MAX, 0), |(a, b), r| (a.min(r), b.max(r)));
        let mut pending = Vec::new();
        let by_block = register
            .uses
            .chunk_by(|a, b| flow.block_of[a.0] == flow.block_of[b.0]);
        for uses in by_block {
            if register.transient && uses.len() == register.uses.len() {
                return (first, last);
            }
            let block = flow.block_of[uses[0].0];
            let replaced = uses.iter().find(|found| found.1 == Use::Replace);
            if replaced.is_some() {
                self.replaced[block] = id;
            }
            let exposed = |&(op, kind)| kind == Use::Read && replaced.is_none_or(|at| op <= at.0);
            if uses.iter().any(exposed) {
                self.live_in[block] = id;
                pending.push(block);
            }
        }
        while let Some(block) = pending.pop() {
            let block = &flow.blocks[block];
            first = first.min(block.rank);
            let Some(effort) = self.effort.checked_sub(block.predecessors.len()) else {
                return (0, u32::MAX);
            };
            self.effort = effort;
            for &before in &block.predecessors {
                let end = flow.rank_of(flow.blocks[before].ops.end - 1);
                (first, last) = (first.min(end), last.max(end));
                if self.replaced[before] != id && self.live_in[before] != id {
                    self.live_in[before] = id;
                    pending.push(before);
                }
            }
        }
        (first, last)
    }
}

/// Gives every register a home, with rows from `first_row` on. Returns the frame's length, and the most rows
/// that are live across one of the `calls`, which are ranks.
pub(super) fn assign(
    registers: &mut [Virtual],
    flow: &Flow,
    first_row: u32,
    mut calls: Vec<u32>,
) -> (u64, u32) {
    let blocks = flow.blocks.len();
    let mut analysis = Analysis {
        flow,
        replaced: vec![usize::MAX; blocks],
        live_in: vec![usize::MAX; blocks],
        effort: EFFORT * flow.block_of.len(),
    };
    let mut lifetimes: Vec<_> = (registers.iter().enumerate())
        .filter(|(_, register)| register.home.is_none() && !register.uses.is_empty())
        .map(|(id, register)| (analysis.lifetime(id, register), id))
        .collect();
    lifetimes.sort_unstable();

    calls.sort_unstable();
    let mut changes = vec![0i64; calls.len() + 1];
    for &((first, last), id) in lifetimes.iter().filter(|it| !registers[it.1].transient) {
        let from = calls.partition_point(|&call| call <= first);
        changes[from] += i64::from(registers[id].rows);
        changes[calls.partition_point(|&call| call < last).max(from)] -=
            i64::from(registers[id].rows);
    }
    let live = changes.into_iter().scan(0, |live, change| {
        *live += change;
        Some(*live)
    });
    let across_calls = live.max().unwrap_or(0) as u32;

    let mut rows = Pool {
        end: first_row.into(),
        ..Pool::default()
    };
    let (mut flags, mut scratch) = (Pool::default(), Pool::default());
    for (lifetime, id) in lifetimes {
        let register = &mut registers[id];
        let length = register.rows.max(1);
        let fleeting = register.is_fleeting(flow) && length <= Slot::SCRATCH / 8;
        let scratch = fleeting
            .then(|| scratch.take(length, lifetime))
            .filter(|home| home + length <= Slot::SCRATCH);
        let pool = match register.rows {
            0 => &mut flags,
            _ => &mut rows,
        };
        register.is_scratch = scratch.is_some();
        register.home = Some(scratch.unwrap_or_else(|| pool.take(length, lifetime)));
    }
    (rows.end.max(flags.end), across_calls)
}
