//! A tree of bitmaps that says where a search is worth making.
//!
//! Each word has 32 children, and lists those that may have something free. At the bottom the
//! children are *items*: pages of a heap, or windows of a pool. A listing is only a hint, but its
//! absence is a promise, so an empty root is a search that has covered everything.
//!
//! ```text
//!  63           33   32   31            0
//! [    version    | watch |   children   ]
//! ```
//!
//! Whoever frees something calls [`Summary::announce`]. A searcher that finds a listed child
//! exhausted calls [`Summary::withdraw`]. The two race like this:
//!
//! ```text
//! withdraw                               announce
//!   set the watch bit                      (the item is freed)
//!   fence                                  fence
//!   look at the child again                read the word
//!   unlist it, if the version stands       if watched, move the version on; list the child
//! ```
//!
//! The fences are sequentially consistent, so the look sees the free or the read sees the watch;
//! release and acquire would allow neither to. The child stays listed until the last step, so a
//! stalled searcher hides nothing. An announcer checks every level, even above one that needed no
//! change, so a stalled announcer hides only its own item. That alone relies on the levels being
//! read in order with no fence between; each read waits on a branch, and GPUs do not speculate.

use core::ops::Range;
use core::sync::atomic::Ordering::{Relaxed, SeqCst};

use crate::Machine;
use crate::bits::{low32, pick, span};
use crate::dice::{Dice, await_quiet, await_turn, poll, polls_until_turn};
use crate::group::Group;

/// The watch bit is the version's lowest, so adding it to a watched word clears it and moves on.
const WATCH: u64 = 1 << 32;

#[inline(always)]
fn version(word: u64) -> u32 {
    (word >> 32) as u32
}

/// Nodes are numbered level by level from the root, 0, as in a binary heap. Items are the nodes
/// of the last level, and have no word.
#[inline(always)]
fn parent(node: u32) -> u32 {
    (node - 1) / 32
}

/// A node's bit in its parent's word.
#[inline(always)]
fn bit(node: u32) -> u32 {
    1 << ((node - 1) % 32)
}

/// The node number of item 0, in a tree deep enough for `items` items. That is at most 2^30.
pub(crate) const fn first_item(items: u32) -> u32 {
    let (mut first, mut capacity) = (1, 32);
    while capacity < items {
        first += capacity;
        capacity *= 32;
    }
    first
}

/// How many words a tree takes.
#[inline(always)]
pub(crate) const fn words(first_item: u32, items: u32) -> u32 {
    (first_item + items + 30) / 32
}

/// What a tree of zeros lists.
#[derive(Clone, Copy)]
pub(crate) enum Initially {
    Nothing,
    /// Items `0..n`, where `n` is at least 1. Set bits then mean "not listed".
    Items(u32),
}

/// One tree. Its bottom words are called *rows*: row `r` lists items `32 * r..32 * r + 32`.
#[derive(Clone, Copy)]
pub(crate) struct Summary<M> {
    pub machine: M,
    /// The metadata index of the root.
    pub root: u32,
    pub first_item: u32,
    pub initially: Initially,
}

impl<M: Machine> Summary<M> {
    #[inline(always)]
    fn read(self, node: u32) -> u64 {
        self.machine.load(self.root + node, Relaxed)
    }

    #[inline(always)]
    fn row_node(self, row: u32) -> u32 {
        parent(self.first_item) + row
    }

    /// The children that `word` lists, those beyond the last item included.
    #[inline(always)]
    fn marks(self, word: u64) -> u32 {
        match self.initially {
            Initially::Nothing => word as u32,
            Initially::Items(_) => !word as u32,
        }
    }

    /// The children that `word`, read from `node`, lists.
    #[inline(always)]
    fn listed(self, node: u32, word: u64) -> u32 {
        let Initially::Items(items) = self.initially else {
            return self.marks(word);
        };
        // Only the last item's ancestors have children that do not exist.
        let mut last = self.first_item + items - 1;
        while parent(last) > node {
            last = parent(last);
        }
        let existing = if parent(last) == node {
            low32((last - 1) % 32 + 1)
        } else {
            !0
        };
        self.marks(word) & existing
    }

    /// The items that a row lists, and its version.
    #[inline(always)]
    pub fn row(self, row: u32) -> (u32, u32) {
        let node = self.row_node(row);
        let word = self.read(node);
        (self.listed(node, word), version(word))
    }

    /// The root's word, if it lists nothing. It changes if anything is listed, even for a moment.
    #[inline(always)]
    pub fn exhausted(self) -> Option<u64> {
        let word = self.read(0);
        (self.listed(0, word) == 0).then_some(word)
    }

