//! The search of partisan games.

use super::forms::{Id, ZERO};
use super::valuation::{game_of, Games};
use super::{Error, Player, Value};
use crate::search::memo::Memo;
use crate::search::{engine, limit_methods, Coordinates, Hashed, Layout, Sum, UpTo};
use crate::{Labelled, Move};
use std::hash::Hash;

/// Finds the values of a partisan game, whose closure takes a position and the player to move. See
/// [`search`](crate::search) for what all searches share.
///
/// Each option is a sum of positions, as for [`Solver`](crate::Solver). A position that is no
/// [`Value`] has a winner all the same, and may be part of a game that is one.
///
/// # Complexity
/// The closure runs twice for each position reached. While all are values, each part of an option
/// costs a look-up and an addition. Other positions cost a comparison of each two options.
///
/// ```
/// use grundy::partisan::{PartisanSolver, Player};
///
/// // Cutcake: Left cuts a piece down, and Right across.
/// let mut cake = PartisanSolver::new(|&(rows, columns): &(u8, u8), player| match player {
///     Player::Left => (1..columns).map(|cut| [(rows, cut), (rows, columns - cut)]).collect(),
///     Player::Right => (1..rows).map(|cut| [(cut, columns), (rows - cut, columns)]).collect::<Vec<_>>(),
/// });
/// assert_eq!(cake.value(&(2, 8))?.to_string(), "3");
/// assert!(!cake.first_wins(&[(2, 8), (4, 1)], Player::Left)?);
/// assert_eq!(cake.winning_move(&[(2, 4)], Player::Left)?.unwrap().to, [(2, 2), (2, 2)]);
/// # Ok::<(), grundy::partisan::Error<(u8, u8)>>(())
/// ```
pub struct PartisanSolver<P, F, L = Hashed> {
    options: F,
    memo: Memo<P, u32, L>,
    games: Games<P>,
}

type Moves<I, P> = Vec<Labelled<<<I as IntoIterator>::Item as Sum>::Label, Move<P>>>;

impl<P: Clone + Eq + Hash, F: FnMut(&P, Player) -> I, I> PartisanSolver<P, F> {
    /// A solver for the game in which a player has these options, and who has none loses.
    pub fn new(options: F) -> Self {
        Self { options, memo: Memo::new(), games: Games::new() }
    }

    /// Keeps the positions with no number above those of `largest` in an array, at 4 bytes each.
    pub fn up_to(self, largest: P) -> PartisanSolver<P, F, UpTo<P>>
    where
        P: Coordinates,
    {
        PartisanSolver { options: self.options, memo: self.memo.up_to(largest), games: self.games }
    }
}

impl<P, F, I, L> PartisanSolver<P, F, L>
where
    P: Clone + Eq + Hash,
    F: FnMut(&P, Player) -> I,
    I: IntoIterator,
    I::Item: Sum<Position = P>,
    L: Layout<P>,
{
    limit_methods!();

    /// The value of a position.
    pub fn value(&mut self, position: &P) -> Result<Value, Error<P>> {
        self.sum(std::slice::from_ref(position))
    }

    /// The value of positions played side by side.
    pub fn sum(&mut self, positions: &[P]) -> Result<Value, Error<P>> {
        let game = self.added(ZERO, positions)?;
        self.games.forms.value(game).cloned().ok_or(Error::NotANumber)
    }

    /// Whether this player wins a sum of positions by moving first.
    pub fn first_wins(&mut self, positions: &[P], player: Player) -> Result<bool, Error<P>> {
        let game = self.added(ZERO, positions)?;
        Ok(!self.games.forms.is_as_good(player.other(), game, ZERO))
    }

    /// This player's first winning move in a sum of positions, or `None` if there is none.
    pub fn winning_move(
        &mut self,
        positions: &[P],
        player: Player,
    ) -> Result<Option<Move<P>>, Error<P>> {
        Ok(self.winning_moves(positions, player)?.into_iter().next().map(|Labelled(_, to)| to))
    }

    /// All of them, in the order of the positions and of their options.
    pub fn winning_moves(
        &mut self,
        positions: &[P],
        player: Player,
    ) -> Result<Moves<I, P>, Error<P>> {
        // The sums of the positions from each index on.
        let mut from = vec![ZERO; positions.len() + 1];
        for index in (0..positions.len()).rev() {
            from[index] = self.added(from[index + 1], &positions[index..=index])?;
        }
        let (mut before, mut moves) = (ZERO, Vec::new());
        for (index, position) in positions.iter().enumerate() {
            let rest = self.games.forms.sum(before, from[index + 1]).ok_or(Error::TooComplex)?;
            for option in (self.options)(position, player) {
                let Labelled(label, parts) = option.open();
                let to: Vec<P> = parts.collect();
                let after = self.added(rest, &to)?;
                if self.games.forms.is_as_good(player, after, ZERO) {
                    moves.push(Labelled(label, Move { index, to }));
                }
            }
            before = self.added(before, &positions[index..=index])?;
        }
        Ok(moves)
    }

    /// A game with these positions beside it.
    fn added(&mut self, mut sum: Id, positions: &[P]) -> Result<Id, Error<P>> {
        let mut both_sides = |position: &P| {
            let [left, right] = [Player::Left, Player::Right].map(|player| {
                (self.options)(position, player).into_iter().map(move |option| (player, option))
            });
            left.chain(right)
        };
        for position in positions {
            self.games.clear();
            let code = engine::solve(position, &mut both_sides, &mut self.games, &mut self.memo)?;
            let part = game_of(code).ok_or(Error::TooComplex)?;
            sum = self.games.forms.sum(sum, part).ok_or(Error::TooComplex)?;
        }
        Ok(sum)
    }
}
