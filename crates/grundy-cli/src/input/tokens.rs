//! One line as numbers, words and the signs that give it a shape.

/// In lower case, each list for a loss of the player to move and then for a win.
const PLAYERS: [&[&str]; 2] =
    [&["second", "bob", "aoki", "snuke"], &["first", "alice", "takahashi"]];
const RESULTS: [&[&str]; 2] = [
    &["l", "lose", "loses", "losing", "lost", "loss", "false", "no"],
    &["w", "win", "wins", "winning", "won", "true", "yes"],
];

/// In capitals, alone or run together. N is the next player's win, and P the previous one's.
const LETTER_PAIRS: [[char; 2]; 3] = [['L', 'W'], ['P', 'N'], ['F', 'T']];

/// No 64-bit number has more digits, so a longer one is digits run together.
const LONGEST_NUMBER: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Number(i128),
    /// A word for who wins.
    Outcome(i128),
    /// The name of a player, who wins unless the next words say otherwise.
    Player(i128),
    /// None of those, nor a label such as the `sg` of `sg[4]` or the `n` of `n = 4`.
    Word(&'a str),
    /// `:`, `=`, `|` or an arrow, after a number.
    Gives,
    /// Of a tuple or a list, and not of a call such as `Nimber(3)`.
    Open,
    Close,
}

/// With `splits_digits`, each digit of a line that is one number is a value of its own.
pub fn of_line<'a>(line: &'a str, splits_digits: bool, tokens: &mut Vec<Token<'a>>) {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let line = line.trim();
    if is_digits(line) && (splits_digits || line.len() > LONGEST_NUMBER) {
        return tokens.extend(line.bytes().map(|digit| Token::Number((digit - b'0').into())));
    }
    // For each bracket that is open, whether it is a call's or an index's.
    let mut calls: Vec<bool> = Vec::new();
    let (mut rest, mut follows_number, mut previous): (&str, bool, char) = (line, false, ' ');
    let mut follows_call = false;
    while let Some(next) = rest.chars().next() {
        let is_sign = "-−+".contains(next)
            && !previous.is_alphanumeric()
            && rest[next.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
        let mut length = next.len_utf8();
        if is_sign || is_in_word(next) {
            length += rest[length..].find(|c: char| !is_in_word(c)).unwrap_or(rest.len() - length);
            let before = tokens.len();
            word(&rest[..length], &rest[length..], tokens);
            follows_number = matches!(tokens[before..], [Token::Number(_)]);
        } else if "([{".contains(next) {
            let is_call = previous.is_alphabetic() || (follows_call && previous == ']');
            calls.push(is_call);
            if !is_call {
                tokens.push(Token::Open);
            }
        } else if ")]}".contains(next) {
            follows_call = calls.pop() == Some(true);
            if !follows_call {
                tokens.push(Token::Close);
            }
        } else if ":=|>→：".contains(next) {
            if std::mem::take(&mut follows_number) {
                tokens.push(Token::Gives);
            }
        } else if !next.is_whitespace()
            && !",;，、-+*#/\\\"'`_\u{FEFF}\u{200B}\u{1A}".contains(next)
        {
            tokens.push(Token::Word(&rest[..length]));
        }
        previous = rest[..length].chars().next_back().unwrap_or(next);
        rest = &rest[length..];
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '.'
}

fn word<'a>(word: &'a str, after: &str, tokens: &mut Vec<Token<'a>>) {
    let number = match word.strip_prefix('−') {
        Some(digits) => digits.parse::<i128>().map(|magnitude| -magnitude),
        None => word.parse::<i128>(),
    };
    if let Ok(number) = number {
        let fits = (i64::MIN.into()..=u64::MAX.into()).contains(&number);
        return tokens.push(if fits { Token::Number(number) } else { Token::Word(word) });
    }
    let is_label = after.starts_with(['(', '[']) || after.trim_start().starts_with(['=', ':']);
    if is_label && word.starts_with(char::is_alphabetic) {
        return;
    }
    let letters =
        LETTER_PAIRS.iter().find(|pair| word.chars().all(|letter| pair.contains(&letter)));
    let side = |lists: [&[&str]; 2]| {
        let has_word = |list: &&[&str]| list.iter().any(|name| word.eq_ignore_ascii_case(name));
        lists.iter().position(has_word).map(|side| side as i128)
    };
    let named = match tokens.last() {
        Some(&Token::Player(player)) => Some(player),
        _ => None,
    };
    if named.is_some() && word.eq_ignore_ascii_case("player") {
        return;
    }
    if let Some(player) = side(PLAYERS) {
        tokens.push(Token::Player(player));
    } else if let (Some(player), Some(result)) = (named, side(RESULTS)) {
        tokens.pop();
        tokens.push(Token::Outcome((player == result).into()));
    } else if let Some(result) = side(RESULTS) {
        tokens.push(Token::Outcome(result));
    } else if let Some([_, winning]) = letters {
        tokens.extend(word.chars().map(|letter| Token::Outcome((letter == *winning).into())));
    } else if word.chars().all(|letter| "wl".contains(letter)) {
        tokens.extend(word.chars().map(|letter| Token::Outcome((letter == 'w').into())));
    } else {
        tokens.push(Token::Word(word));
    }
}
