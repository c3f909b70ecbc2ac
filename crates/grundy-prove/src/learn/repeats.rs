//! Formulas that can be read straight off a table that repeats.

use crate::tables::Tabulation;
use grundy::heap::Period;
use grundy_formula::{Binary, Term};
use grundy_guess::fingerprint;
use grundy_rules::numbers::{Grid, NumberRules, Tabulator};
use grundy_rules::{Budget, Goal};
use itertools::Itertools;

/// An axis with no more values than this gets a case for each.
const MOST_CASES: usize = 32;
const MOST_SLICES: usize = 200;
/// How far along each axis a sum of heaps is looked for, and with how many steps.
const LONGEST_EDGE: usize = 512;
const EDGE_WORK: u64 = 5_000_000;
const LONGEST_HEAD: usize = 50;
const MOST_LISTED: usize = 20_000;
/// Who wins is put as a condition if that takes no more ranges than this.
const MOST_RANGES: usize = 3;

/// A period of all the tables at once. Each has one axis.
pub fn shared_period(tables: &[Tabulation]) -> Option<Period> {
    let length = tables.iter().map(|table| table.grid.cells.len()).min()?;
    let column =
        |n: usize| fingerprint(tables.iter().map(|table| table.grid.cells[n]).collect_vec());
    Period::observe(&(0..length).map(column).collect_vec())
}

/// A formula of the table's axes.
pub fn repeating(table: &Tabulation) -> Option<Term> {
    let table = &table.without_idle_axes();
    let sizes = &table.grid.sizes;
    let is_long = |&axis: &usize| !table.is_whole[axis] || sizes[axis] > MOST_CASES;
    let term = match (0..sizes.len()).filter(is_long).collect_vec()[..] {
        [] => by_slices(table, sizes.iter().position_max()?)?,
        [axis] => by_slices(table, axis)?,
        _ => repeating_box(table)?,
    };
    Some(term.simplified())
}

/// The XOR of a formula for each number, if the game is a sum of one game for each.
pub fn sum_of_heaps(
    rules: &NumberRules,
    goal: Goal,
    table: &Tabulation,
    budget: &Budget,
) -> Option<Term> {
    let Tabulation { grid, is_whole } = table;
    if rules.kinds.len() > 1
        || !rules.parameters.is_empty()
        || rules.is_misere
        || table.arity() == 1
    {
        return None;
    }
    let mut tabulator = Tabulator::new(rules, Goal::Values, budget.part(EDGE_WORK));
    let mut sum: Option<Term> = None;
    for (axis, &is_whole) in is_whole.iter().enumerate() {
        let edge = if is_whole { grid.sizes[axis].min(LONGEST_EDGE) } else { LONGEST_EDGE };
        let sizes = (0..table.arity()).map(|own| if own == axis { edge } else { 1 }).collect_vec();
        let own = of_slice(&tabulator.grid(0, &sizes).ok()?.cells, axis, is_whole)?;
        sum = Some(sum.map_or(own.clone(), |sum| sum.with(Binary::Xor, own)));
    }
    let term = if goal == Goal::Winner { sum?.as_truth() } else { sum? };
    let fits = grid.rows().all(|(point, value)| term.value(&point) == Ok(value.into()));
    fits.then(|| term.simplified())
}

/// A case for each value of the other axes, with a period along this one.
fn by_slices(table: &Tabulation, along: usize) -> Option<Term> {
    let grid = &table.grid;
    if grid.cells.len() > MOST_SLICES * grid.sizes[along] {
        return None;
    }
    let values_of = |axis: usize| 0..if axis == along { 1 } else { grid.sizes[axis] };
    let stride: usize = grid.sizes[..along].iter().product();
    let mut cases: Vec<(Term, Term)> = Vec::new();
    for start in (0..table.arity()).map(values_of).multi_cartesian_product() {
        let cells = grid.cells[grid.index(&start)..]
            .iter()
            .step_by(stride)
            .take(grid.sizes[along])
            .copied()
            .collect_vec();
        if cells.iter().all(|&cell| cell == Grid::ABSENT) {
            continue;
        }
        let formula = as_conditions(&of_slice(&cells, along, table.is_whole[along])?);
        let others = (0..table.arity()).filter(|&axis| axis != along && grid.sizes[axis] > 1);
        let equalities =
            others.map(|axis| Term::Variable(axis).with(Binary::Equal, start[axis] as i128));
        let test = Term::conjunction(equalities);
        match cases.iter_mut().find(|(_, other)| *other == formula) {
            Some((tests, _)) => *tests = tests.with(Binary::Or, test),
            None => cases.push((test, formula)),
        }
    }
    let (_, last) = cases.pop()?;
    Some(cases.into_iter().rev().fold(last, |rest, (test, formula)| test.choose(formula, rest)))
}

fn of_slice(cells: &[u32], variable: usize, is_whole: bool) -> Option<Term> {
    let (first, last) =
        cells.iter().positions(|&cell| cell != Grid::ABSENT).minmax().into_option()?;
    let values = cells[first..=last]
        .iter()
        .map(|&cell| if cell == Grid::ABSENT { 0 } else { i64::from(cell) })
        .collect_vec();
    let has_ended = is_whole || 2 * last < cells.len();
    let index = Term::Variable(variable).with(Binary::Subtract, first as i128);
    let list = || Term::Item(values.iter().map(|&value| i128::from(value)).collect(), index.into());
    periodic(first as i64, &values, variable)
        .or_else(|| (has_ended && values.len() <= MOST_LISTED).then(list))
}

