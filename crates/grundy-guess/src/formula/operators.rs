//! The operators, with their meanings and weights. A unit of weight is two bits.

/// Each gives 0 for an argument below 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    LowBit,
    HighBit,
    TrailingZeros,
    BitLength,
    Ones,
    SquareRoot,
    Square,
    OddPart,
}

impl Unary {
    pub const ALL: [Self; 8] = [
        Self::LowBit,
        Self::HighBit,
        Self::TrailingZeros,
        Self::BitLength,
        Self::Ones,
        Self::SquareRoot,
        Self::Square,
        Self::OddPart,
    ];

    pub fn weight(self) -> usize {
        if self == Self::OddPart {
            4
        } else {
            3
        }
    }

    #[inline(always)]
    pub fn apply(self, x: i128) -> Option<i128> {
        if x < 1 {
            return Some(0);
        }
        Some(match self {
            Self::LowBit => x & -x,
            Self::HighBit => 1 << x.ilog2(),
            Self::TrailingZeros => x.trailing_zeros().into(),
            Self::BitLength => (x.ilog2() + 1).into(),
            Self::Ones => x.count_ones().into(),
            Self::SquareRoot => x.isqrt(),
            Self::Square => x.checked_mul(x)?,
            Self::OddPart => x >> x.trailing_zeros(),
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::LowBit => "lowbit",
            Self::HighBit => "highbit",
            Self::TrailingZeros => "ctz",
            Self::BitLength => "bitlen",
            Self::Ones => "popcount",
            Self::SquareRoot => "isqrt",
            Self::Square => "square",
            Self::OddPart => "oddpart",
        }
    }
}

/// Division rounds down. By a divisor below 1 the quotient is 0, and all is left over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Xor,
    BitAnd,
    BitOr,
    Distance,
    Gcd,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

impl Binary {
    /// Those that give a number, the commonest first.
    pub const ARITHMETIC: [Self; 12] = [
        Self::Subtract,
        Self::Add,
        Self::Remainder,
        Self::Divide,
        Self::Min,
        Self::Max,
        Self::Xor,
        Self::Multiply,
        Self::Distance,
        Self::BitAnd,
        Self::BitOr,
        Self::Gcd,
    ];

    pub const COMPARISONS: [Self; 4] = [Self::Less, Self::AtMost, Self::Equal, Self::Unequal];

    pub fn weight(self) -> usize {
        match self {
            Self::And | Self::Or => 1,
            Self::BitAnd | Self::BitOr | Self::Distance => 3,
            Self::Gcd => 5,
            _ => 2,
        }
    }

    pub fn commutes(self) -> bool {
        !matches!(self, Self::Subtract | Self::Divide | Self::Remainder | Self::Less | Self::AtMost)
    }

    pub fn gives_truth(self) -> bool {
        !Self::ARITHMETIC.contains(&self)
    }

    #[inline(always)]
    pub fn apply(self, x: i128, y: i128) -> Option<i128> {
        Some(match self {
            Self::Add => x.checked_add(y)?,
            Self::Subtract => x.checked_sub(y)?,
            Self::Multiply => x.checked_mul(y)?,
            Self::Divide if y < 1 => 0,
            Self::Divide => x.div_euclid(y),
            Self::Remainder if y < 1 => x,
            Self::Remainder => x.rem_euclid(y),
            Self::Min => x.min(y),
            Self::Max => x.max(y),
            Self::Xor => x ^ y,
            Self::BitAnd => x & y,
            Self::BitOr => x | y,
            Self::Distance => x.checked_sub(y)?.checked_abs()?,
            Self::Gcd => gcd(x.checked_abs()?, y.checked_abs()?),
            Self::Less => (x < y).into(),
            Self::AtMost => (x <= y).into(),
            Self::Equal => (x == y).into(),
            Self::Unequal => (x != y).into(),
            Self::And => (x != 0 && y != 0).into(),
            Self::Or => (x != 0 || y != 0).into(),
        })
    }
}

fn gcd(mut x: i128, mut y: i128) -> i128 {
    while y != 0 {
        (x, y) = (y, x % y);
    }
    x
}
