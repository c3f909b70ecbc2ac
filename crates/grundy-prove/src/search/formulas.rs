//! The part of a search that deals in formulas: guessing, checking and shortening them.

use super::state::{KindGuesser, Search};
use crate::learn;
use crate::tables::{Shape, Tabulation};
use crate::work::{Depth, LONG, MEDIUM};
use grundy_check::{Failure, Obstacle, Refusal, TrueValues};
use grundy_formula::{Term, Unary};
use grundy_guess::{Effort, Guesser, Length, Outcome, Progress, MAX_PARAMETERS};
use grundy_rules::PlayError;
use itertools::Itertools;

/// The table that formulas are guessed from, and its cells for each number of axes. Of one axis too many,
/// one may make no difference.
const GUESSING: Shape = Shape { cells: 0, side: 1_000, ratio: 6, work: 200_000_000 };
const GUESSING_CELLS: [usize; MAX_PARAMETERS + 1] = [1_000, 2_500, 8_000, 14_000];
/// The steps for it where a quick guess may do.
const GLANCING_WORK: u64 = 12_000_000;
/// It grows up to this, to take in a position where a formula failed.
const MOST_GUESSING_CELLS: usize = 40_000;
/// A sequence without a formula gets one more look, in a table that goes well past this.
const LONG_SEQUENCE: i128 = 10_000;
/// How many of the formulas that fit are tried.
const MOST_TRIED: usize = 4;
/// A longer guess waits for a longer table, and so does a game with more kinds.
const EARLY_BITS: f64 = 200.0;
const MOST_EARLY_KINDS: usize = 3;
/// What the rules suggest, a quick guess, and each of the guesser's focused families.
pub(super) const QUICK_SOURCES: usize = 2 + Guesser::FOCUSED;

/// Whether automata may be able to state a formula.
pub fn is_statable(formula: &Term) -> bool {
    !formula.any(&|term| match term {
        Term::Unary(function, _) => *function >= Unary::OddPart,
        Term::Apply(..) | Term::Each(..) => true,
        _ => matches!(term, Term::Recur(_) | Term::Inverse(..) | Term::Unknown),
    })
}

