//! Buffered answers, and the end of a run on bad input.

use crate::host;
use std::cell::Cell;
use std::fmt::{Arguments, Display, Write};

const FLUSH_AT: usize = 1 << 16;

thread_local! {
    static ANSWERS: Cell<String> = const { Cell::new(String::new()) };
}

/// Prints one line. It is buffered until [`Cases::each`](crate::Cases::each) waits or ends.
pub fn answer(line: impl Display) {
    let mut answers = ANSWERS.with(Cell::take);
    // Writing to a string cannot fail.
    let _ = writeln!(answers, "{line}");
    let full = answers.len() >= FLUSH_AT;
    ANSWERS.with(|slot| slot.set(answers));
    if full {
        flush();
    }
}

pub(crate) fn flush() {
    let mut answers = ANSWERS.with(Cell::take);
    host::write_output(answers.as_bytes());
    answers.clear();
    ANSWERS.with(|slot| slot.set(answers));
}

pub(crate) struct FlushOnDrop;

impl Drop for FlushOnDrop {
    fn drop(&mut self) {
        flush();
    }
}

/// Prints the answers so far, says what is wrong with the input at `line`, and exits with 2.
#[cold]
pub fn reject(line: usize, expected: &dyn Display, found: &dyn Display) -> ! {
    flush();
    complain(format_args!("error: line {line}: expected {expected}, found {found}"));
    host::exit(2)
}

pub(crate) fn complain(message: Arguments<'_>) {
    let mut text = String::new();
    let _ = writeln!(text, "{message}");
    host::write_error(text.as_bytes());
}
