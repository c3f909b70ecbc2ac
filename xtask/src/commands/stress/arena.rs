//! The programs of a stress test, and one trial between them.

use super::arguments::Arguments;
use super::generator::Generator;
use crate::cases;
use crate::judging::{Referee, Report, Verdict, KATTIS_ACCEPTS};
use crate::problem::tools::Tools;
use crate::problem::{Problem, Solver};
use crate::process::{Job, Outcome, UserCommand};
use anyhow::{bail, ensure, Context, Result};
use judge_io::tools::protocol::{BRUTE, CONSTRAINTS, REPLAY, TOO_LARGE, VALIDATE};
use std::cell::Cell;
use std::time::Duration;
use tempfile::{NamedTempFile, TempPath};

/// For a generator or a brute force.
const PATIENCE: Duration = Duration::from_secs(60);

const NO_BRUTE_FORCE: &str =
    "has no brute force; add one with `Toolbox::brute`, or name a program with --against COMMAND";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Culprit {
    Solver,
    /// The `--against` program.
    Rival,
    /// The checker or the interactor.
    Arbiter,
}

pub struct Failure {
    pub culprit: Culprit,
    pub what: String,
    pub input: String,
    /// From the brute force or the rival, and never from the solver.
    pub answer: Option<String>,
}

pub enum Trial {
    Agreed,
    Failed(Failure),
    /// The brute force gave up, for this reason.
    TooLarge(String),
    /// The input is not valid, or has no answer to compare with.
    Unusable(String),
}

pub struct Arena<'a> {
    pub solver: Solver,
    pub referee: Referee<'a>,
    pub needed_large_stack: Cell<bool>,
    pub generator: Generator,
    /// The problem's reader, which knows the format.
    reader: Option<Job>,
    /// The user's check of the constraints.
    validator: Option<Job>,
    brute: Option<Job>,
    rival: Option<UserCommand>,
    /// The input under trial.
    file: TempPath,
}

impl<'a> Arena<'a> {
    pub fn new(problem: &'a Problem<'a>, arguments: &Arguments) -> Result<Self> {
        let command =
            |text: &Option<String>, option: &'static str| -> Result<Option<UserCommand>> {
                text.as_deref()
                    .map(|text| UserCommand::typed(text, problem.folder()))
                    .transpose()
                    .context(option)
            };
        let generator = command(&arguments.generator, "--generator")?;
        let rival = command(&arguments.against, "--against")?;
        let judge = problem.judge(arguments.judge.as_deref())?;
        let tools = Tools::of(problem, judge)?;
        let referee = Referee::new(problem, judge, &tools, arguments.time_limit)?
            .under(&cases::usual_terms(problem, judge)?)?;
        let name = problem.name();

