//! `period`.

use super::values::as_asked;
use crate::chosen::Chosen;
use crate::details::{Details, PeriodDetails};
use crate::game::Game;
use crate::heaps::NamedGame;
use crate::pattern::{Certificate, Pattern};
use crate::reader::{read_sequence, NamedTable, Sequence};
use crate::request::Request;
use crate::response::Response;
use crate::subject::Subject;
use crate::text::Text;
use anyhow::{bail, ensure, Result};
use grundy::heap::Period;
use grundy_formula::{emit, Definition, Language, Paste, Range, Term};
use grundy_guess::Table;
use grundy_prove::least_period;
use grundy_rules::{Budget, Goal};
use itertools::Itertools;

/// The text report lists this many exceptions; the JSON has all.
const EXCEPTIONS_SHOWN: usize = 40;

/// How far a game with scores or cycles is tabulated, if no limit is given.
const OBSERVED: u64 = 2_000;

/// The heaps before the first are filled in, so there cannot be too many.
const LATEST_START: i64 = 1_000_000;

pub fn answer(
    subject: &Subject<'_>,
    request: &Request,
    limit: Option<u64>,
    languages: &[Language],
    budget: &Budget,
) -> Result<Response> {
    let found = match subject {
        Subject::Heaps(game) => of_game(game, request.goal, limit, budget)?,
        Subject::Numbers(game) => of_rules(game, limit, budget)?,
        Subject::Game(game) => of_sequence(sequence_of(game, limit, budget)?, budget)?,
        Subject::Table(text) => {
            of_sequence(read_sequence(text, &request.layout, request.goal)?, budget)?
        }
    };
    let accepted =
        found.pattern.as_ref().filter(|pattern| pattern.proof.is_some() || !found.needs_proof);
    let text = Text::of(&found.report().join("\n"));
    let mut response = Response::new(accepted.is_some(), text, Details::Period(found.details()));
    if let Some(pattern) = accepted.filter(|_| !languages.is_empty()) {
        response.remarks.extend(found.summary.clone());
        response.add_code(languages, |language| code(pattern, language, found.headline()));
    }
    Ok(response)
}

fn code(pattern: &Pattern, language: Language, comment: String) -> Result<String> {
    let fits = |value: &i128| value.abs() <= i64::MAX.into();
    ensure!(
        pattern.values.iter().chain([&pattern.step]).all(fits),
        "--emit takes values of up to 63 bits and a sign"
    );
    let definition = Definition::new("grundy", &["heap"], pattern.formula());
    let (domain, is_signed) = (vec![Range::UNSIGNED], pattern.is_signed());
    Ok(emit(
        language,
        &[Paste { definition, domain, largest_argument: u64::MAX, is_signed, comment }],
    )?)
}

/// What is known of the period of some values.
struct Periodicity {
    title: String,
    /// What was read, if the values are the user's.
    summary: Option<String>,
    /// The heap of the first value.
    first: usize,
    /// How many values there were to look at.
    count: usize,
    pattern: Option<Pattern>,
    /// Why the period that the values show is not believed: a formula, and where it leaves the period.
    contradiction: Option<(Period, String, u64)>,
    /// Whether a proof was sought, so that an observed period is not enough.
    needs_proof: bool,
}

/// A title, the values that were computed, and the least period if the library proves one.
type HeapSequence = (String, Vec<u16>, Option<(Period, Certificate)>);

pub fn heap_sequence(
    game: &NamedGame,
    goal: Goal,
    limit: Option<u64>,
    budget: &Budget,
) -> Result<HeapSequence> {
    let solved = game.solve(limit, budget)?;
    let values = as_asked(solved.values().to_vec(), goal);
    let proof = solved.proof().map(|proof| {
        let period =
            if goal == Goal::Winner { least_period(&values, proof.period) } else { proof.period };
        (period, Certificate { theorem: proof.theorem.to_string(), checked: proof.checked.clone() })
    });
    let remark = if goal == Goal::Winner { " (1 is a win)" } else { "" };
    Ok((format!("{}{remark}", game.title), values, proof))
}

