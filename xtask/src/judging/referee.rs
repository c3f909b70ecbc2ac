//! The rules that a problem's runs are judged by.

use super::arbiter::{Arbiter, Style, PATIENCE};
use super::layout::Layout;
use super::terms::{Need, Terms};
use super::tokens::{Comparison, Tolerance};
use crate::problem::tools::Tools;
use crate::problem::Problem;
use crate::process::{Job, UserCommand};
use anyhow::{ensure, Context, Result};
use bundler::Judge;
use judge_io::tools::protocol::{CHECK, INTERACT};
use std::time::Duration;

/// Assumed where a judge's own is unknown.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

/// Each rule comes from the command line, or else the metadata, or else the terms, or else the judge.
#[derive(Clone)]
pub struct Referee<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) judge: &'a Judge,
    pub(super) terms: Terms,
    pub(super) checker: Option<Arbiter>,
    pub(super) interactor: Option<Arbiter>,
    asked_time_limit: Option<Duration>,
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
                return Ok(tools.job(option, PATIENCE).map(|job| Arbiter {
                    role,
                    style: Style::Own,
                    job,
                }));
            };
            let command = UserCommand::new(command, problem.folder())
                .with_context(|| format!("`{role}` in {}", problem.binary.package.manifest_path))?;
            let style = Style::Command(problem.metadata.convention.unwrap_or_default());
            Ok(Some(Arbiter { role, style, job: command.job(PATIENCE) }))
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
        let terms = Terms::default();
        Ok(Self { problem, judge, terms, checker, interactor, asked_time_limit: time_limit })
    }

    /// The referee for a case with these terms. It fails if it could not follow them.
    pub fn under(&self, terms: &Terms) -> Result<Self> {
        let metadata = &self.problem.metadata;
        for (need, reason) in &terms.needs {
            let (key, is_met) = match need {
                Need::Checker => ("checker", self.checker.is_some()),
                Need::Interactor => ("interactor", self.interactor.is_some()),
                Need::InputFile => ("input-file", metadata.input_file.is_some()),
                Need::OutputFile => ("output-file", metadata.output_file.is_some()),
            };
            ensure!(is_met, "{reason}; set `{key}` in [package.metadata.problem]");
        }
        let compete_checker = terms.checker_line.as_ref().map(|line| {
            let job = Job::new("bash", PATIENCE).with(["-c", line]);
            Arbiter {
                role: "checker",
                style: Style::Compete,
                job: job.in_folder(self.problem.folder()),
            }
        });
        let checker = self.checker.clone().or(compete_checker);
        Ok(Self { terms: terms.clone(), checker, ..self.clone() })
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// Whether it has more than tokens to judge by.
    pub fn has_arbiter(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    pub fn time_limit(&self) -> Duration {
        let own = self.problem.metadata.time_limit_ms.map(u64::from).map(Duration::from_millis);
        self.asked_time_limit.or(own).or(self.terms.time_limit).unwrap_or(DEFAULT_TIME_LIMIT)
    }

    pub(super) fn memory_limit(&self) -> Option<u64> {
        self.problem.memory_limit().or(self.terms.memory_limit)
    }

    pub(super) fn full_score(&self) -> Option<f64> {
        self.problem.metadata.full_score.or(self.terms.full_score).or(self.judge.full_score)
    }

    pub(super) fn comparison(&self) -> Comparison {
        let (metadata, terms, judge) = (&self.problem.metadata, &self.terms, self.judge);
        let layout = metadata.layout.map(Layout::Judges).or(terms.layout);
        Comparison {
            ignores_case: metadata.ignore_case.or(terms.ignores_case).unwrap_or(judge.ignore_case),
            tolerance: metadata.tolerance.map(Tolerance::of).or(terms.tolerance),
            layout: layout.unwrap_or(Layout::Judges(judge.layout)),
        }
    }
}
