//! The formula of a game that has to be played.

use super::table::guess_table;
use super::words::{code, what_was_seen, with_notes, FAMILY};
use crate::details::{
    CounterexampleDetails, Datum, Details, FindingDetails, GuessDetails, ProveDetails,
};
use crate::game::{size, Game, MOST_WORK};
use crate::reader::NamedExamples;
use crate::response::{Error, Input, Response};
use crate::text::{Standing, Text, Tone};
use anyhow::{Context, Result};
use grundy_formula::{indented, parse_formulas, Definition, Head, Language, Term, Type, Value};
use grundy_guess::Examples;
use grundy_prove::played::{self, Coverage, PlayedReport, Refutation, Tested};
use grundy_rules::{Budget, Goal, Payoff, Rules};
use itertools::Itertools;

/// A game with the values that a request gives, and the left side of its formulas, which has the other givens.
struct Asked<'g> {
    game: &'g Game,
    rules: Rules,
    head: Head,
}

impl<'g> Asked<'g> {
    fn new(game: &'g Game) -> Result<Self> {
        let number = |value: &Value| {
            value.number().context(
                "only a number can be given a value here; `grundy solve` answers one input",
            )
        };
        let numbers: Vec<Option<i64>> =
            game.fixed.iter().map(|own| own.as_ref().map(number).transpose()).try_collect()?;
        let (mut rules, whole) = (game.rules.clone(), game.input().head());
        rules.inputs[game.index] = game.input().pinning(&numbers);
        let givens = whole.givens.as_ref().map(|types| game.free(types).cloned().collect());
        let head =
            Head { parameters: game.free(&whole.parameters).cloned().collect(), givens, ..whole };
        anyhow::ensure!(
            !head.parameters.is_empty(),
            "every given has a value; `grundy solve` answers one input"
        );
        Ok(Self { game, rules, head })
    }

    /// A formula of all the givens, with the head of the free ones.
    fn definition(&self, formula: &Term) -> Definition {
        let mut free = 0..;
        let argument = |fixed: &Option<Value>| {
            fixed
                .as_ref()
                .and_then(Value::number)
                .map_or_else(|| Term::Variable(free.next().unwrap_or(0)), Term::from)
        };
        Definition {
            head: self.head.clone(),
            term: formula.of(&self.game.fixed.iter().map(argument).collect_vec()),
        }
    }

    /// A head may leave out the givens that have values, as a printed one does.
    fn claim(&self, text: &str) -> Result<Term, Error> {
        self.game.input().parse_formula(text).or_else(|mistake| {
            match parse_formulas(text, std::slice::from_ref(&self.head)) {
                Ok(all) => Ok(all[0].1.of(&self
                    .game
                    .free(&Term::variables_up_to(self.game.fixed.len()))
                    .cloned()
                    .collect_vec())),
                Err(_) => Err(Error::Text { input: Input::Claim, mistake }),
            }
        })
    }

    fn types(&self) -> &[Type] {
        self.head.givens.as_deref().unwrap_or_default()
    }

    fn free_givens(&self, givens: &[Value]) -> Vec<Value> {
        self.game.free(givens).cloned().collect()
    }

