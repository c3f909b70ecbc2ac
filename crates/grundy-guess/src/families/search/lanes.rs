//! The operators on a whole sample at once, in loops that the compiler vectorises. The hot
//! functions of the search are built for AVX2 too, and give the same results there.

use grundy_formula::{Binary, Unary};
use std::sync::OnceLock;

pub const LANES: usize = 512;
/// Two values below this can be added in 32 bits.
pub const LARGEST: i32 = (1 << 30) - 1;

/// Up to this, single precision gives a quotient to within 1.
const LARGEST_SHORT: i32 = 1 << 21;

/// The operators on primes and Fibonacci numbers are looked up, for operands below this.
const TABULATED: i32 = 1 << 15;
static TABLES: [OnceLock<Vec<i32>>; 32] = [const { OnceLock::new() }; 32];

pub type Lanes = [i32; LANES];

/// A term's values, with what decides whether an operator suits them.
pub struct Operand {
    pub values: Lanes,
    pub least: i32,
    magnitude: i32,
    is_often_zero: bool,
}

impl Operand {
    pub fn new(values: &Lanes) -> Self {
        let (mut least, mut most, mut zeros): (i32, i32, u32) = (i32::MAX, i32::MIN, 0);
        for &value in values {
            (least, most) = (least.min(value), most.max(value));
            zeros += u32::from(value == 0);
        }
        Self {
            values: *values,
            least,
            magnitude: most.max(least.saturating_neg()),
            is_often_zero: zeros as usize > LANES / 8,
        }
    }
}

/// Returns false if the operator does not suit the operand.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+lzcnt"))]
pub fn unary(operator: Unary, operand: &Operand, out: &mut Lanes) -> bool {
    if (operand.least < 0) != (operator == Unary::Abs) {
        return false;
    }
    let x = &operand.values;
    let length = |value: i32| (i32::BITS - value.leading_zeros()) as i32;
    let zeros = |value: i32| (value.trailing_zeros() % i32::BITS) as i32;
    match operator {
        Unary::Lowbit => fill(out, x, x, |x, _| x & -x),
        Unary::Highbit => fill(out, x, x, |x, _| (1_u32 << length(x) >> 1) as i32),
        Unary::Ctz => fill(out, x, x, |x, _| zeros(x)),
        Unary::Bitlen => fill(out, x, x, |x, _| length(x)),
        Unary::Popcount => fill(out, x, x, |x, _| x.count_ones() as i32),
        Unary::Isqrt => fill(out, x, x, |x, _| whole_part(f64::from(x).sqrt())),
        Unary::Abs => fill(out, x, x, |x, _| x.wrapping_abs()),
        Unary::OddPart => fill(out, x, x, |x, _| x >> zeros(x)),
        _ if operand.magnitude >= TABULATED => return false,
        _ => {
            let all =
                || (0..TABULATED).map(|x| operator.apply(x.into()).unwrap_or(0) as i32).collect();
            let table = TABLES[operator as usize].get_or_init(all);
            fill(out, x, x, |x, _| table[x as usize]);
        }
    }
    true
}

/// Returns false if the operator does not suit the operands. A division is a guarded one.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+lzcnt"))]
pub fn binary(operator: Binary, x: &Operand, y: &Operand, out: &mut Lanes) -> bool {
    let suits = match operator {
        Binary::Multiply => i64::from(x.magnitude) * i64::from(y.magnitude) <= LARGEST.into(),
        Binary::Divide | Binary::Remainder => y.least >= 0 && !y.is_often_zero,
        Binary::Xor | Binary::BitAnd | Binary::BitOr | Binary::Gcd => x.least >= 0 && y.least >= 0,
        _ => x.magnitude <= LARGEST && y.magnitude <= LARGEST,
    };
    if !suits {
        return false;
    }
    let is_short = x.magnitude.max(y.magnitude) <= LARGEST_SHORT;
    let rest = |x: i32, y: i32, quotient: i32| x.wrapping_sub(quotient.wrapping_mul(y));
    let (x, y) = (&x.values, &y.values);
    match operator {
        Binary::Add => fill(out, x, y, i32::wrapping_add),
        Binary::Subtract => fill(out, x, y, i32::wrapping_sub),
        Binary::Multiply => fill(out, x, y, i32::wrapping_mul),
        Binary::Divide if is_short => fill(out, x, y, short_quotient),
        Binary::Divide => fill(out, x, y, quotient),
        Binary::Remainder if is_short => fill(out, x, y, |x, y| rest(x, y, short_quotient(x, y))),
        Binary::Remainder => fill(out, x, y, |x, y| rest(x, y, quotient(x, y))),
        Binary::Min => fill(out, x, y, i32::min),
        Binary::Max => fill(out, x, y, i32::max),
        Binary::Xor => fill(out, x, y, |x, y| x ^ y),
        Binary::BitAnd => fill(out, x, y, |x, y| x & y),
        Binary::BitOr => fill(out, x, y, |x, y| x | y),
        _ => fill(out, x, y, |x, y| operator.apply(x.into(), y.into()).unwrap_or(0) as i32),
    }
    true
}

