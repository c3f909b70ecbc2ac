//! The part of a search that deals in formulas: guessing, checking and shortening them.

use super::{induction, Depth, Proved, Search, LONG, MEDIUM};
use crate::check::{Failure, Obstacle};
use crate::prover::{within, Verdict};
use crate::tables::{Shape, Table};
use crate::{learn, Answer, Counterexample, Place};
use grundy_guess::{Effort, Formula, Guesser, Outcome, MAX_PARAMETERS};
use grundy_rules::{PlayError, Term};
use itertools::Itertools;

/// The table that formulas are guessed from, and its cells for each number of axes.
const GUESSING: Shape = Shape { cells: 0, side: 1_000, ratio: 6, work: 200_000_000 };
const GUESSING_CELLS: [usize; MAX_PARAMETERS] = [1_000, 2_500, 8_000];
/// It grows up to this, to take in a position where a formula failed.
const MOST_GUESSING_CELLS: usize = 40_000;
/// A sequence without a formula gets one more look, in a table that goes well past this.
const LONG_SEQUENCE: i128 = 10_000;
/// How many of the formulas that fit are tried.
const MOST_TRIED: usize = 4;
/// A proved formula that is longer than this, in bits, is worth a search of each effort for a shorter one.
const LONG_BITS: [(Effort, f64); 2] = [(Effort::Quick, 300.0), (Effort::Usual, 1_000.0)];

