//! The function that fills memory before a run.

use crate::module::Module;
use crate::relocations::Address;
use std::collections::BTreeSet;

/// Bytes in one string literal, which C89 allows 509 characters.
const STRING_BYTES: usize = 240;

/// A longer run of zeros is shorter to skip than to spell.
const SHORT_GAP: usize = 12;

/// Defines `Initialize`, which loads the `needed` data.
pub fn loader(module: &Module<'_>, needed: &BTreeSet<Address>) -> String {
    let mut text = String::from("static void Initialize(void){");
    for (index, segment) in module.data.iter().enumerate() {
        let mut bytes: Vec<u8> = vec![0; segment.bytes.len()];
        for &address in needed {
            match address {
                Address::Data { segment: own, start, end } if own == index => {
                    bytes[start..end].copy_from_slice(&segment.bytes[start..end]);
                }
                _ => {}
            }
        }
        let mut at = 0;
        while let Some(zeros) = bytes[at..].iter().position(|&byte| byte != 0) {
            at += zeros;
            let rest = &bytes[at..bytes.len().min(at + STRING_BYTES)];
            let gap = rest.windows(SHORT_GAP).position(|window| window == [0; SHORT_GAP]);
            let stretch = &rest[..gap.unwrap_or(rest.len())];
            text += &format!("Load({},\"{}\");", segment.address + at as u64, spelled(stretch));
            at += stretch.len();
        }
    }
    text + "}"
}

/// Six bits to a character from `0` on, lowest first, as `Load` reads them.
fn spelled(bytes: &[u8]) -> String {
    let mut text = String::new();
    for triple in bytes.chunks(3) {
        let bits = triple.iter().rev().fold(0, |bits: u32, &byte| bits << 8 | u32::from(byte));
        for sixth in 0..=triple.len() {
            let character = char::from(b'0' + (bits >> (6 * sixth) & 63) as u8);
            // Two question marks could start a trigraph.
            if character == '\\' || (character == '?' && text.ends_with('?')) {
                text.push('\\');
            }
            text.push(character);
        }
    }
    text
}
