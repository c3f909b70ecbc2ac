//! Expressions with a few cases, found by enumeration.
//!
//! Terms are built by size on a sample of the table, and one is kept for each vector of values.
//! One more operator may then join two of them, or tests may share the sample out among several.

mod clues;
mod grammar;
mod join;
mod lanes;
mod mask;
mod parity;
mod pool;
mod sample;
mod tree;

pub use lanes::{Lanes, LANES, LARGEST};
pub use sample::{Leaf, Sample};

use super::exceptions;
use super::recursion::{Action, DecisionList};
use crate::family::{Context, Family};
use crate::length::Length;
use crate::table::{Row, Table};
use crate::tuning::search::{REFUTATIONS_KEPT, SHORT_BITS};
use crate::tuning::terms;
use clues::Clues;
use grammar::{Grammar, EVERYTHING};
use grundy_formula::{Binary, Term};
use pool::Pool;
use std::ops::ControlFlow;

/// The caller can cancel after each this many terms.
const POLLED_TERMS: usize = 4096;
const EXPRESSIONS: &str = "expressions";

pub const QUICK: Enumeration =
    Enumeration { name: EXPRESSIONS, rounds: &[(&EVERYTHING, terms::QUICK[0])] };
pub const USUAL: Enumeration = Enumeration {
    name: EXPRESSIONS,
    rounds: &[
        (&EVERYTHING, terms::USUAL[0]),
        (&EVERYTHING, terms::USUAL[1]),
        (&EVERYTHING, terms::USUAL[2]),
    ],
};
pub const PLAIN: Enumeration = Enumeration {
    name: EXPRESSIONS,
    rounds: &[(&grammar::PLAIN, terms::PLAIN[0]), (&grammar::PLAIN, terms::PLAIN[1])],
};
pub const ARITHMETIC: Enumeration = Enumeration {
    name: EXPRESSIONS,
    rounds: &[
        (&grammar::ARITHMETIC, terms::ARITHMETIC[0]),
        (&grammar::ARITHMETIC, terms::ARITHMETIC[1]),
    ],
};
pub const BRIEF: Enumeration = Enumeration {
    name: EXPRESSIONS,
    rounds: &[(&grammar::ARITHMETIC, terms::BRIEF[0]), (&grammar::ARITHMETIC, terms::BRIEF[1])],
};
pub const PRIMES: Enumeration = Enumeration {
    name: "primes and factors",
    rounds: &[(&grammar::PRIMES, terms::PRIMES[0]), (&grammar::PRIMES, terms::PRIMES[1])],
};
pub const FIBONACCI: Enumeration = Enumeration {
    name: "sums of Fibonacci numbers",
    rounds: &[(&grammar::FIBONACCI, terms::FIBONACCI[0])],
};
pub const BROAD: Enumeration = Enumeration {
    name: EXPRESSIONS,
    rounds: &[
        (&EVERYTHING, terms::BROAD[0]),
        (&EVERYTHING, terms::BROAD[1]),
        (&EVERYTHING, terms::BROAD[2]),
    ],
};
pub const DEEP: Enumeration = Enumeration {
    name: EXPRESSIONS,
    rounds: &[(&grammar::ARITHMETIC, terms::DEEP[0]), (&grammar::ARITHMETIC, terms::DEEP[1])],
};

pub struct Enumeration {
    name: &'static str,
    /// What each round builds terms from, and how many. It learns from the misses of those before.
    rounds: &'static [(&'static Grammar, usize)],
}

impl Family for Enumeration {
    fn name(&self) -> &'static str {
        self.name
    }

    fn propose(&self, table: &Table, context: Context<'_>) -> Vec<Term> {
        self.propose_with(table, &[], context)
    }
}

impl Enumeration {
    /// The `given` terms count as no larger than a parameter.
    pub fn propose_with(&self, table: &Table, given: &[Term], context: Context<'_>) -> Vec<Term> {
        let (mut proposals, mut refutations): (Vec<Term>, Vec<Row>) = (Vec::new(), Vec::new());
        for &(grammar, terms) in self.rounds {
            let Some((sample, rows)) = Sample::of(table, &refutations, given) else { break };
            let mut clues = Clues::new(&sample, false).with_recurrences(table, &rows);
            let Some(pool) = grow(&mut clues, grammar, terms, &|| (context.progress)(self.name))
            else {
                break;
            };
            clues.drop_short_strides(&pool, &rows[0]);
            for rules in candidates(&clues, &pool, grammar, terms) {
                match rules.formula(table) {
                    Some(formula) => proposals.push(formula),
                    None => refutations.extend(refuting(&rules, table)),
                }
            }
        }
        proposals
    }
}

