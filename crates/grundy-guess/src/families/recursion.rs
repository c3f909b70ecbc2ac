//! Rules that may refer to the value at a smaller point, whose index is an expression.

use super::exceptions;
use crate::formula::{guarded, indented, Binary, Expr, Function, Printer, NAMES};
use crate::table::{Point, Table};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

const MOST_STEPS: usize = 1 << 16;
/// From here a recurrence has to take strides that are this long, as steps of √n are. One whose
/// steps do not grow with n is a period in disguise, and would never end in emitted code.
const PACE_TEST: i128 = 1 << 28;
const LEAST_STRIDE: i128 = 1 << 12;

/// What is done to the value at the smaller point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Twist {
    Keep,
    AddOne,
    /// Swaps win and loss.
    Flip,
}

impl Twist {
    pub fn apply(self, value: i128, times: i128) -> i128 {
        match self {
            Self::Keep => value,
            Self::AddOne => value + times,
            Self::Flip => value ^ (times & 1),
        }
    }
}

#[derive(Clone)]
pub enum Outcome {
    Value(Expr),
    /// The value with `index` in place of one parameter.
    Again {
        axis: usize,
        index: Expr,
        twist: Twist,
    },
}

impl Outcome {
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
        index.value(&far).is_some_and(|index| index <= far[*axis] - LEAST_STRIDE)
    }
}

/// The first rule whose test holds gives the outcome.
#[derive(Clone)]
pub struct Rules {
    pub tested: Vec<(Expr, Outcome)>,
    pub otherwise: Outcome,
}

impl Rules {
    /// The rules as one expression, if none refers to another point.
    pub fn closed(&self) -> Option<Expr> {
        let value = |outcome: &Outcome| match outcome {
            Outcome::Value(value) => Some(value.clone()),
            Outcome::Again { .. } => None,
        };
        let mut whole = value(&self.otherwise)?;
        for (test, outcome) in self.tested.iter().rev() {
            whole = test.clone().choose(value(outcome)?, whole);
        }
        Some(whole)
    }

    /// What the rules give at a point if the table is right at the smaller ones.
    pub fn one_step(&self, table: &Table, point: &Point) -> Option<i128> {
        match self.outcome(&point.map(i128::from))? {
            Outcome::Value(value) => value.at(point),
            Outcome::Again { axis, index, twist } => {
                let mut smaller = *point;
                smaller[*axis] =
                    index.at(point)?.try_into().ok().filter(|&index| index < point[*axis])?;
                Some(twist.apply(table.get(&smaller)?.into(), 1))
            }
        }
    }

    /// The formula for a table, with a few small exceptions as its base cases.
    pub fn formula(mut self, table: &Table) -> Option<Expr> {
        if let Some(closed) = self.closed() {
            return exceptions::patched(table, closed);
        }
        let arity = table.arity();
        for row in exceptions::of(table, |point| self.one_step(table, point))?.iter().rev() {
            self.tested
                .insert(0, (exceptions::is_at(row, arity), Outcome::Value(row.value.into())));
        }
        let recursion = Recursion { rules: self, known: RefCell::default() };
        let is_brisk = recursion.is_exact() && recursion.is_brisk(table);
        is_brisk.then(|| Expr::Call(Rc::new(recursion), (0..arity).map(Expr::Parameter).collect()))
    }

    fn outcome(&self, arguments: &[i128]) -> Option<&Outcome> {
        for (test, outcome) in &self.tested {
            if test.value(arguments)? != 0 {
                return Some(outcome);
            }
        }
        Some(&self.otherwise)
    }

    fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.tested.iter().map(|(_, outcome)| outcome).chain([&self.otherwise])
    }

    /// The twist that some rule makes. A table allows only one kind.
    fn twist(&self) -> Twist {
        let twists = self.outcomes().filter_map(|outcome| match outcome {
            Outcome::Again { twist, .. } if *twist != Twist::Keep => Some(*twist),
            _ => None,
        });
        twists.last().unwrap_or(Twist::Keep)
    }

    fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let own =
            self.outcomes().map(|(Outcome::Value(expr) | Outcome::Again { index: expr, .. })| expr);
        own.chain(self.tested.iter().map(|(test, _)| test))
    }
}

struct Recursion {
    rules: Rules,
    /// The points asked for so far, so that checking a table in order takes a step for each.
    known: RefCell<HashMap<[i128; 3], i128>>,
}

impl Recursion {
    fn is_exact(&self) -> bool {
        self.rules.expressions().all(Expr::never_overflows)
    }

