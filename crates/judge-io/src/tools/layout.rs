//! Either way of dividing an input, for tools that read and write whole files.

use crate::{Cases, Input, Until};

/// How an input is divided into cases: made from a [`Cases`] or an [`Until`].
#[derive(Clone, Copy, Debug)]
pub struct Layout(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Cases(Cases),
    Until(Until),
}

impl From<Cases> for Layout {
    fn from(cases: Cases) -> Self {
        Self(Kind::Cases(cases))
    }
}

impl From<Until> for Layout {
    fn from(until: Until) -> Self {
        Self(Kind::Until(until))
    }
}

impl Layout {
    pub(super) fn split(self, input: &mut Input, mut visit: impl FnMut(&mut Input)) {
        match self.0 {
            Kind::Cases(cases) => cases.split(input, &mut visit),
            Kind::Until(until) => until.split(input, &mut visit),
        }
    }

    pub(super) fn most_cases(self) -> u64 {
        match self.0 {
            Kind::Cases(Cases::Single) => 1,
            _ => u64::MAX,
        }
    }

    /// Prints what comes before `count` cases.
    pub(super) fn open(self, count: u64) {
        if let Kind::Cases(Cases::Counted) = self.0 {
            crate::answer(count);
        }
    }

    /// Prints what comes after the last case.
    pub(super) fn close(self) {
        if let Kind::Until(until) = self.0 {
            crate::answer(until.sentinel);
        }
    }
}
