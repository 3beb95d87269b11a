//! Letting another process map an arena's pages.
//!
//! On the socket go little-endian 64-bit words: the mark, the version, whether the device is
//! simulated, the address and size of the pages, and the number of extents. Then comes each extent's
//! offset and size, with its file descriptor.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use super::{Arena, Relocation};

use crate::{Buffer, Device, Error};

const MARK: u64 = u64::from_le_bytes(*b"ALEATORX");
const VERSION: u64 = 1;
const MOST_EXTENTS: u64 = 1 << 16;

/// A handle to the pages that a heap or pool had when it was exported, but not to its metadata.
/// Whoever maps it reads and writes the same memory, and cannot allocate or free. Linux only.
///
/// ```
/// use aleator_host::{Device, Export, Heap};
///
/// let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
/// let heap = Heap::growable(&Device::simulator(Default::default())?, 1 << 20, 1 << 20)?;
/// let pointer = heap.allocate(5)?;
/// heap.write(pointer, b"hello")?;
/// heap.export()?.send(&ours)?;
///
/// // In the other process:
/// let device = Device::simulator(Default::default())?;
/// let (_pages, relocation) = Export::receive(&theirs)?.map(&device)?;
/// let mut text = [0; 5];
/// device.read(relocation.translate(pointer).ok_or("not in the heap")?, &mut text)?;
/// assert_eq!(&text, b"hello");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Export {
    simulated: bool,
    address: u64,
    bytes: u64,
    /// By their offsets from `address`, in order.
    extents: Vec<(Range<u64>, File)>,
}

impl Arena {
    /// A handle for another process to map. Export again after growing.
    ///
    /// # Errors
    ///
    /// [`Error::FixedSize`] unless it was made `growable`, or the driver cannot export memory.
    pub fn export(&self) -> Result<Export, Error> {
        let (granule, _turn) = (self.growth()?.granule, self.device().turn());
        let (address, extents) = (self.0.geometry.data(), self.0.extents.lock().data.clone());
        let export = |extent: Range<u64>| {
            let offsets = extent.start - address..extent.end - address;
            Ok((offsets, self.device().backend().export(extent)?))
        };
        Ok(Export {
            simulated: self.device().is_simulator(),
            address,
            bytes: self.0.geometry.maximum().next_multiple_of(granule),
            extents: (extents.into_iter().map(export)).collect::<Result<_, Error>>()?,
        })
    }
}

fn garbled(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what)
}

fn send_words(socket: &UnixStream, words: &[u64], file: Option<&File>) -> io::Result<()> {
    let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let descriptors = Vec::from_iter(file.map(File::as_fd));
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if file.is_some() {
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
    }
    let mut rest = &bytes[..];
    while !rest.is_empty() {
        let parts = [IoSlice::new(rest)];
        let send = || sendmsg(socket, &parts, &mut control, SendFlags::NOSIGNAL);
        rest = &rest[rustix::io::retry_on_intr(send)?..];
        control.clear();
    }
    Ok(())
}

fn receive_extent(mut socket: &UnixStream) -> io::Result<([u64; 2], File)> {
    let mut words = [[0; 8]; 2];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let (bytes, flags) = (words.as_flattened_mut(), RecvFlags::CMSG_CLOEXEC);
    let receive = || recvmsg(socket, &mut [IoSliceMut::new(bytes)], &mut control, flags);
    let got = rustix::io::retry_on_intr(receive)?.bytes;
    socket.read_exact(&mut bytes[got..])?;
    let descriptor = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    let descriptor =
        descriptor.ok_or_else(|| garbled("a file descriptor did not arrive; raise `ulimit -n`"))?;
    Ok((words.map(u64::from_le_bytes), descriptor.into()))
}

impl Export {
    /// Sends it, with its file descriptors, to a process that calls [`receive`](Self::receive).
    ///
    /// # Errors
    ///
    /// [`Error::Io`] if the socket fails, or its write timeout passes.
    pub fn send(&self, socket: &UnixStream) -> Result<(), Error> {
        let (simulated, count) = (self.simulated.into(), self.extents.len() as u64);
        let header = [MARK, VERSION, simulated, self.address, self.bytes, count];
        let send = |(range, file): &(Range<u64>, File)| {
            send_words(socket, &[range.start, range.end - range.start], Some(file))
        };
        (send_words(socket, &header, None).and_then(|()| self.extents.iter().try_for_each(send)))
            .map_err(|cause| Error::io("cannot send the export", cause))
    }

    /// Waits for one from [`send`](Self::send), for as long as the socket's read timeout allows.
    ///
    /// # Errors
    ///
    /// [`Error::Io`] if the socket fails or closes, or what arrives is no export of this version.
    pub fn receive(socket: &UnixStream) -> Result<Self, Error> {
        Self::read(socket).map_err(|cause| Error::io("cannot receive an export", cause))
    }

    fn read(mut socket: &UnixStream) -> io::Result<Self> {
        let mut header = [[0; 8]; 6];
        socket.read_exact(header.as_flattened_mut())?;
        let [mark, version, simulated, address, bytes, count] = header.map(u64::from_le_bytes);
        if mark == MARK && version != VERSION {
            return Err(garbled(
                "it is of another version; use one release of Aleator on both sides",
            ));
        }
        if mark != MARK || count > MOST_EXTENTS || bytes == 0 || address.max(bytes) >= 1 << 62 {
            return Err(garbled(
                "the peer sent something else; have it call `Export::send`",
            ));
        }
        let (mut extents, mut end) = (Vec::new(), 0);
        for _ in 0..count {
            let ([offset, size], file) = receive_extent(socket)?;
            if offset < end || size == 0 || offset.saturating_add(size) > bytes {
                return Err(garbled(
                    "an extent is out of place; have the peer call `Export::send`",
                ));
            }
            end = offset + size;
            extents.push((offset..end, file));
        }
        Ok(Self {
            simulated: simulated != 0,
            address,
            bytes,
            extents,
        })
    }

    /// Maps the pages on `device`, at the exporter's addresses if the driver allows. They last as
    /// long as the buffer, even if the exporter trims, drops its heap or exits.
    ///
    /// # Errors
    ///
    /// The device is not the exporter's GPU or a peer of it, or only one of the two is a simulator.
    pub fn map(&self, device: &Device) -> Result<(Buffer, Relocation), Error> {
        let edges = self.extents.iter().flat_map(|it| [it.0.start, it.0.end]);
        let edges = edges.fold(self.address | self.bytes, |all, edge| all | edge);
        // A granule is a power of two, so it divides them all if it divides this.
        let granule = (device.backend().granularity()?).filter(|&it| edges.is_multiple_of(it));
        let Some(granule) = granule.filter(|_| self.simulated == device.is_simulator()) else {
            let theirs = match self.simulated {
                true => "a simulator",
                false => "the GPU that it came from",
            };
            let name = device.name();
            return Err(Error::Rejected(format!(
                "{name} cannot map this export; map it on {theirs}"
            )));
        };
        let pages = Buffer::reserved(device, self.bytes, granule, self.address)?;
        for (range, file) in &self.extents {
            let start = pages.address().0;
            (device.backend()).map(start + range.start..start + range.end, Some(file))?;
        }
        let relocation = Relocation {
            from: self.address,
            to: pages.address().0,
            bytes: self.bytes,
        };
        Ok((pages, relocation))
    }
}
