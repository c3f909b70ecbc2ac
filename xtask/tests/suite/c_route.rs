//! C bundles, under every compiler that they are promised to suit.
//!
//! Each file in `programs/` is ordinary Rust, whose first line gives its input.

#![cfg(target_os = "linux")]

use crate::common::{
    cases, check_solution, feed, plain_problems, root, solver, spawn_piped, xtask, Ran, Sandbox,
};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

const COMPILERS: [&str; 5] = [
    "gcc -std=c89 -m32 -O2 -pedantic-errors -Wno-long-long",
    "g++ -x c++ -std=c++98 -m32 -pedantic-errors -Wno-long-long",
    "g++ -x c++ -std=c++17 -O2",
    "gcc -fsanitize=undefined,address -fno-sanitize-recover=all",
    "i686-w64-mingw32-gcc -std=c89 -O2",
];

/// A C file, compiled without a warning.
struct Build {
    line: &'static str,
    executable: PathBuf,
    _folder: tempfile::TempDir,
}

impl Build {
    fn of(source: &str, line: &'static str) -> Self {
        assert!(source.is_ascii() && source.lines().all(|line| line.len() < 500));
        let folder = tempfile::tempdir().unwrap();
        let (file, executable) = (folder.path().join("main.c"), folder.path().join("main.exe"));
        std::fs::write(&file, source).unwrap();
        let (compiler, flags) = line.split_once(' ').unwrap();
        let mut command = Command::new(compiler);
        command.args(flags.split(' ')).arg(&file).arg("-o").arg(&executable);
        let ran = Ran::from(command.output().unwrap());
        assert_eq!((ran.code, &*ran.stderr), (Some(0), ""), "{line}");
        Self { line, executable, _folder: folder }
    }

    fn is_for_windows(&self) -> bool {
        self.line.contains("mingw")
    }

    fn command(&self) -> Command {
        if !self.is_for_windows() {
            return Command::new(&self.executable);
        }
        let mut wine = Command::new("wine");
        let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine");
        wine.arg(&self.executable).env("WINEPREFIX", prefix);
        wine.env("WINEARCH", "win32").env("WINEDEBUG", "-all");
        wine
    }

    /// The exit status and the output. On Windows, lines end in CRLF both ways.
    fn run(&self, input: &str) -> (Option<i32>, String) {
        let line_end = if self.is_for_windows() { "\r\n" } else { "\n" };
        let ran = feed(&mut self.command(), input.replace('\n', line_end).as_bytes());
        (ran.code, ran.stdout.replace(line_end, "\n"))
    }
}

/// A workspace whose package `programs` has these binaries.
fn sandbox(programs: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    let manifest = "[package]\nname = \"programs\"\nedition = \"2021\"\n[dependencies]\n\
        judge-io.workspace = true\nproconio.workspace = true\n";
    sandbox.write("crates/programs/Cargo.toml", manifest);
    for (name, source) in programs {
        sandbox.write(&format!("crates/programs/src/bin/{name}.rs"), source);
    }
    sandbox
}

fn bundle(sandbox: &Sandbox, name: &str) -> Ran {
    sandbox.xtask(&format!("bundle {name} --judge poj -o -"))
}

#[test]
#[ignore = "needs rust-src, 32-bit gcc and g++, MinGW and Wine"]
fn the_problems_suit_old_compilers() {
    for problem in plain_problems() {
        let is_for_c = matches!(problem.judge.as_deref(), Some("poj" | "hdu"));
        // The core problems are tried whatever their judge, as they make larger programs.
        let is_core = crate::common::is_core(&problem.name);
        if !(is_for_c || is_core) || !problem.has("--generate") {
            continue;
        }
        let problem = problem.name.as_str();
        let source = xtask(&format!("bundle {problem} --judge poj --no-test -o -")).succeeds();
        assert!(source.starts_with(&format!("/* Generated from Rust: the crate {problem}")));
        assert!(["%ll", "%I64", "stdint", "__asm"].iter().all(|word| !source.contains(word)));
        if is_for_c && is_core {
            assert!(source.len() <= 30 << 10, "{problem} takes {} bytes", source.len());
        }

        let mut generator = Command::new(solver(problem));
        let generated = feed(generator.args(["--generate", "1", "100", "3000"]), b"").succeeds();
        let native = feed(&mut Command::new(solver(problem)), generated.as_bytes()).succeeds();
        for build in COMPILERS.map(|line| Build::of(&source, line)) {
            assert!(
                build.run(&generated) == (Some(0), native.clone()),
                "{problem}: {}",
                build.line
            );
            if !build.is_for_windows() {
                check_solution(problem, &build.executable);
            }
        }
    }
}

