//! Snapshots. A file lists the live allocations and not the allocator's words, so its size follows what
//! is live, and it outlasts changes to the metadata.

mod frames;
mod header;
mod restore;
mod save;
mod walk;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::{fmt, iter};

use aleator::inspect::Row;
use parking_lot::Mutex;

use crate::report::{Comparison, Tally};
use crate::{Allocation, DevicePtr, Error, Leaks, Statistics};
use header::Header;
use walk::Walk;

/// How much of a heap or pool a snapshot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contents {
    /// Which allocations are live, and what has gone wrong. Restored, they have any contents.
    Metadata,
    /// The bytes of every live allocation too.
    Data,
}

trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// One pass's own position in a source that passes share.
struct Cursor<'a>(&'a Mutex<Box<dyn Source>>, u64);

impl Read for Cursor<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut source = self.0.lock();
        source.seek(SeekFrom::Start(self.1))?;
        source.read(out).inspect(|&bytes| self.1 += bytes as u64)
    }
}

/// A saved heap or pool, which has been read through and found whole. It keeps the file open, and
/// needs about a megabyte of memory however large that is.
///
/// ```
/// use aleator_host::{Contents, Device, Heap, Snapshot};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("heap.snapshot");
/// let heap = Heap::new(&Device::simulator(Default::default())?, 1 << 20)?;
/// heap.allocate(100)?;
/// heap.save(&path, Contents::Metadata)?;
/// assert_eq!(*Snapshot::open(&path)?.statistics(), heap.statistics()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Snapshot {
    /// What errors call it.
    name: String,
    source: Mutex<Box<dyn Source>>,
    header: Header,
    statistics: Statistics,
    may_move: bool,
}

fn error(name: &str, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::InvalidData => Error::Snapshot(format!("cannot read {name}: {cause}")),
        _ => Error::io(&format!("cannot read {name}"), cause),
    }
}

impl Snapshot {
    /// Reads a file through, and checks all of it.
    ///
    /// # Errors
    ///
    /// [`Error::Snapshot`] if it is truncated, damaged, of a newer version or not a snapshot, and
    /// [`Error::Io`] if it cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        let file = match path.metadata() {
            Ok(it) if !it.is_file() => Err(frames::invalid(
                "it is a folder, a pipe or a device; give a file",
            )),
            _ => File::open(path),
        };
        Self::scan(Box::new(file.map_err(|cause| error(&name, cause))?), name)
    }

    /// As [`open`](Self::open), for a snapshot that is all of `source`.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn read(source: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        Self::scan(Box::new(source), "the snapshot".into())
    }

    fn scan(source: Box<dyn Source>, name: String) -> Result<Self, Error> {
        let source = Mutex::new(source);
        let scan = || {
            let mut walk = Walk::new(BufReader::new(Cursor(&source, 0)))?;
            let header = walk.header.clone();
            let mut tally = Tally::new(&header.outline);
            while let Some(row) = walk.row()? {
                tally.add(row);
            }
            Ok((tally.finish(), header))
        };
        let (statistics, header) = scan().map_err(|cause| error(&name, cause))?;
        Ok(Self {
            name,
            source,
            header,
            statistics,
            may_move: false,
        })
    }

    /// Lets its data be restored at other addresses, where the old ones cannot be had. Every pointer that
    /// is stored in it is then wrong, until you [translate](crate::Relocation::translate) it.
    /// [`Heap::restore`](crate::Heap::restore) has an example.
    #[must_use]
    pub fn allow_move(self) -> Self {
        Self {
            may_move: true,
            ..self
        }
    }

    fn error(&self, cause: io::Error) -> Error {
        error(&self.name, cause)
    }

    fn walk(&self) -> Result<Walk<impl Read>, Error> {
        let same = |walk: Walk<_>| match walk.header == self.header {
            true => Ok(walk),
            false => Err(frames::invalid(
                "it has changed since it was opened; open it again",
            )),
        };
        let walk = Walk::new(BufReader::new(Cursor(&self.source, 0))).and_then(same);
        walk.map_err(|cause| self.error(cause))
    }

    /// The live allocations in address order, as rows of adjacent ones of one size. Offsets are from
    /// [`data`](Self::data).
    pub fn rows(&self) -> Result<impl Iterator<Item = Result<Row, Error>>, Error> {
        let mut walk = self.walk()?;
        Ok(iter::from_fn(move || {
            walk.row().map_err(|cause| self.error(cause)).transpose()
        }))
    }

    /// The size of a page, and the pages that had memory.
    pub fn pages(&self) -> (u64, Vec<Range<u32>>) {
        let outline = &self.header.outline;
        let present = outline.present.iter().cloned().collect();
        (outline.geometry.page_size(), present)
    }

    /// Where the first page was.
    pub fn data(&self) -> DevicePtr {
        DevicePtr(self.header.outline.geometry.data())
    }

    /// Whether it is of a page pool, and not of a heap.
    pub fn is_pool(&self) -> bool {
        self.header.outline.geometry.noun() == "pool"
    }

    /// How much it holds.
    pub fn contents(&self) -> Contents {
        self.header.contents
    }

    /// What [`Arena::statistics`](crate::Arena::statistics) gave when it was saved.
    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    /// The rule that the metadata broke when it was saved, if any. Such a snapshot cannot be restored.
    pub fn damage(&self) -> Option<String> {
        let (page, problem) = self.header.damage.as_ref()?;
        Some(format!(
            "the metadata was damaged at page {page}: {problem}"
        ))
    }

    /// Shows `live` each allocation, in address order.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), if the file has changed since.
    pub fn for_each_allocation(&self, mut live: impl FnMut(Allocation)) -> Result<(), Error> {
        for row in self.rows()? {
            let row = row?;
            for offset in (row.offset..row.end()).step_by(row.size as usize) {
                live(Allocation::new(self.data().0 + offset, row.size));
            }
        }
        Ok(())
    }

    /// What is live in this one, and was not in `earlier`. Places are compared by their offsets from
    /// the first page, so the two may come from different runs.
    ///
    /// # Errors
    ///
    /// One is of a heap and the other of a pool, or a file has changed since it was opened.
    pub fn leaks_since(&self, earlier: &Self) -> Result<Leaks, Error> {
        if self.is_pool() != earlier.is_pool() {
            return Err(Error::Rejected(format!(
                "of {} and {}, one is of a heap and the other of a pool; compare two of one kind",
                earlier.name, self.name
            )));
        }
        let mut comparison = Comparison::new(self.data().0, earlier.rows()?);
        self.rows()?.try_for_each(|row| comparison.add(row?))?;
        comparison.finish()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Snapshot").field(&self.name).finish()
    }
}