impl Search<'_> {
    /// Each kind is guessed apart, so many kinds get less.
    fn most_effort(&self) -> Effort {
        match (self.work.depth, self.rules.kinds.len()) {
            (Depth::Light, _) | (_, 5..) => Effort::Quick,
            (Depth::Full, 1) => Effort::Thorough,
            _ => Effort::Usual,
        }
    }

    /// Makes guessers from little work, unless there are some.
    pub(super) fn glance(&mut self) -> Result<(), PlayError> {
        if self.guessers.is_none() {
            self.make_guessers(self.first_shape(GLANCING_WORK), 0)?;
        }
        Ok(())
    }

    fn first_shape(&self, work: u64) -> Shape {
        let axes = (0..self.rules.kinds.len()).map(|kind| self.rules.axes(kind).len()).max();
        let cells = GUESSING_CELLS.get(axes.unwrap_or(1) - 1).unwrap_or(&0);
        Shape { cells: cells * self.rules.kinds.len(), work, ..GUESSING }
    }

    /// Makes the guessers, or better ones if their table can be made to reach `size`. Gives whether it did.
    pub(super) fn lengthen(&mut self, size: i128) -> Result<bool, PlayError> {
        let first = self.first_shape(GUESSING.work);
        match self.guessers.as_ref().map_or(0, |(_, side)| *side as i128) {
            side if size == 0 => self.make_guessers(first, side),
            side if size < side || size > MOST_GUESSING_CELLS as i128 || first.cells == 0 => {
                Ok(false)
            }
            _ => {
                let cells = MOST_GUESSING_CELLS * self.rules.kinds.len();
                self.make_guessers(Shape { cells, side: 3 * size as usize, ..GUESSING }, size)
            }
        }
    }

    /// Unless their table would be no longer than `size`.
    fn make_guessers(&mut self, shape: Shape, size: i128) -> Result<bool, PlayError> {
        let tables = self.tabulate(shape)?;
        let side = tables
            .iter()
            .flat_map(|table| &table.grid.sizes)
            .copied()
            .max()
            .filter(|&side| side as i128 > size);
        let Some(side) = side else { return Ok(false) };
        let guesser =
            |table: &Tabulation| table.for_guessing().map(|(own, axes)| (Guesser::new(own), axes));
        let guessers: Option<Vec<KindGuesser>> = tables.iter().map(guesser).collect();
        let Some(guessers) = guessers else { return Ok(false) };
        self.guessers = Some((guessers, side));
        Ok(true)
    }

    /// Lets a kind's guesser work, if the budget has room for that effort.
    fn ask<T>(
        &mut self,
        kind: usize,
        effort: Effort,
        task: impl FnOnce(&mut Guesser, Progress<'_>) -> T,
    ) -> Option<T> {
        let (budget, (guesser, _)) = (&self.work.whole, self.guessers.as_mut()?.0.get_mut(kind)?);
        Effort::within(budget.left().saturating_add(guesser.steps()))
            .filter(|&most| effort <= most)?;
        let (before, observer) = (guesser.steps(), budget.observer());
        let result = task(guesser, &|_| observer("guessing a formula"));
        budget.charge(guesser.steps() - before);
        Some(result)
    }

    /// The shortest formulas for a kind that fit, and that automata may state.
    pub(super) fn fitting(&mut self, kind: usize, effort: Effort) -> Vec<Term> {
        let fitting = |guesser: &mut Guesser, progress: Progress<'_>| {
            if effort == Effort::Thorough
                && matches!(guesser.outcome(Effort::Usual, progress), Outcome::Found(_))
            {
                return Vec::new();
            }
            guesser.fitting(effort, progress).filter(is_statable).take(MOST_TRIED).collect()
        };
        let is_allowed = effort <= self.most_effort();
        let guessed =
            is_allowed.then(|| self.ask(kind, effort, fitting)).flatten().unwrap_or_default();
        guessed.iter().map(|own| self.lift(kind, own)).collect()
    }

    /// The same from one of the [`QUICK_SOURCES`], each of which takes milliseconds.
    pub(super) fn quick(&mut self, kind: usize, source: usize) -> Vec<Term> {
        let family = match source {
            0 => return self.suggested(kind),
            1 => return self.fitting(kind, Effort::Quick),
            _ if self.rules.axes(kind).len() == 1 => return Vec::new(),
            _ => source - 2,
        };
        let focused =
            |guesser: &mut Guesser, progress: Progress<'_>| guesser.focused(family, progress);
        let guessed = self.ask(kind, Effort::Quick, focused).unwrap_or_default();
        guessed
            .iter()
            .filter(|own| is_statable(own))
            .take(MOST_TRIED)
            .map(|own| self.lift(kind, own))
            .collect()
    }

    /// What a kind's guesser found, as a formula of all the arguments.
    fn lift(&self, kind: usize, guessed: &Term) -> Term {
        let axes = self.guessers.as_ref().map_or(&[][..], |(all, _)| &all[kind].1);
        self.instance.lift(kind, &guessed.of(axes))
    }

    /// With several axes, a short guess takes less than a longer table.
    pub(super) fn guess_early(&mut self) -> Result<Option<TrueValues>, PlayError> {
        let has_several =
            |table: &Tabulation| table.is_whole.iter().filter(|&&own| !own).count() > 1;
        if self.rules.kinds.len() > MOST_EARLY_KINDS || !self.longest.iter().any(has_several) {
            return Ok(None);
        }
        self.glance()?;
        let mut all: Vec<Vec<Term>> = vec![Vec::new(); self.rules.kinds.len()];
        for source in 0..QUICK_SOURCES {
            for (kind, known) in all.iter_mut().enumerate() {
                let fits = |search: &Self, own: &Term| {
                    own.bits() <= EARLY_BITS
                        && search.compare(&[(kind, own.clone())], search.goal).miss.is_none()
                };
                known.extend(
                    self.quick(kind, source)
                        .into_iter()
                        .filter(|own| fits(self, own))
                        .collect_vec(),
                );
                known.sort_by(|a, b| a.bits().total_cmp(&b.bits()));
            }
            if let Ok(values) = self.try_in_turn(&all, MEDIUM.checking) {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    /// Tries each kind's first formula, then each one's second, and so on. Without a proof, it gives how
    /// long a table must be to have the positions where they failed.
    fn try_in_turn(&mut self, all: &[Vec<Term>], work: u64) -> Result<TrueValues, i128> {
        let mut furthest: i128 = 0;
        for rank in 0..all.iter().map(Vec::len).max().unwrap_or(0) {
            let formulas = all.iter().map(|own| own.get(rank).or(own.last()).cloned());
            let Some(formulas) = formulas.collect::<Option<Vec<Term>>>() else { break };
            if let Some(wrong) = self.refutation(&formulas) {
                furthest = furthest.max(self.size(&wrong));
            } else if let Some(values) = self.try_formulas(formulas, work) {
                return Ok(values);
            }
        }
        Err(furthest)
    }

    /// The formulas that the rules themselves suggest for a kind, and that fit.
    fn suggested(&self, kind: usize) -> Vec<Term> {
        let all =
            learn::counts_of_options(self.rules, kind).map(|own| self.instance.lift(kind, &own));
        all.filter(|own| self.compare(&[(kind, own.clone())], self.goal).miss.is_none()).collect()
    }

    pub(super) fn guess(&mut self, effort: Effort) -> Result<Option<TrueValues>, PlayError> {
        self.lengthen(0)?;
        for is_last in [false, true] {
            let all = (0..self.rules.kinds.len())
                .map(|kind| [self.fitting(kind, effort), self.suggested(kind)].concat())
                .collect_vec();
            let furthest = match self.try_in_turn(&all, LONG.checking) {
                Ok(values) => return Ok(Some(values)),
                Err(furthest) => furthest,
            };
            if is_last || effort == Effort::Thorough || !self.lengthen(furthest)? {
                break;
            }
        }
        Ok(None)
    }

    /// How long a table must be to have the position of a failure.
    pub(super) fn size(&self, failure: &Failure) -> i128 {
        let position = self.instance.position(&failure.place);
        position.map_or(i128::MAX, |own| own.variables.into_iter().fold(0, i64::max).into())
    }

    fn refusal(&self, formulas: &[Term]) -> Option<&Refusal> {
        self.refused_formulas
            .iter()
            .find(|(other, _)| other == formulas)
            .map(|(_, refusal)| refusal)
    }

    /// There is one for each kind.
    pub fn try_formulas(&mut self, formulas: Vec<Term>, work: u64) -> Option<TrueValues> {
        if !formulas.iter().all(is_statable) || self.refusal(&formulas).is_some() {
            return None;
        }
        self.work.whole.report("checking a formula");
        let refusal = match self.prover.as_mut().ok()?.formulas(&formulas, self.goal, work) {
            Ok(values) => return Some(values),
            Err(Refusal::Undecided(Obstacle::TooLarge)) if work < LONG.checking => return None,
            Err(refusal) => refusal,
        };
        if let Refusal::Wrong(Some(failure @ Failure { value: Some(_), .. })) = &refusal {
            self.failures.push(failure.clone());
        }
        self.refused_formulas.push((formulas, refusal));
        None
    }

    /// A position, in the longest table or from a failed induction, where formulas for the first kinds are wrong.
    fn refutation(&self, formulas: &[Term]) -> Option<Failure> {
        let differs = |failure: &&Failure| {
            let value = formulas.get(failure.place.kind).map(|own| own.value(&failure.place.point));
            value.is_some_and(|own| own.is_ok_and(|own| Some(own) != failure.value))
        };
        let known = || match self.refusal(formulas) {
            Some(Refusal::Wrong(Some(failure))) => Some(failure.clone()),
            _ => self.failures.iter().find(differs).cloned(),
        };
        self.compare(&formulas.iter().cloned().enumerate().collect_vec(), self.goal)
            .miss
            .or_else(known)
    }

    /// Where play starts at the givens themselves, their formula may hold for the positions too.
    pub fn for_every_kind(&mut self, formula: &Term) -> Option<TrueValues> {
        let rules = self.instance.parsed();
        let is_alike = rules.kinds.iter().map(|kind| kind.numbers.len()).all_equal();
        let formulas = (rules.givens.is_some() && is_alike)
            .then(|| vec![formula.clone(); rules.kinds.len()])?;
        self.try_formulas(formulas, MEDIUM.checking)
    }

    /// What the guessers take for the formulas of the inputs, with no more effort than this.
    fn outcomes(&mut self, effort: Effort) -> Option<Vec<Term>> {
        let kinds = 0..self.rules.inputs;
        let found = |kind: usize| match self
            .ask(kind, effort, |guesser, progress| guesser.outcome(effort, progress))?
        {
            Outcome::Found(guess) => Some(self.lift(kind, &guess.formula)),
            _ => None,
        };
        kinds.map(found).collect()
    }

    /// Like [`conjecture`](Self::conjecture), from no more than the usual effort and the first table.
    pub fn first_conjecture(&mut self) -> Result<Option<Vec<Term>>, PlayError> {
        self.lengthen(0)?;
        let formulas = self.outcomes(self.most_effort().min(Effort::Usual));
        let is_wrong = |own: &[Term]| {
            self.refutation(own).is_some() || matches!(self.refusal(own), Some(Refusal::Wrong(_)))
        };
        Ok(formulas.filter(|own| !is_wrong(own)))
    }

    /// Formulas for the inputs that the longest table bears out and nothing refutes.
    pub fn conjecture(&mut self) -> Result<Option<Vec<Term>>, PlayError> {
        self.lengthen(0)?;
        let mut effort = self.most_effort();
        for is_last in [false, true] {
            let Some(formulas) = self.outcomes(effort) else {
                // Runs that grow geometrically are too few in a short table.
                let is_sequence = self.longest.iter().all(|table| table.arity() == 1);
                if is_last || !is_sequence || !self.lengthen(LONG_SEQUENCE)? {
                    break;
                }
                effort = Effort::Quick;
                continue;
            };
            // The search has mostly tried them already. One that fails an induction is wrong, even if it is not known where.
            if formulas.len() == self.rules.kinds.len() {
                self.try_formulas(formulas.clone(), LONG.checking);
            }
            let Some(wrong) = self.refutation(&formulas) else {
                let is_wrong = matches!(self.refusal(&formulas), Some(Refusal::Wrong(_)));
                return Ok((!is_wrong).then_some(formulas));
            };
            if is_last || !self.lengthen(self.size(&wrong))? {
                break;
            }
            effort = effort.min(Effort::Usual);
        }
        Ok(None)
    }
}
