//! What `prove` found, in words and as data.

use crate::details::{CounterexampleDetails, FindingDetails, ProveDetails};
use crate::text::{Standing, Text, Tone};
use grundy_check::{Answer, Case, Theorem};
use grundy_formula::{glossary, indented, print, Definition, Term};
use grundy_prove::{Checked, Counterexample, Finding, Report};
use grundy_rules::numbers::NumberRules;
use grundy_rules::Goal;
use itertools::Itertools;

/// Puts results in the rules' own names.
pub struct Wording<'a> {
    pub rules: &'a NumberRules,
    /// The parameters that the request gave values. No function has those as arguments.
    pub given: &'a [Option<i64>],
}

fn listed(mut items: Vec<String>) -> String {
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

impl Wording<'_> {
    /// The value that the request gave one of a kind's axes.
    fn given(&self, kind: usize, axis: usize) -> Option<i64> {
        self.given[axis.checked_sub(self.rules.kinds[kind].numbers.len())?]
    }

    /// Which of a kind's axes have no given value.
    pub fn free_axes(&self, kind: usize) -> Vec<usize> {
        (0..self.rules.axes(kind).len()).filter(|&axis| self.given(kind, axis).is_none()).collect()
    }

    /// The items, of one for each axis, that are for the arguments of a function.
    fn shown<T: Clone>(&self, kind: usize, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let items = items.into_iter().collect_vec();
        let axes = self
            .rules
            .shown_axes(kind)
            .into_iter()
            .filter(|&axis| self.given(kind, axis).is_none());
        axes.map(|axis| items[axis].clone()).collect()
    }

    pub fn definition(&self, kind: usize, term: &Term) -> Definition {
        let axes = 0..self.rules.axes(kind).len();
        let shown = self.shown(kind, axes.clone());
        // An axis that is neither shown nor given is always 0.
        let argument = |axis: usize| match shown.iter().position(|&own| own == axis) {
            Some(index) => Term::Variable(index),
            None => self.given(kind, axis).unwrap_or(0).into(),
        };
        let names = self.shown(kind, self.rules.names(kind));
        Definition::new(
            self.rules.kinds[kind].label(),
            &names,
            term.of(&axes.map(argument).collect_vec()),
        )
    }

    /// The text of a finding for some of its kinds. That of formulas reads back as a claim.
    pub fn formulas(&self, finding: &Finding, kinds: &[usize]) -> String {
        let (mut definitions, mut automata): (Vec<Definition>, Vec<String>) = Default::default();
        for &kind in kinds {
            let formula = match finding {
                Finding::Conjecture(own) => {
                    own.formulas.iter().find(|own| own.0 == kind).map(|own| own.1.clone())
                }
                Finding::Theorem(theorem) => {
                    automata.extend(self.automata(theorem, kind));
                    theorem.formula(kind)
                }
            };
            definitions.extend(formula.map(|formula| self.definition(kind, &formula)));
        }
        (!definitions.is_empty())
            .then(|| print(&definitions))
            .into_iter()
            .chain(automata)
            .join("\n")
    }

    fn all_formulas(&self, finding: &Finding) -> String {
        self.formulas(finding, &finding.kinds())
    }

    fn automata(&self, theorem: &Theorem, kind: usize) -> Vec<String> {
        let text = |(case, answer): (&Case, &Answer)| {
            let Answer::Digits(digit_rules) = answer else { return None };
            let names = self.rules.names(kind);
            let arguments = names.iter().copied().zip(case.of_arguments(names.len())).collect_vec();
            let arguments =
                self.free_axes(kind).into_iter().map(|axis| arguments[axis]).collect_vec();
            let fixed = arguments
                .iter()
                .filter_map(|(name, value)| Some(format!("{name} = {}", (*value)?)))
                .join(", ");
            let free =
                arguments.iter().filter(|own| own.1.is_none()).map(|own| own.0).collect_vec();
            let text = digit_rules.text(self.rules.kinds[kind].label(), &free);
            Some(if fixed.is_empty() { text } else { format!("for {fixed}: {text}") })
        };
        theorem.answers(kind).filter_map(text).collect()
    }

    /// The positions that a finding is right for.
    fn scope(&self, finding: &Finding) -> String {
        let (rules, kinds) = (self.rules, finding.kinds());
        let names = self.shown(kinds[0], rules.names(kinds[0]));
        let numbers = kinds.iter().flat_map(|&kind| &rules.kinds[kind].numbers).map(String::as_str);
        let all = numbers.filter(|_| rules.givens.is_none()).chain(names.iter().copied()).unique();
        let scope = match finding {
            Finding::Theorem(theorem) if theorem.holds_everywhere() => {
                let is_restricted =
                    kinds.iter().any(|&kind| rules.kinds[kind].exists != Term::Number(1));
                let remark = match (is_restricted, &rules.givens) {
                    (false, _) => "",
                    (true, None) => " that `where` allows",
                    (true, Some(_)) => " that `given` allows",
                };
                format!("every {}{remark}", listed(all.map(str::to_owned).collect()))
            }
            Finding::Theorem(theorem) => {
                let values = |case: &Case| {
                    self.shown(kinds[0], case.of_arguments(rules.axes(kinds[0]).len()))
                };
                let cases = theorem.cases().map(values).collect_vec();
                let fixed = names
                    .iter()
                    .zip(&cases[0])
                    .filter(|own| own.1.is_some())
                    .map(|own| *own.0)
                    .collect_vec();
                let tuple = |text: String| if fixed.len() > 1 { format!("({text})") } else { text };
                let free =
                    listed(all.filter(|name| !fixed.contains(name)).map(str::to_owned).collect());
                let cases = listed(
                    cases.iter().map(|case| tuple(case.iter().flatten().join(", "))).collect(),
                );
                format!("every {free}, but only for {} = {cases}", tuple(fixed.join(", ")))
            }
            Finding::Conjecture(conjecture) => {
                let Checked { positions, confirmed, last } = &conjecture.checked;
                let ends = names
                    .iter()
                    .zip(self.shown(kinds[0], last))
                    .map(|(name, last)| format!("{name} <= {last}"));
                let share =
                    if confirmed < positions { format!("{confirmed} of ") } else { String::new() };
                match positions {
                    0 => "no position that could be tabulated".into(),
                    _ => {
                        format!("{share}the {positions} positions with {}", listed(ends.collect()))
                    }
                }
            }
        };
        let given = rules
            .parameters
            .iter()
            .zip(self.given)
            .filter_map(|(name, value)| Some(format!("{name} = {}", (*value)?)));
        match listed(given.collect()) {
            given if given.is_empty() => scope,
            given => format!("{scope}, with {given}"),
        }
    }

    /// Only a theorem of the checker is called proved.
    pub fn verdict(&self, finding: &Finding) -> String {
        let subject = match finding.goal() {
            Goal::Winner => "who wins (1 for the player to move)",
            Goal::Values => "the Grundy values",
        };
        let scope = self.scope(finding);
        match finding {
            Finding::Theorem(theorem) if theorem.holds_everywhere() => {
                format!("proved: {subject}, for {scope}\nmethod: {}", theorem.method())
            }
            Finding::Theorem(_) => format!("proved in part: {subject}, for {scope}"),
            Finding::Conjecture(_) => format!("unproved: this gives {subject} for {scope}"),
        }
    }

    pub fn report(&self, report: &Report) -> Text {
        let mut text = Text::default();
        let mut shown: Vec<(usize, Term)> = Vec::new();
        for finding in &report.findings {
            let terms = finding.terms();
            let is_shown = |(kind, term): &(usize, Term)| {
                shown.contains(&(*kind, term.without_unknown_cases()))
            };
            if !terms.iter().all(is_shown) {
                let notes = glossary(terms.iter().map(|(_, term)| term));
                text.paragraph(
                    Tone::Formula,
                    &[self.all_formulas(finding)].into_iter().chain(notes).join("\n"),
                );
            }
            let standing = match finding {
                Finding::Theorem(theorem) if theorem.holds_everywhere() => Standing::Proved,
                Finding::Theorem(_) => Standing::ProvedInPart,
                Finding::Conjecture(_) => Standing::Unproved,
            };
            text.paragraph(Tone::Verdict(standing), &self.verdict(finding));
            shown = terms;
        }
        if let Some(Counterexample { formula, place, claimed, value }) = &report.counterexample {
            let (formula, at) = (
                indented(&self.definition(place.kind, formula).text()),
                place.describe(self.rules),
            );
            let fault = match (claimed, value) {
                (Err(fault), _) => format!("at {at} this has no value, as it has {fault}"),
                (Ok(claimed), Some(value)) => {
                    format!("at {at} the rules give {value}, but this gives {claimed}")
                }
                (Ok(_), None) => format!("the induction fails at {at} for this"),
            };
            text.paragraph(Tone::Verdict(Standing::Wrong), &format!("wrong: {fault}:"));
            text.lines(Tone::Formula, &formula);
        }
        let subject = if report.goal == Goal::Winner { "who wins" } else { "the Grundy values" };
        if let Some(reason) = &report.reason {
            text.paragraph(
                Tone::Verdict(Standing::Open),
                &format!("no proof of {subject}: {reason}"),
            );
        }
        text
    }

    pub fn details(&self, report: &Report) -> ProveDetails {
        let finding = |finding: &Finding| FindingDetails {
            goal: finding.goal(),
            formula: self.all_formulas(finding),
            proved: finding.as_complete().is_some(),
            scope: self.scope(finding),
            method: finding.as_complete().map(|theorem| theorem.method().to_string()),
            proved_for: match finding {
                Finding::Theorem(own) if !own.holds_everywhere() => {
                    Some(own.cases().map(|case| case.values().to_vec()).collect())
                }
                _ => None,
            },
            proved_to_length: None,
        };
        let counterexample =
            |Counterexample { formula, place, claimed, value }: &Counterexample| {
                let numbers = self.rules.names(place.kind).into_iter().zip(&place.point);
                let numbers = self.rules.shown(place.kind, &numbers.collect_vec()).into_iter();
                CounterexampleDetails {
                    kind: self.rules.kinds[place.kind].name.clone(),
                    position: numbers.map(|(name, &own)| (name.to_owned(), own.into())).collect(),
                    formula: self.definition(place.kind, formula).text(),
                    claimed: claimed.ok().map(Into::into),
                    value: value.map(Into::into),
                }
            };
        let findings = report.findings.iter().map(finding).collect_vec();
        let main = findings.first().filter(|_| report.main().is_some());
        ProveDetails {
            goal: report.goal,
            found: main.is_some_and(|main| main.proved_for.is_none()),
            proved: report.theorem().is_some(),
            formula: main.map(|main| main.formula.clone()),
            scope: main.map(|main| main.scope.clone()),
            reason: report.reason.as_ref().map(ToString::to_string),
            cause: report.reason.clone(),
            counterexample: report.counterexample.as_ref().map(counterexample),
            findings,
            facts: None,
            losing: None,
        }
    }
}
