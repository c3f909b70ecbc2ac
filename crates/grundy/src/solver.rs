//! Memoised search of any finite game.

use crate::nimber::reductions;
use crate::{nim_sum, MexSet, Nimber};
use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

/// Solves a game that is given as a closure from a position to its options.
///
/// Each option is a sum of positions: `[p]` for a plain move, `[p, q]` for one that splits the
/// game. The search keeps its own stack, so depth is bounded by memory alone.
///
/// # Complexity
/// The closure runs once for each position reached, and each part of an option costs one look-up.
///
/// ```
/// use grundy::{Nimber, Solver};
///
/// // Knock down two adjacent pins of a row.
/// let mut solver = Solver::new(|&row: &u32| (2..=row).map(move |end| [end - 2, row - end]));
/// assert_eq!(solver.value(&8)?, Nimber(1));
/// assert_eq!(solver.winning_move(&[8])?.unwrap().to, [1, 5]);
/// # Ok::<(), grundy::SolveError<u32>>(())
/// ```
pub struct Solver<P, F> {
    options: F,
    /// `None` marks a position that the search is still inside.
    values: HashMap<P, Option<Nimber>>,
    budget: usize,
    seen: MexSet,
}

/// A move in a sum of positions.
///
/// ```
/// let mut nim = grundy::Solver::new(|&heap: &u8| (0..heap).map(|left| [left]));
/// assert_eq!(nim.winning_move(&[2, 5]), Ok(Some(grundy::Move { index: 1, to: vec![2] })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move<P> {
    /// Which position of the sum to play in.
    pub index: usize,
    /// The positions that replace it.
    pub to: Vec<P>,
}

/// Why a [`Solver`] gave up. It keeps the values it had settled, and can be asked again.
///
/// ```
/// let mut ring = grundy::Solver::new(|&at: &u8| [[(at + 1) % 3]]);
/// assert_eq!(ring.value(&0), Err(grundy::SolveError::Cycle(0)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolveError<P> {
    /// Play can return to this position. [`loopy`](crate::loopy) solves such games.
    Cycle(P),
    /// The game has more positions than this budget.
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

/// A position whose options are being valued.
struct Frame<P, Options, Parts> {
    position: P,
    options: Options,
    /// What is left of the current option.
    parts: Option<Parts>,
    /// Where this position's options begin in the stack of option values.
    first_option: usize,
}

impl<P, F, I> Solver<P, F>
where
    P: Clone + Eq + Hash,
    F: FnMut(&P) -> I,
    I: IntoIterator,
    I::Item: IntoIterator<Item = P>,
{
    /// A solver with a budget of ten million positions.
    pub fn new(options: F) -> Self {
        Self { options, values: HashMap::new(), budget: 10_000_000, seen: MexSet::new() }
    }

    /// Sets how many positions the solver may store.
    ///
    /// ```
    /// let mut endless = grundy::Solver::new(|&n: &u64| [[n + 1]]).with_budget(100);
    /// assert_eq!(endless.value(&0), Err(grundy::SolveError::BudgetExceeded(100)));
    /// ```
    pub fn with_budget(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// The value of a position.
    pub fn value(&mut self, position: &P) -> Result<Nimber, SolveError<P>> {
        let mut stack = Vec::new();
        // The value of each option so far, for all frames. The first entry is the answer.
        let mut sums = vec![Nimber::ZERO];
        let mut next = Some(position.clone());
        loop {
            if let Some(part) = next.take() {
                match self.values.get(&part) {
                    Some(&Some(value)) => add_to_last(&mut sums, value),
                    None if self.values.len() < self.budget => {
                        self.values.insert(part.clone(), None);
                        let options = (self.options)(&part).into_iter();
                        let first_option = sums.len();
                        stack.push(Frame { position: part, options, parts: None, first_option });
                    }
                    entry => {
                        let error = match entry {
                            Some(_) => SolveError::Cycle(part),
                            None => SolveError::BudgetExceeded(self.budget),
                        };
                        for frame in &stack {
                            self.values.remove(&frame.position);
                        }
                        return Err(error);
                    }
                }
            }
            let Some(frame) = stack.last_mut() else { return Ok(sums[0]) };
            next = frame.parts.as_mut().and_then(Iterator::next);
            if next.is_some() {
                continue;
            }
            let option = frame.options.next();
            if let Some(option) = option {
                frame.parts = Some(option.into_iter());
                sums.push(Nimber::ZERO);
            } else if let Some(done) = stack.pop() {
                self.seen.clear();
                sums.drain(done.first_option..).for_each(|sum| self.seen.insert(sum));
                let value = self.seen.mex();
                self.values.insert(done.position, Some(value));
                add_to_last(&mut sums, value);
            }
        }
    }

    /// The value of positions played side by side.
    pub fn sum(&mut self, positions: &[P]) -> Result<Nimber, SolveError<P>> {
        self.each_value(positions).map(nim_sum)
    }

    /// A winning move in a sum of positions, or `None` if the mover loses.
    pub fn winning_move(&mut self, positions: &[P]) -> Result<Option<Move<P>>, SolveError<P>> {
        let Some((index, target)) = reductions(self.each_value(positions)?.into_iter()).next()
        else {
            return Ok(None);
        };
        for option in (self.options)(&positions[index]) {
            let to: Vec<P> = option.into_iter().collect();
            if self.sum(&to)? == target {
                return Ok(Some(Move { index, to }));
            }
        }
        unreachable!("a position has an option of every lower value, unless the closure changed")
    }

    fn each_value(&mut self, positions: &[P]) -> Result<Vec<Nimber>, SolveError<P>> {
        positions.iter().map(|position| self.value(position)).collect()
    }
}

fn add_to_last(sums: &mut [Nimber], value: Nimber) {
    if let Some(sum) = sums.last_mut() {
        *sum ^= value;
    }
}
