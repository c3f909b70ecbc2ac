//! The one language that every family's formulas are in: their values, lengths, text and code.

mod closed;
mod code;
mod expr;
mod operators;
mod printer;
mod text;

pub(crate) use closed::Closed;
pub(crate) use code::{guarded, NAMES};
pub(crate) use expr::{constant_bits, gap_bits, Expr, Function};
pub(crate) use operators::{Binary, Unary};
pub(crate) use printer::Printer;
pub(crate) use text::indented;

/// What [`Formula::code`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Rust 1.70.
    Rust,
    /// C++11, with the `__int128` of GCC and Clang.
    Cpp,
}

/// A formula that gives every value of a table.
#[derive(Clone)]
pub struct Formula {
    pub(crate) body: Expr,
    pub(crate) family: &'static str,
    pub(crate) arity: usize,
    pub(crate) is_signed: bool,
    pub(crate) fitted: usize,
    pub(crate) confirmed: usize,
    pub(crate) table_bits: f64,
}

impl Formula {
    /// Its value at a point. `None` in a case that it leaves open, or if that takes too long.
    ///
    /// # Panics
    /// If `point` has fewer parameters than the table.
    pub fn value(&self, point: &[u64]) -> Option<i128> {
        let arguments: Vec<i128> = point[..self.arity].iter().map(|&x| x.into()).collect();
        self.body.value(&arguments)
    }

    /// Its definition as `f`, for a person, with these names for the parameters.
    ///
    /// # Panics
    /// If there are fewer names than parameters.
    pub fn text(&self, names: &[&str]) -> String {
        text::of(&self.body, &names[..self.arity])
    }

    /// The function `guess`, which is exact wherever its arguments and result are below 2⁶³. The
    /// result is unsigned unless the table has a negative value.
    pub fn code(&self, language: Language) -> String {
        code::of(self, language)
    }

    /// The kind of search that found it.
    pub fn family(&self) -> &'static str {
        self.family
    }

    /// How many rows it was fitted to.
    pub fn fitted(&self) -> usize {
        self.fitted
    }

    /// How many other rows, the largest, it then gave rightly.
    pub fn confirmed(&self) -> usize {
        self.confirmed
    }

    /// Its length in bits, under a code that favours what is common in games.
    pub fn bits(&self) -> f64 {
        self.body.bits()
    }

    /// The length in bits of the table's values, written out.
    pub fn table_bits(&self) -> f64 {
        self.table_bits
    }
}
