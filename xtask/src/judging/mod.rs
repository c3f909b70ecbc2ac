//! Judging one run of a solver as the problem's judge would, alike for every command.

mod arbiter;
mod interaction;
mod layout;
mod output;
mod referee;
mod report;
mod run;
mod terms;
mod tokens;
mod verdict;

pub use arbiter::KATTIS_ACCEPTS;
pub use layout::Layout;
pub use referee::Referee;
pub use report::Report;
pub use terms::{Need, Terms};
pub use tokens::{Comparison, Tolerance};
pub use verdict::Verdict;
