//! Which of the proposed formulas, if any, a table bears out. It must pass each of these tests:
//!
//! 1. The families do not see the top fifth of each parameter, and they see at most 60,000 rows.
//!    The formula must still give every row.
//! 2. The rows that were held back must use each case of the formula. If none of them is a power of
//!    two, say, then the formula must be found again from the rows below the last power. A
//!    recurrence with large weights must meet more different equations than it has weights.
//! 3. Its length in bits must be under half of the table's. Unless it is very short, it must also
//!    be 16 bits shorter than the compressed table, because a table of nearly all zeros says
//!    little.
//! 4. Its exceptions must be few and small, and they must have stopped. The exceptions 1, 10 and
//!    100 in a table to 999 have not.
//! 5. No other formula may fit, be at most 8 bits longer, and differ further out.

use crate::families;
use crate::family::{is_usable, Context, Family, Progress};
use crate::length::{gap_bits, has_unknown_cases, Length};
use crate::rivals::disagreement;
use crate::table::{OnTable, Table};
use crate::tuning::evidence::{
    AMPLE_ROWS, LEAST_ROWS, MARGIN_BITS, MOST_RIVALS, RIVAL_BITS, START, TRIVIAL_BITS,
};
use grundy_formula::{Binary, Term};
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::HashMap;

/// What [`guess`](crate::guess) makes of a table.
pub enum Outcome {
    /// The table bears a formula out.
    Found(Guess),
    /// The table is too short to decide.
    TooShort(Doubt),
    /// No formula fits.
    Nothing,
}

/// A formula that gives every value of a table, and the evidence for it.
pub struct Guess {
    /// The formula.
    pub formula: Term,
    /// The kind of search that found it.
    pub family: &'static str,
    /// How many rows it was fitted to.
    pub fitted: usize,
    /// How many other rows, the largest, it then gave rightly. They use each of its clauses.
    pub confirmed: usize,
    /// The length in bits of the table's values, written out.
    pub table_bits: f64,
}

/// Why a table is too short, and what would settle it.
pub struct Doubt {
    /// What fits so far: none, one that the table does not test enough, or two that disagree.
    pub formulas: Vec<Term>,
    /// How far each parameter should go.
    pub extend_to: Vec<u64>,
}

/// A family's formula.
#[derive(Clone)]
pub struct Fit {
    pub body: Term,
    rank: f64,
    family: &'static dyn Family,
}

pub struct Evidence<'a> {
    table: &'a Table,
    context: Context<'a>,
    /// The part that the families see.
    fitted: Table,
    /// The table written out value by value.
    plain_bits: f64,
    /// The table under the best of some general codes.
    compressed_bits: f64,
    /// The shortest, in order of length.
    fits: Vec<Fit>,
}

impl<'a> Evidence<'a> {
    pub fn new(table: &'a Table, progress: Progress<'a>) -> Self {
        let values: Vec<i64> = table.rows.iter().map(|row| row.value).collect();
        let distinct = values.iter().sorted_unstable().dedup().count();
        Self {
            table,
            context: Context { quick: families::QUICK, progress },
            fitted: table.smaller_part(),
            plain_bits: values.len() as f64 * (distinct.max(2) as f64).log2(),
            compressed_bits: compressed_bits(&values, distinct),
            fits: Vec::new(),
        }
    }

    /// The shortest first.
    pub fn proposals(&self, families: &[&'static dyn Family]) -> Vec<Fit> {
        let propose = |&family: &&'static dyn Family| {
            let bodies = self.context.proposals(family, &self.fitted).into_iter();
            bodies.map(move |body| Fit { rank: body.rank(), body, family })
        };
        // The thorough families are few and large, and would hold their memory all at once.
        let together = if families.len() <= families::THOROUGH.len() { families.len() } else { 1 };
        let mut proposals: Vec<Fit> = families
            .par_chunks(together)
            .with_max_len(1)
            .flat_map_iter(|own| own.iter().flat_map(propose))
            .collect();
        proposals.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        proposals
    }

