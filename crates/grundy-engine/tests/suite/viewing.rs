//! What the page draws.

use crate::common::{ask, details, WYTHOFF};
use serde_json::{json, Value};

fn picture(rules: &str, options: Value) -> Value {
    details("view", rules, options)["picture"].clone()
}

fn answers(picture: &Value) -> Vec<Option<i64>> {
    let answer = |cell: &Value| Some(cell["answer"].as_str()?.parse().unwrap());
    picture["cells"].as_array().unwrap().iter().map(answer).collect()
}

#[test]
fn a_slider_chooses_the_third_number() {
    for index in [0, 5, 19] {
        let own =
            picture("n -> n - k for k in l..=r; where 1 <= l <= r", json!({"sliders": [index]}));
        let r: i64 = own["sliders"][0]["values"][index].as_str().unwrap().parse().unwrap();
        let expected = (1..=r).flat_map(|l| (0..20).map(move |n| Some(n % (l + r) / l)));
        assert_eq!(answers(&own), expected.collect::<Vec<_>>());
    }
}

#[test]
fn the_picture_starts_where_the_positions_do() {
    let own = picture("n -> n - k for k in 1..=m; where m >= 1000", json!({}));
    assert_eq!(
        (&own["axes"][1]["values"][0], &own["cells"][5]["label"]),
        (&json!("1000"), &json!("n = 5, m = 1000"))
    );
    let pinned = picture("n -> n - k for k in 1..=m; where m == 2 and n <= 5", json!({}));
    assert_eq!(answers(&pinned), [0, 1, 2, 0, 1, 2].map(Some));
    let signed = picture("given n in -2..=2; signed; n -> n - 1 if n > -2", json!({}));
    assert_eq!(answers(&signed), [0, 1, 0, 1, 0].map(Some));
}

#[test]
fn it_ends_where_the_work_runs_out() {
    let chomp = "given n in 1.., m in 1..; start [m for i in 0..n]; misere
        a -> [if i < r then a[i] else min(a[i], c) for i in 0..n] for r in 0..n for c in 0..a[r]";
    let answers = answers(&picture(chomp, json!({})));
    assert!((9..400).contains(&answers.len()) && answers[0] == Some(0));
    assert!(answers[1..].iter().all(|&own| own == Some(1)));
    assert_eq!(picture(WYTHOFF, json!({"zoom": 2}))["cells"].as_array().unwrap().len(), 6_400);
}

#[test]
fn a_game_on_lists_has_its_lost_inputs() {
    let groups =
        &picture("given a in bags(1..=3); {x, ..} -> {y, ..} for y in 0..x", json!({}))["groups"];
    assert_eq!(groups[2]["label"], "len(a) = 3, 1 lost of 10");
    assert_eq!(groups[2]["entries"][0]["short"], "[1, 2, 3]");
}

#[test]
fn a_fault_of_the_rules_is_an_error() {
    for (rules, cause) in [
        ("n -> n", "cycle"),
        ("n -> n - 1; where n < 0", "no position"),
        ("given a in lists(0..); [x, ..] -> [..] if 1 / x > 0", "division by zero"),
        ("0 1 0 1", "expected rules"),
    ] {
        let error = ask("view", rules, json!({})).unwrap_err().to_string();
        assert!(error.contains(cause), "{rules}: {error}");
    }
}

#[test]
fn the_example_is_not_over_before_it_starts() {
    for rules in [
        "given t in trees, x in vertices(t); g => mover wins if degree(g, x) <= 1
            {{u, v}, ..r} -> r if degree(r, v) == 0",
        "n => mover wins if n % 5 == 0; n -> n - 1",
    ] {
        let start = &details("view", rules, json!({}))["example"];
        let play = details("play", rules, json!({"start": start, "side": "A", "moves": []}));
        assert_eq!((&play["finish"], &play["prospect"]["outcome"]), (&Value::Null, &json!("win")));
    }
}
