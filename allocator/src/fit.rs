//! Finds adjacent free items in a bitmap: a run of pages in a heap or pool, or a span of slots.

use core::ops::Range;

use crate::bits::{self, right};

/// The first place in `range` where `count` items are free.
///
/// `row(r)` has a set bit for each of items `32 * r..32 * r + 32` that is free. `next_row(r)` is `r`, or
/// a later row if all between have none. In a gap that starts at `item`, it tries `place(item)`, which
/// is no lower.
#[inline(always)]
pub(crate) fn first_fit(
    range: Range<u32>,
    count: u32,
    mut row: impl FnMut(u32) -> u32,
    next_row: impl Fn(u32) -> u32,
    place: impl Fn(u32) -> u32,
) -> Option<u32> {
    // The items just below `item` that are free and would be part of the place, if there is one yet.
    let (mut item, mut found) = (range.start, None);
    let (mut held, mut free) = (u32::MAX, 0);
    while item < range.end {
        if item / 32 != held {
            (held, free) = (item / 32, row(item / 32));
        }
        match found {
            None => {
                let starts = right(starts(free, count), item % 32);
                if starts == 0 {
                    item = 32 * next_row(held + 1);
                    continue;
                }
                item += bits::first(starts);
                item = if item < range.end { place(item) } else { item };
                found = Some(item);
            }
            Some(first) => {
                let end = item + right(free, item % 32).trailing_ones();
                if end.min(range.end) - first >= count {
                    return found;
                }
                (item, found) = (end, found.filter(|_| end / 32 != held));
            }
        }
    }
    None
}

/// The bits of a row at which `count` free items start, if all beyond the row are free.
#[inline(always)]
fn starts(free: u32, count: u32) -> u32 {
    let (mut blocked, mut covered) = (!free, 1);
    while covered < count.min(32) {
        blocked |= right(blocked, covered.min(count - covered));
        covered *= 2;
    }
    !blocked
}

/// The least multiple of `step` that is at least `item`.
#[inline(always)]
pub(crate) fn round_up(item: u32, step: u32) -> u32 {
    item.div_ceil(step.max(1)) * step
}
