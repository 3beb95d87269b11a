//! Linking with the checked runtime, which only the host crate can drive.

mod handles;
mod sites;

use std::collections::HashMap;

use aleator_ptx_syntax::{decode, parse};

use crate::Error;
use crate::linker::Runtime;

/// The checked runtime, as a module of its own.
pub const PTX: &str = include_str!("runtime.ptx");

static RUNTIME: Runtime = Runtime::new(PTX);

/// A module that holds the checked runtime.
#[derive(Clone, Debug)]
pub struct Linked {
    /// Its text.
    pub ptx: String,
    /// The source file and line of each call of the allocator that has them, by its PTX line.
    pub sources: HashMap<u32, (String, u32)>,
    /// Whether it calls the methods of C++'s `aleator::Heap`. They now use the bound heap, whatever their handle.
    pub has_handles: bool,
}

/// As [`link`](crate::link), with the checked runtime. Each direct call passes it the line of the user's call.
///
/// # Errors
///
/// As for [`link`](crate::link).
pub fn link(text: &str) -> Result<Linked, Error> {
    let mut sources = HashMap::new();
    let text = &*decode(text.as_bytes())?;
    let redirected = match text.contains(handles::NAMESPACE) {
        true => handles::redirect(text, &parse(text)?, RUNTIME.module()?),
        false => None,
    };
    let ptx = RUNTIME.link(
        redirected.as_deref().unwrap_or(text),
        &[],
        |text, module, runtime| sites::edits(text, module, runtime, &mut sources),
    )?;
    Ok(Linked {
        ptx,
        sources,
        has_handles: redirected.is_some(),
    })
}
