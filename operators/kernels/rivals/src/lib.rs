//! What `aleator-ops bench` compares the operators with: their own passes, with other ways to place the output.
//!
//! The two-pass forms look every key up twice. They count by warp or by group, and sum with one atomic
//! a warp. The cursors take one atomic for a whole warp.

#![no_std]
#![feature(abi_ptx)]

use aleator::PageSource;
use device::atomic::Word;
use device::warp::{Lanes, lane, running_sum};
use handles::Heap;
use operators::group::{COUNT, Job, Peers, SPARE};
use operators::join::{Keys, Output, Pair, Place, Table};
use operators::trie::Memory;
use operators::{WARP, row_in, warp};

/// Adds `amount`, which is the same in every lane, to a cursor. Gives every lane what that was.
#[inline(always)]
unsafe fn advance(cursor: u64, amount: u64) -> u64 {
    WARP.shuffle_wide(
        if lane() == 0 {
            // SAFETY: the caller gives a word that is only accessed atomically.
            unsafe { Word::<u64>::at(cursor) }.fetch_add(amount)
        } else {
            0
        },
        0,
    )
}

/// Writes the lanes' pairs side by side, where `room` says that so many go.
#[inline(always)]
unsafe fn write(pair: Option<Pair>, room: impl FnOnce(u32) -> *mut Pair) -> bool {
    let givers = WARP.ballot(pair.is_some());
    let start = room(givers.count_ones());
    if let Some(pair) = pair {
        // SAFETY: the caller gives that much room.
        unsafe {
            start
                .add((givers & ((1 << lane()) - 1)).count_ones() as usize)
                .write(pair)
        };
    }
    true
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn join_count(table: Table, keys: Keys, starts: *mut u64, cursor: u64) {
    let mut count = 0;
    // SAFETY: the host's promise, with a start for each warp.
    unsafe {
        table.probe(keys, Place::start(), |pair| {
            count += u32::from(pair.is_some());
            true
        });
        let start = advance(cursor, WARP.shuffle(running_sum(count), 31).into());
        if lane() == 0 {
            *starts.add(warp().0 as usize) = start;
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn join_write(
    table: Table,
    keys: Keys,
    starts: *const u64,
    pairs: *mut Pair,
) {
    // SAFETY: the host's promise, with room for what was counted.
    unsafe {
        let mut next = pairs.add(*starts.add(warp().0 as usize) as usize);
        let mut room = |count: u32| {
            let start = next;
            next = start.add(count as usize);
            start
        };
        table.probe(keys, Place::start(), |pair| write(pair, &mut room));
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn join_cursor(table: Table, keys: Keys, cursor: u64, pairs: *mut Pair) {
    // SAFETY: the host's promise, with room for every match.
    unsafe {
        let room = |count: u32| {
            if count == 0 {
                pairs
            } else {
                pairs.add(advance(cursor, count.into()) as usize)
            }
        };
        table.probe(keys, Place::start(), |pair| write(pair, room));
    }
}

/// The `queue` baseline, with pages of this size.
#[derive(Clone, Copy)]
struct Queue(u32);

// SAFETY: the host has had it make pages of that size.
unsafe impl PageSource for Queue {
    #[inline(always)]
    fn page_size(self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn take(self) -> *mut u8 {
        queue::contender_malloc(self.0.into()) as *mut u8
    }

    #[inline(always)]
    unsafe fn give(self, page: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe { queue::contender_free(page as u64) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn join_queue(page_size: u32, table: Table, keys: Keys, output: Output) {
    // SAFETY: the host's promise.
    unsafe { output.fill(Queue(page_size), table, keys) }
}

/// Counts each group's rows. A row that makes a group notes it in `makers`, and any other notes 0.
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn collect_count(heap: Heap, job: Job, makers: *mut u64) {
    // SAFETY: the host's promise, with a word for each row.
    unsafe {
        job.count(heap, |it| {
            if let Some(row) = it.row {
                *makers.add(row as usize) = if it.is_new { it.group } else { 0 };
            }
            true
        });
    }
}

/// Gives each group the start of its rows, in its spare word.
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn collect_sum(job: Job, makers: *const u64, cursor: u64) {
    let (rows, (first, warps)) = (job.keys.rows as u32, warp());
    // SAFETY: the host's promise.
    unsafe {
        let groups = || {
            let tiles = core::iter::successors(Some(first), |tile| Some(tile + warps));
            let mine = tiles.map_while(|tile| row_in(tile, rows));
            mine.map(|row| *makers.add(row as usize))
                .filter(|&group| group != 0)
        };
        let count = |group: u64| *((group + COUNT) as *const u32);
        let mine: u32 = groups().map(count).sum();
        let through = running_sum(mine);
        let total = WARP.shuffle(through, 31);
        if total != 0 {
            let mut start = advance(cursor, total.into()) as u32 + through - mine;
            for group in groups() {
                *((group + SPARE) as *mut u32) = start;
                start += count(group);
            }
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn collect_write(job: Job, out: *mut u32) {
    let (rows, (mut tile, warps)) = (job.keys.rows as u32, warp());
    // SAFETY: the host's promise, with room for every row.
    unsafe {
        while 32 * tile < rows {
            let row = row_in(tile, rows);
            let key = row.map(|row| *job.keys.start.add(row as usize));
            let peers = Peers::of(key);
            let counter = key
                .filter(|_| peers.leads())
                .map_or(0, |key| job.trie.find(key) + SPARE);
            let place = peers.count_off(counter);
            if let Some(row) = row {
                *out.add(place as usize) = row;
            }
            tile += warps;
        }
    }
}

/// One word that points into a buffer, which is large enough for the worst case.
#[derive(Clone, Copy)]
struct Cursor(u64);

impl Memory for Cursor {
    #[inline(always)]
    fn take(self, bytes: u32) -> u64 {
        let (lanes, mut first) = (Lanes::active().matching(bytes), 0);
        if lanes.leads() {
            // SAFETY: the host's promise.
            first = unsafe { Word::<u64>::at(self.0) }
                .fetch_add(u64::from(lanes.count()) * u64::from(bytes));
        }
        lanes.share_wide(first) + u64::from(lanes.rank()) * u64::from(bytes)
    }

    #[inline(always)]
    unsafe fn give(self, _: u64) {}
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn collect_cursor(cursor: u64, job: Job) {
    // SAFETY: the host's promise.
    unsafe { job.aggregate(Cursor(cursor)) }
}

/// The `ouroboros-style` baseline: a queue for each size up to 8 KiB.
type Queues = rings::chunks::Heap<false, 32>;

#[derive(Clone, Copy)]
struct Classes(*const Queues);

impl Memory for Classes {
    #[inline(always)]
    fn take(self, bytes: u32) -> u64 {
        // SAFETY: `collect_queue_init` has written it.
        unsafe { &*self.0 }.malloc(bytes.into())
    }

    #[inline(always)]
    unsafe fn give(self, address: u64) {
        // SAFETY: as above, and the caller's promise.
        unsafe { (*self.0).free(address) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn collect_queue_init(queues: *mut Queues, buffer: u64, bytes: u64) {
    // SAFETY: the host launches one thread, with room for it and a zeroed buffer of at least 16 MiB.
    unsafe { queues.write(Queues::within(buffer, bytes)) }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn collect_queue(queues: *const Queues, job: Job) {
    // SAFETY: the host's promise.
    unsafe { job.aggregate(Classes(queues)) }
}
