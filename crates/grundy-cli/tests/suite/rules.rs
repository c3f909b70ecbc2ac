//! Games that are given by their rules.

use crate::common::run;
use serde_json::{json, Value};

const LASKER: &str = "n -> a for a in 0..n; n -> a, n - a for a in 1..n";
const DAWSON: &str = "n -> a, n - 2 - a for a in 0..n - 1";
const UP_TO_C: &str = "n -> n - k for k in 1..=c; where c >= 1";
const WYTHOFF: &str = "(a, b) -> (a - k, b) or (a, b - k) or (a - k, b - k) for k in 1..=max(a, b)";
const KINDS: &str = "loop(n) -> int(n - 1) or int(n - 3); int(n) -> loop(n - 2)";

fn output(arguments: &[&str]) -> String {
    let (code, stdout, stderr) = run(arguments, b"");
    assert_eq!(code, 0, "{arguments:?}: {stderr}");
    stdout
}

fn proving(arguments: &[&str]) -> (i32, Value) {
    let (code, stdout, _) = run(&[&["prove", "--json"], arguments].concat(), b"");
    (code, serde_json::from_str(&stdout).unwrap())
}

#[test]
fn a_proof_a_refutation_and_a_guess_have_their_status() {
    let (code, proof) = proving(&["(n, c) -> (n - k, c) for k in 1..=c"]);
    assert_eq!(
        (code, &proof["proved"], &proof["formula"], &proof["scope"]),
        (0, &json!(true), &json!("f(n, c) = n % (c + 1)"), &json!("every n and c"))
    );

    let (code, wrong) = proving(&[UP_TO_C, "--claim", "n % (c + 1) + (n == 9)"]);
    assert_eq!((code, &wrong["found"], &wrong["proved"]), (1, &json!(false), &json!(false)));
    assert_eq!(
        (&wrong["counterexample"]["position"], &wrong["counterexample"]["value"]),
        (&json!({"n": 9, "c": 1}), &json!(1))
    );

    let (code, open) = proving(&["n -> n - 1; n -> n - p for p in primes(n)", "--claim", "n % 4"]);
    assert_eq!((code, &open["found"], &open["proved"]), (1, &json!(true), &json!(false)));
}

#[test]
#[ignore = "slow: uses up the budget of a proof"]
fn who_wins_is_proved_beside_unproved_values() {
    let (code, report) = proving(&["n -> n - k for k in 1..=n / 2"]);
    assert_eq!((code, &report["proved"]), (1, &json!(false)));
    let last = report["findings"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["goal"], &last["proved"]), (&json!("winner"), &json!(true)));
}

#[test]
fn the_other_commands_agree_with_the_octal_code() {
    assert_eq!(
        output(&["values", DAWSON, "--to", "300"]),
        output(&["values", "0.07", "--to", "300"])
    );
    for command in ["period", "table"] {
        let [ours, octal] = [DAWSON, "0.07"].map(|game| output(&[command, game]));
        assert!(ours.starts_with("your rules: preperiod 53, period 34 (proved)"), "{ours}");
        assert_eq!(ours.lines().last(), octal.lines().last());
    }
    let [ours, octal] = [DAWSON, "0.07"].map(|game| output(&["solve", game, "1e18", "77"]));
    assert_eq!(ours.lines().take(3).collect::<Vec<_>>(), octal.lines().take(3).collect::<Vec<_>>());
}

