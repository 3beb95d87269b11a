//! Runs NVIDIA's assembler over the PTX that we ship, and over nvcc's output linked to it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::generate::GENERATED;

const GPUS: [&str; 3] = ["sm_75", "sm_90", "sm_120"];

/// nvcc's output for the command's tests.
const FIXTURES: &str = "cli/tests/cuda";

pub fn all(root: &Path) -> Result<()> {
    let mut files: Vec<_> = GENERATED
        .iter()
        .map(|(_, _, file)| root.join(file))
        .collect();
    for entry in fs::read_dir(root.join(FIXTURES))? {
        files.extend(
            Some(entry?.path()).filter(|path| path.extension().is_some_and(|end| end == "ptx")),
        );
    }
    files.sort();
    let scratch = tempfile::tempdir()?;
    for file in files {
        let name = file.file_name().unwrap_or_default().display();
        let text = fs::read_to_string(&file)?;
        let linked = match aleator_ptx::link(&text) {
            Err(aleator_ptx::Error::AlreadyLinked) => text,
            linked => linked?,
        };
        let input = scratch.path().join("linked.ptx");
        fs::write(&input, &linked)?;
        // Unoptimised code keeps everything on the stack, so it need only assemble.
        let debug = linked
            .lines()
            .any(|line| line.starts_with(".target") && line.contains("debug"));
        for gpu in GPUS {
            let mut ptxas = Command::new("ptxas");
            ptxas
                .args(["-v", "-arch", gpu, "-o"])
                .arg(scratch.path().join("out.cubin"))
                .arg(&input);
            let output = ptxas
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
            println!("{name:<22} {gpu:<7} at most {registers} registers, {spilled} bytes spilled");

            ensure!(spilled == 0 || debug, "{name} spills on {gpu}:\n{report}");
        }
    }
    Ok(())
}

/// The largest number that stands before `unit` in ptxas's report.
fn largest(report: &str, unit: &str) -> Option<u32> {
    let number_before = |(at, _)| report[..at].split_whitespace().next_back()?.parse().ok();
    report.match_indices(unit).filter_map(number_before).max()
}
