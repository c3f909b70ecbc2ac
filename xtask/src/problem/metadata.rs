//! What a manifest says of a problem.

use crate::files::is_plain_name;
use anyhow::{ensure, Context, Result};
use bundler::{Binary, LineLayout};
use serde::{Deserialize, Serialize};
use serde_json::{json, Map, Value};
use std::collections::BTreeMap;

const KEYS: &str = "judge, url, time-limit-ms, memory-limit-mb, features, no-default-features, ignore-case, tolerance, layout, checker, interactor, convention, full-score, validator, largest, input-file, output-file";

/// `[package.metadata.problem]`.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Metadata {
    pub judge: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u32>,
    pub memory_limit_mb: Option<u32>,
    pub features: Option<Vec<String>>,
    pub no_default_features: Option<bool>,
    pub ignore_case: Option<bool>,
    pub tolerance: Option<f64>,
    pub layout: Option<LineLayout>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub convention: Option<Convention>,
    pub full_score: Option<f64>,
    pub validator: Option<String>,
    pub largest: Option<Vec<String>>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    #[serde(flatten, skip_serializing)]
    pub unknown: BTreeMap<String, Value>,
}

/// How the commands in the metadata are called, and what their exit statuses mean.
#[derive(Clone, Copy, Default, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Convention {
    #[default]
    Testlib,
    Kattis,
}

impl Metadata {
    pub fn of(binary: &Binary<'_>) -> Result<Self> {
        let package = binary.package;
        let is_a_target = package.targets.iter().any(|target| {
            (target.is_bin() || target.is_example()) && target.name == package.name.as_str()
        });
        ensure!(
            package.metadata["problems"][package.name.as_str()].is_null()
                || is_a_target
                || binary.is_only_binary()
                || binary.target.is_example(),
            "[package.metadata.problems.{}] in {} could be for any of its binaries; name one, or write [package.metadata.problem] for all",
            package.name,
            package.manifest_path
        );
        let mut merged: Map<String, Value> = Map::new();
        for (name, table) in tables(binary) {
            let place = format!("[package.metadata.{name}] in {}", binary.package.manifest_path);
            for (key, value) in table.as_object().with_context(|| format!("{place} is no table"))? {
                // One key at a time, so that an error can name it.
                let alone =
                    Self::from_key(key, value).with_context(|| format!("{place}: `{key}`"))?;
                if !alone.unknown.is_empty() {
                    eprintln!("warning: {place}: `{key}` is none of {KEYS}");
                }
                merged.insert(key.clone(), value.clone());
            }
        }
        Ok(serde_json::from_value(merged.into())?)
    }

    /// The URL alone, whatever is wrong with the other keys.
    pub fn url_of<'a>(binary: &Binary<'a>) -> Option<&'a str> {
        tables(binary).iter().rev().find_map(|(_, table)| table["url"].as_str())
    }

    fn from_key(key: &str, value: &Value) -> Result<Self> {
        let alone: Self = serde_json::from_value(json!({ key: value }))?;
        // Cargo passes `inf` and `nan` on as null.
        let is_number = !value.is_null() || !alone.unknown.is_empty();
        ensure!(is_number, "expected a finite value");
        alone.tolerance.map(check_tolerance).transpose()?;
        for name in [&alone.input_file, &alone.output_file].into_iter().flatten() {
            ensure!(is_plain_name(name), "expected a file's name with no folder, found {name:?}");
        }
        Ok(alone)
    }
}

pub fn check_tolerance(tolerance: f64) -> Result<()> {
    ensure!(tolerance >= 0.0, "cannot be negative");
    ensure!(
        tolerance < 1.0,
        "a tolerance of {tolerance} would accept wrong answers; for six decimal places, write 1e-6"
    );
    Ok(())
}

/// The package's table, which is for its binaries, and then the one for this binary or example.
fn tables<'a>(binary: &Binary<'a>) -> Vec<(String, &'a Value)> {
    let all = &binary.package.metadata;
    let mut tables: Vec<(String, &Value)> = Vec::new();
    if binary.target.is_bin() {
        tables.push(("problem".into(), &all["problem"]));
    }
    let mut names: Vec<&str> = vec![binary.name()];
    if binary.is_only_binary() && binary.package.name != binary.name() {
        names.insert(0, &binary.package.name);
    }
    tables
        .extend(names.into_iter().map(|name| (format!("problems.{name}"), &all["problems"][name])));
    tables.retain(|(_, table)| !table.is_null());
    tables
}
