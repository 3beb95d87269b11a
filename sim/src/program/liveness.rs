//! Packs a function's virtual registers into few rows.
//!
//! Two registers share a row when no thread needs both at once. That holds lane by lane, because
//! an instruction writes only the lanes that run it, and lanes exchange values through the warp
//! rather than by reading each other's registers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::flow::Flow;

/// Steps of analysis allowed for each instruction. Registers still unexamined after that keep a
/// row for the whole function, so loading takes linear time.
const EFFORT: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Read,
    /// A write of the whole register, which ends the life of its old value.
    Replace,
    /// A write that is guarded, or is to part of the register.
    Amend,
}

/// A register, or a `.param` variable, which is kept in registers.
pub(super) struct Virtual {
    /// Its length in rows, or 0 for a predicate.
    pub rows: u32,
    /// Whether it carries a call's argument or result. One that stays within a block is dead
    /// outside it, although it is written piecemeal.
    pub transient: bool,
    /// Its first row or its flag. Parameters have theirs from the start.
    pub home: Option<u32>,
    /// Instruction indices, ascending.
    pub uses: Vec<(usize, Use)>,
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
            let replaced = uses
                .iter()
                .find(|found| found.1 == Use::Replace)
                .map(|found| found.0);
            if replaced.is_some() {
                self.replaced[block] = id;
            }
            let exposed = |&(op, kind)| kind == Use::Read && replaced.is_none_or(|at| op <= at);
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

/// Gives every register a home, with rows from `first_row` on, and returns the frame's length.
pub(super) fn assign(registers: &mut [Virtual], flow: &Flow, first_row: u32) -> u64 {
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

    let (mut rows, mut flags) = (u64::from(first_row), 0);
    let mut vacant: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
    let mut occupied = BinaryHeap::new();
    for ((first, last), id) in lifetimes {
        while let Some(&Reverse((end, length, home))) = occupied.peek()
            && end < first
        {
            vacant.entry(length).or_default().push(home);
            occupied.pop();
        }
        let length = registers[id].rows;
        let home = vacant
            .get_mut(&length)
            .and_then(Vec::pop)
            .unwrap_or_else(|| {
                let next = if length == 0 { &mut flags } else { &mut rows };
                let home = *next as u32;
                *next += u64::from(length.max(1));
                home
            });
        registers[id].home = Some(home);
        occupied.push(Reverse((last, length, home)));
    }
    rows.max(flags)
}
