//! An automaton as a function: in words for a person, and as a term for everything else.

mod term;
mod text;

use crate::numeration::{Numeration, Prefix};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Values up to this can be told by the last state alone.
const LARGEST_OUTPUT: i64 = 100;
/// Reading starts here, and ends for good in state 0.
const START: usize = 1;

/// A function that reads the digits of its arguments, a column at a time from the left.
#[derive(Clone, Debug)]
pub struct DigitRules {
    numeration: Numeration,
    arity: usize,
    next: Vec<Vec<usize>>,
    output: Output,
}

/// How [`DigitRules`] give their value.
#[derive(Clone, Debug)]
pub enum Output {
    /// The value for each last state.
    ByState(Vec<i64>),
    /// The value is one more row: the only one that leads to a state where reading may end.
    Row {
        /// Whether the row is a 1 with as many zeros after it as the value.
        is_exponent: bool,
        /// For each state.
        may_end: Vec<bool>,
    },
}

impl DigitRules {
    /// `next` has the next state for each state and each column, with the first row's digit the
    /// highest. State 0 is dead, and state 1 is the start, which a column of zeros does not leave.
    pub fn new(
        numeration: Numeration,
        arity: usize,
        next: Vec<Vec<usize>>,
        output: Output,
    ) -> Self {
        let rules = Self { numeration, arity, next, output };
        rules.by_state().unwrap_or(rules)
    }

    fn radix(&self) -> usize {
        self.numeration.radix() as usize
    }

    /// Each digit of the value that can go with a column of the arguments, and the state after it.
    fn choices(&self, state: usize, column: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let row = &self.next[state][column * self.radix()..][..self.radix()];
        row.iter().copied().enumerate().filter(|&(_, next)| next != 0)
    }

    /// How many more digits than the arguments the value can have.
    fn padding(&self) -> usize {
        let further = |states: &Vec<usize>| {
            let after =
                states.iter().flat_map(|&state| self.choices(state, 0)).map(|(_, next)| next);
            Some(after.filter(|&next| next != START).unique().collect_vec())
                .filter(|after| !after.is_empty())
        };
        std::iter::successors(Some(vec![START]), further).skip(1).take(self.next.len()).count()
    }

    /// The same function without a row for the value, if the values are small. A state is then the
    /// states that the value's digits so far can lead to, each with those digits.
    fn by_state(&self) -> Option<Self> {
        type Paths = Vec<(usize, Prefix)>;
        let Output::Row { is_exponent: false, may_end } = &self.output else { return None };
        let step = |paths: &[(usize, Prefix)], column: usize| {
            let longer = paths.iter().flat_map(|&(state, digits)| {
                let shifted = self.numeration.shifted(digits);
                self.choices(state, column)
                    .map(move |(digit, next)| (next, shifted.plus(digit as i64)))
            });
            let longer = longer.sorted_by_key(|&(state, _)| state).collect_vec();
            longer.iter().all(|(_, digits)| digits.number() <= LARGEST_OUTPUT).then_some(longer)
        };
        let start = (0..self.padding())
            .try_fold(vec![(START, Prefix::default())], |paths, _| step(&paths, 0))?;
        let mut states: Vec<Paths> = vec![Vec::new(), start];
        let mut numbers: FxHashMap<Paths, usize> = states.iter().cloned().zip(0..).collect();
        let mut next: Vec<Vec<usize>> = Vec::new();
        while let Some(paths) = states.get(next.len()).cloned() {
            let mut row: Vec<usize> = Vec::new();
            for column in 0..self.next[0].len() / self.radix() {
                row.push(*numbers.entry(step(&paths, column)?).or_insert_with_key(|new| {
                    states.push(new.clone());
                    states.len() - 1
                }));
            }
            next.push(row);
            if states.len() > 2 * self.next.len() {
                return None;
            }
        }
        let value = |paths: &Paths| {
            paths
                .iter()
                .find(|&&(state, _)| may_end[state])
                .map_or(0, |(_, digits)| digits.number())
        };
        Some(Self { next, output: Output::ByState(states.iter().map(value).collect()), ..*self })
    }

    /// How many states it has.
    pub fn states(&self) -> usize {
        self.next.len() - 1
    }
}
