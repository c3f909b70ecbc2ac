//! A table's formula as a function to paste.

use crate::table::Table;
use crate::tuning::evidence::SAFE_BITS;
use grundy_formula::{emit, Definition, Language, Paste, Range, Unemittable};

impl Table {
    /// A function for arguments below 2⁶³. Where a step could then overflow, or the table has no 0,
    /// it may take fewer arguments, and it stops the program on the others.
    pub fn code(
        &self,
        language: Language,
        definition: &Definition,
        comment: &str,
    ) -> Result<String, Unemittable> {
        let below = |bits: u32| {
            let range = |axis: usize| Range::new(self.least(axis).min(1).into(), (1 << bits) - 1);
            let paste = Paste {
                definition: definition.clone(),
                domain: (0..self.arity()).map(range).collect(),
                largest_argument: i64::MAX as u64,
                is_signed: self.rows.iter().any(|row| row.value < 0),
                comment: comment.to_owned(),
            };
            emit(language, &[paste])
        };
        (SAFE_BITS..63).rev().fold(below(63), |code, bits| code.or_else(|_| below(bits)))
    }
}
