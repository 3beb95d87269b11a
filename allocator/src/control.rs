//! The words that open the metadata of a heap or pool: what it is, and what has gone wrong.

use core::fmt;
use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;

use crate::Machine;
use crate::bits::scale;
use crate::group::Group;
use crate::machine::GOLDEN;

/// How many pages there are now. Handles hold only the most there can be.
pub(crate) const PAGES: u32 = 1;
/// The first words are written by whoever formats: a signature with the version, the number of
/// pages, and a copy of the handle to bind modules from. All others start as zero.
pub const DESCRIPTOR_WORDS: usize = 6;
/// Not zero if `aleator.cuh` is to stop a kernel at a null. The allocator itself never reads it.
pub(crate) const STOPS: u32 = 6;
/// A word for each kind of incident, about one of the first: the size that failed plus one, and
/// then the pointer for each kind of [`InvalidFree`].
pub(crate) const EXAMPLES: u32 = 8;
const FAILURE: u32 = 0;
pub(crate) const KINDS: u32 = 4;
/// In a heap, a bit for each list of room from which a page has ever been unlisted, 32 to a word.
pub(crate) const SHORTAGES: u32 = 12;
/// Counts are spread over many words, so that a failing launch has no hot word either.
pub(crate) const FAILURES: Range<u32> = 16..80;
pub(crate) const REFUSALS: Range<u32> = 80..112;
/// Two words for each example: its [`Machine::thread`].
pub(crate) const THREADS: u32 = 112;
/// In a heap, the shortest run known not to fit, and above it the version of the list that showed that.
pub(crate) const NO_RUN: u32 = 128;
/// How many words these are in all.
pub(crate) const WORDS: u32 = 144;

/// What a heap or pool is, with the version of its metadata's layout.
pub(crate) const fn signature(kind: [u8; 4], version: u64) -> u64 {
    u32::from_le_bytes(kind) as u64 | (version << 32)
}

/// A `#[repr(C)]` handle as little-endian words.
pub(crate) fn pack(metadata: u64, data: u64, [a, b, c, d]: [u32; 4]) -> [u64; 4] {
    let join = |low, high| u64::from(low) | (u64::from(high) << 32);
    [metadata, data, join(a, b), join(c, d)]
}

pub(crate) fn descriptor(
    signature: u64,
    pages: u32,
    [a, b, c, d]: [u64; 4],
) -> [u64; DESCRIPTOR_WORDS] {
    [signature, u64::from(pages), a, b, c, d]
}

pub(crate) fn write_descriptor(machine: impl Machine, descriptor: [u64; DESCRIPTOR_WORDS]) {
    for (index, word) in (0..).zip(descriptor) {
        machine.store(index, word);
    }
}

/// Where the metadata of a heap or pool in `buffer` starts: at its first whole cache line.
pub const fn metadata_address(buffer: u64) -> u64 {
    buffer.wrapping_add(127) & !127
}

/// Why a free was refused. The heap is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidFree {
    /// Nothing is allocated there: it was freed already, or never handed out.
    NotAllocated,
    /// The pointer is not the start of a slot or run.
    Interior,
    /// The pointer is outside the heap.
    Foreign,
}

impl fmt::Display for InvalidFree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NotAllocated => "it is not allocated (a double free?); free each pointer once",
            Self::Interior => {
                "it is not the start of an allocation; free the pointer that was returned"
            }
            Self::Foreign => "it is outside the heap; free only what this heap handed out",
        })
    }
}

impl core::error::Error for InvalidFree {}

/// Counts the calling lanes, and keeps one's `example` and thread if there is none yet.
#[inline(never)]
fn record<M: Machine>(machine: M, kind: u32, example: u64) {
    let index = EXAMPLES + kind;
    let group = Group::present(machine).split_by_word(index, 0);
    if !group.is_leader() {
        return;
    }
    let counts = if kind == FAILURE { FAILURES } else { REFUSALS };
    let count = counts.start
        + scale(
            machine.noise().wrapping_mul(GOLDEN),
            counts.end - counts.start,
        );
    machine.fetch_add(count, u64::from(group.size()));
    // The swap keeps the thread with its own example. They are read only after the launch.
    if machine.load(index, Relaxed) == 0
        && machine.compare_and_swap(index, 0, example, Relaxed) == 0
    {
        let [block, thread] = machine.thread();
        machine.store(THREADS + 2 * kind, block);
        machine.store(THREADS + 2 * kind + 1, thread);
    }
}

/// In the size of a failure, marks the low 48 bits as an alignment that the heap can never give.
pub const BAD_ALIGNMENT: u64 = 0xA11C << 48;

/// What a failed request is recorded as, in a heap of `capacity` bytes.
#[inline(always)]
pub fn failed_request(size: u64, alignment: u64, capacity: u64) -> u64 {
    if alignment.is_power_of_two() && alignment <= capacity {
        size
    } else {
        BAD_ALIGNMENT | alignment.min((1 << 48) - 1)
    }
}

#[inline(always)]
pub(crate) fn record_failure<M: Machine>(machine: M, size: u64) {
    record(machine, FAILURE, size.saturating_add(1));
}

#[inline(always)]
pub(crate) fn record_refusal<M: Machine>(machine: M, why: InvalidFree, pointer: u64) {
    record(machine, 1 + why as u32, pointer);
}
