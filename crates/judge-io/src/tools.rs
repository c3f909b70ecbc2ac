//! The command line of a problem's binary. None of it enters a bundle.

use crate::output::{complain, flush};
use crate::{answer, host, Cases, Input};

/// The largest `size` that a generator is asked for.
pub const MAX_SIZE: u64 = 100;

/// A named benchmark input, and the function from a seed to its text.
pub type Workload = (String, Box<dyn Fn(u64) -> String>);

/// What a problem offers beside its solution, for a case of type `C`.
pub struct Tools<C> {
    /// The rules and the input format, for `--help`.
    pub help: &'static str,
    /// The answer by brute force, or `None` if the case is too large for it.
    pub brute: fn(&C) -> Option<String>,
    /// The subgames with their values, and a winning move.
    pub explain: fn(&C) -> String,
    /// The text of one case that the brute force can answer, from a seed and a size between 1 and
    /// [`MAX_SIZE`].
    pub generate: fn(u64, u64) -> String,
    /// The inputs of `cargo xtask bench`.
    pub workloads: fn() -> Vec<Workload>,
}

const OPTIONS: &str = "\
Options (without one, answers stdin as the judge expects):
  --explain                   show each case's subgames, their values and a winning move
  --brute                     answer by brute force; exits with 3 if a case is too large
  --generate SEED SIZE COUNT  print COUNT random cases; SIZE runs from 1 to 100
  --workloads                 list the benchmark inputs
  --workload NAME SEED        print one of them
  --help                      print this";

impl<C> Tools<C> {
    /// Serves the command line and exits. Returns only if there is none, to let the solution run.
    pub fn serve(&self, cases: Cases, mut read: impl FnMut(&mut Input) -> C) {
        let arguments: Vec<String> =
            std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] => return say_if_waiting(),
            ["--help" | "-h"] => answer(format_args!("{}\n\n{OPTIONS}", self.help.trim_end())),
            ["--explain"] => {
                say_if_waiting();
                let mut number = 0;
                cases.each(|input| {
                    let explanation = (self.explain)(&read(input));
                    number += 1;
                    answer(format_args!("case {number}"));
                    explanation.lines().for_each(|line| answer(format_args!("  {line}")));
                });
            }
            ["--brute"] => {
                say_if_waiting();
                cases.each(|input| match (self.brute)(&read(input)) {
                    Some(line) => answer(line),
                    None => {
                        fail(3, &format!("line {}: too large for the brute force", crate::line()))
                    }
                });
            }
            ["--generate", seed, size, count] => {
                let (seed, size) =
                    (number("SEED", seed, 0, u64::MAX), number("SIZE", size, 1, MAX_SIZE));
                let most = if cases == Cases::Single { 1 } else { u64::MAX };
                let count = number("COUNT", count, 1, u64::MAX).min(most);
                if cases == Cases::Counted {
                    answer(count);
                }
                for case in 0..count {
                    answer((self.generate)(seed.wrapping_add(case), size).trim_end());
                }
            }
            ["--workloads"] => (self.workloads)().iter().for_each(|(name, _)| answer(name)),
            ["--workload", name, seed] => match (self.workloads)().iter().find(|w| w.0 == name) {
                Some((_, text)) => answer(text(number("SEED", seed, 0, u64::MAX)).trim_end()),
                None => fail(2, &format!("no workload is called `{name}`; --workloads lists them")),
            },
            _ => fail(
                2,
                &format!("cannot use `{}`; input comes on stdin\n{OPTIONS}", arguments.join(" ")),
            ),
        }
        host::exit(0)
    }
}

fn say_if_waiting() {
    if host::is_typed() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        complain(format_args!("waiting for input; {end} ends it, and --help shows its format"));
    }
}

fn number(name: &str, text: &str, least: u64, most: u64) -> u64 {
    match text.parse() {
        Ok(value) if (least..=most).contains(&value) => value,
        _ => fail(2, &format!("{name} is an integer from {least} to {most}, not `{text}`")),
    }
}

fn fail(code: i32, message: &str) -> ! {
    flush();
    complain(format_args!("error: {message}"));
    host::exit(code)
}