    fn subject(&self, goal: Goal) -> &'static str {
        match (self.rules.payoff, goal) {
            (Payoff::Grundy, Goal::Values) => "the Grundy values",
            (Payoff::Score, Goal::Values) => "A's score less B's",
            (Payoff::Grundy | Payoff::Winner, _) => "who wins (1 for the first player)",
            _ => "who wins (1 for A, 0 for a draw, -1 for B)",
        }
    }

    fn scope(&self, Coverage { inputs, whole, reach }: &Coverage) -> String {
        let input = &self.rules.inputs[self.game.index];
        let size = |length: usize, number: u64, joint: &str| {
            let length = input.has_any_length().then(|| format!("length {length}"));
            length
                .into_iter()
                .chain(input.has_large_numbers().then(|| format!("number {number}")))
                .join(joint)
        };
        let all = whole
            .iter()
            .map(|own| size(own.length, own.number.unsigned_abs(), " and "))
            .filter(|own| !own.is_empty());
        let parts = all.map(|own| format!("all up to {own}")).chain(
            Some(size(reach.0, reach.1, " or "))
                .filter(|own| !own.is_empty())
                .map(|own| format!("others up to {own}")),
        );
        let given =
            self.game.input().givens.iter().zip(&self.game.fixed).filter_map(|(given, value)| {
                Some(format!(" with {} = {}", given.name, value.as_ref()?.number()?))
            });
        format!(
            "the {inputs} inputs{} that were played{}",
            { given }.join(""),
            parts
                .enumerate()
                .map(|(index, own)| format!("{} {own}", if index == 0 { ':' } else { ',' }))
                .join("")
        )
    }

    fn verdict(&self, tested: &Tested) -> Text {
        let (subject, mut text) = (self.subject(tested.goal), Text::default());
        text.lines(
            Tone::Verdict(Standing::Unproved),
            &format!("unproved: this gives {subject} for {}", self.scope(&tested.coverage)),
        );
        if let Some(theorem) = &tested.theorem {
            text.lines(Tone::Verdict(Standing::ProvedInPart), &format!("proved in part: {subject}, for every input up to length {}, however large its numbers", theorem.longest()));
        }
        text
    }

    fn text(&self, report: &PlayedReport) -> Text {
        let mut text = Text::default();
        if let Some(tested) = &report.tested {
            text.lines(Tone::Formula, &with_notes(&self.definition(&tested.formula)));
            text.line("");
            text.0.extend(self.verdict(tested).0);
        }
        if let Some(Refutation { formula, givens, answer, claimed }) = &report.refutation {
            let fault = match claimed {
                Ok(claimed) => format!("the rules give {answer}, but this gives {claimed}"),
                Err(fault) => format!("this has no value, as it has {fault}"),
            };
            let at = self.game.input().describe(givens);
            text.paragraph(Tone::Verdict(Standing::Wrong), &format!("wrong: at {at} {fault}:"));
            text.lines(Tone::Formula, &indented(&self.definition(formula).text()));
        } else if report.main().is_none() {
            text.paragraph(
                Tone::Plain,
                &what_was_seen(&report.facts, &self.lost(report), self.types()),
            );
        }
        let subject = self.subject(report.goal).split(" (").next().unwrap_or_default();
        text.paragraph(
            Tone::Verdict(Standing::Open),
            &format!("no proof of {subject}: {}", report.reason),
        );
        text
    }

    fn lost(&self, report: &PlayedReport) -> Vec<Vec<Value>> {
        report.lost.iter().map(|row| self.free_givens(&row.givens)).collect()
    }

    fn details(&self, report: &PlayedReport) -> ProveDetails {
        let finding = |tested: &Tested| FindingDetails {
            goal: tested.goal,
            formula: self.definition(&tested.formula).text(),
            proved: false,
            scope: self.scope(&tested.coverage),
            method: None,
            proved_for: None,
            proved_to_length: tested.theorem.as_ref().map(|own| own.longest()),
        };
        let counterexample = |own: &Refutation| CounterexampleDetails {
            kind: self.game.input().name.clone(),
            position: self
                .head
                .parameters
                .iter()
                .cloned()
                .zip(Datum::all(&self.free_givens(&own.givens), self.types()))
                .collect(),
            formula: self.definition(&own.formula).text(),
            claimed: own.claimed.ok().map(|claimed| i128::from(claimed).into()),
            value: Some(i128::from(own.answer).into()),
        };
        let (main, has_facts) =
            (report.main().map(finding), report.main().is_none() && report.refutation.is_none());
        ProveDetails {
            goal: report.goal,
            found: main.is_some(),
            proved: false,
            formula: main.as_ref().map(|own| own.formula.clone()),
            scope: main.map(|own| own.scope),
            reason: Some(report.reason.to_string()),
            cause: Some(report.reason.clone()),
            counterexample: report.refutation.as_ref().map(counterexample),
            findings: report.tested.iter().map(finding).collect(),
            facts: has_facts.then(|| report.facts.iter().map(Into::into).collect()),
            losing: has_facts.then(|| {
                self.lost(report).iter().map(|givens| Datum::all(givens, self.types())).collect()
            }),
        }
    }

    fn response(&self, report: &PlayedReport, languages: &[Language]) -> Result<Response> {
        let mut response =
            Response::new(false, self.text(report), Details::Prove(self.details(report)));
        if let Some(tested) = report.main() {
            let arguments = self.game.free(&self.game.input().arguments()).copied().collect_vec();
            let verdict = self.verdict(tested).to_string();
            response.add_code(languages, |language| {
                code(language, self.definition(&tested.formula), &arguments, verdict.trim_end())
            });
        }
        Ok(response)
    }

    fn find(&self, budget: &Budget) -> Result<PlayedReport> {
        Ok(played::find(&self.rules, self.game.index, self.game.goal, budget)?)
    }
}

pub fn prove(
    game: &Game,
    claim: Option<&str>,
    languages: &[Language],
    budget: &Budget,
) -> Result<Response> {
    let asked = Asked::new(game)?;
    let report = match claim {
        Some(text) => {
            played::check_claim(&asked.rules, game.index, game.goal, &asked.claim(text)?, budget)?
        }
        None => asked.find(budget)?,
    };
    asked.response(&report, languages)
}

/// The text of a formula for a game, which reads back as a claim.
pub fn formula(game: &Game, budget: &Budget) -> Result<Option<String>> {
    let asked = Asked::new(game)?;
    Ok(asked.find(budget)?.main().map(|tested| asked.definition(&tested.formula).text()))
}

/// With a size, only the inputs up to that are looked at.
pub fn guess_game(
    game: &Game,
    last: Option<u64>,
    languages: &[Language],
    budget: &Budget,
) -> Result<Response> {
    let (asked, summary) = (Asked::new(game)?, format!("your rules ({})", game.legend()));
    if let Some(last) = last {
        let mut examples = Examples::new(asked.types().to_vec());
        game.each_answer(size(last), &budget.part(MOST_WORK), |givens, answer| {
            examples.push(asked.free_givens(givens), answer)
        })?;
        return guess_table(
            NamedExamples { examples, names: asked.head.parameters, summary },
            None,
            languages,
            budget,
        );
    }
    let report = asked.find(budget)?;
    let ProveDetails { found, formula, facts, losing, .. } = asked.details(&report);
    let points = report.tested.as_ref().map_or(0, |own| own.coverage.inputs);
    let details = GuessDetails {
        read: summary,
        found,
        family: found.then(|| FAMILY.into()),
        formula,
        points,
        facts,
        losing,
        ..GuessDetails::default()
    };
    Ok(Response {
        is_settled: found,
        details: Details::Guess(details),
        ..asked.response(&report, languages)?
    })
}
