//! The ways to a proof, in the order in which they are tried.

use super::state::Search;
use crate::learn;
use crate::tables::Tabulation;
use crate::work::{Depth, Round, LONG, MEDIUM, SHORT};
use grundy_check::{Obstacle, Refusal, Scale, Transitions, TrueValues};
use grundy_formula::{Numeration, Term};
use grundy_guess::{Effort, Length};
use grundy_rules::{Goal, PlayError};
use itertools::Itertools;

/// With splits, an induction on a formula of more bits than this is hopeless.
const LONGEST_WITH_SPLITS: f64 = 1_000.0;

/// How far the lost positions are listed, step by step, and with how much work in all.
const SIEVED_SIDES: [usize; 4] = [300, 700, 1_200, 2_000];
const SIEVING_WORK: u64 = 1_000_000_000;

type Stage<'a> = fn(&mut Search<'a>) -> Result<Option<TrueValues>, PlayError>;

impl<'a> Search<'a> {
    /// The quick ways come first.
    pub fn run(&mut self) -> Result<Option<TrueValues>, PlayError> {
        self.run_quickly()?.map_or_else(|| self.run_slowly(), |values| Ok(Some(values)))
    }

    pub fn run_quickly(&mut self) -> Result<Option<TrueValues>, PlayError> {
        self.first_of(&[
            (Depth::Light, |search| search.round(SHORT)),
            (Depth::Light, Search::guess_early),
            (Depth::Light, |search| search.round(MEDIUM)),
            (Depth::Light, |search| search.guess(Effort::Quick)),
            (Depth::Usual, |search| Ok(search.learn_pairs())),
            (Depth::Usual, |search| search.guess(Effort::Usual)),
        ])
    }

    pub fn run_slowly(&mut self) -> Result<Option<TrueValues>, PlayError> {
        self.first_of(&[
            (Depth::Usual, |search| search.round(LONG)),
            (Depth::Full, |search| search.guess(Effort::Thorough)),
        ])
    }