    /// Waits for somebody else to list something, and says whether they did. If not, it is the
    /// caller's turn, and moving the root's version on tells the others to wait longer.
    #[inline(always)]
    pub fn await_listing(self, seen: u64, patience: u32) -> bool {
        let filled = |word| self.listed(0, word) != 0;
        let listed = filled(await_quiet(self.machine, self.root, seen, patience, filled));
        if !listed {
            self.machine.add(self.root, 2 * WATCH);
        }
        listed
    }

    /// Waits a bounded time for somebody else to unlist an item, and says whether they did.
    #[inline(always)]
    pub fn await_unlisting(self, item: u32, patience: u32) -> bool {
        let node = self.first_item + item;
        let (index, gone) = (self.root + parent(node), |word| {
            self.marks(word) & bit(node) == 0
        });
        gone(poll(
            self.machine,
            index,
            self.read(parent(node)),
            polls_until_turn(self.machine) * patience,
            gone,
        ))
    }

    /// Whether a search can get from the root to `item`.
    pub fn reaches(self, item: u32) -> bool {
        let mut node = self.first_item + item;
        while node != 0 && self.marks(self.read(parent(node))) & bit(node) != 0 {
            node = parent(node);
        }
        node == 0
    }

    /// Follows listings down from the root, at random among about the lowest `reach` items; with a
    /// `reach` of 0, to the lowest. Returns the node where that ends: an item, or one that lists nothing.
    #[inline(always)]
    pub fn descend(self, dice: &mut Dice, reach: u32) -> u32 {
        // Each child of the current node spans 2^shift items.
        let (mut node, mut shift) = (0, 31 - self.first_item.leading_zeros());
        loop {
            let listed = self.listed(node, self.read(node));
            if listed == 0 {
                return node;
            }
            node = 32 * node + 1 + pick(listed, (reach >> shift) + 1, dice.roll());
            if shift == 0 {
                return node;
            }
            shift -= 5;
        }
    }

    /// A listed item, chosen as by `descend`. `None` means that the root lists nothing. For one lane.
    #[inline(always)]
    pub fn find(self, dice: &mut Dice, reach: u32) -> Option<u32> {
        loop {
            match self.descend(dice, reach) {
                0 => return None,
                node if node < self.first_item => self.prune(node),
                node => return Some(node - self.first_item),
            }
        }
    }

    /// Lists `items` of a row, after the caller has made them worth a search. For one lane.
    #[inline(always)]
    pub fn announce(self, row: u32, items: u32) {
        self.announce_between(self.row_node(row), items, 0);
    }

    /// Lists `items(row)` for each of `rows`. The lanes share the rows, and the leader alone sees to
    /// the levels above, which would otherwise take an atomic for every row.
    #[inline(always)]
    pub fn announce_rows(self, group: Group<M>, rows: Range<u32>, items: impl Fn(u32) -> u32) {
        let (first, end) = (self.row_node(rows.start), self.row_node(rows.end));
        let mut row = rows.start + group.rank();
        while row < rows.end {
            self.announce_between(self.row_node(row), items(row), self.row_node(row));
            row += group.size();
        }
        group.sync();
        if group.is_leader() && first != 0 {
            for node in parent(first)..parent(end - 1) + 1 {
                self.announce_between(node, span(32 * node + 1, first, end) as u32, 0);
            }
        }
    }

    /// Lists `children` in `node`, and each node in its parent, up to the node `top`.
    #[inline(always)]
    fn announce_between(self, mut node: u32, mut children: u32, top: u32) {
        // Pairs with the fence before the second look, in `withdraw` or `prune`.
        self.machine.fence(SeqCst);
        loop {
            let word = self.read(node);
            if word & WATCH != 0 || !self.marks(word) & children != 0 {
                self.apart(node, (word, children), |tree, node, (word, children)| {
                    tree.list(node, word, children)
                });
                // The same pairing, one level up.
                self.machine.fence(SeqCst);
            }
            if node == top {
                return;
            }
            (node, children) = (parent(node), bit(node));
        }
    }

    /// Ends the watch that `seen` shows, if any, and lists `children`.
    #[inline(always)]
    fn list(self, node: u32, seen: u64, children: u32) {
        let (machine, index) = (self.machine, self.root + node);
        let watched = |word| seen & WATCH != 0 && version(word) == version(seen);
        let missing = |word| u64::from(!self.marks(word) & children);
        let done = |word| !watched(word) && missing(word) == 0;
        let mut word = await_turn(machine, index, seen, done);
        while watched(word) {
            let new = (word ^ missing(word)).wrapping_add(WATCH);
            let old = machine.compare_and_swap(index, word, new, Relaxed);
            word = if old == word { new } else { old };
        }
        if missing(word) != 0 {
            self.set(node, children, true);
        }
    }

