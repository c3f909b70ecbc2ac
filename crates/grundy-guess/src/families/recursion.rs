//! Rules that may refer to the value at a smaller point, whose index is an expression.

use super::{exceptions, guards};
use crate::length::{function, Length};
use crate::table::{OnTable, Point, Table};
use crate::tuning::recursion::{LEAST_STRIDE, PACE_TEST};
use grundy_formula::{Binary, Term};
use itertools::Itertools;

/// What is done to the value at the smaller point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Twist {
    Keep,
    AddOne,
    /// Swaps win and loss.
    Flip,
}

impl Twist {
    pub fn apply(self, value: i128) -> i128 {
        match self {
            Self::Keep => value,
            Self::AddOne => value + 1,
            Self::Flip => 1 - value,
        }
    }
}

#[derive(Clone)]
pub enum Action {
    Value(Term),
    /// The value with `index` in place of one parameter.
    Again {
        axis: usize,
        index: Term,
        twist: Twist,
    },
}

impl Action {
    /// The point moved far along the axis that this recurs on.
    fn far_from(&self, point: &Point) -> [i128; 3] {
        let mut far = point.map(i128::from);
        if let Self::Again { axis, .. } = self {
            far[*axis] += PACE_TEST;
        }
        far
    }

    pub fn has_long_stride(&self, point: &Point) -> bool {
        let Self::Again { axis, index, .. } = self else { return true };
        let far = self.far_from(point);
        index.value(&far).is_ok_and(|index| index <= far[*axis] - LEAST_STRIDE)
    }

    fn term(&self, arity: usize) -> Term {
        let (axis, index, twist) = match self {
            Self::Value(value) => return value.clone(),
            Self::Again { axis, index, twist } => (*axis, index, twist),
        };
        let mut arguments = Term::variables_up_to(arity);
        arguments[axis] = index.clone();
        let again = Term::Recur(arguments.into());
        match twist {
            Twist::Keep => again,
            Twist::AddOne => again.with(Binary::Add, 1),
            Twist::Flip => Term::Number(1).with(Binary::Subtract, again),
        }
    }

    fn expression(&mut self) -> &mut Term {
        let (Self::Value(term) | Self::Again { index: term, .. }) = self;
        term
    }
}

/// The first rule whose test holds gives the action.
#[derive(Clone)]
pub struct DecisionList {
    pub tested: Vec<(Term, Action)>,
    pub otherwise: Action,
}

impl DecisionList {
    /// The rules as one expression, if none refers to another point.
    pub fn closed(&self) -> Option<Term> {
        let value = |action: &Action| match action {
            Action::Value(value) => Some(value.clone()),
            Action::Again { .. } => None,
        };
        let mut whole = value(&self.otherwise)?;
        for (test, action) in self.tested.iter().rev() {
            whole = test.select(value(action)?, whole);
        }
        Some(whole)
    }

    /// What the rules give at a point if the table is right at the smaller ones.
    pub fn one_step(&self, table: &Table, point: &Point) -> Option<i128> {
        match self.applying(point)? {
            Action::Value(value) => value.at(point),
            Action::Again { axis, index, twist } => {
                let mut smaller = *point;
                smaller[*axis] =
                    index.at(point)?.try_into().ok().filter(|&index| index < point[*axis])?;
                Some(twist.apply(table.get(&smaller)?.into()))
            }
        }
    }

    /// The formula for a table, with a few small exceptions as its base cases.
    pub fn formula(&self, table: &Table) -> Option<Term> {
        let mut bare = self.clone();
        let mut has_guards = false;
        for term in bare.expressions() {
            let dropped = guards::dropped(term);
            has_guards |= std::mem::replace(term, dropped) != *term;
        }
        let guarded = has_guards.then(|| self.clone().patched(table)).flatten();
        bare.patched(table).into_iter().chain(guarded).min_by(|a, b| a.bits().total_cmp(&b.bits()))
    }

    fn patched(mut self, table: &Table) -> Option<Term> {
        if let Some(closed) = self.closed() {
            return exceptions::patched(table, guards::hoisted(&closed));
        }
        let arity = table.arity();
        for row in exceptions::of(table, |point| self.one_step(table, point))?.iter().rev() {
            self.tested.insert(0, (exceptions::is_at(row, arity), Action::Value(row.value.into())));
        }
        let bits = 8.0 + self.expressions().map(|term| 1.0 + term.bits()).sum::<f64>();
        let case =
            |rest: Term, (test, action): &(Term, Action)| test.choose(action.term(arity), rest);
        let recursion =
            function(arity, self.tested.iter().rev().fold(self.otherwise.term(arity), case), bits);

        let rows = table.rows.iter().rev().step_by(table.rows.len() / 8 + 1);
        let actions = self.tested.iter().map(|(_, action)| action).chain([&self.otherwise]);
        let is_brisk = actions.cartesian_product(rows).all(|(action, row)| {
            action.has_long_stride(&row.at)
                && recursion.value(&action.far_from(&row.at)[..arity]).is_ok()
        });
        is_brisk.then(|| recursion.call(Term::variables_up_to(arity)))
    }

    /// That of the first rule whose test holds.
    fn applying(&self, point: &Point) -> Option<&Action> {
        for (test, action) in &self.tested {
            if test.at(point)? != 0 {
                return Some(action);
            }
        }
        Some(&self.otherwise)
    }

    fn expressions(&mut self) -> impl Iterator<Item = &mut Term> {
        let tested = self.tested.iter_mut().flat_map(|(test, action)| [test, action.expression()]);
        tested.chain([self.otherwise.expression()])
    }
}
