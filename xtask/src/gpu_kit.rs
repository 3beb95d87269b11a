//! Builds the folder that checks everything on a GPU, with no cargo and no network. Its script and its
//! steps are in `xtask/gpu-kit/`.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo;
use crate::score::{REFERENCE, allocator_at};

const MOST_BYTES: u64 = 50_000_000;
/// Says how the kit was built, and marks its folder as one that may be built again.
const LABEL: &str = "aleator-kit.txt";
/// All else in a kit's folder, such as results, is left alone.
const PARTS: [&str; 6] = ["run", "steps", "bin", "source", "wheels", "reference.ptx"];
/// What the examples and the Python tests need of the repository. A folder stands for the files directly in it.
const SOURCES: [&str; 13] = [
    "CMakeLists.txt",
    "Cargo.toml",
    "examples/cmake",
    "examples/lists",
    "examples/python",
    "examples/run-on-gpu",
    "ptx/link/cmake",
    "ptx/link/include",
    "ptx/link/src/aleator.ptx",
    "ptx/link/tests/alone",
    "pyproject.toml",
    "python/benches",
    "python/tests",
];

#[derive(clap::Args)]
pub struct Options {
    /// A new or empty folder, or an earlier kit
    dir: PathBuf,
    /// Cargo's profile. `dev` reuses what `cargo test` has built
    #[arg(long, default_value = "release")]
    profile: String,
    /// Leave out aleator-rdma, whose build compiles rdma-core
    #[arg(long)]
    no_rdma: bool,
    /// Leave out the Python package, whose build needs pip
    #[arg(long)]
    no_python: bool,
    /// The Python package's wheel, if it is built already
    #[arg(long, value_name = "FILE", conflicts_with = "no_python")]
    wheel: Option<PathBuf>,
}

fn git(root: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new("git")
        .args(arguments)
        .current_dir(root)
        .output();
    let output = output.ok().filter(|output| output.status.success())?;
    String::from_utf8(output.stdout).ok()
}

fn check_folder(dir: &Path) -> Result<()> {
    let is_empty = || dir.read_dir().is_ok_and(|mut it| it.next().is_none());
    ensure!(
        !dir.exists() || is_empty() || dir.join(LABEL).is_file(),
        "{} exists, and is not a kit; give a new or empty folder",
        dir.display()
    );
    Ok(())
}

fn clear(dir: &Path) -> Result<()> {
    for part in PARTS.map(|part| dir.join(part)) {
        match part.symlink_metadata() {
            Ok(kind) if kind.is_dir() => fs::remove_dir_all(part)?,
            Ok(_) => fs::remove_file(part)?,
            Err(_) => {}
        }
    }
    Ok(())
}

/// Copies a file, or the files directly in a folder, and gives their size.
fn copy(from: &Path, to: &Path) -> Result<u64> {
    if !from.is_dir() {
        fs::create_dir_all(to.parent().context("no folder")?)?;
        return fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()));
    }
    let files = from.read_dir()?.flatten().filter(|it| it.path().is_file());
    files
        .map(|it| copy(&it.path(), &to.join(it.file_name())))
        .sum()
}

/// Puts the package's wheel in `to`, and those of what its tests need but for NumPy, which is too large.
fn wheels(package: &Path, to: &Path) -> Result<u64> {
    let pip = |arguments: &[&OsStr]| {
        let mut pip = Command::new("python3");
        pip.args(["-m", "pip", "wheel", "--quiet", "--wheel-dir"])
            .arg(to)
            .args(arguments);
        pip.status().is_ok_and(|it| it.success())
    };
    // The last two are what pytest needs under Python 3.10.
    let others = ["cuda-pathfinder", "pytest", "exceptiongroup", "tomli<2.1"].map(OsStr::new);
    ensure!(
        pip(&others) && pip(&["--no-deps".as_ref(), package.as_ref()]),
        "the Python package did not build; install python3 and pip, or pass --no-python"
    );
    to.read_dir()?.map(|it| Ok(it?.metadata()?.len())).sum()
}

