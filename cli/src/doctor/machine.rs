//! The driver, GPUs and toolchain parts of this machine, and what to do about each that is missing.

use std::path::{Path, PathBuf};
use std::{env, fs};

use aleator_host::Error;
use aleator_host::Library;
use serde_json::json;

use super::programs::{ask, in_toolkit, on_path, version_after};
use crate::{console, size};

const ON_GPU: &str = "running on a GPU";
const FOR_RUST: &str = "kernels in Rust";
const FOR_CPP: &str = "CUDA C++";
const FOR_PYTHON: &str = "Python";

/// The oldest CMake that the repository's `CMakeLists.txt` accepts.
const OLDEST_CMAKE: (i32, i32) = (3, 24);

type Version = (i32, i32);

struct Part {
    name: String,
    needed_for: &'static str,
    /// What was found, or what is wrong and its remedy.
    found: Result<String, String>,
}

impl Part {
    fn new(
        name: impl Into<String>,
        needed_for: &'static str,
        found: Result<String, String>,
    ) -> Self {
        Self {
            name: name.into(),
            needed_for,
            found,
        }
    }
}

fn explain(error: Error) -> String {
    match error {
        Error::NoGpu(why) => why,
        other => other.to_string(),
    }
}

/// The driver and each GPU, and the newest CUDA that the driver supports.
fn devices() -> (Vec<Part>, Option<Version>) {
    let started =
        Library::open().and_then(|library| Ok((library, library.count()?, library.version()?)));
    let (library, count, version) = match started {
        Ok(started) => started,
        Err(error) => return (vec![Part::new("driver", ON_GPU, Err(explain(error)))], None),
    };
    let supports = format!("supports CUDA {}.{}", version.0, version.1);
    let mut parts = vec![Part::new("driver", ON_GPU, Ok(supports))];
    // With no GPU, asking for the first gives the remedy.
    for ordinal in 0..count.max(1) {
        let found = library.gpu(ordinal).and_then(|gpu| {
            gpu.check()?;
            let ((major, minor), memory) = (gpu.capability, size::show(gpu.memory_bytes));
            Ok(format!(
                "{}, compute capability {major}.{minor}, {memory}",
                gpu.name
            ))
        });
        parts.push(Part::new(
            format!("GPU {ordinal}"),
            ON_GPU,
            found.map_err(explain),
        ));
    }
    (parts, Some(version))
}

/// A program's version, which follows `marker` in its answer, and a line that describes it.
fn program(path: Option<PathBuf>, marker: &str, remedy: &str) -> Result<(Version, String), String> {
    let path = path.ok_or_else(|| format!("it was not found; {remedy}"))?;
    let answer = ask(&path, &["--version"]).map_err(|why| format!("{why}; {remedy}"))?;
    let (major, minor) = version_after(marker, &answer)
        .ok_or_else(|| format!("{} does not tell its version; {remedy}", path.display()))?;
    Ok((
        (major, minor),
        format!("{major}.{minor}, at {}", path.display()),
    ))
}

fn cpp(driver: Option<Version>) -> [Part; 2] {
    let remedy = "install the CUDA toolkit, or run `pip install nvidia-cuda-nvcc` and put its `nvidia/cu13/bin` on PATH";
    let nvcc = program(in_toolkit("nvcc"), "release", remedy);
    let nvcc = nvcc.and_then(|(version, found)| match driver {
        _ if version.0 < 11 => Err(format!("{found}, cannot read PTX 7.0; install CUDA 11 or later")),
        Some((major, minor)) if version > (major, minor) => Err(format!(
            "{found}, writes PTX that the driver cannot load; update the driver, or use a toolkit up to {major}.{minor}"
        )),
        _ => Ok(found),
    });
    let remedy = "run `pip install --upgrade cmake`";
    let cmake = program(on_path("cmake"), "version", remedy).and_then(|(version, found)| {
        let (major, minor) = OLDEST_CMAKE;
        if version < OLDEST_CMAKE {
            return Err(format!("{found}, is older than {major}.{minor}; {remedy}"));
        }
        Ok(found)
    });
    [
        Part::new("nvcc", FOR_CPP, nvcc),
        Part::new("cmake", FOR_CPP, cmake),
    ]
}

