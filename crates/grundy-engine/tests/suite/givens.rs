//! Each verb on rules with `given`, sides, endings and scores.

use crate::common::{ask, code, details, values};
use serde_json::json;

const ENDS: &str = "given a in lists(0..); [x, ..] -> [..] gain x; [.., x] -> [..] gain x";
const CARDS: &str = "given a in bags(1..); {x, ..r} -> {y for y in r if y >= x}";
const BUTTONS: &str = "given a in 1.., b in 1.., c in 1..; start (a, b, c)
    A: (a, b, c) -> (a - 1, b, c); B: (a, b, c) -> (a, b - 1, c); (a, b, c) -> (a, b, c - 1)";

fn text(verb: &str, rules: &str, options: serde_json::Value) -> String {
    ask(verb, rules, options).unwrap_or_else(|error| panic!("{rules}: {error}")).text.to_string()
}

/// The sample of CSES 1097, where the first player gets 8.
#[test]
fn solve_shows_a_line_of_best_play() {
    let options = json!({"positions": [], "parameters": ["a=[4,5,1,3]"]});
    let solved = details("solve", ENDS, options.clone());
    assert_eq!((&solved["value"], &solved["payoff"]), (&json!(3), &json!("score")));
    assert_eq!(
        solved["line"][0],
        json!({"mover": "A", "from": "[4, 5, 1, 3]", "to": ["[4, 5, 1]"], "gain": 3})
    );
    assert!(text("solve", ENDS, options).ends_with("A has gained 8, and B 5\n"));
}

#[test]
fn solve_names_what_is_wrong_with_the_givens() {
    for (parameters, cause) in [
        (json!(["a=1", "b=2"]), "c needs a value"),
        (json!(["a=1", "b=2", "c=0"]), "0 is below 1"),
        (json!(["a=1", "a=2"]), "two values"),
        (json!(["n=1"]), "they have a, b, c"),
    ] {
        let error =
            ask("solve", BUTTONS, json!({"positions": [], "parameters": parameters})).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// By the editorial of Codeforces 1858A, A wins if a + c % 2 > b.
#[test]
fn a_game_on_numbers_with_sides_is_proved_and_solved_at_any_size() {
    assert_eq!(details("prove", BUTTONS, json!({}))["proved"], true);
    assert_eq!(details("prove", BUTTONS, json!({"claim": "a + c % 2 > b"}))["proved"], true);
    let wrong = details("prove", BUTTONS, json!({"claim": "a > b"}));
    assert_eq!(wrong["counterexample"]["position"], json!({"a": 1, "b": 1, "c": 1}));
    let solved = |c: &str| {
        details("solve", BUTTONS, json!({"positions": [], "parameters": ["a=1e18", "b=1e18", c]}))
    };
    assert_eq!([&solved("c=7")["value"], &solved("c=8")["value"]], [1, 0]);
    assert_eq!(
        solved("c=7")["winning_move"]["to"][0],
        "(1000000000000000000, 1000000000000000000, 6)"
    );
}

#[test]
fn a_formula_takes_the_givens_in_their_order() {
    let rules = "given k in 1.., n in 1..; start n; n -> n - i for i in 1..=k";
    let response = ask("prove", rules, json!({"emit": "python"})).unwrap();
    assert!(
        response.is_settled && code(response).contains("def guess(k, n):\n    return n % (k + 1)")
    );
    assert_eq!(details("prove", rules, json!({"parameters": ["k=3"]}))["formula"], "f(n) = n % 4");
    assert_eq!(details("prove", rules, json!({"claim": "f(k, n) = n % (k + 1)"}))["proved"], true);

    let upwards = "given n in 1..; start 0; x -> x + i for i in 1..=3 if x + i <= n";
    assert_eq!(details("prove", upwards, json!({}))["formula"], "f(n) = n % 4");
}

#[test]
fn sides_and_scores_work_without_given() {
    assert_eq!(
        values("A: n -> n - 1; B: n -> n - 2; 3 => B wins", json!({"to": 7})),
        "0 1 1 0 0 1 0 0\n"
    );
    let scores = "n -> n - k gain k for k in 1..=m; where m >= 1";
    assert_eq!(
        values(scores, json!({"to": 4, "parameters": ["m=2"]})),
        "0 0\n1 1\n2 2\n3 1\n4 0\n"
    );
    assert_eq!(
        details("solve", scores, json!({"positions": ["3"], "parameters": ["m=2"]}))["value"],
        1
    );
    assert_eq!(details("period", scores, json!({"parameters": ["m=2"]}))["period"], 4);
}

#[test]
fn values_and_table_start_from_the_smallest() {
    assert_eq!(
        values(CARDS, json!({"to": 2, "goal": "winner"})),
        "[1] 1\n[2] 1\n[1, 1] 0\n[1, 2] 1\n[2, 2] 0\n"
    );
    let table = text("table", CARDS, json!({"to": 3}));
    assert!(table.contains("len(a) = 2, 3 lost of 6\n    [1, 1]    [2, 2]    [3, 3]\n"), "{table}");
    assert!(table.contains("down, a[0]; across, a[1]") && table.contains("at a[0] = 1"), "{table}");
    assert!(ask("table", CARDS, json!({"svg": true})).unwrap().svg.is_some());
    assert!(ask("values", ENDS, json!({"to": 30})).unwrap_err().to_string().contains("lower --to"));
}
