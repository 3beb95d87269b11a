//! The `aleator-ops` command.

mod bench;
mod column;
mod group_by;
mod join;
mod keys;
mod order;
mod reading;
mod run;
mod table;
mod total;

use std::process::ExitCode;

use aleator_frontend::outcome::finish;
use clap::Parser;

/// Join and group CSV tables on a GPU, or on a CPU simulator of one
#[derive(Parser)]
#[command(name = "aleator-ops", version)]
#[command(
    after_help = "Exit status: 0 on success; 1 for a kernel fault or a failed check; 2 for bad input, such as a sum that overflows."
)]
enum Command {
    /// An inner join of two tables on equal keys
    Join(join::Options),
    /// One row for each key, with counts, sums, minimums, maximums, means and lists
    GroupBy(group_by::Options),
    /// Compare the operators with two passes, a global cursor and a queue of pages
    Bench(bench::Options),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Join(options) => join::join(&options),
        Command::GroupBy(options) => group_by::group_by(&options),
        Command::Bench(options) => bench::bench(&options),
    };
    finish(result, |error| {
        matches!(
            error.downcast_ref(),
            Some(aleator_ops::Error::Host(aleator_host::Error::Fault(_)))
        )
    })
    .into()
}
