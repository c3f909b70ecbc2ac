//! One run of the compiler on one file.

use super::diagnostics::{self, FILE};
use super::output::messages::{is_summary, ONE_LINE_EACH};
use super::Compiler;
use crate::syntax::Text;
use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::ffi::OsStr;
use std::path::PathBuf;
use tempfile::TempDir;

/// No more errors than this are shown, as the later ones mostly follow from the first.
const SHOWN_ERRORS: usize = 5;

const JSON: [&str; 2] = ["--error-format=json", "--json=diagnostic-short"];

/// A finished run. Its folder lives as long as it does.
pub struct Compilation {
    pub folder: TempDir,
    pub diagnostics: Vec<Diagnostic>,
    pub has_failed: bool,
    /// What it printed besides diagnostics.
    pub other_output: String,
}

impl Compilation {
    pub fn run(compiler: &Compiler, source: &str, flags: &[String]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join(FILE), source)?;
        let mut remap = folder.path().as_os_str().to_owned();
        remap.push("=");
        let output = compiler
            .toolchain
            .command()
            .arg(folder.path().join(FILE))
            .args(["--edition", compiler.edition.as_str()])
            .args(if flags.iter().any(|flag| flag == ONE_LINE_EACH) { &[] } else { &JSON[..] })
            .args([OsStr::new("--remap-path-prefix"), &remap])
            .args([OsStr::new("--out-dir"), folder.path().as_ref()])
            .args(flags)
            .args(&compiler.externs)
            .envs(&compiler.env)
            .output()
            .context("cannot run rustc")?;
        let (mut diagnostics, mut other_output) = (Vec::new(), String::new());
        for line in String::from_utf8_lossy(&output.stderr).lines() {
            match diagnostics::parse(line) {
                Some(diagnostic) => diagnostics.push(diagnostic),
                None => other_output.extend([line, "\n"]),
            }
        }
        Ok(Self { folder, diagnostics, has_failed: !output.status.success(), other_output })
    }

    /// The output with this extension.
    pub fn output(&self, extension: &str) -> PathBuf {
        self.folder.path().join(FILE).with_extension(extension)
    }

    /// The output of `--emit=llvm-ir`.
    pub fn ir(&self) -> Result<String> {
        Ok(std::fs::read_to_string(self.output("ll"))?)
    }

    /// What one lint found.
    pub fn lint<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Diagnostic> {
        self.diagnostics.iter().filter(move |found| diagnostics::code(found) == name)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics
            .iter()
            .filter(|found| found.level == DiagnosticLevel::Error && !is_summary(found))
    }

    /// Why it failed, with the places in the files that `source` came from.
    pub fn failure(&self, source: &Text) -> String {
        let shown = self.errors().take(SHOWN_ERRORS);
        let errors: Vec<String> = shown.map(|error| diagnostics::describe(error, source)).collect();
        if errors.is_empty() {
            self.other_output.trim_end().to_owned()
        } else {
            errors.join("\n")
        }
    }
}
