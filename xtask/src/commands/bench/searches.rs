//! The race of the library's searches against plain arrays: each example NAME against NAME-arrays.

use super::race::{race, same_answers};
use super::{print_row, Arguments, PATIENCE};
use crate::process::{Job, Limits};
use anyhow::{Context, Result};
use bundler::Workspace;
use std::path::Path;

/// Returns how many rows it printed.
pub fn run(workspace: &Workspace, arguments: &Arguments, scratch: &Path) -> Result<usize> {
    let (binaries, input) = (workspace.binaries(), scratch.join("search.in"));
    let named = |name: &str| binaries.iter().find(|binary| binary.name() == name);
    let mut rows: usize = 0;
    for (example, shape, text) in workloads() {
        let name = format!("search/{example}/{shape}");
        let sides = named(example).zip(named(&format!("{example}-arrays")));
        let (Some((ours, arrays)), true) = (sides, name.contains(&arguments.only)) else {
            continue;
        };
        std::fs::write(&input, text)?;
        let job = |program| Job::new(program, PATIENCE).reading(&input).measured(Limits::default());
        let row = race(&job(ours.build()?), Some(&job(arrays.build()?)), same_answers, arguments);
        print_row(&name, &row.with_context(|| name.clone())?)?;
        rows += 1;
    }
    Ok(rows)
}

/// The example, a name and an input of the full size.
fn workloads() -> Vec<(&'static str, &'static str, String)> {
    let scattered =
        |count: u64, below: u64| (1..=count).map(move |n| 1 + n.pow(3) * 7919 % (below - 1));
    let halves: String = (0..18).map(|card| format!("{} {card}\n", card / 9)).collect();
    let sheets: String = (2..=200).map(|side| format!("200 {side}\n{side} 199\n")).collect();
    vec![
        ("cses1729", "consecutive", format!("1000000\n{}", counted(1..=100))),
        ("cses1729", "scattered", format!("1000000\n{}", counted(scattered(100, 10_008)))),
        ("abc354e", "alike", format!("18\n{}", "1 1\n".repeat(18))),
        ("abc354e", "halves", format!("18\n{halves}")),
        ("dp_l", "scattered", counted(scattered(3000, 1_000_000_000))),
        ("cf786a", "all-steps", format!("7000\n{0}{0}", counted(1..7000))),
        ("cf786a", "long-steps", format!("7000\n{}{}", counted(1..3500), counted(3500..7000))),
        ("poj2311", "largest", sheets),
    ]
}

/// How many numbers there are, and then they.
fn counted(numbers: impl Iterator<Item = u64>) -> String {
    let words: Vec<String> = numbers.map(|number| number.to_string()).collect();
    format!("{}\n{}\n", words.len(), words.join(" "))
}
