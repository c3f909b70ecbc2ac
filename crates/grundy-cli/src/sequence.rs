//! The numbers from a user's own brute force.

use anyhow::{ensure, Context, Result};
use std::io::{stdin, IsTerminal, Read};

const MAX_BYTES: u64 = 64 << 20;

/// Brackets too, so that a printed array can be pasted as it is.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;[]{}，\u{FEFF}\u{1A}".contains(character)
}

/// Reads stdin: UTF-8, or UTF-16 with a byte order mark.
pub fn read() -> Result<Vec<i128>> {
    if stdin().is_terminal() {
        eprintln!("waiting for numbers, separated by spaces, commas or lines");
    }
    let mut bytes = Vec::new();
    stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes).context("cannot read stdin")?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "stdin is over {} MiB", MAX_BYTES >> 20);
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let mut numbers = Vec::new();
    for (number, line) in (1_usize..).zip(text.lines()) {
        for word in line.split(is_separator).filter(|word| !word.is_empty()) {
            let value = word
                .parse::<i64>()
                .map(i128::from)
                .or_else(|_| word.parse::<u64>().map(i128::from));
            numbers.push(value.ok().with_context(|| {
                format!("line {number}: expected a 64-bit integer, found `{word:.40}`")
            })?);
        }
    }
    ensure!(!numbers.is_empty(), "stdin holds no numbers");
    Ok(numbers)
}
