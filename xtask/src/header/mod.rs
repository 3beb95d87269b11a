//! Makes `aleator.cuh`, one file that users can copy, from its parts and the Rust allocator's PTX.

mod inline;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub const FILE: &str = "ptx/link/include/aleator.cuh";
/// The device code.
pub const CRATE: &str = "ptx/kernels/header";
/// The C++ that is written by hand. `outline.cuh` includes the rest.
const PARTS: &str = "ptx/link/header";

/// The header's text, given the PTX of [`CRATE`].
pub fn assemble(root: &Path, ptx: &str) -> Result<String> {
    let read = |name: &str| {
        fs::read_to_string(root.join(PARTS).join(name))
            .with_context(|| format!("reading {PARTS}/{name}"))
    };
    let functions = inline::translate(ptx).with_context(|| format!("turning {CRATE} into C++"))?;
    let mut text = format!("// Generated from {PARTS} and {CRATE} by `cargo xtask ptx`.\n");
    for line in read("outline.cuh")?.split_inclusive('\n') {
        text += &match line
            .strip_prefix("#include \"")
            .and_then(|it| it.split('"').next())
        {
            Some("(declarations)") => functions.declarations.clone(),
            Some("(definitions)") => functions.definitions.clone(),
            Some(part) => read(part)?,
            None => line.into(),
        };
    }
    Ok(text)
}
