//! Tabulating a function, and holding the guess to it far beyond the table.

use crate::programs::{check, Emitted};
use grundy_formula::{parse_formulas, Definition, Language, Term};
use grundy_guess::{guess, Outcome, Progress, Table};
use itertools::Itertools;
use rand::Rng;
use std::ops::{ControlFlow, Range};

pub use crate::contest::Random;

pub const QUIET: Progress<'static> = &|_| ControlFlow::Continue(());

pub fn tabulate(ranges: &[Range<u64>], mut value: impl FnMut(&[u64]) -> i128) -> Table {
    let rows = ranges.iter().cloned().multi_cartesian_product().map(|point| {
        (point.iter().map(|&x| x as i64).collect_vec(), value(&point).try_into().unwrap())
    });
    Table::new(ranges.len(), rows).unwrap()
}

pub fn outcome(table: &Table) -> Outcome {
    guess(table, QUIET)
}

#[track_caller]
pub fn found(name: &str, table: &Table) -> Term {
    match outcome(table) {
        Outcome::Found(found) => found.formula,
        Outcome::TooShort(doubt) => {
            panic!(
                "{name}: too short for {:?}",
                doubt.formulas.iter().map(|own| text(table, own)).collect_vec()
            )
        }
        _ => panic!("{name}: nothing found"),
    }
}

fn definition(name: &str, table: &Table, formula: &Term) -> Definition {
    Definition::new(name, &["a", "b", "c"][..table.arity()], formula.clone())
}

pub fn text(table: &Table, formula: &Term) -> String {
    definition("f", table, formula).text()
}

/// Of any length up to `bits`, and often on or beside a power of two.
pub fn large(random: &mut Random, bits: u32) -> u64 {
    let power: u64 = 1 << random.random_range(8..bits);
    match random.random_range(0..6) {
        0 => power,
        1 => power + (power - 1),
        2 => power + 1,
        _ => power + random.random_range(0..power),
    }
}

/// A formula, with points beyond its table and their true values.
pub struct Trial {
    pub name: String,
    pub table: Table,
    pub formula: Term,
    pub far: Vec<(Vec<u64>, i128)>,
}

impl Trial {
    #[track_caller]
    pub fn check_values(&self) {
        assert!(!self.far.is_empty());
        let (name, text) = (&self.name, text(&self.table, &self.formula));
        let head = definition("f", &self.table, &self.formula).head;
        let (_, read_back) = parse_formulas(&text, &[head]).unwrap().remove(0);
        for ((point, value), formula) in
            self.far.iter().cartesian_product([&self.formula, &read_back])
        {
            assert_eq!(formula.value(point), Ok(*value), "{name} at {point:?}:\n{text}");
        }
    }
}

pub fn code(table: &Table, formula: &Term, language: Language) -> String {
    table.code(language, &definition("guess", table, formula), "").unwrap()
}

pub fn check_code(trials: &[Trial], language: Language) {
    let emitted = |trial: &Trial| Emitted {
        name: "guess".into(),
        code: code(&trial.table, &trial.formula, language),
        calls: trial.far.iter().map(|(point, value)| (point.clone(), Some(*value))).collect(),
    };
    check(language, &trials.iter().map(emitted).collect_vec());
}
