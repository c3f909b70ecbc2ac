//! Digit rules for a person to read.

use super::{DigitRules, Output, START};
use itertools::Itertools;

/// Nobody follows more states than this by hand.
const MOST_SHOWN: usize = 60;

fn state_name(state: usize) -> String {
    let (round, letter) = ((state - START) / 26, char::from(b'A' + ((state - START) % 26) as u8));
    if round == 0 {
        letter.into()
    } else {
        format!("{letter}{round}")
    }
}

impl DigitRules {
    /// Its definition, with one name for each argument.
    pub fn text(&self, name: &str, names: &[&str]) -> String {
        let has_row = matches!(self.output, Output::Row { .. });
        let row = if names.contains(&"v") { "the last row" } else { "v" };
        let rows = names.iter().copied().chain(has_row.then_some(row)).collect_vec();
        let rows = match &rows[..] {
            [earlier @ .., last] if !earlier.is_empty() => {
                format!("{} and {last} one under another,", earlier.join(", "))
            }
            _ => rows.concat(),
        };
        let greedily = if self.numeration.is_base() { "" } else { ", taken greedily" };
        let mut lines: Vec<String> = vec![
            format!("Write {rows} {}{greedily}.", self.numeration),
            "Start in A, and follow the columns of digits from the left.".into(),
        ];
        lines.push(match &self.output {
            Output::ByState(values) => format!("The last state gives the value. A column that is not listed gives {}.", values[0]),
            Output::Row { is_exponent: false, .. } => format!("The value is {row}: only one number there leads to an end."),
            Output::Row { .. } => format!("Only one number as {row} leads to an end. The value is how many zeros follow its 1."),
        });
        lines.extend(
            (START..self.next.len())
                .take(MOST_SHOWN)
                .map(|state| self.line(state, names.len() + usize::from(has_row))),
        );
        if self.states() > MOST_SHOWN {
            lines.push(format!(
                "... and {} more states, which --emit has",
                self.states() - MOST_SHOWN
            ));
        }
        format!(
            "{name}({}) follows these digit rules:\n    {}",
            names.join(", "),
            lines.join("\n    ")
        )
    }

    fn line(&self, state: usize, rows: usize) -> String {
        let columns = std::iter::repeat_n(0..self.radix(), rows).multi_cartesian_product();
        let columns =
            columns.map(|column| column.iter().join(if self.radix() > 10 { ":" } else { "" }));
        let by_target = self.next[state]
            .iter()
            .copied()
            .zip(columns)
            .filter(|&(next, _)| next != 0)
            .into_group_map();
        let mut moves = by_target
            .into_iter()
            .sorted()
            .map(|(next, columns)| format!("{} -> {}", columns.join(" "), state_name(next)));
        let note = match &self.output {
            Output::ByState(values) => format!(" (value {})", values[state]),
            Output::Row { may_end, .. } if may_end[state] => " (end)".into(),
            Output::Row { .. } => String::new(),
        };
        format!("{}{note}: {}", state_name(state), moves.join(", "))
            .trim_end_matches([':', ' '])
            .to_owned()
    }
}
