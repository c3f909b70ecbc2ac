//! The verdict on an output, by the checker or by comparison, with an answer or without.

use super::arbiter::{Arbiter, Ruling, Style};
use super::referee::Referee;
use super::verdict::Verdict;
use crate::problem::Convention;
use anyhow::Result;
use std::path::Path;

impl Referee<'_> {
    pub(super) fn assess(
        &self,
        input: &Path,
        output: &str,
        answer: Option<&str>,
    ) -> Result<Verdict> {
        match (&self.checker, answer) {
            // cargo-compete's checkers are written for cases without an answer too.
            (Some(checker), _) if checker.style == Style::Compete => {
                Ok(self.verdict_of(checker, checker.check(input, output, answer, &[])?, None))
            }
            (Some(checker), Some(answer)) => self.check(checker, input, output, answer),
            (Some(checker), None) => self.check_without_answer(checker, input, output),
            (None, Some(answer)) => Ok(self.comparison().verdict(answer, output)),
            (None, None) => Ok(Verdict::Ran),
        }
    }

    fn check(
        &self,
        checker: &Arbiter,
        input: &Path,
        output: &str,
        answer: &str,
    ) -> Result<Verdict> {
        let arguments = &self.terms.validator_arguments;
        let ruling = checker.check(input, output, Some(answer), arguments)?;
        let mut full_score = self.full_score();
        if let (Ruling::Score(_), None) = (&ruling, full_score) {
            if !answer.is_empty() {
                // The answer earns full marks, unless it gets 0 for not being an output at all.
                full_score = match checker.check(input, answer, Some(answer), arguments)? {
                    Ruling::Score(score) => Some(score).filter(|&score| score > 0.0),
                    Ruling::Verdict(verdict) => {
                        (verdict == Verdict::Accepted).then_some(f64::INFINITY)
                    }
                };
            }
        }
        Ok(self.verdict_of(checker, ruling, full_score))
    }

    /// Only what the checker would say whatever the answer is counts.
    fn check_without_answer(
        &self,
        checker: &Arbiter,
        input: &Path,
        output: &str,
    ) -> Result<Verdict> {
        let verdict = self.check(checker, input, output, "")?;
        let counts = match verdict {
            Verdict::Accepted => self.check(checker, input, "", "")? != Verdict::Accepted,
            Verdict::WrongAnswer(_) => self.check(checker, input, output, output)? == verdict,
            _ => false,
        };
        Ok(if counts { verdict } else { Verdict::Ran })
    }

    pub(super) fn verdict_of(
        &self,
        arbiter: &Arbiter,
        ruling: Ruling,
        full_score: Option<f64>,
    ) -> Verdict {
        let role = arbiter.role;
        let may_be_kattis =
            self.judge.name == "kattis" && arbiter.style == Style::Command(Convention::Testlib);
        match (ruling, full_score) {
            (Ruling::Verdict(Verdict::JudgeFailure(why)), _)
                if may_be_kattis && !why.contains("convention") =>
            {
                Verdict::JudgeFailure(format!(
                    "{why}; for a Kattis validator, set `convention = \"kattis\"`"
                ))
            }
            (Ruling::Verdict(verdict), _) => verdict,
            // Where 0 is full marks, the score is an error to keep low.
            (Ruling::Score(score), Some(full)) if score == full || (full > 0.0 && score > full) => {
                Verdict::Accepted
            }
            (Ruling::Score(score), None) => Verdict::JudgeFailure(format!(
                "the {role} gives a score of {score}, and full marks are unknown; set `full-score`"
            )),
            (Ruling::Score(score), _) => Verdict::WrongAnswer(format!(
                "the {role} gives a score of {score}, which is not full marks"
            )),
        }
    }
}
