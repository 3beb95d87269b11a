//! nvcc's container for one file's device code, in each form and architecture.
//!
//! ```text
//! fatbin: | magic 4 | version 2 | header size 2 | size of the entries 8 | entries ...
//! entry:  | the fields at the offsets below | name and options | payload
//! group:  | the same fields | count 4 | size 4 | each entry's fields, name and options | all payloads, compressed
//! ```
//!
//! `nvcc --concat` makes groups. In one, an entry has its payload's offset in place of its header's size.
//!
//! NVIDIA does not document it, so whatever is not known here is an error and never passed over.

use std::borrow::Cow;
use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

pub const MAGIC: [u8; 4] = 0xba55_ed50_u32.to_le_bytes();
/// The most that one entry may decompress to.
const LARGEST: usize = 1 << 30;

// The offset and width of each field of an entry.
const KIND: (usize, usize) = (0, 2);
const HEADER_SIZE: (usize, usize) = (4, 4);
const PAYLOAD_SIZE: (usize, usize) = (8, 8);
const COMPRESSED_SIZE: (usize, usize) = (16, 4);
/// Where the offset and the size of the options are, each of four bytes.
const OPTIONS: (usize, usize) = (20, 4);
const ARCHITECTURE: (usize, usize) = (28, 4);
const NAME_OFFSET: (usize, usize) = (32, 4);
const NAME_SIZE: (usize, usize) = (36, 4);
const FLAGS: (usize, usize) = (40, 8);
const PLAIN_SIZE: (usize, usize) = (56, 8);

const FIELDS_SIZE: usize = 64;
const GROUP_COUNT: (usize, usize) = (64, 4);
const GROUP_ENTRIES: usize = 72;

const GROUP: usize = 256;
const LZ4: usize = 0x2000;
const ZSTD: usize = 0x8000;
const ARCHITECTURE_SPECIFIC: usize = 0x10_0000;
const FAMILY_SPECIFIC: usize = 0x20_0000;

const DAMAGED: &str = "a fatbin is truncated or damaged";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Ptx,
    Cubin,
    /// What `-dlto` leaves for the device link to compile.
    Lto,
    Unknown,
}

pub struct Entry<'a> {
    pub form: Form,
    pub architecture: u32,
    /// The `a` of `sm_90a`.
    pub suffix: &'static str,
    /// The source file, which nvcc records with `-lineinfo` or `-G`.
    pub source: Option<String>,
    header: &'a [u8],
    payload: &'a [u8],
}

fn field(bytes: &[u8], (offset, width): (usize, usize)) -> Result<usize> {
    let mut word = [0; 8];
    word[..width].copy_from_slice(bytes.get(offset..offset + width).context(DAMAGED)?);
    usize::try_from(u64::from_le_bytes(word)).context(DAMAGED)
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    bytes.split_off(..count).context(DAMAGED)
}

/// Shows `visit` each entry of the fatbins that lie one after another in `bytes`.
pub fn read(mut bytes: &[u8], mut visit: impl FnMut(Entry<'_>)) -> Result<()> {
    while let Some(padding) = bytes.iter().position(|&byte| byte != 0) {
        bytes = &bytes[padding..];
        let (header_size, size) = (field(bytes, (6, 2))?, field(bytes, (8, 8))?);
        ensure!(bytes.starts_with(&MAGIC) && header_size >= 16, DAMAGED);
        let version = field(bytes, (4, 2))?;
        ensure!(version == 1, "a fatbin is of the unknown version {version}");
        take(&mut bytes, header_size)?;
        let mut entries = take(&mut bytes, size)?;
        while !entries.is_empty() {
            let header_size = field(entries, HEADER_SIZE)?;
            let header = take(&mut entries, header_size)?;
            let entry = Entry::new(header, take(&mut entries, field(header, PAYLOAD_SIZE)?)?)?;
            match field(header, KIND)? {
                GROUP => read_group(&entry, &mut visit)?,
                _ => visit(entry),
            }
        }
    }
    Ok(())
}

fn read_group(group: &Entry<'_>, mut visit: impl FnMut(Entry<'_>)) -> Result<()> {
    let (payloads, mut headers) = (group.contents()?, group.header);
    take(&mut headers, GROUP_ENTRIES)?;
    for _ in 0..field(group.header, GROUP_COUNT)? {
        // The header ends with its last string, which has a NUL and is padded to eight bytes.
        let mut size = FIELDS_SIZE;
        for place in [NAME_OFFSET.0, field(headers, OPTIONS)?]
            .into_iter()
            .filter(|&it| it != 0)
        {
            let [offset, length] = [place, place + 4].map(|at| field(headers, (at, 4)));
            size = size.max((offset? + length? + 1).next_multiple_of(8));
        }
        let header = take(&mut headers, size)?;
        let mut payload = payloads
            .get(field(header, HEADER_SIZE)?..)
            .context(DAMAGED)?;
        visit(Entry::new(
            header,
            take(&mut payload, field(header, PAYLOAD_SIZE)?)?,
        )?);
    }
    ensure!(headers.is_empty(), DAMAGED);
    Ok(())
}

impl<'a> Entry<'a> {
    fn new(header: &'a [u8], payload: &'a [u8]) -> Result<Self> {
        let (flags, name_size) = (field(header, FLAGS)?, field(header, NAME_SIZE)?);
        let name = header.get(field(header, NAME_OFFSET)?..);
        let name = name.and_then(|rest| rest.get(..name_size));
        Ok(Self {
            form: match field(header, KIND)? {
                1 => Form::Ptx,
                2 => Form::Cubin,
                8 => Form::Lto,
                _ => Form::Unknown,
            },
            architecture: field(header, ARCHITECTURE)? as u32,
            suffix: match flags {
                _ if flags & ARCHITECTURE_SPECIFIC != 0 => "a",
                _ if flags & FAMILY_SPECIFIC != 0 => "f",
                _ => "",
            },
            source: name
                .map(|name| String::from_utf8_lossy(name).trim().to_owned())
                // A link with `-dlto` calls its result `lto`.
                .filter(|name| !matches!(&name[..], "" | "lto")),
            header,
            payload,
        })
    }

    /// Whether the options that are kept for assembling its PTX ask for relocatable code.
    pub fn is_compile_only(&self) -> bool {
        String::from_utf8_lossy(self.header).contains("--compile-only")
    }

    pub fn contents(&self) -> Result<Cow<'a, [u8]>> {
        let (flags, packed) = (
            field(self.header, FLAGS)?,
            field(self.header, COMPRESSED_SIZE)?,
        );
        if packed == 0 && flags & (LZ4 | ZSTD) == 0 {
            return Ok(self.payload.into());
        }
        let packed = self.payload.get(..packed).context(DAMAGED)?;
        let size = field(self.header, PLAIN_SIZE)?;
        ensure!(size <= LARGEST, "it is over the limit of 1 GiB");
        let mut plain = Vec::new();
        if flags & ZSTD != 0 {
            let decoder = ruzstd::decoding::StreamingDecoder::new(packed).context(DAMAGED)?;
            let read = decoder.take(size as u64 + 1).read_to_end(&mut plain);
            read.context(DAMAGED)?;
        } else if flags & LZ4 != 0 {
            // No byte of LZ4 stands for more than 255, so a false size allocates little.
            ensure!(size / 255 <= packed.len(), DAMAGED);
            plain = lz4_flex::block::decompress(packed, size).context(DAMAGED)?;
        } else {
            bail!("it is compressed in an unknown way");
        }
        ensure!(plain.len() == size, DAMAGED);
        Ok(plain.into())
    }
}
