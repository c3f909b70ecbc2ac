//! Sets of a sample's rows.

use super::lanes::{Lanes, LANES};
use std::ops::{BitAnd, Not};

pub const WORDS: usize = LANES / 64;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Mask(pub [u64; WORDS]);

impl Mask {
    /// The lanes where `holds` does.
    #[inline(always)]
    pub fn of(values: &Lanes, others: &Lanes, holds: impl Fn(i32, i32) -> bool) -> Self {
        // A byte for each lane vectorises. One product then gathers eight of them into eight bits.
        let bytes: [u8; LANES] =
            std::array::from_fn(|lane| holds(values[lane], others[lane]).into());
        let mut mask = Self::default();
        for (index, eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
            let bits = u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            mask.0[index / 8] |= bits << (index % 8 * 8);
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

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn fingerprint(self) -> u64 {
        self.0.iter().fold(0, |hash: u64, word| {
            (hash.rotate_left(29) ^ word ^ (word >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    }
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for Mask {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
