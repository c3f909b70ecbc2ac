//! What can go wrong with a heap game.

use super::MAX_HEAP;
use std::fmt;

/// Why a heap game could not be built, tabulated or proved periodic.
///
/// ```
/// use grundy::heap::{Error, Octal};
/// assert_eq!(Octal::new("0.8").unwrap_err(), Error::NotOctal('8'));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An octal code is not `0.` or `4.` followed by digits.
    MalformedCode,
    /// An octal code has this character among its digits.
    NotOctal(char),
    /// A subtraction set is empty.
    EmptySet,
    /// A subtraction set holds 0.
    TakesNothing,
    /// This heap is beyond [`MAX_HEAP`].
    TooManyHeaps(usize),
    /// The value of this heap is 65,536 or more.
    ValueTooLarge(usize),
    /// A move from this heap leaves one that is no smaller.
    NotSmaller(usize),
    /// Heaps up to this one prove no period.
    NoProof(usize),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MalformedCode => write!(f, "an octal code is `0.` or `4.` and then digits"),
            Self::NotOctal(digit) => write!(f, "{digit:?} is not an octal digit (0 to 7)"),
            Self::EmptySet => write!(f, "the subtraction set is empty"),
            Self::TakesNothing => write!(f, "a move cannot take 0 counters"),
            Self::TooManyHeaps(heap) => write!(f, "a table ends by heap {MAX_HEAP}, not {heap}"),
            Self::ValueTooLarge(heap) => write!(f, "the value of heap {heap} is over 65535"),
            Self::NotSmaller(heap) => write!(f, "a move from heap {heap} leaves one no smaller"),
            Self::NoProof(limit) => write!(f, "heaps up to {limit} prove no period"),
        }
    }
}

impl std::error::Error for Error {}
