//! RW, RW-BM and CoRW: the searches of Pham et al., step for step.
//!
//! As published they loop for ever on a full pool and order no memory. Here each claim acquires,
//! only wanted bits are ever set, and a search that has gone on implausibly long gives up, so that
//! the default search can settle whether the pool is full.

use core::sync::atomic::Ordering::Relaxed;

use super::Pool;
use crate::Machine;
use crate::bits::{nth, span};
use crate::dice::Dice;
use crate::group::{Dealer, Group};
use crate::layout::PageId;

/// The published searches read words of this many bits.
const WIDTH: u32 = 32;
/// Beyond this many steps, even one free page in a million is better found through the summary.
const MOST_STEPS: u32 = 1 << 15;

impl<M: Machine> Pool<M> {
    /// Whether to take another step, of a search that sees `width` pages with each.
    #[inline(always)]
    fn persists(self, steps: u32, width: u32, pages: u32) -> bool {
        let known_full = steps % 64 == 63 && self.windows(pages).is_empty();
        steps < (4 * (pages / width.max(1))).clamp(16, MOST_STEPS) && !known_full
    }

    /// The free pages among `WIDTH * half..WIDTH * half + WIDTH`, in their place in a bitmap word.
    #[inline(always)]
    fn free_in_half(self, half: u32, pages: u32) -> u64 {
        let word = self.machine.load(self.layout.taken(half / 2), Relaxed);
        !word & span(half / 2 * 64, half * WIDTH, pages.min((half + 1) * WIDTH))
    }

    /// RW: set a random page's flag, until one was clear.
    #[inline(always)]
    pub(super) fn random_walk(self, dice: &mut Dice, steps: &mut u32) -> Option<PageId> {
        let pages = self.pages();
        while self.persists(*steps, 4, pages) {
            *steps += 1;
            let page = dice.below(pages);
            if self.take(page / 64, 1 << (page % 64)) != 0 {
                return Some(PageId(page));
            }
        }
        None
    }

    /// RW-BM: read a random word and set one of its clear bits, until that bit was still clear.
    #[inline(always)]
    pub(super) fn random_walk_bitmap(self, dice: &mut Dice, steps: &mut u32) -> Option<PageId> {
        let pages = self.pages();
        while self.persists(*steps, WIDTH, pages) {
            *steps += 1;
            let half = dice.below(pages.div_ceil(WIDTH));
            let free = self.free_in_half(half, pages);
            if free != 0 {
                let bit = nth(free, dice.below(free.count_ones()));
                if self.take(half / 2, 1 << bit) != 0 {
                    return Some(PageId(half / 2 * 64 + bit));
                }
            }
        }
        None
    }

    /// CoRW: read adjacent words at one random place, pool what they hold, and deal it by rank.
    #[inline(always)]
    pub(super) fn cooperative_walk(
        self,
        group: Group<M>,
        dice: &mut Dice,
        steps: &mut u32,
    ) -> Option<PageId> {
        let pages = self.pages();
        let halves = pages.div_ceil(WIDTH);
        let mut dealer = Dealer::new(group);
        let mut mine = None;
        while dealer.wanted() != 0
            && !group.any(!self.persists(*steps, WIDTH * group.size(), pages))
        {
            *steps += 1;
            let half = group.agree(dice.below(halves)) + group.rank();
            let half = if half < halves { half } else { half - halves };
            let free = if group.rank() < halves {
                self.free_in_half(half, pages)
            } else {
                0
            };
            let won = self.take(half / 2, dealer.share(free, group.agree(dice.roll())));
            mine = dealer.deal(won, half / 2 * 64).map(PageId).or(mine);
        }
        mine
    }
}
