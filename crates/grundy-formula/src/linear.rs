//! A term as a sum of multiples, from which bounds on a variable can be read.

use crate::operators::{Binary, Fault};
use crate::term::Term;

/// With coefficients below this, a sum of multiples of variables cannot overflow.
const LARGEST_COEFFICIENT: i128 = 1 << 40;

/// A constant, plus multiples of variables, plus multiples of whatever is not linear.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Linear {
    /// Each variable, in rising order, with its coefficient. That is not 0.
    pub variables: Vec<(usize, i64)>,
    /// Each term that is not linear, with its coefficient.
    pub others: Vec<(Term, i64)>,
    /// The constant.
    pub constant: i128,
}

impl Linear {
    /// The term, taken apart as far as it is linear.
    pub fn of(term: &Term) -> Self {
        let sum = match term {
            Term::Number(constant) => Some(Self { constant: *constant, ..Self::default() }),
            Term::Variable(index) => Some(Self { variables: vec![(*index, 1)], ..Self::default() }),
            Term::Binary(Binary::Add, x, y) => Self::of(x).plus(1, &Self::of(y)),
            Term::Binary(Binary::Subtract, x, y) => Self::of(x).plus(-1, &Self::of(y)),
            Term::Binary(Binary::Multiply, x, y) => {
                let (x, y) = (Self::of(x), Self::of(y));
                let scaled = |factor: &Self, other: &Self| other.times(factor.as_constant()?);
                scaled(&x, &y).or_else(|| scaled(&y, &x))
            }
            _ => None,
        };
        sum.unwrap_or_else(|| Self { others: vec![(term.clone(), 1)], ..Self::default() })
    }

    /// Its value, if it has nothing but a constant.
    pub fn as_constant(&self) -> Option<i128> {
        (self.variables.is_empty() && self.others.is_empty()).then_some(self.constant)
    }

    /// `factor * self`, unless its numbers get too large.
    pub fn times(&self, factor: i128) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    /// `self + factor * other`, unless its numbers get too large.
    pub fn plus(mut self, factor: i128, other: &Self) -> Option<Self> {
        let scaled = |coefficient: i64, before: i64| {
            let sum = factor.checked_mul(coefficient.into())?.checked_add(before.into())?;
            (-LARGEST_COEFFICIENT..LARGEST_COEFFICIENT).contains(&sum).then_some(sum as i64)
        };
        for &(variable, coefficient) in &other.variables {
            let sum = scaled(coefficient, self.take(variable))?;
            self.variables.extend((sum != 0).then_some((variable, sum)));
        }
        self.variables.sort_unstable();
        for (term, coefficient) in &other.others {
            self.others.push((term.clone(), scaled(*coefficient, 0)?));
        }
        self.constant = self.constant.checked_add(factor.checked_mul(other.constant)?)?;
        Some(self)
    }

    /// Removes a variable from the linear part, and gives its coefficient.
    pub fn take(&mut self, variable: usize) -> i64 {
        let place = self.variables.iter().position(|&(other, _)| other == variable);
        place.map_or(0, |place| self.variables.remove(place).1)
    }

    /// Whether the variable occurs in a part that is not linear.
    pub fn hides(&self, variable: usize) -> bool {
        self.others.iter().any(|(term, _)| term.mentions(variable))
    }

    /// The highest variable that it names anywhere.
    pub fn last_variable(&self) -> Option<usize> {
        let hidden = self.others.iter().flat_map(|(term, _)| term.variables());
        hidden.chain(self.variables.iter().map(|&(variable, _)| variable)).max()
    }

    /// Its value, for these values of the variables.
    #[inline(always)]
    pub fn value(&self, variables: &[i64]) -> Result<i128, Fault> {
        let mut sum: i128 = 0;
        for &(variable, coefficient) in &self.variables {
            sum =
                sum.wrapping_add(i128::from(variables[variable]).wrapping_mul(coefficient.into()));
        }
        for (term, coefficient) in &self.others {
            let multiple = Binary::Multiply.apply(term.value(variables)?, (*coefficient).into())?;
            sum = Binary::Add.apply(sum, multiple)?;
        }
        Binary::Add.apply(sum, self.constant)
    }
}
