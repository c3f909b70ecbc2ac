//! The search for a formula, and what is tried when there is no proof for the whole game.

use crate::cases;
use crate::claim::{Claim, Decision};
use crate::report::{Conjecture, Finding, Reason, Report};
use crate::search::{is_statable, searched_goal, theorem, Search};
use crate::wider;
use crate::work::{Depth, Work, AUTOMATA_WORK, FALLBACK_WORK};
use grundy_check::{Instance, Theorem, TrueValues, Widening};
use grundy_formula::Term;
use grundy_guess::Length;
use grundy_rules::numbers::NumberRules;
use grundy_rules::{Budget, Goal, PlayError, Trouble};
use itertools::Itertools;

/// A proved formula that is longer than this is worth a look at a wider game.
const READABLE_BITS: f64 = 150.0;

/// Finds the values, or who wins, and proves as much as it can. Before each long step, `so_far` is given
/// the best that has been found, if there is any.
pub fn prove(
    rules: &NumberRules,
    goal: Goal,
    budget: &Budget,
    so_far: &dyn Fn(&Report),
) -> Result<Report, PlayError> {
    let (goal, instance) = (rules.attainable(goal), cases::pinned(rules));
    let can_fall_back = goal == Goal::Values && !rules.has_splits();
    let steps = if can_fall_back { AUTOMATA_WORK - FALLBACK_WORK } else { AUTOMATA_WORK };
    let mut report = find(&instance, goal, &Work::new(Depth::Full, budget, steps), so_far)?;
    let tell = |report: &Report| report.main().into_iter().for_each(|_| so_far(report));
    if report.theorem().is_none() && !instance.rules().parameters.is_empty() {
        tell(&report);
        find_cases(&instance, &mut report, budget)?;
    }
    if report.theorem().is_none() && can_fall_back {
        tell(&report);
        let winner = find(
            &instance,
            Goal::Winner,
            &Work::new(Depth::Usual, budget, FALLBACK_WORK),
            &|_| {},
        )?;
        let is_news =
            |finding: &Finding| finding.as_complete().is_some() || report.main().is_none();
        let news = winner.findings.into_iter().next().filter(is_news);
        report.findings.extend(news);
    }
    if report.theorem().is_none() && budget.is_whole_spent() {
        report.reason = Some(Reason::OutOfBudget);
    }
    Ok(report)
}

/// In the game itself, or in a wider one. The first short formula that is proved ends the search.
fn find(
    instance: &Instance,
    goal: Goal,
    work: &Work,
    so_far: &dyn Fn(&Report),
) -> Result<Report, PlayError> {
    let [early, late] = wider::games(instance, work);
    let mut guessed: Option<Report> = None;
    for game in &early {
        match find_wider(game, goal, work) {
            Some(report) if report.reason.is_none() => return Ok(report),
            report => guessed = report.filter(|own| own.main().is_some()).or(guessed),
        }
    }
    let depth = if early.is_empty() {
        Depth::Full
    } else if guessed.is_some() {
        Depth::Light
    } else {
        Depth::Usual
    };
    let mut report = match (find_in(instance, goal, &work.again(depth), so_far), guessed) {
        (Ok(own), Some(wider)) if own.theorem().is_none() => wider,
        (Err(PlayError { trouble: Trouble::NoneSmall | Trouble::OutOfWork, .. }), Some(wider)) => {
            wider
        }
        (own, _) => own?,
    };
    for game in &late {
        if proved_bits(&report) > READABLE_BITS {
            let wider = find_wider(game, goal, &work.again(Depth::Light));
            report = wider.filter(|own| proved_bits(own) < proved_bits(&report)).unwrap_or(report);
        }
    }
    Ok(report)
}

/// The length of the longest term of the theorem. There is no end to it without one.
fn proved_bits(report: &Report) -> f64 {
    let terms = report.main().filter(|_| report.theorem().is_some()).map(Finding::terms);
    terms
        .and_then(|all| all.iter().map(|own| own.1.bits()).reduce(f64::max))
        .unwrap_or(f64::INFINITY)
}

