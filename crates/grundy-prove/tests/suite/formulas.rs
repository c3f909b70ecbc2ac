//! The formula that a person would write is proved, whatever bounds the rules have.

use crate::common::{assert_agrees, budget, claimed, proved, Random};
use grundy_formula::print_term;
use grundy_prove::{prove, Reason};
use grundy_rules::numbers::Tabulator;
use grundy_rules::{Goal, Rules};
use rand::seq::IndexedRandom;
use rand::SeedableRng;
use std::cell::RefCell;

const WYTHOFF: &str = "(a, b) -> (a - k, b) or (a, b - k) or (a - k, b - k) for k in 1..=max(a, b)";
const BETWEEN: &str = "n -> n - k for k in l..=r; where 1 <= l <= r";
const QUEEN: &str = "min(a, b) != (abs(a - b) + isqrt(5 * abs(a - b) ** 2)) / 2";

/// What is proved, once the tabulator agrees with it.
fn formula(text: &str, goal: Goal) -> String {
    let (rules, report) = proved(text, goal);
    let theorem = report.theorem().unwrap_or_else(|| panic!("{text}: {:?}", report.reason));
    assert_agrees(&rules, &report, text);
    print_term(&theorem.formula(0).expect(text), &rules.names(0))
}

#[test]
fn each_game_gets_its_short_formula() {
    for (goal, text, expected) in [
        (Goal::Winner, WYTHOFF, QUEEN),
        (Goal::Values, BETWEEN, "n % (l + r) / l"),
        (Goal::Values, "n -> n - k for k in 300..=70000", "n % 70300 / 300"),
        (Goal::Values, "n -> n - k for k in 1..1000000", "n % 1000000"),
        (Goal::Values, "n -> n - k for k in 1..=m; where m >= 500", "n % (m + 1)"),
        (Goal::Values, "n -> n - 1 or n - 2; where unused >= 2", "n % 3"),
        (Goal::Values, "n -> n + k for k in 1..=6; where n <= 50", "(50 - n) % 7"),
        (Goal::Values, "n -> n + k for k in 1..=6; where n <= 2e4", "(20000 - n) % 7"),
        (Goal::Values, "(a, b) -> (a - k, b) or (a, b - k) for k in 1..=a + b; (a, b) -> (a - i, b - j) for i in 1..=2 for j in 1..=3 - i", "(a + b) % 4 + 4 * ((a / 4) ^ (b / 4))"),
    ] {
        assert_eq!(formula(text, goal), expected, "{text}");
    }
    for (goal, text, longest) in [
        (Goal::Values, "n -> n - 1 or n - 2; n -> nothing if n == 3000", 100),
        (Goal::Winner, "(p, q) -> (p - 2, q - 1) or (p - 1, q - 1) if 2 * p >= 3 * q; (p, q) -> (0, 0) if 2 * p >= 3 * q and p > 0", 50),
        (Goal::Values, "(a, b, c) -> (a - k, b - k, c + k) or (a - k, b + k, c - k) or (a + k, b - k, c - k) for k in 1..=a + b + c", 40),
    ] {
        let formula = formula(text, goal);
        assert!(formula.len() <= longest, "{text}: {formula}");
    }
}

#[test]
fn a_planted_move_refutes_a_formula_with_a_root_or_two_moduli() {
    // These Fibonacci numbers are a P-position.
    let planted = format!("{WYTHOFF}; (a, b) -> (0, 0) if a == 17711 and b == 28657");
    assert_eq!(
        claimed(&planted, Goal::Winner, QUEEN).counterexample.unwrap().place.point,
        [17_711, 28_657]
    );
    let planted = format!("{BETWEEN}; n -> 0 if n == l + r and l == 1000");
    assert_eq!(claimed(&planted, Goal::Values, "n % (l + r) / l").reason, Some(Reason::WrongClaim));
}

