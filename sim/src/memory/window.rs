//! The map of the generic address space.
//!
//! Global, constant and kernel-parameter addresses are the same in their own space as in the
//! generic one. Shared and local addresses have 32 bits, and are offsets into their windows.

use std::ops::Range;

pub(crate) const GLOBAL: Range<u64> = 0x1000_0000_0000..0x7000_0000_0000;
pub(crate) const CONSTANT: Range<u64> = 0x7000_0000_0000..0x7800_0000_0000;
pub(crate) const FUNCTIONS: Range<u64> = 0x7800_0000_0000..0x7c00_0000_0000;
pub(crate) const PARAM: Range<u64> = 0x7d00_0000_0000..0x7d01_0000_0000;
pub(crate) const SHARED: Range<u64> = 0x7e00_0000_0000..0x7e01_0000_0000;
pub(crate) const LOCAL: Range<u64> = 0x7f00_0000_0000..0x7f01_0000_0000;
/// Global memory that is the host's own.
pub(crate) const LENT: Range<u64> = 0x8000_0000_0000..0x2_0000_0000_0000;

/// Shared variable `i` starts at `i * SHARED_STRIDE`, whichever kernel uses it. The gaps make an
/// overrun of one variable a fault rather than an access to the next.
pub(crate) const SHARED_STRIDE: u64 = 1 << 18;

/// The lowest local address, which leaves null and its neighbours invalid.
pub(crate) const LOCAL_START: u32 = 256;

/// A state space that an address can be in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Space {
    Generic,
    Global,
    Constant,
    Param,
    Shared,
    Local,
}

impl Space {
    /// The space that a generic address falls in. One in no window counts as global.
    #[inline(always)]
    pub fn of(address: u64) -> Self {
        match address {
            _ if address < CONSTANT.start => Self::Global,
            _ if LOCAL.contains(&address) => Self::Local,
            _ if SHARED.contains(&address) => Self::Shared,
            _ if PARAM.contains(&address) => Self::Param,
            _ if CONSTANT.contains(&address) => Self::Constant,
            _ => Self::Global,
        }
    }

    /// What to add to an address in this space to make it generic.
    #[inline(always)]
    pub fn base(self) -> u64 {
        match self {
            Self::Shared => SHARED.start,
            Self::Local => LOCAL.start,
            _ => 0,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Generic => "generic",
            Self::Global => "global",
            Self::Constant => "constant",
            Self::Param => "parameter",
            Self::Shared => "shared",
            Self::Local => "local",
        }
    }
}
