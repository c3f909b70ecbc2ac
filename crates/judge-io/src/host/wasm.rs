//! The streams of a bundle that is translated to C, where they cannot fail and there are no files.

// Calling what another language defines is unsafe.
#![allow(unsafe_code)]

use std::io::{stderr, stdin, stdout, Read, Write};

pub use std::process::exit;

#[link(wasm_import_module = "judge")]
extern "C" {
    fn seed() -> u64;
}

extern "C" {
    fn atexit(function: extern "C" fn()) -> i32;
}

/// Reads some of stdin; 0 means its end.
pub fn read(buffer: &mut [u8]) -> usize {
    stdin().read(buffer).unwrap_or(0)
}

/// An error is the status to exit with.
pub fn write_output(bytes: &[u8]) -> Result<(), i32> {
    stdout().write_all(bytes).or(Err(1))
}

pub fn write_error(bytes: &[u8]) {
    // There is nowhere left to report a failure.
    let _ = stderr().write_all(bytes);
}

/// Thread-locals are never dropped there.
pub fn flush_whichever_thread_exits() {
    // SAFETY: it only notes the function.
    unsafe { atexit(crate::output::flush_at_exit) };
}

/// A seed that differs from run to run.
pub fn random_seed() -> u64 {
    // SAFETY: the import touches no memory.
    unsafe { seed() }
}
