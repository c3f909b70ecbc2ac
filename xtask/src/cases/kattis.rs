//! Packages in Kattis's problem package format, legacy or current, whole or only their `data`.

use crate::files::{self, shown};
use crate::judging::{Layout, Need, Terms, Tolerance};
use anyhow::{ensure, Context, Result};
use serde_norway::Value;
use std::path::{Path, PathBuf};
use std::time::Duration;
use walkdir::WalkDir;

/// The parts of a package beside `data`. Any other folder there is the user's.
const OTHER_PARTS: [&str; 16] = [
    "answer_validators",
    "attachments",
    "generators",
    "graders",
    "include",
    "input_format_validators",
    "input_validators",
    "input_visualizer",
    "output_validator",
    "output_validators",
    "output_visualizer",
    "problem_statement",
    "solution",
    "statement",
    "static_validator",
    "submissions",
];
/// These test the package's validators, and not a solution.
const VALIDATOR_TESTS: [&str; 3] = ["invalid_input", "invalid_output", "invalid_answer"];
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const DEFAULT_MAX_SCORE: f64 = 100.0;
/// A share of the score may have no exact decimal, and validators print six places or more.
const SCORE_ROUNDING: f64 = 1e-6;

fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").is_file() && folder.join("data").is_dir()
}

fn is_data(folder: &Path) -> bool {
    let is_called_so = folder.ends_with("data");
    folder.join("secret").is_dir()
        || is_called_so
            && (folder.join("sample").is_dir() || folder.parent().is_some_and(is_package))
}

/// Whether the files around an input show that it is in this format.
pub fn has(input: &Path) -> bool {
    let has_settings = |folder: &Path| GROUP_FILES.iter().any(|name| folder.join(name).is_file());
    let is_group = |folder: &Path| {
        ["sample", "secret"].iter().any(|name| folder.ends_with(name))
            && folder.parent().is_some_and(is_data)
    };
    input.ancestors().any(|folder| is_package(folder) || is_group(folder) || has_settings(folder))
}

pub fn holds_no_cases(folder: &Path, is_kattis: bool) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let parent = folder.parent().unwrap_or(folder);
    let tests_a_validator =
        VALIDATOR_TESTS.contains(&name.trim_end_matches('s')) || name == "valid_output";
    name.ends_with(".files") && folder.with_extension("in").is_file()
        || tests_a_validator && (is_kattis || is_data(parent))
        || OTHER_PARTS.contains(&&*name) && is_package(parent)
}

/// One `.yaml` file.
struct Settings {
    path: PathBuf,
    values: Value,
}

impl Settings {
    fn read(path: PathBuf) -> Result<Option<Self>> {
        if !path.is_file() {
            return Ok(None);
        }
        let values = serde_norway::from_str(&files::read_text(&path)?)
            .with_context(|| format!("in {}", shown(&path)))?;
        Ok(Some(Self { path, values }))
    }

    /// A list, or a string of words.
    fn words(&self, key: &str) -> Result<Option<Vec<String>>> {
        let word = |value: &Value| match value {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        let words = match &self.values[key] {
            Value::Null => return Ok(None),
            Value::String(text) => Some(text.split_whitespace().map(str::to_owned).collect()),
            Value::Sequence(items) => items.iter().map(word).collect(),
            _ => None,
        };
        words.map(Some).with_context(|| format!("{} is no list of words", self.place(key)))
    }

    fn place(&self, key: &str) -> String {
        format!("`{key}` in {}", shown(&self.path))
    }
}

/// Adds what the `.yaml` files around an input say.
pub fn add_terms(input: &Path, terms: &mut Terms) -> Result<()> {
    terms.solver_files = Some(input.with_extension("files")).filter(|folder| folder.is_dir());
    let package = input.ancestors().find(|folder| is_package(folder));
    let problem = package.map(|folder| Settings::read(folder.join("problem.yaml"))).transpose()?;
    let problem = problem.flatten();
    // The nearest first.
    let mut levels: Vec<Settings> = Vec::new();
    if has(input) {
        levels.extend(Settings::read(input.with_extension("yaml"))?);
    }
    for folder in input.ancestors().skip(1).take_while(|&folder| Some(folder) != package) {
        for name in GROUP_FILES {
            levels.extend(Settings::read(folder.join(name))?);
        }
    }
    if problem.is_none() && levels.is_empty() {
        return Ok(());
    }

    let mut kinds: Vec<String> = Vec::new();
    let mut arguments: Vec<(String, Vec<String>)> = Vec::new();
    if let Some(problem) = &problem {
        kinds = add_problem(problem, terms)?;
        arguments.extend(nearest_words([problem], &["validator_flags"])?);
    }
    arguments.extend(nearest_words(&levels, &["output_validator_args", "output_validator_flags"])?);
    terms.validator_arguments = arguments.iter().flat_map(|(_, words)| words.clone()).collect();
    if !kinds.iter().any(|kind| kind == "custom" || kind == "interactive") {
        terms.ignores_case = Some(true);
        for (place, words) in &arguments {
            follow_default_validator(words, place, terms).context(place.clone())?;
        }
    }
    terms.solver_arguments = nearest_words(&levels, &["args"])?.unwrap_or_default().1;
    for level in levels.iter().chain(&problem) {
        ensure!(
            level.values["grading"]["objective"] != "min",
            "{} has `objective: min`, and only a score to raise can be judged here",
            level.place("grading")
        );
    }
    let is_scored = problem.as_ref().is_some_and(|problem| {
        kinds.iter().any(|kind| kind == "scoring") && problem.values["validation"].is_null()
    });
    terms.full_score = full_score(input, &levels, is_scored);
    Ok(())
}

/// The words of the first of these files that has one of the keys, after their place.
fn nearest_words<'a>(
    levels: impl IntoIterator<Item = &'a Settings>,
    keys: &[&str],
) -> Result<Option<(String, Vec<String>)>> {
    for level in levels {
        for key in keys {
            if let Some(words) = level.words(key)? {
                return Ok(Some((level.place(key), words)));
            }
        }
    }
    Ok(None)
}

