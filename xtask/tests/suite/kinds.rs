//! Every kind of problem is judged alike by `test`, `stress` and `bundle`.

use crate::common::Sandbox;

const NUMBERS: &str = r#"
fn numbers(text: std::io::Result<String>) -> Vec<u64> {
    text.unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect()
}"#;

/// A program that reads numbers from stdin into `v`.
fn program(body: &str) -> String {
    format!("fn main() {{ let v = numbers(std::io::read_to_string(std::io::stdin())); {body} }}{NUMBERS}")
}

/// Compiles a helper into the package's folder.
fn helper(sandbox: &Sandbox, name: &str, source: &str) {
    sandbox.write(&format!("lone/{name}.rs"), source);
    let mut rustc = std::process::Command::new("rustc");
    rustc.args(["--edition=2021", &format!("{name}.rs")]).current_dir(sandbox.path("lone"));
    crate::common::Ran::from(rustc.output().unwrap()).succeeds();
}

/// Prints a number from 2 to one more than its size, and 3.
const GENERATOR: &str = r#"fn main() {
    let [seed, size] = [1, 2].map(|at| std::env::args().nth(at).unwrap().parse::<i32>().unwrap());
    println!("{} 3", 2.max(size + 1 - seed % 2));
}"#;

#[test]
fn case_and_decimals() {
    let sandbox =
        Sandbox::lone("", &program(r#"println!("YES {:.9}", v[0] as f64 / v[1] as f64)"#));
    helper(&sandbox, "generate", GENERATOR);
    helper(&sandbox, "other", &program(r#"println!("Yes {:.7}", v[0] as f64 / v[1] as f64)"#));
    sandbox.case("third", "1 3", Some("Yes 0.333333"));
    let commands =
        ["test", "bundle", "stress lone --rounds 9 --generator lone/generate --against ./other"];
    for command in commands {
        sandbox.xtask(command).fails_with(&["WA", "`ignore-case = true` and `tolerance = 1e-6`"]);
    }
    sandbox.set_metadata("ignore-case = true\ntolerance = 1e-6");
    for command in commands {
        sandbox.xtask(command).succeeds();
    }
    sandbox.set_metadata("ignore-case = true\n[package.metadata.problems.lone]\ntolerance = 1e-8");
    sandbox.xtask("test").fails_with(&["expected `0.333333`"]);
}

#[test]
fn bad_keys_are_named() {
    let sandbox = Sandbox::lone("", "fn main() {}");
    sandbox.case("one", "", Some(""));
    for line in [
        "tolerance = '1e-6'",
        "tolerance = -1",
        "tolerance = nan",
        "tolerance = 1",
        "tolerance = 1e6",
        "layout = 'strict'",
        "convention = 'polygon'",
        "features = 'local'",
        "ignore-case = 1",
        "checker = ''",
        "checker = \"it's\"",
        "input-file = '../in'",
        "output-file = '..'",
    ] {
        sandbox.set_metadata(line);
        let key = format!("`{}`", line.split(' ').next().unwrap());
        sandbox.xtask("test").fails_with(&[&key, "Cargo.toml"]);
    }
    sandbox.set_metadata("checker = 'no-such-checker --strict'");
    sandbox.xtask("bundle").fails_with(&["the checker: cannot run `no-such-checker`", "--no-test"]);
}

#[test]
fn named_files() {
    let main = format!(
        r#"fn main() {{
            let v = numbers(std::fs::read_to_string("game.in"));
            assert!(!std::path::Path::new("game.out").exists());
            match v[0] {{
                0 => println!("0"),
                _ => std::fs::write("game.out", (v[0] % v[1]).to_string()).unwrap(),
            }}
        }}{NUMBERS}"#
    );
    let sandbox = Sandbox::lone("input-file = 'game.in'\noutput-file = 'game.out'", &main);
    helper(&sandbox, "generate", GENERATOR);
    helper(&sandbox, "with_files", &main);
    helper(&sandbox, "with_streams", &program(r#"println!("{}", v[0] % v[1])"#));
    sandbox.case("a", "5 3", Some("2"));
    sandbox.case("b", "7 3", Some("1"));
    let stress = "stress lone --rounds 3 --generator ./generate --against";
    for command in
        ["test", "bundle", &format!("{stress} ./with_files"), &format!("{stress} ./with_streams")]
    {
        sandbox.xtask(command).succeeds();
    }
    assert_eq!(sandbox.list(""), ["Cargo.lock", "Cargo.toml", "lone", "target", "testdata"]);
    sandbox.case("c", "0 3", Some("0"));
    sandbox.xtask("test").fails_with(&["WA   c", "wrote no file `game.out`"]);
}

/// Accepts any divisor above 1 that has as many digits as the answer, unless told how to break.
const CHECKER: &str = r#"fn main() {
    let words: Vec<String> = std::env::args().collect();
    let [input, output, answer] = [2, 3, 4].map(|at| numbers(std::fs::read_to_string(&words[at])));
    match &*words[1] {
        "abort" => std::process::abort(),
        "alone" if input[0] % output[0] == 0 => return,
        "fail" => std::process::exit(3),
        "python" => eprintln!("Traceback (most recent call last):\nValueError: oops"),
        _ if output[0] > 1 && input[0] % output[0] == 0 && output[0].ilog10() == answer[0].ilog10() => return,
        _ => eprintln!("wrong answer {} will not do", output[0]),
    }
    std::process::exit(1);
}"#;

#[test]
fn a_checker_command() {
    let least = program(r#"println!("{}", (2..).find(|d| v[0] % d == 0).unwrap())"#);
    let sandbox = Sandbox::lone("checker = './check \"as usual\"'", &least);
    helper(&sandbox, "check", &format!("{CHECKER}{NUMBERS}"));
    helper(&sandbox, "generate", GENERATOR);
    helper(&sandbox, "least", &least);
    sandbox.case("six", "6", Some("3"));
    let stress = "stress lone --rounds 4 --generator ./generate";
    for command in ["test", "bundle", &format!("{stress} --against ./least")] {
        sandbox.xtask(command).succeeds();
    }
    sandbox.xtask(stress).fails_with(&["cannot judge without an answer", "no brute force"]);

    sandbox.case("wrong", "22", Some("11"));
    sandbox.case("open", "22", None);
    sandbox.xtask("test").fails_with(&["WA   wrong", "wrong answer 2 will not do", "RAN  open"]);
    sandbox.set_metadata("checker = './check alone'");
    sandbox.xtask("test").succeeds_with(&["AC   open"]);
    sandbox.xtask(stress).succeeds_with(&["agrees with its checker"]);
    for way in ["abort", "fail", "python"] {
        sandbox.set_metadata(&format!("checker = './check {way}'"));
        let report = sandbox.xtask("test").fails_with(&["FAIL six", "FAIL wrong"]);
        assert!(!report.contains("WA") && !report.contains("AC"), "{report}");
    }
    sandbox.xtask("bundle").fails_with(&["FAIL", "--no-test"]);
}

/// Reads a secret from 1 to 128, and answers seven guesses.
const INTERACTOR: &str = r#"fn main() {
    let words: Vec<String> = std::env::args().collect();
    let secret = numbers(std::fs::read_to_string(&words[1]))[0];
    assert!(secret != 13, "unlucky");
    println!("{}", std::fs::read_to_string("greeting").unwrap());
    for line in std::io::stdin().lines().take(8) {
        match line.unwrap().split_once(' ') {
            Some(("?", guess)) => println!("{}", if secret > guess.parse().unwrap() { "above" } else { "no" }),
            Some(("!", guess)) if guess == secret.to_string() => return std::fs::write(&words[2], guess).unwrap(),
            _ => break,
        }
    }
    eprintln!("wrong answer it was {secret}");
    std::process::exit(1);
}"#;

const GUESSER: &str = r#"fn main() {
    let mut replies = std::io::stdin().lines().map(Result::unwrap);
    let mood = replies.next().unwrap();
    match &*mood {
        "mute" => drop(replies.next()),
        "crash" => panic!("out of cheese"),
        "quit" => return,
        _ => {}
    }
    let (mut low, mut high) = (1, 128);
    while low < high {
        let middle = if mood == "slow" { low } else { (low + high) / 2 };
        println!("? {middle}");
        if replies.next().unwrap() == "above" { low = middle + 1 } else { high = middle }
    }
    println!("! {low}");
    while mood == "linger" { std::thread::park() }
}"#;

#[test]
#[ignore = "slow: waits for time limits"]
fn an_interactor_command() {
    let sandbox = Sandbox::lone("interactor = './interact'", GUESSER);
    helper(&sandbox, "interact", &format!("{INTERACTOR}{NUMBERS}"));
    helper(&sandbox, "generate", GENERATOR);
    sandbox.case("far", "100", None);
    let stress = "stress lone --rounds 4 --generator ./generate";
    sandbox.write("lone/greeting", "hello");
    for command in ["test", "bundle", stress] {
        sandbox.xtask(command).succeeds();
    }
    for (mood, words) in [
        ("slow", &["WA   far", "it was 100", "solver| ? 8\n", "interactor| above"][..]),
        ("crash", &["RE   far", "out of cheese"]),
        ("quit", &["WA   far"]),
    ] {
        sandbox.write("lone/greeting", mood);
        sandbox.xtask("test").fails_with(words);
    }

    // These two wait until the time is up, so they get little of it.
    sandbox.set_metadata("interactor = './interact'\ntime-limit-ms = 200");
    sandbox.write("lone/greeting", "mute");
    sandbox.xtask("test").fails_with(&["TLE  far", "unflushed", "interactor| mute"]);
    sandbox.write("lone/greeting", "linger");
    sandbox.xtask("test").fails_with(&["TLE  far", "solver| ! 100"]);
    sandbox.set_metadata("interactor = './interact'");

    sandbox.write("lone/greeting", "slow");
    sandbox.xtask(stress).fails_with(&["WA", "stress1.in"]);
    assert_eq!(sandbox.list("testdata/lone"), ["far.in", "stress1.in"]);
    sandbox.write("lone/greeting", "hello");
    sandbox.case("unlucky", "13", None);
    sandbox.xtask("test").fails_with(&["AC   stress1", "FAIL unlucky"]);

    // As in testlib, a checker then judges what the interactor wrote.
    helper(&sandbox, "check", &format!("{CHECKER}{NUMBERS}"));
    sandbox.set_metadata("interactor = './interact'\nchecker = './check usual'");
    sandbox.case("far", "100", Some("100"));
    sandbox.case("near", "7", Some("77"));
    sandbox.xtask("test").fails_with(&["AC   far", "WA   near", "7 will not do", "RAN  stress1"]);
    sandbox.set_metadata("interactor = './interact'");
    sandbox.xtask("test").fails_with(&["AC   far", "FAIL near", "set `checker`"]);
}

#[test]
fn stress_says_what_it_lacks_and_never_trusts_the_solver() {
    let sandbox = Sandbox::lone("", &program(r#"println!("{}", v[0] + v[1])"#));
    helper(&sandbox, "generate", GENERATOR);
    helper(&sandbox, "broken", "fn main() { std::process::exit(5) }");
    helper(&sandbox, "other", &program(r#"println!("{}", v[0].min(20) + v[1])"#));
    sandbox.xtask("stress lone").fails_with(&["has no generator", "--generator"]);
    sandbox
        .xtask("stress lone --generator ./generate")
        .fails_with(&["has no brute force", "--against"]);
    sandbox
        .xtask("stress lone --generator ./broken --against ./other")
        .fails_with(&["the generator fails"]);

    sandbox
        .xtask("stress lone --generator ./generate --against ./broken")
        .fails_with(&["--against program gets RE"]);
    assert!(!sandbox.path("testdata").exists());
    sandbox
        .xtask("stress lone --generator ./generate --against ./other --rounds 2")
        .fails_with(&["--generator ./generate"]);
    assert_eq!(sandbox.read("testdata/lone/stress1.in"), "21 3\n");
    assert_eq!(sandbox.read("testdata/lone/stress1.out"), "23\n");
}

#[cfg(unix)]
const ECHO: &str = "fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap(); print!(\"{line}\") }";

#[test]
#[cfg(unix)]
fn a_score_is_accepted_only_if_it_is_full() {
    let sandbox = Sandbox::lone("checker = './check'", ECHO);
    let verdict = |output: &str, answer: Option<&str>, options: &str| {
        std::fs::remove_dir_all(sandbox.path("testdata")).ok();
        sandbox.case("one", output, answer);
        let report = sandbox.xtask(&format!("test {options}")).stdout;
        report.split_whitespace().nth(1).unwrap().to_owned()
    };
    sandbox.script("lone/check", "echo \"points $(cat \"$2\") well done\" >&2; exit 7");
    assert_eq!(verdict("100", Some("100"), ""), "AC");
    assert_eq!(verdict("1", Some("100"), ""), "WA");
    assert_eq!(verdict("0", Some("0"), ""), "FAIL");
    assert_eq!(verdict("1", None, ""), "RAN");
    assert_eq!(verdict("1.0", Some("0.5"), "--judge luogu"), "AC");
    assert_eq!(verdict("0.5", Some("0.5"), "--judge luogu"), "WA");

    sandbox.script("lone/check", "echo \"points points_info=$(cat \"$2\") fine\" >&2; exit 7");
    assert_eq!(verdict("9", Some("9"), ""), "AC");
    assert_eq!(verdict("4", Some("9"), ""), "WA");
    assert_eq!(verdict("gold", Some("gold"), ""), "FAIL");

    let partly = "score=$(cat \"$2\"); [ $score = ok ] && exit 0; echo \"partially correct ($score) so so\" >&2; exit $score";
    sandbox.script("lone/check", partly);
    for (output, expected) in [("0", "WA"), ("3", "WA"), ("50", "WA"), ("ok", "AC")] {
        assert_eq!(verdict(output, Some("ok"), ""), expected, "{output}");
    }
    sandbox.set_metadata("checker = './check'\nfull-score = 50");
    assert_eq!(verdict("50", Some("ok"), ""), "AC");
    sandbox.set_metadata("checker = './check'\nfull-score = 0");
    assert_eq!([verdict("0", Some("ok"), ""), verdict("3", Some("ok"), "")], ["AC", "WA"]);
}

#[test]
#[cfg(unix)]
fn a_checker_is_never_blamed_on_the_solution_for_lack_of_an_answer() {
    let sandbox = Sandbox::lone("checker = './check'", ECHO);
    sandbox.script(
        "lone/check",
        "grep -q x \"$2\" && { echo no number >&2; exit 2; }; cmp -s \"$2\" \"$3\"",
    );
    sandbox.case("open", "7\n", None);
    sandbox.xtask("test").succeeds_with(&["RAN  open"]);
    sandbox.case("bad", "x\n", None);
    sandbox.xtask("test").fails_with(&["WA   bad", "no number"]);

    sandbox.script("lone/interact", "echo 5; read reply; echo $reply >\"$2\"");
    sandbox.set_metadata("checker = './check'\ninteractor = './interact'");
    sandbox.case("bad", "", Some("6\n"));
    sandbox.xtask("test").fails_with(&["WA   bad", "RAN  open"]);
}

#[test]
#[cfg(unix)]
fn kattis_validators() {
    let sandbox = Sandbox::lone("judge = 'kattis'\nchecker = './validate'", ECHO);
    let compare = "read got; [ \"$got\" = \"$(cat \"$2\")\" ] && exit 42; echo \"not $got\" >\"${3}judgemessage.txt\"; exit 43";
    sandbox.script("lone/validate", compare);
    sandbox.case("data/sample/right", "7\n", Some("7\n"));
    sandbox.case("data/secret/wrong", "8\n", Some("9\n"));
    sandbox.xtask("test").fails_with(&["FAIL data/sample/right", "convention = \"kattis\""]);
    let verdicts = ["AC   data/sample/right", "WA   data/secret/wrong", "says: not 8"];
    sandbox.set_metadata("checker = './validate'\nconvention = 'kattis'");
    sandbox.xtask("test").fails_with(&verdicts);
    sandbox.script("lone/interact", &format!("cat \"$1\"; {compare}"));
    sandbox.set_metadata("interactor = './interact'\nconvention = 'kattis'");
    sandbox.xtask("test").fails_with(&verdicts);
    sandbox.set_metadata("checker = 'true'\nconvention = 'kattis'");
    sandbox.xtask("test").fails_with(&["FAIL data/sample/right"]);
}

/// Any winning move of Nim, in cases that end at a sentinel.
const ANY_MOVE: &str = r#"use judge_io::{answer, Cases, Input};

const CASES: Cases = Cases::until("0");

fn read(input: &mut Input) -> Vec<u64> {
    proconio::read_value!(from input, [u64])
}

fn main() {
    #[cfg(not(bundled))]
    judge_io::tools::Toolbox::new(CASES, read)
        .generator(|random, size| format!("3 {0} {0} {1}", size, rand::Rng::random_range(random, 1..=size)))
        .checker(|heaps, output, _| {
            let mut after = heaps.clone();
            let index = output.int("a heap", 1..=heaps.len())? - 1;
            after[index] -= output.int("a count", 1..=heaps[index])?;
            judge_io::tools::require(!grundy::nim_sum(after).is_win(), "the move does not win")
        })
        .serve();
    CASES.each(|input| {
        let best = grundy::nim::winning_move(&read(input)).unwrap();
        answer(format_args!("{} {}", best.index + 1, best.count));
    });
}"#;

#[test]
#[ignore = "slow: rebuilds a problem several times"]
fn a_checker_in_rust() {
    let sandbox = Sandbox::with(&[]);
    let main = "crates/moves/src/main.rs";
    sandbox.xtask("new moves").succeeds();
    sandbox.write(main, ANY_MOVE);
    sandbox.write("testdata/moves/a.in", "3 1 1 1\n2 1 3\n0");
    sandbox.write("testdata/moves/a.out", "3 1\n2 2");
    sandbox.write("testdata/moves/b.in", "1 5");
    sandbox.xtask("test").succeeds_with(&["2 passed"]);
    sandbox.xtask("bundle").succeeds_with(&["passes 2 cases"]);
    sandbox.xtask("stress moves --rounds 20").succeeds_with(&["agrees with its checker"]);

    sandbox.edit(main, "best.count", "best.count.min(1)");
    sandbox.xtask("test").fails_with(&["WA   a", "case 2: the move does not win"]);
    sandbox.edit(
        main,
        "|heaps, output, _| {",
        "|heaps, output, answer| { answer.read::<bool>(\"a flag\")?;",
    );
    sandbox.xtask("test").fails_with(&["FAIL a", "answer line 1: expected a flag", "RAN  b"]);
}
