//! When one of these fails on a new Rust, that Rust has changed what the test is named after. The
//! function that the test calls is the one to bring up to date.

use super::destructors::{self, Effect};
use super::{fingerprint, markers, messages, suggestions};
use crate::compiler::diagnostics::FILE;
use crate::compiler::{Compilation, Compiler, Toolchain};
use cargo_metadata::Edition::{self, E2018, E2021, E2024};

const CHECK: &str = "--emit=metadata";

fn compiler(edition: Edition) -> Compiler {
    let toolchain = Toolchain::of(".".as_ref()).unwrap();
    Compiler { toolchain, edition, cfgs: Vec::new(), env: Default::default(), externs: Vec::new() }
}

fn run(compiler: &Compiler, source: &str, flags: &[&str]) -> Compilation {
    let flags: Vec<String> = flags.iter().map(|&flag| flag.into()).collect();
    Compilation::run(compiler, source, &flags).unwrap()
}

fn compile(source: &str, flags: &[&str]) -> Compilation {
    run(&compiler(E2021), source, flags)
}

fn errors(compilation: &Compilation) -> String {
    compilation.errors().map(messages::all_text).collect()
}

fn ir(source: &str, flags: &[&str]) -> String {
    let compilation = compile(source, flags);
    assert!(!compilation.has_failed, "{}", errors(&compilation));
    compilation.ir().unwrap()
}

#[test]
fn the_count_of_errors_and_the_names_that_an_error_quotes() {
    let compilation = compile("fn main() { let _ = some::Missing; }", &[CHECK]);
    assert_eq!(
        compilation.diagnostics.iter().filter(|found| messages::is_summary(found)).count(),
        1
    );
    let error = compilation.errors().next().unwrap();
    assert!(messages::quoted_names(error).contains("some"), "{}", error.message);
    assert_eq!(messages::lint_of(error), None);
}

#[test]
fn the_name_of_a_lint_that_denies() {
    let compilation = compile("fn main() { let _ = 256_u8; }", &[CHECK]);
    assert_eq!(compilation.errors().find_map(messages::lint_of), Some("overflowing_literals"));
}

#[test]
fn the_warnings_for_uses_of_a_deprecated_item() {
    let source =
        format!("{} fn used() {{}}\nfn main() {{ /* é */ used() }}", markers::deprecation(42));
    let output = compile(&source, &[CHECK, messages::ONE_LINE_EACH]).other_output;
    let lines = messages::one_line_each(&output, &source);
    let read: Vec<_> = lines
        .iter()
        .map(|line| (line.offset, line.is_error, markers::deprecation_in(line.text)))
        .collect();
    assert_eq!(read, [(source.rfind("used").unwrap(), false, Some(42))], "{output}");

    let compilation =
        compile("#[deprecated = \"a note\"] fn used() {} fn main() { used() }", &[CHECK]);
    assert!(compilation
        .lint("deprecated")
        .any(|found| messages::has_deprecation_note(found, "a note")));
}

#[test]
fn the_errors_about_types_on_one_line_each() {
    let source = "fn a() -> u8 { 1_u8 + 1.0 }\nfn b() -> u8 { () }\n\
        fn c() -> u8 { unsafe { std::mem::transmute(1_u16) } }\nfn main() { 1.missing() }";
    let output = compile(source, &[CHECK, messages::ONE_LINE_EACH]).other_output;
    let mut lines = messages::one_line_each(&output, source);
    lines.retain(|line| line.is_error);
    lines.sort_by_key(|line| line.offset);
    assert!(
        lines.iter().map(|line| messages::is_about_types(line.text)).eq([true, true, true, false]),
        "{output}"
    );
}

#[test]
fn the_bound_in_the_error_for_a_missing_impl() {
    let (guard, items) = (markers::guard(7), markers::GUARD_ITEMS);
    let source = format!(
        "trait Wanted {{}} impl Wanted for u8 where{guard} {{}} {items}
        fn need(_: impl Wanted) {{}} fn main() {{ need(1_u8) }}"
    );
    let errors = errors(&compile(&source, &[CHECK]));
    assert_eq!(markers::guards_in(&errors).next(), Some(7), "{errors}");
}

#[test]
fn the_error_for_a_constant_behind_a_dead_branch() {
    let (called, uncalled, items) =
        (markers::tripwire(3), markers::tripwire(4), markers::TRIPWIRE_ITEMS);
    let source = format!(
        "fn called<T>() {called} fn uncalled<T>() {uncalled} {items}
        const NEVER: bool = false; fn main() {{ if NEVER {{ called::<u8>() }} }}"
    );
    let errors = errors(&compile(&source, &["--emit=llvm-bc"]));
    let tripped: Vec<usize> = markers::tripwires_in(&errors).collect();
    assert!(tripped.contains(&3) && !tripped.contains(&4), "{errors}");
}

