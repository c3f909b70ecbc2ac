//! A workspace's own judges, the judge's version of Rust, and the layouts of Cargo's folders.

use crate::common::{Ran, Sandbox};

const PLAIN: &str = "fn main() { println!(\"1\") }";
#[cfg(unix)]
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
#[ignore = "slow: builds the judge's crates"]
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
    let sandbox = with_judges("", main);
    for (name, script) in scripts {
        sandbox.script(&format!("bin/{name}"), script);
    }
    sandbox
        .command("bundle --judge codingame")
        .env("PATH", path_in(&sandbox))
        .output()
        .unwrap()
        .into()
}

#[cfg(unix)]
fn path_in(sandbox: &Sandbox) -> String {
    format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap())
}

#[test]
#[cfg(unix)]
fn the_last_line_says_what_was_not_checked() {
    let last_line = |ran: Ran| ran.succeeds().lines().last().unwrap().to_owned();
    let line = last_line(bundle_with_scripts(
        TOO_NEW,
        &[("rustup", "exit 1"), ("clippy-driver", "exit 1")],
    ));
    assert!(line.contains("not checked: the standard library of codingame's Rust 1.70"), "{line}");
    let line = last_line(bundle_with_scripts(PLAIN, &[("rustup", "exit 1")]));
    assert!(line.contains("not checked: what only codingame's Rust 1.70 itself"), "{line}");
    let line = last_line(with_judges("", PLAIN).xtask("bundle --judge dmoj"));
    assert!(line.contains("not checked: dmoj's version of Rust"), "{line}");
}

#[test]
fn a_nightly_feature_passes_only_if_nothing_needs_it() {
    let sandbox =
        with_judges("", "#![feature(iter_intersperse)]\nfn main() {\n    println!(\"1\")\n}");
    // With this, any compiler is a nightly one.
    let bundle =
        || Ran::from(sandbox.command("bundle -o -").env("RUSTC_BOOTSTRAP", "1").output().unwrap());
    assert!(!bundle().succeeds().contains("feature"));
    sandbox.edit("lone/src/main.rs", "\"1\"", "\"{}\", (0..2).intersperse(7).count()");
    bundle().fails_with(&["iter_intersperse", "main.rs:3", "stable"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs Rust 1.70, named by OLD_RUSTC"]
fn an_old_pinned_toolchain_is_named() {
    let sandbox = with_judges("", PLAIN);
    sandbox.edit("lone/Cargo.toml", "[package]", "[package]\nversion = \"0.1.0\"");
    let old = std::path::PathBuf::from(std::env::var("OLD_RUSTC").expect("OLD_RUSTC"));
    sandbox.script("bin/rustup", "echo \"1.70.0 (overridden by 'here/rust-toolchain.toml')\"");
    let bundle = |judge: &str| {
        let mut command = sandbox.command(&format!("bundle --no-test --judge {judge}"));
        command
            .env("PATH", path_in(&sandbox))
            .env("RUSTC", &old)
            .env("CARGO", old.with_file_name("cargo"));
        Ran::from(command.output().unwrap())
    };
    for judge in ["atcoder", "hdu"] {
        bundle(judge).fails_with(&[
            "uses Rust 1.70",
            "here/rust-toolchain.toml",
            "RUSTUP_TOOLCHAIN=stable",
        ]);
    }
    bundle("codeforces").succeeds();
}

#[test]
fn offline_the_local_crates_are_bundled() {
    // No machine has this version, and an offline one cannot ask for it.
    let tables = "[workspace.metadata.judges.atcoder.crates]\neither = \"1.999.0\"";
    let sandbox = with_judges(tables, "fn main() { println!(\"{}\", either::Left::<u8, u8>(1)) }");
    sandbox.write(
        "lone/Cargo.toml",
        sandbox.read("lone/Cargo.toml") + "\n[dependencies]\neither = \"1\"",
    );
    sandbox.case("1", "", Some("1"));
    let mut command = sandbox.command("bundle --judge atcoder -o -");
    Ran::from(command.env("CARGO_NET_OFFLINE", "true").output().unwrap()).succeeds_with(&[
        "this machine's crates are bundled",
        "mod either",
        "passes its one case",
    ]);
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
    assert!(!bundle_with_scripts(PLAIN, &scripts).succeeds().contains("not checked"));
}
