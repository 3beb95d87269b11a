//! Builds and lints the device code.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use aleator_build::KernelCrate;
use anyhow::{Context, Result, bail, ensure};

use crate::header;

/// Each kernel crate, the prefix of its internal symbols, and where its PTX is committed.
pub const GENERATED: [(&str, &str, &str); 19] = [
    ("ptx/kernels/runtime", "aleator", "ptx/link/src/aleator.ptx"),
    (
        "ptx/kernels/checked",
        "aleator",
        "ptx/link/src/checked/runtime.ptx",
    ),
    ("ptx/kernels/pool", "aleator_pool", "ptx/link/src/pool.ptx"),
    ("host/kernels", "services", "host/src/arena/services.ptx"),
    ("host/kernels/rows", "aleator", "host/src/rows/kernels.ptx"),
    (
        "proofs/selftest/kernels",
        "selftest",
        "proofs/selftest/src/scenarios.ptx",
    ),
    (
        "proofs/kernels",
        "tenants",
        "proofs/src/tenants/kernels.ptx",
    ),
    ("cli/kernels", "demo", "cli/src/demo.ptx"),
    (
        "rdma-export/kernels",
        "parcels",
        "rdma-export/command/parcels.ptx",
    ),
    (
        "operators/kernels",
        "operators",
        "operators/src/kernels.ptx",
    ),
    (
        "operators/kernels/rivals",
        "rivals",
        "operators/command/bench/rivals.ptx",
    ),
    (
        "examples/mpi/kernels",
        "shuffle",
        "examples/mpi/src/shuffle.ptx",
    ),
    (
        "benches/kernels/workloads",
        "bench",
        "benches/src/ptx/workloads.ptx",
    ),
    (
        "benches/kernels/searches",
        "searches",
        "benches/src/ptx/searches.ptx",
    ),
    (
        "benches/kernels/probes",
        "probes",
        "benches/src/ptx/probes.ptx",
    ),
    (
        "benches/kernels/baselines/bump",
        "baseline",
        "benches/src/ptx/bump.ptx",
    ),
    (
        "benches/kernels/baselines/queue",
        "baseline",
        "benches/src/ptx/queue.ptx",
    ),
    (
        "benches/kernels/baselines/ouroboros-style",
        "baseline",
        "benches/src/ptx/ouroboros-style.ptx",
    ),
    (
        "benches/kernels/baselines/sharded-queue",
        "baseline",
        "benches/src/ptx/sharded-queue.ptx",
    ),
];

fn kernel_crate(root: &Path, name: &str) -> KernelCrate {
    KernelCrate::new(root.join(name)).line_info(false)
}

/// Where all device code is built. `.ci/rust-projects` shares it.
fn target(root: &Path) -> PathBuf {
    root.join("target/kernels")
}

/// The path and the right text of each generated file that does not have it.
fn stale(root: &Path) -> Result<Vec<(&'static str, String)>> {
    let build = |name, prefix| {
        kernel_crate(root, name)
            .symbol_prefix(prefix)
            .build(&target(root))
    };
    let mut files = vec![(
        header::FILE,
        header::assemble(root, &build(header::CRATE, "aleator")?)?,
    )];
    for (name, prefix, file) in GENERATED {
        let body = build(name, prefix)?;
        files.push((
            file,
            format!("// Generated from {name} by `cargo xtask ptx`. MIT OR Apache-2.0.\n{body}"),
        ));
    }
    files.retain(|(file, text)| !fs::read_to_string(root.join(file)).is_ok_and(|it| it == *text));
    Ok(files)
}

/// Rewrites the files that are stale, and names them.
pub fn refresh(root: &Path) -> Result<Vec<&'static str>> {
    let write = |(file, text)| {
        fs::write(root.join(file), text).with_context(|| format!("writing {file}"))?;
        Ok(file)
    };
    stale(root)?.into_iter().map(write).collect()
}

pub fn ptx(root: &Path, check: bool) -> Result<()> {
    if !check {
        let rebuilt = refresh(root)?;
        rebuilt
            .iter()
            .for_each(|file| println!("{file} was rebuilt"));
        if rebuilt.contains(&header::FILE) {
            let compiled = Command::new(root.join(".ci/compile-cuda")).status()?;
            ensure!(
                compiled.success(),
                "the CUDA sources that include the header did not compile; they need nvcc on PATH"
            );
        }
    } else if let Some((file, _)) = stale(root)?.first() {
        bail!("{file} is stale; run `cargo xtask ptx` and commit the result");
    }
    println!("the committed PTX is fresh");
    Ok(())
}

pub fn lint(root: &Path) -> Result<()> {
    let mut format = Command::new(env!("CARGO"));
    format
        .args(["fmt", "--all", "--check", "--manifest-path"])
        .arg(root.join("ptx/kernels/Cargo.toml"));
    let mut kernels = kernel_crate(root, "ptx/kernels").cargo("clippy", &target(root))?;
    kernels.arg("--workspace").args(["--", "-D", "warnings"]);
    // The allocator's inline PTX is compiled only for the device.
    let mut allocator = KernelCrate::new(root.join("allocator"))
        .features(["allocator-api2"])
        .cargo("clippy", &target(root))?;
    allocator.args(["--", "-D", "warnings"]);
    for mut command in [format, kernels, allocator] {
        ensure!(command.status()?.success(), "the device code has lints");
    }
    Ok(())
}
