//! `cargo xtask test`.

use super::{say, seconds};
use crate::cases::{Case, Verdict};
use crate::files::shown;
use crate::problem::Problem;
use anyhow::{ensure, Result};
use bundler::{Judge, Workspace};
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run the bundles instead of Cargo's build
    #[arg(long)]
    bundled: bool,
    /// Bundle for this judge [default: the problem's own]
    #[arg(long, value_name = "NAME", requires = "bundled", value_parser = Judge::named)]
    judge: Option<&'static Judge>,
    /// Take the cases from DIR/PROBLEM/ [default: testdata]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// [default: the problem's own, or else 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let (mut passed, mut failed) = (0, 0);
    for problem in Problem::select(workspace, &arguments.problems)? {
        let folder = arguments
            .cases
            .as_ref()
            .map_or_else(|| problem.testdata(), |cases| cases.join(problem.name()));
        let cases = Case::all_in(&folder)?;
        if cases.is_empty() {
            say(format_args!("{}: no cases in {}", problem.name(), shown(&folder)))?;
            continue;
        }
        let width = cases.iter().map(|case| case.name().chars().count()).max().unwrap_or(0);
        for solver in problem.solvers(arguments.bundled, arguments.judge)? {
            say(&solver.label)?;
            for case in &cases {
                if !case.answer().exists() {
                    say(format_args!("  ??   {} has no .out file", shown(&case.input)))?;
                    failed += 1;
                    continue;
                }
                let time_limit = arguments.time_limit.unwrap_or(problem.time_limit());
                let (verdict, outcome) = case.judge(&solver.executable, &problem, time_limit)?;
                let (name, time, memory) =
                    (case.name(), outcome.time.as_millis(), outcome.memory_text());
                say(format!(
                    "  {:<4} {name:<width$} {time:>5} ms {memory:>10}  {}",
                    verdict.code(),
                    verdict.detail()
                )
                .trim_end())?;
                *if verdict == Verdict::Accepted { &mut passed } else { &mut failed } += 1;
            }
        }
    }
    ensure!(
        passed + failed > 0,
        "found no test case; each is a pair of files, NAME.in and NAME.out"
    );
    say(format_args!("{passed} passed, {failed} failed"))?;
    ensure!(failed == 0, "not every case passed");
    Ok(())
}
