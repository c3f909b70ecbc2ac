//! Win, lose or draw where play can repeat, worked out backwards from the ends.

use super::memo::Memo;
use super::options::Moves;
use super::{Coordinates, Hashed, Labelled, Layout, SolveError, Step, UpTo};
use std::collections::HashSet;
use std::hash::Hash;

/// What best play gives the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The mover can force a win.
    Win,
    /// The other player can.
    Lose,
    /// Play goes on for ever.
    Draw,
}

/// Solves a game whose play can repeat, with no list of its moves. Who cannot move loses. See
/// [`search`](crate::search) for what all searches share.
///
/// # Panics
/// If asked about a position that is not among its own. With debug assertions, also if the two
/// closures do not give the same moves.
///
/// # Complexity
/// The first query takes O(positions + moves) time and O(positions) memory.
///
/// ```
/// use grundy::{LoopySolver, Verdict};
///
/// // A token steps 1 or 3 places round a ring of 6, and stops on place 0.
/// let options = |&at: &u8| [1, 3].into_iter().filter(move |_| at != 0).map(move |step| (at + step) % 6);
/// let sources = |&at: &u8| [1, 3].map(|step| (at + 6 - step) % 6);
/// let mut ring = LoopySolver::new(0..6, options, sources);
/// assert_eq!((ring.value(&2)?, ring.distance(&2)?), (Verdict::Lose, Some(2)));
/// assert_eq!(ring.winning_move(&1)?, Some(2));
/// # Ok::<(), grundy::SolveError<u8>>(())
/// ```
pub struct LoopySolver<P, F, S, L = Hashed> {
    options: F,
    sources: S,
    /// Empty once they are solved.
    unsolved: Vec<P>,
    /// How many options are not yet known to be won, or once it is settled, the distance's complement.
    memo: Memo<P, i32, L>,
}

impl<P, F, I, S, J> LoopySolver<P, F, S>
where
    F: FnMut(&P) -> I,
    S: FnMut(&P) -> J,
{
    /// A solver for the game on these positions, which no option leaves.
    ///
    /// `sources` gives the positions that have a move to one, once for each such move. It may also
    /// give some that have no move at all, or that are not in the game.
    pub fn new(positions: impl IntoIterator<Item = P>, options: F, sources: S) -> Self {
        Self { options, sources, unsolved: positions.into_iter().collect(), memo: Memo::new() }
    }

    /// Keeps the positions with no number above those of `largest` in an array, at 4 bytes each.
    ///
    /// # Panics
    /// If a query has been answered already.
    pub fn up_to(self, largest: P) -> LoopySolver<P, F, S, UpTo<P>>
    where
        P: Coordinates,
    {
        let Self { options, sources, unsolved, memo } = self;
        assert!(!unsolved.is_empty(), "up_to comes before the first query");
        LoopySolver { options, sources, unsolved, memo: memo.up_to(largest) }
    }
}

impl<P, F, I, S, J, L> LoopySolver<P, F, S, L>
where
    P: Clone + Eq + Hash,
    F: FnMut(&P) -> I,
    I: IntoIterator,
    I::Item: Step<P>,
    S: FnMut(&P) -> J,
    J: IntoIterator<Item = P>,
    L: Layout<P>,
{
    limit_methods!();

    /// What best play gives the mover.
    pub fn value(&mut self, position: &P) -> Result<Verdict, SolveError<P>> {
        Ok(match self.distance(position)? {
            Some(moves) if moves % 2 == 1 => Verdict::Win,
            Some(_) => Verdict::Lose,
            None => Verdict::Draw,
        })
    }

    /// How many moves are left if the winner hurries and the loser stalls; `None` for a draw.
    pub fn distance(&mut self, position: &P) -> Result<Option<u32>, SolveError<P>> {
        if !self.unsolved.is_empty() {
            self.solve()?;
        }
        let (_, code) = self.memo.find(position);
        assert!(code != 0, "a position is not among those of the game");
        Ok(u32::try_from(!code).ok())
    }

    /// Where the fastest winning move leads, or `None` if the mover does not win.
    pub fn winning_move(&mut self, position: &P) -> Result<Option<P>, SolveError<P>> {
        Ok(self.winning_moves(position)?.into_iter().next().map(|Labelled(_, to)| to))
    }

    /// Every move that keeps the win, the fastest first. Only those are sure to bring the end nearer.
    pub fn winning_moves(&mut self, position: &P) -> Result<Moves<I, P>, SolveError<P>> {
        let mut moves = self.moves_to(position, Verdict::Lose)?;
        moves.sort_by_key(|Labelled(_, to)| !self.memo.find(to).1);
        Ok(moves)
    }

    /// The options of a position that leave the other player this verdict, such as a draw.
    pub fn moves_to(
        &mut self,
        position: &P,
        verdict: Verdict,
    ) -> Result<Moves<I, P>, SolveError<P>> {
        let mut moves = Vec::new();
        for option in (self.options)(position) {
            let option = option.open();
            if self.value(&option.1)? == verdict {
                moves.push(option);
            }
        }
        Ok(moves)
    }

    #[inline(never)]
    fn solve(&mut self) -> Result<(), SolveError<P>> {
        // The settled positions, in order of distance.
        let mut queue = self.count_options()?;
        debug_assert!(self.closures_agree(), "`options` and `sources` give different moves");
        self.unsolved = Vec::new();
        let mut next = 0;
        while next < queue.len() {
            let position = queue[next].clone();
            next += 1;
            let distance = !self.memo.find(&position).1;
            // One move to a lost position settles a source, as if it were its only one.
            let weight = if distance % 2 == 0 { i32::MAX } else { 1 };
            self.memo.update((self.sources)(&position).into_iter(), |source, code| {
                if *code > weight {
                    *code -= 1;
                } else if *code > 0 {
                    *code = !(distance + 1);
                    queue.push(source);
                }
            });
        }
        Ok(())
    }

    /// Returns the positions that have none.
    fn count_options(&mut self) -> Result<Vec<P>, SolveError<P>> {
        let listed = self.unsolved.len() * 2 * std::mem::size_of::<P>();
        let mut ends: Vec<P> = Vec::new();
        // A query that failed has left some.
        self.memo.forget_all();
        for position in &self.unsolved {
            let options = (self.options)(position).into_iter();
            let count = match options.size_hint() {
                (least, Some(most)) if least == most => least,
                _ => options.count(),
            };
            self.memo.spend(count)?;
            if count >= 1 << 31 {
                return Err(self.memo.too_large());
            }
            if let (place, 0) = self.memo.find(position) {
                self.memo.add(
                    place,
                    position,
                    if count == 0 { !0 } else { count as i32 },
                    listed,
                )?;
                if count == 0 {
                    ends.push(position.clone());
                }
            }
        }
        Ok(ends)
    }

    /// Whether the hashes of the moves add up to the same by either closure.
    fn closures_agree(&mut self) -> bool {
        let mut balance: u64 = 0;
        let hash = |from: &P, to: &P| self.memo.table.hash(&(from, to, 0));
        let distinct: HashSet<&P> = self.unsolved.iter().collect();
        for position in distinct {
            for option in (self.options)(position) {
                balance = balance.wrapping_add(hash(position, &option.open().1));
            }
            for source in (self.sources)(position) {
                if self.memo.find(&source).1 > 0 {
                    balance = balance.wrapping_sub(hash(&source, position));
                }
            }
        }
        balance == 0
    }
}
