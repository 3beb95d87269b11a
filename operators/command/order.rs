//! Putting a column's cells in order, for `min` and `max`.

use std::collections::HashMap;

use anyhow::{Result, bail};

use crate::column::{Column, agree};
use crate::reading::{Reading, rank};

/// The rows that are not NULL, with each key's extreme before its other rows. `chosen` names readings.
pub fn sort(column: &Column<'_>, keys: &[u64], max: bool, chosen: &[String]) -> Result<Vec<usize>> {
    let (mut readings, first) = (column.readings.clone(), column.readings[0]);
    let misfit = (column.filled()).find(|it| first != Reading::Text && first.read(it.1).is_none());
    let is_iso = || column.filled().all(|it| it.1.trim().find('-') == Some(4));
    if misfit.is_some() || !(matches!(first, Reading::Text | Reading::Number(_, "")) || is_iso()) {
        readings.push(Reading::Text);
    }
    let is_chosen = |reading: &Reading<'_>| chosen.iter().any(|it| it == reading.name());
    if readings.iter().any(is_chosen) {
        readings.retain(is_chosen);
    }
    if let Some((row, _)) = misfit.filter(|_| readings != [Reading::Text]) {
        let like = column.filled().find(|it| first.read(it.1).is_some());
        let (cell, like) = (column.quote(row), like.unwrap_or_default().1);
        bail!(
            "{cell} is not a value like {like:?}; correct it, leave it empty for NULL, or add `--order text`"
        );
    }
    let sort = |reading: Reading<'_>| {
        let ranked = |(row, cell)| (reading.read(cell).map(rank), cell, row);
        let mut cells = Vec::from_iter(column.filled().map(ranked));
        cells.sort_unstable_by(|a, b| if max { b.cmp(a) } else { a.cmp(b) });
        Vec::from_iter(cells.into_iter().map(|it| it.2))
    };
    let extremes = |reading| {
        let rows = sort(reading).into_iter().rev();
        let best = HashMap::<_, _>::from_iter(rows.map(|row| (keys[row], row)));
        Vec::from_iter(keys.iter().map(|key| column.cell(*best.get(key)?)))
    };
    if readings.len() > 1 {
        agree("--order", &readings, extremes, |row, cell| {
            let result = format!("its group gives {:?}", cell.unwrap_or_default());
            (column.quote(row), result)
        })?;
    }
    Ok(sort(readings[0]))
}
