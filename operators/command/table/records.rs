//! Splitting text into rows and cells. The `csv` crate takes no quote after a space, as in `a, "x, y"`, and lets
//! a stray quote swallow rows.

use std::borrow::Cow;

use anyhow::{Result, bail};

pub struct Record<'a> {
    pub line: u64,
    pub cells: Vec<Cow<'a, str>>,
    /// Whether a space follows each delimiter.
    pub is_padded: bool,
}

impl Record<'_> {
    /// How many cells are not blank.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|it| !it.trim().is_empty()).count()
    }

    /// How many cells there are, but for blank ones at the end.
    pub fn length(&self) -> usize {
        (self.cells.iter().rposition(|it| !it.trim().is_empty())).map_or(0, |last| last + 1)
    }
}

#[derive(Clone)]
pub struct Records<'a> {
    pub rest: &'a str,
    /// That of `rest`.
    pub line: u64,
    pub delimiter: char,
    /// Whether spaces around a cell are no part of it.
    pub trims: bool,
}

impl<'a> Records<'a> {
    fn skip(&mut self, bytes: usize) -> &'a str {
        let (text, rest) = self.rest.split_at(bytes);
        let ends_line = |&(at, byte): &(usize, u8)| {
            byte == b'\n' || byte == b'\r' && !text[at..].starts_with("\r\n")
        };
        self.line += text.bytes().enumerate().filter(ends_line).count() as u64;
        self.rest = rest;
        text
    }

    fn cell(&mut self, line: u64) -> Result<Cow<'a, str>> {
        let ends = [self.delimiter, '\r', '\n'];
        let unpadded = |text: &'a str| text.trim_start_matches(|it| it == ' ' && it != ends[0]);
        if let Some(inside) = unpadded(self.rest).strip_prefix('"') {
            // A doubled quote stands for one.
            let mut closed = inside.split_once('"').map(|it| it.1);
            while let Some(more) = closed.and_then(|after| after.strip_prefix('"')) {
                closed = more.split_once('"').map(|it| it.1);
            }
            match closed.map(|after| (inside.len() - after.len() - 1, unpadded(after))) {
                Some((length, after)) if after.is_empty() || after.starts_with(ends) => {
                    self.skip(self.rest.len() - after.len());
                    return Ok(inside[..length].replace("\"\"", "\"").into());
                }
                _ if self.rest.starts_with(' ') => {}
                Some(_) => bail!(
                    "line {line}: a cell goes on after its closing quote; quote all of it, and write a quote inside it twice"
                ),
                None => bail!(
                    "line {line}: a quote is never closed; close it, or write a quote inside a cell twice"
                ),
            }
        }
        let cell;
        (cell, self.rest) = self
            .rest
            .split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        Ok(if self.trims { cell.trim() } else { cell }.into())
    }

    /// Blank lines are skipped.
    pub fn read(&mut self) -> Result<Option<Record<'a>>> {
        self.skip(self.rest.len() - self.rest.trim_start_matches(['\r', '\n']).len());
        if self.rest.is_empty() {
            return Ok(None);
        }
        let (line, mut is_padded) = (self.line, true);
        let mut cells = vec![self.cell(line)?];
        while let Some(rest) = self.rest.strip_prefix(self.delimiter) {
            (self.rest, is_padded) = (rest, is_padded && rest.starts_with(' '));
            cells.push(self.cell(line)?);
        }
        let is_padded = is_padded && cells.len() > 1;
        Ok(Some(Record {
            line,
            cells,
            is_padded,
        }))
    }
}
