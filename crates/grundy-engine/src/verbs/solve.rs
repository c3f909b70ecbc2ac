//! `solve`.

use crate::chosen::{kind_named, Chosen};
use crate::details::{Details, MoveDetails, SolveDetails};
use crate::heaps::{NamedGame, USUAL_LIMIT};
use crate::numbers::{narrow_number, whole_number};
use crate::request::Request;
use crate::response::Response;
use crate::subject::Subject;
use crate::text::Text;
use crate::typed::kind_and_numbers;
use anyhow::{anyhow, bail, ensure, Result};
use grundy::heap::MAX_HEAP;
use grundy_check::Place;
use grundy_rules::numbers::{NumberRules, Position};
use grundy_rules::{Budget, Goal};
use itertools::Itertools;

pub const TOO_LARGE: &str =
    "the positions are too large to search, and no formula was proved; `grundy prove` tells what was found";

/// What is known of a sum, with its positions as they are written.
enum Sum {
    Solved {
        goal: Goal,
        values: Vec<i128>,
        winning_move: Option<(usize, Vec<String>)>,
    },
    /// With the reason.
    OutOfReach(String),
}

pub fn answer(
    subject: &Subject<'_>,
    request: &Request,
    words: &[String],
    limit: Option<u64>,
    budget: &Budget,
) -> Result<Response> {
    ensure!(
        limit.is_none() || matches!(subject, Subject::Heaps(_)),
        "--limit is not for rules, whose search has a --budget of work"
    );
    match subject {
        Subject::Game(game) => super::best_play::answer(game, request, words, budget),
        _ if words.is_empty() => bail!("expected a position, such as 5"),
        Subject::Heaps(game) => {
            let heap = |text: &String| {
                whole_number(text).map_err(|error| anyhow!("invalid heap '{text}': {error}"))
            };
            let heaps: Vec<u64> = words.iter().map(heap).try_collect()?;
            Ok(respond(
                heaps.iter().map(u64::to_string).collect(),
                of_heaps(game, &heaps, limit, budget)?,
                false,
            ))
        }
        Subject::Numbers(game) => {
            let (rules, positions) = (&game.parsed, positions(game, words)?);
            let written = positions.iter().map(|position| rules.write(position)).collect();
            Ok(respond(written, of_rules(rules, &positions, budget)?, rules.is_misere))
        }
        Subject::Table(_) => bail!("a table has no moves; `solve` takes rules, a code or a name"),
    }
}

pub fn out_of_reach(positions: Vec<String>, reason: String) -> Response {
    let values = vec![None; positions.len()];
    let details =
        SolveDetails { positions, values, reason: Some(reason.clone()), ..Default::default() };
    Response {
        remarks: vec![reason],
        ..Response::new(false, Text::default(), Details::Solve(details))
    }
}

fn respond(positions: Vec<String>, sum: Sum, is_misere: bool) -> Response {
    let (goal, values, winning_move) = match sum {
        Sum::Solved { goal, values, winning_move } => (goal, values, winning_move),
        Sum::OutOfReach(reason) => return out_of_reach(positions, reason),
    };
    let (total, mut text) = (values.iter().fold(0, |total, value| total ^ value), Text::default());
    let winner = format!("the {} player wins", if total != 0 { "first" } else { "second" });
    if goal == Goal::Values {
        for (position, value) in positions.iter().zip(&values) {
            let inside = position.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
            text.line(&format!("G({}) = {value}", inside.unwrap_or(position)));
        }
        text.line(&format!("value {total}: {winner}"));
    } else {
        text.line(&winner);
    }
    let winning_move =
        winning_move.map(|(index, to)| MoveDetails { index, from: positions[index].clone(), to });
    match &winning_move {
        Some(MoveDetails { from, to, .. }) if to.is_empty() => {
            text.line(&format!("winning move: {from} -> nothing"))
        }
        Some(MoveDetails { from, to, .. }) => {
            text.line(&format!("winning move: {from} -> {}", to.join(", ")))
        }
        None if total != 0 => text.line("there is no move, and under misere that wins"),
        None => {}
    }
    // Where only the winner was proved, a win does not tell the Grundy value.
    let known =
        |value: i128| (goal == Goal::Values || is_misere || value == 0).then(|| value.into());
    let (value, values) = (known(total), values.into_iter().map(known).collect());
    let details = SolveDetails {
        goal,
        value,
        first_wins: Some(total != 0),
        positions,
        values,
        winning_move,
        ..Default::default()
    };
    Response::new(true, text, Details::Solve(details))
}

