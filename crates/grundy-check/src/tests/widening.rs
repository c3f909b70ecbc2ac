//! A wider game gives the positions of the narrow one their own values.

use crate::{Instance, Widening};
use grundy_formula::Term;
use grundy_rules::numbers::{NumberRules, Tabulator};
use grundy_rules::{Budget, Goal, Rules};
use rand::seq::IndexedRandom;
use rand::SeedableRng;

fn instance(text: &str) -> Instance {
    Instance::new(Rules::parse(text).unwrap().on_numbers().unwrap())
}

fn without_bounds(text: &str) -> Option<Widening> {
    Widening::without_bounds(&instance(text), &Budget::new(1 << 30))
}

fn tabulator(rules: &NumberRules) -> Tabulator<'_> {
    Tabulator::new(rules, Goal::Values, Budget::new(1 << 32))
}

#[test]
fn the_values_stay_the_same() {
    let (mut random, mut counts) = (rand_xoshiro::SplitMix64::seed_from_u64(1), [0; 2]);
    for _ in 0..150 {
        let mut pick = |items: &[&'static str]| *items.choose(&mut random).unwrap();
        let moves = [
            "(a, b) -> (a - k, b) for k in 1..=3",
            "(a, b) -> (a - 1, b + k) for k in -2..=1",
            "(a, b) -> (a - 1, b - k) for k in -1..=0",
            "(a, b) -> (b, a - 1)",
            "(a, b) -> (a, b - 70) or (a, b - 1)",
            "(a, b) -> (a - 2, b), (a - 1, 12) if b == 11",
            "(a, b) -> (a - 1, b) if a * b < 141",
            "(a, b) -> (a / 2, b) if a > 0 and b != 72",
        ];
        let bounds =
            ["a <= 20", "b <= 11", "b < 75", "a + b <= 80", "a >= 9", "b > 10", "a * b <= 90"];
        let text = format!(
            "{}; {}; where {} and {}",
            pick(&moves),
            pick(&moves),
            pick(&bounds),
            pick(&bounds)
        );
        let narrow = instance(&text);
        let Ok(grid) = tabulator(narrow.parsed()).grid(0, &[22, 82]) else { continue };
        let unbounded = without_bounds(&text);
        let general = unbounded.clone().unwrap_or_else(|| Widening::new(&narrow)).with_parameters();
        for (count, game) in counts.iter_mut().zip([unbounded, general]) {
            let Some(game) = game else { continue };
            let rules = game.instance().parsed();
            let arguments = Term::variables_up_to(rules.axes(0).len());
            let mut wide = tabulator(rules);
            for (point, value) in grid.rows() {
                let argument = |own: &Term| game.narrow(0, own).value(&point).unwrap() as i64;
                let position =
                    rules.position(0, &arguments.iter().map(argument).collect::<Vec<_>>());
                assert_eq!(wide.value(&position).unwrap(), value, "{text} at {point:?}");
            }
            *count += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 40), "{counts:?}");
}

#[test]
fn a_bound_that_one_far_move_crosses_is_kept() {
    assert!(without_bounds("n -> n - 1; where n <= 1e18").is_some());
    assert!(without_bounds("n -> n - 1; n -> 1e18 if n == 1e12; where n <= 1e18").is_some());
    for text in [
        "n -> n - 1; n -> 1e18 + 1 if n == 1e12; where n <= 1e18",
        "n -> n - k for k in -1..=1 if k > 0 or n == 1e18; where n <= 1e18",
        "n -> n - 1; n -> n * n if n == 1e10; where n <= 1e18",
        "n -> n - 1; where n >= 1e12",
        "x(n) -> y(n); y(m) -> y(m - 1); where m <= 1e18",
    ] {
        assert!(without_bounds(text).is_none(), "{text}");
    }
}
