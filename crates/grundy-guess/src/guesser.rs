//! The search as a whole, and in steps for a caller that can test a formula in other ways.

use crate::evidence::{Evidence, Fit, Outcome};
use crate::families;
use crate::family::{is_usable, Family, Progress};
use crate::length::Length;
use crate::rivals;
use crate::table::Table;
use grundy_formula::Term;

/// For each effort.
const FAMILIES: [&[&dyn Family]; 3] = [families::QUICK, families::USUAL, families::THOROUGH];

/// Looks for a formula on all cores. Its variables are the table's parameters.
///
/// The search is bounded by work, not by time, so a table always gets the same outcome.
pub fn guess(table: &Table, progress: Progress<'_>) -> Outcome {
    Guesser::new(table.clone()).outcome(Effort::Thorough, progress)
}

/// A shorter formula than `period` that gives the table too, and a point where the two differ.
/// The variable of `period` is the table's only parameter.
pub fn contradiction(table: &Table, period: &Term, progress: Progress<'_>) -> Option<(Term, u64)> {
    let mut evidence = Evidence::new(table, progress);
    evidence.weigh(evidence.proposals(families::USUAL));
    let best = evidence.shortest().filter(|best| best.bits() < period.bits())?;
    let point = rivals::disagreement(table, best, period)?;
    Some((best.clone(), point[0] as u64))
}

/// How long to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Effort {
    Quick,
    Usual,
    Thorough,
}

impl Effort {
    /// From the least.
    pub const ALL: [Self; 3] = [Self::Quick, Self::Usual, Self::Thorough];

    /// About how many nanoseconds it takes.
    pub fn steps(self) -> u64 {
        [30_000_000, 500_000_000, 2_000_000_000][self as usize]
    }

    /// The greatest that takes no more steps than this, together with those before it.
    pub fn within(steps: u64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|own| own.steps() / 4 * 5 <= steps)
    }
}

/// A table, and what has been proposed for it.
pub struct Guesser {
    table: Table,
    proposals: [Option<Vec<Fit>>; 3],
}

impl Guesser {
    /// How many families [`focused`](Self::focused) has.
    pub const FOCUSED: usize = families::FOCUSED.len();

    /// One that has not searched yet.
    pub fn new(table: Table) -> Self {
        Self { table, proposals: Default::default() }
    }

    /// The steps that its searches so far have taken.
    pub fn steps(&self) -> u64 {
        let efforts = Effort::ALL.into_iter();
        efforts.filter(|&effort| self.proposals[effort as usize].is_some()).map(Effort::steps).sum()
    }

    /// The formulas of one effort that give the whole table, however weak the evidence, with the
    /// shortest first. They leave no case open.
    pub fn fitting(
        &mut self,
        effort: Effort,
        progress: Progress<'_>,
    ) -> impl Iterator<Item = Term> + '_ {
        let evidence = || Evidence::new(&self.table, progress).proposals(FAMILIES[effort as usize]);
        let fits = self.proposals[effort as usize].get_or_insert_with(evidence).iter();
        fits.map(|fit| fit.body.without_unknown_cases()).filter(|body| is_usable(body, &self.table))
    }

    /// Like [`fitting`](Self::fitting), for one of the usual families that often finds a formula alone.
    pub fn focused(&self, family: usize, progress: Progress<'_>) -> Vec<Term> {
        let fits = Evidence::new(&self.table, progress).proposals(&[families::FOCUSED[family]]);
        let bodies = fits.into_iter().map(|fit| fit.body.without_unknown_cases());
        bodies.filter(|body| is_usable(body, &self.table)).collect()
    }

    /// What [`guess`] would say with no more effort than this.
    pub fn outcome(&mut self, most: Effort, progress: Progress<'_>) -> Outcome {
        let mut evidence = Evidence::new(&self.table, progress);
        for effort in [most.min(Effort::Usual), Effort::Thorough] {
            if effort < Effort::Thorough || (most == effort && !evidence.is_enough()) {
                let propose = || evidence.proposals(FAMILIES[effort as usize]);
                let fits = self.proposals[effort as usize].get_or_insert_with(propose).clone();
                evidence.weigh(fits);
            }
        }
        evidence.outcome()
    }
}
