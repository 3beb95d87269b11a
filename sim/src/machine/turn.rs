//! One warp's turn: it issues instructions until it touches memory that other warps can see, or
//! must wait, or has had its share.

use super::barrier::Arrival;
use super::checking::who;
use super::paths::{Choice, Group};
use super::warp::{Block, Status, Warp};
use super::{Device, Stop};
use crate::FaultKind;
use crate::launch::Grid;
use crate::profile::Issues;
use crate::program::op::{Action, BranchTable, Op};
use crate::race::Checker;
use crate::registers::{Frame, Mask, Place, Row, first_lane, lanes};

/// The steps after which a turn ends anyway.
const QUANTUM: u32 = 2048;

/// The longest `nanosleep`, in nanoseconds.
const LONGEST_SLEEP: u32 = 1_000_000;

/// Why a turn ended.
pub(super) enum Pause {
    Yielded,
    Barrier(Arrival),
    Finished,
    /// It is watched, and has issued all that it may. These lanes were to go next.
    Frozen(Choice),
}

/// What an instruction did to the lanes that ran it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    /// They go on to the next instruction.
    Proceed,
    /// They go on to the next instruction, in a later turn.
    Yield,
    /// It has sent them elsewhere.
    Moved,
}

pub(super) struct Turn<'a, 'p> {
    pub warp: &'a mut Warp,
    pub block: &'a mut Block,
    pub grid: &'a mut Grid<'p>,
    pub device: &'a mut Device,
    pub common: &'a mut [Row],
    pub checker: Option<&'a mut Checker>,
}

