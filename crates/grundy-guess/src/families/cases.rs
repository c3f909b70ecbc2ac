//! A formula for each value of a small parameter, or for each residue of a periodic one.

use crate::family::{Context, Family};
use crate::table::{OnTable, Point, Table};
use crate::tuning::cases::{LONGEST_PERIOD, LONGEST_PREPERIOD};
use grundy_formula::{Binary, Term};
use itertools::Itertools;

pub struct Cases;

impl Family for Cases {
    fn name(&self) -> &'static str {
        "cases by a parameter"
    }

    fn propose(&self, table: &Table, context: Context<'_>) -> Vec<Term> {
        if table.arity() == 1 {
            return Vec::new();
        }
        let periodic = (0..table.arity()).filter_map(|axis| Some((axis, residues(table, axis)?)));
        let small = (0..table.arity())
            .filter(|&axis| table.is_small(axis))
            .map(|axis| (axis, values(table, axis)));
        // The other parameters get their turn within each case.
        let mut splits: Vec<(usize, Split)> = periodic.collect();
        splits.extend(small.take(1));
        splits.sort_by_key(|(_, split)| split.tests.len());
        splits
            .iter()
            .find_map(|(axis, split)| by_cases(table, *axis, split, context))
            .into_iter()
            .collect()
    }
}

struct Split {
    /// A row belongs to the first that holds.
    tests: Vec<Term>,
    /// How many of them are for single values.
    early: usize,
    /// Whether they cover every value of the parameter, in the table or not.
    is_complete: bool,
}

fn values(table: &Table, axis: usize) -> Split {
    let tests =
        table.axes[axis].iter().map(|&value| Term::Variable(axis).combine(Binary::Equal, value));
    Split { tests: tests.collect(), early: table.axes[axis].len(), is_complete: false }
}

/// The first few values and then the residues, if the table repeats along this axis.
fn residues(table: &Table, axis: usize) -> Option<Split> {
    let least = table.least(axis);
    let preperiod_of = |period: i64| {
        let (mut preperiod, mut matches): (i64, usize) = (0, 0);
        for row in &table.rows {
            let mut later = row.at;
            later[axis] = later[axis].checked_add(period)?;
            match table.get(&later) {
                Some(value) if value == row.value => matches += 1,
                Some(_) if row.at[axis] - least >= LONGEST_PREPERIOD => return None,
                Some(_) => preperiod = preperiod.max(row.at[axis] - least + 1),
                None => {}
            }
        }
        let is_confirmed =
            table.extent(axis) >= 2 * (preperiod + period) && 4 * matches >= table.rows.len();
        is_confirmed.then_some((preperiod, period))
    };
    let (preperiod, period) = (1..=LONGEST_PERIOD).find_map(preperiod_of)?;
    let parameter = Term::Variable(axis);
    let early = (least..least + preperiod).map(|value| parameter.combine(Binary::Equal, value));
    let later = (0..period).map(|residue| {
        parameter.combine(Binary::Remainder, period).combine(Binary::Equal, residue)
    });
    Some(Split {
        tests: early.chain(later).collect(),
        early: preperiod as usize,
        is_complete: true,
    })
}

fn by_cases(table: &Table, axis: usize, split: &Split, context: Context<'_>) -> Option<Term> {
    // Cases that turn out alike are joined, but no residue moves ahead of an early value.
    let mut early_cases: usize = 0;
    let mut cases: Vec<(Term, Term, Table)> = Vec::new();
    for (index, test) in split.tests.iter().enumerate() {
        let (part, arguments) = table.slice(axis, |point: &Point| {
            split.tests.iter().position(|test| test.at(point) == Some(1)) == Some(index)
        })?;
        let first_joinable = if index < split.early { 0 } else { early_cases };
        match cases[first_joinable..].iter_mut().find(|(_, _, other)| other.rows == part.rows) {
            Some((earlier, ..)) => *earlier = earlier.combine(Binary::Or, test.clone()),
            None => cases.push((test.clone(), context.shortest_fit(&part)?.of(&arguments), part)),
        }
        if index < split.early {
            early_cases = cases.len();
        }
    }
    let mut cases = cases.into_iter().map(|(test, formula, _)| (test, formula)).collect_vec();
    let last = if split.is_complete { cases.pop()?.1 } else { Term::Unknown };
    Some(cases.into_iter().rev().fold(last, |rest, (test, formula)| test.select(formula, rest)))
}
