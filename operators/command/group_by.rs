//! `aleator-ops group-by`.

use std::path::PathBuf;

use aleator_frontend::console;
use aleator_frontend::outcome::Outcome;
use aleator_ops::{Aggregate, Group, Value};
use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::column::Column;
use crate::keys::{self, NULL};
use crate::order;
use crate::reading::{Mark, Reading};
use crate::run::Run;
use crate::table::Table;
use crate::total::Total;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  aleator-ops group-by items.csv --by order_id --agg count --agg sum:price -o out.csv"
)]
pub struct Options {
    /// The table
    file: PathBuf,
    /// The key's column
    #[arg(long, value_name = "COLUMN")]
    by: String,
    /// `count`, or one of count, sum, min, max, mean and collect with `:COLUMN`. With none, the keys alone are listed
    #[arg(long, value_name = "AGGREGATE", value_parser = request)]
    agg: Vec<(Function, Option<String>)>,
    /// How min and max read amounts such as $9.50, and dates such as 01/12/2024. Give it again for another kind [default: stop if it matters]
    #[arg(long, value_parser = ["text", "number", "day-first", "month-first"])]
    order: Vec<String>,
    /// Leave out rows in which every cell is empty, and do not count them as NULLs
    #[arg(long)]
    skip_empty_rows: bool,
    #[command(flatten)]
    run: Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Function {
    Count,
    Sum,
    Min,
    Max,
    #[value(alias = "avg")]
    Mean,
    Collect,
}

fn request(text: &str) -> Result<(Function, Option<String>), String> {
    let (name, column) = text
        .split_once(':')
        .map_or((text, None), |(name, column)| (name, Some(column)));
    match (
        Function::from_str(name.trim(), true),
        column.filter(|column| !column.trim().is_empty()),
    ) {
        (Ok(Function::Count), None) => Ok((Function::Count, None)),
        (Ok(function), Some(column)) => Ok((function, Some(column.into()))),
        (Ok(_), None) => Err(format!("name a column, as in {name}:price")),
        (Err(_), _) => {
            Err("write `count`, or count, sum, min, max, mean or collect with `:COLUMN`".into())
        }
    }
}

/// A column of the result, and what the device is to aggregate for it.
enum Plan<'a> {
    Rows,
    /// How many cells are not NULL.
    Present(Vec<Option<i64>>),
    Sum(Total),
    Mean(Total),
    /// Each row's rank, where the lowest wins, and the cell of each rank.
    Extreme(Vec<Option<i64>>, Vec<Option<&'a str>>),
    /// With whether the cells are JSON's numbers as they stand.
    List(Column<'a>, bool),
}

/// Whether it is a number with no exponent, groups, plus sign or leading zero.
fn is_plain(cell: &str) -> bool {
    cell.bytes().all(|byte| b"-.0123456789".contains(&byte))
        && cell.parse::<serde_json::Number>().is_ok()
}

impl<'a> Plan<'a> {
    fn new(function: Function, column: Column<'a>, keys: &[u64], order: &[String]) -> Result<Self> {
        Ok(match function {
            Function::Count => Self::Present(column.cells().map(|cell| cell.map(|_| 0)).collect()),
            Function::Sum => Self::Sum(Total::new(&column)?),
            Function::Mean => Self::Mean(Total::new(&column)?),
            Function::Min | Function::Max => {
                let rows = order::sort(&column, keys, function == Function::Max, order)?;
                let (mut ranks, mut cells) = (vec![None; keys.len()], Vec::new());
                for row in rows {
                    ranks[row] = Some(cells.len() as i64);
                    cells.push(column.cell(row));
                }
                Self::Extreme(ranks, cells)
            }
            Function::Collect => {
                let has_points = column.readings == [Reading::Number(Mark::Point)];
                let is_bare = |cell: &str| is_plain(cell) && (has_points || !cell.contains('.'));
                let is_bare = column.filled().all(|it| is_bare(it.1));
                Self::List(column, is_bare)
            }
        })
    }

    fn aggregates(&self) -> Vec<Aggregate<'_>> {
        match self {
            Self::Rows => Vec::new(),
            Self::Present(zeros) => vec![Aggregate::Mean(zeros)],
            Self::Sum(it) | Self::Mean(it) => it.parts.iter().map(|v| Aggregate::Mean(v)).collect(),
            Self::Extreme(ranks, _) => vec![Aggregate::Min(ranks)],
            Self::List(..) => vec![Aggregate::Collect],
        }
    }

    /// A group's cell, from its aggregates at `first` on. `None` is an overflow.
    fn cell(&self, group: Group<'_>, first: usize) -> Option<String> {
        Some(match (self, group.value(first)) {
            (Self::Rows, _) => group.count().to_string(),
            (Self::Present(_), Some(Value::Mean { count, .. })) => count.to_string(),
            (Self::Present(_), _) => "0".into(),
            (Self::Sum(total) | Self::Mean(total), Some(Value::Mean { sum, count })) => {
                let high = match (total.parts.len(), group.value(first + 1)) {
                    (2, Some(Value::Mean { sum, .. })) => sum,
                    _ => 0,
                };
                total.show([sum, high], matches!(self, Self::Mean(_)).then_some(count))?
            }
            (Self::Extreme(_, cells), Some(Value::Integer(rank))) => cells[rank as usize]?.into(),
            (Self::List(column, is_bare), Some(Value::Rows(rows))) => {
                let item = |&row: &u32| match column.cell(row as usize) {
                    Some(blank) if *is_bare && blank.trim().is_empty() => "null".into(),
                    Some(number) if *is_bare => number.into(),
                    text => serde_json::json!(text).to_string(),
                };
                format!("[{}]", Vec::from_iter(rows.iter().map(item)).join(","))
            }
            _ => String::new(),
        })
    }
}

pub fn group_by(options: &Options) -> Result<Outcome> {
    let (run, requests) = (&options.run, &options.agg);
    let output = run.create(&[&options.file])?;
    let mut names = vec![&options.by[..]];
    names.extend(requests.iter().filter_map(|it| it.1.as_deref()));
    let mut table = Table::read(&options.file, &names, &run.dialect)?;
    if let Some(line) = table.empty_rows(options.skip_empty_rows) {
        console::note(format!(
            "warning: {}, line {line}: every cell is empty, so it counts as a row of NULLs; add --skip-empty-rows to leave such rows out",
            table.name
        ));
    }
    let key = Column::new(&table, &options.by, run.decimal)?;
    let codes = keys::encode(&[&key], run.keys)?;
    let (mut header, mut plans) = (vec![key.name().to_owned()], Vec::new());
    for (function, name) in requests {
        let Some(name) = name else {
            header.push("count".into());
            plans.push(Plan::Rows);
            continue;
        };
        let column = Column::new(&table, name, run.decimal)?;
        header.push(format!("{function:?}_").to_lowercase() + column.name());
        plans.push(Plan::new(*function, column, &codes, &options.order)?);
    }
    let (mut aggregates, mut firsts) = (Vec::new(), Vec::new());
    for plan in &plans {
        firsts.push(aggregates.len());
        aggregates.extend(plan.aggregates());
    }
    let integer = |cell: &str| cell.parse::<i64>().ok().filter(|_| is_plain(cell));
    let is_sorted = key.filled().all(|(_, cell)| integer(cell.trim()).is_some());
    // A key's code is its first row.
    let spell = |code| (code != NULL).then(|| table.cell(code as usize, key.index));
    let place = |code| spell(code).map(|it| integer(it.trim()).filter(|_| is_sorted));
    run.finish(output, header.clone(), |operators, writer| {
        let groups = operators.group_by(&codes, &aggregates)?;
        let mut groups = Vec::from_iter(groups.iter().map(|group| (group.key(), group)));
        groups.sort_by_cached_key(|&(code, _)| (code == NULL, place(code), code));
        for (code, group) in groups {
            let mut cells = vec![spell(code).unwrap_or_default().to_owned()];
            for ((plan, &first), name) in plans.iter().zip(&firsts).zip(&header[1..]) {
                cells.push(plan.cell(group, first).with_context(|| {
                    let key = key.quote(codes.iter().position(|&it| it == code).unwrap_or(0));
                    format!("{key}: {name} overflows for this key; a sum of integers has 64 bits, and any other 28 digits, so scale the column down")
                })?);
            }
            writer.row(cells.iter().map(String::as_str))?;
        }
        Ok(())
    })
}
