//! The code of each kind of answer gives the game's table, in every language.

use crate::common::{ask, code, details, values, LASKER, PINNED, UP_TO_C, WYTHOFF};
use crate::programs::{check, Emitted};
use grundy_engine::Language;
use itertools::Itertools;
use serde_json::{json, Value};

const HUGE: u64 = 1_000_000_000_000_000_000;
const LARGEST: u64 = i64::MAX as u64;

type Far = &'static [(&'static [u64], i128)];

/// The verb, the source, its options, and values beyond the table. Only one kind is called.
fn games() -> Vec<(&'static str, &'static str, Value, Far)> {
    let (none, winner) = (|| json!({}), || json!({"goal": "winner"}));
    let quadruple = "p(n) -> q(x) for x in 0..=4 * n; q(n) -> q(x) for x in 0..n";
    let gray = "p(n) -> q(x) for x in 0..(n ^ n / 2) + (n & n / 8); q(n) -> q(x) for x in 0..n";
    let masked = "p(a) -> q(x) for x in 0..((3 * a) & 6); q(n) -> q(x) for x in 0..n";
    vec![
        ("prove", LASKER, none(), &[(&[HUGE], HUGE as i128 - 1), (&[LARGEST], 1 << 63)]),
        ("prove", UP_TO_C, none(), &[(&[LARGEST, LARGEST], LARGEST as i128)]),
        ("prove", UP_TO_C, json!({"claim": "(n - 7 * c - 7) % -(c + 1) * 0 + n % (c + 1)"}), &[]),
        ("prove", PINNED, json!({"kind": "heap"}), &[(&[HUGE, 2], 1)]),
        // Automata: with a value for each state, with a row for the value, and with one for its exponent.
        ("prove", "n -> n - 1; n -> n / 2 if n % 2 == 0 and n > 0", none(), &[]),
        ("prove", gray, json!({"kind": "p"}), &[(&[LARGEST], (1 << 62) + (1 << 60) - 1)]),
        (
            "prove",
            "(a, b) -> (a - k, b) or (a, b - k) for k in 1..=max(a, b); (a, b) -> (a - 1, b - 1)",
            none(),
            &[(&[HUGE, 0], HUGE as i128)],
        ),
        (
            "prove",
            WYTHOFF,
            winner(),
            &[(&[591_286_729_879, 956_722_026_041], 0), (&[LARGEST, LARGEST], 1)],
        ),
        (
            "prove",
            "n -> n - k for k in 1..=n / 2",
            none(),
            &[(&[HUGE], HUGE as i128 / 2), (&[LARGEST], 0)],
        ),
        ("prove", "n -> a for a in 0..=n / 3 if n > 0", none(), &[(&[LARGEST], 40)]),
        ("prove", "n -> n / 2 or n / 3 if n > 0", none(), &[]),
        (
            "prove",
            "n -> n - d for d in digits(n) if d > 0",
            winner(),
            &[(&[HUGE], 0), (&[LARGEST], 1)],
        ),
        ("prove", "n -> n / k or n - 1 if n > 0; where 2 <= k <= 3", none(), &[]),
        (
            "prove",
            "loop(n) -> int(n - 1) or int(n - 3); int(n) -> loop(n - 2)",
            json!({"kind": "loop"}),
            &[],
        ),
        (
            "prove",
            "stack(n) -> stack(n - 1) or stack(n - 3) or stack(n - 4)",
            json!({"kind": "stack"}),
            &[],
        ),
        ("prove", "(b, rest) -> (b - 1, rest) or (b, rest - 1) or (b, rest - 2)", none(), &[]),
        (
            "prove",
            "n -> n - m if m > 0; where m <= 50; where m >= 1 or n >= 5000",
            none(),
            &[(&[5000, 0], 0)],
        ),
        ("prove", "n -> n - 1", json!({"claim": "(n + (1 << 64)) % 2"}), &[(&[LARGEST], 1)]),
        (
            "prove",
            "n -> n - 1; where n < 1e20",
            json!({"claim": "if n < 1e20 then n % 2 else 0"}),
            &[(&[LARGEST], 1)],
        ),
        (
            "prove",
            masked,
            json!({"kind": "p", "claim": "p(a) = max((3 * a) & 6, 0); q(n) = n"}),
            &[(&[LARGEST], 4)],
        ),
        (
            "prove",
            quadruple,
            json!({"kind": "p"}),
            &[(&[7_307_878_349_294_042_505], 29_231_513_397_176_170_021)],
        ),
        ("period", "dawson", none(), &[]),
        ("period", "0.1", none(), &[(&[u64::MAX], 0)]),
        ("period", "n -> n - 1 or n - 4; where n >= 3", none(), &[]),
        ("guess", "n -> n - k for k in 1..=isqrt(n)", none(), &[]),
    ]
}

fn emitted(language: Language) -> Vec<Emitted> {
    let one = |(verb, text, mut options, far): (&str, &str, Value, Far)| {
        let kind = options.as_object_mut().unwrap().remove("kind");
        let goal = options.get("goal").cloned().unwrap_or(json!("values"));
        let table = |to: u64| values(text, json!({"to": to, "kind": kind, "goal": goal}));
        let mut calls: Vec<(Vec<u64>, Option<i128>)> = if table(5).lines().count() == 1 {
            let cells = table(700).split_whitespace().map(|cell| cell.parse().ok()).collect_vec();
            (0..).map(|n| vec![n]).zip(cells).filter(|call| call.1.is_some()).collect()
        } else {
            let call = |line: &str| {
                let mut numbers: Vec<u64> =
                    line.split(' ').map(|word| word.parse().unwrap()).collect();
                let value = numbers.pop().map(i128::from);
                (numbers, value)
            };
            table(30).lines().map(call).collect()
        };
        calls.extend(far.iter().map(|&(at, value)| (at.to_vec(), Some(value))));

        options["emit"] = json!(language);
        let code = code(ask(verb, text, options).unwrap());
        let usual = if verb == "period" { "grundy" } else { "guess" };
        let name = kind.as_ref().map_or(usual, |kind| kind.as_str().unwrap());
        let name = format!("{name}{}", if code.contains(&format!(" {name}_(")) { "_" } else { "" });
        // The other kinds are not called.
        let allowed = if language == Language::Rust { "#![allow(dead_code)]\n" } else { "" };
        Emitted { name, code: format!("{allowed}{code}"), calls }
    };
    games().into_iter().map(one).collect()
}

#[test]
#[ignore = "slow: proves and compiles every game"]
fn in_rust() {
    check(Language::Rust, &emitted(Language::Rust));
}

#[test]
#[ignore = "needs g++ with sanitizers and -m32"]
fn in_cpp() {
    check(Language::Cpp, &emitted(Language::Cpp));
}

#[test]
#[ignore = "needs python3"]
fn in_python() {
    check(Language::Python, &emitted(Language::Python));
}

#[test]
fn code_keeps_the_names_and_what_was_read_is_said_beside_it() {
    let text = "(b, rest) -> (b - 1, rest) or (b, rest - 1) or (b, rest - 2)";
    assert!(code(ask("prove", text, json!({"emit": "python"})).unwrap())
        .contains("def guess(b, rest):"));
    let table = values("sub:1,2", json!({"to": 99}));
    for verb in ["guess", "period"] {
        let read = details("guess", &table, json!({}))["read"].as_str().unwrap().to_owned();
        assert!(ask(verb, &table, json!({"emit": "cpp"})).unwrap().remarks[0].contains(&read));
    }
}
