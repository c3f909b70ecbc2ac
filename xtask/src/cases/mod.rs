//! Test cases, from wherever a problem has them.

mod case;
mod compete;
mod folder;
mod kattis;
mod largest;
mod pairing;
mod polygon;

pub use case::Case;

use crate::files::{self, shown};
use crate::judging::Terms;
use crate::problem::testdata::Folders;
use crate::problem::tools::Tools;
use crate::problem::{Convention, Problem};
use anyhow::{bail, Context, Result};
use bundler::Judge;
use folder::Reading;
use std::path::Path;

/// All that a problem has: its saved cases, and then its largest inputs.
pub fn all_of(problem: &Problem<'_>, judge: &Judge, tools: &Tools) -> Result<Vec<Case>> {
    let mut cases = problem.suite.as_ref().map_or(Ok(Vec::new()), compete::cases)?;
    cases.extend(in_folders(&Folders::of(&problem.binary), problem, judge)?);
    let largest = largest::cases(problem, tools)?;
    if !largest.is_empty() {
        let terms = usual_terms(problem, judge)?;
        cases.extend(largest.into_iter().map(|case| case.with_terms(terms.clone())));
    }
    Ok(cases)
}

pub fn in_folders(folders: &Folders, problem: &Problem<'_>, judge: &Judge) -> Result<Vec<Case>> {
    let reading = Reading {
        is_kattis: judge.name == "kattis"
            || problem.metadata.convention == Some(Convention::Kattis),
        skipped: folders.foreign.clone(),
        terms: problem.suite.as_ref().map(compete::terms).unwrap_or_default(),
    };
    if let Some(disputed) = &folders.disputed {
        let skipped = [&folders.foreign[..], &folders.own].concat();
        if let Some(case) = (Reading { skipped, ..reading.clone() }).cases(disputed)?.first() {
            bail!(
                "{} could be a case of any binary of its package; move it to the folder of its problem, such as {}",
                case.place,
                shown(&folders.home)
            );
        }
    }
    let mut cases: Vec<Case> = Vec::new();
    for folder in &folders.own {
        cases.extend(reading.cases(folder)?);
    }
    Ok(cases)
}

/// The terms for an input that is made afresh: cargo-compete's, or else those of a saved case, less
/// what is particular to it.
pub fn usual_terms(problem: &Problem<'_>, judge: &Judge) -> Result<Terms> {
    if let Some(suite) = &problem.suite {
        return Ok(compete::terms(suite));
    }
    let saved = in_folders(&Folders::of(&problem.binary), problem, judge)?;
    let terms = saved.into_iter().next().map(|case| case.terms).unwrap_or_default();
    Ok(Terms { full_score: None, solver_arguments: Vec::new(), solver_files: None, ..terms })
}

/// Saves a case under the first free name of `stem1`, `stem2` and so on, whole or not at all.
/// Returns it, or the case that has this input and answer already, and whether it is new.
pub fn save(folder: &Path, stem: &str, input: &str, answer: Option<&str>) -> Result<(Case, bool)> {
    // A stray file must not cost the new case. The next run reports it.
    let known = Reading::default().cases(folder).unwrap_or_default();
    if let Some(case) = known.into_iter().find(|case| case.holds(input, answer)) {
        return Ok((case, false));
    }
    let path = |name: &str, extension: &str| folder.join(format!("{name}.{extension}"));
    let is_free = |name: &String| {
        ["in", "out", "ans"]
            .iter()
            .all(|extension| path(name, extension).symlink_metadata().is_err())
    };
    let name = (1_u32..)
        .map(|number| format!("{stem}{number}"))
        .find(is_free)
        .context("no name is free")?;
    let mut case = Case::on_disk(name.clone(), path(&name, "in"), None);
    files::create(&case.input, input)?;
    if let Some(answer) = answer {
        let path = case.input.with_extension("out");
        files::create(&path, answer).inspect_err(|_| case.remove())?;
        case.answer = Some(path);
    }
    Ok((case, true))
}
