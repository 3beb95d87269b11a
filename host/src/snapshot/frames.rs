//! The outer layer of a snapshot: its mark and version, and a stream of bytes cut into checksummed
//! frames. `docs/snapshots.md` has the format.

use std::io::{self, Read, Write};

use crc32fast::Hasher;

const MARK: [u8; 12] = *b"\x89ALEATOR\r\n\x1a\n";
const VERSION: u32 = 2;
const LARGEST_FRAME: usize = 1 << 20;

/// What is wrong with a snapshot's bytes.
pub(super) fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

pub(super) fn damaged(what: &str) -> io::Error {
    invalid(format!(
        "it is damaged, as {what}; use another copy, or save it again"
    ))
}

fn truncated() -> io::Error {
    invalid("it is truncated; copy it again, whole")
}

pub(super) struct FrameWriter<W> {
    out: W,
    /// Of all that has been written, but for the checksums themselves.
    sum: Hasher,
    frame: Vec<u8>,
}

impl<W: Write> FrameWriter<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        let (opening, mut sum) = ([&MARK[..], &VERSION.to_le_bytes()].concat(), Hasher::new());
        sum.update(&opening);
        out.write_all(&opening)?;
        let frame = Vec::new();
        Ok(Self { out, sum, frame })
    }

    fn emit(&mut self) -> io::Result<()> {
        for part in [&(self.frame.len() as u32).to_le_bytes()[..], &self.frame] {
            self.sum.update(part);
            self.out.write_all(part)?;
        }
        self.frame.clear();
        self.out
            .write_all(&self.sum.clone().finalize().to_le_bytes())
    }

    /// Ends the stream, with an empty frame.
    pub fn finish(mut self) -> io::Result<()> {
        if !self.frame.is_empty() {
            self.emit()?;
        }
        self.emit()?;
        self.out.flush()
    }
}

impl<W: Write> Write for FrameWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.frame.len() == LARGEST_FRAME {
            self.emit()?;
        }
        let taken = bytes.len().min(LARGEST_FRAME - self.frame.len());
        self.frame.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives only bytes whose checksum has held.
pub(super) struct FrameReader<R> {
    pub version: u32,
    source: R,
    sum: Hasher,
    frame: Vec<u8>,
    used: usize,
}

impl<R: Read> FrameReader<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut opening = Vec::new();
        source.by_ref().take(16).read_to_end(&mut opening)?;
        if opening.is_empty() || !opening.iter().zip(MARK).all(|(&byte, ours)| byte == ours) {
            let what = match opening[..] {
                [] => "empty",
                _ => "not a snapshot",
            };
            return Err(invalid(format!(
                "it is {what}; give a file that `aleator run --snapshot` or `save` wrote"
            )));
        }
        let version = opening.get(MARK.len()..).and_then(<[u8]>::first_chunk);
        let version = u32::from_le_bytes(*version.ok_or_else(truncated)?);
        match version {
            1..=VERSION => {}
            0 => return Err(damaged("its version is 0")),
            newer => {
                return Err(invalid(format!(
                    "it is of version {newer}, and this release reads up to version {VERSION}; use a newer Aleator"
                )));
            }
        }
        let mut sum = Hasher::new();
        sum.update(&opening);
        Ok(Self {
            version,
            source,
            sum,
            frame: Vec::new(),
            used: 0,
        })
    }

    fn next_frame(&mut self) -> io::Result<()> {
        let (mut length, mut sum) = ([0; 4], [0; 4]);
        let mut fill = |bytes: &mut [u8]| match self.source.read_exact(bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(truncated()),
            result => result,
        };
        fill(&mut length)?;
        let bytes = u32::from_le_bytes(length) as usize;
        if bytes > LARGEST_FRAME {
            return Err(damaged("a frame is too long"));
        }
        self.frame.resize(bytes, 0);
        self.used = bytes;
        fill(&mut self.frame)?;
        fill(&mut sum)?;
        self.sum.update(&length);
        self.sum.update(&self.frame);
        if self.sum.clone().finalize() != u32::from_le_bytes(sum) {
            return Err(damaged("a checksum is wrong"));
        }
        self.used = 0;
        Ok(())
    }

    /// Up to `most` of the next bytes, and at least one.
    pub fn next(&mut self, most: u64) -> io::Result<&[u8]> {
        if self.used == self.frame.len() {
            self.next_frame()?;
        }
        if self.frame.is_empty() {
            return Err(damaged("it ends before its contents do"));
        }
        let start = self.used;
        self.used += most.min((self.frame.len() - start) as u64) as usize;
        Ok(&self.frame[start..self.used])
    }

    /// Checks that the stream and the file end here.
    pub fn finish(&mut self) -> io::Result<()> {
        if self.used == self.frame.len() {
            self.next_frame()?;
            if self.frame.is_empty() && self.source.read(&mut [0])? == 0 {
                return Ok(());
            }
        }
        Err(damaged("something follows its end"))
    }
}

impl<R: Read> Read for FrameReader<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let bytes = self.next(out.len() as u64)?;
        out[..bytes.len()].copy_from_slice(bytes);
        Ok(bytes.len())
    }
}
