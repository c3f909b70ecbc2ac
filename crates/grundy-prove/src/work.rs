//! How the work of a search is shared out.

use crate::tables::Shape;
use grundy_rules::Budget;

/// The steps for all the automata of a search: for what was asked, and for each thing that is tried instead.
pub const AUTOMATA_WORK: u64 = 3_000_000_000;
pub const FALLBACK_WORK: u64 = 1_000_000_000;

/// One length of table, and the steps for learning from it and for checking each candidate.
#[derive(Clone, Copy)]
pub struct Round {
    pub shape: Shape,
    pub learning: u64,
    pub checking: u64,
}

/// Most games take only the first, and a few milliseconds.
pub const SHORT: Round = Round {
    shape: Shape { cells: 1 << 11, side: 1 << 9, ratio: 1, work: 30_000_000 },
    learning: 20_000_000,
    checking: 150_000_000,
};
pub const MEDIUM: Round = Round {
    shape: Shape { cells: 1 << 17, side: 1 << 15, ratio: 1, work: 150_000_000 },
    learning: 100_000_000,
    checking: 1_000_000_000,
};
pub const LONG: Round = Round {
    shape: Shape { cells: 1 << 21, side: 1 << 20, ratio: 1, work: 1_000_000_000 },
    learning: 400_000_000,
    checking: 2_000_000_000,
};

/// A table that only confirms a formula has fewer cells, as each takes a call of the formula.
pub const CONFIRMING: Shape = Shape { cells: 1 << 19, ..LONG.shape };

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// For one of several values of the parameters.
    Light,
    /// For who wins, after the values were not proved.
    Usual,
    Full,
}

/// What a search may spend.
#[derive(Clone)]
pub struct Work {
    pub depth: Depth,
    /// The caller's budget.
    pub whole: Budget,
    /// The part of it that is for automata.
    pub automata: Budget,
    /// The steps that that part had at first.
    steps: u64,
}

impl Work {
    pub fn new(depth: Depth, whole: &Budget, automata: u64) -> Self {
        Self { depth, whole: whole.clone(), automata: whole.part(automata), steps: automata }
    }

    /// As much again, for a search that goes no further than this.
    pub fn again(&self, depth: Depth) -> Self {
        Self::new(self.depth.min(depth), &self.whole, self.steps)
    }
}
