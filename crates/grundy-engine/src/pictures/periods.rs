//! The values of a heap game, one period to a row.

use super::plot::Plot;
use crate::pattern::Pattern;
use crate::text::{Text, Tone};
use grundy::heap::Period;

/// The row length and the last heap of a table that shows no period.
const PLAIN_WIDTH: u64 = 20;
const PLAIN_LAST: u64 = 999;

pub struct PeriodRows {
    heading: String,
    values: Vec<u32>,
    /// Only if it is proved.
    period: Option<Period>,
    /// In ascending order.
    exceptions: Vec<usize>,
    width: usize,
}

impl PeriodRows {
    /// The values are those from 0 on. They reach `last`, unless a period is proved. Without `last` or a
    /// period, a plot takes them all.
    pub fn new(
        title: &str,
        values: &[u32],
        period: Option<Period>,
        last: Option<u64>,
        is_plot: bool,
    ) -> Self {
        let limit = values.len() as u64 - 1;
        let (mut width, mut natural_last) = (PLAIN_WIDTH, if is_plot { limit } else { PLAIN_LAST });
        let (mut heading, mut exceptions) = (format!("{title}: "), Vec::new());
        match period {
            Some(period @ Period { preperiod, length }) => {
                heading += &format!("preperiod {preperiod}, period {length} (proved)");
                exceptions = Pattern::new(period, values, None)
                    .exceptions()
                    .into_iter()
                    .map(|(heap, _)| heap)
                    .collect();
                // The rows that have exceptions, and two that have none.
                (width, natural_last) = (length, (preperiod.div_ceil(length) + 2) * length - 1);
            }
            None => {
                heading += &format!("no period proved up to heap {limit}");
                if let Some(observed) = Period::observe(values) {
                    (width, natural_last) = (observed.length, limit);
                    heading += &format!("; period {width} observed, but unproved");
                }
            }
        }
        let value = |heap: u64| {
            values.get(period.map_or(heap, |period| period.reduce(heap)) as usize).copied()
        };
        let values = (0..=last.unwrap_or(natural_last)).map_while(value).collect();
        Self { heading, values, period, exceptions, width: width as usize }
    }

    pub fn svg(&self) -> svg::Document {
        let point =
            |(heap, &value): (usize, &u32)| (heap as i64, value.into(), self.is_exception(heap));
        let points = self.values.iter().enumerate().map(point).collect();
        Plot { heading: self.heading.clone(), across: "heap", points, period: self.period }.svg()
    }

    fn is_exception(&self, heap: usize) -> bool {
        self.exceptions.binary_search(&heap).is_ok()
    }

    pub fn text(&self) -> Text {
        let digits = self.values.iter().max().unwrap_or(&0).to_string().len();
        let margin = (self.values.len() - 1).to_string().len();
        let legend = if self.exceptions.is_empty() { "" } else { "; * marks an exception" };
        let mut text = Text::of(&format!("{}{legend}", self.heading));
        for (start, row) in (0..).step_by(self.width).zip(self.values.chunks(self.width)) {
            text.push(Tone::Faint, &format!("{start:>margin$} |"));
            for (heap, value) in (start..).zip(row) {
                if self.is_exception(heap) {
                    text.push(Tone::Marked, &format!(" {value:>digits$}*"));
                } else {
                    text.push(Tone::Plain, &format!(" {value:>digits$} "));
                }
            }
            text.line("");
        }
        text
    }
}
