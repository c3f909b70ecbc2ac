//! A formula as a function to paste. All of its arithmetic is on 128-bit integers.

use super::text::indented;
use super::{Expr, Formula, Language, Printer};
use itertools::Itertools;

pub const NAMES: [&str; 3] = ["a", "b", "c"];

/// Each helper's name, and its definition in Rust and in C++.
const HELPERS: [(&str, &str, &str); 16] = [
    ("pick",
     "(list: &[i64], i: i128) -> i128 { list[i.clamp(0, list.len() as i128 - 1) as usize].into() }",
     "(const long long (&list)[N], Int i) { return list[i < 0 ? 0 : i < N ? i : N - 1]; }"),
    ("unknown",
     "() -> i128 { panic!(\"the table did not have this case\") }",
     "() { __builtin_trap(); }"),
    ("quotient",
     "(x: i128, y: i128) -> i128 { if y < 1 { 0 } else { x.div_euclid(y) } }",
     "(Int x, Int y) { return y < 1 ? 0 : x / y - (x % y < 0); }"),
    ("modulo",
     "(x: i128, y: i128) -> i128 { if y < 1 { x } else { x.rem_euclid(y) } }",
     "(Int x, Int y) { return y < 1 ? x : x % y + (x % y < 0 ? y : 0); }"),
    ("min", "(x: i128, y: i128) -> i128 { x.min(y) }", "(Int x, Int y) { return x < y ? x : y; }"),
    ("max", "(x: i128, y: i128) -> i128 { x.max(y) }", "(Int x, Int y) { return x < y ? y : x; }"),
    ("distance",
     "(x: i128, y: i128) -> i128 { (x - y).abs() }",
     "(Int x, Int y) { return x < y ? y - x : x - y; }"),
    ("gcd",
     "(x: i128, y: i128) -> i128 { if y == 0 { x.abs() } else { gcd(y, x % y) } }",
     "(Int x, Int y) { return y != 0 ? gcd(y, x % y) : x < 0 ? -x : x; }"),
    ("lowbit", "(x: i128) -> i128 { if x < 1 { 0 } else { x & -x } }", "(Int x) { return x < 1 ? 0 : x & -x; }"),
    ("highbit",
     "(x: i128) -> i128 { if x < 1 { 0 } else { 1 << x.ilog2() } }",
     "(Int x) { return x < 1 ? 0 : x == 1 ? 1 : 2 * highbit(x >> 1); }"),
    ("ctz",
     "(x: i128) -> i128 { if x < 1 { 0 } else { x.trailing_zeros().into() } }",
     "(Int x) { return x < 1 || (x & 1) ? 0 : 1 + ctz(x >> 1); }"),
    ("bitlen",
     "(x: i128) -> i128 { if x < 1 { 0 } else { (x.ilog2() + 1).into() } }",
     "(Int x) { return x < 1 ? 0 : 1 + bitlen(x >> 1); }"),
    ("popcount",
     "(x: i128) -> i128 { x.max(0).count_ones().into() }",
     "(Int x) { return x < 1 ? 0 : 1 + popcount(x & (x - 1)); }"),
    ("isqrt",
     "(x: i128) -> i128 {\n    if x < 1 { return 0; }\n    let root = 2 * isqrt(x >> 2);\n    root + i128::from(x - root * root > 2 * root)\n}",
     "(Int x) {\n    if (x < 1) return 0;\n    Int root = 2 * isqrt(x >> 2);\n    return root + (x - root * root > 2 * root);\n}"),
    ("square", "(x: i128) -> i128 { if x < 1 { 0 } else { x * x } }", "(Int x) { return x < 1 ? 0 : x * x; }"),
    ("oddpart",
     "(x: i128) -> i128 { if x < 1 { 0 } else { x >> x.trailing_zeros() } }",
     "(Int x) { return x < 1 ? 0 : x / (x & -x); }"),
];

