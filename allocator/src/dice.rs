//! Randomness: where to search, and who of many callers writes first.

use core::sync::atomic::Ordering::Relaxed;

use rand_xoshiro::Xoroshiro64Star;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Machine;
use crate::bits::scale;
use crate::machine::GOLDEN;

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

/// One random number, for a few instructions. Lanes that call together usually get the same.
#[inline(always)]
pub(crate) fn random(machine: impl Machine, seed: u32) -> u32 {
    // Each product's halves are folded together. With shifts in their place, two calls a fixed time
    // apart would get related numbers.
    let fold = |bits: u32, by: u32| {
        let product = u64::from(bits) * u64::from(by);
        (product >> 32) as u32 ^ product as u32
    };
    // The second multiplier is from Chris Wellons's search for those with the least bias.
    fold(fold(machine.noise() ^ seed, GOLDEN), 0x846C_A68B)
}

/// How often one warp must double to make as many as may be running at once.
#[inline(always)]
pub(crate) fn doublings(machine: impl Machine) -> u32 {
    /// About as many threads as the largest GPUs run at once.
    const RESIDENT: u32 = 1 << 18;

    32 - (machine.launch_size().min(RESIDENT).saturating_sub(1) / 32).leading_zeros()
}

/// How long to wait before making a change that thousands of warps may all have found necessary.
///
/// A few warps have their turn at once, and four times as many with each poll, so a
/// few write and the rest only read. The wait is bounded by the logarithm of the launch's size, so a
/// stalled warp holds nobody up.
#[inline(always)]
fn polls_until_turn<M: Machine>(machine: M) -> u32 {
    /// The writes of so few warps are cheaper than waiting.
    const FEW_DOUBLINGS: u32 = 2;

    doublings(machine).saturating_sub(random(machine, 0).leading_zeros() + FEW_DOUBLINGS) / 2
}

/// Reads the word at `index` until `done` accepts it, or it is the caller's turn to change it. Each
/// change by another starts the wait anew. Returns the last value read.
#[inline(always)]
pub(crate) fn await_quiet<M: Machine>(machine: M, index: u32, done: impl Fn(u64) -> bool) -> u64 {
    let (polls, mut seen, mut quiet) = (polls_until_turn(machine), 0, 0);
    loop {
        let word = machine.load(index, Relaxed);
        quiet = if word == seen { quiet + 1 } else { 0 };
        seen = word;
        if done(word) || quiet >= polls {
            return word;
        }
    }
}
