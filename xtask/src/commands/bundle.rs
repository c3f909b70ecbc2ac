//! `cargo xtask bundle`.

use super::say;
use crate::cases::{self, Case};
use crate::files::{self, shown};
use crate::interrupt;
use crate::judging::{Referee, Verdict};
use crate::precious;
use crate::problem::tools::Tools;
use crate::problem::{Problem, Selection};
use crate::progress::while_doing;
use anyhow::{anyhow, bail, ensure, Result};
use bundler::{Bundle, Form, Workspace};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// Any binary or example of the workspace [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Where to write, or - for stdout [default: target/bundle/PROBLEM.rs]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Whose edition, flags, size limit and crates to use [default: the problem's own]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Format the libraries instead of minifying them
    #[arg(long)]
    no_minify: bool,
    /// Write the file without running it on the cases
    #[arg(long)]
    no_test: bool,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let problems = Problem::select(workspace, &arguments.problems, &arguments.selection)?;
    ensure!(!problems.is_empty(), "the workspace has no binary to bundle");
    let names: Vec<&str> = problems.iter().map(Problem::name).collect();
    ensure!(
        arguments.output.is_none() || names.len() == 1,
        "-o takes one problem; name one of: {}",
        names.join(", ")
    );

    let mut failed: usize = 0;
    for problem in &problems {
        let mut folder = workspace.target_directory().join("bundle");
        if names.iter().filter(|&&name| name == problem.name()).count() > 1 {
            folder.push(&*problem.binary.package.name);
        }
        failed += bundle_problem(problem, &folder, arguments)?;
    }
    ensure!(failed == 0, "{failed} of the bundles failed, and left their files as they were");
    Ok(())
}

/// Makes, tests and writes each of a problem's bundles. Returns how many failed.
fn bundle_problem(problem: &Problem<'_>, folder: &Path, arguments: &Arguments) -> Result<usize> {
    let wanted = problem.bundles(arguments.judge.as_deref())?;
    let form = if arguments.no_minify { Form::Formatted } else { Form::Minified };
    let (bundles, exam) = while_doing(format!("bundling {}", problem.name()), || {
        std::thread::scope(|scope| {
            let start =
                |&(language, judge)| scope.spawn(move || problem.bundle(language, judge, form));
            let threads: Vec<_> = wanted.iter().map(start).collect();
            let exam = if arguments.no_test {
                Ok(None)
            } else {
                Exam::of(problem, arguments.judge.as_deref()).map(Some)
            };
            let bundles: Vec<Result<Bundle>> = threads
                .into_iter()
                .map(|thread| thread.join().map_err(|_| anyhow!("the bundler panicked"))?)
                .collect();
            (bundles, exam)
        })
    });

    let mut failed: usize = 0;
    for (index, (&(language, judge), bundle)) in wanted.iter().zip(bundles).enumerate() {
        let name = format!("{}.{}", problem.name(), language.extension());
        let path = match &arguments.output {
            Some(path) if index == 0 => path.clone(),
            _ => folder.join(&name),
        };
        let delivered = bundle.and_then(|bundle| {
            precious::refuse_to_replace(&path, &bundle, language, problem.binary.workspace)?;
            let result = match &exam {
                Ok(Some(exam)) => exam.result(&bundle),
                Ok(None) => Ok("untested, as --no-test asks".into()),
                Err(error) => Err(anyhow!("{error:#}")),
            };
            let result = result
                .map_err(|error| anyhow!("{name}: {error:#}\n--no-test writes the file anyway"))?;
            write(&path, &bundle)?;
            let (size, limit) = (judge.size_of(&bundle.source), judge.source_limit);
            let (path, unit) = (shown(&path), judge.size_unit());
            let unchecked =
                bundle.unchecked.map(|what| format!("; not checked: {what}")).unwrap_or_default();
            Ok(format!("{path}: {size} of {limit} {unit} for {}; {result}{unchecked}", judge.name))
        });
        match delivered {
            Ok(report) if arguments.output.as_deref() == Some(Path::new("-")) => {
                eprintln!("{report}")
            }
            Ok(report) => say(report)?,
            Err(error) => {
                // A signal makes compilers fail, which is no news.
                interrupt::postponed(|| eprintln!("error: {error:#}"));
                failed += 1;
            }
        }
    }
    Ok(failed)
}

/// What a bundle has to pass.
struct Exam<'a> {
    cases: Vec<Case>,
    referee: Referee<'a>,
}

impl<'a> Exam<'a> {
    fn of(problem: &'a Problem<'a>, judge: Option<&str>) -> Result<Self> {
        let judge = problem.judge(judge)?;
        let tools = Tools::of(problem, judge)?;
        Ok(Self {
            cases: cases::all_of(problem, judge, &tools)?,
            referee: Referee::new(problem, judge, &tools, None)?,
        })
    }

    /// What can be said for the bundle, unless it fails.
    fn result(&self, bundle: &Bundle) -> Result<String> {
        let Some(executable) = &bundle.executable else {
            return Ok("not checked at all, as there is no C compiler".into());
        };
        let (mut passed, mut unjudged): (usize, Vec<(Duration, Duration)>) = (0, Vec::new());
        for case in &self.cases {
            let report = case.judge(&self.referee, executable)?;
            match report.verdict {
                Verdict::Accepted => passed += 1,
                Verdict::Ran => {
                    let limit = self.referee.under(&case.terms)?.time_limit();
                    unjudged.push((report.outcome.time, limit));
                }
                _ => bail!("{} on {}{}", report.verdict, case.place, report.evidence()),
            }
        }
        let mut result = match passed {
            0 if unjudged.is_empty() => "compiles, but has no test case to run".into(),
            0 => "has no case with an answer".into(),
            1 => "passes its one case".into(),
            _ => format!("passes {passed} cases"),
        };
        if let Some((slowest, limit)) = unjudged.iter().max() {
            let (time, limit) = (slowest.as_millis(), limit.as_millis());
            result += &match unjudged.len() {
                1 => format!("; runs 1 input without an answer in {time} of {limit} ms"),
                count => format!(
                    "; runs {count} inputs without an answer, the slowest in {time} of {limit} ms"
                ),
            };
        }
        Ok(result)
    }
}

fn write(path: &Path, bundle: &Bundle) -> Result<()> {
    if path == Path::new("-") {
        say(bundle.source.strip_suffix('\n').unwrap_or(&bundle.source))
    } else {
        files::replace(path, &bundle.source)
    }
}
