//! Having Cargo build or check a binary.

use super::build_folder::BuildFolder;
use super::{Binary, Judge};
use crate::compiler::cargo;
use anyhow::{bail, Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::Message;
use std::path::PathBuf;
use std::process::Command;

impl Binary<'_> {
    /// Builds it in release mode, and returns the executable.
    pub fn build(&self) -> Result<PathBuf> {
        self.build_for(Judge::generic())
    }

    /// Likewise, with the judge's cfgs and variables set for every crate.
    pub fn build_for(&self, judge: &Judge) -> Result<PathBuf> {
        Ok(self.build_with(&[], judge)?.remove(0))
    }

    /// Whether one call of Cargo can build both, each just as it would alone.
    pub fn builds_with(&self, other: &Self) -> bool {
        self.package.id == other.package.id
            && self.target.is_example() == other.target.is_example()
            && self.target.required_features == other.target.required_features
            && self.features == other.features
    }

    /// Its executable, and then those of the `others` that it [builds with](Self::builds_with).
    pub fn build_with(&self, others: &[&Self], judge: &Judge) -> Result<Vec<PathBuf>> {
        let mut command = cargo();
        command.args(["build", "--quiet"]).envs(&judge.env);
        command.args(others.iter().flat_map(|other| other.target_flags()));
        let flags: Vec<String> = judge.cfgs().iter().map(|name| format!("--cfg={name}")).collect();
        add_rustflags(&mut command, &flags);
        let folder = BuildFolder::claim(self, (&flags, &judge.env), None)?;
        let messages = self.run_cargo(command, &folder)?;
        let executable = |binary: &Self| {
            let built = messages.iter().find_map(|message| match message {
                Message::CompilerArtifact(built) if built.target.name == binary.target.name => {
                    built.executable.as_ref()
                }
                _ => None,
            });
            folder.set_aside(binary, built.context("cargo built no executable")?.as_std_path())
        };
        [self].into_iter().chain(others.iter().copied()).map(executable).collect()
    }

    fn target_flags(&self) -> [&str; 2] {
        [if self.target.is_example() { "--example" } else { "--bin" }, &self.target.name]
    }

    /// What Cargo says when it checks this target for `triple`, with these lints on in every crate.
    ///
    /// Naming the triple keeps the copies for build scripts and proc macros apart from the target's.
    pub(crate) fn check(&self, triple: &str, lints: &[&str]) -> Result<Vec<Message>> {
        let mut command = cargo();
        // Only at this verbosity does Cargo repeat what it heard about a dependency that is fresh.
        command.args(["check", "-vv", "--color=never"]);
        let mut flags: Vec<String> = vec!["-Awarnings".into()];
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        add_rustflags(&mut command, &flags);
        self.run_cargo(command, &BuildFolder::claim(self, &flags, Some(triple))?)
    }

    /// Runs a Cargo command on this target alone, so that it gets its own features.
    fn run_cargo(&self, mut command: Command, folder: &BuildFolder) -> Result<Vec<Message>> {
        let output = folder
            .direct(&mut command)
            .current_dir(self.workspace.root())
            .arg("--message-format=json")
            .args(self.target_flags())
            .args(["--features", &self.features_to_add().join(",")])
            .args(self.features.no_default.then_some("--no-default-features"))
            .arg("--manifest-path")
            .arg(&self.package.manifest_path)
            .output()
            .context("cannot run cargo")?;
        // A build script's output may be among the lines, and need not be UTF-8.
        let lines = String::from_utf8_lossy(&output.stdout);
        let messages: Vec<Message> =
            Message::parse_stream(lines.as_bytes()).collect::<Result<_, _>>()?;
        if !output.status.success() {
            bail!("cargo cannot build {}:\n{}", self.name(), failure(&messages, &output.stderr));
        }
        Ok(messages)
    }
}

/// The compiler's errors, or else Cargo's own.
fn failure(messages: &[Message], stderr: &[u8]) -> String {
    let mut errors = String::new();
    for message in messages {
        if let Message::CompilerMessage(said) = message {
            if said.message.level == DiagnosticLevel::Error {
                errors.extend(said.message.rendered.clone());
            }
        }
    }
    if errors.is_empty() {
        let stderr = String::from_utf8_lossy(stderr);
        errors = stderr[stderr.find("\nerror").map_or(0, |at| at + 1)..].to_owned();
    }
    errors.trim_end().to_owned()
}

/// Cargo takes its flags from the first of several places that has any, so they are added there.
fn add_rustflags(cargo: &mut Command, flags: &[String]) {
    if flags.is_empty() {
        return;
    }
    for (variable, separator) in [("CARGO_ENCODED_RUSTFLAGS", "\x1F"), ("RUSTFLAGS", " ")] {
        if let Ok(own) = std::env::var(variable) {
            let own = own.split(separator).filter(|flag| !flag.is_empty());
            let all: Vec<&str> = own.chain(flags.iter().map(String::as_str)).collect();
            cargo.env(variable, all.join(separator));
            return;
        }
    }
    let list = toml::Value::from(flags.to_vec());
    cargo.arg("--config").arg(format!("target.'cfg(all())'.rustflags={list}"));
}
