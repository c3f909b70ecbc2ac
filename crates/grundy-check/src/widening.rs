//! A wider game whose theorems hold for a narrower one: it has no large bounds, or has parameters in
//! place of large constants.

use crate::automaton::Automaton;
use crate::instance::Instance;
use crate::logic::Logic;
use crate::positions::binary;
use crate::refusal::{Obstacle, Result};
use crate::theorem::{Answer, Theorem};
use grundy_formula::{Binary, Term};
use grundy_rules::numbers::{
    Kind, Move, NumberRules, Part, Set, FIRST_LOOP, FIRST_PARAMETER, MAX_PARAMETERS,
};
use grundy_rules::Budget;
use itertools::Itertools;
use std::rc::Rc;

/// A bound up to this stays, as such a number is mostly a choice of a few cases.
const SMALL_BOUND: i128 = 8;
/// What a large number is still known to reach. Smaller ones often behave otherwise.
const LEAST_LARGE: i128 = 4;
const SMALL_CONSTANT: i128 = 64;
/// A constant that is this near to a small multiple of another is written by that one.
const NEAR: i128 = 3;
const MOST_CONSTANTS: usize = 2;

/// A game that has all the positions of another, with the same options.
#[derive(Clone)]
pub struct Widening {
    narrow: Instance,
    /// Its arguments are those that are free in `narrow`, and then one for each constant.
    wide: Instance,
    constants: Vec<i128>,
    largest: i128,
}

/// A bound that is large, and a condition that follows from it.
fn weakened(test: &Term) -> Option<(i128, Term)> {
    let Term::Binary(Binary::Less | Binary::AtMost, x, y) = test else { return None };
    let (bound, weaker) = match (&**x, &**y) {
        (_, &Term::Number(bound)) => (bound, 1.into()),
        (&Term::Number(bound), _) => (bound, Term::Number(LEAST_LARGE).with(Binary::AtMost, &**y)),
        _ => return None,
    };
    (bound > SMALL_BOUND).then_some((bound, weaker))
}

impl Widening {
    /// The game itself.
    pub fn new(narrow: &Instance) -> Self {
        Self {
            narrow: narrow.clone(),
            wide: Instance::new(narrow.rules()),
            constants: Vec::new(),
            largest: 0,
        }
    }

    /// Without those large bounds of `where` that play is shown never to cross, if there are any.
    pub fn without_bounds(narrow: &Instance, budget: &Budget) -> Option<Self> {
        let (rules, logic) = (narrow.rules(), binary(budget));
        let loosened = |kind: &Kind| {
            let tests = kind.exists.conjuncts().into_iter();
            Term::conjunction(tests.map(|test| weakened(&test).map_or(test, |own| own.1)))
        };
        let (widest, mut wide, mut largest) =
            (rules.kinds.iter().map(loosened).collect_vec(), rules.clone(), 0);
        for (index, kind) in wide.kinds.iter_mut().enumerate() {
            let loosened = |test: Term| match weakened(&test) {
                Some((bound, weaker)) if is_kept(&logic, rules, index, &widest[index], &test) => {
                    largest = largest.max(bound);
                    weaker
                }
                _ => test,
            };
            let tests = kind.exists.conjuncts().into_iter().map(loosened);
            kind.exists = Term::conjunction(tests.filter(|test| *test != Term::Number(1)));
        }
        (largest > 0).then(|| Self { wide: Instance::new(&wide), largest, ..Self::new(narrow) })
    }

    /// With a parameter for each large constant, if there are one or two.
    pub fn with_parameters(&self) -> Option<Self> {
        let mut rules = self.wide.parsed().clone();
        let terms =
            rules.moves().flat_map(Move::terms).chain(rules.kinds.iter().map(|own| &own.exists));
        let numbers = terms.flat_map(Term::all).filter_map(|term| match *term {
            Term::Number(number) if number > SMALL_CONSTANT => Some(number),
            _ => None,
        });
        let (mut constants, first): (Vec<i128>, usize) =
            (Vec::new(), rules.parameter_variables().end);
        for number in numbers.sorted() {
            constants.extend(by_constants(number, &constants, first).is_none().then_some(number));
        }
        let largest = *constants.last().filter(|_| self.constants.is_empty())?;
        if constants.len() > MOST_CONSTANTS.min(MAX_PARAMETERS - rules.parameters.len()) {
            return None;
        }
        let change = |term: &Term| generalised(term, &constants, first);
        let parameters = (first..first + constants.len()).map(Term::Variable);
        let rising = [Term::Number(LEAST_LARGE - 1)].into_iter().chain(parameters).tuple_windows();
        let rising = rising.map(|(x, y)| x.with(Binary::Less, y)).collect_vec();
        for kind in &mut rules.kinds {
            kind.exists = Term::conjunction(rising.iter().cloned().chain([change(&kind.exists)]));
            kind.moves.iter_mut().for_each(|option| *option = option.map(change));
        }
        rules.parameters.extend(constants.iter().map(i128::to_string));
        Some(Self { narrow: self.narrow.clone(), wide: Instance::new(&rules), constants, largest })
    }

    /// The wider game.
    pub fn instance(&self) -> &Instance {
        &self.wide
    }

    /// The game that it was made from.
    pub fn narrow_instance(&self) -> &Instance {
        &self.narrow
    }

