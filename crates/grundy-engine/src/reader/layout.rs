//! What a user can say of a table's layout.

use serde::{Deserialize, Serialize};

/// How a table is laid out, where that cannot be told.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    /// Each line is the parameters and then the value.
    pub rows: bool,
    /// It is one list of values, however its lines break.
    pub list: bool,
    /// It has a line for each value of the first parameter, and a column for each of the second.
    pub grid: bool,
    /// It is a grid, and these have labels.
    pub labels: Option<Labels>,
    /// It is a grid, and the cells of a short line belong on this side.
    pub align: Option<Align>,
    /// Where a list, or a grid without labels, counts from.
    pub from: Option<u64>,
}

/// Which of a grid's first line and first column are labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Labels {
    None,
    Rows,
    Columns,
    Both,
}

/// Where the cells of a short line belong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Align {
    Left,
    Right,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Rows,
    List,
    Grid,
}

impl Layout {
    pub(crate) fn is_any_given(&self) -> bool {
        self.shape().is_some() || self.from.is_some()
    }

    pub(crate) fn shape(&self) -> Option<Shape> {
        let is_grid = self.grid || self.labels.is_some() || self.align.is_some();
        let given = [(self.rows, Shape::Rows), (self.list, Shape::List), (is_grid, Shape::Grid)];
        given.into_iter().find_map(|(is_given, shape)| is_given.then_some(shape))
    }

    pub(crate) fn first(&self) -> i128 {
        self.from.unwrap_or(0).into()
    }
}
