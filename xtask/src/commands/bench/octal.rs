//! The race of the `grundy` command against ogsolve.

use super::race::race;
use super::{print_row, Arguments, PATIENCE};
use crate::judging::Verdict;
use crate::process::{Job, Limits, Outcome};
use crate::progress;
use anyhow::Result;
use bundler::Workspace;
use std::process::Command;
use std::time::Duration;

/// The octal games to compare with ogsolve, each with its last heap.
const OCTAL_GAMES: [(&str, &str); 2] = [("0.6", "1000000"), ("0.007", "100000")];
const OGSOLVE_METHODS: [&str; 5] = ["rc", "rcs", "rc2", "rc2s", "naive"];

/// Returns how many rows it printed.
pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<usize> {
    let name = |(code, last): (&str, &str)| format!("octal/{code}-to-{last}");
    let games: Vec<(&str, &str)> =
        OCTAL_GAMES.into_iter().filter(|&game| name(game).contains(&arguments.only)).collect();
    let cli = workspace.binaries().into_iter().find(|binary| binary.name() == "grundy-cli");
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
        let ours = Job::new(&grundy, PATIENCE)
            .with(["values", code, "--to", last])
            .measured(Limits::default());
        let row = race(&ours, best.map(ogsolve).as_ref(), same_last_value, arguments)?;
        let method = best.map(|method| format!("  ogsolve -m {method}")).unwrap_or_default();
        bar.suspend(|| print_row(&name((code, last)), &(row + &method)))?;
    }
    Ok(games.len())
}
