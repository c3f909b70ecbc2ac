//! Checkers and interactors, and what their way of ending means.

use super::verdict::{last_words, Verdict};
use crate::files;
use crate::process::{End, Job, Outcome};
use anyhow::{Context, Result};
use judge_io::tools::protocol::WRONG;
use std::path::Path;
use std::time::Duration;

/// For a checker, and for an interactor after the solver has ended.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// testlib's statuses for a wrong answer, a presentation error, dirt, partial points and an early
/// end of the output. Its 3 is a failure of its own.
const TESTLIB_REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];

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

pub struct Arbiter {
    /// "checker" or "interactor".
    role: &'static str,
    job: Job,
    /// The exit statuses that find the solution wrong.
    rejections: &'static [i32],
}

impl Arbiter {
    /// A command that follows testlib's conventions.
    pub fn external(role: &'static str, job: Job) -> Self {
        Self { role, job, rejections: &TESTLIB_REJECTIONS }
    }

    /// One of the problem's own tools.
    pub fn own(role: &'static str, job: Job) -> Self {
        Self { role, job, rejections: &[WRONG] }
    }

    pub fn job(&self, files: &[&Path]) -> Job {
        self.job.clone().with(files)
    }

    /// Runs it as a checker.
    pub fn check(&self, input: &Path, output: &str, answer: &str) -> Result<Verdict> {
        let scratch = tempfile::tempdir()?;
        let [output_file, answer_file] = ["output", "answer"].map(|name| scratch.path().join(name));
        files::create(&output_file, output)?;
        files::create(&answer_file, answer)?;
        let outcome =
            self.job(&[input, &output_file, &answer_file]).run().context("the checker")?;
        Ok(self.verdict(&outcome))
    }

    pub fn verdict(&self, outcome: &Outcome) -> Verdict {
        let role = self.role;
        let said = if outcome.stderr.trim().is_empty() { &outcome.stdout } else { &outcome.stderr };
        let words = last_words(said);
        let has_crashed = CRASH_SIGNS.iter().any(|sign| outcome.stderr.contains(sign));
        let is_rejection = outcome.exit_code().is_some_and(|code| self.rejections.contains(&code));
        match outcome.end {
            End::Exited(status) if status.success() => Verdict::Accepted,
            End::Exited(status) if is_rejection && !has_crashed => {
                let reason = if words.is_empty() { status.to_string() } else { words };
                Verdict::WrongAnswer(format!("the {role} says: {reason}"))
            }
            End::Exited(status) => {
                Verdict::JudgeFailure(format!("the {role} failed: {status} {words}"))
            }
            End::Flooded => Verdict::JudgeFailure(format!("the {role} printed far too much")),
            End::TimedOut | End::Bloated => {
                Verdict::JudgeFailure(format!("the {role} did not end in {} s", PATIENCE.as_secs()))
            }
        }
    }
}
