//! Problems, as cargo metadata describes them.

use anyhow::{ensure, Context, Result};
use bundler::{Binary, Bundle, Judge, Workspace};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

/// Assumed where a judge's own is unknown.
const DEFAULT_TIME_LIMIT_MS: u32 = 2000;

/// `[package.metadata.problem]`.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Metadata {
    pub judge: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u32>,
    pub memory_limit_mb: Option<u32>,
    #[serde(flatten, skip_serializing)]
    pub unknown: BTreeMap<String, serde_json::Value>,
}

pub struct Problem<'a> {
    pub binary: Binary<'a>,
    pub metadata: Metadata,
}

/// The language of a bundle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Rust,
    C,
}

impl Language {
    pub fn extension(self) -> &'static str {
        if self == Self::Rust {
            "rs"
        } else {
            "c"
        }
    }
}

impl<'a> Problem<'a> {
    /// The binaries or examples of these names. With no names: every package that has problem
    /// metadata, or every binary if none has.
    pub fn select(workspace: &'a Workspace, names: &[String]) -> Result<Vec<Self>> {
        let all = workspace.binaries();
        let mut chosen: Vec<Binary<'_>> = Vec::new();
        for name in names {
            let by_package =
                |binary: &&Binary<'_>| binary.target.is_bin() && binary.package.name == name;
            let mut found: Vec<&Binary<'_>> =
                all.iter().filter(|binary| binary.name() == name).collect();
            if found.is_empty() {
                found = all
                    .iter()
                    .filter(|binary| by_package(binary) || binary.target.name == *name)
                    .collect();
            }
            let names: Vec<&str> = all.iter().map(Binary::name).collect();
            ensure!(
                !found.is_empty(),
                "no problem is called `{name}`; there are: {}",
                names.join(", ")
            );
            chosen.extend(found);
        }
        if names.is_empty() {
            let any_has_metadata = all.iter().any(has_metadata);
            chosen.extend(all.iter().filter(|binary| {
                binary.target.is_bin() && (has_metadata(binary) || !any_has_metadata)
            }));
        }
        for pair in chosen.windows(2).filter(|pair| pair[0].name() == pair[1].name()) {
            let [a, b] = [pair[0], pair[1]].map(|binary| &binary.target.src_path);
            ensure!(a == b, "both {a} and {b} are called `{}`; rename one", pair[0].name());
        }
        chosen.into_iter().map(Self::new).collect()
    }

    fn new(binary: Binary<'a>) -> Result<Self> {
        let place = || format!("[package.metadata.problem] in {}", binary.package.manifest_path);
        let mut metadata = Metadata::default();
        if has_metadata(&binary) {
            metadata =
                Metadata::deserialize(&binary.package.metadata["problem"]).with_context(place)?;
        }
        for key in metadata.unknown.keys() {
            eprintln!(
                "warning: {}: `{key}` is none of judge, url, time-limit-ms, memory-limit-mb",
                place()
            );
        }
        Ok(Self { binary, metadata })
    }

    pub fn name(&self) -> &'a str {
        self.binary.name()
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_millis(self.metadata.time_limit_ms.unwrap_or(DEFAULT_TIME_LIMIT_MS).into())
    }

    pub fn testdata(&self) -> PathBuf {
        self.binary.workspace.root().join("testdata").join(self.name())
    }

    pub fn judge(&self) -> Result<&'static Judge> {
        let judge = self.metadata.judge.as_deref().map_or(Ok(Judge::generic()), Judge::named);
        judge.with_context(|| format!("in {}", self.binary.package.manifest_path))
    }

    /// What to bundle for the judge asked for, or else for the problem's own. The last is the one
    /// to submit.
    pub fn bundles(
        &self,
        asked: Option<&'static Judge>,
    ) -> Result<Vec<(Language, &'static Judge)>> {
        let judge = asked.map_or_else(|| self.judge(), Ok)?;
        Ok(match (judge.takes_rust(), asked) {
            (true, _) => vec![(Language::Rust, judge)],
            (false, Some(_)) => vec![(Language::C, judge)],
            (false, None) if bundler::c::is_target_installed() => {
                vec![(Language::Rust, Judge::generic()), (Language::C, judge)]
            }
            (false, None) => {
                eprintln!(
                    "note: {} takes no Rust, so {}.rs cannot be submitted there. For a .c file, run: {}",
                    judge.name,
                    self.name(),
                    bundler::c::INSTALL_TARGET
                );
                vec![(Language::Rust, Judge::generic())]
            }
        })
    }

    pub fn bundle(&self, language: Language, judge: &Judge, minify: bool) -> Result<Bundle> {
        let bundle = match language {
            Language::Rust => bundler::bundle(self.binary, judge, minify),
            Language::C => bundler::c::bundle(self.binary, judge),
        };
        bundle.with_context(|| format!("{}.{}", self.name(), language.extension()))
    }

    /// The solver as Cargo builds it, or each of its bundles.
    pub fn solvers(&self, bundled: bool, judge: Option<&'static Judge>) -> Result<Vec<Solver>> {
        if !bundled {
            return Ok(vec![Solver {
                label: self.name().to_owned(),
                executable: self.binary.build()?,
                _bundle: None,
            }]);
        }
        let solver = |(language, judge): (Language, &Judge)| {
            let bundle = self.bundle(language, judge, true)?;
            let label = format!("{}.{}", self.name(), language.extension());
            let executable = bundle
                .executable
                .clone()
                .with_context(|| format!("no C compiler to run {label} with"))?;
            Ok(Solver { label, executable, _bundle: Some(bundle) })
        };
        self.bundles(judge)?.into_iter().map(solver).collect()
    }

    /// The solver as Cargo builds it, or the file to submit.
    pub fn solver(&self, bundled: bool) -> Result<Solver> {
        self.solvers(bundled, None)?.pop().context("nothing was built")
    }
}

fn has_metadata(binary: &Binary<'_>) -> bool {
    binary.target.is_bin() && binary.package.metadata.get("problem").is_some()
}

/// An executable that answers a problem.
pub struct Solver {
    pub label: String,
    pub executable: PathBuf,
    /// Owns the executable, if it is a bundle's.
    _bundle: Option<Bundle>,
}
