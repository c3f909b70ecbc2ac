//! Buffered answers, and the end of a run on bad input.

use crate::host;
use std::cell::Cell;
use std::fmt::{Arguments, Display, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How much may wait in the buffer: nothing, unless a [`Buffering`] will write it out.
static FLUSH_AT: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static ANSWERS: Cell<String> = const { Cell::new(String::new()) };
}

/// Prints one line. Inside [`Cases::each`](crate::Cases::each), it is buffered until that waits or ends.
pub fn answer(line: impl Display) {
    let mut answers = ANSWERS.with(Cell::take);
    // Writing to a string cannot fail.
    let _ = writeln!(answers, "{line}");
    let full = answers.len() >= FLUSH_AT.load(Relaxed);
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

/// Answers are buffered while this lives, and written out when it goes, even in a panic.
pub(crate) struct Buffering;

impl Buffering {
    pub(crate) fn start() -> Self {
        FLUSH_AT.store(1 << 16, Relaxed);
        Self
    }
}

impl Drop for Buffering {
    fn drop(&mut self) {
        FLUSH_AT.store(0, Relaxed);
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
