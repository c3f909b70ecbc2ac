//! `cargo xtask bundle`.

use super::say;
use crate::cases::Case;
use crate::files::{self, shown};
use crate::interrupt;
use crate::judging::{Referee, Verdict, WidthCheck};
use crate::problem::{Language, Problem, Tools};
use crate::progress::while_doing;
use anyhow::{anyhow, bail, ensure, Result};
use bundler::{Bundle, Judge, Workspace};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Any binary or example of the workspace [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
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
    let problems = Problem::select(workspace, &arguments.problems)?;
    ensure!(!problems.is_empty(), "the workspace has no binary to bundle");
    let names: Vec<&str> = problems.iter().map(Problem::name).collect();
    ensure!(
        arguments.output.is_none() || names.len() == 1,
        "-o takes one problem; name one of: {}",
        names.join(", ")
    );

    let mut failed: usize = 0;
    for problem in &problems {
        failed += bundle_problem(problem, arguments)?;
    }
    ensure!(failed == 0, "{failed} of the bundles failed, and left their files as they were");
    Ok(())
}

/// Makes, tests and writes each of a problem's bundles. Returns how many failed.
fn bundle_problem(problem: &Problem<'_>, arguments: &Arguments) -> Result<usize> {
    let wanted = problem.bundles(arguments.judge.as_deref())?;
    let (bundles, exam) = while_doing(format!("bundling {}", problem.name()), || {
        std::thread::scope(|scope| {
            let start = |&(language, judge)| {
                scope.spawn(move || problem.bundle(language, judge, !arguments.no_minify))
            };
            let threads: Vec<_> = wanted.iter().map(start).collect();
            let c = wanted.iter().find(|(language, _)| *language == Language::C);
            let exam = if arguments.no_test {
                Ok(None)
            } else {
                Exam::of(problem, arguments.judge.as_deref(), c.map(|&(_, judge)| judge)).map(Some)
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
            _ => problem.binary.workspace.target_directory().join("bundle").join(&name),
        };
        let delivered = bundle.and_then(|bundle| {
            refuse_to_overwrite(&path, &bundle, problem)?;
            let result = match &exam {
                Ok(Some(exam)) => exam.result(&bundle, language),
                Ok(None) => Ok("untested, as --no-test asks".into()),
                Err(error) => Err(anyhow!("{error:#}")),
            };
            let result = result
                .map_err(|error| anyhow!("{name}: {error:#}\n--no-test writes the file anyway"))?;
            write(&path, &bundle)?;
            let (size, limit) = (judge.size_of(&bundle.source), judge.source_limit);
            let (path, unit) = (shown(&path), judge.size_unit());
            Ok(format!("{path}: {size} of {limit} {unit} for {}; {result}", judge.name))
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
    /// `None` if there is no case.
    referee: Option<Referee<'a>>,
    /// For the C file. An error here does not concern the Rust file.
    width: Result<Option<WidthCheck<'a>>>,
}

impl<'a> Exam<'a> {
    fn of(problem: &'a Problem<'a>, judge: Option<&str>, for_c: Option<&'a Judge>) -> Result<Self> {
        let (cases, mut referee) = (Case::all_in(&problem.testdata())?, None);
        if !cases.is_empty() {
            let judge = problem.judge(judge)?;
            referee = Some(Referee::new(problem, judge, &Tools::of(problem, judge)?, None)?);
        }
        let width = for_c.map_or(Ok(None), |judge| WidthCheck::of(problem, judge));
        Ok(Self { cases, referee, width })
    }

    /// What can be said for the bundle, unless it fails.
    fn result(&self, bundle: &Bundle, language: Language) -> Result<String> {
        let Some(executable) = &bundle.executable else {
            return Ok("unchecked, as there is no C compiler".into());
        };
        // First, as it can say why an answer is wrong.
        let has_generated_cases = match (&self.width, language) {
            (Ok(Some(width)), Language::C) => width.run(executable)?,
            (Err(error), Language::C) => bail!("cannot check it for overflows: {error:#}"),
            _ => false,
        };
        Ok(match self.run_cases(executable)? {
            0 if has_generated_cases => "agrees with the native build on generated cases".into(),
            0 => "compiles, but has no test case to run".into(),
            1 => "passes its one case".into(),
            passed => format!("passes {passed} cases"),
        })
    }

    /// Returns how many ran.
    fn run_cases(&self, executable: &Path) -> Result<usize> {
        let Some(referee) = &self.referee else { return Ok(0) };
        let mut passed: usize = 0;
        for case in &self.cases {
            let input = shown(&case.input);
            match case.judge(referee, executable)? {
                None => eprintln!("warning: {input} has no .out or .ans file, and was not run"),
                Some(report) if report.verdict == Verdict::Accepted => passed += 1,
                Some(report) => bail!("{} on {input}{}", report.verdict, report.evidence()),
            }
        }
        Ok(passed)
    }
}

fn refuse_to_overwrite(path: &Path, bundle: &Bundle, problem: &Problem<'_>) -> Result<()> {
    let is_target = |other: &PathBuf| files::is_same(path, other);
    ensure!(
        !bundle.made_from.iter().any(is_target),
        "will not overwrite {}: the bundle is made from it",
        shown(path)
    );
    // Cases that cannot be listed are reported when they are run.
    for case in Case::all_in(&problem.testdata()).unwrap_or_default() {
        let is_case = is_target(&case.input) || case.answer.as_ref().is_some_and(is_target);
        ensure!(!is_case, "will not overwrite {}: it is a test case", shown(path));
    }
    Ok(())
}

fn write(path: &Path, bundle: &Bundle) -> Result<()> {
    if path == Path::new("-") {
        say(bundle.source.strip_suffix('\n').unwrap_or(&bundle.source))
    } else {
        files::replace(path, &bundle.source)
    }
}
