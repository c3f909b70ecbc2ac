//! Buffered answers, and the end of a run on bad input.

use crate::host;
use std::cell::Cell;
use std::fmt::{Arguments, Display, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How much may wait in the buffer: nothing, unless a [`Buffering`] will write it out.
static FLUSH_AT: AtomicUsize = AtomicUsize::new(0);

/// The answers of all threads, in the order given.
static PENDING: Mutex<String> = Mutex::new(String::new());

/// Where a thread formats a line. That may read input or reject it, so it must not hold the lock.
struct Draft(Cell<String>);

// `process::exit` drops no local variable, but it does drop its own thread's thread-locals.
impl Drop for Draft {
    fn drop(&mut self) {
        flush_at_exit();
    }
}

thread_local! {
    static DRAFT: Draft = const { Draft(Cell::new(String::new())) };
}

/// Prints one line, from any thread.
///
/// Inside [`Cases::each`](crate::Cases::each) it is buffered until that waits for input or ends,
/// or the program exits.
pub fn answer(line: impl Display) {
    answer_any(&line);
}

fn answer_any(line: &dyn Display) {
    let mut text = DRAFT.with(|draft| draft.0.take());
    // Writing to a string cannot fail.
    let _ = writeln!(text, "{line}");
    let mut pending = pending();
    pending.push_str(&text);
    let is_full = pending.len() >= FLUSH_AT.load(Relaxed);
    drop(pending);
    text.clear();
    DRAFT.with(|draft| draft.0.set(text));
    if is_full {
        flush();
    }
}

fn pending() -> MutexGuard<'static, String> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An error is the status to exit with.
fn write_pending() -> Result<(), i32> {
    let mut pending = pending();
    let written = host::write_output(pending.as_bytes());
    pending.clear();
    written
}

pub(crate) fn flush() {
    if let Err(status) = write_pending() {
        host::exit(status);
    }
}

pub(crate) extern "C" fn flush_at_exit() {
    // An exit that is under way cannot be started again.
    let _ = write_pending();
}

/// Answers are buffered while this lives, and written out when it goes, even in a panic.
pub(crate) struct Buffering;

impl Buffering {
    pub(crate) fn start() -> Self {
        // A thread-local is dropped only if it has been used.
        DRAFT.with(|_| ());
        host::flush_whichever_thread_exits();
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
