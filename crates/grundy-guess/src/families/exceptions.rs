//! A few small points where a formula does not hold.

use crate::length::Length;
use crate::table::{OnTable, Point, Row, Table};
use crate::tuning::exceptions::MOST;
use grundy_formula::{Binary, Term};
use itertools::Itertools;

/// Whether a point is so small that a search should not be held to it.
pub fn is_in_corner(table: &Table, point: &Point) -> bool {
    let shortest = table.shortest_extent();
    table.depth(point) < (shortest / 6).min(if table.arity() == 1 { 6 } else { 4 })
}

/// Whether exceptions at these distances from the start, in order, seem to have ended well before
/// `end`. Those that only grow further apart, like the powers of ten, have not.
pub fn have_ended(places: &[i64], end: i64) -> bool {
    let Some(&last) = places.last() else { return true };
    let mut block_starts: Vec<f64> = Vec::new();
    for block in places.chunk_by(|a, b| b - a <= 1) {
        block_starts.push(block[0] as f64 + 1.0);
    }
    let recent = &block_starts[block_starts.len().saturating_sub(3)..];
    let growth = match recent {
        [first, second, third] => (second / first).max(third / second),
        _ => 1.0,
    };
    end as f64 >= (last as f64 + 1.0) * (1.25 * growth).max(1.6)
}

/// The rows that `value` gets wrong, if they are few and small.
pub fn of(table: &Table, value: impl Fn(&Point) -> Option<i128>) -> Option<Vec<Row>> {
    let reach = (table.shortest_extent() / 6).max(2);
    let mut wrong: Vec<Row> = Vec::new();
    for row in table.rows.iter().filter(|row| value(&row.at) != Some(row.value.into())) {
        if wrong.len() == MOST || table.depth(&row.at) > reach {
            return None;
        }
        wrong.push(*row);
    }
    let places: Vec<i64> = wrong.iter().map(|row| table.depth(&row.at)).sorted().dedup().collect();
    let end = table.sizes().map(|axis| table.extent(axis)).max().unwrap_or(0);
    have_ended(&places, end).then_some(wrong)
}

/// The truth that the parameters are those of a row.
pub fn is_at(row: &Row, arity: usize) -> Term {
    let equal = |axis: usize| Term::Variable(axis).combine(Binary::Equal, row.at[axis]);
    (1..arity).fold(equal(0), |all, axis| all.combine(Binary::And, equal(axis)))
}

pub fn listed(rows: &[Row], arity: usize, rule: Term) -> Term {
    rows.iter().rev().fold(rule, |rest, row| {
        Term::If(is_at(row, arity).into(), Term::from(row.value).into(), rest.into())
    })
}

/// The rule with its exceptions listed before it, if they are few and small.
pub fn patched(table: &Table, rule: Term) -> Option<Term> {
    Some(listed(&of(table, |point| rule.at(point))?, table.arity(), rule))
}

/// A rule for one parameter, after the values of `head`, which start at `first`. Whichever is
/// shorter lists those that the rule gets wrong, or them all.
pub fn after_head(first: i64, head: &[i64], rule: Term) -> Term {
    let rows = (first..).zip(head).map(|(n, &value)| Row { at: [n, 0, 0], value });
    let wrong: Vec<Row> = rows.filter(|row| rule.at(&row.at) != Some(row.value.into())).collect();
    let Some(last) = wrong.last().map(|row| row.at[0]) else { return rule };
    let n = Term::Variable(0);
    let values: Vec<i128> =
        head[..=(last - first) as usize].iter().map(|&value| value.into()).collect();
    let list = Term::pick(&values, n.combine(Binary::Subtract, first));
    let whole = Term::If(n.combine(Binary::AtMost, last).into(), list.into(), rule.clone().into());
    if wrong.len() > 3 * MOST {
        return whole;
    }
    let one_by_one = listed(&wrong, 1, rule);
    if one_by_one.bits() < whole.bits() {
        one_by_one
    } else {
        whole
    }
}
