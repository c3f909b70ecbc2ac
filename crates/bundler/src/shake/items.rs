//! Reading items from tokens. This works in macro bodies too, where `$` defeats a full parser.

use crate::syntax::{attribute, follows, is_at, walk, Kind, Token};
use std::collections::BTreeSet;

/// Keywords that a defined name follows.
const DEFINING: [&str; 9] =
    ["fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod"];

/// The length of the `$(…)*` that `tokens` start with.
pub fn repetition(tokens: &[Token]) -> Option<usize> {
    (is_at(tokens, 0, "$") && is_at(tokens, 1, "(")).then_some(())?;
    (2..4)
        .find(|&at| ["*", "+", "?"].iter().any(|operator| is_at(tokens, at, operator)))
        .map(|at| at + 1)
}

/// The index of an item's keyword: after its attributes, visibility and qualifiers.
pub fn keyword_index(item: &[Token]) -> usize {
    let mut index = 0;
    while let Some(token) = item.get(index) {
        let rest = &item[index..];
        let repeats_attributes = || {
            let inner = &rest[1].inner;
            !inner.is_empty() && inner.chunks(2).all(|pair| attribute(pair).is_some())
        };
        let qualifies = |word: &str| ["fn", "unsafe", "async", "extern"].contains(&word);
        index += match &*token.text {
            "#" => attribute(rest).map_or(1, |found| found.tokens.len()),
            "$" => match repetition(rest).filter(|_| repeats_attributes()) {
                Some(length) => length,
                None => break,
            },
            "pub" => 1 + usize::from(is_at(rest, 1, "(")),
            "unsafe" | "async" => 1,
            "const" if rest.get(1).is_some_and(|next| qualifies(&next.text)) => 1,
            "extern" if is_at(rest, 1, "fn") => 1,
            "extern" if is_at(rest, 2, "fn") => 2,
            _ => break,
        };
    }
    index
}

/// The items of a file, module, impl, trait or macro body, without inner attributes.
pub fn items(mut tokens: &[Token]) -> Vec<&[Token]> {
    let mut found = Vec::new();
    while !tokens.is_empty() {
        if let Some(inner) = attribute(tokens).filter(|first| first.is_inner) {
            tokens = &tokens[inner.tokens.len()..];
            continue;
        }
        let keyword = keyword_index(tokens);
        let needs_semicolon = ["const", "static", "type", "use", "let"]
            .iter()
            .any(|word| is_at(tokens, keyword, word));
        let is_last = |&at: &usize| {
            let is_const_argument = is_at(tokens, at + 1, ">") || is_at(tokens, at + 1, ",");
            tokens[at].is(";") || (tokens[at].is("{") && !needs_semicolon && !is_const_argument)
        };
        let length = match repetition(tokens).filter(|_| keyword == 0) {
            Some(length) => length,
            None => (keyword..tokens.len()).find(is_last).map_or(tokens.len(), |last| last + 1),
        };
        found.push(&tokens[..length]);
        tokens = &tokens[length..];
    }
    found
}

/// What `impl … for …` says before its bounds.
#[derive(Default)]
pub struct Header {
    /// `None` for an inherent impl; empty if a macro supplies it.
    pub trait_name: Option<String>,
    /// The names that the trait and the type are built from. The impl is useless without each.
    pub names: Vec<String>,
    /// Those of them that come after the name of some crate or module.
    pub qualified: Vec<String>,
}

impl Header {
    /// `tokens` run from after `impl` to before the body.
    pub fn of(tokens: &[Token]) -> Self {
        let mut depth = 0;
        let depths: Vec<i32> = tokens
            .iter()
            .map(|token| {
                depth += i32::from(token.is("<")) - i32::from(token.is(">"));
                depth
            })
            .collect();
        let at_top =
            |word: &str| (0..tokens.len()).find(|&at| depths[at] == 0 && tokens[at].is(word));
        let start =
            if is_at(tokens, 0, "<") { at_top(">").map_or(0, |close| close + 1) } else { 0 };
        let end = at_top("where").unwrap_or(tokens.len()).max(start);
        let is_parameter = |name: &str| {
            (1..start).any(|at| {
                depths[at] == 1
                    && tokens[at].is(name)
                    && ["<", ",", "const"].contains(&&*tokens[at - 1].text)
            })
        };

        let mut header = Self::default();
        if let Some(split) = at_top("for").filter(|&split| split < end) {
            let name =
                (start..split).rfind(|&at| depths[at] == 0 && tokens[at].kind == Kind::Ident);
            header.trait_name = Some(
                name.filter(|&at| !follows(tokens, at, "$"))
                    .map_or_else(String::new, |at| tokens[at].text.clone()),
            );
        }
        // Through a projection or a macro, the type may be anything.
        let mut is_opaque = false;
        walk(&tokens[start..end], &mut |tokens, at| {
            is_opaque |= tokens[at].is("as") || tokens[at].is("!") || tokens[at].is("{");
            let is_name = !follows(tokens, at, "$")
                && !is_at(tokens, at + 1, "::")
                && !is_at(tokens, at + 1, "=");
            if let Some(name) = tokens[at].ident().filter(|name| is_name && !is_parameter(name)) {
                header.names.push(name.to_owned());
                header.qualified.extend(follows(tokens, at, "::").then(|| name.to_owned()));
            }
        });
        header.names.retain(|name| !is_opaque || Some(name) == header.trait_name.as_ref());
        header
    }
}

/// The names in some tokens.
#[derive(Default)]
pub struct Words {
    /// Every identifier, those that format strings capture included.
    pub mentions: BTreeSet<String>,
    /// The names of the items that the tokens hold.
    pub defines: BTreeSet<String>,
    /// Whether an item's name comes from a macro's argument.
    pub defines_arguments: bool,
    /// The names in the header of each `impl` that the tokens hold.
    pub impls: Vec<Vec<String>>,
}

impl Words {
    /// Reads `tokens[at]`, but not what is inside it.
    pub fn note(&mut self, tokens: &[Token], at: usize) {
        let token = &tokens[at];
        if token.kind == Kind::Literal && token.text.contains('{') {
            let fields =
                token.text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
            let words =
                fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
            // A width may follow a flag directly, as in `{:0WIDTH$}`.
            self.mentions.extend(
                words
                    .map(|word| word.trim_start_matches('0').to_owned())
                    .filter(|word| !word.is_empty()),
            );
        }
        let Some(word) = token.ident().filter(|&word| word != "_") else { return };
        self.mentions.insert(word.to_owned());
        if DEFINING.contains(&word) || word == "macro_rules" {
            let name = at
                + 1
                + usize::from(
                    is_at(tokens, at + 1, "!")
                        || is_at(tokens, at + 1, "mut")
                        || is_at(tokens, at + 1, "ref"),
                );
            self.defines.extend(
                tokens
                    .get(name)
                    .and_then(Token::ident)
                    .filter(|&name| name != "_")
                    .map(str::to_owned),
            );
            self.defines_arguments |= is_at(tokens, name, "$");
        }
        let starts_type =
            ["->", ":", "&", "mut", "<", ",", "="].iter().any(|before| follows(tokens, at, before));
        if word == "impl" && !starts_type {
            let rest = &tokens[at + 1..];
            self.impls.extend(
                rest.iter()
                    .position(|token| token.is("{"))
                    .map(|body| Header::of(&rest[..body]).names),
            );
        }
    }

    /// Whether an `impl` in here can matter outside, as it is for nothing that is defined in here.
    pub fn has_outward_impl(&self) -> bool {
        self.impls.iter().any(|names| !names.iter().any(|name| self.defines.contains(name)))
    }
}