pub fn build(root: &Path, options: &Options) -> Result<()> {
    ensure!(
        cfg!(target_os = "linux"),
        "the kit is for Linux; build it there"
    );
    let Options { dir, profile, .. } = options;
    check_folder(dir)?;
    // With no package named, features are those of `cargo test`.
    let compile = |targets: &str| {
        let command = ["build", "--profile", profile].into_iter();
        cargo::build(root, command.chain(targets.split(' ')))
    };
    let built = compile("--bin aleator --bin aleator-ops --test arena")?;
    let mut programs = vec![
        ("aleator", built.file("aleator")?),
        ("aleator-ops", built.file("aleator-ops")?),
        ("host-tests", built.file("arena")?),
    ];
    let commit = git(root, &["describe", "--always", "--dirty", "--exclude=*"]);
    let commit = commit.as_deref().map_or("unknown", str::trim);
    let mut label = format!("commit: {commit}\nprofile: {profile}\n");
    match (!options.no_rdma).then(|| compile("--package aleator-rdma --bin aleator-rdma")) {
        Some(Ok(built)) => programs.push(("aleator-rdma", built.file("aleator-rdma")?)),
        Some(Err(_)) => {
            label +=
                "without aleator-rdma: it did not build; it needs the packages in docs/rdma.md\n"
        }
        None => label += "without aleator-rdma: --no-rdma left it out\n",
    }
    if options.no_python {
        label += "without Python: --no-python left it out\n";
    }
    let reference = allocator_at(root, REFERENCE).ok();
    if reference.is_none() {
        label += &format!(
            "without the reference: the clone lacks commit {REFERENCE}; fetch its whole history\n"
        );
    }

    fs::create_dir_all(dir).with_context(|| format!("cannot make {}", dir.display()))?;
    fs::write(dir.join(LABEL), &label)?;
    clear(dir)?;
    let mut bytes = copy(&root.join("xtask/gpu-kit"), dir)?;
    for source in SOURCES {
        bytes += copy(&root.join(source), &dir.join("source").join(source))?;
    }
    if !options.no_python {
        bytes += wheels(
            options.wheel.as_deref().unwrap_or(root),
            &dir.join("wheels"),
        )?;
    }
    if let Some(ptx) = reference {
        bytes += ptx.len() as u64;
        fs::write(dir.join("reference.ptx"), ptx)?;
    }
    for (name, program) in programs {
        let to = dir.join("bin").join(name);
        copy(&program, &to)?;
        let strip = Command::new("strip").arg("--").arg(&to).status();
        ensure!(
            strip.is_ok_and(|it| it.success()),
            "`strip` failed; install binutils"
        );
        bytes += to.metadata()?.len();
    }
    let (megabytes, most) = (bytes as f64 / 1e6, MOST_BYTES / 1_000_000);
    ensure!(
        bytes < MOST_BYTES,
        "the kit has {megabytes:.1} MB, and must have under {most}; try --no-rdma, or --profile release"
    );
    let dir = dir.display();
    println!(
        "{label}The kit has {megabytes:.1} MB. Copy {dir} to a machine with a GPU, and start `run` there."
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{LABEL, check_folder, clear};

    #[test]
    fn only_a_kit_is_replaced_and_its_results_stay() {
        let scratch = tempfile::tempdir().unwrap();
        let dir = scratch.path();
        check_folder(&dir.join("new")).unwrap();
        check_folder(dir).unwrap();
        fs::create_dir(dir.join("bin")).unwrap();
        for name in ["run", "bin/aleator", "results.tar.gz"] {
            fs::write(dir.join(name), "").unwrap();
        }
        check_folder(dir).unwrap_err();
        check_folder(&dir.join("run")).unwrap_err();
        fs::write(dir.join(LABEL), "").unwrap();
        check_folder(dir).unwrap();
        clear(dir).unwrap();
        let left = ["run", "bin", "results.tar.gz"].map(|name| dir.join(name).exists());
        assert_eq!(left, [false, false, true]);
    }
}
