//! Deciding what a column holds. Where two readings are left and their results differ, the user chooses.

use anyhow::{Result, bail};

use crate::reading::{Mark, Reading, unit};
use crate::table::Table;

pub struct Column<'a> {
    pub table: &'a Table,
    pub index: usize,
    /// Those that fit the most cells: numbers, amounts in one unit, dates, or else text alone.
    pub readings: Vec<Reading<'a>>,
}

impl<'a> Column<'a> {
    pub fn new(table: &'a Table, name: &str, mark: Option<Mark>) -> Result<Self> {
        let index = table.find(name)?;
        let cells = (0..table.rows.len()).map(|row| table.cell(row, index).trim());
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
        let sample = &cells[..cells.len().min(100)];
        let marks = mark.map_or(vec![Mark::Point, Mark::Comma], |mark| vec![mark]);
        let numbers = |unit| Vec::from_iter(marks.iter().map(|&it| Reading::Number(it, unit)));
        let fit = |it: Reading<'_>, cells: &[&str]| cells.iter().filter_map(|c| it.read(c)).count();
        // One number is enough to make text a doubtful reading. Of amounts and dates it takes half.
        let mut others = numbers(sample.iter().find_map(|cell| unit(cell)).unwrap_or(""));
        others.retain(|it| !numbers("").contains(it));
        others.extend([Reading::DayFirst, Reading::MonthFirst]);
        others.retain(|&it| 2 * fit(it, sample) >= sample.len());
        let (mut readings, mut most) = (vec![Reading::Text], 0);
        for reading in numbers("").into_iter().chain(others) {
            match fit(reading, &cells) {
                count if count > most => (readings, most) = (vec![reading], count),
                count if count == most && reading.is_rival_of(readings[0]) => {
                    readings.push(reading)
                }
                _ => {}
            }
        }
        // A point groups thousands only where commas may mark decimals.
        let has = |mark| cells.iter().any(|cell| cell.contains(mark));
        if readings[0].name() == "number" && !(has(',') || has('.') && table.may_have_commas()) {
            readings.truncate(1);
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
pub fn agree<'a, T: PartialEq>(
    flag: &str,
    readings: &[Reading<'a>],
    results: impl Fn(Reading<'a>) -> Vec<T>,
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
