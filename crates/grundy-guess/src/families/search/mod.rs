//! Expressions with a few cases, found by enumeration.
//!
//! Terms are built by size on a sample of the table, and one is kept for each vector of values.
//! One more operator may then join two of them, or tests may share the sample out among several.

mod clues;
mod join;
mod lanes;
mod mask;
mod pool;
mod sample;
mod tree;

use super::recursion::{Outcome, Rules};
use super::{exceptions, Effort, Family};
use crate::formula::Expr;
use crate::table::{Row, Table};
use clues::Clues;
use pool::{Grammar, Pool, ARITHMETIC, EVERYTHING};
use sample::Sample;

/// How many rows that refute a candidate go into the next sample.
const REFUTATIONS_KEPT: usize = 6;

/// What is longer than this may be a patchwork that a larger round replaces.
pub const SHORT_BITS: f64 = 72.0;
/// Once a thorough round has found something this short, a later round seldom does better.
const ENOUGH_BITS: f64 = 100.0;

pub struct Search;

impl Search {
    pub const NAME: &str = "expressions";
}

impl Family for Search {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn propose(&self, table: &Table, effort: Effort) -> Vec<Expr> {
        // What each round builds terms from, and how many.
        let rounds: &[(&Grammar, usize)] = match effort {
            Effort::Quick => &[(&EVERYTHING, 1500)],
            Effort::Usual => &[(&EVERYTHING, 2000), (&EVERYTHING, 2000), (&EVERYTHING, 30_000)],
            Effort::Thorough => {
                &[(&EVERYTHING, 200_000), (&ARITHMETIC, 350_000), (&EVERYTHING, 500_000)]
            }
        };
        let (mut proposals, mut refutations): (Vec<Expr>, Vec<Row>) = (Vec::new(), Vec::new());
        for &(grammar, terms) in rounds {
            let Some(sample) = Sample::of(table, &refutations) else { break };
            for rules in candidates(table, &sample, grammar, terms) {
                match rules.clone().formula(table) {
                    Some(formula) => proposals.push(formula),
                    None => refutations.extend(refuting(&rules, table)),
                }
            }
            let is_enough = |found: &Expr| found.bits() <= ENOUGH_BITS;
            if effort == Effort::Thorough && proposals.iter().any(is_enough) {
                break;
            }
        }
        proposals
    }
}

fn candidates(table: &Table, sample: &Sample, grammar: &Grammar, terms: usize) -> Vec<Rules> {
    let mut clues = Clues::new(table, sample);
    let pool = Pool::grow(grammar, sample, terms, &mut |term, size, values| {
        clues.note(term, size, values)
    });
    clues.drop_short_strides(&pool);
    let mut found = tree::learn(&clues, &pool, terms);
    let alone = |value: Expr| Rules { tested: Vec::new(), otherwise: Outcome::Value(value) };
    found.extend(join::pairs(&pool, sample, terms).into_iter().map(alone));
    found
}

fn refuting(rules: &Rules, table: &Table) -> Vec<Row> {
    let is_wrong = |row: &&Row| {
        !exceptions::is_in_corner(table, &row.at)
            && rules.one_step(table, &row.at) != Some(row.value.into())
    };
    let wrong: Vec<Row> = table.rows.iter().filter(is_wrong).take(1000).copied().collect();
    wrong.iter().step_by(wrong.len() / REFUTATIONS_KEPT + 1).copied().collect()
}

/// The smallest expressions that differ on a table, in order of size.
pub fn smallest_expressions(table: &Table, count: usize) -> Vec<Expr> {
    let Some(sample) = Sample::of(table, &[]) else { return Vec::new() };
    let pool = Pool::grow(&EVERYTHING, &sample, count, &mut |_, _, _| {});
    (0..pool.len()).map(|term| pool.expr(term)).collect()
}
