//! The four solvers and the examples, as processes.

mod common;

use common::{cases, check_solution, feed, solver, spawn_piped, xtask, PROBLEMS};
use std::io::Write;
use std::process::Command;

#[test]
fn any_encoding_gives_the_same_answers_and_bad_input_is_located() {
    PROBLEMS.iter().for_each(|problem| check_solution(problem, &solver(problem)));
}

#[test]
fn the_brute_forces_confirm_the_test_cases() {
    for problem in PROBLEMS {
        let solver = solver(problem);
        for (name, input, answer) in cases(problem) {
            let ran = feed(Command::new(&solver).arg("--brute"), input.as_bytes());
            // These are the answers of the same cases with whole periods taken out.
            if name.starts_with("huge-") {
                assert_eq!(ran.code, Some(3));
            } else {
                assert_eq!(ran.succeeds(), answer, "{problem}/{name}");
            }
        }
    }
}

#[test]
fn the_examples_pass_their_cases() {
    let report = xtask(
        "test poj2975 poj2960 poj2311 abc297g agc017d cses1099 cses2207 lc_nim_product_64 cf1996g",
    )
    .succeeds();
    assert!(!report.contains("no cases"), "{report}");
}

#[test]
fn extra_tokens_get_a_warning() {
    let ran = feed(&mut Command::new(solver("ccpc-chords")), b"1\n2 0\n\n5 0\n");
    assert!(ran.stderr.starts_with("warning: line 4"), "{}", ran.stderr);
    assert_eq!(ran.succeeds(), "YES\n");
}

#[test]
fn a_closed_stdout_ends_the_run_quietly() {
    let mut child = spawn_piped(&mut Command::new(solver("poj-2315")));
    drop(child.stdout.take());
    let _ = child.stdin.take().unwrap().write_all(&b"1 1 7 1 6\n".repeat(100_000));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn options_explain_help_and_refuse() {
    for problem in PROBLEMS {
        let solver = solver(problem);
        let run =
            |option: &str, input: &str| feed(Command::new(&solver).arg(option), input.as_bytes());
        let (_, input, _) = cases(problem).into_iter().find(|case| case.0 == "small").unwrap();
        let explanation = run("--explain", &input).succeeds();
        assert!(
            ["case 2", "value", "winning move"].iter().all(|word| explanation.contains(word)),
            "{explanation}"
        );
        assert!(run("--help", "").succeeds().contains("Input"));
        run("input.txt", "").fails_with(&["`input.txt`", "--explain"]);
    }
}
