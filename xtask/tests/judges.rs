//! A workspace's own judges, the judge's version of Rust, and the layouts of Cargo's folders.

mod common;

use common::{Ran, Sandbox};

const PLAIN: &str = "fn main() { println!(\"1\") }";
const TOO_NEW: &str = "fn main() {\n    println!(\"{}\", 4_u32.isqrt())\n}";

fn with_judges(tables: &str, main: &str) -> Sandbox {
    let sandbox = Sandbox::lone("", main);
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + tables);
    sandbox
}

#[test]
fn a_workspace_adjusts_a_judge_and_defines_its_own() {
    let tables = r#"
        [workspace.metadata.judges.codeforces]
        source-limit = 20
        [workspace.metadata.judges.school]
        flags = ["--cfg", "SCHOOL"]
        source-limit = 150
        counts-characters = true
    "#;
    let main = format!("// {}\nfn main() {{ println!(\"{{}}\", cfg!(SCHOOL)) }}", "é".repeat(30));
    let sandbox = with_judges(tables, &main);
    sandbox.case("1", "", Some("true"));
    sandbox.xtask("test --judge school").succeeds_with(&["AC"]);
    sandbox.xtask("bundle --judge school").succeeds_with(&["of 150 characters for school"]);
    sandbox.xtask("bundle --judge codeforces").fails_with(&["over the limit of 20"]);
    sandbox.xtask("bundle --judge nowhere").fails_with(&["`nowhere`", "school", "kattis"]);
}

#[test]
fn a_mistake_in_a_judge_is_named_to_those_who_ask_for_it() {
    for (keys, words) in [
        ("rust = \"latest\"", "no version of Rust"),
        ("edition = \"2021\"", "unknown field `edition`"),
        ("crates = { rand = \"new\" }", "`new` is no version"),
        ("stack-mib = -1", "must be positive"),
    ] {
        let sandbox = with_judges(&format!("[workspace.metadata.judges.school]\n{keys}"), PLAIN);
        let place = "[workspace.metadata.judges.school]";
        sandbox.xtask("bundle --judge school").fails_with(&[place, words]);
        sandbox.xtask("bundle").succeeds();
    }
    let sandbox = with_judges("[workspace.metadata.judges.\"../up\"]", PLAIN);
    sandbox.xtask("bundle --judge ../up").fails_with(&["only letters"]);
}

#[test]
fn the_judges_crates_are_found_in_any_layout() {
    let sandbox =
        Sandbox::lone("", "fn main() { println!(\"{}\", itertools::join([1, 2], \"\")) }");
    sandbox.write(
        "lone/Cargo.toml",
        sandbox.read("lone/Cargo.toml") + "\n[dependencies]\nitertools = \"0.14\"",
    );
    sandbox.case("1", "", Some("12"));
    let version = Ran::from(std::process::Command::new("rustc").arg("-vV").output().unwrap());
    let host = version.stdout.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let mut command = sandbox.command("bundle --judge atcoder -o -");
    // This lets a stable Cargo use what is still unstable.
    command.envs([("RUSTC_BOOTSTRAP", "1"), ("CARGO_BUILD_TARGET", host)]);
    command.env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true");
    command.env("CARGO_UNSTABLE_NO_EMBED_METADATA", "true");
    assert!(!Ran::from(command.output().unwrap()).succeeds().contains("mod itertools"));
}

/// Bundles for a judge with Rust 1.70, with these scripts ahead of the real programs.
#[cfg(unix)]
fn bundle_with_scripts(main: &str, scripts: &[(&str, &str)]) -> Ran {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = with_judges("", main);
    for (name, script) in scripts {
        let path = format!("bin/{name}");
        sandbox.write(&path, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(sandbox.path(&path), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    sandbox.command("bundle --judge codingame").env("PATH", path).output().unwrap().into()
}

#[test]
#[cfg(unix)]
fn a_version_that_nothing_can_check_is_mentioned() {
    let ran = bundle_with_scripts(TOO_NEW, &[("rustup", "exit 1"), ("clippy-driver", "exit 1")]);
    assert!(ran.stderr.contains("not checked against codingame's Rust 1.70"), "{}", ran.stderr);
    ran.succeeds();
}

#[test]
#[cfg(unix)]
#[ignore = "needs Rust 1.70, named by OLD_RUSTC"]
fn the_judges_own_version_is_used_if_rustup_has_it() {
    let rustup = "[ $1 = which ] && echo \"$OLD_RUSTC\" || echo 1.70.0-any-host";
    let scripts = [("rustup", rustup), ("clippy-driver", "exit 1")];
    bundle_with_scripts(TOO_NEW, &scripts).fails_with(&["Rust 1.70", "isqrt", "main.rs:2"]);
    let newer_syntax = "fn main() { println!(\"{}\", const { 1 }) }";
    bundle_with_scripts(newer_syntax, &scripts).fails_with(&["Rust 1.70", "main.rs:1"]);
    assert_eq!(bundle_with_scripts(PLAIN, &scripts).stderr, "");
}
