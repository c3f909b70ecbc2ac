//! `cargo xtask stress`.

use super::{progress_bar, say, seconds};
use crate::cases::{Case, Verdict};
use crate::files::shown;
use crate::problem::Problem;
use crate::process::Job;
use crate::shrink::{simpler_inputs, weight};
use anyhow::{bail, ensure, Context, Result};
use bundler::Workspace;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::{Duration, Instant};

/// Generators take sizes from 1 to this.
const MAX_SIZE: u64 = 100;
/// Several cases to a file show state that leaks from one to the next.
const CASES_PER_ROUND: u64 = 12;
/// Fresh cases up to this size are tried even after a failure below it, as they may be shorter.
const SMALL_SIZE: u64 = 8;
/// How many fresh cases to try at each smaller size.
const TRIES_PER_SIZE: u64 = 6;
/// For a generator or a brute force.
const PATIENCE: Duration = Duration::from_secs(60);
const SHRINKING_TIME: Duration = Duration::from_secs(15);
/// How `--brute` says that a case is too large for it.
const TOO_LARGE: i32 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    problem: String,
    /// How many files of cases to try, from small to large
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Run the file to submit instead of Cargo's build
    #[arg(long)]
    bundled: bool,
    /// Compare with this program instead of the brute force; no shell is involved
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// For each of the two programs [default: the problem's own, or else 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let problem = Problem::select(workspace, std::slice::from_ref(&arguments.problem))?.remove(0);
    let time_limit = arguments.time_limit.unwrap_or(problem.time_limit());
    let against =
        arguments.against.as_deref().map(|command| rival(command, time_limit)).transpose()?;
    let (tools, solver) = (problem.binary.build()?, problem.solver(arguments.bundled)?);
    let scratch = tempfile::tempdir()?;
    let arena = Arena {
        tools: &tools,
        solver: Job::new(&solver.executable, time_limit),
        against,
        file: &scratch.path().join("case.in"),
    };

    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let rounds = u64::from(arguments.rounds);
    let bar = progress_bar(rounds)?;
    for round in 0..rounds {
        let size = ((round + 1) * MAX_SIZE).div_ceil(rounds);
        let first_seed = seed.rotate_left(32).wrapping_add(round * CASES_PER_ROUND);
        bar.set_message(format!("size {size}"));
        let input = arena.generate(first_seed, size, CASES_PER_ROUND)?;
        match arena.try_input(&input)? {
            Trial::Agreed => bar.inc(1),
            Trial::Unusable(why) => {
                bail!("the brute force fails on a generated case: {why}\n{}", opening(&input))
            }
            Trial::Failed(failure) => {
                bar.set_message("failed; looking for a smaller case");
                let failure = arena.shrink(failure, first_seed, size)?;
                bar.finish_and_clear();
                say(format_args!(
                    "round {}: {}\n{}",
                    round + 1,
                    failure.what,
                    opening(&failure.input)
                ))?;
                let (case, _) =
                    Case::save(&problem.testdata(), "stress", &failure.input, &failure.answer)?;
                let bundled = if arguments.bundled { " --bundled" } else { "" };
                say(format_args!(
                    "saved {}; run it with: cargo xtask test {}{bundled}",
                    shown(&case.input),
                    problem.name()
                ))?;
                say(format_args!("repeat the search with: {}", repeat_command(arguments, seed)))?;
                bail!("{} failed the stress test", solver.label);
            }
        }
    }
    bar.finish_and_clear();
    let reference = arguments.against.as_deref().unwrap_or("its brute force");
    say(format_args!("{} agrees with {reference} on {rounds} rounds (seed {seed})", solver.label))
}

fn rival(command: &str, time_limit: Duration) -> Result<Job<'static>> {
    // On Windows a backslash is part of a path, not an escape.
    let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    let words = if Path::new(command).is_file() {
        vec![command.to_owned()]
    } else {
        shell_words::split(&escaped).context("--against")?
    };
    let (program, arguments) = words.split_first().context("--against needs a command")?;
    Ok(Job::new(program, time_limit).with(arguments))
}

fn repeat_command(arguments: &Arguments, seed: u64) -> String {
    let mut command = format!(
        "cargo xtask stress {} --seed {seed} --rounds {}",
        arguments.problem, arguments.rounds
    );
    command.extend(arguments.bundled.then_some(" --bundled"));
    command
        .extend(arguments.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())));
    command.extend(
        arguments
            .against
            .as_deref()
            .map(|against| format!(" --against {}", shell_words::quote(against))),
    );
    command
}

