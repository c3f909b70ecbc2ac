//! `cargo xtask new`.

use crate::common::{Ran, Sandbox};
use serde_json::{json, Value};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};

fn task(name: &str, url: &str) -> Value {
    let tests = [
        json!({"input": "1\n8\n", "output": "false\n"}),
        json!({"input": "1\n1\n", "output": "true\n"}),
    ];
    json!({"name": name, "group": "A contest", "url": url, "memoryLimit": 256, "timeLimit": 1500, "tests": tests})
}

#[test]
#[ignore = "slow: builds the libraries for a judge, and for `cargo check`"]
fn a_new_problem_passes_every_check_at_once() {
    let sandbox = Sandbox::with(&[]);
    sandbox.xtask("new stone-game --heaps --judge codeforces").succeeds();
    assert_eq!(sandbox.list("crates/stone-game/src"), ["main.rs"]);
    assert!(sandbox.list("testdata/stone-game").is_empty());
    for command in [
        "new plain",
        "new talk --interactive",
        "test",
        "stress stone-game --rounds 20 --bundled",
        "stress plain --rounds 20",
        "stress talk --rounds 20",
    ] {
        sandbox.xtask(command).succeeds();
    }
    assert!(sandbox.xtask("bundle stone-game").succeeds().contains("for codeforces"));
    sandbox.write("testdata/stone-game/short.in", "1\n3\n1 2");
    sandbox.write("testdata/stone-game/short.out", "");
    sandbox.xtask("test stone-game").fails_with(&["line 3: expected a heap"]);
    let mut run = Command::new(env!("CARGO"));
    run.args(["run", "--quiet", "--release", "-p", "stone-game", "--", "--table", "5"]);
    let table = Ran::from(run.current_dir(sandbox.path("")).output().unwrap()).succeeds();
    assert_eq!(table, "n value\n0: 0\n1: 1\n2: 0\n3: 1\n4: 2\n5: 3\n");
    let mut format = Command::new(env!("CARGO"));
    sandbox.write("rustfmt.toml", include_str!("../../../rustfmt.toml"));
    format.args(["fmt", "--check", "-p", "stone-game", "-p", "plain", "-p", "talk"]);
    Ran::from(format.current_dir(sandbox.path("")).output().unwrap()).succeeds();
    let mut check = Command::new(env!("CARGO"));
    let ran =
        Ran::from(check.args(["check", "--quiet"]).current_dir(sandbox.path("")).output().unwrap());
    assert_eq!(ran.stderr, "");

    sandbox.write("crates/stone-game/src/lib.rs", "my work");
    for name in ["stone-game", "stone_game", "rand", "self", "nul", "../up", "9lives", "Upper"] {
        sandbox.xtask(&format!("new {name}")).fails_with(&[name]);
    }
    assert_eq!(sandbox.read("crates/stone-game/src/lib.rs"), "my work");
    assert_eq!(sandbox.list("crates"), ["grundy", "judge-io", "plain", "stone-game", "talk"]);
}

#[test]
fn a_workspace_that_cannot_take_the_crate_is_left_as_it_was() {
    let sandbox = Sandbox::unbuilt(&[]);
    sandbox.edit("Cargo.toml", "\"crates/*\"", "\"crates/grundy\"");
    sandbox.xtask("new stones").fails_with(&["members"]);
    assert_eq!(sandbox.list("crates"), ["grundy", "judge-io"]);
}

#[test]
fn a_failure_leaves_nothing_that_blocks_the_retry() {
    let sandbox = Sandbox::unbuilt(&[]);
    sandbox.write("task.json", task("Stones", "https://judge.example/1").to_string());
    for command in ["new stones", "new stones --from task.json", "new --from task.json"] {
        sandbox.write("testdata", "a file in the way");
        sandbox.xtask(command).fails_with(&["testdata"]);
        assert_eq!(sandbox.list("crates"), ["grundy", "judge-io"]);
    }
    std::fs::remove_file(sandbox.path("testdata")).unwrap();
    sandbox.xtask("new stones").succeeds();
}

