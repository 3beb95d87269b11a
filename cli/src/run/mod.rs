//! `aleator run`.

mod check;
mod heap;
mod races;
mod value;

use std::path::{Path, PathBuf};

use aleator_frontend::launch;
use aleator_host::{Argument, Buffer, Device, Error, Heap, Module, Shape};
use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use crate::device::DeviceOptions;
use crate::files::{self, Output};
use crate::{Outcome, console, report, size};
use value::Buffers;

/// The most that `--buffer NAME=@FILE` reads, all of which is in the host's memory for a moment.
const LARGEST_FILE: u64 = 16 << 30;
/// Buffers are saved in pieces of this size.
const PIECE: u64 = 16 << 20;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  aleator run lists.ptx --buffer out=4k --launch 'build<<<4,256>>>(out, 1024)' --save out=out.bin"
)]
pub struct Options {
    /// The module, as `nvcc -ptx` or `aleator link` writes it
    #[arg(value_name = "KERNEL.ptx")]
    module: PathBuf,
    #[command(flatten)]
    heap: heap::HeapOptions,
    /// Each thread's stack, for kernels that recurse or call through pointers [default: a GPU's 1KiB]
    #[arg(long, value_name = "SIZE", value_parser = size::parse, allow_hyphen_values = true)]
    stack: Option<u64>,
    /// A device buffer: zeroed, or a copy of a file
    #[arg(long, value_name = "NAME=SIZE|NAME=@FILE", value_parser = assignment)]
    buffer: Vec<(String, String)>,
    /// Set a __device__ or __constant__ variable to a number, a buffer's address or a file's bytes
    #[arg(long, value_name = "SYMBOL=VALUE|SYMBOL=@FILE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// 'KERNEL<<<GRID,BLOCK[,SHARED]>>>(ARG, ...)', where an ARG is a buffer's name, a number,
    /// @FILE, or `heap` for the heap's handle. Launches run in order
    #[arg(long, value_parser = launch::parse)]
    launch: Vec<launch::Launch>,
    /// Write a buffer to a file after the last launch
    #[arg(long, value_name = "NAME=FILE", value_parser = assignment)]
    save: Vec<(String, String)>,
    /// Find overruns, uses after free and double frees, with red zones and poisoned memory
    #[arg(long)]
    check: bool,
    /// With --check, list what is still live after the last launch, by the line that allocated it
    #[arg(long, requires = "check")]
    leaks: bool,
    /// Report data races, by PTX's memory model. Runs on the simulator
    #[arg(long)]
    races: bool,
    /// Print one JSON object. What kernels print then goes to standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    device: DeviceOptions,
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').unwrap_or_default();
    match (name.trim(), value.trim()) {
        ("", _) | (_, "") => Err("write a name, `=` and a value".into()),
        (name, value) => Ok((name.into(), value.into())),
    }
}

/// A launch whose kernel and arguments have been checked.
struct Call<'a> {
    /// The kernel's name as it was typed.
    label: &'a str,
    kernel: &'a str,
    shape: Shape,
    arguments: Vec<Argument>,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let text = files::read_ptx(&options.module)?;
    let blocks = (options.launch.iter()).map(|launch| launch.shape.block.iter().product());
    let device = if options.races {
        options.device.open_checking_races()?
    } else {
        options.device.open()?
    };
    let device = device.with_largest_block(blocks.max().unwrap_or(1));
    if let Some(bytes) = options.stack {
        device.set_stack_size(bytes).context("--stack")?;
    }
    let (heap, had_data) = options.heap.open(&options.device, &device)?;
    let load = if options.check {
        Heap::load_checked
    } else {
        Heap::load
    };
    let module = load(&heap, &text).with_context(|| options.module.display().to_string())?;

    // All input is checked before the first launch, which may take long.
    let buffers = make_buffers(&device, &options.buffer)?;
    for (name, text) in &options.set {
        let set = || {
            anyhow::Ok(module.set(
                name,
                value::encode(text, module.variable(name)?, &buffers, &heap)?,
            )?)
        };
        set().with_context(|| format!("--set {name}"))?;
    }
    let calls = (options.launch.iter()).map(|launch| prepare(launch, &module, &buffers, &heap));
    let calls: Vec<_> = calls.collect::<Result<_>>()?;
    let saves = prepare_saves(options, &buffers).context("--save")?;
    let saved = options.save.iter().map(|(_, path)| path.as_str());
    let read = (options.buffer.iter().chain(&options.set))
        .filter_map(|(_, source)| source.strip_prefix('@'));
    let others = (saved.chain(read).map(Path::new)).chain([options.module.as_path()]);
    let snapshot = (options.heap.prepare_snapshot(others)).context("--snapshot")?;
    if calls.is_empty() {
        console::note("note: the module loads, but there is no --launch to run");
    }

    let start = options.leaks.then(|| heap.checkpoint()).transpose()?;
    let (mut launches, mut fault) = (Vec::new(), None);
    for call in calls {
        let (label, kernel) = (call.label, call.kernel);
        let launch = || console::busy(label, || module.launch(kernel, call.shape, &call.arguments));
        let result = if options.json || console::has_left_standard_output() {
            console::diverted(launch)
        } else {
            launch()
        };
        console::relay(&device.take_output(), options.json);
        match result {
            Ok(launched) => launches.push((label, kernel, launched)),
            Err(Error::Fault(message)) => {
                fault = Some(message.replace("raise the limit", "raise --step-limit"));
                break;
            }
            Err(error) => return Err(error.into()),
        }
    }
    if options.check && fault.is_none() {
        // A stray write to the metadata is not stopped, but is found here if it broke a rule.
        match heap.check(drop) {
            Err(damage @ Error::Damaged { .. }) => fault = Some(damage.to_string()),
            checked => checked?,
        }
    }
    let write_all = || {
        (saves.into_iter()).try_for_each(|(buffer, output)| save(buffer, output))?;
        snapshot.map_or(Ok(()), |output| options.heap.save(&heap, had_data, output))
    };
    // The report comes out even if a file cannot be written.
    let written = fault.is_none().then(write_all).unwrap_or(Ok(()));

    let statistics = match heap.statistics() {
        Err(_) if fault.is_some() => None,
        statistics => Some(statistics?),
    };
    // A fault has cut the frees short.
    let leaks = start
        .filter(|_| fault.is_none())
        .map(|start| heap.leaks_since(&start));
    let leaks = leaks.transpose()?.map(|leaks| leaks.by_line);
    let findings = options.check.then(|| heap.take_findings());
    let races = options.races.then(|| races::take(&device, &heap, &buffers));
    if options.json {
        let launches = Vec::from_iter(launches.iter().map(|it| report::launch_json(it.1, &it.2)));
        let heap = report::heap_json(statistics.as_ref());
        console::say(json!({
            "device": device.name(), "launches": launches, "heap": heap, "fault": fault,
            "races": races.as_deref().map(races::json),
            "findings": findings.as_deref().map(check::json),
            "leaks": leaks.as_deref().map(check::leaks_json),
        }));
    } else {
        for (label, _, launched) in &launches {
            console::say(report::launch_line(label, launched));
        }
        statistics
            .iter()
            .for_each(|heap| console::say(report::heap_line(heap)));
    }
    if let Some(heap) = &statistics {
        let complaints = report::complaints(heap, options.heap.restore.is_some());
        complaints.into_iter().for_each(console::note);
    }
    if let Some(findings) = &findings {
        check::complain(
            findings,
            leaks.as_deref(),
            &device,
            fault.as_deref(),
            !launches.is_empty(),
        );
    }
    if let Some(races) = &races {
        races::complain(races, &heap, fault.is_none() && !launches.is_empty());
    }
    fault
        .iter()
        .for_each(|message| console::note(format!("error: {message}")));
    written?;
    let clean = fault.is_none()
        && findings.is_none_or(|findings| findings.is_empty())
        && leaks.is_none_or(|leaks| leaks.is_empty())
        && races.is_none_or(|races| races.is_empty())
        && statistics.is_some_and(|heap| heap.invalid_frees == 0);
    Ok(if clean {
        Outcome::Success
    } else {
        Outcome::Failure
    })
}