impl Search<'_> {
    /// Each kind is guessed apart, so many kinds get less.
    fn most_effort(&self) -> Effort {
        match (self.depth, self.rules.kinds.len()) {
            (Depth::Light, _) | (_, 5..) => Effort::Quick,
            (Depth::Full, 1) => Effort::Thorough,
            _ => Effort::Usual,
        }
    }

    /// Makes the guessers, or better ones if their table can be made to reach `size`. Gives whether it did.
    fn lengthen(&mut self, size: i128) -> Result<bool, PlayError> {
        let axes =
            (0..self.rules.kinds.len()).map(|kind| self.rules.axes(kind).len()).max().unwrap_or(1);
        let Some(cells) = GUESSING_CELLS.get(axes - 1) else { return Ok(false) };
        let (cells, side) = match &self.guessers {
            None => (*cells, GUESSING.side),
            Some((_, side)) if size < *side as i128 || size > MOST_GUESSING_CELLS as i128 => {
                return Ok(false)
            }
            Some(_) => (MOST_GUESSING_CELLS, 3 * size as usize),
        };
        let tables =
            self.tabulate(Shape { cells: cells * self.rules.kinds.len(), side, ..GUESSING })?;
        let side = tables
            .iter()
            .flat_map(|table| &table.grid.sizes)
            .copied()
            .max()
            .filter(|&side| side as i128 > size);
        let guessers: Option<Vec<Guesser>> =
            tables.iter().map(|table| table.for_guessing().map(Guesser::new)).collect();
        let Some(longer) = guessers.zip(side) else { return Ok(false) };
        self.guessers = Some(longer);
        Ok(true)
    }

    /// The shortest formulas for a kind that fit, and that the rule language can state.
    fn fitting(&mut self, kind: usize, effort: Effort) -> Vec<Formula> {
        (self.progress)("guessing a formula");
        let (axes, is_allowed) = (self.rules.axes(kind), effort <= self.most_effort());
        let Some((guessers, _)) = self.guessers.as_mut().filter(|_| is_allowed) else {
            return Vec::new();
        };
        let guesser = &mut guessers[kind];
        if effort == Effort::Thorough && matches!(guesser.outcome(Effort::Usual), Outcome::Found(_))
        {
            return Vec::new();
        }
        guesser
            .fitting(effort)
            .filter(|formula| formula.as_term(&axes).is_some())
            .take(MOST_TRIED)
            .collect()
    }

    pub(super) fn guess(&mut self, effort: Effort) -> Result<Option<Proved>, PlayError> {
        self.lengthen(0)?;
        for is_last in [false, true] {
            let all =
                (0..self.rules.kinds.len()).map(|kind| self.fitting(kind, effort)).collect_vec();
            let mut furthest: i128 = 0;
            for rank in 0..all.iter().map(Vec::len).max().unwrap_or(0) {
                let formulas = all.iter().map(|own| own.get(rank).or(own.last()).cloned());
                let Some(formulas) = formulas.collect::<Option<Vec<Formula>>>() else { break };
                match self.refutation(&formulas) {
                    Some(wrong) => {
                        furthest = wrong.place.point.into_iter().fold(furthest, i128::max)
                    }
                    None => {
                        if let Some(proved) = self.try_formulas(formulas, LONG.checking) {
                            return Ok(Some(proved));
                        }
                    }
                }
            }
            if is_last || effort == Effort::Thorough || !self.lengthen(furthest)? {
                break;
            }
        }
        Ok(None)
    }

    fn terms(&self, formulas: &[Formula]) -> Option<Vec<Term>> {
        formulas
            .iter()
            .enumerate()
            .map(|(kind, formula)| formula.as_term(&self.rules.axes(kind)))
            .collect()
    }

    /// There is one for each kind.
    pub(super) fn try_formulas(&mut self, formulas: Vec<Formula>, work: u64) -> Option<Proved> {
        let terms = self
            .terms(&formulas)
            .filter(|terms| self.settled_formulas.iter().all(|(other, _)| other != terms))?;
        (self.progress)("checking a formula");
        let verdict = self.prover.as_mut().ok()?.formulas(&terms, self.goal, work);
        match &verdict {
            Verdict::Proved(proof) => {
                let answers = formulas.into_iter().map(Answer::Formula).collect();
                return Some(Proved { answers, method: induction(proof), proof: proof.clone() });
            }
            Verdict::Undecided(Obstacle::TooLarge) if work < LONG.checking => return None,
            Verdict::Wrong(Some(failure @ Failure { value: Some(_), .. })) => {
                self.failures.push(failure.clone())
            }
            _ => {}
        }
        self.settled_formulas.push((terms, verdict));
        None
    }

    /// A position, in the longest table or from a failed induction, where formulas for all kinds are wrong.
    fn refutation(&self, formulas: &[Formula]) -> Option<Counterexample> {
        let at = |kind: usize, point: &[i128]| {
            formulas[kind]
                .value(&point.iter().map(|&x| x.try_into().ok()).collect::<Option<Vec<u64>>>()?)
        };
        let in_table = |(kind, table): (usize, &Table)| {
            let is_right = |point: &[i64], value: u32| {
                let point: [u64; MAX_PARAMETERS] =
                    std::array::from_fn(|axis| point.get(axis).map_or(0, |&x| x as u64));
                formulas[kind].value(&point) == Some(value.into())
            };
            let (point, value) = table.first_miss(is_right)?;
            Some(Failure {
                place: Place { kind, point: point.into_iter().map(i128::from).collect() },
                value: Some(value.into()),
            })
        };
        let own = self.terms(formulas).and_then(|terms| {
            match &self.settled_formulas.iter().find(|(other, _)| *other == terms)?.1 {
                Verdict::Wrong(failure) => failure.clone(),
                _ => None,
            }
        });
        let differs = |failure: &&Failure| {
            at(failure.place.kind, &failure.place.point)
                .is_some_and(|own| Some(own) != failure.value)
        };
        let known = || own.or_else(|| self.failures.iter().find(differs).cloned());
        let Failure { place, value } =
            self.longest.iter().enumerate().find_map(in_table).or_else(known)?;
        Some(Counterexample {
            formula: Answer::Formula(formulas[place.kind].clone()),
            claimed: at(place.kind, &place.point),
            place,
            value,
        })
    }

    /// Formulas for all kinds that the longest table bears out and nothing refutes. Failing that, a
    /// position beyond the table that refutes those that it bore out.
    pub fn conjecture(
        &mut self,
    ) -> Result<Result<Vec<Formula>, Option<Counterexample>>, PlayError> {
        self.lengthen(0)?;
        let mut far: Option<Counterexample> = None;
        let mut effort = self.most_effort();
        for is_last in [false, true] {
            (self.progress)("guessing a formula");
            let found = |guesser: &mut Guesser| match guesser.outcome(effort) {
                Outcome::Found(finding) => Some(finding.formula),
                _ => None,
            };
            let formulas = self.guessers.as_mut().and_then(|(guessers, _)| {
                guessers.iter_mut().map(found).collect::<Option<Vec<Formula>>>()
            });
            let Some(formulas) = formulas else {
                // Runs that grow geometrically are too few in a short table.
                let is_sequence = self.longest.iter().all(|table| table.axes.len() == 1);
                if is_last || !is_sequence || !self.lengthen(LONG_SEQUENCE)? {
                    break;
                }
                effort = Effort::Quick;
                continue;
            };
            // The search has mostly tried them already. One that fails an induction is wrong, even if it is not known where.
            self.try_formulas(formulas.clone(), LONG.checking);
            let terms = self.terms(&formulas);
            let is_wrong = |(own, verdict): &(Vec<Term>, Verdict)| {
                Some(own) == terms.as_ref() && matches!(verdict, Verdict::Wrong(_))
            };
            let Some(wrong) = self.refutation(&formulas) else {
                return Ok(if self.settled_formulas.iter().any(is_wrong) {
                    Err(None)
                } else {
                    Ok(formulas)
                });
            };
            let size = wrong.place.point.iter().copied().max().unwrap_or(0);
            let sizes = &self.longest[wrong.place.kind].grid.sizes;
            far = wrong
                .place
                .point
                .iter()
                .zip(sizes)
                .any(|(&own, &size)| own >= size as i128)
                .then_some(wrong);
            if is_last || !self.lengthen(size)? {
                break;
            }
            effort = effort.min(Effort::Usual);
        }
        Ok(Err(far))
    }

    /// Gives a kind the first of the formulas that is shown to equal the proved values.
    pub(super) fn restate(
        &mut self,
        proved: &mut Proved,
        kind: usize,
        formulas: impl IntoIterator<Item = Formula>,
    ) {
        let (proof, axes) = (&proved.proof, self.rules.axes(kind));
        let is_equal = |formula: &Formula| {
            let Some(term) = formula.as_term(&axes) else { return false };
            match (
                within(self.budget, proof.game(), MEDIUM.checking, || {
                    proof.difference(kind, &term)
                }),
                &mut self.prover,
            ) {
                // It may need another numeration, or a modulus.
                (Err(Obstacle::Unstatable(_)), Ok(prover)) if self.rules.kinds.len() == 1 => {
                    matches!(
                        prover.formulas(&[term], self.goal, MEDIUM.checking),
                        Verdict::Proved(_)
                    )
                }
                (difference, _) => difference == Ok(None),
            }
        };
        if let Some(formula) = formulas.into_iter().find(is_equal) {
            proved.answers[kind] = Answer::Formula(formula);
        }
    }

    /// Puts short formulas in place of digit rules and long lists, where they are shown to be equal.
    pub fn shorten(&mut self, proved: &mut Proved) -> Result<(), PlayError> {
        for (kind, (effort, long)) in (0..proved.answers.len()).cartesian_product(LONG_BITS) {
            let bits = proved.answers[kind].bits();
            if bits > long {
                self.lengthen(0)?;
                let furthest =
                    self.failures.iter().flat_map(|failure| &failure.place.point).copied().max();
                if self.rules.axes(kind).len() == 1 {
                    self.lengthen(furthest.unwrap_or(0))?;
                }
                let shorter =
                    self.fitting(kind, effort).into_iter().filter(|formula| formula.bits() < bits);
                self.restate(proved, kind, shorter);
            }
        }
        Ok(())
    }

    /// Turns proved values into who wins, which often has a much shorter formula.
    pub fn reduce_to_winners(&mut self, proved: &mut Proved) {
        proved.answers = proved.answers.iter().map(Answer::who_wins).collect();
        let proof = &proved.proof;
        let Ok(winners) = within(self.budget, proof.game(), MEDIUM.checking, || proof.of_winners())
        else {
            return;
        };
        proved.proof = winners;
        for (kind, table) in self.longest.iter().map(Table::of_winners).enumerate().collect_vec() {
            let bits = proved.answers[kind].bits();
            self.restate(proved, kind, learn::glance(&table).filter(|own| own.bits() < bits));
        }
    }
}
