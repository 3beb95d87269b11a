//! The two words that say who owns a page: its header, and its run word.

use core::sync::atomic::Ordering::{self, Relaxed};

use super::Heap;
use super::class::SizeClass;
use crate::Machine;
use crate::layout::PageId;

/// What a page is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Free,
    /// Part of the run that starts at this page, whose [`RunWord`] says whether it is kept.
    Run(PageId),
    /// A slab. If that has several pages, this is its first, and the others are part of a run.
    Slab(SizeClass),
    /// It has no memory.
    Withheld,
}

/// ```text
///  63      48     47       46      45    44  43  42             21  20    0
/// [ position | unlisted | hinted | lends | kind | class or first page | count ]
/// ```
/// The *count* is of a slab's live allocations, and of calls that are about to make one. A slab keeps
/// its class until that is 0. The *position* is the slot that the next caller tries first.
///
/// A caller with a stale hint adds to both before it sees the owner, and then subtracts from the
/// count. So they can change in any header, and a change of owner keeps the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header(pub u64);

const COUNT_BITS: u32 = 21;
const KIND_SHIFT: u32 = 22;
const RUN: u32 = 1;
const SLAB: u32 = 2;
const WITHHELD: u32 = RUN | SLAB;

impl Header {
    /// Some allocation here may take several slots.
    pub const LENDS: u64 = 1 << 45;
    /// A hint names the slab, so it is not offered to others.
    pub const HINTED: u64 = 1 << 46;
    /// The page may be missing from a list of room, so whoever makes room in it must list it again.
    pub const UNLISTED: u64 = 1 << 47;
    /// One step of the position.
    pub const STEP: u64 = 1 << 48;

    /// The owner, and above it the flag `LENDS`.
    #[inline(always)]
    fn owner_bits(self) -> u32 {
        (self.0 >> COUNT_BITS) as u32 & ((8 << KIND_SHIFT) - 1)
    }

    #[inline(always)]
    pub fn owner(self) -> Owner {
        let detail = self.owner_bits() & ((1 << KIND_SHIFT) - 1);
        // Tests of single bits, since a `match` on both becomes a jump table, on which `ptxas -O0` can crash.
        let has = |kind: u32| self.owner_bits() & (kind << KIND_SHIFT) != 0;
        match (has(SLAB), has(RUN)) {
            (true, false) => Owner::Slab(SizeClass(detail)),
            (false, true) => Owner::Run(PageId(detail)),
            (true, true) => Owner::Withheld,
            (false, false) => Owner::Free,
        }
    }

    #[inline(always)]
    pub fn has_owner_of(self, other: Self) -> bool {
        (self.owner_bits() ^ other.owner_bits()).is_multiple_of(4 << KIND_SHIFT)
    }

    #[inline(always)]
    pub fn is(self, owner: Owner) -> bool {
        self.has_owner_of(Self(0).given_to(owner))
    }

    /// The page with a new `owner`, and no flag but `UNLISTED`. The position moves on to a word's start, and
    /// never back, since `relist` relies on it to tell that a header has changed.
    #[inline(always)]
    pub fn given_to(self, owner: Owner) -> Self {
        let bits = match owner {
            Owner::Free => 0,
            Owner::Run(first) => (RUN << KIND_SHIFT) | first.0,
            Owner::Slab(class) => (SLAB << KIND_SHIFT) | class.0,
            Owner::Withheld => WITHHELD << KIND_SHIFT,
        };
        let kept = self.0.wrapping_add(31 * Self::STEP) & (!(32 * Self::STEP - 1) | Self::UNLISTED);
        Self(kept | (u64::from(bits) << COUNT_BITS) | u64::from(self.count()))
    }

    /// Whether it is a slab of `class` that does not lend, so that its count is of slots.
    #[inline(always)]
    pub fn serves(self, class: SizeClass) -> bool {
        self.owner_bits() == (SLAB << KIND_SHIFT) | class.0
    }

    /// Its class, if it is a slab.
    #[inline(always)]
    pub fn class(self) -> SizeClass {
        SizeClass(self.owner_bits() % (1 << KIND_SHIFT))
    }

    /// The class that it [`serves`](Self::serves), if any.
    #[inline(always)]
    pub fn served_class(self) -> Option<SizeClass> {
        let class = self.owner_bits() ^ (SLAB << KIND_SHIFT);
        (class >> KIND_SHIFT == 0).then_some(SizeClass(class))
    }

    /// Whether the page can become a slab of any class.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let kind = (self.owner_bits() >> KIND_SHIFT) % 4;
        (kind == 0) | ((kind == SLAB) & (self.count() == 0) & (self.class().pages() == 1))
    }

    /// Even a free page's count keeps runs out, so that whoever evicts a run from a page that they are
    /// counted in knows that it is still the same run.
    #[inline(always)]
    pub fn can_join_run(self) -> bool {
        self.is_empty() & (self.count() == 0)
    }

    #[inline(always)]
    pub fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0 as u32 & ((1 << COUNT_BITS) - 1)
    }

    #[inline(always)]
    pub fn position(self) -> u32 {
        (self.0 / Self::STEP) as u32
    }
}

/// How far the run that starts at a page has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunState {
    /// It is live, or if it keeps no pages then no run starts here.
    Settled,
    /// It is taking more pages, and becomes live if it gets them all.
    Claiming,
    /// It is giving pages back.
    Releasing,
    /// Its pages are those of a slab, so no pointer can free them.
    Slab,
}

/// A run's state, and how many pages it *keeps*. Any further pages whose headers name it can be
/// taken from it, once it is `Releasing`. Anyone may make a `Claiming` run that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RunWord(pub u32);

impl RunWord {
    #[inline(always)]
    pub fn settled(length: u32) -> Self {
        Self::new(RunState::Settled, length)
    }

    #[inline(always)]
    pub fn new(state: RunState, kept: u32) -> Self {
        Self(4 * kept + state as u32)
    }

    #[inline(always)]
    pub fn is(self, state: RunState) -> bool {
        self.0 % 4 == state as u32
    }

    #[inline(always)]
    pub fn kept(self) -> u32 {
        self.0 / 4
    }
}

impl<M: Machine> Heap<M> {
    #[inline(always)]
    pub(crate) fn header(self, page: PageId) -> Header {
        Header(self.machine.load(self.layout.header(page), Relaxed))
    }

    /// Swaps a header for what `change` makes of it, unless that is `None`. It starts from a `guess`,
    /// and returns the header as it last was.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "nvptx64"), track_caller)]
    pub(super) fn update_header(
        self,
        page: PageId,
        mut guess: Header,
        order: Ordering,
        change: impl Fn(Header) -> Option<Header>,
    ) -> Result<Header, Header> {
        let index = self.layout.header(page);
        while let Some(new) = change(guess) {
            let old = Header(self.machine.compare_and_swap(index, guess.0, new.0, order));
            if old == guess {
                return Ok(old);
            }
            guess = old;
        }
        Err(guess)
    }

    #[inline(always)]
    pub(crate) fn run_word(self, first: PageId) -> RunWord {
        RunWord(self.machine.load(self.layout.run_word(first), Relaxed) as u32)
    }

    /// Swaps a run word if it is `expected`, and says whether it was.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "nvptx64"), track_caller)]
    pub(super) fn swap_run_word(
        self,
        first: PageId,
        [expected, new]: [RunWord; 2],
        order: Ordering,
    ) -> bool {
        let (index, expected) = (self.layout.run_word(first), u64::from(expected.0));
        (self.machine).compare_and_swap(index, expected, new.0.into(), order) == expected
    }
}
