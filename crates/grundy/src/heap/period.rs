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
    pub preperiod: u64,
    /// How many heaps repeat.
    pub length: u64,
}

impl Period {
    /// The heap below `preperiod + length` that the period gives the same value.
    ///
    /// # Panics
    /// If `length` is 0.
    #[inline]
    pub fn reduce(self, heap: u64) -> u64 {
        match heap.checked_sub(self.preperiod) {
            Some(past) if past >= self.length => self.preperiod + past % self.length,
            _ => heap,
        }
    }

    /// The first heap that repeats an earlier one.
    pub fn end(self) -> u64 {
        self.preperiod + self.length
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
        Period { preperiod: (count - length - run) as u64, length: length as u64 }
    })
}

/// A theorem that extends a period from finitely many heaps to all.
///
/// ```
/// use grundy::heap::{HeapGame, Octal, Theorem};
/// assert_eq!(Octal::new("0.07")?.solve(200)?.proof().unwrap().theorem, Theorem::GuySmith);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theorem {
    /// For an octal game whose last non-zero digit has index t, and n₀ ≥ 1, it is enough that
    /// G(n + p) = G(n) for n₀ ≤ n < 2n₀ + p + t. With n₀ = 0, that would prove false periods
    /// for 4.0, 0.4 and 0.04.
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
/// let dawson = Octal::new("0.07")?.solve(200)?;
/// let proof = dawson.proof().unwrap();
/// assert_eq!((&proof.checked, proof.values_needed()), (&(53..142), 176));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// What is proved.
    pub period: Period,
    /// Why the check is enough.
    pub theorem: Theorem,
    /// The heaps n on which G(n + length) = G(n) is checked.
    pub checked: Range<u64>,
}

impl Proof {
    /// How long a table must be to hold the check.
    #[inline]
    pub fn values_needed(&self) -> u64 {
        self.checked.end.saturating_add(self.period.length)
    }
}
