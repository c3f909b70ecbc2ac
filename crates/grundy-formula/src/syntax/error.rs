//! Mistakes in a text, with their places.

use serde::{Deserialize, Serialize};
use std::fmt;

/// How much of a line is shown on each side of a mistake.
const SHOWN: usize = 45;

/// Some bytes of a text.
pub type Span = std::ops::Range<usize>;

/// What is wrong with a part of a text.
#[derive(Debug)]
pub struct Mistake {
    span: Span,
    message: String,
}

/// Stops at a mistake.
pub fn fail<T>(span: &Span, message: impl Into<String>) -> Result<T, Mistake> {
    Err(Mistake { span: span.clone(), message: message.into() })
}

/// A mistake in a text. It prints with its line, and a mark under the place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextError {
    /// What is wrong, and what to write.
    pub message: String,
    /// The bytes that it is about.
    pub span: Span,
    /// Where they start, counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    excerpt: String,
}

impl Mistake {
    /// With its place in the text that it was found in.
    pub fn located(self, text: &str) -> TextError {
        let Self { span, message } = self;
        let is_break = |sign: char| sign == '\n' || sign == '\r';
        let plain = |sign: char| if sign.is_control() { ' ' } else { sign };
        let (earlier, later) = text.split_at(span.start);
        let before: Vec<char> =
            earlier.rsplit(is_break).next().unwrap_or_default().chars().collect();
        let shown = &before[before.len().saturating_sub(SHOWN)..];
        let after = later.chars().take_while(|&sign| !is_break(sign)).take(SHOWN);
        let line: String = shown.iter().copied().chain(after).map(plain).collect();
        TextError {
            message,
            span,
            line: earlier.matches('\n').count() + 1,
            column: before.len() + 1,
            excerpt: format!("    {line}\n    {}^", " ".repeat(shown.len())),
        }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}\n{}", self.line, self.column, self.message, self.excerpt)
    }
}

impl std::error::Error for TextError {}
