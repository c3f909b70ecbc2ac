//! Problems, as cargo metadata describes them.

mod metadata;
mod tools;

pub use metadata::Metadata;
pub use tools::Tools;

use crate::progress::{self, while_doing};
use anyhow::{ensure, Context, Result};
use bundler::{Binary, Bundle, Judge, Workspace};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Assumed where a judge's own is unknown.
const DEFAULT_TIME_LIMIT_MS: u32 = 2000;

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
        Ok(Self { binary, metadata: Metadata::of(binary)? })
    }

    pub fn name(&self) -> &'a str {
        self.binary.name()
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_millis(self.metadata.time_limit_ms.unwrap_or(DEFAULT_TIME_LIMIT_MS).into())
    }

    /// In bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        self.metadata.memory_limit_mb.map(|limit| u64::from(limit) << 20)
    }

    /// The package's folder.
    pub fn folder(&self) -> &'a Path {
        let manifest = self.binary.package.manifest_path.as_std_path();
        manifest.parent().unwrap_or(manifest)
    }

    pub fn testdata(&self) -> PathBuf {
        self.binary.workspace.root().join("testdata").join(self.name())
    }

    /// The judge asked for, or else the problem's own.
    pub fn judge(&self, asked: Option<&str>) -> Result<&'a Judge> {
        let workspace = self.binary.workspace;
        if let Some(name) = asked {
            return workspace.judge(name);
        }
        let name = self.metadata.judge.as_ref().unwrap_or(&Judge::generic().name);
        workspace.judge(name).with_context(|| format!("in {}", self.binary.package.manifest_path))
    }

    /// What to bundle for the judge asked for, or else for the problem's own. The last is the one
    /// to submit.
    pub fn bundles(&self, asked: Option<&str>) -> Result<Vec<(Language, &'a Judge)>> {
        let judge = self.judge(asked)?;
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

    /// Makes a bundle, and passes on what the bundler has to say about it.
    pub fn bundle(&self, language: Language, judge: &Judge, minify: bool) -> Result<Bundle> {
        let label = format!("{}.{}", self.name(), language.extension());
        let on_step = |step: &str| progress::describe(format!("bundling {label}: {step}"));
        let bundle = match language {
            Language::Rust => bundler::bundle_with_progress(self.binary, judge, minify, &on_step),
            Language::C => bundler::c::bundle_within(self.binary, judge, self.memory_limit()),
        };
        let bundle = bundle.with_context(|| label.clone())?;
        for remark in &bundle.remarks {
            progress::interject(|| eprintln!("{}: {label}: {remark}", remark.level()));
        }
        Ok(bundle)
    }

    /// Cargo's build, with the judge's cfgs.
    pub fn build(&self, judge: &Judge) -> Result<PathBuf> {
        while_doing(format!("building {}", self.name()), || self.binary.build_for(judge))
    }

    /// The solver as Cargo builds it, or each of its bundles.
    pub fn solvers(&self, bundled: bool, judge: Option<&str>) -> Result<Vec<Solver>> {
        if !bundled {
            return Ok(vec![Solver {
                label: self.name().to_owned(),
                executable: self.build(self.judge(judge)?)?,
                bundle: None,
            }]);
        }
        let solver = |(language, judge): (Language, &Judge)| {
            let label = format!("{}.{}", self.name(), language.extension());
            let bundle =
                while_doing(format!("bundling {label}"), || self.bundle(language, judge, true))?;
            let executable = bundle
                .executable
                .clone()
                .with_context(|| format!("no C compiler to run {label} with"))?;
            Ok(Solver { label, executable, bundle: Some(bundle) })
        };
        self.bundles(judge)?.into_iter().map(solver).collect()
    }

    /// The solver as Cargo builds it, or the file to submit.
    pub fn solver(&self, bundled: bool, judge: Option<&str>) -> Result<Solver> {
        self.solvers(bundled, judge)?.pop().context("nothing was built")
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
    bundle: Option<Bundle>,
}

impl Solver {
    pub fn c_source(&self) -> Option<&str> {
        let is_c = self.label.ends_with(&format!(".{}", Language::C.extension()));
        match &self.bundle {
            Some(bundle) if is_c => Some(&bundle.source),
            _ => None,
        }
    }
}
