//! Division by a number that serves a whole case, as a multiplication that can be vectorised.

/// Dividends stay below 2²⁸, as 10⁹ / 2π does.
const DIVIDEND_BITS: u32 = 28;

/// A divisor from 1 to 2³⁰, with its reciprocal.
///
/// With 2^shift at least 2²⁸ times the divisor, rounding the reciprocal up adds under 1 / divisor
/// to any quotient, which cannot reach the next integer.
#[derive(Clone, Copy)]
pub struct Divisor {
    value: u32,
    reciprocal: u32,
    shift: u32,
}

impl Divisor {
    /// Prepares to divide by `value`.
    #[inline]
    pub fn new(value: u32) -> Self {
        let shift = DIVIDEND_BITS + (u32::BITS - value.leading_zeros());
        Self { value, reciprocal: ((1_u64 << shift) / u64::from(value) + 1) as u32, shift }
    }

    /// ⌊dividend / self⌋.
    #[inline]
    pub fn quotient(self, dividend: u32) -> u32 {
        ((u64::from(dividend) * u64::from(self.reciprocal)) >> self.shift) as u32
    }

    /// dividend mod self.
    #[inline]
    pub fn remainder(self, dividend: u32) -> u32 {
        dividend - self.quotient(dividend) * self.value
    }
}
