//! Starts blocks as room allows, and gives every resident warp a turn in each round.

mod freezing;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::checking::who;
use super::occupancy::Sm;
use super::prefetch;
use super::turn::{Pause, Turn};
use super::warp::{Block, Status, Warp, extend_with_junk};
use super::{Device, Stop};
use crate::launch::{Grid, coordinates};
use crate::profile::Timeline;
use crate::race::Checker;
use crate::registers::{Row, first_lane};
use crate::{Fault, FaultKind, ModuleId};

/// The most host memory that resident warps' registers and local memory may take.
const MAX_FOOTPRINT: u64 = 4 << 30;

/// What the clocks advance by at the start of a launch.
const LAUNCH_TIME: u64 = 4096;

/// The steps between two looks at whether the host wants the launch to stop.
const LOOK_EVERY: u64 = 1 << 20;

struct Scheduler<'a, 'p> {
    device: &'a mut Device,
    tables: &'a mut FxHashMap<ModuleId, Vec<Row>>,
    grids: &'a mut [Grid<'p>],
    checker: Option<&'a mut Checker>,
    sms: Vec<Sm>,
    /// Resident warps and blocks. Finished ones are kept, so that their buffers are used again.
    warps: Vec<Warp>,
    blocks: Vec<Block>,
    spare_warps: Vec<usize>,
    spare_blocks: Vec<usize>,
    /// The grid that is offered the next free place.
    next_grid: usize,
    warps_started: u64,
    round: u64,
    next_round: Vec<usize>,
    /// Stalled warps, by the round in which they wake.
    stalled: BinaryHeap<Reverse<(u64, usize)>>,
    footprint: u64,
    /// The step at which a warp last finished.
    progress: u64,
    /// The step of the next such look.
    next_look: u64,
    /// The oldest block, while it is favoured, and the steps that it has had as such.
    favoured: Option<(usize, u64)>,
}

