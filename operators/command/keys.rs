//! Turning columns of keys into codes.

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
pub fn encode(columns: &[&Column<'_>], kind: Option<KeyKind>) -> Result<Vec<u64>> {
    let is_exact = kind == Some(KeyKind::Text);
    let mut readings = Vec::from_iter(columns.iter().flat_map(|it| it.readings.clone()));
    readings.retain(|it| !is_exact && matches!(it, Reading::Number(_, "")));
    readings.dedup();
    if kind != Some(KeyKind::Number) || readings.is_empty() {
        readings.insert(0, Reading::Text);
    }
    let all =
        || (columns.iter()).flat_map(|&it| (0..it.table.rows.len()).map(move |row| (it, row)));
    let codes = |reading| {
        let mut firsts = HashMap::new();
        let code = |(index, (column, row)): (u64, (&Column<'_>, usize))| {
            // Each table keeps its own decimal mark.
            let reading = match column.readings[..] {
                [own @ Reading::Number(_, "")] if reading != Reading::Text => own,
                _ => reading,
            };
            let cell = column
                .cell(row)
                .filter(|it| is_exact || !it.trim().is_empty())?;
            let key = match reading.read(cell) {
                Some(value) => Ok(rank(value)),
                None if is_exact => Err(cell.to_owned()),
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
