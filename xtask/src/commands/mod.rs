//! One module for each command.

pub mod bench;
pub mod bundle;
pub mod new;
pub mod stress;
pub mod test;
pub mod web;

use anyhow::Result;
use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

/// Prints a line. Unlike `println!`, it does not panic when the reader has gone.
pub fn say(line: impl Display) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

/// Reads a time in seconds from the command line.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 86400")
}
