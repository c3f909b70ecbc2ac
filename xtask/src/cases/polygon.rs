//! Whole packages from Polygon, and what their `problem.xml` says.

use crate::files::{self, shown};
use crate::judging::{Layout, Need, Terms, Tolerance};
use anyhow::{ensure, Context, Result};
use bundler::LineLayout;
use roxmltree::{Document, Node};
use std::path::Path;
use std::time::Duration;

/// The parts of a package beside its sets of tests. Any other folder there is the user's.
const OTHER_PARTS: [&str; 8] = [
    "documents",
    "files",
    "materials",
    "scripts",
    "solutions",
    "statement-sections",
    "statements",
    "stresses",
];

pub fn holds_no_cases(folder: &Path) -> bool {
    let beside = |name: &str| folder.with_file_name(name).exists();
    OTHER_PARTS.iter().any(|part| folder.ends_with(part))
        && (beside("problem.xml") || beside("tests") && beside("statements"))
}

/// Adds what the `problem.xml` beside an input, or beside its folder, says.
pub fn add_terms(input: &Path, terms: &mut Terms) -> Result<()> {
    let mut places = input.ancestors().skip(1).take(2).map(|folder| folder.join("problem.xml"));
    let Some(path) = places.find(|path| path.is_file()) else { return Ok(()) };
    let (text, file) = (files::read_text(&path)?, shown(&path));
    let document = Document::parse(&text).with_context(|| format!("in {file}"))?;
    let element = |name: &str| document.descendants().find(|node| node.has_tag_name(name));

    if let Some(judging) = element("judging") {
        for (need, key) in [(Need::InputFile, "input-file"), (Need::OutputFile, "output-file")] {
            let is_a_file = |name: &&str| !["", "stdin", "stdout"].contains(name);
            if let Some(name) = judging.attribute(key).filter(is_a_file) {
                terms.needs.push((need, format!("{file} names the file `{name}`")));
            }
        }
        ensure!(
            judging.attribute("run-count").is_none_or(|count| count == "1"),
            "{file} has a `run-count`, and only one run can be judged here"
        );
        let sets: Vec<Node<'_, '_>> =
            judging.children().filter(|node| node.has_tag_name("testset")).collect();
        let folder = input.parent().unwrap_or(input);
        let own = sets
            .iter()
            .find(|set| set.attribute("name").is_some_and(|name| folder.ends_with(name)));
        if let Some(&set) = own.or(sets.first()) {
            terms.time_limit = number(set, "time-limit").map(Duration::from_millis);
            terms.memory_limit = number(set, "memory-limit");
        }
        if let Some(count) = own.and_then(|&set| number(set, "test-count")) {
            let is_test = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
            let names = folder.read_dir()?.flatten().map(|entry| entry.file_name());
            let found = names.filter(|name| is_test(&name.to_string_lossy())).count();
            ensure!(
                found as u64 >= count,
                "{file} has a `test-count` of {count}, and {} has {found}; download the full package, or run its doall script",
                shown(folder)
            );
        }
    }
    if element("interactor").is_some() {
        terms.needs.push((Need::Interactor, format!("{file} has an interactor")));
    }
    if let Some(checker) = element("checker") {
        if !follow_standard_checker(checker.attribute("name").unwrap_or_default(), terms) {
            terms.needs.push((Need::Checker, format!("{file} has its own checker")));
        }
    }
    Ok(())
}

fn number(parent: Node<'_, '_>, name: &str) -> Option<u64> {
    parent.children().find(|node| node.has_tag_name(name))?.text()?.trim().parse().ok()
}

/// Returns whether it is one of testlib's that a comparison can stand in for.
fn follow_standard_checker(name: &str, terms: &mut Terms) -> bool {
    let name = name.strip_prefix("std::").unwrap_or_default().trim_end_matches(".cpp");
    let either_way = |error: f64| Some(Tolerance::of(error));
    let (layout, tolerance) = match name {
        "wcmp" | "ncmp" | "icmp" | "hcmp" | "yesno" | "nyesno" => (LineLayout::Tokens, None),
        "lcmp" => (LineLayout::LineBreaks, None),
        "fcmp" => (LineLayout::Exact, None),
        "rcmp4" => (LineLayout::Tokens, either_way(1e-4)),
        "rcmp6" | "dcmp" => (LineLayout::Tokens, either_way(1e-6)),
        "rcmp9" => (LineLayout::Tokens, either_way(1e-9)),
        _ => return false,
    };
    terms.layout = Some(Layout::Judges(layout));
    terms.tolerance = tolerance;
    terms.ignores_case = Some(name.ends_with("yesno"));
    true
}
