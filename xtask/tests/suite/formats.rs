//! Packages of cases from cargo-compete, Kattis and Polygon, each judged by its own rules.

use crate::common::Sandbox;

const ECHO: &str =
    "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";

const COMPETE: &str = r#"[package]
name = "abc999"
edition = "2021"
[workspace]
[package.metadata.cargo-compete.bin]
abc999-a = { alias = "a", problem = "https://atcoder.jp/contests/abc999/tasks/abc999_a" }
b = { name = "abc999-b", problem = { platform = "atcoder", url = "https://atcoder.jp/contests/abc999/tasks/abc999_b" } }
[[bin]]
name = "abc999-a"
path = "src/bin/a.rs"
[[bin]]
name = "abc999-b"
path = "src/bin/b.rs"
"#;

const SUITE: &str = "---
type: Batch
timelimit: 2s 500ms
match: Lines

cases:
  - name: sample1
    in: |
      0.5 2
    out: |
      0.5 2

extend:
  - type: Text
    path: \"./a\"
    in: /in/*.txt
    out: /out/*.txt
";

#[test]
fn a_cargo_compete_package_works_as_it_is() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", COMPETE);
    for name in ["a", "b"] {
        sandbox.write(&format!("src/bin/{name}.rs"), ECHO);
    }
    sandbox.write("testcases/a.yml", format!("\u{FEFF}{}", SUITE.replace('\n', "\r\n")));
    sandbox.write("testcases/a/in/more.txt", "7");
    sandbox.xtask("bundle a").succeeds_with(&["for atcoder", "passes its one case", "of 2500 ms"]);
    sandbox.xtask("bundle a -o testcases/a.yml").fails_with(&["will not overwrite"]);

    let test = |matching: &str, answer: &str| {
        let suite = SUITE.replace("match: Lines", matching).replace("./a", "./b");
        sandbox.write(
            "testcases/b.yml",
            suite.replace("out: |\n      0.5 2", &format!("out: \"{answer}\"")),
        );
        sandbox.xtask("test b")
    };
    test("match: Lines", "0.5 3").fails_with(&["WA   sample1"]);
    sandbox.xtask("bundle abc999-b").fails_with(&["WA", "case sample1 of", "b.yml"]);
    test("match: Lines", "0.5\\n2").fails_with(&["PE"]);
    test("match: SplitWhitespace", "0.5\\n2").succeeds();
    let float = "match:\n  Float:\n    relative_error: ~\n    absolute_error: 1e-3";
    test(float, "0.5009 2").succeeds();
    test(float, "0.5 2.0015").fails_with(&["WA"]);
    test(&float.replace("1e-3", "1e3"), "").fails_with(&["b.yml", "would accept wrong answers"]);
    test("match: Lined", "").fails_with(&["b.yml", "line 4"]);
    if cfg!(unix) {
        let checker = "match:\n  Checker:\n    cmd: grep -qFf \"$EXPECTED_OUTPUT\" \"$ACTUAL_OUTPUT\"\n    shell: Bash";
        test(checker, "5 2").succeeds();
        test(checker, "5 3").fails_with(&["WA"]);
        for failure in ["exit 3", "exit 42", "kill -9 $$", "no-such-program"] {
            test(&format!("match: {{Checker: {{cmd: '{failure}'}}}}"), "").fails_with(&["WA"]);
        }
    }

    for (matching, answer, is_accepted) in [
        ("match: Lines", "0.5 2", true),
        ("match: Lines", "0.5 2 \\n", false),
        ("match: Lines", "0.5 2\\n\\n", false),
        ("match: Exact", "0.5 2\\n", true),
        ("match: Exact", "0.5 2", false),
        (float, "0.5   2 ", true),
        (float, "0.5\\n2", false),
        (float, "0.5 2\\n\\n", false),
    ] {
        assert_eq!(test(matching, answer).code == Some(0), is_accepted, "{matching} {answer}");
    }
}

#[test]
fn each_part_of_a_cargo_compete_file_has_its_own_rules() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", COMPETE);
    sandbox.write("src/bin/a.rs", ECHO);
    sandbox.write("src/bin/b.rs", ECHO);
    let suite =
        |rest: &str| sandbox.write("testcases/a.yml", format!("type: Batch\nmatch: Lines\n{rest}"));
    sandbox.write("testcases/more/questions/x.q", "1 2");
    sandbox.write("testcases/more/x.reply", "1\n2");
    let extend = "extend:\n- {type: Text, path: ./more, in: '*.q', out: '/*.reply'";
    suite(&format!("{extend}}}"));
    sandbox.xtask("test a").fails_with(&["PE   x"]);
    suite(&format!("{extend}, match: SplitWhitespace}}"));
    sandbox.xtask("test a").succeeds_with(&["AC   x"]);
    suite(&format!("{extend}, match: SplitWhitespace, timelimit: 1ns}}"));
    sandbox.xtask("test a").fails_with(&["TLE  x"]);
    sandbox.xtask("bundle b -o testcases/more/x.reply").fails_with(&["will not overwrite"]);
    sandbox.write("testcases/more/y.reply", "");
    sandbox.xtask("test a").fails_with(&["y.reply has no input"]);

    suite("cases:\n- {in: '1 2', out: '1  2'}\n- {in: '1 2', out: '1  2', match: SplitWhitespace}");
    sandbox.xtask("test a").fails_with(&["PE   1", "AC   2"]);
    suite("extend:\n- type: SystemTestCases");
    sandbox.xtask("bundle a").fails_with(&["SystemTestCases", "--no-test"]);
    sandbox.xtask("bundle a --no-test").succeeds();

    sandbox.write("testcases/a.yml", "type: Interactive\ntimelimit: 2s");
    sandbox.xtask("test a").fails_with(&["Interactive"]);
    sandbox.write("testdata/abc999-a/1.in", "");
    sandbox.xtask("test a").fails_with(&["Interactive", "set `interactor`"]);
}

/// A problem that echoes its input, with these files among its cases.
fn package(metadata: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::lone(metadata, ECHO);
    for (path, text) in files {
        sandbox.write(&format!("testdata/lone/{path}"), text);
    }
    sandbox
}

#[test]
fn a_kattis_package_runs_only_its_cases_against_their_answers() {
    let sandbox = package(
        "",
        &[
            ("problem.yaml", "name: Echo"),
            ("data/sample/1.in", "shown"),
            ("data/sample/1.out", "shown"),
            ("data/sample/1.ans", "right"),
            ("data/secret/2.in", "Yes"),
            ("data/secret/2.ans", "YES"),
            ("data/secret/2.files/table1.txt", "7"),
            ("data/invalid_input/3.in", "bad"),
            ("data/invalid_output/4.in", "a"),
            ("data/invalid_output/4.ans", "b"),
            ("attachments/5.in", ""),
            ("submissions/accepted/6.out", ""),
        ],
    );
    for cases in ["", "--cases testdata/lone", "--cases testdata/lone/data"] {
        sandbox
            .xtask(&format!("test {cases}"))
            .fails_with(&["expected `right`", "1 passed, 1 failed\n"]);
    }

    let main = r#"fn main() {
        print!("{}", std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap())
    }"#;
    sandbox.write("lone/src/main.rs", main);
    sandbox.write("testdata/lone/data/secret/2.yaml", "args: [table1.txt]");
    sandbox.write("testdata/lone/data/secret/2.ans", "7");
    sandbox.xtask("test --cases testdata/lone/data/secret").succeeds_with(&["1 passed"]);
}

#[test]
fn outside_kattis_the_answer_is_the_out_file() {
    let sandbox = package("", &[("1.in", "a"), ("1.out", "a"), ("1.ans", "b")]);
    sandbox.xtask("test").succeeds();
    sandbox.xtask("test --judge kattis").fails_with(&["expected `b`"]);
}

#[test]
fn kattis_settings_are_followed_or_named() {
    let sandbox = package(
        "judge = 'kattis'",
        &[("data/secret/g/1.in", "yes  10.01\n"), ("data/secret/g/1.ans", "Yes 10\n")],
    );
    let group = "data/secret/test_group.yaml";
    for (file, text, expected) in [
        (group, "", "WA "),
        (group, "output_validator_args: [float_tolerance, 1e-2]", "AC "),
        (group, "output_validator_args: [float_relative_tolerance, '0.002']", "AC "),
        (group, "output_validator_args: [float_absolute_tolerance, '0.002']", "WA "),
        (group, "output_validator_args: [float_tolerance, 0.1, case_sensitive]", "WA "),
        (group, "output_validator_args: [float_tolerance, 0.1, space_change_sensitive]", "PE "),
        (group, "output_validator_args: [float_tolerance]", "`float_tolerance` needs a number"),
        (group, "output_validator_args: [any_order]", "`any_order`"),
        (group, "output_validator_args: {a: b}", "`output_validator_args` in"),
        ("data/secret/g/1.yaml", "output_validator_args: [float_tolerance, 0.1]", "AC "),
        ("data/testdata.yaml", "output_validator_flags: float_tolerance 0.1", "AC "),
        ("problem.yaml", "validator_flags: float_tolerance 0.1", "AC "),
        ("problem.yaml", "limits: {time_limit: 0.000001}", "TLE "),
        ("problem.yaml", "validation: custom", "set `checker`"),
        ("problem.yaml", "type: [scoring, interactive]", "set `interactor`"),
        ("problem.yaml", "type: multi-pass", "`multi-pass`"),
    ] {
        let file = format!("testdata/lone/{file}");
        sandbox.write(&file, text);
        let ran = sandbox.xtask("test");
        assert_eq!(ran.code == Some(0), expected == "AC ", "{text}");
        assert!((ran.stdout + &ran.stderr).contains(expected), "{text}");
        std::fs::remove_file(sandbox.path(&file)).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn a_kattis_validator_gets_its_arguments_and_is_heard_out() {
    let sandbox = package(
        "checker = './validate'\nconvention = 'kattis'",
        &[("data/secret/1.in", "30"), ("data/secret/1.ans", "50")],
    );
    let test = |group: &str, script: &str| {
        sandbox.write("testdata/lone/data/secret/test_group.yaml", group);
        sandbox.script("lone/validate", &format!("{script}; exit 42"));
        sandbox.xtask("test")
    };
    let needs_arguments = "[ \"$4,$5\" = 'a b,7' ] || exit 43";
    test("output_validator_args: ['a b', 7]", needs_arguments).succeeds();
    test("", needs_arguments).fails_with(&["WA"]);
    test("", "cat >\"$3/score.txt\"").fails_with(&["WA", "score of 30"]);
    test("max_score: 30", "cat >\"$3/score.txt\"").succeeds();
    test("max_score: 60", "echo 50 >\"$3/score.txt\"").fails_with(&["WA"]);
    test("", "echo many >\"$3/score.txt\"").fails_with(&["FAIL", "score.txt"]);
    test("", "echo 0.5 >\"$3/score_multiplier.txt\"").fails_with(&["WA"]);
    test("", "echo 1 >\"$3/score_multiplier.txt\"").succeeds();
    test("", "echo 1 >\"$3/nextpass.in\"").fails_with(&["FAIL", "nextpass.in"]);
}

#[test]
fn a_polygon_package_is_read_whole() {
    let sandbox = package(
        "",
        &[
            ("tests/01", "0.33333"),
            ("tests/01.a", "0.3333"),
            ("statements/english/example.01", "x"),
            ("statements/english/example.01.a", "y"),
            ("statement-sections/english/example.01.a", "y"),
            ("files/tests/checker-tests/01", ""),
            ("files/tests/checker-tests/01.a", ""),
            ("stresses/001", ""),
            ("check.cpp", ""),
        ],
    );
    let test = |judging: &str, set: &str, assets: &str| {
        let xml = format!(
            "<problem><judging {judging}><testset name='tests'>{set}</testset></judging><assets>{assets}</assets></problem>"
        );
        sandbox.write("testdata/lone/problem.xml", xml);
        sandbox.xtask("test")
    };
    let reals = "<checker name='std::rcmp4.cpp'/>";
    test("input-file=''", "<test-count>1</test-count>", reals)
        .succeeds_with(&["1 passed, 0 failed\n"]);
    test("", "", "<checker name='std::rcmp6.cpp'/>").fails_with(&["WA   tests/01"]);
    test("", "<memory-limit>1000000000</memory-limit><time-limit>0</time-limit>", reals)
        .fails_with(&["TLE"]);
    test("", "<test-count>9</test-count>", reals).fails_with(&["`test-count` of 9"]);
    test("", "", "<checker type='testlib'/>").fails_with(&["set `checker`"]);
    test("", "", "<interactor/>").fails_with(&["set `interactor`"]);
    test("output-file='a.out'", "", reals).fails_with(&["a.out", "set `output-file`"]);
    test("run-count='2'", "", reals).fails_with(&["`run-count`"]);
}
