//! A tree of bitmaps that says where a search is worth making.
//!
//! Each word has 32 children, and lists those that may have something free. At the bottom the
//! children are *items*: pages of a heap, or windows of a pool. A listing is only a hint, but its
//! absence is a promise, so an empty root is a search that has covered everything.
//!
//! That promise costs fences. A tree that needs only to be mostly right, an *offer*, changes by
//! `offer`, `take_near` and `remove` instead, which have none.

mod nodes;

use core::sync::atomic::Ordering::SeqCst;

use nodes::{LEVELS, Nodes, bit, parent, version};

use crate::Machine;
use crate::bits::{self, last, low32, pick, right};
use crate::machine::GOLDEN;

/// The node number of item 0, in a tree deep enough for `items` items. That is at most 2^30.
#[inline(always)]
pub(crate) const fn first_item(items: u32) -> u32 {
    // The sum of the powers of 32 that are below `items`, or 1.
    LEVELS & (u32::MAX >> ((items - 1) | 1).leading_zeros())
}

/// How many words a tree takes.
#[inline(always)]
pub(crate) const fn words(first_item: u32, items: u32) -> u32 {
    (first_item + items + 30) / 32
}

/// One tree, used by one lane at a time. Its bottom words are called *rows*: row `r` lists items `32 * r..32 * r + 32`.
#[derive(Clone, Copy)]
pub(crate) struct Summary<M> {
    nodes: Nodes<M>,
}

/// Where a descent ends.
#[derive(Clone, Copy)]
pub(crate) enum Landing {
    Item(u32),
    /// This node lists nothing, and should be unlisted.
    DeadEnd(u32),
    /// The root lists nothing.
    Nothing,
}

impl Landing {
    /// An item or a dead end, in one word.
    #[inline(always)]
    pub fn packed(self) -> u32 {
        match self {
            Self::Item(item) => 2 * item + 1,
            Self::DeadEnd(node) => 2 * node,
            Self::Nothing => 0,
        }
    }

    #[inline(always)]
    pub fn unpacked(word: u32) -> Self {
        if word % 2 == 1 {
            Self::Item(word / 2)
        } else {
            Self::DeadEnd(word / 2)
        }
    }
}

impl<M: Machine> Summary<M> {
    /// The tree at metadata index `root`, over so many `items`. As zeros it lists all or none of them.
    #[inline(always)]
    pub fn new(machine: M, root: u32, first_item: u32, items: u32, starts_full: bool) -> Self {
        let nodes = Nodes {
            machine,
            root,
            first_item,
            items,
            starts_full,
        };
        Self { nodes }
    }

    #[inline(always)]
    fn row_node(self, row: u32) -> u32 {
        parent(self.nodes.first_item) + row
    }

    /// The items that a row lists, with any beyond the last.
    #[inline(always)]
    pub fn row(self, row: u32) -> u32 {
        self.nodes.marks(self.nodes.read(self.row_node(row)))
    }

    /// `row`, or a later one if all between list nothing. It may be just beyond the last.
    #[inline(always)]
    pub fn next_row(self, row: u32) -> u32 {
        if self.nodes.first_item == 1 || row.is_multiple_of(32) {
            return row;
        }
        let rows = self
            .nodes
            .marks(self.nodes.read(parent(self.row_node(row))));
        match right(rows, row % 32) {
            0 => (row | 31) + 1,
            later => row + bits::first(later),
        }
    }

    /// The children that the root lists.
    #[inline(always)]
    pub fn root(self) -> u32 {
        let nodes = self.nodes;
        nodes.marks(nodes.read(0)) & low32(right(nodes.items - 1, last(nodes.first_item)) + 1)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.root() == 0
    }

    /// The root's version. It changes if anything is listed after `watch_root` has returned it.
    #[inline(always)]
    pub fn root_version(self) -> u32 {
        version(self.nodes.read(0))
    }

    #[inline(always)]
    pub fn watch_root(self) -> u32 {
        let word = self.nodes.watch(0);
        // Pairs with the fences in `list`: later reads see what it listed, or it sees the watch.
        self.nodes.machine.fence(SeqCst);
        version(word)
    }

    /// Whether a search can get from the root to `item`.
    pub fn reaches(self, item: u32) -> bool {
        let mut node = self.nodes.first_item + item;
        while node != 0 && self.nodes.marks(self.nodes.read(parent(node))) & bit(node) != 0 {
            node = parent(node);
        }
        node == 0
    }

