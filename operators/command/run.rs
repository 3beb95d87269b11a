//! What the join and the group-by share: the device, progress, and the output file.

use std::path::{Path, PathBuf};

use aleator_frontend::device::DeviceOptions;
use aleator_frontend::outcome::Outcome;
use aleator_frontend::output::Output;
use aleator_frontend::{console, size};
use aleator_ops::{Limits, Operators};
use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::keys::KeyKind;
use crate::reading::Mark;
use crate::table::{Dialect, Writer, distinct};

const STEPS: u64 = 100;

#[derive(clap::Args)]
pub struct Run {
    /// Where the result goes, as CSV. It appears whole or not at all
    #[arg(short, long, value_name = "OUT.csv")]
    output: PathBuf,
    /// Whether 7, 07 and 7.0 are one key or three [default: stop if it matters]
    #[arg(long, value_enum, ignore_case = true)]
    pub keys: Option<KeyKind>,
    /// What stands before the decimals [default: whichever the column allows]
    #[arg(long, value_enum, ignore_case = true)]
    pub decimal: Option<Mark>,
    #[command(flatten)]
    pub dialect: Dialect,
    /// The device memory that groups or matches may grow into. Beyond it the work goes on in batches
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = size::parse)]
    memory: u64,
    #[command(flatten)]
    device: DeviceOptions,
    /// Print a summary as one JSON object
    #[arg(long)]
    json: bool,
}

impl Run {
    /// Shows that the output can be written, before any long work.
    pub fn create(&self, inputs: &[&Path]) -> Result<Output> {
        let output = Output::create(&self.output)?;
        ensure!(
            !inputs.iter().any(|input| output.replaces(input)),
            "{} is also an input; name another file",
            self.output.display()
        );
        Ok(output)
    }

    /// Has `work` write the rows of the result.
    pub fn finish(
        &self,
        mut output: Output,
        header: Vec<String>,
        work: impl FnOnce(&mut Operators, &mut Writer<'_>) -> Result<()>,
    ) -> Result<Outcome> {
        let (device, mut limits) = (self.device.open_patiently()?, Limits::default());
        limits.memory_bytes = self.memory;
        let (mut operators, bar) = (
            Operators::new(&device, limits).context("--memory")?,
            console::bar(STEPS),
        );
        let shown = bar.clone();
        operators.on_progress(move |share| shown.set_position((share * STEPS as f64) as u64));
        let mut outcome = Ok(0);
        // Only a failure of the file itself is to be blamed on the file.
        let written = output.stream(|file| {
            let csv = (csv::WriterBuilder::new().buffer_capacity(1 << 16)).from_writer(file);
            let mut writer = Writer {
                csv,
                verbatim: self.dialect.verbatim,
                lines: 0,
            };
            writer.row(distinct(header).iter().map(String::as_str))?;
            outcome = match work(&mut operators, &mut writer) {
                Err(error) if error.is::<csv::Error>() => return Err(error),
                other => other.map(|()| writer.lines - 1),
            };
            Ok(writer.csv.flush()?)
        });
        bar.finish_and_clear();
        let (rows, mut live) = (written.and(outcome)?, 0);
        for arena in operators.arenas() {
            live += arena.statistics()?.live_allocations;
        }
        output.finish()?;
        match self.json {
            true => console::say(
                json!({ "device": device.name(), "rows": rows, "live_allocations": live }),
            ),
            false => console::note(format!(
                "wrote {} to {}",
                size::counted(rows, "row"),
                self.output.display()
            )),
        }
        Ok(Outcome::Success)
    }
}
