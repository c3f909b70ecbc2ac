//! The cases of cargo-compete's `.yml` file, each with its terms.

use super::case::Case;
use super::folder::{files_under, Reading};
use crate::files::shown;
use crate::judging::{Layout, Need, Terms, Tolerance};
use crate::problem::compete::{Extension, Match, Suite, TimeLimit};
use anyhow::{bail, ensure, Context, Result};
use glob::{MatchOptions, Pattern};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub fn cases(suite: &Suite) -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = Vec::new();
    for (number, sample) in (1_usize..).zip(&suite.cases) {
        let name = sample.name.clone().unwrap_or_else(|| number.to_string());
        let place = format!("case {name} of {}", shown(&suite.path));
        let case = Case::from_text(name, place, &sample.input, sample.answer.as_deref())?;
        cases.push(case.with_terms(own_terms(suite, sample.timelimit, sample.matching.as_ref())));
    }
    for extension in &suite.extend {
        let place = || format!("`extend` in {}", shown(&suite.path));
        cases.extend(further_cases(suite, extension).with_context(place)?);
    }
    Ok(cases)
}

/// Those at the top of the file.
pub fn terms(suite: &Suite) -> Terms {
    own_terms(suite, None, None)
}

fn own_terms(suite: &Suite, time_limit: Option<TimeLimit>, matching: Option<&Match>) -> Terms {
    let time_limit = time_limit.or(suite.timelimit).map(|TimeLimit(limit)| limit);
    let mut terms = Terms { time_limit, ..Terms::default() };
    match matching.or(suite.matching.as_ref()) {
        Some(Match::Exact) => terms.layout = Some(Layout::AllWhiteSpace),
        Some(Match::Lines) => terms.layout = Some(Layout::WholeLines),
        Some(&Match::Float { relative_error, absolute_error }) => {
            terms.layout = Some(Layout::TokensPerLine);
            terms.tolerance = Some(Tolerance {
                absolute: absolute_error.unwrap_or_default(),
                relative: relative_error.unwrap_or_default(),
                is_relative_to_output: true,
            });
        }
        Some(Match::Checker { cmd }) => terms.checker_line = Some(cmd.clone()),
        Some(Match::SplitWhitespace) | None => {}
    }
    if suite.is_interactive() {
        terms
            .needs
            .push((Need::Interactor, format!("{} says `type: Interactive`", shown(&suite.path))));
    }
    terms
}

fn further_cases(suite: &Suite, extension: &Extension) -> Result<Vec<Case>> {
    let kind = &extension.kind;
    ensure!(
        kind == "Text",
        "the cases of `type: {kind}` are not here; remove it, or save them in a folder and name that with `type: Text`"
    );
    let folder = suite.folder_of(extension).context("`type: Text` needs a `path`")?;
    let terms = own_terms(suite, extension.timelimit, extension.matching.as_ref());
    let (inputs, mut answers) = match (&extension.inputs, &extension.answers) {
        (Some(inputs), Some(answers)) => (by_stem(&folder, inputs)?, by_stem(&folder, answers)?),
        (None, None) => return Reading { terms, ..Reading::default() }.cases(&folder),
        _ => bail!("`in` and `out` go together"),
    };
    let mut cases: Vec<Case> = Vec::new();
    for (name, input) in inputs {
        let answer = answers.remove(&name);
        cases.push(Case::on_disk(name, input, answer).with_terms(terms.clone()));
    }
    if let Some(answer) = answers.values().next() {
        bail!("{} has no input of the same name", shown(answer));
    }
    Ok(cases)
}

/// The files that a pattern matches. As in `.gitignore`, one with no `/` matches in any folder.
fn by_stem(folder: &Path, pattern: &str) -> Result<BTreeMap<String, PathBuf>> {
    ensure!(
        !pattern.starts_with('!') && !pattern.contains(['{', '\\']),
        "cannot read the pattern `{pattern}`; use only `*`, `**`, `?` and `[…]`"
    );
    let anywhere = if pattern.contains('/') { "" } else { "**/" };
    let glob = Pattern::new(&format!("{anywhere}{}", pattern.trim_start_matches('/')))
        .with_context(|| format!("cannot read the pattern `{pattern}`"))?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };

    let mut found: BTreeMap<String, PathBuf> = BTreeMap::new();
    for file in files_under(folder, &|_| false)? {
        if glob.matches_path_with(&file, options) {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(other) = found.insert(stem, folder.join(&file)) {
                bail!("{} and {} have one name", shown(&other), shown(&folder.join(file)));
            }
        }
    }
    Ok(found)
}
