//! Proofs, held against the tabulator.

mod common;
mod proofs;
mod shuffling;
