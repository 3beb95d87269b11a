//! What the checked runtime and its host agree on.
//!
//! ```text
//! a slot:     | the bytes asked for | red zone, 16 bytes or more | tag |
//! the ledger: | counts | a cursor for each ring | the table of findings | the rings |
//! ```
//!
//! The tag is last, so that the pointer is the slot's own and keeps its alignment. The rings are
//! the quarantine: one for each doubling of the slots' size, each holding about the same bytes.

/// The size of a tag: who freed, the size asked for, who allocated, and a seal.
pub const TAG_BYTES: u64 = 48;
/// The word of a tag that has the size asked for. The two of the [`Call`] that allocated come next.
pub const TAG_SIZE_WORD: u64 = 2;
/// What each request grows by: a tag, and the shortest red zone.
pub const OVERHEAD: u64 = TAG_BYTES + 16;
/// No heap can serve this much, so such a request fails as it is.
pub const HOPELESS: u64 = 1 << 48;

/// What the host writes to a module's `__aleator_settings` before each launch.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Settings {
    /// The ledger's address.
    pub ledger: u64,
    /// The bytes that one ring may hold: a power of two.
    pub share: u64,
    /// The host's number for the launch, from 1.
    pub launch: u64,
    /// 1 if the device serves the simulator's requests to poison memory.
    pub simulated: u64,
}

/// A call. All zeros is an unknown one.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Call {
    /// [`Settings::launch`] in the high half. In the low, the PTX line, or 0 for an indirect call.
    pub site: u64,
    /// The thread's number in the whole launch.
    pub thread: u64,
}

/// What is known of an allocation. It is also the tag of the simulator's poison.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Record {
    /// Where it starts.
    pub address: u64,
    /// The size asked for.
    pub size: u64,
    /// The size of its slot.
    pub room: u64,
    /// The call that made it.
    pub allocated: Call,
    /// The call that freed it, if any has.
    pub freed: Call,
}

/// The words of a [`Record`].
pub const RECORD_WORDS: usize = size_of::<Record>() / 8;

/// Kinds of [`Entry`].
pub mod kind {
    /// A red zone has changed.
    pub const OVERRUN: u64 = 1;
    /// Freed memory has changed.
    pub const USE_AFTER_FREE: u64 = 2;
    /// A tag has changed.
    pub const DAMAGED_TAG: u64 = 3;
    /// What is in quarantine was freed again. The heap has not heard of it.
    pub const DOUBLE_FREE: u64 = 4;
    /// The heap refused a free. Only the record's address is known.
    pub const INVALID_FREE: u64 = 5;
}

/// The first of the findings that have one kind and the same sites.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Entry {
    /// A hash of the kind and the sites, or 0 in an empty entry.
    pub key: u64,
    /// How many such findings there were.
    pub count: u64,
    /// One of [`kind`].
    pub kind: u64,
    /// The first byte that has changed, from the allocation's start.
    pub offset: u64,
    /// The free that was refused, if that is the finding.
    pub culprit: Call,
    /// The allocation.
    pub record: Record,
}

/// The words of an [`Entry`].
pub const ENTRY_WORDS: usize = size_of::<Entry>() / 8;
/// How many entries the table has.
pub const ENTRIES: u64 = 128;

/// The ledger's word that counts findings, even those for which the table has no room.
pub const FINDINGS: u64 = 0;
/// The word that counts [`kind::DOUBLE_FREE`] likewise.
pub const DOUBLE_FREES: u64 = 1;
/// The first of the words that count what each ring has been given.
pub const CURSORS: u64 = 2;
/// How many rings there are. Ring `n` is for slots of up to `128 << n` bytes.
pub const RINGS: u64 = 18;
/// The first word of the table.
pub const TABLE: u64 = CURSORS + RINGS;

/// The [`Settings::share`] for a heap of `capacity` bytes. All rings hold under 8% of it.
pub fn share(capacity: u64) -> u64 {
    // A heap in a round amount of memory has a little less, which must not halve its share.
    let generous = capacity + capacity / 8;
    1 << (generous / 256).clamp(128, 128 << (RINGS - 1)).ilog2()
}

/// The ring for a slot of `room` bytes, which is `RINGS` or more if there is none.
#[inline(always)]
pub fn ring_for(room: u64) -> u64 {
    (57 - (room.wrapping_sub(1) | 127).leading_zeros()).into()
}

/// How many slots a ring holds: 0 or a power of two.
#[inline(always)]
pub fn ring_length(share: u64, ring: u64) -> u64 {
    let length = if ring < RINGS { share >> (7 + ring) } else { 0 };
    length.min(1 << 14)
}

/// A ring's first word. That of ring [`RINGS`] is the ledger's length.
#[inline(always)]
pub fn ring_start(share: u64, ring: u64) -> u64 {
    TABLE + ENTRIES * ENTRY_WORDS as u64 + ring * ring_length(share, 0)
}
