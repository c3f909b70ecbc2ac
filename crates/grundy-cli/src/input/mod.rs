//! A user's own table, however it was printed.

mod grid;
mod records;
mod shape;
mod tokens;

use anyhow::{bail, ensure, Context, Result};
use grundy_guess::{Table, TableError, MAX_ROWS};
use records::Records;
use shape::Shape;
use std::fs::File;
use std::io::{stdin, IsTerminal, Read};
use std::path::Path;

const MAX_BYTES: u64 = 64 << 20;

/// How the input is laid out, where that cannot be told.
#[derive(clap::Args)]
pub struct Options {
    /// Each line of the input is the parameters and then the value
    #[arg(long, conflicts_with_all = ["list", "grid", "from"])]
    rows: bool,
    /// The input is one list of values, however its lines break
    #[arg(long, conflicts_with = "grid")]
    list: bool,
    /// The input has a line for each value of the first parameter, and a column for each of the second
    #[arg(long)]
    grid: bool,
    /// Where a list, or a grid without labels, counts from [default: 0]
    #[arg(long, value_name = "N", value_parser = crate::whole_number)]
    from: Option<u64>,
}

impl Options {
    pub fn is_any_given(&self) -> bool {
        self.rows || self.list || self.grid || self.from.is_some()
    }

    /// The shape that a flag gives, or else the one that `tell` finds.
    fn shape(&self, tell: impl FnOnce() -> Result<Shape>) -> Result<Shape> {
        let shape = if self.rows {
            Shape::Rows
        } else if self.list {
            Shape::List
        } else if self.grid {
            Shape::Grid
        } else {
            tell()?
        };
        ensure!(shape != Shape::Rows || self.from.is_none(), "--from is for a list or a grid, but these rows have their own parameters; add --list if they do not");
        Ok(shape)
    }

    fn first(&self) -> i128 {
        self.from.unwrap_or(0).into()
    }
}

pub struct NamedTable {
    pub table: Table,
    /// The parameters' names, from the header if it has them.
    pub names: Vec<String>,
}

/// A row with its line: the parameters and then the value.
type Row = (usize, Vec<i128>);

/// Reads a file, or stdin if there is none or it is `-`.
pub fn read_table(path: Option<&Path>, options: &Options) -> Result<NamedTable> {
    let records = Records::parse(&read_text(path)?, 4 * MAX_ROWS, options.grid)?;
    let shape = options.shape(|| shape::of(&records))?;
    let count = if shape == Shape::Rows { records.rows.len() } else { records.cells.len() };
    ensure!(
        count <= MAX_ROWS + if shape == Shape::Grid { MAX_ROWS / 100 } else { 0 },
        TableError::TooManyRows
    );
    let rows: Vec<Row> = match shape {
        Shape::Rows => shape::rows(&records)?,
        Shape::Grid => grid::rows(&records, options.first()),
        Shape::List => {
            let values = records
                .iter()
                .flat_map(|(line, cells)| cells.iter().map(move |&value| (line, value)));
            (options.first()..)
                .zip(values)
                .map(|(n, (line, value))| (line, vec![n, value]))
                .collect()
        }
    };
    let table = to_table(&rows)?;
    let headed = if shape == Shape::Rows { records.names(table.arity()) } else { None };
    let names = headed.unwrap_or_else(|| {
        let usual: &[&str] = if table.arity() == 1 { &["n"] } else { &["a", "b", "c"] };
        usual.iter().take(table.arity()).map(|&name| name.to_owned()).collect()
    });
    Ok(NamedTable { table, names })
}

fn to_table(rows: &[Row]) -> Result<Table> {
    let arity = rows.first().map_or(1, |(_, numbers)| numbers.len() - 1);
    let mut narrow: Vec<([i64; 3], i64)> = Vec::new();
    for (line, numbers) in rows {
        let mut row = [0_i64; 4];
        for (slot, &number) in row.iter_mut().zip(numbers) {
            *slot = number
                .try_into()
                .ok()
                .with_context(|| format!("line {line}: {number} is not below 2^63"))?;
        }
        narrow.push(([row[0], row[1], row[2]], row[arity]));
    }
    Table::new(arity, narrow.iter().map(|(at, value)| (&at[..arity], *value))).or_else(|error| {
        let (TableError::Negative(point) | TableError::Conflict(point)) = &error else {
            bail!(error)
        };
        let last = narrow.iter().rposition(|(at, _)| at[..arity] == point[..]).unwrap_or(0);
        bail!("line {}: {error}", rows[last].0)
    })
}

/// Reads the values of one parameter from stdin, and the heap that they start at.
pub fn read_sequence(options: &Options) -> Result<(i128, Vec<i128>)> {
    ensure!(
        !options.grid,
        "a period needs one parameter, and a grid has two; try `grundy guess --grid`"
    );
    let records = Records::parse(&read_text(None)?, usize::MAX, false)?;
    let shape = options.shape(|| shape::of_sequence(&records))?;
    if shape == Shape::List {
        return Ok((options.first(), records.cells));
    }
    let mut rows = shape::rows(&records)?;
    let parameters = rows[0].1.len() - 1;
    ensure!(parameters == 1, "a period needs one parameter, and these rows have {parameters}; try `grundy guess`, or --list if they are one list");
    rows.sort_by_key(|(_, numbers)| numbers[0]);
    rows.dedup_by(|a, b| a.1 == b.1);
    let first = rows[0].1[0];
    for (expected, (line, numbers)) in (first..).zip(&rows) {
        ensure!(
            numbers[0] == expected,
            "line {line}: expected the row for {expected}, found one for {}",
            numbers[0]
        );
    }
    Ok((first, rows.iter().map(|(_, numbers)| numbers[1]).collect()))
}

/// UTF-8, or UTF-16 with a byte order mark.
fn read_text(path: Option<&Path>) -> Result<String> {
    let (source, name): (Box<dyn Read>, String) = match path {
        Some(path) if path != Path::new("-") => {
            let name = path.display().to_string();
            (Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?), name)
        }
        _ => {
            if stdin().is_terminal() {
                eprintln!("waiting for a table: a list of values, or a line for each position");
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
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
