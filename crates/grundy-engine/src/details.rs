//! Responses as data. `--json` prints these, with a key for each field.
#![allow(missing_docs)]

use crate::drawn::{PlayDetails, ViewDetails};
use crate::numbers::Integer;
use grundy_formula::{Type, Value};
use grundy_guess::Fact;
use grundy_prove::Reason;
use grundy_rules::numbers::Grid;
use grundy_rules::{Goal, Payoff, Side};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "verb", rename_all = "lowercase")]
pub enum Details {
    Prove(ProveDetails),
    Values(Values),
    Period(PeriodDetails),
    Guess(GuessDetails),
    Table,
    Solve(SolveDetails),
    View(ViewDetails),
    Play(PlayDetails),
}

/// The value of a given. A string is its text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Datum {
    Number(Integer),
    Letters(String),
    Items(Vec<Datum>),
}

impl Datum {
    pub(crate) fn new(value: &Value, of: &Type) -> Self {
        match (value, of) {
            _ if of.has_letters() && of.depth() <= 1 && !matches!(of, Type::Tuple(_)) => {
                Self::Letters(value.numbers().filter_map(Value::letter).collect())
            }
            (Value::Number(number), _) => i128::from(*number).into(),
            (Value::Items(parts), Type::Tuple(types)) => Self::Items(Self::all(parts, types)),
            (Value::Items(items), _) => Self::Items(
                items
                    .iter()
                    .map(|item| Self::new(item, &of.item().unwrap_or(Type::Unknown)))
                    .collect(),
            ),
        }
    }

    pub(crate) fn all(values: &[Value], types: &[Type]) -> Vec<Self> {
        values.iter().zip(types).map(|(value, of)| Self::new(value, of)).collect()
    }
}

impl From<i128> for Datum {
    fn from(number: i128) -> Self {
        Self::Number(number.into())
    }
}