    #[inline(always)]
    fn set(self, node: u32, children: u32, listed: bool) {
        let (index, bits) = (self.root + node, u64::from(children));
        if listed == matches!(self.initially, Initially::Nothing) {
            self.machine.fetch_or(index, bits, Relaxed);
        } else {
            self.machine.fetch_and(index, !bits, Relaxed);
        }
    }

    /// Unlists those of a row's `items` that `look` finds exhausted. `look` is given the ones still
    /// listed, and returns the ones to keep. Returns what it kept.
    #[inline(always)]
    pub fn withdraw(
        self,
        group: Group<M>,
        row: u32,
        items: u32,
        look: impl FnOnce(u32) -> u32,
    ) -> u32 {
        let node = self.row_node(row);
        let watched = if group.is_leader() {
            self.watch(node, items)
        } else {
            0
        };
        let listed = group.agree(self.listed(node, watched) & items);
        if listed == 0 {
            return 0;
        }
        group.sync();
        // Pairs with the first fence in `announce`.
        self.machine.fence(SeqCst);
        let kept = look(listed);
        group.sync();
        if group.is_leader() && self.unlist(node, watched, listed & !kept) {
            self.prune(node);
        }
        kept
    }

    /// Unlists items that nobody but the caller can free, so that no second look is needed.
    #[inline(always)]
    pub fn withdraw_owned(self, row: u32, items: u32) {
        let node = self.row_node(row);
        // The watch makes the next announcement move the version on, for `row`'s readers.
        if self.read(node) & WATCH == 0 {
            self.machine.fetch_or(self.root + node, WATCH, Relaxed);
        }
        self.set(node, items, false);
    }

    /// Unlists an empty node from its parent, and so on upwards. For one lane.
    #[inline(always)]
    pub fn prune(self, node: u32) {
        self.apart(node, (), |tree, node, ()| tree.prune_upwards(node));
    }

    /// Runs `work`, which must capture nothing, out of line, so that it costs the common path no
    /// registers. The tree goes in pieces, because a struct would be passed through local memory.
    #[inline(always)]
    fn apart<T>(self, node: u32, value: T, work: impl FnOnce(Self, u32, T)) {
        #[inline(never)]
        fn call<M, T>(
            machine: M,
            (root, first_item): (u32, u32),
            initially: Initially,
            node: u32,
            value: T,
            work: impl FnOnce(Summary<M>, u32, T),
        ) {
            work(
                Summary {
                    machine,
                    root,
                    first_item,
                    initially,
                },
                node,
                value,
            );
        }
        call(
            self.machine,
            (self.root, self.first_item),
            self.initially,
            node,
            value,
            work,
        );
    }

    #[inline(always)]
    fn prune_upwards(self, mut node: u32) {
        while node != 0 {
            let watched = self.watch(parent(node), bit(node));
            // Pairs with the second fence in `announce`.
            self.machine.fence(SeqCst);
            let empty = self.listed(node, self.read(node)) == 0;
            if !empty || !self.unlist(parent(node), watched, bit(node) & self.marks(watched)) {
                return;
            }
            node = parent(node);
        }
    }

    /// Returns the node's word, which is watched unless it lists none of `children`.
    #[inline(always)]
    fn watch(self, node: u32, children: u32) -> u64 {
        let (machine, index) = (self.machine, self.root + node);
        let done = |word| word & WATCH != 0 || self.marks(word) & children == 0;
        let word = await_turn(machine, index, self.read(node), done);
        if done(word) {
            word
        } else {
            machine.fetch_or(index, WATCH, Relaxed) | WATCH
        }
    }

    /// Unlists `children` if nothing was announced since `watched`. Says whether that emptied the node.
    #[inline(always)]
    fn unlist(self, node: u32, watched: u64, children: u32) -> bool {
        let (machine, index) = (self.machine, self.root + node);
        let done = |word| version(word) != version(watched) || self.marks(word) & children == 0;
        let mut word = self.read(node);
        loop {
            word = await_quiet(machine, index, word, 1, done);
            if done(word) {
                return false;
            }
            let new = word ^ u64::from(self.marks(word) & children);
            let old = machine.compare_and_swap(index, word, new, Relaxed);
            if old == word {
                return self.listed(node, new) == 0;
            }
            word = old;
        }
    }
}
