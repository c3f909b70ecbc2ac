//! What can stop a search.

use crate::budget::OutOfWork;
use crate::rules::{Position, Rules};
use grundy_formula::Fault;
use std::fmt;

/// The most positions that may wait for a value, or lie far outside the table.
pub const MAX_WAITING: usize = 2_000_000;

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// A term has no value.
    Fault(Fault),
    /// Play can come back to a position.
    Cycle,
    /// Play goes on for longer than can be followed.
    Endless,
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
    pub fn new(trouble: Trouble, rules: &Rules, position: &Position) -> Self {
        Self { trouble, place: rules.describe(position) }
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = &self.place;
        match self.trouble {
            Trouble::Fault(fault) => write!(f, "at {place}, the rules have {fault}"),
            Trouble::Cycle => write!(f, "the rules have a cycle: play from {place} can come back to it"),
            Trouble::Endless => write!(f, "play from {place} does not end within {MAX_WAITING} positions; `where` can bound it"),
            Trouble::OutOfWork => write!(f, "the budget of work ran out at {place}"),
            Trouble::Empty => write!(f, "the game has no position; `where` rules out every one"),
            Trouble::NoneSmall => write!(f, "the game has no position that is small enough to search; `where` rules them all out"),
            Trouble::Absent => write!(f, "there is no position {place}; `where` rules it out"),
        }
    }
}

impl std::error::Error for PlayError {}
