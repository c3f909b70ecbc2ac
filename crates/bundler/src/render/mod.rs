//! Pass 7, *render*: the author's code as it is, then each library, minified or formatted.

mod locals;

use crate::syntax::imports::{import, tree};
use crate::syntax::print::{has_fragile_space, print, quoting_macros, Layout};
use crate::syntax::{
    attribute, follows, inline_module, is_at, lex, macro_call, span, split_commas, walk, Edits,
    Kind, Token,
};
use crate::Program;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// The name and the text of each library's module.
pub fn libraries(program: &Program, minify: bool) -> Result<Vec<(String, String)>> {
    let quoting = quoting_macros(&lex(&program.text)?);
    let allow = format!("#[allow({})]", silenced_lints(program.author())?.join(","));
    let mut edits = Edits::default();
    tidy(&lex(program.libraries())?, &mut edits);
    let mut text = edits.apply(program.libraries());
    if minify {
        text = locals::shorten(&text)?;
    }
    let tokens = lex(&text)?;
    let modules = (0..tokens.len()).filter_map(|index| {
        Some((inline_module(&tokens, index)?.0, &tokens[index - 1..index + 3]))
    });
    modules
        .map(|(name, module)| {
            let rendered = match minify {
                true => format!(
                    "{allow}{}\n",
                    print(&text, module, Layout::Minified, &quoting).trim_end()
                ),
                false => format!("\n{allow}\n{}", format(&text[span(module)], &quoting)?),
            };
            Ok((name.to_owned(), rendered))
        })
        .collect()
}

/// Cargo hides a dependency's warnings, and does not hold it to the binary's lints. Nor do we.
fn silenced_lints(author: &str) -> Result<Vec<String>> {
    let tokens = lex(author)?;
    let mut lints = vec!["warnings".to_owned()];
    for found in (0..tokens.len()).filter_map(|index| attribute(&tokens[index..])) {
        if found.is_inner && found.name() == "deny" {
            lints.extend(split_commas(found.arguments()).map(|lint| author[span(lint)].to_owned()));
        }
    }
    lints.dedup();
    Ok(lints)
}

/// Joins a module's imports that share a path, and drops `pub(self)`, which says nothing.
fn tidy(tokens: &[Token], edits: &mut Edits) {
    // The first import with each visibility and path, and the ends of them all.
    let mut groups: BTreeMap<(bool, String), _> = BTreeMap::new();
    for index in 0..tokens.len() {
        if let Some((_, body)) = inline_module(tokens, index) {
            tidy(&body.inner, edits);
        } else if tokens[index].is("pub")
            && is_at(tokens, index + 1, "(")
            && is_at(&tokens[index + 1].inner, 0, "self")
        {
            edits.replace(span(&tokens[index..index + 2]), " ");
        } else if let Some((leaves, end)) = import(tokens, index) {
            let is_public = follows(tokens, index, "pub");
            let start = index - usize::from(is_public);
            let is_bare = start == 0 || follows(tokens, start, ";") || follows(tokens, start, "{");
            if let ([leaf], true) = (&leaves[..], is_bare) {
                let (path, last) = leaf.halves();
                let (_, ends) =
                    groups.entry((is_public, path)).or_insert((&tokens[index..end], Vec::new()));
                if !ends.is_empty() {
                    edits.delete(span(&tokens[start..end]));
                }
                ends.push(last);
            }
        }
    }
    for ((_, path), (first, ends)) in groups {
        edits.replace(span(first), format!("use {};", tree(&path, &ends)));
    }
}

/// Formats code, but for macro arguments whose spaces matter, as the formatter may move them.
fn format(text: &str, quoting: &BTreeSet<String>) -> Result<String> {
    let placeholder = |index: usize| format!("__quoted_{index}_");
    let mut quoted: Vec<&str> = Vec::new();
    let mut edits = Edits::default();
    walk(&lex(text)?, &mut |tokens, index| {
        if let Some((_, arguments)) = macro_call(tokens, index).filter(|(name, arguments)| {
            quoting.contains(*name) || has_fragile_space(&arguments.inner)
        }) {
            let inside = arguments.span.start + 1..arguments.span.end - 1;
            edits.replace(inside.clone(), placeholder(quoted.len()));
            quoted.push(&text[inside]);
        }
        // The formatter would run `1. ..2.` together.
        if tokens[index].kind == Kind::Literal
            && tokens[index].text.ends_with('.')
            && is_at(tokens, index + 1, ".")
        {
            edits.insert(tokens[index].span.end, "0");
        }
    });
    let formatted = prettyplease::unparse(&syn::parse_file(&edits.apply(text))?);
    Ok(quoted
        .iter()
        .enumerate()
        .fold(formatted, |text, (index, original)| text.replace(&placeholder(index), original)))
}
