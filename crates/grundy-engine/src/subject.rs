//! What the text of a request turns out to be.

use crate::chosen::Chosen;
use crate::game::Game;
use crate::heaps::NamedGame;
use crate::request::{Request, Source, Verb};
use crate::response::{Error, Input};
use anyhow::{bail, ensure, Context, Result};
use grundy_rules::{Budget, Rules};

const ARROWS: [&str; 6] = ["->", "→", "=>", "-＞", "－＞", "⇒"];

pub enum Subject<'a> {
    Heaps(NamedGame),
    /// Rules, as they are lowered.
    Numbers(Box<Chosen>),
    /// Rules, as they are played.
    Game(Box<Game>),
    /// Its text.
    Table(&'a str),
}

impl<'a> Subject<'a> {
    /// With `may_lower` false, no rules are taken as a game on numbers.
    pub fn of(request: &'a Request, may_lower: bool, budget: &Budget) -> Result<Self> {
        // Where the verb takes no table, a text that is not plainly one gets the errors of rules.
        let may_be_table = !matches!(
            request.verb,
            Verb::Prove { .. } | Verb::Solve { .. } | Verb::View { .. } | Verb::Play { .. }
        );
        let rules = |text: &str| -> Result<Self> {
            let rules = Rules::parse(text)
                .map_err(|mistake| Error::Text { input: Input::Source, mistake })?;
            Ok(
                match rules
                    .on_numbers()
                    .filter(|_| may_lower && is_for_lowered(&request.verb, &rules))
                {
                    Some(lowered) => {
                        Self::Numbers(Box::new(Chosen::new(lowered.clone(), request, budget)?))
                    }
                    None => Self::Game(Box::new(Game::new(rules, request)?)),
                },
            )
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

    /// For a verb that is never given lowered rules.
    pub fn into_game(self, request: &Request) -> Result<Game> {
        match self {
            Self::Game(game) => Ok(*game),
            Self::Heaps(game) => Game::new(
                Rules::parse(&game.rules)
                    .ok()
                    .context("this game has too many moves to be played")?,
                request,
            ),
            Self::Numbers(_) | Self::Table(_) => {
                bail!("expected rules, such as `n -> n - 1 or n - 2`; a table has no moves")
            }
        }
    }
}

/// Whether the lowered rules say all that a verb shows. They have lost the inputs' order, and the endings.
fn is_for_lowered(verb: &Verb, rules: &Rules) -> bool {
    let has_endings = || rules.kinds.iter().any(|kind| !kind.endings.is_empty());
    match verb {
        Verb::Prove { .. } | Verb::Period { .. } => true,
        Verb::View { .. } | Verb::Play { .. } => false,
        Verb::Guess { .. } if rules.inputs[0].givens.len() > 3 && rules.inputs.len() == 1 => false,
        Verb::Solve { .. } => !rules.has_given && !rules.is_partisan() && !has_endings(),
        _ => !rules.has_given,
    }
}

/// Whether it is meant as rules, even with a mistake in them: it has `given`, or a good part of its lines lead from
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
    let has_given = lines.iter().flat_map(|line| line.split(';')).any(|clause| {
        matches!(&words(clause)[..], [given, _, is_in, ..] if given == "given" && is_in == "in")
    });
    let has_pattern = |line: &str| {
        line.split_once("->").is_some_and(|(head, _)| head.contains(char::is_alphabetic))
    };
    (has_given && text.lines().any(has_pattern)) || (moves > 0 && 4 * moves >= lines.len())
}
