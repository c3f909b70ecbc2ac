//! The players, and what a position is worth to them.

use super::Dyadic;
use crate::Nimber;
use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg};

/// Who moves.
///
/// ```
/// use grundy::partisan::Player;
/// assert_eq!(Player::Left.other(), Player::Right);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Wins the positive values, and cuts blue edges.
    Left,
    /// Wins the negative values, and cuts red edges.
    Right,
}

impl Player {
    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// A number as this player sees it.
    pub(super) fn signed(self, number: Dyadic) -> Dyadic {
        match self {
            Self::Left => number,
            Self::Right => -number,
        }
    }
}

/// A number plus a nimber. `+` gives the value of two games played side by side.
///
/// ```
/// use grundy::partisan::{Dyadic, Player, Value};
///
/// let half = Value::new(Dyadic::new(1, 1), grundy::Nimber(2));
/// assert_eq!(half.to_string(), "1/2 + *2");
/// assert!((half + Dyadic::new(-1, 1).into()).first_wins(Player::Right));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Value {
    /// By how many moves Left is ahead.
    pub number: Dyadic,
    /// What decides if nobody is.
    pub nimber: Nimber,
}

impl Value {
    /// The sum of these.
    pub fn new(number: Dyadic, nimber: Nimber) -> Self {
        Self { number, nimber }
    }

    /// Whether this player wins by moving first, in O(1).
    pub fn first_wins(&self, player: Player) -> bool {
        match self.number.cmp(&Dyadic::ZERO) {
            Ordering::Greater => player == Player::Left,
            Ordering::Less => player == Player::Right,
            Ordering::Equal => self.nimber.is_win(),
        }
    }
}

impl From<Dyadic> for Value {
    fn from(number: Dyadic) -> Self {
        Self::new(number, Nimber::ZERO)
    }
}

impl From<Nimber> for Value {
    fn from(nimber: Nimber) -> Self {
        Self::new(Dyadic::ZERO, nimber)
    }
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.number + other.number, self.nimber ^ other.nimber)
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.number, self.nimber)
    }
}

impl Sum for Value {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.nimber {
            Nimber::ZERO => self.number.fmt(f),
            nimber if self.number == Dyadic::ZERO => write!(f, "*{nimber}"),
            nimber => write!(f, "{} + *{nimber}", self.number),
        }
    }
}
