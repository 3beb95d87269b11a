//! Calls and returns, and the local memory that they stack.
//!
//! A callee's frame starts where its caller's ends. Each lane keeps its own way back in the frame,
//! so lanes that came from different calls can run a function together.

use super::Stop;
use super::paths::Group;
use super::spaces::Mode;
use super::turn::{Effect, Turn};
use crate::FaultKind;
use crate::memory::window::{LOCAL_START, Space};
use crate::program::op::{Action, Call, Callee, Pc, Rows, Stack};
use crate::program::{Body, Function, MAX_LOCAL_BYTES, MAX_ROWS};
use crate::registers::{Place, Row, Slot, first_lane, lanes};

/// The longest string that a failed assertion reports.
const MAX_ASSERTION_BYTES: usize = 4096;

/// What one thread's `printf` adds to the steps, besides one for each byte.
const PRINTF_STEPS: u64 = 32;

fn overflow(pc: Pc, lane: usize) -> Stop {
    let reason =
        "a thread needs over 512 KiB of registers or of local memory; look for endless recursion";
    Stop::new(pc, lane, FaultKind::StackOverflow { reason })
}

impl Turn<'_, '_> {
    pub fn enter_kernel(&mut self) -> Result<(), Stop> {
        let kernel = self.grid.kernel;
        self.warp.local.clear();
        self.warp.immune = 0;
        self.warp.top = Row::splat(LOCAL_START);
        (self.warp.saved, self.warp.sought_grid_barrier) = (Row::splat(0), false);
        self.warp.registers.grow(kernel.frame_rows);
        let (pc, mask) = (kernel.first, self.warp.live);
        self.enter(kernel, Group { pc, base: 0, mask })
    }

    /// Starts `function` in the frame at `group.base`. `group.pc` is blamed for any fault.
    fn enter(&mut self, function: &Function, group: Group) -> Result<(), Stop> {
        if function.local_alignment > 0 {
            for lane in lanes(group.mask) {
                let top = self.warp.top.0[lane];
                let start =
                    self.push_local(function.local_bytes.into(), function.local_alignment, lane);
                let start = start.ok_or_else(|| overflow(group.pc, lane))?;
                let mut frame = self.frame(group.base);
                frame.row_mut(Slot::CALLER_TOP).0[lane] = top;
                frame.row_mut(Slot::LOCALS).0[lane] = start;
            }
            self.spill(function, group, false)?;
        }
        if function.local_alignment > 0 || function.saved_bytes > 0 {
            for lane in lanes(group.mask) {
                self.warp.saved.0[lane] += function.saved_bytes;
                self.check_stack(group.pc, lane)?;
            }
        }
        self.send(group.at(function.first), 0);
        Ok(())
    }

    fn check_stack(&self, pc: Pc, lane: usize) -> Result<(), Stop> {
        let limit = (self.device.config.stack_bytes).max(self.grid.kernel.bounded_stack);
        if self.warp.top.0[lane] - LOCAL_START + self.warp.saved.0[lane] <= limit {
            return Ok(());
        }
        let reason = "recursion or `alloca` needs more stack than a thread has on a GPU, which is 1 KiB by default; \
                      look for endless recursion, or ask for more with `--stack`, `Device::set_stack_size` or CUDA's stack limit";
        Err(Stop::new(pc, lane, FaultKind::StackOverflow { reason }))
    }

    fn push_local(&mut self, bytes: u64, alignment: u32, lane: usize) -> Option<u32> {
        let start = self.warp.top.0[lane].next_multiple_of(alignment);
        let end = bytes
            .checked_add(start.into())
            .filter(|end| *end <= (LOCAL_START + MAX_LOCAL_BYTES).into())?;
        self.warp.top.0[lane] = end as u32;
        Some(start)
    }

    /// Moves parameters whose address is taken into local memory, or such results out of it.
    fn spill(&mut self, function: &Function, group: Group, results: bool) -> Result<(), Stop> {
        let (mut frame, mut spaces) = self.frame_and_spaces(group.base);
        for spill in function.spills.iter().filter(|it| it.is_result == results) {
            for row in 0..spill.rows.count {
                for lane in lanes(group.mask) {
                    let address = frame.row(Slot::LOCALS).0[lane] + spill.offset + 4 * row;
                    let bytes = spaces.locate(Space::Local, address.into(), 4, lane, Mode::Write);
                    let bytes = bytes.map_err(|kind| Stop::new(group.pc, lane, kind))?;
                    let word = &mut frame.row_mut(spill.rows.first.plus(row)).0[lane];
                    match results {
                        true => *word = u32::from_le_bytes(bytes.as_chunks().0[0]),
                        false => bytes.copy_from_slice(&word.to_le_bytes()),
                    }
                }
            }
        }
        Ok(())
    }

    pub fn call(&mut self, call: &Call, group: Group) -> Result<Effect, Stop> {
        let program = self.grid.program;
        let place = match call.callee {
            Callee::Direct(index) => {
                self.invoke(call, &program.functions[index as usize], group)?;
                return Ok(Effect::Moved);
            }
            Callee::Indirect(pointer) => pointer,
        };
        let mut rest = group.mask;
        while rest != 0 {
            let (lane, frame) = (first_lane(rest), self.frame(group.base));
            let (pointer, mask) = (frame.get(place, lane), frame.alike(place, rest));
            let Some(callee) = program.function_at(pointer) else {
                let reason =
                    format!("{pointer:#x} is not the address of a function in this module");
                return Err(Stop::invalid(group.pc, lane, reason));
            };
            self.invoke(call, callee, group.of(mask))?;
            rest &= !mask;
        }
        Ok(Effect::Moved)
    }

