//! The values of a game at some points.

use crate::tuning::table::{FEW_VALUES, MOST_FITTED};
use grundy_formula::Term;
use itertools::Itertools;
use std::fmt;
use std::ops::RangeInclusive;

/// The most parameters that a table may have.
pub const MAX_PARAMETERS: usize = 3;
/// The most rows that a table may have.
pub const MAX_ROWS: usize = 2_000_000;

/// Unused parameters are 0.
pub(crate) type Point = [i64; MAX_PARAMETERS];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Row {
    pub at: Point,
    pub value: i64,
}

/// The values of a function of one to three whole numbers.
#[derive(Clone)]
pub struct Table {
    arity: usize,
    /// Sorted by point.
    pub(crate) rows: Vec<Row>,
    /// The values that each parameter takes, in order.
    pub(crate) axes: Vec<Vec<i64>>,
    /// The row at each point of the bounding box, unless that is mostly empty.
    dense: Vec<u32>,
}

/// A formula whose variables are a table's parameters.
pub(crate) trait OnTable {
    fn at(&self, point: &Point) -> Option<i128>;

    fn fits(&self, table: &Table) -> bool {
        table.rows.iter().all(|row| self.at(&row.at) == Some(row.value.into()))
    }
}

impl OnTable for Term {
    fn at(&self, point: &Point) -> Option<i128> {
        self.value(point).ok()
    }
}

/// Why some rows make no [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableError {
    /// There is no row.
    Empty,
    /// There are over [`MAX_ROWS`].
    TooManyRows,
    /// The rows do not all have the same one to three parameters.
    WrongArity,
    /// A parameter of this point is negative.
    Negative(Vec<i64>),
    /// This point has two values.
    Conflict(Vec<i64>),
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the table has no rows"),
            Self::TooManyRows => write!(f, "the table has over {MAX_ROWS} rows"),
            Self::WrongArity => write!(f, "a row has 1 to {MAX_PARAMETERS} parameters and a value"),
            Self::Negative(at) => write!(f, "({}) has a negative parameter", at.iter().join(", ")),
            Self::Conflict(at) => write!(f, "({}) has two values", at.iter().join(", ")),
        }
    }
}

impl std::error::Error for TableError {}

impl Table {
    /// A table from its rows, each the parameters and the value, in any order.
    pub fn new<P: AsRef<[i64]>>(
        arity: usize,
        rows: impl IntoIterator<Item = (P, i64)>,
    ) -> Result<Self, TableError> {
        let mut all: Vec<Row> = Vec::new();
        for (parameters, value) in rows {
            let parameters = parameters.as_ref();
            if parameters.len() != arity || !(1..=MAX_PARAMETERS).contains(&arity) {
                return Err(TableError::WrongArity);
            } else if parameters.iter().any(|&parameter| parameter < 0) {
                return Err(TableError::Negative(parameters.to_vec()));
            } else if all.len() == MAX_ROWS {
                return Err(TableError::TooManyRows);
            }
            let mut at = Point::default();
            at[..arity].copy_from_slice(parameters);
            all.push(Row { at, value });
        }
        all.sort_unstable();
        all.dedup();
        if let Some(pair) = all.windows(2).find(|pair| pair[0].at == pair[1].at) {
            return Err(TableError::Conflict(pair[0].at[..arity].to_vec()));
        } else if all.is_empty() {
            return Err(TableError::Empty);
        }
        Ok(Self::of_sorted(arity, all))
    }

    fn of_sorted(arity: usize, rows: Vec<Row>) -> Self {
        let axis =
            |index: usize| rows.iter().map(|row| row.at[index]).sorted_unstable().dedup().collect();
        let axes: Vec<Vec<i64>> = (0..arity).map(axis).collect();
        let mut table = Self { arity, rows, axes, dense: Vec::new() };
        let cells: f64 = (0..arity).map(|axis| table.extent(axis) as f64 + 1.0).product();
        if cells <= 8.0 * table.rows.len() as f64 {
            let mut dense: Vec<u32> = vec![u32::MAX; cells as usize];
            for (index, row) in table.rows.iter().enumerate() {
                dense[table.cell(&row.at).unwrap_or_default()] = index as u32;
            }
            table.dense = dense;
        }
        table
    }

