//! Where items start and end. This works in macro bodies too, where `$` defeats a full parser.

use super::{attribute, is_at, macro_call, Kind, Token};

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
            "$" => match repetition(rest) {
                Some(length) if repeats_attributes() => length,
                _ => break,
            },
            "pub" => 1 + usize::from(is_at(rest, 1, "(")),
            "unsafe" | "async" | "$vis" => 1,
            "const" if rest.get(1).is_some_and(|next| qualifies(&next.text)) => 1,
            "safe" if is_at(rest, 1, "fn") || is_at(rest, 1, "static") => 1,
            "extern" if is_at(rest, 1, "fn") => 1,
            "extern" if is_at(rest, 2, "fn") => 2,
            _ => break,
        };
    }
    index
}

/// How many of `tokens` make the item that they start with.
pub fn item_length(tokens: &[Token]) -> usize {
    let keyword = keyword_index(tokens);
    if let (0, Some(length)) = (keyword, repetition(tokens)) {
        return length;
    }
    if is_at(tokens, keyword, "$item") {
        return keyword + 1;
    }
    let needs_semicolon =
        ["const", "static", "type", "use", "let"].iter().any(|word| is_at(tokens, keyword, word));
    for at in keyword..tokens.len() {
        let is_block = tokens[at].is("{") || tokens[at].is("$block");
        let is_const_argument = is_at(tokens, at + 1, ">") || is_at(tokens, at + 1, ",");
        let is_in_signature = at >= keyword + 3
            && macro_call(tokens, at - 2).is_some()
            && (tokens[keyword].is("fn") || tokens[keyword].is("impl"))
            && ["{", "where", "for"].iter().any(|next| is_at(tokens, at + 1, next));
        if tokens[at].is(";")
            || (is_block && !needs_semicolon && !is_const_argument && !is_in_signature)
        {
            return at + 1;
        }
    }
    tokens.len()
}

/// The items of a file, module, impl, trait or macro body, without inner attributes.
pub fn items(mut tokens: &[Token]) -> Vec<&[Token]> {
    let mut found: Vec<&[Token]> = Vec::new();
    while !tokens.is_empty() {
        if let Some(inner) = attribute(tokens).filter(|first| first.is_inner) {
            tokens = &tokens[inner.tokens.len()..];
            continue;
        }
        let (item, rest) = tokens.split_at(item_length(tokens));
        found.push(item);
        tokens = rest;
    }
    found
}

/// Whether `tokens` start with an item that a keyword introduces, which a macro call is not.
pub fn starts_item(tokens: &[Token]) -> bool {
    let at = keyword_index(tokens);
    let is_named = tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Ident || next.is("$"));
    match tokens.get(at).map_or("", |keyword| &keyword.text) {
        "use" | "impl" | "extern" | "$item" => true,
        "macro_rules" => is_at(tokens, at + 1, "!"),
        "fn" | "struct" | "enum" | "union" | "trait" | "type" | "static" | "mod" => is_named,
        // Not a generic parameter.
        "const" => is_named && tokens[item_length(tokens) - 1].is(";") && !ends_in_a_list(tokens),
        _ => false,
    }
}

/// Whether a comma or a closing `>` comes before the `=` or `;` that a constant has.
fn ends_in_a_list(tokens: &[Token]) -> bool {
    let mut depth: i32 = 0;
    for token in tokens.iter().take_while(|token| !token.is("=") && !token.is(";")) {
        depth += i32::from(token.is("<")) - i32::from(token.is(">"));
        if depth < 0 || (depth == 0 && token.is(",")) {
            return true;
        }
    }
    false
}

/// The index of the name, if the item is a macro call.
pub fn called_macro(item: &[Token]) -> Option<usize> {
    let start = keyword_index(item);
    let is_in_path = |token: &&Token| token.kind == Kind::Ident || token.is("::") || token.is("$");
    let name = (start + item[start.min(item.len())..].iter().take_while(is_in_path).count())
        .checked_sub(1)?;
    (macro_call(item, name).is_some() && !starts_item(item)).then_some(name)
}

/// Whether items or statements need no semicolon after them.
pub fn is_ended(tokens: &[Token]) -> bool {
    let Some(last) = items(tokens).pop() else { return true };
    let end = &last[last.len() - 1];
    end.is(";") || (end.is("{") && (starts_item(last) || called_macro(last).is_some()))
}

/// The index of the braces, if the item is `const _: () = {…};` or a block of statements.
pub fn block_of(item: &[Token]) -> Option<usize> {
    let at = keyword_index(item);
    let mut body = at;
    if is_at(item, at, "const") && is_at(item, at + 1, "_") {
        body = item.iter().position(|token| token.is("="))? + 1;
        body += usize::from(is_at(item, body, "unsafe"));
    }
    (is_at(item, body, "{") && (body + 1 == item.len() || is_at(item, body + 1, ";")))
        .then_some(body)
}

/// The index of the braces, if they hold more items.
pub fn inner_items(item: &[Token]) -> Option<usize> {
    let at = keyword_index(item);
    let has_items = ["mod", "impl", "trait", "extern"].iter().any(|word| is_at(item, at, word));
    if has_items && is_at(item, item.len() - 1, "{") {
        Some(item.len() - 1)
    } else {
        block_of(item)
    }
}