/// Follows `problem.yaml`, and returns its words for the kind of problem.
fn add_problem(problem: &Settings, terms: &mut Terms) -> Result<Vec<String>> {
    let limits = &problem.values["limits"];
    let seconds = limits["time_limit"].as_f64();
    terms.time_limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    terms.memory_limit = limits["memory"].as_u64().map(|mebibytes| mebibytes.min(1 << 20) << 20);

    let mut kinds = problem.words("type")?.unwrap_or_default();
    kinds.extend(problem.words("validation")?.unwrap_or_default());
    if problem.path.with_file_name("output_validator").is_dir() {
        kinds.push("custom".into());
    }
    let is = |kind: &str| kinds.iter().any(|own| own == kind);
    let file = shown(&problem.path);
    ensure!(!is("multi-pass"), "{file} says `multi-pass`, and only one pass can be run here");
    let how = "which is called with `convention = \"kattis\"`";
    if is("interactive") {
        terms.needs.push((Need::Interactor, format!("{file} has an interactive validator, {how}")));
    } else if is("custom") {
        terms.needs.push((Need::Checker, format!("{file} has its own output validator, {how}")));
    }
    Ok(kinds)
}

fn follow_default_validator(arguments: &[String], place: &str, terms: &mut Terms) -> Result<()> {
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        match word.as_str() {
            "case_sensitive" => terms.ignores_case = Some(false),
            "space_change_sensitive" => terms.layout = Some(Layout::AllWhiteSpace),
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let error = words.next().and_then(|number| number.parse::<f64>().ok());
                let error = error.with_context(|| format!("`{word}` needs a number"))?;
                ensure!(error >= 0.0, "`{word}` cannot be negative");
                let tolerance: &mut Tolerance = terms.tolerance.get_or_insert_default();
                if word != "float_relative_tolerance" {
                    tolerance.absolute = error;
                }
                if word != "float_absolute_tolerance" {
                    tolerance.relative = error;
                }
            }
            _ => terms.needs.push((
                Need::Checker,
                format!("{place} has `{word}`, which only the package's own validator knows"),
            )),
        }
    }
    Ok(())
}

/// The case's share of its group's `max_score`. `is_scored` gives `secret` the format's default.
fn full_score(input: &Path, levels: &[Settings], is_scored: bool) -> Option<f64> {
    let secret = input.ancestors().find(|folder| folder.ends_with("secret"))?;
    let group = levels
        .iter()
        .find(|level| level.path.ends_with(GROUP_FILES[0]) && level.path.starts_with(secret));
    let folder = group.and_then(|group| group.path.parent()).unwrap_or(secret);
    let values = group.map_or(&Value::Null, |group| &group.values);
    let most = match &values["max_score"] {
        Value::Null if is_scored && folder == secret => DEFAULT_MAX_SCORE,
        stated => stated.as_f64()?,
    };
    if values["score_aggregation"] == "min" {
        return Some(most);
    }
    let is_input = |path: &Path| path.extension().is_some_and(|extension| extension == "in");
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    let cases = entries.filter_entry(|entry| !holds_no_cases(entry.path(), true)).flatten();
    let count = cases.filter(|entry| is_input(entry.path())).count();
    let shared = most - values["static_validation_score"].as_f64().unwrap_or(0.0);
    Some(shared / count as f64 - SCORE_ROUNDING)
}
