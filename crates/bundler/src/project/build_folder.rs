//! Where Cargo builds for us, so that no other program is ever taken for the user's.
//!
//! Cargo knows a local package by its name and its path from the workspace's root, and trusts the
//! times of its files. So in a target folder that two workspaces share, it takes one's package for
//! the other's. It also gives all binaries of one name the same file.

use super::{Binary, Workspace};
use crate::compiler::cargo;
use anyhow::{ensure, Context, Result};
use serde::Deserialize;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A folder that plain `cargo` never builds in. Nobody else uses it while this value lives.
pub struct BuildFolder {
    path: PathBuf,
    triple: Option<String>,
    _lock: File,
}

#[derive(Deserialize)]
struct LockFile {
    package: Vec<LockedPackage>,
}

#[derive(Deserialize)]
struct LockedPackage {
    name: String,
    version: String,
    /// A local package has none.
    source: Option<String>,
}

impl BuildFolder {
    /// Builds with equal `settings` share a folder, and keep each other's downloaded crates.
    pub fn claim(binary: &Binary<'_>, settings: impl Hash, triple: Option<&str>) -> Result<Self> {
        let workspace = binary.workspace;
        let path = workspace.target_directory().join("judges").join(digest((settings, triple)));
        let lock = fs::create_dir_all(&path)
            .and_then(|()| File::create(path.join("lock")))
            .and_then(|file| file.lock().map(|()| file))
            .with_context(|| format!("cannot lock {}", path.display()))?;
        let folder = Self { path, triple: triple.map(str::to_owned), _lock: lock };

        let (record, user) = (folder.path.join("last-user"), user_of(binary)?);
        if fs::read_to_string(&record).is_ok_and(|last| last != user) {
            folder.forget_local_packages(workspace)?;
        }
        fs::write(record, user)?;
        Ok(folder)
    }

    /// Makes a Cargo command work here.
    pub fn direct<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.args(self.triple.iter().flat_map(|triple| ["--target", triple]));
        // Cargo cleans only a folder that it made itself.
        let own = self.path.join("cargo");
        command.arg("--release").arg("--target-dir").arg(&own).env("CARGO_BUILD_BUILD_DIR", own)
    }

    /// Moves an executable to where only a newer build of the same program can replace it.
    pub fn set_aside(&self, binary: &Binary<'_>, executable: &Path) -> Result<PathBuf> {
        let program = (&binary.package.id, &binary.target.kind, &binary.features);
        let own = self.path.join("programs").join(digest(program));
        let path = own.join(executable.file_name().unwrap_or_default());
        fs::create_dir_all(own)
            .and_then(|()| fs::rename(executable, &path))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    fn forget_local_packages(&self, workspace: &Workspace) -> Result<()> {
        let run = |command: &mut Command| {
            let output = command.current_dir(workspace.root()).output()?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
            Ok(())
        };
        // This only adds what the lock file lacks, as the build would.
        run(cargo().args(["update", "--workspace", "--quiet"]))?;
        let locked: LockFile =
            toml::from_str(&fs::read_to_string(workspace.root().join("Cargo.lock"))?)?;
        let local = locked.package.iter().filter(|package| package.source.is_none());
        let names = local.map(|package| format!("--package={}@{}", package.name, package.version));
        run(self.direct(cargo().args(["clean", "--quiet"]).args(names)))
    }
}

/// Differs for two binaries whose files Cargo could confuse.
fn user_of(binary: &Binary<'_>) -> Result<String> {
    let root = binary.workspace.root().canonicalize()?;
    let target = binary.workspace.target_directory().canonicalize()?;
    // A workspace that is moved together with its target folder stays the same user.
    let workspace = target.strip_prefix(&root).unwrap_or(&root).display();
    // On Windows, even the linker's own output has no hash in its name.
    Ok(if cfg!(windows) && binary.has_namesake() {
        format!("{workspace} {}", binary.package.name)
    } else {
        workspace.to_string()
    })
}

fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
