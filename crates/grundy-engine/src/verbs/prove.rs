//! `prove`.

use super::lists;
use super::wording::Wording;
use crate::chosen::Chosen;
use crate::details::Details;
use crate::request::Request;
use crate::response::{Error, Input, Response};
use crate::subject::Subject;
use anyhow::{anyhow, bail, ensure, Context, Result};
use grundy_formula::{emit, emit_for_lists, Argument, Definition, Language, Paste, Range, Term};
use grundy_guess::MAX_PARAMETERS;
use grundy_prove::{Finding, Report};
use grundy_rules::numbers::FIRST_LOOP;
use grundy_rules::{Budget, Rules};
use itertools::Itertools;

/// Emitted code has the formula as a comment unless that is longer than this, in bytes.
const LONGEST_COMMENT: usize = 2_000;

pub fn answer(
    subject: Subject<'_>,
    request: &Request,
    claim: Option<&str>,
    languages: &[Language],
    budget: &Budget,
    so_far: &dyn Fn(Response),
) -> Result<Response> {
    ensure!(request.kind.is_none(), "`prove` takes all kinds of position at once");
    let is_named = matches!(&subject, Subject::Heaps(game) if game.has_theorem());
    let game = match subject {
        Subject::Numbers(game) => *game,
        Subject::Game(game) => return lists::prove(&game, claim, languages, budget),
        Subject::Heaps(game) => {
            let rules =
                Rules::parse(&game.rules).ok().and_then(|rules| rules.on_numbers().cloned());
            let rules =
                rules.context("this game has too many moves for `prove`; try `grundy period`")?;
            Chosen::new(rules, request, budget)?
        }
        Subject::Table(_) => bail!("a table cannot be proved; `grundy guess` finds its formula"),
    };
    let wording = Wording { rules: &game.parsed, given: &game.given };
    let check = |text: &str| -> Result<Report> {
        Ok(grundy_prove::check_claim(
            &game.pinned(),
            request.goal,
            &formulas(&game, &wording, text)?,
            budget,
        )?)
    };
    let tell = |report: &Report| {
        so_far(Response::new(
            false,
            wording.report(report),
            Details::Prove(wording.details(report)),
        ))
    };
    let mut report = claim.map_or_else(
        || Ok(grundy_prove::prove(&game.pinned(), request.goal, budget, &tell)?),
        check,
    )?;
    // Only the search for formulas of lists takes so many numbers.
    if claim.is_none()
        && report.main().is_none()
        && game.fixed.inputs == 1
        && game.fixed.shown_axes(0).len() > MAX_PARAMETERS
    {
        if let Subject::Game(played) = Subject::of(request, false, budget)? {
            let checked = lists::formula(&played, budget)?.map(|text| check(&text)).transpose()?;
            report = checked.filter(|own| own.main().is_some()).unwrap_or(report);
        }
    }
    let (is_proved, mut text) = (report.theorem().is_some(), wording.report(&report));
    if is_named && !is_proved && claim.is_none() {
        text.line("`grundy period` looks much further for a period of this game");
    }
    let mut response = Response::new(is_proved, text, Details::Prove(wording.details(&report)));
    if let Some(finding) = report.main() {
        response.add_code(languages, |language| code(&game, &wording, finding, language));
    }
    Ok(response)
}

/// A head may leave out the parameters that the request gives, as a printed one does.
fn formulas(game: &Chosen, wording: &Wording<'_>, text: &str) -> Result<Vec<(usize, Term)>, Error> {
    let lifted = |(kind, formula): (usize, Term)| {
        (kind, formula.of(&wording.free_axes(kind).into_iter().map(Term::Variable).collect_vec()))
    };
    game.parsed.parse_formulas(text).or_else(|mistake| {
        match game.parsed.fixing(&game.given).parse_formulas(text) {
            Ok(formulas) => Ok(formulas.into_iter().map(lifted).collect()),
            Err(_) => Err(Error::Text { input: Input::Claim, mistake }),
        }
    })
}

fn code(
    game: &Chosen,
    wording: &Wording<'_>,
    finding: &Finding,
    language: Language,
) -> Result<String> {
    let rules = game.parsed.fixing(&game.given);
    let paste = |(kind, term): (usize, Term)| {
        // A kind that has no position needs no function.
        let ranges = rules.kinds[kind].exists.narrowing(vec![Range::NATURAL; FIRST_LOOP])?;
        let range = |(axis, bound): (usize, Option<i64>)| {
            let Range { least, most } = ranges[axis];
            Range::new(least, bound.map_or(most, |bound| most.min(bound.into())))
        };
        let mut definition: Definition = wording.definition(kind, &term);
        if rules.inputs == 1 && rules.kinds[0].name.is_none() {
            definition.head.name = "guess".into();
        }
        let formula =
            Some(wording.formulas(finding, &[kind])).filter(|text| text.len() <= LONGEST_COMMENT);
        Some(Paste {
            definition,
            domain: rules.shown(
                kind,
                &rules
                    .axes(kind)
                    .into_iter()
                    .zip(rules.upper_bounds(kind))
                    .map(range)
                    .collect_vec(),
            ),
            largest_argument: i64::MAX as u64,
            is_signed: false,
            comment: formula.into_iter().chain([wording.verdict(finding)]).join("\n"),
        })
    };
    let code = match &finding.terms().into_iter().filter_map(paste).collect_vec()[..] {
        [Paste { definition, domain, comment, .. }] if definition.term.has_lists() => {
            let arguments =
                domain.iter().map(|&numbers| Argument { numbers, is_filled: false }).collect_vec();
            emit_for_lists(language, definition, &arguments, comment)
        }
        pastes => emit(language, pastes),
    };
    code.map_err(|error| {
        anyhow!("no function can be right for every position: {error}; bound the numbers, as in `where n <= 1e9`, or use Python")
    })
}
