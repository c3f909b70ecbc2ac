//! A slip is an error with its place and its cure, and never another game.

use crate::common::{ask, details, values, NIM};
use grundy_engine::{Error, Input};
use serde_json::json;

#[test]
fn a_slip_is_marked_and_named() {
    // The rules, where the mark starts, and a part of the message.
    for (text, marked, cure) in [
        ("n -> n - 1; where n <= 10^9", "^9", "1e9"),
        ("n -> n - 1; n -> n - 4 if n >= 2 ^ 40", "^ 40", "2 ** 40"),
        ("n -> n - 1; where n <= 2 * 10^5", "^5", "1e5"),
        ("n -> n - d for d in 1..n if d | n", "d | n", "n % d == 0"),
        ("n -> n - 1 if n > 7 or n - 1", "n - 1", "condition"),
        ("n -> n - 1 if n % 2", "n % 2", "!= 0"),
        ("n -> n - 1 or n - k for k in 5..=n", "n - 1", "clause"),
        ("n -> n - 2k for k in 1..=3", "2k", "2 * k"),
        ("n -> n // 2 if n > 0", "//", "rounds down"),
        ("n -> n - k FOR k IN 1..=3", "FOR", "lower case"),
        ("Misere; n -> n - 1", "Misere", "lower case"),
        ("(a，b) -> (a - 1，b)", "，", "full-width"),
        ("n -＞ n - 1", "＞", "full-width"),
    ] {
        match ask("values", text, json!({"to": 12})) {
            Err(Error::Text { input: Input::Source, mistake }) => {
                assert!(
                    text[mistake.span.start..].starts_with(marked)
                        && mistake.message.contains(cure),
                    "{mistake}"
                );
            }
            other => panic!("{text}: {other:?}"),
        }
    }
}

#[test]
fn what_has_one_meaning_is_accepted() {
    for (typed, plain) in [
        ("n -> n - k for k in {1, 3, 4}", "n -> n - 1 or n - 3 or n - 4"),
        ("n -> n - k\n  for k in 1..=3", "n -> n - k for k in 1..=3"),
        ("n -> n - 1 or\r\n  n - 2", "n -> n - 1 or n - 2"),
        ("n -> n - 1 if n > 1 && n < 9 || n == 11", "n -> n - 1 if n > 1 and n < 9 or n == 11"),
    ] {
        assert_eq!(values(typed, json!({"to": 20})), values(plain, json!({"to": 20})), "{typed}");
    }
}

#[test]
fn a_mistake_in_a_claim_has_its_place_in_the_claim() {
    let Err(Error::Text { input, mistake }) = ask("prove", "n -> n - 1", json!({"claim": "n % m"}))
    else {
        panic!()
    };
    assert_eq!((input, mistake.span), (Input::Claim, 4..5));
}

#[test]
fn a_game_with_no_position_is_an_error_for_every_verb() {
    for text in ["n -> n - 1; where n < 0", "n -> n - m; where m == 2 and m == 3"] {
        for (verb, options) in [
            ("prove", json!({})),
            ("prove", json!({"claim": "7"})),
            ("values", json!({"to": 5})),
            ("period", json!({})),
            ("guess", json!({})),
            ("table", json!({})),
            ("solve", json!({"positions": ["3"]})),
        ] {
            let error = ask(verb, text, options).unwrap_err().to_string();
            assert!(error.contains("no position"), "{verb} {text}: {error}");
        }
    }
}

/// The low 32 bits of each large number here are a small one.
#[test]
fn no_number_is_cut_to_32_bits() {
    const FAR: u64 = 1 << 32;
    let jump = format!("n -> n + {FAR} + 1 if n < 3; n -> 5 if n > {FAR} + 1");
    assert_eq!(values(&jump, json!({"to": 4})), "1 0 0 0 0\n");
    let solved = |text: &str, heap: u64| {
        details("solve", text, json!({"positions": [heap.to_string()]}))["value"].clone()
    };
    assert_eq!([solved("n -> n - 1 or n - 2", FAR), solved("sub:1,2", FAR)], [1, 1]);
    assert_eq!(solved(&format!("n -> n - 1; where n >= {FAR} + 1"), FAR + 2), 1);
    for options in [json!({"to": FAR + 3}), json!({"limit": FAR + 3})] {
        assert!(ask("table", "kayles", options).is_err());
    }
    assert!(ask("values", NIM, json!({"to": 65_535})).is_err());
    assert_eq!(values(&format!("sub:{}", FAR + 1), json!({"to": 3})), "0 0 0 0\n");
    let rows = format!("{} 1\n{} 0\n", FAR + 1, FAR + 2);
    assert!(ask("values", &rows, json!({"to": 9, "layout": {"rows": true}})).is_err());
}
