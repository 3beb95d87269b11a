//! What the kernels that pack rows and their launchers agree on. `aleator.cuh` repeats it.

/// The threads of a block, in every launch.
pub const THREADS: u32 = 256;
/// A block sums at least this many rows.
pub const ROWS_A_BLOCK: u64 = 1024;
/// The most blocks that sum. Each of their warps looks back over all before it.
pub const MOST_SUMMING_BLOCKS: u64 = 128;
/// The blocks that copy, which about fill a large GPU. Those that find too little to do end at once.
pub const COPYING_BLOCKS: u32 = 1024;

/// The blocks that sum `count` rows.
pub fn summing_blocks(count: u64) -> u32 {
    (count / ROWS_A_BLOCK + 1).min(MOST_SUMMING_BLOCKS) as u32
}

/// The blocks that free them.
pub fn freeing_blocks(count: u64) -> u32 {
    (count / u64::from(THREADS) + 1).min(1 << 16) as u32
}

/// The words of a report, which starts as zeros. A word that names a row holds how many rows there are
/// from that one on, so that the largest is the first.
pub mod report {
    /// A row that is not in the heap.
    pub const FOREIGN: usize = 0;
    /// A row whose offsets are not its own.
    pub const MISMATCHED: usize = 1;
    /// A row whose list could not grow.
    pub const FAILED: usize = 2;
    /// A row that the heap refused to free.
    pub const REFUSED: usize = 3;
    /// A row that is longer than its allocation.
    pub const OVERLONG: usize = 4;
    /// How many words there are.
    pub const WORDS: usize = 5;
}