/// Runs the grids to their end.
pub(crate) fn run(
    device: &mut Device,
    tables: &mut FxHashMap<ModuleId, Vec<Row>>,
    grids: &mut [Grid<'_>],
    checker: Option<&mut Checker>,
) -> Result<(), Box<Fault>> {
    device.time = device.time.wrapping_add(LAUNCH_TIME);
    if let Some(profiler) = &mut device.profiler {
        profiler.start_launch();
    }
    let mut scheduler = Scheduler {
        sms: vec![Sm::new(device.config.warps_per_sm); device.config.sms as usize],
        warps: Vec::new(),
        blocks: Vec::new(),
        spare_warps: Vec::new(),
        spare_blocks: Vec::new(),
        next_grid: 0,
        warps_started: 0,
        round: 0,
        next_round: Vec::new(),
        stalled: BinaryHeap::new(),
        footprint: 0,
        progress: device.steps,
        next_look: device.steps + LOOK_EVERY,
        favoured: None,
        device,
        tables,
        grids,
        checker,
    };
    scheduler.thaw();
    // Blocks are dealt out one to each SM in turn, as hardware spreads them.
    while (0..scheduler.sms.len())
        .filter(|&sm| scheduler.start_block(sm))
        .count()
        > 0
    {}
    scheduler.run_rounds()
}

impl Scheduler<'_, '_> {
    fn run_rounds(&mut self) -> Result<(), Box<Fault>> {
        let mut order = Vec::new();
        loop {
            self.round += 1;
            while let Some(&Reverse((round, warp))) = self.stalled.peek()
                && (round <= self.round || self.next_round.is_empty())
            {
                self.round = self.round.max(round);
                self.next_round.push(warp);
                self.stalled.pop();
            }
            if self.next_round.is_empty() {
                return Ok(());
            }
            order.clear();
            std::mem::swap(&mut order, &mut self.next_round);
            self.device.chance.shuffle(&mut order);
            for (position, &warp) in order.iter().enumerate() {
                let profiled = self.device.profiler.is_some();
                prefetch::upcoming(&order[position + 1..], &self.warps, self.grids, profiled);
                self.warps[warp].queued = false;
                if self.warps[warp].can_run() {
                    self.heed_interrupt(warp)?;
                    self.turn(warp)?;
                    self.enqueue(warp, order.len());
                }
                if self.device.steps - self.progress >= self.device.config.step_limit {
                    self.favour_oldest_block()?;
                }
            }
        }
    }

    #[inline(always)]
    fn heed_interrupt(&mut self, warp: usize) -> Result<(), Box<Fault>> {
        if self.device.steps >= self.next_look {
            self.next_look = self.device.steps + LOOK_EVERY;
            if (self.device.interrupt)() {
                return Err(self.fault_at_rest(warp, FaultKind::Interrupted));
            }
        }
        Ok(())
    }

    /// Queues a warp if it can run, perhaps after a stall that suits a round of `crowd` turns.
    fn enqueue(&mut self, index: usize, crowd: usize) {
        let warp = &mut self.warps[index];
        if warp.queued || !warp.can_run() {
            return;
        }
        warp.queued = true;
        match self.device.chance.stall(warp.paths.temperament, crowd) {
            0 => self.next_round.push(index),
            rounds => self.stalled.push(Reverse((self.round + 1 + rounds, index))),
        }
    }

    /// Starts a block on `sm`, if any grid has one that fits.
    fn start_block(&mut self, sm: usize) -> bool {
        for _ in 0..self.grids.len() {
            let index = self.next_grid;
            self.next_grid = if index + 1 == self.grids.len() {
                0
            } else {
                index + 1
            };
            let grid = &self.grids[index];
            if !grid.unstarted.is_empty()
                && let Some(slots) = self.sms[sm].admit(grid)
            {
                self.place_block(index, sm, slots);
                return true;
            }
        }
        false
    }

    fn place_block(&mut self, grid_index: usize, sm: usize, mut slots: u64) {
        let block_index = self.spare_blocks.pop().unwrap_or_else(|| {
            self.blocks.push(Block::default());
            self.blocks.len() - 1
        });
        let (grid, block) = (&mut self.grids[grid_index], &mut self.blocks[block_index]);
        (block.grid, block.sm, block.slots, block.serial) =
            (grid_index, sm, slots, self.warps_started);
        block.number = grid.unstarted.start;
        block.position = coordinates(grid.unstarted.start, grid.size);
        block.cycles = 0;
        block.barriers.clear();
        block.shared.clear();
        extend_with_junk(&mut block.shared, grid.shared.bytes as usize);
        grid.unstarted.start += 1;

        let threads = grid.threads_per_block;
        for index in 0..threads.div_ceil(32) {
            let warp_index = self.spare_warps.pop().unwrap_or_else(|| {
                self.warps.push(Warp::default());
                self.warps.len() - 1
            });
            let warp = &mut self.warps[warp_index];
            (warp.status, warp.block, warp.index) = (Status::New, block_index, index);
            (warp.grid, warp.slot) = (grid_index, slots.trailing_zeros());
            slots &= slots - 1;
            warp.timeline = Timeline::default();
            warp.live = u32::MAX >> (32 - (threads - 32 * index).min(32));
            warp.paths
                .reset(self.device.chance.temperament(self.warps_started));
            self.warps_started += 1;
            self.blocks[block_index].warps.push(warp_index);
            self.enqueue(warp_index, self.warps.len());
        }
    }

    fn turn(&mut self, index: usize) -> Result<(), Box<Fault>> {
        let warp = &mut self.warps[index];
        let (block_index, before) = (warp.block, warp.footprint());
        let block = &mut self.blocks[block_index];
        let grid = &mut self.grids[warp.grid];
        let common = self.tables.entry(grid.module).or_default();
        let pause = Turn {
            warp,
            block,
            grid,
            device: self.device,
            common,
            checker: self.checker.as_deref_mut(),
        }
        .run();
        self.footprint += (self.warps[index].footprint() - before) as u64;
        let pause = pause.map_err(|stop| self.fault(index, stop))?;
        if self
            .checker
            .as_deref_mut()
            .is_some_and(Checker::is_exhausted)
        {
            let bytes = self.device.config.race_memory_bytes;
            return Err(self.fault_at_rest(index, FaultKind::RaceLimit { bytes }));
        }
        match pause {
            Pause::Finished => {
                self.warps[index].status = Status::Finished;
                self.blocks[block_index].warps.retain(|warp| *warp != index);
                self.spare_warps.push(index);
                (self.progress, self.favoured) = (self.device.steps, None);
            }
            _ if self.footprint > MAX_FOOTPRINT => {
                let reason = "resident threads hold over 4 GiB of registers and local memory; look \
                              for endless recursion, or simulate fewer SMs";
                return Err(self.fault_at_rest(index, FaultKind::StackOverflow { reason }));
            }
            Pause::Yielded => return Ok(()),
            Pause::Frozen(next) => {
                self.freeze(index, next);
                return Ok(());
            }
            Pause::Barrier(arrival) => {
                self.warps[index].status = if arrival.waits {
                    Status::AtBarrier
                } else {
                    Status::Released(0, 0)
                };
                if let Some(checker) = &mut self.checker {
                    let warp = &self.warps[index];
                    let who = who(warp, &self.blocks[block_index]);
                    checker.arrive(who, warp.live, arrival.barrier);
                }
                if let Err(reason) = self.blocks[block_index].barriers.arrive(index, &arrival) {
                    return Err(self.fault_at_rest(index, FaultKind::InvalidOperand { reason }));
                }
            }
        }
        let block = &mut self.blocks[block_index];
        block.cycles = block.cycles.max(self.warps[index].timeline.cycles());
        self.settle(index)
    }

    /// After a `warp` has finished or reached a barrier: releases its block's completed barriers,
    /// and retires the block or finds it deadlocked.
    fn settle(&mut self, warp: usize) -> Result<(), Box<Fault>> {
        let index = self.warps[warp].block;
        let who = who(&self.warps[warp], &self.blocks[index]);
        let live = self.blocks[index].warps.len() as u32;
        while let Some(barrier) = self.blocks[index].barriers.take_complete(live) {
            if let Some(checker) = &mut self.checker {
                let waiters = barrier.waiters.iter().map(|warp| &self.warps[*warp]);
                checker.complete(who, barrier.number, waiters.map(|it| (it.index, it.live)));
            }
            for warp in barrier.waiters {
                self.warps[warp].status = Status::Released(barrier.votes.0, barrier.votes.1);
                self.warps[warp]
                    .timeline
                    .catch_up(self.blocks[index].cycles);
                self.enqueue(warp, self.warps.len());
            }
        }
        if let Some(checker) = &mut self.checker
            && self.warps[warp].status == Status::Finished
        {
            checker.retire(who, live == 0);
        }
        let block = &self.blocks[index];
        if let Some((warp, kind)) = block.barriers.deadlock(live) {
            return Err(self.fault_at_rest(warp, kind));
        }
        if live == 0 {
            let sm = block.sm;
            self.grids[block.grid].profile.retire_block(block.cycles);
            self.sms[sm].release(&self.grids[block.grid], block.slots);
            self.spare_blocks.push(index);
            while self.start_block(sm) {}
        }
        Ok(())
    }

    /// No warp has finished within the step limit. Gives the oldest block three quarters of the
    /// steps for a while, to tell a long launch from an endless one without running all of it.
    #[cold]
    fn favour_oldest_block(&mut self) -> Result<(), Box<Fault>> {
        let limit = self.device.config.step_limit;
        // A favoured block meets less contention, which would falsify a profile.
        let grace = match self.device.profiler {
            Some(_) => 0,
            None => limit / 4 * 3,
        };
        if self.favoured.is_none() {
            let resident = self
                .blocks
                .iter()
                .enumerate()
                .filter(|(_, block)| !block.warps.is_empty());
            self.favoured = resident
                .min_by_key(|(_, block)| block.serial)
                .map(|(index, _)| (index, 0));
        }
        while let Some((block, spent)) = self.favoured {
            let overtime = self.device.steps - self.progress - limit;
            if overtime < grace && spent >= overtime / 4 * 3 {
                break;
            }
            let warps = &self.blocks[block].warps;
            let start = self.device.chance.below(warps.len() as u32) as usize;
            let mut candidates = warps[start..].iter().chain(&warps[..start]).copied();
            let Some(warp) = candidates.find(|warp| self.warps[*warp].can_run()) else {
                break;
            };
            if overtime >= grace {
                return Err(self.fault_at_rest(warp, FaultKind::StepLimit { limit }));
            }
            let before = self.device.steps;
            self.heed_interrupt(warp)?;
            self.turn(warp)?;
            if let Some((_, spent)) = &mut self.favoured {
                *spent += self.device.steps - before;
            }
        }
        Ok(())
    }

    /// A fault of a warp between turns, placed where its lanes stand.
    fn fault_at_rest(&mut self, index: usize, kind: FaultKind) -> Box<Fault> {
        let warp = &mut self.warps[index];
        let group = warp
            .paths
            .choose(&mut self.device.chance)
            .map(|choice| choice.group);
        let entry = self.grids[warp.grid].kernel.first;
        let (pc, mask) = group
            .or(warp.waiting.first().copied())
            .map_or((entry, 1), |group| (group.pc, group.mask));
        self.fault(index, Stop::new(pc, first_lane(mask), kind))
    }

    fn fault(&self, warp: usize, stop: Stop) -> Box<Fault> {
        let warp = &self.warps[warp];
        let block = &self.blocks[warp.block];
        let Grid {
            program,
            kernel,
            block_size,
            ..
        } = self.grids[block.grid];
        Box::new(Fault {
            kernel: kernel.name.to_string(),
            block: block.position,
            thread: coordinates(u64::from(warp.index) * 32 + stop.lane as u64, block_size),
            line: program.line_of(stop.pc),
            kind: *stop.kind,
            function: program.function_of(stop.pc).name.to_string(),
            instruction: program.text_of(stop.pc),
            source: program.source_of(stop.pc),
        })
    }
}
