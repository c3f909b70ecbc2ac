//! Whether a table is rows, a list or a grid. If two of those remain, the error names the flags.

use super::layout::{Layout, Shape};
use super::outline::{self, Outline, Section};
use super::points::Points;
use super::tokens::{Kind, Token};
use super::{grid, list, rows};
use anyhow::{bail, ensure, Result};
use grundy_guess::MAX_PARAMETERS;
use itertools::Itertools;

/// The points, and the header's names for the columns that hold their parameters.
pub fn read<'a>(
    outline: Outline<'a>,
    layout: &Layout,
) -> Result<(Shape, Points<'a>, Vec<&'a str>)> {
    let Outline { mut sections, header, mut is_transposed, .. } = outline;
    let may_be_rows = layout.shape().is_none_or(|shape| shape == Shape::Rows);
    for section in &mut sections {
        grid::drop_indentation(section);
        if may_be_rows && header.len() > 1 && header.len() + 1 == rows::usual_width(&section.body) {
            rows::drop_index(&mut section.body);
        }
        is_transposed |= may_be_rows && transpose_two_lines(section, layout.rows);
    }
    let largest = sections.iter().max_by_key(|section| section.body.len()).expect("there is one");
    let shape = match layout.shape() {
        Some(shape) => shape,
        None if is_transposed || has_one_value_each(&sections) => Shape::Rows,
        None => tell(largest, &header)?,
    };
    ensure!(
        shape != Shape::Rows || layout.from.is_none(),
        "--from is for a list or a grid, but these rows have their own parameters; add --list if they do not"
    );

    let (mut points, mut names): (Points<'a>, Vec<&str>) = Default::default();
    for mut section in sections {
        match shape {
            Shape::List => list::read(&section, layout, &mut points)?,
            Shape::Grid => grid::read(section, layout, &mut points)?,
            Shape::Rows => {
                if let Some(lead) = &section.lead {
                    bail!(
                        "line {}: this is not written like line {}",
                        lead.line,
                        section.body[0].line
                    );
                }
                let own = tidy_rows(&mut section, &header, layout)?;
                names = if section.keys.is_empty() { own } else { Vec::new() };
                rows::read(&section.body, &section.keys, &mut points)?;
            }
        }
    }
    Ok((shape, points, names))
}

/// Returns the header's names for the columns that are left.
fn tidy_rows<'a>(
    section: &mut Section<'a>,
    header: &[&'a str],
    layout: &Layout,
) -> Result<Vec<&'a str>> {
    let body = &mut section.body;
    let keys = body[0].keys.len();
    let width = rows::usual_width(body);
    let kept = rows::tidy(body);
    if keys == 0 && !layout.rows {
        rows::check_one_value(body)?;
    }
    if header.len() == keys + kept.len() {
        return Ok(header.to_vec());
    }
    let columns = (0..keys).chain(kept.into_iter().map(|column| keys + column));
    Ok(columns.filter(|_| header.len() == keys + width).map(|column| header[column]).collect())
}

/// As when `n = 3` and `sg = 0` have a line each.
fn has_one_value_each(sections: &[Section<'_>]) -> bool {
    sections.len() > 1
        && sections
            .iter()
            .all(|section| matches!(&section.body[..], [only] if only.cells.len() == 1))
}

/// A line of parameters above a line of values.
fn transpose_two_lines(section: &mut Section<'_>, is_meant: bool) -> bool {
    let lines = section.lead.iter().chain(&section.body).take(3).collect_vec();
    let [top, bottom] = lines[..] else { return false };
    let goes_on =
        grid::counts_up(&[&top.cells[..], &bottom.cells[..1.min(bottom.cells.len())]].concat());
    let is_plain =
        top.keys.is_empty() && bottom.keys.is_empty() && top.cells.len() == bottom.cells.len();
    if !is_plain
        || top.cells.len() <= MAX_PARAMETERS + 1
        || !(is_meant || (grid::counts_up(&top.cells) && !goes_on))
    {
        return false;
    }
    section.body = outline::columns(&[top.cells.clone(), bottom.cells.clone()]);
    section.lead = None;
    true
}

fn tell(section: &Section<'_>, header: &[&str]) -> Result<Shape> {
    let Section { lead, body, .. } = section;
    let (line, width) = (body[0].line, rows::usual_width(body));
    let is_narrow = width <= MAX_PARAMETERS + 1;
    let count = |cells: &[Token<'_>], kind: fn(&Token<'_>) -> bool| {
        cells.iter().filter(|cell| kind(cell)).count()
    };
    if !body[0].keys.is_empty() {
        let has_one_number =
            |cells: &[Token<'_>]| count(cells, |cell| cell.kind == Kind::Number) == 1;
        let has_value_and_winner = width == 2
            && has_one_number(&body[0].cells)
            && count(&body[0].cells, |cell| cell.is_outcome()) == 1;
        let is_triangle = body.last().is_some_and(|last| last.cells.len() > MAX_PARAMETERS + 1);
        return Ok(if lead.is_some() || body[0].is_bracketed || is_triangle && width == 1 {
            Shape::Grid
        } else if width <= 1 || has_value_and_winner {
            Shape::Rows
        } else if list::has_offsets(body) {
            Shape::List
        } else if is_narrow && !is_triangle {
            bail!("line {line}: each line has a label and several values; read them with --grid, or leave only one")
        } else {
            Shape::Grid
        });
    }

    let lines = lead.iter().chain(body).collect_vec();
    let is_headed = header.len() == width
        && width > 1
        && is_narrow
        && header.iter().all(|name| name.len() <= 2 || *name == header[width - 1]);
    if lines.len() == 1 || lines.iter().all(|line| line.cells.len() == 1) {
        Ok(Shape::List)
    } else if grid::has_corner(section) && (lead.is_some() || lines.len() > 2) {
        Ok(Shape::Grid)
    } else if lead.is_none()
        && (is_headed || rows::are_loops(body) || body[0].is_bracketed && width == 2)
    {
        Ok(Shape::Rows)
    } else if !is_narrow && body[0].is_bracketed {
        Ok(Shape::Grid)
    } else if !is_narrow && list::is_wrapped(&lines) {
        Ok(Shape::List)
    } else if is_narrow {
        bail!("line {line}: cannot tell the table's shape; say --rows if each line is parameters and a value, --grid if it is a row of a grid, or --list for one list")
    } else {
        bail!("line {line}: cannot tell the table's shape; say --grid if each line is a row of a grid, or --list for one list")
    }
}
