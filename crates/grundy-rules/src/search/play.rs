//! Positions and moves as a person sees them, and a line of best play.

use super::loopy::in_points;
use super::referee::Reply;
use super::worth::{of_move, Measure};
use super::Search;
use crate::rules::{Payoff, Rules, Side};
use crate::trouble::{shortened, PlayError, Trouble, MAX_BYTES};
use grundy_formula::{Type, Value};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// A position of some kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Its index in [`Rules::kinds`].
    pub kind: usize,
    /// What it holds.
    pub value: Value,
}

/// An option of one position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The positions that it leaves.
    pub parts: Vec<Position>,
    /// The points that the mover gets.
    pub gain: i64,
}

/// A move in a sum of positions.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Turn {
    pub mover: Side,
    /// The position that it is made in.
    pub from: Position,
    pub option: Move,
    /// The whole sum after it.
    pub left: Vec<Position>,
}

impl Turn {
    fn new(sum: &[Position], index: usize, option: Move, mover: Side) -> Self {
        let left = [&sum[..index], &option.parts, &sum[index + 1..]].concat();
        Self { mover, from: sum[index].clone(), option, left }
    }
}

/// Why a line has no further move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// An ending applies. This is its score for A, or else 1 if A wins, 0 for a draw and −1 if B wins.
    Ending(i64),
    /// This player cannot move.
    Stuck(Side),
    /// Play has come back to where it was.
    Repeats,
    /// The rest of it is not shown.
    GoesOn,
}

/// The answer for an input, and play in which both sides do their best.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Line {
    pub answer: i64,
    pub start: Position,
    pub turns: Vec<Turn>,
    pub finish: Finish,
}

impl Rules {
    /// A position as the rules would write it: `[1, 2]`, `(3, 4)` or `row(5)`.
    pub fn write(&self, position: &Position) -> String {
        let kind = &self.kinds[position.kind];
        match (&kind.name, &kind.of, position.value.text(&kind.of)) {
            (None, _, text) => text,
            (Some(name), Type::Tuple(_), text) => format!("{name}{text}"),
            (Some(name), _, text) => format!("{name}({text})"),
        }
    }
}

