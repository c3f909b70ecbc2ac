//! What is said to be proved.

use crate::common::{ask, details, values, LASKER, NIM, PINNED, UP_TO_C, WYTHOFF};
use itertools::Itertools;
use serde_json::json;

#[test]
fn a_parameter_that_one_kind_pins_is_free_in_the_others() {
    let wrong = details("prove", PINNED, json!({"claim": "heap(n) = n % 4"}));
    let example = &wrong["counterexample"];
    assert_eq!(
        json!([wrong["proved"], example["position"], example["value"]]),
        json!([false, {"n": 2, "m": 1}, 0])
    );
    assert!(details("prove", PINNED, json!({}))["formula"]
        .as_str()
        .unwrap()
        .contains("heap(n, m) = n % (m + 1)"));
    assert!(values(PINNED, json!({"to": 2, "kind": "heap"})).contains("2 1 0\n2 2 2\n"));
    assert_eq!(
        details("solve", PINNED, json!({"positions": ["heap(4)"], "parameters": ["m=1"]}))["value"],
        0
    );
}

#[test]
fn a_printed_formula_is_proved_as_a_claim() {
    for (text, options) in [
        (NIM, json!({})),
        (LASKER, json!({})),
        (PINNED, json!({})),
        (UP_TO_C, json!({"parameters": ["c=3"]})),
        ("kayles", json!({})),
        ("0.07", json!({"goal": "winner"})),
        ("n -> n - m * m; where 1 <= m <= 3", json!({})),
        ("n -> n - 1 or n - 3; where n >= 5", json!({})),
        ("misere; n -> n - k for k in l..=r; where 1 <= l <= r", json!({})),
    ] {
        let (found, mut options) = (details("prove", text, options.clone()), options);
        options["claim"] = found["formula"].clone();
        assert_eq!(
            [&found["proved"], &details("prove", text, options)["proved"]],
            [true; 2],
            "{found}"
        );
    }
}

#[test]
fn the_printed_formula_is_the_one_that_was_checked() {
    let list = (0..64).map(|exponent| 1_u64 << exponent).join(", ");
    let text = format!("p(n) -> h(k) for k in 0..[{list}][n]; h(m) -> h(j) for j in 0..m");
    let found = details("prove", &text, json!({}));
    let heads = [grundy_formula::Head::new("p", &["n"]), grundy_formula::Head::new("h", &["m"])];
    let formulas =
        grundy_formula::parse_formulas(found["formula"].as_str().unwrap(), &heads).unwrap();
    assert_eq!(
        [5, 63, 64, 99].map(|n| formulas[0].1.value(&[n]).unwrap()),
        [32, 1 << 63, 1 << 63, 1 << 63]
    );
}

#[test]
fn a_claim_is_judged_as_it_was_written() {
    let example = |text: &str, claim: &str| {
        let example = &details("prove", text, json!({"claim": claim}))["counterexample"];
        json!([example["position"]["n"], example["claimed"]]).to_string()
    };
    assert_eq!(example("n -> n - 1", "n % 2 + 0 * (1 / (n - 1e12))"), "[1000000000000,null]");
    assert_eq!(
        example("n -> n - 1; n -> n - 2 if n > 1e20", "n % 2"),
        r#"["100000000000000000001",1]"#
    );
}

#[test]
#[ignore = "slow: uses up the budget of a proof"]
fn a_guess_that_was_thrown_away_is_not_mentioned() {
    let planted = format!("{WYTHOFF}; (a, b) -> (0, 0) if a == 591286729879");
    let response = ask("prove", &planted, json!({"goal": "winner"})).unwrap();
    assert!(
        !response.is_settled && !response.text.to_string().contains("wrong"),
        "{}",
        response.text
    );
}