    fn is_brisk(&self, table: &Table) -> bool {
        let rows = table.rows.iter().rev().step_by(table.rows.len() / 8 + 1);
        self.rules.outcomes().cartesian_product(rows).all(|(outcome, row)| {
            outcome.has_long_stride(&row.at) && self.value(&outcome.far_from(&row.at)).is_some()
        })
    }
}

impl Function for Recursion {
    fn value(&self, arguments: &[i128]) -> Option<i128> {
        let start: [i128; 3] =
            std::array::from_fn(|axis| arguments.get(axis).copied().unwrap_or(0));
        let (mut point, mut twists): ([i128; 3], i128) = (start, 0);
        for step in 0..MOST_STEPS {
            let known = if step == 1 { self.known.borrow().get(&point).copied() } else { None };
            let end = match (known, self.rules.outcome(&point)?) {
                (Some(value), _) => value,
                (None, Outcome::Value(value)) => value.value(&point)?,
                (None, Outcome::Again { axis, index, twist }) => {
                    point[*axis] =
                        index.value(&point).filter(|index| (0..point[*axis]).contains(index))?;
                    twists += i128::from(*twist != Twist::Keep);
                    continue;
                }
            };
            let value = self.rules.twist().apply(end, twists);
            self.known.borrow_mut().insert(start, value);
            return Some(value);
        }
        None
    }

    fn bits(&self) -> f64 {
        8.0 + self.rules.expressions().map(|expr| 1.0 + expr.bits()).sum::<f64>()
    }

    fn text(&self, name: &str, parameters: &[&str], printer: &mut Printer) -> String {
        let said = |outcome: &Outcome, printer: &mut Printer| match outcome {
            Outcome::Value(value) => printer.number(value, parameters),
            Outcome::Again { axis, index, twist } => {
                let (index, mut arguments) =
                    (printer.number(index, parameters), parameters.to_vec());
                arguments[*axis] = &index;
                let again = format!("{name}({})", arguments.join(", "));
                match twist {
                    Twist::Keep => again,
                    Twist::AddOne => format!("{again} + 1"),
                    Twist::Flip => format!("1 - {again}"),
                }
            }
        };
        let mut lines: Vec<String> = Vec::new();
        for (test, outcome) in &self.rules.tested {
            lines.push(format!(
                "if {}: {}",
                printer.truth(test, parameters),
                said(outcome, printer)
            ));
        }
        lines.push(format!("otherwise: {}", said(&self.rules.otherwise, printer)));
        format!("{name}({}) =\n{}", parameters.join(", "), indented(&lines.join("\n")))
    }

    fn code(&self, printer: &mut Printer) -> String {
        let names = [NAMES[0], NAMES[1], NAMES[2], "twists"];
        let mut variables: Vec<String> = Vec::new();
        let mut done = |outcome: &Outcome, printer: &mut Printer| match outcome {
            Outcome::Value(value) => {
                let twisted = match self.rules.twist() {
                    Twist::Keep => value.clone(),
                    Twist::AddOne => value.clone().with(Binary::Add, Expr::Parameter(3)),
                    Twist::Flip => value
                        .clone()
                        .with(Binary::Xor, Expr::Parameter(3).with(Binary::Remainder, 2)),
                };
                format!("return {};", printer.number(&twisted, &names))
            }
            Outcome::Again { axis, index, twist } => {
                let name = names[*axis];
                variables.push(format!("let mut {name} = {name};\n"));
                let count = if *twist == Twist::Keep { "" } else { "\ntwists += 1;" };
                // Outside the table's range an index may fail to fall, and the loop must still end.
                let stuck = guarded(&format!("next < 0 || next >= {name}"), "return 0;", printer);
                let declaration = if printer.is_rust() { "let next: i128" } else { "Int next" };
                format!(
                    "{declaration} = {};\n{stuck}\n{name} = next;{count}\ncontinue;",
                    printer.number(index, &names)
                )
            }
        };
        let mut lines: Vec<String> = Vec::new();
        for (test, outcome) in &self.rules.tested {
            lines.push(guarded(&printer.truth(test, &names), &done(outcome, printer), printer));
        }
        lines.push(done(&self.rules.otherwise, printer).trim_end_matches("\ncontinue;").to_owned());

        let (body, is_twisted) = (indented(&lines.join("\n")), self.rules.twist() != Twist::Keep);
        if printer.is_rust() {
            let counter = if is_twisted { "let mut twists: i128 = 0;\n" } else { "" };
            format!("{}{counter}loop {{\n{body}\n}}", variables.into_iter().unique().join(""))
        } else {
            format!("for ({};;) {{\n{body}\n}}", if is_twisted { "Int twists = 0" } else { "" })
        }
    }
}
