//! Bounds on a term's values. They choose its type in code, and show which cases cannot arise.

use crate::operators::{Binary::*, Unary};
use crate::range::{product, Range, ABOVE_ALL, BELOW_ALL};
use crate::term::{Function, Term};

/// A recursive function's ranges are widened to 64 bits if they still grow after so many rounds.
const ROUNDS: usize = 6;

/// The ranges that a term's variables have, and that of a [`Term::Recur`].
#[derive(Clone)]
pub(crate) struct Bounds {
    pub variables: Vec<Range>,
    pub recursion: Range,
}

impl Term {
    /// The small constant d and the term x, if it is `isqrt(d * x * x)`. That fits where d·x² does not.
    pub fn times_root(&self) -> Option<(i128, &Self)> {
        let Self::Unary(Unary::Isqrt, product) = self else { return None };
        let Self::Binary(Multiply, first, second) = &**product else { return None };
        let (factor, number) = match (&**first, &**second) {
            (factor, Self::Binary(Multiply, x, y)) if x == y => (factor, &**x),
            (factor, Self::Binary(Power, x, y)) if **y == Self::Number(2) => (factor, &**x),
            (Self::Binary(Multiply, factor, x), y) if **x == *y => (&**factor, y),
            _ => return None,
        };
        let &Self::Number(factor @ 1..=1024) = factor else { return None };
        Some((factor, number))
    }

    /// Ranges that have all the values of the variables, out of these, at which it is not 0.
    pub fn narrowing(&self, variables: Vec<Range>) -> Option<Vec<Range>> {
        Some(Bounds { variables, recursion: Range::SIGNED }.branch(self, true)?.variables)
    }

    /// The term that is 1 where this is not 0, and 0 elsewhere, for variables that are not negative.
    pub fn indicator(&self) -> Self {
        let naturals = vec![Range::NATURAL; self.variables().max().map_or(0, |last| last + 1)];
        match self {
            _ if Range::new(0, 1).holds(self.range(&naturals)) => self.clone(),
            Self::If(test, then, otherwise) => test.select(then.indicator(), otherwise.indicator()),
            _ => self.as_truth(),
        }
    }

    /// The term that says who wins where this gives a value: its sign if there are draws, and else
    /// whether it is not 0.
    pub fn as_outcome(&self, has_draws: bool) -> Self {
        let any = vec![Range::ANY; self.variables().max().map_or(0, |last| last + 1)];
        match self {
            _ if Range::new(-i128::from(has_draws), 1).holds(self.range(&any)) => self.clone(),
            _ if has_draws => self.with(Min, 1).with(Max, -1),
            _ => self.as_truth(),
        }
    }

    /// Bounds on its values, for variables in these ranges. Those of a recursive function are cut
    /// to 64 bits, as emitted code stops beyond that.
    pub fn range(&self, variables: &[Range]) -> Range {
        Bounds { variables: variables.to_vec(), recursion: Range::SIGNED }.range(self)
    }
}

impl Bounds {
    pub fn range(&self, term: &Term) -> Range {
        match term {
            Term::Number(number) => Range::of(&[*number]),
            Term::Variable(index) => self.variables[*index],
            Term::Unary(function, x) => match (self.range(x), term.times_root()) {
                (Range { most: ABOVE_ALL, .. }, Some((factor, number))) => {
                    Range::new(0, product(self.range(number).magnitude(), factor.isqrt() + 1))
                }
                (range, _) => range.under(*function),
            },
            Term::Binary(operator @ (And | Or), x, y) => {
                // This is what it gives without a look at the second side.
                let early = Range::of(&[(*operator == Or).into()]);
                let late = self.branch(x, *operator == And).map(|own| own.range(y).as_truth());
                self.range(x).as_truth().and(early).or(late.unwrap_or(Range::EMPTY))
            }
            Term::Binary(operator, x, y) if operator.compares() && x == y => {
                Range::of(&[matches!(operator, AtMost | Equal).into()])
            }
            Term::Binary(Multiply, x, y) if x == y => self.range(x).with(Power, Range::of(&[2])),
            Term::Binary(operator, x, y) => self.range(x).with(*operator, self.range(y)),
            Term::If(test, then, otherwise) => [(then, true), (otherwise, false)]
                .into_iter()
                .filter_map(|(value, holds)| Some(self.branch(test, holds)?.range(value)))
                .fold(Range::EMPTY, Range::or),
            Term::Item(list, _) => Range::of(list),
            Term::Call(function, parts) => {
                let inside = function.bounds(parts.iter().map(|part| self.range(part)).collect());
                if function.is_recursive() {
                    inside.recursion
                } else {
                    inside.range(function.body())
                }
            }
            Term::Recur(_) => self.recursion,
            Term::Inverse(function, x) => match self.range(x).most {
                ABOVE_ALL => Range::NATURAL,
                most => function
                    .first_power_above(most)
                    .map_or(Range::NATURAL, |end| Range::new(0, end - 1)),
            },
            Term::Apply(..) if term.is_truth() => Range::new(0, 1),
            Term::Apply(..) | Term::Each(..) | Term::Local(_) => Range::ANY,
            Term::Unknown => Range::EMPTY,
        }
    }

    /// The bounds where a condition holds, or where it does not. `None` if that is nowhere.
    pub fn branch(&self, test: &Term, holds: bool) -> Option<Self> {
        let mut narrowed = self.clone();
        narrowed.assume(&if holds { test.as_truth() } else { test.negated() }).then_some(narrowed)
    }

