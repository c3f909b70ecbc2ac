//! What can stop a search.

use crate::budget::OutOfWork;
use crate::numbers::{NumberRules, Position};
use grundy_formula::Fault;
use std::fmt;

/// The most positions that may wait for a value, or lie far outside the table.
pub const MAX_WAITING: usize = 2_000_000;

/// The most bytes that the positions of a game on lists may take.
pub const MAX_BYTES: usize = 256 << 20;
/// A position may have this many more items than four times those of the input and the start.
pub const SPARE_ITEMS: usize = 500;
/// The most inputs that are listed.
pub const MAX_INPUTS: usize = 2_000_000;
/// A message cuts a longer position short.
const LONGEST_PLACE: usize = 160;

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// A term has no value.
    Fault(Fault),
    /// Play can come back to a position.
    Cycle,
    /// Play goes on for longer than can be followed.
    Endless,
    /// A position has far more items than play began with.
    Grows,
    /// The positions take more memory than a search may have.
    OutOfMemory,
    /// There are more inputs of a size than are listed.
    TooManyInputs,
    /// Play starts at a negative number of the input, which no move could keep.
    NegativeInput,
    /// With `loopy => A wins`, a move scores for B, or the reverse.
    GainOfLoser,
    /// The budget is spent.
    OutOfWork,
    /// The position that was asked for does not exist.
    Absent,
    /// No position exists at all.
    Empty,
    /// No position is small enough for a table.
    NoneSmall,
}

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<OutOfWork> for Trouble {
    fn from(_: OutOfWork) -> Self {
        Self::OutOfWork
    }
}

/// A [`Trouble`], and the position where it arose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayError {
    /// What it was.
    pub trouble: Trouble,
    place: String,
}

impl PlayError {
    /// A trouble at a position.
    pub fn new(trouble: Trouble, rules: &NumberRules, position: &Position) -> Self {
        Self { trouble, place: rules.describe(position) }
    }

    /// A trouble that has no place.
    pub fn of_game(trouble: Trouble) -> Self {
        Self { trouble, place: String::new() }
    }

    pub(crate) fn at(trouble: Trouble, place: String) -> Self {
        Self { trouble, place }
    }

    /// Whether the rules may be fine, and only the search is too large.
    pub fn is_too_large(&self) -> bool {
        matches!(self.trouble, Trouble::OutOfWork | Trouble::OutOfMemory | Trouble::TooManyInputs)
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = &self.place;
        match self.trouble {
            Trouble::Fault(fault) => write!(f, "at {place}, the rules have {fault}"),
            Trouble::Cycle => write!(f, "the rules have a cycle: play from {place} can come back to it"),
            Trouble::Endless => write!(f, "play from {place} does not end within {MAX_WAITING} positions; a condition can bound it"),
            Trouble::Grows => write!(f, "the position grows without bound: play gets to {place}"),
            Trouble::OutOfMemory => write!(f, "the search needs over {} MiB; it got to {place}", MAX_BYTES >> 20),
            Trouble::TooManyInputs => write!(f, "there are over {MAX_INPUTS} inputs of {place}"),
            Trouble::NegativeInput => write!(f, "play starts at {place}, but an option with a negative number is no move; add the clause `signed` to allow those"),
            Trouble::GainOfLoser => write!(f, "at {place}, a move scores against the player who wins play without end; with `loopy`, every gain must be for that player"),
            Trouble::OutOfWork => write!(f, "the budget of work ran out at {place}"),
            Trouble::Empty => write!(f, "the game has no position; its conditions rule out every one"),
            Trouble::NoneSmall => write!(f, "the game has no position that is small enough to search; its conditions rule them all out"),
            Trouble::Absent => write!(f, "there is no position {place}; `where` rules it out"),
        }
    }
}

impl std::error::Error for PlayError {}

/// A text for a message, which is cut short if it is long.
pub fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_PLACE) {
        text.truncate(text[..end].rfind(' ').unwrap_or(end));
        text.push_str(" ...");
    }
    text
}
