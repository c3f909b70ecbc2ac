//! A module for each verb.

mod best_play;
mod guess;
mod lists;
mod period;
mod play;
mod prove;
mod solve;
mod table;
mod values;
mod view;
mod wording;

use crate::request::{Request, Source, Verb};
use crate::response::{Error, Response};
use crate::subject::Subject;
use anyhow::ensure;
use grundy::heap::MAX_HEAP;
use grundy_rules::{Budget, Observer, PlayError, Trouble};

/// Does what a request asks. The observer is told what is being done, and can cancel that. While a
/// proof is sought, `so_far` is given each result that a later one may better.
pub fn answer(
    request: &Request,
    observer: Observer,
    so_far: &dyn Fn(Response),
) -> Result<Response, Error> {
    let budget = Budget::watched(request.budget, observer);
    let response = run(request, &budget, so_far);
    if budget.is_cancelled() {
        return Err(Error::Cancelled);
    }
    response.map_err(|error| {
        error.downcast().unwrap_or_else(|error| Error::Other {
            message: format!("{error:#}{}", hint(&error, request)),
        })
    })
}

fn run(request: &Request, budget: &Budget, so_far: &dyn Fn(Response)) -> anyhow::Result<Response> {
    let ends = match request.verb {
        Verb::Prove { .. } | Verb::View { .. } | Verb::Play { .. } => [None; 2],
        Verb::Values { to } => [Some(to), None],
        Verb::Period { limit, .. } | Verb::Solve { limit, .. } => [None, limit],
        Verb::Guess { to, .. } => [to, None],
        Verb::Table { limit, to, .. } => [to, limit],
    };
    ensure!(
        ends.into_iter().flatten().all(|end| end <= MAX_HEAP),
        "--to and --limit take a number from 0 to {MAX_HEAP}, the limit of a table"
    );
    let subject = Subject::of(request, true, budget)?;
    let has_given = matches!(&subject, Subject::Numbers(game) if game.parsed.givens.is_some());
    match ask(subject, request, budget, so_far) {
        // The lowered game may have positions that no play from an input reaches.
        Err(error) if has_given && error.is::<PlayError>() => {
            ask(Subject::of(request, false, budget)?, request, budget, so_far)
        }
        response => response,
    }
}

fn ask(
    subject: Subject<'_>,
    request: &Request,
    budget: &Budget,
    so_far: &dyn Fn(Response),
) -> anyhow::Result<Response> {
    match &request.verb {
        Verb::Prove { claim, emit } => {
            prove::answer(subject, request, claim.as_deref(), emit, budget, so_far)
        }
        Verb::Values { to } => values::answer(&subject, request, *to, budget),
        Verb::Period { limit, emit } => period::answer(&subject, request, *limit, emit, budget),
        Verb::Guess { to, emit } => guess::answer(&subject, request, *to, emit, budget),
        Verb::Table { limit, to, svg } => {
            table::answer(&subject, request, [*limit, *to], *svg, budget)
        }
        Verb::Solve { positions, limit } => {
            solve::answer(&subject, request, positions, *limit, budget)
        }
        Verb::View { sliders, zoom } => {
            view::answer(&subject.into_game(request)?, sliders, *zoom, budget)
        }
        Verb::Play { start, side, moves } => {
            play::answer(&subject.into_game(request)?, request, start, *side, moves, budget)
        }
    }
}

/// Rules in which `^` was meant as a power often let play go on for ever.
fn hint(error: &anyhow::Error, request: &Request) -> &'static str {
    let (Source::Game(text) | Source::Text(text)) = &request.source;
    match error.downcast_ref() {
        Some(PlayError { trouble: Trouble::Cycle | Trouble::Endless, .. })
            if text.contains('^') =>
        {
            "; note that `^` is XOR, and that a power is written `**`"
        }
        _ => "",
    }
}