impl<'p> Turn<'_, 'p> {
    pub fn run(mut self) -> Result<Pause, Stop> {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
            fn wide(turn: &mut Turn<'_, '_>) -> Result<Pause, Stop> {
                turn.issue()
            }
            if self.device.has_wide_vectors {
                // SAFETY: the processor has every feature that `wide` enables.
                return unsafe { wide(&mut self) };
            }
        }
        self.issue()
    }

    #[inline(always)]
    pub fn frame(&mut self, base: u32) -> Frame<'_> {
        self.warp.registers.frame(base, self.common)
    }

    /// Makes lanes ready at `group.pc`, to which they came from an instruction of rank `from`.
    #[inline(always)]
    pub fn send(&mut self, group: Group, from: u32) {
        self.warp.paths.arrive(&self.grid.program.ops, group, from);
    }

    /// Sends lanes on from the instruction at `group.pc` to the one after it.
    #[inline(always)]
    pub fn step_past(&mut self, group: Group) {
        let rank = self.grid.program.ops[group.pc as usize].rank;
        self.send(group.at(group.pc + 1), rank);
    }

    #[inline(always)]
    fn issue(&mut self) -> Result<Pause, Stop> {
        match std::mem::replace(&mut self.warp.status, Status::Running) {
            Status::New => self.enter_kernel()?,
            Status::Released(yes, voters) => self.leave_barrier(yes, voters),
            _ => {}
        }
        let end = self.device.steps + u64::from(QUANTUM);
        let watched = self.device.watch.is_some() && (self.warp.grid, self.block.number) == (0, 0);
        let mut resumed = if watched { self.take_stopped() } else { None };
        while let Some(choice) =
            (resumed.take()).or_else(|| self.warp.paths.choose(&mut self.device.chance))
        {
            let mut effect = Effect::Proceed;
            let next = if watched {
                let next = self.compute::<false, true>(choice);
                if let Some(choice) = self.take_stopped() {
                    return Ok(Pause::Frozen(choice));
                }
                next
            } else if self.device.profiler.is_some() {
                self.compute::<true, false>(choice)
            } else {
                self.compute::<false, false>(choice)
            };
            if let Some((op, group, active)) = next {
                effect = self.perform(op, group.of(active))?;
                let moved = if effect == Effect::Moved { active } else { 0 };
                self.step_past(group.of(group.mask & !moved));
            }
            if (effect == Effect::Yield || self.device.steps >= end) && !self.warp.paths.is_empty()
            {
                return Ok(Pause::Yielded);
            }
        }
        if self.warp.live == 0 {
            Ok(Pause::Finished)
        } else {
            self.reach_barrier().map(Pause::Barrier)
        }
    }

    fn take_stopped(&mut self) -> Option<Choice> {
        self.device.watch.as_mut()?.stopped.take()
    }

    /// Issues instructions for as long as they need only the group's registers. Returns the first
    /// that needs more, with the lanes that its guard lets through, or else makes the group ready
    /// again.
    #[inline(always)]
    fn compute<const PROFILED: bool, const WATCHED: bool>(
        &mut self,
        Choice { group, limit }: Choice,
    ) -> Option<(&'p Op, Group, Mask)> {
        let program = self.grid.program;
        let ops = &program.ops[..];
        let mut frame = self.warp.registers.frame(group.base, self.common);
        let budget = QUANTUM.min(self.warp.paths.calm);
        let (mut pc, mask, mut issued) = (group.pc, group.mask, 0);
        let mut op = &ops[pc as usize];
        let (mut weighed, mut cycles) = (Issues::default(), 0);
        let outcome = loop {
            if WATCHED && let Some(watch) = &mut self.device.watch {
                let group = group.at(pc);
                if !watch.admits(Choice { group, limit }) {
                    break None;
                }
            }
            issued += 1;
            if PROFILED {
                let cost = &program.costs[pc as usize];
                weighed.add(cost.issues);
                cycles += u64::from(cost.cycles);
                self.warp.timeline.wait(cost.awaits);
            }
            let active = mask & frame.flag(op.guard);
            match &op.action {
                _ if active == 0 => pc += 1,
                Action::Compute(compute) => {
                    compute.run(&mut frame, active);
                    pc += 1;
                }
                Action::Branch(target) if active == mask => pc = *target,
                _ => break Some((op, group.at(pc), active)),
            }
            let from = op.rank;
            op = &ops[pc as usize];
            let overtaken = |limit| op.rank >= limit || op.rank <= from;
            if (issued >= budget || limit.is_some_and(overtaken)) && op.interruptible {
                self.warp.paths.arrive(ops, group.at(pc), from);
                break None;
            }
        };
        self.warp.paths.calm = self.warp.paths.calm.saturating_sub(issued);
        self.device.steps += u64::from(issued) + frame.extra_steps;
        self.grid.tally.counters.warp_instructions += u64::from(issued);
        if PROFILED {
            self.grid.profile.issues.add(weighed);
            self.warp.timeline.compute(cycles);
        }
        outcome
    }

    #[inline(always)]
    fn perform(&mut self, op: &'p Op, group: Group) -> Result<Effect, Stop> {
        let Group { pc, base, mask } = group;
        match &op.action {
            Action::Load(transfer) => return self.load(transfer, group),
            Action::Store(transfer) => return self.store(transfer, group),
            Action::Atomic(atomic) => return self.atomic(atomic, group),
            Action::Copy(copy) => return self.copy(copy, group),
            Action::Call(call) => return self.call(call, group),
            Action::Compute(compute) => compute.run(&mut self.frame(base), mask),
            Action::Special(special) => self.read_special(special, group),
            Action::Stack(stack) => self.stack(stack, group)?,
            Action::ActiveMask(slot) => {
                self.frame(base)
                    .broadcast(Place::Narrow(*slot), mask.into(), mask)
            }
            Action::Fence(fence) => {
                if let Some(checker) = &mut self.checker {
                    checker.fence(who(self.warp, self.block), mask, *fence);
                }
                self.grid.tally.counters.fences += 1;
                self.profile_access(pc, &[]);
                // Or every fence would come just before the next access, and hide a missing acquire.
                if self.device.chance.is_random {
                    return Ok(Effect::Yield);
                }
            }
            Action::Nothing => {}
            Action::Sleep(time) => {
                let time = self.frame(base).row(*time).0[first_lane(mask)].min(LONGEST_SLEEP);
                self.device.time = self.device.time.wrapping_add(time.into());
                // A cycle is about half a nanosecond.
                self.warp.timeline.compute(2 * u64::from(time));
                self.warp.paths.give_way(mask);
                return Ok(Effect::Yield);
            }
            Action::Trap if self.warp.sought_grid_barrier => {
                return Err(Stop::new(pc, first_lane(mask), FaultKind::NotCooperative));
            }
            Action::Trap => return Err(Stop::new(pc, first_lane(mask), FaultKind::Trap)),
            Action::Unsupported(reason) => {
                let reason = reason.to_string();
                let kind = FaultKind::Unsupported { reason };
                return Err(Stop::new(pc, first_lane(mask), kind));
            }
            Action::Branch(target) => {
                self.send(group.at(*target), op.rank);
                return Ok(Effect::Moved);
            }
            Action::BranchTable(table) => return self.branch_through(table, group, op.rank),
            Action::Return => return self.leave_function(group).map(|()| Effect::Moved),
            Action::Collective(collective) => {
                self.profile_collective(collective, group);
                return self.meet(collective, group).map(|()| Effect::Moved);
            }
            Action::Exit => {
                self.warp.live &= !mask;
                self.release_teams();
                return Ok(Effect::Moved);
            }
        }
        Ok(Effect::Proceed)
    }

    fn branch_through(
        &mut self,
        table: &BranchTable,
        group: Group,
        rank: u32,
    ) -> Result<Effect, Stop> {
        let indices = *self.frame(group.base).row(table.index);
        for lane in lanes(group.mask) {
            let (index, count) = (indices.0[lane], table.targets.len());
            let Some(&pc) = table.targets.get(index as usize) else {
                let reason = format!("branch index {index} is outside a table of {count}");
                return Err(Stop::invalid(group.pc, lane, reason));
            };
            self.send(group.at(pc).of(1 << lane), rank);
        }
        Ok(Effect::Moved)
    }
}