    /// Narrows the variables to where a condition holds. Returns whether it can.
    fn assume(&mut self, test: &Term) -> bool {
        let Term::Binary(operator, x, y) = test else { return *test != Term::Number(0) };
        match operator {
            And => self.assume(&x.as_truth()) && self.assume(&y.as_truth()),
            Or => {
                let mut second = self.clone();
                match (self.assume(&x.as_truth()), second.assume(&y.as_truth())) {
                    (true, true) => {
                        let pairs = self.variables.iter_mut().zip(second.variables);
                        pairs.for_each(|(own, other)| *own = own.or(other));
                    }
                    (true, false) => {}
                    (false, true) => *self = second,
                    (false, false) => return false,
                }
                true
            }
            _ => {
                let (left, right) = (self.range(x), self.range(y));
                let one = Range::of(&[(*operator == Less).into()]);
                let narrowed = |own: Range, other: Range, is_left: bool| match operator {
                    Equal => own.and(other),
                    Unequal if other.only() == Some(own.least) => {
                        own.and(Range::new(own.least + 1, ABOVE_ALL))
                    }
                    Unequal => own,
                    _ if is_left => own.and(Range::new(BELOW_ALL, other.with(Subtract, one).most)),
                    _ => own.and(Range::new(other.with(Add, one).least, ABOVE_ALL)),
                };
                for (side, range) in
                    [(x, narrowed(left, right, true)), (y, narrowed(right, left, false))]
                {
                    if let Term::Variable(index) = **side {
                        self.variables[index] = range;
                    }
                }
                left.with(*operator, right).most >= 1
            }
        }
    }

    /// The term without the steps and the cases that the bounds decide. Where it had no value, it
    /// may now have one, but a case that is left open stays so.
    pub fn fold(&self, term: &Term) -> Term {
        let is_closed = |_: &i128| !term.any(&|part| *part == Term::Unknown);
        if let Some(only) = self.range(term).only().filter(is_closed) {
            return Term::Number(only);
        }
        let branch =
            |test: &Term, holds: bool, value: &Term| Some(self.branch(test, holds)?.fold(value));
        match term {
            Term::If(test, then, otherwise) => {
                match (branch(test, true, then), branch(test, false, otherwise)) {
                    (Some(then), Some(otherwise)) => self.fold(test).choose(then, otherwise),
                    (then, otherwise) => then.or(otherwise).unwrap_or(Term::Unknown),
                }
            }
            Term::Binary(operator @ (And | Or), x, y) => {
                let is_idle = |side: &Term| matches!(side, Term::Number(value) if (*value != 0) == (*operator == And));
                match (self.fold(&x.as_truth()), branch(x, *operator == And, &y.as_truth())) {
                    (x, Some(y)) if is_idle(&x) => y.as_truth(),
                    (x, Some(y)) if !is_idle(&y) => x.with(*operator, y),
                    (x, _) => x.as_truth(),
                }
            }
            _ => match term.map(|part| self.fold(part)) {
                Term::Binary(Min, x, y) | Term::Binary(Max, y, x)
                    if self.range(&x).most <= self.range(&y).least =>
                {
                    Term::clone(if matches!(term, Term::Binary(Min, ..)) { &x } else { &y })
                }
                Term::Unary(Unary::Abs, x) if self.range(&x).least >= 0 => Term::clone(&x),
                Term::Binary(operator, x, y) => x.combine(operator, &*y),
                whole => whole,
            },
        }
    }

    /// Visits the arguments of each [`Term::Recur`] that can be reached.
    fn each_recursion(&self, term: &Term, visit: &mut dyn FnMut(&[Term], &Self)) {
        let Term::If(test, then, otherwise) = term else {
            if let Term::Recur(arguments) = term {
                visit(arguments, self);
            }
            return term.parts().for_each(|part| self.each_recursion(part, visit));
        };
        self.each_recursion(test, visit);
        for (value, holds) in [(then, true), (otherwise, false)] {
            self.branch(test, holds).inspect(|own| own.each_recursion(value, visit));
        }
    }
}

impl Function {
    /// The bounds inside it, through all the calls that follow from one with such arguments.
    pub(crate) fn bounds(&self, arguments: Vec<Range>) -> Bounds {
        let mut bounds = Bounds { variables: arguments, recursion: Range::EMPTY };
        if !self.is_recursive() {
            return bounds;
        }
        bounds.variables.iter_mut().for_each(|own| *own = own.and(Range::NATURAL));
        for round in 0.. {
            let mut next = bounds.clone();
            bounds.each_recursion(self.body(), &mut |arguments, there| {
                let mut may_rise = false;
                for (index, argument) in arguments.iter().enumerate() {
                    let most =
                        if may_rise { u64::MAX.into() } else { bounds.variables[index].most };
                    let range = there.range(argument).and(Range::new(0, most));
                    next.variables[index] = next.variables[index].or(range);
                    may_rise |= *argument != Term::Variable(index);
                }
            });
            let result = bounds.range(self.body()).or(bounds.recursion);
            let machine = if result.least < 0 { Range::SIGNED } else { Range::UNSIGNED };
            next.recursion = result.and(machine);
            if next.variables == bounds.variables && next.recursion == bounds.recursion {
                break;
            } else if round >= ROUNDS {
                let widen = |new: &mut Range, old: Range, widest: Range| {
                    new.least = if new.least < old.least { widest.least } else { new.least };
                    new.most = if new.most > old.most { widest.most } else { new.most };
                };
                let pairs = next.variables.iter_mut().zip(&bounds.variables);
                pairs.for_each(|(new, &old)| widen(new, old, Range::UNSIGNED));
                widen(&mut next.recursion, bounds.recursion, machine);
            }
            bounds = next;
        }
        bounds
    }
}
