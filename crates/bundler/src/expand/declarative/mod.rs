//! Expanding `macro_rules!` macros.

mod expander;
mod matcher;
mod scope;
mod transcriber;

use crate::link::original_macro_name;
use crate::program::Program;
use crate::syntax::print::spaced;
use crate::syntax::{inline_module, lex, macro_call, macro_definitions, mentions, span, walk};
use crate::syntax::{Edits, Origin, Text, Token};
use anyhow::Result;
use expander::{Expander, Goal, EXPANSION};
use scope::Scope;
use std::collections::{BTreeMap, BTreeSet};

/// Which calls to leave alone.
#[derive(Clone, Default)]
pub struct Restraint {
    /// Those of the macros that have one of these lines.
    pub spared: BTreeSet<Origin>,
    /// Whether to expand even those that make so much that taking it apart is slow.
    pub is_patient: bool,
}

/// Expands the libraries' calls that make items, wherever the result is sure to mean the same.
///
/// `is_seen` tells whether a `cfg` predicate holds in some build that will be compiled.
pub fn item_macros(
    program: &Program,
    restraint: &Restraint,
    is_seen: &dyn Fn(&[Token]) -> bool,
) -> Result<Program> {
    let tokens = lex(&program.text)?;
    let mut crates: Vec<String> = Vec::new();
    for index in (0..tokens.len()).filter(|&index| tokens[index].span.start >= program.libraries_at)
    {
        crates.extend(inline_module(&tokens, index).map(|(name, _)| name.to_owned()));
    }
    let is_wanted = |rules: &[Token]| {
        let is_spared = |(origin, _): (&Origin, &str)| restraint.spared.contains(origin);
        restraint.spared.is_empty() || !program.text.part(span(rules)).stretches().any(is_spared)
    };
    let max_tokens = if restraint.is_patient { 1_000_000 } else { 30_000 };
    let goal = Goal::Items { from: program.libraries_at, max_tokens, is_seen };
    Ok(expand(program, tokens, crates, &goal, &is_wanted, &|text| text))
}

/// Expands every call of the macros with these names, and of those that call them.
pub fn calls_of(
    program: &Program,
    crates: Vec<String>,
    mut names: BTreeSet<String>,
    lay_out: &dyn Fn(Text) -> Text,
) -> Result<Program> {
    let tokens = lex(&program.text)?;
    let mut definitions = macro_definitions(&tokens);
    let mut wanted: BTreeSet<usize> = BTreeSet::new();
    while let Some(found) = definitions.iter().position(|&(name, rules)| {
        let is_named = names.contains(name)
            || original_macro_name(name).is_some_and(|name| names.contains(name));
        is_named || names.iter().any(|name| mentions(rules, name))
    }) {
        let (name, rules) = definitions.swap_remove(found);
        names.extend([name].into_iter().chain(original_macro_name(name)).map(str::to_owned));
        wanted.insert(span(rules).start);
    }
    let is_wanted = |rules: &[Token]| wanted.contains(&span(rules).start);
    Ok(expand(program, tokens, crates, &Goal::Everything, &is_wanted, lay_out))
}

fn expand(
    program: &Program,
    mut tokens: Vec<Token>,
    crates: Vec<String>,
    goal: &Goal<'_>,
    is_wanted: &dyn Fn(&[Token]) -> bool,
    lay_out: &dyn Fn(Text) -> Text,
) -> Program {
    Expander::new(Scope::of(&tokens, crates), goal, is_wanted).program(&mut tokens);
    let mut edits = Edits::default();
    replace_calls(tokens, &mut |expansion| {
        let plain = transcriber::dissolve(expansion.inner, true);
        let text = spaced(&program.text, &plain);
        let is_authors = expansion.span.start < program.libraries_at;
        edits.replace(expansion.span, if is_authors { lay_out(text) } else { text });
    });
    program.edited(edits)
}

fn replace_calls(tokens: Vec<Token>, replace: &mut impl FnMut(Token)) {
    for token in tokens {
        if token.is(EXPANSION) {
            replace(token);
        } else {
            replace_calls(token.inner, replace);
        }
    }
}

/// A line of each macro whose expansions came to more in `shaken` than it and its calls do in
/// `unexpanded`, with the bytes that it would save.
pub fn overgrown_macros(unexpanded: &Program, shaken: &Program) -> Result<Vec<(Origin, usize)>> {
    let mut bytes: BTreeMap<&Origin, usize> = BTreeMap::new();
    for (origin, code) in shaken.text.stretches() {
        *bytes.entry(origin).or_default() += code.trim().len();
    }
    let (libraries, mut calls) = (unexpanded.libraries(), BTreeMap::<String, usize>::new());
    let tokens = lex(&libraries)?;
    walk(&tokens, &mut |tokens, index| {
        if let Some((name, arguments)) = macro_call(tokens, index) {
            let name = original_macro_name(name).unwrap_or(name);
            *calls.entry(name.to_owned()).or_default() += name.len() + arguments.span.len();
        }
    });
    let mut overgrown: Vec<(Origin, usize)> = Vec::new();
    for (name, rules) in macro_definitions(&tokens) {
        let text = libraries.part(span(rules));
        let lines: BTreeSet<&Origin> = text.stretches().map(|(origin, _)| origin).collect();
        let expanded: usize = lines.iter().filter_map(|line| bytes.get(line)).sum();
        let as_written =
            text.len() + calls.get(original_macro_name(name).unwrap_or(name)).unwrap_or(&0);
        let Some(&line) = lines.last() else { continue };
        if expanded > as_written {
            overgrown.push((line.clone(), expanded - as_written));
        }
    }
    Ok(overgrown)
}