fn opening(input: &str) -> String {
    let lines: Vec<String> =
        input.lines().take(20).map(|line| format!("    {line:.100}")).collect();
    lines.join("\n") + if input.lines().count() > 20 { "\n    ..." } else { "" }
}

struct Failure {
    input: String,
    /// From the brute force, if it can give one.
    answer: String,
    what: String,
}

enum Trial {
    Agreed,
    Failed(Failure),
    /// The input is not valid, or has no answer to compare with.
    Unusable(String),
}

struct Arena<'a> {
    /// Cargo's build, which has the generator and the brute force.
    tools: &'a Path,
    solver: Job<'a>,
    against: Option<Job<'a>>,
    file: &'a Path,
}

impl Arena<'_> {
    fn generate(&self, seed: u64, size: u64, count: u64) -> Result<String> {
        let outcome = Job::new(self.tools, PATIENCE)
            .with(["--generate"])
            .with([seed, size, count].map(|number| number.to_string()))
            .run()?;
        let failure = Verdict::of_failure(&outcome).map(|verdict| verdict.detail());
        ensure!(
            failure.is_none(),
            "`--generate {seed} {size} {count}` failed: {}",
            failure.unwrap_or_default()
        );
        Ok(outcome.stdout)
    }

    fn try_input(&self, input: &str) -> Result<Trial> {
        std::fs::write(self.file, input)?;
        let brute = Job::new(self.tools, PATIENCE).with(["--brute"]).reading(self.file).run()?;
        let brute_failure = Verdict::of_failure(&brute);
        if brute_failure.is_some()
            && !(self.against.is_some() && brute.exit_code() == Some(TOO_LARGE))
        {
            return Ok(Trial::Unusable(
                brute_failure.map(|verdict| verdict.detail()).unwrap_or_default(),
            ));
        }
        if brute.stderr.contains("ignored what follows") {
            return Ok(Trial::Unusable(brute.stderr));
        }
        let ours = self.solver.clone().reading(self.file).run()?;
        let theirs = self.against.clone().map(|job| job.reading(self.file).run()).transpose()?;
        let reference = theirs.as_ref().unwrap_or(&brute);
        let what = match (Verdict::of_failure(reference), Verdict::of(&ours, &reference.stdout)) {
            (Some(verdict), _) => format!("the --against program gets {verdict}"),
            (None, Verdict::Accepted) => return Ok(Trial::Agreed),
            (None, verdict)
                if brute_failure.is_none()
                    && Verdict::of(&ours, &brute.stdout) == Verdict::Accepted =>
            {
                format!(
                    "{verdict} by the --against program, but the brute force sides with the solver"
                )
            }
            (None, verdict) => verdict.to_string(),
        };
        let answer = [&brute, reference, &ours]
            .into_iter()
            .find(|outcome| Verdict::of_failure(outcome).is_none());
        Ok(Trial::Failed(Failure {
            input: input.to_owned(),
            answer: answer.unwrap_or(&ours).stdout.clone(),
            what,
        }))
    }

    /// Tries the round's cases alone, then fresh small ones, and then cuts down the best of them.
    fn shrink(&self, mut best: Failure, first_seed: u64, size: u64) -> Result<Failure> {
        let deadline = Instant::now() + SHRINKING_TIME;
        let improve = |best: &mut Failure, input: String| -> Result<bool> {
            let is_worth_trying = Instant::now() < deadline && weight(&input) < weight(&best.input);
            let Some(Trial::Failed(failure)) =
                is_worth_trying.then(|| self.try_input(&input)).transpose()?
            else {
                return Ok(false);
            };
            *best = failure;
            Ok(true)
        };
        let alone = (0..CASES_PER_ROUND).map(|case| (case, size));
        let smaller = (1..=size.max(SMALL_SIZE)).flat_map(|size| {
            (0..TRIES_PER_SIZE).map(move |case| (size * TRIES_PER_SIZE + case, size))
        });
        for (case, size) in
            alone.chain(smaller).take_while(|_| Instant::now() + SHRINKING_TIME / 2 < deadline)
        {
            improve(&mut best, self.generate(first_seed.wrapping_add(case), size, 1)?)?;
        }
        'again: loop {
            for input in
                simpler_inputs(&best.input.clone()).take_while(|_| Instant::now() < deadline)
            {
                if improve(&mut best, input)? {
                    continue 'again;
                }
            }
            return Ok(best);
        }
    }
}
