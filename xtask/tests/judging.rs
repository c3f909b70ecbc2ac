//! `test`, `stress` and `bench` must catch what is wrong.

mod common;

use common::{solver, xtask, Ran, Sandbox, PROBLEMS};

#[test]
fn the_solvers_survive_stress() {
    for problem in PROBLEMS {
        assert!(xtask(&format!("stress {problem} --rounds 60 --seed 1"))
            .succeeds()
            .contains("agrees"));
    }
}

#[test]
fn plausible_mistakes_fail_the_case_named_for_them_and_the_stress_test() {
    let sandbox = Sandbox::with(&PROBLEMS);
    for (problem, right, wrong, case) in [
        // Dawson's period, started one heap early.
        (
            "ccpc-chords",
            "value(free_points)",
            "value(free_points + 34 * u64::from(free_points == 52))",
            "region-of-52",
        ),
        ("hdu-domination", "self.vertices == 3 && self.is_path", "false", "path-of-three"),
        ("icpc-astra", "self.longest_chain.min(count as u64)", "(count as u64)", "chain-limit"),
        (
            "poj-2315",
            "(product >> 32) as u32",
            "(length as f64 / std::f64::consts::TAU + 0.0 * product as f64) as u32",
            "near-a-whole-revolution",
        ),
    ] {
        let source = format!("crates/{problem}/src/lib.rs");
        sandbox.edit(&source, right, wrong);
        sandbox.xtask(&format!("test {problem}")).fails_with(&[&format!("WA   {case}")]);

        let repeat = format!("cargo xtask stress {problem} --seed 1 --rounds 500");
        sandbox.xtask(&format!("stress {problem} --seed 1")).fails_with(&[
            "WA",
            "stress1.in",
            &repeat,
        ]);
        let found = sandbox.read(&format!("testdata/{problem}/stress1.in"));
        assert!(found.split_whitespace().count() <= 12, "{found}");
        sandbox.xtask(&format!("test {problem}")).fails_with(&["WA   stress1"]);
        sandbox.edit(&source, wrong, right);
        sandbox.xtask(&format!("test {problem}")).succeeds();
    }
}

const MOODY: &str = r#"fn main() {
    let mood = std::io::read_to_string(std::io::stdin()).unwrap();
    match mood.trim() {
        "hang" => loop { std::thread::park() },
        "flood" => loop { println!("{}", "more ".repeat(1000)) },
        "crash" => panic!("out of cheese"),
        "hog" => println!("{}", std::hint::black_box(vec![1_u8; 64 << 20]).len()),
        _ => println!("one two\nthree"),
    }
}"#;

#[test]
fn every_verdict_and_a_bundle_that_fails() {
    let sandbox = Sandbox::with(&[]);
    let manifest = "[package]\nname = \"moody\"\nedition = \"2021\"\n[package.metadata.problem]\ntime-limit-ms = 1500\nmemory-limit-mb = 32";
    sandbox.write("crates/moody/Cargo.toml", manifest);
    sandbox.write("crates/moody/src/main.rs", MOODY);
    sandbox.xtask("test").fails_with(&["found no test case"]);

    let utf16: Vec<u8> =
        "\u{FEFF}one\r\ntwo three\r\n\u{1A}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("testdata/moody/windows.in", "");
    sandbox.write("testdata/moody/windows.out", utf16);
    assert!(sandbox.xtask("bundle").succeeds().contains("of 65536 bytes"));
    let good = sandbox.read("target/bundle/moody.rs");

    for (name, answer) in [
        ("hang", ""),
        ("flood", ""),
        ("crash", ""),
        ("hog", "67108864"),
        ("wrong", "one two\nfour"),
        ("long", "one"),
    ] {
        sandbox.write(&format!("testdata/moody/{name}.in"), name);
        sandbox.write(&format!("testdata/moody/{name}.out"), answer);
    }
    sandbox.write("testdata/moody/orphan.in", "");
    sandbox.xtask("test moody").fails_with(&[
        "AC   windows",
        "TLE  hang",
        "WA   flood",
        "RE   crash",
        "out of cheese",
        "line 2: expected `four`, found `three`",
        "expected the end, found `two`",
        "orphan.in has no .out",
        if cfg!(unix) { "MLE  hog" } else { "AC   hog" },
    ]);

    sandbox.edit("crates/moody/src/main.rs", "cheese", "tea");
    sandbox.xtask("bundle").fails_with(&["RE", "crash.in"]);
    assert_eq!(sandbox.read("target/bundle/moody.rs"), good);
}

#[test]
fn stress_against_another_program_and_on_a_crash_or_a_hang() {
    let sandbox = Sandbox::with(&["hdu-domination"]);
    let against = |program: &str, option: &str| {
        let command = format!("{} {option}", shell_words::quote(solver(program).to_str().unwrap()));
        Ran::from(
            sandbox
                .command("stress hdu-domination --rounds 5 --seed 2 --against")
                .arg(command)
                .output()
                .unwrap(),
        )
    };
    against("hdu-domination", "--brute").succeeds();
    against("hdu-domination", "--explain")
        .fails_with(&["the brute force sides with the solver", "--against"]);
    against("hdu-domination", "--unknown").fails_with(&["the --against program gets RE"]);
    sandbox
        .xtask("stress hdu-domination --against no-such-program")
        .fails_with(&["cannot run `no-such-program`"]);

    let (main, line) = ("crates/hdu-domination/src/lib.rs", "if self.vertices == 3");
    sandbox.edit(main, line, &format!("assert!(self.vertices < 9 || self.is_path);\n{line}"));
    sandbox.xtask("stress hdu-domination --seed 2").fails_with(&["RE", "    1\n    1\n    9 0\n"]);
    sandbox.edit(
        main,
        "assert!(self.vertices < 9 || self.is_path);",
        "while self.vertices == 1 { std::thread::park() }",
    );
    sandbox
        .xtask("stress hdu-domination --seed 2 --time-limit 0.5")
        .fails_with(&["TLE", "    1\n    1\n    1 1\n"]);
}

#[test]
fn mistyped_names_list_the_valid_ones() {
    for command in ["test", "bundle", "stress", "bench"] {
        xtask(&format!("{command} astra")).fails_with(&PROBLEMS);
    }
    xtask("bundle --judge codeforce").fails_with(&["`codeforce`", "atcoder", "codeforces", "poj"]);
    xtask("bundle -o one.rs").fails_with(&["-o takes one problem"]);
}

#[test]
fn bench_runs_alone_without_a_compiler() {
    let mut command = common::xtask_command(common::root());
    let ran = Ran::from(
        command
            .args(["bench", "icpc-astra", "--only", "path-n2000-"])
            .env("CXX", "no-such-compiler")
            .output()
            .unwrap(),
    );
    assert!(ran.stderr.contains("runs alone"));
    assert_eq!(ran.succeeds().lines().nth(1).unwrap().matches(" ms").count(), 1);
}

#[test]
#[ignore = "needs g++"]
fn bench_compares_answers_and_caps_the_baseline() {
    let sandbox = Sandbox::with(&["icpc-astra"]);
    let (bench, baseline) = ("bench --only star-n2000- --runs 1", "crates/icpc-astra/baseline.cpp");
    assert!(sandbox.xtask(bench).succeeds().trim_end().ends_with('x'));
    sandbox.edit(baseline, "'1' : '0'", "'0' : '1'");
    sandbox.xtask(bench).fails_with(&["the answers differ"]);
    sandbox.write(baseline, "int main() { for (volatile int spin = 1; spin;) {} }");
    assert!(sandbox.xtask(&format!("{bench} --cap 0.2")).succeeds().contains("capped"));
}
