//! A grid: a line for each value of one parameter, and a column for each value of the next.

use super::layout::{Align, Labels, Layout};
use super::outline::Section;
use super::points::Points;
use super::records::Record;
use super::tokens::{Kind, Separator, Token};
use anyhow::{bail, ensure, Result};
use itertools::Itertools;
use std::ops::Range;

/// Whether the first line and the first column are plainly labels, as the corner is not a value.
pub fn has_corner(section: &Section<'_>) -> bool {
    let mut lines = section.lead.iter().chain(&section.body);
    let Some(top) = lines.next() else { return false };
    let labels = without_corner(&top.cells);
    let widest = lines.clone().map(|line| line.keys.len() + line.cells.len()).max().unwrap_or(0);
    let firsts =
        lines.filter_map(|line| line.keys.first().or(line.cells.first())).copied().collect_vec();
    top.keys.is_empty()
        && widest <= labels.len() + 1
        && (widest > labels.len() || labels.len() < top.cells.len())
        && mostly_rise(labels)
        && mostly_rise(&firsts)
}

fn without_corner<'s, 'a>(cells: &'s [Token<'a>]) -> &'s [Token<'a>] {
    let is_blank = |cell: &&Token<'_>| cell.kind == Kind::Gap;
    let start = cells.iter().take_while(is_blank).count();
    &cells[start..cells.len() - cells[start..].iter().rev().take_while(is_blank).count()]
}