/// What a wider game says of the game itself. Its faults and cycles are not the user's.
fn find_wider(game: &Widening, goal: Goal, work: &Work) -> Option<Report> {
    let depth = if game.has_new_parameters() { Depth::Usual } else { Depth::Full };
    let wide = find_in(game.instance(), goal, &work.again(depth), &|_| {}).ok()?;
    let mut report = Report::new(goal, wide.reason);
    match wide.findings.into_iter().next()? {
        Finding::Theorem(theorem) => {
            report.add(cases::joined(game.theorem(&theorem), &work.whole)?)
        }
        // Small values of the new parameters are no evidence for large ones.
        Finding::Conjecture(_) if game.has_new_parameters() => return None,
        Finding::Conjecture(mut own) => {
            own.formulas
                .iter_mut()
                .for_each(|(kind, formula)| *formula = game.narrow(*kind, formula));
            own.checked.last = game.narrow_instance().arguments(0, own.checked.last);
            report.findings.push(Finding::Conjecture(own));
        }
    }
    Some(report)
}

fn find_in(
    instance: &Instance,
    goal: Goal,
    work: &Work,
    so_far: &dyn Fn(&Report),
) -> Result<Report, PlayError> {
    let mut search = Search::new(instance, searched_goal(instance.rules(), goal), work)?;
    let mut values = search.run_quickly()?;
    if values.is_none() {
        if let Some(formulas) = search.first_conjecture()? {
            values = search.for_every_kind(&formulas[0]);
            so_far(&unproved(&search, goal, formulas));
        }
    }
    let values = if values.is_some() { values } else { search.run_slowly()? };
    if let Some(theorem) = cases::joined(concluded(&mut search, values, goal)?, &work.whole) {
        let mut report = Report::new(goal, Some(search.reason()));
        report.add(theorem);
        return Ok(report);
    }
    search.tabulate_all()?;
    Ok(match search.conjecture()? {
        Some(formulas) => {
            Report { reason: Some(search.reason()), ..unproved(&search, goal, formulas) }
        }
        None => Report::new(goal, Some(search.reason())),
    })
}

/// There is a formula for each input.
fn unproved(search: &Search<'_>, goal: Goal, formulas: Vec<Term>) -> Report {
    let as_asked = |own: Term| if goal == Goal::Winner { own.indicator() } else { own };
    let formulas = formulas.into_iter().map(as_asked).enumerate().collect_vec();
    let checked = search.compare(&formulas, goal).checked;
    Report {
        findings: vec![Finding::Conjecture(Conjecture { goal, formulas, checked })],
        ..Report::new(goal, None)
    }
}

/// The theorem on what a search has proved, in its shortest form.
fn concluded(
    search: &mut Search<'_>,
    values: Option<TrueValues>,
    goal: Goal,
) -> Result<Option<Theorem>, PlayError> {
    let Some(mut values) = values else { return Ok(None) };
    search.shorten(&mut values)?;
    let values = if goal == search.goal { Some(values) } else { search.winners(&values) };
    let kinds = (0..search.rules.inputs).collect_vec();
    values.map(|values| theorem(&values, &kinds, search.rules)).transpose()
}

/// Proves the conjecture for each small value of the parameters, or else finds a function for each.
fn find_cases(instance: &Instance, report: &mut Report, budget: &Budget) -> Result<(), PlayError> {
    let goal = report.goal;
    let formulas =
        report.main().map(Finding::terms).filter(|all| all.iter().all(|(_, own)| is_statable(own)));
    let mut theorem: Option<Theorem> = None;
    if let Some(formulas) = formulas {
        match (Claim { goal, formulas }).by_cases(instance, budget)? {
            Some(Decision::Proved(own)) => theorem = Some(own),
            Some(Decision::Wrong(_)) => report.findings.clear(),
            _ => {}
        }
    }
    if theorem.is_none() {
        theorem = cases::each(instance, budget, |case, work| {
            let mut search = Search::new(case, searched_goal(case.rules(), goal), work)?;
            let values = search.run()?;
            concluded(&mut search, values, goal)
        })?;
        // Beside one formula for all the values, a formula for each of a few is only noise.
        theorem = theorem.filter(|own| own.holds_everywhere() || report.main().is_none());
    }
    theorem.into_iter().for_each(|theorem| report.add(theorem));
    Ok(())
}
