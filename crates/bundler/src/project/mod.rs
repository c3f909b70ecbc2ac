//! What there is to bundle, and for whom: the workspace, its crates and the judges.

mod build_folder;
mod building;
mod bundle;
mod crates;
pub mod credits;
pub mod editions;
pub mod hazards;
mod judge;
pub mod libraries;
pub mod offer;
mod setback;
mod sources;
mod targets;
mod workspace;

pub use bundle::{Bundle, Form};
pub use crates::{Crate, Role};
pub use judge::{Judge, LineLayout};
pub use setback::Setback;
pub use sources::{read_by_rustc, Sources};
pub use targets::Targets;
pub use workspace::{Binary, Features, Workspace};
