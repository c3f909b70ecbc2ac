//! Pass 6, *mend*: code from other editions is adjusted by the compiler's own suggestions.

use crate::rustc::{self, Compilation};
use crate::syntax::Edits;
use crate::{Compiler, Program};
use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic};
use cargo_metadata::Edition;

/// Lints whose fixes suit edition 2024 and Rust 1.70 alike.
const PORTABLE: [&str; 2] = ["rust_2024_incompatible_pat", "keyword_idents_2024"];

/// Lints whose fixes need a recent compiler, which a judge with edition 2024 has.
const FOR_2024: [&str; 7] = [
    "boxed_slice_into_iter",
    "deprecated_safe_2024",
    "edition_2024_expr_fragment_specifier",
    "if_let_rescope",
    "impl_trait_overcaptures",
    "missing_unsafe_on_extern",
    "unsafe_attr_outside_unsafe",
];

/// Readies a program that compiles in edition 2021 for edition 2024 as well.
pub fn future_proof(
    program: Program,
    compiler: &Compiler,
    judges_edition: Edition,
) -> Result<Program> {
    if compiler.edition >= Edition::E2024 {
        return Ok(program);
    }
    let lints = PORTABLE.iter().chain(FOR_2024.iter().filter(|_| judges_edition >= Edition::E2024));
    let flags: Vec<String> = lints
        .map(|lint| format!("--force-warn={lint}"))
        .chain(["--emit=metadata".into()])
        .collect();
    let check = compiler.compile(&program.text, &flags)?;
    Ok(apply(&program, check.diagnostics.iter()).unwrap_or(program))
}

/// The program with its errors fixed, if the compiler is sure how: a missing `dyn`, say.
pub fn fix_errors(mut program: Program, compiler: &Compiler) -> Result<Program> {
    // Each stage of the compiler hides the errors of the next.
    for _ in 0..4 {
        let check: Compilation = compiler.compile(&program.text, &["--emit=metadata".into()])?;
        let is_editions = |error: &&Diagnostic| {
            let code = error.code.as_ref().map(|code| &*code.code);
            matches!(code, None | Some("E0782" | "E0783"))
        };
        match apply(&program, rustc::errors(&check.diagnostics).filter(is_editions)) {
            Some(fixed) => program = fixed,
            None => break,
        }
    }
    Ok(program)
}

fn apply<'a>(
    program: &Program,
    diagnostics: impl Iterator<Item = &'a Diagnostic>,
) -> Option<Program> {
    let (mut author, mut libraries) = (Edits::default(), Edits::default());
    let boundary = program.libraries_at;
    for span in diagnostics.flat_map(|found| &found.children).flat_map(|help| &help.spans) {
        let is_sure = span.suggestion_applicability == Some(Applicability::MachineApplicable);
        match rustc::range(span).zip(span.suggested_replacement.as_ref()).filter(|_| is_sure) {
            Some((range, text)) if range.start < boundary => author.replace(range, text),
            Some((range, text)) => {
                libraries.replace(range.start - boundary..range.end - boundary, text)
            }
            None => {}
        }
    }
    (!author.is_empty() || !libraries.is_empty()).then(|| {
        Program::new(&author.apply(program.author()), &libraries.apply(program.libraries()))
    })
}
