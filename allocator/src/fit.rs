//! Places a run of adjacent pages, for the pool and the heap alike.
//!
//! Runs are packed from the top down, away from single pages and slabs, which fill from the bottom.
//! A caller takes the first gap that fits. One that loses a race first skips a random number of
//! free pages, more each time, so that a crowd spreads out and yet stays dense.
//!
//! Runs of one length keep to a grid counted from the top. Otherwise a run placed beside a
//! half-claimed or half-freed one would leave slivers, and churn would slowly eat the capacity.

use crate::bits::{low32, nth};
use crate::dice::Dice;

/// A scan is not a snapshot: a gap can open behind it while one ahead closes. So a fruitless scan
/// is repeated until two in a row read the same, or this many times under constant change.
const RESCANS: u32 = 64;

/// Pages that runs can be claimed from. All methods are for one lane.
pub(crate) trait RunSpace: Copy {
    /// Which of pages `32 * row..32 * row + 32` may be free, and a value that changes with them.
    fn row(self, row: u32) -> (u32, u32);

    /// Whether `page` is held by something other than a run of `count` pages.
    fn is_landmark(self, page: u32, count: u32) -> bool;

    /// Claims the pages, or leaves none claimed. If nothing else is going on, a failure must stop
    /// `row` from offering the same place again.
    ///
    /// All claim from the lowest page up. So of two runs that overlap, one gets through, and a clash
    /// with the small allocations below shows before much has been taken from them.
    fn claim(self, first: u32, count: u32) -> bool;
}

/// What is wanted: `count` pages out of `pages`, starting where `(first + phase) & align_mask == 0`.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub pages: u32,
    pub count: u32,
    pub align_mask: u32,
    pub phase: u32,
}

enum Place {
    Tidy(u32),
    OffGrid(u32),
    Nowhere,
}

/// A reader that moves down through the pages.
struct Cursor<S> {
    space: S,
    /// The pages below this are still to be passed.
    position: u32,
    row: u32,
    free: u32,
    /// A digest of every row read.
    stamp: u32,
}

impl<S: RunSpace> Cursor<S> {
    /// The free pages of the row just below the position, and which of its pages are below it.
    #[inline(always)]
    fn look(&mut self) -> (u32, u32) {
        let row = (self.position - 1) / 32;
        if row != self.row {
            let (free, version) = self.space.row(row);
            (self.row, self.free) = (row, free);
            self.stamp = (self.stamp ^ free)
                .wrapping_mul(0x9E37_79B1)
                .rotate_left(13)
                .wrapping_add(version);
        }
        (self.free, low32(self.position - 32 * row))
    }

    /// Passes pages while they are `free`, or while they are not, at least as far as `floor`.
    #[inline(always)]
    fn pass(&mut self, free: bool, floor: u32) {
        while self.position > floor {
            let (bits, below) = self.look();
            let stops = below & if free { !bits } else { bits };
            self.position = 32 * self.row + 32 - stops.leading_zeros();
            if stops != 0 {
                return;
            }
        }
    }

    /// Passes `count` free pages.
    #[inline(always)]
    fn skip(&mut self, mut count: u32) {
        while count != 0 && self.position != 0 {
            let (bits, below) = self.look();
            let here = (bits & below).count_ones();
            self.position = 32 * self.row;
            if here > count {
                self.position += nth(u64::from(bits & below), here - count - 1) + 1;
                return;
            }
            count -= here;
        }
    }

    /// The first place from here down.
    #[inline(always)]
    fn scan(&mut self, request: Request) -> Place {
        let Request {
            pages,
            count,
            align_mask,
            phase,
        } = request;
        let mut place = Place::Nowhere;
        loop {
            self.pass(false, 0);
            let edge = self.position;
            let Some(snug) = edge
                .checked_sub(count)
                .and_then(|first| first.checked_sub(first.wrapping_add(phase) & align_mask))
            else {
                return place;
            };
            self.pass(true, snug);
            if self.position > snug {
                continue;
            }
            let overhang = (pages - edge) % count.max(1);
            if overhang == 0 || align_mask != 0 || self.space.is_landmark(edge, count) {
                return Place::Tidy(snug);
            }
            if matches!(place, Place::Nowhere) {
                place = Place::OffGrid(snug);
            }
            let Some(on_grid) = snug.checked_sub(count - overhang) else {
                return place;
            };
            self.pass(true, on_grid);
            if self.position <= on_grid {
                return Place::Tidy(on_grid);
            }
        }
    }
}

/// Claims a run and returns its first page. `rank` is the caller's place among the lanes of its
/// warp that want the same, so that they start at different places.
#[inline(always)]
pub(crate) fn claim_run<S: RunSpace>(
    space: S,
    request: Request,
    rank: u32,
    dice: &mut Dice,
) -> Option<u32> {
    let Request { pages, count, .. } = request;
    let widest = (pages / 16).max(count);
    let (mut spread, mut skip) = (count, rank.saturating_mul(count));
    let (mut last_stamp, mut rescans) = (None, 0);
    loop {
        let mut cursor = Cursor {
            space,
            position: pages,
            row: u32::MAX,
            free: 0,
            stamp: 0,
        };
        cursor.skip(skip);
        let first = match cursor.scan(request) {
            Place::Tidy(first) => first,
            _ if skip != 0 => {
                skip = dice.below(skip / 4);
                continue;
            }
            _ if last_stamp != Some(cursor.stamp) && rescans < RESCANS => {
                (last_stamp, rescans) = (Some(cursor.stamp), rescans + 1);
                continue;
            }
            Place::OffGrid(first) => first,
            Place::Nowhere => return None,
        };
        if space.claim(first, count) {
            return Some(first);
        }
        spread = spread.saturating_mul(4).min(widest);
        skip = dice.below(spread / count.max(1) + 1) * count;
        (last_stamp, rescans) = (None, 0);
    }
}
