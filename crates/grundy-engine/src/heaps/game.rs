//! Games that are given by a name, a code or a set.

use crate::numbers::whole_number;
use anyhow::{bail, ensure, Context, Result};
use grundy::heap::{Octal, Subtraction};
use itertools::Itertools;

const NAMES: [(&str, &str); 6] = [
    ("kayles", "0.77"),
    ("dawson", "0.07"),
    ("dawson-kayles", "0.07"),
    ("dawson-chess", "0.137"),
    ("officers", "0.6"),
    ("treblecross", "0.007"),
];

/// The most numbers that a subtraction set may have.
const LARGEST_SET: u64 = 1_000_000;

#[derive(Clone)]
pub struct NamedGame {
    /// Only letters, digits and plain punctuation, so it is safe in code and in markup.
    pub title: String,
    pub moves: Moves,
    /// The same game in the rule language.
    pub rules: String,
}

#[derive(Clone)]
pub enum Moves {
    Octal(Octal),
    Subtraction(Subtraction),
    Grundy,
}

impl NamedGame {
    pub fn parse(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        let (title, moves, rules) = if let Some(set) = name.strip_prefix("sub:") {
            subtraction(set)?
        } else if let Some((_, code)) = NAMES.iter().find(|(known, _)| *known == name) {
            (format!("{name} ({code})"), Moves::Octal(Octal::new(code)?), octal_rules(code))
        } else if name == "grundy" {
            (
                "Grundy's game".into(),
                Moves::Grundy,
                "n -> a, n - a for a in 1..n if 2 * a < n".into(),
            )
        } else if name.starts_with(|first: char| first == '.' || first.is_ascii_digit()) {
            (name.clone(), Moves::Octal(Octal::new(&name)?), octal_rules(&name))
        } else {
            let names = NAMES.iter().map(|(name, _)| name).format(", ");
            bail!("`{text}` is no game and no file; give rules such as 'n -> n - 1', an octal code such as 0.137, a set such as sub:1,3,4, or one of: {names}, grundy")
        };
        Ok(Self { title, moves, rules })
    }
}

/// Whether a text is a game's name, an octal code or a subtraction set.
pub fn is_game_name(text: &str) -> bool {
    NamedGame::parse(text).is_ok()
}

/// The code is a valid one.
fn octal_rules(code: &str) -> String {
    let (first, rest) = code.split_once('.').unwrap_or((code, ""));
    let mut clauses: Vec<String> = Vec::new();
    for (take, digit) in
        format!("{first:0>1}{rest}").chars().filter_map(|own| own.to_digit(8)).enumerate()
    {
        clauses.extend(match digit % 4 {
            1 => Some(format!("n -> 0 if n == {take}")),
            2 => Some(format!("n -> n - {take} if n > {take}")),
            3 => Some(format!("n -> n - {take}")),
            _ => None,
        });
        clauses
            .extend((digit >= 4).then(|| format!("n -> a, n - {take} - a for a in 1..n - {take}")));
    }
    if clauses.is_empty() {
        return "n -> 0 if n < 0".into();
    }
    clauses.join("\n")
}

/// The title, the moves and the rules for numbers and ranges, such as `1..5,1e3`. A range has both its ends.
fn subtraction(set: &str) -> Result<(String, Moves, String)> {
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
    let (ranges, singles): (Vec<_>, Vec<_>) = names.iter().partition(|name| name.contains(".."));
    let singles = (!singles.is_empty()).then(|| format!("[{}]", singles.iter().join(", ")));
    let sets = ranges.iter().map(|range| range.replace("..", "..=")).chain(singles);
    let rules = sets.map(|set| format!("n -> n - k for k in {set}")).join("\n");
    Ok((format!("sub:{}", names.join(",")), Moves::Subtraction(Subtraction::new(takes)?), rules))
}
