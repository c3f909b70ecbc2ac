//! What a caller gets back.

use crate::details::Details;
use crate::text::{Standing, Text};
use grundy_formula::{Language, TextError};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Most judges take no more source than this.
const USUAL_SOURCE_LIMIT: usize = 64 << 10;

/// The answer to a [`Request`](crate::Request).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Response {
    /// Whether it has the proof, the formula, the period or the value that was asked for.
    pub is_settled: bool,
    /// How far its formula can be trusted, if a formula was asked for.
    pub standing: Option<Standing>,
    /// The report. A list of values has none, as its details display themselves.
    pub text: Text,
    /// The same for a program.
    pub details: Details,
    /// The function to paste in each language that was asked for, if there is a formula.
    pub code: Vec<Code>,
    /// The picture, if one was asked for.
    pub svg: Option<String>,
    /// What a person who gets only the code or the picture should know.
    pub remarks: Vec<String>,
}

/// A function to paste.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Code {
    /// What it is written in.
    pub language: Language,
    /// Its text, or why this language has none.
    pub text: Result<String, String>,
    /// What a person should know before pasting it.
    pub warning: Option<String>,
}

impl Response {
    pub(crate) fn new(is_settled: bool, text: Text, details: Details) -> Self {
        // What is proved may be less than what was asked for.
        let standing = text.standing().map(|own| match own {
            Standing::Proved if !is_settled => Standing::ProvedInPart,
            _ => own,
        });
        Self {
            is_settled,
            standing,
            text,
            details,
            code: Vec::new(),
            svg: None,
            remarks: Vec::new(),
        }
    }

    pub(crate) fn add_code(
        &mut self,
        languages: &[Language],
        emit: impl Fn(Language) -> anyhow::Result<String>,
    ) {
        for &language in languages {
            let text = emit(language).map_err(|error| format!("{error:#}"));
            let bytes = text.as_ref().map_or(0, String::len);
            let warning = (bytes > USUAL_SOURCE_LIMIT).then(|| format!(
                "warning: this is {} KiB, more than most judges take; compute the table at run time with the library",
                bytes >> 10
            ));
            self.code.push(Code { language, text, warning });
        }
    }
}

/// Why there is no response.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Error {
    /// A mistake at a known place of a text.
    Text { input: Input, mistake: TextError },
    /// The observer cancelled the work.
    Cancelled,
    /// Anything else.
    Other { message: String },
}

/// The texts of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Input {
    Source,
    Claim,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { input: Input::Source, mistake } => write!(f, "{mistake}"),
            Self::Text { input: Input::Claim, mistake } => write!(f, "--claim: {mistake}"),
            Self::Cancelled => write!(f, "the work was cancelled"),
            Self::Other { message } => write!(f, "{message}"),
        }
    }
}

impl std::error::Error for Error {}
