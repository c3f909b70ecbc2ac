//! Expressions over whole numbers. A truth is 1 or 0.

use super::{Binary, Printer, Unary};
use crate::table::{Point, Table, MAX_PARAMETERS};
use std::rc::Rc;

/// 2⁶³, above any argument.
const ARGUMENT_BOUND: f64 = 9_223_372_036_854_775_808.0;
/// A function takes arguments, and gives results, of up to this size.
const CALL_BOUND: f64 = 8.0 * ARGUMENT_BOUND;

/// What an expression cannot say, such as a loop.
pub trait Function {
    fn value(&self, arguments: &[i128]) -> Option<i128>;
    fn bits(&self) -> f64;
    /// Its definition, for a person.
    fn text(&self, name: &str, parameters: &[&str], printer: &mut Printer) -> String;
    /// The statements of its body, on 128-bit integers `a`, `b` and `c`.
    fn code(&self, printer: &mut Printer) -> String;
}

#[derive(Clone)]
pub enum Expr {
    Constant(i128),
    Parameter(usize),
    Unary(Unary, Rc<Expr>),
    Binary(Binary, Rc<Expr>, Rc<Expr>),
    /// A truth, what to give if it holds, and what if not.
    If(Rc<Expr>, Rc<Expr>, Rc<Expr>),
    /// An item of a list, or the nearest if the index is outside it.
    Pick(Rc<[i128]>, Rc<Expr>),
    Call(Rc<dyn Function>, Vec<Expr>),
    /// A case that the table does not have.
    Unknown,
}

impl From<i64> for Expr {
    fn from(constant: i64) -> Self {
        Self::Constant(constant.into())
    }
}

impl Expr {
    /// `self` and `other` under an operator, without the steps that do nothing.
    pub fn with(self, operator: Binary, other: impl Into<Self>) -> Self {
        use Binary::{Add, Divide, Multiply, Subtract};
        match (operator, self, other.into()) {
            (_, Self::Constant(x), Self::Constant(y)) => {
                operator.apply(x, y).map_or(Self::Unknown, Self::Constant)
            }
            (Add | Subtract, x, Self::Constant(0))
            | (Add, Self::Constant(0), x)
            | (Multiply | Divide, x, Self::Constant(1))
            | (Multiply, Self::Constant(1), x) => x,
            (Multiply, Self::Constant(0), _)
            | (Multiply, _, Self::Constant(0))
            | (Binary::Remainder, _, Self::Constant(1)) => Self::Constant(0),
            (Add, x, Self::Constant(y @ ..0)) => x.with(Subtract, Self::Constant(-y)),
            (Add, x, Self::Binary(Subtract, y, z)) if matches!(*y, Self::Constant(0)) => {
                x.with(Subtract, (*z).clone())
            }
            (Subtract, x, Self::Binary(Subtract, y, z)) => {
                x.with(Add, (*z).clone()).with(Subtract, (*y).clone())
            }
            (_, Self::Parameter(x), Self::Parameter(y)) if operator.commutes() && x > y => {
                Self::Parameter(y).with(operator, Self::Parameter(x))
            }
            (Multiply, x, y @ Self::Constant(_)) => Self::Binary(Multiply, y.into(), x.into()),
            (_, x @ Self::Constant(_), y) if operator.commutes() && operator != Multiply => {
                y.with(operator, x)
            }
            (_, x, y) => Self::Binary(operator, x.into(), y.into()),
        }
    }

    /// The sum of each term times its coefficient, with those that add before those that subtract.
    pub fn sum(terms: impl IntoIterator<Item = (i128, Self)>) -> Self {
        let (adding, subtracting): (Vec<_>, Vec<_>) =
            terms.into_iter().partition(|term| term.0 > 0);
        let mut total = Self::Constant(0);
        for (coefficient, term) in adding.into_iter().chain(subtracting) {
            let operator = if coefficient > 0 { Binary::Add } else { Binary::Subtract };
            total = total
                .with(operator, term.with(Binary::Multiply, Self::Constant(coefficient.abs())));
        }
        total
    }

