//! Problems, as cargo metadata describes them.

pub mod compete;
mod metadata;
mod select;
pub mod testdata;
pub mod tools;

pub use metadata::{Convention, Metadata};
pub use select::Selection;

use crate::address::Address;
use crate::progress::{self, while_doing};
use anyhow::{Context, Result};
use bundler::{Binary, Bundle, Form, Judge, Workspace};
use compete::Suite;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub struct Problem<'a> {
    pub binary: Binary<'a>,
    pub metadata: Metadata,
    /// What cargo-compete has downloaded for it.
    pub suite: Option<Suite>,
    /// The name of the judge that it was first built for, and the executable.
    built: OnceLock<(String, PathBuf)>,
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
    pub fn select(
        workspace: &'a Workspace,
        names: &[String],
        selection: &Selection,
    ) -> Result<Vec<Self>> {
        let binaries = selection.binaries(workspace, names)?;
        binaries.into_iter().map(|binary| Self::new(binary, selection)).collect()
    }

    fn new(mut binary: Binary<'a>, selection: &Selection) -> Result<Self> {
        let (metadata, suite) = (Metadata::of(&binary)?, Suite::of(&binary)?);
        binary.features = selection.features();
        binary.features.named.extend(metadata.features.iter().flatten().cloned());
        binary.features.no_default |= metadata.no_default_features == Some(true);
        Ok(Self { binary, metadata, suite, built: OnceLock::new() })
    }

    pub fn name(&self) -> &'a str {
        self.binary.name()
    }

    pub fn uses_judge_io(&self) -> bool {
        self.binary.package.dependencies.iter().any(|used| used.name == "judge-io")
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

    /// The judge asked for, or else the problem's own.
    pub fn judge(&self, asked: Option<&str>) -> Result<&'a Judge> {
        let workspace = self.binary.workspace;
        if let Some(name) = asked {
            return workspace.judge(name);
        }
        let at_url =
            compete::url(&self.binary).and_then(|url| Address::new(url, "").judge_in(workspace));
        let name = self.metadata.judge.as_ref().unwrap_or(&at_url.unwrap_or(Judge::generic()).name);
        workspace.judge(name).with_context(|| format!("in {}", self.binary.package.manifest_path))
    }

    /// What to bundle for the judge asked for, or else for the problem's own. The last is the one
    /// to submit.
    pub fn bundles(&self, asked: Option<&str>) -> Result<Vec<(Language, &'a Judge)>> {
        let judge = self.judge(asked)?;
        Ok(match (judge.takes_rust(), asked) {
            (true, _) => vec![(Language::Rust, judge)],
            (false, Some(_)) => vec![(Language::C, judge)],
            (false, None) => {
                match bundler::c::check_set_up(self.binary.workspace) {
                    Ok(()) => vec![(Language::Rust, Judge::generic()), (Language::C, judge)],
                    Err(lack) => {
                        let (name, own) = (&judge.name, self.name());
                        eprintln!("note: {own}.rs cannot be submitted to {name}, which gets C, and {lack:#}");
                        vec![(Language::Rust, Judge::generic())]
                    }
                }
            }
        })
    }

    /// Makes a bundle, and passes on what the bundler has to say about it.
    pub fn bundle(&self, language: Language, judge: &Judge, form: Form) -> Result<Bundle> {
        let label = format!("{}.{}", self.name(), language.extension());
        let on_step = |step: &str| progress::describe(format!("bundling {label}: {step}"));
        let bundle = match language {
            Language::Rust => bundler::bundle(&self.binary, judge, form, &on_step),
            Language::C => bundler::c::bundle(&self.binary, judge, self.memory_limit(), &on_step),
        };
        let bundle = bundle.with_context(|| label.clone())?;
        for note in &bundle.notes {
            progress::interject(|| eprintln!("note: {label}: {note}"));
        }
        Ok(bundle)
    }

    /// Cargo's build, with the judge's cfgs.
    pub fn build(&self, judge: &Judge) -> Result<PathBuf> {
        if let Some((_, executable)) = self.built.get().filter(|(name, _)| *name == judge.name) {
            return Ok(executable.clone());
        }
        let executable =
            while_doing(format!("building {}", self.name()), || self.binary.build_for(judge))?;
        self.built.get_or_init(|| (judge.name.clone(), executable.clone()));
        Ok(executable)
    }

    /// Builds those of one package and one judge together, which Cargo then does side by side.
    pub fn build_ahead(problems: &[Self], judge: Option<&str>) -> Result<()> {
        let mut waiting: Vec<(&Self, &Judge)> = Vec::new();
        for problem in problems {
            waiting.push((problem, problem.judge(judge)?));
        }
        while let Some((first, judge)) = waiting.pop() {
            let goes_along = |(other, own): &mut (&Self, &Judge)| {
                own.name == judge.name && first.binary.builds_with(&other.binary)
            };
            let others: Vec<&Self> =
                waiting.extract_if(.., goes_along).map(|(other, _)| other).collect();
            let binaries: Vec<&Binary<'_>> = others.iter().map(|other| &other.binary).collect();
            let message = format!("building {}", first.binary.package.name);
            // One that does not compile is reported when its own turn comes.
            let built = while_doing(message, || first.binary.build_with(&binaries, judge))
                .unwrap_or_default();
            for (problem, executable) in [first].into_iter().chain(others).zip(built) {
                problem.built.get_or_init(|| (judge.name.clone(), executable));
            }
        }
        Ok(())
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
            let bundle = while_doing(format!("bundling {label}"), || {
                self.bundle(language, judge, Form::Minified)
            })?;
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
