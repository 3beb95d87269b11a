//! `aleator-ops join`.

use std::path::PathBuf;

use aleator_frontend::outcome::Outcome;
use anyhow::Result;

use crate::column::Column;
use crate::keys;
use crate::run::Run;
use crate::table::Table;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  aleator-ops join orders.csv items.csv --on id=order_id -o out.csv"
)]
pub struct Options {
    /// A table, whose columns come first
    left: PathBuf,
    /// Another, whose columns follow without the key
    right: PathBuf,
    /// The key's column in both, or in the left and in the right
    #[arg(long, value_name = "COLUMN[=COLUMN]")]
    on: String,
    #[command(flatten)]
    run: Run,
}

pub fn join<'a>(options: &'a Options) -> Result<Outcome> {
    let (run, on) = (&options.run, &options.on[..]);
    let output = run.create(&[&options.left, &options.right])?;
    let read = |(first, second): (&'a str, &'a str)| {
        let left = Table::read(&options.left, &[first], &run.dialect)?;
        let right = Table::read(&options.right, &[second], &run.dialect)?;
        anyhow::Ok((left, right, [first, second]))
    };
    // A name may have `=` in it.
    let (left, right, names) = match on.split_once('=') {
        Some(names) => read(names).or_else(|error| read((on, on)).map_err(|_| error))?,
        None => read((on, on))?,
    };
    let left_key = Column::new(&left, names[0], run.decimal)?;
    let right_key = Column::new(&right, names[1], run.decimal)?;
    let codes = keys::encode(&[&left_key, &right_key], run.keys)?;
    // NULL equals nothing, so those rows stay on the host.
    let side = |codes: &[u64]| -> (Vec<usize>, Vec<u64>) {
        (0..).zip(codes).filter(|it| *it.1 != keys::NULL).unzip()
    };
    let (left_rows, left_keys) = side(&codes[..left.rows.len()]);
    let (right_rows, right_keys) = side(&codes[left.rows.len()..]);
    let others = || (0..right.header.len()).filter(|&index| index != right_key.index);
    let mut header = left.header.clone();
    header.extend(others().map(|index| right.header[index].clone()));
    run.finish(output, header, |operators, writer| {
        operators.join(&left_keys, &right_keys, |matches| {
            matches.iter().try_for_each(|pair| {
                let rest = others().map(|index| right.cell(right_rows[pair.right as usize], index));
                writer.row(left.row(left_rows[pair.left as usize]).chain(rest))
            })
        })
    })
}
