//! A closed set of relations, as a recursive function.

use crate::families::exceptions;
use crate::length::{constant_bits, function};
use crate::table::{Point, Row};
use grundy_formula::{Binary, Function, Term};
use itertools::Itertools;

/// More first values than this go into a list.
const MOST_TESTS: usize = 4;

pub fn grid(arity: usize, along_each: std::ops::Range<i64>) -> impl Iterator<Item = Point> {
    let points = std::iter::repeat_n(along_each, arity).multi_cartesian_product();
    points.map(|point| std::array::from_fn(|axis| point.get(axis).copied().unwrap_or(0)))
}

/// n → f(stride · n + offset).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Subsequence {
    pub stride: i64,
    pub offset: Point,
}

impl Subsequence {
    pub const WHOLE: Self = Self { stride: 1, offset: [0; 3] };

    pub fn at(&self, n: &Point) -> Point {
        [0, 1, 2].map(|axis| self.stride * n[axis] + self.offset[axis])
    }

    /// The part of it whose n ends in these digits.
    pub fn split(&self, base: i64, digits: &Point) -> Self {
        Self { stride: self.stride * base, offset: self.at(digits) }
    }
}

pub struct Relation {
    pub subsequence: Subsequence,
    /// On the terms: 1, the parameters, and the subsequences that were known by then.
    pub weights: Vec<i64>,
}

pub struct System {
    pub arity: usize,
    pub base: i64,
    /// The relations hold from this n on.
    pub from: i64,
    /// The seeds before this are not in the table.
    pub first: i64,
    pub subsequences: Vec<Subsequence>,
    pub relations: Vec<Relation>,
    /// The value of each subsequence at the first few n.
    pub seeds: Vec<Vec<i64>>,
}

impl System {
    pub fn function(&self) -> Function {
        let (last, others) = self.relations.split_last().expect("the longest stride has relations");
        let case =
            |rest: Term, own: &Relation| self.applies(own).choose(self.right_side(own), rest);
        let rule = others.iter().rev().fold(self.right_side(last), case);
        let given = self.given(0).into_iter().map(|(at, value)| Row { at, value }).collect_vec();
        let listed =
            function(self.arity, exceptions::listed(&given, self.arity, rule.clone()), self.bits());
        if self.arity > 1 || given.len() <= MOST_TESTS {
            return listed;
        }
        let (n, end) = (Term::Variable(0), given[given.len() - 1].at[0]);
        let first = (0..=end).map(|n| listed.value(&[n.into()]).unwrap_or(0)).collect_vec();
        function(
            1,
            n.with(Binary::AtMost, end).choose(Term::pick(&first, n.clone()), rule),
            self.bits(),
        )
    }

    fn applies(&self, Relation { subsequence, .. }: &Relation) -> Term {
        let is_in = |axis: usize| {
            Term::Variable(axis)
                .with(Binary::Remainder, subsequence.stride)
                .with(Binary::Equal, subsequence.offset[axis])
        };
        Term::conjunction((0..self.arity).map(is_in))
    }

    fn right_side(&self, Relation { subsequence: own, weights }: &Relation) -> Term {
        let quotients =
            || (0..self.arity).map(|axis| Term::Variable(axis).with(Binary::Divide, own.stride));
        let call = |other: &Subsequence| {
            let argument = |(axis, n): (usize, Term)| {
                if other.stride == own.stride {
                    return Term::Variable(axis)
                        .combine(Binary::Add, other.offset[axis] - own.offset[axis]);
                }
                n.combine(Binary::Multiply, other.stride).combine(Binary::Add, other.offset[axis])
            };
            Term::Recur(quotients().enumerate().map(argument).collect())
        };
        let terms =
            [1.into()].into_iter().chain(quotients()).chain(self.subsequences.iter().map(call));
        Term::sum(
            weights.iter().map(|&weight| weight.into()).zip(terms).collect_vec().into_iter().rev(),
        )
    }

    /// The points that no relation reduces to smaller ones, with their values.
    fn given(&self, first: i64) -> Vec<(Point, i64)> {
        let mut given: Vec<(Point, i64)> = Vec::new();
        for (n, values) in (0..).zip(&self.seeds) {
            given.extend(
                self.subsequences
                    .iter()
                    .zip(values)
                    .map(|(subsequence, &value)| (subsequence.at(&[n, 0, 0]), value)),
            );
        }
        let is_reduced = |at: &Point| {
            let gives = |subsequence: Subsequence| {
                at[0] % subsequence.stride == subsequence.offset[0]
                    && at[0] / subsequence.stride >= self.from.max(1)
            };
            self.arity == 1 && self.relations.iter().any(|relation| gives(relation.subsequence))
        };
        given
            .into_iter()
            .filter(|(at, _)| at[0] >= first && !is_reduced(at))
            .sorted()
            .dedup()
            .collect()
    }

    fn bits(&self) -> f64 {
        let choice = ((1 + self.arity + self.subsequences.len()) as f64).log2();
        let weights = self
            .relations
            .iter()
            .flat_map(|relation| &relation.weights)
            .filter(|&&weight| weight != 0);
        let weights: f64 = weights.map(|&weight| choice + constant_bits(weight.into())).sum();
        let given: f64 = self
            .given(self.first)
            .iter()
            .map(|&(_, value)| constant_bits(i128::from(value) + 1))
            .sum();
        12.0 + constant_bits(self.base.into())
            + 2.0 * (self.relations.len() + self.subsequences.len()) as f64
            + weights
            + given
    }
}
