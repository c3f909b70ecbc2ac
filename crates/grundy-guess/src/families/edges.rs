//! One formula for the inside of a table, and others for its edges and its diagonal.

use crate::family::{Context, Family};
use crate::table::{OnTable, Table};
use grundy_formula::{Binary, Term};
use itertools::Itertools;

pub struct Edges;

impl Family for Edges {
    fn name(&self) -> &'static str {
        "edges"
    }

    fn propose(&self, table: &Table, context: Context<'_>) -> Vec<Term> {
        if table.sizes().count() < 2 {
            return Vec::new();
        }
        let edges: Vec<(usize, Term)> =
            table.sizes().map(|axis| (axis, table.least(axis).into())).collect();
        let diagonals = table
            .sizes()
            .tuple_combinations()
            .map(|(first, second)| (second, Term::Variable(first)));
        let with_diagonals = edges.iter().cloned().chain(diagonals).collect_vec();
        with_lines(table, &edges, context)
            .or_else(|| with_lines(table, &with_diagonals, context))
            .into_iter()
            .collect()
    }
}

/// On each line, a parameter equals something.
fn with_lines(table: &Table, lines: &[(usize, Term)], context: Context<'_>) -> Option<Term> {
    let tests = lines
        .iter()
        .map(|(axis, value)| Term::Variable(*axis).combine(Binary::Equal, value.clone()))
        .collect_vec();
    let first_line = |point: &_| tests.iter().position(|test| test.at(point) == Some(1));
    let inside =
        table.moved(table.arity(), |point| first_line(point).is_none().then_some(*point))?;
    let mut whole = context.shortest_fit(&inside)?;
    for (line, (axis, _)) in lines.iter().enumerate().rev() {
        let mut rows = table.rows.iter().filter(|row| first_line(&row.at) == Some(line));
        if rows.any(|row| whole.at(&row.at) != Some(row.value.into())) {
            let (part, others) = table.slice(*axis, |point| first_line(point) == Some(line))?;
            whole = tests[line].select(context.shortest_fit(&part)?.of(&others), whole);
        }
    }
    Some(whole)
}
