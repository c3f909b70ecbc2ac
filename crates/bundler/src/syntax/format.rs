//! Laying code out for people.

use super::print::has_fragile_space;
use super::{is_at, lex, macro_call, walk, Edits, Kind};
use anyhow::Result;
use std::collections::BTreeSet;

/// Formats code, but for macro arguments whose spaces matter, as the formatter may move them.
pub fn format(text: &str, quoting: &BTreeSet<String>) -> Result<String> {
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
    let formatted = prettyplease::unparse(&syn::parse_file(&edits.apply(&text.into()))?);
    Ok(quoted
        .iter()
        .enumerate()
        .fold(formatted, |text, (index, original)| text.replace(&placeholder(index), original)))
}
