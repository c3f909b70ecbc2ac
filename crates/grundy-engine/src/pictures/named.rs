//! What all pictures of a table with named parameters share.

use crate::reader::NamedTable;
use anyhow::{ensure, Result};
use grundy::heap::Period;
use grundy_guess::Table;
use itertools::Itertools;

/// The table without the rows that have a parameter over `last`.
pub fn cropped(input: NamedTable, last: Option<u64>) -> Result<NamedTable> {
    let Some(last) = last else { return Ok(input) };
    let mut rows =
        input.table.rows().filter(|(point, _)| point.iter().all(|&x| x <= last as i64)).peekable();
    ensure!(rows.peek().is_some(), "no row is within --to {last}");
    Ok(NamedTable {
        table: Table::new(input.table.arity(), rows)?,
        names: input.names.clone(),
        summary: input.summary.clone(),
    })
}

pub fn heading(input: &NamedTable) -> String {
    let names: Vec<&str> = input.names.iter().map(String::as_str).collect();
    format!("your table: {}", ranges(&input.table, &names))
}

pub fn ranges(table: &Table, names: &[&str]) -> String {
    let range = |axis: usize| {
        let values = table.values_of(axis);
        format!("{} from {} to {}", names[axis], values[0], values[values.len() - 1])
    };
    (0..table.arity()).map(range).join(", ")
}

/// The period of a table with one parameter and no gap.
pub fn observed_period(table: &Table) -> Option<Period> {
    let points = table.values_of(0);
    if table.arity() > 1 || points[points.len() - 1] - points[0] >= points.len() as i64 {
        return None;
    }
    Period::observe(&table.rows().map(|(_, value)| value).collect::<Vec<i64>>())
}

/// The value of the third parameter in each panel: one panel with none, if there are only two.
pub fn panels(table: &Table) -> Vec<Option<i64>> {
    match table.arity() {
        3 => table.values_of(2).iter().copied().map(Some).collect(),
        _ => vec![None],
    }
}
