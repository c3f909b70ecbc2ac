//! A module for each verb.

mod guess;
mod period;
mod prove;
mod solve;
mod table;
mod values;
mod wording;

use crate::request::{Request, Source, Verb};
use crate::response::{Error, Response};
use crate::subject::Subject;
use anyhow::ensure;
use grundy::heap::MAX_HEAP;
use grundy_rules::{Budget, Observer, PlayError, Trouble};

/// Does what a request asks. The observer is told what is being done, and can cancel that.
pub fn answer(request: &Request, observer: Observer) -> Result<Response, Error> {
    let budget = Budget::watched(request.budget, observer);
    let response = run(request, &budget);
    if budget.is_cancelled() {
        return Err(Error::Cancelled);
    }
    response.map_err(|error| {
        error.downcast().unwrap_or_else(|error| Error::Other {
            message: format!("{error:#}{}", hint(&error, request)),
        })
    })
}

fn run(request: &Request, budget: &Budget) -> anyhow::Result<Response> {
    let ends = match request.verb {
        Verb::Prove { .. } => [None; 2],
        Verb::Values { to } => [Some(to), None],
        Verb::Period { limit, .. } | Verb::Solve { limit, .. } => [None, limit],
        Verb::Guess { to, .. } => [to, None],
        Verb::Table { limit, to, .. } => [to, limit],
    };
    ensure!(
        ends.into_iter().flatten().all(|end| end <= MAX_HEAP),
        "--to and --limit take a number from 0 to {MAX_HEAP}, the limit of a table"
    );
    let may_be_table = !matches!(request.verb, Verb::Prove { .. } | Verb::Solve { .. });
    let subject = Subject::of(request, may_be_table, budget)?;
    match &request.verb {
        Verb::Prove { claim, emit } => {
            prove::answer(subject, request, claim.as_deref(), *emit, budget)
        }
        Verb::Values { to } => values::answer(&subject, request, *to, budget),
        Verb::Period { limit, emit } => period::answer(&subject, request, *limit, *emit, budget),
        Verb::Guess { to, emit } => guess::answer(&subject, request, *to, *emit, budget),
        Verb::Table { limit, to, svg } => {
            table::answer(&subject, request, [*limit, *to], *svg, budget)
        }
        Verb::Solve { positions, limit } => solve::answer(&subject, positions, *limit, budget),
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
