//! An automaton for lost positions whose larger number is about the smaller with one more zero.
//!
//! For each difference, the smaller numbers that have it are learned apart. Those sets have far fewer
//! states than the pairs, and so need far fewer digits.

use super::residuals::automaton;
use crate::tables::Tabulation;
use grundy_check::{Scale, Transitions};
use grundy_formula::{Numeration, Prefix};
use grundy_rules::numbers::Grid;
use grundy_rules::Budget;
use indexmap::IndexSet;
use itertools::Itertools;

const MOST_DIFFERENCES: usize = 12;
const MOST_STATES: usize = 50_000;
const TRANSITION_COST: u64 = 300;

/// The lost positions in which one of the two numbers is the smaller.
struct Branch {
    smaller: usize,
    /// Each difference, with the set of the smaller numbers that have it.
    sets: Vec<(i64, Transitions)>,
    /// Digits whose difference is beyond this many times their place value lead to none of those.
    reach: i64,
}

/// The difference so far, and the state of each set.
type Reading = Option<(Prefix, Vec<usize>)>;

fn with_zero(numeration: Numeration, number: i64) -> i64 {
    let digits = [numeration.digits(number.into()), vec![0]].concat();
    numeration.number(&digits).map_or(i64::MAX, |own| own as i64)
}

impl Branch {
    fn new(
        lost: &[[i64; 2]],
        side: i64,
        smaller: usize,
        numeration: Numeration,
        budget: &Budget,
    ) -> Option<Self> {
        let own = lost.iter().filter(|point| point[smaller] <= point[1 - smaller]);
        let by_difference = own
            .map(|point| {
                (
                    point[1 - smaller] - with_zero(numeration, point[smaller]),
                    point[smaller] as usize,
                )
            })
            .into_group_map();
        let (least, most) = by_difference.keys().copied().minmax().into_option()?;
        let known = (0..side).take_while(|&own| with_zero(numeration, own) + most < side).count();
        if by_difference.len() > MOST_DIFFERENCES || known == 0 {
            return None;
        }
        let set = |(difference, members): (i64, Vec<usize>)| {
            let mut cells: Vec<u32> = vec![1; known];
            members.into_iter().filter(|&own| own < known).for_each(|own| cells[own] = 0);
            let table =
                Tabulation { grid: Grid { sizes: vec![known], cells }, is_whole: vec![false] };
            Some((difference, automaton(&table, numeration, Scale::Winner, budget)?))
        };
        let sets = by_difference.into_iter().sorted().map(set).collect::<Option<_>>()?;
        Some(Self { smaller, sets, reach: most.max(-least) + i64::from(numeration.radix()) })
    }

    fn after(&self, reading: &Reading, column: [u32; 2], numeration: Numeration) -> Reading {
        let ((difference, states), digit) = (reading.as_ref()?, column[self.smaller]);
        let moved = numeration.shifted(Prefix::default().plus(digit.into()));
        let difference =
            numeration.shifted(*difference).plus(column[1 - self.smaller].into()).minus(moved);
        let states = self
            .sets
            .iter()
            .zip(states)
            .map(|((_, set), &own)| set.next[own][digit as usize])
            .collect_vec();
        let (least, most) = difference.bounds();
        (least <= self.reach && most >= -self.reach && states.iter().any(|&own| own != 0))
            .then_some((difference, states))
    }

    fn accepts(&self, reading: &Reading) -> bool {
        reading.as_ref().is_some_and(|(difference, states)| {
            self.sets
                .iter()
                .zip(states)
                .any(|((wanted, set), &own)| *wanted == difference.number() && set.accepts[own])
        })
    }
}

/// `lost` has all the lost positions whose numbers are below `side`.
pub fn pairs(
    lost: &[[i64; 2]],
    side: usize,
    numeration: Numeration,
    budget: &Budget,
) -> Option<Transitions> {
    let branch = |smaller: usize| Branch::new(lost, side as i64, smaller, numeration, budget);
    let branches = [branch(0)?, branch(1)?];
    let start = branches.each_ref().map(|own| Some((Prefix::default(), vec![1; own.sets.len()])));
    let (mut states, mut next): (IndexSet<[Reading; 2]>, Vec<Vec<usize>>) =
        ([[None, None], start].into(), Vec::new());
    while let Some(state) = states.get_index(next.len()).cloned() {
        let columns = (0..numeration.radix()).cartesian_product(0..numeration.radix());
        let after = |(a, b): (u32, u32)| {
            [0, 1].map(|own| branches[own].after(&state[own], [a, b], numeration))
        };
        let row = columns.map(|column| states.insert_full(after(column)).0).collect_vec();
        budget
            .spend(TRANSITION_COST * row.len() as u64)
            .ok()
            .filter(|()| states.len() <= MOST_STATES)?;
        next.push(row);
    }
    let accepts =
        |state: &[Reading; 2]| branches.iter().zip(state).any(|(branch, own)| branch.accepts(own));
    Some(Transitions { next, accepts: states.iter().map(accepts).collect() })
}
