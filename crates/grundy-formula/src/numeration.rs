//! Ways to write a number as digits, the most significant first.

use itertools::Itertools;

/// The weights of the places are U(0) = 1, U(1) = the radix, and U(k + 2) = m·U(k + 1) + c·U(k).
/// Digits are taken greedily. So where c > 0, the digit m is always followed by one below c.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeration {
    m: u32,
    c: u32,
}

/// Digits that k more will follow stand for `high`·U(k) + `low`·V(k), with V(k) = U(k + 1) − m·U(k).
/// As 0 ≤ V(k) ≤ U(k), that is between `high`·U(k) and (`high` + `low`)·U(k).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Prefix {
    /// The weight on U(k).
    pub high: i64,
    /// The weight on V(k).
    pub low: i64,
}

impl Numeration {
    /// Base 2.
    pub const BINARY: Self = Self::base(2);

    /// The usual digits in a base.
    pub const fn base(radix: u32) -> Self {
        assert!(radix >= 2);
        Self { m: radix, c: 0 }
    }

    /// Fibonacci's is (1, 1), and Pell's (2, 1).
    pub const fn recurrent(m: u32, c: u32) -> Self {
        assert!(1 <= c && c <= m);
        Self { m, c }
    }

    /// Whether the weights are powers.
    pub fn is_base(self) -> bool {
        self.c == 0
    }

    /// How many digits there are.
    pub fn radix(self) -> u32 {
        self.m + u32::from(!self.is_base())
    }

    /// How many digits can follow this one.
    pub fn digits_after(self, digit: u32) -> u32 {
        if digit == self.m {
            self.c
        } else {
            self.radix()
        }
    }

    /// The weights that fit in 127 bits.
    pub fn weights(self) -> impl Iterator<Item = i128> {
        let next = move |&(this, next): &(i128, Option<i128>)| {
            let sum =
                || next?.checked_mul(self.m.into())?.checked_add(this.checked_mul(self.c.into())?);
            Some((next?, sum()))
        };
        std::iter::successors(Some((1, Some(self.radix().into()))), next).map(|(this, _)| this)
    }

    /// The digits of a number that is not negative, without leading zeros.
    pub fn digits(self, mut number: i128) -> Vec<u32> {
        let weights: Vec<i128> = self.weights().take_while(|&weight| weight <= number).collect();
        let digit = |weight: &i128| {
            let digit = number / weight;
            number %= weight;
            digit as u32
        };
        weights.iter().rev().map(digit).collect()
    }

    /// The number that has these digits, or `None` if it has over 127 bits.
    pub fn number(self, digits: &[u32]) -> Option<i128> {
        let mut weights = self.weights();
        digits.iter().rev().try_fold(0, |sum: i128, &digit| match (digit, weights.next()) {
            (0, _) => Some(sum),
            (_, weight) => sum.checked_add(weight?.checked_mul(digit.into())?),
        })
    }

    /// The prefix with a 0 after it.
    #[inline]
    pub fn shifted(self, Prefix { high, low }: Prefix) -> Prefix {
        let (m, c) = (i64::from(self.m), i64::from(self.c));
        Prefix { high: m * high + c * low, low: if self.is_base() { 0 } else { high } }
    }
}

impl std::fmt::Display for Numeration {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.is_base() {
            true => write!(f, "in base {}", self.radix()),
            false => write!(f, "with the place values {}, ...", self.weights().take(6).join(", ")),
        }
    }
}

impl Prefix {
    /// What it stands for if no digit follows.
    pub fn number(self) -> i64 {
        self.high + self.low
    }
}
