//! The kinds of formula, each with its own way of finding one.

mod beatty;
mod cases;
mod composition;
mod digits;
mod exceptions;
mod linear;
mod period;
mod quadratic;
mod recursion;
mod runs;
mod search;

use crate::formula::{Expr, Formula};
use crate::table::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// For one of many parts of a table.
    Quick,
    Usual,
    /// Some seconds, for when the usual finds nothing.
    Thorough,
}

pub trait Family {
    fn name(&self) -> &'static str;
    /// Formulas that seem to give the table. Each is checked afterwards.
    fn propose(&self, table: &Table, effort: Effort) -> Vec<Expr>;
}

pub fn for_effort(effort: Effort) -> Vec<&'static dyn Family> {
    let mut families: Vec<&dyn Family> = Vec::new();
    if effort != Effort::Thorough {
        families.extend::<[&dyn Family; 7]>([
            &period::Periods,
            &digits::Digits,
            &runs::Runs,
            &linear::Growth,
            &beatty::Beatty,
            &quadratic::Boundaries,
            &cases::Cases,
        ]);
    }
    if effort == Effort::Usual {
        families.push(&composition::Composition);
    }
    families.push(&search::Search);
    families
}

/// Whether a thorough search may well find something simpler.
pub fn is_patchwork(formula: &Formula) -> bool {
    formula.family == search::Search::NAME && formula.bits() > search::SHORT_BITS
}

/// The shortest formula for a part of a table that a quick look finds.
fn shortest_fit(part: &Table) -> Option<Expr> {
    let first = part.rows[0].value;
    if part.rows.iter().all(|row| row.value == first) {
        return Some(first.into());
    }
    let mut proposals: Vec<Expr> = Vec::new();
    for family in for_effort(Effort::Quick) {
        proposals.extend(family.propose(part, Effort::Quick));
    }
    proposals.sort_by(|a, b| a.bits().total_cmp(&b.bits()));
    proposals.into_iter().find(|proposal| proposal.never_overflows() && proposal.fits(part))
}
