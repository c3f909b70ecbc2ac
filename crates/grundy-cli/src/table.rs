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
        let (period, exceptions, heading, width, natural_last) = match &analysis {
            Analysis::Proved(proved) => {
                let period @ Period { preperiod, length } = proved.period();
                let heading = format!("preperiod {preperiod}, period {length} (proved)");
                (
                    Some(period),
                    proved.exceptions().collect(),
                    heading,
                    length,
                    (preperiod.div_ceil(length) + 2) * length - 1,
                )
            }
            Analysis::Unproved(table) => {
                let seen = table.observe().map(|observed| observed.period().length);
                let remark = seen
                    .map(|length| format!("; period {length} observed, but unproved"))
                    .unwrap_or_default();
                let natural_last = if is_plot || seen.is_some() { limit } else { PLAIN_LAST };
                (
                    None,
                    Vec::new(),
                    format!("no period proved up to heap {limit}{remark}"),
                    seen.unwrap_or(PLAIN_WIDTH),
                    natural_last,
                )
            }
        };
        let table = analysis.into_table(last.unwrap_or(natural_last));
        Ok(Self { heading: format!("{}: {heading}", game.title), table, period, exceptions, width })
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
            let cells = (start..).zip(row).map(|(heap, value)| match self.is_exception(heap) {
                true => format!("{exception}{value:>digits$}*{exception:#} "),
                false => format!("{value:>digits$}  "),
            });
            writeln!(
                out,
                "{faint}{start:>margin$} |{faint:#} {}",
                cells.collect::<String>().trim_end()
            )?;
        }
        Ok(())
    }
}