/// Labels with one mistake are still labels, and then an error.
fn mostly_rise(cells: &[Token<'_>]) -> bool {
    let rises = cells.iter().tuple_windows().filter(|(a, b)| a.number < b.number).count();
    let steps = cells.len().saturating_sub(1);
    rises > 0
        && [rises, steps - rises]
            .into_iter()
            .any(|count| count == steps || (steps > 4 && count + 1 == steps))
        && cells.iter().map(|cell| cell.number).dedup().count() + 1 >= cells.len()
}

/// Whether they go up in equal steps.
pub fn counts_up(cells: &[Token<'_>]) -> bool {
    let steps = cells.iter().tuple_windows().map(|(a, b)| b.number - a.number);
    cells.len() > 2
        && cells.iter().all(|cell| cell.kind == Kind::Number)
        && steps.into_iter().all_equal_value().is_ok_and(|step| step > 0)
}

fn labels_of(section: &Section<'_>, layout: &Layout) -> Result<Labels> {
    let Section { lead, body, .. } = section;
    if let Some(labels) = layout.labels {
        return Ok(labels);
    } else if has_corner(section) {
        return Ok(Labels::Both);
    } else if lead.is_some() {
        let is_labelled = !body[0].keys.is_empty()
            || body[0].cells.len() > lead.as_ref().map_or(0, |lead| lead.cells.len());
        return Ok(if is_labelled { Labels::Both } else { Labels::Columns });
    } else if !body[0].keys.is_empty() || body[0].is_bracketed {
        return Ok(Labels::None);
    }
    let (top, line) = (&body[0].cells, body[0].line);
    let left: Vec<Token<'_>> = body.iter().map(|line| line.cells[0]).collect();
    let flag = match (counts_up(top), counts_up(&left)) {
        // As in Nim. Labels would put the same values in the same places.
        (true, true) if top[0].number == layout.first() && top[1].number == top[0].number + 1 => {
            None
        }
        (true, true) => Some("both"),
        (true, false) => Some("columns"),
        (false, true) => Some("rows"),
        (false, false) => (counts_up(&top[1..]) && counts_up(&left[1..])).then_some("both"),
    };
    match flag {
        Some(flag) => bail!("line {line}: the numbers along the edge count up; say `--labels {flag}` if they are labels, or `--labels none` if they are values"),
        None => Ok(Labels::None),
    }
}

pub fn read<'a>(mut section: Section<'a>, layout: &Layout, points: &mut Points<'a>) -> Result<()> {
    drop_indentation(&mut section);
    let labels = labels_of(&section, layout)?;
    let Section { keys: outer, lead, mut body } = section;
    body.splice(0..0, lead);
    let mut columns: Option<Vec<Token<'a>>> = None;
    if matches!(labels, Labels::Columns | Labels::Both) {
        columns = Some(body.remove(0).cells);
    }
    ensure!(!body.is_empty(), "the grid has labels and no values");
    if matches!(labels, Labels::Rows | Labels::Both) && body[0].keys.is_empty() {
        for line in &mut body {
            line.keys.push(line.cells.remove(0));
        }
    }
    let widest: Vec<Token<'a>> = body
        .iter()
        .map(|line| &line.cells)
        .rev()
        .max_by_key(|cells| cells.len())
        .cloned()
        .unwrap_or_default();
    if let Some(columns) = &mut columns {
        let has_corner = labels == Labels::Both
            && (columns[0].kind == Kind::Gap || columns.len() == widest.len() + 1);
        *columns = without_corner(&columns[usize::from(has_corner)..]).to_vec();
        check_labels(columns)?;
    }
    if body[0].keys.len() == 1 {
        check_labels(&body.iter().map(|line| line.keys[0]).collect_vec())?;
    } else if let Some(line) =
        body[1..].iter().find(|line| line.keys.is_empty() && line.follows_blank)
    {
        ensure!(
            body[1..].iter().all(|line| line.follows_blank),
            "line {}: a blank line cuts the grid; remove it, or give each part a title such as `k = 3`",
            line.line - 1
        );
    }

    let places = places(&body, columns.as_deref().unwrap_or(&widest), layout)?;
    for ((count, line), places) in (layout.first()..).zip(&body).zip(places) {
        let counted = line.keys.is_empty().then(|| Token {
            kind: Kind::Number,
            number: count,
            ..line.cells[0]
        });
        for (place, cell) in places.into_iter().zip(&line.cells) {
            let column = match columns.as_ref().map(|columns| columns.get(place)) {
                Some(Some(label)) => label.number,
                Some(None) if cell.kind == Kind::Gap => continue,
                Some(None) => bail!("line {}: `{}` has no label above it", cell.line, cell.text),
                None => layout.first() + place as i128,
            };
            points.add(outer.iter().chain(&line.keys).chain(&counted), Some(column), cell)?;
        }
    }
    Ok(())
}

/// A tab at the start of every line is no empty cell.
pub fn drop_indentation(section: &mut Section<'_>) {
    let is_indented = |line: &Record<'_>| matches!(line.cells[..], [first, second, ..] if first.text.is_empty() && second.after == Separator::Tab);
    while section.body.iter().all(is_indented) {
        section.body.iter_mut().for_each(|line| _ = line.cells.remove(0));
    }
}

/// They may skip numbers, but must all rise or all fall.
fn check_labels(labels: &[Token<'_>]) -> Result<()> {
    if let Some(odd) =
        labels.iter().find(|label| !matches!(label.kind, Kind::Number | Kind::Suffix))
    {
        bail!("line {}: expected a number for a label, found `{}`", odd.line, odd.text);
    }
    let rises = labels.first().map(|first| first.number) < labels.last().map(|last| last.number);
    for (label, next) in labels.iter().tuple_windows() {
        let is_in_order = label.number != next.number && (label.number < next.number) == rises;
        ensure!(
            is_in_order,
            "line {}: the label {} is out of order after {}",
            next.line,
            next.number,
            label.number
        );
    }
    Ok(())
}

/// For each line, the column of each of its cells. `full` has a token in every column.
fn places(body: &[Record<'_>], full: &[Token<'_>], layout: &Layout) -> Result<Vec<Vec<usize>>> {
    let packed = |line: &Record<'_>, first: usize| (first..first + line.cells.len()).collect_vec();
    let from_the_left = || body.iter().map(|line| packed(line, 0)).collect_vec();
    let missing = |line: &Record<'_>| full.len().saturating_sub(line.cells.len());
    match layout.align {
        Some(Align::Right) => {
            return Ok(body.iter().map(|line| packed(line, missing(line))).collect())
        }
        None if !body[0].is_bracketed => {}
        _ => return Ok(from_the_left()),
    }
    let by_eye = |line: &Record<'_>| match missing(line) {
        0 => Some(packed(line, 0)),
        _ => under(&line.cells, full),
    };
    let is_delimited = |line: &Record<'_>| {
        line.cells
            .iter()
            .skip(1)
            .any(|cell| !matches!(cell.after, Separator::Space | Separator::Nothing))
    };
    if !body.iter().any(is_delimited) {
        if let Some(padded) = body
            .iter()
            .map(by_eye)
            .collect::<Option<Vec<_>>>()
            .filter(|padded| *padded != from_the_left())
        {
            return Ok(padded);
        }
    }
    // Lines may grow, as they do for b ≤ a, and the last may be cut off.
    let has_gaps_in_place =
        body.iter().any(|line| line.cells[0].kind == Kind::Gap) && body.iter().any(is_delimited);
    let shrinks = |(line, next): &(&Record<'_>, &Record<'_>)| next.cells.len() < line.cells.len();
    match body[..body.len() - 1].iter().tuple_windows().find(shrinks) {
        Some((line, next)) if !has_gaps_in_place => bail!(
            "line {}: it has {} cells after a line of {}; write `-` for each that is missing, or say `--align left` or `--align right`",
            next.line,
            next.cells.len(),
            line.cells.len()
        ),
        _ => Ok(from_the_left()),
    }
}

/// The columns that the cells stand under, if each stands under exactly one.
fn under(cells: &[Token<'_>], full: &[Token<'_>]) -> Option<Vec<usize>> {
    let span = |token: &Token<'_>| -> Range<u32> {
        token.column..token.column + token.text.chars().count() as u32
    };
    let place = |cell: &Token<'_>| {
        let first = full.partition_point(|above| span(above).end <= cell.column);
        let end = full.partition_point(|above| above.column < span(cell).end);
        (end == first + 1).then_some(first)
    };
    cells
        .iter()
        .map(place)
        .collect::<Option<Vec<usize>>>()
        .filter(|places| places.iter().all_unique())
}
