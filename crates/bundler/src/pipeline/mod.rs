//! The passes in their order, and the plans that they are run with.
//!
//! ```text
//! resolve -> flatten -> migrate -> link -> expand -> strip
//!                                                      |
//!   Rust:  prune --> unfold -> strip -> prune -> examine --> verify -> shake -> sweep
//!                \-> reference ----------------------------/
//!          -> reorder -> [abbreviate] -> render -> check
//!
//!   C:     entry -> wasm -> reorder -> translate
//! ```
//!
//! A pass never tries again with other choices. It stops with a `Setback`, and `fallbacks` picks
//! the next `Plan`.

pub mod c;
mod fallbacks;
mod memo;
mod merge;
pub mod rust;

/// Is told in a few words what the bundler starts to do.
pub type Progress<'a> = &'a dyn Fn(&str);
