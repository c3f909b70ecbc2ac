//! Whatever is proved agrees with the tabulator far beyond the tables that the search saw, and what is
//! false is refuted.

use crate::common::{assert_agrees, budget, claimed, proved, Random};
use grundy_prove::{prove, solve, Finding, Reason};
use grundy_rules::numbers::{Position, Tabulator};
use grundy_rules::{Budget, Goal, Rules, Trouble};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

const WYTHOFF: &str = "(a, b) -> (a - k, b) or (a, b - k) or (a - k, b - k) for k in 1..=max(a, b)";
/// These Fibonacci numbers are a P-position of Wythoff's game.
const F58: i64 = 591_286_729_879;
const F59: i64 = 956_722_026_041;
const LASKER: &str = "n -> a for a in 0..n; n -> a, n - a for a in 1..n";
const DAWSON: &str = "n -> a, n - 2 - a for a in 0..n - 1";
const UP_TO_C: &str = "n -> n - k for k in 1..=c; where c >= 1";
const DOMINATION: &str = "path(n) -> end(i), end(n - 1 - i) for i in 0..n; end(n) -> both(i), end(n - 1 - i) for i in 0..n if n >= 2
    both(n) -> both(i), both(n - 1 - i) for i in 0..n if n >= 3; cycle(n) -> both(n - 1) if n >= 3";

#[test]
fn each_method_proves_its_games() {
    for (goal, method, text) in [
        (Goal::Values, "periodicity", DOMINATION),
        (Goal::Values, "period 34", DAWSON),
        (Goal::Winner, "period 34", DAWSON),
        (Goal::Values, "preperiod 4996", "n -> n - k for k in 1..=3; n -> n - 4 if n >= 5000"),
        (Goal::Values, "base 2", LASKER),
        (Goal::Values, "base 2", UP_TO_C),
        (
            Goal::Values,
            "base 2",
            "n -> nothing; n -> a for a in 0..n; n -> a, b for a in 0..n for b in 0..a",
        ),
        (
            Goal::Values,
            "base 2",
            "(a, b) -> (i, a - i) or (i, b - i) for i in 1..max(a, b); where a >= 1 and b >= 1",
        ),
        (
            Goal::Values,
            "base 2",
            "(a, b, c) -> (a - i, b, c) or (a, b - i, c) or (a, b, c - i) for i in 1..=4",
        ),
        (Goal::Values, "base 2", "n -> n + k for k in 1..=2; where n <= m"),
        (Goal::Values, "base 2", "n -> n + k for k in -3..0; where n <= 40"),
        (Goal::Values, "base 3", "n -> n / 3 if n > 0"),
        (Goal::Winner, "base 2", "n -> n - k for k in l..=r; where 1 <= l <= r"),
        (
            Goal::Winner,
            "base 2",
            "misere; (a, b) -> (a - k, b) or (a, b - k) for k in 1..=max(a, b)",
        ),
        (Goal::Winner, "base 2", "(a, b) -> (a - 1, b + k) for k in 0..=2; (a, b) -> (a, b - 1)"),
        (Goal::Winner, "1, 2, 3, 5, 8", WYTHOFF),
        (
            Goal::Winner,
            "period 10",
            "n -> n - d for d in digits(n) if d > 0 and d == n % 10; n -> n - 1 if n % 10 == 5",
        ),
        (Goal::Values, "each value", "n -> n / k if n > 0; where 2 <= k <= 3"),
        (Goal::Values, "period 7", "n -> n - 1 or n - 3 or n - k; where k == 4"),
    ] {
        let (rules, report) = proved(text, goal);
        let theorem = report.theorem().unwrap_or_else(|| panic!("{text}: {:?}", report.reason));
        let own = theorem.method().to_string();
        assert!(own.contains(method), "{text}: {own}");
        assert_agrees(&rules, &report, text);
    }
}

