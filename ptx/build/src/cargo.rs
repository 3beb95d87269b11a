//! Runs the inner cargo, apart from whatever cargo is running this, and reads what it says.

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::Error;
use crate::lines::MARK_USERS_FILES;
use crate::toolchain::{self, TARGET};

/// One optimised unit of code, since PTX has no linker of its own here.
const PROFILE: [(&str, &str); 5] = [
    ("LTO", "fat"),
    ("PANIC", "abort"),
    ("CODEGEN_UNITS", "1"),
    ("DEBUG", "false"),
    ("INCREMENTAL", "false"),
];

/// What an outer cargo tells a build script about the host's package, and what users set for the
/// host's build. The inner cargo would obey them, or hand them to its own build scripts. The
/// jobserver's variable is not among them, so both builds share one limit on jobs.
const OUTER: [&str; 11] = [
    "CARGO_CFG_",
    "CARGO_FEATURE_",
    "CARGO_INCREMENTAL",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "CARGO_PRIMARY_PACKAGE",
    "CARGO_PROFILE_",
    "CARGO_UNSTABLE_",
    "DEP_",
    "OUT_DIR",
    "RUSTC_LINKER",
];

/// How versions of LLVM say that an operation needs a library, which the device does not have.
const NO_LIBRARY_CALL: &[&str] = &[
    "unsupported library call operation",
    "no libcall available",
    "Undefined external symbol",
];

/// Parts of the compiler's messages about usual mistakes, and their remedies.
const REMEDIES: [(&[&str], &str); 7] = [
    (
        &["found for type `f32`", "found for type `f64`"],
        "`core` has no `sqrt`, `sin` and the like; use the `libm` crate",
    ),
    (
        &["can't find crate for `std`"],
        "the device has no `std`. Start the kernel crate's lib.rs with `#![no_std]`, and give \
         `default-features = false` to any dependency that uses `std`",
    ),
    (
        &["`#[panic_handler]` function required"],
        "add `#[panic_handler] fn panic(info: &core::panic::PanicInfo) -> ! { aleator::report_panic(info) }`",
    ),
    (
        &["no global memory allocator found"],
        "add `#[global_allocator] static ALLOCATOR: aleator::Global = aleator::Global;`",
    ),
    (
        &["no library targets found", "is a virtual manifest"],
        "the folder must hold one library crate, with its kernels in src/lib.rs",
    ),
    (
        &["believes it's in a workspace when it's not"],
        "the simplest cure is a line `[workspace]` in the kernel crate's Cargo.toml",
    ),
    (
        NO_LIBRARY_CALL,
        "LLVM cannot compile one of the crate's operations for the device. In stable Rust that is a \
         cast from a float to `u128` or `i128` (`__fixunsdfti` and its kin): cast to `u64` or `i64` \
         first. Otherwise look for `f128`, and for mathematical intrinsics, which the `libm` crate \
         replaces",
    ),
];

/// A short name that stands for `value`.
pub(crate) fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// A cargo command for the crate in `folder`, with nothing in it of the host's build.
pub(crate) fn command(
    subcommand: &str,
    folder: &Path,
    target_folder: &Path,
    architecture: &str,
) -> Command {
    let mut cargo = Command::new(toolchain::program("cargo"));
    for (name, _) in env::vars_os() {
        let outer = |prefix: &&str| name.as_encoded_bytes().starts_with(prefix.as_bytes());
        if OUTER.iter().any(outer) {
            cargo.env_remove(name);
        }
    }
    cargo.args([subcommand, "--release", "--target", TARGET]);
    cargo.args(["-Zbuild-std=core,alloc", "-Zprofile-rustflags"]);
    // Cargo knows a workspace's member by its path from the root, so in a shared target folder it
    // would take one project's for another's. This sets members apart, and leaves the rest shared.
    let mark = digest(folder);
    cargo.arg(format!(
        "--config=profile.release.rustflags=['-Cmetadata={mark}','{MARK_USERS_FILES}']"
    ));
    cargo.arg("--config=profile.release.package.'*'.rustflags=[]");
    cargo.arg("--manifest-path").arg(folder.join("Cargo.toml"));
    cargo.arg("--target-dir").arg(target_folder);
    // A build folder set for the host would be locked by the cargo that waits for this one.
    cargo.env("CARGO_BUILD_BUILD_DIR", target_folder);
    // Empty values also override cargo's configuration files.
    cargo.env("RUSTC_WRAPPER", "");
    cargo.env("RUSTC_WORKSPACE_WRAPPER", "");
    // The target's features are unstable, and this lets a stable compiler use them.
    cargo.env("RUSTC_BOOTSTRAP", "1");
    let mut flags = format!("-Ctarget-cpu={architecture}");
    // Newer architectures bring a PTX version of their own, 7.0 or later.
    if matches!(architecture, "sm_70" | "sm_72" | "sm_75") {
        flags += "\x1f-Ctarget-feature=+ptx70";
    }
    // Any more would mark the module as a debug build, which ptxas does not optimise.
    cargo.env(
        "CARGO_ENCODED_RUSTFLAGS",
        flags + "\x1f-Cdebuginfo=line-directives-only",
    );
    for (key, value) in PROFILE {
        cargo.env(format!("CARGO_PROFILE_RELEASE_{key}"), value);
    }
    cargo
}

