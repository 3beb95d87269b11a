//! Runs NVIDIA's assembler over the PTX that we ship, and over nvcc's output linked to it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use crate::generate::GENERATED;

const GPUS: [&str; 3] = ["sm_75", "sm_90", "sm_120"];

/// The host links its own kernels with the checked runtime.
const SERVICES: &str = "host/src/arena/services.ptx";

/// nvcc's output for ordinary programs.
const EXAMPLES: [&str; 2] = [
    "examples/lists/lists.ptx",
    "examples/contender/next_fit.ptx",
];
/// These need only assemble: their virtual and recursive functions save registers, which ptxas calls spilling.
const VIRTUAL: [&str; 4] = [
    "cli/tests/cuda/diagnosis.ptx",
    "cli/tests/cuda/features.ptx",
    "cli/tests/cuda/features_debug.ptx",
    "cli/tests/cuda/features_lines.ptx",
];

/// Assembles the modules in `folders`, or all if there are none.
pub fn run(root: &Path, folders: &[PathBuf]) -> Result<()> {
    let ours = GENERATED.iter().map(|(.., file)| file);
    let plain = ours
        .chain(&EXAMPLES)
        .chain(&VIRTUAL)
        .map(|name| (*name, false));
    let checked = EXAMPLES[..1]
        .iter()
        .chain(&VIRTUAL)
        .map(|name| (*name, true));
    let mut modules = Vec::new();
    for (name, checked) in plain.chain(checked) {
        if !folders.is_empty() && !folders.iter().any(|it| Path::new(name).starts_with(it)) {
            continue;
        }
        let text = fs::read_to_string(root.join(name))?;
        let ptx = match checked || name == SERVICES {
            true => aleator_ptx::checked::link(&text)?.ptx,
            // The pool's functions have no kernel, and are assembled in the modules that call them.
            false if !text.contains(".entry") => continue,
            false if text.contains(".extern") => aleator_ptx::link(&text)?,
            false => text,
        };
        modules.push(Module { name, checked, ptx });
    }
    for folder in folders {
        ensure!(
            (modules.iter()).any(|it| Path::new(it.name).starts_with(folder)),
            "{} has no module to assemble; give a folder from the repository's root, such as ptx/link",
            folder.display()
        );
    }
    // The examples show the linked allocator on every GPU, so the tests' modules take one each, in turn.
    let for_gpu = |gpu| {
        let all = modules.iter().zip(GPUS.iter().cycle());
        all.filter(|(module, turn)| **turn == gpu || !VIRTUAL.contains(&module.name))
            .try_for_each(|(module, _)| module.assemble(gpu))
    };
    thread::scope(|scope| {
        let threads = GPUS.map(|gpu| scope.spawn(move || for_gpu(gpu)));
        threads
            .into_iter()
            .try_for_each(|it| it.join().expect("running ptxas does not panic"))
    })
}

struct Module {
    name: &'static str,
    checked: bool,
    ptx: String,
}

impl Module {
    fn assemble(&self, gpu: &str) -> Result<()> {
        let (name, scratch) = (self.name, tempfile::tempdir()?);
        fs::write(scratch.path().join("linked.ptx"), &self.ptx)?;
        let output = Command::new("ptxas")
            .args(["-v", "-arch", gpu, "linked.ptx"])
            .current_dir(&scratch)
            .output()
            .context("running ptxas; put the CUDA toolkit's bin folder on PATH")?;
        let report = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{name} does not assemble for {gpu}:\n{report}"
        );
        let registers = largest(&report, "registers").context("ptxas reported no registers")?;
        let spilled =
            largest(&report, "bytes spill").context("ptxas reported nothing on spills")?;
        let mode = if self.checked { ", checked" } else { "" };
        println!(
            "{name:<35} {gpu:<7} at most {registers} registers, {spilled} bytes spilled{mode}"
        );
        ensure!(
            spilled == 0 || VIRTUAL.contains(&name),
            "{name} spills on {gpu}:\n{report}"
        );
        Ok(())
    }
}

/// The largest number that stands before `unit` in a tool's report.
pub fn largest(report: &str, unit: &str) -> Option<u64> {
    let number_before = |(at, _)| report[..at].split_whitespace().next_back()?.parse().ok();
    report.match_indices(unit).filter_map(number_before).max()
}
