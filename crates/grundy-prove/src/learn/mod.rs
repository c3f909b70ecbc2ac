//! Where candidates come from. Nothing here has to be right, as the checker decides.

mod hints;
mod measures;
mod repeats;
mod residuals;

pub use hints::{counts_of_options, moduli, numerations};
pub use measures::measures;
pub use repeats::{repeating, shared_period, sum_of_heaps};
pub use residuals::automaton;