/// cust links against the toolkit's stub of the driver, and looks for it in these places.
fn cust() -> Part {
    let named = env::var_os("CUDA_LIBRARY_PATH").unwrap_or_default();
    let installed = fs::read_dir("/usr/local").into_iter().flatten().flatten();
    let installed =
        installed.filter(|entry| entry.file_name().to_string_lossy().starts_with("cuda"));
    let roots = (env::split_paths(&named).chain(["/opt/cuda".into()]))
        .chain(installed.map(|entry| entry.path()))
        .chain(
            env::var_os("CUDA_PATH")
                .filter(|_| cfg!(windows))
                .map(PathBuf::from),
        );
    let places = [
        "lib64/libcuda.so",
        "lib64/stubs/libcuda.so",
        "targets/x86_64-linux/lib/stubs/libcuda.so",
        "lib/x64/cuda.lib",
    ];
    // It takes a `targets` folder only if that has the header too.
    let has_header = |library: &Path| match library.ancestors().nth(3) {
        Some(target) if target.ends_with("targets/x86_64-linux") => {
            target.join("include/cuda.h").is_file()
        }
        _ => true,
    };
    let found = (roots.flat_map(|root| places.map(|place| root.join(place))))
        .find(|library| library.is_file() && has_header(library))
        .map(|library| library.display().to_string())
        .ok_or_else(|| {
            "it was not found; install the CUDA toolkit, or set CUDA_LIBRARY_PATH to a folder with `lib64/stubs/libcuda.so`".into()
        });
    Part::new("libcuda to link", "cust", found)
}

fn python(driver: Option<Version>) -> [Part; 3] {
    // Importing one takes seconds, and may fail without a GPU. Nothing is imported from the current folder.
    const LIST: &str = "import sys\nsys.path = list(filter(None, sys.path))\nimport importlib.metadata as m\n\
        for d in m.distributions():\n    \
            if str(d.metadata['Name']).lower().startswith(('numba', 'cupy', 'nvidia')): print(d.metadata['Name'], d.version)";
    let installed = (on_path("python3").or_else(|| on_path("python")))
        .ok_or_else(|| "Python was not found".to_owned())
        .and_then(|python| ask(&python, &["-c", LIST]));
    let major = driver.map_or(13, |(major, _)| major.clamp(12, 13));
    [
        (
            "nvidia-cuda-nvrtc",
            format!("'cuda-toolkit[nvrtc,cudart,cccl]=={major}.*'"),
        ),
        ("numba-cuda", format!("'numba-cuda[cu{major}]'")),
        ("cupy", format!("'cupy-cuda{major}x[ctk]'")),
    ]
    .map(|(name, package)| {
        let remedy = format!("run `pip install {package}`");
        let found = match &installed {
            Ok(list) => (list
                .lines()
                .find(|line| line.replace('_', "-").starts_with(name)))
            .map(str::to_owned)
            .ok_or_else(|| format!("it is not installed; {remedy}")),
            Err(why) => Err(format!("{why}; install Python 3, and {remedy}")),
        };
        Part::new(name, FOR_PYTHON, found)
    })
}

/// Reports every part. None is needed to run PTX on the simulator, so none that is missing is a failure.
pub fn report(json: bool) {
    let parts = console::busy("looking", || {
        let (mut parts, driver) = devices();
        let rust = aleator_build::toolchain().into_iter();
        parts.extend(rust.map(|part| Part::new(part.name, FOR_RUST, part.found)));
        parts.push(cust());
        parts.extend(cpp(driver));
        parts.extend(python(driver));
        parts
    });
    if json {
        let parts = parts.iter().map(|part| {
            json!({
                "name": part.name,
                "needed_for": part.needed_for,
                "found": part.found.as_ref().ok(),
                "problem": part.found.as_ref().err(),
            })
        });
        return console::say(json!({ "parts": parts.collect::<Vec<_>>() }));
    }
    for group in parts.chunk_by(|one, other| one.needed_for == other.needed_for) {
        console::say(format!("For {}:", group[0].needed_for));
        for Part { name, found, .. } in group {
            let (Ok(detail) | Err(detail)) = found;
            let verdict = if found.is_ok() { "ok" } else { "MISSING" };
            console::say(format!("  {verdict:<8} {name}: {detail}"));
        }
    }
    console::say("The simulator needs none of these: `aleator demo --device sim`.");
}
