//! Questions about which positions exist, for any rules. The parts of `where` that automata cannot
//! state are left out, so "there is none" is sure, and "there is one" needs a second look.

use crate::automaton::{Automaton, Space};
use crate::instance::{Case, Instance};
use crate::logic::{track, Logic};
use crate::refusal::{Obstacle, Place, Result};
use grundy_formula::{Binary, Numeration, Term};
use grundy_rules::numbers::{FIRST_LOOP, FIRST_PARAMETER};
use grundy_rules::Budget;

pub fn binary(budget: &Budget) -> Logic {
    Logic::new(Space { numeration: Numeration::BINARY, budget: budget.clone() })
}

/// The value of each variable in some tuple of the set.
fn example(logic: &Logic, set: &Automaton) -> Result<Option<[i128; FIRST_LOOP]>> {
    let Some(tuple) = logic.example(set)? else { return Ok(None) };
    Ok(Some(std::array::from_fn(|variable| tuple.get(&track(variable)).copied().unwrap_or(0))))
}

impl Instance {
    /// A set that has every position of a kind where `condition` is not 0.
    fn superset(&self, logic: &Logic, kind: usize, condition: &Term) -> Result<Automaton> {
        let mut set = Automaton::constant(true);
        for part in [self.rules.kinds[kind].exists.conjuncts(), condition.conjuncts()].concat() {
            match logic.holds(&part) {
                Err(Obstacle::Unstatable(_)) => {}
                own => set = logic.and(&set, &own?)?,
            }
        }
        Ok(set)
    }

    /// Whether a kind is shown to have no position.
    pub fn has_no_position(&self, kind: usize, budget: &Budget) -> bool {
        self.superset(&binary(budget), kind, &1.into()).is_ok_and(|set| set.is_empty())
    }

    /// A small position that exists, and is likely to meet a condition on the arguments.
    pub fn candidate(&self, kind: usize, condition: &Term, budget: &Budget) -> Option<Place> {
        let logic = binary(budget);
        let set = self.superset(&logic, kind, &self.lower(kind, condition)).ok()?;
        let variables = example(&logic, &set).ok()??;
        self.rules.kinds[kind].exists.value(&variables).ok().filter(|&exists| exists != 0)?;
        let free = self.rules.axes(kind).into_iter().map(|axis| variables[axis]);
        Some(Place { kind, point: self.arguments(kind, free) })
    }

    /// Whether every position of a kind is in one of the cases.
    pub(crate) fn is_covered(&self, kind: usize, cases: &[&Case], budget: &Budget) -> Result<bool> {
        let (logic, arity) = (binary(budget), self.parsed.axes(kind).len());
        let mut rest = self.superset(&logic, kind, &1.into())?;
        for case in cases {
            rest = logic.without(&rest, &logic.holds(&self.lower(kind, &case.test(arity)))?)?;
        }
        let mut tests = self.rules.kinds[kind].exists.conjuncts();
        tests.retain(|test| test.variables().all(|variable| variable >= FIRST_PARAMETER));
        // A part of `where` that was left out may still rule out these values of the parameters.
        while let Some(variables) = example(&logic, &rest)? {
            if tests.iter().all(|test| test.value(&variables) != Ok(0)) {
                return Ok(false);
            }
            let equal = |own: usize| Term::Variable(own).with(Binary::Equal, variables[own]);
            let these = Term::conjunction(self.rules.parameter_variables().map(equal));
            rest = logic.without(&rest, &logic.holds(&these)?)?;
        }
        Ok(true)
    }
}
