//! Whether a C bundle, whose `usize` has 32 bits, does what the native build does.

use super::{Referee, Verdict};
use crate::cases::Case;
use crate::files::{self, shown};
use crate::problem::{Problem, Tools};
use anyhow::{bail, Result};
use bundler::c::OverflowCheck;
use bundler::Judge;
use judge_io::tools::protocol::{GENERATE, MAX_SIZE};
use std::path::Path;
use std::time::Duration;

/// For a generator, and for a build that is full of checks.
const PATIENCE: Duration = Duration::from_secs(60);

/// The seed and the number of cases of each generated input.
const GENERATED: [(u64, u64); 3] = [(1, 1), (2, 1), (3, 10)];

pub struct WidthCheck<'a> {
    problem: &'a Problem<'a>,
    judge: &'a Judge,
    tools: Tools,
    referee: Referee<'a>,
    checked: OverflowCheck,
}

impl<'a> WidthCheck<'a> {
    /// `None` if there is no input to run, or no C compiler.
    pub fn of(problem: &'a Problem<'a>, judge: &'a Judge) -> Result<Option<Self>> {
        let tools = Tools::of(problem, judge)?;
        if tools.job(GENERATE, PATIENCE).is_none() && Case::all_in(&problem.testdata())?.is_empty()
        {
            return Ok(None);
        }
        let referee = Referee::new(problem, judge, &tools, Some(PATIENCE))?;
        let checked = OverflowCheck::of(problem.binary, judge)?;
        Ok(checked.map(|checked| Self { problem, judge, tools, referee, checked }))
    }

    /// Tries the saved cases and the largest generated ones. Returns whether there were such.
    pub fn run(&self, bundle: &Path) -> Result<bool> {
        let mut has_warned = false;
        for case in Case::all_in(&self.problem.testdata())? {
            self.look_for_panic(&case.input, &shown(&case.input), &mut has_warned)?;
        }
        let Some(generator) = self.tools.job(GENERATE, PATIENCE) else { return Ok(false) };
        let (native, scratch) = (self.problem.build(self.judge)?, tempfile::tempdir()?);
        let input = scratch.path().join("generated.in");
        for (seed, count) in GENERATED {
            let arguments = [seed, MAX_SIZE, count].map(|number| number.to_string());
            let name = format!("the input of `{GENERATE} {}`", arguments.join(" "));
            let generated = generator.clone().with(arguments).run()?;
            files::replace(&input, &generated.stdout)?;
            let expected = self.referee.observe(&native, &input)?;
            // Those are faults for `stress` to explain.
            if !generated.succeeded() || !expected.succeeded() {
                return Ok(false);
            }
            self.look_for_panic(&input, &name, &mut has_warned)?;
            let answer = if self.referee.is_interactive() { None } else { Some(&*expected.stdout) };
            if let Some(report) = self.referee.judge(bundle, &input, answer)? {
                if matches!(report.verdict, Verdict::WrongAnswer(_) | Verdict::RuntimeError(_)) {
                    bail!(
                        "on {name} it differs from the native build: {}\n\
                        `usize` has 32 bits in C, so look for an `as usize` of a larger number",
                        report.verdict
                    );
                }
            }
        }
        Ok(true)
    }

    fn look_for_panic(&self, input: &Path, name: &str, has_warned: &mut bool) -> Result<()> {
        let outcome = self.referee.observe(&self.checked.executable, input)?;
        let Some(panic) = self.checked.panic_in(&outcome.stderr) else { return Ok(()) };
        let native = self.problem.binary.build_with_overflow_checks(self.judge)?;
        let native = self.referee.observe(&native, input)?;
        if !native.stderr.contains("panicked at") {
            bail!("`usize` has 32 bits in C, and on {name} only that build fails: {panic}");
        }
        if native.stderr.contains("with overflow") && !std::mem::replace(has_warned, true) {
            eprintln!(
                "warning: the native build overflows too on {name}, so the check of 32-bit `usize` \
                ends early; if that is meant, write it with `wrapping_` methods: {panic}"
            );
        }
        Ok(())
    }
}
