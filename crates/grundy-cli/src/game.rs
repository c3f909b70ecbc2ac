//! The GAME argument.

use crate::vectors::Vectorised;
use crate::whole_number;
use anyhow::{bail, ensure, Context, Result};
use grundy::heap::{Analysis, GrundysGame, HeapGame, Octal, Period, Subtraction};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use std::cell::RefCell;
use std::time::{Duration, Instant};

const NAMES: [(&str, &str); 6] = [
    ("kayles", "0.77"),
    ("dawson", "0.07"),
    ("dawson-kayles", "0.07"),
    ("dawson-chess", "0.137"),
    ("officers", "0.6"),
    ("treblecross", "0.007"),
];

/// Shorter runs show no progress bar.
const QUICK: Duration = Duration::from_millis(300);

/// How far a proof is sought unless the user says. A game stops at the second if each further heap
/// would cost it more steps than the third.
pub const USUAL_LIMIT: usize = 1_000_000;
const LIMIT_OF_SLOW_GAMES: usize = 100_000;
const MOST_STEPS: usize = 10_000;

/// The most numbers that a subtraction set may have.
const LARGEST_SET: u64 = 1_000_000;

#[derive(Clone)]
pub struct Game {
    /// Only letters, digits and plain punctuation, so it is safe in code and in markup.
    pub title: String,
    rules: Rules,
}

#[derive(Clone)]
enum Rules {
    Octal(Octal),
    Subtraction(Subtraction),
    Grundy,
}

impl Game {
    pub fn parse(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        let (title, rules) = if let Some(set) = name.strip_prefix("sub:") {
            subtraction(set)?
        } else if let Some((_, code)) = NAMES.iter().find(|(known, _)| *known == name) {
            (format!("{name} ({code})"), Rules::Octal(Octal::new(code)?))
        } else if name == "grundy" {
            ("Grundy's game".into(), Rules::Grundy)
        } else if name.starts_with(|first: char| first == '.' || first.is_ascii_digit()) {
            (name.clone(), Rules::Octal(Octal::new(&name)?))
        } else {
            let names = NAMES.iter().map(|(name, _)| name).format(", ");
            bail!("`{text}` is no game; give an octal code such as 0.137, a set such as sub:1,3,4, or one of: {names}, grundy")
        };
        Ok(Self { title, rules })
    }

    pub fn rules(&self) -> &dyn HeapGame {
        match &self.rules {
            Rules::Octal(rules) => rules,
            Rules::Subtraction(rules) => rules,
            Rules::Grundy => &GrundysGame,
        }
    }

    pub fn has_theorem(&self) -> bool {
        self.rules().proof(Period { preperiod: 0, length: 1 }).is_some()
    }

    /// Computes up to heap `limit`, showing progress if that takes a while on a terminal.
    pub fn analyse(&self, limit: usize) -> Result<Analysis> {
        Ok(self.analyse_with_cost(limit)?.0)
    }

    /// Likewise, but without a limit as far as takes seconds.
    pub fn seek_proof(&self, limit: Option<usize>) -> Result<Analysis> {
        if let Some(limit) = limit {
            return self.analyse(limit);
        }
        match self.analyse_with_cost(LIMIT_OF_SLOW_GAMES)? {
            (Analysis::Unproved(_), steps) if steps <= MOST_STEPS => self.analyse(USUAL_LIMIT),
            (analysis, _) => Ok(analysis),
        }
    }

    /// With about how many steps the next heap would take.
    fn analyse_with_cost(&self, limit: usize) -> Result<(Analysis, usize)> {
        let space = match &self.rules {
            Rules::Octal(rules) => rules.sparse_space(),
            Rules::Grundy => GrundysGame.sparse_space(),
            Rules::Subtraction(rules) => {
                let mut options: usize = 0;
                rules.options(USUAL_LIMIT as u64, 0, &mut |_| options += 1);
                return Ok((with_progress(rules, limit)?, options));
            }
        };
        let game = Vectorised { game: self.rules(), space: RefCell::new(space) };
        let analysis = with_progress(&game, limit)?;
        Ok((analysis, game.space.into_inner().rare_heaps().unwrap_or(limit / 2)))
    }
}

fn with_progress(rules: &dyn HeapGame, limit: usize) -> Result<Analysis> {
    let style = ProgressStyle::with_template(
        "{bar:30} heap {human_pos} of at most {human_len}, {elapsed}",
    )?;
    let (bar, start) = (ProgressBar::new(limit as u64).with_style(style), Instant::now());
    let analysis = rules.analyse(limit, &mut |done| {
        if start.elapsed() > QUICK {
            bar.set_position(done as u64);
        }
    });
    bar.finish_and_clear();
    Ok(analysis?)
}

/// The title and the rules for numbers and ranges, such as `1..5,1e3`. A range has both its ends.
fn subtraction(set: &str) -> Result<(String, Rules)> {
    let (mut takes, mut names): (Vec<u64>, Vec<String>) = Default::default();
    for part in set.split([',', ' ']).filter(|part| !part.is_empty()) {
        let number = |text: &str| {
            whole_number(text).ok().with_context(|| format!("`{part}` is no number of counters"))
        };
        let (first, last) = match part.split_once("..") {
            Some((first, last)) => {
                (number(first)?, number(last.strip_prefix('=').unwrap_or(last))?)
            }
            None => (number(part)?, number(part)?),
        };
        ensure!(first <= last, "the range `{part}` is empty");
        ensure!(
            last - first < LARGEST_SET.saturating_sub(takes.len() as u64),
            "with `{part}`, the set has over {LARGEST_SET} numbers"
        );
        takes.extend(first..=last);
        names.push(if first == last { first.to_string() } else { format!("{first}..{last}") });
    }
    Ok((format!("sub:{}", names.join(",")), Rules::Subtraction(Subtraction::new(takes)?)))
}
