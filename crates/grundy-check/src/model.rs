//! The rules as automata: which positions exist, and which moves there are.

use crate::automaton::{Automaton, Space, Track};
use crate::instance::Instance;
use crate::logic::{at_copy, copy_of, owner, track, Logic, VALUE};
use crate::refusal::{Obstacle, Place, Result};
use grundy_formula::{Binary, Linear, Numeration, Term};
use grundy_rules::numbers::{Kind, Move, NumberRules, FIRST_LOOP, FIRST_PARAMETER, VARIABLES};
use grundy_rules::Budget;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A loop over no more constants than this is written out, if its variable is a factor or a divisor.
const MOST_UNROLLED: usize = 64;

/// The pairs of a position and an option. The option's parts are on the copies from 1 on.
pub(crate) struct Step {
    pub from: usize,
    pub kinds: Vec<usize>,
    pub relation: Automaton,
}

/// The rules of an [`Instance`] as automata.
pub struct Model {
    pub(crate) instance: Instance,
    pub(crate) logic: Logic,
    /// For each kind.
    pub(crate) exists: Vec<Automaton>,
    pub(crate) steps: Vec<Step>,
}

impl Model {
    /// The rules and formulas may divide by each modulus, which is a sum of parameters. Of two, the
    /// first is for the remainders of the second.
    pub fn new(
        instance: &Instance,
        numeration: Numeration,
        moduli: &[Linear],
        budget: Budget,
    ) -> Result<Rc<Self>> {
        let (rules, mut logic) = (instance.rules(), Logic::new(Space { numeration, budget }));
        logic.premises = premises(&logic, rules);
        for modulus in moduli {
            let multiples = modulus
                .variables
                .iter()
                .map(|&(variable, own)| (own.into(), Term::Variable(variable)));
            if !logic.is_positive(&Term::sum(multiples).with(Binary::Add, modulus.constant))? {
                return Err(Obstacle::Unstatable("a division by what may be 0"));
            }
        }
        for modulus in moduli {
            logic = logic.with_modulus(modulus, rules.parameter_variables())?;
        }
        let mut model =
            Self { instance: instance.clone(), logic, exists: Vec::new(), steps: Vec::new() };
        for (index, kind) in rules.kinds.iter().enumerate() {
            let exists = model.restrict(model.domain(rules.axes(index))?, &kind.exists)?;
            model.exists.push(exists);
        }
        for (from, kind) in rules.kinds.iter().enumerate() {
            for option in &kind.moves {
                let kinds = option.parts.iter().map(|part| part.kind).collect();
                model.steps.push(Step { from, kinds, relation: model.relation(from, option)? });
            }
        }
        model.steps.retain(|step| !step.relation.is_empty());
        Ok(Rc::new(model))
    }

    /// What its methods spend.
    pub fn budget(&self) -> &Budget {
        &self.logic.budget
    }

    pub(crate) fn rules(&self) -> &NumberRules {
        self.instance.rules()
    }

    pub(crate) fn has_modulus(&self) -> bool {
        self.logic.moduli().len() > 0
    }

    fn domain(&self, variables: impl IntoIterator<Item = usize>) -> Result<Automaton> {
        let logic = &self.logic;
        let mut domains = variables
            .into_iter()
            .map(|variable| logic.domain(track(variable), logic.variable(variable).top()));
        domains.try_fold(Automaton::constant(true), |all, domain| logic.and(&all, &domain?))
    }

    pub(crate) fn restrict(&self, set: Automaton, condition: &Term) -> Result<Automaton> {
        condition
            .conjuncts()
            .iter()
            .try_fold(set, |set, part| self.logic.and(&set, &self.logic.holds(part)?))
    }

    fn relation(&self, from: usize, option: &Move) -> Result<Automaton> {
        let result = self.looping(self.exists[from].clone(), option, 0);
        let mut loops = option.loops.iter().enumerate();
        let constants = loops.find_map(|(depth, set)| Some((depth, set.constants(MOST_UNROLLED)?)));
        match (&result, constants) {
            (Err(Obstacle::Unstatable(_)), Some((depth, values))) => self.logic.any(
                values.into_iter().map(|value| self.relation(from, &option.unrolled(depth, value))),
            ),
            _ => result,
        }
    }