fn of_game(
    game: &NamedGame,
    goal: Goal,
    limit: Option<u64>,
    budget: &Budget,
) -> Result<Periodicity> {
    let (title, values, proof) = heap_sequence(game, goal, limit, budget)?;
    Ok(Periodicity::of_game(title, 0, &values, proof))
}

fn of_rules(game: &Chosen, limit: Option<u64>, budget: &Budget) -> Result<Periodicity> {
    let grundy_prove::Sequence { values, period } = game.sequence(limit, budget)?;
    let (first, end) =
        (values.iter().take_while(|value| value.is_none()).count(), values.len() as u64);
    let Some(values) = values[first..]
        .iter()
        .copied()
        .collect::<Option<Vec<u32>>>()
        .filter(|values| !values.is_empty())
    else {
        bail!("a period needs a position for every number from the first on; `grundy prove` has no such need")
    };
    let proof = period.map(|period| {
        let theorem = "the Guy-Smith theorem for these rules".into();
        let certificate = Certificate { theorem, checked: period.preperiod..end - period.length };
        (Period { preperiod: period.preperiod - first as u64, ..period }, certificate)
    });
    Ok(Periodicity::of_game(game.title(), first, &values, proof))
}

/// No theorem covers these games, so their period is only observed.
fn sequence_of(game: &Game, limit: Option<u64>, budget: &Budget) -> Result<Sequence> {
    let is_one = game.free(&game.input().givens).count() == 1;
    let table = is_one.then(|| game.table(limit, [OBSERVED; 3], budget)).transpose()?.flatten();
    let Some(NamedTable { table, summary, .. }) = table else {
        bail!("a period needs a game on one number; set a value for any other, as in k=3")
    };
    let heaps = table.values_of(0);
    ensure!(
        heaps.iter().tuple_windows().all(|(a, b)| a + 1 == *b),
        "a period needs an input for every number from the first on"
    );
    Ok(Sequence {
        first: heaps[0],
        values: table.rows().map(|(_, value)| value.into()).collect(),
        summary,
    })
}

fn of_sequence(
    Sequence { first, values, summary }: Sequence,
    budget: &Budget,
) -> Result<Periodicity> {
    ensure!(
        (0..=LATEST_START).contains(&first),
        "a period needs the first heap to be from 0 to {LATEST_START}, not {first}"
    );
    // A period with a step is a period of the differences.
    let differences: Vec<i128> = values.iter().tuple_windows().map(|(a, b)| b - a).collect();
    let periods = Period::observe(&values).into_iter().chain(Period::observe(&differences));
    let first = first as usize;
    let pattern = periods
        .min_by_key(|period| period.end())
        .map(|period| Pattern::new(period, &values, None).starting_at(first));
    let text = |formula: Term| Definition::new("f", &["n"], formula).text();
    let contradiction = pattern.as_ref().and_then(|pattern| {
        let narrow: Vec<i64> = values.iter().map(|&value| value.try_into()).try_collect().ok()?;
        let table = Table::new(1, (first as i64..).map(|n| [n]).zip(narrow)).ok()?;
        let (formula, heap) =
            grundy_guess::contradiction(&table, &pattern.formula(), &*budget.observer())?;
        Some((pattern.period, text(formula), heap))
    });
    Ok(Periodicity {
        title: "your numbers".into(),
        summary: Some(summary),
        first,
        count: values.len(),
        pattern: pattern.filter(|_| contradiction.is_none()),
        contradiction,
        needs_proof: false,
    })
}

