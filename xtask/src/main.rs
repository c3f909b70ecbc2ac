//! `cargo xtask`: from a new problem to a checked submission.

mod address;
mod cases;
mod commands;
mod companion;
mod files;
mod interrupt;
mod judging;
mod precious;
mod problem;
mod process;
mod progress;
mod scaffold;
#[cfg(unix)]
mod unix;

use anyhow::Result;
use bundler::Workspace;
use clap::{Parser, Subcommand};
use commands::{bench, bundle, new, stress, test, web};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

/// From a new problem to a checked submission.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The workspace's Cargo.toml [default: found from the current directory]
    #[arg(long, global = true, value_name = "FILE")]
    manifest_path: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a problem, by name or from Competitive Companion
    New(new::Arguments),
    /// Run problems on their test cases
    Test(test::Arguments),
    /// Compare a solver with its brute force on generated cases
    Stress(stress::Arguments),
    /// Write one file to submit for each problem
    Bundle(bundle::Arguments),
    /// Time the solvers beside their C++ baselines
    Bench(bench::Arguments),
    /// Build the page, which runs `grundy` in a browser, as one file
    Web(web::Arguments),
}

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = process::meter::serve() {
        return status;
    }
    let result = run(Arguments::parse());
    // After a signal, the handler has the last word.
    interrupt::postponed(|| ());
    let Err(error) = result else { return ExitCode::SUCCESS };
    let is_closed_pipe = error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe);
    if !is_closed_pipe {
        eprintln!("error: {error:#}");
    }
    ExitCode::FAILURE
}

fn run(arguments: Arguments) -> Result<()> {
    let _scratch = interrupt::install()?;
    let workspace = Workspace::load(arguments.manifest_path.as_deref())?;
    match arguments.command {
        Command::New(arguments) => new::run(workspace, &arguments),
        Command::Test(arguments) => test::run(&workspace, &arguments),
        Command::Stress(arguments) => stress::run(&workspace, &arguments),
        Command::Bundle(arguments) => bundle::run(&workspace, &arguments),
        Command::Bench(arguments) => bench::run(&workspace, &arguments),
        Command::Web(arguments) => web::run(&workspace, &arguments),
    }
}
