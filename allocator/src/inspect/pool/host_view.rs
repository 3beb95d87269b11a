//! A pool's part of [`AtRest`].

use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;

use crate::bits::{low64, span};
use crate::control::PAGES;
use crate::inspect::host_view::{AtRest, Joiner, Row, stretches};
use crate::inspect::{PoolCensus, Unsound};
use crate::pool::layout::PAGES_PER_WINDOW;
use crate::{Machine, Pool};

/// Which of 64 pages are live, by their part in an allocation.
struct Live {
    singles: u64,
    starts: u64,
    follows: u64,
}

impl<M: Machine> Pool<M> {
    fn end(self) -> u32 {
        self.pages().min(self.layout.max_pages)
    }

    fn live(self, word: u32) -> Live {
        let taken =
            self.machine.load(self.layout.taken(word), Relaxed) & span(64 * word, 0, self.end());
        let [starts, follows] = match taken {
            0 => [0; 2],
            _ => self.machine.load_pair(self.layout.marks(word)),
        };
        Live {
            singles: taken & !starts & !follows,
            starts: taken & starts & !follows,
            follows: taken & follows & !starts,
        }
    }

    fn row(self, first: u32, pages_each: u32, count: usize) -> Row {
        let page_size = u64::from(self.layout.page_size);
        Row {
            slot: 0,
            offset: u64::from(first) * page_size,
            size: u64::from(pages_each) * page_size,
            count: count as u64,
        }
    }

    fn run_from(self, first: u32) -> Row {
        let mut end = first + 1;
        while end < self.end() {
            let more = (self.live(end / 64).follows >> (end % 64)).trailing_ones();
            end += more;
            if more == 0 || !end.is_multiple_of(64) {
                break;
            }
        }
        self.row(first, end - first, 1)
    }

    /// Sets or clears the taken bit, the start mark and the follow mark of each of `pages`.
    fn paint(self, pages: Range<u32>, bits: [bool; 3]) {
        for word in pages.start / 64..pages.end.div_ceil(64) {
            let (mask, marks) = (
                span(64 * word, pages.start, pages.end),
                self.layout.marks(word),
            );
            for (index, set) in [self.layout.taken(word), marks, marks + 1]
                .into_iter()
                .zip(bits)
            {
                let rest = self.machine.load(index, Relaxed) & !mask;
                self.machine
                    .store(index, if set { rest | mask } else { rest });
            }
        }
    }
}

impl<M: Machine> AtRest for Pool<M> {
    fn check(&self, holes: &[Range<u32>], live: &mut dyn FnMut(u64, u64)) -> Result<(), Unsound> {
        PoolCensus(*self).check_around(holes, live)
    }

    fn rows(&self, each: &mut dyn FnMut(Row)) {
        let mut rows = Joiner::new(each);
        for word in 0..self.end().div_ceil(64) {
            let Live {
                singles, starts, ..
            } = self.live(word);
            let (mut singles, mut starts) = (stretches(singles).peekable(), starts);
            loop {
                let start = starts.trailing_zeros();
                while let Some(pages) = singles.next_if(|pages| pages.start < start) {
                    rows.add(self.row(64 * word + pages.start, 1, pages.len()));
                }
                if starts == 0 {
                    break;
                }
                rows.add(self.run_from(64 * word + start));
                starts &= starts - 1;
            }
        }
        rows.flush();
    }

    fn holder(&self, offset: u64) -> Option<Row> {
        let page = u32::try_from(offset / u64::from(self.layout.page_size)).ok();
        let mut first = page.filter(|&page| page < self.end())?;
        if self.live(first / 64).singles >> (first % 64) & 1 != 0 {
            return Some(self.row(first, 1, 1));
        }
        // Goes down to the nearest page that follows no other.
        loop {
            let Live {
                starts, follows, ..
            } = self.live(first / 64);
            match (!follows & low64(first % 64 + 1)).checked_ilog2() {
                Some(bit) => {
                    return (starts >> bit & 1 != 0).then(|| self.run_from(first / 64 * 64 + bit));
                }
                None => first = (first / 64 * 64).checked_sub(1)?,
            }
        }
    }

    // Full windows stay listed, until a search finds them so.
    fn place(&self, row: Row) {
        let pages = |bytes| (bytes / u64::from(self.layout.page_size)) as u32;
        let (all, length) = (pages(row.offset)..pages(row.end()), pages(row.size));
        self.paint(all.clone(), [true, false, length > 1]);
        if length > 1 {
            for first in all.step_by(length as usize) {
                self.paint(first..first + 1, [true, true, false]);
            }
        }
    }

    fn withhold(&self, pages: Range<u32>) {
        self.paint(pages, [true; 3]);
    }

    fn admit(&self, pages: Range<u32>) {
        self.paint(pages.clone(), [false; 3]);
        let windows = self.windows(self.layout.max_pages);
        for window in pages.start / PAGES_PER_WINDOW..pages.end.div_ceil(PAGES_PER_WINDOW) {
            windows.list(window / 32, 1 << (window % 32));
        }
    }

    fn set_pages(&self, pages: u32) {
        self.paint(pages..self.end().max(pages), [false; 3]);
        self.machine.store(PAGES, pages.into());
    }
}