    fn invoke(&mut self, call: &Call, callee: &Function, group: Group) -> Result<(), Stop> {
        let Group { pc, base, mask } = group;
        let covers = |from: &[Rows], to: &[Rows]| {
            from.len() == to.len() && from.iter().zip(to).all(|(from, to)| from.count >= to.count)
        };
        if callee.is_kernel
            || !covers(&call.arguments, &callee.parameters)
            || !(call.results.is_empty() || covers(&callee.results, &call.results))
        {
            let name = &callee.name;
            let reason = format!("the call does not match the declaration of `{name}`");
            return Err(Stop::invalid(pc, first_lane(mask), reason));
        }
        if callee.body != Body::Code {
            return self.call_built_in(call, callee, group);
        }
        let offset = self.grid.program.functions[call.caller as usize].frame_rows;
        if base + offset + callee.frame_rows > MAX_ROWS {
            return Err(overflow(pc, first_lane(mask)));
        }
        self.warp.registers.grow(base + offset + callee.frame_rows);
        let mut frame = self.frame(base);
        for (from, to) in call.arguments.iter().zip(&callee.parameters) {
            (0..to.count).for_each(|row| {
                frame.copy(to.first.plus(offset + row), from.first.plus(row), mask)
            });
        }
        frame.broadcast(Place::Narrow(Slot::CALLER.plus(offset)), pc.into(), mask);
        let base = base + offset;
        self.enter(callee, Group { base, ..group })
    }

    pub fn leave_function(&mut self, group: Group) -> Result<(), Stop> {
        let program = self.grid.program;
        let function = program.function_of(group.pc);
        if function.local_alignment > 0 {
            self.spill(function, group, true)?;
            let top = *self.frame(group.base).row(Slot::CALLER_TOP);
            self.warp.top.blend(&top, group.mask);
        }
        if function.saved_bytes > 0 {
            lanes(group.mask).for_each(|lane| self.warp.saved.0[lane] -= function.saved_bytes);
        }
        let callers = *self.frame(group.base).row(Slot::CALLER);
        let mut rest = group.mask;
        while rest != 0 {
            let pc = callers.0[first_lane(rest)];
            let mask = rest & callers.equal_to(pc);
            rest &= !mask;
            let Action::Call(call) = &program.ops[pc as usize].action else {
                unreachable!("only a call writes the row that says where to return");
            };
            let offset = program.functions[call.caller as usize].frame_rows;
            let base = group.base - offset;
            let mut frame = self.frame(base);
            for (from, to) in function.results.iter().zip(&call.results) {
                (0..to.count).for_each(|row| {
                    frame.copy(to.first.plus(row), from.first.plus(offset + row), mask)
                });
            }
            self.step_past(Group { pc, base, mask });
        }
        Ok(())
    }

    fn call_built_in(&mut self, call: &Call, callee: &Function, group: Group) -> Result<(), Stop> {
        for lane in lanes(group.mask) {
            let stop = |kind: Box<FaultKind>| Stop::new(group.pc, lane, kind);
            let (frame, mut spaces) = self.frame_and_spaces(group.base);
            let value = |rows: &Rows| match rows.count {
                0 | 1 => frame.get(Place::Narrow(rows.first), lane),
                _ => frame.get(Place::Wide(rows.first), lane),
            };
            let arguments: Vec<u64> = call.arguments.iter().map(value).collect();
            match (callee.body, &arguments[..]) {
                (Body::Printf, &[format, values]) => {
                    let (text, count) =
                        super::printf::render(&mut spaces, format, values, lane).map_err(stop)?;
                    self.device.output.append(&text);
                    self.device.steps += PRINTF_STEPS + text.len() as u64;
                    if let Some(result) = call.results.first() {
                        self.frame(group.base).row_mut(result.first).0[lane] = count as u32;
                    }
                }
                (Body::Request(request), arguments) => {
                    self.serve(request, arguments, group, lane)?;
                }
                (Body::AssertFail, &[expression, file, line, function, _]) => {
                    let mut text = |address| {
                        let bytes = spaces.string(address, MAX_ASSERTION_BYTES, lane);
                        Ok(String::from_utf8_lossy(&bytes.map_err(stop)?).into_owned())
                    };
                    return Err(stop(Box::new(FaultKind::Assertion {
                        expression: text(expression)?,
                        file: text(file)?,
                        line: line as u32,
                        function: text(function)?,
                    })));
                }
                _ => {
                    let name = callee.name.to_string();
                    return Err(stop(FaultKind::UndefinedFunction { name }.into()));
                }
            }
        }
        self.step_past(group);
        Ok(())
    }

    pub fn stack(&mut self, stack: &Stack, Group { pc, base, mask }: Group) -> Result<(), Stop> {
        for lane in lanes(mask) {
            let top = u64::from(self.warp.top.0[lane]);
            match *stack {
                Stack::Save(pointer) => self.frame(base).set(pointer, lane, top),
                Stack::Allocate {
                    pointer,
                    size,
                    alignment,
                } => {
                    let bytes = self.frame(base).get(size, lane);
                    let start = self
                        .push_local(bytes, alignment, lane)
                        .ok_or_else(|| overflow(pc, lane))?;
                    self.check_stack(pc, lane)?;
                    self.frame(base).set(pointer, lane, start.into());
                }
                Stack::Restore(pointer) => {
                    let frame = self.frame(base);
                    let saved = frame.get(pointer, lane);
                    if !(frame.row(Slot::LOCALS).0[lane].into()..=top).contains(&saved) {
                        let reason = format!("{saved:#x} is not a saved stack pointer");
                        return Err(Stop::invalid(pc, lane, reason));
                    }
                    self.warp.top.0[lane] = saved as u32;
                }
            }
        }
        Ok(())
    }
}
