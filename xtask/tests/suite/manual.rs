//! The README and each page of `docs/`, followed from top to bottom in a copy of the workspace.
//!
//! | In a page | Is |
//! |---|---|
//! | a `sh` block | run line by line |
//! | a `console` block | run, and must print the lines that it shows, apart from times |
//! | a `rust` block | compiled and run as the body of `main`, with both libraries in scope |
//! | `<!-- edit FILE: TEXT -->` before a `rust` block | the block replaces the line that has the text |
//! | `<!-- run COMMAND -->` | run, to make what the page only speaks of |

#![cfg(unix)]

use crate::common::{problems, root, Ran, Sandbox};
use std::path::{Path, PathBuf};
use std::process::Command;

/// This test is part of the first, the second would change the machine, and `.ci/page` runs the third.
const NOT_RUN: [&str; 3] = ["cargo test", "rustup ", "cargo xtask web"];

const PRELUDE: &str = "#![allow(unused)]
use grundy::{heap::*, rows::*, *};
use judge_io::{tools::*, *};
use {proconio::input, rand::Rng};
const CASES: Cases = Cases::Counted;
fn read(input: &mut Input) -> Vec<u64> { proconio::read_value!(from input, [u64]) }
fn main() -> Result<(), Box<dyn std::error::Error>> {";

#[test]
#[ignore = "slow: runs every command of the manual"]
fn the_manual_can_be_followed() {
    let mut pages: Vec<PathBuf> = vec![root().join("README.md")];
    for folder in ["docs", "docs/problems"] {
        pages.extend(
            std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path()),
        );
    }
    pages.retain(|page| page.is_file());
    let steps: usize = pages.iter().map(|page| follow(page)).sum();
    assert!(steps > 15, "only {steps} steps were found");
}

/// Returns how many steps the page has.
fn follow(page: &Path) -> usize {
    let names: Vec<&str> = problems().iter().map(|problem| problem.name.as_str()).collect();
    let (sandbox, text) = (Sandbox::with(&names), std::fs::read_to_string(page).unwrap());
    sandbox.add("testdata");
    let (mut lines, mut edit, mut steps) = (text.lines(), None, 0);
    while let Some(line) = lines.next() {
        let comment = line.strip_prefix("<!-- ").and_then(|rest| rest.strip_suffix(" -->"));
        if let Some(comment) = comment {
            match comment.split_once(' ').unwrap() {
                ("edit", place) => edit = place.split_once(": "),
                ("run", command) => drop(shell(&sandbox, command)),
                _ => panic!("{}: unknown `{line}`", page.display()),
            }
        }
        let Some(language) = line.strip_prefix("```") else { continue };
        let block: Vec<&str> = lines.by_ref().take_while(|&line| line != "```").collect();
        match (language, edit.take()) {
            ("sh", _) => block.iter().for_each(|command| drop(shell(&sandbox, command))),
            ("console", _) => compare(&sandbox, &block),
            ("rust", Some((file, mark))) => replace_line(&sandbox, file, mark, &block.join("\n")),
            ("rust", None) => run_snippet(&sandbox, &block.join("\n")),
            _ => continue,
        }
        steps += 1;
    }
    steps
}

/// What the command prints. The workspace's aliases run the programs that are under test.
fn shell(sandbox: &Sandbox, command: &str) -> String {
    if NOT_RUN.iter().any(|start| command.starts_with(start)) {
        return String::new();
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_xtask")).parent().unwrap();
    let aliases = r#"cargo() { case $1 in xtask | grundy) "$PROGRAMS/$1" "${@:2}" ;; *) command cargo "$@" ;; esac; }"#;
    let mut bash = Command::new("bash");
    bash.args(["-o", "pipefail", "-c", &format!("{aliases}\n{command}")]);
    bash.current_dir(sandbox.path("")).env("PROGRAMS", programs).env_remove("CARGO_TARGET_DIR");
    let ran = Ran::from(bash.output().unwrap());
    assert_eq!(ran.code, Some(0), "{command}\n{}{}", ran.stdout, ran.stderr);
    ran.stdout
}

fn compare(sandbox: &Sandbox, block: &[&str]) {
    let steady = |line: &str| -> Vec<String> {
        let is_measured = |word: &&str| line.contains(" ms") && word.parse::<f64>().is_ok();
        line.split_whitespace().filter(|word| !is_measured(word)).map(str::to_owned).collect()
    };
    let mut output = String::new();
    for line in block {
        match line.strip_prefix("$ ") {
            Some(command) => output = shell(sandbox, command),
            None => assert!(
                output.lines().any(|own| steady(own) == steady(line)),
                "no `{line}` in:\n{output}"
            ),
        }
    }
}

fn replace_line(sandbox: &Sandbox, file: &str, mark: &str, code: &str) {
    let text = sandbox.read(file);
    let line = text.lines().find(|line| line.contains(mark)).expect(mark);
    sandbox.edit(file, line, code);
}

fn run_snippet(sandbox: &Sandbox, code: &str) {
    if !sandbox.path("crates/snippet").exists() {
        sandbox.xtask("new snippet").succeeds();
    }
    sandbox.write("crates/snippet/src/main.rs", format!("{PRELUDE}\n{code}\nOk(()) }}"));
    shell(sandbox, "echo 0 | cargo run --quiet --release -p snippet");
}
