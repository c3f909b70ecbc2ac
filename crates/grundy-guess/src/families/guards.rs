//! Divisions whose divisor is sometimes 0. The search takes x / 0 as 0 and x % 0 as x, and a formula
//! has to say so.

use grundy_formula::{Binary, Term};

/// `x` and `y` under an operator, with a case of its own for a divisor of 0.
pub fn guarded(operator: Binary, x: &Term, y: &Term) -> Term {
    match operator {
        Binary::Divide => y.negated().choose(0, x.combine(operator, y)),
        Binary::Remainder => y.negated().choose(x, x.combine(operator, y)),
        _ => x.combine(operator, y),
    }
}

/// The value of [`guarded`], unless the divisor is negative.
#[inline(always)]
pub fn apply(operator: Binary, x: i128, y: i128) -> Option<i128> {
    match (operator, y) {
        (Binary::Divide | Binary::Remainder, ..0) => None,
        (Binary::Divide, 0) => Some(0),
        (Binary::Remainder, 0) => Some(x),
        _ => operator.apply(x, y).ok(),
    }
}

/// The test, the value for 0 and the division, if it is a guard.
fn parts(term: &Term) -> Option<[&Term; 3]> {
    let Term::If(test, at_zero, division) = term else { return None };
    let Term::Binary(Binary::Divide | Binary::Remainder, _, y) = &**division else { return None };
    (y.negated() == **test).then_some([test, at_zero, division])
}

/// The term without its guards.
pub fn dropped(term: &Term) -> Term {
    parts(term).map_or_else(|| term.map(dropped), |[.., division]| dropped(division))
}

/// The term with its guards as its first cases.
pub fn hoisted(term: &Term) -> Term {
    let is_innermost = |test: &&Term| test.all().all(|part| parts(part).is_none());
    let Some(test) = term.all().filter_map(|part| Some(parts(part)?[0])).find(is_innermost) else {
        return term.clone();
    };
    let mut at_zero = decided(term, test, true);
    if let Some((variable, value)) = test.bound_on_variable() {
        at_zero = at_zero.swapping(&Term::Variable(variable), &value.into());
    }
    test.choose(hoisted(&at_zero.simplified()), hoisted(&decided(term, test, false)))
}

fn decided(term: &Term, test: &Term, holds: bool) -> Term {
    match parts(term) {
        Some([own, at_zero, division]) if own == test => {
            decided(if holds { at_zero } else { division }, test, holds)
        }
        _ => term.map(|part| decided(part, test, holds)),
    }
}
