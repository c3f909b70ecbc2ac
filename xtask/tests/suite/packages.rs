//! Choosing a package and its features, and running no program but the user's.

use crate::common::{Ran, Sandbox};

fn package(name: &str, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n{rest}")
}

#[test]
fn the_current_package_wins_when_binaries_share_a_name() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "Cargo.toml",
        "[workspace]\nmembers = [\"one\", \"two\", \"lone\"]\nresolver = \"2\"",
    );
    for (name, binaries) in [("one", &["a", "b"][..]), ("two", &["a", "b"]), ("lone", &["a"])] {
        sandbox.write(&format!("{name}/Cargo.toml"), package(name, ""));
        for binary in binaries {
            let main = format!("fn main() {{ println!(\"{name} {binary}\") }}");
            sandbox.write(&format!("{name}/src/bin/{binary}.rs"), main);
        }
        let cases =
            if name == "lone" { "testdata/lone".into() } else { format!("testdata/{name}/a") };
        sandbox.write(&format!("{cases}/1.in"), "");
        sandbox.write(&format!("{cases}/1.out"), format!("{name} a"));
    }
    for name in ["one", "two", "lone"] {
        let words = [&format!("\"{name} a\""), "passes its one case"];
        sandbox.xtask_in(&format!("{name}/src"), "bundle a -o -").succeeds_with(&words);
        sandbox.xtask_in("one", &format!("bundle a -p {name} -o -")).succeeds_with(&words);
    }
    sandbox.xtask("test a --manifest-path two/Cargo.toml").succeeds_with(&["1 passed"]);
    sandbox.xtask("test one two lone").succeeds_with(&["3 passed"]);
    for command in ["bundle a", "test b", "stress a"] {
        sandbox.xtask(command).fails_with(&["go by", "-p one"]);
    }
    sandbox.xtask("test").succeeds_with(&["3 passed"]);
    sandbox.xtask("bundle").succeeds();
    for name in ["one", "two", "lone"] {
        assert!(sandbox.read(&format!("target/bundle/{name}/a.rs")).contains(&format!("{name} a")));
    }
    sandbox.xtask("test -p three").fails_with(&["`three`", "lone, one, two"]);
}

#[test]
fn features_are_chosen_by_option_or_by_metadata() {
    let main = "fn main() { println!(\"{} {}\", cfg!(feature = \"local\"), lone_helper()) }\n\
        #[cfg(feature = \"fast\")] fn lone_helper() -> u8 { fast::VALUE }\n\
        #[cfg(not(feature = \"fast\"))] fn lone_helper() -> u8 { 0 }";
    let sandbox = Sandbox::lone("", main);
    sandbox.write("fast/Cargo.toml", package("fast", ""));
    sandbox.write("fast/src/lib.rs", "pub const VALUE: u8 = 7;");
    let features = "[features]\ndefault = ['local']\nlocal = []\n[dependencies]\nfast = { path = '../fast', optional = true }";
    for (metadata, options, answer) in [
        ("", "", "true 0"),
        ("", "--no-default-features --features fast", "false 7"),
        ("no-default-features = true\nfeatures = ['fast']", "", "false 7"),
        ("no-default-features = true", "--features fast,local", "true 7"),
    ] {
        sandbox.set_metadata(&format!("{metadata}\n{features}"));
        sandbox.case("one", "", Some(answer));
        for command in ["test", "bundle"] {
            sandbox.xtask(&format!("{command} lone {options}")).succeeds();
        }
    }
    sandbox.xtask("bundle lone --features slow").fails_with(&["slow"]);
}

fn printing(text: &str) -> String {
    format!("fn main() {{ println!(\"{text}\") }}")
}

#[test]
fn a_name_does_not_depend_on_the_other_binaries() {
    let sandbox = Sandbox::empty();
    let tables = "[workspace]\n[package.metadata.problems.round]\nignore-case = true";
    sandbox.write("Cargo.toml", package("round", tables));
    sandbox.write("src/bin/a.rs", printing("NO"));
    for (case, answer) in [("a/own", "yes"), ("round/old", "no")] {
        sandbox.write(&format!("testdata/{case}.in"), "");
        sandbox.write(&format!("testdata/{case}.out"), answer);
    }
    for command in ["test", "test a", "test round", "test --cases testdata"] {
        sandbox.xtask(command).fails_with(&["WA   own", "AC   old"]);
    }
    sandbox.xtask("bundle a").fails_with(&["a.rs: WA"]);

    sandbox.write("src/bin/b.rs", printing("b"));
    sandbox.xtask("test a").fails_with(&["problems.round", "any of its binaries"]);
    sandbox.edit("Cargo.toml", "problems.round", "problems.a");
    sandbox.xtask("bundle a").fails_with(&["old.in could be a case of any binary"]);
    std::fs::rename(sandbox.path("testdata/round"), sandbox.path("moved")).unwrap();
    std::fs::create_dir(sandbox.path("testdata/round")).unwrap();
    std::fs::rename(sandbox.path("moved"), sandbox.path("testdata/round/a")).unwrap();
    sandbox.xtask("test a").fails_with(&["WA   own", "AC   old"]);
}