    fn first_of(&mut self, stages: &[(Depth, Stage<'a>)]) -> Result<Option<TrueValues>, PlayError> {
        for (depth, stage) in stages {
            if *depth <= self.work.depth && self.prover.is_ok() && !self.work.automata.is_spent() {
                if let Some(values) = stage(self)? {
                    return Ok(Some(values));
                }
            }
        }
        Ok(None)
    }

    fn round(&mut self, round: Round) -> Result<Option<TrueValues>, PlayError> {
        let tables = self.tabulate(round.shape)?;
        if tables.is_empty() {
            return Ok(None);
        }
        let (work, instance) = (round.checking, self.instance);
        let most_bits = if self.rules.has_splits() { LONGEST_WITH_SPLITS } else { f64::INFINITY };
        let repeating = |(kind, table): (usize, &Tabulation)| {
            let formula = learn::repeating(table).filter(|own| own.bits() <= most_bits)?;
            Some(instance.lift(kind, &formula))
        };
        Ok((self.repeat(&tables, work))
            .or_else(|| {
                let sum = learn::sum_of_heaps(self.rules, self.goal, &tables[0], &self.work.whole)?;
                self.try_formulas(vec![instance.lift(0, &sum)], work)
            })
            .or_else(|| {
                let formulas: Vec<Term> =
                    tables.iter().enumerate().map(repeating).collect::<Option<_>>()?;
                self.try_formulas(formulas, work)
            })
            .or_else(|| self.learn(&tables, round)))
    }

    /// Tries only the periodicity theorem.
    pub fn by_period(&mut self) -> Result<Option<TrueValues>, PlayError> {
        let tables = self.tabulate(MEDIUM.shape)?;
        Ok(self.repeat(&tables, MEDIUM.checking))
    }

    /// The periodicity theorem, where it applies.
    fn repeat(&mut self, tables: &[Tabulation], work: u64) -> Option<TrueValues> {
        let is_fit = tables.iter().all(|table| table.arity() == 1 && !table.is_whole[0]);
        let period = is_fit.then(|| learn::shared_period(tables))??;
        self.work.whole.report("checking a period");
        let known = tables.iter().map(|table| table.grid.cells.len()).min()?;
        let mut values =
            self.prover.as_mut().ok()?.period(&mut self.tables.tabulator, known, period, work)?;
        for (kind, table) in tables.iter().enumerate() {
            let formula = learn::repeating(table).map(|own| self.instance.lift(kind, &own));
            self.restate(&mut values, kind, formula);
        }
        Some(values)
    }

    fn learn(&mut self, tables: &[Tabulation], round: Round) -> Option<TrueValues> {
        let scales: &[Scale] = match self.goal {
            Goal::Winner => &[Scale::Winner],
            Goal::Values if self.rules.has_splits() => &[Scale::Plain],
            Goal::Values => &[Scale::Plain, Scale::Exponent],
        };
        self.prover.as_ref().ok().filter(|prover| prover.can_learn())?;
        let suggested = learn::recurrences(&learn::sparse_losses(&tables[0]).unwrap_or_default());
        // Many games on the Fibonacci numbers have no line of lost positions to show it.
        let numerations = suggested
            .into_iter()
            .chain(learn::bases(self.rules))
            .chain(Numeration::recurrent(&[1, 1]));
        let tries = numerations.unique().cartesian_product(scales).collect_vec();
        let learning = self.work.whole.part(0);
        for (done, &(numeration, &scale)) in tries.iter().enumerate() {
            learning.report(&format!("learning {numeration}"));
            // What one leaves goes to the next.
            learning.grant(round.learning / if done == 0 { 2 } else { tries.len() as u64 });
            let learned: Option<Vec<Transitions>> = tables
                .iter()
                .map(|table| learn::automaton(table, numeration, scale, &learning))
                .collect();
            if let Some(values) =
                learned.and_then(|own| self.try_automata((numeration, scale, own), round.checking))
            {
                return Some(values);
            }
        }
        None
    }

    /// For who wins a game whose lost positions lie near two lines.
    fn learn_pairs(&mut self) -> Option<TrueValues> {
        self.prover
            .as_ref()
            .ok()
            .filter(|prover| prover.can_learn() && self.goal == Goal::Winner)?;
        learn::sparse_losses(self.longest.first()?)?;
        let (mut sieve, budget) =
            (learn::Sieve::new(self.rules)?, self.work.whole.part(SIEVING_WORK));
        for side in SIEVED_SIDES {
            budget.report("listing the lost positions");
            sieve.extend(side, &budget)?;
            let numeration = *learn::recurrences(&sieve.lost).first()?;
            // No expression gives such lines, so the thorough guess is spared.
            self.work.depth = self.work.depth.min(Depth::Usual);
            let learned = learn::pairs(&sieve.lost, side, numeration, &budget);
            if let Some(values) = learned.and_then(|own| {
                self.try_automata((numeration, Scale::Winner, vec![own]), LONG.checking)
            }) {
                return Some(values);
            }
        }
        None
    }

    fn try_automata(
        &mut self,
        candidate: (Numeration, Scale, Vec<Transitions>),
        work: u64,
    ) -> Option<TrueValues> {
        if self.wrong_automata.contains(&candidate) {
            return None;
        }
        self.work.whole.report("checking an automaton");
        match self.prover.as_mut().ok()?.automata(&candidate.2, candidate.0, candidate.1, work) {
            Ok(values) => return Some(values),
            Err(Refusal::Wrong(failure)) => self.failures.extend(failure),
            Err(Refusal::Undecided(Obstacle::TooLarge)) if work < LONG.checking => return None,
            Err(Refusal::Undecided(_)) => {}
        }
        self.wrong_automata.push(candidate);
        None
    }
}
