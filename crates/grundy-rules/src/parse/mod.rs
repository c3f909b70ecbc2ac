//! From text to [`Rules`]: `grammar` reads the clauses, and `clauses` gives their names a meaning.

mod clauses;
mod grammar;

use crate::rules::Rules;
use grundy_formula::{parse_formulas, Head, Term, TextError};

impl Rules {
    /// Reads rules.
    pub fn parse(text: &str) -> Result<Self, TextError> {
        let rules = grammar::clauses(text).and_then(|clauses| clauses::rules(&clauses));
        rules.map_err(|mistake| mistake.located(text))
    }

    /// Reads formulas such as `n % 4` or `path(n) = n; end(n) = 0`, and gives each with its kind. One
    /// that names no kind is for the first. A formula's variables are those of the kind's [`head`](Self::head).
    pub fn parse_formulas(&self, text: &str) -> Result<Vec<(usize, Term)>, TextError> {
        let heads: Vec<Head> = (0..self.kinds.len()).map(|kind| self.head(kind)).collect();
        parse_formulas(text, &heads)
    }
}
