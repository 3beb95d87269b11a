//! The group-by's one pass.
//!
//! ```text
//! a group: | key | count | spare | three words for each measure | a list, if rows are collected |
//! ```
//!
//! The lanes that have one key combine their rows first, and the lowest acts for them. So a hot key costs one
//! atomic a word for each warp.

use device::atomic::Word;
use device::warp::lane;

use crate::join::Keys;
use crate::trie::{Memory, Trie};
use crate::{WARP, list, row_in, warp};

/// Where a group's count is, which has 32 bits.
pub const COUNT: u64 = 8;
/// Where 32 bits are that this pass leaves alone.
pub const SPARE: u64 = 12;
const MEASURES: u64 = 16;
/// In place of a lane's number.
const NOBODY: u32 = 32;

/// A column to aggregate. Its words in a group are how many values were present, and then either their
/// greatest, or the sums of their low and high halves, which cannot overflow. The host maps signed values
/// and minimums to these, so that zeros are an empty group.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Measure {
    values: *const u64,
    /// A byte for each row, or null if all are present.
    present: *const u8,
    is_greatest: u64,
}

/// What to aggregate, and where.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Job {
    /// The table.
    pub trie: Trie,
    /// The rows' keys.
    pub keys: Keys,
    measures: *const Measure,
    measure_count: u64,
    /// Whether to list each group's rows.
    pub collects: u64,
    /// Two words that start as zeros: the number of groups, and whether memory has run out.
    tally: u64,
}

/// The lanes of a tile that have the caller's key.
#[derive(Clone, Copy)]
pub struct Peers(u32);

impl Peers {
    /// All lanes call. One with no key has no peers.
    #[inline(always)]
    pub fn of(key: Option<u64>) -> Self {
        Self(WARP.alike(key.unwrap_or(0))).among(key.is_some())
    }

    /// Those that `stay`. All lanes call. One that does not has no peers.
    #[inline(always)]
    pub fn among(self, stay: bool) -> Self {
        Self(WARP.ballot(stay) & if stay { self.0 } else { 0 })
    }

    /// How many there are.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// How many are below the caller.
    #[inline(always)]
    pub fn rank(self) -> u32 {
        (self.0 & ((1 << lane()) - 1)).count_ones()
    }

    /// Whether the caller acts for them.
    #[inline(always)]
    pub fn leads(self) -> bool {
        self.0.trailing_zeros() == lane()
    }

    /// What `act` gives in the leader, which alone runs it, and passes on what it has acquired. All lanes call.
    #[inline(always)]
    pub fn lead(self, act: impl FnOnce() -> u64) -> u64 {
        let value = if self.leads() { act() } else { 0 };
        WARP.sync();
        WARP.shuffle_wide(value, self.0.trailing_zeros() % 32)
    }

    /// Adds their number to the word at `counter`, unless that is 0, and gives each its own place. All lanes call.
    ///
    /// # Safety
    ///
    /// It is the same for the peers, and is only accessed atomically.
    #[inline(always)]
    pub unsafe fn count_off(self, counter: u64) -> u32 {
        let mut first = 0;
        if self.leads() && counter != 0 {
            // SAFETY: the caller's promise.
            first = unsafe { Word::<u32>::at(counter) }.fetch_add(self.count());
        }
        WARP.shuffle(first, self.0.trailing_zeros() % 32) + self.rank()
    }

    /// Gives the leader all of the peers' words, combined. Each step doubles how far a lane has reached.
    #[inline(always)]
    fn reduce(self, mut words: [u64; 2], is_greatest: bool) -> [u64; 2] {
        let mut next = (self.0 & (!1 << lane())).trailing_zeros();
        while WARP.ballot(next != NOBODY) != 0 {
            let [first, second] = words.map(|word| WARP.shuffle_wide(word, next % 32));
            let further = WARP.shuffle(next, next % 32);
            if next != NOBODY {
                let first = if is_greatest {
                    words[0].max(first)
                } else {
                    words[0] + first
                };
                (words, next) = ([first, words[1] + second], further);
            }
        }
        words
    }
}

