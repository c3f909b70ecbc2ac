//! Real games, tabulated from their rules. A guess from a small table must give a large one.

use crate::common::{check_code, code, found, outcome, tabulate, text, Random, Trial};
use crate::contest::{Known, KNOWN};
use grundy::Solver;
use grundy_formula::{Fault, Language};
use grundy_guess::{Outcome, Table, TableError};
use itertools::Itertools;
use rand::{Rng, SeedableRng};

/// From a heap and a second parameter, the positions that each move leaves.
type Rules = fn(u64, u64) -> Vec<Vec<[u64; 2]>>;

fn takes(heap: u64, k: u64, amounts: impl Iterator<Item = u64>) -> Vec<Vec<[u64; 2]>> {
    amounts.filter(|take| (1..=heap).contains(take)).map(|take| vec![[heap - take, k]]).collect()
}

/// (name, rules, whether only the winner is tabulated, the ends of the table)
const GAMES: [(&str, Rules, bool, &[u64]); 15] = [
    (
        "Lasker",
        |n, k| [takes(n, k, 1..=n), (1..n).map(|a| vec![[a, k], [n - a, k]]).collect()].concat(),
        false,
        &[100],
    ),
    ("up to half", |n, k| takes(n, k, 1..=n / 2), false, &[200]),
    ("up to the root", |n, k| takes(n, k, 1..=n.isqrt()), false, &[300]),
    ("a proper divisor", |n, k| takes(n, k, (2..n).filter(|d| n % d == 0)), true, &[600]),
    (
        "Dawson's Kayles",
        |n, k| (2..=n).map(|end| vec![[end - 2, k], [n - end, k]]).collect(),
        false,
        &[300],
    ),
    ("divide by 2 to 6", |n, k| (2..=6).map(|d| vec![[n / d, k]]).collect(), false, &[2000]),
    ("Bash", |n, k| takes(n, k, 1..=k), false, &[60, 12]),
    ("1, 2 or k", |n, k| takes(n, k, [1, 2, k + 2].into_iter()), true, &[120, 20]),
    ("up to a k-th", |n, k| takes(n, k, 1..=n / k), false, &[200, 12]),
    ("divide by k + 1", |n, k| vec![vec![[n / (k + 1), k]]], true, &[300, 10]),
    (
        "no more than the last",
        |n, k| (1..=n.min(k)).map(|take| vec![[n - take, take]]).collect(),
        true,
        &[70, 40],
    ),
    (
        "Euclid",
        |a, b| {
            let [small, large] = [a.min(b), a.max(b)];
            (1..large.div_ceil(small)).map(|times| vec![[small, large - times * small]]).collect()
        },
        true,
        &[70, 70],
    ),
    (
        "Fibonacci Nim",
        |n, k| (1..=n.min(k)).map(|take| vec![[n - take, 2 * take]]).collect(),
        true,
        &[60, 30],
    ),
    (
        "a coprime amount",
        |n, k| takes(n, k, (1..=n).filter(|t| (2..=*t).all(|d| t % d > 0 || n % d > 0))),
        false,
        &[120],
    ),
    (
        "an odd divisor, or 1",
        |n, k| {
            let divided = (3..=n).step_by(2).filter(|d| n % d == 0).map(|d| n / d);
            divided.chain((n > 1).then_some(n - 1)).map(|to| vec![[to, k]]).collect()
        },
        true,
        &[1000],
    ),
];

fn table_of(rules: Rules, is_win_or_lose: bool, ends: &[u64]) -> Table {
    let mut solver =
        Solver::new(|&[n, k]: &[u64; 2]| if n == 0 { Vec::new() } else { rules(n, k) });
    tabulate(&ends.iter().map(|&end| 1..end).collect_vec(), |point| {
        let value = solver.value(&[point[0], point.get(1).copied().unwrap_or(0)]).unwrap().0;
        if is_win_or_lose { value.min(1) } else { value }.into()
    })
}

fn trials() -> Vec<Trial> {
    let trial = |(name, rules, is_win_or_lose, ends): (&str, Rules, bool, &[u64])| {
        let table = table_of(rules, is_win_or_lose, ends);
        let formula = found(name, &table);
        let larger = table_of(rules, is_win_or_lose, &ends.iter().map(|end| 4 * end).collect_vec());
        let rows = larger
            .rows()
            .map(|(point, value)| (point.iter().map(|&x| x as u64).collect(), value.into()));
        let mut trial = Trial { name: name.into(), table, formula, far: rows.collect() };
        trial.check_values();
        let stride = trial.far.len() / 60;
        trial.far = trial.far.into_iter().step_by(stride).collect();
        trial
    };
    let published = |game: &Known| {
        let mut random = Random::seed_from_u64(1);
        let points = (0..60).map(|_| (game.far)(&mut random));
        let far = points.map(|at @ [a, b, c]| {
            (at[..game.ranges.len()].to_vec(), (game.function)(a, b, c).into())
        });
        Trial {
            name: game.name.into(),
            table: game.table(),
            formula: found(game.name, &game.table()),
            far: far.collect(),
        }
    };
    GAMES.into_iter().map(trial).chain(KNOWN.iter().map(published)).collect()
}

#[test]
#[ignore = "slow: guesses and compiles every game"]
fn the_guess_and_its_rust_hold_far_beyond_the_table() {
    check_code(&trials(), Language::Rust);
}

