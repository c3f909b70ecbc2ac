//! The tools that a problem's binary offers through its command line.

use super::Problem;
use crate::process::{Job, Outcome};
use anyhow::Result;
use bundler::Judge;
use judge_io::tools::protocol::{BRUTE, GENERATE, LIST, LISTING};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A program with no tools solves an empty input instead, and may never end.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Tools {
    executable: PathBuf,
    folder: PathBuf,
    options: Vec<String>,
}

impl Tools {
    /// Those of the problem's `Toolbox`. A package that does not use judge-io is not even built.
    pub fn of(problem: &Problem<'_>, judge: &Judge) -> Result<Self> {
        if !problem.binary.package.dependencies.iter().any(|used| used.name == "judge-io") {
            return Ok(Self::default());
        }
        let mut executable = problem.build(judge)?;
        let mut options = listed_by(&executable)?;
        if options.is_empty() {
            // `cfg(ONLINE_JUDGE)` may be what hides them.
            let plain = problem.build(Judge::generic())?;
            if plain != executable {
                options = listed_by(&plain)?;
                executable = plain;
            }
        }
        Ok(Self { executable, folder: problem.folder().to_owned(), options })
    }

    /// Likewise, or else the generator and brute force of a binary that parses their options itself.
    pub fn for_stress(problem: &Problem<'_>, judge: &Judge) -> Result<Self> {
        let mut tools = Self::of(problem, judge)?;
        if tools.options.is_empty() {
            let executable = problem.build(Judge::generic())?;
            if has_generator(&executable, problem.time_limit())? {
                let options = vec![GENERATE.to_owned(), BRUTE.to_owned()];
                tools = Self { executable, folder: problem.folder().to_owned(), options };
            }
        }
        Ok(tools)
    }

    /// The job that uses this option, if the problem has it.
    pub fn job(&self, option: &str, time_limit: Duration) -> Option<Job> {
        if !self.options.iter().any(|offered| offered == option) {
            return None;
        }
        Some(Job::new(&self.executable, time_limit).with([option]).in_folder(&self.folder))
    }
}

fn listed_by(executable: &Path) -> Result<Vec<String>> {
    let reply = probe(executable, &[LIST], PATIENCE)?.stdout;
    let listing = reply.split_once(LISTING).map_or("", |(_, listing)| listing);
    Ok(listing.split_whitespace().map(str::to_owned).collect())
}

/// Most programs ignore their arguments, and print the same with and without.
fn has_generator(executable: &Path, time_limit: Duration) -> Result<bool> {
    let generated = probe(executable, &[GENERATE, "1", "1", "1"], time_limit)?;
    Ok(generated.succeeded()
        && !generated.stdout.trim().is_empty()
        && generated.stdout != probe(executable, &[], time_limit)?.stdout)
}

fn probe(executable: &Path, arguments: &[&str], time_limit: Duration) -> Result<Outcome> {
    let scratch = tempfile::tempdir()?;
    Job::new(executable, time_limit).with(arguments).in_folder(scratch.path()).expecting("").run()
}
