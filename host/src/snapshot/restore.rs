//! Making an arena of a snapshot.

use super::{Contents, Snapshot};
use crate::arena::Plan;
use crate::blocks::BLOCK;
use crate::{Arena, Buffer, Device, Error, Relocation};

/// Metadata goes to the device whenever this much of it has changed.
const BATCH: u64 = 16 << 20;

/// Gathers small pieces, which come in order, into few copies to the device.
struct Scatter<'a> {
    to: &'a Buffer,
    start: u64,
    bytes: Vec<u8>,
}

impl Scatter<'_> {
    fn write(&mut self, offset: u64, piece: &[u8]) -> Result<(), Error> {
        // A gap within one block has memory behind it, and nothing live.
        if self.bytes.is_empty() || offset / BLOCK != self.start / BLOCK {
            self.flush()?;
            self.start = offset;
        }
        self.bytes.resize((offset - self.start) as usize, 0);
        self.bytes.extend_from_slice(piece);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        (self.to.slice(self.start..self.to.size())?).write(&self.bytes)?;
        self.bytes.clear();
        Ok(())
    }
}

impl Snapshot {
    pub(crate) fn restore(&self, on: &Device, noun: &str) -> Result<(Arena, Relocation), Error> {
        let (header, mut walk) = (&self.header, self.walk()?);
        let (saved, name) = (header.outline.geometry, &self.name);
        if saved.noun() != noun {
            let call = if noun == "heap" { "Pool" } else { "Heap" };
            let message = format!("{name} is of a {}; use `{call}::restore`", saved.noun());
            return Err(Error::Rejected(message));
        }
        if let Some(damage) = self.damage() {
            let message = format!("{name} cannot be restored, as {damage}; use an earlier one");
            return Err(Error::Rejected(message));
        }
        let plan = Plan {
            geometry: saved,
            metadata: header.metadata,
            present: &header.outline.present,
            floor: header.floor,
        };
        let arena = plan.build(on)?;
        let (geometry, mirror) = (arena.geometry(), arena.mirror()?);
        let relocation = Relocation {
            from: saved.data(),
            to: geometry.data(),
            bytes: geometry.maximum(),
        };
        let has_data = header.contents == Contents::Data && self.statistics.live_allocations != 0;
        if has_data && relocation.has_moved() && !self.may_move {
            return Err(Error::Moved(relocation));
        }
        let mut data = Scatter {
            to: arena.data(),
            start: 0,
            bytes: Vec::new(),
        };
        let editor = geometry.over(&mirror);
        while let Some(row) = walk.row().map_err(|cause| self.error(cause))? {
            editor.place(row);
            if mirror.pending() >= BATCH {
                mirror.commit()?;
            }
            let mut offset = row.offset;
            while let Some(piece) = walk.data().map_err(|cause| self.error(cause))? {
                data.write(offset, piece)?;
                offset += piece.len() as u64;
            }
        }
        header.outline.record.write(&mirror);
        mirror.commit().and_then(|()| data.flush())?;
        Ok((arena, relocation))
    }
}
