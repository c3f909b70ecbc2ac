//! Text to tokens.

use crate::decode::Decoder;
use crate::lines::{line, set_line};
use crate::output::{flush, reject};
use proconio::source::Source;

/// Longer tokens are refused, so that a stream without spaces cannot fill memory.
const MAX_TOKEN: usize = 1 << 26;

/// A source for proconio's `input!` that holds one chunk of the stream at a time.
///
/// Any Unicode space separates tokens, and so do a byte order mark, a zero-width space and Ctrl-Z.
pub struct Input {
    decoder: Decoder,
    text: String,
    position: usize,
}

impl Input {
    pub(crate) fn new(read: fn(&mut [u8]) -> usize) -> Self {
        Self { decoder: Decoder::new(read), text: String::new(), position: 0 }
    }

    /// Drops the text already read and appends more. Returns false at the end of the stream.
    fn refill(&mut self) -> bool {
        // Whoever is typing should see the answers before we wait.
        flush();
        self.text.drain(..self.position);
        self.position = 0;
        self.decoder.append_to(&mut self.text)
    }

    /// Passes the next token, whatever surrounds it, and returns its length: 0 at the end.
    #[cold]
    fn pass_any_token(&mut self) -> usize {
        if self.is_empty() {
            return 0;
        }
        let mut length = 0;
        loop {
            let unseen = &self.text[self.position + length..];
            let end = unseen.find(is_separator);
            length += end.unwrap_or(unseen.len());
            if length > MAX_TOKEN {
                reject(line(), &"a token", &"64 MiB without a space");
            }
            if end.is_some() || !self.refill() {
                self.position += length;
                return length;
            }
        }
    }

    /// The same for a short ASCII token between plain spaces, which nearly all are.
    #[inline(always)]
    fn pass_plain_token(&mut self) -> Option<usize> {
        let mut window: &[u8; 24] = self.window()?;
        loop {
            match window[0] {
                b'\n' => set_line(line() + 1),
                b' ' | b'\r' => {}
                _ => return None,
            }
            if window[1] > b' ' {
                break;
            }
            self.position += 1;
            window = self.window()?;
        }
        let mut length = if window[2] <= b' ' { 1 } else { printable_prefix(&window[1..9]) };
        if length == 8 {
            length += printable_prefix(&window[9..17]);
        }
        let ends = window[1 + length].is_ascii_whitespace() && length > 0;
        self.position += 1 + if ends { length } else { 0 };
        ends.then_some(length)
    }

    #[inline(always)]
    fn window(&self) -> Option<&[u8; 24]> {
        self.text.as_bytes().get(self.position..)?.get(..24)?.try_into().ok()
    }
}

impl Source<std::io::Empty> for Input {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        let length = self.pass_plain_token().unwrap_or_else(|| self.pass_any_token());
        self.text.get(self.position - length..self.position).filter(|_| length > 0)
    }

    fn is_empty(&mut self) -> bool {
        loop {
            for character in self.text[self.position..].chars() {
                if !is_separator(character) {
                    return false;
                }
                set_line(line() + usize::from(character == '\n'));
                self.position += character.len_utf8();
            }
            if !self.refill() {
                return true;
            }
        }
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// How many of eight bytes come before a space, a control code or a byte that is not ASCII.
#[inline(always)]
fn printable_prefix(eight: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let word = u64::from_le_bytes(eight.try_into().unwrap_or_default());
    let stops = (word.wrapping_sub(ONES * 0x21) | word) & (ONES * 0x80);
    stops.trailing_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;
    use std::cell::RefCell;

    thread_local! {
        static CHUNKS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    }

    /// Each token with its line, when the stream arrives `chunk` bytes at a time.
    fn tokens(bytes: &[u8], chunk: usize) -> Vec<(usize, String)> {
        CHUNKS.with(|slot| *slot.borrow_mut() = bytes.chunks(chunk).rev().map(Vec::from).collect());
        set_line(1);
        let mut input = Input::new(|buffer| {
            let chunk = CHUNKS.with(|chunks| chunks.borrow_mut().pop()).unwrap_or_default();
            buffer[..chunk.len()].copy_from_slice(&chunk);
            chunk.len()
        });
        std::iter::from_fn(|| input.next_token().map(|token| (line(), token.to_owned()))).collect()
    }

    // One test, since the line number is global.
    #[test]
    fn tokens_and_lines_survive_every_encoding_and_chunking() {
        let pieces = [
            " ",
            " ",
            "\n",
            "\r\n",
            "\t",
            "\u{A0}",
            "\u{3000}",
            "7",
            "1234567",
            "123456789",
            "é",
            "𝔽",
            "\0",
            "~",
        ];
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..400 {
            let count = rng.random_range(0..80);
            let text: String = (0..count).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
            let expected: Vec<_> = (1..)
                .zip(text.split('\n'))
                .flat_map(|(at, line)| line.split_whitespace().map(move |word| (at, word.into())))
                .collect();
            let marked = format!("\u{FEFF}{text}\u{1A}");
            for bytes in [
                text.clone().into_bytes(),
                marked.clone().into_bytes(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            ] {
                for chunk in [1, 2, 3, 37, 4096] {
                    assert_eq!(tokens(&bytes, chunk), expected, "{text:?} by {chunk}");
                }
            }
        }
        let broken = tokens(b"1\xFF2 3\xE2\x80", 2);
        assert_eq!(broken, [(1, "1\u{FFFD}2".into()), (1, "3\u{FFFD}".into())]);
    }
}