/// A long list of first values may repeat too, as where a rule starts late.
fn periodic(first: i64, values: &[i64], variable: usize) -> Option<Term> {
    let term = grundy_guess::shortest_period(first, values)?.of(&[Term::Variable(variable)]);
    if term.contains(&Term::Unknown) {
        return None;
    }
    let Term::If(test, head, rest) = &term else { return Some(term) };
    let shorter = match &**head {
        Term::Item(list, _) if list.len() > LONGEST_HEAD => {
            in_two_parts(first, &values[..list.len()], variable)
        }
        _ => None,
    };
    Some(shorter.map_or_else(|| term.clone(), |head| test.choose(head, &**rest)))
}

/// Values that repeat, but for a few at their end.
fn in_two_parts(first: i64, values: &[i64], variable: usize) -> Option<Term> {
    let n = Term::Variable(variable);
    let start =
        periodic(first, &values[..values.len() - LONGEST_HEAD.min(values.len() / 4)], variable)?;
    let is_right = |(number, value): (i64, &i64)| {
        start.of(&vec![number.into(); variable + 1]) == (*value).into()
    };
    let count = (first..).zip(values).take_while(|&own| is_right(own)).count();
    let (end, rest) =
        (first + count as i64, values[count..].iter().map(|&own| own.into()).collect_vec());
    if rest.is_empty() {
        return Some(start);
    }
    Some(n.with(Binary::Less, end).choose(start, Term::pick(&rest, n.with(Binary::Subtract, end))))
}

/// One list for all the axes, each of which repeats or is whole.
fn repeating_box(table: &Tabulation) -> Option<Term> {
    let grid = &table.grid;
    let (mut ends, mut index): (Vec<usize>, Term) = (Vec::new(), 0.into());
    for (axis, &size) in grid.sizes.iter().enumerate() {
        let (stride, number): (usize, Term) =
            (grid.sizes[..axis].iter().product(), Term::Variable(axis));
        let plane = |place: usize| {
            fingerprint(grid.cells.chunks(stride).skip(place).step_by(size).collect_vec())
        };
        let (end, place) = if table.is_whole[axis] && size <= MOST_CASES {
            (size, if size == 1 { 0.into() } else { number })
        } else {
            let period = Period::observe(&(0..size).map(plane).collect_vec())?;
            let (start, length) = (i128::from(period.preperiod), i128::from(period.length));
            let later = number
                .with(Binary::Subtract, start)
                .with(Binary::Remainder, length)
                .with(Binary::Add, start);
            (
                period.end() as usize,
                if start == 0 {
                    later
                } else {
                    number.with(Binary::Less, start).choose(&number, later)
                },
            )
        };
        index = index.with(
            Binary::Add,
            place.with(Binary::Multiply, ends.iter().product::<usize>() as i128),
        );
        ends.push(end);
    }
    if ends.iter().product::<usize>() > MOST_LISTED {
        return None;
    }
    let points = ends.iter().rev().map(|&end| 0..end).multi_cartesian_product();
    let cells = points.map(|point| grid.cells[grid.index(&point.into_iter().rev().collect_vec())]);
    Some(Term::Item(
        cells.map(|cell| if cell == Grid::ABSENT { 0 } else { cell.into() }).collect(),
        index.into(),
    ))
}

/// `[0, 1, 1, 1][n % 4]` as `n % 4 != 0`.
fn as_conditions(term: &Term) -> Term {
    match term {
        Term::If(test, then, otherwise) => {
            test.choose(as_conditions(then), as_conditions(otherwise))
        }
        Term::Item(list, index) if list.iter().all(|&item| item == 0 || item == 1) => {
            let runs_of = |wanted: i128| {
                let places = list.iter().positions(|&item| item == wanted).collect_vec();
                places
                    .chunk_by(|a, b| a + 1 == *b)
                    .map(|run| (run[0] as i128, run[run.len() - 1] as i128))
                    .collect_vec()
            };
            let within = |&(first, last): &(i128, i128)| match (
                Term::Number(first).with(Binary::AtMost, &**index),
                index.with(Binary::AtMost, last),
            ) {
                _ if first == last => index.with(Binary::Equal, first),
                (_, below) if first == 0 => below,
                (above, _) if last + 1 == list.len() as i128 => above,
                (above, below) => above.with(Binary::And, below),
            };
            let any = |runs: &[(i128, i128)]| {
                runs.iter().map(within).reduce(|x, y| x.with(Binary::Or, y)).unwrap_or(0.into())
            };
            match (runs_of(0), runs_of(1)) {
                (zeros, ones) if zeros.len().min(ones.len()) > MOST_RANGES => term.clone(),
                (zeros, ones) if ones.len() < zeros.len() => any(&ones),
                (zeros, _) => any(&zeros).negated(),
            }
        }
        _ => term.clone(),
    }
}
