//! `cargo xtask bench`.

use super::{say, seconds};
use crate::judging::{Comparison, Verdict};
use crate::problem::Problem;
use crate::process::{End, Job, Limits, Outcome};
use crate::progress;
use anyhow::{bail, ensure, Context, Result};
use bundler::Workspace;
use judge_io::tools::protocol::{WORKLOAD, WORKLOADS};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// For our own side, which should never come near it.
const PATIENCE: Duration = Duration::from_secs(600);

const LARGE_STACK: Limits = Limits { stack: Some(1 << 30), memory: None };

/// The octal games to compare with ogsolve, each with its last heap.
const OCTAL_GAMES: [(&str, &str); 2] = [("0.6", "1000000"), ("0.007", "100000")];
const OGSOLVE_METHODS: [&str; 5] = ["rc", "rcs", "rc2", "rc2s", "naive"];

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: all, and the octal games]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Measure the file to submit instead of Cargo's build
    #[arg(long)]
    bundled: bool,
    /// Only the workloads whose full name contains this, such as `star` or `octal`
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// How many times to run each side
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Stop a baseline after this long, and do not repeat it once its runs add up to this
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = seconds)]
    cap: Duration,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut rows = 0;
    let problems = Problem::select(workspace, &arguments.problems)?;
    say(format_args!(
        "{:<42} {:>11} {:>10} {:>11} {:>10} {:>8}",
        "workload", "ours", "memory", "baseline", "memory", "ratio"
    ))?;
    for problem in &problems {
        rows += bench_problem(problem, arguments, scratch.path())?;
    }
    if arguments.problems.is_empty() && !arguments.bundled {
        rows += bench_octal_games(workspace, arguments)?;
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
        let same_answers = |ours: &Outcome, theirs: &Outcome| {
            Comparison::default().verdict(&theirs.stdout, &ours.stdout)
        };
        let row = race(&ours, theirs.as_ref(), same_answers, arguments)
            .with_context(|| full_name(workload))?;
        bar.suspend(|| say(format_args!("{:<42} {row}", format!("{}/{workload}", solver.label))))?;
        if let Some(unoptimised) = &unoptimised {
            let theirs = Job::new(unoptimised, arguments.cap).reading(&input).measured(LARGE_STACK);
            let row = race(&ours, Some(&theirs), same_answers, arguments)?;
            let name = format!("{}/{workload}", solver.label);
            bar.suspend(|| say(format_args!("{name:<42} {row}  itself at -O0")))?;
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

fn bench_octal_games(workspace: &Workspace, arguments: &Arguments) -> Result<usize> {
    let name = |(code, last): (&str, &str)| format!("octal/{code}-to-{last}");
    let games: Vec<(&str, &str)> =
        OCTAL_GAMES.into_iter().filter(|&game| name(game).contains(&arguments.only)).collect();
    let cli = workspace.binaries().into_iter().find(|binary| binary.name() == "grundy-cli");
    let Some(cli) = cli.filter(|_| !games.is_empty()) else { return Ok(0) };
    let has_ogsolve = Command::new("ogsolve").arg("--version").output().is_ok();
    if !has_ogsolve {
        eprintln!("note: the octal games run alone; for a baseline, run: cargo install ogsolve");
    }
    let grundy = cli.build()?;
    let bar = progress::bar(games.len() as u64)?;
    for &(code, last) in bar.wrap_iter(games.iter()) {
        let ogsolve = |method: &str| {
            Job::new("ogsolve", arguments.cap)
                .with([code, "-n", last, "-m", method])
                .measured(Limits::default())
        };
        let mut times: Vec<(Duration, &str)> = Vec::new();
        for method in OGSOLVE_METHODS.into_iter().filter(|_| has_ogsolve) {
            bar.set_message(format!("{}: trying ogsolve's {method}", name((code, last))));
            times.push((ogsolve(method).run()?.time, method));
        }
        let best = times.into_iter().min().map(|(_, method)| method);
        let same_last_value = |ours: &Outcome, theirs: &Outcome| {
            let value = ours.stdout.split_whitespace().last().unwrap_or_default();
            let agree = theirs.stdout.contains(&format!("nimber of {last}: {value} "));
            if agree {
                Verdict::Accepted
            } else {
                Verdict::WrongAnswer(format!("ogsolve does not find {value}"))
            }
        };
        let ours = Job::new(&grundy, PATIENCE)
            .with(["values", code, "--to", last])
            .measured(Limits::default());
        let row = race(&ours, best.map(ogsolve).as_ref(), same_last_value, arguments)?;
        let method = best.map(|method| format!("  ogsolve -m {method}")).unwrap_or_default();
        bar.suspend(|| say(format_args!("{:<42} {row}{method}", name((code, last)))))?;
    }
    Ok(games.len())
}

/// Runs both sides in turn, and returns the row's figures.
fn race(
    ours: &Job,
    baseline: Option<&Job>,
    compare: impl Fn(&Outcome, &Outcome) -> Verdict,
    arguments: &Arguments,
) -> Result<String> {
    let (mut our_runs, mut their_runs): (Vec<Outcome>, Vec<Outcome>) = (Vec::new(), Vec::new());
    for _ in 0..arguments.runs {
        let our_run = ours.run()?;
        Verdict::of_failure(&our_run).map_or(Ok(()), |verdict| bail!("our side gets {verdict}"))?;
        let spent: Duration = their_runs.iter().map(|run| run.time).sum();
        if let Some(their_run) =
            baseline.filter(|_| spent < arguments.cap).map(Job::run).transpose()?
        {
            match (Verdict::of_failure(&their_run), compare(&our_run, &their_run)) {
                (Some(Verdict::TimeLimit(_)), _) | (None, Verdict::Accepted) => {
                    their_runs.push(their_run)
                }
                (Some(verdict), _) => bail!("the baseline gets {verdict}"),
                (None, verdict) => bail!("the answers differ: {}", verdict.detail()),
            }
        }
        our_runs.push(our_run);
    }

    let figures = |run: &Outcome, bound: &str| {
        format!(
            "{:>11} {:>10}",
            format!("{bound}{:.1} ms", run.time.as_secs_f64() * 1e3),
            run.memory_text()
        )
    };
    let ours = median(our_runs).context("nothing ran")?;
    let Some(theirs) = median(their_runs) else { return Ok(figures(&ours, "")) };
    let (bound, remark) = if matches!(theirs.end, End::TimedOut) {
        (">", "  capped, so answers not compared")
    } else {
        ("", "")
    };
    let ratio = format!("{bound}{:.1}x", theirs.time.as_secs_f64() / ours.time.as_secs_f64());
    Ok(format!("{} {} {ratio:>8}{remark}", figures(&ours, ""), figures(&theirs, bound)))
}

/// The run of median time, with the highest memory of all.
fn median(mut runs: Vec<Outcome>) -> Option<Outcome> {
    let peak_memory = runs.iter().map(|run| run.peak_memory).max()?;
    runs.sort_by_key(|run| run.time);
    Some(Outcome { peak_memory, ..runs.swap_remove(runs.len() / 2) })
}
