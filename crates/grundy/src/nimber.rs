//! Sprague-Grundy values and their sum.

use std::fmt;
use std::ops::{BitXor, BitXorAssign};

/// The value of a position: the size of the Nim heap that plays like it.
///
/// `^` gives the value of two games played side by side.
///
/// ```
/// use grundy::Nimber;
/// assert_eq!(Nimber(5) ^ Nimber(3), Nimber(6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(pub u64);

impl Nimber {
    /// The value of a position that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// Whether the player to move wins.
    ///
    /// ```
    /// assert!(grundy::Nimber(2).is_win());
    /// ```
    #[inline]
    pub const fn is_win(self) -> bool {
        self.0 != 0
    }
}

impl From<u64> for Nimber {
    #[inline]
    fn from(value: u64) -> Self {
        Self(value)
    }
}

impl BitXor for Nimber {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Nimber {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The value of a sum of games, from the values of its parts.
///
/// # Complexity
/// O(n).
///
/// ```
/// assert_eq!(grundy::nim_sum([1, 2, 3]), grundy::Nimber::ZERO);
/// ```
pub fn nim_sum<V: Into<Nimber>>(values: impl IntoIterator<Item = V>) -> Nimber {
    values.into_iter().fold(Nimber::ZERO, |sum, value| sum ^ value.into())
}

/// Each part of a sum that a winning move lowers, by index, with the value it must take.
pub(crate) fn reductions(
    values: impl Iterator<Item = Nimber> + Clone,
) -> impl Iterator<Item = (usize, Nimber)> {
    let sum = nim_sum(values.clone());
    values
        .enumerate()
        .filter_map(move |(index, value)| (value ^ sum < value).then_some((index, value ^ sum)))
}
