//! Closes the compiler's PTX: what it leaves undefined is defined here, or is an error.
//!
//! `core` calls six functions of C's library by name. On other targets a linker takes them from
//! `compiler_builtins`, which link-time optimisation leaves out. LLVM's back end adds no calls of
//! its own: it expands 128-bit division and the like in place, or fails.

use aleator_ptx_syntax::{Function, Linkage, Space, is_system_call, parse};

use crate::Error;

const BUILTINS: &str = include_str!("builtins.ptx");

/// Whether the driver defines `name`, or linking with the allocator does.
fn defined_later(name: &str) -> bool {
    is_system_call(name) || name.trim_start_matches('_').starts_with("aleator_")
}

/// Puts a definition in the place of each declaration of one of the six.
pub(crate) fn resolve(text: &str, externals: &[String]) -> Result<String, Error> {
    let (module, builtins) = (
        parse(text).map_err(Error::ptx)?,
        parse(BUILTINS).map_err(Error::ptx)?,
    );
    let (mut out, mut done, mut undefined) = (String::with_capacity(text.len()), 0, Vec::new());
    let external = |function: &&Function<'_>| function.linkage == Linkage::Extern;
    for wanted in module.functions.iter().filter(external) {
        let suits =
            |ours: &&Function<'_>| ours.name == wanted.name && ours.has_signature_of(wanted);
        if let Some(ours) = builtins.functions.iter().find(suits) {
            out += &text[done..wanted.span.start];
            out += &BUILTINS[ours.span.clone()];
            done = wanted.span.end;
        } else {
            undefined.push(wanted.name);
        }
    }
    // An external shared array is the launch's dynamic shared memory.
    let variables = (module.variables.iter())
        .filter(|variable| variable.linkage == Linkage::Extern && variable.space != Space::Shared);
    undefined.extend(variables.map(|variable| variable.name));
    undefined.retain(|name| !defined_later(name) && !externals.iter().any(|own| own == name));
    if !undefined.is_empty() {
        let names = undefined.into_iter().map(String::from).collect();
        return Err(Error::Undefined(names));
    }
    Ok(out + &text[done..])
}