    /// Follows listings down from what the [`root`](Self::root) has `listed`, at random among about the
    /// lowest `reach` items; with a `reach` of 0, to the lowest.
    #[inline(always)]
    pub fn descend(self, mut listed: u32, mut random: u32, reach: u32) -> Landing {
        // The node, its place in its level, and the logarithm of the items that each child spans.
        let (mut node, mut index, mut shift) = (0, 0, last(self.nodes.first_item));
        while listed != 0 {
            let child = pick(listed, right(reach, shift) + 1, random);
            (node, index) = (32 * node + 1 + child, 32 * index + child);
            if shift == 0 {
                return Landing::Item(index);
            }
            (shift, random) = (shift - 5, random.wrapping_mul(GOLDEN));
            let exist = low32(right(self.nodes.items - 1, shift) + 1 - 32 * index);
            listed = self.nodes.marks(self.nodes.read(node)) & exist;
        }
        if node == 0 {
            Landing::Nothing
        } else {
            Landing::DeadEnd(node)
        }
    }

    /// A listed item, chosen as by `descend`. `None` means that the root lists nothing.
    #[inline(always)]
    pub fn find(self, random: u32, reach: u32) -> Option<u32> {
        loop {
            match self.descend(self.root(), random, reach) {
                Landing::Item(item) => return Some(item),
                dead_end @ Landing::DeadEnd(_) => self.unlist(dead_end, 0),
                Landing::Nothing => return None,
            }
        }
    }

    /// Lists `items` of a row, after the caller has made them worth a search.
    #[inline(always)]
    pub fn list(self, row: u32, items: u32) {
        self.nodes.list(self.row_node(row), items);
    }

    /// Starts to unlist items of a row, and returns its version. After a fence, the caller must look
    /// at them again.
    #[inline(always)]
    pub fn watch(self, row: u32) -> u32 {
        version(self.nodes.watch(self.row_node(row)))
    }

    /// Unlists where a descent has landed: a dead end, or an item whose row still has its `watched` version.
    #[inline(always)]
    pub fn unlist(self, landing: Landing, watched: u32) {
        let (node, children) = match landing {
            Landing::Item(item) => (self.row_node(item / 32), 1 << (item % 32)),
            Landing::DeadEnd(node) => (node, 0),
            Landing::Nothing => return,
        };
        self.nodes.unlist(node, watched, children);
    }

    /// Adds `items` of a row to an offer.
    #[inline(always)]
    pub fn offer(self, row: u32, mut items: u32) {
        let (nodes, mut node) = (self.nodes, self.row_node(row));
        while !nodes.marks(nodes.mark(node, items)) & items != 0 && node != 0 {
            (node, items) = (parent(node), bit(node));
            if nodes.marks(nodes.read(node)) & items != 0 {
                return;
            }
        }
    }

    /// Takes `item` from an offer, or if others are faster then another of its row.
    #[inline(always)]
    pub fn take_near(self, mut item: u32, mut random: u32) -> Option<u32> {
        let (nodes, node) = (self.nodes, self.row_node(item / 32));
        loop {
            let listed = nodes.listed(node, nodes.unmark(node, 1 << (item % 32)));
            if listed == 0 {
                return None;
            }
            if (listed >> (item % 32)) & 1 != 0 {
                return Some(item);
            }
            random = random.wrapping_mul(GOLDEN);
            item = (item & !31) + pick(listed, 32, random);
        }
    }

    /// Removes `items` of a row from an offer.
    #[inline(always)]
    pub fn remove(self, row: u32, items: u32) {
        self.nodes.unmark(self.row_node(row), items);
    }

    /// Removes what leads only to a `row` that has just been emptied.
    #[inline(always)]
    pub fn remove_path(self, row: u32) {
        let mut node = self.row_node(row);
        while node != 0 && self.nodes.marks(self.nodes.read(node)) == 0 {
            self.remove_dead_end(node);
            node = parent(node);
        }
    }

    /// Removes a dead end from its parent in an offer, unless something is offered there meanwhile.
    #[inline(always)]
    pub fn remove_dead_end(self, node: u32) {
        let (nodes, above) = (self.nodes, parent(node));
        let was_listed = nodes.marks(nodes.unmark(above, bit(node))) & bit(node) != 0;
        if was_listed && nodes.listed(node, nodes.read(node)) != 0 {
            self.nodes.mark(above, bit(node));
        }
    }
}
