//! A candidate as automata, and what it gives the options of each position.

use crate::automaton::{Automaton, Track};
use crate::logic::{at_copy, copy_of, owner, track, VALUE};
use crate::model::{Model, Step};
use crate::refusal::{Obstacle, Place, Result};
use crate::terms::{power_of_two, HEADROOM};
use grundy_formula::{Binary, Numeration, Term};
use grundy_rules::numbers::FIRST_PARAMETER;
use itertools::iproduct;

/// Outside base 2, XOR is a table for the values below this.
const XOR_TABLE: i128 = 32;

/// What is written on the track of the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// There is no such track. The set is the P-positions.
    Winner,
    /// The value itself.
    Plain,
    /// A 1 followed by that many zeros.
    Exponent,
}

impl Scale {
    /// The formula that is checked, and that a theorem then has.
    pub(crate) fn adapt(self, formula: &Term) -> Term {
        if self == Self::Winner {
            formula.indicator()
        } else {
            formula.clone()
        }
    }
}

/// A candidate: for each kind, the set of positions with their values. It need not be a function.
pub struct Graphs {
    pub scale: Scale,
    pub sets: Vec<Automaton>,
}

pub fn value(copy: usize) -> Term {
    Term::Variable(copy_of(VALUE, copy))
}

fn with_value_on(set: &Automaton, copy: usize) -> Automaton {
    set.renamed(|own| if own == track(VALUE) { track(copy_of(VALUE, copy)) } else { own })
}

impl Model {
    /// A formula as a candidate for a kind. For the winner, only whether it is 0 counts.
    pub(crate) fn graph(&self, kind: usize, formula: &Term, scale: Scale) -> Result<Automaton> {
        let formula = &self.logic.without_calls(&self.instance.lower(kind, formula))?;
        let condition = match scale {
            Scale::Winner => {
                return self.logic.without(&self.exists[kind], &self.logic.holds(formula)?)
            }
            Scale::Plain => value(0).with(Binary::Equal, formula),
            Scale::Exponent => {
                let power = power_of_two(formula, HEADROOM)
                    .filter(|_| self.logic.numeration == Numeration::BINARY);
                value(0)
                    .with(Binary::ShiftLeft, HEADROOM)
                    .with(Binary::Equal, power.ok_or(Obstacle::Unstatable("a count of bits"))?)
            }
        };
        self.restrict(self.exists[kind].clone(), &condition)
    }

    /// The positions that may be P-positions, or each position with all that may be its value.
    fn possible(&self, kind: usize, scale: Scale) -> Result<Automaton> {
        let logic = &self.logic;
        match scale {
            Scale::Winner if self.rules().is_misere => logic.any(
                self.steps_from(kind)
                    .map(|step| logic.hide(step.relation.clone(), |track| owner(track).1 > 0)),
            ),
            Scale::Winner | Scale::Plain => Ok(self.exists[kind].clone()),
            Scale::Exponent => logic.and(&self.exists[kind], &logic.powers(track(VALUE), 1)?),
        }
    }

