//! `solve` for rules with `given`, sides, endings or scores: the answer, and a line of best play.

use super::solve::{out_of_reach, TOO_LARGE};
use crate::details::{Details, MoveDetails, SolveDetails, TurnDetails};
use crate::game::Game;
use crate::request::Request;
use crate::response::Response;
use crate::text::Text;
use crate::typed::givens;
use anyhow::Result;
use grundy_check::Place;
use grundy_formula::Value;
use grundy_rules::numbers::{NumberRules, Origin};
use grundy_rules::{
    Budget, Finish, Goal, Line, Loopy, Move, Payoff, Position, Rules, Search, Side, Trouble, Turn,
    INFINITE_SCORE,
};
use itertools::Itertools;

/// The steps for a search, and for one that a proof can take over from.
const SEARCH_WORK: u64 = 10_000_000_000;
const QUICK_WORK: u64 = 300_000_000;
const MOST_TURNS: usize = 60;

pub fn answer(
    game: &Game,
    request: &Request,
    words: &[String],
    budget: &Budget,
) -> Result<Response> {
    let (rules, (index, givens)) = (&game.rules, givens(game, &request.parameters, words)?);
    let work = if rules.on_numbers().is_some() { QUICK_WORK } else { SEARCH_WORK };
    let search =
        |goal: Goal| Search::new(rules, goal, budget.part(work)).line(index, &givens, MOST_TURNS);
    let error = match search(game.goal) {
        Ok(line) => return Ok(respond(rules, game.goal, &line)),
        Err(error) if error.is_too_large() || error.trouble == Trouble::Endless => error,
        Err(error) => return Err(error.into()),
    };
    let start = Search::new(rules, game.goal, budget.clone()).start(index, &givens)?;
    if let Some(lowered) = rules.on_numbers() {
        match by_lowered(rules, lowered, (index, &givens), &start, game.goal, budget) {
            Some((goal, line)) => return Ok(respond(rules, goal, &line)),
            None if error.trouble != Trouble::Endless => {
                return Ok(out_of_reach(vec![rules.write(&start)], TOO_LARGE.into()))
            }
            None => {}
        }
    } else if (rules.payoff, game.goal) == (Payoff::Grundy, Goal::Values)
        && error.is_too_large()
        && !rules.has_splits()
    {
        // Who wins needs far fewer positions.
        if let Ok(line) = search(Goal::Winner) {
            return Ok(respond(rules, Goal::Winner, &line));
        }
    }
    match error.trouble {
        Trouble::OutOfWork => Ok(out_of_reach(
            vec![rules.write(&start)],
            format!("the input is too large to search: {error}"),
        )),
        _ => Err(error.into()),
    }
}

/// The answer and a winning move, by a table or a proof of the lowered rules.
fn by_lowered(
    rules: &Rules,
    lowered: &NumberRules,
    (index, givens): (usize, &[Value]),
    start: &Position,
    goal: Goal,
    budget: &Budget,
) -> Option<(Goal, Line)> {
    let position =
        lowered.input_position(index, &givens.iter().filter_map(Value::number).collect_vec());
    let solution = grundy_prove::solve(lowered, &[position], budget).ok()??;
    let raised = |Place { kind, point }: &Place| {
        let Origin::Kind(own, _) = lowered.kinds[*kind].origin else { return None };
        let numbers = point
            .iter()
            .take(lowered.kinds[*kind].numbers.len())
            .map(|&number| number.try_into().ok());
        let value: Value = numbers.collect::<Option<_>>()?;
        Some(Position {
            kind: own,
            value: if rules.kinds[own].of.depth() == 0 { value.items()[0].clone() } else { value },
        })
    };
    let parts: Option<Vec<Position>> =
        solution.winning_move.and_then(|(_, parts)| parts.iter().map(raised).collect());
    let turn = |parts: Vec<Position>| Turn {
        mover: Side::A,
        from: start.clone(),
        left: parts.clone(),
        option: Move { parts, gain: 0 },
    };
    let goal = if solution.goal == Goal::Winner && rules.payoff == Payoff::Grundy {
        Goal::Winner
    } else {
        goal
    };
    let answer = if goal == Goal::Winner { solution.values[0].min(1) } else { solution.values[0] };
    let turns = parts.map(turn).into_iter().collect();
    Some((
        goal,
        Line {
            answer: answer.try_into().ok()?,
            start: start.clone(),
            turns,
            finish: Finish::GoesOn,
        },
    ))
}