#[test]
#[ignore = "slow: builds, stresses and bundles a new problem"]
fn each_problem_gets_one_crate_of_its_kind() {
    let sandbox = Sandbox::with(&[]);
    let mut tasks = [
        task("A. Stones", "https://judge.example/contest/5/problems#A"),
        task("B. Coins", "https://judge.example/contest/5/problems#B"),
        task("A. Rows", "https://codeforces.com/contest/7/problems"),
        task("B. Guess", "https://codeforces.com/contest/7/problems"),
        task("A. Ряды", "https://mirror.codeforces.com/contest/7/problem/A"),
        task("Football", "https://vjudge.net/problem/POJ-2315"),
    ];
    tasks[0]["input"] = json!({"type": "file", "fileName": "a \"game\".in"});
    tasks[0]["output"] = json!({"type": "file", "fileName": "game.out"});
    tasks[1]["input"] = json!({"type": "regex", "pattern": "coins.*[.]txt"});
    tasks[1]["output"] = json!({"type": "file", "fileName": "../../Cargo.toml"});
    tasks[3]["interactive"] = json!(true);
    if cfg!(windows) {
        tasks[0]["input"]["fileName"] = json!("game.in");
    }
    sandbox.write("contest.json", json!(tasks).to_string());
    let warnings = ["set `input-file`", "set `output-file`", "cf7b is interactive"];
    sandbox.xtask("new --from contest.json").succeeds_with(&warnings);
    sandbox.xtask("new --from contest.json").succeeds_with(&["added 0 of 2"]);

    let crates = ["a-stones", "b-coins", "cf7a", "cf7b", "grundy", "judge-io", "poj2315"];
    assert_eq!(sandbox.list("crates"), crates);
    assert!(sandbox.list("testdata/cf7b").is_empty());
    assert!(sandbox.read("crates/cf7b/src/main.rs").contains(".interactor("));
    assert!(sandbox.read("crates/poj2315/Cargo.toml").contains("judge = \"poj\""));
    assert!(!sandbox.read("crates/b-coins/Cargo.toml").contains("-file"));
    assert!(sandbox.read("crates/a-stones/Cargo.toml").contains("output-file = \"game.out\""));
    for command in ["test a-stones", "stress a-stones --rounds 5", "bundle a-stones"] {
        sandbox.xtask(command).succeeds();
    }
}

#[test]
#[ignore = "slow: builds new problems"]
fn every_field_stays_text() {
    let sandbox = Sandbox::with(&["ccpc-chords"]);
    let hostile = "../../x\"\n[build]\n{name} */ '''\\";
    let tasks = json!([
        task("G. Bob's \"Castle\"", "https://codeforces.com/contest/954/problem/G"),
        task("取石子", "https://www.luogu.com.cn/problem/P2252"),
        task(hostile, "https://example.org/\"\n../"),
        task("2048", ""),
        task("Self", "https://atcoder.jp/contests/abc1/tasks/abc1_a?lang=en"),
        task("Self", "https://judge.example/9"),
        task("Again", "http://codeforces.com/problemset/problem/954/G/?locale=ru"),
        task("连线博弈", "https://qoj.ac/contest/1/problem/14552?v=1"),
    ]);
    sandbox.write("contest.json", format!("\u{FEFF}{tasks}"));
    let chords = sandbox.read("crates/ccpc-chords/Cargo.toml");
    sandbox.xtask("new --from contest.json").succeeds();
    let created = [
        "abc1a",
        "ccpc-chords",
        "cf954g",
        "grundy",
        "judge-io",
        "p2252",
        "problem",
        "self-2",
        "x-build-name",
    ];
    assert_eq!(sandbox.list("crates"), created);
    assert_eq!(
        sandbox.list("testdata/cf954g"),
        ["sample1.in", "sample1.out", "sample2.in", "sample2.out"]
    );
    assert_eq!(sandbox.read("testdata/ccpc-chords/sample2.out"), "true\n");
    assert_eq!(sandbox.read("crates/ccpc-chords/Cargo.toml"), chords);

    let manifest = |name: &str| {
        toml::from_str::<Value>(&sandbox.read(&format!("crates/{name}/Cargo.toml"))).unwrap()
    };
    assert_eq!(manifest("x-build-name")["package"]["description"], hostile);
    assert_eq!(
        manifest("p2252")["package"]["metadata"]["problem"],
        json!({"judge": "luogu", "url": "https://www.luogu.com.cn/problem/P2252", "time-limit-ms": 1500, "memory-limit-mb": 256})
    );
    sandbox.xtask("test x-build-name").succeeds();

    sandbox.write(
        "broken.json",
        json!([task("Fine", "https://poj.org/problem?id=1"), {"name": "No URL"}]).to_string(),
    );
    sandbox.xtask("new --from broken.json").fails_with(&["broken.json", "missing field `url`"]);
    assert_eq!(sandbox.list("crates"), created);
}

