//! The red zone, the tag and the freed pattern of one allocation.
//!
//! A program may pass a pointer on with no ordering, as by a bare shuffle, and have it freed there.
//! So the seal itself orders the slot's past before whoever reads the tag. Every access is volatile,
//! so that two frees of one pointer do not race either.

use device::atomic::Word;

use crate::ledger::settings;
use aleator_abi::checked::{Call, OVERHEAD, Record, TAG_BYTES, TAG_SIZE_WORD};

const RED_ZONE: u8 = 0xFA;
/// As a pointer it faults, as an integer it is negative, and as a float it is huge.
const FREED: u8 = 0xFD;
/// The most of a red zone that holds the pattern.
const LONGEST_RED_ZONE: u64 = 256;

// A tag's words. An overrun reaches first what a live allocation has no use for, and an underrun of
// the next slot reaches the seal.
const FREED_BY: u64 = 0;
const SIZE: u64 = TAG_SIZE_WORD;
const ALLOCATED_BY: u64 = SIZE + 1;
const SEAL: u64 = 5;

/// The high half of a seal. The low half is a checksum of what `malloc` wrote.
const LIVE: u64 = 0xA110_CA7E << 32;
const DEAD: u64 = 0xDEAD_F4EE << 32;
const CHECKSUM: u64 = u32::MAX as u64;

pub const UNKNOWN: Call = Call { site: 0, thread: 0 };

pub fn hash<const N: usize>(words: [u64; N]) -> u64 {
    words.into_iter().fold(0, |hash, word| {
        let mixed = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed ^ (mixed >> 29)
    })
}

/// A slot or run that the heap has handed out.
#[derive(Clone, Copy)]
pub struct Slot {
    address: u64,
    room: u64,
}

/// A tag as it was read.
#[derive(Clone, Copy)]
pub struct Tag {
    seal: u64,
    /// If the tag is not sound, this has the largest size that fits, and unknown calls.
    pub record: Record,
    pub is_sound: bool,
}

impl Tag {
    pub fn is_freed(&self) -> bool {
        self.seal & !CHECKSUM == DEAD
    }
}

fn checksum(record: &Record) -> u64 {
    let Call { site, thread } = record.allocated;
    hash([record.address, record.size, site, thread]) & CHECKSUM
}

/// The pattern is in all of a freed allocation up to this size. One thread writes it, and on the
/// simulator the poison does its work.
fn longest_freed() -> u64 {
    if settings().simulated != 0 {
        64
    } else {
        64 << 10
    }
}

impl Slot {
    /// The slot of `room` bytes at `address`, unless that is too short to be a checked one.
    ///
    /// # Safety
    ///
    /// `room` must be what the heap gives as the usable size of `address`.
    pub unsafe fn new(address: u64, room: u64) -> Option<Self> {
        (room >= OVERHEAD).then_some(Self { address, room })
    }

    /// The record of a live allocation here, of a `size` that fits.
    pub fn record(self, size: u64, allocated: Call) -> Record {
        Record {
            address: self.address,
            size,
            room: self.room,
            allocated,
            freed: UNKNOWN,
        }
    }

    fn word(self, index: u64) -> *mut u64 {
        (self.address + self.room - TAG_BYTES + 8 * index) as *mut u64
    }

    fn seal(self) -> Word<u64> {
        // SAFETY: the seal is an aligned word of the heap, and every access to it is strong.
        unsafe { Word::at(self.word(SEAL) as u64) }
    }

    fn get(self, index: u64) -> u64 {
        // SAFETY: a tag's words are inside the slot, whose ends are aligned to 16 bytes.
        unsafe { self.word(index).read_volatile() }
    }

    fn set(self, index: u64, value: u64) {
        // SAFETY: as for `get`.
        unsafe { self.word(index).write_volatile(value) }
    }

