//! The `grundy` command, as a process.

mod command;
mod common;
mod rules;
mod tables;
