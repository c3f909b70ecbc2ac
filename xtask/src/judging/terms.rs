//! What a package of cases says about judging one of them. The problem's metadata overrules it.

use super::layout::Layout;
use super::tokens::Tolerance;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Default)]
pub struct Terms {
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub ignores_case: Option<bool>,
    pub tolerance: Option<Tolerance>,
    pub layout: Option<Layout>,
    /// cargo-compete's checker: a line for Bash.
    pub checker_line: Option<String>,
    /// For a checker or an interactor that is called as Kattis's are.
    pub validator_arguments: Vec<String>,
    pub full_score: Option<f64>,
    pub solver_arguments: Vec<String>,
    /// A folder whose files the solver finds in its own.
    pub solver_files: Option<PathBuf>,
    /// What only the metadata can supply, each with the words of the package that ask for it.
    pub needs: Vec<(Need, String)>,
}

#[derive(Clone, Copy)]
pub enum Need {
    Checker,
    Interactor,
    InputFile,
    OutputFile,
}
