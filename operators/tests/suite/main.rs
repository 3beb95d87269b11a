//! The operators and the command, against SQLite.

mod command;
mod library;
mod readings;
mod sql;
mod tables;
mod tpch;

/// The seeds of a property test. `ALEATOR_SEED` moves them.
fn seeds(count: u64) -> impl Iterator<Item = u64> {
    let first = std::env::var("ALEATOR_SEED").map_or(0, |seed| seed.parse::<u64>().unwrap());
    (0..count)
        .map(move |number| first.wrapping_add(number))
        .inspect(|seed| println!("seed {seed}"))
}
