//! How far the thing that an attribute is on reaches.

use crate::syntax::{span, walk, Token};
use syn::parse::{Parse, Parser};
use syn::{
    Arm, Expr, Field, FieldValue, FnArg, GenericParam, ImplItem, Item, Stmt, TraitItem, Variant,
};

/// No item, field or arm has more commas and braces than this outside its brackets.
const MAX_TRIES: usize = 64;

/// How many of `tokens` make the first item, statement, field, arm or element, with its separator.
pub fn extent(source: &str, tokens: &[Token]) -> Option<usize> {
    let ends = (0..tokens.len()).filter(|&last| {
        let continues = |next: &Token| matches!(&*next.text, "." | "?" | "else" | "," | ";");
        match &*tokens[last].text {
            "{" => !tokens.get(last + 1).is_some_and(continues),
            text => text == ";" || text == "," || last + 1 == tokens.len(),
        }
    });
    ends.take(MAX_TRIES).map(|last| last + 1).find(|&count| {
        let (piece, rest) = tokens.split_at(count);
        match &*piece[count - 1].text {
            "," => is_element(source, &piece[..count - 1], rest),
            _ => {
                is_statement(&parsable(source, piece))
                    || (rest.is_empty() && is_element(source, piece, rest))
            }
        }
    })
}

fn is_statement(text: &str) -> bool {
    let is_block_arm = |arm: Arm| {
        matches!(
            *arm.body,
            Expr::Block(_) | Expr::If(_) | Expr::Match(_) | Expr::Unsafe(_) | Expr::Loop(_)
        )
    };
    parses::<Item>(text)
        || parses::<Stmt>(text)
        || parses::<ImplItem>(text)
        || parses::<TraitItem>(text)
        || syn::parse_str(text).is_ok_and(is_block_arm)
}

fn is_element(source: &str, piece: &[Token], rest: &[Token]) -> bool {
    let text = &parsable(source, piece);
    // `Map<K` reads as a comparison, but is more likely the start of `Map<K, V>`.
    let count = |tokens: &[Token], text: &str| tokens.iter().filter(|token| token.is(text)).count();
    let may_be_cut_short = count(piece, "<") > count(piece, ">") && count(rest, ">") > 0;
    Field::parse_named.parse_str(text).is_ok()
        || Field::parse_unnamed.parse_str(text).is_ok()
        || parses::<FnArg>(text)
        || parses::<GenericParam>(text)
        || parses::<Arm>(text)
        || (!may_be_cut_short
            && (parses::<Variant>(text) || parses::<FieldValue>(text) || parses::<Expr>(text)))
}

fn parses<T: Parse>(text: &str) -> bool {
    syn::parse_str::<T>(text).is_ok()
}

/// The text of `tokens`, with each `$name` of a macro body turned into the identifier `_name`.
fn parsable(source: &str, tokens: &[Token]) -> String {
    let range = span(tokens);
    let mut text = source[range.clone()].to_owned();
    walk(tokens, &mut |tokens, index| {
        if tokens[index].is("$") && tokens.get(index + 1).and_then(Token::ident).is_some() {
            let at = tokens[index].span.start - range.start;
            text.replace_range(at..=at, "_");
        }
    });
    text
}