/// What one lane knows of its row, once the tile is counted.
#[derive(Clone, Copy)]
pub struct Counted {
    /// Its number, if the lane has one and there was room for its group.
    pub row: Option<u32>,
    /// Its group.
    pub group: u64,
    /// Whether this lane made that.
    pub is_new: bool,
    /// How many of the group's rows were counted before it.
    pub place: u32,
    /// The lanes that have its key.
    pub peers: Peers,
}

impl Job {
    /// Where a group's list is. All before that is its summary.
    #[inline(always)]
    pub fn list_offset(self) -> u64 {
        MEASURES + 24 * self.measure_count
    }

    /// Finds or makes the group of each of this warp's rows, counts the row, and has all lanes call `then`,
    /// which says whether it had room.
    ///
    /// # Safety
    ///
    /// The job's arrays are as it says, and the table is used only in this way during the launch.
    #[inline(always)]
    pub unsafe fn count(self, memory: impl Memory, mut then: impl FnMut(Counted) -> bool) {
        let (rows, (mut tile, warps), mut made) = (self.keys.rows as u32, warp(), 0);
        // SAFETY: the caller's promise.
        unsafe {
            let [groups, starved] = [0, 8].map(|offset| Word::<u64>::at(self.tally + offset));
            while 32 * tile < rows {
                let row = row_in(tile, rows);
                let key = row.map(|row| *self.keys.start.add(row as usize));
                let peers = Peers::of(key);
                let (group, is_new) = self.trie.enter(memory, key.filter(|_| peers.leads()));
                let group = peers.lead(|| group);
                let place = peers.count_off(if group == 0 { 0 } else { group + COUNT });
                made += WARP.ballot(is_new).count_ones();
                let placed = row.filter(|_| group != 0);
                let fine = then(Counted {
                    row: placed,
                    group,
                    is_new,
                    place,
                    peers,
                });
                if WARP.ballot(!fine || placed != row) != 0 {
                    return starved.max(1);
                }
                tile += warps;
            }
            if lane() == 0 && made != 0 {
                groups.add(made.into());
            }
        }
    }

    /// The whole pass.
    ///
    /// # Safety
    ///
    /// As for [`count`](Self::count).
    #[inline(always)]
    pub unsafe fn aggregate(self, memory: impl Memory) {
        let each = |it: Counted| {
            // SAFETY: the caller's promise.
            unsafe {
                for number in 0..self.measure_count {
                    (*self.measures.add(number as usize))
                        .add(it, it.group + MEASURES + 24 * number);
                }
                self.collects == 0 || list::append(memory, it.group + self.list_offset(), it)
            }
        };
        // SAFETY: as above.
        unsafe { self.count(memory, each) };
    }
}

impl Measure {
    /// Adds a tile's values to the words at `address`.
    #[inline(always)]
    unsafe fn add(self, it: Counted, address: u64) {
        // SAFETY: the column has every row, and the words are only accessed atomically.
        unsafe {
            let present =
                |row: &u32| self.present.is_null() || *self.present.add(*row as usize) != 0;
            let value = it
                .row
                .filter(present)
                .map(|row| *self.values.add(row as usize));
            let count = (WARP.ballot(value.is_some()) & it.peers.0).count_ones();
            let (value, is_greatest) = (value.unwrap_or(0), self.is_greatest != 0);
            let words = if is_greatest {
                [value, 0]
            } else {
                [value & 0xFFFF_FFFF, value >> 32]
            };
            let [first, second] = it.peers.reduce(words, is_greatest);
            if it.peers.leads() && count != 0 {
                let word = |index: u64| Word::<u64>::at(address + 8 * index);
                word(0).add(count.into());
                if is_greatest {
                    word(1).max(first);
                } else {
                    word(1).add(first);
                    word(2).add(second);
                }
            }
        }
    }
}
