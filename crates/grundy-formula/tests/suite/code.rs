//! Emitted code gives the values of its term, in every language.

use crate::programs::{check, Emitted};
use crate::random::{points, term, Random, NAMES};
use grundy_formula::{emit, parse_formulas, Definition, Fault, Head, Language, Paste, Range, Term};
use itertools::Itertools;
use rand::SeedableRng;

fn paste(term: Term) -> Paste {
    Paste {
        definition: Definition::new("sg", &NAMES, term),
        domain: vec![Range::NATURAL; 2],
        largest_argument: i64::MAX as u64,
        is_signed: false,
        comment: String::new(),
    }
}

fn written(text: &str) -> Paste {
    paste(parse_formulas(text, &[Head::new("f", &NAMES)]).unwrap().remove(0).1)
}

fn check_terms(language: Language) {
    let mut random = Random::seed_from_u64(1);
    let mut pastes = [
        "2 ** a",
        "a ** b",
        "a * b - b",
        "3 * a < 2 * b",
        "isqrt(5 * a * a) / 4",
        "isqrt(1023 * a * a) % 1000",
        "isqrt(4 * a * a) - a",
        "(1 + (a < a)) >> b",
        "(a + isqrt(5 * a * a)) / 2 != b",
        "b * b > a * b + a * a",
        "if b == 1 then 0 else unknown",
        "f(a, b) = if a < 2 then a else f(a - 1, b) + f(a - 2, b)",
        "f(a, b) = if b == 0 or a % b == 0 then a else f(a - a / b - 1, b)",
    ]
    .map(written)
    .to_vec();
    pastes.extend((0..500).map(|index| Paste {
        is_signed: index % 2 == 0,
        ..paste(term(&mut random, 1 + index % 4))
    }));
    let mut all: Vec<Emitted> = Vec::new();
    for paste in pastes {
        let expected = |at: Vec<u64>| match paste.definition.term.value(&at) {
            Ok(value) if value >= 0 || paste.is_signed => Some((at, Some(value))),
            Err(Fault::Unknown) => Some((at, None)),
            _ => None,
        };
        let calls = points(&mut random).into_iter().filter_map(expected).collect_vec();
        if let (Ok(code), false) = (emit(language, &[paste]), calls.is_empty()) {
            all.push(Emitted { name: "sg".into(), code, calls });
        }
    }
    assert!(all.len() > 400, "only {} terms have code", all.len());
    check(language, &all);
}

#[test]
#[ignore = "slow: compiles 500 functions"]
fn random_terms_run_in_rust() {
    check_terms(Language::Rust);
}

#[test]
#[ignore = "needs g++ with sanitizers and -m32"]
fn random_terms_run_in_cpp() {
    check_terms(Language::Cpp);
}

#[test]
#[ignore = "needs python3"]
fn random_terms_run_in_python() {
    check_terms(Language::Python);
}

#[test]
fn plain_formulas_get_plain_code() {
    let code = |language, text: &str| emit(language, &[written(text)]).unwrap();
    assert_eq!(code(Language::Rust, "a ^ b"), "fn sg(a: u64, b: u64) -> u64 {\n    a ^ b\n}\n");
    assert_eq!(code(Language::Python, "a / (b + 1)"), "def sg(a, b):\n    return a // (b + 1)\n");
    assert!(code(Language::Cpp, "3 * a < 2 * b").lines().count() <= 5);
}

#[test]
fn a_bound_on_an_argument_is_checked_if_that_keeps_the_code_narrow() {
    let domain = vec![Range::NATURAL, Range::new(1, 3)];
    let code = emit(Language::Rust, &[Paste { domain, ..written("a / (b * b) % 2") }]).unwrap();
    assert!(code.contains("b <= 3") && !code.contains("i128"), "{code}");
}

#[test]
fn a_step_that_no_type_holds_is_refused() {
    let pastes = [written("a * a * a % (b + 1)")];
    assert!(emit(Language::Rust, &pastes).is_err() && emit(Language::Cpp, &pastes).is_err());
    assert!(emit(Language::Python, &pastes).is_ok());
}
