//! Running the compiler on one file, and reading what it says.

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::Edition;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

const FILE: &str = "main.rs";

/// The compiler that Cargo would use, without the variables that a judge would not set.
fn rustc() -> Command {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// What the compiler prints when given these arguments.
pub fn ask(arguments: &[&str]) -> Result<String> {
    let output = rustc().args(arguments).output().context("cannot run rustc")?;
    ensure!(output.status.success(), "rustc: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The target that the compiler runs on.
pub fn host() -> Result<String> {
    let version = ask(&["-vV"])?;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("rustc names no host")?.to_owned())
}

/// One finished run of the compiler. Its folder lives as long as it does.
pub struct Compilation {
    pub folder: TempDir,
    pub diagnostics: Vec<Diagnostic>,
    /// What went wrong, if anything did.
    pub failure: Option<String>,
}

pub fn compile(
    source: &str,
    edition: Edition,
    flags: &[impl AsRef<OsStr>],
    env: &BTreeMap<String, String>,
) -> Result<Compilation> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join(FILE), source)?;
    // rustup picks the toolchain by the current directory, so stay in it.
    let mut remap = folder.path().as_os_str().to_owned();
    remap.push("=");
    let output = rustc()
        .arg(folder.path().join(FILE))
        .args(["--edition", edition.as_str(), "--error-format=json", "--json=diagnostic-short"])
        .args([
            OsStr::new("--remap-path-prefix"),
            &remap,
            "--out-dir".as_ref(),
            folder.path().as_ref(),
        ])
        .args(flags)
        .envs(env)
        .output()
        .context("cannot run rustc")?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let diagnostics: Vec<Diagnostic> =
        stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let failure = (!output.status.success()).then(|| {
        let errors: Vec<String> = errors(&diagnostics).take(5).map(describe).collect();
        if errors.is_empty() {
            stderr.trim_end().to_owned()
        } else {
            errors.join("\n")
        }
    });
    Ok(Compilation { folder, diagnostics, failure })
}

impl Compilation {
    /// The output with this extension.
    pub fn output(&self, extension: &str) -> PathBuf {
        self.folder.path().join(FILE).with_extension(extension)
    }

    /// Itself, or its errors.
    pub fn succeeded(self) -> Result<Self> {
        match &self.failure {
            Some(errors) => bail!("{errors}"),
            None => Ok(self),
        }
    }

    /// The warnings of one lint.
    pub fn lint<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Diagnostic> {
        self.diagnostics
            .iter()
            .filter(move |found| found.code.as_ref().is_some_and(|code| code.code == name))
    }
}

pub fn errors(diagnostics: &[Diagnostic]) -> impl Iterator<Item = &Diagnostic> {
    diagnostics.iter().filter(|found| {
        found.level == DiagnosticLevel::Error && !found.message.starts_with("aborting due to")
    })
}

/// The bytes that a span covers, if it is in our file.
pub fn range(span: &DiagnosticSpan) -> Option<Range<usize>> {
    (span.file_name == FILE).then_some(span.byte_start as usize..span.byte_end as usize)
}

/// Where a span starts, and then each macro call that led there, innermost first.
pub fn sites(span: &DiagnosticSpan) -> impl Iterator<Item = usize> + '_ {
    let chain = std::iter::successors(Some(span), |span| Some(&span.expansion.as_ref()?.span));
    chain.filter_map(range).map(|range| range.start)
}

/// An error with the code around it, since the file that it points into is temporary.
fn describe(error: &Diagnostic) -> String {
    let line = error.spans.iter().find(|span| span.is_primary).and_then(|span| span.text.first());
    let code = line.map_or_else(String::new, |line| {
        let near: String =
            line.text.chars().skip(line.highlight_start.saturating_sub(40)).take(100).collect();
        format!("\n      at: {}", near.trim())
    });
    format!("  error: {}{code}", error.message)
}
