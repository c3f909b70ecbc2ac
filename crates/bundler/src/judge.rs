//! The judges of `judges.toml`.

use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::Edition;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// How an online judge builds a submission.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Judge {
    /// What `--judge` calls it.
    #[serde(skip)]
    pub name: String,
    #[serde(default)]
    editions: Vec<Edition>,
    /// Its flags for rustc.
    #[serde(default)]
    pub flags: Vec<String>,
    /// The variables that it sets for the compiler and the program.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    stack_mib: Option<f64>,
    /// The largest file it takes, in bytes.
    #[serde(default = "assumed_source_limit")]
    pub source_limit: usize,
    #[serde(default)]
    pub(crate) crates: BTreeMap<String, Version>,
    #[serde(default)]
    hosts: Vec<String>,
}

fn assumed_source_limit() -> usize {
    64 << 10
}

static JUDGES: LazyLock<Vec<Judge>> = LazyLock::new(|| {
    let table: BTreeMap<String, Judge> =
        toml::from_str(include_str!("../judges.toml")).expect("judges.toml is valid");
    table.into_iter().map(|(name, judge)| Judge { name, ..judge }).collect()
});

impl Judge {
    /// The judge of this name. The error lists the names there are.
    pub fn named(name: &str) -> Result<&'static Self> {
        JUDGES.iter().find(|judge| judge.name == name).with_context(|| {
            let names: Vec<&str> = JUDGES.iter().map(|judge| judge.name.as_str()).collect();
            format!("no judge is called `{name}`; there are: {}", names.join(", "))
        })
    }

    /// Plain `rustc -O`, with no crates and 64 KiB of room.
    pub fn generic() -> &'static Self {
        Self::named("generic").expect("judges.toml has it")
    }

    /// The judge that lives on this host.
    pub fn at_host(host: &str) -> Option<&'static Self> {
        let covers = |own: &String| format!(".{host}").ends_with(&format!(".{own}"));
        JUDGES.iter().find(|judge| judge.hosts.iter().any(covers))
    }

    /// Whether it takes Rust at all.
    pub fn takes_rust(&self) -> bool {
        !self.editions.is_empty()
    }

    /// The size of the main thread's stack in bytes, if it is known; `u64::MAX` if it has no limit.
    pub fn stack(&self) -> Option<u64> {
        self.stack_mib.map(|mib| (mib * f64::from(1 << 20)) as u64)
    }

    /// The edition that it would build code written for `own` in.
    pub(crate) fn edition_for(&self, own: Edition) -> Edition {
        match self.editions.first() {
            Some(&first) if !self.editions.contains(&own) => first,
            _ => own.max(Edition::E2021),
        }
    }

    /// The names that its flags set with `--cfg`.
    pub(crate) fn cfgs(&self) -> impl Iterator<Item = &str> {
        self.flags.windows(2).filter(|pair| pair[0] == "--cfg").map(|pair| pair[1].as_str())
    }
}
