//! Writing a table that spreadsheets and these commands read back as it was.

use std::collections::HashSet;
use std::io::Write;

use anyhow::Result;

use super::Dialect;
use crate::reading::{Mark, Reading};

/// Whether a cell is written after an apostrophe: a spreadsheet would run it, or it looks like one that was.
fn is_formula(cell: &str) -> bool {
    let (cell, units) = (
        cell.trim_start_matches('\'').trim(),
        ['$', '€', '£', '¥', '%'],
    );
    let reads = |mark| Reading::Number(mark).read(&cell.replace(units, ""));
    let is_risky = cell.len() > 1 && cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    is_risky && reads(Mark::Point).is_none() && reads(Mark::Comma).is_none()
}

impl Dialect {
    pub fn unescape<'a>(&self, cell: &'a str) -> &'a str {
        let rest = cell.strip_prefix('\'').filter(|_| !self.verbatim);
        rest.filter(|rest| is_formula(rest)).unwrap_or(cell)
    }
}

/// A name that is taken, in any letter case, gets the first of `_2`, `_3` and so on that no column has.
pub fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut all = HashSet::<_>::from_iter(names.iter().map(|it| it.to_lowercase()));
    let mut seen = HashSet::new();
    for name in (names.iter_mut()).filter(|name| !seen.insert(name.to_lowercase())) {
        let mut copies = (2..).map(|copy| format!("{name}_{copy}"));
        *name = (copies.find(|it| all.insert(it.to_lowercase()))).unwrap_or_default();
    }
    names
}

pub struct Writer<'a> {
    pub csv: csv::Writer<&'a mut dyn Write>,
    pub verbatim: bool,
    pub lines: u64,
}

impl Writer<'_> {
    pub fn row<'b>(&mut self, cells: impl Iterator<Item = &'b str>) -> Result<()> {
        for cell in cells {
            match !self.verbatim && is_formula(cell) {
                true => self.csv.write_field(format!("'{cell}")),
                false => self.csv.write_field(cell),
            }?;
        }
        self.lines += 1;
        Ok(self.csv.write_record(None::<&[u8]>)?)
    }
}
