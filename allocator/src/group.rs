//! Lanes that search together, and how they share what they find.
//!
//! Nothing here assumes lockstep. Lanes that read the same word may see different values, so
//! whatever steers a group comes from a vote or a shuffle.

use crate::bits::{self, last, left, low32, lowest, nth, pick};
use crate::{LaneMask, Machine};

/// Some lanes of one warp. Every one of them makes each call on the group, in the same order.
#[derive(Clone, Copy)]
pub(crate) struct Group<M> {
    machine: M,
    lanes: LaneMask,
}

impl<M: Machine> Group<M> {
    /// The lanes that are here together.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "nvptx64"), track_caller)]
    pub fn present(machine: M) -> Self {
        let lanes = machine.active();
        Self { machine, lanes }
    }

    /// The group whose `lanes()` these are.
    #[inline(always)]
    pub fn of(machine: M, lanes: u32) -> Self {
        Self {
            machine,
            lanes: LaneMask(lanes),
        }
    }

    /// The lanes of this group that pass the same `key`.
    #[inline(always)]
    pub fn split(self, key: u64) -> Self {
        let lanes = self.machine.matching(self.lanes, key);
        Self { lanes, ..self }
    }

    /// The lanes of this group that call on the same heap or pool, and pass the same `tag` below 128.
    #[inline(always)]
    pub fn split_by_tag(self, tag: u32) -> Self {
        // No two have their metadata that close.
        self.split(self.machine.address() + u64::from(tag))
    }

    /// The lanes of this group that name the same metadata word, and the same low seven bits of `tag`.
    #[inline(always)]
    pub fn split_by_word(self, index: u32, tag: u32) -> Self {
        self.split(self.machine.word_address(index) | (u64::from(tag) << 57))
    }

    #[inline(always)]
    pub fn lanes(self) -> u32 {
        self.lanes.0
    }

    #[inline(always)]
    pub fn size(self) -> u32 {
        self.lanes.0.count_ones()
    }

    /// How many lanes of `lanes` come before the caller.
    #[inline(always)]
    pub fn rank_in(self, lanes: u32) -> u32 {
        (lanes & self.machine.earlier_lanes().0).count_ones()
    }

    #[inline(always)]
    pub fn rank(self) -> u32 {
        self.rank_in(self.lanes.0)
    }

    #[inline(always)]
    pub fn is_leader(self) -> bool {
        self.rank() == 0
    }

    #[inline(always)]
    pub fn ballot(self, vote: bool) -> u32 {
        self.machine.ballot(self.lanes, vote).0
    }

    #[inline(always)]
    pub fn any(self, vote: bool) -> bool {
        self.ballot(vote) != 0
    }

    /// The value of the first lane that has one.
    #[inline(always)]
    pub fn first(self, value: Option<u32>) -> Option<u32> {
        let holders = self.ballot(value.is_some());
        (holders != 0).then(|| self.read(value.unwrap_or(0), bits::first(holders)))
    }

    /// The `value` of a lane of the group.
    #[inline(always)]
    pub fn read(self, value: u32, lane: u32) -> u32 {
        self.machine.shuffle(self.lanes, value, lane)
    }

    /// The leader's `value`.
    #[inline(always)]
    pub fn agree(self, value: u32) -> u32 {
        self.read(value, bits::first(self.lanes.0))
    }

    /// The leader's `value`.
    #[cfg(target_arch = "nvptx64")]
    #[inline(always)]
    pub fn agree64(self, value: u64) -> u64 {
        u64::from(self.agree(value as u32)) | (u64::from(self.agree((value >> 32) as u32)) << 32)
    }

    /// Runs `work` in the leader alone, and gives all lanes its result.
    #[inline(always)]
    pub fn lead(self, work: impl FnOnce() -> u32) -> u32 {
        self.agree(if self.is_leader() { work() } else { 0 })
    }

    /// Orders each lane's earlier accesses before every lane's later ones. Votes and shuffles do not.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "nvptx64"), track_caller)]
    pub fn sync(self) {
        self.machine.sync(self.lanes);
    }

    /// The caller, and the lanes before it.
    #[inline(always)]
    pub fn up_to_me(self) -> u32 {
        (self.machine.earlier_lanes().0 << 1) | 1
    }

    /// Clears each lane's `bit` of a bitmap that its `peers` share, and says whether it was set. Peers
    /// mostly have adjacent bits in order, and one lane of each such stretch calls `clear` for all of
    /// it. That clears bits of the lane's own 32-bit word, and returns the word as it was.
    #[inline(always)]
    pub fn clear_bits(self, peers: Self, bit: u32, clear: impl FnOnce(u32) -> u32) -> bool {
        let earlier = peers.lanes() & self.machine.earlier_lanes().0;
        let follows = self.read(bit + 1, last(earlier)) == bit;
        let leads = !follows | (earlier == 0) | bit.is_multiple_of(32);
        let leaders = self.ballot(leads) & peers.lanes();
        let mut old = 0;
        if leads {
            let later = leaders & !self.up_to_me();
            let stretch = (peers.lanes() ^ earlier) & (later.wrapping_sub(1) & !later);
            old = clear(left(low32(stretch.count_ones()), bit % 32));
        }
        (self.read(old, last(leaders & self.up_to_me())) >> (bit % 32)) & 1 != 0
    }

