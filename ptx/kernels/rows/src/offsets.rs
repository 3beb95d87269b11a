//! The running sum of the rows' lengths, made in place.
//!
//! Each warp takes a *chunk* of adjacent rows, and first sums within it. Its last offset is then the
//! chunk's total, and is marked as `PARTIAL`. In the second launch a warp adds up the totals before
//! it, back to the nearest that another warp has already made final.

use core::ops::Range;

use device::atomic::Word;
use device::warp::{Lanes, lane, running_sum_wide};

use crate::{Row, warps};

const PARTIAL: u64 = 1 << 63;
/// A lane has this many loads in flight.
const DEPTH: usize = 4;
const STEP: u64 = 32 * DEPTH as u64;

/// The rows of a whole chunk, and the calling warp's.
#[inline(always)]
fn chunk(count: u64) -> (u64, Range<u64>) {
    let (warp, warps) = warps();
    let rows = (count / STEP)
        .checked_div(warps)
        .map_or(0, |steps| STEP * (steps + 1));
    (rows, warp * rows..count.min((warp + 1) * rows))
}

/// The calling lane's place in one part of the step that starts at `first`.
#[inline(always)]
fn place(first: u64, part: usize) -> u64 {
    first + 32 * part as u64 + u64::from(lane())
}

/// The first of two launches that write `count + 1` offsets.
///
/// # Safety
///
/// `rows` has `count` rows, and `offsets` one more element.
#[inline(always)]
pub unsafe fn sum(rows: u64, count: u64, offsets: *mut u64) {
    let (_, Range { mut start, end }) = chunk(count);
    let (mark, mut total) = (if start == 0 { 0 } else { PARTIAL }, 0);
    // SAFETY: the caller's promise, and each offset is one lane's.
    unsafe {
        if device::index(1).is_some() {
            offsets.write(0);
        }
        while start < end {
            let mut lengths = [0; DEPTH];
            unrolled!(part in [0, 1, 2, 3] {
                if place(start, part) < end {
                    lengths[part] = Row::read(rows, place(start, part)).items();
                }
            });
            unrolled!(part in [0, 1, 2, 3] {
                let (next, through_me) = (place(start + 1, part), total + running_sum_wide(lengths[part]));
                if next <= end {
                    let mark = if next == end { mark } else { 0 };
                    offsets.add(next as usize).write(through_me & !PARTIAL | mark);
                }
                total = Lanes::ALL.share_wide(through_me);
            });
            start += STEP;
        }
    }
}

/// The second, which has the same shape.
///
/// # Safety
///
/// `offsets` is as [`sum`] left it.
#[inline(always)]
pub unsafe fn carry(count: u64, offsets: *mut u64) {
    let (rows, Range { mut start, end }) = chunk(count);
    if start == 0 || start >= end {
        return;
    }
    // SAFETY: there is such an offset. The chunks' last ones are accessed only through this.
    let shared = |index: u64| unsafe { Word::<u64>::at(offsets as u64 + 8 * index) };
    // The first chunk's total is final from the start, so the search ends.
    let (mut before, mut chunks, mut is_final) = (0, warps().0, false);
    while !is_final {
        let mut totals = [0; DEPTH];
        unrolled!(part in [0, 1, 2, 3] {
            if place(0, part) < chunks {
                totals[part] = shared((chunks - place(0, part)) * rows).load();
            }
        });
        unrolled!(part in [0, 1, 2, 3] {
            let finals = Lanes::ALL.ballot(totals[part] & PARTIAL == 0);
            if !is_final && lane() <= finals.trailing_zeros() {
                before += totals[part] & !PARTIAL;
            }
            is_final |= finals != 0;
        });
        chunks = chunks.wrapping_sub(STEP);
    }
    let before = Lanes::ALL.share_wide(running_sum_wide(before));
    if Lanes::ALL.leads() {
        shared(end).store((shared(end).load() + before) & !PARTIAL);
    }
    while start + 1 < end {
        // SAFETY: each of the chunk's other offsets is one lane's.
        unsafe {
            let mut old = [0; DEPTH];
            unrolled!(part in [0, 1, 2, 3] {
                if place(start + 1, part) < end {
                    old[part] = *offsets.add(place(start + 1, part) as usize);
                }
            });
            unrolled!(part in [0, 1, 2, 3] {
                if place(start + 1, part) < end {
                    offsets.add(place(start + 1, part) as usize).write(old[part] + before);
                }
            });
        }
        start += STEP;
    }
}
