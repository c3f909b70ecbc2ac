//! Runs of equal or rising values, whose starts are polynomial, geometric or linearly recurrent.

use super::{exceptions, linear, period};
use crate::family::{Context, Family};
use crate::length::{constant_bits, function, Length};
use crate::table::Table;
use crate::tuning::runs::{LARGEST_MODULUS, MOST_IRREGULAR, MOST_RUNS};
use grundy_formula::{Binary, Function, Term, Unary};
use itertools::{iproduct, Itertools};
use std::sync::Arc;

pub struct Runs;

impl Family for Runs {
    fn name(&self) -> &'static str {
        "runs"
    }

    fn propose(&self, table: &Table, _: Context<'_>) -> Vec<Term> {
        let Some((first, values)) = table.sequence() else { return Vec::new() };
        let runs = [0, 1, -1].into_iter().flat_map(|slope| with_slope(first, &values, slope));
        runs.chain(at_marks(first, &values)).collect()
    }
}

/// Formulas in which the value rises by `slope` at each step of a run.
fn with_slope(first: i64, values: &[i64], slope: i64) -> Vec<Term> {
    let (mut starts, mut openings): (Vec<i128>, Vec<i64>) = (Vec::new(), Vec::new());
    let mut next = i128::from(first);
    for run in values.chunk_by(|a, b| a.checked_add(slope) == Some(*b)).take(MOST_RUNS) {
        starts.push(next);
        openings.push(run[0]);
        next += run.len() as i128;
    }
    let Some(opening) = period::shortest(0, &openings) else { return Vec::new() };

    let formula = |starts: Starts| {
        let n = Term::Variable(0);
        let offset = n.combine(Binary::Subtract, starts.latest());
        let body =
            Term::sum([(1, opening.of(std::slice::from_ref(&starts.run))), (slope.into(), offset)]);
        // Winning and losing runs can only take turns.
        let opening_bits = if openings.iter().all(|value| matches!(value, 0 | 1)) && slope == 0 {
            1.0
        } else {
            opening.bits()
        };
        function(1, body, 4.0 + 4.0 * slope.abs() as f64 + opening_bits + starts.bits()).call([n])
    };
    continuations(&starts).into_iter().map(formula).collect()
}

/// Formulas for two values, one of which comes only at the terms of a sequence.
fn at_marks(first: i64, values: &[i64]) -> Vec<Term> {
    let counts = values.iter().sorted_unstable().dedup_with_count().sorted();
    let Some(((_, &rare), (_, &usual))) = counts.collect_tuple() else { return Vec::new() };
    let marks = (i128::from(first)..).zip(values).filter(|&(_, &value)| value == rare);
    let marks: Vec<i128> = marks.map(|(n, _)| n).take(MOST_RUNS).collect();
    let formula = |marks: Starts| {
        let n = Term::Variable(0);
        let body = marks.latest().with(Binary::Equal, &n).select(rare.into(), usual.into());
        function(1, body, 5.0 + marks.bits()).call([n])
    };
    continuations(&marks).into_iter().map(formula).collect()
}

/// A rising sequence.
struct Starts {
    sequence: Arc<Function>,
    /// The index of the last term that is at most the variable.
    run: Term,
}

impl Starts {
    fn new(sequence: Arc<Function>) -> Self {
        Self { run: Term::Inverse(sequence.clone(), Term::Variable(0).into()), sequence }
    }

    /// The last term that is at most the variable.
    fn latest(&self) -> Term {
        Term::Call(self.sequence.clone(), [self.run.clone()].into())
    }

    fn bits(&self) -> f64 {
        self.sequence.length.unwrap_or_default()
    }
}

fn continuations(terms: &[i128]) -> Vec<Starts> {
    linear::fits(terms).into_iter().map(Starts::new).chain(polynomial(terms)).collect()
}

/// The shortest way to give the starts by polynomials of degree 2 or 3 that take turns.
fn polynomial(starts: &[i128]) -> Option<Starts> {
    let shapes = iproduct!(2..=3, 1..=LARGEST_MODULUS, 0..=MOST_IRREGULAR);
    let fits = shapes.filter_map(|(degree, modulus, irregular)| {
        polynomial_of_shape(starts, degree, modulus, irregular)
    });
    fits.min_by(|a, b| a.bits().total_cmp(&b.bits()))
}

