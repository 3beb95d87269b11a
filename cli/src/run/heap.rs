//! Where `aleator run` gets its heap, and what it keeps of it.

use std::path::{Path, PathBuf};

use aleator_host::{Contents, Device, Error, Heap, Snapshot};
use anyhow::{Context, Result, bail, ensure};

use crate::device::DeviceOptions;
use crate::files::Output;
use crate::{console, size};

#[derive(clap::Args)]
pub struct HeapOptions {
    /// The heap's size, metadata included. Units are powers of 1,024
    #[arg(long, value_name = "SIZE", default_value = "256MiB", value_parser = size::parse, allow_hyphen_values = true)]
    heap: u64,
    /// Start from the heap in a snapshot, and not from an empty one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["heap", "check"])]
    pub restore: Option<PathBuf>,
    /// Restore the snapshot's data even at new addresses, where the pointers in it are wrong
    #[arg(long, requires = "restore")]
    allow_move: bool,
    /// Save which allocations are live after the last launch, for `aleator inspect`
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    /// Put the live allocations' bytes in the snapshot too. Saving over the restored snapshot keeps them anyway
    #[arg(long, requires = "snapshot")]
    snapshot_data: bool,
}

impl HeapOptions {
    /// The heap, and whether it was restored with its data.
    pub fn open(&self, options: &DeviceOptions, device: &Device) -> Result<(Heap, bool)> {
        let Some(path) = &self.restore else {
            return Ok((options.heap(device, self.heap)?, false));
        };
        let restore = || {
            let mut snapshot = Snapshot::open(path)?;
            if self.allow_move {
                snapshot = snapshot.allow_move();
            }
            ensure!(
                !snapshot.is_pool(),
                "{} is of a page pool; give a heap's",
                path.display()
            );
            match Heap::restore(device, &snapshot) {
                Err(Error::Moved(relocation)) => bail!(
                    "{relocation}, so every pointer in its data would be wrong; restore it on the device that saved it, or add --allow-move if it holds no pointers"
                ),
                restored => Ok((restored?, snapshot.contents())),
            }
        };
        let ((heap, relocation), contents) =
            console::busy("restoring", restore).context("--restore")?;
        // They are the earlier run's, and would hide this one's.
        heap.forget_incidents()?;
        if contents == Contents::Metadata {
            console::note(
                "warning: the snapshot has no data, so the allocations have any contents; save it with --snapshot-data",
            );
        }
        if relocation.has_moved() {
            console::note(format!("warning: {relocation}"));
        }
        Ok((heap, contents == Contents::Data))
    }

    /// The file for the snapshot, which must be none of the `others` that the run uses.
    pub fn prepare_snapshot<'a>(
        &self,
        mut others: impl Iterator<Item = &'a Path>,
    ) -> Result<Option<Output>> {
        let Some(path) = &self.snapshot else {
            return Ok(None);
        };
        let output = Output::create(path)?;
        ensure!(
            !others.any(|other| output.replaces(other)),
            "{} is also the module or a buffer's file; name another",
            path.display()
        );
        Ok(Some(output))
    }

    pub fn save(&self, heap: &Heap, had_data: bool, mut output: Output) -> Result<()> {
        let in_place = self.restore.iter().any(|path| output.replaces(path));
        let contents = if self.snapshot_data || in_place && had_data {
            Contents::Data
        } else {
            Contents::Metadata
        };
        console::busy("saving the snapshot", || {
            output.stream(|file| match heap.save_to(file, contents) {
                Err(Error::Io { cause, .. }) => Err(cause.into()),
                result => Ok(result?),
            })?;
            output.finish()
        })
    }
}
