//! A group's list of rows, which grows with no copying and no waiting.
//!
//! ```text
//! in the group: | head | the first 10 rows |
//!                  '-> | next | used | rows ... | -> ...    chunks, each a power of two in size
//! ```
//!
//! Lanes reserve room in the head chunk by adding to its `used`. The first that does not fit allocates a new head,
//! about as large as the list. Any that come before that is ready put their rows in a chunk just large enough, and
//! link it behind the head with one exchange. So the rows are in no order.

use core::mem::replace;

use device::atomic::Word;

use crate::WARP;
use crate::group::Counted;
use crate::trie::Memory;

/// How many rows fit in the group itself.
pub const INLINE: u32 = 10;
/// Where a chunk counts the rows that were offered to it, which may be more than fit.
pub const USED: u64 = 8;
/// Where its rows are.
pub const ROWS: u64 = 12;
/// The fewest rows that a new head is made for, which fill 128 bytes.
const LEAST_ROWS: u32 = 29;

/// A chunk's address and how many rows fit, or zeros. A link has the logarithm of the size in its top byte.
#[inline(always)]
pub fn chunk_at(link: u64) -> (u64, u32) {
    let capacity = (1u32 << (link >> 56)).saturating_sub(ROWS as u32) / 4;
    (link & ((1 << 56) - 1), capacity)
}

/// Puts the row of each lane that has one in its list. Returns false where there was no room.
///
/// # Safety
///
/// All lanes call. A list starts as zeros, and each of its places, from 0 up and below 2^28, is given once.
#[inline(always)]
pub unsafe fn append(memory: impl Memory, list: u64, it: Counted) -> bool {
    // SAFETY: the caller's promise. Each index is given once. A chunk's header is its maker's until the chunk is the
    // head, and is then only accessed atomically.
    unsafe {
        // Writes the lane's row if it fits, and gives it back if not.
        let put = |row: Option<u32>, rows: u64, index: u32, capacity: u32| {
            if let Some(row) = row.filter(|_| index < capacity) {
                *(rows as *mut u32).add(index as usize) = row;
            }
            row.filter(|_| index >= capacity)
        };
        let row = put(it.row, list + 8, it.place, INLINE);
        if WARP.ballot(row.is_some()) == 0 {
            return true;
        }
        let (peers, head) = (it.peers.among(row.is_some()), Word::<u64>::at(list));
        // Pairs with the compare-and-swap below, as that does with itself.
        let mut seen = peers.lead(|| head.load_acquire());
        let (chunk, capacity) = chunk_at(seen);
        let index = peers.count_off(if chunk == 0 { 0 } else { chunk + USED });
        let row = put(row, chunk + ROWS, index, capacity);
        let peers = peers.among(row.is_some());
        let (fresh, capacity) = chunk_at(peers.lead(|| {
            let is_first = index == capacity && (chunk != 0 || it.place == INLINE);
            let room = (u32::from(is_first) * it.place.max(LEAST_ROWS)).max(peers.count());
            let bits = (ROWS as u32 + 4 * room - 1).ilog2() + 1;
            let fresh = memory.take(1 << bits);
            if fresh == 0 {
                return 0;
            }
            let (link, next) = (u64::from(bits) << 56 | fresh, fresh as *mut u64);
            *((fresh + USED) as *mut u32) = peers.count();
            // Lanes only compete here while a list gets its first chunks. After that, each head has one successor.
            while is_first || seen == 0 {
                *next = seen;
                let found = head.compare_and_swap_acquire_release(seen, link);
                if replace(&mut seen, found) == found {
                    return link;
                }
            }
            *next = Word::<u64>::at(chunk_at(seen).0).swap(link);
            link
        }));
        put(row, fresh + ROWS, peers.rank(), capacity).is_none()
    }
}
