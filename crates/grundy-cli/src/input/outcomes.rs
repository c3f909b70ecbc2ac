//! The words and letters that say who wins. A win of the player to move is 1.

use super::tokens::{Kind, Token};
use anyhow::{bail, Result};

/// In lower case, each list for a loss of the player to move and then for a win.
type Words = [&'static [&'static str]; 2];

const PLAYERS: Words =
    [&["second", "bob", "aoki", "snuke", "后手", "後手"], &["first", "alice", "takahashi", "先手"]];
const RESULTS: Words = [
    &["lose", "loses", "losing", "lost", "loss", "p-position", "败", "敗", "输", "负", "負"],
    &["win", "wins", "winning", "won", "winner", "n-position", "胜", "勝", "赢"],
];
const TRUTHS: Words = [&["false", "no", "np.false_"], &["true", "yes", "np.true_"]];

/// A loss and a win. F and N are in two pairs each, so only the other letter tells what they mean.
const LETTER_PAIRS: [[char; 2]; 6] =
    [['L', 'W'], ['P', 'N'], ['F', 'T'], ['S', 'F'], ['N', 'Y'], ['B', 'A']];

fn side(words: Words, word: &str) -> Option<i128> {
    let has_it = |list: &&[&str]| list.iter().any(|known| word.eq_ignore_ascii_case(known));
    words.iter().position(has_it).map(|side| side as i128)
}

pub fn of_player(word: &str) -> Option<i128> {
    side(PLAYERS, word)
}

pub fn of_result(word: &str) -> Option<i128> {
    side(RESULTS, word)
}

pub fn of_word(word: &str) -> Option<i128> {
    let plain = of_player(word).or(of_result(word)).or(side(TRUTHS, word));
    plain.or_else(|| of_chinese_phrase(word))
}

/// Such as 先手必胜, which has no spaces.
fn of_chinese_phrase(phrase: &str) -> Option<i128> {
    let phrase = phrase.trim_start_matches('时');
    let player_ends = phrase.char_indices().nth(2).map_or(0, |(at, _)| at);
    let (player, rest) = match of_player(&phrase[..player_ends]) {
        Some(player) => (player, &phrase[player_ends..]),
        None => (1, phrase),
    };
    let result = of_result(rest.trim_start_matches(['必', '获']).trim_end_matches(['态', '点']))?;
    Some((player == result).into())
}

/// Whether each character is an outcome, as in `W`, `PNNP` and `胜败胜`.
pub fn is_letters(word: &str) -> bool {
    // Longer words in lower case, such as `ab` and `np`, are names.
    let any_case = word.len() == 1 || word.chars().all(|letter| "wl".contains(letter));
    let is_of = |pair: &[char; 2]| {
        word.chars().all(|c| pair.contains(&if any_case { c.to_ascii_uppercase() } else { c }))
    };
    let is_result = |c: char| of_result(c.encode_utf8(&mut [0; 4])).is_some();
    LETTER_PAIRS.iter().any(is_of) || word.chars().all(is_result)
}

/// The ways to write a value. A table keeps to one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Numbers,
    Letters,
    Truths,
    Words,
}

pub fn notation(cell: &Token<'_>) -> Option<Notation> {
    match cell.kind {
        Kind::Number => Some(Notation::Numbers),
        Kind::Letter => Some(Notation::Letters),
        Kind::Outcome if side(TRUTHS, cell.text).is_some() => Some(Notation::Truths),
        Kind::Outcome => Some(Notation::Words),
        _ => None,
    }
}

/// Gives each letter the meaning that it has beside the others.
pub fn settle<'a, 't: 'a>(cells: impl Iterator<Item = &'a mut Token<'t>>) -> Result<()> {
    let letter = |cell: &Token<'_>| cell.text.as_bytes()[0].to_ascii_uppercase() as char;
    let letters: Vec<&mut Token<'_>> = cells.filter(|cell| cell.kind == Kind::Letter).collect();
    let mut pairs: Vec<[char; 2]> = LETTER_PAIRS.to_vec();
    for cell in &letters {
        pairs.retain(|pair| pair.contains(&letter(cell)));
        if pairs.is_empty() {
            bail!(
                "line {}: `{}` does not go with the letters before it; use W/L, N/P, T/F, F/S, Y/N or A/B",
                cell.line,
                cell.text
            );
        }
    }
    if let (Some(cell), [_, _]) = (letters.first(), &pairs[..]) {
        bail!("line {}: with no other letter, `{}` may be a win or a loss", cell.line, cell.text);
    }
    for cell in letters {
        cell.number = (letter(cell) == pairs[0][1]).into();
    }
    Ok(())
}