fn respond(rules: &Rules, goal: Goal, line: &Line) -> Response {
    let Line { answer, start, turns, .. } = line;
    let written = |parts: &[Position]| parts.iter().map(|part| rules.write(part)).collect_vec();
    let option = |parts: &[Position], gain: i64| option(rules, parts, gain);
    let mut text = Text::of(&headline(rules, goal, *answer));
    if let Some(Turn { from, option: Move { parts, gain }, .. }) = turns.first() {
        text.line(&format!("best move: {} -> {}", rules.write(from), option(parts, *gain)));
    }
    text.line(&format!("\na line of best play, from {}:", rules.write(start)));
    for Turn { mover, left, option: Move { gain, .. }, .. } in turns {
        text.line(&format!("    {mover} -> {}", option(left, *gain)));
    }
    let finish = finish(rules, turns, line.finish);
    text.line(&format!("    {finish}"));

    let turn = |own: &Turn| TurnDetails {
        mover: own.mover,
        from: rules.write(&own.from),
        to: written(&own.option.parts),
        gain: own.option.gain,
    };
    let winning_move = turns.first().filter(|_| *answer > 0).map(turn).map(|own| MoveDetails {
        index: 0,
        from: own.from,
        to: own.to,
    });
    let value = Some(i128::from(*answer).into());
    let details = SolveDetails {
        goal: if rules.payoff == Payoff::Winner { Goal::Winner } else { goal },
        values: vec![value.clone()],
        value,
        first_wins: Some(*answer > 0),
        positions: vec![rules.write(start)],
        winning_move,
        reason: None,
        payoff: Some(rules.payoff),
        line: Some(turns.iter().map(turn).collect()),
        finish: Some(finish),
    };
    Response::new(true, text, Details::Solve(details))
}

/// What a move leaves, and its points.
pub fn option(rules: &Rules, parts: &[Position], gain: i64) -> String {
    let left = if parts.is_empty() {
        "nothing".into()
    } else {
        parts.iter().map(|part| rules.write(part)).join(", ")
    };
    if gain == 0 {
        left
    } else {
        format!("{left} gain {gain}")
    }
}

fn headline(rules: &Rules, goal: Goal, answer: i64) -> String {
    let result = match (rules.payoff, answer.signum()) {
        (_, 1) => "the first player wins",
        (Payoff::Outcome | Payoff::Score, 0) => "a draw",
        _ => "the second player wins",
    };
    match (rules.payoff, goal) {
        (Payoff::Grundy, Goal::Winner) => result.into(),
        (Payoff::Score, Goal::Values)
            if rules.loopy.is_some() && answer.abs() == INFINITE_SCORE =>
        {
            format!("value {answer}: play has no end, so {result}")
        }
        (Payoff::Score, Goal::Values) => {
            format!("value {answer}: the first player's score less the second's")
        }
        _ => format!("value {answer}: {result}"),
    }
}

/// Why play is over, in words.
pub fn finish(rules: &Rules, turns: &[Turn], finish: Finish) -> String {
    let gains = |side: Side| {
        turns
            .iter()
            .filter(|turn| turn.mover == side)
            .map(|turn| i128::from(turn.option.gain))
            .sum::<i128>()
    };
    let totals = match [Side::A, Side::B].map(gains) {
        [0, 0] => String::new(),
        [a, b] => format!("; A has gained {a}, and B {b}"),
    };
    match (finish, rules.payoff) {
        (Finish::Ending(score), Payoff::Score) => {
            format!("an ending applies, and scores {score} for A{totals}")
        }
        (Finish::Ending(0), _) => "an ending applies: a draw".into(),
        (Finish::Ending(sign), _) => {
            format!("an ending applies: {} wins", if sign > 0 { Side::A } else { Side::B })
        }
        (Finish::Stuck(side), Payoff::Score) => format!("{side} cannot move, so play ends{totals}"),
        (Finish::Stuck(side), _) if rules.is_misere => {
            format!("{side} cannot move, and under misere that wins")
        }
        (Finish::Stuck(side), _) => format!("{side} cannot move, and loses"),
        (Finish::Repeats, _) => match rules.loopy {
            Some(Loopy::WonBy(side)) => format!("play goes round for ever, so {side} wins"),
            _ => "play goes round for ever: a draw".into(),
        },
        (Finish::GoesOn, _) => "and so on".into(),
    }
}
