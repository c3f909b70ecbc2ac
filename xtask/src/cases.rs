//! Test cases on disk, and the verdict on a run.

use crate::files;
use crate::problem::Problem;
use crate::process::{End, Job, Outcome};
use anyhow::{Context, Result};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// `NAME.in`, whose answer is in `NAME.out`.
pub struct Case {
    pub input: PathBuf,
}

impl Case {
    /// The cases in a folder, which need not exist.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let entries = std::fs::read_dir(folder)
            .with_context(|| format!("cannot read {}", folder.display()))?;
        let mut paths: Vec<PathBuf> =
            entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        paths.sort();
        Ok(paths.into_iter().map(|input| Self { input }).collect())
    }

    /// Saves a case under the first free name of `stem1`, `stem2` and so on. Returns it, or the
    /// case that has this input and answer already, and whether it is new.
    pub fn save(folder: &Path, stem: &str, input: &str, answer: &str) -> Result<(Self, bool)> {
        let holds = |path: &Path, text: &str| {
            files::read_text(path)
                .is_ok_and(|old| old.split_whitespace().eq(text.split_whitespace()))
        };
        if let Some(case) = Self::all_in(folder)?
            .into_iter()
            .find(|case| holds(&case.input, input) && holds(&case.answer(), answer))
        {
            return Ok((case, false));
        }
        let mut candidates =
            (1_u32..).map(|number| Self { input: folder.join(format!("{stem}{number}.in")) });
        let case = candidates
            .find(|case| !case.input.exists() && !case.answer().exists())
            .context("no name is free")?;
        files::create(&case.input, input)?;
        files::create(&case.answer(), answer)?;
        Ok((case, true))
    }

    pub fn name(&self) -> String {
        self.input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn answer(&self) -> PathBuf {
        self.input.with_extension("out")
    }

    /// Runs an executable on the case, within the problem's memory limit and this time.
    pub fn judge(
        &self,
        executable: &Path,
        problem: &Problem<'_>,
        time_limit: Duration,
    ) -> Result<(Verdict, Outcome)> {
        let expected = files::read_text(&self.answer())?;
        let outcome =
            Job::new(executable, time_limit).reading(&self.input).expecting(&expected).measure()?;
        let limit = problem
            .metadata
            .memory_limit_mb
            .filter(|&limit| outcome.peak_memory > Some(u64::from(limit) << 20));
        let verdict = match (Verdict::of(&outcome, &expected), limit) {
            (Verdict::Accepted, Some(limit)) => Verdict::MemoryLimit(limit),
            (verdict, _) => verdict,
        };
        Ok((verdict, outcome))
    }
}

#[derive(PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer(String),
    TimeLimit,
    MemoryLimit(u32),
    RuntimeError(String),
}

impl Verdict {
    pub fn of(outcome: &Outcome, expected: &str) -> Self {
        Self::of_failure(outcome)
            .or_else(|| first_difference(expected, &outcome.stdout).map(Self::WrongAnswer))
            .unwrap_or(Self::Accepted)
    }

    /// The verdict, if the run failed whatever it printed.
    pub fn of_failure(outcome: &Outcome) -> Option<Self> {
        match outcome.end {
            End::TimedOut => Some(Self::TimeLimit),
            End::Flooded => Some(Self::WrongAnswer("stopped for far too much output".into())),
            End::Exited(status) if status.success() => None,
            End::Exited(status) => {
                let said: Vec<&str> =
                    outcome.stderr.lines().filter(|line| !line.trim().is_empty()).take(2).collect();
                Some(Self::RuntimeError(format!("{status} {}", excerpt(&said.join(" "), 0, 200))))
            }
        }
    }

    pub fn code(&self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer(_) => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit(_) => "MLE",
            Self::RuntimeError(_) => "RE",
        }
    }

    pub fn detail(&self) -> String {
        match self {
            Self::Accepted => String::new(),
            Self::WrongAnswer(detail) | Self::RuntimeError(detail) => detail.trim_end().to_owned(),
            Self::TimeLimit => "stopped at the time limit".into(),
            Self::MemoryLimit(limit) => format!("over {limit} MB"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.code(), self.detail())
    }
}

/// Compares token by token, as judges do.
fn first_difference(expected: &str, actual: &str) -> Option<String> {
    let mut found = actual.split_whitespace();
    for (number, line) in (1_usize..).zip(expected.lines()) {
        for wanted in line.split_whitespace() {
            match found.next() {
                Some(token) if token == wanted => {}
                Some(token) => {
                    let same =
                        wanted.chars().zip(token.chars()).take_while(|(a, b)| a == b).count();
                    let skip = same.saturating_sub(20);
                    let column =
                        if skip > 0 { format!(", character {}", same + 1) } else { String::new() };
                    let [wanted, token] = [wanted, token].map(|text| excerpt(text, skip, 40));
                    return Some(format!(
                        "line {number}{column}: expected `{wanted}`, found `{token}`"
                    ));
                }
                None => {
                    return Some(format!(
                        "line {number}: expected `{}`, found the end",
                        excerpt(wanted, 0, 40)
                    ))
                }
            }
        }
    }
    found.next().map(|token| format!("expected the end, found `{}`", excerpt(token, 0, 40)))
}

fn excerpt(text: &str, skip: usize, length: usize) -> String {
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let shown: String = text.chars().skip(skip).take(length).collect();
    let shown = shown.replace(char::is_control, "\u{FFFD}");
    format!("{}{shown}{}", dots(skip > 0), dots(text.chars().nth(skip + length).is_some()))
}
