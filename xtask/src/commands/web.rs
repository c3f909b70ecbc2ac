//! `cargo xtask web`: the page, as one file.

use super::say;
use crate::{files, precious};
use anyhow::{bail, ensure, Context, Result};
use bundler::Workspace;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const TARGET: &str = "wasm32-unknown-unknown";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// What Vite needs.
const LEAST_NODE: [u32; 2] = [20, 19];
const GET_NODE: &str = if cfg!(windows) {
    "winget install OpenJS.NodeJS.LTS"
} else if cfg!(target_os = "macos") {
    "brew install node"
} else {
    "micromamba install --channel conda-forge nodejs"
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the page [default: target/web/grundy.html]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let source = workspace.root().join("crates/grundy-web");
    ensure!(
        source.join("package.json").is_file(),
        "the page is built in a clone of grundy, which has crates/grundy-web"
    );
    let target = workspace.target_directory();
    let output = arguments.output.clone().unwrap_or_else(|| target.join("web/grundy.html"));
    ensure!(!output.is_dir(), "{} is a folder; give the page a file's name", output.display());
    precious::refuse_page(&output, &source, workspace)?;
    let missing = missing_tools();
    if !missing.is_empty() {
        bail!("the page cannot be built without these:\n{}", missing.join("\n"));
    }

    let cargo = |arguments: &[&str]| {
        let mut command = Command::new(program("CARGO", "cargo"));
        command.current_dir(&source).args(arguments);
        command
    };
    finish(&mut cargo(&["build", "--lib", "--locked", "--profile", "web", "--target", TARGET]))?;
    let module = target.join(TARGET).join("web/grundy_web.wasm");
    finish(
        cargo(&["run", "--quiet", "--locked", "--features", "bindings"])
            .arg(module)
            .arg("generated"),
    )?;
    if !has_packages(&source) {
        finish(Command::new(NPM).current_dir(&source).args(["ci", "--no-audit", "--no-fund"]))?;
    }
    finish(Command::new(NPM).current_dir(&source).args(["run", "--silent", "build"]))?;
    let page = files::read_text(&source.join("generated/page/index.html"))?;
    files::replace(&output, &page)?;
    say(format!("{}: {} KiB", files::shown(&output), page.len() >> 10))
}

fn program(variable: &str, usual: &str) -> OsString {
    std::env::var_os(variable).unwrap_or_else(|| usual.into())
}

/// What a command prints, if it runs and succeeds.
fn printed(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(files::decode(&output.stdout).trim().to_owned())
}

/// A line for each, with the command that installs it.
fn missing_tools() -> Vec<String> {
    let mut missing: Vec<String> = Vec::new();
    let library = printed(Command::new(program("RUSTC", "rustc")).args([
        "--print",
        "target-libdir",
        "--target",
        TARGET,
    ]));
    if !library.is_some_and(|folder| Path::new(&folder).is_dir()) {
        missing.push(format!("    Rust's WebAssembly target: rustup target add {TARGET}"));
    }
    let node = printed(Command::new("node").args(["--print", "process.versions.node"]))
        .unwrap_or_default();
    let is_recent = node.split('.').map_while(|part| part.parse::<u32>().ok()).ge(LEAST_NODE);
    if !is_recent || printed(Command::new(NPM).arg("--version")).is_none() {
        let [major, minor] = LEAST_NODE;
        missing.push(format!("    Node.js {major}.{minor} or later, with npm: {GET_NODE}"));
    }
    missing
}

/// Whether npm has installed the packages since the lock file last changed.
fn has_packages(source: &Path) -> bool {
    let changed = |name: &str| source.join(name).metadata().and_then(|own| own.modified()).ok();
    changed("node_modules/.package-lock.json") >= changed("package-lock.json")
}

fn finish(command: &mut Command) -> Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} failed, so the page was not written");
    Ok(())
}
