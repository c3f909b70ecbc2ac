//! Finding the periods that a sequence might have, and what would prove them.

use std::fmt;
use std::ops::Range;

/// G(n + `length`) = G(n) for all n ≥ `preperiod`. By itself this is a claim, not a proof.
///
/// ```
/// let period = grundy::heap::Period { preperiod: 53, length: 34 };
/// assert_eq!((period.reduce(52), period.reduce(87)), (52, 53));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The first heap of the repeating part.
    pub preperiod: usize,
    /// How many heaps repeat.
    pub length: usize,
}

impl Period {
    /// The heap below `preperiod + length` that the period gives the same value.
    ///
    /// # Panics
    /// If `length` is 0.
    #[inline]
    pub fn reduce(self, heap: u64) -> usize {
        match heap.checked_sub(self.preperiod as u64) {
            Some(past) if past >= self.length as u64 => {
                self.preperiod + (past % self.length as u64) as usize
            }
            _ => heap as usize,
        }
    }

    /// The period that the most values bear out. It is only a guess.
    ///
    /// The values that repeat an earlier one must fill a whole period, make up an eighth of the
    /// sequence, and number at least four. They must also outlast the earlier lulls in which the
    /// period held, and by as much as those were growing: the indicator of the powers of two has
    /// no period, however long its last run of zeros.
    ///
    /// # Complexity
    /// O(n).
    ///
    /// ```
    /// use grundy::heap::Period;
    /// let seen = Period::observe(&[9, 0, 1, 0, 1, 0, 1]);
    /// assert_eq!(seen, Some(Period { preperiod: 1, length: 2 }));
    /// ```
    pub fn observe<T: Eq>(values: &[T]) -> Option<Self> {
        let repeats = |period: &Self| values.len() - period.preperiod - period.length;
        let best = candidates(values)
            .filter(|period| repeats(period) >= period.length.max(values.len() / 8).max(4))
            .min_by_key(|period| period.preperiod + period.length)?;
        // After a preperiod, a long period that is nearly all one value may have recurred by chance.
        let changes =
            values[best.preperiod + best.length..].windows(2).filter(|pair| pair[0] != pair[1]);
        let is_thin = best.preperiod > 0 && best.length > 4 && changes.count() < 5;
        (!is_thin && repeats(&best) as f64 > best.next_lull(values)).then_some(best)
    }

    /// How long the period might hold by chance, going by the times that it held and then broke.
    fn next_lull<T: Eq>(self, values: &[T]) -> f64 {
        // Each lull of a period or more that is longer than all before it, and where the last of those ended.
        let (mut records, mut last_record_at): (Vec<f64>, usize) = (Vec::new(), 0);
        let mut lull = 0.0;
        for heap in 0..self.preperiod {
            if values[heap] == values[heap + self.length] {
                lull += 1.0;
                continue;
            }
            if lull >= self.length as f64 && lull > *records.last().unwrap_or(&0.0) {
                records.push(lull);
                last_record_at = heap;
            }
            lull = 0.0;
        }
        let is_growing = 2 * last_record_at >= self.preperiod;
        let growth: f64 = match records[..] {
            [.., first, second, third] if is_growing => (second / first).max(third / second),
            [first, second] if is_growing => (second / first).min(4.0),
            _ => return records.last().copied().unwrap_or(0.0),
        };
        // A break takes up to two heaps of the gap between two lulls.
        (records[records.len() - 1] + 2.0) * growth
    }
}

/// For each length from 1 to `values.len()`, the least preperiod that `values` allow.
///
/// This is the Z-function of the reversed sequence.
pub(crate) fn candidates<T: Eq>(values: &[T]) -> impl Iterator<Item = Period> + '_ {
    let count = values.len();
    let mut matches = vec![0_u32; count + 1];
    let mut window = 0..0;
    (1..=count).map(move |length| {
        let mut run = 0;
        if length < window.end {
            run = (window.end - length).min(matches[length - window.start] as usize);
        }
        while length + run < count && values[count - 1 - run] == values[count - 1 - length - run] {
            run += 1;
        }
        if length + run > window.end {
            window = length..length + run;
        }
        matches[length] = run as u32;
        Period { preperiod: count - length - run, length }
    })
}

/// A theorem that extends a period from finitely many heaps to all.
///
/// ```
/// use grundy::heap::{HeapGame, Octal, Theorem};
/// assert_eq!(Octal::new("0.07")?.prove(200)?.proof().theorem, Theorem::GuySmith);
/// # Ok::<(), grundy::heap::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theorem {
    /// For an octal game whose last non-zero digit has index t, and n₀ ≥ 1, it is enough that
    /// G(n + p) = G(n) for n₀ ≤ n < 2n₀ + p + t.
    GuySmith,
    /// For a subtraction game whose largest move is m, it is enough that G(n + p) = G(n) for
    /// n₀ ≤ n < n₀ + m.
    Subtraction,
    /// For [rows](crate::rows) whose largest take is t, and n₀ at least 1 and every bound in their
    /// rules, it is enough that G(k, n + p) = G(k, n) for every kind k and n₀ ≤ n < 2n₀ + p + t.
    ///
    /// Beyond that, the longer part of any split is past n₀. It can gain or lose a period and keep its
    /// kind and its value, so the lengths n and n + p have options of the same values.
    Rows,
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GuySmith => "the Guy-Smith theorem",
            Self::Subtraction => "the subtraction-game theorem",
            Self::Rows => "the Guy-Smith theorem for rows with kinds",
        })
    }
}

/// The finite check that makes a period hold for ever.
///
/// ```
/// use grundy::heap::{HeapGame, Octal};
///
/// let dawson = Octal::new("0.07")?.prove(200)?;
/// assert_eq!(dawson.proof().checked, 53..142);
/// assert_eq!(dawson.proof().values_needed(), 176);
/// # Ok::<(), grundy::heap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// What is proved.
    pub period: Period,
    /// Why the check is enough.
    pub theorem: Theorem,
    /// The heaps n on which G(n + length) = G(n) is checked.
    pub checked: Range<usize>,
}

impl Proof {
    /// How long a table must be to hold the check.
    #[inline]
    pub fn values_needed(&self) -> usize {
        self.checked.end.saturating_add(self.period.length)
    }
}