pub fn of(formula: &Formula, language: Language) -> String {
    let mut printer = Printer::new(Some(language), &NAMES);
    let body = match formula.body.as_function(formula.arity) {
        Some(function) => function.code(&mut printer),
        None => statements(&formula.body, &mut printer),
    };
    let main = function("f", formula.arity, &body, &printer);
    let mut parts: Vec<String> = Vec::new();
    for (name, rust, cpp) in HELPERS.into_iter().filter(|helper| printer.helpers.contains(helper.0))
    {
        parts.push(match language {
            Language::Rust => format!("fn {name}{rust}"),
            Language::Cpp if name == "pick" => format!("template <int N> Int {name}{cpp}"),
            Language::Cpp => format!("inline Int {name}{cpp}"),
        });
    }
    parts.extend(printer.definitions);
    parts.push(main);

    let (parts, names) = (parts.join("\n"), &NAMES[..formula.arity]);
    let each = |before: &str, after: &str| {
        names.iter().map(|name| format!("{before}{name}{after}")).join(", ")
    };
    match language {
        Language::Rust => {
            let result = if formula.is_signed { "i64" } else { "u64" };
            let (parameters, arguments) = (each("", ": u64"), each("", ".into()"));
            format!(
                "fn guess({parameters}) -> {result} {{\n{}\n    f({arguments}) as {result}\n}}\n",
                indented(&parts)
            )
        }
        Language::Cpp => {
            let result = if formula.is_signed { "long long" } else { "unsigned long long" };
            let (parameters, arguments) = (each("unsigned long long ", ""), each("", ""));
            format!(
                "namespace guessed {{\n__extension__ typedef __int128 Int;\n{parts}\n}}\n\
                 {result} guess({parameters}) {{ return ({result})guessed::f({arguments}); }}\n"
            )
        }
    }
}

/// The statements that return an expression, with a line for each case.
pub(super) fn statements(mut rest: &Expr, printer: &mut Printer) -> String {
    let mut lines: Vec<String> = Vec::new();
    while let Expr::If(test, then, otherwise) = rest {
        let (test, then) = (printer.truth(test, &NAMES), printer.number(then, &NAMES));
        lines.push(guarded(&test, &format!("return {then};"), printer));
        rest = otherwise;
    }
    let last = printer.number(rest, &NAMES);
    lines.push(if printer.is_rust() { last } else { format!("return {last};") });
    lines.join("\n")
}

pub fn guarded(test: &str, statements: &str, printer: &Printer) -> String {
    let block = if statements.contains('\n') {
        format!("{{\n{}\n}}", indented(statements))
    } else {
        format!("{{ {statements} }}")
    };
    if printer.is_rust() {
        format!("if {test} {block}")
    } else {
        format!("if ({test}) {block}")
    }
}

pub fn function(name: &str, arity: usize, body: &str, printer: &Printer) -> String {
    let parameter = |name: &&str| {
        let is_used =
            body.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == *name);
        match (printer.is_rust(), is_used) {
            (true, true) => format!("{name}: i128"),
            (true, false) => "_: i128".to_owned(),
            (false, true) => format!("Int {name}"),
            (false, false) => "Int".to_owned(),
        }
    };
    let (parameters, body) = (NAMES[..arity].iter().map(parameter).join(", "), indented(body));
    if printer.is_rust() {
        format!("fn {name}({parameters}) -> i128 {{\n{body}\n}}")
    } else {
        format!("inline Int {name}({parameters}) {{\n{body}\n}}")
    }
}

pub fn list(name: &str, items: &[i128], printer: &Printer) -> String {
    let rows = items.chunks(24).map(|row| row.iter().join(", ")).join(",\n    ");
    if printer.is_rust() {
        format!("static {name}: [i64; {}] = [{rows}];", items.len())
    } else {
        format!("const long long {name}[] = {{{rows}}};")
    }
}
