//! The responses that only the page draws. Their numbers are text, as JavaScript would round them.
#![allow(missing_docs)]

use grundy_rules::{Payoff, Side};
use serde::{Deserialize, Serialize};

/// What best play gives a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Outcome {
    /// From an answer, or from a lead in points.
    pub(crate) fn of(answer: i128, payoff: Payoff) -> Self {
        match (answer.signum(), payoff) {
            (1, _) => Self::Win,
            (0, Payoff::Outcome | Payoff::Score) => Self::Draw,
            _ => Self::Loss,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ViewDetails {
    /// What an answer means.
    pub legend: String,
    /// Whether an answer says more than who wins.
    pub has_values: bool,
    /// The kinds of position that a request can choose from.
    pub kinds: Vec<String>,
    /// An input that is good for a first game.
    pub example: Option<String>,
    pub picture: Picture,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "shape", rename_all = "lowercase")]
pub enum Picture {
    /// For inputs that are numbers. There are one or two axes, and the first changes fastest.
    Cells { axes: Vec<Axis>, sliders: Vec<Slider>, cells: Vec<Option<Entry>> },
    /// For any others.
    Groups { groups: Vec<Group> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Axis {
    pub name: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slider {
    #[serde(flatten)]
    pub axis: Axis,
    /// That of the value that the cells are for.
    pub index: usize,
}

/// Some inputs of one length, such as the lost ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub label: String,
    /// The first of them.
    pub entries: Vec<Entry>,
    pub count: usize,
}

/// An input with its answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// As `play` takes it.
    pub input: String,
    /// With the names, and without.
    pub label: String,
    pub short: String,
    pub answer: String,
    /// For the first player.
    pub outcome: Outcome,
}

/// A game on the caller's turn, or at its end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayDetails {
    pub start: String,
    pub history: Vec<Step>,
    pub position: String,
    /// The caller's points so far less the engine's, if there are points.
    pub lead: Option<String>,
    pub prospect: Prospect,
    /// There are none at the end.
    pub options: Vec<Choice>,
    /// Why play is over, if it is.
    pub finish: Option<String>,
}

/// What best play gives the caller in the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prospect {
    pub outcome: Outcome,
    pub lead: Option<String>,
}

/// A move that was made, with all that it left.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub mover: Side,
    pub left: String,
}

/// A legal move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choice {
    /// The position that it is made in, if there are several.
    pub from: Option<String>,
    pub to: String,
    pub prospect: Prospect,
}
