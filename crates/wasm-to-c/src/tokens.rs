//! C as a list of tokens, and back.

const OPERATORS: [&str; 22] = [
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "->", "+=", "-=",
    "*=", "/=", "%=", "&=", "|=", "^=", "##",
];

/// Lines break at about this width.
const LINE_WIDTH: usize = 160;

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || character == '.'
}

/// The tokens of ASCII text, without its comments. A number and a path of fields are one each.
pub fn split(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest): (Vec<&str>, &str) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let length = if rest.starts_with("/*") {
            rest.find("*/").map_or(rest.len(), |end| end + 2)
        } else if rest.starts_with('"') {
            string_length(rest)
        } else if rest.starts_with(is_in_word) {
            rest.find(|character| !is_in_word(character)).unwrap_or(rest.len())
        } else {
            OPERATORS.into_iter().find(|operator| rest.starts_with(operator)).map_or(1, str::len)
        };
        if !rest.starts_with("/*") {
            tokens.push(&rest[..length]);
        }
        rest = rest[length..].trim_start();
    }
    tokens
}

fn string_length(text: &str) -> usize {
    let mut at = 1;
    while at < text.len() && text.as_bytes()[at] != b'"' {
        at += if text.as_bytes()[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// Adds a token to a text, with a space only if they would otherwise run together.
pub fn append(text: &mut String, token: &str) {
    // A name that touches a string would be its prefix or its suffix.
    let is_sticky = |character: char| is_in_word(character) || character == '"';
    if text.ends_with(is_sticky) && token.starts_with(is_sticky) {
        text.push(' ');
    }
    text.push_str(token);
}

/// Likewise, but on a new line if this one is full.
pub fn append_wrapping(text: &mut String, token: &str) {
    let line = text.len() - text.rfind('\n').map_or(0, |end| end + 1);
    if line > 0 && line + token.len() > LINE_WIDTH {
        text.push('\n');
    }
    append(text, token);
}
