//! Changes to a text, by byte range.

use super::Text;
use std::ops::Range;

/// Replacements that are applied together. Of two that overlap, the one that starts first wins.
/// Insertions at one place keep their order.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, Text)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<Text>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<Text>) {
        self.replace(at..at, text);
    }

    pub fn delete(&mut self, range: Range<usize>) {
        self.replace(range, "");
    }

    /// Replaces a range of `text`, but keeps its line breaks, so that `line!()` says what it did.
    pub fn blank(&mut self, text: &str, range: Range<usize>, replacement: &str) {
        let breaks = "\n".repeat(text[range.clone()].matches('\n').count());
        self.replace(range, format!("{replacement}{breaks}"));
    }

    /// Deletes a range of `text` with the space after it, or with its lines if it has them to itself.
    pub fn delete_tidily(&mut self, text: &str, range: Range<usize>) {
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let after = text[range.end..].trim_start_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        match after.strip_prefix('\n') {
            Some(mut rest) if starts_line => {
                if before.is_empty() || before.ends_with("\n\n") || before.ends_with("{\n") {
                    rest = rest.trim_start_matches('\n');
                }
                self.delete(before.len()..text.len() - rest.len());
            }
            _ => self.delete(range.start..text.len() - after.len()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(self, text: &Text) -> Text {
        self.apply_tracked(text).0
    }

    /// The edited text, and the way back from its offsets to those of `text`.
    pub fn apply_tracked(mut self, text: &Text) -> (Text, Offsets) {
        self.0.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        let (mut edited, mut copied) = (Text::default(), 0);
        let mut moves: Vec<(Range<usize>, Range<usize>)> = vec![(0..0, 0..0)];
        for (range, replacement) in self.0 {
            if range.start < copied {
                continue;
            }
            edited.push_part(text, copied..range.start);
            if let Some(origin) = text.origin(range.start) {
                edited.come_from(origin);
            }
            copied = range.end;
            moves.push((edited.len()..edited.len() + replacement.len(), range));
            edited.push(&replacement);
        }
        edited.push_part(text, copied..text.len());
        (edited, Offsets(moves))
    }
}

/// Where each replacement lies after the edits, and what it replaced.
pub struct Offsets(Vec<(Range<usize>, Range<usize>)>);

impl Offsets {
    /// What an offset was before the edits. One inside a replacement goes to where that starts.
    pub fn before(&self, offset: usize) -> usize {
        let (new, old) = &self.0[self.0.partition_point(|(new, _)| new.start <= offset) - 1];
        if offset < new.end {
            old.start
        } else {
            old.end + (offset - new.end)
        }
    }

    /// What an offset between the edits has become. What is inserted right there comes after it.
    pub fn after(&self, offset: usize) -> usize {
        let earlier = self.0.partition_point(|(_, old)| old.start < offset);
        let (new, old) = &self.0[earlier.saturating_sub(1)];
        new.end + offset.saturating_sub(old.end)
    }
}
