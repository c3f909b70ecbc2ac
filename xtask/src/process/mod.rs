//! Running a program under limits on its time, output, stack and memory.

mod batch;
mod capture;
pub mod dialogue;
mod job;
#[cfg(unix)]
pub mod meter;
mod outcome;
mod running;
mod user_command;
#[cfg(any(windows, test))]
mod windows;

pub use job::{Job, Limits};
pub use outcome::{End, Outcome};
pub use user_command::UserCommand;
