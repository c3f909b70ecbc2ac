//! Finding where a 32-bit `usize` changes what a program does.

use super::marks::Marks;
use super::native;
use super::wasm::{self, Purpose, Wasm};
use crate::compiler::diagnostics::{one_line_each, quoted};
use crate::syntax::{Origin, Text};
use crate::{resolve, Binary, Judge};
use anyhow::Result;
use std::path::PathBuf;
use tempfile::TempDir;

/// Starts the line of stderr that tells of a panic.
pub const PANIC_LABEL: &str = "panic in statement ";

/// A build through C in which every overflow panics, and every panic can be traced to its source.
pub struct OverflowCheck {
    /// It reads and prints as the bundle does. Deleted with the check.
    pub executable: PathBuf,
    text: Text,
    statements: Vec<Origin>,
    _folder: TempDir,
}

impl OverflowCheck {
    /// `None` if there is no C compiler.
    pub fn of(binary: Binary<'_>, judge: &Judge) -> Result<Option<Self>> {
        let (resolved, marks) = (resolve::resolve(binary)?, Marks::default());
        let whole = Wasm::of(&resolved, judge, Some(&marks))?.compile(Purpose::Checking)?;
        let source = wasm::translate(&whole, Purpose::Checking, None)?.source;
        let folder = tempfile::tempdir()?;
        let Some(executable) = native::compile(&source, "-O1", folder.path())? else {
            return Ok(None);
        };
        let statements = marks.into_places();
        Ok(Some(Self { executable, text: whole.text, statements, _folder: folder }))
    }

    /// If a run that printed this panicked: the message, and then its places on lines of their own.
    pub fn panic_in(&self, stderr: &str) -> Option<String> {
        let (_, report) = stderr.rsplit_once(PANIC_LABEL)?;
        let (statement, report) = report.lines().next()?.split_once(' ')?;
        let statement = statement.parse().ok().and_then(|index: usize| self.statements.get(index));
        let own = one_line_each(report, &self.text).pop();
        let place = own.and_then(|(offset, _)| self.text.origin(offset));

        let mut text = report.split_once(": ")?.1.to_owned();
        if let Some(place) = place.or(statement) {
            text += &format!("\n      at {}", quoted(place));
        }
        if let Some(statement) =
            statement.filter(|&statement| place.is_some_and(|own| own != statement))
        {
            text += &format!("\n      reached from {}", quoted(statement));
        }
        Some(text)
    }
}
