//! A user's own table, however it was printed. Every token ends as a value, a label or a title, or
//! else in an error that names its line.
//!
//! The text becomes `tokens`, then `records`, then an `outline` of titles and sections. Its `shape`
//! says whether `rows`, `list` or `grid` turns those into `points`.

mod brackets;
mod grid;
mod list;
mod outcomes;
mod outline;
mod points;
mod records;
mod rows;
mod shape;
mod tokens;

use anyhow::{ensure, Context, Result};
use grundy_guess::Table;
use itertools::Itertools;
use points::Points;
use shape::Shape;
use std::fs::File;
use std::io::{stdin, IsTerminal, Read};
use std::path::Path;

const MAX_BYTES: u64 = 64 << 20;

/// How the input is laid out, where that cannot be told.
#[derive(clap::Args)]
pub struct Options {
    /// Each line of the input is the parameters and then the value
    #[arg(long, conflicts_with_all = ["list", "grid", "from", "labels", "align"])]
    rows: bool,
    /// The input is one list of values, however its lines break
    #[arg(long, conflicts_with_all = ["grid", "labels", "align"])]
    list: bool,
    /// The input has a line for each value of the first parameter, and a column for each of the second
    #[arg(long)]
    grid: bool,
    /// The input is a grid, and these have labels
    #[arg(long, value_name = "WHICH")]
    labels: Option<grid::Labels>,
    /// The input is a grid, and the cells of a short line belong on this side
    #[arg(long, value_name = "SIDE")]
    align: Option<grid::Align>,
    /// Where a list, or a grid without labels, counts from [default: 0]
    #[arg(long, value_name = "N", value_parser = crate::whole_number)]
    from: Option<u64>,
}

impl Options {
    pub fn is_any_given(&self) -> bool {
        self.shape().is_some() || self.from.is_some()
    }

    fn shape(&self) -> Option<Shape> {
        let is_grid = self.grid || self.labels.is_some() || self.align.is_some();
        let given = [(self.rows, Shape::Rows), (self.list, Shape::List), (is_grid, Shape::Grid)];
        given.into_iter().find_map(|(is_given, shape)| is_given.then_some(shape))
    }

    fn first(&self) -> i128 {
        self.from.unwrap_or(0).into()
    }
}

pub struct NamedTable {
    pub table: Table,
    /// The parameters' names, from the header if it has them.
    pub names: Vec<String>,
    /// One line on what was read.
    pub summary: String,
}

/// The values of one parameter, without a gap.
pub struct Sequence {
    pub first: i64,
    pub values: Vec<i128>,
    pub summary: String,
}

/// Reads a file, or stdin if there is none or it is `-`.
pub fn read_table(path: Option<&Path>, options: &Options) -> Result<NamedTable> {
    let text = read_text(path)?;
    let (points, names, summary) = parse(&text, options)?;
    Ok(NamedTable { table: points.table()?, names, summary })
}

/// Reads stdin.
pub fn read_sequence(options: &Options) -> Result<Sequence> {
    let text = read_text(None)?;
    let (points, _, summary) = parse(&text, options)?;
    let (first, values) = points.sequence()?;
    Ok(Sequence { first, values, summary })
}

fn parse<'a>(text: &'a str, options: &Options) -> Result<(Points<'a>, Vec<String>, String)> {
    let outline =
        outline::of(records::of_text(text, options)?, options.shape() == Some(Shape::Grid))?;
    let skipped = outline.skipped.clone();
    let (shape, mut points, header) = shape::read(outline, options)?;
    points.settle_bases();
    let names = names(&header, points.arity);
    let summary = summary(shape, &points, &names, &skipped);
    Ok((points, names, summary))
}

/// The header's, if it has a plain one for each parameter.
fn names(header: &[&str], arity: usize) -> Vec<String> {
    let is_plain = |name: &&str| {
        name.len() <= 12 && *name != "f" && name.chars().all(|c| c.is_ascii_alphabetic())
    };
    let names: &[&str] = match header.split_last() {
        Some((_, own))
            if own.len() == arity && own.iter().all(is_plain) && own.iter().all_unique() =>
        {
            own
        }
        _ if arity == 1 => &["n"],
        _ => &["a", "b", "c"][..arity],
    };
    names.iter().map(|&name| name.to_owned()).collect()
}

fn summary(shape: Shape, points: &Points<'_>, names: &[String], skipped: &[u32]) -> String {
    let count = points.all.len();
    let range = |(axis, name): (usize, &String)| {
        let ends = points.all.iter().map(|point| point.at[axis]).minmax().into_option();
        let (least, most) = ends.unwrap_or_default();
        let way = match (shape, names.len() - axis) {
            (Shape::Grid, 2) => " down",
            (Shape::Grid, 1) => " across",
            _ => "",
        };
        format!("{name} from {least} to {most}{way}")
    };
    let what = match shape {
        Shape::Rows => format!("{count} rows"),
        Shape::List => format!("a list of {count} values"),
        Shape::Grid => format!("a grid of {count} values"),
    };
    let mut parts =
        vec![format!("read {what}: {}", names.iter().enumerate().map(range).join(", "))];
    match points.gaps {
        0 => {}
        1 => parts.push("1 gap".into()),
        gaps => parts.push(format!("{gaps} gaps")),
    }
    if let [Some(loss), Some(win)] = points.words {
        parts.push(format!("{win} is 1 and {loss} is 0"));
    }
    for &column in &points.binary {
        parts.push(format!(
            "{} is in binary",
            names.get(column).map_or("the value", String::as_str)
        ));
    }
    if !skipped.is_empty() {
        parts.push(format!("line {} is no data", skipped.iter().take(5).join(" and line ")));
    }
    parts.join("; ")
}

/// UTF-8, or UTF-16 with a byte order mark, and without the codes that colour it.
pub fn read_text(path: Option<&Path>) -> Result<String> {
    let (source, name): (Box<dyn Read>, String) = match path {
        Some(path) if path != Path::new("-") => {
            let name = path.display().to_string();
            (Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?), name)
        }
        _ => {
            if stdin().is_terminal() {
                eprintln!("waiting for input on stdin");
            }
            (Box::new(stdin()), "stdin".to_owned())
        }
    };
    let mut bytes: Vec<u8> = Vec::new();
    source
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{name} is over {} MiB", MAX_BYTES >> 20);
    Ok(anstream::adapter::strip_str(&encoding_rs::UTF_8.decode(&bytes).0).to_string())
}
