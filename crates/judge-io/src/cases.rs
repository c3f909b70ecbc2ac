//! How an input is divided into cases.

use crate::output::{complain, Buffering};
use crate::{host, int, line, Input};
use proconio::source::RuntimeReadable;

/// How a file is divided into cases. [`Cases::until`] is for a file that ends with a sentinel.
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
    /// Cases follow each other until the tokens of `sentinel` stand in the place of one, or the
    /// file ends.
    ///
    /// # Panics
    /// If `sentinel` is empty or blank.
    ///
    /// ```no_run
    /// use judge_io::{answer, Cases};
    ///
    /// Cases::until("0 0").each(|input| {
    ///     proconio::input! { from input, heap: u64, most: u64 }
    ///     answer(if heap % (most + 1) == 0 { "Bob" } else { "Alice" });
    /// });
    /// ```
    pub const fn until(sentinel: &'static str) -> Until {
        assert!(has_a_token(sentinel), "a sentinel needs a token");
        Until { sentinel }
    }

    /// Calls `solve` for each case on stdin, and writes out what it gives to
    /// [`answer`](crate::answer).
    ///
    /// It returns right after the last case, so it suits an interactor. Tokens that have arrived
    /// beyond that case get a warning and no more, as judges' data is sometimes sloppy.
    pub fn each(self, mut solve: impl FnMut(&mut Input)) {
        with_input(|input| self.split(input, &mut solve));
    }

    pub(crate) fn split(self, mut input: &mut Input, solve: &mut impl FnMut(&mut Input)) {
        let mut left: u64 = match self {
            Self::Counted => int("the number of cases", 0..=u64::MAX).read(&mut input),
            Self::Single => 1,
            Self::UntilEnd => u64::MAX,
        };
        while left > 0 && !(self == Self::UntilEnd && input.is_at_end()) {
            solve(input);
            left -= 1;
        }
    }
}

/// `str::trim` is not `const`.
const fn has_a_token(text: &str) -> bool {
    let mut bytes: &[u8] = text.as_bytes();
    while let [b' ' | b'\t'..=b'\r', rest @ ..] = bytes {
        bytes = rest;
    }
    !bytes.is_empty()
}

/// The cases that [`Cases::until`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Until {
    pub(crate) sentinel: &'static str,
}

impl Until {
    /// As [`Cases::each`].
    pub fn each(self, mut solve: impl FnMut(&mut Input)) {
        with_input(|input| self.split(input, &mut solve));
    }

    pub(crate) fn split(self, input: &mut Input, solve: &mut impl FnMut(&mut Input)) {
        while !input.is_at_end() && !input.skip(self.sentinel) {
            solve(input);
        }
    }
}

pub(crate) fn with_input(solve_all: impl FnOnce(&mut Input)) {
    let buffering = Buffering::start();
    let mut input = Input::new(host::read);
    solve_all(&mut input);
    drop(buffering);
    if input.holds_a_token() {
        complain(format_args!("warning: line {}: ignored what follows the last case", line()));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sentinel_has_a_token() {
        for (sentinel, taken) in [("", false), (" ", false), ("\t\r\n", false), (" 0 ", true)] {
            let made = std::panic::catch_unwind(|| super::Cases::until(sentinel));
            assert_eq!(made.is_ok(), taken, "{sentinel:?}");
        }
    }
}
