//! The standard streams of an ordinary process.

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::io::{stderr, stdin, stdout, ErrorKind, IsTerminal, Read, Write};

/// Reads some of stdin; 0 means its end.
pub fn read(buffer: &mut [u8]) -> usize {
    loop {
        match stdin().read(buffer) {
            Ok(count) => return count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => crate::reject(crate::line(), &"readable input", &error),
        }
    }
}

/// Whether a person is typing, who should not have to end the input after the last case.
pub fn is_typed() -> bool {
    stdin().is_terminal()
}

pub fn write_output(bytes: &[u8]) {
    match stdout().write_all(bytes) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => exit(0),
        Err(error) => {
            crate::output::complain(format_args!("error: cannot write the answers: {error}"));
            exit(1)
        }
    }
}

pub fn write_error(bytes: &[u8]) {
    // There is nowhere left to report a failure.
    let _ = stderr().write_all(bytes);
}

pub fn exit(code: i32) -> ! {
    std::process::exit(code)
}

/// A seed that differs from run to run.
pub fn random_seed() -> u64 {
    RandomState::new().build_hasher().finish()
}
