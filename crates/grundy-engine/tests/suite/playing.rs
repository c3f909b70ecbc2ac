//! A game against best play keeps what it promises.

use crate::common::{ask, details, LASKER, UP_TO_C, WYTHOFF};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{json, Value};

const NIM: &str = "given a in bags(0..); {x, ..} -> {y, ..} for y in 0..x";
const ENDS: &str = "given a in lists(0..); [x, ..] -> [..] gain x; [.., x] -> [..] gain x";
const BOUNDED: &str = "given a in bags(0..), k in 1..; {x, ..} -> {x - i, ..} for i in 1..=k";
const ROWS: &str = "ring(n) -> row(n - 2); row(n) -> row(a), row(n - 2 - a) for a in 0..n";

const GAMES: [&str; 15] = [
    LASKER,
    UP_TO_C,
    WYTHOFF,
    NIM,
    ENDS,
    BOUNDED,
    ROWS,
    "kayles",
    "misere; n -> n - k for k in 1..=3; n -> 0 if n == 6",
    r#"given s in lists("()"), k in 1..=2; [.., "()", ..] -> [.., ..]; [.., "((", ..] -> [.., ..] if k == 2"#,
    "given t in trees, x in vertices(t); {{u, v}, ..r} -> r if degree(r, v) == 0; g => mover wins if degree(g, x) <= 1",
    "given g in digraphs; loopy; start 0; v -> w for (u, w) in g if u == v",
    "given g in digraphs; loopy => B wins; start 0; v -> w for (u, w) in g if u == v",
    r##"given g in grids("#."); start places(g, "."); {(i, j), c, ..} -> {..} if c in [(i, j + 1), (i + 1, j)]"##,
    "given a in lists(1..) if len(a) >= 2; A: [.., x, y, ..] -> [.., max(x, y), ..]; B: [.., x, y, ..] -> [.., min(x, y), ..]; [x] => x - 2",
];

fn play(rules: &str, start: &str, side: &str, moves: &[usize]) -> Value {
    details("play", rules, json!({"start": start, "side": side, "moves": moves}))
}

fn rank(prospect: &Value) -> (usize, Option<i64>) {
    let outcome = ["loss", "draw", "win"].iter().position(|own| prospect["outcome"] == *own);
    (outcome.unwrap(), prospect["lead"].as_str().map(|lead| lead.parse().unwrap()))
}

fn entries(rules: &str) -> Vec<Value> {
    let picture = &details("view", rules, json!({}))["picture"];
    let of_groups = |groups: &Vec<Value>| {
        groups.iter().flat_map(|own| own["entries"].as_array().unwrap().clone()).collect()
    };
    let all: Vec<Value> = picture["cells"]
        .as_array()
        .cloned()
        .or(picture["groups"].as_array().map(of_groups))
        .unwrap();
    all.into_iter().filter(|own| !own.is_null()).collect()
}

#[test]
fn every_move_leads_to_what_was_said_of_it() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for rules in GAMES {
        let entries = entries(rules);
        for side in ["A", "B"].repeat(5) {
            let entry = &entries[random.random_range(0..entries.len())];
            let (start, mut moves) = (entry["input"].as_str().unwrap(), Vec::new());
            let mut state = play(rules, start, side, &moves);
            let first = rank(&state["prospect"]).0;
            assert_eq!(
                if side == "A" { first } else { 2 - first },
                rank(entry).0,
                "{rules}: {start}"
            );
            while state["finish"].is_null() && moves.len() < 12 {
                let options = state["options"].as_array().unwrap().clone();
                let best = options.iter().map(|own| rank(&own["prospect"])).max();
                assert_eq!(best, Some(rank(&state["prospect"])), "{rules}: {start} {moves:?}");
                moves.push(random.random_range(0..options.len()));
                state = play(rules, start, side, &moves);
                assert_eq!(
                    state["prospect"],
                    options[moves[moves.len() - 1]]["prospect"],
                    "{rules}: {start} {moves:?}"
                );
            }
            if state["finish"].as_str().is_some_and(|own| own.ends_with("cannot move, and loses")) {
                let is_stuck = state["finish"].as_str().unwrap().starts_with(side);
                assert_eq!(state["prospect"]["outcome"], if is_stuck { "loss" } else { "win" });
            }
        }
    }
}

#[test]
fn the_winning_moves_of_nim_leave_an_xor_of_zero() {
    let state = play("n -> k for k in 0..n", "3 5 7", "A", &[]);
    let options = state["options"].as_array().unwrap();
    assert_eq!(options.len(), 15);
    for option in options {
        let [from, to] =
            ["from", "to"].map(|key| option[key].as_str().unwrap().parse::<u8>().unwrap());
        assert_eq!(option["prospect"]["outcome"] == "win", 3 ^ 5 ^ 7 ^ from ^ to == 0);
    }
}

#[test]
fn points_are_counted_for_the_caller() {
    // The sample of CSES 1097, where the first player gets 8 of the 13.
    assert_eq!(play(ENDS, "4 5 1 3", "A", &[])["prospect"], json!({"outcome": "win", "lead": "3"}));
    let second = play(ENDS, "4 5 1 3", "B", &[]);
    assert_eq!((&second["lead"], &second["prospect"]["lead"]), (&json!("-3"), &json!("-3")));
}

#[test]
fn a_position_is_read_as_people_type_it() {
    for (rules, texts, expected) in [
        (
            NIM,
            &["3 1 2", "3,1,2", "[3, 1, 2]", "{1,2,3}", "a=[3,1,2]", " a = 3 1 2 "][..],
            "{1, 2, 3}",
        ),
        (BOUNDED, &["[3, 1] 2", "a = 3 1, k = 2", "k=2 3 1", "3 1 k=2", "k=2; a=[3,1]"], "{1, 3}"),
        (WYTHOFF, &["3 5", "3,5", "(3, 5)", "a=3 b=5", "[3, 5]"], "(3, 5)"),
        (WYTHOFF, &["3 5 1 1", "(3, 5), (1,1)"], "(3, 5), (1, 1)"),
        (UP_TO_C, &["7 9 c=2", "c = 2, 7, 9", "[7, 9] c=2"], "7, 9"),
        (ROWS, &["ring(5) row(3)", "5, row(3)"], "ring(5), row(3)"),
    ] {
        for text in texts {
            assert_eq!(play(rules, text, "A", &[])["position"], expected, "{text}");
        }
    }
    for (rules, text, cause) in [
        (BOUNDED, "3 1 2", "more values than givens"),
        (BOUNDED, "[3, 1]", "k needs a value"),
        (UP_TO_C, "7 2", "c needs a value"),
        (UP_TO_C, "(7, 2) (7, 3)", "share their parameters"),
        (UP_TO_C, "7 c=0", "no input of the game"),
        (UP_TO_C, "7 x=1", "no given `x`"),
        (WYTHOFF, "3，5", "a=3，5: `，` is a full-width sign"),
        (NIM, &"石".repeat(500), "石石 ..."),
        (WYTHOFF, "3 5 1", "b needs a value"),
        ("misere; n -> n - 1", "3 4", "give one position"),
        (NIM, "", "a needs a value"),
    ] {
        let error =
            ask("play", rules, json!({"start": text, "side": "A", "moves": []})).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
    assert!(ask("play", NIM, json!({"start": "1", "side": "A", "moves": [1]})).is_err());
}

#[test]
fn a_position_that_is_too_large_to_play_is_solved() {
    let solved = play("n -> n - k for k in 1..=3", "1000000000000000001", "A", &[]);
    assert_eq!(solved["winning_move"]["to"], json!(["1000000000000000000"]));
}
