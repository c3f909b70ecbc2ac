//! Requests and their responses.

mod code;
mod common;
mod givens;
mod lists;
mod mistakes;
mod playing;
#[path = "../../../grundy-formula/tests/suite/programs.rs"]
mod programs;
mod proofs;
mod reading;
mod requests;
mod viewing;
