//! Moving the groups and their lists into dense arrays for the host, and freeing the table on the way.

use device::atomic::Word;
use device::warp::{lane, running_sum};
use handles::Heap;

use crate::WARP;
use crate::group::{COUNT, Job, SPARE};
use crate::list::{INLINE, ROWS, USED, chunk_at};
use crate::trie::{NODE, NODE_BYTES};

/// A list with more rows than this is copied by the whole warp.
const LONG: u32 = 64;

/// Where the groups go.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Harvest {
    /// Each group's summary. Its spare word says where its rows start.
    summaries: *mut u64,
    rows: *mut u32,
    /// A word that starts as zero, with the groups so far in its high half and their rows in its low one.
    cursor: u64,
}

/// Takes one group from under a slot of the root, or gives 0. A node that is found empty is freed.
#[inline(always)]
unsafe fn pluck(heap: Heap, top: *mut u64) -> u64 {
    let mut slot = top;
    // SAFETY: all that is under the slot is this thread's.
    unsafe {
        loop {
            let seen = *slot;
            if seen & NODE == 0 {
                *slot = 0;
                return seen;
            }
            let node = (seen - NODE) as *mut u64;
            let mut children = (0..NODE_BYTES as usize / 8).map(|index| node.add(index));
            slot = children.find(|child| **child != 0).unwrap_or_else(|| {
                *slot = 0;
                heap.free(node.cast());
                top
            });
        }
    }
}

/// Copies a list of `count` rows, and frees its chunks. The caller is number `rank` of `lanes`, which is 1 or 32.
#[inline(always)]
unsafe fn empty(heap: Heap, list: u64, count: u32, mut to: *mut u32, (rank, lanes): (u32, u32)) {
    // SAFETY: the list is complete, and there is room for its rows. The barrier orders the reads before the frees.
    unsafe {
        let mut copy = |from: u64, rows: u32| {
            let mut row = rank as usize;
            while row < rows as usize {
                to.add(row).write_volatile(*(from as *const u32).add(row));
                row += lanes as usize;
            }
            to = to.add(rows as usize);
        };
        copy(list + 8, count.min(INLINE));
        let mut link = *(list as *const u64);
        while link != 0 {
            // Each lane keeps one chunk, so that they free together.
            let (mut turn, mut mine) = (0, 0);
            while turn < lanes && link != 0 {
                let (chunk, capacity) = chunk_at(link);
                copy(chunk + ROWS, capacity.min(*((chunk + USED) as *const u32)));
                mine = if turn == rank { chunk } else { mine };
                (turn, link) = (turn + 1, *(chunk as *const u64));
            }
            if lanes > 1 {
                WARP.sync();
            }
            heap.free(mine as *mut u8);
        }
    }
}

impl Harvest {
    /// Empties the calling thread's slot of the root.
    ///
    /// # Safety
    ///
    /// The job is complete and had room. There is a thread for each slot, and room for all that it holds.
    #[inline(always)]
    pub unsafe fn gather(self, heap: Heap, job: Job) {
        let top = (job.trie.root as *mut u64).wrapping_add(device::line_position().0 as usize);
        let words = job.list_offset() as usize / 8;
        // SAFETY: the caller's promise.
        unsafe {
            loop {
                let group = pluck(heap, top);
                let holders = WARP.ballot(group != 0);
                if holders == 0 {
                    return;
                }
                let count = if group != 0 {
                    *((group + COUNT) as *const u32)
                } else {
                    0
                };
                let (through, mut first) = (running_sum(count), 0);
                if lane() == 31 {
                    first = Word::<u64>::at(self.cursor)
                        .fetch_add(u64::from(holders.count_ones()) << 32 | u64::from(through));
                }
                let first = WARP.shuffle_wide(first, 31);
                let start = first as u32 + through - count;
                if group != 0 {
                    *((group + SPARE) as *mut u32) = start;
                    let index = (first >> 32) as usize
                        + (holders & ((1 << lane()) - 1)).count_ones() as usize;
                    let to = self.summaries.add(index * words);
                    (0..words).for_each(|word| {
                        to.add(word)
                            .write_volatile(*(group as *const u64).add(word))
                    });
                }
                if job.collects != 0 {
                    self.gather_lists(heap, group + job.list_offset(), count, start);
                }
                heap.free(group as *mut u8);
            }
        }
    }

    /// Copies each lane's list of `count` rows to `start`, and frees its chunks.
    #[inline(always)]
    unsafe fn gather_lists(self, heap: Heap, list: u64, count: u32, start: u32) {
        // SAFETY: as in `gather`. The barrier orders the other lanes' reads before the group is freed.
        unsafe {
            if (1..=LONG).contains(&count) {
                empty(heap, list, count, self.rows.add(start as usize), (0, 1));
            }
            let mut long = WARP.ballot(count > LONG);
            while long != 0 {
                let owner = long.trailing_zeros();
                let to = self.rows.add(WARP.shuffle(start, owner) as usize);
                let (list, count) = (WARP.shuffle_wide(list, owner), WARP.shuffle(count, owner));
                empty(heap, list, count, to, (lane(), 32));
                long &= long - 1;
            }
            WARP.sync();
        }
    }
}