impl From<&Fact> for FactDetails {
    fn from(fact: &Fact) -> Self {
        Self { kind: fact.kind.into(), text: fact.text.clone(), values: fact.values.clone() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProveDetails {
    /// `values` or `winner`.
    pub goal: Goal,
    /// Whether there is a function for the goal and for all parameters, proved or not.
    pub found: bool,
    /// Whether that is proved for every position.
    pub proved: bool,
    pub formula: Option<String>,
    /// The positions for which the formula is proved or checked.
    pub scope: Option<String>,
    /// Why there is no proof, in words.
    pub reason: Option<String>,
    /// The same as an object, whose `kind` is `unstatable_rules`, `unstatable_formula`,
    /// `rules_too_large`, `automata_too_large`, `may_not_end`, `no_candidate`, `no_formula`,
    /// `only_tested`, `untested_constant`, `wrong_claim` or `out_of_budget`.
    pub cause: Option<Reason>,
    /// Where a claim fails.
    pub counterexample: Option<CounterexampleDetails>,
    /// Each result, also those for another goal or for some parameters.
    pub findings: Vec<FindingDetails>,
    /// For a game on lists without a formula, this and `losing` are as for a guess.
    pub facts: Option<Vec<FactDetails>>,
    pub losing: Option<Vec<Vec<Datum>>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindingDetails {
    pub goal: Goal,
    pub formula: String,
    pub proved: bool,
    pub scope: String,
    pub method: Option<String>,
    /// The parameters of a proof in part.
    pub proved_for: Option<Vec<Vec<Option<i64>>>>,
    /// The greatest length of a list in a proof in part.
    pub proved_to_length: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CounterexampleDetails {
    pub kind: Option<String>,
    pub position: BTreeMap<String, Datum>,
    pub formula: String,
    /// What the formula gives, if it has a value.
    pub claimed: Option<Integer>,
    /// What the rules give.
    pub value: Option<Integer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PeriodDetails {
    pub preperiod: Option<u64>,
    /// Proved or observed: G(n + period) = G(n) + step, from the preperiod on.
    pub period: Option<u64>,
    pub step: Option<Integer>,
    pub proved: bool,
    pub theorem: Option<String>,
    /// The proof checked this for `checked[0]` ≤ n < `checked[1]`.
    pub checked: Option<[u64; 2]>,
    /// How many values were computed or read.
    pub values: usize,
    /// A simpler formula, if one contradicts the period that the numbers seem to have.
    pub formula: Option<String>,
    /// The heap and its value, wherever the period is wrong when it is continued backwards.
    pub exceptions: Vec<(usize, Integer)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GuessDetails {
    /// The line on what was read.
    pub read: String,
    pub found: bool,
    /// Always `false`.
    pub proved: bool,
    pub formula: Option<String>,
    /// The search that found the formula.
    pub family: Option<String>,
    pub parameters: Vec<ParameterDetails>,
    /// How many rows there are.
    pub points: usize,
    /// How many of them the formula was fitted to.
    pub fitted: Option<usize>,
    /// How many others it then gave rightly.
    pub confirmed: Option<usize>,
    /// The lengths of the formula and of the table.
    pub bits: Option<[u64; 2]>,
    /// If the table is too short: how far each parameter should go.
    pub extend_to: Option<Vec<u64>>,
    /// If the table is too short: what fits so far.
    pub candidates: Option<Vec<String>>,
    /// Without a formula: what holds on every row.
    pub facts: Option<Vec<FactDetails>>,
    /// Without a formula: the points whose value is 0, or the least lists that are not won.
    pub losing: Option<Vec<Vec<Datum>>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ParameterDetails {
    pub name: String,
    pub from: i64,
    pub to: i64,
    /// All its values, if it has few.
    pub only: Option<Vec<i64>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FactDetails {
    /// `winner`, `dependence`, `symmetry`, `period`, `items` or `slice`.
    pub kind: String,
    pub text: String,
    /// For a dependence: each value of its expression, with the answer.
    pub values: Option<Vec<(i64, i64)>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolveDetails {
    /// `values`, or `winner` where a value says only who wins.
    pub goal: Goal,
    pub value: Option<Integer>,
    pub first_wins: Option<bool>,
    pub positions: Vec<String>,
    /// The value of each position.
    pub values: Vec<Option<Integer>>,
    pub winning_move: Option<MoveDetails>,
    /// Why there is no value.
    pub reason: Option<String>,
    /// With `given`, sides, endings or scores: `grundy`, `winner`, `outcome` or `score`.
    pub payoff: Option<Payoff>,
    /// With a `payoff`: up to 60 moves of best play.
    pub line: Option<Vec<TurnDetails>>,
    /// How that line ends, in words.
    pub finish: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TurnDetails {
    pub mover: Side,
    pub from: String,
    pub to: Vec<String>,
    pub gain: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MoveDetails {
    /// Which of the positions it is made in.
    pub index: usize,
    pub from: String,
    /// The positions that it leaves.
    pub to: Vec<String>,
}

/// It displays as one list, or as a line for each position.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Values {
    /// For each heap from 0 on.
    Heaps(Vec<u16>),
    /// For each kind of position, with its name.
    Grids(Vec<(String, Grid)>),
    /// Each point of a table, with its value.
    Rows(Vec<(Vec<i64>, i64)>),
    /// A line for each input, with its givens and then its answer.
    Lines(String),
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heaps(values) => {
                // Each value is put in words once, and not each of the million times that it comes.
                let words = (0..=values.iter().copied().fold(0, u16::max))
                    .map(|own| format!(" {own}"))
                    .collect_vec();
                for (index, chunk) in values.chunks(1 << 12).enumerate() {
                    let text: String =
                        chunk.iter().map(|&value| &*words[usize::from(value)]).collect();
                    f.write_str(&text[usize::from(index == 0)..])?;
                }
                writeln!(f)
            }
            Self::Grids(grids) => grids.iter().try_for_each(|(name, grid)| {
                write_grid(f, (grids.len() > 1).then_some(name), grid)
            }),
            Self::Lines(lines) => f.write_str(lines),
            Self::Rows(rows) => rows
                .iter()
                .try_for_each(|(point, value)| writeln!(f, "{} {value}", point.iter().format(" "))),
        }
    }
}

fn write_grid(f: &mut fmt::Formatter<'_>, name: Option<&String>, grid: &Grid) -> fmt::Result {
    if name.is_none() && grid.sizes.len() == 1 {
        let mut digits = itoa::Buffer::new();
        for (index, &cell) in grid.cells.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            f.write_str(if cell == Grid::ABSENT { "-" } else { digits.format(cell) })?;
        }
        return writeln!(f);
    }
    let prefix = name.map(|name| format!("{name} ")).unwrap_or_default();
    for point in grid.sizes.iter().map(|&size| 0..size).multi_cartesian_product() {
        match grid.cells[grid.index(&point)] {
            Grid::ABSENT => {}
            value => writeln!(f, "{prefix}{} {value}", point.iter().format(" "))?,
        }
    }
    Ok(())
}
