//! Expressions over whole numbers. A condition is a term that gives 1 or 0.

use std::fmt;
use std::sync::Arc;

/// An expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// A constant.
    Number(i128),
    /// A number of the position, a parameter or a loop's variable; see [`VARIABLES`](crate::VARIABLES).
    Variable(usize),
    /// A function of one number.
    Unary(Unary, Arc<Term>),
    /// An operator and its two sides.
    Binary(Binary, Arc<Term>, Arc<Term>),
    /// A condition, the value where it holds, and the value elsewhere.
    If(Arc<Term>, Arc<Term>, Arc<Term>),
    /// An item of a list, or the nearest one if the index is outside it.
    Item(Arc<[i128]>, Arc<Term>),
}

/// The functions of one number, under their names in the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Unary {
    Abs,
    Isqrt,
    Popcount,
    Lowbit,
    Highbit,
    Ctz,
    Bitlen,
}

/// The operators. Division rounds down, and a negative number has endless leading ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Xor,
    BitAnd,
    BitOr,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Gcd,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

/// Why a term has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// `/` or `%` by 0.
    DivisionByZero,
    /// A position or a loop's variable needs over 63 bits, or any other number over 127.
    Overflow,
    /// `isqrt`, `digits`, `powers` or a shift has an argument below 0.
    Negative,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "a division by zero",
            Self::Overflow => "an overflow (a position has 63 bits, and arithmetic 127)",
            Self::Negative => "a negative argument of isqrt, digits, powers or a shift",
        })
    }
}

impl Unary {
    /// Its value for this argument.
    #[inline]
    pub fn apply(self, x: i128) -> Result<i128, Fault> {
        match self {
            Self::Abs => x.checked_abs().ok_or(Fault::Overflow),
            Self::Isqrt => x.checked_isqrt().ok_or(Fault::Negative),
            Self::Popcount => Ok(x.unsigned_abs().count_ones().into()),
            Self::Lowbit => Ok(x & x.checked_neg().ok_or(Fault::Overflow)?),
            Self::Highbit => Ok(x.checked_ilog2().map_or(0, |place| 1 << place)),
            Self::Ctz | Self::Bitlen if x < 1 => Ok(0),
            Self::Ctz => Ok(x.trailing_zeros().into()),
            Self::Bitlen => Ok((x.ilog2() + 1).into()),
        }
    }
}

impl Binary {
    /// Its value for these two sides.
    #[inline(always)]
    pub fn apply(self, x: i128, y: i128) -> Result<i128, Fault> {
        let exact = |value: Option<i128>| value.ok_or(Fault::Overflow);
        Ok(match self {
            Self::Add => exact(x.checked_add(y))?,
            Self::Subtract => exact(x.checked_sub(y))?,
            Self::Multiply => exact(x.checked_mul(y))?,
            Self::Divide => divide(x, y)?.0,
            Self::Remainder => divide(x, y)?.1,
            Self::Xor => x ^ y,
            Self::BitAnd => x & y,
            Self::BitOr => x | y,
            Self::ShiftLeft | Self::ShiftRight if y < 0 => return Err(Fault::Negative),
            Self::ShiftLeft if x == 0 => 0,
            Self::ShiftLeft => exact((y < 127).then(|| x.checked_mul(1 << y)).flatten())?,
            Self::ShiftRight => x >> y.min(127),
            Self::Min => x.min(y),
            Self::Max => x.max(y),
            Self::Gcd => gcd(exact(x.checked_abs())?, exact(y.checked_abs())?)?,
            Self::Less => (x < y).into(),
            Self::AtMost => (x <= y).into(),
            Self::Equal => (x == y).into(),
            Self::Unequal => (x != y).into(),
            Self::And => (x != 0 && y != 0).into(),
            Self::Or => (x != 0 || y != 0).into(),
        })
    }

    /// Whether it is `<`, `<=`, `==` or `!=`.
    pub fn compares(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Unequal)
    }
}

/// The quotient, rounded down, and the remainder.
#[inline(always)]
fn divide(x: i128, y: i128) -> Result<(i128, i128), Fault> {
    if y == 0 {
        return Err(Fault::DivisionByZero);
    } else if let (Ok(x), Ok(y)) = (u64::try_from(x), u64::try_from(y)) {
        // The processor divides these itself.
        return Ok(((x / y).into(), (x % y).into()));
    }
    let (quotient, remainder) = (x.checked_div(y).ok_or(Fault::Overflow)?, x % y);
    let is_rounded_up = remainder != 0 && (remainder < 0) != (y < 0);
    Ok(if is_rounded_up { (quotient - 1, remainder + y) } else { (quotient, remainder) })
}

fn gcd(mut x: i128, mut y: i128) -> Result<i128, Fault> {
    while y != 0 {
        (x, y) = (y, divide(x, y)?.1);
    }
    Ok(x)
}

impl From<i128> for Term {
    fn from(number: i128) -> Self {
        Self::Number(number)
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Self {
        term.clone()
    }
}

impl Term {
    /// `self` and `other` under an operator. Constants are worked out.
    pub fn with(&self, operator: Binary, other: impl Into<Self>) -> Self {
        let other: Self = other.into();
        let constant = match (self, &other) {
            (&Self::Number(x), &Self::Number(y)) => operator.apply(x, y).ok(),
            _ => None,
        };
        constant
            .map_or_else(|| Self::Binary(operator, self.clone().into(), other.into()), Self::Number)
    }

