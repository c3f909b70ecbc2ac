//! The race of the `grundy` command against ogsolve.

use super::race::race;
use super::{print_row, Arguments, PATIENCE};
use crate::judging::Verdict;
use crate::process::{Job, Limits, Outcome};
use crate::progress;
use anyhow::Result;
use bundler::Workspace;
use std::process::Command;
use std::time::{Duration, Instant};

/// The octal games to compare with ogsolve, each with its last heap.
const OCTAL_GAMES: [(&str, &str); 2] = [("0.6", "1000000"), ("0.007", "100000")];
const OGSOLVE_METHODS: [&str; 5] = ["rc", "rcs", "rc2", "rc2s", "naive"];

/// Returns how many rows it printed.
pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<usize> {
    let name = |(code, last): (&str, &str)| format!("octal/{code}-to-{last}");
    let games: Vec<(&str, &str)> =
        OCTAL_GAMES.into_iter().filter(|&game| name(game).contains(&arguments.only)).collect();
    let cli = workspace.binaries().into_iter().find(|binary| binary.package.name == "grundy-cli");
    if games.is_empty() {
        return Ok(0);
    }
    let Some(cli) = cli else { return Ok(0) };
    let has_ogsolve = Command::new("ogsolve").arg("--version").output().is_ok();
    let methods: &[&str] = if has_ogsolve { &OGSOLVE_METHODS } else { &[] };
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
        for &method in methods {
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
        let words = ["values", code, "--to", last];
        let on_all_cores = Job::new(&grundy, PATIENCE).with(words).measured(Limits::default());
        // Only Linux has this way to keep a program to one core. Elsewhere, its threads' times add up.
        let on_one_core = Job::new("taskset", PATIENCE)
            .with(["-c", "0"])
            .with([&grundy])
            .with(words)
            .measured(Limits::default());
        let ours = if cfg!(target_os = "linux") { &on_one_core } else { &on_all_cores };
        let mut row = race(ours, best.map(ogsolve).as_ref(), same_last_value, arguments)?;
        if let Some(method) = best {
            let ratio = by_the_clock(&on_all_cores, &ogsolve(method), arguments.runs)?;
            row += &format!("  ogsolve -m {method}; {ratio:.1}x by the clock on all cores");
        }
        bar.suspend(|| print_row(&name((code, last)), &row))?;
    }
    Ok(games.len())
}

/// How many times longer theirs takes, as the median of some pairs of runs.
fn by_the_clock(ours: &Job, theirs: &Job, runs: u16) -> Result<f64> {
    let seconds = |job: &Job| {
        let start = Instant::now();
        job.run().map(|_| start.elapsed().as_secs_f64())
    };
    let mut ratios: Vec<f64> =
        (0..runs).map(|_| Ok(seconds(theirs)? / seconds(ours)?)).collect::<Result<_>>()?;
    ratios.sort_by(f64::total_cmp);
    Ok(ratios[ratios.len() / 2])
}
