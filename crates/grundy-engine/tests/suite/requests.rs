//! Sources, budgets, progress and serde, for every verb.

use crate::common::{ask, details, request, values, LASKER, UP_TO_C};
use grundy_engine::{answer, Error, Request, Response};
use serde_json::{json, Value};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Arc;

/// No formula is known for it.
const SQUARES: &str = "n -> n - k * k for k in 1..=isqrt(n)";

fn verbs() -> [(&'static str, Value); 6] {
    [
        ("prove", json!({})),
        ("values", json!({"to": 99})),
        ("period", json!({})),
        ("guess", json!({})),
        ("table", json!({"svg": true})),
        ("solve", json!({"positions": ["1e18", "6"]})),
    ]
}

#[test]
fn every_verb_says_the_same_of_rules_a_set_a_code_and_a_table() {
    let table = values("sub:1,2,3", json!({"to": 99}));
    for (verb, options) in verbs() {
        let said = |text: &str| {
            let own = details(verb, text, options.clone());
            let listed = (verb == "values").then(|| {
                values(text, options.clone()).split_whitespace().last().map(str::to_owned)
            });
            json!([
                own["formula"].as_str().map(|text| text.split_once('=').map(|sides| sides.1)),
                own["period"],
                own["value"],
                listed
            ])
        };
        let expected = said("n -> n - k for k in 1..=3");
        assert_eq!(
            [said("sub:1..3"), said("0.333")],
            [expected.clone(), expected.clone()],
            "{verb}"
        );
        if matches!(verb, "prove" | "solve") {
            assert!(ask(verb, &table, options).is_err());
        } else {
            assert_eq!(said(&table), expected, "{verb}");
        }
    }
}

#[test]
fn requests_responses_and_errors_survive_json() {
    for (verb, options) in verbs() {
        let text = serde_json::to_string(&request(verb, "kayles", options)).unwrap();
        let request: Request = serde_json::from_str(&text).unwrap();
        let response = answer(&request, Arc::new(|_| ControlFlow::Continue(())), &|_| {}).unwrap();
        let back: Response = serde_json::from_str(&json!(response).to_string()).unwrap();
        assert!(response.is_settled, "{verb}");
        assert_eq!(format!("{back:?}"), format!("{response:?}"));
    }
    let error = ask("prove", "n -> n - k", json!({})).unwrap_err();
    assert_eq!(serde_json::from_value::<Error>(json!(error)).unwrap(), error);
}

#[test]
fn a_parameter_takes_a_value() {
    let found = details("prove", UP_TO_C, json!({"parameters": ["c=3"]}));
    assert_eq!(json!([found["proved"], found["formula"]]), json!([true, "f(n) = n % 4"]));
}

#[test]
fn a_small_budget_gives_up_with_its_reason() {
    let found = details("prove", LASKER, json!({"budget": 10_000}));
    assert_eq!(json!([found["proved"], found["cause"]["kind"]]), json!([false, "out_of_budget"]));
    for (verb, text, mut options) in [
        ("values", "grundy", json!({"to": 1_000_000})),
        ("values", SQUARES, json!({"to": 1_000_000})),
        ("period", "0.16", json!({})),
        ("solve", SQUARES, json!({"positions": ["1e6"]})),
    ] {
        options["budget"] = json!(1_000_000);
        assert!(!ask(verb, text, options).is_ok_and(|own| own.is_settled), "{verb} {text}");
    }
}

#[test]
fn the_observer_can_cancel_every_verb() {
    for text in [SQUARES, "0.007"] {
        for (verb, mut options) in verbs() {
            if verb == "values" {
                options["to"] = json!(1_000_000);
            }
            let calls = Arc::new(AtomicUsize::new(0));
            let counted = calls.clone();
            let cancel = move |_: &str| {
                counted.fetch_add(1, Ordering::Relaxed);
                ControlFlow::Break(())
            };
            let result = answer(&request(verb, text, options), Arc::new(cancel), &|_| {});
            assert_eq!(result.err(), Some(Error::Cancelled), "{verb} {text}");
            assert!(calls.load(Ordering::Relaxed) < 20, "{verb} {text}");
        }
    }
}

#[test]
fn a_table_takes_only_the_work_for_its_heaps() {
    let text = "n -> a, n - a for a in 1..n if 2 * a < n; n -> a, b, n - a - b for a in 1..n for b in a + 1..n if b < n - a - b";
    let response = ask("table", text, json!({"to": 100, "budget": 100_000_000})).unwrap();
    assert!(response.text.to_string().contains("100"), "{}", response.text);
}

#[test]
fn solve_words_a_move_one_way() {
    for text in ["kayles", "n -> a, n - k - a for k in [1, 2] for a in 0..=n - k"] {
        let response = ask("solve", text, json!({"positions": ["5"]})).unwrap();
        assert!(
            response.text.to_string().ends_with("winning move: 5 -> 2, 2\n"),
            "{}",
            response.text
        );
        assert_eq!(json!(response.details)["value"], 4);
    }
}
