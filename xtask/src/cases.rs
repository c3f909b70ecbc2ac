//! Test cases on disk.

use crate::files::{self, shown};
use crate::judging::{Referee, Report};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// In the order that they are looked for.
const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

pub struct Case {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// The cases in a folder, which need not exist: `NAME.in` with its answer beside it, and
    /// `in/NAME` with its answer in `out/`.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let mut cases: Vec<Self> = Vec::new();
        for input in files_in(folder)? {
            if input.extension().is_some_and(|extension| extension == "in") {
                let answer =
                    first_file(ANSWER_EXTENSIONS.map(|extension| input.with_extension(extension)));
                cases.push(Self { input, answer });
            }
        }
        for input in files_in(&folder.join("in"))? {
            let name = input.file_name().unwrap_or_default();
            // Such as `.DS_Store` and `.gitkeep`.
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let twin = folder.join("out").join(name);
            let renamed = ANSWER_EXTENSIONS.map(|extension| twin.with_extension(extension));
            let answer = first_file([twin].into_iter().chain(renamed));
            cases.push(Self { input, answer });
        }
        Ok(cases)
    }

    /// Saves a case under the first free name of `stem1`, `stem2` and so on, whole or not at all.
    /// Returns it, or the case that has this input and answer already, and whether it is new.
    pub fn save(
        folder: &Path,
        stem: &str,
        input: &str,
        answer: Option<&str>,
    ) -> Result<(Self, bool)> {
        if let Some(case) = Self::all_in(folder)?.into_iter().find(|case| case.holds(input, answer))
        {
            return Ok((case, false));
        }
        let is_free = |path: &PathBuf| {
            ["in", "out", "ans"]
                .iter()
                .all(|extension| path.with_extension(extension).symlink_metadata().is_err())
        };
        let mut names = (1_u32..).map(|number| folder.join(format!("{stem}{number}.in")));
        let mut case =
            Self { input: names.find(is_free).context("no name is free")?, answer: None };
        files::create(&case.input, input)?;
        if let Some(answer) = answer {
            let path = case.input.with_extension("out");
            files::create(&path, answer).inspect_err(|_| case.remove())?;
            case.answer = Some(path);
        }
        Ok((case, true))
    }

    /// Takes back a case that was just saved.
    pub fn remove(&self) {
        for path in [Some(&self.input), self.answer.as_ref()].into_iter().flatten() {
            // The error that led here is the one to report.
            let _ = std::fs::remove_file(path);
        }
    }

    fn holds(&self, input: &str, answer: Option<&str>) -> bool {
        let has_tokens = |path: &Path, text: &str| {
            files::read_text(path)
                .is_ok_and(|old| old.split_whitespace().eq(text.split_whitespace()))
        };
        let has_answer =
            |text: &str| self.answer.as_ref().is_some_and(|path| has_tokens(path, text));
        has_tokens(&self.input, input) && answer.is_none_or(has_answer)
    }

    pub fn name(&self) -> String {
        self.input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Runs a solver on the case. `None` if that needs an answer, and there is none.
    pub fn judge(&self, referee: &Referee<'_>, solver: &Path) -> Result<Option<Report>> {
        let answer = self.answer.as_deref().map(files::read_text).transpose()?;
        let report = referee.judge(solver, &self.input, answer.as_deref())?;
        if report.as_ref().is_some_and(|report| report.needed_large_stack) {
            eprintln!("{}", referee.stack_warning(&shown(&self.input)));
        }
        Ok(report)
    }
}

/// Sorted by name.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries =
        std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| !path.is_dir());
    paths.sort();
    Ok(paths)
}

fn first_file(paths: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    paths.into_iter().find(|path| path.is_file())
}
