//! The verdict on a solver that talks to an interactor.

use super::arbiter::Arbiter;
use super::referee::Referee;
use super::report::Report;
use super::verdict::Verdict;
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
        let call = interactor.call(input, "", answer, &self.terms.validator_arguments)?;
        let dialogue = dialogue::hold(solver, &call.job, &|status| interactor.objects(status))
            .context("the interactor")?;
        let ruling = interactor.ruling(&dialogue.interactor, &call);
        let mut verdict = blame(&dialogue, self.verdict_of(interactor, ruling, self.full_score()));
        if verdict == Verdict::Accepted {
            verdict = self.assess_record(input, &files::read_text(&call.output)?, answer)?;
        }
        Ok(Report { dialogue: dialogue.last_lines, ..Report::new(verdict, dialogue.solver) })
    }

    /// An interactor may leave the verdict to the checker, by what it writes to its file.
    fn assess_record(&self, input: &Path, record: &str, answer: Option<&str>) -> Result<Verdict> {
        if self.checker.is_some() {
            return self.assess(input, record, answer);
        }
        let Some(answer) = answer.filter(|_| !record.trim().is_empty()) else {
            return Ok(Verdict::Accepted);
        };
        Ok(match self.comparison().verdict(answer, record) {
            Verdict::WrongAnswer(difference) => Verdict::JudgeFailure(format!(
                "what the interactor wrote to its file is not the answer ({difference}); set `checker` to judge that file"
            )),
            _ => Verdict::Accepted,
        })
    }
}

/// When one side fails the other usually follows, so the verdict is about the first.
fn blame(dialogue: &Dialogue, ruling: Verdict) -> Verdict {
    let Some(failure) = Verdict::of_failure(&dialogue.solver) else { return ruling };
    let has_objected = ruling != Verdict::Accepted && dialogue.interactor.end != End::TimedOut;
    let was_stopped = dialogue.solver.end == End::TimedOut;
    if dialogue.solver.end == End::TooSlow {
        failure
    } else if has_objected && (was_stopped || dialogue.first_to_leave == Some(Speaker::Interactor))
    {
        ruling
    } else if was_stopped && dialogue.first_to_leave.is_none() {
        let advice = "if both sides are waiting, is a line unfinished or unflushed?";
        Verdict::TimeLimit(format!("{}; {advice}", failure.detail()))
    } else {
        failure
    }
}
