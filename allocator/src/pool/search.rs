//! The default search for single pages.
//!
//! The lanes load adjacent pairs of bitmap words at one random place, and claim what they need
//! from the richest. Where they look goes through three stages:
//!
//! 1. The lowest quarter of the pool, then the next, as long as they are rich there. A lightly
//!    used pool so keeps its upper part whole for runs.
//! 2. Anywhere, as long as that finds something.
//! 3. A window that the summary lists. This stage ends only when the summary lists nothing.
//!
//! A group takes the lowest pages of a word, which keeps them together. But where many small groups
//! meet in each word, as when every warp's leader wants a page, only one of them would win each round. They
//! start at random places instead. That fills a quarter evenly, so one look judges it; and if they could
//! fill the low quarters, the first loss ends stage 1.

use core::sync::atomic::Ordering::{Acquire, SeqCst};

use super::Pool;
use super::layout::{PAGES_PER_PAIR, PAIRS_PER_WINDOW};
use crate::Machine;
use crate::bits::{rarely, scale, span};
use crate::dice::{Dice, doublings};
use crate::group::{Dealer, Group};
use crate::layout::PageId;
use crate::summary::Landing;

/// How many quarters the first stage tries.
const QUARTERS: u32 = 2;
/// A place is rich if one of its pairs has this many free pages.
const RICH: u32 = PAGES_PER_PAIR / 16;
/// The most looks that a small group takes at a quarter before it moves on, or among many rivals anywhere.
const LOOKS: u32 = 8;
/// The most lanes of a small group.
const SMALL: u32 = 8;

/// Some adjacent pairs of words.
#[derive(Clone, Copy)]
struct Region {
    first: u32,
    pairs: u32,
}

impl<M: Machine> Pool<M> {
    /// A page for each lane of `group`, as far as they go. Counts its probes in `steps`.
    #[inline(always)]
    pub(super) fn search(
        self,
        group: Group<M>,
        dice: &mut Dice,
        steps: &mut u32,
    ) -> Option<PageId> {
        let pages = self.pages();
        let pairs = pages.div_ceil(PAGES_PER_PAIR);
        let (mut looks, mut blind_looks, mut rivals) =
            ((32 / group.size().max(1)).clamp(1, LOOKS), 1, 0);
        if group.size() <= SMALL {
            rarely();
            let warps = 1 << doublings(self.machine);
            if warps > pairs {
                (looks, blind_looks, rivals) = (1, LOOKS, warps);
            }
        }
        let (crowded, listed_from) = (rivals != 0, QUARTERS * looks + blind_looks);
        let mut dealer = Dealer::new(group);
        let mut mine = None;
        let (mut misses, mut window, mut start) = (0, None, 0);
        while dealer.wanted() != 0 {
            let random = group.agree(dice.roll());
            let choosy = misses < QUARTERS * looks;
            let region = if choosy {
                let quarter = pairs.div_ceil(4);
                let first = (misses / looks * quarter).min(pairs - 1);
                Region {
                    first,
                    pairs: quarter.min(pairs - first),
                }
            } else if misses < listed_from {
                Region { first: 0, pairs }
            } else {
                if window.is_none() {
                    let found = group.lead(|| {
                        self.windows(pages)
                            .find(dice.roll(), pages)
                            .map_or(0, |window| window + 1)
                    });
                    if found == 0 {
                        break;
                    }
                    window = Some(found - 1);
                    start = u32::MAX;
                }
                let first = window.unwrap_or(0) * PAIRS_PER_WINDOW;
                Region {
                    first,
                    pairs: PAIRS_PER_WINDOW.min(pairs - first),
                }
            };
            if window.is_none() || start == u32::MAX {
                start = scale(random, region.pairs);
            }

            *steps += 1;
            let (pair, [even, odd]) = self.look(group, region, start, pages);
            if group.any(even.count_ones() + odd.count_ones() >= if choosy { RICH } else { 1 }) {
                let odd_is_richer =
                    2 * odd.count_ones() + (random >> 5 & 1) > 2 * even.count_ones();
                let (word, mut free) = if odd_is_richer {
                    (2 * pair + 1, odd)
                } else {
                    (2 * pair, even)
                };
                if crowded {
                    rarely();
                    let above = free & (!0 << (random >> 6 & 63));
                    free = if above != 0 { above } else { free };
                    if choosy && rivals > pages / 8 {
                        misses = QUARTERS * looks;
                    }
                }
                let won = self.take(word, dealer.share(free, random.rotate_left(16)));
                mine = dealer.deal(won, 64 * word).map(PageId).or(mine);
                // Whoever may have emptied a listed window looks again, to spare later searches the trip.
                if dealer.wanted() != 0 || window.is_none() {
                    continue;
                }
            }
            let Some(number) = window else {
                misses += 1;
                // If even the last quarter tried showed nothing at all, a blind probe is hopeless.
                if misses == QUARTERS * looks && !crowded && !group.any(even | odd != 0) {
                    misses += 1;
                }
                continue;
            };
            if let Some(pair) = self.find_pair(group, region, pages) {
                start = pair;
            } else {
                self.unlist_window(group, number, region, pages);
                window = None;
            }
        }
        mine
    }

    /// Unlists a window, if a second look finds it full.
    #[inline(always)]
    fn unlist_window(self, group: Group<M>, window: u32, region: Region, pages: u32) {
        let windows = self.windows(pages);
        let watch = group.is_leader().then(|| windows.watch(window / 32));
        // Puts the watch before every lane's fence.
        group.sync();
        // Pairs with the first fence in `Summary::list`.
        self.machine.fence(SeqCst);
        if let (None, Some(watch)) = (self.find_pair(group, region, pages), watch) {
            windows.unlist(Landing::Item(window), watch);
        }
    }

    /// This lane's pair when the group reads adjacent ones from `start`, and its free pages.
    #[inline(always)]
    fn look(self, group: Group<M>, region: Region, start: u32, pages: u32) -> (u32, [u64; 2]) {
        if group.rank() >= region.pairs {
            return (0, [0; 2]);
        }
        let offset = start + group.rank();
        let pair = region.first
            + if offset < region.pairs {
                offset
            } else {
                offset - region.pairs
            };
        let [even, odd] = self.machine.load_pair(self.layout.taken(2 * pair));
        let base = pair * PAGES_PER_PAIR;
        (
            pair,
            [
                !even & span(base, 0, pages),
                !odd & span(base + 64, 0, pages),
            ],
        )
    }

    /// The place in `region` of a pair with a free page.
    #[inline(always)]
    fn find_pair(self, group: Group<M>, region: Region, pages: u32) -> Option<u32> {
        let mut start = 0;
        while start < region.pairs {
            let (pair, [even, odd]) = self.look(group, region, start, pages);
            if let Some(pair) = group.first((even | odd != 0).then_some(pair)) {
                return Some(pair - region.first);
            }
            start += group.size();
        }
        None
    }

    /// Sets the `wanted` bits of a bitmap word, and returns those that were clear.
    #[inline(always)]
    pub(super) fn take(self, word: u32, wanted: u64) -> u64 {
        if wanted == 0 {
            return 0;
        }
        // Pairs with the release in `give_back`.
        wanted
            & !self
                .machine
                .fetch_or(self.layout.taken(word), wanted, Acquire)
    }
}
