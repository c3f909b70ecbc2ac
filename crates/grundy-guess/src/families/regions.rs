//! Tables of who wins in which one outcome fills a few regions, each between two straight lines.

use super::exceptions;
use crate::family::{Context, Family};
use crate::length::Length;
use crate::table::{Point, Row, Table};
use crate::tuning::regions::{CORNERS, LARGEST_WEIGHTS, MOST_POINTS, MOST_REGIONS, MOST_ROWS};
use grundy_formula::{Binary, Term};
use itertools::Itertools;

pub struct Regions;

/// A weight for each parameter, and the weighted sum of each row.
struct Direction {
    weights: Point,
    sums: Vec<i64>,
}

/// The rows whose sum in each of some directions is at least a bound.
type Region<'a> = Vec<(&'a Direction, i64)>;

impl Family for Regions {
    fn name(&self) -> &'static str {
        "regions between lines"
    }

    fn propose(&self, table: &Table, _: Context<'_>) -> Vec<Term> {
        let rows = table
            .rows
            .iter()
            .k_smallest_by_key(MOST_ROWS, |row| table.depth(&row.at))
            .collect_vec();
        let is_small = rows.iter().flat_map(|row| row.at).all(|own| own <= MOST_ROWS as i64);
        if table.arity() == 1 || !table.is_win_or_lose() || !is_small {
            return Vec::new();
        }
        let (arity, mut proposals) = (table.arity(), formulas(table.arity(), &rows));
        let largest =
            Term::variables_up_to(arity).into_iter().reduce(|x, y| x.with(Binary::Max, y));
        for (largest, corner) in largest.iter().cartesian_product(CORNERS) {
            let (inner, outer): (Vec<&Row>, Vec<&Row>) =
                rows.iter().partition(|row| row.at.iter().all(|&own| own <= corner));
            let shortest = |rows: &[&Row]| {
                formulas(arity, rows).into_iter().min_by(|a, b| a.bits().total_cmp(&b.bits()))
            };
            let both = || {
                Some(
                    largest
                        .with(Binary::AtMost, corner)
                        .select(shortest(&inner)?, shortest(&outer)?),
                )
            };
            proposals.extend((!proposals.is_empty()).then(both).flatten());
        }
        proposals
    }
}

/// One for the regions of each outcome.
fn formulas(arity: usize, rows: &[&Row]) -> Vec<Term> {
    let directions = directions(arity, rows);
    let of_outcome = |outcome: i64| {
        let (regions, points) =
            cover(&directions, &rows.iter().map(|row| row.value == outcome).collect_vec())?;
        let points = points.into_iter().map(|row| exceptions::is_at(rows[row], arity));
        let tests = regions.iter().map(|own| condition(own, arity)).chain(points);
        let test = tests.reduce(|x, y| x.with(Binary::Or, y)).unwrap_or(0.into());
        Some(if outcome == 1 { test } else { test.negated() })
    };
    (0..=1).filter_map(of_outcome).collect()
}

/// The simplest first.
fn directions(arity: usize, rows: &[&Row]) -> Vec<Direction> {
    let largest = LARGEST_WEIGHTS[arity - 2];
    let all = std::iter::repeat_n(-largest..=largest, arity).multi_cartesian_product();
    let all = all.filter(|own| {
        own.iter().try_fold(0, |all, &next| Binary::Gcd.apply(all, next.into())) == Ok(1)
    });
    let direction = |own: Vec<i64>| {
        let weights: Point = std::array::from_fn(|axis| own.get(axis).copied().unwrap_or(0));
        let sum =
            |row: &&Row| row.at.iter().zip(weights).map(|(number, weight)| number * weight).sum();
        Direction { weights, sums: rows.iter().map(sum).collect() }
    };
    all.sorted_by_key(|own| own.iter().map(|weight| weight.abs()).sum::<i64>())
        .map(direction)
        .collect()
}

fn has(region: &Region<'_>, row: usize) -> bool {
    region.iter().all(|(direction, bound)| direction.sums[row] >= *bound)
}

/// Takes the region with the most rows that are left, again and again. Gives the last few rows too.
fn cover<'a>(
    directions: &'a [Direction],
    is_inside: &[bool],
) -> Option<(Vec<Region<'a>>, Vec<usize>)> {
    let outside = is_inside.iter().positions(|&own| !own).collect_vec();
    let (mut left, mut regions) =
        (is_inside.iter().positions(|&own| own).collect_vec(), Vec::new());
    while left.len() > if regions.is_empty() { 0 } else { MOST_POINTS } {
        let mut best: (usize, Region<'a>) = (0, Vec::new());
        for (index, first) in directions.iter().enumerate() {
            let rows =
                outside.iter().map(|&row| (row, false)).chain(left.iter().map(|&row| (row, true)));
            let rows = rows.sorted_by_key(|&(row, _)| -first.sums[row]).collect_vec();
            for second in &directions[index + 1..] {
                widest(&rows, first, second, &mut best);
            }
        }
        // The regions that are allowed after this one would have no more rows than it has.
        if best.0 * (MOST_REGIONS - regions.len()) + MOST_POINTS < left.len() || best.0 == 0 {
            return None;
        }
        let mut region = best.1;
        for index in (0..2).rev() {
            let without: Region<'a> = [&region[..index], &region[index + 1..]].concat();
            region = if outside.iter().any(|&row| has(&without, row)) { region } else { without };
        }
        left.retain(|&row| !has(&region, row));
        regions.push(region);
    }
    Some((regions, left))
}

/// Lowers the bound in the first direction, by which the rows are sorted, and raises the other as far
/// as the rows outside need. `best` is a region with how many wanted rows it has.
fn widest<'a>(
    rows: &[(usize, bool)],
    first: &'a Direction,
    second: &'a Direction,
    best: &mut (usize, Region<'a>),
) {
    let (mut wanted, mut bound): (Vec<i64>, i64) = (Vec::new(), i64::MIN);
    for level in rows.chunk_by(|a, b| first.sums[a.0] == first.sums[b.0]) {
        let sums = |is_wanted: bool| {
            level.iter().filter(move |own| own.1 == is_wanted).map(|own| second.sums[own.0])
        };
        if let Some(higher) = sums(false).max().filter(|&sum| sum >= bound) {
            bound = higher + 1;
            wanted.retain(|&sum| sum >= bound);
        }
        wanted.extend(sums(true).filter(|&sum| sum >= bound));
        if wanted.len() > best.0 {
            *best = (wanted.len(), vec![(first, first.sums[level[0].0]), (second, bound)]);
        }
    }
}

/// With what is subtracted on the other side, as in `3 * p >= 2 * q`.
fn condition(region: &Region<'_>, arity: usize) -> Term {
    let sides = |direction: &Direction, bound: i64| {
        let terms = direction
            .weights
            .into_iter()
            .zip(Term::variables_up_to(arity))
            .chain([(-bound, 1.into())]);
        [-1, 1].map(|sign| {
            Term::sum(terms.clone().map(|(weight, own)| ((sign * weight).max(0).into(), own)))
        })
    };
    let test = |&(direction, bound): &(&Direction, i64)| {
        let (operator, bound) =
            if bound == 1 { (Binary::Less, 0) } else { (Binary::AtMost, bound) };
        let [small, large] = sides(direction, bound);
        small.with(operator, large)
    };
    match region[..] {
        [(first, bound), (second, other)]
            if first.weights == second.weights.map(|own| -own) && bound == -other =>
        {
            let [small, large] = sides(first, bound);
            small.with(Binary::Equal, large)
        }
        _ => Term::conjunction(region.iter().map(test)),
    }
}
