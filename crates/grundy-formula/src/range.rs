//! Bounds on a term's values. They choose its type in code, and show which cases cannot arise.

use crate::operators::{Binary, Binary::*, Unary};
use crate::term::{Function, Term};

/// As an end of a range, these stand for no bound at all.
const BELOW_ALL: i128 = i128::MIN;
const ABOVE_ALL: i128 = i128::MAX;
/// A recursive function's ranges are widened to 64 bits if they still grow after so many rounds.
const ROUNDS: usize = 6;

/// The numbers from `least` to `most`. `i128::MIN` and `i128::MAX` mean that there is no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Range {
    pub least: i128,
    pub most: i128,
}

impl Range {
    /// The values of `u64`.
    pub const UNSIGNED: Self = Self::new(0, u64::MAX as i128);
    /// The values of `i64`.
    pub const SIGNED: Self = Self::new(i64::MIN as i128, i64::MAX as i128);
    /// From 0 on.
    pub const NATURAL: Self = Self::new(0, ABOVE_ALL);
    pub(crate) const ANY: Self = Self::new(BELOW_ALL, ABOVE_ALL);
    /// That of a term which never has a value.
    pub(crate) const EMPTY: Self = Self::new(ABOVE_ALL, BELOW_ALL);

    /// From `least` to `most`, with both.
    pub const fn new(least: i128, most: i128) -> Self {
        Self { least, most }
    }

