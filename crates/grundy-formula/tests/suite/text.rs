//! What is printed reads back, and what people type is read or refused by name.

use crate::random::{points, term, Random, NAMES};
use grundy_formula::{parse_formulas, Definition, Fault, Head, Term};
use rand::SeedableRng;

fn parsed(text: &str) -> Term {
    let heads = [Head::new("f", &NAMES)];
    parse_formulas(text, &heads).unwrap_or_else(|error| panic!("{error}")).remove(0).1
}

fn printed(term: &Term) -> String {
    Definition::new("f", &NAMES, term.clone()).text()
}

#[test]
fn every_printed_term_reads_back_with_the_same_values() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..3000 {
        let term = term(&mut random, 3);
        let text = printed(&term);
        let back = parsed(&text);
        for at in points(&mut random) {
            match (term.value(&at), back.value(&at)) {
                // A sum without its brackets may overflow at another step.
                (Err(Fault::Overflow), _) | (_, Err(Fault::Overflow)) => {}
                (Ok(value), back) => assert_eq!(back, Ok(value), "{text} at {at:?}"),
                (Err(_), back) => assert!(
                    back.is_err() || term.any(&|own| own.function().is_some()),
                    "{text} at {at:?}"
                ),
            }
        }
    }
}

/// The values are those of Python, whose `//` is our `/`.
#[test]
fn division_rounds_down_and_has_no_value_for_zero() {
    for (text, value) in [
        ("-a / b", Ok(-4)),
        ("-a % b", Ok(1)),
        ("a / -b", Ok(-4)),
        ("a % -b", Ok(-1)),
        ("-a >> 1", Ok(-4)),
        ("-a & 12", Ok(8)),
        ("-b ** 2", Ok(-4)),
        ("b ** 3 ** b", Ok(512)),
        ("a / (b - 2)", Err(Fault::DivisionByZero)),
        ("0 * (a % (b - 2))", Err(Fault::DivisionByZero)),
        ("b == 2 or a / (b - 2) > 0", Ok(1)),
        ("isqrt(b - a)", Err(Fault::Negative)),
        ("a ** 50", Err(Fault::Overflow)),
        ("f(a, b) = f(a, b + 1)", Err(Fault::Endless)),
    ] {
        assert_eq!(parsed(text).value(&[7, 2]), value, "{text}");
    }
}

#[test]
fn formulas_are_printed_as_people_write_them() {
    for text in [
        "f(a, b) = a ^ b",
        "f(a, b) = a ** 2 + 2 ** b",
        "f(a, b) = (a % 3) ^ (b % 3)",
        "f(a, b) = if a == 0 then 0 else a + [-1, 0, 0, 1][a % 4]",
        "f(a, b) = if a % b == 0 then a / b else f(a - a / b - 1, b)",
        "f(a, b) =\n    if b == 0 then a\n    else if b == 1 then a % 2\n    else unknown",
        "f(a, b) = inverse(g, a)\ng(j) = j * (j + 1) / 2",
    ] {
        assert_eq!(printed(&parsed(text)), text);
    }
}
