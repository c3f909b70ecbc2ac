//! `cargo xtask test`.

use super::{say, seconds};
use crate::cases::{self, Case};
use crate::files::shown;
use crate::judging::{Referee, Verdict};
use crate::problem::testdata::Folders;
use crate::problem::tools::Tools;
use crate::problem::{Problem, Selection};
use anyhow::{ensure, Result};
use bundler::{Binary, Workspace};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Run the bundles instead of Cargo's build
    #[arg(long)]
    bundled: bool,
    /// Whose cfgs and stack to use, and whom to bundle for [default: the problem's own]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Take the cases from DIR/PROBLEM/, or from DIR itself for a single problem [default: testdata]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// [default: the problem's own, or else 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let problems = Problem::select(workspace, &arguments.problems, &arguments.selection)?;
    if problems.len() > 1 && !arguments.bundled {
        Problem::build_ahead(&problems, arguments.judge.as_deref())?;
    }
    let (mut passed, mut ran, mut failed): (usize, usize, usize) = (0, 0, 0);
    for problem in &problems {
        let judge = problem.judge(arguments.judge.as_deref())?;
        let tools = Tools::of(problem, judge)?;
        let (folders, cases) = match &arguments.cases {
            Some(root) => {
                let folders = folders_under(root, problem, problems.len())?;
                let cases = cases::in_folders(&folders, problem, judge)?;
                (folders, cases)
            }
            None => (Folders::of(&problem.binary), cases::all_of(problem, judge, &tools)?),
        };
        if cases.is_empty() {
            let note = match problem.suite.as_ref().filter(|suite| suite.is_interactive()) {
                Some(_) => {
                    "; it is `type: Interactive`, so it needs inputs there and an `interactor`"
                }
                None => "",
            };
            say(format_args!("{}: no cases in {}{note}", problem.name(), shown(&folders.home)))?;
            continue;
        }
        let referee = Referee::new(problem, judge, &tools, arguments.time_limit)?;
        let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        for solver in problem.solvers(arguments.bundled, arguments.judge.as_deref())? {
            say(&solver.label)?;
            for case in &cases {
                match run_case(&referee, &solver.executable, case, width)? {
                    Verdict::Accepted => passed += 1,
                    Verdict::Ran => ran += 1,
                    _ => failed += 1,
                }
            }
        }
    }
    ensure!(
        passed + ran + failed > 0,
        "found no test case; each is NAME.in with NAME.out or NAME.ans, or in/NAME with out/NAME"
    );
    let unjudged = if ran > 0 { format!(", {ran} ran without an answer") } else { String::new() };
    say(format_args!("{passed} passed, {failed} failed{unjudged}"))?;
    ensure!(failed == 0, "not every case passed");
    Ok(())
}

/// `root` has a folder for each problem, or else is one problem's.
fn folders_under(root: &Path, problem: &Problem<'_>, problem_count: usize) -> Result<Folders> {
    let has_folder = |binary: &Binary<'_>| {
        root.join(binary.name()).is_dir() || root.join(&*binary.package.name).is_dir()
    };
    if problem.binary.workspace.binaries().iter().any(has_folder) || !root.is_dir() {
        return Ok(Folders::under(root, &problem.binary));
    }
    ensure!(problem_count == 1, "{} holds the cases of one problem; name it", shown(root));
    Ok(Folders { own: vec![root.into()], foreign: Vec::new(), disputed: None, home: root.into() })
}

/// Prints the case's row.
fn run_case(referee: &Referee<'_>, solver: &Path, case: &Case, width: usize) -> Result<Verdict> {
    let report = case.judge(referee, solver)?;
    let (name, time, memory) =
        (&case.name, report.outcome.time.as_millis(), report.outcome.memory_text());
    let (code, detail) = (report.verdict.code(), report.verdict.detail());
    let row = format!("  {code:<4} {name:<width$} {time:>5} ms {memory:>10}  {detail}");
    say(format_args!("{}{}", row.trim_end(), report.evidence()))?;
    Ok(report.verdict)
}
