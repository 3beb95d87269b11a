//! Putting a column's cells in order, for `min` and `max`.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use crate::column::{Column, agree};
use crate::reading::{Reading, rank, resembles_value, unit};

/// What is wrong with the first cell that cannot be ordered by its value.
fn misfit(column: &Column<'_>, keys: &[u64]) -> Option<String> {
    let (reading, mut units) = (column.readings[0], HashMap::new());
    let Some((_, like)) = column.filled().find(|it| reading.read(it.1).is_some()) else {
        let values = Vec::from_iter(column.filled().filter(|it| resembles_value(it.1)));
        let (row, _) = values
            .first()
            .filter(|_| 4 * values.len() >= column.filled().count())?;
        return Some(format!(
            "{} looks like an amount or a date, but not one like 9.50 or 2024-12-01",
            column.quote(*row)
        ));
    };
    column.filled().find_map(|(row, cell)| {
        let other = match (reading.read(cell), unit(cell)) {
            (None, _) => Some(like),
            (_, Some(own)) if matches!(reading, Reading::Amount(_)) => {
                Some(*units.entry(keys[row]).or_insert(cell)).filter(|it| unit(it) != Some(own))
            }
            _ => None,
        }?;
        Some(format!(
            "{} cannot be compared with {other:?}",
            column.quote(row)
        ))
    })
}

/// The rows that are not NULL, with each key's extreme before its other rows. `chosen` names readings.
pub fn sort(column: &Column<'_>, keys: &[u64], max: bool, chosen: &[String]) -> Result<Vec<usize>> {
    let (mut readings, first) = (column.readings.clone(), column.readings[0]);
    let is_iso = || column.filled().all(|it| it.1.trim().find('-') == Some(4));
    let is_text = || chosen.iter().any(|it| it == "text");
    if let Some(problem) = misfit(column, keys) {
        ensure!(
            is_text() || is_iso(),
            "{problem}; correct it or leave it empty for NULL, or add `--order text`, which puts 9 above 100"
        );
        readings = vec![Reading::Text];
    } else if first == Reading::DayFirst && is_iso() {
        readings = vec![first];
    } else if !matches!(first, Reading::Text | Reading::Number(_)) {
        let is_chosen = |reading: &Reading| chosen.iter().any(|it| it == reading.name());
        match readings.iter().any(is_chosen) {
            true => readings.retain(is_chosen),
            false if is_text() => readings = vec![Reading::Text],
            false => readings.push(Reading::Text),
        }
    }
    let sort = |reading: Reading| {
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