fn polynomial_of_shape(
    starts: &[i128],
    degree: usize,
    modulus: usize,
    irregular: usize,
) -> Option<Starts> {
    // Six times each coefficient, by power and then by residue.
    let mut coefficients: Vec<Vec<i128>> = vec![vec![0; modulus]; 4];
    for index in irregular..irregular + modulus {
        let own: Vec<i128> = starts.get(index..)?.iter().step_by(modulus).copied().collect();
        let found = interpolate(&own, (index / modulus) as i128, degree)?;
        for (by_residue, coefficient) in coefficients.iter_mut().zip(found) {
            by_residue[index % modulus] = coefficient;
        }
    }
    let leading = &coefficients[degree];
    if leading[0] <= 0
        || !leading.iter().all_equal()
        || coefficients.iter().flatten().any(|item| item.abs() > 1 << 40)
    {
        return None;
    }

    let common = [6, 3, 2]
        .into_iter()
        .find(|factor| coefficients.iter().flatten().all(|item| item % factor == 0))
        .unwrap_or(1);
    let [quotient, residue] = [Binary::Divide, Binary::Remainder]
        .map(|operator| Term::Variable(0).combine(operator, modulus as i64));
    let (mut total, mut bits): (Term, f64) = (0.into(), 2.0 * (modulus + degree) as f64);
    for by_residue in coefficients[..=degree].iter().rev() {
        let reduced: Vec<i128> = by_residue.iter().map(|item| item / common).collect();
        bits += reduced.iter().dedup().map(|&item| constant_bits(item)).sum::<f64>();
        total = total
            .combine(Binary::Multiply, quotient.clone())
            .combine(Binary::Add, Term::pick(&reduced, residue.clone()));
    }
    let rule = total.combine(Binary::Divide, Term::Number(6 / common));
    let rises = |index: i128| rule.value(&[index]).ok() < rule.value(&[index + 1]).ok();
    if !(1 << 30..).take(modulus).all(rises) {
        return None;
    }
    let head: Vec<i64> = starts[..irregular].iter().map(|&start| start as i64).collect();
    let sequence =
        function(1, exceptions::after_head(0, &head, rule), bits + 5.0 * irregular as f64);
    let mut starts = Starts::new(Arc::new(sequence));
    if (degree, modulus, irregular) == (2, 1, 0) {
        starts.run = root([2, 1, 0].map(|power| coefficients[power][0] / common), 6 / common);
    }
    Some(starts)
}

/// The largest j with a·j² + b·j + c ≤ d·n, or 0 before the sequence starts.
fn root([a, b, c]: [i128; 3], d: i128) -> Term {
    // Completing the square needs no factor of 4 if b is even.
    let (scale, b) = if b % 2 == 0 { (1, b / 2) } else { (2, b) };
    let (factor, n) = (scale * scale * a, Term::Variable(0));
    let n = if c > 0 { n.with(Binary::Max, c / d) } else { n };
    let square = n.combine(Binary::Multiply, factor * d).combine(Binary::Add, b * b - factor * c);
    square.under(Unary::Isqrt).combine(Binary::Subtract, b).combine(Binary::Divide, scale * a)
}

/// Six times the coefficients, lowest first, of the polynomial that gives `terms` from `first` on.
/// It must be confirmed by two terms.
fn interpolate(terms: &[i128], first: i128, degree: usize) -> Option<[i128; 4]> {
    let mut differences = terms.to_vec();
    let mut total = [0_i128; 4];
    // Six times the binomial coefficient (x - first choose order), as a polynomial in x.
    let mut binomial: [i128; 4] = [6, 0, 0, 0];
    for order in 0..=degree as i128 {
        let leading = *differences.first()?;
        total = std::array::from_fn(|power| total[power] + leading * binomial[power]);
        differences = differences.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let lower = |power: usize| if power == 0 { 0 } else { binomial[power - 1] };
        binomial = std::array::from_fn(|power| {
            (lower(power) - (first + order) * binomial[power]) / (order + 1)
        });
    }
    (differences.len() >= 2 && differences.iter().all(|&difference| difference == 0))
        .then_some(total)
}
