//! Randomness: where to search, and who of a crowd writes first.

use core::sync::atomic::Ordering::Relaxed;

use rand_xoshiro::Xoroshiro64Star;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Machine;
use crate::bits::scale;

/// One call's random numbers.
pub(crate) struct Dice(Xoroshiro64Star);

impl Dice {
    /// Seeds from the heap's seed, the thread and the moment. Those differ in few bits between
    /// callers, so they go through SplitMix64, or neighbouring warps would probe alike.
    #[inline(always)]
    pub fn new(machine: impl Machine, seed: u32) -> Self {
        let identity = machine.entropy() ^ (u64::from(seed) * 0x1_0000_0001);
        let state = rand_xoshiro::SplitMix64::seed_from_u64(identity).next_u64();
        // The generator's state must not be zero.
        Self(Xoroshiro64Star::from_seed((state | 1 << 32).to_le_bytes()))
    }

    #[inline(always)]
    pub fn roll(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number in `0..bound`, or 0 if `bound` is.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        scale(self.roll(), bound)
    }
}

/// Gives others a moment to make a change that thousands of warps may all have found necessary.
///
/// Polls the word at `index`, last read as `seen`, until `done` accepts it or the caller's turn
/// comes, and returns the last value read. About one warp of the crowd has its turn at once, and
/// the number doubles every `patience` polls, so a few write and the rest only read. The wait is
/// bounded by the logarithm of the crowd, so a stalled warp holds nobody up.
#[inline(always)]
pub(crate) fn await_turn<M: Machine>(
    machine: M,
    index: u32,
    mut seen: u64,
    patience: u32,
    done: impl Fn(u64) -> bool,
) -> u64 {
    /// So many threads are no crowd: their writes are cheaper than waiting.
    const FEW: u32 = 256;

    if done(seen) {
        return seen;
    }
    let doublings = 32 - (machine.crowd() / FEW).leading_zeros();
    let luck = Dice::new(machine, index).roll().leading_zeros();
    let mut polls = doublings.saturating_sub(luck) * patience;
    while polls != 0 && !done(seen) {
        seen = machine.load(index, Relaxed);
        polls -= 1;
    }
    seen
}
