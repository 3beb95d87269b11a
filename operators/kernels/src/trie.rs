//! The group-by's table: a hash trie, which grows where it is crowded and never moves a group.
//!
//! A slot is empty, a group's address, or a node's address plus one. The root has many slots, and a node
//! has eight. When a second key comes to a group's slot, a node takes its place. Hashes never collide, so the
//! two part within 64 bits.
//!
//! Nobody waits: a lane fills a block first, publishes it with a compare-and-swap, and frees it if that fails.

use device::atomic::Word;
use handles::Heap;

use crate::{WARP, hash};

/// The bit that marks a node.
pub const NODE: u64 = 1;
const NODE_BITS: u32 = 3;
/// The size of a node.
pub const NODE_BYTES: u32 = 8 << NODE_BITS;

/// Where groups, nodes and lists come from.
pub trait Memory: Copy {
    /// An address that is a multiple of 16, or 0.
    fn take(self, bytes: u32) -> u64;

    /// Frees a block.
    ///
    /// # Safety
    ///
    /// It came from `take`, and nothing uses it.
    unsafe fn give(self, address: u64);
}

impl Memory for Heap {
    #[inline(always)]
    fn take(self, bytes: u32) -> u64 {
        self.malloc(bytes as usize) as u64
    }

    #[inline(always)]
    unsafe fn give(self, address: u64) {
        // SAFETY: the caller's promise.
        unsafe { self.free(address as *mut u8) }
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Grain([u64; 2]);

/// The table. The root starts as zeros.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Trie {
    /// The address of the root's slots.
    pub root: u64,
    /// There are two to this many.
    pub root_bits: u64,
    /// The size of a group, a multiple of 16. It is its key and then zeros, when new.
    pub group_bytes: u64,
}

/// A lane's way down.
struct Descent {
    slot: u64,
    /// How many bits of the hash have been used.
    used: u32,
}

impl Trie {
    #[inline(always)]
    fn top(self, hashed: u64) -> Descent {
        let used = self.root_bits as u32;
        let slot = self.root + 8 * (hashed & ((1 << used) - 1));
        Descent { slot, used }
    }

    /// The group of a key that has one, for a launch that inserts nothing.
    ///
    /// # Safety
    ///
    /// The table is complete, and has the key.
    #[inline(always)]
    pub unsafe fn find(self, key: u64) -> u64 {
        let hashed = hash(key);
        // SAFETY: the caller's promise.
        self.top(hashed)
            .follow(hashed, |slot| unsafe { *(slot as *const u64) })
    }

    /// Gives each lane that has a key its group, and whether that is new. The group is 0 if there was no room.
    ///
    /// # Safety
    ///
    /// All lanes call. The table's memory is for it alone.
    #[inline(always)]
    pub unsafe fn enter(self, memory: impl Memory, key: Option<u64>) -> (u64, bool) {
        let (mut searching, key) = (key.is_some(), key.unwrap_or(0));
        let hashed = hash(key);
        let (mut way, mut group, mut new) = (self.top(hashed), 0, false);
        // SAFETY: a slot is only accessed atomically once it is published. A group's key is written before
        // that, and never again. New memory is this lane's.
        unsafe {
            loop {
                let mut seen = 0;
                if searching {
                    // Pairs with the release below.
                    seen = way.follow(hashed, |slot| Word::<u64>::at(slot).load_acquire());
                    if seen != 0 && *(seen as *const u64) == key {
                        (group, searching) = (seen, false);
                    }
                }
                // The vote also brings the lanes together, so that they allocate as one.
                if WARP.ballot(searching) == 0 {
                    return (group, new);
                }
                if !searching {
                    continue;
                }
                let bytes = if seen == 0 {
                    self.group_bytes as u32
                } else {
                    NODE_BYTES
                };
                let fresh = memory.take(bytes);
                if fresh == 0 {
                    searching = false;
                    continue;
                }
                let grain = |index: u32| (fresh as *mut Grain).add(index as usize);
                (0..bytes / 16).for_each(|index| grain(index).write_volatile(Grain([0; 2])));
                let link = if seen == 0 {
                    *(fresh as *mut u64) = key;
                    fresh
                } else {
                    *(way.child(fresh, hash(*(seen as *const u64))) as *mut u64) = seen;
                    fresh + NODE
                };
                if Word::<u64>::at(way.slot).compare_and_swap_acquire_release(seen, link) != seen {
                    memory.give(fresh);
                } else if seen == 0 {
                    (group, new, searching) = (fresh, true, false);
                }
            }
        }
    }
}

impl Descent {
    #[inline(always)]
    fn child(&self, node: u64, hashed: u64) -> u64 {
        node + 8 * (hashed >> self.used & ((1 << NODE_BITS) - 1))
    }

    /// Goes down to a slot that is no node, and gives what that holds.
    #[inline(always)]
    fn follow(&mut self, hashed: u64, read: impl Fn(u64) -> u64) -> u64 {
        loop {
            let seen = read(self.slot);
            if seen & NODE == 0 {
                return seen;
            }
            self.slot = self.child(seen - NODE, hashed);
            self.used += NODE_BITS;
        }
    }
}