#[test]
#[ignore = "slow: lists the lost positions far out, four times"]
fn a_recurrence_is_read_from_the_lost_positions() {
    let splitting = format!(
        "{WYTHOFF}; (a, b) -> (i, abs(a - b) - i) for i in 1..abs(a - b) if min(a, b) >= 1"
    );
    let cone = "(a, b) -> (a - k, b) or (a, b - k) for k in 1..=max(a, b)
        (a, b) -> (a - k, b - l) for k in 1..=a for l in 1..=b if max(k, l) < 2 * min(k, l) + 2";
    for (text, weights) in [(splitting.as_str(), "1, 2, 4, 7, 13"), (cone, "1, 4, 14, 50")] {
        let (rules, report) = proved(text, Goal::Winner);
        assert!(report.theorem().unwrap().method().to_string().contains(weights), "{text}");
        assert_agrees(&rules, &report, text);
        let planted = format!("{text}; (a, b) -> (a - k, 0) for k in a..=a if b > 5e4");
        assert!(proved(&planted, Goal::Winner).1.theorem().is_none(), "{planted}");
    }
}

#[test]
fn a_guess_is_reported_before_the_search_ends() {
    let rules = Rules::parse("n -> n - d for d in divisors(n) if d < n; where n >= 1").unwrap();
    let (rules, told) = (rules.on_numbers().unwrap(), RefCell::new(Vec::new()));
    let report = prove(rules, Goal::Winner, &budget(), &|own| {
        told.borrow_mut().push(own.main().unwrap().terms())
    });
    assert_eq!(told.borrow().first(), Some(&report.unwrap().main().unwrap().terms()));
}

#[test]
fn a_claim_is_proved_beside_large_numbers() {
    let text = "n -> n - k for k in 1..=100000; where n <= 1e18";
    assert!(claimed(text, Goal::Values, "n % 100001").theorem().is_some());
    let bounded = "n -> n - k for k in 1..=m; where 1 <= m <= 1e9 and n <= 1e18";
    assert!(claimed(bounded, Goal::Values, "n % (m + 1)").theorem().is_some());
    // It is wrong for the wider game only.
    assert!(claimed("n -> n - 1; where n <= 1e9", Goal::Values, "n % 2 + (n > 1e9)")
        .theorem()
        .is_some());
}

#[test]
#[ignore = "slow: proves each game of the benchmark"]
fn the_bounds_of_a_statement_cost_no_proof() {
    let (mut random, mut count) = (Random::seed_from_u64(1), 0);
    for line in
        include_str!("../../benches/games.txt").lines().filter(|line| !line.starts_with('#'))
    {
        let [_, need, text] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        if need == "formula" {
            continue;
        }
        let goal = if need == "values" { Goal::Values } else { Goal::Winner };
        let rules = Rules::parse(text).unwrap().on_numbers().unwrap().clone();
        let names = rules.names(0);
        let bound = |name: &&str| {
            format!("{name} <= {}", ["1000", "2e5", "1e9", "1e18"].choose(&mut random).unwrap())
        };

        // Where a move can raise a number, a bound on it makes another game.
        let is_lowered = |axis: usize| {
            let mut tabulator = Tabulator::new(&rules, goal, budget());
            let grid = tabulator.grid(0, &vec![9; names.len()]).unwrap();
            let is_raised = |(point, _): (Vec<i64>, u32)| {
                let is_higher =
                    |parts: &[_]| parts.iter().any(|part| rules.point(part)[axis] > point[axis]);
                tabulator.find_option(&rules.position(0, &point), is_higher).unwrap().is_some()
            };
            let is_ever_raised = grid.rows().any(is_raised);
            !is_ever_raised
        };
        let bounded =
            names.iter().enumerate().filter(|(axis, _)| is_lowered(*axis)).map(|own| own.1);
        let bounds = bounded.map(bound).collect::<Vec<_>>().join(" and ");
        if !bounds.is_empty() {
            let text = format!("{text}; where {bounds}");
            let (rules, report) = proved(&text, goal);
            assert!(report.theorem().is_some(), "{text}: {:?}", report.reason);
            assert_agrees(&rules, &report, &text);
            count += 1;
        }
    }
    assert!(count >= 15, "{count}");
}
