//! The `aleator` command, as its executable and the Python package run it. Not for other programs.

mod bench;
mod demo;
mod doctor;
mod files;
mod inspect;
mod link;
mod report;
mod run;
mod selftest;

use std::ffi::OsString;

use aleator_frontend::outcome::{Outcome, finish};
use aleator_frontend::{console, device, size};
use clap::Parser;

pub use files::read_ptx;
pub use inspect::picture;
pub use report::{failure_json, heap_json};

/// malloc and free for GPU kernels, on a GPU or a CPU simulator
#[derive(Parser)]
#[command(name = "aleator", version)]
#[command(
    after_help = "Exit status: 0 on success; 1 for a kernel fault, an invalid free, a memory error, a data race or a failed check; 2 for bad input."
)]
enum Command {
    /// Run a module's kernels, with its malloc, free, new and delete on Aleator's heap
    Run(run::Options),
    /// Join the allocator to a module, for any host to load
    Link(link::Options),
    /// Show what a heap's snapshot holds, or what leaked between two
    Inspect(inspect::Options),
    /// Build variable-length lists in a Rust kernel, and show what the heap did
    Demo(demo::Options),
    /// Check the allocator's guarantees on this machine's GPU, or on the simulator
    Selftest(selftest::Options),
    /// Compare Aleator with other allocators, yours too, on a GPU or the simulator
    Bench(bench::Options),
    /// Report the driver, GPUs and toolchains, or check a program for uses of CUDA's own heap
    Doctor(doctor::Options),
}

/// Runs a command line, whose first word is the program's name, and gives the exit status. One that cannot be
/// parsed ends the process.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let result = match Command::parse_from(arguments) {
        Command::Run(options) => run::run(&options),
        Command::Link(options) => link::link(&options),
        Command::Inspect(options) => inspect::inspect(&options),
        Command::Demo(options) => demo::demo(&options),
        Command::Selftest(options) => selftest::selftest(&options),
        Command::Bench(options) => bench::bench(&options),
        Command::Doctor(options) => doctor::doctor(&options),
    };
    finish(result, |_| false)
}
