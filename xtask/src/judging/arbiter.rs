//! Checkers and interactors, and what their way of ending means.

use super::verdict::{last_words, Verdict};
use crate::files;
use crate::problem::Convention;
use crate::process::{End, Job, Outcome};
use anyhow::{Context, Result};
use judge_io::tools::protocol::WRONG;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;
use tempfile::TempDir;

/// For a checker, and for an interactor after the solver has ended.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// testlib's statuses for a wrong answer, a presentation error, dirt and an early end of the output.
/// Its 3 is a failure of its own.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
/// testlib's status for any score, full marks too.
const TESTLIB_POINTS: i32 = 7;
pub const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// Interpreters exit with 1 or 2 when a script breaks, so only their words tell that apart.
const CRASH_SIGNS: [&str; 11] = [
    "Traceback (most recent call last)",
    "SyntaxError:",
    "IndentationError:",
    "TabError:",
    ": can't open file ",
    ": No module named ",
    "Exception in thread \"",
    "Could not find or load main class",
    "\nNode.js v",
    ": Syntax error: ",
    ": 0: cannot open ",
];

/// How an arbiter is called, and what its exit status means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// One of the problem's own tools.
    Own,
    Command(Convention),
    /// cargo-compete's checker, which finds its files in variables.
    Compete,
}

#[derive(Clone)]
pub struct Arbiter {
    /// "checker" or "interactor".
    pub role: &'static str,
    pub style: Style,
    pub job: Job,
}

pub enum Ruling {
    Verdict(Verdict),
    /// What the full score is, the arbiter does not say.
    Score(f64),
}

/// The files of one call.
pub struct Call {
    pub job: Job,
    /// The solver's output for a checker, and what an interactor writes for the checker.
    pub output: PathBuf,
    feedback: TempDir,
}

impl Arbiter {
    /// Runs it as a checker.
    pub fn check(
        &self,
        input: &Path,
        output: &str,
        answer: Option<&str>,
        arguments: &[String],
    ) -> Result<Ruling> {
        let call = self.call(input, output, answer, arguments)?;
        let job = match self.style {
            Style::Command(Convention::Kattis) => call.job.clone().reading(&call.output),
            _ => call.job.clone(),
        };
        Ok(self.ruling(&job.run().context("the checker")?, &call))
    }

    /// Only Kattis's convention has further `arguments`.
    pub fn call(
        &self,
        input: &Path,
        output: &str,
        answer: Option<&str>,
        arguments: &[String],
    ) -> Result<Call> {
        let feedback = tempfile::tempdir()?;
        let [output_file, answer_file] =
            ["output", "answer"].map(|name| feedback.path().join(name));
        files::create(&output_file, output)?;
        files::create(&answer_file, answer.unwrap_or_default())?;
        let job = self.job.clone();
        let job = match self.style {
            // Some validators join a file's name to the folder's with nothing between.
            Style::Command(Convention::Kattis) => {
                job.with([input, &answer_file, &feedback.path().join("")]).with(arguments)
            }
            Style::Compete => {
                let mut variables = vec![("INPUT", input), ("ACTUAL_OUTPUT", &output_file)];
                variables.extend(answer.map(|_| ("EXPECTED_OUTPUT", &*answer_file)));
                let as_text =
                    |(name, path): (&str, &Path)| (name.into(), path.display().to_string());
                job.with_env(&variables.into_iter().map(as_text).collect())
            }
            _ => job.with([input, &output_file]).with(answer.map(|_| &answer_file)),
        };
        Ok(Call { job, output: output_file, feedback })
    }

    /// Whether an interactor that ends so has surely not accepted the solution.
    pub fn objects(&self, status: ExitStatus) -> bool {
        match self.style {
            Style::Command(Convention::Kattis) => status.code() != Some(KATTIS_ACCEPTS),
            _ => !status.success() && status.code() != Some(TESTLIB_POINTS),
        }
    }

