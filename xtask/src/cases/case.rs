//! One test case.

use crate::files::{self, shown};
use crate::judging::{Referee, Report, Terms};
use anyhow::Result;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Case {
    /// For a row of a table.
    pub name: String,
    /// Where the user finds its input.
    pub place: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub terms: Terms,
    /// Holds its files, if it has none elsewhere.
    _scratch: Option<TempDir>,
}

impl Case {
    pub(super) fn on_disk(name: String, input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self { name, place: shown(&input), input, answer, terms: Terms::default(), _scratch: None }
    }

    pub(super) fn from_text(
        name: String,
        place: String,
        input: &str,
        answer: Option<&str>,
    ) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let write = |file: &str, text: &str| {
            let path = scratch.path().join(file);
            files::create(&path, text).map(|()| path)
        };
        let (input, answer) =
            (write("input", input)?, answer.map(|text| write("answer", text)).transpose()?);
        Ok(Self { name, place, input, answer, terms: Terms::default(), _scratch: Some(scratch) })
    }

    pub(super) fn with_terms(self, terms: Terms) -> Self {
        Self { terms, ..self }
    }

    /// Takes back a case that was just saved.
    pub fn remove(&self) {
        for path in [Some(&self.input), self.answer.as_ref()].into_iter().flatten() {
            // The error that led here is the one to report.
            let _ = std::fs::remove_file(path);
        }
    }

    pub(super) fn holds(&self, input: &str, answer: Option<&str>) -> bool {
        let has_tokens = |path: &Path, text: &str| {
            files::read_text(path)
                .is_ok_and(|old| old.split_whitespace().eq(text.split_whitespace()))
        };
        let has_answer =
            |text: &str| self.answer.as_ref().is_some_and(|path| has_tokens(path, text));
        has_tokens(&self.input, input) && answer.is_none_or(has_answer)
    }

    /// Runs a solver on the case.
    pub fn judge(&self, referee: &Referee<'_>, solver: &Path) -> Result<Report> {
        let answer = self.answer.as_deref().map(files::read_text).transpose()?;
        let report = referee.under(&self.terms)?.judge(solver, &self.input, answer.as_deref())?;
        if report.needed_large_stack {
            eprintln!("{}", referee.stack_warning(&self.place));
        }
        Ok(report)
    }
}
