//! A recursive function as a loop.

use crate::operators::{Binary::*, Fault};
use crate::range::Range;
use crate::term::{Function, Term};

/// A function whose cases each give a value, or go on to `f(…)`, `f(…) + k` or `1 - f(…)`.
pub struct Iteration {
    /// The first whose test holds counts. The last test is 1.
    pub cases: Vec<(Term, Step)>,
    /// Whether the count says how often to swap 0 and 1, and is not added.
    pub is_flipping: bool,
    /// Whether some step stands for several calls.
    pub joins_steps: bool,
}

pub enum Step {
    Give(Term),
    Again { arguments: Vec<Term>, count: Term },
}

impl Iteration {
    pub fn of(function: &Function) -> Option<Self> {
        let is_plain = |term: &Term| term.all().all(|part| !matches!(part, Term::Recur(_)));
        let naturals = vec![Range::NATURAL; function.parameters().len()];
        let (tested, last) = function.body().cases();
        let (mut cases, mut is_flipping, mut is_adding) = (Vec::new(), false, false);
        for (test, value) in tested.into_iter().chain([(&Term::Number(1), last)]) {
            let (call, count) = match value {
                Term::Binary(Add, x, y) if is_plain(y) => (&**x, Term::clone(y)),
                Term::Binary(Add, x, y) if is_plain(x) => (&**y, Term::clone(x)),
                Term::Binary(Subtract, x, y) if **x == Term::Number(1) => (&**y, Term::Number(1)),
                _ => (value, Term::Number(0)),
            };
            let step = match call {
                _ if !is_plain(test) => return None,
                _ if is_plain(value) => Step::Give(value.clone()),
                Term::Recur(arguments)
                    if arguments.iter().all(is_plain) && count.range(&naturals).least >= 0 =>
                {
                    is_flipping |= matches!(value, Term::Binary(Subtract, ..));
                    is_adding |= matches!(value, Term::Binary(Add, ..));
                    Step::Again { arguments: arguments.to_vec(), count }
                }
                _ => return None,
            };
            cases.push((test.clone(), step));
        }
        let tests: Vec<Term> = cases.iter().map(|(test, _)| test.clone()).collect();
        let mut joins_steps = false;
        for (_, step) in &mut cases {
            if let Some(joined) = step.taken_at_once(&tests) {
                (*step, joins_steps) = (joined, true);
            }
        }
        (!(is_flipping && is_adding)).then_some(Self { cases, is_flipping, joins_steps })
    }

    pub fn step_at(&self, arguments: &[i128]) -> Result<&Step, Fault> {
        for (test, step) in &self.cases {
            if test.value(arguments)? != 0 {
                return Ok(step);
            }
        }
        Err(Fault::Unknown)
    }

    pub fn counts(&self) -> bool {
        let counts = |step: &Step| matches!(step, Step::Again { count, .. } if *count != 0.into());
        self.cases.iter().any(|(_, step)| counts(step))
    }

    /// The function's value, from that of its last case and the sum of the counts.
    pub fn finish(&self, value: &Term, count: &Term) -> Term {
        if self.is_flipping {
            let is_odd = count.with(Remainder, 2).with(Equal, 1);
            is_odd.select(Term::Number(1).with(Subtract, value), value.clone())
        } else {
            value.combine(Add, count)
        }
    }
}

impl Step {
    /// Suppose that a step goes from n to n − s, and that s and all the tests depend on n only
    /// through n / d and through whether d divides n. Then the same case applies, with the same s,
    /// until n gets to the multiple of d below it or passes that.
    fn taken_at_once(&self, tests: &[Term]) -> Option<Self> {
        let Self::Again { arguments, count } = self else { return None };
        let mut changed = (0..arguments.len()).filter(|&own| arguments[own] != Term::Variable(own));
        let (Some(index), None) = (changed.next(), changed.next()) else { return None };
        let n = Term::Variable(index);
        let mut terms: Vec<(i128, Term)> = Vec::new();
        add_terms(&arguments[index], -1, &mut terms);
        terms.remove(terms.iter().position(|term| *term == (-1, n.clone()))?);
        let stride = Term::sum(terms);

        let divisor = stride.all().find_map(|part| match part {
            Term::Binary(Divide, x, divisor) if **x == n && !divisor.contains(&n) => {
                Some(&**divisor)
            }
            _ => None,
        })?;
        let (quotient, remainder) = (n.with(Divide, divisor), n.with(Remainder, divisor));
        let (is_multiple, is_below) = (remainder.negated(), n.with(Less, divisor));
        let steady = [quotient, is_multiple.negated(), is_multiple, is_below.negated(), is_below];
        let is_steady = |term: &Term| {
            let hide = |rest: Term, part: &Term| rest.swapping(part, &Term::Unknown);
            !steady.iter().fold(term.clone(), hide).contains(&n)
        };
        let naturals = vec![Range::NATURAL; arguments.len()];
        let is_positive = stride.range(&naturals).least >= 1 && divisor.range(&naturals).least >= 0;
        if !is_positive || ![&stride, count].into_iter().chain(tests).all(is_steady) {
            return None;
        }
        let room = remainder.with(Max, 1).with(Subtract, 1);
        let times = room.with(Divide, &stride).with(Add, 1);
        let mut arguments = arguments.clone();
        arguments[index] = n.with(Subtract, times.with(Multiply, &stride));
        let count = if *count == 0.into() { 0.into() } else { count.combine(Multiply, times) };
        Some(Self::Again { arguments, count })
    }
}

fn add_terms(term: &Term, sign: i128, terms: &mut Vec<(i128, Term)>) {
    match term {
        Term::Binary(operator @ (Add | Subtract), x, y) => {
            add_terms(x, sign, terms);
            add_terms(y, if *operator == Add { sign } else { -sign }, terms);
        }
        _ => terms.push((sign, term.clone())),
    }
}
