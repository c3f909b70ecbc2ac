//! `cargo xtask bundle`.

use super::say;
use crate::cases::{Case, Verdict};
use crate::files::{self, shown};
use crate::problem::{Language, Problem};
use anyhow::{anyhow, ensure, Result};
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
    #[arg(long, value_name = "NAME", value_parser = Judge::named)]
    judge: Option<&'static Judge>,
    /// Format the libraries instead of minifying them
    #[arg(long)]
    no_minify: bool,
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

    let mut failed = 0;
    for problem in &problems {
        let wanted = problem.bundles(arguments.judge)?;
        let bundles: Vec<Result<Bundle>> = std::thread::scope(|scope| {
            let start = |&(language, judge)| {
                scope.spawn(move || problem.bundle(language, judge, !arguments.no_minify))
            };
            let threads: Vec<_> = wanted.iter().map(start).collect();
            threads
                .into_iter()
                .map(|thread| thread.join().map_err(|_| anyhow!("the bundler panicked"))?)
                .collect()
        });
        for (index, (&(language, judge), bundle)) in wanted.iter().zip(bundles).enumerate() {
            let usual = workspace.target_directory().join("bundle").join(format!(
                "{}.{}",
                problem.name(),
                language.extension()
            ));
            let path = arguments.output.as_ref().filter(|_| index == 0).unwrap_or(&usual);
            match bundle.and_then(|bundle| deliver(problem, &bundle, language, judge, path)) {
                Ok(report) if arguments.output.as_deref() == Some(Path::new("-")) => {
                    eprintln!("{report}")
                }
                Ok(report) => say(report)?,
                Err(error) => {
                    eprintln!("error: {error:#}");
                    failed += 1;
                }
            }
        }
    }
    ensure!(failed == 0, "{failed} of the bundles failed, and left their files as they were");
    Ok(())
}

/// Runs a bundle on the problem's cases, writes it if it passes, and says so.
fn deliver(
    problem: &Problem<'_>,
    bundle: &Bundle,
    language: Language,
    judge: &Judge,
    path: &Path,
) -> Result<String> {
    let mut passed = 0;
    for (case, executable) in
        Case::all_in(&problem.testdata())?.iter().zip(bundle.executable.iter().cycle())
    {
        if !case.answer().exists() {
            eprintln!("warning: {} has no .out file, and was not run", shown(&case.input));
            continue;
        }
        let (verdict, _) = case.judge(executable, problem, problem.time_limit())?;
        ensure!(
            verdict == Verdict::Accepted,
            "{}.{}: {verdict} on {}",
            problem.name(),
            language.extension(),
            shown(&case.input)
        );
        passed += 1;
    }
    if path == Path::new("-") {
        say(bundle.source.strip_suffix('\n').unwrap_or(&bundle.source))?;
    } else {
        files::replace(path, &bundle.source)?;
    }
    let check = match (&bundle.executable, passed) {
        (None, _) => "unchecked, as there is no C compiler".to_owned(),
        (_, 0) => "compiles, but has no test case to run".to_owned(),
        (_, 1) => "passes its one case".to_owned(),
        _ => format!("passes {passed} cases"),
    };
    Ok(format!(
        "{}: {} of {} bytes for {}; {check}",
        shown(path),
        bundle.source.len(),
        judge.source_limit,
        judge.name
    ))
}
