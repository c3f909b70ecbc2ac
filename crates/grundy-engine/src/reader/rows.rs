//! Records that are each some parameters and a value.

use super::points::Points;
use super::records::Record;
use super::tokens::{Kind, Token};
use anyhow::{bail, ensure, Result};
use grundy_guess::MAX_PARAMETERS;
use itertools::Itertools;

/// Rows fill at least one in this many of the points that their parameters' values span.
const SPARSEST: usize = 8;

/// In fewer rows, columns may agree or differ by chance.
const ENOUGH_ROWS: usize = 8;

pub fn usual_width(records: &[Record<'_>]) -> usize {
    let widths = records.iter().take(1000).map(|record| record.cells.len()).sorted();
    widths.dedup_with_count().max().map_or(0, |(_, width)| width)
}

/// Whether all cells but the last run through their values as loops would.
pub fn are_loops(records: &[Record<'_>]) -> bool {
    let width = usual_width(records);
    if !(2..=2 * MAX_PARAMETERS).contains(&width) {
        return false;
    }
    let whole = records.iter().filter(|record| record.cells.len() == width);
    let points: Vec<&[Token<'_>]> = whole.map(|record| &record.cells[..width - 1]).collect();
    let column = |axis: usize| points.iter().map(move |point| point[axis].number);
    if points.iter().any(|point| point[0].kind != Kind::Number) {
        return false;
    }
    if width == 2 {
        let values = records.iter().filter_map(|record| record.cells.get(1));
        // A rising list that has two numbers to a line rises in both columns.
        let is_one_list = records
            .iter()
            .flat_map(|record| &record.cells)
            .is_sorted_by(|a, b| a.number < b.number);
        let rises = column(0).is_sorted_by(|a, b| a < b);
        if points.len() > 4 && rises && !is_one_list || values.clone().all(Token::is_outcome) {
            return true;
        }
    }
    let mut spanned: usize = 1;
    for axis in 0..width - 1 {
        let values: Vec<i128> = column(axis).sorted_unstable().dedup().collect();
        let has_gaps = values[values.len() - 1] - values[0] > values.len() as i128 * 9 / 8;
        if width == 2 && has_gaps {
            return false;
        }
        spanned = spanned.saturating_mul(values.len());
    }
    let distinct = count_distinct(&points);
    // Wide lines are loops only if they are in order, as a narrow grid has distinct lines too.
    let is_plausible =
        width <= MAX_PARAMETERS + 1 || points.is_sorted_by_key(|point| numbers(point));
    is_plausible
        && distinct > 2
        && 10 * distinct >= 9 * points.len()
        && spanned <= distinct * SPARSEST.min(distinct / 2)
}

fn numbers(cells: &[Token<'_>]) -> Vec<i128> {
    cells.iter().map(|cell| cell.number).collect()
}

fn count_distinct(points: &[&[Token<'_>]]) -> usize {
    let order = |a: &&[Token<'_>], b: &&[Token<'_>]| {
        a.iter().map(|cell| cell.number).cmp(b.iter().map(|cell| cell.number))
    };
    points.iter().copied().sorted_unstable_by(order).dedup_by(|a, b| order(a, b).is_eq()).count()
}

/// Drops the columns that say nothing: those without any value, and who wins beside a Grundy value.
/// Returns which columns are left.
pub fn tidy(records: &mut [Record<'_>]) -> Vec<usize> {
    let width = usual_width(records);
    let mut kept: Vec<usize> = (0..width).collect();
    let mut remove = |records: &mut [Record<'_>], place: usize| {
        kept.remove(place);
        for record in records.iter_mut().filter(|record| place < record.cells.len()) {
            record.cells.remove(place);
        }
    };
    for place in (0..width).rev() {
        if records
            .iter()
            .all(|record| record.cells.get(place).is_none_or(|cell| cell.kind == Kind::Gap))
        {
            remove(records, place);
        }
    }
    if let Some(place) = column_of_winners(records) {
        remove(records, place);
    }
    kept
}

/// One of the last two columns, if it only says whether the other is 0.
fn column_of_winners(records: &[Record<'_>]) -> Option<usize> {
    let width = records[0].cells.len();
    let first = width.checked_sub(2)?;
    if records.len() < ENOUGH_ROWS || records.iter().any(|record| record.cells.len() != width) {
        return None;
    }
    let says_who_wins = |&(winner, value): &(usize, usize)| {
        records.iter().all(|Record { cells, .. }| {
            cells[value].kind == Kind::Number
                && cells[winner].number == i128::from(cells[value].number != 0)
        })
    };
    let (winner, _) = [(first + 1, first), (first, first + 1)].into_iter().find(says_who_wins)?;
    let points: Vec<Vec<Token<'_>>> =
        records.iter().map(|record| [&record.keys, &record.cells[..first]].concat()).collect();
    let are_distinct =
        count_distinct(&points.iter().map(Vec::as_slice).collect_vec()) == records.len();
    // With keys, two cells may as well be a grid of two columns, unless one is a word.
    let is_clear = records[0].keys.is_empty() || records[0].cells[winner].is_outcome();
    (are_distinct && is_clear).then_some(winner)
}

/// The column that merely numbers the rows, as pandas prints it.
pub fn drop_index(records: &mut [Record<'_>]) {
    let is_index = (0..)
        .zip(&*records)
        .all(|(index, record)| record.keys.is_empty() && record.cells[0].number == index);
    if is_index {
        records.iter_mut().for_each(|record| _ = record.cells.remove(0));
    }
}

/// Rows with two values would pass for rows with one more parameter.
pub fn check_one_value(records: &[Record<'_>]) -> Result<()> {
    let width = usual_width(records);
    if width < 3
        || records.len() < ENOUGH_ROWS
        || records.iter().any(|record| record.cells.len() != width)
    {
        return Ok(());
    }
    let fewer: Vec<&[Token<'_>]> =
        records.iter().map(|record| &record.cells[..width - 2]).collect();
    let varies = !records.iter().map(|record| record.cells[width - 2].number).all_equal();
    ensure!(
        !varies || count_distinct(&fewer) < records.len(),
        "line {}: the last two columns may both be values; leave one out, or say --rows if only the last is, or --grid if each line is a row of a grid",
        records[0].line
    );
    Ok(())
}

pub fn read<'a>(
    records: &[Record<'a>],
    outer: &[Token<'a>],
    points: &mut Points<'a>,
) -> Result<()> {
    let width = if records[0].keys.is_empty() { usual_width(records) } else { 1 };
    for Record { line, keys, cells, .. } in records {
        let (value, parameters) = match cells.split_last() {
            Some(parts) if cells.len() == width => parts,
            _ => bail!(
                "line {line}: expected {} numbers like the other rows, found {}",
                keys.len() + width,
                keys.len() + cells.len()
            ),
        };
        points.add(outer.iter().chain(keys).chain(parameters), None, value)?;
    }
    Ok(())
}
