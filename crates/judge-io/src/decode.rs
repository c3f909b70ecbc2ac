//! Bytes to text, a chunk at a time: UTF-8, or UTF-16 if a byte order mark says so.

use std::char::REPLACEMENT_CHARACTER;

const CHUNK: usize = 1 << 16;

pub struct Decoder {
    read: fn(&mut [u8]) -> usize,
    bytes: Vec<u8>,
    /// How many bytes at the front are the start of an unfinished character.
    held: usize,
    /// The first two bytes of the stream.
    mark: Option<[u8; 2]>,
    ended: bool,
}

impl Decoder {
    pub fn new(read: fn(&mut [u8]) -> usize) -> Self {
        Self { read, bytes: vec![0; CHUNK], held: 0, mark: None, ended: false }
    }

    /// Reads once and appends the text. Returns false if the stream had already ended.
    pub fn append_to(&mut self, text: &mut String) -> bool {
        if self.ended {
            return false;
        }
        let count = (self.read)(&mut self.bytes[self.held..]);
        self.ended = count == 0;
        let bytes = &self.bytes[..self.held + count];
        if let (None, &[first, second, ..]) = (self.mark, bytes) {
            self.mark = Some([first, second]);
        }
        let used = match self.mark {
            Some([0xFF, 0xFE]) => utf16(bytes, 0, text),
            Some([0xFE, 0xFF]) => utf16(bytes, 1, text),
            None if !self.ended => 0,
            _ => utf8(bytes, text),
        };
        self.held = bytes.len() - used;
        self.bytes.copy_within(used..used + self.held, 0);
        if self.ended && self.held > 0 {
            text.push(REPLACEMENT_CHARACTER);
        }
        true
    }
}

/// Appends the complete characters, and returns how many bytes they took.
fn utf8(bytes: &[u8], text: &mut String) -> usize {
    let (mut start, mut end) = (0, bytes.len());
    let mut invalid = None;
    loop {
        match std::str::from_utf8(&bytes[start..end]) {
            Err(error) => (end, invalid) = (start + error.valid_up_to(), error.error_len()),
            Ok(valid) => {
                text.push_str(valid);
                let Some(skipped) = invalid.take() else { return end };
                text.push(REPLACEMENT_CHARACTER);
                (start, end) = (end + skipped, bytes.len());
            }
        }
    }
}

/// Likewise; `low` is the index of the low byte in each pair.
fn utf16(bytes: &[u8], low: usize, text: &mut String) -> usize {
    let mut used = bytes.len() / 2 * 2;
    let ends_in_half_a_surrogate = used > 0 && bytes[used - 1 - low] & 0xFC == 0xD8;
    used -= 2 * usize::from(ends_in_half_a_surrogate);
    let pairs = bytes[..used].chunks_exact(2);
    for character in char::decode_utf16(pairs.map(|b| u16::from_le_bytes([b[low], b[1 - low]]))) {
        text.push(character.unwrap_or(REPLACEMENT_CHARACTER));
    }
    used
}