#[test]
fn a_shared_target_folder_never_runs_another_workspaces_program() {
    let sandbox = Sandbox::empty();
    for day in ["monday", "tuesday"] {
        let dependency = "[dependencies]\nword.path = 'word'";
        sandbox.write(&format!("{day}/Cargo.toml"), package("sol", dependency));
        let main = format!("fn main() {{ println!(\"{day} {{}}\", word::WORD) }}");
        sandbox.write(&format!("{day}/src/main.rs"), main);
        sandbox.write(&format!("{day}/word/Cargo.toml"), package("word", ""));
        sandbox
            .write(&format!("{day}/word/src/lib.rs"), format!("pub const WORD: &str = {day:?};"));
        sandbox.write(&format!("{day}/testdata/sol/1.in"), "");
        sandbox.write(&format!("{day}/testdata/sol/1.out"), format!("{day} {day}"));
    }
    for (day, words) in [
        ("tuesday", "test"),
        ("monday", "test"),
        ("tuesday", "bundle"),
        ("monday", "bundle"),
        ("tuesday", "test"),
    ] {
        let mut command = sandbox.command(words);
        command.current_dir(sandbox.path(day)).env("CARGO_TARGET_DIR", sandbox.path("shared"));
        Ran::from(command.output().unwrap()).succeeds();
    }
}

#[test]
fn a_build_during_a_test_does_not_replace_the_program() {
    let sandbox = Sandbox::empty();
    // The first case has the other package built, in the middle of the test.
    let interloper = format!(
        "fn main() {{
            if std::io::stdin().lines().count() > 0 {{
                let mut other = std::process::Command::new({:?});
                assert!(other.arg(\"test\").current_dir({:?}).output().unwrap().status.success());
            }}
            println!(\"left\")
        }}",
        env!("CARGO_BIN_EXE_xtask"),
        sandbox.path("right")
    );
    for (name, main) in [("left", interloper), ("right", printing("right"))] {
        let limit = "[package.metadata.problem]\ntime-limit-ms = 100000";
        sandbox.write(&format!("{name}/Cargo.toml"), package(name, limit));
        sandbox.write(&format!("{name}/src/bin/a.rs"), main);
        for (case, input) in [("1", "build"), ("2", "")] {
            sandbox.write(&format!("{name}/testdata/a/{case}.in"), input);
            sandbox.write(&format!("{name}/testdata/a/{case}.out"), name);
        }
    }
    let mut command = sandbox.command("test");
    command.current_dir(sandbox.path("left")).env("CARGO_TARGET_DIR", sandbox.path("shared"));
    Ran::from(command.output().unwrap()).succeeds_with(&["2 passed"]);
}

#[test]
fn a_bundle_never_replaces_a_file_of_another_problem() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", package("round", "[workspace]\nmembers = ['other']"));
    sandbox.write(
        "other/Cargo.toml",
        package("other", "[package.metadata.problem]\nchecker = './check 1'"),
    );
    sandbox.write("src/bin/a.rs", printing("a"));
    let broken =
        "mod part; mod outer { pub mod inner; } #[path = \"../../far.rs\"] mod far; fn main( {";
    sandbox.write("src/bin/b/main.rs", broken);
    sandbox.write("src/bin/b/part.rs", "mod deep; const T: &str = include_str!(\"table.txt\");");
    let plain = [
        "src/bin/b/part/deep.rs",
        "src/bin/b/outer/inner.rs",
        "src/bin/b/table.txt",
        "src/far.rs",
        "tests/own.rs",
        "other/src/main.rs",
        "other/check",
        "other/generate.py",
        "testdata/b/1.in",
        "testdata/gone/in/1.txt",
    ];
    plain.iter().for_each(|path| sandbox.write(path, "// Mine."));
    for path in plain.iter().chain(&["src/bin/b/main.rs", "src/bin/b/part.rs", "other/Cargo.toml"])
    {
        let before = sandbox.read(path);
        sandbox.xtask(&format!("bundle a -o {path}")).fails_with(&["will not overwrite"]);
        assert_eq!(sandbox.read(path), before);
    }
    for _ in 0..2 {
        sandbox.xtask("bundle a -o part.rs").succeeds();
    }
}
