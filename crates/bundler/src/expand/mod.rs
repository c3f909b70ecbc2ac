//! Pass *expand*: macro calls give way to what they make.
//!
//! Proc macros must, as the judge cannot run them. Calls of `macro_rules!` macros do so that the
//! shake can take their items one by one, or because a proc macro is called in them.

mod declarative;
mod hygiene;
mod procedural;

pub use declarative::{item_macros, overgrown_macros, Restraint};
pub use procedural::{proc_macros, stand_in, with_borrowed_macros, Outcome, Unavailable};
