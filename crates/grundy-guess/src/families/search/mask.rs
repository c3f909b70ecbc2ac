//! Sets of a sample's rows.

use super::lanes::{Lanes, LANES};
use std::hint::black_box;
use std::ops::{BitAnd, Not};

pub const WORDS: usize = LANES / 64;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Mask(pub [u64; WORDS]);

/// The lanes where a term is not 0, where it is negative, and where it is `wanted`.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+lzcnt"))]
pub fn of_term(values: &Lanes, wanted: &Lanes) -> [Mask; 3] {
    [
        Mask::of(values, values, |value, _| value != 0),
        Mask::of(values, values, |value, _| value < 0),
        Mask::of(values, wanted, |value, wanted| value == wanted),
    ]
}

/// The lanes where a term is odd.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+lzcnt"))]
pub fn of_odd(values: &Lanes) -> Mask {
    Mask::of(values, values, |value, _| value & 1 == 1)
}

/// Adds how many of these lanes each word has to its count.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+lzcnt"))]
pub fn add_overlaps(counts: &mut [u32], words: &[u64], lanes: u64) {
    for (count, word) in counts.iter_mut().zip(words) {
        *count += (word & lanes).count_ones();
    }
}

/// The first word from `start` on that has all of these lanes or none.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+lzcnt"))]
pub fn next_unmixed(words: &[u64], start: usize, lanes: u64) -> Option<usize> {
    const BATCH: usize = 32;
    let is_unmixed = |word: u64| (word & lanes == 0) | (word & lanes == lanes);
    let mut place = start;
    while let Some(batch) = words[place..].first_chunk::<BATCH>() {
        // With no early exit, so that it compiles to vector instructions.
        let mut has_one = false;
        for &word in batch {
            has_one |= is_unmixed(word);
        }
        if has_one {
            break;
        }
        place += BATCH;
    }
    (place..words.len()).find(|&place| is_unmixed(words[place]))
}

impl Mask {
    /// The lanes where `holds` does.
    #[inline(always)]
    pub fn of(values: &Lanes, others: &Lanes, holds: impl Fn(i32, i32) -> bool) -> Self {
        // If the compiler sees these constants, it makes a branch of each lane and no vectors.
        let bits: [u32; 32] = black_box(std::array::from_fn(|lane| 1 << lane));
        let mut mask = Self::default();
        let halves = values.as_chunks::<32>().0.iter().zip(others.as_chunks::<32>().0);
        for (half, (values, others)) in halves.enumerate() {
            let mut word: u32 = 0;
            for lane in 0..32 {
                word |= u32::from(holds(values[lane], others[lane])).wrapping_neg() & bits[lane];
            }
            mask.0[half / 2] |= u64::from(word) << (half % 2 * 32);
        }
        mask
    }

    pub fn first(count: usize) -> Self {
        let mut mask = Self::default();
        (0..count).for_each(|lane| mask.insert(lane));
        mask
    }

    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    #[inline]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn fingerprint(self) -> u64 {
        self.0.iter().fold(0, |hash: u64, word| {
            (hash.rotate_left(29) ^ word ^ (word >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
