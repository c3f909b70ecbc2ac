//! The checker. Only it can make a [`Theorem`], and it does not care where a candidate comes from.
//! `docs/proofs.md` has its argument.
//!
//! ```
//! use grundy_check::{Instance, Model, Scale};
//! use grundy_formula::{Numeration, Term};
//! use grundy_rules::{Budget, Rules};
//!
//! let rules = Rules::parse("n -> n - k for k in 1..=3")?;
//! let rules = rules.on_numbers().unwrap();
//! let (_, formula) = rules.parse_formulas("n % 4")?.remove(0);
//! let model = Model::new(&Instance::new(rules), Numeration::BINARY, &[], Budget::new(1 << 30)).unwrap();
//! let ending = model.ending(&[vec![Term::Variable(0)]]).ok().unwrap();
//! let values = model.prove_formulas(&ending, &[formula], Scale::Plain).ok().unwrap();
//! assert!(values.theorem(&[0]).unwrap().holds_everywhere());
//! # Ok::<(), grundy_formula::TextError>(())
//! ```
//!
//! Each module uses only those before it: `refusal`, `instance`, `automaton`, `inclusion`, `atoms`, `sum`, `logic`,
//! `terms` with `division`, `model`, `ending`, `options`, `positions`, `theorem`, `true_values`,
//! `induction`, `period`, `widening`, `unrolled`.

mod atoms;
mod automaton;
mod division;
mod ending;
mod inclusion;
mod induction;
mod instance;
mod logic;
mod model;
mod options;
mod period;
mod positions;
mod refusal;
mod sum;
mod terms;
#[cfg(test)]
mod tests;
mod theorem;
mod true_values;
mod unrolled;
mod widening;

pub use ending::{Ending, Measure};
pub use induction::Transitions;
pub use instance::{Case, Instance};
pub use model::Model;
pub use options::Scale;
pub use refusal::{Failure, Hindrance, Obstacle, Place, Refusal};
pub use theorem::{Answer, Method, Theorem};
pub use true_values::TrueValues;
pub use unrolled::{LengthTheorem, Unrolled};
pub use widening::Widening;
