//! The host's side of the buffer that holds a checked heap's quarantine and findings.

use aleator_abi::checked::{
    self, CURSORS, DOUBLE_FREES, ENTRIES, ENTRY_WORDS, FINDINGS, RINGS, Settings, TABLE,
};

use crate::{Buffer, Device, Error};

pub(super) struct Ledger {
    words: Buffer,
    share: u64,
}

/// What the device has found since the last [`Ledger::take`].
#[derive(Default)]
pub(super) struct Found {
    pub entries: Vec<[u64; ENTRY_WORDS]>,
    pub double_frees: u64,
}

impl Ledger {
    /// An empty one, for a heap of `capacity` bytes.
    pub fn new(device: &Device, capacity: u64) -> Result<Self, Error> {
        let share = checked::share(capacity);
        let words = Buffer::zeroed(device, 8 * checked::ring_start(share, RINGS))?;
        Ok(Self { words, share })
    }

    /// The bytes of a module's settings for the launch with this number.
    pub fn settings(&self, launch: u64) -> Vec<u8> {
        let Settings {
            ledger,
            share,
            launch,
            simulated,
        } = Settings {
            ledger: self.words.address().0,
            share: self.share,
            launch,
            simulated: self.words.device().is_simulator().into(),
        };
        bytemuck::bytes_of(&[ledger, share, launch, simulated]).to_vec()
    }

    fn part(&self, first: u64, words: u64) -> Result<Buffer, Error> {
        self.words.slice(8 * first..8 * (first + words))
    }

    fn read(&self, first: u64, words: u64) -> Result<Vec<u64>, Error> {
        self.part(first, words)?.read::<u64>()
    }

    /// Reads the findings, and empties their table.
    pub fn take(&self) -> Result<Found, Error> {
        let counts = self.read(0, CURSORS)?;
        if counts[FINDINGS as usize] == 0 {
            return Ok(Found::default());
        }
        let length = ENTRIES * ENTRY_WORDS as u64;
        let entries = self.read(TABLE, length)?.as_chunks().0.to_vec();
        self.part(TABLE, length)?.fill(0)?;
        self.part(0, CURSORS)?.fill(0)?;
        Ok(Found {
            entries,
            double_frees: counts[DOUBLE_FREES as usize],
        })
    }

    /// Whether anything may be in quarantine.
    pub fn holds_any(&self) -> Result<bool, Error> {
        Ok(self.read(CURSORS, RINGS)?.iter().any(|&given| given != 0))
    }

    /// Notes that the device has emptied the rings.
    pub fn rewind(&self) -> Result<(), Error> {
        self.part(CURSORS, RINGS)?.fill(0)
    }

    /// Forgets all that is in quarantine.
    pub fn clear(&self) -> Result<(), Error> {
        self.words.fill(0)
    }
}