    /// The turns in which the group does one job a lane. In the first, each lane does its own, unless
    /// that is `long`. Then there is a turn for each long job, which all lanes share.
    #[inline(always)]
    pub fn turns(self, long: bool) -> impl Iterator<Item = Turn<M>> {
        let mut waiting = self.ballot(long);
        let mut next = Some(Turn {
            group: self,
            owner: self.machine.lane(),
            offset: 0,
            stride: u32::from(!long),
        });
        core::iter::from_fn(
            #[inline(always)]
            move || {
                next.take().or_else(|| {
                    let owner = (waiting != 0).then(|| last(waiting))?;
                    waiting ^= 1 << owner;
                    let (group, offset, stride) = (self, self.rank(), self.size());
                    Some(Turn {
                        group,
                        owner,
                        offset,
                        stride,
                    })
                })
            },
        )
    }
}

/// A lane's part in one job: its steps `offset`, `offset + stride` and so on.
#[derive(Clone, Copy)]
pub(crate) struct Turn<M> {
    group: Group<M>,
    /// The lane whose job it is.
    pub owner: u32,
    pub offset: u32,
    /// 0 if the lane sits this turn out.
    pub stride: u32,
}

impl<M: Machine> Turn<M> {
    /// The owner's `value`. All lanes of the group call this.
    #[inline(always)]
    pub fn read(self, value: u32) -> u32 {
        self.group.read(value, self.owner)
    }

    #[inline(always)]
    pub fn read64(self, value: u64) -> u64 {
        u64::from(self.read(value as u32)) | (u64::from(self.read((value >> 32) as u32)) << 32)
    }

    /// As `read`, but 0 for a lane that sits the turn out.
    #[inline(always)]
    pub fn read_or_0(self, value: u32) -> u32 {
        let value = self.read(value);
        if self.has_work() { value } else { 0 }
    }

    #[inline(always)]
    pub fn has_work(self) -> bool {
        self.stride != 0
    }

    /// The lanes that work on the same job as the caller.
    #[inline(always)]
    pub fn workers(self) -> u32 {
        if self.stride > 1 {
            self.group.lanes()
        } else {
            1 << self.owner
        }
    }

    #[inline(always)]
    pub fn is_mine(self) -> bool {
        self.owner == self.group.machine.lane()
    }
}

/// A group's search for one item a lane. Lanes already served keep searching for the others.
#[derive(Clone, Copy)]
pub(crate) struct Dealer<M> {
    pub group: Group<M>,
    /// The lanes not yet served.
    waiting: u32,
}

impl<M: Machine> Dealer<M> {
    #[inline(always)]
    pub fn new(group: Group<M>) -> Self {
        let waiting = group.lanes.0;
        Self { group, waiting }
    }

    /// How many items are still wanted.
    #[inline(always)]
    pub fn wanted(&self) -> u32 {
        self.waiting.count_ones()
    }

    /// Given the `free` bits of each lane's own word, the bits that this lane should claim.
    ///
    /// Over the group they number no more than are wanted, in few words. `random` is the group's.
    #[inline(always)]
    pub fn share(&self, free: u64, random: u32) -> u64 {
        let (group, wanted) = (self.group, self.wanted());
        let (lane, have) = (group.machine.lane(), free.count_ones());
        let ample = group.ballot(have >= wanted);
        let quota = if ample != 0 {
            if lane == pick(ample, 32, random) {
                wanted
            } else {
                0
            }
        } else {
            // A prefix sum, one binary digit at a time, since the lanes need not be adjacent.
            // It starts at a random lane, so that warps that read the same words claim others.
            let start = random & 31;
            let before_me = ((1u32 << (lane.wrapping_sub(start) & 31)) - 1).rotate_left(start);
            let mut before = 0;
            for digit in 0..5 {
                before += (group.ballot(have >> digit & 1 != 0) & before_me).count_ones() << digit;
            }
            wanted.saturating_sub(before)
        };
        lowest(free, quota)
    }

    /// Deals the bits that each lane has `won` to the waiting lanes, adjacent bits to adjacent
    /// lanes. A served lane gets the winner's `base` plus the bit's position.
    #[inline(always)]
    pub fn deal(&mut self, won: u64, base: u32) -> Option<u32> {
        let group = self.group;
        // Passes the winners' acquires on to the lanes that they serve.
        group.sync();
        let mut winners = group.ballot(won != 0);
        let (mut my_bits, mut my_base, mut my_rank) = (0, 0, 0);
        while winners != 0 {
            let winner = bits::first(winners);
            winners &= winners - 1;
            let bits = u64::from(group.read(won as u32, winner))
                | (u64::from(group.read((won >> 32) as u32, winner)) << 32);
            let their_base = group.read(base, winner);
            let rank = group.rank_in(self.waiting);
            let served = self.waiting >> group.machine.lane() & 1 != 0 && rank < bits.count_ones();
            if served {
                (my_bits, my_base, my_rank) = (bits, their_base, rank);
            }
            self.waiting &= !group.ballot(served);
        }
        (my_bits != 0).then(|| my_base + nth(my_bits, my_rank))
    }
}