/// Expressions on bits. In a table that counts from 1, those are often the bits of a parameter less 1.
pub struct Bitwise;

impl Family for Bitwise {
    fn name(&self) -> &'static str {
        EXPRESSIONS
    }

    fn propose(&self, table: &Table, context: Context<'_>) -> Vec<Term> {
        let shifted = table.sizes().filter(|&axis| table.least(axis) > 0);
        let given: Vec<Term> = shifted
            .map(|axis| Term::Variable(axis).combine(Binary::Subtract, table.least(axis)))
            .collect();
        Enumeration { name: EXPRESSIONS, rounds: &[(&grammar::BITWISE, 8000)] }
            .propose_with(table, &given, context)
    }
}

/// Whether a thorough search may well find something simpler than this family's formula.
pub fn is_patchwork(family: &dyn Family, formula: &Term) -> bool {
    [EXPRESSIONS, PRIMES.name, FIBONACCI.name].contains(&family.name())
        && formula.bits() > SHORT_BITS
}

/// Expressions that give a sample whose leaves are the columns of some lists.
pub fn of_columns(
    sample: &Sample,
    terms: usize,
    is_plain: bool,
    poll: &dyn Fn() -> ControlFlow<()>,
) -> Vec<Term> {
    let grammar = if is_plain { &grammar::PLAIN_COLUMNS } else { &grammar::COLUMNS };
    let mut clues = Clues::new(sample, true);
    let Some(pool) = grow(&mut clues, grammar, terms, poll) else { return Vec::new() };
    let (found, sum) = rayon::join(
        || candidates(&clues, &pool, grammar, terms),
        || sample.is_win_or_lose.then(|| parity::smallest(&clues, &pool)).flatten(),
    );
    found.iter().filter_map(DecisionList::closed).chain(sum).collect()
}

/// `None` if the work is cancelled.
fn grow(
    clues: &mut Clues<'_>,
    grammar: &Grammar,
    terms: usize,
    poll: &dyn Fn() -> ControlFlow<()>,
) -> Option<Pool> {
    let pool = Pool::grow(grammar, clues.sample, terms, &mut |entry, values| {
        clues.note(entry, values);
        if entry.index % POLLED_TERMS == 0 {
            poll()
        } else {
            ControlFlow::Continue(())
        }
    });
    poll().is_continue().then_some(pool)
}

fn candidates(
    clues: &Clues<'_>,
    pool: &Pool,
    grammar: &Grammar,
    terms: usize,
) -> Vec<DecisionList> {
    let (mut found, joined) = rayon::join(
        || tree::learn(clues, pool, terms),
        || join::pairs(pool, clues.sample, grammar, terms),
    );
    let alone = |value: Term| DecisionList { tested: Vec::new(), otherwise: Action::Value(value) };
    found.extend(joined.into_iter().map(alone));
    found
}

fn refuting(rules: &DecisionList, table: &Table) -> Vec<Row> {
    let is_wrong = |row: &&Row| {
        !exceptions::is_in_corner(table, &row.at)
            && rules.one_step(table, &row.at) != Some(row.value.into())
    };
    let wrong: Vec<Row> = table.rows.iter().filter(is_wrong).take(1000).copied().collect();
    wrong.iter().step_by(wrong.len() / REFUTATIONS_KEPT + 1).copied().collect()
}

/// The smallest expressions that differ on a table, in order of size.
pub fn smallest_expressions(table: &Table, count: usize) -> Vec<Term> {
    let Some((sample, _)) = Sample::of(table, &[], &[]) else { return Vec::new() };
    let pool = Pool::grow(&EVERYTHING, &sample, count, &mut |_, _| ControlFlow::Continue(()));
    (0..pool.len()).map(|term| pool.term(term)).collect()
}
