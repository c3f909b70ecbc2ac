//! What the passes after *link* work on.

use crate::syntax::{inline_module, Edits, Offsets, Text, Token};
use anyhow::Result;

/// One crate's worth of text: the author's code, and then a module for each library.
#[derive(Clone)]
pub struct Program {
    pub text: Text,
    pub libraries_at: usize,
}

impl Program {
    pub fn new(mut author: Text, libraries: &Text) -> Self {
        let libraries_at = author.len();
        author.push(libraries);
        Self { text: author, libraries_at }
    }

    pub fn author(&self) -> Text {
        self.text.part(0..self.libraries_at)
    }

    pub fn libraries(&self) -> Text {
        self.text.part(self.libraries_at..self.text.len())
    }

    /// The name and the braces of each library's module.
    pub fn library_modules(&self) -> Result<impl Iterator<Item = (&str, &Token)>> {
        let tokens = self.text.tokens()?;
        let modules = (0..tokens.len()).filter_map(|index| inline_module(tokens, index));
        Ok(modules.filter(|(_, body)| body.span.start >= self.libraries_at))
    }

    pub fn edited(&self, edits: Edits) -> Self {
        self.edited_tracked(edits).0
    }

    pub fn edited_tracked(&self, edits: Edits) -> (Self, Offsets) {
        let (text, offsets) = edits.apply_tracked(&self.text);
        (Self { text, libraries_at: offsets.after(self.libraries_at) }, offsets)
    }
}
