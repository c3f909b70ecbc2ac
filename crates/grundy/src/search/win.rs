//! Who wins, and no more.

use super::engine::{self, scan_stretch, Stop, Valuation, OPEN};
use super::memo::Memo;
use super::options::Moves;
use super::{Coordinates, Hashed, Labelled, Layout, SolveError, Step, UpTo};
use std::hash::Hash;

/// Finds whether the mover wins, and looks no further than a position's first winning move. See
/// [`search`](crate::search) for what all searches share.
///
/// # Complexity
/// The closure runs once for each position reached, and each option costs one look-up.
///
/// ```
/// use grundy::WinSolver;
///
/// let rules = |&heap: &u32| (1..=heap.min(3)).map(move |take| heap - take);
/// assert_eq!(WinSolver::new(rules).winning_move(&10)?, Some(8));
/// assert_eq!(WinSolver::new(rules).misere().winning_move(&10)?, Some(9));
///
/// // Whoever leaves a multiple of 7 has lost.
/// let mut sevens = WinSolver::new(rules).with_ending(|heap| (heap % 7 == 0).then_some(true));
/// assert!(!sevens.value(&1)?);
/// # Ok::<(), grundy::SolveError<u32>>(())
/// ```
pub struct WinSolver<P, F, L = Hashed, E = fn(&P) -> Option<bool>> {
    options: F,
    memo: Memo<P, u8, L>,
    ends: Ends<E>,
}

impl<P: Clone + Eq + Hash, F: FnMut(&P) -> I, I> WinSolver<P, F> {
    /// A solver for the game in which a position has these options, and who has none loses.
    pub fn new(options: F) -> Self {
        Self { options, memo: Memo::new(), ends: Ends { rule: |_| None, without_moves: LOSE } }
    }
}

impl<P: Coordinates, F, E> WinSolver<P, F, Hashed, E> {
    /// Keeps the positions with no number above those of `largest` in an array, at a byte each.
    pub fn up_to(self, largest: P) -> WinSolver<P, F, UpTo<P>, E> {
        WinSolver { options: self.options, memo: self.memo.up_to(largest), ends: self.ends }
    }
}

impl<P, F, I, L, E> WinSolver<P, F, L, E>
where
    P: Clone + Eq + Hash,
    F: FnMut(&P) -> I,
    I: IntoIterator,
    I::Item: Step<P>,
    L: Layout<P>,
    E: FnMut(&P) -> Option<bool>,
{
    limit_methods!();

    /// Has the player who cannot move win.
    pub fn misere(mut self) -> Self {
        self.ends.without_moves = WIN;
        self.memo.forget_all();
        self
    }

    /// Ends the game wherever `rule` says whether the mover has won. Options are not asked for there.
    pub fn with_ending<R: FnMut(&P) -> Option<bool>>(mut self, rule: R) -> WinSolver<P, F, L, R> {
        self.memo.forget_all();
        let ends = Ends { rule, without_moves: self.ends.without_moves };
        WinSolver { options: self.options, memo: self.memo, ends }
    }

    /// Whether the player to move wins.
    #[inline]
    pub fn value(&mut self, position: &P) -> Result<bool, SolveError<P>> {
        Ok(engine::solve(position, &mut self.options, &mut self.ends, &mut self.memo)? == WIN)
    }

    /// Where the first winning move leads, or `None` if the mover loses or the game is over.
    pub fn winning_move(&mut self, position: &P) -> Result<Option<P>, SolveError<P>> {
        Ok(self.first_moves(position, 1)?.pop().map(|Labelled(_, to)| to))
    }

    /// Every winning move, in the order of the options.
    pub fn winning_moves(&mut self, position: &P) -> Result<Moves<I, P>, SolveError<P>> {
        self.first_moves(position, usize::MAX)
    }

    fn first_moves(&mut self, position: &P, most: usize) -> Result<Moves<I, P>, SolveError<P>> {
        let mut moves = Vec::new();
        if !self.value(position)? || (self.ends.rule)(position).is_some() {
            return Ok(moves);
        }
        for option in (self.options)(position) {
            self.memo.spend(1)?;
            let option = option.open();
            if !self.value(&option.1)? {
                moves.push(option);
            }
            if moves.len() == most {
                break;
            }
        }
        Ok(moves)
    }
}

const LOSE: u8 = OPEN + 1;
const WIN: u8 = OPEN + 2;

struct Ends<E> {
    rule: E,
    without_moves: u8,
}

impl<P, O: Step<P>, E: FnMut(&P) -> Option<bool>> Valuation<P, O> for Ends<E> {
    type Code = u8;
    /// The position's code if no other option comes.
    type Tally = u8;

    fn ending(&mut self, position: &P) -> Option<u8> {
        (self.rule)(position).map(|wins| if wins { WIN } else { LOSE })
    }

    fn start(&mut self) -> u8 {
        self.without_moves
    }

    #[inline(always)]
    fn scan(
        &mut self,
        tally: &mut u8,
        options: &mut impl Iterator<Item = O>,
        known: impl Fn(&P) -> u8,
    ) -> (Stop<P>, usize) {
        let (stop, count) = scan_stretch(options, |option| {
            let Labelled(_, next) = option.open();
            (known(&next) != WIN).then_some(next)
        });
        if count > 0 {
            *tally = LOSE;
        }
        match stop {
            Stop::Needs(next) if known(&next) == LOSE => {
                *tally = WIN;
                (Stop::Done, count)
            }
            other => (other, count),
        }
    }

    #[inline(always)]
    fn resume(&mut self, tally: &mut u8, code: u8) -> Stop<P> {
        if code == WIN {
            return Stop::Pause;
        }
        *tally = WIN;
        Stop::Done
    }

    fn finish(&mut self, tally: &u8) -> u8 {
        *tally
    }
}