#[test]
fn claims_on_random_games_are_proved_only_if_true() {
    let mut random = Random::seed_from_u64(1);
    let (mut right, mut wrong) = (0, 0);
    for _ in 0..400 {
        let mut pick = |items: &[&str]| (*items.choose(&mut random).unwrap()).to_owned();
        let options = [
            "(a - i, b)",
            "(a - i, b) or (a, b - i)",
            "(a - i, b - i)",
            "(a - i, b) or (b - i, a)",
            "(a - 2 * i, b + i)",
        ];
        let text = format!(
            "{}; (a, b) -> {} for i in {}{}",
            pick(&["", "", "", "misere", "where b <= 1", "where a + b != 17"]),
            pick(&options),
            pick(&["[1]", "1..=2", "1..=a + b", "[1, 3]"]),
            pick(&["", "", "", " if a != 29", " if i % 2 == 1", " if a < 11 or b < 23"])
        );
        let formula = pick(&[
            "a",
            "a % 2",
            "a % 3",
            "a ^ b",
            "(a + b) % 2",
            "a % 3 ^ b % 3",
            "min(a, b)",
            "min(a, b) % 2",
            "a / 2",
            "a / 2 % 2",
        ]);
        let (rules, goal) = (
            Rules::parse(&text).unwrap().on_numbers().unwrap().clone(),
            if random.random() { Goal::Values } else { Goal::Winner },
        );
        let report = claimed(&text, goal, &formula);
        let term = &rules.parse_formulas(&formula).unwrap()[0].1;
        let grid = Tabulator::new(&rules, goal, Budget::new(u64::MAX)).grid(0, &[70, 70]).unwrap();
        let most = if report.goal == Goal::Winner { 1 } else { i128::MAX };
        let misses = grid
            .rows()
            .filter(|(point, value)| term.value(point).unwrap().min(most) != (*value).into());
        let least = misses.min_by_key(|(point, _)| (point[0] + point[1], point.clone()));
        let least = least.map(|(point, value)| {
            (point.into_iter().map(i128::from).collect_vec(), Some(value.into()))
        });
        assert_eq!(report.theorem().is_some(), least.is_none(), "{text} with {formula}");
        *if least.is_none() { &mut right } else { &mut wrong } += 1;
        assert_eq!(
            report.counterexample.map(|own| (own.place.point, own.value)),
            least,
            "{text} with {formula}"
        );
    }
    assert!(right >= 20 && wrong >= 20, "{right} {wrong}");
}

#[test]
#[ignore = "slow: uses up the budget of a proof"]
fn a_rule_that_changes_far_out_refutes_the_formula() {
    const FAR: i128 = 1_000_000_000_000;
    for (text, goal, formula, point, value) in [
        ("n -> n - k for k in 1..=3; n -> n - 4 if n >= 1e12", Goal::Values, "n % 4", vec![FAR], 4),
        (
            &format!("{LASKER}; where n != 1e12 - 7"),
            Goal::Values,
            "if n == 0 then 0 else n + [-1, 0, 0, 1][n % 4]",
            vec![FAR - 6],
            FAR - 7,
        ),
        (
            &format!("{UP_TO_C}; n -> 0 if n == 3000 and c == 2"),
            Goal::Winner,
            "n % (c + 1)",
            vec![3_000, 2],
            1,
        ),
        (
            "(a, b) -> (a - k, b) or (a, b - k) for k in 1..=a + b; (a, b) -> (0, 0) if a == 1e12",
            Goal::Winner,
            "a != b",
            vec![FAR, FAR],
            1,
        ),
    ] {
        let wrong = claimed(text, goal, formula).counterexample.unwrap_or_else(|| panic!("{text}"));
        assert_eq!((wrong.place.point, wrong.value), (point, Some(value)), "{text}");
    }
    let planted = format!("{WYTHOFF}; (a, b) -> (0, 0) if a == {F58}");
    for text in ["n -> n - k for k in 1..=3; n -> n - 4 if n >= 1e12", &planted] {
        let (_, report) = proved(text, Goal::Winner);
        assert!(report.findings.is_empty() && report.counterexample.is_none(), "{text}");
    }
}

#[test]
fn a_loop_far_out_is_an_error_that_names_it() {
    for back in ["n", "n + 5"] {
        let rules = Rules::parse(&format!("n -> n - 1 or n - 2; n -> {back} if n == 1e12"))
            .unwrap()
            .on_numbers()
            .unwrap()
            .clone();
        let error = prove(&rules, Goal::Values, &budget(), &|_| {}).err().unwrap();
        assert!(
            error.trouble == Trouble::Cycle && error.to_string().contains("n = 1000000000000 "),
            "{error}"
        );
    }
    let report = claimed("n -> n - 1; n -> n + 1e9 if n == 1e12", Goal::Values, "n % 2");
    assert!(report.theorem().is_none() && matches!(report.reason, Some(Reason::MayNotEnd { .. })));
}

#[test]
fn who_wins_a_game_with_splits_is_said_without_its_values() {
    // In Kayles, the first player takes the middle of a row and then mirrors.
    let kayles = "n -> a, n - k - a for k in [1, 2] for a in 0..=n - k";
    let (rules, report) = proved(kayles, Goal::Winner);
    assert!(report.theorem().is_some());
    assert_agrees(&rules, &report, kayles);
    let text = grundy_formula::print_term(&report.theorem().unwrap().term(0), &["n"]);
    assert!(text.len() < 50, "{text}");
}

