//! The largest inputs that a problem names, made afresh for each run.

use super::case::Case;
use crate::judging::Verdict;
use crate::problem::tools::Tools;
use crate::problem::Problem;
use crate::process::{Job, UserCommand};
use anyhow::{bail, ensure, Context, Result};
use judge_io::tools::protocol::LARGEST;
use std::collections::BTreeSet;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);

/// Those of its `Toolbox`, and then those of its metadata.
pub fn cases(problem: &Problem<'_>, tools: &Tools) -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = Vec::new();
    if let Some(job) = tools.job(LARGEST, PATIENCE) {
        let (listing, mut seen) = (output_of(&job)?, BTreeSet::<&str>::new());
        for name in listing.lines() {
            ensure!(
                seen.insert(name),
                "two of {}'s largest inputs are called `{name}`",
                problem.name()
            );
            let place = format!("the input of `{LARGEST} {name}`");
            cases.push(generated(format!("largest/{name}"), place, &job.clone().with([name]))?);
        }
    }
    for (number, text) in (1_usize..).zip(problem.metadata.largest.iter().flatten()) {
        let command = UserCommand::new(text, problem.folder())
            .with_context(|| format!("`largest` in {}", problem.binary.package.manifest_path))?;
        let place = format!("the input of `{text}`");
        cases.push(generated(format!("largest/{number}"), place, &command.job(PATIENCE))?);
    }
    Ok(cases)
}

fn generated(name: String, place: String, job: &Job) -> Result<Case> {
    let input = output_of(job).with_context(|| format!("cannot make {place}"))?;
    ensure!(!input.trim().is_empty(), "{place} is empty");
    Case::from_text(name, place, &input, None)
}

fn output_of(job: &Job) -> Result<String> {
    let outcome = job.run()?;
    match Verdict::of_failure(&outcome) {
        Some(failure) => bail!("{}", failure.detail()),
        None => Ok(outcome.stdout),
    }
}
