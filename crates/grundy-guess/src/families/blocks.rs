//! Values that are the same game twice over: one on blocks of a few positions, and one within each block.

use crate::family::{Context, Family};
use crate::table::Table;
use crate::tuning::blocks::{LARGEST, LEAST_DISTINCT};
use grundy_formula::{Binary, Term};
use itertools::Itertools;

pub struct Blocks;

impl Family for Blocks {
    fn name(&self) -> &'static str {
        "blocks of positions"
    }

    fn propose(&self, table: &Table, context: Context<'_>) -> Vec<Term> {
        let sizes = (2..=LARGEST).filter(|_| table.arity() > 1);
        sizes.filter_map(|size| of_size(table, size, context)).take(1).collect()
    }
}

/// f(a, b) = g(a, b) + size · h(a / size, b / size), with g below the size.
fn of_size(table: &Table, size: i64, context: Context<'_>) -> Option<Term> {
    let (arity, rows) = (table.arity(), table.rows.iter());
    let outer = rows
        .clone()
        .map(|row| (row.at.map(|own| own / size), row.value.div_euclid(size)))
        .unique()
        .collect_vec();
    outer.iter().map(|row| row.1).unique().nth(LEAST_DISTINCT)?;
    let outer = Table::new(arity, outer.iter().map(|(at, value)| (&at[..arity], *value))).ok()?;
    let inner =
        Table::new(arity, rows.map(|row| (&row.at[..arity], row.value.rem_euclid(size)))).ok()?;
    let quotients =
        Term::variables_up_to(arity).iter().map(|own| own.with(Binary::Divide, size)).collect_vec();
    let outer = context.shortest_fit(&outer)?.of(&quotients);
    Some(Term::sum([(1, context.shortest_fit(&inner)?), (size.into(), outer)]))
}
