//! Whether records are a list, rows or a grid.

use super::records::Records;
use super::Row;
use anyhow::{bail, ensure, Result};
use grundy_guess::MAX_PARAMETERS;
use itertools::Itertools;

/// Rows fill at least one in this many of the points that their parameters' values span.
const SPARSEST: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Rows,
    List,
    Grid,
}

/// The shape, if only one is plausible.
pub fn of(records: &Records) -> Result<Shape> {
    let widths: Vec<usize> = records.iter().map(|(_, cells)| cells.len()).collect();
    let (last, others) = (widths[widths.len() - 1], &widths[..widths.len() - 1]);
    if are_rows(records) {
        Ok(Shape::Rows)
    } else if records.rows.len() > 1
        && records.rows.iter().skip(1).all(|record| record.marked_after == Some(1))
    {
        bail!("each line has a label and several values; read them with --grid")
    } else if widths.len() == 1
        || widths.iter().all(|&width| width == 1)
        || (others.iter().all_equal()
            && others[0] > last.max(MAX_PARAMETERS + 1)
            && others.len() > 1)
    {
        Ok(Shape::List)
    } else if usual_width(records) <= MAX_PARAMETERS + 1 {
        bail!("cannot tell the table's shape; say --rows if each line is parameters and a value, --grid if it is a row of a grid, or --list for one list")
    } else {
        bail!("cannot tell the table's shape; say --grid if each line is a row of a grid, or --list for one list")
    }
}

/// Where there can be only one parameter, what is not plainly rows is a list.
pub fn of_sequence(records: &Records) -> Result<Shape> {
    if are_rows(records) {
        return Ok(Shape::Rows);
    }
    let is_labelled = records.rows.iter().any(|record| record.marked_after.is_some());
    ensure!(!is_labelled, "some lines have a label and several values; leave the labels out, or try `grundy guess --grid`");
    Ok(Shape::List)
}

pub fn rows(records: &Records) -> Result<Vec<Row>> {
    let width = usual_width(records);
    if let Some((line, cells)) = records.iter().find(|(_, cells)| cells.len() != width) {
        bail!("line {line}: expected {width} numbers like the other rows, found {}", cells.len());
    }
    ensure!(
        (2..=MAX_PARAMETERS + 1).contains(&width),
        "line {}: a row is 1 to {MAX_PARAMETERS} parameters and a value, not {width} numbers",
        records.rows[0].line
    );
    Ok(records.iter().map(|(line, cells)| (line, cells.to_vec())).collect())
}

fn usual_width(records: &Records) -> usize {
    let widths =
        records.iter().take(1000).map(|(_, cells)| cells.len()).sorted().dedup_with_count();
    widths.max().map_or(0, |(_, width)| width)
}

/// Whether the usual record is marked as parameters and a value, or its parameters run through
/// their values as loops would.
fn are_rows(records: &Records) -> bool {
    let width = usual_width(records);
    if !(2..=MAX_PARAMETERS + 1).contains(&width) {
        return false;
    }
    let points: Vec<&[i128]> = records
        .iter()
        .filter(|(_, cells)| cells.len() == width)
        .map(|(_, cells)| &cells[..width - 1])
        .collect();
    let is_marked =
        2 * records.rows.iter().filter(|record| record.marked_after == Some(width - 1)).count()
            > records.rows.len();
    if is_marked || records.names(width - 1).is_some() {
        return true;
    }
    let rises = |column: usize| {
        let numbers = records.iter().filter_map(|(_, cells)| cells.get(column));
        numbers.tuple_windows().all(|(a, b)| a < b)
    };
    // A rising list that has two numbers to a line rises in both columns.
    if width == 2 && points.len() > 4 && rises(0) && !rises(1) {
        return true;
    }
    let mut spanned: usize = 1;
    for axis in 0..width - 1 {
        let values: Vec<i128> =
            points.iter().map(|point| point[axis]).sorted_unstable().dedup().collect();
        let has_gaps = values[values.len() - 1] - values[0] > values.len() as i128 * 9 / 8;
        if width == 2 && has_gaps {
            return false;
        }
        spanned = spanned.saturating_mul(values.len());
    }
    let distinct = points.iter().sorted_unstable().dedup().count();
    distinct > 2
        && 10 * distinct >= 9 * points.len()
        && spanned <= distinct * SPARSEST.min(distinct / 2)
}
