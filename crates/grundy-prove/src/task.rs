//! The two things that a user can ask, and what is tried when there is no proof for the whole game.

use crate::cases::Cases;
use crate::check::Failure;
use crate::claim::{Claim, Decision};
use crate::search::{Depth, Proved, Search};
use crate::{Answer, Counterexample, Finding, Progress, Report, Scope};
use grundy_guess::Formula;
use grundy_rules::{Binary, Budget, Goal, PlayError, Rules, Term};
use itertools::Itertools;

/// The steps for all the automata of a search: for what was asked, and for each thing that is tried instead.
pub const AUTOMATA_WORK: u64 = 3_000_000_000;
const FALLBACK_WORK: u64 = 1_000_000_000;
/// The values of the parameters are given up after so many have had no proof.
const MOST_FAILED_CASES: usize = 2;

const BY_CASES: &str = "a proof for each value of the parameters";

/// Who wins a sum depends on its parts' values, and a misère game has none.
pub fn searched_goal(rules: &Rules, goal: Goal) -> Goal {
    match goal {
        _ if rules.is_misere => Goal::Winner,
        _ if rules.has_splits() => Goal::Values,
        goal => goal,
    }
}

/// Finds the values, or who wins, and proves as much as it can.
pub fn prove(rules: &Rules, goal: Goal, progress: Progress<'_>) -> Result<Report, PlayError> {
    let (goal, pinned) = (if rules.is_misere { Goal::Winner } else { goal }, rules.pinned());
    if pinned.iter().any(Option::is_some) {
        return Ok(unpinned(prove(&rules.fixing(&pinned), goal, progress)?, &pinned));
    }
    let can_fall_back = goal == Goal::Values && !rules.has_splits();
    let work = if can_fall_back { AUTOMATA_WORK - FALLBACK_WORK } else { AUTOMATA_WORK };
    let mut report = find(rules, goal, Depth::Full, &Budget::new(work), progress)?;
    if can_fall_back && !report.is_proved() {
        let winner =
            find(rules, Goal::Winner, Depth::Usual, &Budget::new(FALLBACK_WORK), progress)?;
        let is_news = |finding: &Finding| {
            matches!(finding.scope, Scope::Everywhere(_)) || report.main().is_none()
        };
        let news = winner.findings.into_iter().take(1).filter(is_news).collect_vec();
        report.findings.extend(news);
    }
    Ok(report)
}

fn find(
    rules: &Rules,
    goal: Goal,
    depth: Depth,
    budget: &Budget,
    progress: Progress<'_>,
) -> Result<Report, PlayError> {
    let mut report = Report::new(goal);
    let mut search = Search::new(rules, searched_goal(rules, goal), depth, budget, progress)?;
    let went_by_values = goal != searched_goal(rules, goal);
    let finding = |answers: Vec<Answer>, scope: Scope| Finding {
        goal,
        answers: answers.into_iter().enumerate().collect(),
        scope,
    };
    if let Some(mut proved) = search.run()? {
        search.shorten(&mut proved)?;
        if went_by_values {
            search.reduce_to_winners(&mut proved);
        }
        let Proved { answers, method, .. } = proved;
        report.findings.push(finding(answers, Scope::Everywhere(method)));
        return Ok(report);
    } else if depth == Depth::Light {
        return Ok(report);
    }
    let checked = search.tabulate_all()?;
    match search.conjecture()? {
        Ok(formulas) => {
            let as_asked = |own: Formula| if went_by_values { own.who_wins() } else { own };
            let answers = formulas.into_iter().map(as_asked).map(Answer::Formula).collect();
            report.findings.push(finding(answers, Scope::Table(checked)));
        }
        Err(far) => report.counterexample = far,
    }
    report.reason = Some(search.reason());
    if depth == Depth::Full && !rules.parameters.is_empty() {
        find_cases(rules, &mut report, progress)?;
    }
    Ok(report)
}

/// Proves the conjecture for each small value of the parameters, or else finds a function for each.
fn find_cases(rules: &Rules, report: &mut Report, progress: Progress<'_>) -> Result<(), PlayError> {
    let (goal, budget) = (report.goal, Budget::new(FALLBACK_WORK));
    let as_term = |(kind, answer): &(usize, Answer)| match answer {
        Answer::Formula(formula) => Some((*kind, formula.as_term(&rules.axes(*kind))?)),
        _ => None,
    };
    if let Some(formulas) =
        report.main().and_then(|finding| finding.answers.iter().map(as_term).collect())
    {
        decide_cases(&Claim { rules: rules.clone(), goal, formulas }, report, &budget, progress)?;
        if report.main().is_some_and(|finding| !matches!(finding.scope, Scope::Table(_)))
            || report.findings.len() > 1
        {
            return Ok(());
        }
    }
    let cases = Cases::of(rules);
    let mut proved: Vec<(Vec<Option<i64>>, Finding)> = Vec::new();
    for (tried, values) in cases.values.iter().enumerate() {
        if tried - proved.len() < MOST_FAILED_CASES {
            let own = find(&rules.fixing(values), goal, Depth::Light, &budget, progress)?;
            proved.extend(own.findings.into_iter().map(|finding| (values.clone(), finding)));
        }
    }
    let of_kind = |kind: usize| {
        (
            kind,
            Answer::Cases(
                proved
                    .iter()
                    .map(|(values, finding)| (values.clone(), finding.answers[kind].1.clone()))
                    .collect(),
            ),
        )
    };
    let answers = (0..rules.kinds.len()).map(of_kind).collect();
    if cases.are_all && proved.len() == cases.values.len() {
        *report = Report {
            findings: vec![Finding { goal, answers, scope: Scope::Everywhere(BY_CASES.into()) }],
            ..Report::new(goal)
        };
    } else if !proved.is_empty() {
        report.findings.push(Finding {
            goal,
            answers,
            scope: Scope::Cases(proved.into_iter().map(|(values, _)| values).collect()),
        });
    }
    Ok(())
}