#[test]
fn the_fixes_for_the_errors_of_another_edition() {
    for (edition, source) in [
        (E2021, "fn f(_: &std::fmt::Debug) {}"),
        (E2021, "fn f(n: u8) -> bool { match n { 0...9 => true, _ => false } }"),
        (E2021, "fn f(v: &[u8]) -> impl Iterator<Item = u8> { v.iter().copied() }"),
        (E2021, "fn f() -> usize { let c = std::cell::RefCell::new(String::new()); c.borrow().len() }"),
        (E2024, "fn f() -> usize { let n = if let Some(s) = String::new().get(..) { s } else { \"\" }.len(); n }"),
        (E2024, "fn f(pair: &(u8, u8)) -> u8 { let (ref a, _) = pair; *a }"),
    ] {
        let check = |source: &str| run(&compiler(edition), source, &[CHECK, "--crate-type=lib"]);
        let before = check(source);
        assert!(before.has_failed, "{source}");
        let fixes: Vec<_> = before.errors().map(|error| suggestions::of_error(error, FILE)).collect();
        let fixed = suggestions::edits(&fixes).apply(&source.into());
        assert!(!check(&fixed).has_failed, "{}\n{}", &*fixed, errors(&before));
    }
}

#[test]
fn the_fix_for_a_migration_lint() {
    let source = "fn main() { for _ in [1].into_iter() {} }";
    let compilation = run(&compiler(E2018), source, &[CHECK]);
    let fix = suggestions::of_lint(compilation.lint("array_into_iter").next().unwrap(), false);
    assert_eq!(
        &*suggestions::edits([&fix, &fix]).apply(&source.into()),
        source.replace("into_iter", "iter")
    );
}

#[test]
fn the_span_and_the_panic_of_a_proc_macro() {
    let source =
        "#[proc_macro] pub fn fail(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
        panic!(\"<{:?}>\", input.into_iter().next().unwrap().span()) }";
    let macros =
        compile(source, &["--crate-type=proc-macro", "--extern=proc_macro", "--crate-name=macros"]);
    let folder = format!("-L{}", macros.folder.path().display());
    let compilation =
        compile("macros::fail!(word); fn main() {}", &[CHECK, "--extern=macros", &folder]);
    let text = errors(&compilation);
    assert!(compilation.errors().any(messages::is_panic_of_a_proc_macro), "{text}");
    assert_eq!(
        messages::bytes_of_span(text.split(['<', '>']).nth(1).unwrap()),
        Some(14..18),
        "{text}"
    );
}

#[test]
#[ignore = "needs clippy"]
fn the_version_in_a_warning_of_clippy() {
    let mut clippy = compiler(E2021);
    clippy.toolchain = clippy.toolchain.clippy().unwrap();
    let compilation =
        run(&clippy, "#[clippy::msrv = \"1.70\"] fn main() { [1].is_sorted(); }", &[CHECK]);
    assert_eq!(
        compilation.lint("clippy::incompatible_msrv").next().map(messages::stable_since),
        Some("1.82.0")
    );
}

#[test]
fn the_functions_and_constants_in_the_ir() {
    let read = |first: &str, number: u8| {
        let source = format!(
            "{first}\nstruct S;\nimpl S {{ fn run(n: usize) -> u8 {{ (|| [{number}, 9][n])() }} }}\n\
            pub fn uncalled() {{}}\nfn main() {{ S::run(1); }}"
        );
        fingerprint::read(&ir(&source, &fingerprint::FLAGS), &|_| false)
    };
    let (code, lines) = read("", 1);
    assert!(lines.into_iter().eq([3, 5]));
    assert!(
        code == read("impl S { fn dead() {} }\n\n", 1).0,
        "dead code or the place of a panic shows"
    );
    assert!(code != read("", 2).0, "a constant does not show");
}

#[test]
fn the_destructors_in_the_ir() {
    let source = "struct Loud(u8); impl Drop for Loud { fn drop(&mut self) {} }
        fn main() {
            let cell = std::cell::RefCell::new(vec![1]);
            let named = Loud(1);
            cell.borrow().len();
            std::io::BufWriter::new(std::io::sink()).capacity();
        }";
    let mut values: Vec<_> =
        destructors::values(&ir(source, &destructors::FLAGS), source, &|_| true)
            .into_iter()
            .flatten()
            .collect();
    values.sort();
    let read: Vec<_> = values
        .iter()
        .map(|value| (value.effect, value.has_name, &source[value.dropped_at..][..1]))
        .collect();
    assert_eq!(
        read,
        [(Effect::Releases, false, ";"), (Effect::Writes, false, ";"), (Effect::Any, true, "}")]
    );
}
