//! Pass 4, *strip*: libraries lose their docs and lint attributes, and get one import to a `use`
//! and one statement to a line.

use crate::syntax::imports::{import, tree};
use crate::syntax::print::{print, quoting_macros, Layout};
use crate::syntax::{attribute, follows, inline_module, lex, macro_call, macro_definition, span};
use crate::syntax::{split_commas, transcribers, Attribute, Edits, Token};
use crate::Program;
use anyhow::Result;
use std::collections::BTreeSet;

/// Attributes that never change what a program does.
const INERT: [&str; 11] = [
    "doc",
    "warn",
    "deny",
    "forbid",
    "expect",
    "must_use",
    "deprecated",
    "non_exhaustive",
    "rustfmt",
    "clippy",
    "diagnostic",
];

/// Lints that only ever warn, by how their names start. Allowing any other may be needed to compile.
const MILD_LINTS: [&str; 7] =
    ["clippy", "rustdoc", "unused", "dead_code", "deprecated", "missing_", "non_"];

pub fn strip(program: &Program) -> Result<Program> {
    let quoting = quoting_macros(&lex(&program.text)?);
    let mut edits = Edits::default();
    strip_attributes(&lex(program.libraries())?, false, &quoting, &mut edits);
    let stripped = edits.apply(program.libraries());

    let mut edits = Edits::default();
    split_imports(&stripped, &lex(&stripped)?, &mut edits);
    let split = edits.apply(&stripped);
    Ok(Program::new(program.author(), &print(&split, &lex(&split)?, Layout::Lines, &quoting)))
}

fn strip_attributes(
    tokens: &[Token],
    in_exported_macro: bool,
    quoting: &BTreeSet<String>,
    edits: &mut Edits,
) {
    let (mut index, mut is_exported) = (0, false);
    while let Some(token) = tokens.get(index) {
        if let Some(found) = attribute(&tokens[index..]) {
            is_exported |= found.name() == "macro_export";
            // An exported macro expands in the author's code, where warnings show. And a
            // repetition needs its variable.
            let is_needed =
                (in_exported_macro && found.name() == "allow") || has_variable(found.meta);
            if is_inert(&found) && !is_needed {
                edits.replace(span(found.tokens), " ");
            }
            index += found.tokens.len();
        } else if let Some((_, rules)) = macro_definition(tokens, index) {
            let is_exported = std::mem::take(&mut is_exported);
            transcribers(rules)
                .for_each(|body| strip_attributes(&body.inner, is_exported, quoting, edits));
            index += 4;
        } else if macro_call(tokens, index).is_some_and(|(name, _)| quoting.contains(name)) {
            index += 3;
        } else {
            strip_attributes(&token.inner, in_exported_macro, quoting, edits);
            index += 1;
        }
    }
}

fn is_inert(attribute: &Attribute<'_>) -> bool {
    let is_mild = |lint: &[Token]| MILD_LINTS.iter().any(|start| lint[0].text.starts_with(start));
    INERT.contains(&attribute.name())
        || (attribute.name() == "allow" && split_commas(attribute.arguments()).all(is_mild))
}

fn has_variable(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is("$") || has_variable(&token.inner))
}

/// Splits the imports of modules; those in functions and macros go with their owner.
fn split_imports(text: &str, tokens: &[Token], edits: &mut Edits) {
    let mut item_start = 0;
    for index in 0..tokens.len() {
        if let Some((_, body)) = inline_module(tokens, index) {
            split_imports(text, &body.inner, edits);
        } else if let Some((leaves, end)) = import(tokens, index) {
            let prefix = &text[span(&tokens[item_start..=index])];
            let items = leaves.iter().map(|leaf| {
                let (path, last) = leaf.halves();
                format!("{prefix} {};", tree(&path, &[last]))
            });
            edits.replace(span(&tokens[item_start..end]), items.collect::<String>());
        }
        let ends_inner_attribute = tokens[index].is("[") && follows(tokens, index, "!");
        if tokens[index].is(";") || tokens[index].is("{") || ends_inner_attribute {
            item_start = index + 1;
        }
    }
}