    /// Keeps those that give the whole table, and are not far longer than the best.
    pub fn weigh(&mut self, proposals: Vec<Fit>) {
        for fit in proposals {
            let is_in_the_race =
                self.fits.first().is_none_or(|best| fit.rank <= best.rank + RIVAL_BITS);
            let is_new = self.fits.iter().all(|other| other.body != fit.body);
            if is_in_the_race && is_new && is_usable(&fit.body, self.table) {
                self.fits.push(fit);
                self.fits.sort_by(|a, b| a.rank.total_cmp(&b.rank));
            }
        }
    }

    pub fn shortest(&self) -> Option<&Term> {
        self.fits.first().map(|best| &best.body)
    }

    /// Whether there is no call for a longer search. A formula that only lists the cases of a
    /// parameter with several values may have a general form.
    pub fn is_enough(&self) -> bool {
        let has_several =
            |axis: usize| self.table.is_small(axis) && self.table.axes[axis].len() > 3;
        let may_generalise =
            |best: &Fit| has_unknown_cases(&best.body) && (0..self.table.arity()).any(has_several);
        self.table.rows.len() < LEAST_ROWS
            || self.fits.first().is_some_and(|best| {
                self.is_convincing(best)
                    && !may_generalise(best)
                    && !families::is_patchwork(best.family, self.general_part(&best.body))
            })
    }

    pub fn outcome(self) -> Outcome {
        let table = self.table;
        let too_short = |bodies: &[&Term], extend_to: Vec<u64>| {
            let formulas = bodies.iter().map(|&body| body.clone()).collect();
            Outcome::TooShort(Doubt { formulas, extend_to })
        };
        let Some(best) = self.fits.first() else {
            return match families::observed(table) {
                Some(period) => too_short(&[&period], self.extended()),
                None if table.rows.len() < AMPLE_ROWS => too_short(&[], self.extended()),
                None => Outcome::Nothing,
            };
        };
        if !self.is_convincing(best) {
            return too_short(&[&best.body], self.extended());
        }
        let rivals = self.fits[1..].iter().filter(|other| other.rank <= best.rank + RIVAL_BITS);
        for rival in rivals.take(MOST_RIVALS) {
            if let Some(point) = disagreement(table, &best.body, &rival.body) {
                let beyond = |axis: usize| {
                    let wanted = if table.is_small(axis) {
                        0
                    } else {
                        point[axis].saturating_add(point[axis] / 2)
                    };
                    wanted.max(*table.range(axis).end()) as u64
                };
                return too_short(
                    &[&best.body, &rival.body],
                    (0..table.arity()).map(beyond).collect(),
                );
            }
        }
        let Some(fitted) = self.rows_that_suffice(best) else {
            return too_short(&[&best.body], self.extended());
        };
        Outcome::Found(Guess {
            formula: best.body.clone(),
            family: best.family.name(),
            fitted,
            confirmed: table.rows.len() - fitted,
            table_bits: self.plain_bits,
        })
    }

    fn is_convincing(&self, fit: &Fit) -> bool {
        self.table.rows.len() >= LEAST_ROWS
            && self.table.rows.len() > self.fitted.rows.len()
            && 2.0 * fit.body.bits() + 8.0 <= self.plain_bits
            && (self.general_part(&fit.body).bits() <= TRIVIAL_BITS
                || fit.body.bits() + MARGIN_BITS <= self.compressed_bits)
    }

