//! Beatty sequences ⌊αn + β⌋ for a quadratic irrational α, and the pairs of Wythoff's game.

use super::exceptions;
use crate::family::{Context, Family};
use crate::length::{constant_bits, function, Length};
use crate::table::Table;
use crate::tuning::beatty::{LARGEST_DENOMINATOR, LARGEST_GAP, LARGEST_RADICAND, MOST_TERMS};
use grundy_formula::Binary::{Add, And, Divide, Equal, Min, Multiply, Power, Remainder, Subtract};
use grundy_formula::{Term, Unary};
use itertools::iproduct;

pub struct Beatty;

impl Family for Beatty {
    fn name(&self) -> &'static str {
        "Beatty sequences"
    }

    fn propose(&self, table: &Table, _: Context<'_>) -> Vec<Term> {
        match table.sequence() {
            Some((first, values)) => sequences(first, &values[..values.len().min(MOST_TERMS)]),
            None if table.arity() > 1 && table.is_win_or_lose() => pairs(table),
            None => Vec::new(),
        }
    }
}

/// The positions (⌊αi⌋, ⌊αi⌋ + gap · i) of one outcome, shifted alike. As the two sequences share
/// out the whole numbers, the gap fixes α. It may follow a third parameter.
fn pairs(table: &Table) -> Vec<Term> {
    let mut layouts: Vec<(usize, usize, Term)> = Vec::new();
    if table.arity() == 2 {
        layouts.extend((1..=LARGEST_GAP).map(|gap| (0, 1, gap.into())));
    } else {
        for ((x, y, third), more) in iproduct!([(0, 1, 2), (0, 2, 1), (1, 2, 0)], 0..=1) {
            layouts.push((x, y, Term::Variable(third).combine(Add, more)));
        }
    }
    let mut proposals: Vec<Term> = Vec::new();
    for ((x, y, gap), shift, outcome) in iproduct!(layouts, -1..=2, 0..=1) {
        let formula = is_pair([x, y], &gap, shift).select(outcome.into(), (1 - outcome).into());
        let bits = 16.0 + gap.bits() + if shift == 0 { 0.0 } else { 6.0 };
        let formula =
            function(table.arity(), formula, bits).call(Term::variables_up_to(table.arity()));
        proposals.extend(exceptions::patched(table, formula));
    }
    proposals
}

/// Here α = (2 − gap + √(gap² + 4)) / 2.
fn is_pair([x, y]: [usize; 2], gap: &Term, shift: i64) -> Term {
    let [a, b] = [x, y].map(Term::Variable);
    let apart = a.distance(&b);
    let index = apart.combine(Divide, gap);
    let smaller = match *gap {
        Term::Number(gap) => {
            Term::sum([(2 - gap, index.clone()), (1, times_root(&index, gap * gap + 4))])
        }
        _ => {
            let square = Term::sum([(1, apart.combine(Power, 2)), (4, index.combine(Power, 2))]);
            Term::sum([(2, index), (1, square.under(Unary::Isqrt)), (-1, apart.clone())])
        }
    };
    let is_on_it = a.combine(Min, b).with(Equal, smaller.with(Divide, 2).combine(Add, shift));
    match gap {
        Term::Number(1) => is_on_it,
        _ => apart.with(Remainder, gap).with(Equal, 0).with(And, is_on_it),
    }
}

/// Values that are a Beatty sequence, or the steps of one.
fn sequences(first: i64, values: &[i64]) -> Vec<Term> {
    let n = Term::Variable(0);
    let values: Vec<i128> = values.iter().map(|&value| value.into()).collect();
    let mut totals: Vec<i128> = vec![0];
    for value in &values {
        totals.push(totals[totals.len() - 1] + value);
    }
    let mut proposals: Vec<Term> = Vec::new();
    for (line, bits) in lines(first, &values) {
        proposals.push(function(1, line, bits).call([n.clone()]));
    }
    for (line, bits) in lines(first, &totals) {
        let step = line.of(&[n.combine(Add, 1)]).combine(Subtract, line);
        proposals.push(function(1, step, bits + 4.0).call([n.clone()]));
    }
    proposals
}

/// Each (p · m ± ⌊m√d⌋ + q) / r, with m = n or n + 1, that gives the terms, and its length.
fn lines(first: i64, terms: &[i128]) -> Vec<(Term, f64)> {
    let mut found: Vec<(Term, f64)> = Vec::new();
    let slope = (terms[terms.len() - 1] - terms[0]) as f64 / (terms.len() - 1) as f64;
    if terms.len() < 20 || slope.abs() > 100.0 || first > 1 << 20 {
        return found;
    }
    let radicands = (2..=LARGEST_RADICAND).filter(|d| d.isqrt().pow(2) != *d);
    for (d, r, sign, shift) in iproduct!(radicands, 1..=LARGEST_DENOMINATOR, [1, -1], 0..=1) {
        let p = (slope * r as f64 - sign as f64 * (d as f64).sqrt()).round() as i128;
        let (mut least, mut most): (i128, i128) = (i128::MIN, i128::MAX);
        for (m, term) in (i128::from(first + shift)..).zip(terms) {
            let missing = term * i128::from(r) - p * m - sign * (i128::from(d) * m * m).isqrt();
            // For m = 0 alone the root is whole, and rounding it the other way differs.
            if m > 0 {
                (least, most) = (least.max(missing), most.min(missing + i128::from(r) - 1));
            }
            if least > most {
                break;
            }
        }
        if least <= most {
            let (q, m) = (0.clamp(least, most), Term::Variable(0).combine(Add, shift));
            let root = times_root(&m, d.into());
            let line = Term::sum([(p, m), (sign, root), (q, 1.into())]).combine(Divide, r);
            let bits: f64 = [d.into(), r.into(), p, q].into_iter().map(constant_bits).sum();
            found.push((line, 8.0 + bits + 2.0 * shift as f64));
        }
    }
    found
}

/// ⌊m√d⌋.
fn times_root(m: &Term, d: i128) -> Term {
    Term::Number(d).with(Multiply, m.with(Power, 2)).under(Unary::Isqrt)
}
