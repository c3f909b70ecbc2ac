//! From the rules of a game to a formula for its values, and a proof that it holds everywhere.
//!
//! ```
//! use grundy_rules::{Budget, Goal, Rules};
//!
//! let rules = Rules::parse("n -> n - k for k in 1..=3")?;
//! let report = grundy_prove::prove(rules.on_numbers().unwrap(), Goal::Values, &Budget::new(Budget::USUAL), &|_| {})?;
//! let theorem = report.theorem().unwrap();
//! assert_eq!(grundy_formula::print_term(&theorem.term(0), &["n"]), "n % 4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `learn` proposes candidates, and `grundy-check` decides whether one is right. `search` runs the
//! two in turn on longer and longer tables. Every step has a budget of work, so the result never
//! depends on the machine. A game that is not on a few numbers is [`played`].

mod cases;
mod claim;
mod find;
mod learn;
mod period;
pub mod played;
mod prover;
mod report;
mod search;
mod solve;
mod tables;
mod wider;
mod work;

pub use claim::check_claim;
pub use find::prove;
pub use period::{least_period, period, Sequence};
pub use report::{Checked, Conjecture, Counterexample, Finding, Reason, Report};
pub use solve::{solve, Solution};
