//! Input and output for a contest solution.
//!
//! [`Input`] is a streaming source for proconio's `input!`, and [`int`] and [`word`] read checked
//! values from it. Bad input prints the answers so far, then one line on stderr that says where
//! and why, and exits with 2.
//!
//! ```no_run
//! use judge_io::{answer, int, Cases};
//! use proconio::input;
//!
//! Cases::Counted.each(|input| {
//!     input! { from input, heap: with int("the heap", 0..=1_000_000_000_u64) }
//!     answer(if heap % 4 == 0 { "Bob" } else { "Alice" });
//! });
//! ```

mod decode;
#[cfg_attr(not(bundled_c), path = "host/native.rs")]
#[cfg_attr(bundled_c, path = "host/wasm.rs")]
mod host;
mod input;
mod lines;
mod output;
mod readers;
#[cfg(not(bundled))]
pub mod tools;

pub use host::random_seed;
pub use input::Input;
pub use lines::{line, LineLog};
pub use output::{answer, reject};
pub use readers::{int, word, Int, Word};

use proconio::source::RuntimeReadable;

/// How a file is divided into cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// The file is one case.
    Single,
    /// The file starts with the number of cases.
    Counted,
    /// Cases follow each other to the end of the file.
    UntilEnd,
}

impl Cases {
    /// Calls `solve` for each case on stdin, and writes out what it gives to [`answer`].
    ///
    /// Tokens after the last case get a warning and no more, as judges' data is sometimes sloppy.
    pub fn each(self, mut solve: impl FnMut(&mut Input)) {
        let _buffering = output::Buffering::start();
        let mut input = Input::new(host::read);
        let mut left: u64 = match self {
            Self::Counted => int("the number of cases", 0..=u64::MAX).read(&mut &mut input),
            Self::Single => 1,
            Self::UntilEnd => u64::MAX,
        };
        while left > 0 && !(self == Self::UntilEnd && input.is_at_end()) {
            solve(&mut input);
            left -= 1;
        }
        output::flush();
        if !host::is_typed() && !input.is_at_end() {
            output::complain(format_args!(
                "warning: line {}: ignored what follows the last case",
                line()
            ));
        }
    }
}
