//! What the algorithm needs from the hardware: atomic words, and lanes that can talk to each other.

mod cpu;
mod gpu;
#[cfg(target_arch = "nvptx64")]
mod ptx;

use core::sync::atomic::Ordering;

pub use cpu::Cpu;
pub use gpu::Gpu;

/// 2^32 over the golden ratio. Its multiples lie far apart.
pub(crate) const GOLDEN: u32 = 0x9E37_79B9;

/// A set of a warp's lanes: bit `n` stands for lane `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneMask(pub u32);

/// The metadata of one heap or pool, as an array of atomic 64-bit words, and the calling warp.
///
/// [`Gpu`] and [`Cpu`] implement it. The provided methods describe a warp of one lane.
///
/// # Safety
///
/// The word operations must be atomic, and at least as strongly ordered as asked, among all
/// threads that share the metadata. The lane operations must behave as their PTX namesakes do.
pub unsafe trait Machine: Copy {
    /// A multiple of 8 below 2^57, such that `address() + 8 * index` names one word of one heap.
    fn address(self) -> u64;

    /// `address() + 8 * index`.
    #[inline(always)]
    fn word_address(self, index: u32) -> u64 {
        self.address() + u64::from(index) * 8
    }

    /// Reads a word. `order` is `Relaxed` or `Acquire`.
    fn load(self, index: u32, order: Ordering) -> u64;

    /// Reads the words at an even `index` and after it, each `Relaxed`.
    #[inline(always)]
    fn load_pair(self, index: u32) -> [u64; 2] {
        [
            self.load(index, Ordering::Relaxed),
            self.load(index + 1, Ordering::Relaxed),
        ]
    }

    /// Writes a word, `Relaxed`.
    fn store(self, index: u32, value: u64);

    /// Writes `new` if the word is `expected`, and returns what it was. `order` is never `SeqCst`.
    fn compare_and_swap(self, index: u32, expected: u64, new: u64, order: Ordering) -> u64;

    /// Writes a word, `Relaxed`, and returns what it was.
    #[inline(always)]
    fn swap(self, index: u32, value: u64) -> u64 {
        let mut seen = self.load(index, Ordering::Relaxed);
        loop {
            match self.compare_and_swap(index, seen, value, Ordering::Relaxed) {
                old if old == seen => return old,
                old => seen = old,
            }
        }
    }

    /// Sets bits, and returns the word as it was. `order` is never `SeqCst`.
    fn fetch_or(self, index: u32, bits: u64, order: Ordering) -> u64;

    /// Keeps only `bits`, and returns the word as it was. `order` is never `SeqCst`.
    fn fetch_and(self, index: u32, bits: u64, order: Ordering) -> u64;

    /// Adds to a word, `Relaxed`, and returns it as it was.
    fn fetch_add(self, index: u32, amount: u64) -> u64;

    /// The same, with `Acquire`.
    #[inline(always)]
    fn fetch_add_acquire(self, index: u32, amount: u64) -> u64 {
        let old = self.fetch_add(index, amount);
        self.fence(Ordering::Acquire);
        old
    }

    /// A memory fence. `order` is `Acquire`, `Release` or `SeqCst`.
    fn fence(self, order: Ordering);

    /// A value that differs between threads and between calls. It need not look random.
    fn entropy(self) -> u64;

    /// As `entropy`, but cheaper, and best the same for lanes that call together.
    #[inline(always)]
    fn noise(self) -> u32 {
        let entropy = self.entropy();
        ((entropy >> 32) as u32)
            .wrapping_mul(GOLDEN)
            .wrapping_add(entropy as u32)
    }

    /// About how many threads the launch has. It steers speed and placement only.
    #[inline(always)]
    fn launch_size(self) -> u32 {
        1
    }

    /// About which of the launch's warps is calling, counted from 0. It too steers only those.
    #[inline(always)]
    fn warp(self) -> u32 {
        0
    }

    /// Who is calling, for reports: the block as `x | y << 32 | z << 48`, and the thread likewise.
    #[inline(always)]
    fn thread(self) -> [u64; 2] {
        [0; 2]
    }

    /// The caller's place in its warp, below 32.
    #[inline(always)]
    fn lane(self) -> u32 {
        0
    }

    /// The lanes before the caller's (`%lanemask_lt`).
    #[inline(always)]
    fn earlier_lanes(self) -> LaneMask {
        LaneMask((1 << self.lane()) - 1)
    }

    /// The lanes that are executing this call together (`activemask`).
    #[inline(always)]
    fn active(self) -> LaneMask {
        LaneMask(1)
    }

    /// Those of `lanes` that pass the same `key` as the caller (`match.any.sync`).
    #[inline(always)]
    fn matching(self, lanes: LaneMask, _key: u64) -> LaneMask {
        lanes
    }

    /// Those of `lanes` that vote true (`vote.sync.ballot`).
    #[inline(always)]
    fn ballot(self, _lanes: LaneMask, vote: bool) -> LaneMask {
        LaneMask(vote as u32)
    }

    /// The `value` that lane `from` passes (`shfl.sync.idx`).
    #[inline(always)]
    fn shuffle(self, _lanes: LaneMask, value: u32, _from: u32) -> u32 {
        value
    }

    /// Waits for `lanes`, and orders their memory accesses with each other (`bar.warp.sync`).
    #[inline(always)]
    fn sync(self, _lanes: LaneMask) {}
}
