//! The page that `--html` writes, and the part of it that a notebook shows. They have no script, and fetch nothing.

use std::collections::BTreeMap;

use aleator_host::{Error, Leaks, Snapshot};
use html_escape::encode_safe as escape;

use super::occupancy::{Cell, Occupancy};
use super::{EXAMPLES, figures, incidents, kind, leak_summary, verdict};
use crate::size::{count, show};

const COLUMNS: usize = 64;
/// Above this many sizes, those of whole pages are gathered by doubling.
const MOST_BARS: usize = 64;

fn cell(cell: Cell, start: u64) -> String {
    let (live, place) = (cell.in_slots + cell.in_pages, show(start));
    let class = match cell {
        Cell { present: 0, .. } => {
            return format!("<i class=absent title=\"at {place}: no memory\"></i>");
        }
        _ if live == 0 => return format!("<i title=\"at {place}: empty\"></i>"),
        _ if cell.in_slots >= cell.in_pages => "slots",
        _ => "pages",
    };
    let share = 100.0 * live as f64 / cell.present as f64;
    format!(
        "<i class={class} style=\"--full:{share:.0}\" title=\"at {place}: {} live, {share:.1}%\"></i>",
        show(live)
    )
}

fn map(snapshot: &Snapshot) -> Result<String, Error> {
    let Occupancy { cell_bytes, cells } = Occupancy::of(snapshot)?;
    let mut grid = String::new();
    for (number, &each) in cells.iter().enumerate() {
        let start = number as u64 * cell_bytes;
        if number % COLUMNS == 0 {
            let label = (number % (4 * COLUMNS) == 0).then(|| show(start));
            grid += &format!("\n<b>{}</b>", label.unwrap_or_default());
        }
        grid += &cell(each, start);
    }
    let shades = |class| {
        [1, 50, 100]
            .map(|full| format!("<i class={class} style=\"--full:{full}\"></i>"))
            .concat()
    };
    Ok(format!(
        "<h2>Occupancy</h2>\n<p>Each square is {}, in address order. The stronger its colour, the more of it is live.</p>
<p class=legend><span>{} slots of slabs</span> <span>{} whole pages</span> <span><i></i> empty</span> <span><i class=absent></i> no memory</span></p>
<div class=map role=img aria-label=\"Occupancy map\">{grid}\n</div>\n",
        show(cell_bytes),
        shades("slots"),
        shades("pages"),
    ))
}

#[derive(Clone, Copy, Default)]
struct Bar {
    allocations: u64,
    live: u64,
    free: u64,
}

/// A bar for each size, or for each doubling of sizes. Each comes as its size, its live allocations
/// and its free slots.
fn chart(page_size: u64, sizes: impl ExactSizeIterator<Item = [u64; 3]>) -> String {
    let (gathered, mut merged) = (sizes.len() > MOST_BARS, BTreeMap::<u64, Bar>::new());
    for [size, live, free] in sizes {
        let key = match gathered && size >= page_size {
            true => size.next_power_of_two(),
            false => size,
        };
        let sum = merged.entry(key).or_default();
        sum.allocations += live;
        sum.live += live * size;
        sum.free += free * size;
    }
    let Some(longest) = merged.values().map(|bar| bar.live + bar.free).max() else {
        return "<p>There are none.</p>\n".into();
    };
    let row = |(&size, bar): (&u64, &Bar)| {
        let part = |class, bytes: u64| match bytes {
            0 => String::new(),
            _ => format!(
                "<u class={class} style=\"width:{:.2}%\" title=\"{}\"></u>",
                100.0 * bytes as f64 / longest as f64,
                show(bytes)
            ),
        };
        let (class, up_to) = if size < page_size {
            ("slots", "")
        } else {
            ("pages", if gathered { "up to " } else { "" })
        };
        format!(
            "<tr><th>{up_to}{} B<td>{}<td>{}<td class=bar><div>{}{}</div>\n",
            count(size),
            count(bar.allocations),
            show(bar.live),
            part(class, bar.live),
            part("spare", bar.free),
        )
    };
    let rows: String = merged.iter().map(row).collect();
    format!(
        "<table class=chart>\n<tr><th>Usable size<th>Allocations<th>Bytes<th>\n{rows}</table>\n"
    )
}

/// HTML with the figures, the occupancy map and the size classes. Its styles reach nothing around it.
///
/// # Errors
///
/// The snapshot's file has changed since it was opened.
pub fn picture(snapshot: &Snapshot) -> Result<String, Error> {
    picture_after("", snapshot)
}

fn picture_after(opening: &str, snapshot: &Snapshot) -> Result<String, Error> {
    let (heap, (page_size, _)) = (snapshot.statistics(), snapshot.pages());
    let figures = figures(snapshot)
        .map(|(name, value)| format!("<div><dt>{name}<dd>{value}</div>\n"))
        .concat();
    let mut notes = incidents(heap);
    notes.extend(snapshot.damage().map(|_| verdict(snapshot)));
    let notes: String = notes
        .iter()
        .map(|note| format!("<p class=note>{}</p>\n", escape(note)))
        .collect();
    let classes = (heap.classes.iter()).map(|it| [it.size, it.live_allocations, it.free_slots]);
    Ok(format!(
        "<style>\n{}</style>\n<div class=aleator>\n{opening}<dl>\n{figures}</dl>\n{notes}{}<h2>Live bytes by size class</h2>
<p>Grey is the free slots in a class's slabs, which only that size can have.</p>\n{}</div>\n",
        include_str!("style.css"),
        map(snapshot)?,
        chart(page_size, classes),
    ))
}

/// `leaks` are those since the earlier snapshot that it names.
pub fn render(
    name: &str,
    snapshot: &Snapshot,
    leaks: Option<(&str, &Leaks)>,
) -> Result<String, Error> {
    let ((page_size, _), name) = (snapshot.pages(), escape(name));
    let leaks = leaks.map(|(earlier, leaks)| {
        let sizes = leaks.by_size.iter().map(|(&size, &count)| [size, count, 0]);
        let chart = chart(page_size, sizes);
        let places = (leaks.examples.iter().take(EXAMPLES))
            .map(|leak| format!("{} ({} B)", leak.address, count(leak.size)));
        let places = match Vec::from_iter(places).join(", ") {
            places if places.is_empty() => places,
            places => format!("<p>The lowest are at {places}.</p>\n"),
        };
        format!(
            "<h2>Leaks</h2>\n<p>Since {}: {}.</p>\n{chart}{places}<h2>All of {name}</h2>\n",
            escape(earlier),
            leak_summary(leaks)
        )
    });
    let opening = format!(
        "<h1>{name}</h1>\n<p>An Aleator {} at {}, with pages of {}.</p>\n{}",
        kind(snapshot),
        snapshot.data(),
        show(page_size),
        leaks.unwrap_or_default(),
    );
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">
<meta name=color-scheme content=\"light dark\">\n<title>{name}</title>\n<body style=\"max-width:62rem;margin:1rem auto\">\n{}</html>\n",
        picture_after(&opening, snapshot)?
    ))
}
