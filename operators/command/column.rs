//! Deciding what a column holds. Where two readings are left and their results differ, the user chooses.

use anyhow::{Result, bail};

use crate::reading::{Mark, Reading};
use crate::table::Table;

pub struct Column<'a> {
    pub table: &'a Table,
    pub index: usize,
    /// Those that fit the most cells: numbers, amounts, dates, or else text alone.
    pub readings: Vec<Reading>,
}

impl<'a> Column<'a> {
    pub fn new(table: &'a Table, name: &str, mark: Option<Mark>) -> Result<Self> {
        let index = table.find(name)?;
        let cells = (0..table.rows.len()).map(|row| table.cell(row, index).trim());
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
        let sample = Vec::from_iter(cells.iter().copied().step_by(1 + cells.len() / 100));
        // A point groups thousands only where commas may mark decimals.
        let has = |mark| cells.iter().any(|cell| cell.contains(mark));
        let marks = match mark {
            None if has(',') || has('.') && table.may_have_commas() => {
                vec![Mark::Point, Mark::Comma]
            }
            _ => vec![mark.unwrap_or(Mark::Point)],
        };
        let [numbers, amounts] =
            [Reading::Number, Reading::Amount].map(|it| marks.iter().copied().map(it).collect());
        let fit = |it: Reading, cells: &[&str]| cells.iter().filter_map(|c| it.read(c)).count();
        let (mut readings, mut most) = (vec![Reading::Text], 0);
        for kind in [
            numbers,
            amounts,
            vec![Reading::DayFirst, Reading::MonthFirst],
        ] {
            // One number is enough to make text a doubtful reading. Of the rest it takes a quarter.
            let is_likely = |it| {
                matches!(it, Reading::Number(_))
                    || most < cells.len() && 4 * fit(it, &sample) >= sample.len()
            };
            let counts = kind.into_iter().filter(|&it| is_likely(it));
            let counts = Vec::from_iter(counts.map(|it| (it, fit(it, &cells))));
            if let Some(best) = counts.iter().map(|it| it.1).max().filter(|&it| it > most) {
                readings = Vec::from_iter(counts.iter().filter(|it| it.1 == best).map(|it| it.0));
                most = best;
            }
        }
        Ok(Self {
            table,
            index,
            readings,
        })
    }

    pub fn name(&self) -> &'a str {
        &self.table.header[self.index]
    }

    /// An empty one is NULL.
    pub fn cell(&self, row: usize) -> Option<&'a str> {
        Some(self.table.cell(row, self.index)).filter(|cell| !cell.is_empty())
    }

    pub fn cells(&self) -> impl Iterator<Item = Option<&'a str>> {
        (0..self.table.rows.len()).map(|row| self.cell(row))
    }

    /// The cells with more than spaces, and their rows.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let cells = self.cells().enumerate();
        cells.filter_map(|(row, cell)| Some((row, cell.filter(|it| !it.trim().is_empty())?)))
    }

    /// A cell and its place, for a message.
    pub fn quote(&self, row: usize) -> String {
        let (file, line) = (&self.table.name, self.table.rows[row].1);
        let cell = self.table.cell(row, self.index);
        format!("{file}, line {line}, column {:?}: {cell:?}", self.name())
    }
}

/// Each row's result, if all the `readings` agree. Otherwise the error has what `say` makes of the first row
/// that differs, which is its place and its result, and how to choose with `flag`.
pub fn agree<T: PartialEq>(
    flag: &str,
    readings: &[Reading],
    results: impl Fn(Reading) -> Vec<T>,
    say: impl Fn(usize, &T) -> (String, String),
) -> Result<Vec<T>> {
    let (first, ours) = (readings[0], results(readings[0]));
    for (other, theirs) in readings[1..].iter().map(|&it| (it, results(it))) {
        if let Some(row) = (0..ours.len()).find(|&row| ours[row] != theirs[row]) {
            let [(place, one), (_, two)] = [&ours, &theirs].map(|it| say(row, &it[row]));
            let [first, other] = match [first, other].map(Reading::name) {
                [a, b] if a == b => ["point", "comma"].map(|mark| format!("--decimal {mark}")),
                names => names.map(|name| format!("{flag} {name}")),
            };
            bail!(
                "{place} has two readings: with `{first}` {one}, and with `{other}` {two}; add one of these flags"
            );
        }
    }
    Ok(ours)
}