/// The NH hash of the values, with these random keys. It takes one product for two lanes.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+lzcnt"))]
pub fn fingerprint(values: &Lanes, keys: &[u32; LANES]) -> u64 {
    let mut sum: u64 = 0;
    let keyed = |lane: usize| u64::from((values[lane] as u32).wrapping_add(keys[lane]));
    for lane in 0..LANES / 2 {
        sum = sum.wrapping_add(keyed(lane) * keyed(lane + LANES / 2));
    }
    sum
}

#[inline(always)]
fn fill(out: &mut Lanes, x: &Lanes, y: &Lanes, operation: impl Fn(i32, i32) -> i32) {
    for lane in 0..LANES {
        out[lane] = operation(x[lane], y[lane]);
    }
}

/// Floating-point division vectorises, and is exact enough for 32-bit operands.
#[inline(always)]
fn quotient(x: i32, y: i32) -> i32 {
    let rounded = whole_part(f64::from(x) / f64::from(y.max(1)));
    if y < 1 {
        0
    } else {
        rounded
    }
}

/// The same with twice as many lanes at a time. Adding 1.5 · 2²³ leaves the nearest integer in the low bits.
#[inline(always)]
fn short_quotient(x: i32, y: i32) -> i32 {
    const SHIFTER: f32 = 12_582_912.0;
    let shifted = x as f32 / y.max(1) as f32 + SHIFTER;
    let nearest = shifted.to_bits().wrapping_sub(SHIFTER.to_bits()) as i32;
    if y < 1 {
        0
    } else {
        nearest - i32::from(nearest.wrapping_mul(y) > x)
    }
}

/// Rounds down. Adding 1.5 · 2⁵² leaves the nearest integer in the low bits, which vectorises
/// where `floor` and `as` do not.
#[inline(always)]
fn whole_part(real: f64) -> i32 {
    const SHIFTER: f64 = 6_755_399_441_055_744.0;
    let nearest = real + SHIFTER;
    let below = if nearest - SHIFTER > real { nearest - 1.0 } else { nearest };
    below.to_bits() as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::guards;
    use crate::families::search::grammar::{FUNCTIONS, OPERATORS};
    use rand::{Rng, SeedableRng};

    #[test]
    fn lanes_agree_with_the_operators() {
        let mut random = rand_xoshiro::SplitMix64::seed_from_u64(1);
        let mut out = [0; LANES];
        let mut compared = 0;
        for (least, most) in [
            (0, 40),
            (-40, 40),
            (0, 30_000),
            (-LARGEST_SHORT, LARGEST_SHORT),
            (0, LARGEST),
            (-LARGEST, LARGEST),
        ] {
            let x = Operand::new(&std::array::from_fn(|_| random.random_range(least..=most)));
            let y =
                Operand::new(&std::array::from_fn(|_| random.random_range(0..=most.min(30_000))));
            for operator in FUNCTIONS.into_iter().chain([Unary::LeastPrime]) {
                if unary(operator, &x, &mut out) {
                    assert_eq!(
                        out.map(|value| Some(value.into())),
                        x.values.map(|x| operator.apply(x.into()).ok()),
                        "{operator:?}"
                    );
                    compared += 1;
                }
            }
            for operator in OPERATORS {
                if binary(operator, &x, &y, &mut out) {
                    let expected = std::array::from_fn(|lane| {
                        guards::apply(operator, x.values[lane].into(), y.values[lane].into())
                    });
                    assert_eq!(out.map(|value| Some(value.into())), expected, "{operator:?}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 60);
    }
}