#[test]
#[ignore = "needs rust-src, 32-bit gcc and g++, MinGW and Wine"]
fn ordinary_programs_do_what_they_do_natively() {
    let sandbox = sandbox(&[]);
    for entry in std::fs::read_dir(root().join("xtask/tests/programs")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let program = std::fs::read_to_string(&path).unwrap();
        let first_line = program.lines().next().unwrap();
        let input = first_line.strip_prefix("//! input:").unwrap().replace("\\n", "\n");
        sandbox.write(&format!("crates/programs/src/bin/{name}.rs"), &program);

        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(sandbox.path("")).env_remove("CARGO_TARGET_DIR");
        let native = feed(cargo.args(["run", "-q", "--release", "--bin", name]), input.as_bytes());
        assert!(!native.stdout.is_empty(), "{name}: {}", native.stderr);
        let source = bundle(&sandbox, name).succeeds();
        for build in COMPILERS.map(|line| Build::of(&source, line)) {
            let expected = (native.code, native.stdout.clone());
            assert_eq!(build.run(&input), expected, "{name}: {}", build.line);
        }
    }
}

#[test]
#[ignore = "needs rust-src, 32-bit gcc and g++, MinGW and Wine"]
fn an_answer_comes_before_the_next_question() {
    let with_std = r#"fn main() {
        for line in std::io::stdin().lines() { println!("{}", line.unwrap().len()); }
    }"#;
    let with_judge_io = r#"fn main() {
        judge_io::Cases::UntilEnd.each(|input| {
            proconio::input! { from input, word: String }
            judge_io::answer(word.len());
        });
    }"#;
    let programs = [("with_std", with_std), ("with_judge_io", with_judge_io)];
    let sandbox = sandbox(&programs);
    for (name, _) in programs {
        let source = bundle(&sandbox, name).succeeds();
        for build in [COMPILERS[0], COMPILERS[4]].map(|line| Build::of(&source, line)) {
            let mut child = spawn_piped(&mut build.command());
            let mut questions = child.stdin.take().unwrap();
            let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
            for word in ["ab", "cdefg"] {
                writeln!(questions, "{word}").unwrap();
                assert_eq!(answers.next().unwrap().unwrap(), word.len().to_string());
            }
            drop(questions);
            assert!(child.wait().unwrap().success());
        }
    }
}

#[test]
#[ignore = "needs rust-src and a C compiler"]
fn what_c_cannot_have_is_refused_by_name_and_line() {
    let sandbox = sandbox(&[]);
    for (call, name) in [
        ("std::fs::File::open(\"a\").is_ok()", "`std::fs::File::open`"),
        ("std::fs::write(\"a\", \"b\").is_ok()", "`std::fs::write`"),
        ("std::sync::mpsc::channel::<u8>().1.recv().is_ok()", "`std::sync::mpsc::channel`"),
        ("std::process::Command::new(\"ls\").status().is_ok()", "`std::process::Command`"),
        ("std::panic::catch_unwind(|| [true][n as usize]).is_ok()", "`std::panic::catch_unwind`"),
        ("{ std::panic::set_hook(Box::new(|_| ())); true }", "`std::panic::set_hook`"),
        ("std::thread::spawn(move || [true][n as usize]).join().is_ok()", "`.join().unwrap()`"),
        ("{ let _ = std::thread::spawn(|| ()).join(); true }", "`.join().unwrap()`"),
        (
            "std::thread::scope(|all| all.spawn(|| true).join().unwrap_or(false))",
            "`.join().unwrap()`",
        ),
    ] {
        let program = format!(
            "fn main() {{\n    proconio::input! {{ n: u8 }}\n    println!(\"{{}}\", n == 77 && {call});\n}}"
        );
        sandbox.write("crates/programs/src/bin/rare.rs", program);
        bundle(&sandbox, "rare").fails_with(&[name, "rare.rs:3"]);
    }
}

