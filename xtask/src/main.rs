//! Chores for maintainers: `cargo xtask --help`.

mod assemble;
mod budgets;
mod cargo;
mod fuzz;
mod generate;
mod gpu_kit;
mod header;
mod mutants;
mod proofs;
mod rdma;
mod score;
mod stand_in;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Chore {
    /// Build the committed PTX and aleator.cuh from the Rust kernels, and record their registers (needs `nvcc` and `ptxas` on PATH)
    Ptx {
        /// Change nothing, and fail if the committed PTX or registers are stale
        #[arg(long)]
        check: bool,
    },
    /// Run rustfmt and clippy on the device code and the fuzz targets
    LintKernels,
    /// Assemble the PTX for each supported GPU, and fail on a spill (needs `ptxas` on PATH)
    Assemble {
        /// Only the modules in these folders [default: all]
        folders: Vec<PathBuf>,
    },
    /// Fail if the allocator exceeds a limit in benches/budgets.toml (needs the CUDA toolkit on PATH)
    Budgets,
    /// Run `aleator bench score` on this checkout, into target/score
    Score {
        /// Enter this commit's aleator.ptx as a contender; it may be repeated
        #[arg(long, value_name = "COMMIT", default_value = score::REFERENCE)]
        against: Vec<String>,
        /// More flags for `aleator bench`
        #[arg(last = true)]
        flags: Vec<OsString>,
    },
    /// Run the checks in proofs/
    Proofs {
        /// Only these
        checks: Vec<proofs::Check>,
        /// Also print what each test measured
        #[arg(long)]
        figures: bool,
    },
    /// Put generated faults into a copy, and show which check catches each (needs cargo-mutants)
    Mutants {
        /// Only those whose names contain one of these
        patterns: Vec<String>,
        /// Only print their names
        #[arg(long)]
        list: bool,
    },
    /// Fuzz what reads users' input (needs cargo-fuzz and a C++ compiler)
    Fuzz {
        /// Only this target
        target: Option<fuzz::Target>,
        /// How long to run each target
        #[arg(long, value_name = "DURATION", default_value = "2m", value_parser = fuzz::duration)]
        time: Duration,
    },
    /// Build a folder that checks everything on a GPU in eight minutes, with no cargo or network
    GpuKit(gpu_kit::Options),
    /// Build the stand-in CUDA driver, and print the folder to put on LD_LIBRARY_PATH
    StandIn,
    /// Run the RDMA tests against libibverbs, in a guest with software RDMA (needs Debian's apt)
    RdmaTest {
        /// Only the tests whose names contain this, and no benchmark
        filter: Option<String>,
        /// Only run the benchmarks, in full
        #[arg(long, conflicts_with = "filter")]
        bench: bool,
    },
    /// Rewrite the manual's generated figures from a GPU kit's archive, or from JSON results
    Figures(PassedOn),
}

/// The arguments of a chore that `xtask/bench` does, and explains.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct PassedOn {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl PassedOn {
    fn run(self, chore: &str) -> anyhow::Result<()> {
        let status = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--package", "xtask-bench", "--", chore])
            .args(self.arguments)
            .status()?;
        // It has said what went wrong.
        std::process::exit(status.code().unwrap_or(1))
    }
}

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match Chore::parse() {
        Chore::Ptx { check } => {
            generate::ptx(&root, check)?;
            let arguments = Vec::from_iter(check.then(|| "--check".into()));
            PassedOn { arguments }.run("footprints")
        }
        Chore::LintKernels => generate::lint(&root).and_then(|()| fuzz::lint(&root)),
        Chore::Fuzz { target, time } => fuzz::run(&root, target, time),
        Chore::Assemble { folders } => assemble::run(&root, &folders),
        Chore::Budgets => budgets::check(&root),
        Chore::Score { against, flags } => score::run(&root, &against, &flags),
        Chore::Proofs { checks, figures } => proofs::run(&root, &checks, figures),
        Chore::Mutants { patterns, list } => mutants::run(&root, &patterns, list),
        Chore::GpuKit(options) => gpu_kit::build(&root, &options),
        Chore::StandIn => stand_in::build(&root).map(|it| println!("{}", it.display())),
        Chore::RdmaTest { filter, bench } => rdma::test(&root, filter.as_deref(), bench),
        Chore::Figures(arguments) => arguments.run("figures"),
    }
}
