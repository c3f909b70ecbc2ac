//! Where candidates come from. Nothing here has to be right, as the checker decides.

mod hints;
mod measures;
mod pairs;
mod recurrences;
mod repeats;
mod residuals;
mod rewrites;
mod sieve;

pub use hints::{bases, constants, counts_of_options, for_roots, moduli};
pub use measures::measures;
pub use pairs::pairs;
pub use recurrences::{recurrences, sparse_losses};
pub use repeats::{repeating, shared_period, sum_of_heaps};
pub use residuals::automaton;
pub use rewrites::shortened;
pub use sieve::Sieve;