fn make_buffer(device: &Device, source: &str) -> Result<Buffer> {
    if let Some(path) = source.strip_prefix('@') {
        let bytes = files::read(Path::new(path), LARGEST_FILE)?;
        return Ok(Buffer::from_bytes(device, &bytes)?);
    }
    let bytes = size::parse(source).map_err(|error| anyhow::anyhow!("{error}, or @FILE"))?;
    Ok(Buffer::zeroed(device, bytes)?)
}

fn make_buffers(device: &Device, wanted: &[(String, String)]) -> Result<Buffers> {
    let mut buffers = Buffers::new();
    for (name, source) in wanted {
        ensure!(
            value::is_name(name),
            "--buffer {name}: start the name with a letter, and use only letters, digits, `_` and `-`"
        );
        let buffer = make_buffer(device, source).with_context(|| format!("--buffer {name}"))?;
        if buffers.insert(name.clone(), buffer).is_some() {
            bail!("--buffer {name} is given twice; give each buffer its own name");
        }
    }
    Ok(buffers)
}

fn prepare<'a>(
    launch: &'a launch::Launch,
    module: &'a Module,
    buffers: &Buffers,
    heap: &Heap,
) -> Result<Call<'a>> {
    let kernel = module.kernel(&launch.kernel)?;
    kernel.check_count(launch.arguments.len())?;
    let mut arguments = Vec::new();
    for (number, (text, &parameter)) in (1..).zip(launch.arguments.iter().zip(&kernel.parameters)) {
        let argument = value::encode(text, parameter, buffers, heap);
        arguments
            .push(argument.with_context(|| format!("argument {number} of `{}`", launch.kernel))?);
    }
    kernel.check(launch.shape, &arguments)?;
    Ok(Call {
        label: &launch.kernel,
        kernel: &kernel.name,
        shape: launch.shape,
        arguments,
    })
}

fn prepare_saves<'a>(options: &Options, buffers: &'a Buffers) -> Result<Vec<(&'a Buffer, Output)>> {
    let mut saves: Vec<(_, Output)> = Vec::new();
    for (name, path) in &options.save {
        ensure!(!path.starts_with('@'), "write {name}=FILE with no `@`");
        let output = Output::create(Path::new(path))?;
        ensure!(
            !output.replaces(&options.module),
            "{path} is the module itself; name another file"
        );
        ensure!(
            !options.heap.restore.iter().any(|it| output.replaces(it)),
            "{path} is the snapshot to restore; name another file"
        );
        ensure!(
            !saves.iter().any(|it| it.1.replaces(Path::new(path))),
            "{path} is named twice; give each buffer its own file"
        );
        saves.push((value::buffer(buffers, name)?, output));
    }
    Ok(saves)
}

fn save(buffer: &Buffer, mut output: Output) -> Result<()> {
    for start in (0..buffer.size()).step_by(PIECE as usize) {
        let end = buffer.size().min(start + PIECE);
        output.write(&buffer.slice(start..end)?.to_vec()?)?;
    }
    output.finish()
}