    /// `then` if the truth `self` holds, and else `otherwise`.
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        match (then, otherwise) {
            (Self::Constant(x), Self::Constant(y)) if x == y => Self::Constant(x),
            (Self::Constant(1), Self::Constant(0)) => self,
            (Self::Constant(0), Self::Constant(1)) => self.negated(),
            (Self::Constant(1), other) if other.is_truth() => self.with(Binary::Or, other),
            (Self::Constant(0), other) if other.is_truth() => {
                self.negated().with(Binary::And, other)
            }
            (other, Self::Constant(0)) if other.is_truth() => self.with(Binary::And, other),
            (other, Self::Constant(1)) if other.is_truth() => {
                self.negated().with(Binary::Or, other)
            }
            (then, otherwise) => Self::If(self.into(), then.into(), otherwise.into()),
        }
    }

    pub fn pick(list: &[i128], index: Self) -> Self {
        if list.iter().all(|&item| item == list[0]) {
            return Self::Constant(list[0]);
        }
        let is_residue = matches!(&index, Self::Binary(Binary::Remainder, _, modulus) if matches!(**modulus, Self::Constant(count) if count == list.len() as i128));
        if is_residue && list.iter().copied().eq(0..list.len() as i128) {
            return index;
        }
        Self::Pick(list.into(), index.into())
    }

    /// The function that it is no more than a call of, on all its parameters in order.
    pub fn as_function(&self, arity: usize) -> Option<&dyn Function> {
        let Self::Call(function, parts) = self else { return None };
        let is_own =
            |(index, part): (usize, &Self)| matches!(part, Self::Parameter(own) if *own == index);
        (parts.len() == arity && parts.iter().enumerate().all(is_own)).then_some(&**function)
    }

    pub fn is_truth(&self) -> bool {
        matches!(self, Self::Binary(operator, ..) if operator.gives_truth())
    }

    /// The truth that holds where `self` is not 0.
    pub fn as_truth(&self) -> Self {
        self.negated().negated()
    }

    /// The truth that holds where `self` is 0.
    pub fn negated(&self) -> Self {
        let Self::Binary(operator, x, y) = self else { return self.clone().with(Binary::Equal, 0) };
        match operator {
            Binary::Less => Self::Binary(Binary::AtMost, y.clone(), x.clone()),
            Binary::AtMost => Self::Binary(Binary::Less, y.clone(), x.clone()),
            Binary::Equal => Self::Binary(Binary::Unequal, x.clone(), y.clone()),
            Binary::Unequal | Binary::Subtract | Binary::Xor | Binary::Distance => {
                Self::Binary(Binary::Equal, x.clone(), y.clone())
            }
            Binary::And => x.negated().with(Binary::Or, y.negated()),
            Binary::Or => x.negated().with(Binary::And, y.negated()),
            _ => self.clone().with(Binary::Equal, 0),
        }
    }

    pub fn value(&self, arguments: &[i128]) -> Option<i128> {
        match self {
            Self::Constant(constant) => Some(*constant),
            Self::Parameter(index) => Some(arguments[*index]),
            Self::Unary(operator, x) => operator.apply(x.value(arguments)?),
            Self::Binary(operator, x, y) => {
                operator.apply(x.value(arguments)?, y.value(arguments)?)
            }
            Self::If(test, then, _) if test.value(arguments)? != 0 => then.value(arguments),
            Self::If(_, _, otherwise) => otherwise.value(arguments),
            Self::Pick(list, index) => {
                Some(list[index.value(arguments)?.clamp(0, list.len() as i128 - 1) as usize])
            }
            Self::Call(function, parts) => {
                let mut values = [0_i128; MAX_PARAMETERS];
                for (value, part) in values.iter_mut().zip(parts) {
                    *value = part.value(arguments)?;
                }
                function.value(&values[..parts.len()])
            }
            Self::Unknown => None,
        }
    }

    pub fn at(&self, point: &Point) -> Option<i128> {
        self.value(&point.map(i128::from))
    }

    pub fn fits(&self, table: &Table) -> bool {
        table.rows.iter().all(|row| self.at(&row.at) == Some(row.value.into()))
    }

    /// The expression with these in place of its parameters.
    pub fn of(&self, arguments: &[Self]) -> Self {
        let inner = |part: &Self| Rc::new(part.of(arguments));
        match self {
            Self::Constant(_) | Self::Unknown => self.clone(),
            Self::Parameter(index) => arguments[*index].clone(),
            Self::Unary(operator, x) => Self::Unary(*operator, inner(x)),
            Self::Binary(operator, x, y) => x.of(arguments).with(*operator, y.of(arguments)),
            Self::If(test, then, otherwise) => Self::If(inner(test), inner(then), inner(otherwise)),
            Self::Pick(list, index) => Self::Pick(list.clone(), inner(index)),
            Self::Call(function, parts) => {
                Self::Call(function.clone(), parts.iter().map(|part| part.of(arguments)).collect())
            }
        }
    }

    /// How long it is. A function that is called twice counts twice.
    pub fn bits(&self) -> f64 {
        match self {
            Self::Constant(constant) => constant_bits(*constant),
            Self::Parameter(_) => 4.0,
            Self::Unary(operator, x) => 2.0 * operator.weight() as f64 + x.bits(),
            Self::Binary(Binary::Equal | Binary::Unequal, x, y)
                if matches!(**y, Self::Constant(0)) =>
            {
                1.0 + x.bits()
            }
            Self::Binary(operator, x, y) => 2.0 * operator.weight() as f64 + x.bits() + y.bits(),
            // A list of all of a parameter's values need not spell its tests out.
            Self::If(_, then, otherwise) if otherwise.has_unknown_cases() => {
                1.0 + then.bits() + otherwise.bits()
            }
            Self::If(test, then, otherwise) => 2.0 + test.bits() + then.bits() + otherwise.bits(),
            Self::Pick(list, index) => {
                let [least, most] =
                    [list.iter().min(), list.iter().max()].map(|end| *end.unwrap_or(&0) as f64);
                list.len() as f64 * (most - least + 1.0).log2() + index.bits()
            }
            Self::Call(function, parts) => {
                function.bits() + parts.iter().map(|part| part.bits() - 4.0).sum::<f64>().max(0.0)
            }
            Self::Unknown => 0.0,
        }
    }

    pub fn has_unknown_cases(&self) -> bool {
        match self {
            Self::If(_, then, otherwise) => {
                then.has_unknown_cases() || otherwise.has_unknown_cases()
            }
            other => matches!(other, Self::Unknown),
        }
    }

    /// Whether every step fits 128 bits when the arguments fit 63.
    pub fn never_overflows(&self) -> bool {
        self.magnitude().is_some()
    }

    /// A bound on its absolute value, unless some step may overflow.
    fn magnitude(&self) -> Option<f64> {
        let bound: f64 = match self {
            Self::Constant(constant) => constant.unsigned_abs() as f64,
            Self::Parameter(_) => ARGUMENT_BOUND,
            Self::Unary(operator, x) => match (operator, x.magnitude()?) {
                (Unary::TrailingZeros | Unary::BitLength | Unary::Ones, _) => 127.0,
                (Unary::SquareRoot, x) => x.sqrt(),
                (Unary::Square, x) => x * x,
                (_, x) => x,
            },
            Self::Binary(operator, x, y) => match (operator, x.magnitude()?, y.magnitude()?) {
                _ if operator.gives_truth() => 1.0,
                (Binary::Remainder, _, most) if y.is_at_least(1) => most,
                (Binary::Multiply, x, y) => x * y,
                (Binary::Divide, x, _) => x,
                (Binary::Remainder | Binary::Min | Binary::Max | Binary::Gcd, x, y) => x.max(y),
                (_, x, y) => x + y,
            },
            Self::If(test, then, otherwise) => {
                test.magnitude().and(Some(then.magnitude()?.max(otherwise.magnitude()?)))?
            }
            Self::Pick(list, index) => {
                index.magnitude().and(list.iter().map(|item| item.unsigned_abs()).max())? as f64
            }
            Self::Call(_, parts)
                if parts
                    .iter()
                    .all(|part| part.magnitude().is_some_and(|most| most <= CALL_BOUND)) =>
            {
                CALL_BOUND
            }
            Self::Call(..) => return None,
            Self::Unknown => 0.0,
        };
        (bound < i128::MAX as f64).then_some(bound)
    }

    /// Whether it is surely no less than `least`, which is 0 or 1, when no parameter is negative.
    pub fn is_at_least(&self, least: i128) -> bool {
        match self {
            Self::Constant(constant) => *constant >= least,
            Self::Binary(Binary::Add, x, y) => {
                x.is_at_least(0)
                    && y.is_at_least(0)
                    && (x.is_at_least(least) || y.is_at_least(least))
            }
            Self::Binary(Binary::Max, x, y) => x.is_at_least(least) || y.is_at_least(least),
            Self::Binary(Binary::Subtract, ..) => false,
            Self::Binary(Binary::Distance, ..) | Self::Parameter(_) | Self::Unary(..) => least == 0,
            Self::Binary(_, x, y) => least == 0 && x.is_at_least(0) && y.is_at_least(0),
            Self::If(..) | Self::Pick(..) | Self::Call(..) | Self::Unknown => false,
        }
    }
}

pub fn constant_bits(constant: i128) -> f64 {
    let sign = if constant < 0 { 2.0 } else { 0.0 };
    sign + match constant.unsigned_abs() {
        1 | 2 => 2.0,
        0 | 3 | 4 => 4.0,
        5..=10 => 6.0,
        11..=20 => 8.0,
        large => gap_bits(large as i128),
    }
}

/// The length of a positive number in Elias's delta code, smoothed.
pub fn gap_bits(gap: i128) -> f64 {
    let digits = (gap.max(1) as f64).log2();
    1.0 + digits + 2.0 * (digits + 1.0).log2()
}
