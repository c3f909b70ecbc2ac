//! A period with the values that it repeats.

use grundy::heap::Period;
use grundy_formula::Term;
use std::ops::Range;

/// A period was checked on these heaps, and holds for ever by this theorem.
pub struct Certificate {
    pub theorem: String,
    pub checked: Range<u64>,
}

/// G(n + period) = G(n) + step from the preperiod on.
pub struct Pattern {
    pub period: Period,
    pub step: i128,
    /// The values up to the end of the first period.
    pub values: Vec<i128>,
    pub proof: Option<Certificate>,
}

impl Pattern {
    pub fn new<T: Copy + Into<i128>>(
        period: Period,
        values: &[T],
        proof: Option<Certificate>,
    ) -> Self {
        let end = period.end() as usize;
        let step = values[end].into() - values[period.preperiod as usize].into();
        Self {
            period,
            step,
            values: values[..end].iter().map(|&value| value.into()).collect(),
            proof,
        }
    }

    /// The pattern with its values moved up to start at `first`, and continued backwards to 0.
    pub fn starting_at(mut self, first: usize) -> Self {
        self.period.preperiod += first as u64;
        self.values.splice(0..0, vec![0; first]);
        for heap in 0..first {
            self.values[heap] = self.continued_back(heap);
        }
        self
    }

    pub fn formula(&self) -> Term {
        Term::periodic(&self.values, self.period.preperiod as usize, self.step)
    }

    /// Whether its function gives a signed number.
    pub fn is_signed(&self) -> bool {
        self.step != 0 || self.values.iter().any(|&value| u16::try_from(value).is_err())
    }

    /// What the period would give a heap before it starts.
    fn continued_back(&self, heap: usize) -> i128 {
        let periods = (self.period.preperiod - heap as u64).div_ceil(self.period.length);
        self.values[heap + (periods * self.period.length) as usize] - self.step * periods as i128
    }

    /// (heap, value) wherever the pattern, continued backwards, is wrong.
    pub fn exceptions(&self) -> Vec<(usize, i128)> {
        let early = self.values[..self.period.preperiod as usize].iter().copied().enumerate();
        early.filter(|&(heap, value)| value != self.continued_back(heap)).collect()
    }
}
