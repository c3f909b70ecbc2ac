//! This workspace's problems and their cases.

use super::{feed, root};
use judge_io::tools::protocol::{CHECK, INTERACT, LIST, LISTING};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

/// These get every check, in its strictest form. Any other problem gets those that it has the tools for.
const CORE: [&str; 4] = ["ccpc-chords", "hdu-domination", "icpc-astra", "poj-2315"];

/// A package of this workspace that has problem metadata.
pub struct Problem {
    pub name: String,
    #[cfg(target_os = "linux")]
    pub judge: Option<String>,
    /// Whether it promises to build on Rust 1.70.
    pub suits_old_rust: bool,
    /// The options of its tools.
    tools: Vec<String>,
    /// Whether it reads with judge-io, and a case's answer is the only output that is right.
    pub is_plain: bool,
}

impl Problem {
    pub fn has(&self, option: &str) -> bool {
        self.tools.iter().any(|offered| offered == option)
    }
}

pub fn problems() -> &'static [Problem] {
    static ALL: OnceLock<Vec<Problem>> = OnceLock::new();
    ALL.get_or_init(find_problems)
}

fn find_problems() -> Vec<Problem> {
    let workspace = bundler::Workspace::load(Some(&root().join("Cargo.toml"))).unwrap();
    let mut problems = Vec::new();
    for binary in workspace.binaries().iter().filter(|binary| binary.target.is_bin()) {
        let Some(metadata) = binary.package.metadata["problem"].as_object() else { continue };
        let mut tools: Vec<String> = Vec::new();
        if binary.package.dependencies.iter().any(|used| used.name == "judge-io") {
            let listing = feed(Command::new(binary.build().unwrap()).arg(LIST), b"").stdout;
            tools.extend(listing.lines().skip_while(|&line| line != LISTING).map(str::to_owned));
        }
        let plain_keys = ["judge", "url", "time-limit-ms", "memory-limit-mb"];
        problems.push(Problem {
            name: binary.name().to_owned(),
            #[cfg(target_os = "linux")]
            judge: metadata.get("judge").and_then(|judge| judge.as_str()).map(str::to_owned),
            suits_old_rust: binary
                .package
                .rust_version
                .as_ref()
                .is_some_and(|rust| rust.minor <= 70),
            is_plain: !tools.is_empty()
                && !tools.iter().any(|option| option == CHECK || option == INTERACT)
                && metadata.keys().all(|key| plain_keys.contains(&key.as_str())),
            tools,
        });
    }
    for name in CORE {
        let problem = problems.iter().find(|problem| problem.name == name).expect(name);
        let has_tools = ["--brute", "--generate", "--explain"].iter().all(|tool| problem.has(tool));
        let has_small_case = cases(name).iter().any(|case| case.0 == "small");
        assert!(
            problem.is_plain && problem.suits_old_rust && has_tools && has_small_case,
            "{name} would miss a check"
        );
    }
    problems
}

pub fn is_core(problem: &str) -> bool {
    CORE.contains(&problem)
}

pub fn plain_problems() -> impl Iterator<Item = &'static Problem> {
    problems().iter().filter(|problem| problem.is_plain)
}

/// A problem's release build.
pub fn solver(problem: &str) -> PathBuf {
    let workspace = bundler::Workspace::load(Some(&root().join("Cargo.toml"))).unwrap();
    let binaries = workspace.binaries();
    binaries.iter().find(|binary| binary.name() == problem).unwrap().build().unwrap()
}

/// (name, input, answer) for each `NAME.in` with a `NAME.out` of a problem.
pub fn cases(problem: &str) -> Vec<(String, String, String)> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(root().join("testdata").join(problem)).into_iter().flatten() {
        let path = entry.unwrap().path();
        let read = |extension| fs::read_to_string(path.with_extension(extension));
        if path.extension().is_some_and(|extension| extension == "out") {
            let name = path.file_stem().unwrap().to_str().unwrap();
            cases.push((name.into(), read("in").unwrap(), read("out").unwrap()));
        }
    }
    cases
}

/// An output as it is compared: whole for a core problem, and else by tokens, as a judge does.
pub fn compared<'a>(problem: &str, output: &'a str) -> Vec<&'a str> {
    if is_core(problem) {
        vec![output]
    } else {
        output.split_whitespace().collect()
    }
}
