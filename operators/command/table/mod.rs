//! Reading a table as people save it.

mod header;
mod records;
mod text;
mod writer;

use std::path::Path;

use aleator_frontend::{console, size};
use anyhow::{Context, Result, anyhow, bail};
use csv::StringRecord;
use encoding_rs::Encoding;

use crate::reading::{Mark, Reading};
use header::same_name;
pub use writer::{Writer, distinct};

#[derive(clap::Args)]
pub struct Dialect {
    /// What parts the cells: `,` `;` `|` or `tab` [default: whichever the header has]
    #[arg(long, value_name = "CHARACTER", value_parser = delimiter)]
    delimiter: Option<char>,
    /// Such as windows-1250 or shift_jis [default: detected]
    #[arg(long, value_parser = |it: &str| Encoding::for_label(it.as_bytes()).ok_or("try utf-8 or windows-1252"))]
    encoding: Option<&'static Encoding>,
    /// Neither put an apostrophe before text that a spreadsheet would run, such as =1+1, nor take one off
    #[arg(long)]
    pub verbatim: bool,
}

fn delimiter(text: &str) -> Result<char, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok('\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte.into()),
        _ => Err("give one character, or `tab`"),
    }
}

pub struct Table {
    pub name: String,
    pub header: Vec<String>,
    /// For each row, its first cell and its line.
    pub rows: Vec<(usize, u64)>,
    /// Every row's, end to end.
    cells: StringRecord,
    delimiter: char,
}

impl Table {
    /// The header is the line that has all of `names`.
    pub fn read(path: &Path, names: &[&str], dialect: &Dialect) -> Result<Self> {
        let name = path.display().to_string();
        console::busy(&name, || {
            let text = text::read(path, dialect.encoding).context(format!("cannot read {name}"))?;
            Self::parse(&name, &text, names, dialect).map_err(|error| anyhow!("{name}, {error}"))
        })
    }

    fn parse(name: &str, text: &str, names: &[&str], dialect: &Dialect) -> Result<Self> {
        let (header, mut records) = header::find(name, text, names, dialect.delimiter)?;
        let (top, width, delimiter) = (header.line, header.cells.len(), records.delimiter);
        // A delimiter at the end of each line makes a last column with no name, and nothing in it.
        let (mut used, mut first_length) = (header.length(), None);
        let (mut cells, mut rows) = (StringRecord::new(), Vec::new());
        while let Some(row) = records.read()? {
            let (line, length, filled) = (row.line, row.cells.len(), row.length());
            if length == 1 && width > 1 && filled == 0 {
                continue;
            }
            // Empty cells past the header's are a habit of the whole file, or else a cell has slipped.
            let usual = *first_length.get_or_insert(length);
            if length < used || filled > width || length > width.max(usual) {
                let length = size::counted(length as u64, "cell");
                bail!(
                    "line {line}: it has {length} where the header on line {top} has {width}; quote cells that hold {delimiter:?}, and delete notes and totals"
                );
            }
            if width > 1 && (header.cells.iter().zip(&row.cells)).all(|(a, b)| same_name(a, b)) {
                bail!("line {line}: it repeats the header on line {top}; delete it");
            }
            used = used.max(filled);
            rows.push((cells.len(), line));
            let row = (0..width).map(|index| row.cells.get(index).map_or("", |cell| cell));
            cells.extend(row.map(|cell| dialect.unescape(cell)));
        }
        let names = header.cells[..used].iter();
        Ok(Self {
            name: name.into(),
            header: names.map(|it| dialect.unescape(it.trim()).into()).collect(),
            rows,
            cells,
            delimiter,
        })
    }

    pub fn cell(&self, row: usize, index: usize) -> &str {
        &self.cells[self.rows[row].0 + index]
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.header.len()).map(move |index| self.cell(row, index))
    }

    /// The column with exactly this name, or else in any letter case.
    pub fn find(&self, name: &str) -> Result<usize> {
        let mut alike = Vec::from_iter(0..self.header.len());
        alike.retain(|&it| same_name(&self.header[it], name));
        let exact = Vec::from_iter(alike.iter().filter(|&&it| self.header[it] == name.trim()));
        match (&exact[..], &alike[..]) {
            (&[&index], _) | ([], &[index]) => Ok(index),
            _ => bail!(
                "{}: it has several columns {name:?}; rename the others",
                self.name
            ),
        }
    }

    /// Drops the rows in which every cell is empty, or else gives the line of the first.
    pub fn empty_rows(&mut self, drop: bool) -> Option<u64> {
        let (cells, width) = (&self.cells, self.header.len());
        let is_empty = |row: &(usize, u64)| (0..width).all(|it| cells[row.0 + it].is_empty());
        self.rows.retain(|row| !(drop && is_empty(row)));
        Some(self.rows.iter().find(|row| is_empty(row))?.1)
    }

    /// Spreadsheets part cells with semicolons where they write 1,5.
    pub fn may_have_commas(&self) -> bool {
        let reads = |cell: &str, mark| Reading::Number(mark).read(cell).is_some();
        let needs_comma = |cell: &str| {
            cell.contains(',') && reads(cell, Mark::Comma) && !reads(cell, Mark::Point)
        };
        self.delimiter == ';' || self.cells.iter().any(needs_comma)
    }
}
