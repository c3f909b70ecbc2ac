//! Changes to a text, by byte range.

use std::ops::Range;

/// Replacements that are applied together. Of two that overlap, the one that starts first wins.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn delete(&mut self, range: Range<usize>) {
        self.replace(range, "");
    }

    /// Deletes a range of `text` with the space after it, or with its lines if it has them to itself.
    pub fn delete_tidily(&mut self, text: &str, range: Range<usize>) {
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let after = text[range.end..].trim_start_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        match after.strip_prefix('\n').filter(|_| starts_line) {
            Some(mut rest) => {
                if before.is_empty() || before.ends_with("\n\n") || before.ends_with("{\n") {
                    rest = rest.trim_start_matches('\n');
                }
                self.delete(before.len()..text.len() - rest.len());
            }
            None => self.delete(range.start..text.len() - after.len()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(self, text: &str) -> String {
        self.apply_tracked(text).0
    }

    /// The edited text, and a function that takes an offset in it back to one in `text`.
    pub fn apply_tracked(mut self, text: &str) -> (String, impl Fn(usize) -> usize) {
        self.0.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        self.0.dedup();
        let (mut edited, mut copied) = (String::new(), 0);
        // (new offset, old offset) at the end of each replacement.
        let mut anchors = vec![(0, 0)];
        for (range, replacement) in &self.0 {
            if range.start >= copied {
                edited += &text[copied..range.start];
                edited += replacement;
                copied = range.end;
                anchors.push((edited.len(), copied));
            }
        }
        edited += &text[copied..];
        let original = move |offset: usize| {
            let (new, old) = anchors[anchors.partition_point(|&(new, _)| new <= offset) - 1];
            old + (offset - new)
        };
        (edited, original)
    }
}
