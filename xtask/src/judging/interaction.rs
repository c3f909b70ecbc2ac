//! The verdict on a solver that talks to an interactor.

use super::arbiter::Arbiter;
use super::{Referee, Report, Verdict};
use crate::files;
use crate::process::dialogue::{self, Dialogue, Speaker};
use crate::process::{End, Job};
use anyhow::{Context, Result};
use std::path::Path;

impl Referee<'_> {
    pub(super) fn interact(
        &self,
        solver: &Job,
        interactor: &Arbiter,
        input: &Path,
        answer: Option<&str>,
    ) -> Result<Report> {
        let scratch = tempfile::tempdir()?;
        let [result, answer_file] = ["output", "answer"].map(|name| scratch.path().join(name));
        let mut arguments: Vec<&Path> = vec![input, &result];
        files::create(&result, "")?;
        if let Some(answer) = answer {
            files::create(&answer_file, answer)?;
            arguments.push(&answer_file);
        }
        let dialogue =
            dialogue::hold(solver, &interactor.job(&arguments)).context("the interactor")?;

        let mut verdict = blame(&dialogue, interactor.verdict(&dialogue.interactor));
        // Elsewhere the time is the clock's, which includes the interactor's.
        let is_slow = cfg!(unix) && dialogue.solver.time > self.time_limit;
        if verdict == Verdict::Accepted && is_slow {
            verdict = Verdict::TimeLimit("its CPU time is over the time limit".into());
        }
        if let (Verdict::Accepted, Some(checker)) = (&verdict, &self.checker) {
            verdict =
                checker.check(input, &files::read_text(&result)?, answer.unwrap_or_default())?;
        }
        Ok(Report { dialogue: dialogue.last_lines, ..Report::new(verdict, dialogue.solver) })
    }
}

/// When one side fails the other usually follows, so the verdict is about the first.
fn blame(dialogue: &Dialogue, ruling: Verdict) -> Verdict {
    let Some(failure) = Verdict::of_failure(&dialogue.solver) else { return ruling };
    let has_objected = ruling != Verdict::Accepted && dialogue.interactor.end != End::TimedOut;
    let was_stopped = dialogue.solver.end == End::TimedOut;
    if has_objected && (was_stopped || dialogue.first_to_leave == Some(Speaker::Interactor)) {
        ruling
    } else if was_stopped && dialogue.first_to_leave.is_none() {
        let advice = "if both sides are waiting, is a line unfinished or unflushed?";
        Verdict::TimeLimit(format!("{}; {advice}", failure.detail()))
    } else {
        failure
    }
}
