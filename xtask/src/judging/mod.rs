//! Judging one run of a solver as the problem's judge would, alike for every command.

mod arbiter;
mod interaction;
mod report;
mod tokens;
mod verdict;
mod width;

pub use report::Report;
pub use tokens::Comparison;
pub use verdict::Verdict;
pub use width::WidthCheck;

use crate::files;
use crate::problem::{Problem, Tools};
use crate::process::{Job, Limits, Outcome, UserCommand};
use anyhow::{ensure, Context, Result};
use arbiter::{Arbiter, PATIENCE};
use bundler::Judge;
use judge_io::tools::protocol::{CHECK, INTERACT};
use std::path::Path;
use std::time::Duration;

/// What Linux gives a program unless the judge raises it.
const USUAL_STACK: u64 = 8 << 20;
/// Bounds the stack where the problem has no memory limit.
const ASSUMED_MEMORY: u64 = 1 << 30;
/// A run is stopped at this many times the memory limit, and up to there shows what it needs.
const MEMORY_ALLOWANCE: u64 = 2;

pub struct Referee<'a> {
    problem: &'a Problem<'a>,
    judge: &'a Judge,
    pub time_limit: Duration,
    checker: Option<Arbiter>,
    interactor: Option<Arbiter>,
}

impl<'a> Referee<'a> {
    /// A command in the metadata takes the place of the problem's own tool.
    pub fn new(
        problem: &'a Problem<'a>,
        judge: &'a Judge,
        tools: &Tools,
        time_limit: Option<Duration>,
    ) -> Result<Self> {
        let arbiter = |role: &'static str, command: &Option<String>, option: &str| -> Result<_> {
            let Some(command) = command else {
                return Ok(tools.job(option, PATIENCE).map(|job| Arbiter::own(role, job)));
            };
            let command = UserCommand::new(command, problem.folder())
                .with_context(|| format!("`{role}` in {}", problem.binary.package.manifest_path))?;
            Ok(Some(Arbiter::external(role, command.job(PATIENCE))))
        };
        let metadata = &problem.metadata;
        let checker = arbiter("checker", &metadata.checker, CHECK)?;
        let interactor = arbiter("interactor", &metadata.interactor, INTERACT)?;
        ensure!(
            interactor.is_none()
                || (metadata.input_file.is_none() && metadata.output_file.is_none()),
            "{} is interactive, so it cannot have an `input-file` or an `output-file`",
            problem.name()
        );
        let time_limit = time_limit.unwrap_or(problem.time_limit());
        Ok(Self { problem, judge, time_limit, checker, interactor })
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Whether it has more than tokens to judge by.
    pub fn has_arbiter(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// Runs a solver on an input. `None` if that needs an answer, and there is none.
    pub fn judge(
        &self,
        solver: &Path,
        input: &Path,
        answer: Option<&str>,
    ) -> Result<Option<Report>> {
        let input = &std::path::absolute(input)?;
        if answer.is_some() || self.is_interactive() {
            return self.run(solver, input, answer).map(Some);
        }
        // A checker may do without an answer, unless an empty one makes it accept an empty output.
        let Some(checker) = &self.checker else { return Ok(None) };
        if checker.check(input, "", "")? == Verdict::Accepted {
            return Ok(None);
        }
        let report = self.run(solver, input, None)?;
        Ok(match report.verdict {
            Verdict::JudgeFailure(_) => None,
            _ => Some(report),
        })
    }

    /// Runs a solver on an input with all the stack that it needs, and does not judge it.
    pub fn observe(&self, solver: &Path, input: &Path) -> Result<Outcome> {
        let (input, scratch) = (&std::path::absolute(input)?, tempfile::tempdir()?);
        let job = Job::new(solver, self.time_limit)
            .in_folder(scratch.path())
            .with_env(&self.judge.env)
            .measured(Limits { stack: Some(ASSUMED_MEMORY), memory: None });
        match &self.interactor {
            Some(interactor) => Ok(self.interact(&job, interactor, input, None)?.outcome),
            None => job.reading(input).run(),
        }
    }

    /// Runs it with the judge's stack, or else with as much as it needs.
    fn run(&self, solver: &Path, input: &Path, answer: Option<&str>) -> Result<Report> {
        let memory = self.problem.memory_limit().unwrap_or(ASSUMED_MEMORY);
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
        let memory = self.problem.memory_limit();
        let limits =
            Limits { stack: Some(stack), memory: memory.map(|limit| limit * MEMORY_ALLOWANCE) };
        let job = Job::new(solver, self.time_limit)
            .in_folder(scratch.path())
            .with_env(&self.judge.env)
            .measured(limits);
        let mut report = match &self.interactor {
            Some(interactor) => self.interact(&job, interactor, input, answer)?,
            None => self.run_alone(job, scratch.path(), input, answer.unwrap_or_default())?,
        };
        if let Some(limit) = memory {
            if report.verdict == Verdict::Accepted && report.outcome.peak_memory > Some(limit) {
                report.verdict = Verdict::MemoryLimit(format!("over {} MB", limit >> 20));
            }
        }
        Ok(report)
    }

    fn run_alone(&self, mut job: Job, folder: &Path, input: &Path, answer: &str) -> Result<Report> {
        let metadata = &self.problem.metadata;
        match &metadata.input_file {
            Some(name) => files::copy(input, &folder.join(name))?,
            None => job = job.reading(input),
        }
        if let Some(name) = &metadata.output_file {
            job = job.writing(&folder.join(name));
        }
        if self.checker.is_none() && metadata.tolerance.is_none() {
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
    pub fn run_rival(&self, rival: &UserCommand, input: &Path) -> Result<Outcome> {
        let metadata = &self.problem.metadata;
        if metadata.input_file.is_none() && metadata.output_file.is_none() {
            return rival.job(self.time_limit).reading(input).run();
        }
        let scratch = tempfile::tempdir()?;
        if let Some(name) = &metadata.input_file {
            files::copy(input, &scratch.path().join(name))?;
        }
        let job = rival.portable_job(self.time_limit).in_folder(scratch.path());
        let mut outcome = job.reading(input).run()?;
        if let Some(name) = &metadata.output_file {
            if scratch.path().join(name).is_file() {
                outcome.stdout = files::read_text(&scratch.path().join(name))?;
            }
        }
        Ok(outcome)
    }

    fn assess(&self, input: &Path, output: &str, answer: &str) -> Result<Verdict> {
        let metadata = &self.problem.metadata;
        let ignores_case = metadata.ignore_case == Some(true);
        match &self.checker {
            Some(checker) => checker.check(input, output, answer),
            None => {
                Ok(Comparison { ignores_case, tolerance: metadata.tolerance }
                    .verdict(answer, output))
            }
        }
    }
}
