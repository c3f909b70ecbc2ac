//! `guess`.

use super::lists;
use super::values::as_asked;
use crate::details::{Details, GuessDetails, ParameterDetails};
use crate::pictures::grid::add_excerpt;
use crate::pictures::named::{cropped, ranges};
use crate::reader::{read, NamedTable, Read};
use crate::request::Request;
use crate::response::Response;
use crate::subject::Subject;
use crate::text::{Standing, Text, Tone};
use anyhow::{Context, Result};
use grundy_formula::{glossary, indented, Definition, Language, Term};
use grundy_guess::{Doubt, Effort, Fact, Guess, Guesser, Length, Outcome, Table};
use grundy_rules::Budget;
use itertools::Itertools;

/// The last value of each axis of a game's table, by the number of axes.
const USUAL_LAST: [u64; 3] = [999, 49, 19];
/// A report without a formula keeps to this many lines, unless its verdict alone is longer.
const SCREEN_LINES: usize = 36;
const SCREEN_WIDTH: usize = 100;

pub fn answer(
    subject: &Subject<'_>,
    request: &Request,
    last: Option<u64>,
    languages: &[Language],
    budget: &Budget,
) -> Result<Response> {
    let input = &match subject {
        Subject::Heaps(game) => {
            let values =
                as_asked(game.values(last.unwrap_or(USUAL_LAST[0]), budget)?, request.goal);
            let table =
                Table::new(1, (0..).zip(values).map(|(heap, value)| ([heap], value.into())))?;
            NamedTable { table, names: vec!["n".into()], summary: game.title.clone() }
        }
        Subject::Numbers(game) => game.table(last, USUAL_LAST, budget)?,
        Subject::Game(game) => match game.table(last, USUAL_LAST, budget)? {
            Some(table) => table,
            None => return lists::guess_game(game, last, languages, budget),
        },
        Subject::Table(text) => match read(text, &request.layout, request.goal)? {
            Read::Table(table) => cropped(table, last)?,
            Read::Examples(examples) => {
                return lists::guess_table(examples, last, languages, budget)
            }
        },
    };
    let (table, names) = (&input.table, input.names.iter().map(String::as_str).collect_vec());
    let (outcome, facts) = search(table, &names, budget)?;
    let details = Details::Guess(details(&outcome, &facts, input, &names));
    let Outcome::Found(guess) = &outcome else {
        return Ok(Response::new(false, what_was_seen(&outcome, &facts, input, &names), details));
    };
    let formula = [written(&guess.formula, &names)]
        .into_iter()
        .chain(glossary([&guess.formula].into_iter()))
        .join("\n");
    let verdict = verdict(guess, table, &names);
    let mut response = Response::new(true, unproved(&input.summary, &formula, &verdict), details);
    if matches!(subject, Subject::Table(_)) && !languages.is_empty() {
        response.remarks.push(input.summary.clone());
    }
    let (definition, comment) = (
        Definition::new("guess", &names, guess.formula.clone()),
        format!("{formula}\n\n{verdict}"),
    );
    response.add_code(languages, |language| {
        table
            .code(language, &definition, &comment)
            .context("no function in this language can be exact")
    });
    Ok(response)
}

/// The report of a formula that was found.
pub fn unproved(summary: &str, formula: &str, verdict: &str) -> Text {
    let mut text = Text::of(summary);
    text.paragraph(Tone::Formula, formula);
    text.paragraph(Tone::Verdict(Standing::Unproved), verdict);
    text
}

pub fn effort(budget: &Budget) -> Result<Effort> {
    Effort::within(budget.left()).context("the budget of work is too small for a guess")
}

/// There are facts only without a formula.
fn search(table: &Table, names: &[&str], budget: &Budget) -> Result<(Outcome, Vec<Fact>)> {
    let effort = effort(budget)?;
    let observer = budget.observer();
    let progress = |family: &str| observer(&format!("trying {family}"));
    let outcome = Guesser::new(table.clone()).outcome(effort, &progress);
    let wants_facts = !matches!(outcome, Outcome::Found(_)) && effort >= Effort::Usual;
    Ok((
        outcome,
        if wants_facts { grundy_guess::facts(table, names, &progress) } else { Vec::new() },
    ))
}

fn written(formula: &Term, names: &[&str]) -> String {
    Definition::new("f", names, formula.clone()).text()
}