    /// How many parameters it has.
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// Each point with its value, in the order of the points.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&[i64], i64)> + Clone {
        self.rows.iter().map(|row| (&row.at[..self.arity], row.value))
    }

    /// The values that a parameter takes, in order.
    pub fn values_of(&self, parameter: usize) -> &[i64] {
        &self.axes[parameter]
    }

    /// Whether a parameter takes so few values that the table says nothing of any other.
    pub fn is_small(&self, parameter: usize) -> bool {
        self.axes[parameter].len() <= FEW_VALUES
    }

    /// The value at a point, if the table has it.
    pub fn get(&self, point: &[i64]) -> Option<i64> {
        let point = point.get(..self.arity)?;
        let index = if self.dense.is_empty() {
            self.rows.binary_search_by(|row| row.at[..self.arity].cmp(point)).ok()?
        } else {
            self.dense[self.cell(point)?] as usize
        };
        Some(self.rows.get(index)?.value)
    }

    fn cell(&self, point: &[i64]) -> Option<usize> {
        let mut cell: i64 = 0;
        for (axis, coordinate) in point[..self.arity].iter().enumerate() {
            let range = self.range(axis);
            if !range.contains(coordinate) {
                return None;
            }
            cell = cell * (self.extent(axis) + 1) + (coordinate - range.start());
        }
        Some(cell as usize)
    }

    pub(crate) fn range(&self, axis: usize) -> RangeInclusive<i64> {
        self.axes[axis][0]..=self.axes[axis][self.axes[axis].len() - 1]
    }

    pub(crate) fn least(&self, axis: usize) -> i64 {
        self.axes[axis][0]
    }

    /// The largest value of a parameter less its least.
    pub(crate) fn extent(&self, axis: usize) -> i64 {
        self.range(axis).end() - self.least(axis)
    }

    /// The parameters that are not small.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.arity).filter(|&axis| !self.is_small(axis))
    }

    /// The least extent of any size.
    pub(crate) fn shortest_extent(&self) -> i64 {
        self.sizes().map(|axis| self.extent(axis)).min().unwrap_or(0)
    }

    /// How far a point lies from the table's smallest corner, along the axis where that is most.
    pub(crate) fn depth(&self, point: &Point) -> i64 {
        self.sizes().map(|axis| point[axis] - self.least(axis)).max().unwrap_or(0)
    }

    pub(crate) fn is_win_or_lose(&self) -> bool {
        self.rows.iter().all(|row| matches!(row.value, 0 | 1))
    }

    /// The first point and the values, if there is one parameter and it has no gap.
    pub(crate) fn sequence(&self) -> Option<(i64, Vec<i64>)> {
        if self.arity != 1 || self.extent(0) != self.rows.len() as i64 - 1 {
            return None;
        }
        Some((self.least(0), self.rows.iter().map(|row| row.value).collect()))
    }

    /// The rows that formulas are fitted to: those without the top fifth of any size.
    pub(crate) fn smaller_part(&self) -> Self {
        let cutoff = |axis: usize| self.axes[axis][self.axes[axis].len() * 4 / 5];
        let cutoffs: Vec<(usize, i64)> = self.sizes().map(|axis| (axis, cutoff(axis))).collect();
        let mut rows = self.rows.clone();
        rows.retain(|row| cutoffs.iter().all(|&(axis, cutoff)| row.at[axis] < cutoff));
        if rows.len() > MOST_FITTED {
            rows.select_nth_unstable_by_key(MOST_FITTED, |row| self.depth(&row.at));
            let end = self.depth(&rows[MOST_FITTED].at);
            rows.retain(|row| self.depth(&row.at) < end);
            rows.sort_unstable();
        }
        if rows.is_empty() {
            rows.push(self.rows[0]);
        }
        Self::of_sorted(self.arity, rows)
    }

    /// The same points with other values. `None` if some value has no other.
    pub(crate) fn with_values(&self, change: impl Fn(i64) -> Option<i64>) -> Option<Self> {
        let rows = self.rows.iter().map(|row| Some(Row { value: change(row.value)?, ..*row }));
        Some(Self::of_sorted(self.arity, rows.collect::<Option<_>>()?))
    }

    /// Some rows without one of their parameters, and the parameters that are left.
    pub(crate) fn slice(
        &self,
        axis: usize,
        keep: impl Fn(&Point) -> bool,
    ) -> Option<(Self, Vec<Term>)> {
        let others: Vec<usize> = (0..self.arity).filter(|&other| other != axis).collect();
        let without = |point: &Point| {
            std::array::from_fn(|place| others.get(place).map_or(0, |&other| point[other]))
        };
        let part = self.moved(others.len(), |point| keep(point).then(|| without(point)))?;
        Some((part, others.iter().copied().map(Term::Variable).collect()))
    }

    /// The same values at other points. `None` if two values then meet, or no row is left.
    pub(crate) fn moved(
        &self,
        arity: usize,
        place: impl Fn(&Point) -> Option<Point>,
    ) -> Option<Self> {
        let rows: Vec<(Point, i64)> =
            self.rows.iter().filter_map(|row| Some((place(&row.at)?, row.value))).collect();
        Self::new(arity, rows.iter().map(|(at, value)| (&at[..arity], *value))).ok()
    }
}