#[test]
fn listens_for_a_whole_contest_and_ignores_other_requests() {
    let sandbox = Sandbox::unbuilt(&[]);
    let mut listener = sandbox
        .command("new --listen --port 0")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(listener.stdout.take().unwrap()).lines();
    let greeting = said.next().unwrap().unwrap();
    let addresses: Vec<SocketAddr> =
        greeting.split([' ', ';']).filter_map(|word| word.parse().ok()).collect();
    let has_ipv6 = TcpListener::bind("[::1]:0").is_ok();
    assert_eq!(addresses.len(), 1 + usize::from(has_ipv6));
    let (address, cookie) = (addresses[0], "é".repeat(50_000));
    let post = |origin: &str, length: usize, body: &str| {
        let mut stream = TcpStream::connect(addresses.last().unwrap()).unwrap();
        let request = format!(
            "POST / HTTP/1.1\r\nHost: {address}\r\nCookie: {cookie}\r\nOrigin: {origin}\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        String::from_utf8(status[9..].to_vec()).unwrap()
    };
    let [first, second] = ["A", "B"].map(|letter| {
        let mut task = task(
            &format!("{letter}. Stones"),
            &format!("https://codeforces.com/contest/1/problem/{letter}"),
        );
        task["batch"] = json!({"id": "one", "size": 2});
        task.to_string()
    });
    let extension = "chrome-extension://companion";
    let padded = first.clone() + &" ".repeat(8 << 20);
    assert_eq!(post(extension, padded.len(), &padded), "400");
    assert_eq!(post(extension, 2, "{}"), "400");
    assert_eq!(post("https://example.org", first.len(), &first), "400");
    assert_eq!(sandbox.list("crates"), ["grundy", "judge-io"]);

    // It would be dropped for its silence before the others were served, if it held them up.
    let mut slow = TcpStream::connect(address).unwrap();
    slow.write_all(b"POST / HTTP/1.1\r\n").unwrap();
    assert_eq!([&first, &first].map(|body| post(extension, body.len(), body)), ["200", "200"]);
    write!(slow, "Host: {address}\r\nContent-Length: {}\r\n\r\n{second}", second.len()).unwrap();
    // The reply is not read, as Windows resets the connection of a program that has ended.
    let warnings = Ran::from(listener.wait_with_output().unwrap());
    warnings.succeeds_with(&["over 8 MiB", "no problem", "from a web page"]);
    assert_eq!(sandbox.list("crates"), ["cf1a", "cf1b", "grundy", "judge-io"]);
}

#[test]
fn a_task_can_be_given_a_name() {
    let sandbox = Sandbox::unbuilt(&[]);
    let [one, other] = ["A", "B"].map(|title| task(title, "https://judge.example/1"));
    sandbox.write("both.json", json!([one, other]).to_string());
    sandbox.write("one.json", one.to_string());
    sandbox.xtask("new mine --from both.json").fails_with(&["has 2 problems"]);
    sandbox.xtask("new mine --from one.json").succeeds();
    sandbox.xtask("new again --from one.json").fails_with(&["called `mine` already"]);
    assert_eq!(sandbox.list("crates"), ["grundy", "judge-io", "mine"]);
}

#[test]
#[ignore = "slow: builds a problem twice"]
fn a_limit_of_the_search_skips_a_case_and_a_cycle_stops_it() {
    let (sandbox, main) = (Sandbox::with(&[]), "crates/rows/src/main.rs");
    sandbox.xtask("new rows --heaps").succeeds();
    let run = |option: &str, heap: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(sandbox.path("")).env_remove("CARGO_TARGET_DIR");
        cargo.args(["run", "-q", "--release", "-p", "rows", "--", option]);
        crate::common::feed(&mut cargo, format!("1 1 {heap}").as_bytes())
    };
    sandbox.edit(main, "[1, 3, 4].into_iter().filter(move |&take| take <= heap)", "(1..=heap / 2)");
    run("--brute", "5000").succeeds();
    for (heap, limit) in [("60000", "with_effort"), ("1000000000000000000", "with_budget")] {
        let ran = run("--brute", heap);
        assert_eq!(ran.code, Some(3));
        assert!(ran.stderr.contains("too large") && ran.stderr.contains(limit), "{}", ran.stderr);
    }

    sandbox.edit(main, "heap - take)", "if heap == 30 { heap } else { heap - take })");
    run("--table", "").fails_with(&["fails at 30", "return to position 30"]);
    sandbox.edit(main, "0..=2 * size", "30..=30 + size");
    sandbox.xtask("stress rows").fails_with(&["return to position 30"]);
}
