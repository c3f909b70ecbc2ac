//! From a table of a game's values to the simplest formula that fits it.
//!
//! Each family of formulas proposes some from the smaller part of the table. One is accepted only
//! if it also gives the rest, is far shorter than the data, and has no close rival that disagrees
//! with it further out. That is evidence, and no proof.
//!
//! ```
//! use grundy_guess::{guess, Outcome, Table};
//!
//! let table = Table::new(1, (0..100).map(|n| (vec![n], n % 4)))?;
//! let Outcome::Found(found) = guess(&table, &|_| std::ops::ControlFlow::Continue(())) else { panic!() };
//! assert_eq!(grundy_formula::print_term(&found.formula, &["n"]), "n % 4");
//! assert_eq!(found.formula.value(&[1_000_000_007]), Ok(3));
//! # Ok::<(), grundy_guess::TableError>(())
//! ```

mod code;
mod evidence;
mod facts;
mod families;
mod family;
mod fingerprint;
mod guesser;
mod length;
mod lists;
mod rivals;
mod table;
mod tuning;

pub use evidence::{Doubt, Guess, Outcome};
pub use facts::{facts, Fact};
pub use families::shortest_period;
pub use family::Progress;
pub use fingerprint::fingerprint;
pub use guesser::{contradiction, guess, Effort, Guesser};
pub use length::Length;
pub use lists::{
    decisions, list_facts, Candidate, Example, Examples, Extent, ListGuesser, Verdict,
};
pub use table::{Table, TableError, MAX_PARAMETERS, MAX_ROWS};
