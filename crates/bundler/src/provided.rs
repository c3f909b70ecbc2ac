//! The judge's own versions of the crates that it has, to check a bundle against.

use crate::resolve::Crate;
use crate::workspace::cargo;
use crate::{Judge, Workspace};
use anyhow::{ensure, Context, Result};
use cargo_metadata::Message;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Builds `crates` as the judge has them, and returns the flags that show them to rustc.
pub fn extern_flags(
    crates: &[&Crate],
    judge: &Judge,
    workspace: &Workspace,
) -> Result<Vec<String>> {
    if crates.is_empty() {
        return Ok(Vec::new());
    }
    let mut manifest = "[workspace]\n[package]\nname = \"judge\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n[dependencies]\n".to_owned();
    for krate in crates {
        let name = krate.package.name.as_str();
        let features = toml::Value::from(krate.features.clone());
        manifest += &format!(
            "{name} = {{ version = \"={}\", default-features = false, features = {features} }}\n",
            judge.crates[name]
        );
    }
    let mut hasher = DefaultHasher::new();
    manifest.hash(&mut hasher);
    let target = workspace.target_directory().join("judge-crates");
    let folder = target.join(format!("{:016x}", hasher.finish()));
    if !folder.join("Cargo.toml").exists() {
        std::fs::create_dir_all(&folder)?;
        std::fs::write(folder.join("lib.rs"), "")?;
        std::fs::write(folder.join("Cargo.toml"), manifest)?;
    }

    let mut command = cargo();
    command.current_dir(workspace.root()).args([
        "build",
        "--release",
        "--quiet",
        "--message-format=json",
    ]);
    let output = command
        .arg("--manifest-path")
        .arg(folder.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(target)
        .output()?;
    ensure!(
        output.status.success(),
        "cannot build {}'s versions of the crates, which the first check has to download:\n{}",
        judge.name,
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    let mut flags = Vec::new();
    for message in Message::parse_stream(&output.stdout[..]) {
        let Message::CompilerArtifact(artifact) = message? else { continue };
        if crates.iter().any(|krate| krate.name == artifact.target.name) {
            let library = artifact.filenames.first().context("cargo built no library")?;
            flags.push(format!("--extern={}={library}", artifact.target.name));
            flags.extend(library.parent().map(|folder| format!("-Ldependency={folder}")));
        }
    }
    Ok(flags)
}
