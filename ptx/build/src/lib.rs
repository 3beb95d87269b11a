//! Compiles a Rust kernel crate to PTX.
//!
//! The output is the same wherever it is built, for one compiler version: it holds no path, comment
//! or crate hash, and its internal symbols carry a prefix of the caller's choosing.
//!
//! ```no_run
//! let ptx = aleator_build::KernelCrate::new("kernels", "target/kernels").build()?;
//! std::fs::write("kernels.ptx", ptx)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod tidy;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const TARGET: &str = "nvptx64-nvidia-cuda";
/// The oldest target with independent thread scheduling and scoped atomics.
const FLAGS: [&str; 3] = [
    "-Ctarget-cpu=sm_70",
    "-Ctarget-feature=+ptx70",
    "-Zlocation-detail=none",
];
/// One optimised unit of code, since PTX has no linker of its own here.
const PROFILE: [(&str, &str); 4] = [
    ("LTO", "fat"),
    ("PANIC", "abort"),
    ("CODEGEN_UNITS", "1"),
    ("DEBUG", "false"),
];

/// Why a kernel crate could not be compiled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A program could not be run, or a file could not be read.
    #[error("{what}: {source}")]
    Io {
        /// What was being done.
        what: String,
        /// What the system said.
        source: io::Error,
    },
    /// The standard library's source is not installed.
    #[error(
        "compiling for the GPU needs the standard library's source; run `rustup component add rust-src`"
    )]
    NoRustSource,
    /// Cargo failed. This is what it printed.
    #[error("the kernel crate did not compile:\n{0}")]
    Cargo(String),
    /// The compiler's output could not be read.
    #[error("the compiler wrote PTX that cannot be read: {0}")]
    Ptx(#[from] aleator_ptx_syntax::Error),
}

/// A `no_std` library crate to compile for the GPU.
#[derive(Clone, Debug)]
pub struct KernelCrate {
    folder: PathBuf,
    target_folder: PathBuf,
    prefix: String,
}

impl KernelCrate {
    /// The crate in `folder`, to be built in `target_folder`.
    pub fn new(folder: impl Into<PathBuf>, target_folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            target_folder: target_folder.into(),
            prefix: "__kernel".into(),
        }
    }

    /// Starts internal symbols' names with `prefix`, so that two modules can be merged.
    /// Characters that a PTX name cannot hold become underscores.
    pub fn symbol_prefix(mut self, prefix: &str) -> Self {
        let legal = |letter: char| {
            if letter.is_ascii_alphanumeric() {
                letter
            } else {
                '_'
            }
        };
        self.prefix = "__".chars().chain(prefix.chars().map(legal)).collect();
        self
    }

    /// Compiles the crate, and returns its PTX.
    ///
    /// # Errors
    ///
    /// Part of the toolchain is missing, or the crate does not compile.
    pub fn build(&self) -> Result<String, Error> {
        let name = self.folder.file_name().unwrap_or(OsStr::new("kernel"));
        let assembly = self.target_folder.join(name).with_extension("s");
        let assembly =
            std::path::absolute(assembly).map_err(failed("finding the target folder"))?;
        let mut emit = std::ffi::OsString::from("--emit=asm=");
        emit.push(&assembly);
        run(self
            .cargo("rustc")?
            .args(["--crate-type=staticlib", "--"])
            .arg(emit))?;
        let text = fs::read_to_string(&assembly)
            .map_err(failed(format!("reading {}", assembly.display())))?;
        Ok(tidy::tidy(&text, &self.prefix)?)
    }

    /// A cargo command, such as `clippy`, set up to work on the crate for the GPU.
    ///
    /// # Errors
    ///
    /// Part of the toolchain is missing.
    pub fn cargo(&self, subcommand: &str) -> Result<Command, Error> {
        let program = |variable, name: &str| env::var_os(variable).unwrap_or_else(|| name.into());
        let sysroot = run(Command::new(program("RUSTC", "rustc")).args(["--print", "sysroot"]))?;
        let installed = Path::new(sysroot.trim())
            .join("lib/rustlib/src/rust/library")
            .is_dir();
        if !installed && env::var_os("__CARGO_TESTS_ONLY_SRC_ROOT").is_none() {
            return Err(Error::NoRustSource);
        }
        let mut cargo = Command::new(program("CARGO", "cargo"));
        cargo.args([
            subcommand,
            "--release",
            "--target",
            TARGET,
            "-Zbuild-std=core,alloc",
        ]);
        cargo
            .arg("--manifest-path")
            .arg(self.folder.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(&self.target_folder);
        // The target's features are unstable, and this lets a stable compiler use them.
        cargo
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));
        for (key, value) in PROFILE {
            cargo.env(format!("CARGO_PROFILE_RELEASE_{key}"), value);
        }
        Ok(cargo)
    }
}

fn failed(what: impl Into<String>) -> impl FnOnce(io::Error) -> Error {
    |source| Error::Io {
        what: what.into(),
        source,
    }
}

/// Runs a command and returns its standard output.
fn run(command: &mut Command) -> Result<String, Error> {
    let what = format!("running {}", command.get_program().display());
    let output = command.output().map_err(failed(what))?;
    if !output.status.success() {
        return Err(Error::Cargo(
            String::from_utf8_lossy(&output.stderr).into_owned(),
        ));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