    fn steps_from(&self, kind: usize) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| step.from == kind)
    }

    /// The [`options`](Self::options) of each step from a kind. Only the parts of a split are hidden.
    pub(crate) fn all_options(&self, kind: usize, graphs: &Graphs) -> Result<Vec<Automaton>> {
        self.steps_from(kind)
            .map(|step| self.options(step, graphs, |_| step.kinds.len() > 1))
            .collect()
    }

    /// Whether the candidate gives each position of a kind the [`mex`](Self::mex), and nothing else.
    /// It does if it gives each some value, which no option has, while each smaller one is an option's.
    pub(crate) fn is_mex(
        &self,
        kind: usize,
        graphs: &Graphs,
        options: &[Automaton],
    ) -> Result<bool> {
        let (logic, set, possible) =
            (&self.logic, &graphs.sets[kind], self.possible(kind, graphs.scale)?);
        for own in options {
            if !logic.and(own, set)?.is_empty() {
                return Ok(false);
            }
        }
        let of_axis = |axis: usize| (track(axis)..).take(1 + logic.variable(axis).top());
        let mut visible: Vec<Track> =
            self.rules().axes(kind).into_iter().flat_map(of_axis).collect();
        let needed = if graphs.scale == Scale::Winner {
            logic.without(&possible, set)?
        } else if logic.is_covered(&self.exists[kind], std::slice::from_ref(set), &visible)? {
            visible.push(track(VALUE));
            let smaller =
                self.restrict(with_value_on(set, 1), &value(0).with(Binary::Less, value(1)))?;
            logic.and(&possible, &logic.hide(smaller, |track| owner(track).1 > 0)?)?
        } else {
            return Ok(false);
        };
        Ok(logic.without(set, &possible)?.is_empty()
            && logic.is_covered(&needed, options, &visible)?)
    }

    /// Each position, with the least value that the candidate gives none of its options.
    pub(crate) fn mex(
        &self,
        kind: usize,
        graphs: &Graphs,
        options: &[Automaton],
    ) -> Result<Automaton> {
        let (logic, all) = (&self.logic, self.possible(kind, graphs.scale)?);
        let reached = logic
            .any(options.iter().map(|own| logic.hide(own.clone(), |track| owner(track).1 > 0)))?;
        let missing = logic.without(&all, &reached)?;
        if graphs.scale == Scale::Winner {
            return Ok(missing);
        }
        let smaller =
            self.restrict(with_value_on(&missing, 1), &value(1).with(Binary::Less, value(0)))?;
        logic.without(&missing, &logic.hide(smaller, |track| owner(track).1 > 0)?)
    }

    /// A step with the value of each option, or only its options that are P-positions. The numbers of
    /// the chosen parts are hidden.
    pub(crate) fn options(
        &self,
        step: &Step,
        graphs: &Graphs,
        is_hidden: impl Fn(usize) -> bool,
    ) -> Result<Automaton> {
        let logic = &self.logic;
        if step.kinds.len() > 1 && graphs.scale != Scale::Plain {
            return Err(Obstacle::Unstatable("a split without the values of its parts"));
        } else if step.kinds.is_empty() && graphs.scale != Scale::Winner {
            return self.restrict(
                step.relation.clone(),
                &value(0).with(Binary::Equal, i128::from(graphs.scale == Scale::Exponent)),
            );
        }
        let mut set = step.relation.clone();
        for (copy, &kind) in (1..).zip(&step.kinds) {
            let hidden = |track| matches!(owner(track), (..FIRST_PARAMETER, own) if own == copy && is_hidden(copy));
            let part = at_copy(&graphs.sets[kind], copy);
            set = if copy == 1 {
                logic.hide(logic.and(&set, &part)?, hidden)?
            } else {
                let both = logic
                    .hide(logic.and(&with_value_on(&set, 1), &with_value_on(&part, 2))?, hidden)?;
                logic.hide(logic.and(&both, &self.xor(&both)?)?, |track| {
                    matches!(owner(track), (VALUE, 1..))
                })?
            };
        }
        Ok(set)
    }

    /// Where the value is the XOR of its copies 1 and 2, at least for those that are in `set`.
    fn xor(&self, set: &Automaton) -> Result<Automaton> {
        let tracks = [0, 1, 2].map(|copy| track(copy_of(VALUE, copy)));
        if self.logic.numeration == Numeration::BINARY {
            return self.logic.bitwise(
                &tracks,
                |_, column| column.count_ones().is_multiple_of(2).then_some(0),
                |_| true,
            );
        }
        let is_large =
            Term::Number(XOR_TABLE).with(Binary::AtMost, value(1).with(Binary::Max, value(2)));
        if !self.restrict(set.clone(), &is_large)?.is_empty() {
            return Err(Obstacle::Unstatable("the XOR of large values outside base 2"));
        }
        self.logic
            .finite(&tracks, iproduct!(0..XOR_TABLE, 0..XOR_TABLE).map(|(x, y)| vec![x ^ y, x, y]))
    }

    /// The least position in the sets of some kinds: by the measures, and then by the sum of its numbers.
    pub(crate) fn first(
        &self,
        sets: impl Iterator<Item = (usize, Automaton)>,
        measures: &[Vec<Term>],
    ) -> Result<Option<Place>> {
        let sum = |start: Term, variables: Vec<usize>| {
            variables.into_iter().fold(start, |sum, own| sum.with(Binary::Add, Term::Variable(own)))
        };
        let mut found: Vec<(Vec<i128>, Place)> = Vec::new();
        for (kind, set) in sets {
            // Play does not change the parameters, so a measure plus their sum is one too.
            let measures = measures.iter().map(|measure| {
                sum(measure[kind].clone(), self.rules().parameter_variables().collect())
            });
            let axes = self.rules().axes(kind);
            let terms: Vec<Term> = measures
                .chain([sum(0.into(), axes.clone())])
                .chain(axes.into_iter().map(Term::Variable))
                .collect();
            found.extend(self.least(
                self.logic.hide(set, |own| own == track(VALUE))?,
                kind,
                &terms,
            )?);
        }
        Ok(found.into_iter().min_by(|a, b| a.0.cmp(&b.0)).map(|(_, place)| place))
    }

    pub(crate) fn value_in(
        &self,
        set: &Automaton,
        scale: Scale,
        place: &Place,
    ) -> Result<Option<i128>> {
        let own = self.logic.and(set, &self.only(place)?)?;
        Ok(match scale {
            Scale::Winner => Some(own.is_empty().into()),
            Scale::Plain => self.least_value(own)?,
            Scale::Exponent => self
                .least_value(own)?
                .map(|power| self.logic.numeration.digits(power).len() as i128 - 1),
        })
    }
}