#[test]
#[ignore = "needs rust-src and a C compiler"]
fn a_new_problem_has_room_and_is_tried_on_its_largest_input() {
    let sandbox = Sandbox::with(&[]);
    sandbox.xtask("new stones --heaps").succeeds();
    let ran = bundle(&sandbox, "stones");
    assert!(ran.stderr.contains("runs 1 input without an answer"), "{}", ran.stderr);
    let source = ran.succeeds();
    assert!(source.len() <= 28 << 10, "{} bytes", source.len());
}

#[test]
#[ignore = "needs rust-src and a C compiler"]
fn older_code_keeps_its_order_of_drops_beside_edition_2024() {
    let sandbox = Sandbox::lone("", "fn main() { old::run() }");
    sandbox.edit("lone/Cargo.toml", "\"2021\"", "\"2024\"\n[dependencies]\nold.path = \"../old\"");
    sandbox.write("old/Cargo.toml", "[package]\nname = \"old\"\nedition = \"2021\"");
    let loud =
        "struct Loud;\nimpl Drop for Loud { fn drop(&mut self) { println!(\"dropped\") } }\n\
        impl Loud { fn none(&self) -> Option<()> { None } }\n";
    let choice = "pub fn run() { if let Some(()) = Loud.none() {} else { println!(\"else\") }; }";
    sandbox.write("old/src/lib.rs", format!("{loud}{choice}"));
    sandbox.case("one", "", Some("else\ndropped"));
    bundle(&sandbox, "lone").succeeds_with(&["passes its one case"]);
    sandbox.write(
        "old/src/lib.rs",
        format!("{loud}pub fn run() {{ println!(\"{{:?}}\", {{ Loud.none() }}); }}"),
    );
    bundle(&sandbox, "lone").fails_with(&["could behave differently", "lib.rs:4"]);
}

#[test]
#[ignore = "needs rust-src"]
fn a_file_that_is_too_large_lists_its_parts() {
    let program = r#"fn main() { proconio::input! { x: f64 } println!("{x} {x:.3}"); }"#;
    let sandbox = sandbox(&[("reals", program)]);
    let manifest =
        sandbox.read("Cargo.toml") + "\n[workspace.metadata.judges.poj]\nsource-limit = 20000\n";
    sandbox.write("Cargo.toml", manifest);
    let parts =
        ["over the limit", "  programs", "largest functions", "parsing floats are the cause"];
    bundle(&sandbox, "reals").fails_with(&parts);
}

#[test]
#[ignore = "needs rust-src and a C compiler"]
fn judges_without_rust_get_c() {
    let report = xtask("bundle hdu-domination").succeeds();
    let passes = format!("passes {} cases", cases("hdu-domination").len());
    let lines: Vec<&str> = report.lines().collect();
    assert!(lines.iter().all(|line| line.contains(&passes)), "{report}");
    assert!(lines[0].contains(".rs: ") && lines[1].contains(".c: "), "{report}");
    for example in ["poj2311", "poj2960", "poj2975"] {
        xtask(&format!("bundle {example}")).succeeds_with(&[&format!("{example}.c: ")]);
    }
}

#[test]
#[ignore = "needs rust-src and a C compiler"]
fn rand_works_with_a_seed_and_says_so_without_one() {
    for (version, draw, unseeded) in
        [("0.8", "gen_range", "thread_rng"), ("0.9", "random_range", "rng")]
    {
        let program = |generator: &str| {
            format!("use rand::*;\nfn main() {{ println!(\"{{}}\", {generator}.{draw}(0..1_u64 << 50)) }}")
        };
        let metadata = format!("[dependencies]\nrand = '{version}'");
        let sandbox = Sandbox::lone(&metadata, &program("rngs::StdRng::seed_from_u64(1)"));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet"]).current_dir(sandbox.path("")).env_remove("CARGO_TARGET_DIR");
        sandbox.case("one", "", Some(&feed(&mut cargo, b"").succeeds()));
        sandbox.xtask("bundle --judge hdu").succeeds_with(&["lone.c", "passes its one case"]);
        sandbox.write("lone/src/main.rs", program(&format!("{unseeded}()")));
        sandbox.xtask("bundle --judge hdu").fails_with(&["`getrandom`", "seed_from_u64"]);
    }
}
