//! Two references that share no code with the solution: the judge's rule and the real game.

use crate::Pitch;
use itertools::Itertools;
use std::collections::HashMap;

/// ⌊length / 2πR⌋, bracketed by 28 decimals of 2π.
///
/// # Panics
/// If the two bounds disagree, which they do for no accepted input.
pub fn exact_revolutions(length: u32, radius: u32) -> u64 {
    const TAU: u128 = 62_831_853_071_795_864_769_252_867_665;
    let [high, low] =
        [TAU, TAU + 1].map(|tau| u128::from(length) * 10_u128.pow(28) / (tau * u128::from(radius)));
    assert_eq!(high, low, "28 decimals do not settle {length} / 2π·{radius}");
    low as u64
}

/// A position, measured in revolutions.
#[derive(Clone, Debug)]
pub struct Heaps {
    /// What each ball still needs.
    pub sizes: Vec<u64>,
    /// The most that one kick takes.
    pub kick: u64,
    /// The most balls that one turn kicks.
    pub per_turn: u64,
}

impl Heaps {
    /// The position at the start of a case.
    pub fn of(pitch: &Pitch) -> Self {
        let measure = |length: u32| exact_revolutions(length, pitch.radius);
        let sizes = pitch.distances.iter().map(|&distance| measure(distance) + 1).collect();
        Self { sizes, kick: measure(pitch.reach), per_turn: pitch.per_turn }
    }

    /// The judge's rule, one binary column at a time.
    pub fn rule_says_alice(&self) -> bool {
        (0..32).any(|bit| {
            let ones: u64 = self.sizes.iter().map(|size| (size % (self.kick + 1)) >> bit & 1).sum();
            u128::from(ones) % (u128::from(self.per_turn) + 1) != 0
        })
    }

    /// Whether [`Search`] is quick here: positions times kicks stay under twenty million.
    pub fn is_searchable(&self) -> bool {
        let work =
            |work: u64, &size: &u64| work.checked_mul((size + 1) * (size.min(self.kick) + 1));
        self.sizes.iter().try_fold(1, work).is_some_and(|work| work <= 20_000_000)
            && self.sizes.iter().sum::<u64>() <= 1000
    }
}

/// The real game, played out.
pub struct Search {
    kick: u64,
    per_turn: u64,
    wins: HashMap<Vec<u64>, bool>,
}

impl Search {
    /// A search under these limits on a turn.
    pub fn new(kick: u64, per_turn: u64) -> Self {
        Self { kick, per_turn, wins: HashMap::new() }
    }

    /// Whether the mover wins.
    pub fn wins(&mut self, sizes: &[u64]) -> bool {
        let sizes = sizes.iter().copied().sorted().collect_vec();
        if let Some(&known) = self.wins.get(&sizes) {
            return known;
        }
        let wins = self.winning_kicks(&sizes).is_some();
        self.wins.insert(sizes, wins);
        wins
    }

    /// How many revolutions to kick each ball, if the mover wins.
    pub fn winning_kicks(&mut self, sizes: &[u64]) -> Option<Vec<u64>> {
        let mut turns = sizes.iter().map(|&size| 0..=size.min(self.kick)).multi_cartesian_product();
        turns.find(|kicks| {
            let kicked = kicks.iter().filter(|&&kick| kick > 0).count() as u64;
            (1..=self.per_turn).contains(&kicked)
                && !self
                    .wins(&sizes.iter().zip(kicks).map(|(size, kick)| size - kick).collect_vec())
        })
    }
}