    /// How many rows the formula can be found from, with a row of each of its clauses held back.
    ///
    /// A clause for the powers of two, say, may have no row in the top fifth. Then the family has
    /// to get the whole table right from the rows below the last power.
    fn rows_that_suffice(&self, best: &Fit) -> Option<usize> {
        let table = self.table;
        // For each clause, the depth of its last row, and whether a row that was held back uses it.
        let mut uses: HashMap<Branch, (i64, bool)> = HashMap::new();
        let mut used: Vec<Branch> = Vec::new();
        for row in &table.rows {
            add_branches(&best.body, &row.at.map(i128::from), &mut used);
            for clause in used.drain(..) {
                let (depth, is_tested) = uses.entry(clause).or_default();
                *depth = table.depth(&row.at).max(*depth);
                *is_tested |= self.fitted.get(&row.at).is_none();
            }
        }
        let untested = uses
            .into_values()
            .filter(|&(depth, is_tested)| !is_tested && depth > table.shortest_extent() / START);
        let Some((end, _)) = untested.min() else { return Some(self.fitted.rows.len()) };
        let fewer = self
            .fitted
            .moved(table.arity(), |point| (table.depth(point) < end).then_some(*point))?;
        self.context
            .proposals(best.family, &fewer)
            .iter()
            .any(|body| body.fits(table))
            .then_some(fewer.rows.len())
    }

    /// A formula without the cases that arise only at the very start of the table.
    fn general_part<'e>(&self, mut body: &'e Term) -> &'e Term {
        let start = self.table.shortest_extent() / 20;
        while let Term::If(test, _, otherwise) = body {
            let mut later = self.table.rows.iter().filter(|row| self.table.depth(&row.at) > start);
            if later.any(|row| test.at(&row.at) != Some(0)) {
                break;
            }
            body = otherwise;
        }
        body
    }

    /// The last value of each parameter in a table that is several times as large.
    fn extended(&self) -> Vec<u64> {
        let table = self.table;
        let has_sizes = table.sizes().next().is_some();
        let (factor, at_least): (u64, u64) =
            if table.sizes().count() <= 1 { (10, 100) } else { (3, 30) };
        let last = |axis: usize| {
            let last = *table.range(axis).end() as u64;
            if has_sizes && table.is_small(axis) {
                last
            } else {
                last.saturating_add((table.extent(axis) as u64).saturating_mul(factor - 1))
                    .max(at_least)
            }
        };
        (0..table.arity()).map(last).collect()
    }
}

/// A decision of a formula, and the way that it went.
type Branch = (*const Term, bool);

/// Adds the decisions that give a formula its value at a point. Comparisons of a parameter with a
/// constant only set apart the first values, and are left out.
fn add_branches(term: &Term, arguments: &[i128], used: &mut Vec<Branch>) {
    let holds = |test: &Term| test.value(arguments) != Ok(0);
    let values = || term.parts().map(|part| part.value(arguments).unwrap_or(0)).collect_vec();
    match term {
        Term::If(test, then, otherwise) => {
            add_branches(test, arguments, used);
            add_branches(if holds(test) { then } else { otherwise }, arguments, used);
        }
        Term::Binary(operator @ (Binary::And | Binary::Or), x, y) => {
            add_branches(x, arguments, used);
            if holds(x) == (*operator == Binary::And) {
                add_branches(y, arguments, used);
            }
        }
        Term::Call(function, _) => add_branches(function.body(), &values(), used),
        Term::Inverse(function, _) => {
            let start = term.value(arguments).and_then(|index| function.value(&[index]));
            used.push((term, start == Ok(values()[0])));
        }
        _ => {
            if term.is_truth() && term.bound_on_variable().is_none() {
                used.push((term, holds(term)));
            }
            term.parts().for_each(|part| add_branches(part, arguments, used));
        }
    }
}

/// The least of three codes: by how often each value occurs, each difference, and by runs.
fn compressed_bits(values: &[i64], distinct: usize) -> f64 {
    let differences = values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
    let value_bits = (distinct.max(2) as f64 - 1.0).log2();
    let by_runs: f64 =
        values.chunk_by(|a, b| a == b).map(|run| gap_bits(run.len() as i128) + value_bits).sum();
    by_frequency(values.to_vec()).min(by_frequency(differences)).min(by_runs)
}

/// The length of some symbols under a code that goes by how often each occurs.
pub fn by_frequency(mut symbols: Vec<i64>) -> f64 {
    symbols.sort_unstable();
    let total = symbols.len() as f64;
    let bits = |same: &[i64]| same.len() as f64 * (total / same.len() as f64).log2() + total.log2();
    symbols.chunk_by(|a, b| a == b).map(bits).sum()
}
