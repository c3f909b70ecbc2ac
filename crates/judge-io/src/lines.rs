//! Line numbers for error messages.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// proconio hides the source's type from readers, so the two meet here.
static LINE: AtomicUsize = AtomicUsize::new(1);

/// The line of the token read last, counted from 1.
#[inline]
pub fn line() -> usize {
    LINE.load(Relaxed)
}

#[inline]
pub(crate) fn set_line(line: usize) {
    LINE.store(line, Relaxed);
}

/// The line of each item of a list, for an error that shows only when the list is complete.
///
/// Items on consecutive lines take no memory.
#[derive(Default)]
pub struct LineLog {
    /// (item, line) wherever an item is not on the line after the one before it.
    jumps: Vec<(usize, usize)>,
    items: usize,
    next_line: usize,
}

impl LineLog {
    /// Notes that one more item has just been read.
    #[inline]
    pub fn record(&mut self) {
        if line() != self.next_line {
            self.jumps.push((self.items, line()));
        }
        self.items += 1;
        self.next_line = line() + 1;
    }

    /// The line of an item, counted from 0.
    pub fn line_of(&self, item: usize) -> usize {
        let jump = self.jumps.iter().rev().find(|&&(first, _)| first <= item);
        jump.map_or(line(), |(first, line)| line + (item - first))
    }
}
