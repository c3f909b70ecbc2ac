//! Any name that a user gives leads to code that builds.

use crate::programs::{check, Emitted};
use grundy_formula::syntax::is_reserved;
use grundy_formula::{emit, Binary, Definition, Language, Paste, Range, Term, Unary};
use itertools::Itertools;
use std::process::Command;

/// A function with this name, or with a parameter of this name, that needs helpers and a variable.
fn paste(name: &str, parameter: &str) -> Paste {
    let part = Term::Variable(0).under(Unary::Popcount).with(Binary::Min, 9);
    Paste {
        definition: Definition::new(name, &[parameter], part.with(Binary::Multiply, &part)),
        domain: vec![Range::NATURAL],
        largest_argument: i64::MAX as u64,
        is_signed: false,
        comment: String::new(),
    }
}

/// The name that the last function of the code got.
fn given_name(code: &str) -> &str {
    let head =
        code.lines().rfind(|line| line.contains('(') && line.starts_with(char::is_alphabetic));
    head.unwrap().split('(').next().unwrap().rsplit(' ').next().unwrap()
}

fn check_words(language: Language, words: &str) {
    let pastes = words.split(' ').flat_map(|word| [paste(word, "n"), paste("sg", word)]);
    let emitted = pastes.map(|paste| {
        let code = emit(language, &[paste]).unwrap();
        Emitted { name: given_name(&code).into(), code, calls: vec![(vec![7], Some(9))] }
    });
    check(language, &emitted.collect_vec());
}

#[test]
fn keywords_and_the_names_of_helpers_work_in_rust() {
    check_words(Language::Rust, "type self Self loop None u64 smaller Heap TABLE main π _x");
}

#[test]
#[ignore = "needs python3"]
fn keywords_and_the_names_of_helpers_work_in_python() {
    check_words(Language::Python, "def lambda None int bin math smaller sg_popcount print π");
}

#[test]
#[ignore = "needs g++"]
fn every_name_of_the_standard_library_works_in_cpp() {
    let folder = tempfile::tempdir().unwrap();
    let gcc = |source: &str, arguments: &[&str]| {
        std::fs::write(folder.path().join("main.cpp"), source).unwrap();
        let output = Command::new("g++")
            .args(arguments)
            .arg("main.cpp")
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let header = "#include <bits/stdc++.h>\nusing namespace std;\n";
    for standard in ["-std=gnu++98", "-std=gnu++20"] {
        let library = gcc(header, &[standard, "-E", "-dD", "-P"]);
        let words = library.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_');
        let words = words
            .filter(|word| word.starts_with(char::is_alphabetic) && !is_reserved(word))
            .unique();
        let mut source = header.to_owned();
        let mut names: Vec<String> = Vec::new();
        for (index, word) in words.enumerate() {
            let plain = |name: &str, parameter: &str| {
                let definition = Definition::new(name, &[parameter], Term::Variable(0));
                emit(Language::Cpp, &[Paste { definition, ..paste("", "") }]).unwrap()
            };
            let code = plain(word, "n0");
            if !names.iter().any(|name| name == given_name(&code)) {
                names.push(given_name(&code).into());
                source += &code;
            }
            source += &plain(&format!("takes{index}"), word);
        }
        // A call with an `int` must reach our function, and no other of that name.
        let calls = names.iter().map(|name| format!("ours({name}(1));\n")).join("");
        source += &format!("template <class T> void ours(T x) {{ x.no(); }}\nvoid ours(unsigned long long) {{}}\nvoid calls() {{\n{calls}}}");
        assert!(names.len() > 2000);
        gcc(&source, &[standard, "-fsyntax-only"]);
    }
}
