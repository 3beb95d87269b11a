//! What NVIDIA's tools make of kernels that call the allocator, for sm_90.
//!
//! *Merged* is one PTX text, as `aleator link` writes it. *Separate* is relocatable code: the kernel
//! and the allocator are assembled apart, and joined by `nvlink`. *Capped* is the same with
//! `-maxrregcount=32`, without which `ptxas` takes more registers so as to save none across a call.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection};

use super::Figures;
use crate::assemble::largest;

const BARE: &str = include_str!("bare.ptx");
const BOTH: &str = include_str!("both.cu");
const LOOPS: &str = "benches/src/ptx/score.ptx";
const INSTRUCTION_BYTES: u64 = 16;

struct Code {
    registers: u64,
    spilled_bytes: u64,
    stack_bytes: u64,
    /// With those of every function that the kernel can reach, and their padding.
    instructions: u64,
}

/// Runs a tool in `folder`, and returns its report.
fn tool(folder: &Path, name: &str, arguments: &[&str]) -> Result<String> {
    let output = Command::new(name)
        .current_dir(folder)
        .args(["-v", "-arch", "sm_90"])
        .args(arguments)
        .output()
        .with_context(|| format!("running {name}; put the CUDA toolkit's bin folder on PATH"))?;
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{name} failed:\n{report}");
    Ok(report)
}

/// Reads `out.cubin`. `totals` is the report of the tool that wrote it. If that was `nvlink`,
/// `objects` is what `ptxas` said of its inputs.
fn inspect(folder: &Path, kernel: &str, totals: &str, objects: Option<&str>) -> Result<Code> {
    let bytes = fs::read(folder.join("out.cubin"))?;
    let (mut reached, mut size) = (Vec::new(), 0);
    let cubin = object::File::parse(&*bytes)?;
    // Merged code keeps a kernel's callees in its own section. `nvlink` drops unreached functions.
    let merged = objects.is_none();
    for section in cubin.sections() {
        match section.name()?.strip_prefix(".text.") {
            Some(name) if name == kernel || !merged => reached.push(name),
            _ => continue,
        }
        size += section.size();
    }
    let spills = |part: &str| {
        let mut lines = part.lines();
        let counts = merged
            || lines
                .next()
                .is_some_and(|name| reached.contains(&name.trim()));
        let stores = largest(part, " bytes spill stores");
        stores.filter(|_| counts)
    };
    let parts = objects
        .unwrap_or(totals)
        .split("Function properties for ")
        .skip(1);
    let stacks = [" bytes stack frame", " bytes cumulative stack", " stack,"];
    ensure!(size > 0, "the cubin has no code for {kernel}");
    Ok(Code {
        registers: largest(totals, " registers").context("no registers were reported")?,
        spilled_bytes: parts.filter_map(spills).sum(),
        stack_bytes: (stacks.iter().filter_map(|unit| largest(totals, unit)).max())
            .context("no stack was reported")?,
        instructions: size / INSTRUCTION_BYTES,
    })
}

/// The registers of kernels on the header alone, and how many more those are than when they are linked.
fn header(root: &Path, folder: &Path, figures: &mut Figures) -> Result<()> {
    fs::write(folder.join("both.cu"), BOTH)?;
    fs::copy(root.join(crate::header::FILE), folder.join("aleator.cuh"))?;
    tool(
        folder,
        "nvcc",
        &["-I.", "-ptx", "both.cu", "-o", "alone.ptx"],
    )?;
    tool(folder, "nvcc", &["-I.", "-ptx", "-DLINKED", "both.cu"])?;
    fs::write(
        folder.join("linked.ptx"),
        aleator_ptx::link(&fs::read_to_string(folder.join("both.ptx"))?)?,
    )?;
    for (name, kernel) in [("malloc", "take"), ("free", "give"), ("churn", "churn")] {
        let registers = |file| {
            let report = tool(folder, "ptxas", &["-e", kernel, file, "-o", "out.cubin"])?;
            anyhow::Ok(inspect(folder, kernel, &report, None)?.registers as f64)
        };
        figures.insert(
            ("registers-over-linked".into(), format!("{name} by header")),
            registers("alone.ptx")? - registers("linked.ptx")?,
        );
    }
    Ok(())
}

pub fn measure(root: &Path, figures: &mut Figures) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    header(root, folder, figures)?;
    let loops = fs::read_to_string(root.join(LOOPS))?;
    for (file, text) in [
        ("bare.ptx", BARE),
        ("own.ptx", aleator_ptx::PTX),
        ("merged.ptx", &aleator_ptx::link(BARE)?),
        ("loops.ptx", &aleator_ptx::link(&loops)?),
    ] {
        fs::write(folder.join(file), text)?;
    }
    let mut record = |name: String, code: Code| {
        for (table, value) in [
            ("registers", code.registers),
            ("spilled-bytes", code.spilled_bytes),
            ("stack-bytes", code.stack_bytes),
            ("sass-instructions", code.instructions),
        ] {
            figures.insert((table.into(), name.clone()), value as f64);
        }
    };
    for (name, file, kernel) in [
        ("malloc", "merged.ptx", "bare_malloc"),
        ("free", "merged.ptx", "bare_free"),
        ("churn", "loops.ptx", "bench_churn"),
        ("vectors", "loops.ptx", "bench_vectors"),
    ] {
        let report = tool(folder, "ptxas", &["-e", kernel, file, "-o", "out.cubin"])?;
        record(name.into(), inspect(folder, kernel, &report, None)?);
    }
    let kernels = tool(folder, "ptxas", &["-c", "bare.ptx", "-o", "bare.cubin"])?;
    for (way, flags) in [("separate", &[][..]), ("capped", &["-maxrregcount=32"])] {
        let own = [flags, &["-c", "own.ptx", "-o", "own.cubin"]].concat();
        let functions = tool(folder, "ptxas", &own)? + &kernels;
        for call in ["malloc", "free"] {
            let kernel = &format!("bare_{call}")[..];
            let objects = ["bare.cubin", "own.cubin", "-o", "out.cubin"];
            let arguments = [&["--kernels-used", kernel][..], &objects].concat();
            let totals = tool(folder, "nvlink", &arguments)?;
            let code = inspect(folder, kernel, &totals, Some(&functions))?;
            record(format!("{call} {way}"), code);
        }
    }
    Ok(())
}
