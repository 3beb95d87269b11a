//! Turns one function's text into instructions.
//!
//! The body is decoded twice. The first pass finds the control flow and which registers each
//! instruction uses; the second builds the instructions with the rows that those were given.

use aleator_ptx_syntax as ptx;
use aleator_ptx_syntax::origin::Tracker;

use super::flow::Flow;
use super::op::{Action, Callee, Op, Pc};
use super::scope::{Binding, Scope};
use super::symbols::Symbols;
use super::{Body, Function, Program, Request, Site, liveness};
use crate::error::{Error, refuse};
use crate::isa::{self, Context};
use crate::profile::plan;
use crate::registers::Flag;

/// Each `brx.idx` copies its table, so a bound on them all keeps loading linear.
const TABLE_ENTRIES_PER_BYTE: usize = 4;

/// An instruction with the scope that it stands in.
type Scoped<'a> = (&'a ptx::Instruction<'a>, usize);

fn dimensions(source: &ptx::Function<'_>, name: &str) -> Option<[u64; 3]> {
    let directive = source.directives.iter().find(|it| it.name == name)?;
    Some([0, 1, 2].map(|axis| directive.values.get(axis).copied().unwrap_or(1)))
}

impl Program {
    pub(super) fn add_function<'a>(
        &mut self,
        source: &'a ptx::Function<'a>,
        symbols: &mut Symbols<'_>,
    ) -> Result<(), Error> {
        let mut function = Function {
            name: source.name.into(),
            is_kernel: source.kind == ptx::FunctionKind::Entry,
            first: self.ops.len() as Pc,
            body: match (&source.body, source.name) {
                (_, "__aleator_sim_poison") => Body::Request(Request::Poison),
                (_, "__aleator_sim_unpoison") => Body::Request(Request::Unpoison),
                (_, "__aleator_sim_ignore_poison") => Body::Request(Request::IgnorePoison),
                (Some(_), _) => Body::Code,
                (None, "vprintf") => Body::Printf,
                (None, "__assertfail") => Body::AssertFail,
                (None, _) => Body::Undefined,
            },
            max_threads: dimensions(source, "maxntid"),
            required_threads: dimensions(source, "reqntid"),
            needs_clusters: dimensions(source, "reqnctapercluster")
                .is_some_and(|size| size != [1; 3]),
            ..Function::default()
        };
        let mut scope = Scope::new();
        if function.is_kernel {
            scope.declare_kernel_parameters(source, &mut function)?;
        } else {
            scope.declare_parameters(source, &mut function)?;
        }
        if let Some(body) = &source.body {
            let instructions =
                self.declare_body(source, body, &mut scope, &mut function, symbols)?;
            self.decode_body(source, &instructions, &mut scope, &mut function, symbols)?;
        }
        self.functions.push(function);
        Ok(())
    }

    /// Binds the body's names and records where its instructions came from.
    fn declare_body<'a>(
        &mut self,
        source: &ptx::Function<'_>,
        body: &'a [ptx::Statement<'a>],
        scope: &mut Scope<'a>,
        function: &mut Function,
        symbols: &mut Symbols<'_>,
    ) -> Result<Vec<Scoped<'a>>, Error> {
        let mut instructions = Vec::new();
        let (mut current, mut origins, mut line) = (0, Tracker::default(), source.line);
        for statement in body {
            match statement {
                ptx::Statement::Instruction(instruction) => {
                    instructions.push((instruction, current));
                    line = instruction.line;
                    let span = instruction.span.start as u32..instruction.span.end as u32;
                    let origin = origins.current;
                    self.sites.push(Site { span, line, origin });
                }
                ptx::Statement::Label(name) => {
                    let label = Binding::Label(self.sites.len() as Pc);
                    if !scope.bind(current, name, label) {
                        refuse!(line, "the label `{name}` is defined twice");
                    }
                }
                ptx::Statement::BranchTargets { label, targets } => {
                    scope.bind(current, label, Binding::Table(targets));
                }
                ptx::Statement::Variable(variable) => {
                    scope.declare(current, variable, function, symbols)?
                }
                ptx::Statement::Open => current = scope.open(current),
                ptx::Statement::Close => current = scope.parent(current),
                &ptx::Statement::Location {
                    file,
                    line,
                    inlined_at,
                } => {
                    let in_library = self.library_files.contains(&file);
                    origins.move_to((file, line), in_library, inlined_at);
                }
                _ => {}
            }
        }
        // The closing brace stands for the return that ends every function.
        let end = source.span.end as u32;
        let (span, origin) = (end - 1..end, origins.current);
        self.sites.push(Site { span, line, origin });
        Ok(instructions)
    }

    fn decode_body<'a>(
        &mut self,
        source: &ptx::Function<'_>,
        instructions: &[Scoped<'a>],
        scope: &mut Scope<'a>,
        function: &mut Function,
        symbols: &mut Symbols<'_>,
    ) -> Result<(), Error> {
        let (index, earlier_uses) = (self.functions.len() as u32, self.row_uses.len());
        let mut decode = |scope: &mut Scope<'a>, function: &mut Function| {
            let op = |first_use: usize, (guard, action)| Op {
                guard,
                rank: 0,
                lap_rank: 0,
                first_use: (earlier_uses + first_use) as u32,
                interruptible: true,
                action,
            };
            scope.table_budget = TABLE_ENTRIES_PER_BYTE * source.span.len();
            let mut ops = Vec::with_capacity(instructions.len() + 1);
            for &(instruction, within) in instructions {
                scope.position = (within, ops.len(), instruction.guard.is_some());
                let first_use = scope.row_uses.len();
                let context = Context {
                    scope,
                    symbols,
                    function,
                    index,
                };
                ops.push(op(first_use, isa::decode(instruction, context)));
            }
            let last = if function.is_kernel {
                Action::Exit
            } else {
                Action::Return
            };
            ops.push(op(scope.row_uses.len(), (Flag::constant(true), last)));
            ops
        };
        let guards = instructions.iter().map(|it| it.0.guard.is_some());
        let guarded: Vec<bool> = guards.chain([false]).collect();
        let surveyed = decode(scope, function);
        let flow = Flow::new(&surveyed, &guarded, function.first);
        let uses = scope.registers.iter().map(|register| &register.uses[..]);
        self.costs
            .extend(plan::costs(&surveyed, instructions, uses));
        let calls =
            (0..surveyed.len()).filter(|&op| matches!(surveyed[op].action, Action::Call(_)));
        let calls = calls.map(|op| flow.rank_of(op)).collect();
        drop(surveyed);
        let (rows, kept) = liveness::assign(&mut scope.registers, &flow, scope.fixed_rows, calls);
        function.rows_across_calls = kept;
        function.frame_rows = super::check_frame(rows, source)?;
        scope.surveying = false;

        for (position, mut op) in decode(scope, function).into_iter().enumerate() {
            let block = &flow.blocks[flow.block_of[position]];
            op.rank = flow.rank_of(position);
            op.interruptible = flow.stretch_of[position] == position;
            op.lap_rank = if position == block.ops.start {
                block.lap_rank
            } else {
                op.rank
            };
            if let Action::Call(call) = &op.action {
                match call.callee {
                    Callee::Direct(callee) => function.callees.push(callee),
                    Callee::Indirect(_) => (function.indirect_calls)
                        .push(call.arguments.iter().map(|it| it.count).collect()),
                }
            }
            self.ops.push(op);
        }
        self.row_uses.append(&mut scope.row_uses);
        for list in [&mut function.callees, &mut function.shared] {
            list.sort_unstable();
            list.dedup();
        }
        Ok(())
    }
}
