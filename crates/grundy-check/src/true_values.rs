//! The true values of a game, once they are proved, and what follows from them.

use crate::automaton::{Automaton, State, DEAD};
use crate::logic::{track, VALUE};
use crate::model::{Model, Step};
use crate::options::{value, Graphs, Scale};
use crate::refusal::{Failure, Obstacle, Place, Refusal, Result};
use crate::theorem::{Answer, Method, Theorem};
use grundy_formula::{Binary, DigitRules, Output, Term};
use grundy_rules::{Budget, Goal};
use itertools::Itertools;
use std::rc::Rc;

/// The true values of all positions of an [`Instance`](crate::Instance), as automata.
#[derive(Clone)]
pub struct TrueValues {
    pub(crate) model: Rc<Model>,
    pub(crate) graphs: Rc<Graphs>,
    pub(crate) method: Method,
    /// For each kind, a formula that has been shown to give them. With a modulus, each has one.
    pub(crate) formulas: Vec<Option<Term>>,
}

impl TrueValues {
    /// What its methods spend.
    pub fn budget(&self) -> &Budget {
        self.model.budget()
    }

    /// What the values are.
    pub fn goal(&self) -> Goal {
        if self.graphs.scale == Scale::Winner {
            Goal::Winner
        } else {
            Goal::Values
        }
    }

    /// The formula for a kind, if it has one.
    pub fn formula(&self, kind: usize) -> Option<&Term> {
        self.formulas[kind].as_ref()
    }

    /// The theorem on some kinds. There is none if they have no position.
    pub fn theorem(&self, kinds: &[usize]) -> Option<Theorem> {
        let answer = |&kind: &usize| match &self.formulas[kind] {
            Some(formula) => (kind, Answer::Formula(formula.clone())),
            None => (kind, Answer::Digits(self.digit_rules(kind))),
        };
        let has_position = kinds.iter().any(|&kind| !self.model.exists[kind].is_empty());
        let answers = kinds.iter().map(answer).collect();
        has_position.then(|| Theorem::new(&self.model.instance, self.goal(), answers, self.method))
    }

    /// Who wins, which follows from the values.
    pub fn of_winners(&self) -> Result<Self> {
        let zero = match self.graphs.scale {
            Scale::Winner => return Ok(self.clone()),
            scale => value(0).with(Binary::Equal, i128::from(scale == Scale::Exponent)),
        };
        let lost = |set: &Automaton| {
            self.model
                .logic
                .hide(self.model.restrict(set.clone(), &zero)?, |own| own == track(VALUE))
        };
        let sets = self.graphs.sets.iter().map(lost).try_collect()?;
        let formulas = self.formulas.iter().map(|own| own.as_ref().map(Term::indicator)).collect();
        Ok(Self {
            graphs: Rc::new(Graphs { scale: Scale::Winner, sets }),
            formulas,
            ..self.clone()
        })
    }

    /// Takes a formula for a kind if it gives the true values, or else gives the least position where
    /// it does not. For the winner, only whether it is 0 counts.
    pub fn restate(&mut self, kind: usize, formula: &Term) -> Result<(), Refusal> {
        let (model, scale, truth) = (&self.model, self.graphs.scale, &self.graphs.sets[kind]);
        let formula = scale.adapt(formula);
        let wrong =
            model.logic.combine(truth, &model.graph(kind, &formula, scale)?, |x, y| x != y)?;
        if wrong.is_empty() {
            self.formulas[kind] = Some(formula);
            return Ok(());
        }
        let place = model.first([(kind, wrong)].into_iter(), &[])?.ok_or(Obstacle::TooLarge)?;
        Err(Refusal::Wrong(Some(Failure { value: model.value_in(truth, scale, &place)?, place })))
    }

    /// The parts that some move from a position leaves, such that their value is `wanted`.
    pub fn option(&self, from: &Place, wanted: i128) -> Result<Option<Vec<Place>>> {
        let (model, logic) = (&self.model, &self.model.logic);
        let written = match self.graphs.scale {
            Scale::Exponent => {
                logic
                    .numeration
                    .weights()
                    .zip(0..)
                    .find(|own| own.1 == wanted)
                    .ok_or(Obstacle::TooLarge)?
                    .0
            }
            _ => wanted,
        };
        for step in model.steps.iter().filter(|step| step.from == from.kind) {
            let relation = logic.and(&step.relation, &model.only(from)?)?;
            let own = Step { relation, kinds: step.kinds.clone(), from: step.from };
            let options = model.options(&own, &self.graphs, |_| false)?;
            let options = model.restrict(options, &value(0).with(Binary::Equal, written))?;
            if let Some(tuple) = logic.example(&options)? {
                let parts =
                    (1..).zip(&step.kinds).map(|(copy, &kind)| model.place(&tuple, kind, copy));
                return Ok(Some(parts.try_collect()?));
            }
        }
        Ok(None)
    }

    /// A kind's automaton, with a whole column of digits to each step.
    fn digit_rules(&self, kind: usize) -> DigitRules {
        assert!(!self.model.has_modulus());
        let (numeration, scale, set) =
            (self.model.logic.numeration, self.graphs.scale, &self.graphs.sets[kind]);
        let axes = self.model.rules().axes(kind);
        let rows = axes
            .iter()
            .copied()
            .chain((scale != Scale::Winner).then_some(VALUE))
            .map(track)
            .collect_vec();
        let columns = std::iter::repeat_n(0..numeration.radix(), rows.len())
            .multi_cartesian_product()
            .collect_vec();
        // State 0 is dead and state 1 is the start, even where the two are the same.
        let mut states: Vec<State> = vec![DEAD, set.start()];
        let mut next: Vec<Vec<usize>> = Vec::new();
        while let Some(&state) = states.get(next.len()) {
            let row = columns.iter().map(|column| {
                let after = set.after(state, |own| {
                    rows.iter().position(|&row| row == own).map_or(0, |row| column[row])
                });
                states.iter().position(|&known| known == after).unwrap_or_else(|| {
                    states.push(after);
                    states.len() - 1
                })
            });
            next.push(row.collect());
        }
        let accepted = states.iter().map(|&state| set.accepts()[state as usize]);
        let output = match scale {
            Scale::Winner => Output::ByState(accepted.map(|is_lost| i64::from(!is_lost)).collect()),
            _ => Output::Row { is_exponent: scale == Scale::Exponent, may_end: accepted.collect() },
        };
        DigitRules::new(numeration, axes.len(), next, output)
    }
}
