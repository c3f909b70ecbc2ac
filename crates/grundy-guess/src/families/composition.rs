//! Tables that are simpler in other coordinates: f = g(a small expression), or a symmetric game as
//! g(the smaller heap, the difference).

use super::{cases, search};
use crate::family::{Context, Family};
use crate::length::{function, Length};
use crate::table::{OnTable, Point, Table};
use crate::tuning::composition::{EXPRESSIONS_TRIED, LEAST_DISTINCT, ROWS_READ, TABLES_SOLVED};
use grundy_formula::{Binary, Term};
use std::collections::HashMap;

pub struct Composition;

impl Family for Composition {
    fn name(&self) -> &'static str {
        "changes of variable"
    }

    fn propose(&self, table: &Table, context: Context<'_>) -> Vec<Term> {
        if table.sequence().is_some() {
            return Vec::new();
        }
        let inner = search::smallest_expressions(table, EXPRESSIONS_TRIED);
        let reduced = inner.into_iter().filter_map(|inner| Some((reduce(table, &inner)?, inner)));
        let mut proposals: Vec<Term> = Vec::new();
        for (outer, inner) in reduced.take(TABLES_SOLVED) {
            let Some(outer) = context
                .shortest_fit(&outer)
                .or_else(|| context.shortest_of(&[&search::PRIMES], &outer))
            else {
                continue;
            };
            proposals.push(outer.of(std::slice::from_ref(&inner)).simplified());
            proposals.push(function(1, outer.clone(), outer.bits()).call([inner]));
        }
        proposals.extend(by_difference(table, context));
        proposals
    }
}

/// The value for each result of `inner`, if that decides it, as far as the results have no gap.
fn reduce(table: &Table, inner: &Term) -> Option<Table> {
    let mut values: HashMap<i64, i64> = HashMap::new();
    for row in table.rows.iter().take(ROWS_READ) {
        let key = i64::try_from(inner.at(&row.at)?).ok()?;
        if key < 0 || *values.entry(key).or_insert(row.value) != row.value {
            return None;
        }
    }
    let first = *values.keys().min()?;
    let rows: Vec<([i64; 1], i64)> =
        (first..=i64::MAX).map_while(|key| Some(([key], *values.get(&key)?))).collect();
    if rows.len() < LEAST_DISTINCT {
        return None;
    }
    Table::new(1, rows).ok()
}

fn by_difference(table: &Table, context: Context<'_>) -> Option<Term> {
    if table.arity() < 2 {
        return None;
    }
    let folded =
        table.moved(table.arity(), |&[a, b, c]: &Point| Some([a.min(b), (a - b).abs(), c]))?;
    let outer = cases::Cases.propose(&folded, context).pop()?;
    let [a, b, c] = [0, 1, 2].map(Term::Variable);
    let mut arguments = vec![a.combine(Binary::Min, b.clone()), a.distance(b), c];
    arguments.truncate(table.arity());
    Some(function(table.arity(), outer.clone(), outer.bits()).call(arguments))
}
