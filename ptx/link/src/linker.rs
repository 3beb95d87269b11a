//! Links by editing text, so instructions that are newer than this crate pass through untouched.

use std::collections::HashMap;
use std::sync::OnceLock;

use aleator_ptx_syntax::{
    Function, FunctionKind, Instruction, Linkage, MAX_BYTES, Module, Space, Span, Statement,
    Variable, decode, parse,
};

use crate::{Error, PTX, device_runtime};

/// An allocator that modules can be linked with.
pub(crate) struct Runtime {
    text: &'static str,
    /// Most modules are far shorter than the allocator, so reading it is most of a first link.
    parsed: OnceLock<Result<Module<'static>, aleator_ptx_syntax::Error>>,
}

static PLAIN: Runtime = Runtime::new(PTX);
static POOL: Runtime = Runtime::new(include_str!("pool.ptx"));

/// These start the names of the functions that take a heap's or a pool's handle. Only Aleator's own
/// kernels call them, so a module gets none that it does not declare.
const TAKES_HEAP: &str = "__aleator_handle_";
const TAKES_POOL: &str = "__aleator_pool_";

/// Joins the allocator to a module, and binds the module's calls of `malloc`, `free`,
/// `cudaMalloc`, `cudaFree`, `__cuda_syscall_aligned_malloc` and the `aleator_` functions to it.
///
/// The allocator goes at the end, and every line of the module keeps its number. A version or
/// target older than the allocator's is raised to it, and characters outside ASCII become `?`.
///
/// # Errors
///
/// The text is not 64-bit PTX, is linked already, defines one of the allocator's names itself, or
/// declares one wrongly; it calls a function that nothing defines; it may rely on the lockstep
/// that sm_70 dropped; or the result would be over 128 MiB.
pub fn link(text: &str) -> Result<String, Error> {
    link_with_externals(text, &[])
}

/// As [`link`], for a module whose functions `externals` come from a later link with other device code.
///
/// # Errors
///
/// As for [`link`].
pub fn link_with_externals(text: &str, externals: &[&str]) -> Result<String, Error> {
    PLAIN.link(text, externals, |_, _, _| Vec::new())
}

impl Runtime {
    pub const fn new(text: &'static str) -> Self {
        Self {
            text,
            parsed: OnceLock::new(),
        }
    }

    /// `more` is shown the text, the module and the allocator, and gives further edits of the text.
    pub fn link(
        &self,
        text: &str,
        externals: &[&str],
        more: impl FnOnce(&str, &Module<'_>, &Module<'_>) -> Vec<(Span, String)>,
    ) -> Result<String, Error> {
        // A driver stops at a NUL, and would never see the allocator behind one.
        let text = &*decode(text.as_bytes())?;
        let (module, allocator) = (parse(text)?, self.module()?);
        if (module.functions.iter()).any(|it| it.name == "aleator_bind" && it.body.is_some()) {
            return Err(Error::AlreadyLinked);
        }
        if let Some(supplied) = device_runtime::supply(text, &module, externals)? {
            drop(module);
            return self.link(&supplied, externals, more);
        }
        if module
            .address_size
            .as_ref()
            .is_none_or(|size| size.value != 64)
        {
            return Err(Error::AddressSize);
        }
        let mut edits = header_edits(&module, allocator)?;
        let uses_pool = (module.functions.iter()).any(|it| it.name.starts_with(TAKES_POOL));
        let parts = Vec::from_iter([self].into_iter().chain(uses_pool.then_some(&POOL)));
        let mut unresolved = module.unresolved_functions();
        unresolved.retain(|function| !externals.contains(&function.name));
        for part in &parts {
            let ours = part.module()?;
            edits.extend(binding_edits(&module, ours)?);
            unresolved.retain(|theirs| !ours.functions.iter().any(|it| it.name == theirs.name));
        }
        if let Some(first) = unresolved.first() {
            let names = unresolved.iter().take(20).map(|it| it.name.into());
            let (names, line) = (names.collect(), first.line);
            return Err(Error::Unresolved { names, line });
        }
        edits.extend(more(text, &module, allocator));
        edits.sort_by_key(|(span, _)| (span.start, span.end));

        let (mut linked, mut done) = (String::with_capacity(text.len() + self.text.len()), 0);
        for (span, replacement) in edits {
            linked.push_str(&text[done..span.start]);
            linked.push_str(&replacement);
            linked.extend(text[span.clone()].matches('\n'));
            done = span.end;
        }
        linked.push_str(&text[done..]);
        // NVIDIA's assembler refuses these even in comments and strings, the only places left for them.
        if !linked.is_ascii() {
            linked = linked.replace(|letter: char| !letter.is_ascii(), "?");
        }
        linked.push_str("\n// The Aleator allocator. MIT OR Apache-2.0.");
        for part in parts {
            part.append_to(&mut linked, &module)?;
        }
        if linked.len() > MAX_BYTES {
            return Err(Error::TooLong {
                bytes: linked.len(),
            });
        }
        Ok(linked)
    }

