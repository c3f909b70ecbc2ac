//! Hands candidates to the checker, in the numeration or with the modulus that each needs.

use crate::learn;
use grundy::heap::Period;
use grundy_check::{
    Ending, Hindrance, Instance, Model, Obstacle, Refusal, Scale, Transitions, TrueValues,
};
use grundy_formula::{Linear, Numeration, Term};
use grundy_rules::numbers::{NumberRules, Tabulator};
use grundy_rules::{Budget, Goal};
use itertools::Itertools;
use std::rc::Rc;

/// The steps that stating the rules, or showing that play ends, may take.
const STATING_WORK: u64 = 1_000_000_000;

/// With the moduli, from the inner one.
type Encoding = (Numeration, Vec<Linear>);

/// The rules in each encoding that has been tried.
struct Models<'a> {
    instance: &'a Instance,
    /// For all automata together.
    budget: Budget,
    known: Vec<(Encoding, Result<Rc<Model>, Obstacle>)>,
}

impl Models<'_> {
    /// The model, with this many steps for its next task.
    fn get(&mut self, encoding: &Encoding, work: u64) -> Result<Rc<Model>, Obstacle> {
        let index =
            self.known.iter().position(|(known, _)| known == encoding).unwrap_or_else(|| {
                let budget = self.budget.part(STATING_WORK);
                let model = Model::new(self.instance, encoding.0, &encoding.1, budget.clone());
                if matches!(model, Err(Obstacle::TooLarge)) {
                    budget.charge(u64::MAX);
                }
                self.known.push((encoding.clone(), model));
                self.known.len() - 1
            });
        self.known[index].1.clone().inspect(|model| model.budget().reset(work))
    }
}

pub struct Prover<'a> {
    models: Models<'a>,
    /// The first encoding that states the rules.
    home: Encoding,
    ending: Ending,
}

impl<'a> Prover<'a> {
    /// One for rules that automata can state, and in which play is shown to end.
    pub fn new(instance: &'a Instance, budget: &Budget) -> Result<Self, Hindrance> {
        let (rules, mut models) =
            (instance.rules(), Models { instance, budget: budget.clone(), known: Vec::new() });
        let plain = learn::bases(rules).into_iter().map(|own| (own, Vec::new()));
        let mut first_obstacle: Option<Obstacle> = None;
        for home in plain.chain(with_moduli(rules, &[])) {
            match models.get(&home, STATING_WORK) {
                Ok(model) => {
                    return Ok(Self {
                        ending: model.ending(&learn::measures(rules))?,
                        models,
                        home,
                    })
                }
                Err(obstacle @ Obstacle::Unstatable(_)) => {
                    first_obstacle = first_obstacle.or(Some(obstacle))
                }
                Err(obstacle) => return Err(obstacle.into()),
            }
        }
        Err(first_obstacle.unwrap_or(Obstacle::TooLarge).into())
    }

    /// Whether the rules can be stated without a modulus, as a learned automaton needs.
    pub fn can_learn(&self) -> bool {
        self.home.1.is_empty()
    }

    pub fn automata(
        &mut self,
        learned: &[Transitions],
        numeration: Numeration,
        scale: Scale,
        work: u64,
    ) -> Result<TrueValues, Refusal> {
        self.models.get(&(numeration, Vec::new()), work)?.prove_automata(
            &self.ending,
            learned,
            scale,
        )
    }

    /// There is a formula for each kind.
    pub fn formulas(
        &mut self,
        formulas: &[Term],
        goal: Goal,
        work: u64,
    ) -> Result<TrueValues, Refusal> {
        let instance = self.models.instance;
        let lowered =
            formulas.iter().enumerate().map(|(kind, own)| instance.lower(kind, own).expanded());
        let lowered = lowered.collect_vec();
        let for_roots = learn::for_roots(&lowered).map(|numeration| (numeration, Vec::new()));
        let encodings = [self.home.clone()]
            .into_iter()
            .chain(for_roots)
            .chain(with_moduli(instance.rules(), &lowered));
        let scales: &[Scale] =
            if goal == Goal::Winner { &[Scale::Winner] } else { &[Scale::Plain, Scale::Exponent] };
        let mut first_obstacle: Option<Obstacle> = None;
        for (encoding, &scale) in encodings.cartesian_product(scales) {
            let model = self.models.get(&encoding, work).map_err(Refusal::from);
            match model.and_then(|model| model.prove_formulas(&self.ending, formulas, scale)) {
                Err(Refusal::Undecided(obstacle @ Obstacle::Unstatable(_))) => {
                    first_obstacle = first_obstacle.or(Some(obstacle))
                }
                verdict => return verdict,
            }
        }
        Err(first_obstacle.unwrap_or(Obstacle::TooLarge).into())
    }

    /// The tabulator has the first `known` values of each kind already.
    pub fn period(
        &mut self,
        tabulator: &mut Tabulator<'_>,
        known: usize,
        period: Period,
        work: u64,
    ) -> Option<TrueValues> {
        let model = self.models.get(&self.home, work).ok()?;
        tabulator.budget().reset(work);
        model
            .prove_period(&self.ending, tabulator, known, [period.preperiod, period.length])
            .ok()?
    }
}

fn with_moduli(rules: &NumberRules, formulas: &[Term]) -> std::vec::IntoIter<Encoding> {
    let moduli = learn::moduli(rules, formulas);
    let nested = moduli.iter().cloned().permutations(2);
    let all = moduli.iter().map(|own| vec![own.clone()]).chain(nested);
    all.map(|own| (Numeration::BINARY, own)).collect_vec().into_iter()
}
