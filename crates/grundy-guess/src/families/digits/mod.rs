//! Recurrences on digits, or k-regular sequences: each subsequence n → f(kᵉn + r) is a whole-number
//! combination of 1, n and a few shorter-stepped subsequences. Likewise with several parameters.

mod elimination;
mod system;

use crate::family::{Context, Family};
use crate::table::{Point, Table};
use crate::tuning::digits::{
    LARGEST_BASE, MOST_SUBSEQUENCES, REACH, SPARE_EQUATIONS, SPARE_POINTS,
};
use grundy_formula::{Binary, Term};
use itertools::Itertools;
use system::{grid, Relation, Subsequence, System};

pub struct Digits;

impl Family for Digits {
    fn name(&self) -> &'static str {
        "recurrences on digits"
    }

    fn propose(&self, table: &Table, _: Context<'_>) -> Vec<Term> {
        let arity = table.arity();
        let corner: Point =
            std::array::from_fn(|axis| if axis < arity { table.least(axis) } else { 0 });
        // Where the parameters count from, and from which n on the relations hold.
        let mut frames: Vec<(Point, i64)> = vec![(corner, 0)];
        if arity == 1 {
            frames.extend(
                (1..=5).filter(|&from| from >= corner[0]).map(|from| (Point::default(), from)),
            );
        }
        let mut proposals: Vec<Term> = Vec::new();
        for base in 2..=if arity == 1 { LARGEST_BASE } else { 3 } {
            for &(origin, from) in &frames {
                if let Some(system) = close(&View { table, origin }, base, from) {
                    let argument =
                        |axis: usize| Term::Variable(axis).combine(Binary::Subtract, origin[axis]);
                    proposals.push(system.function().call((0..arity).map(argument)));
                }
            }
        }
        proposals
    }
}

/// A table whose parameters count from `origin`.
struct View<'a> {
    table: &'a Table,
    origin: Point,
}

impl View<'_> {
    fn get(&self, subsequence: &Subsequence, n: &Point) -> Option<i64> {
        let at = subsequence.at(n);
        self.table.get(&[0, 1, 2].map(|axis| at[axis].saturating_add(self.origin[axis])))
    }

    /// 1, the parameters and each subsequence, at n.
    fn terms(&self, subsequences: &[Subsequence], n: &Point) -> Option<Vec<i64>> {
        let mut terms: Vec<i64> = [&[1], &n[..self.table.arity()]].concat();
        for subsequence in subsequences {
            terms.push(self.get(subsequence, n)?);
        }
        Some(terms)
    }
}

/// A table with few different values gives few different equations, however long it is, and any k
/// of those can be met by k weights. Rows that repeat them test nothing.
fn is_confirmed(weights: &[i64], equations: &[Vec<i64>], arity: usize) -> bool {
    let used = weights.iter().positions(|&weight| weight != 0).collect_vec();
    let is_plain = weights[1 + arity..].iter().all(|weight| weight.abs() <= 1);
    let distinct = equations
        .iter()
        .map(|equation| used.iter().map(|&term| equation[term]).collect_vec())
        .unique();
    is_plain || distinct.count() >= used.len() + SPARE_EQUATIONS
}

/// Splits subsequences by one more digit until each new one is a combination of the old.
fn close(view: &View<'_>, base: i64, from: i64) -> Option<System> {
    let arity = view.table.arity();
    let points: Vec<Point> = grid(arity, from..from + REACH[arity - 1]).collect();
    let mut subsequences: Vec<Subsequence> = vec![Subsequence::WHOLE];
    let mut relations: Vec<Relation> = Vec::new();
    let mut next = 0;
    while next < subsequences.len() {
        let parents = &subsequences[std::mem::replace(&mut next, subsequences.len())..];
        let children = parents
            .iter()
            .flat_map(|own| grid(arity, 0..base).map(|digits| own.split(base, &digits)));
        // In this order, a relation refers only to earlier points.
        for child in children.sorted_by_key(|child| child.offset) {
            let mut equations: Vec<Vec<i64>> = Vec::new();
            let mut furthest = Point::default();
            for n in &points {
                let Some(value) = view.get(&child, n) else { continue };
                if let Some(terms) = view.terms(&subsequences, n) {
                    equations.push([terms, vec![value]].concat());
                    furthest = [0, 1, 2].map(|axis| furthest[axis].max(n[axis]));
                }
            }
            let is_narrow = furthest[..arity].iter().any(|&n| n < 2);
            if is_narrow || equations.len() < 1 + arity + subsequences.len() + SPARE_POINTS {
                return None;
            }
            match elimination::whole_solution(&equations) {
                Some(weights) if !is_confirmed(&weights, &equations, arity) => return None,
                Some(weights) => relations.push(Relation { subsequence: child, weights }),
                None if subsequences.len() < MOST_SUBSEQUENCES => subsequences.push(child),
                None => return None,
            }
        }
    }

    // Below `base * from`, dropping a digit would leave the range where the relations hold.
    let mut seeds: Vec<Vec<i64>> = Vec::new();
    for n in 0..(base * from).max(1) {
        let own = |subsequence: &Subsequence| view.get(subsequence, &[n, 0, 0]);
        let is_before_the_table = n.saturating_add(view.origin[0]) < view.table.least(0);
        let values: Option<Vec<i64>> = subsequences
            .iter()
            .map(|subsequence| own(subsequence).or(is_before_the_table.then_some(0)))
            .collect();
        seeds.push(values?);
    }
    let first = view.table.least(0) - view.origin[0];
    Some(System { arity, base, from, first, subsequences, relations, seeds })
}
