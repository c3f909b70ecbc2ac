//! Token trees with byte ranges, which every pass reads, and edits, which every pass writes.
//!
//! Token trees reach inside macros, where a typed syntax tree stops. Editing by range keeps
//! whatever a pass does not touch, so the author's comments and layout survive.

pub mod cfg;
mod edits;
pub mod extent;
mod format;
pub mod imports;
pub mod items;
mod lexer;
pub mod macros;
mod names;
pub mod print;
pub mod proc_macros;
mod program;
mod text;

pub use edits::{Edits, Offsets};
pub use format::format;
pub use lexer::lex;
pub use names::{captured_names, short_names, words};
pub use names::{linked_macro_name, module_of_macro, original_macro_name};
pub use program::Program;
pub use text::{Origin, Text};

use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ident,
    Lifetime,
    Literal,
    /// One character, or one of `::`, `->` and `=>`.
    Punct,
    Group,
    /// What a macro matched as an `expr`, a `ty` or the like, and passes on as one token.
    Fragment,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// For a group, its opening bracket. For a fragment, its kind, as in `$expr`.
    pub text: String,
    pub span: Range<usize>,
    /// Whether punctuation follows with no space between.
    pub joint: bool,
    /// Which macro call wrote it, counting from 1, or 0 if it was in the text.
    pub writer: u32,
    pub inner: Vec<Token>,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// An identifier without its `r#`.
    pub fn ident(&self) -> Option<&str> {
        (self.kind == Kind::Ident).then(|| self.text.trim_start_matches("r#"))
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        (self.kind == Kind::Literal)
            .then(|| syn::parse_str::<syn::LitStr>(&self.text).ok())?
            .map(|lit| lit.value())
    }
}

/// Whether `tokens[index]` is `text`. An index that wrapped below zero is simply not there.
pub fn is_at(tokens: &[Token], index: usize, text: &str) -> bool {
    tokens.get(index).is_some_and(|token| token.is(text))
}

/// Whether the token before `index` is `text`.
pub fn follows(tokens: &[Token], index: usize, text: &str) -> bool {
    is_at(tokens, index.wrapping_sub(1), text)
}

/// The bytes from the first token to the last.
pub fn span(tokens: &[Token]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

/// Calls `visit` with every token at every depth, as its siblings and its index.
pub fn walk<'a>(tokens: &'a [Token], visit: &mut impl FnMut(&'a [Token], usize)) {
    for (index, token) in tokens.iter().enumerate() {
        visit(tokens, index);
        walk(&token.inner, visit);
    }
}

/// Whether this identifier occurs at any depth.
pub fn mentions(tokens: &[Token], name: &str) -> bool {
    tokens.iter().any(|token| token.ident() == Some(name) || mentions(&token.inner, name))
}

/// Whether this token occurs at any depth.
pub fn contains(tokens: &[Token], text: &str) -> bool {
    tokens.iter().any(|token| token.is(text) || contains(&token.inner, text))
}

/// Where the path that ends at `index` starts.
pub fn path_start(tokens: &[Token], mut index: usize) -> usize {
    while follows(tokens, index, "::") {
        match tokens.get(index.wrapping_sub(2)).and_then(Token::ident) {
            Some(word) if !LEADING_KEYWORDS.contains(&word) => index -= 2,
            _ => return index - 1,
        }
    }
    index
}

/// Whether the name at `index` is the first of its path, a leading `::` aside.
pub fn starts_path(tokens: &[Token], index: usize) -> bool {
    if !follows(tokens, index, "::") {
        return !follows(tokens, index, ".") || is_at(tokens, index.wrapping_sub(2), ".");
    }
    let Some(before) = tokens.get(index.wrapping_sub(2)) else { return true };
    match before.ident() {
        Some(word) => LEADING_KEYWORDS.contains(&word),
        // `<T>::name`, but `impl<T> ::Name` and `a > ::MAX`.
        None => !(before.is(">") && before.joint),
    }
}

/// The parts between commas; a trailing comma adds none.
pub fn split_commas(tokens: &[Token]) -> impl Iterator<Item = &[Token]> + Clone {
    tokens.split(|token| token.is(",")).filter(|part| !part.is_empty())
}

/// `#[…]` or `#![…]`.
pub struct Attribute<'a> {
    /// What is between the brackets.
    pub meta: &'a [Token],
    pub is_inner: bool,
    /// All of it.
    pub tokens: &'a [Token],
}

impl Attribute<'_> {
    pub fn name(&self) -> &str {
        self.meta.first().map_or("", |token| &token.text)
    }

    /// What is in the parentheses after the name.
    pub fn arguments(&self) -> &[Token] {
        self.meta.get(1).map_or(&[], |token| &token.inner)
    }
}

/// The attribute that `tokens` start with.
pub fn attribute(tokens: &[Token]) -> Option<Attribute<'_>> {
    let is_inner = is_at(tokens, 1, "!");
    let tokens = tokens.get(..2 + usize::from(is_inner)).filter(|tokens| tokens[0].is("#"))?;
    let brackets = tokens.last().filter(|token| token.is("["))?;
    Some(Attribute { meta: &brackets.inner, is_inner, tokens })
}

