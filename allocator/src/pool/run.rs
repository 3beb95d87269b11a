//! Runs of a pool's pages. Each lane works alone.
//!
//! A run is taken bits like any others, plus marks that its owner sets afterwards: they let a free
//! find the run's length, and refuse a pointer to its middle. Single pages have no marks, so they
//! cost one atomic.
//!
//! Runs are packed from the top down, away from single pages. A caller takes the first gap that fits,
//! after it has skipped a random number of pages: up to what its launch may need, and more after each lost
//! race. Runs of one length keep to a grid, or a run beside a half-freed one would leave slivers.

use core::sync::atomic::Ordering::{Acquire, Relaxed};

use super::Pool;
use crate::bits::span;
use crate::dice::Dice;
use crate::fit::{first_fit, round_up};
use crate::layout::PageId;
use crate::machine::GOLDEN;
use crate::{InvalidFree, Machine};

/// A scan is no snapshot: a gap can open behind it while one ahead closes. So a fruitless scan is
/// repeated until two in a row read the same, or this many times under constant change.
const MOST_SCANS: u32 = 64;

impl<M: Machine> Pool<M> {
    /// Claims `count` adjacent pages, which is at least 2.
    #[inline(always)]
    pub(super) fn claim_pages(self, count: u32) -> Option<PageId> {
        let (pages, count) = (self.pages(), count.max(1));
        if count > pages || self.windows(pages).is_empty() {
            return None;
        }
        // Places are counted down from the end of the last row, so page `p` is at `end - 1 - p`.
        let end = pages.next_multiple_of(32);
        let (top, mut dice) = (end - pages, Dice::new(self.machine, self.layout.seed));
        let free = |row: u32| {
            let row = end / 32 - 1 - row;
            let word = self.machine.load(self.layout.taken(row / 2), Relaxed);
            ((!word >> (row % 2 * 32)) as u32).reverse_bits()
        };
        let is_free = |place: u32| (free(place / 32) >> (place % 32)) & 1 != 0;
        let mut spread = (self.machine.launch_size().saturating_sub(1)).saturating_mul(count);
        // The first try of a very long run skips nothing, or it would cut the free pages in two.
        let mut skip = dice.below(spread.min(pages / 16) / count + 1) * count;
        let (mut from, mut on_grid, mut last_digest, mut scans) = (top, true, None, 0);
        loop {
            let mut digest = 0u32;
            let row = |row| {
                let bits = free(row);
                digest = (digest ^ bits).wrapping_mul(GOLDEN).rotate_left(13);
                bits
            };
            let place = |place: u32| match top + round_up(place - top, count) {
                next if next != place && on_grid && is_free(place - 1) => next,
                _ => place,
            };
            match first_fit(from..end, count, row, |row| row, place) {
                Some(place) if skip != 0 => (from, skip) = (place + skip, 0),
                Some(place) if self.claim(end - place - count, count) => {
                    return Some(PageId(end - place - count));
                }
                Some(_) => {
                    spread = spread.max(count).saturating_mul(4);
                    skip = dice.below(spread.min((pages / 16).max(count)) / count + 1) * count;
                    (from, on_grid, last_digest, scans) = (top, true, None, 0);
                }
                None if from != top => from = top,
                None if last_digest != Some(digest) && scans < MOST_SCANS => {
                    (last_digest, scans) = (Some(digest), scans + 1);
                    // Pairs with the fence in `Summary::list`: if this scan saw a gap closed by a
                    // thread that had opened another, the next sees that one.
                    self.machine.fence(Acquire);
                }
                None if on_grid => on_grid = false,
                None => return None,
            }
        }
    }

    /// Claims the pages, or leaves none claimed. It goes from the lowest up, so of two runs that
    /// overlap, one gets through.
    #[inline(always)]
    fn claim(self, first: u32, count: u32) -> bool {
        let end = first + count;
        for word in first / 64..end.div_ceil(64) {
            if !self.take_all(word, span(64 * word, first, end)) {
                for undo in first / 64..word {
                    self.give_back(undo, span(64 * undo, first, end));
                }
                return false;
            }
        }
        for word in first / 64..end.div_ceil(64) {
            let later = span(64 * word, first + 1, end);
            (self.machine).fetch_or(self.layout.marks(word) + 1, later, Relaxed);
        }
        (self.machine).fetch_or(self.layout.marks(first / 64), 1 << (first % 64), Relaxed);
        true
    }

    /// Sets all the `wanted` bits of a bitmap word, or none. An OR could win a part, and runs that
    /// each held a part of the next could defeat each other for ever.
    #[inline(always)]
    fn take_all(self, word: u32, wanted: u64) -> bool {
        let index = self.layout.taken(word);
        let mut seen = self.machine.load(index, Relaxed);
        while seen & wanted == 0 {
            // Pairs with the release in `give_back`.
            let old = self
                .machine
                .compare_and_swap(index, seen, seen | wanted, Acquire);
            if old == seen {
                return true;
            }
            seen = old;
        }
        false
    }

    /// Frees the run that `first` is marked as the start of.
    #[inline(always)]
    pub(super) fn release_run(self, PageId(first): PageId) -> Result<(), InvalidFree> {
        let start = 1 << (first % 64);
        // Of several frees that saw the mark, this lets exactly one through.
        if self
            .machine
            .fetch_and(self.layout.marks(first / 64), !start, Relaxed)
            & start
            == 0
        {
            return Err(InvalidFree::NotAllocated);
        }
        let mut end = first + 1;
        while end < self.layout.max_pages {
            let index = self.layout.marks(end / 64);
            let [starts, follows] = self.machine.load_pair(index);
            // A page with both marks is withheld, and no part of the run.
            let more = ((follows & !starts) >> (end % 64)).trailing_ones();
            self.machine
                .fetch_and(index + 1, !span(end / 64 * 64, end, end + more), Relaxed);
            end += more;
            if more == 0 || !end.is_multiple_of(64) {
                break;
            }
        }
        // A free that came just after the mark was cleared has taken the run for a single page.
        let mut verdict = Ok(());
        for word in first / 64..end.div_ceil(64) {
            let pages = span(64 * word, first, end);
            if self.give_back(word, pages) != pages {
                verdict = Err(InvalidFree::NotAllocated);
            }
        }
        verdict
    }
}
