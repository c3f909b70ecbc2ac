//! Text for a person, with hints for colour.

use serde::{Deserialize, Serialize};
use std::fmt;

/// What a piece of text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// Anything else.
    Plain,
    /// A label.
    Faint,
    /// A loss, or an exception to a period.
    Marked,
    /// This value, which is not 0.
    Value(i64),
    /// Whole lines of a formula.
    Formula,
    /// Whole lines that say how far a result can be trusted.
    Verdict(Standing),
}

/// How far a result can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Standing {
    /// There is no formula, or no proof of it.
    Open,
    Unproved,
    ProvedInPart,
    Proved,
    Wrong,
}

/// Lines in pieces. It displays without colour.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text(pub Vec<(Tone, String)>);

impl Text {
    pub(crate) fn push(&mut self, tone: Tone, piece: &str) {
        match self.0.last_mut() {
            Some((last, text)) if *last == tone => text.push_str(piece),
            _ => self.0.push((tone, piece.to_owned())),
        }
    }

    /// Ends the line with these words, and without spaces at its end.
    pub(crate) fn line(&mut self, words: &str) {
        self.push(Tone::Plain, words);
        if let Some((_, text)) = self.0.last_mut() {
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
    }

    pub(crate) fn lines(&mut self, tone: Tone, lines: &str) {
        self.push(tone, lines);
        self.push(Tone::Plain, "\n");
    }

    /// Adds lines after a blank one, unless they are the first.
    pub(crate) fn paragraph(&mut self, tone: Tone, lines: &str) {
        if !self.0.is_empty() {
            self.push(Tone::Plain, "\n");
        }
        self.lines(tone, lines);
    }

    /// The verdict that says the most.
    pub(crate) fn standing(&self) -> Option<Standing> {
        let standing = |(tone, _): &(Tone, String)| match tone {
            Tone::Verdict(standing) => Some(*standing),
            _ => None,
        };
        self.0.iter().filter_map(standing).max()
    }

    pub(crate) fn of(lines: &str) -> Self {
        Self(vec![(Tone::Plain, format!("{lines}\n"))])
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(_, piece)| f.write_str(piece))
    }
}
