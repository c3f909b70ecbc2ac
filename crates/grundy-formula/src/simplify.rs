//! Building terms as a person would write them, without the steps that do nothing.

use crate::operators::{Binary, Binary::*, Unary};
use crate::term::Term;

impl Term {
    /// Like [`with`](Self::with), but it may also drop or reorder steps.
    pub fn combine(&self, operator: Binary, other: impl Into<Self>) -> Self {
        use Term::{Number, Variable};
        let other: Self = other.into();
        match (operator, self, &other) {
            (_, Number(_), Number(_)) => self.with(operator, other),
            (Add | Subtract | Xor, x, Number(0))
            | (Add | Xor, Number(0), x)
            | (Multiply | Divide, x, Number(1))
            | (Multiply, Number(1), x) => x.clone(),
            (Multiply, Number(0), x) | (Multiply, x, Number(0)) | (Remainder, x, Number(1))
                if !x.can_fail() =>
            {
                Number(0)
            }
            (Add, Self::Binary(Add, x, y), Number(_)) if matches!(**y, Number(_)) => {
                x.combine(Add, y.with(Add, other))
            }
            (Add, x, &Number(y @ -0x7fff_ffff_ffff_ffff..0)) => x.with(Subtract, -y),
            (Subtract, x, &Number(y @ -0x7fff_ffff_ffff_ffff..0)) => x.combine(Add, -y),
            (Add, x, Self::Binary(Subtract, y, z)) if **y == Number(0) => x.combine(Subtract, &**z),
            (Subtract, x, Self::Binary(Subtract, y, z)) => {
                x.combine(Add, &**z).combine(Subtract, &**y)
            }
            (And | Or, ..) => self.with(operator, other),
            (_, Variable(x), Variable(y)) if operator.commutes() && x > y => {
                other.with(operator, self)
            }
            (Multiply, _, Number(_)) => other.with(Multiply, self),
            (_, Number(_), _) if operator.commutes() && operator != Multiply => {
                other.combine(operator, self)
            }
            (Power, Variable(_), Number(2)) => self.with(Multiply, self),
            _ => self.with(operator, other),
        }
    }

    /// The term built again by [`combine`](Self::combine).
    pub fn simplified(&self) -> Self {
        match self.map(Self::simplified) {
            Self::Binary(operator, x, y) => x.combine(operator, &*y),
            Self::Item(list, index) if !index.can_fail() => Self::pick(&list, Self::clone(&index)),
            whole => whole,
        }
    }

    /// How far apart it and another are.
    pub fn distance(&self, other: impl Into<Self>) -> Self {
        match (self, other.into()) {
            (Self::Variable(x), Self::Variable(y)) if *x > y => Self::Variable(y).distance(self),
            (_, other) => self.combine(Subtract, other).under(Unary::Abs),
        }
    }

    /// The sum of each term times its coefficient, with those that add before those that subtract.
    pub fn sum(terms: impl IntoIterator<Item = (i128, Self)>) -> Self {
        let (adding, subtracting): (Vec<_>, Vec<_>) =
            terms.into_iter().filter(|term| term.0 != 0).partition(|term| term.0 > 0);
        let mut total = Self::Number(0);
        for (coefficient, term) in adding.into_iter().chain(subtracting) {
            let operator = if coefficient > 0 { Add } else { Subtract };
            total = total.combine(operator, term.combine(Multiply, coefficient.abs()));
        }
        total
    }

    /// The condition that all of these hold.
    pub fn conjunction(conditions: impl IntoIterator<Item = Self>) -> Self {
        conditions.into_iter().reduce(|all, next| all.with(And, next)).unwrap_or(Self::Number(1))
    }

    /// Like [`choose`](Self::choose) for a condition, but a choice of truths becomes one condition.
    pub fn select(&self, then: Self, otherwise: Self) -> Self {
        use Term::Number;
        match (then, otherwise) {
            (Number(x), Number(y)) if x == y && !self.can_fail() => Number(x),
            (Number(1), Number(0)) => self.as_truth(),
            (Number(0), Number(1)) => self.negated(),
            (Number(1), other) if other.is_truth() => self.with(Or, other),
            (Number(0), other) if other.is_truth() => self.negated().with(And, other),
            (other, Number(0)) if other.is_truth() => self.with(And, other),
            (other, Number(1)) if other.is_truth() => self.negated().with(Or, other),
            (then, otherwise) => self.choose(then, otherwise),
        }
    }

    /// The function of one variable that starts with these values. From the preperiod on, they then
    /// come again and again, each time `step` higher.
    pub fn periodic(values: &[i128], preperiod: usize, step: i128) -> Self {
        let (n, (head, cycle)) = (Self::Variable(0), values.split_at(preperiod));
        let (start, length) = (preperiod as i128, cycle.len() as i128);
        let (mut by_residue, past) = (cycle.to_vec(), n.combine(Subtract, start));
        by_residue.rotate_right(preperiod % cycle.len());
        let later = Self::pick(&by_residue, n.with(Remainder, length));
        let later = Self::sum([(1, later), (step, past.combine(Divide, length))]);
        if head.is_empty() {
            return later;
        }
        n.with(Less, start).choose(Self::pick(head, n.clone()), later)
    }

    /// The term with each last case that it has extended to those that it leaves open.
    pub fn without_unknown_cases(&self) -> Self {
        match self {
            Self::If(_, then, otherwise) if **otherwise == Self::Unknown => {
                then.without_unknown_cases()
            }
            _ if self.contains(&Self::Unknown) => self.map(Self::without_unknown_cases),
            _ => self.clone(),
        }
    }

    /// An item of a list, without the list if it is not needed.
    pub fn pick(list: &[i128], index: Self) -> Self {
        let count = Self::Number(list.len() as i128);
        let is_residue =
            matches!(&index, Self::Binary(Remainder, _, modulus) if **modulus == count);
        if list.iter().all(|&item| item == list[0]) {
            Self::Number(list[0])
        } else if is_residue && list.iter().copied().eq(0..list.len() as i128) {
            index
        } else {
            Self::Item(list.into(), index.into())
        }
    }
}
