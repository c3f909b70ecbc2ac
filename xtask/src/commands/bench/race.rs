//! Timing two programs side by side.

use super::arguments::Arguments;
use crate::judging::{Comparison, Verdict};
use crate::process::{End, Job, Outcome};
use anyhow::{bail, Context, Result};
use std::time::Duration;

pub fn same_answers(ours: &Outcome, theirs: &Outcome) -> Verdict {
    Comparison::default().verdict(&theirs.stdout, &ours.stdout)
}

/// Runs both sides in turn, and returns the row's figures.
pub fn race(
    ours: &Job,
    baseline: Option<&Job>,
    compare: impl Fn(&Outcome, &Outcome) -> Verdict,
    arguments: &Arguments,
) -> Result<String> {
    let (mut our_runs, mut their_runs): (Vec<Outcome>, Vec<Outcome>) = (Vec::new(), Vec::new());
    for _ in 0..arguments.runs {
        let our_run = ours.run()?;
        if let Some(verdict) = Verdict::of_failure(&our_run) {
            bail!("our side gets {verdict}");
        }
        let spent: Duration = their_runs.iter().map(|run| run.time).sum();
        let baseline = if spent < arguments.cap { baseline } else { None };
        if let Some(baseline) = baseline {
            let their_run = baseline.run()?;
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
