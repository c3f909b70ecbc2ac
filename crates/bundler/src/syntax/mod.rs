//! Token trees with byte ranges, which every pass reads, and edits, which every pass writes.
//!
//! Token trees reach inside macros, where a typed syntax tree stops. Editing by range keeps
//! whatever a pass does not touch, so the author's comments and layout survive.

mod edits;
pub mod imports;
pub mod print;

pub use edits::Edits;

use anyhow::{anyhow, Result};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ident,
    Lifetime,
    Literal,
    /// One character, or one of `::`, `->` and `=>`.
    Punct,
    Group,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// For a group, its opening bracket.
    pub text: String,
    pub span: Range<usize>,
    /// Whether punctuation follows with no space between.
    pub joint: bool,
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

/// Doc comments come out as `#[doc = "…"]`, every token of it with the comment's range.
pub fn lex(text: &str) -> Result<Vec<Token>> {
    let stream = text.parse::<TokenStream>();
    let tokens = convert(
        stream.map_err(|error| anyhow!("line {}: not valid Rust", error.span().start().line))?,
    );
    proc_macro2::extra::invalidate_current_thread_spans();
    Ok(tokens)
}

fn convert(stream: TokenStream) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for tree in stream {
        let span = tree.span().byte_range();
        let joint = matches!(&tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
        let (kind, text, inner) = match tree {
            TokenTree::Ident(ident) => (Kind::Ident, ident.to_string(), Vec::new()),
            TokenTree::Literal(literal) => (Kind::Literal, literal.to_string(), Vec::new()),
            TokenTree::Punct(punct) => (Kind::Punct, punct.to_string(), Vec::new()),
            TokenTree::Group(group) => {
                let open = match group.delimiter() {
                    Delimiter::Brace => "{",
                    Delimiter::Bracket => "[",
                    Delimiter::Parenthesis | Delimiter::None => "(",
                };
                (Kind::Group, open.to_owned(), convert(group.stream()))
            }
        };
        match tokens.last_mut() {
            Some(last)
                if last.joint
                    && matches!(
                        (&*last.text, &*text),
                        ("'", _) | (":", ":") | ("-" | "=", ">")
                    ) =>
            {
                last.kind = if last.is("'") { Kind::Lifetime } else { Kind::Punct };
                last.text += &text;
                (last.span.end, last.joint) = (span.end, joint);
            }
            _ => tokens.push(Token { kind, text, span, joint, inner }),
        }
    }
    tokens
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

/// Indents a module's body by one level, but never the inside of a string.
pub fn indent(text: &str) -> Result<String> {
    let mut strings: Vec<Range<usize>> = Vec::new();
    walk(&lex(text)?, &mut |tokens, index| {
        let token = &tokens[index];
        if token.kind == Kind::Literal && token.text.contains('\n') {
            strings.push(token.span.clone());
        }
    });
    let mut start = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        let stays =
            line == "\n" || strings.iter().any(|string| string.start < start && start < string.end);
        start += line.len();
        if stays {
            line.to_owned()
        } else {
            format!("    {line}")
        }
    });
    Ok(lines.collect())
}
