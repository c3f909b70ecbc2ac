//! What a caller can ask.

use crate::reader::Layout;
use grundy_formula::Language;
use grundy_rules::{Goal, Side};
use serde::{Deserialize, Serialize};

/// A question about one game or one table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// What to do.
    pub verb: Verb,
    /// What to do it to.
    pub source: Source,
    /// Whether it is about Grundy values, or only about who wins.
    #[serde(default)]
    pub goal: Goal,
    /// Values for parameters of the rules, each such as `k=3`.
    #[serde(default)]
    pub parameters: Vec<String>,
    /// The kind of position, where the rules have several.
    pub kind: Option<String>,
    /// How a table is laid out, where that cannot be told.
    #[serde(default)]
    pub layout: Layout,
    /// The most steps of work, of about a nanosecond each. Without it, each search has its usual limit.
    pub budget: Option<u64>,
}

/// The text of a game or a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// Rules, an octal code, a subtraction set or a name.
    Game(String),
    /// The contents of a file: any of those, or a table.
    Text(String),
}

/// What to do. `to` is the last value of each number, and `limit` the last heap of a search for a period.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "lowercase", deny_unknown_fields)]
#[allow(missing_docs)]
pub enum Verb {
    /// Find a formula and prove it, or decide the `claim`.
    Prove {
        claim: Option<String>,
        #[serde(default)]
        emit: Vec<Language>,
    },
    /// List the values.
    Values { to: u64 },
    /// Prove the least period, or observe one in a table.
    Period {
        limit: Option<u64>,
        #[serde(default)]
        emit: Vec<Language>,
    },
    /// Find the simplest formula that fits the values.
    Guess {
        to: Option<u64>,
        #[serde(default)]
        emit: Vec<Language>,
    },
    /// Draw the values, as text or as SVG.
    Table {
        limit: Option<u64>,
        to: Option<u64>,
        #[serde(default)]
        svg: bool,
    },
    /// Give the value of a sum of positions, such as `5`, `3,4` or `path(5)`, and a winning move.
    Solve { positions: Vec<String>, limit: Option<u64> },
    /// Give the answers for small inputs, to be drawn. `sliders` has the index of a value for each
    /// number after the second, and each step of `zoom` from 0 to 2 gives more inputs.
    View {
        #[serde(default)]
        sliders: Vec<usize>,
        #[serde(default)]
        zoom: usize,
    },
    /// Play from a typed position, such as `5 7 k=3` or `a=[3,1,2]`. The caller has one `side`, and
    /// gives the index of each of its `moves` so far. The other side plays best.
    Play { start: String, side: Side, moves: Vec<usize> },
}

impl Request {
    /// One with no further option.
    pub fn new(verb: Verb, source: Source) -> Self {
        let (goal, layout) = Default::default();
        Self { verb, source, goal, parameters: Vec::new(), kind: None, layout, budget: None }
    }
}
