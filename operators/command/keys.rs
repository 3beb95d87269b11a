//! Turning columns of keys into codes.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;

use crate::column::{Column, agree};
use crate::reading::{Reading, rank};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum KeyKind {
    /// Keys are equal only if they are spelt exactly alike
    Text,
    /// Keys that are numbers are equal if their values are
    Number,
}

pub const NULL: u64 = u64::MAX;

/// A code for each row of each column in turn. It is the index of the first equal key.
pub fn encode<'a>(columns: &[&Column<'a>], kind: Option<KeyKind>) -> Result<Vec<u64>> {
    let is_exact = kind == Some(KeyKind::Text);
    // A unit or a date is part of a key's text.
    let plain = |&reading: &Reading| match reading {
        Reading::Number(mark) | Reading::Amount(mark) if !is_exact => Some(Reading::Number(mark)),
        _ => None,
    };
    let readings = columns.iter().flat_map(|it| &it.readings);
    let mut readings = Vec::from_iter(readings.filter_map(plain));
    readings.dedup();
    if kind != Some(KeyKind::Number) || readings.is_empty() {
        readings.insert(0, Reading::Text);
    }
    let all =
        || (columns.iter()).flat_map(|&it| (0..it.table.rows.len()).map(move |row| (it, row)));
    let codes = |reading| {
        let mut firsts = HashMap::new();
        let code = |(index, (column, row)): (u64, (&Column<'a>, usize))| {
            // Each table keeps its own decimal mark.
            let reading = match column.readings[..] {
                [own @ Reading::Number(_)] if reading != Reading::Text => own,
                _ => reading,
            };
            let cell = column
                .cell(row)
                .filter(|it| is_exact || !it.trim().is_empty())?;
            let key = match reading.read(cell) {
                Some(value) => Ok(rank(value)),
                None if is_exact => Err(Cow::from(cell)),
                None if cell.is_ascii() => Err(cell.trim().into()),
                None => Err(cell.trim().nfc().collect()),
            };
            Some(*firsts.entry(key).or_insert(index))
        };
        Vec::from_iter((0..).zip(all()).map(code).map(|it| it.unwrap_or(NULL)))
    };
    let quote = |index| String::from_iter(all().nth(index).map(|(it, row)| it.quote(row)));
    agree("--keys", &readings, codes, |index, &first| {
        match first as usize {
            first if first == index => (quote(index), "it is a key of its own".into()),
            first => (quote(index), format!("it is the key at {}", quote(first))),
        }
    })
}
