//! `aleator demo`: a Rust kernel whose output size nobody can predict.

use aleator_host::{Buffer, Heap, Module, Shape};
use anyhow::{Context, Result};
use serde_json::json;

use crate::device::DeviceOptions;
use crate::size::{count, show};
use crate::{Outcome, console, report, size};

const PTX: &str = include_str!("demo.ptx");
const BLOCK: u32 = 256;

#[derive(clap::Args)]
pub struct Options {
    /// How many threads, each of which builds one list
    #[arg(long, value_name = "N", default_value_t = 16384, value_parser = size::number::<1, { 1 << 24 }>)]
    threads: u64,
    /// The heap's size, metadata included
    #[arg(long, value_name = "SIZE", default_value = "256MiB", value_parser = size::parse)]
    heap: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    device: DeviceOptions,
}

/// What the host found in the lists.
#[derive(Default)]
struct Tally {
    right: u64,
    /// Lists left empty because the heap ran out.
    missing: u64,
    wrong: u64,
    items: u64,
    longest: u64,
}

fn collatz(start: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(start), |&value| match value {
        1 => None,
        _ if value.is_multiple_of(2) => Some(value / 2),
        _ => Some(3 * value + 1),
    })
}

/// Compares each list with the sequence computed here.
fn verify(heap: &Heap, lists: &Buffer) -> Result<Tally> {
    let mut tally = Tally::default();
    for (start, [address, length]) in (1..).zip(lists.read::<[u64; 2]>()?) {
        if address == 0 {
            tally.missing += 1;
            continue;
        }
        let offset = address.wrapping_sub(heap.buffer().address().0);
        let list = heap
            .buffer()
            .slice(offset..offset.saturating_add(length.saturating_mul(8)));
        if list
            .and_then(|list| list.read::<u64>())
            .is_ok_and(|items| items.into_iter().eq(collatz(start)))
        {
            tally.right += 1;
            tally.items += length;
            tally.longest = tally.longest.max(length);
        } else {
            tally.wrong += 1;
        }
    }
    Ok(tally)
}

pub fn demo(options: &Options) -> Result<Outcome> {
    let device = options.device.open()?;
    let heap = options.device.heap(&device, options.heap)?;
    let module =
        Module::load(&device, &aleator_ptx::link(PTX)?).context("loading the demo's kernels")?;
    let threads = options.threads;
    let lists = Buffer::zeroed(&device, 16 * threads)?;
    let launch = |kernel| {
        let (shape, arguments) = (
            Shape::new((threads as u32).div_ceil(BLOCK), BLOCK),
            [(&heap).into(), (&lists).into(), threads.into()],
        );
        console::busy(kernel, || module.launch(kernel, shape, &arguments))
    };

    let built = launch("build")?;
    let (full, tally) = (heap.statistics()?, verify(&heap, &lists)?);
    let discarded = launch("discard")?;
    let empty = heap.statistics()?;
    let sound = tally.wrong == 0
        && full.live_allocations == tally.right
        && empty.live_allocations + empty.invalid_frees == 0;

    if options.json {
        console::say(json!({
            "device": device.name(),
            "launches": [report::launch_json("build", &built), report::launch_json("discard", &discarded)],
            "lists": { "right": tally.right, "missing": tally.missing, "wrong": tally.wrong, "items": tally.items },
            "heap_when_built": report::heap_json(Some(&full)),
            "heap": report::heap_json(Some(&empty)),
        }));
    } else {
        console::say(format!(
            "{} threads each list a Collatz sequence, growing the list with realloc.\n",
            count(threads)
        ));
        console::say(report::launch_line("build", &built));
        console::say(report::heap_line(&full));
        console::say(format!(
            "check: {} of {} lists match the CPU's: {} items, up to {} in one list\n",
            count(tally.right),
            count(threads),
            count(tally.items),
            count(tally.longest),
        ));
        console::say(report::launch_line("discard", &discarded));
        console::say(report::heap_line(&empty));
        console::say(format!(
            "\nThe lists took {}. Room for the longest in every thread would take {}.",
            show(full.live_bytes),
            show(8 * tally.longest * threads),
        ));
    }
    report::complaints(&empty, false)
        .into_iter()
        .for_each(console::note);
    if !sound {
        console::note(format!(
            "error: {} lists are wrong, or the heap's counts are; please report this",
            tally.wrong
        ));
    }
    Ok(if sound {
        Outcome::Success
    } else {
        Outcome::Failure
    })
}