/// Proves formulas for some kinds of position, or gives the least position where one is wrong. For
/// the winner, only whether a formula is 0 counts.
pub fn check_claim(
    rules: &Rules,
    goal: Goal,
    formulas: &[(usize, Term)],
    progress: Progress<'_>,
) -> Result<Report, PlayError> {
    let claim = Claim {
        rules: rules.clone(),
        goal: if rules.is_misere { Goal::Winner } else { goal },
        formulas: formulas.to_vec(),
    };
    let (mut report, pinned) = (Report::new(claim.goal), rules.pinned());
    let decision =
        claim.fixing(&pinned).decide(Depth::Full, &Budget::new(AUTOMATA_WORK), progress)?;
    let finding = |scope: Scope| Finding { goal: claim.goal, answers: answers(&claim), scope };
    match decision {
        Decision::Proved(method) => report.findings.push(finding(Scope::Everywhere(method))),
        Decision::Wrong(failure) => refute(&claim, failure, &pinned, &mut report),
        Decision::Open(mut checked, reason) => {
            checked.last = with_fixed(&checked.last, &pinned, |value| value as usize);
            report.findings.push(finding(Scope::Table(checked)));
            report.reason = Some(reason);
            if pinned.contains(&None) {
                decide_cases(&claim, &mut report, &Budget::new(FALLBACK_WORK), progress)?;
            }
        }
    }
    Ok(report)
}

fn answers(claim: &Claim) -> Vec<(usize, Answer)> {
    let answer = |(kind, term): &(usize, Term)| {
        let formula = Formula::of_term(term, &claim.rules.axes(*kind));
        let is_truth = matches!(term, Term::Binary(operator, ..) if operator.compares() || [Binary::And, Binary::Or].contains(operator));
        (
            *kind,
            Answer::Formula(if claim.goal == Goal::Winner && !is_truth {
                formula.who_wins()
            } else {
                formula
            }),
        )
    };
    claim.formulas.iter().map(answer).collect()
}

/// The failure is one of the game with these parameters fixed.
fn refute(claim: &Claim, failure: Option<Failure>, fixed: &[Option<i64>], report: &mut Report) {
    report.findings.clear();
    report.reason = Some("the formula is wrong".into());
    report.counterexample = failure.and_then(|Failure { mut place, value }| {
        place.point = with_fixed(&place.point, fixed, i128::from);
        let (_, formula) = answers(claim).into_iter().find(|(kind, _)| *kind == place.kind)?;
        Some(Counterexample { formula, claimed: claim.value(&place), place, value })
    });
}

/// Adds to a report, whose only finding is the claim, what holds for each small value of the parameters.
fn decide_cases(
    claim: &Claim,
    report: &mut Report,
    budget: &Budget,
    progress: Progress<'_>,
) -> Result<(), PlayError> {
    let cases = Cases::of(&claim.rules);
    let mut proved: Vec<Vec<Option<i64>>> = Vec::new();
    for (tried, values) in cases.values.iter().enumerate() {
        if tried - proved.len() == MOST_FAILED_CASES {
            break;
        }
        match claim.fixing(values).decide(Depth::Light, budget, progress)? {
            Decision::Proved(_) => proved.push(values.clone()),
            Decision::Wrong(failure) => {
                refute(claim, failure, values, report);
                return Ok(());
            }
            Decision::Open(..) => {}
        }
    }
    if cases.are_all && proved.len() == cases.values.len() {
        (report.findings[0].scope, report.reason) = (Scope::Everywhere(BY_CASES.into()), None);
    } else if !proved.is_empty() {
        report.findings.push(Finding {
            goal: claim.goal,
            answers: report.findings[0].answers.clone(),
            scope: Scope::Cases(proved),
        });
    }
    Ok(())
}

/// A point of the game with some parameters fixed, as one of the whole game.
fn with_fixed<T: Copy>(point: &[T], fixed: &[Option<i64>], convert: impl Fn(i64) -> T) -> Vec<T> {
    let (numbers, free) =
        point.split_at(point.len() - fixed.iter().filter(|value| value.is_none()).count());
    let mut free = free.iter().copied();
    numbers
        .iter()
        .copied()
        .chain(fixed.iter().filter_map(|value| value.map(&convert).or_else(|| free.next())))
        .collect()
}

/// A report on the game with some parameters fixed, as one on the whole game.
fn unpinned(mut report: Report, pinned: &[Option<i64>]) -> Report {
    let wrap =
        |answer: &mut Answer| *answer = Answer::Cases(vec![(pinned.to_vec(), answer.clone())]);
    for finding in &mut report.findings {
        finding.answers.iter_mut().for_each(|(_, answer)| wrap(answer));
        match &mut finding.scope {
            Scope::Everywhere(_) => {}
            Scope::Cases(cases) => {
                cases.iter_mut().for_each(|case| *case = with_fixed(case, pinned, Some))
            }
            Scope::Table(checked) => {
                checked.last = with_fixed(&checked.last, pinned, |value| value as usize)
            }
        }
    }
    if let Some(wrong) = &mut report.counterexample {
        wrap(&mut wrong.formula);
        wrong.place.point = with_fixed(&wrong.place.point, pinned, i128::from);
    }
    report
}
