//! Tokens back to text, with no space that is not needed.

use super::{is_at, macro_call, macro_definition, mentions, walk, Kind, Token};
use std::collections::BTreeSet;

/// Minified lines break at the first chance past this width, as some editors choke on long ones.
const WIDTH: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A line for each statement and item, so that rustc is quick and a line names one function.
    Lines,
    Minified,
}

/// The macros that can turn their arguments into text, spaces and doc comments included.
pub fn quoting_macros(tokens: &[Token]) -> BTreeSet<String> {
    let mut definitions: Vec<(&str, &[Token])> = Vec::new();
    walk(tokens, &mut |tokens, index| {
        definitions
            .extend(macro_definition(tokens, index).map(|(name, rules)| (&*name.text, rules)));
    });
    let mut quoting = BTreeSet::from(["stringify".to_owned()]);
    while let Some(found) = definitions.iter().position(|(_, rules)| {
        mentions(rules, "doc") || quoting.iter().any(|name| mentions(rules, name))
    }) {
        let (name, _) = definitions.swap_remove(found);
        quoting.insert(name.to_owned());
        quoting.extend(crate::link::original_macro_name(name).map(str::to_owned));
    }
    quoting
}

/// Prints `tokens`, which were read from `source`. Calls of `quoting` macros are copied from there.
pub fn print(source: &str, tokens: &[Token], layout: Layout, quoting: &BTreeSet<String>) -> String {
    let mut printer = Printer { source, layout, quoting, text: String::new(), line_start: 0 };
    printer.print(tokens, true);
    printer.text
}

struct Printer<'a> {
    source: &'a str,
    layout: Layout,
    quoting: &'a BTreeSet<String>,
    text: String,
    line_start: usize,
}

impl Printer<'_> {
    fn print(&mut self, tokens: &[Token], semicolons_end_lines: bool) {
        for (index, token) in tokens.iter().enumerate() {
            if index > 0
                && !self.text.ends_with('\n')
                && needs_space(&tokens[index - 1], &tokens[index..])
            {
                self.text.push(' ');
            }
            let call = macro_call(tokens, index.wrapping_sub(2));
            if call.is_some_and(|(name, _)| self.quoting.contains(name)) {
                self.text += &self.source[token.span.clone()];
                continue;
            }
            self.text += &token.text;
            match &*token.text {
                "(" | "[" => {
                    self.print(&token.inner, token.is("("));
                    self.text.push(if token.is("(") { ')' } else { ']' });
                }
                "{" => {
                    self.end_line();
                    self.print(&token.inner, true);
                    self.text.push('}');
                    self.end_line();
                }
                ";" if semicolons_end_lines => self.end_line(),
                _ => {}
            }
        }
    }

    fn end_line(&mut self) {
        if self.layout == Layout::Lines || self.text.len() - self.line_start > WIDTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }
}

/// Whether some space between punctuation in `tokens` matters.
pub fn has_fragile_space(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|at| {
        let is_fragile =
            at > 0 && tokens[at].kind == Kind::Punct && needs_space(&tokens[at - 1], &tokens[at..]);
        is_fragile || has_fragile_space(&tokens[at].inner)
    })
}

/// Whether `left` and the first of `rest` would read differently if they touched.
fn needs_space(left: &Token, rest: &[Token]) -> bool {
    const FUSED: [&str; 26] = [
        "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "^=", "&=",
        "|=", "..", ".=", "::", "->", "=>", "<-", "//", "/*", "##", "#\"",
    ];
    let right = &rest[0];
    match (left.kind, right.kind) {
        (Kind::Group, _) | (_, Kind::Group) => false,
        (Kind::Punct, _) => {
            let pair: String =
                left.text.chars().last().into_iter().chain(right.text.chars().next()).collect();
            !left.joint && FUSED.contains(&&*pair)
        }
        // `1 .0` is no float, and `1. ..2.` no range from 1.
        (Kind::Literal, Kind::Punct) if right.is(".") => {
            let is_range = right.joint && is_at(rest, 1, ".");
            left.text.starts_with(|first: char| first.is_ascii_digit())
                && (left.text.ends_with('.') || !is_range)
        }
        // `name#` is a reserved prefix.
        (_, Kind::Punct) => right.is("#"),
        _ => true,
    }
}
