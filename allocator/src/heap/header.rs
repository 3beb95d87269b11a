//! The two kinds of word that say who owns a heap's bytes: a page's header, and a slab's slot words.

use super::class::SizeClass;
use crate::bits::low32;

/// What a page is.
///
/// ```text
///          adopt            a free finds it empty
///   Free --------> Slab <=========================> Drained
///    ^ |            ^      its first word is used     |  ^
///    | |            | a slot is live           settle v  | a free finds it empty
///    | |            +-------------------------------- Closing
///    | v                                                |
///   Body <-> Head                 Free <----------------+ every word is closed
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Free = 0,
    /// Part of a run, or claimed for one.
    Body = 1,
    /// The first page of a live run.
    Head = 2,
    /// Serves one size class.
    Slab = 4,
    /// A slab that may be empty. It still serves its class.
    Drained = 5,
    /// A slab whose words are being closed, so that it can become free. Anyone may finish that.
    Closing = 6,
}

/// ```text
///  63         32 31                 3 2     0
/// [ generation  | class or run length | state ]
/// ```
/// The generation counts the page's closings, so no closing is mistaken for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header(pub u64);

impl Header {
    #[inline(always)]
    pub fn is(self, state: State) -> bool {
        self.0 as u32 & 7 == state as u32
    }

    #[inline(always)]
    pub fn is_slab(self) -> bool {
        self.0 as u32 & State::Slab as u32 != 0
    }

    #[inline(always)]
    pub fn is_run(self) -> bool {
        self.is(State::Body) || self.is(State::Head)
    }

    /// Whether the page is a slab that may turn out to be empty.
    #[inline(always)]
    pub fn is_unsettled(self) -> bool {
        self.0 as u32 & 7 > State::Slab as u32
    }

    /// Whether the page is free or may be reclaimed.
    #[inline(always)]
    pub fn is_vacant(self) -> bool {
        self.is(State::Free) || self.is_unsettled()
    }

    /// Whether the page is a slab of `class` that is not closing.
    #[inline(always)]
    pub fn serves(self, class: SizeClass) -> bool {
        self.0 as u32 & !1 == (class.0 << 3) | State::Slab as u32
    }

    /// A run's length in pages.
    #[inline(always)]
    pub fn length(self) -> u32 {
        self.0 as u32 >> 3
    }

    /// A slab's class.
    #[inline(always)]
    pub fn class(self) -> SizeClass {
        SizeClass(self.length())
    }

    #[inline(always)]
    pub fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The same owner in another state.
    #[inline(always)]
    pub fn with(self, state: State) -> Self {
        Self((self.0 & !7) | state as u64)
    }

    /// Another owner: a class's bits, a run's length, or 0 for none.
    #[inline(always)]
    pub fn given(self, state: State, owner: u32) -> Self {
        Self((self.0 & !0xFFFF_FFFF) | u64::from((owner << 3) | state as u32))
    }

    #[inline(always)]
    pub fn closing(self) -> Self {
        Self(self.with(State::Closing).0.wrapping_add(1 << 32))
    }
}

/// Thirty-two slots of a slab.
///
/// ```text
///  63     40 39   32 31          0
/// [  stamp  |  tag  |  live slots ]
/// ```
/// An *open* word's tag is its class's number plus one. A *closed* word has tag 0 and no live slot.
/// A page changes owner only when all its words are closed, so a compare-and-swap on an open word
/// checks the class and claims the slots in one step. Each closing leaves a new stamp, which
/// defeats whoever was about to open the word for the old class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SlotWord(pub u64);

impl SlotWord {
    #[inline(always)]
    pub fn live(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn tag(self) -> u32 {
        (self.0 >> 32) as u32 & 0xFF
    }

    #[inline(always)]
    pub fn is_closed(self) -> bool {
        self.tag() == 0
    }

    #[inline(always)]
    pub fn is_open_for(self, class: SizeClass) -> bool {
        self.tag() == class.number() + 1
    }

    /// The slots that are not live, for word number `word` of a slab of `slots` slots.
    #[inline(always)]
    pub fn spare(self, word: u32, slots: u32) -> u32 {
        !self.live() & low32(slots - 32 * word)
    }

    /// This word, closed or open for `class`, with `slots` live too.
    #[inline(always)]
    pub fn claiming(self, class: SizeClass, slots: u32) -> Self {
        Self(self.0 | (u64::from(class.number() + 1) << 32) | u64::from(slots))
    }

    /// What the closing that `header` shows makes of every word.
    #[inline(always)]
    pub fn closed_by(header: Header) -> Self {
        Self(u64::from(header.generation()) << 40)
    }
}