fn of_heaps(game: &NamedGame, heaps: &[u64], limit: Option<u64>, budget: &Budget) -> Result<Sum> {
    let largest = heaps.iter().copied().max().unwrap_or(0);
    let out_of_reach = |cause: &str| {
        let advice = match largest {
            ..=MAX_HEAP => format!("--limit {largest} computes it"),
            _ if game.has_theorem() => "--limit looks further for a period".to_owned(),
            _ => format!("a table ends by heap {MAX_HEAP}"),
        };
        Ok(Sum::OutOfReach(format!(
            "{}: {cause}, so heap {largest} is out of reach; {advice}",
            game.title
        )))
    };
    let is_within_limit = largest <= limit.unwrap_or(USUAL_LIMIT);
    if !is_within_limit && !game.has_theorem() {
        return out_of_reach("no theorem can prove a period");
    }
    let solved = game.solve(if is_within_limit { Some(largest) } else { limit }, budget)?;
    let values: Result<Vec<i128>, _> =
        heaps.iter().map(|&heap| solved.value(heap).map(|own| own.0.into())).collect();
    let Ok(values) = values else {
        return out_of_reach(&format!(
            "no period was proved up to heap {}",
            solved.values().len() - 1
        ));
    };
    let winning_move = solved
        .winning_move(heaps)?
        .map(|own| (own.index, own.to.iter().map(u64::to_string).collect()));
    Ok(Sum::Solved { goal: Goal::Values, values, winning_move })
}

fn of_rules(rules: &NumberRules, positions: &[Position], budget: &Budget) -> Result<Sum> {
    let Some(solution) = grundy_prove::solve(rules, positions, budget)? else {
        return Ok(Sum::OutOfReach(TOO_LARGE.into()));
    };
    let written = |part: &Place| {
        let kind = &rules.kinds[part.kind];
        kind.write(&part.point[..kind.numbers.len()])
    };
    let winning_move =
        solution.winning_move.map(|(index, parts)| (index, parts.iter().map(written).collect()));
    Ok(Sum::Solved { goal: solution.goal, values: solution.values, winning_move })
}

/// Each word is a position, such as `5`, `3,4` or `path(5)`.
fn positions(game: &Chosen, words: &[String]) -> Result<Vec<Position>> {
    let (rules, mut parameters): (&NumberRules, Vec<i64>) = (&game.parsed, Vec::new());
    for (name, value) in rules.parameters.iter().zip(&game.values) {
        let Some(value) = value else {
            bail!("the parameter {name} needs a value, such as {name}=3")
        };
        parameters.push(*value);
    }
    ensure!(
        words.len() == 1 || !rules.is_misere,
        "under `misere` a sum does not follow from its parts; give one position"
    );
    let position = |word: &String| {
        let (name, numbers) = kind_and_numbers(word);
        let kind = match rules.kinds.iter().position(|kind| kind.name.is_none()) {
            _ if !name.is_empty() => kind_named(rules, name)?,
            Some(unnamed) => unnamed,
            None if rules.kinds.len() == 1 => 0,
            None => bail!(
                "say which kind of position `{word}` is, as in '{}'",
                rules.kinds[0].write(&[numbers])
            ),
        };
        let (numbers, own): (Vec<i64>, _) =
            (numbers.split(',').map(narrow_number).try_collect()?, &rules.kinds[kind].numbers);
        ensure!(
            numbers.len() == own.len(),
            "expected a position like {}, with no space, not `{word}`",
            own.join(",")
        );
        Ok(Position::new(kind, &numbers, &parameters))
    };
    words.iter().map(position).collect()
}