    /// The least range that has these values. The largest of them may stand for any above it.
    pub fn of(values: &[i128]) -> Self {
        let far: i128 = 1 << 126;
        let own = |&value: &i128| Self::new(value.min(far), value.max(-far));
        values.iter().map(own).fold(Self::EMPTY, Self::or)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    pub(crate) fn and(self, other: Self) -> Self {
        let both = Self::new(self.least.max(other.least), self.most.min(other.most));
        if both.is_empty() {
            Self::EMPTY
        } else {
            both
        }
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        self.or(other) == self
    }

    pub(crate) fn only(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    /// Whether all of it fits in `u64`, or all in `i64`.
    pub fn fits_64_bits(self) -> bool {
        Self::UNSIGNED.holds(self) || Self::SIGNED.holds(self)
    }

    /// Whether it has both bounds.
    pub fn fits_128_bits(self) -> bool {
        self.least > BELOW_ALL && self.most < ABOVE_ALL
    }

    fn negative(self) -> Self {
        Self::new(product(self.most, -1), product(self.least, -1))
    }

    pub(crate) fn magnitude(self) -> i128 {
        self.most.max(self.negative().most)
    }

    fn under(self, function: Unary) -> Self {
        let natural = Self::new(self.least.max(0), self.most.max(0));
        let at = |end: i128| match end {
            ABOVE_ALL => ABOVE_ALL,
            _ => function.apply(end).unwrap_or(ABOVE_ALL),
        };
        let bits = match self.magnitude() {
            ABOVE_ALL => ABOVE_ALL,
            magnitude => magnitude.max(1).ilog2() as i128 + 1,
        };
        match function {
            _ if self.is_empty() => self,
            Unary::Abs => self.and(Self::NATURAL).or(self.negative().and(Self::NATURAL)),
            Unary::Isqrt | Unary::Highbit | Unary::Bitlen => {
                Self::new(at(natural.least), at(natural.most))
            }
            Unary::IsPrime => Self::new(0, 1),
            Unary::Ctz | Unary::Popcount | Unary::PrimeFactors | Unary::DistinctPrimes => {
                Self::new(0, bits)
            }
            Unary::FibTerms | Unary::FibZeros => Self::new(0, product(bits, 2)),
            Unary::Lowbit => Self::new(natural.least.min(1), self.magnitude()),
            Unary::OddPart | Unary::LeastPrime | Unary::LargestPrime | Unary::FibLow => {
                Self::new(natural.least.min(1), natural.most)
            }
            _ => Self::new(0, natural.most),
        }
    }

    pub(crate) fn with(self, operator: Binary, other: Self) -> Self {
        let (x, y) = (self, other);
        if x.is_empty() || y.is_empty() {
            return Self::EMPTY;
        } else if let (Some(x), Some(y)) = (x.only(), y.only()) {
            if let Ok(value) = operator.apply(x, y) {
                return Self::of(&[value]);
            }
        }
        let corners = |y: Self, apply: fn(i128, i128) -> i128| {
            let ends = |own: i128| [apply(own, y.least), apply(own, y.most)];
            let values = [ends(x.least), ends(x.most)].concat();
            Self::of(if y.is_empty() { &[] } else { &values })
        };
        let truth = |always: bool, never: bool| Self::new(always.into(), (!never).into());
        let (positive, negative) =
            (y.and(Self::new(1, ABOVE_ALL)), y.and(Self::new(BELOW_ALL, -1)));
        let ones =
            |most: i128| if most >> 126 == 0 { (2 << most.max(1).ilog2()) - 1 } else { ABOVE_ALL };
        match operator {
            Add => {
                let sum = |a: i128, b: i128, none: i128| {
                    if a == none || b == none {
                        none
                    } else {
                        a.saturating_add(b)
                    }
                };
                Self::of(&[sum(x.least, y.least, BELOW_ALL), sum(x.most, y.most, ABOVE_ALL)])
            }
            Subtract => x.with(Add, y.negative()),
            Multiply => corners(y, product),
            Divide => corners(positive, quotient).or(corners(negative, quotient)),
            Remainder if x.least >= 0 && y.least >= 0 => {
                Self::new(0, x.most).and(y.with(Subtract, Self::of(&[1])).or(Self::of(&[0])))
            }
            Remainder => {
                let one = Self::of(&[1]);
                positive.with(Subtract, one).or(negative.with(Add, one)).or(Self::of(&[0]))
            }
            Power if y.most < 0 => Self::EMPTY,
            Power => {
                let power = |x: i128, y: i128| Power.apply(x, y).unwrap_or(ABOVE_ALL);
                let most = power(x.magnitude().max(1), y.most);
                match y.only() {
                    _ if x.least >= 1 => Self::of(&[power(x.least, y.least.max(0)), most]),
                    Some(exponent) if exponent % 2 == 0 => Self::new(0, most),
                    _ => Self::new(if x.least < 0 { product(most, -1) } else { 0 }, most),
                }
            }
            ShiftLeft => x.with(Multiply, Self::of(&[2]).with(Power, y)),
            ShiftRight => x.with(Divide, Self::of(&[2]).with(Power, y)),
            Min => Self::new(x.least.min(y.least), x.most.min(y.most)),
            Max => Self::new(x.least.max(y.least), x.most.max(y.most)),
            Gcd => Self::new((x.least > 0 || y.least > 0).into(), x.or(y).magnitude()),
            BitAnd if x.least >= 0 || y.least >= 0 => {
                let bound = |own: Self| if own.least >= 0 { own.most } else { ABOVE_ALL };
                Self::new(0, bound(x).min(bound(y)))
            }
            Xor | BitOr if x.or(y).least >= 0 => Self::new(0, ones(x.or(y).most)),
            Xor | BitAnd | BitOr => {
                let most = ones(x.or(y).most.max(!x.or(y).least));
                Self::new(!most, most)
            }
            Less => truth(x.most < y.least, y.most <= x.least),
            AtMost => truth(x.most <= y.least, y.most < x.least),
            Equal => truth(false, x.and(y).is_empty()),
            Unequal => truth(x.and(y).is_empty(), false),
            And => x.as_truth().with(Min, y.as_truth()),
            Or => x.as_truth().with(Max, y.as_truth()),
        }
    }

    fn as_truth(self) -> Self {
        self.with(Unequal, Self::of(&[0]))
    }
}

fn is_endless(end: i128) -> bool {
    end == BELOW_ALL || end == ABOVE_ALL
}

/// Of two ends.
fn product(x: i128, y: i128) -> i128 {
    match x.signum() * y.signum() {
        -1 if is_endless(x) || is_endless(y) => BELOW_ALL,
        _ => x.saturating_mul(y),
    }
}

/// Of two ends, of which the second is not 0.
fn quotient(x: i128, y: i128) -> i128 {
    if is_endless(x) {
        product(x, y.signum())
    } else {
        Divide.apply(x, y).unwrap_or(ABOVE_ALL)
    }
}

/// The ranges that a term's variables have, and that of a [`Term::Recur`].
#[derive(Clone)]
pub(crate) struct Bounds {
    pub variables: Vec<Range>,
    pub recursion: Range,
}

impl Term {
    /// The small constant d and the term x, if it is `isqrt(d * x * x)`. That fits where d·x² does not.
    pub(crate) fn times_root(&self) -> Option<(i128, &Self)> {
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
