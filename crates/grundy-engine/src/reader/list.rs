//! One list of values, however its lines break.

use super::layout::Layout;
use super::outline::Section;
use super::points::Points;
use super::records::Record;
use super::tokens::{Separator, Token};
use anyhow::{bail, ensure, Result};
use itertools::Itertools;

/// Whether each line's label is the place of its first value, as in `0: …`, `10: …`.
pub fn has_offsets(lines: &[Record<'_>]) -> bool {
    let goes_on = |(line, next): (&Record<'_>, &Record<'_>)| {
        line.keys[0].number + line.cells.len() as i128 == next.keys[0].number
    };
    lines.len() > 1 && lines[0].keys.len() == 1 && lines.iter().tuple_windows().all(goes_on)
}

/// Whether the lines are as wrapping leaves them: equally long, and the last one shorter.
pub fn is_wrapped(lines: &[&Record<'_>]) -> bool {
    let [others @ .., last] = lines else { return false };
    others.len() > 1
        && others.iter().map(|line| line.cells.len()).all_equal()
        && others[0].cells.len() > last.cells.len()
}

pub fn read<'a>(section: &Section<'a>, layout: &Layout, points: &mut Points<'a>) -> Result<()> {
    let Section { keys, lead, body } = section;
    let has_offsets = has_offsets(body);
    ensure!(
        has_offsets || body[0].keys.is_empty() || body[0].is_bracketed,
        "line {}: a list has no label on each line; try --rows or --grid",
        body[0].line
    );
    ensure!(
        !has_offsets || layout.from.is_none(),
        "--from is for a list without labels, but line {} has one",
        body[0].line
    );
    if let Some(lead) =
        lead.as_ref().filter(|lead| !lead.is_marked && lead.cells.len() < body[0].cells.len())
    {
        // Its word takes the place of a value.
        return Err(lead.words.first().unwrap_or(&lead.cells[0]).unexpected());
    }
    if !layout.list {
        check_separators(body)?;
    }
    let first = if has_offsets { body[0].keys[0].number } else { layout.first() };
    for (index, cell) in (first..).zip(lead.iter().chain(body).flat_map(|line| &line.cells)) {
        points.add(keys.iter(), Some(index), cell)?;
    }
    Ok(())
}

/// Either mistake would move every later value.
fn check_separators(lines: &[Record<'_>]) -> Result<()> {
    let are_alone = lines.iter().all(|line| line.cells.len() == 1);
    if let Some(line) = lines[1..].iter().find(|line| are_alone && line.follows_blank) {
        ensure!(
            lines[1..].iter().all(|line| line.follows_blank),
            "line {}: a blank line may be a missing value; write `-` for one, or say --list to skip it",
            line.line - 1
        );
    }
    let pairs = lines.iter().flat_map(|line| line.cells.iter().tuple_windows());
    let within_lines = pairs.filter(|(a, b): &(&Token<'_>, _)| a.line == b.line).map(|(_, b)| b);
    let mut commas = within_lines
        .dedup_by(|a, b| (a.after == Separator::Comma) == (b.after == Separator::Comma));
    if let Some(odd) = commas.nth(1) {
        bail!("line {}: only some values have a comma between them, at `{}`; say --list if each is a value", odd.line, odd.text);
    }
    Ok(())
}
