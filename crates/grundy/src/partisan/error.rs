//! Why a partisan game has no value.

use super::forms::{MOST_MOVES, MOST_RESULTS};
use crate::SolveError;
use std::fmt;

/// Why a [`PartisanSolver`](super::PartisanSolver) gives no answer.
///
/// ```
/// use grundy::partisan::{Error, PartisanSolver, Player};
///
/// // Whoever moves in game 0 gets game 1 or 2, a move that only they can make.
/// let mut switch = PartisanSolver::new(|&game: &u8, player| match (game, player) {
///     (0, Player::Left) => vec![vec![1]],
///     (0, Player::Right) => vec![vec![2]],
///     (1, Player::Left) | (2, Player::Right) => vec![vec![]],
///     _ => vec![],
/// });
/// assert_eq!(switch.value(&0), Err(Error::NotANumber));
/// assert_eq!(switch.first_wins(&[0], Player::Right), Ok(true));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error<P> {
    /// The game is neither a number nor a number plus a nimber.
    NotANumber,
    /// Positions that are neither go on for over 200 moves, or take over four million comparisons
    /// and sums.
    TooComplex,
    /// The search gave up.
    Search(SolveError<P>),
}

impl<P> From<SolveError<P>> for Error<P> {
    fn from(error: SolveError<P>) -> Self {
        Self::Search(error)
    }
}

impl<P: fmt::Debug> fmt::Display for Error<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANumber => write!(f, "the game is no number, nor a number plus a nimber"),
            Self::TooComplex => write!(
                f,
                "positions that are no numbers last over {MOST_MOVES} moves, or take over {MOST_RESULTS} steps"
            ),
            Self::Search(error) => error.fmt(f),
        }
    }
}

impl<P: fmt::Debug> std::error::Error for Error<P> {}
