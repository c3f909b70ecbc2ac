//! A Cargo workspace and the programs in it.

use anyhow::{bail, Context, Result};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package, Target};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The members of a workspace.
pub struct Workspace {
    metadata: Metadata,
}

/// A binary or an example.
#[derive(Clone, Copy)]
pub struct Binary<'a> {
    /// The workspace it is in.
    pub workspace: &'a Workspace,
    /// The package it belongs to.
    pub package: &'a Package,
    /// The target itself.
    pub target: &'a Target,
}

impl Workspace {
    /// The workspace of this manifest, or else of the current directory.
    pub fn load(manifest_path: Option<&Path>) -> Result<Self> {
        let mut command = MetadataCommand::new();
        manifest_path.map(|path| command.manifest_path(path));
        let metadata = command.no_deps().exec().context("cannot read the workspace")?;
        Ok(Self { metadata })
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
            package.targets.iter().map(move |target| Binary { workspace: self, package, target })
        });
        let mut binaries: Vec<Binary<'_>> =
            targets.filter(|binary| binary.target.is_bin() || binary.target.is_example()).collect();
        binaries.sort_by_key(|binary| binary.name());
        binaries
    }
}

impl<'a> Binary<'a> {
    /// The package's name if this is its only binary, and otherwise the target's.
    pub fn name(&self) -> &'a str {
        let binaries = self.package.targets.iter().filter(|target| target.is_bin()).count();
        if self.target.is_bin() && binaries == 1 {
            &self.package.name
        } else {
            &self.target.name
        }
    }

    /// Builds it in release mode, and returns the executable.
    pub fn build(&self) -> Result<PathBuf> {
        let executable =
            self.cargo(&["build", "--release"])?.into_iter().find_map(|message| match message {
                Message::CompilerArtifact(artifact) => artifact.executable,
                _ => None,
            });
        Ok(executable.context("cargo built no executable")?.into())
    }

    /// Runs a Cargo command on this target alone, so that it gets its own features.
    pub(crate) fn cargo(&self, command: &[&str]) -> Result<Vec<Message>> {
        let kind = if self.target.is_example() { "--example" } else { "--bin" };
        let output = cargo()
            .current_dir(self.workspace.root())
            .args(command)
            .args(["--quiet", "--message-format=json-render-diagnostics", kind, &self.target.name])
            .args(["--features", &self.target.required_features.join(",")])
            .arg("--manifest-path")
            .arg(&self.package.manifest_path)
            .arg("--target-dir")
            .arg(self.workspace.target_directory())
            .output()
            .context("cannot run cargo")?;
        if !output.status.success() {
            bail!(
                "cargo cannot build {}:\n{}",
                self.name(),
                String::from_utf8_lossy(&output.stderr).trim_end()
            );
        }
        Ok(Message::parse_stream(&output.stdout[..]).collect::<Result<_, _>>()?)
    }
}

/// The Cargo that started us, or else the one on `PATH`.
pub(crate) fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}