#[test]
fn parameters_kinds_and_gaps() {
    assert_eq!(output(&["values", UP_TO_C, "c=2", "--to", "4"]), "0 1 2 0 1\n");
    assert_eq!(output(&["values", UP_TO_C, "--to", "1"]), "0 1 0\n1 1 1\n");
    assert_eq!(output(&["values", "n -> n - 1; where n >= 2", "--to", "4"]), "- - 0 1 0\n");
    assert_eq!(output(&["values", KINDS, "--to", "1"]), "loop 0 0\nloop 1 1\nint 0 0\nint 1 0\n");
    assert!(output(&["period", "n -> n - 1; where n >= 3"])
        .starts_with("your rules: preperiod 3, period 2 (proved)"));
    assert!(output(&["period", KINDS, "--kind", "int"]).starts_with("int: "));
    assert!(output(&["table", WYTHOFF, "--to", "5"]).contains("a from 0 to 5"));
    assert_eq!(
        output(&["solve", WYTHOFF, "3,6"]).lines().last(),
        Some("winning move: (3, 6) -> (3, 5)")
    );
    assert_eq!(
        output(&["solve", "misere; n -> n - 1 or n - 2", "1e18"]),
        "the second player wins\n"
    );
    assert_eq!(
        output(&["solve", UP_TO_C, "c=9", "1e18", "4"]).lines().last(),
        Some("winning move: 4 -> 0")
    );
}

#[test]
fn rules_come_from_a_file_in_any_usual_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (
        folder.path().join("my game.txt"),
        format!("\u{feff}# Lasker\r\n{}\r\n", LASKER.replace("; ", "\r\n")),
    );
    for bytes in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        std::fs::write(&path, &bytes).unwrap();
        assert_eq!(output(&["prove", path.to_str().unwrap()]), output(&["prove", LASKER]));
        assert_eq!(run(&["prove", "-"], &bytes).1, output(&["prove", LASKER]));
    }
}

#[test]
fn mistakes_are_errors_that_say_what_to_do() {
    for (arguments, expected) in [
        (&["prove", "n -> n - k"][..], "column 10: nothing introduces `k`"),
        (&["prove", "n -> n - 1", "--claim", "m % 2"], "--claim: line 1, column 1"),
        (&["prove", "n -> n + 1"], "play from n = 0 does not end"),
        (&["prove", "n -> n / 2"], "play from n = 0 can come back"),
        (
            &["prove", "n -> n - n / k; where k >= 0"],
            "at n = 0, k = 0, the rules have a division by zero",
        ),
        (&["prove", "rules.txt"], "is no game and no file"),
        (&["period", UP_TO_C], "such as c=3"),
        (&["period", WYTHOFF], "positions of one number"),
        (&["values", WYTHOFF, "--to", "1e6"], "lower --to"),
        (&["values", UP_TO_C, "m=3", "--to", "5"], "no parameter `m`"),
        (&["values", "kayles", "c=3", "--to", "5"], "only rules have parameters"),
        (&["solve", UP_TO_C, "5"], "c needs a value"),
        (&["solve", UP_TO_C, "5", "c=0"], "no position with c=0"),
        (&["solve", WYTHOFF, "3", "4"], "a position like a,b"),
        (&["solve", KINDS, "3"], "as in 'loop(3)'"),
        (&["solve", "misere; n -> n - 1", "3", "4"], "give one position"),
    ] {
        let (code, stdout, stderr) = run(arguments, b"");
        assert!(
            code == 2 && stdout.is_empty() && stderr.contains(expected),
            "{arguments:?}: {stderr}"
        );
    }
}

#[test]
fn a_picture_is_never_written_over_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let (path, alias) =
        (folder.path().join("game.rules"), folder.path().join(".").join("game.rules"));
    std::fs::write(&path, DAWSON).unwrap();
    assert_eq!(run(&["table", path.to_str().unwrap(), "--svg", alias.to_str().unwrap()], b"").0, 2);
    assert_eq!(std::fs::read_to_string(path).unwrap(), DAWSON);
}

#[test]
fn options_reach_the_engine() {
    assert!(output(&["prove", UP_TO_C, "c=3", "--emit", "python"])
        .ends_with("def guess(n):\n    return n % 4\n"));
    assert_eq!(proving(&[LASKER, "--budget", "0.001"]).1["cause"]["kind"], "out_of_budget");
    let solved: Value = serde_json::from_str(&output(&["solve", "kayles", "5", "--json"])).unwrap();
    assert_eq!(solved["value"], 4);
    assert!(output(&["table", DAWSON, "--winner"]) != output(&["table", DAWSON]));
}
