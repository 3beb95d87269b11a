//! A summary's words, and the protocol by which they change.
//!
//! ```text
//!  63           33   32   31            0
//! [    version    | watch |   children   ]
//! ```
//!
//! Whoever frees something calls [`Nodes::list`]. A searcher that finds a listed child
//! exhausted unlists it. The two race like this:
//!
//! ```text
//! unlist                                 list
//!   set the watch bit                      (the item is freed)
//!   fence                                  fence
//!   look at the child again                read the word
//!   unlist it, if the version stands       if watched, move the version on; list the child
//! ```
//!
//! The fences are sequentially consistent, so the look sees the free or the read sees the watch;
//! release and acquire would allow neither to. The child stays listed until the last step, so a
//! stalled searcher hides nothing. A lister checks every level, even above one that needed no
//! change, so a stalled lister hides only its own item. That alone relies on the levels being
//! read in order with no fence between; each read waits on a branch, and GPUs do not speculate.

use core::sync::atomic::Ordering::{Relaxed, SeqCst};

use crate::Machine;
use crate::bits::{last, low32, right};
use crate::dice::await_quiet;

/// The watch bit is the version's lowest, so adding it to a watched word clears it and moves on.
const WATCH: u64 = 1 << 32;

#[inline(always)]
pub(super) fn version(word: u64) -> u32 {
    (word >> 32) as u32
}

/// Nodes are numbered level by level from the root, 0, as in a binary heap. Items are the nodes
/// of the last level, and have no word.
#[inline(always)]
pub(super) fn parent(node: u32) -> u32 {
    (node - 1) / 32
}

/// A node's bit in its parent's word.
#[inline(always)]
pub(super) fn bit(node: u32) -> u32 {
    1 << ((node - 1) % 32)
}

/// Every level starts at a node whose number is the low bits of this.
pub(super) const LEVELS: u32 = 0x0210_8421;

/// The words of one tree. All that changes them is for one lane.
#[derive(Clone, Copy)]
pub(super) struct Nodes<M> {
    pub machine: M,
    /// The metadata index of the root.
    pub root: u32,
    /// The node number of item 0, and how many items there are.
    pub first_item: u32,
    pub items: u32,
    /// Whether a tree of zeros lists every item, so that set bits mean "not listed".
    pub starts_full: bool,
}

impl<M: Machine> Nodes<M> {
    #[inline(always)]
    pub fn read(self, node: u32) -> u64 {
        self.machine.load(self.root + node, Relaxed)
    }

    /// The children that `word` lists, those beyond the last item included.
    #[inline(always)]
    pub fn marks(self, word: u64) -> u32 {
        word as u32 ^ u32::from(self.starts_full).wrapping_neg()
    }

    /// The children that `word`, read from `node`, lists.
    #[inline(always)]
    pub fn listed(self, node: u32, word: u64) -> u32 {
        let first_of_level = LEVELS & low32(last(31 * node + 1) + 1);
        let levels_below = last(self.first_item) - last(first_of_level);
        let last_of_level = first_of_level + right(self.items - 1, levels_below);
        self.marks(word) & low32(last_of_level.wrapping_sub(32 * node))
    }

    /// Lists `children` in `node`, and each node in its parent.
    #[inline(always)]
    pub fn list(self, mut node: u32, mut children: u32) {
        // Pairs with the fence before the second look, in `unlist` or in the caller of `watch`.
        self.machine.fence(SeqCst);
        loop {
            let word = self.read(node);
            if word & WATCH != 0 || !self.marks(word) & children != 0 {
                self.end_watch(node, word);
                // A watch of the root that began since the read must learn of this too.
                let word = self.mark(node, children);
                if node == 0 {
                    self.end_watch(node, word);
                }
                // The same pairing, one level up.
                self.machine.fence(SeqCst);
            }
            if node == 0 {
                return;
            }
            (node, children) = (parent(node), bit(node));
        }
    }

    /// Ends the watch that `word` shows, if any, unless another does.
    #[inline(always)]
    fn end_watch(self, node: u32, mut word: u64) {
        let watched = version(word);
        while word & WATCH != 0 && version(word) == watched {
            let old = self.machine.compare_and_swap(
                self.root + node,
                word,
                word.wrapping_add(WATCH),
                Relaxed,
            );
            word = if old == word { 0 } else { old };
        }
    }

    /// Lists `children` in `node` alone, and returns the word as it was.
    #[inline(always)]
    pub fn mark(self, node: u32, children: u32) -> u64 {
        self.change(node, children, !self.starts_full)
    }

    /// Unlists them likewise.
    #[inline(always)]
    pub fn unmark(self, node: u32, children: u32) -> u64 {
        self.change(node, children, self.starts_full)
    }

    #[inline(always)]
    fn change(self, node: u32, bits: u32, set: bool) -> u64 {
        if set {
            self.machine
                .fetch_or(self.root + node, bits.into(), Relaxed)
        } else {
            self.machine
                .fetch_and(self.root + node, !u64::from(bits), Relaxed)
        }
    }

    /// Watches a node, and returns its word.
    #[inline(always)]
    pub fn watch(self, node: u32) -> u64 {
        match self.read(node) {
            word if word & WATCH != 0 => word,
            _ => self.machine.fetch_or(self.root + node, WATCH, Relaxed) | WATCH,
        }
    }

    /// Unlists `children` if the node's version is still `watched`. If the node then lists nothing, it is
    /// unlisted from its parent likewise, and so on upwards.
    #[inline(always)]
    pub fn unlist(self, mut node: u32, mut watched: u32, mut children: u32) {
        loop {
            let done = |word| version(word) != watched || self.marks(word) & children == 0;
            let word = await_quiet(self.machine, self.root + node, done);
            let new = word ^ u64::from(self.marks(word) & children);
            if done(word) && children != 0 {
                return;
            }
            if children != 0
                && self
                    .machine
                    .compare_and_swap(self.root + node, word, new, Relaxed)
                    != word
            {
                continue;
            }
            if node == 0 || self.listed(node, new) != 0 {
                return;
            }
            watched = version(self.watch(parent(node)));
            // Pairs with the second fence in `list`.
            self.machine.fence(SeqCst);
            if self.listed(node, self.read(node)) != 0 {
                return;
            }
            (node, children) = (parent(node), bit(node));
        }
    }
}