fn verdict(guess: &Guess, table: &Table, names: &[&str]) -> String {
    let Guess { fitted, confirmed, .. } = guess;
    let mut text = format!(
        "unproved: {} points bear it out; it was fitted to {fitted}, and then gave the {confirmed} largest\nrange: {}",
                fitted + confirmed,
        ranges(table, names)
    );
    for axis in (0..table.arity()).filter(|&axis| table.is_small(axis)) {
        let (name, values) = (names[axis], table.values_of(axis).iter().join(", "));
        text += &format!(
            "\n{name} is only ever {values}, so the table says nothing of any other {name}"
        );
    }
    text
}

fn what_was_seen(outcome: &Outcome, facts: &[Fact], input: &NamedTable, names: &[&str]) -> Text {
    let table = &input.table;
    let verdict = match outcome {
        Outcome::TooShort(doubt) => explain(doubt, names),
        _ => format!("no formula found for these {} points; a table several times as long may still show one", table.rows().len()),
    };
    let points = losing(table).map(|point| match point {
        [n] => n.to_string(),
        _ => format!("({})", point.iter().join(", ")),
    });
    let mut seen: Vec<String> =
        vec![one_line(format!("losing positions ({}):", losing(table).count()), points)];

    // Besides these, there are the summary, three blank lines and a heading.
    let mut room = SCREEN_LINES.saturating_sub(verdict.lines().count() + 6);
    for fact in facts {
        let mut text = format!("- {}", fact.text.replace('\n', "\n  "));
        if let Some(values) = &fact.values {
            text += &format!(
                "\n{}",
                one_line(
                    "     ".into(),
                    values.iter().map(|(key, value)| format!("{key}: {value},"))
                )
            );
        }
        if let Some(left) = room.checked_sub(text.lines().count()) {
            seen.insert(seen.len() - 1, text);
            room = left;
        }
    }
    if seen.len() > 1 {
        seen.insert(0, "on every row, but unproved:".into());
    }
    let mut text = Text::of(&format!("{}\n\n{}\n", input.summary, seen.join("\n")));
    add_excerpt(&mut text, input, room);
    text.lines(Tone::Verdict(Standing::Open), &verdict);
    text
}

/// As many items as fit the screen.
pub fn one_line(mut line: String, items: impl Iterator<Item = String>) -> String {
    for item in items {
        if line.len() + item.len() + 5 > SCREEN_WIDTH {
            return line + " ...";
        }
        line += &format!(" {item}");
    }
    line.trim_end_matches(',').to_owned()
}

fn explain(doubt: &Doubt, names: &[&str]) -> String {
    let ends = names
        .iter()
        .zip(&doubt.extend_to)
        .map(|(name, last)| format!("{name} = {last}"))
        .join(" and ");
    let reason = match doubt.formulas.len() {
        0 => "",
        1 => "this fits, but the table does not test it enough:\n",
        _ => "these both fit, and differ further out:\n",
    };
    let listed: String =
        doubt.formulas.iter().map(|formula| indented(&written(formula, names)) + "\n").collect();
    format!("{reason}{listed}no formula: the table is too short to decide; extend it to {ends}")
}

fn losing(table: &Table) -> impl Iterator<Item = &[i64]> {
    table.rows().filter(|&(_, value)| value == 0).map(|(point, _)| point)
}

fn details(outcome: &Outcome, facts: &[Fact], input: &NamedTable, names: &[&str]) -> GuessDetails {
    let table = &input.table;
    let found = if let Outcome::Found(guess) = outcome { Some(guess) } else { None };
    let doubt = if let Outcome::TooShort(doubt) = outcome { Some(doubt) } else { None };
    let parameter = |axis: usize| {
        let (name, values) = (names[axis].to_owned(), table.values_of(axis));
        let only = table.is_small(axis).then(|| values.to_vec());
        ParameterDetails { name, from: values[0], to: values[values.len() - 1], only }
    };
    GuessDetails {
        read: input.summary.clone(),
        found: found.is_some(),
        proved: false,
        formula: found.map(|found| written(&found.formula, names)),
        family: found.map(|found| found.family.into()),
        parameters: (0..table.arity()).map(parameter).collect(),
        points: table.rows().len(),
        fitted: found.map(|found| found.fitted),
        confirmed: found.map(|found| found.confirmed),
        bits: found
            .map(|found| [found.formula.bits(), found.table_bits].map(|bits| bits.ceil() as u64)),
        extend_to: doubt.map(|doubt| doubt.extend_to.clone()),
        candidates: doubt
            .map(|doubt| doubt.formulas.iter().map(|own| written(own, names)).collect()),
        facts: found.is_none().then(|| facts.iter().map(Into::into).collect()),
        losing: found.is_none().then(|| {
            losing(table)
                .map(|point| point.iter().map(|&own| i128::from(own).into()).collect())
                .collect()
        }),
    }
}
