//! `cargo xtask bundle`.

use super::say;
use crate::cases::Case;
use crate::files::{self, shown};
use crate::interrupt;
use crate::judging::{Referee, Verdict};
use crate::problem::{Problem, Tools};
use crate::progress::while_doing;
use anyhow::{anyhow, bail, ensure, Result};
use bundler::{Bundle, Workspace};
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
            let exam = if arguments.no_test {
                Ok(Exam::Waived)
            } else {
                Exam::of(problem, arguments.judge.as_deref())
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
                Ok(exam) => exam.result(&bundle),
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
enum Exam<'a> {
    Waived,
    NoCases,
    Cases(Vec<Case>, Box<Referee<'a>>),
}

impl<'a> Exam<'a> {
    fn of(problem: &'a Problem<'a>, judge: Option<&str>) -> Result<Self> {
        let cases = Case::all_in(&problem.testdata())?;
        if cases.is_empty() {
            return Ok(Self::NoCases);
        }
        let judge = problem.judge(judge)?;
        let referee = Referee::new(problem, judge, &Tools::of(problem, judge)?, None)?;
        Ok(Self::Cases(cases, Box::new(referee)))
    }

    /// What can be said for the bundle, unless it fails.
    fn result(&self, bundle: &Bundle) -> Result<String> {
        let mut passed: usize = 0;
        match (self, &bundle.executable) {
            (Self::Waived, _) => return Ok("untested, as --no-test asks".into()),
            (_, None) => return Ok("unchecked, as there is no C compiler".into()),
            (Self::NoCases, _) => {}
            (Self::Cases(cases, referee), Some(executable)) => {
                for case in cases {
                    let input = shown(&case.input);
                    match case.judge(referee, executable)? {
                        None => {
                            eprintln!("warning: {input} has no .out or .ans file, and was not run")
                        }
                        Some(report) if report.verdict == Verdict::Accepted => passed += 1,
                        Some(report) => bail!("{} on {input}{}", report.verdict, report.evidence()),
                    }
                }
            }
        }
        Ok(match passed {
            0 => "compiles, but has no test case to run".into(),
            1 => "passes its one case".into(),
            _ => format!("passes {passed} cases"),
        })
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
