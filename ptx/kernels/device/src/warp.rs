//! Lanes that act together.

use core::arch::asm;

macro_rules! special {
    ($name:literal $(, $option:ident)?) => {{
        let value: u32;
        // SAFETY: reads a special register, and touches no memory.
        unsafe { asm!(concat!("mov.u32 {}, %", $name, ";"), out(reg32) value, options($($option,)? nomem, nostack)) };
        value
    }};
}

/// The caller's place in its warp.
#[inline(always)]
pub fn lane() -> u32 {
    special!("laneid", pure)
}

/// The SM that the caller is on now, which is below [`sms`].
#[inline(always)]
pub fn sm() -> u32 {
    special!("smid")
}

/// How many numbers SMs can have.
#[inline(always)]
pub fn sms() -> u32 {
    special!("nsmid")
}

/// The SM's cycle counter. The read keeps its place among memory accesses.
#[inline(always)]
pub fn clock() -> u32 {
    let value: u32;
    // SAFETY: reads a special register.
    unsafe { asm!("mov.u32 {}, %clock;", out(reg32) value, options(nostack)) };
    value
}

/// Some lanes of the caller's warp, the caller among them. All of them must make each call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lanes(u32);

impl Lanes {
    /// A whole warp.
    pub const ALL: Self = Self(!0);

    /// Those that are executing this call together.
    #[inline(always)]
    pub fn active() -> Self {
        let lanes: u32;
        // SAFETY: has no operands.
        unsafe { asm!("activemask.b32 {};", out(reg32) lanes, options(nostack)) };
        Self(lanes)
    }

    /// Those that pass the caller's `key`.
    #[inline(always)]
    pub fn matching(self, key: u32) -> Self {
        let same: u32;
        // SAFETY: all of these lanes make the call, as the type requires.
        unsafe {
            asm!("match.any.sync.b32 {}, {}, {};", out(reg32) same, in(reg32) key, in(reg32) self.0, options(nostack));
        }
        Self(same)
    }

    /// How many there are.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// How many are below the caller.
    #[inline(always)]
    pub fn rank(self) -> u32 {
        (self.0 & special!("lanemask_lt", pure)).count_ones()
    }

    /// Whether the caller is the one that acts for all.
    #[inline(always)]
    pub fn leads(self) -> bool {
        lane() == highest(self.0)
    }

    /// The leader's `value`.
    #[inline(always)]
    pub fn share(self, value: u32) -> u32 {
        self.shuffle(value, highest(self.0))
    }

    /// The leader's `value`, of 64 bits.
    #[inline(always)]
    pub fn share_wide(self, value: u64) -> u64 {
        u64::from(self.share((value >> 32) as u32)) << 32 | u64::from(self.share(value as u32))
    }

    /// What `act` gives in the leader, which alone runs it.
    #[inline(always)]
    pub fn lead(self, act: impl FnOnce() -> u32) -> u32 {
        self.share(if self.leads() { act() } else { 0 })
    }

    /// A bit for each lane that votes yes.
    #[inline(always)]
    pub fn ballot(self, vote: bool) -> u32 {
        let ayes: u32;
        // SAFETY: as for `matching`.
        unsafe {
            asm!(
                "{{ .reg .pred %vote; setp.ne.u32 %vote, {1}, 0; vote.sync.ballot.b32 {0}, %vote, {2}; }}",
                out(reg32) ayes, in(reg32) u32::from(vote), in(reg32) self.0, options(nostack),
            );
        }
        ayes
    }

    /// A bit for each lane that passes the caller's `key`.
    #[inline(always)]
    pub fn alike(self, key: u64) -> u32 {
        let same: u32;
        // SAFETY: as for `matching`.
        unsafe {
            asm!("match.any.sync.b64 {}, {}, {};", out(reg32) same, in(reg64) key, in(reg32) self.0, options(nostack));
        }
        same
    }

    /// The `value` of one lane that votes yes, if any does.
    #[inline(always)]
    pub fn elect(self, vote: bool, value: u32) -> Option<u32> {
        let ayes = self.ballot(vote);
        (ayes != 0).then(|| self.shuffle(value, ayes.trailing_zeros()))
    }

    /// Waits for all, and orders their memory accesses with each other.
    #[inline(always)]
    pub fn sync(self) {
        // SAFETY: as for `matching`.
        unsafe { asm!("bar.warp.sync {};", in(reg32) self.0, options(nostack)) };
    }

    /// The `value` of lane `from`, of 64 bits.
    #[inline(always)]
    pub fn shuffle_wide(self, value: u64, from: u32) -> u64 {
        u64::from(self.shuffle((value >> 32) as u32, from)) << 32
            | u64::from(self.shuffle(value as u32, from))
    }

    /// The `value` of lane `from`.
    #[inline(always)]
    pub fn shuffle(self, value: u32, from: u32) -> u32 {
        let theirs: u32;
        // SAFETY: as for `matching`.
        unsafe {
            asm!(
                "shfl.sync.idx.b32 {}, {}, {}, 31, {};",
                out(reg32) theirs, in(reg32) value, in(reg32) from, in(reg32) self.0, options(nostack),
            );
        }
        theirs
    }
}

/// The sum of `value` over the caller and the lanes below it. All 32 lanes must call.
#[inline(always)]
pub fn running_sum(mut value: u32) -> u32 {
    for distance in [1u32, 2, 4, 8, 16] {
        // SAFETY: all lanes make the call.
        unsafe {
            asm!(
                "{{ .reg .pred %has; .reg .b32 %lower; shfl.sync.up.b32 %lower|%has, {0}, {1}, 0, -1; @%has add.u32 {0}, {0}, %lower; }}",
                inout(reg32) value, in(reg32) distance, options(nostack),
            );
        }
    }
    value
}

/// As [`running_sum`], of 64 bits.
#[inline(always)]
pub fn running_sum_wide(mut value: u64) -> u64 {
    for distance in [1, 2, 4, 8, 16] {
        let lower = Lanes::ALL.shuffle_wide(value, lane().wrapping_sub(distance));
        value = value.wrapping_add(if lane() >= distance { lower } else { 0 });
    }
    value
}

/// The place of the highest set bit, in one instruction.
#[inline(always)]
fn highest(bits: u32) -> u32 {
    let place: u32;
    // SAFETY: only computes.
    unsafe {
        asm!("bfind.u32 {}, {};", out(reg32) place, in(reg32) bits, options(pure, nomem, nostack));
    }
    place
}