    /// The seal is read first, so that a swap of it fails if the rest was changing.
    #[inline(always)]
    pub fn tag(self) -> Tag {
        // Pairs with the release in `guard`.
        let seal = self.seal().load_acquire();
        let call = |index| Call {
            site: self.get(index),
            thread: self.get(index + 1),
        };
        let mut record = self.record(self.get(SIZE), call(ALLOCATED_BY));
        let is_sound = seal & CHECKSUM == checksum(&record)
            && matches!(seal & !CHECKSUM, LIVE | DEAD)
            && record.size <= self.room - OVERHEAD;
        if !is_sound {
            record = self.record(self.room - OVERHEAD, UNKNOWN);
        } else if seal & !CHECKSUM == DEAD {
            record.freed = call(FREED_BY);
        }
        Tag {
            seal,
            record,
            is_sound,
        }
    }

    fn describe(self, record: &Record) {
        self.set(SIZE, record.size);
        self.set(ALLOCATED_BY, record.allocated.site);
        self.set(ALLOCATED_BY + 1, record.allocated.thread);
        self.set(FREED_BY, record.freed.site);
        self.set(FREED_BY + 1, record.freed.thread);
    }

    /// Writes the red zone and the tag of a live allocation.
    #[inline(always)]
    pub fn guard(self, record: &Record) {
        self.paint(record.size, self.red_zone_end(record), RED_ZONE);
        self.describe(record);
        self.seal().store_release(LIVE | checksum(record));
    }

    /// Marks the allocation as freed by `call`. Of several callers that saw one `tag`, one succeeds.
    #[inline(always)]
    pub fn condemn(self, tag: &Tag, call: Call) -> Option<Record> {
        if self
            .seal()
            .compare_and_swap(tag.seal, DEAD | checksum(&tag.record))
            != tag.seal
        {
            return None;
        }
        let mut record = tag.record;
        record.freed = call;
        self.describe(&record);
        Some(record)
    }

    /// Writes a freed allocation's tag and patterns afresh, after a finding.
    #[inline(always)]
    pub fn repair_freed(self, record: &Record) {
        self.describe(record);
        self.set(SEAL, DEAD | checksum(record));
        self.paint(record.size, self.red_zone_end(record), RED_ZONE);
        self.scrub(record);
    }

    /// Fills a freed allocation with the pattern.
    #[inline(always)]
    pub fn scrub(self, record: &Record) {
        self.paint(0, record.size.min(longest_freed()), FREED);
    }

    /// The offset of the first byte of the red zone that has changed.
    #[inline(always)]
    pub fn overrun(self, record: &Record) -> Option<u64> {
        self.first_change(record.size, self.red_zone_end(record), RED_ZONE)
    }

    /// The offset of the first byte that has changed since `scrub`.
    #[inline(always)]
    pub fn reuse(self, record: &Record) -> Option<u64> {
        self.first_change(0, record.size.min(longest_freed()), FREED)
    }

    fn red_zone_end(self, record: &Record) -> u64 {
        (record.size + LONGEST_RED_ZONE).min(self.room - TAG_BYTES) & !7
    }

    #[inline(never)]
    fn paint(self, mut offset: u64, end: u64, pattern: u8) {
        while offset < end {
            let place = self.address + offset;
            if offset.is_multiple_of(8) && end - offset >= 8 {
                // SAFETY: callers' ranges are inside the slot, and the word is aligned.
                unsafe { (place as *mut u64).write_volatile(u64::from_le_bytes([pattern; 8])) };
                offset += 8;
            } else {
                // SAFETY: callers' ranges are inside the slot.
                unsafe { (place as *mut u8).write_volatile(pattern) };
                offset += 1;
            }
        }
    }

    #[inline(never)]
    fn first_change(self, mut offset: u64, end: u64, pattern: u8) -> Option<u64> {
        while offset < end {
            let place = self.address + offset;
            let (changed, width) = if offset.is_multiple_of(8) && end - offset >= 8 {
                // SAFETY: as in `paint`.
                let word = unsafe { (place as *const u64).read_volatile() };
                (word ^ u64::from_le_bytes([pattern; 8]), 8)
            } else {
                // SAFETY: as in `paint`.
                let byte = unsafe { (place as *const u8).read_volatile() };
                (u64::from(byte ^ pattern), 1)
            };
            if changed != 0 {
                return Some(offset + u64::from(changed.trailing_zeros() / 8));
            }
            offset += width;
        }
        None
    }
}
