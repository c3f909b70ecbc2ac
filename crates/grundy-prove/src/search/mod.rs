//! The search for a proof of one game: candidates from longer and longer tables go to the checker.
//!
//! `state` keeps the tables, `formulas` guesses and shortens formulas, and `stages` has the order.

mod formulas;
mod shorter;
mod stages;
mod state;

pub use formulas::is_statable;
pub use state::{searched_goal, theorem, Search};
