//! The numerations, moduli and formulas that the rules suggest.

use grundy_formula::{Binary, Linear, Numeration, Term};
use grundy_rules::numbers::{NumberRules, Set};
use itertools::Itertools;

/// A table is too short for the digits of a larger base.
const LARGEST_BASE: i128 = 16;

fn terms(rules: &NumberRules) -> impl Iterator<Item = &Term> {
    rules
        .moves()
        .flat_map(|option| option.terms())
        .chain(rules.kinds.iter().map(|kind| &kind.exists))
}

/// The numbers in the rules, from the largest.
pub fn constants(rules: &NumberRules) -> Vec<i128> {
    let numbers = terms(rules).flat_map(Term::all).filter_map(|term| match *term {
        Term::Number(number) => Some(number),
        _ => None,
    });
    numbers.sorted().rev().dedup().collect()
}

/// The likeliest first.
pub fn bases(rules: &NumberRules) -> Vec<Numeration> {
    let of_sets = rules.moves().flat_map(|option| &option.loops).filter_map(|set| match set {
        Set::Powers(Term::Number(base), _) => Some(*base),
        _ => None,
    });
    let factors = terms(rules).flat_map(Term::all).filter_map(|term| match term {
        Term::Binary(Binary::Multiply | Binary::Divide, x, y) => match (&**x, &**y) {
            (Term::Number(factor), _) | (_, Term::Number(factor)) => Some(*factor),
            _ => None,
        },
        _ => None,
    });
    let suggested = factors
        .flat_map(|factor| [factor, factor.saturating_add(1)])
        .filter(|&base| base <= LARGEST_BASE);
    let bases = [2]
        .into_iter()
        .chain(of_sets.filter(|&base| base <= LARGEST_BASE.pow(2)))
        .chain([3])
        .chain(suggested)
        .chain([10]);
    // A set is automatic in base 4, 8 or 9 only if it is in base 2 or 3.
    let bases = bases.filter(|&base| base >= 2 && ![4, 8, 9, 16].contains(&base)).unique();
    bases.map(|base| Numeration::base(base as u32)).collect()
}

/// The numeration in which the first multiple of a square root in some formulas is an automaton.
pub fn for_roots(formulas: &[Term]) -> std::option::IntoIter<Numeration> {
    let radicand = formulas.iter().flat_map(Term::all).find_map(Term::times_root).map(|own| own.0);
    let is_square = |number: i128| number.isqrt().pow(2) == number;
    let m = radicand.and_then(|own| (1..=LARGEST_BASE).find(|m| is_square(own * (m * m + 4))));
    m.and_then(|m| Numeration::recurrent(&[m as u32, 1])).into_iter()
}

/// The sums of parameters that the rules or the formulas divide by, without any common factor.
pub fn moduli(rules: &NumberRules, formulas: &[Term]) -> Vec<Linear> {
    let mut found: Vec<Linear> = Vec::new();
    for term in formulas.iter().chain(terms(rules)).flat_map(Term::all) {
        let Term::Binary(Binary::Divide | Binary::Remainder, _, divisor) = term else { continue };
        let mut sum = Linear::of(divisor);
        let coefficients = sum.variables.iter().map(|&(_, own)| i128::from(own));
        let common = coefficients
            .fold(sum.constant, |common, own| Binary::Gcd.apply(common, own).unwrap_or(1));
        if !sum.variables.is_empty() {
            sum.variables.iter_mut().for_each(|(_, own)| *own /= common as i64);
            sum.constant /= common;
            if !found.contains(&sum) {
                found.push(sum);
            }
        }
    }
    found
}

/// How many values each outermost range of a kind has, as formulas of its axes. That is the Grundy
/// value if the move is to any smaller heap of Nim.
pub fn counts_of_options(rules: &NumberRules, kind: usize) -> impl Iterator<Item = Term> + '_ {
    let axes = rules.axes(kind);
    rules.kinds[kind].moves.iter().filter_map(move |option| {
        let Some(Set::Range(first, last)) = option.loops.first() else { return None };
        let end = match last {
            Term::Binary(Binary::Subtract, end, one) if **one == Term::Number(1) => {
                Term::clone(end)
            }
            _ => last.combine(Binary::Add, 1),
        };
        let argument =
            |variable: usize| axes.iter().position(|&axis| axis == variable).map(Term::Variable);
        Some(end.combine(Binary::Subtract, first).replacing(&argument))
    })
}
