//! Formulas of lists, strings, graphs, grids and many numbers.
//!
//! A *view* is a list that is made of the givens, such as their counts or gaps, and a *fold* makes one
//! number of a view. `sources` has the first views, and `vocabulary` and `items` the ways to go on.
//! `columns` works out the folds on a sample, and the search for expressions takes those for its
//! parameters.
//!
//! - Two folds that differ in one choice, such as the letter that they count, are *twins*. Their
//!   difference, least and greatest are columns too.
//! - `sums` first fits a score as a sum of up to three columns by least squares, and the search
//!   explains what is left.
//! - If the answer depends on at most three columns alone, `focus` searches further on only those.
//! - A row that refutes a formula joins the next sample.
//!
//! A formula must have at most 150 bits, and be far shorter than the answers. Each of its cases
//! must be needed well inside the table, as a case at the edge may be one of many.

mod columns;
mod examples;
mod facts;
mod focus;
mod guesser;
mod items;
mod sources;
mod sums;
mod tidy;
mod verdict;
mod views;
mod vocabulary;

pub use examples::{Example, Examples, Extent};
pub use facts::list_facts;
pub use guesser::{Candidate, ListGuesser};
pub use verdict::{decisions, Verdict};
