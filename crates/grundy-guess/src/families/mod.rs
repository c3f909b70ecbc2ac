//! The kinds of formula, each with its own way of finding one.

mod beatty;
mod blocks;
mod cases;
mod composition;
mod digits;
mod edges;
mod exceptions;
mod guards;
mod linear;
mod logarithm;
mod period;
mod quadratic;
mod recursion;
mod regions;
mod runs;
pub mod search;
mod slices;

pub use period::{observed, shortest as shortest_period};
pub use search::{is_patchwork, smallest_expressions};
pub use slices::Repeat;

use crate::family::Family;

/// For one of many parts of a table.
pub const QUICK: &[&dyn Family] = &[
    &period::Periods,
    &digits::Digits,
    &runs::Runs,
    &linear::Growth,
    &beatty::Beatty,
    &quadratic::Boundaries,
    &cases::Cases,
    &search::QUICK,
];

/// Of two formulas that are equally long, the earlier family's wins.
pub const USUAL: &[&dyn Family] = &[
    &period::Periods,
    &digits::Digits,
    &runs::Runs,
    &linear::Growth,
    &beatty::Beatty,
    &quadratic::Boundaries,
    &cases::Cases,
    &composition::Composition,
    &search::PLAIN,
    &search::USUAL,
    &search::ARITHMETIC,
    &search::Bitwise,
    &search::PRIMES,
    &search::FIBONACCI,
    &slices::Slices(search::ARITHMETIC),
    &edges::Edges,
    &logarithm::Logarithm,
    &regions::Regions,
    &blocks::Blocks,
];

/// Those of the usual ones that each suit a common kind of table, the quickest first.
pub const FOCUSED: &[&dyn Family] =
    &[&regions::Regions, &blocks::Blocks, &slices::Slices(search::BRIEF), &search::Bitwise];

/// For when the usual families find nothing. The two take about equally long.
pub const THOROUGH: &[&dyn Family] = &[&search::BROAD, &search::DEEP];
