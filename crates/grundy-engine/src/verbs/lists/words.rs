//! What the reports on a game and on a table have in common.

use crate::verbs::guess::one_line;
use anyhow::{Context, Result};
use grundy_formula::{
    emit_for_lists, glossary, Argument, Brackets, Definition, Language, Type, Value,
};
use grundy_guess::Fact;
use itertools::Itertools;

pub const FAMILY: &str = "folds of lists";

pub fn with_notes(definition: &Definition) -> String {
    [definition.text()].into_iter().chain(glossary([&definition.term].into_iter())).join("\n")
}

pub fn code(
    language: Language,
    mut definition: Definition,
    arguments: &[Argument],
    verdict: &str,
) -> Result<String> {
    let comment = format!("{}\n{verdict}", definition.text());
    if definition.head.name == "f" {
        definition.head.name = "guess".into();
    }
    emit_for_lists(language, &definition, arguments, &comment)
        .context("no function in this language can be exact")
}

pub fn what_was_seen(facts: &[Fact], lost: &[Vec<Value>], types: &[Type]) -> String {
    let input = |givens: &Vec<Value>| {
        let texts = givens.iter().zip(types).map(|(value, of)| {
            let mut text = String::new();
            value.write(of, Brackets::Square, &mut text);
            text
        });
        if types.len() == 1 {
            { texts }.join("")
        } else {
            format!("({})", { texts }.join(", "))
        }
    };
    let heading =
        (!facts.is_empty()).then(|| "on every input that was seen, but unproved:".to_owned());
    let lost = match lost {
        [] => "the first player wins on all of them".to_owned(),
        _ => {
            one_line("the least that the first player does not win:".into(), lost.iter().map(input))
        }
    };
    heading
        .into_iter()
        .chain(facts.iter().map(|fact| format!("- {}", fact.text)))
        .chain([lost])
        .join("\n")
}
