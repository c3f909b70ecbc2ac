//! Why a search gives up.

use std::fmt;

/// Why a search gave up. It keeps the values it had settled, and can be asked again.
///
/// ```
/// let mut ring = grundy::Solver::new(|&at: &u8| [[(at + 1) % 3]]);
/// assert_eq!(ring.value(&0), Err(grundy::SolveError::Cycle(0)));
///
/// let mut endless = grundy::Solver::new(|&n: &u64| [[n + 1]]).with_budget(100);
/// assert_eq!(endless.value(&0), Err(grundy::SolveError::BudgetExceeded(100)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolveError<P> {
    /// Play can return to this position. [`LoopySolver`](crate::LoopySolver) solves such games.
    Cycle(P),
    /// The game has more positions than this: the budget, or as many as were hashed when another
    /// [limit](crate::search#limits) was reached.
    BudgetExceeded(usize),
}

impl<P: fmt::Debug> fmt::Display for SolveError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cycle(position) => write!(f, "play can return to position {position:?}"),
            Self::BudgetExceeded(budget) => write!(f, "the game has over {budget} positions"),
        }
    }
}

impl<P: fmt::Debug> std::error::Error for SolveError<P> {}