impl Search<'_> {
    /// A line of at most so many moves. Where a player is lost, it takes any move.
    pub fn line(&mut self, input: usize, givens: &[Value], most: usize) -> Result<Line, PlayError> {
        let start = self.start(input, givens)?;
        let answer = self.worth(&start, Side::A).map(|worth| self.as_answer(worth))?;
        let (mut sum, mut mover, mut turns): (Vec<Position>, Side, Vec<Turn>) =
            (vec![start.clone()], Side::A, Vec::new());
        let mut seen: FxHashSet<(Side, Vec<Position>)> = FxHashSet::default();
        let finish = loop {
            if let Some(finish) = self.ending(&sum, mover)? {
                break finish;
            } else if self.rules.loopy.is_some() && !seen.insert((mover, sum.clone())) {
                break Finish::Repeats;
            }
            let turn = match self.best_turn(&sum, mover) {
                Ok(None) => break Finish::Stuck(mover),
                Ok(Some(best)) if turns.len() < most => best,
                Err(error) if turns.is_empty() || !error.is_too_large() => return Err(error),
                _ => break Finish::GoesOn,
            };
            sum.clone_from(&turn.left);
            turns.push(turn);
            mover = mover.other();
        };
        Ok(Line { answer, start, turns, finish })
    }

    /// Takes up an input, and gives the position that play starts at.
    pub fn start(&mut self, input: usize, givens: &[Value]) -> Result<Position, PlayError> {
        self.begin(input, givens)?;
        self.read(&self.root.clone()).map_err(|trouble| PlayError::at(trouble, "the start".into()))
    }

    /// Whether no ending applies at the start of an input.
    pub fn goes_on(&mut self, input: usize, givens: &[Value]) -> bool {
        let start = self.start(input, givens);
        matches!(start.and_then(|start| self.ending(&[start], Side::A)), Ok(None))
    }

    fn read(&mut self, key: &[u64]) -> Result<Position, Trouble> {
        let (header, value) = self.referee.turn_to(key)?;
        Ok(Position { kind: header.kind, value: self.referee.machine.value(value) })
    }

    /// Does something at a position, whose key is then in `root`.
    fn at<T>(
        &mut self,
        position: &Position,
        mover: Side,
        task: impl FnOnce(&mut Self) -> Result<T, Trouble>,
    ) -> Result<T, PlayError> {
        self.root.clear();
        let written = self.referee.write(position.kind, &position.value, mover, &mut self.root);
        let result = written
            .and_then(|()| self.referee.turn_to(&self.root))
            .map_err(Trouble::from)
            .and_then(|_| task(self));
        result.map_err(|trouble| PlayError::at(trouble, shortened(self.rules.write(position))))
    }

    fn worth(&mut self, position: &Position, mover: Side) -> Result<i64, PlayError> {
        self.at(position, mover, |_| Ok(()))?;
        self.worth_of_root()
    }

    /// The ending that applies to a sum, if one does. Only one position can have endings.
    pub fn ending(&mut self, sum: &[Position], mover: Side) -> Result<Option<Finish>, PlayError> {
        let Some(only) = sum.first() else { return Ok(None) };
        let worth = self.at(only, mover, |search| search.referee.ending(&search.budget))?;
        Ok(worth.map(|worth| Finish::Ending(worth * mover.sign())))
    }

    /// What best play from a sum gives A: the points that are still to come, less B's, or else 1 for a
    /// win, 0 for a draw and −1 for a loss.
    pub fn prospect(&mut self, sum: &[Position], mover: Side) -> Result<i64, PlayError> {
        if self.measure == Measure::Grundy {
            return Ok(if self.grundy_value(sum)? == 0 { mover.other() } else { mover }.sign());
        }
        let worth = self.worth_of_sum(sum, mover)?;
        Ok(match (self.rules.payoff, self.as_answer(mover.sign() * worth)) {
            (Payoff::Grundy | Payoff::Winner, 0) => -1,
            (_, answer) => answer,
        })
    }

    /// Without Grundy values, a sum has one position or none.
    fn worth_of_sum(&mut self, sum: &[Position], mover: Side) -> Result<i64, PlayError> {
        match sum.first() {
            Some(only) => self.worth(only, mover),
            None => Ok(self.measure.when_stuck(self.rules)),
        }
    }

    /// Every move in a sum. Of equal positions, only the first is moved in.
    pub fn turns(&mut self, sum: &[Position], mover: Side) -> Result<Vec<Turn>, PlayError> {
        let mut turns: Vec<Turn> = Vec::new();
        for (index, position) in sum.iter().enumerate().unique_by(|own| own.1) {
            let options = self.moves(position, mover)?.into_iter();
            turns.extend(options.map(|option| Turn::new(sum, index, option, mover)));
        }
        Ok(turns)
    }

    /// The different options of a position of the input at hand, in the order of the rules.
    pub fn moves(&mut self, position: &Position, mover: Side) -> Result<Vec<Move>, PlayError> {
        self.at(position, mover, |search| {
            let (mut replies, mut bytes): (Vec<Reply>, usize) = (Vec::new(), 0);
            search.referee.options(&search.budget, |reply| {
                replies.push(reply.clone());
                bytes += size_of::<Value>() * (4 + 16 * reply.keys.len());
                (bytes < MAX_BYTES / 2).then_some(()).ok_or(Trouble::OutOfMemory.into())
            })?;
            let read = |reply: &Reply| {
                let parts = reply.parts().map(|key| search.read(key)).collect::<Result<_, _>>()?;
                Ok(Move { parts, gain: reply.gain })
            };
            replies.iter().unique().map(read).collect()
        })
    }

    /// A best move in a sum, unless there is no move. Where the mover is lost, any is best.
    pub fn best_turn(&mut self, sum: &[Position], mover: Side) -> Result<Option<Turn>, PlayError> {
        let mut first: Option<Turn> = None;
        if self.measure == Measure::Grundy {
            let total = self.grundy_value(sum)?;
            for (index, position) in sum.iter().enumerate() {
                let wanted = self.worth(position, mover)? ^ total;
                for option in self.moves(position, mover)? {
                    if total == 0 || self.grundy_value(&option.parts)? == wanted {
                        return Ok(Some(Turn::new(sum, index, option, mover)));
                    }
                }
            }
            return Ok(None);
        }
        let Some(position) = sum.first() else { return Ok(None) };
        let (is_loopy, mut best): (bool, i64) = (self.rules.loopy.is_some(), i64::MIN);
        let limit = if is_loopy { i64::MAX } else { self.worth(position, mover)? };
        for option in self.moves(position, mover)? {
            let left = self.worth_of_sum(&option.parts, mover.other())?;
            let gain = if is_loopy { in_points(option.gain) } else { Ok(option.gain) };
            let worth = self.at(position, mover, |_| Ok(of_move(gain?, left)?))?;
            if worth > best {
                (first, best) = (Some(Turn::new(sum, 0, option, mover)), worth);
            }
            if best == limit {
                break;
            }
        }
        Ok(first)
    }

    fn grundy_value(&mut self, sum: &[Position]) -> Result<i64, PlayError> {
        sum.iter().try_fold(0, |total, position| Ok(total ^ self.worth(position, Side::A)?))
    }
}
