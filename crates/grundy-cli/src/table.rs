//! `grundy table`.

use crate::plot::Plot;
use crate::Game;
use anyhow::Result;
use clap::builder::styling::AnsiColor;
use grundy::heap::{Analysis, Period, Table};
use std::io::Write;

/// The row length and the last heap of a table that shows no period.
const PLAIN_WIDTH: usize = 20;
const PLAIN_LAST: usize = 999;

pub struct Layout {
    heading: String,
    table: Table,
    /// Only if it is proved.
    period: Option<Period>,
    /// In ascending order.
    exceptions: Vec<usize>,
    width: usize,
}

impl Layout {
    /// Without `last` or a period, a plot takes all that was computed.
    pub fn of(game: &Game, limit: usize, last: Option<usize>, is_plot: bool) -> Result<Self> {
        let limit = limit.max(last.unwrap_or(0));
        let analysis = game.analyse(limit)?;
        let (mut period, mut exceptions) = (None, Vec::new());
        let (mut width, mut natural_last) = (PLAIN_WIDTH, if is_plot { limit } else { PLAIN_LAST });
        let mut heading = format!("{}: ", game.title);
        match &analysis {
            Analysis::Proved(proved) => {
                let Period { preperiod, length } = proved.period();
                heading += &format!("preperiod {preperiod}, period {length} (proved)");
                (period, exceptions) = (Some(proved.period()), proved.exceptions().collect());
                // The rows that have exceptions, and two that have none.
                (width, natural_last) = (length, (preperiod.div_ceil(length) + 2) * length - 1);
            }
            Analysis::Unproved(table) => {
                heading += &format!("no period proved up to heap {limit}");
                if let Some(observed) = table.observe() {
                    (width, natural_last) = (observed.period().length, limit);
                    heading += &format!("; period {width} observed, but unproved");
                }
            }
        }
        let table = analysis.into_table(last.unwrap_or(natural_last));
        Ok(Self { heading, table, period, exceptions, width })
    }

    pub fn svg(&self) -> String {
        let point =
            |(heap, &value): (usize, &u16)| (heap as i64, value.into(), self.is_exception(heap));
        let points = self.table.values().iter().enumerate().map(point).collect();
        Plot { heading: self.heading.clone(), across: "heap", points, period: self.period }.svg()
    }

    fn is_exception(&self, heap: usize) -> bool {
        self.exceptions.binary_search(&heap).is_ok()
    }

    /// Colour is stripped on its way out unless stdout is a terminal.
    pub fn print(&self, out: &mut impl Write) -> Result<()> {
        let (exception, faint) =
            (AnsiColor::Red.on_default().bold(), AnsiColor::BrightBlack.on_default());
        let values = self.table.values();
        let digits = values.iter().max().unwrap_or(&0).to_string().len();
        let margin = (values.len() - 1).to_string().len();
        writeln!(
            out,
            "{}{}",
            self.heading,
            if self.exceptions.is_empty() { "" } else { "; * marks an exception" }
        )?;
        for (start, row) in (0..).step_by(self.width).zip(values.chunks(self.width)) {
            let mut cells = String::new();
            for (heap, value) in (start..).zip(row) {
                if self.is_exception(heap) {
                    cells += &format!("{exception}{value:>digits$}*{exception:#} ");
                } else {
                    cells += &format!("{value:>digits$}  ");
                }
            }
            writeln!(out, "{faint}{start:>margin$} |{faint:#} {}", cells.trim_end())?;
        }
        Ok(())
    }
}