    pub fn ruling(&self, outcome: &Outcome, call: &Call) -> Ruling {
        let role = self.role;
        let failure =
            |why: String| Ruling::Verdict(Verdict::JudgeFailure(format!("the {role} {why}")));
        let status = match outcome.end {
            End::Exited(status) => status,
            End::Flooded => return failure("printed far too much".into()),
            _ => return failure(format!("did not end in {} s", PATIENCE.as_secs())),
        };
        let message =
            files::read_text(&call.feedback.path().join("judgemessage.txt")).unwrap_or_default();
        let said = [&message, &outcome.stderr, &outcome.stdout]
            .into_iter()
            .find(|text| !text.trim().is_empty());
        let words = last_words(said.map_or("", String::as_str));
        let has_crashed = CRASH_SIGNS.iter().any(|sign| outcome.stderr.contains(sign));

        let (testlib, kattis) =
            (Style::Command(Convention::Testlib), Style::Command(Convention::Kattis));
        if let Some(score) = score(&outcome.stderr, status).filter(|_| self.style == testlib) {
            return Ruling::Score(score);
        }
        let is_accepted = match status.code() {
            _ if self.style == Style::Compete => Some(status.success()),
            Some(KATTIS_ACCEPTS) if self.style == kattis => {
                return kattis_acceptance(call.feedback.path()).unwrap_or_else(failure);
            }
            Some(KATTIS_REJECTS) if self.style == kattis => Some(false),
            _ if self.style == kattis => None,
            Some(0) => Some(true),
            _ if has_crashed => None,
            Some(WRONG) => Some(false),
            Some(TESTLIB_POINTS) if self.style == testlib => {
                return failure(format!(
                    "gives points with no number, as testlib's `quitpi` does, so the score is unknown: {words}"
                ));
            }
            Some(code) if self.style == testlib && TESTLIB_REJECTIONS.contains(&code) => {
                Some(false)
            }
            Some(KATTIS_ACCEPTS | KATTIS_REJECTS) if self.style == testlib => {
                return failure(format!(
                    "ended as Kattis's do ({status}); set `convention = \"kattis\"`"
                ));
            }
            _ => None,
        };
        match is_accepted {
            Some(true) => Ruling::Verdict(Verdict::Accepted),
            Some(false) => {
                let reason = if words.is_empty() { status.to_string() } else { words };
                Ruling::Verdict(Verdict::WrongAnswer(format!("the {role} says: {reason}")))
            }
            None => failure(format!("failed: {status} {words}")),
        }
    }
}

/// What a Kattis validator that accepts adds in its feedback folder. An error ends "the checker …".
fn kattis_acceptance(feedback: &Path) -> Result<Ruling, String> {
    if feedback.join("nextpass.in").exists() {
        return Err("asks for another pass with nextpass.in, and only one can be run here".into());
    }
    let number_in = |name: &str| -> Result<Option<f64>, String> {
        let Ok(text) = files::read_text(&feedback.join(name)) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.map(Some).ok_or_else(|| format!("wrote no number to {name}"))
    };
    Ok(match (number_in("score.txt")?, number_in("score_multiplier.txt")?) {
        (Some(score), _) => Ruling::Score(score),
        (None, Some(share)) if share < 1.0 => Ruling::Verdict(Verdict::WrongAnswer(format!(
            "score_multiplier.txt gives {share} of full marks"
        ))),
        (None, _) => Ruling::Verdict(Verdict::Accepted),
    })
}

/// The score of testlib's `quitp`, or of its `_pc(n)`, which may exit with any status, 0 too.
fn score(stderr: &str, status: ExitStatus) -> Option<f64> {
    let last = stderr
        .lines()
        .rfind(|line| line.starts_with("points ") || line.starts_with("partially correct ("))?;
    let rest = match last.strip_prefix("points ") {
        Some(rest) => (status.code() == Some(TESTLIB_POINTS)).then_some(rest)?,
        None => last.split_once('(')?.1,
    };
    rest.trim_start_matches("points_info=").split([' ', ')']).next()?.parse().ok()
}
