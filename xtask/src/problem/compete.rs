//! Packages that cargo-compete made: its metadata, and its `testcases/ALIAS.yml`.

use super::metadata::check_tolerance;
use crate::files::{self, shown};
use anyhow::{Context, Result};
use bundler::Binary;
use serde::Deserialize;
use serde_json::Value;
use serde_norway::with::singleton_map;
use std::path::PathBuf;
use std::time::Duration;

/// A binary's alias and its `problem`. Older versions have the alias as the key, and a `name`.
fn entry<'a>(binary: &Binary<'a>) -> Option<(&'a str, &'a Value)> {
    let kind = if binary.target.is_example() { "example" } else { "bin" };
    let entries = binary.package.metadata["cargo-compete"][kind].as_object()?;
    let is_it = |(key, entry): &(&String, &Value)| {
        entry["name"].as_str().unwrap_or(key) == binary.target.name
    };
    let (key, entry) = entries.iter().find(is_it)?;
    Some((entry["alias"].as_str().unwrap_or(key), &entry["problem"]))
}

pub fn alias<'a>(binary: &Binary<'a>) -> Option<&'a str> {
    entry(binary).map(|(alias, _)| alias)
}

pub fn url<'a>(binary: &Binary<'a>) -> Option<&'a str> {
    let (_, problem) = entry(binary)?;
    problem.as_str().or(problem["url"].as_str())
}

/// One `.yml` file.
#[derive(Deserialize)]
pub struct Suite {
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(rename = "type")]
    kind: Option<SuiteKind>,
    pub timelimit: Option<TimeLimit>,
    #[serde(rename = "match", default, with = "singleton_map")]
    pub matching: Option<Match>,
    #[serde(default)]
    pub cases: Vec<Sample>,
    /// Where more cases are.
    #[serde(default)]
    pub extend: Vec<Extension>,
}

#[derive(Deserialize, PartialEq, Eq)]
enum SuiteKind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct TimeLimit(pub Duration);

impl TryFrom<String> for TimeLimit {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        humantime::parse_duration(&text).map(Self).map_err(|error| format!("`timelimit`: {error}"))
    }
}

/// How an output is compared with the answer.
#[derive(Deserialize)]
pub enum Match {
    Exact,
    SplitWhitespace,
    Lines,
    Float {
        relative_error: Option<f64>,
        absolute_error: Option<f64>,
    },
    /// A line for Bash.
    Checker {
        cmd: String,
    },
}

#[derive(Deserialize)]
pub struct Sample {
    pub name: Option<String>,
    #[serde(rename = "in")]
    pub input: String,
    #[serde(rename = "out")]
    pub answer: Option<String>,
    pub timelimit: Option<TimeLimit>,
    #[serde(rename = "match", default, with = "singleton_map")]
    pub matching: Option<Match>,
}

#[derive(Deserialize)]
pub struct Extension {
    #[serde(rename = "type")]
    pub kind: String,
    /// From the folder of the `.yml` file.
    pub path: Option<PathBuf>,
    /// A pattern, as in `.gitignore`.
    #[serde(rename = "in")]
    pub inputs: Option<String>,
    #[serde(rename = "out")]
    pub answers: Option<String>,
    pub timelimit: Option<TimeLimit>,
    #[serde(rename = "match", default, with = "singleton_map")]
    pub matching: Option<Match>,
}

/// Where a package has its `.yml` files.
pub fn folder(binary: &Binary<'_>) -> PathBuf {
    binary.package.manifest_path.with_file_name("testcases").into()
}

impl Suite {
    /// The binary's own, if it has one.
    pub fn of(binary: &Binary<'_>) -> Result<Option<Self>> {
        let Some(alias) = alias(binary) else { return Ok(None) };
        let path = folder(binary).join(format!("{alias}.yml"));
        if !path.exists() {
            return Ok(None);
        }
        let suite = Self::parse(&files::read_text(&path)?)
            .with_context(|| format!("in {}", shown(&path)))?;
        Ok(Some(Self { path, ..suite }))
    }

    fn parse(text: &str) -> Result<Self> {
        let suite: Self = serde_norway::from_str(text)?;
        let of_cases = suite.cases.iter().map(|case| &case.matching);
        let of_folders = suite.extend.iter().map(|extension| &extension.matching);
        for matching in of_cases.chain(of_folders).chain([&suite.matching]) {
            if let Some(Match::Float { relative_error, absolute_error }) = *matching {
                let mut errors = [relative_error, absolute_error].into_iter().flatten();
                errors.try_for_each(check_tolerance).context("`match`")?;
            }
        }
        Ok(suite)
    }

    pub fn is_interactive(&self) -> bool {
        self.kind == Some(SuiteKind::Interactive)
    }

    /// The folder that an entry of `extend` names.
    pub fn folder_of(&self, extension: &Extension) -> Option<PathBuf> {
        Some(self.path.parent()?.join(extension.path.as_ref()?).components().collect())
    }
}
