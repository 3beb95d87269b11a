//! One pass over a snapshot. It checks everything that it gives, and holds one frame at a time.

use std::io::{self, Read};

use aleator::inspect::Row;

use super::Contents;
use super::frames::{FrameReader, damaged};
use super::header::{Header, get};
use crate::arena::Geometry;

pub(super) struct Walk<R> {
    frames: FrameReader<R>,
    pub header: Header,
    last: Option<Row>,
    /// The bytes of the last row's data that have not been taken.
    unread: u64,
    ended: bool,
}

impl<R: Read> Walk<R> {
    pub fn new(source: R) -> io::Result<Self> {
        let mut frames = FrameReader::new(source)?;
        Ok(Self {
            header: Header::read(&mut frames)?,
            frames,
            last: None,
            unread: 0,
            ended: false,
        })
    }

    /// The next piece of the last row's data, if there is more.
    pub fn data(&mut self) -> io::Result<Option<&[u8]>> {
        if self.unread == 0 {
            return Ok(None);
        }
        let piece = self.frames.next(self.unread)?;
        self.unread -= piece.len() as u64;
        Ok(Some(piece))
    }

    /// The next row. `None` means that the whole file has been read, and is sound.
    pub fn row(&mut self) -> io::Result<Option<Row>> {
        while self.data()?.is_some() {}
        if self.ended {
            return Ok(None);
        }
        let count = get(&mut self.frames)?;
        if count == 0 {
            self.ended = true;
            return self.frames.finish().map(|()| None);
        }
        let (size, gap) = (get(&mut self.frames)?, get(&mut self.frames)?);
        let offset = gap.saturating_add(self.last.map_or(0, |last| last.end()));
        let slot = match self.header.outline.geometry {
            _ if self.frames.version > 1 => get(&mut self.frames)?,
            // Version 1 had no slab that lends, and none of several pages.
            Geometry::Heap(layout) if size < layout.page_size().into() => size,
            _ => 0,
        };
        let row = Row {
            offset,
            size,
            count,
            slot,
        };
        self.judge(row).map_err(damaged)?;
        self.last = Some(row);
        if self.header.contents == Contents::Data {
            self.unread = size * count;
        }
        Ok(Some(row))
    }

    /// Whether the allocator could have a row there, after the last one.
    fn judge(&self, row: Row) -> Result<(), &'static str> {
        let (geometry, present) = (self.header.outline.geometry, &self.header.outline.present);
        let page_size = geometry.page_size();
        let unit = if row.slot == 0 { page_size } else { row.slot };
        if row.size == 0 || !row.size.is_multiple_of(unit) || geometry.rounded(unit) != Some(unit) {
            return Err("an allocation has an impossible size");
        }
        let end = (row.size.saturating_mul(row.count)).saturating_add(row.offset);
        let page = u32::try_from(row.offset / page_size).ok();
        let range = page.and_then(|page| present.get(&page));
        if range.is_none_or(|range| end > geometry.bytes(range.end)) {
            return Err("an allocation lies outside the pages");
        }
        let slab = geometry.slab(row);
        let fits = match &slab {
            Some(slab) => {
                end <= slab.end
                    && geometry.bytes(range.map_or(0, |it| it.start)) <= slab.start
                    && slab.end <= geometry.bytes(range.map_or(0, |it| it.end))
            }
            None => {
                row.slot == 0
                    && row.offset.is_multiple_of(page_size)
                    && (row.count == 1 || matches!(geometry, Geometry::Pool(_)))
            }
        };
        // A row shares its slab with the one before, or has pages of its own.
        let mixed = self.last.is_some_and(|last| {
            let is_same =
                slab.is_some() && (geometry.slab(last), last.slot) == (slab.clone(), row.slot);
            !is_same && geometry.pages(last).end > geometry.pages(row).start
        });
        if !fits || mixed {
            return Err("an allocation is out of place in its page");
        }
        Ok(())
    }
}
