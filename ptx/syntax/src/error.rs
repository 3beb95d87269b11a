//! Why some input is not PTX.

use crate::{MAX_BYTES, MAX_NESTING};

/// Why some input could not be read as PTX. Each message names the cause and a remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is nothing but white space and comments.
    #[error("the PTX is empty; check that the compiler wrote it (`nvcc -ptx kernel.cu`)")]
    Empty,
    /// The input is longer than [`MAX_BYTES`].
    #[error(
        "the PTX is {bytes} bytes long, over the limit of {} MiB; split it into smaller modules",
        MAX_BYTES >> 20
    )]
    TooLong {
        /// The input's length.
        bytes: usize,
    },
    /// The module has over [`MAX_STATEMENTS`](crate::MAX_STATEMENTS) or [`MAX_ITEMS`](crate::MAX_ITEMS).
    #[error(
        "line {line}: the PTX is over the limit of {limit} {what}; split it into smaller modules"
    )]
    TooMany {
        /// Where the limit was passed, counted from 1.
        line: u32,
        /// What there is too many of.
        what: &'static str,
        /// How many there may be.
        limit: usize,
    },
    /// The input is some other kind of file.
    #[error("this is {found}, not PTX text; {remedy}")]
    NotPtx {
        /// What the input looks like.
        found: &'static str,
        /// How to get PTX from it.
        remedy: &'static str,
    },
    /// The text ends in the middle of an item.
    #[error(
        "line {line}: the PTX ends where {expected} should follow, so it is truncated; \
         generate or copy it again"
    )]
    Truncated {
        /// The last line with a token on it, counted from 1.
        line: u32,
        /// What was still to come.
        expected: &'static str,
    },
    /// Blocks, brackets or expressions nest deeper than [`MAX_NESTING`].
    #[error("line {line}: nesting is deeper than the limit of {MAX_NESTING}; flatten it")]
    TooDeep {
        /// Where the limit was passed, counted from 1.
        line: u32,
    },
    /// The text breaks PTX's grammar.
    #[error("line {line}: {message}")]
    Syntax {
        /// The offending line, counted from 1.
        line: u32,
        /// What was expected and what was found.
        message: String,
    },
}

impl Error {
    /// The line at fault, counted from 1, if the error is about one line.
    pub fn line(&self) -> Option<u32> {
        match self {
            Self::Truncated { line, .. }
            | Self::TooMany { line, .. }
            | Self::TooDeep { line }
            | Self::Syntax { line, .. } => Some(*line),
            Self::Empty | Self::TooLong { .. } | Self::NotPtx { .. } => None,
        }
    }
}
