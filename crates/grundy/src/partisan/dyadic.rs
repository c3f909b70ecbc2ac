//! Fractions whose denominator is a power of two.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};

const OVERFLOW: &str = "a number's whole part overflows";

/// An exact fraction whose denominator is a power of two, of any size.
///
/// # Panics
/// If a whole part leaves `i128`.
///
/// # Complexity
/// An operation takes one step for each 64 binary places.
///
/// ```
/// use grundy::partisan::Dyadic;
///
/// let sum = Dyadic::from(2) - Dyadic::new(3, 3);
/// assert_eq!((sum.to_string(), sum.floor()), ("13/8".to_owned(), 1));
/// assert!(Dyadic::new(1, 1000) > Dyadic::ZERO);
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dyadic {
    floor: i128,
    /// The binary places, 64 to a word, and no word of zeros at the end. So the derived order is right.
    fraction: Vec<u64>,
}

impl Dyadic {
    /// The value of a game that its first player loses.
    pub const ZERO: Self = Self { floor: 0, fraction: Vec::new() };

    /// `numerator` / 2^`places`.
    pub fn new(numerator: i128, places: usize) -> Self {
        Self::from_parts(numerator, Vec::new()).halved(places)
    }

    /// The largest integer that is no greater.
    pub fn floor(&self) -> i128 {
        self.floor
    }

    /// How many binary places it has. Its least denominator is 2 to that power.
    pub fn places(&self) -> usize {
        let unused = self.fraction.last().map_or(0, |word| word.trailing_zeros() as usize);
        64 * self.fraction.len() - unused
    }

    /// The numerator over that denominator, if it fits.
    pub fn numerator(&self) -> Option<i128> {
        let mut numerator = self.floor;
        for place in 0..self.places() {
            let bit = self.fraction[place / 64] >> (63 - place % 64) & 1;
            // Doubling and adding 1 cannot overflow unless doubling does.
            numerator = numerator.checked_mul(2)? + i128::from(bit);
        }
        Some(numerator)
    }

    /// Itself divided by 2^`times`.
    pub fn halved(&self, times: usize) -> Self {
        // The words as two's complement, with copies of the sign for those that are shifted in.
        let sign = if self.floor < 0 { u64::MAX } else { 0 };
        let mut words = vec![sign; times / 64 + 1];
        words.extend(self.words());
        words.push(0);
        let shifted = |pair: &[u64]| (joined(pair[0], pair[1]) >> (times % 64)) as u64;
        let mut words: Vec<u64> = words.windows(2).map(shifted).collect();
        let fraction = words.split_off(2);
        Self::from_parts(joined(words[0], words[1]) as i128, fraction)
    }

    pub(super) fn from_parts(floor: i128, mut fraction: Vec<u64>) -> Self {
        while fraction.last() == Some(&0) {
            fraction.pop();
        }
        Self { floor, fraction }
    }

    /// Two of the floor, and then those of the fraction.
    pub(super) fn words(&self) -> impl Iterator<Item = u64> + '_ {
        [(self.floor >> 64) as u64, self.floor as u64]
            .into_iter()
            .chain(self.fraction.iter().copied())
    }

    /// The largest number of so many places that is no greater.
    pub(super) fn truncated(&self, places: usize) -> Self {
        let mut fraction: Vec<u64> = self.fraction.iter().copied().take(places / 64 + 1).collect();
        if let Some(last) = fraction.get_mut(places / 64) {
            *last &= !(u64::MAX >> (places % 64));
        }
        Self::from_parts(self.floor, fraction)
    }
}

fn joined(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

impl From<i64> for Dyadic {
    fn from(whole: i64) -> Self {
        Self::from_parts(whole.into(), Vec::new())
    }
}

impl AddAssign<&Self> for Dyadic {
    fn add_assign(&mut self, other: &Self) {
        let mut fraction = std::mem::take(&mut self.fraction);
        fraction.resize(fraction.len().max(other.fraction.len()), 0);
        let mut carry: u128 = 0;
        for (own, &word) in fraction.iter_mut().zip(&other.fraction).rev() {
            carry += u128::from(*own) + u128::from(word);
            (*own, carry) = (carry as u64, carry >> 64);
        }
        let floor =
            self.floor.checked_add(other.floor).and_then(|sum| sum.checked_add(carry as i128));
        *self = Self::from_parts(floor.expect(OVERFLOW), fraction);
    }
}

impl Add for Dyadic {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += &other;
        self
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(mut self) -> Self {
        // Flip every bit, and add one in the last place. The last word is not 0, so nothing carries.
        let Some((last, others)) = self.fraction.split_last_mut() else {
            return Self::from_parts(self.floor.checked_neg().expect(OVERFLOW), Vec::new());
        };
        *last = last.wrapping_neg();
        for word in others {
            *word = !*word;
        }
        Self { floor: !self.floor, ..self }
    }
}

impl Sub for Dyadic {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Sum for Dyadic {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, Add::add)
    }
}
