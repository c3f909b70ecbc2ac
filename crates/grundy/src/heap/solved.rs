//! Values together with the rules that they came from.

use super::{Analysis, Error, HeapGame};
use crate::{Move, Nimber};

/// A game and its values: those of every heap if a period was proved, and else those up to a limit.
///
/// ```
/// use grundy::heap::{Error, GrundysGame, HeapGame, Octal};
///
/// let kayles = Octal::new("0.77")?.solve(1000)?;
/// let rest = kayles.winning_move(&[u64::MAX])?.unwrap().to;
/// assert!(!kayles.sum(&rest)?.is_win());
///
/// assert_eq!(GrundysGame.solve(1000)?.value(1001), Err(Error::NoProof(1000)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solved<G> {
    pub(super) game: G,
    pub(super) analysis: Analysis,
}

impl<G: HeapGame> Solved<G> {
    /// The table, and the proof if there is one.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The value of a heap, in O(1). One beyond the limit is [`Error::NoProof`] without a period.
    #[inline]
    pub fn value(&self, heap: u64) -> Result<Nimber, Error> {
        match &self.analysis {
            Analysis::Proved(proved) => Ok(proved.value(heap)),
            Analysis::Unproved(table) => {
                table.get(heap).ok_or(Error::NoProof(table.values.len() - 1))
            }
        }
    }

    /// The value of heaps played side by side.
    pub fn sum(&self, heaps: &[u64]) -> Result<Nimber, Error> {
        heaps.iter().try_fold(Nimber::ZERO, |sum, &heap| Ok(sum ^ self.value(heap)?))
    }

    /// A winning move, or `None` if the mover loses.
    ///
    /// # Complexity
    /// O(heaps + the options of one heap), and no more options than a period and a preperiod have.
    pub fn winning_move(&self, heaps: &[u64]) -> Result<Option<Move<u64>>, Error> {
        self.sum(heaps)?;
        Ok(match &self.analysis {
            Analysis::Proved(proved) => proved.winning_move(&self.game, heaps),
            Analysis::Unproved(table) => table.winning_move(&self.game, heaps),
        })
    }
}
