//! Values drawn as text or as SVG.

mod canvas;
pub mod grid;
mod heat_map;
pub mod named;
mod periods;
mod plot;
pub mod survey;

pub use periods::PeriodRows;

use crate::reader::NamedTable;
use plot::Plot;

pub fn svg(input: &NamedTable) -> svg::Document {
    let table = &input.table;
    if table.arity() > 1 {
        return heat_map::svg(input);
    }
    let remark = named::observed_period(table)
        .map(|period| format!("; period {} observed, but unproved", period.length));
    let plot = Plot {
        heading: format!("{}{}", named::heading(input), remark.unwrap_or_default()),
        across: &input.names[0],
        points: table.rows().map(|(point, value)| (point[0], value, false)).collect(),
        period: None,
    };
    plot.svg()
}
