//! Tokens back to text, with no space that is not needed.

use super::{add_calling_macros, is_at, macro_call, macro_definitions, matchers, mentions};
use super::{Kind, Text, Token};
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
pub fn quoting_macros(texts: &[&[Token]]) -> BTreeSet<String> {
    let definitions = texts.iter().flat_map(|tokens| macro_definitions(tokens)).collect();
    let mut quoting = BTreeSet::from(["stringify".to_owned()]);
    add_calling_macros(&mut quoting, definitions, |_, rules, _| {
        matchers(rules).any(|matcher| mentions(&matcher.inner, "doc"))
    });
    quoting
}

/// Prints `tokens`, which were read from `source`. Calls of `quoting` macros are copied from there.
pub fn print(source: &Text, tokens: &[Token], layout: Layout, quoting: &BTreeSet<String>) -> Text {
    let mut printer = Printer { source, layout, quoting, text: Text::default(), line_start: 0 };
    printer.print(tokens, true);
    printer.text
}

struct Printer<'a> {
    source: &'a Text,
    layout: Layout,
    quoting: &'a BTreeSet<String>,
    text: Text,
    line_start: usize,
}

impl Printer<'_> {
    fn print(&mut self, tokens: &[Token], semicolons_end_lines: bool) {
        for (index, token) in tokens.iter().enumerate() {
            if index > 0
                && !self.text.ends_with('\n')
                && needs_space(&tokens[index - 1], &tokens[index..])
            {
                self.text.push_str(" ");
            }
            let call = macro_call(tokens, index.wrapping_sub(2));
            if call.is_some_and(|(name, _)| self.quoting.contains(name)) {
                self.text.push_part(self.source, token.span.clone());
                continue;
            }
            if let Some(origin) = self.source.origin(token.span.start) {
                self.text.come_from(origin);
            }
            self.text.push_str(&token.text);
            match &*token.text {
                "(" | "[" => {
                    self.print(&token.inner, token.is("("));
                    self.text.push_str(closing(token));
                    if self.layout == Layout::Lines && is_at(&token.inner, 0, "derive") {
                        self.end_line();
                    }
                }
                "{" => {
                    self.end_line();
                    self.print(&token.inner, true);
                    self.text.push_str("}");
                    self.end_line();
                }
                ";" if semicolons_end_lines => self.end_line(),
                _ => {}
            }
        }
    }

    fn end_line(&mut self) {
        if self.layout == Layout::Lines || self.text.len() - self.line_start > WIDTH {
            self.text.push_str("\n");
            self.line_start = self.text.len();
        }
    }
}

/// Prints tokens from all over `source`, each followed by a space if it is there.
pub fn spaced(source: &Text, tokens: &[Token]) -> Text {
    let mut text = Text::default();
    write_spaced(source, tokens, &mut text);
    text
}

fn write_spaced(source: &Text, tokens: &[Token], text: &mut Text) {
    for (index, token) in tokens.iter().enumerate() {
        if let Some(before) = tokens.get(index.wrapping_sub(1)) {
            let had_space = source[before.span.end..].starts_with(char::is_whitespace);
            if (had_space && !before.joint) || needs_space(before, &tokens[index..]) {
                text.push_str(" ");
            }
        }
        if let Some(origin) = source.origin(token.span.start) {
            text.come_from(origin);
        }
        text.push_str(&token.text);
        if token.kind == Kind::Group {
            write_spaced(source, &token.inner, text);
            text.push_str(closing(token));
        }
    }
}

/// The bracket that ends a group.
fn closing(group: &Token) -> &'static str {
    match &*group.text {
        "(" => ")",
        "[" => "]",
        _ => "}",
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
