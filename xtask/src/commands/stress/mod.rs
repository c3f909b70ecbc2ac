//! `cargo xtask stress`.

mod arena;
mod arguments;
mod generator;
mod shrink;
mod simpler;

pub use arguments::Arguments;

use super::say;
use crate::cases;
use crate::files::{self, shown};
use crate::problem::testdata::Folders;
use crate::problem::Problem;
use crate::{interrupt, progress};
use anyhow::{bail, ensure, Result};
use arena::{Arena, Culprit, Failure, Trial};
use bundler::Workspace;
use generator::Recipe;
use judge_io::tools::protocol::MAX_SIZE;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// Several cases to a file show state that leaks from one to the next.
const CASES_PER_ROUND: u64 = 12;

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let problems =
        Problem::select(workspace, std::slice::from_ref(&arguments.problem), &arguments.selection)?;
    let [problem] = &problems[..] else {
        let names: Vec<&str> = problems.iter().map(Problem::name).collect();
        bail!("`{}` has several binaries; name one of: {}", arguments.problem, names.join(", "));
    };
    let arena = Arena::new(problem, arguments)?;
    arena.generator.check_use_of_seed()?;
    let seed = arguments.seed.unwrap_or_else(|| judge_io::random_seed() % 1_000_000);
    let rounds = u64::from(arguments.rounds);
    let (mut agreed, mut skipped): (u64, u64) = (0, 0);
    let mut limit = String::new();
    let (hasher, mut seen) = (RandomState::new(), HashSet::<u64>::new());
    let bar = progress::bar(rounds)?;
    for round in 0..rounds {
        let size = ((round + 1) * MAX_SIZE).div_ceil(rounds);
        let first_seed = seed.rotate_left(32).wrapping_add(round * CASES_PER_ROUND);
        bar.set_message(format!("size {size}"));
        bar.set_position(round);
        let (recipe, input) =
            arena.generator.make(&Recipe::fresh(first_seed, size, CASES_PER_ROUND))?;
        if !seen.insert(hasher.hash_one(&input)) {
            continue;
        }
        match arena.try_input(&input)? {
            Trial::Agreed => agreed += 1,
            Trial::TooLarge(why) => (skipped, limit) = (skipped + 1, why),
            Trial::Unusable(why) => bail!("{why}\n{}", opening(&input)),
            Trial::Failed(failure) => {
                bar.set_message("failed; looking for a smaller case");
                let failure = shrink::shrink(&arena, failure, recipe, first_seed)?;
                bar.finish_and_clear();
                say(format_args!(
                    "round {}: {}\n{}",
                    round + 1,
                    failure.what,
                    opening(&failure.input)
                ))?;
                save(problem, &failure, arguments)?;
                say(format_args!("repeat the search with: {}", repeat_command(arguments, seed)))?;
                match failure.culprit {
                    Culprit::Solver => bail!("{} failed the stress test", arena.solver.label),
                    Culprit::Rival | Culprit::Arbiter => bail!("the stress test could not go on"),
                }
            }
        }
    }
    bar.finish_and_clear();
    ensure!(agreed > 0, "every generated input is too large for the brute force: {limit}");
    if arena.needed_large_stack.get() {
        eprintln!("{}", arena.referee.stack_warning("a generated case"));
    }
    let (label, reference) =
        (&arena.solver.label, arguments.against.as_deref().unwrap_or(arena.own_reference()));
    let inputs = if agreed == 1 { "input" } else { "distinct inputs" };
    let rest = if skipped > 0 {
        format!("; {skipped} more were too large for the brute force: {limit}")
    } else {
        String::new()
    };
    say(format_args!(
        "{label} agrees with {reference} on {agreed} {inputs} ({rounds} rounds, seed {seed}){rest}"
    ))
}

fn save(problem: &Problem<'_>, failure: &Failure, arguments: &Arguments) -> Result<()> {
    if failure.culprit == Culprit::Rival && failure.answer.is_none() {
        let folder = problem.binary.workspace.target_directory().join("stress");
        let path = folder.join(format!("{}.in", problem.name()));
        files::replace(&path, &failure.input)?;
        return say(format_args!(
            "nothing gave an answer to trust, so the input is kept outside the cases, in {}",
            shown(&path)
        ));
    }
    let (case, _) = interrupt::postponed(|| {
        cases::save(
            &Folders::of(&problem.binary).home,
            "stress",
            &failure.input,
            failure.answer.as_deref(),
        )
    })?;
    let command = command("test", arguments);
    say(format_args!("saved {}; run it with: {}", shown(&case.input), shell_words::join(command)))
}

/// The words of a command, with the options that `test` and `stress` share.
fn command(name: &str, arguments: &Arguments) -> Vec<String> {
    let mut words: Vec<String> =
        ["cargo", "xtask", name, &arguments.problem].map(String::from).to_vec();
    words.extend(arguments.selection.words());
    if arguments.bundled {
        words.push("--bundled".into());
    }
    if let Some(judge) = &arguments.judge {
        words.extend(["--judge".into(), judge.clone()]);
    }
    if let Some(limit) = arguments.time_limit {
        words.extend(["--time-limit".into(), limit.as_secs_f64().to_string()]);
    }
    words
}

fn repeat_command(arguments: &Arguments, seed: u64) -> String {
    let mut words = command("stress", arguments);
    words.extend([
        "--seed".into(),
        seed.to_string(),
        "--rounds".into(),
        arguments.rounds.to_string(),
    ]);
    for (option, command) in
        [("--generator", &arguments.generator), ("--against", &arguments.against)]
    {
        if let Some(command) = command {
            words.extend([option.into(), command.clone()]);
        }
    }
    shell_words::join(words)
}

fn opening(input: &str) -> String {
    let lines: Vec<String> =
        input.lines().take(20).map(|line| format!("    {line:.100}")).collect();
    lines.join("\n") + if input.lines().count() > 20 { "\n    ..." } else { "" }
}
