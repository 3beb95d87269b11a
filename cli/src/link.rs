//! `aleator link`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::{Outcome, files};

#[derive(clap::Args)]
pub struct Options {
    /// The module, as `nvcc -ptx` writes it
    #[arg(value_name = "IN.ptx")]
    input: PathBuf,
    /// Where to write the linked module
    #[arg(short, long, value_name = "OUT.ptx")]
    output: PathBuf,
    /// Leave this function undefined, for a later link with other device code
    #[arg(long, value_name = "NAME")]
    external: Vec<String>,
}

pub fn link(options: &Options) -> Result<Outcome> {
    let text = files::read_ptx(&options.input)?;
    let externals = Vec::from_iter(options.external.iter().map(String::as_str));
    let linked = aleator_ptx::link_with_externals(&text, &externals)
        .with_context(|| options.input.display().to_string())?;
    let mut output = files::Output::create(&options.output)?;
    output.write(linked.as_bytes())?;
    output.finish()?;
    Ok(Outcome::Success)
}
