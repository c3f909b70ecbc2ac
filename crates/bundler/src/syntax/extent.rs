//! How far a type, an expression or a statement reaches. Items are for [`super::items`].
//!
//! What is inside brackets cannot change that, so `syn` is shown only the outermost tokens.

use super::items::{item_length, starts_item};
use super::{follows, is_at, Kind, Token};
use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Arm, Expr, Field, FieldValue, FnArg, GenericParam, Pat, Stmt, Variant};

/// Reads one piece of syntax.
pub type Reader = fn(ParseStream<'_>) -> syn::Result<()>;

/// Most pieces are shorter, and a long list must not be read anew for each of its elements.
const GLANCE: usize = 48;

/// The [`Reader`] of a type of `syn`.
pub fn read<T: Parse>(input: ParseStream<'_>) -> syn::Result<()> {
    input.parse::<T>().map(drop)
}

/// How many of `tokens` the reader takes.
pub fn length(reader: Reader, tokens: &[Token]) -> Option<usize> {
    let statement = tokens.iter().position(|token| token.is(";")).map_or(tokens.len(), |at| at + 1);
    if statement > GLANCE {
        let count = length_within(reader, &tokens[..GLANCE]);
        if count.is_some_and(|count| count < GLANCE / 2) {
            return count;
        }
    }
    length_within(reader, &tokens[..statement])
}

/// How many of `tokens` make the first item, statement, field, arm or element, with its separator.
pub fn of_attributed(tokens: &[Token]) -> Option<usize> {
    const ELEMENTS: [Reader; 8] = [
        |input| Field::parse_named(input).map(drop),
        |input| Field::parse_unnamed(input).map(drop),
        read::<FnArg>,
        read::<Variant>,
        read::<FieldValue>,
        read::<GenericParam>,
        read::<Expr>,
        |input| Pat::parse_multi(input).map(drop),
    ];
    if starts_item(tokens) {
        return Some(item_length(tokens));
    }
    if let Some(count) = length(read::<Arm>, tokens).or_else(|| length(read::<Stmt>, tokens)) {
        return Some(count + usize::from(is_at(tokens, count, ",")));
    }
    for reader in ELEMENTS {
        match length(reader, tokens) {
            Some(count) if count == tokens.len() => return Some(count),
            Some(count) if tokens[count].is(",") => return Some(count + 1),
            _ => {}
        }
    }
    None
}

fn length_within(reader: Reader, tokens: &[Token]) -> Option<usize> {
    let mut outline = String::new();
    // How many of syn's tokens there are up to the end of each of ours.
    let mut ends: Vec<usize> = vec![0];
    for (index, token) in tokens.iter().enumerate() {
        let (text, count) = stand_in(tokens, index);
        outline += text;
        if !token.joint || is_at(tokens, index + 1, "$") {
            outline += " ";
        }
        ends.push(ends[index] + count);
    }
    let count_the_rest = |input: ParseStream<'_>| {
        reader(input)?;
        Ok(input.parse::<TokenStream>()?.into_iter().count())
    };
    let taken = ends[tokens.len()].checked_sub(count_the_rest.parse_str(&outline).ok()?)?;
    ends.iter().position(|&end| end == taken)
}

/// What `syn` sees of a token, and how many tokens that is to it.
fn stand_in(tokens: &[Token], index: usize) -> (&str, usize) {
    let token = &tokens[index];
    match (token.kind, &*token.text) {
        (Kind::Group, "(") if follows(tokens, index, "pub") => ("(crate)", 1),
        (Kind::Group, "[") => ("[a]", 1),
        (Kind::Group, "{") | (Kind::Fragment, "$block") => ("{}", 1),
        (Kind::Fragment, "$path" | "$ty") => ("a", 1),
        (Kind::Fragment, "$pat" | "$pat_param") => ("_", 1),
        (Kind::Fragment, "$vis") => ("pub", 1),
        (Kind::Fragment, _) => ("0", 1),
        (Kind::Group, _) => ("()", 1),
        // A macro's `$name` reads as a name.
        (Kind::Punct, "$") if tokens.get(index + 1).is_some_and(|next| next.ident().is_some()) => {
            ("", 0)
        }
        (Kind::Ident, _) if follows(tokens, index, "$") => ("a", 1),
        (Kind::Punct, text) => (text, text.len()),
        (Kind::Lifetime, text) => (text, 2),
        (Kind::Ident | Kind::Literal, text) => (text, 1),
    }
}
