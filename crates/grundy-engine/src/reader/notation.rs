//! How the cells of a table write their values.

use super::outcomes::{is_truth, LETTER_PAIRS};
use super::tokens::{Kind, Token};
use anyhow::{bail, Result};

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
        Kind::Outcome if is_truth(cell.text) => Some(Notation::Truths),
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