    pub fn module(&self) -> Result<&Module<'static>, Error> {
        let parsed = self.parsed.get_or_init(|| parse(self.text));
        Ok(parsed.as_ref().map_err(Clone::clone)?)
    }

    /// Appends all but its header, and the functions of handles that `module` does not declare.
    fn append_to(&self, linked: &mut String, module: &Module<'_>) -> Result<(), Error> {
        let ours = self.module()?;
        let mut done = ours.address_size.as_ref().map_or(0, |size| size.span.end);
        for function in &ours.functions {
            let name = function.name;
            if function.linkage == Linkage::Visible
                && (name.starts_with(TAKES_HEAP) || name.starts_with(TAKES_POOL))
                && !module.functions.iter().any(|theirs| theirs.name == name)
            {
                linked.push_str(self.text[done..function.span.start].trim_end());
                done = function.span.end;
            }
        }
        linked.push_str(&self.text[done..]);
        Ok(())
    }
}

/// The 90 of `sm_90a`.
fn architecture(target: &str) -> Option<u32> {
    let number = target
        .strip_prefix("sm_")
        .or_else(|| target.strip_prefix("compute_"))?;
    number.trim_end_matches(char::is_alphabetic).parse().ok()
}

fn header_edits(module: &Module<'_>, allocator: &Module<'_>) -> Result<Vec<(Span, String)>, Error> {
    let mut edits = Vec::new();
    if module.version.value < allocator.version.value {
        edits.push((
            module.version.span.clone(),
            format!(".version {}", allocator.version.value),
        ));
    }
    let ours = allocator.target.value[0];
    let too_old = |target: &&str| {
        architecture(target).is_some_and(|number| Some(number) < architecture(ours))
    };
    if module.target.value.iter().any(too_old) {
        refuse_lockstep(module)?;
        let raise = |target| if too_old(target) { ours } else { *target };
        let targets: Vec<_> = module.target.value.iter().map(raise).collect();
        edits.push((
            module.target.span.clone(),
            format!(".target {}", targets.join(", ")),
        ));
    }
    Ok(edits)
}

/// Refuses what relies on a warp's lanes running together, which they need not from sm_70 on.
fn refuse_lockstep(module: &Module<'_>) -> Result<(), Error> {
    let statements = || {
        module
            .functions
            .iter()
            .flat_map(|it| it.body.iter().flatten())
    };
    let has_shared = module.variables.iter().any(|it| it.space == Space::Shared)
        || statements()
            .any(|it| matches!(it, Statement::Variable(it) if it.space == Space::Shared));
    for statement in statements() {
        let Statement::Instruction(Instruction {
            opcode,
            modifiers,
            line,
            ..
        }) = statement
        else {
            continue;
        };
        let has = |word| modifiers.contains(&word);
        if matches!(*opcode, "shfl" | "vote") && !has("sync") {
            return Err(Error::Lockstep { line: *line });
        }
        // A generic address may be a shared one.
        if has("volatile") && (has("shared") || has_shared && !has("global") && !has("local")) {
            return Err(Error::VolatileShared { line: *line });
        }
    }
    Ok(())
}

/// Turns the module's external declarations of our functions into forward declarations.
fn binding_edits(
    module: &Module<'_>,
    allocator: &Module<'_>,
) -> Result<Vec<(Span, String)>, Error> {
    let functions = allocator
        .functions
        .iter()
        .map(|function| (function.name, Some(function)));
    let variables = allocator
        .variables
        .iter()
        .map(|variable| (variable.name, None));
    let ours: HashMap<_, _> = functions.chain(variables).collect();

    let defined = module
        .functions
        .iter()
        .filter(|function| function.body.is_some());
    let mut taken = (defined.map(|function| (function.name, function.line)))
        .chain(
            module
                .variables
                .iter()
                .map(|variable| (variable.name, variable.line)),
        )
        .chain(module.aliases.iter().map(|alias| (alias.name, alias.line)));
    if let Some((name, line)) = taken.find(|(name, _)| ours.contains_key(name)) {
        return Err(Error::Defines {
            name: name.into(),
            line,
        });
    }

    let mut edits = Vec::new();
    for theirs in &module.functions {
        let (name, line) = (theirs.name.to_owned(), theirs.line);
        match ours.get(theirs.name) {
            None => {}
            Some(Some(ours))
                if ours.linkage == Linkage::Visible && ours.kind == FunctionKind::Func =>
            {
                if !theirs.has_signature_of(ours) {
                    return Err(Error::Signature {
                        name,
                        line,
                        expected: format!(".extern {}", prototype(ours)),
                    });
                }
                edits.push((theirs.span.clone(), format!(".visible {}", prototype(ours))));
            }
            Some(_) => return Err(Error::Defines { name, line }),
        }
    }
    Ok(edits)
}

/// A declaration of one of the allocator's functions, on one line and without its linkage.
pub(crate) fn prototype(function: &Function<'_>) -> String {
    let declare = |item: &Variable<'_>| {
        let (ty, name) = (item.ty, item.name);
        match item.dimensions[..] {
            [length] => format!(".param .align {} .{ty} {name}[{length}]", item.alignment),
            _ => format!(".param .{ty} {name}"),
        }
    };
    let list = |list: &[Variable<'_>]| {
        format!("({})", Vec::from_iter(list.iter().map(declare)).join(", "))
    };
    let returns = if function.returns.is_empty() {
        String::new()
    } else {
        list(&function.returns) + " "
    };
    format!(
        ".func {returns}{}{};",
        function.name,
        list(&function.parameters)
    )
}
