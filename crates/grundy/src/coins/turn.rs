//! A move of a coin game.

use std::ops::RangeInclusive;

/// The coins that a move turns. They are kept as runs, since one run may be very long.
///
/// ```
/// let turn: grundy::coins::Turn = [7, 2, 3, 5, 5].into_iter().collect();
/// assert_eq!(turn.runs(), [2..=3, 7..=7]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn(pub(super) Vec<RangeInclusive<u64>>);

impl Turn {
    /// Ascending, with a gap between each two.
    pub fn runs(&self) -> &[RangeInclusive<u64>] {
        &self.0
    }

    /// Ascending.
    pub fn coins(&self) -> impl Iterator<Item = u64> + '_ {
        self.0.iter().cloned().flatten()
    }
}

/// A coin that is turned twice stays as it was.
impl FromIterator<u64> for Turn {
    fn from_iter<I: IntoIterator<Item = u64>>(coins: I) -> Self {
        let mut coins: Vec<u64> = coins.into_iter().collect();
        coins.sort_unstable();
        let mut runs: Vec<RangeInclusive<u64>> = Vec::new();
        while let Some(coin) = coins.pop() {
            if coins.last() == Some(&coin) {
                coins.pop();
                continue;
            }
            match runs.last_mut() {
                Some(run) if *run.start() == coin + 1 => *run = coin..=*run.end(),
                _ => runs.push(coin..=coin),
            }
        }
        runs.reverse();
        Self(runs)
    }
}
