//! Computing a heap game's values, within a budget and with the widest vectors that the processor has.

use super::game::{Moves, NamedGame};
use anyhow::{anyhow, Result};
use grundy::heap::{GrundysGame, HeapGame, Helper, Period, Proof, Solved, SparseSpace, Tabulator};
use grundy::Nimber;
use grundy_rules::Budget;

/// Progress is reported, and the budget charged, after each this many heaps.
const STRETCH: usize = 1024;
/// About so many options are looked at in a step of the budget.
const OPTIONS_PER_STEP: usize = 4;

/// How far a proof is sought unless the user says. A game stops at the second if each further heap
/// would cost it more steps than the third.
pub const USUAL_LIMIT: u64 = 1_000_000;
const LIMIT_OF_SLOW_GAMES: u64 = 100_000;
const MOST_STEPS: usize = 10_000;

/// A game that reports its progress.
#[derive(Clone)]
pub struct Watched<'a> {
    moves: &'a Moves,
    budget: &'a Budget,
    /// The last heap that it may come to.
    limit: u64,
}

impl NamedGame {
    /// The values up to a heap.
    pub fn values(&self, last: u64, budget: &Budget) -> Result<Vec<u16>> {
        let game = Watched { moves: &self.moves, budget, limit: last };
        Ok(game.clone().tabulate(last).map_err(|error| game.explain(error))?.values().to_vec())
    }

    pub fn has_theorem(&self) -> bool {
        self.moves.game().proof(Period { preperiod: 0, length: 1 }).is_some()
    }

    /// Without a limit, it goes as far as takes seconds.
    pub fn solve<'a>(
        &'a self,
        limit: Option<u64>,
        budget: &'a Budget,
    ) -> Result<Solved<Watched<'a>>> {
        let game = Watched { moves: &self.moves, budget, limit: limit.unwrap_or(USUAL_LIMIT) };
        let explain = |error: grundy::Error| game.explain(error);
        let solved = game.clone().solve(limit.unwrap_or(LIMIT_OF_SLOW_GAMES)).map_err(explain)?;
        if limit.is_some()
            || solved.proof().is_some()
            || self.moves.steps_after(solved.values()) > MOST_STEPS
        {
            return Ok(solved);
        }
        solved.extend(USUAL_LIMIT).map_err(explain)
    }
}

impl Moves {
    fn game(&self) -> &dyn HeapGame {
        match self {
            Self::Octal(game) => game,
            Self::Subtraction(game) => game,
            Self::Grundy => &GrundysGame,
        }
    }

    fn sparse_space(&self) -> Option<SparseSpace<'_>> {
        match self {
            Self::Octal(game) => Some(game.sparse_space()),
            Self::Subtraction(_) => None,
            Self::Grundy => Some(GrundysGame.sparse_space()),
        }
    }

    /// About how many steps each heap after these takes.
    fn steps_after(&self, values: &[u16]) -> usize {
        let Some(mut space) = self.sparse_space() else { return self.takes() };
        space.next_value(values);
        steps(&space, values)
    }

    /// For a subtraction game.
    fn takes(&self) -> usize {
        let mut options: usize = 0;
        self.game().options(USUAL_LIMIT, 0, &mut |_| options += 1);
        options
    }
}

fn steps(space: &SparseSpace<'_>, values: &[u16]) -> usize {
    space.rare_heaps().unwrap_or(values.len() / 2)
}

impl Watched<'_> {
    /// Any error of the library stops a table, and [`explain`](Self::explain) then gives the cause.
    #[inline]
    fn pay(&self, heap: usize, steps: impl FnOnce() -> usize) -> Result<(), grundy::Error> {
        if heap % STRETCH == STRETCH - 1 {
            self.budget.report(&format!("heap {heap} of at most {}", self.limit));
            self.budget.charge(STRETCH as u64 * (steps() / OPTIONS_PER_STEP + 5) as u64);
            if self.budget.left() == 0 {
                return Err(grundy::Error::TooLarge(heap as u64));
            }
        }
        Ok(())
    }

    fn explain(&self, error: grundy::Error) -> anyhow::Error {
        if self.budget.left() == 0 {
            return anyhow!("the budget of work ran out before heap {}", self.limit);
        }
        error.into()
    }
}

impl HeapGame for Watched<'_> {
    fn options(&self, heap: u64, max_part: u64, visit: &mut dyn FnMut(&[u64])) {
        self.moves.game().options(heap, max_part, visit);
    }

    fn proof(&self, period: Period) -> Option<Proof> {
        self.moves.game().proof(period)
    }

    fn tabulator(&self, last: u64) -> Tabulator<'_> {
        let Some(mut space) = self.moves.sparse_space() else {
            let (mut next, takes) = (self.moves.game().tabulator(last), self.moves.takes());
            return Box::new(move |values| {
                self.pay(values.len(), || takes).and_then(|()| next(values))
            });
        };
        if std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
            let helper = space.helper();
            // Without the thread, the helper is dropped, and the search does all the work.
            let _ = std::thread::Builder::new().spawn(|| help(helper));
        }
        Box::new(move |values| {
            self.pay(values.len(), || steps(&space, values))?;
            Ok(next_value(&mut space, values))
        })
    }
}

fn next_value(space: &mut SparseSpace<'_>, values: &[u16]) -> Nimber {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[allow(unsafe_code)]
        // SAFETY: the processor has just been seen to have AVX2.
        return unsafe { super::avx2::next_value(space, values) };
    }
    space.next_value(values)
}

fn help(helper: Helper) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[allow(unsafe_code)]
        // SAFETY: the processor has just been seen to have AVX2.
        return unsafe { super::avx2::help(helper) };
    }
    helper.run();
}
