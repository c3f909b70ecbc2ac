//! Sequences that grow by a linear recurrence, such as powers and Fibonacci numbers.

use crate::family::{Context, Family};
use crate::length::{constant_bits, function, gap_bits};
use crate::table::Table;
use crate::tuning::linear::{
    CEILING_BITS, LARGEST_MODULUS, LEAST_RATE, LONGEST_DOUBLING, LONGEST_LAG, MOST_TERMS,
};
use grundy_formula::{Binary, Function, Term};
use itertools::{iproduct, Itertools};
use std::sync::Arc;

pub struct Growth;

impl Family for Growth {
    fn name(&self) -> &'static str {
        "linear recurrences"
    }

    fn propose(&self, table: &Table, _: Context<'_>) -> Vec<Term> {
        let Some((first, values)) = table.sequence() else { return Vec::new() };
        let terms: Vec<i128> = values.into_iter().map(i128::from).collect();
        let index = Term::Variable(0).combine(Binary::Subtract, first);
        fits(&terms).into_iter().map(|found| Term::Call(found, [index.clone()].into())).collect()
    }
}

/// s(n) = the sum of weight · s(n − lag), plus a constant that may depend on n's residue.
struct Recurrence {
    /// (lag, weight)
    parts: Vec<(usize, i128)>,
    constants: Vec<i128>,
    /// The terms before it holds.
    given: Vec<i128>,
}

/// The few shortest recurrences that continue these terms, and rise for ever.
pub fn fits(terms: &[i128]) -> Vec<Arc<Function>> {
    let is_slow =
        terms.last().is_none_or(|&last| (last as f64) < LEAST_RATE.powi(terms.len() as i32) / 20.0);
    if is_slow || terms.len() > MOST_TERMS / 2 || terms.iter().any(|&term| term < 0) {
        return Vec::new();
    }
    let mut found: Vec<Recurrence> = Vec::new();
    for parts in shapes(terms) {
        found.extend(
            (1..=LARGEST_MODULUS).find_map(|modulus| Recurrence::new(terms, &parts, modulus)),
        );
    }
    found.sort_by(|a, b| a.bits().total_cmp(&b.bits()));
    found.into_iter().take(3).map(|own| Arc::new(own.function())).collect()
}

/// Small weights on the last few terms or every second of them, or one or two lags with any weight on the first.
fn shapes(terms: &[i128]) -> Vec<Vec<(usize, i128)>> {
    let mut shapes: Vec<Vec<(usize, i128)>> = Vec::new();
    for (stride, weights) in
        iproduct!(1..=2, std::iter::repeat_n(-1..=3_i128, 4).multi_cartesian_product())
    {
        let parts = (1..).map(|lag| lag * stride).zip(weights).filter(|part| part.1 != 0);
        shapes.push(parts.collect());
    }
    let Some((&last, before)) = terms.split_last() else { return Vec::new() };
    for (lag, &earlier) in (1..=LONGEST_LAG).zip(before.iter().rev()) {
        let ratio = last / earlier.max(1);
        for weight in (ratio - 2).max(1)..=(ratio + 2).min(1 << 20) {
            shapes.push(vec![(lag, weight)]);
            shapes.extend(
                iproduct!(lag + 1..=LONGEST_LAG, [-1, 1]).map(|other| vec![(lag, weight), other]),
            );
        }
    }
    shapes.into_iter().filter(|parts| !parts.is_empty()).unique().collect()
}

impl Recurrence {
    fn new(known: &[i128], parts: &[(usize, i128)], modulus: usize) -> Option<Self> {
        let order = parts.last()?.0;
        let weighted = |terms: &[i128], n: usize| -> i128 {
            parts.iter().map(|&(lag, weight)| weight * terms[n - lag]).sum()
        };
        let mut constants: Vec<i128> = vec![0; modulus];
        let fixed_from = known.len().checked_sub(modulus).filter(|&n| n >= order)?;
        for n in fixed_from..known.len() {
            constants[n % modulus] = known[n] - weighted(known, n);
        }
        let holds = |&n: &usize| known[n] == weighted(known, n) + constants[n % modulus];
        let confirmed = (order..fixed_from).rev().take_while(holds).count();
        if confirmed < modulus.max(2) || constants.iter().any(|constant| constant.abs() > 1000) {
            return None;
        }

        let mut terms = known.to_vec();
        while terms[terms.len() - 1] >> CEILING_BITS == 0 {
            let next = weighted(&terms, terms.len()) + constants[terms.len() % modulus];
            let is_slow = terms
                .len()
                .checked_sub(LONGEST_DOUBLING)
                .is_some_and(|earlier| next / 2 < terms[earlier]);
            if is_slow || next <= terms[terms.len() - 1] || next < 0 || terms.len() == MOST_TERMS {
                return None;
            }
            terms.push(next);
        }
        Some(Self {
            parts: parts.to_vec(),
            constants,
            given: known[..fixed_from - confirmed].to_vec(),
        })
    }

    fn function(&self) -> Function {
        let n = Term::Variable(0);
        let earlier = |lag: usize| Term::Recur([n.with(Binary::Subtract, lag as i128)].into());
        let weighted = Term::sum(self.parts.iter().map(|&(lag, weight)| (weight, earlier(lag))));
        let residue = n.with(Binary::Remainder, self.constants.len() as i128);
        let rule = weighted.combine(Binary::Add, Term::pick(&self.constants, residue));
        let is_given = n.with(Binary::Less, self.given.len() as i128);
        function(1, is_given.choose(Term::pick(&self.given, n.clone()), rule), self.bits())
    }

    fn bits(&self) -> f64 {
        let gaps = [&[0], &self.given[..]]
            .concat()
            .windows(2)
            .map(|pair| gap_bits((pair[1] - pair[0]).abs()))
            .sum::<f64>();
        let parts = self
            .parts
            .iter()
            .map(|&(lag, weight)| constant_bits(lag as i128) + constant_bits(weight) - 1.0);
        let constants = self.constants.iter().map(|&constant| {
            if constant == 0 {
                1.0
            } else {
                1.0 + constant_bits(constant)
            }
        });
        2.0 + gaps + parts.sum::<f64>() + constants.sum::<f64>()
    }
}
