//! Sharing the copying out evenly, and checking the rows on the way.
//!
//! Think of the rows as one line of *work*, in which each takes `ROW_COST` and then its bytes. Every
//! warp gets an equal stretch of that line, so a huge row is cut among many warps, and so is a long
//! series of empty ones. A warp finds its first row by bisection, and goes on 32 rows at a time.

use aleator::Heap;
use aleator::inspect::HeapCensus;
use aleator_abi::rows::report;
use device::warp::{Lanes, lane};

use crate::stage::Stage;
use crate::{Row, note, warps};

/// What reading a row costs, in bytes copied.
const ROW_COST: u64 = 64;
/// With less, a warp would spend too much of its traffic on finding its first row.
const LEAST_WORK: u64 = 8192;

/// The arguments of [`copy`]. All that are not counts are addresses.
#[derive(Clone, Copy)]
pub struct Job {
    pub rows: u64,
    pub count: u64,
    pub offsets: u64,
    pub values: u64,
    pub item_bytes: u64,
    pub report: u64,
}

/// Copies the rows' items to their places. Notes a row that is not in `heap`, or whose offsets are wrong.
///
/// # Safety
///
/// There are `count` rows and one more offset, and `values` has room for the last offset's items.
#[inline(always)]
pub unsafe fn copy(heap: Heap, job: Job) {
    let Job {
        count, item_bytes, ..
    } = job;
    // SAFETY: it is called for no index above `count`.
    let offset = |index: u64| unsafe { *(job.offsets as *const u64).add(index as usize) };
    // SAFETY: the caller's promise.
    let complain = |word, row| unsafe { note(job.report, word, row, count) };
    // A heap that can grow has no memory beyond the pages that it has now.
    let (pages, page_size) = (heap.layout().data(), u64::from(heap.layout().page_size()));
    let capacity = u64::from(HeapCensus(heap).pages()) * page_size;
    let (warp, warps) = warps();
    // More than the heap holds is wrong, as is anything for null `values`. One of the rows will then be noted.
    let bytes = offset(count)
        .saturating_mul(item_bytes)
        .min(if job.values == 0 { 0 } else { capacity });
    let work = bytes + ROW_COST * count;
    let share = (work.checked_div(warps).unwrap_or(0) / 512 * 512 + 512).max(LEAST_WORK);
    let (from, to) = (warp * share, work.min((warp + 1) * share));
    if from >= to {
        return;
    }

    let (mut first, mut beyond) = (0, if warp == 0 { 1 } else { count });
    while beyond - first > 2 {
        let middle = first + (beyond - first) / 2;
        match offset(middle)
            .wrapping_mul(item_bytes)
            .wrapping_add(ROW_COST * middle)
            <= from
        {
            true => first = middle,
            false => beyond = middle,
        }
    }

    let mut stage = Stage::new((item_bytes | job.values).is_multiple_of(4));
    loop {
        let index = first + u64::from(lane());
        let start = offset(index.min(count));
        // The last warp takes all that are left, so that every row is checked.
        let is_mine = index < count
            && (to == work
                || start
                    .wrapping_mul(item_bytes)
                    .wrapping_add(ROW_COST * index)
                    < to);
        let mine = Lanes::ALL.ballot(is_mine).trailing_ones();
        if mine == 0 {
            break;
        }
        let mut next = Lanes::ALL.shuffle_wide(start, lane() + 1);
        if lane() == 31 {
            next = offset((index + 1).min(count));
        }
        let (mut row, mut is_wrong) = (Row::default(), false);
        if lane() < mine {
            // SAFETY: the index is below `count`.
            row = unsafe { Row::read(job.rows, index) };
            let room = capacity.saturating_sub(row.data.wrapping_sub(pages));
            if row.items() != 0
                && (row.data % 16 != 0 || row.items().saturating_mul(item_bytes) > room)
            {
                is_wrong = true;
                complain(report::FOREIGN, index);
            } else if next.wrapping_sub(start) != row.items()
                || (index == 0 && start != 0)
                || start.max(next).saturating_mul(item_bytes) > bytes
            {
                is_wrong = true;
                complain(report::MISMATCHED, index);
            }
        }
        if Lanes::ALL.ballot(is_wrong) != 0 {
            return;
        }
        let (start, end) = (start * item_bytes, (start + row.items()) * item_bytes);
        let place = |work: u64| {
            job.values
                + work
                    .saturating_sub(ROW_COST * (index + 1))
                    .max(start)
                    .min(end)
        };
        // SAFETY: that part of the row is in the heap, and its place is in `values` and is this warp's.
        unsafe {
            stage.add(
                place(from)..place(to),
                row.data.wrapping_sub(job.values + start),
                mine,
            )
        };
        if mine < 32 {
            break;
        }
        first += 32;
    }
    // SAFETY: as above.
    unsafe { stage.finish() };
}
