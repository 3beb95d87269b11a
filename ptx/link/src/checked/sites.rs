//! Telling the checked runtime which line of the user's code each call came from.
//!
//! A call of the runtime's `f(...)` becomes `__aleator_at_f(..., line)`. A library's function that makes
//! such a call, as `Vec`'s `grow_one` and `cudaMalloc` do, gets a parameter for its own caller's line.

use std::collections::{HashMap, HashSet};

use aleator_ptx_syntax::origin::{self, Origin, Tracker};
use aleator_ptx_syntax::{
    Function, FunctionKind, Instruction, Module, Operand, Span, Statement, Value, tokens,
};

use crate::device_runtime;
use crate::linker::prototype;

/// Starts the name of a function's twin, which takes the line of the call as a last argument.
const AT: &str = "__aleator_at_";
const LINE: &str = "%__aleator_line";

/// A direct call with arguments.
struct Call<'a> {
    instruction: &'a Instruction<'a>,
    caller: &'a Function<'a>,
    callee: &'a str,
    origin: Origin,
    /// Whether no line of the user's has made it.
    in_library: bool,
}

/// The module's direct calls with arguments, and the names that it uses in any other way.
fn survey<'a>(
    module: &'a Module<'a>,
    files: &HashMap<u32, String>,
) -> (Vec<Call<'a>>, HashSet<&'a str>) {
    let is_library = |file| {
        files
            .get(&file)
            .is_some_and(|path| origin::is_in_library(path))
    };
    let (mut calls, mut taken) = (Vec::new(), HashSet::new());
    taken.extend(module.aliases.iter().map(|alias| alias.target));
    for element in module.variables.iter().flat_map(|it| &it.initializer) {
        if let Value::Address { name, .. } = element.value {
            taken.insert(name);
        }
    }
    for caller in &module.functions {
        let mut origins = Tracker::default();
        for statement in caller.body.iter().flatten() {
            match statement {
                &Statement::Location {
                    file,
                    line,
                    inlined_at,
                } => {
                    origins.move_to((file, line), is_library(file as u32), inlined_at);
                }
                Statement::Instruction(instruction) => {
                    match (instruction.opcode, &instruction.operands[..]) {
                        ("call", [.., Operand::Name(callee), Operand::List(arguments)])
                            if !arguments.is_empty() =>
                        {
                            let origin = origins.current;
                            let in_library = is_library(origin.0)
                                || device_runtime::is_supplied(caller.name)
                                || caller.name.contains(super::handles::NAMESPACE);
                            calls.push(Call {
                                instruction,
                                caller,
                                callee,
                                origin,
                                in_library,
                            });
                        }
                        ("mov", [_, Operand::Name(name)]) if !name.starts_with('%') => {
                            taken.insert(*name);
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }
    (calls, taken)
}

/// The library's functions that lead to one of `twins`, and whose every use is a call that can be changed.
fn relays<'a>(
    calls: &[Call<'a>],
    twins: &HashSet<&'a str>,
    taken: &HashSet<&str>,
) -> HashSet<&'a str> {
    let mut callers = HashMap::<_, Vec<_>>::new();
    for call in calls.iter().filter(|call| call.in_library) {
        let Function {
            kind,
            name,
            ref parameters,
            ..
        } = *call.caller;
        // An unsized array must stay the last parameter.
        if kind == FunctionKind::Func
            && !taken.contains(name)
            && parameters.last().is_some_and(|it| it.size != 0)
        {
            callers.entry(call.callee).or_default().push(name);
        }
    }
    let (mut relays, mut next) = (HashSet::new(), Vec::from_iter(twins.iter().copied()));
    while let Some(callee) = next.pop() {
        let callers = callers.get(callee).into_iter().flatten().copied();
        next.extend(callers.filter(|&caller| relays.insert(caller)));
    }
    relays
}

/// The edits of `text`. `sources` gets the source file and line of each call, by its PTX line.
pub(super) fn edits(
    text: &str,
    module: &Module<'_>,
    runtime: &Module<'_>,
    sources: &mut HashMap<u32, (String, u32)>,
) -> Vec<(Span, String)> {
    let (mut edits, mut twins) = (Vec::new(), HashSet::new());
    let ours = runtime.functions.iter();
    let ours: HashMap<_, _> = ours
        .filter_map(|it| Some((it.name.strip_prefix(AT)?, it)))
        .collect();
    for function in &module.functions {
        if let Some(twin) = ours.get(function.name) {
            let end = function.span.end;
            edits.push((end..end, format!(" .visible {}", prototype(twin))));
            twins.insert(function.name);
        }
    }
    let files = module.files.iter();
    let files: HashMap<_, _> = files
        .map(|file| (file.index as u32, origin::path(file)))
        .collect();
    let (calls, taken) = survey(module, &files);
    let relays = relays(&calls, &twins, &taken);
    for function in module
        .functions
        .iter()
        .filter(|it| relays.contains(it.name))
    {
        if let Some(&Span { end, .. }) = function.parameters.last().map(|last| &last.span) {
            edits.push((end..end, format!(", .reg .b64 {LINE}")));
        }
    }
    for call in calls
        .iter()
        .filter(|it| twins.contains(it.callee) || relays.contains(it.callee))
    {
        let (span, mut line) = (&call.instruction.span, call.instruction.line.to_string());
        if call.in_library && relays.contains(call.caller.name) {
            line = LINE.into();
        } else if let (Some(path), (_, number @ 1..)) = (files.get(&call.origin.0), call.origin) {
            sources.insert(call.instruction.line, (path.clone(), number));
        }
        // From the end, the arguments' brackets come first, and the name is just before them.
        let words: Vec<_> = tokens(&text[span.clone()]).collect();
        let mut backwards = words.iter().rev();
        let mut next = |wanted| backwards.find(|word| word.text == wanted);
        if let (Some(close), Some(_), Some(name)) = (next(")"), next("("), next(call.callee)) {
            let [name, close] = [name, close].map(|word| span.start + word.span.start);
            edits.extend(twins.contains(call.callee).then(|| (name..name, AT.into())));
            edits.push((close..close, format!(", {line}")));
        }
    }
    edits
}
