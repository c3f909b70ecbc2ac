//! What the text of a request turns out to be.

use crate::chosen::Chosen;
use crate::heaps::NamedGame;
use crate::request::{Request, Source};
use crate::response::{Error, Input};
use anyhow::{bail, ensure, Result};
use grundy_rules::{Budget, Rules};

const ARROWS: [&str; 6] = ["->", "→", "=>", "-＞", "－＞", "⇒"];

pub enum Subject<'a> {
    Heaps(NamedGame),
    Rules(Chosen),
    /// Its text.
    Table(&'a str),
}

impl<'a> Subject<'a> {
    /// With `may_be_table` false, a text that is not plainly a table gets the errors of rules.
    pub fn of(request: &'a Request, may_be_table: bool, budget: &Budget) -> Result<Self> {
        let rules = |text: &str| {
            let rules = Rules::parse(text)
                .map_err(|mistake| Error::Text { input: Input::Source, mistake })?;
            Chosen::new(rules, request, budget).map(Self::Rules)
        };
        let subject = match &request.source {
            Source::Game(text)
                if text.contains(|sign: char| ">(".contains(sign) || !sign.is_ascii()) =>
            {
                rules(text)?
            }
            Source::Game(text) => Self::Heaps(NamedGame::parse(text)?),
            Source::Text(text) => match NamedGame::parse(text).ok() {
                Some(game) => Self::Heaps(game),
                None if has_moves(text) || Rules::parse(text).is_ok() => rules(text)?,
                None if may_be_table
                    || !text.contains(char::is_alphabetic) && !text.trim().is_empty() =>
                {
                    Self::Table(text)
                }
                None => rules(text)?,
            },
        };
        if let (Self::Heaps(_) | Self::Table(_), Some(extra)) =
            (&subject, request.parameters.first().or(request.kind.as_ref()))
        {
            bail!("unexpected argument `{extra}`; only rules have parameters and kinds");
        }
        ensure!(
            matches!(subject, Self::Table(_)) || !request.layout.is_any_given(),
            "--rows, --list, --grid, --labels, --align and --from are for a table in a file, or on stdin"
        );
        Ok(subject)
    }
}

/// Whether it is meant as rules, even with a mistake in them: a good part of its lines lead from
/// some names to something with one of those names. A row of a table has a number on its left.
fn has_moves(text: &str) -> bool {
    let words = |part: &'_ str| -> Vec<String> {
        part.split(|sign: char| !sign.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    let is_move = |clause: &str| {
        let Some((head, rest)) = ARROWS.iter().find_map(|arrow| clause.split_once(arrow)) else {
            return false;
        };
        let (head, rest) = (words(head), words(rest));
        head.iter().all(|word| word.starts_with(char::is_alphabetic))
            && head.iter().any(|word| rest.contains(word))
    };
    let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or_default());
    let lines: Vec<&str> = lines.filter(|line| !line.trim().is_empty()).take(100).collect();
    let moves = lines.iter().filter(|line| line.split(';').any(is_move)).count();
    moves > 0 && 4 * moves >= lines.len()
}