/// The outer attributes that `tokens` start with, and what follows them.
pub fn outer_attributes(mut tokens: &[Token]) -> (Vec<Attribute<'_>>, &[Token]) {
    let mut found = Vec::new();
    while let Some(next) = attribute(tokens).filter(|next| !next.is_inner) {
        tokens = &tokens[next.tokens.len()..];
        found.push(next);
    }
    (found, tokens)
}

/// Where the `pub` or `pub(…)` before a keyword starts; at the keyword if it has none.
pub fn visibility_start(tokens: &[Token], keyword: usize) -> usize {
    if follows(tokens, keyword, "(") && is_at(tokens, keyword.wrapping_sub(2), "pub") {
        keyword - 2
    } else {
        keyword - usize::from(follows(tokens, keyword, "pub"))
    }
}

/// The attributes on the item whose keyword is at `index`, last first.
pub fn attributes_before(tokens: &[Token], index: usize) -> impl Iterator<Item = Attribute<'_>> {
    tokens[..visibility_start(tokens, index)].rchunks_exact(2).map_while(attribute)
}

/// The one of them that has this name.
pub fn attribute_before<'a>(tokens: &'a [Token], index: usize, name: &str) -> Option<&'a [Token]> {
    attributes_before(tokens, index).find(|found| found.name() == name).map(|found| found.tokens)
}

/// Keywords that an expression or a path can follow.
pub const LEADING_KEYWORDS: [&str; 18] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "pub",
    "return", "unsafe", "use", "where", "while",
];

/// The name and the arguments of the macro call `name!(…)` at `index`.
pub fn macro_call(tokens: &[Token], index: usize) -> Option<(&str, &Token)> {
    let name = tokens.get(index)?.ident().filter(|name| !LEADING_KEYWORDS.contains(name))?;
    let arguments = tokens.get(index + 2).filter(|token| token.kind == Kind::Group)?;
    is_at(tokens, index + 1, "!").then_some((name, arguments))
}

/// The name and the rules of `macro_rules! name {…}` at `index`.
pub fn macro_definition(tokens: &[Token], index: usize) -> Option<(&Token, &[Token])> {
    match tokens.get(index..)? {
        [keyword, bang, name, rules, ..] if keyword.is("macro_rules") && bang.is("!") => {
            (rules.kind == Kind::Group).then_some((name, &rules.inner[..]))
        }
        _ => None,
    }
}

/// The name and the rules of every macro that is defined at any depth.
pub fn macro_definitions(tokens: &[Token]) -> Vec<(&str, &[Token])> {
    let mut definitions: Vec<(&str, &[Token])> = Vec::new();
    walk(tokens, &mut |tokens, index| {
        definitions
            .extend(macro_definition(tokens, index).map(|(name, rules)| (&*name.text, rules)));
    });
    definitions
}

/// Adds to `names` each macro that calls one of them, however indirectly, or that `is_wanted`, which
/// is given the names so far. Returns the rules of those macros.
pub fn add_calling_macros<'a>(
    names: &mut BTreeSet<String>,
    mut definitions: Vec<(&str, &'a [Token])>,
    is_wanted: impl Fn(&str, &[Token], &BTreeSet<String>) -> bool,
) -> Vec<&'a [Token]> {
    let mut added: Vec<&[Token]> = Vec::new();
    while let Some(found) = definitions.iter().position(|&(name, rules)| {
        is_wanted(name, rules, names) || names.iter().any(|name| mentions(rules, name))
    }) {
        let (name, rules) = definitions.swap_remove(found);
        names.extend([name].into_iter().chain(original_macro_name(name)).map(str::to_owned));
        added.push(rules);
    }
    added
}

/// The left-hand side of each rule of a macro.
pub fn matchers(rules: &[Token]) -> impl Iterator<Item = &Token> {
    rules.windows(2).filter(|pair| pair[1].is("=>")).map(|pair| &pair[0])
}

/// The right-hand side of each rule of a macro.
pub fn transcribers(rules: &[Token]) -> impl Iterator<Item = &Token> {
    rules.windows(2).filter(|pair| pair[0].is("=>")).map(|pair| &pair[1])
}

/// The name and the braces of `mod name {…}` at `index`.
pub fn inline_module(tokens: &[Token], index: usize) -> Option<(&str, &Token)> {
    match tokens.get(index..)? {
        [keyword, name, body, ..] if keyword.is("mod") && body.is("{") => {
            Some((name.ident()?, body))
        }
        _ => None,
    }
}

/// Puts a margin before each line, but never inside a string.
pub fn indent(text: &Text, margin: &str) -> Result<Text> {
    let mut strings: Vec<Range<usize>> = Vec::new();
    walk(text.tokens()?, &mut |tokens, index| {
        let token = &tokens[index];
        if token.kind == Kind::Literal && token.text.contains('\n') {
            strings.push(token.span.clone());
        }
    });
    let (mut edits, mut start) = (Edits::default(), 0);
    for line in text.split_inclusive('\n') {
        let is_in_string = strings.iter().any(|string| string.start < start && start < string.end);
        if line != "\n" && !is_in_string {
            edits.insert(start, margin);
        }
        start += line.len();
    }
    Ok(edits.apply(text))
}
