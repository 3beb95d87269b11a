//! Finding a table's header and its delimiter, by the names of the columns that are wanted.

use std::cmp::Reverse;

use aleator_frontend::console;
use anyhow::{Result, bail};
use unicode_normalization::UnicodeNormalization;

use super::records::{Record, Records};

/// The header is among this many records.
const SEARCHED: usize = 100;

pub fn same_name(a: &str, b: &str) -> bool {
    // Files that were joined keep their byte-order marks, and a name may have been escaped.
    let [a, b] = [a, b].map(|name| name.trim().trim_start_matches(['\u{feff}', '\'']).nfc());
    (a.flat_map(char::to_lowercase)).eq(b.flat_map(char::to_lowercase))
}

/// The header, and the rows that follow it.
pub fn find<'a>(
    file: &str,
    text: &'a str,
    names: &[&str],
    delimiter: Option<char>,
) -> Result<(Record<'a>, Records<'a>)> {
    let missing = |record: &Record<'_>| {
        let lacks = |name: &&&str| !record.cells.iter().any(|cell| same_name(cell, name));
        Vec::from_iter(names.iter().filter(lacks))
    };
    // The first records as each delimiter parts them, and the rank and place of the header among each.
    let (mut openings, mut found, mut broken) = (Vec::new(), Vec::new(), Ok(None));
    for delimiter in delimiter.map_or(vec![',', ';', '\t', '|'], |it| vec![it]) {
        let mut rest = Records {
            rest: text,
            line: 1,
            delimiter,
            trims: false,
        };
        broken = broken.and(rest.clone().read());
        let next = || Some((rest.read().ok()??, rest.clone()));
        let (records, rests): (Vec<_>, Vec<_>) = std::iter::from_fn(next).take(SEARCHED).unzip();
        // A record with one cell, or with a gap and another header below it, is a title if there is a better.
        let is_title = |&index: &usize| {
            let next = records[index + 1..].iter().find(|it| it.filled() != 0);
            let next = next.filter(|it| records[index].line + 1 < it.line);
            records[index].filled() == 1 || next.is_some_and(|it| missing(it).is_empty())
        };
        let headers = (0..records.len()).filter(|&index| missing(&records[index]).is_empty());
        if let Some(index) = headers.min_by_key(is_title) {
            let rank = (records[index].filled() == 1, records[index].line);
            found.push((rank, openings.len(), index, rests[index].clone()));
        }
        openings.push(records);
    }
    found.sort_by_key(|it| it.0);
    let Some(((_, line), opening, index, mut rows)) = found.first().cloned() else {
        let records = openings.iter().flat_map(|records| records.iter().take(10));
        let best = records.min_by_key(|it| (missing(it).len(), Reverse(it.filled()), it.line));
        let Some(best @ Record { line, cells, .. }) = best else {
            broken?;
            bail!("line 1: there is no header; give a table whose first line names its columns");
        };
        let short = |cell: &str| String::from_iter(cell.trim().chars().take(40));
        let shown = Vec::from_iter(cells.iter().take(30).map(|cell| short(cell)));
        let name = missing(best)[0];
        bail!("line {line}: there is no column {name:?}; name one of {shown:?}");
    };
    if let Some((.., other)) = found.get(1).filter(|other| other.0 == (false, line)) {
        let (one, other) = (rows.delimiter, other.delimiter);
        bail!("line {line}: its cells may be parted by {one:?} or by {other:?}; add --delimiter");
    }
    let (header, above) = (openings[opening].remove(index), &openings[opening][..index]);
    // A line as full as this one, with no gap below it, may be the true header or a row.
    let has_gap = (above.last()).is_some_and(|last| last.line + 1 < line || last.filled() == 0);
    let rival = above.iter().find(|it| it.filled() >= header.filled());
    if let (Some(Record { line: rival, .. }), false, name) = (rival, has_gap, names[0]) {
        bail!(
            "line {line}: it has the column {name:?}, but line {rival} looks like a header too; check the name, or delete the lines above the header"
        );
    } else if above.iter().any(|record| record.filled() != 0) {
        console::note(format!(
            "note: {file}: the header is on line {line}, and what is above it is left out"
        ));
    }
    rows.trims = header.is_padded;
    Ok((header, rows))
}
