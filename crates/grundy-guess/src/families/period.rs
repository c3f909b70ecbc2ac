//! Periods: f(n + p) = f(n) + step, where the step may be 0, or depend on n mod p.

use super::exceptions;
use crate::family::{Context, Family};
use crate::length::Length;
use crate::table::{OnTable, Table};
use crate::tuning::period::SHORT;
use grundy::heap::Period;
use grundy_formula::{Binary, Term};

pub struct Periods;

impl Family for Periods {
    fn name(&self) -> &'static str {
        "periods"
    }

    fn propose(&self, table: &Table, _: Context<'_>) -> Vec<Term> {
        let Some((first, values)) = table.sequence() else { return Vec::new() };
        let mut proposals: Vec<Term> = Vec::new();
        for (period, rule) in rules(first, &values) {
            let head = &values[..period.preperiod as usize];
            let is_wrong =
                |&place: &i64| rule.at(&[first + place, 0, 0]) != Some(head[place as usize].into());
            let wrong: Vec<i64> = (0..head.len() as i64).filter(is_wrong).collect();
            if exceptions::have_ended(&wrong, values.len() as i64) {
                proposals.push(exceptions::after_head(first, head, rule));
            }
        }
        proposals
    }
}

/// The shortest periodic formula for the values from `first` on, even on little evidence.
pub fn shortest(first: i64, values: &[i64]) -> Option<Term> {
    let whole = |(period, rule): (Period, Term)| {
        exceptions::after_head(first, &values[..period.preperiod as usize], rule)
    };
    rules(first, values).into_iter().map(whole).min_by(|a, b| a.bits().total_cmp(&b.bits()))
}

/// The period that the whole table shows, on less evidence than a guess needs.
pub fn observed(table: &Table) -> Option<Term> {
    let (first, values) = table.sequence()?;
    let period = Period::observe(&values)?;
    let wide: Vec<i128> = values.iter().map(|&value| value.into()).collect();
    Some(exceptions::after_head(
        first,
        &values[..period.preperiod as usize],
        rule(first, &wide, period),
    ))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    None,
    Shared,
    ByResidue,
}

/// For each kind of step, the period that leaves least to list, and the rule that it makes.
fn rules(first: i64, values: &[i64]) -> Vec<(Period, Term)> {
    let values: Vec<i128> = values.iter().map(|&value| value.into()).collect();
    let differences: Vec<i128> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let mut found: Vec<(Period, Term)> = Vec::new();
    for (step, long) in [
        (Step::None, Period::observe(&values)),
        (Step::Shared, Period::observe(&differences)),
        (Step::ByResidue, None),
    ] {
        let mut best: Option<Period> = None;
        let listed = |period: Period| period.end() as usize;
        for length in (1..=SHORT).chain(long.map(|period| period.length as usize)) {
            let most = best.map_or(usize::MAX, |best| listed(best) - 1);
            let Some(latest_start) = most.checked_sub(length) else { break };
            best = with_length(&values, length, step, latest_start).or(best);
        }
        found.extend(best.map(|period| (period, rule(first, &values, period))));
    }
    found
}

/// The period of this length, if it starts by `latest_start`, and has been confirmed once in full beyond
/// what fixes it.
fn with_length(values: &[i128], length: usize, step: Step, latest_start: usize) -> Option<Period> {
    let rise = |n: usize| values[n + length] - values[n];
    let (reach, holds): (usize, &dyn Fn(usize) -> bool) = match step {
        Step::None => (length, &|n| rise(n) == 0),
        Step::Shared => (length + 1, &|n| rise(n) == rise(n + 1)),
        Step::ByResidue => (2 * length, &|n| rise(n) == rise(n + length)),
    };
    let checks = values.len().checked_sub(reach)?;
    let start = latest_start.min(checks.checked_sub(length.max(2))?);
    // Going forwards, a long last run is not read again for each length.
    if !(start..checks).all(holds) {
        return None;
    }
    let preperiod = (0..start).rfind(|&n| !holds(n)).map_or(0, |last| last + 1);
    Some(Period { preperiod: preperiod as u64, length: length as u64 })
}

fn rule(first: i64, values: &[i128], period: Period) -> Term {
    let (length, count) = (i128::from(period.length), period.length as usize);
    let (mut bases, mut steps): (Vec<i128>, Vec<i128>) = (vec![0; count], vec![0; count]);
    for index in period.preperiod as usize..period.end() as usize {
        let n = i128::from(first) + index as i128;
        let (residue, step) = ((n % length) as usize, values[index + count] - values[index]);
        (bases[residue], steps[residue]) =
            (values[index].saturating_sub(step.saturating_mul(n / length)), step);
    }
    if bases.iter().chain(&steps).any(|item| i64::try_from(*item).is_err()) {
        return Term::Unknown;
    }
    let n = Term::Variable(0);
    let [residue, quotient] = [Binary::Remainder, Binary::Divide]
        .map(|operator| n.combine(operator, Term::Number(length)));
    let by_quotient = Term::pick(&steps, residue.clone())
        .combine(Binary::Multiply, quotient)
        .combine(Binary::Add, Term::pick(&bases, residue.clone()));
    if steps[0] == 0 || steps.iter().any(|&step| step != steps[0]) || steps[0] % length != 0 {
        return by_quotient;
    }
    // It stays near a whole multiple of n, which is how a person would put it.
    let slope = steps[0] / length;
    let offsets: Vec<i128> =
        (0..).zip(&bases).map(|(residue, base)| base - slope * residue).collect();
    Term::sum([(slope, n)]).combine(Binary::Add, Term::pick(&offsets, residue))
}
