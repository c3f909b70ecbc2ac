//! Short formulas for values that are proved. Each is shown to be equal to those.

use super::formulas::QUICK_SOURCES;
use super::state::Search;
use crate::learn;
use crate::tables::Tabulation;
use crate::work::MEDIUM;
use grundy_check::{Obstacle, Refusal, TrueValues};
use grundy_formula::Term;
use grundy_guess::{Effort, Length};
use grundy_rules::PlayError;
use itertools::Itertools;

/// A formula of more bits than these is worth a look at each quick source of a shorter one. The third
/// takes little. With one axis, a list is mostly the best there is.
const LONG_BITS: [f64; QUICK_SOURCES] = [130.0, 130.0, 60.0, 130.0, 130.0, 130.0];
const LONG_LIST_BITS: f64 = 300.0;
/// A longer formula is worth the usual guess.
const UNREADABLE_BITS: f64 = 1_000.0;
/// A rewrite is tried on about so many rows, and on all whose numbers are below this.
const SAMPLED_ROWS: usize = 500;
const SAMPLED_CORNER: i64 = 8;
const MOST_REWRITES: usize = 4;

/// The length of a kind's formula. Any formula counts as shorter than an automaton.
fn bits(values: &TrueValues, kind: usize) -> f64 {
    values.formula(kind).map_or(f64::INFINITY, Term::bits)
}

impl Search<'_> {
    /// Gives a kind the first of the formulas that is shown to equal the proved values.
    pub(super) fn restate(
        &mut self,
        values: &mut TrueValues,
        kind: usize,
        formulas: impl IntoIterator<Item = Term>,
    ) {
        for formula in formulas {
            values.budget().reset(MEDIUM.checking);
            match (values.restate(kind, &formula), &mut self.prover) {
                (Ok(()), _) => return,
                (Err(Refusal::Wrong(failure)), _) => {
                    self.failures.extend(failure.filter(|_| values.goal() == self.goal))
                }
                // It may need another numeration, or a modulus.
                (Err(Refusal::Undecided(Obstacle::Unstatable(_))), Ok(prover))
                    if self.rules.kinds.len() == 1 =>
                {
                    if let Ok(other) = prover.formulas(&[formula], values.goal(), MEDIUM.checking) {
                        *values = other;
                        return;
                    }
                }
                _ => {}
            }
        }
    }

    /// Puts short formulas in place of digit rules and long lists, where they are shown to be equal.
    pub fn shorten(&mut self, values: &mut TrueValues) -> Result<(), PlayError> {
        for kind in 0..self.rules.inputs {
            self.tidy(values, kind);
            for (source, long) in LONG_BITS.into_iter().enumerate() {
                let is_list = self.rules.axes(kind).len() == 1;
                let long = if is_list { LONG_LIST_BITS } else { long };
                if bits(values, kind) > long {
                    self.glance()?;
                    let guessed = self.quick(kind, source);
                    self.take_shorter(values, kind, guessed);
                }
            }
            for effort in [Effort::Quick, Effort::Usual] {
                if bits(values, kind) > UNREADABLE_BITS {
                    self.lengthen(0)?;
                    // The table takes in each position where a formula was not equal to the values.
                    let sizes = self.failures.iter().map(|own| self.size(own));
                    self.lengthen(sizes.max().unwrap_or(0))?;
                    let guessed = self.fitting(kind, effort);
                    self.take_shorter(values, kind, guessed);
                }
            }
        }
        Ok(())
    }

    fn take_shorter(&mut self, values: &mut TrueValues, kind: usize, mut guessed: Vec<Term>) {
        let before = bits(values, kind);
        guessed.retain(|own| own.bits() < before);
        self.restate(values, kind, guessed);
        if bits(values, kind) < before {
            self.tidy(values, kind);
        }
    }

    /// Leaves out what a kind's formula does not need.
    fn tidy(&mut self, values: &mut TrueValues, kind: usize) {
        let (Some(formula), Some(table)) = (values.formula(kind), self.longest.get(kind)) else {
            return;
        };
        let constants = learn::constants(self.rules);
        let is_near_constant = |point: &[i64]| {
            point
                .iter()
                .any(|&own| constants.iter().any(|constant| constant.abs_diff(own.into()) <= 1))
        };
        let stride = (table.grid.cells.len() / SAMPLED_ROWS) | 1;
        let rows = table.grid.rows().enumerate().filter(|(index, (point, _))| {
            index % stride == 0
                || point.iter().all(|&own| own < SAMPLED_CORNER)
                || (point.len() == 1 && is_near_constant(point))
        });
        let points = rows.map(|(_, (point, _))| self.instance.arguments(kind, point));
        let mut rows = points.map(|point| (formula.value(&point), point)).collect_vec();
        // A row that has refuted one rewrite is likely to refute the next.
        let fits = |own: &Term| {
            let miss = rows.iter().position(|(value, point)| own.value(point) != *value);
            miss.inspect(|&miss| rows[..=miss].rotate_right(1)).is_none()
        };
        let mut shorter = learn::shortened(formula, &constants, fits);
        shorter.truncate(MOST_REWRITES);
        self.restate(values, kind, shorter);
    }

    /// Who wins, which often has a much shorter formula than the values.
    pub fn winners(&mut self, values: &TrueValues) -> Option<TrueValues> {
        self.work.automata.grant(MEDIUM.checking);
        values.budget().reset(MEDIUM.checking);
        let mut winners = values.of_winners().ok()?;
        for (kind, table) in self
            .longest
            .iter()
            .take(self.rules.inputs)
            .map(Tabulation::of_winners)
            .enumerate()
            .collect_vec()
        {
            let shorter = learn::repeating(&table).filter(|own| own.bits() < bits(&winners, kind));
            self.restate(&mut winners, kind, shorter.map(|own| self.instance.lift(kind, &own)));
        }
        Some(winners)
    }
}
