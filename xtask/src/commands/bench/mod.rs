//! `cargo xtask bench`.

mod arguments;
mod examples;
mod octal;
mod race;

pub use arguments::Arguments;

use super::say;
use crate::problem::{Problem, Selection};
use crate::process::{Job, Limits};
use crate::progress;
use anyhow::{ensure, Context, Result};
use bundler::Workspace;
use judge_io::tools::protocol::{WORKLOAD, WORKLOADS};
use race::{race, same_answers};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// For our own side, which should never come near it.
const PATIENCE: Duration = Duration::from_secs(600);

const LARGE_STACK: Limits = Limits { stack: Some(1 << 30), memory: None, cpu_time: None };

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut rows = 0;
    let problems = Problem::select(workspace, &arguments.problems, &Selection::default())?;
    say(format_args!(
        "{:<42} {:>11} {:>10} {:>11} {:>10} {:>8}",
        "workload", "ours", "memory", "baseline", "memory", "ratio"
    ))?;
    for problem in &problems {
        rows += bench_problem(problem, arguments, scratch.path())?;
    }
    if arguments.problems.is_empty() && !arguments.bundled {
        rows += examples::run(workspace, arguments, scratch.path())?;
        rows += octal::run(workspace, arguments)?;
    }
    ensure!(rows > 0, "no workload was found");
    Ok(())
}

fn bench_problem(problem: &Problem<'_>, arguments: &Arguments, scratch: &Path) -> Result<usize> {
    let tools = problem.binary.build()?;
    let listing = Job::new(&tools, PATIENCE).with([WORKLOADS]).run()?.stdout;
    let full_name = |workload: &str| format!("{}/{workload}", problem.name());
    let workloads: Vec<&str> =
        listing.lines().filter(|workload| full_name(workload).contains(&arguments.only)).collect();
    if workloads.is_empty() {
        return Ok(0);
    }
    let (solver, baseline) =
        (problem.solver(arguments.bundled, None)?, build_baseline(problem, scratch)?);
    let unoptimised = match solver.c_source() {
        Some(source) => bundler::c::compile(source, "-O0", scratch)?,
        None => None,
    };
    let input = scratch.join("workload.in");
    let bar = progress::bar(workloads.len() as u64)?;
    for workload in bar.wrap_iter(workloads.iter()) {
        bar.set_message(full_name(workload));
        let status = Command::new(&tools)
            .args([WORKLOAD, workload, "1"])
            .stdout(File::create(&input)?)
            .status()?;
        ensure!(status.success(), "cannot generate {}", full_name(workload));
        let ours = Job::new(&solver.executable, PATIENCE).reading(&input).measured(LARGE_STACK);
        let theirs = baseline.as_ref().map(|baseline| {
            Job::new(baseline, arguments.cap).reading(&input).measured(LARGE_STACK)
        });
        let row = race(&ours, theirs.as_ref(), same_answers, arguments)
            .with_context(|| full_name(workload))?;
        let name = format!("{}/{workload}", solver.label);
        bar.suspend(|| print_row(&name, &row))?;
        if let Some(unoptimised) = &unoptimised {
            let theirs = Job::new(unoptimised, arguments.cap).reading(&input).measured(LARGE_STACK);
            let row = race(&ours, Some(&theirs), same_answers, arguments)?;
            bar.suspend(|| print_row(&name, &(row + "  itself at -O0")))?;
        }
    }
    Ok(workloads.len())
}

/// The problem's `baseline.cpp`, compiled; `None` if it or a compiler is missing.
fn build_baseline(problem: &Problem<'_>, scratch: &Path) -> Result<Option<PathBuf>> {
    let source = problem.binary.package.manifest_path.with_file_name("baseline.cpp");
    let executable = scratch.join("baseline").with_extension(std::env::consts::EXE_EXTENSION);
    if !source.exists() {
        return Ok(None);
    }
    let compiler = std::env::var_os("CXX").unwrap_or_else(|| "g++".into());
    let Ok(output) = Command::new(&compiler)
        .args(["-O2", "-std=c++17", "-o"])
        .arg(&executable)
        .arg(&source)
        .output()
    else {
        eprintln!(
            "note: there is no {}, so {} runs alone",
            compiler.to_string_lossy(),
            problem.name()
        );
        return Ok(None);
    };
    ensure!(
        output.status.success(),
        "{source} does not compile:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(Some(executable))
}

fn print_row(name: &str, figures: &str) -> Result<()> {
    say(format_args!("{name:<42} {figures}"))
}