/// What cargo said of a build that succeeded.
#[derive(Default)]
pub(crate) struct Report {
    /// The kernel crate's package, as `--package` takes it.
    pub package: String,
    /// The kernel crate's `lib.rs`.
    pub root_source: PathBuf,
    /// Its static library. Beside it cargo lists its sources, and those of its path dependencies.
    pub archive: PathBuf,
    /// The compiler's warnings, as it would print them.
    pub warnings: Vec<String>,
}

/// Runs `cargo rustc`, whose last arguments are rustc's.
pub(crate) fn compile(cargo: &mut Command, folder: &Path) -> Result<Report, Error> {
    match run(cargo, folder) {
        // This makes LLVM expand a cast from 128 bits to a float in place. It is a second try since
        // LLVM may drop an option in any release, and refuses those that it does not know.
        Err(Error::Cargo { output, .. })
            if NO_LIBRARY_CALL.iter().any(|sign| output.contains(sign)) =>
        {
            run(cargo.arg("-Cllvm-args=-expand-fp-convert-bits=64"), folder)
        }
        result => result,
    }
}

/// Runs a command that works on the crate in `folder`, and prints its messages as JSON.
pub(crate) fn run(cargo: &mut Command, folder: &Path) -> Result<Report, Error> {
    let what = format!("running {}", cargo.get_program().display());
    let output = cargo.output().map_err(Error::during(what))?;
    let (mut report, mut errors) = (Report::default(), String::new());
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        // Procedural macros may print anything.
        let Ok(record) = serde_json::from_str::<Value>(line) else {
            continue;
        };
        let text = |pointer| record.pointer(pointer).and_then(Value::as_str);
        let rendered = text("/message/rendered").unwrap_or_default();
        match text("/message/level") {
            // One with no place in the source is a count, or is about this module's own flags.
            Some("warning") if record.pointer("/message/spans/0").is_none() => {}
            Some("warning") => report.warnings.push(rendered.into()),
            Some(_) => errors += rendered,
            None => {}
        }
        // The crate that was asked for is finished last.
        if let Some(file) = text("/filenames/0") {
            report.package = text("/package_id").unwrap_or_default().into();
            report.root_source = text("/target/src_path").unwrap_or_default().into();
            report.archive = file.into();
        }
    }
    if output.status.success() {
        return Ok(report);
    }
    Err(Error::Cargo {
        folder: folder.into(),
        output: explain(errors + &String::from_utf8_lossy(&output.stderr)),
    })
}

/// The errors without rustc's long command line, and the remedy for each usual one.
fn explain(errors: String) -> String {
    // Without `std` hundreds of errors follow the first, and a crate lacks all that `std` provides.
    let no_std = REMEDIES[0].0[0];
    let errors = match errors
        .split_inclusive("\n\n")
        .find(|one| one.contains(no_std))
    {
        Some(first) => first,
        None => &errors,
    };
    let mut text = match errors.split_once("Caused by:\n  process didn't exit successfully") {
        // A failed build script's own output follows its command line.
        Some((before, after)) if after.trim_end().lines().count() == 1 => before,
        _ => errors,
    }
    .trim_end()
    .to_owned();
    for (signs, remedy) in REMEDIES {
        if signs.iter().any(|sign| errors.contains(sign)) {
            text += &format!("\n\nhelp: {remedy}");
        }
    }
    text
}
