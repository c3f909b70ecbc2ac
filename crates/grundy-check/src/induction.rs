//! Decides whether a candidate gives every position the mex of what it gives the options. If so, and
//! play ends, it gives every position its true value.

use crate::automaton::{Automaton, Track};
use crate::ending::Ending;
use crate::logic::{track, VALUE};
use crate::model::Model;
use crate::options::{Graphs, Scale};
use crate::refusal::{Failure, Refusal, Result};
use crate::theorem::Method;
use crate::true_values::TrueValues;
use grundy_formula::Term;
use itertools::Itertools;
use std::rc::Rc;

/// An automaton that reads a column of digits at a time: one for each axis of a kind, and then one
/// for the value, unless the scale is [`Scale::Winner`]. State 0 is dead, and 1 is the start.
#[derive(PartialEq)]
pub struct Transitions {
    /// For each state and each column, with the first axis's digit the highest.
    pub next: Vec<Vec<usize>>,
    /// For each state.
    pub accepts: Vec<bool>,
}

impl Model {
    /// The induction on a formula for each kind. For the winner, only whether one is 0 counts.
    pub fn prove_formulas(
        self: &Rc<Self>,
        ending: &Ending,
        formulas: &[Term],
        scale: Scale,
    ) -> Result<TrueValues, Refusal> {
        let formulas = formulas.iter().map(|formula| scale.adapt(formula)).collect_vec();
        let graph = |(kind, formula): (usize, &Term)| self.graph(kind, formula, scale);
        let sets = formulas.iter().enumerate().map(graph).try_collect()?;
        let values = self.prove(ending, Graphs { scale, sets })?;
        Ok(TrueValues { formulas: formulas.into_iter().map(Some).collect(), ..values })
    }

    /// The induction on an automaton for each kind.
    ///
    /// # Panics
    /// If the model has a modulus.
    pub fn prove_automata(
        self: &Rc<Self>,
        ending: &Ending,
        automata: &[Transitions],
        scale: Scale,
    ) -> Result<TrueValues, Refusal> {
        assert!(!self.has_modulus());
        let radix = self.logic.numeration.radix() as usize;
        let set = |(kind, Transitions { next, accepts }): (usize, &Transitions)| {
            let variables = self
                .rules()
                .axes(kind)
                .into_iter()
                .chain((scale != Scale::Winner).then_some(VALUE));
            let tracks: Vec<Track> = variables.map(track).collect();
            let step = |&(state, column): &(usize, usize), layer: usize, digit: u32| {
                let column = column * radix + digit as usize;
                if layer + 1 < tracks.len() {
                    return Some((state, column));
                }
                Some((next[state][column], 0)).filter(|after| after.0 != 0)
            };
            self.logic.explore(&tracks, (1, 0), step, |&(state, _)| accepts[state])
        };
        self.prove(
            ending,
            Graphs { scale, sets: automata.iter().enumerate().map(set).try_collect()? },
        )
    }

    /// A failure is the least in the order of the measures, so all that play can reach from it is
    /// right, and the mex there is its true value.
    pub(crate) fn prove(
        self: &Rc<Self>,
        ending: &Ending,
        candidate: Graphs,
    ) -> Result<TrueValues, Refusal> {
        assert!(ending.is_for(self) && candidate.sets.len() == self.exists.len());
        assert!(candidate.scale == Scale::Winner || self.rules().has_values);
        let logic = &self.logic;
        let sets =
            candidate.sets.iter().zip(&self.exists).map(|(set, exists)| logic.and(set, exists));
        let graphs = Graphs { sets: sets.try_collect()?, scale: candidate.scale };
        let kinds = 0..graphs.sets.len();
        let options: Vec<Vec<Automaton>> =
            kinds.clone().map(|kind| self.all_options(kind, &graphs)).try_collect()?;
        if kinds
            .clone()
            .map(|kind| self.is_mex(kind, &graphs, &options[kind]))
            .process_results(|mut all| all.all(|own| own))?
        {
            let (method, formulas) = (Method::Induction(logic.numeration), vec![None; kinds.len()]);
            return Ok(TrueValues {
                model: self.clone(),
                graphs: Rc::new(graphs),
                method,
                formulas,
            });
        }
        let failure = || {
            let mexes: Vec<Automaton> =
                kinds.map(|kind| self.mex(kind, &graphs, &options[kind])).try_collect().ok()?;
            let wrong = mexes
                .iter()
                .zip(&graphs.sets)
                .map(|(mex, set)| logic.combine(mex, set, |x, y| x != y));
            let wrong: Vec<Automaton> = wrong.try_collect().ok()?;
            let place = self.first(wrong.into_iter().enumerate(), &ending.measures).ok()??;
            let value = (!self.has_modulus())
                .then(|| self.value_in(&mexes[place.kind], graphs.scale, &place));
            Some(Failure { value: value.transpose().ok()?.flatten(), place })
        };
        Err(Refusal::Wrong(failure()))
    }
}
