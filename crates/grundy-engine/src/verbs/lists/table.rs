//! The formula of a table of lists.

use super::words::{code, what_was_seen, with_notes, FAMILY};
use crate::details::{Datum, Details, GuessDetails};
use crate::reader::NamedExamples;
use crate::response::Response;
use crate::text::{Standing, Text, Tone};
use crate::verbs::guess::{effort, unproved};
use anyhow::Result;
use grundy_formula::{indented, Argument, Definition, Head, Language, Range, Term, Type, Value};
use grundy_guess::{list_facts, Example, Examples, ListGuesser, Verdict};
use grundy_rules::Budget;
use itertools::Itertools;

/// So many lost inputs are in the details.
const LOST_SHOWN: usize = 30;

/// What the rows show of each given.
fn arguments(examples: &Examples) -> Vec<Argument> {
    let argument = |(index, of): (usize, &Type)| {
        let values = examples.rows.iter().map(|row| &row.givens[index]);
        let least = values.clone().flat_map(Value::numbers).min().unwrap_or(0);
        let numbers =
            Range::new(if least < 0 { i128::MIN } else { least.min(1).into() }, i128::MAX);
        Argument {
            numbers,
            is_filled: of.depth() > 0 && { values }.all(|list| !list.items().is_empty()),
        }
    };
    examples.types.iter().enumerate().map(argument).collect()
}

pub fn guess_table(
    input: NamedExamples,
    last: Option<u64>,
    languages: &[Language],
    budget: &Budget,
) -> Result<Response> {
    let NamedExamples { mut examples, names, summary } = input;
    examples.rows.retain(|row| last.is_none_or(|last| row.extent.length as u64 <= last));
    anyhow::ensure!(!examples.rows.is_empty(), "the table has no row that short; raise --to");
    let (observer, mut guesser) = (budget.observer(), ListGuesser::new(examples, &[]));
    let progress = |family: &str| observer(&format!("trying {family}"));
    let (verdict, examples) = (guesser.verdict(effort(budget)?, &progress), &guesser.examples);
    let head = Head { givens: Some(examples.types.clone()), ..Head::new("f", &names) };
    let definition = |formula: &Term| Definition { head: head.clone(), term: formula.clone() };
    let (points, (length, number)) = (examples.rows.len(), examples.reach());
    let mut details = GuessDetails { read: summary.clone(), points, ..GuessDetails::default() };
    let doubted: &[Term] = match &verdict {
        Verdict::Found { candidate, fitted } => {
            let has_numbers = !examples.types.iter().all(Type::has_letters);
            let range = (length > 0)
                .then(|| format!("length up to {length}"))
                .into_iter()
                .chain(has_numbers.then(|| format!("numbers up to {number}")))
                .join(", ");
            let verdict = format!("unproved: {points} rows bear it out; it was fitted to {fitted}, and then gave the others\nrange: {range}");
            let own = definition(&candidate.formula);
            (details.found, details.formula, details.family) =
                (true, Some(own.text()), Some(FAMILY.into()));
            (details.fitted, details.confirmed) = (Some(*fitted), Some(points - fitted));
            let mut response = Response::new(
                true,
                unproved(&summary, &with_notes(&own), &verdict),
                Details::Guess(details),
            );
            if !languages.is_empty() {
                response.remarks.push(summary);
                response.add_code(languages, |language| {
                    code(language, own.clone(), &arguments(examples), &verdict)
                });
            }
            return Ok(response);
        }
        Verdict::TooShort(formulas) => formulas,
        Verdict::Nothing => &[],
    };
    let facts = list_facts(examples, &names.iter().map(String::as_str).collect_vec(), &progress);
    let lost = examples
        .least(LOST_SHOWN, |answer| answer <= 0)
        .into_iter()
        .map(|Example { givens, .. }| givens.clone())
        .collect_vec();
    let texts = doubted.iter().map(|formula| definition(formula).text()).collect_vec();
    let listed: String = texts.iter().map(|text| indented(text) + "\n").collect();
    let verdict = match texts.len() {
        0 => format!("no formula found for these {points} rows"),
        1 => format!("this fits, but the table does not test it enough:\n{listed}no formula: the table is too short to decide; print longer lists and larger numbers"),
        _ => format!("these both fit, and differ further out:\n{listed}no formula: the table is too short to decide; print longer lists"),
    };
    details.candidates = Some(texts).filter(|all| !all.is_empty());
    details.facts = Some(facts.iter().map(Into::into).collect());
    details.losing = Some(lost.iter().map(|givens| Datum::all(givens, &examples.types)).collect());
    let mut text = Text::of(&summary);
    text.paragraph(Tone::Plain, &what_was_seen(&facts, &lost, &examples.types));
    text.paragraph(Tone::Verdict(Standing::Open), &verdict);
    Ok(Response::new(false, text, Details::Guess(details)))
}
