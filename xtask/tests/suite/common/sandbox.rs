//! Throwaway workspaces.

use super::{root, xtask_command, Ran};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use tempfile::TempDir;

/// A copy of the workspace, with the libraries and some of the problems.
pub struct Sandbox(TempDir);

impl Sandbox {
    /// Its libraries are built already.
    pub fn with(problems: &[&str]) -> Self {
        static BUILT: Once = Once::new();
        let base = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sandbox");
        fs::create_dir_all(&base).unwrap();
        // A test runner may give each test a process of its own.
        let lock = File::create(base.with_extension("lock")).unwrap();
        lock.lock().unwrap();
        BUILT.call_once(|| build_libraries(&base));

        let sandbox = Self::unbuilt(problems);
        copy(&base.join("target"), &sandbox.path("target"));
        sandbox
    }

    pub fn unbuilt(problems: &[&str]) -> Self {
        let sandbox = Self::empty();
        copy_sources(problems, sandbox.0.path());
        sandbox
    }

    pub fn empty() -> Self {
        Self(tempfile::Builder::new().prefix("a sandbox ").tempdir().unwrap())
    }

    /// A workspace of one package with no dependencies, and these lines of problem metadata.
    pub fn lone(metadata: &str, main: &str) -> Self {
        let sandbox = Self::empty();
        sandbox.write("Cargo.toml", "[workspace]\nmembers = [\"lone\"]\nresolver = \"2\"\n");
        sandbox.set_metadata(metadata);
        sandbox.write("lone/src/main.rs", main);
        sandbox
    }

    pub fn set_metadata(&self, lines: &str) {
        let package = "[package]\nname = \"lone\"\nedition = \"2021\"";
        self.write("lone/Cargo.toml", format!("{package}\n[package.metadata.problem]\n{lines}"));
    }

    /// Saves a case of the lone package.
    pub fn case(&self, name: &str, input: &str, answer: Option<&str>) {
        self.write(&format!("testdata/lone/{name}.in"), input);
        if let Some(answer) = answer {
            self.write(&format!("testdata/lone/{name}.out"), answer);
        }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Copies a file or a folder of the real workspace.
    #[cfg(unix)]
    pub fn add(&self, path: &str) {
        copy(&root().join(path), &self.path(path));
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        assert!(self.read(path).contains(old), "{path} has no `{old}`");
        self.write(path, self.read(path).replace(old, new));
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = xtask_command(self.0.path());
        command.args(shell_words::split(words).unwrap()).env_remove("CARGO_TARGET_DIR");
        command
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn script(&self, path: &str, lines: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write(path, format!("#!/bin/sh\n{lines}\n"));
        fs::set_permissions(self.path(path), PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn xtask_in(&self, folder: &str, words: &str) -> Ran {
        self.command(words).current_dir(self.path(folder)).output().unwrap().into()
    }

    pub fn xtask(&self, words: &str) -> Ran {
        self.command(words).output().unwrap().into()
    }
}

fn copy_sources(problems: &[&str], to: &Path) {
    let crates = ["grundy", "judge-io"].iter().chain(problems).map(|name| format!("crates/{name}"));
    let testdata = problems.iter().map(|name| format!("testdata/{name}"));
    for path in crates.chain(testdata).chain(["Cargo.lock".into()]) {
        copy(&root().join(&path), &to.join(&path));
    }
    let manifest = fs::read_to_string(root().join("Cargo.toml")).unwrap();
    fs::write(to.join("Cargo.toml"), manifest.replace(", \"xtask\"", "")).unwrap();
}

/// Has Cargo build and check all that a new problem needs, in a workspace like any sandbox.
fn build_libraries(base: &Path) {
    for old in ["crates", "testdata"] {
        fs::remove_dir_all(base.join(old)).ok();
    }
    copy_sources(&[], base);
    for words in ["new first-of-all", "test", "bundle --no-test -o -"] {
        let mut command = xtask_command(base);
        Ran::from(command.args(words.split(' ')).env_remove("CARGO_TARGET_DIR").output().unwrap())
            .succeeds();
    }
}

/// Files keep their times, by which Cargo knows that what it built from them is fresh.
fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::read_dir(from)
            .unwrap()
            .flatten()
            .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
        let time = from.metadata().unwrap().modified().unwrap();
        File::options().write(true).open(to).unwrap().set_modified(time).unwrap();
    }
}
