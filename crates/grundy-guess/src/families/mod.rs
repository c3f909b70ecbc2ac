//! The kinds of formula, each with its own way of finding one.
//!
//! | Family | Such as | How |
//! |---|---|---|
//! | periods | Kayles; Lasker's Nim, with a step; a step for each residue | compares the table with itself, shifted |
//! | recurrences on digits | f(2n) = n, f(2n + 1) = f(n); bases up to 10, or 2 and 3 with several parameters | Gaussian elimination on the subsequences n → f(kᵉn + r) |
//! | runs | values that change, restart or occur only at triangular numbers, powers or Fibonacci numbers | fits a polynomial or a linear recurrence to the starts |
//! | linear recurrences | values that grow geometrically | tries small weights |
//! | Beatty sequences | ⌊nφ⌋; the pairs of Wythoff's game, with any gap or one that a third parameter sets | tries small quadratic irrationals |
//! | quadratic boundaries | Euclid's game: b² > ab + a² | tries small weights on the points along the boundary |
//! | regions between lines | p < q and 3p ≥ 2q; with a rule of their own for the smallest positions | covers one outcome greedily, with two lines to a region |
//! | blocks | (a + b) % 3 + 3 · (a / 3 xor b / 3) | solves the value's quotient and its remainder apart |
//! | cases by a parameter | one of the above for each kind of end, or for each k mod 3 | solves each part by itself |
//! | changes of variable | g(a + b); g(min(a, b), abs(a − b)) | solves the table in the new coordinates |
//! | edges | one formula inside, and others where a heap is empty or the heaps are equal | solves each part by itself |
//! | powers of two | 2^(a + b) | solves the table of the exponents |
//! | periods that a parameter sets | min(a, b) % (k + 1) and min(a, b) / (k + 1) in Codeforces 36D | tries periods that are linear in the other parameters, and then expressions in the remainder and the quotient |
//! | primes and factors | whether n / 2 is prime; the index of the least prime factor; the number of factors | as for expressions |
//! | sums of Fibonacci numbers | the smallest term of the Zeckendorf sum, in Fibonacci Nim | as for expressions |
//! | expressions | n % (l + r) / l, with a few cases and exceptions; recurrences whose index is one | enumerates up to 280,000 terms that differ on 512 sample points; joins two by an operator, or several by tests |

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