        let generator = match (generator, tools.job(REPLAY, PATIENCE)) {
            (Some(command), _) => Generator::Command(command.job(PATIENCE)),
            (None, Some(job)) => Generator::Own(job),
            (None, None) => bail!(
                "{name} has no generator; add one with `Toolbox::generator`, or name a program with --generator COMMAND"
            ),
        };
        let brute = tools.job(BRUTE, PATIENCE);
        ensure!(
            brute.is_some() || rival.is_some() || referee.has_arbiter(),
            "{name} {NO_BRUTE_FORCE}"
        );
        ensure!(
            rival.is_none() || !referee.is_interactive(),
            "{name} is interactive, so its interactor judges it, and --against has no use"
        );
        let validator = match &problem.metadata.validator {
            Some(text) => {
                let place = || format!("`validator` in {}", problem.binary.package.manifest_path);
                Some(UserCommand::new(text, problem.folder()).with_context(place)?.job(PATIENCE))
            }
            None => tools.job(CONSTRAINTS, PATIENCE),
        };
        // The input of an outside interactor is not what the problem's reader reads.
        let is_foreign = problem.metadata.interactor.is_some();
        Ok(Self {
            solver: problem.solver(arguments.bundled, arguments.judge.as_deref())?,
            needed_large_stack: Cell::new(false),
            generator,
            reader: if is_foreign { None } else { tools.job(VALIDATE, PATIENCE) },
            validator,
            brute: if referee.is_interactive() { None } else { brute },
            referee,
            rival,
            file: NamedTempFile::new()?.into_temp_path(),
        })
    }

    /// What the solver is held to, if there is no rival.
    pub fn own_reference(&self) -> &'static str {
        if self.brute.is_some() {
            "its brute force"
        } else if self.referee.is_interactive() {
            "its interactor"
        } else {
            "its checker"
        }
    }

    pub fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    pub fn try_input(&self, input: &str) -> Result<Trial> {
        std::fs::write(&self.file, input)?;
        for (name, tool) in
            [("the problem's reader", &self.reader), ("the validator", &self.validator)]
        {
            // Kattis's validators succeed in their own way.
            let outcome =
                self.run_tool(tool)?.filter(|ran| ran.exit_code() != Some(KATTIS_ACCEPTS));
            if let Some(failure) = outcome.as_ref().and_then(Verdict::of_failure) {
                let why = failure.detail();
                return Ok(Trial::Unusable(format!("{name} refuses a generated input: {why}")));
            }
        }
        if let Some(rival) = &self.rival {
            return self.try_against(rival, input);
        }
        let Some(brute) = self.run_tool(&self.brute)? else { return self.try_solver(input, None) };
        match Verdict::of_failure(&brute) {
            None => self.try_solver(input, Some(brute.stdout)),
            Some(_) if brute.exit_code() == Some(TOO_LARGE) => {
                let why = brute.stderr.rsplit_once("brute force: ").map_or("", |(_, why)| why);
                Ok(Trial::TooLarge(why.trim().to_owned()))
            }
            Some(failure) => Ok(Trial::Unusable(format!(
                "the brute force fails on a generated case: {}",
                failure.detail()
            ))),
        }
    }

    fn try_solver(&self, input: &str, answer: Option<String>) -> Result<Trial> {
        let report = self.judge(answer.as_deref())?;
        let culprit = match report.verdict {
            Verdict::Accepted => return Ok(Trial::Agreed),
            Verdict::Ran => {
                let lack = if self.referee.is_interactive() {
                    "is interactive, so nothing can give one; have the interactor decide alone"
                } else {
                    NO_BRUTE_FORCE
                };
                let label = &self.solver.label;
                return Ok(Trial::Unusable(format!(
                    "the checker cannot judge without an answer, and {label} {lack}"
                )));
            }
            Verdict::JudgeFailure(_) => Culprit::Arbiter,
            _ => Culprit::Solver,
        };
        let what = format!("{}{}", report.verdict, report.evidence());
        Ok(Trial::Failed(Failure { culprit, what, input: input.to_owned(), answer }))
    }

    /// The brute force, if there is one, is asked only to settle a dispute.
    fn try_against(&self, rival: &UserCommand, input: &str) -> Result<Trial> {
        let theirs = self.referee.run_rival(rival, &self.file)?;
        let mut failure = match Verdict::of_failure(&theirs) {
            Some(verdict) => {
                let what = format!("the --against program gets {verdict}");
                Failure { culprit: Culprit::Rival, what, input: input.to_owned(), answer: None }
            }
            None => match self.try_solver(input, Some(theirs.stdout))? {
                Trial::Failed(failure) => failure,
                other => return Ok(other),
            },
        };
        if let Some(brute) = self.run_tool(&self.brute)?.filter(Outcome::succeeded) {
            if failure.culprit == Culprit::Solver
                && self.judge(Some(&brute.stdout))?.verdict == Verdict::Accepted
            {
                failure.culprit = Culprit::Rival;
                failure.what = format!(
                    "the brute force sides with the solver, which by the --against program gets {}",
                    failure.what
                );
            }
            failure.answer = Some(brute.stdout);
        }
        Ok(Trial::Failed(failure))
    }

    fn judge(&self, answer: Option<&str>) -> Result<Report> {
        let report = self.referee.judge(&self.solver.executable, &self.file, answer)?;
        if report.needed_large_stack {
            self.needed_large_stack.set(true);
        }
        Ok(report)
    }

    fn run_tool(&self, tool: &Option<Job>) -> Result<Option<Outcome>> {
        tool.clone().map(|job| job.reading(&self.file).run()).transpose()
    }
}
