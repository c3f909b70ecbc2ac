//! A Cargo workspace and the programs in it.

use super::judge::{Judge, OwnJudges};
use anyhow::{Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use std::path::{Path, PathBuf};

/// The members of a workspace.
pub struct Workspace {
    metadata: Metadata,
    judges: OwnJudges,
    /// Where the user is: the folder of the manifest that was named, or else the current one.
    folder: PathBuf,
}

/// A binary or an example.
#[derive(Clone)]
pub struct Binary<'a> {
    /// The workspace it is in.
    pub workspace: &'a Workspace,
    /// The package it belongs to.
    pub package: &'a Package,
    /// The target itself.
    pub target: &'a Target,
    /// What to build it with, besides the features that it requires.
    pub features: Features,
}

/// A choice among a package's features.
#[derive(Clone, Default, Hash, PartialEq, Eq)]
pub struct Features {
    /// As for Cargo's `--features`.
    pub named: Vec<String>,
    /// As for Cargo's `--no-default-features`.
    pub no_default: bool,
}

impl Workspace {
    /// The workspace of this manifest, or else of the current directory.
    pub fn load(manifest_path: Option<&Path>) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(path) = manifest_path {
            command.manifest_path(path);
        }
        let metadata = command.no_deps().exec().context("cannot read the workspace")?;
        let folder = match manifest_path {
            Some(path) => path.canonicalize()?.with_file_name(""),
            None => Path::new(".").canonicalize()?,
        };
        Ok(Self { judges: OwnJudges::of(&metadata), metadata, folder })
    }

    /// The innermost member whose folder it was loaded from.
    pub fn current_package(&self) -> Option<&Package> {
        let holds_user = |package: &&Package| {
            let own = package.manifest_path.with_file_name("").canonicalize();
            own.is_ok_and(|own| self.folder.starts_with(own))
        };
        self.packages()
            .iter()
            .filter(holds_user)
            .max_by_key(|package| package.manifest_path.iter().count())
    }

    /// The judge of this name, as `[workspace.metadata.judges]` defines or adjusts it.
    pub fn judge(&self, name: &str) -> Result<&Judge> {
        self.judges.named(name)
    }

    /// The judge that lives on this host, whether the workspace's own or a built-in one.
    pub fn judge_at_host(&self, host: &str) -> Option<&Judge> {
        self.judges.at_host(host).or(Judge::at_host(host))
    }

    /// The folder of the root manifest.
    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// Where Cargo builds.
    pub fn target_directory(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// Every member.
    pub fn packages(&self) -> &[Package] {
        &self.metadata.packages
    }

    /// Every binary and example, by name.
    pub fn binaries(&self) -> Vec<Binary<'_>> {
        let targets = self.packages().iter().flat_map(|package| {
            let binary = move |target| Binary {
                workspace: self,
                package,
                target,
                features: Features::default(),
            };
            package.targets.iter().map(binary)
        });
        let mut binaries: Vec<Binary<'_>> =
            targets.filter(|binary| binary.target.is_bin() || binary.target.is_example()).collect();
        binaries.sort_by_key(|binary| binary.name());
        binaries
    }
}

impl<'a> Binary<'a> {
    /// The target's name.
    pub fn name(&self) -> &'a str {
        &self.target.name
    }

    /// Whether its package's name can mean nothing but it.
    pub fn is_only_binary(&self) -> bool {
        let binaries = self.package.targets.iter().filter(|target| target.is_bin());
        self.target.is_bin() && binaries.count() == 1
    }

    /// Whether another package has a binary or an example of its name.
    pub fn has_namesake(&self) -> bool {
        let is_namesake =
            |other: &Binary<'_>| other.name() == self.name() && other.package.id != self.package.id;
        self.workspace.binaries().iter().any(is_namesake)
    }

    pub(crate) fn features_to_add(&self) -> Vec<String> {
        [&self.target.required_features[..], &self.features.named].concat()
    }
}
