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
//! let Outcome::Found(formula) = guess(&table, &mut |_| {}) else { panic!() };
//! assert_eq!(formula.text(&["n"]), "f(n) = n % 4");
//! assert_eq!(formula.value(&[1_000_000_007]), Some(3));
//! # Ok::<(), grundy_guess::TableError>(())
//! ```

mod evidence;
mod families;
mod formula;
mod table;

pub use formula::{Formula, Language};
pub use table::{Table, TableError, MAX_PARAMETERS, MAX_ROWS};

use evidence::Jury;
use families::Effort;

/// What [`guess`] makes of a table.
#[non_exhaustive]
pub enum Outcome {
    /// The table bears this formula out.
    Found(Formula),
    /// The table is too short to decide.
    TooShort(Doubt),
    /// No formula fits.
    Nothing,
}

/// Why a table is too short, and what would settle it.
#[non_exhaustive]
pub struct Doubt {
    /// What fits so far: none, one that is not much shorter than the table, or two that disagree.
    pub formulas: Vec<Formula>,
    /// How far each parameter should go.
    pub extend_to: Vec<u64>,
}

/// Looks for a formula, and tells `progress` what it is trying.
///
/// The search is bounded by work, not by time, so a table always gets the same outcome.
pub fn guess(table: &Table, progress: &mut dyn FnMut(&str)) -> Outcome {
    let fitted = table.smaller_part();
    let mut jury = Jury::new(table, &fitted);
    for effort in [Effort::Usual, Effort::Thorough] {
        for family in families::for_effort(effort) {
            progress(family.name());
            jury.hear(family.name(), family.propose(&fitted, effort));
        }
        if jury.is_satisfied() {
            break;
        }
    }
    jury.outcome()
}
