//! Guesses from tables whose formulas are known.

mod common;
mod contest;
mod facts;
mod families;
mod games;
#[path = "../../../grundy-formula/tests/suite/programs.rs"]
mod programs;
