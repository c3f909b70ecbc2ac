//! Linking what a proc macro wrote, which is a mix of its own words and of code that was linked.

use super::names::Names;
use super::rewrite::starts_path;
use super::survey::extern_crate;
use super::{module_of_macro, Module};
use crate::syntax::{follows, is_at, lex, macro_call, span, walk, Edits, Text};
use anyhow::Result;
use std::collections::BTreeMap;

/// `text`, for a place in the crate that has these `names`.
pub fn adopt(text: &Text, names: &Names, modules: &BTreeMap<String, Module>) -> Result<Text> {
    let is_linked = |name: &str| modules.contains_key(module_of_macro(name).unwrap_or(name));
    let mut edits = Edits::default();
    walk(&lex(text)?, &mut |tokens, index| {
        if let Some(item) = extern_crate(tokens, index) {
            if let Some(path) = names.crates.get(item.name) {
                let import = format!("use {path} as {};", item.alias);
                edits.replace(span(&tokens[index..item.end]), import);
            }
        }
        let Some(name) = tokens[index].ident() else { return };
        if !starts_path(tokens, index) {
            return;
        }
        let start = index - usize::from(follows(tokens, index, "::"));
        let is_path = is_at(tokens, index + 1, "::")
            || (follows(tokens, start, "use") && is_at(tokens, index + 1, "as"));
        let path = if macro_call(tokens, index).is_some() {
            names.macros.get(name)
        } else if is_path && name == "crate" {
            let next = tokens.get(index + 2).and_then(|next| next.ident());
            (!next.is_some_and(is_linked)).then_some(&names.root)
        } else if is_path {
            names.crates.get(name)
        } else {
            None
        };
        if let Some(path) = path {
            edits.replace(span(&tokens[start..=index]), format!(" {path}"));
        }
    });
    Ok(edits.apply(text))
}
