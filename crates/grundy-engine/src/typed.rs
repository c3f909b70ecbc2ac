//! Positions as people type them.

use crate::game::{kind_named, named_values, Game};
use anyhow::{anyhow, bail, ensure, Result};
use grundy_formula::{Type, Value};
use itertools::Itertools;

/// A line in the words that `solve` would get from a shell.
#[derive(Default)]
pub struct Words {
    /// Each is such as `k=3`.
    pub named: Vec<String>,
    /// The other givens, or without `given`, the positions of a sum.
    pub others: Vec<String>,
}

impl Words {
    /// Takes `a = [3, 1, 2], k = 2`, `3 1 2` or `path(5) cycle(3)`.
    pub fn of(game: &Game, line: &str) -> Self {
        let (mut named, mut rest, mut others): (Vec<String>, &str, Vec<&str>) =
            (Vec::new(), line, Vec::new());
        let is_gap = |sign: char| sign.is_whitespace() || ",;".contains(sign);
        while let Some((before, value)) = rest.rsplit_once('=') {
            let before = before.trim_end();
            rest = before.trim_end_matches(|sign: char| sign.is_alphanumeric() || sign == '_');
            let (name, value) = (&before[rest.len()..], value.trim_matches(is_gap));
            let is_number =
                game.input().givens.iter().any(|own| own.name == name && own.of == Type::Number);
            let (value, after) =
                value.split_once(char::is_whitespace).filter(|_| is_number).unwrap_or((value, ""));
            named.insert(0, format!("{name}={}", value.trim_matches(is_gap)));
            others.insert(0, after);
        }
        others.insert(0, rest);
        let others = others.join(" ");
        let others = match others.trim_matches(is_gap) {
            "" => Vec::new(),
            text if !game.rules.has_given => positions(game, text),
            text if named.len() + 1 == game.input().givens.len() => vec![text.to_owned()],
            text => outside_brackets(text),
        };
        Self { named, others }
    }
}

/// The parts between the spaces and commas that no brackets are around.
fn outside_brackets(text: &str) -> Vec<String> {
    let mut depth: i64 = 0;
    let is_gap = |sign: char| {
        depth += i64::from("([{".contains(sign)) - i64::from(")]}".contains(sign));
        depth == 0 && (sign.is_whitespace() || sign == ',')
    };
    text.split(is_gap).filter(|part| !part.is_empty()).map(str::to_owned).collect()
}

/// Plain numbers are taken as many at a time as a position of the game's kind has.
fn positions(game: &Game, text: &str) -> Vec<String> {
    let input = game.input();
    let (name, arity) =
        (input.name.as_deref().unwrap_or_default(), input.givens.len() - game.rules.constants);
    let words = outside_brackets(&text.replace(['[', ']'], " "));
    let mut positions: Vec<String> = Vec::new();
    for run in words.chunk_by(|a, b| a.contains('(') == b.contains('(')) {
        if run[0].contains('(') {
            positions.extend_from_slice(run);
        } else {
            positions
                .extend(run.chunks(arity).map(|numbers| format!("{name}({})", numbers.join(","))));
        }
    }
    positions
}

/// The two parts of `path(5)`. The first is empty for `5` and `3,4`.
pub fn kind_and_numbers(word: &str) -> (&str, &str) {
    let bracketed = word.trim().strip_suffix(')').and_then(|rest| rest.split_once('('));
    bracketed.map_or(("", word), |(name, numbers)| (name.trim(), numbers))
}

/// Which input some words are for, and its givens. Those that are not named come in their order.
pub fn givens(game: &Game, named: &[String], words: &[String]) -> Result<(usize, Vec<Value>)> {
    let rules = &game.rules;
    let (index, texts): (usize, Vec<&str>) = match words {
        _ if rules.has_given => (0, words.iter().map(String::as_str).collect()),
        [] => (game.index, Vec::new()),
        [word] => match kind_and_numbers(word) {
            ("", numbers) => (rules.inputs.iter().position(|own| own.name.is_none()).unwrap_or(0), numbers.split(',').collect()),
            (name, numbers) => (kind_named(rules, name)?, numbers.split(',').collect()),
        },
        _ => bail!("with sides, endings or scores, a sum does not follow from its parts; give one position"),
    };
    let input = &rules.inputs[index];
    let named = named_values(input, named)?;
    let example =
        input.givens.iter().map(|given| format!("{}={}", given.name, example(&given.of))).join(" ");
    let mut texts = texts.into_iter();
    let mut values: Vec<Value> = Vec::new();
    for (given, value) in input.givens.iter().zip(named) {
        values.push(match value {
            Some(value) => value,
            None => {
                let Some(text) = texts.next() else {
                    bail!("{} needs a value; write each given, as in {example}", given.name)
                };
                given.read(text).map_err(|problem| anyhow!(problem))?
            }
        });
    }
    ensure!(
        texts.next().is_none(),
        "there are more values than givens; write each with no space in it, as in {example}"
    );
    input.check(&values).map_err(|problem| anyhow!(problem))?;
    Ok((index, values))
}

fn example(of: &Type) -> &'static str {
    match of.depth() {
        0 => "3",
        1 if of.item() == Some(Type::Letter) => "abba",
        1 => "[3,1,2]",
        _ => "[[0,1],[1,2]]",
    }
}