#[test]
fn claims_are_proved_for_one_kind_for_the_winner_and_for_small_parameters() {
    assert!(claimed(DOMINATION, Goal::Values, "cycle(n) = n % 4 == 3").theorem().is_some());
    assert!(claimed(DOMINATION, Goal::Winner, "n % 4").theorem().is_some());
    assert_eq!(
        claimed(DOMINATION, Goal::Winner, "n % 4 != 0 or n == 1e9")
            .counterexample
            .unwrap()
            .place
            .point,
        [1_000_000_000]
    );
    let between = "n -> n - k for k in l..=r; where 1 <= l <= r";
    assert!(claimed(between, Goal::Winner, "n % (l + r) / l").theorem().is_some());
    assert_eq!(
        claimed(between, Goal::Winner, "n % (l + r) / l == 1").counterexample.unwrap().place.point,
        [2, 1, 2]
    );
    assert!(claimed(between, Goal::Winner, "n % (l + r) / l + 0 / (r - 900)").reason.is_some());
    let partly = claimed("n -> n - k * k; where k >= 1", Goal::Values, "n / (k * k) % 2");
    let Finding::Theorem(cases) = &partly.findings[1] else { panic!() };
    assert!(partly.theorem().is_none() && cases.cases().next().unwrap().values() == [Some(1)]);
}

#[test]
fn rules_that_automata_cannot_state_get_an_unproved_formula() {
    let text = "n -> n - d for d in divisors(n) if d < n; where n >= 1";
    let (rules, report) = proved(text, Goal::Winner);
    assert!(
        report.theorem().is_none()
            && report.reason.as_ref().unwrap().to_string().contains("divisors")
    );
    assert_agrees(&rules, &report, text);
}

#[test]
#[ignore = "slow: uses up the budget of a proof"]
fn runs_that_grow_geometrically_are_guessed_from_a_long_table() {
    // The multiplication game, by how many times the product must still grow.
    let (_, report) = proved("n -> (n + k - 1) / k for k in 2..=9 if n > 1", Goal::Winner);
    let wins = |n: u64| report.main().unwrap().terms()[0].1.value(&[n]).unwrap();
    for power in (1..14).map(|exponent| 18_u64.pow(exponent)) {
        assert_eq!([power, power + 1, 9 * power, 9 * power + 1].map(wins), [0, 1, 1, 0]);
    }
}

#[test]
#[ignore = "slow: searches among huge positions"]
fn sums_of_huge_positions_get_a_winning_move() {
    const HUGE: i64 = 1_000_000_000_000_000_000;
    let solved = |text: &str, points: &[&[i64]]| {
        let rules = Rules::parse(text).unwrap().on_numbers().unwrap().clone();
        let solution = solve(
            &rules,
            &points.iter().map(|point| rules.position(0, point)).collect_vec(),
            &budget(),
        )
        .unwrap()
        .unwrap();
        let (index, parts) = solution.winning_move.unwrap();
        (
            index,
            parts
                .iter()
                .flat_map(|part| &part.point[..rules.kinds[0].numbers.len()])
                .map(|&x| x as i64)
                .collect_vec(),
        )
    };
    assert_eq!(solved("n -> a for a in 0..n", &[&[HUGE / 3], &[HUGE]]), (1, vec![HUGE / 3]));
    assert_eq!(solved(UP_TO_C, &[&[HUGE, HUGE / 7]]), (0, vec![HUGE - HUGE % (HUGE / 7 + 1)]));
    assert_eq!(solved(WYTHOFF, &[&[F58, HUGE]]), (0, vec![F58, F59]));
    // Lasker's values are n, but for 4k + 3 and 4k + 4, which swap.
    let lasker = |n: i64| if n == 0 { 0 } else { n + [-1, 0, 0, 1][n as usize % 4] };
    let (index, parts) = solved(LASKER, &[&[HUGE - 1], &[HUGE / 3]]);
    assert!(
        index == 0
            && parts.iter().sum::<i64>() < HUGE
            && parts.iter().fold(0, |total, &n| total ^ lasker(n)) == lasker(HUGE / 3)
    );

    let rules =
        Rules::parse("n -> n - k * k for k in 1..=isqrt(n)").unwrap().on_numbers().unwrap().clone();
    assert_eq!(
        solve(&rules, &[Position::new(0, &[34], &[])], &budget()).unwrap().unwrap().values,
        [0]
    );
}
