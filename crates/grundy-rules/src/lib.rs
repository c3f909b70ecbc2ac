//! The rules of an impartial game as text, and the Grundy values that follow from them.
//!
//! ```
//! use grundy_rules::{Budget, Goal, Position, Rules, Tabulator};
//!
//! let rules = Rules::parse("n -> n - k for k in [1, 3, 4]")?;
//! let mut tabulator = Tabulator::new(&rules, Goal::Values, Budget::new(1_000_000));
//! assert_eq!(tabulator.value(&Position::new(0, &[5], &[]))?, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod parse;
mod rules;
mod search;

pub use budget::{Budget, Observer, OutOfWork};
pub use rules::{Kind, Move, Part, Position, Rules, Set};
pub use rules::{FIRST_LOOP, FIRST_PARAMETER, MAX_PARTS, VARIABLES};
pub use search::{Goal, Grid, PlayError, Tabulator, Trouble, MAX_CELLS};
