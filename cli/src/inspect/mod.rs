//! `aleator inspect`.

mod occupancy;
mod page;

use std::path::PathBuf;

use aleator_host::{Contents, Leaks, Snapshot, Statistics};
use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::files::Output;
use crate::size::{count, counted, show};
use crate::{Outcome, console, report};

pub use page::picture;

/// How many leaked allocations are shown to people.
const EXAMPLES: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  aleator inspect before.snapshot --diff after.snapshot")]
pub struct Options {
    /// A snapshot, as `aleator run --snapshot` or the host crate writes it
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Show what is live in this later snapshot, and was not in FILE
    #[arg(long, value_name = "LATER")]
    diff: Option<PathBuf>,
    /// Write a page with FILE's occupancy map and size classes, or with the leaks and LATER's
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn kind(snapshot: &Snapshot) -> &'static str {
    if snapshot.is_pool() { "pool" } else { "heap" }
}

/// The figures that people are shown, with their names.
fn figures(snapshot: &Snapshot) -> [(&'static str, String); 8] {
    let heap = snapshot.statistics();
    let capacity = match heap.maximum_bytes {
        maximum if maximum == heap.capacity_bytes => show(maximum),
        maximum => format!("{}, and up to {}", show(heap.capacity_bytes), show(maximum)),
    };
    let allocations = counted(heap.live_allocations, "allocation");
    let live = format!("{} in {allocations}", show(heap.live_bytes));
    let fragmentation = format!("{:.1}%", 100.0 * heap.fragmentation());
    [
        ("capacity", capacity),
        ("metadata", show(heap.metadata_bytes)),
        ("live", live),
        ("free", show(heap.free_bytes)),
        ("largest free piece", show(heap.largest_allocation)),
        ("fragmentation", fragmentation),
        ("failed allocations", count(heap.failed_allocations)),
        ("invalid frees", count(heap.invalid_frees)),
    ]
}

fn incidents(heap: &Statistics) -> Vec<String> {
    let mut notes = Vec::from_iter(heap.failure.map(|failure| failure.to_string()));
    notes.extend((heap.refused_frees.iter()).map(|it| format!("refused to free {it}")));
    notes
}

fn verdict(snapshot: &Snapshot) -> String {
    match snapshot.damage() {
        None => "the invariants hold".into(),
        Some(damage) => {
            format!("{damage}; look for a kernel that faulted, or that writes out of bounds")
        }
    }
}

fn describe(name: &str, snapshot: &Snapshot) {
    let data = match snapshot.contents() {
        Contents::Data => "with",
        _ => "without",
    };
    let (kind, at) = (kind(snapshot), snapshot.data());
    console::say(format!("{name}: a {kind} at {at}, saved {data} its data"));
    for (name, value) in figures(snapshot) {
        console::say(format!("  {name:<19} {value}"));
    }
    let heap = snapshot.statistics();
    if !heap.classes.is_empty() {
        console::say(format!(
            "\n{:>16} {:>13} {:>11} {:>13}",
            "usable size", "live", "bytes", "free slots"
        ));
    }
    for class in &heap.classes {
        let [size, live, free] = [class.size, class.live_allocations, class.free_slots].map(count);
        let bytes = show(class.live_bytes);
        console::say(format!("{size:>14} B {live:>13} {bytes:>11} {free:>13}"));
    }
    console::say("");
    incidents(heap).into_iter().for_each(console::say);
}

fn leak_summary(leaks: &Leaks) -> String {
    format!(
        "leaked {} in {}; freed {} in {}",
        show(leaks.bytes),
        counted(leaks.allocations, "allocation"),
        show(leaks.freed_bytes),
        counted(leaks.freed_allocations, "allocation"),
    )
}

fn describe_leaks([earlier, later]: [&str; 2], leaks: &Leaks) {
    let summary = leak_summary(leaks);
    console::say(format!("from {earlier} to {later}: {summary}"));
    for (&size, &number) in &leaks.by_size {
        console::say(format!("{:>14} of {} B", count(number), count(size)));
    }
    for leak in leaks.examples.iter().take(EXAMPLES) {
        console::say(format!("  at {}: {} B", leak.address, count(leak.size)));
    }
    if let more @ 1.. = leaks.allocations.saturating_sub(EXAMPLES as u64) {
        console::say(format!("  and {} more", count(more)));
    }
    if leaks.allocations == 0 && leaks.freed_allocations != 0 {
        console::note(format!(
            "note: {earlier} is taken as the earlier one; swap the two if it is the later"
        ));
    }
}

fn snapshot_json(snapshot: &Snapshot) -> Value {
    json!({
        "kind": kind(snapshot),
        "address": snapshot.data().to_string(),
        "has_data": snapshot.contents() == Contents::Data,
        "damage": snapshot.damage(),
        "heap": report::heap_json(Some(snapshot.statistics())),
    })
}

fn diff_json(later: &Snapshot, leaks: &Leaks) -> Value {
    let examples = (leaks.examples.iter())
        .map(|leak| json!({ "address": leak.address.to_string(), "size": leak.size }));
    json!({
        "leaked_allocations": leaks.allocations,
        "leaked_bytes": leaks.bytes,
        "freed_allocations": leaks.freed_allocations,
        "freed_bytes": leaks.freed_bytes,
        "by_size": report::sizes_json(&leaks.by_size),
        "examples": Vec::from_iter(examples),
        "later": snapshot_json(later),
    })
}

pub fn inspect(options: &Options) -> Result<Outcome> {
    let page = options.html.as_deref().map(Output::create).transpose()?;
    let inputs = || [&options.file].into_iter().chain(&options.diff);
    ensure!(
        !inputs().any(|input| page.as_ref().is_some_and(|page| page.replaces(input))),
        "--html would replace a snapshot; name another file"
    );
    let open = |path: &PathBuf| {
        let name = path.display().to_string();
        console::busy(&name, || Snapshot::open(path)).map(|snapshot| (name.clone(), snapshot))
    };
    let (name, snapshot) = open(&options.file)?;
    let later = options.diff.as_ref().map(open).transpose()?;
    let compare =
        |(_, later): &(_, Snapshot)| console::busy("comparing", || later.leaks_since(&snapshot));
    let leaks = later.as_ref().map(compare).transpose()?;
    let diff = later.as_ref().zip(leaks.as_ref());
    if let Some(mut page) = page {
        let draw = || match diff {
            Some(((later_name, later), leaks)) => {
                page::render(later_name, later, Some((&name, leaks)))
            }
            None => page::render(&name, &snapshot, None),
        };
        page.write(console::busy("drawing", draw)?.as_bytes())?;
        page.finish()?;
    }

    if options.json {
        let mut object = snapshot_json(&snapshot);
        object["diff"] = diff
            .map(|((_, later), leaks)| diff_json(later, leaks))
            .into();
        console::say(object);
    } else if let Some(((later, _), leaks)) = diff {
        describe_leaks([&name, later], leaks);
    } else {
        describe(&name, &snapshot);
        if snapshot.damage().is_none() {
            console::say(verdict(&snapshot));
        }
    }
    let all = [(name, snapshot)].into_iter().chain(later);
    let damaged = all.filter(|(_, snapshot)| snapshot.damage().is_some());
    let complain =
        |(name, snapshot): &(_, _)| console::note(format!("error: {name}: {}", verdict(snapshot)));
    Ok(match damaged.inspect(complain).count() {
        0 => Outcome::Success,
        _ => Outcome::Failure,
    })
}
