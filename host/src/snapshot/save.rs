//! Writing a snapshot.

use std::io::Write;
use std::path::Path;

use super::Contents;
use super::frames::FrameWriter;
use super::header::{Header, put};
use crate::blocks::Blocks;
use crate::output::Output;
use crate::{Arena, Error};

/// Long rows are copied from the device in pieces of this size.
const PIECE: u64 = 4 << 20;

impl Arena {
    /// Saves a [`Snapshot`](crate::Snapshot), whose page has an example. The file appears whole or
    /// not at all, so a kill or a full disk leaves an earlier one as it was. It waits for every stream
    /// of the context. Damaged metadata is saved as far as it can be read, with a note.
    ///
    /// # Errors
    ///
    /// [`Error::Io`], or the device has failed.
    pub fn save(&self, path: impl AsRef<Path>, contents: Contents) -> Result<(), Error> {
        let what = format!("cannot write {}", path.as_ref().display());
        let mut output = Output::create(path.as_ref()).map_err(|cause| Error::io(&what, cause))?;
        self.write_snapshot(&mut output, contents, &what)?;
        output.finish().map_err(|cause| Error::io(&what, cause))
    }

    /// As [`save`](Self::save), to any stream, such as a compressor.
    ///
    /// # Errors
    ///
    /// As for [`save`](Self::save).
    pub fn save_to(&self, out: impl Write, contents: Contents) -> Result<(), Error> {
        self.write_snapshot(out, contents, "cannot write the snapshot")
    }

    fn write_snapshot(&self, out: impl Write, contents: Contents, what: &str) -> Result<(), Error> {
        let (_rest, failed) = (self.rest()?, |cause| Error::io(what, cause));
        let header = Header {
            contents,
            outline: self.outline()?,
            metadata: self.metadata().address().0,
            floor: self.floor(),
            damage: match self.check(|_| ()) {
                Err(Error::Damaged { page, problem }) => Some((page, problem.into())),
                result => result.map(|()| None)?,
            },
        };
        let mut out = FrameWriter::new(out).map_err(failed)?;
        header.write(&mut out).map_err(failed)?;
        let (mut data, mut piece, mut end) = (Blocks::new(self.data().clone()), Vec::new(), 0);
        self.rows(|row| {
            put(&mut out, [row.count, row.size, row.offset - end, row.slot]).map_err(failed)?;
            end = row.end();
            if contents == Contents::Data {
                for offset in (row.offset..end).step_by(PIECE as usize) {
                    piece.resize(PIECE.min(end - offset) as usize, 0);
                    data.read(offset, &mut piece)?;
                    out.write_all(&piece).map_err(failed)?;
                }
            }
            Ok(())
        })?;
        put(&mut out, [0])
            .and_then(|()| out.finish())
            .map_err(failed)
    }
}
