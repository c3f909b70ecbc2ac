//! XOR convolution, by the Walsh-Hadamard transform.

use std::ops::RangeInclusive;

/// For each x, the sum of `a[i] * b[j]` over i XOR j = x, modulo any number.
///
/// Its length n is the least power of two that holds both lists.
///
/// # Panics
/// If `modulus` is 0 or above 2⁶³, or if it is even and `modulus` × n is above 2⁶³.
///
/// # Complexity
/// O(n log n).
///
/// ```
/// assert_eq!(grundy::xor::convolution(&[1, 2, 3], &[4, 5], 10), [4, 3, 2, 5]);
/// ```
pub fn convolution(a: &[u64], b: &[u64], modulus: u64) -> Vec<u64> {
    let ring = Ring::new(a.len().max(b.len()), modulus);
    let pairs = ring.spectrum(a).into_iter().zip(ring.spectrum(b));
    ring.counts(pairs.map(|(a, b)| ring.times(a, b)).collect())
}

/// If one heap has the value v in `ways[v]` ways: in how many a sequence of `count` has each value.
///
/// # Panics
/// As [`convolution`] does.
///
/// # Complexity
/// O(n log n + n log count).
///
/// ```
/// // Two heaps of 1, 2 or 3 counters: three of the nine positions are lost.
/// assert_eq!(grundy::xor::power(&[0, 1, 1, 1], 2, 1_000_000_007), [3, 2, 2, 2]);
/// ```
pub fn power(ways: &[u64], count: u64, modulus: u64) -> Vec<u64> {
    let ring = Ring::new(ways.len(), modulus);
    ring.counts(ring.spectrum(ways).into_iter().map(|x| ring.power(x, count)).collect())
}

/// The sum of [`power`] over a range of counts.
///
/// # Panics
/// As [`convolution`] does.
///
/// # Complexity
/// O(n log n + n log count).
///
/// ```
/// assert_eq!(grundy::xor::power_sum(&[0, 1, 1, 1], 1..=2, 1_000_000_007), [3, 3, 3, 3]);
/// ```
pub fn power_sum(ways: &[u64], counts: RangeInclusive<u64>, modulus: u64) -> Vec<u64> {
    let ring = Ring::new(ways.len(), modulus);
    if counts.is_empty() {
        return vec![0; ring.length];
    }
    let (first, last) = counts.into_inner();
    let sum = |x: u64| ring.times(ring.power(x, first), ring.series(x, last - first));
    ring.counts(ring.spectrum(ways).into_iter().map(sum).collect())
}

/// The numbers in which the transform of `length` counts is worked out.
struct Ring {
    length: usize,
    /// Undoing the transform divides by the length. An even modulus has no inverse for that, so it
    /// is multiplied by the length here, which makes the division exact.
    modulus: u64,
}

impl Ring {
    fn new(counts: usize, modulus: u64) -> Self {
        let length = counts.next_power_of_two();
        let modulus =
            if modulus % 2 == 1 { modulus } else { modulus.saturating_mul(length as u64) };
        assert!((1..=1 << 63).contains(&modulus), "the modulus is 0 or too large");
        Self { length, modulus }
    }

    fn spectrum(&self, counts: &[u64]) -> Vec<u64> {
        let mut values: Vec<u64> = counts.iter().map(|count| count % self.modulus).collect();
        values.resize(self.length, 0);
        self.transform(values)
    }

    fn counts(&self, spectrum: Vec<u64>) -> Vec<u64> {
        let multiples = self.transform(spectrum).into_iter();
        if self.modulus % 2 == 0 {
            return multiples.map(|multiple| multiple / self.length as u64).collect();
        }
        let inverse = self.power(self.modulus / 2 + 1, self.length.trailing_zeros().into());
        multiples.map(|multiple| self.times(multiple, inverse)).collect()
    }

    fn transform(&self, mut values: Vec<u64>) -> Vec<u64> {
        for half in (0..self.length.trailing_zeros()).map(|bit| 1 << bit) {
            for block in values.chunks_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip(high) {
                    (*a, *b) = (self.plus(*a, *b), self.plus(*a, self.modulus - *b));
                }
            }
        }
        values
    }

    fn plus(&self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.modulus))
    }

    fn times(&self, a: u64, b: u64) -> u64 {
        if self.modulus <= 1 << 32 {
            return a * b % self.modulus;
        }
        (u128::from(a) * u128::from(b) % u128::from(self.modulus)) as u64
    }

    fn power(&self, x: u64, exponent: u64) -> u64 {
        let mut power = 1 % self.modulus;
        for is_set in bits_from_the_top(exponent) {
            power = self.times(power, power);
            if is_set {
                power = self.times(power, x);
            }
        }
        power
    }

    /// 1 + x + … + x^last.
    fn series(&self, x: u64, last: u64) -> u64 {
        // For the bits so far, read as n: xⁿ, and the sum of the lower powers.
        let (mut power, mut lower) = (1 % self.modulus, 0);
        for is_set in bits_from_the_top(last) {
            (power, lower) = (self.times(power, power), self.plus(lower, self.times(lower, power)));
            if is_set {
                (power, lower) = (self.times(power, x), self.plus(lower, power));
            }
        }
        self.plus(lower, power)
    }
}

fn bits_from_the_top(number: u64) -> impl Iterator<Item = bool> {
    (0..u64::BITS - number.leading_zeros()).rev().map(move |bit| number >> bit & 1 == 1)
}
