//! Proofs, held against the tabulator.

mod common;
mod formulas;
mod lists;
mod proofs;
mod shuffling;