    /// The move, for the values of the loops before `depth` that are in `set`.
    fn looping(&self, set: Automaton, option: &Move, depth: usize) -> Result<Automaton> {
        let logic = &self.logic;
        let Some(members) = option.loops.get(depth) else { return self.leaving(set, option) };
        let variable = FIRST_LOOP + depth;
        let set = logic.and(&set, &self.domain([variable])?)?;
        // A track has no sign, so a negative value of the loop's variable is written as −1 − k.
        let values = [
            Term::Variable(variable),
            Term::Number(-1).with(Binary::Subtract, Term::Variable(variable)),
        ];
        logic.any(values.iter().enumerate().map(|(is_negative, value)| {
            let set = logic.and(&set, &logic.member(value, members)?)?;
            if is_negative == 1 && set.is_empty() {
                return Ok(set);
            }
            self.looping(
                set,
                &option.replacing(&|own| (own == variable).then(|| value.clone())),
                depth + 1,
            )
        }))
    }

    fn leaving(&self, set: Automaton, option: &Move) -> Result<Automaton> {
        let mut set = self.restrict(set, &option.condition)?;
        let numbers = option.parts.iter().flat_map(|part| &part.numbers).collect_vec();
        // A loop's variable is hidden as soon as no number is left that names it.
        let is_done = |variable: usize, left: &[&Term]| {
            (FIRST_LOOP..VARIABLES).contains(&variable)
                && !left.iter().any(|own| own.mentions(variable))
        };
        let mut left: &[&Term] = &numbers;
        for (copy, part) in (1..).zip(&option.parts) {
            set = self.logic.and(&set, &at_copy(&self.exists[part.kind], copy))?;
            for (axis, number) in part.numbers.iter().enumerate() {
                let equation = Term::Variable(copy_of(axis, copy)).with(Binary::Equal, number);
                left = &left[1..];
                set = self
                    .logic
                    .hide(self.restrict(set, &equation)?, |track| is_done(owner(track).0, left))?;
            }
        }
        self.logic.hide(set, |track| is_done(owner(track).0, &[]))
    }

    /// The position that a tuple has on one copy of the numbers.
    pub(crate) fn place(
        &self,
        tuple: &FxHashMap<Track, i128>,
        kind: usize,
        copy: usize,
    ) -> Result<Place> {
        let on = |track: Track| tuple.get(&track).copied().unwrap_or(0);
        let number = |variable: usize| {
            let variable = copy_of(variable, if variable < FIRST_PARAMETER { copy } else { 0 });
            self.logic.number(&self.logic.variable(variable), &on).ok_or(Obstacle::TooLarge)
        };
        let free: Vec<i128> = self.rules().axes(kind).into_iter().map(number).try_collect()?;
        Ok(Place { kind, point: self.instance.arguments(kind, free) })
    }

    /// The set of one position.
    pub(crate) fn only(&self, place: &Place) -> Result<Automaton> {
        let axes = self.rules().axes(place.kind);
        let numbers: FxHashMap<usize, i128> =
            axes.iter().copied().zip(self.instance.point(place)).collect();
        let on_tracks = axes.iter().map(|&axis| self.logic.on_tracks(axis, |own| numbers[&own]));
        let on_tracks: Vec<_> = on_tracks.collect::<Option<_>>().ok_or(Obstacle::TooLarge)?;
        let (tracks, tuple): (Vec<Track>, Vec<i128>) = on_tracks.into_iter().flatten().unzip();
        self.logic.finite(&tracks, [tuple])
    }

    /// The position of a set at which the terms are least, each in turn, and their values there. They
    /// are not negative. With a modulus, it is only some small position.
    pub(crate) fn least(
        &self,
        mut set: Automaton,
        kind: usize,
        terms: &[Term],
    ) -> Result<Option<(Vec<i128>, Place)>> {
        let mut values: Vec<i128> = Vec::new();
        for term in terms.iter().filter(|_| !self.has_modulus()) {
            let with_value =
                self.restrict(set.clone(), &Term::Variable(VALUE).with(Binary::Equal, term))?;
            let Some(least) = self.least_value(with_value)? else { return Ok(None) };
            set = self.restrict(set, &term.with(Binary::Equal, least))?;
            values.push(least);
        }
        self.logic
            .example(&set)?
            .map(|tuple| Ok((values, self.place(&tuple, kind, 0)?)))
            .transpose()
    }

    /// The least number that a set has on the track of the value.
    pub(crate) fn least_value(&self, set: Automaton) -> Result<Option<i128>> {
        let values = self.logic.hide(set, |own| own != track(VALUE))?;
        Ok(self.logic.example(&values)?.map(|tuple| tuple.into_values().sum()))
    }
}

/// What each kind's `where` says of the parameters alone, as far as plain automata can state it.
fn premises(plain: &Logic, rules: &NumberRules) -> Vec<Term> {
    let is_fit = |part: &Term| {
        part.variables().all(|own| own >= FIRST_PARAMETER) && plain.holds(part).is_ok()
    };
    let of_kind =
        |kind: &Kind| Term::conjunction(kind.exists.conjuncts().into_iter().filter(is_fit));
    rules.kinds.iter().map(of_kind).dedup().collect()
}
