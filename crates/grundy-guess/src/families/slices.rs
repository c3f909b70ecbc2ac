//! Tables whose slices are periodic, with a period that is linear in the slice's parameters.
//!
//! The place within the period, and the number of periods, then become terms of an expression.

use super::{guards, search};
use crate::family::{Context, Family};
use crate::length::constant_bits;
use crate::table::{Point, Table};
use crate::tuning::slices::{CONSTANTS, CONSTANT_PERIODS, LEAST_TESTED, WEIGHTS};
use grundy_formula::{Binary, Term};
use itertools::{iproduct, Itertools};

/// With the search for an expression.
pub struct Slices(pub search::Enumeration);

impl Family for Slices {
    fn name(&self) -> &'static str {
        "periods that a parameter sets"
    }

    fn propose(&self, table: &Table, context: Context<'_>) -> Vec<Term> {
        let Some(repeat) = Repeat::of(table, 1) else { return Vec::new() };
        let along = repeat.axes.iter().map(|&axis| Term::Variable(axis));
        let level = along.clone().reduce(|a, b| a.combine(Binary::Min, b)).unwrap_or(Term::Unknown);
        let mut terms: Vec<Term> = Vec::new();
        let common = repeat.weights.iter().fold(repeat.constant.into(), |common, &weight| {
            Binary::Gcd.apply(common, weight.into()).unwrap_or(1)
        });
        for period in [repeat.period_over(common as i64), repeat.period()] {
            terms.extend(
                [Binary::Remainder, Binary::Divide]
                    .map(|operator| guards::guarded(operator, &level, &period)),
            );
        }
        if let Some((a, b)) = along.collect_tuple() {
            terms.extend([a.combine(Binary::Add, b.clone()), a.distance(b), level]);
        }
        self.0.propose_with(table, &terms, context)
    }
}

/// The value stays the same when one or two parameters grow by the period.
pub struct Repeat {
    pub axes: Vec<usize>,
    weights: Point,
    constant: i64,
}

impl Repeat {
    /// The shortest that is no constant, and holds but on the first `skipped` values of each parameter.
    pub fn of(table: &Table, skipped: i64) -> Option<Self> {
        let directions =
            table.sizes().powerset().filter(|axes| (1..table.arity()).contains(&axes.len()));
        let mut found: Vec<Self> = Vec::new();
        for axes in directions {
            let with =
                |weights: Point, constant: i64| Self { axes: axes.clone(), weights, constant };
            if CONSTANT_PERIODS.iter().any(|&constant| with([0; 3], constant).holds(table, skipped))
            {
                continue;
            }
            let weights = iproduct!(WEIGHTS, WEIGHTS, WEIGHTS).map(Point::from).filter(|weights| {
                let is_free = |axis: usize| axis < table.arity() && !axes.contains(&axis);
                *weights != [0; 3] && (0..3).all(|axis| weights[axis] == 0 || is_free(axis))
            });
            let all =
                iproduct!(weights, CONSTANTS).map(|(weights, constant)| with(weights, constant));
            found.extend(all.filter(|repeat| repeat.holds(table, skipped)));
        }
        found.into_iter().min_by_key(|repeat| {
            (repeat.weights.iter().sum::<i64>(), constant_bits(repeat.constant.into()) as i64)
        })
    }

    pub fn period(&self) -> Term {
        self.period_over(1)
    }

    fn period_over(&self, factor: i64) -> Term {
        let terms = (0..).zip(self.weights).map(|(axis, weight)| (weight, Term::Variable(axis)));
        Term::sum(
            terms
                .chain([(self.constant, 1.into())])
                .map(|(weight, term)| ((weight / factor).into(), term)),
        )
    }

    fn holds(&self, table: &Table, skipped: i64) -> bool {
        let mut tested: usize = 0;
        for row in &table.rows {
            let period = (0..3).fold(self.constant, |sum, axis| {
                sum.saturating_add(self.weights[axis].saturating_mul(row.at[axis]))
            });
            if period < 1
                || (0..table.arity()).any(|axis| row.at[axis] - table.least(axis) < skipped)
            {
                continue;
            }
            let mut later = row.at;
            self.axes.iter().for_each(|&axis| later[axis] = later[axis].saturating_add(period));
            match table.get(&later) {
                Some(value) if value != row.value => return false,
                Some(_) => tested += 1,
                None => {}
            }
        }
        LEAST_TESTED * tested >= table.rows.len()
    }
}
