//! Running a solver in the surroundings that its judge gives it.

use super::referee::Referee;
use super::report::Report;
use super::verdict::Verdict;
use crate::files;
use crate::process::{Job, Limits, Outcome, UserCommand};
use anyhow::{Context, Result};
use bundler::Judge;
use std::path::Path;
use std::time::Duration;
use tempfile::{NamedTempFile, TempPath};

/// What Linux gives a program unless the judge raises it.
const USUAL_STACK: u64 = 8 << 20;
/// Bounds the stack where the problem has no memory limit.
const ASSUMED_MEMORY: u64 = 1 << 30;
/// A run is stopped at this many times the memory limit, and up to there shows what it needs.
const MEMORY_ALLOWANCE: u64 = 2;
/// The time limit is on CPU time. By the clock a run gets this many limits and this much more, as a
/// busy machine, the pipes and an interactor take time that is not the solver's.
const CLOCK_ALLOWANCE: (u32, Duration) = (5, Duration::from_secs(2));

impl Referee<'_> {
    /// Runs a solver on an input, with the judge's stack, or else with as much as it needs.
    pub fn judge(&self, solver: &Path, input: &Path, answer: Option<&str>) -> Result<Report> {
        let plain = self.as_a_judge_sends(input)?;
        let input = &std::path::absolute(plain.as_deref().unwrap_or(input))?;
        let memory = self.memory_limit().unwrap_or(ASSUMED_MEMORY);
        let attempt = |stack: u64| self.attempt(solver, input, answer, stack);
        Ok(match self.judge.stack() {
            Some(u64::MAX) => attempt(memory * MEMORY_ALLOWANCE)?,
            Some(stack) => attempt(stack)?,
            None => {
                let usual = attempt(USUAL_STACK)?;
                if usual.outcome.may_have_overflowed_its_stack() && memory > USUAL_STACK {
                    let large = attempt(memory)?;
                    Report {
                        needed_large_stack: !large.outcome.may_have_overflowed_its_stack(),
                        ..large
                    }
                } else {
                    usual
                }
            }
        })
    }

    /// judge-io reads UTF-16 and Unicode spaces only outside a bundle, as no judge sends them.
    fn as_a_judge_sends(&self, input: &Path) -> Result<Option<TempPath>> {
        if !self.problem.uses_judge_io() {
            return Ok(None);
        }
        let bytes =
            std::fs::read(input).with_context(|| format!("cannot read {}", input.display()))?;
        if bytes.is_ascii() {
            return Ok(None);
        }
        let copy = NamedTempFile::new()?.into_temp_path();
        std::fs::write(&copy, judge_io::tools::as_a_judge_sends(bytes))?;
        Ok(Some(copy))
    }

    /// What to say of a case that needed a large stack.
    pub fn stack_warning(&self, case: &str) -> String {
        format!(
            "warning: {case} needs over {} MiB of stack, and how much {} gives is unknown; a thread with its own `stack_size` is safe",
            USUAL_STACK >> 20,
            if self.judge.name == Judge::generic().name { "the judge" } else { &self.judge.name }
        )
    }

    fn attempt(
        &self,
        solver: &Path,
        input: &Path,
        answer: Option<&str>,
        stack: u64,
    ) -> Result<Report> {
        let scratch = tempfile::tempdir()?;
        if let Some(folder) = &self.terms.solver_files {
            files::copy_folder(folder, scratch.path())?;
        }
        let memory = self.memory_limit();
        let limits = Limits {
            stack: Some(stack),
            memory: memory.map(|limit| limit * MEMORY_ALLOWANCE),
            // Where only the clock is read, a dialogue's time includes the interactor's.
            cpu_time: Some(self.time_limit()).filter(|_| cfg!(unix) || !self.is_interactive()),
        };
        let job = Job::new(solver, self.clock_limit())
            .with(&self.terms.solver_arguments)
            .in_folder(scratch.path())
            .with_env(&self.judge.env)
            .measured(limits);
        let mut report = match &self.interactor {
            Some(interactor) => self.interact(&job, interactor, input, answer)?,
            None => self.run_alone(job, scratch.path(), input, answer)?,
        };
        if let Some(limit) = memory {
            if !report.verdict.is_failure() && report.outcome.peak_memory > Some(limit) {
                report.verdict = Verdict::MemoryLimit(format!("over {} MB", limit >> 20));
            }
        }
        Ok(report)
    }

    fn clock_limit(&self) -> Duration {
        self.time_limit() * CLOCK_ALLOWANCE.0 + CLOCK_ALLOWANCE.1
    }

    fn run_alone(
        &self,
        mut job: Job,
        folder: &Path,
        input: &Path,
        answer: Option<&str>,
    ) -> Result<Report> {
        let metadata = &self.problem.metadata;
        match &metadata.input_file {
            Some(name) => files::copy(input, &folder.join(name))?,
            None => job = job.reading(input),
        }
        if let Some(name) = &metadata.output_file {
            job = job.writing(&folder.join(name));
        }
        if let (Some(answer), None, None) = (answer, &self.checker, self.comparison().tolerance) {
            job = job.expecting(answer);
        }
        let outcome = job.run()?;
        let verdict = match (Verdict::of_failure(&outcome), &metadata.output_file) {
            (Some(failure), _) => failure,
            (None, None) => self.assess(input, &outcome.stdout, answer)?,
            (None, Some(name)) if folder.join(name).is_file() => {
                self.assess(input, &files::read_text(&folder.join(name))?, answer)?
            }
            (None, Some(name)) => Verdict::WrongAnswer(format!("it wrote no file `{name}`")),
        };
        Ok(Report::new(verdict, outcome))
    }

    /// Runs another solution of the problem, which may use either its files or the standard streams.
    /// It is often a slow one, so only the clock limits it.
    pub fn run_rival(&self, rival: &UserCommand, input: &Path) -> Result<Outcome> {
        let metadata = &self.problem.metadata;
        if metadata.input_file.is_none() && metadata.output_file.is_none() {
            return rival.job(self.clock_limit()).reading(input).run();
        }
        let scratch = tempfile::tempdir()?;
        if let Some(name) = &metadata.input_file {
            files::copy(input, &scratch.path().join(name))?;
        }
        let job = rival.portable_job(self.clock_limit()).in_folder(scratch.path());
        let mut outcome = job.reading(input).run()?;
        if let Some(name) = &metadata.output_file {
            if scratch.path().join(name).is_file() {
                outcome.stdout = files::read_text(&scratch.path().join(name))?;
            }
        }
        Ok(outcome)
    }
}