impl Periodicity {
    /// The values, and the period that is proved, count from the heap `first`.
    fn of_game<T: Copy + Eq + Into<i128>>(
        title: String,
        first: usize,
        values: &[T],
        proof: Option<(Period, Certificate)>,
    ) -> Self {
        let (period, proof) = proof.unzip();
        let period = period.or_else(|| Period::observe(values));
        let pattern = period.map(|period| Pattern::new(period, values, proof).starting_at(first));
        let count = values.len();
        Self { title, summary: None, contradiction: None, first, count, pattern, needs_proof: true }
    }

    fn headline(&self) -> String {
        let (title, count) = (&self.title, self.count);
        if let Some((period, formula, heap)) = &self.contradiction {
            return format!(
                "{title}: no period; {} seems to be one, but a simpler formula gives every value, and leaves that period at n = {heap}\n{formula}",
                period.length
            );
        }
        let described = self.pattern.as_ref().map(|Pattern { period, step, .. }| {
            let step = if *step == 0 { String::new() } else { format!(", step {step}") };
            format!("preperiod {}, period {}{step}", period.preperiod, period.length)
        });
        let is_proved = self.pattern.as_ref().is_some_and(|pattern| pattern.proof.is_some());
        let unproved = format!(
            "{title}: no period was proved within the limit, heap {}",
            self.first + count - 1
        );
        match (described, self.needs_proof) {
            (Some(described), _) if is_proved => format!("{title}: {described} (proved)"),
            (Some(described), true) => format!("{unproved}\nobserved, but unproved: {described}"),
            (Some(described), false) => format!("{title}: {described} (observed in {count} values, unproved)"),
            (None, true) => unproved,
            (None, false) => format!("{title}: no period observed in {count} values; it must show at least twice, on four values, and for longer than it held before"),
        }
    }

    fn report(&self) -> Vec<String> {
        let mut lines: Vec<String> =
            self.summary.iter().cloned().chain([self.headline()]).collect();
        let Some(pattern) = &self.pattern else { return lines };
        let Period { preperiod, length } = pattern.period;
        lines.push(match &pattern.proof {
            Some(Certificate { theorem, checked }) => {
                format!(
                    "proof: G(n + {length}) = G(n) for {} <= n < {}, and so for ever by {}",
                    checked.start,
                    checked.end,
                    theorem
                )
            }
            None => {
                let step =
                    if pattern.step == 0 { String::new() } else { format!(" + {}", pattern.step) };
                format!(
                    "seen: G(n + {length}) = G(n){step} for {preperiod} <= n < {}, counting from {}",
                    self.first + self.count - length as usize,
                    self.first
                )
            }
        });
        let exceptions = pattern.exceptions();
        let hidden = exceptions.len().saturating_sub(EXCEPTIONS_SHOWN);
        let mut listed =
            exceptions[hidden..].iter().map(|(heap, value)| format!("G({heap})={value}"));
        lines.push(match (exceptions.len(), hidden) {
            (0, _) => "no exceptions".to_owned(),
            (count, 0) => format!("exceptions ({count}): {}", listed.join(" ")),
            (count, _) => format!(
                "exceptions (the last {EXCEPTIONS_SHOWN} of {count}; --json has all): {}",
                listed.join(" ")
            ),
        });
        lines
    }

    fn details(&self) -> PeriodDetails {
        let pattern = self.pattern.as_ref();
        let proof = pattern.and_then(|pattern| pattern.proof.as_ref());
        let exceptions = pattern.map_or_else(Vec::new, Pattern::exceptions);
        PeriodDetails {
            preperiod: pattern.map(|pattern| pattern.period.preperiod),
            period: pattern.map(|pattern| pattern.period.length),
            step: pattern.map(|pattern| pattern.step.into()),
            proved: proof.is_some(),
            theorem: proof.map(|proof| proof.theorem.clone()),
            checked: proof.map(|proof| [proof.checked.start, proof.checked.end]),
            values: self.count,
            formula: self.contradiction.as_ref().map(|(_, formula, _)| formula.clone()),
            exceptions: exceptions.into_iter().map(|(heap, value)| (heap, value.into())).collect(),
        }
    }
}
