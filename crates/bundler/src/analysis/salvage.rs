//! Compiling a program in which unused code may not compile.
//!
//! What fails in a library is cut out, and the cause is remembered. It is reported only if the
//! author's code turns out to need what was cut.

use super::by_name::ByName;
use super::node::{Id, Kind};
use crate::compiler::diagnostics::{describe, primary_span, range, sites, FILE};
use crate::compiler::output::messages::quoted_names;
use crate::compiler::output::suggestions::{self, Fix};
use crate::compiler::Compilation;
use crate::syntax::{Edits, Offsets, Program, Text};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;
use std::ops::Range;

/// Each stage of the compiler hides the errors of the next, and each cut can break its users.
const MAX_ROUNDS: usize = 16;

/// Starts a string that a function has for a body once that is cut, and that no optimiser drops.
const CUT: &str = "bundler cut ";

/// What was cut out of a program, and why.
#[derive(Clone, Default)]
pub struct Cuts(Vec<Cut>);

#[derive(Clone)]
struct Cut {
    /// What it defined.
    names: BTreeSet<String>,
    /// The error that it goes back to.
    cause: String,
}

impl Cuts {
    /// Why a function that is in `code`, as source or compiled, has no body.
    pub fn found_in(&self, code: &[u8]) -> Option<&str> {
        let code = String::from_utf8_lossy(code);
        let number: usize = code.split_once(CUT)?.1.split('.').next()?.parse().ok()?;
        Some(&self.0.get(number)?.cause)
    }

    /// The earlier error that explains this one, if there is one.
    fn cause_of(&self, error: &Diagnostic) -> Option<&str> {
        let names = quoted_names(error);
        let cut = self.0.iter().find(|cut| !cut.names.is_disjoint(&names))?;
        Some(&cut.cause)
    }
}

/// A program that compiles.
pub struct Salvaged {
    /// What is left of it.
    pub program: Program,
    pub is_changed: bool,
    pub cuts: Cuts,
    pub compilation: Compilation,
}

/// Runs `compile` on the program with the edits of `reduce`, and fixes or cuts until that works.
/// The inner error is what the user has to hear.
pub fn salvage(
    original: &ByName,
    reduce: &dyn Fn(&ByName) -> Edits,
    compile: &dyn Fn(&Text) -> Result<Compilation>,
) -> Result<Result<Salvaged, String>> {
    let (mut cuts, mut failure) = (Cuts::default(), String::new());
    let mut changed: Option<ByName> = None;
    for _ in 0..MAX_ROUNDS {
        let program = changed.as_ref().unwrap_or(original);
        let (text, offsets) = reduce(program).apply_tracked(&program.program.text);
        let compilation = compile(&text)?;
        if !compilation.has_failed {
            let (program, is_changed) = (program.program.clone(), changed.is_some());
            return Ok(Ok(Salvaged { program, is_changed, cuts, compilation }));
        }
        failure = explain(&compilation, &text, &offsets, program, &cuts);
        let mut edits = fixes(&compilation, &offsets);
        if edits.is_empty() {
            edits = cut(&compilation, &text, &offsets, program, &mut cuts);
        }
        if edits.is_empty() {
            break;
        }
        changed = Some(ByName::of(program.program.edited(edits))?);
    }
    Ok(Err(failure))
}

fn fixes(compilation: &Compilation, offsets: &Offsets) -> Edits {
    let mut fixes: Vec<Fix> =
        compilation.errors().map(|error| suggestions::of_error(error, FILE)).collect();
    for (range, _) in fixes.iter_mut().flatten() {
        let start = offsets.before(range.start);
        *range = start..start + range.len();
    }
    suggestions::edits(&fixes)
}

/// Cuts the libraries' nodes that have errors, unless the author's code has one too.
fn cut(
    compilation: &Compilation,
    text: &Text,
    offsets: &Offsets,
    program: &ByName,
    cuts: &mut Cuts,
) -> Edits {
    let (source, outline) = (&program.program.text, &program.outline);
    let (mut edits, mut done) = (Edits::default(), BTreeSet::<Id>::new());
    for error in compilation.errors() {
        // The outermost call is what put the code there.
        let Some(offset) = sites(error).last().map(|site| offsets.before(site)) else { continue };
        let Some(id) = outline.at(offset) else { continue };
        if outline[id].is_authors {
            return Edits::default();
        }
        let is_in_body = outline[id].can_lose_body && outline[id].body.contains(&offset);
        // Without one of its members, an impl might fall back on the trait's default unnoticed.
        let in_trait_impl =
            outline[id].parent.filter(|&parent| outline[parent].header.trait_name.is_some());
        let id = if is_in_body { id } else { in_trait_impl.unwrap_or(id) };
        let node = &outline[id];
        let would_be_missed = node.words.has_root || node.words.mentions.contains_key("Drop");
        if program.live[id] && would_be_missed && !is_in_body {
            if let Some(call) = nested_compile_error(error, offsets, source) {
                edits.blank(source, call, "");
                let crate_name =
                    outline.ancestors(id).last().map(|root| outline[root].name.clone());
                cuts.0.push(Cut {
                    names: crate_name.into_iter().collect(),
                    cause: describe(error, text),
                });
            }
            continue;
        }
        if !done.insert(id) {
            continue;
        }

        let mut names: BTreeSet<String> = BTreeSet::new();
        if is_in_body {
            edits.blank(
                source,
                node.body.clone(),
                &format!("{{::std::hint::black_box(\"{CUT}{}.\");panic!()}}", cuts.0.len()),
            );
        } else {
            edits.blank(source, node.span.clone(), "");
            names.extend(node.words.defines.iter().chain(&node.header.trait_name).cloned());
            let is_whole_module = node.kind == Kind::Invocation && node.name == "compile_error";
            names.insert(
                outline[if is_whole_module { node.parent.unwrap_or(id) } else { id }].name.clone(),
            );
            if node.kind == Kind::Invocation {
                names.extend(node.words.mentions.keys().cloned());
            }
            names.remove("");
        }
        let cause = cuts.cause_of(error).map_or_else(|| describe(error, text), str::to_owned);
        cuts.0.push(Cut { names, cause });
    }
    edits
}

/// The `compile_error!(…);` that an error comes from, as in a branch of a `cfg_if!`.
fn nested_compile_error(
    error: &Diagnostic,
    offsets: &Offsets,
    source: &Text,
) -> Option<Range<usize>> {
    let call = range(primary_span(error)?)?;
    let start = offsets.before(call.start);
    let end = start + call.len();
    let is_it = source.get(start..end)?.starts_with("compile_error!");
    is_it.then(|| start..end + usize::from(source[end..].starts_with(';')))
}

/// The errors in the author's code, each after what caused it, or else all the errors.
fn explain(
    compilation: &Compilation,
    text: &Text,
    offsets: &Offsets,
    program: &ByName,
    cuts: &Cuts,
) -> String {
    let is_authors = |error: &&Diagnostic| {
        sites(error).any(|site| offsets.before(site) < program.program.libraries_at)
    };
    let mut lines: Vec<String> = Vec::new();
    for error in compilation.errors().filter(is_authors).take(3) {
        lines.extend(
            cuts.cause_of(error)
                .filter(|cause| !lines.iter().any(|line| line == cause))
                .map(str::to_owned),
        );
        lines.push(describe(error, text));
    }
    if lines.is_empty() {
        compilation.failure(text)
    } else {
        lines.join("\n")
    }
}