    /// `self` as the argument of a function. A constant is worked out.
    pub fn under(&self, function: Unary) -> Self {
        let constant = if let &Self::Number(x) = self { function.apply(x).ok() } else { None };
        constant.map_or_else(|| Self::Unary(function, self.clone().into()), Self::Number)
    }

    /// `then` where `self` is not 0, and `otherwise` elsewhere.
    pub fn choose(&self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        match self {
            Self::Number(0) => otherwise.into(),
            Self::Number(_) => then.into(),
            _ => Self::If(self.clone().into(), then.into().into(), otherwise.into().into()),
        }
    }

    /// The condition that holds where `self` is 0.
    pub fn negated(&self) -> Self {
        match self {
            Self::Binary(Binary::Less, x, y) => y.with(Binary::AtMost, &**x),
            Self::Binary(Binary::AtMost, x, y) => y.with(Binary::Less, &**x),
            Self::Binary(Binary::Equal, x, y) => x.with(Binary::Unequal, &**y),
            Self::Binary(Binary::Unequal, x, y) => x.with(Binary::Equal, &**y),
            Self::Binary(Binary::And, x, y) => x.negated().with(Binary::Or, y.negated()),
            Self::Binary(Binary::Or, x, y) => x.negated().with(Binary::And, y.negated()),
            _ => self.with(Binary::Equal, 0),
        }
    }

    /// Its value, for these values of the variables.
    pub fn value(&self, variables: &[i64]) -> Result<i128, Fault> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Variable(index) => Ok(variables[*index].into()),
            Self::Unary(function, x) => function.apply(x.value(variables)?),
            Self::Binary(operator, x, y) => match (operator, x.value(variables)?) {
                (Binary::And, 0) => Ok(0),
                (Binary::Or, x) if x != 0 => Ok(1),
                (_, x) => operator.apply(x, y.value(variables)?),
            },
            Self::If(test, then, _) if test.value(variables)? != 0 => then.value(variables),
            Self::If(_, _, otherwise) => otherwise.value(variables),
            Self::Item(list, index) => {
                Ok(list[index.value(variables)?.clamp(0, list.len() as i128 - 1) as usize])
            }
        }
    }

    /// The terms that it is directly made of.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let parts: [Option<&Self>; 3] = match self {
            Self::Number(_) | Self::Variable(_) => [None; 3],
            Self::Unary(_, x) | Self::Item(_, x) => [Some(x), None, None],
            Self::Binary(_, x, y) => [Some(x), Some(y), None],
            Self::If(test, then, otherwise) => [Some(test), Some(then), Some(otherwise)],
        };
        parts.into_iter().flatten()
    }

    /// Itself, and every term inside it.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut waiting: Vec<&Self> = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|term| waiting.extend(term.parts())))
    }

    /// The variables that it names, each as often as it does.
    pub fn variables(&self) -> impl Iterator<Item = usize> + '_ {
        self.all()
            .filter_map(|term| if let Self::Variable(index) = term { Some(*index) } else { None })
    }

    /// Whether it names a variable.
    pub fn mentions(&self, variable: usize) -> bool {
        self.variables().any(|other| other == variable)
    }

    /// The term with another in place of each variable for which `replacement` gives one.
    pub fn replacing(&self, replacement: &impl Fn(usize) -> Option<Self>) -> Self {
        let inner = |part: &Self| part.replacing(replacement);
        match self {
            Self::Number(_) => self.clone(),
            Self::Variable(index) => replacement(*index).unwrap_or_else(|| self.clone()),
            Self::Unary(function, x) => inner(x).under(*function),
            Self::Binary(operator, x, y) => inner(x).with(*operator, inner(y)),
            Self::If(test, then, otherwise) => inner(test).choose(inner(then), inner(otherwise)),
            Self::Item(list, index) => Self::Item(list.clone(), inner(index).into()),
        }
    }

    /// The conditions that `and` joins, from left to right.
    pub fn conjuncts(&self) -> Vec<Self> {
        match self {
            Self::Binary(Binary::And, x, y) => [x.conjuncts(), y.conjuncts()].concat(),
            Self::Number(1) => Vec::new(),
            _ => vec![self.clone()],
        }
    }

    /// The steps of a budget that its slow operators take, beyond the few that any operator does.
    pub(crate) fn slow_cost(&self) -> u64 {
        let cost = |term: &Self| match term {
            Self::Binary(Binary::Gcd, ..) => 80,
            Self::Unary(Unary::Isqrt, _) => 15,
            Self::Binary(Binary::Divide | Binary::Remainder, ..) => 4,
            _ => 0,
        };
        self.all().map(cost).sum()
    }

    /// Whether some values of the variables leave it without a value, however wide the arithmetic.
    pub(crate) fn can_fail(&self) -> bool {
        self.all().any(|term| match term {
            Self::Unary(Unary::Isqrt, _) => true,
            Self::Binary(Binary::Divide | Binary::Remainder, _, y) => {
                !matches!(**y, Self::Number(divisor) if divisor != 0)
            }
            Self::Binary(Binary::ShiftLeft | Binary::ShiftRight, _, y) => {
                !matches!(**y, Self::Number(0..))
            }
            _ => false,
        })
    }
}
