//! What every kind of formula offers, and what it may ask for.

use crate::length::Length;
use crate::table::{OnTable, Table, MAX_PARAMETERS};
use crate::tuning::evidence::SAFE_BITS;
use grundy_formula::{Binary, Range, Term, Unary};
use std::ops::ControlFlow;

/// Is told what is being tried, again and again. After a `Break`, the search soon ends.
pub type Progress<'a> = &'a (dyn Fn(&str) -> ControlFlow<()> + Sync);

pub trait Family: Sync {
    fn name(&self) -> &'static str;
    /// Formulas that seem to give the table. Each is checked afterwards.
    fn propose(&self, table: &Table, context: Context<'_>) -> Vec<Term>;
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The families for one of many parts of a table.
    pub quick: &'a [&'a dyn Family],
    pub progress: Progress<'a>,
}

impl Context<'_> {
    pub fn proposals(self, family: &dyn Family, table: &Table) -> Vec<Term> {
        match (self.progress)(family.name()) {
            ControlFlow::Continue(()) => family.propose(table, self),
            ControlFlow::Break(()) => Vec::new(),
        }
    }

    /// The shortest formula for a part of a table that a quick look finds.
    pub fn shortest_fit(self, part: &Table) -> Option<Term> {
        self.shortest_of(self.quick, part)
    }

    pub fn shortest_of(self, families: &[&dyn Family], part: &Table) -> Option<Term> {
        let first = part.rows[0].value;
        if part.rows.iter().all(|row| row.value == first) {
            return Some(first.into());
        }
        let mut proposals: Vec<Term> =
            families.iter().flat_map(|&family| self.proposals(family, part)).collect();
        proposals.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
        proposals.into_iter().find(|proposal| is_usable(proposal, part))
    }
}

/// Whether a formula gives the table, and its steps suit the integers of Rust and C++.
pub fn is_usable(formula: &Term, table: &Table) -> bool {
    let range = |term: &Term| term.range(&[Range::new(0, 1 << SAFE_BITS); MAX_PARAMETERS]);
    let is_too_wide = |term: &Term| match term {
        Term::Binary(Binary::Power, base, _) if **base == Term::Number(2) => false,
        Term::Binary(Binary::Multiply | Binary::Power, ..) => !range(term).fits_128_bits(),
        Term::Unary(Unary::Abs | Unary::Isqrt, _) => false,
        Term::Unary(..)
        | Term::Binary(Binary::Xor | Binary::BitAnd | Binary::BitOr | Binary::Gcd, ..) => {
            term.parts().any(|part| !range(part).fits_64_bits())
        }
        _ => false,
    };
    let expanded = formula.expanded();
    // An inverse bounds the arguments of its function itself.
    let recursive =
        expanded.all().filter(|term| matches!(term, Term::Call(..))).filter_map(Term::function);
    let mut bodies = recursive.map(|function| function.body()).chain([&expanded]);
    bodies.all(|body| !body.all().any(is_too_wide)) && formula.fits(table)
}
