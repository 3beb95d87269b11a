//! Every choice that the seed decides.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Schedule;
use crate::registers::{Mask, lanes};

/// The longest stall, in rounds, and in turns of the warps that run meanwhile.
const STALL_ROUNDS_LOG2: u32 = 10;
const STALL_TURNS: usize = 1 << 17;

/// Splitting a warp multiplies its issues. So after this many warps, fewer are split finely.
const ROUGH_WARPS: u64 = 1024;

/// How roughly the random schedule treats one warp. It varies so that whole warps, large groups
/// and single lanes all occur in a launch, and all meet each other.
#[derive(Clone, Copy, Default)]
pub(super) struct Temperament {
    /// The mean number of issues between changes to which lanes are held back, or 0 for never.
    pub period: u32,
    /// Whether lanes always run one at a time.
    solitary: bool,
    /// The chance of a stall after a turn, in 256ths.
    stalls: u32,
}

pub(super) struct Chance {
    generator: Xoshiro256PlusPlus,
    pub is_random: bool,
}

impl Chance {
    pub fn new(seed: u64, schedule: Schedule) -> Self {
        Self {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            is_random: schedule == Schedule::Random,
        }
    }

    pub fn word(&mut self) -> u32 {
        self.generator.next_u32()
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.word()) * u64::from(bound)) >> 32) as u32
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// For a warp that starts after `earlier` others of the same run.
    pub fn temperament(&mut self, earlier: u64) -> Temperament {
        if !self.is_random {
            return Temperament::default();
        }
        let (period, solitary) = match self.below(if earlier < ROUGH_WARPS { 32 } else { 80 }) {
            0 => (16, true),
            1..4 => (4, false),
            4..10 => (16, false),
            10..18 => (64, false),
            18..26 | 32..56 => (512, false),
            _ => (0, false),
        };
        Temperament {
            period,
            solitary,
            stalls: [0, 2, 8, 48][self.below(4) as usize],
        }
    }

    /// Issues until the next change to which lanes are held back.
    pub fn calm(&mut self, temperament: Temperament) -> u32 {
        match temperament.period {
            0 => u32::MAX,
            period => 1 + self.below(2 * period),
        }
    }

    /// Which lanes to hold back. It is never all of `ready`, which is not empty.
    pub fn hold(&mut self, temperament: Temperament, ready: Mask) -> Mask {
        if temperament.period == 0 {
            return 0;
        }
        let allowed = match if temperament.solitary {
            0
        } else {
            self.below(16)
        } {
            0 => 0,
            1 => self.word() & self.word(),
            2..4 => self.word(),
            4 => self.word() | self.word() | self.word(),
            5 => !(1 << self.below(32)),
            6..8 => (u32::MAX >> self.below(32)).rotate_left(self.below(32)),
            _ => !0,
        };
        if allowed & ready != 0 {
            return !allowed;
        }
        let chosen = lanes(ready).nth(self.below(ready.count_ones()) as usize);
        !chosen.map_or(ready, |lane| 1 << lane)
    }

    /// How many rounds a warp sits out after a turn, when `crowd` warps take turns in each.
    pub fn stall(&mut self, temperament: Temperament, crowd: usize) -> u64 {
        if temperament.stalls == 0 || self.below(256) >= temperament.stalls {
            return 0;
        }
        let longest = (1 << self.below(STALL_ROUNDS_LOG2 + 1)).min(STALL_TURNS / crowd.max(1));
        u64::from(self.below(longest as u32)) + 1
    }
}