#[test]
#[ignore = "needs python3, and g++ with sanitizers and -m32"]
fn so_do_its_cpp_and_python() {
    let trials = trials();
    check_code(&trials, Language::Cpp);
    check_code(&trials, Language::Python);
}

#[test]
fn formulas_read_as_a_person_would_write_them() {
    for (game, expected) in [
        (0, "f(a) = a + [-1, 0, 0, 1][a % 4]"),
        (1, "f(a) = oddpart(a + 1) / 2"),
        (3, "f(a) = a % 2 == 0 and (popcount(a) != 1 or ctz(a) % 2 == 0)"),
        (6, "f(a, b) = a % (b + 1)"),
        (10, "f(a, b) = lowbit(a) <= b"),
    ] {
        let (name, rules, is_win_or_lose, ends) = GAMES[game];
        let table = table_of(rules, is_win_or_lose, ends);
        assert_eq!(text(&table, &found(name, &table)), expected);
    }
}

#[test]
#[ignore = "slow: tries every family to its end"]
fn a_game_with_no_known_formula_and_noise_get_none() {
    let unequal: Rules = |n, k| (1..n.div_ceil(2)).map(|a| vec![[a, k], [n - a, k]]).collect();
    assert!(matches!(outcome(&table_of(unequal, false, &[400])), Outcome::Nothing));
    let mut random = Random::seed_from_u64(1);
    let noise = tabulate(&[0..12, 0..12], |_| random.random_ratio(1, 8).into());
    assert!(!matches!(outcome(&noise), Outcome::Found(_)));
}

#[test]
fn a_short_table_says_how_far_to_go() {
    let Outcome::TooShort(doubt) = outcome(&table_of(GAMES[0].1, false, &[9])) else { panic!() };
    assert_eq!(doubt.extend_to, [100]);
}

#[test]
fn a_small_parameter_is_not_extrapolated() {
    let lists: [&[i128]; 3] = [&[0, 2, 1, 1, 4], &[3, 0, 0], &[1, 4, 0, 2, 2, 3, 0]];
    let table = tabulate(&[0..100, 0..3], |x| {
        lists[x[1] as usize][x[0] as usize % lists[x[1] as usize].len()]
    });
    let formula = found("kinds", &table);
    assert_eq!(
        [formula.value(&[1002, 2]), formula.value(&[1002, 3])],
        [Ok(4), Err(Fault::Unknown)]
    );
}

#[test]
fn bad_rows_make_no_table() {
    let error = |arity, rows: &[(&[i64], i64)]| Table::new(arity, rows.iter().copied()).err();
    assert_eq!(error(1, &[]), Some(TableError::Empty));
    assert_eq!(error(4, &[(&[1, 2, 3, 4], 0)]), Some(TableError::WrongArity));
    assert_eq!(error(2, &[(&[1, -2], 0)]), Some(TableError::Negative(vec![1, -2])));
    assert_eq!(error(1, &[(&[5], 0), (&[5], 1)]), Some(TableError::Conflict(vec![5])));
    assert_eq!(error(1, &[(&[5], 0), (&[5], 0)]), None);
}

#[test]
fn code_reads_as_a_person_would_write_it() {
    let of_table = |table: Table, language| code(&table, &found("a table", &table), language);
    let code = |name: &str| {
        of_table(KNOWN.iter().find(|game| game.name == name).unwrap().table(), Language::Rust)
    };
    let plain = "fn guess(a: u64, b: u64, c: u64) -> u64 {\n    a % (b + c) / b\n}\n";
    assert_eq!(code("AtCoder ABC 297 G"), plain);
    assert!(code("Euclid's number game").contains("let smaller = a.min(b);"));
    assert!(code("AtCoder ARC 091 F").contains("Equal steps are taken at once"));
    let (_, rules, _, ends) = GAMES[2];
    let slow = of_table(table_of(rules, false, ends), Language::Cpp);
    assert!(slow.contains("steps near 1e9, and very many near 1e18"), "{slow}");
}

#[test]
fn a_period_that_a_parameter_sets_is_found_for_all_its_values() {
    // Codeforces 36D: a piece moves a step right, a step down, or k steps along the diagonal.
    let mut game = grundy::WinSolver::new(|&[n, m, k]: &[u64; 3]| {
        let steps = [[1, 0], [0, 1], [k, k]].into_iter();
        steps.filter(move |&[x, y]| x < n && y < m).map(move |[x, y]| [n - x, m - y, k])
    });
    let mut wins = |at: &[u64]| game.value(&[at[0], at[1], at[2]]).unwrap().into();
    let formula = found("36D", &tabulate(&[1..50, 1..50, 1..13], &mut wins));
    for at in [90..130, 100..140, 1..40].into_iter().multi_cartesian_product() {
        assert_eq!(formula.value(&at), Ok(wins(&at)), "{at:?}");
    }
}

#[test]
fn a_clause_is_believed_only_if_rows_that_were_held_back_test_it() {
    let table = |end: u64| tabulate(std::slice::from_ref(&(0..end)), |at| (at[0] % 3).into());
    let Outcome::Found(plain) = outcome(&table(100)) else { panic!() };
    assert_eq!((plain.fitted, plain.confirmed), (80, 20));
    // Its clause for the powers of two has no row from 800 on.
    let (_, rules, ..) = GAMES[3];
    let Outcome::Found(sparse) = outcome(&table_of(rules, true, &[1000])) else { panic!() };
    assert!(sparse.fitted < 512 && sparse.fitted + sparse.confirmed == 999);
}
