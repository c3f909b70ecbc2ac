//! What is said of a table that has no formula, and of a period that a formula contradicts.

use crate::common::{outcome, tabulate, Random, QUIET};
use grundy_formula::Term;
use grundy_guess::{contradiction, facts, Outcome};
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use std::ops::Range;

/// From 1 to 9, and the same for the same key.
fn noise(key: u64) -> i128 {
    Random::seed_from_u64(key).random_range(1..10)
}

fn said(ranges: &[Range<u64>], value: impl FnMut(&[u64]) -> i128) -> Vec<String> {
    let facts = facts(&tabulate(ranges, value), &["a", "b", "c"][..ranges.len()], QUIET);
    facts.into_iter().map(|fact| fact.text).collect()
}

#[test]
fn who_wins_comes_first_and_then_the_rest() {
    let facts = said(&[0..30, 0..30], |at| match (at[0].min(at[1]), at[0].max(at[1])) {
        (0, other) => other.into(),
        (a, b) if a == b => 0,
        (a, b) => noise(100 * a + b),
    });
    assert!(facts[0].ends_with("wins(a, b) = a != b"), "{facts:?}");
    assert_eq!(facts[1..], ["f(a, b) = f(b, a)", "f(a, 0) = a", "f(a, a) = 0"]);
}

#[test]
fn a_dependence_comes_with_its_smaller_table() {
    let table = tabulate(&[0..90, 1..30], |at| noise(at[0] / at[1]));
    let fact = facts(&table, &["a", "b"], QUIET).pop().unwrap();
    assert_eq!(fact.text, "the value depends only on a / b");
    assert_eq!(
        fact.values.unwrap(),
        (0..90).map(|key| (key as i64, noise(key) as i64)).collect_vec()
    );
}

#[test]
fn periods_idle_parameters_and_residues() {
    let periodic = said(&[0..90, 1..14], |at| noise(at[0] % (2 * at[1] + 1) + 1000 * at[1]));
    assert!(periodic.contains(&"f(a + 2 * b + 1, b) = f(a, b)".into()), "{periodic:?}");
    let idle = said(&[0..20, 0..9, 0..20], |at| noise(100 * at[0] + at[2]));
    assert!(idle.contains(&"the value does not depend on b".into()), "{idle:?}");
    let halves = said(std::slice::from_ref(&(0..200)), |at| {
        if at[0] % 2 == 0 {
            at[0] as i128 / 2 + 1
        } else {
            noise(at[0])
        }
    });
    assert_eq!(halves[1..], ["f(2 * a) = a + 1"]);
}

#[test]
fn noise_has_no_facts() {
    assert_eq!(said(&[0..25, 0..25], |at| noise(100 * at[0] + at[1]) % 3), [""; 0]);
}

#[test]
#[ignore = "slow: tries every family to its end"]
fn few_different_values_confirm_no_recurrence() {
    // Turning Turnips: the odious number that the place of the last ternary 2 picks.
    let odious = (0_u32..).filter(|n| n.count_ones() % 2 == 1).take(20).collect_vec();
    let turnips = |at: &[u64]| {
        (0..20)
            .find(|&place| at[0] / 3_u64.pow(place) % 3 == 2)
            .map_or(0, |place| odious[place as usize].into())
    };
    assert!(!matches!(
        outcome(&tabulate(std::slice::from_ref(&(0..1001)), turnips)),
        Outcome::Found(_)
    ));
}

#[test]
fn a_simpler_formula_contradicts_a_period() {
    let check = |function: fn(u64) -> i128, length: u64| {
        let table = tabulate(std::slice::from_ref(&(0..1000)), |at| function(at[0]));
        let values = (0..=length).map(function).collect_vec();
        contradiction(&table, &Term::periodic(&values, 1, 0), QUIET).map(|found| found.1)
    };
    assert_eq!(
        check(|n| if n == 0 { 0 } else { (n.trailing_zeros() % 2).into() }, 512),
        Some(1024)
    );
    assert_eq!(check(|n| (n % 7).into(), 7), None);
}