    /// Whether a constant has become a parameter.
    pub fn has_new_parameters(&self) -> bool {
        !self.constants.is_empty()
    }

    /// The largest bound that it has lost, or the largest constant that has become a parameter.
    pub fn largest(&self) -> i128 {
        self.largest
    }

    /// A formula for a kind of the narrow game, as one for the wider game.
    pub fn widen(&self, kind: usize, formula: &Term) -> Term {
        let free = self.narrow.rules().axes(kind).len();
        let formula = formula.of(&self.narrow.arguments(kind, Term::variables_up_to(free)));
        generalised(&formula, &self.constants, free)
    }

    /// The reverse of [`widen`](Self::widen).
    pub fn narrow(&self, kind: usize, formula: &Term) -> Term {
        let mut arguments = Term::variables_up_to(self.narrow.rules().axes(kind).len());
        arguments.extend(self.constants.iter().copied().map(Term::Number));
        self.narrow.lift(kind, &formula.of(&arguments))
    }

    /// What a theorem on the whole wider game says of the narrow one.
    ///
    /// # Panics
    /// If the theorem is on another game.
    pub fn theorem(&self, wide: &Theorem) -> Option<Theorem> {
        assert!(
            std::ptr::eq(wide.rules(), Rc::as_ptr(&self.wide.parsed)),
            "the theorem is of another game"
        );
        let answer = |&kind: &usize| match wide
            .answers(kind)
            .find(|(case, _)| case.is_everything())?
            .1
        {
            Answer::Formula(formula) => Some((kind, Answer::Formula(self.narrow(kind, formula)))),
            digits @ Answer::Digits(_) => self.constants.is_empty().then(|| (kind, digits.clone())),
        };
        let answers = wide.kinds().iter().map(answer).collect::<Option<_>>()?;
        Some(Theorem::new(&self.narrow, wide.goal(), answers, wide.method()))
    }
}

/// A number as a term of the variables from `first` on, which stand for the constants.
fn by_constants(number: i128, constants: &[i128], first: usize) -> Option<Term> {
    (first..).zip(constants).cartesian_product(1..=NEAR).find_map(
        |((variable, constant), factor)| {
            let rest = number
                .checked_sub(constant.checked_mul(factor)?)
                .filter(|rest| (-NEAR..=NEAR).contains(rest))?;
            Some(Term::sum([(factor, Term::Variable(variable)), (rest, 1.into())]))
        },
    )
}

fn generalised(term: &Term, constants: &[i128], first: usize) -> Term {
    match term {
        Term::Number(number) => {
            by_constants(*number, constants, first).unwrap_or_else(|| term.clone())
        }
        _ => term.map(|part| generalised(part, constants, first)),
    }
}

/// Whether every part of a kind that meets `widest` meets the test too, if a move from the narrow game leaves it.
fn is_kept(logic: &Logic, rules: &NumberRules, kind: usize, widest: &Term, test: &Term) -> bool {
    let is_kept_by = |from: &Kind, option: &Move, part: &Part| {
        let at_part = |term: &Term| {
            term.replacing(&|own| part.numbers.get(own).filter(|_| own < FIRST_PARAMETER).cloned())
        };
        let (before, broken) = (from.exists.conjuncts(), at_part(test).negated());
        let naturals = part.numbers.iter().map(|own| Term::Number(0).with(Binary::AtMost, own));
        let after = naturals.chain(at_part(widest).conjuncts()).chain([broken]);
        let tests = option.condition.conjuncts().into_iter().chain(after).collect_vec();
        // Each large bound multiplies the states, and the others are seldom needed.
        let few = before
            .iter()
            .filter(|&own| own == test || weakened(own).is_none())
            .cloned()
            .collect_vec();
        before.contains(&at_part(test))
            || [few, before].into_iter().dedup().any(|known| {
                logic.may_hold(&option.loops, &[&tests[..], &known].concat()) == Ok(false)
            })
    };
    rules.kinds.iter().all(|from| {
        from.moves.iter().all(|option| {
            option
                .parts
                .iter()
                .filter(|part| part.kind == kind)
                .all(|part| is_kept_by(from, option, part))
        })
    })
}

impl Logic {
    /// Whether all the tests may hold for some values of the loops. What cannot be stated is left out.
    fn may_hold(&self, loops: &[Set], tests: &[Term]) -> Result<bool> {
        // A track has no sign, so a negative value of a loop's variable is written as −1 − k.
        for negatives in (FIRST_LOOP..FIRST_LOOP + loops.len()).powerset() {
            let negative =
                |own: usize| Term::Number(-1).with(Binary::Subtract, Term::Variable(own));
            let signed = |term: &Term| {
                term.replacing(&|own| negatives.contains(&own).then(|| negative(own)))
            };
            let members = (FIRST_LOOP..)
                .zip(loops)
                .map(|(own, set)| self.member(&signed(&Term::Variable(own)), &set.map(signed)));
            let mut all = Automaton::constant(true);
            for set in members.chain(tests.iter().map(|test| self.holds(&signed(test)))) {
                match set {
                    Err(Obstacle::Unstatable(_)) => {}
                    set => all = self.and(&all, &set?)?,
                }
                if all.is_empty() {
                    break;
                }
            }
            if !all.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
