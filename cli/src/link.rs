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
    /// Keep every kernel to the registers that let it launch with blocks of N threads, and no more
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    max_block: Option<u32>,
}

pub fn link(options: &Options) -> Result<Outcome> {
    let (mut text, name) = (files::read_ptx(&options.input)?, || {
        options.input.display().to_string()
    });
    // Before linking, since the allocator's own kernels fit any block and are launched with any.
    if let Some(threads) = options.max_block {
        text = aleator_ptx::limit_block(&text, threads).with_context(name)?;
    }
    let externals = Vec::from_iter(options.external.iter().map(String::as_str));
    let linked = aleator_ptx::link_with_externals(&text, &externals).with_context(name)?;
    let mut output = files::Output::create(&options.output)?;
    output.write(linked.as_bytes())?;
    output.finish()?;
    Ok(Outcome::Success)
}
